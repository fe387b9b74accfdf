"""Each function gives what its command does."""
import doctest
import pickle
import random
import re
import typing
import warnings
from dataclasses import asdict
from importlib import import_module
from xml.etree import ElementTree

import numpy as np
from harness import ROOT, Case, lines, needs_module, sample
from staged import grid_edges, gridrec

EXAMPLES = ROOT / "docs/examples"


def with_nulls(grid):
    return [[None if value < 0 else value for value in row] for row in grid.tolist()]


def pieces_of(text):
    return np.array(text.split()[1:], int).reshape(-1, 4)


class Quiet(Case):
    def setUp(self):
        super().setUp()
        self.enterContext(warnings.catch_warnings())
        warnings.simplefilter("ignore", gridrec.Note)


class Puzzles(Quiet):
    def test_jigsaw(self):
        text = self.out("gen", "jigsaw", "--size", "7x9")
        for options in ({}, {"sides": "NWSE"}, {"sides": "NESW"}, {"repeats": True}):
            words = [f"--{name}" if value is True else f"--{name}={value}" for name, value in options.items()]
            want, got = self.json("jigsaw", *words, stdin=text), gridrec.jigsaw(pieces_of(text), **options)
            self.assertEqual((got.pieces.tolist(), got.turns.tolist()), (want["pieces"], want["turns"]))
            self.assertEqual(got.render("svg").decode(), self.out("jigsaw", *words, "--format", "svg", stdin=text))

    def test_labels_of_any_kind(self):
        pieces = pieces_of(sample("jigsaw"))
        want = gridrec.jigsaw(pieces).pieces.tolist()
        forms = [-pieces, pieces << 40, pieces.astype(np.float32), pieces.astype(str), [[label and f"é{label}" for label in row] for row in pieces],
                 [[label and 2**70 + label for label in row] for row in pieces.tolist()], self.file("in", sample("jigsaw"))]
        for form in forms:
            self.assertEqual(gridrec.jigsaw(form).pieces.tolist(), want)
        self.assertEqual(gridrec.jigsaw(np.where(pieces, pieces, 99), border=99).pieces.tolist(), want)

    def test_islands(self):
        path = EXAMPLES / "box.txt"
        want = self.json("jigsaw", path, "--partial")
        with self.assertWarnsRegex(gridrec.Note, "islands"):
            got = gridrec.jigsaw(pieces_of(path.read_text()), partial=True)
        self.assertEqual([(with_nulls(island.pieces), with_nulls(island.turns)) for island in got.islands],
                         [(island["pieces"], island["turns"]) for island in want["islands"]])
        self.assertEqual((got.whole, got.foreign.tolist(), got.misfits.tolist()), (False, want["foreign"], want["misfits"]))
        self.assertEqual(got._repr_svg_(), (ROOT / "docs/pictures/islands.svg").read_text())

    def test_counts_and_rules(self):
        pieces = [(0, 0, 1, 1)] * 4
        for options, words in (({}, []), ({"flips": True}, ["--flips"]), ({"fix": [(1, 1, 1)], "size": (2, 2)}, ["--fix=1:1,1", "--size=2x2"])):
            count = int(self.out("jigsaw", "--repeats", "--count", *words, stdin=lines([4], *pieces)))
            self.assertEqual(gridrec.jigsaw(pieces, repeats=True, count=True, **options).count, count)
            self.assertEqual(len(gridrec.jigsaw(pieces, repeats=True, all=True, **options).boards), count)
        self.assertGreater(gridrec.jigsaw([(1, 1, 1, 1)] * 2500, unframed=True, size=(50, 50), count=True).count, 10**5000)

    def test_cards(self):
        cards = [("cat-head", "a-head", "b-head", "c-head"), ("cat-tail", "d-head", "d-head", "d-head")]
        for pair in "head:tail", ("head", "tail"):
            self.assertEqual(gridrec.jigsaw(cards, pair=pair, unframed=True, count=True).count, 2)
        self.assertEqual(len(gridrec.jigsaw(cards, pair="head:tail", unframed=True, distinct=True, all=True).boards), 1)

    def test_brackets_in_labels_are_no_list(self):
        self.assertEqual(gridrec.jigsaw([("(a", "b", "c", "d)")], unframed=True, count=True).count, 4)
        self.assertEqual(gridrec.jigsaw([("[", "]", "(", "a)")], unframed=True, count=True).count, 4)

    def test_an_impossible_jigsaw(self):
        pieces = [(0, 0, 0, 7), (0, 8, 0, 0)]
        with self.assertRaisesRegex(gridrec.NoSolution, "a piece is lost") as caught:
            gridrec.jigsaw(pieces)
        self.assertEqual(pickle.loads(pickle.dumps(caught.exception)).witness, [1])
        counted = gridrec.jigsaw(pieces, count=True)
        self.assertEqual((counted.count, counted.pieces.size, counted.render("text")), (0, 0, b"0\n"))
        self.assertIn("a piece is lost", counted.reason)

    def test_ninja(self):
        text = self.out("gen", "ninja", "--size", "6x6")
        streets = np.array(text.split()[1:], int).reshape(-1, 2)
        self.assertEqual(gridrec.ninja(streets).crossings.tolist(), self.json("ninja", stdin=text)["crossings"])
        self.assertEqual(gridrec.ninja(streets)._repr_svg_(), self.out("ninja", "--format", "svg", stdin=text))
        self.assertEqual((len(gridrec.ninja(streets, all=True).maps), gridrec.ninja(streets, count=True).count), (8, 8))
        self.assertEqual(gridrec.ninja([]).crossings.tolist(), [[1]])
        self.assertRaisesRegex(ValueError, "such as 60 for N = 6", gridrec.ninja, streets[1:])
        self.assertEqual(gridrec.ninja(zip(*streets.T)).crossings.tolist(), gridrec.ninja(streets).crossings.tolist())

    def test_ninja_and_mesh_have_witnesses(self):
        for function, data, witness in ((gridrec.ninja, [(1, 2), (3, 4), (4, 3), (1, 3)], [3, 4]),
                                        (gridrec.ninja, [(1, 2), (2, 3), (3, 1), (3, 4)], [4]),
                                        (gridrec.mesh, [(0, 1, 4, 3), (0, 1, 5, 6), (0, 1, 7, 8)], [2]),
                                        (gridrec.mesh, [(0, 1, 1, 3), (0, 1, 5, 6), (7, 7, 7, 8)], [0, 2])):
            with self.assertRaises(gridrec.NoSolution) as caught:
                function(data)
            self.assertEqual(caught.exception.witness, witness)

    def test_arrays_that_are_taken_in_several_steps(self):
        for name, width, key in (("jigsaw", 4, "pieces"), ("ninja", 2, "crossings")):
            text = self.out("gen", name, "--size", "520x520")
            result = getattr(gridrec, name)(np.array(text.split()[1:], int).reshape(-1, width))
            self.assertEqual(getattr(result, key).tolist(), self.json(name, stdin=text)[key])
        strip = 2 * np.arange(70_000)[:, None] + (0, 2, 3, 1)
        with self.assertRaisesRegex(gridrec.NoSolution, "repeated") as caught:
            gridrec.mesh(np.vstack([strip, strip[5]]))
        self.assertEqual(caught.exception.witness, [len(strip)])

    def test_domino(self):
        rows = sample("domino").split()[2:]
        want = self.json("domino", stdin=sample("domino"))
        numbers = [[0 if cell == "." else ord(cell) for cell in row] for row in rows]
        for form in (rows, iter(rows), list(map(list, rows)), [" ".join(row) for row in rows], numbers):
            got = gridrec.domino(form)
            self.assertEqual((got.count, got.classes, with_nulls(got.pips)), (int(want["count"]), int(want["classes"]), want["pips"]))
        self.assertEqual(gridrec.domino(rows)._repr_svg_(), (ROOT / "docs/pictures/domino.svg").read_text())
        self.assertEqual(len(gridrec.domino(rows, all=True).fillings), int(want["classes"]))
        self.assertIsNone(gridrec.domino(rows, first=True).count)
        outline = [".##.", ".##.", "####", "####"]
        chips = self.json("domino", "--outline", stdin="4 4\n" + "\n".join(outline))["chips"]
        self.assertEqual(with_nulls(gridrec.domino(outline, outline=True).chips), chips)
        self.assertEqual(gridrec.domino(np.array(list(map(list, outline))) == "#", outline=True).count, 6)
        self.assertEqual(gridrec.domino(["aabbccddeeff"]).count, 0)
        self.assertRaises(gridrec.NoSolution, gridrec.domino, ["aabbccddeeff"], first=True)


