"""Which form of a model fits a run's inputs."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass

import pandas as pd

from distal.assays import BROAD_DOMAINS, assay_of, element_track, find_track
from distal.choices import SHIPPED_MODELS, Need
from distal.errors import InputError, listing
from distal.genome.known_genes import are_known
from distal.genome.pairs import track_columns
from distal.genome.panel import LEAST_SAMPLES
from distal.models.model import Model, Plan
from distal.models.scoring import source_column
from distal.models.store import known_genes, variants
from distal.recipe import AbcSettings, ContactSettings, EagleSettings, FlagSettings, Recipe, RegulationSettings

NEEDS: dict[Need, str] = {
    "expression": "expression",
    "element_signal": "tracks, or elements that carry a signal",
    "panel": f"a panel of {LEAST_SAMPLES} samples or more",
    "contacts": "a contact map",
    "known_genes": "human genes, by Ensembl id or symbol",
}
_DATA_ROLES = ("track", "elements", "expression", "panel", "contacts")


@dataclass(frozen=True)
class Offer:
    """What a run has."""

    tracks: Sequence[str] = ()
    expression: bool = False
    elements: bool = False  # a list of elements is given
    element_signal: bool = False  # and it carries a signal
    panel: int = 0  # its number of samples
    contacts: bool = False
    known_genes: bool = False  # the genes are those of which the shipped models know more

    def meets(self, need: Need) -> bool:
        return {
            "expression": self.expression,
            "element_signal": self.element_signal or bool(self.tracks),
            "panel": self.panel >= LEAST_SAMPLES,
            "contacts": self.contacts,
            "known_genes": self.known_genes,
        }[need]


def offer_of(
    elements: pd.DataFrame | None,
    genes: pd.DataFrame | None,
    tracks: Sequence[str],
    panel: int = 0,
    contacts: bool = False,
) -> Offer:
    """What tables of elements and genes, and tracks, have between them."""
    extracted = [] if elements is None else track_columns(elements)
    return Offer(
        list(tracks or extracted),
        expression=genes is not None and "expression" in genes,
        elements=elements is not None,
        element_signal=elements is not None and "signal" in elements,
        panel=panel,
        contacts=contacts,
        known_genes=genes is not None and are_known(genes, known_genes()),
    )


def recipe_of(model: Model) -> Recipe:
    if model.recipe is None:
        raise InputError(
            f"the model {model.name!r} was trained on a table without a recipe, so only `distal predict` can use it; "
            "train it with --model, or through the train workflow"
        )
    return model.recipe


def _signal_stands_in(recipe: Recipe, offer: Offer) -> bool:
    """Whether the signal of a user's elements serves as accessibility."""
    takes_it = recipe.has(RegulationSettings, ContactSettings, AbcSettings) and "DNase" in recipe.tracks
    return takes_it and offer.element_signal and element_track(offer.tracks) is None


def lacking(recipe: Recipe, offer: Offer) -> list[str]:
    offered = [*offer.tracks, "DNase"] if _signal_stands_in(recipe, offer) else offer.tracks
    missing = [name for name in recipe.tracks if find_track(name, offered) is None]
    return missing + [NEEDS[need] for need in recipe.needs if not offer.meets(need)]


def _merit(model: Model) -> tuple[int, float]:
    recipe = model.recipe or Recipe()
    return len(recipe.tracks) + len(recipe.needs), model.training.figures.get("aupr", 0) if model.training else 0


def best_for_inputs(forms: Sequence[Model], offer: Offer) -> Model:
    """The form that uses most of the inputs, and of those the most accurate."""
    if fitting := [model for model in forms if not lacking(recipe_of(model), offer)]:
        return max(fitting, key=_merit)
    missing = min((lacking(recipe_of(model), offer) for model in forms), key=len)
    others = [name for name in SHIPPED_MODELS if any(not lacking(recipe_of(each), offer) for each in variants(name))]
    raise InputError(
        f"the model {forms[0].name!r} also needs {listing(missing, 30)}; the tracks are {listing(offer.tracks, 30)}. "
        f"Models that would run: {listing(others)}"
    )


