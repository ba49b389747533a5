"""Runs `tune` over boosted trees beside Optuna's default sampler over LightGBM: one space, one time, one thread each.

Optuna scores a trial on five folds, prunes by its default rule after each, and predicts with the mean of its best
trial's five models. A trial that is under way at the limit may finish. Error is test log loss or RMSE.
"""

import argparse
import math
import statistics
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import lightgbm
import numpy as np
import optuna
from common import check_ceilings, make_parser, print_table, search
from peers import Frames
from sklearn.model_selection import KFold, StratifiedKFold
from tables import Table, error_of, read_suite

FOLDS = 5
MOST_ROUNDS = 5000
PATIENCE = 50
MOST_TABLES_LOST = 0.25
# Our option, LightGBM's, the kind of range, and its ends.
SPACE: tuple[tuple[str, str, str, float, float], ...] = (
    ("learning_rate", "learning_rate", "log_uniform", 0.01, 0.3),
    ("leaves", "num_leaves", "log_uniform", 4, 256),
    ("min_leaf_rows", "min_data_in_leaf", "log_uniform", 1, 100),
    ("l2", "lambda_l2", "log_uniform", 0.001, 10.0),
    ("column_fraction", "feature_fraction", "uniform", 0.3, 1.0),
    ("row_fraction", "bagging_fraction", "uniform", 0.5, 1.0),
)


def run_tune(table: Table, arguments: argparse.Namespace, strategy: str) -> tuple[float, int, float]:
    """The test error, the number of trials, and the seconds."""
    ranges = {name: {kind: [low, high]} for name, _, kind, low, high in SPACE}
    candidate = {"type": "boosted_trees", "max_steps": MOST_ROUNDS, "patience": PATIENCE, **ranges}
    settings = {"generator": {"type": "tune", "candidates": [candidate]}, "search.strategies": [strategy]}
    flags = (*table.search_flags(), "--time-limit", arguments.seconds, "--threads", 1, "--seed", arguments.seed)
    with tempfile.TemporaryDirectory() as folder:
        run = search(arguments.program, Path(folder), *flags, settings=settings)
        return table.test_error(run), len(run.reports()), run.seconds


def run_optuna(table: Table, arguments: argparse.Namespace) -> tuple[float, int, float]:
    frames = Frames.read(table)
    features, labels = frames.features[~frames.test], frames.labels[~frames.test]
    splitter = (KFold if table.task == "regression" else StratifiedKFold)(FOLDS, shuffle=True, random_state=0)
    start = time.perf_counter()
    rows = lightgbm.Dataset(
        features, labels, categorical_feature=frames.categories, params={"feature_pre_filter": False, "verbose": -1}
    )
    folds = [(rows.subset(train), rows.subset(held_out)) for train, held_out in splitter.split(features, labels)]
    best: tuple[float, list[Any]] = (math.inf, [])

    def objective(trial: optuna.Trial) -> float:
        nonlocal best
        parameters: dict[str, Any] = {
            "objective": table.task,
            "num_class": frames.labels.nunique() if table.task == "multiclass" else 1,
            "bagging_freq": 1,
            "early_stopping_round": PATIENCE,
            "num_threads": 1,
            "verbose": -1,
        }
        for _, name, kind, low, high in SPACE:
            suggest = trial.suggest_int if isinstance(low, int) else trial.suggest_float
            parameters[name] = suggest(name, low, high, log=kind == "log_uniform")
        models, losses = [], []
        for number, (train, held_out) in enumerate(folds):
            models.append(lightgbm.train(parameters, train, MOST_ROUNDS, [held_out]))
            losses += models[-1].best_score["valid_0"].values()
            trial.report(statistics.mean(losses), number)
            if trial.should_prune():
                raise optuna.TrialPruned
        best = min(best, (statistics.mean(losses), models), key=lambda found: found[0])
        return float(statistics.mean(losses))

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=arguments.seed))
    study.optimize(objective, timeout=arguments.seconds)
    seconds = time.perf_counter() - start
    predicted = np.mean([model.predict(frames.features[frames.test], num_threads=1) for model in best[1]], axis=0)
    return error_of(predicted, frames.labels[frames.test].to_numpy(), table.task), len(study.trials), seconds


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("suite", type=Path, help="a folder, as for suite.py")
    parser.add_argument("--tables", nargs="+", help="all by default")
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--at-once", type=int, default=2, help="searches that run side by side")
    arguments = parser.parse_args()
    tables = read_suite(arguments.suite, arguments.tables)
    with ProcessPoolExecutor(arguments.at_once) as pool:
        pending = [
            (
                pool.submit(run_tune, table, arguments, "library"),
                pool.submit(run_tune, table, arguments, "solo"),
                pool.submit(run_optuna, table, arguments),
            )
            for table in tables
        ]
        results = [[future.result() for future in futures] for futures in pending]

    rows = [["table", "tune", "its best trial alone", f"Optuna {optuna.__version__}", "trials", "seconds"]]
    for table, (ours, alone, theirs) in zip(tables, results, strict=True):
        errors = [f"{result[0]:.5g}" for result in (ours, alone, theirs)]
        rows.append([table.name, *errors, f"{ours[1]} and {theirs[1]}", f"{ours[2]:.0f} and {theirs[2]:.0f}"])
    ratios = [[result[column][0] / result[2][0] for result in results] for column in range(2)]
    rows.append(["ratio to Optuna", *(f"{statistics.geometric_mean(each):.3f}" for each in ratios), "1", "", ""])
    print_table(rows)
    lost = sum(ratio >= 1 for ratio in ratios[0]) / len(tables)
    return 0 if check_ceilings("measure", [("share of tables where tune is not lower", lost, MOST_TABLES_LOST)]) else 1


if __name__ == "__main__":
    sys.exit(main())
