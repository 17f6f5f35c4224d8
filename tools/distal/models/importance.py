"""Permutation importance, for any learner: how much held-out accuracy is lost when features are shuffled."""

import re
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score

from distal.assays import KNOWN
from distal.models.learners import Examples
from distal.models.scoring import Scorer
from distal.models.training import Folds, content_order
from distal.progress import progress

REPEATS = 5


def track_of(feature: str, tracks: Sequence[str] = ()) -> str:
    """The track that a feature's name tells. A feature of no single track stands for itself."""
    if feature == "Exp":
        return "expression"
    if end := re.fullmatch(r"(.+)_(E|P|ExP)", feature):
        return end[1]
    return max((name for name in (*tracks, *KNOWN) if f"_{name}_" in f"_{feature}_"), key=len, default=feature)


def by_track(features: Sequence[str], tracks: Sequence[str] = ()) -> dict[str, list[int]]:
    """Each track's columns."""
    columns: dict[str, list[int]] = {}
    for column, feature in enumerate(features):
        columns.setdefault(track_of(feature, tracks), []).append(column)
    return columns


def losses(
    examples: Examples, folds: Folds, groups: Mapping[str, Sequence[int]], seed: int = 0, threads: int = 1
) -> pd.DataFrame:
    """For each group of columns, the fall in out-of-fold AUPR when they are shuffled together within each fold."""
    order, rng = content_order(examples), np.random.default_rng(seed)
    rows = [order[folds.fold[order] == number] for number in range(len(folds.scorers))]
    labels = examples.labels[np.concatenate(rows)]
    scorers = [Scorer(scorer, threads) for scorer in folds.scorers]
    matrices = [np.ascontiguousarray(examples.values[each].T) for each in rows]
    shuffles = [np.concatenate([rng.permutation(len(each)) for _ in range(REPEATS)]) for each in rows]

    def accuracies(columns: Sequence[int]) -> list[float]:
        scores = []
        for scorer, matrix, shuffle in zip(scorers, matrices, shuffles, strict=True):
            copies = np.tile(matrix, REPEATS)
            copies[list(columns)] = matrix[list(columns)][:, shuffle]
            scores.append(scorer.sums(copies)[0].reshape(REPEATS, -1))
        return [average_precision_score(labels, repeat) for repeat in np.concatenate(scores, axis=1)]

    falls = np.array(accuracies(())) - [accuracies(columns) for columns in progress(groups.values(), "importances")]
    return pd.DataFrame({"name": list(groups), "importance": falls.mean(axis=1), "spread": falls.std(axis=1, ddof=1)})


def importances(
    examples: Examples, folds: Folds, tracks: Sequence[str] = (), seed: int = 0, threads: int = 1
) -> pd.DataFrame:
    """`kind name importance spread`: the features and then the tracks, each from the most important down."""
    kinds = {
        "feature": {name: [column] for column, name in enumerate(examples.features)},
        "track": by_track(examples.features, tracks),
    }
    tables = [losses(examples, folds, groups, seed, threads).assign(kind=kind) for kind, groups in kinds.items()]
    table = pd.concat(tables).sort_values(["kind", "importance"], ascending=[True, False], ignore_index=True)
    return table[["kind", "name", "importance", "spread"]].round(5)
