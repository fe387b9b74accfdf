"""gridrec mesh: names in other encodings, and binary data that no converter may touch."""
import struct
from urllib.parse import quote

from harness import Case
from test_mesh_files import CELL_DATA, HEAD, MARKERS, POINTS, SU2, msh
from test_mesh_xml import CORNERS, TEXT

NAME = "стена"
ENCODING = "windows-1251"


def texts(name, encoding):
    """Each has the name at the place given, and shows it in the format given."""
    group = f'$PhysicalNames\n1\n1 7 "{name}"\n$EndPhysicalNames\n'
    field = f'<CellData><DataArray type="Int32" Name="{name}" format="ascii">5</DataArray></CellData></Piece>'
    xml = TEXT.replace("</Piece>", "\n" + field)
    xml_place = f":{xml[:xml.index(field)].count(chr(10)) + 1}:11:"
    yield msh("1 2 7 1 1 2", "3 0 1 2 5 4", "3 0 2 3 6 5", before=group), ":6:5:", "json"
    yield SU2 + MARKERS.replace("wall", name), ":13:13:", "json"
    yield xml, xml_place, "vts"
    for word in (name, quote(name, encoding=encoding)):
        yield CELL_DATA + f"SCALARS {word} int\nLOOKUP_TABLE default\n1 2\n", ":19:9:", "vts"
        yield CELL_DATA + f"FIELD f 1\n{word} 1 2 int\n1 2\n", ":20:1:", "vts"
        yield CELL_DATA + f"FIELD f 1\na 1 2 int\n1 2\nMETADATA\nCOMPONENT_NAMES\n{word}\n\n", ":24:1:", "vts"


def binaries():
    points = b"".join(struct.pack(">3f", *point) for point in POINTS)
    yield (HEAD.replace("ASCII", "BINARY").encode() + b"DATASET POLYDATA\nPOINTS 6 float\n" + points + b"\nPOLYGONS 1 5\n" +
           struct.pack(">5i", 4, 0, 1, 4, 3) + b"\n")
    nodes = b"".join(struct.pack("<i3d", i, *point) for i, point in enumerate(POINTS, 1))
    yield (b"$MeshFormat\n2.2 1 8\n\1\0\0\0\n$EndMeshFormat\n$Nodes\n6\n" + nodes + b"\n$EndNodes\n$Elements\n1\n" +
           struct.pack("<8i", 3, 1, 0, 1, 1, 2, 5, 4) + b"\n$EndElements\n")
    xml = TEXT.replace('"ascii">0 1 2 3<', '"appended" offset="0"><').encode()
    yield xml.replace(b"</VTKFile>", b'<AppendedData encoding="raw">_' + struct.pack("<I", 16) + CORNERS + b"</AppendedData></VTKFile>")


class Encodings(Case):
    def test_an_invalid_name_is_refused(self):
        for text, place, _ in texts(NAME, ENCODING):
            for message in (place, "--encoding"):
                self.refuses(message, "mesh", stdin=text.encode(ENCODING))
        for text, place, _ in texts("a\x98", "latin-1"):
            self.refuses("not valid in the stated encoding", "mesh", "--encoding", ENCODING, stdin=text.encode("latin-1"))

    def test_a_stated_encoding_gives_the_name(self):
        for (text, _, form), (plain, _, _) in zip(texts(NAME, ENCODING), texts(NAME, "utf-8")):
            wanted = self.out("mesh", "--format", form, stdin=plain)
            self.assertIn(NAME, wanted)
            self.assertEqual(self.out("mesh", "--format", form, "--encoding", ENCODING, stdin=text.encode(ENCODING)), wanted)
            self.assertEqual(self.out("mesh", "--format", form, stdin=plain.encode("utf-16")), wanted)

    def test_titles_and_comments_are_not_judged(self):
        for text in (CELL_DATA.replace("two squares", NAME) + f"FIELD {NAME} 1\na 1 2 int\n1 2\n", SU2 + MARKERS.replace("wall", f"wall % {NAME}")):
            self.out("mesh", stdin=text.encode(ENCODING))

    def test_binary_data_is_never_converted(self):
        for data in binaries():
            self.assertEqual(self.out("mesh", "--encoding", "utf-8", stdin=data), self.out("mesh", stdin=data))
            self.refuses("leave out --encoding", "mesh", "--encoding", "latin1", stdin=data)
