"""Measure the figures that README.md, beside this file, reports.

Name the PARTS to run, or name none to run them all. Running them all takes a long time, most of it
in the parts `hint` and `trend`. This script needs Unix, and the package must be installed.
"""

import json
import math
import os
import random
import resource
import shutil
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import timedelta
from functools import partial
from itertools import chain, permutations, product
from multiprocessing import Pool
from operator import le
from pathlib import Path
from subprocess import DEVNULL
from typing import NamedTuple, TypeVar

import click
from players import (
    VICES,
    has_fled,
    learners_game,
    learners_play,
    luck_of_draw,
    slipping_game,
    strategy_game,
    strategy_play,
)

import scoundrel
from scoundrel import Game

T = TypeVar("T")
SCOUNDREL = str(Path(sysconfig.get_path("scripts"), "scoundrel"))
LAST_RELEASE = "e4768ac"  # the commit that the parts `release` and `same` compare against
RELEASE_1_6_0 = "bb87a5a"  # the target for `resume` is set against this release
REPOSITORY = Path(__file__).parent.parent
WINNING_MOVES = b"""seed 7
f1 f4 h3 w1 w2 w4 w3 w1 w2 flee w1 h3 w4 w3 f4 h2 flee f4 f3 h2 flee w1 w4 w3 flee w2 w4 w1 flee
h3 w4 w2 flee h3 w2 w1 flee w4 w1 w3 flee w4 h1 h2 flee h4 w3 w2 w3 w2 w1 w1 w4
"""


def time_command(*command: str, stdin: Path = Path(os.devnull)) -> float:
    """Run `command` with the file `stdin` as its input, and return the seconds that it took."""
    with stdin.open() as file:
        began = time.perf_counter()
        subprocess.run(command, stdin=file, stdout=DEVNULL, stderr=DEVNULL, check=True)
        return time.perf_counter() - began


