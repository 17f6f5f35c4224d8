"""`make test-container`: the tools and workflows in the image, read-only and without a network."""

import subprocess

import pytest

from cwl_jobs import assert_same_map, check_all_examples, check_workflow, main_job, outermost_workflows, run_cwltool
from distal.wrappers.cwl import IMAGE

IN_IMAGE = ("--singularity", "--disable-pull", "--parallel")
COMPILED = "the image lacks a kernel"


def test_every_tool(worked_example, tmp_path):
    assert COMPILED not in check_all_examples(worked_example, tmp_path, *IN_IMAGE)


# The atlas is the samples workflow with a panel step, and takes minutes.
@pytest.mark.parametrize("name", [name for name in outermost_workflows() if name != "atlas"])
def test_every_workflow(name, worked_example, tmp_path):
    assert COMPILED not in check_workflow(name, worked_example, tmp_path / "out", *IN_IMAGE)[1]


def test_the_links_are_those_without_a_container(example, tmp_path):
    for folder, more in {"inside": ["--container", "singularity"], "outside": []}.items():
        subprocess.run(["distal", "run", *main_job(example), "--out-dir", tmp_path / folder, *more], check=True)
    assert_same_map(tmp_path / "inside", tmp_path / "outside")


def test_the_image_is_read_only_and_offline_and_would_tell_of_compiling(tmp_path):
    """For another processor no kernel is ready, which shows that the checks above can fail."""
    script = """
import os, socket, sys
from distal import warm_up
print(sys.prefix, os.access(sys.prefix, os.W_OK), *(name for _, name in socket.if_nameindex()))
del os.environ["NUMBA_CPU_NAME"]
warm_up.cli.main(["example", "--out-dir", "e"])
warm_up.cli.main(["extract", "--regions", "e/blocklist.bed", "--track", "a=e/DNase.bam", "--out", "x.tsv"])
"""
    (tmp_path / "look.cwl").write_text(
        f"""
cwlVersion: v1.2
class: CommandLineTool
requirements: {{DockerRequirement: {{dockerPull: "{IMAGE}"}}}}
baseCommand: [python, -c]
inputs: {{script: {{type: string, inputBinding: {{}}}}}}
stdout: seen.txt
outputs: {{seen: stdout}}
"""
    )
    _, log = run_cwltool(tmp_path / "look.cwl", {"script": script}, tmp_path / "out", *IN_IMAGE)
    assert (tmp_path / "out" / "seen.txt").read_text() == "/opt/distal False lo\n"
    assert COMPILED in log
