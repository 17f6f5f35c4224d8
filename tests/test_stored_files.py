"""Files that each released format version wrote must keep their meaning. They come from simulated data."""

import shutil
from pathlib import Path

import pandas as pd
import pytest

STORED = Path(__file__).parent / "stored"


@pytest.mark.parametrize(
    "model", sorted(STORED.glob("*/*.json.gz")), ids=lambda path: f"{path.parent.name}/{path.name}"
)
def test_a_stored_model_gives_the_scores_that_it_gave(distal, model):
    shutil.copytree(model.parent, ".", dirs_exist_ok=True)
    tracks = [f"--track={name}={name}.bed.gz" for name in ("DNase", "H3K27ac", "CTCF")]
    ends = "--pairs scores.tsv.gz --elements elements.tsv.gz --genes genes.tsv.gz"
    distal(f"features {ends} --model {model.name} --out features.parquet", *tracks)
    distal(f"predict --features features.parquet --model {model.name} --out now.parquet")
    now = pd.read_parquet("now.parquet")
    assert now["score"].to_numpy() == pytest.approx(now["score_" + model.name.partition(".")[0]].to_numpy(), abs=1e-6)
    assert now["score"].nunique() > 10
