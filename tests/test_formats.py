"""Each format and each way of saving it gives the right value, and each kind of damage a message that names it."""

import gzip
from contextlib import closing
from pathlib import Path

import numpy as np
import pandas as pd
import pyBigWig
import pysam
import pytest

from distal.assays import assay_of, find_track
from distal.errors import InputError
from distal.formats import text
from distal.formats.annotation import read_annotation
from distal.formats.expression import read_expression
from distal.formats.fragments import read_clusters
from distal.formats.gene_sets import read_gene_sets
from distal.formats.loops import read_loops
from distal.formats.regions import read_elements
from distal.formats.sheets import read_gene_list, read_named_files
from distal.formats.tables import PAIR, read_table
from distal.formats.tracks import open_signal
from distal.formats.writing import write_table
from distal.genome.genes import make_genes
from distal.genome.intervals import SPAN
from distal.genome.signal import measure
from distal.recipe import GeneSettings, SignalSettings
from samples import ANNOTATIONS, EXPRESSION, LOOPS, PEAKS, tabbed

REGIONS = pd.DataFrame(
    [("1", 99, 100), ("1", 100, 101), ("1", 299, 300), ("1", 300, 301), ("2", 0, 2000)], columns=SPAN
)


@pytest.fixture
def file(tmp_path):
    def write(content, name="Galaxy café.dat"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else tabbed(content).encode())
        return tmp_path / name

    return write


def values(path, regions=REGIONS, **settings):
    return measure(regions, [open_signal(path)], SignalSettings(**settings)).tolist()


@pytest.mark.parametrize("name", PEAKS)
def test_peak_formats(file, name):
    assert values(file(PEAKS[name])) == [0, 5, 5, 0, 20]


@pytest.mark.parametrize("name", ANNOTATIONS)
def test_annotation_formats(file, name):
    genes = make_genes(read_annotation(file(ANNOTATIONS[name])), GeneSettings())
    expected = [["1", 999, 2000, "G1", "+", 999], ["1", 4999, 7000, "G2", "-", 6999]]
    assert genes[[*SPAN, "gene_id", "strand", "tss"]].to_numpy().tolist() == expected
    assert genes["symbol"].tolist() == (["G1", "G2"] if name.startswith("BED") else ["AAA", "BBB"])


@pytest.mark.parametrize("name", EXPRESSION)
def test_expression_formats(file, name):
    content, column = EXPRESSION[name]
    assert read_expression(file(content), column).to_dict() == {"G1": 2.5, "G2": 40}


@pytest.mark.parametrize("name", LOOPS)
def test_loop_formats(file, name):
    assert read_loops(file(LOOPS[name])).to_numpy().tolist() == [["1", 1000, 2000, 50_000, 51_000]]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("chr1|100|200|2\nchr1|200|300|4\nchr2|0|500|-8", [0, 2, 4, 0, -2]),
        ("track type=bedGraph\nchr1|100|200|2\nchr2|0|500|nan\nchr2|900|1400|8", [0, 2, 0, 0, 2]),
        ("chr1|100|136|N|1000|+\nchr1|100|136|N|1000|-\nchr2|5|41|N|1000|+", [0, 2, 0, 0, 1]),
        ("# id=x\nchr1|100|300|AAACGAAAGACTCGGA-1|7\nchr1|100|300|TTTCGAAAGACTCGGA-1|1", [0, 2, 2, 0, 0]),
        ("chr1|100|300\nchr2|1000|1500", [0, 1, 1, 0, 1]),
        ("chr1|100|300|17|.|+\nchr2|1000|1500|18|.|+", [0, 1, 1, 0, 1]),
        ("chr1|100|300|.|0|.|-1|-1|-1\nchr2|1000|1500|.|0|.|-1|-1|-1", [0, 1, 1, 0, 1]),
        ("chr1|100|300|.|0|.|-1|-1|-1\nchr2|1000|1500|.|0|.|20|-1|-1", [0, 1, 1, 0, 20]),
        ("chr1|100|100|5\nchr2|1e+03|1.5e+03|20", [0, 5, 0, 0, 20]),
    ],
    ids=[
        "bedGraph",
        "declared",
        "tagAlign",
        "fragments",
        "BED3",
        "numbered",
        "no signal",
        "some -1",
        "point and 1e+03",
    ],
)
def test_other_tracks(file, content, expected):
    assert values(file(content)) == expected


