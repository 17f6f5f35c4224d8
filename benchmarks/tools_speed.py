"""Every tool as a whole process, and one job through each interface."""

import contextlib
import json
import os
import re
import sys
from pathlib import Path

from timing import DISTAL, Timing, timed

from build_models.regulation import CORE, CRISPR
from build_models.steps import ANNOTATION, EXPRESSION, peak_tracks
from distal import commands
from distal.formats.expression import read_expression
from distal.formats.writing import write_table
from distal.wrappers.command_line import example_command
from distal.wrappers.cwl import file_object

ROOT = Path(__file__).parent.parent


def on_the_example(data: Path, scratch: Path) -> list[Timing]:
    """Each tool's help, and its first example on the small simulated data: its cost of starting."""
    folder, tools = scratch / "example", commands.load_all()
    timings = [timed("nothing", "python", [sys.executable, "-c", "pass"])]
    helps = [timed("the slowest --help", f"distal {tool.name}", [DISTAL, tool.name, "--help"]) for tool in tools]
    timings += [
        max(helps, key=lambda each: each.wall_seconds),
        timed("--help", "distal run", [DISTAL, "run", "--help"]),
    ]
    timings.append(timed("simulated data", "distal example", [DISTAL, "example", "--out-dir", folder]))
    with contextlib.chdir(folder):
        for tool in tools:
            examples = [[DISTAL, *example_command(tool, each)[1:]] for each in tool.examples]
            timings += [timed("simulated data", f"distal {tool.name}", command) for command in examples][:1]
    return timings


def on_k562(data: Path, scratch: Path) -> list[Timing]:
    """The default model's steps, one by one, from DNase, H3K27ac and CTCF."""
    tracks = [f"--track={name}={path}" for name, path in peak_tracks(data, "K562", CORE)]
    genes = [f"--annotation={data / ANNOTATION}", f"--expression={data / EXPRESSION}", "--expression-column=E123"]
    model, ends = "--model=plan.json", ["--elements=elements.tsv", "--genes=genes.tsv"]
    steps = [
        ["plan", *tracks, *genes, "--out=plan.json"],
        ["genes", *tracks, *genes, model, "--out=plain_genes.tsv"],
        ["elements", *tracks, model, "--out=plain_elements.tsv"],
        ["extract", *tracks, model, "--regions=plain_elements.tsv", "--out=elements.tsv"],
        ["extract", *tracks, model, "--regions=plain_genes.tsv", "--span=promoter", "--out=genes.tsv"],
        ["pairs", *ends, model, "--out=pairs.parquet"],
        ["features", *ends, *tracks, model, "--pairs=pairs.parquet", "--out=features.parquet"],
        ["predict", model, "--features=features.parquet", "--out=scores.parquet"],
        ["export", model, "--scores=scores.parquet", "--out=links.tsv", "--out-bedpe=links.bedpe"],
        ["report", *ends, model, "--scores=scores.parquet", "--links=links.tsv", "--out=report.html"],
        ["validate", "--scores=scores.parquet", f"--crispr={data / CRISPR}", "--out=figures.tsv"],
        ["label", "--pairs=features.parquet", f"--crispr={data / CRISPR}", "--drop-untested", "--out=tested.parquet"],
        ["train", model, "--features=tested.parquet", "--out=trained.json"],
    ]
    (scratch / "steps").mkdir(exist_ok=True)
    with contextlib.chdir(scratch / "steps"):
        return [timed("K562, 3 tracks", f"distal {step[0]}", [DISTAL, *step]) for step in steps]


def interfaces(data: Path, scratch: Path) -> list[Timing]:
    """The default model through the manual's Python script (links only), `distal run`, and plain cwltool."""
    small, usual = scratch / "example", scratch / "k562"
    timed("", "", [DISTAL, "example", "--out-dir", small])
    usual.mkdir(exist_ok=True)
    (usual / "tracks.tsv").write_text(
        "name\tpath\n" + "".join(f"{n}\t{p}\n" for n, p in peak_tracks(data, "K562", CORE))
    )
    (usual / "annotation.gtf").write_bytes((data / ANNOTATION).read_bytes())
    write_table(usual / "expression.tsv", read_expression(data / EXPRESSION, "E123").reset_index(), header="")
    script = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)[0]
    os.environ["PATH"] = f"{Path(DISTAL).parent}{os.pathsep}{os.environ['PATH']}"
    timings = []
    for work, folder in (("simulated data", small), ("K562, 3 tracks", usual)):
        with contextlib.chdir(folder):
            rows = [line.split("\t") for line in Path("tracks.tsv").read_text().splitlines()[1:]]
            job = {
                "tracks": [{"name": name, "file": file_object(Path(path))} for name, path in rows],
                "annotation": file_object(Path("annotation.gtf")),
                "expression": [file_object(Path("expression.tsv"))],
            }
            Path("job.json").write_text(json.dumps(job))
            files = ["--tracks=tracks.tsv", "--annotation=annotation.gtf", "--expression=expression.tsv"]
            engine = ["cwltool", "--no-container", "--parallel", "--outdir=cwl", ROOT / "cwl/workflows/predict.cwl"]
            timings.append(timed(work, "Python", [sys.executable, "-c", script]))
            timings.append(timed(work, "distal run", [DISTAL, "run", *files, "--out-dir=run"]))
            timings.append(timed(work, "cwltool", [*engine, "job.json"]))
            assert Path("run/links.tsv").read_bytes() == Path("cwl/links.tsv").read_bytes()
    return timings
