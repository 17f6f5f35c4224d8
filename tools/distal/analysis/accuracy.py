"""Accuracy on labelled pairs, beside distance: overall, by distance, and with sampled negatives."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
import pandas as pd

from distal.analysis import metrics
from distal.analysis.scored import ALL, BASELINE, MATCHED, Figure, Resampling, Scored, distance_bins
from distal.arrays import Array, Bools, Floats, Ints
from distal.genome.negatives import require_both_classes

BAND_EDGES_KB = (0, 10, 100, 500)
RATIOS = (1, 10)


def fill_unmatched(scores: Floats) -> Floats:
    """0 for a pair that a map lacks; less, if the map has negative scores."""
    if not np.isnan(scores).any():
        return scores
    least = float(np.nanmin(scores, initial=0))
    return np.nan_to_num(scores, nan=least - 1 if least < 0 else 0)


def distance_bands(distance: Array) -> Iterator[tuple[str, Bools]]:
    for low, high in pairwise((*BAND_EDGES_KB, np.inf)):
        name = f"{low}-{high} kb" if np.isfinite(high) else f"over {low} kb"
        yield name, (distance >= low * 1000) & (distance < high * 1000)


def at_ratio(labels: Bools, stratum: Ints, ratio: int, shuffled: Ints) -> Bools:
    """Exactly `ratio` negatives per positive in every stratum. Where negatives run out, positives are left out."""
    counts = np.bincount(stratum * 2 + labels, minlength=2 * stratum.max() + 2).reshape(-1, 2)
    positives = np.minimum(counts[:, 1], counts[:, 0] // ratio)
    wanted = np.column_stack([positives * ratio, positives]).ravel()
    group = (stratum * 2 + labels)[shuffled]
    keep = np.zeros(len(labels), dtype=bool)
    keep[shuffled] = pd.Series(group).groupby(group).cumcount().to_numpy() < wanted[group]
    return keep


@dataclass(frozen=True)
class Labelled:
    """Labelled pairs with each predictor's scores. The first predictor is compared with each of the others."""

    about: Figure
    labels: Bools
    scores: dict[str, Floats]
    links: dict[str, Bools]
    distance: Array | None

    def __post_init__(self) -> None:
        require_both_classes(self.labels)

    @cached_property
    def predictors(self) -> dict[str, Floats]:
        baseline = {} if self.distance is None else {BASELINE: -self.distance.astype(float)}
        return {name: fill_unmatched(scores) for name, scores in self.scores.items()} | baseline

    def curves(self) -> pd.DataFrame:
        curves = {
            (self.about.evidence, name): metrics.curve_table(scores, self.labels)
            for name, scores in self.predictors.items()
        }
        return pd.concat(curves, names=["evidence", "predictor"]).reset_index(level=[0, 1]).reset_index(drop=True)

    def figures(self, resampling: Resampling) -> list[Figure]:
        figures = []
        for subset, keep in self._subsets(resampling.seed):
            labels = self.labels[keep]
            if 0 < labels.sum() < len(labels):
                about = replace(self.about, subset=subset, n=len(labels), positives=int(labels.sum()))
                figures += [*self._areas(about, keep, resampling), *self._at_threshold(about, keep)]
        return figures

    def _subsets(self, seed: int) -> Iterator[tuple[str, Bools]]:
        yield ALL, np.ones(len(self.labels), dtype=bool)
        strata = {"": np.zeros(len(self.labels), dtype=np.int64)}
        if self.distance is not None:
            yield from distance_bands(self.distance)
            strata[f" {MATCHED}"] = distance_bins(self.distance)
        # Sorted first, so that the draw does not depend on the order of the rows.
        shuffled = np.lexsort([self.labels, *self.links.values(), *self.predictors.values()])
        np.random.default_rng(seed).shuffle(shuffled)
        for suffix, stratum in strata.items():
            for ratio in RATIOS:
                yield f"1:{ratio}{suffix}", at_ratio(self.labels, stratum, ratio, shuffled)

    def _areas(self, about: Figure, keep: Bools, resampling: Resampling) -> Iterator[Figure]:
        first, *others = self.predictors
        for other in others or [first]:
            both = [self.predictors[name][keep] for name in (first, other)]
            ours, theirs = metrics.bootstrap(both, self.labels[keep], resampling.rounds, resampling.seed)
            for metric in metrics.METRICS:
                if other in (first, *others[:1]):
                    yield replace(about, predictor=first).of(metric, ours[metric])
                if other != first:
                    yield replace(about, predictor=other).of(metric, theirs[metric])
                    yield replace(about, predictor=first, versus=other).of(metric, ours[metric] - theirs[metric], 0)

    def _at_threshold(self, about: Figure, keep: Bools) -> Iterator[Figure]:
        for name, links in self.links.items():
            found, called = int((links & self.labels & keep).sum()), int((links & keep).sum())
            yield replace(about, predictor=name).of("precision", found / called if called else np.nan)
            yield replace(about, predictor=name).of("recall", found / int((self.labels & keep).sum()))


class OwnLabels:
    """The table's own column `label`. Only labelled pairs are kept, and only their numbers."""

    def __init__(self) -> None:
        self._parts: dict[tuple[str, str], list[Array]] = {}

    def add(self, batch: Scored) -> None:
        labels = batch.pairs["label"].to_numpy(np.int8, na_value=-1)
        columns: dict[tuple[str, str], Array] = {("pair", "label"): labels == 1}
        columns |= {("score", name): scores for name, scores in batch.scores.items()}
        columns |= {("link", name): links for name, links in batch.links.items()}
        if {"start", "end", "tss"} <= set(batch.pairs.columns):
            columns["pair", "distance"] = batch.distance
        for key, values in columns.items():
            self._parts.setdefault(key, []).append(values[labels >= 0])

    @cached_property
    def labelled(self) -> Labelled:
        joined: dict[str, dict[str, Array]] = {"pair": {}, "score": {}, "link": {}}
        for kind, name in list(self._parts):
            joined[kind][name] = np.concatenate(self._parts.pop((kind, name)))
        pair = joined["pair"]
        return Labelled(Figure(evidence="labels"), pair["label"], joined["score"], joined["link"], pair.get("distance"))

    def figures(self, resampling: Resampling) -> list[Figure]:
        return self.labelled.figures(resampling)
