"""Interval arithmetic. All contigs lie on one number line, so no operation loops over them."""

import re
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import pandas as pd

from distal.arrays import Bools, Ints, expand_ranges
from distal.errors import InputError, listing

SPAN = ["chrom", "start", "end"]
MAX_POSITION = 2**36
# Far wider than a contig, so that a window past either end reaches no other contig.
_CONTIG_SHIFT = 38
Spans = tuple[Ints, Ints]


@lru_cache(1 << 18)  # a draft genome has many thousand contigs, and every operation spells them all
def contig_key(name: str) -> str:
    """One spelling for `1` and `chr1`, and for `MT` and `chrM`."""
    bare = name[3:] if name[:3].lower() == "chr" and len(name) > 3 else name
    return "MT" if bare.upper() in ("M", "MT") else bare


def contigs_of(chrom: pd.Series) -> list[str]:
    return [str(name) for name in chrom.unique().tolist()]


def categorical(table: pd.DataFrame) -> pd.DataFrame:
    """The table with its contigs as codes, which makes every later operation on it cheaper."""
    if isinstance(table["chrom"].dtype, pd.CategoricalDtype):
        return table
    return table.assign(chrom=pd.Categorical.from_codes(*pd.factorize(table["chrom"]), validate=False))


@lru_cache(1 << 18)
def natural_order(key: str) -> tuple[str, str]:
    """Sorts numbers by their size: 2 before 10."""
    return re.sub("[0-9]+", lambda digits: "\0" + digits[0].zfill(20), key), key


class Axis:
    """The number line. The given tables' contigs come first, in natural order; others follow as they are met."""

    def __init__(self, *tables: pd.DataFrame) -> None:
        keys = {contig_key(name) for table in tables for name in contigs_of(table["chrom"])}
        self._numbers = {key: number for number, key in enumerate(sorted(keys, key=natural_order))}

    def copy(self) -> "Axis":
        """The same line, for use in another thread."""
        twin = Axis()
        twin._numbers = dict(self._numbers)
        return twin

    def origin(self, chrom: pd.Series) -> Ints:
        is_coded = isinstance(chrom.dtype, pd.CategoricalDtype) and len(chrom.dtype.categories) < 1000
        codes, names = (chrom.cat.codes.to_numpy(), chrom.cat.categories) if is_coded else pd.factorize(chrom)
        numbers = [self._numbers.setdefault(contig_key(str(name)), len(self._numbers)) for name in names.tolist()]
        return np.take(np.array(numbers, dtype=np.int64) << _CONTIG_SHIFT, codes)

    def points(self, table: pd.DataFrame, column: str) -> Ints:
        return self.origin(table["chrom"]) + table[column].to_numpy(np.int64)

    def spans(self, table: pd.DataFrame, start: str = "start", end: str = "end") -> Spans:
        origin = self.origin(table["chrom"])
        return origin + table[start].to_numpy(np.int64), origin + table[end].to_numpy(np.int64)


def contig_number(points: Ints) -> Ints:
    return points >> _CONTIG_SHIFT


def require_shared_contig(first: Iterable[str], second: Iterable[str]) -> None:
    first, second = list(first), list(second)
    if first and second and {contig_key(name) for name in first}.isdisjoint(map(contig_key, second)):
        raise InputError(
            f"no contig in common: one has {listing(first, 4)}, the other {listing(second, 4)}. "
            "Use files of one assembly, with one naming of its contigs"
        )


def sort(table: pd.DataFrame) -> pd.DataFrame:
    start, end = Axis(table).spans(table)
    return table.iloc[np.lexsort((end, start))].reset_index(drop=True)


