"""Chromatin assays on a simulated cell type: peaks, coverage and reads."""

import numpy as np
import pandas as pd

from distal.genome import intervals
from distal.genome.intervals import SPAN
from distal.simulate.world import World

NARROW = ("DNase", "CTCF", "RAD21", "TBP")
BROAD = ("H3K27ac", "H3K4me3", "H3K4me2", "H3K9ac", "H3K27me3", "H3K36me3", "H4K20me1")
# The signal across a peak, in equal steps.
_PROFILE = np.array([0.25, 0.7, 1.0, 0.7, 0.25])


def peaks(rng: np.random.Generator, world: World, assay: str) -> pd.DataFrame:
    """`chrom start end summit value`, with the noise of one experiment."""
    elements, genes = world.elements, world.genes
    at_promoter, acetylation = elements["kind"] == "promoter", elements["acetylation"]
    at_elements = {
        "DNase": elements["access"],
        "ATAC": elements["access"],
        "CTCF": elements["anchor"],
        "RAD21": elements["anchor"]
        + 0.3 * elements.index.isin(world.links["element"][world.links["distance"] > 60_000]),
        "TBP": acetylation * np.where(at_promoter, 0.3, 0.03),
        "H3K27ac": acetylation,
        "H3K4me3": acetylation * np.where(at_promoter, 1.5, 0.04),
        "H3K4me2": acetylation * 0.4,
        "H3K9ac": acetylation * np.where(at_promoter, 1, 0.12),
    }
    over_genes = {
        "H3K27me3": 1.0 * (genes["expression"] < 0.5),
        "H3K36me3": genes["expression"] / 25,
        "H4K20me1": genes["expression"] / 60,
    }
    if assay in over_genes:
        table = genes[SPAN].assign(summit=intervals.midpoints(genes), value=over_genes[assay])
    else:
        left, right = (
            rng.integers(400, 700, (2, len(elements))) if assay in BROAD else rng.integers(0, 30, (2, len(elements)))
        )
        table = elements[["chrom"]].assign(
            start=elements["start"] - left,
            end=elements["end"] + right,
            summit=elements["summit"],
            value=at_elements[assay],
        )
    table["value"] = (10 * table["value"] * rng.lognormal(0, 0.2, len(table))).round(1)
    return table[table["value"] >= 2].reset_index(drop=True)


def coverage(called: pd.DataFrame) -> pd.DataFrame:
    """`chrom start end value`: a hill on each of the peaks, which must not overlap."""
    steps = len(_PROFILE)
    start, width = called["start"].to_numpy()[:, None], (called["end"] - called["start"]).to_numpy()[:, None]
    edges = start + width * np.arange(steps + 1) // steps
    return pd.DataFrame(
        {
            "chrom": called["chrom"].repeat(steps).to_numpy(),
            "start": edges[:, :-1].ravel(),
            "end": edges[:, 1:].ravel(),
            "value": np.ceil(called["value"].to_numpy()[:, None] * _PROFILE).ravel(),
        }
    )


def fragments(rng: np.random.Generator, world: World, count: int, background: float = 0.1) -> pd.DataFrame:
    """`chrom start end` of sequenced fragments, sorted: most at open elements, the share `background` anywhere."""
    stray = int(count * background)
    access, lengths = world.elements["access"].to_numpy(), np.array(list(world.contigs.values()))
    element = rng.choice(len(access), count - stray, p=access / access.sum())
    elsewhere = rng.choice(len(lengths), stray, p=lengths / lengths.sum())
    contig = np.concatenate(
        [pd.Index(world.contigs).get_indexer(pd.Index(world.elements["chrom"]))[element], elsewhere]
    )
    middle = np.concatenate(
        [
            world.elements["summit"].to_numpy()[element] + rng.normal(0, 60, count - stray),
            rng.random(stray) * lengths[elsewhere],
        ]
    ).astype(np.int64)
    half = rng.integers(30, 90, count)
    start, end = np.maximum(middle - half, 0), np.minimum(middle + half, lengths[contig])
    order = np.lexsort((end, start, contig))
    chrom = np.array(list(world.contigs), dtype=object)[contig[order]]
    return pd.DataFrame({"chrom": chrom, "start": start[order], "end": end[order]})


def segmentation(world: World) -> pd.DataFrame:
    """`chrom start end name`, covering every base."""
    active = world.elements[world.elements["acetylation"] > 0]
    states = active[["chrom"]].assign(
        start=(active["start"] - 200) // 200 * 200,
        end=(active["end"] + 400) // 200 * 200,
        name=np.where(active["kind"] == "promoter", "Promoter", "Enhancer"),
    )
    first = pd.DataFrame({"chrom": list(world.contigs), "start": 0})
    gaps = pd.concat([first, states[["chrom"]].assign(start=states["end"])]).assign(name="Quiescent", end=0)
    table = intervals.sort(pd.concat([states, gaps]))
    table["end"] = table.groupby("chrom")["start"].shift(-1).fillna(table["chrom"].map(world.contigs)).astype(int)
    return table


def blocklist(rng: np.random.Generator, world: World) -> pd.DataFrame:
    """A few regions, each over an element that acts on no gene."""
    idle = world.elements[(world.elements["kind"] == "enhancer") & ~world.elements.index.isin(world.links["element"])]
    return intervals.widen(idle[SPAN].iloc[np.sort(rng.choice(len(idle), 8, replace=False))], 1500)
