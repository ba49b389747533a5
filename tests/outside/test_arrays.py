"""Arrays as NumPy saves them, and IDX files, must give the same results as the same numbers in a table."""

import gzip
import json
import os
import struct
import subprocess

import numpy as np
import pytest

QUICK = [
    "--set=generator={type: pool, candidates: [linear]}",
    "--set=search={max_iterations: 1, max_iteration_steps: 100}",
    "--set=validation.holdout=0.2",
]
IMAGES = np.random.default_rng(0).integers(100, size=(200, 5, 6, 3), dtype=np.uint8)
LABELS = (IMAGES[:, 1, 2, 0] // 34).astype(np.uint8)


def idx(array, code=0x08):
    header = struct.pack(f">2xBB{array.ndim}I", code, array.ndim, *array.shape)
    return header + array.astype(array.dtype.newbyteorder(">")).tobytes()


def refusal(*arguments):
    result = subprocess.run([os.environ["ADANET_PROGRAM"], *map(str, arguments)], capture_output=True, check=False)
    assert result.returncode == 2
    return result.stderr.decode()


@pytest.fixture(scope="module")
def folder(adanet, tmp_path_factory):
    path = tmp_path_factory.mktemp("arrays")
    (path / "x.gz").write_bytes(gzip.compress(idx(IMAGES)))
    (path / "y.gz").write_bytes(gzip.compress(idx(LABELS)))
    files = ["--train", path / "x.gz", "--train-labels", path / "y.gz"]
    adanet("search", *files, "--test", path / "x.gz", "--test-labels", path / "y.gz", "--out", path / "run", *QUICK)
    np.savetxt(path / "x.csv", IMAGES.reshape(200, -1), delimiter=",", fmt="%d")
    return path


@pytest.fixture(scope="module")
def expected(adanet, folder):
    return adanet("predict", folder / "run", folder / "x.csv")


def test_the_model_knows_its_images_and_learns_from_them(adanet, folder):
    assert json.loads(adanet("inspect", folder / "run", "--json"))["image"] == [5, 6, 3]
    scores = json.loads(adanet("evaluate", folder / "run", folder / "x.gz", "--labels", folder / "y.gz", "--json"))
    assert scores["rows"] == 200
    assert scores["accuracy"] > 0.6


@pytest.mark.parametrize(
    "array",
    [IMAGES.astype(kind) for kind in ("u1", "i1", "<i2", ">u2", "<u4", ">i4", "<i8", "<u8", "<f2", ">f2", "<f4", ">f8")]
    + [np.asfortranarray(IMAGES), IMAGES.transpose(0, 3, 1, 2).copy(), IMAGES.reshape(200, -1)],
)
def test_any_type_and_layout_of_npy_predicts_the_same(adanet, folder, expected, array):
    np.save(folder / "other.npy", array)
    assert adanet("predict", folder / "run", folder / "other.npy") == expected


@pytest.mark.parametrize("version", [1, 2, 3])
@pytest.mark.parametrize("descr", ["'f4'", '"=f4"'])
def test_any_header_that_numpy_reads_predicts_the_same(adanet, folder, expected, version, descr):
    header = f"{{'shape' :\n( 200,5,\t6,3, ),\n'fortran_order':\n True,'descr':\n{descr}}}\n".encode()
    length = struct.pack("<H" if version == 1 else "<I", len(header))
    values = IMAGES.astype("f4").tobytes(order="F")
    (folder / "other.npy").write_bytes(b"\x93NUMPY" + bytes([version, 0]) + length + header + values)
    assert np.array_equal(np.load(folder / "other.npy"), IMAGES)
    assert adanet("predict", folder / "run", folder / "other.npy") == expected


@pytest.mark.parametrize(("kind", "code"), [("i1", 0x09), ("i2", 0x0B), ("i4", 0x0C), ("f4", 0x0D), ("f8", 0x0E)])
def test_any_type_of_idx_predicts_the_same(adanet, folder, expected, kind, code):
    (folder / "other").write_bytes(idx(IMAGES.astype(kind), code))
    assert adanet("predict", folder / "run", folder / "other") == expected


def test_a_gzipped_table_of_pixels_with_a_table_of_labels_trains_the_same(adanet, folder, expected, tmp_path):
    (tmp_path / "x.csv.gz").write_bytes(gzip.compress((folder / "x.csv").read_bytes()))
    np.savetxt(tmp_path / "y.csv", LABELS, fmt="%d", header="label", comments="")
    files = ["--train", tmp_path / "x.csv.gz", "--train-labels", tmp_path / "y.csv", "--set=data.image=[5, 6, 3]"]
    adanet("search", *files, "--out", tmp_path / "run", *QUICK)
    assert adanet("predict", tmp_path / "run", folder / "x.gz") == expected


def test_a_matrix_is_columns_and_a_matrix_of_labels_is_the_named_targets(adanet, tmp_path):
    x = np.random.default_rng(1).normal(size=(300, 3))
    np.save(tmp_path / "x.npy", x)
    np.save(tmp_path / "y.npy", np.column_stack([x[:, 0] + x[:, 1], 100 * x[:, 1] - x[:, 2]]))
    x, y = tmp_path / "x.npy", tmp_path / "y.npy"
    assert "has 2 columns" in refusal("search", "--train", x, "--train-labels", y, "--out", tmp_path / "run")
    held_out = [f"--set=validation={{file: {x}, labels: {y}}}", "--target=a", "--target=b"]
    adanet("search", "--train", x, "--train-labels", y, "--out", tmp_path / "run", *QUICK, *held_out)
    scores = json.loads(adanet("evaluate", tmp_path / "run", x, "--labels", y, "--json"))
    assert min(scores["r2/a"], scores["r2/b"]) > 0.8


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (idx(IMAGES)[:-1], "cut short"),
        (idx(IMAGES) + b"\0", "goes on after"),
        (gzip.compress(idx(IMAGES))[:-20], "gzip data is cut short"),
        (idx(IMAGES)[:9], "inside its header"),
        (idx(IMAGES.reshape(200, 6, 5, 3)), "5 by 6"),
        (struct.pack(">2xBB3I", 8, 3, 2**32 - 1, 400, 400), "too large"),
        (struct.pack(">2xBB4I", 8, 4, *[2**32 - 1] * 4), "over the limit"),
        (struct.pack(">2xBB2I", 8, 2, 0, 90), "empty"),
        (struct.pack(">2xBB", 8, 0), "from 1 to 4"),
        (b"\x93NUMPY\x02\x00\xff\xff\xff\xff", "too long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_array_is_refused(folder, contents, message):
    (folder / "bad").write_bytes(contents)
    assert message in refusal("predict", folder / "run", folder / "bad")


def test_labels_must_be_plain_numbers_with_a_row_for_each_image(folder):
    evaluate = ["evaluate", folder / "run", folder / "x.gz"]
    assert "--labels" in refusal(*evaluate)
    np.save(folder / "bad.npy", LABELS[1:])
    assert "199 rows" in refusal(*evaluate, "--labels", folder / "bad.npy")
    np.save(folder / "bad.npy", LABELS.astype(object))
    assert "save it as integers" in refusal(*evaluate, "--labels", folder / "bad.npy")
