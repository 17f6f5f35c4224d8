"""From a feature table to scores."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from distal.arrays import Array, Floats
from distal.errors import InputError, listing
from distal.genome.pairs import DESCRIPTIVE_COLUMNS
from distal.models.model import Additive, Model, Percentiles

if TYPE_CHECKING:
    from distal.models.kernel import AlikeTogether, Forest

# Rows that one thread scores at once: few enough for the cache or, for deep trees, enough to find alike ones among.
_PIECE, _SORTED_PIECE = 1 << 14, 1 << 18


def source_column(feature: str, columns: Sequence[str]) -> str:
    """The column that gives a feature. A model trained on RIPPLE's published tables reads the correlation's size."""
    return "Correlation" if feature == "AbsCorrelation" and feature not in columns else feature


def feature_columns(table: pd.DataFrame, features: Sequence[str]) -> list[Array]:
    """Each feature's values, which are finite as float32 too."""
    sources = [source_column(name, list(table.columns)) for name in features]
    if missing := [name for name in sources if name not in table]:
        raise InputError(f"lacks the feature {listing(missing)}")
    columns = []
    for name, source in zip(features, sources, strict=True):
        column = table[source]
        values = column.to_numpy(float, na_value=np.nan) if column.dtype == "Int64" else column.to_numpy()
        if values.dtype.kind != "i":
            with np.errstate(over="ignore"):
                values = values.astype(np.float32, copy=False)
            if not np.isfinite(values).all():
                raise InputError(f"the feature {source!r} holds a missing or too large value")
        columns.append(values if name == source else np.abs(values))
    return columns


def feature_matrix(table: pd.DataFrame, features: Sequence[str]) -> Array:
    """float32, with a row per feature and a column per pair."""
    return np.array(feature_columns(table, features), np.float32).reshape(len(features), len(table))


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
        self.order: AlikeTogether | None = None
        if with_trees := {index: part.trees for index, part in enumerate(self.parts) if part.trees}:
            from distal.models import kernel  # a formula or a linear model need not load Numba

            self.forests = {index: kernel.Forest(trees) for index, trees in with_trees.items()}
            if any(forest.is_deep for forest in self.forests.values()):
                self.order = kernel.AlikeTogether(list(self.forests.values()))

    def sums(self, features: Array | Sequence[Array]) -> list[Floats]:
        """Each part's value before its link, from an array of values for each feature."""
        return list(self._in_pieces(self._sums, features))

    def __call__(self, features: Array | Sequence[Array]) -> Floats:
        return self._in_pieces(self._scores, features)

    def _in_pieces(self, work: Callable[[Array], Floats], features: Array | Sequence[Array]) -> Floats:
        count = len(features[0])
        size = max(_PIECE, min(_SORTED_PIECE, -(-count // self.threads))) if self.order else _PIECE

        def piece(first: int) -> Floats:
            return work(np.array([values[first : first + size] for values in features], np.float32))

        with ThreadPoolExecutor(self.threads) as pool:
            return np.concatenate(list(pool.map(piece, range(0, max(count, 1), size))), axis=-1)

    def _sums(self, matrix: Array) -> Floats:
        rows = self.order(matrix) if self.order else np.arange(matrix.shape[1])
        sums = np.zeros((len(self.parts), len(rows)))
        for index, (part, total) in enumerate(zip(self.parts, sums, strict=True)):
            if part.trees:
                total += self.forests[index].sum(matrix, rows)
            total += part.bias
            # Feature by feature, since the last digit of a matrix product depends on a row's place in its batch.
            for weight, values in zip(part.weights, matrix, strict=False):
                if weight:
                    total += np.float64(weight) * values
        return sums

    def _scores(self, matrix: Array) -> Floats:
        linked = [
            logistic(total) if part.link == "logistic" else total
            for part, total in zip(self.parts, self._sums(matrix), strict=True)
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
    return scorer_of(model, threads)(feature_columns(features, model.features))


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
            added[f"score{suffix}"] = scores = scorer(feature_columns(batch, model.features))
            if explain:
                from distal.models.explain import reasons

                links = scores >= (model.threshold.value if model.threshold else -np.inf)
                texts = np.full(len(batch), "", object)
                texts[links] = reasons(feature_matrix(batch[links], model.features), model, explain)
                added[f"reasons{suffix}"] = pd.array(texts, dtype="str")
        read = {source_column(name, list(batch.columns)) for model in models for name in model.features}
        yield (batch if keep_features else without(batch, read)).assign(**added)
