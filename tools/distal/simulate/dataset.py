"""The files of `distal example`."""

from pathlib import Path

import numpy as np
import pandas as pd

from distal.genome import intervals
from distal.genome.intervals import SPAN
from distal.simulate import evidence, tracks, writers
from distal.simulate.world import World, linked, make_world, other_cell_type
from distal.simulate.writers import write_bed, write_peaks, write_tsv

README = """\
SIMULATED data, written by `distal example`. No file here comes from an experiment or a real genome.

The truth
  planted_links.tsv         the element-gene links that the simulation planted

One cell type
  tracks.tsv                a sheet of its eleven peak files (*.narrowPeak, *.broadPeak)
  annotation.gtf, .bed      the genes; for some, the promoter in use is that of an inner transcript
  expression.tsv            expression by gene; salmon.sf has it by transcript
  chrom.sizes               the lengths of the chromosomes
  blocklist.bed             regions to leave out
  segmentation.bed          chromatin states: Enhancer, Promoter, Quiescent
  gene_list.txt             a few genes of interest

The same cell type in other formats
  DNase.bigWig, DNase.bam, H3K27ac.bigWig, H3K27ac.seacr.bed
  ATAC_rep1.*, ATAC_rep2.*  two replicates, as peaks and as coverage; the second is twice as deep
  ATAC.fragments.tsv        single-cell fragments; clusters.tsv gives each barcode's cluster

Measurements of the links
  loops.bedpe               chromatin loops
  contacts.bedpe, .cool     contact counts in 50 kb bins
  crispr.tsv                a CRISPRi screen
  eqtls.tsv                 variant-gene pairs

Variants and gene sets
  credible_sets.tsv         fine-mapped variants, with positions from 1; variants.vcf has the same ones
  background_variants.bed   variants at random places
  gene_sets.gmt             sets of genes

Twelve more cell types
  panel.tsv                 a sheet of their peaks, cell01.DNase.narrowPeak to cell12.DNase.narrowPeak
  expression_matrix.tsv     their expression
  cell01.* to cell03.*      also H3K27ac and CTCF peaks, loops, and the planted links with their elements and genes
"""


def write_example(folder: Path, seed: int = 0) -> None:
    rng = np.random.default_rng(seed)
    world = make_world(rng)
    cell_types = {f"cell{number:02}": other_cell_type(rng, world) for number in range(1, 13)}
    write_genes(folder, world)
    write_tracks(folder, rng, world)
    write_evidence(folder, rng, world)
    _write_single_cells(folder, rng, {"cluster1": world, "cluster2": cell_types["cell01"]})
    _write_panel(folder, rng, cell_types)
    (folder / "README.txt").write_text(README)


