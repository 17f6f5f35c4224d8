"""A genome-wide map's scores for the pairs of a CRISPR screen, by the rules of the field's benchmark."""

import logging
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd

from distal.analysis.accuracy import Labelled, fill_unmatched
from distal.analysis.scored import Figure, Resampling, Scored
from distal.arrays import Floats
from distal.errors import InputError
from distal.genome import intervals
from distal.genome.intervals import SPAN
from distal.genome.matching import GeneStarts, match_pairs

log = logging.getLogger(__name__)
Combine = Literal["max", "sum", "mean"]
FEW_MATCHES = 0.2


def usual_combination(score_column: str) -> Combine:
    """How the field combines the scores of several elements: ABC's add up, and ENCODE-rE2G's are averaged."""
    name = score_column.lower()
    return "sum" if name.endswith("abc") or name.startswith(("abc", "powerlaw")) else "mean" if "e2g" in name else "max"


class MatchedScores:
    """Collects, batch by batch, the scores of a map's pairs that match tested pairs."""

    def __init__(self, tested: pd.DataFrame) -> None:
        self.tested = tested
        self._matches: list[pd.DataFrame] = []
        self.starts = GeneStarts()

    def add(self, pairs: pd.DataFrame) -> None:
        tested_row, row = match_pairs(self.tested, pairs)
        self._matches.append(pairs[[*SPAN, "score"]].iloc[row].astype({"chrom": "str"}).assign(tested=tested_row))
        self.starts.add(pairs)

    def scores(self, combine: Combine = "max", genes: pd.DataFrame | None = None) -> Floats:
        """One per tested pair, NaN without a match. Elements on a TSS (of the genes, else the map) do not count."""
        matches = pd.concat(self._matches)
        starts = intervals.around(self.starts.table if genes is None else genes, "tss", 0)
        matches = matches[~intervals.overlaps_any(matches, starts)]
        combined = matches.astype({"score": float}).sort_values("score").groupby("tested")["score"].agg(combine)
        return combined.reindex(range(len(self.tested))).to_numpy(float)


def score_tested(
    batches: Iterable[pd.DataFrame], tested: pd.DataFrame, combine: Combine = "max", genes: pd.DataFrame | None = None
) -> Floats:
    """Each tested pair's score in the map."""
    collected = MatchedScores(tested)
    for pairs in batches:
        collected.add(pairs)
    return fill_unmatched(collected.scores(combine, genes))


class Screen:
    """A screen as evidence. Every map is matched to it through its own elements."""

    def __init__(
        self,
        name: str,
        tested: pd.DataFrame,
        combine: Mapping[str, Combine],
        thresholds: Mapping[str, float],
        genes: pd.DataFrame | None = None,
    ) -> None:
        self._about, self._tested, self._genes = Figure(evidence="crispr", dataset=name), tested, genes
        self._combine, self._thresholds = combine, thresholds
        self._matched = {predictor: MatchedScores(tested) for predictor in combine}
        self._rivals: set[str] = set()

    def add_rival(self, name: str, batches: Iterable[pd.DataFrame]) -> None:
        self._rivals.add(name)
        for pairs in batches:
            self._matched[name].add(pairs)

    def add(self, batch: Scored) -> None:
        for name in batch.scores.keys() - self._rivals:
            self._matched[name].add(batch.pairs.assign(score=batch.scores[name]))

    @cached_property
    def labelled(self) -> Labelled:
        scores = {name: each.scores(self._combine[name], self._genes) for name, each in self._matched.items()}
        links = {name: scores[name] >= threshold for name, threshold in self._thresholds.items()}
        labels, distance = self._tested["label"].to_numpy() == 1, self._tested["distance"].to_numpy()
        return Labelled(self._about, labels, scores, links, distance)

    def figures(self, resampling: Resampling) -> list[Figure]:
        matched = []
        for name, scores in self.labelled.scores.items():
            self._matched[name].starts.require_assembly_of(self._tested)
            found = int(np.isfinite(scores).sum())
            if not found:
                raise InputError(f"no tested pair matches a pair of {name!r}; check the assembly and the genes' names")
            if found < FEW_MATCHES * len(scores) and name not in self._rivals:
                log.warning(
                    f"only {found:,} of {len(scores):,} tested pairs match a pair of {name!r}; the rest score 0"
                )
            about = replace(self._about, predictor=name, n=len(scores), note=f"combined by {self._combine[name]}")
            matched.append(about.of("share_matched", found / len(scores)))
        return self.labelled.figures(resampling) + matched
