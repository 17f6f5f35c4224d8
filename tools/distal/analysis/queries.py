"""The links of genes and of loci. What has no link stays in the answer, with the reason."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from distal.analysis.activity import is_silent, promoter_regions
from distal.arrays import Array, Bools, Ints, take_or
from distal.genome import intervals
from distal.genome.genes import name_keys
from distal.genome.intervals import SPAN, Axis
from distal.genome.links import AT_PROMOTER, INACTIVE, SILENT, flagged
from distal.genome.pairs import GENE_COLUMNS, PAIR_COLUMNS

LINK = "link"
LINK_COLUMNS = [*PAIR_COLUMNS, "score"]
_TYPES = dict.fromkeys(("query", "locus", "cell_type", "answer", *LINK_COLUMNS, "nearest_gene"), "str") | {
    **dict.fromkeys(("start", "end", "tss", "distance"), "Int64"),
    "score": "float64",
}


@dataclass(frozen=True)
class Map:
    """A cell type's links. Its other elements, and the scores of the genes asked for, make the reasons more exact."""

    name: str
    links: pd.DataFrame
    elements: pd.DataFrame | None = None
    scores: pd.DataFrame | None = None


def answer_table(parts: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """The parts as one table, with every column of an answer."""
    typed = [part.reindex(columns=list(_TYPES)).astype(_TYPES) for part in parts or [pd.DataFrame()]]
    return pd.concat(typed, ignore_index=True)


def rows_named(table: pd.DataFrame, names: Sequence[str]) -> pd.DataFrame:
    """The rows whose gene has one of the names as id or symbol, with that name's place as `asked`."""
    wanted = pd.DataFrame({"key": name_keys(names), "asked": range(len(names))})
    spelled = [pd.DataFrame({"key": name_keys(table[name]), "row": range(len(table))}) for name in GENE_COLUMNS[1:3]]
    found = pd.concat(each.merge(wanted) for each in spelled).drop_duplicates(["asked", "row"])
    return table.iloc[found["row"]].assign(asked=found["asked"].to_numpy())


def links_of_genes(names: Sequence[str], cell_type: Map, genes: pd.DataFrame | None = None) -> pd.DataFrame:
    """Each gene's links, best first. A gene without any has one row: unknown, silent, or its best pair."""
    sources = [cell_type.links[LINK_COLUMNS].assign(answer=LINK)]
    if cell_type.scores is not None:
        sources.append(_best_pairs(cell_type.scores))
    if genes is not None:
        otherwise = "no link" if cell_type.scores is None else "no scored pair"
        sources.append(genes[GENE_COLUMNS].assign(answer=np.where(is_silent(genes), "silent gene", otherwise)))
    parts, left = [], np.ones(len(names), dtype=bool)
    for source in sources:
        found = rows_named(source, names)
        parts.append(found[left[found["asked"].to_numpy()]])
        left[found["asked"].to_numpy()] = False
    parts.append(
        pd.DataFrame({"asked": np.flatnonzero(left), "answer": "no link" if genes is None else "unknown gene"})
    )
    return _in_order(parts, pd.DataFrame({"query": names}), cell_type.name)


def _best_pairs(scores: pd.DataFrame) -> pd.DataFrame:
    """Each gene's best pair, with an active element away from promoters if it has one, and why it is no link."""
    reasons = {SILENT: "silent gene", INACTIVE: "no active element", AT_PROMOTER: "only promoters nearby"}
    best = scores.assign(**{flag: flagged(scores, flag) for flag in reasons})
    best = best.sort_values([INACTIVE, AT_PROMOTER, "score", "start"], ascending=[True, True, False, True])
    best = best.drop_duplicates(["chrom", "gene_id"])
    reason = np.select([best[flag] for flag in reasons], list(reasons.values()), "below threshold")
    return best[LINK_COLUMNS].assign(answer=reason)


def _in_order(parts: Sequence[pd.DataFrame], questions: pd.DataFrame, cell_type: str) -> pd.DataFrame:
    """The answers in the order of their questions, best first, indexed by the question's row."""
    asked, table = np.concatenate([part["asked"].to_numpy(np.int64) for part in parts]), answer_table(parts)
    ties = [table["gene_id"].rank(method="dense").fillna(0), table["end"].fillna(0), table["start"].fillna(0)]
    order = np.lexsort([each.to_numpy(float) for each in (*ties, -table["score"].fillna(0))] + [asked])
    own = {
        name: questions[name].array.take(asked[order])
        for name in ("query", "locus", "nearest_gene")
        if name in questions
    }
    return table.iloc[order].assign(**own, cell_type=cell_type).astype(_TYPES).set_axis(asked[order])


def nearest_genes(loci: pd.DataFrame, genes: pd.DataFrame) -> Ints:
    """For each locus, the row of the gene on its contig whose TSS is nearest to its middle, or -1."""
    axis = Axis()
    tss, middle = axis.points(genes, "tss"), axis.origin(loci["chrom"]) + intervals.midpoints(loci)
    order = np.lexsort((genes["gene_id"].to_numpy(object), tss))
    after = np.searchsorted(tss[order], middle)
    left, right = order[np.maximum(after - 1, 0)], order[np.minimum(after, len(order) - 1)]
    row = np.where(np.abs(tss[left] - middle) <= np.abs(tss[right] - middle), left, right)
    return np.where(intervals.contig_number(tss[row]) == intervals.contig_number(middle), row, -1)


def describe_loci(loci: pd.DataFrame, genes: pd.DataFrame | None = None) -> pd.DataFrame:
    """The loci with `locus`, which counts from 1; `query`, their name or else that; and `nearest_gene`."""
    first = loci["chrom"] + ":" + (loci["start"] + 1).astype("str")
    locus = first.where(loci["end"] - loci["start"] == 1, first + "-" + loci["end"].astype("str"))
    nearest: Array | str = ""
    if genes is not None:
        nearest = take_or(genes["symbol"].to_numpy(object), nearest_genes(loci, genes), "")
    return loci.assign(query=loci["name"].where(loci["name"] != "", locus), locus=locus, nearest_gene=nearest)


def links_of_loci(loci: pd.DataFrame, cell_type: Map, genes: pd.DataFrame | None = None) -> pd.DataFrame:
    """For loci from `describe_loci`: the links whose element they overlap, best first, indexed by the locus's row.

    A locus without any has one row: a promoter, an element without a link, or no element.
    """
    locus, row = intervals.overlaps(loci, cell_type.links)
    parts = [cell_type.links[LINK_COLUMNS].iloc[row].assign(asked=locus, answer=LINK)]
    left: Bools = np.bincount(locus, minlength=len(loci)) == 0

    def explain(reason: str, regions: pd.DataFrame, shown: pd.DataFrame, centre: Ints) -> None:
        locus, row = intervals.overlaps(loci, regions)
        order = np.lexsort((centre[row], np.abs(centre[row] - intervals.midpoints(loci)[locus]), locus))
        nearest = order[(np.diff(locus[order], prepend=-1) > 0) & left[locus[order]]]
        parts.append(shown.iloc[row[nearest]].assign(asked=locus[nearest], answer=reason))
        left[locus] = False

    known = (cell_type.links[GENE_COLUMNS].drop_duplicates() if genes is None else genes).sort_values("gene_id")
    explain("promoter", promoter_regions(known), known[GENE_COLUMNS], known["tss"].to_numpy(np.int64))
    if (elements := cell_type.elements) is not None:
        shown = elements[[name for name in (*SPAN, "element_id") if name in elements]]
        explain("element without a link", elements, shown, intervals.midpoints(elements))
    parts.append(
        pd.DataFrame({"asked": np.flatnonzero(left), "answer": "no link" if elements is None else "no element"})
    )
    return _in_order(parts, loci, cell_type.name)
