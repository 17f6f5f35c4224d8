"""Measure the models' accuracy on real data, print the tables of docs/accuracy.md, and fail if a claim is off.

Usage: python benchmarks/accuracy.py ../shared/data [crispr] [travel] [contact] [--work FOLDER]
"""

import argparse
import sys
import tempfile
from pathlib import Path

import accuracy_contact
import accuracy_crispr
import accuracy_travel
from accuracy_tables import Bench

PARTS = {"crispr": accuracy_crispr.run, "travel": accuracy_travel.run, "contact": accuracy_contact.run}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", help=f"by default all: {', '.join(PARTS)}")
    parser.add_argument("--work", type=Path, help="keep the intermediate files in this folder")
    given = parser.parse_args()
    if unknown := set(given.parts) - set(PARTS):
        parser.error(f"there is no part {', '.join(sorted(unknown))}")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(given.data.resolve(), (given.work or Path(scratch)).resolve())
        for name in given.parts or PARTS:
            PARTS[name](bench)
    for miss in bench.misses:
        print(f"short: {miss}", file=sys.stderr)
    sys.exit(bool(bench.misses))


if __name__ == "__main__":
    main()
