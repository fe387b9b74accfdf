"""A graph's edges as the library takes them, with its nodes numbered as those of a file would be."""
from __future__ import annotations

import re
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._inputs import check_nodes, fits_uint32, whole

# Names only label messages and pictures. This many characters stay within the library's limit on bytes.
NAME_LENGTH = 160
# The library's DENSE_NAMES. Numbers below it come first and rise, and all other names follow as they occur.
SMALL_END = 2**27
NUMBER = re.compile(r"0|[1-9][0-9]{0,8}")
# Nodes are looked up in an array if it takes at most this many entries for each.
SPARSEST = 16
Numbers = NDArray[np.uint32]


@dataclass
class Edges:
    """`pairs` holds the nodes' own numbers if `are_own`, and else the library's vertices.

    `nodes` are in the input's order; None stands for the numbers that occur. `order` has
    each vertex's index in `nodes`, unless that is the vertex itself.
    """

    pairs: Numbers
    nodes: Sequence[Hashable] | None = None
    order: NDArray[np.intp] | None = None
    are_own: bool = False

    @property
    def vertex_count(self) -> int:
        return 0 if self.nodes is None or self.are_own else len(self.nodes)

    def names(self) -> bytes:
        if not self.nodes or self.are_own or isinstance(self.nodes, range):
            return b""
        names = list(map(str, self.nodes if self.order is None else map(self.nodes.__getitem__, self.order.tolist())))
        text = "\0".join(names)
        if text.count("\0") >= len(names) or max(map(len, names)) > NAME_LENGTH:
            text = "\0".join([name[:NAME_LENGTH].replace("\0", "\ufffd") for name in names])
        return (text + "\0").encode(errors="backslashreplace")


def sort_key(node: object) -> int:
    if isinstance(node, str):
        # isdecimal() spares words the slower pattern.
        return min(int(node), SMALL_END) if node.isdecimal() and NUMBER.fullmatch(node) else SMALL_END
    if isinstance(node, (int, np.integer)) or (isinstance(node, (float, np.floating)) and float(node).is_integer()):
        return int(node) if 0 <= int(node) < SMALL_END else SMALL_END
    return SMALL_END


def edges_by_index(pairs: NDArray[Any], nodes: Sequence[Any], mentions: NDArray[Any] | None = None) -> Edges:
    """`pairs` holds indices. So does `mentions`, if the graph's file names the nodes in an order of its own.

    The order of the vertices decides how the layout is turned. No file holds tuples, so those keep theirs.
    """
    check_nodes(nodes)
    kinds = set(map(type, nodes))
    if kinds <= {tuple}:
        return Edges(np.array(pairs, np.uint32, order="C"), nodes)
    firsts = np.arange(len(nodes))
    if mentions is not None and tuple not in kinds:
        firsts = np.unique(np.append(mentions, firsts), return_index=True)[1]
    order = np.lexsort((firsts, np.fromiter(map(sort_key, nodes), np.int64)))
    return Edges(np.ascontiguousarray(np.argsort(order).astype(np.uint32)[pairs]), nodes, order)


def as_untitled_rows(edges: Edges) -> Edges:
    """A file's first row of two positive numbers could be its header, so that edge comes last. This may turn the layout."""
    first = edges.pairs[:1].ravel().tolist()
    if edges.nodes is not None:
        first = [0] if edges.order is None else [sort_key(edges.nodes[edges.order[vertex]]) for vertex in first]
    return replace(edges, pairs=np.roll(edges.pairs, -1, axis=0)) if all(0 < number < SMALL_END for number in first) else edges


def indices(ends: Iterable[Hashable], nodes: Sequence[Hashable]) -> Numbers:
    return np.fromiter(map(dict(zip(nodes, range(len(nodes)))).__getitem__, ends), np.uint32)


def gather_numbers(groups: list[Any]) -> tuple[Numbers, Numbers] | None:
    """The groups' sizes and members, if those are all small integers, which spares each a look-up."""
    found = _core.gather_numbers(groups)
    return found and (np.frombuffer(found[0], np.uint32), np.frombuffer(found[1], np.uint32))


def distinct(ends: Iterable[Any]) -> list[Any]:
    try:
        return list(dict.fromkeys(ends))
    except TypeError as error:
        raise ValueError(f"found an {error} among the nodes") from None


def edges_of_ends(ends: list[Any]) -> Edges:
    """Each two nodes are an edge."""
    nodes = distinct(ends)
    if all(isinstance(node, (int, np.integer)) and sort_key(node) < SMALL_END for node in nodes):
        nodes.sort()
    return edges_by_index(indices(ends, nodes).reshape(-1, 2), nodes)


def edges_of_table(table: NDArray[Any]) -> Edges:
    """From an m × 2 array."""
    if table.dtype.kind in "OUS":
        return edges_of_ends(table.ravel().tolist())
    table = whole(table, "edges")
    if fits_uint32(table):
        return Edges(np.array(table, np.uint32, order="C"))
    return edges_of_ends(table.ravel().tolist())


def paired(degrees: NDArray[Any], ends: NDArray[Any], is_mutual: bool) -> Numbers:
    """Pairs of indices. A mutual edge is kept where it first occurs, as NetworkX lists and writes it."""
    pairs = np.column_stack([np.repeat(np.arange(len(degrees), dtype=np.uint32), degrees), ends])
    return pairs.compress(pairs[:, 0] <= pairs[:, 1], axis=0) if is_mutual else pairs


def edges_of_numbers(nodes: list[int], numbers: Numbers, degrees: Numbers, ends: Numbers, is_mutual: bool) -> Edges:
    index_of = np.zeros(int(numbers.max()) + 1, np.uint32)
    index_of[numbers] = np.arange(len(nodes))
    pairs = numbers[paired(degrees, index_of[ends], is_mutual)]
    return Edges(pairs, nodes, index_of[np.sort(numbers)].astype(np.intp), are_own=bool(degrees.all()))


def edges_of_neighbours(nodes: list[Any], neighbours: list[Collection[Any]], is_mutual: bool, is_dict: bool) -> Edges:
    """Each neighbour is among `nodes`. If `is_mutual`, each edge is listed from both ends.

    A dict's file names each key before its neighbours; any other graph's lists the nodes first.
    """
    if nodes and (own := gather_numbers([nodes])) and (others := gather_numbers(neighbours)):
        numbers, (degrees, ends) = own[1], others
        # Among numbers with gaps, a node that starts no edge might go unmentioned.
        if numbers.max() < (min(SPARSEST * len(nodes), SMALL_END) if degrees.all() else len(nodes)):
            return edges_of_numbers(nodes, numbers, degrees, ends, is_mutual)
    check_nodes(nodes)
    sizes, ends = np.fromiter(map(len, neighbours), np.intp), indices(chain.from_iterable(neighbours), nodes)
    pairs = paired(sizes, ends, is_mutual)
    return edges_by_index(pairs, nodes, np.insert(ends, np.cumsum(sizes) - sizes, np.arange(len(nodes))) if is_dict else None)
