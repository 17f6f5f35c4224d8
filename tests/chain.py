"""The predict workflow's steps in one process, which is much quicker than an engine."""

import tempfile
from pathlib import Path

import pandas as pd

from distal import cli
from distal.formats.tables import read_table

KEY = ["chrom", "start", "end", "gene_id"]


def scores(tracks, annotation, *, model="regulation", expression=(), elements=None, genes=None, pairs=None, threads=1):
    """The scored pairs. `tracks` is a list of (name, path)."""

    def given(**options):
        return [word for name, value in options.items() if value for word in (f"--{name.replace('_', '-')}", value)]

    with tempfile.TemporaryDirectory() as name:
        out = Path(name)

        def step(tool, result, *words):
            settings = model if tool == "plan" else out / "plan.json"
            cli.main([tool, *map(str, [*words, "--model", settings, "--out", out / result, "--quiet"])])
            return out / result

        named = [f"--track={track}={path}" for track, path in tracks]
        known = ["--annotation", annotation, *(["--expression", *expression] if expression else [])]
        chosen, cores = given(gene_names=genes, pairs=pairs), ["--threads", threads]
        step("plan", "plan.json", *named, *known, *chosen, *given(elements=elements))
        all_genes = step("genes", "genes.tsv", *named, *known)
        candidates = step("elements", "candidates.tsv", *named, *given(regions=elements, genes=all_genes))
        ends = ["--elements", step("extract", "elements.tsv", *named, "--regions", candidates, *cores)]
        ends += ["--genes", step("extract", "promoters.tsv", *named, "--regions", all_genes, "--span=promoter", *cores)]
        paired = step("pairs", "pairs.parquet", *ends, *chosen)
        features = step("features", "features.parquet", "--pairs", paired, *ends, *named, *cores)
        return read_table(step("predict", "scores.parquet", "--features", features, *cores))


def rank_correlation(first, second):
    """Spearman's, over the pairs of two runs on one list of elements."""
    both = pd.merge(first[[*KEY, "score"]], second[[*KEY, "score"]], on=KEY)
    return both["score_x"].corr(both["score_y"], method="spearman")
