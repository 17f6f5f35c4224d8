"""bigWig and bigBed, through pyBigWig."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyBigWig

from distal.errors import FileError
from distal.formats.rows import Rows
from distal.genome import intervals
from distal.genome.signal import SignalKind

BIGWIG = (bytes.fromhex("26fc8f88"), bytes.fromhex("888ffc26"))
BIGBED = (bytes.fromhex("ebf28987"), bytes.fromhex("8789f2eb"))
# Regions this close are read in one call, since they tend to share a compressed block.
_READ_ACROSS = 2_000
_LONGEST_READ = 2_000_000
_BATCH_INTERVALS = 1_000_000


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    try:
        # An absolute path is never taken for a URL.
        with closing(pyBigWig.open(str(path.absolute()))) as file:
            yield file
    except RuntimeError as error:
        raise FileError(path, "is a truncated or corrupt bigWig or bigBed file; fetch it again") from error


def bigbed_rows(path: Path) -> Rows:
    with _opened(path) as file:
        lines = [
            f"{contig}\t{start}\t{end}\t{rest}"
            for contig, length in file.chroms().items()
            for start, end, rest in file.entries(contig, 0, length) or ()
        ]
    if not lines:
        raise FileError(path, "holds no regions")
    return Rows(path, None, pc.split_pattern(pa.array(lines), "\t"), np.arange(len(lines)) + 1, [], decimal_comma=False)


class BigWig:
    """Coverage from the file's full-resolution data, never from its zoom levels."""

    kind: SignalKind = "coverage"

    def __init__(self, path: Path) -> None:
        self.path, self.source = path, str(path)

    @cached_property
    def contigs(self) -> Mapping[str, int]:
        with _opened(self.path) as file:
            return dict(file.chroms())

    def scale(self) -> float:
        with _opened(self.path) as file:
            header = file.header()
        # The header gives its sum as a whole number, too coarse for a small one and meaningless with NaN in the file.
        if 1e6 < header["sumData"] < 1e18 and header["minVal"] >= 0:
            return float(header["sumData"])
        return sum(float((each["value"].abs() * (each["end"] - each["start"])).sum()) for each in self.batches())

    def _windows(self, regions: pd.DataFrame | None) -> Iterator[tuple[str, int, int]]:
        if regions is None:
            spans = [(name, 0, length) for name, length in self.contigs.items()]
        else:
            spelling = {intervals.contig_key(name): name for name in self.contigs}
            merged = intervals.merge(regions, _READ_ACROSS).itertuples(index=False, name=None)
            spans = [
                (spelling[key], start, end)
                for name, start, end in merged
                if (key := intervals.contig_key(name)) in spelling
            ]
        for name, start, end in spans:
            end = min(end, self.contigs[name])
            yield from ((name, first, min(first + _LONGEST_READ, end)) for first in range(start, end, _LONGEST_READ))

    def batches(self, regions: pd.DataFrame | None = None) -> Iterator[pd.DataFrame]:
        windows, found, held = [], [], 0
        with _opened(self.path) as file:
            for window in self._windows(regions):
                if inside := file.intervals(*window):
                    windows.append(window)
                    found.append(np.fromiter(chain.from_iterable(inside), float, 3 * len(inside)).reshape(-1, 3))
                    held += len(inside)
                if held > _BATCH_INTERVALS:
                    yield _batch(windows, found)
                    windows, found, held = [], [], 0
        if windows:
            yield _batch(windows, found)


def _batch(windows: list[tuple[str, int, int]], found: list[Any]) -> pd.DataFrame:
    """The intervals cut to their windows, so that none is counted twice."""
    window = np.repeat(np.arange(len(windows)), [len(each) for each in found])
    names, first, stop = zip(*windows, strict=True)
    start, end, value = np.concatenate(found).T
    return pd.DataFrame(
        {
            "chrom": pd.Categorical(names).take(window),
            "start": np.maximum(start.astype(np.int64), np.array(first)[window]),
            "end": np.minimum(end.astype(np.int64), np.array(stop)[window]),
            "value": np.nan_to_num(value, posinf=0, neginf=0),
        }
    )
