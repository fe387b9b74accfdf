"""Cards whose halves meet, by the labels that their owners use."""
from xml.etree import ElementTree

from harness import Case, lines

CARDS = [(1, 2, 3, -1), (-2, 1, -3, 2), (-3, 1, 2, -2), (3, 2, -1, 4)]
NAMES = ["", "cat", "owl", "hare", "émeu"]
SPELLINGS = {
    "head:tail": lambda n: f"{NAMES[abs(n)]}-{'head' if n > 0 else 'tail'}",
    "top:toe": lambda n: f"{'top' if n > 0 else 'toe'}_{NAMES[abs(n)]}",
    "male:female": lambda n: f"{NAMES[abs(n)]}.{'male' if n > 0 else 'female'}",
    "case": lambda n: NAMES[n].title() if n > 0 else NAMES[-n],
    "+:-": lambda n: f"{n:+}",
}
BOARD = ("jigsaw", "--size", "2x2", "--unframed")


def spelled(spell, cards=CARDS):
    return lines(*([spell(side) for side in card] for card in cards))


class Cards(Case):
    def test_pairs_are_signs_by_other_names(self):
        want = self.out(*BOARD, "--signed", "--all", stdin=lines(*CARDS))
        for pair, spell in SPELLINGS.items():
            self.assertEqual(self.out(*BOARD, "--pair", pair, "--all", stdin=spelled(spell)), want)

    def test_the_border_is_no_half(self):
        self.assertEqual(self.out("jigsaw", "--pair", "H:T", stdin="2\n0 0 0 aH\n0 aT 0 0\n"), "1 2\n1 2\n")

    def test_refusals(self):
        self.refuses(":2:7: found 'b', expected a label that ends", "jigsaw", "--pair", "H:T", stdin="1\naH aT b 0\n")
        self.refuses(":2:7: found 'b', expected a label that starts", "jigsaw", "--pair", "H:T", stdin="1\nHa Ta b 0\n")
        self.refuses("found '7'", "jigsaw", "--pair", "case", stdin="1\na A 7 0\n")
        self.refuses("both 'Cat' and 'CAT'", "jigsaw", "--pair", "case", stdin="1\ncat Cat CAT 0\n")
        for pair in "head", "a:a", ":b", "a:b:c":
            self.refuses("after --pair", "jigsaw", "--pair", pair)
        self.refuses("only one", "jigsaw", "--pair", "case", "--signed")
        self.refuses("--fix", "jigsaw", "--distinct", "--fix", "1:1,1")

    def test_no_solution_names_the_option(self):
        cards = [(1, 2, 3, 4), (-1, -2, -3, -4)]
        for pair, spell in SPELLINGS.items():
            for mode in ("--unframed",), ():
                advice = self.run_gridrec("jigsaw", "--count", *mode, stdin="2\n" + spelled(spell, cards)).err
                self.assertIn("--signed" if pair == "+:-" else f"--pair {pair} ", advice)
                self.assertEqual("--unframed" in advice, not mode)
        self.assertIn("--unframed", self.run_gridrec("jigsaw", "--repeats", stdin="2\n0 1 2 3\n1 2 3 0\n").err)
        self.assertNotIn("--", self.run_gridrec("jigsaw", "--unframed", "--count", stdin="2\n11 12 11 12\n21 22 21 22\n").err)

    def test_the_legend_has_each_label_as_text(self):
        text = spelled(lambda n: f"<b>&{NAMES[abs(n)]}{'H' if n > 0 else 'T'}")
        picture = ElementTree.fromstring(self.out(*BOARD, "--pair", "H:T", "--format", "svg", stdin=text))
        self.assertCountEqual([node.text for node in picture.iter() if "<b>" in (node.text or "")], set(text.split()))
