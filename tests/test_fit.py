"""What `distal plan` says about inputs that do not fit, and that it lets ordinary ones pass."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from distal.commands._fit import Inputs
from distal.errors import InputError
from distal.formats.tracks import open_tracks
from distal.recipe import GeneSettings
from distal.simulate.writers import write_bigwig


@pytest.fixture
def check(example):
    def run(annotation="annotation.bed", elements=None, pairs=None, contacts=None, wanted=(), **tracks):
        """File names are of the example; whole paths stay as they are."""
        given = Inputs(*(file and example / file for file in (annotation, elements, pairs, contacts)))
        opened = open_tracks([(name, example / file) for name, file in tracks.items()])
        return given.check(GeneSettings(), opened, wanted_genes=wanted)

    return run


@pytest.fixture
def changed(example, tmp_path):
    def write(name, change, header=None):
        table = change(pd.read_csv(example / name, sep="\t", header=header))
        table.to_csv(tmp_path / f"other.{name}", sep="\t", header=header is not None, index=False)
        return tmp_path / f"other.{name}"

    return write


def moved(*columns, by=100_000):
    return lambda table: table.apply(lambda column: column + by if column.name in columns else column)


@pytest.mark.parametrize("track", ["DNase.narrowPeak", "H3K27ac.bigWig", "DNase.bam", "ATAC.fragments.tsv"])
def test_a_shifted_annotation_is_an_error(check, changed, track):
    assert check(DNase=track) == []
    with pytest.raises(InputError, match=f"other.annotation.bed disagrees with .*{track}: its promoters have no more"):
        check(changed("annotation.bed", moved(1, 2)), DNase=track)


def test_the_one_track_of_another_assembly_is_named(check, changed):
    assert check(DNase="DNase.narrowPeak", CTCF="CTCF.narrowPeak", H3K27me3="H3K27me3.broadPeak") == []
    shifted = changed("CTCF.narrowPeak", moved(1, 2))
    with pytest.raises(InputError, match=r"^\S*other.CTCF.narrowPeak disagrees with .*annotation.bed and .*DNase"):
        check(DNase="DNase.narrowPeak", CTCF=shifted)
    (note,) = check(DNase="DNase.narrowPeak", my_assay=shifted)
    assert note.startswith("other.CTCF.narrowPeak disagrees")


def test_lengths_that_disagree(check, tmp_path):
    write_bigwig(
        tmp_path / "short.bw", pd.DataFrame({"chrom": ["1"], "start": 0, "end": 9, "value": 1}), {"1": 3_000_000}
    )
    with pytest.raises(InputError) as error:
        check(DNase="DNase.bam", H3K27ac=tmp_path / "short.bw")
    assert "contig 1 has 4,400,000 bases in one and 3,000,000 in the other" in str(error.value)
    assert "short.bw disagree: rows of the first lie past the end of their contig" in str(error.value)


def test_a_contact_map_of_another_assembly(check, changed):
    assert check(DNase="DNase.narrowPeak", contacts="contacts.cool") == []
    genes, peaks = (changed(name, moved(1, 2, by=900_000)) for name in ("annotation.bed", "DNase.narrowPeak"))
    with pytest.raises(InputError, match=r"contacts\.cool disagree: rows of the first lie past the end"):
        check(genes, DNase=peaks, contacts="contacts.cool")


def test_elements_and_pairs_of_another_assembly(check, changed):
    assert check(DNase="DNase.narrowPeak", elements="ATAC_rep1.narrowPeak", pairs="planted_links.tsv") == []
    with pytest.raises(InputError, match=r"match them when moved by -100,[04]00 bases"):
        check(DNase="DNase.narrowPeak", elements=changed("ATAC_rep1.narrowPeak", moved(1, 2)))
    with pytest.raises(InputError, match="the pairs' tss lies over 10 kb from the gene"):
        check(DNase="DNase.narrowPeak", pairs=changed("planted_links.tsv", moved("start", "end", "tss"), header=0))
    (note,) = check(DNase="DNase.narrowPeak", elements="background_variants.bed")
    assert "no more signal" in note


@pytest.mark.parametrize("rows", [slice(0, 5), slice(0, None, 30)])
@pytest.mark.parametrize("track", ["DNase.narrowPeak", "DNase.bigWig"])
def test_an_annotation_cut_down_to_a_few_genes(check, changed, rows, track):
    with pytest.raises(InputError, match=r"too few genes .* need its neighbours.* --genes"):
        check(changed("annotation.bed", lambda table: table.iloc[rows]), DNase=track)


@pytest.mark.parametrize("seed", range(5))
def test_small_and_sparse_inputs_pass(check, changed, seed):
    def some(count):
        return lambda table: table.sample(count, random_state=seed)

    check(DNase=changed("DNase.narrowPeak", some(60 * seed + 10)), CTCF=changed("CTCF.narrowPeak", some(20)))
    check(
        changed("annotation.bed", lambda table: table[:3]), DNase=changed("DNase.narrowPeak", lambda table: table[:30])
    )
    assert check(changed("annotation.bed", lambda table: table[table[0] == "chr2"]), DNase="DNase.narrowPeak") == []


def test_peaks_without_the_promoters_pass(check, changed, example):
    tss = pd.read_csv(example / "cell01.genes.tsv", sep="\t")["tss"].to_numpy()
    far = changed("DNase.narrowPeak", lambda table: table[np.abs(table[[1]].to_numpy() - tss).min(axis=1) > 1500])
    assert check(DNase="DNase.narrowPeak", H3K27ac=far) == []
    assert check(DNase=far) == ["other.DNase.narrowPeak has little signal at the promoters of annotation.bed"]


def test_notes_on_lacking_contigs_and_unknown_genes(check, changed):
    notes = check(
        DNase=changed("DNase.narrowPeak", lambda table: table[table[0] != "chr4"]), wanted=["SIMG00001", "MYC"]
    )
    assert notes[0].endswith("so left out: MYC")
    assert notes[1].startswith("no signal on chr4,")
    assert notes[1].endswith("in other.DNase.narrowPeak")


def test_plan_names_every_problem_at_once(distal, example, changed):
    Path("page").write_text("<html>Not found</html>")
    Path("mouse.tsv").write_text("Gata1\t5\nMyc\t7\n")
    renamed = changed("CTCF.narrowPeak", lambda table: table.replace({0: {f"chr{n}": f"NC_{n}" for n in range(5)}}))
    tracks = f"--track DNase={example}/DNase.narrowPeak --track CTCF={renamed} --track H3K27ac=page"
    message = distal.fails(
        f"plan --model ripple {tracks} --expression mouse.tsv --gene-names Sox2 --out plan.json --annotation",
        changed("annotation.bed", moved(1, 2)),
    )
    assert "the inputs have 6 problems" in message
    for part in (
        "RAD21",
        "page: is a web page",
        "Gata1, Myc",
        "SIMG00001",
        "NC_1",
        "chr1",
        "Sox2",
        "one genome assembly",
    ):
        assert part in message


def test_real_files_of_two_assemblies(check, data):
    genes, dnase = data / "annotation/refseq_genes.hg19.bed.gz", data / "peaks/K562/DNase.narrowPeak.gz"
    assert check(genes, DNase=dnase, elements=data / "crispr/K562.hg19.tsv.gz") == []
    with pytest.raises(InputError, match="problems") as error:
        check(
            genes,
            DNase=dnase,
            H3K4me3=data / "formats/K562.H3K4me3.chr9_4-6Mb.bigWig",
            elements=data / "crispr/K562.GRCh38.tsv.gz",
        )
    assert "lie past the end" in str(error.value)
    assert "match them when moved" in str(error.value)
    with pytest.raises(InputError, match="its promoters have no more signal"):
        check(data / "published/abc/chr22.GeneList.tsv.gz", DNase=dnase)
    notes = check(genes, ATAC=data / "formats/K562.chr22p.atac_fragments.tsv.gz")
    assert "to test that the tracks are of the same assembly" in notes[0]


def test_the_manual_quotes_messages_that_exist():
    root = Path(__file__).parent.parent
    source = "".join(path.read_text() for path in (root / "tools/distal").glob("**/*.py"))
    cells = re.findall(r"^\| (`.*?`) \|", (root / "docs/errors.md").read_text(), re.MULTILINE)
    quoted = [phrase for cell in cells for phrase in re.findall("`(.*?)`", cell)]
    assert len(quoted) > 40
    assert [phrase for phrase in quoted if phrase not in re.sub(r'"\s+f?"', "", source)] == []
