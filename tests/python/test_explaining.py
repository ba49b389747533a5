"""Contributions from Python and from the program, against Shapley values worked out from predictions alone."""

import copy
import io
import itertools
import math
import os
import pickle
import signal
import sys
import threading
from pathlib import Path

os.environ["NUMBA_DISABLE_JIT"] = "1"  # shap would take longer to compile than these tests take to run.

import matplotlib
import numpy as np
import pandas as pd
import polars as pl
import pytest
import shap
from samples import QUICK, numbers, orders, quick

import adanet
from adanet import AdaNetClassifier, AdaNetModel, AdaNetRegressor

matplotlib.use("Agg")


def shop(rows=300, seed=0):
    """Six columns of every kind, and a score in which they act together."""
    random = np.random.default_rng(seed)
    words = ["late", "parcel", "broken", "fine", "thanks", "refund", "quick", "box", "again", "never", "the", "was"]
    days = pd.Timestamp("2024-01-01") + pd.to_timedelta(random.integers(0, 360, rows), unit="D")
    x = pd.DataFrame(
        {
            "a": random.normal(size=rows).round(3),
            "b": pd.Series(random.normal(size=rows).round(3)).mask(random.random(rows) < 0.1),
            "c": random.normal(size=rows).round(3),
            "town": random.choice(["Oslo", "Rome", "Lima"], rows),
            "day": days.strftime("%Y-%m-%d"),
            "note": [" ".join(random.choice(words, random.integers(4, 9))) for _ in range(rows)],
        }
    )
    score = (
        x.a * (x.c > 0) * (1 + (x.town == "Oslo")) + x.b.fillna(1) + (days.weekday > 4) + x.note.str.contains("late")
    )
    return x, score.rename("y")


def log_odds(probabilities):
    others = probabilities @ (1 - np.eye(probabilities.shape[1]))
    return np.log(probabilities / others)


def explained_by(model):
    """What contributions are to add up to, with a column for each output."""
    if isinstance(model, AdaNetRegressor):
        return lambda rows: model.predict(rows).reshape(len(rows), -1)
    return lambda rows: log_odds(model.predict_proba(rows))[:, int(len(model.classes_) == 2) :]


def shapley_values(predict, rows, background, weights=None):
    """By the formula, over every coalition: each row's base values, and its contributions by column and output."""
    size = rows.shape[1]
    coalitions = list(itertools.product([False, True], repeat=size))
    pairs = pd.concat([rows, background], ignore_index=True)
    own, member, other = np.indices((len(rows), len(coalitions), len(background))).reshape(3, -1)
    mixed = {
        name: pairs[name].to_numpy()[np.where(np.array(coalitions)[member, j], own, len(rows) + other)]
        for j, name in enumerate(rows)
    }
    outputs = predict(pd.DataFrame(mixed)).reshape(len(rows), len(coalitions), len(background), -1)
    worth = dict(zip(coalitions, np.average(outputs, axis=2, weights=weights).swapaxes(0, 1), strict=True))
    values = np.zeros((len(rows), size, outputs.shape[-1]))
    for members, j in itertools.product(coalitions, range(size)):
        if not members[j]:
            gain = worth[(*members[:j], True, *members[j + 1 :])] - worth[members]
            values[:, j] += gain / (size * math.comb(size - 1, sum(members)))
    return worth[coalitions[0]], values


def read(output):
    return pd.read_csv(io.StringIO(output))


def contributions(table, prefix=""):
    return table.filter(regex=f"^{prefix}contribution_").to_numpy()


TASKS = {
    "floor": (AdaNetRegressor, lambda score: score.clip(lower=0) * 100, {}),
    "log_link": (AdaNetRegressor, lambda score: np.exp(score / 2).round(), {"head": {"loss": "poisson"}}),
    "far_from_zero": (AdaNetRegressor, lambda score: 1e9 + score, {}),
    "two_numbers": (AdaNetRegressor, lambda score: pd.DataFrame({"y": score, "z": score**2}), {}),
    "binary": (AdaNetClassifier, lambda score: np.where(score > 1, "bad", "good"), {}),
    "multiclass": (AdaNetClassifier, lambda score: np.digitize(score, [0, 1.5]) * -5, {}),
    "compact": (AdaNetRegressor, lambda score: score, {"generator": {"type": "pool", "candidates": ["forest"]}}),
}


