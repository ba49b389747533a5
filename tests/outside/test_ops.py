"""Each op must give what NumPy does, from a saved model and from its ONNX file. Ours are in plugins/formulas.cpp."""

import io
import json
import os
from pathlib import Path

import numpy as np
import onnx
import onnxruntime

PLUGIN = Path(os.environ["ADANET_PROGRAM"]).parents[1] / "lib" / "libtest_formulas.so"
COLUMNS = [f"x{i}" for i in range(24)]


def sines(*shape):
    return np.sin(np.arange(1, np.prod(shape) + 1)).reshape(shape)


def softmax(x, axis=-1):
    return np.exp(x) / np.exp(x).sum(axis, keepdims=True)


def formulas(x):
    cube, sheet = x.reshape(-1, 2, 3, 4), x.reshape(-1, 4, 6)
    return [
        cube + sines(4),
        cube * sines(3, 1),
        sines(1, 2, 1, 4) - cube,
        x[:, :, None] * x[:, None, :3],
        x[:, :1] / (sines(5) + 2),
        1 - 2 / (x * x + 1),
        np.minimum(cube, sines(2, 1, 1)),
        np.maximum(-x, 0.25),
        x**3 + x**2 + (x * x + 1) ** -0.7 + 2**x + (x * x + 0.5) ** x,
        np.sqrt(np.exp(x)) + np.log(x * x + 0.1),
        np.where(cube > sines(4), cube, sines(3, 1)),
        np.where(x <= 0, 1, x) + (x < 1) + (x >= -1) + (np.maximum(x, 0) == 0),
        cube.transpose(0, 3, 1, 2),
        cube.swapaxes(1, -2),
        cube[..., 1:100:2],
        cube[:, :, -2:3],
        np.concatenate([cube, cube[:, :, :1] * 2], 2),
        np.concatenate([sheet, sheet * sheet], -1),
        cube.sum(1),
        x.sum(-1),
        cube - cube.mean(2, keepdims=True),
        cube.max(-1),
        x.max(1, keepdims=True) + sines(3, 24).max(0),
        softmax(cube),
        softmax(cube, 1),
        x * softmax(sines(24)),
        x,
        x @ sines(24, 5),
        x @ sines(24),
        cube @ sines(4, 5),
        cube @ sines(2, 4, 5),
        x.reshape(-1, 1, 1, 24) @ sines(3, 24, 2),
        sheet @ sheet.swapaxes(1, 2),
        cube @ x.reshape(-1, 1, 4, 6),
        sines(5, 3) @ cube,
        sines(4) @ sheet,
        x + (sines(2, 3, 5) @ sines(5, 4)).reshape(24),
        np.maximum(sheet @ sines(6, 3) + sines(3), 0),
        (sheet - sheet.mean(-1, keepdims=True)) / np.sqrt(sheet.var(-1, keepdims=True) + 1e-5) * sines(6) + sines(6),
    ]


def assert_equals_numpy(layer, x):
    first = 0
    for number, formula in enumerate(formulas(x)):
        expected = formula.reshape(len(x), -1)
        found = layer[:, first : first + expected.shape[1]]
        np.testing.assert_allclose(found, expected, rtol=2e-5, atol=2e-5, err_msg=f"formula {number}")
        first += expected.shape[1]
    assert first == layer.shape[1]


def write_rows(path, seed, rows):
    values = np.random.default_rng(seed).normal(size=(rows, 25)).round(2)
    np.savetxt(path, values, fmt="%g", delimiter=",", header=",".join([*COLUMNS, "y"]), comments="")
    return values[:, :24]


def test_every_op_agrees_with_numpy_and_with_onnxruntime(adanet, tmp_path):
    write_rows(tmp_path / "train.csv", seed=0, rows=60)
    spec = {
        "plugins": [str(PLUGIN)],
        "data": {"train": "train.csv"},
        "head": {"target": "y"},
        "validation": "none",
        "generator": {"type": "pool", "candidates": ["formulas"]},
        "ensemblers": ["mean"],
        "search": {"max_iterations": 1, "max_iteration_steps": 2},
    }
    (tmp_path / "spec.yaml").write_text(json.dumps(spec))
    adanet("search", tmp_path / "spec.yaml", "--out", tmp_path / "run")
    adanet("export", tmp_path / "run", "--extra", "last_layer", "--output", tmp_path / "model.onnx")
    onnx.checker.check_model(onnx.load(tmp_path / "model.onnx"), full_check=True)
    session = onnxruntime.InferenceSession(tmp_path / "model.onnx")

    for rows in (1, 300):
        x = write_rows(tmp_path / "new.csv", seed=rows, rows=rows)
        text = adanet("predict", tmp_path / "run", tmp_path / "new.csv", "--extra", "last_layer")
        assert_equals_numpy(np.loadtxt(io.StringIO(text), delimiter=",", skiprows=1, ndmin=2)[:, 1:], x)
        feed = {
            i.name: x[:, COLUMNS.index(i.name)].astype(np.float32).reshape(-1, *i.shape[1:])
            for i in session.get_inputs()
        }
        assert_equals_numpy(session.run(None, feed)[-1], x)
    assert len(session.run(None, {name: values[:0] for name, values in feed.items()})[-1]) == 0
