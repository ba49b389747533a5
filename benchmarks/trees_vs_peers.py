"""Compares `boosted_trees` with LightGBM, XGBoost and CatBoost: the same settings, rows, validation rows and threads.

tables.py describes the suite folder. Error is test log loss or RMSE. Time is the least of several runs: for adanet the
whole process, reading and saving included, and for a peer only binning and training. CatBoost's trees are symmetric.
"""

import argparse
import math
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import catboost
import lightgbm
import numpy as np
import pandas as pd
import xgboost
from common import check_ceilings, make_parser, print_table, search
from tables import Floats, Table, error_of, read_suite, validation_index

LEARNING_RATE = 0.05
LEAVES = 31
MIN_LEAF_ROWS = 20
MOST_ROUNDS = 5000
PATIENCE = 50

# Over LightGBM's.
MOST_ERROR_RATIO = 1.01
MOST_TIME_RATIO = 0.8


@dataclass(frozen=True)
class Result:
    error: float
    rounds: int
    seconds: float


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
    return Result(table.test_error(run), run.reports()[0]["attributes"]["steps"], run.seconds)


@dataclass(frozen=True)
class Rows:
    features: pd.DataFrame
    labels: pd.Series


# Each peer gives its predictions for a frame, and the rounds that it trained for.
Trained = tuple[Callable[[pd.DataFrame], Floats], int]


def train_lightgbm(train: Rows, validation: Rows, task: str, threads: int) -> Trained:
    parameters = {
        "objective": task,
        "num_class": train.labels.nunique() if task == "multiclass" else 1,
        "learning_rate": LEARNING_RATE,
        "num_leaves": LEAVES,
        "min_data_in_leaf": MIN_LEAF_ROWS,
        "early_stopping_round": PATIENCE,
        "num_threads": threads,
        "verbose": -1,
    }
    rows = lightgbm.Dataset(train.features, train.labels)
    model = lightgbm.train(parameters, rows, MOST_ROUNDS, [rows.create_valid(validation.features, validation.labels)])
    return lambda frame: np.asarray(model.predict(frame)), min(model.best_iteration + PATIENCE, MOST_ROUNDS)


def train_xgboost(train: Rows, validation: Rows, task: str, threads: int) -> Trained:
    kind = xgboost.XGBRegressor if task == "regression" else xgboost.XGBClassifier
    model = kind(
        n_estimators=MOST_ROUNDS,
        learning_rate=LEARNING_RATE,
        grow_policy="lossguide",
        max_leaves=LEAVES,
        max_depth=0,
        early_stopping_rounds=PATIENCE,
        enable_categorical=True,
        n_jobs=threads,
    )
    model.fit(train.features, train.labels, eval_set=[(validation.features, validation.labels)], verbose=False)
    return model.predict if task == "regression" else model.predict_proba, model.get_booster().num_boosted_rounds()


def train_catboost(train: Rows, validation: Rows, task: str, threads: int) -> Trained:
    categories = list(train.features.select_dtypes("category").columns)

    def pool(frame: pd.DataFrame, labels: pd.Series | None = None) -> catboost.Pool:
        codes = {name: frame[name].cat.codes for name in categories}  # It refuses a missing category.
        return catboost.Pool(frame.assign(**codes), labels, cat_features=categories)

    kind = catboost.CatBoostRegressor if task == "regression" else catboost.CatBoostClassifier
    model = kind(
        iterations=MOST_ROUNDS,
        learning_rate=LEARNING_RATE,
        depth=math.ceil(math.log2(LEAVES)),
        early_stopping_rounds=PATIENCE,
        thread_count=threads,
        verbose=False,
        allow_writing_files=False,
    )
    model.fit(pool(train.features, train.labels), eval_set=pool(validation.features, validation.labels))
    predict = model.predict if task == "regression" else model.predict_proba
    return lambda frame: predict(pool(frame)), min(model.tree_count_ + PATIENCE, MOST_ROUNDS)


PEERS = {"LightGBM": train_lightgbm, "XGBoost": train_xgboost, "CatBoost": train_catboost}


def run_peer(name: str, table: Table, validation_file: Path, threads: int) -> Result:
    rows = pd.concat([pd.read_csv(path) for path in (table.train, validation_file, table.test)], keys=range(3))
    labels = rows.pop(table.target)
    rows = rows.astype(dict.fromkeys(rows.select_dtypes(exclude=["number", "bool"]).columns, "category"))
    rows.columns = pd.Index([f"x{i}" for i in range(rows.shape[1])])  # LightGBM refuses some characters in names
    if table.task != "regression":
        labels = labels.astype("category").cat.codes
    train, validation, test = (Rows(rows.loc[part], labels.loc[part]) for part in range(3))
    start = time.perf_counter()
    predict, rounds = PEERS[name](train, validation, table.task, threads)
    seconds = time.perf_counter() - start
    return Result(error_of(predict(test.features), test.labels.to_numpy(), table.task), rounds, seconds)


def compare(table: Table, arguments: argparse.Namespace, folder: Path) -> dict[str, Result]:
    """They take turns, so that a change in the machine's load falls on all."""
    table, validation = hold_out(table, folder)
    turns = [
        {"adanet": run_adanet(table, validation, arguments.threads, arguments.program, folder / "run")}
        | {name: run_peer(name, table, validation, arguments.threads) for name in PEERS}
        for _ in range(arguments.repeats)
    ]
    return {name: min((turn[name] for turn in turns), key=lambda result: result.seconds) for name in turns[0]}


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("suite", type=Path)
    parser.add_argument("--tables", nargs="+", help="only these")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        tables = read_suite(arguments.suite, arguments.tables)
        results = {table.name: compare(table, arguments, Path(scratch)) for table in tables}

    rows = [["table", "learner", "error", "rounds", "seconds"]]
    for table, each in results.items():
        rows += [[table, name, f"{r.error:.5g}", str(r.rounds), f"{r.seconds:.3f}"] for name, r in each.items()]
    print_table(rows)

    def ratios(peer: str) -> list[float]:
        pairs = [(each["adanet"], each[peer]) for each in results.values()]
        error = statistics.geometric_mean(ours.error / theirs.error for ours, theirs in pairs)
        seconds = statistics.geometric_mean(ours.seconds / theirs.seconds for ours, theirs in pairs)
        rounds = statistics.geometric_mean(ours.rounds / theirs.rounds for ours, theirs in pairs)
        return [error, seconds, seconds / rounds]

    header = ["adanet's over", "error", "time", "time for a round"]
    print_table([header, *([peer, *(f"{ratio:.3f}" for ratio in ratios(peer))] for peer in PEERS)])
    error, seconds, _ = ratios("LightGBM")
    checks = [("error", error, MOST_ERROR_RATIO), ("time", seconds, MOST_TIME_RATIO)]
    return 0 if check_ceilings("over LightGBM's", checks) else 1


if __name__ == "__main__":
    sys.exit(main())
