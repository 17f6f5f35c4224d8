"""What every tool's command line promises. New tools are found by themselves."""

import random
import shutil
import subprocess
import sys

import pytest

from cwl_jobs import assert_holds
from distal import __version__, cli, commands
from distal.commands._shared import EXAMPLE_TRACKS
from distal.wrappers import workflows
from distal.wrappers.command_line import example_command
from distal.wrappers.declaration import Example, Input, ModelInput, NamedInput, Output

TOOLS = commands.load_all()
each_tool = pytest.mark.parametrize("tool", TOOLS, ids=lambda tool: tool.name)
BAD_FILES = {"missing": None, "empty": b"", "noise": b"\x00\xff" + random.Random(0).randbytes(3000)}


def answer(capsys, *arguments):
    with pytest.raises(SystemExit) as stopped:
        cli.main(arguments)
    assert stopped.value.code == 0
    return capsys.readouterr().out


@each_tool
def test_help_and_version(tool, capsys):
    text = answer(capsys, tool.name, "--help")
    assert all(parameter.flag in text for parameter in tool.parameters)
    assert f"  distal {tool.name} --" in text
    assert answer(capsys, tool.name, "--version") == f"distal {__version__}\n"
    assert shutil.which(f"distal-{tool.name}")


@pytest.mark.parametrize("name", workflows.names())
def test_run_offers_every_input_of_a_workflow(name, capsys):
    text = answer(capsys, "run", "--workflow", name, "--help")
    for port in workflows.shipped(name).inputs:
        assert ("--genes" if port in ("gene_list", "gene_names") else f"--{port.replace('_', '-')}") in text


def test_help_imports_nothing_heavy():
    script = (
        "import sys; from distal import cli, commands; from distal.terminal import run; commands.load_all();"
        "print(*{'numpy', 'pandas', 'pyarrow', 'cwltool', 'rich'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout.strip() == b""


@each_tool
def test_examples_write_what_they_promise(tool, worked_example):
    assert {name for example in tool.examples for name in example.expect} == {each.name for each in tool.having(Output)}
    for example in tool.examples:
        for name, texts in example.expect.items():
            assert_holds(worked_example / example.arguments[name], texts, name)


@pytest.mark.parametrize("fault", BAD_FILES)
@pytest.mark.parametrize(
    ("tool", "parameter"),
    [
        pytest.param(tool, parameter, id=f"{tool.name} {parameter.flag}")
        for tool in TOOLS
        for parameter in tool.having(Input, NamedInput, ModelInput)
    ],
)
def test_a_bad_file_gets_one_message_that_names_it(tool, parameter, fault, worked_example, distal, tmp_path):
    bad = tmp_path / "my file.dat"
    if BAD_FILES[fault] is not None:
        bad.write_bytes(BAD_FILES[fault])
    example = next((each for each in tool.examples if parameter.name in each.arguments), tool.examples[0])
    # A recipe takes the place of the model, and a run without enough tracks stops before it reads one.
    arguments = {
        name: value for name, value in example.arguments.items() if (name, parameter.name) != ("recipe", "model")
    }
    if parameter.name == "tracks":
        arguments.setdefault("tracks", EXAMPLE_TRACKS)
    for each in tool.having(Input, NamedInput, ModelInput):
        values = arguments.get(each.name, [])
        values = list(values) if each.many or not values else [values]
        if isinstance(each.spec, NamedInput):
            values = [(name, worked_example / file) for name, file in values]
            values[:1] = (
                [(values[0][0] if values else arguments.get("links", [("DNase",)])[0][0], bad)]
                if each is parameter
                else values[:1]
            )
        else:
            values = [worked_example / file if (worked_example / file).exists() else file for file in values]
            values[:1] = [bad] if each is parameter else values[:1]
        if values:
            arguments[each.name] = values if each.many else values[0]

    message = distal.fails("", *example_command(tool, Example(arguments, {}))[1:])
    errors = [line for line in message.splitlines() if ": error: " in line]
    assert len(errors) == 1
    assert str(bad) in errors[0]
