"""Progress on long work, as log lines: they read the same in a terminal, a cluster log and Galaxy."""

import logging
import time
from collections.abc import Iterable, Iterator, Sized
from typing import TypeVar

log = logging.getLogger(__name__)
SECONDS_BETWEEN_LINES = 5
T = TypeVar("T")


def progress(items: Iterable[T], noun: str, *, rows: bool = False) -> Iterator[T]:
    """Yield the items, and log now and then how many are done, or how many of their rows."""
    done, last = 0, time.monotonic()
    for item in items:
        yield item
        done += len(item) if rows and isinstance(item, Sized) else 1
        if time.monotonic() - last > SECONDS_BETWEEN_LINES:
            log.info("%s %s so far", f"{done:,}", noun)
            last = time.monotonic()
