"""points()."""
from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from . import _core
from ._answer import Answer, Field, Integers, Reals
from ._frames import Columns
from ._inputs import PATH_TYPES
from ._keywords import Axes, file_options, flags, joined, options
from ._layout import Component, Layout
from ._point_inputs import Cloud, cloud_of


@dataclass(frozen=True)
class PointComponent(Component):
    """One grid of points.

    `pitch` is the median distance between rows and between columns, and `angle` the degrees from +x
    towards +y in which the columns count; on the globe, metres and degrees from east. `model` is
    "affine", "curved", "separable" or "grown".
    """

    pitch: tuple[float, float]
    angle: float
    model: str


class PointLayout(Layout):
    """The result of points(): `cells`, `grid()`, `component_of`, `components`, `strays` and `missing`."""

    def __init__(self, answer: Answer, cloud: Cloud | None, is_named: bool) -> None:
        super().__init__(answer)
        self._is_from_file = cloud is None
        self._names = cloud.names if cloud else answer.strings(Field.NAMES) if is_named else None
        self._index = cloud.index if cloud else None

    @property
    def _keys(self) -> list[Sequence[Hashable]]:
        return [keys for keys in (self._names, self._index) if keys is not None]

    @cached_property
    def nodes(self) -> Sequence[Hashable]:
        """The points' indices, or the names that `name` picked."""
        return self._names or range(len(self.cells))

    @cached_property
    def components(self) -> Sequence[PointComponent]:
        """The largest first."""
        answer = self._answer
        return [PointComponent(part.lattice, part.shape, part.wraps, part.unique, (down, across), angle, model)
                for part, (down, across, angle), model
                in zip(self._read_components(), answer.reals(Field.SPACINGS).tolist(), answer.strings(Field.MODELS))]

    @cached_property
    def points(self) -> Reals:
        """The coordinates, as they were given or read."""
        return self._answer.reals(Field.COORDINATES)

    @cached_property
    def strays(self) -> Integers:
        """The indices of the points that are on no grid."""
        return np.flatnonzero(self.component_of < 0)

    @cached_property
    def fits(self) -> Reals:
        """For each component, how far its points lie from where its model puts them, in steps: rms and worst."""
        return self._answer.reals(Field.FITS)

    @cached_property
    def missing(self) -> Integers:
        """The component, row and column of each cell within a grid's outline that has no point."""
        return self._answer.integers(Field.MISSING)

    @cached_property
    def missing_at(self) -> Reals:
        """Where those points would lie."""
        return self._answer.reals(Field.MISSING_AT)

    @cached_property
    def _details(self) -> Reals:
        return self._answer.reals(Field.FITTED)

    @cached_property
    def fitted(self) -> Reals:
        """Where the other points put each point. A stray has NaN, as has a z that was not used."""
        return self._details[:, 1:].copy()

    @cached_property
    def residuals(self) -> Reals:
        """Each point's distance from there, in the input's units or on the globe in metres. A stray has NaN."""
        return self._details[:, 0].copy()

    @cached_property
    def wells(self) -> list[str]:
        """Each point's cell as on a plate, such as "A1". A stray's is empty."""
        return self._answer.strings(Field.WELLS)


def points(xy: Any, *, lattice: str | None = None, size: str | tuple[int, int] | None = None,
           geographic: bool = False, details: bool = False, transpose: bool = False, flip: Axes = None,
           time_limit: float | None = None, threads: int | None = None, columns: Columns = None,
           name: int | str | None = None, header: bool | None = None, delimiter: str | None = None,
           encoding: str | None = None) -> PointLayout:
    """Finds the row and column of each point that lies on a grid, from its coordinates alone.

    `xy` is an n × 2, n × 3 or n × 1 × 2 array, a data frame or a dict of columns, or the path of a
    table. Columns count along the grid's direction that is nearest to +x, and rows along the
    other, towards +y.

    lattice     "square" or "triangular"; else it is recognised
    size        the (rows, columns) of the one grid to find; the other points are strays
    geographic  x and y are longitude and latitude in degrees
    details     render("csv") and render("json") add the wells, residuals and fitted places
    transpose   swap rows and columns
    flip        then reverse the rows (0), the columns (1) or both
    time_limit  in seconds; 10 for each million points by default, 0 for none
    threads     by default, one for each usable core
    columns     those of the coordinates: titles, or numbers from 1; else titles such as x and y decide
    name        the column that names the points
    header, delimiter   for a file, where its form would else be guessed
    encoding    of a file that is not UTF-8 and has no mark, by iconv's name

    Raises NoSolution if the points show no grid, and Undecided if they show two equally well.

    >>> points([(x, y) for y in (0, 5, 10) for x in (0, 5, 10)]).cells[:4].tolist()
    [[0, 0], [0, 1], [0, 2], [1, 0]]
    """
    words = flags(transpose=transpose, details=details) + file_options(header, delimiter, encoding)
    words += options(lattice=lattice, size=joined(size, "x"), flip=flip, time_limit=time_limit, threads=threads)
    cloud = None
    if isinstance(xy, PATH_TYPES):
        answer = Answer.of_file("points", xy, words + flags(geographic=geographic) + options(columns=joined(columns, ","), name=name))
    else:
        cloud = cloud_of(xy, columns, name)
        words += flags(geographic=geographic or cloud.is_geographic)
        answer = Answer.of(_core.solve_points, cloud.coordinates, cloud.coordinates.shape[1], words)
    answer.settle()
    return PointLayout(answer, cloud, name is not None)
