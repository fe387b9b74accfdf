"""Every combination of jigsaw's rules, against exhaustive search."""
import itertools
import json
import random

from harness import Case, lines

RULES = ("--no-turn", "--flips", "--border-inside", "--signed", "--unframed", "--fix")
STEPS = ((-1, 0), (0, -1), (1, 0), (0, 1))


def look(piece, turn, flipped):
    """The labels at the top, left, bottom and right."""
    return tuple(piece[(turn + (-side if flipped else side)) % 4] for side in range(4))


def poses(rules):
    return list(itertools.product([0] if "--no-turn" in rules else range(4), [False, True][:1 + ("--flips" in rules)]))


def solutions(pieces, height, width, rules, clue):
    """Each is a tuple of (piece, look) by cell."""
    sign = -1 if "--signed" in rules else 1

    def fits(laid, sides):
        r, c = divmod(len(laid), width)
        outer = [not (0 <= r + y < height and 0 <= c + x < width) for y, x in STEPS]
        framed = "--unframed" in rules or all(label == 0 if is_outer else label != 0 or "--border-inside" in rules
                                              for label, is_outer in zip(sides, outer))
        return framed and (outer[0] or sides[0] == sign * laid[-width][1][2]) and (outer[1] or sides[1] == sign * laid[-1][1][3])

    def extend(laid):
        if len(laid) == len(pieces):
            yield laid
        for piece in set(range(len(pieces))) - {piece for piece, _ in laid}:
            is_given = clue is not None and piece == clue[0]
            if is_given == (clue is not None and len(laid) == clue[1]):
                allowed = [clue[2]] if is_given and clue[2] else poses(rules)
                for sides in {look(pieces[piece], *pose) for pose in allowed}:
                    if fits(laid, sides):
                        yield from extend((*laid, (piece, sides)))

    return set(extend(()))


def views(picture, width, rules):
    """The looks of a board's cells, row by row, however the rules let the whole board be turned."""
    for turn, flipped in poses(rules):
        rows = [picture[start:start + width] for start in range(0, len(picture), width)]
        for _ in range(turn):
            rows = [[look(sides, 1, False) for sides in row] for row in zip(*rows[::-1])]
        if flipped:
            rows = [[look(sides, 0, True) for sides in row[::-1]] for row in rows]
        yield tuple(map(tuple, rows))


def plant(rng, height, width, rules, colours=2):
    """The pieces of a solvable puzzle, and a clue that holds."""
    labels = [1, 2][:colours] + [0] * ("--border-inside" in rules) + [-1, -2][:colours] * ("--signed" in rules)
    cells = [[rng.choice(labels) if "--unframed" in rules else 0 for _ in range(4)] for _ in range(height * width)]
    for i, (side, other) in itertools.product(range(height * width), ((2, width), (3, 1))):
        if i + other < len(cells) and (side == 2 or (i + 1) % width):
            cells[i][side] = rng.choice(labels)
            cells[i + other][side - 2] = -cells[i][side] if "--signed" in rules else cells[i][side]
    order = rng.sample(range(len(cells)), len(cells))
    pieces = [look(cells[i], *rng.choice(poses(rules))) for i in order]
    pose = next(pose for pose in poses(rules) if list(look(pieces[0], *pose)) == cells[order[0]])
    return pieces, (0, order[0], rng.choice([None, pose])) if "--fix" in rules else None


def laid_in(report, pieces):
    cells = [itertools.chain(*report[key]) if key in report else itertools.repeat(False) for key in ("pieces", "turns", "flipped")]
    return tuple((n - 1, look(pieces[n - 1], turn, flipped)) for n, turn, flipped in zip(*cells))


