"""Labels, weights, splits, results and faults."""

import datetime
import html
import re
import warnings

import numpy as np
import onnxruntime
import pandas as pd
import polars as pl
import pytest
import yaml
from samples import QUICK, numbers, quick
from sklearn import metrics
from sklearn.exceptions import NotFittedError

import adanet
from adanet import AdaNetClassifier, AdaNetModel, AdaNetRegressor, AdaNetWarning

CLASSES = [
    np.array([False, True]),
    np.array([10, -1, 2], dtype=np.int8),
    np.array([2**63 - 1, 2**63 - 2]),
    np.array([1.0, 0.0]),
    np.array(["10", "9", "009"]),
    np.array(["yes", "Yes", "NA", "no"]),
    np.array([" >50K", " <=50K"], dtype=object),
    np.array(["2024-01-01", "2023-05-06"], dtype="datetime64[s]"),
    np.array([3, 1], dtype="timedelta64[s]"),
]


def banded(y, classes):
    return classes[pd.qcut(y, len(classes), labels=False)]


@pytest.mark.parametrize("classes", CLASSES, ids=str)
def test_labels_come_back_as_they_were_given(classes):
    (x, y), (new, new_y) = numbers(), numbers(seed=1)
    model = quick(AdaNetClassifier).fit(x, banded(y, classes))
    model.save("model.adanet")
    assert model.classes_.dtype == model.predict(new).dtype == classes.dtype
    assert np.array_equal(model.heldout_predictions_.label, banded(y, classes))
    for each in (model, adanet.load("model.adanet")):
        assert each.classes_.tolist() == sorted(classes.tolist())
        assert each.classes_.dtype == classes.dtype or classes.dtype.kind == "U"
        assert np.mean(each.predict(new) == banded(new_y, classes)) > 0.7
        assert np.array_equal(each.classes_[each.predict_proba(new).argmax(axis=1)], each.predict(new))


@pytest.mark.parametrize(
    "wrap", [pd.Categorical, lambda v: pd.Series(v, dtype="Int64"), pl.Series, list, lambda v: v[:, None]]
)
def test_labels_may_be_of_any_library(wrap):
    x, y = numbers()
    labels = banded(y, np.array([3, 7]))
    predicted = quick(AdaNetClassifier).fit(x, wrap(labels)).predict(x)
    assert predicted.dtype.kind == "i"
    assert np.array_equal(predicted, quick(AdaNetClassifier).fit(x, labels).predict(x))


def test_a_regressor_takes_few_whole_numbers_for_amounts_and_durations_for_durations():
    x, y = numbers()
    assert len(set(quick(AdaNetRegressor).fit(x, (y > 0).astype(int)).predict(x))) > 20
    waits = pd.to_timedelta(y + 10, unit="h").dt.as_unit("s")
    quick(AdaNetRegressor).fit(x, waits).save("model.adanet")
    assert abs(adanet.load("model.adanet").predict(x) - waits).mean() < pd.Timedelta(minutes=20)


def test_several_targets():
    (x, y), (new, new_y) = numbers(), numbers(seed=1)
    regressor = quick(AdaNetRegressor).fit(x, np.column_stack([y, 1000 * x.c + x.a]))
    assert metrics.r2_score(np.column_stack([new_y, 1000 * new.c]), regressor.predict(new)) > 0.9

    sizes = np.array(["s", "m", "l"])
    classifier = quick(AdaNetClassifier).fit(x, pd.DataFrame({"up": y > 0, "size": banded(x.c, sizes)}))
    assert [part.shape[1] for part in classifier.predict_proba(new)] == [2, 3]
    expected = pd.DataFrame({"up": new_y > 0, "size": banded(new.c, sizes)}).to_numpy()
    assert (classifier.predict(new) == expected).mean(axis=0).min() > 0.8

    mixed = quick(AdaNetModel).fit(x, pd.DataFrame({"y": y, "size": banded(x.c, sizes)}))
    assert metrics.r2_score(new_y, mixed.predict(new).y) > 0.9
    assert mixed.predict_proba(new)["size"].idxmax(axis=1).tolist() == mixed.predict(new)["size"].tolist()


def test_bands_are_classes():
    x, y = numbers()
    bands = pd.qcut(y, 3)
    assert np.mean(quick(AdaNetClassifier).fit(x, bands).predict(x) == np.asarray(bands)) > 0.8


