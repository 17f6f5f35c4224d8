"""RIPPLE's choice of tracks: a group lasso and forests each choose, and what they share is refined."""

import logging
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score
from sklearn.preprocessing import StandardScaler

from distal.analysis.group_lasso import Task, group_lasso, largest_penalty
from distal.arrays import Array, Bools, Floats
from distal.errors import InputError, listing
from distal.genome.pairs import distances
from distal.models import importance, learners, training
from distal.models.cell_types import CellTypes
from distal.models.learners import Examples, Learner
from distal.models.scoring import Scorer

log = logging.getLogger(__name__)

LASSO_FOLDS, LASSO_SHARE = 10, 0.8
PENALTIES = np.geomspace(1, 0.02, 12)  # as shares of the penalty that keeps nothing
TEST_PARTS = 4  # one part of the chromosomes is set aside
CORRELATED = 0.5
OF_ALL_TRACKS = ("Correlation", "AbsCorrelation")  # they would carry a removed track into every set


@dataclass(frozen=True)
class Selection:
    chosen: list[str]
    tracks: pd.DataFrame  # what each step made of each track
    sets: pd.DataFrame  # the accuracy of each set that was tried
    test_chromosomes: list[str]


def strongest(values: Floats, most: int) -> Bools:
    """The largest values that are above 0."""
    return (values > 0) & np.isin(np.arange(len(values)), np.argsort(-values, kind="stable")[:most])


def lasso_weights(cells: CellTypes) -> Floats:
    """Each feature's summed weight at the penalty with the least held-out loss; 0 unless 8 of 10 folds keep it."""
    values, labels, fold = cells.examples.values.astype(float), cells.examples.labels, cells.folds(LASSO_FOLDS)

    def tasks(among: Array, scaled_by: Array) -> list[Task]:
        scaled = [StandardScaler().fit(values[rows & scaled_by]).transform(values[rows]) for rows in cells.rows]
        return [Task.of(each[among[rows]], labels[rows & among]) for each, rows in zip(scaled, cells.rows, strict=True)]

    penalties = (PENALTIES * largest_penalty(tasks(fold >= 0, fold >= 0))).tolist()
    paths, loss = [], np.zeros(len(penalties))
    for number in range(fold.max() + 1):
        paths.append(group_lasso(tasks(fold != number, fold != number), penalties, tolerance=1e-5))
        for index, (task, rows) in enumerate(zip(tasks(fold == number, fold != number), cells.rows, strict=True)):
            loss += [task.losses(weights[index]).sum() / rows.sum() for weights in paths[-1]]
    sizes = np.abs(np.array(paths)[:, loss.argmin(), :, :-1]).sum(axis=1)
    return np.where((sizes > 0).mean(axis=0) >= LASSO_SHARE, sizes.mean(axis=0), 0)


def track_correlations(cells: CellTypes, columns: Mapping[str, Sequence[int]]) -> pd.DataFrame:
    """For two tracks, the highest correlation between a feature of each, averaged over the cell types."""
    scaled = [StandardScaler().fit_transform(cells.examples.values[rows].astype(float)) for rows in cells.rows]
    between = np.mean([each.T @ each / len(each) for each in scaled], axis=0)
    highest = [[between[np.ix_(one, other)].max() for one in columns.values()] for other in columns.values()]
    return pd.DataFrame(highest, index=list(columns), columns=list(columns))


class Trials:
    """The accuracy of sets of tracks: by cross-validation, which guides the search, and on the test chromosomes."""

    def __init__(self, search: CellTypes, test: CellTypes, learner: Learner, folds: int, seed: int) -> None:
        self.search, self.test, self.learner, self.seed = search, test, learner, seed
        self.fold = search.folds(folds)
        self.columns = importance.by_track(search.examples.features)
        self.measured: dict[frozenset[str], tuple[list[float], list[float]]] = {}
        self.records: list[dict[str, object]] = []

    def cross_validate(self, examples: Examples, rows: Array) -> training.Folds:
        fold = np.unique(self.fold[rows], return_inverse=True)[1]
        return training.cross_validate(examples.where(rows), fold, self.learner, self.seed)

    def importances(self) -> Floats:
        """A row per cell type and a column per feature."""
        examples = self.search.examples
        singly = {name: [column] for column, name in enumerate(examples.features)}
        tables = [
            importance.losses(examples.where(rows), self.cross_validate(examples, rows), singly, self.seed)
            for rows in self.search.rows
        ]
        return np.array([table["importance"] for table in tables])

    def accuracy(self, tracks: Collection[str], step: str) -> float:
        """The cross-validated AUPR, averaged over the cell types. The trial is recorded."""
        if (key := frozenset(tracks)) not in self.measured:
            self.measured[key] = self._measure(
                [at for name in self.columns if name in key for at in self.columns[name]]
            )
        self._record(step, key, *self.measured[key])
        return float(np.mean(self.measured[key][0]))

    def record_distance(self) -> None:
        if {"start", "end", "tss"} <= set(self.search.pairs.columns):
            searched, tested = (
                [_aupr(cells.examples.labels[rows], -distances(cells.pairs)[rows]) for rows in cells.rows]
                for cells in (self.search, self.test)
            )
            self._record("distance alone", (), searched, tested)

    def _measure(self, columns: list[int]) -> tuple[list[float], list[float]]:
        whole, searched, tested = self.search.examples, [], []
        examples = Examples(
            whole.values[:, columns], whole.labels, [whole.features[at] for at in columns], whole.groups
        )
        for rows, test_rows in zip(self.search.rows, self.test.rows, strict=True):
            folds, test = self.cross_validate(examples, rows), self.test.examples.where(test_rows)
            searched.append(_aupr(examples.labels[rows], folds.sums(examples.values[rows], folds.fold)))
            matrix = test.values[:, columns].T
            tested.append(_aupr(test.labels, np.sum([Scorer(each)(matrix) for each in folds.scorers], axis=0)))
        return searched, tested

    def _record(self, step: str, tracks: Collection[str], searched: list[float], tested: list[float]) -> None:
        record = {"step": step, "size": len(tracks), "aupr": np.mean(searched), "test_aupr": pd.Series(tested).mean()}
        record |= {f"aupr_{name}": value for name, value in zip(self.search.names, searched, strict=True)}
        self.records.append(record | {"tracks": ",".join(sorted(tracks))})
        log.info("%s: AUPR %.3f with %d tracks", step, record["aupr"], len(tracks))


