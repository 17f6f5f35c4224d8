import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from distal.genome.known_genes import are_known, known_values, pack
from distal.genome.landscape import Landscape
from distal.genome.signal import Intervals
from distal.genome.sites import ranked_sites, strengths
from distal.genome.starts import starts_in_use

SITES = st.lists(st.tuples(st.integers(0, 300), st.integers(1, 40), st.integers(0, 16)), min_size=1, max_size=30)


def peaks(*rows):
    return pd.DataFrame(rows, columns=["chrom", "start", "end", "value"])


def test_strength_falls_with_rank_and_ties_share_it():
    first, second, third = (1 / (1 + rank / 8000) for rank in (1, 2, 3))
    expected = [(second + third) / 2, first, 0, (second + third) / 2]
    assert strengths(np.array([2.0, 9, 0, 2])) == pytest.approx(expected, abs=1e-5)


def test_sites_do_not_depend_on_scale_or_on_weaker_peaks():
    table = peaks(("1", 1000, 1150, 5.0), ("1", 1200, 1350, 5.0), ("1", 9000, 9150, 7.0), ("2", 1000, 1150, 3.0))
    sites = ranked_sites([Intervals(table)], "ATAC")
    assert sites[["start", "end"]].to_numpy().tolist() == [[825, 1525], [8825, 9325], [825, 1325]]
    assert sites["strength"].is_monotonic_decreasing
    deeper = pd.concat([table.assign(value=table["value"] * 37), peaks(("3", 500, 650, 1.0))], ignore_index=True)
    assert ranked_sites([Intervals(deeper)], "ATAC")["strength"][:3].tolist() == sites["strength"].tolist()


def test_a_histone_domain_is_one_site_however_a_caller_splits_it():
    whole = peaks(("1", 1000, 5000, 4.0), ("1", 20_000, 22_000, 4.0))
    split = peaks(("1", 1000, 2000, 4.0), ("1", 2400, 3400, 4.0), ("1", 3500, 5000, 4.0), ("1", 20_000, 22_000, 4.0))
    pd.testing.assert_frame_equal(*(ranked_sites([Intervals(each)], "H3K27ac") for each in (whole, split)))


def test_coverage_weighs_the_sites_that_peaks_place():
    placed = Intervals(peaks(("1", 100, 200, 9.0), ("1", 5000, 5100, 1.0)))
    coverage = Intervals(peaks(("1", 100, 200, 1.0), ("1", 5000, 5100, 9.0)), "coverage")
    assert ranked_sites([placed], "CTCF")["strength"].argmax() == 0
    assert ranked_sites([placed, coverage], "CTCF")["strength"].argmax() == 1


@given(SITES, st.lists(st.integers(0, 340), min_size=1, max_size=8), st.integers(0, 60))
def test_a_landscape_agrees_with_loops_over_its_sites(rows, points, reach):
    start, width, weight = np.array(rows).T
    landscape, points = Landscape((start, start + width), weight / 16), np.array(points)
    away = np.abs((2 * start + width) // 2 - points[:, None])
    assert landscape.around(points, reach) == pytest.approx(((away <= reach) * weight / 16).sum(axis=1))
    decayed = landscape.decayed(points, reach, lambda distance: 1 / (1 + distance))
    assert decayed == pytest.approx(((away <= reach) * weight / 16 / (1 + away)).sum(axis=1))
    touches = (start <= points[:, None] + reach) & (start + width > points[:, None] - reach)
    assert landscape.near(points, reach) == pytest.approx((touches * weight / 16).max(axis=1))
    first, stop = landscape.count_before(points - reach), landscape.count_before(points + reach + 1)
    assert landscape.strongest(first, stop) == pytest.approx(((away <= reach) * weight / 16).max(axis=1))


def known(**lengths):
    columns = [
        "expression_median",
        "expression_spread",
        "expression_low",
        "promoter",
        "promoter_spread",
        "neighbourhood",
    ]
    table = pd.DataFrame({"gene_id": [f"ENSG0{n}" for n in range(len(lengths))], "symbol": list(lengths)})
    return pack(table.assign(length=list(lengths.values()), **dict.fromkeys(columns, 1.0)))


def test_genes_are_known_by_id_or_exact_symbol_so_mouse_genes_are_not():
    human = known(GATA1=7000, MYC=5000)
    genes = pd.DataFrame({"gene_id": ["ENSG01.7", "x", "ENSMUSG1"], "symbol": ["old", "GATA1", "Gata1"]})
    assert known_values(genes, human)["length"] == pytest.approx([5000, 7000, np.nan], nan_ok=True)
    assert are_known(genes, human)
    assert not are_known(genes[2:], human)


@pytest.mark.parametrize("strand", "+-")
@pytest.mark.parametrize(
    ("transcripts", "sites", "usual", "expected"),
    [
        ([30_000], {0: 0.2, 30_000: 0.9}, None, 30_000),
        ([30_000], {0: 0.9, 30_000: 0.2}, None, 0),
        ([30_000], {60_000: 0.9}, None, 0),  # an enhancer in the gene is no candidate
        ([], {0: 0.3, 95_000: 0.3}, 5000, 95_000),  # a read-through gene
        ([], {0: 0.9, 95_000: 0.3}, 5000, 0),
        ([], {1500: 0.9}, 100_000, 0),  # the annotation already starts at the usual place
        ([30_000], {0: 0.5, 30_000: 0.4}, 70_000, 30_000),
    ],
)
def test_the_tracks_choose_the_start_in_use(strand, transcripts, sites, usual, expected):
    def at(offset):
        return 100_000 + offset if strand == "+" else 199_999 - offset

    gene = {"chrom": "1", "start": 100_000, "end": 200_000, "gene_id": "g", "symbol": "G", "strand": strand}
    annotation = pd.DataFrame([gene | {"tss": at(offset)} for offset in (0, *transcripts)])
    rows = [("chr1", at(offset) - 250, at(offset) + 250, strength) for offset, strength in sites.items()]
    table = pd.DataFrame(rows, columns=["chrom", "start", "end", "strength"])
    assert starts_in_use(annotation[:1], annotation, table, usual and known(G=usual)).tolist() == [at(expected)]
