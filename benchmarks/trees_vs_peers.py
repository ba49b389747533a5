"""Compares `boosted_trees` with LightGBM: the same settings, training rows, validation rows and threads.

tables.py describes the suite folder. Error is test log loss or RMSE. Time is the least of several runs: for adanet the
whole process, reading and saving included, and for LightGBM only binning and training.
"""

import argparse
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import lightgbm
import numpy as np
import pandas as pd
from common import make_parser, print_table, search, verdict
from tables import Table, error_of, read_suite, validation_index

LEARNING_RATE = 0.05
LEAVES = 31
MIN_LEAF_ROWS = 20
MOST_ROUNDS = 5000
PATIENCE = 50

MOST_ERROR_RATIO = 1.01
MOST_TIME_RATIO = 0.8


@dataclass(frozen=True)
class Result:
    error: float
    rounds: int
    seconds: float
    cpu_seconds: float


def hold_out(table: Table, folder: Path) -> tuple[Table, Path]:
    """The table without its validation rows, and the file that has them."""
    rows = pd.read_csv(table.train, dtype=str, keep_default_na=False)
    held_out = validation_index(rows[table.target], table.task)
    train, validation = folder / "train.csv", folder / "validation.csv"
    rows.drop(held_out).to_csv(train, index=False)
    rows.loc[held_out].to_csv(validation, index=False)
    return replace(table, train=train), validation


def run_adanet(table: Table, validation: Path, threads: int, program: Path, folder: Path) -> Result:
    candidate = {
        "type": "boosted_trees",
        "learning_rate": LEARNING_RATE,
        "leaves": LEAVES,
        "min_leaf_rows": MIN_LEAF_ROWS,
        "max_steps": MOST_ROUNDS,
        "patience": PATIENCE,
    }
    settings = {
        "generator": {"type": "pool", "candidates": [candidate]},
        "ensemblers": [{"type": "complexity_regularized", "learn": False}],  # or it would recalibrate the trees
        "validation.file": str(validation),
        "search.max_iterations": 1,
    }
    run = search(program, folder, *table.search_flags(), "--threads", threads, settings=settings)
    return Result(table.test_error(run), run.reports()[0]["attributes"]["steps"], run.seconds, run.cpu_seconds)


def run_lightgbm(table: Table, validation: Path, threads: int) -> Result:
    rows = pd.concat([pd.read_csv(path) for path in (table.train, validation, table.test)], keys=range(3))
    labels = rows.pop(table.target)
    rows = rows.astype(dict.fromkeys(rows.select_dtypes(exclude=["number", "bool"]).columns, "category"))
    rows.columns = pd.Index([f"x{i}" for i in range(rows.shape[1])])  # LightGBM refuses some characters in names
    if table.task != "regression":
        labels = labels.astype("category").cat.codes
    parameters = {
        "objective": table.task,
        "num_class": labels.nunique() if table.task == "multiclass" else 1,
        "learning_rate": LEARNING_RATE,
        "num_leaves": LEAVES,
        "min_data_in_leaf": MIN_LEAF_ROWS,
        "early_stopping_round": PATIENCE,
        "num_threads": threads,
        "verbose": -1,
    }
    start, cpu_start = time.perf_counter(), time.process_time()
    train = lightgbm.Dataset(rows.loc[0], labels.loc[0])
    model = lightgbm.train(parameters, train, MOST_ROUNDS, [train.create_valid(rows.loc[1], labels.loc[1])])
    seconds, cpu = time.perf_counter() - start, time.process_time() - cpu_start

    predicted = np.asarray(model.predict(rows.loc[2], num_threads=threads))
    error = error_of(predicted, labels.loc[2].to_numpy(), table.task)
    return Result(error, min(model.best_iteration + PATIENCE, MOST_ROUNDS), seconds, cpu)


def fastest(results: tuple[Result, ...]) -> Result:
    return min(results, key=lambda result: result.seconds)


def compare(table: Table, arguments: argparse.Namespace, folder: Path) -> tuple[Result, Result]:
    """The two take turns, so that a change in the machine's load falls on both."""
    table, validation = hold_out(table, folder)
    threads, program = arguments.threads, arguments.program
    turns = [
        (run_adanet(table, validation, threads, program, folder / "run"), run_lightgbm(table, validation, threads))
        for _ in range(arguments.repeats)
    ]
    ours, theirs = zip(*turns, strict=True)
    return fastest(ours), fastest(theirs)


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("suite", type=Path)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        pairs = {table.name: compare(table, arguments, Path(scratch)) for table in read_suite(arguments.suite)}

    rows = [["table", "error", "LightGBM", "rounds", "LightGBM", "seconds", "LightGBM"]]
    for name, pair in pairs.items():
        errors = [f"{result.error:.5g}" for result in pair]
        rounds = [str(result.rounds) for result in pair]
        rows.append([name, *errors, *rounds, *(f"{result.seconds:.3f}" for result in pair)])
    print_table(rows)

    def ratio(measure: Callable[[Result], float]) -> float:
        return statistics.geometric_mean(measure(ours) / measure(theirs) for ours, theirs in pairs.values())

    error, seconds = ratio(lambda result: result.error), ratio(lambda result: result.seconds)
    print(f"Error over LightGBM's: {error:.3f} (at most {MOST_ERROR_RATIO}: {verdict(error <= MOST_ERROR_RATIO)})")
    print(f"Time over LightGBM's: {seconds:.3f} (at most {MOST_TIME_RATIO}: {verdict(seconds <= MOST_TIME_RATIO)})")
    print(f"CPU time over LightGBM's: {ratio(lambda result: result.cpu_seconds):.3f}")
    return 0 if error <= MOST_ERROR_RATIO and seconds <= MOST_TIME_RATIO else 1


if __name__ == "__main__":
    sys.exit(main())