def best_for_columns(forms: Sequence[Model], columns: Sequence[str]) -> Model:
    def missing(model: Model) -> list[str]:
        return [name for name in model.features if source_column(name, columns) not in columns]

    if fitting := [model for model in forms if not missing(model)]:
        return max(fitting, key=lambda model: len(model.features))
    fewest = min(map(missing, forms), key=len)
    raise InputError(
        f"lacks the feature {listing(fewest)}, which the model {forms[0].name!r} needs; "
        "make the table with `distal features --model`"
    )


def _element_tracks(recipe: Recipe, offer: Offer) -> list[str]:
    """The tracks that place the elements, or give them their signal."""
    if offer.elements and (offer.element_signal or "element_signal" not in recipe.needs):
        return []
    if not offer.elements and recipe.elements.source == "consensus":
        return [name for name in offer.tracks if assay_of(name) not in BROAD_DOMAINS]
    return [name for name in offer.tracks if name == element_track(offer.tracks) or len(offer.tracks) == 1]


def panel_notes(recipe: Recipe, offer: Offer) -> list[str]:
    """Why EAGLE's features lack the correlations, if they do."""
    if "panel" in recipe.needs or not any(isinstance(each, EagleSettings) for each in recipe.features):
        return []
    if offer.meets("panel"):
        return ["this model was trained without EGC and WEEC, so the panel is not used"]
    have = f"the panel has {offer.panel}" if offer.panel else "there is no panel"
    return [f"EGC and WEEC are left out: they need {NEEDS['panel']}, and {have}"]


def plan_for(model: Model, offer: Offer) -> Plan:
    recipe = recipe_of(model)
    used = {name: found for name in recipe.tracks if (found := find_track(name, offer.tracks))}
    ignored = [name for name in offer.tracks if name not in (*used.values(), *_element_tracks(recipe, offer))]
    gates = any(isinstance(each, FlagSettings) and each.silent_genes for each in recipe.features)
    read = (*recipe.needs, "expression") if gates else recipe.needs
    ignored += [need for need in ("expression", "panel", "contacts") if getattr(offer, need) and need not in read]
    notes = [
        f"{found} stands in for {name}; the model's accuracy was measured with {name} only"
        for name, found in used.items()
        if assay_of(found).lower() != assay_of(name).lower()
    ]
    if _signal_stands_in(recipe, offer):
        notes.append(
            "the elements' signal stands in for DNase; accuracy was not measured that way. If they leave out "
            "promoters, all promoters count as equally active, and only expression tells silent genes"
        )
    if model.training and not offer.known_genes and recipe.has(RegulationSettings, ContactSettings):
        notes.append("the genes are not known as human ones; the model's accuracy was measured in human cells only")
    return Plan(used=used, ignored=tuple(ignored), notes=(*notes, *panel_notes(recipe, offer)))


def format_notes(model: Model, kinds: Mapping[str, Set[str]]) -> list[str]:
    """Given the kinds of signal in each track's files."""
    unmeasured = [f"{name} as {kind}" for name, each in kinds.items() for kind in sorted(each - {"peaks"})]
    if unmeasured and model.name in SHIPPED_MODELS and model.training:
        return [f"the model's accuracy was measured with peak files, not with {listing(unmeasured)}"]
    return []


def summary(model: Model) -> list[str]:
    """Lines on which model runs, on what, and how well it did."""
    lines, plan, record = [f"model: {model.title}"], model.plan, model.training
    if plan:
        given = [each.name if each.role == "track" else each.role for each in plan.inputs if each.role in _DATA_ROLES]
        used = dict.fromkeys([*plan.used.values(), *(name for name in given if name not in plan.ignored)])
        lines.append(f"uses: {listing(used, 30)}")
        lines += [f"ignores: {listing(plan.ignored, 30)}"] * bool(plan.ignored)
    if record and record.data:
        lines.append(f"trained on: {record.data}")
    if record and "aupr" in record.figures:
        baseline = record.figures.get("distance_aupr")
        beside = "" if baseline is None else f" (distance alone {baseline:.3f})"
        lines.append(f"AUPR {record.figures['aupr']:.3f}{beside} on {record.test}")
    return lines
