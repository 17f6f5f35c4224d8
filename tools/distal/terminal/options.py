"""A workflow's inputs as options of `distal run`, and the options as a job."""

import argparse
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from distal import choices, commands
from distal.errors import InputError
from distal.wrappers.command_line import maybe_named_file, named_file, takes_plain_files
from distal.wrappers.staging import readable
from distal.wrappers.workflows import Job, Port, Process, sample_fields

# One option, --genes, stands for both.
GENES = ("gene_list", "gene_names")
_SCALARS = {"int": int, "long": int, "float": float, "double": float}


def add_options(group: argparse._ArgumentGroup, workflow: Process) -> None:
    for port in workflow.inputs.values():
        if port.name == GENES[0]:
            text = "Genes of interest: a file of ids or symbols, or the names themselves, apart by commas or blanks."
            group.add_argument("--genes", nargs="+", action="extend", metavar="LIST", help=text)
        elif "Sample" in port.types:
            _add_sample_options(group, workflow)
        elif port.name not in GENES:
            _add_option(group, port)


def _add_sample_options(group: argparse._ArgumentGroup, workflow: Process) -> None:
    fields = _optional_fields()
    text = (
        "A sheet with a row for each track: sample, name (the assay) and path, and if you wish "
        f"{', '.join(field.name for field in fields)}. Paths are relative to the sheet."
    )
    source = group.add_mutually_exclusive_group(required=True)
    source.add_argument("--samples", type=Path, metavar="SHEET", help=text)
    text = "Barcodes and their clusters, instead of --samples: each cluster is a sample, with its cells' fragments."
    source.add_argument("--clusters", type=Path, metavar="TABLE", help=text)
    _add_option(group, replace(sample_fields()["tracks"], description="Tracks for all samples, or fragments to split."))
    text = "The assay of all files, for a sheet that has only the columns name (the sample) and path."
    group.add_argument("--assay", metavar="NAME", help=text)
    for field in (field for field in fields if field.name not in workflow.inputs):
        note = " For samples that have none in the sheet" + (
            "." if "File" in field.types else "; {sample} is the name."
        )
        _add_option(group, replace(field, description=field.description + note))


def _optional_fields() -> list[Port]:
    return [field for field in sample_fields().values() if field.name not in ("name", "tracks")]


def _add_option(group: argparse._ArgumentGroup, port: Port) -> None:
    flag, text = _flag(port.name), port.description
    if port.name == "model" and "string" in port.types:
        text += f" Shipped: {', '.join(choices.SHIPPED_MODELS)}."
    if port.required:
        text += " (required)"
    elif port.default is not None:
        text += f" (default: {port.default})"
    text = text.replace("%", "%%")
    if _without_sheet(port):
        text += " A file without a name goes by its own, or by its folder's if files share one."
        group.add_argument(flag, type=maybe_named_file, nargs="+", action="extend", metavar="[NAME=]FILE", help=text)
    elif "NamedFile" in port.types:
        sheet = f"{text} A sheet with the columns name and path; paths are relative to the sheet."
        group.add_argument(flag, type=Path, metavar="SHEET", help=sheet)
        one = _singular(port)
        group.add_argument(
            _flag(one), type=named_file, action="append", metavar="NAME=FILE", help="One file; repeat it."
        )
    elif "boolean" in port.types:
        group.add_argument(flag, action=argparse.BooleanOptionalAction, help=text)
    else:
        kind = Path if port.types == {"File"} else _SCALARS.get(min(port.types), str)
        words = {Path: "FILE", int: "N", float: "X", str: "NAME_OR_FILE" if "File" in port.types else "TEXT"}
        several: dict[str, Any] = {"nargs": "+", "action": "extend"} if port.many else {}
        group.add_argument(
            flag,
            type=kind,
            choices=port.choices or None,
            required=port.required,
            metavar=None if port.choices else words[kind],
            help=text,
            **several,
        )


def _without_sheet(port: Port) -> bool:
    """Whether named files are listed one after the other, as they are for a tool's option of that name."""
    if "NamedFile" not in port.types or port.name == "tracks":
        return False
    return any(
        each.name == port.name and takes_plain_files(each) for tool in commands.load_all() for each in tool.parameters
    )


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _singular(port: Port) -> str:
    return port.name.removesuffix("s") if port.name.endswith("s") else f"{port.name}_file"


