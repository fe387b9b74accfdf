"""A call of the Python package against the command, on the same input."""
import random
import statistics
import sys
import time
import warnings
from collections import deque
from collections.abc import Callable
from pathlib import Path

from boards import photograph, text_of
from timing import Bench, print_heading, print_row

TESTS = Path(__file__).resolve().parents[1]
ROUNDS = 5


def seconds_of(call: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    start = clock()
    call()
    return clock() - start


def python(bench: Bench) -> None:
    sys.path += [str(TESTS / "cli"), str(TESTS / "python")]
    import networkx
    import numpy
    from staged import gridrec

    def add_row(title: str, command: str, source: Path, call: Callable[[], object]) -> None:
        rounds = [(bench.run_once([bench.gridrec, command], source)[0], seconds_of(call)) for _ in range(ROUNDS)]
        program, package = map(statistics.median, zip(*rounds))
        print_row(title, f"{1000 * program:,.0f} ms", f"{1000 * package:,.0f} ms", f"{statistics.median(b / a for a, b in rounds):.2f}")

    warnings.simplefilter("ignore", gridrec.Note)
    print_heading("a million points or edges", "command", "call", "share")
    source = bench.scratch / "input"
    source.write_text(text_of(photograph(1000, 1000, random.Random(1))))
    xy = numpy.loadtxt(source)
    add_row("`points(array).cells`", "points", source, lambda: gridrec.points(xy).cells)

    source = bench.make([bench.gridrec, "gen", "ninja", "--size", "708x708"])
    streets = numpy.loadtxt(source, int, skiprows=1)
    add_row("`ninja(array).crossings`", "ninja", source, lambda: gridrec.ninja(streets).crossings)

    source = bench.make([bench.tool("make_input"), "torus", "707", "707"])
    edges = numpy.loadtxt(source, int)
    pairs = list(map(tuple, edges.tolist()))
    graph = networkx.Graph(pairs)
    for kind, given in (("array", edges), ("sparse_matrix", networkx.to_scipy_sparse_array(graph)), ("pairs", pairs), ("networkx_graph", graph)):
        add_row(f"`recover({kind}).cells`", "recover", source, lambda: gridrec.recover(given).cells)
    add_row("`recover(array).positions`", "recover", source, lambda: gridrec.recover(edges).positions)

    print_heading("a NetworkX graph of a million edges, in processor time", "iterating its edges", "`recover(graph).cells`", "share")
    for kind, given in (("numbered nodes", graph), ("tuples as nodes", networkx.grid_2d_graph(707, 707, periodic=True))):
        rounds = [(seconds_of(lambda: deque(given.edges, 0), time.process_time), seconds_of(lambda: gridrec.recover(given).cells, time.process_time))
                  for _ in range(ROUNDS)]
        walk, call = map(statistics.median, zip(*rounds))
        print_row(kind, f"{1000 * walk:,.0f} ms", f"{1000 * call:,.0f} ms", f"{call / walk:.2f}")
