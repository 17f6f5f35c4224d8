"""Feed damaged files to the readers and the model loader: any end but a result or an InputError is a finding.

usage: python benchmarks/fuzz.py OUT_DIR [--seconds 600] [--jobs 1] [--seed N] [--sample TARGET=FILE] [TARGET ...]

Each target gets the CPU seconds. Inputs are tried in child processes, so a crash, a hang or a runaway allocation is
caught too. The input of each distinct finding is kept in OUT_DIR.
"""

import argparse
import base64
import gzip
import json
import logging
import multiprocessing
import os
import random
import re
import resource
import signal
import sys
import tempfile
import traceback
from pathlib import Path

import numpy as np
import pandas as pd
import pysam

from distal.errors import InputError
from distal.formats import (
    annotation,
    contacts,
    crispr,
    eqtls,
    expression,
    fragments,
    gene_sets,
    links,
    loops,
    regions,
    sheets,
    tables,
    tracks,
    variants,
    writing,
)
from distal.genome import genes
from distal.genome.signal import measure, peaks_of
from distal.models import scoring, store
from distal.recipe import GeneSettings, SignalSettings
from distal.simulate.dataset import write_example

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
import samples

TURN_SECONDS, HANG_SECONDS, MEMORY_BYTES = 2, 20, 4 << 30
REGIONS = pd.DataFrame({"chrom": ["chr1", "2", "chr1"], "start": [0, 900, 50_000], "end": [500, 2000, 400_000]})
TOKENS = [
    *(b"", b" ", b"\t", b"\n", b"\r", b",", b";", b'"', b"#", b".", b"-1", b"0", b"1e999", b"1e-320", b"1e308", b"nan"),
    *(b"NA", b"-", b"+", b"9" * 20, b"4294967296", b"68719476736", b"0x1f", b"1,5", b"\xc2\xa0", b"\xff", b"\xd9\xa3"),
    *(b"chrom", b"start", b"end", b"name", b"gene_id", b"tss", b"label", b"strand", b"track x=", b"ID=", b"~x", b"%"),
]
WORDS = [0, 1, 255, 2**15, 2**16 - 1, 2**31 - 1, 2**31, 2**32 - 1]
VALUES = [None, True, -1, 0, 1, 2**31, 2**64, 1e308, -1e308, "", "x", [], {}, [[]], [0], ["x"]]


def read_track(path):
    track = [tracks.open_signal(path)]
    for statistic in ("auto", "max"):
        measure(REGIONS, track, SignalSettings(statistic=statistic))
    track[0].scale()
    if random.random() < 0.2:
        peaks_of(track)


def score_with_model(path):
    model = store.read_model(path)
    if model.scorer is not None:
        table = pd.DataFrame(np.random.default_rng(0).random((70, len(model.features))), columns=list(model.features))
        scoring.predict(table, model)


def look_up_contacts(path):
    positions = np.arange(3) * 5000
    contacts.open_contacts(path, contig="chr1").values(REGIONS["chrom"], positions, positions + 10_000)


READERS = {
    "peaks": lambda path: (read_track(path), regions.read_elements(path), regions.read_segmentation(path)),
    "bigwig": read_track,
    "bam": read_track,
    "annotation": lambda path: genes.make_genes(annotation.read_annotation(path), GeneSettings()),
    "expression": lambda path: (expression.read_expression_matrix(path), expression.read_expression(path)),
    "loops": loops.read_loops,
    "tables": lambda path: writing.write_table(path.with_name("copy.tsv"), tables.read_table(path)),
    "lists": lambda path: random.choice(
        [
            sheets.read_gene_list,
            sheets.read_named_files,
            fragments.read_clusters,
            regions.read_contig_lengths,
            gene_sets.read_gene_sets,
        ]
    )(path),
    "evidence": lambda path: random.choice([crispr.read_crispr, eqtls.read_eqtls, links.read_links])(path),
    "variants": lambda path: (variants.read_variants(path), variants.stated_lengths(path)),
    "contacts": look_up_contacts,
    "model": score_with_model,
}


