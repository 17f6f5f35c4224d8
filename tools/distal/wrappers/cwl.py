"""A tool's CWL 1.2 description, and the job that runs one of its examples."""

from pathlib import Path
from typing import Any

import yaml

from distal import __version__
from distal.wrappers.declaration import Cores, Example, Input, ModelInput, NamedInput, Output, Parameter, Tool

IMAGE = f"localhost/distal:{__version__}"
MOST_CORES = 16
NAMED_FILE = "../workflows/types.yml#NamedFile"
_TYPES = {int: "long", float: "double", str: "string", bool: "boolean", Path: "File"}


def output_switch(parameter: Parameter) -> str:
    """The input that names a required output, or that asks for an optional one."""
    return f"{parameter.name}_name" if parameter.required else "write_" + parameter.name.removeprefix("out_")


def describe(tool: Tool) -> str:
    threaded = bool(tool.having(Cores))
    document: dict[str, Any] = {
        "cwlVersion": "v1.2",
        "class": "CommandLineTool",
        "label": f"distal {tool.name}",
        "doc": " ".join(f"{tool.summary} {tool.details}".split()),
        "requirements": {"SchemaDefRequirement": {"types": [{"$import": NAMED_FILE.partition("#")[0]}]}},
        "hints": {
            "DockerRequirement": {"dockerPull": IMAGE},
            "SoftwareRequirement": {"packages": {"distal": {"version": [__version__]}}},
            "ResourceRequirement": {"coresMin": 1, "coresMax": MOST_CORES if threaded else 1, "ramMin": tool.memory_mb},
        },
        "baseCommand": f"distal-{tool.name}",
        "arguments": [{"prefix": "--threads", "valueFrom": "$(runtime.cores)"}],
        "inputs": dict(_input(each) for each in tool.parameters if not isinstance(each.spec, Cores)),
        "outputs": {each.name: _output(each, each.spec) for each in tool.parameters if isinstance(each.spec, Output)},
    }
    if not tool.having(NamedInput):
        del document["requirements"]
    if not threaded:
        del document["arguments"]
    sections = [yaml.safe_dump({key: value}, sort_keys=False, width=110) for key, value in document.items()]
    head = f"#!/usr/bin/env cwl-runner\n# Written by `make generate` from distal/commands/{tool.name}.py.\n"
    return head + "".join(sections[:4]) + "\n" + "\n".join(sections[4:])


def _input(parameter: Parameter) -> tuple[str, dict[str, Any]]:
    spec = parameter.spec
    if isinstance(spec, Output):
        if parameter.required:
            hint = "; the suffix (.tsv, .tsv.gz, .parquet) sets the format" if spec.is_table else ""
            entry = {"type": "string", "default": spec.filename, "label": f"Name of the file `{parameter.name}`{hint}"}
            return output_switch(parameter), entry | {"inputBinding": _joined(parameter)}
        entry = {"type": "boolean?", "label": f"Also write: {spec.label}"}
        return output_switch(parameter), entry | {"inputBinding": {"prefix": f"{parameter.flag}={spec.filename}"}}

    item: Any = _TYPES.get(parameter.type)
    binding = {"prefix": parameter.flag} if parameter.type in (bool, Path) else _joined(parameter)
    if isinstance(spec, NamedInput):
        item = NAMED_FILE
        binding = {"prefix": f"--{spec.singular}=", "separate": False, "valueFrom": "$(self.name)=$(self.file.path)"}
    elif isinstance(spec, ModelInput):
        item = ["string", "File"]
    elif parameter.choices and not parameter.many:  # cwltool cannot bind an optional array of enums
        item = {"type": "enum", "symbols": list(parameter.choices)}
    declared = {"type": "array", "items": item, "inputBinding": binding} if parameter.many else item
    has_default = parameter.default not in (None, ()) and parameter.type is not bool
    if not parameter.required and not has_default:
        union = declared if isinstance(declared, list) else [declared]
        declared = f"{declared}?" if isinstance(declared, str) else ["null", *union]
    described: dict[str, Any] = {"type": declared}
    if has_default:
        described["default"] = list(parameter.default) if parameter.many else parameter.default
    choices = f"Any of: {', '.join(parameter.choices)}." if parameter.many and parameter.choices else ""
    doc = f"{spec.help} {choices}".strip()
    described |= {"label": spec.label} | ({"doc": doc} if doc else {})
    return parameter.name, described | {"inputBinding": {} if parameter.many else binding}


def _joined(parameter: Parameter) -> dict[str, Any]:
    # --flag=value, so that a value that starts with a dash stays a value.
    return {"prefix": f"{parameter.flag}=", "separate": False}


def _output(parameter: Parameter, spec: Output) -> dict[str, Any]:
    glob = f"$(inputs.{output_switch(parameter)})" if parameter.required else spec.filename
    return {"type": "File" if parameter.required else "File?", "label": spec.label, "outputBinding": {"glob": glob}}


def file_object(path: Path) -> dict[str, str]:
    return {"class": "File", "location": path.absolute().as_uri()}


def example_job(tool: Tool, example: Example, folder: Path) -> dict[str, Any]:
    job: dict[str, Any] = {}
    for parameter in tool.parameters:
        if (value := example.arguments.get(parameter.name)) is None:
            continue
        spec, values = parameter.spec, value if parameter.many else [value]
        if isinstance(spec, Output):
            job[output_switch(parameter)] = value if parameter.required else True
            continue
        if isinstance(spec, NamedInput):
            values = [{"name": name, "file": file_object(folder / file)} for name, file in values]
        elif isinstance(spec, Input | ModelInput):
            values = [file_object(folder / each) if (folder / each).is_file() else each for each in values]
        job[parameter.name] = values if parameter.many else values[0]
    return job
