"""What the report says, packs and refuses. Its behaviour in a browser is in test_report_page.py."""

import base64
import gzip
import hashlib
import html
import io
import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pypdf
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score

from distal.choices import SHIPPED_MODELS
from distal.genome.pairs import complete
from distal.models.model import Model, Plan, Threshold, Training
from distal.models.store import SHIPPED, read_model, write_model
from distal.report import browser_data, charts
from distal.report.build import build_report
from distal.report.content import Results, tally
from distal.report.drawing import BLUE, Boxes, Text

LINKS = """\
chrom	start	end	gene_id	symbol	tss	score
chr1	1000	1200	G1	ALPHA	11100	0.9
chr1	50000	50200	G1	ALPHA	11100	0.6
chr1	50000	50200	G2	BETA	250100	0.7
chr2	50000	50200	G3	GAMMA	55100	0.5
"""


def words(path="report.html"):
    """The text that a reader sees without running the script."""
    page = re.sub(r"<(script|style)\b.*?</\1>", "", Path(path).read_text(), flags=re.S)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())


def random_links(count, seed=0, genes=40):
    random = np.random.default_rng(seed)
    gene, start = random.integers(genes, size=count), random.integers(10**6, size=count)
    links = {
        "chrom": np.where(gene % 2, "chr2", "chr10"),
        "start": start,
        "end": start + random.integers(1, 900, count),
    }
    links |= {"gene_id": [f"G{each}" for each in gene], "tss": gene * 10_000, "score": random.random(count).round(3)}
    return complete(pd.DataFrame(links))


def unpacked(packed):
    return json.loads(gzip.decompress(base64.b64decode(packed.text)))


def unpacked_links(packed):
    data = unpacked(packed)
    elements = pd.DataFrame(data["elements"]).assign(start=lambda own: own["start"].cumsum())
    links = pd.DataFrame(data["links"])
    element = elements.iloc[links["element"].cumsum()].reset_index()
    gene = pd.DataFrame(data["genes"]).iloc[links["gene"].cumsum()].reset_index()
    assert (gene["contig"] == element["contig"]).all()
    columns = [np.array(data["contigs"])[element["contig"]], element["start"], element["start"] + element["length"]]
    return sorted(zip(*columns, gene["gene_id"], gene["tss"] + links["shift"], links["score"], strict=True))


def rows_of(links):
    return sorted(links[["chrom", "start", "end", "gene_id", "tss", "score"]].itertuples(index=False, name=None))


def model_file(**more):
    figures = {"aupr": 0.61, "distance_aupr": 0.42}
    record = Training(learner="logistic", data="a simulated screen", pairs=900, positives=30, figures=figures)
    settings = {"name": "mine", "training": record, "threshold": Threshold(value=0.5, rule="70% recall")} | more
    write_model(Path("model.json"), Model(**settings))


def test_summary_counts_the_links(distal):
    Path("links.tsv").write_text(LINKS)
    distal("report --links links.tsv --out report.html")
    assert "4 links 3 genes with a link 3 elements with a link 24.5 kb median distance" in words()
    assert "75% of all links span 100 kb or less" in words()
    assert "accuracy is unknown" in words()
    assert hashlib.sha256(LINKS.encode()).hexdigest() in words()


@pytest.mark.parametrize(
    ("kind", "said"), [("rank", "is a rank, not a probability"), ("probability", "is a probability")]
)
def test_summary_says_how_far_to_trust_the_model(distal, kind, said):
    Path("links.tsv").write_text(LINKS)
    model_file(score_is=kind)
    distal("report --links links.tsv --model model.json --out report.html --out-pdf report.pdf")
    printed = " ".join(" ".join(page.extract_text() for page in pypdf.PdfReader("report.pdf").pages).split())
    for text in (words(), printed):
        assert f"A score {said}" in text
        assert "is 0.610, where distance alone gives 0.420" in text
        assert "4 links with a score of 0.5 or more" in text
        assert "Links per gene" in text
        assert "Check this" not in text


def test_every_shipped_model_is_described_in_few_words():
    for name in SHIPPED_MODELS:
        for path in sorted((SHIPPED / name).glob("*.json.gz"))[:1]:
            methods = build_report(Results(model=read_model(path))).methods
            assert f"model {name}" in methods.paragraphs[0]
            assert max(table.cells.map(len).max(axis=None) for table in methods.tables) < 400


