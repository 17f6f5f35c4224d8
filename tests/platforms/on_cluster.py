"""`make test-cluster`: workflows through Toil on a real Slurm of one node, in a network with nothing but loopback."""

import os
import shlex
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import pandas as pd
import pytest

from cwl_jobs import SAMPLES, THRESHOLD, assert_same_map, outermost_workflows, workflow_job, write_sample_sheet
from distal.terminal.engine import Engine, run_workflow
from distal.wrappers import workflows

ON_SLURM = ["--batchSystem=slurm", "--retryCount=0"]
SLURM_CONF = """
ClusterName=distal
SlurmUser=root
SlurmctldHost={host}(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}
SlurmdSpoolDir={folder}
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd.pid
JobCompType=jobcomp/filetxt
JobCompLoc={folder}/jobs.txt
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
ReturnToService=2
NodeName={host} NodeAddr=127.0.0.1 CPUs=4 RealMemory=32000
PartitionName=all Nodes=ALL Default=YES State=UP
"""


def output_of(*command):
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.3)


@pytest.fixture(scope="module")
def slurm():
    """Start Slurm, and give a function that counts the jobs that it has finished."""
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "run this through `make test-cluster`"
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    # Without a second address, Slurm's name look-ups find no IPv4 on the machine.
    subprocess.run(["ip", "address", "add", "127.0.0.2/8", "dev", "lo"], check=True)
    with tempfile.TemporaryDirectory(prefix="slurm-") as name, pytest.MonkeyPatch.context() as patch:
        folder, toil = Path(name), Path(os.environ["TOIL_ENVIRONMENT"]) / "bin"
        folder.chmod(0o755)
        (folder / "slurm.conf").write_text(SLURM_CONF.format(folder=folder, host=socket.gethostname().split(".")[0]))
        offline = shlex.join(map(str, [toil / "python", Path(__file__).with_name("toil_offline.py")]))
        (folder / "toil-cwl-runner").write_text(f'#!/bin/sh\nexec {offline} "$@"\n')
        (folder / "toil-cwl-runner").chmod(0o755)
        patch.setenv("SLURM_CONF", str(folder / "slurm.conf"))
        patch.setenv("PATH", os.pathsep.join([name, os.environ["PATH"], str(toil)]))

        subprocess.run(["mungekey", "--create", f"--keyfile={folder}/munge.key"], check=True)
        files = {"key-file": "key", "socket": "socket", "pid-file": "pid", "seed-file": "seed"}
        munge = ["munged", "--foreground", *(f"--{flag}={folder}/munge.{suffix}" for flag, suffix in files.items())]
        daemons = []
        try:
            with (folder / "daemons.log").open("w") as log:
                daemons.append(subprocess.Popen(munge, stderr=log))
                wait_until((folder / "munge.socket").exists)
                daemons += [subprocess.Popen([each, "-D"], stdout=log, stderr=log) for each in ("slurmctld", "slurmd")]
            wait_until(lambda: output_of("sinfo", "--noheader", "--format=%t") == "idle")
            yield lambda: (folder / "jobs.txt").read_text().count("JobState=COMPLETED")
        finally:
            subprocess.run(["scancel", "--partition=all"])
            for daemon in reversed(daemons):
                daemon.terminate()
                daemon.wait()


def test_three_samples_killed_halfway_end_with_the_links_of_cwltool(slurm, example, tmp_path):
    command = ["distal", "run", "--samples", write_sample_sheet(tmp_path / "samples.tsv", example)]
    command += ["--annotation", example / "annotation.gtf", "--expression", example / "expression_matrix.tsv"]
    command += ["--threshold", str(THRESHOLD)]
    subprocess.run([*command, "--quiet", "--out-dir", tmp_path / "local"], check=True)

    command += ["--out-dir", tmp_path / "cluster", "--toil", "--", *ON_SLURM]
    steps, before = workflows.shipped("samples").count_steps({"samples": SAMPLES}), slurm()
    with subprocess.Popen(command, start_new_session=True) as first:
        wait_until(lambda: slurm() - before >= steps // 2 or first.poll() is not None, 1800)
        assert first.poll() is None
        os.killpg(first.pid, signal.SIGKILL)
    subprocess.run(["scancel", "--partition=all"], check=True)
    wait_until(lambda: not output_of("squeue", "--noheader"))
    assert not list((tmp_path / "cluster").glob("[!.]*"))

    halfway = slurm()
    subprocess.run(command, check=True)
    assert 0 < slurm() - halfway < steps, "it started again from the beginning"
    for sample in SAMPLES:
        assert_same_map(tmp_path / "local" / sample, tmp_path / "cluster" / sample)
    assert (
        len({pd.read_parquet(tmp_path / "cluster" / each / "scores.parquet")["score"].sum() for each in SAMPLES}) == 3
    )


@pytest.mark.parametrize("name", [name for name in outermost_workflows() if name not in ("samples", "atlas")])
def test_every_other_workflow(name, slurm, worked_example, tmp_path):
    before = slurm()
    outputs = run_workflow(name, workflow_job(name, worked_example), tmp_path, engine=Engine(True, arguments=ON_SLURM))
    assert slurm() > before
    for output, entry in workflows.shipped(name).outputs.items():
        assert outputs[output] or not workflows.port(output, entry).required


def test_a_steps_error_reaches_the_user(slurm, example, distal):
    Path("peaks.bed").write_text("chr1\t500\t100\n")
    words = ["--tracks", example / "tracks.tsv", "--annotation", example / "annotation.gtf", "--elements", "peaks.bed"]
    message = distal.fails("run --out-dir out --toil", *words, "--", *ON_SLURM)
    assert "distal run: error: peaks.bed, line 1: the start 500 lies after the end 100" in message
