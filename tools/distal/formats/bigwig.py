"""bigWig and bigBed. pyBigWig reads the header, the contigs and a bigBed's entries."""

import struct
from collections.abc import Collection, Iterator, Mapping
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyBigWig

from distal.arrays import Ints
from distal.errors import FileError
from distal.formats.bigwig_blocks import Blocks
from distal.formats.rows import Rows, lines_of
from distal.formats.text import InflateError
from distal.genome import intervals
from distal.genome.signal import Intervals, SignalKind

BIGWIG = (bytes.fromhex("26fc8f88"), bytes.fromhex("888ffc26"))
BIGBED = (bytes.fromhex("ebf28987"), bytes.fromhex("8789f2eb"))


@contextmanager
def _checked(path: Path) -> Iterator[None]:
    try:
        yield
    except (RuntimeError, ValueError, struct.error, InflateError) as error:
        raise FileError(path, "is a truncated or corrupt bigWig or bigBed file; fetch it again") from error


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    # An absolute path is never taken for a URL.
    with _checked(path), closing(pyBigWig.open(str(path.absolute()))) as file:
        yield file


def bigbed_rows(path: Path) -> Rows:
    with _opened(path) as file:
        lines = [
            f"{contig}\t{start}\t{end}\t{rest}\n"
            for contig, length in file.chroms().items()
            for start, end, rest in file.entries(contig, 0, length) or ()
        ]
    if not lines:
        raise FileError(path, "holds no regions")
    content = lines_of("".join(lines).encode())
    return Rows(path, None, content, np.arange(len(content)) + 1, [], decimal_comma=False)


class BigWig:
    """Coverage from the file's full-resolution data, never from its zoom levels."""

    kind: SignalKind = "coverage"

    def __init__(self, path: Path) -> None:
        self.path, self.source = path, str(path)

    @cached_property
    def lengths(self) -> Mapping[str, int]:
        """In the order of the contigs' numbers."""
        with _opened(self.path) as file:
            return dict(file.chroms())

    @property
    def contigs(self) -> Collection[str]:
        return self.lengths.keys()

    def scale(self) -> float:
        with _opened(self.path) as file:
            header = file.header()
        # The header gives its sum as a whole number, too coarse for a small one and meaningless with NaN in the file.
        if 1e6 < header["sumData"] < 1e18 and header["minVal"] >= 0:
            return float(header["sumData"])
        return sum(Intervals(batch, self.kind).scale() for batch in self.batches())

    def batches(self, regions: pd.DataFrame | None = None) -> Iterator[pd.DataFrame]:
        names = pd.CategoricalDtype(list(self.lengths))
        with _checked(self.path), self.path.open("rb") as stream:
            blocks = Blocks(stream)
            for contig, start, end, value in blocks.intervals(self._touching(blocks.spans(), regions)):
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