def test_suspicious_inputs_come_first(distal):
    Path("links.tsv").write_text(LINKS)
    Path("genes.tsv").write_text("chrom\tgene_id\ttss\tDNase\tCTCF\nchr1\tG1\t11100\t3\t0\n")
    model_file(plan=Plan(notes=("ATAC stands in for DNase",)))
    distal("report --links links.tsv --genes genes.tsv --model model.json --threshold 0.65 --out report.html")
    first = words().partition("What went in")[0]
    assert "2 links" in first
    assert "ATAC stands in for DNase" in first
    assert "No promoter has any signal of CTCF." in first
    assert "The threshold 0.65 is not the model's own (0.5)" in first


def test_links_below_the_threshold_of_the_model_are_not_passed_off_as_its_links(distal):
    Path("links.tsv").write_text(LINKS)
    model_file(threshold=Threshold(value=0.8, rule="70% recall"))
    distal("report --links links.tsv --model model.json --out report.html")
    assert "4 links with a score of 0.5 or more" in words()
    assert "is not the model's own (0.8)" in words()


def test_distances_come_from_the_coordinates(distal):
    pd.read_table(io.StringIO(LINKS)).assign(distance=[None, -39_000, 1, 1]).to_csv("links.tsv", sep="\t", index=False)
    distal("report --links links.tsv --out report.html")
    assert "24.5 kb median distance" in words()


def test_a_run_without_links_gets_a_report(distal):
    Path("links.tsv").write_text(LINKS.splitlines()[0] + "\n")
    Path("scores.tsv").write_text(LINKS)
    distal("report --links links.tsv --scores scores.tsv --out report.html --out-pdf report.pdf")
    assert "There are no links" in words()
    assert "out of 4 element-gene pairs" in words()


def test_the_same_results_give_the_same_files(distal):
    links = random_links(300)
    for name, table in (("first", links), ("second", links[::-1])):
        table.to_csv("links.tsv", sep="\t", index=False)
        model_file(plan=Plan())
        distal(f"report --links links.tsv --model model.json --out {name}.html --out-pdf {name}.pdf")
    for suffix in ("html", "pdf"):
        assert Path(f"first.{suffix}").read_bytes() == Path(f"second.{suffix}").read_bytes()


def test_accuracy_stands_beside_distance(distal):
    pairs = random_links(400).assign(label=lambda own: (own["distance"] * (1.2 - own["score"]) < 70_000).astype(int))
    pairs.to_csv("pairs.tsv", sep="\t", index=False)
    distal("validate --scores pairs.tsv --rounds 10 --out metrics.tsv --out-curves curves.tsv")
    distal("report --scores pairs.tsv --tables metrics.tsv curves.tsv --out report.html")
    ours, baseline = (average_precision_score(pairs["label"], each) for each in (pairs["score"], -pairs["distance"]))
    assert f"an AUPR of {ours:.3f}, and distance alone {baseline:.3f}" in words()
    assert f"score, AUPR {ours:.3f} distance alone, AUPR {baseline:.3f}" in words()
    assert ours < baseline
    assert "the scores do worse than ranking the pairs by distance" in words()

    pairs.assign(score=1 - pairs["score"]).to_csv("other.tsv", sep="\t", index=False)
    distal("validate --scores other.tsv --rounds 10 --out other_metrics.tsv")
    assert "disagree" in distal.fails("report --tables other_metrics.tsv curves.tsv --out mixed.html")
    assert "earlier table" in distal.fails("report --tables other_metrics.tsv metrics.tsv --out mixed.html")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "nothing to report"),
        ("--tables links.tsv", "links.tsv: is no summary table"),
        ("--links links.tsv --map a=links.tsv", "not both"),
        ("--links links.tsv --genes worm.tsv", "no contig in common"),
        ("--links worm.tsv", "worm.tsv"),
    ],
)
def test_refusals_name_the_cause(distal, arguments, cause):
    Path("links.tsv").write_text(LINKS)
    Path("worm.tsv").write_text("chrom\tgene_id\ttss\nIV\tunc-22\t100\n")
    assert cause in distal.fails(f"report {arguments} --out report.html")