def write_genes(folder: Path, world: World) -> None:
    """The annotation, the expression and the planted links."""
    genes = world.genes
    writers.write_gtf(folder / "annotation.gtf", genes)
    write_bed(folder / "annotation.bed", genes[[*SPAN, "gene_id"]].assign(score=0, strand=genes["strand"]))
    write_tsv(folder / "expression.tsv", genes[["gene_id", "expression"]].round(2))
    writers.write_salmon(folder / "salmon.sf", genes)
    write_bed(folder / "chrom.sizes", pd.DataFrame(world.contigs.items()))
    links = intervals.sort(linked(world, world.links))
    write_tsv(folder / "planted_links.tsv", links[[*SPAN, "gene_id", "symbol", "tss"]])
    listed = genes["symbol"].iloc[world.links["gene"].unique()]
    write_bed(folder / "gene_list.txt", listed.iloc[:: max(len(listed) // 8, 1)].to_frame())


def write_tracks(folder: Path, rng: np.random.Generator, world: World, reads: int = 18_000) -> None:
    """The sheet of peaks, and the same assays in other formats."""
    files = {assay: f"{assay}.narrowPeak" for assay in tracks.NARROW}
    files |= {assay: f"{assay}.broadPeak" for assay in tracks.BROAD}
    called = {assay: tracks.peaks(rng, world, assay) for assay in files}
    for assay, name in files.items():
        write_peaks(folder / name, called[assay])
    write_tsv(folder / "tracks.tsv", pd.DataFrame(files.items(), columns=["name", "path"]))
    for depth in (1, 2):
        peaks = tracks.peaks(rng, world, "ATAC")
        called[f"ATAC_rep{depth}"] = peaks.assign(value=peaks["value"] * depth)
        write_peaks(folder / f"ATAC_rep{depth}.narrowPeak", called[f"ATAC_rep{depth}"])
    for name in ("DNase", "H3K27ac", "ATAC_rep1", "ATAC_rep2"):
        writers.write_bigwig(folder / f"{name}.bigWig", tracks.coverage(called[name]), world.contigs)
    writers.write_seacr(folder / "H3K27ac.seacr.bed", called["H3K27ac"])
    writers.write_bam(folder / "DNase.bam", tracks.fragments(rng, world, reads), world.contigs)
    write_bed(folder / "segmentation.bed", tracks.segmentation(world))
    write_bed(folder / "blocklist.bed", tracks.blocklist(rng, world))


def write_evidence(folder: Path, rng: np.random.Generator, world: World) -> None:
    """Loops, contacts, a screen, variants and gene sets."""
    write_bed(folder / "loops.bedpe", evidence.loops(rng, world))
    contacts = evidence.contacts(rng, world)
    write_bed(folder / "contacts.bedpe", contacts)
    writers.write_cool(folder / "contacts.cool", contacts, world.contigs, evidence.CONTACT_BIN)
    write_tsv(folder / "crispr.tsv", evidence.crispr_screen(rng, world))
    write_tsv(folder / "eqtls.tsv", evidence.eqtls(rng, world))
    variants = evidence.credible_sets(rng, world)
    write_tsv(folder / "credible_sets.tsv", variants)
    writers.write_vcf(folder / "variants.vcf", variants)
    write_bed(folder / "background_variants.bed", evidence.background_variants(rng, world))
    sets = evidence.gene_sets(rng, world)
    (folder / "gene_sets.gmt").write_text("".join("\t".join([name, "simulated", *sets[name]]) + "\n" for name in sets))


def _write_single_cells(folder: Path, rng: np.random.Generator, clusters: dict[str, World]) -> None:
    cells, fragments = [], []
    for name, world in clusters.items():
        barcodes = ["".join(letters) + "-1" for letters in rng.choice(list("ACGT"), (20, 16))]
        cells.append(pd.DataFrame({"barcode": barcodes, "cluster": name}))
        found = tracks.fragments(rng, world, 2700, background=0.05)
        fragments.append(found.assign(barcode=rng.choice(barcodes, len(found)), reads=1))
    write_tsv(folder / "clusters.tsv", pd.concat(cells))
    write_bed(folder / "ATAC.fragments.tsv", intervals.sort(pd.concat(fragments)))


def _write_true_map(folder: Path, name: str, world: World) -> None:
    """The planted links, the open elements and the genes, laid out like the results of a run."""
    columns = {"access": "DNase", "acetylation": "H3K27ac", "anchor": "CTCF"}
    signal = (10 * world.elements[list(columns)].rename(columns=columns)).round().astype(int)
    write_tsv(folder / f"{name}.elements.tsv", world.elements[SPAN].join(signal)[signal["DNase"] > 0])
    genes = world.genes[["chrom", "gene_id", "symbol", "tss", "expression"]].round(2)
    write_tsv(folder / f"{name}.genes.tsv", genes.join(signal.iloc[world.genes["promoter"]].reset_index(drop=True)))
    links = intervals.sort(linked(world, world.links))
    links["score"] = np.sqrt(links["share"]).round(2)
    write_tsv(folder / f"{name}.links.tsv", links[[*SPAN, "gene_id", "symbol", "tss", "score"]])


def _write_panel(folder: Path, rng: np.random.Generator, cell_types: dict[str, World]) -> None:
    for position, (name, world) in enumerate(cell_types.items()):
        write_peaks(folder / f"{name}.DNase.narrowPeak", tracks.peaks(rng, world, "DNase"))
        if position < 3:
            write_peaks(folder / f"{name}.H3K27ac.broadPeak", tracks.peaks(rng, world, "H3K27ac"))
            write_peaks(folder / f"{name}.CTCF.narrowPeak", tracks.peaks(rng, world, "CTCF"))
            write_bed(folder / f"{name}.loops.bedpe", evidence.loops(rng, world))
            _write_true_map(folder, name, world)
    names = list(cell_types)
    write_tsv(
        folder / "panel.tsv", pd.DataFrame({"name": names, "path": [f"{name}.DNase.narrowPeak" for name in names]})
    )
    expression = {name: world.genes["expression"].round(2) for name, world in cell_types.items()}
    write_tsv(folder / "expression_matrix.tsv", cell_types[names[0]].genes[["gene_id"]].assign(**expression))
