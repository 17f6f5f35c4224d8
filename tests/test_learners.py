import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LassoCV, LogisticRegressionCV
from sklearn.metrics import average_precision_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

from distal.models import importance, learners, scoring, store, trainer, training
from distal.models.model import Model

FEATURES = ["A_E", "A_P", "noise_E", "noise_P", "constant"]


def simulated(rows=400, seed=0):
    """Only track A tells the label, and mostly at the element."""
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "chrom": rng.choice([f"chr{number}" for number in range(1, 7)], rows),
            "A_E": rng.normal(size=rows) * 1000,
            "A_P": rng.integers(2, size=rows),
            "noise_E": rng.random(rows) / 1000,
            "noise_P": rng.integers(4, size=rows),
            "constant": 3.0,
        }
    )
    return table.assign(label=(rng.random(rows) < expit(table["A_E"] / 300 + 2 * table["A_P"] - 1)).astype(int))


@threadpool_limits.wrap(1)
def by_sklearn(name, examples, new):
    values, labels, folds = examples.values, examples.labels, learners.inner_folds(examples, 0)
    if name == "ripple":
        return np.mean([tree.predict(new) for tree in learners.ripple_forest(examples, 0, 1)], axis=0)
    if name == "eagle":
        return learners.eagle_booster(examples, 0).predict_proba(new)[:, 1]
    if name == "regulation":
        ridge, booster = learners.regulation_parts(examples, 0)
        parts = make_pipeline(StandardScaler(), ridge).fit(values.astype(float), labels), booster.fit(values, labels)
        return expit(np.mean([part.decision_function(new.astype(float)) for part in parts], axis=0))
    l1 = {"l1_ratios": (1.0,), "solver": "liblinear", "scoring": "neg_log_loss", "use_legacy_attributes": False}
    estimator = {
        "tree": DecisionTreeClassifier(min_samples_leaf=10, random_state=0),
        "boosted": HistGradientBoostingClassifier(learning_rate=0.05, max_iter=300),
        "contact": learners.contact_booster(0),
        "lasso": make_pipeline(StandardScaler(), LassoCV(cv=folds)),
        "logistic": make_pipeline(
            StandardScaler(), LogisticRegressionCV(Cs=np.logspace(-3, 1, 9), cv=folds, random_state=0, **l1)
        ),
        "lda": make_pipeline(StandardScaler(), LinearDiscriminantAnalysis(solver="lsqr")),
    }[name].fit(values.astype(float), labels)
    return estimator.predict(new.astype(float)) if name == "lasso" else estimator.predict_proba(new.astype(float))[:, 1]


@pytest.mark.parametrize("name", learners.LEARNERS)
def test_a_stored_model_scores_as_scikit_learn_does(name, tmp_path):
    examples, new = training.examples_of(simulated(), FEATURES), simulated(seed=1)
    scorer = learners.LEARNERS[name](examples, 0, 1)
    store.write_model(tmp_path / "model.json", Model(name=name, features=tuple(FEATURES), scorer=scorer))
    scores = scoring.predict(new, store.read_model(tmp_path / "model.json"))
    np.testing.assert_allclose(scores, by_sklearn(name, examples, new[FEATURES].to_numpy(np.float32)), atol=1e-9)
    assert average_precision_score(new["label"], scores) > 0.8


def test_the_ripple_forest_is_a_random_forest_with_the_authors_settings():
    examples, new = training.examples_of(simulated(), FEATURES), simulated(seed=1)[FEATURES].to_numpy(np.float32)
    forest = RandomForestClassifier(500, max_features=None, max_samples=40, random_state=0)
    expected = forest.fit(examples.values, examples.labels).predict_proba(new)[:, 1]
    ours = scoring.Scorer(learners.ripple(examples, 0, 1))(np.ascontiguousarray(new.T))
    assert np.abs(ours - expected).mean() < 0.02  # two forests of 500 trees differ by chance
    stored = scoring.Scorer(learners.from_forest(forest.estimators_))(np.ascontiguousarray(new.T))
    np.testing.assert_allclose(stored, expected, atol=1e-12)


