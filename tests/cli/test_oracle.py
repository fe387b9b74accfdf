"""gridrec recover against plain trial, on small graphs: verdict, uniqueness, fewest touches, smallest box and lattice."""
import functools
import itertools
import math

from harness import lines
from lattices import RecoverCase, is_full
from patterns import LATTICES, PLAIN, Space, adjacency, grid, largest_component, minus, plus, spaces_of, turns, twist

# The most vertices that plain trial gets through quickly.
LARGEST = {("square", 2): 11, ("square", 3): 7, ("triangular", 2): 7, ("king", 2): 6, ("honeycomb", 2): 13,
           ("heavy-hex", 2): 16, ("kagome", 2): 9, ("lieb", 2): 13, ("octagon", 2): 11}
GRAPHS = 60  # for each lattice and option
REFUSALS = 6  # of those, since each needs a run of its own


def rounded(point):
    return tuple(round(x * 1000) for x in point)


def isometries(dims):
    if dims == 3:
        return turns(3)
    return [lambda p, c=math.cos(angle), s=math.sin(angle), hand=hand: (c * p[0] - s * hand * p[1], s * p[0] + c * hand * p[1])
            for angle in (math.pi * i / 6 for i in range(12)) for hand in (1, -1)]


@functools.cache
def bonds_at(lattice, site):
    """Each step, by its vector in the true picture."""
    return {rounded(minus(lattice.point(plus(site, step)), lattice.point(site))): step for step in lattice.steps(site)}


def step_images(lattice, isometry, start, end):
    """What becomes of each site's steps if `start` goes to `end`. None if that is no symmetry."""
    images, pairs = {}, [(start, end)]
    for site, image in pairs:
        onward = bonds_at(lattice, image)
        for step in lattice.steps(site):
            turned = onward.get(rounded(isometry(minus(lattice.point(plus(site, step)), lattice.point(site)))))
            if not turned or len(onward) != len(lattice.steps(site)):
                return None
            images[site, step] = turned
            if (pair := (lattice.in_tile(plus(site, step)), lattice.in_tile(plus(image, turned)))) not in pairs:
                pairs.append(pair)
    return images


@functools.cache
def symmetries(lattice, start):
    """Those that take a site of the tile into the tile, each as that image and the images of the steps."""
    return [(end, images) for isometry in isometries(lattice.dims) for end in lattice.sites
            if (images := step_images(lattice, isometry, start, end))]


def route(lattice, start, end):
    """The sites and steps of a way from one cell to another."""
    routes, queue = {start: []}, [start]
    for cell in queue:
        if cell == end:
            return routes[end]
        for step in lattice.steps(cell):
            if (there := plus(cell, step)) not in routes:
                routes[there] = routes[cell] + [(lattice.in_tile(cell), step)]
                queue.append(there)


def next_path(graph, placed):
    """The shortest path of new vertices that closes a cycle, or else one vertex. This only saves time."""
    paths = [[start, vertex] for start in placed for vertex in graph[start] if vertex not in placed]
    for path in paths:
        if any(other in placed or other in path[:-2] for other in graph[path[-1]] if other != path[-2]):
            return path[1:]
        paths += [path + [other] for other in graph[path[-1]] if other != path[-2]]
    return paths[0][1:]


