"""Searches each table of a suite for a metric, and compares the result with the default search's on the test rows."""

import io
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
from common import check_ceilings, make_parser, output_of, print_table, search
from sklearn import metrics
from tables import Floats, Table, read_suite

THRESHOLD_METRICS = ("f1", "balanced_accuracy")
MOST_SHORTFALL = 0.01


def best_over_thresholds(metric: str, truth: Floats, chances: Floats) -> float:
    false_rate, true_rate, _ = metrics.roc_curve(truth, chances, drop_intermediate=False)
    if metric == "balanced_accuracy":
        return float(np.max(true_rate + 1 - false_rate) / 2)
    hits, false_alarms = true_rate * truth.sum(), false_rate * (1 - truth).sum()
    return float(np.max(2 * hits / (hits + false_alarms + truth.sum())))


def measure(program: Path, table: Table, metric: str | None, seconds: float) -> dict[str, float]:
    """The test scores, and for a metric of labels the best that any threshold gives."""
    with tempfile.TemporaryDirectory() as folder:
        flags = ("--time-limit", seconds, "--threads", 1, *(("--metric", metric) if metric else ()))
        run = search(program, Path(folder), *table.search_flags(), *flags)
        scores = run.evaluate(table.test)
        if metric not in THRESHOLD_METRICS:
            return scores
        predicted = pd.read_csv(
            io.StringIO(output_of(program, "predict", folder, table.test, "--keep", table.target)), dtype=str
        )
    positive = predicted.columns[-1]
    truth = (predicted[table.target] == positive.removeprefix("probability_")).to_numpy(float)
    return {**scores, "best": best_over_thresholds(metric, truth, predicted[positive].to_numpy(float))}


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("suite", type=Path)
    parser.add_argument("--only", nargs="+", help="The names of some of its tables")
    parser.add_argument("--seconds", type=float, default=20, help="For each search, on one thread")
    parser.add_argument("--jobs", type=int, default=2, help="How many searches run at once")
    arguments = parser.parse_args()
    wanted = {"binary": (None, "auc", *THRESHOLD_METRICS), "regression": (None, "mae")}
    tables = [table for table in read_suite(arguments.suite, arguments.only) if table.task in wanted]
    with ThreadPoolExecutor(arguments.jobs) as pool:
        jobs = {
            (table.name, metric): pool.submit(measure, arguments.program, table, metric, arguments.seconds)
            for table in tables
            for metric in wanted[table.task]
        }
    found = {key: job.result() for key, job in jobs.items()}

    figures: dict[str, dict[str, float]] = {}
    for table in tables:
        row = figures[table.name] = {}
        default = found[table.name, None]
        if table.task == "regression":
            row["MAE over the default's"] = found[table.name, "mae"]["mae"] / default["mae"]
            continue
        row["AUC under the default's"] = default["auc"] - found[table.name, "auc"]["auc"]
        for metric in THRESHOLD_METRICS:
            row[f"{metric} under the best threshold's"] = (
                found[table.name, metric]["best"] - found[table.name, metric][metric]
            )
        row["f1 over the default's"] = found[table.name, "f1"]["f1"] - default["f1"]
    frame = pd.DataFrame(figures).T
    cells = frame.map(lambda value: "" if np.isnan(value) else f"{value:.4f}")
    print_table([["table", *frame.columns], *([str(name), *row] for name, row in cells.iterrows())])

    ceilings = {f"{metric} under the best threshold's": MOST_SHORTFALL for metric in THRESHOLD_METRICS}
    ceilings |= {"AUC under the default's": 0, "MAE over the default's": 1}
    checks = [(name, float(frame[name].mean()), most) for name, most in ceilings.items() if name in frame]
    raise SystemExit(0 if check_ceilings("mean", checks) else 1)


if __name__ == "__main__":
    main()
