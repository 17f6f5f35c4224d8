"""A Galaxy workflow (format 2) and its tests, from the graph of a CWL workflow."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Any

from distal import __version__
from distal.wrappers.declaration import Example
from distal.wrappers.galaxy.fields import Field, InputField, NamedField, OptionField, OutputField, fields_of
from distal.wrappers.galaxy.graph import Graph, Inexpressible, Link, Source, Step
from distal.wrappers.galaxy.tool_xml import tool_id
from distal.wrappers.galaxy.words import in_form_words
from distal.wrappers.workflows import entries

_INPUT_HEIGHT, _STEP_WIDTH, _STEP_HEIGHT = 160, 320, 600  # pixels in the editor


@dataclass(frozen=True)
class WorkflowInput:
    """An input of the CWL workflow. It takes its Galaxy type from the first field that it feeds."""

    name: str
    declared: Mapping[str, Any]
    field: Field[Any]
    fallback: Any

    @property
    def default(self) -> Any:
        return self.declared.get("default", self.fallback)

    @property
    def required(self) -> bool:
        kind = self.declared["type"]
        nullable = "null" in kind if isinstance(kind, list) else str(kind).endswith("?")
        return not nullable and "default" not in self.declared

    @property
    def labels(self) -> list[str]:
        """One for each port of the field. A slash would read as the name of a step's output."""
        label = self.declared.get("label", self.field.spec.label).replace("/", " or ")
        return [port.label.format(label) for port in self.field.ports()]

    def galaxy_inputs(self) -> Iterator[tuple[str, dict[str, Any]]]:
        ports = self.field.ports()
        defaults = [None] * len(ports) if self.default in (None, [], ()) else self.field.job(self.default)
        text = in_form_words(self.declared.get("doc") or self.field.help, self.field.tool).replace("`", "")
        inputs = zip(self.labels, ports, defaults, strict=True)
        for label, port, default in sorted(inputs, key=lambda each: not each[1].is_main):
            entry = {"doc": " ".join(f"{text if port.is_main else ''} {port.note}".split()) or f"{label}."}
            extras = {"optional": not self.required} if default is None else {"optional": False, "default": default}
            yield label, entry | extras | port.input


def workflow_inputs(graph: Graph) -> dict[str, WorkflowInput]:
    found: dict[str, WorkflowInput] = {}
    for step in graph.steps.values():
        for field, link in _linked_fields(step):
            for source in link.sources:
                if source.step is None and field.ports():
                    fallback = link.default if link.default is not None else field.unset
                    entry = WorkflowInput(source.name, graph.inputs[source.name], field, fallback)
                    found.setdefault(source.name, entry)
    return {name: found[name] for name in graph.inputs if name in found}


def describe(name: str, graph: Graph) -> dict[str, Any]:
    inputs = workflow_inputs(graph)
    declared = [pair for each in inputs.values() for pair in each.galaxy_inputs()]
    if len(dict(declared)) < len(declared):
        raise Inexpressible("two of its inputs have one label")
    titles = {output: _title(graph, output) for output in graph.outputs}
    renamed = {source: titles[output] for output, source in graph.outputs.items()}
    steps = {key: _step(key, step, inputs, renamed) for key, step in graph.steps.items()}
    for row, (_, entry) in enumerate(declared):
        entry["position"] = {"left": 0, "top": row * _INPUT_HEIGHT}
    for key, (column, row) in _places(graph).items():
        steps[key]["position"] = {"left": column * _STEP_WIDTH, "top": row * _STEP_HEIGHT}
    return {
        "class": "GalaxyWorkflow",
        "label": f"Distal {name}",
        "doc": " ".join((graph.document.get("doc") or graph.document.get("label", name)).split()),
        "license": "MIT",
        "release": __version__,
        "creator": [{"class": "Organization", "name": "The Distal project"}],
        "inputs": dict(declared),
        "outputs": {output: {"outputSource": f"{each.step}/{each.name}"} for output, each in graph.outputs.items()},
        "steps": steps,
    }


