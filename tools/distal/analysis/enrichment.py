"""Whether links hold more of something than candidates do: overall, and at the same distances.

Everything is summed by distance bin and by region of the genome, so memory does not grow with the map. The bootstrap
draws regions, not pairs: one loop or variant supports many neighbouring pairs at once.
"""

import logging
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from distal.analysis.metrics import Estimate
from distal.analysis.scored import ALL, BASELINE, DISTANCE_BINS, MATCHED, Figure, Resampling, Scored, distance_bins
from distal.arrays import Array, Bools, Floats, Ints
from distal.errors import InputError
from distal.genome import labels
from distal.genome.intervals import contig_key

log = logging.getLogger(__name__)
REGION, _GROUPS, _FEWEST_GROUPS = 1_000_000, 256, 8


def region_ids(chrom: pd.Series, position: Ints, size: int) -> Array:
    """A number for each window of the genome, whatever the order and spelling of the contigs."""
    codes, names = pd.factorize(chrom)
    contigs = pd.util.hash_array(np.array([contig_key(str(name)) for name in names], dtype=object))
    return np.asarray(contigs[codes] + (position // size).astype(np.uint64))


class Tally:
    """The number of candidates and the sum of their values, in all and among each predictor's links."""

    def __init__(self) -> None:
        self._all = np.zeros((2, _GROUPS, DISTANCE_BINS))
        self._linked: dict[str, Floats] = {}

    def add(self, chrom: pd.Series, position: Ints, distance: Ints, values: Floats, links: Mapping[str, Bools]) -> None:
        """A candidate whose value is NaN does not count."""
        group = (region_ids(chrom, position, REGION) % _GROUPS).astype(np.int64)
        cell, known = group * DISTANCE_BINS + distance_bins(distance), ~np.isnan(values)

        def sums(keep: Bools) -> Floats:
            both = [np.bincount(cell[keep], weights, _GROUPS * DISTANCE_BINS) for weights in (None, values[keep])]
            return np.array(both, dtype=float).reshape(self._all.shape)

        self._all += sums(known)
        for name, linked in links.items():
            self._linked[name] = self._linked.get(name, 0) + sums(known & linked)

    @property
    def candidates(self) -> int:
        return int(self._all[0].sum())

    @property
    def links(self) -> dict[str, int]:
        return {name: int(linked[0].sum()) for name, linked in self._linked.items()}

    def _nearest(self, count: float) -> Floats:
        """The tally of so many of the nearest candidates. Of the last bin that they reach, they take a share."""
        per_bin = self._all[0].sum(axis=0)
        return np.asarray(self._all * np.clip((count - per_bin.cumsum() + per_bin) / np.maximum(per_bin, 1), 0, 1))

    def figures(self, about: Figure, resampling: Resampling, *, counted: bool) -> Iterator[Figure]:
        """For each predictor, and as many nearest candidates as the first has links. `counted` values are 0 or 1."""
        groups, bins = self._all[0].any(axis=1), self._all[0].any(axis=0)
        size = int(groups.sum())
        rounds = resampling.rounds if size >= _FEWEST_GROUPS else 0
        draws = np.random.default_rng(resampling.seed).multinomial(size, np.full(size, 1 / size), rounds)
        weights = np.vstack([np.ones(size), draws])
        everything = weights @ self._all[:, groups][..., bins]
        first, ours = next(iter(self._linked)), dict[tuple[str, str], Estimate]()
        for name, linked in (self._linked | {BASELINE: self._nearest(self.links[first])}).items():
            found = _estimates(everything, weights @ linked[:, groups][..., bins])
            links, supported = (round(float(each.sum())) for each in linked)
            for (subset, metric), estimate in found.items():
                row = replace(about, predictor=name, subset=subset, n=links, positives=supported if counted else None)
                is_fold = metric == "fold_enrichment"
                yield row.of(metric, estimate, 1 if is_fold else None)
                if ours and is_fold:
                    paired = replace(about, predictor=first, versus=name, subset=subset)
                    yield paired.of(metric, ours[subset, metric] - estimate, 0)
            ours = ours or found


def _estimates(everything: Floats, linked: Floats) -> dict[tuple[str, str], Estimate]:
    """From (count or sum, sample, bin), where sample 0 is the data itself."""
    (count, total), (links, observed) = everything.sum(axis=2), linked.sum(axis=2)
    expected = (linked[0] * everything[1] / np.maximum(everything[0], 1)).sum(axis=1)
    ratios = {
        (ALL, "mean_linked"): (observed, links),
        (ALL, "mean_unlinked"): (total - observed, count - links),
        (ALL, "fold_enrichment"): (observed * count, links * total),
        (MATCHED, "fold_enrichment"): (observed, expected),
    }
    values = {key: (above / np.where(below == 0, np.nan, below)).round(12) for key, (above, below) in ratios.items()}
    return {key: Estimate(float(each[0]), each[1:]) for key, each in values.items()}


class Support:
    """The share of links that a measurement supports. `supported` gives 1, 0, or NaN where it could not have."""

    def __init__(self, about: Figure, supported: Callable[[Scored], Floats]) -> None:
        self._about, self._supported, self._tally = about, supported, Tally()

    def add(self, batch: Scored) -> None:
        tss = batch.pairs["tss"].to_numpy(np.int64)
        self._tally.add(batch.pairs["chrom"], tss, batch.distance, self._supported(batch), batch.links)

    def figures(self, resampling: Resampling) -> list[Figure]:
        if not self._tally.candidates:
            raise InputError("no scored pair could have been found by this assay; check the genes and the distances")
        for name, links in self._tally.links.items():
            if links in (0, self._tally.candidates):
                log.warning(
                    f"{self._about.dataset}: {links:,} of the {self._tally.candidates:,} testable pairs are links of "
                    f"{name!r}, but enrichment needs both links and other pairs"
                )
        return list(self._tally.figures(self._about, resampling, counted=True))


def loop_support(name: str, loops: pd.DataFrame, reach: labels.Reach, slop: int = 0) -> Support:
    def supported(batch: Scored) -> Floats:
        return np.where(reach.covers(batch.ends), labels.in_loops(batch.ends, loops, slop), np.nan)

    return Support(Figure(evidence="loops", dataset=name), supported)


def eqtl_support(name: str, eqtls: pd.DataFrame) -> Support:
    def supported(batch: Scored) -> Floats:
        return labels.label_by_eqtls(batch.pairs, eqtls).to_numpy(float, na_value=np.nan)

    return Support(Figure(evidence="eqtls", dataset=name), supported)
