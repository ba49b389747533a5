"""Graphviz must read what `adanet export` writes."""

import csv
import json
import os
import shutil
import subprocess

import pytest
from one_candidate import search


def test_graphviz_draws_the_layers_and_keeps_a_columns_name_as_text(adanet, tmp_path):
    if not shutil.which("dot"):
        pytest.exit("Skipped: this test needs Graphviz", returncode=1 if os.environ.get("ADANET_NO_SKIPS") else 77)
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
