import contextlib
import importlib
import os
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from distal import cli, commands
from distal.wrappers.command_line import example_command

ROOT = Path(__file__).parent.parent
os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=30, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"a skip fails in CI: {report.longrepr}"
    return report


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: "hictkpy" in item.fixturenames)


@pytest.fixture(scope="session")
def hictkpy():
    """Once imported, it keeps a core busy, so the tests that ask for it come last."""
    return importlib.import_module("hictkpy")


@pytest.fixture(scope="session")
def data():
    """The folder of real data."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the real data in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def example(tmp_path_factory):
    """The simulated files of `distal example`. Read only."""
    folder = tmp_path_factory.mktemp("example")
    cli.main(["example", "--out-dir", str(folder)])
    return folder


@pytest.fixture(scope="session")
def worked_example(example, tmp_path_factory):
    """The simulated files with the outputs of every tool's examples. Read only."""
    folder = shutil.copytree(example, tmp_path_factory.mktemp("worked"), dirs_exist_ok=True)
    with contextlib.chdir(folder):
        for tool in commands.load_all():
            for each in tool.examples:
                cli.main(example_command(tool, each)[1:])
    return folder


class Distal:
    """Runs a command in process, in the test's own folder. The first argument is split like a shell line."""

    def __init__(self, capsys):
        self.capsys = capsys

    def __call__(self, line, *more):
        """Run it, and return what it logged."""
        self.capsys.readouterr()
        cli.main([*shlex.split(line), *map(str, more)])
        return self.capsys.readouterr().err

    def fails(self, line, *more):
        """Expect a failure that leaves no new file, and return its message."""
        before = set(Path().rglob("*"))
        with pytest.raises(SystemExit) as stopped:
            self(line, *more)
        assert stopped.value.code not in (0, None)
        assert {path for path in Path().rglob("*") if path.is_file()} <= before
        return self.capsys.readouterr().err


@pytest.fixture
def distal(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return Distal(capsys)
