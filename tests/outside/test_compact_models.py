"""Compact models of every head and kind of column, scored on new rows and run in onnxruntime."""

import json

import numpy as np
import pytest
from test_onnx import HEADS, Run, make_table, write_table

FOREST = [{"type": "forest", "max_steps": 600}]
LOSSES = {
    "poisson": {"type": "regression", "target": "amount", "loss": "poisson"},
    "quantile": {"type": "regression", "target": "amount", "loss": "quantile", "quantile": 0.8},
}
# A teacher that is hardly larger than its student is kept as it is, and a fast machine has time for a wide student.
TREES = [{"type": "boosted_trees", "max_steps": 3000, "patience": 0, "learning_rate": 0.01}]


def compact(run, new_rows):
    """Returns the losses of the ensemble, its student and a constant, and leaves the student as the run's model."""
    estimated = json.loads(run.adanet("compact", run.model, "--time-limit", 2, "--json"))["compact"]["metrics"]
    assert estimated
    assert all(name.startswith(("rmse", "average_loss")) for name in estimated)
    new = write_table(run.folder / "new.csv", new_rows)
    models = run.model, run.model / "compact.adanet"
    losses = [json.loads(run.adanet("evaluate", model, new, "--json"))["average_loss"] for model in models]
    run.model = models[1]
    described = json.loads(run.adanet("inspect", run.model, "--json"))
    assert described["members"][0]["name"] == "network"
    return *losses, described["constant_metrics"]["average_loss"]


@pytest.mark.parametrize("name", [*HEADS, *LOSSES])
def test_every_head(adanet, tmp_path, name):
    run = Run(adanet, tmp_path)
    run.search(TREES if name in LOSSES else FOREST, (HEADS | LOSSES)[name], make_table(seed=0, rows=600))
    ensemble, student, constant = compact(run, make_table(seed=3, rows=1000))
    assert student - ensemble < 0.15 * (constant - ensemble)
    run.check()


def reviews(seed, rows):
    random = np.random.default_rng(seed)
    shop, day = random.integers(2500, size=rows), random.integers(18000, 19000, size=rows)
    words = random.choice(["late", "good", "box", "the", "was", "very", "parcel", "it", "a", "driver"], size=(rows, 7))
    text = np.array([" ".join(row) for row in words], dtype=object)
    effects = [shop % 2, (day + 3) % 7 >= 5, (words == "late").any(axis=1)]
    table = {"shop": np.char.add("shop ", shop.astype(str)).astype(object), "day": day.astype("datetime64[D]")}
    return {**table, "text": text, "amount": 3 * sum(effects) + 0.3 * random.normal(size=rows)}, day


def test_text_dates_and_thousands_of_levels(adanet, tmp_path):
    run = Run(adanet, tmp_path)
    run.search(TREES, HEADS["regression"], reviews(0, 20_000)[0])
    columns = json.loads(adanet("inspect", run.model, "--json"))["columns"]
    assert [column["type"] for column in columns] == ["categorical", "date", "text"]
    new, days = reviews(1, 1000)
    ensemble, student, constant = compact(run, new)
    assert student - ensemble < 0.1 * (constant - ensemble)  # Missing any one column would cost a quarter.
    run.check(table=new, inputs={"day": days})
