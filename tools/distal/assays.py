"""Track names: the spellings of each assay, and which assay may stand in for which."""

import re
from collections.abc import Iterable

ACCESSIBILITY = ("DNase", "ATAC")
# Marks of silenced chromatin and of gene bodies: no evidence for an enhancer, and none is expected at a promoter.
BROAD_DOMAINS = ("H3K27me3", "H3K9me3", "H3K36me3", "H3K79me2", "H4K20me1")
PROMOTER_MARKS = (*ACCESSIBILITY, "H3K27ac", "H3K4me2", "H3K4me3", "H3K9ac", "POLR2A", "TBP", "TAF1")
KNOWN = (
    *ACCESSIBILITY,
    *("H3K27ac", "H3K4me1", "H3K4me2", "H3K4me3", "H3K9ac", "H3K27me3", "H3K36me3", "H3K79me2", "H4K20me1"),
    *("CTCF", "RAD21", "SMC3", "POLR2A", "TBP", "TAF1", "EP300", "MYC", "MAX", "JUND", "USF2"),
)
_SPELLINGS = {name.lower(): name for name in (*KNOWN, *BROAD_DOMAINS)} | {
    **dict.fromkeys(("dhs", "dnase1", "dnasei", "dnasehs", "accessibility"), "DNase"),
    **dict.fromkeys(("scatac", "snatac", "omniatac"), "ATAC"),
    **dict.fromkeys(("pol2", "polii", "rnapii", "rnapol2", "rnapolii"), "POLR2A"),
    "k27ac": "H3K27ac",
    "p300": "EP300",
    "cmyc": "MYC",
}


def assay_of(name: str) -> str:
    """One spelling for every way to write an assay; a name that we do not know is its own assay."""
    letters = re.sub(r"[\W_]", "", name.lower())
    return _SPELLINGS.get(re.sub(r"(chip|cutandtag|cuttag|cutandrun|cutrun)?(seq)?$", "", letters), name.strip())


def find_track(needed: str, given: Iterable[str]) -> str | None:
    """The given name that serves as the needed track. DNase and ATAC stand in for each other."""
    by_assay = {assay_of(name).lower(): name for name in reversed(list(given))}
    assay = assay_of(needed)
    choices = (assay, *ACCESSIBILITY) if assay in ACCESSIBILITY else (assay,)
    return next((by_assay[choice.lower()] for choice in choices if choice.lower() in by_assay), None)


def element_track(given: Iterable[str]) -> str | None:
    """The track that places elements by default: accessibility, else H3K27ac."""
    names = list(given)
    return find_track("DNase", names) or find_track("H3K27ac", names)
