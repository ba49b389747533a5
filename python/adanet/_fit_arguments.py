"""The arguments of `fit` as a search takes them: as columns of its tables, which the spec names."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from adanet._fitting import Fitting
from adanet._labels import columns_for, targets_of
from adanet._tables import Layout, Table, array_of, table_of

#: From a target's name and the user's labels to the column that the library is to learn from.
TargetMaker = Callable[[str, Any], Any]


class FitArguments:
    def __init__(self, fitting: Fitting, X: Any, estimator: str, as_target: TargetMaker) -> None:
        self._fitting = fitting
        self._order = fitting.order
        self._as_target = as_target
        self.training = table_of(X, "X")
        self.validation: Table | None = None
        if self.training.rows < 2:
            raise ValueError(f"X has too few rows to learn from (n_samples={self.training.rows})")
        self.layout = Layout(estimator, list(self.training.names), self.training.unnamed > 0, self.training.image)

    def add_targets(self, y: Any) -> None:
        targets, names = targets_of(y, "y"), []
        for wanted, column in zip(targets.names, targets.columns, strict=True):
            names.append(name := self.training.unused_name(wanted))
            self.training.add(name, self._as_target(wanted, column))
            self._fitting.labels.columns[name] = np.asarray(column)
        self._fitting.labels.keeps_unused = True
        self._order.targets = names
        if self._order.get_key("head", "heads") is None:
            self._order.set_key("head.target", names)

    def add_eval_set(self, eval_set: Any) -> Any:
        """Returns its weights, if it has any."""
        parts = eval_set[0] if isinstance(eval_set, list) and len(eval_set) == 1 else eval_set
        if not isinstance(parts, tuple | list) or len(parts) not in {2, 3} or isinstance(parts[0], tuple):
            raise ValueError("eval_set must be one (X, y) or (X, y, sample_weight)")
        for key in ("folds", "holdout", "fold_column"):
            self._refuse_key("eval_set", "validation", key)
        self.validation = table_of(parts[0], "eval_set")
        self.validation.match(self.layout)

        names = self._order.targets
        for name, column in zip(names, columns_for(names, parts[1], "eval_set's y"), strict=True):
            self.validation.add(name, self._as_target(name, column))
        return parts[2] if len(parts) == 3 else None

    def add_weights(self, of_training: Any, of_validation: Any) -> None:
        name = self._name_column("sample_weight", "data", "weight")
        for table, given in [(self.training, of_training), (self.validation, of_validation)]:
            if table is not None:
                table.add(name, weights_for(table, 1.0 if given is None else given))

    def add_groups(self, groups: Any) -> None:
        name = self._name_column("groups", "validation", "group")
        values = array_of(groups, "groups")
        if values.ndim != 1:
            raise ValueError(f"groups must have one value for each row, but has the shape {values.shape}")
        self.training.add(name, _as_groups(pd.factorize(values)[0]))
        if self.validation is not None:  # Its rows are all held out, whatever they belong to.
            self.validation.add(name, _as_groups(np.arange(self.validation.rows), first=self.training.rows))

    def _refuse_key(self, parameter: str, section: str, key: str) -> None:
        if self._order.get_key(section, key) is not None:
            raise ValueError(f"give {parameter} or the spec's {section}.{key}, not both")

    def _name_column(self, parameter: str, section: str, key: str) -> str:
        self._refuse_key(parameter, section, key)
        name = self.training.unused_name(parameter)
        self._order.set_key(f"{section}.{key}", name)
        return name


def weights_for(table: Table, given: Any) -> np.ndarray:
    weights = np.asarray(given, dtype=np.float64)
    if weights.shape not in {(), (table.rows,)}:
        raise ValueError(f"sample_weight has the shape {weights.shape}, but {table.title} has {table.rows} rows")
    return np.broadcast_to(weights, table.rows)


def _as_groups(codes: np.ndarray, first: int = 0) -> pa.DictionaryArray:
    """As categories, since a number could be one that the spec lists as missing. The code -1 is a missing group."""
    return pa.DictionaryArray.from_arrays(codes, first + np.arange(codes.max(initial=0) + 1), mask=codes < 0)
