"""Measures the default stress and the package by the mistakes in tests/mutants that they catch."""
import functools
import re
import subprocess
import unittest

from harness import GRIDREC, ROOT, SANITIZED, Case

SMALL = 2000  # bytes; a harmless change is tried on inputs up to this size


@unittest.skipIf(SANITIZED, "it measures the inputs, which are the same in every build")
class Mutants(Case):
    def stress_inputs(self, problem, solution):
        (self.folder / "seen").mkdir()
        self.run_gridrec("stress", problem, "--timeout", 60, "--", "sh", "-c", 'tee "$(mktemp -p seen)" | "$0"', solution)
        return self.folder.glob("seen/*")

    def package_inputs(self, problem):
        self.run_gridrec("package", problem, "-o", "package")
        return self.folder.glob("package/data/s*/*.in")

    def measure(self, problem, environments=({},)):
        sources = sorted(ROOT.glob(f"tests/mutants/{problem}_*.c"))
        self.assertGreater(len(sources), 1)
        for source in sources:
            subprocess.run(["cc", "-O1", source, "-o", self.folder / source.stem], check=True)
        suites = {"stress": self.stress_inputs(problem, self.folder / sources[0].stem), "package": self.package_inputs(problem)}
        suites = {name: sorted({path.read_bytes() for path in paths}, key=lambda given: (len(given), given)) for name, paths in suites.items()}

        @functools.cache
        def is_right(given, output):
            return subprocess.run([GRIDREC, "check", problem, self.file("in", given), "-"], input=output, capture_output=True).returncode == 0

        def passes(source, mistake, environment, given):
            done = subprocess.run([self.folder / source.stem, mistake], input=given, env=environment, capture_output=True, timeout=60)
            return done.returncode == 0 and is_right(given, done.stdout)

        shared = [given for given in suites["package"] if given in suites["stress"]]
        for source, environment in ((source, environment) for source in sources for environment in environments):
            wrong, harmless = (sorted(set(re.findall(macro + r'\(\s*"(\w+)"', source.read_text()))) for macro in ("WRONG", "HARMLESS"))
            self.assertTrue(wrong)
            for mistake in ["", *harmless]:
                with self.subTest(source=source.stem, right=mistake, **environment):
                    self.assertTrue(all(passes(source, mistake, environment, given) for given in suites["package"] if len(given) < SMALL))
            for mistake in wrong:
                survives = functools.cache(functools.partial(passes, source, mistake, environment))
                with self.subTest(source=source.stem, wrong=mistake, **environment):
                    # Inputs that both hold come first, since one of them settles both.
                    missed = [name for name, inputs in suites.items() if all(map(survives, shared + inputs))]
                    self.assertEqual(missed, [])

    def test_jigsaw(self):
        self.measure("jigsaw", ({}, {"FROM_LAST": "1"}))

    def test_ninja(self):
        self.measure("ninja")

    def test_domino(self):
        self.measure("domino")