class Rules(Case):
    def test_every_combination(self):
        rng = random.Random(1)
        for rules in (rules for count in range(len(RULES) + 1) for rules in itertools.combinations(RULES, count)):
            for height, width in [(2, 2), *rng.sample([(1, 3), (3, 1), (1, 1)], 1), *[rng.choice([(2, 3), (3, 2)])] * ("--unframed" not in rules)]:
                pieces, clue = plant(rng, height, width, rules)
                options = ["jigsaw", "--size", f"{height}x{width}", *rules]
                if clue:
                    turn = f",{clue[2][0]}{'f' * clue[2][1]}" if clue[2] else ""
                    options.append(f"1:{clue[1] // width + 1},{clue[1] % width + 1}{turn}")
                with self.subTest(options=options, pieces=pieces):
                    self.check(options, pieces, solutions(pieces, height, width, rules, clue))

    def check(self, options, pieces, wanted):
        text = lines(*pieces)
        self.assertEqual(self.out(*options, "--count", stdin=text), f"{len(wanted)}\n")
        self.assertIn(laid_in(self.json(*options, stdin=text), pieces), wanted)
        every = [laid_in(json.loads(line), pieces) for line in self.out(*options, "--all", "--format", "json", stdin=text).splitlines()]
        self.assertEqual(sorted(every), sorted(wanted))

    def test_distinct_under_every_combination(self):
        rng = random.Random(2)
        symmetric = 0
        for rules in (rules for count in range(len(RULES)) for rules in itertools.combinations(RULES[:-1], count)):
            larger = [(1, 4)] if "--unframed" in rules else [(2, 3), (3, 2)]
            for (height, width), colours in itertools.product([(2, 2), rng.choice([(1, 1), (1, 3), (2, 1)]), rng.choice(larger)], (1, 2)):
                pieces, _ = plant(rng, height, width, rules, colours)
                pictures = {tuple(sides for _, sides in laid) for laid in solutions(pieces, height, width, rules, None)}
                wanted = {frozenset(views(picture, width, rules)) for picture in pictures}
                symmetric += any(len(seen) < len(poses(rules)) for seen in wanted)
                options = ["jigsaw", "--size", f"{height}x{width}", "--distinct", *rules]
                with self.subTest(options=options, pieces=pieces):
                    self.assertEqual(self.out(*options, "--count", stdin=lines(*pieces)), f"{len(wanted)}\n")
                    reports = self.out(*options, "--all", "--format", "json", stdin=lines(*pieces)).splitlines()
                    every = [[sides for _, sides in laid_in(json.loads(line), pieces)] for line in reports]
                    self.assertCountEqual([frozenset(views(picture, width, rules)) for picture in every], wanted)
        self.assertGreater(symmetric, 20)

    def test_tall_boards_are_tried_when_nothing_turns(self):
        self.assertEqual(self.out("jigsaw", "--no-turn", stdin="2\n0 0 a 0\na 0 0 0\n"), "2 1\n1\n2\n")

    def test_a_lost_piece_leaves_the_board_its_size(self):
        pieces = [[0 if c < 0 or c > 3 or r < 0 or r > 3 else label for label, (r, c) in zip(
            (4 * y + x + 1, 4 * y + x + 21, 4 * y + x + 5, 4 * y + x + 22), ((y + a, x + b) for a, b in STEPS))]
            for y in range(4) for x in range(4) if (y, x) != (3, 2)]
        islands = self.json("jigsaw", "--repeats", "--partial", stdin=lines(*pieces))["islands"]
        self.assertEqual([island["shape"] for island in islands], [[4, 4]])

    def test_macmahon_squares(self):
        squares = sorted({min(look(piece, turn, False) for turn in range(4)) for piece in itertools.product(range(3), repeat=4)})
        self.assertEqual(self.out("jigsaw", "--size", "4x6", "--border-inside", "--count", "--time-limit", 0, stdin=lines(*squares)),
                         f"{13_328 * 8}\n")
        self.assertEqual(self.out("jigsaw", "--size", "4x6", "--border-inside", "--count", "--distinct", "--time-limit", 0, stdin=lines(*squares)),
                         f"{13_328 * 4}\n")
