"""Compares `boosted_trees` with LightGBM: the same settings, training rows, validation rows and threads.

The suite folder has manifest.csv (name, task, target) and NAME/train.csv and NAME/test.csv for each table. Error is
test log loss or RMSE. Time is the least of several runs: for adanet the whole process, reading and saving included,
and for LightGBM only binning and training.
"""

import argparse
import resource
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import lightgbm
import numpy as np
import pandas as pd
from common import BINARIES, print_table, search, verdict

LEARNING_RATE = 0.05
LEAVES = 31
MIN_LEAF_ROWS = 20
MOST_ROUNDS = 5000
PATIENCE = 50
VALIDATION_SHARE = 0.15

MOST_ERROR_RATIO = 1.01
MOST_TIME_RATIO = 0.8


@dataclass(frozen=True)
class Table:
    task: str
    target: str
    train: Path
    validation: Path
    test: Path


@dataclass(frozen=True)
class Result:
    error: float
    rounds: int
    seconds: float
    cpu_seconds: float


def hold_out(source: Path, task: str, target: str, folder: Path) -> Table:
    """Parts the training file, taking the same share of each class."""
    rows = pd.read_csv(source / "train.csv", dtype=str, keep_default_na=False)
    strata = rows.groupby(np.zeros(len(rows)) if task == "regression" else rows[target])
    validation = strata.sample(frac=VALIDATION_SHARE, random_state=0).sort_index()
    table = Table(task, target, folder / "train.csv", folder / "validation.csv", source / "test.csv")
    rows.drop(validation.index).to_csv(table.train, index=False)
    validation.to_csv(table.validation, index=False)
    return table


def cpu_seconds() -> float:
    """Of this process and its finished children."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def run_adanet(table: Table, threads: int, program: Path, folder: Path) -> Result:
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
        "validation.file": str(table.validation),
        "search.max_iterations": 1,
    }
    flags = ("--train", table.train, "--target", table.target, "--task", table.task, "--threads", threads)
    start = cpu_seconds()
    run = search(program, folder, *flags, settings=settings)
    cpu = cpu_seconds() - start
    error = run.evaluate(table.test)["rmse" if table.task == "regression" else "average_loss"]
    return Result(error, run.reports()[0]["attributes"]["steps"], run.seconds, cpu)


def run_lightgbm(table: Table, threads: int) -> Result:
    rows = pd.concat([pd.read_csv(path) for path in (table.train, table.validation, table.test)], keys=range(3))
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
    start, cpu_start = time.perf_counter(), cpu_seconds()
    train = lightgbm.Dataset(rows.loc[0], labels.loc[0])
    model = lightgbm.train(parameters, train, MOST_ROUNDS, [train.create_valid(rows.loc[1], labels.loc[1])])
    seconds, cpu = time.perf_counter() - start, cpu_seconds() - cpu_start

    predicted = np.asarray(model.predict(rows.loc[2], num_threads=threads))
    truth = labels.loc[2].to_numpy()
    if table.task == "regression":
        error = np.sqrt(np.mean((predicted - truth) ** 2))
    else:
        probabilities = np.column_stack([1 - predicted, predicted]) if table.task == "binary" else predicted
        error = -np.mean(np.log(probabilities[np.arange(len(truth)), truth]))
    return Result(float(error), min(model.best_iteration + PATIENCE, MOST_ROUNDS), seconds, cpu)


def fastest(results: tuple[Result, ...]) -> Result:
    return min(results, key=lambda result: result.seconds)


def compare(table: Table, arguments: argparse.Namespace, folder: Path) -> tuple[Result, Result]:
    """The two take turns, so that a change in the machine's load falls on both."""
    turns = [
        (run_adanet(table, arguments.threads, arguments.program, folder), run_lightgbm(table, arguments.threads))
        for _ in range(arguments.repeats)
    ]
    ours, theirs = zip(*turns, strict=True)
    return fastest(ours), fastest(theirs)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", type=Path)
    parser.add_argument("--program", type=Path, default=BINARIES / "adanet")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()

    pairs: dict[str, tuple[Result, Result]] = {}
    with tempfile.TemporaryDirectory() as temporary:
        for entry in pd.read_csv(arguments.suite / "manifest.csv").to_dict("records"):
            table = hold_out(arguments.suite / entry["name"], entry["task"], entry["target"], Path(temporary))
            pairs[entry["name"]] = compare(table, arguments, Path(temporary) / "run")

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
