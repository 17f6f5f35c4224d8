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
    import hashlib

    from msgspec.structs import replace

    from distal.commands._fit import check_inputs
    from distal.errors import InputError
    from distal.formats.panels import panel_samples
    from distal.formats.regions import read_elements
    from distal.formats.tracks import open_tracks
    from distal.models import planning, store
    from distal.models.model import InputFile, Model
    from distal.models.recipes import RECIPES

    opened = open_tracks(tracks)
    has_signal = elements is not None and "signal" in read_elements(elements)
    samples = len(panel_samples(panel)) if panel else 0
    offer = planning.Offer(list(opened), bool(expression), elements is not None, has_signal, samples)
    forms = [Model(name=recipe, recipe=RECIPES[recipe](offer))] if recipe else store.variants(model)
    try:
        chosen, problems = planning.best_for_inputs(forms, offer), []
    except InputError as error:  # raised below, together with the inputs' other problems
        chosen, problems = forms[0], [str(error)]
    fit = planning.plan_for(chosen, offer)
    notes = check_inputs(
        recipe=planning.recipe_of(chosen),
        tracks={name: track for name, track in opened.items() if name not in fit.ignored},
        annotation=annotation,
        expression=expression,
        expression_column=expression_column,
        elements=elements,
        pairs=pairs,
        wanted_genes=shared.wanted_genes(gene_list, gene_names),
        known_problems=problems,
    )

    def record(role: str, name: str, path: Path) -> InputFile:
        with path.open("rb") as stream:
            return InputFile(
                role=role, name=name, file=path.name, sha256=hashlib.file_digest(stream, "sha256").hexdigest()
            )

    others = {"annotation": annotation, "elements": elements, "pairs": pairs, "panel": panel, "gene list": gene_list}
    inputs = [record("track", name, path) for name, path in tracks]
    inputs += [record("expression", expression_column or "", path) for path in expression]
    inputs += [record(role, "", path) for role, path in others.items() if path]
    fit = replace(fit, notes=(*fit.notes, *notes), inputs=tuple(inputs))
    chosen = replace(chosen, plan=fit)
    log.info("\n".join(planning.summary(chosen)))
    for note in fit.notes:
        log.warning(note)
    store.write_model(out, chosen)
