"""Measures 90% intervals on the test rows of a suite folder's regressions, for the ensemble and the compact model.

Widths are over that of a conformal interval of constant width, from the same held-out errors. KEEP holds the runs, and
a later call makes only those that it lacks.
"""

import argparse
import io
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from common import make_parser, output_of, print_table, search, verdict
from tables import Table, read_suite

LEVEL = 0.9
# On smaller tables chance alone could miss the targets.
FEWEST_ROWS_TO_JUDGE = 5000
OVERALL_RANGE = (0.88, 0.93)
LEAST_IN_A_FIFTH = 0.84


@dataclass(frozen=True)
class Coverage:
    overall: float
    by_fifth: list[float]
    width: float

    def meets_targets(self) -> bool:
        return OVERALL_RANGE[0] <= self.overall <= OVERALL_RANGE[1] and min(self.by_fifth) >= LEAST_IN_A_FIFTH


def coverage_of(predicted: pd.DataFrame, labels: pd.Series) -> Coverage:
    covered = labels.between(predicted["lower"], predicted["upper"])
    fifths = pd.qcut(predicted["prediction"].rank(method="first"), 5, labels=False)
    width = (predicted["upper"] - predicted["lower"]).mean()
    return Coverage(covered.mean(), covered.groupby(fifths).mean().tolist(), width)


def with_constant_width(predicted: pd.DataFrame, run: Path) -> pd.DataFrame:
    heldout = pd.read_csv(run / "heldout_predictions.csv")
    sizes = np.sort((heldout["label"] - heldout["prediction"]).abs())
    reach = sizes[int(np.ceil(LEVEL * (len(sizes) + 1))) - 1]
    return predicted.assign(lower=predicted["prediction"] - reach, upper=predicted["prediction"] + reach)


def measure(table: Table, labels: pd.Series, arguments: argparse.Namespace) -> dict[str, Coverage]:
    program, run = arguments.program, arguments.keep / table.name
    threads = ("--threads", arguments.threads)
    if not (run / "model.adanet").exists():
        search(program, run, *table.search_flags(), "--time-limit", arguments.time_limit, *threads)
    if not (run / "compact.adanet").exists():
        output_of(program, "compact", run, "--time-limit", arguments.compact_time_limit, *threads)
    ensemble, compact = (
        pd.read_csv(io.StringIO(output_of(program, "predict", model, table.test, "--interval", LEVEL, *threads)))
        for model in (run, run / "compact.adanet")
    )
    predictions = {"constant width": with_constant_width(ensemble, run), "ensemble": ensemble, "compact": compact}
    return {name: coverage_of(predicted, labels) for name, predicted in predictions.items()}


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("suite", type=Path, metavar="SUITE")
    parser.add_argument("keep", type=Path, metavar="KEEP")
    parser.add_argument("--time-limit", type=float, default=60)
    parser.add_argument("--compact-time-limit", type=float, default=10)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--only", nargs="+", metavar="TABLE")
    arguments = parser.parse_args()

    arguments.keep.mkdir(parents=True, exist_ok=True)
    rows = [["Table", "Intervals", "Covered", "By fifth of the predictions", "Width", ""]]
    are_met = True
    for table in read_suite(arguments.suite, arguments.only):
        if table.task != "regression":
            continue
        labels = pd.read_csv(table.test)[table.target]
        is_judged = len(pd.read_csv(table.train)) + len(labels) > FEWEST_ROWS_TO_JUDGE
        results = measure(table, labels, arguments)
        for name, result in results.items():
            has_targets = is_judged and name != "constant width"
            are_met &= not has_targets or result.meets_targets()
            fifths = " ".join(f"{share:.3f}" for share in result.by_fifth)
            width = result.width / results["constant width"].width
            outcome = verdict(result.meets_targets()) if has_targets else ""
            rows.append([table.name, name, f"{result.overall:.3f}", fifths, f"{width:.2f}", outcome])
    print_table(rows)
    sys.exit(0 if are_met else 1)


if __name__ == "__main__":
    main()
