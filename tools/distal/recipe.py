"""The recipe: every setting that shapes a model's features. A model file carries it, so prediction cannot drift."""

from typing import Annotated, TypeVar, get_args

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
    tss: choices.TssRule = "outermost"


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


class RegulationSettings(SetSettings, frozen=True, tag="regulation"):
    pass


class ContactSettings(SetSettings, frozen=True, tag="contact"):
    pass


class AbcSettings(SetSettings, frozen=True, tag="abc"):
    contacts: bool = False

    @property
    def needs(self) -> tuple[choices.Need, ...]:
        return ("contacts",) if self.contacts else ()


class DistanceSettings(SetSettings, frozen=True, tag="distance"):
    pass


class FlagSettings(SetSettings, frozen=True, tag="flags"):
    silent_genes: bool = True
    active_promoter: float = 0.15  # the least activity of an expressed gene's promoter


FeatureSettings = (
    RegulationSettings
    | ContactSettings
    | RippleSettings
    | EagleSettings
    | AbcSettings
    | DistanceSettings
    | FlagSettings
)


class KnownGenes(Settings, frozen=True):
    """Per-gene parameters: names apart by blanks, and a little-endian float32 per column and gene."""

    ids: str
    symbols: str
    columns: tuple[choices.KnownColumn, ...]
    values: bytes

    @property
    def count(self) -> int:
        return self.ids.count(" ") + 1

    def __post_init__(self) -> None:
        fits = self.symbols.count(" ") + 1 == self.count and len(self.values) == 4 * self.count * len(self.columns)
        if not fits or sorted(self.columns) != sorted(get_args(choices.KnownColumn)):
            raise ValueError("the known genes' names, columns and values do not fit together")


class Recipe(Settings, frozen=True):
    tracks: tuple[str, ...] = ()
    genes: GeneSettings = GeneSettings()
    elements: ElementSettings = ElementSettings()
    signal: SignalSettings = SignalSettings()
    pairs: PairSettings = PairSettings()
    sample: SampleSettings = SampleSettings()
    features: tuple[FeatureSettings, ...] = ()
    known_genes: KnownGenes | None = None

    @property
    def needs(self) -> tuple[choices.Need, ...]:
        needs = tuple(dict.fromkeys(need for settings in self.features for need in settings.needs))
        return (*needs, "known_genes") if self.known_genes else needs

    def has(self, *sets: type[SetSettings]) -> bool:
        return any(isinstance(settings, sets) for settings in self.features)


S = TypeVar("S", bound=msgspec.Struct)


def override(settings: S, **options: object) -> S:
    """The settings with each option that is not None in its place."""
    return msgspec.structs.replace(settings, **{name: value for name, value in options.items() if value is not None})
