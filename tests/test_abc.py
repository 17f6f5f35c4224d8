import numpy as np
import pandas as pd
import pytest

from distal.features.abc import power_law
from distal.features.build import add_features
from distal.features.context import Context
from distal.genome.pairs import pairs_within
from distal.genome.signal import Intervals
from distal.models import recipes
from distal.models.planning import Offer

ELEMENTS = pd.DataFrame({"chrom": "1", "start": np.arange(1, 41) * 50_000}).eval("end = start + 500")
GENES = pd.DataFrame({"chrom": "1", "tss": np.arange(20) * 100_000 + 20_000, "strand": "+"})
GENES = GENES.assign(gene_id=GENES["tss"].astype("str"), symbol="G", start=GENES["tss"], end=GENES["tss"] + 9)


def scores(elements, tracks=None, contacts=None):
    recipe = recipes.abc(Offer(list(tracks or ()), contacts=contacts is not None))
    context = Context(recipe, elements, GENES, tracks or {}, contacts=contacts)
    return pd.concat(add_features(pairs_within(elements, GENES, 5_000_000), context), ignore_index=True)


def test_the_score_equals_the_published_one_on_chr22(data, distal):
    folder = data / "published" / "abc"
    elements, genes, published = (
        pd.read_table(folder / f"chr22.{name}.tsv.gz") for name in ("EnhancerList", "GeneList", "predictions")
    )
    elements[["chr", "start", "end"]].assign(signal=elements["activity_base"]).to_csv("e.tsv", sep="\t", index=False)
    genes[["chr", "tss"]].assign(gene_id=genes["symbol"]).to_csv("g.tsv", sep="\t", index=False)
    published = published[~published["isSelfPromoter"]]  # ABC overwrites these with 1
    pairs = published[["chr", "start", "end"]].assign(gene_id=published["TargetGene"], tss=published["TargetGeneTSS"])
    pairs.to_csv("p.tsv", sep="\t", index=False)
    distal("features --pairs p.tsv --elements e.tsv --genes g.tsv --model abc --out f.parquet")
    distal("predict --features f.parquet --model abc --out s.parquet")
    assert len(published) > 1000
    assert pd.read_parquet("s.parquet")["score"].to_numpy() == pytest.approx(published["powerlaw.Score"], abs=1e-6)


def test_activity_is_the_geometric_mean_of_the_two_tracks():
    opened, marked = np.random.default_rng(0).integers(1, 50, (2, len(ELEMENTS))).astype(float)
    tracks = {"ATAC": [Intervals(ELEMENTS.assign(value=opened))], "H3K27ac": [Intervals(ELEMENTS.assign(value=marked))]}
    found = scores(ELEMENTS, tracks)
    assert found["abc_score"].to_numpy() == pytest.approx(
        scores(ELEMENTS.assign(signal=np.sqrt(opened * marked)))["abc_score"]
    )
    assert found.groupby("gene_id")["abc_score"].sum().to_numpy() == pytest.approx(1, abs=1e-5)


class SimulatedMap:
    """The power law in any unit, with one loop."""

    resolution, contigs = 5000, ("1",)

    def __init__(self, depth):
        self.depth = depth

    def values(self, chrom, first, second):
        return self.depth * power_law(np.abs(first - second)) * np.where((first == 500_250) & (second == 220_000), 9, 1)


def test_a_contact_map_raises_a_looped_pair_whatever_its_depth():
    elements = ELEMENTS.assign(signal=1.0)
    plain, shallow, deep = (scores(elements, contacts=each) for each in (None, SimulatedMap(1), SimulatedMap(1000)))
    assert shallow["abc_score"].to_numpy() == pytest.approx(deep["abc_score"].to_numpy())
    gain = deep["abc_score"] / plain["abc_score"]
    assert deep.loc[gain.idxmax(), ["start", "tss"]].tolist() == [500_000, 220_000]
    assert gain.max() > 4
