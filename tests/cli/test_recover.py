"""gridrec recover on square lattices: shapes, damage, faults and orientation."""
import itertools
import math

from harness import lines
from lattices import RecoverCase, is_full, kind_of
from patterns import PLAIN, damaged, grid, twist

FLAT = ("--dims", 2, "--no-wrap")
SIZES = (3, 4, 5, 6, 8, 9, 13)


class CompleteBoxes(RecoverCase):
    def expect(self, shape, wraps):
        with self.subTest(shape=shape, wraps=wraps):
            part = self.recover(grid(shape, wraps))
            self.assertEqual(kind_of(part["shape"], part["wraps"]), kind_of(shape, wraps))

    def test_plain(self):
        for shape in itertools.product((1, 2) + SIZES, SIZES):
            self.expect(shape, [None, None])
            if shape != (1, 4):
                self.expect(shape, [None, PLAIN])
            if shape[0] >= 3:
                self.expect(shape, [PLAIN, PLAIN])

    def test_twisted(self):
        kinds = [[twist(mirror=True), None], [twist(mirror=True), PLAIN], [twist(1, True), PLAIN],
                 [twist(1), PLAIN], [twist(2), PLAIN]]
        for shape, wraps in itertools.product(itertools.product(SIZES + (30,), (2,) + SIZES + (31,)), kinds):
            if shape[1] > 2 or not wraps[1]:
                with self.subTest(shape=shape, wraps=wraps):
                    part = self.recover(grid(shape, wraps))
                    self.assertTrue(is_full(part))
                    self.assertEqual(sum(map(bool, part["wraps"])), sum(map(bool, wraps)))

    def test_thin_twists(self):
        for shape, wraps in (((2, 6), [twist(2), PLAIN]), ((1, 12), [twist(5), PLAIN]), ((2, 12), [twist(mirror=True), PLAIN]),
                             ((3, 20), [twist(1), None])):
            self.assertEqual(sum(map(bool, self.recover(grid(shape, wraps))["wraps"])), sum(map(bool, wraps)))

    def test_in_space(self):
        for shape in itertools.product((3, 4, 9), (3, 5, 10), (4, 11)):
            for wraps in itertools.product((None, PLAIN), repeat=3):
                self.expect(shape, list(wraps))
        self.expect((2, 3, 5), [None, None, PLAIN])

    def test_the_simplest_reading_wins(self):
        self.assertEqual(self.recover(grid((2, 2, 7)))["wraps"].count(PLAIN), 1)
        self.assertEqual(sorted(self.recover(grid((2, 2, 7)), "--no-wrap")["shape"]), [2, 2, 7])
        self.assertEqual(self.recover(grid((1, 8), [None, PLAIN]))["shape"], [1, 8])
        self.assertEqual(self.recover(grid((1, 8), [None, PLAIN]), "--no-wrap")["shape"], [3, 3])
        self.assertEqual(sorted(self.recover(grid((4, 5)), "--dims", 3)["shape"]), [1, 4, 5])
        self.assertEqual(sorted(self.recover(grid((4, 15), [None, PLAIN]), "--dims", 3)["shape"]), [1, 4, 15])

    def test_uniqueness_on_tori(self):
        # The 4 x 4 torus is a hypercube, which has more symmetries than the torus does.
        for shape, is_unique in (((3, 3), True), ((4, 4), False), ((4, 9), True), ((25, 32), True)):
            self.assertIs(self.recover(grid(shape, [PLAIN] * 2))["unique"], is_unique)


class Damage(RecoverCase):
    def test_missing_edges(self):
        cases = [((100, 100), None, 0.1), ((50, 50), None, 0.2), ((150, 150), None, 0.2), ((12, 12, 12), None, 0.2),
                 ((30, 40), [PLAIN] * 2, 0.1), ((12, 15), [PLAIN] * 2, 0.1), ((4, 40), [PLAIN] * 2, 0.05),
                 ((5, 40), [PLAIN, None], 0.05), ((30, 20), [twist(mirror=True), None], 0.1),
                 ((20, 21), [twist(5), PLAIN], 0.1), ((20, 20), [twist(mirror=True), PLAIN], 0.1),
                 ((6, 7, 8), [PLAIN] * 3, 0.05), ((12, 11, 10), [PLAIN, None, PLAIN], 0.1)]
        for (shape, wraps, share), _ in itertools.product(cases, range(2)):
            with self.subTest(shape=shape, wraps=wraps):
                part = self.recover(self.thinned(grid(shape, wraps), share))
                self.assertEqual(sum(map(bool, part["wraps"])), sum(map(bool, wraps or [])))

    def test_holes_and_corridors(self):
        ring = self.recover(grid((41, 41), keep=lambda r, c: 60 < (r - 20) ** 2 + (c - 20) ** 2 < 399))
        self.assertEqual((ring["unique"], ring["wraps"]), (True, [None, None]))
        rooms = self.recover(grid((9, 60), keep=lambda r, c: r in (0, 8) or not 6 < c < 52))
        self.assertEqual(rooms["wraps"], [None, None])

    def test_loose_ends_touch_nothing_and_run_straight(self):
        tail = [((1, c), (1, c + 1)) for c in range(2, 7)]
        part = self.recover(grid((3, 3)) + tail)
        self.assertEqual((sorted(part["shape"]), part["unique"]), ([3, 8], False))

    def test_a_long_comb(self):
        self.recover(grid((1, 5000)) + [((0, c), (1, c)) for c in range(5000)])

    def test_a_long_ring_with_a_tail(self):
        self.recover(grid((1, 20_000), [None, PLAIN]) + [((0, 0), (1, 0))])

    def test_many_small_wrapped_components(self):
        bottle = grid((5, 6), [twist(mirror=True), PLAIN])
        self.assertTrue(is_full(self.recover([((copy, a), (copy, b)) for copy in range(300) for a, b in bottle])))

    def test_a_small_torus_in_space_without_some_vertices(self):
        for _ in range(5):
            lost = self.random.sample(list(itertools.product(range(4), repeat=3)), 4)
            self.recover(grid((4, 4, 4), [PLAIN] * 3, keep=lambda *cell: cell not in lost))

    def test_compact_stays_in_the_box(self):
        for shape in [(12, 15)] * 5 + [(40, 50), (6, 7, 8)]:
            part = self.recover(damaged(grid(shape), self.random, 0.1), "--compact")
            self.assertLessEqual(math.prod(part["shape"]), math.prod(shape))

    def test_components_come_largest_first(self):
        report = self.json("recover", "--from", "adjlist", stdin="x\na b\n1 2 3\n4 2 3\n")
        self.assertEqual([part["shape"] for part in report["components"]], [[2, 2], [1, 2], [1, 1]])


