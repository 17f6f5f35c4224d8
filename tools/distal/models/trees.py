"""The one form in which every tree model is stored: forests, AdaBoost and boosted trees."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec
import numpy as np

from distal.arrays import Array
from distal.errors import InputError
from distal.recipe import Settings

MAX_NODES = 20_000_000
MAX_DEPTH = 1000
LEAF = -1


class Nodes(NamedTuple):
    """One tree from its root at 0, or many. A row goes left if its feature is at most the threshold."""

    feature: Array
    threshold: Array
    left: Array  # LEAF at a leaf
    right: Array
    value: Array  # at an inner node, the mean of its rows' leaves


_TYPES = Nodes(*map(np.dtype, ("<i4", "<f4", "<i4", "<i4", "<f8")))  # type: ignore[arg-type]


class Trees(Settings, frozen=True, kw_only=True):
    """Little-endian arrays, with each tree's nodes together and every child after its parent."""

    roots: bytes
    feature: bytes
    threshold: bytes
    left: bytes
    right: bytes
    value: bytes

    @classmethod
    def of(cls, trees: Sequence[Nodes]) -> "Trees":
        roots = np.cumsum([0, *(len(tree.left) for tree in trees)])
        if roots[-1] > MAX_NODES:
            raise InputError(f"that makes {roots[-1]:,} nodes, and the limit is {MAX_NODES:,}; train on fewer pairs")
        nodes = Nodes(*map(np.concatenate, zip(*trees, strict=True)))
        inner, offset = nodes.left != LEAF, np.repeat(roots[:-1], np.diff(roots))
        # Features are compared as float32; rounding down leaves each of them on its side of the threshold.
        threshold = nodes.threshold.astype(np.float32)
        threshold = np.where(threshold > nodes.threshold, np.nextafter(threshold, np.float32(-np.inf)), threshold)
        left, right = (np.where(inner, child + offset, LEAF) for child in (nodes.left, nodes.right))
        arrays = np.where(inner, nodes.feature, 0), np.where(inner, threshold, 0), left, right, nodes.value
        packed = (array.astype(kind).tobytes() for array, kind in zip(arrays, _TYPES, strict=True))
        return cls(roots=roots[:-1].astype("<i4").tobytes(), **dict(zip(Nodes._fields, packed, strict=True)))

    @property
    def root_nodes(self) -> Array:
        return np.frombuffer(self.roots, "<i4")

    @property
    def nodes(self) -> Nodes:
        return Nodes(*(np.frombuffer(getattr(self, name), kind) for name, kind in _TYPES._asdict().items()))

    def scaled(self, factor: float) -> "Trees":
        return msgspec.structs.replace(self, value=(self.nodes.value * factor).astype("<f8").tobytes())

    def check(self, features: int) -> None:
        count = len(self.left) // 4
        sizes = [len(getattr(self, name)) / kind.itemsize for name, kind in _TYPES._asdict().items()]
        if set(sizes) != {count} or not self.roots or len(self.roots) % 4:
            raise InputError("its trees' arrays differ in length")
        if count > MAX_NODES:
            raise InputError(f"it has {count:,} nodes, and the limit is {MAX_NODES:,}")
        nodes, roots = self.nodes, self.root_nodes.astype(np.int64)
        sizes_of_trees = np.diff(roots, append=count)
        if roots[0] != 0 or (sizes_of_trees <= 0).any():
            raise InputError("its trees' roots are out of range")
        if ((nodes.feature < 0) | (nodes.feature >= features)).any():
            raise InputError("a tree reads a feature that is out of range")
        if not (np.isfinite(nodes.threshold).all() and (np.abs(nodes.value) < 1e30).all()):
            raise InputError("a tree holds a value that is not a number")
        inner = np.flatnonzero(nodes.left != LEAF)
        stop = np.repeat(roots + sizes_of_trees, sizes_of_trees)[inner]
        children = np.array([nodes.left[inner], nodes.right[inner]])
        if ((children <= inner) | (children >= stop)).any():
            raise InputError("a tree has a cycle, or a child that is out of range")
        if (np.bincount(np.concatenate([roots, children.ravel()]), minlength=count) != 1).any():
            raise InputError("a tree has a node with two parents or none")
        level = roots
        for _ in range(MAX_DEPTH + 1):
            if not len(level := level[nodes.left[level] != LEAF]):
                return
            level = np.concatenate([nodes.left[level], nodes.right[level]])
        raise InputError(f"a tree is deeper than the limit of {MAX_DEPTH:,}")
