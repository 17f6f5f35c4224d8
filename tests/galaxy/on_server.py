"""The wrappers and workflows on a real Galaxy. `make test-galaxy` runs this file, in Planemo's environment."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import pytest
import server
from galaxy.tool_util.verify.interactor import GalaxyInteractorApi, verify_tool
from playwright.sync_api import expect, sync_playwright
from server import TEST_DATA, TOOLS_BIN, WRAPPERS

TOOLS = server.tool_files()
TOOL_TESTS = [(tool, at) for tool, path in TOOLS.items() for at, _ in enumerate(ElementTree.parse(path).iter("test"))]
HOSTILE = """a'b"c $(touch hit) `touch hit`; touch hit # <i>α</i>"""


def planemo(*arguments):
    done = subprocess.run([Path(sys.executable).with_name("planemo"), *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="session")
def connections(tmp_path_factory):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with server.running(tmp_path_factory.mktemp("galaxy"), port) as both:
        yield both


@pytest.fixture(scope="session")
def galaxy(connections):
    return connections[0]


def test_tools_lint():
    planemo("lint", "--fail_level", "warn", "--report_level", "warn", *TOOLS.values())


def test_workflows_lint():
    assert {"predict.gxwf.yml", "train.gxwf.yml"} <= {path.name for path in server.workflow_files()}
    planemo("workflow_lint", "--fail_level", "warn", *server.workflow_files())


@pytest.fixture(scope="session")
def tool_runs(request, connections):
    """The selected tool tests, a few at a time: each spends most of its time waiting for Galaxy."""
    user, admin = connections

    def run(tool, index):
        keys = {"api_key": user.key, "master_api_key": admin.key}
        interactor = GalaxyInteractorApi(galaxy_url=user.base_url, test_data=[str(TEST_DATA)], **keys)
        verify_tool(tool, interactor, test_index=index, quiet=False)

    selected = [item.callspec.params for item in request.session.items if item.originalname == "test_tool"]
    with ThreadPoolExecutor(3) as pool:
        yield {(each["tool"], each["index"]): pool.submit(run, **each) for each in selected}


@pytest.mark.parametrize(("tool", "index"), TOOL_TESTS)
def test_tool(tool_runs, tool, index):
    tool_runs[tool, index].result()


@pytest.mark.parametrize("workflow", server.workflow_files(), ids=lambda path: path.name.partition(".")[0])
def test_workflow(connections, workflow, tmp_path):
    user, admin = connections
    results = tmp_path / "results.json"
    planemo(
        *("test", "--engine", "external_galaxy", "--galaxy_url", user.base_url, "--no_shed_install"),
        *("--galaxy_user_key", user.key, "--galaxy_admin_key", admin.key, "--simultaneous_uploads"),
        *("--test_output", tmp_path / "results.html", "--test_output_json", results, workflow),
    )
    assert {test["data"]["status"] for test in json.loads(results.read_text())["tests"]} == {"success"}
