"""Which regions carry a track's signal, and which enhancers and promoters are on, by RIPPLE's marks."""

import numpy as np
import pandas as pd

from distal.arrays import Bools
from distal.assays import ACCESSIBILITY, assay_of
from distal.genome import intervals
from distal.genome.genes import EXPRESSED, promoters, standard_expression
from distal.genome.pairs import track_columns
from distal.genome.starts import PROMOTER_REACH

_ENHANCER_MARKS = (*ACCESSIBILITY, "H3K27ac", "H3K9ac")
_PROMOTER_MARKS = (*ACCESSIBILITY, "H3K4me3")
_NEARLY_ALL = 0.9


def has_signal(values: pd.Series, top: float = 0.5) -> Bools:
    """Any signal; but for a track with signal nearly everywhere, as coverage has, the `top` share of the values."""
    signal = np.nan_to_num(values.to_numpy(float))
    cut = np.quantile(signal, 1 - top) if np.count_nonzero(signal) > _NEARLY_ALL * len(signal) else 0
    return np.asarray(signal > (max(cut, 0) if cut < signal.max(initial=0) else 0))


def _columns_of(table: pd.DataFrame, *assays: str) -> list[str]:
    return [name for name in track_columns(table) if assay_of(name) in assays]


def active_elements(elements: pd.DataFrame) -> pd.DataFrame:
    """Those that are open or acetylated; all of them, if the table has no such track."""
    marks = _columns_of(elements, *_ENHANCER_MARKS)
    return (elements[(elements[marks] > 0).any(axis=1)] if marks else elements)[intervals.SPAN]


def is_silent(genes: pd.DataFrame) -> Bools:
    """Whether each gene's expression is known, and next to none."""
    if "expression" not in genes:
        return np.zeros(len(genes), dtype=bool)
    return standard_expression(genes["expression"].to_numpy(float)) < EXPRESSED


def active_promoters(genes: pd.DataFrame) -> Bools | None:
    """Open or marked by H3K4me3, and expressed or else without H3K27me3. None if the table cannot tell."""
    marks = _columns_of(genes, *_PROMOTER_MARKS) or _columns_of(genes, "H3K27ac")
    if not marks and "expression" not in genes:
        return None
    active = ~is_silent(genes)
    if marks:
        active &= np.any([has_signal(genes[name]) for name in marks], axis=0)
    # Broad calls of H3K27me3 touch many promoters of expressed genes, so expression overrules them.
    measured = genes.reindex(columns=["expression"])["expression"].notna().to_numpy()
    for name in _columns_of(genes, "H3K27me3"):
        active &= measured | ~has_signal(genes[name], top=0.2)
    return active


def promoter_regions(genes: pd.DataFrame) -> pd.DataFrame:
    """The table's own promoters, or the bases around each TSS."""
    own = {"promoter_start", "promoter_end"} <= set(genes.columns)
    return promoters(genes) if own else intervals.around(genes, "tss", PROMOTER_REACH)
