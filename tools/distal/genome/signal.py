"""Tracks, and their value over regions. Peaks, coverage and reads are all intervals with a value."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Literal, Protocol

import numpy as np
import pandas as pd

from distal import choices
from distal.arrays import Floats, Ints
from distal.errors import InputError, listing
from distal.genome import intervals
from distal.genome.intervals import Axis, Spans
from distal.genome.peak_calling import call_peaks
from distal.progress import progress
from distal.recipe import SignalSettings

SignalKind = Literal["peaks", "coverage", "reads"]
_USUAL_STATISTIC: dict[SignalKind, choices.Statistic] = {"peaks": "max", "coverage": "mean", "reads": "count"}


class Signal(Protocol):
    """One file of a track."""

    @property
    def source(self) -> str:
        """Its name in messages."""

    @property
    def kind(self) -> SignalKind: ...

    @property
    def contigs(self) -> Collection[str]:
        """The names of its contigs."""

    @property
    def lengths(self) -> Mapping[str, int]:
        """The lengths that the file states, found without reading its data."""

    def batches(self, regions: pd.DataFrame | None = None) -> Iterator[pd.DataFrame]:
        """`chrom start end value`, with at least all that overlaps the regions. Peaks come in one batch."""

    def scale(self) -> float:
        """A number that grows in step with the library's depth, whatever regions are measured."""


Track = Sequence[Signal]


class Intervals:
    """A signal in memory: `chrom start end value`, and for peaks also `significance` and `summit` where known."""

    def __init__(self, table: pd.DataFrame, kind: SignalKind = "peaks", source: str = "a table") -> None:
        self.table, self.kind, self.source = table, kind, source

    @property
    def contigs(self) -> Collection[str]:
        return intervals.contigs_of(self.table["chrom"])

    @property
    def lengths(self) -> Mapping[str, int]:
        return {}

    def batches(self, regions: pd.DataFrame | None = None) -> Iterator[pd.DataFrame]:
        yield self.table

    def scale(self) -> float:
        value = self.table["value"].abs().astype(float)
        if self.kind == "coverage":
            return float((value * (self.table["end"] - self.table["start"])).sum())
        return float(value.sum() if self.kind == "reads" else value.mean())


def peaks_of(track: Track) -> list[Signal]:
    """The track's peak files or, if it has none, the peaks called from each of its files."""
    return [signal for signal in track if signal.kind == "peaks"] or [
        Intervals(
            call_peaks(signal.batches(), reads=signal.kind == "reads", source=signal.source), source=signal.source
        )
        for signal in track
    ]


def extract(
    regions: pd.DataFrame, tracks: Mapping[str, Track], settings: SignalSettings, threads: int = 1
) -> pd.DataFrame:
    """One column per track, in the order of the regions; 0 means no signal."""
    placed = _Placed(regions)
    with ThreadPoolExecutor(threads) as pool:
        columns = pool.map(lambda track: _measure_track(placed, track, settings), tracks.values())
        values = dict(zip(tracks, progress(columns, "tracks"), strict=True))
    return pd.DataFrame(values, index=regions.index, copy=False)


def measure(regions: pd.DataFrame, track: Track, settings: SignalSettings) -> Floats:
    """A track's value in each region, over its replicates."""
    return _measure_track(_Placed(regions), track, settings)


class _Placed:
    """Regions on the number line, sorted once for all the files that measure them."""

    def __init__(self, regions: pd.DataFrame) -> None:
        self.table = intervals.categorical(regions[intervals.SPAN])
        self.axis = Axis(self.table)
        start, end = self.axis.spans(self.table)
        self.order = np.argsort(start, kind="stable")
        self.spans = start[self.order], end[self.order]

    def clipped(self, contigs: Mapping[str, int]) -> Spans:
        """The spans, cut at the ends of the contigs whose length is known."""
        lengths = {intervals.contig_key(name): length for name, length in contigs.items() if length}
        if not lengths:
            return self.spans
        chrom = self.table["chrom"]
        known = [lengths.get(intervals.contig_key(str(name)), intervals.MAX_POSITION) for name in chrom.cat.categories]
        limit = (self.axis.origin(chrom) + np.array(known, dtype=np.int64)[chrom.cat.codes])[self.order]
        return np.minimum(self.spans[0], limit), np.minimum(self.spans[1], limit)

    def unsorted(self, values: Floats) -> Floats:
        result = np.empty(len(values))
        result[self.order] = values
        return result


def _measure_track(regions: _Placed, track: Track, settings: SignalSettings) -> Floats:
    # Coverage and reads measure better than the peaks called from them, but only peaks tell presence.
    order: list[SignalKind] = ["coverage", "reads", "peaks"]
    if settings.statistic == "presence":
        order = ["peaks", "coverage", "reads"]
    if settings.peak_value == "significance":
        track = peaks_of(track)
    kind = min((signal.kind for signal in track), key=order.index)
    signals = [signal for signal in track if signal.kind == kind]
    statistic = _USUAL_STATISTIC[kind] if settings.statistic == "auto" else settings.statistic
    values = np.array([_measure_file(regions, signal, statistic, settings.peak_value) for signal in signals])
    if len(signals) == 1 or statistic == "presence" or settings.replicates == "max":
        return regions.unsorted(values.max(axis=0))
    if settings.replicates == "mean" and not (statistic == "count" and kind != "reads"):
        scales = np.array([signal.scale() or 1.0 for signal in signals])
        values *= (np.sort(scales).mean() / scales)[:, None]
    total = np.sort(values, axis=0).sum(axis=0)  # sorted, so that the order of the files cannot move the last digit
    return regions.unsorted(total / len(signals) if settings.replicates == "mean" else total)


