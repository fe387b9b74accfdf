"""gridrec recover: the choice between lattices, learnt stencils, and the time limit."""
import itertools
import random

from harness import lines
from lattices import RecoverCase, is_full, reading
from patterns import LATTICES, PLAIN, Space, damaged, false_edges, grid, lattice_of, nearby, scrambled, social_network


def star(dims, reach):
    return [tuple(far * (axis == own) for axis in range(dims)) for own in range(dims) for far in range(1, reach + 1)]


STENCILS = {"star": star(2, 2), "long in one axis": [(0, 1), (0, 2), (1, 0)], "25-point": [step for step in nearby(2) if step > (0, 0)],
            "star in space": star(3, 2), "prisms": star(3, 1) + [(0, 1, 1)],
            "tetrahedra": [step for step in itertools.product((0, 1), repeat=3) if any(step)]}


class Choice(RecoverCase):
    def test_no_lattice_is_invented(self):
        sparse = [social_network(self.random, 30, 2) for _ in range(4)]
        # Each of these fits a torus in which all cells touch.
        dense = [[pair for pair in itertools.combinations(range(20), 2) if self.random.random() < 0.7] for _ in range(2)]
        for edges in sparse + dense:
            with self.subTest(edges=edges):
                self.assertIn(self.run_gridrec("recover", "--time-limit", 0.5, stdin=lines(*edges), status=None).returncode, (1, 3))

    def test_small_social_networks_are_no_grids(self):
        """Most of these fit a dense lattice, and use over half of its bonds."""
        chance = random.Random(1)
        statuses = [self.run_gridrec("recover", "--time-limit", 0.2, stdin=lines(*social_network(chance, 20, 2)), status=None).returncode
                    for _ in range(10)]
        self.assertLessEqual(statuses.count(0), 1)

    def test_most_small_random_graphs_are_no_grids(self):
        pairs = list(itertools.combinations(range(14), 2))
        statuses = [self.run_gridrec("recover", stdin=lines(*self.random.sample(pairs, 24)), status=None).returncode for _ in range(12)]
        self.assertLessEqual(statuses.count(0), 3)

    def test_small_damaged_pieces_are_placed(self):
        for name, shape in itertools.product(("triangular", "king", "13-point"), ((3, 3), (3, 4), (4, 5))):
            with self.subTest(lattice=name, shape=shape):
                self.recover(damaged(grid(shape, lattice=name), self.random, 0.1))

    def test_a_thin_piece_of_a_dense_lattice_is_placed(self):
        edges = grid((2, 2, 3), keep=lambda row, column, layer: layer < 2 or row == column == 0, lattice="king")
        self.assertEqual(reading(self.recover(edges)), ("king", 3, 0))

    def test_the_smallest_box_in_space_may_lose_edges(self):
        self.assertEqual(reading(self.recover(self.random.sample(grid((2, 2, 2), lattice="19-point"), 21))), ("19-point", 3, 0))

    def test_a_damaged_square_grid_is_no_honeycomb_with_a_false_edge(self):
        """Without the edge from 8 to 2, this is a whole brick wall."""
        text = "0 7,2 11,3 6,7 11,1 4,8 3,9 5,8 2,5 2,2 6,9 8,4 0,4 5,6 10".replace(",", "\n")
        self.assertEqual(reading(self.json("recover", stdin=text)["components"][0]), ("square", 2, 0))

    def test_a_damaged_tube_is_no_column_of_cubes(self):
        for _ in range(5):
            self.assertEqual(reading(self.recover(self.random.sample(grid((4, 6), [PLAIN, None]), 42))), ("square", 2, 1))

    def test_stringy_pieces_are_placed_flat(self):
        """Their boxes are mostly empty, which is no reason to drop an edge or to invent a wrap."""
        for (name, dims), seed in itertools.product((("king", 2), ("13-point", 2), ("19-point", 3), ("king", 3)), (0, 3)):
            with self.subTest(lattice=name, dims=dims, seed=seed):
                self.random.seed(seed)
                space, cells = Space(LATTICES[name, dims]), [(0,) * dims]
                while len(set(cells)) < 14:
                    cells.append(self.random.choice(space.neighbours(self.random.choice(cells[-3:]))))
                edges = sorted({(a, b) for a in cells for b in space.neighbours(a) if a < b and b in cells})
                self.assertFalse(any(self.recover(edges)["wraps"]))

    def test_a_roomy_lattice_must_be_named(self):
        fan = [(0, leaf) for leaf in range(1, 8)] + [(1, 2)]
        self.assertRegex(self.refute(fan)["reason"], r"would use only \d+% of its bonds")
        self.assertEqual(self.recover(fan, "--lattice", "king")["lattice"], "king")

    def test_a_small_graph_is_repaired_on_its_own_lattice(self):
        for name, shape in (("square", (5, 6)), ("triangular", (6, 7)), ("king", (6, 8))):
            with self.subTest(lattice=name):
                edges = grid(shape, lattice=name)
                edges = self.scramble(edges + false_edges(edges, self.random, 2, Space(LATTICES[name, 2])))
                report = self.json("recover", "--repair", stdin=lines(*edges))
                self.assertEqual((reading(report["components"][0]), len(report["dropped"])), ((name, 2, 0), 2))

    def test_small_whole_boxes(self):
        for (name, least), wraps in itertools.product((("triangular", 3), ("king", 4), ("13-point", 5)), (None, [PLAIN, None], [PLAIN] * 2)):
            with self.subTest(lattice=name, wraps=wraps):
                edges = grid((least, least), wraps, lattice=name)
                self.assertTrue(is_full(self.recover(edges)))
                self.assertNotIn("bonds used", self.out("recover", stdin=lines(*self.scramble(edges))))

    def test_a_damaged_narrow_torus_is_placed(self):
        for chance in map(random.Random, (1, 6)):
            edges, _ = scrambled(damaged(grid((4, 40), [PLAIN] * 2), chance, 0.05), chance)
            self.assertEqual(self.judge(edges, self.json("recover", stdin=lines(*edges)))["lattice"], "square")

    def test_the_heading_counts_the_bonds(self):
        edges = [edge for edge in grid((4, 4)) if edge != ((1, 1), (1, 2))]
        self.assertIn("23 of 24 bonds used", self.out("recover", stdin=lines(*self.scramble(edges))))


