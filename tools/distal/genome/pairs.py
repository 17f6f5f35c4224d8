"""Element-gene pairs: all within a distance, or a user's own, completed."""

import logging
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from distal.arrays import Ints, expand_ranges, take_or
from distal.errors import InputError, listing
from distal.genome import intervals
from distal.genome.elements import with_ids
from distal.genome.genes import find_genes, name_keys
from distal.genome.intervals import Axis
from distal.recipe import PairSettings

log = logging.getLogger(__name__)

PAIR_COLUMNS = ["chrom", "start", "end", "element_id", "gene_id", "symbol", "tss", "distance"]
GENE_COLUMNS = ["chrom", "gene_id", "symbol", "tss"]
# Columns that describe a pair, and so are never features or tracks by default.
DESCRIPTIVE_COLUMNS = {
    *PAIR_COLUMNS,
    *("promoter_start", "promoter_end", "strand", "gene_type", "signal", "expression", "label", "score", "fold"),
    *("silent_gene", "at_promoter", "inactive_element"),
}
MAX_PAIRS = 2_000_000_000
BATCH_ROWS = 500_000


def distances(pairs: pd.DataFrame) -> Ints:
    """From the element's midpoint to the TSS."""
    return np.abs(intervals.midpoints(pairs) - pairs["tss"].to_numpy(np.int64))


def track_columns(table: pd.DataFrame) -> list[str]:
    """The columns that `extract` added to elements or genes."""
    return [name for name in table.select_dtypes("number").columns if name not in DESCRIPTIVE_COLUMNS]


def with_signal(table: pd.DataFrame) -> pd.DataFrame:
    if not (columns := track_columns(table)):
        raise InputError("keeping regions with signal needs their tracks' columns; add them with `distal extract`")
    return table.iloc[np.flatnonzero((table[columns].to_numpy(float) > 0).any(axis=1))]


def choose_genes(genes: pd.DataFrame, names: Sequence[str]) -> pd.DataFrame:
    """The genes with one of the names as id or symbol."""
    keys = set(name_keys(names))
    chosen = genes[
        [a in keys or b in keys for a, b in zip(name_keys(genes["gene_id"]), name_keys(genes["symbol"]), strict=True)]
    ]
    unknown = [name for name, row in zip(names, find_genes(names, genes), strict=True) if row < 0]
    if chosen.empty:
        raise InputError(
            f"none of the genes {listing(unknown, 4)} is in the annotation, which has names such as "
            f"{listing(genes['symbol'][:2])} and {listing(genes['gene_id'][:2])}"
        )
    if unknown:
        log.warning("not in the annotation, so left out: %s", listing(unknown, 20))
    return chosen


def candidate_pairs(
    elements: pd.DataFrame, genes: pd.DataFrame, settings: PairSettings, wanted_genes: Sequence[str] = ()
) -> Iterator[pd.DataFrame]:
    """The pairs that the settings ask for, of all genes or the wanted ones."""
    intervals.require_shared_contig(intervals.contigs_of(elements["chrom"]), intervals.contigs_of(genes["chrom"]))
    if wanted_genes:
        genes = choose_genes(genes, wanted_genes)
    if settings.keep == "with_signal":
        elements, genes = with_signal(elements), with_signal(genes)
    return pairs_within(elements, genes, settings.max_distance)


def pairs_within(
    elements: pd.DataFrame, genes: pd.DataFrame, max_distance: int, batch_rows: int = BATCH_ROWS
) -> Iterator[pd.DataFrame]:
    """Every pair within the distance, in batches, gene by gene along the genome."""
    axis = Axis(elements, genes)
    elements = with_ids(elements)
    start, end = axis.spans(elements)
    middle, tss = (start + end) // 2, axis.points(genes, "tss")
    by_middle = np.lexsort((start, middle))
    by_tss = np.lexsort((genes["gene_id"].to_numpy(object), tss))
    elements, middle, genes, tss = elements.iloc[by_middle], middle[by_middle], genes.iloc[by_tss], tss[by_tss]
    first, stop = np.searchsorted(middle, tss - max_distance), np.searchsorted(middle, tss + max_distance, "right")
    made = np.cumsum(stop - first)
    total = int(made[-1]) if len(made) else 0
    if total > MAX_PAIRS:
        raise InputError(f"that makes {total:,} pairs, and the limit is {MAX_PAIRS:,}; lower --max-distance")
    if not total:
        raise InputError(f"no element lies within {max_distance:,} bp of a gene")
    for chunk in np.split(np.arange(len(genes)), np.flatnonzero(np.diff(made // batch_rows)) + 1):
        gene, element = expand_ranges(first[chunk], stop[chunk])
        if len(gene):
            nearby = elements.iloc[element[0] : element[-1] + 1]
            columns = _repeated(nearby, PAIR_COLUMNS[:4], element - element[0])
            columns |= _repeated(genes.iloc[chunk], PAIR_COLUMNS[4:7], gene)
            yield pd.DataFrame(columns | {"distance": np.abs(middle[element] - tss[chunk][gene])}, copy=False)


def _repeated(table: pd.DataFrame, names: Sequence[str], rows: Ints) -> dict[str, object]:
    """The columns at the rows, with text as categories: it repeats hundreds of times."""
    return {
        name: table[name].to_numpy()[rows] if table[name].dtype.kind == "i" else pd.Categorical(table[name]).take(rows)
        for name in names
    }


def complete(pairs: pd.DataFrame, genes: pd.DataFrame | None = None) -> pd.DataFrame:
    """A user's pairs with every column of a pair. No row is dropped, and no given value changed."""
    pairs = with_ids(pairs)
    if "symbol" not in pairs:
        symbol = pairs["gene_id"].to_numpy(object)
        if genes is not None:
            rows = find_genes(pairs["gene_id"], genes)
            symbol = np.where(rows < 0, symbol, take_or(genes["symbol"].to_numpy(object), rows, ""))
        pairs = pairs.assign(symbol=pd.array(symbol, dtype="str"))
    if "distance" not in pairs:
        pairs = pairs.assign(distance=distances(pairs))
    return pairs[PAIR_COLUMNS + [name for name in pairs.columns if name not in PAIR_COLUMNS]]
