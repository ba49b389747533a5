"""A search for the user's metric: its scores agree with scikit-learn's, and every runtime makes its decision."""

import ctypes
import io
import json
import os
import subprocess
from pathlib import Path

import numpy as np
import onnxruntime
import pandas as pd
import pytest
from report_pages import read_page
from sklearn import metrics

LINEAR = {"type": "linear", "optimizer": {"type": "adam", "learning_rate": 0.05}}
COSTS = {"yes": {"no": 6}, "no": {"yes": 0.5}}


def make_table(seed, rows):
    random = np.random.default_rng(seed)
    a, b, noise = random.normal(size=(3, rows)).round(3)
    scores = np.column_stack([2 + 0 * a, 1.5 * a, 1.5 * b - 1]) + random.gumbel(size=(rows, 3))
    return pd.DataFrame(
        {
            "a": a,
            "b": b,
            "noise": noise,
            "shop": random.integers(60, size=rows),
            "day": np.arange(rows) // 10,
            "flag": np.where(random.logistic(size=rows) < 1.2 * a + 0.5 * b - 2.6, "yes", "no"),
            "kind": np.array(["ant", "bee", "cat"])[scores.argmax(axis=1)],
            "price": np.exp(3 + 0.5 * a + 0.8 * random.normal(size=rows)).round(2),
        }
    )


class Searches:
    def __init__(self, adanet, folder):
        self.adanet, self.folder, self.run = adanet, folder, folder / "run"
        self.test = make_table(1, 4000)
        self.test.to_csv(folder / "test.csv", index=False)

    def arguments(self, target, *flags, candidate=LINEAR, **settings):
        validation = settings.get("validation", {})
        roles = [validation[key] for key in ("group", "time") if key in validation]
        targets = [target] if isinstance(target, str) else target
        make_table(0, 2500)[["a", "b", "noise", *roles, *targets]].to_csv(self.folder / "train.csv", index=False)
        spec = {
            "data": {"train": "train.csv"},
            "generator": {"type": "pool", "candidates": [candidate]},
            "ensemblers": [{"type": "complexity_regularized", "use_bias": True}],
            "search": {"max_iterations": 1, "max_iteration_steps": 200},
            "validation": {"folds": 3},
            **settings,
            "head": {"target": target, **settings.get("head", {})},
        }
        (self.folder / "spec.yaml").write_text(json.dumps(spec))
        return ["search", self.folder / "spec.yaml", "--out", self.run, "--overwrite", *flags]

    def search(self, *arguments, **settings):
        self.adanet(*self.arguments(*arguments, **settings))
        return self.predict()

    def refusal(self, *arguments, **settings):
        command = [os.environ["ADANET_PROGRAM"], *self.arguments(*arguments, **settings)]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        assert result.returncode == 2, result.stderr
        return result.stderr

    def predict(self, *flags, model=None):
        return pd.read_csv(io.StringIO(self.adanet("predict", model or self.run, self.folder / "test.csv", *flags)))

    def scores(self):
        return json.loads(self.adanet("evaluate", self.run, self.folder / "test.csv", "--json"))

    def inspected(self):
        return json.loads(self.adanet("inspect", self.run, "--json"))


@pytest.fixture
def searches(adanet, tmp_path):
    return Searches(adanet, tmp_path)


def cost(truth, predicted):
    return np.mean([COSTS[actual].get(chosen, 0) for actual, chosen in zip(truth, predicted, strict=True)])


SCORERS = {
    "f1": lambda truth, predicted: metrics.f1_score(truth, predicted, pos_label="yes"),
    "f1_macro": lambda truth, predicted: metrics.f1_score(truth, predicted, average="macro"),
    "balanced_accuracy": metrics.balanced_accuracy_score,
    "mcc": metrics.matthews_corrcoef,
    "cost": cost,
}


