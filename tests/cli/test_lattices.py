"""gridrec recover on the lattices other than the square one, and on a user's own."""
import itertools
import math

from harness import ROOT, lines
from lattices import RecoverCase, reading
from patterns import LATTICES, PLAIN, Lattice, damaged, grid, plus, twist

RECOGNISED = ("triangular", "king", "13-point", "honeycomb", "heavy-hex", "kagome")
WRAPS = ([None, None], [None, PLAIN], [PLAIN, None], [PLAIN, PLAIN], [twist(4), PLAIN])


def honeycomb(rows, columns):
    return grid((rows, columns), lattice="honeycomb")


def heavy_hex(rows, columns):
    """The middle of an edge is named after both its ends."""
    return [((*end, -1, -1), a + b) for a, b in honeycomb(rows, columns) for end in (a, b)]


def pieces(rows, columns):
    return {"triangular": grid((rows, columns), lattice="triangular"), "king": grid((rows, columns), lattice="king"),
            "honeycomb": honeycomb(rows, 2 * columns), "heavy-hex": heavy_hex(rows, 2 * columns)}


class Lattices(RecoverCase):
    def test_a_unique_layout_keeps_its_released_turn(self):
        """On a sheared lattice the turn follows from the order of the edges, and programs may rely on it."""
        edges = "6 5,10 6,3 12,4 10,1 11,4 6,9 12,7 8,8 2,12 7,5 1,10 9,10 5,5 12,6 1,5 11,7 2,11 8,12 8,9 3,9 5,12 11,3 7"
        self.assertEqual(self.out("recover", stdin=edges.replace(",", "\n")).split("\n", 1)[1], " 2  7  3\n 8 12  9\n11  5 10\n 1  6  4\n")

    def test_whole_and_damaged(self):
        for (lattice, edges), share in itertools.product(pieces(18, 17).items(), (0, 0.02, 0.06)):
            with self.subTest(lattice=lattice, share=share):
                dead = self.random.choice(edges)[0] if share else None
                part = self.recover([edge for edge in self.thinned(edges, share) if dead not in edge])
                self.assertEqual(part["lattice"], lattice)

    def test_a_king_grid_that_has_lost_most_of_its_cliques(self):
        for _ in range(5):
            self.assertEqual(self.recover(self.thinned(grid((12, 12), lattice="king"), 0.27))["lattice"], "king")

    def test_boxes_are_smallest_and_tails_straight(self):
        shapes = {"triangular": [7, 9], "king": [7, 9], "honeycomb": [7, 18], "heavy-hex": [13, 35]}
        for (lattice, edges), options in itertools.product(pieces(7, 9).items(), ([], ["--transpose"], ["--flip", 0, "--flip", 1])):
            self.assertEqual(sorted(self.recover(edges, *options)["shape"]), shapes[lattice])

    def test_a_tail_is_straight_on_a_large_wall(self):
        edges = honeycomb(50, 111) + [((20, 0), (20, -1)), ((20, -1), (20, -2))]
        for _ in range(8):
            self.assertEqual(sorted(self.recover(edges)["shape"]), [50, 113])

    def test_a_stray_diagonal_stays_a_fault(self):
        # Alone, two triangles and a square are better explained as they are.
        self.assertEqual(self.recover(grid((2, 3)) + [((0, 0), (1, 1))])["lattice"], "triangular")
        for shape in ((3, 3), (9, 9)):
            self.assertIn("square grid", self.refute(grid(shape) + [((0, 0), (1, 1))])["reason"])
        self.assertEqual(self.recover(grid((3, 3)) + [((0, 0), (1, 1))], "--lattice", "king")["lattice"], "king")

    def test_a_third_axis_needs_a_lattice_that_has_one(self):
        self.assertEqual(reading(self.recover([(0, 1)], "--lattice", "king", "--dims", 3)), ("king", 3, 0))
        self.refuses("triangular", "recover", "--lattice", "triangular", "--dims", 3, stdin="a b")
        self.refuses("19-point", "recover", "--lattice", "19-point", "--dims", 2, stdin="a b")

    def test_one_wrong_edge_is_named(self):
        for lattice, edges in pieces(12, 11).items():
            with self.subTest(lattice=lattice):
                ends = edges[len(edges) // 3][1], edges[2 * len(edges) // 3][1]
                witness = self.refute(edges + [ends])["witness"]
                self.assertLessEqual({self.name[end] for end in ends}, set(witness))

    def test_wraps(self):
        for lattice, wraps, share in itertools.product(RECOGNISED, WRAPS, (0, 0.02)):
            with self.subTest(lattice=lattice, wraps=wraps, share=share):
                part = self.recover(damaged(grid((24, 28), wraps, lattice=lattice), self.random, share))
                self.assertEqual(reading(part), (lattice, 2, sum(map(bool, wraps))))

    def test_wraps_follow_the_orientation(self):
        for lattice, wraps, options in itertools.product(RECOGNISED, WRAPS[1::3], (["--transpose"], ["--flip", 0], ["--flip", 1])):
            with self.subTest(lattice=lattice, wraps=wraps, options=options):
                self.recover(grid((16, 20), wraps, lattice=lattice), *options)

    def test_stencils_in_space(self):
        for lattice, wraps, share in itertools.product(("19-point", "king"), ([None] * 3, [None, PLAIN, None], [PLAIN] * 3), (0, 0.05)):
            with self.subTest(lattice=lattice, wraps=wraps, share=share):
                part = self.recover(self.thinned(grid((6, 7, 8), wraps, lattice=lattice), share))
                self.assertEqual(reading(part), (lattice, 3, sum(map(bool, wraps))))

    def test_lattices_that_must_be_named(self):
        for lattice in ("lieb", "octagon"):
            self.assertEqual(self.recover(grid((13, 16), lattice=lattice))["lattice"], "square")
            for wraps in WRAPS:
                with self.subTest(lattice=lattice, wraps=wraps):
                    part = self.recover(grid((16, 20), wraps, lattice=lattice), "--lattice", lattice)
                    self.assertEqual(reading(part), (lattice, 2, sum(map(bool, wraps))))

    def test_a_square_grid_is_no_honeycomb(self):
        for lattice in ("honeycomb", "heavy-hex", "lieb"):
            self.refute(grid((2, 6)), "--lattice", lattice, "--no-wrap")

    def test_fragments_take_the_lattice_of_the_rest(self):
        path = [((50, 0), (50, 1)), ((50, 1), (50, 2))]
        flag = path + [((50, 0), (51, 0)), ((50, 1), (51, 0))]
        for lattice, fragment in (("triangular", flag), ("kagome", flag), ("king", flag), ("honeycomb", path), ("heavy-hex", path)):
            named = self.scramble(grid((13, 17), lattice=lattice) + fragment)
            report = self.json("recover", stdin=lines(*named))
            self.judge(named, report)
            self.assertEqual({part["lattice"] for part in report["components"]}, {lattice})

    def test_induced(self):
        for _ in range(5):
            edges = damaged(grid((12, 12), lattice="king"), self.random, lost_vertices=0.35)
            cells = set(map(tuple, self.recover(edges, "--lattice", "king", "--induced")["positions"].values()))
            self.assertEqual(sum(plus(cell, step) in cells for cell in cells for step in LATTICES["king", 2].steps(cell)), 2 * len(edges))
        self.refute(grid((4, 4))[:10] + grid((4, 4))[11:], "--induced")

    def test_a_lattice_file(self):
        diagonals = {((0, 0), (1, 1)), ((1, 0), (1, -1))}
        lattice = Lattice(2, lambda cell, step: step in ((0, 1), (1, 0)) or ((cell[0] % 2, cell[1] % 2), step) in diagonals, 2)
        for wraps, share in itertools.product(WRAPS, (0, 0.03)):
            with self.subTest(wraps=wraps, share=share):
                part = self.recover(damaged(grid((16, 20), wraps, lattice=lattice), self.random, share),
                                    "--lattice-file", ROOT / "docs/examples/shastry-sutherland.lattice", lattice=lattice)
                self.assertEqual(reading(part), ("shastry-sutherland", 2, sum(map(bool, wraps))))

    def test_pictures_have_true_angles(self):
        for (lattice, edges), options in itertools.product(pieces(4, 4).items(), ([], ["--transpose"], ["--flip", 0], ["--flip", 1])):
            picture = self.svg("recover", *options, stdin=lines(*self.scramble(edges)))
            drawn = [[int(line.get(key)) for key in ("x1", "y1", "x2", "y2")] for line in picture.findall("{*}line[@class='edge']")]
            self.assertEqual(len(drawn), len(edges))
            if lattice != "king":
                self.assertTrue(all(abs(math.dist(line[:2], line[2:]) - 44) < 2 for line in drawn), lattice)
                self.assertTrue(any(line[0] != line[2] and line[1] != line[3] for line in drawn), lattice)
