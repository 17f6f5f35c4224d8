"""`distal extract` beside its peers, as whole processes on one thread, with equal answers checked.

The large bigWig and BAM files are simulated once and kept as scratch (1 GB). A peer that is not on the PATH is left
out: bedtools, featureCounts, multiBigwigSummary (deepTools), and Python with pybigtools (set PEER_PYTHON).
"""

import os
import shutil
import struct
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pandas as pd
import pyBigWig
from isal import isal_zlib
from timing import DISTAL, Timing, timed

CONTIGS = {f"chr{number}": 250_000_000 - 10_000_000 * number for number in range(1, 24)}
PYBIGTOOLS = """
import sys, pybigtools
with open(sys.argv[3], "w") as out:
    out.writelines(f"{mean}\\n" for mean in pybigtools.open(sys.argv[1]).average_over_bed(sys.argv[2], stats="mean0"))
"""


def simulate_regions(path: Path, count: int = 150_000) -> None:
    rng, total = np.random.default_rng(0), sum(CONTIGS.values())
    with path.open("w") as out:
        for name, length in CONTIGS.items():
            slots = rng.choice(length // 1000 - 1, round(count * length / total), replace=False)
            out.writelines(f"{name}\t{start}\t{start + 500}\n" for start in np.sort(slots) * 1000 + 137)


def simulate_bigwig(path: Path, count: int = 10_000_000) -> None:
    """Intervals that tile the genome."""
    rng, total = np.random.default_rng(1), sum(CONTIGS.values())
    with closing(pyBigWig.open(str(path), "w")) as file:
        file.addHeader(list(CONTIGS.items()))
        for name, length in CONTIGS.items():
            edges = np.unique(np.append(rng.integers(0, length, count * length // total), [0, length])).tolist()
            values = rng.gamma(0.7, 2, len(edges) - 1).round(2).tolist()
            file.addEntries([name] * len(values), edges[:-1], ends=edges[1:], values=values)


def _bgzf(data: bytes) -> bytes:
    packed = isal_zlib.compress(data, 2, -15)
    header = bytes.fromhex("1f8b08040000000000ff060042430200") + struct.pack("<H", len(packed) + 25)
    return header + packed + struct.pack("<II", isal_zlib.crc32(data), len(data))


def simulate_bam(path: Path, count: int = 20_000_000) -> None:
    """Sorted single-end reads of 50 bases, with names, random sequences and four levels of quality."""
    rng, total = np.random.default_rng(2), sum(CONTIGS.values())
    fields = [("size", "<i4"), ("contig", "<i4"), ("start", "<i4"), ("name_length", "u1"), ("mapq", "u1")]
    fields += [("bin", "<u2"), ("operations", "<u2"), ("flag", "<u2"), ("length", "<i4"), ("mate", "<i4", 2)]
    fields += [("template", "<i4"), ("run", "S11"), ("number", "u1", 8), ("nul", "u1"), ("cigar", "<u4")]
    record = np.dtype([*fields, ("bases", "u1", 25), ("qualities", "u1", 50)])
    same = {"size": record.itemsize - 4, "name_length": 20, "mapq": 60, "operations": 1, "length": 50, "mate": -1}
    same |= {"run": b"SIM0000001.", "cigar": 50 << 4}
    pairs = np.array([16 * first + second for first in (1, 2, 4, 8) for second in (1, 2, 4, 8)], np.uint8)
    levels = np.array([37] * 12 + [25, 25, 11, 2], np.uint8)
    text = "@HD\tVN:1.6\tSO:coordinate\n" + "".join(f"@SQ\tSN:{name}\tLN:{size}\n" for name, size in CONTIGS.items())
    header = b"BAM\1" + struct.pack("<i", len(text)) + text.encode() + struct.pack("<i", len(CONTIGS))
    for name, length in CONTIGS.items():
        header += struct.pack(f"<i{len(name) + 1}si", len(name) + 1, name.encode(), length)
    with path.open("wb") as out:
        out.write(_bgzf(header))
        for contig, length in enumerate(CONTIGS.values()):
            reads = np.zeros(count * length // total, record)
            for name, value in (same | {"contig": contig}).items():
                reads[name] = value
            reads["start"] = np.sort(rng.integers(0, length - 50, len(reads)))
            reads["flag"] = 16 * rng.integers(0, 2, len(reads))
            reads["number"] = rng.integers(ord("0"), ord("9") + 1, (len(reads), 8), np.uint8)
            reads["bases"] = pairs[rng.integers(0, 16, (len(reads), 25), np.uint8)]
            reads["qualities"] = levels[rng.integers(0, 16, (len(reads), 50), np.uint8)]
            out.writelines(_bgzf(reads[row : row + 480].tobytes()) for row in range(0, len(reads), 480))
        out.write(bytes.fromhex("1f8b08040000000000ff0600424302001b0003000000000000000000"))


def simulated(scratch: Path, name: str) -> Path:
    """regions.bed, signal.bigWig or reads.bam, made if it is not there yet."""
    path = scratch / name
    if not path.exists():
        scratch.mkdir(parents=True, exist_ok=True)
        simulate = {".bed": simulate_regions, ".bigWig": simulate_bigwig, ".bam": simulate_bam}[path.suffix]
        simulate(scratch / "partial")
        (scratch / "partial").rename(path)
    return path


def _distal(work: str, regions: Path, scratch: Path, *tracks: object) -> tuple[Timing, pd.DataFrame]:
    command = [DISTAL, "extract", "--regions", regions, *tracks, "--threads", "1", "--out", scratch / "distal.tsv"]
    return timed(work, "distal", command), pd.read_csv(scratch / "distal.tsv", sep="\t")


def compare_peaks(data: Path, scratch: Path) -> list[Timing]:
    """The largest signal of each of K562's 21 peak files in 150,000 regions. bedtools needs sorted input."""
    work, sheet = "21 peak files", data / "peaks/K562/tracks.tsv"
    tracks = pd.read_csv(sheet, sep="\t", index_col="name")["path"]
    regions = scratch / "open.bed"
    scratch.mkdir(parents=True, exist_ok=True)
    peaks = pd.read_csv(sheet.parent / tracks["DNase"], sep="\t", header=None).nlargest(150_000, 6)
    peaks[[0, 1, 2]].sort_values([0, 1]).to_csv(regions, sep="\t", header=False, index=False)
    timing, ours = _distal(work, regions, scratch, "--tracks", sheet)
    if not shutil.which("bedtools"):
        return [timing]
    commands = []
    for name, file in tracks.items():
        commands.append(["bedtools", "sort", "-i", sheet.parent / file, ">", scratch / "sorted.bed"])
        options = ["-b", scratch / "sorted.bed", "-c", "7", "-o", "max", "-null", "0"]
        commands.append(["bedtools", "map", "-a", regions, *options, ">", scratch / f"{name}.map"])
    peer = timed(work, "bedtools sort and map", *commands)
    for name in tracks.index:
        np.testing.assert_allclose(ours[name], pd.read_csv(scratch / f"{name}.map", sep="\t", header=None)[3], 1e-6)
    return [timing, peer]


def compare_bigwig(scratch: Path) -> list[Timing]:
    """The mean of a bigWig with 10 million intervals in 150,000 regions."""
    work, regions, signal = "bigWig", simulated(scratch, "regions.bed"), simulated(scratch, "signal.bigWig")
    timing, ours = _distal(work, regions, scratch, "--track", f"signal={signal}")
    timings, python, out = [timing], os.environ.get("PEER_PYTHON", sys.executable), scratch / "peer.tsv"
    if not subprocess.run([python, "-c", "import pybigtools"], stderr=subprocess.DEVNULL).returncode:
        timings.append(timed(work, "pybigtools", [python, "-c", PYBIGTOOLS, signal, regions, out]))
        np.testing.assert_allclose(ours["signal"], np.loadtxt(out), 1e-5)
    if shutil.which("multiBigwigSummary"):
        options = ["--BED", regions, "-b", signal, "-p", "1", "-o", scratch / "peer.npz", "--outRawCounts", out]
        timings.append(timed(work, "deepTools", ["multiBigwigSummary", "BED-file", *options]))
        theirs = pd.read_csv(out, sep="\t", skiprows=1, names=["chrom", "start", "end", "peer"])
        both = ours.merge(theirs, how="left")
        np.testing.assert_allclose(both["signal"], both["peer"], 1e-5)
    return timings


def compare_bam(scratch: Path) -> list[Timing]:
    """The number of 20 million reads in each of 150,000 regions."""
    work, regions, reads = "BAM", simulated(scratch, "regions.bed"), simulated(scratch, "reads.bam")
    timing, ours = _distal(work, regions, scratch, "--track", f"reads={reads}")
    if not shutil.which("featureCounts"):
        return [timing]
    saf = pd.DataFrame({"Chr": ours["chrom"], "Start": ours["start"] + 1, "End": ours["end"], "Strand": "."})
    saf.to_csv(scratch / "regions.saf", sep="\t", index_label="GeneID")
    options = ["-F", "SAF", "-O", "-T", "1", "-a", scratch / "regions.saf", "-o", scratch / "peer.tsv"]
    peer = timed(work, "featureCounts", ["featureCounts", *options, reads])
    np.testing.assert_array_equal(ours["reads"], pd.read_csv(scratch / "peer.tsv", sep="\t", comment="#").iloc[:, -1])
    return [timing, peer]
