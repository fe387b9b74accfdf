"""What the second core gives, and one core against release 1.0."""
import os
import random
import re
import subprocess
from collections.abc import Callable
from pathlib import Path

from boards import photograph, text_of
from timing import Bench, Command, milliseconds, print_heading, print_row

ROOT = Path(__file__).resolve().parents[2]
RELEASE = "c661058d79910095cbee70d20b92e9c1eab026b1"
ROUNDS = 9  # the columns differ by less than three rounds can show


def build_release(bench: Bench) -> Path | None:
    """None outside a clone with its history."""
    source = bench.scratch / "release"
    archive = subprocess.run(["git", "-C", ROOT, "archive", "--prefix=release/", RELEASE], capture_output=True)
    if archive.returncode:
        return None
    subprocess.run(["tar", "-x", "-C", bench.scratch], input=archive.stdout, check=True)
    subprocess.run(["meson", "setup", "-Dtests=disabled", source / "build", source], capture_output=True, check=True)
    subprocess.run(["ninja", "-C", source / "build", "gridrec"], capture_output=True, check=True)
    return source / "build/gridrec"


def cores(bench: Bench) -> None:
    def problem(name: str, size: str) -> Callable[[], Path]:
        return lambda: bench.make([bench.gridrec, "gen", name, "--size", size])

    def million(kind: str) -> Path:
        return bench.make([bench.tool("make_input"), kind, "1000", "1000"])

    def written(text: str) -> Path:
        (bench.scratch / "input").write_text(text)
        return bench.scratch / "input"

    rows: list[tuple[str, str, Callable[[], Path]]] = [
        ("jigsaw 500 × 600", "numbers", problem("jigsaw", "500x600")),
        ("jigsaw 1 × 300,000", "numbers", problem("jigsaw", "1x300000")),
        ("jigsaw 3,000 × 3,000", "numbers", problem("jigsaw", "3000x3000")),
        ("ninja 100 × 100", "numbers", problem("ninja", "100x100")),
        ("ninja 3,000 × 3,000", "numbers", problem("ninja", "3000x3000")),
        ("recover a torus of a million", "numbers", lambda: million("torus")),
        ("recover the same, with words as names", "words", lambda: written(re.sub(r"\b(?=\d)", "v", million("torus").read_text()))),
        ("points a million", "reals", lambda: written(text_of(photograph(1000, 1000, random.Random(1))))),
        ("mesh a million quads, from OBJ", "words", lambda: million("quads")),
    ]
    release = build_release(bench)
    one_core: Command = ["taskset", "-c", str(min(os.sched_getaffinity(0)))]
    print_heading("input", "floor", "share on all cores", "on one core", "release 1.0 on one core")
    for title, tokens, make in rows:
        name, *rest = title.split()
        commands: list[Command] = [[bench.tool("scanf_floor"), tokens], [bench.gridrec, name], [*one_core, bench.gridrec, name]]
        if release and name != "points":
            commands.append([*one_core, release, name])
        # Whoever runs first waits for a virtual machine's host to back its memory again, so that run is left out.
        floor, _, shared, alone, *old = bench.compare(commands[:2] + commands[1:], make(), ROUNDS)
        print_row(f"`{name}` {' '.join(rest)}", milliseconds(floor), f"{shared.share:.2f}", f"{alone.share:.2f}",
                  f"{old[0].share:.2f}" if old else "")
