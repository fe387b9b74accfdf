"""What the search makes of clues, and its probes on boards with many solutions."""
import itertools
import json
import random

from harness import Case, lines
from test_jigsaw_rules import RULES, STEPS, look, poses

RULE_SETS = [rules for count in range(len(RULES) + 1) for rules in itertools.combinations(RULES, count) if "--fix" not in rules]


class Puzzle:
    """Cut from a random board. `clues` maps a cell to its piece and a pose or None."""

    def __init__(self, rng, height, width, colours, rules=()):
        self.height, self.width, self.rules, self.clues = height, width, rules, {}
        self.sign = -1 if "--signed" in rules else 1
        labels = [sign * label for sign in {1, self.sign} for label in range("--border-inside" not in rules, colours + 1)]
        self.board = [[rng.choice(labels) if "--unframed" in rules else 0 for _ in range(4)] for _ in range(height * width)]
        for cell, side in itertools.product(range(height * width), (2, 3)):
            if (other := self.neighbour(cell, side)) is not None:
                self.board[cell][side] = rng.choice(labels)
                self.board[other][side - 2] = self.sign * self.board[cell][side]
        self.shuffle(rng)

    def shuffle(self, rng):
        self.homes = rng.sample(range(len(self.board)), len(self.board))
        self.pieces = [look(self.board[cell], *rng.choice(poses(self.rules))) for cell in self.homes]

    def neighbour(self, cell, side):
        row, column = cell // self.width + STEPS[side][0], cell % self.width + STEPS[side][1]
        return row * self.width + column if 0 <= row < self.height and 0 <= column < self.width else None

    def give(self, cell, with_pose):
        piece = self.homes.index(cell)
        pose = next(pose for pose in poses(self.rules) if list(look(self.pieces[piece], *pose)) == self.board[cell])
        self.clues[cell] = piece, pose if with_pose else None

    def options(self):
        options = ["jigsaw", "--size", f"{self.height}x{self.width}", *self.rules]
        for cell, (piece, pose) in self.clues.items():
            turn = f",{pose[0]}{'f' * pose[1]}" if pose else ""
            options += ["--fix", f"{piece + 1}:{cell // self.width + 1},{cell % self.width + 1}{turn}"]
        return options

    def moves(self, laid):
        """Each (piece, look) that may follow those laid, row by row."""
        cell = len(laid)
        around = [self.neighbour(cell, side) for side in range(4)]
        free = set(range(len(self.pieces))) - {piece for piece, _ in (*laid, *self.clues.values())}
        for piece, given in [self.clues[cell]] if cell in self.clues else zip(free, itertools.repeat(None)):
            for sides in {look(self.pieces[piece], *pose) for pose in ([given] if given else poses(self.rules))}:
                if (all(around[side] is None or sides[side] == self.sign * laid[around[side]][1][side + 2] for side in (0, 1)) and
                        ("--unframed" in self.rules or all(label == 0 if other is None else label or "--border-inside" in self.rules
                                                           for label, other in zip(sides, around)))):
                    yield piece, sides

    def solutions(self, laid=()):
        if len(laid) == len(self.board):
            return {laid}
        return {solution for move in self.moves(laid) for solution in self.solutions((*laid, move))}

    def laid(self, report):
        cells = [itertools.chain(*report[key]) if key in report else itertools.repeat(False) for key in ("pieces", "turns", "flipped")]
        return tuple((n - 1, look(self.pieces[n - 1], turn, flipped)) for n, turn, flipped in zip(*cells))


