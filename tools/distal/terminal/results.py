"""The output folder of a run: it changes only when the run has ended well, and then all at once."""

import fcntl
import json
import logging
import os
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from distal.errors import FileError, InputError
from distal.wrappers.staging import uninterrupted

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
            if target.parent != self.folder and target.parent.is_file():
                raise FileError(target.parent, "is a file, and the run writes a folder of this name")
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

        for folder in _entries(outputs, "Directory"):
            moves |= {f"{folder.name}/{file.name}": file for file in sorted(folder.iterdir())}
        for file in _entries(outputs, "File"):
            name = file.name
            while file not in moves.values() and moves.setdefault(name, file) != file:
                name = f"_{name}"
        targets = {source: self.folder / name for name, source in moves.items()}

        def placed(value: Any) -> Any:
            if isinstance(value, list):
                return [placed(each) for each in value]
            if isinstance(value, dict) and "class" in value:
                return targets.get(_path(value), self.folder / _path(value).name)
            return {key: placed(each) for key, each in value.items()} if isinstance(value, dict) else value

        self.refuse_overwriting(moves)
        with uninterrupted():
            (self._work / "identity").unlink()
            # All old files go before the first new one comes, so that two runs' files never stand side by side.
            for name in [*self._earlier_outputs(), *moves]:
                if not self._is_input(self.folder / name):
                    (self.folder / name).unlink(missing_ok=True)
                    if "/" in name:
                        with suppress(OSError):
                            (self.folder / name).parent.rmdir()
            self._listing.write_text(json.dumps(list(moves)))
            for name, source in moves.items():
                (self.folder / name).parent.mkdir(exist_ok=True)
                shutil.move(source, self.folder / name)
        return {name: placed(value) for name, value in outputs.items()}

    def _earlier_outputs(self) -> list[str]:
        try:
            names = json.loads(self._listing.read_text())
        except (OSError, ValueError):
            return []
        return [name for name in names if (self.folder / name).parent.resolve().is_relative_to(self.folder.resolve())]


def _path(entry: Mapping[str, Any]) -> Path:
    return Path(unquote(entry["location"].removeprefix("file://")))


def _entries(value: Any, kind: str) -> list[Path]:
    """The files, or the folders, among an engine's outputs."""
    if isinstance(value, dict) and "class" in value:
        return [_path(value)] if value["class"] == kind else []
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    return [path for part in parts for path in _entries(part, kind)]
