"""Timing whole processes."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

DISTAL = str(Path(sys.executable).with_name("distal"))
# A child inherits its parent's peak memory, so a small process in between starts it and reports on it.
METER = """
import os, sys
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print(f"\\n{status} {usage.ru_utime + usage.ru_stime} {usage.ru_maxrss / 1024}", file=sys.stderr)
"""


@dataclass(frozen=True)
class Timing:
    work: str
    program: str
    cpu_seconds: float
    wall_seconds: float
    peak_mb: float  # of the largest process


def timed(work: str, program: str, *commands: list) -> Timing:
    """Run the commands in turn. A command that ends in `">", path` writes its output there."""
    cpu, peak, began = 0.0, 0.0, time.monotonic()
    for command in commands:
        words, target = (command[:-2], command[-1]) if ">" in command else (command, os.devnull)
        with Path(target).open("wb") as out:
            metered = [sys.executable, "-S", "-c", METER, *map(str, words)]
            log = subprocess.run(metered, stdout=out, stderr=subprocess.PIPE, text=True, check=True).stderr
        status, seconds, megabytes = map(float, log.split()[-3:])
        if status:
            raise RuntimeError(f"{' '.join(map(str, words))} failed:\n{log[-2000:]}")
        cpu, peak = cpu + seconds, max(peak, megabytes)
    return Timing(work, program, cpu, time.monotonic() - began, peak)
