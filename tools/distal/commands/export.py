import logging
from pathlib import Path
from typing import Annotated

from distal.commands import _shared as shared
from distal.wrappers import kinds
from distal.wrappers.declaration import Example, Input, ModelInput, Option, Output, tool

log = logging.getLogger(__name__)
COLUMNS = shared.PAIR_COLUMNS | {"score": "at or above the threshold"}
OUTPUTS = {
    "out": "links.tsv",
    "out_bedpe": "links.bedpe",
    "out_interact": "links.interact.bed",
    "out_encode": "links.encode.tsv",
}
EXPECT = {
    "out": ["symbol", "score"],
    "out_bedpe": ["GENE"],
    "out_interact": ["type=interact"],
    "out_encode": ["TargetGene"],
}


@tool(stage=120, examples=[Example({"scores": "scores.tsv", "model": "model.json"} | OUTPUTS, EXPECT)])
def export(
    *,
    scores: Annotated[Path, Input("Scores", "From `distal predict`.", kind=kinds.TABLE)],
    model: Annotated[
        str | None, ModelInput("Model to take the threshold from", "The one that made the scores.")
    ] = None,
    threshold: Annotated[
        float | None, Option("Threshold", "The least score of a link; the model's by default.")
    ] = None,
    keep_silent: Annotated[bool, Option("Keep links to silent genes", advanced=True)] = False,
    keep_promoters: Annotated[bool, Option("Keep links from elements at a promoter", advanced=True)] = False,
    keep_inactive: Annotated[bool, Option("Keep links from elements without a peak", advanced=True)] = False,
    out: Annotated[Path, Output("Links", kind=kinds.SPREADSHEET, filename="links.tsv", columns=COLUMNS)],
    out_bedpe: Annotated[Path | None, Output("Links as BEDPE", kind=kinds.BEDPE, filename="links.bedpe")] = None,
    out_interact: Annotated[
        Path | None, Output("Links as a UCSC interact track", kind=kinds.BROWSER_TRACK, filename="links.interact.bed")
    ] = None,
    out_encode: Annotated[
        Path | None, Output("Links in ENCODE's columns", kind=kinds.SPREADSHEET, filename="links.encode.tsv")
    ] = None,
    cell_type: Annotated[str, Option("Cell type", "For ENCODE's column CellType.", advanced=True)] = "sample",
) -> None:
    """Turn scores into links: the pairs at or above a threshold.

    Pairs that are flagged for a silent gene, or for an element at a promoter or without a peak, are left out unless
    you keep them.
    """
    from distal.formats.exports import write_bedpe, write_encode, write_interact
    from distal.formats.tables import PAIR, read_batches
    from distal.formats.writing import write_table
    from distal.genome.links import AT_PROMOTER, INACTIVE, SILENT, select_links

    if threshold is None:
        threshold = shared.threshold_of(model)
    batches = read_batches(scores, PAIR, numeric=["score"])
    kept = {SILENT: keep_silent, AT_PROMOTER: keep_promoters, INACTIVE: keep_inactive}
    links = select_links(batches, threshold, [flag for flag, keep in kept.items() if not keep])
    write_table(out, links)
    for path, write in ((out_bedpe, write_bedpe), (out_interact, write_interact)):
        if path:
            write(path, links)
    if out_encode:
        write_encode(out_encode, links, cell_type)
    log.info(f"{len(links):,} links to {links['gene_id'].nunique():,} genes, with a score of {threshold:.3g} or more")
