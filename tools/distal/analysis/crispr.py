"""A genome-wide map's scores for the pairs of a CRISPR screen, by the rules of the field's benchmark."""

from collections.abc import Iterable
from typing import Literal

import numpy as np
import pandas as pd

from distal.arrays import Floats, distinct_rows
from distal.genome import intervals
from distal.genome.intervals import SPAN
from distal.genome.matching import match_pairs

Combine = Literal["max", "sum", "mean"]


class TestedScores:
    """Collects, batch by batch, the scores of a map's pairs that match tested pairs."""

    __test__ = False

    def __init__(self, tested: pd.DataFrame) -> None:
        self.tested = tested
        self._matches: list[pd.DataFrame] = []
        self._starts: list[pd.DataFrame] = []

    def add(self, pairs: pd.DataFrame) -> None:
        tested_row, row = match_pairs(self.tested, pairs)
        self._matches.append(pairs[[*SPAN, "score"]].iloc[row].astype({"chrom": "str"}).assign(tested=tested_row))
        first = distinct_rows(intervals.Axis().points(pairs, "tss"))[1]
        self._starts.append(pairs[["chrom", "tss"]].iloc[first].astype({"chrom": "str"}))

    def scores(self, combine: Combine = "max", genes: pd.DataFrame | None = None, *, drop_tss: bool = True) -> Floats:
        """One per tested pair, NaN without a match. Elements on a TSS (of the genes, else the map) do not count."""
        matches = pd.concat(self._matches)
        if drop_tss:
            starts = intervals.around(pd.concat(self._starts) if genes is None else genes, "tss", 0)
            matches = matches[~intervals.overlaps_any(matches, starts)]
        combined = matches.astype({"score": float}).sort_values("score").groupby("tested")["score"].agg(combine)
        return combined.reindex(range(len(self.tested))).to_numpy(float)


def score_tested(
    batches: Iterable[pd.DataFrame], tested: pd.DataFrame, combine: Combine = "max", genes: pd.DataFrame | None = None
) -> Floats:
    """Each tested pair's score in the map."""
    collected = TestedScores(tested)
    for pairs in batches:
        collected.add(pairs)
    return fill_unmatched(collected.scores(combine, genes))


def fill_unmatched(scores: Floats) -> Floats:
    """0 for a pair that the map lacks; less, if the map has negative scores."""
    least = np.nanmin(scores, initial=0)
    return np.nan_to_num(scores, nan=least - 1 if least < 0 else 0)
