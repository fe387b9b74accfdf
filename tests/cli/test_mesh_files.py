"""Each mesh format by its own grammar, and what other programs make of the output."""
import itertools
import json
import math
import subprocess

from harness import Case, lines, needs_module, needs_program

POINTS = [(x, y, 0) for y in (0, 1) for x in (0, 1, 2)]
VERTICES = lines(*(["v", *point] for point in POINTS))
OBJ = VERTICES + "f 1 2 5 4\nf 2 3 6 5\n"
SU2 = "NDIME= 2\nNELEM= 2\n9 0 1 4 3 0\n9 1 2 5 4 1\nNPOIN= 6\n" + lines(*(point[:2] for point in POINTS))
MARKERS = "NMARK= 1\nMARKER_TAG= wall\nMARKER_ELEMS= 1\n3 0 1\n"
HEAD = "# vtk DataFile Version 3.0\ntwo squares\nASCII\n"
VTK_POINTS = "POINTS 6 float\n" + lines(*POINTS)
QUADS = "2 10\n4 0 1 4 3\n4 1 2 5 4\n"
TYPES = "CELL_TYPES 2\n9\n9\n"
VTK = f"{HEAD}DATASET UNSTRUCTURED_GRID\n{VTK_POINTS}CELLS {QUADS}{TYPES}"
CELL_DATA = VTK + "CELL_DATA 2\n"


def msh(*elements, before=""):
    return (f"$MeshFormat\n2.2 0 8\n$EndMeshFormat\n{before}$Nodes\n6\n" + lines(*([i, *point] for i, point in enumerate(POINTS, 1))) +
            f"$EndNodes\n$Elements\n{len(elements)}\n" + lines(*enumerate(elements, 1)) + "$EndElements\n")


class FileCase(Case):
    def reads(self, *texts):
        """Each is the two squares, with any line ending."""
        for text, ending in itertools.product(texts, ("\n", "\r\n", "\r")):
            with self.subTest(text=text, ending=ending):
                self.assertIn("2 quadrilaterals in 1 part: 1 block\nblock 1: 3 x 2", self.out("mesh", stdin=text.replace("\n", ending)))

    def lost(self, text, form="vtk"):
        return self.run_gridrec("mesh", "--format", form, stdin=text).err.partition("not written: ")[2].strip()


class Obj(FileCase):
    def test_continued_lines(self):
        self.reads(*(VERTICES + "f 1 2 5 4\n" + face for face in ("f 2 3\\\n6 5", "f\\\n2\\\n3 \\ \n6 5\n", "fo 2 3 6 5")))
        self.assertEqual(self.run_gridrec("mesh", stdin=OBJ + "g left \\\n right \\\n top\n").err, "")
        self.refuses("after a backslash", "mesh", stdin=OBJ + "f 1 2 \\\n")

    def test_names_and_comments_hide_nothing(self):
        others = ('g pipe "2 inch', "o (left", "usemtl C:\\paint\\", "# C:\\", "// remark", "% remark")
        self.reads(*(OBJ.replace("f 1", other + "\nf 1") for other in others), OBJ.replace("5 4", "5 4#left"), OBJ.replace(" 0 0", ", 0, 0"))

    def test_a_comment_is_no_signature(self):
        self.reads(*(comment + "\n" + OBJ for comment in ("# from <VTKFile> data", "#HDF", "# vtk DataFile Version 3.0", "# NDIME= 2")))

    def test_two_statements_on_a_line_are_refused(self):
        self.refuses(":1:9: found 'v'", "mesh", stdin="v 9 9 9 " + OBJ)
        self.assertEqual(self.lost(OBJ + "v 0 0 0 1\n"), "")
        self.assertEqual(self.lost(OBJ + "v 0 0 0 2\n"), "vertex weights")

    def test_from_switches_guessing_off(self):
        self.refuses("STL", "mesh", stdin="solid\n" + OBJ)
        self.assertIn("3 x 2", self.out("mesh", "--from", "obj", stdin="solid\n" + OBJ))
        self.refuses("# vtk DataFile", "mesh", "--from", "vtk", self.file("a.obj", OBJ))


