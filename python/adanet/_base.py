"""What the estimators share."""

import os
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
import pyarrow as pa
from sklearn.base import BaseEstimator
from sklearn.exceptions import NotFittedError
from sklearn.utils import Tags

from adanet import _native
from adanet._fitting import Fitted, Fitting, threads_for
from adanet._labels import complete_labels, targets_of
from adanet._report import Report
from adanet._spec import Spec
from adanet._tables import Table, array_of, table_of
from adanet._warnings import warn

PARAMETERS = """

    Parameters
    ----------
    time_limit : float, optional
        Seconds for the whole fit. By default 60, or none if `max_iterations` is set.
    max_iterations : int, optional
        The most iterations to run. With this alone, the same data and seed give the same model at any `n_jobs`.
    n_jobs : int, optional
        Threads for searching and predicting. By default, and for -1, all the cores that the process may use.
    random_state : int or RandomState, optional
        The seed. By default the spec's, which is 0.
    verbose : bool, optional
        Whether to show a bar of progress. By default, only in a terminal or a notebook.
    spec : dict or path, optional
        Any other keys of a spec. The parameters above take the place of its own.
    out : path, optional
        A run folder to keep, and to resume from. By default nothing is written.
    overwrite : bool
        Whether to replace the run that is in `out`, instead of resuming it.

    Attributes
    ----------
    heldout_scores_ : dict or None
        The ensemble's scores on held-out rows, by metric. None if no row was held out.
    heldout_predictions_ : DataFrame or None
        Each held-out row's fold, label and predictions, under that row's index.
    test_scores_ : dict or None
        The scores on the spec's test table, if it has one.
    n_features_in_ : int
    feature_names_in_ : ndarray
        Only if the columns had names.
    n_outputs_ : int
        The number of targets.
"""


