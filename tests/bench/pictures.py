"""The tables of `picture`: what it restores of each kind of picture, and its time."""
import json
import random
import subprocess
import sys
from pathlib import Path

from timing import Bench, memory, milliseconds, print_heading, print_row

sys.path.append(str(Path(__file__).resolve().parents[1] / "cli"))
SEEDS = range(10)


def pictures(bench: Bench) -> None:
    """It is told the tiles' size. A picture that is refused counts as not restored."""
    from images import KINDS, Puzzle

    path = bench.scratch / "shuffled.png"
    print_heading("kind", "tile", "restored", "sure", "wrong among the sure")
    for kind, draw in KINDS.items():
        for tile in (28, 64):
            joints, total = [], 0
            for seed in SEEDS:
                chance = random.Random(f"{kind} {seed}")
                puzzle = Puzzle.cut(draw(448, 896, chance), (tile, tile), chance)
                puzzle.image().save(path, compress_level=1)
                done = subprocess.run([bench.gridrec, "picture", path, "--tile", str(tile), "--format", "json"], capture_output=True)
                joints += [] if done.returncode == 1 else puzzle.joints(json.loads(done.stdout))
                total += 2 * len(puzzle.tiles) - sum(puzzle.shape)
            sure = [right for right, is_sure in joints if is_sure]
            print_row(kind, str(tile), f"{sum(right for right, _ in joints) / total:.0%}", f"{len(sure) / total:.0%}",
                      f"{sure.count(False)} of {len(sure):,}")


def picture_speed(bench: Bench) -> None:
    from images import Puzzle, painting

    path, chance = bench.scratch / "shuffled.png", random.Random(1)
    print_heading("tiles of 28 pixels", "gridrec", "peak")
    for side, turned in ((20, False), (60, False), (60, True), (160, False)):
        Puzzle.cut(painting(28 * side, 28 * side, chance), (28, 28), chance, turned).image().save(path, compress_level=1)
        ours, = bench.compare([[bench.gridrec, "picture", "--quiet"]], path)
        print_row(f"{side ** 2:,}{', turned' * turned}", milliseconds(ours), memory(ours, side ** 2, "tile"))
