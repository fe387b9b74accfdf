"""The three problems."""
from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._answer import Answer, Field, Integers, Result, split
from ._frames import frame_of
from ._inputs import PATH_TYPES, Path, Rows, check_present, fits_uint32, is_whole, listed, table_of, uint32_copy, whole
from ._keywords import flags, joined, options

# What the library reads as one word, and as it stands.
WORD = re.compile(r'[^\s,;"\x00-\x1f\x7f\ufeff]+')
# As in a file's titles.
SIDE_TITLES = {"N": "[ntu]|{}(north|top|up|upper){}", "W": "[wl]|{}(west|left){}", "S": "[sbd]|{}(south|bottom|down|lower){}", "E": "[er]|{}(east|right){}"}


class Puzzle(Result):
    """`reason` says why `count` is 0, and is None otherwise."""

    def __init__(self, answer: Answer, reason: str | None) -> None:
        super().__init__(answer)
        self.reason = reason

    def _grids(self, field: Field) -> list[Integers]:
        return split(self._answer.column(field), self._answer.shapes())

    def _count(self, index: int) -> int | None:
        counts = self._answer.strings(Field.COUNTS)
        return 0 if self.reason else parse_count(counts[index]) if index < len(counts) else None

    @cached_property
    def count(self) -> int | None:
        """The number of solutions, if they were counted."""
        return self._count(0)

    def __repr__(self) -> str:
        facts = [" x ".join(map(str, shape)) for shape in self._shapes[:1]]
        facts += [] if self.count is None or self.count.bit_length() > 1000 else [f"count {self.count}"]
        return f"<{type(self).__name__}: {', '.join(facts)}>"

    @cached_property
    def _shapes(self) -> list[tuple[int, ...]]:
        return self._answer.shapes()


def parse_count(digits: str) -> int:
    """int() refuses more than 4,300 digits, which alike pieces can reach."""
    count = 0
    for start in range(0, len(digits), 500):
        part = digits[start:start + 500]
        count = count * 10 ** len(part) + int(part)
    return count


def first_of(grids: Sequence[Integers]) -> Integers:
    return grids[0] if grids else np.empty((0, 0), np.int64)


@dataclass(frozen=True, eq=False)
class Board:
    """A solution or an island. Pieces count from 1, a turn is the index of the side at the top, and a hole has -1 in both."""

    pieces: Integers
    turns: Integers
    flipped: NDArray[np.bool_]


class Jigsaw(Puzzle):
    """The result of jigsaw(). `pieces`, `turns` and `flipped` are those of the first board, and are empty after a count."""

    @cached_property
    def boards(self) -> list[Board]:
        """The solution, with `all` each solution, or with `partial` each island, the largest first."""
        return [Board(pieces, turns, flipped > 0)
                for pieces, turns, flipped in zip(self._grids(Field.CONTENTS), self._grids(Field.TURNS), self._grids(Field.FLIPPED))]

    @cached_property
    def pieces(self) -> Integers:
        """Rows of piece numbers, from 1."""
        return first_of(self._grids(Field.CONTENTS))

    @cached_property
    def turns(self) -> Integers:
        """The index of each piece's side at the top."""
        return first_of(self._grids(Field.TURNS))

    @cached_property
    def flipped(self) -> NDArray[np.bool_]:
        """Whether each piece is flipped over."""
        return first_of(self._grids(Field.FLIPPED)) > 0

    @property
    def islands(self) -> list[Board]:
        """`boards`, by the name that they have with `partial`."""
        return self.boards

    @cached_property
    def whole(self) -> bool:
        """False if `partial` could make no whole puzzle."""
        return bool(self._answer.column(Field.WHOLE).any())

    @cached_property
    def foreign(self) -> Integers:
        """The pieces that no chain of labels joins to the first island."""
        return self._answer.column(Field.FOREIGN)

    @cached_property
    def misfits(self) -> Integers:
        """The other pieces that fit nowhere."""
        return self._answer.column(Field.MISFITS)


class Ninja(Puzzle):
    """The result of ninja()."""

    @cached_property
    def maps(self) -> list[Integers]:
        """The smallest map, or with `all` each of the eight."""
        return self._grids(Field.CONTENTS)

    @property
    def crossings(self) -> Integers:
        """The smallest map, as rows of crossings; empty after a count."""
        return first_of(self.maps)


