import numpy as np
import onnxruntime
import pandas as pd
import pytest
from samples import quick

import adanet

NETWORK = {"type": "dnn", "hidden": [16], "max_steps": 200, "optimizer": {"type": "adam", "learning_rate": 0.03}}
TREES = {"type": "boosted_trees", "max_steps": 600, "patience": 0, "learning_rate": 0.02, "min_leaf_rows": 3}
BOTH = {"generator": {"type": "pool", "candidates": [NETWORK, TREES]}, "search": {"strategies": ["all"]}}
LADDER = np.concatenate([[-1e9, -50], np.linspace(-3, 3, 60), [50, 1e9]])


def loans(rows=400):
    """A score that rises with `income` and falls with `debt`, but in waves."""
    x = pd.DataFrame(np.random.default_rng(0).normal(size=(rows, 3)), columns=["income", "debt", "age"])
    return x, x.income + np.sin(4 * x.income) - x.debt + np.sin(4 * x.debt) + x.age**2 - 1


def rises(predict, column):
    """The changes in the prediction from each rung of a ladder to the next, for rows with some missing values."""
    random = np.random.default_rng(1)
    rows = np.where(random.random((40, 3)) < 0.1, np.nan, 2 * random.normal(size=(40, 3))).repeat(len(LADDER), axis=0)
    x = pd.DataFrame(rows, columns=["income", "debt", "age"]).assign(**{column: np.tile(LADDER, 40)})
    return np.diff(np.reshape(predict(x), (40, -1)))


def check_obeys(predict):
    for changes in rises(predict, "income"), -rises(predict, "debt"):
        assert changes.min() > -1e-5
        assert changes.sum(axis=1).min() > 0


def in_onnx(model):
    model.export("model.onnx")
    session = onnxruntime.InferenceSession("model.onnx")
    types = {"tensor(float)": np.float32, "tensor(double)": np.float64}
    inputs = session.get_inputs()
    return lambda x: session.run(
        None, {i.name: x[i.name].to_numpy(types[i.type]).reshape(-1, *i.shape[1:]) for i in inputs}
    )[0]


def test_a_frame_its_compact_model_and_their_exports():
    x, y = loans()
    spec = BOTH | {"data": {"monotone": {"income": "increasing", "debt": "decreasing"}}}
    quick(adanet.AdaNetRegressor, spec).fit(x, y).save("ensemble.adanet")
    ensemble = adanet.load("ensemble.adanet")
    small = ensemble.compact(x, time_limit=0.5)
    for model in ensemble, small:
        check_obeys(model.predict)
        check_obeys(in_onnx(model))
    assert rises(quick(adanet.AdaNetRegressor).fit(x, y).predict, "income").min() < -1e-3


def test_an_array_and_the_positive_class():
    x, y = loans()
    spec = {"data": {"monotone": {"column_1": "increasing", "column_2": "decreasing"}}}
    model = quick(adanet.AdaNetClassifier, spec).fit(x.to_numpy(), y > 0)
    check_obeys(lambda rows: model.predict_proba(rows.to_numpy())[:, 1])


def test_a_column_of_categories_is_refused():
    x, y = loans()
    x["grade"] = pd.Categorical(np.where(x.age > 0, "high", "low"))
    with pytest.raises(ValueError, match="'grade' is read as categories"):
        quick(adanet.AdaNetRegressor, {"data": {"monotone": {"grade": "increasing"}}}).fit(x, y)
