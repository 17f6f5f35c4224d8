"""`distal run`: the job that it builds, its messages, and the folder that it leaves."""

import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from cwl_jobs import assert_same_map, check_workflow, main_job, write_sample_sheet
from distal.errors import InputError
from distal.terminal import options, run
from distal.terminal.display import Display
from distal.terminal.jobs import Staging
from distal.terminal.results import ResultFolder
from distal.wrappers import workflows
from distal.wrappers.cwl import file_object


def job_of(workflow, *words):
    process = workflows.shipped(workflow)
    given = run.build_parser(process).parse_args([*map(str, words), "--out-dir", "out"])
    with ExitStack() as cleanup:
        return options.build_job(process, vars(given), cleanup)[0]


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_an_interrupted_run_resumes_and_gives_the_links_of_plain_cwltool(example, distal, tmp_path):
    inputs, out = shutil.copytree(example, tmp_path / "my données #1"), tmp_path / "résultat 50%"
    out.mkdir()
    (out / "links.tsv").write_text("an earlier result")
    command = ["distal", "run", *main_job(inputs), "--out-dir", out]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as first:
        # The engine reports a step just before it stores it, so only the five that this one waited for are sure.
        next(line for line in first.stderr if line.endswith("done: pair_up\n"))
        first.terminate()
        assert "interrupted" in first.stderr.read()
    assert first.returncode == 130
    assert [path.name for path in out.glob("[!.]*")] == ["links.tsv"]
    assert (out / "links.tsv").read_text() == "an earlier result"

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ANOTHER_SHELL", "1")
        log = distal("run", *command[2:])
    assert log.count("kept from the interrupted run") >= 5
    assert "distal export: " in log
    assert not list(out.glob(".*work"))
    check_workflow("predict", example, tmp_path / "plain", "--no-container")
    assert_same_map(out, tmp_path / "plain")


def test_a_steps_error_reaches_the_user_with_their_path(example, distal):
    Path("my data").mkdir()
    Path("my data/genes é.gtf").write_text('chr1\tsource\tgene\tone\t200\t.\t+\t.\tgene_id "A";\n')
    own = distal.fails("genes --annotation 'my data/genes é.gtf' --out genes.tsv")
    through_run = distal.fails("run", *main_job(example), "--annotation", "my data/genes é.gtf", "--out-dir", "a/b")
    assert "my data/genes é.gtf, line 1" in own
    assert through_run.splitlines()[-1] == own.strip().replace("distal genes", "distal run")
    assert not Path("a").exists()


KILLING_A_FORK = """
import os, psutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from distal.terminal.forks import Forks

os.mkfifo("pipe")
with closing(Forks()) as forks, ThreadPoolExecutor() as pool:
    status = pool.submit(forks.run, ["distal-genes", "--annotation=pipe", "--out=genes.tsv"], {}, ".")
    with open("pipe", "w"):  # it opens once the step reads it
        (server,) = psutil.Process().children()
        server.children()[0].kill()
        assert status.result() == 1
    assert forks.run(["distal-genes", "--version"], {}, ".") == 0
"""


def test_a_killed_step_fails_and_the_next_one_runs(tmp_path):
    # In a process of its own, since this one has threads and must not fork.
    done = subprocess.run([sys.executable, "-c", KILLING_A_FORK], cwd=tmp_path, capture_output=True, timeout=120)
    assert (done.returncode, done.stdout) == (0, b""), done.stderr
    assert b"distal-genes was killed" in done.stderr


@pytest.mark.workflows
def test_each_cluster_gets_the_map_of_its_own_fragments(example, distal):
    fragments, clusters = example / "ATAC.fragments.tsv", example / "clusters.tsv"
    common = ["--annotation", example / "annotation.gtf"]
    distal(f"run --workflow separate_samples --track ATAC={fragments} --clusters {clusters} --out-dir all", *common)
    distal(f"fragments --fragments {fragments} --clusters {clusters} --cluster cluster2 --out own.tsv")
    distal("run --track ATAC=own.tsv --out-dir one", *common)
    first, second, alone = (Path(name, "links.tsv").read_text() for name in ("all/cluster1", "all/cluster2", "one"))
    assert first != second == alone
    assert alone.count("\n") > 10


def test_no_output_replaces_an_input(example, distal):
    shutil.copy(example / "annotation.bed", "genes.tsv")
    message = distal.fails("run", *main_job(example), "--annotation", "genes.tsv", "--out-dir", ".")
    assert "genes.tsv: is an input" in message


@pytest.mark.parametrize("option", ["--annotation", "--tracks", "--genes", "--model", "--pairs"])
def test_a_missing_file_is_named_before_anything_runs(option, example, distal):
    message = distal.fails("run", *main_job(example), option, "nowhere.tsv", "--out-dir", "out")
    assert message == "distal run: error: nowhere.tsv: no such file\n"


def test_options_become_a_job(example):
    annotation, peaks = example / "annotation.gtf", example / "DNase.narrowPeak"
    job = job_of("predict", "--annotation", annotation, "--track", f"DNase={peaks}", "--genes", "A,B", "C")
    assert job == {"annotation": annotation, "tracks": [{"name": "DNase", "file": peaks}], "gene_names": "A,B,C"}
    job = job_of("predict", "--annotation", annotation, "--genes", example / "gene_list.txt", "--model", "ripple")
    assert job == {"annotation": annotation, "gene_list": example / "gene_list.txt", "model": "ripple"}
    job = job_of("train", "--annotation", annotation, "--no-range-from-loops", "--ratio", "0")
    assert job == {"annotation": annotation, "range_from_loops": False, "ratio": 0}


