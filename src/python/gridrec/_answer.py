"""The library's answers: their tables, verdicts, notes and pictures."""
from __future__ import annotations

import enum
import math
import os
import warnings
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._keywords import in_keywords

Integers = NDArray[np.int64]
Reals = NDArray[np.float64]


class Field(enum.IntEnum):
    """GridrecField, whose numbers never change."""

    (NOTES, WITNESS, SHAPES, COUNTS, CONTENTS, TURNS, FLIPPED, CHIPS, WHOLE, FOREIGN, MISFITS, NAMES, NUMBERS, POSITIONS,
     LATTICES, WRAPS, UNIQUENESS, EDGES, DROPPED, COORDINATES, FITS, MISSING, MISSING_AT, NODES, CELLS, INTERFACES, PATCHES,
     PATCH_NAMES, LEFT_OUT, SPACINGS, MODELS, FITTED, WELLS, STEPS, BONDS, DOUBTFUL, TILE, FILES) = range(38)


class NoSolution(Exception):
    """The input is well-formed, but has no solution. The message says why.

    `witness` lists the nodes, pieces, crossings or mesh cells at the fault, and is empty if the reason names none.
    """

    def __init__(self, reason: str, witness: Sequence[Hashable] = ()) -> None:
        super().__init__(reason)
        self.witness = list(witness)


class Undecided(Exception):
    """A search ended at its time limit, or with neither a solution nor evidence against one."""


class Note(UserWarning):
    """Something that is no fault but worth knowing, such as a guess about a file."""


class Answer:
    """One GridrecAnswer."""

    def __init__(self, handle: object) -> None:
        self.handle = handle

    @classmethod
    def of(cls, solve: Callable[..., object], *arguments: object) -> Answer:
        try:
            return cls(solve(*arguments))
        except ValueError as error:
            raise ValueError(in_keywords(str(error))) from None

    @classmethod
    def of_file(cls, command: str, path: str | bytes | os.PathLike[Any], options: bytes) -> Answer:
        return cls.of(_core.solve_file, command, os.fsencode(path), options)

    def strings(self, field: Field) -> list[str]:
        table = _core.table(self.handle, field)
        return table if isinstance(table, list) else []

    def _numbers(self, field: Field, dtype: type[np.generic]) -> NDArray[Any]:
        table = _core.table(self.handle, field)
        assert isinstance(table, tuple)
        columns, items = table
        return np.frombuffer(items, dtype).reshape(-1, max(columns, 1))

    def integers(self, field: Field) -> Integers:
        return self._numbers(field, np.int64)

    def reals(self, field: Field) -> Reals:
        return self._numbers(field, np.float64)

    def column(self, field: Field) -> Integers:
        return self.integers(field)[:, 0]

    def shapes(self) -> list[tuple[int, ...]]:
        return [tuple(filter(None, shape)) for shape in self.integers(Field.SHAPES).tolist()]

    def settle(self, name: Callable[[int], Hashable] = int, allows_none: bool = False) -> str | None:
        """Warns of the notes, and raises the verdict. If no solution is an answer too, it returns the reason."""
        for note in self.strings(Field.NOTES):
            warnings.warn(in_keywords(note), Note, stacklevel=3)
        verdict = _core.verdict(self.handle)
        if verdict is None:
            return None
        is_undecided, reason = verdict[0], in_keywords(verdict[1])
        if is_undecided:
            raise Undecided(reason)
        if not allows_none:
            raise NoSolution(reason, [name(index) for index in self.column(Field.WITNESS).tolist()])
        return reason


def split(items: NDArray[Any], shapes: Sequence[tuple[int, ...]]) -> list[NDArray[Any]]:
    """Cuts a table's rows into arrays of these shapes."""
    arrays, start = [], 0
    for shape in shapes:
        arrays.append(items[start:(start := start + math.prod(shape))].reshape(shape + items.shape[1:]))
    return arrays


class Result:
    """What all results share. Their attributes are worked out when they are first used."""

    def __init__(self, answer: Answer) -> None:
        self._answer = answer

    def render(self, format: str = "svg") -> bytes:
        """What the command writes with this --format. ValueError lists the formats."""
        return self.render_files(format, "answer")["answer"]

    def render_files(self, format: str, name: str) -> dict[str, bytes]:
        """The same with all the files of a format that has several, such as "vtm", by their relative paths. `name` is the main file's."""
        if "_answer" not in vars(self):
            raise ValueError("a copied or unpickled result keeps only its attributes")
        return _core.render_files(self._answer.handle, format, os.fsencode(name))

    def _repr_svg_(self) -> str | None:
        try:
            return self.render("svg").decode()
        except ValueError:  # too large to draw; the notebook then shows the repr
            return None

    def __getstate__(self) -> dict[str, object]:
        for name in dir(type(self)):
            if isinstance(getattr(type(self), name), cached_property):
                getattr(self, name)
        return {name: value for name, value in vars(self).items() if name not in ("_answer", "_given")}
