"""Contact counts of the best-scored tenth of the pairs against those of the worst."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from distal.analysis.enrichment import region_ids
from distal.analysis.scored import ALL, BASELINE, DISTANCE_BINS, MATCHED, Figure, Resampling, Scored, distance_bins
from distal.arrays import Array, Floats, Ints
from distal.errors import InputError
from distal.genome.contacts import Contacts, pair_contacts
from distal.genome.intervals import midpoints
from distal.genome.negatives import lots

PARTS = 10


def tenths(scores: Array, stratum: Array, lot: Array) -> tuple[Ints, Ints]:
    """The rows of the highest and of the lowest tenth within each stratum. Lots settle ties."""
    order = np.lexsort((lot, scores, stratum))
    counts = np.unique(stratum, return_counts=True)[1]
    few = counts // PARTS
    part = np.repeat(
        np.tile(np.arange(3, dtype=np.int8), len(counts)), np.column_stack([few, counts - 2 * few, few]).ravel()
    )
    return order[part == 2], order[part == 0]


def ks_statistic(top: Floats, bottom: Floats) -> float:
    """One-sided Kolmogorov-Smirnov: how far the top values' distribution lies to the right of the bottom's."""
    top, bottom = np.sort(top), np.sort(bottom)
    gaps = np.searchsorted(bottom, bottom, "right") / len(bottom) - np.searchsorted(top, bottom, "right") / len(top)
    return float(gaps.max())


class ContactCounts:
    """Keeps a few numbers for each pair that the contact map covers."""

    def __init__(self, name: str, contacts: Contacts, seed: int = 0) -> None:
        self._about, self._contacts, self._seed = Figure(evidence="contacts", dataset=name), contacts, seed
        self._pairs: list[pd.DataFrame] = []
        self._scores: list[pd.DataFrame] = []

    def add(self, batch: Scored) -> None:
        pairs, size = batch.pairs, self._contacts.resolution
        contact, middle, tss = pair_contacts(pairs, self._contacts), midpoints(pairs), pairs["tss"].to_numpy(np.int64)
        diagonal = np.abs(middle // size - tss // size).astype(np.uint32)
        cell = pd.util.hash_array(region_ids(pairs["chrom"], np.minimum(middle, tss), size)) + diagonal
        # Counts fall from diagonal to diagonal of the matrix, so matched pairs share one, and a distance bin too.
        stratum = diagonal.astype(np.int64) * DISTANCE_BINS + distance_bins(batch.distance)
        keys = {"stratum": stratum, "cell": cell, "lot": lots(pairs, self._seed)}
        facts = pd.DataFrame(keys).astype(np.uint32).assign(contact=contact.astype(np.float32))
        scores = pd.DataFrame(batch.scores | {BASELINE: -batch.distance.astype(np.float32)})
        for parts, table in ((self._pairs, facts), (self._scores, scores)):
            parts.append(table[~np.isnan(contact)].reset_index(drop=True))

    def figures(self, resampling: Resampling) -> list[Figure]:
        pairs, scores = (pd.concat(parts, ignore_index=True) for parts in (self._pairs, self._scores))
        self._pairs, self._scores = [pairs], [scores]
        if len(pairs) < PARTS:
            raise InputError(f"the contact map covers only {len(pairs)} scored pairs; check its contigs and assembly")
        return [figure for name in scores for figure in self._compare(str(name), scores[name].to_numpy(), pairs)]

    def _compare(self, name: str, scores: Floats, pairs: pd.DataFrame) -> Iterator[Figure]:
        if np.isnan(scores).any():
            scores, pairs = scores[~np.isnan(scores)], pairs[~np.isnan(scores)]
        contact, matched, cell, lot = (pairs[column].to_numpy() for column in ("contact", "stratum", "cell", "lot"))
        for subset, stratum in ((ALL, np.zeros(len(matched), dtype=np.int8)), (MATCHED, matched)):
            top, bottom = tenths(scores, stratum, lot)
            if len(top):
                about = replace(self._about, predictor=name, subset=subset, n=len(top))
                yield about.of("median_top", float(np.median(contact[top])))
                yield about.of("median_bottom", float(np.median(contact[bottom])))
                gap = ks_statistic(contact[top], contact[bottom])
                # Pairs in one cell of the matrix are one measurement, so the sample sizes count cells.
                size = 1 / sum(1 / len(np.unique(cell[rows])) for rows in (top, bottom))
                yield replace(about.of("ks", gap), p_value=float(np.exp(-2 * size * gap**2)))