def test_sheets_of_samples(example, tmp_path):
    matrix, common = example / "expression_matrix.tsv", ["--annotation", example / "annotation.gtf"]
    sheet = write_sample_sheet(tmp_path / "samples.tsv", example)
    samples = job_of("samples", "--samples", sheet, "--expression", matrix, *common)["samples"]
    assert [(each["name"], each["expression_column"], len(each["tracks"])) for each in samples] == [
        (f"cell0{number}", f"cell0{number}", 11) for number in (1, 2, 3)
    ]
    one_file_each = ["--samples", example / "panel.tsv", "--assay", "DNase", "--expression-column", "{sample}"]
    last = job_of("samples", *one_file_each, "--expression", matrix, *common)["samples"][-1]
    assert last["tracks"] == [{"name": "DNase", "file": example / "cell12.DNase.narrowPeak"}]
    assert (last["expression"], last["expression_column"]) == ([matrix], "cell12")


def test_clusters_become_samples(example):
    process, fragments = workflows.shipped("samples"), example / "ATAC.fragments.tsv"
    words = ["--clusters", example / "clusters.tsv", "--track", f"ATAC={fragments}", "--out-dir", example.parent / "o"]
    words += ["--track", f"CTCF={example / 'CTCF.narrowPeak'}", "--annotation", example / "annotation.gtf"]
    cluster_of = dict(line.split("\t") for line in (example / "clusters.tsv").read_text().splitlines()[1:])
    rows = [line.split("\t")[:4] for line in fragments.read_text().splitlines() if not line.startswith("#")]
    with ExitStack() as cleanup:
        job, _ = options.build_job(process, vars(run.build_parser(process).parse_args(map(str, words))), cleanup)
        assert {sample["name"] for sample in job["samples"]} == set(cluster_of.values())
        for sample in job["samples"]:
            atac, ctcf = (track["file"] for track in sample["tracks"])
            found = [line.split("\t")[:4] for line in atac.read_text().splitlines() if not line.startswith("#")]
            assert found == [row for row in rows if cluster_of.get(row[3]) == sample["name"]]
            assert ctcf == example / "CTCF.narrowPeak"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("name\tpath\na\tx.bed\n", "--assay"),
        ("sample\tname\tpath\n../a\tDNase\tx.bed\n", "line 2: '../a' cannot name a folder"),
        ("sample\tname\tpath\na\tDNase\tx.bed\nA\tDNase\tx.bed\n", "differ only in case"),
        ("sample\tname\tpath\na\tDNase\ty.bed\n", "line 2: there is no file y.bed"),
        (
            "sample\tname\tpath\texpression_column\na\tDNase\tx.bed\tp\na\tCTCF\tx.bed\tq\n",
            "a second expression_column",
        ),
    ],
)
def test_bad_sheets_of_samples(text, complaint, distal):
    Path("x.bed").write_text("chr1\t1\t2\n")
    Path("sheet.tsv").write_text(text)
    assert complaint in distal.fails("run --samples sheet.tsv --annotation x.bed --out-dir out")


def test_an_error_names_the_right_one_of_two_files_with_one_name(tmp_path):
    job = {"samples": [{"name": name, "tracks": [{"name": "DNase", "file": Path(name, "x.bed")}]} for name in "ab"]}
    staging = Staging(job)
    staged = f"{tmp_path}/tmp/k/stg{'0' * 36}/{next(name for name, path in staging.files.items() if path.match('b/*'))}"
    display = Display(1, staging, tmp_path)
    for line in (
        "INFO [job plan_2] /somewhere$ distal-plan \\",
        f"    --track=DNase={staged}",
        f"distal plan: error: {staged}, line 3: broken",
        "WARNING [job plan_2] completed permanentFail",
    ):
        display.read(line)
    assert display.errors == ["b/x.bed, line 3: broken", "this stopped the sample b"]


def publish(folder, files, inputs=()):
    results = ResultFolder(folder, "predict", inputs)
    with results.working("a job") as work:
        for name, text in files.items():
            (work / name).write_text(text)
        return results.publish({name: file_object(work / name) for name in files}, [])


def test_a_run_removes_what_only_the_earlier_run_wrote(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    publish(tmp_path, {"links.tsv": "1", "query.tsv": "1", "panel.npz": "1"})
    assert publish(tmp_path, {"links.tsv": "2"}, [tmp_path / "panel.npz"]) == {"links.tsv": tmp_path / "links.tsv"}
    assert {path.name for path in tmp_path.glob("[!.]*")} == {"notes.txt", "links.tsv", "panel.npz", "predict.log"}
    assert (tmp_path / "links.tsv").read_text() == "2"


def test_a_failed_run_leaves_the_earlier_result(tmp_path):
    publish(tmp_path, {"links.tsv": "1"})
    before = contents(tmp_path)
    with pytest.raises(InputError, match="is an input"):
        publish(tmp_path, {"other.tsv": "2", "links.tsv": "2"}, [tmp_path / "links.tsv"])
    assert contents(tmp_path) == before


def test_two_runs_do_not_share_a_folder(tmp_path):
    with ResultFolder(tmp_path, "predict", []).working("one"), pytest.raises(InputError, match="another run"):
        publish(tmp_path, {})


def test_a_changed_file_starts_the_run_afresh(tmp_path):
    peaks = tmp_path / "peaks.bed"
    peaks.write_text("1")
    before = Staging({"elements": peaks}).identity
    with pytest.raises(KeyboardInterrupt), ResultFolder(tmp_path, "predict", []).working(before) as work:
        (work / "a step").touch()
        raise KeyboardInterrupt
    assert (work / "a step").exists()
    peaks.write_text("22")
    with ResultFolder(tmp_path, "predict", []).working(Staging({"elements": peaks}).identity) as work:
        assert not (work / "a step").exists()
