"""The recipes that models are trained with, fitted to the inputs at hand."""

from collections.abc import Callable, Sequence

from distal import choices
from distal.assays import assay_of
from distal.errors import InputError
from distal.models.planning import Offer
from distal.recipe import (
    EagleSettings,
    ElementSettings,
    GeneSettings,
    PairSettings,
    Recipe,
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


RECIPES: dict[choices.RecipeName, Callable[[Offer], Recipe]] = {"ripple": ripple, "eagle": eagle}


def of_sets(sets: Sequence[choices.FeatureSetName], offer: Offer) -> Recipe:
    """The first set's recipe, with the features of all."""
    recipes = [RECIPES[name](offer) for name in dict.fromkeys(sets)]
    tracks = tuple(dict.fromkeys(name for recipe in recipes for name in recipe.tracks))
    return override(recipes[0], tracks=tracks, features=tuple(each for recipe in recipes for each in recipe.features))


def with_options(recipe: Recipe, of_set: type, **options: object) -> Recipe:
    changed = (override(each, **options) if isinstance(each, of_set) else each for each in recipe.features)
    return override(recipe, features=tuple(changed))
