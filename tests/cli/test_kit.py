"""gen, validate, check, stress and package."""
import hashlib
import os
import random
import resource
import signal
import subprocess
import sys
import time
from codecs import BOM_UTF8
from pathlib import Path

from harness import GRIDREC, PROBLEMS, ROOT, Case, lines, needs_proc, sample

SOLVABLE_JIGSAWS = {"random", "single", "strip", "longest-strip", "largest", "each-corner"}


class KitCase(Case):
    def verdict(self, problem, given, output):
        return self.run_gridrec("check", problem, self.file("in", given), "-", stdin=output, status=None)


class Generators(KitCase):
    def test_every_kind_is_legal_and_solver_and_checker_agree(self):
        for problem in PROBLEMS:
            for kind in [line.split()[0] for line in self.out("gen", problem, "--list-kinds").splitlines()]:
                with self.subTest(problem=problem, kind=kind):
                    text = self.out("gen", problem, "--kind", kind, "--seed", 3)
                    self.run_gridrec("validate", problem, stdin=text)
                    answer = self.out(problem, stdin=text)
                    self.assertEqual(answer == "impossible\n", problem == "jigsaw" and kind not in SOLVABLE_JIGSAWS)
                    self.assertEqual(self.verdict(problem, text, answer).returncode, 0)

    def test_a_seed_means_the_same_everywhere(self):
        digests = [hashlib.sha1(self.out("gen", problem, "--seed", 42).encode()).hexdigest()[:8] for problem in PROBLEMS]
        self.assertEqual(digests, ["5b2d190c", "66324d4c", "923b7b82"])

    def test_sizes(self):
        self.assertEqual(self.out("gen", "jigsaw", "--kind", "strip", "--size", "7x1").split()[0], "7")
        self.refuses("at least 3 rows", "gen", "jigsaw", "--kind", "hole", "--size", "2x9")
        self.refuses("expected a square", "gen", "ninja", "--size", "3x4")
        self.refuses("the limit", "gen", "jigsaw", "--size", "10001x10000")
        self.refuses("found no figure", "gen", "domino", "--size", "4x4")
        self.refuses("expected a problem", "gen", "sudoku")


