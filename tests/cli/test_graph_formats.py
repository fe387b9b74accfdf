"""Graph formats that have a grammar of their own, encodings, and names in CSV and DOT."""
import csv
import io
import itertools
import json
import resource
import subprocess

from harness import Case, lines, needs_address_cap, needs_json, needs_module, needs_program

SQUARE = [(1, 2), (2, 3), (3, 4), (4, 1)]
LADDER = [(1, 2), (2, 3), (4, 5), (5, 6), (1, 4), (2, 5), (3, 6)]


def each(pattern, edges=SQUARE):
    return "".join(pattern.format(*edge) for edge in edges)


def neighbours(edges, first=1):
    return [[a + b - v - 1 + first for a, b in edges if v in (a, b)] for v in range(1, max(map(max, edges)) + 1)]


def renamed(edges, names):
    return [(names[a - 1], names[b - 1]) for a, b in edges]


class FormatCase(Case):
    def reads(self, name, content, edges, *options, alone=()):
        """The DOT output lists exactly the vertices and edges that were read."""
        with self.subTest(content=content[:80]):
            rows = [row.replace("\\", "").split('"') for row in self.out("recover", self.file(name, content), "--format", "dot", *options).splitlines()]
            self.assertEqual({frozenset(row[1:4:2]) for row in rows if row[2:3] == [" -- "]}, {frozenset(map(str, edge)) for edge in edges})
            self.assertEqual({row[1] for row in rows if row[2:3] == [" [label="]}, set(map(str, itertools.chain(alone, *edges))))

    def rejects(self, name, *cases):
        for content, message in cases:
            with self.subTest(content=content[:80]):
                self.refuses(message, "recover", self.file(name, content))


class Lines(FormatCase):
    def test_dimacs_comments(self):
        for comment in ('c a 12" wafer, see "notes', "cRing of four", "c (open", "c", "c\tp edge 9 9"):
            self.reads("g", f"{comment}\np edge 4 4\n{comment}\n" + each("e {} {}\n") + comment, SQUARE)
        self.reads("g.gr", "p tw 5 4\n" + each("{} {}\n"), SQUARE, alone=[5])

    def test_dimacs_problems_that_are_no_graph(self):
        self.rejects("f", ("p cnf 4 4\n" + each("{} {} 0\n"), ":1:3: found the problem 'cnf'"), ("c x\np wcnf 4 1 9\n1 2 3 0\n", "'wcnf'"),
                     ("p hs 4 4\n" + each("{} {}\n"), "hypergraph"), ("p new 4 4\n" + each("{} {} 0\n"), ":2:5: found '0'"))

    def test_matrix_market(self):
        top = '%%MatrixMarket matrix coordinate real general\n% a 12" wafer\n4 4 4\n'
        self.reads("g", top + each("{} {} 1\n%(\n"), SQUARE)
        self.rejects("g", (top + each("{} {} 0 1\n"), ":4:7: found '1'"))

    def test_metis_formats(self):
        for header, leading, weight in (("", [], []), ("0", [], []), ("1", [], [2]), ("001", [], [2.5]), ("10", [3], []), ("100", [3], []),
                                        ("011 2", [3, 1], [2]), ("111 3", [1, 2, 3, 4], [5])):
            text = f"% a ladder\n6 7 {header}\n" + lines(*(leading + [x for v in row for x in (v, *weight)] for row in neighbours(LADDER)))
            self.reads("g.graph", text, LADDER)
            self.reads("g.txt", text, LADDER, "--from", "metis")
        self.reads("ring.graph", "4 4\n" + lines(*neighbours(SQUARE)), SQUARE)

    def test_an_empty_metis_line_is_a_vertex(self):
        for end in ("\n", "\r\n", "\r"):
            self.reads("g.graph", "6 1\n\n% no vertex\n4\n \n2\n\n\n\n".replace("\n", end), [(2, 4)], alone=[1, 3, 5, 6])

    def test_metis_faults(self):
        self.rejects("g.metis", ("3 2\n2\n1 3\n", "3 among the neighbours of 2"), ("3 2\n2\n1\n2\n", ":4:1: found 2 among the neighbours of 3"),
                     ("3 2\n2\n1\n\n", "found 1 edge, expected the 2"), ("3 1\n2\n1 3\n2\n", ":3:3: found '3', expected no more edges"),
                     ("2 1\n1\n2\n", "own vertex"), ("2 1\n1\n0\n", ":2:1:"), ("2 1\n2\n1\n1\n", ":4:1: found '1', expected no more vertices"),
                     ("2 1 2\n", ":1:5:"), ("2 1 1\n2\n1 1\n", ":2:2: found nothing, expected a weight"), ("2 1 10\n\n", ":2:1: found an empty line"),
                     ("2 1 1 2\n", ":1:7:"), ("99999999 1\n2\n1\n", "the line of vertex 3"))
        self.rejects("g.graph", ("6 8\n" + lines(*neighbours(LADDER)), "found 7 edges, expected the 8"))

    def test_an_edge_list_may_be_called_graph(self):
        for text in (each("{} {}\n", LADDER), "6 7\n" + each("{} {}\n", LADDER), each("{1} {0} 1\n", LADDER[::-1]), "# x\n" + each("{},{}\n", LADDER)):
            self.reads("g.graph", text, LADDER)
        self.reads("g.graph", "1 0\n", [(1, 0)])

    def test_names_are_compared_after_decoding(self):
        western = b"caf\xe9 a\nb caf\xe9\nb \x80\n"
        self.reads("g.edges", western, [("caf\u00e9", "a"), ("b", "caf\u00e9"), ("b", "\u20ac")], "--encoding", "windows-1252")
        self.rejects("g.edges", (western, "g.edges:1:1: found 'caf"), (western, "--encoding"))
        self.reads("g.edges", b"# caf\xe9\na b\n", [("a", "b")])


