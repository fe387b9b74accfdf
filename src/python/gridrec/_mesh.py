"""mesh()."""
from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from . import _core
from ._answer import Answer, Field, Integers, Reals, Result, split
from ._inputs import PATH_TYPES, Rows, table_of, uint32_copy
from ._keywords import Axes, flags, options
from ._mesh_inputs import Fields, Mesh, check_kind, in_space, mesh_of

Range = tuple[tuple[int, ...], tuple[int, ...]]


@dataclass(frozen=True, eq=False)
class Block:
    """`nodes` is shaped like the block, and `cells` is one less along each axis. Both hold the input's own numbers.

    `points` has the nodes' x, y and z on a last axis, and is None for a mesh without points.
    `point_data` and `cell_data` have the fields of a mesh object, shaped like `nodes` and `cells`.
    """

    shape: tuple[int, ...]
    nodes: Integers
    cells: Integers
    points: Reals | None
    point_data: Fields = field(default_factory=dict)
    cell_data: Fields = field(default_factory=dict)


@dataclass(frozen=True)
class Interface:
    """Where two blocks meet, or one meets itself.

    Each range is a first and a last node index, and the second may run backwards. Walking both
    meets the same nodes. Axis a of the first block is axis axes[a] of the second.
    """

    blocks: tuple[int, int]
    ranges: tuple[Range, Range]
    axes: tuple[int, ...]


@dataclass(frozen=True)
class Patch:
    """A part of a boundary that the file names."""

    name: str
    block: int
    range: Range


class Blocks(Result):
    """The result of mesh(): `blocks`, `interfaces`, `patches` and `left_out`."""

    def __init__(self, answer: Answer, given: Mesh | None) -> None:
        super().__init__(answer)
        self._given = (given.point_data, given.cell_data) if given else ({}, {})

    @cached_property
    def blocks(self) -> list[Block]:
        """Each cell lies in one of them, unless it was left out."""
        answer = self._answer
        shapes = answer.shapes()
        nodes = split(answer.column(Field.NODES), shapes)
        cells = split(answer.column(Field.CELLS), [tuple(size - 1 for size in shape) for shape in shapes])
        coordinates = answer.reals(Field.COORDINATES)
        places = split(coordinates, shapes) if len(coordinates) else None
        point_data, cell_data = self._given
        return [Block(shape, nodes[i], cells[i], places[i] if places else None, {name: values[nodes[i]] for name, values in point_data.items()},
                      {name: values[cells[i]] for name, values in cell_data.items()})
                for i, shape in enumerate(shapes)]

    @cached_property
    def _axes(self) -> int:
        return len(self._answer.shapes()[0])

    def _range(self, row: list[int]) -> Range:
        return tuple(row[1:1 + self._axes]), tuple(row[4:4 + self._axes])

    @cached_property
    def interfaces(self) -> list[Interface]:
        """Each face that two block sides share lies in one of them."""
        return [Interface((row[0], row[7]), (self._range(row), self._range(row[7:])), tuple(row[14:14 + self._axes]))
                for row in self._answer.integers(Field.INTERFACES).tolist()]

    @cached_property
    def patches(self) -> list[Patch]:
        """Where a file's named boundaries lie on the blocks."""
        return [Patch(name, row[0], self._range(row))
                for name, row in zip(self._answer.strings(Field.PATCH_NAMES), self._answer.integers(Field.PATCHES).tolist())]

    @cached_property
    def left_out(self) -> Integers:
        """The cells that `partial` left out."""
        return self._answer.column(Field.LEFT_OUT)

    def __repr__(self) -> str:
        others = len(self.blocks) - 1
        return f"<Blocks: {' x '.join(map(str, self.blocks[0].shape))} nodes{f' and {others} more' if others else ''}>"


def mesh(cells: Any, points: Rows | None = None, *, weld: float | None = None, partial: bool = False,
         transpose: bool = False, flip: Axes = None, threads: int | None = None, from_: str | None = None,
         zone: int | None = None, encoding: str | None = None) -> Blocks:
    """Splits a mesh of quadrilaterals or hexahedra into few structured blocks.

    `cells` is a mesh of meshio or PyVista, the path of a mesh file, or an n × 4 or n × 8 array of node indices
    in VTK's order. With an array, `points` has two or three coordinates for each node, and makes the blocks right-handed.

    weld        first join the nodes that lie within this distance
    partial     leave out the cells that cannot lie in a block
    transpose   reverse the order of the axes
    flip        then reverse an axis, or several
    threads     by default, one for each usable core
    from_, zone   for a file: its format, and which zone of an SU2 file
    encoding    of a file that is not UTF-8 and has no mark, by iconv's name

    Raises NoSolution if cells can lie in no block, with those cells as its `witness`.

    >>> mesh([(0, 1, 4, 3), (1, 2, 5, 4)]).blocks[0].nodes.size
    6
    """
    words = flags(partial=partial, transpose=transpose) + options(weld=weld, flip=flip, threads=threads)
    for_file = options(from_=from_, zone=zone, encoding=encoding)
    given = mesh_of(cells)
    if points is not None and (given or isinstance(cells, PATH_TYPES)):
        raise ValueError(f"found both a {'mesh' if given else 'file'} and points, expected its own")
    if isinstance(cells, PATH_TYPES):
        answer = Answer.of_file("mesh", cells, words + for_file)
    elif for_file:
        raise ValueError("found `from_`, `zone` or `encoding`, which are only for a file")
    elif given:
        answer = Answer.of(_core.solve_text, "mesh", "mesh", given.as_vtk(), words)
    else:
        corners = uint32_copy(table_of(cells, "cells", [4, 8]), "cells")
        places = None if points is None else in_space(points)
        check_kind(corners, places)
        answer = Answer.of(_core.solve_mesh, corners, corners.shape[1], places, int(corners.max(initial=0)) + 1, words)
    answer.settle()
    return Blocks(answer, given)
