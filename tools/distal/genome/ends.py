"""The distinct elements and promoters of a batch of pairs, so that work on an end is done once, not once per pair."""

from functools import cached_property

import numpy as np
import pandas as pd

from distal.arrays import Floats, Ints, codes_of, distinct_rows, find_rows, take_or
from distal.genome import intervals
from distal.genome.genes import expression_in, find_genes, promoter_span
from distal.genome.intervals import SPAN, Axis
from distal.recipe import GeneSettings


class Ends:
    """`elements` and `promoters` are regions, and `element_row` and `promoter_row` give each pair's row in them.

    A promoter is the pair's own region if it has one, else that of its gene in the genes table if the TSS is the same,
    else the settings' extent around the pair's TSS.
    """

    def __init__(self, pairs: pd.DataFrame, genes: pd.DataFrame | None, settings: GeneSettings) -> None:
        self.pairs, self.genes, self.axis = pairs, genes, Axis()
        origin = self.axis.origin(pairs["chrom"])
        self.element_row, first = distinct_rows(origin + pairs["start"].to_numpy(), pairs["end"].to_numpy())
        self.elements = pairs[SPAN].iloc[first].reset_index(drop=True)

        self.are_regions = "promoter_start" in pairs and "promoter_end" in pairs
        own = ["promoter_start", "promoter_end"] if self.are_regions else []
        own += ["strand"] if "strand" in pairs else []
        keys = [codes_of(pairs[name]) for name in ("gene_id", *own)]
        self.promoter_row, first = distinct_rows(origin + pairs["tss"].to_numpy(), *keys)
        self._targets = pairs[["chrom", "gene_id", "tss", *own]].iloc[first].reset_index(drop=True)
        self._settings = settings

    @cached_property
    def gene_row(self) -> Ints:
        """Each promoter's row in the genes table, or -1."""
        if self.genes is None:
            return np.full(len(self._targets), -1)
        places = [
            [self.axis.points(each, "tss"), each["gene_id"].to_numpy(object)] for each in (self._targets, self.genes)
        ]
        exact = find_rows(*places)
        return (
            exact
            if (exact >= 0).all()
            else np.where(exact >= 0, exact, find_genes(self._targets["gene_id"], self.genes))
        )

    @cached_property
    def promoters(self) -> pd.DataFrame:
        """`chrom start end tss`."""
        targets, genes, rows = self._targets, self.genes, self.gene_row
        tss = targets["tss"].to_numpy(np.int64)
        if self.are_regions:
            start, end = targets["promoter_start"].to_numpy(np.int64), targets["promoter_end"].to_numpy(np.int64)
        else:
            strand = targets["strand"].to_numpy(object) if "strand" in targets else np.full(len(targets), "+")
            if genes is not None:
                strand = np.where(rows < 0, strand, genes["strand"].to_numpy(object)[rows])
            start, end = promoter_span(tss, strand, self._settings)
            if genes is not None and "promoter_start" in genes:
                same = take_or(self.axis.points(genes, "tss"), rows, -1) == self.axis.points(targets, "tss")
                start = np.where(same, genes["promoter_start"].to_numpy()[rows], start)
                end = np.where(same, genes["promoter_end"].to_numpy()[rows], end)
        return pd.DataFrame({"chrom": targets["chrom"], "start": start, "end": end, "tss": tss})

    def promoter_expression(self, expression: Floats) -> Floats:
        """From one value per gene to one per promoter: its gene's (NaN if none), or a region's largest."""
        assert self.genes is not None
        if self.are_regions:
            return expression_in(self.promoters, self.genes, expression)
        return take_or(expression, self.gene_row, np.nan)

    def joined_by(self, left: intervals.Spans, right: intervals.Spans) -> Ints:
        """The pairs whose element overlaps left[k] and whose promoter overlaps right[k], for some k."""
        element, of_element = intervals.overlapping(self.axis.spans(self.elements), left)
        promoter, of_promoter = intervals.overlapping(self.axis.spans(self.promoters), right)
        both = pd.DataFrame({"k": of_element, "element": element}).merge(
            pd.DataFrame({"k": of_promoter, "promoter": promoter})
        )
        joined = (both["element"] * len(self.promoters) + both["promoter"]).unique()
        return np.flatnonzero(pd.Index(self.element_row * len(self.promoters) + self.promoter_row).isin(joined))
