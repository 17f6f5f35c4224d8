"""The simulated data set of `distal example`."""

import numpy as np
import pandas as pd
import pytest

from distal.cli import main
from distal.simulate.world import make_world, nearby, other_cell_type


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_a_seed_gives_the_same_small_files(hictkpy, tmp_path):
    for folder, seed in (("a", "0"), ("b", "0"), ("c", "1")):
        main(["example", "--out-dir", str(tmp_path / folder), "--seed", seed])
    first = contents(tmp_path / "a")
    assert first == contents(tmp_path / "b")
    assert first["planted_links.tsv"] != contents(tmp_path / "c")["planted_links.tsv"]
    assert sum(map(len, first.values())) < 2_200_000
    counts = pd.read_csv(tmp_path / "a/contacts.bedpe", sep="\t", header=None)[6]
    assert hictkpy.File(tmp_path / "a/contacts.cool").fetch().to_df()["count"].tolist() == counts.tolist()


def test_a_users_own_file_is_not_overwritten(tmp_path, capsys):
    (tmp_path / "tracks.tsv").write_text("mine")
    with pytest.raises(SystemExit):
        main(["example", "--out-dir", str(tmp_path)])
    assert "already holds a tracks.tsv" in capsys.readouterr().err
    assert contents(tmp_path) == {"tracks.tsv": b"mine"}


def test_planted_links_are_near_active_and_follow_expression():
    rng = np.random.default_rng(0)
    world = make_world(rng)
    links, elements = world.links, world.elements
    assert links["distance"].median() < nearby(elements, world.genes)["distance"].median() / 4
    assert elements["access"][links["element"]].median() > 1.5 * elements["access"].median()
    cells = [other_cell_type(rng, world) for _ in range(12)]
    access = pd.DataFrame([cell.elements["access"].to_numpy()[links["element"]] for cell in cells])
    expression = pd.DataFrame([cell.genes["expression"].to_numpy()[links["gene"]] for cell in cells])
    assert access.corrwith(expression).mean() > 0.3
