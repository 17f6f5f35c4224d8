"""Files on their way in and out of a tool: inputs are checked first, and outputs are renamed into place last."""

import errno
import os
import shutil
import signal
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from distal.errors import FileError, InputError, listing

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def readable(path: Path, cleanup: ExitStack) -> Path:
    """The path of a checked input. A pipe is copied to a file, because readers look at the content first."""
    if not path.exists():
        raise FileError(path, "no such file")
    if path.is_dir():
        raise FileError(path, "is a folder; give a file")
    with path.open("rb") as stream:
        if not stream.peek(1):
            raise FileError(path, "the file is empty")
        if path.is_file():
            return path
        copy = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="distal-"))) / path.name
        with copy.open("wb") as target:
            shutil.copyfileobj(stream, target)
        return copy


def refuse_overwriting(outputs: Sequence[Path], inputs: Sequence[Path]) -> None:
    files = [path for path in outputs if not _is_stream(path)]
    for position, output in enumerate(files):
        if output.exists() and any(path.exists() and output.samefile(path) for path in inputs):
            raise FileError(output, "is also an input; write to another file")
        if output.resolve() in [path.resolve() for path in files[:position]]:
            raise FileError(output, "is named for two outputs")


def _is_stream(path: Path) -> bool:
    named = str(path) in ("-", "/dev/stdout", "/dev/stderr") or str(path.parent) in ("/dev/fd", "/proc/self/fd")
    return named or (path.exists() and not path.is_file() and not path.is_dir())


@contextmanager
def staged_outputs(targets: Mapping[str, Path], suffixes: Mapping[str, str]) -> Iterator[dict[str, Path]]:
    """Paths to write to. They take their targets' places only if the block ends well."""
    with ExitStack() as cleanup:
        staged = {}
        for name, target in targets.items():
            if target.is_dir():
                raise FileError(target, "is a folder; give a file name")
            beside = None if _is_stream(target) else target.resolve().parent
            try:
                if beside:
                    beside.mkdir(parents=True, exist_ok=True)
                folder = cleanup.enter_context(tempfile.TemporaryDirectory(prefix=".distal-partial-", dir=beside))
            except OSError as error:
                raise FileError(target, f"cannot be written: {error.strerror}") from error
            staged[name] = Path(folder) / (target.name + suffixes.get(name, ""))
        try:
            yield staged
            for name, target in targets.items():
                if _is_stream(target):
                    _pour(staged[name], target)
        except OSError as error:
            if error.filename or error.errno not in _NO_ROOM or not targets:
                raise
            raise InputError(f"could not write {listing(targets.values())}: {os.strerror(error.errno or 0)}") from error
        with uninterrupted():
            for name, target in targets.items():
                if not _is_stream(target):
                    staged[name].replace(target.resolve())


def _pour(source: Path, target: Path) -> None:
    # Opened anew, standard output would get an offset of its own, and the shell would write over the table.
    is_stdout = str(target) in ("-", "/dev/stdout")
    with source.open("rb") as stream, open(1 if is_stdout else target, "ab", closefd=not is_stdout) as sink:
        shutil.copyfileobj(stream, sink)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Ignore Ctrl-C and SIGTERM for a moment, so that the outputs are never some new and some old."""
    before = {number: signal.signal(number, signal.SIG_IGN) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
