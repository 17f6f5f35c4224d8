"""From a labelled feature table to a finished model: fitted, judged on held-out pairs, and given a threshold."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import msgspec
import pandas as pd

from distal import choices
from distal.errors import InputError
from distal.genome.negatives import require_both_classes
from distal.models import calibration, importance, training
from distal.models.learners import LEARNERS, Examples
from distal.models.model import Model, Training
from distal.models.scoring import logistic, without

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Trained:
    model: Model
    examples: Examples
    folds: training.Folds | None = None
    held_out: pd.DataFrame | None = None  # pairs with `fold` and `score`
    importances: pd.DataFrame | None = None


def train(
    table: pd.DataFrame,
    learner: choices.LearnerName,
    *,
    features: Sequence[str] = (),
    base: Model | None = None,
    testable: Iterable[pd.DataFrame] | None = None,
    folds: int | None = None,
    folds_by: choices.FoldsBy = "chromosome",
    recall: float | None = None,
    trained_on: str = "",
    importances: bool = False,
    seed: int = 0,
    threads: int = 1,
) -> Trained:
    """Train on the labelled rows. `base` gives the name and the recipe, and `folds=0` skips cross-validation.

    `testable` are batches of all pairs that the assay could have found. Only with them is a score a probability.
    """
    table = training.labelled(table)
    features = tuple(features or training.default_features(table))
    examples = training.examples_of(table, features)
    if folds is None and folds_by == "chromosome" and not examples.groups.any() and testable is None:
        log.warning("the pairs are not on several chromosomes, so the model is not judged and has no threshold")
        folds = 0
    if testable is not None and (folds == 0 or folds_by == "row"):
        raise InputError("testable pairs are scored on held-out chromosomes, which needs folds by chromosome")
    if importances and folds == 0:
        raise InputError("importances need cross-validation: pairs on several chromosomes, or --folds-by row")
    fold = None if folds == 0 else training.assign_folds(examples, folds_by, folds, seed)
    scorer = training.fit(examples, LEARNERS[learner], seed, threads)
    record = Training(learner=learner, data=trained_on, pairs=len(table), positives=int(examples.labels.sum()))
    typical = tuple(examples.values[training.content_order(examples)].mean(axis=0, dtype=float).tolist())
    model = Model(name=learner, features=features, typical=typical, scorer=scorer, training=record)
    if base is not None:
        model = msgspec.structs.replace(model, name=base.name, variant=base.variant, recipe=base.recipe, plan=base.plan)
    if fold is None:
        return Trained(model, examples)

    fitted = training.cross_validate(examples, fold, LEARNERS[learner], seed, threads)
    if testable is None:
        among = f"the training pairs, in {len(fitted.scorers)} folds by {folds_by}"
        held_out = without(table, features).assign(fold=fold, score=fitted.sums(examples.values, fold, threads))
    else:
        among = "all testable pairs of held-out chromosomes"
        held_out = training.score_held_out(testable, table, features, fitted, threads)
    sums, labels = held_out["score"].to_numpy(float), held_out["label"].to_numpy(int)
    require_both_classes(labels)
    if testable is not None and (line := calibration.platt(sums, labels)):
        scorer, sums = msgspec.structs.replace(scorer.scaled(*line), link="logistic"), sums * line[0] + line[1]
        model = msgspec.structs.replace(model, scorer=scorer, score_is="probability")
    held_out = held_out.assign(score=logistic(sums) if scorer.link == "logistic" else sums)
    record = msgspec.structs.replace(record, test=among, figures=calibration.figures(held_out))
    threshold = calibration.choose_threshold(held_out["score"].to_numpy(float), labels, recall, among)
    ranking = None
    if importances:
        ranking = importance.importances(examples, fitted, model.recipe.tracks if model.recipe else (), seed, threads)
        by_feature = ranking[ranking["kind"] == "feature"]
        record = msgspec.structs.replace(
            record, importances=dict(zip(by_feature["name"], by_feature["importance"].tolist(), strict=True))
        )
    model = msgspec.structs.replace(model, training=record, threshold=threshold)
    return Trained(model, examples, fitted, held_out, ranking)
