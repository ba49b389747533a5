"""Searches a synthetic table of 1,000,000 rows and 50 columns, and compares costs with those at a tenth of the rows."""

import math
import sys
import tempfile
from pathlib import Path

from common import check_ceilings, make_parser, print_table, search, write_synthetic_table

COLUMNS = 50
# Tenfold, and a fifth more because the larger table fits no cache.
MOST_GROWTH = 12


def seconds_per_unit(program: Path, table: Path, folder: Path, builder: str, unit: str, count: int) -> float:
    """The difference between a long and a short job, which leaves out reading, binning and predicting."""

    def job_seconds(units: int) -> float:
        settings = {
            "generator": {"type": "pool", "candidates": [{"type": builder, unit: units, "patience": 0}]},
            "validation.holdout": 0.05,
            "search.max_iterations": 1,
        }
        flags = ("--train", table, "--target", "y", "--threads", 1, "--time-limit", 3600)
        return float(search(program, folder, *flags, settings=settings).reports()[0]["attributes"]["seconds"])

    return (job_seconds(1 + count) - job_seconds(1)) / count


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("--time-limit", type=float, default=60)
    parser.add_argument("--tables", type=Path, help="a folder in which to keep the tables for later calls")
    arguments = parser.parse_args()
    program, limit = arguments.program, arguments.time_limit

    rows = [["rows", "seconds", "test loss", "peak MB", "ms a tree", "s an epoch"]]
    costs = []
    with tempfile.TemporaryDirectory() as scratch:
        test, folder = Path(scratch) / "test.csv", Path(scratch) / "run"
        least_loss = write_synthetic_table(test, 50_000, COLUMNS, seed=1)
        for count in (100_000, 1_000_000):
            train = (arguments.tables or Path(scratch)) / f"train_{count}.csv"
            if not train.exists():
                write_synthetic_table(train, count, COLUMNS, seed=0)
            run = search(program, folder, "--train", train, "--target", "y", "--time-limit", limit, "--threads", 2)
            loss = float(run.evaluate(test)["average_loss"])
            tree = seconds_per_unit(program, train, folder, "boosted_trees", "max_steps", 100)
            epoch = seconds_per_unit(program, train, folder, "dnn", "epochs", 3)
            costs.append((run.peak_megabytes, tree, epoch))
            figures = (
                f"{run.seconds:.1f}",
                f"{loss:.4f}",
                f"{run.peak_megabytes:.0f}",
                f"{1e3 * tree:.1f}",
                f"{epoch:.2f}",
            )
            rows.append([f"{count:,}", *figures])
    print_table(rows)
    print(f"The true probabilities have a loss of {least_loss:.4f}, and a coin {math.log(2):.4f}.\n")

    memory, tree, epoch = (large / small for small, large in zip(*costs, strict=True))
    checks = (
        ("seconds", run.seconds, 1.05 * limit + 0.5),
        ("share of the possible gain that is missed", (loss - least_loss) / (math.log(2) - least_loss), 0.1),
        ("peak MB", run.peak_megabytes, 1500),
        ("growth of memory", memory, MOST_GROWTH),
        ("growth of a tree's time", tree, MOST_GROWTH),
        ("growth of an epoch's time", epoch, MOST_GROWTH),
    )
    return 0 if check_ceilings("at 1,000,000 rows", checks) else 1


if __name__ == "__main__":
    sys.exit(main())
