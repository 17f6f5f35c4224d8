"""The one kernel that scores trees.

Rows go down the trees 64 at a time, as a bit mask: a node costs one vector comparison for all of them, and a branch
that none of them takes costs nothing. For deep trees, rows that are alike are first brought together.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic

from distal.arrays import Array, Floats
from distal.models.trees import LEAF, Trees

BLOCK = 64
_SLAB = 64 * BLOCK  # rows that stay in the cache while the trees pass over them
_GROUP_NODES = 16_000  # nodes that stay in the cache while a slab's blocks pass through them
_DEEP_TREE_NODES = 48
_ROW_BITS = 20
_STEP = np.dtype([("column", "i4"), ("threshold", "f4"), ("left", "i4"), ("right", "i4")])


def _block_at(context: Any, builder: Any, kind: Any, array: Any, index: Any) -> Any:
    first = builder.gep(context.make_array(kind)(context, builder, array).data, [index])
    return builder.bitcast(first, ir.VectorType(context.get_value_type(kind.dtype), BLOCK).as_pointer())


def _repeated(builder: Any, value: Any) -> Any:
    vector = builder.insert_element(ir.VectorType(value.type, BLOCK)(None), value, ir.IntType(32)(0))
    return builder.shuffle_vector(vector, vector, ir.VectorType(ir.IntType(32), BLOCK)(None))


@intrinsic  # type: ignore[untyped-decorator]
def _at_most(_: Any, values: Any, first: Any, threshold: Any) -> Any:
    """The mask of values[first : first + 64] <= threshold."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        block = builder.load(_block_at(context, builder, signature.args[0], *arguments[:2]), align=4)
        return builder.bitcast(builder.fcmp_ordered("<=", block, _repeated(builder, arguments[2])), ir.IntType(BLOCK))

    return numba.uint64(values, first, threshold), build