@given(st.integers(1, 60), st.integers(0, 100), st.booleans())
def test_packed_links_come_back_as_they_were(count, seed, with_tables):
    links, tables = random_links(count, seed), {}
    if with_tables:
        genes = links.drop_duplicates("gene_id")[::2].assign(tss=lambda own: own["tss"] + own.index % 2, strand="+")
        tables = {
            "genes": genes.assign(chrom=genes["chrom"].str[3:]),
            "elements": links[["chrom", "start", "end"]][::3],
        }
    packed = browser_data.pack(Results(links=links, **tables))
    assert unpacked_links(packed) == rows_of(links)
    assert not packed.omissions


def test_measured_pairs_find_their_gene_by_its_symbol():
    links = random_links(1).assign(gene_id="ENSG01.3", symbol="MYC")
    measured = links.assign(gene_id="4609", tss=links["tss"] + 70, label=1)
    data = unpacked(browser_data.pack(Results(links=links, measured=measured)))
    assert data["genes"]["gene_id"] == ["ENSG01.3"]
    assert data["measured"] == {"label": [1], "gene": [0], "element": [0], "shift": [70]}


def test_a_map_that_does_not_fit_keeps_the_best_links_of_every_gene():
    links = random_links(5000)
    packed = browser_data.pack(Results(links=links), max_bytes=10_000)
    kept = pd.DataFrame(unpacked_links(packed), columns=["chrom", "start", "end", "gene_id", "tss", "score"])
    assert len(packed.text) <= 10_000
    assert f"{len(kept):,} of the 5,000 links" in packed.omissions[0]
    for gene, scores in links.groupby("gene_id")["score"]:
        own = sorted(kept["score"][kept["gene_id"] == gene])
        assert own == sorted(scores)[-len(own) :]


@given(st.lists(st.floats(-1e6, 1e6, width=32, allow_subnormal=False), min_size=1))
def test_the_tally_keeps_three_digits_of_every_score(scores):
    counted = tally([pd.DataFrame({"score": scores[:1]}), pd.DataFrame({"score": scores[1:]})])
    np.testing.assert_allclose(np.sort(np.repeat(counted.values, counted.counts)), np.sort(scores), rtol=5e-4)


@given(st.floats(-1e9, 1e9), st.floats(1e-3, 1e9))
def test_a_scale_spans_its_values_with_a_few_ticks(low, span):
    scale = charts.linear("", low, low + span)
    assert scale.low - span * 1e-3 <= low
    assert low + span <= scale.high + span * 1e-3
    assert 2 <= len(scale.ticks) <= 8


def figures_of(**results):
    return {
        each.title: each.drawing for section in build_report(Results(**results)).findings for each in section.figures
    }


def test_columns_stand_as_high_as_their_counts():
    links = random_links(200, genes=90)
    (columns,) = (mark for mark in figures_of(links=links)["Links per gene"].marks if isinstance(mark, Boxes))
    heights = np.array([box[3] for box in columns.boxes])
    expected = links["gene_id"].value_counts().value_counts().sort_index().to_numpy()
    assert columns.colour == BLUE
    np.testing.assert_allclose(heights / heights.sum(), expected / expected.sum())


def test_signal_at_promoters_is_relative_to_the_mean():
    links = random_links(1).assign(gene_id="A")
    genes = pd.DataFrame({"gene_id": list("ABCD"), "symbol": list("abcd"), "DNase": [10, 2, 2, 2]})
    drawing = figures_of(links=links, genes=genes)["Signal at promoters"]
    assert [mark.text for mark in drawing.marks if isinstance(mark, Text)][:5] == [
        "0.5",
        "2.5",
        "DNase",
        "No link",
        "Linked",
    ]


def test_hundreds_of_cell_types_fit_in_the_page(distal):
    names = [f"cell {number}" for number in range(400)]
    similarity = pd.DataFrame(np.random.default_rng(0).random((400, 400)).round(2), names, names)
    similarity.to_csv("similarity.tsv", sep="\t", index_label="cell_type")
    distal("report --tables similarity.tsv --out report.html")
    assert "An even sample of 300 of the 400" in words()
    assert Path("report.html").stat().st_size < 3_000_000


def test_published_maps_of_other_tools(distal, data):
    distal("report --out report.html --links", data / "published/abc/chr22.predictions.tsv.gz")
    rows = len(pd.read_table(data / "published/abc/chr22.predictions.tsv.gz", usecols=[0]))
    assert f"{rows:,} links" in words()
