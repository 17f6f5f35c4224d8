"""The shipped CWL workflows, read as far as the front door and the derived workflows need them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

import distal
from distal.errors import FileError, InputError

FOLDER = (Path(distal.__file__).parent / "cwl" / "workflows").resolve()
Job = dict[str, Any]


@dataclass(frozen=True)
class Port:
    """An input of a workflow. `types` holds CWL's names of what one value may be; a record goes by its own name."""

    name: str
    types: frozenset[str]
    choices: tuple[str, ...]
    many: bool
    required: bool
    default: Any
    description: str


@dataclass(frozen=True)
class Process:
    """A CWL file: a workflow or a tool."""

    path: Path
    inline: dict[str, Any] | None = None

    @cached_property
    def document(self) -> dict[str, Any]:
        return self.inline or _load(self.path)

    @property
    def is_tool(self) -> bool:
        return self.path.parent.name == "tools" or self.document["class"] != "Workflow"

    @cached_property
    def inputs(self) -> dict[str, Port]:
        return {name: port(name, entry) for name, entry in entries(self.document, "inputs", "type").items()}

    @property
    def outputs(self) -> dict[str, dict[str, Any]]:
        return entries(self.document, "outputs", "type")

    @cached_property
    def steps(self) -> dict[str, tuple[dict[str, Any], "Process"]]:
        steps = entries(self.document, "steps", "run")
        return {name: (step, self._process(step["run"])) for name, step in steps.items()}

    def _process(self, run: str | dict[str, Any]) -> "Process":
        return Process((self.path.parent / run).resolve()) if isinstance(run, str) else Process(self.path, run)

    def count_steps(self, job: Job) -> int:
        """How many tools a job runs."""
        total = 0
        for step, process in self.steps.values():
            runs = 1
            if scattered := _listed(step.get("scatter")):
                source = entries(step, "in", "source")[scattered[0]].get("source")
                runs = len(job.get(str(source)) or job.get("samples") or [None])
            total += runs * (1 if process.is_tool else process.count_steps(job))
        return total

    def file_names(self, job: Job) -> list[str]:
        """What a job will write, as far as that can be told before it runs."""
        own = [self.file_name(name) for name, entry in self.outputs.items() if entry["type"] in ("File", "File?")]
        if "samples" not in job:
            return own
        each = shipped("predict").file_names({})
        return own + [f"{sample['name']}/{name}" for sample in job["samples"] for name in each]

    def file_name(self, output: str, given: Mapping[str, Any] | None = None) -> str:
        """The name of an output's file, as the tool that writes it is told or has it by default."""
        entry = self.outputs[output]
        if "outputSource" not in entry:
            glob: str = entry.get("outputBinding", {}).get("glob") or self.document.get("stdout", "")
            if not glob.startswith("$(inputs."):
                return glob
            named = glob.removeprefix("$(inputs.").removesuffix(")")
            return str((given or {}).get(named) or getattr(self.inputs.get(named), "default", ""))
        name, _, inner = _listed(entry["outputSource"])[0].partition("/")
        if not inner:
            return ""
        step, process = self.steps[name]
        return process.file_name(
            inner, {key: link.get("default") for key, link in entries(step, "in", "source").items()}
        )


@cache
def _load(path: Path) -> dict[str, Any]:
    try:
        document = YAML(typ="safe", pure=True).load(path)  # CWL is YAML 1.2, which PyYAML is not
    except YAMLError as error:
        raise FileError(path, f"is not YAML: {' '.join(str(error).split())}") from error
    if not isinstance(document, dict):
        raise FileError(path, "is not a CWL file")
    return document


def sample_fields() -> dict[str, Port]:
    return {name: port(name, entry) for name, entry in entries(_load(FOLDER / "sample.yml"), "fields", "type").items()}


def names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.cwl"))


def shipped(name: str) -> Process:
    return Process(FOLDER / f"{name}.cwl")


def find(name_or_file: str) -> Process:
    if name_or_file in names():
        return shipped(name_or_file)
    if not Path(name_or_file).is_file():
        raise InputError(f"{name_or_file}: no such CWL file, and the shipped workflows are {', '.join(names())}")
    process = Process(Path(name_or_file).resolve())
    if process.document.get("class") != "Workflow":
        raise FileError(name_or_file, "is not a CWL workflow")
    return process


def entries(document: Mapping[str, Any], section: str, short_for: str) -> dict[str, dict[str, Any]]:
    """A section in one form. CWL allows a list or a mapping, and a bare value for an entry's main field."""
    found = document.get(section) or {}
    if isinstance(found, list):
        return {entry["id"]: entry for entry in found}
    return {name: entry if isinstance(entry, dict) else {short_for: entry} for name, entry in found.items()}


def port(name: str, entry: Mapping[str, Any]) -> Port:
    words, choices = _flatten(entry["type"])
    description = f"{entry.get('label', name)}. {entry.get('doc', '')}".strip()
    required = "null" not in words and "default" not in entry
    types = frozenset(words) - {"null", "array"}
    return Port(name, types, tuple(choices), "array" in words, required, entry.get("default"), description)


def _flatten(declared: Any) -> tuple[list[str], list[str]]:
    """Every type that a declaration mentions, and the symbols of its enums."""
    if isinstance(declared, list):
        parts = [_flatten(each) for each in declared]
        return [word for words, _ in parts for word in words], [symbol for _, symbols in parts for symbol in symbols]
    if isinstance(declared, dict):
        words, symbols = _flatten(declared.get("items", []))
        return [declared["type"], *words], [*declared.get("symbols", []), *symbols]
    for suffix, word in (("?", "null"), ("[]", "array")):
        if declared.endswith(suffix):
            return _flatten([word, declared.removesuffix(suffix)])
    return [declared.rpartition("#")[2]], []


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]