class Su2(FileCase):
    def test_remarks(self):
        self.reads(*(title + "\n" + SU2 + MARKERS for title in ("Two squares, made by hand", 'A 5" pipe with h=0.1', "% 1 2", "IZONE= 1")))
        self.assertIn(":1: skipped 'Title'", self.run_gridrec("mesh", stdin="Title\n" + SU2).err)

    def test_a_marker_is_named_by_its_whole_line(self):
        for written, name in (*((name, name) for name in ("wall#1", "#1", "wall #2", "50%", "a//b", "a,", "x=0")),
                              ("wall % lower", "wall"), ("wall\t# lower", "wall")):
            self.assertEqual(self.json("mesh", stdin=SU2 + MARKERS.replace("wall", written))["patches"][0]["name"], name)

    def test_sections_come_in_any_order(self):
        cells = SU2[SU2.index("NELEM"):SU2.index("NPOIN")]
        points = "NPOIN= 6\n" + lines(*((x, y, i) for i, (x, y, _) in enumerate(POINTS)))
        for axes, heights in ((2, [0] * 6), (3, range(6))):
            for sections in itertools.permutations((f"NDIME= {axes}\n", cells, points, MARKERS)):
                rows = [row.split(",") for row in self.out("mesh", "--format", "csv", stdin="".join(sections)).split()[1:]]
                self.assertEqual({int(row[3]): float(row[6]) for row in rows}, dict(enumerate(heights)))
        self.reads(SU2 + "NDIME= 2\n")
        self.refuses("NDIME= a second time", "mesh", stdin=SU2 + "NDIME= 3\n")
        self.refuses("expected NDIME=", "mesh", stdin=cells + points)
        self.refuses(":5:1: found two coordinates", "mesh", stdin=SU2.removeprefix("NDIME= 2\n") + "NDIME= 3\n")

    def test_a_second_zone_is_refused(self):
        for text in (f"IZONE= 1\n{SU2}{MARKERS}IZONE= 2\n{SU2}", SU2 + MARKERS + SU2, SU2 + "NPOIN= 1\n5 5\n"):
            self.refuses("a second time, expected one zone", "mesh", stdin=text)

    def test_a_count_that_is_too_low_is_refused(self):
        for before in ("", "AOA_OFFSET= 2\n", MARKERS):
            self.refuses("count before it too low", "mesh", stdin=before + SU2.replace("NELEM= 2", "NELEM= 1"))

    def test_element_types(self):
        self.refuses(":3:1: found '8', expected an element type", "mesh", stdin=SU2.replace("9 0", "8 0"))
        self.refuses("expected a node", "mesh", stdin=SU2.replace("9 0", "109 0"))
        self.refuses("NDIME= is 2", "mesh", stdin=SU2.replace("9 0", "12 0 0 0 0"))

    def test_the_note_is_exact(self):
        for extra, lost in (("AOA_OFFSET= 0\nAOS_OFFSET= 0.0\nNMARK= 0\nFFD_NBOX= 0\nFFD_NLEVEL= 1\n", ""),
                            ("AOA_OFFSET= 2.5\n", "AOA_OFFSET"), ("FFD_NBOX= 1\nFFD_TAG= 0\nFFD_CORNER_POINTS= 1\n0 0\n", "the FFD boxes")):
            self.assertEqual(self.lost(SU2 + extra), lost)


