import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics as reference

from distal.analysis import metrics
from distal.analysis.contact_counts import ks_statistic


def planted(size, seed=0, share=0.1):
    rng = np.random.default_rng(seed)
    labels = rng.random(size) < share
    return labels * 1.5 + rng.normal(size=size), labels


@given(st.lists(st.tuples(st.integers(-4, 4), st.booleans()), min_size=2, max_size=40))
def test_areas_equal_scikit_learns_with_ties(rows):
    scores, labels = map(np.array, zip(*rows, strict=True))
    assume(0 < labels.sum() < len(labels))
    assert metrics.average_precision(scores, labels) == pytest.approx(reference.average_precision_score(labels, scores))
    assert metrics.auroc(scores, labels) == pytest.approx(reference.roc_auc_score(labels, scores))
    precision, recall, _ = reference.precision_recall_curve(labels, scores)
    inner = reference.auc(recall[1:-1], precision[1:-1]) if len(recall) > 3 else 0
    assert metrics.auprc(scores, labels) == pytest.approx(inner)


def test_a_thinned_curve_keeps_its_ends_and_its_points_are_true():
    scores, labels = planted(20_000)
    curve = metrics.curve_table(scores, labels, most=200)
    assert len(curve) <= 200
    assert curve["threshold"].iloc[[0, -1]].tolist() == [scores.max(), scores.min()]
    for point in curve.itertuples():
        called = scores >= point.threshold
        expected = labels[called].mean(), called[labels].mean(), called[~labels].mean()
        assert (point.precision, point.recall, point.false_positive_rate) == pytest.approx(expected)


@pytest.mark.parametrize("size", [2000, 40_000], ids=["exact", "in steps"])
def test_the_interval_of_auroc_has_delongs_width(size):
    scores, labels = planted(size)
    ranks = stats.rankdata(scores)
    placements = [(ranks[each] - stats.rankdata(scores[each])) / (~each).sum() for each in (labels, ~labels)]
    error = np.sqrt(sum(each.var() / len(each) for each in placements))
    estimate = metrics.bootstrap([scores], labels, rounds=500)[0]["auroc"]
    expected = estimate.value - 1.96 * error, estimate.value + 1.96 * error
    assert estimate.interval == pytest.approx(expected, abs=0.35 * error)


def test_pairing_finds_a_gain_that_the_intervals_hide():
    scores, labels = planted(2000)
    better, worse, same = (
        each["auroc"] for each in metrics.bootstrap([scores + 0.05 * labels, scores, scores], labels, 200)
    )
    assert worse.interval[0] < better.value < worse.interval[1]
    assert (better - worse).p_value() < 0.01
    assert (same - worse).p_value() == 1


def test_the_bootstrap_ignores_the_order_of_rows():
    scores, labels = planted(300)
    forward, backward = (metrics.bootstrap([scores[::step]], labels[::step], 30)[0]["aupr"] for step in (1, -1))
    assert forward.interval == backward.interval


@given(*[st.lists(st.integers(0, 9), min_size=1, max_size=30)] * 2)
def test_ks_statistic_equals_scipys(top, bottom):
    with np.errstate(all="ignore"):
        expected = stats.ks_2samp(top, bottom, alternative="less", method="asymp").statistic
    assert ks_statistic(np.array(top), np.array(bottom)) == pytest.approx(expected)
