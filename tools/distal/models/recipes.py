"""The recipes that models are trained with, fitted to the inputs at hand."""

from collections.abc import Callable, Sequence

from distal import choices
from distal.assays import ACCESSIBILITY, assay_of, element_track, find_track
from distal.errors import InputError
from distal.features.abc import REACH as ABC_REACH
from distal.features.activity import DOMAIN_PIECE
from distal.genome.sites import SITE_WIDTH, is_histone_mark
from distal.models.planning import Offer
from distal.models.store import known_genes
from distal.recipe import (
    AbcSettings,
    ContactSettings,
    EagleSettings,
    ElementSettings,
    FeatureSettings,
    FlagSettings,
    GeneSettings,
    PairSettings,
    Recipe,
    RegulationSettings,
    RippleSettings,
    SampleSettings,
    SignalSettings,
    override,
)


def _assays(offer: Offer) -> tuple[str, ...]:
    if not offer.tracks:
        raise InputError("this recipe needs tracks; give --tracks")
    return tuple(sorted({assay_of(name) for name in offer.tracks}))


def ripple(offer: Offer) -> Recipe:
    """The paper's: binary CONCAT features with correlation and expression, on distal regions that have some signal."""
    return Recipe(
        tracks=_assays(offer),
        elements=ElementSettings(widen_to=500, tss_distance=2500),
        signal=SignalSettings(peak_value="significance", replicates="max"),
        pairs=PairSettings(keep="with_signal"),
        features=(RippleSettings(extras="both" if offer.expression else "correlation", standard_expression=True),),
    )


def eagle(offer: Offer) -> Recipe:
    """The paper's: consensus enhancers, and as many negatives as positives, at random among the active pairs."""
    return Recipe(
        genes=GeneSettings(upstream=5000, downstream=500),
        elements=ElementSettings(source="consensus", widen_to=500),
        sample=SampleSettings(match="random", among="active"),
        features=(EagleSettings(panel=offer.meets("panel")),),
    )


def _on_sites(offer: Offer, *features: FeatureSettings) -> Recipe:
    """For features on ranked sites, which take any tracks beside accessibility or H3K27ac."""
    anchor = element_track(offer.tracks)
    if anchor is None and not offer.element_signal:
        raise InputError("this recipe needs a DNase, ATAC or H3K27ac track, or elements that carry a signal")
    tracks = {assay_of(name) for name in offer.tracks if assay_of(name) not in ACCESSIBILITY} | {
        assay_of(anchor or "DNase")
    }
    return Recipe(
        tracks=tuple(sorted(tracks)),
        genes=GeneSettings(tss="in_use"),
        elements=ElementSettings(widen_to=SITE_WIDTH, cut_to=DOMAIN_PIECE if anchor and is_histone_mark(anchor) else 0),
        features=features,
    )


def _flags(offer: Offer) -> FlagSettings:
    both = find_track("DNase", offer.tracks) and find_track("H3K27ac", offer.tracks)
    return FlagSettings(active_promoter=0.3) if both else FlagSettings()


def regulation(offer: Offer) -> Recipe:
    """Every tested pair is kept: a screen's negatives are few and measured."""
    recipe = _on_sites(offer, RegulationSettings(), _flags(offer))
    return override(recipe, sample=SampleSettings(ratio=0), known_genes=known_genes() if offer.known_genes else None)


def contact(offer: Offer) -> Recipe:
    recipe = _on_sites(offer, ContactSettings(), FlagSettings(silent_genes=False))
    return override(recipe, sample=SampleSettings(ratio=10, match="random"))


def abc(offer: Offer) -> Recipe:
    """ABC's: candidates around summits, within 5 Mb, and the total signal in each."""
    return Recipe(
        tracks=("DNase", "H3K27ac") if find_track("H3K27ac", offer.tracks) else ("DNase",),
        elements=ElementSettings(source="summits"),
        signal=SignalSettings(statistic="sum"),
        pairs=PairSettings(max_distance=ABC_REACH - 1),
        features=(AbcSettings(contacts=offer.contacts), _flags(offer)),
    )


RECIPES: dict[choices.FeatureSetName, Callable[[Offer], Recipe]] = {
    "regulation": regulation,
    "contact": contact,
    "ripple": ripple,
    "eagle": eagle,
    "abc": abc,
}


def of_sets(sets: Sequence[choices.FeatureSetName], offer: Offer) -> Recipe:
    """The first set's recipe, with the features of all."""
    recipes = [RECIPES[name](offer) for name in dict.fromkeys(sets)]
    tracks = tuple(dict.fromkeys(name for recipe in recipes for name in recipe.tracks))
    features = tuple({type(each): each for recipe in recipes for each in recipe.features}.values())
    known = next((recipe.known_genes for recipe in recipes if recipe.known_genes), None)
    return override(recipes[0], tracks=tracks, features=features, known_genes=known)


def with_options(recipe: Recipe, of_set: type, **options: object) -> Recipe:
    changed = (override(each, **options) if isinstance(each, of_set) else each for each in recipe.features)
    return override(recipe, features=tuple(changed))
