import logging
from pathlib import Path
from typing import Annotated

from distal import choices
from distal.commands import _shared as shared
from distal.wrappers import kinds
from distal.wrappers.declaration import Example, Input, Option, Output, tool

log = logging.getLogger(__name__)
ENDS = {"elements": "element_signal.tsv", "genes": "gene_signal.tsv"}


@tool(
    stage=50,
    examples=[Example(ENDS | {"max_distance": 200_000, "out": "pairs.tsv"}, {"out": ["element_id", "distance"]})],
)
def pairs(
    *,
    elements: Annotated[Path | None, Input("Elements", "From `distal elements`, or BED.", kind=kinds.REGIONS)] = None,
    genes: shared.Genes = None,
    pairs: Annotated[
        Path | None, Input("Your own pairs", "chrom start end gene_id tss. Every row is kept.", kind=kinds.TABLE)
    ] = None,
    gene_list: shared.GeneList = None,
    gene_names: shared.GeneNames = None,
    model: shared.SettingsModel = None,
    max_distance: Annotated[int | None, Option("Greatest distance", "1,000,000 by default.", minimum=0)] = None,
    keep: Annotated[
        choices.Keep | None,
        Option("Regions to pair", "All by default. RIPPLE keeps those with signal in a column from `distal extract`."),
    ] = None,
    out: Annotated[Path, Output("Pairs", kind=kinds.TABLE, filename="pairs.parquet", columns=shared.PAIR_COLUMNS)],
) -> None:
    """List every element-gene pair within a distance, or check and complete your own pairs.

    The distance runs from the element's midpoint to the TSS.
    """
    from distal.errors import InputError, blaming
    from distal.formats.regions import read_elements
    from distal.formats.tables import PAIR, read_batches, read_genes
    from distal.formats.writing import write_batches
    from distal.genome.pairs import candidate_pairs, complete
    from distal.recipe import override

    settings = override(shared.settings_of(model).pairs, max_distance=max_distance, keep=keep)
    gene_table, wanted = read_genes(genes) if genes else None, shared.wanted_genes(gene_list, gene_names)
    if pairs and wanted:
        raise InputError("give either your own pairs or genes of interest: every row of your pairs is kept")
    if pairs:
        count = write_batches(out, (complete(batch, gene_table) for batch in read_batches(pairs, PAIR)))
    elif elements and gene_table is not None:
        with blaming(elements, genes):
            count = write_batches(out, candidate_pairs(read_elements(elements), gene_table, settings, wanted))
    else:
        raise InputError("give --elements and --genes, or your own --pairs")
    log.info("%s pairs", f"{count:,}")
