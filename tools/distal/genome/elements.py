"""Candidate elements: from peaks, from the states of a segmentation, or as tiles."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from distal.arrays import expand_ranges
from distal.assays import element_track
from distal.errors import InputError, listing
from distal.genome import intervals
from distal.genome.intervals import SPAN
from distal.genome.signal import Track, measure, peaks_of
from distal.recipe import ElementSettings, SignalSettings

MAX_TILES = 50_000_000


def placing_track(tracks: Mapping[str, Track]) -> Track:
    """The track whose peaks are the elements: accessibility, else H3K27ac, else the only one."""
    name = element_track(tracks) or (next(iter(tracks)) if len(tracks) == 1 else None)
    if name is None:
        raise InputError(
            f"elements need a DNase, ATAC or H3K27ac track, or a list of regions; the tracks are {listing(tracks)}"
        )
    return tracks[name]


def from_peaks(track: Track, widen_to: int = 0) -> pd.DataFrame:
    """The merged peaks of all of a track's files, with the track's `signal` in each."""
    peaks = [batch[SPAN] for signal in peaks_of(track) for batch in signal.batches()]
    merged = intervals.merge(intervals.widen(_in_one_spelling(peaks), widen_to))
    return merged.assign(signal=measure(merged, track, SignalSettings()))


def from_segmentations(segmentations: Sequence[pd.DataFrame], states: Sequence[str], widen_to: int = 0) -> pd.DataFrame:
    """The merged segments whose `name` is one of the states."""
    segments = _in_one_spelling(segmentations)
    present = sorted(segments["name"].unique())
    if unknown := [state for state in states if state.lower() not in map(str.lower, present)] or not states:
        problem = f"there is no state {listing(unknown)}" if isinstance(unknown, list) else "name the enhancer states"
        raise InputError(f"{problem}; the states are {listing(present, 30)}")
    chosen = segments[segments["name"].str.lower().isin([state.lower() for state in states])]
    return intervals.merge(intervals.widen(chosen, widen_to))


def tiles(lengths: Mapping[str, int], size: int) -> pd.DataFrame:
    length = np.array(list(lengths.values()), dtype=np.int64)
    counts = -(-length // size)
    if counts.sum() > MAX_TILES:
        raise InputError(f"that makes {counts.sum():,} tiles, and the limit is {MAX_TILES:,}; use larger tiles")
    contig, number = expand_ranges(np.zeros_like(counts), counts)
    chrom = pd.Series(list(lengths), dtype="str").array.take(contig)
    return pd.DataFrame(
        {"chrom": chrom, "start": number * size, "end": np.minimum((number + 1) * size, length[contig])}
    )


def _in_one_spelling(tables: Sequence[pd.DataFrame]) -> pd.DataFrame:
    joined = pd.concat([table.astype({"chrom": "str"}) for table in tables], ignore_index=True)
    names = sorted(intervals.contigs_of(joined["chrom"]), key=lambda name: (len(name), name))
    spelling = {intervals.contig_key(name): name for name in names}
    return joined.assign(chrom=joined["chrom"].map({name: spelling[intervals.contig_key(name)] for name in names}))


def finish(
    regions: pd.DataFrame,
    settings: ElementSettings,
    genes: pd.DataFrame | None = None,
    blocklist: pd.DataFrame | None = None,
) -> pd.DataFrame:
    """The regions that pass the filters, sorted and each with an `element_id`."""
    keep = (regions["end"] - regions["start"]).to_numpy() >= settings.min_length
    if blocklist is not None:
        keep &= ~intervals.overlaps_any(regions, blocklist)
    if settings.tss_distance:
        if genes is None:
            raise InputError("a distance from every TSS needs the genes; give --genes")
        keep &= ~intervals.overlaps_any(regions, intervals.around(genes, "tss", settings.tss_distance - 1))
    if not keep.any():
        raise InputError(
            f"none of the {len(regions):,} regions passes the filters on length, blocklist and TSS distance"
        )
    return with_ids(intervals.sort(regions[keep]))


def with_ids(regions: pd.DataFrame) -> pd.DataFrame:
    if "element_id" not in regions:
        regions = regions.assign(element_id=intervals.region_names(regions))
    first = [*SPAN, "element_id"]
    return regions[first + [name for name in regions.columns if name not in first]]
