"""Shared and specific links: RIPPLE's classes, and EAGLE's count of cell types per link and their similarity."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import leaves_list, linkage
from scipy.spatial.distance import squareform

from distal.analysis.activity import active_elements, active_promoters
from distal.analysis.atlas import Atlas, touched
from distal.arrays import Array, Bools
from distal.genome.intervals import SPAN
from distal.genome.links import AT_PROMOTER, INACTIVE, SILENT, flagged

# `specific` is a link that is not shared, where nothing says which of its ends are on in the other cell type.
CLASSES = ("shared", "both_off", "enhancer_off", "promoter_off", "both_on", "specific")
SHARED, BOTH_OFF, SPECIFIC = 0, 1, 5
_WITHIN_MARGIN = len(CLASSES)
MAX_CLASS_COLUMNS = 20
# RIPPLE's links are the top tenth of all pairs, and its margin the next tenth.
_PAPER_SHARE = 0.1


@dataclass(frozen=True)
class Context:
    """What is known of a cell type beside its links: all its elements and genes with their tracks, and all scores."""

    elements: pd.DataFrame | None = None
    genes: pd.DataFrame | None = None
    scores: Iterable[pd.DataFrame] | None = None


def near_links(scores: Iterable[pd.DataFrame], links: int, margin: float = 1.0) -> pd.DataFrame:
    """The pairs that score as well as a link, or nearly: the best `links`, and `margin` times as many again.

    With a margin of 1, the further pairs are at most a tenth of all. A pair of a silent gene or an inactive element
    is never near.
    """
    most, total, best, kept = links + int(margin * links) + 1, 0, np.empty(0), []
    for batch in scores:
        score, usable = batch["score"].to_numpy(float), ~flagged(batch, SILENT, INACTIVE)
        ranked = score[usable & ~flagged(batch, AT_PROMOTER)]
        total, best = total + len(ranked), np.sort(np.concatenate([best, ranked]))[-most:]
        near = batch.loc[usable & (score > (best[0] if len(best) == most else -np.inf))]
        names = [name for name in ("chrom", "gene_id", "symbol") if name in near]
        kept.append(near[[*SPAN[1:], *names, "score"]].astype(dict.fromkeys(names, "str")))
    rank, pairs = links + int(margin * min(links, _PAPER_SHARE * total)), pd.concat(kept, ignore_index=True)
    return pairs[pairs["score"].to_numpy(float) > best[-rank - 1]] if rank < len(best) else pairs


def class_by_ends(enhancer_on: Bools, promoter_on: Bools) -> Array:
    """The class of a link that another cell type lacks, as a place in CLASSES, from its ends' state there."""
    return np.asarray(BOTH_OFF + promoter_on.view(np.uint8) + 2 * enhancer_on.view(np.uint8))


class Comparison:
    """Every link of the atlas against every cell type. The contexts come in its order, and are used one at a time."""

    def __init__(self, atlas: Atlas, contexts: Iterable[Context], margin: float = 1.0) -> None:
        self.atlas, count, width = atlas, len(atlas.names), _WITHIN_MARGIN + 1
        self._counts = np.zeros((count, count, width), np.int64)  # by cell type, other cell type and class
        self._linked_in, self._shared_in = np.zeros((2, len(atlas)), np.uint16)
        self._classes: list[Array] = []
        for index, context in enumerate(contexts):
            linked = shared = touched(atlas.spans, atlas.spans_of(index))
            code = self._classes_if_specific(context)
            if context.scores is not None and margin:
                near = near_links(context.scores, int(atlas.sizes[index]), margin)
                shared = linked | touched(atlas.spans, atlas.genes.spans(near))
                code[shared] = _WITHIN_MARGIN
            code *= ~linked
            self._counts[:, index] = np.bincount(atlas.owner * width + code, minlength=count * width).reshape(-1, width)
            self._linked_in += linked
            self._shared_in += shared
            if count <= MAX_CLASS_COLUMNS:
                self._classes.append(code % _WITHIN_MARGIN)
        self._counts[..., SHARED] += self._counts[..., _WITHIN_MARGIN]

    def _classes_if_specific(self, context: Context) -> Array:
        atlas, elements, genes = self.atlas, context.elements, context.genes
        if elements is None or genes is None or (active := active_promoters(genes)) is None:
            return np.full(len(atlas), SPECIFIC, np.uint8)
        number = atlas.genes.of(genes)
        known, on = np.zeros((2, len(atlas.genes) + 1), dtype=bool)  # the last place takes the genes without links
        known[number], on[number[active]] = True, True
        code = class_by_ends(atlas.has_element_in(active_elements(elements)), on[atlas.gene])
        code[~known[atlas.gene]] = SPECIFIC
        return code

    def class_table(self) -> pd.DataFrame:
        """For each cell type and each other one, the number of its links in each class that can occur."""
        counts, names = self._counts, np.array(self.atlas.names, dtype=object)
        own, other, code = np.indices((len(names), len(names), len(CLASSES))).reshape(3, -1)
        links = counts[own, other, code]
        table = pd.DataFrame(
            {
                "cell_type": names[own],
                "other": names[other],
                "class": np.array(CLASSES)[code],
                "links": links,
                "share": links / np.maximum(self.atlas.sizes[own], 1),
                "within_margin": np.where(code == SHARED, counts[own, other, _WITHIN_MARGIN], 0),
            }
        )
        classed = counts[..., BOTH_OFF:SPECIFIC].sum(axis=(0, 2))[other] > 0
        occurs = (code == SHARED) | (links > 0) | np.where(code == SPECIFIC, ~classed, classed)
        return table.iloc[np.flatnonzero(occurs & (own != other))].reset_index(drop=True)

    def similarity(self) -> pd.DataFrame:
        """Jaccard's index of each two cell types, with rows and columns in the order of an average-linkage tree."""
        shared = (self._counts[..., SHARED] + self._counts[..., SHARED].T) / 2
        jaccard = shared / np.maximum(np.add.outer(self.atlas.sizes, self.atlas.sizes) - shared, 1)
        np.fill_diagonal(jaccard, 1)
        order = leaves_list(linkage(squareform(1 - jaccard), "average", optimal_ordering=True))
        names = pd.Index(self.atlas.names, name="cell_type")[order]
        return pd.DataFrame(jaccard[np.ix_(order, order)], names, names.rename(None))

    def count_table(self) -> pd.DataFrame:
        """How many links are in one cell type, in two, and so on. The rows that are one link count as one."""
        size = len(self.atlas.names) + 1
        links = np.bincount(self._shared_in, 1 / self._linked_in, minlength=size)[1:]
        return pd.DataFrame(
            {
                "cell_types": range(1, size),
                "links": links.round().astype(np.int64),
                "share": links / max(links.sum(), 1),
            }
        )

    def link_batches(self) -> Iterator[pd.DataFrame]:
        """Every cell type's links with their count of cell types, and for a few cell types their class in each."""
        for rows, table in self.atlas.batches():
            classes = {
                f"class_in_{name}": pd.Categorical.from_codes(code[rows], pd.Index(CLASSES))
                for name, code in zip(self.atlas.names, self._classes, strict=False)
            }
            yield table.assign(cell_types=self._shared_in[rows], **classes)
