import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, get_args

from distal import choices
from distal.commands import _labelled as labelled
from distal.commands import _shared as shared
from distal.wrappers import kinds
from distal.wrappers.declaration import Example, Input, ModelInput, Option, Output, tool

log = logging.getLogger(__name__)
COLUMNS = shared.PAIR_COLUMNS | {"label": "as given", "fold": "its fold", "score": "by the model without that fold"}
IMPORTANCES = {
    "kind, name": "a feature, or a track with all its features",
    "importance": "the fall in out-of-fold AUPR when it is shuffled",
    "spread": "the standard deviation over five shuffles",
}
EXAMPLE = {"features": ["features.tsv"], "learner": "ripple", "model": "recipe.json", "folds": 2}


@tool(
    stage=90,
    memory_mb=4096,
    cites=(shared.RIPPLE, shared.EAGLE),
    examples=[
        Example(
            EXAMPLE | {"out": "model.json", "out_scores": "held_out.tsv", "out_importances": "importances.tsv"},
            {"out": ["distal-model", "trees"], "out_scores": ["fold", "score"], "out_importances": ["DNase_E"]},
        )
    ],
)
def train(
    *,
    features: Annotated[Sequence[Path], Input("Labelled features", "Several tables are pooled.", kind=kinds.TABLE)],
    learner: Annotated[choices.LearnerName | None, Option("Learner", "By default the recipe's, else ripple.")] = None,
    model: Annotated[
        str | None,
        ModelInput("Recipe", "From `distal plan` or `distal features`. With it, the model can run from tracks."),
    ] = None,
    testable: Annotated[
        Sequence[Path],
        Input("All testable pairs", "With features and labels, to calibrate and set the threshold.", kind=kinds.TABLE),
    ] = (),
    columns: labelled.Columns = (),
    folds: Annotated[int | None, Option("Folds", "Up to 10 by default; 0 skips cross-validation.", minimum=0)] = None,
    folds_by: Annotated[
        choices.FoldsBy, Option("Folds by", "Folds by row overstate accuracy; they reproduce papers.", advanced=True)
    ] = "chromosome",
    recall: Annotated[
        float | None, Option("Recall at the threshold", "By default it has the best F1.", minimum=0, maximum=1)
    ] = None,
    trained_on: Annotated[str | None, Option("What the data is", "Kept in the model file.", advanced=True)] = None,
    seed: shared.Seed = 0,
    out: Annotated[Path, Output("Model", kind=kinds.MODEL, filename="model.json")],
    out_scores: Annotated[
        Path | None, Output("Out-of-fold scores", kind=kinds.TABLE, filename="held_out.parquet", columns=COLUMNS)
    ] = None,
    out_importances: Annotated[
        Path | None, Output("Importances", kind=kinds.SPREADSHEET, filename="importances.tsv", columns=IMPORTANCES)
    ] = None,
    threads: shared.Threads = 1,
) -> None:
    """Train a model on labelled feature tables, and judge it on held-out chromosomes.

    Rows without a label are left out. Sampled negatives give only a rank; a score is a probability if all testable
    pairs are given too.
    """
    import pandas as pd

    from distal.errors import InputError, blaming
    from distal.formats.tables import read_batches
    from distal.formats.writing import write_table
    from distal.models import planning, store, trainer

    base = store.variants(model)[0] if model else None
    if learner is None:
        learner = next((name for name in get_args(choices.LearnerName) if base and name == base.name), "ripple")
    if base and base.scorer is None:
        columns = columns or base.features  # a recipe's own, and not whatever else the pairs carried along
    tables, names = labelled.read_labelled(features, columns)
    batches = (batch for path in testable for batch in read_batches(path, ["chrom", "label"], numeric=names))
    with blaming(*features):
        trained = trainer.train(
            pd.concat(tables, join="inner", ignore_index=True),
            learner,
            features=names,
            base=base,
            testable=batches if testable else None,
            folds=folds,
            folds_by=folds_by,
            recall=recall,
            trained_on=trained_on or "",
            importances=out_importances is not None,
            seed=seed,
            threads=threads,
        )
    store.write_model(out, trained.model)
    if out_scores:
        if trained.held_out is None:
            raise InputError(
                "out-of-fold scores need cross-validation: pairs on several chromosomes, or --folds-by row"
            )
        write_table(out_scores, trained.held_out)
    if out_importances and trained.importances is not None:
        write_table(out_importances, trained.importances)
    log.info("\n".join([f"{len(names)} features", *planning.summary(trained.model)]))
