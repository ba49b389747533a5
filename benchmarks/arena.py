"""Rates the default search among TabArena's published entries, or compares it with another build of adanet.

SUITE is a folder from arena_tables.py, and to be rated must have split 0.
Errors are TabArena's: 1 − AUC, log loss or RMSE.
"""

import argparse
import io
import statistics
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from common import make_parser, output_of, print_table, search
from sklearn.metrics import roc_auc_score
from tables import Table, read_suite

PUBLISHED = (
    "https://raw.githubusercontent.com/autogluon/tabarena/29bdbf9c16e8d7363a365ab619c5ba0311691dc7/packages/"
    "tabflow_slurm/experiments/eval_output/example_tabarena_v0pt1_local/subsets/lite/results_per_split.csv"
)
ANCHOR = "RF (default)"
YARDSTICK = "AutoGluon 1.4 (best, 4h)"


def measure(program: Path, table: Table, arguments: argparse.Namespace) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        limits = ("--time-limit", arguments.seconds, "--threads", arguments.threads)
        run = search(program, Path(scratch) / "run", *table.search_flags(), *limits)
        if table.task != "binary":
            return table.test_error(run)
        scores = pd.read_csv(io.StringIO(output_of(program, "predict", run.folder, table.test))).iloc[:, -1]
    labels = pd.read_csv(table.test, dtype=str, keep_default_na=False)[table.target]
    return 1 - float(roc_auc_score("probability_" + labels == scores.name, scores))


def read_published(source: str, tables: list[str]) -> pd.DataFrame:
    """A column of errors for each entry that ran on all the tables."""
    rows = pd.read_csv(source)
    rows = rows[~rows["imputed"] & ~rows["method"].str.contains("Rerun")]
    return rows.pivot(index="dataset", columns="method", values="metric_error").loc[tables].dropna(axis=1)


def elo_ratings(errors: pd.DataFrame) -> pd.Series:
    """Bradley and Terry's model of every two entries on every table, fitted by Zermelo's iteration.

    Half a win is added to each entry, so that one which never wins has a rating too.
    """
    wins = (len(errors.columns) - errors.rank(axis=1)).sum().to_numpy() + 0.5
    games = len(errors) * (1 - np.eye(len(wins)))
    strengths = np.ones(len(wins))
    for _ in range(1000):
        strengths = wins / (games / np.add.outer(strengths, strengths)).sum(axis=1)
    ratings = pd.Series(400 * np.log10(strengths), errors.columns)
    return (ratings - ratings[ANCHOR] + 1000).sort_values(ascending=False)


def print_ratings(ours: pd.Series, source: str) -> None:
    errors = read_published(source, list(ours.index)).assign(adanet=ours)
    ratios = errors.div(errors[YARDSTICK], axis=0).apply(statistics.geometric_mean)
    rows = [[name, f"{rating:.0f}", f"{ratios[name]:.3f}"] for name, rating in elo_ratings(errors).items()]
    print_table([["entry", "Elo", f"error over that of {YARDSTICK}"], *rows])


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("suite", type=Path)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--tables", nargs="+", help="only these")
    parser.add_argument("--published", default=PUBLISHED, help="TabArena's results on split 0, as a file or an address")
    parser.add_argument("--against", type=Path, help="another build to compare with, on any split, in place of those")
    arguments = parser.parse_args()

    programs = [arguments.program, *([arguments.against] if arguments.against else [])]
    measured = {}
    for table in read_suite(arguments.suite, arguments.tables):
        measured[table.name] = [measure(program, table, arguments) for program in programs]
        print(table.name, *(f"{error:.6g}" for error in measured[table.name]), flush=True)
    errors = pd.DataFrame(measured).T
    if arguments.against:
        ratios = errors[0] / errors[1]
        print(f"Error over the other's: {statistics.geometric_mean(ratios):.4f}, and at worst {ratios.max():.4f}")
    else:
        print_ratings(errors[0], arguments.published)


if __name__ == "__main__":
    main()
