"""The learners. Each fits with scikit-learn, and returns its parameters in the one form that is stored and scored."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np
import sklearn
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import AdaBoostClassifier, HistGradientBoostingClassifier
from sklearn.linear_model import LassoCV, LogisticRegressionCV
from sklearn.model_selection import GroupKFold, StratifiedKFold
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from threadpoolctl import threadpool_limits

from distal import choices
from distal.arrays import Array, Floats
from distal.errors import InputError
from distal.features.regulation import DIRECTIONS
from distal.models.model import Additive
from distal.models.trees import LEAF, Nodes, Trees

INNER_FOLDS = 5
TREES_PER_JOB = 25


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


def ripple_forest(examples: Examples, seed: int, threads: int, trees: int = 500) -> list[Any]:
    """The authors' settings: 500 trees, each on a bootstrap of a tenth of the rows, trying all features.

    On labels of 0 and 1, regression trees split as Gini's do. RandomForestClassifier grows the same kind of forest, but
    on small tables spends three times as long on checking each tree's input.
    """
    values, labels = examples.values.astype(np.float32, copy=False), examples.labels.astype(float)

    def grow(first: int) -> list[Any]:
        rng = np.random.RandomState([seed, first])
        drawn = (rng.randint(len(labels), size=max(len(labels) // 10, 2)) for _ in range(trees)[first:][:TREES_PER_JOB])
        with sklearn.config_context(skip_parameter_validation=True):
            return [
                DecisionTreeRegressor(random_state=rng).fit(values[rows], labels[rows], check_input=False)
                for rows in drawn
            ]

    with ThreadPoolExecutor(threads) as pool:
        return [each for job in pool.map(grow, range(0, trees, TREES_PER_JOB)) for each in job]


def from_forest(trees: Sequence[Any]) -> Additive:
    """A node's last value is its share of positives, in a regression tree and in a classification tree."""
    return Additive(trees=Trees.of([tree_nodes(each.tree_, each.tree_.value[:, 0, -1] / len(trees)) for each in trees]))


def ripple(examples: Examples, seed: int, threads: int, trees: int = 500) -> Additive:
    return from_forest(ripple_forest(examples, seed, threads, trees))


def tree(examples: Examples, seed: int, threads: int) -> Additive:
    single = DecisionTreeClassifier(min_samples_leaf=10, max_depth=100, random_state=seed)
    return from_forest([single.fit(examples.values, examples.labels)])


def eagle_booster(examples: Examples, seed: int) -> Any:
    """AdaBoost with 30 rounds of trees of 50 splits. The paper gives no learning rate; 0.1 is MATLAB's preset."""
    booster = AdaBoostClassifier(
        DecisionTreeClassifier(max_leaf_nodes=51), n_estimators=30, learning_rate=0.1, random_state=seed
    )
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


def from_booster(booster: Any, examples: Examples, threads: int) -> Additive:
    # On a small table, threads spend longer waiting for each other than working.
    with threadpool_limits(threads if len(examples.labels) > 100_000 else 1, "openmp"):
        trees, bias = boosted_nodes(booster.fit(examples.values, examples.labels))
    return Additive(bias=bias, trees=Trees.of(trees), link="logistic")


def boosted(examples: Examples, seed: int, threads: int) -> Additive:
    booster = HistGradientBoostingClassifier(learning_rate=0.05, max_iter=300, early_stopping=False, random_state=seed)
    return from_booster(booster, examples, threads)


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


def regulation_parts(examples: Examples, seed: int) -> tuple[Any, Any]:
    """A ridge logistic regression with its penalty chosen inside the training set, and small monotone trees."""
    ridge = LogisticRegressionCV(
        Cs=(0.01, 0.03, 0.1, 0.3),
        l1_ratios=(0.0,),
        solver="newton-cholesky",
        scoring="neg_log_loss",
        cv=inner_folds(examples, seed),
        use_legacy_attributes=False,
    )
    booster = HistGradientBoostingClassifier(
        learning_rate=0.035,
        max_iter=250,
        max_depth=4,
        min_samples_leaf=10,
        max_features=0.15,
        l2_regularization=5,
        max_bins=48,
        monotonic_cst=[DIRECTIONS.get(name, 0) for name in examples.features],
        early_stopping=False,
        random_state=seed,
    )
    return ridge, booster


def regulation(examples: Examples, seed: int, threads: int) -> Additive:
    """The mean of the two parts' log odds. With few positives, each makes errors that the other does not."""
    ridge, booster = regulation_parts(examples, seed)
    bias, weights = linear(ridge, examples)
    trees = from_booster(booster, examples, threads)
    return Additive(bias=bias + trees.bias, weights=weights, trees=trees.trees, link="logistic").scaled(0.5)


def contact_booster(seed: int) -> Any:
    return HistGradientBoostingClassifier(
        learning_rate=0.06,
        max_iter=300,
        max_leaf_nodes=24,
        min_samples_leaf=20,
        max_features=0.2,
        l2_regularization=10,
        max_bins=63,
        early_stopping=False,
        random_state=seed,
    )


def contact(examples: Examples, seed: int, threads: int) -> Additive:
    return from_booster(contact_booster(seed), examples, threads)


LEARNERS: dict[choices.LearnerName, Learner] = {
    "regulation": regulation,
    "contact": contact,
    "ripple": ripple,
    "eagle": eagle,
    "boosted": boosted,
    "tree": tree,
    "lasso": lasso,
    "logistic": logistic,
    "lda": lda,
}
