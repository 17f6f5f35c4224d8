"""EAGLE's figures (Gao and Qian 2019), through the shipped tools."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd
from figures import Figure, sklearn_peers

from build_models.eagle import LOOPS, roadmap_panel
from build_models.steps import ANNOTATION, gene_inputs, peak_tracks, run_tool
from distal.formats.tables import read_table
from distal.formats.writing import write_table
from distal.models.calibration import figures

K562, GM12878, LEARNERS = "EAGLE on K562", "EAGLE from K562 to GM12878", "EAGLE's learners"
OURS = {"AdaBoost": "eagle", "single tree": "tree", "linear discriminant": "lda", "linear regression (lasso)": "lasso"}
WITHOUT_PANEL = ["DIS", "GS", "EWS", "GWS"]
BENGI_TSS_DISTANCE = 2000  # BENGI lists distal elements only, so a nearer one could not be positive


class CellLine:
    """All pairs within 1 Mb, labelled by the loops."""

    def __init__(self, folder: Path, loops: Path, panel: Path, genes: dict[str, Any], elements: dict[str, Any]) -> None:
        self.folder, self.loops, self.panel = folder, loops, panel
        self.ends = {name: folder / f"{name}.parquet" for name in ("elements", "genes")}
        self.pairs, self.labelled = folder / "pairs.parquet", folder / "labelled.parquet"
        run_tool("genes", **genes, upstream=5000, downstream=500, out=self.ends["genes"])
        run_tool("elements", **elements, genes=self.ends["genes"], out=self.ends["elements"])
        run_tool("pairs", **self.ends, out=self.pairs)

    def label(self, *, only_testable: bool) -> None:
        """The paper calls every pair without a loop negative, even one that is longer than all loops."""
        inputs = {"pairs": self.pairs, "loops": self.loops, "genes": self.ends["genes"]}
        run_tool("label", **inputs, range_from_loops=only_testable, out=self.labelled)

    def features(self, match: str, ratio: int = 1) -> Path:
        sampled, out = self.folder / "sampled.parquet", self.folder / f"{match}.{ratio}.parquet"
        run_tool("sample", pairs=self.labelled, **self.ends, among="active", match=match, ratio=ratio, out=sampled)
        run_tool("features", pairs=sampled, **self.ends, panel=self.panel, sets="eagle", out=out)
        return out


def from_peaks(data: Path, line: str, loops: Path, panel: Path, work: Path, tss_distance: int = 0) -> CellLine:
    """With enhancers where DNase and H3K27ac agree."""
    tracks = peak_tracks(data, line, ("DNase", "H3K27ac"))
    elements = {"tracks": tracks, "source": "consensus", "consensus_share": 1, "widen_to": 500}
    return CellLine(work / line, loops, panel, gene_inputs(data, line), elements | {"tss_distance": tss_distance})


def bengi_loops(data: Path, out: Path) -> Path:
    """GM12878's RNA polymerase II ChIA-PET, which the data has only as BENGI's positive pairs."""
    pairs = read_table(data / "bengi" / "GM12878.RNAPII-ChIAPET.tsv.gz").query("label == 1")
    anchors = pairs[["chrom", "start", "end"]].assign(chrom2=pairs["chrom"], start2=pairs["tss"], end2=pairs["tss"] + 1)
    write_table(out, anchors, header="")
    return out


def cross_validated(features: Path, learner: str = "eagle", **options: Any) -> pd.DataFrame:
    model, scores = features.with_name("model.json"), features.with_name("held_out.parquet")
    run_tool("train", features=features, learner=learner, **options, out=model, out_scores=scores)
    return read_table(scores)


def transferred(training: Path, test: Path) -> pd.DataFrame:
    model, scores = test.with_name("model.json"), test.with_name("scores.parquet")
    run_tool("train", features=training, learner="eagle", folds=0, out=model)
    run_tool("predict", features=test, model=model, out=scores)
    return read_table(scores)


def transferred_by_chromosome(training: Path, test: Path) -> pd.DataFrame:
    """Each half of the test's chromosomes, scored by a model of the other half."""
    seen, unseen = read_table(training), read_table(test)
    first = sorted(set(seen["chrom"]))[::2]
    halves, scored = (test.with_name("seen.parquet"), test.with_name("unseen.parquet")), []
    for side in (True, False):
        write_table(halves[0], seen[seen["chrom"].isin(first) == side])
        write_table(halves[1], unseen[unseen["chrom"].isin(first) != side])
        scored.append(transferred(*halves))
    return pd.concat(scored)


