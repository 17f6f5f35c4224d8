"""Over-representation: the hypergeometric test and its correction for many tests."""

import numpy as np
import numpy.typing as npt
import pandas as pd

from distal.arrays import Floats


def p_values(hits: npt.ArrayLike, drawn: npt.ArrayLike, marked: npt.ArrayLike, total: npt.ArrayLike) -> Floats:
    """The chance of at least `hits` marked items among `drawn`, when `marked` of `total` are marked."""
    from scipy.stats import hypergeom  # slow to import, and most queries need no test

    counts = [np.asarray(each, dtype=np.int64) for each in (hits, total, marked, drawn)]
    return np.where(counts[0] > 0, hypergeom.sf(counts[0] - 1, counts[1], counts[2], counts[3]), 1.0)


def q_values(p: Floats, tests: int | None = None) -> Floats:
    """Benjamini-Hochberg. `tests` counts also the tests that are left out of `p` for having a p-value of 1."""
    return false_discovery_rates(p, p * (tests or len(p)))


def false_discovery_rates(p: Floats, by_chance: Floats) -> Floats:
    """From the number of tests that chance would take to each p-value or below."""
    order = np.argsort(p, kind="stable")
    rates = np.empty(len(p))
    rates[order] = np.minimum.accumulate((by_chance[order] / np.arange(1, len(p) + 1))[::-1])[::-1]
    return np.minimum(rates, 1)


def tested(hits: npt.ArrayLike, drawn: npt.ArrayLike, marked: npt.ArrayLike, total: npt.ArrayLike) -> pd.DataFrame:
    """`fold p_value q_value`, for one family of tests."""
    p = p_values(hits, drawn, marked, total)
    with np.errstate(divide="ignore", invalid="ignore"):
        fold = np.divide(hits, drawn) / np.divide(marked, total)
    return pd.DataFrame({"fold": fold, "p_value": p, "q_value": q_values(p)})
