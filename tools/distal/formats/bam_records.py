"""The places of a BAM file's reads as arrays. pysam makes a Python object of every read, which is far slower."""

from collections.abc import Iterator
from pathlib import Path

import numba
import numpy as np
from isal import igzip

from distal.arrays import Array

_CHUNK_BYTES = 1 << 20
_FIXED_BYTES = 36
_MAX_RECORD_BYTES = 1 << 28
# The CIGAR operations that move along the reference: M, D, N, = and X.
_ON_REFERENCE = 0b110001101


@numba.njit(cache=True, nogil=True)  # type: ignore[untyped-decorator]
def _scan(data: Array, records: Array, count: int) -> tuple[int, int]:
    """Add the whole records of `data` from column `count` on: (the bytes used, or -1 if damaged; the new count)."""

    def short(at: int) -> int:
        return np.int64(data[at]) | np.int64(data[at + 1]) << 8  # type: ignore[return-value]

    def word(at: int) -> int:
        return np.int64(np.int32(short(at) | short(at + 2) << 16))  # type: ignore[return-value]

    at = 0
    while at + _FIXED_BYTES <= len(data) and count < records.shape[1]:
        stop, cigar, operations = at + 4 + word(at), at + _FIXED_BYTES + data[at + 12], short(at + 16)
        if cigar + 4 * operations > stop or stop - at > _MAX_RECORD_BYTES:
            return -1, count
        if stop > len(data):
            break
        end = word(at + 8)
        for operation in range(cigar, cigar + 4 * operations, 4):
            end += (_ON_REFERENCE >> (data[operation] & 15) & 1) * (word(operation) >> 4 & 0xFFFFFFF)
        records[0, count], records[1, count], records[2, count] = short(at + 18), word(at + 4), word(at + 8)
        records[3, count], records[4, count] = end, word(at + 32)
        at, count = stop, count + 1
    return at, count


def bam_records(path: Path, first_record: int, batch: int) -> Iterator[Array]:
    """Arrays with a row each for flag, contig, start, end and template length, from a virtual offset on."""
    with path.open("rb") as raw:
        raw.seek(first_record >> 16)
        with igzip.open(raw) as stream:  # type: ignore[no-untyped-call]
            stream.read(first_record & 0xFFFF)
            records, count, rest = np.empty((5, batch), np.int64), 0, b""
            while chunk := stream.read(_CHUNK_BYTES):
                data = np.frombuffer(rest + chunk, np.uint8)
                while True:
                    used, count = _scan(data, records, count)
                    if used < 0:
                        raise ValueError("a read has an impossible size")
                    data = data[used:]
                    if count < batch:
                        break
                    yield records
                    records, count = np.empty((5, batch), np.int64), 0
                rest = data.tobytes()
    if rest:
        raise ValueError("the last read is cut short")
    yield records[:, :count]
