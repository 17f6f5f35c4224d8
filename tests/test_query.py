import gzip
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from distal.analysis.queries import nearest_genes
from distal.formats.variants import parse_loci, read_variants
from distal.formats.writing import write_batches

GENES = """chrom gene_id symbol tss expression
chr1 ENSG01 ALPHA 50000 10
chr1 ENSG02 BETA 90000 10
chr1 ENSG03 QUIET 130000 0
chr1 ENSG04 WEAK 170000 10
chr2 ENSG05 ALONE 5000 10
"""
SCORES = """chrom start end gene_id symbol tss score silent_gene at_promoter
chr1 1000 1500 ENSG01 ALPHA 50000 0.4 0 0
chr1 60000 60500 ENSG01 ALPHA 50000 0.8 0 0
chr1 1000 1500 ENSG02 BETA 90000 0.9 0 0
chr1 60000 60500 ENSG03 QUIET 130000 0.9 1 0
chr1 3000 3500 ENSG04 WEAK 170000 0.1 0 0
chr1 60000 60500 ENSG04 WEAK 170000 0.05 0 0
chr1 89900 90400 ENSG04 WEAK 170000 0.9 0 1
"""
VCF = "##fileformat=VCFv4.2\n{}#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\n"
ASK = "query --links liver.tsv --elements elements.bed --genes genes.tsv --out out.tsv"


def read(name):
    return pd.read_csv(name, sep="\t").astype(object).fillna("")


@pytest.fixture(autouse=True)
def files(distal):
    Path("genes.tsv").write_text(GENES.replace(" ", "\t"))
    Path("scores.tsv").write_text(SCORES.replace(" ", "\t"))
    Path("liver.tsv").write_text("".join(SCORES.replace(" ", "\t").splitlines(keepends=True)[:4]))
    Path("elements.bed").write_text("".join(f"chr1\t{n}\t{n + 500}\n" for n in (1000, 3000, 60000, 89900)))


@pytest.mark.parametrize(
    "source", ["scores.tsv --threshold 0.2", "scores.parquet --threshold 0.2", "scores.parquet --links liver.tsv"]
)
def test_genes_get_their_links_or_a_reason(distal, source):
    scores = pd.read_csv("scores.tsv", sep="\t")
    write_batches(Path("scores.parquet"), [scores[:3], scores[3:4], scores[4:]])
    distal(f"query --scores {source} --genes genes.tsv --gene-names 'weak,ENSG01.5 =NOPE QUIET ALONE' --out out.tsv")
    assert read("out.tsv")[["query", "answer", "symbol", "score"]].to_numpy().tolist() == [
        ["weak", "below threshold", "WEAK", 0.1],
        ["ENSG01.5", "link", "ALPHA", 0.8],
        ["ENSG01.5", "link", "ALPHA", 0.4],
        ["'=NOPE", "unknown gene", "", ""],
        ["QUIET", "silent gene", "QUIET", 0.9],
        ["ALONE", "no scored pair", "ALONE", ""],
    ]


def test_asking_nothing_gives_the_same_header(distal):
    distal("query --scores scores.tsv --out empty.tsv")
    distal(ASK, "--gene-names", "ALPHA")
    assert Path("out.tsv").read_text().splitlines()[:1] == Path("empty.tsv").read_text().splitlines()


def test_positions_count_from_one_and_keep_their_reason(distal):
    distal(ASK, "--loci", "1:1000,1:1001 chr1:60,500;chr1:60501 chr1:3200 chr1:90001 chr9:5 chr1:59000-61000")
    assert read("out.tsv")[["locus", "answer", "symbol", "nearest_gene"]].to_numpy().tolist() == [
        ["1:1000", "no element", "", "ALPHA"],
        ["1:1001", "link", "BETA", "ALPHA"],
        ["1:1001", "link", "ALPHA", "ALPHA"],
        ["chr1:60500", "link", "ALPHA", "ALPHA"],
        ["chr1:60501", "no element", "", "ALPHA"],
        ["chr1:3200", "element without a link", "", "ALPHA"],
        ["chr1:90001", "promoter", "BETA", "BETA"],
        ["chr9:5", "no element", "", ""],
        ["chr1:59000-61000", "link", "ALPHA", "ALPHA"],
    ]
    assert set(read("out.tsv")["cell_type"]) == {"liver"}


@pytest.mark.parametrize(
    "text",
    [
        VCF.format("") + "chr1\t1001\trs1\tA\tG\t.\t.\tX=1;Y=2\nchr1\t60500\t.\tC\tT,G\t.\t.\t.\n",
        "chr1\t1000\t1001\nchr1\t60499\t60500\n",
        "track name=x\nchr1\t1000\t1001\trs1\nchr1\t60499\t60500\trs2\n",
        "chr1:1001\nchr1:60500",
        "My variants\n\nvariant\r\nchr1:1,001\r\nchr1:60,500\r\n",
        "chr1:1001:A:G\nchr1_60500_C_T_b38\n",
        "chr1 1001\nchr1 60500\n",
        "SNP,CHR,BP\nrs1,chr1,1001\nrs2,chr1,6.05e4\n",
        "chr1:1001\trs1\nchr1:60500\trs2\n",
        "region\tvariant\tbeta\nchr1:1-90000\tchr1-1001-A-G\t0.1\nchr1:1-90000\tchr1-60500-C-T\t0.2\n",
        "rsid\tposition\nrs1\tchr1:1001\nrs2\tchr1:60500\n",
    ],
)
def test_every_format_gives_the_same_bases(text):
    Path("variants.dat").write_bytes(gzip.compress(text.encode()))
    found = read_variants(Path("variants.dat"))
    assert found[["chrom", "start", "end"]].to_numpy().tolist() == [["chr1", 1000, 1001], ["chr1", 60499, 60500]]


