import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "scripts" / "check_layers.py"


def check(root, file, include):
    (root / "CMakeLists.txt").write_text("set(ADANET_LAYERS low middle\n  high)\n")
    for folder in ["low/deep", "middle", "high", "tests"]:
        (root / folder).mkdir(parents=True)
    (root / file).write_text(f"#pragma once\n#include {include}\n")
    return subprocess.run([sys.executable, SCRIPT, root], capture_output=True, text=True, check=False)


@pytest.mark.parametrize("include", ['"low/deep/a.h"', '"middle/a.h"', "<vector>", "<fmt/format.h>"])
def test_a_layer_may_include_itself_lower_layers_and_libraries(tmp_path, include):
    assert check(tmp_path, "middle/b.cpp", include).returncode == 0


@pytest.mark.parametrize("include", ['"middle/a.h"', "<high/a.h>", '"../../high/a.h"', '"tests/a.h"'])
def test_any_other_include_fails_with_its_file_and_line(tmp_path, include):
    result = check(tmp_path, "low/deep/b.h", include)
    assert result.returncode == 1
    assert "low/deep/b.h:2" in result.stdout
