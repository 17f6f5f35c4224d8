"""Contact frequencies, as the code that uses them sees them."""

from collections.abc import Mapping
from typing import Protocol

import pandas as pd

from distal.arrays import Floats, Ints
from distal.genome.intervals import midpoints


class Contacts(Protocol):
    """A contact map in bins. Asking contig by contig is fastest."""

    @property
    def resolution(self) -> int:
        """The width of a bin."""

    @property
    def contigs(self) -> list[str]: ...

    @property
    def lengths(self) -> Mapping[str, int]:
        """The contigs' lengths, if the file states them."""

    def values(self, chrom: pd.Series, first: Ints, second: Ints) -> Floats:
        """The contact between the positions' bins: 0 if none was seen, NaN if the map cannot tell."""


def pair_contacts(pairs: pd.DataFrame, contacts: Contacts) -> Floats:
    """The contact between each element's midpoint and its TSS."""
    return contacts.values(pairs["chrom"], midpoints(pairs), pairs["tss"].to_numpy("int64"))
