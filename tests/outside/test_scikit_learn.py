"""scikit-learn, given what `adanet predict` writes, must agree with `adanet evaluate`."""

import csv
import io
import json

import numpy as np
import pytest
from sklearn import metrics

ROWS = 500


def write_table(path, task, seed):
    random = np.random.default_rng(seed)
    # Twenty distinct rows, so that many predictions tie.
    a, b = random.integers(5, size=ROWS), random.integers(4, size=ROWS)
    signal = a - 0.7 * b + random.normal(size=ROWS)
    labels = {
        "binary": np.where(signal > 1.5, "yes", "no"),
        "multiclass": np.array(["ant", "bee", "cat", "dog"])[np.digitize(signal, [-0.5, 2, 2.3])],
        "regression": 5000 + 3 * signal,
    }[task]
    weights = random.choice([0, 0.5, 1, 4], size=ROWS)
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([("a", "b", "w", "y"), *zip(a, b, weights, labels, strict=True)])
    return labels, weights


@pytest.fixture(params=[False, True], ids=["unweighted", "weighted"])
def run(request, adanet, tmp_path):
    def search_and_score(task):
        train, test, folder = tmp_path / "train.csv", tmp_path / "test.csv", tmp_path / "run"
        write_table(train, task, seed=0)
        labels, weights = write_table(test, task, seed=1)
        settings = [
            "generator={type: pool, candidates: [linear]}",
            "search={max_iterations: 1, max_iteration_steps: 200}",
            "data.weight=w" if request.param else "data.ignore=w",
        ]
        adanet("search", "--train", train, "--target", "y", "--out", folder, *(f"--set={each}" for each in settings))
        rows = list(csv.DictReader(io.StringIO(adanet("predict", folder, test))))
        columns = {name: np.array([row[name] for row in rows]) for name in rows[0]}
        scores = json.loads(adanet("evaluate", folder, test, "--json"))
        return labels, columns, {"sample_weight": weights if request.param else None}, scores

    return search_and_score


def assert_agrees(scores, expected):
    assert {name: scores[name] for name in expected} == pytest.approx(expected, rel=1e-5)


def test_binary_metrics_agree(run):
    labels, columns, weights, scores = run("binary")
    truth, predicted = labels == "yes", columns["prediction"] == "yes"
    probability = columns["probability_yes"].astype(float)
    assert 2 < len(set(probability)) <= 20
    expected = {
        "average_loss": metrics.log_loss(truth, probability, **weights),
        "auc": metrics.roc_auc_score(truth, probability, **weights),
        "auc_precision_recall": metrics.average_precision_score(truth, probability, **weights),
        "accuracy": metrics.accuracy_score(truth, predicted, **weights),
        "precision": metrics.precision_score(truth, predicted, **weights),
        "recall": metrics.recall_score(truth, predicted, **weights),
        "f1": metrics.f1_score(truth, predicted, **weights),
        "prediction/mean": np.average(probability, weights=weights["sample_weight"]),
    }
    assert_agrees(scores, expected)


def test_multiclass_metrics_agree(run):
    labels, columns, weights, scores = run("multiclass")
    probabilities = np.column_stack([columns[f"probability_{name}"].astype(np.float32) for name in sorted(set(labels))])
    expected = {
        "average_loss": metrics.log_loss(labels, probabilities, **weights),
        "accuracy": metrics.accuracy_score(labels, columns["prediction"], **weights),
        "balanced_accuracy": metrics.balanced_accuracy_score(labels, columns["prediction"], **weights),
        "f1_macro": metrics.f1_score(labels, columns["prediction"], average="macro", **weights),
    }
    assert_agrees(scores, expected)


def test_regression_metrics_agree(run):
    labels, columns, weights, scores = run("regression")
    predicted = columns["prediction"].astype(float)
    squared_error = metrics.mean_squared_error(labels, predicted, **weights)
    expected = {
        "average_loss": squared_error,
        "rmse": squared_error**0.5,
        "mae": metrics.mean_absolute_error(labels, predicted, **weights),
        "r2": metrics.r2_score(labels, predicted, **weights),
        "label/mean": np.average(labels, weights=weights["sample_weight"]),
    }
    assert_agrees(scores, expected)
