"""How well scores rank labelled pairs: curves, their areas, and bootstrap intervals."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from distal.arrays import Array, Floats, Ints

ROUNDS = 1000
# Larger tables are resampled in this many steps of score, which makes the time independent of their size.
_EXACT_ROWS, _STEPS = 30_000, 100


@dataclass(frozen=True)
class Curve:
    """The positives and negatives at or above each threshold, from the highest down."""

    true: Array
    false: Array

    @staticmethod
    def of_levels(level: Ints, labels: Array, counts: Array | int = 1) -> "Curve":
        positives, negatives = np.bincount(level, (labels == 1) * counts), np.bincount(level, (labels == 0) * counts)
        filled = positives + negatives > 0
        return Curve(positives[filled].cumsum(), negatives[filled].cumsum())

    @staticmethod
    def of(scores: Array, labels: Array) -> "Curve":
        ordered, positives = np.sort(scores), np.sort(np.asarray(scores)[np.asarray(labels) == 1])
        first = np.flatnonzero(np.append(len(ordered) > 0, ordered[1:] != ordered[:-1]))
        true = len(positives) - np.searchsorted(positives, ordered[first])
        return Curve(true[::-1], (len(ordered) - first - true)[::-1])

    @property
    def has_both_classes(self) -> bool:
        return bool(len(self.true) and self.true[-1] and self.false[-1])

    @property
    def precision(self) -> Floats:
        return np.asarray(self.true / (self.true + self.false))

    @property
    def recall(self) -> Floats:
        return np.asarray(self.true / self.true[-1])

    @property
    def false_positive_rate(self) -> Floats:
        return np.asarray(self.false / self.false[-1])

    def areas(self) -> Floats:
        """The value of each of `METRICS`; NaN without both classes."""
        if not self.has_both_classes:
            return np.full(len(METRICS), np.nan)
        precision, recall = self.precision, self.recall
        return np.array(
            [
                (np.diff(recall, prepend=0) * precision).sum(),
                _trapezoid(recall[:-1], precision[:-1]),
                _trapezoid(np.append(0, self.false_positive_rate), np.append(0, recall)),
            ]
        )


# Average precision; the CRISPR benchmark's trapezoid, without the curve's two ends; the area under the ROC curve.
METRICS = ("aupr", "auprc", "auroc")


def _trapezoid(x: Floats, y: Floats) -> float:
    return float((np.diff(x) * (y[1:] + y[:-1])).sum() / 2)


def _levels(scores: Array) -> Ints:
    """0 for the highest score, 1 for the next, and so on."""
    return np.unique(-np.asarray(scores, float), return_inverse=True)[1]


def _metric(name: str) -> Callable[[Array, Array], float]:
    return lambda scores, labels: float(Curve.of(scores, np.asarray(labels)).areas()[METRICS.index(name)])


average_precision, auprc, auroc = map(_metric, METRICS)


def curve_table(scores: Array, labels: Array, most: int = 1000) -> pd.DataFrame:
    """`threshold precision recall false_positive_rate`, thinned evenly along both curves to about `most` rows."""
    curve = Curve.of(scores, labels)
    recall, rate = curve.recall, curve.false_positive_rate
    rows = np.arange(len(recall))
    if len(rows) > most:
        rows = np.unique(np.searchsorted(recall + rate, np.linspace(0, 2, most)))
    columns = {"threshold": np.unique(scores)[::-1], "precision": curve.precision, "recall": recall}
    return pd.DataFrame({name: values[rows] for name, values in (columns | {"false_positive_rate": rate}).items()})


@dataclass(frozen=True)
class Estimate:
    """A figure, and its values over bootstrap samples. The difference of two from one bootstrap is paired."""

    value: float
    samples: Floats

    def __sub__(self, other: "Estimate") -> "Estimate":
        return Estimate(self.value - other.value, self.samples - other.samples)

    @property
    def interval(self) -> tuple[float, float]:
        """The middle 95%."""
        finite = self.samples[np.isfinite(self.samples)]
        low, high = np.percentile(finite, [2.5, 97.5]) if len(finite) else (np.nan, np.nan)
        return float(low), float(high)

    def p_value(self, null: float = 0) -> float:
        """Two-sided, for the figure being `null`. The number of samples limits how small it gets."""
        known = self.samples[~np.isnan(self.samples)]
        rarer = min((known <= null).sum(), (known >= null).sum())
        return min(1.0, 2 * float(rarer + 1) / (len(known) + 1)) if len(known) else np.nan


def bootstrap(
    predictors: Sequence[Array], labels: Array, rounds: int = ROUNDS, seed: int = 0
) -> list[dict[str, Estimate]]:
    """Each predictor's `METRICS`, all on the same samples of the pairs."""
    labels = np.asarray(labels)
    exact = np.array([Curve.of(scores, labels).areas() for scores in predictors])
    samples = np.empty((rounds if len(labels) else 0, *exact.shape))
    if len(samples):
        levels = [_resampled_levels(scores, labels) for scores in predictors]
        kind = labels.astype(np.int64)  # pairs of one kind are interchangeable, so only their number is drawn
        for level in levels:
            kind = pd.factorize(kind * (level.max() + 1) + level, sort=True)[0]
        counts = np.bincount(kind)
        example = np.zeros_like(counts)
        example[kind] = np.arange(len(kind))
        levels, classes, rng = [level[example] for level in levels], labels[example], np.random.default_rng(seed)

        def areas(counts: Array) -> Floats:
            return np.array([Curve.of_levels(level, classes, counts).areas() for level in levels])

        shift = exact - areas(counts)  # 0 unless the scores were put in steps
        for sample in samples:
            sample[:] = areas(rng.multinomial(len(labels), counts / len(labels))) + shift
    return [
        {name: Estimate(float(exact[row, column]), samples[:, row, column]) for column, name in enumerate(METRICS)}
        for row in range(len(predictors))
    ]


def _resampled_levels(scores: Array, labels: Array) -> Ints:
    if len(labels) <= _EXACT_ROWS or not labels.any():
        return _levels(scores)
    steps = np.unique(np.quantile(scores[labels == 1], np.arange(_STEPS) / _STEPS, method="lower"))
    return np.asarray(len(steps) - np.searchsorted(steps, scores, "right"), np.int64)
