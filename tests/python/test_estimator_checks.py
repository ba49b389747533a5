"""scikit-learn's own view of the estimators."""

import pickle

import joblib
import numpy as np
import pytest
from samples import numbers, quick
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from adanet import AdaNetClassifier, AdaNetRegressor

EXPECTED_FAILURES = {
    "check_sample_weight_equivalence_on_dense_data": "A repeated row changes folds and batches. A weight does not."
}


@pytest.mark.parametrize("estimator", [AdaNetClassifier, AdaNetRegressor])
def test_it_passes_every_check_but_those_expected_to_fail(estimator):
    results = check_estimator(estimator(max_iterations=1), expected_failed_checks=EXPECTED_FAILURES, on_skip=None)
    assert {result["check_name"] for result in results if result["status"] == "xfail"} == set(EXPECTED_FAILURES)
    assert sum(result["status"] == "passed" for result in results) > 50


def test_pickle_and_joblib_keep_the_whole_fit():
    x, y = numbers()
    model = quick(AdaNetClassifier).fit(x, np.where(y > 0, "up", "down"))
    joblib.dump(model, "model.joblib")
    new, _ = numbers(seed=1)
    for copy in (pickle.loads(pickle.dumps(model)), joblib.load("model.joblib")):
        assert np.array_equal(copy.predict_proba(new), model.predict_proba(new))
        assert np.array_equal(copy.predict(new.to_numpy()[:1]), model.predict(new[:1]))
        assert copy.heldout_predictions_.equals(model.heldout_predictions_)
        assert copy.report() == model.report()


def test_a_clone_is_unfitted_and_fits_the_same_model():
    x, y = numbers()
    model = quick(AdaNetRegressor, random_state=3).fit(x, y)
    copy = clone(model)
    assert not hasattr(copy, "n_features_in_")
    assert np.array_equal(copy.set_params(n_jobs=1).fit(x, y).predict(x), model.predict(x))
    assert not np.array_equal(copy.set_params(random_state=4).fit(x, y).predict(x), model.predict(x))


@pytest.mark.parametrize("processes", [1, 2])
def test_a_pipeline_is_cross_validated(processes):
    x, y = numbers()
    pipeline = make_pipeline(make_column_transformer((StandardScaler(), ["a", "b"])), quick(AdaNetClassifier))
    assert cross_val_score(pipeline, x, y > 0, cv=3, scoring="roc_auc", n_jobs=processes).min() > 0.95


def test_a_grid_search_sets_the_parameters():
    x, y = numbers()
    grid = GridSearchCV(quick(AdaNetRegressor), {"max_iterations": np.array([1, 2])}, cv=2).fit(x, y)
    assert grid.best_score_ > 0.9
    assert grid.best_estimator_.leaderboard().iteration.max() == grid.best_params_["max_iterations"] - 1
