"""jigsaw --partial, --turns and the pictures, against a checker that knows only the labels."""
import itertools
import random

from harness import ROOT, Case, lines

STEPS = [(-1, 0), (0, -1), (1, 0), (0, 1)]


def cut(height, width, rng, first=1, wraps=(False, False), colours=None):
    """The pieces of a board, row by row and unturned."""
    fresh = itertools.count(first)
    below, right = ([[0 if (r + 1 == height, c + 1 == width)[axis] and not wraps[axis]
                      else rng.randint(1, colours) if colours else next(fresh)
                      for c in range(width)] for r in range(height)] for axis in (0, 1))
    return [[below[r - 1][c], right[r][c - 1], below[r][c], right[r][c]] for r in range(height) for c in range(width)]


def shaken(pieces, rng):
    return [piece[turn:] + piece[:turn] for piece in rng.sample(pieces, len(pieces)) for turn in [rng.randrange(4)]]


def text(pieces):
    return lines([len(pieces)], *pieces)


class Islands(Case):
    def checked(self, pieces, *options, status=0):
        """The answer, with each island's pieces by cell under `laid`."""
        answer = self.json("jigsaw", "--partial", *options, stdin=text(pieces), status=status)
        answer["laid"] = []
        for island in answer["islands"]:
            laid, shown = {}, {}
            for r, c in itertools.product(*map(range, island["shape"])):
                if piece := island["pieces"][r][c]:
                    hand = -1 if "flipped" in island and island["flipped"][r][c] else 1
                    laid[r, c] = piece
                    shown[r, c] = [pieces[piece - 1][(island["turns"][r][c] + hand * side) % 4] for side in range(4)]
            reached = [next(iter(laid))]
            for r, c in reached:
                for side, (down, right) in enumerate(STEPS):
                    if (other := (r + down, c + right)) in laid:
                        self.assertTrue(shown[r, c][side] == shown[other][side ^ 2] != 0)
                        reached += [other] * (other not in reached)
            self.assertEqual(len(reached), len(laid))
            self.assertEqual([[min(axis), max(axis) + 1] for axis in zip(*laid)], [[0, size] for size in island["shape"]])
            answer["laid"].append(laid)
        sizes = list(map(len, answer["laid"]))
        self.assertEqual(sizes, sorted(sizes, reverse=True))
        self.assertEqual(sorted(piece for laid in answer["laid"] for piece in laid.values()), list(range(1, len(pieces) + 1)))
        return answer

    def test_lost_pieces_leave_the_connected_parts(self):
        rng = random.Random(1)
        for _ in range(100):
            pieces = cut(rng.randint(1, 9), rng.randint(1, 9), rng) + cut(rng.randint(1, 3), 2, rng, first=1000)
            pieces = shaken(pieces, rng)[:rng.randint(len(pieces) // 2, len(pieces))]
            parts = []
            for number, piece in enumerate(pieces, 1):
                joined = [part for part in parts if any(set(piece) & set(pieces[other - 1]) - {0} for other in part)]
                parts = [part for part in parts if part not in joined] + [{number}.union(*joined)]
            answer = self.checked(pieces)
            self.assertCountEqual([set(laid.values()) for laid in answer["laid"]], parts)
            self.assertEqual(len(answer["foreign"]), len(pieces) - len(answer["laid"][0]))
            self.assertEqual(answer["holes"], sum(row.count(None) for row in answer["islands"][0]["pieces"]))

    def test_any_wiring_gives_sound_islands(self):
        rng = random.Random(2)
        for _ in range(150):
            labels = sum(cut(rng.randint(1, 6), rng.randint(1, 6), rng, wraps=rng.choices((False, True), k=2)), [])
            for _ in range(rng.choice((1, 2, 30))):
                a, b = rng.choices(range(len(labels)), k=2)
                labels[a], labels[b] = labels[b], labels[a]
            self.checked(shaken([labels[i:i + 4] for i in range(0, len(labels), 4)], rng))

    def test_a_mirrored_piece_costs_one_piece(self):
        rng = random.Random(3)
        for height, width in [(2, 2), (2, 5), (3, 3), (4, 5)]:
            for index, is_first in itertools.product(range(height * width), (False, True)):
                pieces = cut(height, width, rng)
                mirrored = pieces.pop(index)[::-1]
                pieces = shaken(pieces, rng)
                pieces.insert(0 if is_first else len(pieces), mirrored)
                answer = self.checked(pieces)
                self.assertEqual((len(answer["islands"]), answer["misfits"]), (2, [pieces.index(mirrored) + 1]))

    def test_rings_and_tori_open_into_rectangles(self):
        rng = random.Random(4)
        for shape, wraps in itertools.product([(3, 4), (6, 5), (2, 7)], [(True, False), (False, True), (True, True)]):
            answer = self.checked(shaken(cut(*shape, rng, wraps=wraps), rng))
            self.assertEqual((answer["status"], sorted(answer["islands"][0]["shape"])), ("partial", sorted(shape)))

    def test_a_whole_puzzle_is_the_usual_answer(self):
        rng = random.Random(5)
        for options, colours in [((), None), (("--repeats",), 3)]:
            pieces = shaken(cut(3, 4, rng, colours=colours), rng)
            answer = self.checked(pieces, *options)
            self.assertEqual((answer["status"], len(answer["islands"])), ("solved", 1))
        pieces = text(shaken(cut(3, 4, rng), rng))
        self.assertEqual(self.out("jigsaw", "--partial", stdin=pieces), self.out("jigsaw", stdin=pieces))

    def test_repeated_labels(self):
        rng = random.Random(6)
        for options in [("--repeats",), ("--flips",)] * 15:
            pieces = shaken(cut(3, 4, rng, colours=4), rng)
            pieces[0] = [label and 9 for label in pieces[0]]
            answer = self.checked(pieces, *options)
            self.assertEqual(answer["status"], "partial")
            self.assertGreater(len(answer["laid"][0]), 1)

    def test_a_search_that_runs_out_of_time_shows_its_board(self):
        rng = random.Random(7)
        pieces = shaken(cut(16, 16, rng, colours=17), rng)
        options = ("--repeats", "--time-limit", 0.2)
        self.assertEqual(self.checked(pieces, *options, status=3)["status"], "undecided")
        self.assertIn("\n\n", self.out("jigsaw", "--partial", *options, stdin=text(pieces), status=3))
        self.assertGreater(len(self.svg("jigsaw", "--partial", *options, stdin=text(pieces), status=3)), 256)

    def test_text(self):
        done = self.run_gridrec("jigsaw", "--partial", "--turns", stdin="4  0 0 a b  0 b c 0  a 0 0 d  0 0 0 0")
        self.assertEqual(done.out, "2 2\n1/0 2/0\n3/0 .\n\n1 1\n4/0\n")
        self.assertIn("1 hole; foreign: piece 4", done.err)
        self.assertRegex(self.out("jigsaw", "--flips", "--turns", stdin="4  0 0 a b  0 b c 0  a 0 0 d  0 0 d c"), r"/\df")

    def test_turns_count_in_the_order_of_the_input(self):
        pieces = shaken(cut(3, 4, None), random.Random(8))
        usual = self.json("jigsaw", stdin=text(pieces))["turns"]
        for options in [(), ("--partial",)]:
            answer = self.json("jigsaw", "--sides", "ENSW", *options, stdin=text([[e, n, s, w] for n, w, s, e in pieces]))
            self.assertEqual(answer.get("islands", [answer])[0]["turns"], [[(1, 3, 2, 0)[turn] for turn in row] for row in usual])

    def test_an_impossible_puzzle_is_drawn_with_its_fault(self):
        for path in (ROOT / "tests/data/jigsaw").glob("impossible-*.in"):
            self.assertIn("--partial", self.run_gridrec("jigsaw", path).err)
            picture = self.svg("jigsaw", path)
            numbers = [int(node.text) for node in picture if node.get("class") == "label"]
            self.assertEqual(sorted(numbers), list(range(1, int(path.read_text().split()[0]) + 1)))
            self.assertTrue({"witness", "wrong"} & {node.get("class") for node in picture}, path)
        self.assertLess(len(self.svg("jigsaw", stdin=text(cut(1, 3000, None)[1:]))), 10)

    def test_a_verdict_stands_though_its_island_is_past_the_limit(self):
        count = 40000
        stairs = [[0, i, (i + 1) % count, 0] if i % 2 else [i, 0, 0, i + 1] for i in range(count)]
        done = self.run_gridrec("jigsaw", "--format", "svg", stdin=text(stairs))
        self.assertIn("inward corner", done.out)
