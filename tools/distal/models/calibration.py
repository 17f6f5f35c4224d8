"""What held-out scores tell about a model: its probabilities, its threshold and its accuracy."""

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, precision_recall_curve, roc_auc_score

from distal.arrays import Array, Floats
from distal.genome.pairs import distances
from distal.models.model import Threshold


def platt(sums: Floats, labels: Array) -> tuple[float, float] | None:
    """(factor, shift) such that logistic(factor * sum + shift) is the chance of a positive, if the sums tell."""
    spread = float(sums.std()) or 1.0
    fitted = LogisticRegression(C=100).fit((sums / spread)[:, None], labels)
    factor = float(fitted.coef_.item()) / spread
    return (factor, float(fitted.intercept_.item())) if factor > 0 else None


def choose_threshold(scores: Floats, labels: Array, recall: float | None, among: str) -> Threshold:
    """The highest score that reaches the recall; without one, the score with the best F1."""
    precisions, recalls, values = precision_recall_curve(labels, scores)
    precisions, recalls = precisions[:-1], recalls[:-1]
    if recall is None:
        best, aim = int(np.argmax(precisions * recalls / np.maximum(precisions + recalls, 1e-12))), "the best F1"
    else:
        best, aim = int(np.flatnonzero(recalls >= recall)[-1]), f"{recall:.0%} recall"
    rule = f"{aim} among {among}: precision {precisions[best]:.2f}, recall {recalls[best]:.2f}"
    return Threshold(value=float(values[best]), rule=rule)


def figures(scored: pd.DataFrame) -> dict[str, float]:
    """Average precision and AUROC of `score` against `label`, and of distance where the pairs have a place."""
    labels, predictors = scored["label"].to_numpy(np.int64), {"": scored["score"].to_numpy(float)}
    if {"start", "end", "tss"} <= set(scored.columns):
        predictors["distance_"] = -distances(scored).astype(float)
    return {
        f"{prefix}{name}": round(float(metric(labels, scores)), 4)
        for prefix, scores in predictors.items()
        for name, metric in (("aupr", average_precision_score), ("auroc", roc_auc_score))
    }
