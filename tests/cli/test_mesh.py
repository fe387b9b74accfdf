"""gridrec mesh: blocks, faults, and the files of real tools."""
import collections
import csv
import io
import itertools
import random
import resource
import subprocess

from harness import ROOT, Case, lines, needs_module, needs_program

ROUND = [(0, 0), (1, 0), (1, 1), (0, 1)]
CUBE = [(*corner, level) for level in (0, 1) for corner in ROUND]


def lattice(shape, keep=lambda *cell: True, glue=lambda *node: node):
    """Cells as lists of nodes, in the order that files have."""
    corners = ROUND if len(shape) == 2 else CUBE
    return [[glue(*map(sum, zip(cell, corner))) for corner in corners]
            for cell in itertools.product(*map(range, shape)) if keep(*cell)]


def scramble(cells, seed=1):
    """Returns points and cells, renumbered, reordered, turned and mirrored."""
    chance = random.Random(seed)
    nodes = sorted({node for cell in cells for node in cell})
    chance.shuffle(nodes)
    number = {node: i for i, node in enumerate(nodes)}
    result = []
    for cell in chance.sample(cells, len(cells)):
        corners = ROUND if len(cell) == 4 else CUBE
        axes = chance.sample(range(len(corners[0])), len(corners[0]))
        flips = [chance.randrange(2) for _ in axes]
        result.append([number[cell[corners.index(tuple(corner[a] ^ f for a, f in zip(axes, flips)))]] for corner in corners])
    return [(*node, 0)[:3] for node in nodes], result


def obj(points, cells):
    return lines(*(["v", *point] for point in points), *(["f", *(node + 1 for node in cell)] for cell in cells))


def su2(points, cells):
    return lines(["NDIME= 3"], ["NELEM=", len(cells)], *([9 if len(cell) == 4 else 12, *cell] for cell in cells),
                 ["NPOIN=", len(points)], *points)


class MeshCase(Case):
    def blocks(self, points, cells):
        blocks = self.json("mesh", stdin=su2(points, cells))["blocks"]
        found = collections.Counter()
        for block in blocks:
            node = dict(zip(itertools.product(*map(range, block["shape"])), block["nodes"], strict=True))
            for cell in lattice([size - 1 for size in block["shape"]]):
                found[frozenset(node[corner] for corner in cell)] += 1
        self.assertEqual(found, collections.Counter(map(frozenset, cells)))
        return [sorted(block["shape"]) for block in blocks]


