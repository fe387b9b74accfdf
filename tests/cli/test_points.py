"""gridrec points: the cells of planted grids, which are known."""
import cmath
import itertools
import json
import math
import random
from collections import Counter

from harness import Case, lines


def board(rows, columns, *, hexagonal=False, keep=lambda r, c: True):
    """Cells and their places, a step apart round the origin."""
    return {(r, c - r // 2 * hexagonal): complex(c + r % 2 / 2 * hexagonal - columns / 2, (r - rows / 2) * (0.75**0.5 if hexagonal else 1))
            for r in range(rows) for c in range(columns) if keep(r, c)}


def through_lens(places, tilt=0.5, barrel=0.3, angle=0.2):
    radius = 2 * max(map(abs, places.values()))
    seen = {cell: z / radius / (1 + tilt * z.real / radius) for cell, z in places.items()}
    return {cell: radius * z / (1 + barrel * abs(z) ** 2) * cmath.rect(1, angle) for cell, z in seen.items()}


def through_pinhole(places, degrees, sides, axis):
    """Tilted about an axis in its plane, and seen from so many times its diameter."""
    tilt, distance = math.radians(degrees), sides * 2 * max(map(abs, places.values()))
    turned = {cell: z * cmath.rect(1, axis) for cell, z in places.items()}
    return {cell: complex(z.real, z.imag * math.cos(tilt)) / (1 + z.imag * math.sin(tilt) / distance) for cell, z in turned.items()}


def misplaced(cells):
    """How many have a false cell, under the turn, mirror and shift of the square lattice that suit them best."""
    shifts = Counter((axis, down, right, r - down * cell[axis], c - right * cell[1 - axis])
                     for (r, c), cell in cells.items() for axis, down, right in itertools.product((0, 1), (1, -1), (1, -1)))
    return len(cells) - max(shifts.values())


class PointsCase(Case):
    def setUp(self):
        super().setUp()
        self.rng = random.Random(self.id())

    def jittered(self, places, sigma):
        return {cell: z + complex(self.rng.gauss(0, sigma), self.rng.gauss(0, sigma)) for cell, z in places.items()}

    def solve(self, places, *options, strays=()):
        """The report, and the cell that each true cell got in the largest component."""
        rows = [*places.items(), *((None, z) for z in strays)]
        self.rng.shuffle(rows)
        text = lines(*((z.real, z.imag) if isinstance(z, complex) else z for _, z in rows))
        report = self.json("points", *options, stdin=text)
        found = report["components"][0]["positions"]
        return report, {rows[int(name)][0]: tuple(cell) for name, cell in found.items() if rows[int(name)][0]}

    def expect(self, places, lattice="square", **options):
        """Every point has its true cell, apart from a shift."""
        report, cells = self.solve(places, **options)
        shifts = {(r - cells[r, c][0], c - cells[r, c][1]) for r, c in cells}
        self.assertEqual((report["components"][0]["lattice"], len(cells), len(shifts)), (lattice, len(places), 1))
        return report


class Whole(PointsCase):
    def test_large_boards_of_unlike_pitches_each_get_a_model(self):
        """The smallest board is under a tenth of the points, and must not be given up as strays."""
        boards = [(190, 1, 0), (180, 10, 1e5), (80, 300, 1e7)]
        text = "".join(f"{start + pitch * (at % side)} {pitch * (at // side)}\n" for side, pitch, start in boards for at in range(side * side))
        found = [(part["shape"], part["model"]) for part in self.json("points", stdin=text)["components"]]
        self.assertEqual(found, [([side, side], "affine") for side, _, _ in boards])

    def test_lenses_and_jitter(self):
        for size, sigma, angle in itertools.product(((3, 3), (2, 12), (6, 9), (9, 6), (25, 30)), (0, 0.02), (-0.4, 0.3)):
            with self.subTest(size=size, sigma=sigma, angle=angle):
                report = self.expect(self.jittered(through_lens(board(*size), angle=angle), sigma))
                self.assertEqual(report["components"][0]["shape"], list(size))
        self.expect(self.jittered(board(12, 16), 0.08))

    def test_hexagonal_packing(self):
        for keep in (lambda r, c: True, lambda r, c: (r - 7) ** 2 + (c - 7) ** 2 < 45, lambda r, c: 0 <= c - r // 2 < 7):
            self.expect(self.jittered(through_lens(board(14, 14, hexagonal=True, keep=keep), tilt=0.2), 0.02), "triangular")
        report, _ = self.solve(board(6, 6, hexagonal=True), "--lattice", "square")
        self.assertEqual(report["components"][0]["lattice"], "square")

    def test_a_tilted_board_is_not_taken_for_triangles(self):
        self.expect({cell: complex(z.real + 0.4 * z.imag, z.imag) for cell, z in board(7, 10).items()})

    def test_steep_tilts(self):
        disc = board(13, 13, keep=lambda r, c: (r - 6) ** 2 + (c - 6) ** 2 < 30)
        for (places, sides), degrees in itertools.product(((board(7, 10), 2), (board(7, 10), 30), (disc, 2)), range(50, 76, 3)):
            with self.subTest(points=len(places), sides=sides, degrees=degrees):
                report, cells = self.solve(self.jittered(through_pinhole(places, degrees, sides, self.rng.uniform(0, 7)), 0.003))
                self.assertEqual((report["components"][0]["lattice"], len(cells), misplaced(cells)), ("square", len(places), 0))

    def test_a_tilted_rhombus_of_triangles_is_no_sheared_rectangle(self):
        """Tilted about a diagonal, it is just what a square board would be."""
        rhombus = {(r, c): c - 5 + cmath.rect(r, math.pi / 3) - 3j for r, c in board(7, 8)}
        views = [self.jittered(through_pinhole(rhombus, 25, 2, turn * math.pi / 20), 0.01) for turn in range(40)]
        texts = [lines(*((z.real, z.imag) for z in view.values())) for view in views]
        self.assertLessEqual(sum("square" in self.run_gridrec("points", stdin=text, status=None).out for text in texts), 2)

    def test_nor_is_a_small_one_whose_angles_jitter_has_bent(self):
        rhombus = {(r, c): c + cmath.rect(r, math.pi / 3) for r, c in board(4, 4)}
        texts = [lines(*((z.real, z.imag) for z in self.jittered(rhombus, 0.06).values())) for _ in range(60)]
        self.assertGreaterEqual(sum("triangular" in self.run_gridrec("points", stdin=text, status=None).out for text in texts), 57)

    def test_exact_right_angles_beat_a_slanted_outline(self):
        for ratio in (1, 1.4):
            self.expect({cell: complex(z.real, ratio * z.imag) for cell, z in board(6, 14, keep=lambda r, c: 0 <= c - r < 9).items()})

    def test_unequal_pitches(self):
        for ratio in (0.2, 3, 30):
            self.expect({cell: complex(z.real, ratio * z.imag) * cmath.rect(1, 0.3) for cell, z in board(20, 120).items()})

    def test_any_magnitude(self):
        for scale, offset in ((0.1, 1e7), (1e-300, 0), (1e300, 0)):
            self.expect({cell: z * scale + complex(offset, offset) for cell, z in board(8, 9).items()})

    def test_a_curved_sheet(self):
        self.expect({cell: (5 * math.sin(z.real / 5), z.imag, 5 * math.cos(z.real / 5)) for cell, z in self.jittered(board(8, 12), 0.02).items()})

    def test_a_row_out_of_step(self):
        places = {(r, c): z + (0.55j if r == 0 else 0) for (r, c), z in board(10, 12).items()}
        self.expect(self.jittered(places, 0.01))

    def test_the_fit_grows_with_the_jitter(self):
        exact, rough = (self.expect(self.jittered(board(20, 20), sigma))["components"][0]["fit"]["rms"] for sigma in (0, 0.03))
        self.assertEqual(exact, 0)
        self.assertTrue(0.03 < rough < 0.1, rough)

    def test_orientation_options(self):
        _, cells = self.solve(board(3, 4), "--transpose", "--flip", "0")
        self.assertEqual(cells, {(r, c): (3 - c, r) for r, c in board(3, 4)})


class Damaged(PointsCase):
    def test_lost_points_and_where_they_were(self):
        whole = through_lens(board(15, 20))
        for _ in range(5):
            kept = {cell: z for cell, z in whole.items() if self.rng.random() > 0.15}
            missing = self.expect(kept)["components"][0]["missing"]
            self.assertEqual({tuple(gap["cell"]) for gap in missing}, whole.keys() - kept.keys())
            self.assertLess(max(abs(complex(*gap["at"]) - whole[tuple(gap["cell"])]) for gap in missing), 0.1)

    def test_strays(self):
        for _ in range(5):
            strays = [complex(self.rng.uniform(-9, 8), self.rng.uniform(-7, 6)) for _ in range(30)]
            self.assertEqual(len(self.expect(board(15, 20), strays=strays)["strays"]), 30)

    def test_a_grid_stays_one_across_a_gap(self):
        for size, gap in (((12, 24), range(10, 13)), ((30, 50), range(20, 28))):
            self.expect(self.jittered(board(*size, keep=lambda r, c: c not in gap), 0.01))
        self.expect(board(10, 14, keep=lambda r, c: c < 10 or (c == 13 and 2 < r < 8)))

    def test_one_point_adds_no_lanes(self):
        report, cells = self.solve(board(10, 14, keep=lambda r, c: c < 10 or (r, c) == (4, 13)))
        self.assertEqual((report["components"][0]["shape"], len(cells)), ([10, 10], 100))

    def test_strays_that_continue_the_grid_add_no_lines(self):
        for _ in range(5):
            places = through_lens(board(11, 13))
            strays = [places[0, 3], places[6, 12], *(complex(self.rng.uniform(-4, 4), self.rng.uniform(-3, 3)) for _ in range(8))]
            inner = {(r, c): z for (r, c), z in places.items() if r > 0 and c < 12}
            self.assertEqual(self.solve(self.jittered(inner, 0.03), strays=strays)[0]["components"][0]["shape"], [10, 12])

    def test_one_stray_near_the_next_line_adds_none(self):
        for step in range(28, 38):
            stray, turn = 4 + cmath.rect(0.27, step), cmath.rect(1, step / 7)
            places = self.jittered({cell: z * turn for cell, z in board(10, 8).items()}, 0.015)
            self.assertCountEqual(self.solve(places, strays=[stray * turn])[0]["components"][0]["shape"], [8, 10])

    def test_a_stray_does_not_fill_a_gap_half_a_step_away(self):
        for turn in range(12):
            places = {(r, c): c + cmath.rect(r, math.pi / 3) for r, c in board(9, 9)}
            stray = places.pop((4, 4)) + cmath.rect(0.48, turn)
            report, _ = self.solve(self.jittered(places, 0.02), strays=[stray])
            self.assertEqual((len(report["components"][0]["missing"]), len(report["strays"])), (1, 1))

    def test_the_tips_of_an_outline_stay(self):
        for keep in (lambda r, c: (r - 5) ** 2 + (c - 5) ** 2 <= 25, lambda r, c: c <= r):
            self.expect(self.jittered(board(11, 11, keep=keep), 0.01), strays=[0.1j])

    def test_heavy_jitter_makes_strays_and_no_false_cells(self):
        for _ in range(20):
            report, cells = self.solve(self.jittered(board(12, 14), 0.17))
            self.assertEqual(([part["shape"] for part in report["components"]], misplaced(cells)), ([[12, 14]], 0))
            self.assertGreater(len(cells), 155)

    def test_a_seed_along_a_diagonal_is_straightened(self):
        """No surface spreads over these boards unless it shortens its steps."""
        for seed in (2, 28, 31, 37, 40, 57):
            self.rng.seed(seed)
            report, cells = self.solve(self.jittered(board(16, 18), 0.2))
            self.assertEqual((report["components"][0]["shape"], misplaced(cells)), ([16, 18], 0))

    def test_a_stray_in_the_middle_of_a_cell_does_not_halve_the_pitch(self):
        for lift in (lambda z: z, lambda z: (z.real, 3, z.imag), lambda z: (z.real, z.imag, z.imag)):
            report, _ = self.solve({cell: lift(z) for cell, z in board(4, 5).items()}, strays=[lift(0.5j)])
            self.assertEqual((report["components"][0]["shape"], len(report["strays"])), ([4, 5], 1))

    def test_separate_grids(self):
        for turn, shift in ((0.5, 12), (0, 12.5 + 0.5j), (0, 30)):
            other = [z * cmath.rect(1, turn) + shift for z in board(6, 7).values()]
            report = self.expect(board(8, 11), strays=other)
            self.assertEqual([part["shape"] for part in report["components"]], [[8, 11], [6, 7]])

    def test_doubled_points(self):
        places = board(4, 5)
        self.assertEqual(self.json("points", stdin=lines(*((z.real, z.imag) for z in places.values())) * 20)["strays"],
                         list(map(str, range(20, 400))))

    def test_a_cloud_beside_the_grid(self):
        cloud = [complex(self.rng.gauss(-40, 0.01), self.rng.gauss(0, 0.01)) for _ in range(3000)]
        self.assertEqual(len(self.expect(board(20, 20), strays=[*cloud, 1e12 + 0j])["components"]), 1)


class Rivals(PointsCase):
    def lines_at(self, count, least, most):
        return list(itertools.accumulate(self.rng.uniform(least, most) for _ in range(count)))

    def turned(self, places, sigma=0.02):
        turn = cmath.rect(1, self.rng.uniform(-0.4, 0.4))
        return self.jittered({cell: z * turn for cell, z in places.items()}, sigma)

    def test_empty_lanes_count(self):
        for rows, columns in (({1}, {10}), ({3, 4}, {5, 6}), ({2, 5}, {1})):
            self.expect(self.turned(board(8, 12, keep=lambda r, c: r not in rows and c not in columns)))

    def test_exact_triangles_are_no_checkerboard(self):
        for angle, lane in itertools.product((-0.4, 0, 0.3), (2, 3, 4)):
            self.expect({cell: z * cmath.rect(1, angle) for cell, z in board(14, 7, hexagonal=True, keep=lambda r, c: r != lane).items()},
                        "triangular")

    def test_half_empty_arrays(self):
        for hexagonal in (False, True) * 5:
            self.expect(self.turned(board(12, 12, hexagonal=hexagonal, keep=lambda r, c: self.rng.random() < 0.5)),
                        "triangular" if hexagonal else "square")

    def test_a_table_with_a_ragged_and_a_half_empty_column(self):
        for _ in range(5):
            xs = self.lines_at(6, 3, 8)
            self.expect({(r, c): complex(xs[c] + self.rng.uniform(-0.6, 0.6) * (c == 0), r)
                         for r, c in board(15, 6, keep=lambda r, c: c != 3 or self.rng.random() < 0.5)})

    def test_ragged_columns_are_not_split_where_half_are_ragged(self):
        for _ in range(30):
            self.expect({(r, c): complex((0, 5, 9, 15.5)[c] + self.rng.uniform(-0.6, 0.6) * (c < 2), r) for r, c in board(10, 4)})

    def test_sharp_rows_with_wavy_columns_are_no_scan(self):
        for _ in range(5):
            self.expect({cell: z + self.rng.gauss(0, 0.05) + 0.7 * math.sin(z.imag / 2 + z.real / 3) for cell, z in board(12, 14).items()})

    def test_jitter_along_the_rows_alone(self):
        for size in ((4, 12), (8, 9), (20, 20)):
            self.expect({cell: z + self.rng.gauss(0, 0.1) for cell, z in board(*size).items()})

    def test_such_jitter_does_not_make_a_scan_of_triangles(self):
        """Read as squares, they have sharp rows and zigzag columns."""
        for _ in range(10):
            staggered = {(r, c - r // 2): complex(c + r % 2 / 2 + self.rng.gauss(0, 0.07), r * 0.866) for r, c in board(8, 14)}
            report, cells = self.solve(self.jittered(staggered, 0.01))
            self.assertEqual((report["components"][0]["lattice"], len(cells)), ("triangular", 112))

    def test_a_rough_rhombus_of_triangles(self):
        for _ in range(10):
            self.expect(self.turned({(r, c): c + cmath.rect(r, math.pi / 3) for r, c in board(6, 8)}, 0.04), "triangular")

    def test_nine_blocks_stay_apart(self):
        blocks = [z + complex(7.4 * i + 0.3 * k, 7.4 * k) for i in range(3) for k in range(3) for z in board(5, 5).values()]
        report, _ = self.solve(self.turned(dict(enumerate(blocks))))
        self.assertEqual([part["shape"] for part in report["components"]], [[5, 5]] * 9)

    def test_a_far_stray(self):
        self.assertEqual(len(self.expect(board(5, 6), strays=[1e150 + 0j])["strays"]), 1)

    def test_the_order_changes_no_cell(self):
        places = self.turned(board(10, 10, keep=lambda r, c: self.rng.random() < 0.6), 0.1)
        self.assertEqual(self.solve(places)[1], self.solve(places)[1])

    def test_a_known_size(self):
        places = self.turned(board(8, 12, keep=lambda r, c: c != 4))
        rim = [cmath.rect(9, turn / 7) for turn in range(44)]
        self.assertEqual(self.solve(places, "--size", "8x12", strays=rim)[1], {cell: cell for cell in places})
        self.assertEqual(self.solve(places, "--size", "12x8", strays=rim)[1], {cell: cell[::-1] for cell in places})
        self.refuses("several windows", "points", "--size", "9x12", stdin=lines(*((z.real, z.imag) for z in places.values())), status=3)

    def test_a_known_size_among_triangles_at_any_turn(self):
        for turn in range(6):
            places = {(r, c): (c + cmath.rect(r, math.pi / 3)) * cmath.rect(1, turn) for r, c in board(6, 9)}
            report, _ = self.solve(places, "--size", "6x9", "--lattice", "triangular")
            self.assertEqual((report["components"][0]["shape"], report["strays"]), ([6, 9], []))

    def test_the_globe(self):
        dateline = {(r, c): ((176 + c + 180) % 360 - 180, 60 + r) for r, c in board(6, 9)}
        greenwich = {(r, c): ((356 + c) % 360, r - 40) for r, c in board(6, 9)}
        for places in (dateline, greenwich):
            report, cells = self.solve(places, "--geographic")
            self.assertEqual(cells, {cell: cell for cell in places})
            self.assertAlmostEqual(report["components"][0]["pitch"][0], 111195, delta=100)
        pole = {cell: (math.degrees(cmath.phase(z + 0.3)), 90 - abs(z + 0.3) / 10) for cell, z in board(7, 7).items()}
        report, cells = self.solve(pole, "--geographic")
        self.assertEqual((report["components"][0]["shape"], len(cells)), ([7, 7], 49))

    def test_every_field_follows_the_orientation(self):
        for hexagonal in (False, True):
            places = self.turned(board(9, 10, hexagonal=hexagonal, keep=lambda r, c: r != 3 and self.rng.random() < 0.7), 0)
            gaps = set()
            for transpose, flips in itertools.product(((), ("--transpose",)), ((), (0,), (1,), (0, 1))):
                report, cells = self.solve(places, *transpose, *(word for axis in flips for word in ("--flip", axis)))
                part, = report["components"]
                at = {cells[cell]: z for cell, z in places.items()} | {tuple(gap["cell"]): complex(*gap["at"]) for gap in part["missing"]}
                steps = [[at[r + 1 - axis, c + axis] - z for (r, c), z in at.items() if (r + 1 - axis, c + axis) in at] for axis in (0, 1)]
                self.assertLess(max(abs(abs(step) - part["pitch"][axis]) for axis in (0, 1) for step in steps[axis]), 0.01)
                self.assertLess(max(abs(step - cmath.rect(1, math.radians(part["angle"]))) for step in steps[1]), 0.01)
                gaps.add(len(at))
            self.assertEqual(len(gaps), 1)


class NoGrid(PointsCase):
    def test_random_points(self):
        for count in [10, 30, 100] * 20 + [3000]:
            text = lines(*((self.rng.random(), self.rng.random()) for _ in range(count)))
            self.assertEqual(json.loads(self.out("points", "--format", "json", stdin=text, status=1))["status"], "not-a-grid")

    def test_a_few_random_points_and_clusters(self):
        for count in (5, 6, 8, 12, 20) * 6:
            self.refuses("chance", "points", stdin=lines(*((self.rng.random(), self.rng.random()) for _ in range(count))), status=1)
        for _ in range(5):
            centres = [(self.rng.uniform(0, 20), self.rng.uniform(0, 20)) for _ in range(12)]
            self.refuses("chance", "points", stdin=lines(*((self.rng.gauss(x, 0.4), self.rng.gauss(y, 0.4)) for x, y in centres * 10)), status=1)

    def test_scan_lines_have_no_columns(self):
        for rows in range(2, 12):
            self.refuses("chance", "points", stdin=lines(*((self.rng.uniform(0, 20), y) for y in range(rows) for _ in range(15))), status=1)

    def test_nor_have_those_whose_points_keep_a_distance(self):
        """Now and then a few do line up."""
        texts = [lines(*((x, 2 * y) for y in range(rows) for x in itertools.accumulate(self.rng.uniform(1, 2.5) for _ in range(20))))
                 for rows in (2, 3, 6) * 20]
        self.assertGreaterEqual(sum(self.run_gridrec("points", stdin=text, status=None).returncode == 1 for text in texts), 58)

    def test_a_solid_block_but_not_two_sheets(self):
        for turn in (1, cmath.rect(1, 0.3), cmath.rect(1, 1)):
            block = [(x, (turn * complex(y, z)).real, (turn * complex(y, z)).imag) for x, y, z in itertools.product(range(5), range(4), range(4))]
            self.refuses("solid block", "points", stdin=lines(*block), status=1)
        report = self.json("points", stdin=lines(*itertools.product(range(6), range(7), (0, 3))))
        self.assertEqual([part["shape"] for part in report["components"]], [[7, 6]] * 2)

    def test_too_little_to_go_by(self):
        self.refuses("lie on one line", "points", stdin=lines(*((i, 2 * i) for i in range(50))), status=1)
        self.refuses("there are 3", "points", stdin="0 0\n0 1\n1 0\n0 0\n", status=1)
        self.assertEqual(self.expect(board(2, 2))["components"][0]["shape"], [2, 2])
