"""Rows of text fields, and their columns as checked numbers, coordinates and names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from distal.arrays import Array, Bools, Floats, Ints
from distal.errors import FileError, listing
from distal.genome.intervals import MAX_POSITION

MISSING = ("", ".", "NA", "N/A", "#N/A", "NaN", "nan", "NULL", "null", "None")
_NUMBER = r"^[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?$"
# Text that a spreadsheet would run as a formula. Writers put an apostrophe before it, and readers take that off.
FORMULA = r"'*(?:[=@]|[-+][^0-9.]|[-+][0-9.]+[^0-9.eE])"

CHROM = ("chrom", "chr", "chromosome", "seqnames", "seqname", "contig", "chromosomescaffoldname", "chromosomename")
START = ("start", "chromstart", "startposition", "genestartbp", "txstart", "begin")
END = ("end", "chromend", "endposition", "geneendbp", "txend", "stop")


def is_number(text: str) -> bool:
    return re.match(_NUMBER, text.replace(",", "")) is not None


def heading_key(heading: str) -> str:
    """A heading as it is compared: in lower case, letters and digits only."""
    return re.sub(r"[\W_]", "", heading.lower())


@dataclass(frozen=True)
class Rows:
    path: Path
    header: list[str] | None
    fields: Any  # an Arrow list of strings per row
    lines: Ints
    comments: list[str]
    decimal_comma: bool

    @staticmethod
    def joined(blocks: Sequence["Rows"]) -> "Rows":
        fields = pa.concat_arrays([block.fields for block in blocks]) if len(blocks) > 1 else blocks[0].fields
        return replace(blocks[0], fields=fields, lines=np.concatenate([block.lines for block in blocks]))

    def __len__(self) -> int:
        return len(self.lines)

    def where(self, keep: Bools) -> "Rows":
        return self if keep.all() else replace(self, fields=self.fields.filter(keep), lines=self.lines[keep])

    @cached_property
    def widths(self) -> Array:
        return np.diff(self.fields.offsets.to_numpy())

    @cached_property
    def width(self) -> int:
        """The number of columns, without empty ones at the end."""
        if self.header is not None:
            return len(self.header)
        width = int(self.widths.max(initial=0))
        while width and not self.filled(width - 1).any():
            width -= 1
        return width

    def error(self, row: int, problem: str) -> FileError:
        return FileError(self.path, problem, int(self.lines[row]))

    def refuse(self, wrong: Bools, column: int, problem: str) -> None:
        """Fail on the first wrong row, quoting its value in the column."""
        if wrong.any():
            row = int(wrong.argmax())
            name = repr(self.header[column]) if self.header and column < len(self.header) else column + 1
            value = self.cells(column)[row].as_py()
            raise self.error(row, f"column {name} " + (f"holds {value[:60]!r}, {problem}" if value else "is empty"))

    def refuse_extra_fields(self) -> None:
        """A row that is wider than the header has its columns shifted."""
        for column in range(self.width, int(self.widths.max(initial=0))):
            self.refuse(self.filled(column), column, f"but the header has only {self.width} columns")

    def find(self, *names: str) -> int | None:
        """The column with the first of the headings that is there."""
        keys = [heading_key(heading) for heading in self.header or []]
        return next((keys.index(key) for key in map(heading_key, names) if key in keys), None)

    def require(self, *names: str) -> int:
        if (column := self.find(*names)) is None:
            raise FileError(self.path, f"has no column {names[0]!r}; its columns are {listing(self.header or [], 30)}")
        return column

    def cells(self, column: int) -> Any:
        """The column as an Arrow array of trimmed text; a short row has ''."""
        short = self.widths <= column
        index = pa.array(self.fields.offsets.to_numpy()[:-1] + column, mask=short if short.any() else None)
        return pc.utf8_trim_whitespace(self.fields.values.take(index).fill_null(""))

    def filled(self, column: int) -> Bools:
        return np.asarray(pc.not_equal(self.cells(column), ""))

    def matches(self, column: int, pattern: str) -> Bools:
        return np.asarray(pc.match_substring_regex(self.cells(column), pattern))

    def text(self, column: int, *, required: bool = False) -> pd.Series:
        cells = self.cells(column)
        if required:
            self.refuse(np.asarray(pc.equal(cells, "")), column, "")
        if pc.any(pc.starts_with(cells, "'")).as_py():
            cells = pc.replace_substring_regex(cells, f"^'({FORMULA})", r"\1")
        return pd.Series(cells, dtype="str")

    def _parsed(self, column: int) -> tuple[Floats, Bools]:
        """The numbers, NaN where there is none; and which cells hold neither a number nor a mark for a missing one."""
        cells = self.cells(column)
        if self.decimal_comma:
            cells = pc.replace_substring(cells, ",", ".")
        try:
            values = pc.cast(cells, pa.float64()).to_numpy()
            return values, np.isinf(values)
        except pa.ArrowInvalid:
            numeric = pc.match_substring_regex(cells, _NUMBER)
            values = pc.cast(pc.if_else(numeric, cells, None), pa.float64()).to_numpy(zero_copy_only=False)
            return values, ~np.asarray(pc.or_(numeric, pc.is_in(cells, pa.array(MISSING)))) | np.isinf(values)

    def mostly_numbers(self, column: int) -> bool:
        return column < self.width and bool(np.isfinite(self._parsed(column)[0]).sum() * 2 > len(self))

    def number_kind(self, column: int) -> type:
        """The narrowest of int, float and str that holds the column without loss."""
        if self._parsed(column)[1].any() or self.matches(column, r"^[-+]?(0[0-9]|[0-9]{16,}$)").any():
            return str
        return float if self.matches(column, r"[0-9][.,eE]|\.[0-9]").any() else int

    def numbers(self, column: int, *, required: bool = True) -> Floats:
        values, wrong = self._parsed(column)
        self.refuse(
            wrong | (np.isnan(values) & required), column, "where a number belongs (digits and a decimal point)"
        )
        return values

    def positions(self, column: int) -> Ints:
        values = self.numbers(column)
        self.refuse(values < 0, column, "but a coordinate cannot be negative")
        self.refuse(values > MAX_POSITION, column, f"but the limit on coordinates is {MAX_POSITION:,}")
        self.refuse(values != np.floor(values), column, "but a coordinate is a whole number")
        return values.astype(np.int64)

    def spans(self, chrom: int = 0, start: int = 1, end: int = 2, *, one_based: bool = False) -> pd.DataFrame:
        """`chrom start end` in BED coordinates. A point becomes one base."""
        if self.width <= max(chrom, start, end):
            raise self.error(0, f"has {self.width} columns, but a region needs a contig, a start and an end")
        first, stop = self.positions(start), self.positions(end)
        if (backward := first > stop).any():
            row = int(backward.argmax())
            raise self.error(row, f"the start {first[row]} lies after the end {stop[row]}")
        first = np.maximum(first - one_based, 0)
        return pd.DataFrame(
            {"chrom": self.text(chrom, required=True), "start": first, "end": np.maximum(stop, first + 1)}
        )

    def span_columns(self) -> tuple[int, int, int]:
        """The columns of contig, start and end: by their headings, else the first three."""
        chrom, start, end = self.find(*CHROM), self.find(*START), self.find(*END)
        if chrom is not None and start is not None and end is not None:
            return chrom, start, end
        if self.header and (self.text(0) == self.header[0]).any():
            raise FileError(
                self.path,
                f"has text where coordinates belong: {' '.join(self.header[:3])[:80]!r}",
                int(self.lines[0]) - 1,
            )
        return 0, 1, 2
