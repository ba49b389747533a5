"""Searching for a metric from Python, and importance by it."""

import pickle

import numpy as np
import pandas as pd
import pytest
from samples import numbers, quick
from sklearn import metrics
from sklearn.base import clone

import adanet
from adanet import AdaNetClassifier, AdaNetRegressor, Metric


def rare(rows, seed):
    """An eighth of the labels are `late`, and few rows are likelier so than not."""
    x, _ = numbers(rows, seed)
    noise = np.random.default_rng(seed + 100).logistic(size=rows)
    return x, np.where(noise < x.a - 0.5 * x.b - 2.5, "late", "fine")


X, Y = rare(3000, 0)
NEW_X, NEW_Y = rare(6000, 1)


def f1(truth, predicted, **keywords):
    return metrics.f1_score(truth, predicted, pos_label="late", **keywords)


def test_a_named_metric_gives_a_threshold_that_outlasts_saving_and_pickling():
    model = clone(quick(AdaNetClassifier, metric="f1")).fit(X, Y)
    predicted, chances = model.predict(NEW_X), model.predict_proba(NEW_X)[:, 1]
    best = max(f1(NEW_Y, np.where(chances > cut, "late", "fine")) for cut in np.linspace(0.05, 0.5, 19))
    assert f1(NEW_Y, predicted) > best - 0.02 > f1(NEW_Y, np.where(chances > 0.5, "late", "fine"))
    assert model.heldout_scores_["f1"] == pytest.approx(f1(Y, model.heldout_predictions_.prediction.sort_index()))

    model.save("model.adanet")
    for copy in (adanet.load("model.adanet"), pickle.loads(pickle.dumps(model))):
        assert (copy.predict(NEW_X) == predicted).all()
    assert (model.predict(NEW_X.to_numpy()[:8]) == predicted[:8]).all()


def test_a_function_of_classes_gets_the_threshold_that_its_costs_imply():
    def cost(truth, predicted):
        return np.mean((truth != predicted) * np.where(truth == "late", 4, 1))

    model = quick(AdaNetClassifier, metric=Metric(cost, better="lower", takes="classes")).fit(X, Y)
    chances = model.predict_proba(NEW_X)[:, 1]
    assert chances[model.predict(NEW_X) == "late"].min() == pytest.approx(1 / (1 + 4), abs=0.07)
    assert model.importance(NEW_X, NEW_Y).attrs["metric"] == "cost"

    model.save("model.adanet")
    with pytest.warns(adanet.AdaNetWarning, match="average_loss instead"):
        assert adanet.load("model.adanet").importance(NEW_X, NEW_Y).attrs["metric"] == "average_loss"


@pytest.mark.parametrize(
    ("metric", "error", "message"),
    [("f2", ValueError, "'f2'"), (metrics.roc_auc_score, ValueError, "needs a direction"), (3, TypeError, "not int")],
)
def test_a_metric_that_cannot_be_searched_for_is_refused(metric, error, message):
    with pytest.raises(error, match=message):
        quick(AdaNetClassifier, metric=metric).fit(X, Y)


def test_a_function_that_refuses_rows_of_one_class_can_steer():
    model = quick(AdaNetClassifier, metric=Metric(metrics.log_loss, better="lower")).fit(X[:300], Y[:300])
    assert model.heldout_scores_["log_loss"] == pytest.approx(model.heldout_scores_["average_loss"], rel=1e-4)


def test_a_function_may_have_the_name_of_a_built_in_metric_of_numbers():
    model = quick(AdaNetClassifier, metric=Metric(f1, better="higher", takes="classes", name="mae")).fit(X, Y)
    assert f1(NEW_Y, model.predict(NEW_X)) > 0.3


IN_TIME = {"validation": {"time": "day", "folds": 4}}


