"""bigWig as a track, and bigBed as rows."""

import struct
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from distal.arrays import Ints
from distal.errors import FileError
from distal.formats.bbi import BbiFile
from distal.formats.rows import Rows, lines_of
from distal.formats.text import InflateError
from distal.genome import intervals
from distal.genome.signal import Intervals, SignalKind

BIGWIG = (bytes.fromhex("26fc8f88"), bytes.fromhex("888ffc26"))
BIGBED = (bytes.fromhex("ebf28987"), bytes.fromhex("8789f2eb"))


@contextmanager
def _opened(path: Path) -> Iterator[BbiFile]:
    try:
        with path.open("rb") as stream:
            yield BbiFile(stream)
    except (ValueError, struct.error, InflateError) as error:
        raise FileError(path, f"is a truncated or corrupt bigWig or bigBed file ({error}); fetch it again") from error


def bigbed_rows(path: Path) -> Rows:
    with _opened(path) as file:
        content = lines_of("".join(file.entries()).encode())
    if not len(content):
        raise FileError(path, "holds no regions")
    return Rows(path, None, content, np.arange(len(content)) + 1, [], decimal_comma=False)


class BigWig:
    """Coverage from the file's full-resolution data, never from its zoom levels."""

    kind: SignalKind = "coverage"

    def __init__(self, path: Path) -> None:
        self.path, self.source = path, str(path)

    @cached_property
    def lengths(self) -> Mapping[str, int]:
        with _opened(self.path) as file:
            return file.lengths

    @property
    def contigs(self) -> Collection[str]:
        return self.lengths.keys()

    def scale(self) -> float:
        with _opened(self.path) as file:
            stated = file.stated_total()
        return stated or sum(Intervals(batch, self.kind).scale() for batch in self.batches())

    def batches(self, regions: pd.DataFrame | None = None) -> Iterator[pd.DataFrame]:
        names = pd.CategoricalDtype(list(self.lengths))
        with _opened(self.path) as file:
            for contig, start, end, value in file.intervals(self._touching(file.spans(), regions)):
                if (start > end).any():
                    raise ValueError("an interval runs backward")
                value = np.where(np.isfinite(value), value, 0)
                chrom = pd.Categorical.from_codes(contig, dtype=names)
                yield pd.DataFrame({"chrom": chrom, "start": start, "end": end, "value": value}, copy=False)

    def _touching(self, blocks: intervals.Spans, regions: pd.DataFrame | None) -> Ints:
        if regions is None:
            return np.arange(len(blocks[0]))
        numbers = {intervals.contig_key(name): number for number, name in enumerate(self.lengths)}
        codes, names = pd.factorize(regions["chrom"])
        origin = np.array([numbers.get(intervals.contig_key(str(name)), -2) << 32 for name in names], dtype=np.int64)
        start, end = (origin[codes] + np.minimum(regions[edge].to_numpy(np.int64), 2**32) for edge in ("start", "end"))
        return np.flatnonzero(intervals.count_overlapping(blocks, (start, end)))
