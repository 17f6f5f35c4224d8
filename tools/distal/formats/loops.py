"""Measured loops: BEDPE, HiCCUPS and Juicebox lists, ibed and FitHiChIP."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from distal.arrays import Bools
from distal.errors import FileError
from distal.formats.text import read_rows
from distal.genome.intervals import Axis


def read_loops(path: Path) -> pd.DataFrame:
    """`chrom start end start2 end2`, for the loops within one contig."""
    rows = read_rows(path)
    rows.refuse_extra_fields()
    if rows.width < 6:
        raise rows.error(0, f"has {rows.width} columns, but a loop needs six: contig, start and end of each anchor")
    second = rows.find("otherEnd_chr") or 3
    one_based = second != 3  # CHiCAGO's restriction fragments count from 1
    left, right = rows.spans(one_based=one_based), rows.spans(second, second + 1, second + 2, one_based=one_based)
    axis = Axis()
    within: Bools = axis.origin(left["chrom"]) == axis.origin(right["chrom"])
    loops = left.assign(start2=right["start"], end2=right["end"])[within]
    if loops.empty:
        raise FileError(path, "has no loop with both anchors on one contig")
    return loops.reset_index(drop=True)


def read_all_loops(paths: Sequence[Path]) -> pd.DataFrame:
    return pd.concat(map(read_loops, paths), ignore_index=True)
