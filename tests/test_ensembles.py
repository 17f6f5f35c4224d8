from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import linalg, stats
from sklearn.metrics import average_precision_score

from distal.analysis.transfer import compare_transfer
from distal.models import scoring, store, trainer
from distal.models.model import Additive, Model
from distal.terminal.engine import run_workflow


def write(table, name):
    table.to_csv(name, sep="\t", index=False)


def read(name):
    return pd.read_csv(name, sep="\t")


@pytest.fixture
def scores(distal):
    rng = np.random.default_rng(0)
    values = (rng.normal(size=(200, 1)) * [1, -2, 0.5] + rng.normal(size=(200, 3))).round(1)
    write(pd.DataFrame(values, columns=["score_a", "score_b", "score_c"]).assign(note="kept"), "scores.tsv")
    return values


def test_mean_percentile_agrees_with_scipy(distal, scores):
    distal("ensemble --scores scores.tsv --out out.tsv")
    np.testing.assert_allclose(read("out.tsv")["score"], stats.rankdata(scores, axis=0).mean(axis=1) / len(scores))
    assert (read("out.tsv")["note"] == "kept").all()


def test_spectral_weights_agree_with_a_singular_value_decomposition(distal, scores):
    distal("ensemble --scores scores.tsv --method spectral --out out.tsv")
    leading = np.abs(linalg.svd(scores - scores.mean(axis=0))[2][0])
    np.testing.assert_allclose(read("out.tsv")["score"], scores @ leading / leading.sum())


def test_a_joined_model_ranks_among_its_reference_pairs(distal):
    rng = np.random.default_rng(0)
    reference, new = (pd.DataFrame(rng.normal(size=(rows, 2)), columns=["a", "b"]) for rows in (5000, 40))
    write(reference, "reference.tsv")
    weights = {"one.json": (1.0, 0.0), "two.json": (-1.0, 3.0)}
    for name, each in weights.items():
        store.write_model(Path(name), Model(name=name, features=("a", "b"), scorer=Additive(weights=each)))
    distal("ensemble --model one.json two.json --features reference.tsv --out-model joined.json")
    joined = store.read_model(Path("joined.json"))
    expected = [stats.percentileofscore(reference @ each, new @ each) / 100 for each in map(np.array, weights.values())]
    np.testing.assert_allclose(scoring.predict(new, joined), np.mean(expected, axis=0), atol=0.002)
    assert scoring.predict(new[:1], joined) == scoring.predict(new, joined)[0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--scores scores.tsv", "give --scores with --out"),
        ("--scores scores.tsv --columns score_a --out out.tsv", "two or more"),
        ("--scores scores.tsv --columns score_a note --out out.tsv", "kept"),
        ("--model ripple ripple --features scores.tsv --out-model out.json", "single trained models"),
    ],
)
def test_ensemble_refuses(distal, scores, options, cause):
    assert cause in distal.fails(f"ensemble {options}")


def cell_type(seed, weights, rows=300):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.normal(size=(rows, 3)), columns=["x", "y", "z"])
    label = (table @ weights + rng.normal(size=rows) > 0).astype(int)
    start = rng.integers(10**6, size=rows)
    return table.assign(
        chrom=rng.choice(["chr1", "chr2", "chr3"], rows), start=start, end=start + 9, tss=0, label=label
    )


LINES = {"A": cell_type(0, [2, 0, 0]), "B": cell_type(1, [0, 2, 0]), "C": cell_type(2, [2, 2, 0])}


def test_transfer_agrees_with_training_each_model_by_hand():
    found = compare_transfer(LINES, ["x", "y", "z"], "lda").set_index(["left_out", "model"]).loc["C"]
    target = LINES["C"]

    def held_out(table):
        scores = pd.Series(np.nan, target.index)
        for chrom, rows in target.groupby("chrom"):
            model = trainer.train(table[table["chrom"] != chrom], "lda", folds=0).model
            scores[rows.index] = scoring.predict(rows, model)
        return scores

    a, b = held_out(LINES["A"]), held_out(LINES["B"])
    leading = np.abs(linalg.svd(np.c_[a - a.mean(), b - b.mean()])[2][0])
    expected = {
        "trained on A": a,
        "trained on B": b,
        "percentile": stats.rankdata(a) + stats.rankdata(b),
        "spectral": np.c_[a, b] @ leading,
        "pooled": held_out(pd.concat([LINES["A"], LINES["B"]])),
        "same cell type": held_out(target),
    }
    expected = {name: average_precision_score(target["label"], each) for name, each in expected.items()}
    assert found["aupr"].to_dict() == pytest.approx(expected, abs=5e-4)
    whole = scoring.predict(target, trainer.train(LINES["A"], "lda", folds=0).model)
    expected = average_precision_score(target["label"], whole)
    assert found.loc["trained on A", "aupr_all_chromosomes"] == pytest.approx(expected, abs=1e-4)


def test_shared_loci_flatter_only_the_papers_protocol():
    noise = cell_type(0, [0, 0, 0], rows=600)
    found = compare_transfer({"A": noise, "B": noise}, ["x", "y", "z"], "eagle").iloc[0]
    assert found["aupr"] < 0.6
    assert found["aupr_all_chromosomes"] > 0.95


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("A.tsv", "two or more"),
        ("A.tsv one_chromosome.tsv", "one_chromosome needs positive and negative pairs on more chromosomes"),
        ("A.tsv A.tsv --names A A", "2 different names"),
    ],
)
def test_transfer_refuses(distal, options, cause):
    write(LINES["A"], "A.tsv")
    write(LINES["B"].assign(chrom="chr1"), "one_chromosome.tsv")
    assert cause in distal.fails(f"transfer --out out.tsv --features {options}")


@pytest.mark.workflows
def test_the_workflow_finds_that_ensembles_beat_models_that_each_know_half(tmp_path):
    for name, table in LINES.items():
        write(table, tmp_path / f"{name}.tsv")
    job = {"features": [tmp_path / f"{name}.tsv" for name in LINES], "learner": "lda"}
    made = run_workflow("ensembles", job, tmp_path / "out")
    comparison = read(made["comparison"])
    assert set(comparison["left_out"]) == set(LINES)
    aupr = comparison[comparison["left_out"] == "C"].set_index("model")["aupr"]
    assert aupr[["percentile", "spectral", "pooled"]].min() > aupr[["trained on A", "trained on B"]].max() + 0.05
    assert store.read_model(made["pooled_model"]).training.pairs == 900
