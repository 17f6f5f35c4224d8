"""One module per executable: declare, read, one library call, write.

A module imports its libraries inside its function, so that `--help` and a wrong option answer at once.
"""

import importlib
import pkgutil

from distal.wrappers.declaration import Tool


def names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_")]


def load(name: str) -> Tool:
    tool: Tool = getattr(importlib.import_module(f"{__name__}.{name}"), name)
    return tool


def load_all() -> list[Tool]:
    return sorted(map(load, names()), key=lambda tool: tool.stage)
