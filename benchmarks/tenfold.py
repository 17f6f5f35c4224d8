"""Time and memory at ten times the usual number of elements, and of tracks.

The tenfold elements are K562's DNase peaks with weaker copies at random places. The 200 tracks are K562's 21 peak
files under further names.
"""

import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
from timing import DISTAL, Timing, timed


def accessibility(data: Path, scratch: Path, copies: int) -> Path:
    rng, path = np.random.default_rng(0), scratch / f"DNase.{copies}.bed"
    peaks = pd.read_csv(data / "peaks/K562/DNase.narrowPeak.gz", sep="\t", header=None)[[0, 1, 2, 6]]
    tables, length = [peaks], peaks.groupby(0)[2].transform("max")
    for _ in range(copies):
        start = (rng.random(len(peaks)) * length).astype(int)
        tables.append(pd.DataFrame({0: peaks[0], 1: start, 2: start + 150, 6: (peaks[6] / 4).round()}))
    pd.concat(tables).to_csv(path, sep="\t", header=False, index=False)
    return path


def extract_timings(data: Path, scratch: Path) -> list[Timing]:
    files = sorted((data / "peaks/K562").resolve().glob("*.gz"))
    peaks = pd.read_csv(accessibility(data, scratch, 7), sep="\t", header=None)
    timings = []
    for elements, tracks in ((150_000, 20), (150_000, 200), (1_500_000, 20), (1_500_000, 200)):
        peaks[[0, 1, 2]].sample(elements, random_state=0).to_csv(
            scratch / "sampled_peaks.bed", sep="\t", header=False, index=False
        )
        named = [f"--track=track{number}={files[number % 20]}" for number in range(tracks)]
        command = [
            DISTAL,
            "extract",
            "--regions",
            scratch / "sampled_peaks.bed",
            *named,
            "--out",
            scratch / "signal.parquet",
        ]
        timings.append(timed(f"{elements:,} elements, {tracks} tracks", "extract", command))
    return timings


def run_timings(data: Path, scratch: Path) -> list[Timing]:
    """The default model from DNase, H3K27ac and CTCF."""
    timings = []
    for copies in (10, 0):
        tracks = [f"--track=DNase={accessibility(data, scratch, copies)}"]
        tracks += [
            f"--track={name.split('.')[0]}={data}/peaks/K562/{name}.gz"
            for name in ("H3K27ac.broadPeak", "CTCF.narrowPeak")
        ]
        out = scratch / f"run{copies}"
        annotation = data / "annotation/gencode_v10_genes.hg19.gtf.gz"
        timing = timed("", "run", [DISTAL, "run", *tracks, "--annotation", annotation, "--out-dir", out])
        elements = (out / "elements.tsv").read_bytes().count(b"\n") - 1
        work = f"{elements:,} elements, {pq.read_metadata(out / 'scores.parquet').num_rows:,} pairs"
        timings.append(Timing(**vars(timing) | {"work": work}))
        shutil.rmtree(out)
    return timings
