"""Whole jobs on real data: a forest beside scikit-learn, runs from files to report, and an atlas."""

import resource
import shutil
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
from sklearn.ensemble import RandomForestClassifier
from timing import DISTAL, Timing, timed

from build_models.regulation import CORE
from build_models.steps import ANNOTATION, EXPRESSION, EXPRESSION_COLUMNS, gene_inputs, peak_tracks, run_tool
from build_models.tables import Prepared
from distal.formats.tables import read_table
from distal.formats.writing import write_table
from distal.models import learners, scoring, store, training
from distal.models.model import Additive, Model
from distal.models.trees import Trees

FOREST_PAIRS = 2_000_000


def all_pairs(ready: Prepared) -> Path:
    run_tool("pairs", elements=ready.elements, genes=ready.genes, model=ready.plan, out=ready.folder / "all.parquet")
    return ready.folder / "all.parquet"


def forest(data: Path, scratch: Path) -> list[Timing]:
    """The forest of the published K562 Hi-C table, on real features: K562's pairs, and GM12878's shuffled."""
    table = read_table(data / "published/ripple/K562.HiC.features.tsv.gz")
    features = training.default_features(table)
    examples = training.examples_of(table, features)
    peer = RandomForestClassifier(500, max_features=None, max_samples=0.1, random_state=0, n_jobs=2)
    peer.fit(examples.values, examples.labels)
    trees = [learners.tree_nodes(each.tree_, each.tree_.value[:, 0, 1] / 500) for each in peer.estimators_]
    model, pairs, out = scratch / "forest.json", scratch / "forest.parquet", scratch / "forest_scores.parquet"
    store.write_model(model, Model(name="forest", features=tuple(features), scorer=Additive(trees=Trees.of(trees))))
    timings = []
    for cell_line, order in (("K562", "in order"), ("GM12878", "shuffled")):
        ready = Prepared.of(
            scratch / "ripple", peak_tracks(data, cell_line), model="ripple", **gene_inputs(data, cell_line)
        )
        rows = pd.read_parquet(ready.features("all", all_pairs(ready)))[:FOREST_PAIRS]
        write_table(pairs, rows := rows.sample(frac=1, random_state=0) if order == "shuffled" else rows)
        work = f"500 trees, {len(rows):,} pairs of {cell_line}, {order}"
        timings.append(
            timed(work, "distal predict", [DISTAL, "predict", "--features", pairs, "--model", model, "--out", out])
        )
        matrix = np.ascontiguousarray(scoring.feature_matrix(rows, features).T)
        wall, cpu = time.monotonic(), time.process_time()
        expected = peer.predict_proba(matrix)[:, 1]
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        timings.append(
            Timing(work, "scikit-learn's call alone", time.process_time() - cpu, time.monotonic() - wall, peak)
        )
        np.testing.assert_allclose(pd.read_parquet(out)["score"], expected, atol=1e-12)
    return timings


def run(
    data: Path, out: Path, cell_line: str, model: str, names: tuple[str, ...], annotation: str = ANNOTATION
) -> Timing:
    tracks = [f"--track={name}={path}" for name, path in peak_tracks(data, cell_line, names)]
    genes = ["--annotation", data / annotation, "--expression", data / EXPRESSION]
    command = [DISTAL, "run", *tracks, *genes, "--expression-column", EXPRESSION_COLUMNS[cell_line], "--model", model]
    timing = timed("", "distal run", [*command, "--out-dir", out])
    pairs = pq.read_metadata(out / "scores.parquet").num_rows
    return replace(timing, work=f"`{model}`, {cell_line}, {len(tracks)} tracks, {pairs / 1e6:.1f} million pairs")


def runs(data: Path, scratch: Path) -> list[Timing]:
    jobs = [
        ("K562", "regulation", CORE),
        ("K562", "regulation", ()),
        ("GM12878", "regulation", CORE),
        ("K562", "ripple", ()),
        ("K562", "abc", CORE[:2]),
        ("K562", "contact", (*CORE, "H3K4me3")),
        ("K562", "eagle", CORE[:2]),
    ]
    return [run(data, scratch / "run", *job) for job in jobs]


def panel_inputs(data: Path) -> list[object]:
    return ["--annotation", data / ANNOTATION, "--expression", data / EXPRESSION]


def eagle_features(data: Path, scratch: Path) -> list[Timing]:
    panel, sheet = scratch / "panel.parquet", data / "panel/samples.tsv"
    command = [DISTAL, "panel", "--samples", sheet, *panel_inputs(data), "--out", panel]
    timings = [timed("21 cell types", "distal panel", command)]
    ready = Prepared.of(
        scratch / "eagle", peak_tracks(data, "K562", ["DNase"]), model="eagle", **gene_inputs(data, "K562")
    )
    pairs = all_pairs(ready)
    ends = ["--pairs", pairs, "--elements", ready.elements, "--genes", ready.genes, "--panel", panel]
    work = f"EAGLE's six features, {pq.read_metadata(pairs).num_rows / 1e6:.1f} million pairs"
    return [
        *timings,
        timed(work, "distal features", [DISTAL, "features", *ends, "--sets", "eagle", "--out", scratch / "f.parquet"]),
    ]


def panel_maps(data: Path, scratch: Path) -> list[Timing]:
    samples = ["--samples", data / "panel/samples.tsv", "--assay", "DNase", "--expression-column", "{sample}"]
    timings = []
    for workflow, work in (("separate_samples", "each with its own elements"), ("samples", "with one set of elements")):
        command = [DISTAL, "run", "--workflow", workflow, *samples, *panel_inputs(data), "--out-dir", scratch / "atlas"]
        timings.append(timed(f"21 cell types, {work}", "distal run", command))
        shutil.rmtree(scratch / "atlas")
    return timings
