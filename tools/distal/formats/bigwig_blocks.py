"""The data blocks of a bigWig file as arrays. pyBigWig makes a Python object of every interval, which is far slower."""

import struct
from collections.abc import Iterator
from typing import BinaryIO

import numpy as np
from isal import isal_zlib

from distal.arrays import Array, Ints, expand_ranges

_INDEX_HEADER_BYTES = 48
_MAX_BLOCK_BYTES = 24 + 12 * 0xFFFF
_BATCH_BYTES = 1 << 21
# Words per item for the three kinds of block: start, end and value; start and value; only a value.
_ITEM_WORDS = np.array([0, 3, 2, 1])


class Blocks:
    """Raises ValueError, struct.error or an inflate error if the file is damaged."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream, self._size = stream, stream.seek(0, 2)
        header = self._read(0, 64)
        self._order = "<" if header[0] == 0x26 else ">"
        root, buffer_size = struct.unpack_from(f"{self._order}24xQ20xI", header)
        self._compressed = buffer_size > 0
        self._leaves = self._read_index(root + _INDEX_HEADER_BYTES)

    def _read(self, offset: int, size: int) -> bytes:
        if offset + size > self._size:
            raise ValueError("it ends early")
        self._stream.seek(offset)
        return self._stream.read(size)

    def _read_index(self, root: int) -> Array:
        branch = [("bounds", f"{self._order}u4", 4), ("offset", f"{self._order}u8")]
        types = np.dtype(branch), np.dtype([*branch, ("size", f"{self._order}u8")])
        leaves, waiting, unread = [np.zeros(0, types[1])], [root], self._size
        while waiting:
            offset = waiting.pop()
            is_leaf, count = struct.unpack(f"{self._order}?xH", self._read(offset, 4))
            items = np.frombuffer(self._read(offset + 4, count * types[is_leaf].itemsize), types[is_leaf])
            if (unread := unread - 4 - items.nbytes) < 0:
                raise ValueError("its index runs in a circle")
            if is_leaf:
                leaves.append(items)
            else:
                waiting += items["offset"][::-1].tolist()
        return np.concatenate(leaves)

    def spans(self) -> tuple[Ints, Ints]:
        """Each block's extent, as contig number * 2**32 + position."""
        first_contig, start, last_contig, end = self._leaves["bounds"].astype(np.int64).T
        return (first_contig << 32) + start, (last_contig << 32) + end

    def intervals(self, chosen: Ints) -> Iterator[tuple[Ints, Ints, Ints, Array]]:
        """Contig number, start, end and value of the chosen blocks' intervals, in batches."""
        blocks, held = [], 0
        for offset, size in self._leaves[["offset", "size"]][chosen].tolist():
            block = self._read(offset, size)
            if self._compressed:
                inflater = isal_zlib.decompressobj()
                block = inflater.decompress(block, _MAX_BLOCK_BYTES)
                if not inflater.eof:
                    raise ValueError("a block is cut short")
            if len(block) < 24 or len(block) % 4:
                raise ValueError("a block has an impossible size")
            blocks.append(block)
            if (held := held + len(block)) > _BATCH_BYTES:
                yield self._decoded(blocks)
                blocks, held = [], 0
        if blocks:
            yield self._decoded(blocks)

    def _decoded(self, blocks: list[bytes]) -> tuple[Ints, Ints, Ints, Array]:
        headers = np.array([struct.unpack_from(f"{self._order}5IBxH", block) for block in blocks])
        contig, origin, _, step, span, kind, count = headers.T
        if not ((kind >= 1) & (kind <= 3)).all() or (24 + 4 * _ITEM_WORDS[kind] * count > list(map(len, blocks))).any():
            raise ValueError("a block has an impossible header")
        sizes = (4 * _ITEM_WORDS[kind] * count).tolist()
        items = b"".join(memoryview(block)[24 : 24 + size] for block, size in zip(blocks, sizes, strict=True))
        words, floats = np.frombuffer(items, f"{self._order}u4"), np.frombuffer(items, f"{self._order}f4")
        if (kind == 1).all():
            return np.repeat(contig, count), words[0::3].astype(np.int64), words[1::3].astype(np.int64), floats[2::3]
        block, item = expand_ranges(np.zeros_like(count), count)
        width = _ITEM_WORDS[kind][block]
        last = np.cumsum(width) - 1
        start = np.where(width == 1, origin[block] + item * step[block], words[last + 1 - width])
        return contig[block], start, np.where(width == 3, words[last - 1], start + span[block]), floats[last]
