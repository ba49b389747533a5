import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "scripts" / "check_layers.py"
FOLDERS = ["low", "low/first", "low/second", "middle", "high"]


def check(root, files):
    table = "".join(f"| `{folder}/` | Its job |\n" for folder in FOLDERS)
    everything = {f"{folder}/a.h": "" for folder in FOLDERS} | {"docs/architecture.md": table, "tests/low/a.h": ""}
    for name, text in (everything | files).items():
        if text is not None:
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text)
    return subprocess.run([sys.executable, SCRIPT, root], capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    ("file", "include"),
    [
        ("middle/b.h", '"low/second/a.h"'),
        ("middle/b.h", '"middle/a.h"'),
        ("middle/b.h", "<fmt/format.h>"),
        ("low/second/b.h", '"low/first/a.h"'),
        ("low/b.cpp", '"low/second/a.h"'),
    ],
)
def test_a_file_may_include_earlier_folders_and_a_layers_top_sources_all_of_it(tmp_path, file, include):
    assert check(tmp_path, {file: f"#include {include}\n"}).returncode == 0


@pytest.mark.parametrize(
    ("file", "include"),
    [
        ("low/first/b.cpp", '"low/second/a.h"'),
        ("low/b.h", '"low/first/a.h"'),
        ("low/b.cpp", '"middle/a.h"'),
        ("middle/b.h", "<high/a.h>"),
        ("middle/b.h", '"../low/a.h"'),
        ("high/b.h", '"tests/low/a.h"'),
    ],
)
def test_any_other_include_fails_with_its_file_and_line(tmp_path, file, include):
    result = check(tmp_path, {file: f"#pragma once\n#include {include}\n"})
    assert result.returncode == 1
    assert f"{file}:2" in result.stdout


@pytest.mark.parametrize(
    ("files", "fault"),
    [
        ({"low/third/a.h": ""}, "low/third/ is not listed"),
        ({"low/first/a.h": None}, "lists low/first/"),
        ({"tests/low/third/a_test.cpp": ""}, "tests/low/third/ mirrors no folder"),
        ({f"high/part_{n}.h": "" for n in range(16)}, "high/ has 17 names"),
    ],
)
def test_folders_must_be_those_of_the_table_and_no_heaps(tmp_path, files, fault):
    result = check(tmp_path, files)
    assert result.returncode == 1
    assert fault in result.stdout
