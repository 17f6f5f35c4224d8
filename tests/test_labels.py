"""Labels and matching, against slow obvious versions on small crowded genomes."""

from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from distal.genome import labels
from distal.genome.ends import Ends
from distal.genome.matching import match_pairs
from distal.recipe import GeneSettings

SETTINGS = GeneSettings(upstream=5, downstream=2)
contig, position, width = st.sampled_from(["chr1", "1", "chr2"]), st.integers(0, 40), st.integers(1, 12)
gene_id, symbol = st.sampled_from(["ENSG1", "ENSG1.4", "ENSG2", "ENSG3"]), st.sampled_from(["A", "a", "B", "C"])


def tables(**columns):
    def table(rows):
        made = pd.DataFrame(rows)
        return made.assign(**{name: made[name.replace("end", "start")] + made[name] for name in made if "end" in name})

    row = st.fixed_dictionaries({"chrom": contig, "start": position, "end": width} | columns)
    return st.lists(row, min_size=1, max_size=12).map(table)


PAIRS = tables(gene_id=gene_id, symbol=symbol, tss=position, strand=st.sampled_from("+-"))


def one_contig(first, second):
    return first.chrom.removeprefix("chr") == second.chrom.removeprefix("chr")


def touch(span, start, end, slop=0):
    return span[0] < end + slop and start - slop < span[1]


def ends_of(pair):
    before, after = (5, 2) if pair.strand == "+" else (2, 5)
    return (pair.start, pair.end), (max(pair.tss - before, 0), pair.tss + after)


def one_gene(first, second):
    return first.gene_id[:5] == second.gene_id[:5] or first.symbol.upper() == second.symbol.upper()


@given(PAIRS, tables(start2=position, end2=width), st.integers(0, 3))
def test_a_loop_joins_the_ends_either_way_round(pairs, loops, slop):
    expected = [
        any(
            one_contig(pair, loop)
            and touch(one, loop.start, loop.end, slop)
            and touch(two, loop.start2, loop.end2, slop)
            for loop in loops.itertuples()
            for one, two in (ends_of(pair), ends_of(pair)[::-1])
        )
        for pair in pairs.itertuples()
    ]
    assert labels.in_loops(Ends(pairs, None, SETTINGS), loops, slop).tolist() == expected


@given(PAIRS, tables())
def test_baits_need_one_end_and_tested_regions_both(pairs, regions):
    touched = [
        [
            any(one_contig(pair, each) and touch(end, each.start, each.end) for each in regions.itertuples())
            for end in ends_of(pair)
        ]
        for pair in pairs.itertuples()
    ]
    ends = Ends(pairs, None, SETTINGS)
    assert labels.Reach(baits=regions).covers(ends).tolist() == list(map(any, touched))
    assert labels.Reach(tested=regions).covers(ends).tolist() == list(map(all, touched))


@given(PAIRS, tables(gene_id=gene_id, symbol=symbol, label=st.integers(0, 1)))
def test_tested_pairs_match_by_id_or_symbol_and_may_abut(pairs, tested):
    expected = [
        (each.Index, pair.Index)
        for each in tested.itertuples()
        for pair in pairs.itertuples()
        if one_contig(pair, each) and one_gene(pair, each) and touch(ends_of(pair)[0], each.start, each.end, 1)
    ]
    assert list(zip(*match_pairs(tested, pairs), strict=True)) == expected
    results = [
        max((tested["label"][row] for row, pair in expected if pair == each), default=-1) for each in pairs.index
    ]
    assert labels.label_by_crispr(pairs, tested).fillna(-1).tolist() == results


def test_an_eqtl_must_lie_inside_and_a_gene_without_one_has_no_label():
    pairs = pd.DataFrame({"chrom": "1", "start": [10, 21, 10], "end": [21, 30, 21], "gene_id": ["ENSG1", "ENSG1", "B"]})
    eqtls = pd.DataFrame({"chrom": ["chr1"], "start": 20, "end": 21, "gene_id": "ENSG1.7", "symbol": "ENSG1.7"})
    assert labels.label_by_eqtls(pairs, eqtls).fillna(-1).tolist() == [1, 0, -1]


def test_a_promoter_is_the_pairs_own_else_its_genes_else_around_its_tss():
    genes = pd.DataFrame(
        {
            "chrom": ["1"],
            "gene_id": "G",
            "symbol": "S",
            "tss": 50,
            "strand": "-",
            "promoter_start": 1,
            "promoter_end": 99,
        }
    )
    pairs = pd.DataFrame(
        {"chrom": "chr1", "start": 0, "end": 1, "gene_id": ["G", "S", "X", "G"], "tss": [50, 70, 70, 50]}
    )
    ends = Ends(pairs, genes, SETTINGS)
    assert len(ends.elements) == 1
    spans = ends.promoters[["start", "end"]].to_numpy()[ends.promoter_row].tolist()
    assert spans == [[1, 99], [68, 75], [65, 72], [1, 99]]
    own = Ends(pairs.assign(promoter_start=3, promoter_end=4), genes, SETTINGS)
    assert set(own.promoters["end"]) == {4}


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", [1, 1, 0, 0, 0]),
        ("--slop 1", [1, 1, 1, 0, 0]),
        ("--min-distance 20000", [1, 1, 0, -1, 0]),
        ("--max-distance 200000", [1, 1, 0, 0, -1]),
        ("--range-from-loops", [1, 1, 0, -1, -1]),
        ("--baits baits.bed", [1, 1, 0, 0, -1]),
    ],
)
def test_label_leaves_untestable_pairs_without_a_label(distal, options, expected):
    starts, tss = [12_000, 112_000, 15_000, 102_000, 500_000], [112_000, 12_000, 115_000, 112_000, 900_000]
    pairs = pd.DataFrame({"chrom": "chr1", "start": starts, "gene_id": list("ABCDE"), "tss": tss})
    pairs.assign(end=pairs["start"] + 100).to_csv("pairs.tsv", sep="\t", index=False)
    Path("loops.bedpe").write_text(
        "1\t10000\t15000\t1\t110000\t115000\n1\t0\t9\t1\t50000\t50009\n1\t0\t9\t1\t150000\t150009\n"
    )
    Path("baits.bed").write_text("chr1\t110000\t115000\n")
    distal(f"label --pairs pairs.tsv --loops loops.bedpe --out out.tsv {options}")
    assert pd.read_table("out.tsv")["label"].fillna(-1).tolist() == expected


@pytest.mark.parametrize("kind", ["crispr", "eqtls"])
def test_measurements_of_another_assembly_are_refused(distal, worked_example, kind):
    pairs = pd.read_table(worked_example / "pairs.tsv").assign(score=1.0)
    pairs[["start", "end", "tss"]] += 30_000
    pairs.to_csv("moved.tsv", sep="\t", index=False)
    measured = [f"--{kind}", worked_example / f"{kind}.tsv", "--out", "out.tsv"]
    for command in ("label --pairs moved.tsv", "validate --scores moved.tsv --threshold 1"):
        assert "start over 10,000 bp apart; use files of one assembly" in distal.fails(command, *measured)
