"""A cell type's links as a graph of elements and promoters, and its connected subnetworks."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from distal.arrays import Ints, codes_of, distinct_rows
from distal.genome.intervals import SPAN, Axis

KINDS = ("single", "multi_input", "multi_output", "multi_input_multi_output")


@dataclass(frozen=True)
class Graph:
    """`element` and `promoter` give each link's rows in `elements` and `promoters`.

    Both of those have the columns `links` and `subnetwork`. Subnetworks count from 1, the one with most links first.
    """

    links: pd.DataFrame
    elements: pd.DataFrame
    promoters: pd.DataFrame
    element: Ints
    promoter: Ints


def connect(links: pd.DataFrame) -> Graph:
    """The graph of the links. Of several rows for one element and gene, the best counts."""
    links = links.assign(place=Axis(links).points(links, "start"))
    links = links.sort_values(["place", "end", "gene_id", "score", "tss"], ascending=[True, True, True, False, True])
    links = links.drop_duplicates(["place", "end", "gene_id"]).reset_index(drop=True)
    place = links.pop("place").to_numpy()
    element, first_of_element = distinct_rows(place, links["end"].to_numpy())
    promoter, first_of_promoter = distinct_rows(place - links["start"].to_numpy(), codes_of(links["gene_id"]))
    nodes = len(first_of_element) + len(first_of_promoter)
    edges = coo_array((np.ones(len(links)), (element, promoter + len(first_of_element))), shape=(nodes, nodes))
    component = connected_components(edges, directed=False)[1][element]
    by_size = np.argsort(-np.bincount(component), kind="stable")
    links["subnetwork"] = np.argsort(by_size)[component] + 1

    def ends(columns: list[str], first: Ints, row: Ints) -> pd.DataFrame:
        return links[[*columns, "subnetwork"]].iloc[first].reset_index(drop=True).assign(links=np.bincount(row))

    elements = ends([*SPAN, "element_id"], first_of_element, element)
    return Graph(
        links, elements, ends(["chrom", "gene_id", "symbol", "tss"], first_of_promoter, promoter), element, promoter
    )


def subnetworks(graph: Graph) -> pd.DataFrame:
    """One row for each: its kind, extent, size and genes."""
    table = graph.elements.groupby("subnetwork").agg(
        chrom=("chrom", "first"), start=("start", "min"), end=("end", "max"), elements=("links", "size")
    )
    promoters = graph.promoters.sort_values(["tss", "gene_id"])
    genes, symbols = promoters.groupby("subnetwork"), promoters["symbol"].to_numpy(object)
    table = table.assign(
        start=np.minimum(table["start"], genes["tss"].min()),
        end=np.maximum(table["end"], genes["tss"].max() + 1),
        promoters=genes.size(),
        links=genes["links"].sum(),
        genes=[" ".join(symbols[rows]) for _, rows in sorted(genes.indices.items())],
    )
    table.insert(0, "kind", np.array(KINDS)[(table["elements"] > 1).to_numpy(int) + 2 * (table["promoters"] > 1)])
    return table.reset_index()


def count_kinds(found: pd.DataFrame) -> pd.DataFrame:
    """The number of subnetworks of each kind, and what they hold."""
    counts = found.assign(subnetworks=1).groupby("kind")[["subnetworks", "elements", "promoters", "links"]].sum()
    return counts.reindex(pd.Index(KINDS, name="kind"), fill_value=0).reset_index()
