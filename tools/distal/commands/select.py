import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from distal.commands import _labelled as labelled
from distal.commands import _shared as shared
from distal.wrappers import kinds
from distal.wrappers.declaration import Example, Option, Output, tool

log = logging.getLogger(__name__)
TRACKS = {
    "track": "a track, or expression",
    "chosen, group_lasso, forests": "1 if it is in the final set, in the group lasso's, in the forests'",
    "weight": "the summed size of its features' weights in the group lasso",
    "importance": "the summed permutation importance of its features, averaged over the cell types",
}
SETS = {
    "step, size, tracks": "a set that was tried",
    "aupr, aupr_NAME": "by cross-validation, averaged and by cell type; the search saw it, so it flatters the winner",
    "test_aupr": "averaged over the cell types, on chromosomes that had no part in the choice",
}
NOTABLE_LOSS = 0.02
EXAMPLE = {"features": ["features.tsv"], "trees": 10, "folds": 2}


@tool(
    stage=95,
    cites=(shared.RIPPLE,),
    examples=[
        Example(
            EXAMPLE | {"out": "chosen_tracks.tsv", "out_sets": "tried_sets.tsv"},
            {"out": ["group_lasso", "CTCF"], "out_sets": ["test_aupr", "intersection"]},
        )
    ],
)
def select(
    *,
    features: labelled.CellTypes,
    names: labelled.Names = (),
    columns: labelled.Columns = (),
    tolerance: Annotated[
        float, Option("Tolerance", "A track must be worth this much AUPR.", minimum=0, maximum=1)
    ] = 0.005,
    compare_with: Annotated[Sequence[str], Option("A set to compare with", "Tracks; it is measured too.")] = (),
    top: Annotated[int, Option("Features that each method keeps", minimum=1, advanced=True)] = 20,
    trees: Annotated[int, Option("Trees in a forest", minimum=1, maximum=5000, advanced=True)] = 100,
    folds: Annotated[int, Option("Folds for the forests", "By chromosome.", minimum=2, advanced=True)] = 5,
    seed: shared.Seed = 0,
    out: Annotated[Path, Output("Tracks", kind=kinds.SPREADSHEET, filename="chosen_tracks.tsv", columns=TRACKS)],
    out_sets: Annotated[
        Path | None, Output("Accuracy of each set", kind=kinds.SPREADSHEET, filename="tried_sets.tsv", columns=SETS)
    ] = None,
) -> None:
    """Find a small set of tracks that predicts well in all cell types.

    A multi-task group lasso and random forests each choose among RIPPLE's features. The tracks that both choose are
    refined by removing and adding tracks, alone or with those correlated with them. A quarter of the chromosomes is
    set aside to judge the result.
    """
    from distal.analysis.selection import select_tracks
    from distal.errors import blaming
    from distal.formats.writing import write_table

    tables, read = labelled.read_cell_types(features, names, columns)
    with blaming(*features):
        found = select_tracks(
            tables, read, top=top, tolerance=tolerance, compare_with=compare_with, trees=trees, folds=folds, seed=seed
        )
    write_table(out, found.tracks)
    if out_sets:
        write_table(out_sets, found.sets)
    tested = found.sets.set_index("step")["test_aupr"]
    log.info("chosen: %s", ", ".join(found.chosen))
    figures = (f"{step} {tested[step]:.3f}" for step in ("chosen", "all", "given", "distance alone") if step in tested)
    log.info("AUPR on %s, which had no part in the choice: %s", ", ".join(found.test_chromosomes), ", ".join(figures))
    if tested["chosen"] < tested["all"] - max(tolerance, NOTABLE_LOSS):
        log.warning("there the chosen tracks do worse than all tracks; with few pairs, the search follows noise")
