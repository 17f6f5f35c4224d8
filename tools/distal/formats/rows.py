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

MISSING = ("", ".", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "None")
_NUMBER = r"^[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?$"
_LIKE_A_NUMBER = r"^[-+(\x{2212}]?(?:[0-9]+(?:[., \x{a0}][0-9]{3})*[.,]?[0-9]*|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?[-)]?$"
# Text that a spreadsheet would run as a formula. Writers put an apostrophe before it, and readers take that off.
FORMULA = r"'*(?:[=@]|[-+][^0-9.]|[-+][0-9.]+[^0-9.eE])"
_NEWLINE = ord("\n")

CHROM = ("chrom", "chr", "chromosome", "seqnames", "seqname", "contig", "chromosomescaffoldname", "chromosomename")
START = ("start", "chromstart", "startposition", "genestartbp", "txstart", "begin")
END = ("end", "chromend", "endposition", "geneendbp", "txend", "stop")


def is_number(text: str) -> bool:
    return re.match(_NUMBER, text.replace(",", "")) is not None


def heading_key(heading: str) -> str:
    """A heading as it is compared: in lower case, letters and digits only."""
    return re.sub(r"[\W_]", "", heading.lower())


def lines_of(text: bytes) -> Any:
    """An Arrow array of the lines, each with its line end, without a copy of the text."""
    ends = np.flatnonzero(np.frombuffer(text, np.uint8) == _NEWLINE) + 1
    return _strings(np.concatenate([[0], ends]), text)


def _strings(offsets: Ints, text: Any) -> Any:
    return pa.Array.from_buffers(pa.large_string(), len(offsets) - 1, [None, pa.py_buffer(offsets), pa.py_buffer(text)])


