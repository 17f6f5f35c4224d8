"""`make test-install`: Distal from a wheel and from Git, each in a new environment outside the checkout."""

import subprocess
import sys
from pathlib import Path

import pytest

from cwl_jobs import assert_same_map, main_job
from distal import commands

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """One environment serves both: the libraries stay, and Distal is taken out in between."""
    folder = tmp_path_factory.mktemp("environment")
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    return folder


@pytest.fixture(scope="module")
def from_checkout(example, tmp_path_factory):
    folder = tmp_path_factory.mktemp("checkout")
    subprocess.run(["distal", "run", *main_job(example), "--quiet", "--out-dir", folder], check=True)
    return folder


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_package_runs_the_main_job(source, environment, from_checkout, tmp_path):
    def pip(*words):
        subprocess.run([environment / "bin" / "pip", "--quiet", *words], check=True, cwd=tmp_path)

    def distal(*words):
        # Neither the checkout's environment nor the new one is on the PATH.
        clean = {"PATH": "/usr/bin:/bin", "HOME": str(tmp_path)}
        subprocess.run([environment / "bin" / "distal", *words], check=True, cwd=tmp_path, env=clean)

    package = next((ROOT / "dist").glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}"
    pip("uninstall", "--yes", "distal")
    pip("install", "--constraint", ROOT / "containers" / "constraints.txt", package)

    installed = next(environment.glob("lib/*/site-packages/distal"))
    tracked = subprocess.run(
        ["git", "ls-files", "tools/distal", "cwl"], cwd=ROOT, capture_output=True, text=True
    ).stdout
    assert "cwl/workflows/predict.cwl" in tracked
    assert [
        name for name in tracked.splitlines() if not (installed / name.removeprefix("tools/distal/")).exists()
    ] == []
    assert [name for name in commands.names() if not (environment / "bin" / f"distal-{name}").exists()] == []

    distal("example", "--out-dir", "example")
    distal("run", *main_job(Path("example")), "--out-dir", "out")
    assert_same_map(tmp_path / "out", from_checkout)