class AdaNetEstimator(BaseEstimator):
    def __init__(
        self,
        *,
        time_limit: float | None = None,
        max_iterations: int | None = None,
        n_jobs: int | None = None,
        random_state: int | np.random.RandomState | None = None,
        verbose: bool | None = None,
        spec: Spec = None,
        out: str | os.PathLike[str] | None = None,
        overwrite: bool = False,
    ) -> None:
        self.time_limit = time_limit
        self.max_iterations = max_iterations
        self.n_jobs = n_jobs
        self.random_state = random_state
        self.verbose = verbose
        self.spec = spec
        self.out = out
        self.overwrite = overwrite

    def fit(self, X: Any, y: Any, sample_weight: Any = None, groups: Any = None, eval_set: Any = None) -> Self:
        """Searches for the best ensemble.

        Parameters
        ----------
        X : frame or array
            From pandas, polars, pyarrow or NumPy. It is never changed.
        y : series, frame or array
            A label for each row, or a column of them for each of several targets.
        sample_weight : array, optional
            What each row counts for, in losses and metrics.
        groups : array, optional
            Rows with equal values stay on one side of every split.
        eval_set : (X, y) or (X, y, sample_weight), optional
            The rows to hold out, in place of some of `X`'s. A list of one such tuple will do.
        """
        self.__dict__.pop("_fitted", None)  # A failed fit must not leave an earlier model to answer for it.
        fitting = Fitting(**self.get_params(deep=False))
        training = table_of(X, "X")
        if training.rows < 2:
            raise ValueError(f"X has too few rows to learn from (n_samples={training.rows})")
        inputs = list(training.names)
        validation, eval_y, eval_weight = self._eval_parts(eval_set, inputs, training.unnamed > 0)

        names = self._add_targets(training, targets_of(y, "y"), fitting)
        if validation is not None:
            self._add_eval_targets(validation, targets_of(eval_y, "eval_set's y"), names)
        if sample_weight is not None or eval_weight is not None:
            name = _add_role(fitting, "data", "weight", "sample_weight", training)
            for table, weights in [(training, sample_weight), (validation, eval_weight)]:
                if table is not None:
                    _replace_column(table, name, _weights_for(table, weights))
        if groups is not None:
            name = _add_role(fitting, "validation", "group", "groups", training)
            training.add(name, _as_groups(_group_codes(groups)))
            if validation is not None:  # Its rows are all held out, whatever they belong to.
                _replace_column(validation, name, _as_groups(np.arange(validation.rows), training.rows))
        return self._adopt(fitting.run(training, validation, None, inputs))

    def leaderboard(self) -> pd.DataFrame:
        """The ensemble, and then every candidate from the lowest held-out loss, with its weight and scores.

        A loaded model knows only the candidates that are its members.
        """
        fitted = self._require_fitted()
        return pd.DataFrame(fitted.leaderboard or fitted.model.leaderboard()).set_index("name")

    def report(self) -> Report:
        """The page that explains the search and its result. A notebook shows it inline."""
        if page := self._require_fitted().report_page:
            return Report(page)
        raise ValueError("a model file holds no report; a run folder has it as report.html")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the model file, which `adanet.load`, the adanet command and the C API read."""
        self._require_fitted().model.save(path, self._notes_on_labels())

    def export(self, path: str | os.PathLike[str], *, member: str | None = None, extras: Sequence[str] = ()) -> None:
        """Writes the model in the format that `path` ends in: .onnx, .safetensors, .dot or .adanet.

        Parameters
        ----------
        member : str, optional
            One member to write alone, by its name on the leaderboard.
        extras : list of {"logits", "last_layer"}
            Further outputs of each member.
        """
        self._require_fitted().model.export(path, member or "", list(extras), self._notes_on_labels())

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_fitted")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.target_tags.required = True
        tags.target_tags.multi_output = True
        tags.non_deterministic = self.time_limit is not None or self.max_iterations is None
        return tags

    def _as_target(self, name: str, column: Any) -> Any:
        """The column that the library is to learn from."""
        complete_labels(name, column)
        return column

    def _configure_head(self, fitting: Fitting) -> None:
        """By default the library infers the task."""

    def _check_tasks(self, fitted: Fitted) -> None:
        """Raises if the spec's head gave this estimator a task that it is not for."""

    def _add_targets(self, training: Table, targets: Table, fitting: Fitting) -> list[str]:
        names = []
        for wanted, column in zip(targets.names, targets.columns, strict=True):
            names.append(name := training.unused_name(wanted))
            training.add(name, self._as_target(wanted, column))
            fitting.labels.columns[name] = np.asarray(column)
        fitting.labels.keeps_unused = True
        if fitting.order.get_key("head", "heads") is None:
            fitting.order.set_key("head.target", names)
            self._configure_head(fitting)
        return names

    def _add_eval_targets(self, validation: Table, targets: Table, names: list[str]) -> None:
        if len(targets.names) != len(names):
            raise ValueError(f"eval_set has {len(targets.names)} targets, but y has {len(names)}")
        columns = dict(zip(targets.names, targets.columns, strict=True))
        in_order = [columns[name] for name in names] if set(names) == set(columns) else targets.columns
        for name, column in zip(names, in_order, strict=True):
            _replace_column(validation, name, self._as_target(name, column))

    def _eval_parts(self, eval_set: Any, inputs: list[str], is_positional: bool) -> tuple[Table | None, Any, Any]:
        if eval_set is None:
            return None, None, None
        parts = eval_set[0] if isinstance(eval_set, list) and len(eval_set) == 1 else eval_set
        if not isinstance(parts, tuple | list) or len(parts) not in {2, 3} or isinstance(parts[0], tuple):
            raise ValueError("eval_set must be one (X, y) or (X, y, sample_weight)")
        table = self._table_like_training(parts[0], "eval_set", inputs, is_positional)
        return table, parts[1], parts[2] if len(parts) == 3 else None

    def _table_like_training(self, data: Any, title: str, inputs: list[str], is_positional: bool) -> Table:
        """Columns match by name where both tables have names, and otherwise by position."""
        table = table_of(data, title)
        if table.unnamed or (is_positional and not set(inputs) <= set(table.names)):
            table.name_by_position(inputs, type(self).__name__)
        return table

    def _adopt(self, fitted: Fitted) -> Self:
        self._check_tasks(fitted)
        model = fitted.model
        self._fitted = fitted
        self.n_features_in_ = len(model.inputs())
        self.n_outputs_ = len(fitted.labels)
        self.__dict__.pop("feature_names_in_", None)
        if not model.is_positional():
            self.feature_names_in_ = np.array(model.inputs(), dtype=object)
        self.heldout_scores_: dict[str, float] | None = (
            model.described("metrics") if model.described("scored_on") == "held-out" else None
        )
        self.heldout_predictions_ = fitted.heldout_predictions
        self.test_scores_ = fitted.test_scores
        return self

    def _require_fitted(self) -> Fitted:
        try:
            return self._fitted
        except AttributeError:
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet; call fit first") from None

    def _answers(self, X: Any, answer: _native.Answer) -> np.ndarray:
        model = self._require_fitted().model
        if type(X) is np.ndarray and (answers := model.predict_quickly(X, answer)) is not None:
            return answers
        table = self._table_like_training(X, "X", model.inputs(), model.is_positional())
        answers, warnings = model.predict(table.frame(), answer, threads_for(self.n_jobs))
        warn(warnings)
        return answers

    def _notes_on_labels(self) -> list[dict[str, Any] | None] | None:
        fitted = self._require_fitted()
        notes = [labels.note(target) for labels, target in zip(fitted.labels, fitted.model.targets(), strict=True)]
        return notes if any(notes) else None


def _add_role(fitting: Fitting, section: str, key: str, parameter: str, training: Table) -> str:
    """Tells the spec of the column that will hold a parameter of `fit`, and returns its name."""
    if fitting.order.get_key(section, key) is not None:
        raise ValueError(f"give {parameter} or the spec's {section}.{key}, not both")
    name = training.unused_name(parameter)
    fitting.order.set_key(f"{section}.{key}", name)
    return name


def _replace_column(table: Table, name: str, column: Any) -> None:
    """Any column that already has the name is none that training had, and so would not be read."""
    if name in table.names:
        table.columns[table.names.index(name)] = column
    else:
        table.add(name, column)


def _weights_for(table: Table, given: Any) -> np.ndarray:
    weights = np.asarray(1.0 if given is None else given, dtype=np.float64)
    if weights.shape not in {(), (table.rows,)}:
        raise ValueError(f"sample_weight has the shape {weights.shape}, but {table.title} has {table.rows} rows")
    return np.broadcast_to(weights, table.rows)


def _as_groups(codes: np.ndarray, first: int = 0) -> pa.DictionaryArray:
    """As categories, since a number could be one that the spec lists as missing."""
    return pa.DictionaryArray.from_arrays(codes, first + np.arange(codes.max(initial=0) + 1), mask=codes < 0)


def _group_codes(groups: Any) -> np.ndarray:
    """-1 for a missing group."""
    values = array_of(groups, "groups")
    if values.ndim != 1:
        raise ValueError(f"groups must have one value for each row, but has the shape {values.shape}")
    return np.asarray(pd.factorize(values)[0])