class Graphs(Quiet):
    def same(self, layout, want):
        self.assertEqual({str(node): list(cell) for node, cell in layout.positions.items()},
                         {name: cell for component in want["components"] for name, cell in component["positions"].items()})
        self.assertEqual([(got.lattice, list(got.shape), [wrap and asdict(wrap) for wrap in got.wraps], got.unique) for got in layout.components],
                         [(one["lattice"], one["shape"], one["wraps"], one["unique"]) for one in want["components"]])
        self.assertEqual([list(map(str, edge)) for edge in layout.dropped], want.get("dropped", []))

    def test_files_and_pairs(self):
        for name, options in (("damaged", {}), ("lattices", {}), ("miswired", {"repair": True})):
            path = EXAMPLES / f"{name}.edges"
            words = [f"--{option}" for option in options]
            want = self.json("recover", path, *words)
            self.same(gridrec.recover(path, **options), want)
            pairs = [tuple(int(end) if end.isdigit() else end for end in line.split()) for line in path.read_text().splitlines()]
            layout = gridrec.recover(iter(pairs), **options)
            self.same(layout, want)
            for form in ("text", "csv", "dot", "svg"):
                self.assertEqual(layout.render(form).decode(), self.out("recover", path, *words, "--format", form))

    def test_a_file_in_a_stated_encoding(self):
        path = self.file("names.csv", "щит,меч\nмеч,лук\n".encode("cp1251"))
        self.assertEqual(set(gridrec.recover(path, encoding="windows-1251").nodes), {"щит", "меч", "лук"})
        self.assertRaisesRegex(ValueError, "encoding", gridrec.recover, path)
        path = self.file("pieces.in", "2\n0 0 0 щит\n0 щит 0 0\n".encode("cp1251"))
        self.assertEqual(gridrec.jigsaw(path, encoding="windows-1251").pieces.tolist(), [[1, 2]])

    def test_wraps_space_and_options(self):
        moebius = [(i, (i + 1) % 20) for i in range(20)] + [(i, i + 10) for i in range(10)]
        cube = [(100 + a, 100 + (a | bit)) for a in range(8) for bit in (1, 2, 4) if not a & bit]
        self.same(gridrec.recover(moebius + cube), self.json("recover", "--no-header", stdin=lines(*moebius, *cube)))
        edges = grid_edges(3, 5)
        self.same(gridrec.recover(edges, transpose=True, flip=(0, 1), lattice="square", dims=2, no_wrap=True, threads=1),
                  self.json("recover", "--transpose", "--flip=0", "--flip=1", stdin=lines(*edges)))
        own = self.file("own", "name own\nperiod 1 0\nperiod 0 1\nbond 0 0 0 1\nbond 0 0 1 0\n")
        self.assertEqual(gridrec.recover(edges, lattice_file=own).components[0].lattice, "own")

    def test_a_stencil_has_its_steps(self):
        star = [((row, column), (row + down, column + across)) for row in range(9) for column in range(12)
                for down, across in ((0, 1), (0, 2), (1, 0)) if row + down < 9 and column + across < 12]
        learnt, square = gridrec.recover(star + grid_edges(3, 3)[1:], dims=2).components
        self.assertEqual((learnt.lattice, len(learnt.steps), learnt.edges, learnt.bonds), ("stencil", 3, len(star), len(star)))
        self.assertEqual(square.edges, 11)
        layout = gridrec.recover(star, transpose=True)
        self.assertEqual({tuple(abs(x - y) for x, y in zip(*map(layout.positions.get, edge))) for edge in star}, set(layout.components[0].steps))
        self.assertIsNone(gridrec.recover(grid_edges(3, 3)).components[0].steps)

    def test_arrays_of_any_type_and_layout(self):
        edges = np.array(grid_edges(4, 6))
        want = gridrec.recover(edges.tolist()).positions
        forms = [edges.astype(kind) for kind in "b B h >i4 Q e >f4 d g O".split()]
        for form in forms + [np.asfortranarray(edges), np.repeat(edges, 2, axis=1)[:, ::2], edges[::-1]]:
            self.assertEqual(gridrec.recover(form).positions, want)
        for scale, offset in ((1, -9), (1, 1), (2**27, 0), (2**40, 0)):
            layout = gridrec.recover(edges * scale + offset)
            self.assertEqual(sorted(layout.positions), [node * scale + offset for node in range(24)])
            self.assertEqual(sorted(layout.components[0].shape), [4, 6])

    def test_nodes_keep_their_identity(self):
        nodes = [1, "1", (1,), object(), "a\0b", "\ud800", "<&>" * 999, frozenset()]
        layout = gridrec.recover([(nodes[a], nodes[b]) for a, b in grid_edges(2, 4)])
        self.assertEqual(set(layout.positions), set(nodes))
        self.assertEqual(len(set(layout.positions.values())), 8)
        self.assertIn("&", "".join(ElementTree.fromstring(layout._repr_svg_()).itertext()))

    def test_a_witness_names_the_callers_nodes(self):
        edges = [(f"q{a}", f"q{b}") for a, b in grid_edges(8, 8) + [(9, 45)]]
        with self.assertRaises(gridrec.NoSolution) as caught:
            gridrec.recover(edges)
        want = self.json("recover", stdin=lines(*edges), status=1)
        self.assertEqual((str(caught.exception), caught.exception.witness), (want["reason"], want["witness"]))
        with self.assertWarnsRegex(gridrec.Note, "dropped 1 edge") as warned:
            self.assertEqual(gridrec.recover(edges, repair=True).dropped, [("q9", "q45")])
        self.assertEqual(warned.filename, __file__)

    @needs_module("networkx")
    @needs_module("scipy")
    @needs_module("matplotlib")
    def test_networkx_and_scipy(self):
        nx = import_module("networkx")
        import_module("matplotlib").use("Agg")
        graph = nx.grid_2d_graph(4, 7)
        graph.add_node("alone")
        for kind in (nx.Graph, nx.DiGraph, nx.MultiGraph):
            layout = gridrec.recover(kind(graph))
            self.assertEqual([sorted(component.shape) for component in layout.components], [[4, 7], [1, 1]])
            self.assertTrue(all(np.abs(np.subtract(layout.positions[a], layout.positions[b])).sum() == 1 for a, b in graph.edges))
        nx.draw(graph, layout.positions)
        numbered = nx.relabel_nodes(nx.Graph(grid_edges(3, 4)), lambda node: 7 * node + 5)
        self.assertEqual(gridrec.recover(numbered).positions, {7 * node + 5: divmod(node, 4) for node in range(12)})
        numbered.add_node(0)
        self.assertEqual(len(gridrec.recover(numbered).positions), 13)
        matrix = nx.laplacian_matrix(graph).tolil()
        matrix[0, 9] = 1
        matrix = matrix.tocsr()
        matrix[0, 9] = 0  # stored, but no edge
        for form in ("csr", "coo", "dia", "dok"):
            self.assertEqual(gridrec.recover(matrix.asformat(form)).cells.tolist(), layout.cells.tolist())
        cancelling = import_module("scipy.sparse").coo_matrix(([1, 1, -1], ([0, 1, 1], [1, 2, 2])), shape=(3, 3))
        self.assertEqual((len(gridrec.recover(cancelling).components), cancelling.nnz), (2, 3))
        self.assertEqual(len(gridrec.recover(graph.edges).positions), 28)
        self.assertEqual(gridrec.recover(graph.adj).positions, layout.positions)
        self.assertRaises(TypeError, gridrec.recover, graph.nodes)


