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
    from contextlib import suppress

    from msgspec.structs import replace

    from distal.commands._fit import check_inputs
    from distal.commands._record import input_file
    from distal.errors import InputError, blaming
    from distal.formats.annotation import read_annotation
    from distal.formats.panels import panel_samples
    from distal.formats.regions import read_elements
    from distal.formats.tracks import open_tracks
    from distal.genome.intervals import contigs_of, require_shared_contig
    from distal.genome.known_genes import are_known
    from distal.models import planning, store
    from distal.models.model import Model
    from distal.models.recipes import RECIPES
    from distal.recipe import Recipe

    opened, rows, problems = open_tracks(tracks), None, []
    with suppress(InputError):  # the check below names it, together with the other problems
        rows = read_annotation(annotation)
    offer = planning.Offer(
        list(opened),
        expression=bool(expression),
        elements=elements is not None,
        element_signal=elements is not None and "signal" in read_elements(elements),
        panel=len(panel_samples(panel)) if panel else 0,
        contacts=contacts is not None,
        known_genes=rows is not None and are_known(rows, store.known_genes()),
    )
    forms = [Model(name=recipe, recipe=RECIPES[recipe](offer))] if recipe else store.variants(model)
    chosen = Model(name=model, recipe=Recipe())
    try:
        chosen = planning.best_for_inputs(forms, offer)
        if contacts and rows is not None:
            from distal.formats.contacts import open_contacts

            with blaming(contacts, annotation):
                require_shared_contig(open_contacts(contacts).contigs, contigs_of(rows["chrom"]))
    except InputError as error:
        problems.append(str(error))
    fit = planning.plan_for(chosen, offer)
    used = {name: track for name, track in opened.items() if problems or name not in fit.ignored}
    notes = check_inputs(
        recipe=planning.recipe_of(chosen),
        tracks=used,
        annotation=annotation,
        annotation_rows=rows,
        expression=expression,
        expression_column=expression_column,
        elements=elements,
        pairs=pairs,
        wanted_genes=shared.wanted_genes(gene_list, gene_names),
        known_problems=problems,
    )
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