@pytest.mark.parametrize("name", ["ripple", "tree", "logistic"])
def test_training_does_not_depend_on_row_order_or_threads(name):
    table = simulated(120)
    first = trainer.train(table, name, folds=2, importances=name != "ripple")
    second = trainer.train(table.sample(frac=1, random_state=1), name, folds=2, importances=name != "ripple", threads=3)
    assert first.model == second.model


@pytest.mark.parametrize("folds", [2, 4, 6])
def test_folds_never_share_a_chromosome_however_it_is_spelled(folds):
    table = simulated()
    table.loc[::2, "chrom"] = table["chrom"].str.removeprefix("chr")
    held_out = trainer.train(table, "lda", folds=folds).held_out
    assert held_out["fold"].nunique() == folds
    assert (held_out.groupby(held_out["chrom"].str.removeprefix("chr"))["fold"].nunique() == 1).all()


def test_a_pair_is_scored_by_a_model_that_never_saw_its_chromosome():
    table = simulated()
    held_out = trainer.train(table, "lda", folds=3).held_out
    for _, rows in held_out.groupby("fold"):
        unaware = trainer.train(table[~table["chrom"].isin(rows["chrom"])], "lda", folds=0).model
        np.testing.assert_allclose(rows["score"], scoring.predict(table.loc[rows.index], unaware))


def test_inner_folds_keep_chromosomes_together():
    examples = training.examples_of(simulated(), FEATURES)
    folds = learners.inner_folds(examples, 0)
    assert len(folds) == 5
    assert not any(set(examples.groups[seen]) & set(examples.groups[judged]) for seen, judged in folds)


@pytest.mark.parametrize("name", learners.LEARNERS)
def test_importance_finds_the_planted_track(name, distal):
    simulated(300).to_csv("features.tsv", sep="\t", index=False)
    distal(f"train --features features.tsv --learner {name} --folds 2 --out model.json --out-importances ranks.tsv")
    ranks = pd.read_csv("ranks.tsv", sep="\t")
    features, tracks = (ranks[ranks["kind"] == kind].set_index("name")["importance"] for kind in ("feature", "track"))
    assert features.index[0] == "A_E"
    assert tracks["A"] > 0.2
    assert abs(tracks["noise"]) < 0.05
    assert tracks["constant"] == 0
    assert store.variants("model.json")[0].training.importances == pytest.approx(features.to_dict())


def test_importance_needs_cross_validation(distal):
    simulated().to_csv("features.tsv", sep="\t", index=False)
    message = distal.fails("train --features features.tsv --folds 0 --out model.json --out-importances ranks.tsv")
    assert "importances need cross-validation" in message


def test_features_are_grouped_by_their_track():
    features = ["my_mark_E", "CTCF_ExP", "Exp", "my_mark_between", "Correlation", "near_CTCF", "CTCFL_P"]
    assert importance.by_track(features, ["my_mark"]) == {
        "my_mark": [0, 3],
        "CTCF": [1, 5],
        "expression": [2],
        "Correlation": [4],
        "CTCFL": [6],
    }


def test_k562_hic_predicts_gm12878_as_in_the_paper(distal, data):
    tables = data / "published" / "ripple"
    distal("train --learner ripple --folds 0 --out model.json --features", tables / "K562.HiC.features.tsv.gz")
    distal("predict --model model.json --out scores.tsv --features", tables / "GM12878.HiC.features.tsv.gz")
    scored = pd.read_csv("scores.tsv", sep="\t")
    assert average_precision_score(scored["label"], scored["score"]) == pytest.approx(0.816, abs=0.02)


def test_a_recipe_keeps_the_pairs_other_columns_out_of_the_model(distal, worked_example):
    pairs = pd.read_table(worked_example / "sampled.tsv")
    pairs.assign(effect_size=pairs["label"] * 0.5).to_parquet("pairs.parquet")
    ends = ["--elements", worked_example / "elements.tsv", "--genes", worked_example / "genes.tsv"]
    distal("features --pairs pairs.parquet --sets eagle --out features.parquet --out-recipe recipe.json", *ends)
    distal("train --features features.parquet --model recipe.json --learner lda --out model.json")
    assert set(store.variants("model.json")[0].features) == {"DIS", "GS", "EWS", "GWS"}