def figure(section: str, what: str, scored: pd.DataFrame, metric: str = "auroc", **claims: Any) -> Figure:
    found = figures(scored)
    return Figure(section, f"{metric.upper()}, {what}", found[metric], found[f"distance_{metric}"], **claims)


def within_k562(balanced: Path, matched: Path) -> Iterator[Figure]:
    halves, protocol = cross_validated(balanced, folds=2, folds_by="row"), "random negatives, halves by row"
    yield figure(K562, protocol, halves, paper=0.957, low=0.93, beats_distance=True)
    yield figure(K562, protocol, halves, "aupr", paper=0.953, beats_distance=True)
    without = cross_validated(balanced, folds=2, folds_by="row", columns=WITHOUT_PANEL)
    yield figure(K562, f"{protocol}, without EGC and WEEC", without, beats_distance=True)
    for name, table in (("random", balanced), ("distance-matched", matched)):
        yield figure(
            K562, f"{name} negatives, 5 folds by chromosome", cross_validated(table, folds=5), beats_distance=True
        )


def learners(balanced: Path) -> Iterator[Figure]:
    scored = {name: cross_validated(balanced, learner, folds=10, folds_by="row") for name, learner in OURS.items()}
    scored |= sklearn_peers(balanced, balanced.with_name("held_out.parquet"))
    found = [figure(LEARNERS, f"{name}, 10 folds by row", table) for name, table in scored.items()]
    yield from sorted(found, key=lambda each: -each.ours)


def on_gm12878(data: Path, training: Path, panel: Path, work: Path) -> Iterator[Figure]:
    loops = bengi_loops(data, work / "GM12878.bedpe")
    line = from_peaks(data, "GM12878", loops, panel, work, BENGI_TSS_DISTANCE)
    line.label(only_testable=False)
    balanced = line.features("random")
    for table, ratio, auroc, aupr in ((balanced, 1, 0.934, 0.924), (line.features("random", 5), 5, 0.933, 0.729)):
        scored = transferred(training, table)
        yield figure(GM12878, f"random negatives at 1:{ratio}", scored, paper=auroc, beats_distance=True)
        yield figure(GM12878, f"random negatives at 1:{ratio}", scored, "aupr", paper=aupr, beats_distance=True)
    line.label(only_testable=True)
    scored = transferred_by_chromosome(training, line.features("random"))
    yield figure(GM12878, "1:1 within the loops' range, other chromosomes than in training", scored)

    example = data / "published" / "eagle"
    genes = {"annotation": data / ANNOTATION, "expression": example / "example.expression.tsv.gz", "gene_types": "all"}
    authors = CellLine(work / "authors", loops, panel, genes, {"regions": example / "example.enhancers.bed.gz"})
    authors.label(only_testable=False)
    scored = transferred(training, authors.features("random"))
    yield figure(GM12878, "1:1, the authors' enhancers and expression", scored, paper=0.934, beats_distance=True)


def reproduce(data: Path, work: Path) -> Iterator[Figure]:
    panel = roadmap_panel(data, work / "panel.parquet")
    k562 = from_peaks(data, "K562", data / LOOPS, panel, work)
    k562.label(only_testable=True)
    balanced = k562.features("random")
    yield from within_k562(balanced, k562.features("distance"))
    yield from on_gm12878(data, balanced, panel, work)
    yield from learners(balanced)
