"""One sample for each cluster of single cells."""

import logging
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from distal.errors import FileError, InputError, blaming
from distal.formats.fragments import read_clusters, split_fragments
from distal.formats.tracks import open_signal

log = logging.getLogger(__name__)


def split_into_samples(table: Path, tracks: Sequence[dict[str, Any]], folder: Path) -> list[dict[str, Any]]:
    """Each cluster gets its part of the fragment files, as from `distal fragments`, and the other tracks whole."""
    clusters = read_clusters(table)
    names = {cluster: re.sub(r"^\W|[^\w .+()-]", "_", cluster)[:100] for cluster in sorted(set(clusters))}
    if len({name.casefold() for name in names.values()}) < len(names):
        raise FileError(table, "two clusters would share a folder; let their names differ in letters or digits")
    samples: dict[str, list[dict[str, Any]]] = {cluster: [] for cluster in names}
    for number, track in enumerate(tracks):
        parts = dict.fromkeys(names, track["file"])
        if (signal := open_signal(track["file"])).kind == "reads" and not signal.lengths:
            parts = {cluster: folder / f"{name}.fragments{number + 1}.tsv" for cluster, name in names.items()}
            log.info("splitting %s among %d clusters", track["file"], len(names))
            with blaming(track["file"], table):
                split_fragments(track["file"], clusters, parts)
        for cluster, part in parts.items():
            samples[cluster].append(track | {"file": part})
    if not any(folder.iterdir()):
        raise InputError("--clusters needs a track of single-cell fragments, such as --track ATAC=fragments.tsv.gz")
    return [{"name": names[cluster], "tracks": own} for cluster, own in samples.items()]
