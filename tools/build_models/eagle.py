"""The `eagle` model, with and without a panel: AdaBoost on K562's POLR2A ChIA-PET."""

from pathlib import Path

from msgspec.structs import replace

from build_models.steps import ANNOTATION, EXPRESSION, gene_inputs, peak_tracks, run_tool, run_workflow, ship
from distal.models import store

LOOPS = "interactions/K562.POLR2A-ChIA-PET.bedpe.gz"
# POLR2A has no vote on the enhancers, since the labels come from it.
TRACKS = ("DNase", "H3K27ac", "H3K4me1")
# The paper's 1:5. A balanced model gives thousands of near pairs one and the same top score.
RATIO, FOLDS = 5.0, 5
DESCRIPTION = "EAGLE (Gao and Qian 2019): boosted trees on distance, expression and what lies between a pair's ends"


def roadmap_panel(data: Path, out: Path) -> Path:
    sheet = data / "panel" / "samples.tsv"
    run_tool("panel", samples=sheet, annotation=data / ANNOTATION, expression=data / EXPRESSION, out=out)
    return out


def build(data: Path, work: Path) -> None:
    forms = {}
    for variant, panel in (("without a panel", None), ("with a panel", roadmap_panel(data, work / "panel.parquet"))):
        stem = "with_panel" if panel else "without_panel"
        made = run_workflow(
            "train",
            work / stem,
            tracks=peak_tracks(data, "K562", TRACKS),
            **gene_inputs(data, "K562"),
            panel=panel,
            loops=[data / LOOPS],
            recipe="eagle",
            ratio=RATIO,
            folds=FOLDS,
            trained_on="K562 POLR2A ChIA-PET (ENCODE; loops by Cao et al. 2020), ENCODE peaks and Roadmap expression",
        )
        description = DESCRIPTION + (", and on correlations across cell types." if panel else ".")
        forms[stem] = replace(store.read_model(made["model"]), variant=variant, description=description)
    ship("eagle", forms)
