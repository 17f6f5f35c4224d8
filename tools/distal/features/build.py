"""From pairs and a recipe to a feature table."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import pandas as pd

from distal.features import eagle, ripple
from distal.features.context import Context, FeatureSet
from distal.genome.pairs import complete
from distal.recipe import EagleSettings, RippleSettings

FEATURE_SETS: dict[type, Callable[[Any, Context], FeatureSet]] = {
    RippleSettings: ripple.RippleFeatures,
    EagleSettings: eagle.EagleFeatures,
}


def add_features(batches: Iterable[pd.DataFrame], context: Context) -> Iterator[pd.DataFrame]:
    """Each batch of pairs with the features of the context's recipe."""
    sets = [FEATURE_SETS[type(settings)](settings, context) for settings in context.recipe.features]

    def with_features(pairs: pd.DataFrame) -> pd.DataFrame:
        pairs = complete(pairs, context.genes)
        ends = context.ends(pairs)
        features = {name: values for feature_set in sets for name, values in feature_set(ends).items()}
        return pd.DataFrame(dict(pairs.items()) | features, copy=False)

    return map(with_features, batches)
