"""Print each paper's figures beside ours and the distance baseline, and fail if one that we claim is off."""

import argparse
import importlib
import itertools
import sys
import tempfile
from pathlib import Path

from figures import Figure

PAPERS = ("ripple", "eagle")
HEADINGS = {"paper": "Paper", "ours": "Ours", "held_out": "Ours, chromosomes held out", "distance": "Distance"}


def table(figures: list[Figure]) -> str:
    """In Markdown, without the columns that are empty."""
    columns = {"": [figure.what for figure in figures]}
    for name, heading in HEADINGS.items():
        values = (getattr(figure, name) for figure in figures)
        columns[heading] = ["" if value is None else f"{value:.3f}" for value in values]
    columns["Claim"] = [
        ", ".join(claim if holds else f"NOT {claim}" for claim, holds in figure.claims.items()) for figure in figures
    ]
    rows = zip(*([heading, "---", *cells] for heading, cells in columns.items() if any(cells)), strict=True)
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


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
                shown = list(members)
                print(f"\n### {section}\n\n{table(shown)}", flush=True)
                failed += [f"{section}: {each.what}" for each in shown if not all(each.claims.values())]
    if failed:
        sys.exit("\n".join(["These figures are off:", *failed]))
    print("\nEvery claim holds.")


if __name__ == "__main__":
    main()
