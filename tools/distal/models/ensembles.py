"""RIPPLE's ensembles: several models' scores to one."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from distal.arrays import Floats
from distal.errors import InputError
from distal.models.model import Additive, Member, Model, Percentiles, Threshold, Training
from distal.models.scoring import Scorer, feature_columns

QUANTILES = 1001


def mean_percentile(scores: pd.DataFrame) -> Floats:
    """Each column ranked within itself, from 0 to 1, and averaged."""
    return scores.rank(pct=True).mean(axis=1).to_numpy()


def spectral_weights(scores: pd.DataFrame) -> Floats:
    """The sizes of the entries of the covariance's leading eigenvector, scaled to sum to 1."""
    if len(scores) < 2:
        raise InputError("a spectral ensemble needs at least two pairs")
    sizes = np.abs(np.linalg.eigh(np.cov(scores.to_numpy(float), rowvar=False))[1][:, -1])
    return np.asarray(sizes / sizes.sum())


def spectral(scores: pd.DataFrame) -> Floats:
    return np.asarray((scores.to_numpy(float) * spectral_weights(scores)).sum(axis=1))


def percentile_model(
    models: Sequence[Model], reference: Iterable[pd.DataFrame], threshold: float, threads: int = 1
) -> Model:
    """One model that ranks each member's score among the reference pairs', so that a pair's score is its own."""
    first = models[0]
    scorers = [model.scorer for model in models if isinstance(model.scorer, Additive)]
    if len(scorers) < len(models) or any(
        (each.features, each.recipe) != (first.features, first.recipe) for each in models
    ):
        raise InputError("the members must be single trained models with the same features and recipe")
    ready = [Scorer(scorer, threads) for scorer in scorers]
    batches = (feature_columns(batch, first.features) for batch in reference)
    scores = np.concatenate([[scorer(columns) for scorer in ready] for columns in batches], axis=1)
    members = tuple(
        Member(
            name=model.title, scorer=scorer, quantiles=tuple(np.quantile(row, np.linspace(0, 1, QUANTILES)).tolist())
        )
        for model, scorer, row in zip(models, scorers, scores, strict=True)
    )
    records = [model.training for model in models if model.training]
    return Model(
        name=first.name,
        recipe=first.recipe,
        features=first.features,
        typical=first.typical,
        scorer=Percentiles(members=members),
        threshold=Threshold(value=threshold, rule=f"a mean percentile among {scores.shape[1]:,} reference pairs"),
        training=Training(
            learner="percentile ensemble",
            data="; ".join(record.data for record in records if record.data),
            pairs=sum(record.pairs for record in records),
            positives=sum(record.positives for record in records),
        ),
    )
