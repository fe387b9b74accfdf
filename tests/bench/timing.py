"""Whole-process timings, taken in turn so that a busy machine slows all rivals alike."""
import os
import statistics
import subprocess
from dataclasses import dataclass
from pathlib import Path

Command = list[str | Path]

SECONDS_PER_ROW = 2.0
LEAST_ROUNDS, MOST_ROUNDS = 3, 201
SHARES = "floor", "gridrec", "share", "on one core", "gridrec's peak"


@dataclass
class Figures:
    seconds: float
    share: float  # of the first command's time
    peak_bytes: int


@dataclass
class Bench:
    build: Path
    scratch: Path

    @property
    def gridrec(self) -> Path:
        return self.build / "gridrec"

    def tool(self, name: str) -> Path:
        return self.build / "tests" / name

    def make(self, command: Command, name: str = "input") -> Path:
        path = self.scratch / name
        with path.open("wb") as out:
            subprocess.run(command, stdout=out, check=True)
        return path

    def run_once(self, command: Command, source: Path) -> tuple[float, int]:
        with source.open("rb") as stdin:
            report = subprocess.run([self.tool("measure"), *command], stdin=stdin, capture_output=True,
                                    check=True, text=True)
        seconds, kibibytes, status = report.stdout.split()
        if status != "0":
            raise RuntimeError(f"{command} ended with status {status}: {report.stderr}")
        return float(seconds), 1024 * int(kibibytes)

    def compare(self, commands: list[Command], source: Path, least_rounds: int = LEAST_ROUNDS) -> list[Figures]:
        """Medians for each command; the first is the yardstick."""
        rounds: list[list[tuple[float, int]]] = []
        spent = 0.0
        while len(rounds) < least_rounds or (spent < SECONDS_PER_ROW and len(rounds) < MOST_ROUNDS):
            runs = [self.run_once(commands[0], source)]
            # Whoever runs next waits for a virtual machine's host to back its memory again, so that run is left out.
            for command in commands[1:2]:
                self.run_once(command, source)
            rounds.append(runs + [self.run_once(command, source) for command in commands[1:]])
            spent += sum(seconds for seconds, _ in rounds[-1])
        medians = [statistics.median(runs[i][0] for runs in rounds) for i in range(len(commands))]
        return [Figures(median, median / medians[0], max(runs[i][1] for runs in rounds)) for i, median in enumerate(medians)]

    def print_shares(self, title: str, tokens: str, command: str, source: Path, count: int, thing: str = "cell") -> None:
        """A row under SHARES."""
        ours: Command = [self.gridrec, command]
        one_core: Command = ["taskset", "-c", str(min(os.sched_getaffinity(0))), *ours]
        floor, shared, alone = self.compare([[self.tool("scanf_floor"), tokens], ours, one_core], source)
        print_row(title, milliseconds(floor), milliseconds(shared), f"{shared.share:.2f}", f"{alone.share:.2f}",
                  memory(shared, count, thing))


def print_heading(*titles: str) -> None:
    print()
    print_row(*titles)
    print("|" + "---|" * len(titles))


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def milliseconds(figures: Figures) -> str:
    value = 1000 * figures.seconds
    return f"{value:,.0f} ms" if value >= 10 else f"{value:.1f} ms"


def memory(figures: Figures, count: int, thing: str = "cell") -> str:
    return f"{figures.peak_bytes / 2**20:,.0f} MiB, {figures.peak_bytes / count:.0f} B a {thing}"