def test_significance_is_q_then_p_then_signal(file):
    peaks = "chr1|100|101|.|0|.|5|6|7\nchr1|299|300|.|0|.|5|6|-1\nchr2|1|9|.|0|.|5|-1|-1"
    assert values(file(peaks), peak_value="significance") == [0, 7, 6, 0, 5]


def test_repeated_and_shuffled_peaks_count_once(file):
    assert values(file("chr2|5|9|3\nchr1|100|300|5\nchr2|5|9|4\nchr2|5|9|3"), statistic="sum") == [0, 5, 5, 0, 7]


def test_contig_spellings_match(file):
    regions = pd.DataFrame(
        [(name, 0, 50) for name in ("chrM", "2L", "chrIV", "NC_000067.7", "scaffold_1")], columns=SPAN
    )
    peaks = "MT|1|9|1\nchr2L|1|9|2\nIV|1|9|3\nNC_000067.7|1|9|4\nscaffold_12|1|9|5"
    assert values(file(peaks), regions) == [1, 2, 3, 4, 0]


def bgzipped(content, path):
    with pysam.BGZFile(str(path), "wb") as stream:
        stream.write(content)
    return path.read_bytes()


def quoted(content, delimiter):
    return b"".join(
        delimiter.join(b'"%s"' % cell for cell in line.split(b"\t")) + b"\n" for line in content.splitlines()
    )


SAVED = {
    "gzip": gzip.compress,
    "CRLF": lambda content: content.replace(b"\n", b"\r\n"),
    "CR": lambda content: content.replace(b"\n", b"\r"),
    "byte-order mark": lambda content: b"\xef\xbb\xbf" + content,
    "no last line end": lambda content: content[:-1],
    "track lines": lambda content: b'browser position chr1:1-9\ntrack name="my peaks"\n# a comment\n' + content,
    "title": lambda content: b"Table S1\n\n" + content,
    "blank rows": lambda content: content.replace(b"\n", b"\n\t\t\n \n"),
    "trailing tab": lambda content: content.replace(b"\n", b"\t\n"),
    "padded": lambda content: content.replace(b"\t", b" \t\xc2\xa0"),
    "commas": lambda content: content.replace(b"\t", b","),
    "blanks": lambda content: content.replace(b"\t", b"  "),
    "semicolons and decimal commas": lambda content: content.replace(b"\t", b";").replace(b"2.5", b"2,5"),
    "quotes": lambda content: quoted(content, b","),
    "code fence": lambda content: b"```\n" + content + b"```\n",
}
PAIRS = "chrom|start|end|gene_id|tss|label|mine\nchr1|100|300|NA|5000|1|2.5\nchr2|1000|1500|G2|9|0|3"


@pytest.mark.parametrize("way", [*SAVED, "bgzip"])
def test_ways_of_saving(file, tmp_path, way):
    def saved(content):
        clean = tabbed(content).encode()
        return file(bgzipped(clean, tmp_path / "packed") if way == "bgzip" else SAVED[way](clean))

    assert values(saved(PEAKS["narrowPeak"])) == values(saved(PEAKS["table"])) == [0, 5, 5, 0, 20]
    assert read_annotation(saved(ANNOTATIONS["BED6"]))["tss"].tolist() == [999, 6999]
    assert read_expression(saved("Gene|A|B\nG1|9|2.5\nNA|8|40"), "B").to_dict() == {"G1": 2.5, "NA": 40}
    assert read_loops(saved(LOOPS["FitHiChIP"]))["end2"].tolist() == [51_000]
    assert read_table(saved(PAIRS), PAIR).to_numpy()[0].tolist() == ["chr1", 100, 300, "NA", 5000, 1, 2.5]
    peaks = file(PEAKS["BED5"], "a.bed")
    assert read_named_files(saved("Path|NAME\na.bed|DNase\na.bed|CTCF")) == [("DNase", peaks), ("CTCF", peaks)]
    assert read_clusters(saved("Barcode|Cluster\nAC-1|T\nGT-1|0")).to_dict() == {"AC-1": "T", "GT-1": "0"}


