from itertools import permutations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import f1_score

from distal.analysis.atlas import Atlas
from distal.analysis.comparison import Comparison, Context, near_links
from distal.terminal.engine import run_workflow


def read(name):
    return pd.read_csv(name, sep="\t")


def write(name, table):
    Path(name).parent.mkdir(exist_ok=True)
    table.to_csv(name, sep="\t", index=False)


def pairs(start, gene, score=0.5, width=500):
    start, gene = np.asarray(start, dtype=int), np.asarray(gene, dtype=int)
    names = {"gene_id": [f"ENSG{n:011}" for n in gene], "symbol": [f"G{n}" for n in gene]}
    places = {"chrom": "chr1", "start": start, "end": start + width}
    return pd.DataFrame(places | names | {"tss": 500_000 + gene * 20_000, "score": score})


def genes(count, **tracks):
    return pairs([0] * count, range(count))[["chrom", "gene_id", "symbol", "tss"]].assign(**tracks)


def shares(name="classes.tsv"):
    return read(name).set_index(["cell_type", "other", "class"])["share"].sort_index()


LINKS = st.lists(st.tuples(st.integers(0, 30), st.integers(1, 8), st.integers(0, 2)), max_size=8, unique=True)


@given(st.lists(LINKS, min_size=2, max_size=4))
def test_shared_links_are_those_of_a_slow_search(maps):
    def found_in(link, other):
        return any(
            gene == link[2] and start < link[0] + link[1] and link[0] < start + width for start, width, gene in other
        )

    tables = [np.array(each, dtype=int).reshape(-1, 3).T for each in maps]
    atlas = Atlas((str(n), pairs(start, gene, width=width)) for n, (start, width, gene) in enumerate(tables))
    comparison = Comparison(atlas, [Context()] * len(maps))
    shared = comparison.class_table().query("`class` == 'shared'").set_index(["cell_type", "other"])["links"]
    for own, other in permutations(range(len(maps)), 2):
        assert shared[str(own), str(other)] == sum(found_in(link, maps[other]) for link in maps[own])
    for row in pd.concat(comparison.link_batches()).itertuples():
        assert row.cell_types == sum(
            found_in((row.start, row.end - row.start, int(row.symbol[1:])), each) for each in maps
        )


def test_the_five_classes(distal):
    write("a/links.tsv", pairs(np.arange(8) * 10_000, range(8)))
    write("b/links.tsv", pairs([499, 10_500], [0, 1]))
    write(
        "b/elements.tsv",
        pairs(np.arange(8) * 10_000, range(8)).iloc[:, :3].assign(ATAC=[1, 0, 0, 1, 1, 1, 1, 1], CTCF=1),
    )
    marks = {"H3K4me3": [1, 0, 1, 0, 1, 1, 1], "H3K27me3": [0, 0, 0, 0, 1, 1, 0]}
    marks["expression"] = [9, 9, 9, 9, 9, None, 0]
    write("b/genes.tsv", genes(7, **marks))
    distal(
        "compare --links a/links.tsv b/links.tsv --elements b/elements.tsv --genes b=b/genes.tsv "
        "--out classes.tsv --out-links all.tsv"
    )
    assert read("all.tsv").query("cell_type == 'a'")["class_in_b"].tolist() == [
        *("shared", "both_off", "enhancer_off", "promoter_off", "both_on"),
        *("promoter_off", "promoter_off"),  # repressed, and silent
        "specific",  # a gene that b's table lacks
    ]
    assert shares()["a", "b", "promoter_off"] == 3 / 8
    assert shares()["b", "a"].to_dict() == {"shared": 0.5, "specific": 0.5}


@pytest.mark.parametrize("batches", [1, 7])
def test_the_margin_is_ripples_where_links_are_a_tenth(batches):
    scores = pairs(np.arange(1000) * 1000, [0] * 1000, np.random.default_rng(0).permutation(1000))
    parts = [scores.iloc[rows] for rows in np.array_split(np.arange(1000), batches)]
    assert sorted(near_links(parts, 100)["score"]) == list(range(800, 1000))
    assert len(near_links(parts, 10)) == 20
    assert len(near_links(parts, 600)) == 700
    assert near_links([scores.assign(score=0.0)], 100).empty
    assert near_links([scores.assign(silent_gene=1)], 100).empty


def test_two_halves_of_one_sample_are_shared(distal):
    # Simulated: each half counts its own reads in the same elements, whose edges it draws a little differently.
    rng = np.random.default_rng(0)
    element, gene = np.indices((300, 20)).reshape(2, -1)
    activity = rng.lognormal(4, 1, (2, 300))
    for name, mean in {"first": activity[0], "second": activity[0], "other": activity[1]}.items():
        reads, start = rng.poisson(mean), 400_000 + np.arange(300) * 2000 + rng.integers(0, 200, 300)
        scores = pairs(start[element], gene)
        scores["score"] = reads[element] / ((scores["start"] - scores["tss"]).abs() + 20_000)
        write(f"{name}/scores.tsv", scores)
        write(f"{name}/links.tsv", scores.nlargest(300, "score"))
    line = "compare --links first/links.tsv other/links.tsv second/links.tsv --out classes.tsv"
    assert "--scores" in distal(line)
    assert shares()["first", "second", "shared"] < 0.95
    distal(line, "--scores", *Path().glob("*/scores.tsv"))
    assert shares()["first", "second", "shared"] == shares()["second", "first", "shared"] == 1
    assert shares()["first", "other", "shared"] < 0.6


