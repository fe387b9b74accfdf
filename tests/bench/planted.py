"""The tables of what `recover` makes of damaged lattices. The seeds are fixed, and each layout is checked."""
import json
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

from timing import Bench, print_heading, print_row

sys.path.append(str(Path(__file__).resolve().parents[1] / "cli"))
from patterns import (LATTICES, PLAIN, Space, damaged, false_edges, grid, lattice_of, scrambled, share_in_place,  # noqa: E402
                      social_network, spaces_of, twist)

SECONDS = 2
SEEDS = range(3)
PLANE = [None, [None, PLAIN], [PLAIN, PLAIN], [twist(4), PLAIN]]
SPACE = [None, [PLAIN] * 3]
MIRRORS = [[twist(mirror=True), None], [twist(mirror=True), PLAIN]]

# The last number scales the damage, since a sparse lattice falls apart sooner.
PIECES = [("square", (24, 28), PLANE + MIRRORS, 1), ("triangular", (24, 28), PLANE, 1), ("king", (24, 28), PLANE, 1),
          ("13-point", (24, 28), PLANE, 1), ("kagome", (24, 28), PLANE, 1), ("honeycomb", (24, 28), PLANE, 0.5),
          ("heavy-hex", (24, 28), PLANE, 0.2), ("square", (7, 8, 9), SPACE, 1), ("19-point", (7, 8, 9), SPACE, 1),
          ("king", (7, 8, 9), SPACE, 1), ("square", (4, 40), [[PLAIN] * 2], 0.5), ("square", (4, 4, 4), SPACE[1:], 0.5)]
LOSSES = [(0.04, 0), (0.1, 0), (0, 0.12)]  # of edges, and of vertices
NETWORKS = [(20, 2), (40, 2), (40, 3)]
STATUSES = ("placed", "not-a-grid", "undecided")


def recover(bench: Bench, edges: list, *options: str) -> dict:
    done = subprocess.run([bench.gridrec, "recover", "--format", "json", *options], capture_output=True, text=True,
                          input="".join(f"{a} {b}\n" for a, b in edges))
    if done.returncode not in (0, 1, 3):
        raise RuntimeError(f"recover ended with status {done.returncode}: {done.stderr}")
    report = json.loads(done.stdout)
    dropped = set(map(frozenset, report.get("dropped", [])))
    for part in report["components"] if report["status"] == "placed" else []:
        at = part["positions"]
        own = [edge for edge in edges if edge[0] in at and frozenset(edge) not in dropped]
        learnt = lattice_of(part["steps"]) if "steps" in part else None
        if len(set(map(tuple, at.values()))) < len(at) or not any(spaces_of(part, own, learnt)):
            raise RuntimeError("recover gave a wrong layout")
    return report


def damage(bench: Bench) -> None:
    """Each of these graphs has a layout, so a refusal is a wrong answer."""
    def print_counts(title: str, counts: Counter, own: int) -> None:
        print_row(title, str(counts.total()), *(str(counts[status]) for status in STATUSES), str(own))

    print_heading("lattice", "graphs", "placed", "refused", "undecided", "own lattice chosen")
    total: Counter = Counter()
    total_own = 0
    for name, shape, spaces, scale in PIECES:
        counts: Counter = Counter()
        own = 0
        for wraps in spaces:
            whole = grid(shape, wraps, lattice=name)
            for edges, vertices in LOSSES:
                for seed in SEEDS:
                    chance = random.Random(seed)
                    named, _ = scrambled(damaged(whole, chance, scale * edges, scale * vertices), chance)
                    report = recover(bench, named, "--time-limit", str(SECONDS))
                    counts[report["status"]] += 1
                    own += any((part["lattice"], len(part["shape"])) == (name, len(shape)) for part in report.get("components", [])[:1])
        print_counts(f"`{name}` {' × '.join(map(str, shape))}", counts, own)
        total += counts
        total_own += own
    print_counts("all", total, total_own)
    no_grids(bench)


def no_grids(bench: Bench) -> None:
    """None of these came off a lattice, so a layout is an invention."""
    print_heading("social networks", "graphs", "no grid, yet placed", "refused", "undecided")
    for order, friends in NETWORKS:
        graphs = [scrambled(social_network(chance, order, friends), chance)[0] for chance in map(random.Random, range(10))]
        counts = Counter(recover(bench, edges, "--time-limit", str(SECONDS))["status"] for edges in graphs)
        print_row(f"{order} vertices, up to {friends} edges for each", str(len(graphs)), *(str(counts[status]) for status in STATUSES))


def repair(bench: Bench) -> None:
    """A square grid of 60 × 70. Each row is the worst of its seeds."""
    print_heading("edges lost", "false edges", "their ends", "vertices in their true cells", "dropped for each false edge")
    whole, space = grid((60, 70)), Space(LATTICES["square", 2])
    for lost, false, reach in [(0, 0.01, None), (0, 0.01, 2), (0.05, 0.01, None), (0.05, 0.05, None), (0.05, 0.05, 2),
                               (0.05, 0.1, None), (0.05, 0.2, None), (0.1, 0.1, None), (0.2, 0.1, None)]:
        shares, ratios = [], []
        for seed in SEEDS:
            chance = random.Random(seed)
            edges = damaged(whole, chance, lost)
            wrong = false_edges(edges, chance, int(false * len(edges)), space, reach)
            named, name = scrambled(edges + wrong, chance)
            report = recover(bench, named, "--repair")
            if report["status"] == "placed":
                shares.append(share_in_place(report["components"][0], name))
                ratios.append(len(report["dropped"]) / len(wrong))
        figures = ([f"{min(shares):.2%}", f"{max(ratios):.2f}"] if len(shares) == len(SEEDS) else
                   [f"no layout for {len(SEEDS) - len(shares)} of {len(SEEDS)}", ""])
        print_row(f"{lost:.0%}", f"{false:.0%}", f"within {reach} cells" if reach else "anywhere", *figures)
