"""What gridrec mesh says of its blocks, and the arrays and pictures that it writes."""
import collections
import io
import itertools
import random
import re
import zipfile

from harness import Case, lines, needs_module
from test_mesh import lattice, obj, scramble, su2

TYPES = {"char": "i1", "unsigned_char": "u1", "short": "i2", "unsigned_short": "u2", "int": "i4", "unsigned_int": "u4",
         "long": "i8", "unsigned_long": "u8", "vtkIdType": "i8", "float": "f4", "double": "f8"}


def vtk_text(points, cells, point_data=(), cell_data=()):
    """A field is a name, a type and rows. A vertex comes first, so that the file's cells are not the mesh's."""
    def fields(owner, count, data):
        return f"{owner} {count}\nFIELD f {len(data)}\n" + "".join(
            f"{name} {len(rows[0])} {count} {kind}\n" + lines(*rows) for name, kind, rows in data) if data else ""

    size = len(cells[0])
    return ("# vtk DataFile Version 3.0\nmesh\nASCII\nDATASET UNSTRUCTURED_GRID\n"
            + lines(["POINTS", len(points), "float"], *points, ["CELLS", len(cells) + 1, len(cells) * (size + 1) + 2], [1, 0],
                    *([size, *cell] for cell in cells), ["CELL_TYPES", len(cells) + 1], [1] + [9 if size == 4 else 12] * len(cells))
            + fields("POINT_DATA", len(points), point_data)
            + fields("CELL_DATA", len(cells) + 1, [(name, kind, rows[:1] + rows) for name, kind, rows in cell_data]))


def spans(ends):
    return [range(a, b + 1) if a <= b else range(a, b - 1, -1) for a, b in zip(*ends)]


def nodes_of(block):
    return dict(zip(itertools.product(*map(range, block["shape"])), block["nodes"]))


def faces_in(block, ends):
    node, pairs = nodes_of(block), [list(zip(span, span[1:])) or [tuple(span)] for span in spans(ends)]
    return [frozenset(node[index] for index in itertools.product(*corner)) for corner in itertools.product(*pairs)]