@pytest.mark.parametrize(
    "target, metric, validation",
    [
        ("flag", "f1", {"folds": 3}),
        ("flag", "mcc", {"group": "shop", "folds": 3}),
        ("flag", "cost", {"time": "day", "folds": 3}),
        ("flag", "balanced_accuracy", {"holdout": 0.3}),
        ("kind", "balanced_accuracy", {"folds": 3}),
        ("kind", "f1_macro", {"time": "day", "folds": 3}),
    ],
)
def test_the_stored_decision_beats_the_likeliest_class_and_is_scored_as_it_predicts(
    searches, target, metric, validation
):
    listed = [{"type": "cost", "matrix": COSTS}] if metric == "cost" else []
    predicted = searches.search(target, "--metric", metric, validation=validation, metrics=listed)
    truth, score = searches.test[target], SCORERS[metric]
    chances = predicted.filter(like="probability_").rename(columns=lambda name: name.removeprefix("probability_"))
    gain = score(truth, predicted["prediction"]) - score(truth, chances.idxmax(axis=1))
    assert (-gain if metric == "cost" else gain) > 0.02
    assert chances.mean().to_dict() == pytest.approx(truth.value_counts(normalize=True).to_dict(), abs=0.05)

    scores = searches.scores()
    assert scores[metric] == pytest.approx(score(truth, predicted["prediction"]))
    assert scores["accuracy"] == pytest.approx(metrics.accuracy_score(truth, predicted["prediction"]))
    heldout = pd.read_csv(searches.run / "heldout_predictions.csv")
    assert searches.inspected()["metrics"][metric] == pytest.approx(score(heldout["label"], heldout["prediction"]))
    matrix = next(table for table in read_page(searches.run).tables if table[0][0] == "")
    counts = [[int(cell.split()[0].replace(",", "")) for cell in row[1:]] for row in matrix[1:]]
    assert counts == metrics.confusion_matrix(heldout["label"], heldout["prediction"]).tolist()


def test_a_heldout_rows_class_comes_from_a_threshold_that_other_folds_chose(searches):
    searches.search("flag", "--metric", "mcc", validation={"folds": 5})
    heldout = pd.read_csv(searches.run / "heldout_predictions.csv")
    chances = heldout.groupby(["fold", "prediction"])["probability_yes"]
    highest_no, lowest_yes = chances.max().unstack()["no"], chances.min().unstack()["yes"]
    assert (highest_no < lowest_yes).all()
    assert highest_no.max() > lowest_yes.min()


class Cell(ctypes.Structure):
    _fields_ = [("text", ctypes.c_char_p), ("number", ctypes.c_double)]


def classes_from_c(model_file, rows):
    core = ctypes.CDLL(Path(os.environ["ADANET_PROGRAM"]).parent.parent / "lib" / "libadanet_core.so")
    core.adanet_load.restype, core.adanet_predicted_class.restype = ctypes.c_void_p, ctypes.c_char_p
    model = ctypes.c_void_p(core.adanet_load(bytes(model_file)))
    outputs = (ctypes.c_double * core.adanet_output_count(model))()
    classes = []
    for row in rows.to_numpy():
        cells = (Cell * len(row))(*((None, number) for number in row))
        assert core.adanet_predict(model, cells, ctypes.c_size_t(1), outputs) == 0
        classes.append(core.adanet_predicted_class(model, outputs, ctypes.c_size_t(0)).decode())
    assert core.adanet_target_count(model) == 1
    assert core.adanet_predicted_class(model, outputs, ctypes.c_size_t(1)) is None
    core.adanet_free(model)
    return classes


def classes_from_onnx(path, rows):
    session = onnxruntime.InferenceSession(path)
    types = {"tensor(float)": np.float32, "tensor(double)": np.float64}
    feeds = {each.name: rows[[each.name]].to_numpy(types[each.type]) for each in session.get_inputs()}
    return session.run(["prediction"], feeds)[0].ravel().tolist()


@pytest.mark.parametrize("target", ["flag", "kind"])
def test_c_onnx_and_the_compact_model_make_the_same_decision(searches, adanet, tmp_path, target):
    forest = {"type": "forest", "min_leaf_rows": 15}
    predicted = searches.search(target, "--metric", "balanced_accuracy", candidate=forest)["prediction"]
    rows = searches.test[["a", "b", "noise"]]
    assert classes_from_c(searches.run / "model.adanet", rows) == predicted.tolist()
    adanet("export", searches.run, "--output", tmp_path / "model.onnx")
    assert np.mean(classes_from_onnx(tmp_path / "model.onnx", rows) == predicted) > 0.999
    adanet("compact", searches.run, "--time-limit", 0.5)
    compact = searches.predict(model=searches.run / "compact.adanet")["prediction"]
    assert compact.value_counts(normalize=True).to_dict() == pytest.approx(
        predicted.value_counts(normalize=True).to_dict(), abs=0.08
    )


