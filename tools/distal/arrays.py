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


def distinct_rows(*columns: Array) -> tuple[Ints, Ints]:
    """Number the distinct rows in order of appearance: (each row's number, each number's first row)."""
    number = pd.factorize(columns[0], use_na_sentinel=False)[0]
    for column in columns[1:]:
        codes, values = pd.factorize(column, use_na_sentinel=False)
        number = pd.factorize(number * len(values) + codes)[0]
    first = np.flatnonzero(np.diff(np.maximum.accumulate(number), prepend=-1))
    return number.astype(np.int64, copy=False), first


def find_rows(wanted: list[Array], among: list[Array]) -> Ints:
    """For each row of the columns `wanted`, the first equal row of the columns `among`, or -1."""
    known = len(among[0])
    number, first = distinct_rows(*(np.concatenate(pair) for pair in zip(among, wanted, strict=True)))
    found = first[number[known:]]
    return np.where(found < known, found, -1)


def take_or(values: Array, rows: Ints, missing: object) -> Array:
    """`values[rows]`, with `missing` where a row is -1."""
    return np.append(values, np.array([missing], dtype=values.dtype))[rows]
