"""`pairs` against bedtools, and `sample`'s ratios, matching and shortfalls. All inputs are simulated."""

import subprocess

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from distal.errors import InputError
from distal.formats.tables import read_table
from distal.genome.negatives import sample_pairs
from distal.genome.pairs import pairs_within
from distal.recipe import SampleSettings


def save(name, table, header=True):
    table.to_csv(name, sep="\t", index=False, header=header)


@pytest.fixture
def ends(distal):
    rng = np.random.default_rng(0)
    start = rng.choice(3000, 300, replace=False)
    elements = pd.DataFrame({"chrom": rng.choice(["chr1", "chr2", "chrX"], 300), "start": start})
    elements = elements.assign(end=start + rng.integers(1, 90, 300), element_id=[f"E{each}" for each in range(300)])
    genes = pd.DataFrame({"chrom": rng.choice(["chr1", "chr2", "chrY"], 60), "tss": rng.integers(0, 3000, 60)})
    genes = genes.assign(gene_id=[f"G{each}" for each in range(60)], symbol=[f"S{each}" for each in range(60)])
    save("elements.tsv", elements)
    save("genes.tsv", genes)
    return elements, genes


@pytest.mark.parametrize("reach", [3, 200, 10_000])
def test_pairs_are_those_of_bedtools_window(distal, ends, tmp_path, reach):
    elements, genes = ends
    middle = (elements["start"] + elements["end"]) // 2
    save("a.bed", elements.assign(start=middle, end=middle + 1), header=False)
    save("b.bed", genes.assign(end=genes["tss"] + 1)[["chrom", "tss", "end", "gene_id"]], header=False)
    lines = subprocess.check_output(["bedtools", "window", "-a", "a.bed", "-b", "b.bed", "-w", str(reach)], text=True)
    expected = [(row[3], row[7], abs(int(row[1]) - int(row[5]))) for row in map(str.split, lines.splitlines())]
    distal(f"pairs --elements elements.tsv --genes genes.tsv --max-distance {reach} --out pairs.tsv")
    found = read_table(tmp_path / "pairs.tsv")[["element_id", "gene_id", "distance"]]
    assert sorted(found.itertuples(index=False, name=None)) == sorted(expected)


def test_pairs_depend_on_no_batch_size_or_row_order(ends):
    def listed(elements, genes, rows):
        return pd.concat(pairs_within(elements, genes, 300, rows)).to_numpy().tolist()

    assert listed(*(table[::-1] for table in ends), 7) == listed(*ends, 10**6)


def test_genes_of_interest_are_found_by_id_or_symbol(distal, ends, tmp_path):
    first, second = ends[1].query("chrom == 'chr1'")[:2].itertuples()
    line = "pairs --elements elements.tsv --genes genes.tsv --out pairs.tsv --gene-names"
    assert "none of the genes" in distal.fails(line, "nothing")
    assert "nothing" in distal(line, f"{first.gene_id},{second.symbol.lower()} nothing")
    assert set(read_table(tmp_path / "pairs.tsv")["gene_id"]) == {first.gene_id, second.gene_id}


def test_own_pairs_keep_every_row(distal, ends, tmp_path):
    own = pd.DataFrame({"chrom": "chr1", "start": 10, "end": 20, "gene_id": ["G1", "G1", "new"], "tss": [5, 5, 10**8]})
    save("own.tsv", own.assign(note=["a", "b", "c"]))
    distal("pairs --pairs own.tsv --genes genes.tsv --out pairs.tsv")
    found = read_table(tmp_path / "pairs.tsv")[["symbol", "distance", "note"]]
    assert found.to_numpy().tolist() == [["S1", 10, "a"], ["S1", 10, "b"], ["new", 10**8 - 15, "c"]]


@pytest.fixture(scope="module")
def labelled():
    """Positives are near, and favour the upper half of the genes, which are expressed. Some pairs have no label."""
    rng = np.random.default_rng(0)
    gene, start = rng.integers(0, 40, 6000), rng.choice(100_000, 6000, replace=False)
    label = (rng.random(6000) < 0.1 * np.exp(-start / 30_000) * np.where(gene < 20, 0.3, 1)).astype(float)
    label[::50] = np.nan
    pairs = pd.DataFrame({"chrom": "chr1", "start": start, "end": start + 1, "gene_id": gene.astype(str), "tss": 0})
    genes = pd.DataFrame({"chrom": "chr1", "gene_id": np.arange(40).astype(str), "tss": 0, "strand": "+"})
    genes = genes.assign(symbol=genes["gene_id"], expression=np.repeat([0, 0.01, 13, 13], 10))
    return pairs.assign(label=label, bin=start // 10_000, expressed=gene >= 20, silent=gene < 10), genes


def drawn(labelled, seed=0, **settings):
    pairs, genes = labelled
    return pairs[sample_pairs([pairs], SampleSettings(**settings), genes, seed)]


@given(st.sampled_from([0.5, 1, 2.5, 5]), st.sampled_from(["random", "distance", "distance_and_expression"]))
def test_every_positive_is_kept_and_the_ratio_is_met(labelled, ratio, match):
    labels, positives = drawn(labelled, ratio=ratio, match=match)["label"], (labelled[0]["label"] == 1).sum()
    assert labels.value_counts(dropna=False).to_dict() == {1: positives, 0: round(ratio * positives)}


@pytest.mark.parametrize(("match", "keys"), [("distance", ["bin"]), ("distance_and_expression", ["bin", "expressed"])])
def test_negatives_are_matched_in_every_stratum(labelled, match, keys):
    assert (drawn(labelled, ratio=3, match=match).groupby(keys)["label"].mean() == 0.25).all()


def test_random_negatives_are_like_all_negatives(labelled):
    assert drawn(labelled, ratio=5, match="random").query("label == 0")["start"].mean() == pytest.approx(5e4, rel=0.1)
    assert len(drawn(labelled, ratio=0)) == labelled[0]["label"].notna().sum()


def test_the_draw_depends_on_the_seed_but_on_no_order_or_batch(labelled):
    shuffled = labelled[0].sample(frac=1, random_state=1)
    keep = sample_pairs([shuffled[:100], shuffled[100:]], SampleSettings())
    assert set(shuffled.index[keep]) == set(drawn(labelled).index) != set(drawn(labelled, seed=1).index)


def test_a_small_shortfall_is_told_and_a_large_one_refused(distal, labelled):
    pairs = labelled[0]
    save("labelled.tsv", pairs)
    enough = (pairs["label"] == 0).sum() / (pairs["label"] == 1).sum()
    line = "sample --pairs labelled.tsv --match random --out out.tsv --ratio"
    assert "lower --ratio" in distal.fails(line, enough * 1.3)
    assert f"but there are {(pairs['label'] == 0).sum():,}" in distal(line, enough * 1.1)


def test_active_pairs_have_an_expressed_gene_and_an_element_with_signal(labelled):
    pairs, genes = labelled
    elements = pd.DataFrame({"chrom": "chr1", "start": [0, 20_000], "end": [20_000, 50_000], "signal": [0, 2.0]})
    keep = sample_pairs([pairs], SampleSettings(ratio=0, among="active"), genes, elements=elements)
    assert (keep == (pairs["label"].notna() & ~pairs["silent"] & pairs["bin"].between(2, 4))).all()


def test_sampling_needs_both_classes_and_for_some_rules_expression(labelled):
    with pytest.raises(InputError, match="0 positive"):
        sample_pairs([labelled[0].assign(label=0)], SampleSettings())
    with pytest.raises(InputError, match="--expression"):
        sample_pairs([labelled[0]], SampleSettings(among="active"))
