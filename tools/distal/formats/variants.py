"""Variants and regions to look up: VCF, BED, lists of `chr:pos`, and tables such as credible sets."""

import re
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from distal.errors import FileError, InputError, listing
from distal.formats.rows import CHROM, END, MISSING, START, Rows
from distal.formats.text import first_rows, opened, read_rows, row_blocks
from distal.genome.intervals import MAX_POSITION

_NUMBER = r"[0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,11}"
# chr1:100, chr1:100-200 and 1:100:A:G; and the chr1_100_A_G_b38 of GTEx and the 1-100-A-G of gnomAD.
_LOCUS = (
    rf"^(?:(?P<chrom>[^\s:,;]+):(?P<first>{_NUMBER})(?:-(?P<last>{_NUMBER}))?(?:[:_/-][A-Za-z*<][^\s,;]*)?"
    r"|(?P<id_chrom>[^\s:,;]+?)[_-](?P<id_first>[0-9]{1,11})[_-][ACGTN]+[_/-][^\s,;]+)$"
)
_NO_LOCUS = "is no position such as chr1:12345 or chr1:12000-13000 (they count from 1; an rs number alone has none)"
_POSITION = ("pos", "position", "bp", "base_pair_location", "variant_position", "chr_pos", "snp_pos")
_NAME = ("variant_id", "rsid", "snp", "variant", "id", "name", "marker", "markername", "snp_id")
_PIP = ("pip", "posterior_probability", "posterior_prob", "posterior", "postprob", "pp", "prob", "variable_prob")
# Fine-mapping numbers its sets within each trait and region, so all of these that are there make a set's name.
_SET_PARTS = (
    ("trait", "phenotype", "phenotype_id", "molecular_trait_id", "study", "study_id"),
    ("region", "locus", "locus_id", "study_locus_id"),
    ("credible_set", "credible_set_id", "cs_id", "cs", "cs_index", "set", "signal"),
)
_SAMPLE_LINES = 50


def read_variants(path: Path) -> pd.DataFrame:
    """`chrom start end name` in BED coordinates; with posterior probabilities, also `credible_set` and `pip`."""
    if _is_list(path):
        return _from_list(path)
    if any(re.match(r'"?(##fileformat=VCF|#CHROM\W+POS\W+ID\W+REF)', line) for line in first_rows(path).comments):
        return pd.concat(map(_from_vcf, row_blocks(path, headed=False)), ignore_index=True)
    # A table whose only positions are spelled chr:pos has no number to tell its header by.
    top = first_rows(path).head(1)
    is_plain = top.header or any(top.matches(each, rf"{_LOCUS}|^[0-9]").any() for each in range(top.width))
    return _from_table(read_rows(path, headed=None if is_plain else True))


def stated_lengths(path: Path) -> dict[str, int]:
    """The contigs' lengths in a VCF header. Other files state none."""
    lines = [line for line in first_rows(path).comments if line.startswith("##contig=")]
    found = [(re.search(r"[<,]ID=([^,>]+)", line), re.search(r"[<,]length=([0-9]+)", line)) for line in lines]
    return {name[1]: int(length[1]) for name, length in found if name and length}


def parse_loci(text: str) -> pd.DataFrame:
    """Positions and regions as typed, apart by blanks, semicolons or commas."""
    words = [word for word in re.split(r"[\s;]+|,(?![0-9]{3}(?![0-9]*:))", text) if word]
    return _from_loci(words, lambda row: InputError(f"{words[row][:60]!r} {_NO_LOCUS}"))


def _from_loci(words: Sequence[str] | pd.Series, error: Callable[[int], InputError]) -> pd.DataFrame:
    names = pd.Series(words, dtype="str")
    parts = pc.extract_regex(pa.array(names.tolist(), pa.string()), _LOCUS)
    if parts.null_count:
        raise error(int(np.argmax(parts.is_null())))
    field = {each.name: pd.Series(parts.field(each.name), dtype="str") for each in parts.type}
    first = field["first"] + field["id_first"]
    start, end = (
        each.str.replace(",", "").astype("int64") for each in (first, field["last"].where(field["last"] != "", first))
    )
    if (wrong := (start < 1) | (start > end) | (end > MAX_POSITION)).any():
        raise error(int(wrong.argmax()))
    return pd.DataFrame({"chrom": field["chrom"] + field["id_chrom"], "start": start - 1, "end": end, "name": names})


