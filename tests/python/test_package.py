"""What ships beside the code."""

import ast
import shutil
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat

import adanet

ROOT = Path(__file__).parents[2]


def signatures_in(stub):
    """Without the types, whose spelling changes with nanobind's release."""
    functions = [node for node in ast.walk(ast.parse(stub.read_text())) if isinstance(node, ast.FunctionDef)]
    return sorted((function.name, [argument.arg for argument in function.args.args]) for function in functions)


def test_the_stub_has_the_modules_functions():
    subprocess.run([sys.executable, "-m", "nanobind.stubgen", "-m", "adanet._native", "-o", "own.pyi"], check=True)
    assert signatures_in(ROOT / "python/adanet/_native.pyi") == signatures_in(Path("own.pyi")) != []


def test_every_public_name_is_there_and_in_the_manual():
    manual = (ROOT / "docs/python.md").read_text()
    assert [name for name in adanet.__all__ if not getattr(adanet, name).__doc__ or name not in manual] == []
    assert [name for name in adanet.AdaNetClassifier().get_params() if f"`{name}`" not in manual] == []


def test_the_notebook_runs_with_one_bar_for_each_fit_and_the_report_inline():
    notebook = nbformat.read(ROOT / "examples/notebook/tour.ipynb", as_version=4)
    shutil.copytree(ROOT / "examples/penguins", "penguins")
    Path("notebook").mkdir()
    nbclient.NotebookClient(notebook, timeout=120, resources={"metadata": {"path": "notebook"}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    pages = [output.get("data", {}).get("text/html", "") for output in outputs]
    fits = sum(cell.source.count(".fit(") for cell in notebook.cells if cell.cell_type == "code")
    assert [page.count("100%") for page in pages if page.startswith("<progress")] == [1] * fits
    assert sum(page.startswith("<iframe") for page in pages) == 1
    assert not [output for output in outputs if output.get("name") == "stderr"]