class Report(Case):
    def interfaces(self, points, cells, *options):
        report = self.json("mesh", *options, stdin=su2(points, cells))
        blocks, listed, outer = report["blocks"], collections.Counter(), collections.Counter()
        for link in report["interfaces"]:
            first, second = (nodes_of(blocks[index]) for index in link["blocks"])
            here, there = map(spans, link["ranges"])
            self.assertEqual([len(span) for span in here], [len(there[axis]) for axis in link["axes"]])
            for steps in itertools.product(*(range(len(span)) for span in here)):
                turned = [k for _, k in sorted(zip(link["axes"], steps))]
                self.assertEqual(first[tuple(span[k] for span, k in zip(here, steps))],
                                 second[tuple(span[k] for span, k in zip(there, turned))])
            listed.update(faces_in(blocks[link["blocks"][0]], link["ranges"][0]))
        for block in blocks:
            last = [size - 1 for size in block["shape"]]
            self.assertEqual(faces_in(block, [[0] * len(last), last]), [frozenset(cells[cell]) for cell in block["cells"]])
            for axis, far in itertools.product(range(len(last)), (0, 1)):
                outer.update(faces_in(block, [[(far if a == axis else end) * n for a, n in enumerate(last)] for end in (0, 1)]))
        self.assertEqual(listed, collections.Counter(face for face, count in outer.items() if count == 2))
        return report["interfaces"]

    def test_a_seam_is_one_interface(self):
        def wake(x, y, *z):
            return (min(x, 12 - x) if y == 0 and not 3 < x < 9 else x, y, *z)

        cases = [((9, 5), lambda x, y: (x, y), 0), ((9, 5), lambda x, y: (x % 9, y), 1), ((9, 5), lambda x, y: (x % 9, y % 5), 2),
                 ((12, 5), wake, 1), ((12, 3, 2), wake, 1), ((9, 2), lambda x, y: (0, 2 - y) if x == 9 else (x, y), 1),
                 ((9, 3, 3), lambda x, y, z: (0, z, 3 - y) if x == 9 else (x, y, z), 1)]
        for (shape, glue, count), options in itertools.product(cases, ([], ["--transpose", "--flip", "j"])):
            self.assertEqual(len(self.interfaces(*scramble(lattice(shape, glue=glue)), *options)), count, shape)

    def test_interfaces_of_sponges(self):
        for seed in range(20):
            chance = random.Random(seed)
            points, cells = scramble(lattice((9, 8) if seed % 2 else (5, 4, 4), lambda *cell: chance.random() < 0.8), seed)
            self.interfaces([[chance.random() for _ in point] for point in points], cells)

    def test_the_summary_has_interfaces(self):
        text = self.out("mesh", stdin=obj(*scramble(lattice((4, 4), lambda x, y: x < 2 or y < 2))))
        self.assertRegex(text, r"nodes\ninterface: block 1 \[i [\d.]+, j [\d.]+\] meets block 2 \[i [\d.]+, j [\d.]+\]\n\Z")

    def test_patches(self):
        points, cells = scramble(lattice((4, 3, 2)))

        def marker(name, *squares):
            return lines(["MARKER_TAG=", name], ["MARKER_ELEMS=", len(squares)], *([9, *map(points.index, square)] for square in squares))

        floor = [[(*node, 0) for node in square] for square in lattice((4, 3))]
        text = (su2(points, cells) + "NMARK= 3\n" + marker('"floor"', *floor) + marker("tile", floor[0], floor[0])
                + marker("within", [(x, y, 1) for x, y, _ in floor[0]]))
        self.assertEqual(self.json("mesh", stdin=text)["patches"], [{"name": '"floor"', "block": 0, "range": [[0, 0, 0], [4, 3, 0]]},
                                                                    {"name": "tile", "block": 0, "range": [[0, 0, 0], [1, 1, 0]]}])
        done = self.run_gridrec("mesh", stdin=text)
        self.assertIn("patch tile: block 1 [i 0..1, j 0..1, k 0]\n", done.out)
        self.assertIn("in no patch: 1 named face", done.err)
        self.assertIn("named boundaries", self.run_gridrec("mesh", "--format", "npz", stdin=text).err)

    def test_mirroring_is_noted(self):
        text = su2(*scramble(lattice((2, 2, 2))))
        for options, is_mirrored in (("", False), ("--transpose", True), ("--flip k", True), ("--transpose --flip i", False)):
            self.assertEqual("left-handed" in self.run_gridrec("mesh", *options.split(), stdin=text).err, is_mirrored)


