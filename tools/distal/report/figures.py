"""The figures of one map: its scores and links, its tracks, and its model."""

import math
from collections.abc import Mapping

import numpy as np
import pandas as pd

from distal.arrays import Array, Bools, Ints
from distal.genome.genes import EXPRESSED, find_genes, standard_expression
from distal.genome.intervals import overlaps_any
from distal.genome.pairs import distances, track_columns
from distal.report import charts
from distal.report.content import Figure, Results, Section, element_numbers, tally
from distal.report.drawing import BLUE, ORANGE, PALE

MOST_FEATURES = 15
_HIGHLY_EXPRESSED = 10 * EXPRESSED


def figures_section(results: Results) -> Section:
    links = results.links
    linked = links is not None and len(links) > 0
    figures = [_scores(results)] if linked or results.scores is not None else []
    if links is not None and linked:
        figures += [
            _distances(distances(links)),
            _links_per("gene", links["gene_id"].value_counts().to_numpy(np.int64)),
            _links_per("element", np.bincount(element_numbers(links))),
        ]
    if results.model and results.model.training and results.model.training.importances:
        figures.append(_importances(results.model.training.importances))
    return Section(title="Figures", figures=figures)


def _scores(results: Results) -> Figure:
    groups = []
    if scores := results.scores:
        groups.append(("All pairs", PALE, scores.values, scores.counts))
    if results.links is not None and len(results.links):
        links = tally([results.links[["score"]]])
        groups.append(("Links", BLUE, links.values, links.counts))
    elif scores and scores.positives.any():
        groups.append(("Positives", ORANGE, scores.values, scores.positives))
    names, colours, values, weights = zip(*groups, strict=True)
    x = charts.linear(results.score_name, min(map(np.min, values)), max(map(np.max, values)))
    # One edge lies on the threshold, so that no column holds both sides of it.
    step, threshold = (x.high - x.low) / 50, results.threshold
    shift = 0 if threshold is None else ((threshold - x.low) / step - 1e-4) % 1
    edges = x.low + (np.arange(-1, 51) + shift) * step
    inside = x.low + step / 5, x.high - step / 5  # a sliver at either end joins its neighbour
    counts = [np.histogram(at.clip(*inside), edges, weights=n)[0] for at, n in zip(values, weights, strict=True)]
    y = charts.powers_of_ten("Pairs", -0.3, max(math.ceil(math.log10(np.max(counts))), 1))
    plot = charts.Plot(x, y, list(zip(names, colours, strict=True)))
    for colour, heights in zip(colours, counts, strict=True):
        plot.columns(edges, np.log10(np.maximum(heights, 0.1)), colour)
    caption = "The number of pairs by score, on a logarithmic scale."
    if threshold is not None and x.low <= threshold <= x.high:
        plot.rule(threshold, f"threshold {threshold:.3g}")
        if names == ("All pairs", "Links") and (counts[0] > counts[1])[edges[:-1] > threshold + step].any():
            caption += " By default, flagged pairs, such as those of a silent gene, are no links at any score."
    return Figure("Scores", caption, plot.drawing)


def _distances(spans: Ints) -> Figure:
    logs = np.log10(np.maximum(spans, 100))
    low = math.floor(logs.min())
    edges = np.arange(low * 10, max(math.ceil(logs.max() * 10), low * 10 + 10) + 1) / 10
    counts = np.histogram(logs, edges)[0]
    plot = charts.Plot(
        charts.powers_of_ten("Distance from element to TSS", edges[0], edges[-1], charts.bases),
        charts.linear("Links", 0, counts.max(), least_step=1),
    )
    plot.columns(edges, counts, BLUE)
    caption = f"Half of the links span {charts.bases(float(np.median(spans)))} or less."
    caption += " Those under 100 bp count as 100 bp." * bool(spans.min() < 100)
    return Figure("Distances", caption, plot.drawing)


def _links_per(noun: str, counts: Array) -> Figure:
    """Columns of one or more whole numbers each. The last holds the long tail."""
    reach = max(int(np.quantile(counts, 0.99)), 5)
    step = int(min(each for each in charts.linear("", 0, reach / 8, least_step=1).ticks if each > 0))
    columns = math.ceil(reach / step)
    heights = np.bincount(np.minimum((counts - 1) // step, columns), minlength=columns)
    edges = np.arange(len(heights) + 1) * step + 0.5
    x = charts.whole_numbers(f"Links per {noun}", len(heights) * step)
    plot = charts.Plot(x, charts.linear(f"{noun.capitalize()}s", 0, heights.max(), least_step=1))
    plot.columns(edges, heights, BLUE)
    caption = f"Among {noun}s with a link, the mean is {counts.mean():,.1f} and the most is {counts.max():,}."
    caption += f" The last column holds all with more than {columns * step:,}." * (len(heights) > columns)
    return Figure(f"Links per {noun}", caption, plot.drawing)


def tracks_section(results: Results) -> Section:
    genes, elements, links, figures = results.genes, results.elements, results.links, []
    if genes is not None and track_columns(genes):
        groups: dict[str, Bools] = {}
        caption = "Each track's mean signal in a group of promoters, over its mean in all."
        if "expression" in genes:
            level = standard_expression(genes["expression"].to_numpy(float))
            high = level >= _HIGHLY_EXPRESSED
            groups |= {"Silent": level < EXPRESSED, "Low": (level >= EXPRESSED) & ~high, "High": high}
            caption += (
                " Open chromatin and active marks should rise with expression (silent, low, high). If they do not,"
                " the tracks and the expression may come from different samples or assemblies."
            )
        if links is not None:
            linked = genes["gene_id"].isin(links["gene_id"].unique()).to_numpy()
            if linked.sum() < links["gene_id"].nunique():  # another tool's spelling of the genes
                linked = np.isin(np.arange(len(genes)), find_genes(links["gene_id"], genes))
            groups |= _by_link(linked)
        figures += _relative_signal("Signal at promoters", caption, genes, groups)
    if elements is not None and links is not None and track_columns(elements):
        caption = "Each track's mean signal in the elements with and without a link, over its mean in all."
        figures += _relative_signal("Signal at elements", caption, elements, _by_link(overlaps_any(elements, links)))
    return Section(title="Tracks", figures=figures)


def _by_link(linked: Bools) -> dict[str, Bools]:
    return {"No link": ~linked, "Linked": linked}


def _relative_signal(title: str, caption: str, table: pd.DataFrame, groups: dict[str, Bools]) -> list[Figure]:
    signal = table[track_columns(table)].astype(float).clip(lower=0)
    ratios = pd.DataFrame({name: signal[rows].mean() / signal.mean() for name, rows in groups.items() if rows.any()})
    return [] if ratios.empty else [Figure(title, caption, charts.fold_map(ratios, "Times the mean"))]


def _importances(by_feature: Mapping[str, float]) -> Figure:
    importances = pd.Series(by_feature).sort_values(ascending=False, kind="stable")
    caption = "How much the model leans on each feature. Features that carry the same information share the credit."
    if len(importances) > MOST_FEATURES:
        caption += f" These are the first {MOST_FEATURES} of {len(importances):,}."
    return Figure("What the model relies on", caption, charts.bars(importances[:MOST_FEATURES], "Importance"))
