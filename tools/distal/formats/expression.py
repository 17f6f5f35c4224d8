"""Expression: two columns, a gene-by-sample matrix, GCT, RSEM, salmon, kallisto or featureCounts."""

from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd

from distal.arrays import Floats
from distal.errors import FileError, listing
from distal.formats.rows import Rows
from distal.formats.text import first_rows, read_rows

_ID_HEADINGS = ("gene_id", "gene", "name", "target_id", "id", "ensembl_id", "transcript_id", "symbol", "gene_name")
_UNITS = ("TPM", "FPKM", "RPKM")
# HTSeq and STAR list the reads that they gave to no gene.
_COUNTERS_TOTALS = "^(?:__|N_(?:unmapped|multimapping|noFeature|ambiguous)$)"
_FEATURE_COUNTS = ["Geneid", "Chr", "Start", "End", "Strand", "Length"]


def _rows(path: Path) -> Rows:
    top = first_rows(path, headed=True)
    # Samples may be numbered, so a heading for the ids makes a header too.
    named = bool(top.header) and (top.find("") == 0 or top.find(*_ID_HEADINGS) == 0)
    rows = read_rows(path, headed=True if named else None)
    rows.refuse_extra_fields()
    if rows.width < 2:
        raise FileError(path, "has one column, but expression needs a gene and a value")
    rows.refuse_totals(_id_column(rows))
    return rows.where(~rows.matches(_id_column(rows), _COUNTERS_TOTALS))


def _id_column(rows: Rows) -> int:
    """The first column, unless it holds numbers and a later one holds the names."""
    if not rows.header or not rows.mostly_numbers(0) or rows.find(*_ID_HEADINGS) == 0:
        return 0
    numbers_the_rows = not rows.header[0] and rows.width > 2 and not rows.mostly_numbers(1)
    return rows.find(*_ID_HEADINGS) or int(numbers_the_rows)


def _samples(rows: Rows) -> dict[str, int]:
    top, ids = rows.head(), _id_column(rows)
    first = len(_FEATURE_COUNTS) if _is_feature_counts(rows) else int(not ids or rows.find("") == 0)
    columns = [column for column in range(first, rows.width) if column != ids and top.mostly_numbers(column)]
    columns = columns or [rows.width - 1]
    names = [rows.header[column] if rows.header else str(column + 1) for column in columns]
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise FileError(rows.path, f"has more than one column named {listing(repeated)}")
    return dict(zip(names, columns, strict=True))


def _is_feature_counts(rows: Rows) -> bool:
    return all(rows.find(heading) == column for column, heading in enumerate(_FEATURE_COUNTS))


def _names(rows: Rows) -> pd.Index:
    # GENCODE's transcript names go on, after a bar, with the gene and more.
    return pd.Index(rows.text(_id_column(rows), required=True).str.replace(r"\|.*", "", regex=True))


def _values(rows: Rows, column: int) -> Floats:
    values = rows.numbers(column, required=False)
    rows.refuse(values < 0, column, "but expression cannot be negative; give TPM, FPKM or counts, not logarithms")
    return values * 1000 / np.maximum(rows.numbers(5), 1) if _is_feature_counts(rows) else values


def _chosen_column(rows: Rows, name: str | None) -> int:
    samples = _samples(rows)
    if name is not None:
        alike = [column for each, column in samples.items() if each.lower() == name.lower()]
        if not alike:
            raise FileError(rows.path, f"has no column {name!r}; its columns are {listing(samples, 60)}")
        return samples.get(name, alike[0])
    if (unit := rows.find(*_UNITS)) is not None:
        return unit
    if len(samples) > 1:
        raise FileError(rows.path, f"has several samples; choose one with --expression-column: {listing(samples, 60)}")
    return next(iter(samples.values()))


def read_expression(path: Path, column: str | None = None) -> pd.Series:
    """One value per gene or transcript, indexed by its name as the file has it."""
    rows = _rows(path)
    return pd.Series(_values(rows, _chosen_column(rows, column)), _names(rows))


def read_expression_matrix(path: Path) -> pd.DataFrame:
    """A column per sample, indexed as in `read_expression`."""
    rows = _rows(path)
    return pd.DataFrame({name: _values(rows, column) for name, column in _samples(rows).items()}, _names(rows))
