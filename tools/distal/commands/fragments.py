from pathlib import Path
from typing import Annotated

from distal.wrappers import kinds
from distal.wrappers.declaration import Example, Input, Option, Output, tool

INPUTS = {"fragments": "ATAC.fragments.tsv", "clusters": "clusters.tsv", "cluster": "cluster1"}
COLUMNS = {"as in the input": "contig, start, end, barcode and number of reads, without a header"}


@tool(stage=5, examples=[Example(INPUTS | {"out": "cluster1.fragments.tsv"}, {"out": ["chr1"]})])
def fragments(
    *,
    fragments: Annotated[Path, Input("Fragments", "Single-cell, with the barcode in column 4.", kind=kinds.TRACK)],
    clusters: Annotated[Path, Input("Clusters", "A table of barcode and cluster.", kind=kinds.LIST)],
    cluster: Annotated[str, Option("Cluster to keep")],
    out: Annotated[
        Path, Output("The cluster's fragments", kind=kinds.SPREADSHEET, filename="fragments.tsv", columns=COLUMNS)
    ],
) -> None:
    """Keep the single-cell fragments of one cluster.

    The result is an ATAC track like any other, and gives that cluster's map.
    """
    from distal.errors import blaming
    from distal.formats.fragments import read_clusters, split_fragments

    with blaming(clusters):
        split_fragments(fragments, read_clusters(clusters), {cluster: out})
