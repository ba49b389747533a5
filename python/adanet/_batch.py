"""Batches, whose runs are processes of the adanet command."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from adanet._spec import plain
from adanet._warnings import warn

_BAD_INPUT = 2


def batch(
    spec: Mapping[str, Any] | str | os.PathLike[str],
    out: str | os.PathLike[str],
    *,
    threads: int | None = None,
    overwrite: bool = False,
) -> pd.DataFrame:
    """Runs many searches and compares them, as ``adanet batch`` does. Calling it again resumes it.

    Parameters
    ----------
    spec : dict or path
        With a batch file's keys. Its tables are files, and it holds no functions.
    out : path
        The folder for the runs and their comparison.
    threads : int, optional
        For all runs together.
    overwrite : bool
        Start every run again.

    Returns
    -------
    DataFrame
        An experiment's ``methods.csv``, or for any other batch its ``summary.csv``.
    """
    folder = Path(out).expanduser()
    text = json.dumps(plain(spec, "spec"), ensure_ascii=False) if isinstance(spec, Mapping) else ""
    source = "-" if isinstance(spec, Mapping) else Path(spec).expanduser().absolute()
    command = [sys.executable, "-P", "-m", "adanet", "batch", str(source), f"--out={folder}"]
    command += [f"--threads={threads}"] * (threads is not None) + ["--overwrite"] * overwrite
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            printed, messages = process.communicate(text.encode())
        except KeyboardInterrupt:
            process.send_signal(signal.SIGTERM)  # Its searches save their work first.
            process.communicate()
            raise
    error = messages.decode(errors="replace").rpartition("error: ")[2].strip()
    if process.returncode != 0 and not printed:
        raise (ValueError if process.returncode == _BAD_INPUT else RuntimeError)(error)
    warn([f"{error}; {folder / 'summary.csv'} says why"] if process.returncode != 0 else [])
    names = {"run": str, "group": str, "table": str, "method": str}
    summary = pd.read_csv(folder / "summary.csv", dtype=names)
    return pd.read_csv(folder / "methods.csv", dtype=names) if "verdict" in summary else summary
