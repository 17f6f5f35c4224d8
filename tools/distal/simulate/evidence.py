"""Experiments that reveal the planted links, each in its producer's column layout."""

import numpy as np
import pandas as pd

from distal.arrays import expand_ranges
from distal.genome import intervals
from distal.simulate.world import REACH, World, linked, nearby

_ANCHOR = 5000
CONTACT_BIN = 50_000


def loops(rng: np.random.Generator, world: World) -> pd.DataFrame:
    """BEDPE: most links that span over 15 kb, and loops between neighbouring CTCF sites."""
    links = linked(world, world.links)
    sites = world.elements[world.elements["anchor"] > 0]
    ends = pd.concat(
        [
            links[["chrom", "summit", "tss"]],
            sites[["chrom", "summit"]].assign(tss=sites.groupby("chrom")["summit"].shift(-1)).dropna().iloc[::2],
        ]
    )
    ends = ends[((ends["summit"] - ends["tss"]).abs() > 15_000) & (rng.random(len(ends)) < 0.9)]
    left, right = np.sort(ends[["summit", "tss"]].to_numpy(np.int64), axis=1).T // _ANCHOR * _ANCHOR
    chrom = ends["chrom"].to_numpy()
    table = pd.DataFrame(
        {
            "chrom": chrom,
            "start": left,
            "end": left + _ANCHOR,
            "chrom2": chrom,
            "start2": right,
            "end2": right + _ANCHOR,
        }
    )
    return intervals.sort(table.drop_duplicates())


def contacts(rng: np.random.Generator, world: World) -> pd.DataFrame:
    """BEDPE with a count that falls with distance, and is higher where a link is planted."""
    lengths = np.array(list(world.contigs.values()))
    bins = -(-lengths // CONTACT_BIN)
    contig, number = expand_ranges(np.zeros_like(bins), bins)
    row, other = expand_ranges(number, np.minimum(number + REACH // CONTACT_BIN + 1, bins[contig]))
    chrom, first, length = np.array(list(world.contigs), dtype=object)[contig[row]], number[row], lengths[contig[row]]
    links = linked(world, world.links)
    ends = np.sort(links[["summit", "tss"]].to_numpy(), axis=1) // CONTACT_BIN
    planted = pd.MultiIndex.from_arrays([chrom, first, other]).isin(list(zip(links["chrom"], *ends.T, strict=True)))
    expected = 300 / (other - first + 0.5) * np.where(planted, 2.5, 1)
    columns = {"chrom": chrom, "start": first * CONTACT_BIN, "end": np.minimum((first + 1) * CONTACT_BIN, length)}
    columns |= {"chrom2": chrom, "start2": other * CONTACT_BIN, "end2": np.minimum((other + 1) * CONTACT_BIN, length)}
    return pd.DataFrame(columns | {"count": 1 + rng.poisson(expected)})


def crispr_screen(rng: np.random.Generator, world: World, tested: int = 800) -> pd.DataFrame:
    """Tested pairs, chosen as screens choose them: near and open elements more often."""
    pairs = nearby(world.elements, world.genes).merge(world.links[["element", "gene", "share"]], how="left")
    weight = np.minimum(world.elements["access"].to_numpy()[pairs["element"]], 2) / (pairs["distance"] + 40_000)
    chosen = rng.choice(len(pairs), min(tested, len(pairs)), replace=False, p=weight / weight.sum())
    pairs = linked(world, pairs.iloc[np.sort(chosen)])
    found = pairs["share"].notna() & (rng.random(len(pairs)) < 0.95)
    verdict = np.where(found, "TRUE", "FALSE")
    return pd.DataFrame(
        {
            "chrom": pairs["chrom"],
            "chromStart": pairs["start"],
            "chromEnd": pairs["end"],
            "EffectSize": (rng.normal(0, 0.02, len(pairs)) - pairs["share"].where(found, 0)).round(2),
            "chrTSS": pairs["chrom"],
            "startTSS": pairs["tss"],
            "endTSS": pairs["tss"] + 1,
            "measuredGeneSymbol": pairs["symbol"],
            "measuredGeneEnsemblId": pairs["gene_id"],
            "Significant": verdict,
            "pValueAdjusted": np.where(found, 0.001, rng.uniform(0.1, 1, len(pairs)).round(2)),
            "ValidConnection": "TRUE",
            "CellType": "sim",
            "Regulated": verdict,
            "distanceToTSS": pairs["distance"],
        }
    )


def _variant_ids(chrom: pd.Series, position: pd.Series) -> pd.Series:
    return chrom + "_" + position.astype("str") + "_A_G_sim"


def eqtls(rng: np.random.Generator, world: World) -> pd.DataFrame:
    """GTEx pairs: a variant in the element of half the links, and a third as many that only lie near their gene."""
    causal = linked(world, world.links[rng.random(len(world.links)) < 0.5])
    near = nearby(world.elements, world.genes, 200_000)
    passengers = linked(world, near.iloc[rng.choice(len(near), len(causal) // 3, replace=False)])
    pairs = pd.concat([causal, passengers.assign(summit=passengers["summit"] + 900)]).sort_values(["gene", "summit"])
    return pd.DataFrame(
        {
            "variant_id": _variant_ids(pairs["chrom"], pairs["summit"] + 1),
            "gene_id": pairs["gene_id"],
            "tss_distance": pairs["summit"] - pairs["tss"],
            "ma_samples": 40,
            "ma_count": 44,
            "maf": 0.2,
            "pval_nominal": [f"1e-{power}" for power in rng.integers(6, 20, len(pairs))],
            "slope": rng.normal(0, 0.6, len(pairs)).round(2),
            "slope_se": 0.1,
        }
    )


def credible_sets(rng: np.random.Generator, world: World, count: int = 24) -> pd.DataFrame:
    """Sets of four variants, counted from 1. The likeliest lies in an element with a link."""
    strong = world.links.sort_values("share", ascending=False, kind="stable").drop_duplicates("element")[: 4 * count]
    leads = linked(world, strong.iloc[rng.permutation(len(strong))[:count]].sort_values("element"))
    table = leads.loc[leads.index.repeat(4), ["chrom", "summit"]]
    position = table["summit"] + 1 + np.tile([-2300, -800, 0, 1400], len(leads))
    table = table[["chrom"]].assign(pos=position, credible_set=[f"set{row + 1:02}" for row in table.index])
    table.insert(2, "variant_id", [f"simvar{number}" for number in range(1, len(table) + 1)])
    return table.assign(pip=np.tile([0.05, 0.15, 0.7, 0.1], len(leads))).reset_index(drop=True)


def background_variants(rng: np.random.Generator, world: World, count: int = 1000) -> pd.DataFrame:
    lengths = np.array(list(world.contigs.values()))
    contig = rng.choice(len(lengths), count, p=lengths / lengths.sum())
    start = rng.integers(0, lengths[contig])
    return intervals.sort(
        pd.DataFrame({"chrom": np.array(list(world.contigs))[contig], "start": start, "end": start + 1})
    )


def gene_sets(rng: np.random.Generator, world: World) -> dict[str, list[str]]:
    """Random sets, and one of the genes with the most links."""
    symbols = world.genes["symbol"].to_numpy()
    busiest = np.argsort(-np.bincount(world.links["gene"], minlength=len(symbols)), kind="stable")[:20]
    members = {"MANY_ENHANCERS": busiest} | {
        f"RANDOM_SET_{number}": rng.permutation(len(symbols))[: rng.integers(10, 30)] for number in range(1, 12)
    }
    return {name: symbols[np.sort(rows)].tolist() for name, rows in members.items()}
