"""One solution of edge-matching boards that have clues or few colours, beside a backtracker and a SAT solver."""
import random
import shutil
import statistics
import subprocess
import time
from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations, count, product
from pathlib import Path

from timing import Bench, Command, print_heading, print_row

LIMIT_SECONDS = 10
ROUNDS = 5
SATISFIABLE = 10  # a SAT solver's status
BOARDS = [(10, 14, 15), (12, 17, 25), (14, 22, 40), (8, 3, 0), (10, 4, 0), (12, 3, 0), (14, 4, 0)]  # side, colours, clues


@dataclass
class Puzzle:
    side: int
    pieces: list[list[int]]  # top, left, bottom, right
    clues: list[tuple[int, int, int]]  # piece, cell, turn


def cut(side: int, colours: int, clues: int, chance: random.Random) -> Puzzle:
    board = [[0] * 4 for _ in range(side * side)]
    for cell, sides in enumerate(board):
        if cell + side < len(board):
            sides[2] = board[cell + side][0] = chance.randint(1, colours)
        if (cell + 1) % side:
            sides[3] = board[cell + 1][1] = chance.randint(1, colours)
    homes = [(piece, cell, chance.randrange(4)) for piece, cell in enumerate(chance.sample(range(len(board)), len(board)))]
    return Puzzle(side, [board[cell][-turn:] + board[cell][:-turn] for _, cell, turn in homes], homes[:clues])


def direct_encoding(puzzle: Puzzle) -> str:
    """A variable for each piece in each cell and turn, and for each colour of each joint. A ladder keeps long lists to one choice."""
    side, fresh = puzzle.side, count(1)
    given = {cell: (piece, turn) for piece, cell, turn in puzzle.clues}
    taken = {piece for piece, _ in given.values()}
    joints: dict[tuple[int, int], dict[int, int]] = defaultdict(lambda: defaultdict(lambda: next(fresh)))
    choices: dict[tuple[str, int], list[int]] = defaultdict(list)
    showing: dict[tuple[int, tuple[int, int], int], list[int]] = defaultdict(list)
    clauses: list[list[int]] = []
    for cell, (piece, sides), turn in product(range(side * side), enumerate(puzzle.pieces), range(4)):
        shown = sides[turn:] + sides[:turn]
        outer = [cell < side, cell % side == 0, cell // side == side - 1, cell % side == side - 1]
        if (given[cell] != (piece, turn) if cell in given else piece in taken) or [not label for label in shown] != outer:
            continue
        move = next(fresh)
        choices["cell", cell].append(move)
        choices["piece", piece].append(move)
        for other, label in zip((cell - side, cell - 1, cell + side, cell + 1), shown):
            if label:
                joint = min(cell, other), max(cell, other)
                clauses.append([-move, joints[joint][label]])
                showing[cell, joint, label].append(move)
    for joint, colours in joints.items():
        clauses += ([-a, -b] for a, b in combinations(colours.values(), 2))
        clauses += ([-colours[label], *showing[cell, joint, label]] for cell, label in product(joint, colours))
    for moves in choices.values():
        clauses.append(moves)
        rungs = [next(fresh) for _ in moves]
        clauses += ([-move, rung] for move, rung in zip(moves, rungs))
        for rung, move, higher in zip(rungs, moves[1:], rungs[1:]):
            clauses += [-rung, higher], [-rung, -move]
    return f"p cnf {next(fresh) - 1} {len(clauses)}\n" + "".join(" ".join(map(str, clause)) + " 0\n" for clause in clauses)


def timed(command: Command, source: Path, status: int = 0) -> str:
    """The median of a few runs, or of fewer if they are slow."""
    runs: list[float] = []
    while len(runs) < ROUNDS and sum(runs) < 1:
        with source.open("rb") as stdin:
            start = time.perf_counter()
            try:
                done = subprocess.run(command, stdin=stdin, capture_output=True, timeout=LIMIT_SECONDS)
            except subprocess.TimeoutExpired:
                return f"over {LIMIT_SECONDS} s"
        runs.append(time.perf_counter() - start)
        if done.returncode != status:
            raise RuntimeError(f"{command} ended with status {done.returncode}: {done.stderr!r}")
    return f"{1000 * statistics.median(runs):,.{int(runs[0] < 0.01)}f} ms"


def matching(bench: Bench) -> None:
    print_heading("board", "colours", "clues", "backtracker", "cadical", "gridrec")
    source = bench.scratch / "input"
    for side, colours, clues in BOARDS:
        puzzle = cut(side, colours, clues, random.Random(1))
        text = "".join(" ".join(map(str, row)) + "\n" for row in [[side, side], *puzzle.pieces])
        source.write_text(text)
        fixes = [word for piece, cell, turn in puzzle.clues for word in ("--fix", f"{piece + 1}:{cell // side + 1},{cell % side + 1},{turn}")]
        ours = timed([bench.gridrec, "jigsaw", "--repeats", "--time-limit", "0", *fixes], source)
        source.write_text(text + "".join(" ".join(map(str, clue)) + "\n" for clue in puzzle.clues))
        plain = timed([bench.tool("lookahead")], source)
        source.write_text(direct_encoding(puzzle))
        sat = timed(["cadical", "-q"], source, SATISFIABLE) if shutil.which("cadical") else "not installed"
        print_row(f"{side} × {side}", str(colours), str(clues), plain, sat, ours)
