"""The entry point of `distal` and of every `distal-NAME`."""

import atexit
import gc
import importlib
import sys
from collections.abc import Sequence
from pathlib import Path

from distal import __version__, commands
from distal.wrappers.command_line import run_tool
from distal.wrappers.declaration import NamedFile

TERMINAL_COMMANDS = {
    "run": "Go from tracks and an annotation to enhancer-gene links, through the predict workflow.",
    "example": "Write a small simulated data set with planted links.",
}


def main(argv: Sequence[str] | None = None) -> None:
    if argv is None:
        # In a process of its own. Tools keep their data in arrays, so a search for cycles would only go through
        # the libraries' objects, again and again while they load and once more at the end.
        gc.set_threshold(1_000_000)
        atexit.register(gc.freeze)
        named = Path(sys.argv[0]).name.removeprefix("distal-")
        argv = [named, *sys.argv[1:]] if named in commands.names() else sys.argv[1:]
    name, *arguments = argv or ["--help"]
    if name in commands.names():
        run_tool(commands.load(name), arguments, read_sheet)
    elif name in TERMINAL_COMMANDS:
        importlib.import_module(f"distal.terminal.{name}").main(arguments)
    elif name == "--version":
        print(f"distal {__version__}")
    elif name in ("--help", "-h", "help"):
        print(overview())
    else:
        print(f"distal: error: there is no command {name!r}\n\n{overview()}", file=sys.stderr)
        sys.exit(2)


def read_sheet(path: Path) -> list[NamedFile]:
    from distal.formats.sheets import read_named_files

    return read_named_files(path)


def overview() -> str:
    def lines(summaries: dict[str, str]) -> str:
        return "\n".join(f"  {name:<9} {summary}" for name, summary in summaries.items())

    steps = {tool.name: tool.summary for tool in commands.load_all()}
    return (
        "usage: distal COMMAND [options]\n\nDistal tells which enhancers act on which genes in a cell type.\n\n"
        f"start here:\n{lines(TERMINAL_COMMANDS)}\n\n"
        f"single steps, each also as distal-NAME:\n{lines(steps)}\n\n"
        "`distal COMMAND --help` gives a command's options and an example."
    )
