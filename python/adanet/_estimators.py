"""The estimators, which differ in what they take their labels for."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import ClassifierMixin, RegressorMixin
from sklearn.utils import Tags

from adanet._base import PARAMETERS, AdaNetEstimator
from adanet._fitting import Fitted, Fitting
from adanet._labels import Amounts, Classes, as_classes, decisions_by_target, probabilities_by_target, side_by_side
from adanet._native import Answer


class AdaNetClassifier(ClassifierMixin, AdaNetEstimator):
    __doc__ = f"""Searches for the best ensemble that predicts classes.{PARAMETERS}    classes_ : ndarray
        Sorted, in the type that they were given in. For several targets, a list of such arrays.
    """

    def predict(self, X: Any) -> np.ndarray:
        """The likeliest class of each row. For several targets, a column for each."""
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
            raise ValueError("the spec's head predicts a number; use AdaNetRegressor or AdaNetModel")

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

    def _target_names(self) -> list[str]:
        return [target["output_name"] for target in self._fitted.model.targets()]


Estimator = AdaNetClassifier | AdaNetRegressor | AdaNetModel


def estimator_for(fitted: Fitted, **parameters: Any) -> Estimator:
    if all(isinstance(labels, Classes) for labels in fitted.labels):
        return AdaNetClassifier(**parameters)._adopt(fitted)
    if all(isinstance(labels, Amounts) for labels in fitted.labels):
        return AdaNetRegressor(**parameters)._adopt(fitted)
    return AdaNetModel(**parameters)._adopt(fitted)
