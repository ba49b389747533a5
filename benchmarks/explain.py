"""Times `adanet explain` on the default search of tables in a suite folder, and measures its error.

Times are processor time on one thread. An error is the sum of absolute differences over the sum of absolute values:
from converged contributions against the same background, and from those against thousands of the training rows.
KEEP holds the runs, and a later call makes only those that it lacks.
"""

import io
import resource
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from common import check_ceilings, make_parser, output_of, print_table, search
from tables import Floats, Table, read_suite

#: For each background row, enough to enumerate 14 columns.
CONVERGED_EVALUATIONS = 256 * 2**14
LARGE_BACKGROUND_ROWS = 4096
TIMED_ROWS = {"model": 50, "compact": 1000}
MOST_MILLISECONDS = {"model": 100, "compact": 2}


@dataclass(frozen=True)
class Measured:
    start_seconds: float
    row_milliseconds: float
    sampling_error: float
    whole_error: float


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def relative_error(found: Floats, truth: Floats) -> float:
    return float(np.abs(found - truth).sum() / np.abs(truth).sum())


def measure(program: Path, model: Path, table: Table, checked_rows: int, scratch: Path) -> Measured:
    test = pd.read_csv(table.test, dtype=str, keep_default_na=False)

    def explain(rows: int, *flags: object) -> Floats:
        test[:rows].to_csv(scratch / "rows.csv", index=False)
        output = pd.read_csv(io.StringIO(output_of(program, "explain", model, scratch / "rows.csv", *flags)))
        return np.asarray(output.filter(like="contribution_"), dtype=float)

    def seconds_for(rows: int) -> float:
        before = children_seconds()
        explain(rows, "--threads", 1)
        return children_seconds() - before

    timed_rows = min(TIMED_ROWS[model.stem], len(test))
    start = seconds_for(0)
    found = explain(checked_rows)
    return Measured(
        start,
        1000 * (seconds_for(timed_rows) - start) / timed_rows,
        relative_error(found, explain(checked_rows, "--evaluations", CONVERGED_EVALUATIONS)),
        relative_error(found, explain(checked_rows, "--background-rows", LARGE_BACKGROUND_ROWS)),
    )


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("suite", type=Path, metavar="SUITE")
    parser.add_argument("keep", type=Path, metavar="KEEP")
    parser.add_argument("--only", nargs="+", default=["adult"], metavar="NAME", help="adult by default")
    parser.add_argument("--rows", type=int, default=60, help="test rows to measure errors on; 60 by default")
    arguments = parser.parse_args()

    rows = [["table", "model", "start, s", "a row, ms", "from converged", "from a large background"]]
    checks = []
    for table in read_suite(arguments.suite, arguments.only):
        run = arguments.keep / table.name
        if not (run / "model.adanet").exists():
            search(arguments.program, run, *table.search_flags())
        if not (run / "compact.adanet").exists():
            output_of(arguments.program, "compact", run)
        for stem, title in [("model", "ensemble"), ("compact", "compact")]:
            with tempfile.TemporaryDirectory() as scratch:
                found = measure(arguments.program, run / f"{stem}.adanet", table, arguments.rows, Path(scratch))
            times = [f"{found.start_seconds:.2f}", f"{found.row_milliseconds:.3g}"]
            rows.append([table.name, title, *times, f"{found.sampling_error:.1%}", f"{found.whole_error:.1%}"])
            if table.name == "adult":
                checks.append((f"{title}: a row, ms", found.row_milliseconds, float(MOST_MILLISECONDS[stem])))
                checks.append((f"{title}: from converged, %", 100 * found.sampling_error, 5.0))
                checks.append((f"{title}: from a large background, %", 100 * found.whole_error, 5.0))
    print_table(rows)
    return 0 if not checks or check_ceilings("adult", checks) else 1


if __name__ == "__main__":
    sys.exit(main())
