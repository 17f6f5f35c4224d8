from fractions import Fraction
from math import comb
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from distal.analysis import hypergeometric
from distal.analysis.subnetworks import connect, subnetworks

TRACKS = ["CTCF", "DNase", "H3K27ac"]
PATTERNS = np.array([[1, 1, 1], [0, 1, 1], [1, 0, 0]])


def read(name):
    return pd.read_csv(name, sep="\t")


def write(name, table):
    table.to_csv(name, sep="\t", index=False)


def links_between(pairs):
    """Links from (element number, gene number)."""
    element, gene = np.array(list(pairs), dtype=int).reshape(-1, 2).T
    columns = {"chrom": "chr1", "start": element * 1000, "end": element * 1000 + 500}
    columns |= {"element_id": [f"e{n}" for n in element], "gene_id": [f"ID{n}" for n in gene]}
    return pd.DataFrame(columns | {"symbol": [f"G{n}" for n in gene], "tss": gene * 1000 + 700, "score": 0.5})


def gene_table(count):
    return links_between((n, n) for n in range(count))[["chrom", "gene_id", "symbol", "tss"]]


@given(st.integers(1, 60).flatmap(lambda total: st.tuples(st.just(total), *[st.integers(0, total)] * 3)))
def test_p_values_are_the_exact_tail(counts):
    total, marked, drawn, hits = counts
    ways = sum(comb(marked, k) * comb(total - marked, drawn - k) for k in range(hits, drawn + 1))
    assert hypergeometric.p_values(hits, drawn, marked, total) == pytest.approx(
        float(Fraction(ways, comb(total, drawn)))
    )


@given(st.lists(st.floats(0, 1), min_size=1, max_size=20), st.integers(0, 20))
def test_q_values_agree_with_scipy(p, ones):
    expected = stats.false_discovery_control(p + [1.0] * ones)[: len(p)]
    np.testing.assert_allclose(hypergeometric.q_values(np.array(p), len(p) + ones), expected, atol=1e-300)


@given(st.lists(st.tuples(st.integers(0, 12), st.integers(0, 12)), min_size=1, max_size=20))
def test_subnetworks_are_the_connected_components(pairs):
    graph = nx.Graph((f"e{element}", f"G{gene}") for element, gene in pairs)
    expected = {
        (frozenset(name for name in part if name[0] == "G"), len(part), graph.subgraph(part).number_of_edges())
        for part in nx.connected_components(graph)
    }
    found = subnetworks(connect(links_between(pairs)))
    assert {
        (frozenset(row.genes.split()), row.elements + row.promoters, row.links) for row in found.itertuples()
    } == expected
    assert found["links"].is_monotonic_decreasing


def test_kinds_of_subnetwork_and_the_graph(distal):
    links = links_between([(0, 0), (1, 1), (2, 1), (3, 2), (3, 3), (4, 4), (4, 5), (5, 5)])
    write("mine.tsv", links.replace({"symbol": {"G0": "=<b>&G0"}}))
    distal("network --links mine.tsv --out out.tsv --out-kinds kinds.tsv --out-graph graph.xml --out-tracks tracks.tsv")
    assert dict(read("out.tsv")[["genes", "kind"]].to_numpy()) == {
        "'=<b>&G0": "single",
        "G1": "multi_input",
        "G2 G3": "multi_output",
        "G4 G5": "multi_input_multi_output",
    }
    assert read("kinds.tsv")["links"].tolist() == [1, 2, 2, 3]
    assert read("tracks.tsv").empty
    graph = nx.read_graphml("graph.xml")
    name = nx.get_node_attributes(graph, "name")
    assert len(graph.edges) == 8
    assert {("e0", "=<b>&G0"), ("e4", "G5")} <= {(name[source], name[target]) for source, target in graph.edges}


def planted_cell_type(name, shares, depth, seed):
    """Simulated: each region has one of three patterns, and most links join ends of one pattern."""
    rng, count = np.random.default_rng(seed), 300
    pattern = rng.choice(3, (2, count), p=shares)
    signal = [pd.DataFrame(PATTERNS[each] * rng.uniform(8, 12, (count, 3)) * depth, columns=TRACKS) for each in pattern]
    alike = [rng.choice(np.flatnonzero(pattern[1] == each)) for each in pattern[0]]
    target = np.where(rng.random(count) < 0.8, alike, rng.integers(count, size=count))
    linked = np.flatnonzero((pattern[0] < 2) | (rng.random(count) < 0.4))
    Path(name).mkdir()
    write(f"{name}/links.tsv", links_between(zip(linked, target[linked], strict=True)))
    write(f"{name}/elements.tsv", links_between((n, n) for n in range(count)).iloc[:, :4].join(signal[0]))
    write(f"{name}/genes.tsv", gene_table(count).join(signal[1]))
    return pattern


PLANTED = "network --links a/links.tsv b/links.tsv --elements b/elements.tsv a/elements.tsv --clusters 3 --out out.tsv"
PLANTED += (
    " --genes a/genes.tsv b/genes.tsv --out-nodes nodes.tsv --out-cluster-links between.tsv --out-tracks tracks.tsv"
)