@pytest.mark.parametrize("task", TASKS)
def test_contributions_are_shapley_values_when_enumerated_and_near_them_when_sampled(task):
    estimator, labels_for, spec = TASKS[task]
    x, score = shop()
    model = quick(estimator, spec | {"data": {"types": {"note": "text"}}}, n_jobs=1).fit(x, labels_for(score))
    if task == "compact":
        model = model.compact(x, time_limit=0.3)
    rows, background = shop(3, seed=1)[0], x[:30]
    base, truth = shapley_values(explained_by(model), rows, background)
    assert truth[:, list(x).index("day")].any() and truth[:, list(x).index("note")].any()
    tolerance = 1e-4 * np.abs(truth).max()

    exact = model.explain(rows, background)
    assert exact.feature_names == list(x)
    assert exact.values.shape == ((3, 6) if truth.shape[2] == 1 else truth.shape)
    np.testing.assert_allclose(exact.values.reshape(truth.shape), truth, rtol=0, atol=tolerance)
    np.testing.assert_allclose(exact.base_values.reshape(base.shape), base, rtol=0, atol=tolerance)

    sampled = model.explain(rows, background, evaluations=1).values.reshape(truth.shape)
    assert np.abs(sampled - truth).sum() < 0.05 * np.abs(truth).sum()
    np.testing.assert_allclose(base + sampled.sum(axis=1), explained_by(model)(rows), rtol=0, atol=tolerance)


def test_shaps_exact_explainer_agrees():
    x, y = numbers()
    x, y = x.to_numpy(), (y * x.c > 0).to_numpy()
    model = quick(AdaNetClassifier).fit(x, y)
    mask = shap.maskers.Independent(x[:100])
    theirs = shap.explainers.Exact(lambda rows: explained_by(model)(rows)[:, 0], mask)(x[200:203])
    ours = model.explain(x[200:203], x[:100])
    np.testing.assert_allclose(ours.values, theirs.values, atol=1e-5)
    np.testing.assert_allclose(ours.base_values, theirs.base_values, atol=1e-5)


def test_shap_plots_columns_of_every_type():
    x, score = orders()
    model = quick(AdaNetClassifier).fit(x, np.digitize(score, [2, 3]))
    explanation = model.explain(x[:20], background_rows=10)
    assert explanation.output_names == ["0", "1", "2"]
    np.testing.assert_array_equal(explanation[:, "narrow", "2"].data, x.narrow[:20])
    highest = explanation[..., 2]
    for plot, part in [
        (shap.plots.waterfall, highest[0]),
        (shap.plots.beeswarm, highest),
        (shap.plots.bar, highest),
        (shap.plots.scatter, highest[:, "amount"]),
        (shap.plots.scatter, highest[:, "town"]),
    ]:
        plot(part, show=False)
        assert matplotlib.pyplot.gcf().axes[0].has_data()
        matplotlib.pyplot.close("all")


def test_without_shap_the_numbers_are_the_same(monkeypatch):
    x, y = numbers()
    model = quick(AdaNetRegressor).fit(x, y)
    with_shap = model.explain(x[:2])
    monkeypatch.setitem(sys.modules, "shap", None)
    plain = model.explain(x[:2])
    assert not isinstance(plain, shap.Explanation)
    for field in ["values", "base_values", "data", "feature_names"]:
        np.testing.assert_array_equal(getattr(plain, field), getattr(with_shap, field))


def test_values_line_up_with_the_columns_given_and_an_unread_one_has_none():
    x, y = numbers()
    model = quick(AdaNetRegressor, {"data": {"ignore": ["c"]}}).fit(x, y)
    values = model.explain(x[:4]).values
    assert (values[:, :2] != 0).all() and (values[:, 2] == 0).all()
    np.testing.assert_array_equal(
        model.explain(x[:4][["c", "b", "a"]].rename(columns=str.upper)).values, values[:, ::-1]
    )
    np.testing.assert_array_equal(model.explain(pl.from_pandas(x[:4])).values, values)
    assert model.explain(x[:0]).values.shape == (0, 3)


def test_the_training_rows_are_the_background_by_weight_and_stay_out_of_files():
    x, y = numbers(200)
    weights = np.where(x.a > 0, 5.0, 1.0)
    model = quick(AdaNetRegressor).fit(x, y, sample_weight=weights)
    truth = shapley_values(explained_by(model), x[:2], x, weights)[1][..., 0]
    for each in [model, copy.deepcopy(model)]:
        np.testing.assert_allclose(each.explain(x[:2]).values, truth, atol=1e-5)
    assert model.compact(x, time_limit=0.2).explain(x[:2]).values == pytest.approx(truth, abs=0.3)

    model.save("model.adanet")
    pickled = pickle.dumps(model)
    assert x.to_numpy(np.float32)[7].tobytes() not in pickled + Path("model.adanet").read_bytes()
    for restored in [pickle.loads(pickled), adanet.load("model.adanet")]:
        with pytest.raises(ValueError, match=r"(?s)holds no training rows.*background=X_train"):
            restored.explain(x[:2])
        np.testing.assert_array_equal(restored.explain(x[:2], x).values, model.explain(x[:2], x).values)
    with pytest.raises(ValueError, match="evaluations must be a whole number above 0"):
        model.explain(x, evaluations=0)
    with pytest.raises(ValueError, match=r"background.*'b'"):
        model.explain(x, x[["a", "c"]])


