"""The wrappers and workflows on a real Galaxy. `make test-galaxy` runs this file, in Planemo's environment."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from unittest import mock
from xml.etree import ElementTree

import pytest
import server
from galaxy.tool_util.verify import interactor
from playwright.sync_api import expect
from server import TEST_DATA, TOOLS_BIN

import report_in_browser

TOOLS = server.tool_files()
TOOL_TESTS = [(tool, at) for tool, path in TOOLS.items() for at, _ in enumerate(ElementTree.parse(path).iter("test"))]
HOSTILE = """a'b"c $(touch hit) `touch hit`; touch hit # <i>β</i>"""


def planemo(*arguments):
    done = subprocess.run([Path(sys.executable).with_name("planemo"), *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.fixture(scope="session")
def connections(tmp_path_factory):
    with server.running(tmp_path_factory.mktemp("galaxy"), server.free_port()) as both:
        yield both


@pytest.fixture(scope="session")
def galaxy(connections):
    return connections[0]


def test_tools_lint():
    planemo("lint", "--fail_level", "warn", "--report_level", "warn", *TOOLS.values())


def test_workflows_lint():
    assert {"predict.gxwf.yml", "train.gxwf.yml"} <= {path.name for path in server.workflow_files()}
    planemo("workflow_lint", "--fail_level", "warn", *server.workflow_files())


def distal(*arguments):
    subprocess.run(
        [TOOLS_BIN / "distal", *arguments], check=True, env=os.environ | {"PATH": f"{TOOLS_BIN}:{os.defpath}"}
    )


def dataset(identifier):
    return {"src": "hda", "id": identifier}


def finished(galaxy, invocation):
    """The outputs of a workflow run, once all of its jobs have ended well."""
    galaxy.invocations.wait_for_invocation(invocation, interval=1)
    for job in galaxy.jobs.get_jobs(invocation_id=invocation, order_by="create_time")[::-1]:
        state = galaxy.jobs.wait_for_job(job["id"], interval=1, check=False)["state"]
        assert state == "ok", (job["tool_id"], galaxy.jobs.show_job(job["id"], full_details=True)["stderr"])
    outputs = galaxy.invocations.show_invocation(invocation)["outputs"]
    return {name: galaxy.datasets.show_dataset(output["id"]) for name, output in outputs.items()}


@pytest.fixture(scope="session")
def browser():
    with report_in_browser.chromium() as started:
        yield started


@pytest.fixture(scope="session")
def page(browser):
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    # Galaxy would ask doi.org for each citation.
    page.route("**/api/tools/*/citations", lambda route: route.fulfill(json=[]))
    page.set_default_timeout(300_000)
    expect.set_options(timeout=300_000)
    return page


@pytest.fixture(scope="session")
def workflows(galaxy):
    return server.import_workflows(galaxy)


def test_every_workflow_opens_without_a_warning(galaxy, workflows):
    history = galaxy.histories.create_history("forms")["id"]
    for name, workflow in workflows.items():
        run, editor = (
            galaxy.make_get_request(
                f"{galaxy.url}/workflows/{workflow}/download?history_id={history}&style={style}"
            ).json()
            for style in ("run", "editor")
        )
        assert (run["has_upgrade_messages"], run["step_version_changes"], editor["upgrade_messages"]) == (
            False,
            [],
            {},
        ), name


@pytest.fixture(scope="session")
def first_run(galaxy, workflows, page):
    """What a newcomer does after `make galaxy`, in the browser. Gives the outputs of the predict workflow."""
    history = server.load_example(galaxy)
    page.goto(f"{galaxy.base_url}/history/switch_to_history?hist_id={history}")
    page.goto(f"{galaxy.base_url}/workflows/run?id={workflows['Distal predict']}")
    for label, choice in (("Tracks", ": Tracks"), ("Expression", ": expression.tsv")):
        field = page.locator(f'[data-label="{label}"]')
        field.locator(".multiselect").click()
        field.get_by_role("option").filter(has_text=choice).click()
    with page.expect_response(
        lambda answer: answer.request.method == "POST" and "invocations" in answer.url
    ) as started:
        page.get_by_role("button", name="Run Workflow").click()
    (invocation,) = started.value.json()
    return finished(galaxy, invocation["id"])


def test_the_browser_gives_the_links_of_the_terminal(galaxy, first_run, tmp_path):
    inputs = {"--tracks": "tracks.tsv", "--annotation": "annotation.gtf", "--expression": "expression.tsv"}
    distal("run", *(f"{flag}={TEST_DATA / name}" for flag, name in inputs.items()), "--out-dir", tmp_path)
    expected = (tmp_path / "links.tsv").read_bytes()
    assert expected.count(b"\n") > 10
    assert galaxy.datasets.download_dataset(first_run["links"]["id"]) == expected
    assert first_run["links"]["extension"] == "tabular"


def test_the_report_works_inside_galaxy(galaxy, first_run, browser, page):
    report = first_run["report"]["id"]
    with report_in_browser.opened(browser, f"{galaxy.base_url}/datasets/{report}/display/?preview=True") as alone:
        assert alone.locator("#links").count()
        report_in_browser.check_page(alone)
    page.goto(f"{galaxy.base_url}/datasets/{report}")
    expect(page.frame_locator("#center iframe:visible").locator("#link-table tbody tr").first).to_be_visible()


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


@pytest.fixture(scope="session")
def tool_runs(request, connections):
    """The selected tool tests, through Galaxy's own test runner, a few at a time since they mostly wait."""
    user, admin = connections
    selected = [item.callspec.params for item in request.session.items if item.originalname == "test_tool"]
    params = [param for each in selected for param in ElementTree.parse(TOOLS[each["tool"]]).iterfind("tests//param")]
    named = {name for param in params for name in param.get("value", "").split(",")}
    history = user.histories.create_history("tool tests")["id"]
    uploaded = server.upload(user, history, [path for path in TEST_DATA.iterdir() if path.name in named])

    def stage(runner, tool, files, **_):
        # The runner would upload each file of each test in a job of its own, which takes most of the time.
        runner.uploads = {file["fname"]: dataset(uploaded[file["fname"]]) for file in files}

    def run(tool, index):
        runner = interactor.GalaxyInteractorApi(galaxy_url=user.base_url, api_key=user.key, master_api_key=admin.key)
        interactor.verify_tool(tool, runner, test_index=index)

    cheaper = {"stage_data_in_history": stage, "wait_on": partial(interactor.wait_on, delta=1.5)}  # asks less often
    # All end before the fixture does: pytest changes the environment between tests, while requests would be reading it.
    with mock.patch.multiple(interactor, **cheaper), ThreadPoolExecutor(3) as pool:
        return {(each["tool"], each["index"]): pool.submit(run, **each) for each in selected}


@pytest.mark.parametrize(("tool", "index"), TOOL_TESTS)
def test_tool(tool_runs, tool, index):
    tool_runs[tool, index].result()


def test_names_stay_text_and_the_build_passes_on(galaxy, tmp_path):
    history = galaxy.histories.create_history("names")["id"]
    files = server.upload(galaxy, history, [TEST_DATA / name for name in ("elements.tsv", "CTCF.narrowPeak")], "hg19")
    for identifier in files.values():
        galaxy.histories.update_dataset(history, identifier, name=HOSTILE)
    regions, peaks = files.values()
    ways = {
        "each": {
            "tracks|entries_0|assay|known": "other",
            "tracks|entries_0|assay|name": HOSTILE,
            "tracks|entries_0|files": [dataset(peaks)],
        },
        "collection": {
            "tracks|collection": {"src": "hdca", "id": server.collect(galaxy, history, "t", {f"{HOSTILE}: 1": peaks})}
        },
    }
    expected = tmp_path / "expected.tsv"
    track = f"{HOSTILE}={TEST_DATA}/CTCF.narrowPeak"
    distal("extract", "--regions", TEST_DATA / "elements.tsv", "--track", track, "--out", expected)
    assert HOSTILE in expected.read_text()
    for way, inputs in ways.items():
        run = galaxy.tools.run_tool(
            history, "distal_extract", {"regions": dataset(regions), "tracks|way": way} | inputs
        )
        output = galaxy.datasets.wait_for_dataset(run["outputs"][0]["id"], interval=1)
        assert galaxy.datasets.download_dataset(output["id"]) == expected.read_bytes()
        assert output["genome_build"] == "hg19"


def test_an_error_names_the_dataset(galaxy, tmp_path):
    (tmp_path / "my notes.txt").write_text("These are not genes.\n")
    history = galaxy.histories.create_history("error")["id"]
    (notes,) = server.upload(galaxy, history, [tmp_path / "my notes.txt"]).values()
    galaxy.histories.update_dataset(history, notes, datatype="tabular")
    galaxy.datasets.wait_for_dataset(notes, interval=1)
    (job,) = galaxy.tools.run_tool(history, "distal_genes", {"annotation": dataset(notes)})["jobs"]
    assert galaxy.jobs.wait_for_job(job["id"], interval=1, check=False)["state"] == "error"
    message = galaxy.jobs.show_job(job["id"], full_details=True)["tool_stderr"]
    assert "my_notes.txt" in message and "Traceback" not in message


@pytest.mark.parametrize("tool", TOOLS)
def test_form(galaxy, page, tool):
    page.goto(f"{galaxy.base_url}/?tool_id={tool}")
    form = page.locator("#center")
    expect(form).to_contain_text("About Distal")
    for label in ElementTree.parse(TOOLS[tool]).iterfind("inputs/param[@label]"):
        expect(form).to_contain_text(label.get("label"))
    page.set_viewport_size({"width": 1600, "height": 2600})
    form.screenshot(path=server.WRAPPERS.parent / f"out/galaxy-forms/{tool}.png")  # for a look at the wording
