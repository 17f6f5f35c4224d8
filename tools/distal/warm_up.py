"""Compile the Numba kernels now rather than in a user's first run: `python -m distal.warm_up`."""

import contextlib
import tempfile
from pathlib import Path

from distal import cli, commands
from distal.wrappers.command_line import example_command


def run_examples(folder: Path) -> None:
    """Run every tool's examples, in a folder with the files of `distal example`."""
    with contextlib.chdir(folder):
        for tool in commands.load_all():
            for example in tool.examples:
                cli.main([*example_command(tool, example)[1:], "--quiet"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="distal-") as scratch:
        cli.main(["example", "--out-dir", scratch, "--quiet"])
        run_examples(Path(scratch))
