import io
import json
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from samples import numbers, quick

import adanet

LINEAR = {"generator": {"type": "pool", "candidates": [{"type": "linear"}]}}
FOREST = {"generator": {"type": "pool", "candidates": [{"type": "forest", "max_steps": 60}]}}
BOOSTING = {"type": "pool", "candidates": ["boosted_trees"]}
NEW_ROWS = 10_000


def uneven(rows, seed=0):
    """The noise is 5 times as large where `c` is positive, which tells nothing of the mean."""
    x, _ = numbers(rows, seed)
    return x, (x.a - x.b + np.where(x.c > 0, 1, 0.2) * np.random.default_rng(seed + 100).normal(size=rows)).rename("y")


def covered(model, x, y, level=0.9):
    lower, upper = model.predict_interval(x, level)
    return pd.Series((lower <= y) & (y <= upper))


def by_fifth(model, x, values):
    return values.groupby(pd.qcut(pd.Series(model.predict(x)).rank(method="first"), 5, labels=False)).mean()


@pytest.fixture(scope="module")
def model():
    return quick(adanet.AdaNetRegressor, LINEAR).fit(*uneven(6000))


def test_they_hold_their_share_and_follow_noise_that_has_nothing_to_do_with_the_mean(model):
    x, y = uneven(NEW_ROWS, seed=1)
    for level in (0.5, 0.77, 0.9, 0.99):
        assert covered(model, x, y, level).mean() == pytest.approx(level, abs=0.02)
    lower, upper = model.predict_interval(x)
    for rows, noise in ((x.c < -0.2, 0.2), (x.c > 0.2, 1)):
        assert covered(model, x, y)[rows].mean() == pytest.approx(0.9, abs=0.025)
        assert (upper - lower)[rows].mean() == pytest.approx(2 * 1.645 * noise, rel=0.1)


def test_they_are_nested_and_enclose_the_prediction(model):
    x = 3 * numbers(500, seed=2)[0]
    x.iloc[::7, 2] = np.nan
    inner = (model.predict(x),) * 2
    for level in (*np.sort(np.random.default_rng(0).uniform(size=30)) * 0.999, 0.9996):
        outer = model.predict_interval(x, level)
        assert (outer[0] <= inner[0]).all()
        assert (inner[1] <= outer[1]).all()
        inner = outer


@pytest.mark.parametrize("kind", ["heavy_tail", "mostly_zero", "grades", "far_from_zero", "tiny"])
def test_each_fifth_of_the_predictions_is_covered_whatever_the_target(kind):
    def table(rows, seed):
        x, score = numbers(rows, seed)
        random = np.random.default_rng(seed + 100)
        amount = np.exp(score + random.normal(size=rows))
        return x, {
            "heavy_tail": amount,
            "mostly_zero": amount * (random.normal(size=rows) < x.a - 0.5),
            "grades": np.round(score + 0.5 * random.normal(size=rows)).clip(-2, 2),
            "far_from_zero": 1e12 + score,
            "tiny": 1e-45 * score,
        }[kind]

    model = quick(adanet.AdaNetRegressor, FOREST).fit(*table(5000, 0))
    x, y = table(NEW_ROWS, 1)
    inside = covered(model, x, y)
    assert 0.88 < inside.mean() < 0.95
    assert by_fifth(model, x, inside).min() > 0.85
    if kind in {"heavy_tail", "mostly_zero"}:
        lower, upper = model.predict_interval(x)
        assert lower.min() >= 0
        assert np.mean(upper - model.predict(x)) > 1.5 * np.mean(model.predict(x) - lower)


def test_no_bound_misses_the_zeros_of_a_rare_amount_by_a_hair():
    x, new = numbers(2000)[0], numbers(NEW_ROWS, seed=1)[0]
    model = quick(adanet.AdaNetRegressor, {"generator": BOOSTING}).fit(x, 5.5 * (x.a > 2))
    assert (model.predict(new[new.a < 1.5]) > 0).mean() > 0.5
    assert covered(model, new[new.a < 1.5], 0).all()


def test_the_largest_predictions_are_covered_where_errors_grow_with_the_amount():
    def prices(rows, seed):
        x = numbers(rows, seed)[0]
        return x, np.exp(5 + 1.2 * x.a + 0.3 * np.random.default_rng(seed + 9).normal(size=rows))

    model = quick(adanet.AdaNetRegressor, metric="rmsle").fit(*prices(6000, 0))
    x, y = prices(30_000, 1)
    assert covered(model, x, y)[np.argsort(model.predict(x))[-300:]].mean() > 0.8


