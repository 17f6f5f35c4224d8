"""Jobs for every tool and workflow on the example data, for the tests on each platform."""

import gzip
import json
import subprocess
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq

from distal import commands
from distal.formats.sheets import read_named_files
from distal.terminal.jobs import Staging
from distal.wrappers import cwl, workflows
from distal.wrappers.declaration import Output

SAMPLES = ("cell01", "cell02", "cell03")
OWN_ASSAYS = ("DNase", "CTCF", "H3K27ac")
THRESHOLD = 0.1  # low enough that any model finds links to compare


def sample_tracks(example, sample):
    """The example's tracks, with the sample's own where it has them."""
    return [
        {"name": name, "file": path.with_name(f"{sample}.{path.name}") if name in OWN_ASSAYS else path}
        for name, path in read_named_files(example / "tracks.tsv")
    ]


def write_sample_sheet(path, example, samples=SAMPLES):
    rows = [(each, track["name"], track["file"], each) for each in samples for track in sample_tracks(example, each)]
    pd.DataFrame(rows, columns=["sample", "name", "path", "expression_column"]).to_csv(path, sep="\t", index=False)
    return path


def main_job(example):
    """The options of `distal run` that match the predict workflow's job."""
    files = {"--tracks": "tracks.tsv", "--annotation": "annotation.gtf", "--expression": "expression.tsv"}
    return [f"--threshold={THRESHOLD}", *(f"{flag}={example / name}" for flag, name in files.items())]


def workflow_job(name, folder, samples=SAMPLES[:2]):
    """The usual inputs by their names; any other required one as in the example of a tool that it feeds."""
    matrix = folder / "expression_matrix.tsv"
    workflow = workflows.shipped(name)
    usual = {
        "tracks": [{"name": assay, "file": path} for assay, path in read_named_files(folder / "tracks.tsv")],
        "samples": [
            {"name": each, "tracks": sample_tracks(folder, each), "expression": [matrix], "expression_column": each}
            for each in samples
        ],
        "annotation": folder / "annotation.gtf",
        "expression": [matrix if "samples" in workflow.inputs else folder / "expression.tsv"],
        "loops": [folder / "loops.bedpe"],
        "names": ["A", "B", "C"],
        "learner": "lda",
        "importances": False,
        "folds": 2,
        "threshold": THRESHOLD,
    }
    if "loops" in workflow.inputs and "NamedFile" in workflow.inputs["loops"].types:
        del usual["loops"]  # those of several cell types
    job = json.loads(Staging({key: value for key, value in usual.items() if key in workflow.inputs}).text)
    for step, process in workflow.steps.values():
        if process.path.parent.name == "tools":
            tool = commands.load(process.path.stem)
            for inner, link in workflows.entries(step, "in", "source").items():
                port = workflow.inputs.get(str(link.get("source")))
                values = [cwl.example_job(tool, example, folder).get(inner) for example in tool.examples]
                if port and port.required and any(values):
                    job.setdefault(port.name, next(filter(None, values)))
    return job


def outermost_workflows():
    """Running these runs all: the others are their parts."""
    shipped = [workflows.shipped(name) for name in workflows.names()]
    parts = {process.path for workflow in shipped for _, process in workflow.steps.values() if not process.inline}
    return [workflow.path.stem for workflow in shipped if workflow.path not in parts]


def run_cwltool(path, job, out_dir, *flags):
    """Run plain cwltool, and return its outputs and its log."""
    out_dir.mkdir(parents=True)
    (out_dir / "job.json").write_text(json.dumps(job))
    command = ["cwltool", "--disable-color", *flags, "--outdir", out_dir, path, out_dir / "job.json"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-6000:]
    return json.loads(done.stdout), done.stderr


def check_all_examples(folder, scratch, *flags):
    """Run every example of every tool as a step of one workflow, check what each writes, and return the log."""
    steps, expected, job = {}, {}, {}
    for tool in commands.load_all():
        for number, example in enumerate(tool.examples):
            written = [each.name for each in tool.having(Output) if each.name in example.arguments]
            # In a job, not as defaults, where cwltool would take a record's name for an identifier.
            given = cwl.example_job(tool, example, folder)
            job |= {f"{tool.name}_{number}_in_{name}": value for name, value in given.items()}
            steps[f"{tool.name}_{number}"] = {
                "run": (workflows.FOLDER.parent / "tools" / f"{tool.name}.cwl").as_uri(),
                "in": {name: f"{tool.name}_{number}_in_{name}" for name in given},
                "out": written,
            }
            expected |= {f"{tool.name}_{number}/{name}": example.expect.get(name, ()) for name in written}
    document = {"cwlVersion": "v1.2", "class": "Workflow", "inputs": dict.fromkeys(job, "Any"), "steps": steps}
    document["outputs"] = {name.replace("/", "_"): {"type": "File?", "outputSource": name} for name in expected}
    (scratch / "examples.cwl").write_text(json.dumps(document))
    outputs, log = run_cwltool(scratch / "examples.cwl", job, scratch / "examples", *flags)
    for name, texts in expected.items():
        file = outputs[name.replace("/", "_")]
        assert file, f"{name} was not written"
        assert_holds(Path(file["path"]), texts, name)
    return log


def assert_holds(path, texts, what):
    content = path.read_bytes()
    assert content, f"{what} is empty"
    if content.startswith(b"PAR1"):
        content = "\t".join(pq.read_schema(path).names).encode()
    elif content.startswith(b"\x1f\x8b"):
        content = gzip.decompress(content)
    assert [text for text in texts if text.encode() not in content] == [], what


def check_workflow(name, folder, out_dir, *flags):
    """Run a shipped workflow, check that it gives every output that is not optional, and return them and the log."""
    workflow = workflows.shipped(name)
    outputs, log = run_cwltool(workflow.path, workflow_job(name, folder), out_dir, *flags)
    for output, entry in workflow.outputs.items():
        if workflows.port(output, entry).required:
            value = outputs[output]
            assert value["size"] if isinstance(value, dict) else value, f"{name} gave no {output}"
    return outputs, log


def assert_same_map(first, second):
    links = (first / "links.tsv").read_text()
    assert links.count("\n") > 10
    assert links == (second / "links.tsv").read_text()
    assert pd.read_parquet(first / "scores.parquet").equals(pd.read_parquet(second / "scores.parquet"))
