"""Write test-data/: the simulated files of `distal example`, and the outputs of every tool's examples."""

import contextlib
import shutil
from pathlib import Path

from distal import commands
from distal.cli import main
from distal.wrappers.command_line import example_command

if __name__ == "__main__":
    folder = Path(__file__).resolve().parents[1] / "test-data"
    shutil.rmtree(folder, ignore_errors=True)
    main(["example", "--out-dir", str(folder)])
    with contextlib.chdir(folder):
        for tool in commands.load_all():
            for example in tool.examples:
                main([*example_command(tool, example)[1:], "--quiet"])
