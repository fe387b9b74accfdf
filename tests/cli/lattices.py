"""Graphs with known layouts, and a judge of reported ones that follows the documented contract."""
import itertools
import math
import random

from harness import Case, lines

PLAIN = {"shift": 0, "mirror": False}


def twist(shift=0, mirror=False):
    return {"shift": shift, "mirror": mirror}


def next_cells(cell, shape, wraps, lattice="square"):
    """The cells one step forward."""
    for slant in {"triangular": [-1], "king": [-1, 1]}.get(lattice, []):
        yield cell[0] + 1, cell[1] + slant
    for axis, wrap in enumerate(wraps):
        there = list(cell)
        there[axis] += 1
        if wrap and there[axis] == shape[axis]:
            there[axis] = 0
            if wrap != PLAIN:
                other = 1 - axis
                across = (shape[other] - 1 - cell[other] if wrap["mirror"] else cell[other]) + wrap["shift"]
                there[other] = across % shape[other] if wraps[other] else across
        yield tuple(there)


def grid(shape, wraps=None, keep=lambda *cell: True, lattice="square"):
    cells = {cell for cell in itertools.product(*map(range, shape)) if keep(*cell)}
    return [(cell, there) for cell in sorted(cells)
            for there in next_cells(cell, shape, wraps or [None] * len(shape), lattice) if there in cells]


def kind_of(shape, wraps):
    """What no turning changes."""
    return sorted((size, "open" if not wrap else "plain" if wrap == PLAIN else "twisted")
                  for size, wrap in zip(shape, wraps))


def is_full(part):
    return math.prod(part["shape"]) == len(part["positions"])


class RecoverCase(Case):
    def setUp(self):
        super().setUp()
        self.random = random.Random(self.id())

    def scramble(self, edges):
        """Renames and reorders; leaves the new names in self.name."""
        cells = sorted({cell for edge in edges for cell in edge})
        self.name = dict(zip(cells, map(str, self.random.sample(range(1, len(cells) + 1), len(cells)))))
        return self.random.sample([self.random.sample([self.name[a], self.name[b]], 2) for a, b in edges], len(edges))

    def thinned(self, edges, share):
        return [edge for edge in edges if self.random.random() >= share]

    def judge(self, edges, report):
        """Returns the largest component."""
        part_of = {}
        for part in report["components"]:
            cells = set(map(tuple, part["positions"].values()))
            self.assertEqual(len(cells), len(part["positions"]))
            self.assertEqual([(min(axis), max(axis)) for axis in zip(*cells)], [(0, size - 1) for size in part["shape"]])
            part_of.update(dict.fromkeys(part["positions"], part))
        for a, b in edges:
            part = part_of[str(a)]
            here, there = (tuple(part["positions"][str(name)]) for name in (a, b))
            self.assertTrue(there in next_cells(here, part["shape"], part["wraps"], part["lattice"])
                            or here in next_cells(there, part["shape"], part["wraps"], part["lattice"]), (a, b))
        return report["components"][0]

    def recover(self, edges, *options):
        named = self.scramble(edges)
        return self.judge(named, self.json("recover", *options, stdin=lines(*named)))

    def refute(self, edges, *options):
        return self.json("recover", *options, stdin=lines(*self.scramble(edges)), status=1)
