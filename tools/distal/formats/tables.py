"""Reading Distal's own tables: TSV with a header, or Parquet. Known columns are checked, and others kept."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from distal.arrays import Bools
from distal.assays import KNOWN, assay_of
from distal.errors import FileError, listing
from distal.formats import ripple_tables
from distal.formats.rows import CHROM, END, MISSING, START, Rows, heading_key
from distal.formats.text import first_rows, row_blocks, starts_with
from distal.genome.intervals import MAX_POSITION, SPAN
from distal.genome.pairs import BATCH_ROWS
from distal.progress import progress

PAIR = (*SPAN, "gene_id", "tss")
_POSITIONS = ("start", "end", "tss", "promoter_start", "promoter_end")
_TEXTS = ("chrom", "element_id", "gene_id", "symbol", "strand", "gene_type")
_NUMBERS = ("score", "expression", "signal")
_TYPED = (*_POSITIONS, *_TEXTS, *_NUMBERS, "label")
_KNOWN = (*_TYPED, "distance", "name")
_ALIASES = {"chrom": CHROM, "start": START, "end": END, "gene_id": ("gene",), "signal": ("signalvalue",)}
_LABELS = {"1": 1, "1.0": 1, "true": 1, "0": 0, "0.0": 0, "false": 0}
_CELLS_PER_BATCH = 30_000_000
_BLOCKS_HELD = 4  # a text table with fewer is read once, not twice


def is_parquet(path: Path) -> bool:
    return starts_with(path, b"PAR1")


@contextmanager
def readable_parquet(path: Path) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError, UnicodeDecodeError, KeyError) as error:
        raise FileError(path, f"is a truncated or corrupt Parquet file ({error})") from error


def _parquet(path: Path) -> Any:
    with readable_parquet(path):
        schema = pq.read_schema(path)
        return pq.ParquetFile(path, read_dictionary=[field.name for field in schema if _is_text(field.type)])


def _is_text(kind: Any) -> bool:
    return bool(pa.types.is_string(kind) or pa.types.is_large_string(kind) or pa.types.is_dictionary(kind))


def _stored_names(path: Path) -> list[str]:
    """The headings as stored, with those of known columns in our spelling."""
    headings = _parquet(path).schema_arrow.names if is_parquet(path) else first_rows(path, headed=True).header or []
    names = [heading or f"column_{index + 1}" for index, heading in enumerate(headings)]
    keys = [heading_key(name) for name in names]
    for known in _KNOWN:
        spellings = [key for key in (heading_key(known), *_ALIASES.get(known, ())) if key in keys]
        if known not in names and spellings:
            names[keys.index(spellings[0])] = known
    if repeated := sorted({name for name in names if names.count(name) > 1}):
        raise FileError(path, f"has more than one column named {listing(repeated)}")
    return names


def column_names(path: Path) -> list[str]:
    names = _stored_names(path)
    return ripple_tables.our_names(names) if ripple_tables.is_published(names) else names


def read_batches(
    path: Path,
    need: Collection[str] = (),
    *,
    numeric: Collection[str] = (),
    only: Collection[str] | None = None,
    allow_empty: bool = False,
    groups: Collection[int] | None = None,
) -> Iterator[pd.DataFrame]:
    """The table in batches. It must have the columns `need` and `numeric`, the latter with a number in every row.

    `only` names the other columns to read, where they exist. Text from Parquet comes as categories, and only from
    the row groups `groups`, if they are given.
    """
    names, offered = _stored_names(path), column_names(path)
    if missing := [name for name in dict.fromkeys((*need, *numeric)) if name not in offered]:
        raise FileError(path, f"lacks the column {listing(missing)}; its columns are {listing(offered, 30)}")
    wanted = [name for name in offered if only is None or name in only or name in need or name in numeric]
    if ripple_tables.is_published(names):
        batches: Iterator[pd.DataFrame] = iter([ripple_tables.read_published(path)[wanted]])
    elif is_parquet(path):
        batches = _one_ahead(_parquet_batches(path, names, wanted, numeric, groups))
    else:
        batches = _text_batches(path, names, wanted, numeric)
    rows = 0
    for batch in progress(batches, "rows", rows=True):
        rows += len(batch)
        if len(batch):
            yield batch
    if not rows and not allow_empty:
        raise FileError(path, "has a header but no rows")


def _one_ahead(batches: Iterator[pd.DataFrame]) -> Iterator[pd.DataFrame]:
    """Arrow works outside the interpreter's lock, so the next batch is read while this one is used."""
    with ThreadPoolExecutor(1) as pool:
        coming = pool.submit(next, batches, None)
        while (batch := coming.result()) is not None:
            coming = pool.submit(next, batches, None)
            yield batch