def overlapping(first: Spans, second: Spans) -> tuple[Ints, Ints]:
    """Every (row of first, row of second) that share a base, in time linear in their number."""
    if all((edge[1:] >= edge[:-1]).all() for edge in second):
        return expand_ranges(np.searchsorted(second[1], first[0], "right"), np.searchsorted(second[0], first[1]))

    def starting_inside(outer: Spans, inner: Spans, *, at_start_too: bool) -> tuple[Ints, Ints]:
        order = np.argsort(inner[0], kind="stable")
        starts = inner[0][order]
        owner, index = expand_ranges(
            np.searchsorted(starts, outer[0], "left" if at_start_too else "right"), np.searchsorted(starts, outer[1])
        )
        return owner, order[index]

    outer_first, inner_second = starting_inside(first, second, at_start_too=True)
    outer_second, inner_first = starting_inside(second, first, at_start_too=False)
    return np.concatenate([outer_first, inner_first]), np.concatenate([inner_second, outer_second])


def count_overlapping(first: Spans, second: Spans) -> Ints:
    """For each row of first, the number of rows of second that share a base with it."""
    begun = np.searchsorted(np.sort(second[0]), first[1], "left")
    return np.asarray(begun - np.searchsorted(np.sort(second[1]), first[0], "right"), dtype=np.int64)


def overlaps(table: pd.DataFrame, other: pd.DataFrame) -> tuple[Ints, Ints]:
    axis = Axis()
    return overlapping(axis.spans(table), axis.spans(other))


def overlaps_any(table: pd.DataFrame, other: pd.DataFrame) -> Bools:
    axis = Axis()
    return count_overlapping(axis.spans(table), axis.spans(other)) > 0


def merge(table: pd.DataFrame, gap: int = 0) -> pd.DataFrame:
    """Join intervals that overlap, abut or lie within `gap` bases. The result is sorted."""
    start, end = Axis(table).spans(table)
    order = np.argsort(start, kind="stable")
    start, reach = start[order], np.maximum.accumulate(end[order])
    opens = np.ones(len(start), dtype=bool)
    opens[1:] = start[1:] > reach[:-1] + gap
    merged = table[SPAN].iloc[order[opens]].reset_index(drop=True)
    return merged.assign(end=merged["start"] + (reach[np.roll(opens, -1)] - start[opens]))


def covered(table: pd.DataFrame, depth: int) -> pd.DataFrame:
    """The stretches that at least `depth` of the intervals cover, merged and sorted."""
    start, end = Axis(table).spans(table)
    order = np.argsort(start, kind="stable")
    # From the k-th start on, `depth` intervals are open until the end that closes all but `depth` - 1 of the first k.
    opening = order[depth - 1 :]
    length = np.sort(end)[: len(opening)] - start[opening]
    pieces = table[SPAN].iloc[opening]
    return merge(pieces.assign(end=pieces["start"] + length)[length > 0])


def midpoints(table: pd.DataFrame) -> Ints:
    return np.asarray((table["start"].to_numpy(np.int64) + table["end"].to_numpy(np.int64)) // 2)


def widen(table: pd.DataFrame, width: int) -> pd.DataFrame:
    """Grow each shorter interval to `width` bases around its midpoint, without passing 0."""
    short = (table["end"] - table["start"]).to_numpy() < width
    start = midpoints(table) - width // 2
    return table.assign(
        start=np.where(short, np.maximum(start, 0), table["start"]), end=np.where(short, start + width, table["end"])
    )


def cut(table: pd.DataFrame, length: int) -> pd.DataFrame:
    """Each longer interval as equal pieces of at most `length` bases, with its other columns repeated."""
    start, width = table["start"].to_numpy(np.int64), (table["end"] - table["start"]).to_numpy(np.int64)
    pieces = np.maximum(-(-width // length), 1)
    row, number = expand_ranges(np.zeros_like(pieces), pieces)
    first, stop = (start[row] + width[row] * (number + edge) // pieces[row] for edge in (0, 1))
    return table.iloc[row].assign(start=first, end=stop).reset_index(drop=True)


def around(table: pd.DataFrame, column: str, reach: int) -> pd.DataFrame:
    """The bases within `reach` of the position in `column`."""
    position = table[column].to_numpy(np.int64)
    return pd.DataFrame(
        {"chrom": table["chrom"].array, "start": np.maximum(position - reach, 0), "end": position + reach + 1}
    )


def region_names(table: pd.DataFrame) -> pd.Series:
    return table["chrom"].astype("str") + ":" + table["start"].astype("str") + "-" + table["end"].astype("str")