def _word(line: str) -> str:
    return line.partition("#")[0].strip(' \t\n",;')


def _is_list(path: Path) -> bool:
    """One locus on each line. Told apart from a table before any splitting, as `chr1:1,000,000` holds commas."""
    with opened(path) as stream:
        words = list(islice(filter(None, map(_word, iter(lambda: stream.readline(1 << 16), ""))), _SAMPLE_LINES))
    return 2 * sum(re.match(rf"{_LOCUS}|rs[0-9]+$", word) is not None for word in words) >= max(len(words), 1)


def _from_list(path: Path) -> pd.DataFrame:
    with opened(path) as stream:
        lines = [(number, word) for number, word in enumerate(map(_word, stream), 1) if word]
    while not re.match(r"\S+[:_-][0-9]|rs[0-9]", lines[0][1]):
        del lines[0]  # a title or a heading
    numbers, words = zip(*lines, strict=True)
    return _from_loci(words, lambda row: FileError(path, f"{words[row][:60]!r} {_NO_LOCUS}", numbers[row]))


def _from_positions(rows: Rows, chrom: int, position: int) -> pd.DataFrame:
    first = rows.positions(position)
    rows.refuse(first == 0, position, "but positions count from 1")
    return pd.DataFrame({"chrom": rows.text(chrom, required=True), "start": first - 1, "end": first})


def _names(rows: Rows, column: int | None) -> pd.Series | str:
    return "" if column is None else rows.text(column).replace(list(MISSING), "")


def _from_vcf(rows: Rows) -> pd.DataFrame:
    """A variant covers its reference allele."""
    variants = _from_positions(rows, 0, 1)
    return variants.assign(end=variants["start"] + rows.text(3, required=True).str.len(), name=_names(rows, 2))


def _from_table(rows: Rows) -> pd.DataFrame:
    rows.refuse_extra_fields()
    chrom, position, name = rows.find(*CHROM), rows.find(*_POSITION), rows.find(*_NAME)
    sample = rows.head(_SAMPLE_LINES)
    spelled = [column for column in range(rows.width) if sample.matches(column, _LOCUS).mean() > 0.5]
    if chrom is not None and position is not None and position not in spelled:
        variants = _from_positions(rows, chrom, position)
    elif all(rows.find(*names) is not None for names in (CHROM, START, END)):
        variants = rows.spans(*rows.span_columns())
    elif rows.header is None and rows.mostly_numbers(1) and 0 not in spelled:
        is_bed = rows.mostly_numbers(2)
        variants, name = (rows.spans(), 3) if is_bed else (_from_positions(rows, 0, 1), 2)
    elif spelled:
        # A credible set's `region` is spelled like a locus too.
        column = min(spelled, key=lambda each: (sample.matches(each, r":[0-9,]+-[0-9]").any(), each != name))
        words = rows.text(column)
        variants = _from_loci(words, lambda row: rows.error(row, f"{words[row][:60]!r} {_NO_LOCUS}"))
        name = column if name is None else name
    else:
        raise FileError(
            rows.path,
            "has no positions: give VCF, BED, a list of chr:pos, or a table with chrom and pos. "
            f"Its columns are {listing(rows.header or [rows.text(each)[0] for each in range(rows.width)], 30)}",
        )
    variants["name"] = _names(rows, name)
    return variants if (pip := rows.find(*_PIP)) is None else _with_sets(variants, rows, pip)


def _with_sets(variants: pd.DataFrame, rows: Rows, pip: int) -> pd.DataFrame:
    probability = rows.numbers(pip)
    rows.refuse((probability < 0) | (probability > 1), pip, "but a probability lies between 0 and 1")
    parts = [rows.text(column) for names in _SET_PARTS if (column := rows.find(*names)) is not None]
    name = pd.Series("all", variants.index, dtype="str")
    if parts:
        # SuSiE gives -1 to the variants that are in no set.
        name = sum((" " + part for part in parts[1:]), parts[0]).mask(parts[-1].isin([*MISSING, "-1"]), "")
    return variants.assign(credible_set=name, pip=probability)
