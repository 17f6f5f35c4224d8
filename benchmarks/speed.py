"""Time Distal as whole processes, beside the peers that are installed, and print the tables of docs/speed.md.

Usage: python benchmarks/speed.py ../shared/data [PART ...] [--scratch FOLDER]
"""

from collections.abc import Callable
from pathlib import Path

import extract_speed
import interpret_speed
import jobs_speed
import tenfold
import tools_speed
from parts import chosen_parts
from timing import Timing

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
    with chosen_parts(__doc__, PARTS) as (data, scratch, names):
        for name in names:
            print(f"\n### {name}\n\n| Work | Program | Wall s | CPU s | Peak MB |\n|---|---|---|---|---|")
            for each in PARTS[name](data, scratch):
                figures = f"{each.wall_seconds:.2f} | {each.cpu_seconds:.2f} | {each.peak_mb:.0f}"
                print(f"| {each.work} | {each.program} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
