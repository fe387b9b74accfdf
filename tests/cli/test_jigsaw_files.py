"""Files of jigsaw pieces as people keep them, and the options that describe them."""
from harness import Case, lines

PIECES = ["00ba", "0ac0", "b00d", "cd00"]
NUMBERED = [(number, *piece) for number, piece in enumerate(PIECES, 1)]
CLOCKWISE = [(n, e, s, w) for n, w, s, e in PIECES]
PACKED = lines(*([piece] for piece in PIECES))
SIZE = ("--size", "2x2")


class Files(Case):
    def reads(self, text, *options):
        """The text must be the same puzzle, with a header and with --size in its place."""
        for header, mode in [("4\n", ()), ("4\n", SIZE), ("2 2\n", SIZE), ("", SIZE)]:
            self.assertEqual(self.out("jigsaw", *mode, *options, stdin=header + text),
                             self.out("jigsaw", *mode, stdin="4\n" + lines(*PIECES)))

    def test_layouts(self):
        for text in lines(*PIECES), lines(*NUMBERED), PACKED, PACKED.translate(str.maketrans("abcd", "1234")):
            self.reads(text)

    def test_lists_pasted_from_code(self):
        pieces = [list(piece) for piece in PIECES]
        rows = "".join(f"  {{{', '.join(piece)}}}, // a [note\n" for piece in PIECES)
        for text in (f"{pieces}", f"{pieces}".replace("'", '"').replace(" ", ""), "".join(f"{tuple(piece)}  # ok\n" for piece in PIECES),
                     f"pieces = np.array({pieces})", f"int pieces[4][4] = {{\n{rows}}};\n", f"{sum(pieces, [])}",
                     "".join(f"p{i} = Piece{tuple(piece)}\n" for i, piece in enumerate(PIECES))):
            self.reads(text)
            self.assertEqual(self.out("jigsaw", stdin=text), self.out("jigsaw", stdin="4\n" + lines(*PIECES)))

    def test_brackets_must_hold_whole_pieces(self):
        for text, message in (("[0,0,0],[a,0,a,0,0]", ":1:7: found ']', expected side 4 of piece 1"),
                              ("[[0,0,0,a,0],[a,0,0]]", ":1:11: found '0', expected ']' after"),
                              ("[[0,0,0,a],[0,a,0,0]", "the end of the input, expected ']'"),
                              ("[[0,0,0,a],[0,a,0,0))", ":1:20: found ')', expected ']'"),
                              ("[0,0,0,a]\n0 [0,a,0,0]", ":2:1: found '0', expected a piece"),
                              ("[0,0,0,a] [0,'a b',0,0]", "one word between quotes"),
                              ("3\n0 0 0 a\n0 a 0 b\n[0, b, 0, 0]", ":2:1: found '0', expected a piece"),
                              ("1\n[0,0,0,a]\n[0,a,0,0]", ":3:2: found '0', expected the end of the list"),
                              ("3\n[0,0,0,a]\n[0,a,0,0]", "expected side 1 of piece 3")):
            self.refuses(message, "jigsaw", stdin=text)

    def test_labels_and_titles_may_hold_brackets(self):
        for text in "2\n0 0 0 f(1)\n0 f(1) 0 0", "2\n0 0 0 (\n0 ( 0 0", "Mine (an old one)\n2\n0 0 0 a\n0 a 0 0", "[0,0,0,'('],[0, \"(\", 0,0]":
            self.assertEqual(self.out("jigsaw", "-q", stdin=text), "1 2\n1 2\n")

    def test_sides_and_border(self):
        self.reads(lines(*CLOCKWISE), "--sides", "nesw")
        self.reads(lines(*PIECES).replace("0", "-1").replace("a", "0"), "--border=-01")
        self.reads(PACKED.replace("0", "#"), "--border", "#")
        self.assertIn("--border", self.run_gridrec("jigsaw", *SIZE, stdin=PACKED.replace("0", "x")).err)

    def test_titles_must_agree_with_the_order(self):
        for titles in "top,right,bottom,left\n", "N,E,S,W\n":
            self.reads(titles + lines(*CLOCKWISE), "--sides", "NESW")
            self.refuses("--sides NESW", "jigsaw", *SIZE, stdin=titles + lines(*CLOCKWISE))
            self.assertIn("--sides NESW", self.run_gridrec("jigsaw", stdin=titles + "4\n" + lines(*CLOCKWISE)).err)
        self.reads("id north west south east\n" + lines(*NUMBERED))
        self.refuses("--sides", "jigsaw", "--partial", stdin="p q r s\n0 0 0 0\n")
        self.refuses("titles or a piece", "jigsaw", "--partial", stdin="n e s w\n0 0 n 0\n")

    def test_piece_numbers(self):
        from_zero = lines(*((number, *piece) for number, piece in enumerate(PIECES)))
        self.assertIn("from 0", self.run_gridrec("jigsaw", *SIZE, stdin=from_zero).err)
        self.refuses(":2:1: found '3', expected 2", "jigsaw", *SIZE, stdin=lines(*NUMBERED[::2]))
        self.refuses("five columns", "jigsaw", stdin="4\n" + lines(*NUMBERED[::-1]))

    def test_line_breaks_are_free_below_a_header(self):
        for text in "1\n0000\n0000\n0000\n0000\n", "1 0 0 0\n0\n", "0001\n0 0 0 0\n", "A b c d\n1 0 0 0 0\n":
            for mode in (), ("--size", "1x1"):
                self.assertEqual(self.out("jigsaw", *mode, stdin=text), "1 1\n1\n")

    def test_faults(self):
        self.refuses("without a header needs --size", "jigsaw", stdin=lines(*PIECES))
        self.refuses("expected piece 4 of 4", "jigsaw", *SIZE, stdin=lines(*PIECES[:3]))
        self.refuses(":2:1: found a line of 3 words", "jigsaw", "--partial", stdin="0 0 a b\n0 a 0\n")
        self.refuses("piece 4 of 4", "jigsaw", "--partial", stdin="4\n" + lines(*PIECES[:3]))
        self.refuses("limit of 4096", "jigsaw", "--partial", *SIZE, stdin="0 0 0 0\n" * 5000)

    def test_wrong_options(self):
        for message, options in [
                ("--sides", "--sides NnSW"), ("--sides", "--sides NES"), ("--border", "--border a,b"),
                ("PIECE:ROW", "--fix 1:0,1"), ("PIECE:ROW", "--fix 1:1,1,4"), ("--flips", "--fix 1:1,1,2f"),
                ("--no-turn", "--no-turn --fix 1:1,1,1"), ("from 1 to 4", "--fix 5:1,1"), ("2x2", "--fix 1:3,1"),
                ("each piece", "--fix 1:1,1 --fix 1:2,2"), ("each cell", "--fix 1:1,1 --fix 2:1,1"),
                ("--partial", "--partial --count")]:
            self.refuses(message, "jigsaw", *SIZE, *options.split(), stdin=PACKED)
