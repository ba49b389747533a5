"""Times what surrounds a search: its checkpoints and summaries, a second MPI rank, and `adanet runs`."""

import argparse
import json
import shutil
import statistics
import tempfile
import time
from pathlib import Path

from common import BINARIES, output_of, print_table, search, verdict, write_synthetic_table
from search_speed import TWO_NETWORKS

PROGRAM = BINARIES / "adanet"


def seconds_of(*words: object) -> float:
    start = time.perf_counter()
    output_of(*words)
    return time.perf_counter() - start


def record_keeping(table: Path, target: str, iterations: int, repeats: int, work: Path) -> list[str]:
    """The default search, held to a number of iterations so that both sides do the same training."""
    spec = work / "spec.yaml"
    spec.write_text(
        json.dumps(
            {"data": {"train": str(table)}, "head": {"target": target}, "search": {"max_iterations": iterations}}
        )
    )
    pairs = [
        (seconds_of(BINARIES / "bare_search", spec), search(PROGRAM, work / "run", spec).seconds)
        for _ in range(repeats)
    ]
    bare, full = (min(times) for times in zip(*pairs, strict=True))
    share = 1 - bare / full
    figure = f"{share:.1%}: {full:.2f} s against {bare:.2f} s"
    return ["checkpoints, summaries and all other files", figure, "under 5%", verdict(share < 0.05)]


def second_rank(table: Path, repeats: int, work: Path) -> list[str]:
    words = [PROGRAM, "search", "--train", table, "--target", "y", "--threads", 1]
    words += ["--out", work / "ranks", "--overwrite"]
    for setting in (f"generator={json.dumps(TWO_NETWORKS)}", "validation.folds=5", "search.max_iterations=2"):
        words += ["--set", setting]
    pairs = [[seconds_of("mpirun", "-n", ranks, *words) for ranks in (1, 2)] for _ in range(repeats)]
    one, two = (statistics.median(times) for times in zip(*pairs, strict=True))
    figure = f"{one / two:.2f} times: {two:.2f} s against {one:.2f} s"
    return ["2 one-thread ranks against 1", figure, "1.7 times", verdict(one / two >= 1.7)]


def many_runs(run: Path, work: Path) -> list[str]:
    for number in range(1000):
        folder = work / "many" / f"batch{number // 100}" / f"run{number}"
        folder.mkdir(parents=True)
        shutil.copy(run / "lineage.json", folder)
    seconds = seconds_of(PROGRAM, "runs", work / "many", "--where", "metric/loss>0", "--sort", "metric/loss", "--json")
    return ["`adanet runs` over 1,000 runs", f"{seconds:.2f} s", "under 1 s", verdict(seconds < 1)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path, help="a real table for the default search")
    parser.add_argument("target")
    parser.add_argument("--iterations", type=int, default=8)
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        write_synthetic_table(work / "synthetic.csv", 10_000, 20, seed=0)
        rows = [
            record_keeping(arguments.table.resolve(), arguments.target, arguments.iterations, arguments.repeats, work),
            second_rank(work / "synthetic.csv", arguments.repeats, work),
            many_runs(work / "run", work),
        ]
    print_table([["what", "measured", "target", ""], *rows])


if __name__ == "__main__":
    main()
