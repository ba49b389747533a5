"""What `compact` needs besides the library's call."""

import math
from numbers import Real

import pandas as pd

from adanet import _native


def require_positive(name: str, number: object) -> None:
    if not (isinstance(number, Real) and 0 < float(number) < math.inf):
        raise ValueError(f"{name} must be a number above 0, not {number!r}")


def compare(ensemble: _native.FittedModel, compact: _native.FittedModel) -> pd.DataFrame:
    """The errors are the ensemble's on held-out rows, and the estimates that follow from those."""
    names = [] if ensemble.described("scored_on") == "training" else list(compact.described("metrics"))
    rows = [model.costs() | {name: model.described("metrics")[name] for name in names} for model in (ensemble, compact)]
    return pd.DataFrame(rows, index=["ensemble", "compact"])
