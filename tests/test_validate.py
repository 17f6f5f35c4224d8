"""`distal validate` on a simulated map, where all the evidence favours near pairs, and on the published benchmark."""

import contextlib
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score

from distal import cli
from distal.analysis import crispr, metrics
from distal.formats.crispr import read_crispr
from distal.formats.eqtls import read_eqtls
from distal.formats.links import read_links

MATCHED, BIN, THRESHOLD = "distance-matched", 10_000, 0.5
EVERYTHING = (
    "--loops loops.bedpe --eqtls eqtls.tsv --contacts contacts.bedpe --track MARK=mark.bed "
    f"--columns informed near --threshold {THRESHOLD} --rounds 50"
)


def save(table, path, header=True):
    table.to_csv(path, sep="\t", index=False, header=header)


def figures(path="out.tsv"):
    texts = ["versus", "dataset", "note"]
    return pd.read_table(path, dtype=dict.fromkeys(texts, "str")).fillna(dict.fromkeys(texts, ""))


def figure(table, evidence, predictor, metric, subset="all", versus=""):
    keys = table[["evidence", "predictor", "metric", "subset", "versus"]]
    (row,) = table[(keys == [evidence, predictor, metric, subset, versus]).all(axis=1)].itertuples()
    return row


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    """`informed` knows the planted pairs, which are at any distance; `near` knows only distance."""
    rng, size, folder = np.random.default_rng(0), 20_000, tmp_path_factory.mktemp("world")
    # Each pair has its own stretch of genome, so that no evidence spills over to another.
    row = np.arange(size)
    tss, distance = 5000 + row // 4 * 600_000, (10 ** rng.uniform(4, 5.7, size)).astype(int)
    planted, closeness = rng.random(size) < 0.1, 10_000 / distance
    pairs = pd.DataFrame({"chrom": [f"chr{each % 4 + 1}" for each in row], "start": tss + distance - 100})
    pairs = pairs.assign(end=tss + distance + 100, gene_id=[f"G{each // 20}" for each in row], tss=tss)
    pairs = pairs.assign(informed=(planted + rng.random(size)) / 2, near=closeness)

    def seen():
        return rng.random(size) < 0.02 + 0.3 * closeness + 0.4 * planted

    pairs["label"], looped, held = seen().astype(int), seen(), seen()
    save(pairs, folder / "scores.tsv")
    anchors = pairs[["chrom", "start", "end"]].assign(chrom2=pairs["chrom"], start2=tss - 50, end2=tss + 50)
    save(anchors[looped], folder / "loops.bedpe", header=False)
    variants = pairs["chrom"] + "_" + pairs["end"].astype(str) + "_A_G_sim"
    save(pd.DataFrame({"variant_id": variants, "gene_id": pairs["gene_id"]})[held], folder / "eqtls.tsv")
    first, second = tss // BIN * BIN, (tss + distance) // BIN * BIN
    count = 1 + rng.poisson(200 * BIN / (second - first) * (1 + planted))
    bins = anchors.assign(start=first, end=first + BIN, start2=second, end2=second + BIN, count=count)
    save(bins, folder / "contacts.bedpe", header=False)
    marks = [pairs[["chrom", "start", "end"]][seen()], anchors[["chrom", "start2", "end2"]][seen()]]
    save(pd.DataFrame(np.concatenate(marks)), folder / "mark.bed", header=False)
    with contextlib.chdir(folder):
        cli.main(f"validate --scores scores.tsv {EVERYTHING} --out out.tsv --out-curves curves.tsv".split())
    return folder, pairs.assign(looped=looped, held=held, distance=distance, count=count), figures(folder / "out.tsv")


@pytest.fixture
def inputs(world, distal):
    for path in world[0].iterdir():
        if path.name != "out.tsv":
            Path(path.name).symlink_to(path)
    return world[1]


@pytest.mark.parametrize("evidence", ["loops", "eqtls", "element_signal", "promoter_signal"])
def test_distance_alone_is_enriched_only_without_the_control(world, evidence):
    table = world[2]
    assert figure(table, evidence, "near", "fold_enrichment").low > 1.5
    assert figure(table, evidence, "near", "fold_enrichment", MATCHED).value == pytest.approx(1, abs=0.02)
    assert figure(table, evidence, "informed", "fold_enrichment", MATCHED).low > 2.5
    assert figure(table, evidence, "informed", "fold_enrichment", MATCHED, "near").p_value < 0.05


def test_distance_alone_has_higher_contacts_only_without_the_control(world):
    _, pairs, table = world
    assert figure(table, "contacts", "near", "ks").p_value < 1e-10
    assert figure(table, "contacts", "near", "ks", MATCHED).p_value > 0.05
    assert figure(table, "contacts", "informed", "ks", MATCHED).p_value < 1e-10
    counts = pairs.sort_values("informed")["count"]
    assert figure(table, "contacts", "informed", "median_top").value == counts[-2000:].median()
    assert figure(table, "contacts", "informed", "median_bottom").value == counts[:2000].median()


