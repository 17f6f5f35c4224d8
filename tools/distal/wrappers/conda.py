"""The conda recipe, from the package's metadata."""

import configparser
import re
from collections.abc import Sequence

import yaml

from distal import __version__
from distal.wrappers.declaration import Tool

_CONDA_NAMES = {"isal": "python-isal", "matplotlib": "matplotlib-base"}


def recipe(tools: Sequence[Tool], setup_cfg: str) -> str:
    setup = configparser.ConfigParser(interpolation=None)
    setup.read_string(setup_cfg)
    python = f"python {setup['options']['python_requires']}"
    libraries = re.findall(r"^([\w.-]+)(.*)", setup["options"]["install_requires"].lower(), re.MULTILINE)
    programs = ["distal", *(f"distal-{tool.name}" for tool in tools)]
    document = {
        "package": {"name": "distal", "version": __version__},
        "source": {"git_url": "../.."},
        "build": {
            "number": 0,
            "noarch": "python",
            "script": "python -m pip install . --no-deps --no-build-isolation",
            "entry_points": [f"{program} = distal.cli:main" for program in programs],
        },
        "requirements": {
            "host": [python, "pip", "setuptools >=68"],
            "run": [python, *(f"{_CONDA_NAMES.get(name, name)} {bound}".strip() for name, bound in libraries)],
        },
        "test": {"commands": ["python -m distal.warm_up", "distal run --print-path"]},
        "about": {"summary": setup["metadata"]["description"], "license": "MIT", "license_file": "LICENSE"},
    }
    head = "# Written by `make generate` from setup.cfg. Some of the libraries come from the channel bioconda.\n"
    return head + yaml.safe_dump(document, sort_keys=False, width=110)
