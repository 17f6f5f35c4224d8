"""The learners. Each fits with scikit-learn, and returns its parameters in the one form that is stored and scored."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import AdaBoostClassifier, HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LassoCV, LogisticRegressionCV
from sklearn.model_selection import GroupKFold, StratifiedKFold
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from distal import choices
from distal.arrays import Array, Floats
from distal.errors import InputError
from distal.models.model import Additive
from distal.models.trees import LEAF, Nodes, Trees

INNER_FOLDS = 5


@dataclass(frozen=True)
class Examples:
    """What a learner sees: a row per pair, in float32."""

    values: Array
    labels: Array
    features: Sequence[str]
    groups: Array  # rows of one group, such as a chromosome, stay together in an inner cross-validation

    def where(self, keep: Array) -> "Examples":
        return Examples(self.values[keep], self.labels[keep], self.features, self.groups[keep])


Learner = Callable[[Examples, int, int], Additive]  # examples, seed, threads


def tree_nodes(tree: Any, value: Floats) -> Nodes:
    return Nodes(tree.feature, tree.threshold, tree.children_left, tree.children_right, value)


def ripple_forest(examples: Examples, seed: int, threads: int, trees: int = 500) -> Any:
    """The authors' settings: 500 trees, each on a bootstrap of a tenth of the rows, trying all features."""
    rows = max(len(examples.labels) // 10, 2)
    forest = RandomForestClassifier(trees, max_features=None, max_samples=rows, random_state=seed, n_jobs=threads)
    return forest.fit(examples.values, examples.labels)


def from_forest(trees: Sequence[Any]) -> Additive:
    return Additive(trees=Trees.of([tree_nodes(each.tree_, each.tree_.value[:, 0, 1] / len(trees)) for each in trees]))


def ripple(examples: Examples, seed: int, threads: int, trees: int = 500) -> Additive:
    return from_forest(ripple_forest(examples, seed, threads, trees).estimators_)


def tree(examples: Examples, seed: int, threads: int) -> Additive:
    single = DecisionTreeClassifier(min_samples_leaf=10, max_depth=100, random_state=seed)
    return from_forest([single.fit(examples.values, examples.labels)])


def eagle_booster(examples: Examples, seed: int) -> Any:
    """AdaBoost with 30 rounds of trees of 50 splits."""
    booster = AdaBoostClassifier(DecisionTreeClassifier(max_leaf_nodes=51), n_estimators=30, random_state=seed)
    return booster.fit(examples.values, examples.labels)


def eagle(examples: Examples, seed: int, threads: int) -> Additive:
    booster = eagle_booster(examples, seed)
    weights = 2 * booster.estimator_weights_ / booster.estimator_weights_.sum()
    trees = []
    for each, weight in zip(booster.estimators_, weights, strict=False):
        votes = np.where(each.tree_.value[:, 0].argmax(axis=1) == 1, weight, -weight)
        trees.append(with_inner_means(tree_nodes(each.tree_, votes), each.tree_.weighted_n_node_samples))
    return Additive(trees=Trees.of(trees), link="logistic")


def with_inner_means(nodes: Nodes, rows: Array) -> Nodes:
    value = nodes.value.astype(float)
    for node in np.flatnonzero(nodes.left != LEAF)[::-1]:
        left, right = nodes.left[node], nodes.right[node]
        value[node] = (value[left] * rows[left] + value[right] * rows[right]) / (rows[left] + rows[right])
    return nodes._replace(value=value)


def boosted_nodes(booster: Any) -> tuple[list[Nodes], float]:
    """The trees and the bias of a fitted HistGradientBoostingClassifier, which has no public form of them."""
    trees = []
    for (predictor,) in booster._predictors:
        raw = predictor.nodes
        left, right = (np.where(raw["is_leaf"], LEAF, raw[side].astype(np.int64)) for side in ("left", "right"))
        trees.append(
            with_inner_means(Nodes(raw["feature_idx"], raw["num_threshold"], left, right, raw["value"]), raw["count"])
        )
    return trees, float(booster._baseline_prediction.item())


def boosted(examples: Examples, seed: int, threads: int) -> Additive:
    booster = HistGradientBoostingClassifier(learning_rate=0.05, max_iter=300, early_stopping=False, random_state=seed)
    trees, bias = boosted_nodes(booster.fit(examples.values, examples.labels))
    return Additive(bias=bias, trees=Trees.of(trees), link="logistic")


def linear(estimator: Any, examples: Examples) -> tuple[float, tuple[float, ...]]:
    """Fit on standardised features, and give the bias and the weights for the raw ones."""
    scaler = StandardScaler()
    estimator.fit(scaler.fit_transform(examples.values.astype(float)), examples.labels)
    weights = np.ravel(estimator.coef_) / scaler.scale_
    return float(np.ravel(estimator.intercept_)[0] - weights @ scaler.mean_), tuple(weights.tolist())


def inner_folds(examples: Examples, seed: int) -> list[tuple[Array, Array]]:
    """By group, unless that leaves a fold with one class."""
    labels, groups = examples.labels, len(np.unique(examples.groups))
    if (rarest := int(np.bincount(labels, minlength=2).min())) < 2:
        raise InputError(f"an inner cross-validation needs two pairs of each class, but one class has {rarest}")
    folds = list(GroupKFold(min(INNER_FOLDS, groups)).split(labels, labels, examples.groups)) if groups > 1 else []
    if folds and all(len(np.unique(labels[rows])) == 2 for fold in folds for rows in fold):
        return folds
    return list(StratifiedKFold(min(INNER_FOLDS, rarest), shuffle=True, random_state=seed).split(labels, labels))


def lasso(examples: Examples, seed: int, threads: int) -> Additive:
    bias, weights = linear(LassoCV(cv=inner_folds(examples, seed), max_iter=10_000), examples)
    return Additive(bias=bias, weights=weights)


def logistic(examples: Examples, seed: int, threads: int) -> Additive:
    estimator = LogisticRegressionCV(
        Cs=np.logspace(-3, 1, 9),
        l1_ratios=(1.0,),
        solver="liblinear",
        scoring="neg_log_loss",
        cv=inner_folds(examples, seed),
        random_state=seed,
        use_legacy_attributes=False,
    )
    bias, weights = linear(estimator, examples)
    return Additive(bias=bias, weights=weights, link="logistic")


def lda(examples: Examples, seed: int, threads: int) -> Additive:
    bias, weights = linear(LinearDiscriminantAnalysis(solver="lsqr"), examples)
    return Additive(bias=bias, weights=weights, link="logistic")


LEARNERS: dict[choices.LearnerName, Learner] = {
    "ripple": ripple,
    "eagle": eagle,
    "boosted": boosted,
    "tree": tree,
    "lasso": lasso,
    "logistic": logistic,
    "lda": lda,
}