class Domino(Puzzle):
    """The result of domino(). `count` is 0, and `pips` is empty, if the board has no filling."""

    @cached_property
    def classes(self) -> int | None:
        """The number of fillings apart from renaming the numbers, if they were counted."""
        return self._count(1)

    @cached_property
    def fillings(self) -> list[Integers]:
        """One filling, or with `all` one of each class."""
        return self._grids(Field.CONTENTS)

    @property
    def pips(self) -> Integers:
        """The number in each cell of the first filling; -1 for an empty cell."""
        return first_of(self.fillings)

    @cached_property
    def chips(self) -> Integers:
        """Each cell's chip in that filling, from 0 in reading order. With `outline` the search finds them."""
        return first_of(self._grids(Field.CHIPS))


def spell(label: object, what: str, hash_is_text: bool) -> str:
    word = str(label)
    is_label = isinstance(label, (str, int, np.integer)) or (isinstance(label, (float, np.floating)) and is_whole(np.asarray(label)))
    if not is_label or not WORD.fullmatch(word) or (word.startswith("#") and not hash_is_text):
        raise ValueError(f"found {label!r:.80} among the {what}, expected an integer or one word")
    return str(int(label)) if isinstance(label, (float, np.floating)) else word


def shielded(word: str) -> str:
    """Quotes keep a label's brackets from being read as those of a list."""
    return f'"{word}"' if re.search(r"[][(){}]", word) else word


def check_titles(titles: Sequence[str], sides: str) -> None:
    """Sides that are read in another order would give the mirror image."""
    order = "".join(side for title in titles for side, pattern in SIDE_TITLES.items()
                    if re.fullmatch(pattern.format("(.*[^a-z])?", "([^a-z].*)?"), title))
    if sorted(order) == sorted(SIDE_TITLES) and order != sides.upper():
        raise ValueError(f"found titles in the order {order}, expected {sides}; sides={order!r} reads this table")


def solve_pieces(pieces: object, words: bytes, hash_is_text: bool) -> Answer:
    table = table_of(pieces, "pieces", [4])
    if table.dtype.kind not in "iu" and not hasattr(pieces, "__array__"):
        table = np.array(pieces, object)  # NumPy would round large integers, and turn numbers beside words into words
    if table.dtype.kind not in "OU":
        table = whole(table, "pieces")
        if fits_uint32(table):
            return Answer.of(_core.solve_puzzle, "jigsaw", uint32_copy(table, "pieces"), 4, words)
    lines = [" ".join(shielded(spell(label, "labels", hash_is_text)) for label in piece) for piece in table.tolist()]
    return Answer.of(_core.solve_text, "jigsaw", "pieces", "\n".join([str(len(lines)), *lines]), words)


def jigsaw(pieces: Rows | Path, *, partial: bool = False, count: bool = False, first: bool = False, all: bool = False,
           sides: str | None = None, border: int | str | None = None, repeats: bool = False,
           size: str | tuple[int, int] | None = None, signed: bool = False, unframed: bool = False, no_turn: bool = False,
           flips: bool = False, border_inside: bool = False, fix: str | Iterable[str | Sequence[int | str]] | None = None,
           pair: str | tuple[str, str] | None = None, distinct: bool = False, turns: bool = False,
           time_limit: float | None = None, threads: int | None = None, encoding: str | None = None) -> Jigsaw:
    """Assembles square pieces into a rectangle.

    `pieces` is n × 4, with each piece's labels counter-clockwise, or the path of a file. A label is
    an integer or a word that two sides share, and 0 is a straight side.

    partial        assemble what can be assembled, into `islands`
    count, first, all   only count the solutions, find one, or list them all in `boards`
    sides          the order of a piece's sides, such as "NESW"
    border         the label of a straight side
    repeats        let labels repeat; the next nine imply this
    size           the board's (rows, columns)
    signed         make a label meet its negative
    unframed       drop the straight border
    no_turn        let pieces lie only as they are listed
    flips          let pieces be flipped over
    border_inside  let the border's label meet itself inside too
    fix            given pieces, each as (piece, row, column) or (piece, row, column, turn), from 1 but for the turn
    pair           the marks of two halves that meet, such as ("head", "tail") or "head:tail"; or "case"
    distinct       count and list each picture once, however the board is turned and equal pieces are exchanged
    turns          render("text") shows each piece's turn
    time_limit     in seconds; 10 by default, 0 for none
    threads        by default, one for each usable core
    encoding       of a file that is not UTF-8 and has no mark, by iconv's name

    Raises NoSolution if the puzzle is impossible, except that a count is then 0.

    >>> jigsaw([(0, 0, 0, 7), (0, 7, 0, 0)]).pieces.tolist()
    [[1, 2]]
    """
    given = () if fix is None else [fix] if isinstance(fix, str) else fix
    clues = [clue if isinstance(clue, str) else str(joined(clue, ",")).replace(",", ":", 1) for clue in given]
    words = flags(partial=partial, count=count, first=first, all=all, repeats=repeats, signed=signed, unframed=unframed, no_turn=no_turn,
                  flips=flips, border_inside=border_inside, distinct=distinct, turns=turns)
    words += options(sides=sides, border=border, size=joined(size, "x"), fix=clues, pair=joined(pair, ":"),
                     time_limit=time_limit, threads=threads, encoding=encoding)
    if isinstance(pieces, PATH_TYPES):
        answer = Answer.of_file("jigsaw", pieces, words)
    else:
        if frame := frame_of(pieces):
            check_titles(frame.words, sides or "NWSE")
        answer = solve_pieces(listed(pieces), words, str(border).startswith("#"))
    return Jigsaw(answer, answer.settle(allows_none=count))


