"""RIPPLE's figures (Roy et al. 2015), from the authors' published tables and through our tools."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import pandas as pd
from figures import Figure, sklearn_peers

from build_models.ripple import TRACKS, published_pairs
from build_models.steps import EXPRESSION_COLUMNS, gene_inputs, peak_tracks, run_tool, run_workflow
from distal.formats.tables import read_table
from distal.models import calibration

LINES = tuple(EXPRESSION_COLUMNS)
MARGIN = 0.03
WITHIN = {"K562.HiC": 0.776, "GM12878.HiC": 0.845} | dict.fromkeys(f"{line}.5C" for line in LINES)
BETWEEN = {
    ("GM12878.HiC", "K562.HiC"): 0.725,
    ("K562.HiC", "GM12878.HiC"): 0.816,
    ("K562.5C", "K562.HiC"): 0.643,
    ("K562.HiC", "K562.5C"): 0.631,
    ("GM12878.5C", "GM12878.HiC"): 0.687,
    ("GM12878.HiC", "GM12878.5C"): 0.614,
    ("HeLa-S3.5C", "K562.5C"): 0.68,
}
ENCODINGS = [
    *((encoding, values, "both") for encoding in ("concat", "product") for values in ("binary", "continuous")),
    *(("concat", "binary", extras) for extras in ("correlation", "expression", "none")),
    ("product", "binary", "none"),
]
EXTRAS = {"both": " + correlation + expression", "correlation": " + correlation", "expression": " + expression"}
LEARNERS = ("ripple", "lasso", "logistic", "eagle", "boosted", "tree", "lda")
Scored = Mapping[str, pd.DataFrame]  # out-of-fold scores, by what the folds are by


def published(data: Path, name: str) -> Path:
    return data / "published" / "ripple" / f"{name}.features.tsv.gz"


def spoken(name: str) -> str:
    return name.replace(".HiC", " Hi-C").replace(".", " ")


def claim(paper: float | None) -> dict[str, float]:
    return {} if paper is None else {"paper": paper, "low": paper - MARGIN, "high": paper + MARGIN}


def cross_validated(features: Path, work: Path, learner: str = "ripple", folds: int = 5) -> Scored:
    """With folds by row, as in the paper, and by chromosome. Each leaves its scores in `work`."""
    scores = {by: work / f"{by}.parquet" for by in ("row", "chromosome")}
    for by, path in scores.items():
        outputs = {"out": work / "model.json", "out_scores": path}
        run_tool(
            "train", features=features, learner=learner, folds=folds, folds_by=by, **outputs, threads=1, quiet=True
        )
    return {by: read_table(path) for by, path in scores.items()}


def mean_figure(section: str, what: str, tables: list[Scored], **claims: object) -> Figure:
    by_row, by_chromosome = (
        pd.DataFrame([calibration.figures(each[by]) for each in tables]).mean() for by in ("row", "chromosome")
    )
    return Figure(section, what, by_row["aupr"], by_row["distance_aupr"], held_out=by_chromosome["aupr"], **claims)


def within_tables(data: Path, work: Path) -> Iterator[Figure]:
    for name, paper in WITHIN.items():
        scored = [cross_validated(published(data, name), work, folds=10)]
        section = "RIPPLE within a table: AUPR in ten folds by row, the paper's protocol"
        yield mean_figure(section, spoken(name), scored, beats_distance=True, **claim(paper))


def between_tables(data: Path, work: Path) -> Iterator[Figure]:
    section, compared = "RIPPLE from one whole table to another, the paper's protocol: AUPR", {}
    for (source, target), paper in BETWEEN.items():
        if (names := tuple(sorted((source, target)))) not in compared:
            tables = [published(data, name) for name in names]
            run_tool("transfer", features=tables, names=names, out=work / "transfer.tsv", quiet=True)
            compared[names] = pd.read_csv(work / "transfer.tsv", sep="\t", index_col=["left_out", "model"])
        row, what = compared[names].loc[target, f"trained on {source}"], f"{spoken(source)} to {spoken(target)}"
        yield Figure(section, what, row.aupr_all_chromosomes, row.distance_aupr, held_out=row.aupr, **claim(paper))


def ensembles(data: Path, work: Path) -> Iterator[Figure]:
    tables = [published(data, f"{line}.5C") for line in LINES]
    made = run_workflow("ensembles", work / "ensembles", features=tables, names=list(LINES))
    comparison = pd.read_csv(made["comparison"], sep="\t").query("model != 'same cell type'")
    for row in comparison.itertuples():
        section = "RIPPLE's ensembles, for a 5C cell line left out: AUPR by the paper's protocol"
        what = f"{row.left_out}: {row.model}"
        yield Figure(section, what, row.aupr_all_chromosomes, row.distance_aupr, held_out=row.aupr)


def our_features(data: Path, work: Path, line: str, tracks: tuple[str, ...] = (), **options: str) -> Path:
    """Features from the peak files, for the pairs of a published 5C table."""
    genes, pairs, features = (work / f"{line}.{name}.parquet" for name in ("genes", "pairs", "features"))
    if not genes.exists():
        run_tool("genes", **gene_inputs(data, line), out=genes, quiet=True)
        published_pairs(data, line, pairs)
    files = peak_tracks(data, line, tracks)
    run_tool("features", pairs=pairs, genes=genes, tracks=files, sets="ripple", **options, out=features, quiet=True)
    return features


def encodings(data: Path, work: Path) -> Iterator[Figure]:
    section, figures = "RIPPLE's encodings, best first: mean AUPR of the four 5C cell lines, in five folds by row", []
    for encoding, values, extras in ENCODINGS:
        tables = [
            our_features(data, work, line, TRACKS, encoding=encoding, values=values, extras=extras) for line in LINES
        ]
        what = f"{encoding.upper()}, {values}{EXTRAS.get(extras, '')}"
        figures.append(mean_figure(section, what, [cross_validated(table, work) for table in tables]))
    yield from sorted(figures, key=lambda figure: -figure.ours)


def learners(data: Path, work: Path) -> Iterator[Figure]:
    scored: dict[str, list[Scored]] = {}
    for table in (published(data, f"{line}.5C") for line in LINES):
        for learner in LEARNERS:
            scored.setdefault(f"`{learner}`", []).append(cross_validated(table, work, learner))
        peers = {by: sklearn_peers(table, work / f"{by}.parquet") for by in ("row", "chromosome")}
        for name in peers["row"]:
            scored.setdefault(name, []).append({by: each[name] for by, each in peers.items()})
    section = "The learners, best first: mean AUPR of the four published 5C tables, in five folds by row"
    yield from sorted((mean_figure(section, *each) for each in scored.items()), key=lambda figure: -figure.ours)


def selection(data: Path, work: Path) -> Iterator[Figure]:
    tables, sets = [our_features(data, work, line) for line in LINES[:3]], work / "sets.tsv"
    eleven = [*TRACKS, "expression"]
    run_tool("select", features=tables, compare_with=eleven, out=work / "tracks.tsv", out_sets=sets, quiet=True)
    tried = pd.read_csv(sets, sep="\t", index_col="step")
    section = f"Tracks for {', '.join(LINES[:3])}: mean AUPR in the search, and on the chromosomes set aside"
    for step in ("all", "given", "group lasso", "forests", "intersection", "chosen"):
        row, name = tried.loc[step], "the paper's" if step == "given" else step
        what = f"{name} ({row['size']})" + ("" if step == "all" else f": {row.tracks.replace(',', ', ')}")
        yield Figure(section, what, row.aupr, tried.test_aupr["distance alone"], held_out=row.test_aupr)


def reproduce(data: Path, work: Path) -> Iterator[Figure]:
    for part in (within_tables, between_tables, ensembles, selection, encodings, learners):
        yield from part(data, work)