class Gmsh(FileCase):
    SQUARES = ("3 0 1 2 5 4", "3 0 2 3 6 5")

    def test_other_sections_and_elements(self):
        name = "Notes" * 20
        self.reads(msh(*self.SQUARES, before=f'${name}\n"x\n$End{name}\n'), msh(*self.SQUARES, "26 0 1 3 2 5", "62 0 1 2 3 4 5 6 1"))

    def test_an_element_counts_once_for_all_its_groups(self):
        self.reads(msh("3 2 1 1 1 2 5 4", "3 2 2 1 1 4 5 2", "3 2 3 1 1 2 5 4", "3 2 1 1 2 3 6 5"))
        self.refuses("repeated cell", "mesh", stdin=msh("3 2 1 1 1 2 5 4", "3 2 1 1 1 4 5 2"), status=1)

    def test_words_between_sections(self):
        text = msh(*self.SQUARES)
        self.reads("A plate\n" + text, text + "That is all.\n", msh(*self.SQUARES, before="6 nodes follow\n"))
        self.assertIn(":4: skipped", self.run_gridrec("mesh", stdin=msh(*self.SQUARES, before="Nodes\n")).err)
        self.refuses("found '$EndElements'", "mesh", stdin=text + "Elements\n1\n3 3 0 1 2 3 4\n$EndElements\n")

    def test_a_mesh_that_comes_again_counts_once(self):
        elements = "1 1 7 1 2", "1 1 7 2 3", *self.SQUARES
        text = msh(*elements)
        for again in (text, msh(*reversed(elements)), text + text):
            self.assertEqual(self.json("mesh", stdin=text + again), self.json("mesh", stdin=text))
        self.reads(msh(self.SQUARES[0]) + msh(self.SQUARES[1]))
        self.refuses("tag 6 in different places", "mesh", stdin=text + text.replace("6 2 1 0", "6 2 1 5"))
        self.refuses("a triangle", "mesh", stdin=text + msh("2 0 1 2 4"), status=1)

    def test_parametric_nodes(self):
        nodes = lines(*([i, *point, i % 4, 1, *[0.5] * (i % 4 % 3)] for i, point in enumerate(POINTS, 1)))
        head, _, rest = msh(*self.SQUARES).partition("$Nodes")
        self.reads(f"{head}$ParametricNodes\n6\n{nodes}$EndParametricNodes{rest.partition('$EndNodes')[2]}")

    def test_version_1_is_named(self):
        self.refuses(":1:1: found Gmsh's format of version 1", "mesh", stdin="$NOD\n1\n1 0 0 0\n$ENDNOD\n")

    def test_the_byte_order_is_not_guessed(self):
        self.refuses("byte order", "mesh", stdin=msh(*self.SQUARES).replace("2.2 0", "2.2 1"))

    @needs_program("gmsh")
    def test_a_volume_in_two_groups(self):
        script = self.file("box.geo", "Point(1) = {0, 0, 0}; Extrude {1, 0, 0} {Point{1}; Layers{2};}"
                           "Extrude {0, 1, 0} {Line{1}; Layers{3}; Recombine;} Extrude {0, 0, 1} {Surface{5}; Layers{4}; Recombine;}"
                           "Physical Volume(1) = {1}; Physical Volume(2) = {-1};\n")
        for binary in ([], ["-bin"]):
            subprocess.run(["gmsh", script, "-3", "-format", "msh22", *binary, "-o", self.folder / "out"], check=True, capture_output=True)
            self.assertIn("3 x 4 x 5 nodes", self.out("mesh", "out"))


