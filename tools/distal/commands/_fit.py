"""The check that a run's inputs fit one another, before the long steps."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import pandas as pd

from distal.errors import InputError, blaming, listing
from distal.formats.annotation import read_annotation
from distal.formats.contacts import open_contacts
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
from distal.recipe import GeneSettings


class Inputs:
    """A run's files. A problem with one is noted and the work goes on, so that `check` can name them all at once."""

    def __init__(
        self, annotation: Path, elements: Path | None = None, pairs: Path | None = None, contacts: Path | None = None
    ) -> None:
        self._problems: list[str] = []
        self._paths = [path for path in (annotation, elements, pairs, contacts) if path]
        self.annotation: Source | None = None
        self.annotation = self._read(annotation, read_annotation)
        self.elements = self._read(elements, read_elements)
        self._pairs = self._read(pairs, lambda path: plain_text(next(read_batches(path, PAIR, only=()))))
        self._lengths = {}
        if contacts:
            with self.noting(contacts, annotation):
                matrix = open_contacts(contacts)
                self._require_shared_contig(matrix.contigs)
                self._lengths[str(contacts)] = matrix.lengths

    @contextmanager
    def noting(self, *paths: object) -> Iterator[None]:
        try:
            with blaming(*paths):
                yield
        except InputError as error:
            self._problems.append(str(error))

    def _read(self, path: Path | None, read: Callable[[Path], pd.DataFrame]) -> Source | None:
        if path:
            with self.noting(path, self.annotation and self.annotation.name):
                table = read(path)
                self._require_shared_contig(contigs_of(table["chrom"]))
                return Source(str(path), table)
        return None

    def _require_shared_contig(self, contigs: Sequence[str]) -> None:
        if self.annotation:
            require_shared_contig(contigs, contigs_of(self.annotation.table["chrom"]))

    def check(
        self,
        settings: GeneSettings,
        tracks: Mapping[str, Track],
        expression: Sequence[Path] = (),
        expression_column: str | None = None,
        wanted_genes: Sequence[str] = (),
    ) -> list[str]:
        """Raise one error that names every problem, or return notes on what is only suspicious."""
        genes, notes = None, list[str]()
        if annotation := self.annotation:
            with self.noting(annotation.name):
                genes = Source(annotation.name, make_genes(annotation.table, settings))
        for path in expression:
            with self.noting(path, annotation and annotation.name):
                values = read_expression(path, expression_column)
                if genes and annotation:
                    gene_expression(genes.table, annotation.table, values)
        if genes and wanted_genes:
            with self.noting():
                notes += _unknown_genes(genes, wanted_genes)
        readable = {name: [each for each in track if self._is_readable(each, genes)] for name, track in tracks.items()}
        if genes:
            with self.noting():
                found = agreement.check(genes, readable, self.elements, self._pairs, self._lengths)
                self._problems += found.problems
                notes += found.notes
        if problems := list(dict.fromkeys(self._problems)):
            several = [f"the inputs have {len(problems)} problems:", *(f"- {each}" for each in problems)]
            raise InputError("\n".join(several if len(problems) > 1 else problems))
        # A note goes into the model file, which must not depend on where an engine staged the inputs.
        files = [*map(str, self._paths), *(signal.source for track in tracks.values() for signal in track)]
        for each in sorted(files, key=len, reverse=True):
            notes = [note.replace(each, Path(each).name) for note in notes]
        return notes

    def _is_readable(self, signal: Signal, genes: Source | None) -> bool:
        with self.noting():
            if signal.kind == "peaks":
                next(signal.batches())
            if genes:
                require_contigs({signal.source: [signal]}, genes.table, genes.name)
            return True
        return False


def _unknown_genes(genes: Source, wanted: Sequence[str]) -> list[str]:
    unknown = [name for name, row in zip(wanted, find_genes(wanted, genes.table), strict=True) if row < 0]
    if len(unknown) == len(wanted):
        choose_genes(genes.table, wanted)
    return [f"not among the genes of {genes.name}, so left out: {listing(unknown, 20)}"] * bool(unknown)
