"""A table is read as it was meant, or refused with its line and the option that settles it."""
import json
import random

from harness import Case, lines
from patterns import grid

SQUARE = {"a", "b", "c", "d"}
MATRIX = [[0, 1, 1, 0], [1, 0, 0, 1], [1, 0, 0, 1], [0, 1, 1, 0]]


class TableCase(Case):
    def names(self, text, *options):
        parts = self.json("recover", *options, stdin=text)["components"]
        return {name for part in parts for name in part["positions"]}


class Reading(TableCase):
    def test_rfc_4180(self):
        self.assertEqual(self.names("source,target\n#1,a\na,b\n"), {"#1", "a", "b"})
        self.assertEqual(self.names('from,to\n"a\n\nb",c\nc,"a\nb"\n'), {"a\n\nb", "a\nb", "c"})
        self.assertEqual(self.names("0:0,0:1\n0:1,1:1\n"), {"0:0", "0:1", "1:1"})

    def test_a_row_that_was_put_out_of_use_gets_a_note(self):
        for text in ("1,2\n#2,9\n2,3\n", "a,b\n#b,x\nb,c\n"):
            self.assertEqual(len(self.names(text)), 3)
            self.assertIn(":2: skipped the rows that start with #", self.run_gridrec("recover", stdin=text).err)

    def test_a_fraction_of_zeros_among_whole_numbers(self):
        text = "source,target\n1,2.0\n2,3.0\n"
        self.assertEqual(self.names(text), {"1", "2", "3"})
        self.assertIn(":2: took '2.0' for 2", self.run_gridrec("recover", stdin=text).err)
        self.assertEqual(self.names("1.0 2.0\n2.0 3.0\n"), {"1.0", "2.0", "3.0"})
        late = lines(*((f"{i}.0", f"{i + 1}.0") for i in range(600))) + "600 601\n"
        self.refuses(":601:1: found '600'", "recover", stdin=late)

    def test_a_word_above_numbers_that_recurs_is_data(self):
        self.assertEqual(self.names("root 1\nroot 2\n1 3\n2 3\n"), {"root", "1", "2", "3"})

    def test_counts_need_few_enough_vertices(self):
        self.assertEqual(self.names("3 4\n0 1\n1 2\n2 3\n3 0\n"), set("01234"))
        self.assertEqual(self.names("4 5\n1 2\n2 3\n3 4\n4 1\n1 3\n", "--no-header"), set("12345"))

    def test_lists_that_name_each_edge_twice(self):
        self.assertEqual(self.names("a b c\nb a d\nc a d\nd b c\n"), SQUARE)
        self.assertEqual(self.names("a: b c\nb: d\nc: d\nd:\n"), SQUARE)
        self.assertEqual(self.names("4 4\n2 3\n1 4\n1 4\n2 3\n"), set("1234"))

    def test_dense_matrices(self):
        labelled = [[name, *row] for name, row in zip("abcd", MATRIX)]
        upper = [[value if k > i else 0 for k, value in enumerate(row)] for i, row in enumerate(MATRIX)]
        laplacian = [[2.0 if k == i else -1.0 * value for k, value in enumerate(row)] for i, row in enumerate(MATRIX)]
        for rows, names in ((MATRIX, "0123"), ([[4], *upper], "0123"), (laplacian, "0123"), (["abcd", *MATRIX], "abcd"),
                            (["abcd", *labelled], "abcd"), ([["node", *"abcd"], *labelled], "abcd"), ([range(1, 5), *MATRIX], "1234")):
            for gap in " ,;\t":
                with self.subTest(rows=rows, gap=gap):
                    [part] = self.json("recover", stdin=lines(*rows).replace(" ", gap))["components"]
                    self.assertEqual((set(part["positions"]), part["shape"]), (set(names), [2, 2]))
        self.assertEqual(self.names(",a,b,c\na,,1\nb,1,,1\nc,,1\n"), set("abc"))

    def test_lists_that_start_like_a_numbered_matrix(self):
        for text, names in (("1 2 3\n2 3 1\n3 4 1\n", "1234"), ("1 2 3\n2 4\n3 4\n4\n", "1234"), ("0 1 2\n1 2 5\n2 3 5\n", "0123"),
                            ("1 2 3 4\n2 1\n3 1\n4 1\n", "1234"), ("0 1 2\n1 0\n2 0\n", "012")):
            with self.subTest(text=text):
                self.assertEqual(self.names(text), set(names))
        self.refuses("--from", "recover", stdin="1 2 3\n2 4\n3 4\n")
        numbered = lines(range(5), *([i + 1, *row] for i, row in enumerate(MATRIX)))
        self.assertEqual(self.names(numbered), set("1234"))

    def test_a_faulty_matrix_is_not_read_as_edges(self):
        text = ",a,b,c,d\n" + lines(*([name, *row] for name, row in zip("abcd", MATRIX))).replace(" ", ",")
        self.refuses(":2:1: found 'a', expected 'A'", "recover", stdin=text.replace("a", "A", 1))
        self.refuses(":5:9: found 'NA'", "recover", stdin=text[:-2] + "NA\n")
        self.refuses(":6:1: found 'sum,2,2,2,2', expected the end", "recover", stdin=text + "sum,2,2,2,2\n")

    def test_a_matrix_longer_than_the_sample(self):
        edges = {(20 * r + c, 20 * s + d) for (r, c), (s, d) in grid((15, 20))}
        text = lines(*([int((i, k) in edges or (k, i) in edges) for k in range(300)] for i in range(300)))
        self.assertEqual(sorted(self.json("recover", stdin=text)["components"][0]["shape"]), [15, 20])
        self.refuses("expected row 300 of 300", "recover", stdin=text[:-600])
        self.refuses(":300:597: found 'x'", "recover", stdin=text[:-4] + "x 0\n")


