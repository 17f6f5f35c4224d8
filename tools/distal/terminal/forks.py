"""Distal's tools as forks of one process that has loaded their libraries, which take longer than many a step does."""

import gc
import importlib
import multiprocessing
import os
import runpy
import sys
import tempfile
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.reduction import recv_handle, send_handle

# Not scikit-learn: OpenMP would size its pool before a step has said how many threads it may use.
_PRELOADED = (
    *("distal.formats.tracks", "distal.formats.writing", "distal.features.build", "distal.models.planning"),
    *("distal.cli", "distal.models.kernel", "distal.report.build", "distal.report.page"),
)
_FORK = multiprocessing.get_context("fork")


class Forks:
    """Make it before any thread starts. The standard library's fork server fails under a long TMPDIR."""

    def __init__(self) -> None:
        self._requests, theirs = _FORK.Pipe()
        self._server = _FORK.Process(target=self._serve, args=(theirs,))
        self._server.start()
        self._sending = threading.Lock()
        theirs.close()

    def close(self) -> None:
        self._requests.close()
        self._server.join()

    def run(self, command: Sequence[str], environment: Mapping[str, str], folder: str) -> int:
        """The exit status of `distal-NAME ARGUMENTS`. Like an engine, it sends the tool's output to standard error."""
        ours, theirs = _FORK.Pipe()
        with ours:
            with theirs, self._sending:
                send_handle(self._requests, theirs.fileno(), os.getpid())
            ours.send((list(command), dict(environment), folder))
            try:
                return int(ours.recv())
            except EOFError:
                print(f"{command[0]} was killed; it may have run out of memory", file=sys.stderr)
                return 1

    def _serve(self, requests: Connection) -> None:
        self._requests.close()
        os.dup2(2, 1)
        os.environ["OPENBLAS_NUM_THREADS"] = "1"
        with suppress(EOFError, KeyboardInterrupt):
            for name in _PRELOADED:
                importlib.import_module(name)
            gc.freeze()
            while True:
                with Connection(recv_handle(requests)) as step:
                    _FORK.Process(target=_run_tool, args=(step,)).start()


def _run_tool(step: Connection) -> None:
    sys.argv, environment, folder = step.recv()
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    tempfile.tempdir = None
    gc.enable()
    status: object = 1
    try:
        runpy.run_module("distal", run_name="__main__")
        status = 0
    except SystemExit as stop:
        status = stop.code or 0
    finally:
        sys.stdout.flush()
        step.send(status)
