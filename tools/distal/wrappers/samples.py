"""The workflows for many samples. They are derived from predict.cwl, so that they have all its inputs and outputs."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from distal.wrappers.workflows import Process, entries

# The inputs of predict.cwl that describe one sample. All others are common to the samples.
PER_SAMPLE = ("tracks", "expression", "expression_column", "contacts")
_HEAD = "# Written by `make generate` from predict.cwl.\n"
_REQUIREMENTS = {
    "ScatterFeatureRequirement": {},
    "StepInputExpressionRequirement": {},
    "SubworkflowFeatureRequirement": {},
    "SchemaDefRequirement": {"types": [{"$import": "types.yml"}, {"$import": "sample.yml"}]},
}
_OUTPUTS = {
    "maps": {"type": "Directory[]", "label": "A folder for each sample, with the outputs of the predict workflow"},
    # cwltool matches a named type only by its name, which a record that is built field by field cannot have.
    "links": {"type": "Any[]", "label": "The links in those folders", "doc": "A NamedFile for each sample."},
}
_LINK_OR_COPY = 'mkdir -- "$0" && for file; do ln -L -- "$file" "$0" 2>/dev/null || cp -- "$file" "$0" || exit; done'
_NAME = {"source": "samples", "valueFrom": "$(self.name)"}


def files(folder: Path) -> dict[Path, str]:
    predict = Process(folder / "predict.cwl")
    declared = entries(predict.document, "inputs", "type")
    fields = {"name": {"type": "string"}} | {name: declared[name] for name in PER_SAMPLE if name in declared}
    record = {"name": "Sample", "type": "record", "doc": "A cell type and its own files.", "fields": fields}
    inputs = {"samples": {"type": "sample.yml#Sample[]", "label": "Samples"}}
    inputs |= {name: entry for name, entry in declared.items() if name not in PER_SAMPLE}
    script = "#!/usr/bin/env cwl-runner\n" + _HEAD
    return {
        folder / "sample.yml": _HEAD + _dump(record),
        folder / "separate_samples.cwl": script + _dump(_separately(predict, inputs)),
        folder / "samples.cwl": script + _dump(_together(predict, inputs)),
    }


def _separately(predict: Process, inputs: Mapping[str, Any]) -> dict[str, Any]:
    outputs = predict.outputs
    gather = {
        "class": "CommandLineTool",
        "doc": "Put one sample's files into a folder of its name.",
        "hints": {"ResourceRequirement": {"coresMin": 1, "ramMin": 128}},
        "baseCommand": ["sh", "-c", _LINK_OR_COPY],
        "inputs": {"name": {"type": "string", "inputBinding": {"position": 1}}}
        | {name: {"type": entry["type"], "inputBinding": {"position": 2}} for name, entry in outputs.items()},
        "outputs": {
            "folder": {"type": "Directory", "outputBinding": {"glob": "*", "loadListing": "shallow_listing"}},
            "named_links": {
                "type": {
                    "type": "record",
                    "fields": {
                        "name": {"type": "string", "outputBinding": {"outputEval": "$(inputs.name)"}},
                        "file": {"type": "File", "outputBinding": {"glob": "*/$(inputs.links.basename)"}},
                    },
                }
            },
        },
    }
    steps = {
        "predict": _for_each_sample("predict.cwl", {name: name for name in predict.inputs}, list(outputs)),
        "gather": {
            "run": gather,
            "scatter": ["name", *outputs],
            "scatterMethod": "dotproduct",
            "in": {"name": _NAME} | {name: f"predict/{name}" for name in outputs},
            "out": ["folder", "named_links"],
        },
    }
    return _workflow(
        "Distal: predict links in many samples, each on its own",
        "A map for each sample, with its own elements and the form of the model that uses most of its tracks.",
        inputs,
        {"maps": "gather/folder", "links": "gather/named_links"},
        steps,
    )


def _together(predict: Process, inputs: Mapping[str, Any]) -> dict[str, Any]:
    def links_of(step: str) -> dict[str, Any]:
        # The forms of a model agree on genes and elements, so these need not wait for the plans.
        return {name: "model" if link == "plan/out" else link for name, link in predict.steps[step][0]["in"].items()}

    # The pooled elements have passed the blocklist.
    common = {name: name for name in inputs if name != "blocklist"}
    steps = {
        "plan": _for_each_sample("../tools/plan.cwl", links_of("plan"), ["out"]),
        "genes": {
            "run": "../tools/genes.cwl",
            "in": {name: link for name, link in links_of("genes").items() if link not in PER_SAMPLE},
            "out": ["out"],
        },
        "candidates": _for_each_sample("../tools/elements.cwl", links_of("candidates"), ["out"]),
        "pool": {
            "run": "../tools/pool.cwl",
            "in": {
                "elements": "candidates/out",
                "plans": "plan/out",
                "model": "model",
                "write_model": {"default": True},
            },
            "out": ["out", "out_model"],
        },
        "map": {
            "run": "separate_samples.cwl",
            "in": common | {"elements": "pool/out", "model": "pool/out_model"},
            "out": list(_OUTPUTS),
        },
    }
    return _workflow(
        "Distal: predict links in many samples",
        "A map for each sample, on one set of elements and with one form of the model, so that the maps compare.",
        inputs,
        {name: f"map/{name}" for name in _OUTPUTS},
        steps,
    )


def _for_each_sample(run: str, links: Mapping[str, Any], out: list[str]) -> dict[str, Any]:
    own = {name: {"valueFrom": f"$(inputs.sample.{link})"} for name, link in links.items() if link in PER_SAMPLE}
    return {"run": run, "scatter": "sample", "in": {"sample": "samples", **links, **own}, "out": out}


def _workflow(
    label: str, doc: str, inputs: Mapping[str, Any], sources: Mapping[str, str], steps: Mapping[str, Any]
) -> dict[str, Any]:
    return {
        "cwlVersion": "v1.2",
        "class": "Workflow",
        "label": label,
        "doc": doc,
        "requirements": _REQUIREMENTS,
        "inputs": inputs,
        "outputs": {name: entry | {"outputSource": sources[name]} for name, entry in _OUTPUTS.items()},
        "steps": steps,
    }


def _dump(document: Mapping[str, Any]) -> str:
    return "".join(
        "\n" * isinstance(value, dict) + yaml.safe_dump({key: value}, sort_keys=False, width=110)
        for key, value in document.items()
    )
