"""EAGLE's features against a slow obvious version, the panel, and the shipped model. The small inputs are simulated."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import rankdata

from distal.features.build import add_features
from distal.features.context import Context
from distal.features.eagle import standard_signal
from distal.formats.panels import read_panel
from distal.formats.tables import read_table
from distal.genome.intervals import SPAN, cut
from distal.genome.panel import Panel
from distal.models import store
from distal.recipe import EagleSettings, Recipe

FEATURES = ["DIS", "GS", "EWS", "GWS", "EGC", "WEEC"]


def regions(rng, count, step):
    """On a coarse grid, so that edges often meet and distances of exactly 1 Mb occur."""
    start = rng.integers(0, 25, count) * step
    table = pd.DataFrame({"chrom": rng.choice(["chr1", "chr2"], count), "start": start})
    return table.assign(end=start + rng.integers(1, 5, count) * step).drop_duplicates().reset_index(drop=True)


def sparse(rng, *shape):
    return (rng.lognormal(0, 1, shape) * (rng.random(shape) < 0.7)).astype(np.float32).astype(float)


def world(seed, step=100_000):
    """Elements, genes and a panel that share only some of their rows, and pairs with known and unknown ends."""
    rng = np.random.default_rng(seed)
    elements, genes, theirs = regions(rng, 16, step), regions(rng, 9, step), regions(rng, 14, step)
    elements["signal"] = sparse(rng, len(elements))
    names, minus = [f"G{number}" for number in range(len(genes))], rng.random(len(genes)) < 0.5
    genes = genes.assign(gene_id=names, symbol=names, strand=np.where(minus, "-", "+"))
    genes = genes.assign(tss=np.where(minus, genes["end"] - 1, genes["start"]), expression=sparse(rng, len(genes)))
    genes.loc[1, "expression"] = np.nan
    activity, expression = sparse(rng, len(theirs), 10), sparse(rng, len(genes) - 1, 10)
    panel = Panel(list("abcdefghij"), theirs, activity, genes[1:].reset_index(drop=True), expression)
    strangers = pd.DataFrame({"chrom": ["chr1", "chr9"], "gene_id": ["new", "far"], "tss": [7 * step, 5]})
    own = pd.concat([elements[SPAN], regions(rng, 4, step), pd.DataFrame([["chr9", 50, 60]], columns=SPAN)])
    return elements, genes, panel, own.merge(pd.concat([genes[["chrom", "gene_id", "tss"]], strangers]), on="chrom")


def computed(elements, genes, panel, batches, scale="raw"):
    context = Context(Recipe(features=(EagleSettings(panel=True, scale=scale),)), elements, genes, panel=panel)
    return pd.concat(add_features(batches, context))[FEATURES]


def correlation(first, second):
    return np.corrcoef(first, second)[0, 1] if np.ptp(first) and np.ptp(second) else 0


def slow(elements, genes, panel, pairs):
    elements, genes = list(elements.itertuples()), list(genes.fillna(0).itertuples())
    theirs = list(panel.elements.itertuples())
    expression = dict(zip(panel.genes["gene_id"], panel.expression, strict=True))

    def touching(rows, chrom, start, end):
        return [row for row in rows if row.chrom == chrom and max(row.start, start) < min(row.end, end)]

    def profile(place):
        same = [row for row in elements if row[1:4] == place]
        own = max([row.signal for row in same or touching(elements, *place)], default=0)
        return [*np.max([np.zeros(10), *(panel.activity[row.Index] for row in touching(theirs, *place))], axis=0), own]

    profiles = {row[1:4]: profile(row[1:4]) for row in (*elements, *pairs.itertuples())}
    for pair in pairs.itertuples():
        place = pair[1:4]
        length = 0 if pair.start <= pair.tss < pair.end else min(abs(pair.tss - pair.start), abs(pair.tss - pair.end))
        window = (pair.chrom, pair.tss + 1, pair.start) if pair.tss < pair.start else (pair.chrom, pair.end, pair.tss)
        level = sum(gene.expression for gene in genes if gene.gene_id == pair.gene_id)
        near = [
            row for row in elements if row.chrom == pair.chrom and abs((row.start + row.end) // 2 - pair.tss) <= 1e6
        ]
        with_others = [correlation(profiles[place], profiles[row[1:4]]) for row in near if row[1:4] != place]
        yield [
            length,
            level,
            sum(row.signal * (row.end - row.start) / length for row in touching(elements, *window)),
            sum(row.expression * (row.end - row.start) / length for row in touching(genes, *window)),
            correlation(profiles[place], [*expression[pair.gene_id], level]) if pair.gene_id in expression else 0,
            np.mean(with_others or 0),
        ]


@pytest.mark.parametrize("step", [1, 100_000])
@pytest.mark.parametrize("seed", range(5))
def test_each_feature_equals_the_slow_version(seed, step):
    elements, genes, panel, pairs = world(seed, step)
    expected = pd.DataFrame(slow(elements, genes, panel, pairs), columns=FEATURES)
    assert (expected.nunique() > 3).all()
    found = computed(elements, genes, panel, [pairs])
    pd.testing.assert_frame_equal(found, expected, check_dtype=False, rtol=1e-6, atol=1e-7)


@pytest.mark.parametrize("seed", range(3))
def test_a_value_depends_on_no_order_batch_or_other_pair(seed):
    elements, genes, panel, pairs = world(seed)
    whole = computed(elements, genes, panel, [pairs], "standard")
    some = pairs.sample(frac=0.5, random_state=seed)
    shuffled = [table.sample(frac=1, random_state=seed) for table in (elements, genes)]
    found = computed(*shuffled, panel, [some[:1], some[1:9], some[9:]], "standard")
    pd.testing.assert_frame_equal(found, whole.loc[some.index], check_exact=True)


def test_the_standard_scale_is_the_same_for_any_caller_and_unit():
    elements, genes, panel, pairs = world(0)
    units = np.arange(1, 11) * 7.0
    other = Panel(panel.samples, panel.elements, np.sqrt(panel.activity) * units, panel.genes, panel.expression * units)
    rescaled = (
        elements.assign(signal=elements["signal"] ** 3),
        genes.assign(expression=genes["expression"] * 900),
        other,
    )
    usual = computed(elements, genes, panel, [pairs], "standard")
    pd.testing.assert_frame_equal(computed(*rescaled, [pairs], "standard"), usual, rtol=1e-5, atol=1e-7)


@given(st.lists(st.integers(0, 6), max_size=20))
def test_standard_signal_is_a_function_of_the_rank(values):
    values = np.array(values, dtype=float)
    standard, present = standard_signal(values), values > 0
    assert not standard[~present].any()
    assert np.allclose(standard[present], -np.log((rankdata(-values[present]) - 0.5) / present.sum()))


def test_a_sample_that_is_in_the_panel_counts_once():
    elements, genes, panel, pairs = world(0)
    activity = np.column_stack([panel.activity, np.arange(len(panel.elements))])
    expression = np.column_stack([panel.expression, genes["expression"][1:].fillna(0) * 3])
    with_it = Panel([*panel.samples, "own"], panel.elements, activity, panel.genes, expression)
    pd.testing.assert_frame_equal(
        computed(elements, genes, with_it, [pairs]), computed(elements, genes, panel, [pairs])
    )


def test_long_regions_are_cut_into_equal_pieces():
    pieces = cut(pd.DataFrame({"chrom": "1", "start": [0, 100], "end": [10, 125]}), 10)
    assert pieces[["start", "end"]].to_numpy().tolist() == [[0, 10], [100, 108], [108, 116], [116, 125]]


@pytest.fixture
def make_panel(distal, example):
    def make(samples=12, out="panel.parquet", run=distal):
        files = [f"--sample=cell{each:02}={example}/cell{each:02}.DNase.narrowPeak" for each in range(1, samples + 1)]
        inputs = ["--annotation", example / "annotation.gtf", "--expression", example / "expression_matrix.tsv"]
        return run(f"panel --out {out}", *files, *inputs)

    return make


def test_the_panel_holds_each_samples_peaks_and_expression(make_panel, example, tmp_path):
    make_panel(out="panel.tsv")
    panel = read_panel(tmp_path / "panel.tsv")
    matrix = pd.read_csv(example / "expression_matrix.tsv", sep="\t", index_col=0)
    assert np.allclose(panel.expression, matrix.loc[panel.genes["gene_id"], panel.samples])
    peaks = pd.read_csv(example / "cell05.DNase.narrowPeak", sep="\t", header=None)
    both = panel.elements.reset_index().merge(peaks, left_on="chrom", right_on=0)
    largest = both[(both["start"] < both[2]) & (both[1] < both["end"])].groupby("index")[6].max()
    assert np.allclose(panel.activity[:, 4], largest.reindex(panel.elements.index, fill_value=0))
    assert panel.activity.any(axis=1).all()


def test_a_sample_needs_its_column_of_expression(distal, example):
    message = distal.fails(
        f"panel --sample liver={example}/DNase.narrowPeak --annotation {example}/annotation.gtf "
        f"--expression {example}/expression_matrix.tsv --out panel.tsv"
    )
    assert "no column for liver" in message
    assert "cell12" in message


@pytest.mark.parametrize(
    ("samples", "features", "note"), [(0, 4, "there is no panel"), (9, 4, "the panel has 9"), (10, 6, None)]
)
def test_the_plan_takes_the_form_that_the_panel_allows(distal, make_panel, example, tmp_path, samples, features, note):
    if samples:
        assert ("need a panel of 10" in make_panel(samples)) == bool(note)
    distal(
        f"plan --model eagle --elements {example}/DNase.narrowPeak --annotation {example}/annotation.gtf "
        f"--expression {example}/expression.tsv --out plan.json {'--panel panel.parquet' if samples else ''}"
    )
    model = store.read_model(tmp_path / "plan.json")
    assert list(model.features) == FEATURES[:features]
    notes = [each for each in model.plan.notes if "EGC" in each]
    assert [note in each for each in notes] == ([True] if note else [])


def test_the_plan_names_what_eagle_lacks(distal, example, tmp_path):
    bare = read_table(example / "planted_links.tsv")[SPAN].drop_duplicates()
    bare.to_csv("bare.bed", sep="\t", header=False, index=False)
    line = f"plan --model eagle --elements bare.bed --annotation {example}/annotation.gtf --out plan.json"
    assert "needs expression, tracks, or elements that carry a signal" in distal.fails(line)
    assert "is not a panel" in distal.fails(line, "--panel", example / "panel.tsv")


def test_elements_without_a_signal_are_measured_in_the_tracks(distal, example, tmp_path):
    track = f"--track DNase={example}/DNase.narrowPeak"
    distal(f"genes --annotation {example}/annotation.gtf --expression {example}/expression.tsv --out genes.tsv")
    distal(f"elements {track} --out elements.tsv")
    read_table(tmp_path / "elements.tsv")[SPAN].to_csv("bare.bed", sep="\t", header=False, index=False)
    line = f"features --sets eagle --pairs {example}/planted_links.tsv --genes genes.tsv"
    assert "EGC and WEEC are left out" in distal(f"{line} --elements elements.tsv --out given.tsv")
    distal(f"{line} --elements bare.bed {track} --out measured.tsv")
    assert (tmp_path / "given.tsv").read_text() == (tmp_path / "measured.tsv").read_text()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda panel: panel.assign(start=panel["start"] + 10**6, end=panel["end"] + 10**6), "one assembly"),
        (lambda panel: panel.assign(gene_id="x" + panel["gene_id"], symbol="x"), "only 0 genes are in the panel"),
        (lambda panel: panel.assign(cell01=panel["cell01"] - 1), "negative"),
        (lambda panel: panel[panel["kind"] == "gene"], "kinds element and gene"),
    ],
)
def test_a_panel_that_does_not_fit_is_refused(distal, make_panel, example, tmp_path, change, message):
    make_panel()
    change(read_table(tmp_path / "panel.parquet")).to_csv("changed.tsv", sep="\t", index=False)
    distal(f"genes --annotation {example}/annotation.gtf --expression {example}/expression.tsv --out genes.tsv")
    assert message in distal.fails(
        f"features --sets eagle --pairs {example}/planted_links.tsv --genes genes.tsv --panel changed.tsv "
        f"--elements {example}/DNase.narrowPeak --out out.tsv"
    )


def test_the_authors_example_files_work_unchanged(distal, data, tmp_path):
    elements, expression = (
        data / "published/eagle" / f"example.{each}.gz" for each in ("enhancers.bed", "expression.tsv")
    )
    genes = f"--annotation {data}/annotation/gencode_v10_genes.hg19.gtf.gz --expression {expression}"
    distal(f"genes {genes} --model eagle --out genes.parquet")
    ends = f"--elements {elements} --genes genes.parquet --model eagle"
    distal(f"pairs {ends} --gene-names CD19,CD79A,PAX5,MYC --out pairs.tsv")
    distal(f"features {ends} --pairs pairs.tsv --out features.tsv")
    distal("predict --features features.tsv --model eagle --out scores.tsv")
    scores = read_table(tmp_path / "scores.tsv")
    assert scores["symbol"].nunique() == 4
    assert scores.query("distance < 5e4")["score"].mean() > 10 * scores.query("distance > 5e5")["score"].mean()
