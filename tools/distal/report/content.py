"""What a report is made from, and what it is made of."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from distal.arrays import Bools, Floats, Ints, distinct_rows
from distal.genome.intervals import Axis
from distal.genome.links import AT_PROMOTER, FLAGS, INACTIVE, SILENT, flagged
from distal.genome.pairs import distances
from distal.models.model import InputFile, Model
from distal.report.charts import bases
from distal.report.drawing import Drawing

_DROPPED_BITS = 12  # of a 32-bit float, which leaves more than three digits


@dataclass(frozen=True)
class Tally:
    """How often each score occurs, to three digits. It stands in for millions of pairs."""

    values: Floats
    counts: Ints
    positives: Ints  # of those, the pairs with the label 1
    genes: pd.DataFrame | None  # by gene id: the `best` score of an enhancer, and whether the gene is `silent`


TALLIED = ("label", "gene_id", *FLAGS)  # the columns that a tally reads beside the score


def tally(batches: Iterable[pd.DataFrame]) -> Tally:
    counts, positives = np.zeros((2, 1 << (32 - _DROPPED_BITS)), np.int64)
    genes = []
    for batch in batches:
        scores = batch["score"].to_numpy(float).clip(-3e38, 3e38).astype(np.float32)
        # Rounded away from 0, so that no link seems to fall short of the threshold.
        keys = (scores.view(np.uint32) + ((1 << _DROPPED_BITS) - 1)) >> _DROPPED_BITS
        counts += np.bincount(keys, minlength=len(counts))
        if "label" in batch:
            positives += np.bincount(keys[batch["label"].to_numpy(int, na_value=0) == 1], minlength=len(counts))
        if "gene_id" in batch:
            genes.append(_by_gene(batch))
    seen = np.flatnonzero(counts)
    values = (seen.astype(np.uint32) << _DROPPED_BITS).view(np.float32).astype(float)
    return Tally(values, counts[seen], positives[seen], pd.concat(genes).groupby(level=0).max() if genes else None)


def _by_gene(batch: pd.DataFrame) -> pd.DataFrame:
    gene, ids = pd.factorize(batch["gene_id"])
    best, silent = np.full(len(ids), -np.inf), np.zeros(len(ids), bool)
    np.maximum.at(best, gene, np.where(flagged(batch, AT_PROMOTER, INACTIVE), -np.inf, batch["score"].to_numpy(float)))
    silent[gene[flagged(batch, SILENT)]] = True
    return pd.DataFrame({"best": best, "silent": silent}, ids.astype("str"))


@dataclass(frozen=True, kw_only=True)
class Results:
    """Whatever is at hand. The report has a part for each."""

    links: pd.DataFrame | None = None
    maps: Mapping[str, pd.DataFrame] = field(default_factory=dict)  # or else the links of several cell types
    maps_left_out: Sequence[str] = ()  # the names of those that were too many
    scores: Tally | None = None
    elements: pd.DataFrame | None = None
    genes: pd.DataFrame | None = None
    measured: pd.DataFrame | None = None  # pairs with a label
    model: Model | None = None
    given_threshold: float | None = None
    tables: Mapping[str, pd.DataFrame] = field(default_factory=dict)  # of validate, network and compare
    files: Sequence[InputFile] = ()

    @property
    def model_threshold(self) -> float | None:
        return self.model.threshold.value if self.model and self.model.threshold else None

    @property
    def threshold(self) -> float | None:
        """The given one, else the model's, unless links below it show that another was used."""
        if self.given_threshold is not None or self.model_threshold is None:
            return self.given_threshold
        if self.links is None or reaches(self.links["score"], self.model_threshold).all():
            return self.model_threshold
        return float(self.links["score"].min())

    @property
    def score_name(self) -> str:
        return f"Score ({self.model.score_is})" if self.model else "Score"


def reaches(scores: pd.Series, threshold: float) -> Bools:
    """A score that a text file rounded to just below the threshold counts too."""
    return scores.to_numpy(float) >= threshold - 1e-6 * abs(threshold)


def element_numbers(table: pd.DataFrame) -> Ints:
    """Rows with the same span share a number."""
    return distinct_rows(*Axis().spans(table))[0]


def link_numbers(links: pd.DataFrame) -> list[tuple[str, str]]:
    """The size of a map: each number with what it counts."""
    if links.empty:
        return [("0", "links")]
    return [
        (f"{len(links):,}", "links"),
        (f"{links['gene_id'].nunique():,}", "genes with a link"),
        (f"{element_numbers(links).max() + 1:,}", "elements with a link"),
        (bases(float(np.median(distances(links)))), "median distance"),
    ]


@dataclass(frozen=True)
class Figure:
    title: str
    caption: str
    drawing: Drawing


@dataclass(frozen=True)
class Table:
    title: str
    caption: str
    cells: pd.DataFrame  # of text
    numeric: Sequence[str] = ()  # the columns to align right


@dataclass(frozen=True, kw_only=True)
class Section:
    title: str
    paragraphs: Sequence[str] = ()
    tables: Sequence[Table] = ()
    figures: Sequence[Figure] = ()

    def __bool__(self) -> bool:
        return bool(self.paragraphs or self.tables or self.figures)


@dataclass(frozen=True, kw_only=True)
class Report:
    title: str
    headline: Sequence[tuple[str, str]]  # a number, and what it counts
    answers: Sequence[tuple[str, str]]  # a topic, and a few plain sentences
    warnings: Sequence[str]
    findings: Sequence[Section]
    methods: Section


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def number(value: float, digits: str) -> str:
    """Nothing for a missing value."""
    return "" if np.isnan(value) else format(value, digits)


def in_words(names: Iterable[str]) -> str:
    *others, last = list(names) or [""]
    return f"{', '.join(others)} and {last}" if others else last