def median_times(*timers: Callable[[], float], runs: int = 100) -> list[float]:
    """Return the median result of each of `timers`, over `runs` calls of each.

    The timers take turns, so that a busy moment on the machine slows them all alike.
    """
    rounds = [[timer() for timer in timers] for _ in range(runs)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def random_game(seed: int, rng: random.Random) -> Game:
    """Return the deal `seed`, played to its end with legal moves that `rng` picks."""
    game = Game.deal(str(seed))
    while not game.over:
        game = game.play(rng.choice(game.legal_moves()))
    return game


def bench_start(scratch: Path) -> None:
    """Measure the time to show the first room, against a Python run that only imports click."""
    click_time, room_time = median_times(
        lambda: time_command(sys.executable, "-c", "import click"), lambda: time_command(SCOUNDREL)
    )
    ratio = room_time / click_time
    print(
        f"first room {room_time * 1000:.1f} ms, "
        f"import click {click_time * 1000:.1f} ms: {ratio:.2f}x"
    )


def engine_rate() -> float:
    """Play 4,000 random games, and return the number of moves per second."""
    rng = random.Random(0)
    began = time.perf_counter()
    moves = sum(len(random_game(seed, rng).moves) for seed in range(4_000))
    return moves / (time.perf_counter() - began)


def bench_engine(scratch: Path) -> None:
    """Measure how many random moves the engine plays per second, including the dealing."""
    rate = statistics.median(engine_rate() for _ in range(15))
    print(f"engine: median {rate:,.0f} random moves a second")


# This script runs the command in argv[2:], and writes that command's peak memory to the file
# argv[1]. A child's peak includes its parent's memory at the fork, so the parent must be a small
# process like this one.
PEAK_MEMORY_SCRIPT = """
import resource, subprocess, sys
subprocess.run(sys.argv[2:], check=True)
open(sys.argv[1], "w").write(str(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss))
"""


def megabytes(max_rss: int) -> float:
    """Convert `max_rss` to megabytes. macOS reports it in bytes, and Linux in kilobytes."""
    return max_rss / (2**20 if sys.platform == "darwin" else 2**10)


def bench_pipe(scratch: Path) -> None:
    """Measure the time and peak memory of piping 1,000 and 10,000 random games to the command."""
    rng = random.Random(0)
    moves, peak_file = scratch / "moves.txt", scratch / "peak"
    for count in (1_000, 10_000):
        games = (random_game(seed, rng) for seed in range(count))
        moves.write_text("".join(f"seed {g.seed}\n{' '.join(map(str, g.moves))}\n" for g in games))
        took = time_command(
            sys.executable, "-c", PEAK_MEMORY_SCRIPT, str(peak_file), SCOUNDREL, stdin=moves
        )
        memory = megabytes(int(peak_file.read_text()))
        print(f"{count:,} piped games: {took:.2f} s, {memory:.1f} MB")


def fill_with_saves(folder: Path, count: int, moves: bytes = WINNING_MOVES) -> None:
    """Fill `folder` with `count` saves of the game in `moves`.

    The real command writes the first save. The others have the same contents, under names with
    other times and seeds. Each of them replays in full, so a command that reads a save needlessly
    pays the full time for it.
    """
    env = {**os.environ, "SCOUNDREL_HOME": str(folder)}
    subprocess.run([SCOUNDREL, "--resume"], input=moves, env=env, capture_output=True, check=True)
    [save] = folder.iterdir()
    for number in range(1, count):
        name = scoundrel.save_name(scoundrel.EPOCH + timedelta(minutes=number), f"xx{number}")
        (folder / name).write_bytes(save.read_bytes())
    save.touch()  # the game played last must be the one save whose name matches its seed


def time_at_terminal(home: Path, typed: str, *options: str) -> float:
    """Run the command with `options` on a pseudo-terminal, and return the seconds that it took.

    `typed` is the command's input, and `home` is its folder of saves.
    """
    controller, terminal = os.openpty()
    os.write(controller, f"{typed}\n".encode())
    env = {**os.environ, "SCOUNDREL_HOME": str(home)}
    began = time.perf_counter()
    subprocess.run([SCOUNDREL, *options], stdin=terminal, stdout=DEVNULL, env=env, check=True)
    os.close(controller)
    os.close(terminal)
    return time.perf_counter() - began


def bench_saves(scratch: Path) -> None:
    """Measure how a large folder of saves slows `stats` and each way to start a game."""

    def timer(folder: int | str, typed: str, *options: str) -> Callable[[], float]:
        return lambda: time_at_terminal(scratch / str(folder), f"{typed}; quit", *options)

    for count in (1_000, 10_000):
        fill_with_saves(scratch / str(count), count)
        [took] = median_times(timer(count, "stats"), runs=3)
        print(f"stats of {count:,} wins: {took:.2f} s")
    # A start is slowest if the last game is unfinished, because its seed's saves are read too.
    fill_with_saves(scratch / "unfinished", 1_000, WINNING_MOVES.removesuffix(b" w4\n"))
    none, many = median_times(timer("none", ""), timer("unfinished", ""), runs=50)
    print(f"a start with 1,000 unfinished saves: {many / none:.2f}x its time with none")
    for typed, *options in [[""], ["", "--resume"], ["", "--daily"], ["resume 7\n"], ["seed 7"]]:
        none, many = median_times(
            timer("none", typed, *options), timer(1_000, typed, *options), runs=50
        )
        way = " ".join(options) or typed.strip() or "a start"
        print(f"{way} with 1,000 saves: {many / none:.2f}x its time with none")


def bench_copies(scratch: Path) -> None:
    """Measure how much a sync tool's copies of the saves slow down play.

    The task is to play 20 new games in a folder of 450 saves. It is timed with and without a copy
    of each save.
    """
    rng = random.Random(0)
    for name in ("plain", "synced"):
        write_saves(scratch / name, [random_game(seed, random.Random(0)) for seed in range(450)])
    for save in list((scratch / "synced").iterdir()):
        shutil.copy(save, save.with_stem(f"{save.stem} (1)"))

    def timer(name: str) -> float:
        ends = (random_game(rng.randrange(10**8), rng) for _ in range(20))
        lines = [f"seed {end.seed}; {scoundrel.names(end.moves)}" for end in ends]
        return time_at_terminal(scratch / name, "\n".join([*lines, "quit"]))

    plain, synced = median_times(partial(timer, "plain"), partial(timer, "synced"), runs=5)
    print(f"play with a copy of each of 450 saves: {synced / plain:.2f}x its time with none")


def time_tab(home: Path, typed: bytes, completion: bytes) -> float:
    """Return the seconds from pressing Tab in a running game until `completion` appears.

    `typed` is the text that is typed before Tab, and `home` is the game's folder of saves.
    """
    controller, terminal = os.openpty()
    env = {**os.environ, "SCOUNDREL_HOME": str(home), "TERM": "xterm"}

    def wait_for(text: bytes) -> None:
        """Read the game's output until it ends with `text`."""
        seen = b""
        while not seen.endswith(text):
            seen += os.read(controller, 4096)

    with subprocess.Popen([SCOUNDREL], stdin=terminal, stdout=terminal, env=env) as process:
        wait_for(b"\n> ")
        os.write(controller, typed)
        wait_for(typed)
        began = time.perf_counter()
        os.write(controller, b"\t")
        wait_for(completion)
        took = time.perf_counter() - began
        process.kill()
    os.close(controller)
    os.close(terminal)
    return took


def bench_tab(scratch: Path) -> None:
    """Measure how long Tab takes to complete a seed after `resume`, with 1,000 saves.

    Every seed begins with "xx", so Tab must go through them all to find their common prefix.
    """
    write_saves(scratch / "saves", [Game.deal(f"xx{seed}").play("flee") for seed in range(1_000)])
    times = [time_tab(scratch / "saves", b"resume x", b"x") for _ in range(30)]
    median, worst = statistics.median(times) * 1000, max(times) * 1000
    print(f"Tab with 1,000 saves: median {median:.0f} ms, worst {worst:.0f} ms")


def bench_share(scratch: Path) -> None:
    """Measure the time of `share`, against a review plus the coach's game on the same deal.

    Each of the three is timed with empty caches.
    """
    rng = random.Random(0)
    times, ratios = [], []
    for seed in range(1, 21):
        end = random_game(seed, rng)
        times.append(time_uncached(end, "share"))
        review = time_uncached(end, "review")
        clear_caches()
        _, coach = timed(scoundrel.played_by_hint, Game.deal(seed))
        ratios.append(times[-1] / (review + coach))
    print(f"share: median {statistics.median(times):.1f} s, worst {max(times):.1f} s")
    print(f"  median {statistics.median(ratios):.2f}x a review and the coach's game together")


def parallel_map(function: Callable[[str], T], seeds: list[str]) -> list[T]:
    """Return `function(seed)` for each of `seeds`, using every core and showing a progress bar."""
    with Pool() as pool:
        results = pool.imap(function, seeds)
        with click.progressbar(results, len(seeds), show_pos=True, file=sys.stderr) as progress:
            return list(progress)


def timed(function: Callable[[Game], T], game: Game) -> tuple[T, float]:
    """Return the result of `function(game)`, and the seconds that the call took."""
    began = time.perf_counter()
    result = function(game)
    return result, time.perf_counter() - began


def timing_summary(times: list[float]) -> str:
    """Return the median, 99th percentile and maximum of `times` as text. `times` is in seconds."""
    median = statistics.median(times)
    p99 = statistics.quantiles(times, n=100)[-1]
    worst = max(times)
    return f"median {median * 1000:.0f} ms, 99th percentile {p99:.2f} s, worst {worst:.2f} s"


def solve_deal(seed: str) -> tuple[bool, float, int]:
    """Solve the deal `seed`, and return `(can be won, seconds taken, peak memory)`.

    The peak memory is that of this process. Raise AssertionError if the solver's moves do not win.
    """
    moves, took = timed(scoundrel.solve, Game.deal(seed))
    if moves and not Game.deal(seed).play(*moves).won:
        raise AssertionError(f"The line for seed {seed} does not win.")
    return bool(moves), took, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def bench_solve(scratch: Path) -> None:
    """Measure the solver's time and memory on 1,000 deals, and list those that cannot be won."""
    seeds = [str(seed) for seed in range(1, 1001)]
    winnable, times, peaks = zip(*parallel_map(solve_deal, seeds), strict=True)
    print(f"solve: {timing_summary(list(times))}, {megabytes(max(peaks)):.0f} MB")
    print("cannot be won:", *(seed for seed, won in zip(seeds, winnable, strict=True) if not won))


class HintGame(NamedTuple):
    """Records how a game went when every play followed the hint."""

    won: bool
    luck: float  # the sum of `luck_of_draw` over the game
    hints: list[tuple[float, float]]  # for each room: the hint's chance, and the luck so far


def follow_hints(rules: str, seed: str) -> HintGame:
    """Play the deal `seed` under `rules` by the hint, and return the record of that game."""
    game = Game.deal(seed, rules)
    luck = 0.0
    hints = []
    while not game.over:
        best, *_ = scoundrel.best_plays(game)
        hints.append((best.chance, luck))
        luck += luck_of_draw(best)
        game = best.after
    return HintGame(game.won, luck, hints)


def mean_with_error(results: Sequence[float]) -> str:
    """Return the mean of `results` and its standard error, as text in percent."""
    error = statistics.stdev(results) / math.sqrt(len(results))
    return f"{statistics.mean(results):.1%} (standard error {error:.1%})"


def report_strength(rules: str, deals: int) -> None:
    """Print the hint's win rate on the first `deals` seeds under `rules`, and its calibration.

    For the calibration, the rooms are sorted into five bins by the chance that the hint gave. The
    mean chance in each bin is printed beside the share of its rooms that led to a win.
    """
    # These seeds are held out: fit.py shuffles its own games, or uses seeds that begin with "fit-".
    games = parallel_map(partial(follow_hints, rules), [str(seed + 1) for seed in range(deals)])
    wins = [game.won for game in games]
    wins_less_luck = [game.won - game.luck for game in games]
    print(f"hint, {deals:,} {rules} deals: wins {mean_with_error(wins)}")
    print(f"  with the luck taken out, {mean_with_error(wins_less_luck)}")
    hints = [
        (predicted, game.won, game.won - game.luck + luck_before)
        for game in games
        for predicted, luck_before in game.hints
    ]
    for bin_index in range(5):
        in_bin = [hint for hint in hints if min(int(hint[0] * 5), 4) == bin_index]
        mean_predicted, won, won_less_luck = map(statistics.mean, zip(*in_bin, strict=True))
        print(
            f"  {len(in_bin):>6,} rooms said {mean_predicted:.1%}: "
            f"won {won:.1%}, less luck {won_less_luck:.1%}"
        )


def bench_hint(scratch: Path) -> None:
    """Measure the hint's win rate and calibration under both sets of rules."""
    report_strength("strict", 1_000)
    report_strength("original", 300)


def misrated_pairs(seed: str) -> list[bool]:
    """Return, for each pair of plays of which one dominates, whether the worse is rated higher.

    The plays come from the rooms of a learner's game on the deal `seed`. One play dominates another
    if it keeps the same cards, and leaves a hero that is better in some way and worse in none. A
    difference of up to `scoundrel.ABOUT_EQUAL` does not count as higher.
    """
    pairs = []
    for game in scoundrel.history_of(learners_game(seed, noise=1))[:-1]:
        if all(game.room) and len(game.dungeon) > scoundrel.ENDGAME:
            ways = (after for after in scoundrel.ways_out(game) if after.health > 0)
            plays = (scoundrel.judged(game, after.moves[len(game.moves) :]) for after in ways)
            chances = {(play.kept, play.after.hero): play.chance for play in plays}
            for worse, better in permutations(chances, 2):
                if worse[0] == better[0] and all(map(le, worse[1], better[1])):
                    pairs.append(chances[worse] - chances[better] > scoundrel.ABOUT_EQUAL)
    return pairs


def bench_order(scratch: Path) -> None:
    """Measure how often the coach rates a play above another play that dominates it."""
    pairs = [*chain(*parallel_map(misrated_pairs, [f"order-{number}" for number in range(100)]))]
    print(f"the worse play is rated over a point higher in {sum(pairs)} of {len(pairs):,} pairs")


def clear_caches() -> None:
    """Clear every `lru_cache` in `scoundrel`, so that no earlier search speeds up the next."""
    for cached in vars(scoundrel).values():
        if hasattr(cached, "cache_clear"):
            cached.cache_clear()


def time_uncached(game: Game, line: str) -> float:
    """Return the seconds that the commands in `line` take in `game`, starting with empty caches."""
    clear_caches()
    attempt = scoundrel.Attempt([Game.deal(game.seed, game.rules) if game.moves else game])
    attempt.go_to(game.moves)
    sitting = scoundrel.Sitting(hand=scoundrel.Hand(attempt))
    _, took = timed(lambda _: list(sitting.obey(line)), game)
    return took


def bench_why(scratch: Path) -> None:
    """Measure the time of `hint`, `why` and `why MOVE` in each room of ten games.

    The games follow the hint.
    """
    games = [Game.deal(seed) for seed in range(1, 11)]
    for game in games:  # the loop appends each next room, so it visits every room of each game
        after = game.play(*scoundrel.hint(game).plan)
        if not after.over:
            games.append(after)
    for line in ("hint", "why", "why {}"):
        times = [time_uncached(game, line.format(game.legal_moves()[0])) for game in games]
        print(f"{line.format('MOVE')}: {timing_summary(times)}")


def bench_tutor(scratch: Path) -> None:
    """Measure the time that the tutor adds to a room, against the time of a hint in that room.

    The rooms are those of ten learners' games.
    """
    ratios = []
    total_added = total_hint = 0.0
    for end in (learners_game(f"tutor-{number}", noise=1) for number in range(10)):
        game = Game.deal(end.seed)
        for moves in scoundrel.by_room(end.moves):
            line = scoundrel.names(moves)
            added = time_uncached(game, f"tutor; {line}") - time_uncached(game, line)
            hint_time = time_uncached(game, "hint")
            ratios.append(added / hint_time)
            total_added += added
            total_hint += hint_time
            game = game.play(*moves)
    overall = total_added / total_hint
    print(f"the tutor adds {overall:.2f}x a hint; median {statistics.median(ratios):.2f}x")


class PuzzleTrial(NamedTuple):
    """Describes one puzzle, and how the learners did on it."""

    level: int
    is_to_flee: bool  # whether the best play is to flee
    is_late: bool  # whether fewer than eight cards are unseen
    # Whether the coach would accept a fatal play, or the wrong choice between fleeing and staying.
    has_loophole: bool
    # For each noise, a pair for each try: whether the try was right, and whether it stayed.
    tries: dict[float, list[tuple[bool, bool]]]


def try_puzzle(name: str) -> PuzzleTrial:
    """Let a learner at each of NOISES try the puzzle `name` ten times, and return the results."""
    puzzle = scoundrel.puzzle_named(name)
    rng = random.Random(name)
    room = scoundrel.trap_of(puzzle, scoundrel.RULES["strict"]).made.game
    is_to_flee = scoundrel.hint(room).move == scoundrel.FLEE

    def is_right(after: Game) -> bool:
        return scoundrel.turn_of(room, after.moves[len(room.moves) :]).is_right

    ways = scoundrel.ways_out(room)
    wrong = [after for after in ways if after.over or has_fled(after) != is_to_flee]
    plays = {noise: [learners_play(room, noise, rng) for _ in range(10)] for noise in NOISES}
    tries = {noise: [(is_right(way), not has_fled(way)) for way in plays[noise]] for noise in plays}
    is_late = len(room.unseen) < 8
    has_loophole = any(map(is_right, wrong))
    return PuzzleTrial(puzzle.level, is_to_flee, is_late, has_loophole, tries)


def report_settling(noise: float, puzzles: list[PuzzleTrial]) -> None:
    """Print the level at which learners with `noise` settle, and how often they are right.

    Each of 200 learners answers 200 puzzles, sampled from `puzzles` at the learner's current level.
    Only each learner's last 100 answers count as settled.
    """
    rng = random.Random(0)
    settled: list[scoundrel.Answer] = []
    rights: dict[int, list[bool]] = {}
    for puzzle in puzzles:
        rights.setdefault(puzzle.level, []).extend(right for right, _ in puzzle.tries[noise])
    for _ in range(200):
        answers: list[scoundrel.Answer] = []
        for _ in range(200):
            level = scoundrel.level_after(answers)
            answers.append(scoundrel.Answer(0, "", level, "", "", 0, rng.choice(rights[level])))
        settled += answers[100:]
    by_level = " ".join(f"{statistics.mean(rights[level]):.0%}" for level in sorted(rights))
    mean_level = statistics.mean(answer.level for answer in settled)
    share = statistics.mean(answer.is_right for answer in settled)
    print(f"  noise {noise}: right by level {by_level}; settles at {mean_level:.1f}, {share:.0%}")


def bench_levels(scratch: Path) -> None:
    """Measure how hard each level of puzzle is for learners, and at which level they settle.

    Also print the mix of puzzles, and how many of them accept a play that should be wrong.
    """
    puzzles = parallel_map(try_puzzle, [str(name) for name in range(600)])
    to_flee = statistics.mean(puzzle.is_to_flee for puzzle in puzzles)
    late = statistics.mean(puzzle.is_late for puzzle in puzzles)
    loopholes = sum(puzzle.has_loophole for puzzle in puzzles)
    print(f"{len(puzzles)} puzzles: {to_flee:.0%} to flee, {late:.0%} late, {loopholes} loopholes")
    for noise in NOISES:
        report_settling(noise, puzzles)
    misses = [
        stays and not puzzle.is_to_flee
        for puzzle in puzzles
        for is_right, stays in puzzle.tries[1]
        if not is_right
    ]
    print(f"  at noise 1, {statistics.mean(misses):.0%} of the misses are a wrong way of staying")


def bench_puzzle(scratch: Path) -> None:
    """Measure the time to make a puzzle of each level, with empty caches."""
    times: dict[int, list[float]] = {}
    for puzzle in map(scoundrel.puzzle_named, map(str, range(6, 1_006))):
        took = time_uncached(Game.deal("7"), f"puzzle {puzzle.name}")
        times.setdefault(puzzle.level, []).append(took)
    for level in sorted(times):
        print(f"level {level}, {len(times[level])} puzzles: {timing_summary(times[level])}")


def bench_answers(scratch: Path) -> None:
    """Measure the time that 100,000 stored answers add to `look`, `puzzle` and `progress`.

    Each answer is to a different room, which lies as far into a game as a real puzzle's room does.
    """
    rng = random.Random(0)
    lines = []
    moves = scoundrel.names(learners_game("7", LOW_NOISE).moves[:30])
    for number in range(100_000):
        room = f"strict puzzle-{number:010} {moves}"
        is_right = rng.random() < 0.75
        answer = scoundrel.Answer(number, f"{number:08}", 3, room, "flee", 0.1, is_right)
        lines.append(f"{scoundrel.answer_line(answer)}\n")
    (scratch / "many").mkdir()
    (scratch / "many" / scoundrel.ANSWERS.name).write_text("".join(lines))
    for typed in ("look", "puzzle 12", "progress"):
        timers = [partial(time_at_terminal, scratch / home) for home in ("none", "many")]
        none, many = median_times(*(partial(timer, f"{typed}; quit") for timer in timers), runs=15)
        print(f"{typed} with 100,000 answers: {many - none:+.2f} s")


def bench_endgame(scratch: Path) -> None:
    """Measure the time of an exact hint in the slowest kind of endgame.

    In these positions no room has been fled yet. The hero is also strong, so few sequences of moves
    end early in death.
    """
    times = []
    for seed in range(1, 61):
        game = Game.deal(seed, ("strict", "original")[seed % 2])
        weapon = next(card for card in game.dungeon[::-1] if card.kind == "weapon")
        dungeon = game.dungeon[: scoundrel.ENDGAME]
        times.append(time_uncached(replace(game, dungeon=dungeon, weapon=weapon), "hint"))
    print(f"exact hint: median {statistics.median(times):.1f} s, worst {max(times):.1f} s")


def casual_game(seed: str) -> Game:
    """Return the deal `seed`, played by a player who follows the hint but slips in 15% of rooms."""
    return slipping_game(seed, 0.15)


def time_review(seed: str) -> float:
    """Return the seconds that `scoundrel review` takes on a casual game of the deal `seed`."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "game.txt").write_text(scoundrel.move_file(casual_game(seed)))
        return time_command(SCOUNDREL, "review", str(Path(folder, "game.txt")))


def bench_review(scratch: Path) -> None:
    """Measure the time of `scoundrel review` on 100 casual games."""
    times = parallel_map(time_review, [str(seed) for seed in range(1, 101)])
    print(f"review: median {statistics.median(times):.1f} s, worst {max(times):.1f} s")


LOW_NOISE = 0.2  # so low that a vice, if the learner has one, is the only big fault
NOISES = (4, 2, 1, LOW_NOISE)  # the learners' skills, worst first
SLIP_RATES = (0.5, 0.35, 0.2, 0.05)  # the slipping players' skills, worst first
HISTORIES = 5_000  # how many are sampled for each figure; a history is one player's list of games


def note_of_game(player: Callable[[str], Game], seed: str) -> scoundrel.Note:
    """Return the coach's note on the game that `player` plays on the deal `seed`."""
    return scoundrel.note_of(scoundrel.reviewed(player(seed)))


def report_trends(name: str, players: dict[float, Callable[[str], Game]]) -> None:
    """Print how often `progress` would tell each of `players` that it is getting better or worse.

    `players` maps each skill to a function that plays a seed at that skill, worst first. `name`
    says what the skill measures. Each player plays 150 games, and the histories are sampled from
    those games.
    """
    notes = {}
    rng = random.Random(0)
    for skill_index, (skill, player) in enumerate(players.items()):
        seeds = [f"trend-{name}-{skill_index}-{number}" for number in range(150)]
        notes[skill] = parallel_map(partial(note_of_game, player), seeds)
        given = statistics.mean(note.given for note in notes[skill])
        accuracy = scoundrel.accuracy_of(notes[skill])
        print(f"{name} {skill}: accuracy {accuracy:.0%}, gives away {100 * given:.0f}")

    def report(label: str, skills: Sequence[float], game_count: int) -> None:
        """Print the share of histories of `game_count` games that get each trend.

        Each history is split evenly among `skills`, in their order.
        """
        trends: Counter[str] = Counter()
        for _ in range(HISTORIES):
            periods = [rng.choices(notes[skill], k=game_count // len(skills)) for skill in skills]
            trends[scoundrel.trend_of([*chain(*periods)])] += 1
        better, worse = (trends[trend] / HISTORIES for trend in ("better", "worse"))
        print(f"  {label}, {game_count} games: better {better:.1%}, worse {worse:.1%}")

    for skill, games in product(players, (10, 40)):
        report(f"steady at {skill}", [skill], games)
    report("climbing by steps", list(players), 40)


def bench_trend(scratch: Path) -> None:
    """Measure how often `progress` reports a trend, for steady players and for improving ones."""
    report_trends("noise", {noise: partial(learners_game, noise=noise) for noise in NOISES})
    report_trends(
        "slips",
        {slip_rate: partial(slipping_game, slip_rate=slip_rate) for slip_rate in SLIP_RATES},
    )


def bench_vices(scratch: Path) -> None:
    """Measure how often the first habit that `progress` names is the learner's real vice.

    Each history has 20 games, sampled from 100 that were played with the vice.
    """
    rng = random.Random(0)
    for vice, (_, habit) in VICES.items():
        seeds = [f"vice-{vice.replace(' ', '-')}-{number}" for number in range(100)]
        player = partial(learners_game, noise=LOW_NOISE, vice=vice)
        notes = parallel_map(partial(note_of_game, player), seeds)
        histories = (rng.choices(notes, k=20) for _ in range(HISTORIES))
        named = Counter(next(iter(scoundrel.habits_of(history))) for history in histories)
        print(f"{vice}: {habit} is named first in {named[habit] / HISTORIES:.1%}")


def unexplained_mistakes(noise: float, seed: str) -> list[bool]:
    """Return, for each mistake in a learner's game, whether the coach's reason has no lesson.

    The learner plays the deal `seed` with `noise`.
    """
    mistakes = scoundrel.reviewed(learners_game(seed, noise)).having(scoundrel.MISTAKE)
    return [not turn.reason.lessons for turn in mistakes if turn.reason]


def bench_reasons(scratch: Path) -> None:
    """Measure how many of the learners' mistakes the coach can explain only by its look ahead."""
    for noise_index, noise in enumerate(NOISES):
        seeds = [f"reasons-{noise_index}-{number}" for number in range(60)]
        unexplained = [*chain(*parallel_map(partial(unexplained_mistakes, noise), seeds))]
        count, total = sum(unexplained), len(unexplained)
        print(f"noise {noise}: {count} of {total} mistakes have only a look ahead")


def drills_returned(noise: float, player: str) -> list[bool]:
    """Return, for each drill that a learner misses, whether a later visit sets that drill again.

    The learner plays with `noise`, and the name `player` seeds its games. Each visit is one game
    and two drills. Only the misses of the first 60 visits count. The last 40 visits just give those
    drills their full time to come back.
    """
    os.environ["SCOUNDREL_HOME"] += f"-{player}"
    rng = random.Random(player)
    returned: dict[str, bool] = {}
    for visit in range(60 + scoundrel.RECENT_GAMES):
        end = learners_game(f"{player}-{visit}", noise)
        name = scoundrel.save_name(scoundrel.EPOCH + timedelta(days=visit), end.seed)
        scoundrel.write_atomically(name, scoundrel.move_file(end))
        sitting = scoundrel.Sitting(saving=True, folder=scoundrel.SaveFolder())
        missed_before = set(returned)
        for _ in range(2):
            for reply in sitting.obey("drill"):
                for job in reply.jobs:
                    job()
            drill = sitting.hand.exercise
            if not drill:
                break
            if drill.key in missed_before:
                returned[drill.key] = True
            room = sitting.game
            moves = learners_play(room, noise, rng).moves[len(room.moves) :]
            list(sitting.obey(scoundrel.names(moves)))
            if visit < 60 and sitting.drillbook.marks().ranks[drill.key] != scoundrel.RETIRED:
                returned.setdefault(drill.key, False)
    return list(returned.values())


def bench_drills(scratch: Path) -> None:
    """Measure how many of the drills that learners miss are set again later."""
    for noise_index, noise in enumerate((2, 1)):
        players = [f"drills-{noise_index}-{number}" for number in range(2)]
        returned = [*chain(*parallel_map(partial(drills_returned, noise), players))]
        print(f"noise {noise}: {sum(returned)} of {len(returned)} missed drills came back")


def clear_choices(noise: float, seed: str) -> list[tuple[bool, bool]]:
    """Return whether the coach flees, and whether `help strategy` does, in each clear early room.

    The rooms come from a game that a learner with `noise` plays on the deal `seed`. A room is clear
    if fleeing and staying differ by at least 5 percentage points in the chance of winning. A room
    is early if at least `scoundrel.LATE` cards are unseen.
    """
    choices = []
    for game in scoundrel.history_of(learners_game(seed, noise))[:-1]:
        if game.can_flee and len(game.unseen) >= scoundrel.LATE:
            plans = scoundrel.plans(game)
            [flight] = (plan.chance for plan in plans if plan.move == scoundrel.FLEE)
            stay = max((plan.chance for plan in plans if plan.move != scoundrel.FLEE), default=0)
            if abs(flight - stay) >= scoundrel.BLUNDER:
                choices.append((flight > stay, has_fled(strategy_play(game))))
    return choices


def strategy_wins(rules: str, seed: str) -> bool:
    """Return whether the player of `help strategy` wins the deal `seed` under `rules`."""
    return strategy_game(seed, rules).won


def bench_strategy(scratch: Path) -> None:
    """Measure how often the method of `help strategy` wins, and how often it flees like the coach.

    These seeds are a held-out test set, so never tune the method on them.
    """
    for rules in scoundrel.RULES:
        seeds = [f"method-{number}" for number in range(10_000)]
        wins = parallel_map(partial(strategy_wins, rules), seeds)
        print(f"help strategy wins {mean_with_error(wins)} of {len(wins):,} {rules} deals")
    choices: list[tuple[bool, bool]] = []
    for noise_index, noise in enumerate(NOISES):
        seeds = [f"strategy-{noise_index}-{number}" for number in range(60)]
        choices += chain(*parallel_map(partial(clear_choices, noise), seeds))
    agreed = statistics.mean(coach == page for coach, page in choices)
    print(f"it agrees with the coach in {agreed:.1%} of {len(choices):,} clear early rooms")
    for flees, choice in ((True, "flees"), (False, "stays")):
        agree = [page == coach for coach, page in choices if coach == flees]
        print(f"  in {statistics.mean(agree):.1%} of the {len(agree):,} where the coach {choice}")


def write_saves(folder: Path, games: Sequence[Game]) -> None:
    """Create `folder`, and save each of `games` in it under names that are a minute apart."""
    folder.mkdir()
    for minute, game in enumerate(games):
        name = scoundrel.save_name(scoundrel.EPOCH + timedelta(minutes=minute), game.seed)
        (folder / name).write_text(scoundrel.move_file(game))


# This script reviews each save in the folder argv[1], one after another, in a single process.
REVIEW_EACH_SCRIPT = """
import pathlib, sys, scoundrel
for path in sorted(pathlib.Path(sys.argv[1]).glob("*.txt")):
    scoundrel.review(scoundrel.last_attempt_in(str(path), {}).game)
"""


def bench_progress(scratch: Path) -> None:
    """Measure the time of `progress` before the coach has notes, and once it has them.

    The first run is compared with reviewing the same 40 games one by one, and its peak memory is
    printed too. Later runs of `progress` and `drill` are compared with a plain start. Those runs
    have 10,000 marks, and either 40 or 5,000 saves.
    """
    home, many, peak_file = scratch / "saves", scratch / "many", scratch / "peak"
    games = parallel_map(casual_game, [f"progress-{number}" for number in range(40)])
    write_saves(home, games)

    def first_run() -> float:
        """Delete the coach's notes, and return the seconds that `progress` then takes."""
        (home / scoundrel.NOTES_FILE).unlink(missing_ok=True)
        return time_command(
            sys.executable, "-c", PEAK_MEMORY_SCRIPT, str(peak_file), SCOUNDREL, "progress"
        )

    first, one_by_one = median_times(
        first_run, lambda: time_command(sys.executable, "-c", REVIEW_EACH_SCRIPT, str(home)), runs=3
    )
    memory = megabytes(int(peak_file.read_text()))
    print(f"first progress: {first:.0f} s, {first / one_by_one:.2f}x one by one, {memory:.0f} MB")
    rng = random.Random(0)
    write_saves(many, [*(random_game(seed, rng) for seed in range(4_960)), *games])
    shutil.copy(home / scoundrel.NOTES_FILE, many)
    marks = (f"{rng.choice(['right', 'missed'])} {number:016x}\n" for number in range(10_000))
    (home / scoundrel.MARKS.name).write_text("".join(marks))
    shutil.copy(home / scoundrel.MARKS.name, many)
    for folder, typed in product((home, many), ("progress", "drill")):
        start, with_command = median_times(
            partial(time_at_terminal, home, "quit"),
            partial(time_at_terminal, folder, f"{typed}; quit"),
            runs=30,
        )
        saves = len(list(folder.glob("*.txt")))
        print(
            f"{typed} with {saves:,} saves and 10,000 marks: "
            f"{with_command / start:.2f}x a start with 40"
        )


def write_releases(scratch: Path, commit: str = LAST_RELEASE) -> list[Path]:
    """Write the current scoundrel.py and that of `commit` to two new folders in `scratch`.

    Return the two folders, with the current module's first.
    """
    show = ["git", "-C", str(REPOSITORY), "show", f"{commit}:scoundrel.py"]
    modules = {"now": Path(scoundrel.__file__).read_bytes(), "last": subprocess.check_output(show)}
    for name, module in modules.items():
        (scratch / name).mkdir()
        (scratch / name / "scoundrel.py").write_bytes(module)
    return [scratch / name for name in modules]


def command_of(release: Path) -> list[str]:
    """Return the command line that runs the scoundrel.py in the folder `release`."""
    path = f"import sys; sys.path.insert(0, {str(release)!r})"
    return [sys.executable, "-c", f"{path}\nimport scoundrel\nscoundrel.main()"]


def bench_release(scratch: Path) -> None:
    """Measure the speed of the current module against that of LAST_RELEASE.

    Each timing is a whole run of the command, and the two versions take turns.
    """
    both = write_releases(scratch)
    moves = scratch / "moves.txt"

    def compare_times(task: str, texts: list[str], *options: str, runs: int = 1) -> None:
        """Time both versions with `options` on each input in `texts`, and print the result."""
        times = []
        for text in texts:
            moves.write_text(text)
            commands = [[*command_of(release), *options] for release in both]
            timers = [partial(time_command, *command, stdin=moves) for command in commands]
            times.append(median_times(*timers, runs=runs))
        now, last = map(statistics.mean, zip(*times, strict=True))
        print(f"{task}: {now:.2f} s, {now / last:.2f}x {LAST_RELEASE}")

    compare_times("a start", [""], runs=100)
    fill_with_saves(scratch / "saves", 1_000)
    compare_times("stats of 1,000 wins", [""], "stats", runs=9)
    ends = parallel_map(casual_game, [str(seed) for seed in range(1, 16)])
    ends += [learners_game(str(seed), noise=2) for seed in range(16, 31)]
    games = [scoundrel.move_file(end) for end in ends]
    histories = [scoundrel.history_of(end) for end in ends]
    rooms = [[game for game in history if game.can_flee] for history in histories]
    for quarter in (1, 2, 3):
        asked = [scoundrel.move_file(room[len(room) * quarter // 4]) for room in rooms]
        compare_times(f"hint, {quarter}/4 of the way", [f"{moves}hint" for moves in asked])
    compare_times("review", games, "review", "-")
    os.environ["SCOUNDREL_HOME"] = str(scratch / "learner")
    write_saves(
        scratch / "learner", [learners_game(f"release-{number}", 1) for number in range(40)]
    )
    # The notes cannot be read or written if a folder has their name, so every run is a first one.
    (scratch / "learner" / scoundrel.NOTES_FILE).mkdir()
    compare_times("a first progress", [""], "progress", runs=3)


def bench_resume(scratch: Path) -> None:
    """Measure the time of a bare `resume` in large folders, against release 1.6.0.

    Only the oldest game is unfinished, so `resume` must go past every finished save to reach it.
    """
    commands = [command_of(release) for release in write_releases(scratch, RELEASE_1_6_0)]
    rng = random.Random(0)
    moves = scratch / "moves.txt"
    moves.write_text("resume")
    folders = {
        **{f"{count:,} seeds": [*range(count)] for count in (1_000, 10_000)},
        **{f"{count:,} attempts at one seed": [7] * count for count in (300, 3_000)},
    }
    for name, seeds in folders.items():
        ends = [random_game(seed, rng) for seed in seeds]
        write_saves(scratch / name, [Game.deal("unfinished").play("flee"), *ends])
        os.environ["SCOUNDREL_HOME"] = str(scratch / name)
        now, then = median_times(
            *(partial(time_command, *line, stdin=moves) for line in commands), runs=7
        )
        print(f"resume past {name}: {now:.2f} s, {now / then:.2f}x {RELEASE_1_6_0}")


def bench_same(scratch: Path) -> None:
    """Count the plans and verdicts on which the current module and LAST_RELEASE agree.

    Both versions are asked about the same 50 casual games.
    """
    ends = parallel_map(casual_game, [str(seed) for seed in range(1, 51)])
    lines = [f"seed {end.seed};" + "".join(f"why; {move};" for move in end.moves) for end in ends]
    answers = []
    for release in write_releases(scratch):
        command = [*command_of(release), "--json"]
        out = subprocess.check_output(command, input="review\n".join([*lines, ""]), text=True)
        replies = list(map(json.loads, out.splitlines()))
        rooms = [room for data in replies if "review" in data for room in data["review"]["rooms"]]
        plans = [data["plans"] for data in replies if "plans" in data]
        answers.append({"plans": plans, "verdicts": [room["verdict"] for room in rooms]})
    now, last = answers
    for name in now:
        same = sum(ours == theirs for ours, theirs in zip(now[name], last[name], strict=True))
        print(f"the same {name} as {LAST_RELEASE}: {same:,} of {len(now[name]):,}")


# Each part takes `scratch`, an empty temporary folder, and prints its figures. While a part runs,
# the game's folder of saves (SCOUNDREL_HOME) is `scratch / "saves"` unless the part changes it.
PARTS = {
    "start": bench_start,
    "engine": bench_engine,
    "pipe": bench_pipe,
    "saves": bench_saves,
    "copies": bench_copies,
    "resume": bench_resume,
    "tab": bench_tab,
    "share": bench_share,
    "solve": bench_solve,
    "review": bench_review,
    "why": bench_why,
    "endgame": bench_endgame,
    "hint": bench_hint,
    "order": bench_order,
    "tutor": bench_tutor,
    "puzzle": bench_puzzle,
    "levels": bench_levels,
    "answers": bench_answers,
    "reasons": bench_reasons,
    "drills": bench_drills,
    "progress": bench_progress,
    "trend": bench_trend,
    "vices": bench_vices,
    "strategy": bench_strategy,
    "release": bench_release,
    "same": bench_same,
}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    # Let Python cache bytecode, because an installed program starts from cached bytecode.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    scoundrel.tune_garbage_collector()  # as the `scoundrel` command does
    for part in parts or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["SCOUNDREL_HOME"] = str(Path(scratch, "saves"))
            PARTS[part](Path(scratch))


if __name__ == "__main__":
    main()