class Vtk(FileCase):
    def test_lines_and_case_do_not_matter(self):
        words = (CELL_DATA.removeprefix(HEAD) + "SCALARS a int 2 LOOKUP_TABLE default 1 2 3 4 FIELD f 1 b 1 2 vtktypeint64 5 6").split()
        self.reads(*(HEAD + gap.join(map(case, words)) for gap in (" ", "\n", "\t\n\n") for case in (str.lower, str.upper)),
                   VTK.replace("two squares", ""), VTK.replace("two squares", "BINARY"), VTK.replace(TYPES, "").replace("CELLS", TYPES + "CELLS"),
                   CELL_DATA + "SCALARS a int\n1 2\n")

    def test_the_least_integer(self):
        self.assertIn(f"\n{-2**63}\n", self.out("mesh", "--format", "vtk", stdin=f"{CELL_DATA}FIELD f 1\nt 1 2 long\n{-2**63} 0\n"))
        self.refuses("a whole number", "mesh", stdin=f"{CELL_DATA}FIELD f 1\nt 1 2 long\n{-2**63 - 1} 0\n")

    def test_names_are_any_word(self):
        for name, form in itertools.product(("u,", "#cells", "a;b", "%22a%22", "(u", "%C3%A9%20t", "100%25", "//", "12"),
                                            ("FIELD # 1\n{} 1 2 int\n", "SCALARS {} int 1\nLOOKUP_TABLE #\n", "GLOBAL_IDS {} int\n")):
            self.assertIn(name + " ", self.out("mesh", "--format", "vtk", stdin=CELL_DATA + form.format(name) + "1 2\n"))
        self.assertEqual(self.lost(CELL_DATA + "FIELD f 2\n%C3%A9%20t 1 2 int 1 2\n5% 1 2 int 1 2", "json"), "é t, 5%")

    def test_arrays_that_are_not_numbers(self):
        for array in ("s 1 2 string\n\n#b\n", "s 1 2 utf8_string\na\n\n", "s 1 2 variant\n6 0\n13 a,b\n", "s 1 2 bit\n0 1\n",
                      "s 1 2 STRING\na\nb\n\nMETADATA\nCOMPONENT_NAMES\n\nINFORMATION 0\n\n"):
            text = f"{CELL_DATA}FIELD f 3\nNULL_ARRAY\n{array}heat 1 2 int\n10 20\n"
            self.reads(text)
            self.assertEqual((self.lost(text), self.lost(text, "json")), ("s", "s, heat"))
        self.assertEqual(self.lost(CELL_DATA + "PEDIGREE_IDS s string\na\nb\nLOOKUP_TABLE t 1\n0 0 0 1\n"), "s, t")

    def test_the_note_is_exact(self):
        self.assertEqual(self.lost(CELL_DATA + "FIELD f 2\nwall_name 1 2 string\na\nb\nwall 1 2 bit\n0 1\n"), "wall_name, wall")
        keys = "NAME L2_NORM_RANGE LOCATION vtkDataArray\nDATA 2 1 2\nNAME UNITS_LABEL LOCATION vtkDataArray\nDATA K\n"
        self.assertEqual(self.lost(f"{CELL_DATA}FIELD f 1\nheat 1 2 int\n1 2\nMETADATA\nINFORMATION 2\n{keys}\n"), "UNITS_LABEL of heat")

    def test_polydata_is_numbered_by_kind(self):
        text = f"{HEAD}DATASET POLYDATA\n{VTK_POINTS}POLYGONS {QUADS}LINES 1 3\n2 0 1\nVERTICES 1 2\n1 0\nCELL_DATA 4\nSCALARS a int\n1 2 3 4\n"
        self.assertTrue(self.out("mesh", "--format", "vtk", stdin=text).endswith("\n3\n4\n"))

    def test_faults(self):
        for text, message in ((VTK + f"CELLS {QUADS}", "CELLS a second time"), (VTK.replace(TYPES, ""), "expected CELL_TYPES"),
                              (VTK.replace(TYPES, "CELL_TYPES 1 9"), ":15:12: found 1, expected the number of cells"),
                              (VTK.replace("CELLS", "METADATA\nINFORMATION 0\nCELLS"), ":14:1: found 'CELLS', expected an empty line"),
                              (CELL_DATA + "FIELD f 1", "expected a name"), (CELL_DATA + "FIELD f 1 \0", "binary data"),
                              (CELL_DATA + "SCALARS a int\nLOOKUP default", "expected LOOKUP_TABLE"),
                              (CELL_DATA + "FIELD " + "f" * (2**20 + 1), "longer than the limit")):
            self.refuses(message, "mesh", stdin=text)