class Search(Case):
    def expect_exhaustive(self, puzzle):
        wanted, options, text = puzzle.solutions(), puzzle.options(), lines(*puzzle.pieces)
        with self.subTest(options=options, pieces=puzzle.pieces):
            self.assertEqual(self.out(*options, "--count", stdin=text), f"{len(wanted)}\n")
            if not wanted:
                self.assertEqual(self.json(*options, stdin=text)["status"], "impossible")
                return
            self.assertIn(puzzle.laid(self.json(*options, stdin=text)), wanted)
            self.assertIn(puzzle.laid(self.json(*options, "--partial", stdin=text)["islands"][0]), wanted)
            every = self.out(*options, "--all", "--format", "json", stdin=text).splitlines()
            self.assertEqual(sorted(puzzle.laid(json.loads(line)) for line in every), sorted(wanted))

    def expect_solved(self, puzzle):
        reports = [self.json(*puzzle.options(), "--threads", threads, "--time-limit", 120, stdin=lines(*puzzle.pieces)) for threads in (1, 2, 7)]
        self.assertEqual(reports, reports[:1] * 3)
        laid = puzzle.laid(reports[0])
        self.assertEqual(len(laid), len(puzzle.pieces))
        for cell, move in enumerate(laid):
            self.assertIn(move, puzzle.moves(laid[:cell]))

    def test_clues_at_each_end_under_all_rules(self):
        """The search starts from the end with the clues, so these turn the board in all four ways."""
        rng = random.Random(1)
        ends = [(3, 3, (0, 1)), (3, 3, (3, 6)), (3, 3, (7, 8)), (3, 3, (2, 5)), (2, 4, (0, 5)), (2, 4, (3, 6)), (4, 2, (1, 2)), (4, 2, (5, 6))]
        for rules, (height, width, cells) in ((rules, end) for rules in RULE_SETS for end in rng.sample(ends, 3)):
            puzzle = Puzzle(rng, height, width, 12 if "--unframed" in rules else 4, rules)
            for cell in cells:
                puzzle.give(cell, rng.random() < 0.5)
            self.expect_exhaustive(puzzle)

    def test_false_clues_and_alike_pieces(self):
        rng = random.Random(2)
        for rules in RULE_SETS * 2:
            puzzle = Puzzle(rng, *rng.choice([(2, 2), (1, 4)] if "--unframed" in rules else [(2, 3), (3, 2), (1, 5)]), 2, rules)
            cells, pieces = (rng.sample(range(len(puzzle.pieces)), 2) for _ in range(2))
            puzzle.give(cells[0], False)
            if pieces[0] != puzzle.clues[cells[0]][0]:
                puzzle.clues[cells[1]] = pieces[0], None
            self.expect_exhaustive(puzzle)

    def test_a_partial_answer_has_each_given_piece_in_its_cell(self):
        rng = random.Random(3)
        for rules in RULE_SETS * 3:
            puzzle = Puzzle(rng, *rng.choice([(3, 3), (3, 4), (4, 3)]), rng.choice([5, 40]), rules)
            for lost in rng.sample(puzzle.homes, rng.randint(1, 2)):
                puzzle.pieces.pop(puzzle.homes.index(lost))
                puzzle.homes.remove(lost)
            for cell in rng.sample(puzzle.homes, rng.randint(1, 5)):
                puzzle.give(cell, rng.random() < 0.5)
            with self.subTest(options=puzzle.options(), pieces=puzzle.pieces):
                island = self.json(*puzzle.options(), "--partial", stdin=lines(*puzzle.pieces))["islands"][0]
                self.assertEqual(island["shape"], [puzzle.height, puzzle.width])
                for cell, (piece, pose) in puzzle.clues.items():
                    row, column = divmod(cell, puzzle.width)
                    self.assertEqual(island["pieces"][row][column], piece + 1)
                    if pose:
                        self.assertEqual(island["turns"][row][column], pose[0])

    def test_a_given_corner_may_lie_past_the_number_of_pieces(self):
        puzzle = Puzzle(random.Random(6), 3, 4, 40)
        pieces = puzzle.board[:5] + puzzle.board[6:]
        island = self.json("jigsaw", "--partial", "--fix", "11:3,4", stdin=lines(*pieces))["islands"][0]
        self.assertEqual(island["pieces"], [[1, 2, 3, 4], [5, None, 6, 7], [8, 9, 10, 11]])

    def test_given_pieces_that_clash_have_no_partial_answer(self):
        pieces = Puzzle(random.Random(7), 3, 4, 40).board[:-1]
        for clues in (["1:2,2"], ["1:1,1", "3:1,2"], ["1:90,90"]):
            report = self.json("jigsaw", "--partial", *(f"--fix={clue}" for clue in clues), stdin=lines(*pieces))
            self.assertEqual(report["status"], "impossible")

    def test_clues_make_a_large_board_easy(self):
        rng = random.Random(4)
        for _ in range(3):
            puzzle = Puzzle(rng, 12, 12, 20)
            for cell in rng.sample(range(144), 25):
                puzzle.give(cell, True)
            self.expect_solved(puzzle)

    def test_easy_boards_in_any_order(self):
        rng = random.Random(5)
        for size, colours, rules in ((8, 3, ()), (12, 4, ()), (12, 3, ()), (8, 2, ("--signed",)), (8, 3, ("--unframed", "--flips"))):
            puzzle = Puzzle(rng, size, size, colours, rules)
            for _ in range(3):
                puzzle.shuffle(rng)
                self.expect_solved(puzzle)

    def test_twin_corners_leave_a_board_easy(self):
        """No corner can then break the board's symmetry, so an edge piece may, in any of its turns."""
        rng = random.Random(6)
        puzzle = Puzzle(rng, 12, 12, 3)
        for cell, side in itertools.product((0, 11, 132, 143), range(4)):
            if (other := puzzle.neighbour(cell, side)) is not None:
                puzzle.board[cell][side] = puzzle.board[other][side - 2] = 1
        for _ in range(12):
            puzzle.shuffle(rng)
            self.expect_solved(puzzle)
