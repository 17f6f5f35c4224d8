import itertools
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from distal.formats.tables import read_table
from distal.genome.pairs import PAIR_COLUMNS

TRACKS = ["CTCF", "DNase", "H3K27ac", "TBP"]


def largest(peaks, start, end):
    return max((value for first, stop, value in peaks if first < end and stop > start), default=0)


@pytest.mark.parametrize(
    ("encoding", "values"), list(itertools.product(["concat", "product"], ["binary", "continuous"]))
)
def test_features_agree_with_a_slow_obvious_version(distal, encoding, values):
    rng = np.random.default_rng(0)
    peaks = {
        track: [(start, start + 700, rng.integers(1, 50)) for start in sorted(rng.integers(200_000, size=30))]
        for track in TRACKS
    }
    for track, rows in peaks.items():
        with Path(f"{track}.narrowPeak").open("w") as file:
            file.writelines(f"chr1\t{start}\t{end}\t.\t0\t.\t{99 - q}\t-1\t{q}\t-1\n" for start, end, q in rows)
    genes = pd.DataFrame({"chrom": "chr1", "gene_id": list("abcdefgh"), "tss": rng.integers(5000, 200_000, 8)})
    genes.assign(expression=np.arange(8) * 3.0).to_csv("genes.tsv", sep="\t", index=False)
    pairs = genes.merge(pd.DataFrame({"start": rng.integers(200_000, size=15)}), how="cross").eval("end = start + 3000")
    pairs.to_csv("pairs.tsv", sep="\t", index=False)
    tracks = [f"--track={track}={track}.narrowPeak" for track in TRACKS]
    command = f"features --pairs pairs.tsv --genes genes.tsv --sets ripple --encoding {encoding} --values {values}"
    distal(f"{command} --out out.tsv", *tracks)
    found = pd.read_csv("out.tsv", sep="\t")

    expected = []
    for pair in pairs.itertuples():
        element = np.array([largest(peaks[track], pair.start, pair.end) for track in TRACKS])
        promoter = np.array([largest(peaks[track], pair.tss - 2500, pair.tss + 2500) for track in TRACKS])
        varies = len(set(element)) > 1 and len(set(promoter)) > 1
        correlation = (
            np.corrcoef(np.maximum([element, promoter], 0.001))[0, 1] if varies else not any([*element, *promoter])
        )
        if values == "binary":
            element, promoter = np.sign(element), np.sign(promoter)
        elif encoding == "product":
            element, promoter = element + 0.01, promoter + 0.01
        expected.append([*(element * promoter if encoding == "product" else [*element, *promoter]), correlation])
    names = [f"{track}_{end}" for end in (["ExP"] if encoding == "product" else "EP") for track in TRACKS]
    assert list(found.columns) == [*PAIR_COLUMNS, *names, "Correlation", "Exp"]
    np.testing.assert_allclose(found[[*names, "Correlation"]], expected, rtol=1e-6, atol=1e-7)
    np.testing.assert_allclose(found["Exp"] / found["Exp"].max(), np.repeat(np.arange(8), 15) / 7, atol=1e-6)

    for extras, kept in {"none": [], "correlation": ["Correlation"], "expression": ["Exp"]}.items():
        distal(f"{command} --extras {extras} --out {extras}.tsv", *tracks)
        pd.testing.assert_frame_equal(pd.read_csv(f"{extras}.tsv", sep="\t"), found[[*PAIR_COLUMNS, *names, *kept]])


def test_h1_features_are_those_of_the_published_table(distal, data):
    published = read_table(data / "published" / "ripple" / "H1-hESC.5C.features.tsv.gz")
    published[[*PAIR_COLUMNS, "promoter_start", "promoter_end"]].to_csv("pairs.tsv", sep="\t", index=False)
    distal("features --pairs pairs.tsv --sets ripple --out out.tsv --tracks", data / "peaks" / "H1-hESC" / "tracks.tsv")
    found = pd.read_csv("out.tsv", sep="\t")
    complete = [name for name in published if name[-2:] in ("_E", "_P") and not name.startswith("RAD21")]
    assert len(complete) == 18
    np.testing.assert_array_equal(found[complete], published[complete])
    without_rad21 = published["RAD21_E"] + published["RAD21_P"] == 0  # the data lacks one of its two files
    assert without_rad21.sum() == 293
    np.testing.assert_allclose(
        found["Correlation"].abs()[without_rad21], published["AbsCorrelation"][without_rad21], atol=1e-4
    )