def test_the_size_of_a_block_changes_nothing(example):
    def cells(characters):
        blocks = text.row_blocks(example / "crispr.tsv", characters=characters)
        return [row for rows in blocks for row in zip(rows.lines, rows.text(0), rows.text(14), strict=True)]

    expected = pd.read_csv(example / "crispr.tsv", sep="\t", dtype=str)
    assert (
        cells(3000) == cells(10**6) == list(zip(expected.index + 2, *expected.iloc[:, [0, 14]].T.values, strict=True))
    )


def test_gene_lists_and_clusters(file):
    assert read_gene_list(file(b'\xef\xbb\xbf"Symbol"\r\nMYC, NA;GATA1 # mine\r\n\r\n')) == ["MYC", "NA", "GATA1"]
    cells = {"AAACGAAAGACTCGGA-1": "B cell", "TTTCGAAAGACTCGGA-1": "T"}
    assert read_clusters(file("AAACGAAAGACTCGGA-1|B cell\nTTTCGAAAGACTCGGA-1|T")).to_dict() == cells
    from_r = '"","nCount","seurat_clusters"\n"AAACGAAAGACTCGGA-1",9,"B cell"\n"TTTCGAAAGACTCGGA-1",8,"T"\n"A",1,NA'
    assert read_clusters(file(from_r)).to_dict() == cells


def test_track_names():
    assert {assay_of(name) for name in ("h3k27ac", "H3K27Ac", "H3K27ac ChIP-seq")} == {"H3K27ac"}
    assert [find_track("DNase", ["CTCF", name]) for name in ("DNase-seq", "DHS", "ATAC")] == [
        "DNase-seq",
        "DHS",
        "ATAC",
    ]


GTF = """X|s|gene|1|9|.|+|.|gene_id "ENSG01.4"; gene_name "NA";
    X|s|transcript|1|9|.|+|.|gene_id "ENSG01.4"; transcript_id "ENST01.1";
    X|s|transcript|2|9|.|+|.|gene_id "ENSG01.4"; transcript_id "ENST02.1";
    Y|s|gene|21|29|.|+|.|gene_id "ENSG02.1_PAR_Y"; gene_name "BBB";
    Y|s|transcript|21|29|.|+|.|gene_id "ENSG02.1_PAR_Y"; transcript_id "ENST03.1";"""


@pytest.mark.parametrize(
    "content", ["ENSG01|3\nENSG02.9|5", "NA|3\nbbb|5", "Name|TPM\nENST01.1¦ENSG01.4¦-¦|1\nENST02|2\nENST03.2|5"]
)
def test_expression_joins_by_id_symbol_or_transcript(distal, file, content):
    log = distal("genes --out genes.tsv --annotation", file(GTF, "a"), "--expression", file(content))
    assert read_table(Path("genes.tsv"))["expression"].tolist() == [3, 5]
    assert "2 of 2 genes (100%)" in log


@pytest.mark.parametrize("name", ["table.tsv", "table.tsv.gz", "table.parquet"])
def test_tables_come_back_as_they_were_written(tmp_path, name):
    table = pd.DataFrame({"chrom": "1", "start": np.arange(6), "end": 9, "score": [0.1, 0.1, 0.1, 0.1, np.nan, 0.1]})
    table = table.assign(symbol=["NA", "=1+1", '"x', "-a", "é", "007"], id=["01", "2", "3", "4", "5", "6"])
    write_table(tmp_path / name, table)
    pd.testing.assert_frame_equal(read_table(tmp_path / name), table)
    if name == "table.tsv":
        assert "\t'=1+1\t" in (tmp_path / name).read_text()


