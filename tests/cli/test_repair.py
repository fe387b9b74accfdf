"""gridrec recover on grids with false edges, with --repair and without."""
import itertools

from harness import lines
from lattices import RecoverCase, reading
from patterns import LATTICES, PLAIN, Space, damaged, false_edges, grid, share_in_place

TORUS = [PLAIN] * 2


class Repair(RecoverCase):
    def spoil(self, lattice, shape, wraps=None, lost=0, false=0, reach=None):
        """The scrambled edges, and the false ones among them."""
        edges = damaged(grid(shape, wraps, lattice=lattice), self.random, lost)
        wrong = false_edges(edges, self.random, false, Space(LATTICES[lattice, len(shape)], shape, wraps), reach)
        return self.scramble(edges + wrong), {frozenset(map(self.name.get, edge)) for edge in wrong}

    def repair(self, named):
        """The largest component, and the dropped edges."""
        report = self.json("recover", "--repair", stdin=lines(*named))
        dropped = set(map(frozenset, report["dropped"]))
        self.assertEqual(len(dropped), len(report["dropped"]))
        self.assertLessEqual(dropped, set(map(frozenset, named)))
        return self.judge([edge for edge in named if frozenset(edge) not in dropped], report), dropped

    def test_a_sound_graph_is_unchanged(self):
        for lattice, wraps in itertools.product(("square", "triangular", "kagome", "heavy-hex"), (None, TORUS)):
            with self.subTest(lattice=lattice, wraps=wraps):
                text = lines(*self.spoil(lattice, (20, 24), wraps, lost=0.02)[0])
                report = self.json("recover", "--repair", stdin=text)
                self.assertEqual(report["dropped"], [])
                self.assertEqual(report["components"], self.json("recover", stdin=text)["components"])

    def test_exactly_the_false_edges_leave_a_whole_grid(self):
        for wraps, false in itertools.product((None, [None, PLAIN], TORUS), (1, 2, 10)):
            with self.subTest(wraps=wraps, false=false):
                named, wrong = self.spoil("square", (20, 24), wraps, false=false)
                self.assertEqual(self.repair(named)[1], wrong)

    def test_vertices_land_in_their_true_cells(self):
        for false, reach, least in ((400, None, 0.995), (1550, None, 0.995), (400, 2, 0.985)):
            with self.subTest(false=false, reach=reach):
                part, dropped = self.repair(self.spoil("square", (60, 70), lost=0.05, false=false, reach=reach)[0])
                self.assertGreaterEqual(share_in_place(part, self.name), least)
                self.assertLessEqual(len(dropped), 1.1 * false)

    def test_other_lattices_and_wraps(self):
        cases = [(lattice, (32, 36), wraps, lost) for wraps in (None, TORUS) for lattice, lost in
                 (("square", 0.03), ("triangular", 0.03), ("king", 0.03), ("kagome", 0.01), ("honeycomb", 0.01), ("heavy-hex", 0))]
        for lattice, shape, wraps, lost in cases + [("square", (9, 10, 11), None, 0.03), ("19-point", (7, 8, 9), None, 0.03)]:
            with self.subTest(lattice=lattice, shape=shape, wraps=wraps):
                part, dropped = self.repair(self.spoil(lattice, shape, wraps, lost, false=10)[0])
                self.assertEqual(reading(part), (lattice, len(shape), len(wraps or [])))
                self.assertLessEqual(len(dropped), 12)

    def test_a_bad_first_guess_cuts_no_true_edges(self):
        for _ in range(25):
            self.assertLessEqual(len(self.repair(self.spoil("13-point", (20, 22), lost=0.03, false=10)[0])[1]), 12)

    def test_a_short_false_edge_displaces_no_vertex(self):
        """Its end can take another's cell, where it keeps most of its edges and displaces that one in turn."""
        for lattice, shape, seed in (("19-point", (7, 8, 9), 3), ("king", (7, 8, 9), 27), ("king", (20, 22), 9), ("13-point", (20, 22), 24)):
            with self.subTest(lattice=lattice, shape=shape):
                self.random.seed(seed)
                self.assertLessEqual(len(self.repair(self.spoil(lattice, shape, lost=0.05, false=20, reach=3)[0])[1]), 20)

    def test_a_vertex_with_too_many_neighbours_for_any_lattice(self):
        hub = [("hub", vertex) for vertex in range(1, 400, 9)]
        self.repair(self.scramble(grid((20, 20))) + [(a, str(b)) for a, b in hub])

    def test_a_random_graph_is_not_repaired(self):
        edges = sorted({tuple(sorted(self.random.sample(range(1000), 2))) for _ in range(2000)})
        self.assertIn(self.run_gridrec("recover", "--repair", "--time-limit", 2, stdin=lines(*edges), status=None).returncode, (1, 3))
        self.refute(list(itertools.combinations(range(40), 2)), "--repair")

    def test_a_refusal_leads_with_a_false_edge(self):
        for side, wraps, false in itertools.product((10, 30), (None, TORUS), (1, 1, 3)):
            with self.subTest(side=side, wraps=wraps, false=false):
                named, wrong = self.spoil("square", (side, side), wraps, false=false)
                report = self.json("recover", stdin=lines(*named), status=1)
                self.assertIn(frozenset(report["witness"][:2]), wrong)
                self.assertIn("--repair", self.run_gridrec("recover", stdin=lines(*named), status=1).err)

    def test_an_edge_between_two_borders_is_no_wrap(self):
        for side in (10, 30, 30, 60):
            ends = (0, self.random.randrange(side)), (side - 1, self.random.randrange(side))
            self.assertEqual(set(self.refute(grid((side, side)) + [ends])["witness"][:2]), set(map(self.name.get, ends)))
