"""The recipe: every setting that shapes a model's features. A model file carries it, so prediction cannot drift."""

from typing import Annotated, TypeVar

import msgspec

from distal import choices

Length = Annotated[int, msgspec.Meta(ge=0, le=2**32)]
Width = Annotated[int, msgspec.Meta(ge=1, le=2**32)]


class Settings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A group of settings, checked when it is read from a model file."""


class GeneSettings(Settings, frozen=True):
    upstream: Length = 2500
    downstream: Length = 2500
    gene_types: choices.GeneTypes = "coding_and_lncrna"


class ElementSettings(Settings, frozen=True):
    source: choices.ElementSource = "peaks"
    widen_to: Length = 0
    cut_to: Length = 0
    min_length: Length = 0
    tss_distance: Length = 0
    tile_size: Width = 5000
    consensus_share: Annotated[float, msgspec.Meta(gt=0, le=1)] = 0.5
    summits: Width = 150_000


class SignalSettings(Settings, frozen=True):
    statistic: choices.Statistic = "auto"
    peak_value: choices.PeakValue = "signal"
    replicates: choices.Replicates = "mean"


class PairSettings(Settings, frozen=True):
    max_distance: Length = 1_000_000
    keep: choices.Keep = "all"


class SampleSettings(Settings, frozen=True):
    ratio: Annotated[float, msgspec.Meta(ge=0)] = 1.0  # 0 keeps every negative
    match: choices.Matching = "distance"
    bin_size: Width = 10_000
    among: choices.Among = "all"


class SetSettings(Settings, frozen=True, tag_field="set"):
    """The settings of one feature set."""

    @property
    def needs(self) -> tuple[choices.Need, ...]:
        """What the set reads besides the recipe's tracks."""
        return ()


class RippleSettings(SetSettings, frozen=True, tag="ripple"):
    encoding: choices.RippleEncoding = "concat"
    values: choices.RippleValues = "binary"
    extras: choices.RippleExtras = "both"
    standard_expression: bool = False

    @property
    def needs(self) -> tuple[choices.Need, ...]:
        return ("expression",) if self.extras in ("both", "expression") else ()


class EagleSettings(SetSettings, frozen=True, tag="eagle"):
    panel: bool = False  # EGC and WEEC
    scale: choices.EagleScale = "standard"

    @property
    def needs(self) -> tuple[choices.Need, ...]:
        return ("expression", "element_signal", "panel") if self.panel else ("expression", "element_signal")


FeatureSettings = RippleSettings | EagleSettings


class Recipe(Settings, frozen=True):
    tracks: tuple[str, ...] = ()
    genes: GeneSettings = GeneSettings()
    elements: ElementSettings = ElementSettings()
    signal: SignalSettings = SignalSettings()
    pairs: PairSettings = PairSettings()
    sample: SampleSettings = SampleSettings()
    features: tuple[FeatureSettings, ...] = ()

    @property
    def needs(self) -> tuple[choices.Need, ...]:
        return tuple(dict.fromkeys(need for settings in self.features for need in settings.needs))


S = TypeVar("S", bound=msgspec.Struct)


def override(settings: S, **options: object) -> S:
    """The settings with each option that is not None in its place."""
    return msgspec.structs.replace(settings, **{name: value for name, value in options.items() if value is not None})