def read_table(path: Path, need: Collection[str] = (), **options: Any) -> pd.DataFrame:
    """The whole table, with plain text columns. The options are those of `read_batches`."""
    batches = [plain_text(batch) for batch in read_batches(path, need, **options)]
    if not batches:
        return pd.DataFrame(
            {name: pd.Series(dtype="str" if name in _TEXTS else "int64") for name in column_names(path)}
        )
    return pd.concat(batches, ignore_index=True)


def plain_text(table: pd.DataFrame) -> pd.DataFrame:
    categorical = table.select_dtypes("category")
    return table.assign(
        **{name: pd.array(pa.array(table[name]).cast(pa.large_string()), dtype="str") for name in categorical.columns}
    )


def _text_batches(path: Path, names: list[str], wanted: list[str], numeric: Collection[str]) -> Iterator[pd.DataFrame]:
    held = list(islice(row_blocks(path, headed=True), _BLOCKS_HELD))
    if len(held) == _BLOCKS_HELD:
        held.clear()

    def blocks() -> Iterable[Rows]:
        return held or row_blocks(path, headed=True)

    kinds = _column_kinds(blocks(), {name: names.index(name) for name in wanted if name not in (*_TYPED, *numeric)})
    for rows in blocks():
        rows.refuse_extra_fields()
        rows.refuse_totals(names.index("chrom") if "chrom" in names else 0)
        columns = {
            name: _text_column(rows, names.index(name), name, kinds.get(name), name in numeric) for name in wanted
        }
        yield _checked_spans(pd.DataFrame(columns, copy=False), path, rows.lines, "line")


def _column_kinds(blocks: Iterable[Rows], columns: dict[str, int]) -> dict[str, type]:
    """A pass over the whole file, since a column can turn from numbers to text in its last row."""
    kinds: dict[str, type] = dict.fromkeys(columns, int)
    for rows in blocks if columns else ():
        for name, column in columns.items():
            if kinds[name] is not str:
                kinds[name] = max(kinds[name], rows.number_kind(column), key=(int, float, str).index)
    return kinds


def _text_column(rows: Rows, column: int, name: str, kind: type | None, numeric: bool) -> Any:
    if name in _POSITIONS:
        return rows.positions(column)
    if name == "label":
        text = rows.text(column)
        labels = text.str.lower().map(_LABELS).astype("Int64")
        rows.refuse((labels.isna() & ~text.isin(MISSING)).to_numpy(), column, "but a label is 0, 1 or empty")
        return labels
    # As text, a track with one badly written number would no longer count as a track.
    if numeric or name in _NUMBERS or kind in (int, float) or (assay_of(name) in KNOWN and rows.mostly_numbers(column)):
        values = rows.numbers(column, required=numeric)
        if kind is not int:
            return values
        return pd.Series(values, dtype="Int64") if np.isnan(values).any() else values.astype(np.int64)
    return rows.text(column, required=name in ("chrom", "gene_id"))


