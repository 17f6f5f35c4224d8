"""Sheets of named files, and lists of genes."""

import os
import re
from pathlib import Path

from distal.errors import FileError
from distal.formats.rows import Rows
from distal.formats.text import opened, read_rows

_GENE_HEADINGS = {"gene", "genes", "gene_id", "geneid", "symbol", "gene_name", "gene_symbol", "name", "id", "x"}


def read_named_files(path: Path) -> list[tuple[str, Path]]:
    """The `name` and `path` of each row. Paths are relative to the sheet."""
    rows = read_rows(path, headed=True)
    rows.refuse_extra_fields()
    name, file = rows.require("name", "track", "assay", "sample"), rows.require("path", "file", "filename")
    files = [file_in_sheet(rows, row, text) for row, text in enumerate(rows.text(file, required=True))]
    return list(zip(rows.text(name, required=True), files, strict=True))


def file_in_sheet(rows: Rows, row: int, text: str) -> Path:
    file = rows.path.parent / os.path.expanduser(text)  # noqa: PTH111 (it never raises)
    if not file.exists():
        raise rows.error(row, f"there is no file {file} (paths are relative to the sheet)")
    return file


def split_names(text: str) -> list[str]:
    return re.findall(r"[^\s,;\"]+", text)


def read_gene_list(path: Path) -> list[str]:
    """Ids or symbols, apart by lines, commas or blanks, with or without a heading."""
    with opened(path) as stream:
        names = [name for line in stream for name in split_names(re.sub("(#|```).*", "", line))]
    names = [name for name in names if name.lower() not in _GENE_HEADINGS]
    if not names:
        raise FileError(path, "names no gene")
    return names
