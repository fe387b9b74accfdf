"""The tables of `points`: its time on large boards, the boards that it solves beside OpenCV, and those with rival answers."""
import cmath
import json
import math
import random
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import accumulate, product

from timing import SHARES, Bench, print_heading, print_row

Cell = tuple[int, int]
Board = list[tuple[complex, Cell | None]]  # a stray has no cell
Cells = dict[int, Cell]  # by the point's place in the board

SEEDS = range(40)
DAMAGE = [("none", 0, 0), ("5% lost", 0.05, 0), ("20% lost", 0.2, 0), ("10% strays", 0, 0.1)]
GOOD_SHARE = 0.98


def photograph(rows: int, columns: int, chance: random.Random, lost: float = 0, strays: float = 0) -> Board:
    """A board with a pitch of about 40 pixels, turned and tilted, through a barrel lens, with noise."""
    side = max(rows, columns)
    turn = cmath.rect(40 * side, chance.uniform(-0.6, 0.6))
    tilt, barrel = cmath.rect(chance.uniform(0.1, 0.45), chance.uniform(0, cmath.tau)), chance.uniform(0.05, 0.3)
    board: Board = []
    for row, column in product(range(rows), range(columns)):
        at = complex(column - columns / 2, row - rows / 2) / side
        at /= 1 + (at * tilt).real
        at = turn * at / (1 + barrel * abs(at) ** 2) + 40 * side * (1 + 1j)
        board.append((at + complex(chance.gauss(0, 0.5), chance.gauss(0, 0.5)), (row, column)))
    xs, ys = [at.real for at, _ in board], [at.imag for at, _ in board]
    extra: Board = [(complex(chance.uniform(min(xs), max(xs)), chance.uniform(min(ys), max(ys))), None)
                    for _ in range(round(strays * len(board)))]
    board = chance.sample(board, len(board) - round(lost * len(board))) + extra
    chance.shuffle(board)
    return board


