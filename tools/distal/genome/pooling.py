"""One set of elements for several samples."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from distal.genome import intervals
from distal.genome.elements import in_one_spelling, with_ids
from distal.genome.intervals import SPAN


def pool_elements(samples: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """The elements of all samples; of those that overlap, the one whose `signal` ranks highest in its own sample.

    Merging would make elements wider with every sample, and so unlike those on which a model was trained.
    """
    if all(sample.equals(samples[0]) for sample in samples):
        return with_ids(samples[0])
    ranked = [each[SPAN].assign(rank=each["signal"].rank(pct=True) if "signal" in each else 0.5) for each in samples]
    pooled = intervals.sort(in_one_spelling(ranked))
    start, end = intervals.Axis(pooled).spans(pooled)
    by_strength = np.argsort(-pooled["rank"].to_numpy(), kind="stable")
    place = np.argsort(by_strength)

    kept, left = np.zeros(len(pooled), dtype=bool), np.arange(len(pooled))
    while len(left):
        # The strongest of each chain of overlaps stays, and takes those that touch it out of the running.
        opens = np.append(True, start[left][1:] >= np.maximum.accumulate(end[left])[:-1])
        winners = by_strength[np.minimum.reduceat(place[left], np.flatnonzero(opens))]
        kept[winners] = True
        rival = winners[np.cumsum(opens) - 1]
        left = left[(start[left] >= end[rival]) | (end[left] <= start[rival])]
    return with_ids(pooled.loc[kept, SPAN].reset_index(drop=True))
