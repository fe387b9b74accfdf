"""Small grids with awkward names, in every form and with ordinary damage: the same graph or a refusal, never another graph.

GRIDREC_ROUNDS=5000 searches further than CI does.
"""
import csv
import io
import json
import os
import random
from xml.sax.saxutils import quoteattr

from harness import Case, needs_json

ROUNDS = int(os.environ.get("GRIDREC_ROUNDS", 300))
WORDS = "ash elm fir oak yew box bay fig ivy rye pea nut".split()
STYLES = ["{w}", "{n}", "q{n}", "{w}:{n}", "{r}:{c}", "{w}|{n}", "{r}|{c}", "{w}[{n}]", "({r}, {c})", "{w} ({n})", "{w} tree", "Gate {n}",
          "{w}-{n}", "#{w}", "#{n}", "%{w}", "//{w}", "{w}é", "щ{w}", "表{w}"]
ENCODINGS = ["utf-8", "utf-8", "utf-8-sig", "utf-16", "windows-1252", "windows-1251", "shift_jis"]


def draw_graph(rng):
    """The names, in one style or with a few in another, and the edges of a full grid."""
    height, width = rng.choice([(2, 2), (2, 3), (3, 3), (3, 4)])
    usual, odd = rng.choice(STYLES), rng.choice(STYLES)
    share = rng.choice([0, 0, 0.3])
    usual = "{w}" if share else usual
    names = {(r, c): (odd if rng.random() < share else usual).format(w=WORDS[r * width + c], n=r * width + c + 1, r=r, c=c)
             for r in range(height) for c in range(width)}
    edges = [[name, names[near]] for (r, c), name in names.items() for near in ((r + 1, c), (r, c + 1)) if near in names]
    if rng.random() < 0.5:
        edges = [rng.sample(edge, 2) for edge in rng.sample(edges, len(edges))]
    return list(names.values()), edges


