"""The output folder of a run: it changes only when the run has ended well, and then all at once."""

import fcntl
import json
import logging
import os
import shutil
import signal
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlparse

from distal.errors import FileError, InputError

log = logging.getLogger(__name__)


class ResultFolder:
    def __init__(self, folder: Path, workflow: str, inputs: Sequence[Path]) -> None:
        self.folder = folder
        self._inputs = inputs
        self._work = folder.resolve() / f".distal-{workflow}-work"
        self._log_name = f"{workflow}.log"
        # What the last run wrote, so that the next can remove what it does not write again.
        self._listing = folder / f".distal-{workflow}-outputs.json"

    def refuse_overwriting(self, names: Iterable[str]) -> None:
        for target in (self.folder / name for name in [*names, self._log_name] if name):
            if target.is_dir():
                raise FileError(target, "is a folder, and the run writes a file of this name; choose another --out-dir")
            if self._is_input(target):
                raise FileError(target, "is an input, and the run writes a file of this name; choose another --out-dir")

    def _is_input(self, path: Path) -> bool:
        return path.exists() and any(each.exists() and path.samefile(each) for each in self._inputs)

    @contextmanager
    def working(self, identity: str) -> Iterator[Path]:
        """A folder for the engine. It outlives an interruption, for the next run of the same identity."""
        if self.folder.exists() and not self.folder.is_dir():
            raise FileError(self.folder, "is a file; --out-dir takes a folder")
        created = [path for path in (self.folder, *self.folder.parents) if not path.exists()]
        with self._locked():
            marker = self._work / "identity"
            if marker.is_file() and marker.read_bytes() == os.fsencode(identity):
                log.info("resuming the interrupted run in %s", self.folder)
            else:
                shutil.rmtree(self._work, ignore_errors=True)
                self._work.mkdir(parents=True)
                marker.write_bytes(os.fsencode(identity))
            try:
                yield self._work
            except InputError:
                shutil.rmtree(self._work, ignore_errors=True)
                with suppress(OSError):
                    for path in created:
                        path.rmdir()
                raise
            except (KeyboardInterrupt, ChildProcessError):
                log.info("the finished steps are kept; the same command goes on from there")
                raise
            shutil.rmtree(self._work, ignore_errors=True)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        self.folder.mkdir(parents=True, exist_ok=True)
        handle = os.open(self.folder, os.O_RDONLY)
        try:
            try:
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise FileError(self.folder, "another run is writing to this folder") from None
            except OSError:
                pass  # some network file systems cannot lock a folder
            yield
        finally:
            os.close(handle)

    def publish(self, outputs: Mapping[str, Any], transcript: Sequence[str]) -> dict[str, Any]:
        """Move the engine's outputs into the folder, and return their paths."""
        moves = {self._log_name: self._work / self._log_name}
        moves[self._log_name].write_text("".join(f"{line}\n" for line in transcript), encoding="utf-8")

        def place(value: Any) -> Any:
            if isinstance(value, list):
                return [place(each) for each in value]
            if not isinstance(value, dict):
                return value
            source, name = Path(unquote(urlparse(value["location"]).path)), value["basename"]
            if not source.is_relative_to(self._work):
                return source  # an input that the workflow hands through
            while moves.setdefault(name, source) != source:
                name = f"_{name}"
            return self.folder / name

        placed = {name: place(value) for name, value in outputs.items()}
        self.refuse_overwriting(moves)
        with _uninterrupted():
            (self._work / "identity").unlink()
            # All old files go before the first new one comes, so that two runs' files never stand side by side.
            for name in [*self._earlier_outputs(), *moves]:
                if not self._is_input(self.folder / name):
                    (self.folder / name).unlink(missing_ok=True)
            self._listing.write_text(json.dumps(list(moves)))
            for name, source in moves.items():
                source.replace(self.folder / name)
        return placed

    def _earlier_outputs(self) -> list[str]:
        try:
            names = json.loads(self._listing.read_text())
        except (OSError, ValueError):
            return []
        return [name for name in names if (self.folder / name).parent.resolve().is_relative_to(self.folder.resolve())]


@contextmanager
def _uninterrupted() -> Iterator[None]:
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM, signal.SIGHUP})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