class Judges(KitCase):
    def test_validators_are_strict(self):
        for problem in PROBLEMS:
            clean = sample(problem)
            self.run_gridrec("validate", problem, "--icpc", stdin=clean, status=42)
            for text in ("", "0" + clean, "+" + clean, clean + "\n", clean[:-1], clean.replace(" ", "  ", 1),
                         clean.replace("\n", "\r\n"), clean.replace("\n", " \n"), clean.replace("\n", "\0\n")):
                self.refuses("<stdin>:", "validate", problem, stdin=text, status=1)
        self.refuses("cannot be opened: No such file", "validate", "ninja", "absent", status=4)

    def test_validators_hold_the_contest_to_its_promises(self):
        unsolvable = (ROOT / "tests/data/domino/census.txt").read_text().split()[-1].split("/")
        cases = [("jigsaw", "2\n0 0 0 2\n0 2 0 0\n", "label 1 is on no piece"), ("jigsaw", "1\n0 1 0 1\n", "one piece twice"),
                 ("ninja", self.out("gen", "ninja", "--size", "101x101"), "from 2 to 100"),
                 ("ninja", "2\n1 2\n2 3\n3 1\n3 4\n", "no grid"), ("ninja", "2\n1 1\n", "a loop"), ("ninja", "2\n1 2\n2 1\n", "repeated"),
                 ("ninja", lines([3], *([1, other] for other in range(2, 7))), "a fifth street"),
                 ("domino", sample("domino").replace(".aab", "a.ab"), "just two adjacent cells"),
                 ("domino", sample("domino").replace(".aab", "..ab"), "covers one cell"),
                 ("domino", lines([len(unsolvable), len(unsolvable[0])], *zip(unsolvable)), "no filling")]
        for problem, text, message in cases:
            self.refuses(message, "validate", problem, stdin=text, status=1)

    def test_checkers_refuse_any_change_that_matters(self):
        chance = random.Random(1)
        for problem in ("jigsaw", "ninja"):
            given = self.out("gen", problem, "--size", "5x5")
            words = self.out(problem, stdin=given).split()
            for _ in range(40):
                changed = words[:]
                a, b = chance.sample(range(-25, 0), 2)
                changed[a], changed[b] = changed[b], changed[a]
                self.assertEqual(self.verdict(problem, given, " ".join(changed)).returncode, 1)
        for problem in PROBLEMS:
            right = self.out(problem, stdin=sample(problem))
            self.assertEqual(self.verdict(problem, sample(problem), right.replace("\n", " \r\n").strip()).returncode, 0)
            for junk in ("", right + "7", right[:-4], "-" + right, "18446744073709551618 " + right[2:], "impossible."):
                self.assertIn(self.verdict(problem, sample(problem), junk).returncode, (1, 2), junk)
            self.assertEqual(self.verdict(problem, "junk", right).returncode, 3)

    def test_checkers_say_what_is_wrong(self):
        filling = self.out("domino", stdin=sample("domino"))[6:]
        cases = [("jigsaw", "2 3 5 4 1 2 6 3", "mirror image"), ("jigsaw", "impossible", "rectangle of 2 x 3"),
                 ("domino", "5040\n" + filling, "expected 10080"), ("domino", "10080\n" + filling.replace("6", "5"), "same domino"),
                 ("domino", "10080\n" + filling.replace("6", "7"), "expected 0 to 6"), ("ninja", "1 2 3 4 6 2", "used twice"),
                 ("domino", "10080\n" + filling.replace("6", "5", 1), "shows both")]
        for problem, output, message in cases:
            self.assertIn(message, self.verdict(problem, sample(problem), output).err)

    def test_testlib_report(self):
        given, answer = (ROOT / "problems/jigsaw/samples" / name for name in ("1.in", "1.ans"))
        for output, status, reason in ((answer.read_text(), 0, "right answer"), ("impossible", 1, "2 x 3"), ("?", 2, "found '?'")):
            self.run_gridrec("check", "jigsaw", given, "-", answer, "report", stdin=output, status=status)
            self.assertIn(reason, (self.folder / "report").read_text())
        self.refuses("cannot write", "check", "jigsaw", given, answer, answer, "absent/report", status=3)

    def test_a_wrong_call_does_not_blame_the_contestant(self):
        given, answer = (ROOT / "problems/jigsaw/samples" / name for name in ("1.in", "1.ans"))
        for words in ((), ("jigsaw", given), ("sudoku", given, answer), ("jigsaw", given, answer, "--what"), ("jigsaw", "-", "-"),
                      ("jigsaw", given, answer, answer, "report", "more"), ("jigsaw", "--icpc", given)):
            self.refuses("gridrec: ", "check", *words, stdin=given.read_text(), status=3)

    def test_one_byte_order_mark_is_skipped_before_an_output(self):
        for problem in PROBLEMS:
            right = self.out(problem, stdin=sample(problem)).encode()
            for start, status in ((BOM_UTF8, 0), (BOM_UTF8 * 2, 2), (BOM_UTF8[:2], 2), (b" " + BOM_UTF8, 2)):
                self.assertEqual(self.verdict(problem, sample(problem), start + right).returncode, status)
            self.run_gridrec("validate", problem, stdin=BOM_UTF8 + sample(problem).encode(), status=1)

    def test_icpc_convention(self):
        given, answer = (ROOT / "problems/ninja/samples" / name for name in ("1.in", "1.ans"))
        arguments = ("check", "ninja", "--icpc", given, answer, self.folder, "--any", "thing")
        self.run_gridrec(*arguments, stdin=answer.read_text(), status=42)
        self.run_gridrec(*arguments, stdin="1 2 3 4 5 6 7 8 9", status=43)
        self.assertIn("no street joins", (self.folder / "judgemessage.txt").read_text())
        self.run_gridrec("check", "ninja", "--icpc", given, given, self.folder, stdin=answer.read_text(), status=3)
        self.refuses("judgemessage.txt: cannot be written", *arguments[:5], "absent", stdin=answer.read_text(), status=3)


def is_running(pid_file):
    return Path("/proc", pid_file.read_text().strip()).exists()


