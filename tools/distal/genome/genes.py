"""Genes: one row each, with a TSS, a promoter and expression."""

import logging
import re
from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from distal import choices
from distal.arrays import Array, Floats, Ints, codes_of, distinct_rows, take_or
from distal.errors import InputError, listing
from distal.genome import intervals
from distal.recipe import GeneSettings

log = logging.getLogger(__name__)

CODING = {"protein_coding", "mrna"}
LONG_NON_CODING = {
    *("lncrna", "lnc_rna", "lincrna", "antisense", "antisense_rna", "processed_transcript", "non_coding"),
    *("sense_intronic", "sense_overlapping", "3prime_overlapping_ncrna", "bidirectional_promoter_lncrna"),
    *("macro_lncrna", "ncrna_host"),
}
# Only stable ids lose their version: in a symbol such as AC005895.4, the suffix tells genes apart.
_VERSION = re.compile(r"^(ENS[A-Z]*\d+|[NX][MR]_\d+)(?:\.\d+)?(?:_\d+)?(?:_PAR_Y)?$")
LEAST_MATCH = 0.05
# Expression in any unit is scaled so that the gene at this rank has about its usual RPKM.
_ANCHOR_RANK, _ANCHOR_RPKM = 5000, 13.0
EXPRESSED = 1.0  # on that scale


def name_keys(names: pd.Series | Sequence[str]) -> Array:
    """Ids and symbols as they are compared: in upper case, without a version or `_PAR_Y`."""
    codes, distinct = pd.factorize(pd.Series(names), use_na_sentinel=False)
    cleaned = (str(name).strip().upper() for name in distinct.tolist())
    keys = [found[1] if (found := _VERSION.match(name)) else name for name in cleaned]
    return np.array(keys, dtype=object)[codes]


def find_genes(names: pd.Series | Sequence[str], genes: pd.DataFrame) -> Ints:
    """Each name's row in the genes, by id or else by symbol, or -1."""
    codes, distinct = pd.factorize(pd.Series(names), use_na_sentinel=False)
    rows: dict[str, int] = {}
    for spelled in (name_keys(genes["symbol"]), name_keys(genes["gene_id"]), genes["gene_id"].to_numpy(object)):
        rows |= zip(spelled[::-1], range(len(genes) - 1, -1, -1), strict=True)
    listed = distinct.tolist()
    found = [rows.get(name, rows.get(key, -1)) for name, key in zip(listed, name_keys(listed), strict=True)]
    return np.array(found, dtype=np.int64)[codes]


def promoter_span(tss: Ints, strand: Array, settings: GeneSettings) -> tuple[Ints, Ints]:
    minus = strand == "-"
    start = np.maximum(tss - np.where(minus, settings.downstream, settings.upstream), 0)
    return start, np.maximum(tss + np.where(minus, settings.upstream, settings.downstream), start + 1)


