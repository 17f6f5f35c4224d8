"""The inputs of the tools that read several cell types' links, and how files find their cell type."""

import logging
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from distal.errors import InputError, listing
from distal.wrappers import kinds
from distal.wrappers.declaration import NamedFile, NamedInput, Option, Output

if TYPE_CHECKING:
    import pandas as pd

log = logging.getLogger(__name__)
MAX_CELL_TYPES = 2000

Links = Annotated[
    Sequence[NamedFile],
    NamedInput(
        "Links of each cell type",
        "From Distal, ABC, ENCODE-rE2G, EAGLE or RIPPLE. A file without a name takes that of its file or folder.",
        kind=kinds.TABLE,
        singular="links",
    ),
]
Elements = Annotated[
    Sequence[NamedFile],
    NamedInput(
        "Elements of each cell type",
        "All its elements, linked or not: elements.tsv of `distal run`, or BED.",
        kind=kinds.REGIONS,
        singular="elements",
    ),
]
GeneTables = Annotated[
    Sequence[NamedFile],
    NamedInput(
        "Genes of each cell type",
        "With tracks and expression: genes.tsv of `distal run`. One table for several gives only the genes' places.",
        kind=kinds.TABLE,
        singular="genes",
    ),
]
Threshold = Annotated[float | None, Option("Least score of a link", "By default every row of the links counts.")]
ScoreColumn = Annotated[str | None, Option("Score column", "If it has no usual heading.", advanced=True)]


def _names_from(paths: Sequence[Path]) -> list[str]:
    """The first of these that tells the files apart: the name up to a dot, the folder, the whole name, the path."""
    whole = [path.absolute() for path in paths]
    ways = [
        [path.name.partition(".")[0] for path in whole],
        [path.parent.name for path in whole],
        [path.name for path in whole],
    ]
    if all(name in ("", "links", "scores") for name in ways[0]):
        del ways[0]
    return next((names for names in ways if all(names) and len(set(names)) == len(names)), list(map(str, paths)))


def _once_each(files: Sequence[NamedFile], what: str) -> dict[str, Path]:
    if repeated := [name for name, count in Counter(name for name, _ in files).items() if count > 1]:
        raise InputError(f"{listing(repeated)} has more than one file of {what}; each cell type needs its own name")
    return dict(files)


class CellTypes:
    """Each cell type's files. Those without a name go to the cell type that their path names, or else in order."""

    def __init__(
        self,
        links: Sequence[NamedFile],
        elements: Sequence[NamedFile] = (),
        genes: Sequence[NamedFile] = (),
        threshold: float | None = None,
        score_column: str | None = None,
    ) -> None:
        from distal.formats.tables import read_genes

        if len(links) > MAX_CELL_TYPES:
            raise InputError(f"that is {len(links):,} cell types, and the limit is {MAX_CELL_TYPES:,}")
        guessed = iter(_names_from([path for name, path in links if not name]))
        self._links = _once_each([(name or next(guessed), path) for name, path in links], "links")
        if "cell_type" in self._links:
            raise InputError("a cell type cannot be called cell_type, which is a heading of the results")
        self.names, self._threshold, self._score_column = sorted(self._links), threshold, score_column
        self.annotation: pd.DataFrame | None = None
        if len(genes) == 1 and genes[0][0] not in self._links and len(links) > 1:
            self.annotation, genes = read_genes(genes[0][1])[["chrom", "gene_id", "symbol", "tss"]], ()
        self._elements, self._genes = self.matched(elements, "elements"), self.matched(genes, "genes")

    def matched(self, files: Sequence[NamedFile], what: str) -> dict[str, Path]:
        unnamed = [path for name, path in files if not name]
        ways = [[path.name.partition(".")[0] for path in unnamed], [path.absolute().parent.name for path in unnamed]]
        ways += [list(self._links)] if len(unnamed) == len(self._links) else []
        names = next((each for each in ways if len(set(each) & set(self._links)) == len(each)), None)
        if names is None:
            raise InputError(f"cannot tell whose {what} {listing(unnamed, 3)} are; give each file as NAME=FILE")
        found = _once_each([*(each for each in files if each[0]), *zip(names, unnamed, strict=True)], what)
        if strangers := [name for name in found if name not in self._links]:
            raise InputError(f"{listing(strangers)} has {what} but no links; the links are of {listing(self.names)}")
        return found

    def genes(self, name: str) -> "pd.DataFrame | None":
        from distal.formats.tables import read_genes

        return read_genes(self._genes[name]) if name in self._genes else self.annotation

    def elements(self, name: str) -> "pd.DataFrame | None":
        from distal.formats.regions import read_elements

        return read_elements(self._elements[name]) if name in self._elements else None

    def links(self, name: str, genes: "pd.DataFrame | None") -> "pd.DataFrame":
        """Links without scores, such as measured ones, score 1."""
        from distal.formats.links import read_links
        from distal.formats.tables import PAIR, column_names, read_table
        from distal.genome.links import select_links
        from distal.genome.pairs import complete

        path = self._links[name]
        if self._threshold is not None:
            return select_links(self.scores(path, genes), self._threshold)
        columns = column_names(path)
        if set(PAIR) <= set(columns) and not self._score_column and not any("score" in n.lower() for n in columns):
            return complete(read_table(path, PAIR, allow_empty=True).assign(score=1.0), genes)
        links = read_links(path, genes, self._score_column)
        if links.empty:
            log.warning("%s has no links", path)
        return links

    def score_column(self, path: Path) -> str:
        from distal.formats.links import score_columns

        return self._score_column or score_columns(path)[0]

    def scores(self, path: Path, genes: "pd.DataFrame | None") -> "Iterator[pd.DataFrame]":
        from distal.formats.links import link_batches

        column = self.score_column(path)
        return (batch.assign(score=batch[column]) for batch in link_batches(path, [column], genes))


def example_files(suffix: str) -> list[tuple[str, str]]:
    """One file of each simulated cell type."""
    return [(name, f"{name}.{suffix}") for name in ("cell01", "cell02", "cell03")]


def table(label: str, filename: str, columns: Mapping[str, str]) -> Output:
    return Output(label, kind=kinds.SPREADSHEET, filename=filename, columns=columns)


def headings(columns: Mapping[str, str]) -> list[str]:
    """The names in an output's declared columns."""
    return [name for names in columns for name in names.split(", ")]


def write_columns(path: Path | None, rows: "pd.DataFrame", columns: Mapping[str, str]) -> None:
    """Write the declared columns, if the output is asked for. A table without rows still gets its header."""
    from distal.formats.writing import write_table

    if path:
        write_table(path, rows[headings(columns)] if len(rows) else rows.reindex(columns=headings(columns)))
