"""Python's safetensors must read what `adanet export` writes."""

import csv
import io
from pathlib import Path

import numpy as np
from one_candidate import search
from safetensors.numpy import load_file

PENGUINS = Path(__file__).resolve().parents[2] / "examples" / "penguins" / "penguins.csv"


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
