import logging
from pathlib import Path
from typing import Annotated

from distal import choices
from distal.commands import _shared as shared
from distal.wrappers import kinds
from distal.wrappers.declaration import Example, Option, Output, tool

log = logging.getLogger(__name__)
COLUMNS = {
    "chrom, start, end, strand": "the gene, in BED coordinates",
    "gene_id, symbol, gene_type": "as in the annotation",
    "tss": "the transcription start site",
    "promoter_start, promoter_end": "the promoter",
    "expression": "if given; empty for a gene that the expression lacks",
}


@tool(
    stage=20,
    examples=[
        Example(
            {"annotation": "annotation.gtf", "expression": ["expression.tsv"], "out": "genes.tsv"},
            {"out": ["promoter_start", "expression", "GENE1"]},
        )
    ],
)
def genes(
    *,
    annotation: shared.Annotation,
    expression: shared.Expression = (),
    expression_column: shared.ExpressionColumn = None,
    tracks: shared.Tracks = (),
    model: shared.SettingsModel = None,
    tss: Annotated[
        choices.TssRule | None,
        Option("Which TSS", "With accessibility or H3K27ac among the tracks, the one in use by default."),
    ] = None,
    upstream: Annotated[
        int | None, Option("Promoter bases upstream", "2,500 by default; EAGLE has 5,000.", minimum=0)
    ] = None,
    downstream: Annotated[
        int | None, Option("Promoter bases downstream", "2,500 by default; EAGLE has 500.", minimum=0)
    ] = None,
    gene_types: Annotated[
        choices.GeneTypes | None, Option("Gene types", "Protein-coding and long non-coding genes by default.")
    ] = None,
    out: Annotated[Path, Output("Genes", kind=kinds.TABLE, filename="genes.tsv", columns=COLUMNS)],
) -> None:
    """Turn an annotation into one row per gene, with its TSS, promoter and expression.

    Expression is joined by id, symbol or transcript. Of a gene's transcripts, the tracks choose the one whose promoter
    is most active.
    """
    from functools import partial

    from distal.assays import element_track
    from distal.errors import InputError, blaming
    from distal.formats.annotation import read_annotation
    from distal.formats.expression import read_expression
    from distal.formats.tracks import open_tracks
    from distal.formats.writing import write_table
    from distal.genome.genes import make_genes
    from distal.genome.sites import ranked_sites
    from distal.genome.starts import starts_in_use
    from distal.models.store import known_genes
    from distal.recipe import override

    recipe, opened, choose = shared.settings_of(model), open_tracks(tracks), None
    settings = override(recipe.genes, upstream=upstream, downstream=downstream, gene_types=gene_types)
    rows, name = read_annotation(annotation), element_track(opened)
    if name is None and tss == "in_use":
        raise InputError("the TSS in use is told by a DNase, ATAC or H3K27ac track; give --tracks")
    if name and (tss or (settings.tss if model else "in_use")) == "in_use":
        known = recipe.known_genes if model else known_genes()
        choose = partial(
            starts_in_use,
            annotation=rows,
            sites=ranked_sites(opened[name], name, rows["gene_id"].nunique()),
            known=known,
        )
    values = [read_expression(path, expression_column) for path in expression]
    with blaming(annotation, *expression):
        table = make_genes(rows, settings, values, choose)
    write_table(out, table)
    log.info("%s genes", f"{len(table):,}")
