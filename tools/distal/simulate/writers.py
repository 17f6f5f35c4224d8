"""Simulated tables as files in outside formats. The same table always gives the same bytes."""

from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

import h5py
import numpy as np
import pandas as pd
import pyBigWig
import pysam

from distal.genome.elements import tiles
from distal.genome.intervals import SPAN


def write_tsv(path: Path, table: pd.DataFrame, *, header: bool = True, above: str = "") -> None:
    path.write_text(above + table.to_csv(sep="\t", index=False, header=header, quoting=3, lineterminator="\n"))


def write_bed(path: Path, table: pd.DataFrame) -> None:
    write_tsv(path, table, header=False)


def write_peaks(path: Path, peaks: pd.DataFrame) -> None:
    """narrowPeak or broadPeak, by the suffix."""
    table = peaks[SPAN].assign(name=".", score=0, strand=".", signal=peaks["value"], p=-1, q=-1)
    write_bed(path, table.assign(peak=peaks["summit"] - peaks["start"]) if path.suffix == ".narrowPeak" else table)


def write_seacr(path: Path, peaks: pd.DataFrame) -> None:
    top = peaks["chrom"] + ":" + peaks["summit"].astype("str") + "-" + (peaks["summit"] + 1).astype("str")
    total = (peaks["value"] * (peaks["end"] - peaks["start"]) / 2).astype(int)
    write_bed(path, peaks[SPAN].assign(total=total, height=peaks["value"], top=top))


def write_bigwig(path: Path, coverage: pd.DataFrame, contigs: Mapping[str, int]) -> None:
    """The coverage must be sorted, with its contigs in the order of `contigs`."""
    with closing(pyBigWig.open(str(path), "w")) as file:
        file.addHeader(list(contigs.items()), maxZooms=0)
        file.addEntries(
            coverage["chrom"].tolist(),
            coverage["start"].tolist(),
            ends=coverage["end"].tolist(),
            values=coverage["value"].astype(float).tolist(),
        )


def write_bam(path: Path, reads: pd.DataFrame, contigs: Mapping[str, int]) -> None:
    """Single-end reads without sequences."""
    header = pysam.AlignmentHeader.from_references(list(contigs), list(contigs.values()))
    numbers = pd.Index(contigs).get_indexer(pd.Index(reads["chrom"])).tolist()
    with pysam.AlignmentFile(str(path), "wb", header=header) as file:
        read = pysam.AlignedSegment(header)
        read.query_name, read.mapping_quality = "sim", 60
        for contig, start, end in zip(numbers, reads["start"].tolist(), reads["end"].tolist(), strict=True):
            read.reference_id, read.reference_start, read.cigartuples = contig, start, [(0, end - start)]
            file.write(read)


def write_cool(path: Path, contacts: pd.DataFrame, contigs: Mapping[str, int], resolution: int) -> None:
    """A cooler of version 3, from BEDPE that is sorted and within contigs. hictkpy would stamp it with the time."""
    bins, number = tiles(contigs, resolution), pd.Index(contigs).get_indexer
    contig = number(pd.Index(bins["chrom"]))
    offsets = np.searchsorted(contig, np.arange(len(contigs) + 1))
    first, second = (
        offsets[number(pd.Index(contacts["chrom"]))] + contacts[start] // resolution for start in ("start", "start2")
    )
    columns = {
        "chroms/name": np.array(list(contigs), "S"),
        "chroms/length": np.array(list(contigs.values()), np.int32),
        "bins/chrom": contig.astype(np.int32),
        **{f"bins/{edge}": bins[edge].astype(np.int32) for edge in ("start", "end")},
        **{"pixels/bin1_id": first, "pixels/bin2_id": second, "pixels/count": contacts["count"].astype(np.int32)},
        "indexes/chrom_offset": offsets,
        "indexes/bin1_offset": np.searchsorted(first, np.arange(len(bins) + 1)),
    }
    with h5py.File(path, "w") as file:
        for name, values in columns.items():
            file.create_dataset(name, data=values, compression="gzip")
        file.attrs.update({"format": "HDF5::Cooler", "format-version": 3, "storage-mode": "symmetric-upper"})
        file.attrs.update({"bin-type": "fixed", "bin-size": resolution})
        file.attrs.update({"nchroms": len(contigs), "nbins": len(bins), "nnz": len(contacts)})


def transcripts(genes: pd.DataFrame) -> pd.DataFrame:
    """A transcript from each gene's outer end, and a second where another promoter is the one `in_use`."""
    plus, same = genes["strand"] == "+", genes["tss"] == genes["outer_tss"]
    inner = genes.assign(start=genes["tss"].where(plus, genes["start"]), end=genes["end"].where(plus, genes["tss"] + 1))
    names = genes["gene_id"].str.replace("SIMG", "SIMT")
    both = [
        genes.assign(transcript_id=names + "A", in_use=same),
        inner.assign(transcript_id=names + "B", in_use=True)[~same],
    ]
    return pd.concat(both).sort_index(kind="stable")


def write_gtf(path: Path, genes: pd.DataFrame) -> None:
    table = pd.concat([genes.assign(feature="gene"), transcripts(genes).assign(feature="transcript")])
    table = table.sort_index(kind="stable").reset_index(drop=True)
    about = (
        'gene_id "'
        + table["gene_id"]
        + '"; gene_name "'
        + table["symbol"]
        + '"; gene_type "'
        + table["gene_type"]
        + '";'
    )
    about += (' transcript_id "' + table["transcript_id"] + '";').fillna("")
    columns = [
        table["chrom"],
        "sim",
        table["feature"],
        table["start"] + 1,
        table["end"],
        ".",
        table["strand"],
        ".",
        about,
    ]
    write_bed(path, pd.DataFrame(dict(enumerate(columns))))


def write_salmon(path: Path, genes: pd.DataFrame) -> None:
    table = transcripts(genes)
    tpm = (table["expression"] * table["in_use"] * 1e6 / genes["expression"].sum()).round(2)
    columns = {"Name": table["transcript_id"], "Length": 2000, "EffectiveLength": 1800, "TPM": tpm}
    write_tsv(path, pd.DataFrame(columns | {"NumReads": np.rint(tpm / 2).astype(int)}))


def write_vcf(path: Path, variants: pd.DataFrame) -> None:
    table = variants[["chrom", "pos", "variant_id"]].set_axis(["#CHROM", "POS", "ID"], axis=1)
    write_tsv(path, table.assign(REF="A", ALT="G", QUAL=".", FILTER="PASS", INFO="."), above="##fileformat=VCFv4.2\n")
