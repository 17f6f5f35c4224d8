"""What is true in the simulation: the genes, the elements, the links, and how cell types differ."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from distal.arrays import Floats, expand_ranges
from distal.genome import intervals

EXAMPLE_CONTIGS = {"chr1": 4_400_000, "chr2": 4_100_000, "chr3": 3_900_000, "chr4": 3_600_000}
REACH = 1_000_000
# Each element has a slot to itself, so that none touches another.
_SLOT = 3000
_MARGIN = 15_000
_LINK_SHARE = 0.07


@dataclass(frozen=True)
class World:
    """One cell type.

    `elements` has `chrom start end summit kind access acetylation anchor`; `genes` has `chrom start end gene_id symbol
    strand gene_type tss outer_tss expression promoter`; `links` has `element gene distance share`. `promoter`,
    `element` and `gene` are row numbers.
    """

    contigs: Mapping[str, int]
    elements: pd.DataFrame
    genes: pd.DataFrame
    links: pd.DataFrame


def make_world(
    rng: np.random.Generator, contigs: Mapping[str, int] = EXAMPLE_CONTIGS, genes: int = 240, elements: int = 1500
) -> World:
    """`elements` counts the promoters too. Contigs under 33 kb stay empty."""
    sites = _sites(rng, contigs, elements)
    order = rng.permutation(elements)
    kind = np.full(elements, "enhancer", dtype=object)
    kind[order[:genes]], kind[order[genes : genes + elements // 9]] = "promoter", "insulator"
    gene_table = _genes(rng, sites, np.flatnonzero(kind == "promoter"), contigs)

    strength = rng.lognormal(0, 0.9, elements)
    strength[gene_table["promoter"]] = 1.5 * gene_table["expression"] ** 0.4 * rng.lognormal(0, 0.3, genes)
    strength[gene_table["promoter"][gene_table["expression"] < 0.5]] = 0
    marked = (kind == "promoter") | ((kind == "enhancer") & (rng.random(elements) < strength / (strength + 1.2)))
    sites = sites.assign(
        kind=kind,
        access=strength,
        acetylation=marked * strength * rng.lognormal(0, 0.5, elements),
        anchor=((kind == "insulator") | (rng.random(elements) < 0.03)) * rng.lognormal(0, 0.5, elements),
    )
    return World(contigs, sites, gene_table, _links(rng, sites, gene_table))


def _sites(rng: np.random.Generator, contigs: Mapping[str, int], count: int) -> pd.DataFrame:
    slots = np.maximum(np.array(list(contigs.values())) - 2 * _MARGIN, 0) // _SLOT
    chosen = np.sort(rng.choice(slots.sum(), count, replace=False))
    contig = np.searchsorted(np.cumsum(slots), chosen, "right")
    summit = _MARGIN + (chosen - (np.cumsum(slots) - slots)[contig]) * _SLOT + rng.integers(1000, 2000, count)
    left, right = rng.integers(80, 250, (2, count))
    chrom = np.array(list(contigs), dtype=object)[contig]
    return pd.DataFrame({"chrom": chrom, "start": summit - left, "end": summit + right, "summit": summit})


def _genes(
    rng: np.random.Generator, sites: pd.DataFrame, promoter: np.ndarray, contigs: Mapping[str, int]
) -> pd.DataFrame:
    count = len(promoter)
    chrom, tss = sites["chrom"].iloc[promoter].reset_index(drop=True), sites["summit"].to_numpy()[promoter]
    direction = rng.choice([-1, 1], count)
    outer = tss - direction * (rng.random(count) < 0.15) * rng.integers(6000, 14_000, count)
    last = np.clip(tss + direction * (2000 + rng.lognormal(9.5, 0.7, count).astype(int)), 0, chrom.map(contigs) - 1)
    coding, silent = rng.random(count) > 0.12, rng.random(count) < 0.2
    expression = np.where(
        silent, rng.exponential(0.03, count) * (rng.random(count) < 0.5), 1 + rng.lognormal(2.4, 1.1, count)
    )
    return pd.DataFrame(
        {
            "chrom": chrom,
            "start": np.minimum(outer, last),
            "end": np.maximum(outer, last) + 1,
            "gene_id": [f"SIMG{number:05}" for number in range(1, count + 1)],
            "symbol": [f"GENE{number}" for number in range(1, count + 1)],
            "strand": np.where(direction > 0, "+", "-"),
            "gene_type": np.where(coding, "protein_coding", "lncRNA"),
            "tss": tss,
            "outer_tss": outer,
            "expression": expression,
            "promoter": promoter,
        }
    )


def nearby(elements: pd.DataFrame, genes: pd.DataFrame, reach: int = REACH) -> pd.DataFrame:
    """`element gene distance` for each expressed gene and each element around it that is no promoter."""
    axis = intervals.Axis()
    summit, tss = axis.points(elements, "summit"), axis.points(genes, "tss")
    gene, element = expand_ranges(np.searchsorted(summit, tss - reach), np.searchsorted(summit, tss + reach))
    pairs = pd.DataFrame({"element": element, "gene": gene, "distance": np.abs(summit[element] - tss[gene])})
    keep = (elements["kind"].to_numpy()[element] != "promoter") & (genes["expression"].to_numpy()[gene] >= 1)
    return pairs.loc[np.asarray(keep)].reset_index(drop=True)


def _links(rng: np.random.Generator, elements: pd.DataFrame, genes: pd.DataFrame) -> pd.DataFrame:
    """An element acts on a gene if it gives a large share of the activity that reaches the promoter."""
    pairs = nearby(elements, genes)
    activity = np.sqrt(elements["access"] * (elements["acetylation"] + 0.02)).to_numpy()[pairs["element"]]
    looped = np.where(rng.random(len(pairs)) < 0.03, 8, 1)
    effect = activity * looped * rng.lognormal(0, 0.4, len(pairs)) / (pairs["distance"] + 10_000)
    pairs["share"] = effect / effect.groupby(pairs["gene"]).transform("sum")
    acts = (pairs["share"] > _LINK_SHARE) & (elements["acetylation"].to_numpy()[pairs["element"]] > 0)
    return pairs.iloc[np.flatnonzero(acts)].reset_index(drop=True)


def other_cell_type(rng: np.random.Generator, world: World) -> World:
    """The same genome with other activities. A gene's expression follows its enhancers."""
    elements, genes, links = world.elements, world.genes, world.links
    change: Floats = rng.lognormal(0, 0.7, len(elements)) * (rng.random(len(elements)) > 0.3)
    pull = np.bincount(links["gene"], links["share"] * change[links["element"]], len(genes))
    weight = np.bincount(links["gene"], links["share"], len(genes))
    gene_change = (pull + 0.03) / (weight + 0.03) * rng.lognormal(0, 0.2, len(genes))
    change[genes["promoter"]] = np.sqrt(gene_change)
    return replace(
        world,
        elements=elements.assign(
            access=elements["access"] * change,
            acetylation=elements["acetylation"] * change,
            anchor=elements["anchor"] * (rng.random(len(elements)) > 0.1),
        ),
        genes=genes.assign(expression=genes["expression"] * gene_change),
        links=links[change[links["element"]] > 0.4].reset_index(drop=True),
    )


def linked(world: World, pairs: pd.DataFrame) -> pd.DataFrame:
    """The pairs with their element's `chrom start end summit` and their gene's `gene_id symbol tss`."""
    elements = world.elements[["chrom", "start", "end", "summit"]].iloc[pairs["element"]]
    genes = world.genes[["gene_id", "symbol", "tss"]].iloc[pairs["gene"]]
    return pd.concat([part.reset_index(drop=True) for part in (elements, genes, pairs)], axis=1)