def test_costs_of_many_classes_pick_the_least_expected_cost_in_every_runtime(searches, adanet, tmp_path):
    # The rare class is a cheap guess for either of the others, which no offset could say.
    matrix = {"ant": {"bee": 4, "cat": 0.9}, "bee": {"ant": 4, "cat": 0.9}}
    predicted = searches.search("kind", "--metric", "cost", metrics=[{"type": "cost", "matrix": matrix}])
    expected = predicted.filter(like="probability_").to_numpy() @ [[0, 4, 0.9], [4, 0, 0.9], [1, 1, 0]]
    cheapest = np.array(["ant", "bee", "cat"])[expected.argmin(axis=1)]
    assert predicted["prediction"].tolist() == cheapest.tolist()
    assert (cheapest == "cat").mean() > 2 * (searches.test["kind"] == "cat").mean()
    rows = searches.test[["a", "b", "noise"]]
    assert classes_from_c(searches.run / "model.adanet", rows) == cheapest.tolist()
    adanet("export", searches.run, "--output", tmp_path / "model.onnx")
    assert np.mean(classes_from_onnx(tmp_path / "model.onnx", rows) == cheapest) > 0.999
    assert (searches.run / "model.adanet").read_bytes()[8] == 3


def test_costs_are_of_the_target_whose_classes_they_name(searches):
    predicted = searches.search(["flag", "kind"], "--metric", "cost", metrics=[{"type": "cost", "matrix": COSTS}])
    assert searches.scores()["cost"] == pytest.approx(cost(searches.test["flag"], predicted["flag/prediction"]))


def test_only_a_model_with_a_decision_has_the_newer_format_and_a_flag_overrides_it(searches):
    def format_version():
        return (searches.run / "model.adanet").read_bytes()[8]

    plain = searches.search("flag", "--metric", "auc")
    assert format_version() == 2
    tuned = searches.search("flag", "--metric", "f1")
    assert format_version() == 3
    threshold = searches.inspected()["targets"][0]["threshold"]
    # The constant predictor is tuned too, and so calls every row positive.
    share = searches.inspected()["metrics"]["label/mean"]
    assert searches.inspected()["constant_metrics"]["f1"] == pytest.approx(2 * share / (1 + share))
    assert ((tuned["probability_yes"] > threshold) == (tuned["prediction"] == "yes")).all()
    assert (tuned["prediction"] != plain["prediction"]).mean() > 0.05
    assert searches.predict("--threshold", 0.5)["prediction"].equals(plain["prediction"])


@pytest.mark.parametrize("weights", ["balanced", {"yes": 8}])
def test_class_weights_raise_recall_and_leave_the_probabilities_and_the_scores_unweighted(searches, weights):
    plain = searches.search("flag")
    weighted = searches.search("flag", head={"class_weights": weights})
    truth = searches.test["flag"] == "yes"
    recalls = [metrics.recall_score(truth, each["prediction"] == "yes") for each in (plain, weighted)]
    assert recalls[0] < 0.3 and recalls[1] > 0.65
    assert not weighted["probability_yes"].equals(plain["probability_yes"])
    assert weighted["probability_yes"].mean() == pytest.approx(truth.mean(), abs=0.02)
    assert searches.scores()["average_loss"] == pytest.approx(metrics.log_loss(truth, weighted["probability_yes"]))
    heldout = pd.read_csv(searches.run / "heldout_predictions.csv")
    heldout_loss = metrics.log_loss(heldout["label"] == "yes", heldout["probability_yes"])
    assert searches.inspected()["metrics"]["average_loss"] == pytest.approx(heldout_loss)


@pytest.mark.parametrize(
    "metric, score, most",
    [
        ("mae", metrics.mean_absolute_error, 0.95),
        ("mape", metrics.mean_absolute_percentage_error, 0.6),
        ("rmsle", metrics.root_mean_squared_log_error, 0.95),
    ],
)
def test_a_metric_of_numbers_brings_its_own_loss(searches, metric, score, most):
    trees = {"type": "boosted_trees", "leaves": 4, "learning_rate": 0.1}
    truth = searches.test["price"]
    plain = score(truth, searches.search("price", candidate=trees)["prediction"])
    steered = score(truth, searches.search("price", "--metric", metric, candidate=trees)["prediction"])
    assert steered < most * plain
    assert searches.scores()[metric] == pytest.approx(steered, rel=1e-5)


@pytest.mark.parametrize("metric", ["mape", "rmsle"])
def test_a_saved_model_of_logarithms_predicts_as_it_did_in_a_search_with_the_same_loss(searches, tmp_path, metric):
    before = searches.search("price", "--metric", metric)["prediction"]
    (searches.run / "model.adanet").rename(tmp_path / "old.adanet")
    dearer = make_table(2, 1000).query("a > 0")
    dearer[["a", "b", "noise", "price"]].to_csv(tmp_path / "dearer.csv", index=False)
    settings = {"candidate": {"type": "saved_model", "file": "old.adanet"}, "ensemblers": ["mean"]}
    after = searches.search("price", "--metric", metric, "--train", tmp_path / "dearer.csv", **settings)
    assert after["prediction"].tolist() == pytest.approx(before.tolist(), rel=1e-4)
    assert "do not mean" in searches.refusal("price", "--train", tmp_path / "dearer.csv", **settings)


