"""gridrec mesh: VTK's XML formats."""
import base64
import itertools
import os
import resource
import struct
import zlib

from harness import ROOT, Case, needs, needs_module

needs_zlib = needs(os.environ.get("GRIDREC_ZLIB") != "false", "a build with zlib")
CORPUS = ROOT / "tests/fuzz/corpus/vtu"
TEXT = (CORPUS / "ascii").read_text()
CORNERS = struct.pack("<4i", 0, 1, 2, 3)


def with_corners(*parts, compressor=""):
    """The square, with these bytes for its connectivity."""
    encoded = b"".join(map(base64.b64encode, parts)).decode()
    return (TEXT.replace('"ascii">0 1 2 3<', f'"binary">{encoded}<')
            .replace("<VTKFile", f'<VTKFile compressor="{compressor}"'))


def sheet(across, down):
    """Polydata whose fields, one of each type, follow from x and y."""
    import numpy
    import vtk
    from vtk.util.numpy_support import numpy_to_vtk, vtk_to_numpy
    plane = vtk.vtkPlaneSource()
    plane.SetOrigin(0, 0, 0)
    plane.SetPoint1(across, 0, 0)
    plane.SetPoint2(0, down, 0)
    plane.SetResolution(across, down)
    plane.Update()
    mesh = plane.GetOutput()
    x = vtk_to_numpy(mesh.GetPoints().GetData())[:, 0].round().astype(int)
    for kind in ("i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f4", "f8"):
        array = numpy_to_vtk((x - 3).astype(kind), deep=True)
        array.SetName(kind)
        mesh.GetPointData().AddArray(array)
    flow = numpy_to_vtk(numpy.arange(3.0 * across * down).reshape(-1, 3), deep=True)
    flow.SetName("flow > 0")
    flow.SetComponentName(1, "north")
    mesh.GetCellData().SetVectors(flow)
    return mesh


class Written(Case):
    def write(self, mesh, suffix, *settings):
        import vtk
        if suffix == "vtu":
            grid = vtk.vtkAppendFilter()
            grid.AddInputData(mesh)
            grid.Update()
            mesh = grid.GetOutput()
        writer = vtk.vtkXMLPolyDataWriter() if suffix == "vtp" else vtk.vtkXMLUnstructuredGridWriter()
        writer.SetInputData(mesh)
        writer.SetFileName(str(self.folder / f"in.{suffix}"))
        writer.SetBlockSize(1000)
        for setting in settings:
            getattr(writer, setting)()
        writer.Write()
        return self.folder / f"in.{suffix}"

    def converted(self, path):
        self.out("mesh", path, "-o", "out.vtk")
        return (self.folder / "out.vtk").read_bytes()

    def agrees_with_text(self, compressor):
        mesh = sheet(32, 64)
        for suffix in ("vtu", "vtp"):
            expected = self.converted(self.write(mesh, suffix, "SetDataModeToAscii"))
            for settings in itertools.product(
                    ("SetDataModeToBinary", "EncodeAppendedDataOn", "EncodeAppendedDataOff"),
                    ("SetHeaderTypeToUInt32", "SetHeaderTypeToUInt64"),
                    ("SetByteOrderToLittleEndian", "SetByteOrderToBigEndian")):
                path = self.write(mesh, suffix, compressor, *settings)
                self.assertTrue(self.converted(path) == expected, (suffix, settings))

    @needs_module("vtk")
    def test_plain_encodings(self):
        self.agrees_with_text("SetCompressorTypeToNone")

    @needs_zlib
    @needs_module("vtk")
    def test_compressed_encodings(self):
        self.agrees_with_text("SetCompressorTypeToZLib")

    @needs_module("vtk")
    def test_fields(self):
        import vtk
        from vtk.util.numpy_support import vtk_to_numpy
        self.out("mesh", self.write(sheet(8, 4), "vtu", "SetCompressorTypeToNone"), "-o", "out.vtm")
        reader = vtk.vtkXMLMultiBlockDataReader()
        reader.SetFileName(str(self.folder / "out.vtm"))
        reader.Update()
        block = reader.GetOutput().GetBlock(0)
        x = vtk_to_numpy(block.GetPoints().GetData())[:, 0].round().astype(int)
        for kind in ("i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f4", "f8"):
            self.assertEqual(vtk_to_numpy(block.GetPointData().GetArray(kind)).tolist(),
                             (x - 3).astype(kind).tolist())
        flow = block.GetCellData().GetVectors()
        self.assertEqual((flow.GetName(), flow.GetComponentName(1)), ("flow > 0", "north"))
        self.assertIsNotNone(block.GetPointData().GetNormals())

    @needs_module("vtk")
    def test_other_compressors_are_named(self):
        for name in ("LZ4", "LZMA"):
            self.refuses(f"vtk{name}DataCompressor", "mesh", self.write(sheet(2, 2), "vtu", f"SetCompressorTypeTo{name}"))

    @needs_zlib
    @needs_module("meshio")
    def test_meshio(self):
        import meshio
        mesh = meshio.Mesh([[0., 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]], [("quad", [[0, 1, 2, 3]])])
        for options in ({"binary": False}, {"compression": None}, {"compression": "zlib"}):
            meshio.write(self.folder / "in.vtu", mesh, **options)
            self.assertEqual(self.json("mesh", "in.vtu"), self.json("mesh", stdin=TEXT))


