"""The features of the `contact` model: what could anchor a loop at each end, and what could stop one between them."""

import numpy as np

from distal.arrays import Array, Floats, Ints
from distal.assays import assay_of, find_track
from distal.features.activity import activity_of
from distal.features.context import Context
from distal.features.places import Places
from distal.genome.ends import Ends
from distal.genome.landscape import Landscape
from distal.recipe import ContactSettings

LOOP_FACTORS = ("RAD21", "SMC3", "CTCF")  # in the order in which they tell anchors best
ANCHOR = 8000  # a site this near an end belongs to it, about a Hi-C bin
FLANKS = {"anchor": (0, ANCHOR), "flank": (ANCHOR, 60_000), "far": (60_000, 300_000)}
RIVAL_REACH, SHORTEST_LOOP = 1_500_000, 30_000


def anchor_strength(landscape: Landscape, points: Ints) -> Floats:
    return landscape.decayed(points, 50_000, lambda distance: 1 / (1 + (distance / 6000) ** 2))


def loop_chance(anchor: Floats, between: Floats, distance: Ints) -> Floats:
    """A strong anchor draws a loop, and each site on the way may stop it first."""
    damping = 1 + between
    return np.asarray((anchor + 0.05) * (distance > SHORTEST_LOOP) / (damping * np.sqrt(damping)))


class ContactFeatures:
    def __init__(self, settings: ContactSettings, context: Context) -> None:
        self.activity = activity_of(context)
        names = context.recipe.tracks
        self.summable = {name: self.activity.summable(name) for name in names}
        self.anchoring = [name for name in names if name == self.activity.anchor or assay_of(name) in LOOP_FACTORS]
        self.best = next(filter(None, (find_track(name, names) for name in LOOP_FACTORS)), self.activity.anchor)

    def __call__(self, ends: Ends) -> dict[str, Array]:
        places, starts = Places(ends, self.activity.axis), self.activity.starts
        inner = places.middles - ANCHOR, places.middles + ANCHOR
        features = {
            "log_distance": np.log(places.distance + 1000, dtype=np.float32),
            "genes_between": places.sum_between(starts, inner, ANCHOR),
            "genes_10kb_E": places.of_element(starts.around(places.middles, 10_000)),
            "genes_10kb_P": places.of_promoter(starts.around(places.tss, 10_000)),
            "genes_500kb_E": places.of_element(starts.around(places.middles, 500_000)),
        }
        per_100kb = (1e5 / (places.distance + 1000)).astype(np.float32)
        for name, landscape in self.summable.items():
            track, between = self.activity.tracks[name], places.sum_between(landscape, inner, ANCHOR)
            own = {
                "E": places.of_element(track.at(places.elements)),
                "P": places.of_promoter(track.near(places.tss, 1000)),
            }
            for kb in (5, 20):
                own[f"{kb}kb_E"] = places.of_element(landscape.around(places.middles, kb * 1000))
                own[f"{kb}kb_P"] = places.of_promoter(landscape.around(places.tss, kb * 1000))
            own |= {"between": between, "density_between": between * per_100kb}
            if name in self.anchoring:
                own["strongest_between"] = places.strongest_between(landscape, inner, ANCHOR)
                own |= self._sides(places, landscape) | self._anchors(places, landscape, between, name == self.best)
            features |= {f"{name}_{key}": values for key, values in own.items()}
        return features

    @staticmethod
    def _sides(places: Places, landscape: Landscape) -> dict[str, Array]:
        """The sites on each end's inner side, towards the other end, and on its outer side."""
        features = {}
        for end, points, facing in (
            ("E", places.middles, places.element_facing),
            ("P", places.tss, places.promoter_facing),
        ):
            for name, (near, far) in FLANKS.items():
                right = (landscape.before(points + far) - landscape.before(points + near)).astype(np.float32)
                left = (landscape.before(points - near) - landscape.before(points - far)).astype(np.float32)
                features[f"outer_{name}_{end}"] = facing(left, right)
                if name != "far":
                    features[f"inner_{name}_{end}"] = facing(right, left)
        return features

    def _anchors(self, places: Places, landscape: Landscape, between: Floats, with_rivals: bool) -> dict[str, Array]:
        element = places.of_element(anchor_strength(landscape, places.middles))
        promoter = places.of_promoter(anchor_strength(landscape, places.tss))
        features = {
            "anchor_E": element,
            "anchor_P": promoter,
            "loop": element * promoter / (1 + between),
            "share_E": element / (element + between + np.float32(0.1)),
            "share_P": promoter / (promoter + between + np.float32(0.1)),
        }
        if with_rivals:
            rivals = places.of_element(self._all_genes_chance(places.middles, landscape))
            features["rival_promoters"] = rivals
            features["promoter_share"] = loop_chance(promoter, between, places.distance) / (rivals + np.float32(1e-3))
        return features

    def _all_genes_chance(self, middles: Ints, landscape: Landscape) -> Floats:
        """For each element, `loop_chance` summed over the genes in reach."""
        starts = self.activity.starts
        tss = starts.middles
        anchor = anchor_strength(landscape, tss)
        before, after = ([landscape.before(points + side) for points in (middles, tss)] for side in (-ANCHOR, ANCHOR))

        def chance(element: Ints, gene: Ints) -> Floats:
            between = np.maximum(before[1][gene] - after[0][element], before[0][element] - after[1][gene])
            return loop_chance(anchor[gene], np.maximum(between, 0), np.abs(tss[gene] - middles[element]))

        return starts.neighbour_sums(middles, RIVAL_REACH, chance)