class Points(Quiet):
    def test_a_board(self):
        path = EXAMPLES / "board.csv"
        want = self.json("points", path)
        xy = np.loadtxt(path, delimiter=",", skiprows=1, usecols=(1, 2))
        for got in (gridrec.points(xy), gridrec.points(path), gridrec.points(np.asfortranarray(xy, ">f4"))):
            self.assertEqual(got.cells.tolist(), [want["components"][0]["positions"].get(str(i), [-1, -1]) for i in range(len(xy))])
            self.assertEqual(list(map(str, got.strays)), want["strays"])
            self.assertEqual(len(got.positions), len(xy) - len(got.strays))
            missing = want["components"][0]["missing"]
            self.assertEqual(got.missing.tolist(), [[0, *one["cell"]] for one in missing])
            np.testing.assert_allclose(got.missing_at, [one["at"] for one in missing], rtol=1e-5)
            self.assertAlmostEqual(got.fits[0, 0], want["components"][0]["fit"]["rms"], 3)
        self.assertEqual(gridrec.points(xy)._repr_svg_(), (ROOT / "docs/pictures/board.svg").read_text())
        self.assertIn("s1", gridrec.points(path, name="spot", columns=("x", "y"), header=True).nodes)
        self.assertRaisesRegex(gridrec.NoSolution, "one line", gridrec.points, [(i, i) for i in range(9)])

    def test_pitch_angle_and_details(self):
        xy = [(2.0 * column, 3.0 * row) for row in range(5) for column in range(6)] + [(5, 4.4)]
        got = gridrec.points(xy, details=True)
        part, = got.components
        np.testing.assert_allclose([*part.pitch, part.angle], [3, 2, 0], atol=1e-9)
        self.assertEqual((part.model, part.shape, got.wells[0], got.wells[-2:]), ("affine", (5, 6), "A1", ["E6", ""]))
        np.testing.assert_allclose(got.fitted, xy[:-1] + [(np.nan, np.nan)], atol=1e-3)
        np.testing.assert_allclose(got.residuals, [0] * 30 + [np.nan], atol=1e-3)
        self.assertIn(b",well,", got.render("csv"))
        self.assertNotIn(b",well,", gridrec.points(xy).render("csv"))

    def test_size_and_geographic(self):
        xy = [((178 + column + 180) % 360 - 180, row) for row in range(4) for column in range(6)]
        for size in ((6, 4), "6x4"):
            part, = gridrec.points(xy, size=size, geographic=True).components
            self.assertEqual(part.shape, (6, 4))
            np.testing.assert_allclose(part.pitch, 111195, rtol=0.01)
        self.assertRaises(gridrec.Undecided, gridrec.points, xy, size=(4, 5), geographic=True)


