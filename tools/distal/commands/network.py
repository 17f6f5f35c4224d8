import logging
from pathlib import Path
from typing import Annotated

from distal.commands import _cell_types as cells
from distal.commands import _shared as shared
from distal.wrappers.declaration import Example, Input, Kind, Option, Output, tool

log = logging.getLogger(__name__)
GMT, GRAPHML = Kind(("tabular", "txt"), "data_3953"), Kind(("xml",), "data_2600")
TEST = {"fold, p_value, q_value": "observed over expected, the hypergeometric test, and Benjamini-Hochberg"}
SUBNETWORKS = {
    "cell_type, subnetwork": "its number counts from 1, the one with most links first",
    "kind": "single, multi_input (one promoter), multi_output (one element) or multi_input_multi_output",
    "chrom, start, end": "its extent",
    "elements, promoters, links, genes": "what it holds",
}
KINDS = {"cell_type, kind, subnetworks": "the number of each kind", "elements, promoters, links": "what they hold"}
NODES = {
    "cell_type, side, name": "an element or a promoter",
    "chrom, start, end, gene_id": "the element, or the TSS and its gene",
    "links, subnetwork, cluster": "its number of links, and where it belongs",
}
CLUSTERS = {
    "cell_type, side, cluster, members": "an id means one pattern in all cell types",
    "track, signal": "the members' mean, from 0 to 1",
}
CLUSTER_LINKS = {
    "cell_type, element_cluster, promoter_cluster, links": "the links between two clusters",
    "expected": "if ends paired at random",
} | TEST
TRACKS = {
    "cell_type, side, track": "a track at elements or at promoters",
    "linked_with_signal, linked, all_with_signal, all": "counts of regions",
} | TEST
GENE_SETS = {
    "cell_type, group_kind, group, gene_set": "a subnetwork or a promoter cluster, and a set",
    "overlap, group_genes, set_genes, all_genes": "counts of genes that could have been linked",
    **TEST,
    "neighbour_q_value": "the false discovery rate when neighbouring genes stay together",
    "genes": "the overlap",
}
EXAMPLE = Example(
    {
        "links": cells.example_files("links.tsv")[:2],
        "elements": cells.example_files("elements.tsv")[:2],
        "genes": cells.example_files("genes.tsv")[:2],
        "gene_sets": "gene_sets.gmt",
        "out": "subnetworks.tsv",
        "out_kinds": "subnetwork_kinds.tsv",
        "out_nodes": "nodes.tsv",
        "out_clusters": "end_clusters.tsv",
        "out_cluster_links": "cluster_links.tsv",
        "out_tracks": "track_enrichment.tsv",
        "out_gene_sets": "gene_set_enrichment.tsv",
        "out_graph": "network.graphml",
    },
    {
        "out": ["multi_input", "GENE"],
        "out_kinds": ["multi_output"],
        "out_nodes": ["promoter", "GENE"],
        "out_clusters": ["element", "CTCF"],
        "out_cluster_links": ["expected", "cell02"],
        "out_tracks": ["promoter", "H3K27ac"],
        "out_gene_sets": ["neighbour_q_value"],
        "out_graph": ["graphml", "GENE"],
    },
)


@tool(stage=140, examples=[EXAMPLE], cites=(shared.RIPPLE,))
def network(
    *,
    links: cells.Links,
    elements: cells.Elements = (),
    genes: cells.GeneTables = (),
    gene_sets: Annotated[Path | None, Input("Gene sets", "GMT, by symbol or id.", kind=GMT)] = None,
    threshold: cells.Threshold = None,
    score_column: cells.ScoreColumn = None,
    clusters: Annotated[int, Option("Clusters", "Of elements, and as many of promoters.", minimum=1, maximum=100)] = 5,
    min_genes: Annotated[int, Option("Least genes in a group that is tested for gene sets", minimum=2)] = 3,
    shifts: Annotated[
        int, Option("Shifts along the genome", "For the neighbours' null.", minimum=1, maximum=10_000, advanced=True)
    ] = 200,
    seed: shared.Seed = 0,
    out: Annotated[Path, cells.table("Subnetworks", "subnetworks.tsv", SUBNETWORKS)],
    out_kinds: Annotated[Path | None, cells.table("Kinds of subnetwork", "subnetwork_kinds.tsv", KINDS)] = None,
    out_nodes: Annotated[Path | None, cells.table("Linked elements and promoters", "nodes.tsv", NODES)] = None,
    out_clusters: Annotated[Path | None, cells.table("Clusters", "clusters.tsv", CLUSTERS)] = None,
    out_cluster_links: Annotated[
        Path | None, cells.table("Links between clusters", "cluster_links.tsv", CLUSTER_LINKS)
    ] = None,
    out_tracks: Annotated[Path | None, cells.table("Tracks at linked ends", "track_enrichment.tsv", TRACKS)] = None,
    out_gene_sets: Annotated[
        Path | None, cells.table("Enriched gene sets", "gene_set_enrichment.tsv", GENE_SETS)
    ] = None,
    out_graph: Annotated[Path | None, Output("Network for Cytoscape", kind=GRAPHML, filename="network.graphml")] = None,
) -> None:
    """Find subnetworks of links, cluster their ends, and test both for enrichment.

    The links alone give the subnetworks. Clusters and the tracks' enrichment need tables of elements and genes with a
    column per track. Cell types that are given together are clustered together, so their cluster ids match.
    """
    import pandas as pd

    from distal.analysis import networks
    from distal.errors import InputError, blaming
    from distal.formats.gene_sets import read_gene_sets

    if gene_sets and not out_gene_sets:
        raise InputError("the gene sets' results need a file; ask for --out-gene-sets")
    members = read_gene_sets(gene_sets) if gene_sets else None
    given, found = cells.CellTypes(links, elements, genes, threshold, score_column), []
    for name in given.names:
        gene_table = given.genes(name)
        found.append(networks.Network(name, given.links(name, gene_table), given.elements(name), gene_table))
    subnetworks, counted = networks.subnetwork_tables(found)
    cells.write_columns(out, subnetworks, SUBNETWORKS)
    cells.write_columns(out_kinds, counted, KINDS)
    log.info(f"{len(subnetworks):,} subnetworks")

    if out_nodes or out_clusters or out_cluster_links or out_graph or gene_sets:
        described = networks.assign_clusters(found, clusters, seed)
        if described.empty:
            log.info("no clusters: they need --elements and --genes with tracks")
        cells.write_columns(out_clusters, described, CLUSTERS)
        cells.write_columns(out_cluster_links, networks.cluster_links(found), CLUSTER_LINKS)
        cells.write_columns(out_nodes, networks.stacked({each.name: each.node_table() for each in found}), NODES)
    if out_tracks:
        cells.write_columns(out_tracks, networks.track_enrichment(found), TRACKS)
    enriched = pd.DataFrame()
    if members is not None:
        with blaming(gene_sets):
            enriched = networks.gene_set_enrichment(found, members, min_genes, shifts, seed)
        plain, shifted = (enriched.reindex(columns=["q_value", "neighbour_q_value"]) < 0.05).sum()
        log.info(f"{plain:,} gene-set enrichments with q < 0.05; {shifted:,} when neighbouring genes stay together")
    cells.write_columns(out_gene_sets, enriched, GENE_SETS)
    if out_graph:
        from distal.formats.graphs import write_graphml

        write_graphml(out_graph, ((each.node_table().assign(cell_type=each.name), each.edge_table()) for each in found))
