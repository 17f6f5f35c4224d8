"""The `contact` model: trained on three cell lines' Hi-C loops and BENGI pairs, and calibrated to GM12878's loops."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from msgspec.structs import replace

from build_models.steps import ANNOTATION, SMALL_SETS, peak_tracks, run_tool, ship
from build_models.tables import Prepared
from distal.formats.tables import plain_text, read_batches, read_table
from distal.formats.writing import write_table
from distal.genome.negatives import lots
from distal.genome.pairs import PAIR_COLUMNS, complete
from distal.models import store

CELL_LINES = ("K562", "GM12878", "HeLa-S3")
FOUR = ("DNase", "CTCF", "H3K27ac", "H3K4me3")
TRACK_SETS = {
    **SMALL_SETS,
    "DNase+CTCF+H3K27ac+H3K4me3": FOUR,
    "DNase+CTCF+RAD21+H3K27ac+H3K4me3": (*FOUR, "RAD21"),
}
LONGEST = 2_000_000
# The shares of the negatives to train on. Most come from elements that have a loop, so that the model learns above all
# which promoter an element touches; the others teach it which elements touch any.
AT_ANCHOR, ELSEWHERE, OF_BENGI = 0.06, 0.001, 0.2
CALIBRATED_ON, CALIBRATION_CHROMOSOMES = "GM12878", ["chr3", "chr10", "chr16", "chr20"]
FOLDS = 3
DESCRIPTION = "The chance that Hi-C as deep as GM12878's would show a loop between the element and the promoter"
TRAINED_ON = "HiCCUPS loops and BENGI Hi-C pairs of K562, GM12878 and HeLa-S3, with ENCODE's peaks and GENCODE genes"
TESTED_ON = "all testable pairs of four held-out chromosomes, against GM12878's HiCCUPS loops"


def thinned(pairs: pd.DataFrame, share: object) -> pd.DataFrame:
    """All positives, and that share of the negatives."""
    return pairs[(pairs["label"] == 1).to_numpy(bool) | (lots(pairs, 0) / 2.0**64 < np.asarray(share))]


def loop_pairs(ready: Prepared, data: Path, cell_line: str, max_distance: int | None = None) -> Path:
    loops = data / "interactions" / f"{cell_line}.HiCCUPS.txt.gz"
    return ready.labelled("loops", max_distance=max_distance, loops=loops, range_from_loops=True)


def training_pairs(labelled: Path, bengi: Path, out: Path) -> Path:
    positives = (
        batch["element_id"][batch["label"] == 1] for batch in read_batches(labelled, only=["element_id", "label"])
    )
    anchored = {name for names in positives for name in names}
    own = [
        plain_text(thinned(batch, np.where(batch["element_id"].isin(anchored), AT_ANCHOR, ELSEWHERE)))
        for batch in read_batches(labelled)
    ]
    # BENGI repeats a pair for each transcript, most of them at one promoter.
    listed = complete(read_table(bengi))
    listed = listed[~listed.assign(tss=listed["tss"] // 1000).duplicated(["element_id", "gene_id", "tss"])]
    write_table(out, pd.concat([*own, thinned(listed, OF_BENGI)])[[*PAIR_COLUMNS, "label"]])
    return out


def cell_lines(data: Path, work: Path, names: Sequence[str], shared: Path) -> dict[str, tuple[Prepared, Path]]:
    """Each cell line, and its training features. Track sets that place the same elements share their pairs."""
    found = {}
    for cell_line in CELL_LINES:
        tracks = peak_tracks(data, cell_line, names)
        ready = Prepared.of(work / cell_line, tracks, data / ANNOTATION, recipe="contact")
        pairs = shared / f"{cell_line}.{names[0]}.parquet"
        if not pairs.exists():
            labelled = loop_pairs(ready, data, cell_line, LONGEST)
            training_pairs(labelled, data / "bengi" / f"{cell_line}.HiC.tsv.gz", pairs)
            if cell_line == CALIBRATED_ON:
                batches = (each[each["chrom"].isin(CALIBRATION_CHROMOSOMES)] for each in read_batches(labelled))
                near = [plain_text(each[each["distance"] <= 1_000_000]) for each in batches]
                write_table(shared / f"testable.{names[0]}.parquet", pd.concat(near))
            labelled.unlink()
        found[cell_line] = ready, ready.features("training", pairs)
    return found


def build(data: Path, work: Path) -> None:
    forms = {}
    for title, names in TRACK_SETS.items():
        lines, out = cell_lines(data, work / title, names, work), work / title / "model.json"
        ready = lines[CALIBRATED_ON][0]
        testable = ready.features("testable", work / f"testable.{names[0]}.parquet")
        tables = [table for _, table in lines.values()]
        run_tool(
            "train", features=tables, testable=testable, model=ready.plan, folds=FOLDS, trained_on=TRAINED_ON, out=out
        )
        model = store.read_model(out)
        assert model.training
        forms[title] = replace(
            model, variant=title, description=DESCRIPTION, training=replace(model.training, test=TESTED_ON)
        )
    ship("contact", forms)
