"""The training tables that RIPPLE's authors published, as labelled feature tables of ours."""

import os
from pathlib import Path

import numpy as np
import pandas as pd

from distal.assays import assay_of
from distal.formats.text import read_rows
from distal.genome.pairs import PAIR_COLUMNS, complete

_PAIR_NAME = r"^(.+)_([0-9]{1,10})_([0-9]{1,10})-.+_([0-9]{1,10})_([0-9]{1,10})$"
_DESCRIPTION = [*PAIR_COLUMNS, "promoter_start", "promoter_end"]


def is_published(headings: list[str]) -> bool:
    return len(headings) > 2 and headings[0] in ("Pair", "column_1") and headings[-1] == "Class"


def our_names(headings: list[str]) -> list[str]:
    """Without the cell line, and with our spelling of each track."""
    cell_line = os.path.commonprefix(headings[1:-1]).rpartition("_")[0] if len(headings) > 4 else ""  # noqa: RUF071

    def renamed(heading: str) -> str:
        heading = heading.removeprefix(f"{cell_line}_")
        track, _, end = heading.rpartition("_")
        # The tables have the size of the correlation right, but not its sign.
        return f"{assay_of(track)}_{end}" if end in ("E", "P") else heading.replace("Correlation", "AbsCorrelation")

    return [*_DESCRIPTION, "label", *map(renamed, headings[1:-1])]


def read_published(path: Path) -> pd.DataFrame:
    rows = read_rows(path, headed=True)
    assert rows.header
    rows.refuse_extra_fields()
    rows.refuse(~rows.matches(0, _PAIR_NAME), 0, "but a pair is named chrom_start_end-chrom_start_end")
    rows.refuse(~rows.matches(rows.width - 1, "^[01]$"), rows.width - 1, "but a class is 0 or 1")
    parts = (
        rows.text(0)
        .str.extract(_PAIR_NAME)
        .set_axis(["chrom", "start", "end", "promoter_start", "promoter_end"], axis=1)
    )
    pairs = parts.astype(dict.fromkeys(parts.columns[1:], "int64"))
    pairs["gene_id"] = parts["chrom"] + ":" + parts["promoter_start"] + "-" + parts["promoter_end"]
    pairs["tss"] = (pairs["promoter_start"] + pairs["promoter_end"]) // 2
    pairs = complete(pairs).assign(label=pd.Series(rows.numbers(rows.width - 1), dtype="Int64"))
    for column, name in enumerate(our_names(rows.header)[len(_DESCRIPTION) + 1 :], start=1):
        pairs[name] = np.abs(rows.numbers(column)) if name == "AbsCorrelation" else rows.numbers(column)
    return pairs
