"""Each stated limit at its edge and just past it, with little memory and time to refuse it in."""
import resource

from harness import SANITIZED, Case, lines, needs_json
from patterns import grid
from test_mesh import lattice, obj, scramble

MIB = 1 << 20
CAPS = [] if SANITIZED else [(resource.RLIMIT_AS, 400 * MIB), (resource.RLIMIT_CPU, 20)]


class Limits(Case):
    def edge(self, limit, make, *arguments, says=None, within=None):
        """`make` gives an input of a size. One that only claims its size fails with `within` instead."""
        done = self.run_gridrec(*arguments, stdin=make(limit), limits=CAPS, status=2 if within else 0)
        self.assertIn(within or "", done.err)
        self.refuses(says or str(limit), *arguments, stdin=make(limit + 1), limits=CAPS)

    def test_the_three_problems(self):
        self.edge(10**8, "{}\n0 0 0 0\n".format, "jigsaw", within="the end")
        self.edge(10**4, "{}\n1 2\n".format, "ninja", within="the end")
        self.edge(1000, lambda rows: f"{rows} 4\n" + "....\n" * (rows - 3) + "aabb\nccdd\neeff\n", "domino")
        self.edge(1000, lambda columns: f"1 {columns}\n" + "aabbccddeeff".rjust(columns, "."), "domino")
        self.edge(120, lambda chips: f"{chips} 2\n" + lines(*([f"c{i}"] * 2 for i in range(chips))), "domino")
        self.edge(1024, lambda length: "2\n0 0 0 {0}\n0 {0} 0 0\n".format("x" * length), "jigsaw")

    def test_repeats(self):
        def strip(labels):
            ends = [0, *labels, 0]
            return lines([1, len(ends) - 1], *([0, left, 0, right] for left, right in zip(ends, ends[1:])))

        self.edge(4096, lambda pieces: strip([1] * (pieces - 1)), "jigsaw", "--repeats")
        self.edge(1000, lambda labels: strip(range(1, labels + 1)), "jigsaw", "--repeats")

    def test_graph_headers(self):
        for header in ("p edge {} {}\ne 1 2\n", "%%MatrixMarket matrix coordinate pattern general\n{0} {0} {1}\n1 2\n"):
            self.edge(10**8, lambda vertices: header.format(vertices, 1), "recover", within="1000000 ")
            self.edge(10**9, lambda edges: header.format(2, edges), "recover", within="expected")
            self.refuses("1000000 ", "recover", stdin=header.format(10**6 + 3, 1), limits=CAPS)
            self.assertEqual(len(self.out("recover", "--format", "csv", stdin=header.format(10**6 + 2, 1)).split()), 10**6 + 3)

    def test_graph_text(self):
        self.edge(1024, lambda length: f"a {'b' * length}\n", "recover")
        self.edge(MIB, lambda length: "a b\n" + "b c".ljust(length) + "\n", "recover", says="line")
        self.edge(100, lambda depth: '<graphml><graph><edge source="a" target="b"/></graph>'
                  + "<x>" * (depth - 1) + "</x>" * (depth - 1) + "</graphml>", "recover")

    @needs_json
    def test_json_nesting(self):
        self.edge(2048, lambda depth: '{"edges": [[0, 1]], "x": ' + "[" * (depth - 1) + "]" * (depth - 1) + "}",
                  "recover", says="depth")

    def test_point_tables(self):
        board = lines(*([i % 4, i // 4, f"p{i}"] for i in range(15)))
        self.edge(1024, lambda length: board + f"3 3 {'p' * length}\n", "points", "--name", 3)
        self.edge(MIB, lambda length: board + "3 3 p".ljust(length) + "\n", "points", "--name", 3, says="line")
        self.edge(200, lambda side: lines(*(divmod(i, 200) for i in range(200 * side))), "points", "--format", "svg", says="40000")

    def test_mesh_headers(self):
        vtk = "# vtk DataFile Version 3.0\nx\nASCII\nDATASET UNSTRUCTURED_GRID\n"
        gmsh = "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n"
        for limit, header in ((10**8, "NDIME= 2\nNELEM= {}\n"), (10**9, "NDIME= 2\nNPOIN= {}\n"),
                              (10**9, vtk + "POINTS {} float\n"), (10**9, gmsh + "$Nodes\n{}\n"),
                              (10**8, vtk + "POINTS 1 float\n0 0 0\nCELLS {} 900000000\n"),
                              (10**8, gmsh + "$Nodes\n1\n1 0 0 0\n$EndNodes\n$Elements\n{}\n")):
            self.edge(limit, header.format, "mesh", within="the end")

    def test_pictures(self):
        def graph(*shape):
            return lines(*(["_".join(map(str, cell)) for cell in edge] for edge in grid(shape)))

        def puzzle(problem, size):
            return self.out("gen", problem, "--size", size)

        svg = ("--format", "svg")
        self.edge(200, lambda side: puzzle("ninja", f"{side}x{side}"), "ninja", *svg, says="40000")
        self.edge(200, lambda side: puzzle("jigsaw", f"200x{side}"), "jigsaw", *svg, says="40000")
        self.edge(2000, lambda side: puzzle("jigsaw", f"1x{side}"), "jigsaw", *svg)
        self.edge(200, lambda side: graph(200, side), "recover", *svg, says="40000")
        self.edge(200, lambda side: obj(*scramble(lattice((200, side)))), "mesh", *svg, says="40000")
