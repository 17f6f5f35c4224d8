"""Tracks, and their value over regions. Peaks, coverage and reads are all intervals with a value."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Literal, Protocol

import numpy as np
import pandas as pd

from distal import choices
from distal.arrays import Floats, Ints
from distal.errors import InputError, blaming, listing
from distal.genome import intervals
from distal.genome.intervals import Axis, Spans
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
    def contigs(self) -> Mapping[str, int | None]:
        """Each contig's length, where the format states it."""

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
    def contigs(self) -> Mapping[str, int | None]:
        return dict.fromkeys(intervals.contigs_of(self.table["chrom"]))

    def batches(self, regions: pd.DataFrame | None = None) -> Iterator[pd.DataFrame]:
        yield self.table

    def scale(self) -> float:
        value = self.table["value"].abs()
        if self.kind == "coverage":
            return float((value * (self.table["end"] - self.table["start"])).sum())
        return float(value.sum() if self.kind == "reads" else value.mean())


def peaks_of(track: Track) -> list[Signal]:
    return [signal for signal in track if signal.kind == "peaks"]


def extract(
    regions: pd.DataFrame, tracks: Mapping[str, Track], settings: SignalSettings, threads: int = 1
) -> pd.DataFrame:
    """One column per track, in the order of the regions; 0 means no signal."""
    with ThreadPoolExecutor(threads) as pool:
        columns = pool.map(lambda track: measure(regions, track, settings), tracks.values())
        return pd.DataFrame(dict(zip(tracks, progress(columns, "tracks"), strict=True)), index=regions.index)


def measure(regions: pd.DataFrame, track: Track, settings: SignalSettings) -> Floats:
    """A track's value in each region, over its replicates."""
    # Coverage and reads measure better than the peaks called from them, but only peaks tell presence.
    by_peaks = settings.statistic == "presence" or settings.peak_value == "significance"
    order: list[SignalKind] = ["peaks", "coverage", "reads"] if by_peaks else ["coverage", "reads", "peaks"]
    kind = min((signal.kind for signal in track), key=order.index)
    signals = [signal for signal in track if signal.kind == kind]
    if settings.peak_value == "significance" and kind != "peaks":
        with blaming(signals[0].source):
            raise InputError(f"holds {kind}, but only peaks have a significance; give this track's peak file")
    statistic = _USUAL_STATISTIC[kind] if settings.statistic == "auto" else settings.statistic
    values = np.array([_measure_file(regions, signal, statistic, settings.peak_value) for signal in signals])
    if len(signals) == 1 or statistic == "presence" or settings.replicates == "max":
        return np.asarray(values.max(axis=0))
    if settings.replicates == "mean" and not (statistic == "count" and kind != "reads"):
        scales = np.array([signal.scale() or 1.0 for signal in signals])
        values *= (np.sort(scales).mean() / scales)[:, None]
    total = np.sort(values, axis=0).sum(axis=0)  # sorted, so that the order of the files cannot move the last digit
    return np.asarray(total / len(signals) if settings.replicates == "mean" else total)


def _measure_file(
    regions: pd.DataFrame, signal: Signal, statistic: choices.Statistic, peak_value: choices.PeakValue
) -> Floats:
    axis = Axis()
    spans = _clipped(axis, regions, signal.contigs)
    width = spans[1] - spans[0]
    if signal.kind == "reads" and statistic in ("count", "presence"):
        counts = np.zeros(len(regions))
        for batch in signal.batches(regions):
            counts += intervals.count_overlapping(spans, axis.spans(batch)) * (width > 0)
        return np.minimum(counts, 1) if statistic == "presence" else counts

    batches = signal.batches(regions)
    if signal.kind == "reads" and statistic == "max":
        pieces: Iterator[tuple[Spans, Floats]] = iter([_depth(axis, spans, batches)])
    else:
        pieces = ((axis.spans(batch), _values(batch, peak_value)) for batch in batches)
    count, covered, total = np.zeros((3, len(regions)))
    largest = np.full(len(regions), -np.inf)
    for piece, values in pieces:
        region, row = intervals.overlapping(spans, piece)
        bases = np.minimum(spans[1][region], piece[1][row]) - np.maximum(spans[0][region], piece[0][row])
        counted = (bases > 0) & ((values[row] != 0) | (signal.kind == "peaks"))
        region, value, bases = region[counted], values[row[counted]], bases[counted]
        count += np.bincount(region, minlength=len(regions))
        covered += np.bincount(region, bases, len(regions))
        total += np.bincount(region, value if signal.kind == "peaks" else value * bases, len(regions))
        np.maximum.at(largest, region, value)
    has_gap = count == 0 if signal.kind == "peaks" else covered < np.maximum(width, 1)
    answers = {
        "presence": np.minimum(count, 1),
        "count": count,
        "sum": total,
        "mean": total / np.maximum(count if signal.kind == "peaks" else width, 1),
        "max": np.where(has_gap, np.maximum(largest, 0), largest),
    }
    return np.asarray(answers[statistic])


def _values(batch: pd.DataFrame, peak_value: choices.PeakValue) -> Floats:
    return batch["significance" if peak_value == "significance" and "significance" in batch else "value"].to_numpy(
        float
    )


def _clipped(axis: Axis, regions: pd.DataFrame, contigs: Mapping[str, int | None]) -> Spans:
    start, end = axis.spans(regions)
    lengths = {intervals.contig_key(name): length for name, length in contigs.items() if length}
    if not lengths:
        return start, end
    codes, names = pd.factorize(regions["chrom"])
    length = np.array(
        [lengths.get(intervals.contig_key(name), intervals.MAX_POSITION) for name in names], dtype=np.int64
    )
    limit: Ints = axis.origin(regions["chrom"]) + length[codes]
    return np.minimum(start, limit), np.minimum(end, limit)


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
