import shutil

import h5py
import numpy as np
import pandas as pd
import pytest

from distal.errors import FileError
from distal.formats.contacts import open_contacts

NAMES = ["chrom1", "start1", "end1", "chrom2", "start2", "end2", "count"]


def at(contacts, chrom, first, second):
    return contacts.values(pd.Series(chrom, index=range(len(first))), np.asarray(first), np.asarray(second))


@pytest.fixture(scope="module")
def listed(example):
    return pd.read_table(example / "contacts.bedpe", names=NAMES).sample(frac=1, random_state=0, ignore_index=True)


@pytest.mark.parametrize("name", ["contacts.bedpe", "contacts.cool"])
def test_every_format_gives_the_listed_counts_under_any_name(example, listed, tmp_path, name):
    contacts = open_contacts(shutil.copy(example / name, tmp_path / "map.dat"))
    assert contacts.resolution == 50_000
    assert (at(contacts, listed["chrom1"], listed["end2"] - 1, listed["start1"]) == listed["count"]).all()
    assert np.isnan(at(contacts, ["other", listed["chrom1"][0]], [0, 0], [0, 10**9])).all()


def test_an_mcool_is_balanced_as_hictk_does_it(hictkpy, example, listed, tmp_path):
    path = tmp_path / "map.dat"
    with h5py.File(example / "contacts.cool") as single, h5py.File(path, "w") as several:
        several.attrs.update({"format": "HDF5::MCOOL", "format-version": 2})
        single.copy("/", several, "resolutions/50000")
        weight = np.random.default_rng(0).uniform(0.5, 2, len(single["bins/start"]))
        weight[3] = np.nan
        several["resolutions/50000/bins/weight"] = weight
    pixels = hictkpy.File(path, 50_000).fetch(normalization="weight", join=True).to_df()
    assert pixels["count"].isna().any()
    found = at(open_contacts(path), pixels["chrom1"], pixels["start1"], pixels["start2"])
    np.testing.assert_allclose(found, pixels["count"])
    with pytest.raises(FileError, match="only of 50000"):
        open_contacts(path, resolution=10_000)


@pytest.mark.parametrize(("resolution", "balancing"), [(50_000, "KR"), (5000, "NONE")])
def test_a_real_hic_file_is_balanced_where_its_weights_are_filled(hictkpy, data, tmp_path, resolution, balancing):
    path = shutil.copyfile(data / "formats/test_chr22.hic", tmp_path / "map.dat")
    pixels = hictkpy.File(path, resolution).fetch("22", normalization=balancing, join=True).to_df()
    near = pixels["start2"] - pixels["start1"] <= 5_000_000
    found = at(open_contacts(path, resolution=resolution), "chr22", pixels["start1"], pixels["start2"])
    assert near.sum() > 1000
    np.testing.assert_allclose(found[near], pixels["count"][near], rtol=1e-5)


def test_a_cooler_of_an_old_version_is_read(data):
    path = data / "formats/GM12878.2Mb.cool"
    with h5py.File(path) as file:
        assert (file["pixels/bin1_id"][1], file["pixels/bin2_id"][1]) == (0, 1)
        assert at(open_contacts(path), "1", [2_500_000], [0]) == file["pixels/count"][1]


def test_a_three_column_list_needs_its_contig_and_may_hold_both_triangles(tmp_path):
    path = tmp_path / "list.txt"
    path.write_text("0\t25000\t7\n25000\t0\t7\n25000\t75000\t2.5\n")
    with pytest.raises(FileError, match="--contacts-contig"):
        open_contacts(path)
    found = at(open_contacts(path, contig="22"), "chr22", [1, 80_000, 0, 0], [30_000, 25_000, 75_000, 50_000])
    np.testing.assert_array_equal(found, [7, 2.5, 0, np.nan])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"HIC\0" + bytes(50), "truncated or corrupt"),
        (b"\x89HDF\r\n\x1a\n" + bytes(50), "truncated or corrupt"),
        (b"1\t0\t10\t1\t20\t30\n", "and a value"),
        (b"1\t3\t170\t1\t2000\t2301\t5\n", "bins of one width"),
    ],
)
def test_a_bad_map_is_named(hictkpy, tmp_path, content, message):
    (tmp_path / "map").write_bytes(content)
    with pytest.raises(FileError, match=message):
        open_contacts(tmp_path / "map")


def test_a_far_contact_takes_no_memory_for_the_bins_before_it(tmp_path):
    (tmp_path / "map").write_text("0\t1\t3\n60000000000\t60000000001\t2\n")
    assert at(open_contacts(tmp_path / "map", contig="1"), "1", [0], [1]) == [3]