@intrinsic  # type: ignore[untyped-decorator]
def _add_where(_: Any, sums: Any, first: Any, mask: Any, value: Any) -> Any:
    """sums[first : first + 64] += value, where the mask is set."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        place = _block_at(context, builder, signature.args[0], *arguments[:2])
        block = builder.load(place, align=8)
        chosen = builder.bitcast(arguments[2], ir.VectorType(ir.IntType(1), BLOCK))
        added = builder.fadd(block, _repeated(builder, arguments[3]))
        builder.store(builder.select(chosen, added, block), place, align=8)
        return context.get_dummy_value()

    return numba.void(sums, first, mask, value), build


@numba.njit(cache=True, nogil=True)  # type: ignore[untyped-decorator]
def _sum_trees(
    matrix: Array, rows: Array, steps: Array, leaves: Array, roots: Array, groups: Array, room: int, sums: Array
) -> None:
    """Write the sums of the given rows. A child or root is a step's number, or ~ a leaf's."""
    width = len(matrix) * BLOCK
    slab, totals = np.zeros(len(matrix) * _SLAB, np.float32), np.zeros(_SLAB)
    waiting, waiting_rows = np.empty(room, np.uint32), np.empty(room, np.uint64)
    reached, reached_rows = np.empty(room, np.uint32), np.empty(room, np.uint64)
    none, one = np.uint64(0), np.uint64(1)
    for first in range(0, len(rows), _SLAB):
        count = min(_SLAB, len(rows) - first)
        for feature in range(len(matrix)):
            for row in range(count):
                slab[row // BLOCK * width + feature * BLOCK + row % BLOCK] = matrix[feature, rows[first + row]]
        totals[:] = 0
        for group in range(len(groups) - 1):
            for block in range((count + BLOCK - 1) // BLOCK):
                done, queued, ended = none, none, none
                for root in roots[groups[group] : groups[group + 1]]:
                    waiting[queued], waiting_rows[queued] = root, ~none
                    reached[ended], reached_rows[ended] = ~root, ~none
                    queued, ended = queued + np.uint64(root >= 0), ended + np.uint64(root < 0)
                while done < queued:
                    step, present = steps[waiting[done]], waiting_rows[done]
                    done += one
                    low = _at_most(slab, block * width + step.column, step.threshold)
                    # Each child is written to both queues and counted in at most one: a branch would be mispredicted.
                    for child, mask in ((step.left, present & low), (step.right, present & ~low)):
                        waiting[queued], waiting_rows[queued] = child, mask
                        reached[ended], reached_rows[ended] = ~child, mask
                        queued += np.uint64((mask != none) & (child >= 0))
                        ended += np.uint64((mask != none) & (child < 0))
                for leaf in range(ended):
                    _add_where(totals, block * BLOCK, reached_rows[leaf], leaves[reached[leaf]])
        for row in range(count):
            sums[rows[first + row]] = totals[row]


class Forest:
    """Checked trees, laid out for the kernel."""

    def __init__(self, trees: Trees) -> None:
        nodes, roots = trees.nodes, trees.root_nodes
        inner = nodes.left != LEAF
        number = np.where(inner, np.cumsum(inner) - 1, ~(np.cumsum(~inner) - 1)).astype(np.int32)
        self.steps = np.empty(int(inner.sum()), _STEP)
        self.steps["column"], self.steps["threshold"] = nodes.feature[inner] * BLOCK, nodes.threshold[inner]
        self.steps["left"], self.steps["right"] = number[nodes.left[inner]], number[nodes.right[inner]]
        self.leaves, self.roots = nodes.value[~inner], number[roots]
        firsts = np.flatnonzero(np.diff(roots // _GROUP_NODES, prepend=-1))
        self.groups = np.append(firsts, len(roots))
        self.room = int(np.diff(roots[firsts], append=len(inner)).max()) + 1
        self.is_deep = len(inner) > _DEEP_TREE_NODES * len(roots)

    def sum(self, matrix: Array, rows: Array, threads: int = 1) -> Floats:
        """The trees' sum for each column of a float32 matrix with a row per feature, taken in the order `rows`."""
        sums = np.empty(matrix.shape[1])
        model = self.steps, self.leaves, self.roots, self.groups, self.room
        pieces = np.split(rows, range(8 * _SLAB, len(rows), 8 * _SLAB))
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(lambda piece: _sum_trees(matrix, piece, *model, sums), pieces))
        return sums

    def questions(self) -> list[tuple[int, Array]]:
        """The features that sort rows into blocks that stay together, each with the thresholds to sort by."""
        feature = self.steps["column"] // BLOCK
        uses = np.bincount(feature)
        asked = [(int(each), self.steps["threshold"][feature == each]) for each in np.argsort(-uses)[: 64 - _ROW_BITS]]
        return [(each, np.unique(np.quantile(cuts, np.arange(1, 64) / 64))) for each, cuts in asked if len(cuts)]


def alike_together(matrix: Array, questions: list[tuple[int, Array]]) -> Array:
    """An order of the rows: by their yes-or-no features, then by the others' quantiles, a bit of each in turn."""
    piece = 1 << _ROW_BITS
    if matrix.shape[1] > piece:
        starts = range(0, matrix.shape[1], piece)
        return np.concatenate([alike_together(matrix[:, row : row + piece], questions) + row for row in starts])
    bits = [matrix[feature] > np.float32(cuts[0]) for feature, cuts in questions if len(cuts) == 1]
    graded = [
        (np.searchsorted(cuts.astype(np.float32), matrix[feature]) * 63 // len(cuts)).astype(np.uint8)
        for feature, cuts in questions
        if len(cuts) > 1
    ]
    bits += [grade >> bit & 1 for bit in range(5, -1, -1) for grade in graded]
    key = np.zeros(matrix.shape[1], np.uint64)
    for bit in bits[: 64 - _ROW_BITS]:
        key <<= np.uint64(1)
        key |= bit
    ordered = np.sort(key << np.uint64(_ROW_BITS) | np.arange(len(key), dtype=np.uint64))
    return np.asarray(ordered & (piece - 1), dtype=np.int64)
