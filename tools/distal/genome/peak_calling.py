"""Peaks from reads or coverage: the windows that hold far more signal than chance gives them."""

import logging
from collections.abc import Iterable

import numpy as np
import pandas as pd

from distal.arrays import Array, Floats, Ints, expand_ranges
from distal.errors import FileError
from distal.genome import intervals

log = logging.getLogger(__name__)

BIN = 100
WINDOW_BINS = 3
BACKGROUND_BINS = 500
LEAST_FOLD = 2
LARGEST_P = 1e-3
MAX_PEAKS = 200_000
MAX_BASES = 25_000_000_000
# The share of windows that is taken to hold nothing but noise.
_NOISE_SHARE = 0.9


def call_peaks(batches: Iterable[pd.DataFrame], *, reads: bool, source: str) -> pd.DataFrame:
    """`chrom start end value significance summit`, from batches of reads or of coverage.

    A window of 300 bases is part of a peak if it passes a Poisson test against the mean of the 50 kb around it or of
    the genome, whichever is larger. A peak's value is its best window's fold over the genome's mean.
    """
    bins = _binned(batches, reads, source)
    blocks = {name: _block_sums(values) for name, values in bins.items()}
    # Blocks without any signal are gaps in the assembly, or lie outside the part that the file covers.
    covered = np.concatenate([np.zeros(0), *(sums[sums > 0] for sums in blocks.values())])
    if not len(covered):
        raise FileError(source, "holds no signal, so no peaks can be called from it")
    usual = covered.mean() / BACKGROUND_BINS * WINDOW_BINS
    unit = 1.0 if reads else _read_equivalent(bins, blocks, usual)
    found = [_peaks(values, usual, unit) for values in bins.values()]
    start, end, value, significance, summit = (np.concatenate(column) for column in zip(*found, strict=True))
    if not len(start):
        raise FileError(source, "has no peak above its background; give deeper data, or peaks from a peak caller")
    chrom = pd.Categorical.from_codes(np.repeat(np.arange(len(bins)), [len(each[0]) for each in found]), pd.Index(bins))
    peaks = pd.DataFrame(
        {"chrom": chrom, "start": start, "end": end, "value": value, "significance": significance, "summit": summit}
    )
    strongest = np.sort(np.argsort(-value, kind="stable")[:MAX_PEAKS])
    log.info("called %s peaks in %s", f"{len(strongest):,}", source)
    return peaks.iloc[strongest].reset_index(drop=True)


def _binned(batches: Iterable[pd.DataFrame], reads: bool, source: str) -> dict[str, Floats]:
    """The signal in each bin of each contig, up to the contig's last bin with any."""
    bins: dict[str, Floats] = {}
    held = 0
    for batch in batches:
        batch = batch[batch["value"] > 0]
        start, end = batch["start"].to_numpy(np.int64), batch["end"].to_numpy(np.int64)
        # In single precision, as a bigWig has it, values add up without rounding and so in any order.
        value = np.minimum(batch["value"].to_numpy(), 1e30).astype(np.float32)
        for contig, found in batch.groupby("chrom", observed=True).indices.items():
            rows = np.asarray(found)
            known = bins.get(str(contig), np.zeros(0))
            if (more := -(-int(end[rows].max()) // BIN) - len(known)) > 0:
                if (held := held + more) * BIN > MAX_BASES:
                    raise FileError(source, f"spans more than the limit of {MAX_BASES:,} bases; give its peaks instead")
                known = bins[str(contig)] = np.append(known, np.zeros(more))
            if reads:
                np.add.at(known, (start[rows] + end[rows] - 1) // (2 * BIN), 1.0)
            else:
                row, number = expand_ranges(start[rows] // BIN, -(-end[rows] // BIN))
                row = rows[row]
                bases = np.minimum(end[row], (number + 1) * BIN) - np.maximum(start[row], number * BIN)
                np.add.at(known, number, value[row] * bases)
    return {
        name: bins[name] for name in sorted(bins, key=lambda name: intervals.natural_order(intervals.contig_key(name)))
    }


def _block_sums(values: Floats) -> Floats:
    return np.asarray(np.add.reduceat(values, np.arange(0, len(values), BACKGROUND_BINS)))


def _windows(values: Floats) -> Floats:
    padded = np.pad(values, 1)
    return padded[:-2] + padded[1:-1] + padded[2:]


def _read_equivalent(bins: dict[str, Floats], blocks: dict[str, Floats], usual: float) -> float:
    """How much coverage behaves like one read: the variance of the noise over its mean, whatever the file's unit."""
    step = max(WINDOW_BINS, sum(map(len, bins.values())) // 1_000_000)
    sample = np.concatenate(
        [
            _windows(values)[::step][blocks[name][np.arange(0, len(values), step) // BACKGROUND_BINS] > 0]
            for name, values in bins.items()
        ]
    )
    noise = sample[sample <= LEAST_FOLD * np.quantile(sample, _NOISE_SHARE)] if len(sample) else sample
    return max(float(noise.var() / noise.mean()) if noise.any() else 0.0, usual / 100)


def _peaks(values: Floats, usual: float, unit: float) -> tuple[Ints, Ints, Floats, Floats, Ints]:
    from scipy.special import gammainc

    window = _windows(values)
    high = np.flatnonzero(window >= LEAST_FOLD * usual)
    running = np.concatenate([[0], np.cumsum(values)])
    around = (
        running[np.minimum(high + BACKGROUND_BINS // 2, len(values))]
        - running[np.maximum(high - BACKGROUND_BINS // 2, 0)]
    )
    # A window is no part of its own background.
    background = np.maximum((around - window[high]) / (BACKGROUND_BINS - WINDOW_BINS) * WINDOW_BINS, usual)
    p = gammainc(window[high] / unit, background / unit)
    passes = (p <= LARGEST_P) & (window[high] >= LEAST_FOLD * background)
    high, p = high[passes], p[passes]

    opens = np.diff(high, prepend=-WINDOW_BINS - 1) > WINDOW_BINS
    peak = np.cumsum(opens) - 1
    best: Array = np.lexsort((-values[high], -window[high], peak))[opens]
    top, padded = high[best], np.pad(values, 1)
    summit = (top + 0.5 + (padded[top + 2] - padded[top]) / window[top]) * BIN
    start, end = np.maximum(high[opens] - 1, 0) * BIN, np.minimum(high[np.roll(opens, -1)] + 2, len(values)) * BIN
    significance = -np.log10(np.maximum(p[best], 1e-300))
    return start, end, window[top] / usual, significance, np.clip(summit.astype(np.int64), start, end - 1)
