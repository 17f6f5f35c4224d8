"""Whole runs of the default model on simulated data: any genome, any format, and the same answer every time."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score

from chain import KEY, rank_correlation, scores
from distal.formats import tables
from distal.genome import intervals
from distal.genome.links import select_links
from distal.simulate import dataset, writers
from distal.simulate.tracks import coverage, peaks
from distal.simulate.world import make_world

PEAKS = [("DNase", "DNase.narrowPeak"), ("H3K27ac", "H3K27ac.broadPeak"), ("CTCF", "CTCF.narrowPeak")]
GENOMES = {
    "mouse-like": {str(name): 700_000 for name in (*range(1, 20), "X", "Y")} | {"MT": 16_299},
    "fly-like": dict.fromkeys(("2L", "2R", "3L", "3R", "X"), 1_000_000) | {"4": 100_000},
    "scaffolds": {f"scaffold_{number}": 2_000_000 // (number + 1) + 33_000 for number in range(20_000)},
}


def run(folder, tracks=PEAKS, expression=("expression.tsv",), annotation="annotation.gtf", **options):
    files = [(name, folder / file) for name, file in tracks]
    return scores(files, folder / annotation, expression=[folder / file for file in expression], **options)


@pytest.fixture(scope="module")
def usual(example):
    return run(example)


def are_planted(scored, folder):
    planted = tables.read_table(folder / "planted_links.tsv")
    pair, link = intervals.overlaps(scored, planted)
    same_gene = scored["gene_id"].to_numpy()[pair] == planted["gene_id"].to_numpy()[link]
    return np.isin(np.arange(len(scored)), pair[same_gene])


def gain_over_distance(scored, folder):
    """Average precision for the planted links, over that of distance alone."""
    scored = scored.query("at_promoter == 0 and silent_gene == 0")
    is_link = are_planted(scored, folder)
    return average_precision_score(is_link, scored["score"]) / average_precision_score(is_link, -scored["distance"])


def shared_top(first, second, count=500):
    tops = (set(map(tuple, each.nlargest(count, "score")[KEY].to_numpy())) for each in (first, second))
    return len(set.intersection(*tops)) / count


@pytest.mark.parametrize("genome", GENOMES)
def test_any_genome(tmp_path, genome):
    rng, contigs = np.random.default_rng(0), GENOMES[genome]
    world = make_world(rng, contigs, *((1500, 6000) if genome == "scaffolds" else (200, 1000)))
    dataset.write_genes(tmp_path, world)
    for assay, name in PEAKS:
        writers.write_peaks(tmp_path / name, peaks(rng, world, assay))
    writers.write_bigwig(tmp_path / "DNase.bigWig", coverage(peaks(rng, world, "DNase")), contigs)
    scored = run(tmp_path, [*PEAKS, ("DNase", "DNase.bigWig")])
    assert set(scored["chrom"]) <= set(contigs)
    assert scored["chrom"].nunique() >= min(len(contigs) - 1, 500)
    assert gain_over_distance(scored, tmp_path) > 1


@pytest.mark.parametrize(
    "tracks",
    [[("DNase", "DNase.bam")], [("ATAC", "ATAC.fragments.tsv")], [("H3K27ac", "H3K27ac.bigWig")]],
    ids=["BAM", "fragments", "bigWig"],
)
def test_a_map_from_signal_alone_without_expression(example, tracks):
    scored = run(example, tracks, expression=()).query("at_promoter == 0 and silent_gene == 0")
    assert are_planted(scored.nlargest(100, "score"), example).mean() > 0.25  # of all pairs, 1 to 3 in 100 are


def test_reads_and_peaks_rank_the_pairs_alike(example, usual, tmp_path):
    elements = tmp_path / "elements.tsv"
    usual[intervals.SPAN].drop_duplicates().to_csv(elements, sep="\t", index=False)
    assert rank_correlation(usual, run(example, [("DNase", "DNase.bam"), *PEAKS[1:]], elements=elements)) > 0.8


def test_row_order_spelling_repeats_and_threads_change_nothing(example, usual, tmp_path):
    rng = np.random.default_rng(0)
    for name in (*dict(PEAKS).values(), "annotation.gtf", "expression.tsv"):
        lines = (example / name).read_text().splitlines(keepends=True)[name == "expression.tsv" :]
        lines = rng.permutation(lines + lines[:50] * ("Peak" in name))
        (tmp_path / name).write_text("".join(lines).replace("chr", "chr" if name.startswith("DNase") else ""))
    tracks = [("ctcf", PEAKS[2][1]), ("H3K27Ac", PEAKS[1][1]), ("DNase-seq", PEAKS[0][1])]
    pd.testing.assert_frame_equal(run(tmp_path, tracks, threads=3), usual, check_exact=True)


def test_chosen_genes_and_pairs_keep_their_scores(example, usual, tmp_path, monkeypatch):
    some = usual[usual["symbol"].isin(["GENE7", "GENE100"])].reset_index(drop=True)
    assert run(example, genes="GENE7,SIMG00100")["score"].tolist() == some["score"].tolist()
    monkeypatch.setattr(tables, "BATCH_ROWS", 100)
    some = usual.sample(2500, random_state=0)
    some[[*KEY, "tss"]].to_csv(tmp_path / "pairs.tsv", sep="\t", index=False)
    assert run(example, pairs=tmp_path / "pairs.tsv")["score"].tolist() == some["score"].tolist()


@pytest.mark.parametrize("model", ["regulation", "eagle"])
def test_another_cell_types_elements_have_no_links_where_this_one_has_no_peak(example, tmp_path, model):
    columns = {"sep": "\t", "names": intervals.SPAN, "usecols": range(3)}
    own, other = (pd.read_csv(example / f"{name}.DNase.narrowPeak", **columns) for name in ("cell01", "cell02"))
    other.to_csv(tmp_path / "other.bed", sep="\t", header=False, index=False)
    scored = run(example, [("DNase", "cell01.DNase.narrowPeak")], elements=tmp_path / "other.bed", model=model)
    links = select_links([scored], 0)
    assert not intervals.overlaps_any(scored, intervals.widen(own, 500)).all()
    assert len(links) > 1000
    assert intervals.overlaps_any(links, intervals.widen(own, 500)).all()


def test_other_units_and_depths_give_much_the_same_links(example, usual, tmp_path):
    deeper = pd.read_csv(example / "DNase.narrowPeak", sep="\t", header=None)
    deeper[6] *= 10
    deeper.to_csv(tmp_path / "deeper", sep="\t", header=False, index=False)
    tracks = [("DNase", tmp_path / "deeper"), ("H3K27ac", "H3K27ac.seacr.bed"), PEAKS[2]]
    assert shared_top(usual, run(example, tracks, expression=["salmon.sf"])) > 0.9
