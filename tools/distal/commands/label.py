import logging
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

from distal.commands import _shared as shared
from distal.wrappers import kinds
from distal.wrappers.declaration import Example, Input, Option, Output, tool

log = logging.getLogger(__name__)
COLUMNS = shared.PAIR_COLUMNS | {"label": "1 if measured, 0 if not, empty if the assay could not have found it"}


@tool(
    stage=60,
    examples=[
        Example(
            {"pairs": "pairs.tsv", "loops": ["loops.bedpe"], "genes": "genes.tsv", "out": "labelled.tsv"},
            {"out": ["label"]},
        )
    ],
)
def label(
    *,
    pairs: Annotated[Path, Input("Pairs", "From `distal pairs`.", kind=kinds.TABLE)],
    loops: Annotated[
        Sequence[Path], Input("Loops", "BEDPE, HiCCUPS, ibed or FitHiChIP.", kind=kinds.INTERACTIONS)
    ] = (),
    genes: shared.Genes = None,
    model: shared.SettingsModel = None,
    baits: Annotated[Path | None, Input("Baits", "A testable pair has an end on one.", kind=kinds.REGIONS)] = None,
    tested: Annotated[
        Path | None, Input("Tested regions", "A testable pair has both ends in them.", kind=kinds.REGIONS)
    ] = None,
    min_distance: Annotated[int | None, Option("Least distance that the assay sees", minimum=0)] = None,
    max_distance: Annotated[int | None, Option("Greatest distance that the assay sees", minimum=0)] = None,
    range_from_loops: Annotated[bool, Option("Take those distances from the shortest and longest loop")] = False,
    slop: Annotated[int, Option("Widen anchors by", "Bases on each side.", minimum=0, advanced=True)] = 0,
    out: Annotated[Path, Output("Labelled pairs", kind=kinds.TABLE, filename="labelled.parquet", columns=COLUMNS)],
) -> None:
    """Label pairs by measured interactions.

    A pair is positive if its element lies on one anchor of a loop and its promoter on the other. A pair that the assay
    could not have found has no label. Without measurements, the table's own labels are kept.
    """
    import pandas as pd

    from distal.errors import FileError, blaming
    from distal.formats.loops import read_all_loops
    from distal.formats.regions import read_regions
    from distal.formats.tables import PAIR, column_names, read_batches, read_genes
    from distal.formats.writing import write_batches
    from distal.genome import labels
    from distal.genome.ends import Ends
    from distal.genome.intervals import contigs_of, require_shared_contig

    if not loops and "label" not in column_names(pairs):
        raise FileError(pairs, "has no labels of its own; give measurements with --loops")
    measured, gene_table = read_all_loops(loops) if loops else None, read_genes(genes) if genes else None
    least, most = labels.loop_range(measured) if measured is not None and range_from_loops else (None, None)
    reach = labels.Reach(
        read_regions(baits) if baits else None,
        read_regions(tested) if tested else None,
        least if min_distance is None else min_distance,
        most if max_distance is None else max_distance,
    )
    settings, counts, contigs = shared.settings_of(model).genes, [0, 0], set[str]()

    def labelled() -> Iterator[pd.DataFrame]:
        for batch in read_batches(pairs, PAIR):
            ends = Ends(batch, gene_table, settings)
            found = (
                batch["label"] if measured is None else pd.Series(labels.in_loops(ends, measured, slop), dtype="Int64")
            )
            batch = batch.assign(label=found.where(reach.covers(ends)))
            counts[:] = [count + int((batch["label"] == value).sum()) for value, count in enumerate(counts)]
            contigs.update(contigs_of(batch["chrom"]))
            yield batch

    total = write_batches(out, labelled())
    if measured is not None:
        with blaming(pairs, *loops):
            require_shared_contig(sorted(contigs), contigs_of(measured["chrom"]))
    log.info(f"{counts[1]:,} positive, {counts[0]:,} negative and {total - sum(counts):,} untestable pairs")