def build_job(workflow: Process, given: Mapping[str, Any], cleanup: ExitStack) -> tuple[Job, list[Path]]:
    """The job, with a `Path` for each file, and the sheets that were read for it."""
    job: Job = {}
    sheets: list[Path] = []
    for port in workflow.inputs.values():
        value = given.get(port.name)
        if "Sample" in port.types:
            sheets += [given[port.name], given["clusters"], given["tracks"]]
            value = _samples(given, cleanup)
        elif _without_sheet(port):
            value = _listed_files(port, value or [], cleanup) or None
        elif "NamedFile" in port.types:
            value = _named_files(port, given, cleanup) or None
            sheets.append(given[port.name])
        elif "File" in port.types and value is not None:
            value = _checked(value, cleanup)
        if value is not None:
            job[port.name] = value
    if GENES[0] in workflow.inputs and (genes := given["genes"]):
        if len(genes) == 1 and _looks_like_a_file(genes[0]):
            job[GENES[0]] = readable(Path(genes[0]), cleanup)
        else:
            job[GENES[1]] = ",".join(genes)
    return job, [sheet for sheet in sheets if sheet]


def _listed_files(port: Port, files: Sequence[tuple[str, Path]], cleanup: ExitStack) -> list[dict[str, Any]]:
    if port.required and not files:
        raise InputError(f"give {_flag(port.name)} FILE...")
    names = [name or path.name.partition(".")[0] for name, path in files]
    if len(set(names)) < len(names):
        names = [name or path.absolute().parent.name for name, path in files]
    return [{"name": name, "file": readable(path, cleanup)} for name, (_, path) in zip(names, files, strict=True)]


def _named_files(port: Port, given: Mapping[str, Any], cleanup: ExitStack) -> list[dict[str, Any]]:
    files = given[_singular(port)] or []
    if sheet := given[port.name]:
        from distal.formats.sheets import read_named_files

        files = read_named_files(readable(sheet, cleanup)) + files
    if port.required and not files:
        raise InputError(f"give {_flag(port.name)} SHEET or {_flag(_singular(port))} NAME=FILE")
    return [{"name": name, "file": readable(path, cleanup)} for name, path in files]


def _samples(given: Mapping[str, Any], cleanup: ExitStack) -> list[dict[str, Any]]:
    from distal.terminal.clusters import split_into_samples
    from distal.terminal.samples import read_samples

    common = _named_files(sample_fields()["tracks"], given, cleanup)
    if given["clusters"]:
        # Beside the outputs, where there is room and where a cluster's nodes can read.
        beside = next(path for path in (given["out_dir"], *given["out_dir"].absolute().parents) if path.is_dir())
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix=".distal-clusters-", dir=beside)))
        samples = split_into_samples(readable(given["clusters"], cleanup), common, folder)
    else:
        samples = read_samples(readable(given["samples"], cleanup), sample_fields(), given["assay"])
        for sample in samples:
            own = [track | {"file": readable(track["file"], cleanup)} for track in sample["tracks"]]
            sample["tracks"] = own + common
    for field in _optional_fields():
        value = given[field.name]
        value = _checked(value, cleanup) if value and "File" in field.types else value
        for sample in samples:
            sample.setdefault(
                field.name, value.replace("{sample}", sample["name"]) if isinstance(value, str) else value
            )
    return samples


def _checked(value: Any, cleanup: ExitStack) -> Any:
    """Files that can be read. Where a model's name may stand for a file, it stays a name."""
    if isinstance(value, list):
        return [_checked(each, cleanup) for each in value]
    if isinstance(value, str) and (value in choices.SHIPPED_MODELS or not _looks_like_a_file(value)):
        return value
    return readable(Path(value), cleanup)


def _looks_like_a_file(text: str) -> bool:
    suffixes = (".txt", ".tsv", ".csv", ".list", ".json", ".gz")
    # A long list of genes is no file name, and the system would say so with an error.
    return "/" in text or text.lower().endswith(suffixes) or (len(text) < 200 and Path(text).is_file())
