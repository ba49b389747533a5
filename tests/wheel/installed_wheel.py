"""The repaired wheel, once `check` has installed it."""

import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import adanet

EXAMPLES = Path(__file__).parents[2] / "examples"
PENGUINS = EXAMPLES / "penguins" / "penguins.csv"

FIT = f"""
import adanet, hashlib, pandas
penguins = pandas.read_csv("{PENGUINS}")
model = adanet.search(train=penguins, target="species", max_iterations=3)
model.export("model.onnx")
print(hashlib.sha256(model.predict_proba(penguins).tobytes()).hexdigest())
"""
NEIGHBOURS = "import torch, pyarrow.parquet, onnxruntime, onnx, lightgbm\n"
USE_NEIGHBOURS = """
assert torch.linalg.solve(2 * torch.eye(300), torch.ones(300)).sum() == 150
years = penguins[["year"]], penguins.year
assert lightgbm.LGBMRegressor(verbose=-1).fit(*years).score(*years) > 0.9
assert len(onnxruntime.InferenceSession(onnx.load("model.onnx").SerializeToString()).get_inputs()) == 7
pyarrow.parquet.write_table(pyarrow.table(penguins), "penguins.parquet")
"""


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def output_of(*words):
    result = subprocess.run([str(word) for word in words], capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_it_is_the_installed_copy_and_has_its_types():
    package = Path(adanet.__file__).parent
    assert package.is_relative_to(sys.prefix)
    assert {"py.typed", "_native.pyi"} <= {path.name for path in package.iterdir()}


def test_it_needs_only_the_libraries_that_every_linux_has():
    needed = re.findall(r"(\S+) => (\S+)", output_of("ldd", adanet._native.__file__))
    outside = {name.split(".so")[0] for name, path in needed if not path.startswith(sys.prefix)}
    assert outside <= {"libc", "libm", "libmvec", "libz", "libgcc_s", "libstdc++"}
    assert len(needed) > len(outside) + 5


@pytest.mark.parametrize("imports", [NEIGHBOURS, "import adanet\n" + NEIGHBOURS], ids=["after", "before"])
def test_it_gives_the_same_model_beside_other_copies_of_its_libraries(imports):
    assert output_of(sys.executable, "-c", imports + FIT + USE_NEIGHBOURS) == output_of(sys.executable, "-c", FIT)


def test_the_command_reads_parquet():
    command = Path(sys.prefix) / "bin" / "adanet"
    pd.read_csv(PENGUINS).to_parquet("penguins.parquet")
    output_of(command, "search", "--train=penguins.parquet", "--target=species", "--time-limit=1", "--out=run")
    output_of(command, "predict", "run", "penguins.parquet", "--keep=species", "--output=out.parquet")
    assert pd.read_parquet("out.parquet").eval("species == prediction").mean() > 0.95


def test_a_plugin_builds_against_it_and_loads():
    output_of("cmake", "-S", EXAMPLES / "plugin", "-B", "build", "-G", "Ninja", f"-Dadanet_DIR={adanet.cmake_dir()}")
    output_of("cmake", "--build", "build")
    spec = {"plugins": ["build/libgated.so"], "generator": {"type": "pool", "candidates": [{"type": "gated"}]}}
    model = adanet.search(spec, train=pd.read_csv(PENGUINS), target="species", max_iterations=1)
    assert model.heldout_scores_["accuracy"] > 0.9