def test_planted_families_lie_together(distal):
    rng, sets = np.random.default_rng(0), {}
    for index, name in enumerate("abcdef"):
        sets[name] = {*range(10), *(100 * (1 + index % 2) + rng.choice(40, 30, replace=False)), 1000 + index}
        write(f"{name}.links.tsv", pairs([n * 1000 for n in sets[name]], [n % 7 for n in sets[name]]))
    distal(
        "compare --out classes.tsv --out-similarity s.tsv --out-counts counts.tsv --links", *Path().glob("*.links.tsv")
    )
    similarity = read("s.tsv").set_index("cell_type")
    assert list(similarity.index) == list(similarity.columns)
    assert set(similarity.index[:3]) in ({*"ace"}, {*"bdf"})
    for first, second in permutations(sets, 2):
        assert similarity.loc[first, second] == pytest.approx(
            len(sets[first] & sets[second]) / len(sets[first] | sets[second])
        )
    times = pd.Series([n for each in sets.values() for n in each]).value_counts()
    assert read("counts.tsv")["links"].tolist() == np.bincount(times)[1:].tolist()


def test_other_predictors_spellings_match(distal):
    ours = pairs([1000, 5000, 9000], [0, 1, 2])
    write("ours.tsv", ours)
    write("genes.tsv", genes(3))
    write("versions.tsv", ours.assign(gene_id=ours["gene_id"] + ".7", chrom="1").drop(columns=["symbol", "score"]))
    abc = {"chrom": "chr", "symbol": "TargetGene", "score": "ABC.Score"}
    write("abc.tsv", ours.drop(columns=["gene_id", "tss"]).assign(score=[0.1, 0.1, 0.001]).rename(columns=abc))
    distal("compare --links ours.tsv versions.tsv abc.tsv --genes genes.tsv --out classes.tsv")
    assert set(shares()[:, :, "shared"]) == {1}
    distal("compare --links ours.tsv abc.tsv --genes genes.tsv --threshold 0.02 --out classes.tsv")
    assert shares()["ours", "abc", "shared"] == pytest.approx(2 / 3)


def test_f_scores_agree_with_scikit_learn(distal):
    rng = np.random.default_rng(0)
    element, gene = np.indices((30, 12)).reshape(2, -1)
    every, truth = pairs(element * 10_000, gene), {}
    for name in "ab":
        on = rng.random(30) < 0.7, rng.random(12) < 0.7
        both = on[0][element] & on[1][gene]
        looped = both & (rng.random(360) < 0.4)
        linked = both & (looped ^ (rng.random(360) < 0.2))
        looped[every.eval("tss - start").agg(["idxmin", "idxmax"])] = True  # so that loops cover every distance
        loops, truth[name] = every[looped], (on, looped, linked, both)
        write(f"{name}/loops.tsv", loops.iloc[:, :3].assign(chrom2="chr1", start2=loops["tss"], end2=loops["tss"] + 1))
        write(f"{name}/links.tsv", every[linked])
        write(f"{name}/elements.tsv", pairs(np.flatnonzero(on[0]) * 10_000, np.zeros(on[0].sum())).iloc[:, :3])
        write(f"{name}/genes.tsv", genes(12, DNase=on[1].astype(int)))
    files = " ".join(f"--{role} a/{role}.tsv b/{role}.tsv" for role in ("links", "elements", "genes", "loops"))
    distal(f"compare {files} --out classes.tsv --out-f-scores f.tsv")

    (_, looped, linked, both), (on, looped_in_b, linked_in_b, _) = truth["a"], truth["b"]
    state = np.array([["both_off", "enhancer_off"], ["promoter_off", "both_on"]])[on[0][element] * 1, on[1][gene] * 1]
    measured = np.where(looped & both, np.where(looped_in_b, "shared", state), "none")
    predicted = np.where(linked, np.where(linked_in_b, "shared", state), "none")
    found = read("f.tsv").query("cell_type == 'a'")
    np.testing.assert_allclose(found["f_score"], f1_score(measured, predicted, labels=found["class"], average=None))
    assert found["f_score"].mean() > found["distance_f_score"].mean() > 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "two or more cell types"),
        ("moved.tsv", "must be of one assembly"),
        ("b.tsv --scores moved.tsv", "cannot tell whose scores"),
        ("b.tsv --loops a=b.tsv b=b.tsv --out-f-scores f.tsv", "the elements and the genes of a"),
    ],
)
def test_refusals(distal, options, message):
    links = pairs(np.arange(30) * 1000, range(30))
    write("a.tsv", links), write("b.tsv", links), write("moved.tsv", links.assign(tss=links["tss"] + 300_000))
    assert message in distal.fails(f"compare --out classes.tsv --links a.tsv {options}")


@pytest.mark.workflows
def test_the_workflow(example, tmp_path):
    cells = ("cell01", "cell02", "cell03")
    roles = {"links": "links.tsv", "elements": "elements.tsv", "genes": "genes.tsv", "loops": "loops.bedpe"}
    job = {role: [{"name": cell, "file": example / f"{cell}.{name}"} for cell in cells] for role, name in roles.items()}
    outputs = run_workflow("compare", job | {"gene_sets": example / "gene_sets.gmt"}, tmp_path)
    planted = [set(read(each["file"])[["start", "gene_id"]].itertuples(index=False)) for each in job["links"]]
    classes = read(outputs["classes"]).set_index(["cell_type", "other", "class"])["links"]
    assert classes["cell01", "cell02", "shared"] == len(planted[0] & planted[1])
    assert classes["cell01", "cell02", "enhancer_off"] > 0
    assert read(outputs["subnetworks"]).groupby("cell_type")["links"].sum().tolist() == list(map(len, planted))
    assert set(read(outputs["cluster_signal"])["cell_type"]) == set(read(outputs["f_scores"])["other"]) == set(cells)
    assert "cell03" in outputs["report"].read_text()
