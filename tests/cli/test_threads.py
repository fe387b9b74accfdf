"""Inputs large enough to be shared out give the same bytes on any team and from a pipe."""
import random
import re
from collections import Counter

from harness import Case, lines, run_tool

BLOCK = 65533
SETTINGS = (("--threads", 1), ("--threads", 2), ("--threads", 5))


class Threads(Case):
    def same(self, command, text, *options):
        """The one status, output and message."""
        self.file("<stdin>", text)
        runs = [self.run_gridrec(command, "<stdin>", *options, *threads, status=None) for threads in SETTINGS]
        runs.append(self.run_gridrec(command, *options, "--threads", 2, stdin=text, status=None))
        results = {(done.returncode, done.stdout, done.err) for done in runs}
        self.assertEqual(len(results), 1, [(status, message) for status, _, message in results])
        return runs[0]

    def generate(self, problem, size):
        return self.out("gen", problem, "--size", size, "--seed", 1)

    def accepts(self, problem, text, answer):
        self.run_gridrec("check", problem, self.file("in", text), self.file("out", answer))

    def test_answers(self):
        for size in ("300x800", "2x100000"):
            text = self.generate("jigsaw", size)
            self.accepts("jigsaw", text, self.same("jigsaw", text).out)
        answer = self.same("jigsaw", text, "--format", "json").out
        self.assertEqual(answer.count("], ["), 2 * (int(self.out("jigsaw", stdin=text).split()[0]) - 1))
        self.assertEqual(len(self.same("ninja", self.generate("ninja", "420x420")).out.split()), 420 * 420)

    def test_named_labels(self):
        text = self.generate("jigsaw", "200x400")
        header, rest = text.split("\n", 1)
        for spelling in (r"w\1", r"\g<1>000", r"a_rather_long_label_\1", r"w-\1"):
            named = header + "\n" + re.sub(r"\b([1-9]\d*)", spelling, rest)
            self.assertEqual(self.same("jigsaw", named).out, self.out("jigsaw", stdin=text))

    def test_faults_where_blocks_meet(self):
        """Blocks of a batch go to different threads, and 6 or 15 of them make a batch."""
        for problem, size in (("jigsaw", "300x400"), ("ninja", "350x350")):
            text = self.generate(problem, size)
            for at in (BLOCK - 1, BLOCK, 6 * BLOCK - 1, 6 * BLOCK, 15 * BLOCK + 1):
                done = self.same(problem, text[:at] + "\1" + text[at + 1:])
                line, column = text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)
                self.assertIn(f":{line}:{column}: found binary data", done.err)
            # Half of a number would be a fault of its own, and an earlier one.
            cut = text[:18 * BLOCK].rstrip("0123456789").ljust(18 * BLOCK)
            self.assertIn("found the end of the input", self.same(problem, cut).err)

    def test_the_first_third_use_is_named(self):
        text = self.generate("jigsaw", "300x400")
        header, *pieces = [line.split() for line in text.splitlines()]
        early = [label for piece in pieces[:3000] for label in piece]
        twice = [label for label, uses in Counter(early).items() if uses == 2][:6]
        at = text.count("\n", 0, 6 * BLOCK) - 3
        for first in range(3):
            box = [list(piece) for piece in pieces]
            for offset, label in enumerate(twice[first:]):
                box[at + offset][3] = label
            self.assertRegex(self.same("jigsaw", lines(header, *box)).err,
                             f":{at + 2}:.*label '{twice[first]}' a third time, on piece {at + 1},")

    def test_a_third_use_among_words_has_its_column(self):
        header, *pieces = [line.split() for line in self.generate("jigsaw", "200x300").splitlines()]
        for spelling, at in (("w{}", 50000), ("w{}", 50129), ("{}000", 50000), ("a_rather_long_label_{}", 50001)):
            box = [[label if label == "0" else spelling.format(label) for label in piece] for piece in pieces]
            uses = Counter(label for piece in box[:at] for label in piece)
            box[at][2] = next(label for label, count in uses.items() if count == 2)
            column = len(" ".join(box[at][:2])) + 2
            self.assertRegex(self.same("jigsaw", lines(header, *box)).err, f":{at + 2}:{column}: found label '{box[at][2]}' a third time")

    def test_rows_taken_in_bulk_are_read_as_others_are(self):
        """Quotes and trailing spaces keep a row off the fast paths."""
        edges = re.sub(r"(\d+)", r"v_\1", run_tool("make_input", "gaps", 200, 200)) + "v_7 v_7\n"
        plain, quoted = self.same("recover", edges), self.same("recover", re.sub(r"(\S+)", r'"\1"', edges))
        self.assertEqual((plain.out, plain.err), (quoted.out, quoted.err))
        self.assertIn("ignored 1 self-loop", plain.err)
        spots = lines(*((f"{at % 100 - 50.25:.2f}", f"{at // 100 * 1.5:.17e}") for at in range(10000)))
        self.assertEqual(self.same("points", spots, "--format", "json").out,
                         self.same("points", spots.replace("\n", " \n"), "--format", "json").out)
        self.assertIn(":10001:5: found '2x'", self.same("points", spots + "1.5 2x\n").err)

    def test_the_earlier_of_two_faults_is_named(self):
        for label in ("7", "word"):
            self.assertIn("a third time", self.same("jigsaw", f"3  0 {label} {label} {label} \1").err)

    def test_misfits_where_shares_meet(self):
        """Each row is cut into equal parts, one for each thread."""
        side = 1000
        streets = [(cell, cell + step) for cell in range(1, side * side + 1) for step in (1, side)
                   if (cell % side if step == 1 else cell + side <= side * side)]
        for column in (side // 2, side // 5):
            wrong = list(streets)
            a, b = wrong.index((7 * side + column, 7 * side + column + 1)), wrong.index((7 * side + 900, 7 * side + 901))
            wrong[a], wrong[b] = (wrong[a][0], wrong[b][1]), (wrong[b][0], wrong[a][1])
            self.assertIn("borders no block", self.same("ninja", lines([side], *wrong)).err)

    def test_graphs_meshes_and_points(self):
        edges = run_tool("make_input", "gaps", 300, 300)
        self.assertEqual(self.same("recover", edges, "--format", "csv").returncode, 0)
        hub = lines(*((0, end) for end in range(1, 90000, 1000)))
        self.assertEqual(self.same("recover", hub + edges, "--format", "json").returncode, 1)
        self.assertEqual(self.same("mesh", run_tool("make_input", "quads", 200, 200), "--format", "vtk").returncode, 0)
        shuffled = random.Random(1).sample(range(90000), 90000)
        spots = lines(*((f"{at % 300 * 1.01:.3f}", f"{at // 300 * 0.99:.3f}") for at in shuffled))
        self.assertEqual(self.same("points", spots, "--format", "csv").returncode, 0)

    def test_a_count_of_threads_is_checked(self):
        for command in ("jigsaw", "ninja", "domino", "recover", "points", "mesh", "picture"):
            self.refuses("--threads", command, "--threads", 0)
