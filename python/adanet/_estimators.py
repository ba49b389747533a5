"""The estimators, which differ in what they take their labels for."""

from numbers import Real
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import ClassifierMixin, RegressorMixin
from sklearn.utils import Tags

from adanet._base import PARAMETERS, AdaNetEstimator
from adanet._fitting import Fitted, Fitting, threads_for
from adanet._labels import (
    Amounts,
    Classes,
    Labels,
    as_classes,
    decisions_by_target,
    probabilities_by_target,
    side_by_side,
)
from adanet._native import Answer
from adanet._warnings import warn


def _bounds_by_target(estimator: AdaNetEstimator, X: Any, level: float) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """The lower bounds of each numeric target, and the upper ones."""
    fitted = estimator._require_fitted()
    if not isinstance(level, Real):
        raise TypeError(f"level must be a number, such as 0.9, and not {level!r}")
    bounds, warnings = fitted.model.predict_interval(
        estimator._frame_of(X), float(level), threads_for(estimator.n_jobs)
    )
    warn(warnings)
    amounts: list[Labels] = [labels for labels in fitted.labels if isinstance(labels, Amounts)]
    return decisions_by_target(amounts, bounds[:, 0::2]), decisions_by_target(amounts, bounds[:, 1::2])


class AdaNetClassifier(ClassifierMixin, AdaNetEstimator):
    __doc__ = f"""Searches for the best ensemble that predicts classes.{PARAMETERS}    classes_ : ndarray
        Sorted, in the type that they were given in. For several targets, a list of such arrays.
    """

    def predict(self, X: Any) -> np.ndarray:
        """Each row's class: the likeliest, unless `metric` or class weights gave the model a decision of its own.

        For several targets, a column for each.
        """
        answers = self._answers(X, Answer.decision)
        return side_by_side(decisions_by_target(self._fitted.labels, answers))

    def predict_proba(self, X: Any) -> Any:
        """An array with a column for each of `classes_`. For several targets, a list of such arrays."""
        answers = self._answers(X, Answer.probabilities)
        parts = probabilities_by_target(self._fitted.labels, answers)
        return parts[0] if len(parts) == 1 else parts

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_label = True
        return tags

    def _as_target(self, name: str, column: Any) -> Any:
        return as_classes(name, column)

    def _check_tasks(self, fitted: Fitted) -> None:
        if not all(isinstance(labels, Classes) for labels in fitted.labels):
            raise ValueError("the spec's head or the metric asks for a number; use AdaNetRegressor or AdaNetModel")

    def _adopt(self, fitted: Fitted) -> Self:
        super()._adopt(fitted)
        classes = [labels.values for labels in fitted.labels if isinstance(labels, Classes)]
        self.classes_: Any = classes[0] if len(classes) == 1 else classes
        return self


class AdaNetRegressor(RegressorMixin, AdaNetEstimator):
    __doc__ = f"Searches for the best ensemble that predicts numbers.{PARAMETERS}"

    def predict(self, X: Any) -> np.ndarray:
        """A number for each row, or a duration if the labels were. For several targets, a column for each."""
        answers = self._answers(X, Answer.decision)
        return side_by_side(decisions_by_target(self._fitted.labels, answers))

    def predict_interval(self, X: Any, level: float = 0.9) -> tuple[np.ndarray, np.ndarray]:
        """Bounds that hold a share of the labels, and are wider where the model's errors are larger.

        Parameters
        ----------
        level : float
            The share, above 0 and below 1.

        Returns
        -------
        lower, upper : ndarray
            Each has the shape and type of `predict`'s result.
        """
        lower, upper = _bounds_by_target(self, X, level)
        return side_by_side(lower), side_by_side(upper)

    def _configure_head(self, fitting: Fitting) -> None:
        if fitting.order.get_key("head", "type") in {None, "auto"} and fitting.order.get_key("head", "heads") is None:
            fitting.order.set_key("head.type", "regression")

    def _check_tasks(self, fitted: Fitted) -> None:
        if not all(isinstance(labels, Amounts) for labels in fitted.labels):
            raise ValueError("the spec's head predicts classes; use AdaNetClassifier or AdaNetModel")


class AdaNetModel(AdaNetEstimator):
    __doc__ = f"""Searches for the best ensemble for targets of any kinds, such as a class and a number together.

    Each target's task is the one that the spec's head gives, or else that its labels suggest.{PARAMETERS}"""

    def predict(self, X: Any) -> pd.DataFrame:
        """A column for each target."""
        answers = self._answers(X, Answer.decision)
        columns = dict(zip(self._target_names(), decisions_by_target(self._fitted.labels, answers), strict=True))
        return pd.DataFrame(columns, index=X.index if isinstance(X, pd.DataFrame) else None)

    def predict_proba(self, X: Any) -> dict[str, pd.DataFrame]:
        """For each target of classes, a frame with a column for each of them."""
        answers = self._answers(X, Answer.probabilities)
        labels = self._fitted.labels
        return {
            name: pd.DataFrame(part, columns=each.values, index=X.index if isinstance(X, pd.DataFrame) else None)
            for name, each, part in zip(
                self._target_names(), labels, probabilities_by_target(labels, answers), strict=True
            )
            if isinstance(each, Classes)
        }

    def predict_interval(self, X: Any, level: float = 0.9) -> tuple[pd.DataFrame, pd.DataFrame]:
        """The lower and the upper bounds that hold this share of the labels, with a column for each numeric target."""
        lower, upper = _bounds_by_target(self, X, level)
        targets = zip(self._target_names(), self._fitted.labels, strict=True)
        names = [name for name, labels in targets if isinstance(labels, Amounts)]
        index = X.index if isinstance(X, pd.DataFrame) else None
        return (
            pd.DataFrame(dict(zip(names, lower, strict=True)), index=index),
            pd.DataFrame(dict(zip(names, upper, strict=True)), index=index),
        )

    def _target_names(self) -> list[str]:
        return [target["output_name"] for target in self._fitted.model.targets()]


Estimator = AdaNetClassifier | AdaNetRegressor | AdaNetModel


def estimator_for(fitted: Fitted, **parameters: Any) -> Estimator:
    if all(isinstance(labels, Classes) for labels in fitted.labels):
        return AdaNetClassifier(**parameters)._adopt(fitted)
    if all(isinstance(labels, Amounts) for labels in fitted.labels):
        return AdaNetRegressor(**parameters)._adopt(fitted)
    return AdaNetModel(**parameters)._adopt(fitted)
