"""The jobs that test the Galaxy workflows, on simulated files. One without a job gets its tools' example inputs."""

from distal.wrappers.declaration import Example

JOBS: dict[str, dict[str, Example]] = {}
