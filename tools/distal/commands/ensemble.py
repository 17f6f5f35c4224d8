from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

from distal import choices
from distal.commands import _shared as shared
from distal.wrappers import kinds
from distal.wrappers.declaration import Example, Input, ModelInput, Option, Output, tool

MEMBERS = {"model": ["model.json"] * 2, "features": "features.tsv"}


@tool(
    stage=110,
    cites=(shared.RIPPLE,),
    examples=[
        Example({"scores": "two_scores.tsv", "method": "spectral", "out": "ensemble.tsv"}, {"out": ["score"]}),
        Example(MEMBERS | {"out_model": "ensemble.json"}, {"out_model": ["percentiles"]}),
    ],
)
def ensemble(
    *,
    scores: Annotated[
        Path | None, Input("Scores", "From `distal predict` with several models.", kind=kinds.TABLE)
    ] = None,
    columns: Annotated[Sequence[str], Option("Score columns", "By default all named score_...", advanced=True)] = (),
    method: Annotated[choices.EnsembleMethod, Option("Method", "Mean percentile, or spectral weights.")] = "percentile",
    model: Annotated[Sequence[str], ModelInput("Models to join into one model", advanced=True)] = (),
    features: Annotated[
        Path | None,
        Input("Reference features", "The pairs that a joined model ranks among.", kind=kinds.TABLE, advanced=True),
    ] = None,
    threshold: Annotated[float, Option("The joined model's threshold", minimum=0, maximum=1, advanced=True)] = 0.9,
    out: Annotated[Path | None, Output("Combined scores", kind=kinds.TABLE, filename="ensemble.parquet")] = None,
    out_model: Annotated[Path | None, Output("Joined model", kind=kinds.MODEL, filename="ensemble.json")] = None,
    threads: shared.Threads = 1,
) -> None:
    """Combine several models' scores into one, or the models into one model.

    Scores are ranked within the table, as in the RIPPLE paper. A joined model ranks among its reference pairs instead,
    so that a pair's score does not depend on the others.
    """
    import pandas as pd

    from distal.errors import FileError, InputError, blaming, listing
    from distal.formats.tables import column_names, read_batches, read_table
    from distal.formats.writing import write_batches
    from distal.models import ensembles, store

    if (not out and not out_model) or bool(out) != bool(scores) or bool(out_model) != bool(model and features):
        raise InputError("give --scores with --out, or --model and --features with --out-model")
    if out_model and features:
        if method != "percentile":
            raise InputError("a joined model is a percentile ensemble; spectral weights combine scores only")
        with blaming(*model):
            members = [store.variants(each)[0] for each in model]
            reference = read_batches(features, numeric=members[0].features, only=())
            store.write_model(out_model, ensembles.percentile_model(members, reference, threshold, threads))
    if out and scores:
        names = list(columns) or [name for name in column_names(scores) if name.startswith("score_")]
        if len(set(names)) < 2:
            raise FileError(
                scores, f"needs two or more score_ columns, or --columns; it has {listing(column_names(scores), 30)}"
            )
        with blaming(scores):
            combine = ensembles.spectral if method == "spectral" else ensembles.mean_percentile
            combined = combine(read_table(scores, numeric=names, only=()))

        def with_score(done: int = 0) -> Iterator[pd.DataFrame]:
            for batch in read_batches(scores):
                yield batch.assign(score=combined[done : (done := done + len(batch))])

        write_batches(out, with_score())
