"""Networks as GraphML, which Cytoscape, Gephi and igraph open."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import networkx as nx
import pandas as pd

_NOT_IN_XML = r"[\x00-\x1f]"


def _records(table: pd.DataFrame) -> Iterator[dict[Any, Any]]:
    """Each row's values, without the missing ones."""
    text = {
        str(name): column.str.replace(_NOT_IN_XML, " ", regex=True)
        for name, column in table.items()
        if column.dtype == "str"
    }
    columns = [column.astype(object).where(column.notna(), "").tolist() for _, column in table.assign(**text).items()]
    names = table.columns.tolist()
    for row in zip(*columns, strict=True):
        yield {name: value for name, value in zip(names, row, strict=True) if value != ""}


def write_graphml(path: Path, parts: Iterable[tuple[pd.DataFrame, pd.DataFrame]]) -> None:
    """One graph from tables of nodes and of edges, whose `source` and `target` are rows of their own nodes."""
    graph = nx.DiGraph()
    for nodes, edges in parts:
        first = len(graph)
        graph.add_nodes_from(enumerate(_records(nodes), first))
        graph.add_edges_from((edge.pop("source") + first, edge.pop("target") + first, edge) for edge in _records(edges))
    with path.open("wb") as stream:
        nx.write_graphml(graph, stream)