def _aupr(labels: Array, scores: Array) -> float:
    return float(average_precision_score(labels, scores)) if len(np.unique(labels)) == 2 else np.nan


def with_partners(track: str, among: Collection[str], correlations: pd.DataFrame) -> list[list[str]]:
    """The track alone, then with the one and the two others that are most correlated with it."""
    others = correlations[track][sorted(set(among) - {track})].sort_values(ascending=False, kind="stable")
    partners = list(others.index[others >= CORRELATED][:2])
    return [[track, *partners[:count]] for count in range(len(partners) + 1)]


def refine(
    measure: Callable[[set[str], str], float],
    start: set[str],
    spare: set[str],
    correlations: pd.DataFrame,
    tolerance: float,
) -> set[str]:
    """Remove tracks while the loss stays within the tolerance, then add the spare ones that gain more than it.

    `correlations` lists the tracks from the most important down. The least important is the first to go.
    """
    chosen, best, ranked = start, measure(start, "intersection"), list(correlations.index)
    for track in reversed(ranked):
        before = chosen
        for group in with_partners(track, before, correlations) if track in before else ():
            fewer = before - set(group)
            if not fewer or (accuracy := measure(fewer, f"remove {listing(group)}")) < best - tolerance:
                break
            chosen, best = fewer, max(best, accuracy)
    for track in ranked:
        for group in with_partners(track, spare - chosen, correlations) if track in spare - chosen else ():
            if (accuracy := measure(chosen | set(group), f"add {listing(group)}")) > best + tolerance:
                chosen, best = chosen | set(group), accuracy
                break
    return chosen


def select_tracks(
    tables: Mapping[str, pd.DataFrame],
    features: Sequence[str],
    *,
    top: int = 20,
    tolerance: float = 0.005,
    compare_with: Collection[str] = (),
    trees: int = 100,
    folds: int = 5,
    seed: int = 0,
) -> Selection:
    """Choose among the tracks of labelled feature tables, one for each cell type."""
    cells = CellTypes.of(tables, [name for name in features if name not in OF_ALL_TRACKS])
    cells = cells.where(training.content_order(cells.examples))
    part = cells.folds(TEST_PARTS)
    search, test = cells.where(part != part.max()), cells.where(part == part.max())
    trials = Trials(search, test, partial(learners.ripple, trees=trees), folds, seed)
    if unknown := sorted(set(compare_with) - set(trials.columns)):
        raise InputError(f"there is no track {listing(unknown)}; the tracks are {listing(trials.columns, 30)}")

    weights, importances = lasso_weights(search), trials.importances()
    by_feature = pd.DataFrame(
        {
            "track": [importance.track_of(name) for name in search.examples.features],
            "group_lasso": strongest(weights, top),
            "forests": np.sum([strongest(row, top) for row in importances], axis=0) >= min(2, len(tables)),
            "weight": weights,
            "importance": importances.mean(axis=0),
        }
    )
    tracks = by_feature.groupby("track").agg(
        {"group_lasso": "any", "forests": "any", "weight": "sum", "importance": "sum"}
    )
    tracks = tracks.sort_values("importance", ascending=False, kind="stable")
    by_lasso, by_forests = (set(tracks.index[tracks[name]]) for name in ("group_lasso", "forests"))
    if not (start := by_lasso & by_forests):
        raise InputError(
            "the group lasso and the forests agree on no track, so these features tell little of the labels"
        )

    trials.record_distance()
    others = {"all": set(trials.columns), "given": compare_with, "group lasso": by_lasso, "forests": by_forests}
    for step, members in others.items():
        if members:
            trials.accuracy(members, step)
    correlations = track_correlations(search, trials.columns).loc[tracks.index]
    chosen = refine(trials.accuracy, start, by_forests - by_lasso, correlations, tolerance)
    trials.accuracy(chosen, "chosen")
    tracks.insert(0, "chosen", tracks.index.isin(chosen))
    return Selection(
        sorted(chosen),
        tracks.astype(dict.fromkeys(("chosen", "group_lasso", "forests"), int)).round(5).reset_index(),
        pd.DataFrame(trials.records).round(4),
        sorted(map(str, test.pairs["chrom"].unique())),
    )
