"""A panel: the activity of elements and the expression of genes, over many cell types."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from distal.arrays import Floats, Ints
from distal.errors import InputError, listing
from distal.genome import intervals
from distal.genome.elements import merged_peaks
from distal.genome.genes import LEAST_MATCH, collapse, find_genes, gene_expression
from distal.genome.intervals import SPAN, Axis
from distal.genome.pairs import DESCRIPTIVE_COLUMNS
from distal.genome.signal import Track, extract
from distal.recipe import SignalSettings

log = logging.getLogger(__name__)

LEAST_SAMPLES = 10  # with fewer, a correlation of 0.6 is often chance
LONGEST_ELEMENT = 2000
ROW_COLUMNS = ("kind", *SPAN, "gene_id", "symbol")


@dataclass(frozen=True)
class Panel:
    """`activity` has a row per element, `expression` a row per gene, and both a column per sample."""

    samples: Sequence[str]
    elements: pd.DataFrame
    activity: Floats
    genes: pd.DataFrame
    expression: Floats

    @classmethod
    def of_table(cls, table: pd.DataFrame) -> "Panel":
        """From one table with the `ROW_COLUMNS`, where `kind` is `element` or `gene`, and a column per sample."""
        samples = samples_of(list(table.columns))
        if (kinds := set(table["kind"].unique())) != {"element", "gene"}:
            raise InputError(f"a panel has rows of the kinds element and gene, but this one has {listing(kinds)}")
        values, is_gene = table[samples].to_numpy(np.float32), (table["kind"] == "gene").to_numpy()
        if (values < 0).any():
            raise InputError("a panel cannot hold negative values; give signal and expression, not logarithms")
        genes = table.loc[is_gene, [*SPAN, "gene_id", "symbol"]].reset_index(drop=True)
        return cls(samples, table.loc[~is_gene, SPAN].reset_index(drop=True), values[~is_gene], genes, values[is_gene])

    def table(self) -> pd.DataFrame:
        ends = [self.genes.assign(kind="gene"), self.elements.assign(kind="element", gene_id=".", symbol=".")]
        rows = pd.concat([each[list(ROW_COLUMNS)].astype({"chrom": "str"}) for each in ends], ignore_index=True)
        values = np.concatenate([self.expression, self.activity], dtype=np.float32)
        return pd.concat([rows, pd.DataFrame(values, columns=list(self.samples))], axis=1)

    def gene_rows(self, genes: pd.DataFrame) -> Ints:
        """Each gene's row in the panel, by id or else by symbol, or -1. Refuses another species or assembly."""
        rows = find_genes(genes["gene_id"], self.genes)
        rows = np.where(rows < 0, find_genes(genes["symbol"], self.genes), rows)
        found = rows >= 0
        if found.sum() < max(1, LEAST_MATCH * min(len(genes), len(self.genes))):
            raise InputError(
                f"only {found.sum():,} genes are in the panel: it has {listing(self.genes['gene_id'][:3])}, the "
                f"annotation {listing(genes['gene_id'][:3])}. Make the panel with this annotation"
            )
        axis = Axis()
        ours, theirs = axis.spans(genes[found]), axis.spans(self.genes.iloc[rows[found]])
        if (same := ((ours[0] < theirs[1]) & (theirs[0] < ours[1])).mean()) < 0.5:
            raise InputError(
                f"only {same:.0%} of the panel's genes lie where the annotation has them. Use files of one assembly"
            )
        return rows


def samples_of(columns: Sequence[str]) -> list[str]:
    return [name for name in columns if name not in ROW_COLUMNS]


def make_panel(
    samples: Mapping[str, Track],
    annotation: pd.DataFrame,
    expression: Mapping[str, pd.Series],
    elements: pd.DataFrame | None = None,
    threads: int = 1,
) -> Panel:
    """Each sample's track is measured over the elements: by default, the merged peaks of all samples."""
    names = sorted(samples)
    if taken := [name for name in names if name.lower() in {*ROW_COLUMNS, *DESCRIPTIVE_COLUMNS}]:
        raise InputError(f"a sample cannot be named {listing(taken)}, like a column of the table")
    if missing := [name for name in names if name not in expression]:
        raise InputError(f"the expression has no column for {listing(missing)}, only {listing(expression, 60)}")
    if len(names) < LEAST_SAMPLES:
        log.warning("EGC and WEEC need a panel of %d samples or more, and this one has %d", LEAST_SAMPLES, len(names))
    genes = collapse(annotation)
    values = np.column_stack([gene_expression(genes, annotation, expression[name]) for name in names])
    measured = np.flatnonzero(np.isfinite(values).any(axis=1))
    if elements is None:
        # The peaks of many samples chain into long stretches.
        elements = merged_peaks([signal for name in names for signal in samples[name]], cut_to=LONGEST_ELEMENT)
    elements = intervals.sort(elements[SPAN])
    activity = extract(elements, {name: samples[name] for name in names}, SignalSettings(), threads)
    if silent := [name for name in names if not activity[name].any()]:
        raise InputError(f"the sample {listing(silent)} has no signal in any element")
    genes = genes.iloc[measured].reset_index(drop=True)
    return Panel(names, elements, activity.clip(lower=0).to_numpy(), genes, np.nan_to_num(values[measured]))
