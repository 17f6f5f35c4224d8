"""Runs the commands of docs/tutorial.md on the real data, and checks the output that the page shows.

It takes minutes, so plain pytest does not collect it: `pytest tests/tutorial/from_the_page.py`.
With UPDATE_TUTORIAL=1 it rewrites the page's output, whose prose must then be read again.
"""

import os
import re
import subprocess
from pathlib import Path

import pytest

PAGE = Path(__file__).parents[2] / "docs" / "tutorial.md"
STEP = re.compile(r"```sh\n(?P<commands>.*?)```\n(?:\n```text\n(?P<output>.*?)```\n)?", re.DOTALL)
BETWEEN_STEPS = "-- next step --"


def words(text, number=float):
    return [number(float(word)) if re.fullmatch(r"[0-9]+(\.[0-9]+)?", word) else word for word in text.split()]


def test_the_commands_give_what_the_page_shows(data, tmp_path):
    (tmp_path / "shared").symlink_to(data.parent)
    (tmp_path / "checkout").mkdir()
    page = PAGE.read_text()
    steps = list(STEP.finditer(page))
    script = f"echo {BETWEEN_STEPS}\n".join(step["commands"] for step in steps)
    printed = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script],
        cwd=tmp_path / "checkout",
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout.split(f"{BETWEEN_STEPS}\n")
    shown = [(step, output) for step, output in zip(steps, printed, strict=True) if step["output"] is not None]
    assert shown
    assert (tmp_path / "checkout/out/tutorial/compared/report.html").is_file()
    if os.environ.get("UPDATE_TUTORIAL"):
        for step, output in reversed(shown):
            page = page[: step.start("output")] + output + page[step.end("output") :]
        PAGE.write_text(page)
        pytest.skip("the page was rewritten")
    for step, output in shown:
        assert words(output) == words(step["output"], lambda value: pytest.approx(value, rel=0.02)), step["commands"]
