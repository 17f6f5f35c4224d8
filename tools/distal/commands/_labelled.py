"""Reading labelled feature tables, for the tools that train."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from distal.wrappers import kinds
from distal.wrappers.declaration import Input, Option

if TYPE_CHECKING:
    import pandas as pd

Columns = Annotated[
    Sequence[str], Option("Feature columns", "By default all numeric ones but a pair's own.", advanced=True)
]
CellTypes = Annotated[Sequence[Path], Input("Labelled features", "One table per cell type.", kind=kinds.TABLE)]
Names = Annotated[Sequence[str], Option("Names of the cell types", "In the tables' order; by default the files'.")]


def read_labelled(
    paths: Sequence[Path], columns: Sequence[str], need: Sequence[str] = ()
) -> tuple[list["pd.DataFrame"], list[str]]:
    """The tables, and the features that all of them have."""
    from distal.errors import blaming
    from distal.formats.tables import read_table
    from distal.models import training

    tables = [read_table(path, ["label", *need], numeric=columns) for path in paths]
    features = list(dict.fromkeys(columns)) or training.default_features(tables[0])
    for path, table in zip(paths, tables, strict=True):
        with blaming(path):
            training.check_features(table, features, chosen=bool(columns))
    return tables, features


def read_cell_types(
    paths: Sequence[Path], names: Sequence[str], columns: Sequence[str]
) -> tuple[dict[str, "pd.DataFrame"], list[str]]:
    from distal.errors import InputError

    if names and not len(names) == len(set(names)) == len(paths):
        raise InputError(f"--names needs {len(paths)} different names, one for each table")
    names = names or [path.name.partition(".")[0] for path in paths]
    if len(set(names)) < len(paths):
        names = [f"{name}_{number}" for number, name in enumerate(names, 1)]
    tables, features = read_labelled(paths, columns, ["chrom"])
    return dict(zip(names, tables, strict=True)), features
