"""gridrec recover: reading --lattice-file, and showing dropped edges in each format."""
import csv
import io
import json
import re

from harness import Case, lines

HEAD = "name own\nperiod 1 0\nperiod 0 1\n"
SQUARE = HEAD + "bond 0 0  1 0\nbond 0 0  0 1\n"
RING = "a b\nb c\nc d\nd a\n"


def sheet(side, prefix="v"):
    return [(f"{prefix}{row}_{column}", f"{prefix}{row + down}_{column + 1 - down}")
            for row in range(side) for column in range(side) for down in (0, 1)
            if max(row + down, column + 1 - down) < side]


def styled(picture, style):
    return [element for element in picture.iter() if style in element.get("class", "").split()]


class Reader(Case):
    def options(self, text):
        return "recover", "--lattice-file", self.file("own.lattice", text).name

    def test_spellings(self):
        plain = self.json(*self.options(SQUARE), stdin=RING)
        self.assertEqual((plain["components"][0]["lattice"], plain["components"][0]["shape"]), ("own", [2, 2]))
        for text in (SQUARE.replace("\n", "\r\n"), SQUARE.encode("utf-16"), SQUARE.replace(" ", ","), SQUARE.rstrip(),
                     SQUARE.replace("\n", "# why\n\n"), SQUARE.replace("\n", " # why\n"), SQUARE.replace("bond", "Bond"),
                     SQUARE[len(HEAD):] + HEAD, SQUARE + "bond 5 6  4 6\n", SQUARE.replace(" 1", ' "+1.0"')):
            with self.subTest(text=text):
                self.assertEqual(self.json(*self.options(text), stdin=RING), plain)

    def test_faults_have_their_place(self):
        star = "".join(f"bond 0 0 {row} {column}\n" for row in range(1, 4) for column in range(6))
        cells = "name own\nperiod 64 0\nperiod 0 2\n" + "".join(f"bond {row} 0 {row} 1\n" for row in range(40))
        for text, place, message in [
            ("", "1:1", "'name' line"),
            ("name\n", "1:1", "nothing after 'name'"),
            ("name a b\n", "1:8", "one word"),
            ("name " + "x" * 65, "1:6", "at most 64 characters"),
            (SQUARE + "name again\n", "6:1", "second name"),
            (HEAD + "edge 0 0 0 1\n", "4:1", "'name', 'period' or 'bond'"),
            (HEAD, r"\d+:\d+", "'bond' line"),
            ("name own\nperiod 1 0\nbond 0 0 1 0\n", r"\d+:\d+", "'period' line for each axis"),
            ("name own\nperiod 1\n", "2:1", "2 in the plane or 3 in space"),
            ("name own\nperiod 0 0\n", "2:1", "period of zero"),
            ("name own\nperiod 1 2\nperiod -2 -4\n", "3:1", "depends on those above"),
            (HEAD + "period 1 1\n", "4:1", "period too many"),
            (HEAD + "bond 0 0 0  0 0 1\n", "4:1", "found 6 numbers, expected 4"),
            (HEAD + "bond 0 0 0\n1\n", "4:1", "found 3 numbers, expected 4"),
            (HEAD + "bond 0 0 0 0.5\n", "4:12", "whole number"),
            (HEAD + "bond 0 0 0 65\n", "4:12", "from -64 to 64"),
            (SQUARE + "bond 2 2 2 2\n", "6:1", "to itself"),
            (SQUARE + "bond 0 0 0 9\n", "6:1", "limit is 8"),
            (HEAD + star, "20:1", "limit of 32"),
            (cells, "36:1", "limit of 64"),
            (HEAD + "bond 0 0 0 1\n" * 4097, "4100:1", "limit of 4096"),
            (HEAD + "bond 0 0 0 1\n", "2:1", "not connected"),
            ("name own\nperiod 2 0\nperiod 0 2\nbond 0 0 2 0\nbond 0 0 0 2\nbond 1 1 3 1\n", "6:1", "not connected"),
        ]:
            with self.subTest(text=text[:100]):
                done = self.run_gridrec(*self.options(text), stdin=RING, status=2)
                self.assertRegex(done.err, f"own.lattice:{place}: .*{re.escape(message)}")
                self.assertEqual(done.out, "")

    def test_options_that_conflict(self):
        self.refuses("--lattice-file", *self.options(SQUARE), "--lattice", "square", stdin=RING)
        self.refuses("2 axes", *self.options(SQUARE), "--dims", 3, stdin=RING)
        self.refuses("cannot read absent", "recover", "--lattice-file", "absent", stdin=RING, status=4)

    def test_the_name_stays_text(self):
        name = "<a&b>\\%s\u009b"
        options = self.options(SQUARE.replace("own", name))
        self.assertEqual(self.json(*options, stdin=RING)["components"][0]["lattice"], name)
        self.assertIn("<a&b>", "".join(self.svg(*options, stdin=RING).itertext()))
        self.assertNotIn("\u009b", self.out(*options, stdin=RING))


