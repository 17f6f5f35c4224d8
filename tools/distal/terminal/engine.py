"""Running a workflow: a job goes to a CWL engine, and its outputs to a folder."""

import json
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from distal import __version__
from distal.errors import InputError
from distal.terminal.display import Display
from distal.terminal.jobs import Staging
from distal.terminal.results import ResultFolder
from distal.wrappers.workflows import Job, find

_CONTAINER_FLAGS = {"singularity": ["--singularity"], "podman": ["--podman"], "docker": []}
_SECONDS_TO_CANCEL_JOBS = 60


@dataclass(frozen=True)
class Engine:
    toil: bool = False
    container: str | None = None
    threads: int | None = None
    arguments: Sequence[str] = ()  # passed on as they are

    def command(self, workflow: Path, work: Path, samples: int) -> list[str]:
        where = (
            _CONTAINER_FLAGS[self.container] if self.container else ["--no-container", "--preserve-entire-environment"]
        )
        own = self._toil(work) if self.toil else self._cwltool(samples)
        return [
            *own,
            *where,
            "--relax-path-checks",
            "--no-compute-checksum",
            *self.arguments,
            str(workflow),
            "job.json",
        ]

    def _cwltool(self, samples: int) -> list[str]:
        return [
            *(sys.executable, "-m", "distal.terminal.launcher", str(samples), f"--parallel-max={self.threads or 0}"),
            *("--disable-color", "--disable-pull", "--leave-outputs", "--cachedir=steps", "--tmpdir-prefix=tmp/"),
        ]

    def _toil(self, work: Path) -> list[str]:
        program = shutil.which("toil-cwl-runner", path=_environment()["PATH"])
        if program is None:
            raise InputError("toil-cwl-runner is not installed; `pip install 'toil[cwl]'` brings it")
        store = work / "jobstore"
        # Toil can go on from a store only once the workflow is in it.
        if not (begun := any(store.rglob("rootJobStoreID"))):
            shutil.rmtree(store, ignore_errors=True)
        cores = [f"--maxCores={self.threads}"] if self.threads else []
        return [program, f"--jobStore={store}", f"--outdir={work / 'outputs'}", *cores, *["--restart"] * begun]


def run_workflow(
    name: str, job: Job, out_dir: Path, *, engine: Engine | None = None, protected: Sequence[Path] = ()
) -> dict[str, Any]:
    """Run a shipped workflow or a CWL file, and return the paths of its outputs in `out_dir`, by their names.

    The job is CWL's, with a `Path` for each file: `{"tracks": [{"name": "DNase", "file": Path("dnase.bed")}], ...}`.
    No output replaces one of its files, or one of `protected`. A step that fails raises `InputError`.
    """
    workflow, engine, staging = find(name), engine or Engine(), Staging(job)
    results = ResultFolder(out_dir, workflow.path.stem, inputs=[*staging.files.values(), *protected])
    results.refuse_overwriting(workflow.file_names(job))
    with results.working(f"{__version__} {engine.toil} {workflow.document} {staging.identity}") as work:
        (work / "job.json").write_bytes(staging.text)
        with Display(workflow.count_steps(job), staging, work) as display:
            command = engine.command(workflow.path, work, len(job.get("samples") or [job]))
            outputs = _execute(command, work, display, has_remote_jobs=engine.toil)
        return results.publish(outputs, display.transcript)


def _environment() -> dict[str, str]:
    # Engines give each step an empty home. Numba and Matplotlib would rebuild their caches in it every time.
    cache = {"XDG_CACHE_HOME": os.path.expanduser("~/.cache")}  # noqa: PTH111 (it never raises)
    return cache | dict(os.environ) | {"PATH": os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])}


def _execute(command: Sequence[str], work: Path, display: Display, *, has_remote_jobs: bool) -> dict[str, Any]:
    answer = work / "outputs.json"
    with (
        answer.open("wb") as stdout,
        subprocess.Popen(
            command,
            cwd=work,
            env=_environment(),
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=subprocess.PIPE,
            text=True,
            errors="replace",
        ) as process,
    ):
        try:
            for line in process.stderr or ():
                display.read(line.rstrip("\n"))
        except BaseException:
            if has_remote_jobs:  # the engine has to take them back
                process.send_signal(signal.SIGINT)
                with suppress(subprocess.TimeoutExpired):
                    process.communicate(timeout=_SECONDS_TO_CANCEL_JOBS)
            _kill(process.pid)
            raise
    if process.returncode:
        if display.errors[:1] == ["interrupted"]:  # the signal reached a step first
            raise KeyboardInterrupt
        if display.errors:
            raise InputError("\n".join(display.errors))
        raise ChildProcessError("the workflow stopped; the engine's last words were:\n" + "\n".join(display.last_words))
    outputs: dict[str, Any] = json.loads(answer.read_bytes())
    return outputs


def _kill(pid: int) -> None:
    """End the engine and its steps, for which it would wait."""
    with suppress(psutil.NoSuchProcess):
        engine = psutil.Process(pid)
        engine.suspend()
        for process in [*engine.children(recursive=True), engine]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
