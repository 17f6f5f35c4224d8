"""BAM and CRAM. The file is read from start to end, so it needs neither an index nor an order."""

import gzip
import zlib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from distal.arrays import Array
from distal.errors import FileError
from distal.formats.text import InflateError, starts_with
from distal.genome.signal import SignalKind

_PAIRED, _PROPER, _MATE_UNMAPPED, _FIRST = 0x1, 0x2, 0x8, 0x40
_SKIPPED = 0x4 | 0x100 | 0x200 | 0x400 | 0x800  # unmapped, secondary, failed, duplicate, supplementary
# Flags, positions and lengths only: without sequences, a CRAM file needs no reference genome.
_CRAM_FIELDS = ["required_fields=0x1FE", "decode_md=0"]
_BATCH_READS = 1_000_000


def is_alignment(path: Path) -> bool:
    if not starts_with(path, b"\x1f\x8b\x08\x04"):
        return starts_with(path, b"CRAM")
    try:
        with gzip.open(path) as stream:
            return stream.read(4) == b"BAM\1"
    except (EOFError, OSError, zlib.error):
        return False  # the text reader reports the damage


class Alignments:
    """Each fragment once: a proper pair from end to end, any other pair by its first mapped read."""

    kind: SignalKind = "reads"

    def __init__(self, path: Path) -> None:
        self.path, self.source = path, str(path)
        self._fragments: int | None = None

    @contextmanager
    def _opened(self) -> Iterator[Any]:
        import pysam

        pysam.set_verbosity(0)
        options = _CRAM_FIELDS if starts_with(self.path, b"CRAM") else []
        try:
            with pysam.AlignmentFile(str(self.path.absolute()), format_options=options) as file:
                yield file
        except (OSError, ValueError, EOFError, NotImplementedError, InflateError) as error:
            raise FileError(self.path, f"is a truncated, corrupt or unaligned BAM or CRAM file ({error})") from error

    @cached_property
    def lengths(self) -> Mapping[str, int]:
        with self._opened() as file:
            return dict(zip(file.references, file.lengths, strict=True))

    @property
    def contigs(self) -> Collection[str]:
        return self.lengths.keys()

    def scale(self) -> float:
        return float(sum(map(len, self.batches())) if self._fragments is None else self._fragments)

    def _records(self) -> Iterator[Array]:
        """Arrays with a row each for flag, contig, start, end and template length."""
        with self._opened() as file:
            if file.is_bam:
                from distal.formats.bam_records import bam_records  # Numba takes a while to load

                yield from bam_records(self.path, file.tell(), _BATCH_READS)
                return
            reads = (
                (read.flag, read.reference_id, read.reference_start, read.reference_end or 0, read.template_length)
                for read in file.fetch(until_eof=True)
            )
            while len(records := np.fromiter(chain.from_iterable(islice(reads, _BATCH_READS)), np.int64)):
                yield records.reshape(-1, 5).T

    def batches(self, regions: pd.DataFrame | None = None) -> Iterator[pd.DataFrame]:
        fragments, names = 0, pd.CategoricalDtype(list(self.lengths))
        for flag, contig, start, end, length in self._records():
            if contig.max(initial=-1) >= len(self.lengths):
                raise FileError(self.path, "is a corrupt BAM or CRAM file (a read lies on a contig that it lacks)")
            whole = (flag & (_PAIRED | _PROPER) == _PAIRED | _PROPER) & (length != 0)
            alone = (flag & _PAIRED == 0) | (flag & (_FIRST | _MATE_UNMAPPED) != 0)
            keep = (flag & _SKIPPED == 0) & (contig >= 0) & (start >= 0) & np.where(whole, length > 0, alone)
            end = np.maximum(np.where(whole, start + length, end), start + 1)
            fragments += int(keep.sum())
            chrom = pd.Categorical.from_codes(contig[keep], dtype=names, validate=False)
            yield pd.DataFrame({"chrom": chrom, "start": start[keep], "end": end[keep], "value": 1.0}, copy=False)
        self._fragments = fragments
