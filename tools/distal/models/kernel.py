"""The one kernel that scores trees.

Rows go down the trees 64 at a time, as a bit mask: a node costs one vector comparison for all of them, and a branch
that none of them takes costs nothing. For deep trees, rows that are alike are first brought together.
"""

from collections.abc import Sequence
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
ROW_BITS = 20  # of a sorting key; the others hold the answers to questions
_GRADE_BITS = 6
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
    children, children_rows = np.empty(room, np.int32), np.empty(room, np.uint64)
    # Unsigned indices spare Numba its test for negative ones.
    none, one, two = np.uint64(0), np.uint64(1), np.uint64(2)
    for first in range(0, len(rows), _SLAB):
        count = min(_SLAB, len(rows) - first)
        for feature in range(len(matrix)):
            for row in range(count):
                place = np.uint64(row // BLOCK * width + feature * BLOCK + row % BLOCK)
                slab[place] = matrix[feature, np.uint64(rows[np.uint64(first + row)])]
        totals[:] = 0
        for group in range(len(groups) - 1):
            for block in range((count + BLOCK - 1) // BLOCK):
                found, ended = none, none
                for root in roots[groups[group] : groups[group + 1]]:
                    children[found], children_rows[found] = root, ~none
                    found += one
                # Level by level, in two loops, so that no comparison waits for the one before it.
                while found:
                    queued = none
                    for at in range(found):
                        # A child goes to both queues and counts in at most one: a branch would be mispredicted.
                        child, mask = children[at], children_rows[at]
                        waiting[queued], waiting_rows[queued] = child, mask
                        reached[ended], reached_rows[ended] = ~child, mask
                        queued += np.uint64((mask != none) & (child >= 0))
                        ended += np.uint64((mask != none) & (child < 0))
                    found = none
                    for at in range(queued):
                        step, present = steps[waiting[at]], waiting_rows[at]
                        low = _at_most(slab, block * width + step.column, step.threshold)
                        children[found], children_rows[found] = step.left, present & low
                        children[found + one], children_rows[found + one] = step.right, present & ~low
                        found += two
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

    def sum(self, matrix: Array, rows: Array) -> Floats:
        """The trees' sum for each column of a float32 matrix with a row per feature, taken in the order `rows`."""
        sums = np.empty(matrix.shape[1])
        _sum_trees(matrix, rows, self.steps, self.leaves, self.roots, self.groups, self.room, sums)
        return sums

    def traffic(self) -> Floats:
        """The share of rows that reaches each step, if every step halved them."""
        shares, level, share = np.empty(len(self.steps)), self.roots, 1.0
        while len(level := level[level >= 0]):
            shares[level], share = share, share / 2
            level = np.concatenate([self.steps["left"][level], self.steps["right"][level]])
        return shares


class AlikeTogether:
    """Orders rows by their answers to the questions that the forests ask most, so that a block takes few branches."""

    def __init__(self, forests: Sequence[Forest]) -> None:
        steps = np.concatenate([forest.steps for forest in forests])
        traffic = np.concatenate([forest.traffic() for forest in forests])
        weights = np.bincount(steps["column"] // BLOCK, traffic)
        self.cuts: dict[int, Array] = {}
        bits = []
        for feature in np.argsort(-weights)[: min(64 - ROW_BITS, np.count_nonzero(weights))].tolist():
            asks = steps["column"] == feature * BLOCK
            thresholds = steps["threshold"][asks]
            if thresholds.min() == thresholds.max():
                self.cuts[feature] = thresholds[:1]
                bits.append((weights[feature], feature, 0))
            else:
                # Each further bit of a row's grade among the thresholds settles half as many of them.
                shares = np.arange(1, 1 << _GRADE_BITS) / (1 << _GRADE_BITS)
                self.cuts[feature] = np.quantile(thresholds, shares, weights=traffic[asks], method="inverted_cdf")
                bits += [(weights[feature] / 2 ** (_GRADE_BITS - bit), feature, bit) for bit in range(_GRADE_BITS)]
        self.bits = [(feature, bit) for _, feature, bit in sorted(bits, reverse=True)[: 64 - ROW_BITS]]

    def __call__(self, matrix: Array) -> Array:
        """For at most 2**ROW_BITS rows."""
        grades = {feature: np.zeros(matrix.shape[1], np.uint8) for feature, _ in self.bits}
        for feature, grade in grades.items():
            for cut in self.cuts[feature]:  # vector comparisons beat a binary search
                grade += (matrix[feature] > cut).view(np.uint8)
        key = np.zeros(matrix.shape[1], np.uint64)
        for feature, bit in self.bits:
            key <<= np.uint64(1)
            key |= grades[feature] >> bit & 1
        ordered = np.sort(key << np.uint64(ROW_BITS) | np.arange(len(key), dtype=np.uint64))
        return np.asarray(ordered & ((1 << ROW_BITS) - 1), dtype=np.int64)
