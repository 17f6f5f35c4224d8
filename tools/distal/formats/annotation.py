"""Gene annotations: GTF, GFF3, BED6, BED12, or a table with a header."""

from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from distal.errors import FileError
from distal.formats.rows import Rows
from distal.formats.text import first_rows, read_rows, row_blocks
from distal.genome.genes import five_prime_ends

COLUMNS = ["chrom", "start", "end", "gene_id", "symbol", "strand", "gene_type", "tss", "transcript_id"]
_STRANDS = {"+": "+", "1": "+", "+1": "+", "-": "-", "-1": "-"}
_GENE_FEATURE = "^(?:.*gene)$"
_TRANSCRIPT_FEATURE = "(?:transcript|RNA|gene_segment)$"
# A line that was copied from a terminal has blanks in place of its tabs.
_SPACED = "^" + r"(\S+) +" * 8
_TABBED = "".join(f"\\{field}\t" for field in range(1, 9))
_ID_HEADINGS = ("gene_id", "Ensembl_ID", "ensgene", "ensembl_gene_id", "Gene stable ID", "name2", "gene", "id")
_SYMBOL_HEADINGS = ("symbol", "gene_name", "gene_symbol", "external_gene_name", "hgnc_symbol", "name2", "name")
_TYPE_HEADINGS = ("gene_type", "biotype", "gene_biotype")


def read_annotation(path: Path) -> pd.DataFrame:
    """A row per gene and per transcript; a gene's own row has no `transcript_id`."""
    top = first_rows(path)
    is_gff = top.width == 9 and top.mostly_numbers(3) and top.mostly_numbers(4) and not top.mostly_numbers(2)
    annotation = _from_gff(path) if is_gff else _from_table(read_rows(path))
    if "tss" not in annotation:
        annotation["tss"] = five_prime_ends(annotation)
    annotation["symbol"] = annotation["symbol"].where(annotation["symbol"] != "", annotation["gene_id"])
    return annotation[COLUMNS].reset_index(drop=True)


def _strands(rows: Rows, column: int) -> pd.Series:
    strand = rows.text(column).map(_STRANDS)
    rows.refuse(strand.isna().to_numpy(), column, "but a gene needs its strand, + or -, to place its TSS")
    return strand.astype("str")


def _from_table(rows: Rows) -> pd.DataFrame:
    rows.refuse_extra_fields()
    strand = rows.find("strand")
    identifier, symbol = rows.find(*_ID_HEADINGS), rows.find(*_SYMBOL_HEADINGS)
    if strand is None or (identifier is None and symbol is None):
        if rows.width < 6:
            raise FileError(
                rows.path, "is not GTF or GFF3, and lacks the six columns of BED: chrom start end name score strand"
            )
        strand, identifier, symbol = 5, 3, 3
    # Ensembl's tables count from 1, and are known by their strands of 1 and -1.
    one_based = bool(rows.matches(strand, "1$").all())
    table = rows.spans(*rows.span_columns(), one_based=one_based).assign(strand=_strands(rows, strand))
    table["symbol"] = "" if symbol is None else rows.text(symbol)
    ids = table["symbol"] if identifier is None else rows.text(identifier)
    table["gene_id"] = ids.where(~ids.isin(["", ".", "NA"]) | (table["symbol"] == ""), table["symbol"])
    rows.refuse(table["gene_id"].isin(["", "."]).to_numpy(), identifier or symbol or 0, "but a gene needs a name")
    for name, headings in (("gene_type", _TYPE_HEADINGS), ("transcript_id", ("transcript_id", "Transcript stable ID"))):
        table[name] = "" if (column := rows.find(*headings)) is None else rows.text(column)
    if (tss := rows.find("tss")) is not None:
        table["tss"] = np.maximum(rows.positions(tss) - one_based, 0)
    return table