@pytest.mark.parametrize("ratio", [1, 10])
def test_distance_alone_ranks_no_better_than_chance_among_matched_negatives(world, ratio):
    unmatched, matched = (figure(world[2], "labels", "near", "auroc", f"1:{ratio}{end}") for end in ("", f" {MATCHED}"))
    assert unmatched.low > 0.6
    assert matched.value == pytest.approx(0.5, abs=0.005)
    for row in (unmatched, matched):
        assert row.n == row.positives * (1 + ratio)


def test_accuracy_equals_scikit_learns_overall_and_in_a_band(world):
    _, pairs, table = world
    for subset, rows in (("all", pairs), ("100-500 kb", pairs[pairs["distance"].between(100_000, 499_999)])):
        for predictor, scores in (("informed", rows["informed"]), ("distance", -rows["distance"])):
            for metric, reference in (("aupr", average_precision_score), ("auroc", roc_auc_score)):
                found = figure(table, "labels", predictor, metric, subset)
                assert found.value == pytest.approx(reference(rows["label"], scores), rel=1e-5)
                assert found.low < found.value < found.high
        precision = rows["label"][rows["informed"] >= THRESHOLD].mean()
        assert figure(table, "labels", "informed", "precision", subset).value == pytest.approx(precision, rel=1e-5)
    assert set(pd.read_table(world[0] / "curves.tsv")["predictor"]) == {"informed", "near", "distance"}


@pytest.mark.parametrize(("evidence", "truth"), [("loops", "looped"), ("eqtls", "held")])
def test_fold_enrichment_is_the_links_share_over_that_of_the_testable_pairs(world, evidence, truth):
    _, pairs, table = world
    if evidence == "loops":
        pairs = pairs[pairs["distance"].between(*pairs["distance"][pairs["looped"]].agg(["min", "max"]))]
    else:
        pairs = pairs[pairs.groupby("gene_id")["held"].transform("any")]
    linked, supported = pairs["informed"] >= THRESHOLD, pairs[truth]
    found = figure(table, evidence, "informed", "fold_enrichment")
    assert (found.n, found.positives) == (linked.sum(), supported[linked].sum())
    assert found.value == pytest.approx(supported[linked].mean() / supported.mean(), rel=1e-5)
    assert figure(table, evidence, "informed", "mean_unlinked").value == pytest.approx(supported[~linked].mean(), 1e-5)
    nearest = pairs.nsmallest(linked.sum(), "distance")[truth].mean()
    assert figure(table, evidence, "distance", "mean_linked").value == pytest.approx(nearest, rel=0.02)


def test_shuffled_parquet_in_small_batches_gives_the_same_figures(world, inputs, distal):
    shuffled = pd.read_table("scores.tsv").sample(frac=1, random_state=0)
    shuffled.to_parquet("shuffled.dat", row_group_size=7000, index=False)
    distal(f"validate --scores shuffled.dat {EVERYTHING} --out out.tsv")
    pd.testing.assert_frame_equal(figures(), world[2])


def test_a_rival_is_judged_on_our_candidates_and_flagged_pairs_are_no_links(world, inputs, distal):
    theirs = inputs[inputs["informed"] >= THRESHOLD].assign(start=lambda table: table["start"] + 150)
    headings = {"chrom": "chr", "gene_id": "TargetGene", "tss": "TargetGeneTSS", "informed": "ABC.Score"}
    save(theirs[["start", "end", *headings]].rename(columns=headings), "abc.tsv")
    ours = inputs.drop(columns="label").assign(score=inputs["informed"], silent_gene=inputs["looped"].astype(int))
    save(ours, "ours.tsv")
    distal(
        "validate --scores ours.tsv --rivals abc=abc.tsv --loops loops.bedpe --threshold 0.5 --rounds 0 --out out.tsv"
    )
    expected = figure(world[2], "loops", "informed", "fold_enrichment").value
    assert figure(figures(), "loops", "abc", "fold_enrichment").value == expected
    assert figure(figures(), "loops", "score", "mean_linked").value == 0


def test_only_the_models_own_tracks_are_marked(worked_example):
    signal = figures(worked_example / "enrichment.tsv").query("evidence == 'element_signal'")
    assert set(zip(signal["dataset"], signal["note"], strict=True)) == {("DNase", "model input"), ("H3K4me3", "")}


def test_labels_need_no_coordinates(distal):
    Path("scores.csv").write_text("label,score\n1,0.9\n0,0.8\n1,0.7\n0,0.1\n,0.95\n")
    distal("validate --scores scores.csv --rounds 10 --out out.tsv")
    assert figure(figures(), "labels", "score", "auroc").value == 0.75


