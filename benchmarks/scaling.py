"""What ten times the rows cost, on two threads: for reading, each built-in learner, mixing and the report."""

import itertools
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from common import Run, check_ceilings, make_parser, measure, print_table, search, warm
from generated_tables import Generated

# Seconds and peak megabytes.
Cost = tuple[float, float]

# Each does the same work for every row, whatever their number.
LEARNERS: dict[str, dict[str, Any]] = {
    "boosted_trees": {"max_steps": 30, "patience": 0},
    "forest": {"max_steps": 4, "leaves": 256},
    "linear": {"epochs": 2, "batch_size": 1024, "patience": 0},
    "dnn": {"epochs": 1, "batch_size": 1024, "patience": 0},
    "tabm": {"epochs": 1, "batch_size": 1024, "members": 4, "hidden": [32], "patience": 0},
    "additive": {"max_steps": 3, "waves": 0},
}


def train(program: Path, table: Path, folder: Path, candidates: list[dict[str, Any]]) -> Run:
    settings = {
        "generator": {"type": "pool", "candidates": candidates},
        "validation.holdout": 0.05,
        "search": {"max_iterations": 1, "strategies": "library", "time_limit": 3600, "threads": 2},
    }
    return search(program, folder, "--train", warm(table), "--target", "y", settings=settings)


def job_seconds(run: Run) -> float:
    return float(sum(report["attributes"]["seconds"] for report in run.reports()))


def learner(name: str, program: Path, table: Path, folder: Path) -> Cost:
    run = train(program, table, folder, [{"type": name, **LEARNERS[name]}])
    return job_seconds(run), run.peak_megabytes


def reading(program: Path, table: Path, folder: Path) -> Cost:
    run = train(program, table, folder, [{"type": "linear", "max_steps": 1}])
    return run.reading_seconds, run.peak_megabytes


def mixing(program: Path, table: Path, folder: Path) -> Cost:
    """All that follows the jobs: scoring and mixing eight candidates, and writing the results."""
    run = train(program, table, folder, [{"type": "linear", "name": f"m{i}", "max_steps": 50} for i in range(8)])
    return run.seconds - run.reading_seconds - job_seconds(run) / 2, run.peak_megabytes


def is_report_complete(folder: Path) -> bool:
    return "completes it" not in (folder / "report.html").read_text()


def report(program: Path, table: Path, folder: Path) -> Cost:
    """`adanet report`, which reads the table again and measures every column's importance."""
    # So large a network leaves the search no time to measure that itself.
    train(program, table, folder, [{"type": "dnn", "hidden": [256, 256], "max_steps": 300}])
    if is_report_complete(folder):
        raise RuntimeError("the search completed the report, so there is nothing to time")
    usage = measure(program, "report", folder)
    if not is_report_complete(folder):
        raise RuntimeError(f"the report is not complete:\n{usage.messages}")
    return usage.seconds, usage.peak_megabytes


def main() -> int:
    parts: dict[str, Callable[[Path, Path, Path], Cost]] = {
        "reading": reading,
        **{name: partial(learner, name) for name in LEARNERS},
        "mixing": mixing,
        "report": report,
    }
    parser = make_parser(__doc__)
    parser.add_argument("--tables", type=Path, help="a folder in which to keep the tables, 2.5 GB, for later calls")
    parser.add_argument("--rows", type=int, nargs="+", default=[100_000, 1_000_000, 10_000_000])
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    arguments = parser.parse_args()

    rows, checks = [["Seconds (peak MB)", *(f"{count:,}" for count in arguments.rows)]], []
    with tempfile.TemporaryDirectory() as scratch:
        tables = [Generated("smooth", count).write(arguments.tables or Path(scratch))[0] for count in arguments.rows]
        for name in arguments.only:
            # The least of three, so that each size finds its memory as lately used as the others do.
            costs = [
                min(parts[name](arguments.program, table, Path(scratch) / "run") for _ in range(3)) for table in tables
            ]
            rows.append([name, *(f"{seconds:.2f} ({megabytes:.0f})" for seconds, megabytes in costs)])
            for count, (small, large) in zip(arguments.rows[1:], itertools.pairwise(costs), strict=True):
                checks.append((f"{name}: time at {count:,}", large[0] / small[0], 12))
                checks.append((f"{name}: memory at {count:,}", large[1] / small[1], 10))
    print_table(rows)
    return 0 if check_ceilings("Over a tenth of the rows", checks) else 1


if __name__ == "__main__":
    sys.exit(main())
