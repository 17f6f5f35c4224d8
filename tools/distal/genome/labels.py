"""Labels from measured loops, CRISPR screens and eQTLs. A pair that the assay could not have found has no label."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from distal.arrays import Bools
from distal.genome import intervals
from distal.genome.ends import Ends
from distal.genome.genes import find_genes
from distal.genome.matching import match_pairs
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


def label_by_crispr(pairs: pd.DataFrame, tested: pd.DataFrame) -> pd.Series:
    """1 if a tested pair that matches is positive, 0 if all that match are negative, and no label if none matches."""
    tested_row, row = match_pairs(tested, pairs)
    labels = np.full(len(pairs), -1)
    np.maximum.at(labels, row, tested["label"].to_numpy(np.int64)[tested_row])
    return pd.Series(labels, pairs.index, "Int64").where(labels >= 0)


def label_by_eqtls(pairs: pd.DataFrame, eqtls: pd.DataFrame) -> pd.Series:
    """1 if the element holds an eQTL of the gene, else 0. A gene without any eQTL may be untested, so has no label."""
    labels = np.zeros(len(pairs), dtype=np.int64)
    labels[match_pairs(eqtls, pairs, abutting=False)[1]] = 1
    known = np.zeros(len(pairs), dtype=bool)
    for column in {"gene_id", "symbol"} & set(pairs.columns):
        known |= find_genes(pairs[column], eqtls.drop_duplicates("gene_id")) >= 0
    return pd.Series(labels, pairs.index, "Int64").where(known)
