"""The part on measurements: `validate`'s figures, always beside distance."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from distal.errors import InputError
from distal.report import charts
from distal.report.content import Figure, Results, Section, Table, number
from distal.report.drawing import ORANGE, PALE, SERIES, shortened

_BASELINE, _MATCHED = "distance", "distance-matched"
_EVIDENCE = {
    "labels": "labelled pairs",
    "crispr": "CRISPR pairs",
    "loops": "loops",
    "eqtls": "eQTLs",
    "contacts": "contact counts",
    "element_signal": "signal at elements",
    "promoter_signal": "signal at promoters",
}
_ACCURACY = {"aupr": "AUPR", "auroc": "AUROC", "precision": "Precision", "recall": "Recall"}


def _plain(results: Results) -> pd.DataFrame | None:
    """The figures themselves, without the differences between predictors."""
    metrics = results.tables.get("metrics")
    return None if metrics is None else metrics[metrics["versus"] == ""]


def _named(predictor: object) -> str:
    return "distance alone" if predictor == _BASELINE else str(predictor)


def _source(evidence: object, dataset: object = "") -> str:
    return _EVIDENCE.get(str(evidence), str(evidence)) + (f" ({dataset})" if dataset else "")


def verdicts(results: Results) -> Iterator[str]:
    """A sentence for each test of the first predictor against labelled pairs or measured links."""
    if (metrics := _plain(results)) is None:
        return
    for (evidence, dataset), rows in metrics.groupby(["evidence", "dataset"], sort=False):
        areas = rows[(rows["metric"] == "aupr") & (rows["subset"] == "all")]
        folds = rows[(rows["metric"] == "fold_enrichment") & (rows["subset"] == _MATCHED)].dropna(subset="value")
        if len(areas):
            first, baseline = areas.iloc[0], areas[areas["predictor"] == _BASELINE]["value"]
            yield (
                f"On {first['n']:,.0f} {_source(evidence, dataset)}, {first['positives']:,.0f} of them positive, the "
                f"scores reach an AUPR of {first['value']:.3f}"
                + "".join(f", and distance alone {value:.3f}" for value in baseline)
                + "."
            )
        elif len(folds) and evidence in ("loops", "eqtls"):
            yield (
                f"Links agree with {_source(evidence, dataset)} {folds['value'].iloc[0]:.1f} times as often as other "
                "pairs at the same distance."
            )


def warnings(results: Results) -> Iterator[str]:
    if (metrics := _plain(results)) is not None:
        areas = metrics[(metrics["metric"] == "aupr") & (metrics["subset"] == "all")]
        for source, rows in areas.groupby(["evidence", "dataset"], sort=False):
            if (rows["value"][rows["predictor"] == _BASELINE] > rows["value"].iloc[0]).any():
                yield f"On the {_source(*source)}, the scores do worse than ranking the pairs by distance."


def validation_section(results: Results) -> Section:
    metrics, curves = _plain(results), results.tables.get("curves")
    figures = [] if curves is None else list(_curves(curves, metrics))
    return Section(title="Validation", figures=figures, tables=[] if metrics is None else list(_tables(metrics)))


def _curves(curves: pd.DataFrame, metrics: pd.DataFrame | None) -> Iterator[Figure]:
    areas = {}
    if metrics is not None:
        areas = metrics[metrics["subset"] == "all"].set_index(["evidence", "predictor", "metric"])["value"].to_dict()
    for evidence, rows in curves.groupby("evidence", sort=False):
        chance = rows["precision"].iloc[-1]
        precision = [charts.Curve("", np.array([0, 1]), np.array([chance, chance]), PALE, dashed=True)]
        roc = [charts.Curve("", np.array([0, 1]), np.array([0, 1]), PALE, dashed=True)]
        for index, (name, points) in enumerate(rows.groupby("predictor", sort=False)):
            colour = ORANGE if name == _BASELINE else SERIES[index % len(SERIES)]
            aupr, auroc = (
                shortened(_named(name)) + (f", {_ACCURACY[metric]} {areas[key]:.3f}" if key in areas else "")
                for metric in ("aupr", "auroc")
                for key in [(evidence, name, metric)]
            )
            recall, false = (np.r_[0, points[column]] for column in ("recall", "false_positive_rate"))
            if abs(areas.get((evidence, name, "auroc"), np.nan) - np.trapezoid(recall, false)) > 0.01:
                raise InputError(
                    f"the curves and the figures of {name!r} disagree; give those of one `distal validate`"
                )
            # Steps, since a straight line between two points of this curve would flatter it.
            steps = np.repeat(recall, 2)[1:-1], np.repeat(points["precision"].to_numpy(), 2)
            precision.insert(-1, charts.Curve(aupr, *steps, colour))
            roc.insert(-1, charts.Curve(auroc, false, recall, colour))
        yield Figure(
            f"Precision and recall: {_source(evidence)}",
            "As the threshold falls: the share of links that are positive, against the share of positives found. "
            "The dashed line is chance.",
            charts.curves(precision, charts.linear("Recall", 0, 1), charts.linear("Precision", 0, 1)),
        )
        yield Figure(
            f"ROC: {_source(evidence)}",
            "Where positives are rare, this curve looks good even when most links are wrong.",
            charts.curves(roc, charts.linear("False positive rate", 0, 1), charts.linear("Recall", 0, 1)),
        )


def _spread(rows: pd.DataFrame, index: list[str], columns: list[str], digits: str) -> pd.DataFrame:
    """The figures with their intervals as text, with rows and columns in the order of their appearance."""
    text = [
        number(value, digits) + ("" if np.isnan(low + high) else f" ({low:{digits}} to {high:{digits}})")
        for value, low, high in rows[["value", "low", "high"]].to_numpy()
    ]
    cells: dict[tuple[str, ...], dict[str, str]] = {}
    for key, heading, cell in zip(rows[index].to_numpy(), rows[columns].to_numpy(), text, strict=True):
        cells.setdefault(tuple(key), dict(zip(index, key, strict=True)))[" ".join(heading)] = cell
    return pd.DataFrame(list(cells.values())).fillna("")


def _tables(metrics: pd.DataFrame) -> Iterator[Table]:
    metrics = metrics.assign(
        Evidence=[_source(*each) for each in metrics[["evidence", "dataset"]].to_numpy()],
        Predictor=metrics["predictor"].map(_named),
        Subset=metrics["subset"],
        Pairs=metrics["n"].map("{:,.0f}".format),
        Positives=metrics["positives"].map("{:,.0f}".format),
        Note=metrics["note"],
    )
    for evidence, rows in metrics[metrics["metric"].isin(_ACCURACY)].groupby("Evidence", sort=False):
        whole = rows[rows["subset"] == "all"].assign(metric=rows["metric"].map(_ACCURACY))
        caption = "AUPR is the average precision; in brackets, 95% bootstrap intervals."
        caption += " Precision and recall are at the threshold." * bool((rows["metric"] == "recall").any())
        yield Table(f"Accuracy on {evidence}", caption, _spread(whole, ["Predictor"], ["metric"], ".3f"))
        if len(parts := rows[(rows["metric"] == "aupr") & (rows["subset"] != "all")]):
            cells = _spread(parts, ["Subset", "Pairs", "Positives"], ["Predictor"], ".3f")
            caption = (
                "1:10 is ten negatives per positive. AUPR rises with the share of positives, so compare within a row."
            )
            yield Table(f"AUPR by distance and sampling: {evidence}", caption, cells, ["Pairs", "Positives"])
    metrics = metrics.assign(subset=metrics["subset"].replace({"all": "All pairs", _MATCHED: "At the same distance"}))
    if len(folds := metrics[metrics["metric"] == "fold_enrichment"]):
        cells = _spread(
            folds, ["Evidence", "Predictor", *["Note"] * bool((folds["Note"] != "").any())], ["subset"], ".2f"
        )
        caption = "How many times more support links have than other pairs; in brackets, 95% intervals."
        caption += " A track that was a model input is no independent check." * ("Note" in cells)
        yield Table("Enrichment of links", caption, cells)
    if len(shifts := metrics[metrics["metric"] == "ks"]):
        caption = "The Kolmogorov-Smirnov distance between the contacts of the best and the worst tenth of the pairs."
        yield Table("Contact counts", caption, _spread(shifts, ["Evidence", "Predictor"], ["subset"], ".2f"))
