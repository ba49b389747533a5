"""Times whole searches: two threads against one, late iterations against early ones, and the Boston tutorial."""

import statistics
import sys
import tempfile
from pathlib import Path

from common import make_parser, print_table, search, verdict, write_synthetic_table

TWO_NETWORKS = {
    "type": "pool",
    "candidates": [
        {"type": "dnn", "name": "wide", "hidden": [128, 128], "max_steps": 3000},
        {"type": "dnn", "name": "deep", "hidden": [96, 96, 96], "max_steps": 3000},
    ],
}


def thread_speedup(program: Path, table: Path, folder: Path) -> tuple[float, float]:
    settings = {"generator": TWO_NETWORKS, "validation.folds": 5, "search.max_iterations": 1}

    def seconds(threads: int) -> float:
        return search(
            program, folder, "--train", table, "--target", "y", "--threads", threads, settings=settings
        ).seconds

    one, two = zip(*[(seconds(1), seconds(2)) for _ in range(3)], strict=True)
    return statistics.median(one), statistics.median(two)


def iteration_seconds(program: Path, table: Path, folder: Path) -> tuple[float, float]:
    """Of iterations 2 and 20, with mixing and saving: each ends by writing its architecture file."""
    settings = {
        "generator": TWO_NETWORKS,
        "validation.holdout": 0.2,
        "search.max_iterations": 21,
        "search.force_grow": True,
    }
    early, late = [], []
    for _ in range(3):
        search(program, folder, "--train", table, "--target", "y", "--threads", 2, settings=settings)
        ends = [(folder / f"architecture-{t}.json").stat().st_mtime for t in range(21)]
        early.append(ends[2] - ends[1])
        late.append(ends[20] - ends[19])
    return statistics.median(early), statistics.median(late)


def boston_over_seeds(program: Path, tables: Path, folder: Path) -> None:
    spec = Path(__file__).with_name("boston.yaml")
    rows = [["seed", "seconds", "test loss"]]
    results = []
    for seed in range(5):
        run = search(program, folder, spec, "--train", tables / "train.csv", "--seed", seed, "--threads", 2)
        results.append((run.seconds, float(run.evaluate(tables / "test.csv")["average_loss"])))
        rows.append([str(seed), f"{results[-1][0]:.2f}", f"{results[-1][1]:.4f}"])
    seconds, loss = (statistics.median(values) for values in zip(*results, strict=True))
    print_table([*rows, ["median", f"{seconds:.2f}", f"{loss:.4f}"]])


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("--boston", type=Path, help="a folder with train.csv and test.csv, to run with seeds 0 to 4")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        table, folder = Path(scratch) / "table.csv", Path(scratch) / "run"
        if arguments.boston:
            boston_over_seeds(arguments.program, arguments.boston, folder)
        write_synthetic_table(table, rows=20_000, columns=30, seed=0)
        one, two = thread_speedup(arguments.program, table, folder)
        early, late = iteration_seconds(arguments.program, table, folder)
    scales, flat = one / two >= 1.8, late / early <= 1.2
    print_table(
        [
            ["measure", "seconds", "ratio", "target", ""],
            ["1 thread / 2 threads", f"{one:.2f} / {two:.2f}", f"{one / two:.2f}", "at least 1.8", verdict(scales)],
            ["iteration 20 / 2", f"{late:.3f} / {early:.3f}", f"{late / early:.2f}", "at most 1.2", verdict(flat)],
        ]
    )
    return 0 if scales and flat else 1


if __name__ == "__main__":
    sys.exit(main())
