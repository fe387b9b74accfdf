"""Prints the tables of docs/performance.md: bench.py BUILD_FOLDER [TABLE...]"""
import itertools
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from boards import boards, points
from matching import matching
from package import python
from pictures import picture_speed, pictures
from planted import damage, repair
from timing import SHARES, Bench, Command, memory, milliseconds, print_heading, print_row

ROOT = Path(__file__).resolve().parents[2]
RIVAL_SECONDS = 30
Pieces = list[list[int]]


def make_problem(bench: Bench, problem: str, rows: int, columns: int) -> Path:
    return bench.make([bench.gridrec, "gen", problem, "--size", f"{rows}x{columns}"])


def problems(bench: Bench) -> None:
    """The contest's sizes, and thirty times as much."""
    print_heading("input", *SHARES)
    for problem, rows, columns in [("jigsaw", 500, 600), ("jigsaw", 1, 300_000), ("jigsaw", 3000, 3000),
                                   ("ninja", 100, 100), ("ninja", 1000, 1000), ("ninja", 3000, 3000)]:
        bench.print_shares(f"{problem} {rows:,} × {columns:,}", "numbers", problem, make_problem(bench, problem, rows, columns),
                           rows * columns)


def references(bench: Bench) -> None:
    print_heading("input", "reference, in times gridrec's")
    for problem, rows, columns in [("jigsaw", 500, 600), ("ninja", 100, 100)]:
        _, reference = bench.compare([[bench.gridrec, problem], [bench.tool(f"reference_{problem}")]],
                                     make_problem(bench, problem, rows, columns))
        print_row(f"{problem} {rows:,} × {columns:,}", f"{reference.share:.1f}")


def domino(bench: Bench) -> None:
    print_heading("input", "`--version`", "gridrec", "share", "reference's share")
    start_up, ours, reference = bench.compare(
        [[bench.gridrec, "--version"], [bench.gridrec, "domino"], [bench.tool("reference_domino")]],
        ROOT / "tests/data/domino/slowest.in")
    print_row("domino, slowest board", milliseconds(start_up), milliseconds(ours), f"{ours.share:.2f}",
              f"{reference.share:.2f}")


def colliding_word(label: int) -> str:
    """All of these have one hash under g_str_hash, since 33·'a' + 'z' = 33·'b' + 'Y'."""
    return "".join("az" if label >> bit & 1 else "bY" for bit in range(20))


def shapes(bench: Bench) -> None:
    """The contest's largest jigsaw in the forms that might be slow."""
    text = make_problem(bench, "jigsaw", 500, 600).read_text()
    pieces = [[int(word) for word in line.split()] for line in text.splitlines()[1:]]
    rank: dict[int, int] = {0: 0}
    for piece in pieces:
        for label in piece:
            rank.setdefault(label, len(rank))
    mirrored = pieces[:-1] + [pieces[-1][::-1]]
    forms: list[tuple[str, Pieces, Callable[[int], object]]] = [
        ("sorted labels", pieces, lambda label: rank[label]),
        ("reversed labels", pieces, lambda label: len(rank) - rank[label]),
        ("sparse labels, 9 digits", pieces, lambda label: label * 1601),
        ("sparse labels, 16 digits", pieces, lambda label: label << 32),
        ("words", pieces, lambda label: f"edge{label}"),
        ("40-letter words that collide in `g_str_hash`", pieces, colliding_word),
        ("last piece mirrored", mirrored, int),
        ("one more piece, loose", pieces + [[0, 0, 0, 0]], int),
    ]
    print_heading("jigsaw 500 × 600", "floor", "gridrec", "share")
    for title, box, rename in forms:
        source = bench.scratch / "input"
        source.write_text(f"{len(box)}\n" + "".join(
            " ".join(str(label and rename(label)) for label in piece) + "\n" for piece in box))
        floor_command: Command = [bench.tool("scanf_floor"), "words" if "words" in title else "numbers"]
        floor, ours = bench.compare([floor_command, [bench.gridrec, "jigsaw"]], source)
        print_row(title, milliseconds(floor), milliseconds(ours), f"{ours.share:.2f}")


# It must be told the shape, and can only say yes or no to a complete one.
BLISS = """
import igraph, sys
graph = igraph.Graph.Read_Edgelist(sys.stdin, directed=False)
sys.exit(not graph.isomorphic_bliss(igraph.Graph.Lattice([1000, 1000], circular=True)))
"""


def time_bliss(source: Path) -> str:
    if not find_spec("igraph"):
        return "not installed"
    start = time.perf_counter()
    try:
        with source.open("rb") as stdin:
            subprocess.run([sys.executable, "-c", BLISS], stdin=stdin, check=True, timeout=RIVAL_SECONDS)
    except subprocess.TimeoutExpired:
        return f"over {RIVAL_SECONDS} s"
    return f"{time.perf_counter() - start:.1f} s"


def star_edges(shape: tuple[int, ...]) -> str:
    """One and two steps along each axis, shuffled."""
    chance = random.Random(1)
    cells = list(itertools.product(*map(range, shape)))
    name = dict(zip(cells, chance.sample(range(len(cells)), len(cells))))
    lines = [f"{name[cell]} {name[end]}\n" for cell in cells for axis in range(len(shape)) for step in (1, 2)
             if (end := (*cell[:axis], cell[axis] + step, *cell[axis + 1:])) in name]
    chance.shuffle(lines)
    return "".join(lines)


