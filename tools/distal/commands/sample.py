import logging
from pathlib import Path
from typing import Annotated

from distal import choices
from distal.commands import _shared as shared
from distal.wrappers import kinds
from distal.wrappers.declaration import Example, Input, Option, Output, tool

log = logging.getLogger(__name__)


@tool(stage=70, examples=[Example({"pairs": "labelled.tsv", "out": "sampled.tsv"}, {"out": ["label"]})])
def sample(
    *,
    pairs: Annotated[Path, Input("Labelled pairs", "From `distal label`, with or without features.", kind=kinds.TABLE)],
    elements: Annotated[Path | None, Input("Elements", "To tell which are active.", kind=kinds.REGIONS)] = None,
    genes: shared.Genes = None,
    model: shared.SettingsModel = None,
    ratio: Annotated[float | None, Option("Negatives per positive", "1 by default; 0 keeps all.", minimum=0)] = None,
    match: Annotated[
        choices.Matching | None, Option("Match negatives by", "Distance by default. Expression needs the genes.")
    ] = None,
    among: Annotated[
        choices.Among | None,
        Option("Pairs to draw from", "All by default. EAGLE takes active enhancers with expressed genes."),
    ] = None,
    bin_size: Annotated[
        int | None, Option("Distance bin", "10,000 bases by default.", minimum=1, advanced=True)
    ] = None,
    seed: shared.Seed = 0,
    out: Annotated[Path, Output("Training pairs", kind=kinds.TABLE, filename="sampled.parquet")],
) -> None:
    """Keep the positive pairs, and draw negatives to match them.

    Matched for expression, a negative's gene is expressed (1 RPKM or more) if its positive's is. A pair is active
    if its gene has any expression and, where the elements are given, it overlaps one that has signal.
    """
    from distal.errors import blaming
    from distal.formats.regions import read_elements
    from distal.formats.tables import PAIR, read_batches, read_genes, rows_at
    from distal.formats.writing import write_batches
    from distal.genome.negatives import sample_pairs
    from distal.recipe import override

    settings = override(shared.settings_of(model).sample, ratio=ratio, match=match, among=among, bin_size=bin_size)
    batches = read_batches(pairs, (*PAIR, "label"), only=("promoter_start", "promoter_end"))
    gene_table, element_table = read_genes(genes) if genes else None, read_elements(elements) if elements else None
    with blaming(pairs):
        keep = sample_pairs(batches, settings, gene_table, seed, element_table)
    log.info("%s training pairs", f"{write_batches(out, rows_at(pairs, keep)):,}")
