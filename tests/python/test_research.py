import numpy as np
import pandas as pd
import pytest

import adanet

TREES = {"type": "boosted_trees", "max_steps": 30, "learning_rate": {"log_uniform": (0.05, 0.5)}}


def make_frame(slope):
    random = np.random.default_rng(0)
    x = random.normal(size=300)
    return pd.DataFrame({"x": x, "noise": random.normal(size=300), "y": slope * x + 0.1 * random.normal(size=300)})


@pytest.mark.parametrize("generator", [{"type": "tune"}, {"type": "auto", "families": []}])
def test_a_spec_may_have_ranges(generator):
    spec = {"generator": {**generator, "candidates": [TREES]}, "search": {"max_iterations": 3}}
    frame = make_frame(1)
    model = adanet.AdaNetRegressor(spec=spec).fit(frame[["x", "noise"]], frame.y)
    assert model.score(frame[["x", "noise"]], frame.y) > 0.9
    assert model.leaderboard().index.str.contains("boosted_trees_trial_").sum() == 6
    assert "against learning_rate" in model.report().html

    spec["generator"]["candidates"] = [{**TREES, "leaves": {"integer": [1, 8]}}]
    with pytest.raises(ValueError, match="leaves: each end of the range"):
        adanet.AdaNetRegressor(spec=spec).fit(frame[["x"]], frame.y)


def test_a_run_is_refitted_by_function_or_by_spec(tmp_path):
    spec = {"generator": {"type": "tune", "trials": 2, "candidates": [TREES]}}
    adanet.search(spec, train=make_frame(1), target="y", out=tmp_path / "old")
    newer = make_frame(-2)
    by_spec = {"generator": {"type": "refit", "file": tmp_path / "old"}}
    for model in (
        adanet.refit(tmp_path / "old", train=newer, out=tmp_path / "new"),
        adanet.search(by_spec, train=newer, target="y"),
    ):
        assert model.score(newer[["x", "noise"]], newer.y) > 0.9
    assert adanet.runs(tmp_path)["algorithm/parent"].dropna().tolist() == [str(tmp_path / "old")]


def test_an_experiment_gives_its_methods_as_a_frame(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    make_frame(1).to_csv("table.csv", index=False)
    base = {"data": {"train": "table.csv"}, "head": {"target": "y"}, "search": {"max_iterations": 1}}
    runs = [
        {"name": name, "generator": {"type": "pool", "candidates": [{"type": "linear", "max_steps": steps}]}}
        for name, steps in (("short", 1), ("long", 300))
    ]
    methods = adanet.batch({"base": base, "runs": runs, "outer": {"folds": 3}}, out="experiment")
    assert methods.query("metric == 'rmse'").set_index("method").mean_rank.to_dict() == {"short": 2, "long": 1}
    with pytest.raises(ValueError, match="there is no method 'lung'"):
        adanet.batch({"base": base, "runs": runs, "outer": {}, "baseline": "lung"}, out="other")
