import os
import subprocess

import pytest


@pytest.fixture(scope="session")
def adanet():
    """Runs the program, checks its exit status and returns its standard output."""

    def run(*arguments, status=0):
        command = [os.environ["ADANET_PROGRAM"], *map(str, arguments)]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        assert result.returncode == status, result.stderr
        return result.stdout

    return run
