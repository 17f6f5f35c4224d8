"""The check that a run's inputs fit one another, before the long steps."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from distal.errors import blaming
from distal.formats.annotation import read_annotation
from distal.formats.expression import read_expression
from distal.formats.regions import read_elements
from distal.formats.tracks import require_contigs
from distal.genome.genes import make_genes
from distal.genome.intervals import contigs_of, require_shared_contig
from distal.genome.signal import Track
from distal.recipe import Recipe


def check_inputs(
    *,
    recipe: Recipe,
    tracks: Mapping[str, Track],
    annotation: Path,
    expression: Sequence[Path],
    expression_column: str | None,
    elements: Path | None,
    pairs: Path | None,
    wanted_genes: Sequence[str],
) -> list[str]:
    """Raise one error that names every problem, or return notes on what is only suspicious."""
    values = [read_expression(path, expression_column) for path in expression]
    with blaming(annotation, *expression):
        genes = make_genes(read_annotation(annotation), recipe.genes, values)
    require_contigs(tracks, genes, annotation)
    if elements:
        with blaming(elements, annotation):
            require_shared_contig(contigs_of(read_elements(elements)["chrom"]), contigs_of(genes["chrom"]))
    return []
