"""RIPPLE's reading of link maps: subnetworks, clusters of their ends, and what both are enriched for."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from distal.analysis import clusters, hypergeometric
from distal.analysis.activity import has_signal, is_silent
from distal.analysis.gene_sets import GeneSets, of_listed_types
from distal.analysis.subnetworks import Graph, connect, count_kinds, subnetworks
from distal.arrays import Ints, find_rows, take_or
from distal.errors import InputError, listing
from distal.genome import intervals
from distal.genome.genes import find_genes
from distal.genome.intervals import SPAN, Axis
from distal.genome.pairs import GENE_COLUMNS, distances, track_columns

log = logging.getLogger(__name__)
Side = Literal["element", "promoter"]
SIDES: tuple[Side, ...] = ("element", "promoter")
_MOST_FOUND = 0.9


@dataclass(frozen=True)
class Ends:
    """One side of a cell type's links: all its candidates with their tracks, and the candidates under each node."""

    signal: pd.DataFrame
    node: Ints
    row: Ints

    def profiles(self) -> pd.DataFrame:
        """The scaled tracks of each node that has a candidate."""
        return clusters.scaled(self.signal).iloc[self.row].groupby(self.node).max()

    def track_enrichment(self) -> pd.DataFrame:
        linked, tracks = np.unique(self.row), sorted(self.signal.columns)
        present = np.array([has_signal(self.signal[name]) for name in tracks])
        counts = {
            "linked_with_signal": present[:, linked].sum(axis=1),
            "linked": len(linked),
            "all_with_signal": present.sum(axis=1),
            "all": len(self.signal),
        }
        table = pd.DataFrame({"track": tracks} | counts)
        return table.join(hypergeometric.tested(*(table[name] for name in counts)))


class Network:
    """One cell type's links. Its tables of all elements and all genes, with their tracks, are optional."""

    def __init__(
        self, name: str, links: pd.DataFrame, elements: pd.DataFrame | None = None, genes: pd.DataFrame | None = None
    ) -> None:
        self.name, self.graph, self._elements, self._genes = name, connect(links), elements, genes
        self.nodes: dict[Side, pd.DataFrame] = {"element": self.graph.elements, "promoter": self.graph.promoters}
        self.cluster = {side: np.zeros(len(nodes), np.int64) for side, nodes in self.nodes.items()}  # 0 is none
        self.ends: dict[Side, Ends] = {}
        if elements is not None:
            self._add_ends("element", elements, *intervals.overlaps(self.graph.elements, elements))
        if genes is not None:
            row = _gene_rows(self.graph, genes)
            self._add_ends("promoter", genes, np.flatnonzero(row >= 0), row[row >= 0])

    def _add_ends(self, side: Side, table: pd.DataFrame, node: Ints, row: Ints) -> None:
        found, wanted = len(np.unique(node)), len(self.nodes[side])
        if found < _MOST_FOUND * wanted:
            problem = f"{self.name}: only {found:,} of the links' {wanted:,} {side}s are in its table of them"
            if not found:
                raise InputError(f"{problem}; give files of one cell type and one assembly")
            log.warning("%s; are both of one cell type?", problem)
        if found and (tracks := track_columns(table)):
            self.ends[side] = Ends(table[tracks], node, row)

    def linkable_genes(self) -> pd.DataFrame:
        """The genes that could have been linked, along the genome, each with its `promoter` in the graph or -1.

        Beside the linked ones, they are the table's genes that are not silent and have an element within reach.
        """
        universe = linked = self.graph.promoters[GENE_COLUMNS].assign(promoter=self.graph.promoters.index, gene_type="")
        if (genes := self._genes) is not None:
            axis = Axis()
            could = ~is_silent(genes) & np.isin(axis.origin(genes["chrom"]), axis.origin(linked["chrom"]))
            if self._elements is not None:
                reach = intervals.around(genes, "tss", int(distances(self.graph.links).max()))
                could &= intervals.overlaps_any(reach, self._elements)
            row, types = _gene_rows(self.graph, genes), genes.reindex(columns=["gene_type"]).astype(object).fillna("")
            could &= ~np.isin(np.arange(len(genes)), row)
            linked = linked.assign(gene_type=take_or(types["gene_type"].to_numpy(), row, ""))
            universe = pd.concat(
                [linked, genes.loc[could, GENE_COLUMNS].join(types).assign(promoter=-1)], ignore_index=True
            )
        order = np.lexsort((universe["gene_id"].to_numpy(object), Axis(universe).points(universe, "tss")))
        return universe.iloc[order].reset_index(drop=True)

    def node_table(self) -> pd.DataFrame:
        """The elements, then the promoters."""
        elements, promoters = self.graph.elements, self.graph.promoters
        sides = [
            elements.assign(side="element", name=elements["element_id"], gene_id=""),
            promoters.assign(
                side="promoter", name=promoters["symbol"], start=promoters["tss"], end=promoters["tss"] + 1
            ),
        ]
        columns = ["side", "name", *SPAN, "gene_id", "links", "subnetwork"]
        cluster = pd.Series(np.concatenate([self.cluster[side] for side in SIDES]), dtype="Int64")
        return pd.concat([each[columns] for each in sides], ignore_index=True).assign(
            cluster=cluster.mask(cluster == 0)
        )

    def edge_table(self) -> pd.DataFrame:
        """The links, with `source` and `target` as rows of the node table."""
        graph = self.graph
        columns = {"source": graph.element, "target": graph.promoter + len(graph.elements)}
        return graph.links[["score", "distance", "subnetwork"]].assign(**columns)


