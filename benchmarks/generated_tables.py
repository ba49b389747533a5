"""Large tables whose best possible loss is known. Each has the target `y`."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

Floats = NDArray[np.float64]
# Draws some rows of so many columns, and gives the sum of their losses under the truth.
Draw = Callable[[np.random.Generator, int, int], tuple[pl.DataFrame, float]]


def frame_of(x: Floats, **others: Any) -> pl.DataFrame:
    return pl.DataFrame(x, schema=[f"x{i}" for i in range(x.shape[1])], orient="row").with_columns(**others)


def truth() -> np.random.Generator:
    """For what all tables of one kind have in common."""
    return np.random.default_rng(7)


def draw_smooth(random: np.random.Generator, rows: int, columns: int) -> tuple[pl.DataFrame, float]:
    """Two classes, whose log odds have linear, periodic and interacting terms of the first ten columns."""
    x = random.normal(size=(rows, columns)).round(4)
    log_odds = x[:, 0] - x[:, 1] * x[:, 2] + 2 * np.sin(2 * x[:, 3]) + np.abs(x[:, 4]) - 0.8
    log_odds += np.where(x[:, 5] > 0.5, x[:, 6], -x[:, 7]) + 0.5 * x[:, 8] * (x[:, 9] > 0)
    y = random.random(rows) < 1 / (1 + np.exp(-log_odds))
    return frame_of(x, y=y.astype(int)), float(np.logaddexp(0, np.where(y, -log_odds, log_odds)).sum())


def draw_rules(random: np.random.Generator, rows: int, columns: int) -> tuple[pl.DataFrame, float]:
    """A number that is the sum of 150 rules, each with three thresholds among the first twenty columns."""
    x = np.asfortranarray(random.random((rows, columns)).round(5))
    noise = random.normal(size=rows)
    y = noise.copy()
    rules = truth()
    for _ in range(150):
        used, thresholds, sides = (
            rules.choice(20, 3, replace=False),
            rules.uniform(0.15, 0.85, 3),
            rules.choice([-1, 1], 3),
        )
        y += 0.6 * rules.normal() * ((x[:, used] - thresholds) * sides > 0).all(axis=1)
    return frame_of(x, y=y.round(4)), float((noise**2).sum())


def draw_levels(random: np.random.Generator, rows: int, columns: int) -> tuple[pl.DataFrame, float]:
    """A number to which each of an item's million levels adds an effect of its own."""
    effects = truth().normal(size=1_000_000)
    items = random.integers(0, len(effects), rows)
    x = random.normal(size=(rows, columns - 1)).round(4)
    noise = 0.5 * random.normal(size=rows)
    y = effects[items] + x[:, 0] + np.sin(2 * x[:, 1]) + noise
    return frame_of(x, item="item-" + pl.Series(items).cast(pl.String), y=y.round(4)), float((noise**2).sum())


def draw_classes(random: np.random.Generator, rows: int, columns: int) -> tuple[pl.DataFrame, float]:
    """A thousand classes, each a normal cloud round its own centre."""
    centres = 0.8 * truth().normal(size=(1000, columns))
    y = random.integers(0, len(centres), rows)
    x = (centres[y] + random.normal(size=(rows, columns))).round(4)
    logits = x @ centres.T - (centres**2).sum(axis=1) / 2
    losses = np.log(np.exp(logits - logits[np.arange(rows), y, None]).sum(axis=1))
    return frame_of(x, y="class-" + pl.Series(y).cast(pl.String)), float(losses.sum())


@dataclass(frozen=True)
class Generated:
    kind: str
    rows: int
    columns: int = 30
    seed: int = 0

    def __str__(self) -> str:
        return f"{self.kind}, {self.rows:,} × {self.columns:,}"

    def for_testing(self) -> "Generated":
        return Generated(
            self.kind, min(200_000, 40_000_000 // max(self.columns, 1000 * (self.kind == "classes"))), self.columns, 1
        )

    def write(self, folder: Path) -> tuple[Path, float]:
        """The table as CSV, which is written unless the folder has it, and the mean loss of the truth on its rows."""
        draw: Draw = {"smooth": draw_smooth, "rules": draw_rules, "levels": draw_levels, "classes": draw_classes}[
            self.kind
        ]
        path = folder / f"{self.kind}_{self.rows}_{self.columns}_{self.seed}.csv"
        best = path.with_suffix(".best")
        if not best.exists():
            random, loss, part_rows = np.random.default_rng(self.seed), 0.0, min(100_000, 3_000_000 // self.columns)
            with path.open("wb") as file:
                for first in range(0, self.rows, part_rows):
                    part, part_loss = draw(random, min(part_rows, self.rows - first), self.columns)
                    part.write_csv(file, include_header=first == 0)
                    loss += part_loss
            best.write_text(str(loss / self.rows))
        return path, float(best.read_text())
