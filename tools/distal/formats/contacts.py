"""Contact maps: .hic, .cool, .mcool, BEDPE with a value, and the three-column list that Juicer dumps."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from distal.arrays import Floats, Ints, take_or
from distal.errors import FileError, listing
from distal.formats.rows import Rows
from distal.formats.text import row_blocks, starts_with
from distal.genome.contacts import Contacts
from distal.genome.intervals import contig_key

USUAL_RESOLUTION = 5000
REACH = 5_000_000
_BALANCINGS = ("weight", "SCALE", "KR")
_PIXEL, _PIXELS_AT_ONCE = ("bin1_id", "bin2_id", "count"), 4_000_000
_VALUES = ("count", "counts", "value", "contacts", "observed", "cc", "score")


@dataclass(frozen=True)
class _Matrix:
    """One contig's contacts, sorted by cell, and the numbers of its bins that were measured."""

    cells: Ints
    values: Floats
    measured: Ints


def _cells(first: Ints, second: Ints) -> Ints:
    return np.asarray(np.minimum(first, second).astype(np.int64) << 32 | np.maximum(first, second))


class _BinnedContacts:
    def __init__(self, contigs: dict[str, int], resolution: int, reach: int, load: Callable[[str], _Matrix]) -> None:
        """`contigs` holds each one's length, or 0 if the file does not state it."""
        self.contigs, self.lengths = list(contigs), {name: length for name, length in contigs.items() if length}
        self.resolution, self._band = resolution, _band(reach, resolution)
        self._spelling = {contig_key(name): name for name in contigs}
        self._load = lru_cache(maxsize=1)(load)

    def values(self, chrom: pd.Series, first: Ints, second: Ints) -> Floats:
        found = np.full(len(chrom), np.nan)
        codes, names = pd.factorize(chrom)
        for code, name in enumerate(names):
            if (spelled := self._spelling.get(contig_key(str(name)))) is not None:
                rows = np.flatnonzero(codes == code)
                bins = first[rows] // self.resolution, second[rows] // self.resolution
                found[rows] = self._look_up(self._load(spelled), *bins)
        return found

    def _look_up(self, matrix: _Matrix, first: Ints, second: Ints) -> Floats:
        cells = _cells(first, second)
        place = np.searchsorted(matrix.cells, cells)
        values = take_or(matrix.values, np.where(take_or(matrix.cells, place, -1) == cells, place, -1), 0)
        known = np.abs(first - second) < self._band
        for bins in (first, second):
            known &= np.isin(bins, matrix.measured)
        return np.where(known, values, np.nan)


def _band(reach: int, resolution: int) -> int:
    """The number of diagonals that hold all pairs of positions within reach."""
    return reach // resolution + 2


def open_contacts(
    path: Path, *, resolution: int | None = None, contig: str | None = None, reach: int = REACH
) -> Contacts:
    """The contacts within `reach`, balanced if the file has weights. Binary files are read one contig at a time.

    By default the resolution is the finest of 5 kb or more. `contig` names the one that a three-column list is of.
    """
    if starts_with(path, b"HIC\0"):
        return _open_hic(path, resolution, reach)
    if starts_with(path, b"\x89HDF"):
        return _open_cooler(path, resolution, reach)
    return _read_text(path, resolution, contig, reach)


@contextmanager
def _readable(path: Path) -> Iterator[None]:
    try:
        yield
    except (RuntimeError, OSError, KeyError) as error:
        raise FileError(path, f"is a truncated or corrupt contact map ({str(error).splitlines()[0]})") from error


def _chosen_resolution(path: Path, offered: list[int], wanted: int | None) -> int:
    if wanted is None:
        return min((each for each in offered if each >= USUAL_RESOLUTION), default=max(offered))
    if wanted not in offered:
        raise FileError(path, f"has no bins of {wanted} bp, only of {listing(sorted(offered), 20)}")
    return wanted


