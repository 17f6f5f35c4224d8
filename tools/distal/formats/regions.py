"""The BED family as regions and as peaks: BED3 and up, narrowPeak, broadPeak, gappedPeak, SEACR and bedGraph."""

from pathlib import Path

import numpy as np
import pandas as pd

from distal.arrays import Array, Floats, Ints
from distal.errors import FileError
from distal.formats.bigwig import BIGBED, bigbed_rows
from distal.formats.rows import Rows
from distal.formats.tables import is_parquet, read_table
from distal.formats.text import first_rows, read_rows, starts_with
from distal.genome.intervals import SPAN, Axis, categorical

_SIGNAL_HEADINGS = ("signal", "signalValue", "fold_enrichment", "total_signal", "value", "activity", "score")


def region_rows(path: Path) -> Rows:
    return bigbed_rows(path) if starts_with(path, *BIGBED) else read_rows(path)


def spans_of(rows: Rows) -> pd.DataFrame:
    # MACS counts from 1 in its spreadsheet, and from 0 in its BED files.
    return rows.spans(*rows.span_columns(), one_based=rows.find("fold_enrichment") is not None)


def _value_columns(rows: Rows) -> tuple[int | None, list[int], int | None]:
    """The columns of the signal, of the q and p values, and of the summit's offset."""
    if rows.header and (signal := rows.find(*_SIGNAL_HEADINGS)) is not None:
        found = (rows.find("qValue", "-log10(qvalue)"), rows.find("pValue", "-log10(pvalue)"))
        return signal, [column for column in found if column is not None], rows.find("peak")
    if rows.span_columns() != (0, 1, 2):
        return None, [], None
    top = rows.head()
    numeric = top.mostly_numbers
    if rows.width == 15 and numeric(12):
        return 12, [14, 13], None
    if rows.width >= 9 and numeric(6) and numeric(7) and not _is_thick_span(top):
        return 6, [8, 7] if numeric(8) else [7], 9 if numeric(9) else None
    # The fourth column is a name in BED5 and up, but the signal in SEACR, whose sixth is the place of the maximum.
    if numeric(3) and (top.matches(5, ":").mean() > 0.5 or not (numeric(4) or top.matches(4, r"^\.$").all())):
        return 3, [], None
    return 4 if numeric(4) else None, [], None


def _is_thick_span(rows: Rows) -> bool:
    """BED9 and BED12 have coordinates where peak formats have their signal."""
    start, end, thick_start, thick_end = (rows.numbers(column, required=False) for column in (1, 2, 6, 7))
    inside = (start <= thick_start) & (thick_start <= thick_end) & (thick_end <= end)
    return bool((inside | ((thick_start == 0) & (thick_end == 0))).all())


def _strengths(values: Floats) -> Floats | None:
    """Values that rank the peaks. A peak whose value is missing, 0 or -1 is present, and no more than that."""
    known = values > 0
    return np.where(known, values, min(1.0, values[known].min())) if known.any() else None


def peaks_from(rows: Rows) -> pd.DataFrame:
    """`chrom start end value significance summit`, sorted, without repeated rows."""
    spans = spans_of(rows)
    signal, significances, summit = _value_columns(rows)
    value = None if signal is None else _strengths(rows.numbers(signal, required=False))
    value = np.ones(len(spans)) if value is None else value
    significance = np.full(len(spans), np.nan)
    for column in significances:
        if np.isnan(significance).any():
            stated = rows.numbers(column, required=False)
            significance = np.where(np.isnan(significance) & (stated > 0), stated, significance)
    start, end = spans["start"].to_numpy(), spans["end"].to_numpy()
    offset = np.full(len(spans), -1) if summit is None else rows.numbers(summit, required=False)
    columns = {
        "start": start,
        "end": end,
        "value": value,
        "significance": np.where(np.isnan(significance), value, significance),
        "summit": np.where((offset >= 0) & (offset < end - start), start + offset, (start + end) // 2).astype(np.int64),
    }
    contigs = categorical(spans[["chrom"]])
    order = _distinct_in_order(Axis(contigs).origin(contigs["chrom"]) + start, list(columns.values()))
    columns = {name: values[order] for name, values in columns.items()}
    return pd.DataFrame({"chrom": contigs["chrom"].array.take(order), **columns}, copy=False)


def _distinct_in_order(position: Ints, columns: list[Array]) -> Ints:
    """The distinct rows by position. Only the few rows that share one are compared further."""
    order = np.argsort(position, kind="stable")
    same = np.diff(position[order]) == 0
    tied = np.flatnonzero(np.append(same, False) | np.append(False, same))
    place = np.cumsum(np.append(True, ~same))[tied]
    keys = np.array([*(column[order[tied]] for column in reversed(columns)), place])
    within = np.lexsort(keys)
    order[tied] = order[tied][within]
    return np.delete(order, tied[~np.diff(keys[:, within], prepend=-1).any(axis=0)])


def _has_named_spans(path: Path) -> bool:
    if is_parquet(path):
        return True
    if starts_with(path, *BIGBED):
        return False
    rows = first_rows(path)
    return rows.find("fold_enrichment") is None and all(rows.find(name) is not None for name in ("start", "end"))


def read_regions(path: Path) -> pd.DataFrame:
    """Regions in the file's order. A table keeps all its columns; a BED file its `name` and its `signal`."""
    if _has_named_spans(path):
        return read_table(path, SPAN)
    rows = region_rows(path)
    regions, signal = spans_of(rows), _value_columns(rows)[0]
    if rows.width > 3 and signal != 3 and not rows.matches(3, r"^\.?$").all():
        regions["name"] = rows.text(3)
    if signal is not None and (value := _strengths(rows.numbers(signal, required=False))) is not None:
        regions["signal"] = value
    return regions


def read_elements(path: Path) -> pd.DataFrame:
    """Regions, with a name that tells them apart as `element_id`."""
    elements = read_regions(path)
    if "element_id" not in elements and "name" in elements and elements["name"].is_unique:
        return elements.rename(columns={"name": "element_id"}).astype({"element_id": "str"})
    return elements


def read_segmentation(path: Path) -> pd.DataFrame:
    """`chrom start end name`, where the name is the state."""
    rows = region_rows(path)
    if rows.width < 4:
        raise FileError(path, "a segmentation needs each region's state in its fourth column")
    return spans_of(rows).assign(name=rows.text(rows.find("name", "state") or 3, required=True))


def read_contig_lengths(path: Path) -> dict[str, int]:
    """From a chrom.sizes file or a FASTA index."""
    rows = read_rows(path)
    rows.refuse_totals()
    return dict(zip(rows.text(0, required=True), rows.positions(1).tolist(), strict=True))
