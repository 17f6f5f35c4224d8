"""The one error that users see, and helpers that word it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """A fault in what the user gave. Tools print its message without a traceback."""


class FileError(InputError):
    """An input error that names its file."""

    def __init__(self, path: object, problem: str, line: int | None = None) -> None:
        super().__init__(f"{path}: {problem}" if line is None else f"{path}, line {line}: {problem}")


@contextmanager
def blaming(*paths: object) -> Iterator[None]:
    """Name the files behind errors from code that sees only tables."""
    try:
        yield
    except FileError:
        raise
    except InputError as error:
        named = " and ".join(str(path) for path in paths if path is not None)
        if not named:
            raise
        raise FileError(named, str(error)) from error


def listing(items: Iterable[object], most: int = 8) -> str:
    """The first few items, for a message."""
    names = [str(item)[:60] for item in items]
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more if names else "none"
