"""Each head and metric, end to end. scikit-learn, given what `adanet predict` writes, must agree with `evaluate`."""

import csv
import io
import json

import numpy as np
import pytest
from sklearn import metrics

LEARNERS = {
    "dnn": "{type: dnn, hidden: [16], max_steps: 600, optimizer: {type: adam, learning_rate: 0.01}}",
    "boosted_trees": "{type: boosted_trees, max_steps: 150, learning_rate: 0.1, leaves: 6}",
    "forest": "{type: forest, max_steps: 30, min_leaf_rows: 5}",
}


def make_table(seed, rows=800):
    random = np.random.default_rng(seed)
    a, b, shop = random.normal(size=rows), random.normal(size=rows), random.integers(20, size=rows)

    def noisy(signal):
        return signal + 0.3 * random.normal(size=rows)

    return {
        "a": a,
        "b": b,
        "shop": np.char.add("s", shop.astype(str)),
        "w": random.choice([0.5, 1, 4], size=rows),
        "price": 5000 + 300 * noisy(a),
        "rate": noisy(b + shop % 2) / 100,
        "visits": random.poisson(3 * np.exp(0.7 * a)),
        "hot": (noisy(a) > 0).astype(int),
        "wet": (noisy(b) > 0.5).astype(int),
        "size": np.array(["l", "m", "s"])[np.digitize(noisy(a - b), [-0.7, 0.7])],
    }


def read_columns(text):
    rows = list(csv.DictReader(io.StringIO(text)))
    return {name: np.array([row[name] for row in rows]) for name in rows[0]}


@pytest.fixture
def search(adanet, tmp_path):
    def run(head, learner, *settings):
        for name, seed in ("train", 0), ("test", 1):
            table = make_table(seed)
            used = [column for column in table if len(column) == 1 or column == "shop" or column in head]
            with (tmp_path / name).open("w", newline="") as file:
                csv.writer(file).writerows([used, *zip(*(table[column] for column in used), strict=True)])
        generator = f"{{type: pool, candidates: [{LEARNERS[learner]}]}}" if learner in LEARNERS else learner
        keys = [f"head={head}", f"generator={generator}", "data.weight=w", "validation.holdout=0.25", *settings]
        arguments = ["--set=search.max_iterations=1", *(f"--set={key}" for key in keys)]
        adanet("search", "--train", tmp_path / "train", "--out", tmp_path / "run", *arguments)
        predicted = read_columns(adanet("predict", tmp_path / "run", tmp_path / "test"))
        return table, predicted, json.loads(adanet("evaluate", tmp_path / "run", tmp_path / "test", "--json"))

    return run


def close(value):
    return pytest.approx(value, rel=1e-4)


@pytest.mark.parametrize("learner", LEARNERS)
def test_multilabel(search, learner):
    table, predicted, scores = search("{target: [hot, wet]}", learner)
    truth = np.concatenate([table["hot"], table["wet"]])
    probability = np.concatenate([predicted["hot/probability_1"], predicted["wet/probability_1"]]).astype(float)
    weights = np.tile(table["w"], 2)
    assert scores["average_loss"] == close(metrics.log_loss(truth, probability, sample_weight=weights))
    assert scores["auc"] == close(metrics.roc_auc_score(truth, probability, sample_weight=weights))
    assert scores["auc"] > 0.93


@pytest.mark.parametrize("learner", LEARNERS)
def test_targets_of_very_different_scales_are_both_learned(search, learner):
    table, predicted, scores = search("{target: [price, rate]}", learner)
    truth = np.column_stack([table["price"], table["rate"]])
    guess = np.column_stack([predicted["price/prediction"], predicted["rate/prediction"]]).astype(float)
    assert scores["average_loss"] == close(metrics.mean_squared_error(truth, guess, sample_weight=table["w"]))
    assert scores["r2"] == close(metrics.r2_score(truth, guess, sample_weight=table["w"]))
    assert min(scores["r2/price"], scores["r2/rate"]) > 0.7


@pytest.mark.parametrize("learner", [*LEARNERS, "auto"])
def test_several_heads_and_metric_functions(search, tmp_path, learner):
    head = "{type: multi, heads: {p: {target: price, weight: 0.5}, s: {target: size}, h: {target: hot}}}"
    chosen = "metrics=[auc, brier, top_k_accuracy, mape]", "search.evaluator.metric=brier/size"
    table, predicted, scores = search(head, learner, *chosen)
    weights = {"sample_weight": table["w"]}
    price, hot = predicted["price/prediction"].astype(float), predicted["hot/probability_1"].astype(float)
    size = np.column_stack([predicted[f"size/probability_{name}"] for name in "lms"]).astype(np.float32)
    assert scores["loss"] == close(0.5 * scores["loss/p"] + scores["loss/s"] + scores["loss/h"])
    assert scores["average_loss/s"] == close(metrics.log_loss(table["size"], size, **weights))
    assert scores["auc/size"] == close(metrics.roc_auc_score(table["size"], size, multi_class="ovr", **weights))
    assert scores["top_2_accuracy/size"] == close(metrics.top_k_accuracy_score(table["size"], size, **weights))
    assert scores["brier/hot"] == close(metrics.brier_score_loss(table["hot"], hot, **weights))
    assert scores["mape/price"] == close(metrics.mean_absolute_percentage_error(table["price"], price, **weights))
    assert min(scores["r2/p"], scores["accuracy/s"], scores["accuracy/h"]) > 0.7

    heldout = read_columns((tmp_path / "run" / "heldout_predictions.csv").read_text())
    assert list(heldout) == ["line", "fold", "hot/label", "price/label", "size/label", *predicted]
    assert list(heldout["size/label"]) == list(make_table(0)["size"][heldout["line"].astype(int) - 2])


@pytest.mark.parametrize("learner", ["dnn", "boosted_trees"])
def test_quantiles_of_one_column_cover_their_share_of_the_rows(search, learner):
    low, high = (f"{{type: regression, target: price, loss: quantile, quantile: {share}}}" for share in (0.1, 0.9))
    bias = "ensemblers=[{type: complexity_regularized, use_bias: true}]"
    table, predicted, scores = search(f"{{type: multi, heads: {{low: {low}, high: {high}}}}}", learner, bias)
    for name, share in ("low", 0.1), ("high", 0.9):
        guess = predicted[f"{name}/price/prediction"].astype(float)
        loss = metrics.mean_pinball_loss(table["price"], guess, alpha=share, sample_weight=table["w"])
        assert scores[f"average_loss/{name}"] == close(loss)
        assert np.mean(table["price"] < guess) == pytest.approx(share, abs=0.07)
        assert loss < 25  # the noise alone gives 15.8, and a constant 55


@pytest.mark.parametrize("learner", LEARNERS)
def test_poisson(search, learner):
    table, predicted, scores = search("{type: regression, target: visits, loss: poisson}", learner)
    rate = predicted["prediction"].astype(float)
    assert scores["average_loss"] == close(
        metrics.mean_poisson_deviance(table["visits"], rate, sample_weight=table["w"])
    )
    assert scores["average_loss"] < 1.5  # the true rates give about 1.1, and a constant 3


@pytest.mark.parametrize("loss", ["absolute", "huber"])
def test_trees_learn_by_a_loss_with_no_curvature(search, loss):
    _, _, scores = search(f"{{type: regression, target: price, loss: {loss}}}", "boosted_trees")
    assert scores["r2"] > 0.87
