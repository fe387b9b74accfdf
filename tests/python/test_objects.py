"""The objects that users hold give the layout of their files, or an error that says why."""
import io
import json
import math
import pickle
import random
import warnings
from importlib import import_module
from itertools import combinations, product

import numpy as np
from harness import Case, lines, needs_json, needs_module
from staged import grid_edges, gridrec

CELLS = np.random.default_rng(1).permutation(np.indices((5, 7)).reshape(2, -1).T)
NODES = np.array([(x, y, 0.0) for y in range(4) for x in range(5)])
QUADS = np.array([(at, at + 1, at + 6, at + 5) for at in range(15) if at % 5 < 4])


def shuffled_edges():
    chance = random.Random(1)
    names = chance.sample(range(24), 24)
    return chance.sample([(names[a], names[b]) for a, b in grid_edges(4, 6)], 38)


def spelt(layout):
    return {str(node): cell for node, cell in layout.positions.items()}


class Quiet(Case):
    def setUp(self):
        super().setUp()
        self.enterContext(warnings.catch_warnings())
        warnings.simplefilter("ignore", gridrec.Note)

    def refuses(self, function, *cases):
        for message, data in cases:
            with self.subTest(message), self.assertRaisesRegex(ValueError, message):
                function(data)


class Graphs(Quiet):
    def of_file(self, edges):
        return gridrec.recover(self.file("edges", lines(*edges))).positions

    def test_arrays_lists_and_dicts(self):
        edges = shuffled_edges()
        table, matrix = np.array(edges), np.zeros((24, 24))
        matrix[tuple(table.T)] = 0.5
        neighbours = {node: set(np.flatnonzero(row).tolist()) for node, row in enumerate(matrix + matrix.T)}
        for form in (table.T, table.T.tolist(), table.astype(str), table.astype(float).tolist(), list(table), matrix, matrix > 0, matrix.tolist(),
                     neighbours, dict(reversed(neighbours.items())), [(a, b, {}) for a, b in edges]):
            self.assertEqual({str(int(node)): cell for node, cell in gridrec.recover(form).positions.items()}, self.of_file(edges))
        self.assertEqual(spelt(gridrec.recover(np.insert(table, 0, 7, axis=1), columns=(2, 3))), self.of_file(edges))
        self.assertEqual(set(gridrec.recover(np.array([[5, 6], [6, 7]])).nodes), {5, 6, 7})

    def test_names_turn_the_layout_as_in_a_file(self):
        for name in (lambda n: f"q{n}", lambda n: n - 9, lambda n: n << 40, lambda n: f"{n:03}", lambda n: n or "hub", lambda n: n + 0.5):
            edges = [(name(a), name(b)) for a, b in shuffled_edges()]
            with self.subTest(edges[0]):
                path = self.file("edges.csv", "source,target\n" + "".join(f"{a},{b}\n" for a, b in edges))
                self.assertEqual(spelt(gridrec.recover(edges)), gridrec.recover(path, header=True).positions)

    @needs_json
    def test_a_dict_is_as_its_json(self):
        for count in range(24, 39):
            neighbours = {}
            for a, b in shuffled_edges()[:count]:
                neighbours.setdefault(f"q{a}", []).append(f"q{b}")
            path = self.file("a.json", json.dumps(neighbours))
            self.assertEqual(gridrec.recover(neighbours, from_="adjmap").positions, gridrec.recover(path, from_="adjmap").positions)

    @needs_module("networkx")
    def test_objects_are_as_their_files(self):
        """On triangles, and with loose vertices, the layout hangs on the order of the edges."""
        nx, chance = import_module("networkx"), random.Random(1)
        triangles = list(nx.convert_node_labels_to_integers(nx.triangular_lattice_graph(3, 4)).edges)
        for name, whole in product((int, str, "q{}".format, lambda node: node % 2 and node or f"q{node}") * 10, (triangles, shuffled_edges())):
            edges = [(name(a), name(b)) for a, b in chance.sample(whole, min(len(whole), 30))]
            for form in (edges, np.array(edges)):
                self.assertEqual(spelt(gridrec.recover(form)), self.of_file(edges))
            for graph in (nx.Graph(), nx.DiGraph()):
                graph.add_nodes_from(sorted({end for edge in edges for end in edge}, key=str))
                graph.add_edges_from(edges)
                nx.write_graphml(graph, self.folder / "a.graphml")
                self.assertEqual(spelt(gridrec.recover(graph)), gridrec.recover(self.folder / "a.graphml").positions)

    @needs_module("scipy")
    def test_a_matrix_is_as_its_file(self):
        triangles = [*grid_edges(4, 6), *((at, at + 7) for at in range(17) if at % 6 < 5)]
        for seed in range(5):
            ends = np.random.default_rng(seed).permutation(triangles).T
            matrix = import_module("scipy.sparse").coo_matrix((np.ones(len(triangles)), ends), (24, 24))
            for form in (matrix, matrix.tocsr(), matrix.tocsc()):
                import_module("scipy.io").mmwrite(self.folder / "a.mtx", form)
                np.testing.assert_array_equal(gridrec.recover(form).cells, gridrec.recover(self.folder / "a.mtx").cells)

    def test_names_are_the_callers(self):
        for kind in (np.int32, np.uint64, np.str_):
            self.assertEqual(set(map(type, gridrec.recover([(kind(a), kind(b)) for a, b in grid_edges(2, 3)]).positions)), {kind})

    def test_two_readings_are_refused(self):
        weighted = [(0, 1, 5), (1, 2, 5), (2, 3, 5)]
        self.refuses(gridrec.recover, ("matrix or an edge", np.array(weighted)), ("matrix or an edge", weighted), ("two rows of three", weighted[:2]),
                     ("could be columns", {"source": [0, 1], "target": [1, 2]}), ("weight or no edge", {0: {0: 0, 1: 1}, 1: {0: 1, 1: 0}}),
                     ("collection of neighbours", {"a": "b", "b": "a"}), ("missing", {0: [1], 1: [0, None]}), ("missing", np.full((5, 5), np.nan)),
                     ("infinite", np.full((5, 5), np.inf)), ("unhashable", [([0], [1])]))
        self.assertEqual(len(gridrec.recover(weighted, columns=(1, 2)).nodes), 4)
        self.assertEqual(len(gridrec.recover([[0, 1], [0, 0]], from_="matrix").nodes), 2)
        self.assertEqual(len(gridrec.recover({0: [1, 2]}, from_="adjmap").nodes), 3)

    @needs_module("pandas")
    def test_data_frames(self):
        pd = import_module("pandas")
        edges = shuffled_edges()
        frame = pd.DataFrame(edges, columns=["source", "target"])
        square = pd.crosstab(frame.source, frame.target).reindex(index=range(24), columns=range(23, -1, -1), fill_value=0)
        for form in (frame, pd.DataFrame(edges), frame.astype("Int64"), frame.assign(weight=0.5).iloc[:, ::-1], frame.astype({"target": float}),
                     frame.astype(str).astype("category"), frame.to_records(index=False), pd.Series(edges), square, square.rename(columns=str)):
            self.assertEqual(spelt(gridrec.recover(form)), self.of_file(edges))
        three = pd.DataFrame(edges, columns=["a", "b"]).assign(c=1)
        self.assertEqual(spelt(gridrec.recover(three, columns=["a", "b"])), self.of_file(edges))
        self.refuses(gridrec.recover, ("several ways", three), ("missing", frame.astype("Int64").mask(frame == 3)), ("missing", [("a", pd.NA)]),
                     ("missing", [("a", pd.NaT)]), ("several ways", frame.set_axis(["x", "y"], axis=1)))
        self.assertRaisesRegex(ValueError, "titles or numbers", gridrec.recover, three.set_axis([0, 1, 2], axis=1), columns=(1, 2))

    @needs_module("pandas")
    def test_values_go_by_their_labels(self):
        pd = import_module("pandas")
        values = pd.Series(range(24)).sample(frac=1, random_state=1)
        for graph in (shuffled_edges(), self.file("edges", lines(*shuffled_edges()))):
            layout = gridrec.recover(graph)
            for form in (values, values.to_frame(), values.to_dict(), values.sort_index(), iter(range(24))):
                np.testing.assert_array_equal(layout.grid(form).squeeze(), layout.grid())
            self.refuses(layout.grid, ("every node", values.rename(lambda node: node + 1)), ("one label", pd.concat([values, values])))

    @needs_module("igraph")
    def test_igraph(self):
        graph = import_module("igraph").Graph(shuffled_edges())
        self.assertEqual(spelt(gridrec.recover(graph)), self.of_file(shuffled_edges()))
        graph.vs["name"] = [f"q{node}" for node in range(24)]
        self.assertEqual(gridrec.recover(graph).nodes, graph.vs["name"])
        graph.vs[0]["name"] = "q1"
        self.refuses(gridrec.recover, ("one name", graph))

    @needs_module("networkx")
    def test_networkx_keeps_its_order(self):
        nx = import_module("networkx")
        edges = shuffled_edges()
        graph = nx.Graph(edges)
        for form in (graph, nx.DiGraph(edges), graph.subgraph(graph), graph.edges(data="weight"), nx.MultiGraph(edges).edges):
            self.assertEqual(spelt(gridrec.recover(form)), self.of_file(edges))
        layout = gridrec.recover(graph)
        self.assertEqual(layout.nodes, list(graph))
        self.assertEqual([layout.grid(list(graph))[layout.positions[node]] for node in graph], list(graph))
        np.testing.assert_array_equal(layout.grid(graph.degree), layout.grid(dict(graph.degree)))
        for step in (1, 7, 10**6):
            loose = nx.Graph([(a * step, b * step) for a, b in edges[:25]])
            self.assertEqual(spelt(gridrec.recover(loose)), self.of_file(loose.edges))
        large = nx.relabel_nodes(graph, lambda node: node << 27)
        cells = gridrec.recover(large).positions
        self.assertEqual({math.dist(cells[a], cells[b]) for a, b in large.edges}, {1})
        miswired = nx.Graph([(45, 9), *reversed(grid_edges(8, 8))])
        self.assertEqual(gridrec.recover(miswired, repair=1).dropped, [(9, 45)])

    @needs_module("networkx")
    def test_true_angles(self):
        nx = import_module("networkx")
        graph = nx.disjoint_union_all([nx.hexagonal_lattice_graph(4, 5), nx.triangular_lattice_graph(5, 9), nx.grid_2d_graph(4, 6)])
        xy = gridrec.recover(graph).xy
        np.testing.assert_allclose([math.dist(xy[a], xy[b]) for a, b in graph.edges], 1)
        xy = gridrec.recover(nx.disjoint_union(graph, nx.grid_graph([3, 3, 3]))).xy
        self.assertGreater(min(math.dist(*pair) for pair in combinations(xy.values(), 2)), 0.99)

    def test_a_saved_lattice(self):
        path = self.file("edges", lines(*grid_edges(3, 4)))
        self.out("recover", path, "--save-lattice", "want")
        gridrec.recover(grid_edges(3, 4), save_lattice=self.folder / "got")
        self.assertEqual((self.folder / "got").read_text(), (self.folder / "want").read_text())
        self.assertRaisesRegex(ValueError, "input itself", gridrec.recover, path, save_lattice=path)

    def test_messages_name_keywords(self):
        self.assertRaisesRegex(ValueError, "found '7' for `dims`", gridrec.recover, [(0, 1)], dims=7)
        self.assertRaisesRegex(ValueError, "`header`, which is only for a file", gridrec.recover, [(0, 1)], header=False)
        self.assertRaisesRegex(ValueError, r"; jigsaw\(repeats=True\) allows", gridrec.jigsaw, [(1, 1, 1, 0)])
        self.assertEqual(gridrec._keywords.in_keywords("found '--x'; give --header or --no-header, --from edges, --weld 1e-06 or --columns 1,2."),
                         "found '--x'; give header=True or header=False, from_='edges', weld=1e-06 or columns='1,2'.")


