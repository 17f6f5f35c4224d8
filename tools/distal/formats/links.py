"""Scored links from any predictor: ours, ABC's, ENCODE-rE2G's, EAGLE's and RIPPLE's."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from distal.errors import FileError, listing
from distal.formats.crispr import gene_names
from distal.formats.rows import CHROM, END, START, Rows, heading_key
from distal.formats.tables import PAIR, column_names, is_parquet, read_batches, read_table
from distal.formats.text import first_rows, row_blocks
from distal.genome.genes import find_genes
from distal.genome.intervals import Axis
from distal.genome.links import FLAGS
from distal.genome.pairs import complete

log = logging.getLogger(__name__)

_GENE_IDS = ("gene_id", "TargetGeneEnsemblID", "EnsemleID", "measuredGeneEnsemblId")
_SYMBOLS = ("symbol", "TargetGene", "GeneSymbol", "measuredGeneSymbol", "gene", "gene_name")
_TSS = ("tss", "TargetGeneTSS", "startTSS")
_SCORES = ("score", "ENCODE-rE2G.Score", "E2G.Score", "ABC.Score", "powerlaw.Score", "EAGLE_score")
_USEFUL = (*PAIR, "symbol", "strand", "promoter_start", "promoter_end", "distance", "label", *FLAGS)
_RIPPLE_ELEMENT = "^(.+)_([0-9]{1,10})_([0-9]{1,10})$"


def score_columns(path: Path) -> list[str]:
    """The columns that hold scores: the first with a known heading, else those of `predict` with several models."""
    if not is_parquet(path) and _is_ripple(first_rows(path)):
        return ["score"]
    names = column_names(path)
    known = [name for key in map(heading_key, _SCORES) for name in names if heading_key(name) == key]
    if not (found := known[:1] or [name for name in names if name.startswith("score_")]):
        raise FileError(path, f"has no column 'score'; its columns are {listing(names, 30)}")
    return found


def read_links(path: Path, genes: pd.DataFrame | None = None, score_column: str | None = None) -> pd.DataFrame:
    """The columns of a pair and `score`. The genes table gives the TSS where the file has none."""
    score = score_column or score_columns(path)[0]
    if _is_ours(path):
        links = read_table(path, PAIR, numeric=[score], allow_empty=True)
    else:
        links = pd.concat(_foreign_batches(path, genes, [score]), ignore_index=True)
    return complete(links.assign(score=links[score]), genes)


def link_batches(
    path: Path, scores: Sequence[str], genes: pd.DataFrame | None = None, *, placed: bool = True
) -> Iterator[pd.DataFrame]:
    """The pairs in batches, with the given score columns. Unless `placed`, a labelled table needs no coordinates."""
    labels_only = not placed and "label" in column_names(path) and not set(PAIR) <= set(column_names(path))
    if labels_only or _is_ours(path):
        return read_batches(path, () if labels_only else PAIR, numeric=scores, only=_USEFUL)
    return _foreign_batches(path, genes, scores)


def _is_ours(path: Path) -> bool:
    return is_parquet(path) or (not _is_ripple(first_rows(path)) and set(PAIR) <= set(column_names(path)))


def _is_ripple(rows: Rows) -> bool:
    return rows.header is None and bool(rows.matches(0, _RIPPLE_ELEMENT)[:1].all())


def _foreign_batches(path: Path, genes: pd.DataFrame | None, scores: Sequence[str]) -> Iterator[pd.DataFrame]:
    read, kept, names = 0, 0, list[str]()
    for rows in filter(len, row_blocks(path)):
        links = _from_ripple(rows, scores) if rows.header is None else _from_columns(rows, scores)
        read, names = read + len(links), links["gene_id"][:3].tolist()
        if "tss" not in links:
            if genes is None:
                raise FileError(path, "does not say where its genes start; give a genes table with --genes")
            links = _placed(links, genes)
        kept += len(links)
        if len(links):
            yield links
    if not read:
        raise FileError(path, "has a header but no rows")
    if not kept:
        raise FileError(path, f"none of its genes ({listing(names)}) is in the genes table")
    if kept < read:
        log.warning(f"{path}: {read - kept:,} of {read:,} links are left out, as the genes table lacks their genes")


def _from_ripple(rows: Rows, scores: Sequence[str]) -> pd.DataFrame:
    rows.refuse(~rows.matches(0, _RIPPLE_ELEMENT), 0, "but links need a header, or RIPPLE's chrom_start_end")
    if list(scores) != ["score"]:
        raise FileError(rows.path, f"has no header, so no column {listing(scores)}")
    links = rows.text(0).str.extract(_RIPPLE_ELEMENT).set_axis(["chrom", "start", "end"], axis=1)
    return links.astype({"start": "int64", "end": "int64"}).assign(
        gene_id=rows.text(2, required=True), score=rows.numbers(1)
    )


def _from_columns(rows: Rows, scores: Sequence[str]) -> pd.DataFrame:
    rows.refuse_extra_fields()
    links = rows.spans(
        rows.require(*CHROM, "chrElement"), rows.require(*START, "startElement"), rows.require(*END, "endElement")
    ).join(gene_names(rows, _GENE_IDS, _SYMBOLS))
    if (tss := rows.find(*_TSS)) is not None:
        links["tss"] = rows.positions(tss)
    return links.assign(**{name: np.nan_to_num(rows.numbers(rows.require(name), required=False)) for name in scores})


def _placed(links: pd.DataFrame, genes: pd.DataFrame) -> pd.DataFrame:
    """The links whose gene is in the table and on the element's contig, with that gene's names and TSS."""
    rows, axis = find_genes(links["gene_id"], genes), Axis()
    known = (rows >= 0) & (axis.origin(genes["chrom"])[rows] == axis.origin(links["chrom"]))
    found = genes.iloc[rows[known]]
    placed: pd.DataFrame = links[known].assign(**{name: found[name].array for name in ("gene_id", "symbol", "tss")})
    return placed.reset_index(drop=True)