def _parquet_batches(
    path: Path, names: list[str], wanted: list[str], numeric: Collection[str], groups: Collection[int] | None
) -> Iterator[pd.DataFrame]:
    file, done = _parquet(path), 0
    stored = [file.schema_arrow.names[names.index(name)] for name in wanted]
    size = max(1000, min(2 * BATCH_ROWS, _CELLS_PER_BATCH // max(len(wanted), 1)))
    with readable_parquet(path):
        for group in range(file.num_row_groups):
            if groups is not None and group not in groups:
                done += file.metadata.row_group(group).num_rows
                continue
            for batch in file.iter_batches(size, row_groups=[group], columns=stored):
                numbers = range(done + 1, done + 1 + len(batch))
                columns = {
                    name: _parquet_column(path, batch[column], name, name in numeric, done)
                    for name, column in zip(wanted, stored, strict=True)
                }
                yield _checked_spans(pd.DataFrame(columns, copy=False), path, numbers, "row")
                done += len(batch)


def _parquet_column(path: Path, column: Any, name: str, numeric: bool, done: int) -> Any:
    def refuse(wrong: Bools, problem: str) -> None:
        if wrong.any():
            row = int(wrong.argmax())
            raise FileError(path, f"row {done + row + 1} of column {name!r} holds {column[row].as_py()!r}, {problem}")

    try:
        if name in _POSITIONS or name == "label":
            column = pc.if_else(pc.is_nan(column), None, column) if pa.types.is_floating(column.type) else column
            column = column.cast(pa.int64())
        elif name in _TEXTS and not _is_text(column.type):
            column = column.cast(pa.string())
        elif (numeric or name in _NUMBERS) and not (
            pa.types.is_floating(column.type) or pa.types.is_integer(column.type)
        ):
            column = column.cast(pa.float64())
    except pa.ArrowException as error:
        raise FileError(path, f"column {name!r} has the wrong type: {error}") from error
    if column.null_count and (numeric or name in (*_POSITIONS, "chrom", "gene_id")):
        refuse(np.asarray(column.is_null()), "but every row needs a value")
    if name in _POSITIONS:
        refuse((column.to_numpy() < 0) | (column.to_numpy() > MAX_POSITION), "which is no coordinate")
    elif name == "label":
        refuse(~np.isin(column.fill_null(0).to_numpy(), (0, 1)), "but a label is 0, 1 or empty")
    elif numeric and pa.types.is_floating(column.type):
        refuse(~np.isfinite(column.to_numpy()), "where a number belongs")
    if pa.types.is_integer(column.type) and (column.null_count or name == "label"):
        return column.cast(pa.int64()).to_pandas(types_mapper={pa.int64(): pd.Int64Dtype()}.get)
    return column.to_pandas()


def _checked_spans(table: pd.DataFrame, path: Path, numbers: Any, noun: str) -> pd.DataFrame:
    for start, end in (("start", "end"), ("promoter_start", "promoter_end")):
        if start in table and end in table:
            first, stop = table[start].to_numpy(), table[end].to_numpy()
            if (first >= stop).any():
                if (first > stop).any():
                    row = int((first > stop).argmax())
                    raise FileError(
                        f"{path}, {noun} {numbers[row]}", f"the start {first[row]} lies after the end {stop[row]}"
                    )
                table = table.assign(**{end: np.maximum(stop, first + 1)})
    return table


def read_genes(path: Path) -> pd.DataFrame:
    """A genes table, as `distal genes` writes it. Only `chrom gene_id tss` are needed."""
    genes = read_table(path, ("chrom", "gene_id", "tss"))
    fallbacks: dict[str, Any] = {
        "symbol": genes["gene_id"],
        "strand": "+",
        "start": genes["tss"],
        "end": genes["tss"] + 1,
    }
    return genes.assign(**{name: value for name, value in fallbacks.items() if name not in genes})


def rows_at(path: Path, keep: Bools, need: Sequence[str] = ()) -> Iterator[pd.DataFrame]:
    """The batches of the table, with only the rows that `keep` marks."""
    done = 0
    for batch in read_batches(path, need):
        yield batch[keep[done : done + len(batch)]]
        done += len(batch)
