"""The genome-wide landscapes of a run: each track, the elements' activity, and the promoters."""

import logging
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

import numpy as np
import pandas as pd

from distal.arrays import Floats, Ints
from distal.assays import element_track, find_track
from distal.errors import InputError
from distal.features.context import Context
from distal.genome import intervals
from distal.genome.intervals import SPAN, Axis, Spans
from distal.genome.landscape import Landscape
from distal.genome.sites import is_histone_mark, ranked_sites, strengths
from distal.genome.starts import PROMOTER_REACH

log = logging.getLogger(__name__)

LEAST_OPEN_PROMOTERS, MEAN_PROMOTER = 0.1, 0.25  # for a list of enhancers that stands in for accessibility
DOMAIN_PIECE = 2000  # without accessibility, H3K27ac domains are cut into sites of at most this
ACETYLATION_PER_ACCESS = 0.7
ACCESS_SHARE = 0.3  # of an element's H3K27ac, on a logarithmic scale
NO_ACETYLATION = 0.03  # an open site without H3K27ac keeps a little activity


class Activity:
    """Activity is accessibility or H3K27ac, whichever the recipe has, or the geometric mean of both."""

    def __init__(self, context: Context) -> None:
        if context.genes is None:
            raise InputError("these features need all of the genome's genes; give --genes")
        if (anchor := element_track(context.recipe.tracks)) is None:
            raise InputError("these features need a DNase, ATAC or H3K27ac track")
        self.axis, self.genes, self.anchor = Axis(context.genes), context.genes, anchor
        names = context.recipe.tracks
        with ThreadPoolExecutor(context.threads) as pool:
            tables = dict(zip(names, pool.map(lambda name: self._sites(context, name), names), strict=True))
        if is_histone_mark(anchor):
            tables[anchor] = intervals.cut(tables[anchor], DOMAIN_PIECE)
        self.tracks = {
            name: Landscape(self.axis.spans(table), table["strength"].to_numpy()) for name, table in tables.items()
        }
        self.mark = None if is_histone_mark(anchor) else find_track("H3K27ac", names)
        self.tss = self.axis.points(self.genes, "tss")
        self.sees_promoters = bool(
            element_track(context.tracks)
            or (self.tracks[anchor].near(self.tss, PROMOTER_REACH) > 0).mean() >= LEAST_OPEN_PROMOTERS
        )
        if not self.sees_promoters:
            log.warning(
                "the elements leave out promoters, so all count as equally active; give DNase or ATAC to do better"
            )

    def _sites(self, context: Context, name: str) -> pd.DataFrame:
        if name != self.anchor or element_track(context.tracks) or context.elements is None:
            return ranked_sites(context.track(name), name, len(self.genes))
        elements = context.elements[SPAN]
        return elements.assign(strength=strengths(context.activity(), len(self.genes)))

    @cached_property
    def acetylation(self) -> Landscape:
        """H3K27ac's sites, and the open sites that its list of peaks may have been too short to reach.

        These get what the accessibility around them suggests, up to the weakest listed peak. So a shallow experiment or
        a strict caller gives much the same activity as a deep one.
        """
        assert self.mark
        marked, opened = self.tracks[self.mark], self.tracks[self.anchor]
        weakest = marked.weights[marked.weights > 0].min(initial=1)
        return Landscape.joined([marked, opened.weighted(np.minimum(self._likely_acetylation(opened.spans), weakest))])

    def _likely_acetylation(self, spans: Spans) -> Floats:
        return ACETYLATION_PER_ACCESS * self.tracks[self.anchor].around((spans[0] + spans[1]) // 2, 2500)

    def level(self, name: str, spans: Spans) -> Floats:
        """A track's strength at each span."""
        if name != self.mark:
            return self.tracks[name].at(spans)
        # One caller's strong domain covers weak sites that another's leaves out, so accessibility has a say.
        likely = np.minimum(self._likely_acetylation(spans), 1)
        return np.asarray(self.acetylation.at(spans) ** (1 - ACCESS_SHARE) * likely**ACCESS_SHARE)

    def at(self, spans: Spans) -> Floats:
        level = self.level(self.anchor, spans)
        return level if self.mark is None else np.sqrt(level * (self.level(self.mark, spans) + NO_ACETYLATION))

    def of_promoters(self, tss: Ints) -> Floats:
        if not self.sees_promoters:
            return np.full(len(tss), MEAN_PROMOTER)
        level = self.level(self.anchor, (tss - PROMOTER_REACH, tss + PROMOTER_REACH))
        if self.mark is None:
            return level
        # H3K27ac lies beside the open promoter, not on it.
        beside = self.acetylation.at((tss - 2 * PROMOTER_REACH, tss + 2 * PROMOTER_REACH))
        return np.sqrt(level * (beside + NO_ACETYLATION))

    @cached_property
    def sites(self) -> Landscape:
        anchor = self.tracks[self.anchor]
        return anchor.weighted(self.at(anchor.spans))

    @cached_property
    def distal_sites(self) -> Landscape:
        return self.sites.weighted(self.sites.weights * (self.starts.at(self.promoter_sized(self.sites.spans)) == 0))

    @staticmethod
    def promoter_sized(spans: Spans) -> Spans:
        return spans[0] - PROMOTER_REACH, spans[1] + PROMOTER_REACH

    @cached_property
    def starts(self) -> Landscape:
        """Every gene's TSS, with weight 1."""
        return Landscape((self.tss, self.tss + 1), np.ones(len(self.tss)))

    @cached_property
    def promoters(self) -> Landscape:
        """Every gene's TSS, with its promoter's activity."""
        return Landscape((self.tss, self.tss + 1), self.of_promoters(self.tss))

    def summable(self, name: str) -> Landscape:
        """A track for sums over windows. A histone mark counts at the sites, so its peaks' widths do not matter."""
        track, anchor = self.tracks[name], self.tracks[self.anchor]
        return anchor.weighted(track.at(anchor.spans)) if is_histone_mark(name) and name != self.anchor else track


def activity_of(context: Context) -> Activity:
    """Made once for all of a recipe's feature sets."""
    if not isinstance(found := context.shared.get(Activity), Activity):
        found = context.shared[Activity] = Activity(context)
    return found
