"""Links: the pairs whose score passes a threshold."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from distal.arrays import Bools
from distal.genome.intervals import Axis
from distal.genome.pairs import complete

# Flags that keep a pair out of the links by default.
SILENT, AT_PROMOTER = "silent_gene", "at_promoter"


def unflagged(pairs: pd.DataFrame, flags: Sequence[str] = (SILENT, AT_PROMOTER)) -> Bools:
    clear = np.ones(len(pairs), dtype=bool)
    for flag in pairs.columns.intersection(list(flags)):
        clear &= pairs[flag].fillna(0).to_numpy() == 0
    return clear


def select_links(
    batches: Iterable[pd.DataFrame], threshold: float, *, keep_silent: bool = False, keep_promoters: bool = False
) -> pd.DataFrame:
    """The pairs that score at least the threshold, along the genome by gene and then by element."""
    flags, kept = [SILENT] * (not keep_silent) + [AT_PROMOTER] * (not keep_promoters), []
    for batch in batches:
        keep = (batch["score"].to_numpy(float) >= threshold) & unflagged(batch, flags)
        kept.append(batch[keep].astype(dict.fromkeys(batch.select_dtypes("category").columns, "str")))
    links = complete(pd.concat(kept, ignore_index=True))
    order = np.lexsort((links["end"], links["start"], links["gene_id"], Axis(links).points(links, "tss")))
    return links.iloc[order].reset_index(drop=True)