def _open_hic(path: Path, resolution: int | None, reach: int) -> Contacts:
    import hictkpy  # only here, since version 1.4 keeps a core busy from its import on

    with _readable(path):
        size = _chosen_resolution(path, hictkpy.MultiResFile(path).resolutions().tolist(), resolution)
        file = hictkpy.File(path, size)
        lengths = file.chromosomes()
        names, counts = list(lengths), [-(-length // size) for length in lengths.values()]
        offered = [file.weights(name, divisive=True) for name in _BALANCINGS if name in file.avail_normalizations()]
    edges, divisors = np.cumsum([0, *counts]), _first_usable(offered, sum(counts))

    def load(name: str) -> _Matrix:
        with _readable(path):
            pixels = file.fetch(name, count_type="float", diagonal_band_width=_band(reach, size)).to_arrow()
        low, high = edges[names.index(name) :][:2]
        first, second, count = (pixels[column].to_numpy() for column in _PIXEL)
        return _balanced(first.astype(np.int64) - low, second.astype(np.int64) - low, count, divisors[low:high])

    return _BinnedContacts(lengths, size, reach, load)


def _open_cooler(path: Path, resolution: int | None, reach: int) -> Contacts:
    """Read as plain HDF5, since hictkpy refuses the coolers of older versions."""
    import h5py

    with _readable(path), h5py.File(path) as file:
        groups = file["resolutions"].values() if "resolutions" in file else [file]
        sizes = {str(group.attrs["bin-size"]): group for group in groups}
        if not all(map(str.isdigit, sizes)):
            raise FileError(path, "has bins of varying width; give a map with bins of one width")
        size = _chosen_resolution(path, list(map(int, sizes)), resolution)
        cooler = sizes[str(size)]
        place, names = cooler.name, cooler["chroms/name"].asstr()[:].tolist()
        lengths = dict(zip(names, cooler["chroms/length"][:].tolist(), strict=True))
        edges, row_starts = cooler["indexes/chrom_offset"][:], cooler["indexes/bin1_offset"][:]
        with np.errstate(divide="ignore"):  # cooler's own weights multiply, and Juicer's divide
            bins = cooler["bins"]
            offered = [1 / bins[name][:] if name == "weight" else bins[name][:] for name in _BALANCINGS if name in bins]
    divisors = _first_usable(offered, edges[-1])

    def load(name: str) -> _Matrix:
        low, high = edges[names.index(name) :][:2]
        parts = []
        with _readable(path), h5py.File(path) as file:
            for start in range(row_starts[low], row_starts[high] + 1, _PIXELS_AT_ONCE):
                rows = slice(start, min(start + _PIXELS_AT_ONCE, row_starts[high]))
                first, second, count = (file[place]["pixels"][column][rows] for column in _PIXEL)
                near = (second >= first) & (second < np.minimum(high, first + _band(reach, size)))
                parts.append((first[near] - low, second[near] - low, count[near]))
        first, second, count = map(np.concatenate, zip(*parts, strict=True))
        return _balanced(first, second, count, divisors[low:high])

    return _BinnedContacts(lengths, size, reach, load)


def _first_usable(divisors: list[Any], bins: int) -> Floats:
    """A file can name a balancing that did not converge."""
    return next((np.asarray(each) for each in divisors if np.isfinite(each).any()), np.ones(bins))


def _balanced(first: Ints, second: Ints, count: Floats, divisors: Floats) -> _Matrix:
    measured = np.isfinite(divisors) & (divisors > 0) & (len(count) > 0)
    divisors = np.where(measured, divisors, np.nan)
    return _summed(_cells(first, second), count / divisors[first] / divisors[second], np.flatnonzero(measured))


def _summed(cells: Ints, values: Floats, measured: Ints) -> _Matrix:
    distinct, number = np.unique(cells, return_inverse=True)
    return _Matrix(distinct, np.bincount(number, values, len(distinct)).astype(float), measured)


def _read_text(path: Path, resolution: int | None, contig: str | None, reach: int) -> Contacts:
    blocks = [_text_block(rows, contig) for rows in row_blocks(path) if len(rows)]
    if not sum(map(len, blocks)):
        raise FileError(path, "has no contact within a contig")
    table = pd.concat(blocks, ignore_index=True)
    size = int(np.gcd.reduce(table[["first", "second"]].to_numpy(), axis=None))
    if not size or table["width"].max() > size:
        raise FileError(path, "its contacts do not lie in bins of one width; give a list of loops as loops")
    size = _chosen_resolution(path, [int(table["width"].max()) or size], resolution)
    by_contig = table.groupby("chrom")

    def load(name: str) -> _Matrix:
        contacts = by_contig.get_group(name)
        first, second = contacts["first"].to_numpy() // size, contacts["second"].to_numpy() // size
        # A list may hold both triangles of the matrix; repeats within one triangle add up.
        mirrored = (first > second) & np.isin(_cells(first, second), _cells(first, second)[first < second])
        measured = np.union1d(first, second)
        return _summed(_cells(first, second)[~mirrored], contacts["value"].to_numpy()[~mirrored], measured)

    return _BinnedContacts({str(name): 0 for name in by_contig.groups}, size, reach, load)


def _text_block(rows: Rows, contig: str | None) -> pd.DataFrame:
    rows.refuse_extra_fields()
    if rows.width == 3:
        if contig is None:
            raise FileError(rows.path, "lists contacts without their contig; name it with --contacts-contig")
        columns = {"first": rows.positions(0), "second": rows.positions(1), "value": rows.numbers(2, required=False)}
        return pd.DataFrame(columns).assign(chrom=contig, width=0)
    value = rows.find(*_VALUES) or next((each for each in range(6, rows.width) if rows.mostly_numbers(each)), None)
    if value is None:
        raise rows.error(0, "a contact needs the six columns of BEDPE and a value, or two positions and a value")
    left, right = rows.spans(), rows.spans(3, 4, 5)
    table = left[["chrom"]].assign(first=left["start"], second=right["start"], width=left["end"] - left["start"])
    return table.assign(value=rows.numbers(value, required=False))[left["chrom"] == right["chrom"]]