def test_an_elements_table_keeps_its_names_and_signal(file):
    elements = read_elements(file("Chrom|Start|End|Name|Signal\nchr1|5|5|e1|2"))
    assert elements.to_dict("records") == [{"chrom": "chr1", "start": 5, "end": 6, "element_id": "e1", "signal": 2}]


LONG = tabbed("chr1|100|300|p|1|.|5|-1|-1\n" * 400).encode()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\n# nothing\n", "empty"),
        ("chrom|start|end", "no rows of data"),
        (b"<!DOCTYPE html>\n<html>404</html>", "web page"),
        (gzip.compress(LONG)[:-20], "truncated or corrupt"),
        (gzip.compress(LONG)[:20] + b"damage" * 9, "truncated or corrupt"),
        (LONG[:-9], "line 400: .* looks truncated"),
        ("chr1\t1\t9\n".encode("utf-16"), "save it as UTF-8"),
        (b"chr1\t1\t9\n" + bytes(50), "not text"),
        ("chr1|1|9\nchr1|300|100", "line 2: the start 300 lies after the end 100"),
        ("chr1|1|9\n\nchr1|-5|100", "line 3: column 2 holds '-5', but a coordinate cannot be negative"),
        ("chr1|1|9\nchr1|abc|100", "line 2: column 2 holds 'abc', where a number belongs"),
        ("chr1|1|9\nchr1|1.5|100", "line 2: .* whole number"),
        ("chr1|1|9\nchr1|50.000|51.000", "line 2: column 2 holds '50.000', which may mark thousands"),
        ("chr1|1|9\nchr1|1|1e12", "line 2: .* limit on coordinates"),
        ("chr1|one|nine\nchr1|1|9", "line 1: "),
        ("chr1|1|9|5,25\nchr1|20|29|3,5", "line 1: column 4 holds '5,25'"),
        ("chr1|1|9|.|0|.|5|\N{MINUS SIGN}1|\N{MINUS SIGN}1", "line 1: column 8 holds"),
        ("chr1|1|9|5\nchr1|20|29|3\nTotal|21|38|8", "line 3: .* row of totals"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_damaged_tracks(file, content, message):
    with pytest.raises(InputError, match=f"Galaxy café.dat.*{message}"):
        values(file(content))


@pytest.mark.parametrize("name", ["DNase.bigWig", "DNase.bam"])
@pytest.mark.parametrize("damage", ["cut", "overwritten"])
def test_damaged_binary_tracks(file, example, name, damage):
    content = (example / name).read_bytes()
    with pytest.raises(InputError, match=r"café\.dat: is a truncated"):
        values(
            file(content[:5000] if damage == "cut" else content[:3000] + bytes(99) + content[3099:]),
            REGIONS.assign(end=10**6),
        )


def test_a_bam_whose_first_block_is_plain_gzip(file, example):
    content = bytearray((example / "DNase.bam").read_bytes())
    content[12] = ord("X")  # the B of the field that tells BGZF from gzip
    with pytest.raises(InputError, match="is a truncated, corrupt or unaligned BAM"):
        values(file(bytes(content)))


def test_a_bigwig_whose_index_runs_in_a_circle(file, example):
    content = bytearray((example / "DNase.bigWig").read_bytes())
    root = int.from_bytes(content[24:32], "little") + 48
    content[root : root + 28] = b"\0\0\1\0" + bytes(16) + root.to_bytes(8, "little")
    with pytest.raises(InputError, match="runs in a circle"):
        values(file(bytes(content)))


def test_parquet_with_a_damaged_heading(file, tmp_path):
    write_table(tmp_path / "whole.parquet", pd.DataFrame({"heading": [1]}))
    with pytest.raises(InputError, match="corrupt Parquet"):
        read_table(file((tmp_path / "whole.parquet").read_bytes().replace(b"heading", b"he\xa9ding")))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("chrom|start|end|signal\nchr1|1|9|12,6", "line 2: column 'signal' holds '12,6'"),
        ("chrom|start|end|H3K27Ac\nchr1|1|9|2\nchr1|1|9|1\nchr1|1|9|#DIV/0!", "line 4: column 'H3K27Ac' holds"),
        ("cell_type|links\nliver|5\nTotal|5", "line 3: .* row of totals"),
    ],
)
def test_a_tables_numbers_do_not_turn_into_text_or_rows(file, content, message):
    with pytest.raises(InputError, match=message):
        read_table(file(content))


