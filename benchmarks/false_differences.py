"""Counts how often an experiment calls two methods different when they differ only in their seed."""

import csv
import itertools
import json
import sys
import tempfile
from pathlib import Path

from common import check_ceilings, make_parser, output_of, print_table
from tables import Table, read_suite

MOST_FALSE = 0.10
# Small and quick, and with much that is left to chance.
LEARNERS = {
    "network": {"type": "dnn", "hidden": [32], "max_steps": 150, "optimizer": {"learning_rate": 0.01}},
    "trees": {"type": "boosted_trees", "max_steps": 40, "learning_rate": 0.15, "leaves": 8, "column_fraction": 0.5},
}


def is_called_different(program: Path, table: Table, learner: str, number: int) -> bool:
    batch = {
        "base": {
            "data": {"train": str(table.train.resolve())},
            "head": {"target": table.target, "type": table.task},
            "validation": {"holdout": 0.2},
            "search": {"max_iterations": 1},
            "generator": {"type": "pool", "candidates": [LEARNERS[learner]]},
            "summaries": False,
        },
        "runs": [{"name": "first", "seed": 2 * number}, {"name": "second", "seed": 2 * number + 1}],
        "outer": {"folds": 5, "repeats": 3, "seed": number},
    }
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "batch.yaml").write_text(json.dumps(batch))
        output_of(program, "batch", folder / "batch.yaml", "--out", folder / "runs")
        with (folder / "runs" / "methods.csv").open(newline="") as file:
            second = next(row for row in csv.DictReader(file) if row["method"] == "second")
    return second["verdict"] in ("better", "worse")


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("suite", type=Path, help="a folder, as for suite.py")
    parser.add_argument("--tables", nargs="+", default=["credit_g", "vehicle", "concrete", "abalone"])
    parser.add_argument("--pairs", type=int, default=12, help="of seeds, for each table and learner")
    arguments = parser.parse_args()
    counts = {
        (table.name, learner): sum(
            is_called_different(arguments.program, table, learner, number) for number in range(arguments.pairs)
        )
        for table, learner in itertools.product(read_suite(arguments.suite, arguments.tables), LEARNERS)
    }
    rows = [[*case, f"{count} of {arguments.pairs}"] for case, count in counts.items()]
    print_table([["table", "learner", "called different"], *rows])
    share = sum(counts.values()) / (arguments.pairs * len(counts))
    return 0 if check_ceilings("measure", [("share called different", share, MOST_FALSE)]) else 1


if __name__ == "__main__":
    sys.exit(main())
