"""The lattices as the manual describes them: planting pieces of them, and damaging those.

Nothing here is derived from the program's own table. The benchmark uses it too."""
import collections
import functools
import itertools
import math
import operator

PLAIN = {"shift": 0, "mirror": False}
SINE = math.sqrt(3) / 2


def twist(shift=0, mirror=False):
    return {"shift": shift, "mirror": mirror}


def plus(a, b):
    return tuple(map(operator.add, a, b))


def minus(a, b):
    return tuple(map(operator.sub, a, b))


def box(shape):
    return itertools.product(*map(range, shape))


def nearby(dims, reach=2):
    return [step for step in itertools.product(range(-reach, reach + 1), repeat=dims) if any(step)]


@functools.cache
def turns(dims):
    """Each way to flip and exchange the axes, as a function of a cell; the identity first."""
    return [lambda cell, order=order, signs=signs: tuple(sign * cell[axis] for axis, sign in zip(order, signs))
            for order in itertools.permutations(range(dims)) for signs in itertools.product((1, -1), repeat=dims)]


class Lattice:
    """`joins(cell, step)` says whether a bond leads forward from a cell, and repeats every `tile` cells
    along each axis. `point(cell)` is where the cell lies when the angles are true. No step but those `near` is tried."""

    def __init__(self, dims, joins, tile=1, point=tuple, is_sheared=False, near=None):
        self.dims, self.tile, self.point, self.is_sheared = dims, tile, point, is_sheared
        origin = (0,) * dims
        near = near or nearby(dims)
        self.table = {cell: tuple(step for step in near if (joins(cell, step) if step > origin else
                                                            joins(plus(cell, step), minus(origin, step))))
                      for cell in box([tile] * dims)}
        self.sites = [cell for cell, steps in self.table.items() if steps]

    def in_tile(self, cell):
        return tuple([x % self.tile for x in cell])

    def steps(self, cell):
        return self.table[self.in_tile(cell)]

    def repeats_by(self, vector):
        return all(self.steps(plus(cell, vector)) == steps for cell, steps in self.table.items())

    def moved(self, turn, shift):
        def back(cell):
            return plus(turn(cell), shift)

        used = set().union(*self.table.values())
        near = nearby(self.dims, max(map(max, used)))
        return Lattice(self.dims, lambda cell, step: turn(step) in self.steps(back(cell)), self.tile,
                       lambda cell: self.point(back(cell)), near=[step for step in near if turn(step) in used])

    @functools.cached_property
    def frames(self):
        """The ways that it may lie in reported coordinates. A sheared lattice always leans the same way."""
        frames = {}
        for turn, shift in itertools.product(turns(self.dims)[:1 if self.is_sheared else None], self.table):
            frame = self.moved(turn, shift)
            frames.setdefault(tuple(frame.table.values()), frame)
        return list(frames.values())


def stencil(dims, longest, total):
    return Lattice(dims, lambda cell, step: max(map(abs, step)) <= longest and sum(map(abs, step)) <= total)


def lattice_of(steps):
    """Each cell has these steps and their opposites, which lie in reported coordinates just as they are."""
    near = [tuple(sign * x for x in step) for step in steps for sign in (1, -1)]
    return Lattice(len(near[0]), lambda cell, step: step in near, is_sheared=True, near=near)


def wall(has_row, has_rung, tile, point=tuple):
    """Whole rows, joined by rungs."""
    return Lattice(2, lambda cell, step: has_row(cell[0]) if step == (0, 1) else step == (1, 0) and has_rung(*cell), tile, point)


def sheared(has_cell, tile):
    return Lattice(2, lambda cell, step: step in ((0, 1), (1, 0), (1, -1)) and has_cell(*cell) and has_cell(*plus(cell, step)),
                   tile, lambda cell: (SINE * cell[0], cell[1] + cell[0] / 2), is_sheared=True)


def hexagon_corner(cell):
    return 1.5 * cell[0] + 0.5 * (sum(cell) % 2 == 0), SINE * cell[1]


def is_octagon_rung(row, column):
    return (column + 2 * row) % 4 < 2


