"""A judge of reported layouts that follows the documented contract."""
import math
import random

from harness import Case, lines
from patterns import PLAIN, scrambled, spaces_of


def kind_of(shape, wraps):
    """What no turning changes."""
    return sorted((size, "open" if not wrap else "plain" if wrap == PLAIN else "twisted")
                  for size, wrap in zip(shape, wraps))


def is_full(part):
    return math.prod(part["shape"]) == len(part["positions"])


def reading(part):
    """The lattice, and the numbers of axes and wraps."""
    return part["lattice"], len(part["shape"]), sum(map(bool, part["wraps"]))


class RecoverCase(Case):
    def setUp(self):
        super().setUp()
        self.random = random.Random(self.id())

    def scramble(self, edges):
        """Renames and reorders; leaves the new names in self.name."""
        named, self.name = scrambled(edges, self.random)
        return named

    def thinned(self, edges, share):
        return [edge for edge in edges if self.random.random() >= share]

    def judge(self, edges, report, lattice=None):
        """Returns the largest component. `lattice` is for one that is not built in."""
        parts = report["components"]
        home = {name: index for index, part in enumerate(parts) for name in part["positions"]}
        self.assertEqual(len(home), sum(len(part["positions"]) for part in parts))
        edges_in = [[] for _ in parts]
        for a, b in (map(str, edge) for edge in edges):
            self.assertEqual(home[a], home[b])
            edges_in[home[a]].append((a, b))
        for part, own in zip(parts, edges_in):
            cells = set(map(tuple, part["positions"].values()))
            self.assertEqual(len(cells), len(part["positions"]))
            for axis, size, wrap in zip(zip(*cells), part["shape"], part["wraps"]):
                self.assertTrue(0 <= min(axis) and max(axis) < size if wrap else (min(axis), max(axis)) == (0, size - 1))
            self.assertTrue(any(spaces_of(part, own, lattice)), f"an edge is no bond of {reading(part)}")
        return parts[0]

    def recover(self, edges, *options, lattice=None):
        named = self.scramble(edges)
        return self.judge(named, self.json("recover", *options, stdin=lines(*named)), lattice)

    def refute(self, edges, *options):
        return self.json("recover", *options, stdin=lines(*self.scramble(edges)), status=1)
