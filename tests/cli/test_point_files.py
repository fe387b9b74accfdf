"""What surrounds the method of `points`: the tables that it reads, its options, and what it writes."""
import csv
import io
import random

from harness import Case

CELLS = [(row, column) for row in range(4) for column in range(5)]
random.Random(1).shuffle(CELLS)
POINTS = [(10 * column - 11.5, 10 * row + 0.25) for row, column in CELLS]
SCATTER = "".join(f"{chance.random()} {chance.random()}\n" for chance in [random.Random(1)] for _ in range(200))


def table(form, top="", points=POINTS):
    return top + "".join(form.format(x=x, y=y, i=i) + "\n" for i, (x, y) in enumerate(points))


def german(text):
    return text.replace(".", ",")


def damaged():
    """Cell (1, 2) is lost, and the last point is a stray."""
    return [point for point, cell in zip(POINTS, CELLS) if cell != (1, 2)] + [(13.5, 25.25)]


class Reading(Case):
    def reads(self, text, *options):
        part, = self.json("points", *options, stdin=text)["components"]
        self.assertEqual(part["positions"], {str(i): list(cell) for i, cell in enumerate(CELLS)}, text)

    def rejects(self, message, text, *options):
        self.refuses(message, "points", *options, stdin=text)

    def test_delimiters_and_decimal_marks(self):
        for form in ("{x} {y}", "{x},{y}", "{x}, {y}", "{x};{y}", "{x}\t{y}", "{x}|{y}", "  {x:e}   {y:e}", '"{x}","{y}"',
                     "{x} {y} 7", "{x},{y},,"):
            self.reads(table(form))
        for form in ("{x} {y}", "{x};{y}", "{x}\t{y}", '"{x}","{y}"'):
            self.reads(german(table(form)))
        self.reads(table("{x}:{y}"), "--delimiter", ":")
        self.reads(table("{x}\t{y}\r", "X\tY\r\n").encode("utf-16"))

    def test_titles_pick_the_columns(self):
        for top, form in (("Y,area,X\n", "{y},{i},{x}"), (" ,y [px],X (px)\n", "{i},{y},{x}"), ("# y x\n", "{y} {x}"),
                          ("# made today\n# y x\n", "{y},{x}"), ("#y,x\n", "{y},{x}"), ("# y x area\n", "{y} {x} {i}"),
                          ("Y (mm) X (mm)\n", "{y} {x}"), ("# Y (mm) X (mm)\n", "{y} {x}"), ("z;y;x\n", "1;{y};{x}"),
                          ("Plate 3\nScale,2.5\n\ny,x,note\n", "{y},{x}"), ("east,north\n", "{x},{y}"),
                          ("Spots of plate 3\n", "{x} {y}")):
            self.reads(table(form, top))

    def test_the_exports_of_other_programs(self):
        settings = "".join(f'"Setting{i}=X and Y"\n' for i in range(30))
        for top, form in (("Image\tName\tCentroid Y µm\tCentroid X µm\tMax\n", "a.tif\tCell\t{y}\t{x}\t{i}"),
                          (",label,centroid-0,centroid-1\n", "{i},{i},{y},{x}"),
                          (f'ATF\t1.0\n30\t5\n{settings}"Block"\t"Name"\t"X"\t"Y"\t"Dia."\n', '1\t"g{i}"\t{x}\t{y}\t90'),
                          ("offset x,offset y,x,y\n", "1,{i},{x},{y}")):
            self.reads(table(form, top))
        self.rejects("--columns centroid-2,centroid-1,centroid-0", table("1,{y},{x}", "centroid-0,centroid-1,centroid-2\n"))

    def test_longitude_and_latitude_imply_the_globe(self):
        for top in ("lat,lon\n", "Latitude,Longitude\n", "decimalLatitude,decimalLongitude\n"):
            self.reads(table("{y},{x}", top))
            self.assertIn("on the globe", self.out("points", stdin=table("{y},{x}", top)))
        self.rejects("latitude beyond 90", "0 0\n0 91\n", "--geographic")

    def test_a_refusal_lists_the_titles(self):
        self.rejects("among 'id', 'east', 'north', 'area'", table("{i},{x},{y},1", "id,east,north,area\n"))
        self.rejects("among 'min x', 'max x', 'min y'", table("{x},{x},{y}", "min x,max x,min y\n"))

    def test_options_settle_the_rest(self):
        self.reads(table("{i},{y},{x},a", "n,v,u,w\n"), "--columns", "u,v")
        self.reads(table("{i} {y} {x}", "# n v u\n"), "--columns", "u,v", "--name", "n")
        self.reads(table("{i},{y},{x},a"), "--columns", "3,2")
        self.reads(table("{i} {x} {y}"), "--name", "1")
        self.reads(table("{x},{y}", "0,1\n"), "--header")
        self.reads(table("{x} {y}", "# y x\n"), "--no-header")
        self.reads(table('"{i}" {x} {y}', '"x" "y"\n'), "--columns", "2,3")

    def test_doubts_name_their_option(self):
        self.rejects("--columns 2,3", table("{i} {x} {y}"))
        self.rejects("--columns", table("{x},{y},1,2"))
        self.rejects("--columns", table("{x},{y},{x}", "x,y,X\n"))
        self.rejects("--columns", table('"{i}" {x} {y}', '"x" "y"\n'))
        self.rejects("--delimiter", table("{x}:{y}"))
        self.rejects("twice", table("{x},{y}", "x,y\n"), "--columns", "x,1")
        self.rejects("'u'", table("{x},{y}", "x,y\n"), "--columns", "u,y")
        self.rejects(":1:1:", table("{x},{y}", "x,y\n"), "--no-header")
        for text in ("", "x,y\n", "# nothing\n"):
            self.rejects("expected", text)

    def test_no_point_passes_for_a_title(self):
        for top in ("1,two\n", "one,2\n", "NA,NA\n", "nan,nan\n", "1.5mm,2mm\n", "7\n", "1,2\nx,y\n"):
            self.rejects("--header", table("{x},{y}", top))

    def test_bad_numbers_have_their_place(self):
        for bad in ("two", "nan", "-inf", "1e999", "", "0x10", "1.2.3", "1 000", '"1,5"', '"1,234.5"'):
            self.rejects(":3:5:", f"x,y\n1.5,2\n2.5,{bad}\n3,4\n")
            self.rejects(":2002:5:", table("{x},{y}", "x,y\n", POINTS * 100) + f"2.5,{bad}\n")
        self.rejects(":3:1:", "x;y\n1,5;2\n2.5;3\n")
        self.rejects("found 3 fields", "x,y\n1,2\n1,234.5,2\n")
        self.rejects("found 2 fields", "x y area\n1 2 3\n2 3\n")

    def test_thousands_are_not_taken_for_decimals(self):
        wide = [(300 * column + 600, 300 * row + 600) for row, column in CELLS]
        for text in (table("{x:,}\t{y:,}", points=wide), table('"{x:,}","{y:,}"', points=wide),
                     table("{x:,};{y:,}", points=wide).replace(",", "."), table("{x:,.1f};{y:,.1f}", points=wide)):
            self.rejects("thousands", text)
        self.reads(german(table("{x:.3f};{y:.3f}")))

    def test_names(self):
        part, = self.json("points", "--name", "spot", stdin=table('{x},"a ""{i}""",{y}', "x,Spot,y\n"))["components"]
        self.assertEqual(part["positions"], {f'a "{i}"': list(cell) for i, cell in enumerate(CELLS)})
        self.rejects(":3:5: found 'a'", table("{x},{y},a", "x,y,n\n", [(1, 2), (3, 4)]), "--name", "n")
        self.rejects("the point's name", table("{x},{y},", "x,y,n\n"), "--name", "n")
        self.rejects("'m'", table("{x},{y},{i}", "x,y,n\n"), "--name", "m")


