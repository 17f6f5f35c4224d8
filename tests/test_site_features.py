"""The features of `regulation` and `contact`, on simulated tracks, against slow obvious versions."""

import numpy as np
import pandas as pd
import pytest

from distal.features.build import add_features
from distal.features.context import Context
from distal.formats.annotation import read_annotation
from distal.formats.tracks import open_tracks
from distal.genome import elements, genes, pairs
from distal.genome.sites import ranked_sites
from distal.models import recipes
from distal.models.planning import Offer
from distal.recipe import GeneSettings

FILES = {"DNase": "DNase.narrowPeak", "CTCF": "CTCF.narrowPeak", "H3K27ac": "H3K27ac.broadPeak"}


@pytest.fixture(scope="module")
def world(example):
    tracks = open_tracks([(name, example / file) for name, file in FILES.items()])
    gene_table = genes.make_genes(read_annotation(example / "annotation.gtf"), GeneSettings())
    table = pd.concat(pairs.pairs_within(elements.from_peaks(tracks["DNase"], 500), gene_table, 1_000_000))
    sites = {
        name: ranked_sites(track, name, len(gene_table)).eval("middle = (start + end) // 2")
        for name, track in tracks.items()
    }
    return tracks, gene_table, table.reset_index(drop=True), sites


def features(world, name, batches):
    tracks, gene_table, *_ = world
    context = Context(recipes.RECIPES[name](Offer(list(tracks))), None, gene_table, tracks)
    return pd.concat(add_features(batches, context), ignore_index=True)


def strongest(sites, start, end):
    return sites["strength"].to_numpy()[(sites["start"] < end) & (sites["end"] > start)].max(initial=0)


def total(sites, low, high, column="strength"):
    return sites[column][(sites["middle"] >= low) & (sites["middle"] < high)].sum()


def on_its_chromosome(world, pair):
    return {name: table[table["chrom"] == pair.chrom] for name, table in world[3].items()}


def test_regulation_features_equal_a_slow_version(world):
    found = features(world, "regulation", [world[2]])
    for pair in found.sample(3, random_state=0).itertuples():
        sites, near = on_its_chromosome(world, pair), world[1][world[1]["chrom"] == pair.chrom]

        likely = [0.7 * total(sites["DNase"], middle - 2500, middle + 2501) for middle in sites["DNase"]["middle"]]
        unlisted = sites["DNase"].assign(strength=np.minimum(likely, world[3]["H3K27ac"]["strength"].min()))
        sites["H3K27ac"] = pd.concat([sites["H3K27ac"], unlisted])

        def acetylation(start, end, sites=sites):
            around = total(sites["DNase"], (start + end) // 2 - 2500, (start + end) // 2 + 2501)
            return strongest(sites["H3K27ac"], start, end) ** 0.7 * min(0.7 * around, 1) ** 0.3

        def activity(start, end, wider=0, sites=sites):
            mark = strongest(sites["H3K27ac"], start - wider, end + wider) if wider else acetylation(start, end)
            return np.sqrt(strongest(sites["DNase"], start, end) * (mark + 0.03))

        def contact(distance):
            return 5000 / np.maximum(np.abs(distance), 5000) * (np.abs(distance) <= 1_000_000)

        middle, gene = (pair.start + pair.end) // 2, near[near["gene_id"] == pair.gene_id].iloc[0]
        rivals = sum(activity(s.start, s.end) * contact(s.middle - pair.tss) for s in sites["DNase"].itertuples())
        promoters = sum(activity(tss - 500, tss + 500, 500) * contact(tss - middle) for tss in near["tss"])
        low, high = (pair.end, pair.tss - 1000) if middle <= pair.tss else (pair.tss + 1000, pair.start)
        reach = contact(pair.distance)
        expected = {
            "activity_share": (activity(pair.start, pair.end) + 0.002) * reach / (rivals + 0.02),
            "promoter_share": (activity(pair.tss - 500, pair.tss + 500, 500) + 0.05) * reach / (promoters + 0.01),
            "genes_between": ((near["tss"] >= low) & (near["tss"] < high)).sum() + 0.3,
            "CTCF_between": total(sites["CTCF"], low, high) + 0.3,
            "CTCF_20kb_P": total(sites["CTCF"], pair.tss - 20_000, pair.tss + 20_001) + 0.3,
            "H3K27ac_E": acetylation(pair.start, pair.end) + 0.05,
        }
        assert {name: np.exp(getattr(pair, name)) for name in expected} == pytest.approx(expected, rel=1e-3)
        assert pair.downstream == np.sign(middle - pair.tss) * (1 if gene["strand"] == "+" else -1)


def test_contact_features_equal_a_slow_version(world):
    for pair in features(world, "contact", [world[2]]).sample(12, random_state=0).itertuples():
        ctcf, middle = on_its_chromosome(world, pair)["CTCF"], (pair.start + pair.end) // 2
        low, high = sorted((middle, pair.tss))
        inside = ctcf["strength"][(ctcf["middle"] >= low + 8000) & (ctcf["middle"] < high - 8000)].to_numpy()
        right, left = total(ctcf, middle + 8000, middle + 60_000), total(ctcf, middle - 60_000, middle - 8000)

        def anchor(point, ctcf=ctcf):
            away = (ctcf["middle"] - point).abs()
            return (ctcf["strength"] / (1 + (away / 6000) ** 2))[away <= 50_000].sum()

        def chance(tss, ctcf=ctcf, middle=middle):
            between = total(ctcf, min(tss, middle) + 8000, max(tss, middle) - 8000)
            return (anchor(tss) + 0.05) / (1 + between) ** 1.5 * (30_000 < abs(tss - middle) <= 1_500_000)

        expected = {
            "CTCF_between": inside.sum(),
            "CTCF_strongest_between": inside.max(initial=0),
            "CTCF_inner_flank_E": right if middle <= pair.tss else left,
            "CTCF_outer_flank_E": left if middle <= pair.tss else right,
            "CTCF_loop": anchor(middle) * anchor(pair.tss) / (1 + inside.sum()),
            "CTCF_rival_promoters": sum(map(chance, world[1]["tss"][world[1]["chrom"] == pair.chrom])),
        }
        assert {name: getattr(pair, name) for name in expected} == pytest.approx(expected, rel=1e-4, abs=1e-6)


@pytest.mark.parametrize("name", ["regulation", "contact"])
def test_a_pair_has_the_same_features_in_any_company(world, name):
    few = world[2].sample(300, random_state=1)
    expected = features(world, name, [world[2]]).iloc[few.index].reset_index(drop=True)
    pd.testing.assert_frame_equal(features(world, name, [few[:7], few[7:]]), expected, check_exact=True)


@pytest.mark.parametrize("name", ["regulation", "contact"])
def test_an_unknown_gene_on_an_unknown_contig_has_finite_features(world, name):
    pair = pd.DataFrame({"chrom": ["scaffold_9"], "start": 0, "end": 1, "gene_id": "new", "tss": 0})
    assert np.isfinite(features(world, name, [pair]).select_dtypes("number").to_numpy(float)).all()
