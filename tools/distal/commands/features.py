import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from distal import choices
from distal.commands import _shared as shared
from distal.commands.panel import Panel
from distal.wrappers import kinds
from distal.wrappers.declaration import Example, Input, ModelInput, Option, Output, tool

log = logging.getLogger(__name__)
COLUMNS = shared.PAIR_COLUMNS | {"one per feature": "see the manual's page on methods"}
CONTEXT = {"elements": "element_signal.tsv", "genes": "gene_signal.tsv", "model": "plan.json"}
EAGLE = {"pairs": "sampled.tsv", "elements": "elements.tsv", "genes": "genes.tsv", "panel": "panel_table.tsv"}


@tool(
    stage=80,
    cites=(shared.RIPPLE, shared.EAGLE),
    examples=[
        Example(
            {"pairs": "sampled.tsv", **CONTEXT, "out": "features.tsv", "out_recipe": "recipe.json"},
            {"out": ["DNase_E", "CTCF_P", "Correlation"], "out_recipe": ["distal-model"]},
        ),
        Example(
            {
                "pairs": "sampled.tsv",
                "genes": "genes.tsv",
                "tracks": shared.EXAMPLE_TRACKS,
                "sets": ["regulation"],
                "out": "regulation_features.tsv",
            },
            {"out": ["activity_share", "CTCF_between", "silent_gene"]},
        ),
        Example(EAGLE | {"sets": ["eagle"], "out": "eagle_features.tsv"}, {"out": ["EWS", "WEEC"]}),
    ],
)
def features(
    *,
    pairs: Annotated[Path, Input("Pairs", "From `distal pairs`, or your own.", kind=kinds.TABLE)],
    elements: Annotated[
        Path | None,
        Input("Elements", "All of the genome's, best with signal from `distal extract`.", kind=kinds.REGIONS),
    ] = None,
    genes: shared.Genes = None,
    tracks: shared.Tracks = (),
    panel: Panel = None,
    contacts: shared.Contacts = None,
    model: Annotated[str | None, ModelInput("Model", "Make exactly the features that it needs.")] = None,
    sets: Annotated[
        Sequence[choices.FeatureSetName], Option("Feature sets", "Without a model; ripple by default.")
    ] = (),
    encoding: Annotated[
        choices.RippleEncoding | None, Option("RIPPLE's encoding", "Both ends (concat) by default.", advanced=True)
    ] = None,
    values: Annotated[
        choices.RippleValues | None, Option("RIPPLE's values", "Binary by default.", advanced=True)
    ] = None,
    extras: Annotated[
        choices.RippleExtras | None,
        Option("RIPPLE's extra features", "Correlation by default, and expression if there is any.", advanced=True),
    ] = None,
    scale: Annotated[
        choices.EagleScale | None,
        Option(
            "EAGLE's scale", "Standard by default, whatever the units; raw takes the values as given.", advanced=True
        ),
    ] = None,
    out: Annotated[Path, Output("Features", kind=kinds.TABLE, filename="features.parquet", columns=COLUMNS)],
    out_recipe: Annotated[
        Path | None, Output("Recipe of these features", "For `distal train`.", kind=kinds.MODEL, filename="recipe.json")
    ] = None,
    threads: shared.Threads = 1,
) -> None:
    """Compute the features of pairs: the named sets, or what a model needs.

    The sets regulation and contact read the tracks and the genes. The others take signal from the columns that
    `distal extract` added to the elements and genes, and measure in the tracks whatever those lack.
    """
    from distal.errors import blaming
    from distal.features.build import add_features
    from distal.features.context import Context
    from distal.formats.panels import panel_samples, read_panel
    from distal.formats.regions import read_elements
    from distal.formats.tables import PAIR, read_batches, read_genes
    from distal.formats.tracks import open_tracks
    from distal.formats.writing import write_batches
    from distal.models import planning, recipes, store
    from distal.models.model import Model
    from distal.recipe import EagleSettings, RippleSettings

    element_table, gene_table = read_elements(elements) if elements else None, read_genes(genes) if genes else None
    opened = open_tracks(tracks)
    offer = planning.offer_of(
        element_table, gene_table, list(opened), len(panel_samples(panel)) if panel else 0, bool(contacts)
    )
    if model:
        chosen = planning.best_for_inputs(store.variants(model), offer)
        recipe = planning.recipe_of(chosen)
    else:
        recipe = recipes.of_sets(sets or ["ripple"], offer)
        for note in planning.panel_notes(recipe, offer):
            log.warning(note)
    recipe = recipes.with_options(recipe, RippleSettings, encoding=encoding, values=values, extras=extras)
    recipe = recipes.with_options(recipe, EagleSettings, scale=scale)
    profiles = read_panel(panel) if panel and "panel" in recipe.needs else None
    matrix = None
    if contacts:
        from distal.formats.contacts import open_contacts

        matrix = open_contacts(contacts)
    context = Context(recipe, element_table, gene_table, opened, threads, profiles, matrix)
    batches = add_features(read_batches(pairs, PAIR), context)
    with blaming(pairs):
        count = write_batches(out, batches)
    if out_recipe:
        name, plan = (chosen.name, chosen.plan) if model else ("custom", None)
        store.write_model(out_recipe, Model(name=name, plan=plan, recipe=recipe, features=tuple(context.feature_names)))
    log.info("features of %s pairs", f"{count:,}")
