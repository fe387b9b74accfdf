"""Recognises the kinds of graph that Python's users hold, by what they offer."""
from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._edges import Edges, as_untitled_rows, distinct, edges_by_index, edges_of_ends, edges_of_neighbours, edges_of_table, gather_numbers
from ._frames import Columns, Frame, frame_of
from ._inputs import check_present, is_mapping, numeric, table_of, uint32_copy, whole

# As in a file's header.
SOURCE_TITLES = ("source", "from", "src", "u", "start", "tail", "node1", "node_1", "node 1", "vertex1", "source_id", "fromnodeid",
                 "control", "left", "parent", "node_a")
TARGET_TITLES = ("target", "to", "dst", "dest", "destination", "v", "end", "head", "node2", "node_2", "node 2", "vertex2", "target_id",
                 "tonodeid", "right", "child", "node_b")
OTHER_TITLES = ("", "#", "id", "edge", "edge_id", "index", "no", "weight", "unnamed: 0")

# A square table up to this size could as well be a few edges with their weights.
SMALL_SQUARE = 4


def edges_of_networkx(graph: Any) -> Edges:
    return edges_of_neighbours(list(graph), list(map(itemgetter(1), graph.adjacency())), not graph.is_directed(), is_dict=False)


def edges_with_names(pairs: NDArray[Any], names: list[Any]) -> Edges:
    edges = edges_by_index(pairs, names)
    if len(distinct(names)) != len(names):
        raise ValueError("found two nodes with one name, expected a name of its own for each")
    return edges


def edges_of_igraph(graph: Any) -> Edges:
    pairs = np.fromiter(chain.from_iterable(graph.get_edgelist()), np.uint32).reshape(-1, 2)
    return edges_with_names(pairs, graph.vs["name"]) if "name" in graph.vertex_attributes() else Edges(pairs, range(graph.vcount()))


def edges_of_mapping(graph: Mapping[Any, Any], is_stated: bool) -> Edges:
    for node, others in graph.items():
        if not isinstance(others, Iterable) or isinstance(others, (str, bytes)):
            raise ValueError(f"found {others!r:.80} under the key {node!r:.80}, expected a collection of neighbours")
        if isinstance(others, Mapping) and not is_stated and any(isinstance(value, (int, float, np.number)) and not value for value in others.values()):
            raise ValueError(f"found a 0 under the key {node!r:.80}, which could be an edge's weight or no edge; give from_='adjmap' for the former")
    neighbours: list[Collection[Any]] = [others if isinstance(others, Collection) else list(others) for others in graph.values()]
    named = distinct(chain.from_iterable(neighbours))
    unlisted = [node for node in named if node not in graph]
    if 2 * len(unlisted) > len(named) and not is_stated:
        raise ValueError(f"found a dict whose values, such as {unlisted[0]!r:.80}, are mostly no keys, so they could be columns, "
                         "attributes or neighbours; give from_='adjmap' for neighbours")
    return edges_of_neighbours([*graph, *unlisted], neighbours + [()] * len(unlisted), is_mutual=False, is_dict=True)


def check_square(shape: Sequence[int]) -> None:
    if len(shape) != 2 or shape[0] != shape[1]:
        raise ValueError(f"found a matrix of shape {shape}, expected a square one")


def edges_of_sparse(matrix: Any) -> Edges:
    check_square(matrix.shape)
    summed = matrix.tocsr(copy=True)
    summed.sum_duplicates()
    entries = (matrix if summed.nnz == matrix.nnz else summed).tocoo()  # in the order of its file
    check_present(entries.data, "entries")
    is_edge = (entries.data != 0) & (entries.row != entries.col)
    return Edges(uint32_copy(np.column_stack([entries.row, entries.col]).compress(is_edge, axis=0), "indices"), range(matrix.shape[0]))


def edges_of_dense(matrix: NDArray[Any], is_stated: bool, names: list[Any] | None = None) -> Edges:
    check_square(matrix.shape)
    check_present(matrix, "entries")
    if matrix.dtype.kind not in "bc":
        matrix = numeric(matrix, "entries")
    is_edge = matrix != 0
    np.fill_diagonal(is_edge, False)
    if np.isinf(matrix[is_edge]).any():
        raise ValueError("found an infinite entry, which could be an edge or none; expected 0 for none")
    if len(matrix) <= SMALL_SQUARE and not is_stated and not (np.isin(matrix, (0, 1)).all() or np.array_equal(matrix, matrix.T)):
        raise ValueError("found a square table that could be a matrix or an edge in each row; give from_='matrix' or `columns`")
    pairs = np.array(np.argwhere(is_edge), np.uint32, order="C")
    return Edges(pairs, range(len(matrix))) if names is None else edges_with_names(pairs, names)


def edges_of_columns(frame: Frame, places: Sequence[int]) -> Edges:
    ends = [frame.column(place) for place in places]
    ends = [whole(column[:, None], "edges")[:, 0] if column.dtype.kind == "f" else column for column in ends]
    if all(column.dtype.kind in "iu" for column in ends) and np.result_type(*ends).kind in "iu":
        return edges_of_table(np.column_stack(ends))
    return edges_of_ends(list(chain.from_iterable(zip(*[column.tolist() for column in ends]))))


