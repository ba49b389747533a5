"""Times `adanet predict` on a million rows, with one thread and with two. The machine must be otherwise idle.

The small models cost about as much as reading and writing do, so they show whether those use both threads too.
"""

import os
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from common import make_parser, output_of, print_table, search, verdict, write_synthetic_table

LEAST_SPEED_UP = 1.7
COLUMNS = 20
SMALL_NETWORK = {"type": "dnn", "hidden": [128, 128]}
ONE_MEMBER = {"validation": {"holdout": 0.2}}
MODELS: dict[str, dict[str, Any]] = {
    "linear": {"generator.candidates": ["linear"], **ONE_MEMBER},
    "small network": {"generator.candidates": [SMALL_NETWORK], **ONE_MEMBER},
    "ensemble": {"generator.candidates": [SMALL_NETWORK, "boosted_trees", "forest"], "validation": {"folds": 5}},
}
ONE_ROUND = {"generator.type": "pool", "search.max_iterations": 1, "search.strategies": ["all"]}


def time_predicting(program: Path, run: Path, table: Path, threads: int) -> tuple[float, float]:
    """Seconds on the clock, and of CPU time, from start to exit."""
    cpu_before, start = sum(os.times()[2:4]), time.perf_counter()
    output_of("sh", "-c", '"$@" > /dev/null', "sh", program, "predict", run, table, "--threads", threads)
    return time.perf_counter() - start, sum(os.times()[2:4]) - cpu_before


def compare(name: str, program: Path, run: Path, table: Path, repeats: int) -> tuple[list[str], bool]:
    turns = [[time_predicting(program, run, table, threads) for threads in (1, 2)] for _ in range(repeats)]
    (one, one_cpu), (two, two_cpu) = (min(times) for times in zip(*turns, strict=True))
    is_met = one / two >= LEAST_SPEED_UP
    return [name, *(f"{figure:.2f}" for figure in (one, two, one_cpu, two_cpu, one / two)), verdict(is_met)], is_met


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--repeats", type=int, default=3, help="the best time counts")
    parser.add_argument("--run", nargs=2, type=Path, metavar=("RUN", "TABLE"), help="time this in place of the rest")
    arguments = parser.parse_args()
    results = []
    if arguments.run:
        run, table = arguments.run
        results.append(compare(run.name, arguments.program, run, table, arguments.repeats))
    else:
        with tempfile.TemporaryDirectory() as name:
            train, table, run = Path(name, "train.csv"), Path(name, "rows.csv"), Path(name, "run")
            write_synthetic_table(train, 5000, COLUMNS, seed=0)
            write_synthetic_table(table, arguments.rows, COLUMNS, seed=1)
            for model, settings in MODELS.items():
                search(arguments.program, run, "--train", train, "--target", "y", settings=ONE_ROUND | settings)
                results.append(compare(model, arguments.program, run, table, arguments.repeats))
    header = [
        "model",
        "1 thread, s",
        "2 threads, s",
        "CPU s of 1",
        "CPU s of 2",
        "speed-up",
        f"at least {LEAST_SPEED_UP}",
    ]
    print_table([header, *(row for row, _ in results)])
    return 0 if all(is_met for _, is_met in results) else 1


if __name__ == "__main__":
    sys.exit(main())
