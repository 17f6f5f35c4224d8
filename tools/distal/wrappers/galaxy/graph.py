"""A CWL workflow as a flat graph of our tools, if it is one."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from distal.wrappers.declaration import Tool
from distal.wrappers.workflows import Process, entries


class Inexpressible(Exception):
    """The CWL workflow uses something that has no counterpart in the Galaxy workflows that we derive."""


@dataclass(frozen=True)
class Source:
    """A step's output, or without a step an input of the workflow."""

    step: str | None
    name: str


@dataclass(frozen=True)
class Link:
    """What feeds an input of a step: sources, and a constant for when they give nothing."""

    sources: tuple[Source, ...] = ()
    default: Any = None


@dataclass(frozen=True)
class Step:
    tool: Tool
    label: str | None
    links: dict[str, Link]


@dataclass
class Graph:
    document: dict[str, Any]
    inputs: dict[str, dict[str, Any]]
    steps: dict[str, Step] = field(default_factory=dict)
    outputs: dict[str, Source] = field(default_factory=dict)


def read_graph(path: Path, tools: Mapping[str, Tool]) -> Graph:
    document = _load(path)
    graph = Graph(document, entries(document, "inputs", "type"))
    given = {name: Link((Source(None, name),)) for name in graph.inputs}
    for name, link in _add_steps(graph, path, given, "", tools).items():
        if len(link.sources) != 1 or link.sources[0].step is None:
            raise Inexpressible(f"its output {name} is not one step's file")
        graph.outputs[name] = link.sources[0]
    return graph


def _load(path: Path) -> dict[str, Any]:
    document = Process(path).document
    if document.get("class") != "Workflow":
        raise Inexpressible(f"{path.name} is neither a Distal tool nor a workflow")
    return document


def _add_steps(
    graph: Graph, path: Path, given: Mapping[str, Link], prefix: str, tools: Mapping[str, Tool]
) -> dict[str, Link]:
    """Add a workflow's steps, each after those that feed it and subworkflows unfolded, and return its outputs."""
    document = _load(path)
    steps = entries(document, "steps", "run")
    made: dict[str, dict[str, Link]] = {}

    def resolve(entry: Mapping[str, Any], key: str) -> Link:
        names = entry.get(key) or []
        links = [source(name) for name in ([names] if isinstance(names, str) else names)]
        default = next((link.default for link in links if link.default is not None), entry.get("default"))
        if "valueFrom" in entry:
            if "$" in str(entry["valueFrom"]):
                raise Inexpressible(f"it computes a value, {entry['valueFrom']}")
            return Link(default=entry["valueFrom"])
        if entry.get("pickValue", "all_non_null") != "all_non_null":
            raise Inexpressible("it picks one of several values")
        return Link(tuple(each for link in links for each in link.sources), default)

    def source(name: str) -> Link:
        step, _, port = name.rpartition("/")
        if step:
            return outputs_of(step)[port]
        link, declared = given.get(name, Link()), entries(document, "inputs", "type")[name]
        return link if link.default is not None or not prefix else Link(link.sources, declared.get("default"))

    def outputs_of(name: str) -> dict[str, Link]:
        if name not in made:
            step = steps[name]
            if "scatter" in step:
                raise Inexpressible(f"its step {name} scatters")
            if "when" in step or not isinstance(step["run"], str):
                raise Inexpressible(f"its step {name} has a condition, or is not a file of its own")
            links = {port: resolve(entry, "source") for port, entry in entries(step, "in", "source").items()}
            run = Path(step["run"])
            if run.parent.name == "tools" and run.stem in tools:
                graph.steps[prefix + name] = Step(tools[run.stem], step.get("label"), links)
                made[name] = {port: Link((Source(prefix + name, port),)) for port in step["out"]}
            elif run.parent.name == "tools":
                raise Inexpressible(f"its step {name} is not a Distal tool")
            else:
                made[name] = _add_steps(graph, path.parent / run, links, f"{prefix}{name}_", tools)
        return made[name]

    for name in steps:
        outputs_of(name)
    return {name: resolve(entry, "outputSource") for name, entry in entries(document, "outputs", "type").items()}
