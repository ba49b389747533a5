"""ONNX Runtime, with its own convolution, pooling and normalisation, must predict what adanet does."""

import csv
import io
import json

import numpy as np
import onnx
import onnxruntime
import pytest

NETWORKS = {
    "batch_norm": {"convolutions": 2, "flip": True, "shift": 1, "dropout": 0.1},
    "layer_norm": {"normalization": "layer", "pooling": "average", "global_pooling": "max", "window": 5},
    "even_window": {"normalization": "none", "global_pooling": "average", "window": 2},
}


@pytest.mark.parametrize("options", NETWORKS.values(), ids=NETWORKS)
def test_an_exported_cnn_predicts_the_same(adanet, tmp_path, options):
    random = np.random.default_rng(0)
    labels = np.arange(120) % 3
    images = random.normal(size=(120, 9, 7, 3)).astype(np.float32)
    images[np.arange(120), :, :, labels] += 0.5
    np.save(tmp_path / "images.npy", images)
    np.save(tmp_path / "labels.npy", labels)
    spec = {
        "data": {"train": "images.npy", "train_labels": "labels.npy"},
        "head": {"target": "label"},
        "validation": {"holdout": 0.25},
        "search": {"max_iterations": 1, "max_iteration_steps": 60},
        "generator": {
            "type": "pool",
            "candidates": [{"type": "cnn", "filters": [5, 18], "hidden": [8], "batch_size": 32} | options],
        },
    }
    (tmp_path / "spec.yaml").write_text(json.dumps(spec))
    adanet("search", tmp_path / "spec.yaml", "--out", tmp_path / "run", "--quiet")
    adanet("export", tmp_path / "run", "--output", tmp_path / "model.onnx")

    rows = csv.DictReader(io.StringIO(adanet("predict", tmp_path / "run", tmp_path / "images.npy")))
    expected = np.array([[float(row[f"probability_{label}"]) for label in range(3)] for row in rows])
    assert expected.std(axis=0).min() > 0.05

    onnx.checker.check_model(tmp_path / "model.onnx", full_check=True)
    session = onnxruntime.InferenceSession(tmp_path / "model.onnx")
    (probabilities,) = session.run(["probabilities"], {session.get_inputs()[0].name: images})
    np.testing.assert_allclose(probabilities, expected, atol=1e-5)
