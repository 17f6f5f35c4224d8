import itertools

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from distal.models import explain, scoring
from distal.models.model import Additive, Model
from distal.models.trees import LEAF, Nodes, Trees

FEATURES = 5
VALUES = np.array([-1e30, -2.5, 0, 0.1, np.nextafter(np.float32(0.1), 1), 1, 2, 1e30], np.float32)
CUTS = [-3, -2.5, 0, 0.1, float(VALUES[3]), 0.5, 1, 1.999999999, 1e31]  # on, and just beside, the values


def random_tree(rng, splits):
    left, right, leaves = [LEAF], [LEAF], [0]
    for _ in range(splits):
        node = leaves.pop(rng.integers(len(leaves)))
        left[node], right[node] = len(left), len(left) + 1
        leaves += [left[node], right[node]]
        left, right = [*left, LEAF, LEAF], [*right, LEAF, LEAF]
    size = len(left)
    return Nodes(
        rng.integers(FEATURES, size=size), rng.choice(CUTS, size), *np.array([left, right]), rng.normal(size=size)
    )


def walk(tree, row):
    node = 0
    while tree.left[node] != LEAF:
        node = tree.left[node] if row[tree.feature[node]] <= tree.threshold[node] else tree.right[node]
    return tree.value[node]


def slowly(trees, matrix):
    return [sum(walk(tree, row) for tree in trees) for row in matrix.T.tolist()]


def model_of(trees):
    model = Model(name="random", features=tuple("abcde"), scorer=Additive(trees=Trees.of(trees)))
    model.check()
    return model


@given(st.integers(0, 999), st.lists(st.sampled_from([0, 1, 7, 200]), min_size=1, max_size=6), st.integers(1, 200))
def test_the_kernel_agrees_with_walking_each_tree(seed, sizes, rows):
    rng = np.random.default_rng(seed)
    trees, matrix = [random_tree(rng, splits) for splits in sizes], rng.choice(VALUES, (FEATURES, rows))
    np.testing.assert_allclose(scoring.scorer_of(model_of(trees))(matrix), slowly(trees, matrix), atol=1e-12)


@pytest.mark.parametrize(("splits", "count"), [(5, 30), (400, 50)], ids=["shallow", "deep, in several groups"])
def test_scores_do_not_depend_on_threads_batches_or_row_order(splits, count):
    rng = np.random.default_rng(0)
    trees = [random_tree(rng, splits) for _ in range(count)]
    model, matrix = model_of(trees), rng.choice(VALUES, (FEATURES, 70_001))
    table = pd.DataFrame(matrix.T, columns=model.features)
    scores = scoring.predict(table, model)
    np.testing.assert_allclose(scores[::1000], slowly(trees, matrix[:, ::1000]), atol=1e-12)
    order = rng.permutation(len(table))
    np.testing.assert_array_equal(scoring.predict(table.iloc[order], model, threads=3), scores[order])
    edges = [0, 1, 64, 129, 4226, len(table)]
    batches = scoring.add_scores([table[first:stop] for first, stop in itertools.pairwise(edges)], [model])
    np.testing.assert_array_equal(pd.concat(batches)["score"], scores)


def test_contributions_add_up_to_the_score():
    rng = np.random.default_rng(0)
    trees, matrix = [random_tree(rng, 20) for _ in range(4)], rng.choice(VALUES, (FEATURES, 50))
    from_the_roots = explain.contributions(matrix, model_of(trees)).sum(axis=1) + sum(tree.value[0] for tree in trees)
    np.testing.assert_allclose(from_the_roots, slowly(trees, matrix), atol=1e-12)
