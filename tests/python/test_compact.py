import pickle

import numpy as np
import pytest
from samples import numbers, orders, quick

import adanet

# A teacher that is hardly larger than its student would be kept as it is.
FOREST = {"generator": {"type": "pool", "candidates": [{"type": "forest", "max_steps": 600}]}}


def test_a_compact_classifier_is_one_of_its_own_with_the_same_classes():
    x, score = numbers(600)
    ensemble = quick(adanet.AdaNetClassifier, FOREST).fit(x, np.where(score > 0, 7, 3))
    new, new_score = numbers(1000, seed=1)
    before = ensemble.predict_proba(new)

    small = ensemble.compact(x, time_limit=1)
    assert type(small) is adanet.AdaNetClassifier
    assert small.classes_.tolist() == [3, 7]
    assert small.score(new, np.where(new_score > 0, 7, 3)) > 0.9
    assert np.array_equal(ensemble.predict_proba(new), before)
    assert ensemble.comparison_ is None
    assert small.heldout_scores_ is None

    comparison = small.comparison_
    assert comparison.average_loss["ensemble"] == ensemble.heldout_scores_["average_loss"]
    assert comparison.average_loss["compact"] > comparison.average_loss["ensemble"]
    assert comparison.bytes["compact"] < comparison.bytes["ensemble"]
    assert "network" in small.leaderboard().index

    small.save("small.adanet")
    for copy in (adanet.load("small.adanet"), pickle.loads(pickle.dumps(small))):
        assert np.array_equal(copy.predict(new), small.predict(new))


def test_it_takes_every_type_of_column_and_arrays():
    x, y = orders(1500)
    ensemble = quick(adanet.AdaNetRegressor, FOREST).fit(x, y)
    new, new_y = orders(500, seed=1)
    assert ensemble.compact(x, time_limit=2).score(new, new_y) > ensemble.score(new, new_y) - 0.1

    x, y = numbers()
    array = x.to_numpy()
    assert quick(adanet.AdaNetRegressor, FOREST).fit(array, y).compact(array, time_limit=0.5).score(array, y) > 0.9


def test_bad_arguments_are_named():
    x, y = numbers()
    with pytest.raises(ValueError, match="not fitted"):
        adanet.AdaNetRegressor().compact(x)
    model = quick(adanet.AdaNetRegressor).fit(x, y)
    for arguments in ({"time_limit": 0}, {"time_limit": None}, {"max_microseconds": float("nan")}):
        with pytest.raises(ValueError, match=next(iter(arguments))):
            model.compact(x, **arguments)
    with pytest.raises(ValueError, match="microseconds"):
        model.compact(x, time_limit=0.2, max_microseconds=1e-4)
    with pytest.raises(ValueError, match="'b'"):
        model.compact(x.drop(columns="b"))
    with pytest.raises(ValueError, match="no rows"):
        model.compact(x[:0])
