"""The package as pip would install it, put together from the source and the build's extension."""
import os
import shutil
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from harness import GRIDREC, ROOT

FOLDER = tempfile.TemporaryDirectory()
PACKAGE = Path(FOLDER.name) / "gridrec"
shutil.copytree(ROOT / "src/python/gridrec", PACKAGE)
shutil.copy(next((Path(GRIDREC).parent / "src/python").glob("_core.*.so")), PACKAGE)
sys.path.insert(0, FOLDER.name)

ENVIRONMENT = {**os.environ, "PYTHONPATH": FOLDER.name}
gridrec = import_module("gridrec")


def grid_edges(rows, columns):
    return [(at, at + step) for at in range(rows * columns) for step in (1, columns)
            if ((at + 1) % columns if step == 1 else at + columns < rows * columns)]
