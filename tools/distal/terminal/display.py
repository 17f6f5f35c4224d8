"""What a user sees of an engine's log: the tools' own lines, and how far the run is."""

import logging
import re
import sys
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Self

from distal.terminal.jobs import Staging

log = logging.getLogger(__name__)
_TOOL_LINE = re.compile(r"\s*(?P<program>distal \w+): (?:(?P<level>error|warning): )?(?P<text>.*)")
_STEP_LINE = re.compile(r"[A-Z]+ \[job (?P<step>\S+)\] (?P<event>Using cached output|completed \w+|.*?\$ )")


class Display:
    """Reads the engine's log line by line. It passes on notes and warnings, and keeps errors for the end."""

    def __init__(self, steps: int, staging: Staging, work: Path) -> None:
        self.errors: list[str] = []
        self.transcript: list[str] = []
        self.last_words: deque[str] = deque(maxlen=25)
        self._steps, self._done = steps, 0
        self._running: list[str] = []
        self._staging = staging
        self._sample_of: dict[str, str] = {}
        self._started, self._command_goes_on = "", False
        names = "|".join(map(re.escape, sorted(staging.files, key=len, reverse=True)))
        folder = rf"(?:{re.escape(str(work))}|/)[^\s'\"]*?/stg[0-9a-f-]{{36}}/"
        self._staged = re.compile(rf"{folder}(?P<name>(?:{names})(?![\w-]|\.\w))?")
        self._said: set[str] = set()
        self._cleanup = ExitStack()
        self._show: Callable[[], None] = lambda: None

    def __enter__(self) -> Self:
        if sys.stderr.isatty() and log.isEnabledFor(logging.INFO):
            from rich import progress
            from rich.console import Console

            bar = progress.Progress(
                progress.SpinnerColumn(),
                progress.BarColumn(),
                progress.MofNCompleteColumn(),
                progress.TimeElapsedColumn(),
                progress.TextColumn("{task.description}", markup=False),
                console=Console(stderr=True, soft_wrap=True),
                transient=True,
                refresh_per_second=4,
            )
            task = self._cleanup.enter_context(bar).add_task("starting", total=self._steps)
            self._show = lambda: bar.update(task, completed=self._done, description=", ".join(self._running[:4]))
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def read(self, line: str) -> None:
        in_command, self._command_goes_on = self._command_goes_on, line.endswith(" \\")
        found = self._staged.search(line) if in_command else None
        if found and (sample := self._staging.samples.get(found["name"])):
            self._sample_of[self._started] = sample
        line = self._staged.sub(lambda found: str(self._staging.files.get(found["name"], "")), line)
        if said := _TOOL_LINE.fullmatch(line):
            self._relay(said["program"], said["level"], said["text"])
        elif event := _STEP_LINE.match(line):
            self._advance(event["step"], event["event"])
        elif not line.startswith("INFO ") and not in_command:
            self.last_words.append(line)

    def _relay(self, program: str, level: str | None, text: str) -> None:
        # Several steps read the same file, and say the same of it.
        if text in self._said:
            return
        self._said.add(text)
        if level == "error":
            self.errors.append(text)
            return
        self.transcript.append(f"{program}: {'warning: ' if level else ''}{text}")
        log.log(logging.WARNING if level else logging.INFO, "%s", text, extra={"program": program})

    def _advance(self, step: str, event: str) -> None:
        sample = self._sample_of.get(step)
        if event.endswith("$ "):
            self._started = step
            self._running.append(step)
        elif event.endswith("Fail"):
            self.last_words.append(f"the step {step} failed")
            if sample and self.errors:
                self._relay("", "error", f"this stopped the sample {sample}")
        else:
            self._done += 1
            self._running = [each for each in self._running if each != step]
            if not sys.stderr.isatty():
                how = "done" if event == "completed success" else "kept from the interrupted run"
                log.info("step %d of %d %s: %s", self._done, max(self._steps, self._done), how, step)
        self._show()
