"""Time the predict workflow on a local Galaxy, from K562's three tracks: `make benchmark-galaxy`."""

import sys
import tempfile
import time
from pathlib import Path

import server

TRACKS = {"DNase": "DNase.narrowPeak.gz", "H3K27ac": "H3K27ac.broadPeak.gz", "CTCF": "CTCF.narrowPeak.gz"}


def main(data: Path) -> None:
    files = [data / "annotation/gencode_v10_genes.hg19.gtf.gz", data / "expression/roadmap.RPKM.tsv.gz"]
    files += [data / "peaks/K562" / name for name in TRACKS.values()]
    with tempfile.TemporaryDirectory() as state, server.running(Path(state), server.free_port()) as (galaxy, _):
        workflow, history = server.import_workflows(galaxy)["Distal predict"], galaxy.histories.create_history()["id"]
        began = time.monotonic()
        annotation, expression, *peaks = server.upload(galaxy, history, files, "hg19").values()
        tracks = server.collect(galaxy, history, "Tracks", dict(zip(TRACKS, peaks, strict=True)))
        inputs = {
            "Tracks": {"src": "hdca", "id": tracks},
            "Gene annotation": {"src": "hda", "id": annotation},
            "Expression": {"src": "hda", "id": expression},
            "Expression column": "E123",
        }
        uploaded = time.monotonic()
        run = galaxy.workflows.invoke_workflow(workflow, inputs, history_id=history, inputs_by="name")["id"]
        galaxy.invocations.wait_for_invocation(run, interval=1)
        for job in galaxy.jobs.get_jobs(invocation_id=run, order_by="create_time")[::-1]:
            galaxy.jobs.wait_for_job(job["id"], interval=1)
        ended = time.monotonic()
        links = galaxy.datasets.download_dataset(galaxy.invocations.show_invocation(run)["outputs"]["links"]["id"])
    count = len(links.splitlines()) - 1
    print(f"upload {uploaded - began:.0f} s, workflow {ended - uploaded:.0f} s, {count:,} links")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
