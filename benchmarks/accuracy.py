"""Measure the models' accuracy on real data, print the tables of docs/accuracy.md, and fail if a claim is off.

Usage: python benchmarks/accuracy.py ../shared/data [crispr] [travel] [contact] [--scratch FOLDER]
"""

import sys

import accuracy_contact
import accuracy_crispr
import accuracy_travel
from accuracy_tables import Bench
from parts import chosen_parts

PARTS = {"crispr": accuracy_crispr.run, "travel": accuracy_travel.run, "contact": accuracy_contact.run}


def main() -> None:
    with chosen_parts(__doc__, PARTS) as (data, scratch, names):
        bench = Bench(data, scratch)
        for name in names:
            PARTS[name](bench)
    for miss in bench.misses:
        print(f"short: {miss}", file=sys.stderr)
    sys.exit(bool(bench.misses))


if __name__ == "__main__":
    main()
