"""What the parts of the accuracy benchmark share: held-out scoring, baselines and tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd

from build_models.steps import gene_inputs, peak_tracks, run_tool
from build_models.tables import Prepared
from distal.analysis.metrics import Estimate, bootstrap
from distal.arrays import Array
from distal.formats.tables import read_table
from distal.genome.genes import name_keys
from distal.genome.intervals import Axis
from distal.models import training
from distal.models.learners import LEARNERS
from distal.models.scoring import logistic

BANDS = {"under 10 kb": (0, 10_000), "10 to 100 kb": (10_000, 100_000), "over 100 kb": (100_000, np.inf)}


@dataclass(eq=False)
class Bench:
    data: Path
    work: Path
    misses: list[str] = field(default_factory=list)

    def require(self, claim: str, value: float, least: float = -np.inf, most: float = np.inf) -> None:
        if not least <= value <= most:
            self.misses.append(f"{claim} is {value:.3f}, outside {least} to {most}")

    def nearest_expressed(self, pairs: pd.DataFrame, cell_line: str, annotation: Path, distance: Array) -> Array:
        """Pairs with the element's nearest gene of 1 RPKM or more come first, and nearer pairs first among equals."""
        out = self.work / "expressed.parquet"
        run_tool("genes", out=out, **gene_inputs(self.data, cell_line) | {"annotation": annotation})
        genes, axis = read_table(out).query("expression >= 1"), Axis()
        order = np.argsort(axis.points(genes, "tss"))
        tss, ids = axis.points(genes, "tss")[order], name_keys(genes["gene_id"])[order]
        middle = np.add(*axis.spans(pairs)) // 2
        right = np.clip(np.searchsorted(tss, middle), 1, len(tss) - 1)
        nearest = right - (middle - tss[right - 1] < tss[right] - middle)
        same = (ids[nearest] == name_keys(pairs["gene_id"])) | (
            np.abs(tss[nearest] - axis.points(pairs, "tss")) <= 2500
        )
        return same + 1 / (2 + distance)

    def shipped(self, model: str, cell_line: str, names: Sequence[str] = (), **inputs: Path) -> Prepared:
        """Ready to score with a shipped model."""
        given = gene_inputs(self.data, cell_line) | inputs
        folder = self.work / f"{model}.{cell_line}.{given['annotation'].name[:6]}"
        return Prepared.of(folder, peak_tracks(self.data, cell_line, names), model=model, **given)


def scored(ready: Prepared, pairs: Path) -> pd.DataFrame:
    out = ready.folder / "scores.parquet"
    run_tool("predict", features=ready.features("any", pairs), model=ready.plan, out=out)
    return read_table(out)


class HeldOut:
    """Models that each never saw one fold of chromosomes."""

    def __init__(self, table: pd.DataFrame, learner: str, folds: int, features: Sequence[str] = ()) -> None:
        self.table, self.features = table, list(features) or training.default_features(table)
        examples = training.examples_of(table, self.features)
        fold = training.assign_folds(examples, "chromosome", min(folds, table["chrom"].nunique()), seed=0)
        self.folds = training.cross_validate(examples, fold, LEARNERS[learner])

    def score(self, table: pd.DataFrame) -> pd.DataFrame:
        pairs = training.score_held_out([table], self.table, self.features, self.folds)
        return pairs.assign(score=logistic(pairs["score"].to_numpy()))


def shown(estimate: Estimate, sign: str = "") -> str:
    low, high = estimate.interval
    return f"{estimate.value:{sign}.3f} ({low:{sign}.3f} to {high:{sign}.3f})"


def print_table(title: str, head: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    lines = [head, ["---"] * len(head), *rows]
    print(f"\n### {title}\n\n" + "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines), flush=True)


def compare(
    title: str,
    predictors: Mapping[str, Array],
    labels: Array,
    distance: Array,
    metric: str,
    subsets: Mapping[str, Array] | None = None,
) -> dict[str, float]:
    """Print each predictor's figure with its interval, and by distance band and subset."""
    bands = {name: (low <= distance) & (distance < high) for name, (low, high) in BANDS.items()}
    parts = {name: rows for name, rows in (bands | dict(subsets or {})).items() if 0 < labels[rows].sum() < rows.sum()}
    overall = bootstrap(list(predictors.values()), labels)
    by_part = [bootstrap([each[rows] for each in predictors.values()], labels[rows], 0) for rows in parts.values()]
    head = ["", f"All: {labels.sum():,} of {len(labels):,} positive (95% interval)"]
    head += [f"{name}: {labels[rows].sum():,}" for name, rows in parts.items()]
    rows = [
        [name, shown(overall[row][metric]), *(f"{part[row][metric].value:.3f}" for part in by_part)]
        for row, name in enumerate(predictors)
    ]
    print_table(title, head, rows)
    return {name: each[metric].value for name, each in zip(predictors, overall, strict=True)}