class Stencils(RecoverCase):
    def learn(self, edges, *options):
        """Judges the layout by the steps that come with it."""
        report = self.json("recover", *options, stdin=lines(*edges))
        self.assertEqual(report["components"][0]["lattice"], "stencil")
        dropped = set(map(frozenset, report.get("dropped", [])))
        return self.judge([edge for edge in edges if frozenset(edge) not in dropped], report, lattice_of(report["components"][0]["steps"]))

    def test_they_are_learnt(self):
        for (name, steps), count in itertools.product(STENCILS.items(), (0, 1, 3)):
            shape = (14, 17) if len(steps[0]) == 2 else (9, 10, 11)
            wraps = [PLAIN if axis < count else None for axis in range(len(shape))]
            with self.subTest(stencil=name, wraps=wraps):
                part = self.learn(self.scramble(grid(shape, wraps, lattice=lattice_of(steps))))
                self.assertEqual((sorted(part["shape"]), len(part["steps"])), (list(shape), len(steps)))
                self.assertEqual(reading(part)[2], min(count, len(shape)))

    def test_lost_and_false_edges(self):
        lattice = lattice_of(STENCILS["star"])
        edges = damaged(grid((20, 23), lattice=lattice), self.random, 0.01)
        self.assertEqual(len(self.learn(self.scramble(edges))["steps"]), 4)
        edges += false_edges(edges, self.random, 3, Space(lattice))
        self.assertEqual(len(self.learn(self.scramble(edges), "--repair")["steps"]), 4)

    def test_a_periodic_star_in_any_order(self):
        edges = grid((13, 14, 15), [PLAIN] * 3, lattice=lattice_of(star(3, 3)))
        for _ in range(3):
            self.assertEqual(sorted(self.learn(self.scramble(edges), "--time-limit", 0)["shape"]), [13, 14, 15])

    def test_a_saved_lattice_is_read_back(self):
        edges = self.scramble(grid((9, 14), lattice=lattice_of(STENCILS["long in one axis"])))
        for turn in ([], ["--transpose"], ["--flip", 0]):
            with self.subTest(turn=turn):
                part = self.learn(edges, "--save-lattice", "own.lattice", *turn)
                again = self.json("recover", "--lattice-file", "own.lattice", stdin=lines(*edges))
                self.assertEqual(self.judge(edges, again, lattice_of(part["steps"]))["shape"], part["shape"])

    def test_a_lattice_file_keeps_axes_that_are_unlike(self):
        steps = star(3, 1) + [(0, 0, 2)]
        self.file("own.lattice", lines(("name", "own"), *(("period", *unit) for unit in star(3, 1)), *(("bond", 0, 0, 0, *step) for step in steps)))
        for _ in range(8):
            self.recover(grid((4, 5, 6), lattice=lattice_of(steps)), "--lattice-file", "own.lattice", lattice=lattice_of(steps))

    def test_the_limit_on_steps_is_named(self):
        steps = [step for step in itertools.product(range(-3, 4), repeat=2) if step > (0, 0)][:17]
        for options in ([], ["--repair"]):
            self.assertIn("more than 32 neighbours", self.refute(grid((12, 12), lattice=lattice_of(steps)), *options)["reason"])

    def test_the_picture_has_a_legend(self):
        edges = self.scramble(grid((9, 10), lattice=lattice_of(STENCILS["star"])))
        self.assertIn("The stencil", "".join(self.svg("recover", stdin=lines(*edges)).itertext()))


class TimeLimit(RecoverCase):
    def test_work_without_a_search_never_ends_as_undecided(self):
        edges = [[(copy, *end) for end in edge] for edge in grid((3, 3)) for copy in range(5000)]
        self.assertEqual(len(self.json("recover", "--time-limit", 0.001, stdin=lines(*self.scramble(edges)))["components"]), 5000)

    def test_it_ends_the_search_for_a_smaller_box(self):
        comb = [(a, b) for a, b in grid((60, 60), keep=lambda row, column: row == 0 or column % 3 == 0)]
        done = self.run_gridrec("recover", "--compact", "--time-limit", 0.001, stdin=lines(*self.scramble(comb)))
        self.assertIn("the time limit ended the search for a smaller box", done.err)
