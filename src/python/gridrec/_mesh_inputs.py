"""The meshes of meshio and PyVista, and arrays of cells that are not what their width suggests.

A mesh object goes to the library as a VTK file in memory, so that it is read by the same rules as a file.
"""
from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import combinations
from typing import Any
from urllib.parse import quote

import numpy as np
from numpy.typing import NDArray

from ._answer import Reals
from ._frames import frame_of
from ._inputs import float64_copy, table_of, uint32_copy
from ._point_inputs import titled_places

Fields = dict[str, NDArray[Any]]

# meshio's names. One with another number of nodes, such as triangle10, counts as its plain shape.
VTK_TYPES = {"vertex": 1, "line": 3, "triangle": 5, "polygon": 7, "pixel": 8, "quad": 9, "tetra": 10, "voxel": 11, "hexahedron": 12,
             "wedge": 13, "pyramid": 14, "quad8": 23, "hexahedron20": 25, "quad9": 28, "hexahedron27": 29,
             "VTK_LAGRANGE_CURVE": 68, "VTK_LAGRANGE_QUADRILATERAL": 70, "VTK_LAGRANGE_HEXAHEDRON": 72}
CORNERS = {"line": 2, "triangle": 3, "quad": 4, "tetra": 4, "pyramid": 5, "wedge": 6, "hexahedron": 8}
VTK_NUMBERS = {"u1": "unsigned_char", "i1": "char", "u2": "unsigned_short", "i2": "short", "u4": "unsigned_int", "i4": "int",
               "u8": "vtktypeuint64", "i8": "vtktypeint64", "f4": "float", "f8": "double"}

# The cells that are looked at to tell their kind.
SAMPLE = 1024


def in_space(points: object) -> Reals:
    if (frame := frame_of(points)) and (titled := titled_places(frame)):
        points = np.column_stack([frame.column(place) for place in titled])
    places = float64_copy(table_of(points, "points", [2, 3]), "points")
    return places if places.shape[1] == 3 else np.column_stack([places, np.zeros(len(places))])


def big_endian(values: NDArray[Any]) -> bytes:
    return values.astype(values.dtype.newbyteorder(">")).tobytes() + b"\n"


def vtk_fields(section: str, count: int, fields: Fields) -> bytes:
    arrays = [f"{quote(str(name), safe=':')} {values.size // count} {count} {VTK_NUMBERS[values.dtype.str[1:]]}\n".encode() + big_endian(values)
              for name, values in fields.items() if values.dtype.str[1:] in VTK_NUMBERS and values.size and name]
    return b"".join([f"{section} {count}\nFIELD fields {len(arrays)}\n".encode(), *arrays]) if arrays else b""


@dataclass
class Mesh:
    """`cells` has each cell's number of nodes, and then those nodes."""

    points: Reals
    cells: NDArray[np.uint32]
    types: NDArray[Any]
    point_data: Fields
    cell_data: Fields

    def __post_init__(self) -> None:
        for fields, count, what in (self.point_data, len(self.points), "points"), (self.cell_data, len(self.types), "cells"):
            for name, values in fields.items():
                if values.shape[:1] != (count,):
                    raise ValueError(f"found the field {name!r} of shape {values.shape}, expected a value for each of the {count} {what}")

    def as_vtk(self) -> bytes:
        return b"".join([b"# vtk DataFile Version 4.2\nmesh\nBINARY\nDATASET UNSTRUCTURED_GRID\n",
                         b"POINTS %d double\n" % len(self.points), big_endian(self.points),
                         b"CELLS %d %d\n" % (len(self.types), self.cells.size), big_endian(self.cells),
                         b"CELL_TYPES %d\n" % len(self.types), big_endian(self.types.astype(np.int32)),
                         vtk_fields("POINT_DATA", len(self.points), self.point_data), vtk_fields("CELL_DATA", len(self.types), self.cell_data)])


def copied(fields: Any) -> Fields:
    return {name: np.array(fields[name]) for name in fields.keys()}


def mesh_of_meshio(mesh: Any) -> Mesh:
    cells, types = [np.empty(0, np.uint32)], [np.empty(0, int)]
    for block in mesh.cells:
        shape = block.type if block.type in VTK_TYPES else re.sub(r"\d+$", "", block.type)
        if shape not in VTK_TYPES:
            raise ValueError(f"found cells of the type {block.type!r}, expected quadrilaterals or hexahedra")
        if len(block.data):
            nodes = uint32_copy(table_of(block.data, "cells", None), "cells")[:, :CORNERS.get(shape)]
            cells.append(np.insert(nodes, 0, nodes.shape[1], axis=1).ravel())
            types.append(np.full(len(nodes), VTK_TYPES[shape]))
    cell_data = {name: np.concatenate([part for part in parts if len(part)] or [[]]) for name, parts in mesh.cell_data.items()}
    return Mesh(in_space(mesh.points), np.concatenate(cells), np.concatenate(types), copied(mesh.point_data), cell_data)


def mesh_of(data: Any) -> Mesh | None:
    if hasattr(type(data), "cast_to_unstructured_grid"):
        grid = data.cast_to_unstructured_grid()
        return Mesh(in_space(grid.points), uint32_copy(np.reshape(grid.cells, (-1, 1)), "cells").ravel(), np.array(grid.celltypes),
                    copied(grid.point_data), copied(grid.cell_data))
    return mesh_of_meshio(data) if all(hasattr(data, name) for name in ("cells", "points", "point_data", "cell_data")) else None


def has_middle_nodes(cells: NDArray[np.uint32], places: Reals | None) -> bool:
    """Whether the last four of eight nodes lie on the sides between the first four."""
    corners, following, middles = cells[:, :4], np.roll(cells[:, :4], -1, axis=1), cells[:, 4:]
    if places is not None:
        starts, ends = places[corners], places[following]
        if (np.linalg.norm(places[middles] - (starts + ends) / 2, axis=2) < np.linalg.norm(ends - starts, axis=2) / 4).all():
            return True
    sides = len(set(map(frozenset, zip(corners.flat, following.flat))))
    return not np.isin(middles, corners).any() and len(np.unique(middles)) == sides != len(np.unique(corners))


def are_tetrahedra(cells: NDArray[np.uint32], places: Reals) -> bool:
    """Whether cells of four nodes are far from flat, and meet in three nodes."""
    legs = places[cells[:, 1:]] - places[cells[:, :1]]
    if np.mean(np.abs(np.linalg.det(legs)) > np.linalg.norm(legs, axis=2).prod(axis=1) / 5) < 0.5:
        return False
    faces = [face for cell in np.unique(np.sort(cells), axis=0).tolist() for face in combinations(cell, 3)]
    return len(set(faces)) < len(faces)


def check_kind(cells: NDArray[np.uint32], places: Reals | None) -> None:
    sample = cells[:SAMPLE]
    if not len(sample) or (places is not None and sample.max() >= len(places)):
        return  # the library refuses these
    if places is not None:
        places = places if np.isfinite(places[sample]).all() else None
    if sample.shape[1] == 8 and has_middle_nodes(sample, places):
        raise ValueError("found cells of eight nodes that look like quadrilaterals with a node on each side, expected hexahedra; give cells[:, :4]")
    if sample.shape[1] == 4 and places is not None and are_tetrahedra(sample, places):
        raise ValueError("found cells of four nodes that look like tetrahedra, expected quadrilaterals")
