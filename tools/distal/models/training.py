"""Training: a model on all labelled pairs, and one without each fold to judge it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from distal import choices
from distal.arrays import Array, Floats, Ints
from distal.errors import InputError, listing
from distal.genome.intervals import contig_key
from distal.genome.negatives import require_both_classes
from distal.genome.pairs import DESCRIPTIVE_COLUMNS
from distal.models.learners import Examples, Learner
from distal.models.model import Additive
from distal.models.scoring import Scorer, feature_columns, feature_matrix, without
from distal.progress import progress

USUAL_FOLDS = 10


def default_features(table: pd.DataFrame) -> list[str]:
    """The numeric columns other than those of a pair."""
    return [name for name in table.select_dtypes("number").columns if name not in DESCRIPTIVE_COLUMNS]


def check_features(table: pd.DataFrame, features: Sequence[str], *, chosen: bool) -> None:
    """Refuse a table without the features; and, unless they were chosen, one with more, or with a damaged one."""
    feature_columns(labelled(table), features)
    if chosen:
        return
    if extra := [name for name in default_features(table) if name not in features]:
        raise InputError(f"has the feature {listing(extra)}, which the first table lacks; choose with --columns")
    for name in (name for name in table.columns if name not in DESCRIPTIVE_COLUMNS and table[name].dtype == "str"):
        words = pd.to_numeric(table[name], errors="coerce").isna()
        if 0 < words.mean() < 0.1:
            raise InputError(f"the column {name!r} holds {table[name][words].iloc[0]!r} among its numbers")


def labelled(table: pd.DataFrame) -> pd.DataFrame:
    return table[table["label"].notna()].reset_index(drop=True)


def chromosomes(table: pd.DataFrame) -> Array:
    codes, names = pd.factorize(table["chrom"])
    return np.array([contig_key(str(name)) for name in names], dtype=object)[codes]


def examples_of(table: pd.DataFrame, features: Sequence[str]) -> Examples:
    if not features:
        raise InputError("has no numeric column to learn from; make the features with `distal features`")
    labels = table["label"].to_numpy(np.int64)
    require_both_classes(labels)
    groups = pd.factorize(chromosomes(table), sort=True)[0] if "chrom" in table else np.zeros(len(table), np.int64)
    return Examples(np.ascontiguousarray(feature_matrix(table, features).T), labels, features, groups)


def content_order(examples: Examples) -> Ints:
    """An order that depends on the rows' content alone, so that a shuffled table trains the same model."""
    return np.lexsort((*examples.values.T, examples.labels, examples.groups))


def assign_folds(examples: Examples, by: choices.FoldsBy, folds: int | None, seed: int) -> Ints:
    """Each row's fold. Chromosomes are dealt out so that the folds hold about as many positives."""
    labels, groups = examples.labels, examples.groups
    available = len(np.unique(groups)) if by == "chromosome" else len(labels)
    wanted = folds or max(2, min(USUAL_FOLDS, available))
    if wanted < 2:
        raise InputError("cross-validation needs at least 2 folds; --folds 0 skips it")
    if wanted > available:
        cure = "lower --folds, or skip cross-validation with --folds 0"
        raise InputError(f"{wanted} folds by {by} need as many {by}s, but the pairs have {available}; {cure}")
    if by == "row":
        order = content_order(examples)[np.random.default_rng(seed).permutation(len(labels))]
        fold = np.empty(len(labels), np.int64)
        fold[order[np.argsort(labels[order], kind="stable")]] = np.arange(len(labels)) % wanted
        return fold
    rows = np.bincount(groups)
    weight = np.bincount(groups, labels) + rows / (len(labels) + 1)
    load, fold_of = np.zeros(wanted), np.zeros(len(rows), np.int64)
    for group in np.argsort(-weight, kind="stable"):
        fold_of[group] = load.argmin()
        load[fold_of[group]] += weight[group]
    return fold_of[groups]


def fit(examples: Examples, learner: Learner, seed: int = 0, threads: int = 1) -> Additive:
    require_both_classes(examples.labels)
    return learner(examples.where(content_order(examples)), seed, threads)


@dataclass(frozen=True)
class Folds:
    """Each training row's fold, and for each fold the scorer that never saw it."""

    fold: Ints
    scorers: list[Additive]

    def sums(self, values: Array, fold: Ints, threads: int = 1) -> Floats:
        """Each row's value before the link, by the scorer of its fold."""
        sums = np.empty(len(fold))
        for number in np.unique(fold):
            rows = fold == number
            (sums[rows],) = Scorer(self.scorers[number], threads).sums(values[rows].T)
        return sums


def cross_validate(examples: Examples, fold: Ints, learner: Learner, seed: int = 0, threads: int = 1) -> Folds:
    numbers = progress(range(fold.max() + 1), "folds")
    return Folds(fold, [fit(examples.where(fold != number), learner, seed, threads) for number in numbers])


def score_held_out(
    batches: Iterable[pd.DataFrame], table: pd.DataFrame, features: Sequence[str], folds: Folds, threads: int = 1
) -> pd.DataFrame:
    """The labelled pairs, without their features, each with its `fold` and that scorer's sum as `score`."""
    fold_of = dict(zip(chromosomes(table), folds.fold.tolist(), strict=True))
    scored = []
    for batch in map(labelled, batches):
        # No scorer saw a chromosome that the training pairs lack.
        fold = pd.Series(chromosomes(batch)).map(fold_of).fillna(0).to_numpy(np.int64)
        sums = folds.sums(feature_matrix(batch, features).T, fold, threads)
        scored.append(without(batch, features).assign(fold=fold, score=sums))
    return pd.concat(scored, ignore_index=True)
