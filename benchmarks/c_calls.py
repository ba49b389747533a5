"""Models behind C entry points, and the timing of calls to them."""

import ctypes
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from common import BINARIES, output_of
from numpy.typing import NDArray

CORE_LIBRARY = BINARIES.parent / "lib" / "libadanet_core.so"
WORDS_IN_A_CALL = 6
CATEGORY = 1
TEXT = 4


@cache
def timer() -> Any:
    with tempfile.TemporaryDirectory() as scratch:
        library = f"{scratch}/timer.so"
        output_of("cc", "-O2", "-shared", "-fPIC", Path(__file__).with_name("call_timer.c"), "-o", library)
        function = ctypes.CDLL(library).time_calls
    function.argtypes = [ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int8]
    function.restype = ctypes.c_double
    return function


def addresses_of(rows: NDArray[Any]) -> NDArray[np.intp]:
    return rows.ctypes.data + rows.strides[0] * np.arange(len(rows))


class Calls:
    """Calls that together predict `rows` rows. Each argument is a word, or an array with one per call."""

    def __init__(self, function: Any, arguments: Sequence[Any], rows: int, success: int = 0) -> None:
        self.function = function
        padded = [*arguments, *[0] * (WORDS_IN_A_CALL - len(arguments))]
        self.words = np.ascontiguousarray(np.column_stack(np.broadcast_arrays(*padded)), dtype=np.uintp)
        self.success = success
        self.rows = rows

    def microseconds_per_row(self) -> float:
        seconds = timer()(self.function, self.words.ctypes.data, len(self.words), self.success)
        if seconds < 0:
            raise RuntimeError(f"{self.function.__name__} failed")
        return float(seconds * 1e6 / self.rows)


def best_microseconds(rivals: Sequence[Calls], rounds: int = 5) -> list[float]:
    """The rivals take turns, and the best time of each counts."""
    times = [[rival.microseconds_per_row() for rival in rivals] for _ in range(rounds)]
    return [min(each) for each in zip(*times, strict=True)]


def as_numbers(column: pd.Series) -> NDArray[np.float64]:
    """Dates become days since 1970."""
    numbers = pd.to_numeric(column, errors="coerce")
    if numbers.isna().all():
        numbers = (pd.to_datetime(column, errors="coerce", format="mixed") - pd.Timestamp(0)) / pd.Timedelta(days=1)
    return np.asarray(numbers, dtype=float)


def rows_to_time(table: Path, count: int) -> pd.DataFrame:
    """As text, and repeated if the table has fewer."""
    rows = pd.read_csv(table, dtype=str, keep_default_na=False)
    return rows.iloc[np.arange(count) % len(rows)]


@dataclass
class Served:
    """A model behind the C API, with rows to predict. Categories are passed as text."""

    path: Path
    rows: pd.DataFrame
    library: Path = CORE_LIBRARY

    def __post_init__(self) -> None:
        self.api = api = ctypes.CDLL(str(self.library))
        api.adanet_load.restype = ctypes.c_void_p
        api.adanet_column_name.restype = api.adanet_last_error.restype = ctypes.c_char_p
        self.model = ctypes.c_void_p(api.adanet_load(bytes(self.path)))
        if not self.model:
            raise RuntimeError(api.adanet_last_error().decode())
        count = len(self.rows)
        self.cells = np.zeros((count, api.adanet_column_count(self.model)), [("text", "uintp"), ("number", "f8")])
        self.outputs = np.zeros((count, api.adanet_output_count(self.model)))
        self.texts = []
        for i in range(self.cells.shape[1]):
            column = self.rows[api.adanet_column_name(self.model, ctypes.c_size_t(i)).decode()]
            if api.adanet_column_kind(self.model, ctypes.c_size_t(i)) in (CATEGORY, TEXT):
                self.texts.append({text: ctypes.create_string_buffer(text.encode()) for text in column})
                self.cells["text"][:, i] = [ctypes.addressof(self.texts[-1][text]) for text in column]
            else:
                self.cells["number"][:, i] = as_numbers(column)

    def in_one_batch(self) -> Calls:
        arguments = [[self.model.value], self.cells.ctypes.data, len(self.cells), self.outputs.ctypes.data]
        return Calls(self.api.adanet_predict, arguments, len(self.cells))

    def row_by_row(self, count: int | None = None) -> Calls:
        cells, outputs = addresses_of(self.cells)[:count], addresses_of(self.outputs)[:count]
        return Calls(self.api.adanet_predict, [self.model.value, cells, 1, outputs], len(cells))

    def __del__(self) -> None:
        self.api.adanet_free(self.model)
