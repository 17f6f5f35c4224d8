"""A tool's command line: its parser, and the run with clear errors and outputs that appear whole or not at all."""

import argparse
import logging
import os
import shlex
import signal
import sys
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, NoReturn

from distal import __version__
from distal.errors import InputError
from distal.wrappers.declaration import (
    Cores,
    Example,
    Input,
    ModelInput,
    NamedFile,
    NamedInput,
    Option,
    Output,
    Parameter,
    Tool,
)
from distal.wrappers.staging import readable, refuse_overwriting, staged_outputs

TABLE_FORMATS = ("tsv", "tsv.gz", "parquet")
SheetReader = Callable[[Path], list[NamedFile]]


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: error: {message} (see {self.prog} --help)\n")


def example_command(tool: Tool, example: Example) -> list[str]:
    words = ["distal", tool.name]
    for parameter in tool.parameters:
        if (value := example.arguments.get(parameter.name)) is None:
            continue
        if isinstance(parameter.spec, NamedInput):
            words += [word for name, file in value for word in (f"--{parameter.spec.singular}", f"{name}={file}")]
        elif parameter.type is bool:
            words.append(parameter.flag)
        else:
            words += [parameter.flag, *map(str, value if parameter.many else [value])]
    return words


def example_text(tool: Tool, example: Example, width: int = 100) -> str:
    """The example's command, folded between options."""
    first, *options = shlex.join(example_command(tool, example)).split(" --")
    lines = [first]
    for option in options:
        if len(lines[-1]) + len(option) > width:
            lines[-1] += " \\"
            lines.append("   ")
        lines[-1] += f" --{option}"
    return "\n".join(lines)


def build_parser(tool: Tool) -> Parser:
    example = textwrap.indent(example_text(tool, tool.examples[0], width=72), "  ")
    parser = Parser(
        prog=f"distal {tool.name}",
        usage="%(prog)s [options]",
        description="\n\n".join(textwrap.fill(part, 80) for part in [tool.summary, *tool.details.split("\n\n")]),
        epilog=f"example, on the files of `distal example` and of the earlier tools' examples:\n{example}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    inputs, outputs = parser.add_argument_group("inputs"), parser.add_argument_group("outputs")
    settings, advanced = parser.add_argument_group("settings"), parser.add_argument_group("advanced")
    for parameter in tool.parameters:
        spec = parameter.spec
        usual = outputs if isinstance(spec, Output) else settings if isinstance(spec, Option | Cores) else inputs
        _add_argument(advanced if spec.advanced else usual, parameter)
    if any(isinstance(each.spec, Output) and each.spec.is_table for each in tool.parameters):
        outputs.add_argument("--out-format", choices=TABLE_FORMATS, help="Format of tables (default: by the suffix)")
    parser.add_argument("--version", action="version", version=f"distal {__version__}")
    parser.add_argument("--quiet", action="store_true", help="print only warnings and errors")
    return parser


def _add_argument(group: argparse._ArgumentGroup, parameter: Parameter) -> None:
    spec = parameter.spec
    text = parameter.description.replace("%", "%%")
    if parameter.required:
        text += " (required)"
    elif parameter.shown_default:
        text += f" (default: {parameter.shown_default})"
    if takes_plain_files(parameter):
        group.add_argument(
            parameter.flag, type=maybe_named_file, nargs="+", action="extend", metavar="[NAME=]FILE", help=text
        )
    elif isinstance(spec, NamedInput):
        sheet = f"{text} A sheet with the columns name and path; paths are relative to the sheet."
        group.add_argument(parameter.flag, type=Path, metavar="SHEET", help=sheet)
        group.add_argument(
            f"--{spec.singular}", type=named_file, action="append", metavar="NAME=FILE", help="One file; repeat it."
        )
    elif parameter.type is bool:
        group.add_argument(parameter.flag, action="store_true", help=text)
    else:
        words = {Path: "FILE", int: "N", float: "X", str: "NAME_OR_FILE" if isinstance(spec, ModelInput) else "TEXT"}
        several: dict[str, Any] = {"nargs": "+", "action": "extend"} if parameter.many else {}
        group.add_argument(
            parameter.flag,
            type=_number(parameter) if parameter.type in (int, float) else parameter.type,
            choices=parameter.choices or None,
            required=parameter.required,
            metavar=None if parameter.choices else words[parameter.type],
            help=text,
            **several,
        )


def named_file(text: str) -> NamedFile:
    name, _, path = text.partition("=")
    if not name.strip() or not path:
        raise argparse.ArgumentTypeError(f"{text!r} is not NAME=FILE")
    return name.strip(), Path(path)


def maybe_named_file(text: str) -> NamedFile:
    return named_file(text) if "=" in text and not Path(text).exists() else ("", Path(text))


def takes_plain_files(parameter: Parameter) -> bool:
    """Whether named files come without a sheet, and may leave it to the tool to name them."""
    return isinstance(parameter.spec, NamedInput) and parameter.spec.singular == parameter.name


def _number(parameter: Parameter) -> Callable[[str], float]:
    spec = parameter.spec
    least = spec.minimum if isinstance(spec, Option) else 1
    most = spec.maximum if isinstance(spec, Option) else None
    low, high = -(2**32) + 1 if least is None else least, 2**32 - 1 if most is None else most

    def number(text: str) -> float:
        value = float(text)
        if not low <= value <= high:
            raise argparse.ArgumentTypeError(f"{text} is not between {low:,} and {high:,}")
        if parameter.type is int and not value.is_integer():
            raise argparse.ArgumentTypeError(f"{text} is not a whole number")
        return int(value) if parameter.type is int else value

    return number


class _Lines(logging.Formatter):
    def __init__(self, program: str) -> None:
        super().__init__()
        self.program = program

    def format(self, record: logging.LogRecord) -> str:
        level = "" if record.levelno < logging.WARNING else f"{record.levelname.lower()}: "
        program = getattr(record, "program", self.program)  # a workflow passes on its steps' lines
        return "\n".join(f"{program}: {level}{line}" for line in record.getMessage().splitlines())


class _StandardError(logging.Handler):
    """It looks the stream up for each line, since a progress bar puts its own in that place."""

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):
            sys.stderr.write(f"{self.format(record)}\n")