def recover(bench: Bench) -> None:
    def made(kind: str, rows: int, columns: int = 1000) -> Path:
        return bench.make([bench.tool("make_input"), kind, str(rows), str(columns)])

    print_heading("graph", *SHARES)
    source = made("torus", 1000)
    bench.print_shares("torus 1,000 × 1,000", "numbers", "recover", source, 10**6)
    source.write_text(re.sub(r"\b(?=\d)", "v", source.read_text()))
    bench.print_shares("the same, with words as names", "words", "recover", source, 10**6)
    for rows, columns in ((100, 1000), (1000, 1000), (2000, 5000)):
        bench.print_shares(f"grid {rows:,} × {columns:,}, 5% of edges missing", "numbers", "recover", made("gaps", rows, columns),
                           rows * columns)
    bench.print_shares("heavy-hex, a million vertices", "numbers", "recover", made("heavy-hex", 800), 10**6)
    source.write_text(star_edges((50, 60, 70)))
    bench.print_shares("a learnt star of 13 points, 50 × 60 × 70", "numbers", "recover", source, 50 * 60 * 70)


def bliss(bench: Bench) -> None:
    print_heading("graph", "igraph's bliss")
    print_row("torus 1,000 × 1,000", time_bliss(bench.make([bench.tool("make_input"), "torus", "1000", "1000"])))


def repair_speed(bench: Bench) -> None:
    print_heading("`--repair`, 2% of edges lost and 1% false", "floor", "gridrec", "share", "gridrec's peak")
    for side in (316, 1000):
        source = bench.make([bench.tool("make_input"), "miswired", str(side), str(side)])
        floor, ours = bench.compare([[bench.tool("scanf_floor")], [bench.gridrec, "recover", "--repair"]], source)
        print_row(f"grid {side:,} × {side:,}", milliseconds(floor), milliseconds(ours), f"{ours.share:.2f}",
                  memory(ours, side * side))


def make_vtu(path: Path, side: int) -> Path:
    """A shuffled sheet with a field on its points and one on its cells, compressed as ParaView's files are."""
    import meshio
    import numpy

    chance = numpy.random.default_rng(1)
    number = chance.permutation((side + 1) ** 2).reshape(side + 1, side + 1)
    x, y = numpy.indices(number.shape) / side
    nodes = numpy.empty((number.size, 3))
    nodes[number] = numpy.stack([x, y, numpy.sin(3 * x) * numpy.cos(2 * y)], axis=-1)
    quads = numpy.stack([number[:-1, :-1], number[1:, :-1], number[1:, 1:], number[:-1, 1:]], axis=-1).reshape(-1, 4)
    meshio.Mesh(nodes, [("quad", chance.permutation(quads))], point_data={"height": nodes[:, 2]},
                cell_data={"pressure": [chance.random(len(quads))]}).write(path, binary=True, compression="zlib")
    return path


def mesh(bench: Bench) -> None:
    """OBJ to structured VTK and .vtu to .npz, against meshio only reading the file."""
    def add_row(source: Path, cells: int, form: str, has_rival: bool) -> None:
        commands: list[Command] = [[bench.gridrec, "mesh", "--format", form]]
        if has_rival:
            commands.insert(0, [sys.executable, "-c", "import meshio, sys; meshio.read(sys.argv[1])", source])
        *rival, ours = bench.compare(commands, source)
        print_row(f"{cells:,}, {source.suffix} to .{form}", milliseconds(ours), milliseconds(rival[0]) if rival else "",
                  f"{ours.share:.2f}" if rival else "", memory(ours, cells))

    has_meshio = find_spec("meshio") is not None
    print_heading("quads", "gridrec", "meshio, reading", "share", "gridrec's peak")
    add_row(bench.make([bench.tool("make_input"), "quads", "1000", "1000"], "input.obj"), 10**6, "vtk", has_meshio)
    if has_meshio:
        add_row(make_vtu(bench.scratch / "input.vtu", 1000), 10**6, "npz", True)


def edge_matching_set(size: int, rim_colours: int, inner_colours: int) -> str:
    """Framed, with colours of its own between the border's pieces, as in Eternity II."""
    chance = random.Random(3)
    sides = {(row, column): [0] * 4 for row in range(size) for column in range(size)}
    for (row, column), piece in sides.items():
        for side, other, line in ((2, (row + 1, column), column), (3, (row, column + 1), row)):
            if other in sides:
                on_rim = line in (0, size - 1)
                colour = 1 + int(chance.random() * rim_colours) if on_rim else 9 + int(chance.random() * inner_colours)
                piece[side] = sides[other][side - 2] = colour
    return f"{size} {size}\n" + "".join(" ".join(map(str, piece)) + "\n" for piece in sorted(sides.values()))


def searches(bench: Bench) -> None:
    print_heading("search", "plain backtracker", "gridrec", "times faster")
    source = bench.scratch / "input"
    source.write_text(edge_matching_set(6, 3, 5))
    plain, ours = bench.compare([[bench.tool("backtracker")], [bench.gridrec, "jigsaw", "--repeats", "--count"]], source)
    print_row("count a 6 × 6 edge-matching set", milliseconds(plain), milliseconds(ours), f"{1 / ours.share:.1f}")
    for name, options in (("double10-b", []), ("double14", ["--first"])):
        ours, = bench.compare([[bench.gridrec, "domino", *options]], ROOT / f"tests/data/domino/sets/{name}.in")
        print_row(" ".join(["domino", *options, f"{name}.in"]), "", milliseconds(ours), "")


TABLES = {table.__name__.replace("_", "-"): table
          for table in (problems, references, domino, shapes, recover, bliss, damage, repair, repair_speed, points, boards, mesh,
                        pictures, picture_speed, python, searches, matching)}


def main(build: Path, names: list[str]) -> None:
    if unknown := set(names) - set(TABLES):
        sys.exit(f"no table {', '.join(sorted(unknown))}; there are {', '.join(TABLES)}")
    with tempfile.TemporaryDirectory() as scratch:
        for name in names or TABLES:
            TABLES[name](Bench(build, Path(scratch)))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
