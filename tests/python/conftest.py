import os
import subprocess
import sys

import pytest


def pytest_configure(config):
    config.addinivalue_line("filterwarnings", "ignore::adanet.AdaNetWarning")


def runner(*command):
    def run(*arguments, status=0, **options):
        result = subprocess.run([*command, *map(str, arguments)], capture_output=True, check=False, **options)
        assert result.returncode == status, result.stderr.decode()
        return (result.stdout if status == 0 else result.stderr).decode()

    return run


@pytest.fixture
def program():
    """The program that CMake builds. It returns the standard output, or after a failure the standard error."""
    return runner(os.environ["ADANET_PROGRAM"])


@pytest.fixture
def command():
    """The same for the package's command. Only it is sure to search with the BLAS that this process has."""
    return runner(sys.executable, "-m", "adanet")


@pytest.fixture
def script():
    """The same for Python source, in a process of its own."""
    return runner(sys.executable, "-c")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
