"""pip builds and installs the package."""
import shutil
import subprocess
import sys

from harness import ROOT, Case, needs_module


class Install(Case):
    @needs_module("mesonpy")
    @needs_module("pip")
    def test_pip(self):
        source, target = self.folder / "source", self.folder / "target"
        shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns("build*", ".git", "tests"))
        done = subprocess.run([sys.executable, "-m", "pip", "install", "--no-build-isolation", "--no-deps", "--no-index", "--target", target, source],
                              capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        shutil.rmtree(source)
        self.assertEqual([path.name for path in target.iterdir() if path.suffix != ".dist-info"], ["gridrec"])
        self.assertLessEqual({path.name for path in (ROOT / "src/python/gridrec").glob("*.*")}, {path.name for path in (target / "gridrec").iterdir()})
        script = "import gridrec; print('gridrec', gridrec.__version__); print(gridrec.recover([('a', 'b')]).positions)"
        self.assertEqual(subprocess.check_output([sys.executable, "-c", script], cwd=target, text=True),
                         self.out("--version") + "{'a': (0, 0), 'b': (0, 1)}\n")
