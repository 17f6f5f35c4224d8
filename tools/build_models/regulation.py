"""The `regulation` model: a form for each usual set of tracks, each with and without what is known of human genes."""

from pathlib import Path

from msgspec.structs import replace

from build_models.genes import REFSEQ
from build_models.steps import SMALL_SETS, peak_tracks, run_tool, run_workflow, ship
from distal.models import store
from distal.models.planning import recipe_of

CRISPR = "crispr/K562.hg19.tsv.gz"
CORE = ("DNase", "H3K27ac", "CTCF")
TRACK_SETS = {
    **SMALL_SETS,
    "DNase+H3K27ac+CTCF": CORE,
    "9 tracks": (*CORE, "RAD21", "POLR2A", "H3K4me1", "H3K4me3", "H3K27me3", "H3K36me3"),
    "21 tracks": (),
}
DESCRIPTION = (
    "The chance that silencing the element lowers the expression of the gene, given that the gene is expressed"
)
TRAINED_ON = "CRISPR interference screens in K562 (the ENCODE benchmark), with ENCODE's K562 peaks and RefSeq genes"
RECALL = 0.7


def general_features(features: tuple[str, ...]) -> list[str]:
    return [name for name in features if not name.startswith("usual_")]


def build(data: Path, work: Path) -> None:
    forms = {}
    for title, names in TRACK_SETS.items():
        stem = title.replace(" ", "_")
        inputs = {"tracks": peak_tracks(data, "K562", names), "annotation": data / REFSEQ, "crispr": data / CRISPR}
        made = run_workflow("train", work / stem, recipe="regulation", recall=RECALL, trained_on=TRAINED_ON, **inputs)
        human = replace(store.read_model(made["model"]), variant=f"{title}, human genes", description=DESCRIPTION)

        table, general = made["training_features"], work / stem / "general.json"
        options = {"recall": RECALL, "trained_on": TRAINED_ON, "columns": general_features(human.features)}
        importances = work / stem / "general_importances.tsv"
        run_tool(
            "train",
            features=table,
            testable=table,
            learner="regulation",
            out=general,
            out_importances=importances,
            **options,
        )
        recipe = replace(recipe_of(human), known_genes=None)
        forms[f"{stem}.human"] = human
        forms[stem] = replace(store.read_model(general), variant=title, description=DESCRIPTION, recipe=recipe)
    ship("regulation", forms)