def clustered(side: int, chance: random.Random) -> Board:
    """Four boards far apart, each with ten times the pitch of the last."""
    board = [(at * 10**i + 10 ** (i + 7), cell) for i in range(4) for at, cell in photograph(side // 2, side // 2, chance)]
    chance.shuffle(board)
    return board


def many_boards(count: int, chance: random.Random) -> Board:
    board = [(at + 2500 * complex(i % 100, i // 100), cell) for i in range(count) for at, cell in photograph(8, 11, chance)]
    chance.shuffle(board)
    return board


def text_of(board: Board) -> str:
    return "".join(f"{at.real:.3f} {at.imag:.3f}\n" for at, _ in board)


def points(bench: Bench, side: int = 1000) -> None:
    print_heading("points", *SHARES)
    chance = random.Random(1)
    small = round(side / 10**0.5)
    makers: list[tuple[str, Callable[[], Board]]] = [
        ("one board", lambda: photograph(small, small, chance)), ("one board", lambda: photograph(side, side, chance)),
        ("a fifth lost", lambda: photograph(side, side, chance)[:4 * side * side // 5]),
        ("boards of 8 × 11", lambda: many_boards(5 * side, chance)),
        ("four boards far apart, with pitches from 1 to 1,000", lambda: clustered(side, chance))]
    for title, make in makers:
        board = make()
        source = bench.scratch / "input"
        source.write_text(text_of(board))
        bench.print_shares(f"{len(board):,}, {title}", "reals", "points", source, len(board), "point")


def components_of(bench: Bench, text: str, *options: str) -> list[Cells]:
    done = subprocess.run([bench.gridrec, "points", "--format", "json", *options], input=text, capture_output=True, text=True)
    if done.returncode not in (0, 1, 3):
        raise RuntimeError(f"points ended with status {done.returncode}: {done.stderr}")
    return [{int(name): (row, column) for name, (row, column) in part["positions"].items()}
            for part in json.loads(done.stdout).get("components", [])]


def by_gridrec(bench: Bench, board: Board) -> Cells:
    return next(iter(components_of(bench, text_of(board))), {})


def by_opencv(board: Board, rows: int, columns: int) -> Cells:
    """It is told the size, gets the centres instead of an image, and may try both of its methods."""
    import cv2
    import numpy

    centres = numpy.array([[[at.real, at.imag]] for at, _ in board], numpy.float32)
    index = {tuple(centre[0]): i for i, centre in enumerate(centres)}
    best: Cells = {}
    for method in (0, cv2.CALIB_CB_CLUSTERING):
        try:
            is_found, found = cv2.findCirclesGrid(centres, (columns, rows), cv2.CALIB_CB_SYMMETRIC_GRID | method, None,
                                                  cv2.CirclesGridFinderParameters())
        except cv2.error:  # some of its failures are assertions
            continue
        cells = {index[tuple(centre[0])]: divmod(i, columns) for i, centre in enumerate(found if is_found else [])
                 if tuple(centre[0]) in index}
        best = max(best, cells, key=lambda answer: share_right(board, answer))
        if share_right(board, best) == 1:
            break
    return best


def share_right(board: Board, cells: Cells) -> float:
    """Of the board's own points, under the turn, mirror and shift that suit the answer best."""
    pairs = [(truth, cells[i]) for i, (_, truth) in enumerate(board) if truth and i in cells]
    shifts = Counter((axis, down, right, truth[0] - down * cell[axis], truth[1] - right * cell[1 - axis])
                     for truth, cell in pairs for axis, down, right in product((0, 1), (1, -1), (1, -1)))
    return max(shifts.values(), default=0) / sum(truth is not None for _, truth in board)


def score(boards: list[Board], solve: Callable[[Board], Cells]) -> list[str]:
    solve(boards[0])  # loads what it needs
    start = time.perf_counter()
    answers = [solve(board) for board in boards]
    seconds = (time.perf_counter() - start) / len(boards)
    solved = sum(share_right(board, cells) >= GOOD_SHARE for board, cells in zip(boards, answers))
    return [f"{solved / len(boards):.0%}", f"{1000 * seconds:,.1f} ms"]


def boards(bench: Bench) -> None:
    """A board is solved if 98% of its points get their true cells. gridrec's time includes its start."""
    print_heading("board", "damage", "gridrec solves", "its time", "findCirclesGrid solves", "its time")
    for (rows, columns), (title, lost, strays) in product([(7, 10), (12, 16)], DAMAGE):
        made = [photograph(rows, columns, random.Random(seed), lost, strays) for seed in SEEDS]
        rival = score(made, lambda board: by_opencv(board, rows, columns)) if find_spec("cv2") else ["not installed", ""]
        print_row(f"{rows} × {columns}", title, *score(made, lambda board: by_gridrec(bench, board)), *rival)
    rivals(bench)


@dataclass
class Scene:
    """Each point's coordinates, and its grid and cell."""

    points: list[tuple[tuple[float, ...], int, Cell]]
    options: tuple[str, ...] = ()


def laid_out(ys: Sequence[float], xs: Sequence[float], chance: random.Random,
             keep: Callable[[int, int], bool] = lambda row, column: True, block: int = 0) -> Scene:
    """Lines at these places, turned, with a jitter of 0.02. With `block`, so many lines each way are a grid of their own."""
    turn, side, scene = cmath.rect(1, chance.uniform(0, cmath.tau)), block or len(xs) + len(ys), Scene([])
    for (row, y), (column, x) in product(enumerate(ys), enumerate(xs)):
        at = turn * complex(chance.gauss(x, 0.02), chance.gauss(y, 0.02))
        if keep(row, column):
            scene.points.append(((at.real, at.imag), row // side * len(xs) + column // side, (row, column)))
    return scene


def with_lanes(chance: random.Random) -> Scene:
    empty = chance.randint(1, 6), chance.randint(1, 10)
    return laid_out(range(8), range(12), chance, lambda row, column: row != empty[0] and column != empty[1])


def uneven(chance: random.Random) -> Scene:
    ys, xs = (list(accumulate(chance.uniform(1, 2.5) for _ in range(count))) for count in (10, 8))
    return laid_out(ys, xs, chance)


def blocks(count: int, side: int, chance: random.Random) -> Scene:
    lines = [i + 2.4 * (i // side) for i in range(count * side)]
    return laid_out(lines, lines, chance, block=side)


def rough(chance: random.Random) -> Scene:
    return Scene([((*at, chance.gauss(0, 2)), grid, cell) for at, grid, cell in laid_out(range(10), range(12), chance).points])


def swath(chance: random.Random) -> Scene:
    """On the plane that touches the globe at any place, with a pitch of 30 km."""
    north, east = cmath.rect(1, chance.uniform(-math.pi / 2, math.pi / 2)), cmath.rect(1, chance.uniform(0, cmath.tau))
    scene = Scene([], ("--geographic",))
    for (x, y), grid, cell in laid_out(range(-6, 6), range(-10, 10), chance).points:
        meridian = north * complex(6371, 30 * y)
        equator = east * complex(meridian.real, 30 * x)
        scene.points.append(((math.degrees(cmath.phase(equator)), math.degrees(math.atan2(meridian.imag, abs(equator)))), grid, cell))
    return scene


KINDS: dict[str, Callable[[random.Random], Scene]] = {
    "8 × 12 with an empty row and an empty column": with_lanes,
    "10 × 8 with gaps from 1 to 2.5": uneven,
    "12 × 12 with half of the points lost": lambda chance: laid_out(range(12), range(12), chance, lambda row, column: chance.random() < 0.5),
    "two panels with a seam of a third of a pitch": lambda chance: laid_out(range(8), [i + i // 6 / 3 for i in range(12)], chance),
    "10 × 12 with a rough z": rough,
    "9 boards of 5 × 5, off each other's lattice": lambda chance: blocks(3, 5, chance),
    "400 boards of 3 × 3, likewise": lambda chance: blocks(20, 3, chance),
    "a swath of 12 × 20 in longitude and latitude": swath,
}


def judge(bench: Bench, scene: Scene, chance: random.Random) -> tuple[bool, bool]:
    """Whether all points get their true grids and cells, and whether any gets a false one."""
    chance.shuffle(scene.points)
    text = "".join(" ".join(map(repr, at)) + "\n" for at, _, _ in scene.points)
    components = components_of(bench, text, *scene.options)
    placed, is_wrong = 0, False
    for cells in components:
        board: Board = [(0, scene.points[i][2]) for i in cells]
        is_wrong |= len({scene.points[i][1] for i in cells}) > 1 or share_right(board, dict(enumerate(cells.values()))) < 1
        placed += len(cells)
    is_whole = placed == len(scene.points) and len(components) == len({grid for _, grid, _ in scene.points})
    return is_whole and not is_wrong, is_wrong


def rivals(bench: Bench) -> None:
    print_heading("kind", "wholly right", "wrong with exit 0")
    for title, make in KINDS.items():
        verdicts = [judge(bench, make(chance), chance) for chance in map(random.Random, range(100))]
        print_row(title, *(f"{sum(column) / len(verdicts):.0%}" for column in zip(*verdicts)))