class Meshes(Quiet):
    def same(self, got, want, first):
        self.assertEqual([(list(block.shape), (block.nodes + first).ravel().tolist(), (block.cells + first).ravel().tolist()) for block in got.blocks],
                         [(block["shape"], block["nodes"], block["cells"]) for block in want["blocks"]])
        self.assertEqual([(list(one.blocks), np.array(one.ranges).tolist(), list(one.axes)) for one in got.interfaces],
                         [(one["blocks"], one["ranges"], one["axes"]) for one in want["interfaces"]])

    def test_a_plate(self):
        path = EXAMPLES / "plate.obj"
        points, cells = (np.array(re.findall(rf"^{key} (.*)", path.read_text(), re.M)) for key in "vf")
        points, cells = np.array([row.split() for row in points], float), np.array([row.split() for row in cells], int) - 1
        want = self.json("mesh", path, "--weld", "1e-6")
        self.assertTrue(want["interfaces"])
        self.same(gridrec.mesh(path, weld=1e-6), want, 0)
        got = gridrec.mesh(cells, points, weld=1e-6)
        self.same(got, want, 1)
        np.testing.assert_array_equal(got.blocks[0].points, points[got.blocks[0].nodes])
        self.assertEqual(got._repr_svg_(), (ROOT / "docs/pictures/plate-after.svg").read_text())
        bare = gridrec.mesh(cells)
        self.assertEqual((bare.blocks[0].points, bare._repr_svg_()), (None, None))

    def test_hexahedra_patches_and_partial(self):
        self.assertEqual(gridrec.mesh([range(8)]).blocks[0].nodes.shape, (2, 2, 2))
        path = self.file("a.su2", "NDIME= 2\nNELEM= 2\n9 0 1 3 2\n5 1 4 3\nNPOIN= 5\n0 0\n1 0\n0 1\n1 1\n2 0\n"
                                  "NMARK= 1\nMARKER_TAG= wall\nMARKER_ELEMS= 1\n3 0 1\n")
        self.assertRaisesRegex(gridrec.NoSolution, "a triangle", gridrec.mesh, path)
        got, want = gridrec.mesh(path, partial=True), self.json("mesh", path, "--partial")
        self.assertEqual([{"name": one.name, "block": one.block, "range": np.array(one.range).tolist()} for one in got.patches], want["patches"])
        self.assertEqual(got.left_out.tolist(), want["left_out"])


