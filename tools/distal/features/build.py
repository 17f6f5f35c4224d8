"""From pairs and a recipe to a feature table."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import pandas as pd

from distal import recipe
from distal.features import abc, contact, eagle, flags, regulation, ripple
from distal.features.context import Context, FeatureSet
from distal.genome.pairs import DESCRIPTIVE_COLUMNS, complete

FEATURE_SETS: dict[type, Callable[[Any, Context], FeatureSet]] = {
    recipe.RegulationSettings: regulation.RegulationFeatures,
    recipe.ContactSettings: contact.ContactFeatures,
    recipe.RippleSettings: ripple.RippleFeatures,
    recipe.EagleSettings: eagle.EagleFeatures,
    recipe.AbcSettings: abc.AbcFeatures,
    recipe.DistanceSettings: abc.DistanceFeatures,
    recipe.FlagSettings: flags.Flags,
}


def add_features(batches: Iterable[pd.DataFrame], context: Context) -> Iterator[pd.DataFrame]:
    """Each batch of pairs with the features of the context's recipe."""
    sets = [FEATURE_SETS[type(settings)](settings, context) for settings in context.recipe.features]

    def with_features(pairs: pd.DataFrame) -> pd.DataFrame:
        pairs = complete(pairs, context.genes)
        ends = context.ends(pairs)
        features = {name: values for feature_set in sets for name, values in feature_set(ends).items()}
        context.feature_names = [name for name in features if name not in DESCRIPTIVE_COLUMNS]
        return pd.DataFrame(dict(pairs.items()) | features, copy=False)

    return map(with_features, batches)
