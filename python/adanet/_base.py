"""What the estimators share."""

import copy
import os
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.exceptions import NotFittedError
from sklearn.utils import Tags

from adanet import _native
from adanet._compacting import compare, require_positive
from adanet._explaining import Effort, TrainingRows, explanation_of, make_explainer
from adanet._fit_arguments import FitArguments
from adanet._fitting import Fitted, Fitting, seed_of, threads_for
from adanet._importance import importance_of
from adanet._labels import complete_labels
from adanet._report import Report
from adanet._spec import MetricChoice, Spec, order_for
from adanet._tables import Layout, Table, table_of
from adanet._warnings import warn

PARAMETERS = """

    Parameters
    ----------
    time_limit : float, optional
        Seconds for the whole fit. By default 60, or none if `max_iterations` is set.
    max_iterations : int, optional
        The most iterations to run. With this alone, the same data and seed give the same model at any `n_jobs`.
    metric : str or Metric, optional
        The score to search for, such as "f1", "auc" or "mae". For a metric of labels, `predict` uses a threshold or
        offsets that are tuned to it. By default the loss.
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
        The ensemble's scores on held-out rows, by metric. None if no row was held out, or the model was compacted.
    heldout_predictions_ : DataFrame or None
        Each held-out row's fold, label and predictions, under that row's index.
    test_scores_ : dict or None
        The scores on the spec's test table, if it has one.
    n_samples_seen_ : int or None
        The most rows that any member learnt from. None for a model that was loaded or compacted.
    comparison_ : DataFrame or None
        For a model from `compact`: its size, times and error beside its ensemble's.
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
        metric: MetricChoice = None,
        n_jobs: int | None = None,
        random_state: int | np.random.RandomState | None = None,
        verbose: bool | None = None,
        spec: Spec = None,
        out: str | os.PathLike[str] | None = None,
        overwrite: bool = False,
    ) -> None:
        self.time_limit = time_limit
        self.max_iterations = max_iterations
        self.metric = metric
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
        arguments = FitArguments(fitting, X, type(self).__name__, self._as_target)
        arguments.add_targets(y)
        self._configure_head(fitting)
        eval_weight = None if eval_set is None else arguments.add_eval_set(eval_set)
        if sample_weight is not None or eval_weight is not None:
            arguments.add_weights(sample_weight, eval_weight)
        if groups is not None:
            arguments.add_groups(groups)
        return self._adopt(fitting.run(arguments.training, arguments.validation, None, arguments.layout.names))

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

    def explain(
        self, X: Any, background: Any = None, *, background_rows: int | None = None, evaluations: int | None = None
    ) -> Any:
        """What each column contributes to each row's prediction, as Shapley values.

        With its base value, a row's contributions add up to its predicted number, or to the log-odds of a class.

        Parameters
        ----------
        X : frame or array
        background : frame or array, optional
            The rows to compare with. By default the training rows, which a model file and a pickle do not hold.
        background_rows : int, optional
            The most rows of the background to use. By default from 64 to 256, chosen to stand for all of it.
        evaluations : int, optional
            The predictions to make for each row. More are more precise, and enough are exact.

        Returns
        -------
        shap.Explanation
            Its `values` have the shape of `X`, and for two classes are about ``classes_[1]``. More classes or several
            targets add a last axis, which `output_names` names. Without shap, a plain object with the same `values`,
            `base_values`, `data`, `feature_names` and `output_names`.
        """
        fitted = self._require_fitted()
        table = self._table_of(X, "X")
        effort, threads = Effort(background_rows, evaluations), threads_for(self.n_jobs)
        if background is None:
            explainer = (fitted.training_rows or TrainingRows()).explainer(fitted.model, effort, threads)
        else:
            explainer = make_explainer(fitted.model, self._table_of(background, "background").frame(), effort, threads)
        return explanation_of(explainer, fitted.model, fitted.labels, table, threads)

    def importance(self, X: Any, y: Any, sample_weight: Any = None, *, metric: MetricChoice = None) -> pd.DataFrame:
        """How much worse the model scores on these rows when each column is shuffled.

        Parameters
        ----------
        X, y, sample_weight
            As for `fit`. Rows that it did not learn from tell what it relies on for new ones.
        metric : str or Metric, optional
            By default the one that it was searched for, or else its loss.

        Returns
        -------
        DataFrame
            Each column's ``importance`` and ``standard_error``, largest first. ``attrs["metric"]`` names the metric.
        """
        fitted = self._require_fitted()
        # The spec gives only plugins and functions, and its file may not have come with a pickle.
        is_gone = isinstance(self.spec, str | os.PathLike) and not Path(self.spec).expanduser().exists()
        order = order_for(
            None if is_gone else self.spec, self.metric if metric is None else metric, lambda _: fitted.labels
        )
        table = self._table_of(X, "X")
        seed, threads = seed_of(self.random_state) or 0, threads_for(self.n_jobs)
        return importance_of(fitted, order, table, y, sample_weight, seed, threads)

    def compact(self, X: Any, *, time_limit: float = 10, max_microseconds: float | None = None) -> Self:
        """Teaches a small, fast model to predict as this one does, which stays as it is.

        Parameters
        ----------
        X : frame or array
            The rows that it was fitted on, or others like them. They need no labels.
        time_limit : float
            Seconds for the whole call.
        max_microseconds : float, optional
            The most that one row may take through the C API, as estimated for this machine.

        Returns
        -------
        A fitted estimator of the same class. Its `comparison_` has the size, times and error of both.
        """
        started = time.monotonic()
        fitted = self._require_fitted()
        require_positive("time_limit", time_limit)
        if max_microseconds is not None:
            require_positive("max_microseconds", max_microseconds)
        frame = self._frame_of(X)
        seconds = max(time_limit - (time.monotonic() - started), time_limit / 2)
        small, warnings = fitted.model.compact(
            frame, seconds, max_microseconds, seed_of(self.random_state) or 0, threads_for(self.n_jobs)
        )
        warn(warnings)
        compacted = copy.copy(self)._adopt(
            Fitted(small, fitted.labels, training_rows=copy.deepcopy(fitted.training_rows))
        )
        compacted.comparison_ = compare(fitted.model, small)
        return compacted

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the model file, which `adanet.load`, the adanet command and the C API read."""
        self._require_fitted().model.save(Path(path).expanduser(), self._notes_on_labels())

    def export(self, path: str | os.PathLike[str], *, member: str | None = None, extras: Sequence[str] = ()) -> None:
        """Writes the model in the format that `path` ends in: .onnx, .safetensors, .dot or .adanet.

        Parameters
        ----------
        member : str, optional
            One member to write alone, by its name on the leaderboard.
        extras : list of {"logits", "last_layer"}
            Further outputs of each member.
        """
        extras = [extras] if isinstance(extras, str) else extras
        self._require_fitted().model.export(Path(path).expanduser(), member or "", extras, self._notes_on_labels())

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

    def _adopt(self, fitted: Fitted) -> Self:
        self._check_tasks(fitted)
        model = fitted.model
        self._fitted = fitted
        self.n_features_in_ = len(model.inputs())
        self.n_outputs_ = len(fitted.labels)
        self.__dict__.pop("feature_names_in_", None)
        self.comparison_: pd.DataFrame | None = None
        if not model.is_positional():
            self.feature_names_in_ = np.array(model.inputs(), dtype=object)
        self.heldout_scores_: dict[str, float] | None = (
            model.described("metrics") if model.described("scored_on") == "held-out" else None
        )
        self.heldout_predictions_ = fitted.heldout_predictions
        self.test_scores_ = fitted.test_scores
        self.n_samples_seen_ = fitted.rows_learnt_from
        return self

    def _require_fitted(self) -> Fitted:
        try:
            return self._fitted
        except AttributeError:
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet; call fit first") from None

    def _table_of(self, data: Any, title: str) -> Table:
        model = self._require_fitted().model
        table = table_of(data, title)
        table.match(Layout(type(self).__name__, model.inputs(), model.is_positional(), model.image()))
        return table

    def _frame_of(self, X: Any) -> _native.Frame:
        return self._table_of(X, "X").frame()

    def _answers(self, X: Any, answer: _native.Answer) -> np.ndarray:
        model = self._require_fitted().model
        if type(X) is np.ndarray and (answers := model.predict_quickly(X, answer)) is not None:
            return answers
        answers, warnings = model.predict(self._frame_of(X), answer, threads_for(self.n_jobs))
        warn(warnings)
        return answers

    def _notes_on_labels(self) -> list[dict[str, Any] | None] | None:
        fitted = self._require_fitted()
        notes = [labels.note(target) for labels, target in zip(fitted.labels, fitted.model.targets(), strict=True)]
        return notes if any(notes) else None
