"""The data behind the locus view and the table of links, packed to fit in the page."""

import base64
import gzip
from dataclasses import dataclass
from typing import Any

import msgspec
import numpy as np
import pandas as pd

from distal.arrays import Array, codes_of, distinct_rows, find_rows
from distal.assays import ACCESSIBILITY, assay_of
from distal.errors import listing
from distal.genome.genes import CODING, find_genes
from distal.genome.intervals import SPAN, Axis, contig_number
from distal.genome.pairs import track_columns
from distal.report.content import Results

MAX_BYTES = 7_000_000
MAX_LINKS, MAX_ELEMENTS, MAX_GENES, MAX_MEASURED, MAX_TRACKS = 400_000, 400_000, 100_000, 50_000, 24
_LEVELS = 30  # of a track, from nothing to its 99th percentile, on a square-root scale
_FIRST_TRACKS = (*ACCESSIBILITY, "H3K27ac", "H3K4me1", "H3K4me3", "CTCF", "RAD21")
_PAIR = ["chrom", "gene_id", "symbol", "tss", "start", "end"]
_GENE, _LINK = [*_PAIR, "strand"], [*_PAIR, "score"]


@dataclass(frozen=True)
class Packed:
    text: str  # JSON, gzipped, in base 64
    omissions: list[str]  # what did not fit, in words


def pack(results: Results, max_bytes: int = MAX_BYTES) -> Packed | None:
    """Everything if it fits; if not, the limits fall until it does. Without links, there is nothing to browse."""
    maps = results.maps if results.links is None else {"": results.links}
    kept = [links.filter([*_LINK, "reasons"]).assign(map=number) for number, links in enumerate(maps.values())]
    if not any(map(len, kept)):
        return None
    links, share = pd.concat([links for links in kept if len(links)], ignore_index=True), 1.0
    while True:
        data, omissions = _data(results, links, share)
        data["maps"] = list(maps)
        text = base64.b64encode(gzip.compress(msgspec.json.encode(data), 3, mtime=0)).decode()
        if len(text) <= max_bytes or share * MAX_LINKS < 1:
            return Packed(text, omissions)
        share *= 0.7 * max_bytes / len(text)


def _data(results: Results, all_links: pd.DataFrame, share: float) -> tuple[dict[str, Any], list[str]]:
    omissions = [f"The links of {listing(results.maps_left_out)} are left out."] * bool(results.maps_left_out)
    links = _best_of_each_gene(all_links, max(int(share * MAX_LINKS), 1))
    if len(links) < len(all_links):
        omissions.append(
            f"To stay small, this page holds {len(links):,} of the {len(all_links):,} links: the best of each gene."
        )
    measured = all_links[:0].assign(label=0) if results.measured is None else results.measured
    if len(measured) > share * MAX_MEASURED:
        positive = measured[measured["label"] == 1]
        measured = positive.iloc[_along_genome(positive)[: int(share * MAX_MEASURED)]]
        omissions.append(f"Of the measured pairs, it shows {len(measured):,} positive ones.")
    pairs = pd.concat([each[_PAIR] for each in (links, measured)], ignore_index=True)
    axis = Axis(*(each for each in (pairs, results.elements, results.genes) if each is not None))

    elements, element = _elements(pairs, results.elements, axis)
    if len(elements) > share * MAX_ELEMENTS and len(used := np.unique(element)) < len(elements):
        elements, element = elements.iloc[used], np.searchsorted(used, element)
        omissions.append("Elements without a link are not drawn.")
    known = _genes(links, None, axis)[0] if results.genes is None and len(measured) else results.genes
    genes, gene = _genes(pairs, known, axis)
    if len(genes) > share * MAX_GENES and len(used := np.unique(gene)) < len(genes):
        genes, gene = genes.iloc[used], np.searchsorted(used, gene)
        omissions.append("Genes without a link are not drawn.")
    if len(tracks := sorted(track_columns(elements), key=_prominence)) > MAX_TRACKS:
        omissions.append(f"The first {MAX_TRACKS} of {len(tracks)} tracks are drawn.")

    names = pd.concat([each["chrom"].drop_duplicates() for each in (pairs, elements, genes)])
    contigs, first = np.unique(contig_number(axis.origin(names)), return_index=True)

    def contig(table: pd.DataFrame) -> list[int]:
        return list(np.searchsorted(contigs, contig_number(axis.origin(table["chrom"]))).tolist())

    def ends(rows: slice, **columns: Array) -> dict[str, list[Any]]:
        shift = pairs["tss"].to_numpy()[rows] - genes["tss"].to_numpy()[gene[rows]]
        columns |= {"gene": gene[rows], "element": element[rows], "shift": shift}
        # In one order whatever the rows' own, and as steps from row to row, which compress far better.
        order = np.lexsort([pd.factorize(values, sort=True)[0] for values in (*columns.values(), gene[rows])])
        return {
            name: _steps(values[order]) if name in ("gene", "element") else values[order].tolist()
            for name, values in columns.items()
        }

    reasons = {"reasons": links["reasons"].astype("str").fillna("").to_numpy(object)} if "reasons" in links else {}
    data = {
        "partial": len(links) < len(all_links),
        "contigs": names.iloc[first].tolist(),
        "elements": {
            "contig": contig(elements),
            "start": _steps(elements["start"].to_numpy()),
            "length": (elements["end"] - elements["start"]).tolist(),
        },
        "tracks": [_track(name, elements[name]) for name in tracks[:MAX_TRACKS]],
        "genes": {"contig": contig(genes), "coding": _coding(genes)}
        | {name: genes[name].tolist() for name in _GENE[1:]},
        "links": ends(
            slice(len(links)),
            **reasons,
            map=links["map"].to_numpy(),
            score=_four_digits(links["score"].to_numpy(float)),
        ),
        "measured": ends(slice(len(links), None), label=measured["label"].to_numpy(int)),
    }
    if results.scores and (scored := results.scores.genes) is not None:
        own = scored.reindex(genes["gene_id"])
        data["scored"] = {"best": _four_digits(own["best"].to_numpy(float)).tolist(), "silent": own["silent"].tolist()}
    return data, omissions


