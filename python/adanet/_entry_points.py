"""The package's functions."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from adanet import _native
from adanet._estimators import AdaNetModel, Estimator, estimator_for
from adanet._explaining import TrainingRows
from adanet._fitting import Fitted, Fitting
from adanet._labels import noted_labels
from adanet._spec import Spec, plain
from adanet._tables import Table, table_of
from adanet._warnings import warn


def search(
    spec: Spec = None,
    *,
    train: Any = None,
    target: str | Sequence[str] | None = None,
    validation: Any = None,
    test: Any = None,
    **parameters: Any,
) -> Estimator:
    """Runs any spec, as the adanet command does.

    Parameters
    ----------
    spec : dict or path
    train, validation, test : frame or path, optional
        Tables with their targets, in place of the spec's ``data.train``, ``validation.file`` and ``data.test``.
    target : str or list of str, optional
        In place of the spec's ``head.target``.
    **parameters
        Any others of `AdaNetClassifier`'s, such as ``time_limit`` and ``out``.

    Returns
    -------
    AdaNetClassifier, AdaNetRegressor or AdaNetModel
        Fitted, and of the class that suits the targets.
    """
    parameters = AdaNetModel(spec=spec, **parameters).get_params(deep=False)
    fitting = Fitting(**parameters)
    if target is not None:
        fitting.order.set_key("head.target", plain(target, "target"), "target")

    def place(data: Any, title: str, key: str) -> Table | None:
        if isinstance(data, str | os.PathLike):
            fitting.order.set_key(key, str(Path(data).expanduser()), title)
            return None
        return None if data is None else table_of(data, title)

    training = place(train, "train", "data.train")
    fitted = fitting.run(
        training,
        place(validation, "validation", "validation.file"),
        place(test, "test", "data.test"),
        inputs=None if training is None else training.names,
    )
    return estimator_for(fitted, **parameters)


def refit(run: str | os.PathLike[str], *, train: Any, test: Any = None, **parameters: Any) -> Estimator:
    """Trains a run's members again on a newer table and fits their weights, with no search.

    Parameters
    ----------
    run : path
        The earlier run's folder.
    train, test : frame or path
        Tables with the run's columns and targets.
    **parameters
        As for `search`, such as ``out``.

    Returns
    -------
    AdaNetClassifier, AdaNetRegressor or AdaNetModel
        Fitted, and of the class that suits the targets.
    """
    return search(_native.spec_to_refit(Path(run).expanduser()), train=train, test=test, **parameters)


def load(path: str | os.PathLike[str]) -> Estimator:
    """Opens a model file or a run folder's model, whether Python or the adanet command wrote it.

    Returns
    -------
    AdaNetClassifier, AdaNetRegressor or AdaNetModel
        Fitted, and of the class that suits the targets.
    """
    path = Path(path).expanduser()
    model = _native.FittedModel.load(path)
    targets = model.targets()
    notes = model.described("labels") or [None] * len(targets)
    labels = [noted_labels(*pair) for pair in zip(targets, notes, strict=True)]
    return estimator_for(Fitted(model, labels, training_rows=TrainingRows(path.absolute())))


def runs(
    folder: str | os.PathLike[str],
    where: str | Sequence[str] = (),
    *,
    sort: str = "run",
    descending: bool = False,
    limit: int | None = None,
    offset: int = 0,
) -> pd.DataFrame:
    """Finds the runs under a folder by their lineage.

    Parameters
    ----------
    where : str or list of str
        Conditions that must all hold, such as ``"metric/auc>0.9"``.
    sort : str
        A field, such as ``"metric/auc"``. The lowest comes first unless `descending`.
    limit, offset : int
        The most runs to give, and how many to pass over first.

    Returns
    -------
    DataFrame
        A row for each run, with its folder as ``run``, and a column for each field.
    """
    if offset < 0 or (limit is not None and limit < 0):
        raise ValueError("limit and offset cannot be negative")
    conditions = [where] if isinstance(where, str) else list(where)
    lineages, skipped = _native.find_runs(Path(folder).expanduser(), conditions, sort, descending, offset, limit)
    warn(f"a run is skipped: {reason}" for reason in skipped)
    table = pd.json_normalize(lineages, sep="/", max_level=1).drop(columns="format_version", errors="ignore")
    return table.reindex(columns=["run", *table.columns.drop("run", errors="ignore")])
