"""Whether genes, tracks, elements and pairs belong together: one assembly, and an annotation with all its genes."""

import itertools
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from distal.arrays import Floats, Ints, expand_ranges
from distal.assays import BROAD_DOMAINS, KNOWN, PROMOTER_MARKS, assay_of
from distal.errors import InputError, listing
from distal.genome import intervals
from distal.genome.elements import tiles
from distal.genome.genes import find_genes
from distal.genome.intervals import Axis, contig_key
from distal.genome.signal import Signal, Track, measure
from distal.recipe import SignalSettings

ONE_ASSEMBLY = "Use files of one genome assembly"
_REACH = 500
_CONTROL_SHIFTS = np.array([-47_300, -31_700, -19_100, -11_300, 12_700, 20_900, 30_100, 43_900])
_MOST_SITES = 10_000
# Odds ratios of signal at a landmark against signal beside it.
_ENRICHED, _FLAT, _REMOVED = 3.0, 1.7, 0.2
_REGIONS_PER_GENE = 50
Lengths = Mapping[str, Mapping[str, int]]  # by file and contig


@dataclass
class Findings:
    """Problems stop a run. Notes go into its log and its report."""

    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def add(self, text: str, *, certain: bool) -> None:
        (self.problems if certain else self.notes).append(text)


@dataclass(frozen=True)
class Source:
    """A table with the name of its file."""

    name: str
    table: pd.DataFrame


@dataclass(frozen=True)
class Enrichment:
    odds: float
    upper: float  # the end of its 95% interval

    @property
    def is_absent(self) -> bool:
        """Surely no more than chance. Far less than chance means that someone removed those peaks."""
        return _REMOVED < self.odds < _FLAT and self.upper < _ENRICHED


