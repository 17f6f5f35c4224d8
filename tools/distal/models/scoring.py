"""From a feature table to scores."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from distal.arrays import Array, Floats
from distal.errors import InputError, listing
from distal.genome.pairs import DESCRIPTIVE_COLUMNS
from distal.models.model import Additive, Model, Percentiles

if TYPE_CHECKING:
    from distal.models.kernel import Forest


def source_column(feature: str, columns: Sequence[str]) -> str:
    """The column that gives a feature. A model trained on RIPPLE's published tables reads the correlation's size."""
    return "Correlation" if feature == "AbsCorrelation" and feature not in columns else feature


def feature_matrix(table: pd.DataFrame, features: Sequence[str]) -> Array:
    """float32, with a row per feature and a column per pair."""
    sources = [source_column(name, list(table.columns)) for name in features]
    if missing := [name for name in sources if name not in table]:
        raise InputError(f"lacks the feature {listing(missing)}")
    matrix = np.empty((len(features), len(table)), np.float32)
    for row, name, source in zip(matrix, features, sources, strict=True):
        column = table[source]
        with np.errstate(over="ignore"):
            row[:] = column.to_numpy(float, na_value=np.nan) if column.dtype == "Int64" else column.to_numpy()
        if not np.isfinite(row).all():
            raise InputError(f"the feature {source!r} holds a missing or too large value")
        if name != source:
            np.abs(row, out=row)
    return matrix


def logistic(values: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-np.clip(values, -700, 700))))


def percentiles(scores: Floats, quantiles: Floats) -> Floats:
    """Each score's place among evenly spaced quantiles, from 0 to 1. A score that is tied takes the middle."""
    values, first, count = np.unique(quantiles, return_index=True, return_counts=True)
    return np.asarray(np.interp(scores, values, (first + (count - 1) / 2) / (len(quantiles) - 1), left=0, right=1))


class Scorer:
    """Ready to score many batches."""

    def __init__(self, scorer: Additive | Percentiles, threads: int = 1) -> None:
        self.scorer, self.threads = scorer, threads
        self.parts = [member.scorer for member in scorer.members] if isinstance(scorer, Percentiles) else [scorer]
        self.forests: dict[int, Forest] = {}
        for index, part in enumerate(self.parts):
            if part.trees:
                from distal.models import kernel  # a formula or a linear model need not load Numba

                self.forests[index] = kernel.Forest(part.trees)
        self.questions = next((forest.questions() for forest in self.forests.values() if forest.is_deep), None)

    def sums(self, matrix: Array) -> list[Floats]:
        """Each part's value before its link."""
        rows = np.arange(matrix.shape[1])
        if self.questions:
            from distal.models.kernel import alike_together

            rows = alike_together(matrix, self.questions)
        sums = []
        for index, part in enumerate(self.parts):
            total = self.forests[index].sum(matrix, rows, self.threads) if part.trees else np.zeros(len(rows))
            total += part.bias
            # Feature by feature, since the last digit of a matrix product depends on a row's place in its batch.
            for weight, values in zip(part.weights, matrix, strict=False):
                if weight:
                    total += np.float64(weight) * values
            sums.append(total)
        return sums

    def __call__(self, matrix: Array) -> Floats:
        linked = [
            logistic(total) if part.link == "logistic" else total
            for part, total in zip(self.parts, self.sums(matrix), strict=True)
        ]
        if isinstance(self.scorer, Additive):
            return linked[0]
        members = zip(linked, self.scorer.members, strict=True)
        return np.asarray(np.mean([percentiles(each, np.array(member.quantiles)) for each, member in members], axis=0))


def scorer_of(model: Model, threads: int = 1) -> Scorer:
    if model.scorer is None:
        raise InputError(f"the model {model.name!r} is only a recipe; train it first")
    return Scorer(model.scorer, threads)


def predict(features: pd.DataFrame, model: Model, threads: int = 1) -> Floats:
    """The model's score for each row of a feature table."""
    return scorer_of(model, threads)(feature_matrix(features, model.features))


def without(table: pd.DataFrame, features: Iterable[str]) -> pd.DataFrame:
    return table.drop(columns=[name for name in features if name in table and name not in DESCRIPTIVE_COLUMNS])


def add_scores(
    batches: Iterable[pd.DataFrame],
    models: Sequence[Model],
    explain: int = 0,
    keep_features: bool = False,
    threads: int = 1,
) -> Iterator[pd.DataFrame]:
    """Each batch with `score`, or `score_NAME` for each of several models, in place of the features."""
    names = [model.name for model in models]
    suffixes = [f"_{name}" if names.count(name) == 1 else f"_{name}_{number}" for number, name in enumerate(names, 1)]
    scorers = [scorer_of(model, threads) for model in models]
    for batch in batches:
        added: dict[str, Any] = {}
        for suffix, model, scorer in zip(suffixes if len(models) > 1 else [""], models, scorers, strict=True):
            matrix = feature_matrix(batch, model.features)
            added[f"score{suffix}"] = scores = scorer(matrix)
            if explain:
                from distal.models.explain import reasons

                links, texts = (
                    scores >= (model.threshold.value if model.threshold else -np.inf),
                    np.full(len(batch), "", object),
                )
                texts[links] = reasons(matrix[:, links], model, explain)
                added[f"reasons{suffix}"] = pd.array(texts, dtype="str")
        read = {source_column(name, list(batch.columns)) for model in models for name in model.features}
        yield (batch if keep_features else without(batch, read)).assign(**added)
