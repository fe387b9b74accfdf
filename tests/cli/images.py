"""Seeded pictures of several kinds, cut into puzzles, for the tests and the benchmark of `picture`.

Run as `images.py FOLDER`, it writes the docs' shuffled.png there."""
import itertools
import random
import sys
from dataclasses import dataclass

import numpy
from PIL import Image, ImageDraw, ImageFont

STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]  # clockwise


def clouds(height, width, chance, roughness=0.55):
    """Noise at every scale, with mean 0 and deviation 1."""
    source, total = numpy.random.RandomState(chance.getrandbits(32)), numpy.zeros((height, width))
    for octave, size in enumerate((128, 64, 32, 16, 8, 4)):
        coarse = source.standard_normal((height // size + 2, width // size + 2)).astype("float32")
        total += roughness ** octave * numpy.asarray(Image.fromarray(coarse).resize((width, height), Image.BICUBIC))
    return (total - total.mean()) / total.std()


def painting(height, width, chance):
    """Stands in for a photograph."""
    return numpy.dstack([128 + 45 * clouds(height, width, chance) for _ in range(3)]).clip(0, 255).astype("uint8")


def landscape(height, width, chance):
    """Ranges of hills under a sun."""
    y, x = numpy.mgrid[:height, :width] / height
    pixels = numpy.dstack([90 + 300 * y + 20 * x, 130 + 130 * y - 20 * x, 220 - 160 * y]) + 9 * clouds(height, width, chance)[..., None]
    pixels += numpy.clip(1.6 - 9 * numpy.hypot(y - 0.25, x - 1), 0, 1)[..., None] * [170, 120, -20]
    for level, colour in ((0.45, (125, 105, 150)), (0.62, (60, 95, 115)), (0.8, (45, 100, 55))):
        cover = numpy.clip((y - level - 0.06 * clouds(1, width, chance)) * height, 0, 1)[..., None]
        pixels += cover * (colour + numpy.dstack([9 * clouds(height, width, chance, 0.7) for _ in range(3)]) - pixels)
    return pixels.clip(0, 255).astype("uint8")


def words(chance, count):
    vocabulary = "the of and grid tile a to in picture side file open save view with each row is that which joint column for 2048 Edit".split()
    return " ".join(chance.choices(vocabulary, k=count))


def enlarged(draw, height, width, chance, background):
    """Pillow's own font is tiny and has hard edges."""
    image = Image.new("RGB", (width * 2 // 3, height * 2 // 3), background)
    pen = ImageDraw.Draw(image)
    pen.font = ImageFont.load_default()
    draw(pen, *image.size, chance)
    return numpy.asarray(image.resize((width, height), Image.BICUBIC))


def text(height, width, chance):
    def draw(pen, wide, high, chance):
        for top in range(20, high - 30, 13):
            pen.text((20, top), words(chance, 99)[:(wide - 40) // 6 - chance.choice((0, 2, 4, 30))], "black")

    return enlarged(draw, height, width, chance, "white")


def screenshot(height, width, chance):
    """Windows with lists, whose rows repeat."""
    image = Image.new("RGB", (width, height), (40, 90, 130))
    pen = ImageDraw.Draw(image)
    for _ in range(5):
        left, top = chance.randrange(width // 2), chance.randrange(height // 2)
        right, bottom = left + chance.randrange(width // 3, width // 2), top + chance.randrange(height // 3, height // 2)
        pen.rectangle((left, top, right, bottom), "white", "black")
        for line, y in enumerate(range(top + 1, bottom - 19, 19)):
            pen.rectangle((left + 1, y, right - 1, y + 18), ("white", "lavender")[line % 2] if line else "silver")
            pen.ellipse((left + 5, y + 3, left + 17, y + 15), chance.choice(("orange", "teal", "crimson")))
            pen.text((left + 24, y + 4), words(chance, chance.randrange(2, 12))[:(right - left - 30) // 6], "black")
    return numpy.asarray(image)


def code(height, width, chance):
    """Like a QR code, but without its meaning."""
    module = chance.choice((5, 6, 9, 11, 13))
    bits = numpy.random.RandomState(chance.getrandbits(32)).randint(0, 2, (height // module - 3, width // module - 3))
    rings = numpy.maximum(*abs(numpy.mgrid[-3:4, -3:4])) == 2
    bits[:7, :7] = bits[:7, -7:] = bits[-7:, :7] = rings
    pixels = numpy.kron(numpy.pad(bits, 2, constant_values=1), numpy.full((module, module), 255))[:height, :width]
    return numpy.dstack([pixels] * 3).astype("uint8")


def street_map(height, width, chance):
    """Flat areas, roads and names."""
    areas = numpy.digitize(clouds(height, width, chance), (-1, 0.3, 1))
    image = Image.fromarray(numpy.array([(170, 210, 225), (242, 239, 233), (222, 220, 215), (200, 230, 180)], "uint8")[areas])
    pen = ImageDraw.Draw(image)
    for _ in range(height * width // 8000):
        path = numpy.cumsum([(chance.randrange(width), chance.randrange(height))]
                            + [(chance.gauss(0, 70), chance.gauss(0, 70)) for _ in range(4)], axis=0).ravel().tolist()
        thickness = chance.choice((2, 3, 6))
        pen.line(path, "gray", thickness + 2)
        pen.line(path, chance.choice(("white", "white", "gold")), thickness)
        pen.text(path[:2], words(chance, 2), "black")
    return numpy.asarray(image)


def sprites(height, width, chance):
    """A game's level: a few sprites, each repeated exactly."""
    size = chance.choice((16, 24, 32, 48))
    kinds = [painting(size, size, chance) for _ in range(chance.choice((3, 6)))]
    return numpy.vstack([numpy.hstack(chance.choices(kinds, k=width // size + 1)) for _ in range(height // size + 1)])[:height, :width]


KINDS = {"painting": painting, "landscape": landscape, "text": text, "screenshot": screenshot, "code": code, "map": street_map,
         "sprites": sprites}


@dataclass
class Puzzle:
    shape: tuple
    tiles: list
    homes: list  # each tile's true cell, and the clockwise quarter turns that set it upright

    @classmethod
    def cut(cls, pixels, tile, chance, turned=False):
        high, wide = tile
        shape = (pixels.shape[0] // high, pixels.shape[1] // wide)
        homes = [(cell, chance.randrange(4) * turned) for cell in itertools.product(*map(range, shape))]
        chance.shuffle(homes)
        return cls(shape, [numpy.rot90(pixels[r * high:(r + 1) * high, c * wide:(c + 1) * wide], turn) for (r, c), turn in homes], homes)

    def image(self):
        width = self.shape[1]
        return Image.fromarray(numpy.vstack([numpy.hstack(self.tiles[i:i + width]) for i in range(0, len(self.tiles), width)]))

    def joints(self, report):
        """For each pair of touching tiles, whether they touch so in the original, and whether the joint is called sure."""
        laid = {(r, c): (n, report["turns"][r][c]) for r, row in enumerate(report["pieces"]) for c, n in enumerate(row) if n}
        assert sorted(n for n, _ in laid.values()) == list(range(1, len(self.tiles) + 1))
        doubtful = set(map(frozenset, report["doubtful"]))
        for ((r, c), (a, turn)), way in itertools.product(laid.items(), (0, 1)):
            if other := laid.get((r + STEPS[way][0], c + STEPS[way][1])):
                (home, upright), (next_home, next_upright) = self.homes[a - 1], self.homes[other[0] - 1]
                step = STEPS[(way + upright - turn) % 4]
                yield ((upright - turn - next_upright + other[1]) % 4 == 0 and (home[0] + step[0], home[1] + step[1]) == next_home,
                       frozenset((a, other[0])) not in doubtful)


if __name__ == "__main__":
    Puzzle.cut(landscape(216, 324, random.Random(1)), (27, 27), random.Random(1), turned=True).image().save(f"{sys.argv[1]}/shuffled.png")
