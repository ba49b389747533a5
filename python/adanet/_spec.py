"""A spec, as Python writes it, into an order for the library."""

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from adanet import _native
from adanet._callbacks import LabelFinder, Metric, add_metric, name_of

Spec = Mapping[str, Any] | str | os.PathLike[str] | None
MetricChoice = str | Metric | Callable[..., float] | None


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


def order_for(spec: Spec, metric: MetricChoice, labels_for: LabelFinder) -> _native.SearchOrder:
    """`metric` takes the place of the spec's ``search.metric``."""
    order = _native.SearchOrder()
    functions = _MetricFunctions(order, labels_for)
    if isinstance(spec, str | os.PathLike):
        order.read_spec(Path(spec).expanduser())
    elif isinstance(spec, Mapping):
        order.write_spec(plain(_with_named_generator(_with_named_metrics(spec, functions), order), "spec"))
    elif spec is not None:
        raise TypeError(f"spec must be a dict or a path, not {type(spec).__name__}")
    if metric is not None:
        if not isinstance(metric, str) and not _is_function(metric):
            raise TypeError(f"metric must be a name or an adanet.Metric, not {type(metric).__name__}")
        order.set_key("search.metric", functions.name_to_search_by(metric), "metric")
    listed = order.get_key("metrics") or []
    listed = listed if isinstance(listed, list) else [listed]
    if unlisted := [each.type for each in functions.added if each.type not in listed]:
        order.set_key("metrics", listed + unlisted)
    return order


def _is_function(value: object) -> bool:
    return isinstance(value, Metric) or callable(value)


class _AddedMetric(NamedTuple):
    given: Any
    name: str
    type: str


class _MetricFunctions:
    """Gives each of the user's functions to the order once, however often the spec has it."""

    def __init__(self, order: _native.SearchOrder, labels_for: LabelFinder) -> None:
        self._order = order
        self._labels_for = labels_for
        self.added: list[_AddedMetric] = []

    def add(self, given: Any, position: int) -> _AddedMetric:
        metric = given if isinstance(given, Metric) else Metric(given)
        name = metric.name or name_of(metric.function, f"metric_{position + 1}")
        if any(each.name == name for each in self.added):
            raise ValueError(f"two metrics are named {name}; give one another with adanet.Metric(function, name=...)")
        self.added.append(_AddedMetric(given, name, add_metric(self._order, metric, name, self._labels_for)))
        return self.added[-1]

    def name_to_search_by(self, given: Any) -> Any:
        found = next((each for each in self.added if given in (each.given, each.name)), None)
        if found is None and not _is_function(given):
            return given
        found = found or self.add(given, len(self.added))
        if getattr(found.given, "better", None) is None:
            raise ValueError(
                f"to choose the ensemble, {found.name} needs a direction: give "
                "adanet.Metric(function, better='higher') or 'lower'"
            )
        return found.name


def _with_named_metrics(spec: Mapping[str, Any], functions: _MetricFunctions) -> dict[str, Any]:
    def with_name(section: Any) -> Any:
        if not isinstance(section, Mapping) or "metric" not in section:
            return section
        return {**section, "metric": functions.name_to_search_by(section["metric"])}

    listed = spec.get("metrics") or []
    metrics = listed if isinstance(listed, list | tuple) else [listed]
    types = [
        functions.add(each, position).type if _is_function(each) else each for position, each in enumerate(metrics)
    ]
    named = {**spec, "metrics": types}
    if isinstance(search := with_name(spec.get("search")), Mapping):
        named["search"] = {key: with_name(value) if key == "evaluator" else value for key, value in search.items()}
    return named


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
