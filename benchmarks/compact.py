"""Compacts the default search of each table in a suite folder, and compares the result with its ensemble and peers.

Error is test log loss or RMSE. Times are processor time through each C entry point on one thread, in turns, and the
best of each counts. KEEP holds the runs and the peers' models, and a later call makes only those that it lacks.
"""

import argparse
import json
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import catboost
import lightgbm
import numpy as np
from c_calls import Served, best_microseconds, rows_to_time
from common import check_ceilings, make_parser, output_of, print_table, search
from peers import Frames, train_catboost, train_lightgbm
from peers_in_c import CatBoostInC, LightGbmInC
from tables import Table, error_of, read_suite

ROWS = 1024
SLOW_ROWS = 128


@dataclass(frozen=True)
class Measured:
    error: float
    kilobytes: float
    one_row: float
    in_batch: float = np.nan
    # As `adanet inspect` gives them.
    estimated_one_row: float = np.nan
    estimated_in_batch: float = np.nan


@dataclass(frozen=True)
class Result:
    table: str
    seconds: float
    ensemble: Measured
    compact: Measured
    lightgbm: Measured
    catboost: Measured
    released: Measured
    """The ensemble in an earlier release's library."""

    def beats_peers(self) -> bool:
        peers = (self.lightgbm, self.catboost)
        return all(self.compact.error < peer.error and self.compact.one_row < peer.one_row for peer in peers)


def train_peers(table: Table, frames: Frames, files: Sequence[Path], threads: int) -> list[float]:
    """Returns their errors."""
    for train, file in zip((train_lightgbm, train_catboost), files, strict=True):
        if not file.exists():
            train(frames, table.task, frames.validation_rows(table.task), threads).save_model(str(file))
    test, truth = frames.features[frames.test], frames.labels[frames.test].to_numpy()
    kind = "RawFormulaVal" if table.task == "regression" else "Probability"
    predictions = [
        lightgbm.Booster(model_file=files[0]).predict(test, num_threads=1),
        catboost.CatBoost().load_model(str(files[1])).predict(test, prediction_type=kind, thread_count=1),
    ]
    return [error_of(np.asarray(predicted), truth, table.task) for predicted in predictions]


def measure(table: Table, arguments: argparse.Namespace) -> Result:
    program, run = arguments.program, arguments.keep / table.name
    threads = ("--threads", arguments.threads)
    if not (run / "model.adanet").exists():
        search(program, run, *table.search_flags(), "--time-limit", 60, *threads)
    start = time.perf_counter()
    output_of(program, "compact", run, "--time-limit", 10, *threads)
    seconds = time.perf_counter() - start

    frames = Frames.read(table)
    peer_files = [arguments.keep / f"{table.name}.{suffix}" for suffix in ("lightgbm", "cbm")]
    peer_errors = train_peers(table, frames, peer_files, arguments.threads)
    peers = (
        LightGbmInC(peer_files[0], frames, ROWS),
        CatBoostInC(arguments.catboost_library, peer_files[1], frames, ROWS),
    )
    rows = rows_to_time(table.test, ROWS)
    ensemble, compact = (Served(run / name, rows) for name in ("model.adanet", "compact.adanet"))
    released = Served(ensemble.path, rows, arguments.released_library)
    one_row = best_microseconds([compact.row_by_row(), *(peer.row_by_row() for peer in peers)], rounds=10)
    slow_row = best_microseconds([ensemble.row_by_row(SLOW_ROWS), released.row_by_row(SLOW_ROWS)], rounds=3)
    in_batch = best_microseconds([model.in_one_batch() for model in (compact, ensemble, released)], rounds=3)

    def ours(model: Served, alone: float, batched: float) -> Measured:
        scores = json.loads(output_of(program, "evaluate", model.path, table.test, "--json"))
        described = json.loads(output_of(program, "inspect", model.path, "--json"))
        error = scores["rmse" if table.task == "regression" else "average_loss"]
        estimates = described["one_row_microseconds"], described["predict_microseconds"]
        return Measured(error, model.path.stat().st_size / 1000, alone, batched, *estimates)

    theirs = [
        Measured(error, file.stat().st_size / 1000, alone)
        for error, file, alone in zip(peer_errors, peer_files, one_row[1:], strict=True)
    ]
    return Result(
        table.name,
        seconds,
        ours(ensemble, slow_row[0], in_batch[1]),
        ours(compact, one_row[0], in_batch[0]),
        lightgbm=theirs[0],
        catboost=theirs[1],
        released=Measured(np.nan, np.nan, slow_row[1], in_batch[2]),
    )