def sheet(rows, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue().splitlines()


def word(name):
    """Among spaces, a # starts a comment."""
    return f'"{name}"' if " " in name or name[0] == "#" else name


def neighbours(rng, names, edges):
    arcs = edges + rng.choice([[], [edge[::-1] for edge in edges]])
    return {name: [b for a, b in arcs if a == name] for name in names}


def draw_table(rng, names, edges):
    """The header, if there is one, and the other lines."""
    delimiter = rng.choice(",;\t|")
    weight = rng.choice([[], [], ["0.5"], ["1"]])
    near = neighbours(rng, names, edges)
    matrix = [[a, *(int([a, b] in edges or [b, a] in edges) for b in names)] for a in names]
    titles = rng.choice([["source", "target"], ["From", "To"], ["first", "second"]]) + ["weight"] * len(weight)
    return rng.choice([
        (sheet([titles], delimiter), sheet([edge + weight for edge in edges], delimiter)),
        ([], sheet([edge + weight for edge in edges], delimiter)),
        ([], [" ".join([word(a), word(b), *weight]) for a, b in edges]),
        ([], [f"{word(a)} {arrow} {word(b)}" for arrow in [rng.choice(["--", "->"])] for a, b in edges]),
        ([], [f"{word(a)}: " + gap.join(map(word, near[a])) for gap in [rng.choice([" ", ", "])] for a in names]),
        (sheet([["", *names]], delimiter), sheet(matrix, delimiter)),
    ])


def damage(rng, header, rows):
    lines = header + rows
    kind = rng.choice(["none", "comment", "header", "title", "padding", "blank"])
    if kind == "comment":
        comment = rng.choice(["# checked by hand", "# second half", "% made on Monday, by a script", "// the rest is new", "#", "#-----"])
        lines.insert(rng.randrange(len(lines) + 1), comment)
    elif kind == "header" and header:
        lines.insert(rng.randrange(2, len(lines)), header[0])
    elif kind == "title":
        lines[:0] = rng.choice([["Couplings"], ["Plan of the third floor", ""]])
    elif kind == "padding":
        lines = [rng.choice(["", " "]) + line + rng.choice(["", "  "]) for line in lines]
    elif kind == "blank":
        lines.insert(rng.randrange(len(lines)), rng.choice(["", "  "]))
    return lines


def draw_json(rng, names, edges):
    near = neighbours(rng, names, edges)
    links = [{"source": a, "target": b} for a, b in edges]
    document = rng.choice([edges, {"edges": edges}, near, links, {"nodes": [{"id": name} for name in names], "links": links},
                           {a: {b: {} for b in near[a]} for a in names}])
    return json.dumps(document, ensure_ascii=rng.random() < 0.3, indent=rng.choice([None, 1])).splitlines()


def draw_graphml(rng, names, edges):
    return ["<graphml><graph>", "<!-- checked -->", *(f"<node id={quoteattr(name)}/>" for name in names),
            *(f"<edge source={quoteattr(a)} target={quoteattr(b)}/>" for a, b in edges), "</graph></graphml>"]


def draw_numbered(rng, names, edges):
    pairs = [sorted(names.index(end) + 1 for end in edge) for edge in edges]
    n, m = len(names), len(edges)
    return rng.choice([
        ["c a plan", f"p edge {n} {m}", *(f"e {a} {b}" for a, b in pairs)],
        ["%%MatrixMarket matrix coordinate pattern symmetric", "% a plan", f"{n} {n} {m}", *(f"{b} {a}" for a, b in pairs)],
        ["% a plan", f"{n} {m}", *(" ".join(str(a + b - v) for a, b in pairs if v in (a, b)) for v in range(1, n + 1))],
    ])


def save(rng, lines):
    """The bytes, and the options that state their encoding, which users may forget."""
    text = "".join(line + end for end in [rng.choice(["\n", "\r\n"])] for line in lines)
    encoding = rng.choice([name for name in ENCODINGS if text.encode(name, "replace").decode(name) == text])
    return text.encode(encoding), ["--encoding", encoding] if "utf" not in encoding and rng.random() < 0.8 else []


class Kinds(Case):
    def judge(self, rng, lines, names, edges):
        """Whether the graph was read."""
        data, options = save(rng, lines)
        done = self.run_gridrec("recover", "--format", "dot", *options, stdin=data, status=None)
        if done.returncode == 2:
            self.assertRegex(done.err, r"<stdin>:\d+:\d+: found ")
            return False
        with self.subTest(lines=lines, options=options):
            self.assertEqual(done.returncode, 0, done.err)
            rows = [row.split('"') for row in done.out.splitlines()]
            found = {frozenset(row[1:4:2]) for row in rows if row[2:3] == [" -- "]}
            self.assertEqual({row[1] for row in rows if row[2:3] == [" [label="]}, set(names), done.err)
            self.assertEqual(found, set(map(frozenset, edges)), done.err)
        return True

    def try_forms(self, draw, rounds, least_share, are_numbered=False):
        read = 0
        for seed in range(rounds):
            rng = random.Random(seed)
            names, edges = draw_graph(rng)
            if are_numbered:
                names, edges = [str(i + 1) for i in range(len(names))], [[str(names.index(end) + 1) for end in edge] for edge in edges]
            read += self.judge(rng, draw(rng, names, edges), names, edges)
        self.assertGreaterEqual(read / rounds, least_share, "too many were refused")

    def test_tables(self):
        self.try_forms(lambda rng, *graph: damage(rng, *draw_table(rng, *graph)), ROUNDS, 0.75)

    @needs_json
    def test_json(self):
        self.try_forms(draw_json, ROUNDS // 5, 0.9)

    def test_graphml(self):
        self.try_forms(draw_graphml, ROUNDS // 10, 0.85)

    def test_numbered_formats(self):
        self.try_forms(draw_numbered, ROUNDS // 10, 1, are_numbered=True)

    def test_no_point_vanishes(self):
        for seed in range(ROUNDS // 2):
            rng = random.Random(seed)
            names = draw_graph(rng)[0]
            rows = [[name, 10 * (i % 3), 10 * (i // 3)] for i, name in enumerate(names + [f"p{i}" for i in range(len(names), 12)])]
            delimiter = rng.choice(",;\t ")
            lines = sheet([["name", "x", "y"], *rows], delimiter)
            data, options = save(rng, lines := damage(rng, lines[:1], lines[1:]))
            done = self.run_gridrec("points", "--name", "name", "--format", "csv", *options, stdin=data, status=None)
            with self.subTest(lines=lines):
                self.assertIn(done.returncode, (0, 2), done.err)
                if done.returncode == 0:
                    self.assertEqual(len(done.out.splitlines()), 1 + len(rows), done.err)
