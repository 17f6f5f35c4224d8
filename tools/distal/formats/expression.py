"""Expression: two columns, a gene-by-sample matrix, GCT, RSEM, salmon, kallisto or featureCounts."""

from pathlib import Path

import numpy as np
import pandas as pd

from distal.errors import FileError, listing
from distal.formats.rows import Rows
from distal.formats.text import first_rows, read_rows

_ID_HEADINGS = ("gene_id", "gene", "name", "target_id", "id", "ensembl_id", "transcript_id", "symbol", "gene_name")
_UNITS = ("TPM", "FPKM", "RPKM")
_FEATURE_COUNTS = ["Geneid", "Chr", "Start", "End", "Strand", "Length"]


def _rows(path: Path) -> Rows:
    top = first_rows(path, headed=True)
    # Samples may be numbered, so a heading for the ids makes a header too.
    named = top.header is not None and (not top.header[0] or top.find(*_ID_HEADINGS) == 0)
    rows = read_rows(path, headed=True if named else None)
    rows.refuse_extra_fields()
    if rows.width < 2:
        raise FileError(path, "has one column, but expression needs a gene and a value")
    return rows


def _id_column(rows: Rows) -> int:
    """The first column, unless it only numbers the rows."""
    return int(
        bool(
            rows.header
            and not rows.header[0]
            and rows.width > 2
            and not rows.mostly_numbers(1)
            and rows.mostly_numbers(0)
        )
    )


def _samples(rows: Rows) -> dict[str, int]:
    top = rows.head()
    first = len(_FEATURE_COUNTS) if rows.header and rows.header[:6] == _FEATURE_COUNTS else _id_column(rows) + 1
    columns = [column for column in range(first, rows.width) if top.mostly_numbers(column)] or [rows.width - 1]
    names = [rows.header[column] if rows.header else str(column + 1) for column in columns]
    if repeated := {name for name in names if names.count(name) > 1}:
        raise FileError(rows.path, f"has more than one column named {listing(sorted(repeated))}")
    return dict(zip(names, columns, strict=True))


def _values(rows: Rows, column: int) -> pd.Series:
    values = rows.numbers(column, required=False)
    rows.refuse(values < 0, column, "but expression cannot be negative; give TPM, FPKM or counts, not logarithms")
    if rows.header and rows.header[:6] == _FEATURE_COUNTS:
        values = values * 1000 / np.maximum(rows.numbers(5), 1)
    # GENCODE's transcript names go on, after a bar, with the gene and more.
    names = rows.text(_id_column(rows), required=True).str.replace(r"\|.*", "", regex=True)
    counted = ~names.str.match(
        "__|N_(unmapped|multimapping|noFeature|ambiguous)$"
    ).to_numpy()  # HTSeq's and STAR's totals
    return pd.Series(values[counted], index=pd.Index(names[counted]))


def read_expression(path: Path, column: str | None = None) -> pd.Series:
    """One value per gene or transcript, indexed by its name as the file has it."""
    rows = _rows(path)
    samples = _samples(rows)
    if column is not None:
        chosen = [name for name in samples if name == column] or [
            name for name in samples if name.lower() == column.lower()
        ]
        if not chosen:
            raise FileError(path, f"has no column {column!r}; its columns are {listing(samples, 60)}")
        return _values(rows, samples[chosen[0]])
    if (unit := rows.find(*_UNITS)) is not None:
        return _values(rows, unit)
    if len(samples) > 1:
        raise FileError(path, f"has several samples; choose one with --expression-column: {listing(samples, 60)}")
    return _values(rows, *samples.values())


def read_expression_matrix(path: Path) -> pd.DataFrame:
    """A column per sample, indexed as in `read_expression`."""
    rows = _rows(path)
    columns = {name: _values(rows, column) for name, column in _samples(rows).items()}
    return pd.DataFrame(
        {name: values.to_numpy() for name, values in columns.items()}, next(iter(columns.values())).index
    )
