"""The features of the `regulation` model: activity, competition, what lies between, and the kind of gene."""

import numpy as np

from distal.arrays import Array, Floats, Ints, take_or
from distal.assays import ACCESSIBILITY, assay_of
from distal.features.activity import Activity, activity_of
from distal.features.context import Context
from distal.features.places import Places
from distal.genome.ends import Ends
from distal.genome.intervals import Spans
from distal.genome.known_genes import known_values
from distal.genome.landscape import Landscape
from distal.recipe import RegulationSettings

REACH = 1_000_000
FULL_CONTACT = 5000
# With 471 positives, tracks that say the same are better averaged than weighed one by one.
GROUPS = {
    "factors": ("MYC", "MAX", "JUND", "USF2", "EP300"),
    "polymerase": ("POLR2A", "TAF1", "TBP"),
    "cohesin": ("RAD21", "SMC3"),
    "promoter_marks": ("H3K4me2", "H3K4me3", "H3K9ac"),
    "elongation": ("H3K36me3", "H3K79me2", "H4K20me1"),
}
# The few weak promoters in the screens are mostly positives, so anything weaker than this counts the same.
WEAK_PROMOTER = 0.2
INSULATORS = ("CTCF", "cohesin")
# The way in which a feature can only move a score, all else being equal.
DIRECTIONS = {
    **dict.fromkeys(("activity", "activity_share", "promoter_share", "activity_5kb_E", "activity_20kb_E"), 1),
    **dict.fromkeys(("DNase_E", "ATAC_E", "H3K27ac_E"), 1),
    **dict.fromkeys(("log_distance", "genes_between", "promoters_between", "CTCF_between", "cohesin_between"), -1),
    "usual_expression_low": -1,
}
TYPICAL_GENE = {"expression_median": 3.0, "expression_spread": 0.9, "expression_low": 2.0, "length": 30_000}


def contact(distance: Ints) -> Floats:
    """Contact by distance alone: 1 up to 5 kb, then its inverse."""
    return FULL_CONTACT / np.maximum(distance, FULL_CONTACT)


def log(values: Floats, floor: float) -> Floats:
    return np.asarray(np.log(values + floor))


def neighbourhood(sites: Landscape, tss: Ints) -> Floats:
    """The log of the activity that reaches each TSS."""
    return log(sites.decayed(tss, REACH, contact), 0.02)


def promoter_level(activity: Activity, tss: Ints) -> Floats:
    return log(activity.tracks[activity.anchor].near(tss, 500), 0.05)


