"""The record of an input file."""

import hashlib
from pathlib import Path

from distal.models.model import InputFile


def input_file(role: str, name: str, path: Path) -> InputFile:
    with path.open("rb") as stream:
        return InputFile(role=role, name=name, file=path.name, sha256=hashlib.file_digest(stream, "sha256").hexdigest())
