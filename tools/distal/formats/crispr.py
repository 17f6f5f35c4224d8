"""CRISPR screens, in the layout of the field's benchmark or as a labelled table of pairs."""

from pathlib import Path

import pandas as pd

from distal.errors import FileError
from distal.formats.rows import CHROM, END, MISSING, START, Rows
from distal.formats.text import read_rows
from distal.genome.pairs import distances

_GENE_IDS, _SYMBOLS = ("measuredGeneEnsemblId", "gene_id"), ("measuredGeneSymbol", "symbol", "gene")
_TRUE, _FALSE = ("true", "1", "1.0"), ("false", "0", "0.0")


def read_crispr(path: Path) -> pd.DataFrame:
    """`chrom start end gene_id symbol tss label distance`, for the pairs with a valid result.

    `distance` is the file's own where it has one. Columns on the tested pairs' chromatin are not read.
    """
    rows = read_rows(path, headed=True)
    rows.refuse_extra_fields()
    verdict = rows.require("Regulated", "label")
    rows = rows.where(~rows.text(verdict).isin(MISSING).to_numpy())
    if (valid := rows.find("ValidConnection")) is not None:
        rows = rows.where(rows.text(valid).str.lower().isin(_TRUE).to_numpy())
    if not len(rows):
        raise FileError(path, "has no tested pair with a valid result")
    said = rows.text(verdict).str.lower()
    rows.refuse(~said.isin(_TRUE + _FALSE).to_numpy(), verdict, "but a result is TRUE or FALSE")
    tested = rows.spans(rows.require(*CHROM), rows.require(*START), rows.require(*END))
    tested[["gene_id", "symbol"]] = gene_names(rows, _GENE_IDS, _SYMBOLS)
    tested["tss"] = rows.positions(rows.require("startTSS", "tss"))
    tested["label"] = said.isin(_TRUE).astype("int64")
    stated = rows.find("distanceToTSS", "distance")
    distance = pd.Series(distances(tested))
    if stated is not None:
        distance = pd.Series(rows.numbers(stated, required=False)).abs().fillna(distance)
    return tested.assign(distance=distance)


def gene_names(rows: Rows, id_headings: tuple[str, ...], symbol_headings: tuple[str, ...]) -> pd.DataFrame:
    """`gene_id symbol`; where one is missing, the other stands in."""
    ids = rows.text(rows.require(*id_headings, *symbol_headings))
    symbols = rows.text(column := rows.require(*symbol_headings, *id_headings))
    ids = ids.where(~ids.isin(MISSING), symbols)
    rows.refuse((ids == "").to_numpy(), column, "")
    return pd.DataFrame({"gene_id": ids, "symbol": symbols.where(~symbols.isin(MISSING), ids)})
