"""What the benchmarks share: running adanet, synthetic tables and printing."""

import json
import os
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

BINARIES = Path(__file__).resolve().parent.parent / "build" / "bin"


@dataclass(frozen=True)
class Run:
    """A finished search. The time and memory are those of the whole process."""

    program: Path
    folder: Path
    seconds: float
    peak_megabytes: float

    def evaluate(self, table: Path, *flags: object) -> dict[str, Any]:
        words = [str(self.program), "evaluate", str(self.folder), str(table), *map(str, flags), "--json"]
        return dict(json.loads(subprocess.run(words, check=True, capture_output=True).stdout))

    def reports(self) -> list[dict[str, Any]]:
        return list(json.loads((self.folder / "reports.json").read_text())["reports"])

    def model_megabytes(self) -> float:
        return (self.folder / "model.adanet").stat().st_size / 1e6


def search(program: Path, folder: Path, *words: object, settings: dict[str, Any] | None = None) -> Run:
    """Runs `adanet search` with these arguments, and with `settings` by dotted spec key."""
    command = [str(word) for word in (program, "search", *words, "--out", folder, "--overwrite", "--quiet")]
    for key, value in (settings or {}).items():
        command += ["--set", f"{key}={json.dumps(value)}"]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        messages = process.stderr.read() if process.stderr else ""
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise RuntimeError(f"{' '.join(command)} failed:\n{messages}")
    return Run(program, folder, time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6)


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
