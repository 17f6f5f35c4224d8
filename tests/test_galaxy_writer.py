"""The Galaxy writer, without a server. tests/galaxy runs its output on a real one."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from distal import commands
from distal.wrappers import galaxy
from distal.wrappers.declaration import Cores, Output
from distal.wrappers.galaxy.graph import Source, read_graph
from distal.wrappers.galaxy.markup import element, render

WORKFLOWS = Path(__file__).parent.parent / "cwl" / "workflows"
TOOLS = {tool.name: tool for tool in commands.load_all()}
each_tool = pytest.mark.parametrize("name", TOOLS)


@pytest.fixture(scope="module")
def written():
    return galaxy.files(list(TOOLS.values()), WORKFLOWS)


def form_paths(node, prefix=""):
    """Every parameter of a form, by the path that commands and workflows use."""
    for child in node:
        name = child.get("name") or child.get("argument", "").lstrip("-").replace("-", "_")
        if child.tag in ("param", "expand"):
            yield prefix + name, child
        elif child.tag in ("section", "conditional", "when"):
            yield from form_paths(child, f"{prefix}{name}|" if name else prefix)


@given(st.text(st.characters(categories=["L", "N", "P", "S", "Zs"], include_characters="\t\n")))
def test_any_text_survives_in_xml(text):
    block = f"{text}]]>\n"
    parsed = ElementTree.fromstring(render(element("tool", element("help", block), label=text)))
    assert parsed.get("label") == text
    assert block in parsed.findtext("help")


@each_tool
def test_the_command_passes_every_parameter(written, name):
    command = ElementTree.fromstring(written[f"{name}.xml"]).findtext("command")
    switches = re.findall(r'truevalue="(--[\w-]+)"', written[f"{name}.xml"])
    flags = {*re.findall(r"--[\w-]+", command), *switches}
    tool = TOOLS[name]
    assert flags == {
        f"--{each.spec.singular}" if hasattr(each.spec, "singular") else each.flag for each in tool.parameters
    }
    assert ("GALAXY_SLOTS" in command) == bool(tool.having(Cores))


@each_tool
def test_users_text_reaches_the_shell_only_quoted(written, name):
    wrapper = ElementTree.fromstring(written[f"{name}.xml"])
    form = {path.replace("|", "."): param for path, param in form_paths(wrapper.find("inputs"))}
    shell = [line for line in wrapper.findtext("command").splitlines() if not line.strip().startswith("#")]
    bare = re.findall(r"\$(\w[\w.]*)", re.sub(r"\$(quoted|linked)\(\$[\w.]+\)", "", "\n".join(shell)))
    for variable in set(bare) - {output.get("name") for output in wrapper.find("outputs")}:
        assert form[variable].get("type", form[variable].get("macro")) in (
            *("select", "integer", "float", "boolean", "table_format"),
        )


@each_tool
def test_a_datatype_follows_the_format_that_the_command_writes(written, name):
    wrapper = ElementTree.fromstring(written[f"{name}.xml"])
    followed = {when.get("input") for when in wrapper.iterfind("outputs/data/change_format/when")}
    assert followed == set(re.findall(r"\$([\w.]+_format)'", wrapper.findtext("command")))


@each_tool
def test_every_output_has_a_test_of_its_content(written, name):
    wrapper = ElementTree.fromstring(written[f"{name}.xml"])
    tested = {output.get("name") for output in wrapper.iterfind("tests/test/output") if output.find("*/*") is not None}
    assert tested == {output.get("name") for output in wrapper.find("outputs")}
    assert tested == {each.name for each in TOOLS[name].having(Output)}


@pytest.mark.parametrize("name", ["predict", "train"])
def test_the_main_workflows_connect_what_exists(written, name):
    workflow = yaml.safe_load(written[f"workflows/{name}.gxwf.yml"])
    known = set(workflow["inputs"])
    for key, step in workflow["steps"].items():
        wrapper = ElementTree.fromstring(written[step["tool_id"].removeprefix("distal_") + ".xml"])
        assert set(step["in"]) <= dict(form_paths(wrapper.find("inputs"))).keys()
        for link in step["in"].values():
            assert set([link["source"]] if isinstance(link["source"], str) else link["source"]) <= known
        known |= {f"{key}/{output}" for output in step["out"]}
    assert {output["outputSource"] for output in workflow["outputs"].values()} <= known
    for test in yaml.safe_load(written[f"workflows/{name}.gxwf-tests.yml"]):
        assert test["job"].keys() <= workflow["inputs"].keys()


INNER = """
class: Workflow
inputs: {annotation: File, upstream: {type: long, default: 77}}
outputs: {table: {type: File, outputSource: genes/out}}
steps:
  genes: {run: ../tools/genes.cwl, in: {annotation: annotation, upstream: upstream}, out: [out]}
"""
OUTER = """
class: Workflow
inputs: {gtf: {type: File, label: GTF/GFF}}
outputs: {table: {type: File, outputSource: inner/table}}
steps:
  inner: {run: inner.cwl, in: {annotation: gtf}, out: [table]}
"""


def test_a_subworkflow_unfolds_with_its_defaults(tmp_path):
    (tmp_path / "inner.cwl").write_text(INNER)
    (tmp_path / "outer.cwl").write_text(OUTER)
    assert read_graph(tmp_path / "outer.cwl", TOOLS).outputs == {"table": Source("inner_genes", "out")}
    step = yaml.safe_load(galaxy.files([TOOLS["genes"]], tmp_path)["workflows/outer.gxwf.yml"])["steps"]["inner_genes"]
    assert step["in"] == {"annotation": {"source": "GTF or GFF"}}
    assert step["state"].get("advanced", {}).get("upstream", step["state"].get("upstream")) == 77


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("out: [out]", "scatter: annotation, out: [out]", "scatters"),
        ("tools/genes.cwl", "tools/awk.cwl", "not a Distal tool"),
        ("upstream: upstream", 'upstream: {valueFrom: "$(inputs.annotation.size)"}', "computes a value"),
    ],
)
def test_a_workflow_without_a_galaxy_form_is_left_out_with_the_reason(tmp_path, old, new, reason):
    (tmp_path / "odd.cwl").write_text(INNER.replace(old, new))
    written = galaxy.files([TOOLS["genes"]], tmp_path)
    assert "workflows/odd.gxwf.yml" not in written
    assert reason in written["workflows/README.md"]