class DroppedEdges(Case):
    FALSE = {"v1_1", "v5_6"}
    SOUND = lines(*sheet(8))
    SPOILED = SOUND + lines(sorted(FALSE))

    def repaired(self, form):
        return self.out("recover", "--repair", "--format", form, stdin=self.SPOILED)

    def test_text(self):
        done = self.run_gridrec("recover", "--repair", stdin=self.SPOILED)
        self.assertEqual(set(done.out.split("\n# dropped edges: 1\n")[1].split()), self.FALSE)
        self.assertIn("not proved least", done.err)
        sound = self.run_gridrec("recover", "--repair", stdin=self.SOUND)
        self.assertEqual((sound.out, sound.err), (self.out("recover", stdin=self.SOUND), ""))

    def test_json(self):
        self.assertEqual(list(map(set, json.loads(self.repaired("json"))["dropped"])), [self.FALSE])
        self.assertEqual(self.json("recover", "--repair", stdin=self.SOUND)["dropped"], [])
        self.assertNotIn("dropped", self.json("recover", stdin=self.SOUND))

    def test_csv(self):
        rows = list(csv.DictReader(io.StringIO(self.repaired("csv"))))
        self.assertEqual(len(rows), 64)
        self.assertEqual({row["name"]: json.loads(row["dropped"]) for row in rows if row["dropped"]},
                         {"v1_1": ["v5_6"], "v5_6": ["v1_1"]})

    def test_dot(self):
        edges = [line for line in self.repaired("dot").splitlines() if " -- " in line]
        self.assertEqual(len(edges), len(sheet(8)) + 1)
        self.assertEqual([set(re.findall(r"v\w+", line)) for line in edges if "color=red" in line], [self.FALSE])

    def test_svg(self):
        picture = self.svg("recover", "--repair", stdin=self.SPOILED)
        self.assertEqual((len(styled(picture, "wrong")), len(styled(picture, "edge"))), (1, len(sheet(8))))

    def test_a_hub_loses_edges_to_other_components(self):
        spokes = [("hub", f"v{row}_{column}") for row in range(1, 20, 3) for column in range(1, 20, 3)]
        text = lines(*sheet(20), *spokes)
        dropped = self.json("recover", "--repair", stdin=text)["dropped"]
        self.assertGreaterEqual(len(dropped), len(spokes) - 1)
        self.assertEqual(len(styled(self.svg("recover", "--repair", stdin=text), "wrong")), len(dropped))
        self.assertEqual(self.out("recover", "--repair", "--format", "dot", stdin=text).count(" -- "), text.count("\n"))

    def test_a_refusal_draws_all_that_it_blames(self):
        for side in (8, 70):
            with self.subTest(side=side):
                text = lines(*sheet(side), ("v1_1", f"v{side - 2}_{side - 3}"))
                witness = self.json("recover", stdin=text, status=1)["witness"]
                picture = self.svg("recover", stdin=text, status=1)
                self.assertEqual((len(styled(picture, "wrong")), len(styled(picture, "witness"))), (1, len(witness)))

    def test_refusals_point_to_the_repair(self):
        self.refuses("--repair", "recover", stdin=self.SPOILED, status=1)
        self.refuses("recover --repair", "ninja", stdin="2 1 2 2 1 3 4 4 3", status=1)
