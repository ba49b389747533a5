"""What the benchmarks share: running adanet, synthetic tables and printing."""

import argparse
import json
import re
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

REPOSITORY = Path(__file__).resolve().parent.parent
BINARIES = REPOSITORY / "build" / "bin"
FASHION_MNIST = Path("/usr/share/datasets/fashion-mnist")


def make_parser(description: str | None, program: str = "adanet") -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--program", type=Path, default=BINARIES / program, help=f"build/bin/{program} by default")
    return parser


def output_of(*words: object) -> str:
    return subprocess.run([str(word) for word in words], check=True, capture_output=True, text=True).stdout


@dataclass(frozen=True)
class Usage:
    messages: str
    seconds: float
    cpu_seconds: float
    peak_megabytes: float


def measure(*words: object) -> Usage:
    """Runs a command under GNU time, since a child of this process would inherit its peak memory."""
    command = [str(word) for word in words]
    start = time.perf_counter()
    done = subprocess.run(
        ["time", "--format", "%U %S %M", *command], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    if done.returncode != 0:
        raise RuntimeError(f"{' '.join(command)} failed:\n{done.stdout}")
    user, system, kibibytes = map(float, done.stdout.split()[-3:])
    return Usage(done.stdout, time.perf_counter() - start, user + system, kibibytes * 1024 / 1e6)


@dataclass(frozen=True)
class Run:
    """A finished search. The times and memory are those of the whole process."""

    program: Path
    folder: Path
    seconds: float
    cpu_seconds: float
    peak_megabytes: float
    reading_seconds: float

    def evaluate(self, table: Path, *flags: object) -> dict[str, Any]:
        return dict(json.loads(output_of(self.program, "evaluate", self.folder, table, *flags, "--json")))

    def reports(self) -> list[dict[str, Any]]:
        return list(json.loads((self.folder / "reports.json").read_text())["reports"])

    def model_megabytes(self) -> float:
        return (self.folder / "model.adanet").stat().st_size / 1e6


def search(
    program: Path, folder: Path, *words: object, settings: dict[str, Any] | None = None, verb: str = "search"
) -> Run:
    """Runs `adanet search` or `refit` with these arguments, and with `settings` by dotted spec key."""
    command = [program, verb, *words, "--out", folder, "--overwrite", "--quiet"]
    for key, value in (settings or {}).items():
        command += ["--set", f"{key}={json.dumps(value)}"]
    usage = measure(*command)
    reading = float(re.findall(r"([0-9.]+) s reading", usage.messages)[-1])
    return Run(program, folder, usage.seconds, usage.cpu_seconds, usage.peak_megabytes, reading)


def warm(table: Path) -> Path:
    """Brings the file into the page cache, so that no one is timed on the disk."""
    with table.open("rb") as file:
        while file.read(1 << 24):
            pass
    return table


def write_synthetic_table(path: Path, rows: int, columns: int, seed: int) -> float:
    """Writes a binary task with the target `y`, and returns the log loss of its true probabilities.

    The log odds have linear, periodic and interacting terms of the first ten columns. The rest are noise.
    """
    random = np.random.default_rng(seed)
    total_loss = 0.0
    part_rows = 50_000
    for first in range(0, rows, part_rows):
        x = random.normal(size=(min(part_rows, rows - first), columns)).round(4)
        log_odds = x[:, 0] - x[:, 1] * x[:, 2] + 2 * np.sin(2 * x[:, 3]) + np.abs(x[:, 4]) - 0.8
        log_odds += np.where(x[:, 5] > 0.5, x[:, 6], -x[:, 7]) + 0.5 * x[:, 8] * (x[:, 9] > 0)
        y = random.random(len(x)) < 1 / (1 + np.exp(-log_odds))
        total_loss += float(np.logaddexp(0, np.where(y, -log_odds, log_odds)).sum())
        table = pd.DataFrame(x, columns=[f"x{i}" for i in range(columns)]).assign(y=y.astype(int))
        table.to_csv(path, index=False, mode="a" if first else "w", header=not first)
    return total_loss / rows


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def print_table(rows: Sequence[Sequence[str]]) -> None:
    """Prints Markdown. The first row is the header."""
    widths = [max(3, *(len(row[i]) for row in rows)) for i in range(len(rows[0]))]
    for row in (rows[0], ["-" * width for width in widths], *rows[1:]):
        print("| " + " | ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)) + " |")
    print(flush=True)


def check_ceilings(heading: str, checks: Sequence[tuple[str, float, float]]) -> bool:
    """Prints each name, value and ceiling, and says whether every value is within its ceiling."""
    rows = [[name, f"{value:.4g}", f"{most:g}", verdict(value <= most)] for name, value, most in checks]
    print_table([[heading, "value", "at most", ""], *rows])
    return all(value <= most for _, value, most in checks)