def _attribute(rows: Rows, *names: str) -> pd.Series:
    """The value of the first of the attributes that a row has, in GTF's syntax or GFF3's."""
    cells, values = rows.cells(8), pd.Series("", index=range(len(rows)), dtype="str")
    for name in names:
        if (values == "").any():
            found = pc.extract_regex(cells, rf'(?:^|;)\s*{name}(?:=|\s+"?)(?P<value>[^;"]*)').field("value")
            values = values.where(values != "", pd.Series(found.fill_null(""), dtype="str"))
    return values.map(unquote).astype("str") if values.str.contains("%", regex=False).any() else values


def _features(path: Path, pattern: str) -> Rows:
    blocks = []
    for rows in row_blocks(path, headed=False):
        sequence = np.logical_or.accumulate(rows.matches(0, "^>"))  # GFF3 may end in FASTA
        rows = rows.where(~sequence)
        if (rows.widths == 1).any():
            rows = replace(rows, content=pc.replace_substring_regex(rows.content, _SPACED, _TABBED))
        if (rows.widths < 9).any():
            raise rows.error(int((rows.widths < 9).argmax()), "has fewer than the nine columns of GTF and GFF3")
        blocks.append(rows.where(rows.matches(2, pattern)))
        if sequence.any():
            break
    return Rows.joined(blocks)


def _from_gff(path: Path) -> pd.DataFrame:
    rows = _features(path, f"{_GENE_FEATURE}|{_TRANSCRIPT_FEATURE}")
    from_exons = not len(rows)
    if from_exons:
        rows = _features(path, "^exon$")
    if not len(rows):
        raise FileError(path, "has no gene, transcript or exon lines")
    rows = rows.where(~rows.matches(6, r"^[.?]$")) if rows.matches(6, "^[-+]$").any() else rows
    is_gene = rows.matches(2, _GENE_FEATURE)
    table = rows.spans(0, 3, 4, one_based=True).assign(
        strand=_strands(rows, 6),
        gene_id=_attribute(rows, "gene_id"),
        symbol=_attribute(rows, "gene_name", "gene"),
        gene_type=_attribute(rows, "gene_type", "gene_biotype"),
        transcript_id=_attribute(rows, "transcript_id", "ID").where(~is_gene, ""),
    )
    if rows.matches(8, "(?:^|;)ID=").any():
        table = _named_by_parents(table, rows, is_gene)
    rows.refuse((table["gene_id"] == "").to_numpy(), 8, "which has no gene_id")
    if from_exons:
        names = [name for name in table.columns if name not in ("start", "end")]
        table = table.groupby(names, as_index=False).agg(start=("start", "min"), end=("end", "max"))
    # A transcript's line often leaves out what its gene's line says.
    for name in ("symbol", "gene_type"):
        stated = table[name].where(table[name] != "")
        table[name] = stated.fillna(stated.groupby(table["gene_id"]).transform("first")).fillna("")
    return table


def _named_by_parents(table: pd.DataFrame, rows: Rows, is_gene: np.ndarray) -> pd.DataFrame:
    """GFF3 ties a transcript to its gene through ID and Parent."""
    own, parent = _attribute(rows, "ID"), _attribute(rows, "Parent")
    top = is_gene | (parent == "").to_numpy()
    ids = table["gene_id"].where(table["gene_id"] != "", own.str.replace("^gene[-:]", "", regex=True))
    known = dict(zip(own[top], ids[top], strict=True))
    for _ in range(2):  # a mature miRNA is its gene's grandchild
        known = dict(zip(own, parent.map(known).fillna(parent), strict=True)) | dict(
            zip(own[top], ids[top], strict=True)
        )
    return table.assign(
        gene_id=ids.where(top, parent.map(known).fillna(parent)).astype("str"),
        symbol=_attribute(rows, "gene_name", "gene", "Name").where(top, table["symbol"]),
        gene_type=_attribute(rows, "gene_type", "gene_biotype", "biotype").where(top, table["gene_type"]),
    )