class Imperfect(FileCase):
    def report(self, text, *options):
        return json.loads(self.out("mesh", "--format", "json", *options, stdin=text))

    def test_partial_leaves_out_what_the_refusal_counts(self):
        text = OBJ + "f 1 2 2 4\nf 1 2 3\n"
        self.refuses(":9:1: found a degenerate cell, with node 2 at two corners; --partial leaves out the 2 of 4", "mesh", stdin=text, status=1)
        self.assertEqual(self.report(text, "--partial")["blocks"], self.report(OBJ)["blocks"])
        self.refuses("would leave nothing", "mesh", "--partial", stdin=VERTICES + "f 1 2 4\n", status=1)

    def test_partial_leaves_out_what_welding_collapses(self):
        text = OBJ + "v 2.001 0 0\nv 3 1 0\nf 3 7 8 6\n"
        self.assertEqual(self.report(text, "--partial", "--weld", 0.01)["blocks"], self.report(OBJ)["blocks"])

    def test_higher_orders_count_by_their_corners(self):
        self.reads(*(VTK.replace(QUADS, f"2 {6 + 4 + more}\n{4 + more} 0 1 4 3{' 5' * more}\n4 1 2 5 4\n").replace("2\n9\n", f"2\n{kind}\n")
                     for kind, more in ((23, 4), (28, 5), (30, 2), (70, 12), (77, 5))),
                   msh("10 0 1 2 5 4 6 6 6 6 6", "16 0 2 3 6 5 1 1 1 1"), SU2.replace("9 0 1 4 3 0", "109 0 5 1 5 5 5 3 5 4 0"))
        self.assertIn("by their corners", self.run_gridrec("mesh", stdin=msh("16 0 2 3 6 5 1 1 1 1")).err)

    def test_ghosts(self):
        for name, mark, shape in (("Type", 1, [2, 2]), ("Type", 8, [2, 2]), ("Type", 32, [2, 2]),
                                  ("Type", 2, [3, 2]), ("Levels", 2, [2, 2])):
            self.assertEqual(self.report(f"{CELL_DATA}FIELD f 1\nvtkGhost{name} 1 2 unsigned_char\n{mark} 0\n")["blocks"][0]["shape"], shape)
        self.refuses("only ghost cells", "mesh", stdin=CELL_DATA + "SCALARS vtkGhostType int\n1 1\n", status=1)

    def test_zones(self):
        single = SU2.replace("NELEM= 2\n9 0 1 4 3 0", "NELEM= 1")
        text = f"NDIME= 2\nNZONE= 2\nIZONE= 1\n{SU2}{MARKERS}IZONE= 2\n{single}{MARKERS}"
        self.assertEqual([self.report(text, "--zone", zone)["blocks"][0]["shape"] for zone in (1, 2)], [[3, 2], [2, 2]])
        self.refuses(":2:8: found 2 zones", "mesh", stdin=text)
        self.refuses("expected zone 3", "mesh", "--zone", 3, stdin=text)
        self.refuses("--zone is for su2", "mesh", "--zone", 1, stdin=OBJ)

    def test_a_faulty_marker_gets_a_note(self):
        for old, new, note in (("S= 1", "S= 2", "fewer elements"), ("S= 1", "S= 0", "beyond MARKER_ELEMS="), ("3 0 1", "3 0 9", "missing")):
            self.assertIn(note, self.run_gridrec("mesh", stdin=SU2 + MARKERS.replace(old, new)).err)

    def test_the_hinted_tolerance_welds(self):
        text = VERTICES + "v 1.000002 1 0\nf 1 2 5 4\nf 2 3 6 7\n"
        self.assertIn("--weld 1e-5 joins them\n", self.run_gridrec("mesh", stdin=text).err)
        self.assertEqual(self.report(text, "--weld", "1e-5")["blocks"], self.report(OBJ)["blocks"])


