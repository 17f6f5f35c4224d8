import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from distal.commands import _cell_types as cells
from distal.commands import _shared as shared
from distal.wrappers import kinds
from distal.wrappers.declaration import Example, NamedFile, NamedInput, Option, Output, tool

log = logging.getLogger(__name__)
CLASSES = {
    "cell_type, other": "the links of one cell type, as they are in another",
    "class": "shared, both_off, enhancer_off, promoter_off or both_on; specific if the ends' state is not known",
    "links, share": "their number, and their share of the cell type's links",
    "within_margin": "how many of the shared ones fall just short of a link in the other",
}
LINKS = {
    "chrom, start, end, gene_id, symbol, tss": "the link",
    "cell_type, score": "whose it is",
    "cell_types": "how many cell types share it, its own too",
    "class_in_NAME": "its class in each cell type, for up to 20",
}
SIMILARITY = {"cell_type": "rows and columns are in clustered order", "one per cell type": "Jaccard's index"}
COUNTS = {"cell_types, links, share": "how many distinct links are in one cell type, in two, and so on"}
F_SCORES = {
    "cell_type, other, class": "as in the classes",
    "predicted, measured, agreeing": "pairs in the class by the links, by the loops, and by both",
    "f_score, distance_f_score": "of the links, and of as many nearest pairs",
}
EXAMPLE = Example(
    {
        "links": cells.example_files("links.tsv"),
        "elements": cells.example_files("elements.tsv"),
        "genes": cells.example_files("genes.tsv"),
        "loops": cells.example_files("loops.bedpe"),
        "out": "classes.tsv",
        "out_links": "compared_links.tsv",
        "out_similarity": "similarity.tsv",
        "out_counts": "cell_type_counts.tsv",
        "out_f_scores": "f_scores.tsv",
    },
    {
        "out": ["shared", "enhancer_off"],
        "out_links": ["cell_types", "GENE"],
        "out_similarity": ["cell03"],
        "out_counts": ["cell_types"],
        "out_f_scores": ["distance_f_score", "both_on"],
    },
)


@tool(stage=150, examples=[EXAMPLE], cites=(shared.RIPPLE, shared.EAGLE))
def compare(
    *,
    links: cells.Links,
    scores: Annotated[
        Sequence[NamedFile],
        NamedInput(
            "Scores of each cell type",
            "Of all its pairs. With them, a pair that falls just short of a link counts as shared.",
            kind=kinds.TABLE,
            singular="scores",
        ),
    ] = (),
    elements: cells.Elements = (),
    genes: cells.GeneTables = (),
    loops: Annotated[
        Sequence[NamedFile],
        NamedInput("Loops of each cell type", "For the F-scores.", kind=kinds.INTERACTIONS, singular="loops"),
    ] = (),
    threshold: cells.Threshold = None,
    score_column: cells.ScoreColumn = None,
    margin: Annotated[
        float,
        Option("Margin", "The next best pairs that count as shared, per link. RIPPLE's is 1.", minimum=0, maximum=10),
    ] = 1.0,
    out: Annotated[Path, cells.table("Classes of link", "classes.tsv", CLASSES)],
    out_links: Annotated[
        Path | None, Output("Compared links", kind=kinds.TABLE, filename="compared_links.tsv", columns=LINKS)
    ] = None,
    out_similarity: Annotated[Path | None, cells.table("Similarity", "similarity.tsv", SIMILARITY)] = None,
    out_counts: Annotated[Path | None, cells.table("Cell types per link", "cell_type_counts.tsv", COUNTS)] = None,
    out_f_scores: Annotated[Path | None, cells.table("F-scores against loops", "f_scores.tsv", F_SCORES)] = None,
) -> None:
    """Tell shared links from specific ones, in two to hundreds of cell types.

    Two links match if they have one gene and their elements overlap. With each cell type's elements and genes, a
    specific link is classed by which of its ends are off in the other. Give the scores too if you have them: a
    threshold alone makes noise look specific.
    """
    import pandas as pd

    from distal.analysis.atlas import Atlas
    from distal.analysis.class_agreement import Measured, f_scores
    from distal.analysis.comparison import Comparison, Context
    from distal.errors import InputError
    from distal.formats.loops import read_loops
    from distal.formats.writing import write_batches, write_table
    from distal.progress import progress

    if len(links) < 2:
        raise InputError("a comparison needs the links of two or more cell types")
    given = cells.CellTypes(links, elements, genes, threshold, score_column)
    score_files, measured = given.matched(scores, "scores"), {}
    if loops and (len(loops) < 2 or not out_f_scores):
        raise InputError("F-scores need the loops of two or more cell types, and --out-f-scores")
    for name, path in sorted(given.matched(loops, "loops").items()):
        element_table, gene_table = given.elements(name), given.genes(name)
        if element_table is None or gene_table is None:
            raise InputError(f"F-scores need the elements and the genes of {name}, beside its loops")
        measured[name] = Measured(read_loops(path), element_table, gene_table)

    def context(name: str) -> Context:
        gene_table = given.genes(name)
        batches = given.scores(score_files[name], gene_table) if name in score_files else None
        return Context(given.elements(name), gene_table, batches)

    atlas = Atlas((name, given.links(name, given.genes(name))) for name in progress(given.names, "maps read"))
    comparison = Comparison(atlas, map(context, progress(given.names, "maps compared")), margin)
    counts = comparison.count_table()
    cells.write_columns(out, comparison.class_table(), CLASSES)
    cells.write_columns(out_counts, counts, COUNTS)
    cells.write_columns(out_f_scores, f_scores(atlas, measured) if measured else pd.DataFrame(), F_SCORES)
    if out_similarity:
        write_table(out_similarity, comparison.similarity().reset_index())
    if out_links:
        write_batches(out_links, comparison.link_batches())
    shares = counts["share"].to_numpy()
    log.info(f"{counts['links'].sum():,} distinct links: {shares[0]:.0%} in one cell type, {shares[-1]:.0%} in all")
    if len(score_files) < len(links):
        log.info("without a cell type's --scores, a pair that just missed its threshold counts as absent there")
