"""Negatives for training: drawn at a ratio to the positives, and matched to them."""

import logging

import numpy as np
import pandas as pd

from distal import choices
from distal.arrays import Array, Bools, Floats, Ints, distinct_rows
from distal.errors import InputError
from distal.genome.pairs import distances

log = logging.getLogger(__name__)
GREATEST_SHORTFALL = 0.2


def require_both_classes(labels: Array) -> None:
    positives, negatives = int((labels == 1).sum()), int((labels == 0).sum())
    if not positives or not negatives:
        raise InputError(
            f"both classes are needed, but there are {positives:,} positive and {negatives:,} negative pairs"
        )


def strata(pairs: pd.DataFrame, match: choices.Matching, bin_size: int, expressed: Bools | None = None) -> Ints:
    """A number per pair; a negative is matched to the positives with the same number."""
    if match == "random":
        return np.zeros(len(pairs), dtype=np.int64)
    bins = distances(pairs) // bin_size * 2
    if match == "distance":
        return bins
    if expressed is None:
        raise InputError("matching for expression needs a genes table with expression; give --genes")
    return bins + expressed


def lots(pairs: pd.DataFrame, seed: int) -> Array:
    """A random number per pair that depends on the seed and the pair alone, not on its row or batch."""
    places = pd.util.hash_pandas_object(pairs[["start", "end", "tss", "gene_id"]], index=False).to_numpy()
    return pd.util.hash_array(places ^ np.random.default_rng(seed).integers(2**63, dtype=np.uint64))


def draw(labels: Floats, stratum: Ints, lot: Array, ratio: float) -> Bools:
    """Which pairs to keep: all positives, and in each stratum the `ratio` times as many negatives with the lowest lots."""
    require_both_classes(labels)
    keep = labels == 1
    kinds = np.unique(stratum[keep])
    # Rounding the running total keeps the overall ratio when it is not a whole number.
    wanted = np.diff(np.round(np.cumsum(np.bincount(np.searchsorted(kinds, stratum[keep]))) * ratio), prepend=0)
    negatives = np.flatnonzero((labels == 0) & np.isin(stratum, kinds))
    negatives = negatives[np.lexsort((lot[negatives], stratum[negatives]))]
    group, first = distinct_rows(stratum[negatives])
    place = np.arange(len(negatives)) - first[group]
    drawn = negatives[place < wanted[np.searchsorted(kinds, stratum[negatives])]]
    if len(drawn) < wanted.sum():
        counts = f"{int(wanted.sum()):,} matched negatives are wanted for {int(keep.sum()):,} positives, but there are {len(drawn):,}"
        if len(drawn) < (1 - GREATEST_SHORTFALL) * wanted.sum():
            raise InputError(f"{counts}; lower --ratio, widen --bin-size, or use --match random")
        log.warning(counts)
    keep[drawn] = True
    return keep
