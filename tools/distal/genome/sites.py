"""A track as ranked sites: the one form in which the `regulation` and `contact` models see any track.

Only the order of the sites counts, so neither a file's scale nor how many weak peaks it lists changes a strong site.
"""

import re

import numpy as np
import pandas as pd

from distal.arrays import Floats
from distal.assays import ACCESSIBILITY, assay_of
from distal.genome import intervals
from distal.genome.intervals import SPAN, Axis
from distal.genome.signal import Track, measure, peaks_of
from distal.recipe import SignalSettings

HALF_STRENGTH_RANK = 8000
WHOLE_GENOME = 15_000  # genes; a smaller genome or region has as much fewer strong sites
SITE_WIDTH = 500  # accessible sites grow to this
DOMAIN_GAP = 500  # callers split a histone domain in different places, so nearer peaks are joined
_STEP = 2.0**-16


def is_histone_mark(name: str) -> bool:
    return re.match(r"H[234][A-Z.]", assay_of(name), re.IGNORECASE) is not None


def exact(values: Floats) -> Floats:
    """Rounded to binary fractions, whose sums are exact and so the same in any order."""
    return np.asarray(np.round(values / _STEP) * _STEP)


def strengths(mass: Floats, genes: int = WHOLE_GENOME) -> Floats:
    """1 / (1 + rank / 8000): near 1 for the strongest sites, 0 without signal. Ties share their mean strength."""
    _, tie, counts = np.unique(-mass.astype(np.float32), return_inverse=True, return_counts=True)
    by_rank = 1 / (1 + np.arange(1, len(mass) + 1) / (HALF_STRENGTH_RANK * min(1, genes / WHOLE_GENOME)))
    shared = np.add.reduceat(by_rank, np.cumsum(counts) - counts) / counts
    return exact(np.where(mass > 0, shared[tie], 0))


def ranked_sites(track: Track, name: str, genes: int = WHOLE_GENOME) -> pd.DataFrame:
    """`chrom start end strength`. Peaks place the sites; coverage or reads weigh them, or else value times width."""
    files = [intervals.categorical(batch) for signal in peaks_of(track) for batch in signal.batches()]
    peaks = files[0][SPAN] if len(files) == 1 else pd.concat([each[SPAN] for each in files], ignore_index=True)
    if assay_of(name) in ACCESSIBILITY:
        peaks = intervals.widen(peaks, SITE_WIDTH)
    sites = intervals.merge(peaks, DOMAIN_GAP if is_histone_mark(name) else 0)
    if measured := [signal for signal in track if signal.kind != "peaks"]:
        by_count = all(signal.kind == "reads" for signal in measured)
        mass = measure(sites, measured, SignalSettings(statistic="count" if by_count else "sum"))
    else:
        mass = np.sort([_mass(sites, each) for each in files], axis=0).sum(axis=0)
    return sites.assign(strength=strengths(mass, genes))


def _mass(sites: pd.DataFrame, peaks: pd.DataFrame) -> Floats:
    """Each site's share of the file's signal times width."""
    axis = Axis(sites)
    start, end = axis.spans(peaks)
    site = np.searchsorted(axis.spans(sites)[0], (start + end) // 2, "right") - 1
    mass = np.bincount(site, peaks["value"].to_numpy(float) * (end - start), len(sites))
    return np.asarray(mass / np.sort(mass).sum())
