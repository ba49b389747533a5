"""An AutoML ensemble search for tables, as scikit-learn estimators.

>>> from adanet import AdaNetClassifier
>>> model = AdaNetClassifier(time_limit=60).fit(frame, labels)
>>> model.predict_proba(new_frame)
"""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from adanet import _native

if TYPE_CHECKING:
    from adanet._batch import batch
    from adanet._callbacks import Metric
    from adanet._entry_points import load, refit, runs, search
    from adanet._estimators import AdaNetClassifier, AdaNetModel, AdaNetRegressor
    from adanet._report import Report
    from adanet._warnings import AdaNetWarning

__version__: str = _native.version
__all__ = [
    "AdaNetClassifier",
    "AdaNetModel",
    "AdaNetRegressor",
    "AdaNetWarning",
    "Metric",
    "Report",
    "batch",
    "cmake_dir",
    "load",
    "refit",
    "runs",
    "search",
]

# Imported on first use, so that the adanet command does not wait for pandas and scikit-learn.
_HOMES = {
    "AdaNetClassifier": "_estimators",
    "AdaNetModel": "_estimators",
    "AdaNetRegressor": "_estimators",
    "AdaNetWarning": "_warnings",
    "Metric": "_callbacks",
    "Report": "_report",
    "batch": "_batch",
    "load": "_entry_points",
    "refit": "_entry_points",
    "runs": "_entry_points",
    "search": "_entry_points",
}

if not TYPE_CHECKING:  # A type checker would take any misspelt name for one of these.

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'adanet' has no attribute {name!r}")
        return getattr(import_module(f"adanet.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


def cmake_dir() -> Path:
    """The folder to give CMake as ``adanet_DIR``, to build a plugin for this package."""
    return Path(_native.__file__).parent / "lib" / "cmake" / "adanet"
