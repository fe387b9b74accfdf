"""recover(), on the kinds of graph that Python's users hold."""
from __future__ import annotations

from array import array
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._answer import Answer, Field
from ._inputs import PATH_TYPES, Axes, Path, fits_uint32, flags, is_mapping, options, table_of, table_options, uint32_copy, whole
from ._layout import Component, Layout

# Names only label messages and pictures. This many characters stay within the library's limit on bytes.
NAME_LENGTH = 160


@dataclass
class Edges:
    """Pairs of indices into `nodes`, or if that is None, of the nodes' own numbers."""

    pairs: NDArray[np.uint32]
    nodes: Sequence[Hashable] | None = None

    def names(self) -> bytes:
        if self.nodes is None or isinstance(self.nodes, range):
            return b""
        return "".join([str(node)[:NAME_LENGTH].replace("\0", "\ufffd") + "\0" for node in self.nodes]).encode(errors="backslashreplace")


def are_integers(nodes: Iterable[object]) -> bool:
    return all(issubclass(kind, (int, np.integer)) and kind is not bool for kind in set(map(type, nodes)))


def numbering(nodes: Iterable[Any]) -> dict[Hashable, int]:
    """Integers ascend and other nodes stay as they come, as in a file. That order decides how the layout is turned."""
    distinct = list(dict.fromkeys(nodes))
    return {node: index for index, node in enumerate(sorted(distinct) if are_integers(distinct) else distinct)}


def indices(nodes: Iterable[Hashable], index_of: dict[Hashable, int]) -> NDArray[np.uint32]:
    return np.fromiter(map(index_of.__getitem__, nodes), np.uint32)


def as_numbers(nodes: Iterable[Any], sample: object) -> NDArray[np.uint32] | None:
    """The nodes themselves if all are small integers, which spares each a look-up. `sample` is one of them."""
    try:
        return np.frombuffer(array("I", nodes), np.uint32) if are_integers([sample]) else None
    except (TypeError, OverflowError):
        return None


def edges_of_networkx(graph: Any) -> Edges:
    nodes = list(graph)
    neighbours = [others for _, others in graph.adjacency()]
    degrees = np.fromiter(map(len, neighbours), np.intp)
    # As a number, a node that starts no edge might go unmentioned.
    starts = as_numbers(nodes, nodes[0]) if nodes and degrees.all() else None
    index_of = numbering(nodes) if starts is None else {}
    if starts is None:
        starts, ends = indices(nodes, index_of), indices(chain.from_iterable(neighbours), index_of)
    else:
        ends = np.fromiter(chain.from_iterable(neighbours), np.uint32)
    pairs = np.column_stack([np.repeat(starts, degrees), ends])
    return Edges(pairs if graph.is_directed() else pairs.compress(pairs[:, 0] <= pairs[:, 1], axis=0), list(index_of) or None)


def edges_of_matrix(matrix: Any) -> Edges:
    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"found a matrix of shape {matrix.shape}, expected a square one")
    summed = matrix.tocsr(copy=True)
    summed.sum_duplicates()
    entries = summed.tocoo()
    is_edge = (entries.data != 0) & (entries.row != entries.col)
    return Edges(uint32_copy(np.column_stack([entries.row, entries.col]).compress(is_edge, axis=0), "indices"), range(matrix.shape[0]))


def edges_of_array(data: object) -> Edges:
    table = table_of(data, "edges", [2])
    if table.dtype.kind in "OUS":
        return edges_of_pairs(table.tolist())
    table = whole(table, "edges")
    if fits_uint32(table):
        return Edges(np.array(table, np.uint32, order="C"))
    nodes, ends = np.unique(table.ravel(), return_inverse=True)
    return Edges(ends.astype(np.uint32).reshape(-1, 2), nodes.tolist())


def may_be_pair(kind: type) -> bool:
    return hasattr(kind, "__len__") and not issubclass(kind, (str, bytes)) and not is_mapping(kind)


