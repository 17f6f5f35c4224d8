"""A job as an engine reads it."""

import json
import os
from pathlib import Path
from typing import Any

from distal.wrappers.cwl import file_object
from distal.wrappers.workflows import Job


class Staging:
    """Engines show a tool its inputs under other paths. Each file gets a name of its own, which leads back to it."""

    def __init__(self, job: Job) -> None:
        self.files: dict[str, Path] = {}
        self.samples: dict[str, str | None] = {}
        described = {
            name: [self._describe(each, each["name"]) for each in value] if name == "samples" else self._describe(value)
            for name, value in job.items()
        }
        self.text = os.fsencode(json.dumps(described, ensure_ascii=False, indent=1))

    @property
    def identity(self) -> str:
        """It changes when the job does, or one of its files."""
        return repr((self.text, [(path.stat().st_size, path.stat().st_mtime_ns) for path in self.files.values()]))

    def _describe(self, value: Any, sample: str | None = None) -> Any:
        if isinstance(value, dict):
            return {key: self._describe(each, sample) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return [self._describe(each, sample) for each in value]
        if not isinstance(value, Path):
            return value
        name = value.name
        # Samples share no name even for one file: cwltool's cache deadlocks on two equal steps at one time.
        while (self.files.setdefault(name, value), self.samples.setdefault(name, sample)) != (value, sample):
            name = f"{sample or value.absolute().parent.name}_{name}"
        return file_object(value) | {"basename": name}
