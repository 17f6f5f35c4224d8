"""Flags beside the score: an element at a promoter or without a peak is no enhancer, and a silent gene has none."""

import numpy as np

from distal.arrays import Array, Bools
from distal.assays import element_track
from distal.errors import InputError
from distal.features.activity import activity_of
from distal.features.context import Context
from distal.genome import intervals
from distal.genome.ends import Ends
from distal.genome.genes import EXPRESSED
from distal.genome.links import AT_PROMOTER, INACTIVE, SILENT
from distal.genome.starts import PROMOTER_REACH
from distal.recipe import FlagSettings, RegulationSettings


class Flags:
    def __init__(self, settings: FlagSettings, context: Context) -> None:
        if context.genes is None:
            raise InputError("these features need all of the genome's genes; give --genes")
        self.context, self.promoters = context, intervals.around(context.genes, "tss", PROMOTER_REACH)
        self.active_promoter = settings.active_promoter
        has_expression = settings.silent_genes and "expression" in context.genes
        self.expression = context.expression(standard=True) if has_expression else None
        by_promoter = settings.silent_genes and element_track(context.recipe.tracks) is not None
        self.by_promoter = by_promoter and activity_of(context).sees_promoters

    def _silent(self, ends: Ends) -> Bools:
        """By expression; for a gene without any, by its promoter's activity."""
        silent = np.zeros(len(ends.promoters), dtype=bool)
        if self.by_promoter:
            activity = activity_of(self.context)
            silent = activity.of_promoters(activity.axis.points(ends.promoters, "tss")) < self.active_promoter
        if self.expression is None:
            return silent
        expression = ends.promoter_expression(self.expression)
        return np.where(np.isnan(expression), silent, expression < EXPRESSED)

    def __call__(self, ends: Ends) -> dict[str, Array]:
        flags = {AT_PROMOTER: intervals.overlaps_any(ends.elements, self.promoters).astype(np.int8)[ends.element_row]}
        if self.by_promoter or self.expression is not None:
            flags[SILENT] = self._silent(ends).astype(np.int8)[ends.promoter_row]
        if self.context.recipe.has(RegulationSettings):  # it was trained on peaks, and cannot judge other elements
            activity = activity_of(self.context)
            level = activity.level(activity.anchor, activity.axis.spans(ends.elements))
            flags[INACTIVE] = (level == 0).astype(np.int8)[ends.element_row]
        return flags