class Arrays(Case):
    def npz(self, text):
        import numpy
        archive = self.run_gridrec("mesh", "--format", "npz", stdin=text).stdout
        self.assertIsNone(zipfile.ZipFile(io.BytesIO(archive)).testzip())
        return numpy.load(io.BytesIO(archive))

    @needs_module("numpy")
    def test_arrays_have_the_shape_of_their_block_and_their_own_type(self):
        for shape in ((4, 3), (3, 3, 2)):
            points, cells = scramble(lattice(shape, lambda x, y, *z: x < 2 or y < 2))
            values = {kind: [[i if "u" in code else -i] for i in range(1, len(cells) + 1)] for kind, code in TYPES.items()}
            text = vtk_text(points, cells, [("place", "short", points)], [(kind, kind, rows) for kind, rows in values.items()])
            arrays = self.npz(text)
            for number, block in enumerate(self.json("mesh", stdin=text)["blocks"], 1):
                for name, code in (("points", "f4"), ("point_data/place", "i2")):
                    array = arrays[f"block{number}/{name}"]
                    self.assertEqual((array.dtype, array.shape), (code, (*block["shape"], 3)))
                    self.assertEqual(array.reshape(-1, 3).tolist(), [list(points[node]) for node in block["nodes"]])
                for kind, code in TYPES.items():
                    array = arrays[f"block{number}/cell_data/{kind}"]
                    self.assertEqual((array.dtype, array.shape), (code, tuple(size - 1 for size in block["shape"])))
                    self.assertEqual(array.ravel().tolist(), [values[kind][cell - 1][0] for cell in block["cells"]])

    @needs_module("numpy")
    def test_any_name_makes_a_safe_member(self):
        names = [("../a\\b", "..%2Fa%5Cb"), ("p", "p"), ("p", "p#2"), ("p#2", "p%232"), ("p.npy", "p%2Enpy"),
                 ("%C3%A9%1B", "é%1B"), ("x" * 230, "x" * 200)]
        arrays = self.npz(vtk_text(*scramble(lattice((1, 1))), cell_data=[(name, "int", [[i]]) for i, (name, _) in enumerate(names)]))
        self.assertEqual([arrays[f"block1/cell_data/{member}"].item() for _, member in names], list(range(len(names))))

    @needs_module("numpy")
    def test_more_members_than_a_plain_zip_holds(self):
        points, cells = scramble(lattice((512, 1), lambda x, y: x % 2))
        arrays = self.npz(vtk_text(points, cells, cell_data=[(f"p{i}", "int", [[i]] * 256) for i in range(256)]))
        self.assertEqual((len(arrays.files), arrays["block256/cell_data/p255"].item()), (256 * 257, 255))

    def test_a_file_has_the_bytes_of_a_pipe_and_no_time(self):
        text = obj(*scramble(lattice((2, 2))))
        self.run_gridrec("mesh", "-o", "a.npz", stdin=text)
        self.assertEqual((self.folder / "a.npz").read_bytes(), self.run_gridrec("mesh", "--format", "npz", stdin=text).stdout)
        with zipfile.ZipFile(self.folder / "a.npz") as archive:
            self.assertEqual(archive.getinfo("block1/points.npy").date_time, (1980, 1, 1, 0, 0, 0))

    @needs_module("vtk")
    def test_vtk_reads_a_single_block(self):
        import vtk
        points, cells = scramble(lattice((4, 3, 2)))
        self.run_gridrec("mesh", "-o", "a.vts", stdin=vtk_text(points, cells, [("place", "short", points)]))
        reader = vtk.vtkXMLStructuredGridReader()
        reader.SetFileName(str(self.folder / "a.vts"))
        reader.Update()
        grid = reader.GetOutput()
        self.assertEqual(grid.GetExtent(), (0, 4, 0, 3, 0, 2))
        for i, (z, y, x) in enumerate(itertools.product(range(3), range(4), range(5))):
            self.assertEqual((grid.GetPoint(i), grid.GetPointData().GetArray("place").GetTuple(i)), ((x, y, z),) * 2)

    def test_vts_refuses_several_blocks(self):
        self.refuses("a vts file holds one", "mesh", "--format", "vts", stdin=obj(*scramble(lattice((3, 1), lambda x, y: x != 1))))


class Picture(Case):
    def facets(self, cells):
        """Their widths, in the order of painting."""
        paths = re.findall(r'<path[^>]*\bd="([^"]*)Z"', self.out("mesh", "--format", "svg", stdin=su2(*scramble(cells))))
        return [max(xs) - min(xs) for xs in ([float(x) for x in re.findall(r"[ML]([\d.]+)", path)] for path in paths)]

    def test_only_the_front_of_the_surface_is_drawn(self):
        self.assertEqual(len(self.facets(lattice((2, 2, 2), lambda *cell: any(cell)))), 12)

    def test_a_small_cell_under_a_large_one_is_painted_first(self):
        slab = lattice((1, 1, 1), glue=lambda x, y, z: (100 * x, 100 * y, 2 + z))
        crumb = lattice((1, 1, 1), glue=lambda x, y, z: (80 + x, 20 + y, z))
        self.assertEqual([width < 50 for width in self.facets(slab + crumb)], [True] * 3 + [False] * 3)


class Imperfect(Case):
    def test_numbers_and_patches_survive_welding_and_leaving_out(self):
        """Two squares with nodes of their own, and a triangle between them in the file."""
        text = lines(["NDIME= 2"], ["NELEM= 3"], [9, 0, 1, 2, 3], [5, 3, 2, 8], [9, 4, 5, 6, 7], ["NPOIN= 9"],
                     (0, 0), (1, 0), (1, 1), (0, 1), (1, 0), (2, 0), (2, 1), (1, 1), (0, 2),
                     ["NMARK= 1"], ["MARKER_TAG= floor"], ["MARKER_ELEMS= 2"], [3, 0, 1], [3, 4, 5])
        report = self.json("mesh", "--partial", "--weld", 1e-9, stdin=text)
        self.assertEqual(([block["cells"] for block in report["blocks"]], report["left_out"]), ([[0, 2]], [1]))
        self.assertEqual(report["patches"], [{"name": "floor", "block": 0, "range": [[0, 0], [2, 0]]}])
