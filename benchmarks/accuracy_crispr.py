"""The K562 CRISPR benchmark: maps from the pipeline's own elements, each chromosome left out in turn."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from accuracy_tables import Bench, HeldOut, compare, print_table, scored

from build_models.genes import REFSEQ
from build_models.regulation import CORE, CRISPR, RECALL, TRACK_SETS, general_features
from build_models.steps import ANNOTATION, peak_tracks
from build_models.tables import Prepared
from distal.analysis.crispr import Combine, score_tested
from distal.arrays import Array
from distal.formats.crispr import read_crispr
from distal.formats.tables import read_table
from distal.models.calibration import choose_threshold
from distal.wrappers.declaration import NamedFile

LEAST = {"DNase": 0.64, "DNase+H3K27ac+CTCF": 0.70, "21 tracks": 0.74}
# The features and the learner's settings were chosen without ever scoring these.
UNTOUCHED = ["chr2", "chr5", "chr7", "chr8", "chr12", "chr14", "chr17", "chr22"]


class Map:
    """The features of the map's pairs that overlap a tested pair."""

    def __init__(self, bench: Bench, name: str, tracks: Sequence[NamedFile], annotation: str = REFSEQ) -> None:
        self.tested = read_crispr(bench.data / CRISPR)
        self.ready = Prepared.of(bench.work / name, tracks, bench.data / annotation, recipe="regulation")
        self.table = read_table(
            self.ready.features("crispr", self.ready.labelled("crispr", crispr=bench.data / CRISPR))
        )

    def scores(self, model: HeldOut) -> Array:
        return of_tested(model.score(self.table), self.tested, self.ready.genes)


@cache
def usual_map(bench: Bench, title: str) -> Map:
    return Map(bench, title, peak_tracks(bench.data, "K562", TRACK_SETS[title]))


@cache
def held_out(bench: Bench, title: str) -> HeldOut:
    return HeldOut(usual_map(bench, title).table, "regulation", folds=23)


def of_tested(pairs: pd.DataFrame, tested: pd.DataFrame, genes: Path, combine: Combine = "max") -> Array:
    return score_tested([pairs], tested, combine, read_table(genes))


def run(bench: Bench) -> None:
    tested = read_crispr(bench.data / CRISPR)
    labels, distance = tested["label"].to_numpy(bool), tested["distance"].to_numpy(float)
    predictors, baselines = {}, {}
    for model_name, names in (("abc", CORE[:2]), ("ripple", ()), ("eagle", CORE[:2])):
        ready = bench.shipped(model_name, "K562", names, annotation=bench.data / REFSEQ)
        pairs = scored(ready, ready.labelled("crispr", crispr=bench.data / CRISPR))
        combine: Combine = "sum" if model_name == "abc" else "max"
        baselines[f"`{model_name}`, as shipped"] = of_tested(pairs, tested, ready.genes, combine)
    baselines["nearest expressed gene"] = bench.nearest_expressed(tested, "K562", bench.data / REFSEQ, distance)
    baselines["distance"] = -distance

    for title in ("DNase", "H3K27ac", "DNase+H3K27ac+CTCF", "21 tracks"):
        tracks, name = peak_tracks(bench.data, "K562", TRACK_SETS[title]), f"`regulation`, {title}"
        refseq = usual_map(bench, title)
        model = held_out(bench, title)
        predictors[name] = refseq.scores(model)
        if title in LEAST:
            predictors[f"{name}, GENCODE genes"] = Map(bench, f"{title}.gencode", tracks, ANNOTATION).scores(model)
            general = HeldOut(refseq.table, "regulation", 23, general_features(tuple(model.features)))
            predictors[f"{name}, genes not known"] = refseq.scores(general)

    predictors |= baselines
    untouched = {"untouched chromosomes": tested["chrom"].isin(UNTOUCHED).to_numpy()}
    figures = compare("K562 CRISPR, AUPRC", predictors, labels, distance, "auprc", untouched)
    for title, least in LEAST.items():
        name = f"`regulation`, {title}"
        bench.require(name, figures[name], least)
        bench.require(f"{name}: RefSeq less GENCODE", figures[name] - figures[f"{name}, GENCODE genes"], most=0.02)

    scores = predictors["`regulation`, DNase+H3K27ac+CTCF"]
    bins = pd.cut(scores, [0, 0.01, 0.05, 0.2, 0.5, 0.8, 1])
    groups = pd.DataFrame({"score": scores, "label": labels}).groupby(bins, observed=True)
    rows = [[name, len(each), f"{each['score'].mean():.3f}", f"{each['label'].mean():.3f}"] for name, each in groups]
    print_table("Calibration, DNase+H3K27ac+CTCF", ["Score", "Pairs", "Mean score", "Share positive"], rows)
    called = scores >= choose_threshold(scores, labels, RECALL, "").value
    band = np.digitize(distance, [10_000, 100_000])
    rows = [
        [name, f"{called[labels & (band == each)].mean():.2f}", f"{labels[called & (band == each)].mean():.2f}"]
        for each, name in enumerate(("under 10 kb", "10 to 100 kb", "over 100 kb"))
    ]
    print_table("At 70% recall, DNase+H3K27ac+CTCF", ["Distance", "Recall", "Precision"], rows)
