"""What true monotone constraints cost in test error: for a default search, its compact model and LightGBM.

tables.py describes the suite folder. Error is test log loss or RMSE. The constraints are what is known of each subject.
"""

import argparse
import tempfile
from dataclasses import replace
from pathlib import Path

import lightgbm
import numpy as np
import pandas as pd
from common import make_parser, output_of, print_table, search
from tables import Table, error_of, read_suite, validation_index

Trends = dict[str, str]

TRENDS: dict[str, Trends] = {
    "adult": dict.fromkeys(["education_num", "hours_per_week"], "increasing"),
    "california_housing": {"median_income": "increasing"},
    "concrete": {"cement": "increasing", "age": "increasing", "water": "decreasing"},
}


def adanet_errors(table: Table, trends: Trends, arguments: argparse.Namespace, folder: Path) -> list[float]:
    """Of the ensemble and of its compact model."""
    threads = ("--threads", arguments.threads)
    flags = (*table.search_flags(), "--time-limit", arguments.seconds, *threads)
    run = search(arguments.program, folder, *flags, settings={"data.monotone": trends})
    output_of(arguments.program, "compact", folder, *threads)
    return [table.test_error(run), table.test_error(replace(run, folder=folder / "compact.adanet"))]


def lightgbm_error(table: Table, trends: Trends, threads: int) -> float:
    rows = pd.concat([pd.read_csv(path) for path in (table.train, table.test)], keys=["train", "test"])
    labels = rows.pop(table.target)
    rows = rows.astype(dict.fromkeys(rows.select_dtypes(exclude=["number", "bool"]).columns, "category"))
    if table.task != "regression":
        labels = labels.astype("category").cat.codes
    x, y = rows.loc["train"], labels.loc["train"]
    held_out = validation_index(y, table.task)
    signs = {"increasing": 1, "decreasing": -1}
    settings = {
        "objective": table.task,
        "learning_rate": 0.05,
        "monotone_constraints": [signs[trends[name]] if name in trends else 0 for name in rows.columns],
        "num_threads": threads,
        "verbose": -1,
    }
    model = lightgbm.train(
        settings,
        lightgbm.Dataset(x.drop(held_out), y.drop(held_out)),
        num_boost_round=5000,
        valid_sets=[lightgbm.Dataset(x.loc[held_out], y.loc[held_out])],
        callbacks=[lightgbm.early_stopping(50, verbose=False)],
    )
    return error_of(np.asarray(model.predict(rows.loc["test"])), labels.loc["test"].to_numpy(), table.task)


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("suite", type=Path)
    parser.add_argument("--seconds", type=float, default=60, help="for each search")
    parser.add_argument("--threads", type=int, default=2)
    arguments = parser.parse_args()

    rows = [["table", "model", "free", "monotone", "change"]]
    for table in read_suite(arguments.suite, list(TRENDS)):
        with tempfile.TemporaryDirectory() as folder:
            free, monotone = (
                [
                    *adanet_errors(table, trends, arguments, Path(folder) / "run"),
                    lightgbm_error(table, trends, arguments.threads),
                ]
                for trends in ({}, TRENDS[table.name])
            )
        for model, before, after in zip(["ensemble", "compact", "LightGBM"], free, monotone, strict=True):
            rows.append([table.name, model, f"{before:.5g}", f"{after:.5g}", f"{after / before - 1:+.1%}"])
    print_table(rows)


if __name__ == "__main__":
    main()
