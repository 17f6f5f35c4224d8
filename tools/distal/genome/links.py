"""Links: the pairs whose score passes a threshold."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from distal.arrays import Bools
from distal.genome.intervals import Axis
from distal.genome.pairs import complete

# Flags that keep a pair out of the links by default.
FLAGS = SILENT, AT_PROMOTER, INACTIVE = "silent_gene", "at_promoter", "inactive_element"


def flagged(pairs: pd.DataFrame, *flags: str) -> Bools:
    """Whether each pair has any of the flags. One that the table lacks is not set."""
    found = np.zeros(len(pairs), dtype=bool)
    for flag in pairs.columns.intersection(list(flags)):
        found |= pairs[flag].fillna(0).to_numpy() != 0
    return found


def select_links(batches: Iterable[pd.DataFrame], threshold: float, flags: Sequence[str] = FLAGS) -> pd.DataFrame:
    """The pairs that score at least the threshold and have none of the flags, along the genome by gene and element."""
    kept = []
    for batch in batches:
        keep = (batch["score"].to_numpy(float) >= threshold) & ~flagged(batch, *flags)
        kept.append(batch[keep].astype(dict.fromkeys(batch.select_dtypes("category").columns, "str")))
    links = complete(pd.concat(kept, ignore_index=True))
    order = np.lexsort((links["end"], links["start"], links["gene_id"], Axis(links).points(links, "tss")))
    return links.iloc[order].reset_index(drop=True)
