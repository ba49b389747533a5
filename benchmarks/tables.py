"""A suite folder: manifest.csv with the columns name, task and target, and NAME/train.csv and NAME/test.csv."""

import csv
from dataclasses import dataclass
from pathlib import Path

from common import Run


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