def test_a_count_under_its_own_loss_has_no_negative_bound():
    x = numbers(2000)[0]
    counts = np.random.default_rng(1).poisson(np.exp(0.5 + 0.8 * x.a))
    model = quick(adanet.AdaNetRegressor, {"head": {"loss": "poisson"}}).fit(x, counts)
    assert model.predict_interval(x, 0.99)[0].min() == 0


def test_under_a_trend_the_next_rows_are_covered_though_the_folds_lagged():
    x = numbers(8400)[0].assign(day=np.arange(8400))
    y = 2 * np.sign(x.a) + x.day / 1000 + 0.3 * np.random.default_rng(4).normal(size=len(x))
    spec = {"validation": {"time": "day", "holdout": 0.2}, "generator": BOOSTING}
    model = quick(adanet.AdaNetRegressor, spec).fit(x[:8000], y[:8000])
    assert covered(model, x[8000:], y[8000:]).mean() > 0.8


def test_the_share_is_one_of_weight():
    def weighted(rows, seed):
        x, y = uneven(rows, seed)
        return x[["a", "b"]], y, np.where(x.c > 0, 10, np.where(x.c > -1, 1, 0))

    x, y, weights = weighted(5000, 0)
    model = quick(adanet.AdaNetRegressor, LINEAR).fit(x, y, sample_weight=weights)
    x, y, weights = weighted(NEW_ROWS, 1)
    assert np.average(covered(model, x, y), weights=weights) == pytest.approx(0.9, abs=0.02)


def test_under_group_validation_they_hold_for_new_groups():
    def grouped(groups, seed):
        x, y = uneven(groups, seed)
        rows = np.repeat(np.arange(groups), 8)
        jitter = 0.01 * np.random.default_rng(seed).normal(size=(len(rows), 3))
        return x.iloc[rows].reset_index(drop=True) + jitter, y.to_numpy()[rows], rows

    x, y, groups = grouped(1000, 0)
    model = quick(adanet.AdaNetRegressor, FOREST | {"validation": {"folds": 6}}).fit(x, y, groups=groups)
    x, y, _ = grouped(3000, 1)
    assert covered(model, x, y).mean() == pytest.approx(0.9, abs=0.035)


@pytest.mark.parametrize("validation", [{"holdout": 0.3}, {"time": "day", "folds": 3}])
def test_they_hold_under_other_validation_and_after_a_refit(validation):
    def dated(rows, seed, noise=1):
        x, y = uneven(rows, seed)
        return x.assign(day=np.random.default_rng(seed).integers(0, 300, rows), y=noise * y)

    spec = LINEAR | {"validation": validation, "head": {"target": "y"}}
    first = adanet.search(spec, train=dated(8000, 0), max_iterations=1, out="run")
    again = adanet.refit("run", train=dated(8000, 1, noise=3), out="refit")
    for model, new in ((first, dated(NEW_ROWS, 2)), (again, dated(NEW_ROWS, 2, noise=3))):
        assert covered(model, new.drop(columns="y"), new.y).mean() == pytest.approx(0.9, abs=0.03)


def test_a_compact_model_widens_them_by_its_own_error():
    x, y = numbers(3000)
    new, new_y = numbers(NEW_ROWS, seed=1)
    ensemble = quick(adanet.AdaNetRegressor, FOREST).fit(x, y)
    assert covered(ensemble.compact(x, time_limit=0.5), new, new_y).mean() > 0.88

    constant = quick(adanet.AdaNetRegressor, FOREST | {"search": {"max_predict_microseconds": 1e-6}}).fit(x, y)
    assert np.ptp(constant.predict(new)) == 0
    assert covered(constant, new, new_y).mean() == pytest.approx(0.9, abs=0.04)


def test_every_copy_of_the_model_and_the_program_give_the_same_bounds(model, command):
    x, _ = uneven(300, seed=1)
    expected = np.column_stack(model.predict_interval(x, 0.8))
    model.save("saved.adanet")
    model.export("exported.adanet", extras=["logits"])
    for copy in (adanet.load("saved.adanet"), adanet.load("exported.adanet"), pickle.loads(pickle.dumps(model))):
        assert np.array_equal(np.column_stack(copy.predict_interval(x.to_numpy(), 0.8)), expected)

    x.to_csv("new.csv", index=False)
    for name, read in (("out.csv", pd.read_csv), ("out.parquet", pd.read_parquet), ("out.feather", pd.read_feather)):
        command("predict", "exported.adanet", "new.csv", "--interval", 0.8, "--keep", "c", "--output", name)
        written = read(name)
        assert list(written) == ["c", "prediction", "lower", "upper", "t0_linear/logits_0"]
        assert np.array_equal(written[["lower", "upper"]].to_numpy(np.float32), expected)


