"""Shapley values, from the rows that they are measured against to the form that shap plots."""

from dataclasses import dataclass
from numbers import Integral
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
import pyarrow as pa

from adanet import _native
from adanet._labels import Classes, Labels
from adanet._tables import Table, as_arrow
from adanet._warnings import warn

_ADVICE = "Give rows like those that the model trained on, as in explain(X, background=X_train)."


@dataclass(frozen=True)
class Explanation:
    """What `explain` returns where shap is not installed. Its fields are those of a `shap.Explanation`."""

    values: np.ndarray
    base_values: np.ndarray
    data: np.ndarray
    feature_names: list[str]
    output_names: list[str] | None


@dataclass(frozen=True)
class Effort:
    background_rows: int | None
    evaluations: int | None

    def __post_init__(self) -> None:
        for name, count in vars(self).items():
            if count is not None and (not isinstance(count, Integral) or not 0 < int(count) < 2**63):
                raise ValueError(f"{name} must be a whole number above 0, not {count!r}")


def make_explainer(
    model: _native.FittedModel,
    background: _native.Background | _native.Frame | Path,
    effort: Effort,
    threads: int | None,
) -> _native.Explainer:
    explainer = _native.Explainer(model, background, effort.background_rows, effort.evaluations, _ADVICE, threads)
    warn(explainer.warnings())
    return explainer


class TrainingRows:
    """A model's own background: a sample from its search, or the path that it was loaded from.

    A pickle has none of it, so that a model can be passed on without the rows that it learned from.
    """

    def __init__(self, source: _native.Background | Path | None = None) -> None:
        self.source = source
        self._latest: tuple[Effort, _native.Explainer] | None = None

    def explainer(self, model: _native.FittedModel, effort: Effort, threads: int | None) -> _native.Explainer:
        if self.source is None:
            raise ValueError(
                f"explaining needs a background of rows to compare with, but a pickle holds no training rows. {_ADVICE}"
            )
        latest = self._latest
        if latest is None or latest[0] != effort:
            self._latest = latest = effort, make_explainer(model, self.source, effort, threads)
        return latest[1]

    def __reduce__(self) -> tuple[type[Self], tuple[()]]:
        return type(self), ()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return type(self)(self.source)


@dataclass(frozen=True)
class _Output:
    name: str
    target: int
    #: Among the model's classes.
    position: int | None = None
    #: False for a class whose rows had no weight, and which is never predicted.
    is_modelled: bool = True


def _outputs_of(model: _native.FittedModel, labels: list[Labels]) -> list[_Output]:
    """In the order of `classes_`. Of two classes only the second, whose log-odds are the first's negated."""
    outputs = []
    for k, (target, each) in enumerate(zip(model.targets(), labels, strict=True)):
        if not isinstance(each, Classes):
            outputs.append(_Output(target["output_name"], k))
            continue
        prefix = f"{target['output_name']}/" if len(labels) > 1 else ""
        positions = {int(place): position for position, place in enumerate(each.positions)}
        for place in range(1 if len(each.values) == 2 else 0, len(each.values)):
            outputs.append(_Output(f"{prefix}{each.values[place]}", k, positions.get(place), place in positions))
    return outputs


def _cells_to_show(column: Any) -> np.ndarray:
    """Numbers as floats and all else as text, which are what shap's plots can sort."""
    if not isinstance(column, pd.Series | np.ndarray):
        column = pa.chunked_array(as_arrow(column)).to_pandas()
    cells = pd.Series(column)
    if pd.api.types.infer_dtype(cells) in {"floating", "integer", "mixed-integer-float", "decimal", "boolean"}:
        return np.asarray(cells.to_numpy(dtype=float, na_value=np.nan))
    return np.where(cells.isna(), "missing", np.array([str(cell) for cell in cells], dtype=object))


def explanation_of(
    explainer: _native.Explainer, model: _native.FittedModel, labels: list[Labels], table: Table, threads: int | None
) -> Any:
    outputs = _outputs_of(model, labels)
    quantities = [(output.target, output.position) for output in outputs if output.is_modelled]
    found, warnings = explainer.explain(table.frame(), table.names, quantities, threads)
    warn(warnings)

    parts = np.zeros((table.rows, len(outputs), 1 + len(table.names)))
    parts[..., 0] = -np.inf
    parts[:, [output.is_modelled for output in outputs]] = found.reshape(table.rows, len(quantities), parts.shape[2])
    parts = parts.transpose(0, 2, 1) if len(outputs) > 1 else parts[:, 0]
    explanation = Explanation(
        values=parts[:, 1:],
        base_values=parts[:, 0],
        data=np.column_stack([_cells_to_show(column) for column in table.columns]),
        feature_names=list(table.names),
        output_names=[output.name for output in outputs] if len(outputs) > 1 else None,
    )
    try:
        import shap  # It is optional, and slow to import.
    except ModuleNotFoundError:
        return explanation
    return shap.Explanation(**vars(explanation))