def test_gene_sets_may_end_in_a_short_line_without_a_line_end(file):
    assert len(read_gene_sets(file(b"A\t.\tG1\tG2\tG3\nB\t.\tG1\tG2\nC\t.\tG4"))) == 6


def test_a_sheet_with_the_home_of_an_unknown_user(file):
    with pytest.raises(InputError, match=r"line 2: there is no file .*~no-such-user"):
        read_named_files(file("name|path\nDNase|~no-such-user/peaks.bed"))


def test_an_endless_line_is_refused(file, monkeypatch):
    monkeypatch.setattr(text, "MAX_LINE_CHARACTERS", 1000)
    with pytest.raises(InputError, match="line 2: is longer than the limit of 1,000 characters"):
        list(text.row_blocks(file(b"a\n" + b"x" * 5000), characters=100))


@pytest.mark.parametrize(
    ("content", "column", "message"),
    [
        ("gene|A|B\nG1|1|2", None, "choose one with --expression-column: A, B"),
        ("gene|A|B\nG1|1|2", "C", "has no column 'C'; its columns are A, B"),
        ("G1|#DIV/0!\nG2|2\nG3|2", None, "line 1: column 2 holds '#DIV/0!'"),
        ("G1|-2.5\nG2|2", None, "not logarithms"),
        ("gene|A\nG1|1\nG2|2|3\nG3|1", None, "line 3: .* the header has only 2 columns"),
    ],
)
def test_wrong_expression(file, content, column, message):
    with pytest.raises(InputError, match=message):
        read_expression(file(content), column)


def test_real_bigwig_and_bigbed_equal_pybigwig(data):
    path, start = data / "formats/K562.H3K4me3.chr9_4-6Mb.bigWig", np.arange(3_990_000, 6_010_000, 9973)
    with closing(pyBigWig.open(str(path))) as file:
        sums = [file.stats("chr9", each, each + 700, "sum", exact=True)[0] or 0 for each in start.tolist()]
    regions = pd.DataFrame({"chrom": "9", "start": start, "end": start + 700})
    np.testing.assert_allclose(values(path, regions), np.array(sums) / 700, 1e-6)
    with closing(pyBigWig.open(str(data / "formats/mouse.bigBed"))) as file:
        entries = [[start, end, float(rest.split("\t")[3])] for start, end, rest in file.entries("chr1", 0, 10**8)]
    peaks = next(open_signal(data / "formats/mouse.bigBed").batches())
    assert peaks.loc[peaks["chrom"] == "chr1", ["start", "end", "value"]].to_numpy().tolist() == entries


def test_real_bam_equals_samtools(data):
    path, start = data / "formats/tiny.bam", np.arange(0, 200_000, 20_000)
    counts = [int(pysam.view("-c", "-F", "3844", str(path), f"chr10:{each + 1}-{each + 20_000}")) for each in start]
    assert sum(counts) > 10
    assert values(path, pd.DataFrame({"chrom": "10", "start": start, "end": start + 20_000})) == counts


def test_real_files_with_quirks(data):
    assert read_expression(data / "expression/roadmap.RPKM.tsv.gz", "E003")["ENSG00000000003"] == 43.985
    assert "AKAP17A" in set(read_annotation(data / "annotation/gencode_v43_sample.hg38.gtf.gz")["symbol"])
    kinds = {"CTCF.chr22.reads.bed.gz": "reads", "K562.chr22p.atac_fragments.tsv.gz": "reads"}
    kinds |= {"chr9_4-6Mb.bedGraph.gz": "coverage", "K562.H3K27ac.CUTandTag.seacr.bed.gz": "peaks"}
    assert {name: open_signal(data / "formats" / name).kind for name in kinds} == kinds
    assert open_signal(data / "published/eagle/example.enhancers.bed.gz").kind == "peaks"