class Results(Quiet):
    def test_results_can_be_pickled(self):
        edges = grid_edges(3, 4)
        random.Random(1).shuffle(edges)
        for result, name in ((gridrec.recover(edges), "positions"), (gridrec.points(EXAMPLES / "board.csv"), "cells"),
                             (gridrec.mesh(EXAMPLES / "plate.obj"), "interfaces"), (gridrec.jigsaw([(0, 0, 0, 0)]), "pieces"),
                             (gridrec.ninja([]), "crossings"), (gridrec.domino(sample("domino").split()[2:]), "pips")):
            copy = pickle.loads(pickle.dumps(result))
            np.testing.assert_equal(getattr(copy, name), getattr(result, name))
            self.assertEqual((repr(copy), copy._repr_svg_()), (repr(result), None))

    def test_the_annotations_can_be_evaluated(self):
        for name in ("jigsaw", "ninja", "domino", "recover", "points", "mesh", "picture"):
            self.assertIn("return", typing.get_type_hints(getattr(gridrec, name)))

    def test_each_option_has_a_keyword(self):
        for name in ("jigsaw", "ninja", "domino", "recover", "points", "mesh", "picture"):
            flags = set(re.findall(r"^  --([a-z-]+)", self.out(name, "--help"), re.M)) - {"format", "version"}
            keywords = set(typing.get_type_hints(getattr(gridrec, name)))
            self.assertLessEqual(set(map(gridrec._keywords.keyword_of, flags)), keywords, name)

    def test_the_fields_are_the_headers(self):
        declared = re.findall(r"^ +GRIDREC_FIELD_(\w+),", (ROOT / "include/gridrec/answer.h").read_text(), re.M)
        self.assertEqual(declared, [field.name for field in gridrec._answer.Field])

    def test_the_documented_examples(self):
        for name in ("_graphs", "_points", "_mesh", "_puzzles"):
            failed, tried = doctest.testmod(getattr(gridrec, name))
            self.assertTrue(tried and not failed, name)

    @needs_module("networkx")
    @needs_module("matplotlib")
    @needs_module("scipy")
    @needs_module("cv2")
    @needs_module("skimage")
    def test_the_manual(self):
        import_module("matplotlib").use("Agg")
        for page in ("README.md", "docs/python.md"):
            blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
            self.assertTrue(blocks, page)
            exec("".join(blocks), {})
