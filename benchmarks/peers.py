"""LightGBM and CatBoost as their users would run them: default settings, with early stopping on 15% of the rows."""

import time
from collections.abc import Callable
from dataclasses import dataclass

import catboost
import lightgbm
import numpy as np
import pandas as pd
from numpy.typing import NDArray
from tables import Floats, Table, error_of, validation_index


@dataclass(frozen=True)
class Frames:
    """A table's training and test rows, with categories as codes and missing values as NaN."""

    features: pd.DataFrame
    labels: pd.Series
    categories: list[str]
    test: NDArray[np.bool_]

    @staticmethod
    def read(table: Table) -> "Frames":
        parts = [pd.read_csv(path) for path in (table.train, table.test)]
        rows = pd.concat(parts, ignore_index=True)
        labels = rows.pop(table.target)
        rows.columns = pd.Index([f"x{i}" for i in range(rows.shape[1])])  # LightGBM refuses some characters in names
        categories = list(rows.select_dtypes(exclude=["number", "bool"]).columns)
        for name in categories:
            rows[name] = rows[name].astype("category").cat.codes + 1
        if table.task != "regression":
            labels = labels.astype("category").cat.codes
        return Frames(rows, labels, categories, np.arange(len(rows)) >= len(parts[0]))

    def validation_rows(self, task: str) -> NDArray[np.bool_]:
        return np.isin(np.arange(len(self.labels)), validation_index(self.labels[~self.test], task))


Predictor = Callable[[pd.DataFrame], Floats]


def train_lightgbm(frames: Frames, task: str, validation: NDArray[np.bool_], threads: int) -> lightgbm.Booster:
    """Rate 0.05 and 31 leaves, for up to 5,000 rounds with a patience of 50."""
    parameters = {
        "objective": task,
        "num_class": frames.labels.nunique() if task == "multiclass" else 1,
        "learning_rate": 0.05,
        "early_stopping_round": 50,
        "num_threads": threads,
        "verbose": -1,
    }
    rows = ~frames.test & ~validation
    train = lightgbm.Dataset(frames.features[rows], frames.labels[rows], categorical_feature=frames.categories)
    held_out = train.create_valid(frames.features[validation], frames.labels[validation])
    return lightgbm.train(parameters, train, 5000, [held_out])


def fit_lightgbm(frames: Frames, task: str, validation: NDArray[np.bool_], threads: int) -> Predictor:
    model = train_lightgbm(frames, task, validation, threads)
    return lambda features: np.asarray(model.predict(features, num_threads=threads))


def train_catboost(frames: Frames, task: str, validation: NDArray[np.bool_], threads: int) -> catboost.CatBoost:
    """Defaults, with a patience of 100."""
    kind = catboost.CatBoostRegressor if task == "regression" else catboost.CatBoostClassifier
    model = kind(thread_count=threads, early_stopping_rounds=100, verbose=False, allow_writing_files=False)
    rows = ~frames.test & ~validation
    held_out = (frames.features[validation], frames.labels[validation])
    model.fit(frames.features[rows], frames.labels[rows], cat_features=frames.categories, eval_set=held_out)
    return model


def fit_catboost(frames: Frames, task: str, validation: NDArray[np.bool_], threads: int) -> Predictor:
    model = train_catboost(frames, task, validation, threads)
    return lambda features: np.asarray((model.predict if task == "regression" else model.predict_proba)(features))


PEERS = {"lightgbm": fit_lightgbm, "catboost": fit_catboost}


def run_peer(name: str, table: Table, threads: int) -> tuple[float, float]:
    """The test error, and the seconds that training took. Reading the table is not counted."""
    frames = Frames.read(table)
    validation = frames.validation_rows(table.task)
    start = time.perf_counter()
    predict = PEERS[name](frames, table.task, validation, threads)
    seconds = time.perf_counter() - start
    return error_of(predict(frames.features[frames.test]), frames.labels[frames.test].to_numpy(), table.task), seconds