def edges_of_pairs(iterable: Iterable[Any]) -> Edges:
    pairs = list(iterable)
    if not all(map(may_be_pair, set(map(type, pairs)))) or set(map(len, pairs)) - {2}:
        odd = next(pair for pair in pairs if not may_be_pair(type(pair)) or len(pair) != 2)
        raise ValueError(f"found {odd!r:.80} among the edges, expected a pair of nodes")
    numbers = as_numbers(chain.from_iterable(pairs), next(chain.from_iterable(pairs), 0))
    if numbers is not None:
        return Edges(numbers.reshape(-1, 2))
    ends = list(chain.from_iterable(pairs))
    index_of = numbering(ends)
    if any(node is None or node != node for node in index_of):
        raise ValueError("found None or NaN among the edges, expected a node")
    return Edges(indices(ends, index_of).reshape(-1, 2), list(index_of))


def edges_of(graph: Any) -> Edges:
    # By their types' methods: a data frame answers to the names of its columns too.
    if hasattr(type(graph), "adjacency") and hasattr(type(graph), "is_directed"):
        return edges_of_networkx(graph)
    if hasattr(type(graph), "tocsr"):
        return edges_of_matrix(graph)
    if hasattr(type(graph), "__array__"):
        return edges_of_array(graph)
    if is_mapping(type(graph)) or not isinstance(graph, Iterable):
        raise TypeError(f"found {type(graph).__name__}, expected a NetworkX graph, a SciPy sparse matrix, pairs or a path")
    return edges_of_pairs(graph)


@dataclass(frozen=True)
class GraphComponent(Component):
    """A component of a graph. Its `edges` use that many of the `bonds` between its cells.

    `steps` has one of each opposite pair of a learnt stencil's steps, and is None on any other lattice.
    """

    steps: tuple[tuple[int, ...], ...] | None
    edges: int
    bonds: int


class GraphLayout(Layout):
    """The result of recover(): `positions`, `cells`, `components` and `dropped`."""

    def __init__(self, answer: Answer, edges: Edges | None) -> None:
        super().__init__(answer)
        self._is_from_file = edges is None
        self._given_nodes = edges and edges.nodes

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
        return [(self.nodes[a], self.nodes[b]) for a, b in self._answer.integers(Field.DROPPED).tolist()]


def recover(graph: Any, *, repair: bool = False, lattice: str | None = None, lattice_file: Path | None = None,
            dims: int | None = None, no_wrap: bool = False, compact: bool = False, induced: bool = False,
            transpose: bool = False, flip: Axes = None, time_limit: float | None = None, threads: int | None = None,
            from_: str | None = None, columns: str | Sequence[int | str] | None = None, header: bool | None = None,
            delimiter: str | None = None, encoding: str | None = None) -> GraphLayout:
    """Gives each node of a graph a cell, so that every edge is one step of a lattice.

    `graph` is a NetworkX graph, a square SciPy sparse matrix, an m × 2 array, an iterable of pairs
    of nodes, or the path of a file. Directions and weights do not count.

    repair        drop the edges that do not fit, and list them in `dropped`
    lattice       a name such as "heavy-hex"; else it is recognised, or learnt as a "stencil"
    lattice_file  the path of a lattice of your own
    dims          2 or 3; else the graph's cycles decide
    no_wrap       rule out cylinders, tori and the like
    compact       put the smallest box before the other preferences
    induced       let only cells that are joined touch
    transpose     reverse the order of the axes
    flip          then reverse an axis, or several
    time_limit    in seconds; 10 by default, 0 for none
    threads       by default, one for each usable core
    from_, columns, header, delimiter   for a file, where its form would else be guessed
    encoding      of a file that is not UTF-8 and has no mark, by iconv's name

    Raises NoSolution, with a `witness`, if the graph is no grid.

    >>> recover([("a", "b"), ("b", "c"), ("c", "d"), ("d", "a")]).positions
    {'a': (0, 0), 'b': (0, 1), 'c': (1, 1), 'd': (1, 0)}
    """
    words = flags(repair=repair, no_wrap=no_wrap, compact=compact, induced=induced, transpose=transpose)
    words += options(lattice=lattice, lattice_file=lattice_file, dims=dims, flip=flip, time_limit=time_limit, threads=threads, from_=from_)
    words += table_options(columns, header, delimiter) + options(encoding=encoding)
    edges = None if isinstance(graph, PATH_TYPES) else edges_of(graph)
    if edges is None:
        answer = Answer.of_file("recover", graph, words)
    else:
        answer = Answer(_core.solve_graph(edges.pairs, len(edges.nodes or ()), edges.names(), words))
    layout = GraphLayout(answer, edges)
    answer.settle(lambda index: layout.nodes[index])
    return layout
