"""The container that bigWig and bigBed share: a header, a tree of contigs, and an index of compressed blocks.

pyBigWig is not used to read it: it makes a Python object of every interval, and crashes on some damaged files.
"""

import struct
from collections.abc import Iterator
from functools import cached_property
from typing import Any, BinaryIO, Literal

import numpy as np
from isal import isal_zlib

from distal.arrays import Array, Ints, expand_ranges

_MAX_BLOCK_BYTES = 1 << 26
_MAX_NAME_BYTES = 1 << 16
_BATCH_BYTES = 1 << 21
# Words per item for the three kinds of bigWig block: start, end and value; start and value; only a value.
_ITEM_WORDS = np.array([0, 3, 2, 1])


class BbiFile:
    """Raises ValueError, struct.error or an inflate error if the file is damaged."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream, self._size = stream, stream.seek(0, 2)
        self._order: Literal["<", ">"] = "<" if self._read(0, 1) in b"\x26\xeb" else ">"
        self._contig_tree, self._index, self._summary, self._buffer_size = self._unpack("8xQ8xQ12xQI", 0)

    def _read(self, offset: int, size: int) -> bytes:
        if offset + size > self._size:
            raise ValueError("it ends early")
        self._stream.seek(offset)
        return self._stream.read(size)

    def _unpack(self, layout: str, offset: int) -> tuple[Any, ...]:
        return struct.unpack(self._order + layout, self._read(offset, struct.calcsize(self._order + layout)))

    def _leaves(self, root: int, branch: list[Any], leaf: list[Any]) -> Array:
        """The items of a tree's leaves in order, given the fields of its two kinds of node."""
        types = np.dtype(branch).newbyteorder(self._order), np.dtype(leaf).newbyteorder(self._order)
        leaves, waiting, unread = [np.zeros(0, types[1])], [root], self._size
        while waiting:
            offset = waiting.pop()
            is_leaf, count = self._unpack("?xH", offset)
            items = np.frombuffer(self._read(offset + 4, count * types[is_leaf].itemsize), types[is_leaf])
            if (unread := unread - 4 - items.nbytes) < 0:
                raise ValueError("a tree runs in a circle")
            if is_leaf:
                leaves.append(items)
            else:
                waiting += items["offset"][::-1].tolist()
        return np.concatenate(leaves)

    @cached_property
    def lengths(self) -> dict[str, int]:
        """In the order of the contigs' numbers."""
        (name_bytes,) = self._unpack("8xI", self._contig_tree)
        name = ("name", f"S{min(name_bytes, _MAX_NAME_BYTES)}")
        contigs = self._leaves(
            self._contig_tree + 32, [name, ("offset", "u8")], [name, ("number", "u4"), ("size", "u4")]
        )
        lengths = {name.decode(): size for name, _, size in contigs[np.argsort(contigs["number"])].tolist()}
        if not lengths or sorted(contigs["number"].tolist()) != list(range(len(lengths))):
            raise ValueError("its contigs are not numbered in turn")
        return lengths

    def stated_total(self) -> float | None:
        """The sum of all bases' values, if the file states one and no value is negative."""
        least, total = self._unpack("8xd8xd", self._summary) if self._summary else (0, 0)
        return total if least >= 0 and 0 < total < np.inf else None

    @cached_property
    def _blocks(self) -> Array:
        branch = [("bounds", "u4", 4), ("offset", "u8")]
        blocks = self._leaves(self._index + 48, branch, [*branch, ("size", "u8")])
        if sum(blocks["size"].tolist()) > self._size:
            raise ValueError("its blocks are larger than it is")
        return blocks

    def spans(self) -> tuple[Ints, Ints]:
        """Each block's extent, as contig number * 2**32 + position."""
        first_contig, start, last_contig, end = self._blocks["bounds"].astype(np.int64).T
        return (first_contig << 32) + start, (last_contig << 32) + end

    def _contents(self, chosen: Ints | slice) -> Iterator[bytes]:
        for offset, size in self._blocks[["offset", "size"]][chosen].tolist():
            block = self._read(offset, size)
            if self._buffer_size:
                inflater = isal_zlib.decompressobj()
                block = inflater.decompress(block, _MAX_BLOCK_BYTES)
                if not inflater.eof:
                    raise ValueError("a block is cut short")
            yield block

    def entries(self) -> Iterator[str]:
        """A bigBed's rows as lines of BED."""
        names = list(self.lengths)
        for block in self._contents(slice(None)):
            at = 0
            while at < len(block):
                contig, start, end = struct.unpack_from(f"{self._order}3I", block, at)
                stop = block.index(0, at + 12)
                if contig >= len(names):
                    raise ValueError("an entry lies on a contig that it lacks")
                yield f"{names[contig]}\t{start}\t{end}\t{block[at + 12 : stop].decode()}\n"
                at = stop + 1

    def intervals(self, chosen: Ints) -> Iterator[tuple[Ints, Ints, Ints, Array]]:
        """Contig number, start, end and value of the intervals in a bigWig's chosen blocks, in batches."""
        blocks, held = [], 0
        for block in self._contents(chosen):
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
