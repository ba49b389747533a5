"""LightGBM and CatBoost behind their fastest C entry points for one row. Both are given categories as ready codes."""

import ctypes
from pathlib import Path

import lightgbm
import numpy as np
from c_calls import Calls, addresses_of
from numpy.typing import NDArray
from peers import Frames

MOST_OUTPUTS = 1000


def first_test_rows(frames: Frames, count: int) -> NDArray[np.float64]:
    rows = frames.features[frames.test].to_numpy(np.float64)
    return np.ascontiguousarray(rows[np.arange(count) % len(rows)])


class LightGbmInC:
    """`LGBM_BoosterPredictForMatSingleRowFast`, from the library that its Python package has loaded."""

    def __init__(self, file: Path, frames: Frames, count: int) -> None:
        self.api = lightgbm.basic._LIB
        self.rows = first_test_rows(frames, count)
        self.outputs = np.zeros((count, MOST_OUTPUTS))
        self.written = np.zeros(1, np.int64)
        booster, self.handle = ctypes.c_void_p(), ctypes.c_void_p()
        predictions, from_the_first, to_the_last, of_doubles = 0, 0, -1, 1
        settings = (predictions, from_the_first, to_the_last, of_doubles, self.rows.shape[1], b"num_threads=1")
        if self.api.LGBM_BoosterCreateFromModelfile(
            bytes(file), ctypes.byref(ctypes.c_int()), ctypes.byref(booster)
        ) or self.api.LGBM_BoosterPredictForMatSingleRowFastInit(booster, *settings, ctypes.byref(self.handle)):
            raise RuntimeError(f"LightGBM cannot serve {file}")

    def row_by_row(self) -> Calls:
        arguments = [self.handle.value, addresses_of(self.rows), self.written.ctypes.data, addresses_of(self.outputs)]
        return Calls(self.api.LGBM_BoosterPredictForMatSingleRowFast, arguments, len(self.rows))


class CatBoostInC:
    """`CalcModelPredictionFlat` of libcatboostmodel, with raw scores as results."""

    def __init__(self, library: Path, file: Path, frames: Frames, count: int) -> None:
        self.api = api = ctypes.CDLL(str(library))
        api.ModelCalcerCreate.restype = ctypes.c_void_p
        api.LoadFullModelFromFile.restype = ctypes.c_bool
        self.handle = ctypes.c_void_p(api.ModelCalcerCreate())
        if not api.LoadFullModelFromFile(self.handle, bytes(file)):
            raise RuntimeError(f"CatBoost cannot serve {file}")
        self.rows = first_test_rows(frames, count).astype(np.float32)
        for i in np.flatnonzero(frames.features.columns.isin(frames.categories)):
            codes = [b"%d" % code for code in self.rows[:, i]]
            hashes = [api.GetStringCatFeatureHash(code, ctypes.c_size_t(len(code))) for code in codes]
            self.rows.view(np.int32)[:, i] = hashes
        self.pointers = addresses_of(self.rows)
        self.outputs = np.zeros((count, api.GetDimensionsCount(self.handle)))

    def row_by_row(self) -> Calls:
        features = (addresses_of(self.pointers), self.rows.shape[1])
        results = (addresses_of(self.outputs), self.outputs.shape[1])
        arguments = [self.handle.value, 1, *features, *results]
        return Calls(self.api.CalcModelPredictionFlat, arguments, len(self.rows), success=True)
