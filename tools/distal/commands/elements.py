import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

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


@tool(stage=30, examples=[Example(FROM_PEAKS | {"out": "elements.tsv"}, {"out": ["element_id", "signal"]})])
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
    widen_to: Annotated[int | None, Option("Widen to", "Grow shorter peaks to this before merging.", minimum=0)] = None,
    min_length: Annotated[int | None, Option("Least length", minimum=0)] = None,
    tss_distance: Annotated[int | None, Option("Least distance from every TSS", "Needs the genes.", minimum=0)] = None,
    out: Annotated[Path, Output("Elements", kind=kinds.TABLE, filename="elements.tsv", columns=COLUMNS)],
) -> None:
    """Make candidate elements from peaks, from the states of a segmentation, or as tiles.

    Of several tracks, accessibility places the elements, else H3K27ac. The peaks of all its files are merged.
    """
    from distal.errors import blaming
    from distal.formats.regions import read_contig_lengths, read_elements, read_regions, read_segmentation
    from distal.formats.tables import read_genes
    from distal.formats.tracks import open_tracks
    from distal.formats.writing import write_table
    from distal.genome import elements as candidates
    from distal.genome.intervals import merge, widen
    from distal.recipe import ElementSettings, override

    usual = ElementSettings() if regions else shared.settings_of(model).elements
    settings = override(usual, widen_to=widen_to, min_length=min_length, tss_distance=tss_distance, tile_size=tile_size)
    if regions:
        found = merge(widen(read_elements(regions), widen_to)) if widen_to else read_elements(regions)
    elif segmentation:
        with blaming(*segmentation):
            found = candidates.from_segmentations(list(map(read_segmentation, segmentation)), states, settings.widen_to)
    elif chrom_sizes:
        found = candidates.tiles(read_contig_lengths(chrom_sizes), settings.tile_size)
    else:
        found = candidates.from_peaks(candidates.placing_track(open_tracks(tracks)), settings.widen_to)
    blocked = read_regions(blocklist) if blocklist else None
    table = candidates.finish(found, settings, read_genes(genes) if genes else None, blocked)
    write_table(out, table)
    log.info("%s elements", f"{len(table):,}")
