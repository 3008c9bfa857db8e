"""Measure the README's figures. Needs Unix and the package installed.

Usage: .venv/bin/python .ci/bench.py [PART ...]
"""

import os
import random
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import click

from scoundrel import Game

SCOUNDREL = str(Path(sysconfig.get_path("scripts"), "scoundrel"))


def seconds(*command: str, stdin: Path = Path(os.devnull)) -> float:
    with stdin.open() as file:
        began = time.perf_counter()
        subprocess.run(command, stdin=file, stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter() - began


def medians(*timers: Callable[[], float], runs: int = 100) -> list[float]:
    """Take turns, so that a busy moment slows every timer alike."""
    rounds = [[timer() for timer in timers] for _ in range(runs)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def random_game(seed: int, chance: random.Random) -> Game:
    game = Game.deal(str(seed))
    while not game.over:
        game = game.play(chance.choice(game.legal_moves()))
    return game


def bench_start(scratch: Path) -> None:
    bare, game = medians(
        lambda: seconds(sys.executable, "-c", "import click"), lambda: seconds(SCOUNDREL)
    )
    print(f"first room {game * 1000:.1f} ms, import click {bare * 1000:.1f} ms: {game / bare:.2f}x")


def bench_engine(scratch: Path) -> None:
    chance = random.Random(0)
    began = time.perf_counter()
    moves = sum(len(random_game(seed, chance).moves) for seed in range(30_000))
    print(f"engine: {moves / (time.perf_counter() - began):,.0f} random moves a second")


# A child's peak memory includes its parent's at the fork, so the parent must be small.
PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[2:], check=True)
open(sys.argv[1], "w").write(str(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss))
"""


def megabytes(max_rss: int) -> float:
    return max_rss / (2**20 if sys.platform == "darwin" else 2**10)


def bench_pipe(scratch: Path) -> None:
    chance, moves, peak = random.Random(0), scratch / "moves.txt", scratch / "peak"
    for count in (1_000, 10_000):
        games = (random_game(seed, chance) for seed in range(count))
        moves.write_text("".join(f"seed {g.seed}\n{' '.join(map(str, g.moves))}\n" for g in games))
        took = seconds(sys.executable, "-c", PEAK, str(peak), SCOUNDREL, stdin=moves)
        print(f"{count:,} piped games: {took:.2f} s, {megabytes(int(peak.read_text())):.1f} MB")


PARTS = {"start": bench_start, "engine": bench_engine, "pipe": bench_pipe}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    # An installed program starts from cached bytecode.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for part in parts or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["SCOUNDREL_HOME"] = str(Path(scratch, "saves"))
            PARTS[part](Path(scratch))


if __name__ == "__main__":
    main()
