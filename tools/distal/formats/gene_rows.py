"""A few genes' rows of a large table of scores."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.parquet as pq

from distal.arrays import Bools
from distal.formats.links import link_batches
from distal.formats.tables import PAIR, column_names, is_parquet, read_batches, readable_parquet
from distal.genome.genes import name_keys
from distal.genome.pairs import complete

_NAMES = ("gene_id", "symbol")


def read_gene_rows(path: Path, names: Sequence[str], score: str, genes: pd.DataFrame | None = None) -> pd.DataFrame:
    """The pairs whose gene has one of the names as id or symbol. Of Parquet, only their row groups are read."""
    keys, columns = set(name_keys(names)), [name for name in _NAMES if name in column_names(path)]

    def named(values: pd.Series) -> Bools:
        codes, distinct = pd.factorize(values, use_na_sentinel=False)
        return np.array([key in keys for key in name_keys(distinct.tolist())], dtype=bool)[codes]

    batches = link_batches(path, [score], genes)
    if is_parquet(path) and "symbol" in columns:
        with readable_parquet(path):
            file = pq.ParquetFile(path, read_dictionary=columns)
            groups = [
                group
                for group in range(file.num_row_groups)
                if any(named(each.unique().to_pandas()).any() for each in file.read_row_group(group, columns).columns)
            ]
        batches = read_batches(path, PAIR, numeric=[score], groups=groups or [0])
    found = []
    for batch in batches:
        pairs = batch if "symbol" in batch else complete(batch, genes)
        pairs = pairs[named(pairs["gene_id"]) | named(pairs["symbol"])]
        found.append(pairs.astype(dict.fromkeys(pairs.select_dtypes("category").columns, "str")))
    rows = pd.concat(found, ignore_index=True)
    return complete(rows.assign(score=rows[score]))
