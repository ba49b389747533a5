import gzip
import io
import os
import struct
import subprocess
import sys
import threading

import numpy as np
import pytest

PROGRAM = os.environ["ADANET_PROGRAM"]


def search(folder, *flags):
    settings = ["--set=generator={type: pool, candidates: [linear]}", "--set=search.max_iterations=1"]
    subprocess.run([PROGRAM, "search", *flags, "--out=run", *settings], cwd=folder, check=True)
    return folder / "run"


def predict(*arguments, **options):
    return subprocess.run([PROGRAM, "predict", *arguments], capture_output=True, check=False, **options)


def test_predict_answers_while_standard_input_is_still_open(tmp_path):
    (tmp_path / "train.csv").write_text("x,y\n" + "".join(f"{i / 7},{i / 3}\n" for i in range(100)))
    search(tmp_path, "--train=train.csv", "--target=y")

    answered = threading.Event()
    most_parts, part_rows, parts = 200, 50_000, []
    command = [PROGRAM, "predict", tmp_path / "run", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:

        def feed():
            with process.stdin as table:
                table.write(b"x\n")
                while len(parts) < most_parts and not answered.is_set():
                    parts.append(table.write(b"1.2345678901\n" * part_rows))

        threading.Thread(target=feed).start()
        assert process.stdout.readline() == b"prediction\n"
        answered.set()
        rows = process.stdout.read().splitlines()
    assert process.returncode == 0
    assert len(parts) < most_parts
    assert rows == rows[:1] * (len(parts) * part_rows)


def array_header(layout, shape):
    """For float64."""
    if layout == "idx":
        return struct.pack(f">2xBB{len(shape)}I", 0x0E, len(shape), *shape)
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(header, {"descr": "<f8", "fortran_order": layout == "fortran", "shape": shape})
    return header.getvalue()


@pytest.fixture(scope="module", params=[(100,), (3, 6, 5)], ids=["columns", "images"])
def array_run(request, tmp_path_factory):
    """A run's folder, and the shape of its rows."""
    folder = tmp_path_factory.mktemp("arrays")
    x = np.random.default_rng(0).normal(size=(300, *request.param))
    np.save(folder / "x.npy", x)
    np.save(folder / "y.npy", x.reshape(300, -1).sum(axis=1))
    return search(folder, "--train=x.npy", "--train-labels=y.npy"), request.param


@pytest.mark.parametrize("layout", ["npy", "fortran", "idx"])
def test_an_array_of_several_batches_gives_each_row_what_it_gets_alone(array_run, tmp_path, layout):
    run, shape = array_run
    random = np.random.default_rng(1)
    few = random.normal(size=(50, *shape))
    np.save(tmp_path / "few.npy", few)
    header, *answers = predict(run, tmp_path / "few.npy").stdout.splitlines()
    assert len(set(answers)) == len(few)

    chosen = random.integers(len(few), size=25_001)
    values = few[chosen].astype(">f8" if layout == "idx" else "<f8").tobytes("F" if layout == "fortran" else "C")
    contents = array_header(layout, (len(chosen), *shape)) + values
    (tmp_path / "plain").write_bytes(contents)
    (tmp_path / "packed").write_bytes(gzip.compress(contents, compresslevel=0))
    expected = [header, *(answers[row] for row in chosen)]
    assert predict(run, tmp_path / "plain").stdout.splitlines() == expected
    assert predict(run, tmp_path / "packed").stdout.splitlines() == expected
    assert predict(run, "-", input=contents).stdout.splitlines() == expected
    assert f"and it has {len(values) - 1}" in predict(run, "-", input=contents[:-1]).stderr.decode()
    assert b"goes on after" in predict(run, "-", input=contents + b"\0").stderr


@pytest.mark.parametrize(
    ("layout", "command"),
    [(layout, '"$0" predict --threads=2 "$1" large') for layout in ("npy", "fortran", "idx")]
    + [("npy", 'cat large | "$0" predict --threads=2 "$1" -'), ("idx", '"$0" predict --threads=2 "$1" large.gz')],
)
def test_memory_does_not_grow_with_an_array(array_run, tmp_path, layout, command):
    run, shape = array_run
    part_rows, parts = 1000, 400
    header, part = array_header(layout, (part_rows * parts, *shape)), np.zeros((part_rows, *shape)).tobytes()
    (tmp_path / "large.gz").write_bytes(gzip.compress(header) + gzip.compress(part) * parts)
    (tmp_path / "large").write_bytes(header)
    os.truncate(tmp_path / "large", len(header) + len(part) * parts)

    # A child's peak starts at its parent's, so the parent is a small one.
    measure = "import os, sys; print(os.wait4(os.posix_spawnp('sh', sys.argv[1:], os.environ), 0)[2].ru_maxrss)"
    shell = ["sh", "-c", f"{command} > out.csv", PROGRAM, run]
    kilobytes = int(subprocess.check_output([sys.executable, "-c", measure, *shell], cwd=tmp_path))
    assert (tmp_path / "out.csv").read_bytes().count(b"\n") == 1 + part_rows * parts
    assert kilobytes * 1024 < len(part) * parts / 2


ROWS = 70_000  # Five batches.


@pytest.fixture(scope="module")
def table_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("table")
    rows = [f"{i / 7},{i % 13 / 4},{'ab'[i % 2]},2024-03-{1 + i % 28:02},{i / 7 + i % 3}\n" for i in range(200)]
    (folder / "train.csv").write_text("x,z,kind,day,y\n" + "".join(rows))
    return search(folder, "--train=train.csv", "--target=y")


def outcome_on_any_threads(run, path, changed_lines):
    """Predicts a long table whose `id` is its line."""
    cells = {line: f"{line % 199 / 7},1.5,a,2024-03-05" for line in range(2, ROWS + 2)} | changed_lines
    path.write_text("id,x,z,kind,day\n" + "".join(f"{line},{row}\n" for line, row in cells.items()))
    first, *others = (predict(run, path, "--keep=id", f"--threads={threads}") for threads in (1, 2, 7))
    for other in others:
        assert (other.returncode, other.stderr) == (first.returncode, first.stderr)
        assert other.stdout.splitlines() == first.stdout.splitlines()
    return first


def test_rows_keep_their_order_and_warnings_count_them_all(table_run, tmp_path):
    unseen = {line: f"{line % 199 / 7},1.5,new,2024-03-05" for line in range(5, ROWS, 1000)}
    result = outcome_on_any_threads(table_run, tmp_path / "rows.csv", unseen)
    lines, predictions = np.loadtxt(io.BytesIO(result.stdout), delimiter=",", skiprows=1, unpack=True)
    assert np.array_equal(lines, np.arange(2, ROWS + 2))
    assert np.corrcoef(predictions, lines % 199)[0, 1] > 0.99
    assert b"unseen in training, or seen once, in 70 rows" in result.stderr


SHORT, BAD_X, BAD_Z, BAD_DAY = "1.5", "A12,1.5,a,2024-03-05", "1.5,A12,a,2024-03-05", "1.5,1.5,a,A12"


@pytest.mark.parametrize(
    ("faults", "message"),
    [
        ({40_000: BAD_Z, 40_001: BAD_X}, ":40000: column 'z'"),
        ({40_000: "A12,A12,a,2024-03-05"}, ":40000: column 'x'"),
        ({40_000: BAD_X, 40_001: SHORT}, ":40000: column 'x'"),
        ({40_000: SHORT, 40_001: BAD_X}, ":40000: this row has 2 cells"),
        ({49_000: BAD_DAY, 49_200: SHORT}, ":49000: column 'day'"),
    ],
)
def test_the_first_fault_is_told_after_the_batches_before_it(table_run, tmp_path, faults, message):
    result = outcome_on_any_threads(table_run, tmp_path / "rows.csv", faults)
    assert result.returncode == 2
    assert message in result.stderr.decode()
    assert result.stdout.splitlines()[-1].startswith(b"32769,")
