"""One pass over a map, which feeds every kind of evidence."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
import pandas as pd

from distal.analysis.crispr import Combine
from distal.analysis.scored import ALL, BASELINE, MATCHED, Scored
from distal.arrays import Floats
from distal.errors import InputError, listing
from distal.genome.intervals import SPAN, contig_key, contigs_of
from distal.genome.links import FLAGS, flagged
from distal.genome.matching import match_pairs
from distal.recipe import GeneSettings

_HEADLINES = {"labels": ("aupr", "auroc"), "crispr": ("auprc", "auroc"), "contacts": ("ks",)}


class Rival:
    """Another map, with the column `score`. It is judged on the candidates of the first, so that both face one test."""

    def __init__(self, batches: Iterable[pd.DataFrame], combine: Combine = "max") -> None:
        self.batches, self.combine = list(map(_compact, batches)), combine
        self._contigs = [_contig_keys(batch) for batch in self.batches]

    def scores_for(self, pairs: pd.DataFrame) -> Floats:
        """For each pair, the combined score of the rival's pairs that match it; NaN if none does."""
        wanted, found = _contig_keys(pairs), [pd.Series(dtype=float, index=pd.Index([], dtype="int64"))]
        for batch, contigs in zip(self.batches, self._contigs, strict=True):
            if wanted & contigs:
                ours, theirs = match_pairs(pairs, batch)
                found.append(pd.Series(batch["score"].to_numpy(float)[theirs], ours))
        combined = pd.concat(found).sort_values().groupby(level=0).agg(self.combine)
        return np.asarray(combined.reindex(range(len(pairs))), float)


def _compact(pairs: pd.DataFrame) -> pd.DataFrame:
    names = [name for name in ("chrom", "gene_id", "symbol") if name in pairs]
    return pairs[[*names, *SPAN[1:], "tss", "score"]].astype(dict.fromkeys(names, "category"))


def _contig_keys(pairs: pd.DataFrame) -> set[str]:
    return set(map(contig_key, contigs_of(pairs["chrom"])))


def require_distinct(predictors: Sequence[str]) -> None:
    names = [*predictors, BASELINE]
    if repeated := sorted({name for name in names if names.count(name) > 1}):
        raise InputError(f"two predictors are named {listing(repeated)}; {BASELINE!r} is always there as the baseline")


def scored_batches(
    batches: Iterable[pd.DataFrame],
    columns: Sequence[str],
    thresholds: Mapping[str, float],
    rivals: Mapping[str, Rival],
    genes: pd.DataFrame | None,
    settings: GeneSettings,
) -> Iterator[Scored]:
    """The batches with every predictor's scores and links. The map's own links are those that `export` gives."""
    for pairs in batches:
        scores = {name: pairs[name].to_numpy(float) for name in columns}
        clear = ~flagged(pairs, *FLAGS)
        links = {name: (scores[name] >= thresholds[name]) & clear for name in columns if name in thresholds}
        for name, rival in rivals.items():
            scores[name] = rival.scores_for(pairs)
            links[name] = scores[name] >= thresholds[name]
        yield Scored(pairs, scores, links, genes, settings)


def summary(figures: pd.DataFrame) -> Iterator[str]:
    """The main figures, a line for each measurement and metric."""
    plain = figures[(figures["versus"] == "") & figures["subset"].isin([ALL, MATCHED])]
    for (evidence, dataset, subset, metric), rows in plain.groupby(
        ["evidence", "dataset", "subset", "metric"], sort=False
    ):
        if metric in _HEADLINES.get(str(evidence), ("fold_enrichment",)):
            what = " ".join(str(word) for word in (evidence, dataset, metric, subset) if word not in ("", ALL))
            values = (f"{name} {value:.3f}" for name, value in zip(rows["predictor"], rows["value"], strict=True))
            note = rows["note"].iloc[0]
            yield f"{what}: {', '.join(values)}" + (f" ({note})" if note else "")