def ninja(streets: Rows | Path, *, count: bool = False, first: bool = False, all: bool = False,
          time_limit: float | None = None, threads: int | None = None, encoding: str | None = None) -> Ninja:
    """Maps a square city from its streets.

    `streets` is the 2N(N - 1) pairs of neighbours among N × N crossings that are numbered from 1,
    or the path of a file. `count`, `first`, `all`, `time_limit`, `threads` and `encoding` are as for jigsaw().

    Raises NoSolution if the streets form no such grid.

    >>> ninja([(1, 3), (3, 2), (2, 4), (4, 1)]).crossings.tolist()
    [[1, 3], [4, 2]]
    """
    words = flags(count=count, first=first, all=all) + options(time_limit=time_limit, threads=threads, encoding=encoding)
    if isinstance(streets, PATH_TYPES):
        answer = Answer.of_file("ninja", streets, words)
    else:
        answer = Answer.of(_core.solve_puzzle, "ninja", uint32_copy(table_of(streets, "streets", [2]), "streets"), 2, words)
    return Ninja(answer, answer.settle())


def solve_rows(rows: Sequence[str], words: bytes) -> Answer:
    lines = [row.split() for row in rows]
    is_spaced = any(len(line) > 1 for line in lines)
    board = [line if is_spaced else list("".join(line)) for line in lines]
    for number, line in enumerate(board):
        if len(line) != len(board[0]):
            raise ValueError(f"found {len(line)} cells in row {number}, expected {len(board[0])} as in row 0")
        for cell in line:
            spell(cell, "cells", hash_is_text=True)
    text = "".join(" ".join(line) + "\n" for line in lines)
    return Answer.of(_core.solve_text, "domino", "rows", f"{len(board)} {len(board[0])}\n{text}", words)


def solve_board(rows: object, words: bytes, is_outline: bool) -> Answer:
    if isinstance(rows, (Sequence, np.ndarray)) and (lines := np.asarray(rows)).ndim == 1 and lines.dtype.kind in "OU":
        check_present(lines, "rows")
        return solve_rows(list(map(str, lines.tolist())), words)
    table = table_of(rows, "cells", None)
    if table.dtype.kind == "U":
        return solve_rows(list(map(" ".join, table.tolist())), words)
    chips = uint32_copy(table.astype(np.uint8) if table.dtype == bool else table, "cells")
    if is_outline and chips.size:
        return solve_rows(list(map("".join, np.where(chips, "#", ".").tolist())), words)
    return Answer.of(_core.solve_puzzle, "domino", chips, chips.shape[1], words)


def domino(rows: Sequence[str] | Rows | Path, *, outline: bool = False, count: bool = False, first: bool = False,
           all: bool = False, time_limit: float | None = None, threads: int | None = None, encoding: str | None = None) -> Domino:
    """Counts and finds the ways to lay a set of dominoes on a board so that it splits into 2 × 2 squares of one number.

    `rows` is a list of strings, with "." for an empty cell and one letter on both cells of each
    chip, or with names that spaces separate. It may also be an array with a chip's number or 0 in
    each cell, or the path of a file.

    outline   the rows give only the shape, with "#" or a true value for a cell, and the search finds the chips too
    count, first, all   only count the fillings, find one without counting, or list one of each class
    time_limit, threads, encoding   as for jigsaw()

    A board without a filling has the count 0. With `first` or `all`, it raises NoSolution.

    >>> domino([".aa.", ".bc.", "dbce", "dffe"]).count
    6
    """
    words = flags(outline=outline, count=count, first=first, all=all) + options(time_limit=time_limit, threads=threads, encoding=encoding)
    if isinstance(rows, PATH_TYPES):
        answer = Answer.of_file("domino", rows, words)
    else:
        answer = solve_board(listed(rows), words, outline)
    return Domino(answer, answer.settle(allows_none=not (first or all)))
