"""Frames and arrays as lists of columns, and how a column is handed to the library."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse

from adanet import _native


@dataclass(frozen=True)
class Layout:
    """What a later table must have in common with the training table."""

    estimator: str
    names: Sequence[str]
    is_positional: bool
    image: list[int]


@dataclass
class Table:
    """A user's table. Each column is still of the library that it came from."""

    title: str
    rows: int
    names: list[str]
    columns: list[Any]
    #: How many of the first columns had no names of their own.
    unnamed: int = 0
    index: pd.Index | None = None
    #: The height, width and channels of a row, if it is an image.
    image: list[int] = field(default_factory=list)

    def match(self, layout: Layout) -> None:
        """Columns match a training table's by name where both have names, and otherwise by position."""
        if self.image and layout.image and self.image != layout.image:
            raise ValueError(f"{self.title} has images of the shape {self.image}, but training had {layout.image}")
        if not self.unnamed and (not layout.is_positional or set(layout.names) <= set(self.names)):
            return
        if len(self.names) != len(layout.names):
            raise ValueError(
                f"{self.title} has {len(self.names)} features, but {layout.estimator} is expecting "
                f"{len(layout.names)} features as input"
            )
        self.names = list(layout.names)

    def unused_name(self, wanted: str) -> str:
        while wanted in self.names:
            wanted += "_"
        return wanted

    def add(self, name: str, column: Any) -> None:
        """In place of any that has the name."""
        if name in self.names:
            self.columns[self.names.index(name)] = column
        else:
            self.names.append(name)
            self.columns.append(column)

    def frame(self) -> _native.Frame:
        frame = _native.Frame(self.title, self.rows, self.unnamed)
        for name, column in zip(self.names, self.columns, strict=True):
            if (numbers := _plain_numbers(column)) is not None:
                frame.add_numbers(name, numbers)
                continue
            try:
                cells = as_arrow(column)
            except (pa.ArrowException, TypeError, ValueError, OverflowError) as error:
                frame.add_unusable(
                    name,
                    f"cannot be read ({error}); a column of the argument must be all strings, all numbers, or all of "
                    "one type of time",
                )
            else:
                frame.add_stream(name, cells)
        return frame


def table_of(data: Any, title: str) -> Table:
    if isinstance(data, pd.DataFrame):
        columns = [column for _, column in data.items()]
        return Table(title, len(data), [str(name) for name in data.columns], columns, index=data.index)
    if hasattr(data, "get_columns"):  # polars, whose columns can each fail alone
        return Table(title, len(data), list(data.columns), data.get_columns())
    is_records = isinstance(data, list) and len(data) > 0 and isinstance(data[0], Mapping)
    if is_records or (isinstance(data, Mapping) and not sparse.issparse(data)):
        return table_of(pd.DataFrame(data), title)
    if hasattr(data, "__arrow_c_stream__") and not is_one_column(data):
        table = pa.table(data)
        return Table(title, table.num_rows, table.column_names, table.columns)
    if hasattr(type(data), "columns"):  # As an array it would lose their names.
        raise TypeError(
            f"{title} is a {type(data).__module__}.{type(data).__name__}; make it a frame of pandas, polars or "
            "pyarrow, as .collect() or .compute() does"
        )
    return _table_of_array(array_of(data, title), title)


def is_one_column(data: Any) -> bool:
    return isinstance(data, pa.Array | pa.ChunkedArray) or len(getattr(data, "shape", ())) == 1


def array_of(data: Any, title: str) -> np.ndarray:
    if sparse.issparse(data):
        raise TypeError(f"{title} is sparse, which is not supported; convert it with .toarray()")
    array = data if isinstance(data, np.ma.MaskedArray) else np.asarray(data)
    if array.dtype.kind == "c":
        raise ValueError(f"Complex data not supported, and {title} has it")
    if array.ndim == 0:
        raise TypeError(f"{title} must be a frame or an array, not {type(data).__name__}")
    # NumPy would turn the numbers in lists that also have strings into text.
    return np.asarray(data, dtype=object) if array.dtype.kind == "U" and isinstance(data, list | tuple) else array


def _table_of_array(array: np.ndarray, title: str) -> Table:
    if array.dtype.names and array.ndim == 1:
        return Table(title, len(array), list(array.dtype.names), [array[name] for name in array.dtype.names])
    if array.ndim == 1:
        raise ValueError(
            f"{title} has one dimension, but needs rows and columns. Reshape your data with .reshape(1, -1) if it is "
            "one row, or .reshape(-1, 1) if it is one column"
        )
    width = int(np.prod(array.shape[1:]))
    if width == 0:
        raise ValueError(f"{title} has 0 feature(s) (shape={array.shape}) while a minimum of 1 is required.")
    if array.ndim > 4:
        raise ValueError(f"{title} has {array.ndim} dimensions, and images have at most four")
    if _native.has_channels_first(array.shape):
        array = array.transpose(0, 2, 3, 1)
    columns = list(array.reshape(len(array), width).T)
    image = [*array.shape[1:], 1][:3] if array.ndim > 2 else []
    return Table(title, len(array), _native.positional_names(width), columns, unnamed=width, image=image)


def _plain_numbers(column: Any) -> np.ndarray | None:
    """A view of NumPy's integers or floats. Arrow would copy those that lie apart, as an array's columns do."""
    dtype = getattr(column, "dtype", None)
    if not isinstance(dtype, np.dtype) or dtype.kind not in "iuf" or isinstance(column, np.ma.MaskedArray):
        return None
    numbers = np.asarray(column, dtype=dtype.newbyteorder("=") if dtype.itemsize <= 8 else np.float64)
    return np.require(numbers, requirements="A")


def as_arrow(column: Any) -> Any:
    """The column as something that has Arrow's C stream interface."""
    if isinstance(column, pd.Series):
        column = _with_arrow_types(column)
    elif hasattr(column, "__arrow_c_stream__"):
        return column
    cells = pa.array(column, from_pandas=True)
    return cells if isinstance(cells, pa.ChunkedArray) else pa.chunked_array([cells])


def _with_arrow_types(column: pd.Series) -> pd.Series:
    """Replaces the types that only pandas knows by what they stand for."""
    dtype = column.dtype
    if isinstance(dtype, pd.SparseDtype):
        return column.sparse.to_dense()
    if isinstance(dtype, pd.PeriodDtype):
        return column.dt.to_timestamp()
    if isinstance(dtype, pd.CategoricalDtype) and isinstance(dtype.categories, pd.IntervalIndex | pd.PeriodIndex):
        return column.cat.rename_categories(dtype.categories.astype(str))
    return column
