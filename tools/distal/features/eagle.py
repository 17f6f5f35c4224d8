"""EAGLE's features (Gao and Qian 2019, doi:10.1371/journal.pcbi.1007436): DIS, GS, EWS, GWS, EGC and WEEC."""

import logging

import numpy as np
import pandas as pd

from distal.arrays import Array, Floats, Ints, find_rows
from distal.features.context import Context
from distal.features.ripple import paired_dot, unit_rows
from distal.genome import intervals
from distal.genome.ends import Ends
from distal.genome.genes import standard_expression
from distal.genome.intervals import Axis, Spans
from distal.genome.links import INACTIVE
from distal.recipe import EagleSettings

log = logging.getLogger(__name__)
NEIGHBOURHOOD = 1_000_000  # of a gene, for WEEC
SAME_SAMPLE = 0.9999  # a correlation of log expression that only one measurement has with itself


def standard_signal(signal: Floats) -> Floats:
    """-ln of the share of signals that are stronger, with ties halved. Its mean is about 1, and 0 stays 0."""
    standard, present = np.zeros(len(signal)), signal > 0
    _, value, count = np.unique(signal[present], return_inverse=True, return_counts=True)
    standard[present] = -np.log(1 - (np.cumsum(count) - count / 2) / max(present.sum(), 1))[value]
    return standard


class WindowMeans:
    """The sum of value x length over the intervals that overlap a window, divided by the window's length."""

    def __init__(self, spans: Spans, values: Floats) -> None:
        weights = values * (spans[1] - spans[0])
        # Whole numbers add exactly, so an empty window gives 0 and no order of the rows moves a digit.
        self.unit = 2.0 ** (np.frexp(np.sort(weights).sum())[1] - 62)
        counted = np.round(weights / self.unit).astype(np.int64)
        self.edges = [np.sort(edge) for edge in spans]
        self.totals = [np.append(0, np.cumsum(counted[np.argsort(edge)])) for edge in spans]

    def _begun(self, before: Ints) -> Ints:
        return self.totals[0][np.searchsorted(self.edges[0], before, "left")]

    def _ended(self, by: Ints) -> Ints:
        return self.totals[1][np.searchsorted(self.edges[1], by, "right")]

    def __call__(self, ends: Ends, element: Spans, tss: Ints) -> Floats:
        """Over the bases between each pair's element and its TSS."""
        e, p = ends.element_row, ends.promoter_row
        after, before = element[0][e] - tss[p], tss[p] - element[1][e]
        total = np.where(
            after > 0,
            self._begun(element[0])[e] - self._ended(tss + 1)[p],
            self._begun(tss)[p] - self._ended(element[1])[e],
        )
        return np.where((after > 1) | (before > 0), total * self.unit / np.maximum(np.maximum(after, before), 1), 0)


def largest_in(regions: Spans, spans: Spans, values: Floats) -> Floats:
    """For each region, the largest row of values, column by column, among the spans that overlap it; else 0."""
    region, row = intervals.overlapping(regions, spans)
    order = np.argsort(region, kind="stable")
    found, first = np.unique(region[order], return_index=True)
    largest = np.zeros((len(regions[0]), values.shape[1]))
    largest[found] = np.maximum.reduceat(values[row[order]], first)
    return largest


