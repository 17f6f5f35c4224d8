"""What a model knows of each human gene from other cell types. Other genomes' genes are simply unknown."""

from typing import get_args

import numpy as np
import pandas as pd

from distal.arrays import Array, Floats, Ints
from distal.choices import KnownColumn
from distal.genome.genes import name_keys
from distal.recipe import KnownGenes

LEAST_KNOWN_SHARE = 0.3


def pack(table: pd.DataFrame) -> KnownGenes:
    """From a table with `gene_id`, `symbol` and every known column."""
    columns = get_args(KnownColumn)
    return KnownGenes(
        ids=" ".join(name_keys(table["gene_id"])),
        symbols=" ".join(table["symbol"]),
        columns=columns,
        values=table[list(columns)].to_numpy("<f4").T.tobytes(),
    )


def _rows(names: Array, known: str) -> Ints:
    row_of = {name: row for row, name in enumerate(known.split(" "))}
    return np.array([row_of.get(name, -1) for name in names], dtype=np.int64)


def known_rows(genes: pd.DataFrame, known: KnownGenes) -> Ints:
    """Each gene's row, or -1. Symbols must agree in case too, which keeps the mouse's Gata1 from passing for GATA1."""
    by_id = _rows(name_keys(genes["gene_id"]), known.ids)
    return np.where(by_id >= 0, by_id, _rows(genes["symbol"].to_numpy(object), known.symbols))


def are_known(annotation: pd.DataFrame, known: KnownGenes) -> bool:
    """Whether enough of the annotation's genes are known for it to be human."""
    rows = known_rows(annotation.drop_duplicates("gene_id"), known)
    return bool((rows >= 0).sum() >= LEAST_KNOWN_SHARE * min(len(rows), known.count))


def known_values(genes: pd.DataFrame, known: KnownGenes) -> dict[str, Floats]:
    """Each column's value for each gene; NaN where it is unknown."""
    rows, values = known_rows(genes, known), np.frombuffer(known.values, "<f4").reshape(len(known.columns), -1)
    return {name: np.where(rows < 0, np.nan, column[rows]) for name, column in zip(known.columns, values, strict=True)}
