"""One search, from its tables and parameters to all that a fitted estimator keeps."""

import os
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from numbers import Integral
from pathlib import Path
from typing import Any

import joblib
import numpy as np
import pandas as pd
import pyarrow as pa

from adanet import _native
from adanet._explaining import TrainingRows
from adanet._labels import Amounts, Labels, Target, labels_of
from adanet._running import run
from adanet._spec import MetricChoice, Spec, order_for, plain
from adanet._tables import Table


@dataclass
class Fitted:
    """A loaded model lacks what only the search knew, from the leaderboard to the report."""

    model: _native.FittedModel
    labels: list[Labels]
    leaderboard: list[dict[str, Any]] | None = None
    heldout_predictions: pd.DataFrame | None = None
    test_scores: dict[str, float] | None = None
    report_page: str = ""
    training_rows: TrainingRows | None = None
    rows_learnt_from: int | None = None


def threads_for(n_jobs: int | None) -> int | None:
    """None leaves it to the library, which takes all the cores that the process may use."""
    if n_jobs is not None and (not isinstance(n_jobs, Integral) or n_jobs == 0):
        raise ValueError(f"n_jobs must be a number of threads, or -1 for all the cores, not {n_jobs!r}")
    if n_jobs is None or n_jobs == -1:
        return None
    return int(n_jobs) if n_jobs > 0 else max(1, int(joblib.cpu_count()) + 1 + int(n_jobs))


def seed_of(random_state: int | np.random.RandomState | None) -> int | None:
    return int(random_state.randint(2**31)) if isinstance(random_state, np.random.RandomState) else random_state


@dataclass
class _GivenLabels:
    """Finds each target's column, which is known only once the library has named the targets."""

    columns: dict[str, Any] = field(default_factory=dict)
    keeps_unused: bool = False
    found: list[Labels] | None = None

    def __call__(self, targets: Sequence[Target]) -> list[Labels]:
        if self.found is None:
            self.found = [
                labels_of(target, self.columns.get(target["name"]), keeps_unused=self.keeps_unused)
                for target in targets
            ]
        return self.found


class Fitting:
    """The time limit counts from when this is made."""

    def __init__(
        self,
        *,
        time_limit: float | None,
        max_iterations: int | None,
        metric: MetricChoice,
        n_jobs: int | None,
        random_state: int | np.random.RandomState | None,
        verbose: bool | None,
        spec: Spec,
        out: str | os.PathLike[str] | None,
        overwrite: bool,
    ) -> None:
        self._started = time.monotonic()
        self._verbose = verbose
        self.labels = _GivenLabels()
        self.order = order_for(spec, metric, self.labels)
        for parameter, key, value in [
            ("time_limit", "search.time_limit", time_limit),
            ("max_iterations", "search.max_iterations", max_iterations),
            ("n_jobs", "search.threads", threads_for(n_jobs)),
            ("random_state", "seed", seed_of(random_state)),
        ]:
            if value is not None:
                self.order.set_key(key, plain(value, parameter), parameter)
        if out is not None:
            if not os.fspath(out):
                raise ValueError("out must name a folder, or be None")
            # The search must keep its folder if another thread changes the working one.
            self.order.folder = Path(out).expanduser().absolute()
        self.order.overwrite = bool(overwrite)
        self.order.advice_on_folder = "Choose another `out`, or write there with overwrite=True."

    def run(
        self, training: Table | None, validation: Table | None, test: Table | None, inputs: Sequence[str] | None
    ) -> Fitted:
        order = self.order
        heldout_table = validation or (None if order.get_key("validation", "file") else training)
        if training is not None:
            if training.image and order.get_key("data", "image") is None:
                order.set_key("data.image", training.image)
            self.labels.columns = dict(zip(training.names, training.columns, strict=True)) | self.labels.columns
            order.training = training.frame()
        if validation is not None:
            order.validation = validation.frame()
        if test is not None:
            order.test = test.frame()
        order.seconds_spent = time.monotonic() - self._started

        outcome = run(order, self._verbose)
        model = outcome.take_model(inputs)
        fitted = Fitted(
            model,
            self.labels(model.targets()),
            leaderboard=outcome.leaderboard(),
            test_scores=outcome.test_scores(),
            rows_learnt_from=outcome.rows_learnt_from(),
            report_page=outcome.report_page(),
            training_rows=TrainingRows(outcome.take_background()),
        )
        if (heldout := outcome.take_heldout_predictions()) is not None:
            fitted.heldout_predictions = _as_given(pa.table(heldout).to_pandas(), fitted, heldout_table)
        return fitted


def _as_given(heldout: pd.DataFrame, fitted: Fitted, table: Table | None) -> pd.DataFrame:
    """With the user's labels, and the index of their table in place of lines."""
    for target, labels in zip(fitted.model.targets(), fitted.labels, strict=True):
        for name in target["columns"]:
            cells = heldout[name].to_numpy()
            heldout[name] = labels.decode(
                cells.astype(float) if isinstance(labels, Amounts) else pd.Index(target["values"]).get_indexer(cells)
            )
    if table is not None:
        positions = heldout.pop("line").to_numpy() - 1
        heldout.index = pd.Index(positions) if table.index is None else table.index[positions]
    return heldout
