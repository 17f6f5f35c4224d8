import numpy as np
import pandas as pd
import pytest
from scipy import optimize
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from distal.analysis.group_lasso import Task, group_lasso, largest_penalty
from distal.analysis.selection import lasso_weights, refine, select_tracks
from distal.models.cell_types import CellTypes

TRACKS = ["A", "B", "copy", "noise1", "noise2"]
FEATURES = [f"{track}_{end}" for track in TRACKS for end in "EP"]


def random_task(seed, rows=80):
    rng = np.random.default_rng(seed)
    values = rng.normal(size=(rows, 4)) + rng.normal(size=(rows, 1))
    return values, (rng.random(rows) < expit(values @ [1.5, -1, 0, 0] + 0.5)).astype(int)


@pytest.mark.parametrize("penalty", [0.01, 0.1])
def test_the_group_lasso_reaches_the_optimum_of_a_general_solver(penalty):
    data = [random_task(seed, rows) for seed, rows in enumerate((60, 80, 120))]

    def objective(flat):
        weights = flat.reshape(3, 5)
        chances = [expit(values @ row[:4] + row[4]) for (values, _), row in zip(data, weights, strict=True)]
        loss = sum(-np.log(np.where(labels, p, 1 - p)).mean() for (_, labels), p in zip(data, chances, strict=True))
        return loss + penalty * np.sqrt((weights[:, :4] ** 2).sum(axis=0) + 1e-14).sum()

    expected = optimize.minimize(objective, np.ones(15), method="SLSQP", options={"ftol": 1e-14, "maxiter": 2000})
    (weights,) = group_lasso([Task.of(*each) for each in data], [penalty])
    assert objective(weights) == pytest.approx(expected.fun, abs=1e-6)
    np.testing.assert_allclose(weights.ravel(), expected.x, atol=2e-3)
    assert ((weights != 0).all(axis=0) == (weights != 0).any(axis=0)).all()


def test_with_one_task_it_is_l1_logistic_regression():
    values, labels = random_task(0)
    expected = LogisticRegression(
        C=1 / (0.05 * 80), l1_ratio=1, solver="saga", tol=1e-9, max_iter=10_000, random_state=0
    )
    expected.fit(values, labels)
    weights = group_lasso([Task.of(values, labels)], [0.05])[0, 0]
    np.testing.assert_allclose(weights, np.append(expected.coef_, expected.intercept_), atol=1e-4)


def test_the_largest_penalty_is_where_the_first_feature_enters():
    tasks = [Task.of(*random_task(seed)) for seed in range(2)]
    above, below = group_lasso(tasks, [largest_penalty(tasks) * share for share in (1.01, 0.99)])[:, :, :-1]
    assert (above.any(axis=0).sum(), below.any(axis=0).sum()) == (0, 1)


def cell_type(seed, rows=1200):
    """A at the element and B at the promoter make the links. `copy` is a poor copy of A."""
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.integers(2, size=(rows, len(FEATURES))), columns=FEATURES)
    table["copy_E"] = table["A_E"] ^ rng.binomial(1, 0.1, rows)
    label = (rng.random(rows) < expit(4 * table["A_E"] + 3 * table["B_P"] - 3.5)).astype(int)
    return table.assign(chrom=[f"chr{row % 8}" for row in range(rows)], label=label, Correlation=label)


LINES = {name: cell_type(seed) for seed, name in enumerate("XYZ")}


def test_the_group_lasso_ranks_planted_features_first():
    weights = pd.Series(lasso_weights(CellTypes.of(LINES, FEATURES)), FEATURES).sort_values(ascending=False)
    assert list(weights.index[:2]) == ["A_E", "B_P"]
    assert weights.iloc[2] < weights.iloc[1] / 5


def test_select_recovers_the_planted_tracks(distal):
    for name, table in LINES.items():
        table.to_csv(f"{name}.tsv", sep="\t", index=False)
    options = "--trees 20 --folds 2 --tolerance 0.03 --compare-with noise1 noise2"
    assert "chosen: A, B\n" in distal(
        f"select --features X.tsv Y.tsv Z.tsv {options} --out out.tsv --out-sets sets.tsv"
    )
    tracks, sets = pd.read_csv("out.tsv", sep="\t", index_col=0), pd.read_csv("sets.tsv", sep="\t", index_col=0)
    assert tracks["chosen"].to_dict() == {track: int(track in "AB") for track in TRACKS}
    assert sets.loc["chosen", "test_aupr"] > 0.8 > 0.6 > sets.loc["given", "test_aupr"]
    np.testing.assert_allclose(sets["aupr"], sets[["aupr_X", "aupr_Y", "aupr_Z"]].mean(axis=1), atol=2e-4)


def test_neither_the_test_chromosomes_nor_row_order_sway_the_choice():
    table, options = cell_type(0, rows=400), {"trees": 5, "folds": 2}
    first = select_tracks({"X": table}, FEATURES, **options)
    tested = table["chrom"].isin(first.test_chromosomes)
    table.loc[tested, FEATURES] = 1 - table[FEATURES]
    second = select_tracks({"X": table.sample(frac=1, random_state=0)}, FEATURES, **options)
    pd.testing.assert_frame_equal(first.tracks, second.tracks)
    pd.testing.assert_frame_equal(first.sets.drop(columns="test_aupr"), second.sets.drop(columns="test_aupr"))
    assert second.sets["test_aupr"].iloc[-1] < 0.6 < first.sets["test_aupr"].iloc[-1]


def test_select_warns_when_its_choice_fails_on_the_test_chromosomes(distal):
    cell_type(0).to_csv("X.tsv", sep="\t", index=False)
    command = "select --features X.tsv --trees 5 --folds 2 --out out.tsv"
    assert "do worse" not in distal(f"{command} --tolerance 0.03")
    too_tolerant = distal(f"{command} --tolerance 0.1")
    assert "chosen: A\n" in too_tolerant
    assert "do worse" in too_tolerant


def test_refinement_removes_what_is_redundant_and_adds_what_helps_only_together():
    def accuracy(tracks, step):
        return 0.5 + 0.1 * bool(tracks & {"CTCF", "RAD21", "SMC3"}) + 0.1 * (tracks >= {"MYC", "MAX"})

    ranked = ["RAD21", "CTCF", "SMC3", "MYC", "MAX", "USF2"]
    family = np.array([0, 0, 0, 1, 1, 2])
    correlations = pd.DataFrame((family[:, None] == family) * 0.9, ranked, ranked)
    assert refine(accuracy, set(ranked[:3]), set(ranked[3:]), correlations, 0.01) == {"RAD21", "MYC", "MAX"}


@pytest.mark.parametrize(
    ("table", "options", "cause"),
    [
        (LINES["X"].assign(chrom="chr1"), "", "too few chromosomes"),
        (LINES["X"].drop(columns="chrom"), "", "lacks the column chrom"),
        (LINES["X"], "--compare-with CTCF", "there is no track CTCF"),
        (LINES["X"].assign(**dict.fromkeys(FEATURES, 1)), "--trees 2", "agree on no track"),
    ],
)
def test_select_refuses(distal, table, options, cause):
    table.to_csv("X.tsv", sep="\t", index=False)
    assert cause in distal.fails(f"select --features X.tsv --out out.tsv {options}")
