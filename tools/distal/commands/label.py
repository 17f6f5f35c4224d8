import logging
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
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
        ),
        Example(
            {"pairs": "pairs.tsv", "crispr": "crispr.tsv", "drop_untested": True, "out": "tested.tsv"},
            {"out": ["label"]},
        ),
    ],
)
def label(
    *,
    pairs: Annotated[Path, Input("Pairs", "From `distal pairs`.", kind=kinds.TABLE)],
    loops: Annotated[
        Sequence[Path], Input("Loops", "BEDPE, HiCCUPS, ibed or FitHiChIP.", kind=kinds.INTERACTIONS)
    ] = (),
    crispr: Annotated[
        Path | None, Input("CRISPR screen", "In the layout of the ENCODE benchmark.", kind=kinds.INTERACTIONS)
    ] = None,
    eqtls: Annotated[
        Path | None, Input("eQTLs", "Variant-gene pairs, as GTEx writes them.", kind=kinds.INTERACTIONS)
    ] = None,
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
    drop_untested: Annotated[bool, Option("Leave out the pairs without a label")] = False,
    out: Annotated[Path, Output("Labelled pairs", kind=kinds.TABLE, filename="labelled.parquet", columns=COLUMNS)],
) -> None:
    """Label pairs by measured interactions.

    A pair is positive if its element lies on one anchor of a loop and its promoter on the other, if silencing the
    element lowered the gene, or if the element holds an eQTL of the gene. A pair that the assay could not have found
    has no label. Without measurements, the table's own labels are kept.
    """
    import pandas as pd

    from distal.errors import FileError, InputError, blaming
    from distal.formats.crispr import read_crispr
    from distal.formats.eqtls import read_eqtls
    from distal.formats.loops import read_all_loops
    from distal.formats.regions import read_regions
    from distal.formats.tables import PAIR, column_names, read_batches, read_genes
    from distal.formats.writing import write_batches
    from distal.genome import labels
    from distal.genome.ends import Ends
    from distal.genome.matching import GeneStarts

    if bool(loops) + bool(crispr) + bool(eqtls) > 1:
        with blaming(*loops, crispr, eqtls):
            raise InputError("give one kind of measurement: --loops, --crispr or --eqtls")
    measured = (
        read_all_loops(loops) if loops else read_crispr(crispr) if crispr else read_eqtls(eqtls) if eqtls else None
    )
    if measured is None and "label" not in column_names(pairs):
        raise FileError(pairs, "has no labels of its own; give --loops, --crispr or --eqtls")
    least, most = labels.loop_range(measured) if measured is not None and loops and range_from_loops else (None, None)
    reach = labels.Reach(
        read_regions(baits) if baits else None,
        read_regions(tested) if tested else None,
        least if min_distance is None else min_distance,
        most if max_distance is None else max_distance,
    )
    gene_table, settings = read_genes(genes) if genes else None, shared.settings_of(model).genes
    counts, starts = Counter[Hashable](), GeneStarts()

    def labelled() -> Iterator[pd.DataFrame]:
        for batch in read_batches(pairs, PAIR):
            ends = Ends(batch, gene_table, settings)
            if measured is None:
                found = batch["label"]
            elif loops:
                found = pd.Series(labels.in_loops(ends, measured, slop), batch.index, "Int64")
            else:
                found = (labels.label_by_crispr if crispr else labels.label_by_eqtls)(batch, measured)
            batch = batch.assign(label=found.where(reach.covers(ends)))
            counts.update(batch["label"].fillna(-1).value_counts().to_dict())
            starts.add(batch)
            yield batch[batch["label"].notna()] if drop_untested else batch

    write_batches(out, labelled())
    with blaming(pairs, *loops, crispr, eqtls):
        if measured is not None:
            starts.require_assembly_of(measured)
        if not counts[0] + counts[1]:
            raise InputError(
                f"none of the {counts[-1]:,} pairs could have been tested; check the assembly and the genes' names"
            )
    log.info(f"{counts[1]:,} positive, {counts[0]:,} negative and {counts[-1]:,} untested pairs")