def edges_of_array(table: NDArray[Any], form: str | None, columns: Columns) -> Edges:
    rows, width = table.shape
    if columns is not None:
        frame = Frame.of_array(table)
        return edges_of_columns(frame, frame.pick(columns, [2]))
    if form == "matrix" or (rows == width != 2 and form is None):
        return edges_of_dense(table, form == "matrix")
    if 2 not in table.shape:
        raise ValueError(f"found edges of shape {table.shape}, expected (m, 2), (2, m) or a square matrix; `columns` picks the ends")
    return edges_of_table(table if width == 2 else table.T)


def cells_of(frame: Frame, places: Iterable[int]) -> NDArray[Any]:
    return np.column_stack([frame.column(place) for place in places])


def edges_of_frame(frame: Frame, form: str | None, columns: Columns) -> Edges:
    if columns is not None:
        return edges_of_columns(frame, frame.pick(columns, [2]))
    words, places = frame.words, range(len(frame.titles))
    if not words:
        raise ValueError("found a table without columns, expected edges")
    is_square = len(frame.fetch(0)) == len(words)
    labels = list(frame.labels) if is_square and frame.labels is not None else list(places)
    if list(frame.titles) == labels == list(places):
        return edges_of_array(cells_of(frame, places), form, None)
    place_of = {str(title): place for place, title in enumerate(frame.titles)}
    if is_square and form != "edges" and len(place_of) == len(words) and set(map(str, labels)) == set(place_of):
        return edges_of_dense(cells_of(frame, [place_of[str(label)] for label in labels]), True, labels)
    if form == "matrix":
        return edges_of_dense(cells_of(frame, places), True, list(frame.titles))
    sources, targets = ([place for place in places if words[place] in titles] for titles in (SOURCE_TITLES, TARGET_TITLES))
    ends = sources + targets if len(sources) == len(targets) == 1 else [place for place in places if words[place] not in OTHER_TITLES]
    if len(ends) != 2 or {words[place] for place in ends} == {"x", "y"}:
        raise ValueError(f"found the titles {frame.listing()}, which could be read in several ways; give the two ends as `columns`"
                         + (", or from_='matrix'" if is_square else ""))
    return edges_of_columns(frame, sorted(ends) if not sources or not targets else ends)


def may_be_row(kind: type) -> bool:
    return hasattr(kind, "__len__") and not issubclass(kind, (str, bytes)) and not is_mapping(kind)


def edges_of_rows(iterable: Iterable[Any], form: str | None, columns: Columns) -> Edges:
    rows = list(iterable)
    is_plain = form != "matrix" and columns is None
    if is_plain and (found := gather_numbers(rows)) and (found[0] == 2).all() and dict not in set(map(type, rows)):
        return Edges(found[1].reshape(-1, 2))
    widths = set(map(len, rows)) if all(map(may_be_row, set(map(type, rows)))) else {0}
    if is_plain and widths == {2}:
        return edges_of_ends(list(chain.from_iterable(rows)))
    # NetworkX follows an edge's ends with its key or its data.
    is_view = type(iterable).__name__.endswith(("EdgeView", "EdgeDataView"))
    if is_plain and widths <= {2, 3, 4} and (is_view or all(len(row) == 2 or isinstance(list(row)[-1], Mapping) for row in rows)):
        return edges_of_ends([end for row in rows for end in list(row)[:2]])
    if is_plain and widths == {3} and len(rows) == 2:
        raise ValueError("found two rows of three, which could be two edges with weights or the ends of three; give pairs")
    if len(widths) == 1 and min(widths) > 1 and (not is_plain or len(rows) in (2, *widths)) and not isinstance(rows[0], (set, frozenset)):
        table = np.fromiter(chain.from_iterable(rows), object).reshape(len(rows), -1)
        return edges_of_array(table, form, columns)
    odd = next((row for row in rows if not may_be_row(type(row)) or len(row) != 2), rows[:1])
    raise ValueError(f"found {odd!r:.80} among the edges, expected a pair of nodes; `columns` picks the ends from longer rows")


def edges_of(graph: Any, form: str | None, columns: Columns) -> Edges:
    """`form` is the keyword from_."""
    kind = type(graph)

    def allow(*forms: str, has_columns: bool = False) -> None:
        if form is not None and form not in forms:
            raise ValueError(f"found from_={form!r}, expected {' or '.join(map(repr, (*forms, None)))} for a {kind.__name__}")
        if columns is not None and (not has_columns or form == "matrix"):
            raise ValueError("found `columns`, which is only for a table of edges")

    if hasattr(kind, "adjacency") and hasattr(kind, "is_directed"):
        allow()
        return edges_of_networkx(graph)
    if hasattr(kind, "get_edgelist") and hasattr(kind, "vcount"):
        allow()
        return edges_of_igraph(graph)
    if hasattr(kind, "tocsr"):
        allow("matrix")
        return edges_of_sparse(graph)
    if is_mapping(kind) and kind.__name__ != "NodeView":
        allow("adjmap")
        return edges_of_mapping(graph, form is not None)
    allow("edges", "matrix", has_columns=True)
    if frame := frame_of(graph):
        return edges_of_frame(frame, form, columns)
    if hasattr(kind, "__array__") and (np.ndim(graph) != 1 or np.asarray(graph).dtype != object):
        table = table_of(graph, "edges", None) if np.size(graph) else np.empty((0, 2), int)
        return as_untitled_rows(edges_of_array(table, form, columns))
    if is_mapping(kind) or not isinstance(graph, Iterable):
        raise TypeError(f"found {kind.__name__}, expected a graph, a matrix, a dict of neighbours, edges or a path")
    return as_untitled_rows(edges_of_rows(graph, form, columns))
