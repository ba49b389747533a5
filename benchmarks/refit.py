"""Refits a default search on its own table, and compares their times and test errors."""

import argparse
import statistics
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common import check_ceilings, make_parser, print_table, search
from tables import Table, read_suite

MOST_TIME = 1 / 3
MOST_ERROR = 1.01


def compare(table: Table, arguments: argparse.Namespace) -> tuple[float, float, float, float]:
    """The seconds and the test error of the search, and then of its refit."""
    with tempfile.TemporaryDirectory() as folder:
        limits = ("--time-limit", arguments.seconds, "--threads", arguments.threads)
        first = search(arguments.program, Path(folder) / "search", *table.search_flags(), *limits)
        flags = (first.folder, "--train", table.train, "--threads", arguments.threads)
        again = search(arguments.program, Path(folder) / "refit", *flags, verb="refit")
        return first.seconds, table.test_error(first), again.seconds, table.test_error(again)


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("suite", type=Path, help="a folder, as for suite.py")
    parser.add_argument("--tables", nargs="+", help="all by default")
    parser.add_argument("--seconds", type=float, default=60, help="for each search")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--at-once", type=int, default=2, help="tables that run side by side")
    arguments = parser.parse_args()
    tables = read_suite(arguments.suite, arguments.tables)
    with ThreadPoolExecutor(arguments.at_once) as pool:
        results = list(pool.map(lambda table: compare(table, arguments), tables))

    times = [again / first for first, _, again, _ in results]
    errors = [again / first for _, first, _, again in results]
    rows = [["table", "search, s", "refit, s", "share of the time", "ratio of errors"]]
    for table, result, share, ratio in zip(tables, results, times, errors, strict=True):
        rows.append([table.name, f"{result[0]:.1f}", f"{result[2]:.1f}", f"{share:.2f}", f"{ratio:.4f}"])
    rows.append(["geometric mean", "", "", *(f"{statistics.geometric_mean(each):.3f}" for each in (times, errors))])
    print_table(rows)
    checks = [
        ("largest share of the time", max(times), MOST_TIME),
        ("largest ratio of errors", max(errors), MOST_ERROR),
    ]
    return 0 if check_ceilings("measure", checks) else 1


if __name__ == "__main__":
    sys.exit(main())
