"""Scores the default search on a suite folder beside LightGBM and CatBoost.

Error is test log loss or RMSE, and ratios are geometric means over the tables.
With --keep, run folders and results stay in a folder, and a later call runs only what is missing from it.
"""

import argparse
import json
import statistics
import sys
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path

from common import check_ceilings, make_parser, print_table, search
from peers import PEERS, run_peer
from tables import Table, read_suite

SHORT, LONG = "adanet 6 s", "adanet 60 s"


@dataclass(frozen=True)
class Result:
    error: float
    seconds: float
    megabytes: float | None = None
    """Of the saved model."""


Results = dict[str, dict[str, Result]]
"""By contender, then by table."""


def run_adanet(table: Table, limit: float, folder: Path, arguments: argparse.Namespace) -> Result:
    flags = (*table.search_flags(), "--time-limit", limit, "--threads", arguments.threads, "--seed", arguments.seed)
    run = search(arguments.program, folder, *flags)
    return Result(table.test_error(run), run.seconds, run.model_megabytes())


def result_of(contender: str | float, table: Table, folder: Path, arguments: argparse.Namespace) -> Result:
    """The contender is a peer's name or adanet's time limit."""
    place = folder / (contender if isinstance(contender, str) else f"{contender:g}")
    record = place / f"{table.name}.json"
    if not record.exists():
        place.mkdir(parents=True, exist_ok=True)
        if isinstance(contender, str):
            result = Result(*run_peer(contender, table, arguments.threads))
        else:
            result = run_adanet(table, contender, place / table.name, arguments)
        record.write_text(json.dumps(asdict(result)))
        print(f"{table.name}, {place.name}: {result.error:.5g} in {result.seconds:.1f} s", file=sys.stderr)
    return Result(**json.loads(record.read_text()))


def ratios(ours: dict[str, Result], theirs: dict[str, Result]) -> list[float]:
    return [ours[name].error / theirs[name].error for name in ours]


def mean_seconds(results: dict[str, Result]) -> float:
    return statistics.geometric_mean(result.seconds for result in results.values())


def print_results(results: Results, tables: list[Table], reference: str) -> None:
    rows = [["table", *results]]
    rows += [[table.name, *(f"{of[table.name].error:.5g}" for of in results.values())] for table in tables]
    means = (statistics.geometric_mean(ratios(of, results[reference])) for of in results.values())
    rows.append([f"ratio to {reference}", *(f"{mean:.3f}" for mean in means)])
    rows.append(["seconds", *(f"{mean_seconds(of):.1f}" for of in results.values())])
    sizes = [[result.megabytes for result in of.values() if result.megabytes] for of in results.values()]
    for name, summary in (("median", statistics.median), ("largest", max)):
        rows.append([f"{name} model, MB", *(f"{summary(each):.1f}" if each else "" for each in sizes)])
    print_table(rows)


def check_targets(results: Results, limits: list[float]) -> bool:
    """Prints each target for which the contenders were run."""
    checks: list[tuple[str, float, float]] = []
    for other in results:
        if LONG in results and (other == SHORT or other in PEERS):
            checks.append((f"{LONG} / {other}, worst table", max(ratios(results[LONG], results[other])), 1.03))
    for limit in limits:
        longest = max(result.seconds for result in results[f"adanet {limit:g} s"].values())
        checks.append((f"longest run at {limit:g} s", longest, 1.05 * limit + 0.5))
    return check_ceilings("measure", checks)


def main() -> int:
    parser = make_parser(__doc__)
    parser.add_argument("suite", type=Path)
    parser.add_argument("--limits", type=float, nargs="+", default=[1, 6, 60], help="time limits in seconds")
    parser.add_argument("--peers", nargs="*", choices=list(PEERS), default=list(PEERS))
    parser.add_argument("--tables", nargs="+", help="only these")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="a folder for the runs and their results")
    arguments = parser.parse_args()

    tables = read_suite(arguments.suite, arguments.tables)
    results: Results = {}
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        contenders = {f"adanet {limit:g} s": limit for limit in arguments.limits} | {
            peer: peer for peer in arguments.peers
        }
        for name, contender in contenders.items():
            results[name] = {table.name: result_of(contender, table, folder, arguments) for table in tables}

    reference = list(results)[-1]
    print_results(results, tables, reference)
    return 0 if check_targets(results, arguments.limits) else 1


if __name__ == "__main__":
    sys.exit(main())
