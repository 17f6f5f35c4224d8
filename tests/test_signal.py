"""Interval arithmetic and track values, against bedtools, samtools, pyBigWig and slow obvious versions."""

import io
import subprocess
from contextlib import closing

import numpy as np
import pandas as pd
import pyBigWig
import pysam
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from distal.formats import alignments, bbi
from distal.formats.tracks import open_signal
from distal.genome import intervals
from distal.genome.intervals import SPAN
from distal.genome.signal import Intervals, measure
from distal.recipe import SignalSettings

LENGTHS = {"chr1": 3000, "chr10": 2000, "chr2": 2500}
quick = settings(max_examples=40, derandomize=True, deadline=None)
spans = st.lists(st.tuples(st.sampled_from(["1", "2"]), st.integers(0, 30), st.integers(1, 12)), max_size=12).map(
    lambda rows: pd.DataFrame([(chrom, start, start + size) for chrom, start, size in rows], columns=SPAN).astype(
        {"start": int, "end": int}
    )
)


def random_spans(rng, count, longest):
    chrom = rng.choice(list(LENGTHS), count)
    start = rng.integers(0, 2000 - longest, count)
    return pd.DataFrame({"chrom": chrom, "start": start, "end": start + rng.integers(1, longest, count)})


def saved(path, table):
    table.to_csv(path, sep="\t", header=False, index=False)
    return path


def bedtools(*words):
    output = subprocess.run(["bedtools", *map(str, words)], capture_output=True, check=True).stdout
    return pd.read_csv(io.BytesIO(output), sep="\t", header=None)


def values(regions, path, statistic="auto"):
    return measure(regions, [open_signal(path)], SignalSettings(statistic=statistic))


def bases(table):
    return [{(chrom, base) for base in range(start, end)} for chrom, start, end in table[SPAN].to_numpy()]


@quick
@given(spans, spans, st.booleans())
def test_overlaps_are_the_pairs_that_share_a_base(first, second, merged):
    second = intervals.merge(second) if merged else second
    expected = [(i, j) for i, one in enumerate(bases(first)) for j, other in enumerate(bases(second)) if one & other]
    assert sorted(zip(*intervals.overlaps(first, second), strict=True)) == expected
    assert intervals.overlaps_any(first, second).tolist() == [i in dict(expected) for i in range(len(first))]


@pytest.mark.parametrize("seed", range(4))
def test_merging_and_peak_statistics_equal_bedtools(tmp_path, seed):
    rng = np.random.default_rng(seed)
    regions = random_spans(rng, 60, 200).sort_values(SPAN)
    regions = intervals.merge(regions).sort_values(SPAN) if seed % 2 else regions
    peaks = random_spans(rng, 90, 60).drop_duplicates()
    peaks = peaks.assign(name="p", score=rng.integers(1, 1000, len(peaks)))
    in_order, a = saved(tmp_path / "sorted", peaks.sort_values(SPAN)), saved(tmp_path / "a", regions)
    merged = intervals.merge(peaks, gap=5 * seed).sort_values(SPAN)
    assert merged.to_numpy().tolist() == bedtools("merge", "-d", 5 * seed, "-i", in_order).to_numpy().tolist()
    theirs = bedtools("map", "-a", a, "-b", in_order, "-c", 5, "-o", "max,mean,sum,count", "-null", 0)
    for column, statistic in enumerate(("max", "mean", "sum", "count"), start=3):
        np.testing.assert_allclose(values(regions, saved(tmp_path / "b", peaks), statistic), theirs[column], 1e-6)


def random_bigwig(path, rng):
    """One contig in each of the format's three kinds of block, with gaps, NaN and negative values."""
    with closing(pyBigWig.open(str(path), "w")) as file:
        file.addHeader(list(LENGTHS.items()))
        edges = np.sort(rng.choice(3000, 200, replace=False))
        kept = np.flatnonzero(rng.random(199) < 0.7)
        levels = np.where(rng.random(len(kept)) < 0.1, np.nan, rng.normal(0, 5, len(kept)))
        file.addEntries(["chr1"] * len(kept), edges[kept].tolist(), edges[kept + 1].tolist(), levels.tolist())
        starts = np.sort(rng.choice(200, 80, replace=False)) * 10
        file.addEntries("chr10", starts.tolist(), values=rng.normal(0, 5, 80).tolist(), span=7)
        file.addEntries("chr2", 100, values=rng.normal(0, 5, 90).tolist(), span=15, step=20)
    return path


@pytest.mark.parametrize("seed", range(4))
def test_bigwig_statistics_equal_those_of_pybigwigs_bases(tmp_path, seed, monkeypatch):
    monkeypatch.setattr(bbi, "_BATCH_BYTES", 1 if seed % 2 else 1 << 20)
    rng = np.random.default_rng(seed)
    path, regions = random_bigwig(tmp_path / "signal.dat", rng), random_spans(rng, 80, 300)
    regions.loc[0] = ["chr10", 1900, 2400]
    with closing(pyBigWig.open(str(path))) as file:
        each = [np.nan_to_num(file.values(c, start, min(end, LENGTHS[c]))) for c, start, end in regions.to_numpy()]
    for statistic, function in (("mean", np.mean), ("sum", np.sum), ("max", np.max), ("presence", np.any)):
        np.testing.assert_allclose(values(regions, path, statistic), list(map(function, each)), 1e-9, 1e-9)
    assert open_signal(path).lengths == LENGTHS
    outside = pd.DataFrame([("chr2", 2600, 2700), ("chrUn", 0, 100)], columns=SPAN)
    assert values(outside, path).tolist() == values(outside, path, "max").tolist() == [0, 0]


