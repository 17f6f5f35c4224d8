"""Multi-task logistic regression with an L1/L2 penalty: a feature is kept in all tasks or in none.

It minimises the sum of the tasks' mean log losses, plus a penalty on the length of each feature's weights.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from distal.arrays import Array, Floats

MAX_STEPS = 20_000


class Task(NamedTuple):
    design: Floats  # a row per example; the last column holds ones, for an intercept that is not penalised
    labels: Array

    @classmethod
    def of(cls, values: Floats, labels: Array) -> "Task":
        return cls(np.column_stack([values, np.ones(len(labels))]), labels)

    def losses(self, weights: Floats) -> Floats:
        return np.asarray(np.logaddexp(0, (1 - 2 * self.labels) * (self.design @ weights)))

    def gradient(self, weights: Floats) -> Floats:
        return np.asarray((expit(self.design @ weights) - self.labels) @ self.design / len(self.labels))


def largest_penalty(tasks: Sequence[Task]) -> float:
    """The least penalty that keeps no feature."""
    slopes = [(task.labels - task.labels.mean()) @ task.design[:, :-1] / len(task.labels) for task in tasks]
    return float(np.linalg.norm(slopes, axis=0).max())


def group_lasso(tasks: Sequence[Task], penalties: Sequence[float], tolerance: float = 1e-6) -> Floats:
    """The weights by penalty, task and column, by accelerated proximal gradient steps (FISTA, with restarts)."""
    step = 4 / max(np.linalg.eigvalsh(task.design.T @ task.design)[-1] / len(task.labels) for task in tasks)
    weights, path = np.zeros((len(tasks), tasks[0].design.shape[1])), []
    for penalty in penalties:
        ahead, run = weights, 0
        for _ in range(MAX_STEPS):
            moved = ahead - step * np.array([task.gradient(row) for task, row in zip(tasks, ahead, strict=True)])
            lengths = np.linalg.norm(moved[:, :-1], axis=0)
            moved[:, :-1] *= np.maximum(lengths - step * penalty, 0) / np.maximum(lengths, 1e-300)
            converged = np.abs(moved - ahead).max() < tolerance * step
            run = 0 if np.vdot(ahead - moved, moved - weights) > 0 else run + 1
            ahead, weights = moved + run / (run + 3) * (moved - weights), moved
            if converged:
                break
        path.append(weights)
    return np.array(path)