@dataclass(frozen=True)
class Rows:
    """Columns are cut from the text only when they are asked for."""

    path: Path
    header: list[str] | None
    content: Any  # as from `lines_of`, with tabs between the fields
    lines: Ints
    comments: list[str]
    decimal_comma: bool

    @staticmethod
    def joined(blocks: Sequence["Rows"]) -> "Rows":
        if len(blocks) == 1:
            return blocks[0]
        content = pa.concat_arrays([block.content for block in blocks])
        return replace(blocks[0], content=content, lines=np.concatenate([block.lines for block in blocks]))

    def __len__(self) -> int:
        return len(self.lines)

    def where(self, keep: Bools) -> "Rows":
        return self if keep.all() else replace(self, content=self.content.filter(keep), lines=self.lines[keep])

    def head(self, count: int = 1000) -> "Rows":
        return self if len(self) <= count else replace(self, content=self.content[:count], lines=self.lines[:count])

    @cached_property
    def as_bytes(self) -> Array:
        if not len(self):
            return np.zeros(0, np.uint8)
        _, offsets, text = self.content.buffers()
        first, stop = np.frombuffer(offsets, np.int64)[[self.content.offset, self.content.offset + len(self)]]
        return np.frombuffer(text, np.uint8)[first:stop]

    @cached_property
    def _ends(self) -> Ints:
        """Where each field ends: at a tab or a line end."""
        return np.flatnonzero(self.as_bytes <= _NEWLINE)

    @cached_property
    def _first_fields(self) -> Ints:
        """The number of each row's first field, and last the number of all fields."""
        return np.concatenate([[0], np.flatnonzero(self.as_bytes[self._ends] == _NEWLINE) + 1])

    @cached_property
    def _may_be_padded(self) -> bool:
        # Read as signed, the bytes beyond ASCII are negative, so a no-break space counts too.
        return bool(np.count_nonzero(self.as_bytes.view(np.int8) <= ord(" ")) > len(self._ends))

    @cached_property
    def widths(self) -> Array:
        return np.diff(self._first_fields)

    @cached_property
    def _common_width(self) -> int:
        """The width of every row, or 0 if they differ."""
        return int(self.widths[0]) if self.widths.min() == self.widths.max() else 0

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

    def refuse_totals(self, column: int = 0) -> None:
        last = replace(self, content=self.content[-1:], lines=self.lines[-1:])
        last.refuse(
            last.matches(column, "^(?i:(grand )?total|sum):?$"), column, "so this is a row of totals; remove it"
        )

    def find(self, *names: str) -> int | None:
        """The column with the first of the headings that is there."""
        return next((self._columns[key] for key in map(heading_key, names) if key in self._columns), None)

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {heading_key(heading): column for column, heading in reversed(list(enumerate(self.header or [])))}

    def require(self, *names: str) -> int:
        if (column := self.find(*names)) is None:
            raise FileError(self.path, f"has no column {names[0]!r}; its columns are {listing(self.header or [], 30)}")
        return column

    def cells(self, column: int) -> Any:
        """The column as an Arrow array of trimmed text; a short row has ''."""
        if not len(self):
            return pa.array([], pa.large_string())
        # Every second string is a cell, and the others are what lies between two cells.
        offsets = np.empty(2 * len(self), np.int64)
        if 0 < column < (width := self._common_width):
            offsets[0::2], offsets[1::2] = self._ends[column - 1 :: width] + 1, self._ends[column::width]
        else:
            field = np.minimum(self._first_fields[:-1] + column, self._first_fields[1:] - 1)
            offsets[1::2] = end = self._ends[field]
            offsets[0::2] = np.where(self.widths <= column, end, (self._ends[field - 1] + 1) * (field > 0))
        cells = pc.take(_strings(offsets, self.as_bytes), np.arange(0, len(offsets), 2), boundscheck=False)
        return pc.utf8_trim_whitespace(cells) if self._may_be_padded else cells

    def filled(self, column: int) -> Bools:
        return np.asarray(pc.not_equal(self.cells(column), ""))

    def matches(self, column: int, pattern: str) -> Bools:
        return np.asarray(pc.match_substring_regex(self.cells(column), pattern))

    def text(self, column: int, *, required: bool = False) -> pd.Series:
        cells = self.cells(column)
        if required:
            self.refuse(pc.binary_length(cells).to_numpy() == 0, column, "")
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
        """Whether the column is meant as numbers, even if they are written in a way that `numbers` refuses."""
        return column < self.width and bool(self.head().matches(column, _LIKE_A_NUMBER).sum() * 2 > len(self.head()))

    def number_kind(self, column: int) -> type:
        """The narrowest of int, float and str that holds the column without loss."""
        values, wrong = self._parsed(column)
        if wrong.any():
            return str
        if (np.floor(values) < values).any():
            return float
        if self.matches(column, r"^[-+]?(0[0-9]|[0-9]{16,}$)").any():
            return str
        return float if self.matches(column, r"[0-9][.,eE]|\.[0-9]").any() else int

    def numbers(self, column: int, *, required: bool = True) -> Floats:
        values, wrong = self._parsed(column)
        self.refuse(
            wrong | (np.isnan(values) & required), column, "where a number belongs (digits and a decimal point only)"
        )
        return values

    def refuse_grouped_digits(self, column: int) -> None:
        """In a column of whole numbers, 50.000 is fifty to some and fifty thousand to others."""
        grouped = self.matches(column, r"^[1-9][0-9]{0,2}[.,][0-9]{3}$")
        self.refuse(grouped, column, "which may mark thousands; write whole numbers with digits only")

    def positions(self, column: int) -> Ints:
        try:
            values = pc.cast(self.cells(column), pa.int64()).to_numpy()
        except pa.ArrowInvalid:
            values = self.numbers(column)
            self.refuse_grouped_digits(column)
        self.refuse(values < 0, column, "but a coordinate cannot be negative")
        self.refuse(values > MAX_POSITION, column, f"but the limit on coordinates is {MAX_POSITION:,}")
        whole: Ints = values.astype(np.int64)
        self.refuse(values != whole, column, "but a coordinate is a whole number")
        return whole

    def spans(self, chrom: int = 0, start: int = 1, end: int = 2, *, one_based: bool = False) -> pd.DataFrame:
        """`chrom start end` in BED coordinates. A point becomes one base."""
        if self.width <= max(chrom, start, end):
            problem = f"has {self.width} columns, but a region needs a contig, a start and an end"
            raise self.error(0, problem) if len(self) else FileError(self.path, problem)
        self.refuse_totals(chrom)
        first, stop = self.positions(start), self.positions(end)
        if (backward := first > stop).any():
            row = int(backward.argmax())
            raise self.error(row, f"the start {first[row]} lies after the end {stop[row]}")
        first = np.maximum(first - one_based, 0)
        return pd.DataFrame(
            {"chrom": self.text(chrom, required=True), "start": first, "end": np.maximum(stop, first + 1)}, copy=False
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
