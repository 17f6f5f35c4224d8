import base64
import gzip
import json
import pickle
from pathlib import Path

import msgspec
import numpy as np
import pandas as pd
import pytest

from distal.models import store
from distal.models.model import Additive, Model
from distal.models.trees import LEAF, MAX_DEPTH, Nodes, Trees

TREE = Nodes(
    *map(np.array, ([0, 1, 0, 0, 0], [0.5] * 5, [1, 3, -1, -1, -1], [2, 4, -1, -1, -1], [0, 0, 0.9, 0.1, 0.4]))
)
GOOD = msgspec.json.encode(Model(name="small", features=("a", "b"), scorer=Additive(trees=Trees.of([TREE]))))
PREDICT = "predict --features features.tsv --model model.dat --out scores.tsv"


@pytest.fixture(autouse=True)
def features(distal):
    Path("features.tsv").write_text("a\tb\n0\t0\n0\t1\n1\t0\n")


def edited(**fields):
    return json.dumps(json.loads(GOOD) | fields).encode()


def with_array(name, values, kind="<i4"):
    scorer = json.loads(GOOD)["scorer"]
    scorer["trees"][name] = base64.b64encode(np.array(values, kind).tobytes()).decode()
    return edited(scorer=scorer)


def chain(depth):
    node = np.arange(2 * depth + 1)
    inner = (node % 2 == 0) & (node < 2 * depth)
    nodes = Nodes(node * 0, node * 1.0, np.where(inner, node + 1, LEAF), np.where(inner, node + 2, LEAF), node * 1.0)
    return edited(scorer=msgspec.to_builtins(Additive(trees=Trees.of([nodes]))))


@pytest.mark.parametrize(
    "content",
    [
        GOOD,
        gzip.compress(GOOD),
        b"\xef\xbb\xbf" + json.dumps(json.loads(GOOD), indent=2).replace("\n", "\r\n").encode(),
    ],
    ids=["plain", "gzipped", "saved by an editor"],
)
def test_a_model_file_is_read_by_its_content(distal, content):
    Path("model.dat").write_bytes(content)
    distal(PREDICT)
    assert pd.read_csv("scores.tsv", sep="\t")["score"].tolist() == [0.1, 0.4, 0.9]


MEMBER = {"name": "one", "scorer": {"kind": "additive"}, "quantiles": [1, 0]}
BAD = {
    "empty": (b"", "not a Distal model"),
    "a table": (b"chrom\tstart\n", "not a Distal model"),
    "a pickle": (pickle.dumps({"format": "distal-model"}), "not a Distal model"),
    "other JSON": (b'{"class": "File"}', "not a Distal model"),
    "too new": (edited(version=99, novelty=1), "upgrade Distal"),
    "cut short": (GOOD[:-30], "damaged"),
    "gzip cut short": (gzip.compress(GOOD)[:-30], "damaged"),
    "nested without end": (b'{"name":' + b"[" * 100_000, "damaged"),
    "unknown field": (edited(command="run me"), "unknown field"),
    "only a recipe": (edited(scorer=None), "only a recipe"),
    "repeated feature": (edited(features=["a", "a"]), "repeated"),
    "too many weights": (edited(scorer={"kind": "additive", "weights": [1, 2, 3]}), "3 weights for 2 features"),
    "falling quantiles": (edited(scorer={"kind": "percentiles", "members": [MEMBER]}), "out of order"),
    "cycle": (with_array("left", [1, 0, -1, -1, -1]), "cycle"),
    "its own child": (with_array("right", [2, 1, -1, -1, -1]), "cycle"),
    "child past the end": (with_array("right", [2, 5, -1, -1, -1]), "out of range"),
    "negative child": (with_array("left", [1, -2, -1, -1, -1]), "out of range"),
    "shared child": (with_array("right", [3, 4, -1, -1, -1]), "two parents"),
    "feature past the end": (with_array("feature", [0, 2, 0, 0, 0]), "feature that is out of range"),
    "negative feature": (with_array("feature", [-1, 1, 0, 0, 0]), "feature that is out of range"),
    "root past the end": (with_array("roots", [0, 5]), "roots are out of range"),
    "no roots": (with_array("roots", []), "differ in length"),
    "short array": (with_array("value", [0, 0], "<f8"), "differ in length"),
    "NaN leaf": (with_array("value", [0, 0, np.nan, 0, 0], "<f8"), "not a number"),
    "NaN threshold": (with_array("threshold", [np.nan] * 5, "<f4"), "not a number"),
    "too deep": (chain(MAX_DEPTH + 1), "deeper than the limit"),
}


@pytest.mark.parametrize("case", BAD)
def test_a_bad_model_file_is_refused_with_its_cause(distal, case):
    content, cause = BAD[case]
    Path("model.dat").write_bytes(content)
    message = distal.fails(PREDICT)
    assert cause in message or (case == "empty" and "empty" in message)
    assert "model.dat" in message or case == "only a recipe"


def test_a_file_that_unpacks_past_the_limit_is_refused(distal, monkeypatch):
    monkeypatch.setattr(store, "MAX_BYTES", 1_000_000)
    Path("model.dat").write_bytes(gzip.compress(GOOD + b" " * 2_000_000))
    assert "larger than the limit" in distal.fails(PREDICT)


def test_the_shipped_ripple_model_is_the_papers_ensemble():
    (model,) = store.variants("ripple")
    assert len(model.scorer.members) == 4
    assert all(len(member.scorer.trees.root_nodes) == 500 for member in model.scorer.members)
    assert (len(model.recipe.tracks), len(model.features), model.threshold.value) == (10, 22, 0.9)
    assert model.plan is None
    assert model.training.figures["aupr"] > model.training.figures["distance_aupr"]
