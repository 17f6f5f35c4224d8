"""Matching one table of element-gene pairs to another, made from other elements and another annotation."""

import numpy as np
import pandas as pd

from distal.arrays import Array, Ints, distinct_rows
from distal.genome import intervals
from distal.genome.genes import name_keys
from distal.genome.intervals import Axis


def match_pairs(tested: pd.DataFrame, pairs: pd.DataFrame, *, abutting: bool = True) -> tuple[Ints, Ints]:
    """Every (row of tested, row of pairs) with one gene and elements that overlap or abut, in order.

    Genes agree by id or by symbol, since both go out of date.
    """
    axis = Axis()
    start, end = axis.spans(pairs)
    element, first = distinct_rows(start, end)
    wanted = axis.spans(tested)
    tested_row, near = intervals.overlapping((wanted[0] - abutting, wanted[1] + abutting), (start[first], end[first]))
    candidates = np.flatnonzero(np.isin(element, near))
    matches = _by_name(tested, tested_row, near).merge(
        _by_name(pairs, candidates, element[candidates]), on=["element", "name"], suffixes=("_tested", "")
    )
    found = np.unique(matches["row_tested"].to_numpy() * len(pairs) + matches["row"].to_numpy())
    return found // max(len(pairs), 1), found % max(len(pairs), 1)


def _by_name(table: pd.DataFrame, rows: Ints, element: Array) -> pd.DataFrame:
    """The rows, once under each name of their gene."""
    columns = [table[name].iloc[rows] for name in ("gene_id", "symbol") if name in table]
    named = pd.concat(pd.DataFrame({"row": rows, "element": element, "name": name_keys(each)}) for each in columns)
    return named[~named["name"].isin(["", "NAN"])]