def test_a_list_of_quantiles_gives_columns_that_cover_their_shares_and_never_cross(searches):
    levels = [0.1, 0.49, 0.5, 0.9]
    head = {"type": "regression", "loss": "quantile", "quantile": levels}
    predicted = searches.search("price", head=head, candidate={"type": "boosted_trees", "leaves": 4})
    assert list(predicted) == [f"quantile_{level}/price/prediction" for level in levels]
    assert (np.diff(predicted, axis=1) >= 0).all()
    assert predicted.ge(searches.test["price"], axis=0).mean().tolist() == pytest.approx(levels, abs=0.04)
    losses = [
        metrics.mean_pinball_loss(searches.test["price"], predicted.iloc[:, i], alpha=level)
        for i, level in enumerate(levels)
    ]
    assert searches.scores()["average_loss"] == pytest.approx(np.mean(losses), rel=1e-5)


def test_with_several_targets_the_plain_name_is_the_mean_and_a_suffix_picks_one(searches):
    predicted = searches.search(["flag", "kind"], "--metric", "mcc")
    each = [
        metrics.matthews_corrcoef(searches.test[name], predicted[f"{name}/prediction"]) for name in ("flag", "kind")
    ]
    assert searches.scores()["mcc"] == pytest.approx(np.mean(each))
    searches.search(["flag", "kind"], "--metric", "mcc/kind")
    assert [sorted({"threshold", "offsets"} & set(target)) for target in searches.inspected()["targets"]] == [
        [],
        ["offsets"],
    ]


@pytest.mark.parametrize(
    "target, metric, settings, parts",
    [
        ("flag", "f2", {}, ["search.metric", "'f2'", "f1"]),
        ("kind", "f1", {}, ["two classes", "f1_macro"]),
        ("price", "auc", {}, ["auc", "classes"]),
        ("flag", "recall", {}, ["recall alone", "balanced_accuracy"]),
        ("flag", "label/mean", {}, ["neither better"]),
        ("flag", "cost", {}, ["matrix", "required"]),
        ("flag", "cost", {"metrics": [{"type": "cost", "matrix": {"yes": {"nay": 2}}}]}, ["no class 'nay'"]),
        ("flag", "mae", {}, ["mae needs 'flag' to be a number"]),
        (["day", "price"], "mae", {}, ["--task", "mae/price"]),
        ("price", "mae", {"head": {"loss": "quantile", "quantile": [0.1, 0.9]}}, ["every quantile"]),
        ("day", "mape", {}, ["goes down to 0", "mape"]),
        ("price", "average_loss", {"head": {"class_weights": "balanced"}}, ["class_weights", "classes"]),
        ("flag", "f1", {"head": {"class_weights": "even"}}, ["class_weights", "balanced"]),
    ],
)
def test_what_cannot_be_searched_for_is_refused_before_any_training(searches, target, metric, settings, parts):
    message = searches.refusal(target, "--metric", metric, **settings)
    assert all(part in message for part in parts), message
    assert not (searches.run / "model.adanet").exists()


def test_importance_on_a_table_agrees_with_shuffling_by_hand(searches, adanet, tmp_path):
    searches.search("flag", "--metric", "f1")
    truth, random = searches.test["flag"], np.random.default_rng(0)
    intact = searches.predict()
    found = json.loads(adanet("importance", searches.run, tmp_path / "test.csv", "--json"))
    by_auc = json.loads(adanet("importance", searches.run, tmp_path / "test.csv", "--json", "--metric", "auc"))
    assert (found["metric"], found["rows"]) == ("f1", 4000)
    assert [each["column"] for each in found["columns"]] == ["a", "b", "noise"]
    adanet("report", searches.run)
    assert [row[0] for row in read_page(searches.run).rows_under("Fall in f1")] == ["a", "b", "noise"]

    searches.test.assign(a=random.permutation(searches.test["a"])).to_csv(tmp_path / "test.csv", index=False)
    shuffled = searches.predict()
    fall = SCORERS["f1"](truth, intact["prediction"]) - SCORERS["f1"](truth, shuffled["prediction"])
    assert found["columns"][0]["importance"] == pytest.approx(fall, abs=0.04)
    areas = [metrics.roc_auc_score(truth, each["probability_yes"]) for each in (intact, shuffled)]
    assert by_auc["columns"][0]["importance"] == pytest.approx(areas[0] - areas[1], abs=0.03)
    assert abs(found["columns"][2]["importance"]) < 0.01