class Stress(KitCase):
    def test_a_right_solution_passes(self):
        self.assertIn("all accepted", self.run_gridrec("stress", "ninja", "--runs", 25, "--", GRIDREC, "ninja", "-q").err)

    def test_failures_are_told_apart(self):
        for script, message in (("echo 1", "wrong answer"), ("true", "output:1:1:"), ("echo oops >&2; exit 3", "oops"), ("kill -9 $$", "signal 9"),
                                ("seq 100000 >&2; exit 3", "100000"),
                                ("sleep 60", "time-out"), ("yes", "too much output")):
            timeout = 0.1 if "sleep" in script else 60
            done = self.run_gridrec("stress", "ninja", "--timeout", timeout, "--", "sh", "-c", script, status=1)
            self.assertIn(message, done.err)
            self.assertEqual(done.out.split()[0], "2")
        self.refuses("cannot run no-such-program", "stress", "ninja", "--", "no-such-program", status=4)

    def test_the_time_is_the_processors(self):
        stress = ("stress", "ninja", "--runs", 1, "--size", "2x2", "--timeout", 0.3, "--", "sh", "-c")
        self.run_gridrec(*stress, f"sleep 0.6; exec {GRIDREC} ninja")
        busy = f"{sys.executable} -c 'import time\nwhile time.process_time() < 0.2: pass'"
        for script in f"{busy}; {busy}; exec {GRIDREC} ninja", "while :; do :; done & wait":
            self.assertIn("processor time", self.run_gridrec(*stress, script, status=1).err)

    def test_a_failure_shrinks_and_reproduces(self):
        script = f"cat > in; [ $(head -n 1 in) -lt 37 ] && {GRIDREC} ninja in"
        done = self.run_gridrec("stress", "ninja", "-o", "found", "--", "sh", "-c", script, status=1)
        found = (self.folder / "found").read_text()
        self.assertEqual(found.split()[0], "37")
        self.assertEqual(self.out(*done.err.split("to reproduce: gridrec ")[1].split(" |")[0].split()), found)

    def test_the_stack_limit_is_lifted(self):
        script = f'[ "$(ulimit -s)" = "$(ulimit -H -s)" ] && exec {GRIDREC} ninja'
        self.run_gridrec("stress", "ninja", "--runs", 1, "--", "sh", "-c", script)

    @needs_proc
    def test_memory_is_a_verdict(self):
        stress = ("stress", "domino", "--runs", 1, "--size", "6x10", "--timeout", 60)
        hog = f"""{sys.executable} -c 'import time; held = b"x" * (300 << 20); time.sleep(%d)'; exec {GRIDREC} domino"""
        for seconds in (0, 600):
            self.assertIn("too much memory: more than 256 MiB", self.run_gridrec(*stress, "--", "sh", "-c", hog % seconds, status=1).err)
        for limit in (0, 1000):
            self.run_gridrec(*stress, "--memory", limit, "--", "sh", "-c", hog % 0)
        self.refuses("after --memory", *stress, "--memory", "1G", "--", "true")

    @needs_proc
    def test_our_own_memory_is_not_the_solutions(self):
        self.run_gridrec("stress", "jigsaw", "--runs", 1, "--kind", "torus", "--size", "700x700", "--memory", 8, "--", "echo", "impossible")

    def test_kind_and_size_narrow_the_search(self):
        self.run_gridrec("stress", "jigsaw", "--kind", "torus", "--runs", 8, "--", "echo", "impossible")
        self.assertRegex(self.run_gridrec("stress", "jigsaw", "--kind", "hole", "--", "true", status=1).err, "--kind hole .* --size 3x3")
        self.assertIn("--size 7x7", self.run_gridrec("stress", "ninja", "--size", "7x7", "--", "true", status=1).err)
        script = f"tee in | {GRIDREC} validate jigsaw && exec {GRIDREC} jigsaw in"
        for size in ("1x1", "2x5", "4x3", "1x700"):
            self.run_gridrec("stress", "jigsaw", "--size", size, "--runs", 40, "--timeout", 60, "--", "sh", "-c", script)
        self.refuses("at least 3 rows", "stress", "jigsaw", "--kind", "hole", "--size", "2x9", "--", "true")
        self.refuses("after --kind", "stress", "jigsaw", "--kind", "absent", "--", "true")

    @needs_proc
    def test_nothing_is_left_running(self):
        script = "setsid sh -c 'echo $$ > new; mv new pid; exec sleep 60' & until [ -e pid ]; do sleep 0.01; done"
        self.run_gridrec("stress", "ninja", "--runs", 1, "--", "sh", "-c", script, status=1)
        self.assertFalse(is_running(self.folder / "pid"))
        os.remove(self.folder / "pid")
        process = subprocess.Popen([GRIDREC, "stress", "ninja", "--timeout", "0", "--", "sh", "-c", script + "; wait"], cwd=self.folder)
        while not (self.folder / "pid").exists():
            time.sleep(0.01)
        process.terminate()
        self.assertEqual(process.wait(), -signal.SIGTERM)
        self.assertFalse(is_running(self.folder / "pid"))


