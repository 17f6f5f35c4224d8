import logging
from pathlib import Path
from typing import Annotated

from distal import choices
from distal.commands import _labelled as labelled
from distal.commands import _shared as shared
from distal.wrappers import kinds
from distal.wrappers.declaration import Example, Option, Output, tool

log = logging.getLogger(__name__)
COLUMNS = {
    "left_out": "the cell type whose pairs are scored",
    "model": "another cell type's, an ensemble of all the others, or its own",
    "aupr, auroc": "on chromosomes that the model saw in no cell type",
    "distance_aupr, distance_auroc": "of distance alone",
    "aupr_all_chromosomes": "by the RIPPLE paper's protocol: the model saw the same loci in other cell types",
}
EXAMPLE = {"features": ["features.tsv"] * 3, "names": ["A", "B", "C"], "learner": "lda", "folds": 2}


@tool(
    stage=112,
    cites=(shared.RIPPLE,),
    examples=[Example(EXAMPLE | {"out": "transfer.tsv"}, {"out": ["percentile", "spectral", "pooled"]})],
)
def transfer(
    *,
    features: labelled.CellTypes,
    names: labelled.Names = (),
    columns: labelled.Columns = (),
    learner: Annotated[choices.LearnerName, Option("Learner")] = "ripple",
    folds: Annotated[int, Option("Folds", "By chromosome; fewer if there are fewer chromosomes.", minimum=2)] = 5,
    seed: shared.Seed = 0,
    out: Annotated[Path, Output("Comparison", kind=kinds.SPREADSHEET, filename="transfer.tsv", columns=COLUMNS)],
    threads: shared.Threads = 1,
) -> None:
    """Measure how models carry over to a cell type that they never saw.

    It trains one model per cell type and leaves each cell type out in turn. With three or more, it sets the single
    models beside their percentile and spectral ensembles and a model of their pooled pairs.
    """
    from distal.analysis.transfer import compare_transfer
    from distal.errors import blaming
    from distal.formats.writing import write_table

    tables, read = labelled.read_cell_types(features, names, columns)
    with blaming(*features):
        comparison = compare_transfer(tables, read, learner, folds, seed, threads)
    write_table(out, comparison)
    log.info(comparison.filter(["left_out", "model", "aupr", "distance_aupr"]).to_string(index=False))
