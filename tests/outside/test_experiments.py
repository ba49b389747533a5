"""An experiment's splits and statistics, read back and worked out again with pandas and SciPy."""

import io
import json

import numpy as np
import pandas as pd
import pytest
from scipy import stats

ROWS = 240


def learner(name, candidate, **more):
    return {"name": name, "generator": {"type": "pool", "candidates": [candidate]}, **more}


LINEAR = learner("linear", "linear")
TREES = learner("trees", {"type": "boosted_trees", "learning_rate": 0.3, "min_leaf_rows": 3})


@pytest.fixture
def table(tmp_path):
    random = np.random.default_rng(0)
    rows = pd.DataFrame({"x": random.normal(size=ROWS), "shop": np.arange(ROWS) % 24, "day": np.arange(ROWS) // 4})
    rows["y"] = rows.x**2 + 0.1 * random.normal(size=ROWS)
    rows.sample(frac=1, random_state=0).to_csv(tmp_path / "table.csv", index=False)
    return pd.read_csv(tmp_path / "table.csv").set_axis(range(2, ROWS + 2))  # by line


def batch(adanet, folder, *flags, status=0, base=None, **keys):
    spec = {
        "data": {"train": "table.csv"},
        "head": {"target": "y"},
        "validation": {"holdout": 0.2},
        "search": {"max_iterations": 1, "max_iteration_steps": 40},
    }
    (folder / "batch.yaml").write_text(json.dumps({"base": spec | (base or {}), **keys}))
    return adanet("batch", folder / "batch.yaml", "--out", folder / "runs", *flags, status=status)


def parts_of(folder, repeat, fold):
    split = pd.read_csv(folder / "runs" / "batch" / "splits" / f"table_repeat={repeat}_fold={fold}.csv")
    return [split.line[split.part == part].to_numpy() for part in ("train", "test")]


def test_every_method_is_scored_on_the_same_unseen_rows_and_compared_in_pairs(adanet, tmp_path, table):
    runs = [TREES, LINEAR, {**LINEAR, "name": "twin", "seed": 5, "data": {"ignore": ["shop"]}}]
    printed = batch(adanet, tmp_path, runs=runs, outer={"folds": 3, "repeats": 2}, baseline="linear")
    scores = {run["name"]: [] for run in runs}
    for repeat in (1, 2):
        tested = [parts_of(tmp_path, repeat, fold)[1] for fold in (1, 2, 3)]
        assert sorted(np.concatenate(tested)) == list(table.index)
        for fold, test in enumerate(tested, 1):
            for name, found in scores.items():
                run = tmp_path / "runs" / f"{name}_repeat={repeat}_fold={fold}"
                assert json.loads((run / "lineage.json").read_text())["train_dataset"]["rows"] == ROWS - len(test)
                assert not set(pd.read_csv(run / "heldout_predictions.csv").line) & set(test)
                predicted = pd.read_csv(io.StringIO(adanet("predict", run, tmp_path / "table.csv"))).set_axis(
                    table.index
                )
                found.append(np.sqrt(np.mean((predicted.prediction[test] - table.y[test]) ** 2)))
    assert set(parts_of(tmp_path, 1, 1)[1]) != set(parts_of(tmp_path, 2, 1)[1])

    scores = pd.DataFrame(scores)
    methods = pd.read_csv(tmp_path / "runs" / "methods.csv").query("metric == 'rmse'").set_index("method")
    differences = scores.sub(scores.linear, axis=0).drop(columns="linear")
    for prefix, values in (("mean", scores), ("difference", differences)):
        error = np.sqrt(values.var() * (1 / 6 + 1 / 2))
        low, high = stats.t.interval(0.95, 5, values.mean(), error)
        columns = [prefix, f"{prefix}_low", f"{prefix}_high"]
        np.testing.assert_allclose(methods.loc[values.columns, columns].T, [values.mean(), low, high], atol=1e-4)
    p_values = 2 * stats.t.sf(abs(differences.mean()) / error, 5)
    np.testing.assert_allclose(methods.p_value[["trees", "twin"]], p_values * [2, 1], atol=1e-3)
    np.testing.assert_allclose(methods.mean_rank, scores.rank(axis=1).mean())
    assert list(methods.verdict) == ["better", "baseline", "no clear difference"]

    summary = pd.read_csv(tmp_path / "runs" / "summary.csv").groupby("method").last()
    np.testing.assert_allclose(summary.mean_rank[methods.index], methods.mean_rank)
    for text in (printed, (tmp_path / "runs" / "report.html").read_text()):
        assert "no clear difference" in text
        assert f"{methods.difference_low['trees']:.4g}" in text.replace("\N{MINUS SIGN}", "-")
    assert batch(adanet, tmp_path, runs=runs, outer={"folds": 3, "repeats": 2}, baseline="linear") == printed


def test_other_splits_never_replace_those_of_finished_runs(adanet, tmp_path, table):
    batch(adanet, tmp_path, runs=[LINEAR], outer={"folds": 2})
    results, test = (tmp_path / "runs" / "methods.csv").read_text(), set(parts_of(tmp_path, 1, 1)[1])
    batch(adanet, tmp_path, runs=[LINEAR], outer={"folds": 2, "seed": 1}, status=2)
    assert (tmp_path / "runs" / "methods.csv").read_text() == results
    assert set(parts_of(tmp_path, 1, 1)[1]) == test
    batch(adanet, tmp_path, "--overwrite", runs=[LINEAR], outer={"folds": 2, "seed": 1})
    assert set(parts_of(tmp_path, 1, 1)[1]) != test


def test_scores_that_mean_different_things_are_not_compared(adanet, tmp_path, table):
    batch(adanet, tmp_path, runs=[LINEAR, {**TREES, "data": {"weight": "day"}}], outer={"folds": 2}, status=2)
    runs = [LINEAR, {**TREES, "head": {"type": "regression", "loss": "huber"}}]
    batch(adanet, tmp_path, runs=runs, outer={"folds": 2, "metric": "average_loss"}, status=2)
    batch(adanet, tmp_path, runs=runs, outer={"folds": 2})
    assert set(pd.read_csv(tmp_path / "runs" / "methods.csv").metric) == {"rmse", "mae", "r2"}


@pytest.mark.parametrize("validation", [{"group": "shop"}, {"holdout": None, "fold_column": "shop"}])
def test_a_group_that_one_method_names_is_never_parted_for_any(adanet, tmp_path, table, validation):
    batch(adanet, tmp_path, runs=[LINEAR, {**TREES, "validation": validation}], outer={"folds": 3})
    for fold in (1, 2, 3):
        train, test = parts_of(tmp_path, 1, fold)
        assert len(test) == 80
        assert not set(table.shop[train]) & set(table.shop[test])


def test_in_order_of_time_each_split_tests_on_what_comes_next(adanet, tmp_path, table):
    timed = {"validation": {"time": "day"}}
    batch(adanet, tmp_path, base=timed, runs=[LINEAR], outer={"folds": 3})
    for fold in (1, 2, 3):
        train, test = parts_of(tmp_path, 1, fold)
        assert table.day[train].max() + 1 == table.day[test].min()
    batch(adanet, tmp_path, base=timed, runs=[LINEAR], outer={"folds": 3, "repeats": 2}, status=2)


def test_methods_are_told_from_tables_and_ranked_over_them(adanet, tmp_path, table):
    classes = np.where(table.y > 1, "high", "low")
    classes[0] = "once"  # No model that is tested on this row has seen its class.
    table.assign(y=classes).to_csv(tmp_path / "classes.csv", index=False)
    matrix = {"data.train": ["table.csv", "classes.csv"], "seed": [0, 1]}
    printed = batch(adanet, tmp_path, runs=[LINEAR, TREES], matrix=matrix, outer={"folds": 2})
    firsts = pd.read_csv(tmp_path / "runs" / "methods.csv").groupby(["table", "method"], sort=False).first()
    assert list(firsts.metric) == ["rmse", "rmse", "average_loss", "average_loss"]
    assert list(firsts.splits) == [2] * 4
    assert printed.split("mean rank over all tables")[1].split()[:4] == ["trees", "1.00", "linear", "2.00"]


def test_a_dry_run_gives_the_total_time_and_faults_stop_everything(adanet, tmp_path, table):
    keys = {"base": {"search": {"time_limit": 30}}, "runs": [LINEAR, TREES], "outer": {"folds": 5, "repeats": 3}}
    assert "30 runs\nTotal time: up to 240 s" in batch(adanet, tmp_path, "--dry-run", "--threads", 4, **keys)
    for fault in ({"baseline": "tree"}, {"outer": {"folds": 1}}, {"outer": {"metric": "auc"}}):
        batch(adanet, tmp_path, **keys | fault, status=2)
    assert not list(tmp_path.glob("runs/*/lineage.json"))


@pytest.mark.parametrize(
    "rows", ["2,train\n3,test\n999,test", "2,train\n2,test", "2,train\n3,tset", "2,train\n3,train"]
)
def test_a_split_file_that_does_not_fit_its_table_is_refused(adanet, tmp_path, table, rows):
    rest = "".join(f"{line},train\n" for line in table.index[2:])
    (tmp_path / "split.csv").write_text(f"line,part\n{rest}{rows}\n")
    flags = ("--train", tmp_path / "table.csv", "--target", "y", "--set", f"data.split={tmp_path / 'split.csv'}")
    adanet("search", *flags, "--out", tmp_path / "run", status=2)


def test_a_split_file_may_end_in_a_spreadsheets_empty_rows(adanet, tmp_path, table):
    listed = "".join(f"{line},{'train' if line % 4 else 'test'}\n" for line in table.index)
    flags = ("--train", tmp_path / "table.csv", "--target", "y", "--set", f"data.split={tmp_path / 'split.csv'}")
    quick = ("--set", "generator={type: pool, candidates: [linear]}", "--set", "search.max_iterations=1")
    models = []
    for name, ending in (("clean", ""), ("saved", ",\n,\n")):
        (tmp_path / "split.csv").write_text(f"line,part\n{listed}{ending}")
        adanet("search", *flags, *quick, "--out", tmp_path / name)
        models.append((tmp_path / name / "model.adanet").read_bytes())
    assert models[0] == models[1]
