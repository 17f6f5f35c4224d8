from pathlib import Path
from typing import Annotated, Literal

from distal import choices
from distal.commands import _shared as shared
from distal.wrappers import kinds
from distal.wrappers.declaration import Example, Input, Option, Output, tool

COLUMNS = {"the regions' columns": "as they were", "one per track": "its value in the region; 0 means no signal"}
TRACKS = {"tracks": shared.EXAMPLE_TRACKS, "model": "plan.json"}


@tool(
    stage=40,
    examples=[
        Example(TRACKS | {"regions": "elements.tsv", "out": "element_signal.tsv"}, {"out": ["element_id", "CTCF"]}),
        Example(
            TRACKS | {"regions": "genes.tsv", "span": "promoter", "out": "gene_signal.tsv"}, {"out": ["tss", "DNase"]}
        ),
    ],
)
def extract(
    *,
    regions: Annotated[Path, Input("Regions", "BED, or a table of elements or genes.", kind=kinds.REGIONS)],
    tracks: shared.Tracks = (),
    model: shared.SettingsModel = None,
    span: Annotated[
        Literal["region", "promoter"], Option("What to measure", "The region itself, or a genes table's promoter.")
    ] = "region",
    statistic: Annotated[
        choices.Statistic | None,
        Option("Statistic", "By default (auto) the maximum of peaks, the mean of coverage, and the count of reads."),
    ] = None,
    peak_value: Annotated[
        choices.PeakValue | None,
        Option("A peak's value", "Its signal by default. RIPPLE takes the q or p value.", advanced=True),
    ] = None,
    replicates: Annotated[
        choices.Replicates | None,
        Option("Replicates", "By default they are brought to one scale and averaged.", advanced=True),
    ] = None,
    out: Annotated[Path, Output("Regions with signal", kind=kinds.TABLE, filename="signal.tsv", columns=COLUMNS)],
    threads: shared.Threads = 1,
) -> None:
    """Measure tracks over regions: one column per track.

    With a model, only the tracks that it reads are measured.
    """
    from distal.assays import find_track
    from distal.errors import FileError, InputError, blaming
    from distal.formats.regions import read_regions
    from distal.formats.tracks import open_tracks, require_contigs
    from distal.formats.writing import write_table
    from distal.genome import signal
    from distal.genome.genes import promoters
    from distal.models.planning import recipe_of
    from distal.models.store import variants
    from distal.recipe import override

    settings = override(
        shared.settings_of(model).signal, statistic=statistic, peak_value=peak_value, replicates=replicates
    )
    table, opened = read_regions(regions), open_tracks(tracks)
    if model:
        read = {find_track(name, opened) for form in variants(model) for name in recipe_of(form).tracks}
        opened = {name: track for name, track in opened.items() if name in read}
    elif not opened:
        raise InputError("there is nothing to measure; give --tracks SHEET or --track NAME=FILE")
    if span == "promoter" and not {"promoter_start", "promoter_end"} <= set(table.columns):
        raise FileError(regions, "has no promoter_start and promoter_end; give a table from `distal genes`")
    values = signal.extract(promoters(table) if span == "promoter" else table, opened, settings, threads)
    require_contigs({name: track for name, track in opened.items() if not values[name].any()}, table, regions)
    with blaming(regions):
        write_table(out, signal.add_columns(table, values))
