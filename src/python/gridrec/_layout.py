"""What the results of recover() and points() share."""
from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._answer import Field, Integers, Result
from ._inputs import listed

UNIQUENESS = (None, True, False)


@dataclass(frozen=True)
class Wrap:
    """Past the far end of a wrapped axis, the other coordinate c becomes (size - 1 - c if mirror else c) + shift."""

    shift: int
    mirror: bool


@dataclass(frozen=True)
class Component:
    """One connected grid.

    `wraps` has an entry for each axis, which is None if it is open. `unique` says whether there is
    no other layout, apart from turning, mirroring or shifting the whole; it is None if not settled.
    """

    lattice: str
    shape: tuple[int, ...]
    wraps: tuple[Wrap | None, ...]
    unique: bool | None


class Layout(Result):
    """A cell for each node. Each component has coordinates of its own, from 0."""

    _is_from_file = False
    _index: Any = None  # of the data frame that held the points

    @cached_property
    def nodes(self) -> Sequence[Hashable]:
        """The nodes, in the order of the rows of `cells`."""
        return self._answer.strings(Field.NAMES)

    @cached_property
    def _table(self) -> Integers:
        return self._answer.integers(Field.POSITIONS)

    @cached_property
    def cells(self) -> Integers:
        """Each node's coordinates: n × 2, or n × 3 if a component is in space. A stray has -1."""
        is_flat = not self._answer.integers(Field.SHAPES)[:, 2].any()
        return self._table[:, 1:3 if is_flat else 4].copy()

    @cached_property
    def component_of(self) -> Integers:
        """Each node's index in `components`. A stray has -1."""
        return self._table[:, 0].copy()

    @cached_property
    def components(self) -> Sequence[Component]:
        """The largest first."""
        return self._read_components()

    def _read_components(self) -> list[Component]:
        answer = self._answer
        wraps = answer.integers(Field.WRAPS).reshape(-1, 3, 3).tolist()
        return [Component(lattice, shape, tuple(Wrap(shift, bool(mirror)) if wrapped else None for wrapped, shift, mirror in axes[:len(shape)]),
                          UNIQUENESS[uniqueness])
                for lattice, shape, axes, uniqueness in zip(answer.strings(Field.LATTICES), answer.shapes(), wraps, answer.column(Field.UNIQUENESS))]

    @cached_property
    def positions(self) -> dict[Hashable, tuple[int, ...]]:
        """{node: (row, column)}, with three coordinates in space, for all nodes but the strays."""
        axes = [len(component.shape) for component in self.components]
        positions = dict(zip(self.nodes, zip(*self.cells.T.tolist())))
        for index in np.flatnonzero(np.array(axes + [0])[self.component_of] != self.cells.shape[1]).tolist():
            node, component = self.nodes[index], self.component_of[index]
            if component < 0:
                del positions[node]
            else:
                positions[node] = positions[node][:axes[component]]
        return positions

    @property
    def _keys(self) -> list[Sequence[Hashable]]:
        """The ways in which the index of a Series may name the nodes."""
        return [self.nodes]

    def _places_among(self, labels: Iterable[Hashable], keys: Sequence[Hashable]) -> list[int]:
        """Each key's place, or -1. A file's names are text, so there 7 stands for "7"."""
        given = list(map(str, labels) if self._is_from_file else labels)
        place_of = dict(zip(given, range(len(given))))
        if len(place_of) < len(given):
            raise ValueError("found two values with one label, expected one for each node")
        return [place_of.get(str(key) if self._is_from_file else key, -1) for key in keys]

    def _aligned(self, table: Any) -> Any:
        """A Series or data frame goes by its index, unless that is the input's own or merely counts the rows."""
        if not self._keys or table.index.equals(self._index):
            return table
        readings = {tuple(places) for keys in self._keys if -1 not in (places := self._places_among(table.index, keys))}
        if len(readings) == 1:
            return table.iloc[list(readings.pop())]
        if readings or list(table.index) != list(range(len(table))):
            raise ValueError(f"found an index that {'could name the points or their rows' if readings else 'does not hold every node'}; "
                             "give a dict by node, or an array in the order of `nodes`")
        return table

    def _in_order(self, values: Any) -> NDArray[Any]:
        if hasattr(type(values), "iloc"):
            values = self._aligned(values)
        elif isinstance(values, Mapping) or type(values).__name__.endswith(("DegreeView", "NodeDataView")):
            by_node = dict(values)
            places, given = self._places_among(by_node, self.nodes), list(by_node.values())
            if -1 in places:
                raise ValueError(f"found no value for the node {self.nodes[places.index(-1)]!r:.80}")
            values = [given[place] for place in places]
        ordered: NDArray[Any] = np.asanyarray(listed(values))
        if ordered.shape[:1] != (len(self.nodes),):
            raise ValueError(f"found values of shape {ordered.shape}, expected one for each of the {len(self.nodes)} nodes")
        return ordered

    def grid(self, values: ArrayLike | Mapping[Any, Any] | None = None, component: int = 0) -> NDArray[Any]:
        """An array shaped like a component, with each cell's index in `nodes`, or -1 if it is empty.

        With `values`, it holds those, or NaN. They are in the order of `nodes`, or a {node: value}, or a Series by its index.
        """
        if not 0 <= component < len(self.components):
            raise ValueError(f"found component={component}, expected a number below {len(self.components)}")
        shape = self.components[component].shape
        members = np.flatnonzero(self.component_of == component)
        if values is None:
            grid = np.full(shape, -1, np.int64)
        else:
            members_values = self._in_order(values)[members]
            kind = np.result_type(members_values.dtype, np.float64) if members_values.dtype.kind in "biufc" else np.dtype(object)
            grid = np.full(shape + members_values.shape[1:], np.nan, kind)
        grid[tuple(self.cells[members, :len(shape)].T)] = members if values is None else np.ma.filled(members_values.astype(kind), np.nan)
        return grid

    def __repr__(self) -> str:
        largest, others = self.components[0], len(self.components) - 1
        more = f" and {others} more" if others else ""
        return f"<{type(self).__name__}: {' x '.join(map(str, largest.shape))} {largest.lattice} lattice{more}>"
