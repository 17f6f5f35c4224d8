"""Negatives for training: drawn at a ratio to the positives, and matched to them."""

import logging
from collections.abc import Iterable

import numpy as np
import pandas as pd

from distal import choices
from distal.arrays import Array, Bools, Floats, Ints, distinct_rows
from distal.errors import InputError
from distal.genome.ends import Ends
from distal.genome.genes import EXPRESSED, standard_expression
from distal.genome.intervals import overlaps_any
from distal.genome.pairs import distances
from distal.recipe import GeneSettings, SampleSettings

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
    """All positives, and in each stratum the `ratio` times as many negatives with the lowest lots."""
    keep: Bools = labels == 1
    kinds = np.unique(stratum[keep])
    # Rounding the running total keeps the overall ratio when it is not a whole number.
    wanted = np.diff(np.round(np.cumsum(np.bincount(np.searchsorted(kinds, stratum[keep]))) * ratio), prepend=0)
    negatives = np.flatnonzero((labels == 0) & np.isin(stratum, kinds))
    negatives = negatives[np.lexsort((lot[negatives], stratum[negatives]))]
    group, first = distinct_rows(stratum[negatives])
    place = np.arange(len(negatives)) - first[group]
    drawn = negatives[place < wanted[np.searchsorted(kinds, stratum[negatives])]]
    if len(drawn) < wanted.sum():
        counts = f"{keep.sum():,} positives want {int(wanted.sum()):,} matched negatives, but there are {len(drawn):,}"
        if len(drawn) < (1 - GREATEST_SHORTFALL) * wanted.sum():
            raise InputError(f"{counts}; lower --ratio, widen --bin-size, or use --match random")
        log.warning(counts)
    keep[drawn] = True
    return keep


def sample_pairs(
    batches: Iterable[pd.DataFrame],
    settings: SampleSettings,
    genes: pd.DataFrame | None = None,
    seed: int = 0,
    elements: pd.DataFrame | None = None,
) -> Bools:
    """Which of the labelled pairs to train on."""
    expression = None
    if settings.match == "distance_and_expression" or settings.among == "active":
        if genes is None or "expression" not in genes:
            raise InputError("choosing pairs by expression needs --genes, from `distal genes` with --expression")
        expression = standard_expression(genes["expression"].to_numpy(float))
    if elements is not None and "signal" in elements:
        elements = elements[pd.to_numeric(elements["signal"], errors="coerce") > 0]
    parts = []
    for pairs in batches:
        labels, expressed = pairs["label"].to_numpy(np.float32, na_value=np.nan), None
        if expression is not None:
            ends = Ends(pairs, genes, GeneSettings())
            level = ends.promoter_expression(expression)[ends.promoter_row]
            expressed = level >= EXPRESSED
            if settings.among == "active":
                is_active = True if elements is None else overlaps_any(ends.elements, elements)[ends.element_row]
                labels = np.where((level > 0) & is_active, labels, np.nan)
        parts.append((labels, strata(pairs, settings.match, settings.bin_size, expressed), lots(pairs, seed)))
    labels, stratum, lot = map(np.concatenate, zip(*parts, strict=True))
    require_both_classes(labels)
    return draw(labels, stratum, lot, settings.ratio) if settings.ratio else ~np.isnan(labels)