class Typed(Case):
    def test_names_and_headers(self):
        expected = self.json("mesh", stdin=TEXT)
        size = struct.pack("<I", 16)
        for text in (with_corners(size + CORNERS), with_corners(size, CORNERS), TEXT.replace("\n", "\r\n"),
                     TEXT.replace("heat", "a > b"), TEXT.replace("<Cells>", "<!-- <Cells> --><Cells>")):
            self.assertEqual(self.json("mesh", "--from", "vtu", stdin=text), expected)

    def test_pieces_keep_their_points_and_data(self):
        blocks = self.json("mesh", "--from", "vtp", CORPUS / "pieces")["blocks"]
        self.assertEqual([sorted(block["nodes"]) for block in blocks], [[0, 1, 2, 3], [4, 5, 6, 7]])
        self.out("mesh", CORPUS / "pieces", "-o", "out.vtm")
        for path, mark in zip(sorted(self.folder.rglob("*.vts")), (11, 21), strict=True):
            self.assertRegex(path.read_text(), rf'Name="mark">\s*{mark}\s*<')
        other = (CORPUS / "pieces").read_text().replace("mark", "other", 1)
        self.refuses("the pieces before lack", "mesh", stdin=other)

    def written(self, text):
        return self.run_gridrec("mesh", "--format", "vtk", stdin=text)

    def test_what_is_not_binary_is_text(self):
        for spelling in ("", 'format="ASCII"'):
            self.assertEqual(self.written(TEXT.replace('format="ascii"', spelling)).stdout, self.written(TEXT).stdout)

    def test_an_offset_means_appended_data(self):
        data = base64.b64encode(struct.pack("<I", 16) + CORNERS).decode()
        text = TEXT.replace('format="ascii">0 1 2 3<', 'offset="0"><').replace(
            "</VTKFile>", f'<AppendedData encoding="base64">_{data}</AppendedData></VTKFile>')
        self.assertEqual(self.written(text).stdout, self.written(TEXT).stdout)

    def test_surplus_values_get_a_note(self):
        for text in (TEXT.replace("nan 4", "nan 4 5"), TEXT.replace(">0 1 2 3<", ">0 1 2 3 0<"), TEXT.replace(">9<", ">9 9<"),
                     with_corners(struct.pack("<I", 20) + CORNERS + bytes(4))):
            done = self.written(text)
            self.assertEqual(done.stdout, self.written(TEXT).stdout)
            self.assertIn("skipped the surplus", done.err)

    def test_a_wrong_width_is_no_surplus(self):
        self.refuses("a size of 32 bytes", "mesh", stdin=with_corners(struct.pack("<I4q", 32, 0, 1, 2, 3)))

    def test_repeated_sections_add_up(self):
        arrays = {"least": ("Int64", -2**63), "most": ("UInt64", 2**64 - 1)}
        sections = "".join(f'<CellData><DataArray type="{kind}" Name="{name}">{value}</DataArray></CellData>'
                           for name, (kind, value) in arrays.items())
        out = self.out("mesh", "--format", "vts", stdin=TEXT.replace("<Cells>", sections + "<Points/><Cells>"))
        for name, (_, value) in arrays.items():
            self.assertRegex(out, rf'Name="{name}"[^>]*>\s*{value}\s*<')

    def test_a_comment_need_not_be_utf_8(self):
        self.assertEqual(self.written(TEXT.replace("<Cells>", "<!-- pièce --><Cells>").encode("latin-1")).stdout, self.written(TEXT).stdout)

    def test_deep_nesting_is_refused(self):
        self.refuses(":1:331: found elements nested deeper", "mesh", stdin='<VTKFile type="UnstructuredGrid">' + "<a>" * 100_000)

    def test_faults(self):
        for old, new, message in (
                (">0 1 2 3<", ">0 1 2 4<", "below 4"),
                (">0 1 2 3<", ">0 1 x 3<", ":7:64: array 'connectivity': found 'x'"),
                (">0 1 2 3<", ">0 1 2<", "found 3 values, expected 4"),
                (">9<", ">12<", "expected 8"),
                (">9<", ">265<", "of type UInt8"),
                ('"offsets"', '"ends"', "without an array of offsets"),
                ('Components="3"', 'Components="2"', "expected 3"),
                ('Cells="1"', 'Cells="-1"', "NumberOfCells"),
                ('"ascii">9', '"appended" offset="0">', "no appended data"),
                ("</VTKFile>", "", "VTKFile"),
                ('"UnstructuredGrid"', '"ImageData"', "structured already"),
                ('"UnstructuredGrid"', '"PUnstructuredGrid"', "only lists others")):
            self.assertIn(old, TEXT)
            self.refuses(message, "mesh", stdin=TEXT.replace(old, new))

    def test_claimed_sizes_take_no_memory(self):
        limits = [] if os.environ.get("GRIDREC_SANITIZED") == "true" else [(resource.RLIMIT_AS, 400 << 20)]
        self.refuses("found 12 values", "mesh", stdin=TEXT.replace('Points="4"', 'Points="999999999"'), limits=limits)
        huge = with_corners(struct.pack("<I", 4_000_000_000) + CORNERS)
        self.refuses("a size of 4000000000 bytes", "mesh", stdin=huge, limits=limits)
        self.refuses("end of the base64", "mesh", stdin=huge.replace(">4<", ">1000000000<"), limits=limits)

    @needs_zlib
    def test_damaged_blocks(self):
        def compressed(block):
            return with_corners(struct.pack("<4I", 1, 16, 0, len(block)), block, compressor="vtkZLibDataCompressor")

        good = zlib.compress(CORNERS)
        self.out("mesh", stdin=compressed(good))
        for block in (good[:-1], good + b"x", good[:-1] + b"x", zlib.compress(CORNERS * 2), zlib.compress(CORNERS[1:])):
            self.refuses("damaged zlib data", "mesh", stdin=compressed(block))

    @needs_zlib
    def test_the_checksum_behind_a_surplus_counts(self):
        good = zlib.compress(CORNERS + bytes(40_000))
        for block, status in ((good, 0), (good[:-1] + bytes([good[-1] ^ 1]), 2)):
            text = with_corners(struct.pack("<4I", 1, 40_016, 0, len(block)), block, compressor="vtkZLibDataCompressor")
            self.run_gridrec("mesh", stdin=text, status=status)
