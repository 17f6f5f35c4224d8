"""The links of many cell types on one number line, where two links match if they overlap.

Each gene has a stretch of the line to itself, so a match is the same gene and elements that share a base.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np
import pandas as pd

from distal.arrays import Bools, Ints, codes_of, distinct_rows
from distal.errors import InputError
from distal.genome.genes import name_keys
from distal.genome.intervals import MAX_POSITION, Axis, Spans, contig_key
from distal.genome.pairs import BATCH_ROWS, GENE_COLUMNS

_STRETCH = 2 * MAX_POSITION
# Annotations of one assembly move some TSSs; another assembly moves nearly all, and much further.
_ASSEMBLY_SHIFT, _GENES_TO_TELL = 20_000, 20


def touched(ordered: Spans, others: Spans) -> Bools:
    """Whether each span, of spans in order of their start, shares a base with any of the others. It is one pass."""
    by_end = np.argsort(others[1])
    least_start = np.append(np.minimum.accumulate(others[0][by_end][::-1])[::-1], np.iinfo(np.int64).max)
    begun = np.searchsorted(ordered[0], others[1][by_end])
    return np.asarray(np.repeat(least_start, np.diff(begun, prepend=0, append=len(ordered[0]))) < ordered[1])


def _distinct_genes(table: pd.DataFrame, *more: str) -> tuple[Ints, pd.DataFrame]:
    row, first = distinct_rows(*(codes_of(table[name]) for name in ("chrom", "gene_id", *more)))
    return row, table.iloc[first]


def _keys(genes: pd.DataFrame) -> Iterator[tuple[str, str, str]]:
    """Each gene's contig, id and symbol, as they are compared."""
    symbols = genes["symbol" if "symbol" in genes else "gene_id"]
    contigs = map(contig_key, genes["chrom"].tolist())
    return zip(contigs, name_keys(genes["gene_id"]), name_keys(symbols), strict=True)


class GeneNumbers:
    """One number for each gene, along the genome, though some tables name it by id and others only by symbol."""

    def __init__(self, genes: pd.DataFrame) -> None:
        genes = genes.assign(place=Axis(genes).points(genes, "tss")).sort_values(["place", "gene_id", "symbol"])
        keys = list(_keys(genes))
        ids = {(contig, symbol): name for contig, name, symbol in reversed(keys) if name != symbol}
        self._by_id: dict[tuple[str, str], int] = {}
        for contig, name, symbol in keys:
            own = ids.get((contig, name), name) if name == symbol else name
            self._by_id.setdefault((contig, own), len(self._by_id))
        self._by_name = {key: self._by_id[key[0], name] for key, name in ids.items()} | self._by_id

    def __len__(self) -> int:
        return len(self._by_id)

    def of(self, table: pd.DataFrame) -> Ints:
        """Each row's gene, or -1."""
        row, genes = _distinct_genes(table)
        found = [
            self._by_name.get((contig, name), self._by_id.get((contig, symbol), -1))
            for contig, name, symbol in _keys(genes)
        ]
        return np.array(found, dtype=np.int64)[row]

    def spans(self, pairs: pd.DataFrame) -> Spans:
        """The pairs on the line. Those of unknown genes lie below 0."""
        origin = self.of(pairs) * _STRETCH
        return origin + pairs["start"].to_numpy(np.int64), origin + pairs["end"].to_numpy(np.int64)