class GraphML(FormatCase):
    def document(self, edges=SQUARE, before="", inside="", top=""):
        nodes = "".join(f'<node id="{name}"/>' for name in sorted(set(itertools.chain(*edges))))
        return (f'{top}<graphml xmlns="http://graphml.graphdrawing.org/xmlns" xmlns:s="urn:style">{before}<graph>{inside}{nodes}'
                + each('<edge source="{}" target="{}"/>', edges) + "</graph></graphml>")

    def test_foreign_elements_are_no_part_of_the_graph(self):
        self.reads("g", self.document(before='<key id="k"><default><node id="round"/></default></key>'), SQUARE)
        for inside in ('<s:node id="x"/>', '<node xmlns="urn:other" id="x"/>', '<s:style><edge source="1" target="3"/></s:style>',
                       '<data key="k"><node id="x"/></data>', "<s:hyperedge/>"):
            self.reads("g", self.document(inside=inside), SQUARE)
        self.reads("g", self.document(inside='<g:node xmlns:g="http://graphml.graphdrawing.org/xmlns" id="x"/>'), SQUARE, alone="x")

    def test_graphs_side_by_side(self):
        self.reads("g", self.document(before='<graph><node id="x"/></graph>'), SQUARE, alone="x")
        self.rejects("g", (self.document(before='<graph><node id="1"/></graph>'), "second <graph>"), (self.document(inside="<locator/>"), "<locator>"))

    def test_declared_encodings(self):
        for encoding, names in (("iso-8859-2", "\u0142\u0105\u010d\u0159"), ("Shift_JIS", "\u65e5\u672c\u8a9e\u3042"), ("windows-1252", "\u20ac\u00e9ab"),
                                ("utf-16", "\u0142abc"), ("ISO-8859-15", "\u20acabc")):
            edges = renamed(SQUARE, names)
            for filler in ("", " "):
                text = self.document(edges, f"<desc>{filler}{names * 20_000}</desc>", top=f"<?xml version='1.0' encoding='{encoding}'?>")
                self.reads("g", text.encode(encoding), edges)
        unknown = '<?xml version="1.0" encoding="unheard-of"?>\n'
        self.reads("g", self.document(top=unknown), SQUARE, "--encoding", "utf-8")
        self.rejects("g", (self.document(renamed(SQUARE, "\u00e9abc"), top=unknown), "'unheard-of'"))