class Output(FileCase):
    def test_foreign_extensions_are_refused(self):
        for extension in ("mat", "h5", "NC", "npy", "parquet", "vtk.gz"):
            self.refuses("cannot write the format", "mesh", "-o", f"out.{extension}", stdin=OBJ)
        self.assertEqual(list(self.folder.iterdir()), [])
        self.run_gridrec("mesh", "-o", "out.matter", stdin=OBJ)

    def cell_data(self, text):
        """As VTK reads it from each of the two formats."""
        import vtk
        for name, reader in (("out.vtk", vtk.vtkStructuredGridReader()), ("out.vtm", vtk.vtkXMLMultiBlockDataReader())):
            self.assertEqual(self.run_gridrec("mesh", "-o", name, stdin=text).err, "")
            reader.SetFileName(str(self.folder / name))
            reader.Update()
            yield (reader.GetOutput().GetBlock(0) if name == "out.vtm" else reader.GetOutput()).GetCellData()

    @needs_module("vtk")
    def test_roles_and_component_names_survive(self):
        sections = ("COLOR_SCALARS c 2\n0 0.2 0.4 1\nVECTORS v%20%3C float\n1 2 3 4 5 6\nMETADATA\nCOMPONENT_NAMES\nr%20%22\n\nz\n\n"
                    "NORMALS n float\n0 0 1 0 0 1\nTEXTURE_COORDINATES t 1 float\n0 1\nTENSORS6 s float\n" + "1 " * 12 +
                    "\nGLOBAL_IDS g vtkIdType\n7 8\nPEDIGREE_IDS p int\n1 2\nVECTORS w float\n1 2 3 4 5 6\n")
        for binary in ("", "FIELD f 1\nx 1 2 float\nnan 0\n"):
            for data in self.cell_data(CELL_DATA + sections + binary):
                self.assertEqual([data.GetAttribute(role).GetName() for role in range(7)], ["c", "v <", "n", "t", "s", "g", "p"])
                self.assertEqual([data.GetScalars().GetValue(i) for i in range(4)], [0, 51, 102, 255])
                self.assertEqual([data.GetVectors().GetComponentName(i) or "" for i in range(3)], ['r "', "", "z"])
                self.assertEqual((data.GetGlobalIds().GetClassName(), data.GetGlobalIds().GetValue(1)), ("vtkIdTypeArray", 8))

    @needs_module("vtk")
    def test_extreme_values_survive(self):
        for kind in ("float", "double"):
            for data in self.cell_data(f"{CELL_DATA}FIELD f 2\na 2 2 {kind}\n-inf inf 0.5 nan\nb 1 2 unsigned_char\n-1 300\n"):
                self.assertEqual(str([data.GetArray("a").GetValue(i) for i in range(4)]), str([-math.inf, math.inf, 0.5, math.nan]))
                self.assertEqual([data.GetArray("b").GetValue(i) for i in range(2)], [-1, 300])

    @needs_module("meshio")
    def test_meshio_reads_every_type(self):
        import meshio
        values = {"vtktypeint64": -2**62, "vtktypeuint64": 2**64 - 1, "vtkIdType": 5, "signed_char": -5, "vtktypeint16": -300}
        arrays = "".join(f"FIELD f 1\n{kind} 1 2 {kind}\n1 {value}\n" for kind, value in values.items())
        for binary in ("", "FIELD f 1\nx 1 2 float\nnan 0\n"):
            self.run_gridrec("mesh", "-o", "out.vtk", stdin=CELL_DATA + arrays + binary)
            data = meshio.read(self.folder / "out.vtk").cell_data
            self.assertEqual({kind: int(data[kind][0][1]) for kind in values}, values)

    @needs_module("vtk")
    def test_vtk_detects_plot3d_as_text(self):
        import vtk
        self.run_gridrec("mesh", "-o", "out.xyz", stdin=OBJ.replace("v 0", "v -1"))
        reader = vtk.vtkMultiBlockPLOT3DReader()
        reader.AutoDetectFormatOn(), reader.BinaryFileOff(), reader.MultiGridOn()
        reader.SetFileName(str(self.folder / "out.xyz"))
        reader.Update()
        self.assertEqual(reader.GetOutput().GetBlock(0).GetBounds(), (-1, 2, 0, 1, 0, 0))
