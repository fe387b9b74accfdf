"""From the caller's arrays and keywords to what the library takes.

Every array that goes to the library is a copy, since another thread could change the caller's
while the call runs without the GIL.
"""
from __future__ import annotations

import os
from collections.abc import Collection, Iterable
from typing import Any, Union

import numpy as np
from numpy.typing import NDArray

Path = Union[str, bytes, "os.PathLike[Any]"]
Axes = Union[int, str, Iterable[Union[int, str]], None]
PATH_TYPES = (str, bytes, os.PathLike)
UINT32_END = 2**32


def table_of(data: object, what: str, widths: Collection[int] | None) -> NDArray[Any]:
    """A two-dimensional array, with one of these numbers of columns."""
    if np.ma.is_masked(data):
        raise ValueError(f"found masked values among the {what}, expected none")
    table = np.asarray(data)
    if widths and table.shape == (0,):
        table = table.reshape(0, min(widths))
    if table.ndim != 2 or (widths and table.shape[1] not in widths):
        expected = " or ".join(f"(n, {width})" for width in widths) if widths else "rows and columns"
        raise ValueError(f"found {what} of shape {table.shape}, expected {expected}")
    return table


def numeric(table: NDArray[Any], what: str) -> NDArray[Any]:
    if table.dtype == object:
        table = np.array(table.tolist())
    if table.dtype.kind not in "iuf" or table.ndim != 2:
        raise ValueError(f"found {what} of type {table.dtype}, expected integers or floats")
    return table


def whole(table: NDArray[Any], what: str) -> NDArray[Any]:
    """Integers, from floats too if those are exact."""
    table = numeric(table, what)
    if table.dtype.kind != "f":
        return table
    # Beyond this a float skips integers, so that two different numbers may have become one.
    exact = 2.0 ** min(np.finfo(table.dtype).nmant + 1, 62)
    is_whole = (np.abs(table) <= exact) & (table == np.floor(table))
    if not is_whole.all():
        row, column = np.argwhere(~is_whole)[0]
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


def joined(value: object, separator: str) -> object:
    """A sequence as one value of an option, such as 2x3."""
    return separator.join(map(str, value)) if isinstance(value, Iterable) and not isinstance(value, str) else value


def options(**keywords: object) -> bytes:
    """The library's options, each followed by a NUL. An iterable repeats its option."""
    words = []
    for keyword, given in keywords.items():
        name = keyword.rstrip("_").replace("_", "-")
        for value in given if isinstance(given, Iterable) and not isinstance(given, PATH_TYPES) else [given]:
            if isinstance(value, (bool, np.bool_)):
                words += [name.encode()] if value else []
            elif value is not None:
                words.append(name.encode() + b"=" + os.fsencode(value if isinstance(value, PATH_TYPES) else str(value)))
    if any(b"\0" in word for word in words):
        raise ValueError("found a NUL in an option")
    return b"".join(word + b"\0" for word in words)


def table_options(columns: object, header: bool | None, delimiter: str | None) -> bytes:
    return options(columns=joined(columns, ","), header=header, no_header=header is not None and not header, delimiter=delimiter)