@contextmanager
def reporting(program: str, quiet: bool) -> Iterator[None]:
    """Log to standard error under the program's name, and end on bad input with its message and status 1."""
    log, handler = logging.getLogger("distal"), _StandardError()
    handler.setFormatter(_Lines(program))
    log.addHandler(handler)
    log.setLevel(logging.WARNING if quiet else logging.INFO)
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    except KeyboardInterrupt:
        log.error("interrupted")
        sys.exit(130)
    except BrokenPipeError:
        sys.exit(141)
    except (InputError, OSError, MemoryError) as error:
        named = isinstance(error, OSError) and error.filename
        log.error(f"{error.filename}: {error.strerror}" if named else str(error) or "out of memory")  # type: ignore[union-attr]
        sys.exit(1)
    finally:
        signal.signal(signal.SIGTERM, previous)
        log.removeHandler(handler)


def run_tool(tool: Tool, argv: Sequence[str], read_sheet: SheetReader) -> None:
    parser = build_parser(tool)
    given = vars(parser.parse_args(argv))
    arguments = {each.name: given[each.name] for each in tool.parameters if given[each.name] is not None}
    for parameter in tool.having(Cores):
        arguments.setdefault(
            parameter.name, len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
        )
    # Arrow, OpenMP and BLAS size their pools from these when they are first imported.
    os.environ["OMP_NUM_THREADS"] = str(arguments.get("threads", 1))
    os.environ["OPENBLAS_NUM_THREADS"] = "1"

    with reporting(parser.prog, given["quiet"]), ExitStack() as cleanup:
        read: list[Path] = []

        def checked(path: Path) -> Path:
            read.append(path)
            return readable(path, cleanup)

        for parameter in tool.parameters:
            spec, value = parameter.spec, arguments.get(parameter.name)
            if takes_plain_files(parameter):
                if parameter.required and not value:
                    parser.error(f"give {parameter.flag} FILE...")
                arguments[parameter.name] = [(name, checked(path)) for name, path in value or []]
            elif isinstance(spec, NamedInput):
                files = (read_sheet(checked(value)) if value else []) + (given[spec.singular] or [])
                if parameter.required and not files:
                    parser.error(f"give {parameter.flag} SHEET or --{spec.singular} NAME=FILE")
                arguments[parameter.name] = [(name, checked(path)) for name, path in files]
            elif isinstance(spec, Input) and value:
                arguments[parameter.name] = [checked(path) for path in value] if parameter.many else checked(value)
            elif isinstance(spec, ModelInput) and value:
                read += map(Path, value if parameter.many else [value])

        targets = {each.name: arguments[each.name] for each in tool.having(Output) if each.name in arguments}
        suffixes = {
            each.name: f".{given['out_format']}"
            for each in tool.parameters
            if isinstance(each.spec, Output) and each.spec.is_table and given["out_format"]
        }
        refuse_overwriting(list(targets.values()), read)
        with staged_outputs(targets, suffixes) as staged:
            tool.function(**arguments | staged)