def test_in_time_the_threshold_suits_the_rate_that_the_latest_rows_have():
    def days(first, last, seed):
        x, _ = numbers(last - first, seed)
        day = np.arange(first, last)
        return x.assign(day=day), np.random.default_rng(seed + 50).logistic(size=len(x)) < x.a - 3 + 2 * (day > 7000)

    model = quick(AdaNetClassifier, IN_TIME, metric="balanced_accuracy").fit(*days(0, 8000, 2))
    x, y = days(8000, 12000, 3)
    chances = model.predict_proba(x)[:, 1]
    best = max(metrics.balanced_accuracy_score(y, chances > cut) for cut in np.quantile(chances, np.linspace(0, 1, 21)))
    assert metrics.balanced_accuracy_score(y, model.predict(x)) > best - 0.04


def test_in_time_a_metric_that_wants_high_numbers_keeps_them():
    def high(truth, predicted):
        return metrics.mean_pinball_loss(truth, predicted, alpha=0.9)

    spec = IN_TIME | {"ensemblers": [{"type": "complexity_regularized", "use_bias": True}]}
    x, y = numbers(6000)
    x, y = x.assign(day=np.arange(len(x))), y + np.random.default_rng(5).normal(size=len(x))
    model = quick(AdaNetRegressor, spec, metric=Metric(high, better="lower")).fit(x[:4000], y[:4000])
    assert np.mean(y[4000:] < model.predict(x[4000:])) == pytest.approx(0.9, abs=0.05)


def test_class_weights_are_keyed_by_the_users_labels():
    model = quick(AdaNetClassifier, {"head": {"class_weights": {1: 8}}}).fit(X, (Y == "late").astype(int))
    chances = model.predict_proba(NEW_X)[:, 1]
    assert (model.predict(NEW_X) == (chances > 1 / 9)).mean() > 0.999
    assert chances.mean() == pytest.approx(np.mean(NEW_Y == "late"), abs=0.02)


def test_a_list_of_quantiles_gives_a_column_for_each():
    head = {"loss": "quantile", "quantile": [0.1, 0.5, 0.9]}
    model = quick(AdaNetRegressor, {"head": head}).fit(*numbers(3000))
    x, y = numbers(3000, seed=1)
    predicted = model.predict(x)
    assert (np.diff(predicted, axis=1) >= 0).all()
    assert (y.to_numpy()[:, None] <= predicted).mean(axis=0) == pytest.approx(head["quantile"], abs=0.05)
    assert model.importance(x, y).index[-1] == "c"


def test_importance_is_twice_the_variance_that_a_column_explains_among_the_rows_that_count():
    x, y = numbers(4000)
    y += x.a
    model = quick(AdaNetRegressor).fit(x, y, sample_weight=np.ones(len(x)))
    found = model.importance(x, y)
    assert found.importance.to_dict() == pytest.approx({"a": 8, "b": 2, "c": 0}, rel=0.08, abs=0.01)
    assert (found.standard_error > 0).all()
    pd.testing.assert_frame_equal(model.importance(x.to_numpy(), y.to_numpy()), found)

    # Each of these rows takes a value that is 1 + a² away, squared and on average.
    weights = 1 + 50.0 * (x.a.abs() > 2)
    expected = 4 * np.average(1 + x.a**2, weights=weights)
    assert model.importance(x, y, weights).importance["a"] == pytest.approx(expected, rel=0.1)


def test_importance_goes_by_any_metric_and_passes_on_its_exception():
    model = quick(AdaNetClassifier).fit(X, Y)
    own = model.importance(NEW_X, NEW_Y, metric=Metric(metrics.roc_auc_score, better="higher"))
    built_in = model.importance(NEW_X, NEW_Y, metric="auc")
    assert own.importance.to_dict() == pytest.approx(built_in.importance.to_dict(), abs=1e-3)
    assert own.index.tolist() == ["a", "b", "c"]
    with pytest.raises(ZeroDivisionError):
        model.importance(NEW_X, NEW_Y, metric=Metric(lambda *_: 1 / 0, better="lower"))
    with pytest.raises(ValueError, match="rows"):
        model.importance(NEW_X, NEW_Y[:10])
