"""`distal query` and `distal compare` on simulated maps of a human's size, as whole processes.

The maps are simulated once and kept as scratch (1 GB).
"""

import multiprocessing
from pathlib import Path

import numpy as np
import pandas as pd
from extract_speed import CONTIGS
from timing import DISTAL, Timing, timed

from distal.formats.writing import write_batches, write_table
from distal.genome.elements import with_ids
from distal.genome.intervals import sort
from distal.genome.pairs import complete, pairs_within

GENES, ELEMENTS, LINKS, MAPS, VARIANTS = 30_000, 350_000, 100_000, 100, 100_000


def _places(rng: np.random.Generator, count: int, width: int) -> pd.DataFrame:
    lengths = np.array(list(CONTIGS.values()))
    contig = rng.choice(len(lengths), count, p=lengths / lengths.sum())
    start = rng.integers(1000, lengths[contig] - 1000)
    return sort(pd.DataFrame({"chrom": np.array(list(CONTIGS))[contig], "start": start, "end": start + width}))


def _simulate(folder: Path) -> None:
    """One run's files with 7 million scores, variants, and maps whose elements all have edges of their own."""
    rng = np.random.default_rng(0)
    genes, elements = _places(rng, GENES, 1), with_ids(_places(rng, ELEMENTS, 500))
    genes = genes.assign(gene_id=[f"ENSG{n:011}" for n in genes.index], symbol=[f"GENE{n}" for n in genes.index])
    genes["tss"] = genes["start"]
    write_table(folder / "genes.tsv", genes)
    write_table(folder / "elements.tsv", elements)
    near = []

    def scored(batch: pd.DataFrame) -> pd.DataFrame:
        batch["score"] = rng.random(len(batch)) / (1 + batch["distance"] / 20_000)
        near.append(batch[batch["score"] > 0.1].astype(dict.fromkeys(batch.select_dtypes("category").columns, "str")))
        return batch

    write_batches(folder / "scores.parquet", map(scored, pairs_within(elements, genes, 1_000_000)))
    pool = pd.concat(near, ignore_index=True)
    write_table(folder / "links.tsv", pool.nlargest(LINKS, "score").sort_index())
    variants = _places(rng, VARIANTS, 1)
    vcf = variants[["chrom", "end"]].assign(
        id=[f"sim{n}" for n in variants.index], ref="A", alt="G", q=".", f=".", i="."
    )
    write_table(
        folder / "variants.vcf", vcf, header="##fileformat=VCFv4.2\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO"
    )
    for number in range(MAPS):
        links = pool.sample(LINKS, random_state=number).sort_index().drop(columns=["element_id", "distance"])
        links[["start", "end"]] += rng.integers(-200, 200, (LINKS, 2))
        write_table(folder / f"cell{number:03}.links.tsv", complete(links))


def simulated(scratch: Path) -> Path:
    """The folder of simulated files, made if it is not there yet."""
    folder = scratch / "maps"
    if not folder.exists():
        partial = scratch / "partial-maps"
        partial.mkdir(parents=True, exist_ok=True)
        # In a process of its own, since a child's peak memory starts from its parent's.
        with multiprocessing.Pool(1) as pool:
            pool.apply(_simulate, (partial,))
        partial.rename(folder)
    return folder


def _answers(scratch: Path) -> pd.DataFrame:
    return pd.read_csv(scratch / "answers.tsv", sep="\t", usecols=["query", "answer"])


def time_gene_query(scratch: Path) -> list[Timing]:
    """One gene's links, from a map's links and from all its scores."""
    folder, timings = simulated(scratch), []
    sources = {
        "100,000 links": ["--links", folder / "links.tsv"],
        "7 million scores": ["--scores", folder / "scores.parquet", "--threshold", 0.2],
    }
    for name, source in sources.items():
        command = [DISTAL, "query", *source, "--gene-names", "GENE20000", "--out", scratch / "answers.tsv"]
        timings.append(timed(f"a gene in {name}", "distal query", command))
        assert set(_answers(scratch)["answer"]) == {"link"}
    return timings


def time_variant_query(scratch: Path) -> list[Timing]:
    """100,000 variants in a VCF, each with its links or its reason, and its nearest gene."""
    folder = simulated(scratch)
    tables = [word for role in ("links", "elements", "genes") for word in (f"--{role}", folder / f"{role}.tsv")]
    command = [DISTAL, "query", *tables, "--variants", folder / "variants.vcf", "--out", scratch / "answers.tsv"]
    timing = timed("100,000 variants", "distal query", command)
    assert _answers(scratch)["query"].nunique() == VARIANTS
    return [timing]


def time_compare(scratch: Path) -> list[Timing]:
    """100 maps of 100,000 links as TSV, to the classes, the similarity, the counts and all 10 million links."""
    maps = sorted(simulated(scratch).glob("cell*.links.tsv"))
    outputs = ["--out", scratch / "classes.tsv", "--out-similarity", scratch / "similarity.tsv"]
    outputs += ["--out-counts", scratch / "counts.tsv", "--out-links", scratch / "compared.parquet"]
    timing = timed("100 maps of 100,000 links", "distal compare", [DISTAL, "compare", "--links", *maps, *outputs])
    assert len(pd.read_csv(scratch / "similarity.tsv", sep="\t")) == MAPS
    return [timing]
