"""Labels on their way into a search, and back out in the type that they were given in."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
import pyarrow as pa

from adanet import _native
from adanet._tables import Table, array_of, as_arrow, is_one_column, table_of

#: One of the library's descriptions of a target.
Target = Mapping[str, Any]


def targets_of(y: Any, title: str) -> Table:
    """Columns with no name are `label`, or `label_1`, `label_2` and so on."""
    if y is None:
        raise ValueError("fitting requires y to be passed, but the target y is None")
    if isinstance(y, list | tuple) and all(isinstance(label, str) for label in y):
        y = np.asarray(y)
    elif not hasattr(y, "__arrow_c_stream__") and not isinstance(y, pa.Array):
        y = array_of(y, title)
    if is_one_column(y):
        name = getattr(y, "name", None)
        return Table(title, len(y), [name if isinstance(name, str) and name else "label"], [y])
    table = table_of(y, title)
    if table.image:
        raise ValueError(f"{title} must have one or two dimensions")
    if table.unnamed:
        table.names = ["label"] if table.unnamed == 1 else [f"label_{k + 1}" for k in range(table.unnamed)]
    return table


def columns_for(names: list[str], y: Any, title: str) -> list[Any]:
    """The labels of these targets: by name if `y` has the same ones, and otherwise by position."""
    targets = targets_of(y, title)
    if len(targets.names) != len(names):
        raise ValueError(f"{title} has {len(targets.names)} targets, but training had {len(names)}")
    by_name = dict(zip(targets.names, targets.columns, strict=True))
    return [by_name[name] for name in names] if set(names) == set(by_name) else targets.columns


def complete_labels(name: str, column: Any) -> np.ndarray:
    """scikit-learn's rule: every row has a label."""
    values = np.asarray(column)
    lacking = ~np.isfinite(values) if values.dtype.kind == "f" else pd.isna(values)
    if lacking.any() or np.ma.is_masked(column):
        position = np.argmax(lacking | np.ma.getmaskarray(column if np.ma.is_masked(column) else values))
        raise ValueError(f"the target {name!r} is missing, NaN or infinite at position {position}; leave out such rows")
    return values


def _names_of(target: str, classes: np.ndarray) -> list[str]:
    if pd.api.types.infer_dtype(classes) in {"interval", "period"}:
        classes = classes.astype(str)
    try:
        return _native.class_names(target, as_arrow(classes))
    except (pa.ArrowException, OverflowError) as error:
        raise TypeError(f"the labels of {target!r} must be all strings or all numbers ({error})") from None


def _positions_by_name(target: str, classes: np.ndarray) -> dict[str, int]:
    """Where the library has merged spellings, it may have kept any of them."""
    positions = {name: position for position, name in enumerate(_names_of(target, classes))}
    return positions | {value: position for position, value in enumerate(classes) if isinstance(value, str)}