def _measure_file(
    regions: _Placed, signal: Signal, statistic: choices.Statistic, peak_value: choices.PeakValue
) -> Floats:
    axis, spans = regions.axis.copy(), regions.clipped(signal.lengths)
    batches = signal.batches(regions.table)
    if signal.kind == "peaks":
        (peaks,) = batches
        column = "significance" if peak_value == "significance" and "significance" in peaks else "value"
        return _of_peaks(spans, axis.spans(peaks), peaks[column].to_numpy(float), statistic)
    if signal.kind == "reads" and statistic in ("count", "presence"):
        counts, reach = np.zeros(len(spans[0])), np.maximum.accumulate(spans[1])
        for reads in map(axis.spans, batches):
            near = _near(spans, reach, reads)
            counts[near] += intervals.count_overlapping((spans[0][near], spans[1][near]), reads)
        counts *= spans[1] > spans[0]
        return np.minimum(counts, 1) if statistic == "presence" else counts
    if signal.kind == "reads" and statistic == "max":
        return _of_coverage(spans, [_depth(axis, spans, batches)], statistic)
    return _of_coverage(spans, ((axis.spans(batch), batch["value"].to_numpy()) for batch in batches), statistic)


def _near(regions: Spans, reach: Ints, batch: Spans) -> slice:
    """The sorted regions that a batch may touch; `reach` is the running maximum of their ends."""
    if not len(batch[0]):
        return slice(0, 0)
    return slice(np.searchsorted(reach, batch[0].min(), "right"), np.searchsorted(regions[0], batch[1].max()))


def _of_peaks(regions: Spans, peaks: Spans, values: Floats, statistic: choices.Statistic) -> Floats:
    size = len(regions[0])
    row, region = intervals.overlapping(peaks, regions)
    count = np.bincount(region, minlength=size).astype(float)
    if statistic in ("count", "presence"):
        return count if statistic == "count" else np.minimum(count, 1)
    if statistic == "max":
        largest = np.full(size, -np.inf)
        np.maximum.at(largest, region, values[row])
        return np.where(count > 0, largest, 0)
    by_peak = np.argsort(row, kind="stable")  # so that no other region has a say in the order of a sum
    total = np.bincount(region[by_peak], values[row[by_peak]], size)
    return total / (1.0 if statistic == "sum" else np.maximum(count, 1))


def _of_coverage(regions: Spans, pieces: Iterable[tuple[Spans, Floats]], statistic: choices.Statistic) -> Floats:
    """Statistics over bases, where a gap is 0. `count` counts the intervals that are not 0."""
    width = regions[1] - regions[0]
    first, second = np.zeros((2, len(width)))
    largest, reach = np.full(len(width), -np.inf), np.maximum.accumulate(regions[1])
    for piece, values in pieces:
        near = _near(regions, reach, piece)
        region, row = intervals.overlapping((regions[0][near], regions[1][near]), piece)
        region += near.start
        bases = np.minimum(regions[1][region], piece[1][row]) - np.maximum(regions[0][region], piece[0][row])
        value = values[row].astype(float)
        if statistic in ("sum", "mean"):
            # Split on two fixed grids, the terms add up without rounding, so the order of the rows does not matter.
            area = value * bases
            coarse = np.rint(area * 2.0**16) / 2.0**16
            np.add.at(first, region, coarse)
            np.add.at(second, region, np.rint((area - coarse) * 2.0**54) / 2.0**54)
        elif statistic == "max":
            np.add.at(first, region, bases.astype(float))
            np.maximum.at(largest, region, np.where(bases > 0, value, -np.inf))
        else:
            np.add.at(first, region[(bases > 0) & (value != 0)], 1.0)
    if statistic == "max":
        return np.where(first < np.maximum(width, 1), np.maximum(largest, 0), largest)
    if statistic == "presence":
        return np.asarray(np.minimum(first, 1))
    return np.asarray((first + second) / (np.maximum(width, 1) if statistic == "mean" else 1))


def _depth(axis: Axis, regions: Spans, batches: Iterator[pd.DataFrame]) -> tuple[Spans, Floats]:
    """The coverage of the reads that touch the regions, as intervals of constant depth."""
    starts, ends = [np.zeros(0, np.int64)], [np.zeros(0, np.int64)]
    for batch in batches:
        reads = axis.spans(batch)
        touching = intervals.count_overlapping(reads, regions) > 0
        starts.append(reads[0][touching])
        ends.append(reads[1][touching])
    start, end = np.sort(np.concatenate(starts)), np.sort(np.concatenate(ends))
    edges = np.union1d(start, end)
    depth = np.searchsorted(start, edges[:-1], "right") - np.searchsorted(end, edges[:-1], "right")
    return (edges[:-1], edges[1:]), depth.astype(float)


def add_columns(regions: pd.DataFrame, values: pd.DataFrame) -> pd.DataFrame:
    if taken := [name for name in values if name in regions]:
        raise InputError(f"already has a column named {listing(taken)}; give the track another name")
    return pd.concat([regions, values], axis=1)