class Faults(RecoverCase):
    def test_one_wrong_edge_is_named(self):
        for share, jump, options in itertools.product((0, 0.05), ((1, 1), (1, 2), (0, 2), (0, 3), (11, 14), (9, 9)), ((), FLAT)):
            for start in ((0, 0), (0, 7), (5, 8)):
                with self.subTest(share=share, jump=jump, options=options, start=start):
                    ends = start, (start[0] + jump[0], start[1] + jump[1])
                    edges = [edge for edge in grid((25, 25)) if self.random.random() >= share or min(edge)[1] < 12]
                    report = self.refute(edges + [ends], *options)
                    self.assertEqual(set(report["witness"][:2]), {self.name[end] for end in ends}, report["reason"])
                    self.assertLessEqual(len(report["witness"]), 40)

    def test_a_wrong_edge_in_a_strip_is_no_seam(self):
        for shape, ends in (((100, 10), ((20, 0), (70, 0))), ((20, 3), ((5, 0), (15, 0))), ((40, 2), ((8, 0), (27, 0)))):
            self.assertEqual(set(self.refute(grid(shape) + [ends])["witness"][:2]), {self.name[end] for end in ends})

    def test_one_wrong_edge_in_a_wrapped_grid(self):
        for wraps, end in itertools.product(([PLAIN] * 2, [PLAIN, None], [twist(mirror=True), None]),
                                            ((12, 8), (10, 10), (11, 8), (3, 14))):
            with self.subTest(wraps=wraps, end=end):
                witness = self.refute(grid((19, 20), wraps) + [((10, 7), end)])["witness"]
                self.assertLessEqual({self.name[10, 7], self.name[end]}, set(witness))

    def test_causes(self):
        star = [(0, leaf) for leaf in range(1, 41)]
        for leaves in (9, 40):
            reason = self.refute(star[:leaves])["reason"]
            self.assertIn("neighbours", reason)
            self.assertNotIn("of any kind", reason)
        self.assertIn("has 5 neighbours", self.refute(star[:5])["reason"])
        self.assertEqual(len(self.recover(star[:5], "--dims", 3)["shape"]), 3)
        self.assertIn("odd cycle", self.refute([(i, (i + 1) % 7) for i in range(7)] + [(0, 9)])["reason"])
        self.assertIn("forced into one cell", self.refute(list(itertools.product((0, 1), (2, 3, 4))))["reason"])
        clique = list(itertools.combinations(range(5), 2))
        self.assertTrue(self.refute(clique, "--lattice", "square")["witness"])
        self.assertEqual(self.recover(clique)["lattice"], "13-point")  # a cell and its four nearest, with all their bonds

    def test_a_hard_graph_is_undecided(self):
        # Thin enough to fit anywhere for a long while, but too many lie near the root in the end.
        legs = [(range(8 * node - 7, 8 * node + 1), 8 * (node // 2)) for node in range(1, 2 ** 14)]
        tree = lines(*(edge for leg, root in legs for edge in zip([root, *leg], leg)))
        report = self.json("recover", "--time-limit", 0.2, stdin=tree, status=3)
        self.assertEqual(report["status"], "undecided")
        self.refuses("time limit", "recover", "--time-limit", 0.2, stdin=tree, status=3)

    def test_easy_graphs_ignore_the_clock(self):
        self.recover(self.thinned(grid((60, 60)), 0.05), "--time-limit", 1e-9)


class Orientation(RecoverCase):
    def table(self, *options):
        edges = lines(*((3 * r + c, 3 * s + d) for (r, c), (s, d) in grid((2, 3))))
        return self.out("recover", *options, stdin=edges).splitlines()[1:]

    def test_a_natural_numbering_reads_in_order(self):
        self.assertEqual(self.table(), ["0 1 2", "3 4 5"])
        self.assertEqual(self.table("--flip", "j"), ["2 1 0", "5 4 3"])
        self.assertEqual(self.table("--transpose", "--flip", 0), ["2 5", "1 4", "0 3"])
        self.refuses("expected an axis", "recover", "--flip", "w")

    def test_seams_follow(self):
        kinds = ([twist(3), PLAIN], [twist(2), None], [twist(mirror=True), None], [twist(1, True), PLAIN])
        for wraps, options in itertools.product(kinds, (["--transpose"], ["--flip", 0], ["--flip", 1])):
            self.recover(grid((11, 12), wraps), *options)