class Correlations:
    """EGC and WEEC, over the panel's samples and the user's own."""

    def __init__(self, context: Context, axis: Axis, spans: Spans, signal: Floats, *, standard: bool) -> None:
        panel, genes = context.need_panel(), context.genes
        assert genes is not None
        own, rows = np.nan_to_num(context.expression(standard=standard)), panel.gene_rows(genes)
        activity, expression = panel.activity, panel.expression.astype(float)
        if standard:
            activity = np.column_stack([standard_signal(column).astype(np.float32) for column in activity.T])
            expression = np.column_stack([standard_expression(column) for column in expression.T])
        others = ~_is_same_sample(expression[rows[rows >= 0]], own[rows >= 0])
        if not others.all():
            log.info("the panel's %s is this sample, and counts once", ", ".join(np.array(panel.samples)[~others]))
        self.panel_spans, self.activity = axis.spans(panel.elements), activity[:, others]
        profiles = unit_rows(np.column_stack([expression[rows][:, others], own])) * (rows >= 0)[:, None]
        self.of_genes = np.vstack([profiles, np.zeros(profiles.shape[1])])  # row -1 is an unknown gene's

        order = np.lexsort((signal, spans[0], spans[0] + spans[1]))
        self.spans, self.signal = (spans[0][order], spans[1][order]), signal[order]
        self.middle = (self.spans[0] + self.spans[1]) // 2
        self.of_elements = self._profiles(self.spans, self.signal[:, None])
        self.sums = np.cumsum(np.vstack([self.of_genes[-1], self.of_elements]), axis=0)

    def _profiles(self, spans: Spans, own: Floats) -> Floats:
        return unit_rows(np.hstack([largest_in(spans, self.panel_spans, self.activity), own]))

    def __call__(self, ends: Ends, element: Spans, tss: Ints) -> dict[str, Floats]:
        e, p = ends.element_row, ends.promoter_row
        rows = find_rows(list(element), list(self.spans))
        profiles, known = self.of_elements[rows], rows >= 0
        if not known.all():
            new = element[0][~known], element[1][~known]
            profiles[~known] = self._profiles(new, largest_in(new, self.spans, self.signal[:, None]))
        first = np.searchsorted(self.middle, tss - NEIGHBOURHOOD, "left")
        stop = np.searchsorted(self.middle, tss + NEIGHBOURHOOD, "right")
        is_neighbour = (first[p] <= rows[e]) & (rows[e] < stop[p])
        others = (stop - first)[p] - is_neighbour
        total = paired_dot(profiles, e, self.sums[stop] - self.sums[first], p)
        total -= is_neighbour & (np.count_nonzero(profiles, axis=1) > 0)[e]  # its correlation with itself
        return {
            "EGC": paired_dot(profiles, e, self.of_genes[ends.gene_row], p),
            "WEEC": np.where(others > 0, total / np.maximum(others, 1), 0),
        }


def _is_same_sample(panel_expression: Floats, own: Floats) -> Array:
    logs = np.log1p([standard_expression(column) for column in (*panel_expression.T, own)])
    units = unit_rows(logs)
    return np.asarray(units[:-1] @ units[-1] > SAME_SAMPLE)


def mean_density(spans: Spans, signal: Floats) -> float:
    """Signal per base, over each contig from its first element to its last."""
    contigs = pd.DataFrame({"start": spans[0], "end": spans[1]}).groupby(intervals.contig_number(spans[0]))
    bases = (contigs["end"].max() - contigs["start"].min()).sum()
    return float(np.sort(signal * (spans[1] - spans[0])).sum() / bases)


class EagleFeatures:
    def __init__(self, settings: EagleSettings, context: Context) -> None:
        standard = settings.scale == "standard"
        self.expression = np.nan_to_num(context.expression(standard=standard))
        signal = standard_signal(context.activity()) if standard else context.activity()
        assert context.elements is not None and context.genes is not None
        self.axis = Axis(context.elements, context.genes)
        spans = self.axis.spans(context.elements)
        self.active = spans[0][signal > 0], spans[1][signal > 0]
        # Callers differ in how many peaks they call and how wide, so EWS is relative to the genome's mean.
        self.enhancers = WindowMeans(spans, signal / mean_density(spans, signal) if standard else signal)
        self.genes = WindowMeans(self.axis.spans(context.genes), self.expression)
        self.correlations = (
            Correlations(context, self.axis, spans, signal, standard=standard) if settings.panel else None
        )

    def __call__(self, ends: Ends) -> dict[str, Array]:
        e, p = ends.element_row, ends.promoter_row
        element, tss = self.axis.spans(ends.elements), self.axis.points(ends.promoters, "tss")
        features = {
            "DIS": np.maximum(np.maximum(element[0][e] - tss[p], tss[p] - element[1][e]), 0),
            "GS": np.nan_to_num(ends.promoter_expression(self.expression))[p],
            "EWS": self.enhancers(ends, element, tss),
            "GWS": self.genes(ends, element, tss),
        }
        if self.correlations:
            features |= self.correlations(ends, element, tss)
        features = {name: values if name == "DIS" else values.astype(np.float32) for name, values in features.items()}
        # The paper scores active enhancers only, and no feature tells an element's own signal.
        return features | {INACTIVE: (intervals.count_overlapping(element, self.active) == 0).astype(np.int8)[e]}
