"""A batch's ends on the number line, and values spread from the ends to the pairs."""

import numpy as np

from distal.arrays import Array, Floats, Ints
from distal.genome.ends import Ends
from distal.genome.intervals import Axis, Spans
from distal.genome.landscape import Landscape


class Places:
    """Arrays named for elements or promoters hold one value per distinct end; the others one per pair."""

    def __init__(self, ends: Ends, axis: Axis) -> None:
        self.element_row, self.promoter_row = ends.element_row, ends.promoter_row
        self.elements = axis.spans(ends.elements)
        self.middles = (self.elements[0] + self.elements[1]) // 2
        self.tss = axis.points(ends.promoters, "tss")
        self.offset = self.middles[self.element_row] - self.tss[self.promoter_row]
        self.distance = np.abs(self.offset)
        # Rows in tables that hold each end's value twice: for a partner on its right, then for one on its left.
        element_is_right = self.offset > 0
        self._element_side = self.element_row + element_is_right * len(self.middles)
        self._promoter_side = self.promoter_row + ~element_is_right * len(self.tss)

    def of_element(self, values: Array) -> Array:
        return np.asarray(values.astype(np.float32).take(self.element_row))

    def of_promoter(self, values: Array) -> Array:
        return np.asarray(values.astype(np.float32).take(self.promoter_row))

    def element_facing(self, right: Array, left: Array) -> Array:
        """The element's value on the side of its promoter."""
        return np.asarray(np.concatenate([right, left]).take(self._element_side))

    def promoter_facing(self, right: Array, left: Array) -> Array:
        return np.asarray(np.concatenate([right, left]).take(self._promoter_side))

    def _inward(self, values: Array, landscape: Landscape, element: Spans, margin: int) -> tuple[Array, Array]:
        """Running values at the two ends of the stretch between; the left end's is negative."""

        def sides(start: Ints, end: Ints) -> tuple[Array, Array]:
            return -values[landscape.count_before(end)], values[landscape.count_before(start)]

        promoter = sides(self.tss - margin, self.tss + margin)
        return self.element_facing(*sides(*element)), self.promoter_facing(*promoter)

    def sum_between(self, landscape: Landscape, element: Spans, margin: int) -> Floats:
        """The sum of the sites between a span per element and `margin` bases from the TSS."""
        first, second = self._inward(landscape.running, landscape, element, margin)
        first += second
        return np.maximum(first, 0, dtype=np.float32)

    def strongest_between(self, landscape: Landscape, element: Spans, margin: int) -> Floats:
        first, second = self._inward(np.arange(len(landscape.running)), landscape, element, margin)
        right = self.offset > 0
        return landscape.strongest(-np.where(right, second, first), np.where(right, first, second))