class Pieces(Quiet):
    @needs_module("pandas")
    def test_titles_must_agree_with_the_sides(self):
        frame = import_module("pandas").DataFrame([(0, 1, 2, 0), (0, 0, 3, 1), (2, 4, 0, 0), (3, 0, 0, 4)])
        for titles in ("NESW", ["Top edge", "right", "bottom", "left"]):
            self.refuses(gridrec.jigsaw, ("sides='NESW'", frame.set_axis(list(titles), axis=1)))
            self.assertEqual(gridrec.jigsaw(frame.set_axis(list(titles), axis=1), sides="nesw").pieces.tolist(), [[1, 2], [3, 4]])
        self.assertEqual(gridrec.jigsaw(frame.set_axis(list("abcd"), axis=1)).pieces.tolist(), [[1, 3], [2, 4]])


class Points(Quiet):
    @needs_module("pandas")
    def test_columns_go_with_their_rows(self):
        frame = import_module("pandas").DataFrame({"id": np.arange(35)[::-1], "x": CELLS[:, 1], "y": CELLS[:, 0], "area": CELLS @ (7, 1)})
        plate = np.arange(35).reshape(5, 7)
        for rows in (frame, frame.sort_values("x"), frame.rename(lambda row: row // 2)):
            np.testing.assert_array_equal(gridrec.points(rows, name="id").grid(rows.area), plate)
            np.testing.assert_array_equal(gridrec.points(rows[["x", "y"]].to_numpy()).grid(rows.area), plate)
        np.testing.assert_array_equal(gridrec.points(frame).grid(frame.area.sort_values()), plate)
        self.refuses(gridrec.points(frame, name="id").grid, ("points or their rows", frame.area.sort_values()))
        named = frame.assign(id=frame.id.map("s{}".format))
        np.testing.assert_array_equal(gridrec.points(named, name="id").grid(named.set_index("id").area.sort_index()), plate)

    def test_arrays_and_grids(self):
        xy = CELLS[1:, ::-1] * 2.5
        for form in (xy.astype("f4").reshape(-1, 1, 2), xy[:, None].tolist(), {"centroid-0": xy[:, 1], "centroid-1": xy[:, 0]}):
            np.testing.assert_array_equal(gridrec.points(form).cells, CELLS[1:])
        layout = pickle.loads(pickle.dumps(gridrec.points(xy)))
        self.assertEqual(layout.grid()[tuple(CELLS.T)].tolist(), list(range(-1, 34)))
        np.testing.assert_array_equal(layout.grid(xy)[tuple(CELLS.T)], [(np.nan, np.nan), *xy])
        self.assertEqual(layout.grid(layout.wells)[1, 2], "B3")
        self.refuses(layout.grid, ("each of the 34", range(35)), ("no value", {0: 1}))
        self.assertRaisesRegex(ValueError, "component=1", layout.grid, component=1)
        self.refuses(gridrec.points, ("columns or points", {"a": (0, 0), "b": (0, 1)}), ("missing", [(0, None)]))

    @needs_module("pandas")
    def test_titles_are_as_in_a_file(self):
        pd = import_module("pandas")
        for y, x in (("y", "x"), ("Y (mm)", "X [px]"), ("Latitude", "lon"), ("Centroid Y µm", "Centroid X µm"), ("centroid-0", "centroid-1")):
            frame = pd.DataFrame({"spot": [f"s{i}" for i in range(35)], "max": 3.0, y: CELLS[:, 0] * 2.5, x: CELLS[:, 1] * 2.0})
            got, want = (gridrec.points(form, name="spot") for form in (frame, self.file("in.csv", frame.to_csv(index=False))))
            self.assertEqual((got.positions, got.components), (want.positions, want.components))
            np.testing.assert_array_equal(got.cells, CELLS)
        self.refuses(gridrec.points, ("two titles", frame.assign(pos_x=1)), ("volume", frame.assign(**{"centroid-2": 1})),
                     ("no titles", frame.set_axis(list("abcd"), axis=1)), ("count the rows", pd.DataFrame(CELLS).reset_index()),
                     ("missing", pd.DataFrame({"x": [1, pd.NA], "y": [1, 2]})))


class Meshes(Quiet):
    def has_fields(self, result):
        block, = result.blocks
        np.testing.assert_array_equal(block.point_data["the place"], block.points)
        np.testing.assert_array_equal(NODES[QUADS[block.cell_data["id"]]].mean(axis=2), (block.points[1:, 1:] + block.points[:-1, :-1]) / 2)
        self.assertIn(b"the%20place", result.render("vtk"))

    @needs_module("meshio")
    def test_meshio(self):
        meshio = import_module("meshio")
        mesh = meshio.Mesh(NODES, [("line", [[0, 1]]), ("quad", QUADS[:5]), ("quad", QUADS[5:])], point_data={"the place": NODES},
                           cell_data={"id": [[99], np.arange(5), np.arange(5, 12)]})
        self.has_fields(gridrec.mesh(mesh))
        mixed = meshio.Mesh(NODES[:, :2], [("triangle", [[0, 1, 6]]), ("quad", QUADS[1:])])
        self.assertRaisesRegex(gridrec.NoSolution, "triangle.*partial=True", gridrec.mesh, mixed)
        self.assertEqual(gridrec.mesh(mixed, partial=True).left_out.tolist(), [0])

    @needs_module("pandas")
    def test_a_frame_of_points_goes_by_its_titles(self):
        frame = import_module("pandas").DataFrame({"id": range(20), "y": NODES[:, 1], "x": NODES[:, 0]})
        np.testing.assert_array_equal(gridrec.mesh(QUADS, frame).blocks[0].points, gridrec.mesh(QUADS, NODES).blocks[0].points)

    def test_what_pyvista_offers(self):
        class Grid:
            points, cells, celltypes = NODES, np.insert(QUADS, 0, 4, axis=1).ravel(), np.full(12, 9, np.uint8)
            point_data, cell_data = {"the place": NODES}, {"id": np.arange(12)}

            def cast_to_unstructured_grid(self):
                return self

        self.has_fields(gridrec.mesh(Grid()))
        Grid.cell_data = {"id": np.arange(11)}
        self.refuses(gridrec.mesh, ("each of the 12 cells", Grid()))

    def test_other_cells_of_the_same_width(self):
        middles = {}
        eight = [[*quad, *(middles.setdefault(frozenset(side), 20 + len(middles)) for side in zip(quad, np.roll(quad, -1)))] for quad in QUADS]
        self.refuses(gridrec.mesh, ("a node on each side", eight))
        self.assertEqual(sorted(gridrec.mesh(np.hstack([QUADS, QUADS + 20])).blocks[0].shape), [2, 4, 5])
        self.assertRaisesRegex(ValueError, "tetrahedra", gridrec.mesh, [(0, 1, 2, 3), (4, 1, 2, 3)], [(0, 0, 0), *np.eye(3), (1, 1, 1)])


class Pictures(Quiet):
    def setUp(self):
        super().setUp()
        y, x = np.mgrid[:96, :128] / 40
        self.whole = (127 + 60 * np.stack([np.sin(x * y) + x / 4, np.cos(x + y * y), np.sin(2 * x - y)], axis=-1)).astype("u1")
        self.tiles = np.random.default_rng(2).permutation(self.whole.reshape(6, 16, 8, 16, 3).swapaxes(1, 2).reshape(48, 16, 16, 3))
        self.shuffled = self.tiles.reshape(6, 8, 16, 16, 3).swapaxes(1, 2).reshape(96, 128, 3)

    def test_arrays_keep_their_type(self):
        for change in (np.array, lambda a: a / 255, lambda a: a.astype(">u2") << 8, lambda a: a.astype(int),
                       lambda a: a.astype("u2"), lambda a: a / 1e6, lambda a: a + 1e7):
            for form, options in ((self.shuffled, {"tile": (16, 16)}), (self.tiles, {})):
                image = gridrec.picture(change(form), **options).image
                np.testing.assert_array_equal(image, change(self.whole), strict=True)
        turned = [np.rot90(tile, index % 5 == 0) for index, tile in enumerate(self.tiles)]
        np.testing.assert_array_equal(pickle.loads(pickle.dumps(gridrec.picture(turned, size=(6, 8), turned=True))).image, self.whole)
        holed = gridrec.picture(self.tiles[1:], size=(6, 8))
        self.assertEqual(((holed.pieces < 0).sum(), holed.doubtful.shape[1]), (1, 2))
        self.refuses(gridrec.picture, ("grey tiles or the channels", np.moveaxis(self.shuffled, 2, 0)), ("missing", np.full((8, 8), np.nan)),
                     ("one shape", [self.tiles[0], self.shuffled]), ("batch of one", self.shuffled[None]))

    @needs_module("PIL")
    def test_images_and_files(self):
        images = import_module("PIL.Image")
        images.fromarray(self.shuffled).save(self.folder / "all.png")
        (self.folder / "tiles").mkdir()
        for index, tile in enumerate(self.tiles):
            images.fromarray(tile).save(self.folder / f"tiles/{index}.png")
        want = self.json("picture", "all.png")
        for form in (self.folder / "all.png", self.folder / "tiles", images.fromarray(self.shuffled), map(images.fromarray, self.tiles)):
            got = gridrec.picture(form)
            self.assertEqual((got.pieces.tolist(), got.turns.tolist(), got.doubtful.tolist()), (want["pieces"], want["turns"], want["doubtful"]))
            np.testing.assert_array_equal(got.image, self.whole)
            np.testing.assert_array_equal(images.open(io.BytesIO(got._repr_png_())), self.whole)
        self.assertEqual(gridrec.picture(images.fromarray(self.shuffled).quantize(), tile=16).image.shape, self.whole.shape)
