"""Array types and the array idioms that many modules share."""

from typing import Any

import numpy as np
import numpy.typing as npt
import pandas as pd

Array = npt.NDArray[Any]
Ints = npt.NDArray[np.int64]
Floats = npt.NDArray[np.floating[Any]]
Bools = npt.NDArray[np.bool_]


def expand_ranges(first: Ints, stop: Ints) -> tuple[Ints, Ints]:
    """For every k, each index in range(first[k], stop[k]), as the arrays (k, index)."""
    counts = np.maximum(stop - first, 0)
    owner = np.repeat(np.arange(len(first)), counts)
    return owner, np.arange(len(owner)) + (first - (np.cumsum(counts) - counts))[owner]


def codes_of(values: pd.Series) -> Array:
    """Equal values get equal numbers."""
    return values.cat.codes.to_numpy() if isinstance(values.dtype, pd.CategoricalDtype) else pd.factorize(values)[0]


def distinct_rows(*columns: Array) -> tuple[Ints, Ints]:
    """Number the distinct rows in order of appearance: (each row's number, each number's first row)."""
    if (starts := _run_starts(columns)) is not None:
        number, first = distinct_rows(*(column[starts] for column in columns))
        return np.repeat(number, np.diff(starts, append=len(columns[0]))), starts[first]
    number = pd.factorize(columns[0], use_na_sentinel=False)[0]
    first = _first_rows(number)
    for column in columns[1:]:
        if not np.array_equal(column[first].take(number), column):  # mostly the first column tells rows apart
            codes, values = pd.factorize(column, use_na_sentinel=False)
            number = pd.factorize(number * len(values) + codes)[0]
            first = _first_rows(number)
    return number.astype(np.int64, copy=False), first


def _run_starts(columns: tuple[Array, ...]) -> Ints | None:
    """Where each run of equal rows begins, if the runs are long, as those of a gene's pairs are."""
    changes = np.zeros(len(columns[0]), bool)
    changes[:1] = True
    for column in columns:
        changes[1:] |= column[1:] != column[:-1]
        if 4 * np.count_nonzero(changes) >= len(changes):
            return None
    return np.flatnonzero(changes)


def _first_rows(number: Ints) -> Ints:
    highest = np.maximum.accumulate(number)
    return np.searchsorted(highest, np.arange(highest[-1] + 1 if len(highest) else 0))


def find_rows(wanted: list[Array], among: list[Array]) -> Ints:
    """For each row of the columns `wanted`, the first equal row of the columns `among`, or -1."""
    known = len(among[0])
    number, first = distinct_rows(*(np.concatenate(pair) for pair in zip(among, wanted, strict=True)))
    found = first[number[known:]]
    return np.where(found < known, found, -1)


def take_or(values: Array, rows: Ints, missing: object) -> Array:
    """`values[rows]`, with `missing` where a row is -1."""
    return np.append(values, np.array([missing], dtype=values.dtype))[rows]