@needs_json
class Json(FormatCase):
    def links(self, nodes, edges, **more):
        return json.dumps({**more, "nodes": nodes, "links": [{"source": a, "target": b} for a, b in edges]})

    def test_how_links_refer_to_nodes(self):
        named, indexed = renamed(SQUARE, "abcd"), renamed(SQUARE, range(4))
        for key in ("id", "name", "key", "label"):
            self.reads("g", self.links([{"group": 1, key: name} for name in "abcd"], named), named)
        self.reads("g", self.links([{"id": name} for name in "abcd"], indexed), named)
        self.reads("g", self.links(list("abcd"), renamed(SQUARE, [0.0, 1.0, 2.0, 3.0])), named)
        self.reads("g", self.links([{"id": "a"}, {}], [(1, "b")]), [(1, "b")], alone="a")
        self.reads("g", self.links([{"name": name} for name in "abcd"], indexed), indexed)
        self.reads("g", self.links([{"id": name} for name in "abcd"], renamed(SQUARE, [{"id": name} for name in "abcd"])), named)
        self.reads("g", self.links([{"id": "a"}], named), named)
        self.rejects("g", (self.links([{"id": name} for name in "abcd"], SQUARE), "found 0 of the edges' 8 ends"),
                     (self.links([{"id": v} for v in (1, 2, 3, 4)], indexed), "found 6 of the edges' 8 ends"),
                     (self.links([{"id": 1}, {"id": "1"}], [(1, "1")]), "both as a string"))

    def test_what_python_writes(self):
        nodes = [{"id": v, "t1": float("nan"), "text": 'NaN "\\'} for v in (1, 2, 3, 4)]
        self.reads("g", self.links(nodes, SQUARE, graph={"seed": 2 ** 63 + 5, "low": -float("inf")}), SQUARE)
        for names, spelled in (([2 ** 70 + v for v in range(4)], None), ([0.1, 0.1 + 0.2, 0.3, 1e-7], None),
                               ([[0.0, 0.5], [0.5, 0.5], [[1, 2], 3], [1.0, 0]], ["(0, 0.5)", "(0.5, 0.5)", "((1, 2), 3)", "(1, 0)"])):
            self.reads("g", self.links([{"id": name} for name in names], renamed(SQUARE, names)), renamed(SQUARE, spelled or names))
        self.rejects("g", ("[[1, NaN]]", "found null or NaN"), ("[[1, 2, NaN],\r [2, 3, NaN] x]", ":2:14: found broken JSON"))

    @needs_module("networkx")
    def test_cytoscape_data_with_fractions(self):
        import networkx
        edges = renamed(SQUARE, [0.0, 0.5, 1.0, 1.5])
        self.reads("g", json.dumps(networkx.cytoscape_data(networkx.Graph(edges))), renamed(SQUARE, [0, 0.5, 1, 1.5]))

    def test_other_forms(self):
        elements = [{"data": {"id": 5}}] + [{"data": {"id": f"e{a}", "source": a, "target": b}} for a, b in SQUARE]
        records = [{"source": a, "target": b} for a, b in SQUARE]
        for value in (elements, {"elements": elements}, {"graph": {"nodes": {"5": {}}, "edges": records}}):
            self.reads("g", json.dumps(value), SQUARE, alone=[5])
        sources, targets = zip(*SQUARE)
        for value in ([sources, targets], {"edge_index": [sources, targets]}, {"source": sources, "target": targets, "weight": [1] * 4}):
            self.reads("g", json.dumps(value), SQUARE)
        self.reads("g", b'[["caf\xe9", "a"]]', [("caf\u00e9", "a")], "--encoding", "latin1")

    def test_pasted_lists(self):
        self.reads("g", "n = 5, edges = [[0,1],[1,2],[2,3]]\n", [(0, 1), (1, 2), (2, 3)], alone=[4])

    def test_a_map_whose_neighbours_are_no_keys_must_be_stated(self):
        self.rejects("g.json", ('{"a": ["b", "c"]}', "--from adjmap"))
        self.reads("g.json", '{"a": ["b", "c"]}', ["ab", "ac"], "--from", "adjmap")
        for text, message in (('{"pairs": [[1, 2], [2, 3]]}', "at $.pairs[0]"), ('{"a": {"next": ["b"]}}', "'next'"),
                              ('{"a": {"north": "b"}, "b": {}}', "'north'")):
            self.refuses(message, "recover", "--from", "adjmap", stdin=text)

    def test_rows_that_are_vertices(self):
        cube = [(a + 1, (a | bit) + 1) for a in range(8) for bit in (1, 2, 4) if not a & bit]
        for edges, first in itertools.product((LADDER, cube), (0, 1)):
            self.reads("g", json.dumps(neighbours(edges, first)), renamed(edges, range(first, 9)))
        self.reads("g", "[[0, 1, 0], [1, 0, 1], [0, 1, 0]]", [(0, 1), (1, 2)])
        self.reads("g", json.dumps([[2.5 * (v in row) for v in range(6)] for row in neighbours(LADDER, 0)]), renamed(LADDER, range(6)))

    def test_what_could_be_misread_is_refused(self):
        self.rejects("g.json", (json.dumps(neighbours(SQUARE, 0)), "may be edges or"), ("[[0, 1, 2], [1, 0, 3], [2, 3, 0]]", "or a matrix"),
                     ('{"pairs": [[1, 2], [2, 3]]}', "'pairs'"), ("[[0, [1, 2]], [1, [0]]]", "at $[0]"), ("[[0.5, 1], [1.5, 1]]", "a fraction"),
                     ('{"a": ["b"], "a": ["c"]}', "duplicate"), ('{"a": {"next": ["b"]}}', "--from adjmap"),
                     ('{"a": {"north": "b"}, "b": {}}', "--from adjmap"), ('{"source": {"0": 1, "1": 2}, "target": {"0": 2, "1": 3}}', "'source', 'target'"))