def test_ctrl_c_stops_it():
    random = np.random.default_rng(0)
    x = random.normal(size=(2000, 30))
    model = quick(AdaNetRegressor, n_jobs=1).fit(x[:200], x[:200].sum(axis=1))
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        model.explain(x, evaluations=10**8)


def test_the_program_writes_shapley_values_for_each_target(program):
    x, score = shop()
    labels = pd.DataFrame(
        {"y": score, "late": score > 1, "size": np.array(["s", "m", "l"])[np.digitize(score, [0, 1.5])]}
    )
    model = quick(AdaNetModel, {"data": {"types": {"note": "text"}}}).fit(x, labels)
    model.save("model.adanet")
    rows, background = shop(6, seed=1)[0], x[:20]
    rows.to_csv("rows.csv", index=False)
    background.to_csv("background.csv", index=False)

    def outputs(rows):
        probabilities = model.predict_proba(rows)
        odds = [log_odds(probabilities[name].to_numpy()) for name in ["late", "size"]]
        return np.column_stack([model.predict(rows).y, odds[0][:, 1], odds[1]])

    base, truth = shapley_values(outputs, rows, background)
    explanation = model.explain(rows, background)
    assert explanation.output_names == ["y", "late/True", "size/l", "size/m", "size/s"]
    np.testing.assert_allclose(explanation.values, truth, atol=1e-4)

    command = ["explain", "model.adanet", "rows.csv", "--background", "background.csv"]
    table = read(program(*command, "--keep", "town"))
    assert list(table)[:8] == ["town", "y/base", *(f"y/contribution_{name}" for name in x)]
    assert list(table["size/explained_class"]) == list(model.predict(rows)["size"])
    predicted = 2 + np.searchsorted(["l", "m", "s"], table["size/explained_class"])
    assert len(set(predicted)) > 1
    for prefix, output in [("y/", 0), ("late/", 1), ("size/", predicted)]:
        np.testing.assert_allclose(contributions(table, prefix), truth[np.arange(6), :, output], atol=1e-4)
        np.testing.assert_allclose(table[prefix + "base"], base[np.arange(6), output], atol=1e-4)
    np.testing.assert_allclose(
        contributions(read(program(*command, "--class", "m")), "size/"), truth[..., 3], atol=1e-4
    )

    assert "no class 'xl'" in program(*command, "--class", "xl", status=2)
    assert "would replace background.csv" in program(*command, "--output", "background.csv", status=2)
    assert "plain CSV" in program(*command, "--output", "why.parquet", status=2)
    assert "--background" in program(*command[:3], status=2)


def test_a_run_gives_the_rows_that_it_trained_on_as_it_read_them(program):
    x, y = numbers(200)
    table = x.assign(w=np.where(x.a > 0, 5, 1), y=y.mask(x.b > 1))
    table.to_csv("train.csv", index=False, sep=";", decimal=",")
    pd.DataFrame({"line": x.index + 2, "part": np.where(x.c > 0, "train", "test")}).to_csv("split.csv", index=False)
    x[:3].to_csv("rows.csv", index=False)
    spec = {"data": {"train": "train.csv", "decimal": "comma", "split": "split.csv", "weight": "w"}}
    adanet.search(QUICK | spec, target="y", max_iterations=1, out="run")
    model = adanet.load("run")
    used = table[(x.c > 0) & table.y.notna()]
    truth = shapley_values(explained_by(model), x[:3], used[list(x)], used.w)[1][..., 0]

    np.testing.assert_allclose(model.explain(x[:3]).values, truth, atol=1e-5)
    for path in ["run", "run/model.adanet"]:
        np.testing.assert_allclose(contributions(read(program("explain", path, "rows.csv"))), truth, atol=1e-5)
    assert "would replace" in program("explain", "run", "rows.csv", "--output", "train.csv", status=2)

    table.assign(a=x.a + (x.b > 0)).to_csv("train.csv", index=False, sep=";", decimal=",")
    with pytest.warns(adanet.AdaNetWarning, match="has changed since the search"):
        adanet.load("run").explain(x[:3])
    table.assign(a=x.a + 1).to_csv("train.csv", index=False, sep=";", decimal=",")
    with pytest.warns(adanet.AdaNetWarning, match="few or none of the rows that the model trained on"):
        adanet.load("run").explain(x[:3])
    Path("train.csv").unlink()
    message = program("explain", "run", "rows.csv", status=2)
    assert "no longer at" in message and "--background" in message
    quick(AdaNetRegressor, out="other").fit(x, y)
    assert "was in memory" in program("explain", "other", "rows.csv", status=2)
