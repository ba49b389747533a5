"""Downloads TabArena's tables from OpenML, and writes one of its splits as a suite folder, for arena.py."""

import argparse
from pathlib import Path

import openml
import pandas as pd


def write_table(task: openml.tasks.OpenMLSupervisedTask, split: int, suite: Path) -> dict[str, str]:
    """Returns the table's row of the manifest."""
    dataset = task.get_dataset()
    rows = dataset.get_data()[0]
    labels = rows[task.target_name]
    is_regression = task.task_type_id == openml.tasks.TaskType.SUPERVISED_REGRESSION
    # A CSV file has no types, so categories that are spelt as numbers get a letter.
    for name in rows.select_dtypes("category"):
        if pd.to_numeric(rows[name].cat.categories, errors="coerce").notna().all():
            rows[name] = rows[name].cat.rename_categories(lambda level: f"c{level}")
    folder = suite / dataset.name
    folder.mkdir(parents=True, exist_ok=True)
    parts = task.get_train_test_split_indices(fold=split % 3, repeat=split // 3)
    for name, positions in zip(("train.csv", "test.csv"), parts, strict=True):
        rows.iloc[positions].to_csv(folder / name, index=False)
    kind = "regression" if is_regression else "binary" if labels.nunique() == 2 else "multiclass"
    return {"name": dataset.name, "task": kind, "target": task.target_name}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", type=Path)
    parser.add_argument("--split", type=int, default=0, choices=range(9))
    arguments = parser.parse_args()
    tasks = (openml.tasks.get_task(number) for number in openml.study.get_suite("tabarena-v0.1").tasks)
    manifest = pd.DataFrame([write_table(task, arguments.split, arguments.suite) for task in tasks])
    manifest.to_csv(arguments.suite / "manifest.csv", index=False)


if __name__ == "__main__":
    main()
