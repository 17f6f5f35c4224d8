"""Gene sets in GMT: on each line a name, a description, and the genes."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from distal.errors import FileError
from distal.formats.text import read_rows


def read_gene_sets(path: Path) -> pd.DataFrame:
    """`gene_set gene`, one row per member."""
    rows = read_rows(path, headed=False)
    cells = pc.list_slice(pc.split_pattern(rows.content, "\t"), 2)
    # Enrichr writes a weight after each gene.
    genes = pc.replace_substring_regex(pc.utf8_trim_whitespace(cells.flatten()), ",[0-9.]+$", "")
    names = rows.text(0, required=True).array.take(np.asarray(pc.list_parent_indices(cells)))
    members = pd.DataFrame({"gene_set": names, "gene": pd.Series(genes, dtype="str")})
    members = members[members["gene"] != ""]
    if members.empty:
        raise FileError(path, "is not GMT, where each line has a set's name, a description, and then its genes")
    return members.reset_index(drop=True)
