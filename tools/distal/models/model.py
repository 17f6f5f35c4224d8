"""What a model is: plain data. It holds a recipe, parameters, a threshold, and the record of its training."""

from typing import Annotated, Literal

import msgspec
import numpy as np

from distal.errors import InputError
from distal.models.trees import Trees
from distal.recipe import Recipe, Settings

FORMAT, VERSION = "distal-model", 1
MAX_FEATURES = 10_000


class Additive(Settings, frozen=True, tag="additive", tag_field="kind"):
    """link(bias + weights . features + the sum of the trees): every learner and formula takes this form."""

    bias: float = 0.0
    weights: tuple[float, ...] = ()
    trees: Trees | None = None
    link: Literal["identity", "logistic"] = "identity"

    def scaled(self, factor: float, shift: float = 0.0) -> "Additive":
        """The scorer whose sum is `factor` times this one's, plus `shift`."""
        trees = self.trees and self.trees.scaled(factor)
        weights = tuple(weight * factor for weight in self.weights)
        return Additive(bias=self.bias * factor + shift, weights=weights, trees=trees, link=self.link)


class Member(Settings, frozen=True, kw_only=True):
    name: str
    scorer: Additive
    quantiles: Annotated[tuple[float, ...], msgspec.Meta(min_length=2)]  # evenly spaced, of its reference scores


class Percentiles(Settings, frozen=True, tag="percentiles", tag_field="kind"):
    """The mean of the members' percentiles among their stored reference scores."""

    members: Annotated[tuple[Member, ...], msgspec.Meta(min_length=1, max_length=1000)]


class Threshold(Settings, frozen=True, kw_only=True):
    value: float
    rule: str  # how it was chosen, in words


class Training(Settings, frozen=True, kw_only=True):
    learner: str
    data: str  # what it was trained on, in words
    pairs: int
    positives: int
    test: str = ""  # how `figures` were measured, in words
    figures: dict[str, float] = msgspec.field(default_factory=dict)  # aupr, auroc, distance_aupr, distance_auroc
    importances: dict[str, float] = msgspec.field(default_factory=dict)  # by feature


class InputFile(Settings, frozen=True, kw_only=True):
    role: str  # track, annotation, expression, ...
    name: str  # a track's name
    file: str
    sha256: str


class Plan(Settings, frozen=True, kw_only=True):
    """How one run's inputs met the model."""

    used: dict[str, str] = msgspec.field(default_factory=dict)  # the model's track -> the given track
    ignored: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()  # what a reader of the results should know
    inputs: tuple[InputFile, ...] = ()


class Model(Settings, frozen=True, kw_only=True):
    """Without a scorer, it is only a recipe, ready for training."""

    format: str = FORMAT
    version: int = VERSION
    name: str
    variant: str = ""
    description: str = ""
    score_is: Literal["probability", "rank"] = "rank"
    threshold: Threshold | None = None
    training: Training | None = None
    plan: Plan | None = None
    recipe: Recipe | None = None
    features: Annotated[tuple[str, ...], msgspec.Meta(max_length=MAX_FEATURES)] = ()
    typical: tuple[float, ...] = ()  # each feature's mean in training
    scorer: Additive | Percentiles | None = None

    @property
    def title(self) -> str:
        return f"{self.name} ({self.variant})" if self.variant else self.name

    @property
    def parts(self) -> list[Additive]:
        if isinstance(self.scorer, Percentiles):
            return [member.scorer for member in self.scorer.members]
        return [] if self.scorer is None else [self.scorer]

    def check(self) -> None:
        """Refuse parameters that do not fit together, so that scoring never reads out of bounds."""
        if len(set(self.features)) < len(self.features) or (self.parts and not self.features):
            raise InputError("its features are missing or repeated")
        if len(self.typical) not in (0, len(self.features)):
            raise InputError(f"it has {len(self.typical)} typical values for {len(self.features)} features")
        for part in self.parts:
            if len(part.weights) not in (0, len(self.features)):
                raise InputError(f"it has {len(part.weights)} weights for {len(self.features)} features")
            if part.trees:
                part.trees.check(len(self.features))
        for member in self.scorer.members if isinstance(self.scorer, Percentiles) else ():
            if (np.diff(member.quantiles) < 0).any():
                raise InputError("its quantiles are out of order")
