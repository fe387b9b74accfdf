"""From the caller's arrays to what the library takes.

Every array that goes to the library is a copy, since another thread could change the caller's
while the call runs without the GIL.
"""
from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

Path = Union[str, bytes, os.PathLike[Any]]
Rows = Union[ArrayLike, Iterable[Sequence[Any]]]
PATH_TYPES = (str, bytes, os.PathLike)
UINT32_END = 2**32


def is_mapping(kind: type) -> bool:
    """Iterating over one would give only its keys. Those of NetworkX's `graph.edges` are the edges."""
    return issubclass(kind, Mapping) and not kind.__name__.endswith("EdgeView")


def listed(data: object) -> Any:
    """NumPy takes a generator or a set for a single object."""
    kind = type(data)
    if not isinstance(data, Iterable) or isinstance(data, Sequence) or hasattr(kind, "__array__") or is_mapping(kind):
        return data
    return list(data)


def is_missing(value: Any) -> bool:
    """None, NaN, NaT, a masked value, or pandas' NA, which is neither equal nor unequal to itself."""
    differs = value != value
    return value is None or value is np.ma.masked or (bool(differs) if isinstance(differs, (bool, np.bool_)) else differs is value)


def check_nodes(nodes: Collection[Any], what: str = "nodes") -> None:
    if not set(map(type, nodes)) <= {int, str, tuple}:
        for node in filter(is_missing, nodes):
            raise ValueError(f"found the missing value {node} among the {what}")


def check_present(values: NDArray[Any], what: str) -> None:
    if np.ma.is_masked(values):
        raise ValueError(f"found masked values among the {what}, expected none")
    if values.dtype == object:
        check_nodes(values.ravel().tolist(), what)
    elif values.dtype.kind in "fcmM" and np.isnan(values).any():
        raise ValueError(f"found the missing value NaN in row {np.argwhere(np.isnan(np.atleast_1d(values)))[0, 0]} of the {what}")


def table_of(data: object, what: str, widths: Collection[int] | None) -> NDArray[Any]:
    """A two-dimensional array, with one of these numbers of columns."""
    rows = listed(data)
    has_masked_rows = isinstance(rows, list) and any(map(np.ma.isMaskedArray, rows[:1]))
    if any(map(np.ma.is_masked, rows if has_masked_rows else [rows])):
        raise ValueError(f"found masked values among the {what}, expected none")
    if is_mapping(type(rows)) or (table := np.asarray(rows)).ndim == 0:
        raise TypeError(f"found {type(data).__name__}, expected an array of {what} or a path")
    if widths and table.shape == (0,):
        table = table.reshape(0, min(widths))
    if table.ndim != 2 or (widths and table.shape[1] not in widths):
        expected = " or ".join(f"(n, {width})" for width in widths) if widths else "rows and columns"
        raise ValueError(f"found {what} of shape {table.shape}, expected {expected}")
    check_present(table, what)
    return table


def numeric(table: NDArray[Any], what: str) -> NDArray[Any]:
    if table.dtype == object:
        table = np.array(table.tolist())
    if table.dtype.kind not in "iuf" or table.ndim != 2:
        raise ValueError(f"found {what} of type {table.dtype}, expected integers or floats")
    return table


def is_whole(floats: NDArray[Any]) -> NDArray[np.bool_]:
    # From here on a float skips integers, so that two different numbers may have become one.
    inexact = 2.0 ** min(np.finfo(floats.dtype).nmant + 1, 62)
    return np.asarray((np.abs(floats) < inexact) & (floats == np.floor(floats)))


def whole(table: NDArray[Any], what: str) -> NDArray[Any]:
    """Integers, from floats too if those are exact."""
    table = numeric(table, what)
    if table.dtype.kind != "f":
        return table
    is_exact = is_whole(table)
    if not is_exact.all():
        row, column = np.argwhere(~is_exact)[0]
        raise ValueError(f"found {table[row, column]} in row {row} of the {what}, expected an integer that {table.dtype} holds exactly")
    return table.astype(np.int64)


def fits_uint32(table: NDArray[Any]) -> bool:
    return 0 <= int(np.bitwise_or.reduce(table, axis=None)) < UINT32_END


def uint32_copy(table: NDArray[Any], what: str) -> NDArray[np.uint32]:
    table = whole(table, what)
    if not fits_uint32(table):
        row, column = np.argwhere((table < 0) | (table.astype(np.float64) >= UINT32_END))[0]
        raise ValueError(f"found {table[row, column]} in row {row} of the {what}, expected a number from 0 to {UINT32_END - 1}")
    return np.array(table, np.uint32, order="C")


def float64_copy(table: NDArray[Any], what: str) -> NDArray[np.float64]:
    return np.array(numeric(table, what), np.float64, order="C")
