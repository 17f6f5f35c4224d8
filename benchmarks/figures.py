"""What the parts of `make reproduce` share: a figure with its claim, and the learners that Distal does not ship."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from distal.formats.tables import read_table
from distal.models import training


@dataclass(frozen=True)
class Figure:
    """`what` names the metric and the protocol. `low`, `high` and `beats_distance` are what we claim of ours."""

    section: str
    what: str
    ours: float
    distance: float | None
    paper: float | None = None
    low: float | None = None
    high: float | None = None
    beats_distance: bool = False
    held_out: float | None = None  # beside a figure by a paper's protocol: ours on chromosomes that the model never saw

    @property
    def claims(self) -> dict[str, bool]:
        """Each claim in words, and whether it holds."""
        claims = {}
        if self.low is not None:
            claims[f"at least {self.low:.3f}"] = self.ours >= self.low
        if self.high is not None:
            claims[f"at most {self.high:.3f}"] = self.ours <= self.high
        if self.beats_distance:
            claims["above distance"] = self.distance is not None and self.ours > self.distance
        return claims


def sklearn_peers(features: Path, held_out: Path) -> dict[str, pd.DataFrame]:
    """The pairs with out-of-fold scores of an SVM and of nearest neighbours, in the folds of `train --out-scores`."""
    table = training.labelled(read_table(features))
    values, labels = table[training.default_features(table)].to_numpy(float), table["label"].to_numpy(int)
    folds = PredefinedSplit(read_table(held_out)["fold"])

    def scores(estimator: object, method: str) -> object:
        return cross_val_predict(make_pipeline(StandardScaler(), estimator), values, labels, cv=folds, method=method)

    return {
        "SVM": table.assign(score=scores(SVC(), "decision_function")),
        "nearest neighbours": table.assign(score=scores(KNeighborsClassifier(10), "predict_proba")[:, 1]),
    }
