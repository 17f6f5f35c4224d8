"""How `regulation` stands up to other peak callers and other cell lines, and whether its links avoid silent genes."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from accuracy_crispr import Map, held_out, usual_map
from accuracy_tables import Bench, print_table

from build_models.regulation import CORE
from build_models.steps import ANNOTATION, EXPRESSION, gene_inputs, peak_tracks, run_tool
from build_models.tables import Prepared
from distal.analysis.metrics import auprc
from distal.formats.expression import read_expression
from distal.formats.tables import read_table
from distal.formats.tracks import open_signal
from distal.formats.writing import write_table
from distal.genome import intervals
from distal.genome.genes import name_keys
from distal.genome.intervals import SPAN
from distal.genome.signal import Intervals, measure
from distal.recipe import SignalSettings
from distal.wrappers.declaration import NamedFile

CUT_AND_TAG = "formats/K562.H3K27ac.CUTandTag.seacr.bed.gz"
TOP = 20_000


def merged(peaks: pd.DataFrame) -> pd.DataFrame:
    regions = intervals.merge(peaks, 1000)
    return regions.assign(value=measure(regions, [Intervals(peaks)], SignalSettings()))


CHANGES: dict[str, Callable[[pd.DataFrame], pd.DataFrame]] = {
    "weaker half of the peaks dropped": lambda peaks: peaks[peaks["value"] > peaks["value"].median()],
    "a tenth of the peaks dropped at random": lambda peaks: peaks.sample(frac=0.9, random_state=0),
    "signal times 100": lambda peaks: peaks.assign(value=peaks["value"] * 100),
    "square root of the signal": lambda peaks: peaks.assign(value=np.sqrt(peaks["value"])),
    "peaks 500 bp wider": lambda peaks: peaks.assign(start=(peaks["start"] - 250).clip(0), end=peaks["end"] + 250),
    "peaks within 1 kb merged": merged,
    "no signal column": lambda peaks: peaks.drop(columns="value"),
}


def changed(
    tracks: Sequence[NamedFile], change: Callable[[pd.DataFrame], pd.DataFrame], folder: Path
) -> list[NamedFile]:
    folder.mkdir(parents=True, exist_ok=True)
    for name, path in tracks:
        peaks = change(next(open_signal(path).batches())[[*SPAN, "value"]])
        if "value" in peaks:
            peaks = peaks[SPAN].assign(name=".", value=peaks["value"])
        write_table(folder / f"{name}.bed", peaks, header="")
    return [(name, folder / f"{name}.bed") for name, _ in tracks]


def links(bench: Bench, name: str, tracks: Sequence[NamedFile], **expression: object) -> pd.DataFrame:
    """The shipped model's genome-wide links."""
    ready = Prepared.of(bench.work / name, tracks, bench.data / ANNOTATION, model="regulation", **expression)
    pairs, scores, out = (ready.folder / f"{each}.parquet" for each in ("pairs", "scores", "links"))
    run_tool("pairs", elements=ready.elements, genes=ready.genes, model=ready.plan, out=pairs)
    run_tool("predict", features=(features := ready.features("all", pairs)), model=ready.plan, out=scores)
    run_tool("export", scores=scores, model=ready.plan, out=out)
    features.unlink()
    return read_table(out).merge(read_table(ready.genes, only=["gene_id", "gene_type"]).drop_duplicates("gene_id"))


def run(bench: Bench) -> None:
    tracks = peak_tracks(bench.data, "K562", CORE)
    other_caller = [(name, bench.data / CUT_AND_TAG if name == "H3K27ac" else path) for name, path in tracks]
    versions = {name: changed(tracks, change, bench.work / "changed" / name) for name, change in CHANGES.items()}
    versions |= {"H3K27ac by CUT&Tag, called by SEACR": other_caller}
    versions |= {"GM12878's tracks, the wrong cell line": peak_tracks(bench.data, "GM12878", CORE)}
    clean = usual_map(bench, "+".join(CORE))
    model, labels = held_out(bench, "+".join(CORE)), clean.tested["label"].to_numpy(bool)
    rows = [["as published", f"{auprc(clean.scores(model), labels):.3f}"]]
    rows += [
        [name, f"{auprc(Map(bench, 'version', each).scores(model), labels):.3f}"] for name, each in versions.items()
    ]
    rows += [["distance", f"{auprc(-clean.tested['distance'].to_numpy(float), labels):.3f}"]]
    print_table("Changed inputs: K562 CRISPR AUPRC, DNase+H3K27ac+CTCF", ["Peaks", "AUPRC"], rows)

    expression = {key: value for key, value in gene_inputs(bench.data, "K562").items() if key != "annotation"}
    rpkm = read_expression(bench.data / EXPRESSION, "E123")
    maps = {"with expression": links(bench, "map", tracks, **expression), "without": links(bench, "map", tracks)}
    rows = []
    for (name, table), most in zip(maps.items(), (0.05, 0.2), strict=True):
        levels = rpkm.reindex(name_keys(table["gene_id"][table["gene_type"] == "protein_coding"])).dropna()
        rows.append([name, f"{len(table):,}", f"{(levels < 1).mean():.1%}"])
        bench.require(f"the share of links to silent genes, {name}", float((levels < 1).mean()), most=most)
    print_table("K562's default links", ["", "Links", "To protein-coding genes under 1 RPKM"], rows)

    ours, theirs = (
        table.nlargest(TOP, "score")[["element_id", "gene_id"]]
        for table in (maps["with expression"], links(bench, "map", other_caller, **expression))
    )
    kept = len(ours.merge(theirs)) / TOP
    print(f"\nOf the top {TOP:,} links, {kept:.1%} stay among the top {TOP:,} with the CUT&Tag peaks of H3K27ac.")
    bench.require("the share of top links that stay with another caller", kept, 0.75)
