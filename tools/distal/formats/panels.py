"""Panel files, as `distal panel` writes them."""

from pathlib import Path

from distal.errors import FileError, blaming, listing
from distal.formats.tables import column_names, read_table
from distal.genome.panel import ROW_COLUMNS, Panel, samples_of


def panel_samples(path: Path) -> list[str]:
    columns = column_names(path)
    if missing := [name for name in ROW_COLUMNS if name not in columns]:
        raise FileError(
            path, f"is not a panel: it lacks the column {listing(missing)}. `distal panel` makes one from a sheet"
        )
    if not (samples := samples_of(columns)):
        raise FileError(path, "is a panel without any sample")
    return samples


def read_panel(path: Path) -> Panel:
    with blaming(path):
        return Panel.of_table(read_table(path, ROW_COLUMNS, numeric=panel_samples(path)))
