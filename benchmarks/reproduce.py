"""Print each paper's figures beside ours and the distance baseline, and fail if one that we claim is off."""

import argparse
import importlib
import itertools
import sys
import tempfile
from pathlib import Path

PAPERS = ("ripple", "eagle")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of real data")
    parser.add_argument("papers", nargs="*", metavar="paper", help=f"by default all: {', '.join(PAPERS)}")
    given = parser.parse_args()
    if not given.data.is_dir() or set(given.papers) - set(PAPERS):
        parser.error(f"give the folder of real data, and any of {', '.join(PAPERS)}")
    failed = []
    for paper in given.papers or PAPERS:
        with tempfile.TemporaryDirectory() as work:
            figures = importlib.import_module(f"reproduce_{paper}").reproduce(given.data.resolve(), Path(work))
            for section, members in itertools.groupby(figures, lambda figure: figure.section):
                print(f"\n### {section}\n\n| | Paper | Ours | Distance | Claim |\n|---|---|---|---|---|")
                for figure in members:
                    numbers = (
                        "" if each is None else f"{each:.3f}" for each in (figure.paper, figure.ours, figure.distance)
                    )
                    claims = ", ".join(claim if holds else f"NOT {claim}" for claim, holds in figure.claims.items())
                    print("|", " | ".join([figure.what, *numbers, claims]), "|", flush=True)
                    failed += [] if all(figure.claims.values()) else [f"{section}: {figure.what}"]
    if failed:
        sys.exit("\n".join(["These figures are off:", *failed]))
    print("\nEvery claim holds.")


if __name__ == "__main__":
    main()
