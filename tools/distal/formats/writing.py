"""Writing tables, by the suffix: Parquet, gzipped TSV or TSV."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from xopen import xopen

from distal.formats.rows import FORMULA
from distal.genome.pairs import BATCH_ROWS

_CELLS_PER_BATCH = 10_000_000


def write_table(path: Path, table: pd.DataFrame, *, header: str | None = None) -> None:
    size = max(1000, min(BATCH_ROWS, _CELLS_PER_BATCH // max(table.shape[1], 1)))
    write_batches(path, (table.iloc[row : row + size] for row in range(0, max(len(table), 1), size)), header=header)


def write_batches(path: Path, batches: Iterable[pd.DataFrame], *, header: str | None = None) -> int:
    """Write batches with the same columns, at least one, and count the rows. `header` replaces a first line."""
    tables = map(_to_arrow, batches)
    first, rows = next(tables), 0
    opened = _parquet(path, first) if path.suffix.lower() in (".parquet", ".pq") else _text(path, first, header)
    # Arrow works outside the interpreter's lock, so one batch is written while the next is made.
    with opened as write, ThreadPoolExecutor(1) as pool:
        writing: Future[None] | None = None
        for table in itertools.chain([first], tables):
            if writing:
                writing.result()
            writing = pool.submit(write, table)
            rows += len(table)
        assert writing
        writing.result()
    return rows


def _to_arrow(table: pd.DataFrame) -> Any:
    def column(values: pd.Series) -> Any:
        if values.dtype == np.float32 and not np.isnan(values.to_numpy().sum()):
            return pa.array(values.to_numpy())  # without a slower search for missing values
        array = pa.array(values, from_pandas=True)
        if isinstance(array, pa.ChunkedArray):
            array = array.combine_chunks()
        return array.cast(pa.dictionary(pa.int32(), pa.string())) if pa.types.is_dictionary(array.type) else array

    return pa.table({str(name): column(values) for name, values in table.items()})


@contextmanager
def _parquet(path: Path, first: Any) -> Iterator[Callable[[Any], None]]:
    repeating = [name for name in first.column_names if _repeats(first[name])]
    # Features are float32. Without a mark for missing values, which stay NaN, they are read several times faster.
    schema = pa.schema([field.with_nullable(field.type != pa.float32()) for field in first.schema])

    def fitted(table: Any) -> Any:
        columns = zip(table.columns, schema, strict=True)
        filled = [each.fill_null(np.nan) if each.null_count and not field.nullable else each for each, field in columns]
        return pa.table(filled, names=schema.names).cast(schema)

    # Without the stored schema, categories come back to other programs as plain text.
    with pq.ParquetWriter(
        path, schema, compression="lz4", use_dictionary=repeating, write_statistics=False, store_schema=False
    ) as file:
        yield lambda table: file.write_table(fitted(table))


def _repeats(column: Any) -> bool:
    """Whether a dictionary pays. For numbers it costs more time than the compression that follows."""
    return not pa.types.is_primitive(column.type)


@contextmanager
def _text(path: Path, first: Any, header: str | None) -> Iterator[Callable[[Any], None]]:
    size = max(1000, _CELLS_PER_BATCH // 4 // first.num_columns)
    with xopen(path, "wb", threads=0) as stream:

        def write(whole: Any) -> None:
            for table in (whole.slice(row, size) for row in range(0, len(whole), size)):
                *cells, last = [_cells(column.combine_chunks()) for column in table.columns]
                lines = pc.binary_join_element_wise(*cells, pc.binary_join_element_wise(last, "", "\n"), "\t")
                offsets = np.frombuffer(lines.buffers()[1], np.int32)
                stream.write(lines.buffers()[2][: offsets[len(lines)]])

        if header is None:
            header = "\t".join(_cells(pa.array(first.column_names)).to_pylist())
        stream.write(f"{header}\n".encode() if header else b"")
        yield write


def _cells(column: Any) -> Any:
    if pa.types.is_dictionary(column.type):
        return _cells(column.dictionary).take(column.indices).fill_null("")
    if pa.types.is_floating(column.type) and len(column[:2000].unique()) < len(column[:2000]) // 2:
        encoded = column.dictionary_encode()  # looking a number up is ten times cheaper than spelling it
        return encoded.dictionary.cast(pa.string()).take(encoded.indices).fill_null("")
    text = column.cast(pa.string()).fill_null("")
    if (
        pa.types.is_primitive(column.type)
        or not pc.any(pc.match_substring_regex(text, f'^{FORMULA}|^"|[\t\r\n]')).as_py()
    ):
        return text
    text = pc.replace_substring_regex(pc.replace_substring_regex(text, "[\t\r\n]", " "), f"^({FORMULA})", r"'\1")
    quoted = pc.binary_join_element_wise('"', pc.replace_substring(text, '"', '""'), '"', "")
    return pc.if_else(pc.starts_with(text, '"'), quoted, text)
