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
    model: shared.SettingsModel = None,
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

    Expression is joined by id, symbol or transcript.
    """
    from distal.errors import blaming
    from distal.formats.annotation import read_annotation
    from distal.formats.expression import read_expression
    from distal.formats.writing import write_table
    from distal.genome.genes import make_genes
    from distal.recipe import override

    settings = override(
        shared.settings_of(model).genes, upstream=upstream, downstream=downstream, gene_types=gene_types
    )
    values = [read_expression(path, expression_column) for path in expression]
    with blaming(annotation, *expression):
        table = make_genes(read_annotation(annotation), settings, values)
    write_table(out, table)
    log.info("%s genes", f"{len(table):,}")