class RegulationFeatures:
    def __init__(self, settings: RegulationSettings, context: Context) -> None:
        self.activity, known = activity_of(context), context.recipe.known_genes
        self.usual = known_values(self.activity.genes, known) if known else {}
        group_of = {assay: group for group, assays in GROUPS.items() for assay in assays}
        self.groups: dict[str, list[str]] = {}
        for name in context.recipe.tracks:
            self.groups.setdefault(group_of.get(assay_of(name), name), []).append(name)
        self.summable = {
            group: Landscape.joined([self.activity.summable(name) for name in names], 1 / len(names))
            for group, names in self.groups.items()
        }

    def __call__(self, ends: Ends) -> dict[str, Array]:
        places = Places(ends, self.activity.axis)
        promoter, rivals = self.activity.of_promoters(places.tss), neighbourhood(self.activity.distal_sites, places.tss)
        features = self._pair(places, promoter, rivals) | self._gene_body(places, ends) | self._tracks(places)
        return features | self._known(places, ends, rivals)

    def _pair(self, places: Places, promoter: Floats, rivals: Floats) -> dict[str, Array]:
        activity, element, tss = self.activity, places.of_element, places.of_promoter
        level = log(activity.at(places.elements), 0.002)
        reach = np.log(contact(places.distance), dtype=np.float32)
        other_genes = log(activity.promoters.decayed(places.middles, REACH, contact), 0.01)
        distal = activity.distal_sites
        own = distal.before(places.elements[1]) - distal.before(places.elements[0])
        features = {
            "log_distance": np.log(places.distance + 1000, dtype=np.float32),
            "activity": element(level),
            "activity_share": element(level) + reach - tss(neighbourhood(activity.sites, places.tss)),
            "rival_elements": tss(rivals),
            "promoter_share": tss(log(promoter, 0.05)) + reach - element(other_genes),
            "rival_promoters": element(other_genes),
        }
        between = {"genes": activity.starts, "promoters": activity.promoters, "activity": distal}
        for name, landscape in between.items():
            features[f"{name}_between"] = log(places.sum_between(landscape, places.elements, 1000), 0.3)
        for kb in (5, 20):
            beside = np.maximum(distal.around(places.middles, kb * 1000) - own, 0)
            features[f"activity_{kb}kb_E"] = element(log(beside, 0.1))
            features[f"activity_{kb}kb_P"] = tss(log(distal.around(places.tss, kb * 1000), 0.1))
        return features

    def _gene_body(self, places: Places, ends: Ends) -> dict[str, Array]:
        """Lying inside the gene is no feature: the benchmark drops such pairs, but for a few known positives."""
        genes, rows, axis = self.activity.genes, ends.gene_row, self.activity.axis
        start, end = axis.spans(genes)
        minus = (genes["strand"] == "-").to_numpy()
        # A gene that the annotation lacks has no direction, and a typical length.
        direction = take_or(np.where(minus, -1, 1), rows, 0)
        length = (take_or(np.where(minus, start, end), rows, 0) - places.tss) * direction
        placed = (length > 0) & (length < 5 * REACH)
        facing = np.where(placed, direction, 0).astype(np.int8)[places.promoter_row]
        return {
            "downstream": np.sign(places.offset).astype(np.int8) * facing,
            "gene_length": places.of_promoter(log(np.where(placed, length, TYPICAL_GENE["length"]), 1000)),
        }

    def _level(self, group: str, spans: Spans) -> Floats:
        return np.asarray(np.mean([self.activity.level(name, spans) for name in self.groups[group]], axis=0))

    def _tracks(self, places: Places) -> dict[str, Array]:
        features = {}
        for group, landscape in self.summable.items():
            reach = 500 if group in ACCESSIBILITY else 1000
            features[f"{group}_E"] = places.of_element(log(self._level(group, places.elements), 0.05))
            promoters = places.tss - reach, places.tss + reach
            is_activity = group in (*ACCESSIBILITY, "H3K27ac")
            promoter = np.maximum(self._level(group, promoters), WEAK_PROMOTER * is_activity)
            features[f"{group}_P"] = places.of_promoter(log(promoter, 0.05))
            if not is_activity:
                features[f"{group}_20kb_E"] = places.of_element(log(landscape.around(places.middles, 20_000), 0.3))
                features[f"{group}_20kb_P"] = places.of_promoter(log(landscape.around(places.tss, 20_000), 0.3))
            if group in INSULATORS:
                features[f"{group}_between"] = log(places.sum_between(landscape, places.elements, 1000), 0.3)
        return features

    def _known(self, places: Places, ends: Ends, rivals: Floats) -> dict[str, Array]:
        """How the gene behaves in other cell types. One that is unknown is taken as typical, and as it is here."""
        if not self.usual:
            return {}
        usual = {name: take_or(values, ends.gene_row, np.nan) for name, values in self.usual.items()}
        here: dict[str, float | Floats] = {
            "promoter": promoter_level(self.activity, places.tss),
            "neighbourhood": rivals,
            "promoter_spread": 0.3,
        }
        features = {}
        for name, values in usual.items():
            if name != "length":
                features[f"usual_{name}"] = np.where(np.isnan(values), (TYPICAL_GENE | here)[name], values)
        features["usual_promoter"] = np.maximum(features["usual_promoter"], np.log(WEAK_PROMOTER + 0.05))
        features["usual_neighbourhood_excess"] = rivals - features["usual_neighbourhood"]
        return {name: places.of_promoter(values) for name, values in features.items()}
