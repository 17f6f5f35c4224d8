"""Outputs appear whole or not at all, and never replace an input."""

import os
import resource
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from distal.formats import writing
from distal.wrappers.staging import staged_outputs

EARLIER = "an earlier result"


@pytest.fixture
def tiles(distal):
    """A command that writes about 100 kB, beside earlier results."""
    Path("sizes").write_text("chr1\t30000000\n")
    for name in ("out.tsv", "out.tsv.gz", "out.parquet"):
        Path(name).write_text(EARLIER)
    before = set(Path().iterdir())
    yield "elements --chrom-sizes sizes --out"
    assert set(Path().iterdir()) == before
    assert {path.read_text() for path in Path().glob("out.*")} == {EARLIER}


@pytest.mark.parametrize("name", ["out.tsv", "out.tsv.gz", "out.parquet"])
def test_no_room_for_the_output(distal, tiles, name):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (5000, limits[1]))
    try:
        message = distal.fails(tiles, name)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert f"could not write {name}: File too large" in message


def test_a_full_device(distal, tiles):
    assert "could not write /dev/full: No space left on device" in distal.fails(tiles, "/dev/full")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_while_writing(distal, tiles, monkeypatch, number):
    def half_written(path, table):
        path.write_text("half")
        signal.raise_signal(number)

    monkeypatch.setattr(writing, "write_table", half_written)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
    try:
        assert "interrupted" in distal.fails(tiles, "out.tsv")
    finally:
        signal.signal(signal.SIGINT, before)


def test_an_interrupt_between_two_outputs_does_not_part_them(tmp_path, monkeypatch):
    def interrupted(path, target):
        signal.raise_signal(signal.SIGINT)
        path.rename(target)

    monkeypatch.setattr(Path, "replace", interrupted)
    with staged_outputs({"a": tmp_path / "a", "b": tmp_path / "b"}, {}) as staged:
        for path in staged.values():
            path.write_text("new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["new", "new"]


def test_a_kill_leaves_the_earlier_result(tmp_path):
    (tmp_path / "out").write_text(EARLIER)
    script = """if True:
        import pathlib, signal
        from distal.wrappers.staging import staged_outputs
        with staged_outputs({"out": pathlib.Path("out")}, {}) as staged:
            staged["out"].write_text("half")
            signal.raise_signal(signal.SIGKILL)"""
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode == -signal.SIGKILL
    assert [path.read_text() for path in tmp_path.glob("[!.]*")] == [EARLIER]


def test_no_output_replaces_an_input(distal):
    Path("peaks").write_text("chr1\t1\t9\n")
    Path("sheet").write_text("name\tpath\nDNase\tpeaks\n")
    Path("link").symlink_to("peaks")
    for name in ("peaks", "sheet", "link"):
        assert f"{name}: is also an input" in distal.fails("elements --tracks sheet --out", name)
    assert Path("peaks").read_text() == "chr1\t1\t9\n"


def test_missing_and_empty_inputs(distal):
    Path("empty").touch()
    for name, problem in (("absent", "no such file"), ("empty", "the file is empty"), (".", "is a folder")):
        assert f"{name}: {problem}" in distal.fails("elements --out out.tsv --regions", name)


def test_an_input_may_be_a_pipe(distal):
    out, into = os.pipe()
    os.write(into, b"chr1\t1\t9\n")
    os.close(into)
    distal(f"elements --out out.tsv --regions /dev/fd/{out}")
    os.close(out)
    assert Path("out.tsv").read_text().splitlines()[1] == "chr1\t1\t9\tchr1:1-9"


def test_a_table_on_standard_output_keeps_its_place(tmp_path):
    (tmp_path / "a").write_text("chr1\t1\t9\n")
    subprocess.run("{ distal elements --regions a --out -; echo x; } > all", shell=True, cwd=tmp_path, check=True)
    assert (tmp_path / "all").read_text() == "chrom\tstart\tend\telement_id\nchr1\t1\t9\tchr1:1-9\nx\n"
