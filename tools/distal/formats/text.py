"""Delimited text as people save it. Every text reader starts here, so each quirk is handled once."""

import csv
import lzma
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, cast

import numpy as np
import pyarrow.compute as pc
from isal import isal_zlib
from xopen import xopen

from distal.arrays import Bools, Ints
from distal.errors import FileError
from distal.formats.rows import MISSING, Rows, is_number, lines_of

InflateError = cast(type[Exception], isal_zlib.error)
BLOCK_CHARACTERS = 1 << 23
MAX_LINE_CHARACTERS = 1 << 24
_NOT_DATA = r'^"?(?:#|```|track\s+\w+=|browser\s)|^[\s,;"]*$'
_MAY_OPEN_NOT_DATA = np.isin(np.arange(256), list(b'"#`tb \t\n\f,;'))
_SAMPLE_LINES = 60


@contextmanager
def opened(path: Path) -> Iterator[IO[str]]:
    """The file as text, compressed or not."""
    try:
        # Opened by descriptor, so that xopen cannot go by the name.
        with (
            open(os.open(path, os.O_RDONLY), "rb") as raw,  # noqa: PTH123
            xopen(raw, "rt", encoding="utf-8-sig", threads=0) as stream,
        ):
            yield stream
    except UnicodeDecodeError as error:
        raise FileError(path, "is not UTF-8 text; check that it is the right file, or save it as UTF-8 text") from error
    except (EOFError, OSError, InflateError, zlib.error, lzma.LZMAError) as error:
        if isinstance(error, OSError) and error.errno:
            raise
        raise FileError(path, f"is truncated or corrupt ({error}); fetch or compress it again") from error


def _blocks(path: Path, characters: int) -> Iterator[tuple[Any, Ints, bool]]:
    """Arrays of whole lines with their numbers, and whether the last line has its line end."""
    done = 0
    with opened(path) as stream:
        while text := stream.read(characters):
            rest = stream.readline(MAX_LINE_CHARACTERS)
            if len(rest) == MAX_LINE_CHARACTERS:
                line = done + text.count("\n") + 1
                raise FileError(path, f"is longer than the limit of {MAX_LINE_CHARACTERS:,} characters", line)
            whole = (rest or text).endswith("\n")
            content = (text + rest + "\n" * (not whole)).encode()
            if np.frombuffer(content, np.uint8).min() < ord("\t"):
                raise FileError(path, "is not text, or is corrupt; check that it is the right file, saved as UTF-8")
            if not done and re.match(r"\s*<(!doctype|html|head|body|\?xml)", text, re.IGNORECASE):
                raise FileError(path, "is a web page, not data; its download probably failed")
            lines = lines_of(content)
            yield lines, np.arange(len(lines)) + done + 1, whole
            done += len(lines)


def _are_data(lines: Any) -> Bools:
    _, offsets, text = lines.buffers()
    initial = np.frombuffer(text, np.uint8)[np.frombuffer(offsets, np.int64)[:-1]]
    is_data: Bools = ~_MAY_OPEN_NOT_DATA[initial]
    doubtful = np.flatnonzero(~is_data)
    if len(doubtful):
        is_data[doubtful] = ~np.asarray(pc.match_substring_regex(lines.take(doubtful), _NOT_DATA))
    return is_data


def _texts(lines: Any) -> list[str]:
    return [line[:-1] for line in lines.to_pylist()]


@dataclass(frozen=True)
class _Layout:
    delimiter: str  # " " is any run of blanks
    header: list[str] | None
    first_line: int
    comments: list[str]


