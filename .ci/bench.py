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
WIN = b"""seed 7
f1 f4 h3 w1 w2 w4 w3 w1 w2 flee w1 h3 w4 w3 f4 h2 flee f4 f3 h2 flee w1 w4 w3 flee w2 w4 w1 flee
h3 w4 w2 flee h3 w2 w1 flee w4 w1 w3 flee w4 h1 h2 flee h4 w3 w2 w3 w2 w1 w1 w4
"""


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


def fill_with_wins(folder: Path, count: int) -> None:
    """Save one won game through the real command, and copy it."""
    env = {**os.environ, "SCOUNDREL_HOME": str(folder)}
    subprocess.run([SCOUNDREL, "--resume"], input=WIN, env=env, capture_output=True, check=True)
    [save] = folder.iterdir()
    for number in range(1, count):
        save.with_stem(f"{save.stem}-{number}").write_bytes(save.read_bytes())


def bench_saves(scratch: Path) -> None:
    def timer(count: int, *options: str) -> Callable[[], float]:
        return lambda: seconds("env", f"SCOUNDREL_HOME={scratch / str(count)}", SCOUNDREL, *options)

    for count in (1_000, 10_000):
        fill_with_wins(scratch / str(count), count)
        print(f"stats of {count:,} wins: {medians(timer(count, 'stats'), runs=3)[0]:.2f} s")
    for option in ("--daily", "--resume"):
        none, many = medians(timer(0, option), timer(1_000, option), runs=50)
        print(f"{option} with 1,000 saves: {many / none:.2f}x its time with none")


PARTS = {"start": bench_start, "engine": bench_engine, "pipe": bench_pipe, "saves": bench_saves}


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
