"""The tables of `validate`, `network` and `compare`, told apart by their columns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import pandas as pd

from distal.errors import FileError, listing


@dataclass(frozen=True)
class Layout:
    subject: str  # the columns that say what a row is about; two files may not share a subject
    texts: str
    numbers: str

    @property
    def columns(self) -> list[str]:
        return f"{self.subject} {self.texts} {self.numbers}".split()


LAYOUTS = {
    "metrics": Layout("evidence dataset", "predictor versus subset metric note", "value low high n positives"),
    "curves": Layout("evidence", "predictor", "precision recall false_positive_rate"),
    "subnetworks": Layout("cell_type", "kind", "subnetworks"),
    "clusters": Layout("cell_type", "side track", "cluster members signal"),
    "cluster_links": Layout("cell_type", "", "element_cluster promoter_cluster links fold"),
    "track_enrichment": Layout("cell_type", "side track", "linked_with_signal fold"),
    "gene_sets": Layout("cell_type", "group_kind group gene_set", "overlap group_genes fold q_value neighbour_q_value"),
    "classes": Layout("cell_type other", "class", "links"),
    "f_scores": Layout("cell_type other", "class", "predicted measured f_score distance_f_score"),
    "counts": Layout("cell_types", "", "links"),
    "similarity": Layout("cell_type", "", ""),
}
_COUNTS = ("n", "positives", "subnetworks", "members", "links", "overlap", "group_genes", "predicted", "measured")


def _kind_of(columns: Sequence[str], rows: int) -> str | None:
    kind = next((name for name, layout in LAYOUTS.items() if set(layout.columns) <= set(columns)), None)
    return None if kind == "similarity" and (columns[0] != "cell_type" or len(columns) != rows + 1) else kind


def sort_tables(files: Iterable[tuple[object, pd.DataFrame]]) -> dict[str, pd.DataFrame]:
    """From (file, table) to one table of each kind that has rows."""
    tables: dict[str, pd.DataFrame] = {}
    for file, given in files:
        if (kind := _kind_of(list(given.columns), len(given))) is None:
            raise FileError(
                file, f"is no summary table of validate, network or compare; its columns are {listing(given.columns)}"
            )
        layout, subject = LAYOUTS[kind], LAYOUTS[kind].subject.split()
        numbers = list(given.columns[1:]) if kind == "similarity" else layout.numbers.split()
        table = given[[name for name in layout.columns if name not in numbers]].astype("str").fillna("")
        try:
            table = pd.concat([table, given[numbers].astype(float)], axis=1)
        except ValueError as error:
            raise FileError(file, f"needs numbers in the columns {listing(numbers)} ({error})") from error
        if broken := [name for name in _COUNTS if name in layout.numbers.split() and (table[name] % 1 > 0).any()]:
            raise FileError(file, f"needs whole numbers, with no mark for thousands, in {listing(broken)}")
        if kind in tables and (
            kind == "similarity" or len(tables[kind][subject].merge(table[subject].drop_duplicates()))
        ):
            raise FileError(file, f"covers the same {listing(subject)} as an earlier table; give one of them")
        if len(table):
            tables[kind] = pd.concat([tables[kind], table], ignore_index=True) if kind in tables else table
    return tables
