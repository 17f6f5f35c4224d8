"""Labels from measured loops. A pair that the assay could not have found has no label."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from distal.arrays import Bools
from distal.genome import intervals
from distal.genome.ends import Ends
from distal.genome.pairs import distances


@dataclass(frozen=True)
class Reach:
    """What an assay could see: pairs with an end on a bait, with both ends in tested regions, in a distance range."""

    baits: pd.DataFrame | None = None
    tested: pd.DataFrame | None = None
    min_distance: int | None = None
    max_distance: int | None = None

    def covers(self, ends: Ends) -> Bools:
        def touch(regions: pd.DataFrame) -> tuple[Bools, Bools]:
            element, promoter = (intervals.overlaps_any(end, regions) for end in (ends.elements, ends.promoters))
            return element[ends.element_row], promoter[ends.promoter_row]

        distance = distances(ends.pairs)
        covered = distance >= (self.min_distance or 0)
        if self.max_distance is not None:
            covered &= distance <= self.max_distance
        if self.baits is not None:
            covered &= np.logical_or(*touch(self.baits))
        if self.tested is not None:
            covered &= np.logical_and(*touch(self.tested))
        return covered


def loop_range(loops: pd.DataFrame) -> tuple[int, int]:
    """The least and the greatest distance between a loop's anchors, from midpoint to midpoint."""
    spans = np.abs(loops["start2"] + loops["end2"] - loops["start"] - loops["end"]) // 2
    return int(spans.min()), int(spans.max())


def in_loops(ends: Ends, loops: pd.DataFrame, slop: int = 0) -> Bools:
    """Whether a loop (`chrom start end start2 end2`) joins each pair's element to its promoter, either way round."""
    first, second = ends.axis.spans(loops), ends.axis.spans(loops, "start2", "end2")
    left = np.concatenate([first[0], second[0]]) - slop, np.concatenate([first[1], second[1]]) + slop
    right = np.roll(left[0], len(loops)), np.roll(left[1], len(loops))
    looped = np.zeros(len(ends.pairs), dtype=bool)
    looped[ends.joined_by(left, right)] = True
    return looped
