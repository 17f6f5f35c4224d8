"""Variants against link maps: the likely genes of credible sets, and each cell type's enrichment."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from distal.analysis import hypergeometric
from distal.analysis.queries import LINK
from distal.arrays import find_rows
from distal.errors import InputError
from distal.genome import intervals
from distal.genome.intervals import SPAN, Axis, contig_key


def require_within(loci: pd.DataFrame, lengths: Mapping[str, int], whose: str) -> None:
    """Refuse positions past the end of their contig, which is how another assembly shows."""
    known = {contig_key(name): length for name, length in lengths.items()}
    for chrom, end in (loci["start"] + 1).groupby(loci["chrom"]).max().items():
        if end > (length := known.get(contig_key(str(chrom)), end)):
            raise InputError(
                f"{whose} reach {chrom}:{end:,}, but that contig has only {length:,} bases. "
                "Variants and links must be of one assembly; lift the variants over"
            )


def require_same_lengths(first: Mapping[str, int], second: Mapping[str, int]) -> None:
    known = {contig_key(name): length for name, length in second.items()}
    for name, length in first.items():
        # Assemblies of one name differ in their mitochondrion.
        if contig_key(name) != "MT" and known.get(contig_key(name), length) != length:
            raise InputError(
                f"{name} has {length:,} bases in one and {known[contig_key(name)]:,} in the other. "
                "Variants and links must be of one assembly; lift the variants over"
            )


def gene_support(variants: pd.DataFrame, answers: pd.DataFrame) -> pd.DataFrame:
    """For one cell type's `links_of_loci`: each credible set's genes, with the sum of probability times score.

    A variant counts once for a gene, by its best link. The row shows the variant that gives most.
    """
    links = answers[answers["answer"] == LINK]
    links = links.assign(
        **{name: variants[name].array.take(links.index.to_numpy()) for name in ("credible_set", "pip")}
    )
    links = links.reset_index(drop=True).drop_duplicates(["credible_set", "query", "locus", "pip", "gene_id"])
    links = links[links["credible_set"] != ""].assign(support=links["pip"] * links["score"])
    links = links.sort_values(["support", "locus", "query"], ascending=[False, True, True])
    links["support"] = links.groupby(["credible_set", "gene_id"])["support"].transform("sum")
    return links.drop_duplicates(["credible_set", "gene_id"]).drop(columns="nearest_gene")


def rank_genes(variants: pd.DataFrame, support: pd.DataFrame) -> pd.DataFrame:
    """From all cell types' `gene_support`: each set's genes in order, each in its best cell type.

    Beside them stand the set's likeliest variant and the gene nearest to it. A set without a link keeps one row.
    """
    genes = support.sort_values(["support", "gene_id", "cell_type"], ascending=[False, True, True])
    genes = genes.assign(cell_types=genes.groupby(["credible_set", "symbol"])["cell_type"].transform("nunique"))
    genes = genes.drop_duplicates(["credible_set", "symbol"]).rename(columns={"query": "variant"})
    genes["rank"] = genes.groupby("credible_set")["support"].rank(method="min", ascending=False)
    leads = variants[variants["credible_set"] != ""].sort_values(["pip", "locus"], ascending=[False, True])
    leads = leads.drop_duplicates("credible_set")[["credible_set", "query", "pip", "nearest_gene"]]
    table = leads.rename(columns={"query": "lead_variant", "pip": "lead_pip"}).merge(genes, how="left")
    table = table.astype({"rank": "Int64", "cell_types": "Int64"})
    return table.sort_values(["credible_set", "rank", "gene_id"]).reset_index(drop=True)


class Enrichment:
    """Variants against background variants. Each position counts once, and as a variant if it is both."""

    def __init__(self, variants: pd.DataFrame, background: pd.DataFrame) -> None:
        axis = Axis()
        self._variants = variants.reindex(columns=[*SPAN, "pip"]).fillna({"pip": 0}).groupby(SPAN).max().reset_index()
        background = background[SPAN].drop_duplicates()
        self._background = background[find_rows([*axis.spans(background)], [*axis.spans(self._variants)]) < 0]
        if self._background.empty:
            raise InputError("every background variant is also one of the variants")
        self._rows: list[dict[str, object]] = []

    def add(self, cell_type: str, links: pd.DataFrame) -> None:
        linked, background = (intervals.overlaps_any(each, links) for each in (self._variants, self._background))
        pip = self._variants["pip"].to_numpy()
        self._rows.append(
            {
                "cell_type": cell_type,
                "linked_variants": linked.sum(),
                "variants": len(linked),
                "linked_background": background.sum(),
                "background": len(background),
                "linked_pip": pip[linked].sum() / pip.sum() if pip.any() else np.nan,
            }
        )

    def table(self) -> pd.DataFrame:
        """Each cell type's variants in linked elements, by Fisher's one-sided test; the most enriched first."""
        table = pd.DataFrame(self._rows)
        linked, count = table["linked_variants"], table["variants"]
        tests = hypergeometric.tested(linked, count, linked + table["linked_background"], count + table["background"])
        expected = (table["linked_background"] / table["background"]).where(table["linked_background"] > 0)
        table = table.join(tests).assign(fold=linked / count / expected, pip_fold=table["linked_pip"] / expected)
        return table.drop(columns="linked_pip").sort_values(["p_value", "cell_type"]).reset_index(drop=True)
