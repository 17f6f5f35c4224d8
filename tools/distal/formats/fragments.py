"""Single-cell fragments, and the table that puts each cell's barcode in a cluster."""

import logging
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from xopen import xopen

from distal.errors import FileError, InputError, listing
from distal.formats.rows import MISSING
from distal.formats.text import first_rows, read_rows, row_blocks
from distal.progress import progress

log = logging.getLogger(__name__)

BARCODE = "[ACGT]{12,}"
# Tells the track reader that these are fragments, whatever their barcodes look like.
FRAGMENTS_MARK = "# fragments"
MAX_CLUSTERS = 500
_BARCODE_HEADINGS = ("barcode", "barcodes", "cell_barcode", "cell", "cell_id")
_CLUSTER_HEADINGS = ("cluster", "clusters", "cell_type", "seurat_clusters", "leiden", "louvain", "ident", "group")


def read_clusters(path: Path) -> pd.Series:
    """Each cell's cluster, indexed by its barcode. A cell without a cluster is left out."""
    top = first_rows(path, headed=True)
    is_data = any(pd.Series(top.header).str.contains(BARCODE))
    named = top.find(*_BARCODE_HEADINGS, *_CLUSTER_HEADINGS, "") is not None
    rows = read_rows(path, headed=not is_data and (named or bool(top.matches(0, BARCODE).any())))
    rows.refuse_extra_fields()
    barcode = rows.find(*_BARCODE_HEADINGS) or 0
    cluster = 1 - barcode if rows.width == 2 else rows.require(*_CLUSTER_HEADINGS)
    cells = pd.DataFrame({"barcode": rows.text(barcode, required=True), "cluster": rows.text(cluster)})
    cells = cells[~cells["cluster"].isin(MISSING)].drop_duplicates()
    if cells.empty:
        raise FileError(path, "puts no cell in a cluster")
    if (again := cells["barcode"].duplicated()).any():
        raise rows.error(cells.index[again][0], f"the barcode {cells['barcode'][again].iloc[0]} is in two clusters")
    return cells.set_index("barcode")["cluster"]


def split_fragments(path: Path, clusters: pd.Series, targets: Mapping[str, Path]) -> dict[str, int]:
    """Write the fragments of each cluster in `targets` to its file, in one pass, and count them."""
    if unknown := sorted(set(targets) - set(clusters)):
        raise InputError(
            f"there is no cluster {listing(unknown)}; the clusters are {listing(sorted(set(clusters)), 60)}"
        )
    if len(targets) > MAX_CLUSTERS:
        raise InputError(f"there are {len(targets):,} clusters, and the limit is {MAX_CLUSTERS}; check their column")
    barcodes, counts = pa.array(clusters.index, pa.large_string()), dict.fromkeys(targets, 0)
    target_of = np.append(pd.Index(targets).get_indexer(pd.Index(clusters)), -1)
    with ExitStack() as files:
        streams = {name: files.enter_context(xopen(target, "wb", threads=0)) for name, target in targets.items()}
        for stream in streams.values():
            stream.write(FRAGMENTS_MARK.encode() + b"\n")
        for rows in progress(row_blocks(path), "fragments", rows=True):
            if len(rows):
                rows.spans()
            target = target_of[pc.index_in(rows.cells(3), barcodes).fill_null(-1).to_numpy()]
            for number, (name, stream) in enumerate(streams.items()):
                chosen = rows.where(target == number)
                stream.write(chosen.as_bytes.data)
                counts[name] += len(chosen)
    if empty := [name for name, count in counts.items() if not count]:
        raise FileError(
            path,
            f"has no fragment of the cluster {listing(empty)}. Its barcodes are like "
            f"{listing(first_rows(path).text(3)[:2])}, and the table's like {listing(clusters.index[:2])}",
        )
    log.info("kept %s", listing((f"{count:,} of {name}" for name, count in counts.items()), 30))
    return counts
