"""A Galaxy on 127.0.0.1 with Distal's tools. Run as a script, it also loads the workflows and the example data."""

import argparse
import csv
import json
import os
import secrets
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import requests
import yaml
from bioblend.galaxy import GalaxyInstance

WRAPPERS = Path(__file__).resolve().parents[1]
TEST_DATA = WRAPPERS / "test-data"
TOOLS_BIN = WRAPPERS.parent / ".venv/bin"
SERVER_BIN = WRAPPERS.parent / ".galaxy/server/bin"
START_SECONDS = 600
EXAMPLE_HISTORY = "Distal example (simulated)"
EXAMPLE_FILES = (
    "loops.bedpe",
    "crispr.tsv",
    "gene_list.txt",
    "expression.tsv",
    "annotation.gtf",
)  # forms pick the last


def tool_files() -> dict[str, Path]:
    """The wrappers by their tool ids, in the order of the steps."""
    listed = ElementTree.parse(WRAPPERS / "tool_conf.xml").iter("tool")
    paths = [WRAPPERS / tool.attrib["file"] for tool in listed]
    return {ElementTree.parse(path).getroot().attrib["id"]: path for path in paths}


def workflow_files() -> list[Path]:
    return sorted(WRAPPERS.glob("workflows/*.gxwf.yml"))


def _configure(state: Path, url: str, bootstrap_key: str) -> dict[str, Any]:
    (bundled,) = SERVER_BIN.parent.glob("lib/python*/site-packages/galaxy/tools")
    stock = ("bundled/data_source/upload.xml", "relabel_from_file.xml", "build_list_1.2.0.xml")
    texts = {
        "tool_config_file": "<toolbox>" + "".join(f'<tool file="{bundled / name}"/>' for name in stock) + "</toolbox>",
        "tool_sheds_config_file": "<tool_sheds/>",
        "tool_data_table_config_path": "<tables/>",  # Galaxy's sample fetches a list from the web
    }
    settings: dict[str, Any] = yaml.safe_load(Path(__file__).with_name("galaxy.yml").read_text())["galaxy"]
    for option, text in texts.items():
        settings[option] = str(state / f"{option}.xml")
        Path(settings[option]).write_text(text)
    secret = state / "id_secret"
    if not secret.exists():
        secret.write_text(secrets.token_hex(16))
    settings["job_config"]["execution"]["environments"]["distal"]["env"][0]["value"] = f"{TOOLS_BIN}:$PATH"
    settings["job_config"]["tools"] = [{"id": tool, "environment": "distal"} for tool in tool_files()]
    return settings | {
        "tool_config_file": [settings["tool_config_file"], str(WRAPPERS / "tool_conf.xml")],
        "sanitize_allowlist_file": str(WRAPPERS / "sanitize_allowlist.txt"),
        "builds_file_path": str(Path(__file__).with_name("builds.txt")),
        "data_dir": str(state / "data"),
        "managed_config_dir": str(state / "config"),
        "id_secret": secret.read_text(),
        "bootstrap_admin_api_key": bootstrap_key,
        "galaxy_infrastructure_url": url,
    }


@contextmanager
def _process(command: Sequence[str], state: Path) -> Iterator[subprocess.Popen[bytes]]:
    environment = os.environ | {
        "PATH": f"{SERVER_BIN}:{os.environ['PATH']}",
        "VIRTUAL_ENV": str(SERVER_BIN.parent),
        "GALAXY_CONFIG_FILE": str(state / "galaxy.yml"),
    }
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    with (state / f"{command[0]}.log").open("wb") as log:
        process = subprocess.Popen(command, cwd=state, env=environment, stdout=log, stderr=log, start_new_session=True)
    try:
        yield process
    finally:
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(10)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def running(state: Path, port: int) -> Iterator[tuple[GalaxyInstance, GalaxyInstance]]:
    """Start Galaxy with its data in `state`, and give the connections of its one user and of an admin."""
    url, bootstrap_key = f"http://127.0.0.1:{port}", secrets.token_hex(16)
    state.mkdir(mode=0o700, parents=True, exist_ok=True)
    settings = _configure(state, url, bootstrap_key)
    (state / "galaxy.yml").write_text(yaml.safe_dump({"galaxy": settings}))
    with ExitStack() as cleanup:
        web = cleanup.enter_context(_process(["galaxy-web", "--bind", f"127.0.0.1:{port}"], state))
        _await_start(web, state / "galaxy-web.log")
        worker = (
            "celery --app galaxy.celery worker --pool threads --concurrency 2 --queues galaxy.internal,galaxy.external"
        )
        cleanup.enter_context(_process([*worker.split(), "--without-mingle", "--without-gossip"], state))
        requests.get(url, timeout=120).raise_for_status()  # the first visit makes the user
        admin = GalaxyInstance(url, key=bootstrap_key)
        (user,) = admin.users.get_users()
        yield GalaxyInstance(url, key=admin.users.get_or_create_user_apikey(user["id"])), admin


