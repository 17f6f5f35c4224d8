"""The atlas workflow, on simulated cell types."""

import pandas as pd
import pytest

from cwl_jobs import SAMPLES, THRESHOLD, check_workflow, sample_tracks
from distal.formats.panels import read_panel
from distal.models import store


@pytest.mark.workflows
def test_an_atlas_gives_the_panel_and_a_map_for_each_sample(distal, example, tmp_path):
    atlas = tmp_path / "atlas"
    check_workflow("atlas", example, atlas, "--no-container")
    panel = read_panel(atlas / "panel.parquet")
    matrix = pd.read_csv(example / "expression_matrix.tsv", sep="\t", index_col=0)
    assert panel.samples == list(SAMPLES[:2])
    assert (panel.expression == matrix.loc[panel.genes["gene_id"], panel.samples].to_numpy("float32")).all()
    for sample, activity in zip(panel.samples, panel.activity.T, strict=True):
        tracks = [f"--track={each['name']}={each['file']}" for each in sample_tracks(example, sample)]
        distal("elements --model eagle --out elements.parquet", *tracks)
        assert activity.max() == pd.read_parquet("elements.parquet")["signal"].astype("float32").max()
        assert any(
            "the panel has 2" in note for note in store.read_model(atlas / sample / "model_used.json").plan.notes
        )
        scores = pd.read_parquet(atlas / sample / "scores.parquet")
        assert scores.nlargest(100, "score")["distance"].median() < scores["distance"].median() / 4
        assert len(pd.read_csv(atlas / sample / "links.tsv", sep="\t")) == (scores["score"] >= THRESHOLD).sum()
