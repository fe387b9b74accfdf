"""gridrec recover: the files that it reads and writes."""
import csv
import io
import json
import shutil
import subprocess

from harness import lines, needs_json, needs_module, needs_program
from lattices import RecoverCase
from patterns import PLAIN, grid

EDGES = [(4 * r + c + 1, 4 * s + d + 1) for (r, c), (s, d) in grid((3, 4))][::-1]
NEIGHBOURS = {v: [a + b - v for a, b in EDGES if v in (a, b)] for v in range(1, 13)}
ODD_NAMES = ["007", 'Zo\u00eb &amp; "co"\\', "<script>x</script>", "=1+1"]


def each(pattern):
    return "".join(pattern.format(*edge) for edge in EDGES)


class Reading(RecoverCase):
    def expect_grid(self, name, content, *options, edges=EDGES):
        with self.subTest(name=name, content=content[:60]):
            report = self.json("recover", self.file(name, content), *options)
            self.assertEqual([sorted(part["shape"]) for part in report["components"]], [[3, 4]])
            self.judge(edges, report)

    def test_edge_lists(self):
        patterns = ["{} {}\n", "{}\t{}\r\n", "{},{}\r", " {} ; {} \n\n", "{} {} 0.5\n", "{} {} 0,5\n", "{};{};0,5\n", "{} {} 7\n",
                    "{} {} {{'weight': 1, 'x': 2}}\n", '"{}","{}"\n', "{0} {1}\n{1} {0}\n", "{} -- {};\n", "({}, {})\n",
                    "{} {} # note\n", ",{},{},\n", "{},,{}\n", "{}\u00a0{}\n", "{}|{}\n", '{},{},"two\nlines"\n', "{0}\t{1}\n{1} {0}\n",
                    "{}-{}\n", "{}->{};\n", "{}<->{}\r\n", "{}--{}\n", "{},{},{{'weight': 1}}\n", "{};{};{{'a': 1, 'b': 2}}\n",
                    "{},{},10:30\n", "{} \u2192 {}\n", "{}\u2013{}\n", "{} => {}\n", "{} to {}\n", "{}\tpp\t{}\n"]
        for pattern in patterns:
            self.expect_grid("graph.txt", each(pattern))
        self.expect_grid("graph.txt", each("{} {}\r\n").encode("utf-16"))
        self.expect_grid("graph.txt", each("(0, {}) to (0, {})\n"), edges=[(f"(0, {a})", f"(0, {b})") for a, b in EDGES])
        self.expect_grid("graph.txt", each("0,{} 0,{}\n"), edges=[(f"0,{a}", f"0,{b}") for a, b in EDGES])

    def test_names_that_are_two_numbers(self):
        for gap in ",;\t":
            self.expect_grid("graph.txt", each(f"0 {{}}{gap}0 {{}}\n"), edges=[(f"0 {a}", f"0 {b}") for a, b in EDGES])
        self.expect_grid("graph.txt", each("{} {} 0,5\n"))

    def test_a_first_row_that_may_be_a_header_gets_a_note(self):
        self.assertIn("if it is a header", self.run_gridrec("recover", stdin="x1 x2\n" + each("n{} n{}\n")).err)
        self.assertEqual(self.run_gridrec("recover", stdin="one n1\n" + each("n{} n{}\n")).err, "")

    def test_columns_other_than_a_weight_get_a_note(self):
        for rest, is_noted in (("", False), (" -1.5e3", False), (" red", True)):
            self.assertEqual("columns 1 and 2" in self.run_gridrec("recover", stdin=each("{} {}" + rest + "\n")).err, is_noted, rest)

    def test_more_than_three_untitled_columns_need_choosing(self):
        for text in (each("{} {} 1.5 2.5\n"), each("{} {} 0,5 1,5\n")):
            self.refuses("--columns", "recover", stdin=text)
            self.assertEqual(self.out("recover", "--columns", "1,2", stdin=text), self.out("recover", stdin=each("{} {}\n")))

    def test_dimacs_that_counts_edges_both_ways(self):
        self.assertIn("counts both ways", self.run_gridrec("recover", stdin="p edge 12 34\n" + each("e {} {}\n")).err)
        self.refuses("the problem line", "recover", "--from", "dimacs", stdin=each("e {} {}\n"))

    def test_headers_and_titles(self):
        for top in ("Source,Target\n", "left,right\n", "My chip\n\nfrom,to\n", "sep=,\n", "# a,b\n", "% a\n", "12\n"):
            self.expect_grid("graph.csv", top + each("{},{}\n"))
        self.expect_grid("graph.csv", "id,weight,target,source\n" + each("x,9,{},{}\n"))
        self.expect_grid("graph.csv", ",0,1\n" + lines(*([f"{i},{a},{b}"] for i, (a, b) in enumerate(EDGES))))
        for top, gap in (('"","V1","V2"', ","), ('"from" "to"', " "), ("edge_id,node_a,node_b", ",")):
            self.expect_grid("r.txt", top + "\n" + "".join(gap.join(map(str, (i, *edge))) + "\n" for i, edge in enumerate(EDGES, 1)))
        self.expect_grid("cirq.txt", each("q({0}, 0) q({1}, 0)\n"), edges=[(f"q({a}, 0)", f"q({b}, 0)") for a, b in EDGES])
        self.expect_grid("graph.txt", "Sample Input 1\n" + each("{} {}\n"))
        for prefix in ("New York ", "#", "#\u00e9", "a-"):
            self.expect_grid("words.csv", "One end,Other end\n" + each(f"{prefix}{{}},{prefix}{{}}\n"),
                             edges=[(f"{prefix}{a}", f"{prefix}{b}") for a, b in EDGES])

    def test_counts_on_the_first_line(self):
        def read(text):
            done = self.run_gridrec("recover", "--format", "json", stdin=text)
            return sum(len(part["positions"]) for part in json.loads(done.out)["components"]), done.err

        self.expect_grid("gset.txt", "12 17\n" + each("{} {}\n"))
        self.assertEqual(read("14 17\n" + each("{} {}\n"))[0], 14)
        self.assertIn("for the numbers of vertices and edges", read("4 2\n1 2 1\n2 3 -1\n")[1])
        self.assertIn("for an edge", read("4 2\n1 2\n1 3\n")[1])
        self.assertEqual(read("3 2\n1 2\n1 4\n"), (4, ""))

    def test_large_numbers_and_loops(self):
        self.expect_grid("big.txt", each("9{0:08} 9{1:08}\n"), edges=[(f"9{a:08}", f"9{b:08}") for a, b in EDGES])
        self.assertIn("ignored 2 self-loops", self.run_gridrec("recover", stdin="1 1\n1 2\nx x\n").err)

    def test_a_word_among_numbers_gets_a_note(self):
        self.assertIn("'NaN' is a name of its own", self.run_gridrec("recover", stdin=each("{} {}\n") + "1 NaN\n").err)

    def test_adjacency_lists(self):
        for name, pattern in (("a.adjlist", "{} {}"), ("a.txt", "{} {}"), ("a.txt", "{}: {}"), ("a.txt", "{} : {}")):
            self.expect_grid(name, "".join(pattern.format(v, " ".join(map(str, others))) + "\n" for v, others in NEIGHBOURS.items()))
        self.expect_grid("a.txt", "".join(f"{v}: {others}\n" for v, others in NEIGHBOURS.items()))

    def test_arrows_with_lists(self):
        self.expect_grid("a.txt", "".join(f"{v} -> {str(others)[1:-1]}\n" for v, others in NEIGHBOURS.items()))

    def test_dimacs_and_matrix_market(self):
        self.expect_grid("g", "c a grid\np edge 12 17\n" + each("e {} {}\n"))
        self.expect_grid("g", "p sp 12 34\n" + each("a {0} {1} 3\na {1} {0} 3\n"))
        self.expect_grid("g", "%%MatrixMarket matrix coordinate real symmetric\n%\n12 12 19\n1 1 4\n12 1 0.0e+00\n" + each("{1} {0} -1e-3\n"))

    @needs_json
    def test_json(self):
        braket = {"paradigm": {"connectivity": {"connectivityGraph": {v: list(map(str, n)) for v, n in NEIGHBOURS.items()}}}}
        for value in (EDGES, NEIGHBOURS, {"edges": EDGES}, braket, json.dumps(braket), {"coupling_map": EDGES},
                      {"nodes": [{"id": v} for v in NEIGHBOURS], "links": [{"source": a, "target": b} for a, b in EDGES]}):
            self.expect_grid("g", json.dumps(value))
        self.assertEqual(len(self.json("recover", stdin='{"n_qubits": 3, "coupling_map": [[0, 1]]}')["components"]), 2)
        self.assertEqual(len(self.json("recover", stdin='{"nodes": [{"id": 1}, {"id": 2}], "links": []}')["components"]), 2)
        self.refuses("an array or an object", "recover", "--from", "json", stdin="7")

    @needs_json
    def test_faults_have_a_place(self):
        market = "%%MatrixMarket matrix coordinate real general\n"
        cases = [("", ":1:1: found no vertices"), ("1 2\n2 3\n3\n", ":3:2: found nothing, expected the second end"),
                 ('a,b\nb,c\n"c,d\n', ":3:1: found a quote"), ("1 2\n3 \0\n", ":2:3: found binary"),
                 ("a b\nb " + "x" * 1025, ":2:1: found a name of 1025 bytes"), ("a" * 2_000_000, "longer than the limit"),
                 ("p edge 2 1\ne 1 3\n", ":2:5: found '3'"), ("p edge 3 5\ne 1 3\n", "found 1 edge, expected the 5"),
                 ("p edge 99999999 1\ne 1 2\n", "at most 1000000 may lack edges"),
                 (market.replace("coordinate", "sparse") + "2 2 1\n", ":1:23: found 'sparse'"),
                 ('<?xml version="1.0"?><svg/>', "expected <graphml>"), ("<graphml><hyperedge/></graphml>", "two ends"),
                 ("a: b\n: c\nb: e\n", ":2:1: found nothing, expected a vertex"),
                 ('{"coupling_map": null}', "at $.coupling_map: found null"), ('{"a": ["b"], "b": 7}', "at $.b: found a number"),
                 ('{"paradigm": {"connectivity": {"fullyConnected": true}}}', "fully connected"),
                 (market + "2 3 1\n", ":2:3: found '3', expected as many columns"), (market + "2 2 2\n1 2 1\n", "entry 2 of 2"),
                 (market + "2 2 1\n1 2 x\n", ":3:5:"), (market + "2 2 1\n1 2 1\n2 1 1\n", ":4:1:"),
                 ("[[1, 2],\n [2, ]]", ":2:6: found broken JSON"), ("[[1, 2], [2, null]]", "at $[1]: found null"),
                 ("[" * 100_000, "depth"), ('<graphml>\n<edge source="a"/>', ":2:"), ("<graphml>" + "<a>" * 200, "nested deeper"),
                 ("<graphml><graph>", ":1:"), ("digraph { a -> b }", "DOT"), ("[(0, 1), (1, 2)]", "Python list"),
                 ("(1,2), (2,3), (3,1)", "one edge a line"), ("1-2, 2-3, 3-4", "one edge a line"), ("a -- b -- c\n", ":1:8: found '--'"),
                 ("1 2, 2 3, 3 4", "6 columns"), ("1 - 2, 2 - 3\n", "expected one name"), ("  (0, 1)\t1.0\n  (1, 2)\t2.0\n", "SciPy"),
                 (lines(*zip(*EDGES)), "17 columns"),
                 ("0 1 1 2 2 3 3 0", "8 columns"), ("6 7\n4 2\n1 5 3\n2 6\n1 5\n2 4 6\n", "--from adjlist or metis"),
                 ("[[3, 1], [0, 4, 2]]", "at $[1]"),
                 ("1-2\n2-3\n3-4\n4-5-6\n", ":4:6: found nothing"),
                 ('{"nodes": [1], "adjacency": [[], [1]]}', "at $.adjacency[1]: found an array, expected no more lists")]
        for text, message in cases:
            with self.subTest(text=text[:50]):
                self.refuses(message, "recover", stdin=text)

    @needs_json
    @needs_module("networkx")
    def test_what_networkx_writes(self):
        import networkx
        graph = networkx.grid_2d_graph(3, 4)
        numbered = networkx.convert_node_labels_to_integers(graph)
        for name, write, written in (("g.edgelist", networkx.write_edgelist, graph), ("g.adjlist", networkx.write_adjlist, graph),
                                     ("g.txt", networkx.write_adjlist, numbered), ("g.graphml", networkx.write_graphml, graph)):
            write(written, self.folder / name)
            self.expect_grid(name, (self.folder / name).read_text(), edges=written.edges)
        for convert in (networkx.node_link_data, networkx.adjacency_data, networkx.cytoscape_data):
            self.expect_grid("g.json", json.dumps(convert(graph)), edges=graph.edges)
        self.expect_grid("g.json", json.dumps(networkx.to_dict_of_dicts(numbered)), edges=numbered.edges)

    @needs_module("scipy")
    def test_what_scipy_writes(self):
        import scipy.io
        import scipy.sparse
        upper = scipy.sparse.coo_matrix(([1.5] * 17, tuple(zip(*((a - 1, b - 1) for a, b in EDGES)))), shape=(12, 12))
        for matrix in (upper, upper + upper.T, upper - upper.T, 1j * upper):
            for form in (matrix, matrix.toarray()):
                scipy.io.mmwrite(self.folder / "m.mtx", form)
                self.expect_grid("m.mtx", (self.folder / "m.mtx").read_text())


