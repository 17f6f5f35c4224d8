"""Which of a gene's transcription start sites is in use. Its outermost one often is not."""

import logging

import numpy as np
import pandas as pd

from distal.arrays import Ints, find_rows
from distal.genome import intervals
from distal.genome.intervals import Axis
from distal.genome.known_genes import known_values
from distal.genome.landscape import Landscape
from distal.recipe import KnownGenes

log = logging.getLogger(__name__)

PROMOTER_REACH = 500
USUAL_REACH = 2000  # annotations disagree about as much on where a gene ends
USUAL_BONUS = 2.0


def starts_in_use(
    genes: pd.DataFrame, annotation: pd.DataFrame, sites: pd.DataFrame, known: KnownGenes | None = None
) -> Ints:
    """For each gene, the candidate at the strongest of the ranked sites; its own TSS if none has a site.

    The candidates are its transcripts' starts. Where its usual length is known, a site that far from its 3' end counts
    double, and is a candidate itself: that finds the promoter of a gene whose annotation reads through from far away.
    """
    axis = Axis()
    landscape = Landscape(axis.spans(sites), sites["strength"].to_numpy(float))
    origin, minus = axis.origin(genes["chrom"]), (genes["strand"] == "-").to_numpy()
    own, (start, end) = axis.points(genes, "tss"), axis.spans(genes)

    def loci(table: pd.DataFrame) -> list[np.ndarray]:
        return [table["gene_id"].to_numpy(object), axis.origin(table["chrom"]), table["strand"].to_numpy(object)]

    gene = find_rows(loci(annotation), loci(genes))
    gene, position = gene[gene >= 0], axis.points(annotation, "tss")[gene >= 0]
    gene, position = np.concatenate([np.arange(len(genes)), gene]), np.concatenate([own, position])
    evidence, annotated = landscape.near(position, PROMOTER_REACH), np.ones(len(gene), dtype=bool)
    usual = own
    if known is not None:
        length = np.nan_to_num(known_values(genes, known)["length"]).astype(np.int64)
        usual = np.where(length > 0, np.where(minus, start + length - 1, end - length), own)
        inside = np.flatnonzero((length > 0) & (usual >= start) & (usual < end))
        row, site = intervals.overlapping((usual[inside] - USUAL_REACH, usual[inside] + USUAL_REACH), landscape.spans)
        row = inside[row]
        # An annotated start at the usual place needs no stand-in.
        covered = np.bincount(gene, np.abs(position - usual[gene]) <= PROMOTER_REACH, len(genes)) > 0
        site_start, site_end = (edge[site] for edge in landscape.spans)
        margin = np.minimum(PROMOTER_REACH // 2, (site_end - site_start) // 2)
        place = np.clip(usual[row], site_start + margin, site_end - margin)
        keep = ~covered[row] & (place >= start[row]) & (place < end[row])
        evidence *= np.where((length[gene] > 0) & (np.abs(position - usual[gene]) <= USUAL_REACH), USUAL_BONUS, 1)
        evidence = np.concatenate([evidence, USUAL_BONUS * landscape.weights[site[keep]]])
        gene, position = np.concatenate([gene, row[keep]]), np.concatenate([position, place[keep]])
        annotated = np.concatenate([annotated, np.zeros(int(keep.sum()), dtype=bool)])

    preferred = np.where(evidence > 0, usual[gene], own[gene])
    order = np.lexsort((position, np.abs(position - preferred), ~annotated & (evidence > 0), -evidence, gene))
    chosen = position[order[np.diff(gene[order], prepend=-1) > 0]]
    log.info("%s genes start elsewhere than at their outermost TSS", f"{(chosen != own).sum():,}")
    return np.asarray(chosen - origin)
