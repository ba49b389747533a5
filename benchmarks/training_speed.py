"""Times the same candidates in this build and in an older one, on one thread. They are like `auto`'s.

A time is the least of several runs. It is what the search reports for the candidate: preparing its columns, training
and predicting the held-out rows, in all its folds.
"""

import math
import statistics
import sys
import tempfile
from pathlib import Path
from typing import Any

from common import check_ceilings, make_parser, print_table, search
from tables import Table, read_suite

LEAST_SPEEDUP = 1.5

Candidate = dict[str, Any]


def candidates_for(rows: int) -> dict[str, Candidate]:
    network = {
        "type": "dnn",
        "hidden": [64 if rows < 2000 else 128] * 3,
        "activation": "silu",
        "dropout": 0.08,
        "initialization": "scaled",
        "input_scale": True,
        "scaling": "quantile",
        "numeric_embedding": {"width": 3},
        "category_embedding": {"width": 8},
        "batch_size": 64 if rows < 2000 else 128 if rows < 8000 else 256,
        "optimizer": {"type": "adamw", "learning_rate": 0.05, "weight_decay": 0.05},
        "averaging": 0.15,
        "max_steps": 1500,
    }
    leaves = int(min(max(math.sqrt(rows) / 3.5, 8), 96))
    trees = {"type": "boosted_trees", "l2": 0.3, "column_fraction": 0.5, "max_steps": 300, "patience": 0}
    random = {"random_thresholds": True, "generated_features": 40, "bins": 64 if rows < 5000 else 255}
    return {
        "dnn": network,
        "wide dnn": network | {"hidden": [256] * 3, "max_steps": 500},
        "boosted_trees": trees | {"leaves": leaves, "min_leaf_rows": 10},
        "random boosted_trees": trees | random | {"leaves": leaves * 3 // 2, "min_leaf_rows": 3},
    }


def seconds_of(program: Path, table: Table, candidate: Candidate) -> float:
    settings = {
        "generator": {"type": "pool", "candidates": [candidate]},
        "validation.folds": 4,
        "search.max_iterations": 1,
        "search.time_limit": 3600,  # Only a search with a limit reads the clock.
    }
    command = (*table.search_flags(), "--threads", 1)
    with tempfile.TemporaryDirectory() as scratch:
        run = search(program, Path(scratch) / "run", *command, settings=settings)
        return float(run.reports()[0]["attributes"]["seconds"])


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("suite", type=Path)
    parser.add_argument("older", type=Path, help="the other build's program")
    parser.add_argument("--tables", nargs="+", help="only these")
    parser.add_argument("--repeats", type=int, default=2)
    arguments = parser.parse_args()

    def least_seconds(table: Table, candidate: Candidate) -> list[float]:
        programs = (arguments.older, arguments.program)
        turns = [[seconds_of(program, table, candidate) for program in programs] for _ in range(arguments.repeats)]
        return [min(times) for times in zip(*turns, strict=True)]

    speedups: dict[str, list[float]] = {}
    rows = [["table", "candidate", "older, s", "this, s", "times as fast"]]
    for table in read_suite(arguments.suite, arguments.tables):
        for name, candidate in candidates_for(len(table.train.read_bytes().splitlines())).items():
            older, ours = least_seconds(table, candidate)
            speedups.setdefault(candidate["type"], []).append(older / ours)
            rows.append([table.name, name, f"{older:.2f}", f"{ours:.2f}", f"{older / ours:.2f}"])
    print_table(rows)
    checks = [
        (kind, 1 / statistics.geometric_mean(each), round(1 / LEAST_SPEEDUP, 3)) for kind, each in speedups.items()
    ]
    return 0 if check_ceilings("share of the older build's time", checks) else 1


if __name__ == "__main__":
    sys.exit(main())
