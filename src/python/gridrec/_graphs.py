"""recover()."""
from __future__ import annotations

import os
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._answer import Answer, Field, Integers
from ._edges import Edges
from ._frames import Columns
from ._graph_inputs import edges_of
from ._inputs import PATH_TYPES, Path
from ._keywords import Axes, file_options, flags, joined, options
from ._layout import Component, Layout


@dataclass(frozen=True)
class GraphComponent(Component):
    """A component of a graph. Its `edges` use that many of the `bonds` between its cells.

    `steps` has one of each opposite pair of a learnt stencil's steps, and is None on any other lattice.
    """

    steps: tuple[tuple[int, ...], ...] | None
    edges: int
    bonds: int


class GraphLayout(Layout):
    """The result of recover(): `positions`, `xy`, `grid()`, `cells`, `components` and `dropped`."""

    def __init__(self, answer: Answer, edges: Edges | None) -> None:
        super().__init__(answer)
        self._is_from_file = edges is None
        self._given_nodes = edges.nodes if edges else None
        self._order = edges.order if edges else None

    def _node_at(self, vertex: int) -> Hashable:
        return self.nodes[vertex if self._order is None else int(self._order[vertex])]

    def _by_node(self, by_vertex: NDArray[Any]) -> NDArray[Any]:
        if self._order is None:
            return by_vertex
        by_node = np.empty_like(by_vertex)
        by_node[self._order] = by_vertex
        return by_node

    @cached_property
    def _table(self) -> Integers:
        return self._by_node(self._answer.integers(Field.POSITIONS))

    @cached_property
    def xy(self) -> dict[Hashable, tuple[float, float]]:
        """{node: (x, y)} at the true angles, with a shortest bond of 1 and row 0 on top. Components and layers stand side by side."""
        return dict(zip(self.nodes, zip(*self._by_node(self._answer.reals(Field.COORDINATES)).T.tolist())))

    @cached_property
    def nodes(self) -> Sequence[Hashable]:
        """The caller's own nodes, or a file's names, in the order of the rows of `cells`."""
        if self._is_from_file:
            return self._answer.strings(Field.NAMES)
        return self._given_nodes or self._answer.column(Field.NUMBERS).tolist()

    @cached_property
    def components(self) -> Sequence[GraphComponent]:
        """The largest first."""
        parts = self._read_components()
        steps: dict[int, list[tuple[int, ...]]] = {}
        for index, *step in self._answer.integers(Field.STEPS).tolist():
            steps.setdefault(index, []).append(tuple(step[:len(parts[index].shape)]))
        return [GraphComponent(**vars(part), steps=tuple(steps.get(index, ())) or None, edges=edges, bonds=bonds)
                for index, (part, (edges, bonds)) in enumerate(zip(parts, self._answer.integers(Field.BONDS).tolist()))]

    @cached_property
    def dropped(self) -> list[tuple[Hashable, Hashable]]:
        """The edges that `repair` left out."""
        return [(self._node_at(a), self._node_at(b)) for a, b in self._answer.integers(Field.DROPPED).tolist()]


def recover(graph: Any, *, repair: bool = False, lattice: str | None = None, lattice_file: Path | None = None,
            save_lattice: Path | None = None, dims: int | None = None, no_wrap: bool = False, compact: bool = False, induced: bool = False,
            transpose: bool = False, flip: Axes = None, time_limit: float | None = None, threads: int | None = None,
            from_: str | None = None, columns: Columns = None, header: bool | None = None,
            delimiter: str | None = None, encoding: str | None = None) -> GraphLayout:
    """Gives each node of a graph a cell, so that every edge is one step of a lattice.

    `graph` is a NetworkX or igraph graph, a dict of neighbours, a square matrix that is sparse or
    dense, an m × 2 or 2 × m array, a data frame, an iterable of pairs of nodes, or the path of a
    file. Directions and weights do not count.

    repair        drop the edges that do not fit, and list them in `dropped`
    lattice       a name such as "heavy-hex"; else it is recognised, or learnt as a "stencil"
    lattice_file  the path of a lattice of your own
    save_lattice  a path to which the largest component's lattice is written, as `lattice_file` reads it
    dims          2 or 3; else the graph's cycles decide
    no_wrap       rule out cylinders, tori and the like
    compact       put the smallest box before the other preferences
    induced       let only cells that are joined touch
    transpose     reverse the order of the axes
    flip          then reverse an axis, or several
    time_limit    in seconds; 10 by default, 0 for none
    threads       by default, one for each usable core
    columns       a table's two columns of ends: titles, or numbers from 1
    from_         a file's format; for an object that could be read in two ways, "edges", "matrix" or "adjmap"
    header, delimiter   for a file, where its form would else be guessed
    encoding      of a file that is not UTF-8 and has no mark, by iconv's name

    Raises NoSolution, with a `witness`, if the graph is no grid.

    >>> recover([("a", "b"), ("b", "c"), ("c", "d"), ("d", "a")]).positions
    {'a': (0, 0), 'b': (0, 1), 'c': (1, 1), 'd': (1, 0)}
    """
    words = flags(repair=repair, no_wrap=no_wrap, compact=compact, induced=induced, transpose=transpose)
    words += options(lattice=lattice, lattice_file=lattice_file, dims=dims, flip=flip, time_limit=time_limit, threads=threads)
    words += file_options(header, delimiter, encoding)
    if isinstance(graph, PATH_TYPES):
        if save_lattice is not None and os.path.exists(save_lattice) and os.path.samefile(graph, save_lattice):
            raise ValueError("found the input itself for `save_lattice`, expected another file")
        edges, answer = None, Answer.of_file("recover", graph, words + options(from_=from_, columns=joined(columns, ",")))
    else:
        edges = edges_of(graph, from_, columns)
        answer = Answer.of(_core.solve_graph, edges.pairs, edges.vertex_count, edges.names(), words)
    layout = GraphLayout(answer, edges)
    answer.settle(layout._node_at)
    if save_lattice is not None:
        text = layout.render("lattice")
        with open(os.fspath(save_lattice), "wb") as file:
            file.write(text)
    return layout
