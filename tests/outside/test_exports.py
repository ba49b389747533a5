"""Python's safetensors and Graphviz must read what `adanet export` writes."""

import csv
import io
import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import load_file

PENGUINS = Path(__file__).resolve().parents[2] / "examples" / "penguins" / "penguins.csv"


def search(adanet, folder, train, target, candidate):
    settings = [
        f"generator={{type: pool, candidates: [{json.dumps(candidate)}]}}",
        "search={max_iterations: 1, max_iteration_steps: 100}",
        "validation={holdout: 0.3}",
    ]
    adanet("search", "--train", train, "--target", target, "--out", folder, *(f"--set={each}" for each in settings))
    return json.loads(adanet("inspect", folder, "--json"))["members"][0]["name"]


def test_a_linear_models_tensors_reproduce_its_logits(adanet, tmp_path):
    x = np.random.default_rng(0).normal(size=(200, 2)).astype(np.float32)
    table, run = tmp_path / "train.csv", tmp_path / "run"
    table.write_text("a,b,y\n" + "".join(f"{a},{b},{'pqr'[int(a > 0) + int(b > 0)]}\n" for a, b in x))
    member = search(adanet, run, table, "y", {"type": "linear", "standardize": False})
    adanet("export", run, "--member", member, "--output", tmp_path / "linear.safetensors")
    tensors = {name.rsplit("/")[-1]: values for name, values in load_file(tmp_path / "linear.safetensors").items()}

    rows = list(csv.DictReader(io.StringIO(adanet("predict", run, table, "--extra", "logits"))))
    logits = [[float(row[f"{member}/logits_{i}"]) for i in range(3)] for row in rows]
    expected = x @ tensors["weights"] + tensors["bias"]
    np.testing.assert_allclose(logits, expected, atol=1e-5)


def test_a_forests_trees_are_among_the_tensors(adanet, tmp_path):
    search(adanet, tmp_path / "run", PENGUINS, "species", {"type": "forest", "max_steps": 7})
    adanet("export", tmp_path / "run", "--output", tmp_path / "forest.safetensors")
    [nodes] = [values for name, values in load_file(tmp_path / "forest.safetensors").items() if name.endswith("/nodes")]
    assert np.sum(nodes == 0) - np.sum(nodes > 0) == 7  # a tree has one more leaf than splits


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_graphviz_draws_the_layers_and_keeps_a_columns_name_as_text(adanet, tmp_path):
    name = '<script> "hi" \\N &lt;'
    table = tmp_path / "train.csv"
    with table.open("w", newline="") as file:
        csv.writer(file).writerows([(name, "y"), *((i / 7, i / 3) for i in range(100))])
    member = search(adanet, tmp_path / "run", table, "y", {"type": "dnn", "hidden": [5]})
    adanet("export", tmp_path / "run", "--output", tmp_path / "model.dot")
    drawing = json.loads(
        subprocess.run(["dot", "-Tjson", tmp_path / "model.dot"], check=True, capture_output=True).stdout
    )
    texts = {step["text"] for shape in drawing["objects"] for step in shape["_ldraw_"] if "text" in step}
    assert {name, member, "relu [N, 5]", "predictions"} <= texts
