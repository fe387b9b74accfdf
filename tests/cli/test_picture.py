"""`picture` on images that are generated here."""
import importlib.util
import io
import random
import struct
import subprocess
import time
import zlib

from harness import GRIDREC, ROOT, Case, needs, needs_jpeg, needs_png

HAS_MODULES = importlib.util.find_spec("numpy") and importlib.util.find_spec("PIL")
if HAS_MODULES:
    import numpy
    from images import KINDS, Puzzle, painting
    from PIL import Image


def encoded(image, kind="png", **options):
    file = io.BytesIO()
    (image if isinstance(image, Image.Image) else Image.fromarray(image)).save(file, kind, **options)
    return file.getvalue()


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def raw_png(height, width, bits, colour, rows, interlace=0):
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, bits, colour, 0, 0, interlace))
            + chunk(b"IDAT", zlib.compress(b"".join(b"\0" + row.tobytes() for row in rows))) + chunk(b"IEND", b""))


@needs(HAS_MODULES, "NumPy and Pillow")
class PictureCase(Case):
    def setUp(self):
        super().setUp()
        self.chance = random.Random(1)
        self.whole = painting(96, 128, self.chance)

    def cut(self, pixels=None, tile=(16, 16), turned=False):
        return Puzzle.cut(self.whole if pixels is None else pixels, tile, self.chance, turned)

    def solve(self, puzzle, *options, **more):
        return self.json("picture", *options, stdin=encoded(puzzle.image()), **more)

    def drawn(self, *arguments, stdin=b""):
        return Image.open(io.BytesIO(self.run_gridrec("picture", *arguments, "--format", "png", stdin=stdin).stdout))

    def assert_same(self, image, pixels):
        self.assertTrue(numpy.array_equal(numpy.asarray(image), numpy.asarray(pixels)))