def test_they_do_not_depend_on_the_number_of_threads():
    x, y = uneven(3000)
    one, two = (quick(adanet.AdaNetRegressor, LINEAR, n_jobs=jobs).fit(x, y).predict_interval(x) for jobs in (1, 2))
    assert np.array_equal(one, two)


def test_the_description_has_the_coverage_and_widths_that_new_rows_find(model, program):
    model.save("model.adanet")
    (described,) = json.loads(program("inspect", "model.adanet", "--json"))["intervals"]
    assert (described["target"], described["rows"], described["reads_columns"]) == ("y", 6000, True)
    x, y = uneven(NEW_ROWS, seed=1)
    assert [each["level"] for each in described["coverage"]] == [0.5, 0.8, 0.9, 0.95, 0.99]
    for each in described["coverage"]:
        assert each["covered"] == pytest.approx(covered(model, x, y, each["level"]).mean(), abs=0.02)
    fifths = pd.DataFrame(described["fifths"])
    lower, upper = model.predict_interval(x)
    assert np.allclose(fifths.width, by_fifth(model, x, pd.Series(upper - lower)), rtol=0.1)
    assert np.allclose(fifths.prediction, by_fifth(model, x, pd.Series(model.predict(x))), atol=0.1)


def test_each_numeric_target_gets_its_own_in_its_own_type(program):
    def table(rows, seed):
        x, y = uneven(rows, seed)
        wait = pd.to_timedelta(20 + y, unit="h")
        return x, pd.DataFrame(
            {"kind": np.where(x.a > 0, "up", "down"), "wait": wait, "cost": 1e3 * numbers(rows, seed)[1]}
        )

    x, y = table(3000, 0)
    mixed = quick(adanet.AdaNetModel, LINEAR).fit(x, y)
    new, new_y = table(NEW_ROWS, 1)
    new.index = new_y.index = new.index + 5
    lower, upper = mixed.predict_interval(new)
    assert lower.dtypes.equals(mixed.predict(new).dtypes[["wait", "cost"]])
    for name in lower:
        assert new_y[name].between(lower[name], upper[name]).mean() == pytest.approx(0.9, abs=0.025)
    regressor = quick(adanet.AdaNetRegressor, LINEAR).fit(x, y[["wait", "cost"]])
    assert regressor.predict_interval(new[:7])[1].shape == (7, 2)

    mixed.save("model.adanet")
    new[:20].to_csv("new.csv", index=False)
    written = pd.read_csv(io.StringIO(program("predict", "model.adanet", "new.csv", "--interval", 0.9)))
    assert list(written)[-4:] == ["wait/lower", "wait/upper", "cost/lower", "cost/upper"]
    assert np.allclose(written["cost/upper"], upper.cost[:20])


def test_a_model_that_cannot_give_them_says_why(model, program):
    x, y = numbers(40)
    with pytest.raises(ValueError, match=r"too few held-out rows.*0\.9512"):
        quick(adanet.AdaNetRegressor, LINEAR).fit(x, y).predict_interval(x, 0.99)
    with pytest.raises(ValueError, match="validation: none"):
        quick(adanet.AdaNetRegressor, LINEAR | {"validation": "none"}).fit(x, y).predict_interval(x)
    with pytest.raises(ValueError, match="only classes"):
        quick(adanet.AdaNetModel, LINEAR).fit(x, y > 0).predict_interval(x)
    with pytest.raises(ValueError, match="below 1"):
        model.predict_interval(x, 90)
    with pytest.raises(TypeError, match="level"):
        model.predict_interval(x, "0.9")
    model.export("member.adanet", member="t0_linear")
    with pytest.raises(ValueError, match="one member"):
        adanet.load("member.adanet").predict_interval(x)

    assert "--member" in program(
        "predict", "member.adanet", "new.csv", "--interval", 0.9, "--member", "t0_linear", status=2
    )
    old = Path(__file__).parent.parent / "compatibility/format-2/models/amounts.adanet"
    assert "earlier release" in program("predict", old, "new.csv", "--interval", 0.9, status=2)
