"""How models carry over to a cell type that they never saw: each alone, and in RIPPLE's three ensembles."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from distal import choices
from distal.arrays import Array, Floats
from distal.errors import InputError
from distal.models import calibration, ensembles, training
from distal.models.cell_types import CellTypes
from distal.models.learners import LEARNERS
from distal.models.scoring import Scorer
from distal.progress import progress


def compare_transfer(
    tables: Mapping[str, pd.DataFrame],
    features: Sequence[str],
    learner: choices.LearnerName = "ripple",
    folds: int = 5,
    seed: int = 0,
    threads: int = 1,
) -> pd.DataFrame:
    """For each cell type left out, each model's accuracy on held-out chromosomes, and by the paper's protocol."""
    if len(tables) < 2:
        raise InputError("leaving a cell type out needs the tables of two or more")
    cells = CellTypes.of(tables, features)
    fold, examples = cells.folds(folds), cells.examples

    def scores(seen: Array, scored: Array) -> Floats:
        scorer = training.fit(examples.where(seen), LEARNERS[learner], seed, threads)
        return Scorer(scorer, threads)(examples.values[scored].T)

    def both_ways(seen: Array) -> Floats:
        """All pairs' scores by models that lack their chromosome, and by the model that has every chromosome."""
        held_out = np.empty(len(fold))
        for number in range(fold.max() + 1):
            held_out[fold == number] = scores(seen & (fold != number), fold == number)
        return np.array([held_out, scores(seen, fold >= 0)])

    single = {name: both_ways(rows) for name, rows in progress(zip(cells.names, cells.rows, strict=True), "cell types")}
    records = []
    for left_out, rows in progress(zip(cells.names, cells.rows, strict=True), "cell types left out"):
        others = {name: each[:, rows] for name, each in single.items() if name != left_out}
        models = {f"trained on {name}": list(each) for name, each in others.items()}
        if len(others) > 1:
            members = [pd.DataFrame({name: each[way] for name, each in others.items()}) for way in (0, 1)]
            models["percentile"] = [ensembles.mean_percentile(each) for each in members]
            models["spectral"] = [ensembles.spectral(each) for each in members]
            models["pooled"] = list(both_ways(~rows)[:, rows])
        models["same cell type"] = [single[left_out][0, rows]]
        for model, ways in models.items():
            held_out, *whole = (calibration.figures(cells.pairs[rows].assign(score=each)) for each in ways)
            seen_chromosomes = {"aupr_all_chromosomes": whole[0]["aupr"] if whole else np.nan}
            records.append({"left_out": left_out, "model": model} | held_out | seen_chromosomes)
    return pd.DataFrame(records)
