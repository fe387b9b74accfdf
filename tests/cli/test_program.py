"""What every command shares: usage, help, and where the answer goes."""
import os
import resource
import signal
import stat
import subprocess
import time
from pathlib import Path

from harness import GRIDREC, PROBLEMS, Case, needs, needs_proc, sample

MAP = "1 2 3\n4 6 5\n7 8 9\n"


class Usage(Case):
    def test_help_and_version(self):
        self.assertRegex(self.out("--version"), r"^gridrec \d+\.\d+\.\d+\n$")
        for problem in PROBLEMS:
            self.assertIn(f"\n  {problem} ", self.out("--help"))
            self.assertIn("Example:", self.out(problem, "--help"))
            self.assertRegex(self.out("gen", "--help"), f"\nProblems: .*{problem}")
            self.assertEqual(self.out(problem, "--version"), self.out("--version"))

    def test_wrong_usage(self):
        self.refuses("expected a command")
        self.refuses("found '\\u001B[2J'", "\x1b[2J")
        self.refuses("unknown option --fast", "ninja", "--fast")
        self.refuses("--format takes text, json, svg", "ninja", "--format", "png")
        self.refuses("reads one file", "ninja", "a", "b")
        for *command, option, expected in (("gen", "ninja", "--seed", "a number from 0 to"), ("gen", "ninja", "--size", "20x30"),
                                           ("recover", "--time-limit", "such as 2.5"), ("mesh", "--from", "one of obj")):
            self.refuses(expected, *command, option, "x")
        self.refuses("cannot read caf\u00e9", "ninja", "caf\u00e9", status=4)
        self.refuses("cannot read .", "ninja", ".", status=4)


class Output(Case):
    def write_map(self, path, **options):
        return self.run_gridrec("ninja", "-o", path, stdin=sample("ninja"), **options)

    def test_extension_picks_the_format(self):
        self.write_map("map.JSON")
        self.assertTrue((self.folder / "map.JSON").read_text().startswith("{"))
        self.write_map("map.ans")
        self.assertEqual((self.folder / "map.ans").read_text(), MAP)
        self.assertIn("cannot write the format 'png'", self.write_map("map.png", status=2).err)
        self.run_gridrec("ninja", "--format", "text", "-o", "map.png", stdin=sample("ninja"))

    def test_errors_leave_the_file_alone(self):
        kept = self.file("kept", "earlier\n")
        self.run_gridrec("ninja", "-o", kept, stdin="2 1 2", status=2)
        self.run_gridrec("ninja", "-o", kept, stdin="2 1 2 2 1 3 4 4 3", status=1)
        self.write_map(kept, status=4, limits=[(resource.RLIMIT_FSIZE, 5)])
        self.assertEqual((kept.read_text(), os.listdir(self.folder)), ("earlier\n", ["kept"]))

    def test_links_and_modes_survive(self):
        target = self.file("target", "")
        target.chmod(0o640)
        for name, points_to in (("link", "target"), ("dangling", "new")):
            (self.folder / name).symlink_to(points_to)
            self.write_map(name)
            self.assertTrue((self.folder / name).is_symlink())
            self.assertEqual((self.folder / points_to).read_text(), MAP)
        self.assertEqual(stat.S_IMODE(target.stat().st_mode), 0o640)

    def test_fifo_and_standard_output(self):
        os.mkfifo(self.folder / "fifo")
        reader = os.open(self.folder / "fifo", os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, reader)
        self.write_map("fifo")
        self.assertEqual(os.read(reader, 100).decode(), MAP)
        self.assertEqual(self.write_map("/dev/stdout").out, MAP)

    def test_answer_may_replace_the_input(self):
        path = self.file("city", sample("ninja"))
        self.run_gridrec("ninja", path, "-o", path)
        self.assertEqual(path.read_text(), MAP)

    def test_a_failed_run_never_replaces_the_input(self):
        text = "a b\nb c\nc a\n"
        path = self.file("graph", text)
        (self.folder / "soft").symlink_to(path)
        (self.folder / "hard").hardlink_to(path)
        failing = "recover", "--lattice", "honeycomb", "--format", "json"
        for source, name in (("graph", path), ("graph", "soft"), ("soft", "./graph"), ("graph", "hard")):
            self.refuses("gridrec: ", *failing, source, "-o", name, status=1)
            self.refuses("the input itself", "recover", source, "--save-lattice", name, "-o", "/dev/full")
            self.assertEqual((self.folder / name).read_text(), text)
        with path.open() as redirected:
            done = subprocess.run([GRIDREC, *failing, "-o", path], stdin=redirected, capture_output=True)
        self.assertEqual((done.returncode, path.read_text()), (1, text))
        self.run_gridrec(*failing, path, "-o", "other", status=1)
        self.assertIn("not-a-grid", (self.folder / "other").read_text())

    def test_closed_streams_are_not_mistaken_for_the_file(self):
        def run(closed, *arguments):
            return subprocess.run([GRIDREC, "ninja", *arguments], cwd=self.folder, input=("A title\n" + sample("ninja")).encode(),
                                  capture_output=True, preexec_fn=lambda: [os.close(stream) for stream in closed]).returncode

        city = self.file("city", "A title\n" + sample("ninja"))
        for closed, *arguments in (((2,),), ((1, 2),), ((0, 2), city), ((0, 1, 2), city)):
            self.assertEqual(run(closed, *arguments, "-o", "map"), 0)
            self.assertEqual((self.folder / "map").read_text(), MAP)
            (self.folder / "map").unlink()
        self.assertEqual((run((0,), "-o", "map"), run((1,), city), run((1,), "-o", "/dev/null")), (4, 4, 0))
        self.assertEqual(os.listdir(self.folder), ["city"])

    @needs(Path("/dev/full").exists(), "/dev/full")
    def test_a_full_disk(self):
        self.assertIn("No space left", self.write_map("/dev/full", status=4).err)

    def test_no_name_silences_an_error(self):
        self.refuses("Broken pipe", "recover", "--columns", "a,Broken pipe", stdin="a,b\n1,2\n")
        self.refuses("Broken pipe", "Broken pipe")
        self.refuses("cannot write", "ninja", "-o", "no/Broken pipe", status=4)

    def test_write_failures(self):
        self.assertIn("cannot write no/such", self.write_map("no/such", status=4).err)
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        self.assertEqual(self.write_map("-", status=4, stdout=writer).err, "")