def enrichment(sites: pd.DataFrame, signal: Signal) -> Enrichment:
    """How much more often the signal is high at the sites' midpoints than 10 to 50 kb away from them."""
    sites = intervals.sort(sites[intervals.SPAN]).iloc[:: len(sites) // _MOST_SITES + 1]
    position = intervals.midpoints(sites)[:, None] + np.append(0, _CONTROL_SHIFTS)
    chrom = intervals.categorical(sites)["chrom"].repeat(position.shape[1]).array
    windows = intervals.around(pd.DataFrame({"chrom": chrom, "at": np.abs(position).ravel()}), "at", _REACH)
    values: Floats = measure(windows, [signal], SignalSettings()).reshape(position.shape)
    values = values[(values > 0).any(axis=1)]  # a file may cover only a part of the genome
    if not len(values):
        return Enrichment(1, math.inf)
    high = values > (0 if signal.kind == "peaks" else np.quantile(values[:, 1:], 0.85))
    counts = np.array([high[:, 0].sum(), (~high[:, 0]).sum(), high[:, 1:].sum(), (~high[:, 1:]).sum()]) + 0.5
    odds = counts[0] / counts[1] / (counts[2] / counts[3])
    return Enrichment(odds, odds * math.exp(2 * math.sqrt((1 / counts).sum())) if len(values) >= 50 else math.inf)


def fitting_shift(sites: pd.DataFrame, peaks: pd.DataFrame) -> int | None:
    """A distance by which a run of the sites must move to lie on the peaks, as between two assemblies."""
    axis, step, reach, run = Axis(sites), 400, 10_000_000, min(max(len(sites) // 15, 200), 1000)
    own, theirs = (np.sort(axis.origin(table["chrom"]) + intervals.midpoints(table)) for table in (sites, peaks))
    for first in np.unique(np.linspace(0, max(len(own) - run, 0), 12).astype(int)):
        points = own[first : first + run]
        points = points[np.diff(points, prepend=-step - 1) > step]
        point, peak = expand_ranges(np.searchsorted(theirs, points - reach), np.searchsorted(theirs, points + reach))
        votes: Ints = np.bincount((theirs[peak] - points[point] + reach) // step, minlength=2 * reach // step)
        votes = votes[1:] + votes[:-1]
        best = int(votes.argmax())
        shift = (best + 1) * step - reach
        chance = np.median(votes[max(best - 20, 0) : best + 21])
        if abs(shift) > 2 * _REACH and votes[best] >= 20 + 1.2 * chance + 6 * math.sqrt(chance):
            return shift
    return None


def _peaks(signal: Signal) -> Source:
    return Source(signal.source, next(signal.batches()))


def _keys(table: pd.DataFrame) -> pd.Series:
    return intervals.categorical(table[["chrom"]])["chrom"].map(contig_key).astype("str")


def check(
    genes: Source,
    tracks: Mapping[str, Track],
    elements: Source | None = None,
    pairs: Source | None = None,
    lengths: Lengths | None = None,
) -> Findings:
    """Every file must already be known to share a contig with the genes. `lengths` are those of other files."""
    found, signals = Findings(), [signal for track in tracks.values() for signal in track]
    peaks = [_peaks(signal) for signal in signals if signal.kind == "peaks"]
    own = [source for source in (elements, pairs) if source]
    stated = {signal.source: signal.lengths for signal in signals} | dict(lengths or {})
    _check_lengths(found, stated, [genes, *own, *peaks])
    _check_neighbours(found, genes, [*peaks, elements] if elements else peaks, signals)
    reference = _check_promoters(found, genes, tracks)
    if elements:
        _check_elements(found, elements, genes, reference)
    if pairs:
        _check_pairs(found, pairs, genes)
    _check_lacking_contigs(found, genes, signals)
    return found


def require_lengths_fit(lengths: Lengths, regions: Source) -> None:
    _check_lengths(found := Findings(), lengths, [regions])
    if found.problems:
        raise InputError("\n".join(found.problems))


def _check_lengths(found: Findings, lengths: Lengths, tables: Sequence[Source]) -> None:
    # Releases of one assembly differ in their mitochondrion.
    stated = {
        source: {contig_key(name): size for name, size in sizes.items() if contig_key(name) != "MT"}
        for source, sizes in lengths.items()
        if sizes
    }
    distinct = {
        source: sizes for at, (source, sizes) in enumerate(stated.items()) if sizes not in [*stated.values()][:at]
    }
    for (one, first), (other, second) in itertools.combinations(distinct.items(), 2):
        if key := next((key for key in first if second.get(key, first[key]) != first[key]), None):
            found.problems.append(
                f"{one} and {other} disagree: contig {key} has {first[key]:,} bases in one and {second[key]:,} in the "
                f"other. {ONE_ASSEMBLY}"
            )
    for (source, sizes), each in itertools.product(distinct.items(), tables):
        length = _keys(each.table).map(sizes).to_numpy(float)
        if len(beyond := each.table[each.table["start"].to_numpy() >= length]):
            certain = len(beyond) >= max(10, 0.002 * np.isfinite(length).sum())
            found.add(
                f"{each.name} and {source} disagree: rows of the first lie past the end of their contig in the second "
                f"({len(beyond):,}, such as {intervals.region_names(beyond).min()})"
                + f". {ONE_ASSEMBLY}"
                * bool(certain),
                certain=certain,
            )


def _check_neighbours(found: Findings, genes: Source, regions: Sequence[Source], signals: Sequence[Signal]) -> None:
    """An annotation may lack whole contigs, but not most of the genes of its own."""
    if (count := len(genes.table)) >= 2000:
        return
    if not regions and (signal := next((each for each in signals if each.lengths), None)):
        pieces = tiles(signal.lengths, 10_000)
        regions = [Source(signal.source, pieces[measure(pieces, [signal], SignalSettings()) > 0])]
    for each in regions:
        if len(each.table) >= 500 and _keys(each.table).isin(_keys(genes.table)).sum() > _REGIONS_PER_GENE * count:
            found.problems.append(
                f"{genes.name} has too few genes ({count:,}) for all that {each.name} covers. A gene's scores need its "
                "neighbours: give the whole annotation, and name your genes of interest with --genes"
            )
            return


def _check_lacking_contigs(found: Findings, genes: Source, signals: Sequence[Signal]) -> None:
    share = genes.table["chrom"].value_counts(normalize=True).sort_index()
    keys, sources = share.index.map(contig_key), defaultdict(list)
    for signal in signals:
        if signal.kind == "peaks" or signal.lengths:  # any other file would have to be read to its end
            sources[tuple(share.index[~keys.isin(set(map(contig_key, signal.contigs)))])].append(signal.source)
    for names, files in sources.items():
        if (lost := share[list(names)].sum()) >= 0.01:
            named = listing(sorted(names, key=intervals.natural_order), 5)
            found.notes.append(f"no signal on {named}, which hold {lost:.0%} of the genes, in {', '.join(files)}")


def _check_promoters(found: Findings, genes: Source, tracks: Mapping[str, Track]) -> Signal | None:
    """Every assay of active chromatin is high at promoters or at a track that is. Return the best such track."""
    starts = intervals.around(genes.table, "tss", 0)
    tested = [
        (assay_of(name), signal, enrichment(starts, signal))
        for name, track in tracks.items()
        if assay_of(name) not in BROAD_DOMAINS
        for signal in [each for each in track if each.kind == "peaks"] or track
    ]
    sound = [(assay, signal) for assay, signal, result in tested if result.odds >= _ENRICHED]
    ranked = sorted(sound, key=lambda each: (each[1].kind != "peaks", (*PROMOTER_MARKS, each[0]).index(each[0])))
    reference = ranked[0][1] if ranked else None
    unmarked = []
    for assay, signal, result in tested:
        if result.odds >= _ENRICHED:
            continue
        if reference and reference.kind == "peaks":
            beside = enrichment(_peaks(reference).table, signal)
            if beside.is_absent:
                found.add(
                    f"{signal.source} disagrees with {genes.name} and {reference.source}: it has no more signal at "
                    f"their promoters and peaks than beside them. {ONE_ASSEMBLY}",
                    certain=assay in KNOWN,
                )
        elif assay in PROMOTER_MARKS and result.is_absent:
            unmarked.append(signal.source)
        elif assay in PROMOTER_MARKS and result.upper < _ENRICHED:
            found.notes.append(f"{signal.source} has little signal at the promoters of {genes.name}")
    if tested and all(result.upper == math.inf and not signal.lengths for _, signal, result in tested):
        found.notes.append(
            f"too few genes of {genes.name} have signal nearby to test that the tracks are of the same assembly"
        )
    if unmarked:
        found.problems.append(
            f"{genes.name} disagrees with {', '.join(unmarked)}: its promoters have no more signal than the places "
            f"beside them. {ONE_ASSEMBLY}"
        )
    return reference


def _check_elements(found: Findings, elements: Source, genes: Source, reference: Signal | None) -> None:
    """Tiles or variants need not lie on peaks, so only elements that fit somewhere else are surely wrong."""
    if reference is None or not enrichment(elements.table, reference).is_absent:
        return
    shift = fitting_shift(elements.table, _peaks(reference).table) if reference.kind == "peaks" else None
    if shift:
        found.problems.append(
            f"{elements.name} disagrees with {reference.source} and {genes.name}: its elements miss the peaks, and "
            f"some match them when moved by {shift:,} bases. {ONE_ASSEMBLY}"
        )
    else:
        found.notes.append(
            f"the elements of {elements.name} have no more signal in {reference.source} than the places beside them; "
            "check that both are of one genome assembly"
        )


def _check_pairs(found: Findings, pairs: Source, genes: Source) -> None:
    named = pairs.table.drop_duplicates("gene_id")
    rows = find_genes(named["gene_id"], genes.table)
    named, known, axis = named[rows >= 0], genes.table.iloc[rows[rows >= 0]], Axis()
    tss, (start, end) = axis.points(named, "tss"), axis.spans(known)
    if (astray := int(((tss < start - 10_000) | (tss > end + 10_000)).sum())) >= max(10, len(named) / 2):
        found.problems.append(
            f"{pairs.name} and {genes.name} disagree: for {astray:,} of {len(named):,} genes, the pairs' tss lies "
            f"over 10 kb from the gene. {ONE_ASSEMBLY}"
        )