def test_a_few_genes_links_answer_for_other_contigs(distal):
    assert "no contig in common" in distal("query --links liver.tsv --loci chr2:5 --out out.tsv")
    assert read("out.tsv")["answer"].tolist() == ["no link"]


def test_a_deletion_covers_its_reference_allele(distal):
    Path("v.vcf").write_text(VCF.format("") + "chr1\t998\tlong\tACGT\tA\t.\t.\t.\nchr1\t998\tshort\tACG\tA\t.\t.\t.\n")
    distal(ASK, "--variants", "v.vcf")
    assert dict(read("out.tsv")[["query", "answer"]].to_numpy()) == {"long": "link", "short": "no element"}


@given(*[st.lists(st.tuples(st.sampled_from("12"), st.integers(1, 50)), min_size=1, max_size=6)] * 2)
def test_nearest_genes_are_those_of_a_slow_search(places, starts):
    genes = pd.DataFrame(starts, columns=["chrom", "tss"]).assign(gene_id="G")
    rows = nearest_genes(parse_loci(" ".join(f"chr{chrom}:{base + 1}" for chrom, base in places)), genes)
    for (chrom, base), row in zip(places, rows, strict=True):
        best = min((abs(tss - base) for other, tss in starts if other == chrom), default=None)
        assert best == (None if row < 0 else abs(starts[row][1] - base))


def test_credible_sets_rank_genes_over_cell_types(distal):
    Path("blood.tsv").write_text(
        "chrom\tstart\tend\tgene_id\tsymbol\ttss\tscore\nchr1\t1100\t1300\tENSG02\tBETA\t90000\t1\n"
    )
    rows = [
        "trait,cs_id,chrom,pos,rsid,pip",
        "x,1,1,1200,a,0.5",
        "x,1,1,60100,b,0.45",
        "y,1,1,170100,c,1",
        "y,-1,1,1200,d,0.1",
    ]
    Path("sets.csv").write_text("\n".join(rows))
    distal(
        "query --links liver.tsv blood.tsv --genes genes.tsv --variants sets.csv --out out.tsv --out-ranking ranks.tsv"
    )
    columns = [
        "credible_set",
        "rank",
        "symbol",
        "support",
        "cell_type",
        "cell_types",
        "variant",
        "start",
        "nearest_gene",
    ]
    assert read("ranks.tsv")[columns].to_numpy().tolist() == [
        ["x 1", 1, "ALPHA", pytest.approx(0.5 * 0.4 + 0.45 * 0.8), "liver", 1, "b", 60000, "ALPHA"],
        ["x 1", 2, "BETA", 0.5, "blood", 2, "a", 1100, "ALPHA"],
        ["y 1", *[""] * 7, "WEAK"],
    ]
    assert len(read("out.tsv").drop_duplicates(["query", "cell_type"])) == 8


def test_enrichment_agrees_with_scipy(distal):
    variants, background = [*range(1001, 1011), *range(5000, 5005)], range(1200, 90_000, 100)
    Path("variants.txt").write_text("".join(f"chr1:{base}\n" for base in variants * 2))
    Path("background.txt").write_text("".join(f"chr1:{base}\n" for base in background))
    Path("other.tsv").write_text("chrom\tstart\tend\tgene_id\ttss\nchr1\t70000\t71000\tENSG01\t50000\n")
    distal(
        "query --links other.tsv liver.tsv --variants variants.txt --background background.txt "
        "--out out.tsv --out-enrichment e.tsv"
    )
    found, others = read("e.tsv"), len(background) - 1  # one is also a variant
    assert found["cell_type"].tolist() == ["liver", "other"]
    p = stats.fisher_exact([[10, 5], [9, others - 9]], "greater").pvalue
    np.testing.assert_allclose(
        found[["fold", "p_value", "q_value"]].astype(float), [[10 / 15 / (9 / others), p, 2 * p], [0, 1, 1]]
    )


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (VCF.format("##contig=<ID=1,length=70000>\n") + "1\t5\t.\tA\tG\t.\t.\t.\n", "", "of one assembly"),
        (
            VCF.format("##contig=<ID=1,length=999999>\n") + "1\t5\t.\tA\tG\t.\t.\t.\n",
            "--chrom-sizes sizes",
            "999,999 bases in one",
        ),
        ("chr1:200001\n", "--chrom-sizes sizes", "has only 200,000 bases"),
        ("NC_000001.11:5\n", "", "no contig in common"),
        ("chr1:5\nrs123\n", "", "line 2: 'rs123' is no position"),
        ("chr1:0\n", "", "count from 1"),
        ("chrom\tpos\nchr1\t0\n", "", "count from 1"),
        ("chrom\tpos\tpip\nchr1\t5\t70\n", "", "between 0 and 1"),
        ("rsid\tpip\nrs1\t0.5\n", "", "has no positions"),
        ("chr1:5\n", "--out-ranking ranks.tsv", "posterior probabilities"),
        ("chr1:5\n", "--background variants.dat --out-enrichment e.tsv", "every background variant"),
        ("chr1:5\n", "--loci MYC", "'MYC' is no position"),
    ],
)
def test_refusals(distal, text, options, message):
    Path("variants.dat").write_text(text)
    Path("sizes").write_text("chr1\t200000\n")
    assert message in distal.fails(f"{ASK} --variants variants.dat {options}")
