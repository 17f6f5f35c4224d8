"""The baselines: the activity-by-contact score (Fulco et al. 2019, Nasser et al. 2021), and distance alone."""

import numpy as np
import pandas as pd

from distal.arrays import Array, Floats, Ints, expand_ranges, find_rows
from distal.assays import ACCESSIBILITY, element_track
from distal.errors import InputError
from distal.features.context import Context
from distal.genome import intervals
from distal.genome.ends import Ends
from distal.genome.intervals import Axis
from distal.genome.pairs import distances
from distal.recipe import AbcSettings, DistanceSettings

REACH = 5_000_000
SCALE, GAMMA, LEAST_DISTANCE = 5.95945, 1.02424, 5000
PSEUDOCOUNT_DISTANCE = 1_000_000
_GENES_AT_ONCE, _GENES_FOR_DECAY = 1000, 300


def power_law(distance: Floats) -> Floats:
    return np.asarray(np.exp(SCALE - GAMMA * np.log(np.maximum(distance, LEAST_DISTANCE) + 1)))


def _band(distance: Floats) -> Ints:
    return (4 * np.log2(distance + 1)).astype(np.int64)


class AbcFeatures:
    """Activity times contact, as a share of that of all elements within 5 Mb of the gene."""

    def __init__(self, settings: AbcSettings, context: Context) -> None:
        if context.elements is None:
            raise InputError("the ABC score needs all of the genome's elements; give --elements")
        if settings.contacts and (context.contacts is None or context.genes is None):
            raise InputError("this form of the ABC score needs --contacts and --genes")
        self.context, self.contacts = context, context.contacts if settings.contacts else None
        self.axis, self.from_tracks = Axis(context.elements), bool(element_track(context.offered_tracks()))
        start, end = self.axis.spans(context.elements)
        order = np.lexsort((start, start + end))
        self.spans, self.middles = (start[order], end[order]), (start + end)[order] / 2
        self.activity = (self._measured(context.elements) if self.from_tracks else context.activity())[order]
        self._scales: dict[str, Floats] = {}

    def _measured(self, regions: pd.DataFrame) -> Floats:
        marks = [name in (*ACCESSIBILITY, "H3K27ac") for name in self.context.recipe.tracks]
        signal = np.maximum(self.context.element_signal(regions)[:, marks], 0)
        return np.asarray(signal.prod(axis=1) ** (1 / signal.shape[1]))

    def _own_activity(self, elements: pd.DataFrame) -> Floats:
        if self.from_tracks:
            return self._measured(elements)
        spans = self.axis.spans(elements)
        rows = find_rows(list(spans), list(self.spans))
        element, row = intervals.overlapping(spans, self.spans)
        return np.where(rows >= 0, self.activity[rows], np.bincount(element, self.activity[row], len(elements)))

    def _neighbours(self, tss: Ints) -> tuple[Ints, Ints]:
        first, stop = np.searchsorted(self.middles, tss - REACH, "right"), np.searchsorted(self.middles, tss + REACH)
        return expand_ranges(first, stop)

    def _observed(self, contig: str, middle: Floats, tss: Ints) -> Floats:
        assert self.contacts
        origin, chrom = int(self.axis.origin(pd.Series([contig]))[0]), pd.Categorical([contig]).repeat(len(tss))
        return self.contacts.values(pd.Series(chrom), middle.astype(np.int64) - origin, tss - origin)

    def _scale(self, contig: str) -> Floats:
        """For each distance band, the factor that brings the contig's mean contact onto the power law."""
        if contig not in self._scales:
            assert self.context.genes is not None
            tss = np.sort(self.axis.points(self.context.genes, "tss"))
            tss = tss[intervals.contig_number(tss) == intervals.contig_number(self.axis.origin(pd.Series([contig])))]
            tss = tss[:: len(tss) // _GENES_FOR_DECAY + 1]
            gene, element = self._neighbours(tss)
            observed = self._observed(contig, self.middles[element], tss[gene])
            distance, seen = np.abs(self.middles[element] - tss[gene]), ~np.isnan(observed)
            law, mean = (
                np.bincount(_band(distance[seen]), each[seen], 160) for each in (power_law(distance), observed)
            )
            self._scales[contig] = np.divide(law, mean, out=np.full(160, np.nan), where=mean > 0)
        return self._scales[contig]

    def _contact(self, chrom: pd.Series, promoter: Ints, middle: Floats, tss: Ints) -> Floats:
        """Per pair. The power law stands in within one bin, and wherever the map cannot tell."""
        distance = np.abs(middle - tss)
        law = power_law(distance)
        if self.contacts is None:
            return law
        codes, contigs = pd.factorize(chrom)
        scaled = np.empty(len(law))
        for code, contig in enumerate(contigs):
            rows = codes[promoter] == code
            scaled[rows] = self._observed(contig, middle[rows], tss[rows]) * self._scale(contig)[_band(distance[rows])]
        measured = scaled + np.minimum(law, power_law(np.array(PSEUDOCOUNT_DISTANCE)))
        return np.where(np.isnan(scaled) | (distance < self.contacts.resolution), law, measured)

    def __call__(self, ends: Ends) -> dict[str, Array]:
        chrom, tss = ends.promoters["chrom"], self.axis.points(ends.promoters, "tss")
        total = np.zeros(len(tss))
        for rows in np.array_split(np.argsort(tss), len(tss) // _GENES_AT_ONCE + 1):
            gene, element = self._neighbours(tss[rows])
            contact = self._contact(chrom.iloc[rows], gene, self.middles[element], tss[rows][gene])
            total[rows] = np.bincount(gene, self.activity[element] * contact, len(rows))
        middles = np.add(*self.axis.spans(ends.elements)) / 2
        contact = self._contact(chrom, ends.promoter_row, middles[ends.element_row], tss[ends.promoter_row])
        product = self._own_activity(ends.elements)[ends.element_row] * contact
        # A user's own element may be none of the candidates, and outweigh them all.
        share = product / np.maximum(np.maximum(total[ends.promoter_row], product), 1e-300)
        return {"abc_score": share.astype(np.float32)}


class DistanceFeatures:
    def __init__(self, settings: DistanceSettings, context: Context) -> None:
        pass

    def __call__(self, ends: Ends) -> dict[str, Array]:
        return {"closeness": (10_000 / (10_000 + distances(ends.pairs))).astype(np.float32)}