def shortened(model):
    """The shipped ensemble, with one tree in each member."""
    for member in model["scorer"]["members"]:
        trees = {name: base64.b64decode(text) for name, text in member["scorer"]["trees"].items()}
        nodes = int(np.frombuffer(trees["roots"], "<i4")[1])
        sizes = {name: 4 if name == "roots" else nodes * (8 if name == "value" else 4) for name in trees}
        member["scorer"]["trees"] = {name: base64.b64encode(trees[name][: sizes[name]]).decode() for name in trees}
        member["quantiles"] = member["quantiles"][::50]
    return model


def seeds(folder):
    write_example(folder)

    def texts(samples_by_name):
        return [samples.tabbed(text).encode() for text in samples_by_name]

    def heads(*names):
        return [b"".join((folder / name).read_bytes().splitlines(keepends=True)[:12]) for name in names]

    pairs = tables.read_table(folder / "planted_links.tsv")[:12].assign(label=1, score=0.5)
    writing.write_table(folder / "links.parquet", pairs)
    writing.write_table(folder / "links.tsv", pairs)
    reads = gzip.decompress((folder / "DNase.bam").read_bytes())
    model = json.loads(gzip.decompress(next((store.SHIPPED / "ripple").glob("*.json.gz")).read_bytes()))
    return {
        "peaks": texts(samples.PEAKS.values()) + heads("ATAC.fragments.tsv", "segmentation.bed"),
        "bigwig": [(folder / "H3K27ac.bigWig").read_bytes()],
        "bam": [reads[: len(reads) % 44 + 44 * 60]],
        "annotation": texts(samples.ANNOTATIONS.values()),
        "expression": texts(text for text, _ in samples.EXPRESSION.values()),
        "loops": texts(samples.LOOPS.values()),
        "tables": [*heads("links.tsv", "crispr.tsv"), (folder / "links.parquet").read_bytes()],
        "lists": heads("gene_list.txt", "tracks.tsv", "clusters.tsv", "chrom.sizes", "gene_sets.gmt"),
        "evidence": heads("crispr.tsv", "eqtls.tsv", "links.tsv"),
        "variants": [*heads("variants.vcf", "credible_sets.tsv", "background_variants.bed"), b"chr1:1,200\n2:5-90\n"],
        "contacts": [*heads("contacts.bedpe"), b"0\t5000\t3\n5000\t15000\t1.5\n10000\t20000\t2\n"],
        "model": [json.dumps(shortened(model)).encode()],
    }


def damage_bytes(data):
    # Headers and indexes, where the offsets and sizes are, lie at the two ends.
    at = random.choice([random.randrange(len(data) + 1), random.randrange(500), len(data) - random.randrange(300)])
    at = min(max(at, 0), len(data))
    patch = random.choice([random.choice(WORDS).to_bytes(4, "little"), random.randbytes(1)])
    return data[:at] if random.random() < 0.05 else data[:at] + patch + data[at + len(patch) :]


def damage_text(data):
    parts = re.split(random.choice([rb"([\t\n;= ])", rb"(\n)"]), data)
    at, other = random.randrange(len(parts)), random.choice(parts)
    parts[at] = random.choice([random.choice(TOKENS), random.choice(TOKENS) + parts[at], other, parts[at] * 2, b""])
    data = b"".join(parts)
    if random.random() < 0.1:
        data = data.replace(random.choice([b"\t", b"\n", other or b"1"]), random.choice(TOKENS))
    return data[: random.randrange(len(data) + 1)] if random.random() < 0.1 else data


