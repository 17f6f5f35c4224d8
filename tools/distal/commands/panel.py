import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from distal.commands import _shared as shared
from distal.wrappers import kinds
from distal.wrappers.declaration import Example, Input, NamedFile, NamedInput, Output, tool

log = logging.getLogger(__name__)
COLUMNS = {
    "kind": "element or gene",
    "chrom, start, end": "its place, in BED coordinates",
    "gene_id, symbol": "a gene's names; a dot for an element",
    "one per sample": "an element's signal or a gene's expression, in the sample's own unit",
}
SAMPLES = [(f"cell{number:02}", f"cell{number:02}.DNase.narrowPeak") for number in range(1, 11)]
INPUTS = {"samples": SAMPLES, "annotation": "annotation.gtf", "expression": "expression_matrix.tsv"}
Panel = Annotated[Path | None, Input("Panel", "From `distal panel`, for EAGLE's correlations.", kind=kinds.TABLE)]


@tool(
    stage=45,
    memory_mb=4096,
    cites=(shared.EAGLE,),
    examples=[Example(INPUTS | {"out": "panel_table.tsv"}, {"out": ["cell10", "element", "GENE1"]})],
)
def panel(
    *,
    samples: Annotated[
        Sequence[NamedFile],
        NamedInput(
            "Samples",
            "Each cell type's accessibility or H3K27ac, named like its expression. Files with one name are replicates.",
            kind=kinds.TRACK,
            singular="sample",
        ),
    ],
    annotation: shared.Annotation,
    expression: Annotated[
        Path | None, Input("Expression", "A matrix with a column per sample.", kind=kinds.EXPRESSION)
    ] = None,
    genes: Annotated[
        Sequence[NamedFile],
        NamedInput(
            "Genes of each sample",
            "From `distal genes` with its expression, for samples that are in no matrix.",
            kind=kinds.TABLE,
            singular="genes",
            advanced=True,
        ),
    ] = (),
    elements: Annotated[
        Path | None, Input("Your own elements", "By default the merged peaks of all samples.", kind=kinds.REGIONS)
    ] = None,
    out: Annotated[Path, Output("Panel", kind=kinds.TABLE, filename="panel.parquet", columns=COLUMNS)],
    threads: shared.Threads = 1,
) -> None:
    """Gather many cell types' activity and expression for EAGLE's correlations.

    The correlations need 10 samples or more. The cell type that you score need not be among them, and its elements
    need not be the panel's.
    """
    from distal.errors import FileError, InputError, blaming
    from distal.formats.annotation import read_annotation
    from distal.formats.expression import read_expression_matrix
    from distal.formats.regions import read_regions
    from distal.formats.tables import read_genes
    from distal.formats.tracks import open_signal, require_contigs
    from distal.formats.writing import write_table
    from distal.genome.panel import make_panel

    if not expression and not genes:
        raise InputError("a panel needs each sample's expression; give --expression or --genes")
    levels = {str(name): values for name, values in read_expression_matrix(expression).items()} if expression else {}
    for name, path in genes:
        if "expression" not in (table := read_genes(path)):
            raise FileError(path, f"has no expression, which the sample {name!r} needs in a panel")
        levels[name] = table.groupby("gene_id")["expression"].max()
    opened = {name: [open_signal(path) for each, path in samples if each == name] for name in dict(samples)}
    rows, regions = read_annotation(annotation), read_regions(elements) if elements else None
    require_contigs(opened, rows, annotation)
    with blaming(expression, annotation, elements):
        made = make_panel(opened, rows, levels, regions, threads)
    write_table(out, made.table())
    log.info(f"{len(made.samples):,} samples, {len(made.elements):,} elements and {len(made.genes):,} genes")
