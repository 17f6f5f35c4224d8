"""Time Distal as whole processes, beside the peers that are installed, and print the tables of docs/speed.md.

Usage: python benchmarks/speed.py ../shared/data [PART ...] [--scratch FOLDER]
"""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

import extract_speed
import interpret_speed
import jobs_speed
import tenfold
import tools_speed
from extract_speed import Timing

PARTS: dict[str, Callable[[Path, Path], list[Timing]]] = {
    "predict": jobs_speed.forest,
    "run": jobs_speed.runs,
    "eagle": jobs_speed.eagle_features,
    "extract": lambda data, scratch: [
        *extract_speed.compare_peaks(data, scratch),
        *extract_speed.compare_bigwig(scratch),
        *extract_speed.compare_bam(scratch),
    ],
    "interpret": lambda data, scratch: [
        *interpret_speed.time_gene_query(scratch),
        *interpret_speed.time_variant_query(scratch),
        *interpret_speed.time_compare(scratch),
    ],
    "interfaces": tools_speed.interfaces,
    "tools": tools_speed.on_the_example,
    "steps": tools_speed.on_k562,
    "panel": jobs_speed.panel_maps,
    "tenfold": lambda data, scratch: [*tenfold.extract_timings(data, scratch), *tenfold.run_timings(data, scratch)],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", help=f"by default all: {', '.join(PARTS)}")
    parser.add_argument("--scratch", type=Path, help="keep the simulated files in this folder")
    given = parser.parse_args()
    if unknown := set(given.parts) - set(PARTS):
        parser.error(f"there is no part {', '.join(sorted(unknown))}")
    with tempfile.TemporaryDirectory() as temporary:
        scratch = (given.scratch or Path(temporary)).resolve()
        scratch.mkdir(parents=True, exist_ok=True)
        for name in given.parts or PARTS:
            print(f"\n### {name}\n\n| Work | Program | Wall s | CPU s | Peak MB |\n|---|---|---|---|---|")
            for each in PARTS[name](given.data.resolve(), scratch):
                figures = f"{each.wall_seconds:.2f} | {each.cpu_seconds:.2f} | {each.peak_mb:.0f}"
                print(f"| {each.work} | {each.program} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