class Settling(TableCase):
    def test_each_refusal_names_an_option_that_settles_it(self):
        cities = {"New York", "Boston", "Troy"}
        cases = [("New York - Boston\nBoston - Troy\n", "--delimiter", ["-"], cities),
                 ("a|b,c\nc,d\n", "--delimiter", [","], {"a|b", "c", "d"}),
                 ("e1,a,b\ne2,b,c\ne3,c,d\ne4,d,a\n", "--columns", ["2,3"], SQUARE),
                 ("link,p,q\n1,a,b\n2,b,c\n3,c,d\n4,d,a\n", "--columns", ["P,q"], SQUARE),
                 ("0.5 1.5\n2.5 3.5\n", "--columns", ["1,2"], {"0.5", "1.5", "2.5", "3.5"}),
                 ("x,y\na,b\nb,c\nc,d\n", "--header", [], SQUARE),
                 ("x,y\na,b\nb,c\nc,d\n", "--no-header", [], SQUARE | {"x", "y"}),
                 ("Example 1\n1 2\n2 3\n", "--header", [], set("123")),
                 ("Example 1\n1 2\n2 3\n", "--no-header", [], {"Example", *"123"}),
                 ("1 2\n2 3 7\n3 4\n", "--from", ["edges"], set("1234")),
                 ("0 1 0 0\n0 0 1 0\n0 0 0 1\n1 0 0 0\n", "--from", ["matrix"], set("0123"))]
        for text, option, values, names in cases:
            with self.subTest(text=text):
                done = self.run_gridrec("recover", stdin=text, status=2)
                self.assertRegex(done.err, r"<stdin>:\d+:\d+: .*" + option)
                self.assertEqual(self.names(text, option, *values), names)

    def test_what_is_no_table_of_edges(self):
        for text in ("n = 2, edges = [[0,1],[1,2],[2,3]]\n", "edges = [(0,1), (1,2)]\n", "g = Graph[{1 <-> 2,\n 2 <-> 3}]\n",
                     "x1,y1,x2,y2\n0,0,0,1\n1,0,1,1\n0,0,1,0\n0,1,1,1\n", "1 2\n2,3\n3,4\n4,1\n", "1,2 0.5\n2,3 0.5\n",
                     "node neighbours\np q, s\nq p, r\nr q, s, t\ns p, r\nt r\n", "source target\nSan Jose Boston\nSan Jose Troy\n"):
            with self.subTest(text=text):
                self.refuses("<stdin>:", "recover", stdin=text)
        for text in ("x,y\n1,2\n3,4\n", "0.1 0.0\n1.0 0.1\n2.1 0.2\n"):
            self.refuses("gridrec points", "recover", stdin=text)

    def test_rows_past_the_sample_are_held_to_the_dialect(self):
        path = lines(*((i, i + 1) for i in range(30_000)))
        for row in ("7 8 9\n", "7,8\n", "7 [8\n", "7 8;9\n"):
            self.refuses("<stdin>:30001:", "recover", stdin=path + row)

    def test_wrong_options(self):
        for options, message in ((["--columns", "1"], "two different"), (["--columns", "2,2"], "two different"),
                                 (["--columns", "a,z"], "headed 'z'"), (["--columns", "1,3"], "the second end"),
                                 (["--header", "--no-header"], "both"), (["--delimiter", "ab"], "punctuation"),
                                 (["--from", "dimacs", "--header"], "are for tables")):
            self.refuses(message, "recover", *options, stdin="a,b\nb,c\n")

    def test_no_mixture_of_habits_is_misread(self):
        rng = random.Random(1)
        spellings = ["{0}{1}", "n{0}_{1}", "Node {0}{1}", "({0}, {1})", "{0}:{1}", "q[{0}{1}]", "1{0}{1}"]
        read = 0
        for _ in range(300):
            spelling, gap = rng.choice(spellings), rng.choice([" ", ",", ", ", ";", "\t", "|"])
            quote = rng.choice(["{}", "{}", '"{}"']).format
            rest = rng.choice([[], [], ["0.5"], ["red"], ["1"]])
            edges = [[spelling.format(*end) for end in rng.sample(edge, 2)] for edge in grid((4, 5))]
            rng.shuffle(edges)
            top = rng.choice([[], [], [["from", "to", "cost"][:2 + len(rest)]], [["one", "other", "cost"][:2 + len(rest)]], [["Edges"]]])
            text = "".join(gap.join(row) + "\n" for row in top + [[*map(quote, edge), *rest] for edge in edges])
            done = self.run_gridrec("recover", "--format", "json", stdin=text, status=None)
            if done.returncode != 2:
                [part] = json.loads(done.out)["components"]
                self.assertEqual(set(part["positions"]), {end for edge in edges for end in edge}, text)
                read += 1
        self.assertGreater(read, 270)
