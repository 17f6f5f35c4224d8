"""RIPPLE's features (Roy et al. 2015, doi:10.1093/nar/gkv865): each track at both ends, correlation and expression."""

from collections.abc import Sequence

import numpy as np

from distal.arrays import Array, Floats
from distal.features.context import Context
from distal.genome.ends import Ends
from distal.recipe import RippleSettings

NO_PEAK = 0.001  # the authors' value for a region without a peak, in the correlation
PRODUCT_OFFSET = 0.01  # keeps a continuous product from vanishing when one end has no peak


def unit_rows(profiles: Floats) -> Floats:
    """Rows centred and scaled so that the dot product of two is their correlation. A constant row becomes 0."""
    centred = profiles - profiles.mean(axis=1, keepdims=True)
    varies = np.ptp(profiles, axis=1, keepdims=True) > 0
    lengths = np.linalg.norm(centred, axis=1, keepdims=True)
    return np.asarray(np.divide(centred, lengths, out=np.zeros_like(centred), where=varies))


def paired_dot(first: Array, first_row: Array, second: Array, second_row: Array) -> Floats:
    """The dot product of first[first_row[k]] and second[second_row[k]], in pieces that stay in the cache."""
    dots, piece = np.empty(len(first_row)), 4096
    for row in range(0, len(dots), piece):
        rows = slice(row, row + piece)
        dots[rows] = np.einsum("ij,ij->i", first.take(first_row[rows], axis=0), second.take(second_row[rows], axis=0))
    return dots


def correlation(element: Floats, promoter: Floats, ends: Ends) -> Floats:
    """Pearson's, over the tracks. As in the authors' tables, it is 0 if one end has no peak, and 1 if neither has."""
    first, second = (
        np.column_stack([unit_rows(np.where(end == 0, NO_PEAK, end)), ~end.any(axis=1)]) for end in (element, promoter)
    )
    return paired_dot(first, ends.element_row, second, ends.promoter_row)


class RippleFeatures:
    def __init__(self, settings: RippleSettings, context: Context) -> None:
        self.settings, self.context = settings, context
        self.expression = (
            context.expression(standard=settings.standard_expression) if "expression" in settings.needs else None
        )

    def __call__(self, ends: Ends) -> dict[str, Array]:
        element, promoter = self.context.element_signal(ends.elements), self.context.promoter_signal(ends.promoters)
        features = self._encoded(self.context.recipe.tracks, element, promoter, ends)
        if self.settings.extras in ("both", "correlation"):
            features["Correlation"] = correlation(element, promoter, ends).astype(np.float32)
        if self.expression is not None:
            features["Exp"] = np.nan_to_num(ends.promoter_expression(self.expression)).astype(np.float32)[
                ends.promoter_row
            ]
        return features

    def _encoded(self, tracks: Sequence[str], element: Floats, promoter: Floats, ends: Ends) -> dict[str, Array]:
        binary, product = self.settings.values == "binary", self.settings.encoding == "product"

        def per_pair(values: Floats, rows: Array) -> list[Array]:
            encoded = (values > 0).astype(np.int8) if binary else (values + PRODUCT_OFFSET * product).astype(np.float32)
            return [column[rows] for column in np.ascontiguousarray(encoded.T)]

        at_element, at_promoter = per_pair(element, ends.element_row), per_pair(promoter, ends.promoter_row)
        if product:
            return {f"{track}_ExP": e * p for track, e, p in zip(tracks, at_element, at_promoter, strict=True)}
        return dict(zip([f"{track}_{end}" for end in "EP" for track in tracks], at_element + at_promoter, strict=True))
