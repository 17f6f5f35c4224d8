import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from distal.commands._cell_types import CellTypes
from distal.wrappers import kinds
from distal.wrappers.declaration import Example, Input, Kind, ModelInput, NamedFile, NamedInput, Option, Output, tool

log = logging.getLogger(__name__)
HTML, PDF = Kind(("html",), "data_2048"), Kind(("pdf",), "data_2048")
MAP = {"links": "links.tsv", "scores": "scores.tsv", "elements": "element_signal.tsv", "genes": "gene_signal.tsv"}
MOST_MAPS = 12
PLACES = ["chrom", "start", "end", "strand", "gene_id", "symbol", "gene_type", "tss"]
OUTPUTS = {"out": "report.html", "out_pdf": "report.pdf"}


@tool(
    stage=170,
    examples=[
        Example(
            MAP | {"model": "model.json", "measured": "crispr.tsv"} | OUTPUTS,
            {"out": ["Links per gene", "Signal at promoters", "locus-view"], "out_pdf": ["%PDF"]},
        ),
        Example(
            {"model": "model.json", "tables": ["metrics.tsv", "curves.tsv"], "out": "training.html"},
            {"out": ["Precision and recall", "distance alone"]},
        ),
        Example(
            {"maps": [("predicted", "links.tsv"), ("planted", "planted_links.tsv")], "out": "comparison.html"}
            | {"map_genes": [("predicted", "genes.tsv"), ("planted", "genes.tsv")]}
            | {"tables": ["similarity.tsv", "classes.tsv", "subnetwork_kinds.tsv"]},
            {"out": ["Similarity", "Subnetworks", "locus-view"]},
        ),
    ],
)
def report(
    *,
    links: Annotated[
        Path | None, Input("Links", "Ours, or ABC's, ENCODE-rE2G's, EAGLE's or RIPPLE's.", kind=kinds.TABLE)
    ] = None,
    model: Annotated[str | None, ModelInput("Model", "The run's model file, which records its inputs.")] = None,
    scores: Annotated[Path | None, Input("Scores of all pairs", "For their distribution.", kind=kinds.TABLE)] = None,
    elements: Annotated[
        Path | None, Input("Elements", "With a column per track, from `distal extract`.", kind=kinds.TABLE)
    ] = None,
    genes: Annotated[
        Path | None, Input("Genes table", "From `distal genes`, or with promoter signal.", kind=kinds.TABLE)
    ] = None,
    measured: Annotated[
        Path | None, Input("Measured pairs", "A CRISPR screen or labelled pairs, for the locus view.", kind=kinds.TABLE)
    ] = None,
    tables: Annotated[
        Sequence[Path], Input("Tables to draw", "From `validate`, `network` and `compare`.", kind=kinds.TABLE)
    ] = (),
    maps: Annotated[
        Sequence[NamedFile],
        NamedInput("Links of several cell types", "In place of one file of links.", kind=kinds.TABLE, singular="map"),
    ] = (),
    map_genes: Annotated[
        Sequence[NamedFile],
        NamedInput(
            "Genes of those cell types",
            "Their genes tables, which say where the genes lie.",
            kind=kinds.TABLE,
            singular="places",
            advanced=True,
        ),
    ] = (),
    threshold: Annotated[
        float | None, Option("Threshold", "The least score of a link, if not the model's. Lower rows are left out.")
    ] = None,
    title: Annotated[str | None, Option("Title")] = None,
    locus: Annotated[str | None, Option("Locus to open on", "A gene, or chr:start-end.")] = None,
    score_column: Annotated[str | None, Option("Score column of the links", advanced=True)] = None,
    out: Annotated[Path, Output("Report", kind=HTML, filename="report.html")],
    out_pdf: Annotated[Path | None, Output("Report as PDF", kind=PDF, filename="report.pdf")] = None,
) -> None:
    """Write one self-contained HTML page about links, a model, or a comparison of cell types.

    Give any of the inputs, and the page has a part for each: a summary in plain words, a locus view, a table of links,
    figures, and methods. The PDF has all but the locus view and the table of links.
    """
    import pandas as pd

    from distal.commands._record import input_file
    from distal.errors import InputError, blaming
    from distal.formats.crispr import read_crispr
    from distal.formats.rows import FORMULA
    from distal.formats.tables import PAIR, column_names, plain_text, read_batches, read_genes, read_table
    from distal.genome.intervals import SPAN, contigs_of, require_shared_contig
    from distal.genome.pairs import complete
    from distal.models.store import variants
    from distal.report.build import build_report
    from distal.report.content import TALLIED, Results, reaches, tally
    from distal.report.page import render_page
    from distal.report.tables import sort_tables

    if not (links or maps or model or scores or tables):
        raise InputError("there is nothing to report; give --links, --map, --model, --scores or --tables")
    if links and maps:
        raise InputError("give --links for one cell type or --map for several, not both")
    chosen, *other_forms = variants(model) if model else [None]
    if other_forms:
        raise InputError(f"{model!r} has several forms; give the model file that `distal run` or `distal plan` wrote")
    gene_table = read_genes(genes) if genes else None
    several, shown = CellTypes(maps, (), map_genes, threshold, score_column), {}
    for name in several.names[:MOST_MAPS]:
        own = several.genes(name)
        shown[name] = several.links(name, gene_table if own is None else own)
        if gene_table is None and own is not None:
            gene_table = read_genes(map_genes[0][1]).filter(PLACES)
    element_table = read_table(elements, SPAN) if elements else None
    link_table = None
    if links:
        link_table = CellTypes([("links", links)], score_column=score_column).links("links", gene_table)
        link_table = link_table if threshold is None else link_table[reaches(link_table["score"], threshold)]
    pairs = None
    if measured and "label" in column_names(measured):
        batches = read_batches(measured, (*PAIR, "label"), only=["symbol"])
        pairs = complete(pd.concat(plain_text(batch.dropna(subset="label")) for batch in batches), gene_table)
    elif measured:
        pairs = complete(read_crispr(measured), gene_table)
    for path, table in ((genes, gene_table), (elements, element_table), (measured, pairs)):
        if link_table is not None and table is not None:
            with blaming(links, path):
                require_shared_contig(contigs_of(link_table["chrom"]), contigs_of(table["chrom"]))

    given = [("links", links), ("scores", scores), ("elements", elements), ("genes", genes)]
    given = [] if chosen and chosen.plan else given
    given += [("measured pairs", measured), *(("table", path) for path in tables)]
    results = Results(
        links=link_table,
        maps=shown,
        maps_left_out=several.names[MOST_MAPS:],
        scores=tally(read_batches(scores, numeric=["score"], only=TALLIED)) if scores else None,
        elements=element_table,
        genes=gene_table,
        measured=pairs,
        model=chosen,
        given_threshold=threshold,
        tables=sort_tables((path, read_table(path, allow_empty=True)) for path in tables),
        files=[input_file(role, "", path) for role, path in given if path],
    )
    content = build_report(results, title)
    out.write_text(
        render_page(content, results, formula=FORMULA, locus=locus or ""), encoding="utf-8", errors="replace"
    )
    if out_pdf:
        from distal.report.pdf import render_pdf

        out_pdf.write_bytes(render_pdf(content))
    log.info(f"report of {out.stat().st_size / 1e6:.1f} MB")
