"""eQTLs: GTEx's significant variant-gene pairs, or a table with a contig, a position and a gene."""

from pathlib import Path

import pandas as pd

from distal.errors import FileError
from distal.formats.crispr import gene_names
from distal.formats.rows import CHROM, Rows
from distal.formats.text import row_blocks

_VARIANT = r"^(?P<chrom>.+?)[_:](?P<position>[1-9][0-9]{0,9})[_:](?P<reference>[ACGTNacgtn]+)[_:]"


def read_eqtls(path: Path) -> pd.DataFrame:
    """`chrom start end gene_id symbol`: the bases that each variant changes, and its gene; `tss` if stated."""
    blocks = [_block(rows) for rows in row_blocks(path, headed=True) if len(rows)]
    if not blocks:
        raise FileError(path, "has a header but no eQTLs")
    return pd.concat(blocks, ignore_index=True)


def _block(rows: Rows) -> pd.DataFrame:
    rows.refuse_extra_fields()
    chrom, position = rows.find(*CHROM), rows.find("pos", "position", "variant_pos")
    if chrom is not None and position is not None:
        variants = rows.spans(chrom, position, position, one_based=True)
    else:
        column = rows.require("variant_id", "variant")
        rows.refuse(~rows.matches(column, _VARIANT), column, "but a variant is named like chr1_845402_A_G_b38")
        parts = rows.text(column).str.extract(_VARIANT)
        start = parts["position"].astype("int64") - 1
        variants = parts[["chrom"]].assign(start=start, end=start + parts["reference"].str.len())
    if (offset := rows.find("tss_distance", "start_distance")) is not None:
        variants["tss"] = variants["start"] - rows.numbers(offset, required=False)
    return variants.join(gene_names(rows, ("gene_id", "phenotype_id"), ("symbol", "gene_name", "gene")))
