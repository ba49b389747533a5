"""Made-up tables, and a search that is quick on them."""

import datetime
import decimal

import numpy as np
import pandas as pd

TREES = {"type": "boosted_trees", "max_steps": 30}
QUICK = {
    "generator": {"type": "pool", "candidates": [{"type": "linear"}, TREES]},
    "validation": {"folds": 2},
}


def quick(estimator, spec=None, **parameters):
    return estimator(**{"max_iterations": 1, "spec": QUICK | (spec or {})} | parameters)


def numbers(rows=300, seed=0):
    """Three columns, and a score that the first two decide."""
    random = np.random.default_rng(seed)
    x = pd.DataFrame(random.normal(size=(rows, 3)), columns=["a", "b", "c"])
    return x, (x.a - x.b + 0.2 * random.normal(size=rows)).rename("y")


def orders(rows=400, seed=0):
    """A column of each type, and a score to which most of them add."""
    random = np.random.default_rng(seed)

    def some_missing(column):
        return pd.Series(column).mask(random.random(rows) < 0.1)

    def moments():
        return pd.Timestamp("2024-01-01") + pd.to_timedelta(random.integers(0, 3e7, rows), unit="s")

    keys = random.integers(0, 6, rows)
    x = pd.DataFrame(
        {
            "amount": some_missing(random.normal(size=rows)),
            "narrow": random.normal(size=rows).astype(np.float32),
            "latitude": (48.85 + 0.01 * random.normal(size=rows)).astype(np.float32),
            "count": some_missing(pd.array(random.integers(-5, 60, rows), dtype="Int32")),
            "small": random.integers(0, 5, rows).astype(np.uint8),
            "paid": random.random(rows) < 0.5,
            "agreed": some_missing(pd.array(random.random(rows) < 0.5, dtype="boolean")),
            "town": some_missing(pd.Categorical(random.choice(["Oslo", "Zürich", "São Paulo"], rows))),
            "channel": some_missing(random.choice(["web", "shop, small", " a long name for a channel"], rows)),
            "account": 2**62 + keys,
            "day": [moment.date() for moment in moments()],
            "placed": some_missing(moments()),
            "sent": moments().tz_localize("UTC").tz_convert("Asia/Kolkata"),
            "opens": [datetime.time(int(hour), 30) for hour in random.integers(0, 24, rows)],
            "wait": some_missing(pd.to_timedelta(random.integers(0, 4e5, rows), unit="s")),
            "price": [decimal.Decimal(int(cents)) / 100 for cents in random.integers(-999, 99999, rows)],
        }
    )
    score = x.amount.fillna(0) + keys % 2 + x.paid + (x.town == "Oslo") + x.wait.dt.days.fillna(0) / 2
    return x, (score + 100 * (x.latitude - 48.85) + 0.1 * random.normal(size=rows)).rename("y")