class Trial:
    """Tries each cell for each vertex, with the first vertex in the lattice's first tile."""

    def __init__(self, edges, space, is_induced=False):
        self.space, self.is_induced = space, is_induced
        graph = adjacency(edges)
        order = [max(graph, key=lambda vertex: len(graph[vertex]))]
        while len(order) < len(graph):
            order += next_path(graph, order)
        self.earlier = [[order.index(other) for other in graph[vertex] if other in order[:i]] for i, vertex in enumerate(order)]

    def layouts(self, is_wanted=lambda cells, touches: True):
        """`is_wanted` may refuse the beginning of a layout."""
        neighbours = self.space.neighbours

        def complete(cells, touches):
            if self.is_induced and touches or not is_wanted(cells, touches):
                return
            if len(cells) == len(self.earlier):
                yield cells
                return
            joined = [cells[i] for i in self.earlier[len(cells)]]
            for cell in neighbours(joined[0]):
                beside = neighbours(cell)
                if cell not in cells and all(other in beside for other in joined):
                    yield from complete((*cells, cell), touches + sum(other in cells for other in beside) - len(joined))

        for site in self.space.lattice.sites:
            yield from complete((self.space.fold(site),), 0)

    def find(self, *is_wanted):
        return next(self.layouts(*is_wanted), None)

    def is_unique(self):
        """A symmetry counts if it maps the space's periods to periods."""
        space, lattice, first = self.space, self.space.lattice, self.find()
        start = next(site for site in lattice.sites if space.fold(site) == first[0])
        periods = [route(lattice, start, plus(start, period)) for period in space.wrap_periods()]
        routes = [[]]
        for cell, (parent, *_) in zip(first[1:], self.earlier[1:]):
            step = lattice.steps(first[parent])[space.neighbours(first[parent]).index(cell)]
            routes.append(routes[parent] + [(lattice.in_tile(first[parent]), step)])

        def follow(end, images, moves):
            return space.fold(functools.reduce(plus, map(images.get, moves), end))

        alike = {tuple(follow(*symmetry, moves) for moves in routes) for symmetry in symmetries(lattice, start)
                 if all(follow(*symmetry, period) == follow(*symmetry, []) for period in periods)}
        return all(layout in alike for layout in self.layouts())


def volume(cells):
    return math.prod(max(axis) - min(axis) + 1 for axis in zip(*cells))


