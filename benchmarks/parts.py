"""The command line of a benchmark that comes in parts."""

import argparse
import tempfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def chosen_parts(description: str, parts: Collection[str]) -> Iterator[tuple[Path, Path, Collection[str]]]:
    """The folder of real data, a scratch folder, and the parts to run."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", help=f"by default all: {', '.join(parts)}")
    parser.add_argument("--scratch", type=Path, help="keep the intermediate files in this folder")
    given = parser.parse_args()
    if unknown := set(given.parts) - set(parts):
        parser.error(f"there is no part {', '.join(sorted(unknown))}")
    with tempfile.TemporaryDirectory() as temporary:
        scratch = (given.scratch or Path(temporary)).resolve()
        scratch.mkdir(parents=True, exist_ok=True)
        yield given.data.resolve(), scratch, given.parts or parts
