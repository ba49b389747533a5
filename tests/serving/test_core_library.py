import json
import os
import re
import subprocess
import sys
from pathlib import Path

PROGRAM = Path(os.environ["ADANET_PROGRAM"])
LIBRARY = PROGRAM.parent.parent / "lib" / "libadanet_core.so"

RUNTIME = {"c", "m", "dl", "pthread", "gcc_s", "stdc++", "asan", "ubsan"}
# zlib has the checksum of a model file, and zstd packs its numbers.
SERVING = {"fmt", "hwy", "protobuf", "utf8proc", "z", "zstd"}

# In a process of its own, which has no threads of pytest's.
SERVE = """
import ctypes as c, json, os, sys

class Cell(c.Structure):
    _fields_ = [("text", c.c_char_p), ("number", c.c_double)]

api = c.CDLL(sys.argv[1])
api.adanet_load.restype = c.c_void_p
model = c.c_void_p(api.adanet_load(sys.argv[2].encode()))
rows = 100_000
cells, results = (Cell * rows)(*[Cell(None, row % 100) for row in range(rows)]), (c.c_double * rows)()
status = api.adanet_predict(model, cells, c.c_size_t(rows), results)
json.dump([status, results[-1], len(os.listdir("/proc/self/task")), open("/proc/self/maps").read()], sys.stdout)
"""


def output_of(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_the_library_needs_only_what_the_manual_lists():
    needed = set(re.findall(r"\(NEEDED\).*\[lib(.+?)\.so", output_of("readelf", "--dynamic", LIBRARY)))
    assert {name for name in needed - RUNTIME if not name.startswith("absl_")} == SERVING  # A recent Protobuf's own.


def test_the_library_calls_nothing_that_starts_a_thread_or_loads_a_plugin():
    called = output_of("nm", "--dynamic", "--undefined-only", "--demangle", LIBRARY)
    assert "ZSTD_" in called
    assert not re.findall(r"pthread_create|start_thread|dlopen|iconv", called)


def test_loading_and_predicting_leave_one_thread(tmp_path):
    (tmp_path / "train.csv").write_text("x,y\n" + "".join(f"{i + 0.5},{2 * i + 1}\n" for i in range(100)))
    settings = ["--set=generator={type: pool, candidates: [linear]}", "--set=search.max_iterations=1"]
    output_of(PROGRAM, "search", "--train", tmp_path / "train.csv", "--target=y", "--out", tmp_path / "run", *settings)

    status, last, threads, mapped = json.loads(output_of(sys.executable, "-c", SERVE, LIBRARY, tmp_path / "run"))
    assert status == 0
    assert abs(last - 198) < 5
    assert threads == 1
    assert "libadanet_core" in mapped
    assert not re.findall(r"lib(?:tbb|openblas|blas|onnx)", mapped)
