import logging
from pathlib import Path
from typing import Annotated

from distal import choices
from distal.commands import _shared as shared
from distal.commands.panel import Panel
from distal.wrappers import kinds
from distal.wrappers.declaration import Example, Input, ModelInput, Option, Output, tool

log = logging.getLogger(__name__)
INPUTS = {"tracks": shared.EXAMPLE_TRACKS, "annotation": "annotation.gtf", "expression": ["expression.tsv"]}


@tool(
    stage=10,
    examples=[Example(INPUTS | {"recipe": "ripple", "out": "plan.json"}, {"out": ["distal-model", "H3K27ac"]})],
)
def plan(
    *,
    tracks: shared.Tracks = (),
    annotation: shared.Annotation,
    expression: shared.Expression = (),
    expression_column: shared.ExpressionColumn = None,
    elements: Annotated[Path | None, Input("Your own elements", "BED or a table.", kind=kinds.REGIONS)] = None,
    pairs: Annotated[Path | None, Input("Your own pairs", "chrom start end gene_id tss.", kind=kinds.TABLE)] = None,
    panel: Panel = None,
    contacts: shared.Contacts = None,
    gene_list: shared.GeneList = None,
    gene_names: shared.GeneNames = None,
    model: Annotated[str, ModelInput("Model", "A shipped model or a model file.")] = choices.DEFAULT_MODEL,
    recipe: Annotated[
        choices.RecipeName | None, Option("Recipe to train", "Plan the training of a new model instead.", advanced=True)
    ] = None,
    out: Annotated[Path, Output("Model for this run", kind=kinds.MODEL, filename="plan.json")],
) -> None:
    """Choose the form of a model that fits the inputs, and check that they agree.

    It writes the model file from which the other steps take their settings, with a record of the inputs.
    """
    from msgspec.structs import replace

    from distal.commands._fit import Inputs
    from distal.commands._record import input_file
    from distal.formats.panels import panel_samples
    from distal.formats.tracks import open_tracks
    from distal.genome.known_genes import are_known
    from distal.models import planning, store
    from distal.models.model import Model
    from distal.models.recipes import RECIPES
    from distal.recipe import GeneSettings

    given, used = Inputs(annotation, elements, pairs, contacts), open_tracks(tracks)
    offer = planning.Offer(
        list(used),
        expression=bool(expression),
        elements=elements is not None,
        element_signal=given.elements is not None and "signal" in given.elements.table,
        panel=len(panel_samples(panel)) if panel else 0,
        contacts=contacts is not None,
        known_genes=given.annotation is not None and are_known(given.annotation.table, store.known_genes()),
    )
    forms = [Model(name=recipe, recipe=RECIPES[recipe](offer))] if recipe else store.variants(model)
    settings = GeneSettings()
    with given.noting():
        chosen = planning.best_for_inputs(forms, offer)
        fit, settings = planning.plan_for(chosen, offer), planning.recipe_of(chosen).genes
        used = {name: track for name, track in used.items() if name not in fit.ignored}
    notes = given.check(settings, used, expression, expression_column, shared.wanted_genes(gene_list, gene_names))
    notes += planning.format_notes(chosen, {name: {each.kind for each in track} for name, track in used.items()})
    others = {"annotation": annotation, "elements": elements, "pairs": pairs, "panel": panel, "contacts": contacts}
    inputs = [input_file("track", name, path) for name, path in tracks]
    inputs += [input_file("expression", expression_column or "", path) for path in expression]
    inputs += [input_file(role, "", path) for role, path in (others | {"gene list": gene_list}).items() if path]
    fit = replace(fit, notes=(*fit.notes, *notes), inputs=tuple(inputs))
    chosen = replace(chosen, plan=fit)
    log.info("\n".join(planning.summary(chosen)))
    for note in fit.notes:
        log.warning(note)
    store.write_model(out, chosen)