class Oracle(RecoverCase):
    def animal(self, space, size):
        """Grows on the lattice, keeps some of its edges, and may get a stray one."""
        cells, edges, kept = [self.random.choice(space.lattice.sites)], set(), self.random.uniform(0.3, 1.2)
        while len(cells) < size:
            parent = self.random.choice(cells)
            cell = self.random.choice(space.neighbours(parent))
            if cell not in cells:
                edges |= {(i, len(cells)) for i, other in enumerate(cells)
                          if other == parent or other in space.neighbours(cell) and self.random.random() < kept}
                cells.append(cell)
        if self.random.random() < 0.4:
            edges.add(tuple(sorted(self.random.sample(range(size), 2))))
        return self.scramble(sorted(edges))

    def compare(self, option, check):
        """Verdicts and uniqueness, and then `check(trial, part, touches)` on each layout."""
        for (name, dims), largest in LARGEST.items():
            with self.subTest(lattice=name, dims=dims):
                space, options = Space(LATTICES[name, dims]), ("--lattice", name, "--dims", dims, "--no-wrap", *option)
                graphs = [self.animal(space, self.random.randint(2, largest)) for _ in range(GRAPHS)]
                trials = [(Trial(edges, space, "--induced" in option), edges) for edges in graphs]
                possible = [pair for pair in trials if pair[0].find()]
                self.assertGreater(len(possible), GRAPHS / 3)
                for _, edges in [pair for pair in trials if pair not in possible][-REFUSALS:]:
                    with self.subTest(edges=edges):
                        self.run_gridrec("recover", "--from", "edges", *options, stdin=lines(*edges), status=1)

                together = [[f"{i}_{end}" for end in edge] for i, (_, edges) in enumerate(possible) for edge in edges]
                report = self.json("recover", *options, stdin=lines(*together))
                self.judge(together, report)
                for part in report["components"]:
                    trial, edges = possible[int(min(part["positions"]).split("_")[0])]
                    with self.subTest(edges=edges):
                        self.assertEqual((part["lattice"], part["wraps"]), (name, [None] * dims))
                        self.assertIs(part["unique"], trial.is_unique())
                        own = [edge for edge in together if edge[0] in part["positions"]]
                        check(trial, part, self.touches(part, own))

    @staticmethod
    def touches(part, edges):
        """A small piece may lie on its lattice in several ways; this is for the best of them."""
        cells = set(map(tuple, part["positions"].values()))
        return min(sum(other in cells for cell in cells for other in space.neighbours(cell)) // 2 - len(edges)
                   for space in spaces_of(part, edges))

    def test_the_oracle_knows_the_symmetries(self):
        about_a_site = {("square", 2): 8, ("square", 3): 48, ("triangular", 2): 12, ("king", 2): 8, ("honeycomb", 2): 6,
                        ("heavy-hex", 2): 6, ("kagome", 2): 4, ("lieb", 2): 8, ("octagon", 2): 2}
        for key, count in about_a_site.items():
            origin = (0,) * key[1]
            self.assertEqual(sum(end == origin for end, _ in symmetries(LATTICES[key], origin)), count, key)

    def test_fewest_touches(self):
        self.compare([], lambda trial, part, found: self.assertIsNone(trial.find(lambda cells, touches: touches < found)))

    def test_induced(self):
        self.compare(["--induced"], lambda trial, part, found: self.assertEqual(found, 0))

    def test_compact(self):
        self.compare(["--compact"], lambda trial, part, found:
                     self.assertIsNone(trial.find(lambda cells, touches: volume(cells) < math.prod(part["shape"]))))

    def test_the_choice_between_lattices(self):
        """Each of these has the bonds of the one before, so a later one only adds unused bonds to a layout that both have."""
        nested = [Space(LATTICES[name, 2]) for name in ("square", "triangular", "king")]
        for space in nested * (GRAPHS // 2):
            edges = self.animal(space, self.random.randint(3, 6))
            trials = [Trial(edges, own) for own in nested]
            report = self.json("recover", "--dims", 2, "--no-wrap", stdin=lines(*edges), status=None)
            with self.subTest(edges=edges):
                wholes = [trial for trial in trials
                          if any(volume(cells) == len(cells) for cells in trial.layouts(lambda cells, touches: not touches))]
                if wholes or trials[0].find():
                    part = self.judge(edges, report)
                    self.assertEqual(LATTICES[part["lattice"], 2], (wholes or trials)[0].space.lattice)
                    self.assertTrue(not wholes or is_full(part) and not self.touches(part, edges))
                elif report["status"] == "placed":
                    self.assertLess(self.touches(self.judge(edges, report), edges), len(edges))
                else:
                    self.assertEqual(report["status"], "not-a-grid")

    def hangs_on_one_edge(self, name, edges):
        """Such a wrap is a false edge, and the refusal must name one without which the rest lies flat."""
        report = self.json("recover", "--lattice", name, "--dims", 2, stdin=lines(*edges), status=None)
        if report["status"] == "placed":
            return False
        rest = [edge for edge in edges if set(map(str, edge)) != set(report["witness"][:2])]
        self.assertEqual(len(rest), len(edges) - 1)
        self.assertTrue(Trial(rest, Space(LATTICES[name, 2])).find())
        return True

    def test_uniqueness_with_wraps(self):
        sizes = {"square": [(3, 5), (4, 4), (4, 5), (5, 6)], "triangular": [(4, 5), (5, 6)], "king": [(4, 5), (5, 6)],
                 "honeycomb": [(4, 6), (4, 8)], "kagome": [(4, 6), (6, 6)], "lieb": [(6, 8)], "octagon": [(4, 8)],
                 "heavy-hex": [(8, 12)]}
        for name, shapes in sizes.items():
            shifted = twist(LATTICES[name, 2].tile)
            for shape, wraps, loses_vertex in itertools.product(shapes, ([None, PLAIN], [PLAIN] * 2, [shifted, PLAIN]), (False, True)):
                whole = grid(shape, wraps, lattice=name)
                lost = self.random.choice(whole)
                edges = self.scramble(largest_component([edge for edge in whole if edge != lost and not (loses_vertex and lost[0] in edge)]))
                with self.subTest(lattice=name, shape=shape, wraps=wraps, edges=edges):
                    if loses_vertex and wraps[0] is None and self.hangs_on_one_edge(name, edges):
                        continue
                    part = self.judge(edges, self.json("recover", "--lattice", name, "--dims", 2, stdin=lines(*edges)))
                    if not any(wrap and wrap["mirror"] for wrap in part["wraps"]):
                        self.assertIs(part["unique"], Trial(edges, next(spaces_of(part, edges))).is_unique())