class Writing(RecoverCase):
    def odd_square(self):
        text = io.StringIO()
        csv.writer(text).writerows(zip(ODD_NAMES, ODD_NAMES[1:] + ODD_NAMES[:1]))
        return self.file("odd.csv", text.getvalue())

    @needs_json
    def test_names_stay_text(self):
        path = self.odd_square()
        self.assertEqual(set(self.json("recover", path)["components"][0]["positions"]), set(ODD_NAMES))
        self.assertLessEqual(set(ODD_NAMES), {text.text for text in self.svg("recover", path).findall("{*}text")})
        rows = list(csv.DictReader(io.StringIO(self.out("recover", path, "--format", "csv"))))
        self.assertEqual({(row["name"], row["component"]) for row in rows}, {(name, "1") for name in (*ODD_NAMES[:3], "'=1+1")})
        self.assertIn("\\u001B[2J", self.out("recover", stdin='[["\\u001b[2J", "b"]]'))

    def test_the_table_quotes_names_that_could_be_misread(self):
        table = self.out("recover", stdin='from,to\n.,"a ""b"""\n"a ""b""",c\nc,"#d"\n"#d",.\n')
        self.assertEqual(table.splitlines()[1:], [' "." "a \\"b\\""', '"#d"         c'])

    @needs_program("neato")
    def test_graphviz_draws_the_positions(self):
        path = self.odd_square()
        cells = self.json("recover", path)["components"][0]["positions"]
        drawn = subprocess.run([shutil.which("neato"), "-n", "-Tjson"], input=self.out("recover", path, "--format", "dot"),
                               capture_output=True, text=True, check=True).stdout
        spots = {node["_ldraw_"][-1]["text"]: [float(x) for x in node["pos"].split(",")] for node in json.loads(drawn)["objects"]}
        self.assertEqual(set(spots), set(ODD_NAMES))
        offsets = {(round(x - 72 * cells[name][1]), round(y + 72 * cells[name][0])) for name, (x, y) in spots.items()}
        self.assertEqual(len(offsets), 1)

    def test_pictures_show_damage(self):
        def classes(edges, status=0):
            return [element.get("class") for element in self.svg("recover", stdin=lines(*self.scramble(edges)), status=status)]

        drawn = classes(grid((9, 10), [None, PLAIN], keep=lambda r, c: (r, c) != (4, 4))[:-1])
        self.assertEqual((drawn.count("hole"), drawn.count("seam") >= 16, "missing" in drawn), (1, True, True))
        drawn = classes(grid((40, 40)) + [((20, 20), (21, 22))], status=1)
        self.assertEqual((drawn.count("wrong"), drawn.count("witness") >= 2), (1, True))
        self.refuses("too large to view", "recover", "--format", "svg", stdin=lines(*self.scramble(grid((201, 200)))))

    def test_a_sparse_layout_is_listed(self):
        stairs = grid((300, 300), keep=lambda r, c: abs(r - c) <= 1)
        self.assertEqual(len(self.out("recover", stdin=lines(*self.scramble(stairs))).splitlines()[-1].split()), 3)
