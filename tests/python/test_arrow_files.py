"""Parquet and Feather files, through the package's command."""

import io
import os
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow.feather
import pytest
import yaml
from samples import QUICK, orders

import adanet

WRITERS = {
    "pandas.parquet": lambda frame, path: frame.set_axis([f"row {n % 7}" for n in frame.index]).to_parquet(
        path, row_group_size=99
    ),
    "pandas.feather": lambda frame, path: frame.to_feather(path, chunksize=99),
    "polars.parquet": lambda frame, path: pl.from_pandas(frame).write_parquet(path),
    "polars.arrow": lambda frame, path: pl.from_pandas(frame).write_ipc(path),
}
SPEC = QUICK | {"head": {"target": "y"}, "search": {"max_iterations": 1}}


def labelled(seed):
    x, y = orders(seed=seed)
    return x.assign(y=(y > 2).astype(int))


@pytest.fixture
def run_on_csv(command, program):
    labelled(0).to_csv("train.csv", index=False)
    labelled(1).to_csv("new.csv", index=False)
    Path("spec.yaml").write_text(yaml.safe_dump(SPEC))
    command("search", "spec.yaml", "--train=train.csv", "--out=csv")
    return program("predict", "csv", "new.csv")


@pytest.mark.parametrize("name", WRITERS)
def test_a_typed_file_gives_what_its_csv_file_does(name, run_on_csv, command, program):
    WRITERS[name](labelled(0), f"train.{name}")
    WRITERS[name](labelled(1), f"new.{name}")
    command("search", "spec.yaml", f"--train=train.{name}", f"--test=new.{name}", "--out=typed")
    assert command("predict", "typed", f"new.{name}") == run_on_csv
    assert command("predict", "csv", "-", input=Path(f"new.{name}").read_bytes()) == run_on_csv
    assert command("evaluate", "csv", f"new.{name}") == program("evaluate", "csv", "new.csv")


def test_a_parquet_file_of_several_batches_gives_what_it_does_whole(command):
    rows = 9000
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(rows, 500)).astype(np.float32)).add_prefix("x")
    frame["far"] = (1e6 + random.normal(size=rows)).astype(np.float32)
    frame["kind"] = pd.Categorical(np.arange(rows) // 1000).rename_categories("k{}".format)
    frame["y"] = np.where(np.arange(rows) < 5000, frame["x0"] > 0, frame["x0"].round(2))
    frame.to_parquet("long.parquet")
    frame.to_feather("long.feather")
    Path("spec.yaml").write_text(yaml.safe_dump(SPEC | {"generator": {"type": "pool", "candidates": ["linear"]}}))
    for name in ("parquet", "feather"):
        command("search", "spec.yaml", f"--train=long.{name}", f"--out={name}", "--set=search.max_iteration_steps=20")
    assert Path("parquet/model.adanet").read_bytes() == Path("feather/model.adanet").read_bytes()
    assert command("predict", "parquet", "long.parquet") == command("predict", "parquet", "long.feather")


def test_labels_may_have_a_typed_file_of_their_own(run_on_csv, command):
    labelled(0).drop(columns="y").to_parquet("x.parquet")
    labelled(0)[["y"]].to_feather("y.feather")
    command("search", "spec.yaml", "--train=x.parquet", "--train-labels=y.feather", "--out=typed")
    assert command("predict", "typed", "new.csv") == run_on_csv


@pytest.mark.parametrize(("name", "read"), [("out.parquet", pl.read_parquet), ("out.feather", pl.read_ipc)])
def test_predictions_are_written_with_their_types(name, read, run_on_csv, command):
    labelled(1).to_parquet("new.parquet")
    command("predict", "csv", "new.parquet", "--keep=sent", "--keep=account", "--output", name)
    written = read(name)
    assert written[:, :2].equals(pl.read_parquet("new.parquet")["sent", "account"])
    floats = {"probability_0": pl.Float32, "probability_1": pl.Float32}
    assert written[:, 2:].equals(pl.read_csv(run_on_csv.encode(), schema_overrides=floats))

    command("predict", "csv", "new.csv", "--keep=town", "--output", name)
    assert read(name)["town"].to_list() == labelled(1).town.astype(object).fillna("").tolist()


def test_typed_columns_are_kept_in_a_csv_file_as_text_that_reads_back(run_on_csv, command):
    new = labelled(1)
    new["sent"] += pd.Timedelta(milliseconds=250)
    new.to_parquet("new.parquet")
    kept = pd.read_csv(io.StringIO(command("predict", "csv", "new.parquet", "--keep=sent", "--keep=account")))
    assert (pd.to_datetime(kept.sent) == new.sent).all()
    assert kept.account.equals(new.account)


def test_a_batch_and_a_spec_in_python_read_them(run_on_csv, command):
    labelled(0).to_parquet("train.parquet")
    base = SPEC | {"data": {"train": "train.parquet"}}
    Path("batch.yaml").write_text(yaml.safe_dump({"base": base, "runs": [{"name": "only"}]}))
    command("batch", "batch.yaml", "--out=batch")
    assert command("predict", "batch/only", "new.csv") == run_on_csv
    adanet.search(base, out="python")
    assert command("predict", "python", "new.csv") == run_on_csv


def test_a_fault_names_the_file_or_the_column(run_on_csv, command):
    labelled(1).to_parquet("cut.parquet")
    os.truncate("cut.parquet", 3000)
    assert "cut.parquet cannot be read as Parquet" in command("predict", "csv", "cut.parquet", status=2)
    labelled(1).to_parquet("new.parquet")
    assert "no column 'towm'" in command("predict", "csv", "new.parquet", "--keep=towm", "--output=o.pq", status=2)
    pyarrow.feather.write_feather(labelled(1).assign(amount=[[1]] * 400), "lists.feather")
    Path("out.parquet").write_text("earlier")
    assert "'amount' holds lists" in command("predict", "csv", "lists.feather", "--output=out.parquet", status=2)
    assert Path("out.parquet").read_text() == "earlier"


def test_the_command_waits_for_no_large_import(script):
    source = "import sys, adanet.__main__; print(sorted({'numpy', 'pandas', 'pyarrow', 'sklearn'} & set(sys.modules)))"
    assert script(source) == "[]\n"
