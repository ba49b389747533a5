"""Python functions as parts of a search."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

import numpy as np

from adanet import _native
from adanet._labels import Labels, Target, decisions_by_target, probabilities_by_target, side_by_side

LabelFinder = Callable[[Sequence[Target]], list[Labels]]


@dataclass(frozen=True)
class Metric:
    """A function that scores every candidate and ensemble on the held-out rows.

    Parameters
    ----------
    function : callable
        ``function(y_true, y_pred)``, as scikit-learn's metrics are. It is also given ``sample_weight`` if the rows
        have weights.
    better : {"higher", "lower"}, optional
        Which way it improves. Without this, it is reported but cannot be searched for.
    takes : {"probabilities", "classes"}
        What ``y_pred`` is for a target of classes. For one of two classes, the probabilities are those of the later.
    name : str, optional
        By default, the function's.
    """

    function: Callable[..., float]
    _: KW_ONLY
    better: Literal["higher", "lower"] | None = None
    takes: Literal["probabilities", "classes"] = "probabilities"
    name: str | None = None

    def __post_init__(self) -> None:
        if not callable(self.function):
            raise TypeError(f"a metric must be callable, not {type(self.function).__name__}")
        if self.better not in {"higher", "lower", None}:
            raise ValueError(f"better must be 'higher' or 'lower', not {self.better!r}")
        if self.takes not in {"probabilities", "classes"}:
            raise ValueError(f"takes must be 'probabilities' or 'classes', not {self.takes!r}")


def name_of(function: object, default: str) -> str:
    name = getattr(getattr(function, "func", function), "__name__", "")  # `func` is a partial's
    return name if name.isidentifier() else default


def add_metric(order: _native.SearchOrder, metric: Metric, name: str, labels_for: LabelFinder) -> str:
    """Returns the type by which a spec asks for it."""
    takes_classes = metric.takes == "classes"

    def score(targets: Sequence[Target], truth: np.ndarray, answers: np.ndarray, weights: np.ndarray) -> float:
        labels = labels_for(targets)
        parts = (decisions_by_target if takes_classes else probabilities_by_target)(labels, answers)
        parts = [part[:, 1] if part.shape[1:] == (2,) else part for part in parts]
        predicted = side_by_side(parts) if len(parts) == 1 or all(part.ndim == 1 for part in parts) else parts
        keywords: dict[str, Any] = {"sample_weight": weights[:, 0]} if weights.size else {}
        try:
            return float(metric.function(side_by_side(decisions_by_target(labels, truth)), predicted, **keywords))
        except ValueError:
            # Steering scores small parts of the rows, and scikit-learn's log_loss refuses one that lacks a class.
            if any(len(np.unique(truth[:, k])) < len(target["classes"]) for k, target in enumerate(targets)):
                return np.nan
            raise

    type_name = f"python:{name}"
    answer = _native.Answer.decision if takes_classes else _native.Answer.probabilities
    order.add_metric(type_name, name, _native.Direction[metric.better or "neither"], answer, score)
    return type_name
