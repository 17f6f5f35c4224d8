"""How well the classes of predicted links agree with those of measured loops, beside links by distance alone."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import permutations

import numpy as np
import pandas as pd

from distal.analysis.activity import active_elements, active_promoters
from distal.analysis.atlas import Atlas, GeneNumbers
from distal.analysis.comparison import CLASSES, SHARED, SPECIFIC, class_by_ends
from distal.arrays import Bools, Ints
from distal.errors import InputError
from distal.genome import intervals, labels
from distal.genome.ends import Ends
from distal.genome.intervals import Spans
from distal.genome.pairs import GENE_COLUMNS, pairs_within
from distal.recipe import GeneSettings

MAX_DISTANCE = 1_000_000


@dataclass(frozen=True)
class Measured:
    """A cell type's loops, with its tables of all elements and genes."""

    loops: pd.DataFrame
    elements: pd.DataFrame
    genes: pd.DataFrame


class _Candidates:
    """A cell type's pairs with both ends on that loops could show, and which of them each method calls a link."""

    def __init__(self, name: str, given: Measured, links: Spans, numbers: GeneNumbers, reach: tuple[int, int]) -> None:
        if (active := active_promoters(given.genes)) is None:
            raise InputError(f"{name}: its genes table has no tracks or expression to tell which promoters are on")
        intervals.require_shared_contig(*(intervals.contigs_of(each["chrom"]) for each in (given.loops, given.genes)))
        self.loops, self.genes, self.active_genes = given.loops, given.genes, given.genes[active]
        self.elements = active_elements(given.elements).drop_duplicates()
        distal = self.elements[~intervals.overlaps_any(self.elements, intervals.around(self.genes, "tss", 0))]
        batches = pairs_within(distal, self.active_genes, reach[1])
        text = dict.fromkeys(("chrom", "gene_id", "symbol"), "str")
        pairs = pd.concat(
            each[each["distance"] >= reach[0]].drop(columns="element_id").astype(text) for each in batches
        )
        predicted = intervals.count_overlapping(numbers.spans(pairs), links) > 0
        distance = pairs["distance"].to_numpy()
        nearest = distance <= np.sort(np.append(distance, -1))[predicted.sum()]
        measured = labels.in_loops(Ends(pairs, self.genes, GeneSettings()), self.loops)
        called = predicted | nearest | measured
        self.pairs, self.links = pairs[called], links
        self.predicted, self.nearest, self.measured = predicted[called], nearest[called], measured[called]


def f_scores(atlas: Atlas, measured: Mapping[str, Measured]) -> pd.DataFrame:
    """For each two cell types with loops and each class, the F-score of the predicted links against the measured.

    Only pairs at distances that every set of loops covers are judged. The baseline links as many pairs, the nearest.
    """
    ranges = np.array([labels.loop_range(each.loops) for each in measured.values()])
    reach = int(ranges[:, 0].max()), min(int(ranges[:, 1].min()), MAX_DISTANCE)
    numbers = GeneNumbers(pd.concat(each.genes[GENE_COLUMNS] for each in measured.values()).drop_duplicates())
    candidates = {
        name: _Candidates(name, each, numbers.spans(atlas.links_of(atlas.names.index(name))), numbers, reach)
        for name, each in measured.items()
    }
    tables = [
        _agreement(candidates[name], candidates[other], numbers).assign(cell_type=name, other=other)
        for name, other in permutations(candidates, 2)
    ]
    return pd.concat(tables, ignore_index=True)


def _agreement(own: _Candidates, other: _Candidates, numbers: GeneNumbers) -> pd.DataFrame:
    spans = numbers.spans(own.pairs)
    by_ends = class_by_ends(
        intervals.overlaps_any(own.pairs, other.elements),
        np.isin(numbers.of(own.pairs), numbers.of(other.active_genes)),
    )

    def classes(called: Bools, in_other: Bools) -> Ints:
        return np.where(called, np.where(in_other, SHARED, by_ends), SPECIFIC).astype(np.int64)

    def count(codes: Ints) -> Ints:
        return np.bincount(codes, minlength=len(CLASSES))[:SPECIFIC]

    def f_score(codes: Ints) -> pd.Series:
        return 2 * pd.Series(count(codes[codes == truth])) / (count(codes) + count(truth))

    truth = classes(own.measured, labels.in_loops(Ends(own.pairs, own.genes, GeneSettings()), other.loops))
    predicted = classes(own.predicted, intervals.count_overlapping(spans, other.links) > 0)
    nearest = classes(own.nearest, intervals.count_overlapping(spans, numbers.spans(other.pairs[other.nearest])) > 0)
    return pd.DataFrame(
        {
            "class": CLASSES[:SPECIFIC],
            "predicted": count(predicted),
            "measured": count(truth),
            "agreeing": count(predicted[predicted == truth]),
            "f_score": f_score(predicted),
            "distance_f_score": f_score(nearest),
        }
    )
