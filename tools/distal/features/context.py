"""What feature sets read besides the pairs: the genome-wide elements, genes and tracks, and a panel."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np
import pandas as pd

from distal.arrays import Array, Floats, find_rows
from distal.assays import element_track, find_track
from distal.errors import InputError, listing
from distal.genome.contacts import Contacts
from distal.genome.elements import placing_track
from distal.genome.ends import Ends
from distal.genome.genes import promoters, standard_expression, with_promoters
from distal.genome.intervals import Axis
from distal.genome.pairs import track_columns
from distal.genome.panel import Panel
from distal.genome.signal import Track, extract, measure
from distal.recipe import Recipe


class FeatureSet(Protocol):
    def __call__(self, ends: Ends) -> dict[str, Array]:
        """One value per pair under each feature's name."""


@dataclass
class Context:
    """The columns that `extract` added to the elements and genes are used where they fit; the rest is measured."""

    recipe: Recipe
    elements: pd.DataFrame | None = None
    genes: pd.DataFrame | None = None
    tracks: Mapping[str, Track] = field(default_factory=dict)
    threads: int = 1
    panel: Panel | None = None
    contacts: Contacts | None = None
    feature_names: list[str] = field(default_factory=list)  # of the features made so far
    shared: dict[type, object] = field(default_factory=dict)  # what several feature sets would each compute
    _known: dict[str, tuple[pd.DataFrame, Floats]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.genes is not None and "promoter_start" not in self.genes:
            self.genes = with_promoters(self.genes, self.recipe.genes)

    def ends(self, pairs: pd.DataFrame) -> Ends:
        return Ends(pairs, self.genes, self.recipe.genes)

    def expression(self, *, standard: bool) -> Floats:
        """One value per gene, NaN where it was not measured."""
        if self.genes is None or "expression" not in self.genes:
            raise InputError("these features need expression; give a genes table that was made with --expression")
        values = self.genes["expression"].to_numpy(float)
        return standard_expression(values) if standard else values

    def activity(self) -> Floats:
        """One value per element: its own `signal`, else that of accessibility or H3K27ac."""
        if self.elements is None:
            raise InputError("these features need all of the genome's elements; give --elements")
        if column := "signal" if "signal" in self.elements else element_track(track_columns(self.elements)):
            values = pd.to_numeric(self.elements[column], errors="coerce").to_numpy(float, na_value=np.nan)
        else:
            values = measure(self.elements, placing_track(self.tracks), self.recipe.signal)
        if not (values > 0).any():
            raise InputError("no element has a signal above 0")
        return np.where(values > 0, values, 0)

    def need_panel(self) -> Panel:
        if self.panel is None:
            raise InputError("these features need a panel; give --panel, from `distal panel`")
        return self.panel

    def element_signal(self, regions: pd.DataFrame) -> Floats:
        """A row per region, and a column per track of the recipe."""
        if self.elements is None:
            return self._measure(regions)
        return self._looked_up(regions, "elements", self.elements, self.elements)

    def promoter_signal(self, regions: pd.DataFrame) -> Floats:
        if self.genes is None:
            return self._measure(regions)
        return self._looked_up(regions, "promoters", promoters(self.genes), self.genes)

    def _looked_up(self, regions: pd.DataFrame, key: str, places: pd.DataFrame, table: pd.DataFrame) -> Floats:
        if key not in self._known:
            columns = [find_track(name, track_columns(table)) for name in self.recipe.tracks]
            extracted = np.nan_to_num(table[columns].to_numpy(float)) if all(columns) else None
            self._known[key] = places, self._measure(places) if extracted is None else extracted
        axis, (places, values) = Axis(), self._known[key]
        rows = find_rows(list(axis.spans(regions)), list(axis.spans(places)))
        values = values[rows]
        if (rows < 0).any():
            values[rows < 0] = self._measure(regions[rows < 0])
        return values

    def _measure(self, regions: pd.DataFrame) -> Floats:
        tracks = {name: self.track(name) for name in self.recipe.tracks}
        return extract(regions, tracks, self.recipe.signal, self.threads).to_numpy(float)

    def track(self, name: str) -> Track:
        if (found := find_track(name, self.tracks)) is None:
            raise InputError(f"the track {name} is needed but not given; the tracks are {listing(self.tracks, 30)}")
        return self.tracks[found]

    def offered_tracks(self) -> list[str]:
        return list(self.tracks) or ([] if self.elements is None else track_columns(self.elements))
