"""Several cell types' labelled pairs, with folds that hold out the same chromosomes in all of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from distal.arrays import Array, Ints
from distal.errors import InputError
from distal.models import training
from distal.models.learners import Examples


@dataclass(frozen=True)
class CellTypes:
    """All pairs in one table. `cell_type` holds each row's place in `names`."""

    names: Sequence[str]
    pairs: pd.DataFrame
    examples: Examples
    cell_type: Ints

    @classmethod
    def of(cls, tables: Mapping[str, pd.DataFrame], features: Sequence[str]) -> "CellTypes":
        labelled = [training.labelled(table) for table in tables.values()]
        pairs = pd.concat(labelled, join="inner", ignore_index=True)
        cell_type = np.repeat(np.arange(len(tables)), [len(table) for table in labelled])
        return cls(list(tables), pairs, training.examples_of(pairs, features), cell_type)

    @property
    def rows(self) -> list[Array]:
        """A mask for each cell type."""
        return [self.cell_type == number for number in range(len(self.names))]

    def where(self, keep: Array) -> "CellTypes":
        return CellTypes(self.names, self.pairs.iloc[keep], self.examples.where(keep), self.cell_type[keep])

    def folds(self, most: int) -> Ints:
        """Each row's fold by chromosome. Without any one fold, every cell type still has both classes."""
        chromosomes = np.unique(self.examples.groups, return_inverse=True)[1]
        if not chromosomes.any():
            raise InputError("the pairs lie on too few chromosomes to hold some out")
        examples = Examples(self.examples.values, self.examples.labels, self.examples.features, chromosomes)
        fold = training.assign_folds(examples, "chromosome", min(most, chromosomes.max() + 1), 0)
        for name, rows in zip(self.names, self.rows, strict=True):
            if any(len(np.unique(fold[rows & (examples.labels == label)])) < 2 for label in (0, 1)):
                raise InputError(f"{name} needs positive and negative pairs on more chromosomes, to hold some out")
        return fold
