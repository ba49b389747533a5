"""The plugins of examples/architectures, built on an installed copy, beside PyTorch, onnxruntime and scikit-learn."""

import io
import json
import os
import subprocess
from pathlib import Path

import numpy as np
import onnxruntime
import pandas as pd
import pytest
import torch
from sklearn.linear_model import Ridge
from torch.nn import functional

BUILD = Path(os.environ["ADANET_PROGRAM"]).parents[1]
PREFIX = BUILD / "tests" / "installed" / "prefix"
EXAMPLES = Path(__file__).parents[2] / "examples" / "architectures"
ROWS = 100
NETWORKS = {
    "ft_transformer": {"width": 12, "heads": 3, "blocks": 2, "dropout": 0},
    "deep_cross": {"rank": 3, "width": 8},
    "mixture_of_experts": {"experts": 3, "width": 5, "balance": 2},
}
SMALL = {**NETWORKS, "ridge": {}, "ft_transformer": {"width": 8, "heads": 2, "blocks": 1}}


def run(*words):
    result = subprocess.run([str(word) for word in words], capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def adanet(*words):
    return run(PREFIX / "bin" / "adanet", *words)


@pytest.fixture(scope="session")
def plugins(tmp_path_factory):
    folder = tmp_path_factory.mktemp("build")
    flags = f"-DCMAKE_CXX_FLAGS={os.environ.get('CXXFLAGS', '')} -Wall -Werror"
    run("cmake", "-S", EXAMPLES, "-B", folder, "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={PREFIX}", flags)
    run("cmake", "--build", folder, "--parallel", 2)
    return {name: folder / f"lib{name}.so" for name in SMALL}


def make_table(seed):
    """Two numbers, of which the second has missing values, and a category of three levels."""
    random = np.random.default_rng(seed)
    a, b, colour = random.normal(size=ROWS), random.normal(size=ROWS), random.integers(3, size=ROWS)
    amount = a * b + a + colour + 0.2 * random.normal(size=ROWS)
    b[::7] = np.nan
    return pd.DataFrame({"a": a, "b": b, "colour": np.array(["red", "green", "blue"])[colour], "y": amount})


def search(folder, table, plugins, **spec):
    table.to_csv(folder / "train.csv", index=False)
    spec |= {"plugins": [str(path) for path in plugins], "data": {"train": "train.csv"}, "head": {"target": "y"}}
    (folder / "spec.yaml").write_text(json.dumps(spec))
    adanet("search", folder / "spec.yaml", "--out", folder / "run")
    return folder / "run"


def alone(name, options, steps):
    return {
        "generator": {"type": "pool", "candidates": [{"type": name, **options}]},
        "search": {"max_iterations": 1, "max_iteration_steps": steps},
        "ensemblers": ["mean"],
        "validation": "none",
    }


def linear(x, p, path):
    return x @ p[f"{path}/weights"] + p[f"{path}/bias"]


def layer_norm(x, p, path):
    return functional.layer_norm(x, x.shape[-1:], p[f"{path}/scales"], p[f"{path}/offsets"])


def attention(x, p, path):
    parts = ("queries", "keys", "values")
    mixed, _ = functional.multi_head_attention_forward(
        *[x.transpose(0, 1)] * 3,
        x.shape[-1],
        NETWORKS["ft_transformer"]["heads"],
        torch.cat([p[f"{path}/{part}/weights"].T for part in parts]),
        torch.cat([p[f"{path}/{part}/bias"] for part in parts]),
        None,
        None,
        False,
        0.0,
        p[f"{path}/output/weights"].T,
        p[f"{path}/output/bias"],
    )
    return mixed.transpose(0, 1)


def ft_transformer(p, features, dense):
    numbers = dense[:, :2, None] * p["tokens/numbers"] + features[:, :2, None].isnan() * p["tokens/missing"]
    tokens = torch.cat([numbers, p["tokens/levels"][features[:, 2:].long()]], 1) + p["tokens/columns"]
    x = torch.cat([p["summary"].expand(ROWS, 1, -1), tokens], 1)
    for block in ("block_0", "block_1"):
        x = x + attention(
            x if block == "block_0" else layer_norm(x, p, f"{block}/attention_norm"), p, f"{block}/attention"
        )
        normed = layer_norm(x, p, f"{block}/norm")
        x = x + linear(
            linear(normed, p, f"{block}/value") * linear(normed, p, f"{block}/gate").relu(), p, f"{block}/output"
        )
    return linear(layer_norm(x[:, 0], p, "final_norm").relu(), p, "logits"), 0


def deep_cross(p, _, dense):
    crossed = inputs = dense.clamp(-4, 4)
    for layer in ("cross_0", "cross_1"):
        crossed = crossed + inputs * linear(crossed @ p[f"{layer}/narrow"], p, layer)
    deep = linear(linear(inputs, p, "deep_0").relu(), p, "deep_1").relu()
    return linear(torch.cat([crossed, deep], 1), p, "logits"), 0


def mixture_of_experts(p, _, dense):
    gate = linear(dense, p, "gate").softmax(1)
    hidden = linear(dense, p, "hidden").relu().view(ROWS, 3, 5)
    opinions = torch.einsum("new,ewl->nel", hidden, p["weights"]) + p["bias"]
    shares = gate.mean(0)
    return torch.einsum("ne,nel->nl", gate, opinions), 2 * (shares * (3 * shares).log()).sum()


@pytest.mark.parametrize("name", SMALL)
def test_it_is_short_and_passes_the_check(plugins, name):
    assert len((EXAMPLES / f"{name}.cpp").read_text().splitlines()) < 80
    assert "FAILED" not in adanet("check", json.dumps({"type": name, **SMALL[name]}), "--plugin", plugins[name])


@pytest.mark.parametrize("network", [ft_transformer, deep_cross, mixture_of_experts])
def test_outputs_and_gradients_are_those_of_pytorch(plugins, tmp_path, network):
    name = network.__name__
    table = make_table(0).assign(y=lambda rows: pd.qcut(rows.y, 3, labels=["ant", "bee", "cat"]))
    libraries = [plugins[name], BUILD / "lib" / "libtest_last_step.so"]
    folder = search(tmp_path, table, libraries, hooks=["last_step"], **alone(name, NETWORKS[name], 30))
    step = json.loads((folder / "assets" / f"t0_{name}" / "fold_0" / "step.json").read_text())

    def rows_of(key):
        return torch.tensor(np.array(step[key], dtype=float)).view(ROWS, -1)

    def tensors(key):
        return {path: torch.tensor(t["values"]).double().view(t["shape"]) for path, t in step[key].items()}

    parameters = {path: values.requires_grad_() for path, values in tensors("parameters").items()}
    logits, own_loss = network(parameters, rows_of("features"), rows_of("dense_features"))
    loss = functional.cross_entropy(logits, rows_of("labels")[:, 0].long()) + own_loss
    loss.backward()
    torch.testing.assert_close(rows_of("logits"), logits, rtol=0, atol=1e-5)
    assert step["loss"] == pytest.approx(loss.item(), abs=1e-5)
    for path, gradient in tensors("gradients").items():
        # A softmax cannot see what is added to all its inputs.
        assert gradient.abs().max() > 1e-4 or path.endswith("keys/bias"), path
        torch.testing.assert_close(gradient, parameters[path].grad, rtol=0, atol=1e-6, msg=path)


def test_ridge_is_that_of_scikit_learn(plugins, tmp_path):
    folder = search(tmp_path, make_table(0), [plugins["ridge"]], **alone("ridge", {"l2": 30}, 1))
    make_table(1).to_csv(tmp_path / "new.csv", index=False)
    known, new = (
        pd.read_csv(io.StringIO(adanet("predict", folder, tmp_path / file, "--extra", "last_layer"))).to_numpy()
        for file in ("train.csv", "new.csv")
    )
    expected = Ridge(alpha=30).fit(known[:, 1:], make_table(0).y).predict(new[:, 1:])
    np.testing.assert_allclose(new[:, 0], expected, atol=1e-4)


@pytest.mark.parametrize("name", SMALL)
def test_it_runs_inside_auto_and_onnxruntime_agrees(plugins, tmp_path, name):
    generator = {"type": "auto", "families": ["forest"], "candidates": [{"type": name, **SMALL[name]}]}
    limits = {"max_iterations": 3, "max_iteration_steps": 30, "strategies": ["all"], "force_grow": True}
    spec = {"generator": generator, "search": limits, "ensemblers": ["mean"], "validation": {"folds": 2}}
    folder = search(tmp_path, make_table(0), [plugins[name]], **spec)
    members = [member["name"] for member in json.loads(adanet("inspect", folder, "--json"))["members"]]
    assert {f"t0_{name}_trial_0", "t0_extra_trees"} <= set(members)

    new = make_table(1)
    new.to_csv(tmp_path / "new.csv", index=False)
    flags = ("--member", f"t0_{name}_trial_0")
    adanet("export", folder, "--output", tmp_path / "model.onnx", *flags)
    session = onnxruntime.InferenceSession(tmp_path / "model.onnx")
    types = {"tensor(float)": np.float32, "tensor(string)": object}
    feed = {i.name: new[i.name].to_numpy(types[i.type]).reshape(-1, *i.shape[1:]) for i in session.get_inputs()}
    ours = pd.read_csv(io.StringIO(adanet("predict", folder, tmp_path / "new.csv", *flags))).prediction
    assert ours.std() > 0.05
    np.testing.assert_allclose(session.run(None, feed)[0].ravel(), ours, atol=1e-4)
    assert session.run(None, {key: values[:0] for key, values in feed.items()})[0].size == 0
