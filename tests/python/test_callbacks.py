"""Steering a search from Python."""

import os
import traceback
from pathlib import Path

import numpy as np
import pytest
from samples import TREES, numbers, quick
from sklearn import metrics

import adanet
from adanet import AdaNetClassifier, AdaNetRegressor, Metric


def test_a_metric_gets_the_users_labels_and_weights():
    x, y = numbers()
    labels, weights = np.where(y > 0, "Up", "down"), np.linspace(0.5, 2, len(x))
    own = [metrics.roc_auc_score, Metric(metrics.matthews_corrcoef, takes="classes", name="mcc")]
    model = quick(AdaNetClassifier, {"metrics": own}).fit(x, labels, weights)
    heldout, scores = model.heldout_predictions_, model.heldout_scores_
    assert scores["roc_auc_score"] == pytest.approx(
        metrics.roc_auc_score(labels, heldout.probability_down, sample_weight=weights)
    )
    assert scores["mcc"] == pytest.approx(metrics.matthews_corrcoef(labels, heldout.prediction, sample_weight=weights))
    assert model.leaderboard().mcc.notna().all()


def test_a_metric_gets_numbers_in_their_own_unit():
    x, y = numbers()
    model = quick(AdaNetRegressor, {"metrics": [lambda truth, predicted: np.mean(predicted)]}).fit(x, y + 1e9)
    assert model.heldout_scores_["metric_1"] == pytest.approx(1e9 + y.mean(), abs=0.1)


@pytest.mark.parametrize(("better", "chosen"), [("lower", "t0_linear"), ("higher", "t0_boosted_trees")])
def test_a_metric_chooses_the_ensemble(better, chosen):
    spec = {"search": {"evaluator": {"metric": Metric(metrics.mean_absolute_error, better=better)}}}
    board = quick(AdaNetRegressor, spec).fit(*numbers()).leaderboard()
    assert board.query("weight > 0").index.tolist() == [chosen]


def test_a_metric_with_no_direction_cannot_choose():
    spec = {"metrics": [metrics.r2_score], "search": {"evaluator": {"metric": "r2_score"}}}
    with pytest.raises(ValueError, match="r2_score needs a direction"):
        quick(AdaNetRegressor, spec).fit(*numbers())


def test_a_generator_gets_the_reports_and_an_empty_list_ends_the_search():
    seen = []

    def longer(reports):
        seen.append([(report["name"], report["metrics"]["rmse"]) for report in reports])
        steps = 2 * reports[-1]["hparams"]["max_steps"] if reports else np.int64(5)
        return [TREES | {"name": f"steps{steps}", "max_steps": steps}] if steps <= 20 else []

    board = quick(AdaNetRegressor, {"generator": longer}, max_iterations=9).fit(*numbers()).leaderboard()
    assert [len(reports) for reports in seen] == [0, 1, 2, 3]
    assert seen[-1] == [(name[3:], board.rmse[name]) for name in ("t0_steps5", "t1_steps10", "t2_steps20")]


@pytest.mark.parametrize(
    ("returned", "error", "words"),
    [([{"type": "dnn", "hiden": 3}], ValueError, "hidden"), ({"type": "dnn"}, TypeError, "list of dicts")],
)
def test_a_generators_mistake_is_named(returned, error, words):
    with pytest.raises(error, match=words):
        quick(AdaNetRegressor, {"generator": lambda reports: returned}).fit(*numbers())


class OwnError(Exception):
    pass


def fails_on_call(number, result):
    calls = []

    def callback(*arguments):
        calls.append(arguments)
        if len(calls) == number:
            raise OwnError("on purpose")
        return result

    return callback


@pytest.mark.parametrize("call", range(1, 7))
def test_a_metrics_exception_arrives_with_its_traceback_and_costs_the_run_nothing(call):
    x, y = numbers()
    with pytest.raises(OwnError) as caught:
        quick(AdaNetRegressor, {"metrics": [fails_on_call(call, 0)]}, max_iterations=2, out="run").fit(x, y)
    assert traceback.extract_tb(caught.tb)[-1].line == 'raise OwnError("on purpose")'
    mended = quick(AdaNetRegressor, {"metrics": [fails_on_call(0, 0)]}, max_iterations=2, out="run").fit(x, y)
    assert np.array_equal(mended.predict(x), quick(AdaNetRegressor, max_iterations=2).fit(x, y).predict(x))


def test_a_generators_exception_arrives_with_its_traceback():
    with pytest.raises(OwnError) as caught:
        quick(AdaNetRegressor, {"generator": fails_on_call(2, [TREES])}, max_iterations=3).fit(*numbers())
    assert traceback.extract_tb(caught.tb)[-1].name == "callback"


def test_a_compiled_plugin_loads():
    plugin = Path(os.environ["ADANET_PROGRAM"]).parents[1] / "lib" / "libtest_every_kind.so"
    x, y = numbers()
    spec = {"generator": {"type": "pool", "candidates": [{"type": "plain"}]}}
    with pytest.raises(ValueError, match="plain"):
        quick(AdaNetRegressor, spec).fit(x, y)
    quick(AdaNetRegressor, spec | {"plugins": [plugin]}).fit(x, y).save("model.adanet")
    assert adanet.load("model.adanet").score(x, y) > 0.5
