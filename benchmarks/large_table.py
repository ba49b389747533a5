"""Long and wide generated tables, on two threads: time, memory, the run folder, and test loss beside LightGBM's."""

import os

os.environ["POLARS_MAX_THREADS"] = "2"

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import lightgbm
import numpy as np
import polars as pl
from common import Run, check_ceilings, make_parser, print_table, search, warm
from generated_tables import Generated

THREADS = 2
Check = tuple[str, float, float]
SMOOTH, RULES = Generated("smooth", 5_000_000), Generated("rules", 5_000_000)
BESIDE_LIGHTGBM = (
    Generated("smooth", 1_000_000),
    SMOOTH,
    Generated("rules", 1_000_000),
    RULES,
    Generated("smooth", 2000, 10_000),
)
# What LightGBM tries beside its defaults.
SUITED_TO_ROWS: dict[int, dict[str, float]] = {
    2000: {"num_leaves": 7},
    1_000_000: {"num_leaves": 127},
    5_000_000: {"num_leaves": 127, "learning_rate": 0.3},
}
ALONE = (Generated("levels", 3_000_000, 6), Generated("classes", 300_000))


def search_for(program: Path, table: Path, folder: Path, seconds: float) -> Run:
    return search(
        program, folder, "--train", warm(table), "--target", "y", "--time-limit", seconds, "--threads", THREADS
    )


def lightgbm_loss(train: Path, test: Path, seconds: float, options: dict[str, float]) -> float:
    """It reads through polars, holds rows out to stop by, and stops too when the time is up."""
    warm(train)
    end = time.perf_counter() + seconds
    table = pl.read_csv(train)
    x, y = table.drop("y").to_numpy().astype(np.float32), table["y"].to_numpy()
    del table
    is_binary, heldout = y.dtype.kind == "i", min(len(y) // 5, 60_000)
    rows = lightgbm.Dataset(x[heldout:], y[heldout:])

    def stop_on_time(state: lightgbm.callback.CallbackEnv) -> None:
        if time.perf_counter() > end:
            raise lightgbm.callback.EarlyStopException(state.iteration, state.evaluation_result_list or [])

    settings = {"objective": "binary" if is_binary else "l2", "num_threads": THREADS, "verbose": -1, **options}
    model = lightgbm.train(
        settings,
        rows,
        num_boost_round=100_000,
        valid_sets=[rows.create_valid(x[:heldout], y[:heldout])],
        callbacks=[lightgbm.early_stopping(50, verbose=False), stop_on_time],
    )
    new = pl.read_csv(test)
    outputs, labels = np.asarray(model.predict(new.drop("y").to_numpy(), raw_score=True)), new["y"].to_numpy()
    losses = np.logaddexp(0, np.where(labels == 1, -outputs, outputs)) if is_binary else (outputs - labels) ** 2
    return float(losses.mean())


def folder_over_allowance(run: Run) -> float:
    size = sum(file.stat().st_size for file in run.folder.rglob("*") if file.is_file())
    return size / (3e6 * run.model_megabytes() + (run.folder / "heldout_predictions.csv").stat().st_size)


def compare_searches(program: Path, tables: Path, scratch: Path) -> list[Check]:
    checks: list[Check] = []
    rows = [["Table", "Limit", "Seconds", "Peak MB", "File MB", "Test loss", "LightGBM", "Best possible"]]
    for table, limit in ((SMOOTH, 5), *((table, 60) for table in BESIDE_LIGHTGBM + ALONE)):
        (train, _), (test, best) = table.write(tables), table.for_testing().write(tables)
        run = search_for(program, train, scratch / "run", limit)
        loss, megabytes = float(run.evaluate(test)["average_loss"]), train.stat().st_size / 1e6
        name = f"{table}, {limit} s"
        checks += [
            (f"{name}: seconds", run.seconds, 1.05 * limit + 0.5),
            (f"{name}: folder", folder_over_allowance(run), 1),
        ]
        if table in (SMOOTH, RULES):
            checks.append((f"{name}: peak over the file", run.peak_megabytes / megabytes, 0.9))
        peer = ""
        if limit == 60 and table in BESIDE_LIGHTGBM:
            # It gets the time twice, and the test rows pick the better.
            theirs = min(lightgbm_loss(train, test, limit, options) for options in ({}, SUITED_TO_ROWS[table.rows]))
            checks.append((f"{name}: loss over LightGBM's", loss / theirs, 1))
            peer = f"{theirs:.4f}"
        figures = (
            f"{run.seconds:.1f}",
            f"{run.peak_megabytes:.0f}",
            f"{megabytes:.0f}",
            f"{loss:.4f}",
            peer,
            f"{best:.4f}",
        )
        rows.append([str(table), str(limit), *figures])
    print_table(rows)
    return checks


def compare_reading(program: Path, tables: Path, scratch: Path) -> list[Check]:
    """Ours is all before training: also inference, the checks for copies and leaks, the split and the hashes."""
    train, _ = SMOOTH.write(tables)
    ours, theirs = [], []
    for _ in range(5):
        ours.append(search_for(program, train, scratch / "run", 5).reading_seconds)
        start = time.perf_counter()
        pl.read_csv(train)
        theirs.append(time.perf_counter() - start)
    print_table([["Reading", "Seconds"], ["adanet", f"{np.median(ours):.2f}"], ["polars", f"{np.median(theirs):.2f}"]])
    return [("reading over polars'", float(np.median(ours) / np.median(theirs)), 1)]


def main() -> int:
    parts: dict[str, Callable[[Path, Path, Path], list[Check]]] = {
        "reading": compare_reading,
        "searches": compare_searches,
    }
    parser = make_parser(__doc__)
    parser.add_argument("--tables", type=Path, help="a folder in which to keep the tables, 4 GB, for later calls")
    parser.add_argument("--only", choices=parts)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        checks = [
            check
            for name, part in parts.items()
            if arguments.only in (None, name)
            for check in part(arguments.program, arguments.tables or Path(scratch), Path(scratch))
        ]
    return 0 if check_ceilings("Target", checks) else 1


if __name__ == "__main__":
    sys.exit(main())