def _gene_rows(graph: Graph, genes: pd.DataFrame) -> Ints:
    axis, promoters = Axis(), graph.promoters
    row = find_rows(*([axis.origin(each["chrom"]), each["gene_id"].to_numpy(object)] for each in (promoters, genes)))
    for name in ("gene_id", "symbol"):
        if (row < 0).any():
            row = np.where(row < 0, find_genes(promoters[name], genes), row)
    return row


def stacked(tables: Mapping[str, pd.DataFrame], column: str = "cell_type") -> pd.DataFrame:
    """The tables one below the other, with their keys in a first column."""
    filled = {key: table for key, table in tables.items() if len(table)}
    return pd.concat(filled, names=[column]).reset_index(column).reset_index(drop=True) if filled else pd.DataFrame()


def subnetwork_tables(networks: Sequence[Network]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The subnetworks, and their count by kind."""
    found = {each.name: subnetworks(each.graph) for each in networks}
    return stacked(found), stacked({name: count_kinds(table) for name, table in found.items()})


def assign_clusters(networks: Sequence[Network], count: int, seed: int = 0) -> pd.DataFrame:
    """Set the networks' `cluster`, and describe the clusters."""
    described: dict[str, dict[str, pd.DataFrame]] = {each.name: {} for each in networks}
    for side in SIDES:
        if not (having := [each for each in networks if side in each.ends]):
            continue
        profiles = clusters.in_common({each.name: each.ends[side].profiles() for each in having})
        if profiles[having[0].name].columns.empty:
            log.warning("no %s clusters, as %s have no track in common", side, listing(profiles))
            continue
        for each, ids in zip(having, clusters.cluster(profiles, count, seed).values(), strict=True):
            each.cluster[side][profiles[each.name].index] = ids
            described[each.name][side] = clusters.describe(profiles[each.name], ids)
    return stacked({name: stacked(sides, "side") for name, sides in described.items()})


def cluster_links(networks: Sequence[Network]) -> pd.DataFrame:
    tables = {}
    for each in networks:
        source, target = each.cluster["element"][each.graph.element], each.cluster["promoter"][each.graph.promoter]
        if (both := (source > 0) & (target > 0)).any():
            tables[each.name] = clusters.links_between(source[both], target[both])
    return stacked(tables)


def track_enrichment(networks: Sequence[Network]) -> pd.DataFrame:
    """For each track and side, the linked regions with signal against all regions with signal."""
    return stacked(
        {
            each.name: stacked({side: ends.track_enrichment() for side, ends in each.ends.items()}, "side")
            for each in networks
        }
    )


def gene_set_enrichment(
    networks: Sequence[Network], members: pd.DataFrame, min_genes: int, shifts: int, seed: int = 0
) -> pd.DataFrame:
    """The sets (`gene_set gene`) against the subnetworks and the promoter clusters that have enough genes."""
    tables = {}
    for each in networks:
        if not len(each.graph.links):
            continue
        universe = of_listed_types(each.linkable_genes(), members)
        gene = np.flatnonzero(universe["promoter"] >= 0)
        sets, kinds = GeneSets(members, universe), {}
        groups = {
            "subnetwork": each.graph.promoters["subnetwork"].to_numpy(),
            "promoter_cluster": each.cluster["promoter"],
        }
        for kind, of_promoter in groups.items():
            group = of_promoter[universe["promoter"].to_numpy()[gene]]
            if (large := (group > 0) & (np.bincount(group)[group] >= min_genes)).any():
                kinds[kind] = sets.enriched(gene[large], group[large], shifts, seed)
        tables[each.name] = stacked(kinds, "group_kind")
    return stacked(tables)
