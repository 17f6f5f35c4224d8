"""Running a workflow: a job goes to a CWL engine, and its outputs to a folder."""

import json
import logging
import os
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from distal import __version__
from distal.errors import InputError
from distal.terminal.display import Display
from distal.terminal.results import ResultFolder
from distal.terminal.workflows import Job, Process, shipped
from distal.wrappers.cwl import file_object

log = logging.getLogger(__name__)


def run_workflow(
    name: str, job: Job, out_dir: Path, *, threads: int | None = None, protected: Sequence[Path] = ()
) -> dict[str, Any]:
    """Run a shipped workflow, and return the paths of its outputs in `out_dir`, by their names.

    The job is CWL's, with a `Path` for each file: `{"tracks": [{"name": "DNase", "file": Path("dnase.bed")}], ...}`.
    No output replaces one of its files, or one of `protected`. A step that fails raises `InputError`.
    """
    workflow = shipped(name)
    files: dict[str, Path] = {}
    described = json.dumps(_with_file_objects(job, files), ensure_ascii=False, indent=1)
    stamps = [(path.stat().st_size, path.stat().st_mtime_ns) for path in files.values()]
    results = ResultFolder(out_dir, name, inputs=[*files.values(), *protected])
    results.refuse_overwriting(map(workflow.file_name, workflow.outputs))
    with results.working(f"{__version__} {described} {stamps}") as work:
        (work / "job.json").write_text(described, encoding="utf-8", errors="surrogateescape")
        with Display(workflow.count_steps(job), files, work) as display:
            outputs = _execute(_cwltool(workflow, threads), work, display)
        return results.publish(outputs, display.transcript)


def _with_file_objects(value: Any, files: dict[str, Path]) -> Any:
    """Give each file a name of its own in `files`, so that a message about a staged copy can be traced back."""
    if isinstance(value, dict):
        return {key: _with_file_objects(each, files) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_with_file_objects(each, files) for each in value]
    if not isinstance(value, Path):
        return value
    name = value.name
    while files.setdefault(name, value) != value:
        name = f"{value.absolute().parent.name}_{name}"
    return file_object(value) | {"basename": name}


def _cwltool(workflow: Process, threads: int | None) -> list[str]:
    return [
        *(sys.executable, "-c", "import sys, cwltool.main; sys.exit(cwltool.main.run(sys.argv[1:]))"),
        *("--no-container", "--preserve-entire-environment", "--parallel", f"--parallel-max={threads or 0}"),
        *("--relax-path-checks", "--no-compute-checksum", "--disable-color", "--leave-outputs"),
        *("--cachedir=steps", "--tmpdir-prefix=tmp/", str(workflow.path), "job.json"),
    ]


def _environment() -> dict[str, str]:
    # Engines give each step an empty home. Numba and Matplotlib would rebuild their caches in it every time.
    cache = {"XDG_CACHE_HOME": os.path.expanduser("~/.cache")}  # noqa: PTH111 (it never raises)
    return cache | dict(os.environ) | {"PATH": os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])}


def _execute(command: Sequence[str], work: Path, display: Display) -> dict[str, Any]:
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
        ) as engine,
    ):
        try:
            for line in engine.stderr or ():
                display.read(line.rstrip("\n"))
        except BaseException:
            _stop(engine.pid)
            raise
    if engine.returncode:
        if display.errors:
            raise InputError("\n".join(display.errors))
        raise ChildProcessError("the workflow stopped; the engine's last words were:\n" + "\n".join(display.last_words))
    outputs: dict[str, Any] = json.loads(answer.read_bytes())
    return outputs


def _stop(pid: int) -> None:
    """End the engine and its steps, for which it would wait."""
    engine = psutil.Process(pid)
    engine.suspend()
    for process in [*engine.children(recursive=True), engine]:
        with suppress(psutil.NoSuchProcess):
            process.kill()
