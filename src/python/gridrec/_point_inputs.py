"""Finds the coordinates in an array, or in a table by the rules for a file's titles."""
from __future__ import annotations

import re
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._answer import Reals
from ._frames import Columns, Frame, frame_of
from ._inputs import float64_copy, listed, table_of

BARE = [r"^#?\s*" + axis + r"\s*([(\[].*[)\]])?$" for axis in "xyz"]
GEOGRAPHIC = [rf"(?<![^\W_])({words})(?![^\W_])" for words in ("lon|long|lng|longitude|decimallongitude", "lat|latitude|decimallatitude")]
WITHIN = [r"(?<![^\W_])x(?![^\W_])|^centroid-1$", r"(?<![^\W_])y(?![^\W_])|^centroid-0$", r"(?<![^\W_])z(?![^\W_])"]


@dataclass
class Cloud:
    coordinates: Reals
    names: Sequence[Hashable] | None = None
    is_geographic: bool = False
    index: Any = None  # a data frame's


def axis_of(word: str, patterns: Sequence[str]) -> int | None:
    return next((axis for axis, pattern in enumerate(patterns) if re.search(pattern, word)), None)


def titled_places(frame: Frame) -> list[int] | None:
    """Only the surest kind of title that names both an x and a y counts."""
    for patterns in BARE, GEOGRAPHIC, WITHIN:
        axes = [axis_of(word, patterns) for word in frame.words]
        if 0 in axes and 1 in axes:
            if max(map(axes.count, range(3))) > 1:
                raise ValueError(f"found two titles for one axis; choose among {frame.listing()} with `columns`")
            if patterns is WITHIN and "centroid-2" in frame.words:
                raise ValueError("found centroids in a volume; give columns='centroid-2,centroid-1,centroid-0'")
            return [axes.index(axis) for axis in range(3) if axis in axes]
    return None


def untitled_places(frame: Frame, taken: Sequence[int]) -> list[int]:
    places = [place for place in range(len(frame.titles)) if place not in taken]
    if len(places) not in (2, 3):
        raise ValueError(f"found no titles x and y; choose among {frame.listing()} with `columns`")
    first = frame.column(places[0])
    if len(places) == 3 and first.dtype.kind in "iuf" and len(first) > 2 and (first[1:] > first[:-1]).all() and not (first % 1).any():
        raise ValueError("found three columns whose first could be a coordinate or count the rows; give `columns`")
    return places


def cloud_of_frame(frame: Frame, columns: Columns, name: Hashable) -> Cloud:
    taken = [] if name is None else frame.find([name], "name")
    places = frame.pick(columns, [2, 3]) if columns is not None else titled_places(frame) or untitled_places(frame, taken)
    coordinates = np.hstack([float64_copy(frame.column(place)[:, None], f"values of {frame.titles[place]!r}") for place in places])
    names = frame.column(taken[0]).tolist() if taken else None
    if names and not len(set(names)) == len(names) == len(coordinates):
        raise ValueError(f"found a repeated or missing name in {name!r}, expected one of its own for each point")
    is_numbered = columns is not None and all(str(one).isdecimal() for one in (columns.split(",") if isinstance(columns, str) else columns))
    return Cloud(coordinates, names, not is_numbered and [axis_of(frame.words[place], GEOGRAPHIC) for place in places[:2]] == [0, 1], frame.labels)


def cloud_of(data: Any, columns: Columns, name: Hashable) -> Cloud:
    frame = frame_of(data)
    if isinstance(data, Mapping) and all(isinstance(title, str) for title in data):
        frame = Frame(list(data), list(data.values()).__getitem__)
        if columns is None and not titled_places(frame):
            raise ValueError("found a dict without the keys x and y, whose values could be columns or points; give `columns`, or an array")
    if frame:
        return cloud_of_frame(frame, columns, name)
    rows = listed(data)
    if np.ndim(rows[:1] if isinstance(rows, (list, tuple)) else rows) == 3 and 1 in (nested := np.ma.asarray(rows)).shape[:2]:
        rows = nested.reshape(-1, nested.shape[2])
    if columns is not None or name is not None:
        return cloud_of_frame(Frame.of_array(table_of(rows, "points", None)), columns, name)
    return Cloud(float64_copy(table_of(rows, "points", [2, 3]), "points"))
