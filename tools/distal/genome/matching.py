"""Matching one table of element-gene pairs to another, made from other elements and another annotation."""

import numpy as np
import pandas as pd

from distal.arrays import Array, Ints, distinct_rows
from distal.errors import InputError
from distal.genome import intervals
from distal.genome.genes import find_genes, name_keys
from distal.genome.intervals import Axis

_SAME_PLACE, _ENOUGH_GENES, _MOSTLY = 10_000, 20, 0.7


def match_pairs(tested: pd.DataFrame, pairs: pd.DataFrame, *, abutting: bool = True) -> tuple[Ints, Ints]:
    """Every (row of tested, row of pairs) with one gene and elements that overlap or abut, in order.

    Genes agree by id or by symbol, since both go out of date.
    """
    axis = Axis()
    start, end = axis.spans(pairs)
    element, first = distinct_rows(start, end)
    wanted = axis.spans(tested)
    tested_row, near = intervals.overlapping((wanted[0] - abutting, wanted[1] + abutting), (start[first], end[first]))
    candidates = np.flatnonzero(np.isin(element, near))
    matches = _by_name(tested, tested_row, near).merge(
        _by_name(pairs, candidates, element[candidates]), on=["element", "name"], suffixes=("_tested", "")
    )
    found = np.unique(matches["row_tested"].to_numpy() * len(pairs) + matches["row"].to_numpy())
    return found // max(len(pairs), 1), found % max(len(pairs), 1)


class GeneStarts:
    """Collects, batch by batch, where the genes of a table of pairs start."""

    def __init__(self) -> None:
        self._parts: list[pd.DataFrame] = []

    def add(self, pairs: pd.DataFrame) -> None:
        first = pairs.iloc[distinct_rows(Axis().points(pairs, "tss"))[1]]
        names = first[["chrom", "gene_id"]].assign(symbol=first["symbol" if "symbol" in first else "gene_id"])
        self._parts.append(names.astype("str").assign(tss=first["tss"]))

    @property
    def table(self) -> pd.DataFrame:
        """`chrom gene_id symbol tss`."""
        return pd.concat(self._parts, ignore_index=True)

    def require_assembly_of(self, measured: pd.DataFrame) -> None:
        """Between assemblies nearly every gene moves, while some elements still match by chance."""
        starts = self.table
        intervals.require_shared_contig(*(intervals.contigs_of(each["chrom"]) for each in (starts, measured)))
        if "tss" not in measured:
            return
        genes = measured.dropna(subset="tss").drop_duplicates("gene_id")
        rows = np.maximum(find_genes(genes["gene_id"], starts), find_genes(genes["symbol"], starts))
        moved = np.abs(starts["tss"].to_numpy()[rows] - genes["tss"].to_numpy())[rows >= 0] > _SAME_PLACE
        if len(moved) >= _ENOUGH_GENES and moved.mean() > _MOSTLY:
            raise InputError(
                f"{moved.sum():,} of the {len(moved):,} genes in common start over {_SAME_PLACE:,} bp apart; "
                "use files of one assembly"
            )


def _by_name(table: pd.DataFrame, rows: Ints, element: Array) -> pd.DataFrame:
    """The rows, once under each name of their gene."""
    columns = [table[name].iloc[rows] for name in ("gene_id", "symbol") if name in table]
    named = pd.concat(pd.DataFrame({"row": rows, "element": element, "name": name_keys(each)}) for each in columns)
    return named[~named["name"].isin(["", "NAN"])]
