"""A spec, as Python writes it, into an order for the library."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from adanet import _native
from adanet._callbacks import LabelFinder, Metric, add_metric, name_of

Spec = Mapping[str, Any] | str | os.PathLike[str] | None


def plain(value: Any, key: str) -> Any:
    """The value in the types that YAML has. `key` is for messages."""
    if isinstance(value, np.generic):
        return value.item()
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return {str(name): plain(item, f"{key}.{name}") for name, item in value.items()}
    if isinstance(value, Iterable) and len(getattr(value, "shape", [0])) == 1 and not isinstance(value, bytes):
        return [plain(item, key) for item in (sorted(value) if isinstance(value, set | frozenset) else value)]
    raise TypeError(f"{key} cannot be of the type {type(value).__name__}")


def order_for(spec: Spec, labels_for: LabelFinder) -> _native.SearchOrder:
    order = _native.SearchOrder()
    if isinstance(spec, str | os.PathLike):
        order.read_spec(Path(spec).expanduser())
    elif isinstance(spec, Mapping):
        order.write_spec(plain(_with_named_generator(_with_named_metrics(spec, order, labels_for), order), "spec"))
    elif spec is not None:
        raise TypeError(f"spec must be a dict or a path, not {type(spec).__name__}")
    return order


def _is_function(value: object) -> bool:
    return isinstance(value, Metric) or callable(value)


def _with_named_metrics(spec: Mapping[str, Any], order: _native.SearchOrder, labels_for: LabelFinder) -> dict[str, Any]:
    spec = dict(spec)
    listed = spec.get("metrics") or []
    metrics = list(listed) if isinstance(listed, list | tuple) else [listed]
    search = spec.get("search")
    evaluator = search.get("evaluator") if isinstance(search, Mapping) else None
    deciding = evaluator.get("metric") if isinstance(evaluator, Mapping) else None
    if _is_function(deciding) and deciding not in metrics:
        metrics.append(deciding)

    names: set[str] = set()
    for position, given in enumerate(metrics):
        if not _is_function(given):
            continue
        metric = given if isinstance(given, Metric) else Metric(given)
        name = metric.name or name_of(metric.function, f"metric_{position + 1}")
        if name in names:
            raise ValueError(f"two metrics are named {name}; give one another with adanet.Metric(function, name=...)")
        names.add(name)
        if deciding in (given, name):
            if metric.better is None:
                raise ValueError(
                    f"to choose the ensemble, {name} needs a direction: give adanet.Metric(function, better='higher') "
                    "or 'lower'"
                )
            spec["search"] = {**spec["search"], "evaluator": {**spec["search"]["evaluator"], "metric": name}}
        metrics[position] = add_metric(order, metric, name, labels_for)
    return {**spec, "metrics": metrics}


def _with_named_generator(spec: dict[str, Any], order: _native.SearchOrder) -> dict[str, Any]:
    function = spec.get("generator")
    if not callable(function):
        return spec

    def generate(reports: list[dict[str, Any]]) -> Any:
        candidates = plain(function(reports), "a candidate")
        if not isinstance(candidates, list):
            raise TypeError(f"a generator must return a list of dicts, not {type(candidates).__name__}")
        return candidates

    type_name = f"python:{name_of(function, 'generator')}"
    order.add_generator(type_name, generate)
    return {**spec, "generator": type_name}
