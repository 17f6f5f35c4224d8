"""Scored links from any predictor: ours, ABC's, ENCODE-rE2G's, EAGLE's and RIPPLE's."""

import logging
from pathlib import Path

import numpy as np
import pandas as pd

from distal.errors import FileError, listing
from distal.formats.rows import CHROM, END, START, Rows
from distal.formats.tables import PAIR, column_names, is_parquet, read_table
from distal.formats.text import read_rows
from distal.genome.genes import find_genes
from distal.genome.intervals import Axis
from distal.genome.pairs import complete

log = logging.getLogger(__name__)

_GENE_IDS = ("gene_id", "TargetGeneEnsemblID", "EnsemleID", "measuredGeneEnsemblId")
_SYMBOLS = ("symbol", "TargetGene", "GeneSymbol", "measuredGeneSymbol", "gene", "gene_name")
_TSS = ("tss", "TargetGeneTSS", "startTSS")
_SCORES = ("score", "ENCODE-rE2G.Score", "E2G.Score", "ABC.Score", "powerlaw.Score", "EAGLE_score")
_RIPPLE_ELEMENT = "^(.+)_([0-9]{1,10})_([0-9]{1,10})$"


def read_links(path: Path, genes: pd.DataFrame | None = None, score_column: str | None = None) -> pd.DataFrame:
    """The columns of a pair and `score`. The genes table gives the TSS where the file has none."""
    if is_parquet(path) or set(PAIR) <= set(column_names(path)):
        score = score_column or "score"
        links = read_table(path, PAIR, numeric=[score], allow_empty=True)
        return complete(links.assign(score=links[score]), genes)
    rows = read_rows(path)
    links = _from_ripple(rows) if rows.header is None else _from_columns(rows, score_column)
    return complete(links if "tss" in links else _placed(links, genes, path), genes)


def _from_ripple(rows: Rows) -> pd.DataFrame:
    rows.refuse(~rows.matches(0, _RIPPLE_ELEMENT), 0, "but links need a header, or RIPPLE's chrom_start_end")
    links = rows.text(0).str.extract(_RIPPLE_ELEMENT).set_axis(["chrom", "start", "end"], axis=1)
    return links.astype({"start": "int64", "end": "int64"}).assign(
        gene_id=rows.text(2, required=True), score=rows.numbers(1)
    )


def _from_columns(rows: Rows, score_column: str | None) -> pd.DataFrame:
    rows.refuse_extra_fields()
    links = rows.spans(
        rows.require(*CHROM, "chrElement"), rows.require(*START, "startElement"), rows.require(*END, "endElement")
    )
    links["symbol"] = rows.text(rows.require(*_SYMBOLS, *_GENE_IDS))
    ids = rows.text(rows.require(*_GENE_IDS, *_SYMBOLS))
    links["gene_id"] = ids.where(~ids.isin(["", "NA", "."]), links["symbol"])
    if (tss := rows.find(*_TSS)) is not None:
        links["tss"] = rows.positions(tss)
    score = rows.require(score_column) if score_column else rows.require(*_SCORES)
    return links.assign(score=np.nan_to_num(rows.numbers(score, required=False)))


def _placed(links: pd.DataFrame, genes: pd.DataFrame | None, path: Path) -> pd.DataFrame:
    if genes is None:
        raise FileError(path, "does not say where its genes start; give a genes table with --genes")
    rows, axis = find_genes(links["gene_id"], genes), Axis()
    known = (rows >= 0) & (axis.origin(genes["chrom"])[rows] == axis.origin(links["chrom"]))
    if not known.any():
        raise FileError(
            path,
            f"none of its genes ({listing(links['gene_id'], 3)}) is in the genes table ({listing(genes['symbol'], 3)})",
        )
    if not known.all():
        log.warning(
            "%s: %s of %s links are left out, as the genes table lacks their genes", path, (~known).sum(), len(links)
        )
    found = genes.iloc[rows[known]]
    return (
        links[known].assign(**{name: found[name].array for name in ("gene_id", "symbol", "tss")}).reset_index(drop=True)
    )
