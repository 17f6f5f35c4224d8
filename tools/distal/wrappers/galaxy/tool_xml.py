"""A tool's Galaxy wrapper."""

import textwrap
from collections.abc import Callable, Sequence
from typing import Any
from xml.etree.ElementTree import Element

from distal.wrappers.command_line import example_text
from distal.wrappers.declaration import Cores, Example, NamedInput, Output, Tool
from distal.wrappers.galaxy.fields import SECTION, Field, OutputField, fields_of
from distal.wrappers.galaxy.markup import element, indented, render
from distal.wrappers.galaxy.words import in_form_words, lower_first


def tool_id(tool: Tool) -> str:
    return f"distal_{tool.name}"


def describe(tool: Tool) -> str:
    fields = fields_of(tool)
    outputs = [field for field in fields if isinstance(field, OutputField)]
    extras = [part for field in fields for part in field.folded_form()]
    cited = [element("citation", doi, type="doi") for doi in tool.cites]
    wrapper = element(
        "tool",
        element("description", lower_first(tool.summary.removesuffix("."))),
        element("macros", element("import", "macros.xml")),
        element("expand", macro="topics"),
        element("edam_operations", element("edam_operation", tool.operation)),
        element("expand", macro="requirements", cores=2 if tool.having(Cores) else 1, memory=tool.memory_mb),
        element("version_command", f"distal-{tool.name} --version"),
        element("command", _command(tool, fields, outputs), detect_errors="exit_code"),
        element(
            "inputs", *_folded(fields, lambda field: field.form(), *extras, title="Advanced options", expanded=False)
        ),
        element("outputs", *(output.dataset() for output in outputs)),
        element("tests", *(_test(fields, outputs, example) for example in tool.examples)),
        element("help", _help(tool), format="markdown"),
        element("citations", *cited) if cited else element("expand", macro="citations"),
        id=tool_id(tool),
        name=f"Distal {tool.name}",
        version="@TOOL_VERSION@+galaxy@VERSION_SUFFIX@",
        profile="@PROFILE@",
        license="MIT",
    )
    return f"<!-- Written by `make generate` from distal/commands/{tool.name}.py. -->\n{render(wrapper)}"


def _command(tool: Tool, fields: Sequence[Field[Any]], outputs: Sequence[OutputField]) -> str:
    options = [line for field in fields for line in field.command()]
    options += [f'{cores.flag} "\\${{GALAXY_SLOTS:-1}}"' for cores in tool.having(Cores)]
    afterwards = [line for output in outputs for line in output.afterwards()]
    return "\n".join(["@BEGIN@", f"distal-{tool.name}", *indented(options), *afterwards, "@END@", ""])


def _folded(
    fields: Sequence[Field[Any]], parts: Callable[[Field[Any]], list[Element]], *extras: Element, **section: object
) -> list[Element]:
    plain, advanced = (
        [part for field in fields if field.spec.advanced == folded for part in parts(field)] for folded in (False, True)
    )
    advanced += extras
    return plain + ([element("section", *advanced, name=SECTION, **section)] if advanced else [])


def _test(fields: Sequence[Field[Any]], outputs: Sequence[OutputField], example: Example) -> Element:
    given = {name: value for name, value in example.arguments.items() if value is not None}
    filled = [field for field in fields if field.name in given or field in outputs]
    written = [output for output in outputs if output.name in given]
    return element(
        "test",
        *_folded(filled, lambda field: field.test(given.get(field.name))),
        *(output.expectation(given[output.name], example.expect.get(output.name, ())) for output in written),
        expect_num_outputs=len(written),
    )


def _help(tool: Tool) -> str:
    parts = ["**What it does**", tool.summary, *filter(None, [in_form_words(tool.details, tool)])]
    for parameter in tool.parameters:
        if isinstance(spec := parameter.spec, Output):
            parts += filter(None, [f"**Output: {lower_first(spec.label)}**", in_form_words(spec.help, tool)])
            if spec.columns:
                parts.append("\n".join(f"- *{name}*: {meaning}" for name, meaning in spec.columns.items()))

    example, settings = tool.examples[0], []
    for parameter in tool.parameters:
        if (value := example.arguments.get(parameter.name)) is None or isinstance(parameter.spec, Output):
            continue
        if isinstance(parameter.spec, NamedInput):
            words = [f"`{file}` as {name}" for name, file in value]
        else:
            words = ["yes" if each is True else f"`{each}`" for each in (value if parameter.many else [value])]
        settings.append(f"- {parameter.spec.label}: {', '.join(words)}")
    parts += [
        "**Example**",
        "@EXAMPLE_DATA@",
        "\n".join(settings),
        "The same in a terminal:",
        textwrap.indent(example_text(tool, example, width=80), "    "),
        "@ABOUT@",
    ]
    return "\n\n".join(parts) + "\n"