def test_planted_clusters_have_one_id_in_all_cell_types(distal):
    planted = {"a": planted_cell_type("a", [0.6, 0.2, 0.2], 1, 0), "b": planted_cell_type("b", [0.2, 0.3, 0.5], 50, 1)}
    distal(PLANTED)
    for row in read("nodes.tsv").itertuples():
        assert row.cluster - 1 == planted[row.cell_type][int(row.side == "promoter"), int(row.name[1:])]

    between = read("between.tsv").query("cell_type == 'b'")
    assert ((between["q_value"] < 0.001) == (between["element_cluster"] == between["promoter_cluster"])).all()
    counts = between.pivot(index="element_cluster", columns="promoter_cluster", values="links").to_numpy()
    np.testing.assert_allclose(between["fold"], (counts / stats.contingency.expected_freq(counts)).ravel())
    first = [[counts[0, 0], counts[0, 1:].sum()], [counts[1:, 0].sum(), counts[1:, 1:].sum()]]
    assert between["p_value"].iloc[0] == pytest.approx(stats.fisher_exact(first, "greater").pvalue, abs=0)

    elements = read("b/elements.tsv")
    table = pd.crosstab(~elements["element_id"].isin(read("b/links.tsv")["element_id"]), elements["DNase"] == 0)
    found = read("tracks.tsv")
    found = found.query("cell_type == 'b' and side == 'element'").set_index("track")
    assert found.loc["DNase", "p_value"] == pytest.approx(stats.fisher_exact(table, "greater").pvalue, abs=0)
    assert found.loc["DNase", "fold"] > 1 > found.loc["CTCF", "fold"]


def test_row_order_changes_nothing(distal):
    planted_cell_type("a", [0.4, 0.3, 0.3], 1, 0), planted_cell_type("b", [0.4, 0.3, 0.3], 1, 1)
    results = []
    for _ in range(2):
        distal(PLANTED, "--clusters", 6)
        results.append([Path(f"{name}.tsv").read_text() for name in ("out", "nodes", "between", "tracks")])
        for path in Path().glob("[ab]/*.tsv"):
            write(path, read(path).sample(frac=1, random_state=0))
    assert results[0] == results[1]


def test_gene_sets_against_linkable_genes_and_against_neighbours(distal):
    # Simulated: subnetworks of six neighbours, and one that picks every third gene of a stretch.
    chosen = range(600, 618, 3)
    pairs = [(gene // 6, gene) for gene in range(600)] + [(600, gene) for gene in chosen]
    write("links.tsv", links_between(pairs))
    write(
        "genes.tsv",
        gene_table(900).assign(
            expression=np.repeat([10, 0, 10], [700, 100, 100]), gene_type=["coding"] * 800 + ["lncRNA"] * 100
        ),
    )
    sets = {"planted": [*chosen, 750], "tandem family": range(120, 132), "scattered": range(0, 600, 25)}
    Path("sets.gmt").write_text(
        "".join(f"{name}\t\t" + "\t".join(f"g{n}" for n in genes) + "\n" for name, genes in sets.items())
    )
    distal("network --links links.tsv --genes genes.tsv --gene-sets sets.gmt --out out.tsv --out-gene-sets found.tsv")
    found = read("found.tsv").drop_duplicates("gene_set").set_index("gene_set")
    assert list(found.index) == ["planted", "tandem family"]
    planted, family = found.loc["planted"], found.loc["tandem family"]
    assert planted[["overlap", "group_genes", "set_genes", "all_genes"]].tolist() == [6, 6, 6, 700]
    assert planted["genes"] == "G600 G603 G606 G609 G612 G615"
    assert planted["p_value"] == pytest.approx(stats.hypergeom.sf(5, 700, 6, 6), abs=0)
    assert planted["q_value"] == pytest.approx(planted["p_value"] * 101 * 3, abs=0)
    assert max(planted["neighbour_q_value"], family["q_value"]) < 0.01
    assert family["neighbour_q_value"] > 0.2


def test_a_map_without_links(distal):
    write("links.tsv", links_between([]))
    write("genes.tsv", gene_table(3).assign(DNase=1))
    log = distal("network --links links.tsv --genes genes.tsv --out out.tsv --out-nodes nodes.tsv --out-graph g.xml")
    assert "has no links" in log
    assert read("out.tsv").empty and read("nodes.tsv").empty


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--gene-sets other.gmt --out-gene-sets sets.tsv", "other.gmt: no gene in common"),
        ("--gene-sets list.txt --out-gene-sets sets.tsv", "list.txt: is not GMT"),
        ("--gene-sets other.gmt", "--out-gene-sets"),
        ("--elements far.bed", "only 0 of the links' 2 elements"),
        ("--elements liver=far.bed", "liver has elements but no links"),
        ("--links a=links.tsv a=links.tsv", "a has more than one file of links"),
    ],
)
def test_refusals(distal, options, message):
    write("links.tsv", links_between([(0, 0), (1, 1)]))
    Path("other.gmt").write_text("set\tnote\tAbc1\tAbc2\n")
    Path("list.txt").write_text("G0\nG1\n")
    Path("far.bed").write_text("chr2\t0\t10\n")
    assert message in distal.fails(f"network --links links.tsv --out out.tsv {options}")