class Packages(KitCase):
    def accepts(self, checker, solution, given):
        output = subprocess.run([solution], input=given.read_bytes(), capture_output=True, check=True).stdout
        status = subprocess.run([checker, given, given.with_suffix(".ans"), self.folder], input=output).returncode
        self.assertIn(status, (42, 43))
        return status == 42

    def test_the_tests_tell_right_from_wrong(self):
        for problem, spec in zip(PROBLEMS, ("legacy", "2025-09", "legacy")):
            package = self.folder / problem
            self.run_gridrec("package", problem, "-o", package, "--spec", spec)
            validator, checker = (script.with_name("run") for script in sorted(package.glob("**/build"))
                                  if subprocess.run([script], check=True))
            tests = sorted(package.glob("data/s*/*.in"))
            self.assertGreaterEqual(len(tests), 24)
            for given in tests:
                self.assertEqual(subprocess.run([validator], input=given.read_bytes()).returncode, 42, given)
            answer = tests[0].with_suffix(".ans")
            self.assertEqual(subprocess.run([checker, tests[0], answer, self.folder], input=BOM_UTF8 + answer.read_bytes()).returncode, 42)
            for source in package.glob("submissions/*/*.c"):
                subprocess.run(["cc", "-O1", source, "-o", self.folder / "solution"], check=True)
                passes = all(self.accepts(checker, self.folder / "solution", given) for given in tests)
                self.assertEqual(passes, source.parent.name == "accepted", source)

    def test_2025_09_keeps_to_the_specification(self):
        package = self.folder / "ninja"
        self.run_gridrec("package", "ninja", "-o", package, "--spec", "2025-09")
        self.assertEqual({str(path.parent.relative_to(package)) for path in package.rglob("test_group.yaml")},
                         {"data/sample", "data/secret", "data/invalid_output", "data/valid_output"})
        for path in filter(Path.is_file, package.rglob("*")):
            self.assertTrue(path.read_bytes().endswith(b"\n"), path)
        for given in package.glob("data/invalid_input/*.in"):
            self.run_gridrec("validate", "ninja", given, status=1)
        for output in package.glob("data/*valid_output/*.out"):
            done = self.run_gridrec("check", "ninja", output.with_suffix(".in"), output, status=None)
            self.assertIn(done.returncode, (0,) if output.parent.name == "valid_output" else (1, 2), output)

    def test_nothing_is_overwritten(self):
        self.run_gridrec("package", "ninja", "-o", ".")
        self.assertEqual([path.name for path in self.folder.glob(".*")], [])
        self.refuses("new or empty", "package", "ninja", "-o", ".")
        self.refuses("new or empty", "package", "ninja", "-o", "problem.yaml")
        self.refuses("the package's folder", "package", "ninja", "-o", "-")

    def test_a_failed_write_leaves_nothing(self):
        self.refuses("too large", "package", "ninja", "-o", "out", status=4, limits=[(resource.RLIMIT_FSIZE, 20_000)])
        self.assertEqual(list(self.folder.iterdir()), [])
        self.refuses("cannot write", "package", "ninja", "-o", self.file("plain", "") / "out", status=4)
