"""The part on networks: `network`'s subnetworks, clusters and enrichments."""

from collections.abc import Iterator, Mapping

import pandas as pd

from distal.report import charts
from distal.report.content import Figure, Results, Section, Table, number

MOST_PANELS, MOST_GENE_SETS, SETS_PER_GROUP = 6, 15, 3
_KINDS = {
    "single": "One element, one promoter",
    "multi_input": "Several elements",
    "multi_output": "Several promoters",
    "multi_input_multi_output": "Several of both",
}


def networks_section(results: Results) -> Section:
    return Section(title="Networks", figures=list(_figures(results.tables)), tables=list(_tables(results.tables)))


def _figures(tables: Mapping[str, pd.DataFrame]) -> Iterator[Figure]:
    if (clusters := tables.get("clusters")) is not None:
        for side, rows in clusters.assign(total=clusters["signal"] * clusters["members"]).groupby("side", sort=False):
            total, members = (charts.matrix(rows, "track", "cluster", name) for name in ("total", "members"))
            yield Figure(
                f"Clusters of {side}s",
                f"Linked {side}s, clustered by their tracks (k-means): each track's mean in each cluster, over all "
                "cell types. A cluster's number means the same in each.",
                charts.heat_map(
                    (total / members).sort_index(axis=1).rename(columns=(str(side)[:1].upper() + "{:.0f}").format),
                    charts.linear("Mean signal", 0, 1),
                ),
            )
    if (tracks := tables.get("track_enrichment")) is not None:
        for side, rows in tracks.groupby("side", sort=False):
            yield Figure(
                f"Tracks at linked {side}s",
                f"The share of linked {side}s with signal, over the share among all {side}s.",
                charts.fold_map(charts.matrix(rows, "track", "cell_type", "fold"), "Fold enrichment"),
            )
    if (between := tables.get("cluster_links")) is not None:
        caption = "Links from each cluster of elements (E) to each cluster of promoters (P), over the number expected."
        if (cell_types := between["cell_type"].nunique()) > MOST_PANELS:
            caption += f" The first {MOST_PANELS} of {cell_types:,} cell types are drawn."
        for cell_type, rows in list(between.groupby("cell_type", sort=False))[:MOST_PANELS]:
            folds = charts.matrix(rows, "element_cluster", "promoter_cluster", "fold").sort_index().sort_index(axis=1)
            folds = folds.rename(index="E{:.0f}".format, columns="P{:.0f}".format)
            yield Figure(f"Links between clusters: {cell_type}", caption, charts.fold_map(folds, "Fold enrichment"))


def _tables(tables: Mapping[str, pd.DataFrame]) -> Iterator[Table]:
    if (kinds := tables.get("subnetworks")) is not None:
        counts = charts.matrix(kinds, "cell_type", "kind", "subnetworks").fillna(0).rename(columns=_KINDS)
        cells = counts.map("{:,.0f}".format).rename_axis(index="Cell type").reset_index()
        yield Table(
            "Subnetworks", "A subnetwork is a connected group of elements and promoters.", cells, list(counts.columns)
        )
    if (sets := tables.get("gene_sets")) is not None:
        best = sets.sort_values(["neighbour_q_value", "q_value", "gene_set", "cell_type", "group"])
        best = best.groupby(["cell_type", "group_kind", "group"]).head(SETS_PER_GROUP)[:MOST_GENE_SETS]
        cells = pd.DataFrame(
            {
                "Cell type": best["cell_type"],
                "Group": (best["group_kind"] + "_" + best["group"]).str.replace("_", "\N{NO-BREAK SPACE}"),
                "Gene set": best["gene_set"],
                "Genes": best["overlap"].map("{:,.0f} of ".format) + best["group_genes"].map("{:,.0f}".format),
                "Fold": [number(value, ".1f") for value in best["fold"]],
                "q": [number(value, ".2g") for value in best["q_value"]],
                "q, neighbours kept": [number(value, ".2g") for value in best["neighbour_q_value"]],
            }
        )
        caption = (
            f"The best {len(best)} of {len(sets):,} rows, at most {SETS_PER_GROUP} for a group. Related genes often "
            "lie side by side, which alone makes the first q small; the second has a null that keeps them together."
        )
        yield Table("Gene sets", caption, cells, list(cells.columns)[3:])
