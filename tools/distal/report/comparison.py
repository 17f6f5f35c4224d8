"""The part on cell types: `compare`'s similarity, shared and specific links, and F-scores."""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from distal.report import charts
from distal.report.content import Figure, Results, Section, Table, counted, link_numbers, number
from distal.report.drawing import BLUE

MOST_CELL_TYPES, MOST_ROWS = 300, 30
_CLASSES = {
    "shared": "Shared",
    "both_off": "Both off",
    "enhancer_off": "Enhancer off",
    "promoter_off": "Promoter off",
    "both_on": "Both on",
    "specific": "Specific",
}


def cell_types(results: Results) -> list[str]:
    names = (name for table in results.tables.values() if "cell_type" in table for name in table["cell_type"].unique())
    return sorted({*names, *results.maps, *results.maps_left_out})


def headline(results: Results) -> list[tuple[str, str]]:
    if (counts := results.tables.get("counts")) is None:
        return []
    links, every = _by_count(counts), len(cell_types(results))
    shares = links / max(links.sum(), 1)
    numbers = [(f"{links.sum():,.0f}", "distinct links"), (f"{shares.iloc[0]:.1%}", "in one cell type only")]
    return numbers + [(f"{shares.get(every, 0):.1%}", "in all cell types")] * (every > 1)


def verdicts(results: Results) -> Iterator[str]:
    if (similarity := results.tables.get("similarity")) is not None and len(similarity) > 1:
        values = np.nan_to_num(similarity.iloc[:, 1:].to_numpy()) - 2 * np.eye(len(similarity))
        first, second = similarity.columns[1:][list(np.unravel_index(values.argmax(), values.shape))]
        alike = "are most alike: they share" if len(values) > 2 else "share"
        yield f"{first} and {second} {alike} {values.max():.1%} of the links that either has."


def _by_count(counts: pd.DataFrame) -> pd.Series:
    links = counts["links"].set_axis(pd.to_numeric(counts["cell_types"]).astype(int))
    return links.reindex(range(1, links.index.max() + 1), fill_value=0)


def comparison_section(results: Results) -> Section:
    tables = [*([_sizes(results)] if results.maps else []), *_tables(results.tables)]
    return Section(title="Cell types", figures=list(_figures(results.tables)), tables=tables)


def _sizes(results: Results) -> Table:
    rows = [
        {"Cell type": name} | {what.capitalize(): size for size, what in link_numbers(links)}
        for name, links in results.maps.items()
    ]
    cells = pd.DataFrame(rows).fillna("")
    caption = f"The first {len(rows)} cell types." * bool(results.maps_left_out)
    return Table("The maps", caption, cells, list(cells.columns)[1:])


def _figures(tables: Mapping[str, pd.DataFrame]) -> Iterator[Figure]:
    if (similarity := tables.get("similarity")) is not None:
        rows = np.unique(np.linspace(0, len(similarity) - 1, MOST_CELL_TYPES).round().astype(int))
        values = (
            similarity.iloc[rows, rows + 1].set_axis(similarity.columns[rows + 1]).mask(np.eye(len(rows), dtype=bool))
        )
        caption = "The links that two cell types share, over those in either. Similar cell types stand together."
        if len(rows) < len(similarity):
            caption += f" An even sample of {len(rows)} of the {len(similarity):,} is drawn."
        scale = charts.linear("Jaccard index", 0, np.nanmax(values.to_numpy(), initial=0.01))
        yield Figure(
            "Similarity",
            caption,
            charts.heat_map(values, scale, "{:.3f}".format if scale.high < 0.2 else "{:.2f}".format),
        )
    if (counts := tables.get("counts")) is not None:
        links = _by_count(counts).to_numpy()
        plot = charts.Plot(
            charts.whole_numbers("Cell types with the link", len(links)),
            charts.linear("Links", 0, links.max(), least_step=1),
        )
        plot.columns(np.arange(len(links) + 1) + 0.5, links, BLUE)
        yield Figure("How widely links are shared", "Links by the number of cell types that have them.", plot.drawing)
    if (classes := tables.get("classes")) is not None:
        caption = "The links of the first cell type, by their fate in the second"
        pair = classes["cell_type"] + " in " + classes["other"]
        if pair.nunique() > MOST_ROWS:
            pair = classes["cell_type"]
            caption = "Each cell type's links by their fate in the others, on average"
        sums = charts.matrix(classes.assign(pair=pair), "pair", "class", "links").fillna(0)[:MOST_CELL_TYPES]
        shares = sums.div(sums.sum(axis=1), axis=0).rename(columns=_CLASSES)
        drawing = charts.heat_map(shares, charts.linear("Share of links", 0, 1), "{:.0%}".format)
        yield Figure("Shared and specific links", f"{caption}: shared, or else which ends are off there.", drawing)


def _tables(tables: Mapping[str, pd.DataFrame]) -> Iterator[Table]:
    if (scores := tables.get("f_scores")) is not None:
        scores = scores[scores["predicted"] + scores["measured"] > 0]
        shown = scores[:MOST_ROWS]
        cells = pd.DataFrame(
            {
                "Cell type": shown["cell_type"],
                "Against": shown["other"],
                "Class": shown["class"].replace(_CLASSES),
                "Predicted": [number(value, ",.0f") for value in shown["predicted"]],
                "Measured": [number(value, ",.0f") for value in shown["measured"]],
                "F-score": [number(value, ".3f") for value in shown["f_score"]],
                "F-score of distance alone": [number(value, ".3f") for value in shown["distance_f_score"]],
            }
        )
        caption = "How well the predicted links of each class match the measured loops of that class; 1 is perfect."
        caption += f" These are the first {MOST_ROWS} of {counted(len(scores), 'row')}." * (len(scores) > MOST_ROWS)
        yield Table("Classes against measured loops", caption, cells, list(cells.columns)[3:])