def _await_start(web: subprocess.Popen[bytes], log: Path) -> None:
    # The log tells, since whatever answers at the port could be another program.
    deadline = time.monotonic() + START_SECONDS
    while "Uvicorn running on" not in (text := log.read_text(errors="replace")):
        if web.poll() is not None or time.monotonic() > deadline:
            sys.exit("\n".join([*text.splitlines()[-15:], f"Galaxy did not start. Its whole log is {log}."]))
        time.sleep(0.5)


def upload(galaxy: GalaxyInstance, history: str, files: Sequence[Path], dbkey: str = "?") -> dict[str, str]:
    """Upload files in one job, with their datatypes detected as for any user. Gives the datasets' ids by name."""
    elements = [{"src": "files", "name": path.name, "dbkey": dbkey, "auto_decompress": True} for path in files]
    targets = [{"destination": {"type": "hdas"}, "elements": elements}]
    with ExitStack() as cleanup:
        streams = {f"files_{at}|file_data": cleanup.enter_context(path.open("rb")) for at, path in enumerate(files)}
        form = {"history_id": history, "targets": json.dumps(targets)}
        answer = requests.post(
            f"{galaxy.url}/tools/fetch", form, files=streams, headers={"x-api-key": galaxy.key}, timeout=600
        )
    answer.raise_for_status()
    galaxy.jobs.wait_for_job(answer.json()["jobs"][0]["id"], interval=0.5)
    return {path.name: dataset["id"] for path, dataset in zip(files, answer.json()["outputs"], strict=True)}


def collect(galaxy: GalaxyInstance, history: str, name: str, datasets: Mapping[str, str]) -> str:
    elements = [{"name": identifier, "src": "hda", "id": dataset} for identifier, dataset in datasets.items()]
    description = {"name": name, "collection_type": "list", "element_identifiers": elements}
    return str(galaxy.histories.create_dataset_collection(history, description)["id"])


def upload_sheet(galaxy: GalaxyInstance, history: str, sheet: Path, dbkey: str = "?") -> str:
    """Upload the files of a track sheet, and give the collection that names their assays."""
    with sheet.open() as lines:
        tracks = [(row["name"], sheet.parent / row["path"]) for row in csv.DictReader(lines, delimiter="\t")]
    datasets = upload(galaxy, history, [path for _, path in tracks], dbkey)
    return collect(galaxy, history, "Tracks", {f"{name}: {path.name}": datasets[path.name] for name, path in tracks})


def import_workflows(galaxy: GalaxyInstance) -> dict[str, str]:
    """Import or update every workflow, and give their ids by name."""
    present = {each["name"]: each["id"] for each in galaxy.workflows.get_workflows()}
    for path in workflow_files():
        workflow = yaml.safe_load(path.read_text())
        if workflow["label"] in present:
            galaxy.workflows.update_workflow(present[workflow["label"]], workflow=workflow)
        else:
            present[workflow["label"]] = galaxy.workflows.import_workflow_dict(workflow)["id"]
    return present


def load_example(galaxy: GalaxyInstance) -> str:
    """The history with the example data."""
    if found := galaxy.histories.get_histories(name=EXAMPLE_HISTORY):
        return str(found[0]["id"])
    history: str = galaxy.histories.create_history(EXAMPLE_HISTORY)["id"]
    upload_sheet(galaxy, history, TEST_DATA / "tracks.tsv")
    upload(galaxy, history, [TEST_DATA / name for name in EXAMPLE_FILES])
    return history


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8080)
    parser.add_argument("--state", type=Path, default=SERVER_BIN.parents[1] / "state", help="folder for the histories")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    print("Starting Galaxy, which takes about a minute.", flush=True)
    with suppress(KeyboardInterrupt), running(options.state.resolve(), options.port) as (galaxy, _):
        import_workflows(galaxy)
        address = f"{galaxy.base_url}/history/switch_to_history?hist_id={load_example(galaxy)}"
        print(f"Galaxy is ready, with the example data:\n\n    {address}\n")
        print('Open Workflows, run "Distal predict", and pick the Tracks and the Expression.')
        print("Ctrl-C stops Galaxy. Your histories are kept for the next start.", flush=True)
        signal.pause()


if __name__ == "__main__":
    main()