def print_results(results: Sequence[Result]) -> None:
    header = ["Table", "Error", "LightGBM's", "CatBoost's", "kB", "One row µs", "LightGBM", "CatBoost"]
    rows = [[*header, "Ensemble kB", "One row µs", "Batch µs", "Released: one row", "Batch"]]
    for each in results:
        rivals = (each.compact, each.lightgbm, each.catboost)
        errors = [f"{model.error / each.ensemble.error:.3f}" for model in rivals]
        times = [f"{model.one_row:.2f}" for model in rivals]
        slow = [time for model in (each.ensemble, each.released) for time in (model.one_row, model.in_batch)]
        sizes = [f"{model.kilobytes:.0f}" for model in (each.compact, each.ensemble)]
        rows.append([each.table, *errors, sizes[0], *times, sizes[1], *(f"{time:.0f}" for time in slow)])
    print("Errors are over the ensemble's.")
    print_table(rows)


def print_estimates(results: Sequence[Result]) -> None:
    rows = [["Estimate over measurement", "lowest", "median", "highest", "within 25%"]]
    for name, models in (("ensemble", [r.ensemble for r in results]), ("compact", [r.compact for r in results])):
        for kind, ratios in (
            ("batch", [model.estimated_in_batch / model.in_batch for model in models]),
            ("one row", [model.estimated_one_row / model.one_row for model in models]),
        ):
            spread = (f"{summary(ratios):.2f}" for summary in (min, statistics.median, max))
            within = sum(abs(ratio - 1) <= 0.25 for ratio in ratios)
            rows.append([f"{name}, {kind}", *spread, f"{within} of {len(ratios)}"])
    print_table(rows)


def check_targets(results: Sequence[Result]) -> bool:
    def over_tables(summary: Callable[[list[float]], float], figure: Callable[[Result], float]) -> float:
        return summary([figure(result) for result in results])

    def error(result: Result) -> float:
        return result.compact.error / result.ensemble.error

    median, mean = statistics.median, statistics.geometric_mean
    checks = [
        ("Error over the ensemble's, geometric mean", over_tables(mean, error), 1.01),
        ("The same, highest", over_tables(max, error), 1.05),
        ("Seconds to compact, median", over_tables(median, lambda r: r.seconds), 10),
        ("kB, median", over_tables(median, lambda r: r.compact.kilobytes), 200),
        (
            "One row over the release's, median",
            over_tables(median, lambda r: r.compact.one_row / r.released.one_row),
            0.02,
        ),
        ("Share of tables where a peer is not beaten", 1 - over_tables(statistics.mean, Result.beats_peers), 5 / 33),
        (
            "Ensemble: one row over a batch's, median",
            over_tables(median, lambda r: r.ensemble.one_row / r.ensemble.in_batch),
            3,
        ),
        (
            "Ensemble: batch over the release's",
            over_tables(mean, lambda r: r.ensemble.in_batch / r.released.in_batch),
            1,
        ),
    ]
    return check_ceilings("Target", checks)


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("suite", type=Path, metavar="SUITE")
    parser.add_argument("keep", type=Path, metavar="KEEP")
    parser.add_argument("--catboost-library", type=Path, required=True, help="libcatboostmodel.so")
    parser.add_argument("--released-library", type=Path, required=True, help="an earlier libadanet_core.so")
    parser.add_argument("--threads", type=int, default=2, help="for searching and compacting")
    parser.add_argument("--only", nargs="+", metavar="TABLE")
    arguments = parser.parse_args()

    arguments.keep.mkdir(parents=True, exist_ok=True)
    results = [measure(table, arguments) for table in read_suite(arguments.suite, arguments.only)]
    print_results(results)
    print_estimates(results)
    sys.exit(0 if check_targets(results) else 1)


if __name__ == "__main__":
    main()
