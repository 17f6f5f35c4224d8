"""Choosing a form of a shipped model, and what it makes of the simulated data."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import logit

from distal import choices
from distal.models import explain, planning, scoring, store
from distal.models.planning import Offer

CORE = ["DNase", "H3K27ac", "CTCF"]


@pytest.mark.parametrize("name", choices.SHIPPED_MODELS)
def test_every_form_has_a_recipe_and_a_threshold_and_no_record_of_a_run(name):
    forms = store.variants(name)
    assert forms
    for form in forms:
        assert form.name == name
        assert form.recipe and form.threshold and form.description and form.plan is None


@pytest.mark.parametrize(
    ("name", "offer", "variant"),
    [
        ("regulation", Offer(["ATAC-seq"]), "DNase"),
        ("regulation", Offer(["h3k27ac", "MYC"], known_genes=True), "H3K27ac, human genes"),
        ("regulation", Offer([*CORE, "RAD21"], expression=True), "DNase+H3K27ac+CTCF"),
        ("regulation", Offer(["CTCF"], elements=True, element_signal=True), "DNase+CTCF"),
        ("contact", Offer([*CORE, "H3K4me3"]), "DNase+CTCF+H3K27ac+H3K4me3"),
        ("abc", Offer(CORE, contacts=True), "DNase+H3K27ac, contact map"),
    ],
)
def test_the_form_that_uses_most_inputs_is_chosen(name, offer, variant):
    assert planning.best_for_inputs(store.variants(name), offer).variant == variant


def test_plan_says_what_it_uses_ignores_and_did_not_measure(distal, example):
    tracks = [f"--track=ATAC={example / 'DNase.bigWig'}", f"--track=TBP={example / 'TBP.narrowPeak'}"]
    log = distal("plan --out plan.json --annotation", example / "annotation.gtf", *tracks)
    for words in (
        "regulation (DNase)",
        "uses: ATAC",
        "ignores: TBP",
        "ATAC stands in",
        "as coverage",
        "human cells only",
    ):
        assert words in log
    assert "distance alone" in log


def test_a_missing_track_is_named_with_the_models_that_would_run(distal, example):
    track = f"--track=DNase={example / 'DNase.narrowPeak'}"
    message = distal.fails("plan --model ripple --out plan.json --annotation", example / "annotation.gtf", track)
    assert "H3K27me3" in message
    assert "would run: regulation, contact, abc, distance" in message


def run_steps(distal, example, model, *expression):
    tracks, annotation = ("--tracks", example / "tracks.tsv"), ("--annotation", example / "annotation.gtf")
    distal(f"plan --model {model} --out plan.json", *tracks, *annotation, *expression)
    distal("genes --model plan.json --out g.tsv", *tracks, *annotation, *expression)
    distal("elements --model plan.json --genes g.tsv --out e.tsv", *tracks)
    distal("pairs --model plan.json --genes g.tsv --elements e.tsv --out p.parquet")
    distal("features --model plan.json --genes g.tsv --elements e.tsv --pairs p.parquet --out f.parquet", *tracks)
    distal("predict --model plan.json --features f.parquet --explain 2 --out s.parquet")
    distal("export --model plan.json --scores s.parquet --out links.tsv --out-encode encode.tsv --cell-type sim")
    return pd.read_parquet("s.parquet"), pd.read_table("links.tsv")


def test_regulation_finds_planted_links_and_leaves_out_promoters_and_silent_genes(distal, example):
    scores, links = run_steps(distal, example, "regulation", "--expression", example / "expression.tsv")
    planted = pd.read_table(example / "planted_links.tsv")

    def share_planted(pairs):
        met = pairs.merge(planted, on="gene_id", suffixes=("", "_planted"))
        return len(met.query("start < end_planted and start_planted < end")) / len(pairs)

    candidates = scores.query("at_promoter == 0 and silent_gene == 0")
    assert share_planted(links) > share_planted(candidates.nsmallest(len(links), "distance"))
    assert len(links) == (candidates["score"] >= store.variants("plan.json")[0].threshold.value).sum() > 50
    silent = scores.drop_duplicates("gene_id").set_index("gene_id")["silent_gene"] == 1
    expression = pd.read_table("g.tsv").set_index("gene_id")["expression"]
    assert expression[silent[silent].index].max() < expression[silent[~silent].index].min()
    assert links["reasons"].str.fullmatch(r"\w+ [-+][\d.]+; \w+ [-+][\d.]+").all()
    encode = pd.read_table("encode.tsv")
    assert (
        encode[["chr", "TargetGene", "Score"]].to_numpy().tolist()
        == links[["chrom", "symbol", "score"]].to_numpy().tolist()
    )

    model = store.variants("plan.json")[0]
    matrix = scoring.feature_matrix(pd.read_parquet("f.parquet")[:500], model.features)
    unexplained = logit(scores["score"][:500]) - explain.contributions(matrix, model).sum(axis=1)
    assert np.ptp(unexplained) < 1e-6


@pytest.mark.parametrize("model", ["contact", "abc", "distance"])
def test_the_other_models_give_links_away_from_promoters(distal, example, model):
    scores, links = run_steps(distal, example, model)
    assert scores["score"].between(0, 1).all()
    assert scores["at_promoter"].any()
    assert len(links) and not links["at_promoter"].any()


def test_export_keeps_flagged_pairs_on_request(distal):
    pairs = pd.DataFrame({"chrom": "1", "start": [10, 20, 30, 40], "end": 50, "gene_id": "=g", "tss": 9000})
    pairs.assign(score=[0.5, 0.5, 0.5, 0.4], silent_gene=[0, 1, 0, 0], at_promoter=[0, 0, 1, 0]).to_parquet("s.parquet")
    for options, starts in (("", [10]), ("--keep-silent", [10, 20]), ("--keep-promoters", [10, 30])):
        distal(
            f"export --scores s.parquet --threshold 0.5 --out l.tsv --out-bedpe l.bedpe --out-interact l.bed {options}"
        )
        assert pd.read_table("l.tsv")["start"].tolist() == starts
    assert pd.read_table("l.tsv")["gene_id"].tolist() == ["'=g"] * 2
    assert pd.read_table("l.bedpe", header=None).iloc[0, :6].tolist() == [1, 10, 50, 1, 9000, 9001]
    interact = pd.read_table("l.bed", header=None, skiprows=1)
    assert interact.shape == (2, 18)
    assert interact.iloc[0, [1, 2, 4, 9, 10, 14, 15]].tolist() == [10, 9001, 500, 10, 50, 9000, 9001]


def test_a_list_of_enhancers_without_promoters_does_not_silence_every_gene(distal, example):
    distal("genes --out g.tsv --annotation", example / "annotation.gtf")
    distal("elements --genes g.tsv --tss-distance 3000 --out e.tsv", f"--track=DNase={example / 'DNase.narrowPeak'}")
    distal("pairs --genes g.tsv --elements e.tsv --out p.parquet")
    log = distal("features --model regulation --genes g.tsv --elements e.tsv --pairs p.parquet --out f.parquet")
    assert "leave out promoters" in log
    assert "silent_gene" not in pd.read_parquet("f.parquet")
