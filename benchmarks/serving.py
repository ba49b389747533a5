"""Measures the size and speed of finished models, against onnxruntime and LightGBM, on one thread.

RUNS has a run folder for each table, and TABLES a folder of the same name with its train.csv and test.csv. Every
runtime is called from Python with inputs ready in memory, in turns, and the best time of each counts.
"""

import argparse
import ctypes
import json
import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import lightgbm
import numpy as np
import onnxruntime
import pandas as pd
from c_calls import Served, as_numbers, rows_to_time
from common import BINARIES, output_of, print_table, verdict
from safetensors.numpy import load_file

BATCH_ROWS = 2048
SINGLE_ROWS = 100
Call = Callable[[], object]


def adanet(*words: object) -> str:
    return output_of(BINARIES / "adanet", *words)


def call_of(served: Served, first: int, count: int) -> Call:
    """From Python, as the rivals are called."""
    cells, outputs = (ctypes.c_void_p(rows[first:].ctypes.data) for rows in (served.cells, served.outputs))
    return partial(served.api.adanet_predict, served.model, cells, ctypes.c_size_t(count), outputs)


def best_microseconds(rivals: Sequence[Sequence[Call]], rows: int, rounds: int = 3) -> list[float]:
    """For each rival, the processor time of its calls over the rows that they cover."""
    best = [float("inf")] * len(rivals)
    for _ in range(rounds):
        for i, calls in enumerate(rivals):
            start = time.thread_time()
            for call in calls:
                call()
            best[i] = min(best[i], (time.thread_time() - start) * 1e6 / rows)
    return best


@dataclass
class Comparison:
    batch: list[float]
    single: list[float]
    difference: float


def against_onnxruntime(run: Path, rows: pd.DataFrame, scratch: Path) -> Comparison:
    adanet("export", run, "--output", scratch / "model.onnx")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    session = onnxruntime.InferenceSession(str(scratch / "model.onnx"), options)
    feed = {
        i.name: rows[i.name].to_numpy(object)
        if i.type == "tensor(string)"
        else as_numbers(rows[i.name]).astype("f8" if i.type == "tensor(double)" else "f4")
        for i in session.get_inputs()
    }

    def theirs(first: int, count: int) -> Callable[[], Any]:
        return partial(session.run, None, {name: values[first : first + count, None] for name, values in feed.items()})

    served = Served(run, rows)
    rivals = (partial(call_of, served), theirs)
    batch = best_microseconds([[rival(0, BATCH_ROWS)] for rival in rivals], BATCH_ROWS)
    single = best_microseconds([[rival(i, 1) for i in range(SINGLE_ROWS)] for rival in rivals], SINGLE_ROWS)
    difference = np.abs(theirs(0, BATCH_ROWS)()[-1] - served.outputs).max() / max(1, served.outputs.std())
    return Comparison(batch, single, float(difference))


def against_lightgbm(run: Path, model: dict[str, Any], table: Path, rows: pd.DataFrame, scratch: Path) -> list[str]:
    """The heaviest boosted member against LightGBM with one fold's trees and leaves, called once for each fold."""
    learners = [
        member | {"hparams": member["hparams"].get("builder", member["hparams"])} for member in model["members"]
    ]
    boosted = [member for member in learners if member["hparams"]["type"] == "boosted_trees"]
    if not boosted:
        return []
    member = max(boosted, key=lambda each: each["weight"])
    for name in ("member.adanet", "member.safetensors"):
        adanet("export", run, "--member", member["name"], "--output", scratch / name)
    nodes = np.concatenate([v for k, v in load_file(scratch / "member.safetensors").items() if k.endswith("/nodes")])
    leaves, folds = int(np.sum(nodes == 0)), member["folds"]
    trees = 2 * leaves - len(nodes)

    train = pd.read_csv(table / "train.csv", dtype=str, keep_default_na=False)
    both = pd.concat([train, rows])
    columns = {column["name"]: column["type"] for column in model["columns"]}
    x = np.column_stack(
        [
            pd.factorize(both[name])[0] if kind == "categorical" else as_numbers(both[name])
            for name, kind in columns.items()
        ]
    ).astype(float)
    [target] = model["targets"]
    y = pd.factorize(train[target["name"]])[0] if target["classes"] else as_numbers(train[target["name"]])
    # Squared error keeps the trees growing to their full size, whatever the task. Only their shape matters here.
    settings = {"num_leaves": max(2, round(leaves / trees)), "min_data_in_leaf": 2, "learning_rate": 0.02}
    data = lightgbm.Dataset(x[: len(train)], y)
    booster = lightgbm.train({**settings, "num_threads": 1, "verbose": -1}, data, max(1, trees // folds))
    their_leaves = [int(line[11:]) for line in booster.model_to_string().splitlines() if line.startswith("num_leaves=")]

    served = Served(scratch / "member.adanet", rows)
    call = partial(booster.predict, x[len(train) :], num_threads=1)
    ours, theirs = best_microseconds([[call_of(served, 0, BATCH_ROWS)], [call]], BATCH_ROWS)
    theirs *= folds
    sizes = [f"{trees} of {leaves / trees:.0f}", f"{folds * len(their_leaves)} of {statistics.mean(their_leaves):.0f}"]
    return [run.name, *sizes, f"{ours:.2f}", f"{theirs:.1f}", f"{theirs / ours:.1f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", type=Path, metavar="RUNS")
    parser.add_argument("tables", type=Path, metavar="TABLES")
    arguments = parser.parse_args()

    header = ["Table", "MB", "Batch µs", "onnxruntime", "One row µs", "onnxruntime", "Difference"]
    lines, tree_lines, sizes, faster = [], [], [], True
    for file in sorted(arguments.runs.glob("*/model.adanet")):
        run, table = file.parent, arguments.tables / file.parent.name
        rows = rows_to_time(table / "test.csv", BATCH_ROWS)
        model = json.loads(adanet("inspect", run, "--json"))
        with tempfile.TemporaryDirectory() as scratch:
            result = against_onnxruntime(run, rows, Path(scratch))
            tree_lines.append(against_lightgbm(run, model, table, rows, Path(scratch)))
        sizes.append(file.stat().st_size / 1e6)
        faster &= all(ours <= theirs for ours, theirs in (result.batch, result.single))
        figures = (sizes[-1], *result.batch, *result.single)
        lines.append([run.name, *(f"{figure:.1f}" for figure in figures), f"{result.difference:.0e}"])
    tree_lines = [line for line in tree_lines if line]

    print_table([header, *lines])
    print_table([["Table", "Trees and leaves", "LightGBM's", "Batch µs", "LightGBM", "Ratio"], *tree_lines])
    print(f"At least as fast as onnxruntime: {verdict(faster)}")
    print(f"Three times as fast as LightGBM: {verdict(min((float(line[-1]) for line in tree_lines), default=0) >= 3)}")
    print(f"Median size {statistics.median(sizes):.1f} MB, under 10: {verdict(statistics.median(sizes) < 10)}")


if __name__ == "__main__":
    main()
