import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

from distal.commands import _shared as shared
from distal.wrappers import kinds
from distal.wrappers.declaration import Example, Input, Option, Output, tool

log = logging.getLogger(__name__)
COLUMNS = {
    "chrom, start, end": "the element, in BED coordinates",
    "element_id": "its name",
    "signal": "its strength in the track that placed it",
}
FROM_PEAKS = {"tracks": shared.EXAMPLE_TRACKS[:1], "widen_to": 500, "blocklist": "blocklist.bed"}
FROM_READS = {"tracks": [("DNase", "DNase.bam")], "source": "summits", "genes": "genes.tsv"}


@tool(
    stage=30,
    examples=[
        Example(FROM_PEAKS | {"out": "elements.tsv"}, {"out": ["element_id", "signal"]}),
        Example(FROM_READS | {"out": "elements_from_reads.tsv"}, {"out": ["element_id", "signal"]}),
    ],
    cites=(shared.EAGLE,),
)
def elements(
    *,
    tracks: shared.Tracks = (),
    regions: Annotated[
        Path | None,
        Input("Your own elements", "Used as they are, unless an option below says more.", kind=kinds.REGIONS),
    ] = None,
    segmentation: Annotated[
        Sequence[Path], Input("Segmentations", "BED with the state in column 4.", kind=kinds.REGIONS, advanced=True)
    ] = (),
    states: Annotated[Sequence[str], Option("Enhancer states of the segmentations", advanced=True)] = (),
    chrom_sizes: Annotated[
        Path | None, Input("Chromosome sizes", "Cut the genome into tiles.", kind=kinds.LIST, advanced=True)
    ] = None,
    tile_size: Annotated[int | None, Option("Tile size", "5,000 by default.", minimum=1, advanced=True)] = None,
    genes: shared.Genes = None,
    blocklist: Annotated[Path | None, Input("Blocklist", "Elements that touch it go.", kind=kinds.REGIONS)] = None,
    model: shared.SettingsModel = None,
    source: Annotated[
        Literal["peaks", "consensus", "summits"] | None,
        Option(
            "Rule for tracks",
            "Merged peaks by default; where assays agree, as in EAGLE; or around summits and promoters, as in ABC.",
        ),
    ] = None,
    consensus_share: Annotated[
        float | None, Option("Share of assays that must agree", "0.5 by default.", minimum=0, maximum=1, advanced=True)
    ] = None,
    summits: Annotated[
        int | None, Option("Strongest summits to keep", "150,000 by default.", minimum=1, advanced=True)
    ] = None,
    widen_to: Annotated[int | None, Option("Widen to", "Grow shorter peaks to this before merging.", minimum=0)] = None,
    cut_to: Annotated[
        int | None, Option("Cut to", "Cut longer merged peaks into equal pieces of at most this.", minimum=0)
    ] = None,
    min_length: Annotated[int | None, Option("Least length", minimum=0)] = None,
    tss_distance: Annotated[int | None, Option("Least distance from every TSS", "Needs the genes.", minimum=0)] = None,
    out: Annotated[Path, Output("Elements", kind=kinds.TABLE, filename="elements.tsv", columns=COLUMNS)],
) -> None:
    """Make candidate elements from tracks, from the states of a segmentation, or as tiles.

    Of several tracks, accessibility places the elements, else H3K27ac. The peaks of all its files are merged. If it
    has only reads or coverage, peaks are called from them first.

    A consensus keeps the stretches that lie in a peak in enough of the assays; marks of silenced chromatin and of gene
    bodies have no vote. The rule for summits takes 500 bases around the strongest, and around each TSS of the genes.
    """
    from distal.errors import blaming
    from distal.formats.regions import read_contig_lengths, read_elements, read_regions, read_segmentation
    from distal.formats.tables import read_genes
    from distal.formats.tracks import open_tracks
    from distal.formats.writing import write_table
    from distal.genome import elements as candidates
    from distal.genome.intervals import contigs_of, merge, require_shared_contig, widen
    from distal.recipe import ElementSettings, override

    settings = override(
        ElementSettings() if regions else shared.settings_of(model).elements,
        source=source,
        consensus_share=consensus_share,
        summits=summits,
        widen_to=widen_to,
        cut_to=cut_to,
        min_length=min_length,
        tss_distance=tss_distance,
        tile_size=tile_size,
    )
    gene_table, blocked = read_genes(genes) if genes else None, read_regions(blocklist) if blocklist else None
    if regions:
        found = merge(widen(read_elements(regions), widen_to)) if widen_to else read_elements(regions)
    elif segmentation:
        with blaming(*segmentation):
            found = candidates.from_segmentations(list(map(read_segmentation, segmentation)), states, settings.widen_to)
    elif chrom_sizes:
        found = candidates.tiles(read_contig_lengths(chrom_sizes), settings.tile_size)
    else:
        found = candidates.from_tracks(open_tracks(tracks), settings, gene_table, blocked)
        blocked = None if settings.source == "summits" else blocked  # ABC keeps a promoter on the blocklist
    if gene_table is not None:
        with blaming(genes, regions or "the elements"):
            require_shared_contig(contigs_of(gene_table["chrom"]), contigs_of(found["chrom"]))
    table = candidates.finish(found, settings, gene_table, blocked)
    write_table(out, table)
    log.info("%s elements", f"{len(table):,}")