@pytest.mark.parametrize("dtype", [int, bool, float, str])
def test_one_of_several_labels_may_never_occur(dtype):
    x, y = numbers()
    labels = np.column_stack([y > 0, y > 99]).astype(int).astype(dtype)
    model = quick(AdaNetClassifier).fit(x, labels)
    assert np.array_equal(model.classes_[1], np.unique(labels))
    assert np.array_equal(model.predict(x)[:, 1], labels[:, 1])


def test_durations_stay_durations_as_objects_and_beside_numbers():
    x, y = numbers()
    waits = [datetime.timedelta(hours=hours + 10) for hours in y]
    assert quick(AdaNetRegressor).fit(x, waits).predict(x).dtype.kind == "m"
    both = quick(AdaNetRegressor).fit(x, pd.DataFrame({"y": y, "wait": pd.to_timedelta(waits).as_unit("ns")}))
    assert abs(both.predict(x)[0, 1] - waits[0]) < datetime.timedelta(hours=1)


def test_named_heads_must_predict_just_the_columns_of_y_in_their_order():
    x, y = numbers()
    labels = pd.DataFrame({"p": y, "q": x.c + y, "r": x.b + x.c})
    heads = {name: {"type": "regression", "target": name} for name in "pq"}
    model = quick(AdaNetRegressor, {"head": {"type": "multi", "heads": heads}})
    assert model.fit(x, labels[["p", "q"]]).score(x, labels[["p", "q"]]) > 0.9
    for names in ("qp", "pqr"):
        with pytest.raises(ValueError, match=r"heads predict \[p, q\]"):
            model.fit(x, labels[list(names)])


def test_a_run_is_not_resumed_on_columns_of_other_types():
    x, y = numbers()
    x["release"] = np.random.default_rng(0).choice(["1.1", "1.10", "1.2"], len(x))
    model = quick(AdaNetRegressor, out="run").fit(x, y)
    with pytest.raises(ValueError, match="the data has changed"):
        model.fit(x.astype({"release": "category"}), y)


def test_weights_decide_between_rows_that_disagree():
    x, y = numbers()
    is_trusted = np.arange(len(x)) % 2 == 0
    model = quick(AdaNetRegressor).fit(x, np.where(is_trusted, y, -y), sample_weight=np.where(is_trusted, 1, 1e-3))
    assert model.score(*numbers(seed=1)) > 0.9


def test_a_class_with_no_weight_keeps_its_column():
    x, y = numbers()
    labels = banded(y, np.array([0, 1, 2]))
    probabilities = quick(AdaNetClassifier).fit(x, labels, sample_weight=labels != 1).predict_proba(x)
    assert not probabilities[:, 1].any()
    assert probabilities[labels == 2, 2].mean() > 0.9


def test_a_group_stays_in_one_fold():
    x, y = numbers()
    groups = np.array([f"patient {row % 23}" for row in range(len(x))])
    folds = quick(AdaNetRegressor).fit(x, y, groups=groups).heldout_predictions_.fold
    assert folds.nunique() == 2
    assert folds.groupby(groups).nunique().max() == 1


