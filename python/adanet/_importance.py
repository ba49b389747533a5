"""Permutation importance on a user's labelled rows."""

from typing import Any

import pandas as pd

from adanet import _native
from adanet._fit_arguments import weights_for
from adanet._fitting import Fitted
from adanet._labels import Classes, as_classes, columns_for, complete_labels
from adanet._tables import Table
from adanet._warnings import warn


def importance_of(
    fitted: Fitted, order: _native.SearchOrder, table: Table, y: Any, weights: Any, seed: int, threads: int | None
) -> pd.DataFrame:
    targets = {target["name"]: labels for target, labels in zip(fitted.model.targets(), fitted.labels, strict=True)}
    for (name, labels), column in zip(targets.items(), columns_for(list(targets), y, "y"), strict=True):
        complete_labels(name, column)
        table.add(name, as_classes(name, column) if isinstance(labels, Classes) else column)
    weight_column = None if weights is None else table.unused_name("sample_weight")
    order.set_key("data.weight", weight_column)
    if weight_column is not None:
        table.add(weight_column, weights_for(table, weights))

    measured, warnings = _native.measure_importance(fitted.model, table.frame(), order, seed, threads)
    warn(warnings)
    ranking = pd.DataFrame(measured["columns"]).set_index("column").astype(float)
    ranking.attrs["metric"] = measured["metric"]
    return ranking