@needs_json
class Names(Case):
    def path_of(self, names, form):
        return self.run_gridrec("recover", "--format", form, stdin=json.dumps(list(zip(names, names[1:])))).out

    def test_csv_keeps_line_breaks(self):
        names = ["a\nb", "a\r\nb", "a\tb", "c\\d", 'e"\n']
        self.assertEqual({row["name"] for row in csv.DictReader(io.StringIO(self.path_of(names, "csv"), newline=""))}, set(names))

    @needs_program("gvpr")
    def test_graphviz_reads_the_same_names(self):
        def read(names):
            done = subprocess.run(["gvpr", 'N {printf("%s|", name)}'], input=self.path_of(names, "dot"), capture_output=True, text=True, check=True)
            return done.stdout.split("|")[:-1]

        names = ["".join(letters) for length in (1, 2, 3, 4) for letters in itertools.product('a\\"\n', repeat=length)]
        self.assertEqual(sorted(read(names)), sorted(names))
        self.assertEqual(len(read(["<\\", "<\\\\", "<", "\x1b\\", "\x1b"])), 5)


class LittleMemory(Case):
    @needs_address_cap
    def test_a_large_file_under_a_small_cap(self):
        path = self.file("big.edges", "".join(f"v{i} v{i + 1}\n" for i in range(200_000)))
        for cap in range(12 << 20, 24 << 20, 1 << 18):
            done = self.run_gridrec("recover", path, "-o", "answer", status=None, limits=[(resource.RLIMIT_AS, cap)])
            self.assertIn(done.returncode, (0, 4), (cap, done.err))