class Blocks(MeshCase):
    def test_one_block_with_seams(self):
        cases = [((9, 5), lambda x, y: (x, y)), ((9, 5), lambda x, y: (x % 9, y)), ((9, 5), lambda x, y: (x % 9, y % 5)),
                 ((12, 5), lambda x, y: (min(x, 12 - x) if y == 0 and not 3 < x < 9 else x, y)),
                 ((3, 4, 5), lambda *node: node), ((3, 4, 5), lambda x, y, z: (x, y % 4, z)),
                 ((12, 3, 2), lambda x, y, z: (min(x, 12 - x) if y == 0 and not 3 < x < 9 else x, y, z))]
        for (shape, glue), seed in itertools.product(cases, range(5)):
            self.assertEqual(self.blocks(*scramble(lattice(shape, glue=glue), seed)), [sorted(size + 1 for size in shape)])
        self.assertIn("seams on", self.out("mesh", stdin=obj(*scramble(lattice(cases[1][0], glue=cases[1][1])))))

    def test_corners_in_tensor_order(self):
        for shape, seed, step in itertools.product(((1, 1), (5, 1), (4, 3), (1, 1, 1), (4, 1, 1), (2, 3, 4)), range(3), (1, 3)):
            if step > 1 and 1 in shape:
                continue
            points, cells = scramble(lattice(shape), seed)
            mixed = [[cell[k ^ (k >> 1 & 1)] for k in range(len(cell))] if i % step == 0 else cell for i, cell in enumerate(cells)]
            self.assertEqual(self.json("mesh", stdin=su2(points, mixed)), self.json("mesh", stdin=su2(points, cells)))
            self.assertIn("tensor order", self.run_gridrec("mesh", stdin=su2(points, mixed)).err)

    def test_tangled_and_concave_cells_keep_their_order(self):
        for shape, moved in (((1, 1), (0.2, 0.2, 0)), ((3, 3), (-0.5, 1, 0)), ((3, 3), (1, 2.5, 0))):
            points, cells = scramble(lattice(shape))
            points[points.index((1, 1, 0))] = moved
            self.assertEqual(self.run_gridrec("mesh", stdin=su2(points, cells)).err, "")

    def test_few_blocks(self):
        cases = [((9, 9), lambda x, y: x < 3 or y < 3, 2), ((9, 9), lambda x, y: y < 2 or 2 < x < 6, 2),
                 ((9, 9), lambda x, y: x != 4, 2), ((9, 9), lambda x, y: (x // 3, y // 3) != (1, 1), 4),
                 ((15, 9), lambda x, y: (x // 3 % 2, y // 3) != (1, 1), 5), ((4, 4, 4), lambda *cell: min(cell) < 2, 3)]
        for shape, keep, count in cases:
            self.assertEqual(len(self.blocks(*scramble(lattice(shape, keep)))), count)

    def test_random_sponges_are_covered(self):
        for seed in range(20):
            chance = random.Random(seed)
            self.blocks(*scramble(lattice((9, 8) if seed % 2 else (5, 4, 4), lambda *cell: chance.random() < 0.8), seed))

    def test_axes_follow_space(self):
        def places(*options):
            text = self.out("mesh", "--format", "csv", *options, stdin=su2(*scramble(lattice((2, 3, 4)))))
            return [(tuple(int(row[k]) for k in "ijk"), tuple(int(row[k]) for k in "xyz")) for row in csv.DictReader(io.StringIO(text))]

        self.assertTrue(all(index == point for index, point in places()))
        self.assertTrue(all((i, j, k) == (4 - z, y, x) for (i, j, k), (x, y, z) in places("--transpose", "--flip", "i")))

    def test_welding(self):
        soup = lattice((3, 2))
        text = obj([(*node, 0) for cell in soup for node in cell], [range(4 * i, 4 * i + 4) for i in range(6)])
        self.assertIn("--weld", self.run_gridrec("mesh", stdin=text).err)
        self.assertIn("4 x 3 nodes", self.out("mesh", "--weld", 0, stdin=text))
        self.refuses("degenerate", "mesh", "--weld", 5, stdin=text, status=1)
        self.refuses("write a .vtm", "mesh", "--format", "vtk", stdin=text)

    def test_welding_finds_every_near_pair_at_any_scale(self):
        soup, chance = lattice((7, 6, 5)), random.Random(1)
        for scale, tolerance in ((1, 0.3), (1, 1e-3), (1e-200, 1e-3), (1e200, 0.3), (1, 0), (1, 1e-300)):
            points = [[scale * (x - 3 + chance.uniform(-1, 1) * tolerance / 3.5) if tolerance > 1e-9 else (x - 3) * 1.0 or chance.choice((0.0, -0.0))
                       for x in node] for cell in soup for node in cell]
            text = su2(points, [range(8 * i, 8 * i + 8) for i in range(len(soup))])
            self.assertIn("1 block\nblock 1: 8 x 7 x 6", self.out("mesh", "--weld", scale * tolerance, stdin=text), (scale, tolerance))
        self.refuses("degenerate", "mesh", "--weld", "inf", stdin=text, status=1)

    def test_faults_are_named(self):
        strip = obj([(x, y, 0) for y in (0, 1, 2) for x in (0, 1, 2)], [(0, 1, 4, 3), (1, 2, 5, 4)])
        for extra, status, message in (("f 1 2 3", 1, "a triangle"), ("f 1 2 3 10", 2, "node 10, which is missing"), ("f 1 2 2 7", 1, "degenerate"),
                                       ("f 2 1 4 5", 1, "repeated cell"), ("f 2 5 8 9", 1, "third face"), ("v 1,5 0 0", 2, "'1,5'")):
            self.refuses(message, "mesh", stdin=strip + extra, status=status)
            self.refuses(":12:", "mesh", stdin=strip + extra, status=status)
        self.refuses("meshio convert", "mesh", stdin="ply\nformat ascii 1.0\n")
        self.assertIn("3 x 3 nodes", self.out("mesh", stdin=strip + "f 4/1/1 5//2 \\\n -2 -3\nf -5 -4 -1 -2\nl 1 2\n"))


SQUARE = "0 0 0\n1 0 0\n1 1 0\n0 1 0\n"
SQUARES = {
    "obj": "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n",
    "su2": f"NZONE= 1\nNDIME= 3\nNELEM= 1\n9 0 1 2 3\nNPOIN= 4\n{SQUARE}",
    "vtk": f"# vtk DataFile Version 3.0\ntitle\nASCII\nDATASET UNSTRUCTURED_GRID\nPOINTS 4 float\n{SQUARE}"
           "CELLS 1 5\n4 0 1 2 3\nCELL_TYPES 1\n9\nCELL_DATA 1\nSCALARS heat int\nLOOKUP_TABLE default\n7\n",
    "msh": f"$MeshFormat\n4.1 0 8\n$EndMeshFormat\n$Nodes\n1 4 1 900\n2 1 0 4\n1\n2\n3\n900\n{SQUARE}$EndNodes\n"
           "$Elements\n1 1 1 1\n2 1 3 1\n1 1 2 3 900\n$EndElements\n",
}


class Files(MeshCase):
    def expect_faults(self, form, cases, text=None):
        """Each case changes one piece of a right file."""
        text = text or SQUARES[form]
        self.assertIn("2 x 2 nodes", self.out("mesh", stdin=text))
        for old, new, status, message in cases:
            with self.subTest(old=old, new=new):
                self.refuses(message, "mesh", self.file(f"square.{form}", text.replace(old, new)), status=status)

    def test_obj_faults(self):
        self.expect_faults("obj", [("3 4\n", "3 0\n", 2, ":5:9: found '0', expected a vertex"), ("3 4\n", "3 -5\n", 2, "back to -4"),
                                   (" 3 4\n", "\n", 2, ":5:6: found nothing"), ("v 1 1 0", "v 1 1e999 0", 2, ":3:"),
                                   ("f 1 2 3 4", "", 2, "expected cells"), ("f 1", "f" + " 1 1 1 1 \\\n" * 120_000, 2, "longer than")])

    def test_su2_faults(self):
        self.expect_faults("su2", [("NZONE= 1", "NZONE= 2", 2, "pick it with --zone, from 1 to 2"), ("NDIME= 3", "", 2, "expected NDIME="),
                                   ("NPOIN= 4", "NPOIN= 3", 2, ":9:1: found '0', expected a keyword"), ("9 0 1 2 3", "9 0 1 2", 2, ":4:8:"),
                                   ("NPOIN= 4", "NPOIN= 5", 2, "point 5 of 5"), ("1 1 0", "1 x 0", 2, ":8:3: found 'x'")])

    def test_vtk_faults(self):
        self.expect_faults("vtk", [("# vtk", "# vt", 2, "'# vtk DataFile Version'"), ("ASCII", "TEXT", 2, "ASCII or BINARY"),
                                   ("UNSTRUCTURED", "STRUCTURED", 2, "structured already"), ("float", "real", 2, "a type of number"),
                                   ("CELLS", "POINTS 1 float\nCELLS", 2, "a second time"), ("4 0 1 2 3", "4 0 1 2 -3", 2, ":11:9: found -3"),
                                   ("POINTS 4", "POINTS 3", 2, "count before it too low"), ("\n9\n", "\n12\n", 2, "4 points, expected 8"),
                                   ("\n9\n", "\n23\n", 2, "4 points, expected 8"), ("\n9\n", "\n42\n", 1, "a polyhedron"),
                                   ("\n9\n", "\n21\n", 1, "a higher-order line"), ("\n9\n", "\n7.5\n", 2, "a whole number"),
                                   ("1 1 0", "1 nan 0", 2, "not finite"), ("\n7\n", "\n", 2, "the end of the input")])
        newer = SQUARES["vtk"].replace("3.0", "5.1").replace("CELLS 1 5\n4", "CELLS 2 4\nOFFSETS int\n0 4\nCONNECTIVITY int\n")
        self.expect_faults("vtk", [("OFFSETS int", "OFFSETS float", 2, "OFFSETS and a type"), ("CONNECTIVITY", "NODES", 2, "CONNECTIVITY and"),
                                   ("2 4\nOFFSETS int\n0 4", "3 4\nOFFSETS int\n0 4 3", 2, "below the one before")], newer)

    def test_gmsh_faults(self):
        self.expect_faults("msh", [("4.1", "4.0", 2, "version 2.2 or 4.1"), ("4.1 0", "4.1 2", 2, "the file type"),
                                   ("3\n900", "900\n900", 2, "two nodes with the tag 900"), ("3 900", "3 901", 2, "node 901 in element 1"),
                                   ("2 1 3 1", "2 1 140 1", 1, "type 140"), ("$Elements", "Elements", 2, "the start of a section"),
                                   ("$Elements", "$Other", 2, "expected $EndOther"), ("$Nodes", "$ParametricNodes", 2, "expected $EndParametricNodes"),
                                   ("$MeshFormat\n4.1 0 8\n$EndMeshFormat\n", "", 2, "$MeshFormat first")])

    def test_a_binary_file_that_is_cut_short(self):
        for name in ("msh/gmsh-binary", "msh/gmsh22-binary", "vtk/vtk-binary", "vtk/vtk42-binary"):
            whole = (ROOT / "tests/fuzz/corpus" / name).read_bytes()
            cells_end = whole.index(b"$EndElements" if name.startswith("msh") else b"CELL_TYPES")
            for length in range(50, cells_end, 37):
                self.refuses("<stdin>:", "mesh", stdin=whole[:length])

    def test_what_is_left_out_is_named(self):
        def note(text):
            return self.run_gridrec("mesh", "--format", "json", stdin=text).err

        self.assertIn("not written: normals, lines, vertex colours\n", note(SQUARES["obj"] + "g side\nvn 0 0 1\nl 1 2\nv 2 2 2 1 0 0\n"))
        self.assertIn(":6: skipped 'F'", note(SQUARES["obj"] + "F 4 3 2 1\n"))
        self.assertIn("$Part0, $Part1, ", note(SQUARES["msh"] + "".join(f"$Part{i}\n$EndPart{i}\n" for i in range(200))))
        self.refuses("found no mesh", "mesh", stdin="hello\n")

    def test_the_largest_whole_numbers_survive(self):
        text = SQUARES["vtk"].replace("heat int", "heat unsigned_long").replace("\n7\n", f"\n{2**64 - 1}\n")
        self.assertIn(f"\n{2**64 - 1}\n", self.out("mesh", "--format", "vtk", stdin=text))

    def test_earlier_blocks_are_kept(self):
        self.refuses("needs -o", "mesh", "--format", "vtm", stdin=SQUARES["obj"])
        for _ in range(2):
            self.run_gridrec("mesh", "-o", "a.vtm", stdin=SQUARES["obj"])
        self.run_gridrec("mesh", "-o", "a.vtm", stdin=SQUARES["obj"], status=4, limits=[(resource.RLIMIT_FSIZE, 50)])
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["a.vtm", "a_blocks", "a_blocks_2"])
        self.assertIn('"a_blocks_2/block_1.vts"', (self.folder / "a.vtm").read_text())


class RealTools(MeshCase):
    @needs_program("gmsh")
    def test_what_gmsh_writes(self):
        script = self.file("box.geo", "Point(1) = {0, 0, 0}; Extrude {1, 0, 0} {Point{1}; Layers{2};}"
                           "Extrude {0, 1, 0} {Line{1}; Layers{3}; Recombine;} Extrude {0, 0, 1} {Surface{5}; Layers{4}; Recombine;}\n")
        for (dimension, want), form, binary in itertools.product((("-3", "3 x 4 x 5 nodes"), ("-2", "52 quad")),
                                                                 ("msh22", "msh41", "vtk", "su2"), ([], ["-bin"])):
            if (form, dimension) == ("su2", "-2"):
                continue  # Gmsh leaves the surfaces of a volume out of SU2 files.
            with self.subTest(form=form, binary=binary, dimension=dimension):
                subprocess.run(["gmsh", script, dimension, "-format", form, *binary, "-o", self.folder / "out"], check=True, capture_output=True)
                self.assertIn(want, self.out("mesh", "out"))
        subprocess.run(["gmsh", script, "-3", "-order", "2", "-o", self.folder / "out.msh"], check=True, capture_output=True)
        self.assertIn("3 x 4 x 5 nodes", self.out("mesh", "out.msh"))

    def read_back(self, path):
        import vtk
        reader = vtk.vtkXMLMultiBlockDataReader() if path.suffix == ".vtm" else vtk.vtkStructuredGridReader()
        if path.suffix == ".xyz":
            reader = vtk.vtkMultiBlockPLOT3DReader()
            reader.BinaryFileOff(), reader.MultiGridOn(), reader.DoublePrecisionOn()
        reader.SetFileName(str(path))
        reader.Update()
        output = reader.GetOutput()
        return [output] if path.suffix == ".vtk" else [output.GetBlock(i) for i in range(output.GetNumberOfBlocks())]

    @needs_module("meshio")
    @needs_module("vtk")
    def test_points_and_data_survive_to_the_last_bit(self):
        import meshio
        import numpy
        for (form, binary), name in zip(itertools.product(("vtk42", "vtk"), (False, True)), ("a.vtk", "b.vtm", "c.vtm", "d.vtk")):
            points, cells = scramble(lattice((4, 3, 2), lambda x, y, z: x < 2 or y < 2 or name.endswith("vtk")))
            points = numpy.array(points) / 3 + 1e-3
            mesh = meshio.Mesh(points, [("line", [[0, 1]]), ("hexahedron", cells)], point_data={"id": numpy.arange(len(points))},
                               cell_data={"first": [numpy.array([-1.0]), numpy.array([float(sum(cell)) for cell in cells])]})
            meshio.write(self.folder / "in.vtk", mesh, file_format=form, binary=binary)
            self.run_gridrec("mesh", "in.vtk", "-o", name)
            grids = self.read_back(self.folder / name)
            self.assertEqual(sum(grid.GetNumberOfCells() for grid in grids), len(cells))
            for grid in grids:
                ids = [grid.GetPointData().GetArray("id").GetValue(i) for i in range(grid.GetNumberOfPoints())]
                self.assertEqual([grid.GetPoint(i) for i in range(len(ids))], [tuple(points[i]) for i in ids])
                for i in range(grid.GetNumberOfCells()):
                    self.assertEqual(grid.GetCellData().GetArray("first").GetValue(i), sum(ids[grid.GetCell(i).GetPointId(k)] for k in range(8)))
            self.assertIn("id, first", self.run_gridrec("mesh", "in.vtk", "-o", "e.xyz").err)
            self.assertEqual([grid.GetDimensions() for grid in self.read_back(self.folder / "e.xyz")], [grid.GetDimensions() for grid in grids])

    @needs_module("vtk")
    def test_values_that_are_not_finite_survive(self):
        for kind in ("float", "double"):
            data = f"POINT_DATA 4\nFIELD f 2\nheat 1 4 {kind}\n0.5 nan -inf 2\nid 1 4 short\n0 -1 -2 -3\n"
            self.run_gridrec("mesh", "-o", "out.vtk", stdin=SQUARES["vtk"].replace("float", kind) + data)
            grid, = self.read_back(self.folder / "out.vtk")
            heat, ids = (grid.GetPointData().GetArray(name) for name in ("heat", "id"))
            self.assertEqual({ids.GetValue(i): (str(heat.GetValue(i)), grid.GetPoint(i)) for i in range(4)},
                             {0: ("0.5", (0, 0, 0)), -1: ("nan", (1, 0, 0)), -2: ("-inf", (1, 1, 0)), -3: ("2.0", (0, 1, 0))})
            self.assertEqual(grid.GetCellData().GetArray("heat").GetValue(0), 7)

    @needs_module("vtk")
    def test_what_vtk_writes(self):
        import vtk
        plane = vtk.vtkPlaneSource()
        plane.SetResolution(3, 2)
        plane.Update()
        surface = plane.GetOutput()
        names = vtk.vtkStringArray()
        names.SetName("names")
        for i in range(6):
            names.InsertNextValue("cell one"[:i])
        surface.GetCellData().AddArray(names)
        flags, colours = vtk.vtkBitArray(), vtk.vtkUnsignedCharArray()
        flags.SetName("flags"), colours.SetName("grey")
        for i in range(12):
            flags.InsertNextValue(i % 2), colours.InsertNextValue(7)
        surface.GetPointData().AddArray(flags), surface.GetPointData().SetScalars(colours)
        surface.GetPoints().GetData().GetRange(-1)
        surface.GetPoints().GetData().SetComponentName(0, "u"), surface.GetPointData().GetNormals().SetComponentName(2, "w")
        for version, encoding in itertools.product((42, 51), (1, 2)):
            writer = vtk.vtkPolyDataWriter()
            writer.SetInputData(surface), writer.SetFileVersion(version), writer.SetFileType(encoding)
            writer.SetFileName(str(self.folder / "in.vtk"))
            writer.Write()
            self.assertIn("not written: the names of the coordinates, names, flags", self.run_gridrec("mesh", "in.vtk", "-o", "out.vtk").err)
            grid, = self.read_back(self.folder / "out.vtk")
            self.assertEqual((grid.GetDimensions(), grid.GetPointData().GetNormals().GetTuple(5)), ((4, 3, 1), (0, 0, 1)))
            self.assertEqual(grid.GetPointData().GetArray("grey").GetValue(5), 7)
