"""What the command-line tests share. Run as `harness.py MODULE`, it reports in TAP for Meson."""
import importlib.util
import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]
GRIDREC = str(Path(os.environ.get("GRIDREC", ROOT / "build/gridrec")).resolve())
PROBLEMS = ("jigsaw", "ninja", "domino")
SANITIZED = os.environ.get("GRIDREC_SANITIZED") == "true"

needs_address_cap = unittest.skipIf(SANITIZED, "sanitizers cannot run under an address-space cap")


def needs(is_present, what):
    """CI installs every optional tool, so there a missing one fails the test instead."""
    return unittest.skipUnless(is_present or os.environ.get("GRIDREC_TEST_ALL"), f"needs {what}")


needs_json = needs(os.environ.get("GRIDREC_JSON") != "false", "a build with Jansson")
needs_png = needs(os.environ.get("GRIDREC_PNG") != "false", "a build with libpng")
needs_jpeg = needs(os.environ.get("GRIDREC_JPEG") != "false", "a build with libjpeg")
needs_proc = needs(Path("/proc/self/task").exists(), "Linux's /proc")


def needs_module(name):
    return needs(importlib.util.find_spec(name), f"the Python module {name}")


def needs_program(name):
    return needs(shutil.which(name), f"the program {name}")


def run_tool(name, *arguments, stdin=""):
    """Runs one of the programs that are built for the tests."""
    command = [Path(GRIDREC).parent / "tests" / name, *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, check=True).stdout


def sample(problem):
    return (ROOT / "problems" / problem / "samples/1.in").read_text()


def lines(*rows):
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


class Case(unittest.TestCase):
    """A test in a scratch folder of its own."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def file(self, name, content):
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def run_gridrec(self, *arguments, stdin="", status=0, limits=(), stdout=subprocess.PIPE):
        def limit():
            for kind, most in limits:
                resource.setrlimit(kind, (most, most))

        done = subprocess.run([GRIDREC, *map(str, arguments)], cwd=self.folder, timeout=300,
                              input=stdin.encode() if isinstance(stdin, str) else stdin,
                              stdout=stdout, stderr=subprocess.PIPE, preexec_fn=limit)
        done.err = done.stderr.decode()
        done.out = (done.stdout or b"").decode(errors="replace")
        if status is not None:
            self.assertEqual(done.returncode, status, f"{arguments}: {done.err}")
        return done

    def out(self, *arguments, **options):
        return self.run_gridrec(*arguments, **options).out

    def json(self, *arguments, **options):
        return json.loads(self.out(*arguments, "--format", "json", **options))

    def svg(self, *arguments, **options):
        return ElementTree.fromstring(self.out(*arguments, "--format", "svg", **options))

    def refuses(self, message, *arguments, status=2, **options):
        done = self.run_gridrec(*arguments, status=status, **options)
        self.assertEqual(done.out, "")
        self.assertIn(message, done.err)


class TapResult(unittest.TestResult):
    def startTest(self, test):
        super().startTest(test)
        self.failures, self.errors, self.skipped = [], [], []

    def stopTest(self, test):
        faults = self.failures + self.errors
        skip = f" # SKIP {self.skipped[0][1]}" if self.skipped and not faults else ""
        print(f"{'not ok' if faults else 'ok'} {self.testsRun} {test.id()}{skip}", flush=True)
        for case, trace in faults:
            print(case, trace, file=sys.stderr)


if __name__ == "__main__":
    suite = unittest.defaultTestLoader.loadTestsFromName(sys.argv[1])
    print(f"1..{suite.countTestCases()}")
    suite.run(TapResult())
