#!/usr/bin/env python3
"""What the Python package adds: taking in a large table, and predicting one row beside the C API."""

import argparse
import ctypes
import multiprocessing
import re
import statistics
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
from common import check_ceilings, print_table

import adanet

ROWS, COLUMNS = 1_000_000, 50
FLOAT32_BYTES = 4 * ROWS * COLUMNS


def make_table(kind: str) -> tuple[Any, np.ndarray]:
    random = np.random.default_rng(0)
    x = random.standard_normal((ROWS, COLUMNS), dtype=np.float32 if "float32" in kind else np.float64)
    y = (x[:, 0] + random.standard_normal(ROWS) > 0).astype(int)
    if kind.startswith("NumPy"):
        return x, y
    columns = {f"x{i}": np.ascontiguousarray(x[:, i]) for i in range(COLUMNS)}
    makers: dict[str, Callable[[Any], Any]] = {"pandas": pd.DataFrame, "polars": pl.DataFrame, "pyarrow": pa.table}
    return makers[kind](columns), y


def resident_bytes(field: str) -> int:
    return 1024 * int(re.findall(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[0])


class TakenInError(Exception):
    """Ends a fit once it has its data."""


def take_in(kind: str) -> tuple[float, float]:
    """The seconds from `fit` to the first call of its generator, and the most memory that was added until then.

    The pages of the libraries' code do not count.
    """
    x, y = make_table(kind)
    measured: list[float] = []

    def stop(_reports: object) -> list[dict[str, Any]]:
        measured.extend([time.perf_counter(), resident_bytes("VmHWM") - resident_bytes("RssFile")])
        raise TakenInError

    model = adanet.AdaNetClassifier(spec={"generator": stop}, verbose=False)
    ctypes.CDLL(None).malloc_trim(0)  # What making the table has freed would otherwise be counted as a saving.
    Path("/proc/self/clear_refs").write_text("5")  # forgets the peak so far
    before, start = resident_bytes("VmRSS") - resident_bytes("RssFile"), time.perf_counter()
    try:
        model.fit(x, y)
    except TakenInError:
        return measured[0] - start, (measured[1] - before) / FLOAT32_BYTES
    raise RuntimeError("the generator was not called")


def microseconds(calls: list[Callable[[], object]]) -> list[float]:
    """The median for each call, over rounds in which they take turns."""
    rounds: list[list[float]] = [[] for _ in calls]
    for _ in range(50):
        for call, times in zip(calls, rounds, strict=True):
            start = time.perf_counter()
            for _ in range(200):
                call()
            times.append((time.perf_counter() - start) / 200 * 1e6)
    return [statistics.median(times) for times in rounds]


class Cell(ctypes.Structure):
    _fields_ = (("text", ctypes.c_char_p), ("number", ctypes.c_double))


def c_api_calls(path: Path, row: np.ndarray) -> tuple[Callable[[], object], Callable[[], object]]:
    """Predicting the row, and predicting no rows, which is what ctypes itself costs."""
    library = ctypes.CDLL("libadanet.so.2")  # the one that the package has loaded
    library.adanet_load.restype = ctypes.c_void_p
    model = ctypes.c_void_p(library.adanet_load(bytes(path)))
    cells = (Cell * row.size)(*(Cell(None, value) for value in row.flat))
    results = (ctypes.c_double * 2)()
    one, none = ctypes.c_size_t(1), ctypes.c_size_t(0)
    if library.adanet_predict(model, cells, one, results) != 0:
        raise RuntimeError("the C API refused the row")
    return (
        lambda: library.adanet_predict(model, cells, one, results),
        lambda: library.adanet_predict(model, cells, none, results),
    )


def one_row(spec: dict[str, Any]) -> list[float]:
    """Microseconds in the C API, in `predict_proba` and in `predict`."""
    random = np.random.default_rng(0)
    x = random.standard_normal((5000, COLUMNS))
    y = (x[:, 0] * x[:, 1] + random.standard_normal(len(x)) > 0).astype(int)
    model = adanet.AdaNetClassifier(max_iterations=2, spec=spec, verbose=False).fit(x, y)
    row = x[:1]
    with tempfile.TemporaryDirectory() as folder:
        model.save(path := Path(folder) / "model.adanet")
        c_row, c_nothing = c_api_calls(path, row)
    c_time, ctypes_time, *own = microseconds(
        [c_row, c_nothing, lambda: model.predict_proba(row), lambda: model.predict(row)]
    )
    return [c_time - ctypes_time, *own]


def main() -> int:
    argparse.ArgumentParser(description=__doc__).parse_args()
    warnings.simplefilter("ignore", adanet.AdaNetWarning)
    checks = []
    for kind in ("NumPy float32", "NumPy float64", "pandas", "polars", "pyarrow"):
        with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
            seconds, memory = zip(*pool.map(take_in, [kind] * 5, chunksize=1), strict=True)
        checks.append((f"{kind}: seconds to take in", statistics.median(seconds), 0.5))
        checks.append((f"{kind}: memory over the float32 size", max(memory), 1.2))

    rows = [["one row, in microseconds", "C API", "predict_proba", "predict"]]
    linear = {"generator": {"type": "pool", "candidates": [{"type": "linear"}]}}
    for name, spec in (("a linear model", linear), ("the default search", {})):
        c_time, *own = times = one_row(spec)
        rows.append([name, *(f"{each:.1f}" for each in times)])
        checks.append((f"{name}: microseconds added to a row", max(own) - c_time, 20))
    print_table(rows)
    return 0 if check_ceilings("check", checks) else 1


if __name__ == "__main__":
    sys.exit(main())
