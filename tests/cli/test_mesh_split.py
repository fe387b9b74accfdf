"""The blocks of a mesh are few, and the same however the file lists it."""
import itertools
import random

from harness import Case, lines


def butterfly(core, layers):
    border = [(0, c) for c in range(core)] + [(r, core) for r in range(core)]
    border += [(core - r, core - c) for r, c in border]
    quads = [[(r, c, 0), (r, c + 1, 0), (r + 1, c + 1, 0), (r + 1, c, 0)] for r in range(core) for c in range(core)]
    return quads + [[(*a, n), (*b, n), (*b, n + 1), (*a, n + 1)] for a, b in zip(border, border[1:] + border[:1]) for n in range(layers)]


def moebius(length, width):
    def node(k, n):
        return (0, width - n, 0) if k == length else (k, n, 0)
    return [[node(k, n), node(k + 1, n), node(k + 1, n + 1), node(k, n + 1)] for k in range(length) for n in range(width)]


def skin(cubes):
    """The faces that only one of the cubes has."""
    faces = []
    for cube, axis, far in itertools.product(sorted(cubes), range(3), (0, 1)):
        if tuple(x + (2 * far - 1) * (k == axis) for k, x in enumerate(cube)) not in cubes:
            offsets = [(far, a, b)[-axis:] + (far, a, b)[:-axis] for a, b in ((0, 0), (0, 1), (1, 1), (1, 0))]
            faces.append([tuple(map(sum, zip(cube, offset))) for offset in offsets])
    return faces


class Split(Case):
    rng = random.Random(1)

    def blocks(self, quads):
        """Each block's sorted shape and its quadrilaterals, from a file in a new order."""
        nodes = self.rng.sample(sorted({node for quad in quads for node in quad}), len({node for quad in quads for node in quad}))
        number = {node: i for i, node in enumerate(nodes, 1)}
        faces = [(quad[turn:] + quad[:turn])[::self.rng.choice((1, -1))]
                 for quad in self.rng.sample(quads, len(quads)) for turn in [self.rng.randrange(4)]]
        text = lines(*(["v", *node] for node in nodes), *(["f", *map(number.get, face)] for face in faces))
        return [(sorted(block["shape"]), [[nodes[block["nodes"][i + step] - 1] for step in (0, 1, width + 1, width)]
                                          for i in range(len(block["nodes"]) - width) if (i + 1) % width])
                for block in self.json("mesh", "--from", "obj", stdin=text)["blocks"] for width in [block["shape"][1]]]

    def shapes(self, quads):
        return sorted(shape for shape, _ in self.blocks(quads))

    def test_a_butterfly_is_a_core_and_a_ring(self):
        for (core, layers), _ in itertools.product(((3, 3), (10, 1), (2, 6), (40, 2)), range(4)):
            self.assertEqual(self.shapes(butterfly(core, layers)), sorted([[core + 1] * 2, sorted([layers + 1, 4 * core + 1])]))

    def test_a_moebius_strip_is_cut_once_across(self):
        for (length, width), _ in itertools.product(((8, 2), (9, 3), (12, 4)), range(4)):
            self.assertEqual(self.shapes(moebius(length, width)), [[width + 1, length + 1]])

    def test_skins_split_alike_and_no_two_blocks_form_a_box(self):
        for _ in range(12):
            heights = {(x, y): self.rng.randint(1, 2) for x in range(self.rng.randint(1, 3)) for y in range(1)}
            quads = skin({(x, y + deep, z) for (x, y), top in heights.items() for z in range(top) for deep in range(2)})
            blocks = self.blocks(quads)
            self.assertEqual(sorted(shape for shape, _ in blocks), self.shapes(quads))
            for (_, a), (_, b) in itertools.combinations(blocks, 2):
                self.assertGreater(len(self.blocks(a + b)), 1)
