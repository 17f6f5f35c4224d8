"""Track files of any format, told apart by content and read only when needed."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from distal.assays import assay_of
from distal.errors import blaming
from distal.formats.alignments import Alignments, is_alignment
from distal.formats.bigwig import BIGBED, BIGWIG, BigWig
from distal.formats.fragments import BARCODE, FRAGMENTS_MARK
from distal.formats.regions import peaks_from, region_rows
from distal.formats.rows import Rows
from distal.formats.text import first_rows, row_blocks, starts_with
from distal.genome import intervals
from distal.genome.signal import Intervals, Signal, SignalKind, Track

_READ_NAME = r"^(?:[ACGTN]+|\.|[SED]RR[0-9]+\..*|.*(?::[0-9]+){4}.*)$"
_LONGEST_READ = 300


def open_tracks(files: Sequence[tuple[str, Path]]) -> dict[str, Track]:
    """The files of each assay, under the first spelling of its name."""
    names: dict[str, str] = {}
    tracks: dict[str, list[Signal]] = {}
    for name, path in files:
        tracks.setdefault(names.setdefault(assay_of(name).lower(), name), []).append(open_signal(path))
    return dict(tracks)


def open_signal(path: Path) -> Signal:
    if starts_with(path, *BIGWIG):
        return BigWig(path)
    return Alignments(path) if is_alignment(path) else TextSignal(path)


class TextSignal:
    """Peaks, which are kept in memory; or bedGraph, tagAlign or fragments, which stream."""

    def __init__(self, path: Path) -> None:
        self.path, self.source = path, str(path)

    @cached_property
    def kind(self) -> SignalKind:
        if starts_with(self.path, *BIGBED):
            return "peaks"
        rows = first_rows(self.path)
        if len(rows) and _are_reads(rows):
            return "reads"
        if rows.width != 4 or not rows.mostly_numbers(3):
            return "peaks"
        # Four columns are coverage if a track line says so, or if the intervals tile: peaks do not.
        declared = any("type=bedgraph" in comment.lower() for comment in rows.comments)
        is_coverage = declared or _tile(rows.spans(*rows.span_columns())) or _tile(self._peaks)
        return "coverage" if is_coverage else "peaks"

    @cached_property
    def _peaks(self) -> pd.DataFrame:
        return peaks_from(region_rows(self.path))

    @property
    def lengths(self) -> Mapping[str, int]:
        return {}

    @cached_property
    def contigs(self) -> Collection[str]:
        return {name: None for batch in self.batches() for name in intervals.contigs_of(batch["chrom"])}.keys()

    def scale(self) -> float:
        return sum(Intervals(batch, self.kind).scale() for batch in self.batches())

    def batches(self, regions: pd.DataFrame | None = None) -> Iterator[pd.DataFrame]:
        if self.kind == "peaks":
            yield self._peaks
            return
        for rows in row_blocks(self.path):
            value = np.nan_to_num(rows.numbers(3, required=False)) if self.kind == "coverage" else 1.0
            yield rows.spans(*rows.span_columns()).assign(value=value)


def _are_reads(rows: Rows) -> bool:
    if FRAGMENTS_MARK in rows.comments or (rows.width in (4, 5, 6) and rows.matches(3, BARCODE).all()):
        return True
    if rows.width != 6 or not (rows.matches(5, "^[-+]$").all() and rows.matches(3, _READ_NAME).all()):
        return False
    return bool(np.median(rows.positions(2) - rows.positions(1)) <= _LONGEST_READ)


def _tile(spans: pd.DataFrame) -> bool:
    start, end = intervals.Axis().spans(spans)
    return len(spans) > 1 and bool(np.isin(start, end, kind="sort").mean() >= 0.3)


def require_contigs(tracks: Mapping[str, Track], table: pd.DataFrame, source: object) -> None:
    """Refuse a track that has no contig in common with the table."""
    wanted = intervals.contigs_of(table["chrom"])
    keys = set(map(intervals.contig_key, wanted))
    for signal in (signal for track in tracks.values() for signal in track):
        # A long file is read only as far as its first contig in common.
        named = (
            [signal.lengths] if signal.lengths else (intervals.contigs_of(each["chrom"]) for each in signal.batches())
        )
        if all(keys.isdisjoint(map(intervals.contig_key, names)) for names in named):
            with blaming(signal.source, source):
                intervals.require_shared_contig(signal.contigs, wanted)