def _along_genome(pairs: pd.DataFrame) -> Array:
    return np.lexsort((pairs["end"], pairs["start"], Axis(pairs).points(pairs, "tss")))


def _best_of_each_gene(links: pd.DataFrame, most: int) -> pd.DataFrame:
    if len(links) <= most:
        return links
    order = _along_genome(links)
    order = order[np.argsort(-links["score"].to_numpy(float)[order], kind="stable")]
    gene = pd.Series(distinct_rows(codes_of(links["gene_id"]), links["map"].to_numpy())[0][order])
    return links.iloc[order[np.argsort(gene.groupby(gene).cumcount().to_numpy(), kind="stable")[:most]]]


def _elements(pairs: pd.DataFrame, known: pd.DataFrame | None, axis: Axis) -> tuple[pd.DataFrame, Array]:
    """The known elements and those of the pairs, along the genome, and each pair's row in them."""
    tables = [pairs[SPAN]] if known is None else [known[[*SPAN, *track_columns(known)]], pairs[SPAN]]
    both = pd.concat(tables, ignore_index=True)
    start, end = axis.spans(both)
    number, first = distinct_rows(start, end)
    order = np.lexsort((end[first], start[first]))
    return both.iloc[first[order]], np.argsort(order)[number[len(both) - len(pairs) :]]


def _genes(pairs: pd.DataFrame, known: pd.DataFrame | None, axis: Axis) -> tuple[pd.DataFrame, Array]:
    """The same for genes. One that is known from the pairs alone is a point without a strand."""
    target, first = distinct_rows(axis.points(pairs, "tss"), codes_of(pairs["gene_id"]))
    targets = pairs.iloc[first].assign(start=lambda own: own["tss"], end=lambda own: own["tss"] + 1, strand="")[_GENE]
    row = np.full(len(targets), -1)
    if known is not None:
        row = find_rows(*([axis.points(each, "tss"), each["gene_id"].to_numpy(object)] for each in (targets, known)))
        for name in ("gene_id", "symbol") if (row < 0).any() else ():
            row = np.where(row < 0, find_genes(targets[name], known), row)
            row[axis.origin(known["chrom"])[row] != axis.origin(targets["chrom"])] = -1
    new = targets[row < 0].sort_values("tss")
    new = new.iloc[distinct_rows(axis.origin(new["chrom"]), new["gene_id"].to_numpy(object))[1]]
    genes = new if known is None else pd.concat([known.filter([*_GENE, "gene_type"]), new], ignore_index=True)
    keys = ([axis.origin(each["chrom"]), each["gene_id"].to_numpy(object)] for each in (targets, new))
    row = np.where(row < 0, len(genes) - len(new) + find_rows(*keys), row)
    order = np.lexsort((pd.factorize(genes["gene_id"], sort=True)[0], axis.points(genes, "tss")))
    genes = genes.assign(
        symbol=genes["symbol"].where(genes["symbol"].fillna("") != "", genes["gene_id"]),
        strand=genes["strand"].fillna(""),
    )
    return genes.iloc[order], np.argsort(order)[row[target]]


def _coding(genes: pd.DataFrame) -> list[int]:
    """Coding genes come first where there is no room for all."""
    return list(genes.reindex(columns=["gene_type"])["gene_type"].isin(CODING).astype(int).tolist())


def _prominence(track: str) -> int:
    return _FIRST_TRACKS.index(assay) if (assay := assay_of(track)) in _FIRST_TRACKS else len(_FIRST_TRACKS)


def _track(name: str, signal: pd.Series) -> dict[str, Any]:
    """A value is `unit` times the square of its level."""
    values = np.nan_to_num(signal.to_numpy(float, na_value=np.nan), posinf=0).clip(0)
    unit = float(np.quantile(values[values > 0], 0.99)) / _LEVELS**2 if values.any() else 1.0
    return {"name": name, "unit": unit, "level": np.rint(np.sqrt(values / unit)).clip(0, 1e6).astype(int).tolist()}


def _steps(values: Array) -> list[int]:
    return list(np.diff(values, prepend=0).tolist())


def _four_digits(scores: Array) -> Array:
    values, inverse = np.unique(scores, return_inverse=True)
    return np.array([float(f"{value:.4g}") for value in values.tolist()])[inverse]
