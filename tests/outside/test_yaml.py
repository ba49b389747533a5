"""PyYAML and the program must read each other's specs."""

from pathlib import Path

import pytest
import yaml

PENGUINS = Path(__file__).parents[2] / "examples" / "penguins" / "penguins.csv"
AWKWARD = [
    *["no", "Y", "OFF", "true", "null", "NULL", "~", "010", "1.10", "1e3", "0x1F", "1_000", "12:30", ".inf", "-200"],
    *["2024-03-01", "=", "<<", "?", "what?", "-", "#N/A", "a #b", "a: b", "a:", "a,b", "[a]", "*", "!x", "%", "---"],
    *[" padded ", "it's", '"', "back\\slash", "two\nlines", "tab\t", "a,\u00a0b", "\u201cx\u201d", "é", "\U0001f600"],
    "a long text: " + "which is folded over several lines " * 8,
]


def resolved(adanet, folder, text):
    folder.mkdir()
    (folder / "in.yaml").write_text(text, encoding="utf-8")
    adanet("search", folder / "in.yaml", "--out", folder / "run")
    return (folder / "run" / "spec.yaml").read_text(encoding="utf-8")


@pytest.mark.parametrize("flow", [False, None])
def test_any_text_survives_from_pyyaml_to_the_run_folder_and_back(adanet, tmp_path, flow):
    spec = {
        "data": {"train": str(PENGUINS), "missing": AWKWARD, "weight": None},
        "head": {"target": "species"},
        "generator": {"type": "pool", "candidates": [{"type": "linear", "max_steps": 2}]},
        "search": {"max_iterations": 1, "min_gain": 1e-7, "threads": 1},
        "lineage": {text: text for text in AWKWARD},
    }
    written = resolved(adanet, tmp_path / "first", yaml.safe_dump(spec, default_flow_style=flow))
    read = yaml.safe_load(written)
    assert read["data"]["missing"] == AWKWARD
    assert read["lineage"] == spec["lineage"]
    assert read["search"]["min_gain"] == 1e-7
    assert resolved(adanet, tmp_path / "second", written) == written