def test_an_eval_set_is_what_is_held_out():
    (x, y), (new, new_y) = numbers(), numbers(80, seed=1)
    new.index = [f"row {n}" for n in range(len(new))]
    weights = np.linspace(1, 2, len(new))
    model = quick(AdaNetRegressor, {"validation": {}})
    model.fit(x, y, groups=np.arange(len(x)) // 3, eval_set=[(new[["c", "a", "b"]], new_y, weights)])
    heldout = model.heldout_predictions_
    assert heldout.index.equals(new.index)
    expected = metrics.root_mean_squared_error(new_y, heldout.prediction, sample_weight=weights)
    assert model.heldout_scores_["rmse"] == pytest.approx(expected, rel=1e-4)


def test_the_heldout_scores_are_those_of_the_heldout_predictions():
    x, y = numbers()
    x.index = x.index[::-1] + 1000
    labels = pd.Series(np.where(y > 0, "up", "down"), x.index)
    model = quick(AdaNetClassifier, {"validation": {"holdout": 0.3}}).fit(x, labels)
    heldout = model.heldout_predictions_
    assert len(heldout) == 90
    assert heldout.label.tolist() == labels[heldout.index].tolist()
    assert model.heldout_scores_["auc"] == pytest.approx(metrics.roc_auc_score(heldout.label, heldout.probability_up))
    unvalidated = quick(AdaNetClassifier, {"validation": "none"}).fit(x, labels)
    assert unvalidated.heldout_scores_ is None
    assert unvalidated.heldout_predictions_ is None


def test_the_leaderboard_and_the_report_need_no_folder(tmp_path):
    x, y = numbers()
    model = quick(AdaNetRegressor, max_iterations=2).fit(x.rename(columns={"a": '<i>"a"'}), y)
    assert not list(tmp_path.iterdir())
    board = model.leaderboard()
    assert board.index[0] == "ensemble"
    assert sorted(board.index[1:]) == ["t0_boosted_trees", "t0_linear", "t1_boosted_trees", "t1_linear"]
    assert board.average_loss[1:].is_monotonic_increasing
    assert board.rmse["ensemble"] == model.heldout_scores_["rmse"]

    page = model.report().html
    assert "Learning curves" in page
    assert "There are none" not in page
    assert '<i>"a"' in html.unescape(page)
    assert "<i>" not in page
    assert model.report()._repr_html_().count("<") == 2

    model.save("model.adanet")
    members = board[1:].query("weight != 0")
    assert adanet.load("model.adanet").leaderboard().weight[1:].to_dict() == members.weight.to_dict()


def test_an_exported_model_predicts_alike():
    x, y = numbers()
    model = quick(AdaNetRegressor).fit(x, y)
    model.export("model.onnx")
    session = onnxruntime.InferenceSession("model.onnx")
    types = {"tensor(float)": np.float32, "tensor(double)": np.float64}
    inputs = {
        each.name: x[each.name].to_numpy(types[each.type]).reshape(-1, *each.shape[1:]) for each in session.get_inputs()
    }
    assert session.run(None, inputs)[0].ravel() == pytest.approx(model.predict(x), abs=1e-5)


def test_a_run_folder_is_kept_resumed_and_found(tmp_path):
    x, y = numbers()
    groups = np.arange(len(x)) // 3
    quick(AdaNetRegressor, {"lineage": {"team": "risk"}}, out="runs/one").fit(x, y, groups=groups)
    resumed = quick(AdaNetRegressor, max_iterations=2, out="runs/one").fit(x, y, groups=groups)
    whole = quick(AdaNetRegressor, {"lineage": {"team": "risk"}}, max_iterations=2, out=tmp_path / "runs/two")
    assert np.array_equal(resumed.predict(x), whole.fit(x, y, groups=groups).predict(x))
    assert np.array_equal(adanet.load("runs/one").predict(x), whole.predict(x))
    assert whole.fit(x, y, groups=groups).report().html == (tmp_path / "runs/two/report.html").read_text()

    found = adanet.runs("runs", "user_defined/team=risk")
    assert found.run.tolist() == ["two"]
    assert found["metric/rmse"][0] == whole.heldout_scores_["rmse"]
    assert adanet.runs("runs", sort="run", descending=True, limit=1).run.tolist() == ["two"]
    assert adanet.runs("runs", "metric/rmse<0").empty

    for changed in ({"y": -y, "groups": groups}, {"y": y, "groups": groups % 7}):
        with pytest.raises(ValueError, match=r"(?s)different run.*overwrite=True"):
            whole.fit(x, **changed)
    assert whole.set_params(overwrite=True).fit(x, -y).score(x, -y) > 0.9


def test_search_runs_a_spec_on_frames_or_files(tmp_path):
    (x, y), (new, new_y) = numbers(), numbers(seed=1)
    train, test = x.assign(y=(y > 0).astype(np.int8)), new.assign(y=(new_y > 0).astype(np.int8))
    (tmp_path / "specs").mkdir()
    train.to_csv("specs/train.csv", index=False)
    spec = QUICK | {"data": {"train": "train.csv"}, "head": {"target": "y"}, "search": {"max_iterations": 1}}
    (tmp_path / "specs/spec.yaml").write_text(yaml.safe_dump(spec))
    from_frame = adanet.search(spec, train=pl.from_pandas(train), test=test)
    assert isinstance(from_frame, AdaNetClassifier)
    assert adanet.search(spec, train=train.assign(same=1)).feature_names_in_.tolist() == ["a", "b", "c", "same"]
    assert from_frame.predict(new).dtype == np.int8
    assert len(train) / 2 < from_frame.n_samples_seen_ <= len(train)
    assert from_frame.test_scores_["accuracy"] == pytest.approx(from_frame.score(new, test.y))
    assert np.array_equal(adanet.search("specs/spec.yaml").predict_proba(new), from_frame.predict_proba(new))
    assert isinstance(adanet.search("specs/spec.yaml", train=train, target="a"), AdaNetRegressor)


def test_search_leaves_out_rows_with_no_label():
    x, y = numbers()
    train = x.assign(y=pd.array((y > 0).astype(int), dtype="Int64"))
    train.loc[[2, 5], "y"] = None
    with pytest.warns(AdaNetWarning, match="left out 2 rows"):
        model = adanet.search(QUICK, train=train, target="y", max_iterations=1)
    assert model.classes_.dtype.kind == "i"
    assert model.heldout_predictions_.index.equals(train.dropna().index)


def test_search_merges_spellings_as_the_program_does():
    x, y = numbers()
    spellings = np.where(y > 0, np.where(np.arange(len(y)) < 100, "\u00e9", "e\u0301"), np.where(x.c > 1, "NO", "no"))
    model = adanet.search(QUICK, train=x.assign(y=spellings), target="y", max_iterations=1)
    assert model.classes_.tolist() == ["no", "\u00e9"]


def test_a_target_that_was_left_among_the_features_is_not_learnt_from():
    x, y = numbers()
    with pytest.warns(AdaNetWarning, match="column 'y' is left out: it is a copy of the target") as caught:
        model = quick(AdaNetRegressor).fit(x.assign(y=y), y)
    assert caught[0].filename == __file__
    assert model.score(*numbers(seed=1)) > 0.9


def test_a_warning_that_is_an_error_ends_the_fit():
    x, y = numbers()
    with warnings.catch_warnings(action="error"), pytest.raises(AdaNetWarning, match="one value"):
        AdaNetRegressor(time_limit=1000).fit(x.assign(same=1), y)


X, Y = numbers()
FAULTS = {
    "X has 300 rows, but 'y' has 299": lambda model: model.fit(X, Y[1:]),
    "'y' is missing, NaN or infinite at position 4": lambda model: model.fit(X, Y.mask(Y.index == 4)),
    "at position 7: column 'sample_weight'": lambda model: model.fit(X, Y, np.where(Y.index == 7, -1, 1)),
    "at position 3: column 'groups'": lambda model: model.fit(X, Y, groups=Y.mask(Y.index == 3)),
    "at position 0: column 'a' holds numbers": lambda model: model.fit(X, Y).predict(X.assign(a="high")),
    "eval_set has no column 'c'": lambda model: model.set_params(spec=None).fit(X, Y, eval_set=(X[["a", "b"]], Y)),
    "eval_set must be one": lambda model: model.fit(X, Y, eval_set=[(X, Y), (X, Y)]),
    "time_limit": lambda model: model.set_params(time_limit=-1).fit(X, Y),
    "n_jobs": lambda model: model.set_params(n_jobs=0).fit(X, Y),
    "did you mean 'patience'": lambda model: model.set_params(spec={"search": {"patiense": 1}}).fit(X, Y),
    "use AdaNetClassifier": lambda model: model.set_params(spec={"head": {"type": "binary"}}).fit(X, Y > 0),
    "use AdaNetRegressor": lambda _: quick(AdaNetClassifier).fit(X, Y),
    "head.target: is required": lambda _: adanet.search(train=X),
    "give eval_set or the spec's validation.folds": lambda model: model.fit(X, Y, eval_set=(X, Y)),
    "two metrics are named abs": lambda model: model.set_params(spec={"metrics": [abs, abs]}).fit(X, Y),
    "how accents are stored": lambda _: quick(AdaNetClassifier).fit(X, np.where(Y > 0, "\u00e9", "e\u0301")),
    "one class": lambda _: quick(AdaNetClassifier).fit(X, Y * 0),
    "differ only in blanks": lambda _: quick(AdaNetClassifier).fit(X, np.where(Y > 0, "a", "a ")),
}


@pytest.mark.parametrize("words", FAULTS)
def test_bad_input_is_a_value_error_in_a_frames_words(words):
    with pytest.raises(ValueError, match=re.escape(words)) as caught:
        FAULTS[words](quick(AdaNetRegressor))
    assert not re.search(r"\b(line|file)s?\b|--|:\d+:", str(caught.value))


def test_a_failed_fit_leaves_no_earlier_model():
    model = quick(AdaNetRegressor).fit(X, Y)
    with pytest.raises(ValueError, match="rows"):
        model.fit(X, Y[1:])
    with pytest.raises(NotFittedError):
        model.predict(X)