def _factorized(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    codes, classes = pd.factorize(values, sort=True)
    if classes.dtype == object and pd.api.types.infer_dtype(classes) in {"boolean", "integer", "floating"}:
        return codes, np.array(classes.tolist())
    return codes, np.asarray(classes, dtype=values.dtype)


def as_classes(name: str, column: Any) -> pa.ChunkedArray:
    """The column as categories, of which the library takes each for a class as it stands."""
    codes, classes = _factorized(complete_labels(name, column))
    is_declared = isinstance(getattr(column, "dtype", None), pd.CategoricalDtype)
    if classes.dtype.kind == "f" and not is_declared and (classes % 1).any():
        raise ValueError(f"Unknown label type: the target {name!r} is continuous; use AdaNetRegressor")
    names = _names_of(name, classes)
    if "" in names or len(set(names)) < len(names):
        raise ValueError(
            f"the target {name!r} has a blank class, or two that differ only in blanks or in how accents are stored; "
            "rename them"
        )
    return pa.chunked_array([pa.DictionaryArray.from_arrays(codes.astype(np.min_scalar_type(len(names))), names)])


@dataclass(frozen=True)
class Amounts:
    """The labels of a regression."""

    #: Set for durations, which the library has in seconds.
    duration_type: str | None = None

    def decode(self, numbers: np.ndarray) -> np.ndarray:
        if self.duration_type is None:
            return numbers
        return np.asarray(pd.to_timedelta(numbers, unit="s"), dtype=self.duration_type)

    def note(self, target: Target) -> dict[str, Any] | None:
        return None if self.duration_type is None else {"type": self.duration_type}


@dataclass(frozen=True)
class Classes:
    """The labels of a classification."""

    #: Sorted, as scikit-learn has them.
    values: np.ndarray
    #: Where each of the model's classes is among them. A class with no weight is not the model's.
    positions: np.ndarray

    @classmethod
    def inferred(cls, target: Target) -> Self:
        typed = target["values"]
        return cls(
            *np.unique(np.array(typed, dtype=object if isinstance(typed[0], str) else None), return_inverse=True)
        )

    @classmethod
    def given(cls, target: Target, labels: np.ndarray, *, keeps_unused: bool) -> Self:
        _, values = _factorized(labels)
        position_of = _positions_by_name(target["name"], values)
        # Among several labels, one that is always 0 has the class 1 too.
        classes = zip(target["classes"], target["values"], strict=True)
        if added := [
            name if values.dtype.kind in "OUT" else value for name, value in classes if name not in position_of
        ]:
            _, values = _factorized(np.append(values, np.array(added, dtype=object)).astype(values.dtype.type))
            position_of = _positions_by_name(target["name"], values)
        positions = np.array([position_of[name] for name in target["classes"]])
        if keeps_unused:
            return cls(values, positions)
        used, positions = np.unique(positions, return_inverse=True)
        return cls(values[used], positions)

    @cached_property
    def in_model_order(self) -> np.ndarray:
        return np.asarray(self.values[self.positions])

    @cached_property
    def _is_model_order(self) -> bool:
        return np.array_equal(self.positions, np.arange(len(self.values)))

    def decode(self, decisions: np.ndarray) -> np.ndarray:
        return self.in_model_order.take(decisions.astype(np.intp))

    def arrange(self, probabilities: np.ndarray) -> np.ndarray:
        """From the model's order of classes to that of `values`."""
        if self._is_model_order:
            return probabilities
        arranged = np.zeros((len(probabilities), len(self.values)))
        arranged[:, self.positions] = probabilities
        return arranged

    def note(self, target: Target) -> dict[str, Any] | None:
        """What a model file must hold for these to be restored. Usually its classes' names say it all."""
        inferred = self.inferred(target).values
        dtype = np.dtype(object) if self.values.dtype.kind in "UT" else self.values.dtype
        texts = [str(value) for value in (self.values.astype(np.int64) if dtype.kind in "mM" else self.values)]
        if dtype == inferred.dtype and texts == [str(value) for value in inferred]:
            return None
        return {"type": str(dtype), "classes": texts, "positions": self.positions.tolist()}


Labels = Amounts | Classes


def labels_of(target: Target, column: Any, *, keeps_unused: bool) -> Labels:
    """For a target that was trained on this column, or on a file if that is None."""
    if column is None:
        return Classes.inferred(target) if target["classes"] else Amounts()
    if isinstance(column, np.ndarray):
        values = column[~pd.isna(column)]
    else:
        values = np.asarray(pa.chunked_array(as_arrow(column)).drop_null())
    if target["classes"]:
        return Classes.given(target, values, keeps_unused=keeps_unused)
    if values.dtype == object and pd.api.types.infer_dtype(values) == "timedelta":
        return Amounts("timedelta64[us]")
    return Amounts(str(values.dtype) if values.dtype.kind == "m" else None)


def noted_labels(target: Target, note: Mapping[str, Any] | None) -> Labels:
    if note is None:
        return labels_of(target, None, keeps_unused=False)
    if not target["classes"]:
        return Amounts(note["type"])
    values = np.array(note["classes"])
    if np.dtype(note["type"]).kind in "mM":
        values = values.astype(np.int64)
    return Classes(values.astype(note["type"]), np.array(note["positions"]))


def decisions_by_target(labels: list[Labels], answers: np.ndarray) -> list[np.ndarray]:
    return [each.decode(answers[:, k]) for k, each in enumerate(labels)]


def probabilities_by_target(labels: list[Labels], answers: np.ndarray) -> list[np.ndarray]:
    """A regression's part is its numbers."""
    parts, first = [], 0
    for each in labels:
        if isinstance(each, Amounts):
            parts.append(each.decode(answers[:, first]))
            first += 1
        else:
            parts.append(each.arrange(answers[:, first : first + len(each.positions)]))
            first += len(each.positions)
    return parts


def side_by_side(columns: list[np.ndarray]) -> np.ndarray:
    """One column stays flat. Several that differ in type are not converted to one."""
    if len(columns) == 1:
        return columns[0]
    is_mixed = len({column.dtype.kind for column in columns}) > 1
    return np.column_stack([pd.Series(column).astype(object) for column in columns] if is_mixed else columns)
