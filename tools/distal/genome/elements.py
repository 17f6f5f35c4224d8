"""Candidate elements: from peaks, by consensus, around summits, from the states of a segmentation, or as tiles."""

import logging
import math
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from distal.arrays import expand_ranges
from distal.assays import BROAD_DOMAINS, assay_of, element_track
from distal.errors import InputError, listing
from distal.genome import intervals
from distal.genome.intervals import SPAN
from distal.genome.signal import Track, extract, measure, peaks_of
from distal.recipe import ElementSettings, SignalSettings

log = logging.getLogger(__name__)

MAX_TILES = 50_000_000
SUMMIT_WIDTH = 500


def placing_track(tracks: Mapping[str, Track]) -> Track:
    """The track whose peaks are the elements: accessibility, else H3K27ac, else the only one."""
    name = element_track(tracks) or (next(iter(tracks)) if len(tracks) == 1 else None)
    if name is None:
        raise InputError(
            f"elements need a DNase, ATAC or H3K27ac track, or a list of regions; the tracks are {listing(tracks)}"
        )
    return tracks[name]


def from_tracks(
    tracks: Mapping[str, Track],
    settings: ElementSettings,
    genes: pd.DataFrame | None = None,
    blocklist: pd.DataFrame | None = None,
) -> pd.DataFrame:
    """Regions with a `signal`, by the rule that `settings.source` names."""
    if settings.source == "consensus":
        return by_consensus(tracks, settings.consensus_share, settings.widen_to)
    if settings.source == "summits":
        return around_summits(
            placing_track(tracks), settings.summits, settings.widen_to or SUMMIT_WIDTH, genes, blocklist
        )
    if settings.source != "peaks":
        needed = "--chrom-sizes" if settings.source == "tiles" else "--segmentation and --states"
        raise InputError(f"elements from {settings.source} need {needed}, or a list of your own")
    return from_peaks(placing_track(tracks), settings.widen_to, settings.cut_to)


def _peak_tables(track: Track) -> list[pd.DataFrame]:
    return [batch for signal in peaks_of(track) for batch in signal.batches()]


def _with_signal(regions: pd.DataFrame, track: Track) -> pd.DataFrame:
    return regions.assign(signal=measure(regions, track, SignalSettings()))


def merged_peaks(track: Track, widen_to: int = 0, cut_to: int = 0) -> pd.DataFrame:
    """The peaks of all of a track's files, merged."""
    merged = intervals.merge(intervals.widen(in_one_spelling([each[SPAN] for each in _peak_tables(track)]), widen_to))
    return intervals.cut(merged, cut_to) if cut_to else merged


def from_peaks(track: Track, widen_to: int = 0, cut_to: int = 0) -> pd.DataFrame:
    """The merged peaks, with the track's `signal` in each."""
    return _with_signal(merged_peaks(track, widen_to, cut_to), track)


def by_consensus(tracks: Mapping[str, Track], share: float = 0.5, widen_to: int = 0) -> pd.DataFrame:
    """EAGLE's enhancers: the stretches that lie in a peak in at least `share` of the assays.

    `signal` is the mean over the assays, each divided by its own mean over the stretches where it has any.
    """
    voters = {name: track for name, track in tracks.items() if assay_of(name) not in BROAD_DOMAINS}
    if not voters:
        raise InputError(f"a consensus needs assays that mark enhancers; the tracks are {listing(tracks)}")
    votes = in_one_spelling([merged_peaks(track) for track in voters.values()])
    needed = max(math.ceil(share * len(voters) - 1e-9), 1)
    log.info("consensus: %d of %s must agree", needed, listing(voters, 30))
    agreed = intervals.covered(votes, needed)
    if agreed.empty:
        raise InputError(f"nowhere do {needed} of {listing(voters)} agree; lower --consensus-share")
    regions = intervals.merge(intervals.widen(agreed, widen_to))
    values = extract(regions, voters, SignalSettings())
    scaled = (values / values[values > 0].mean()).fillna(0).to_numpy()
    return regions.assign(signal=np.sort(scaled, axis=1).mean(axis=1))


def around_summits(
    track: Track,
    strongest: int = 150_000,
    width: int = SUMMIT_WIDTH,
    genes: pd.DataFrame | None = None,
    blocklist: pd.DataFrame | None = None,
) -> pd.DataFrame:
    """ABC's candidates: windows on each file's strongest summits, merged, less the blocklist, plus the promoters."""

    def windows(table: pd.DataFrame, centre: object) -> pd.DataFrame:
        return intervals.widen(pd.DataFrame({"chrom": table["chrom"], "start": centre, "end": centre}), width)

    best = [
        peaks.iloc[np.argsort(-peaks["value"].to_numpy(), kind="stable")[:strongest]] for peaks in _peak_tables(track)
    ]
    regions = intervals.merge(
        in_one_spelling([windows(peaks, peaks.get("summit", intervals.midpoints(peaks))) for peaks in best])
    )
    spelling = {intervals.contig_key(name): name for name in intervals.contigs_of(regions["chrom"])}
    if blocklist is not None:
        regions = regions[~intervals.overlaps_any(regions, blocklist)]
    if genes is not None:
        promoters = windows(genes, genes["tss"]).assign(chrom=genes["chrom"].map(intervals.contig_key).map(spelling))
        regions = intervals.merge(in_one_spelling([regions, promoters.dropna()]))
    return _with_signal(regions, track)


def from_segmentations(segmentations: Sequence[pd.DataFrame], states: Sequence[str], widen_to: int = 0) -> pd.DataFrame:
    """The merged segments whose `name` is one of the states."""
    segments = in_one_spelling(segmentations)
    present = sorted(segments["name"].unique())
    unknown = [state for state in states if state.lower() not in map(str.lower, present)]
    if unknown or not states:
        problem = f"there is no state {listing(unknown)}" if unknown else "name the enhancer states with --states"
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


def in_one_spelling(tables: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """The tables as one, where `1` and `chr1` both become the longer name."""
    coded = [pd.factorize(table["chrom"]) for table in tables]
    names = sorted({str(name) for _, own in coded for name in own}, key=lambda name: (len(name), name))
    spelling = {intervals.contig_key(name): name for name in names}
    respelled = (
        table.assign(chrom=pd.array([spelling[intervals.contig_key(str(name))] for name in own], "str").take(codes))
        for table, (codes, own) in zip(tables, coded, strict=True)
    )
    return pd.concat(respelled, ignore_index=True)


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
