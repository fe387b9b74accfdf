"""Beyond the contest: other domino sets, outlines, repeated labels, and the goals."""
import itertools
import json
import random
import signal
import subprocess

from harness import GRIDREC, ROOT, Case, lines, sample

SETS = ROOT / "tests/data/domino/sets"


def count_by_trial(pieces, rows, columns, meets, is_framed, laid=()):
    row, column = divmod(len(laid), columns)
    if row == rows:
        return 1
    count = 0
    for i, piece in enumerate(pieces):
        for sides in {tuple(piece[k:] + piece[:k]) for k in range(4)}:
            on_border = (row == 0, column == 0, row == rows - 1, column == columns - 1)
            if ((not is_framed or tuple(side == 0 for side in sides) == on_border)
                    and (row == 0 or sides[0] == meets(laid[-columns][2])) and (column == 0 or sides[1] == meets(laid[-1][3]))):
                count += count_by_trial(pieces[:i] + pieces[i + 1:], rows, columns, meets, is_framed, (*laid, sides))
    return count


def cut(chance, rows, columns, colours, meets, is_framed):
    def colour():
        return chance.choice((int, meets))(chance.randint(1, colours))

    sides = {cell: [0 if is_framed else colour() for _ in range(4)] for cell in itertools.product(range(rows), range(columns))}
    for (row, column), piece in sides.items():
        for side, other in ((2, (row + 1, column)), (3, (row, column + 1))):
            if other in sides:
                piece[side] = colour()
                sides[other][side - 2] = meets(piece[side])
    return [piece[k:] + piece[:k] for piece in chance.sample(list(sides.values()), len(sides)) for k in [chance.randrange(4)]]


class EdgeMatching(Case):
    def test_counts_agree_with_trial(self):
        chance = random.Random(1)
        for is_signed, is_framed, _ in itertools.product((False, True), (False, True), range(25)):
            meets = int.__neg__ if is_signed else int
            rows, columns = chance.randint(1, 3), chance.randint(1, 3 if is_framed else 2)
            pieces = cut(chance, rows, columns, chance.randint(2, 4) + (not is_framed), meets, is_framed)
            want = count_by_trial(pieces, rows, columns, meets, is_framed)
            options = ["jigsaw", "--repeats"] + ["--signed"] * is_signed + ["--unframed"] * (not is_framed)
            text = lines([rows, columns], *pieces)
            self.assertEqual(int(self.out(*options, "--count", stdin=text)), want, text)
            self.assertEqual(len(set(self.out(*options, "--all", "--format", "json", stdin=text).splitlines())), want)
            self.assertEqual(self.json(*options, stdin=text)["shape"], [rows, columns])

    def test_a_label_has_at_most_one_sign(self):
        pair = "1 2\n0 0 0 {}\n0 {} 0 0\n".format
        for a, b, count in (("cat", "-cat", 2), ("+cat", "-cat", 2), ("+cat", "cat", 0), ("+07", "-7.0", 2)):
            self.assertEqual(int(self.out("jigsaw", "--signed", "--count", stdin=pair(a, b))), count, (a, b))
        for label in ("--a", "-", "+-a"):
            self.refuses(f":2:7: found '{label}'", "jigsaw", "--signed", stdin=pair(label, "-a"))

    def test_threads_change_nothing(self):
        text = lines([5, 5], *cut(random.Random(2), 5, 5, 6, int, True))
        for goal in ("--count", "--first"):
            self.assertEqual(len({self.out("jigsaw", "--repeats", goal, "--threads", n, stdin=text) for n in (1, 2, 7)}), 1)

    def test_sizes_and_huge_counts(self):
        self.assertEqual(self.out("jigsaw", "--unframed", "--count", stdin=lines([4], *[[1] * 4] * 4)), "48\n")
        self.assertEqual(self.out("jigsaw", "--unframed", "--count", "--size", "5x5", stdin=lines([25], *[[1] * 4] * 25)),
                         "15511210043330985984000000\n")
        self.assertEqual(self.out("jigsaw", "--repeats", "--count", stdin="1 0 0 0 1"), "0\n")
        self.refuses("but --size is 2x2", "jigsaw", "--size", "2x2", stdin=sample("jigsaw"))

    def test_goals_on_contest_input(self):
        for problem, count in (("jigsaw", 2), ("ninja", 8)):
            self.assertEqual(self.out(problem, "--count", stdin=sample(problem)), f"{count}\n")
            self.assertEqual(len(set(self.out(problem, "--all", stdin=sample(problem)).strip().split("\n\n"))), count)
        self.assertEqual(*(set(self.out("jigsaw", "--all", "--format", "json", *more, stdin=sample("jigsaw")).splitlines())
                           for more in ([], ["--repeats"])))


class Dominoes(Case):
    def expect_full_set(self, chips, pips, numbers):
        halves = {}
        for chip, pip in zip(itertools.chain(*chips), itertools.chain(*pips)):
            if pip is not None:
                halves.setdefault(chip, []).append(pip)
        self.assertEqual(sorted(map(tuple, map(sorted, halves.values()))), list(itertools.combinations_with_replacement(range(numbers), 2)))

    def test_other_sets(self):
        for name, numbers, count in (("double2", 3, "6"), ("double10-a", 11, "474211584000"), ("double10-apart", 11, "718981401600"), ("double14", 15, None)):
            path = SETS / f"{name}.in"
            answer = self.json("domino", path, "--time-limit", 0, *([] if count else ["--first"]))
            self.assertEqual(answer.get("count"), count)
            self.expect_full_set([line.split() for line in path.read_text().splitlines()[1:]], answer["pips"], numbers)
        self.svg("domino", "--first", SETS / "double14.in")
        self.refuses("6, 28, 66 or 120", "domino", stdin="2 2 aa bb")

    def test_outlines(self):
        for line in (ROOT / "tests/data/domino/outlines.txt").read_text().splitlines():
            count, outline = line.split()
            rows = outline.split("/")
            text = lines([len(rows), len(rows[0])], *zip(rows))
            self.assertEqual(self.out("domino", "--outline", "--count", stdin=text), count + "\n")
        text = lines([8, 8], *zip(["#" * 8] * 2 + [".######."] * 4 + ["#" * 8] * 2))
        fillings = self.out("domino", "--outline", "--all", "--format", "json", stdin=text).splitlines()
        self.assertEqual(len(set(fillings)), 136)
        for filling in map(json.loads, fillings):
            self.expect_full_set(filling["chips"], filling["pips"], 7)

    def test_a_partial_count_is_never_shown(self):
        self.refuses("--first", "domino", SETS / "double14.in", "--time-limit", 0.1, status=3)
        self.assertEqual(self.json("domino", "--count", SETS / "double14.in", "--time-limit", 0.1, status=3)["status"], "undecided")

    def test_a_stream_stops_cleanly(self):
        for stop in ("close", "interrupt"):
            with subprocess.Popen([GRIDREC, "domino", "--all", SETS / "double10-b.in"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0,
                                  preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
                shown = b"".join(process.stdout.readline() for _ in range(5000))
                if stop == "close":
                    process.stdout.close()
                else:
                    process.send_signal(signal.SIGINT)
                    self.assertEqual(len({len(filling.split()) for filling in (shown + process.stdout.read()).split(b"\n\n")}), 1)
                self.assertEqual((process.wait(), process.stderr.read()), (4 if stop == "close" else -signal.SIGINT, b""))