LATTICES = {
    ("square", 2): stencil(2, 1, 1),
    ("square", 3): stencil(3, 1, 1),
    ("king", 2): stencil(2, 1, 2),
    ("king", 3): stencil(3, 1, 3),
    ("13-point", 2): stencil(2, 2, 2),
    ("19-point", 3): stencil(3, 1, 2),
    ("triangular", 2): sheared(lambda r, c: True, 1),
    ("kagome", 2): sheared(lambda r, c: r % 2 == 0 or c % 2 == 0, 2),
    ("honeycomb", 2): wall(lambda r: True, lambda r, c: (r + c) % 2 == 0, 2, hexagon_corner),
    ("heavy-hex", 2): wall(lambda r: r % 2 == 0, lambda r, c: (r - r % 2 + c) % 4 == 0, 4,
                           lambda cell: plus(*(hexagon_corner([(x + up) // 2 for x in cell]) for up in (0, 1)))),
    ("lieb", 2): wall(lambda r: r % 2 == 0, lambda r, c: c % 2 == 0, 2),
    ("octagon", 2): wall(lambda r: True, is_octagon_rung, 4, lambda cell: (2 * cell[0] + is_octagon_rung(*cell), cell[1])),
}


class Space:
    """A lattice with the wraps of a report. Its open axes have no end."""

    def __init__(self, lattice, shape=None, wraps=None):
        self.lattice, self.shape, self.wraps = lattice, shape, wraps or [None] * lattice.dims
        self.neighbours = functools.cache(lambda cell: [self.fold(plus(cell, step)) for step in lattice.steps(cell)])

    def fold(self, cell):
        if not any(self.wraps):
            return cell
        cell = list(cell)
        for axis, wrap in enumerate(self.wraps):
            if wrap and wrap != PLAIN:
                windings, other = cell[axis] // self.shape[axis], 1 - axis
                if not wrap["mirror"]:
                    cell[other] += windings * wrap["shift"]
                elif windings % 2:
                    cell[other] = self.shape[other] - 1 - cell[other] + wrap["shift"]
        return tuple(x % size if wrap else x for x, size, wrap in zip(cell, self.shape, self.wraps))

    def wrap_periods(self):
        """For each wrapped axis, the vector that leads back to where it began."""
        return [tuple(self.shape[axis] if other == axis else -wrap["shift"] for other in range(self.lattice.dims))
                for axis, wrap in enumerate(self.wraps) if wrap]


def grid(shape, wraps=None, keep=lambda *cell: True, lattice="square"):
    """The edges within a box; `lattice` is a name or a Lattice."""
    space = Space(LATTICES.get((lattice, len(shape)), lattice), shape, wraps)
    cells, origin = {cell for cell in box(shape) if keep(*cell)}, (0,) * len(shape)
    return [(cell, there) for cell in sorted(cells) for step in reversed(space.lattice.steps(cell))
            if step > origin and (there := space.fold(plus(cell, step))) in cells]


def adjacency(edges):
    graph = {}
    for a, b in edges:
        graph.setdefault(a, []).append(b)
        graph.setdefault(b, []).append(a)
    return graph


def largest_component(edges):
    graph, seen, largest = adjacency(edges), set(), []
    for start in graph:
        if start not in seen:
            seen.add(start)
            component = [start]
            for vertex in component:
                component += [other for other in graph[vertex] if other not in seen]
                seen.update(graph[vertex])
            largest = max(largest, component, key=len)
    kept = set(largest)
    return [edge for edge in edges if edge[0] in kept]


def damaged(edges, chance, lost_edges=0, lost_vertices=0):
    """The largest component that is left after losing those shares."""
    lost = {vertex for vertex in adjacency(edges) if chance.random() < lost_vertices}
    return largest_component([edge for edge in edges if chance.random() >= lost_edges and lost.isdisjoint(edge)])


def false_edges(edges, chance, count, space, reach=None):
    """Pairs of vertices that are no bond of the space, and at most `reach` apart along each axis."""
    graph, found = adjacency(edges), set()
    cells = list(graph)
    while len(found) < count:
        a = chance.choice(cells)
        b = tuple(x + chance.randint(-reach, reach) for x in a) if reach else chance.choice(cells)
        if a != b and b in graph and b not in space.neighbours(a):
            found.add((min(a, b), max(a, b)))
    return sorted(found)


def social_network(chance, order, friends):
    """No grid: each newcomer joins a popular vertex, and then mostly that one's neighbours."""
    edges = [(0, 1)]
    for vertex in range(2, order):
        first = chance.choice(chance.choice(edges))
        others = [chance.choice(adjacency(edges)[first] if chance.random() < 0.7 else chance.choice(edges)) for _ in range(friends - 1)]
        edges += [(other, vertex) for other in sorted({first, *others})]
    return edges


def scrambled(edges, chance):
    """The edges renamed and reordered, and each cell's new name."""
    cells = sorted({cell for edge in edges for cell in edge})
    name = dict(zip(cells, map(str, chance.sample(range(1, len(cells) + 1), len(cells)))))
    return chance.sample([chance.sample([name[a], name[b]], 2) for a, b in edges], len(edges)), name


def spaces_of(part, edges, lattice=None):
    """The spaces in which a reported component's edges are all bonds."""
    at = part["positions"]
    for frame in (lattice or LATTICES[part["lattice"], len(part["shape"])]).frames:
        space = Space(frame, part["shape"], part["wraps"])
        if all(map(frame.repeats_by, space.wrap_periods())) and all(tuple(at[b]) in space.neighbours(tuple(at[a])) for a, b in edges):
            yield space


def share_in_place(part, name):
    """The share of the cells in `name` where a flat square layout has them, under its best turn and shift."""
    pairs = [(cell, part["positions"][own]) for cell, own in name.items() if own in part["positions"]]
    return max(max(collections.Counter(minus(turn(found), cell) for cell, found in pairs).values())
               for turn in turns(len(part["shape"]))) / len(name)