@needs_png
class Files(PictureCase):
    def test_pixels_are_kept(self):
        grey, alpha = self.whole[..., 0], self.whole[..., 1] // 2 + 128
        for whole in (self.whole, grey, numpy.dstack([grey, alpha]), numpy.dstack([self.whole, alpha]), grey.astype("uint16") * 251):
            self.assert_same(self.drawn(stdin=encoded(self.cut(whole).image())), whole)

    def test_16_bits_that_a_camera_hardly_uses(self):
        for gain, black in ((1, 0), (4, 0), (16, 0), (1, 30000)):
            whole = self.whole[..., 0].astype("uint16") * gain + black
            self.assert_same(self.drawn(stdin=encoded(self.cut(whole).image())), whole)

    def test_a_palette(self):
        whole = Image.fromarray(self.whole).quantize(256)
        shuffled = self.cut(numpy.asarray(whole)).image()
        shuffled.putpalette(whole.getpalette())
        self.assert_same(self.drawn(stdin=encoded(shuffled)), whole.convert("RGB"))
        clear = encoded(shuffled, transparency=bytes([250] * 256))
        self.assertEqual(self.drawn(stdin=clear).getpixel((0, 0))[3], 250)
        self.refuses("tRNS", "picture", stdin=clear.replace(bytes([250] * 256), bytes(256)))

    def test_interlaced_colour_of_16_bits(self):
        pixels = (numpy.asarray(self.cut().image()).astype("uint16") * 257).astype(">u2")
        passes = ((0, 8, 0, 8), (0, 8, 4, 8), (4, 8, 0, 4), (0, 4, 2, 4), (2, 4, 0, 2), (0, 2, 1, 2), (1, 2, 0, 1))
        rows = [row for top, down, left, right in passes for row in pixels[top::down, left::right]]
        written = self.run_gridrec("picture", "--format", "png", stdin=raw_png(96, 128, 16, 2, rows, 1)).stdout
        self.assertEqual(written[24], 16)
        self.assert_same(Image.open(io.BytesIO(written)), self.whole)

    @needs_jpeg
    def test_jpeg(self):
        puzzle = self.cut(tile=(32, 32))
        for mode, options in (("RGB", {}), ("RGB", {"progressive": True}), ("L", {})):
            file = encoded(puzzle.image().convert(mode), "jpeg", quality=95, **options)
            self.assertTrue(all(right for right, _ in puzzle.joints(self.json("picture", stdin=file))))
            for length in (3, 100, len(file) // 2, len(file) - 2):
                self.refuses("cannot decode the JPEG", "picture", stdin=file[:length])
        self.refuses("4 inks", "picture", stdin=encoded(puzzle.image().convert("CMYK"), "jpeg"))
        size = file.index(b"\xff\xc0") + 5
        self.refuses("the limit is", "picture", stdin=file[:size] + struct.pack(">HH", 60000, 60000) + file[size + 4:])

    @needs_jpeg
    def test_endless_scans(self):
        file = encoded(numpy.zeros((8, 8), "uint8"), "jpeg", progressive=True)
        start = file.index(b"\xff\xda")
        end = file.index(b"\xff\xc4", start)
        scan = file[start:start + 9] + b"\0" + file[start + 10:end]
        self.refuses("more scans", "picture", stdin=file[:start] + scan * 501 + b"\xff\xd9")

    def test_damage(self):
        file = encoded(self.cut().image())
        for damaged in (file[:20], file[:len(file) // 2], file[:-1], file[:200] + b"?" + file[201:]):
            self.refuses("damaged PNG", "picture", stdin=damaged)
        self.refuses("found nothing", "picture")
        self.refuses("expected a PNG or a JPEG", "picture", stdin="GIF89a")

    def test_a_slow_pipe(self):
        file = encoded(self.cut().image())
        with subprocess.Popen([GRIDREC, "picture"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as child:
            child.stdin.write(file[:2])
            time.sleep(0.1)
            self.assertEqual(child.communicate(file[2:])[0].decode(), self.out("picture", stdin=file))

    def test_limits(self):
        for height, width in ((20000, 10001), (1, 2**31 - 1)):
            self.refuses("the limit is 200000000", "picture", stdin=raw_png(height, width, 16, 6, []))
        self.refuses("the limit is 65536", "picture", "--tile", 2, stdin=encoded(numpy.zeros((514, 512), "uint8")))
        for message, *options in (("divide", "--tile", 15), ("square", "--tile", "16x32", "--turned"), ("--size has", "--size", "6x7")):
            self.refuses(message, "picture", *options, stdin=encoded(self.cut().image()))

    def test_a_folder(self):
        puzzle = self.cut()
        (row, column), _ = puzzle.homes.pop()
        puzzle.tiles.pop()
        self.file(".hidden", "")
        for number, tile in enumerate(puzzle.tiles):
            self.file(f"tile{number}.png", encoded(tile))
        self.assertEqual(self.json("picture", ".")["files"], [f"tile{number}.png" for number in range(47)])
        self.whole[16 * row:16 * row + 16, 16 * column:16 * column + 16] = 0
        self.assert_same(self.drawn("."), self.whole)
        self.file("wide.png", encoded(self.whole))
        self.refuses("wide.png", "picture", ".")


@needs_png
class Puzzles(PictureCase):
    def test_shapes(self):
        whole = painting(192, 192, self.chance)
        for tile in ((24, 32), (192, 16), (16, 192), (96, 96), (64, 64), (192, 96)):
            puzzle = self.cut(whole, tile)
            while puzzle.homes == sorted(puzzle.homes):
                puzzle = self.cut(whole, tile)
            self.assert_same(self.drawn(stdin=encoded(puzzle.image())), whole)
        self.assertEqual(self.out("picture", "--tile", 192, stdin=encoded(whole)), "1 1\n1\n")

    def test_turns(self):
        puzzle = self.cut(turned=True)
        report = self.solve(puzzle)
        self.assertTrue(all(right for right, _ in puzzle.joints(report)))
        cells = [f"{tile}/{turn}" for tiles, turns in zip(report["pieces"], report["turns"]) for tile, turn in zip(tiles, turns)]
        self.assertEqual(self.out("picture", "--turns", stdin=encoded(puzzle.image())).split(), ["6", "8", *cells])

    def test_only_some_tiles_are_turned(self):
        puzzle = self.cut(painting(160, 192, self.chance))
        for i in range(0, len(puzzle.tiles), 5):
            puzzle.tiles[i], puzzle.homes[i] = numpy.rot90(puzzle.tiles[i]), (puzzle.homes[i][0], 1)
        self.assertTrue(all(right for right, _ in puzzle.joints(self.solve(puzzle))))

    def test_any_size_that_has_room(self):
        for pixels in (self.whole, self.whole[:32, :48], self.whole * 0):
            for turned in (False, True):
                puzzle = self.cut(pixels, turned=turned)
                count = len(puzzle.tiles)
                for rows, columns in ((1, count), (count, 4), (2, count), (5, count // 5 + 1), (count // 3, 7)):
                    report = self.solve(puzzle, "--tile", 16, "--size", f"{rows}x{columns}", status=None)
                    if report["status"] == "solved":
                        self.assertEqual(report["shape"], [rows, columns])
                        list(puzzle.joints(report))

    def test_what_is_whole_stays(self):
        for kind, draw in KINDS.items():
            whole = draw(210, 280, self.chance)
            with self.subTest(kind):
                self.assert_same(self.drawn("--tile", 35, stdin=encoded(whole)), whole)
        self.refuses("no seams", "picture", stdin=encoded(self.whole), status=1)

    def test_one_faint_line_is_no_puzzle(self):
        sky = numpy.full((64, 64), 200, "uint8")
        sky[32:] += 1
        self.refuses("not a puzzle", "picture", stdin=encoded(sky), status=1)

    def test_a_line_within_a_whole_picture_is_no_seam(self):
        ramp = numpy.tile(numpy.arange(128, dtype="uint8"), (64, 1))
        ramp[:, 64:] += 3
        self.refuses("already fit", "picture", stdin=encoded(ramp), status=1)

    def test_two_swapped_tiles(self):
        pixels = self.whole.copy()
        pixels[16:32, 16:32], pixels[64:80, 80:96] = self.whole[64:80, 80:96], self.whole[16:32, 16:32]
        self.assert_same(self.drawn("--tile", 16, stdin=encoded(pixels)), self.whole)
        self.assert_same(self.drawn(stdin=encoded(pixels)), self.whole)

    def test_noise_is_no_puzzle(self):
        for shape in ((96, 96), (256, 256, 3)):
            noise = numpy.random.RandomState(1).randint(0, 256, shape, "uint8")
            for tile in (8, 32):
                self.assertEqual(self.json("picture", "--tile", tile, stdin=encoded(noise), status=1)["status"], "not-a-puzzle")

    def test_blank_tiles_are_guesses(self):
        blank = encoded(numpy.full((32, 32), 200, "uint8"))
        self.assertEqual(len(self.json("picture", "--tile", 16, stdin=blank)["doubtful"]), 4)
        self.assertIn("4 of 4 joints are guesses", self.run_gridrec("picture", "--tile", 16, stdin=blank).err)
        marked = self.drawn("--tile", 16, "--mark", stdin=blank)
        self.assertEqual([marked.getpixel((x, 5)) for x in (14, 15, 16)], [(200, 200, 200), (255, 0, 0), (255, 0, 0)])

    def test_sure_joints_are_right(self):
        sure = []
        for kind, draw in KINDS.items():
            for tile in (28, 64):
                puzzle = self.cut(draw(384, 512, self.chance), (tile, tile))
                report = self.solve(puzzle, "--tile", tile, status=None)
                self.assertTrue(report["status"] == "solved" or kind == "sprites", kind)
                sure += [right for right, is_sure in puzzle.joints(report) if is_sure] if "pieces" in report else []
        self.assertGreater(len(sure), 1000)
        self.assertTrue(all(sure))

    def test_threads_and_time(self):
        path = self.file("in.png", encoded(self.cut(KINDS["map"](320, 320, self.chance), turned=True).image()))
        self.assertEqual(len({self.out("picture", path, "--tile", 16, "--format", "json", "--threads", n) for n in (1, 2, 5)}), 1)
        self.refuses("time limit", "picture", path, "--tile", 4, "--time-limit", 0.001, status=3)

    def test_the_readme_shows_what_happens(self):
        self.assert_same(self.drawn(ROOT / "docs/examples/shuffled.png"), Image.open(ROOT / "docs/pictures/whole.png"))