@pytest.mark.parametrize(
    ("options", "files", "message"),
    [
        ("--scores s", {"s": "chrom start end gene_id tss score\n1 1 2 A 9 1\n"}, "s: has no column 'label'"),
        ("--scores s", {"s": "label score\n1 1\n1 2\n"}, "2 positive and 0 negative"),
        ("--scores scores.tsv", {}, "has no column 'score'"),
        ("--scores scores.tsv --columns near --loops loops.bedpe", {}, "give --threshold"),
        ("--scores scores.tsv --columns near near", {}, "two predictors are named near"),
        ("--scores scores.tsv --columns near --threshold 1 --loops l", {"l": "Z 1 2 Z 8 9\n"}, "no contig in common"),
        (
            "--scores scores.tsv --columns near --threshold 1 --eqtls e",
            {"e": "variant_id gene_id\nrs1 G\n"},
            "e, line 2",
        ),
        (
            "--scores scores.tsv --columns near --crispr c",
            {"c": "chrom start end gene_id tss label\n1 1 2 A 9 1\n1 1 2 B 9 0\n"},
            "no tested pair matches",
        ),
    ],
)
def test_bad_input_names_its_cause(inputs, distal, options, files, message):
    for name, text in files.items():
        Path(name).write_text(text)
    assert message in distal.fails(f"validate {options} --rounds 0 --out out.tsv")


@pytest.mark.parametrize(("combine", "expected"), [("max", 0.5), ("sum", 0.75), ("mean", 0.375)])
def test_a_map_is_scored_by_the_benchmarks_rules(combine, expected):
    tested = pd.DataFrame(
        {"chrom": "1", "start": 100, "end": 200, "gene_id": ["ENSG1", "ENSG2"], "symbol": ["OLD", "B"]}
    )
    rows = [
        (50, 100, "ENSG1.3", 900, 0.5),  # abuts
        (110, 120, "ENSG1.3", 900, 0.25),
        (150, 160, "ENSG1.3", 900, 9),  # on the other gene's TSS
        (201, 300, "ENSG1.3", 900, 9),
        (110, 120, "ENSG3", 155, 9),
    ]
    pairs = pd.DataFrame(rows, columns=["start", "end", "gene_id", "tss", "score"]).assign(chrom="chr1")
    assert crispr.score_tested([pairs[:4], pairs[4:]], tested, combine).tolist() == [expected, 0]


def test_the_benchmarks_distance_column_gives_the_published_figure(data):
    tested = read_crispr(data / "crispr/K562.GRCh38.tsv.gz")
    assert list(tested) == ["chrom", "start", "end", "gene_id", "symbol", "tss", "label", "distance"]
    assert (len(tested), tested["label"].sum()) == (10_356, 471)
    assert round(metrics.auprc(-tested["distance"], tested["label"]), 4) == 0.4359


def test_abcs_own_file_is_summed_and_another_assembly_is_refused(data, distal):
    line = "validate --rounds 0 --out out.tsv --scores", data / "published/abc/K562.Fulco-genes.predictions.tsv.gz"
    assert "one assembly" in distal.fails(*line, "--crispr", data / "crispr/K562.hg19.tsv.gz")
    distal(*line, "--crispr", data / "crispr/K562.GRCh38.tsv.gz")
    assert figure(figures(), "crispr", "powerlaw.Score", "share_matched").note == "combined by sum"
    assert figure(figures(), "crispr", "distance", "auprc").value == pytest.approx(0.4359, abs=5e-5)


def test_published_maps_and_gtex_pairs_are_read(data):
    eagle = read_links(data / "published/eagle/K562.predictions.tsv.gz").iloc[0]
    assert eagle[["start", "gene_id", "tss", "score"]].tolist() == [878440, "ENSG00000236679", 470907, 0.728397]
    genes = pd.DataFrame({"chrom": ["6"], "gene_id": "G", "symbol": "ATF6B", "tss": 32_096_000})
    ripple = read_links(data / "published/ripple/K562.predictions.tsv.gz", genes).iloc[0]
    assert ripple[["start", "end", "gene_id", "score"]].tolist() == [32223121, 32223400, "G", 0.901794]
    eqtl = read_eqtls(data / "formats/GTEx_v8.Brain_Amygdala.signif_pairs.sample.txt.gz").iloc[0]
    assert eqtl[["chrom", "start", "end", "gene_id"]].tolist() == ["chr1", 845401, 845402, "ENSG00000225972.1"]


def test_the_encode_layout_of_export_is_read_back(distal):
    Path("scores.tsv").write_text("chrom start end gene_id symbol tss score\nchr1 10 20 ENSG1 A 9000 0.75\n")
    distal("export --scores scores.tsv --threshold 0.5 --out links.tsv --out-encode encode.tsv")
    pd.testing.assert_frame_equal(read_links(Path("encode.tsv")), read_links(Path("links.tsv")), check_dtype=False)
