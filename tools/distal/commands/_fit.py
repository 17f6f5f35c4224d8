"""The check that a run's inputs fit one another, before the long steps."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import pandas as pd

from distal.errors import InputError, blaming, listing
from distal.formats.annotation import read_annotation
from distal.formats.expression import read_expression
from distal.formats.regions import read_elements
from distal.formats.tables import PAIR, plain_text, read_batches
from distal.formats.tracks import require_contigs
from distal.genome import agreement
from distal.genome.agreement import Source
from distal.genome.genes import find_genes, gene_expression, make_genes
from distal.genome.intervals import contigs_of, require_shared_contig
from distal.genome.pairs import choose_genes
from distal.genome.signal import Signal, Track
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
    known_problems: Sequence[str] = (),
    annotation_rows: pd.DataFrame | None = None,
) -> list[str]:
    """Raise one error that names every problem, or return notes on what is only suspicious."""
    problems, notes = list(known_problems), []

    @contextmanager
    def noting(*paths: object) -> Iterator[None]:
        try:
            with blaming(*paths):
                yield
        except InputError as error:
            problems.append(str(error))

    genes = None
    with noting(annotation):
        features = read_annotation(annotation) if annotation_rows is None else annotation_rows
        genes = make_genes(features, recipe.genes)
    for path in expression:
        with noting(path, annotation):
            values = read_expression(path, expression_column)
            if genes is not None:
                gene_expression(genes, features, values)
    if genes is not None and wanted_genes:
        with noting():
            unknown = [name for name, row in zip(wanted_genes, find_genes(wanted_genes, genes), strict=True) if row < 0]
            if len(unknown) == len(wanted_genes):
                choose_genes(genes, wanted_genes)
            notes += [f"not among the genes of {annotation}, so left out: {listing(unknown, 20)}"] * bool(unknown)

    readable: dict[str, list[Signal]] = {name: [] for name in tracks}
    for name, signal in ((name, signal) for name, track in tracks.items() for signal in track):
        with noting():
            if signal.kind == "peaks":
                next(signal.batches())
            if genes is not None:
                require_contigs({name: [signal]}, genes, annotation)
            readable[name].append(signal)

    own = {}
    for role, file in (("elements", elements), ("pairs", pairs)):
        if file:
            with noting(file, annotation):
                table = (
                    read_elements(file) if role == "elements" else plain_text(next(read_batches(file, PAIR, only=())))
                )
                if genes is not None:
                    require_shared_contig(contigs_of(table["chrom"]), contigs_of(genes["chrom"]))
                own[role] = Source(str(file), table)

    if genes is not None:
        with noting():
            found = agreement.check(Source(str(annotation), genes), readable, **own)
            problems += found.problems
            notes += found.notes
    problems = list(dict.fromkeys(problems))
    if len(problems) > 1:
        raise InputError("\n".join([f"the inputs have {len(problems)} problems:", *(f"- {each}" for each in problems)]))
    if problems:
        raise InputError(problems[0])
    # A note goes into the model file, which must not depend on where an engine staged the inputs.
    files = [annotation, elements, pairs, *(signal.source for track in tracks.values() for signal in track)]
    for each in sorted(map(str, filter(None, files)), key=len, reverse=True):
        notes = [note.replace(each, Path(each).name) for note in notes]
    return notes