class Killed(Case):
    def freeze(self, is_under_way, *command):
        """The run stands still while this looks, so it is sure to be caught half way."""
        process = subprocess.Popen(command, cwd=self.folder, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
        self.addCleanup(process.kill)
        while True:
            process.send_signal(signal.SIGSTOP)
            self.assertTrue(os.WIFSTOPPED(os.waitpid(process.pid, os.WUNTRACED)[1]), "the run ended too soon")
            if is_under_way(process.pid):
                return process
            process.send_signal(signal.SIGCONT)
            time.sleep(0.001)

    def thaw(self, process, number):
        process.send_signal(number)
        process.send_signal(signal.SIGCONT)
        return process.wait()

    def stop(self, number, is_under_way, *arguments):
        self.assertEqual(self.thaw(self.freeze(is_under_way, GRIDREC, *arguments), number), -number)

    def test_a_crash_is_no_lack_of_memory(self):
        self.stop(signal.SIGSEGV, self.has_staged, "package", "jigsaw", "-o", "package")

    def has_staged(self, _):
        return any(self.folder.glob("*/problem.yaml"))

    @needs_proc
    def test_a_file_keeps_its_old_contents(self):
        def has_written(pid):
            return any(self.folder in path.readlink().parents and path.stat().st_size
                       for path in Path(f"/proc/{pid}/fd").iterdir())

        kept = self.file("kept", "earlier\n")
        for number in (signal.SIGTERM, signal.SIGKILL):
            self.stop(number, has_written, "gen", "ninja", "--size", "5000x5000", "-o", "kept")
            self.assertEqual((kept.read_text(), os.listdir(self.folder)), ("earlier\n", ["kept"]))

    def test_a_folder_is_whole_or_absent(self):
        self.stop(signal.SIGTERM, self.has_staged, "package", "jigsaw", "-o", "package")
        self.assertEqual(os.listdir(self.folder), [])
        self.stop(signal.SIGKILL, self.has_staged, "package", "jigsaw", "-o", "package")
        self.assertRegex(" ".join(os.listdir(self.folder)), r"^\.gridrec-staging-\w+$")
        self.run_gridrec("package", "ninja", "-o", "package")
        self.assertEqual(os.listdir(self.folder), ["package"])

    def test_neither_another_run_nor_an_ignored_signal_disturbs_a_folder(self):
        first = self.freeze(self.has_staged, "nohup", GRIDREC, "package", "jigsaw", "-o", "first")
        self.run_gridrec("package", "ninja", "-o", "second")
        self.assertEqual(self.thaw(first, signal.SIGHUP), 0)
        self.assertEqual(sorted(path.parent.name for path in self.folder.glob("*/problem.yaml")), ["first", "second"])


class Progress(Case):
    def slow_run(self, stderr, *options):
        process = subprocess.Popen([GRIDREC, "jigsaw", *options], stdin=subprocess.PIPE,
                                   stdout=subprocess.PIPE, stderr=stderr)
        # More than a pipe holds, so that the program has started before the pause does.
        process.stdin.write(b"1" + b" " * 2_000_000)
        process.stdin.flush()
        time.sleep(1.1)
        return process.communicate(b"0 0 0 0\n")

    def test_progress_shows_on_a_terminal_only(self):
        self.assertEqual(self.slow_run(subprocess.PIPE), (b"1 1\n1\n", b""))
        screen, terminal = os.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        self.slow_run(terminal)
        os.write(terminal, b"$")
        shown = b""
        while not shown.endswith(b"$"):
            shown += os.read(screen, 1000)
        self.assertIn(b"gridrec: reading", shown)
        self.assertTrue(shown.endswith(b"\r\x1b[K$"))