def damage_json(value):
    if isinstance(value, dict | list) and value and random.random() < 0.92:
        keys = list(value) if isinstance(value, dict) else range(len(value))
        key = random.choices(keys, [1 + len(str(value[each])) ** 0.5 for each in keys])[0]
        if random.random() < 0.05:
            del value[key]
        else:
            value[key] = damage_json(value[key])
        return value
    if isinstance(value, str) and re.fullmatch(r"(?:[\w+/]{4})+[\w+/=]{4}", value, re.ASCII) and "_" not in value:
        return base64.b64encode(damage_bytes(base64.b64decode(value))).decode()
    return json.loads(json.dumps(random.choice(VALUES)))


def write_damaged(path, target, data):
    is_binary = target in ("bigwig", "bam") or b"\0" in data
    for _ in range(random.choice([1, 1, 2, 4])):
        if target == "model":
            data = json.dumps(damage_json(json.loads(data))).encode()
        else:
            data = damage_bytes(data) if is_binary else damage_text(data)
    if target == "bam":
        with pysam.BGZFile(str(path), "wb") as file:
            file.write(data)
        data = path.read_bytes()
    elif not is_binary and random.random() < 0.1:
        data = gzip.compress(data)
    path.write_bytes(damage_bytes(data) if random.random() < 0.05 else data)


def take_turn(target, examples, path, out, counter):
    """In the child: try inputs for one turn, noting each exception by where it arose."""
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    while sum(os.times()[:2]) < TURN_SECONDS:
        write_damaged(path, target, random.choice(examples))
        os.write(counter, b".")
        signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
        try:
            READERS[target](path)
        except InputError:
            pass
        except Exception as error:
            frame = [
                each for each in traceback.extract_tb(error.__traceback__) if "distal" in Path(each.filename).parts
            ]
            place = f"{Path(frame[-1].filename).stem}-{frame[-1].name}" if frame else "outside"
            keep(out, f"{target}-{type(error).__name__}-{place}", path, traceback.format_exc())


def keep(out, name, path, text):
    if not (out / name).exists():
        (out / name).write_bytes(path.read_bytes())
        (out / f"{name}.txt").write_text(text)
        print("finding:", name, flush=True)


def fuzz(target, examples, folder, given):
    """Turns until the target has had its time. OUT_DIR/TARGET.tsv says how far it has come."""
    path, spent, tried = folder / f"{target}.dat", 0.0, 0
    while spent < given.seconds:
        with tempfile.TemporaryFile() as counter:
            if not (child := os.fork()):
                random.seed(f"{given.seed} {target} {tried}")
                take_turn(target, examples, path, given.out, counter.fileno())
                os._exit(0)
            _, status, usage = os.wait4(child, 0)
            tried += os.fstat(counter.fileno()).st_size
        if status:
            keep(given.out, f"{target}-ended-{os.waitstatus_to_exitcode(status)}", path, "the process died")
        spent += usage.ru_utime + usage.ru_stime
        (given.out / f"{target}.tsv").write_text(f"{target}\t{spent:.0f} CPU seconds\t{tried} inputs\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("out", type=Path)
    parser.add_argument("targets", nargs="*", default=list(READERS))
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--sample", action="append", default=[], help="one more file to start from")
    given = parser.parse_intermixed_args()
    given.out.mkdir(parents=True, exist_ok=True)
    logging.disable()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        examples = seeds(folder)
        for target, _, file in (text.partition("=") for text in given.sample):
            examples[target].append(Path(file).read_bytes())
        # Children inherit the compiled kernels.
        read_track(folder / "DNase.bam")
        (folder / "model.dat").write_bytes(examples["model"][0])
        score_with_model(folder / "model.dat")
        with multiprocessing.get_context("fork").Pool(given.jobs) as pool:
            pool.starmap(fuzz, [(each, examples[each], folder, given) for each in given.targets], chunksize=1)
    print("".join((given.out / f"{target}.tsv").read_text() for target in given.targets))
    sys.exit(int(any(given.out.glob("*.txt"))))


if __name__ == "__main__":
    main()
