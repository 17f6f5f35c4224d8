"""Every CWL file runs under plain cwltool, and agrees with what it is written from."""

import os
import re
import subprocess
import typing
from pathlib import Path

import pandas as pd
import pytest

from cwl_jobs import SAMPLES, check_all_examples, check_workflow, outermost_workflows
from distal import choices, commands, generate
from distal.wrappers import workflows

ROOT = Path(__file__).parent.parent


def test_generated_files_are_not_stale():
    files = generate.generated(ROOT)
    stale = [path for path, text in files.items() if not path.exists() or path.read_text() != text]
    assert stale == [], "run `make generate`"
    assert set((ROOT / "cwl" / "tools").iterdir()) <= set(files), "a tool is gone, but not its CWL file"


@pytest.mark.workflows
def test_every_tool_runs_its_examples(worked_example, tmp_path):
    # cwltool validates whatever it runs.
    check_all_examples(worked_example, tmp_path, "--no-container")


@pytest.mark.parametrize("name", [name for name in outermost_workflows() if name != "atlas"])  # see test_atlas.py
@pytest.mark.workflows
def test_every_workflow_runs(name, worked_example, tmp_path):
    outputs, _ = check_workflow(name, worked_example, tmp_path / "out", "--no-container")
    if "maps" in outputs:
        folders = [Path(each["path"]) for each in outputs["maps"]]
        assert [folder.name for folder in folders] == list(SAMPLES[:2])
        assert all((folder / "links.tsv").is_file() for folder in folders)
        first, second = (pd.read_csv(folder / "elements.tsv", sep="\t") for folder in folders)
        assert not first.equals(second)
        if name == "samples":
            assert first["element_id"].equals(second["element_id"])


@pytest.mark.parametrize("name", workflows.names())
def test_workflows_repeat_their_tools_choices(name):
    workflow = workflows.shipped(name)
    for step, process in workflow.steps.values():
        for inner, link in workflows.entries(step, "in", "source").items():
            port = workflow.inputs.get(str(link.get("source")))
            if port and port.choices:
                assert set(port.choices) <= set(process.inputs[inner].choices), f"{name}.cwl, {port.name}"
    if (model := workflow.inputs.get("model")) and model.default:
        assert model.default == ("eagle" if name == "atlas" else choices.DEFAULT_MODEL)


def test_the_train_workflow_offers_every_recipe():
    assert set(workflows.shipped("train").inputs["recipe"].choices) == set(typing.get_args(choices.RecipeName))


def test_no_description_needs_javascript():
    for path in (ROOT / "cwl").glob("*/*.cwl"):
        assert not re.search(r"InlineJavascript|\$\{", path.read_text()), path


def test_each_tool_declares_its_resources_and_image():
    for name in commands.names():
        hints = workflows.Process(ROOT / "cwl" / "tools" / f"{name}.cwl").document["hints"]
        assert hints["ResourceRequirement"]["ramMin"] == commands.load(name).memory_mb
        assert hints["DockerRequirement"]["dockerPull"].startswith("localhost/distal:")


@pytest.mark.workflows
def test_the_manuals_own_workflows(example, tmp_path):
    """Its commands run word for word."""
    page = (ROOT / "docs" / "own-workflows.md").read_text()
    (tmp_path / "docs").symlink_to(ROOT / "docs")
    (tmp_path / "example").symlink_to(example)
    script = "".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL)).replace("distal example --out-dir example", "")
    done = subprocess.run(["bash", "-euc", script], cwd=tmp_path, env=os.environ, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr

    peaks = pd.read_csv(example / "DNase.narrowPeak", sep="\t", header=None)
    scores = pd.read_parquet(tmp_path / "with_awk" / "scores.parquet")
    assert len(scores) > 1000
    assert set(scores["start"] + 250) <= set(peaks[1] + peaks[9])
    assert set(scores["end"] - scores["start"]) == {500}

    marks = pd.read_csv(example / "H3K27ac.broadPeak", sep="\t", header=None)
    strongest = pd.read_csv(tmp_path / "ranked" / "strongest.tsv", sep="\t", header=None)
    assert len(strongest) == 10
    assert strongest[3].is_monotonic_decreasing
    assert strongest[3][0] == pytest.approx(marks[6].max(), rel=1e-5)
