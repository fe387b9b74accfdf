"""gridrec against the plain reference solutions, which share no code with it."""
from harness import ROOT, Case, run_tool


def views(text, mirrors):
    """A printed table in its four turns, and perhaps their mirror images."""
    table = [line.split() for line in text.splitlines()]
    for _ in range(4):
        table = [list(row) for row in zip(*table[::-1])]
        yield from (table, table[::-1])[:1 + mirrors]


class References(Case):
    def test_jigsaw(self):
        for size in ((1, 1), (1, 70), (70, 2), (31, 47), (500, 600)):
            puzzle = self.out("gen", "jigsaw", "--size", "%dx%d" % size)
            ours = self.out("jigsaw", self.file("in", puzzle)).split("\n", 1)[1]
            theirs = run_tool("reference_jigsaw", stdin=puzzle).split("\n", 1)[1]
            self.assertTrue(next(views(ours, False)) in views(theirs, False), size)
        for path in (ROOT / "tests/data/jigsaw").glob("impossible-*.in"):
            self.assertEqual(run_tool("reference_jigsaw", stdin=path.read_text()), "impossible\n", path)

    def test_ninja(self):
        for size in (2, 3, 100, 400):
            city = self.out("gen", "ninja", "--size", f"{size}x{size}")
            ours = self.out("ninja", self.file("in", city))
            self.assertTrue(next(views(ours, True)) in views(run_tool("reference_ninja", stdin=city), True), size)

    def test_domino(self):
        for line in (ROOT / "tests/data/domino/census.txt").read_text().splitlines()[:859:20]:
            rows = line.split()[1].split("/")
            board = f"{len(rows)} {len(rows[0])}\n" + "\n".join(rows) + "\n"
            self.assertEqual(self.out("domino", stdin=board).split()[0],
                             run_tool("reference_domino", stdin=board).split()[0])
