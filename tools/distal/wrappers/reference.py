"""The manual's reference page for the tools."""

from collections.abc import Sequence

from distal.wrappers.command_line import example_text, takes_plain_files
from distal.wrappers.declaration import NamedInput, Output, Parameter, Tool

_HEAD = """\
<!-- Written by `make generate` from the tools' declarations. -->
# Tool reference

Each tool runs as `distal NAME` or `distal-NAME`, and has the same options in CWL and Galaxy. All take `--help`,
`--version` and `--quiet`. A table's suffix (`.tsv`, `.tsv.gz`, `.parquet`) or `--out-format` sets its format. The
examples run in order, in the folder that `distal example` writes.

| Tool | Job |
|---|---|
"""


def page(tools: Sequence[Tool]) -> str:
    index = "".join(f"| [{tool.name}](#{tool.name}) | {tool.summary} |\n" for tool in tools)
    return _HEAD + index + "".join(map(_section, tools))


def _section(tool: Tool) -> str:
    examples = "\n".join(example_text(tool, example) for example in tool.examples)
    options = "".join(map(_row, tool.parameters))
    return (
        f"\n## {tool.name}\n\n{tool.summary}\n\n{tool.details}\n\n```sh\n{examples}\n```\n\n"
        f"| Option | Meaning |\n|---|---|\n{options}"
    )


def _row(parameter: Parameter) -> str:
    spec, flag, notes = parameter.spec, f"`{parameter.flag}`", [parameter.description]
    if takes_plain_files(parameter):
        flag = f"`{parameter.flag} [NAME=]FILE...`"
    elif isinstance(spec, NamedInput):
        flag = f"`{parameter.flag} SHEET`, `--{spec.singular} NAME=FILE`"
    if parameter.choices:
        notes.append(f"Choices: {', '.join(f'`{choice}`' for choice in parameter.choices)}.")
    if isinstance(spec, Output) and spec.columns:
        notes.append(f"Columns: {'; '.join(f'`{name}` ({meaning})' for name, meaning in spec.columns.items())}.")
    if parameter.required:
        notes.append("Required.")
    elif parameter.shown_default:
        notes.append(f"Default: `{parameter.shown_default}`.")
    return f"| {flag} | {' '.join(notes).replace('|', '&#124;')} |\n"
