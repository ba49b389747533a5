"""A suite folder: manifest.csv with the columns name, task and target, and NAME/train.csv and NAME/test.csv."""

import csv
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from common import Run
from numpy.typing import NDArray

VALIDATION_SHARE = 0.15

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Table:
    name: str
    task: str
    target: str
    train: Path
    test: Path

    def search_flags(self) -> tuple[object, ...]:
        return ("--train", self.train, "--target", self.target, "--task", self.task)

    def test_error(self, run: Run) -> float:
        """Log loss or RMSE."""
        return float(run.evaluate(self.test)["rmse" if self.task == "regression" else "average_loss"])


def error_of(predicted: Floats, truth: NDArray[np.generic], task: str) -> float:
    """Log loss or RMSE."""
    if task == "regression":
        return float(np.sqrt(np.mean((predicted - truth.astype(float)) ** 2)))
    probabilities = np.column_stack([1 - predicted, predicted]) if predicted.ndim == 1 else predicted
    return float(-np.mean(np.log(probabilities[np.arange(len(truth)), truth.astype(int)])))


def validation_index(labels: pd.Series, task: str) -> pd.Index:
    """The rows on which a peer stops early: the same share of each class."""
    strata = labels.groupby(np.zeros(len(labels)) if task == "regression" else labels)
    return strata.sample(frac=VALIDATION_SHARE, random_state=0).sort_index().index


def read_suite(folder: Path, only: list[str] | None = None) -> list[Table]:
    with (folder / "manifest.csv").open(newline="") as manifest:
        return [
            Table(
                row["name"],
                row["task"],
                row["target"],
                folder / row["name"] / "train.csv",
                folder / row["name"] / "test.csv",
            )
            for row in csv.DictReader(manifest)
            if not only or row["name"] in only
        ]
