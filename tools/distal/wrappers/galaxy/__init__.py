"""The Galaxy wrappers, from the tools' declarations, and the Galaxy workflows, from the CWL graphs."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml

from distal import __version__
from distal.wrappers.cwl import IMAGE
from distal.wrappers.declaration import Output, Tool
from distal.wrappers.galaxy import tool_xml
from distal.wrappers.galaxy.graph import Inexpressible, read_graph
from distal.wrappers.galaxy.jobs import JOBS
from distal.wrappers.galaxy.markup import element, render
from distal.wrappers.galaxy.workflows import describe, describe_test, example_of


def files(tools: Sequence[Tool], workflows: Path) -> dict[str, str]:
    """The generated files' texts, by their paths in galaxy_wrappers/."""
    tokens = {"@TOOL_VERSION@": __version__, "@IMAGE@": IMAGE}
    release = element("macros", *(element("token", value, name=name) for name, value in tokens.items()))
    section = element(
        "section", *(element("tool", file=f"{tool.name}.xml") for tool in tools), id="distal", name="Distal"
    )
    lists = {"release.xml": release, "tool_conf.xml": element("toolbox", section, tool_path="${tool_conf_dir}")}
    written = {name: f"<!-- Written by `make generate`. -->\n{render(root)}" for name, root in lists.items()}
    written["sanitize_allowlist.txt"] = "".join(f"{tool_xml.tool_id(tool)}\n" for tool in tools if _writes_html(tool))
    written |= {f"{tool.name}.xml": tool_xml.describe(tool) for tool in tools}
    left_out = []
    for path in sorted(workflows.glob("*.cwl")):
        try:
            written |= _workflow_files(path, tools)
        except Inexpressible as reason:
            left_out.append(f"- `{path.name}`: {reason}.\n")
    written["workflows/README.md"] = (
        "# Distal's Galaxy workflows\n\n`make generate` derives them and their tests from `cwl/workflows`.\n"
        + ("These have no Galaxy form:\n\n" + "".join(left_out) if left_out else "")
    )
    return written


def _workflow_files(path: Path, tools: Sequence[Tool]) -> dict[str, str]:
    graph = read_graph(path, {tool.name: tool for tool in tools})
    jobs = JOBS.get(path.stem) or {"The inputs of the tools' examples": example_of(graph)}
    documents = {
        f"workflows/{path.stem}.gxwf.yml": describe(path.stem, graph),
        f"workflows/{path.stem}.gxwf-tests.yml": [describe_test(graph, doc, job) for doc, job in jobs.items()],
    }
    head = f"# Written by `make generate` from cwl/workflows/{path.name}.\n"
    return {name: head + yaml.dump(each, Dumper=_Plain, sort_keys=False, width=110) for name, each in documents.items()}


def _writes_html(tool: Tool) -> bool:
    return any(isinstance(each.spec, Output) and "html" in each.spec.kind.galaxy for each in tool.parameters)


class _Plain(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True