class Writing(Case):
    def test_json(self):
        report = self.json("points", stdin=table("{x} {y}", points=damaged()))
        part, = report.pop("components")
        self.assertEqual(report, {"status": "placed", "strays": ["19"]})
        self.assertEqual(list(part), ["lattice", "shape", "wraps", "model", "pitch", "angle", "fit", "missing", "positions"])
        self.assertEqual((part["shape"], part["wraps"], part["fit"]), ([4, 5], [None, None], {"rms": 0, "worst": 0}))
        self.assertEqual((part["model"], part["pitch"], part["angle"]), ("affine", [10, 10], 0))
        missing, = part["missing"]
        self.assertEqual((missing["cell"], [round(x, 2) for x in missing["at"]]), ([1, 2], [8.5, 10.25]))

    def test_text(self):
        rows = self.out("points", stdin=table("{x} {y}", points=damaged())).splitlines()
        self.assertEqual(rows[0], "# 4 x 5 square lattice, 19 points, evenly spaced; fit in steps: rms 0.000, worst 0.000")
        self.assertEqual(rows[2].split()[2], ".")
        self.assertEqual(rows[5:7] + rows[8:], ["", "# missing cells: 1 (component row column x y)", "", "# strays: 1", "19"])

    def test_orientation(self):
        part, = self.json("points", "--transpose", "--flip", 0, stdin=table("{x} {y}"))["components"]
        self.assertEqual(list(part["positions"].values()), [[4 - column, row] for row, column in CELLS])
        self.refuses("--flip", "points", "--flip", 2)
        self.refuses("one of square, triangular", "points", "--lattice", "kagome")

    def test_csv_is_the_users_table(self):
        text = german(table('={i};"a;\n""b";{x};{y}', "Title\n@id;note;X;Y;more\n", damaged()))
        rows = list(csv.reader(io.StringIO(self.out("points", "--format", "csv", stdin=text)), delimiter=";"))
        self.assertEqual(rows[0], ["'@id", "note", "X", "Y", "more", "component", "row", "column"])
        cells = [["1", str(row), str(column)] for row, column in CELLS if (row, column) != (1, 2)] + [[""] * 3]
        self.assertEqual(rows[1:], [[f"'={i}", 'a;\n"b', german(str(x)), german(str(y)), "", *cells[i]]
                                    for i, (x, y) in enumerate(damaged())])

    def test_details(self):
        text = table("{x},{y}", "x,y\n", [(x + (cell == (2, 3)), y) for (x, y), cell in zip(POINTS, CELLS)] + [(13.5, 25.25)])
        *rows, stray = csv.DictReader(io.StringIO(self.out("points", "--details", "--format", "csv", stdin=text)))
        self.assertEqual([row["well"] for row in rows], [f"{'ABCD'[row]}{column + 1}" for row, column in CELLS])
        self.assertEqual(list(stray.items())[5:], [("well", ""), ("residual", ""), ("fit_x", ""), ("fit_y", "")])
        report, index = self.json("points", "--details", stdin=text), CELLS.index((2, 3))
        for title, want in (("residual", 1), ("fit_x", 18.5), ("fit_y", 20.25)):
            self.assertAlmostEqual(float(rows[index][title]), want, 2)
            self.assertAlmostEqual(report[title][str(index)], want, 2)
        tall = "".join(f"{x} {y}\n" for y in range(28) for x in range(3))
        self.assertEqual(self.json("points", "--details", stdin=tall)["well"]["83"], "AB3")

    def test_empty_lanes_are_named_and_drawn(self):
        text = "".join(f"{x} {y}\n" for y in (0, 1, 3, 4, 5) for x in (0, 1, 2, 5, 6, 7, 8))
        self.assertIn("6 x 9 square lattice, 35 points, evenly spaced, 1 empty row, 2 empty columns;", self.out("points", stdin=text))
        self.assertEqual([line.get("class") for line in self.svg("points", stdin=text).findall("{*}line")].count("lane"), 8 + 2 * 5)

    def test_csv_gets_titles(self):
        for text, options, titles in ((table("{x} {y}"), (), "x,y"), (table("{y} {x}", "# Y X\n"), (), "Y,X"),
                                      (table("{i},{y},{x},a"), ("--columns", "3,2", "--name", 1), "name,y,x,field4")):
            self.assertEqual(self.out("points", "--format", "csv", *options, stdin=text).split()[0], titles + ",component,row,column")

    def test_csv_notes_a_title_that_it_repeats(self):
        done = self.run_gridrec("points", "--format", "csv", stdin=table("{x},{y},{i}", "x,y,row\n"))
        self.assertEqual(done.out.split()[0], "x,y,row,component,row,column")
        self.assertIn("two columns are headed 'row'", done.err)

    def circles(self, text, status=0):
        picture = self.svg("points", stdin=text, status=status)
        return picture, [shape.get("class") for shape in picture.findall("{*}circle")]

    def test_pictures(self):
        for form in ("{x} {y}", "{x} 3 {y}", "{x} {y} {y}"):
            picture, styles = self.circles(table(form, points=damaged() + [(1e6, 1e6)] * (form == "{x} {y}")))
            self.assertEqual([styles.count(style) for style in ("outlined t0", "paper missing", "mark")], [1 + 19, 1, 1])
            self.assertEqual(len(picture.findall("{*}line")), 4 * 4 + 3 * 5)
            self.assertGreater(min(int(picture.get(side)) for side in ("width", "height")), 500)

    def test_verdicts(self):
        report = self.json("points", stdin=SCATTER, status=1)
        self.assertEqual((list(report), report["status"]), (["status", "reason"], "not-a-grid"))
        picture, styles = self.circles(SCATTER, status=1)
        self.assertEqual((picture.find("{*}title").text, styles), (report["reason"], ["ink"] * 200))
        for name in ("text", "csv"):
            self.refuses(report["reason"], "points", "--format", name, stdin=SCATTER, status=1)
        for text in ("0 0\n", "1 1 1\n" * 5, "1e308 -1e308\n-1e308 1e308\n"):
            self.circles(text, status=1)
        large = "".join(f"{i % 300} {i // 300}\n" for i in range(90000))
        self.assertEqual(self.json("points", "--time-limit", 1e-6, stdin=large, status=3)["status"], "undecided")
