"""What every kind of validation takes in, a batch of scored pairs, and what it gives out, figures."""

from dataclasses import asdict, dataclass, fields, replace
from functools import cached_property
from typing import Protocol

import numpy as np
import pandas as pd

from distal.analysis.metrics import ROUNDS, Estimate
from distal.arrays import Array, Bools, Floats, Ints
from distal.genome.ends import Ends
from distal.genome.intervals import MAX_POSITION
from distal.genome.pairs import distances
from distal.recipe import GeneSettings

BASELINE = "distance"
ALL, MATCHED = "all", "distance-matched"


@dataclass(frozen=True)
class Scored:
    """Pairs with each predictor's scores (NaN where it has none), and the links of those that have a threshold."""

    pairs: pd.DataFrame
    scores: dict[str, Floats]
    links: dict[str, Bools]
    genes: pd.DataFrame | None = None
    settings: GeneSettings = GeneSettings()  # noqa: RUF009 (frozen)

    @cached_property
    def ends(self) -> Ends:
        return Ends(self.pairs, self.genes, self.settings)

    @cached_property
    def distance(self) -> Ints:
        return distances(self.pairs)


def distance_bins(distance: Array) -> Ints:
    """Bins that are 1 kb wide at the gene and grow by 5% each: fine enough that distance tells nothing within one."""
    return np.asarray(np.log1p(distance / 20_000) / np.log(1.05), np.int64)


DISTANCE_BINS = int(distance_bins(np.array(MAX_POSITION))) + 1


@dataclass(frozen=True)
class Resampling:
    rounds: int = ROUNDS
    seed: int = 0


@dataclass(frozen=True, kw_only=True)
class Figure:
    """A row of the results."""

    evidence: str
    dataset: str = ""
    predictor: str = ""
    versus: str = ""
    subset: str = ALL
    metric: str = ""
    value: float = np.nan
    low: float = np.nan
    high: float = np.nan
    p_value: float = np.nan
    n: int | None = None
    positives: int | None = None
    note: str = ""

    def of(self, metric: str, estimate: Estimate | float, null: float | None = None) -> "Figure":
        """With a value, its interval if it has samples, and a test against `null`."""
        if not isinstance(estimate, Estimate):
            return replace(self, metric=metric, value=estimate)
        low, high = estimate.interval
        p_value = np.nan if null is None else estimate.p_value(null)
        return replace(self, metric=metric, value=estimate.value, low=low, high=high, p_value=p_value)


def figure_table(figures: list[Figure]) -> pd.DataFrame:
    table = pd.DataFrame(map(asdict, figures), columns=[field.name for field in fields(Figure)])
    for name in ("value", "low", "high", "p_value"):
        table[name] = [float(f"{value:.6g}") if np.isfinite(value) else np.nan for value in table[name]]
    return table.astype({"n": "Int64", "positives": "Int64"})


class Evidence(Protocol):
    """Sees a map batch by batch, and then tells how well it agrees with one measurement."""

    def add(self, batch: Scored) -> None: ...

    def figures(self, resampling: Resampling) -> list[Figure]: ...
