"""The `ripple` model: the percentile ensemble of four forests, each trained on one cell line's published 5C pairs."""

from pathlib import Path

import numpy as np
import pandas as pd
from msgspec.structs import replace

from build_models.steps import EXPRESSION_COLUMNS, gene_inputs, peak_tracks, run_tool, run_workflow, ship
from distal.formats.tables import read_batches, read_table
from distal.formats.writing import write_table
from distal.genome.pairs import PAIR_COLUMNS
from distal.models import calibration, ensembles, scoring, store, trainer, training
from distal.models.model import Model

TRACKS = ("CTCF", "DNase", "H3K27ac", "H3K27me3", "H3K36me3", "H3K4me2", "H3K9ac", "H4K20me1", "RAD21", "TBP")
THRESHOLD, FOLDS = 0.9, 5
REFERENCE_STEP = 53  # every 53rd reference pair is enough for the percentiles of a fold's ensemble


def published_pairs(data: Path, cell_line: str, out: Path) -> Path:
    """The pairs and labels of a published 5C table, without its features."""
    table = read_table(data / "published" / "ripple" / f"{cell_line}.5C.features.tsv.gz")
    write_table(out, table[[*PAIR_COLUMNS, "promoter_start", "promoter_end", "label"]])
    return out


def genome_wide_features(data: Path, cell_line: str, model: Path, work: Path) -> Path:
    tracks = peak_tracks(data, cell_line, TRACKS)
    genes, elements, promoters, signal, pairs, features = (
        work / f"{name}.parquet" for name in ("genes", "elements", "promoters", "signal", "pairs", "reference")
    )
    run_tool("genes", **gene_inputs(data, cell_line), model=model, out=genes)
    run_tool("elements", tracks=tracks, genes=genes, model=model, out=elements)
    run_tool("extract", regions=elements, tracks=tracks, model=model, out=signal)
    run_tool("extract", regions=genes, span="promoter", tracks=tracks, model=model, out=promoters)
    run_tool("pairs", elements=signal, genes=promoters, model=model, out=pairs)
    run_tool("features", pairs=pairs, elements=signal, genes=promoters, model=model, out=features)
    return features


def held_out_scores(tables: dict[str, pd.DataFrame], reference: Path, model: Model) -> pd.DataFrame:
    """Each pair, scored by an ensemble that was built without its chromosome and without its cell line."""
    pairs = pd.concat([table.assign(line=line) for line, table in tables.items()], ignore_index=True)
    fold = training.assign_folds(training.examples_of(pairs, model.features), "chromosome", FOLDS, 0)
    sample = pd.concat(batch.iloc[::REFERENCE_STEP] for batch in read_batches(reference))
    scores = np.empty(len(pairs))
    for number in range(FOLDS):
        seen, among = pairs[fold != number], sample[~sample["chrom"].isin(pairs["chrom"][fold == number])]
        members = {
            line: trainer.train(seen[seen["line"] == line], "ripple", features=model.features, folds=0).model
            for line in tables
        }
        for line in tables:
            others = [member for name, member in members.items() if name != line]
            rows = (fold == number) & (pairs["line"] == line).to_numpy()
            scores[rows] = scoring.predict(pairs[rows], ensembles.percentile_model(others, [among], THRESHOLD))
    return pairs.assign(score=scores)


def build(data: Path, work: Path) -> None:
    members, tables = [], {}
    for line in EXPRESSION_COLUMNS:
        made = run_workflow(
            "train",
            work / line,
            tracks=peak_tracks(data, line, TRACKS),
            **gene_inputs(data, line),
            pairs=published_pairs(data, line, work / f"{line}.pairs.tsv"),
            recipe="ripple",
            ratio=0.0,
            folds=FOLDS,
        )
        members.append(work / f"{line}.json")
        store.write_model(members[-1], replace(store.read_model(made["model"]), variant=line))
        tables[line] = read_table(made["training_features"])
    reference, joined = genome_wide_features(data, "K562", members[0], work), work / "ensemble.json"
    run_tool("ensemble", model=members, features=reference, threshold=THRESHOLD, out_model=joined)

    model = store.read_model(joined)
    assert model.training and model.threshold
    held_out = held_out_scores(tables, reference, model)
    for line in tables:
        scored = held_out[held_out["line"] == line]
        print(f"ripple, {line} and its chromosomes left out: {calibration.figures(scored)}")
    record = replace(
        model.training,
        data=f"5C pairs of {', '.join(tables)} (Sanyal et al. 2012, sampled by Roy et al. 2015), with ENCODE peaks",
        test="balanced, distance-matched 5C pairs, each with its chromosome and its cell line left out",
        figures=calibration.figures(held_out),
    )
    threshold = replace(model.threshold, rule=f"the paper's: {model.threshold.rule} in K562")
    description = "RIPPLE (Roy et al. 2015): the mean percentile of four forests, one per cell line."
    ship("ripple", {"ensemble": replace(model, description=description, training=record, threshold=threshold)})
