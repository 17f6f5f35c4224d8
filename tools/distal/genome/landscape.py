"""Weighted sites along the number line, and the sums over them that features ask for."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from distal.arrays import Array, Floats, Ints, expand_ranges
from distal.genome import intervals
from distal.genome.intervals import Spans
from distal.genome.sites import exact

_PIECE = 2_000_000  # neighbours held at once


class Landscape:
    """A site counts for a window if its midpoint lies in it."""

    def __init__(self, spans: Spans, weights: Floats) -> None:
        order = np.lexsort((weights, spans[0], spans[0] + spans[1]))
        self.spans = spans[0][order], spans[1][order]
        self.weights = exact(weights[order])
        self.middles = (self.spans[0] + self.spans[1]) // 2
        self._widest = int((spans[1] - spans[0]).max(initial=0))
        self.running = np.concatenate([[0], np.cumsum(self.weights)])

    @classmethod
    def joined(cls, parts: Sequence["Landscape"], factor: float = 1) -> "Landscape":
        start, end = (np.concatenate([part.spans[edge] for part in parts]) for edge in (0, 1))
        return cls((start, end), np.concatenate([part.weights for part in parts]) * factor)

    def weighted(self, weights: Floats) -> "Landscape":
        """The same sites with other weights, given in the order of `spans`."""
        return Landscape(self.spans, weights)

    def at(self, spans: Spans) -> Floats:
        """The strongest site that overlaps each span, or 0."""
        strongest = np.zeros(len(spans[0]))
        if len(strongest):
            # A batch covers a small part of the genome, and should not pay for the rest.
            near = slice(*self.count_before(np.array([spans[0].min() - self._widest, spans[1].max() + self._widest])))
            span, site = intervals.overlapping(spans, (self.spans[0][near], self.spans[1][near]))
            np.maximum.at(strongest, span, self.weights[near][site])
        return strongest

    def near(self, points: Ints, reach: int) -> Floats:
        """The strongest site within reach of each point, or 0."""
        return self.at((points - reach, points + reach + 1))

    def count_before(self, points: Ints) -> Ints:
        return np.searchsorted(self.middles, points)

    def before(self, points: Ints) -> Floats:
        """The sum of all sites before each point."""
        return self.running[self.count_before(points)]

    def around(self, points: Ints, reach: int) -> Floats:
        return self.before(points + reach + 1) - self.before(points - reach)

    def neighbour_sums(self, points: Ints, reach: int, term: Callable[[Ints, Ints], Floats]) -> Floats:
        """For each point, the sum of term(point's row, site's row) over the sites within reach."""
        first, stop = self.count_before(points - reach), self.count_before(points + reach + 1)
        sums = np.zeros(len(points))
        borders = np.flatnonzero(np.diff(np.cumsum(stop - first) // _PIECE)) + 1
        for rows in np.split(np.arange(len(points)), borders):
            point, site = expand_ranges(first[rows], stop[rows])
            sums[rows] = np.bincount(point, term(rows[point], site), len(rows))
        return sums

    def decayed(self, points: Ints, reach: int, decay: Callable[[Ints], Floats]) -> Floats:
        """For each point, the sum of weight times decay(distance) over the sites within reach."""
        return self.neighbour_sums(
            points, reach, lambda point, site: self.weights[site] * decay(np.abs(self.middles[site] - points[point]))
        )

    @cached_property
    def _maxima(self) -> Array:
        """Row k holds the largest of the 2**k weights from each site on."""
        rows = [np.append(self.weights, 0).astype(np.float32)]
        while (step := 1 << (len(rows) - 1)) * 2 <= len(self.weights):
            rows.append(np.maximum(rows[-1], np.concatenate([rows[-1][step:], np.zeros(step, np.float32)])))
        return np.array(rows)

    def strongest(self, first: Ints, stop: Ints) -> Floats:
        """The largest weight among the sites first to stop, or 0."""
        level = np.frexp(np.maximum(stop - first, 1))[1] - 1
        largest = np.maximum(self._maxima[level, first], self._maxima[level, np.maximum(stop - (1 << level), 0)])
        return np.where(stop > first, largest, 0)
