"""Tables whose columns have titles: data frames, structured arrays and dicts of columns."""
from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Union

import numpy as np
from numpy.typing import NDArray

from ._inputs import check_present

Columns = Union[str, Iterable[Hashable], None]


@dataclass
class Frame:
    """`fetch` gives a column by its place. `labels` are those of the rows, if they have any."""

    titles: Sequence[Any]
    fetch: Callable[[int], Any]
    labels: Iterable[Any] | None = None

    @classmethod
    def of_array(cls, table: NDArray[Any]) -> Frame:
        return cls([f"column {place + 1}" for place in range(table.shape[1])], lambda place: table[:, place])

    @property
    def words(self) -> list[str]:
        return [str(title).strip().lower() for title in self.titles]

    def column(self, place: int) -> NDArray[Any]:
        given, what = self.fetch(place), f"values of {self.titles[place]!r}"
        values = np.asanyarray(given)
        if values.ndim != 1:
            raise ValueError(f"found {what} of shape {values.shape}, expected a column")
        check_present(values, what)
        return np.array(list(given), object) if values.dtype.kind in "mM" else np.asarray(values)

    def listing(self) -> str:
        return ", ".join(map(repr, self.titles[:12])) + (" and more" if len(self.titles) > 12 else "")

    def find(self, wanted: Sequence[Any], keyword: str) -> list[int]:
        """The places of columns that are given by their titles, or by their numbers from 1."""
        by_title = [[place for place, title in enumerate(self.titles) if title == one] for one in wanted]
        by_number = [[int(one) - 1] if str(one).isdecimal() and 1 <= int(one) <= len(self.titles) else [] for one in wanted]
        if all(by_title) and all(by_number) and by_title != by_number:
            raise ValueError(f"found {keyword}={wanted!r}, which could be titles or numbers from 1; give the columns other titles")
        found = by_title if all(by_title) else by_number if all(by_number) else [a or b for a, b in zip(by_title, by_number)]
        for one, places in zip(wanted, found):
            if len(places) != 1:
                raise ValueError(f"found {len(places)} columns for {one!r} in `{keyword}`, expected one of {self.listing()}")
        return [places[0] for places in found]

    def pick(self, columns: str | Iterable[Hashable], counts: Sequence[int]) -> list[int]:
        wanted: Iterable[Hashable] = columns
        if isinstance(columns, str):
            wanted = columns.split(",")
        places = self.find(list(wanted), "columns")
        if len(places) not in counts or len(set(places)) != len(places):
            raise ValueError(f"found columns={columns!r}, expected {' or '.join(map(str, counts))} different ones")
        return places


def frame_of(data: Any) -> Frame | None:
    # By their types' attributes: a data frame answers to the names of its columns too.
    kind = type(data)
    if hasattr(kind, "columns") and hasattr(kind, "iloc"):
        return Frame(list(data.columns), lambda place: data.iloc[:, place], data.index)
    if isinstance(data, np.ndarray) and data.dtype.names:
        titles = list(data.dtype.names)
    elif hasattr(kind, "columns") and hasattr(kind, "__getitem__"):
        titles = list(data.column_names if hasattr(kind, "column_names") else data.columns)
    else:
        return None
    return Frame(titles, lambda place: data[titles[place]])
