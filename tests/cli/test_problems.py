"""The three problems from outside: formats, files as people save them, and bad input."""
import itertools
import random
import resource

from harness import PROBLEMS, Case, lines, needs_address_cap, sample


def strip(count):
    """In order, unlike gen's, so that a test knows its lines and its answer."""
    return lines([count], *([i, 0, (i + 1) % count, 0] for i in range(count)))


class Answers(Case):
    def test_samples(self):
        self.assertEqual(self.out("jigsaw", stdin=sample("jigsaw")), "2 3\n1 4 5\n3 6 2\n")
        self.assertEqual(self.out("ninja", stdin=sample("ninja")), "1 2 3\n4 6 5\n7 8 9\n")
        self.assertEqual(self.out("domino", stdin=sample("domino")).split()[0], "10080")

    def test_json(self):
        self.assertEqual(self.json("jigsaw", stdin=sample("jigsaw")),
                         {"status": "solved", "shape": [2, 3], "pieces": [[1, 4, 5], [3, 6, 2]],
                          "turns": [[0, 2, 3], [3, 1, 1]]})
        self.assertEqual(self.json("ninja", stdin=sample("ninja"))["crossings"][1], [4, 6, 5])
        domino = self.json("domino", stdin=sample("domino"))
        self.assertEqual((domino["count"], domino["classes"], domino["pips"][0][0]), ("10080", "2", None))

    def test_pictures_show_every_number(self):
        for problem, count in (("jigsaw", 6), ("ninja", 9)):
            texts = {text.text for text in self.svg(problem, stdin=sample(problem)).findall("{*}text")}
            self.assertLessEqual({str(number) for number in range(1, count + 1)}, texts)
        self.assertEqual(len(self.svg("domino", stdin=sample("domino")).findall("{*}circle")), 168)
        self.refuses("the limit is 40000 cells", "jigsaw", "--format", "svg", stdin=strip(2001))

    def test_no_solution(self):
        done = self.run_gridrec("jigsaw", stdin="1 0 0 0 <b>")
        self.assertEqual((done.out, done.err.count("\n")), ("impossible\n", 1))
        self.assertEqual(self.run_gridrec("jigsaw", "-q", stdin="1 0 0 0 a").err, "")
        self.assertIn("'<b>'", "".join(self.svg("jigsaw", stdin="1 0 0 0 <b>").itertext()))
        self.refuses("listed twice", "ninja", "-q", stdin="2 1 2 2 1 3 4 4 3", status=1)
        self.assertEqual(self.json("ninja", stdin="2 1 2 2 1 3 4 4 3", status=1)["status"], "impossible")

    def test_large_file_and_pipe_agree(self):
        text = strip(700_000)
        want = lines([1, 700_000], range(1, 700_001))
        self.assertTrue(self.out("jigsaw", stdin=text) == want)
        self.assertTrue(self.out("jigsaw", self.file("in", text.replace("\n", "\r\n"))) == want)
        late = self.file("in", text.replace("\n600000 0 600001 0", "\n600000 0 17 0"))
        self.refuses("in:600002:10: found label '17' a third time", "jigsaw", late)
        self.refuses("in:2:3: found binary", "jigsaw", self.file("in", text.replace("0 0", "0 \0", 1)))


class Input(Case):
    def test_files_as_saved(self):
        for problem in PROBLEMS:
            clean = sample(problem)
            want = self.out(problem, stdin=clean)
            forms = [clean.replace("\n", end) for end in ("\r\n", "\r", " \n\n", " ", " # note\n")]
            forms += [clean.replace(" ", gap) for gap in ("\t", ", ", ";", "\u00a0", "\u3000")]
            forms += [clean.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-32")]
            for form in forms + [clean.rstrip()]:
                done = self.run_gridrec(problem, stdin=form)
                self.assertEqual((done.out, done.err), (want, ""), repr(form))
            self.refuses("--encoding UTF-16LE or UTF-16BE", problem, stdin=clean.encode("utf-16-be"))
            self.assertEqual(self.out(problem, "--encoding", "UTF-16BE", stdin=clean.encode("utf-16-be")), want)

    def test_an_integer_label_has_one_meaning_however_long(self):
        for label, options in itertools.product(("7", "9" * 30), ((), ("--repeats",))):
            for a, b in ((label, f"+00{label}.0"), (f"-{label}", f"-0{label}")):
                self.assertEqual(self.out("jigsaw", *options, stdin=f"2  0 -0 00 {a}  0 {b} 0 0").split()[:2], ["1", "2"])
            self.assertEqual(self.out("jigsaw", *options, stdin=f"2  0 0 0 {label}  0 -{label} 0 0"), "impossible\n")

    def test_titles_get_a_note(self):
        for problem in PROBLEMS:
            for title in ("Sample Input 1\n", "2018 contest, test 3\n\n", "Exported\nby hand\n"):
                done = self.run_gridrec(problem, stdin=title + sample(problem))
                self.assertEqual(done.out, self.out(problem, stdin=sample(problem)))
                self.assertIn("note: <stdin>:1: skipped a title", done.err)

    def test_faults_have_a_place(self):
        for problem in PROBLEMS:
            self.refuses(":1:1: found the end of the input", problem)
            self.refuses(":1:1: found 'hello'", problem, stdin="hello\n")
            self.refuses("found binary data", problem, stdin=random.Random(1).randbytes(4000))
            self.refuses("gzip", problem, stdin=b"\x1f\x8b\x08")
            self.refuses("found '7', expected the end", problem, stdin=sample(problem) + "7\n")
        for text, message, *command in (("1\n0 0 0", "side 4 of piece 1", "jigsaw"), ("1 1\n0 0 0", "side 4 of piece 1", "jigsaw", "--repeats"),
                                        ("2 2\naa\n", "row 2", "domino"), ("2 2\na a\nb", "column 2 of row 2", "domino"),
                                        ("1 2\n#x\n", "'#' or '.'", "domino", "--outline")):
            self.refuses(message, *command, stdin=text)

    @needs_address_cap
    def test_memory_follows_the_data(self):
        cap = [(resource.RLIMIT_AS, 100 << 20)]
        self.refuses("expected piece 2 of 100000000", "jigsaw", stdin="100000000\n0 0 0 199999999\n", limits=cap)
        self.refuses("expected street 2 of", "ninja", self.file("in", "10000\n1 100000000\n"), limits=cap)

    @needs_address_cap
    def test_running_out_of_memory(self):
        words = lines([400_000], *([f"a{i}", f"b{i}", f"c{i}", f"d{i}"] for i in range(400_000)))
        for mebibytes in range(20, 100, 10):
            self.refuses("out of memory", "jigsaw", stdin=words, status=4,
                         limits=[(resource.RLIMIT_AS, mebibytes << 20)])