def test_the_order_of_a_bedgraphs_rows_does_not_move_the_last_digit(tmp_path):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"chrom": "chr1", "start": np.arange(30_000) * 7, "end": np.arange(1, 30_001) * 7})
    table["value"] = rng.gamma(1, 3, len(table)).round(3)
    regions = pd.DataFrame({"chrom": "1", "start": np.arange(50) * 4000, "end": np.arange(50) * 4000 + 3000})
    ordered = values(regions, saved(tmp_path / "a", table))
    assert ordered.tolist() == values(regions, saved(tmp_path / "b", table.sample(frac=1, random_state=0))).tolist()
    by_base = np.repeat(table["value"].to_numpy(), 7)
    np.testing.assert_allclose(ordered, [by_base[start:end].mean() for _, start, end in regions.to_numpy()], 1e-12)


def sam_file(path, lines, mode="wb", **options):
    header = pysam.AlignmentHeader.from_references(list(LENGTHS), list(LENGTHS.values()))
    with pysam.AlignmentFile(str(path), mode, header=header, **options) as file:
        for line in lines:
            file.write(pysam.AlignedSegment.fromstring("\t".join(map(str, line)), header))
    return path


def random_reads(rng, count):
    cigars = ["36M", "5S31M", "10M20D26M", "18M4I14M", "10=1X25=", "20M100N16M"]
    flags = [0, 16, 0, 16, 4, 256, 512, 1024, 2048]
    return [
        (f"r{n}", rng.choice(flags), chrom, start + 1, 30, rng.choice(cigars), "*", 0, 0, "A" * 36, "I" * 36)
        for n, (chrom, start, _) in enumerate(random_spans(rng, count, 200).to_numpy())
    ]


@pytest.mark.parametrize("seed", range(3))
def test_read_counts_and_depths_equal_samtools(tmp_path, seed, monkeypatch):
    monkeypatch.setattr(alignments, "_BATCH_READS", (7, 100, 1000)[seed])
    rng = np.random.default_rng(seed)
    reads, regions = random_reads(rng, 700), random_spans(rng, 25, 150)
    unsorted, ordered = sam_file(tmp_path / "unsorted.dat", reads), str(tmp_path / "sorted.bam")
    pysam.sort("-o", ordered, str(unsorted))
    pysam.index(ordered)
    names = [f"{chrom}:{start + 1}-{end}" for chrom, start, end in regions.to_numpy()]
    counts = [int(pysam.view("-c", "-F", "3844", ordered, name)) for name in names]
    assert values(regions, unsorted).tolist() == counts
    cram = sam_file(tmp_path / "cram.dat", reads, "wc", format_options=["no_ref=1"])
    assert values(regions, cram).tolist() == counts

    kept = tmp_path / "kept.bam"
    subprocess.run(["samtools", "view", "-F", "3844", "-o", kept, ordered], check=True)
    spanned = saved(tmp_path / "reads.bed", bedtools("bamtobed", "-i", kept))
    depth = bedtools("coverage", "-d", "-a", saved(tmp_path / "a", regions.assign(row=regions.index)), "-b", spanned)
    for statistic in ("max", "mean", "sum"):
        np.testing.assert_allclose(values(regions, unsorted, statistic), depth.groupby(3)[5].agg(statistic))


def test_a_fragment_counts_once(tmp_path):
    def read(name, flag, start, mate, length):
        return (name, flag, "chr1", start + 1, 30, "*" if flag & 4 else "20M", "=", mate + 1, length, "*", "*")

    reads = [read("proper", 99, 100, 280, 200), read("proper", 147, 280, 100, -200)]
    reads += [read("duplicate", 99 + 1024, 100, 280, 200), read("duplicate", 147 + 1024, 280, 100, -200)]
    reads += [read("apart", 65, 500, 900, 420), read("apart", 129, 900, 500, -420)]
    reads += [read("half", 69, 1200, 1200, 0), read("half", 137, 1200, 1200, 0)]
    regions = pd.DataFrame([("1", *span) for span in ((0, 400), (180, 190), (400, 1000), (1200, 1201))], columns=SPAN)
    assert values(regions, sam_file(tmp_path / "pairs.bam", reads)).tolist() == [1, 1, 1, 1]


def test_replicates_are_brought_to_one_scale():
    regions = pd.DataFrame([("1", 0, 10), ("1", 20, 30)], columns=SPAN)
    shallow, deep = (Intervals(regions.assign(value=value), "coverage") for value in ([1.0, 3.0], [30.0, 10.0]))
    assert measure(regions, [shallow, deep], SignalSettings()).tolist() == [11, 11]
    assert measure(regions, [shallow, deep], SignalSettings(replicates="max")).tolist() == [30, 10]
    assert measure(regions, [shallow, deep], SignalSettings(replicates="sum")).tolist() == [31, 13]