def _places(graph: Graph) -> dict[str, tuple[int, int]]:
    """Each step's column and row in Galaxy's editor: to the right of all that feeds it."""
    places: dict[str, tuple[int, int]] = {}
    for key, step in graph.steps.items():
        feeding = [places[each.step][0] for link in step.links.values() for each in link.sources if each.step]
        column = max(feeding, default=0) + 1
        places[key] = column, sum(other == column for other, _ in places.values())
    return places


def _title(graph: Graph, output: str) -> str:
    label = entries(graph.document, "outputs", "type")[output].get("label")
    return str(label or _output_field(graph, output).spec.label)


def _output_field(graph: Graph, output: str) -> OutputField:
    source = graph.outputs[output]
    fields = fields_of(graph.steps[str(source.step)].tool)
    return next(field for field in fields if isinstance(field, OutputField) and field.name == source.name)


def _linked_fields(step: Step) -> list[tuple[Field[Any], Link]]:
    fields = fields_of(step.tool)
    return [
        (each, step.links.get(each.switch if isinstance(each, OutputField) else each.name, Link())) for each in fields
    ]


def _step(key: str, step: Step, inputs: Mapping[str, WorkflowInput], renamed: Mapping[Source, str]) -> dict[str, Any]:
    connections: dict[str, list[str]] = {}
    state: dict[str, Any] = {}
    actions: dict[str, Any] = {}
    for field, link in _linked_fields(step):
        ports = field.ports()
        for source in link.sources if ports else ():
            if source.step and isinstance(field, NamedField | OptionField):
                raise Inexpressible(f"its step {key} takes {field.name} from another step")
            labels = [f"{source.step}/{source.name}"] if source.step else inputs[source.name].labels
            for port, label in zip(ports, labels, strict=False):
                connections.setdefault(port.path, []).append(label)
        if isinstance(field, InputField | NamedField) and link.default:
            raise Inexpressible(f"its step {key} has a file as a default")
        # Galaxy takes a parameter without a value for a sign that the tool has changed, and refuses to run.
        for path, value in (dict.fromkeys(port.path for port in ports) | field.state(link.default)).items():
            *folders, name = path.split("|")
            values = reduce(lambda outer, folder: outer.setdefault(folder, {}), folders, state)
            values[name] = {"__class__": "ConnectedValue"} if path in connections else value
        if isinstance(field, OutputField) and (field.parameter.required or link.default or link.sources):
            title = renamed.get(Source(key, field.name))
            actions[field.name] = {"rename": title} if title else {"hide": True}
    return {
        "doc": step.label or step.tool.summary,
        "tool_id": tool_id(step.tool),
        "tool_version": f"{__version__}+galaxy0",
        "state": state,
        "in": {path: {"source": each[0] if len(each) == 1 else each} for path, each in connections.items()},
        "out": actions,
    }


def example_of(graph: Graph) -> Example:
    """A job for any workflow: each required input takes its value in the example of the tool that it feeds."""
    arguments = {}
    for name, each in workflow_inputs(graph).items():
        if each.required:
            values = (example.arguments.get(each.field.name) for example in each.field.tool.examples)
            arguments[name] = next(filter(None, values), None)
    return Example(arguments, {})


def describe_test(graph: Graph, doc: str, example: Example) -> dict[str, Any]:
    """A test that every output is written, and holds the example's texts."""
    inputs = workflow_inputs(graph)
    job: dict[str, Any] = {}
    outputs: dict[str, Any] = {}
    for name, value in example.arguments.items():
        if value is not None and name in inputs:
            job |= dict(zip(inputs[name].labels, inputs[name].field.job(value), strict=True))
    for output, source in graph.outputs.items():
        field = _output_field(graph, output)
        if field.parameter.required or graph.steps[str(source.step)].links.get(field.switch, Link()).default:
            texts = [{"that": "has_text", "text": text} for text in example.expect.get(output, ())]
            outputs[output] = {"asserts": texts or [{"that": "has_size", "min": 1}]}
    return {"doc": doc, "job": {label: value for label, value in job.items() if value is not None}, "outputs": outputs}