class Atlas:
    """All links by gene, element and cell type, held compactly. `owner` is each link's place in `names`.

    The maps are read one at a time. Of several rows for one element and gene in a map, the best counts.
    """

    def __init__(self, maps: Iterable[tuple[str, pd.DataFrame]]) -> None:
        self.names: list[str] = []
        targets, parts, seen = [], [], 0
        for name, links in maps:
            row, genes = _distinct_genes(links, "tss")
            self.names.append(name)
            targets.append(genes[GENE_COLUMNS])
            start, end = (links[column].to_numpy(np.int64, copy=True) for column in ("start", "end"))
            parts.append([(row + seen).astype(np.int32), start, end, links["score"].to_numpy(float, copy=True)])
            seen += len(genes)
        every = pd.concat(targets, ignore_index=True)
        target_of, distinct = _distinct_genes(every, "symbol", "tss")
        self._targets = distinct.reset_index(drop=True)
        self.genes = GeneNumbers(self._targets)
        gene_of, tss_of = self.genes.of(self._targets), self._targets["tss"].to_numpy()
        self._require_one_assembly(np.split(target_of, np.cumsum([len(each) for each in targets])[:-1]), gene_of)
        del every, targets

        for part in parts:
            target = target_of[part[0]]
            start, end = (gene_of[target] * _STRETCH + each for each in part[1:3])
            order = np.lexsort((tss_of[target], -part[3], end, start))
            keep = order[np.diff([start[order], end[order]], prepend=-1).any(axis=0)]
            part[:] = target[keep].astype(np.int32), start[keep], end[keep], part[3][keep]
        self.sizes = np.array([len(part[0]) for part in parts])
        order = np.argsort(np.concatenate([part[1] for part in parts]), kind="stable")
        self.owner = np.repeat(np.arange(len(parts), dtype=np.int32), self.sizes)[order]
        self._target, start, end, self._score = (
            np.concatenate([part.pop(0) for part in parts])[order] for _ in range(4)
        )
        self.spans: Spans = (start, end)

    def _require_one_assembly(self, targets: list[Ints], gene_of: Ints) -> None:
        first_tss, first_map = np.zeros(len(self.genes), np.int64), np.full(len(self.genes), -1)
        for index, target in enumerate(targets):
            gene, tss = gene_of[target], self._targets["tss"].to_numpy()[target]
            known = first_map[gene] >= 0
            moved = np.abs(tss - first_tss[gene])[known]
            if len(moved) >= _GENES_TO_TELL and np.median(moved) > _ASSEMBLY_SHIFT:
                other = self.names[np.bincount(first_map[gene[known]]).argmax()]
                raise InputError(
                    f"the same genes start {np.median(moved):,.0f} bp apart (the median) in {other} and "
                    f"{self.names[index]}; the maps must be of one assembly"
                )
            first_tss[gene[~known]], first_map[gene[~known]] = tss[~known], index

    def __len__(self) -> int:
        return len(self.owner)

    def spans_of(self, index: int) -> Spans:
        own = np.flatnonzero(self.owner == index)
        return self.spans[0][own], self.spans[1][own]

    def links_of(self, index: int) -> pd.DataFrame:
        return pd.concat([table.iloc[np.flatnonzero(self.owner[rows] == index)] for rows, table in self.batches()])

    @cached_property
    def gene(self) -> Ints:
        return self.spans[0] // _STRETCH

    @cached_property
    def _on_genome(self) -> tuple[Axis, Ints, Spans]:
        axis = Axis()
        origin = axis.origin(self._targets["chrom"])[self._target]
        start = self.spans[0] % _STRETCH + origin
        order = np.argsort(start, kind="stable")
        return axis, order, (start[order], (self.spans[1] % _STRETCH + origin)[order])

    def has_element_in(self, regions: pd.DataFrame) -> Bools:
        axis, order, elements = self._on_genome
        found = np.empty(len(self), dtype=bool)
        found[order] = touched(elements, axis.spans(regions))
        return found

    def batches(self) -> Iterator[tuple[slice, pd.DataFrame]]:
        """The links as tables, at least one, each with its rows in the atlas."""
        targets = self._targets.astype(dict.fromkeys(GENE_COLUMNS[:3], "category"))
        for first in range(0, max(len(self), 1), BATCH_ROWS):
            rows = slice(first, first + BATCH_ROWS)
            table = targets.iloc[self._target[rows]].assign(
                start=self.spans[0][rows] % _STRETCH,
                end=self.spans[1][rows] % _STRETCH,
                cell_type=pd.Categorical.from_codes(self.owner[rows], pd.Index(self.names)),
                score=self._score[rows],
            )
            yield rows, table[["chrom", "start", "end", *GENE_COLUMNS[1:], "cell_type", "score"]]
