"""Gene-set enrichment of groups of genes, with a second null that keeps neighbouring genes together."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from distal.analysis import hypergeometric
from distal.arrays import Floats, Ints
from distal.errors import InputError, listing
from distal.genome.genes import name_keys

SHOWN_P_VALUE = 0.05
LEAST_OVERLAP = 2
_LEAST_LISTED = 0.1  # of the share of the type that is listed most
_BITS = 21  # three counts of genes share one integer


def of_listed_types(genes: pd.DataFrame, members: pd.DataFrame) -> pd.DataFrame:
    """Without the genes of a type that the sets hardly list, such as non-coding genes beside pathways.

    Such genes are also seldom linked, so with them every set would look enriched.
    """
    keys = set(name_keys(members["gene"]))
    listed = [
        not keys.isdisjoint(names)
        for names in zip(name_keys(genes["gene_id"]), name_keys(genes["symbol"]), strict=True)
    ]
    share = pd.Series(listed).groupby(genes["gene_type"].to_numpy()).transform("mean").to_numpy()
    return genes.iloc[np.flatnonzero(share >= _LEAST_LISTED * share.max())].reset_index(drop=True)


class GeneSets:
    """Sets (`gene_set gene`, one row per member) within a universe of genes that is in order along the genome."""

    def __init__(self, members: pd.DataFrame, universe: pd.DataFrame) -> None:
        spellings = pd.DataFrame({"key": [*name_keys(universe["gene_id"]), *name_keys(universe["symbol"])]})
        spellings["row"] = np.tile(np.arange(len(universe)), 2)
        found = members.assign(key=name_keys(members["gene"])).merge(spellings).drop_duplicates(["gene_set", "row"])
        if found.empty:
            raise InputError(
                f"no gene in common: the sets have {listing(members['gene'][:3])}, the links "
                f"{listing(universe['gene_id'][:2])} ({listing(universe['symbol'][:2])})"
            )
        column, self.names = pd.factorize(found["gene_set"], sort=True)
        self._shape = (len(universe), len(self.names))
        self._members = csr_array((np.ones(len(found), np.int32), (found["row"], column)), shape=self._shape)
        self._sizes, self._symbols = np.bincount(column), universe["symbol"].to_numpy(object)

    def enriched(self, gene: Ints, group: Ints, shifts: int, seed: int = 0) -> pd.DataFrame:
        """Test every group against every set. Row `gene[k]` of the universe is in `group[k]`.

        The result has the tests with an overlap of two or more and a p-value of at most 0.05; the q-values count all.
        """
        labels, group = np.unique(group, return_inverse=True)
        row, column, counts = self._overlaps(gene, group)
        p, total = self._p_values(counts), self._shape[0]
        overlap, group_genes, set_genes = _unpacked(counts)
        table = pd.DataFrame(
            {
                "group": labels[row],
                "gene_set": self.names[column],
                "overlap": overlap,
                "group_genes": group_genes,
                "set_genes": set_genes,
                "all_genes": total,
                "fold": overlap * total / (group_genes * set_genes),
                "p_value": p,
                "q_value": hypergeometric.q_values(p, len(labels) * len(self.names)),
            }
        )
        shown = (overlap >= LEAST_OVERLAP) & (p <= SHOWN_P_VALUE)
        by_chance = self._by_chance(p[shown], gene, group, shifts, seed)
        table = table[shown].assign(
            neighbour_q_value=hypergeometric.false_discovery_rates(p[shown], by_chance),
            genes=list(self._shared_genes(gene, group, row[shown], column[shown])),
        )
        return table.sort_values(["p_value", "group", "gene_set"])

    def _overlaps(self, gene: Ints, group: Ints) -> tuple[Ints, Ints, Ints]:
        """Each group and set that share a gene, with the overlap and both sizes packed."""
        sizes = np.bincount(group)
        groups = csr_array((np.ones(len(gene), np.int32), (group, gene)), shape=(len(sizes), self._shape[0]))
        shared = (groups @ self._members).tocoo()
        row, column, overlap = (each.astype(np.int64) for each in (shared.row, shared.col, shared.data))
        return row, column, (overlap << 2 * _BITS) | (sizes[row] << _BITS) | self._sizes[column]

    def _p_values(self, counts: Ints) -> Floats:
        distinct, index = np.unique(counts, return_inverse=True)
        return hypergeometric.p_values(*_unpacked(distinct), self._shape[0])[index]

    def _by_chance(self, p: Floats, gene: Ints, group: Ints, shifts: int, seed: int) -> Floats:
        """How many tests reach each p-value, on average, when all groups slide along the genes by one random step.

        Groups keep their shapes and sets their places, so a family of genes that lie side by side is hit as often.
        """
        total = self._shape[0]
        found = [np.empty(0, np.int64)]
        steps = np.random.default_rng(seed).permutation(np.arange(1, total))[: shifts if len(p) else 0]
        for step in steps:
            counts = self._overlaps((gene + step) % total, group)[2]
            overlap, group_genes, set_genes = _unpacked(counts)
            found.append(counts[(overlap >= LEAST_OVERLAP) & (overlap * total > group_genes * set_genes)])
        distinct, times = np.unique(np.concatenate(found), return_counts=True)
        null = self._p_values(distinct)
        order = np.argsort(null)
        reached = np.append(0, np.cumsum(times[order]))[np.searchsorted(null[order], p, "right")]
        return np.asarray((reached + 1) / (len(steps) + 1))

    def _shared_genes(self, gene: Ints, group: Ints, rows: Ints, columns: Ints) -> Iterator[str]:
        group_of = np.full(self._shape[0], -1)
        group_of[gene] = group
        by_set = self._members.tocsc()
        for row, column in zip(rows, columns, strict=True):
            members = by_set.indices[by_set.indptr[column] : by_set.indptr[column + 1]]
            yield " ".join(self._symbols[members[group_of[members] == row]])


def _unpacked(counts: Ints) -> tuple[Ints, Ints, Ints]:
    mask = (1 << _BITS) - 1
    return counts >> 2 * _BITS, (counts >> _BITS) & mask, counts & mask
