import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from distal.commands import _shared as shared
from distal.wrappers import kinds
from distal.wrappers.declaration import Example, Input, ModelInput, Option, Output, tool

log = logging.getLogger(__name__)
COLUMNS = shared.PAIR_COLUMNS | {
    "score": "with several models, score_NAME for each",
    "reasons": "on request: the features that moved a link's score most",
}
FEATURES = {"features": "features.tsv"}


@tool(
    stage=100,
    examples=[
        Example(FEATURES | {"model": ["model.json"], "explain": 3, "out": "scores.tsv"}, {"out": ["score", "reasons"]}),
        Example(FEATURES | {"model": ["model.json"] * 2, "out": "two_scores.tsv"}, {"out": ["score_ripple_2"]}),
    ],
)
def predict(
    *,
    features: Annotated[Path, Input("Features", "From `distal features`.", kind=kinds.TABLE)],
    model: Annotated[Sequence[str], ModelInput("Models", "Shipped models or model files.")],
    explain: Annotated[
        int, Option("Reasons per link", "Name this many features that moved each link's score most.", minimum=0)
    ] = 0,
    keep_features: Annotated[bool, Option("Keep the features in the output", advanced=True)] = False,
    out: Annotated[Path, Output("Scores", kind=kinds.TABLE, filename="scores.parquet", columns=COLUMNS)],
    threads: shared.Threads = 1,
) -> None:
    """Score a feature table with one or more models.

    The output has the table's rows in their order, and its columns but for the features that the models read.
    """
    from distal.errors import blaming
    from distal.formats.tables import column_names, read_batches
    from distal.formats.writing import write_batches
    from distal.models import planning, scoring, store

    columns, forms = column_names(features), [store.variants(each) for each in model]
    with blaming(features):
        models = [planning.best_for_columns(each, columns) for each in forms]
        read = {scoring.source_column(name, columns): None for each in models for name in each.features}
        scored = scoring.add_scores(read_batches(features, numeric=read), models, explain, keep_features, threads)
        log.info("%s pairs scored", f"{write_batches(out, scored):,}")