def _split(line: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        line = line.replace("\t", " ").strip()
    fields = next(csv.reader([line[:100_000]], delimiter=delimiter, skipinitialspace=True)) if '"' in line else None
    return [field.strip() for field in fields or line.split(None if delimiter == " " else delimiter)]


def _filled(fields: list[str]) -> list[str]:
    """Without the empty fields at the end."""
    while fields and not fields[-1]:
        fields.pop()
    return fields


def _is_data_row(top: list[str], below: list[list[str]]) -> bool:
    """Whether a first row without a number is data with a bad or missing value, since it begins like the others."""
    shapes = [re.sub("[0-9]+", "0", row[0]) for row in (top, *below) if row]
    return ("0" in shapes[0] and shapes[0] in shapes[1:]) or (len(top) > 1 and top[-1] in MISSING)


def _layout(sample: list[str], numbers: Ints, comments: list[str], headed: bool | None) -> _Layout:
    delimiter = next((mark for mark in "\t;," if sum(mark in line for line in sample) * 2 >= len(sample)), " ")
    rows = [_filled(_split(line, delimiter)) for line in sample]
    usual = sorted(map(len, rows))[len(rows) // 2]
    # GCT states its size above its header.
    first = int(bool(comments) and re.match(r"#1\.[23]\W*$", comments[0]) is not None and len(rows) > 1)
    while first < len(rows) - 1 and usual > 1 and sum(map(bool, rows[first])) == 1 and rows[first][0]:
        first += 1  # a title
    top, below = rows[first] or [""], rows[first + 1 :]
    numeric = [index for index, field in enumerate(top) if is_number(field)]
    is_header = not numeric and (not below or any(is_number(field) for row in below for field in row))
    is_header = is_header and not _is_data_row(top, below)
    commented = _filled(_split(comments[-1].replace("#", "", 1), delimiter)) if comments else []
    if numeric and len(commented) == len(top) > 1 and delimiter != " " and not any(map(is_number, commented)):
        return _Layout(delimiter, commented, int(numbers[first]), comments)
    if headed is False or not (headed or is_header):
        return _Layout(delimiter, None, int(numbers[first]), comments)
    if below and all(len(row) == len(top) + 1 for row in below):
        top = ["", *top]  # R leaves its row names without a heading
    return _Layout(delimiter, top, int(numbers[first]) + 1, comments)


def _tabbed(path: Path, lines: Any, numbers: Ints, delimiter: str) -> Any:
    """The lines with one tab between fields, and without quotes around them."""
    # A quote inside a field, as in GTF attributes, is text; only one that opens a field quotes it.
    opening = f'(?:^|{delimiter}{" ?" * (delimiter in ",;")})"'
    has_quote = len(lines) and (np.frombuffer(lines.buffers()[2], np.uint8) == ord('"')).any()
    if has_quote and pc.any(pc.match_substring_regex(lines, opening)).as_py():
        return lines_of("".join(_unquoted(path, _texts(lines), numbers, delimiter)).encode())
    if delimiter == " ":
        return pc.replace_substring_regex(pc.replace_substring_regex(lines, r"[ \t]+", "\t"), r"^\t", "")
    if delimiter != "\t":
        return pc.replace_substring(pc.replace_substring(lines, "\t", " "), delimiter, "\t")
    return lines


def _unquoted(path: Path, lines: list[str], numbers: Ints, delimiter: str) -> Iterator[str]:
    for number, line in zip(numbers, lines, strict=True):
        try:
            fields = next(csv.reader([line.strip(" ")], delimiter=delimiter, skipinitialspace=True, strict=True))
        except csv.Error as error:
            problem = f"has a misplaced quote or a line break inside a cell ({error})"
            raise FileError(path, problem, int(number)) from error
        yield "\t".join(field.replace("\t", " ") for field in fields) + "\n"


def row_blocks(path: Path, *, headed: bool | None = None, characters: int = BLOCK_CHARACTERS) -> Iterator[Rows]:
    """The data rows in blocks, at least one. Unless `headed` says, a first row without a number is the header."""
    layout, comments = None, list[str]()
    for lines, numbers, whole in _blocks(path, characters):
        is_data = _are_data(lines)
        if layout is None:
            leading = _texts(lines[: int(is_data.argmax()) if is_data.any() else len(lines)])
            comments += [line for line in leading if line.strip(' \t,;"')]
            if not is_data.any():
                continue
            sample = np.flatnonzero(is_data)[:_SAMPLE_LINES]
            layout = _layout(_texts(lines.take(sample)), numbers[sample], comments, headed)
        is_data &= numbers >= layout.first_line
        cut_short = not whole and is_data[-1]
        if not is_data.all():
            lines, numbers = lines.filter(is_data), numbers[is_data]
        content = _tabbed(path, lines, numbers, layout.delimiter)
        rows = Rows(path, layout.header, content, numbers, layout.comments, decimal_comma=layout.delimiter == ";")
        if cut_short and len(widths := np.unique(rows.widths[:-1])) == 1 and rows.widths[-1] < min(*widths, rows.width):
            raise rows.error(len(rows) - 1, "the last row has fewer columns than the others; the file looks truncated")
        yield rows
    if layout is None:
        raise FileError(path, "the file is empty, or holds only comments")


def read_rows(path: Path, *, headed: bool | None = None) -> Rows:
    """All the data rows, of which there must be some."""
    rows = Rows.joined(list(row_blocks(path, headed=headed)))
    if not len(rows):
        raise FileError(path, f"has no rows of data below {' '.join(rows.header or [])[:60]!r}")
    return rows


def first_rows(path: Path, *, headed: bool | None = None) -> Rows:
    """Enough rows to tell the format by."""
    return next(row_blocks(path, headed=headed, characters=1 << 18))


def starts_with(path: Path, *signatures: bytes) -> bool:
    with path.open("rb") as stream:
        return stream.read(8).startswith(signatures)
