"""gridrec recover on the triangular, king, honeycomb and heavy-hex lattices."""
import itertools
import math

from harness import lines
from lattices import PLAIN, RecoverCase, grid


def honeycomb(rows, columns, wraps=None):
    return [(a, b) for a, b in grid((rows, columns), wraps) if a[0] == b[0] or sum(a) % 2 == 0]


def heavy_hex(rows, columns, wraps=None):
    """The middle of an edge is named after both its ends."""
    return [((*end, -1, -1), a + b) for a, b in honeycomb(rows, columns, wraps) for end in (a, b)]


def pieces(rows, columns):
    return {"triangular": grid((rows, columns), lattice="triangular"), "king": grid((rows, columns), lattice="king"),
            "honeycomb": honeycomb(rows, 2 * columns), "heavy-hex": heavy_hex(rows, 2 * columns)}


class Lattices(RecoverCase):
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
        for shape in ((2, 3), (3, 3), (9, 9)):
            self.assertIn("square grid", self.refute(grid(shape) + [((0, 0), (1, 1))])["reason"])
        self.assertEqual(self.recover(grid((3, 3)) + [((0, 0), (1, 1))], "--lattice", "king")["lattice"], "king")
        self.refuses("third axis", "recover", "--lattice", "king", "--dims", 3, stdin="a b")

    def test_one_wrong_edge_is_named(self):
        for lattice, edges in pieces(12, 11).items():
            with self.subTest(lattice=lattice):
                ends = edges[len(edges) // 3][1], edges[2 * len(edges) // 3][1]
                witness = self.refute(edges + [ends])["witness"]
                self.assertLessEqual({self.name[end] for end in ends}, set(witness))

    def test_wraps_are_refused_clearly(self):
        tube = grid((8, 20), [None, PLAIN]) + [((r, c), (r + 1, (c - 1) % 20)) for r in range(7) for c in range(20)]
        for edges in (tube, honeycomb(8, 20, [PLAIN] * 2), honeycomb(8, 20, [None, PLAIN]), heavy_hex(8, 20, [None, PLAIN])):
            self.assertIn("only on the square lattice", self.refute(edges)["reason"])

    def test_pictures_have_true_angles(self):
        for (lattice, edges), options in itertools.product(pieces(4, 4).items(), ([], ["--transpose"], ["--flip", 0], ["--flip", 1])):
            picture = self.svg("recover", *options, stdin=lines(*self.scramble(edges)))
            drawn = [[int(line.get(key)) for key in ("x1", "y1", "x2", "y2")] for line in picture.findall("{*}line[@class='edge']")]
            self.assertEqual(len(drawn), len(edges))
            if lattice != "king":
                self.assertTrue(all(abs(math.dist(line[:2], line[2:]) - 44) < 2 for line in drawn), lattice)
                self.assertTrue(any(line[0] != line[2] and line[1] != line[3] for line in drawn), lattice)
