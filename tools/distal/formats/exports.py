"""Links for other programs: BEDPE, the UCSC Genome Browser's interact format, and ENCODE's columns."""

from pathlib import Path

import numpy as np
import pandas as pd

from distal.formats.writing import write_table
from distal.genome.links import AT_PROMOTER, flagged
from distal.genome.starts import PROMOTER_REACH

_INTERACT_TRACK = 'track type=interact name="Distal links" maxHeightPixels=200:100:50 spectrum=on visibility=full'


def _word(text: pd.Series) -> pd.Series:
    """Browsers split these formats on blanks too."""
    return text.astype("str").str.replace(r"\s", "_", regex=True)


def _names(links: pd.DataFrame) -> pd.Series:
    return _word(links["element_id"]) + "|" + _word(links["symbol"])


def write_bedpe(path: Path, links: pd.DataFrame) -> None:
    """The element, then the TSS, a name and the score."""
    bedpe = links[["chrom", "start", "end"]].assign(
        chrom2=links["chrom"], start2=links["tss"], end2=links["tss"] + 1, name=_names(links), score=links["score"]
    )
    write_table(path, bedpe.assign(strand1=".", strand2="."), header="")


def write_interact(path: Path, links: pd.DataFrame) -> None:
    """The element is the source, and the TSS the target."""
    chrom, tss = links["chrom"], links["tss"]
    columns = [
        *(chrom, np.minimum(links["start"], tss), np.maximum(links["end"], tss + 1), _names(links)),
        *((links["score"].clip(0, 1) * 1000).round().astype("int64"), links["score"], ".", 0),
        *(chrom, links["start"], links["end"], _word(links["element_id"]), "."),
        *(chrom, tss, tss + 1, _word(links["symbol"]), "."),
    ]
    interact = pd.DataFrame({str(number): values for number, values in enumerate(columns)})
    interact = interact.sort_values(["0", "1", "2"], kind="stable")
    write_table(path, interact, header=_INTERACT_TRACK)


def write_encode(path: Path, links: pd.DataFrame, cell_type: str) -> None:
    """The columns that ENCODE's enhancer-gene predictions share, and that its benchmarks read."""
    own_promoter = (links["start"] - PROMOTER_REACH <= links["tss"]) & (links["tss"] < links["end"] + PROMOTER_REACH)
    at_promoter = own_promoter | flagged(links, AT_PROMOTER)
    columns = {
        "chr": links["chrom"],
        "start": links["start"],
        "end": links["end"],
        "name": links["element_id"],
        "class": np.where(at_promoter, "promoter", "enhancer"),
        "TargetGene": links["symbol"],
        "TargetGeneEnsemblID": links["gene_id"],
        "TargetGeneTSS": links["tss"],
        "isSelfPromoter": np.where(own_promoter, "TRUE", "FALSE"),
        "CellType": cell_type,
        "Score": links["score"],
        "DistanceToTSS": links["distance"],
    }
    write_table(path, pd.DataFrame(columns))
