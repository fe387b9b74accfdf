"""The allocations that the input sizes fail one at a time. The sanitized build also finds any leak."""
import itertools
import os
import shutil
import subprocess
from pathlib import Path

from harness import GRIDREC, PROBLEMS, ROOT, Case, lines, needs, needs_json, needs_png
from patterns import PLAIN, grid, twist

SCARCE = Path(GRIDREC).parent / "tests/scarce"
CORPUS = ROOT / "tests/fuzz/corpus"


@needs(SCARCE.exists(), "a linker with --wrap")
class ScarceMemory(Case):
    def outcome(self, arguments, failing):
        """Runs in an empty folder, and returns its standard error and all else that it did."""
        folder = self.folder / "run"
        folder.mkdir()
        done = subprocess.run([SCARCE, *map(str, arguments)], cwd=folder, capture_output=True, timeout=300,
                              stdin=subprocess.DEVNULL, env={**os.environ, "GRIDREC_FAILS": str(failing)})
        files = {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}
        shutil.rmtree(folder)
        return done.stderr.decode(), (done.returncode, done.stdout, files)

    def survives(self, *arguments, status=4, most=None):
        """A failure ends the run with nothing written, unless the answer does not need that memory."""
        _, whole = self.outcome(arguments, 0)
        self.assertIn(whole[0], (0, 1), arguments)
        # Only a search gets past the first hundred, and it then repeats the same calls.
        for failing in itertools.islice(itertools.chain(range(1, 100), itertools.count(100, 23)), most):
            errors, result = self.outcome(arguments, failing)
            if "[allocation failed]" not in errors:
                self.assertGreater(failing, 1, arguments)
                break
            self.assertNotIn("Sanitizer", errors, (arguments, failing))
            if result != whole:
                self.assertEqual(result, (status, b"", {}), (arguments, failing, errors))
                self.assertIn("out of memory", errors, (arguments, failing))

    def test_problems(self):
        faulty = sorted(ROOT.glob("tests/data/jigsaw/*"))[::3]
        for problem in PROBLEMS:
            for path in [*(CORPUS / problem).iterdir(), *(faulty if problem == "jigsaw" else [])]:
                self.survives(problem, path)
                self.survives(problem, path, "-o", "answer.svg")
        self.survives("ninja", self.file("no-grid", "2 1 2 2 1 3 4 4 3"), "--format", "json")

    def test_puzzles(self):
        for wish in ("--first", "--count", "--all"):
            self.survives("jigsaw", CORPUS / "jigsaw-repeats/small", "--repeats", "--threads", 1, wish, "-o", "answer")
            self.survives("domino", CORPUS / "domino-outline/small", "--outline", wish, "-o", "answer")

    def test_graph_files(self):
        for target in ("dimacs", "graphml", "mtx", "recover", "table"):
            for path in (CORPUS / target).iterdir():
                self.survives("recover", path)
        for path in (CORPUS / "metis").iterdir():
            self.survives("recover", path, "--from", "metis")
            self.survives("recover", self.file("named.graph", path.read_bytes()))

    @needs_json
    def test_json(self):
        for path in (CORPUS / "json").iterdir():
            self.survives("recover", path)

    @needs_png
    def test_pictures(self):
        self.survives("picture", CORPUS / "picture/colour", "--tile", 4, "-o", "whole.png")

    def test_layouts_and_verdicts(self):
        wrong = grid((5, 5)) + [((0, 0), (3, 4))]
        for edges, name in ((wrong, "svg"), (grid((5, 6), [PLAIN, twist(2)]), "json"), (grid((3, 3, 3)), "csv"),
                            (grid((4, 4), lattice="king"), "svg"), (grid((2, 3)), "dot")):
            path = self.file("graph", lines(*(["_".join(map(str, cell)) for cell in edge] for edge in edges)))
            self.survives("recover", path, "-o", f"layout.{name}")

    def test_points(self):
        for path in (CORPUS / "points").iterdir():
            self.survives("points", path, "-o", "grid.svg")
        for name in ("text", "json", "csv"):
            self.survives("points", CORPUS / "points/spreadsheet", "--name", "spot", "--details", "--format", name)
        uneven = [(x, y) for x in (0, 2, 5, 6.5) for y in (0, 1, 2.6)]
        blocks = [(x + shift, y + shift / 9) for x in range(3) for y in range(3) for shift in (0, 5.4)]
        rough = [(x, y, (7 * x + 13 * y) ** 2 % 17) for x in range(4) for y in (0, 1, 3, 4)]
        for rows, options in ((uneven, ("--size", "3x4")), (uneven, ("--geographic",)), (blocks, ()), (rough, ())):
            self.survives("points", self.file("points", lines(*rows)), *options, "-o", "grid.svg")

    def test_meshes(self):
        for target in ("msh", "obj", "su2", "vtk", "vtu"):
            for path in (CORPUS / target).iterdir():
                self.survives("mesh", path, "-o", "blocks.vtm")
        for name in ("text", "json", "csv", "svg", "plot3d", "npz"):
            self.survives("mesh", CORPUS / "obj/corner", "--weld", 1e-6, "--format", name)

    def test_the_kit(self):
        self.survives("gen", "jigsaw", "--size", "4x4", "-o", "test")
        for problem in PROBLEMS:
            samples = ROOT / "problems" / problem / "samples"
            if problem != "domino":  # whose judges have fixed arrays
                self.survives("validate", problem, samples / "1.in")
                self.survives("check", problem, samples / "1.in", samples / "1.ans", status=3)
            self.survives("package", problem, "-o", "package", most=12)
