"""The project as a whole: its layers, its installed form, and what its docs show."""
import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import GRIDREC, ROOT, SANITIZED, Case, needs_program

BUILD = Path(GRIDREC).parent
# What each folder may include, besides itself and what those may.
INCLUDES = {"judge": [], "base": [], "io": ["base"], "core": ["base"], "driver": ["io", "core", "judge"], "lattice": ["core"],
            "layout": ["lattice", "driver"], "embed": ["layout"], "system": ["io"], "kit": ["driver", "system"],
            "cli": ["kit"], "python": ["picture"],
            **{path.parent.name: ["embed"] for path in ROOT.glob("src/commands/*/meson.build")},
            **{path.parent.name: ["problems", "lattice"] for path in ROOT.glob("problems/*/meson.build")}, "problems": ["driver"]}
EXAMPLE_OUTPUT = "vertex 5 is at 1, 2\nthe jigsaw is 2 wide\nthe board has 6 fillings\nthe mesh is 1 block\nrepair drops 1 edge\n"


class Project(Case):
    def shell(self, command, **environment):
        done = subprocess.run(["bash", "-c", command], cwd=self.folder, env={**os.environ, **environment}, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, stdin=subprocess.DEVNULL)
        return done.stdout

    def test_includes_point_only_downward(self):
        def reach(folder):
            return {folder}.union(*map(reach, INCLUDES[folder]))

        for path in [*ROOT.glob("src/**/*.[ch]"), *ROOT.glob("problems/**/*.[ch]")]:
            own = next(part for part in reversed(path.relative_to(ROOT).parts) if part in INCLUDES)
            self.assertLessEqual(set(re.findall(r'#include "(\w+)/', path.read_text())), reach(own), path)

    def test_each_folder_has_a_unit_suite(self):
        for folder in {*ROOT.glob("src/*/"), *ROOT.glob("src/commands/*/")}:
            if folder.is_dir() and folder.name not in ("cli", "commands", "python"):
                self.assertTrue(any((ROOT / "tests" / folder.relative_to(ROOT / "src")).glob("test_*.c")), folder)

    def test_the_docs_show_what_happens(self):
        for name in ("docs", "problems", "tests"):
            (self.folder / name).symlink_to(ROOT / name)
        shown = 0
        for page in ROOT.glob("docs/*.md"):
            for block in re.findall(r"```console\n(.*?)```", page.read_text(), re.DOTALL):
                for command, output in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block, re.MULTILINE):
                    self.assertEqual(self.shell(command, PATH=f"{BUILD}:{os.environ['PATH']}"), output, command)
                    shown += 1
        self.assertGreater(shown, 10)
        for arguments in re.findall(r"^    \./dev run (.*)", (ROOT / "README.md").read_text(), re.MULTILINE):
            if ".png" in arguments and os.environ.get("GRIDREC_PNG") == "false":
                continue
            self.assertTrue(self.shell(f"'{GRIDREC}' {arguments} && echo fine").endswith("fine\n"), arguments)

    def test_the_pictures_are_what_the_program_draws(self):
        commands = {"domino": "domino problems/domino/samples/1.in", "jigsaw": "jigsaw problems/jigsaw/samples/1.in",
                    "damaged": "recover docs/examples/damaged.edges --transpose", "lattices": "recover docs/examples/lattices.edges",
                    "repair": "recover docs/examples/miswired.edges --repair", "board": "points docs/examples/board.csv",
                    "islands": "jigsaw docs/examples/box.txt --partial",
                    "plate-before": "mesh docs/examples/plate.obj", "plate-after": "mesh docs/examples/plate.obj --weld 1e-6"}
        for picture in ROOT.glob("docs/pictures/*.svg"):
            command, path, *options = commands[picture.stem].split()
            self.assertEqual(self.out(command, ROOT / path, *options, "--format", "svg"), picture.read_text(), commands[picture.stem])

    @unittest.skipIf(SANITIZED, "a sanitized library links only into a sanitized program")
    @needs_program("c++")
    def test_the_installed_project(self):
        subprocess.run(["meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", self.folder], check=True, capture_output=True)
        library, page, completion, settings = (next(self.folder.glob(f"**/{name}")) for name in
                                               ("libgridrec.so", "gridrec.1", "completions/gridrec", "gridrec.pc"))
        exported = self.shell(f"nm -D --defined-only '{library}' | awk '{{print $3}}'").split()
        self.assertEqual(sorted(exported), (ROOT / "tests/driver/symbols.txt").read_text().split())

        shutil.copy(ROOT / "docs/examples/library.c", self.folder)
        prefix = re.search(r"^prefix=(.*)", settings.read_text(), re.MULTILINE)[1]
        settings.write_text(settings.read_text().replace(f"prefix={prefix}", f"prefix={self.folder}{prefix}"))
        for compiler in ("cc", "c++ -x c++"):
            self.assertEqual(self.shell(f"{compiler} -Wall library.c $(pkg-config --cflags --libs gridrec) && ./a.out",
                                        PKG_CONFIG_PATH=str(settings.parent), LD_LIBRARY_PATH=str(library.parent)), EXAMPLE_OUTPUT)

        for command in re.findall(r"^  ([a-z]+)  ", self.out("--help"), re.MULTILINE):
            options = set(re.findall(r"^  (?:-\w, )?(--[a-z-]+)", self.out(command, "--help"), re.MULTILINE))
            offered = self.shell(f". '{completion}'; COMP_WORDS=(gridrec {command} --); COMP_CWORD=2; _gridrec; echo ${{COMPREPLY[@]}}")
            self.assertEqual(set(offered.split()), options)
            self.assertLessEqual(options, set(re.findall(r"--[a-z-]+", page.read_text().replace("\\-", "-"))))