def promoters(genes: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame({"chrom": genes["chrom"], "start": genes["promoter_start"], "end": genes["promoter_end"]})


def with_promoters(genes: pd.DataFrame, settings: GeneSettings) -> pd.DataFrame:
    start, end = promoter_span(genes["tss"].to_numpy(np.int64), genes["strand"].to_numpy(object), settings)
    return genes.assign(promoter_start=start, promoter_end=end)


def five_prime_ends(table: pd.DataFrame) -> Ints:
    return np.where(table["strand"] == "-", table["end"] - 1, table["start"])


def collapse(annotation: pd.DataFrame, gene_types: choices.GeneTypes = "all") -> pd.DataFrame:
    """One row per gene and locus from an annotation's gene and transcript rows, with the outermost TSS."""
    annotation = _of_types(annotation, gene_types).sort_values(["gene_id", "symbol", "gene_type"])
    gene, first = distinct_rows(*(codes_of(annotation[name]) for name in ("gene_id", "chrom", "strand")))
    bounds = annotation.groupby(gene).agg(
        start=("start", "min"), end=("end", "max"), low=("tss", "min"), high=("tss", "max")
    )
    genes = annotation.iloc[first].drop(columns="transcript_id").reset_index(drop=True)
    tss = np.where(genes["strand"] == "-", bounds["high"], bounds["low"])
    return intervals.sort(genes.assign(start=bounds["start"].to_numpy(), end=bounds["end"].to_numpy(), tss=tss))


def _of_types(annotation: pd.DataFrame, gene_types: choices.GeneTypes) -> pd.DataFrame:
    types = annotation["gene_type"].str.lower().str.replace("-", "_").str.replace(" ", "_")
    if gene_types == "all" or (types == "").all():
        return annotation
    wanted = types.isin(CODING if gene_types == "coding" else CODING | LONG_NON_CODING) | (types == "")
    if not wanted.any():
        raise InputError(f"has no gene of the wanted types, only {listing(types.unique())}; use --gene-types all")
    return annotation[annotation["gene_id"].isin(annotation["gene_id"][wanted].unique())]


def gene_expression(genes: pd.DataFrame, annotation: pd.DataFrame, values: pd.Series) -> Floats:
    """Each gene's value from a series indexed by gene ids, symbols or transcript ids; NaN if it has none."""
    by_name = values.groupby(name_keys(values.index.to_series())).sum(min_count=1)
    transcripts = annotation[annotation["transcript_id"] != ""]
    owner = pd.Series(transcripts["gene_id"].to_numpy(), name_keys(transcripts["transcript_id"]))
    owner = owner[~owner.index.duplicated()]
    by_transcript = by_name.reindex(owner.index).groupby(owner.to_numpy()).sum(min_count=1)
    expression = np.full(len(genes), np.nan)
    for found in (
        by_name.reindex(name_keys(genes["gene_id"])),
        by_transcript.reindex(genes["gene_id"].to_numpy()),
        by_name.reindex(name_keys(genes["symbol"])),
    ):
        expression = np.where(np.isnan(expression), found.to_numpy(float), expression)
    matched = int(np.isfinite(expression).sum())
    if matched < max(1, LEAST_MATCH * min(len(genes), len(values))):
        raise InputError(
            f"only {matched:,} genes in common: the expression has {listing(values.index[:3])}, the annotation "
            f"{listing(genes['gene_id'][:3])} ({listing(genes['symbol'][:3])}). Use files of one species; "
            "expression by transcript needs an annotation with transcripts"
        )
    log.info(
        "expression found for %s of %s genes (%.0f%%)", f"{matched:,}", f"{len(genes):,}", 100 * matched / len(genes)
    )
    return expression


def standard_expression(expression: Floats) -> Floats:
    """Expression on about the scale of RPKM, from TPM, FPKM or counts of any depth. NaN stays NaN."""
    return expression * expression_factor(expression)


def expression_factor(expression: Floats) -> float:
    # A rank is steadier than the total, which a few genes such as the globins can dominate.
    expressed = np.sort(expression[expression > 0])[::-1]
    return float(_ANCHOR_RPKM / expressed[min(_ANCHOR_RANK, len(expressed) // 3)]) if len(expressed) else 1.0


def make_genes(
    annotation: pd.DataFrame,
    settings: GeneSettings,
    expression: Sequence[pd.Series] = (),
    choose_tss: Callable[[pd.DataFrame], Ints] | None = None,
) -> pd.DataFrame:
    """The genes table. Several series of expression are replicates: brought to one scale, and averaged."""
    genes = collapse(annotation, settings.gene_types)
    genes = with_promoters(genes if choose_tss is None else genes.assign(tss=choose_tss(genes)), settings)
    if not expression:
        return genes
    replicates = np.array([gene_expression(genes, annotation, values) for values in expression])
    factors = np.array([expression_factor(replicate) for replicate in replicates])
    scaled = replicates * (factors * np.mean(1 / factors))[:, None] if len(replicates) > 1 else replicates
    return genes.assign(expression=pd.DataFrame(np.sort(scaled, axis=0)).mean().to_numpy())


def expression_in(regions: pd.DataFrame, genes: pd.DataFrame, expression: Floats) -> Floats:
    """The largest expression among the genes that start in each region, or 0."""
    region, gene = intervals.overlaps(regions, intervals.around(genes, "tss", 0))
    largest = np.zeros(len(regions))
    np.maximum.at(largest, region, np.nan_to_num(take_or(expression, gene, 0)))
    return largest
