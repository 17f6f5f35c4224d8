"""`distal elements` and `distal extract`, as commands."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from distal.errors import InputError
from distal.formats.regions import read_regions
from distal.formats.tables import read_table
from distal.genome import intervals
from distal.genome.intervals import SPAN
from distal.genome.peak_calling import call_peaks


def bed(name, *rows):
    pd.DataFrame(rows).to_csv(name, sep="\t", header=False, index=False)


def rows(path="out.tsv", columns=SPAN):
    return [tuple(row) for row in pd.read_csv(path, sep="\t", dtype={"chrom": str})[columns].to_numpy()]


def test_peaks_of_replicates_are_merged_and_filtered(distal):
    bed("a", ("chr1", 100, 200, 5), ("chr1", 5000, 5020, 1), ("chr1", 9000, 9300, 3), ("chr2", 0, 300, 3))
    bed("b", ("1", 150, 400, 3), ("1", 20_000, 20_200, 3))
    bed("block", ("2", 299, 310))
    bed("genes", ("chrom", "gene_id", "tss"), ("chr1", "G", 9350))
    distal("elements --track DNase=a --track dhs=b --track CTCF=block --out out.tsv")
    assert rows(columns=[*SPAN, "signal"])[:2] == [("chr1", 100, 400, 4), ("chr1", 5000, 5020, 0.5)]
    filters = "--min-length 50 --blocklist block --genes genes --tss-distance"
    distal(f"elements --track DNase=a --track DNase=b {filters} 52 --out out.tsv")
    assert rows() == [("chr1", 100, 400), ("chr1", 20_000, 20_200)]
    distal(f"elements --track DNase=a {filters} 51 --out out.tsv")
    assert rows() == [("chr1", 100, 200), ("chr1", 9000, 9300)]


def test_broad_peaks_are_cut(distal):
    bed("a", ("1", 0, 1000, 5), ("1", 2000, 4002, 1))
    distal("elements --track H3K27ac=a --cut-to 1000 --out out.tsv")
    assert rows() == [("1", 0, 1000), ("1", 2000, 2667), ("1", 2667, 3334), ("1", 3334, 4002)]


def test_states_and_tiles(distal):
    bed("states", ("I", 0, 200, "Enh"), ("I", 200, 400, "EnhG"), ("I", 400, 900, "Quies"), ("X", 0, 200, "Enh"))
    distal("elements --segmentation states --states enh EnhG --out out.tsv")
    assert rows() == [("I", 0, 400), ("X", 0, 200)]
    assert "Enh, EnhG, Quies" in distal.fails("elements --segmentation states --states Tss --out no.tsv")
    bed("sizes", ("2L", 12_000))
    distal("elements --chrom-sizes sizes --out out.tsv")
    assert rows() == [("2L", 0, 5000), ("2L", 5000, 10_000), ("2L", 10_000, 12_000)]


def test_consensus(distal):
    bed(
        "a", ("1", 100, 300, 10), ("1", 150, 250, 10), ("1", 1000, 1100, 30), ("1", 2000, 2100, 9), ("1", 2010, 2050, 9)
    )
    bed("b", ("1", 200, 500, 4), ("1", 3000, 3100, 1))
    bed("c", ("1", 250, 400, 1), ("1", 1050, 1200, 1))
    bed("silenced", ("1", 0, 9000, 1))
    tracks = "--track DNase=a --track EP300=b --track H3K27ac=c --track H3K27me3=silenced"
    distal(f"elements {tracks} --source consensus --out out.tsv")
    assert rows() == [("1", 200, 400), ("1", 1050, 1100)]
    assert pd.read_csv("out.tsv", sep="\t")["signal"].tolist() == pytest.approx([2.5 / 3, 2.5 / 3])
    distal(f"elements {tracks} --source consensus --consensus-share 1 --out out.tsv")
    assert rows() == [("1", 250, 300)]


@given(
    st.lists(st.tuples(st.sampled_from("AB"), st.integers(0, 30), st.integers(1, 12)), min_size=1), st.integers(1, 4)
)
def test_covered_stretches_are_the_bases_of_that_depth(spans, depth):
    table = pd.DataFrame([(chrom, start, start + size) for chrom, start, size in spans], columns=SPAN)
    every = [(chrom, base) for chrom, start, end in table.to_numpy() for base in range(start, end)]
    found = [
        (chrom, base) for chrom, start, end in intervals.covered(table, depth).to_numpy() for base in range(start, end)
    ]
    assert found == sorted({base for base in every if every.count(base) >= depth})


def test_summits(distal):
    peaks = [(1000, 9, 100), (1300, 8, 50), (5000, 1, 10), (8000, 7, 20)]
    bed("peaks", *[("chr1", start, start + 200, ".", 0, ".", value, -1, -1, summit) for start, value, summit in peaks])
    bed("block", ("chr1", 8000, 8001), ("chr1", 20_000, 20_001))
    bed("genes", ("chrom", "gene_id", "tss"), ("1", "A", 1700), ("1", "B", 20_000), ("7", "C", 500))
    distal("elements --track ATAC=peaks --source summits --summits 3 --blocklist block --genes genes --out out.tsv")
    assert rows(columns=[*SPAN, "signal"]) == [("chr1", 850, 1950, 9), ("chr1", 19_750, 20_250, 0)]


@pytest.mark.parametrize(("file", "recall"), [("DNase.bam", 0.95), ("DNase.bigWig", 0.95), ("ATAC.fragments.tsv", 0.5)])
def test_elements_from_signal_alone_are_the_planted_ones(distal, example, file, recall):
    distal("elements --out out.tsv --track", f"DNase={example / file}")
    found, true = pd.read_csv("out.tsv", sep="\t"), read_regions(example / "DNase.narrowPeak")
    assert intervals.overlaps_any(found, true).mean() > 0.95
    assert intervals.overlaps_any(true[true["signal"] > true["signal"].median()], found).mean() > recall
    assert (found["end"] - found["start"]).median() < 800


@pytest.mark.parametrize("unit", [1, 0.01, 300])
def test_peaks_in_noisy_coverage_do_not_depend_on_its_unit(unit):
    rng = np.random.default_rng(0)
    rate = np.full(100_000, 1.0)
    planted = np.arange(250, len(rate), 500)
    rate[planted] = 25
    start = np.arange(len(rate)) * 100
    coverage = pd.DataFrame({"chrom": "1", "start": start, "end": start + 100, "value": rng.poisson(rate) * unit})
    peaks = call_peaks([coverage], reads=False, source="noisy")
    hit = np.isin(peaks["summit"] // 100, planted)
    assert hit.sum() >= 195
    assert (~hit).sum() <= len(rate) / 1000
    with pytest.raises(InputError, match="no peak above its background"):
        call_peaks([coverage.assign(value=unit)], reads=False, source="flat")


def test_extract_gives_the_binary_values_of_ripples_h1_table(distal, data):
    published = read_table(data / "published/ripple/H1-hESC.5C.features.tsv.gz")
    published[[*SPAN, "promoter_start", "promoter_end"]].to_csv("pairs.tsv", sep="\t", index=False)
    for span, end in (("region", "E"), ("promoter", "P")):
        command = f"extract --regions pairs.tsv --span {span} --statistic presence --out out.tsv --tracks"
        distal(command, data / "peaks/H1-hESC/tracks.tsv")
        ours = pd.read_csv("out.tsv", sep="\t").iloc[:, 5:].drop(columns="RAD21")
        assert ours.shape == (674, 9)
        np.testing.assert_array_equal(ours, published[[f"{name}_{end}" for name in ours]])
