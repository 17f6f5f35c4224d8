"""The features that moved a score most: each step down a tree is credited to the feature that it asks about."""

import numba
import numpy as np

from distal.arrays import Array, Floats
from distal.models.model import Model
from distal.models.trees import LEAF


@numba.njit(cache=True, nogil=True)  # type: ignore[untyped-decorator]
def _credit(
    pairs: Array, roots: Array, feature: Array, threshold: Array, left: Array, right: Array, value: Array, moves: Array
) -> None:
    for pair in range(len(pairs)):
        for node in roots:
            while left[node] != LEAF:
                child = left[node] if pairs[pair, feature[node]] <= threshold[node] else right[node]
                moves[pair, feature[node]] += value[child] - value[node]
                node = child


def contributions(matrix: Array, model: Model) -> Floats:
    """A row per pair and a column per feature: its part in the sum before the link, from a mean training pair."""
    pairs = np.ascontiguousarray(matrix.T)
    moves = np.zeros(pairs.shape)
    for part in model.parts:
        if part.weights:
            moves += (pairs - np.array(model.typical or 0.0)) * np.array(part.weights)
        if part.trees:
            _credit(pairs, part.trees.root_nodes, *part.trees.nodes, moves)
    return moves / len(model.parts)


def reasons(matrix: Array, model: Model, most: int) -> list[str]:
    """For each pair, a text such as `distance +1.20; H3K27ac_E +0.85`."""
    moves = contributions(matrix, model)
    order = np.argsort(-np.abs(moves), axis=1, kind="stable")[:, :most]
    return [
        "; ".join(f"{model.features[feature]} {move:+.3g}" for feature, move in zip(features, row, strict=True) if move)
        for features, row in zip(order.tolist(), np.take_along_axis(moves, order, 1).tolist(), strict=True)
    ]
