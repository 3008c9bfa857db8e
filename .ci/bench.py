"""Measure the figures in README.md, beside this file. Needs Unix and the package installed.

With no PART named, all run. That takes many minutes, most of them for the hint and the trend.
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
LAST_RELEASE = "e4768ac"
RELEASE_1_6_0 = "bb87a5a"  # the target for `resume` is set against this release
REPOSITORY = Path(__file__).parent.parent
WIN = b"""seed 7
f1 f4 h3 w1 w2 w4 w3 w1 w2 flee w1 h3 w4 w3 f4 h2 flee f4 f3 h2 flee w1 w4 w3 flee w2 w4 w1 flee
h3 w4 w2 flee h3 w2 w1 flee w4 w1 w3 flee w4 h1 h2 flee h4 w3 w2 w3 w2 w1 w1 w4
"""


def seconds(*command: str, stdin: Path = Path(os.devnull)) -> float:
    with stdin.open() as file:
        began = time.perf_counter()
        subprocess.run(command, stdin=file, stdout=DEVNULL, stderr=DEVNULL, check=True)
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


def engine_rate() -> float:
    chance, began = random.Random(0), time.perf_counter()
    moves = sum(len(random_game(seed, chance).moves) for seed in range(4_000))
    return moves / (time.perf_counter() - began)


def bench_engine(scratch: Path) -> None:
    rate = statistics.median(engine_rate() for _ in range(15))
    print(f"engine: median {rate:,.0f} random moves a second")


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


def fill(folder: Path, count: int, moves: bytes = WIN) -> None:
    """Save one game through the real command, and write it again under other times and seeds.

    Each replays like the first, so reading one that was not needed costs its full time.
    """
    env = {**os.environ, "SCOUNDREL_HOME": str(folder)}
    subprocess.run([SCOUNDREL, "--resume"], input=moves, env=env, capture_output=True, check=True)
    [save] = folder.iterdir()
    for number in range(1, count):
        name = scoundrel.save_name(scoundrel.EPOCH + timedelta(minutes=number), f"xx{number}")
        (folder / name).write_bytes(save.read_bytes())
    save.touch()  # so the game played last is the one whose name is true


def seconds_at_a_terminal(home: Path, typed: str, *options: str) -> float:
    keys, terminal = os.openpty()
    os.write(keys, f"{typed}\n".encode())
    env, began = {**os.environ, "SCOUNDREL_HOME": str(home)}, time.perf_counter()
    subprocess.run([SCOUNDREL, *options], stdin=terminal, stdout=DEVNULL, env=env, check=True)
    os.close(keys)
    os.close(terminal)
    return time.perf_counter() - began


def bench_saves(scratch: Path) -> None:
    def timer(count: int | str, typed: str, *options: str) -> Callable[[], float]:
        return lambda: seconds_at_a_terminal(scratch / str(count), f"{typed}; quit", *options)

    for count in (1_000, 10_000):
        fill(scratch / str(count), count)
        print(f"stats of {count:,} wins: {medians(timer(count, 'stats'), runs=3)[0]:.2f} s")
    # The dearest start: the last game is unfinished, so the saves of its seed are read too.
    fill(scratch / "unfinished", 1_000, WIN.removesuffix(b" w4\n"))
    none, many = medians(timer("none", ""), timer("unfinished", ""), runs=50)
    print(f"a start with 1,000 unfinished saves: {many / none:.2f}x its time with none")
    for typed, *options in [[""], ["", "--resume"], ["", "--daily"], ["resume 7\n"], ["seed 7"]]:
        none, many = medians(timer("none", typed, *options), timer(1_000, typed, *options), runs=50)
        way = " ".join(options) or typed.strip() or "a start"
        print(f"{way} with 1,000 saves: {many / none:.2f}x its time with none")


def bench_copies(scratch: Path) -> None:
    """Twenty new games, among 450 saves with and without a sync tool's copy of each."""
    chance = random.Random(0)
    for name in ("plain", "synced"):
        write_saves(scratch / name, [random_game(seed, random.Random(0)) for seed in range(450)])
    for save in list((scratch / "synced").iterdir()):
        shutil.copy(save, save.with_stem(f"{save.stem} (1)"))

    def timer(name: str) -> float:
        ends = (random_game(chance.randrange(10**8), chance) for _ in range(20))
        lines = [f"seed {end.seed}; {scoundrel.names(end.moves)}" for end in ends]
        return seconds_at_a_terminal(scratch / name, "\n".join([*lines, "quit"]))

    plain, synced = medians(partial(timer, "plain"), partial(timer, "synced"), runs=5)
    print(f"play with a copy of each of 450 saves: {synced / plain:.2f}x its time with none")


def seconds_to_tab(home: Path, typed: bytes, answer: bytes) -> float:
    """From the key to its answer on the screen, in a running game."""
    keys, terminal = os.openpty()
    env = {**os.environ, "SCOUNDREL_HOME": str(home), "TERM": "xterm"}

    def wait_for(text: bytes) -> None:
        seen = b""
        while not seen.endswith(text):
            seen += os.read(keys, 4096)

    with subprocess.Popen([SCOUNDREL], stdin=terminal, stdout=terminal, env=env) as game:
        wait_for(b"\n> ")
        os.write(keys, typed)
        wait_for(typed)
        began = time.perf_counter()
        os.write(keys, b"\t")
        wait_for(answer)
        took = time.perf_counter() - began
        game.kill()
    os.close(keys)
    os.close(terminal)
    return took


def bench_tab(scratch: Path) -> None:
    """All the seeds begin with xx, so Tab must go through them all to say so."""
    write_saves(scratch / "saves", [Game.deal(f"xx{seed}").play("flee") for seed in range(1_000)])
    times = [seconds_to_tab(scratch / "saves", b"resume x", b"x") for _ in range(30)]
    median, worst = statistics.median(times) * 1000, max(times) * 1000
    print(f"Tab with 1,000 saves: median {median:.0f} ms, worst {worst:.0f} ms")


def bench_share(scratch: Path) -> None:
    """Beside a review and the coach's game, each timed with nothing remembered."""
    chance = random.Random(0)
    times, ratios = [], []
    for seed in range(1, 21):
        end = random_game(seed, chance)
        times.append(cold_seconds(end, "share"))
        review = cold_seconds(end, "review")
        forget()
        _, coach = timed(scoundrel.played_by_hint, Game.deal(seed))
        ratios.append(times[-1] / (review + coach))
    print(f"share: median {statistics.median(times):.1f} s, worst {max(times):.1f} s")
    print(f"  median {statistics.median(ratios):.2f}x a review and the coach's game together")


def on_every_core(work: Callable[[str], T], seeds: list[str]) -> list[T]:
    with Pool() as pool:
        results = pool.imap(work, seeds)
        with click.progressbar(results, len(seeds), show_pos=True, file=sys.stderr) as progress:
            return list(progress)


def timed(work: Callable[[Game], T], game: Game) -> tuple[T, float]:
    began = time.perf_counter()
    return work(game), time.perf_counter() - began


def spread(times: list[float]) -> str:
    median, rare = statistics.median(times), statistics.quantiles(times, n=100)[-1]
    return f"median {median * 1000:.0f} ms, 99th percentile {rare:.2f} s, worst {max(times):.2f} s"


def solve_deal(seed: str) -> tuple[bool, float, int]:
    line, took = timed(scoundrel.solve, Game.deal(seed))
    if line and not Game.deal(seed).play(*line).won:
        raise AssertionError(f"The line for seed {seed} does not win.")
    return bool(line), took, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def bench_solve(scratch: Path) -> None:
    seeds = [str(seed) for seed in range(1, 1001)]
    winnable, times, peaks = zip(*on_every_core(solve_deal, seeds), strict=True)
    print(f"solve: {spread(list(times))}, {megabytes(max(peaks)):.0f} MB")
    print("cannot be won:", *(seed for seed, won in zip(seeds, winnable, strict=True) if not won))


class Followed(NamedTuple):
    won: bool
    luck: float
    hints: list[tuple[float, float]]  # each room's chance, and the luck of the draws before it


def follow_hints(rules: str, seed: str) -> Followed:
    game, luck, hints = Game.deal(seed, rules), 0.0, []
    while not game.over:
        best, *_ = scoundrel.best_plays(game)
        hints.append((best.chance, luck))
        luck += luck_of_draw(best)
        game = best.after
    return Followed(game.won, luck, hints)


def with_error(results: Sequence[float]) -> str:
    error = statistics.stdev(results) / math.sqrt(len(results))
    return f"{statistics.mean(results):.1%} (standard error {error:.1%})"


def report_strength(rules: str, deals: int) -> None:
    # fit.py deals for itself, and otherwise uses only seeds that begin with "fit-".
    games = on_every_core(partial(follow_hints, rules), [str(seed + 1) for seed in range(deals)])
    print(f"hint, {deals:,} {rules} deals: wins {with_error([game.won for game in games])}")
    print(f"  with the luck taken out, {with_error([game.won - game.luck for game in games])}")
    hints = [
        (chance, game.won, game.won - game.luck + before)
        for game in games
        for chance, before in game.hints
    ]
    for fifth in range(5):
        given = [hint for hint in hints if min(int(hint[0] * 5), 4) == fifth]
        said, won, earned = map(statistics.mean, zip(*given, strict=True))
        print(f"  {len(given):>6,} rooms said {said:.1%}: won {won:.1%}, less luck {earned:.1%}")


def bench_hint(scratch: Path) -> None:
    report_strength("strict", 1_000)
    report_strength("original", 300)


def misrated_pairs(seed: str) -> list[bool]:
    """For each play that is worse than another in some way and better in none: is it above it?"""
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
    pairs = [*chain(*on_every_core(misrated_pairs, [f"order-{number}" for number in range(100)]))]
    print(f"the worse play is rated over a point higher in {sum(pairs)} of {len(pairs):,} pairs")


def forget() -> None:
    for cached in vars(scoundrel).values():
        if hasattr(cached, "cache_clear"):
            cached.cache_clear()


def cold_seconds(game: Game, line: str) -> float:
    """Time a command with nothing remembered from an earlier search."""
    forget()
    attempt = scoundrel.Attempt([Game.deal(game.seed, game.rules) if game.moves else game])
    attempt.go_to(game.moves)
    sitting = scoundrel.Sitting(hand=scoundrel.Hand(attempt))
    return timed(lambda _: list(sitting.obey(line)), game)[1]


def bench_why(scratch: Path) -> None:
    games = [Game.deal(seed) for seed in range(1, 11)]
    for game in games:  # it grows by the next room of each game
        after = game.play(*scoundrel.hint(game).plan)
        games += [] if after.over else [after]
    for line in ("hint", "why", "why {}"):
        times = [cold_seconds(game, line.format(game.legal_moves()[0])) for game in games]
        print(f"{line.format('MOVE')}: {spread(times)}")


def bench_tutor(scratch: Path) -> None:
    """What it adds to each room of a learner's games, beside a hint in that room."""
    ratios, tutor, hint = [], 0.0, 0.0
    for end in (learners_game(f"tutor-{number}", noise=1) for number in range(10)):
        game = Game.deal(end.seed)
        for moves in scoundrel.by_room(end.moves):
            line = scoundrel.names(moves)
            added = cold_seconds(game, f"tutor; {line}") - cold_seconds(game, line)
            asked = cold_seconds(game, "hint")
            ratios.append(added / asked)
            tutor, hint, game = tutor + added, hint + asked, game.play(*moves)
    print(f"the tutor adds {tutor / hint:.2f}x a hint; median {statistics.median(ratios):.2f}x")


class Tried(NamedTuple):
    """How the learners did on a puzzle."""

    level: int
    is_to_flee: bool
    is_late: bool
    has_loophole: bool  # a fatal play, or one of the other choice, would be right
    turns: dict[float, list[tuple[bool, bool]]]  # by noise: is each try right, and does it stay?


def tried(name: str) -> Tried:
    puzzle, chance = scoundrel.puzzle_named(name), random.Random(name)
    room = scoundrel.trap_of(puzzle, scoundrel.RULES["strict"]).made.game
    is_to_flee = scoundrel.hint(room).move == scoundrel.FLEE

    def is_right(after: Game) -> bool:
        return scoundrel.turn_of(room, after.moves[len(room.moves) :]).is_right

    ways = scoundrel.ways_out(room)
    wrong = [after for after in ways if after.over or has_fled(after) != is_to_flee]
    plays = {noise: [learners_play(room, noise, chance) for _ in range(10)] for noise in NOISES}
    turns = {noise: [(is_right(way), not has_fled(way)) for way in plays[noise]] for noise in plays}
    return Tried(puzzle.level, is_to_flee, len(room.unseen) < 8, any(map(is_right, wrong)), turns)


def report_settling(noise: float, puzzles: list[Tried]) -> None:
    """Each of 200 learners answers 200 puzzles, drawn from these. The later half is counted."""
    chance, settled = random.Random(0), list[scoundrel.Answer]()
    tries: dict[int, list[bool]] = {}
    for puzzle in puzzles:
        tries.setdefault(puzzle.level, []).extend(right for right, _ in puzzle.turns[noise])
    for _ in range(200):
        answers: list[scoundrel.Answer] = []
        for _ in range(200):
            level = scoundrel.level_after(answers)
            answers.append(scoundrel.Answer(0, "", level, "", "", 0, chance.choice(tries[level])))
        settled += answers[100:]
    by_level = " ".join(f"{statistics.mean(tries[level]):.0%}" for level in sorted(tries))
    mean_level = statistics.mean(answer.level for answer in settled)
    share = statistics.mean(answer.is_right for answer in settled)
    print(f"  noise {noise}: right by level {by_level}; settles at {mean_level:.1f}, {share:.0%}")


def bench_levels(scratch: Path) -> None:
    puzzles = on_every_core(tried, [str(name) for name in range(600)])
    to_flee = statistics.mean(puzzle.is_to_flee for puzzle in puzzles)
    late = statistics.mean(puzzle.is_late for puzzle in puzzles)
    loopholes = sum(puzzle.has_loophole for puzzle in puzzles)
    print(f"{len(puzzles)} puzzles: {to_flee:.0%} to flee, {late:.0%} late, {loopholes} loopholes")
    for noise in NOISES:
        report_settling(noise, puzzles)
    misses = [
        stays and not puzzle.is_to_flee
        for puzzle in puzzles
        for is_right, stays in puzzle.turns[1]
        if not is_right
    ]
    print(f"  at noise 1, {statistics.mean(misses):.0%} of the misses are a wrong way of staying")


def bench_puzzle(scratch: Path) -> None:
    times: dict[int, list[float]] = {}
    for puzzle in map(scoundrel.puzzle_named, map(str, range(6, 1_006))):
        took = cold_seconds(Game.deal("7"), f"puzzle {puzzle.name}")
        times.setdefault(puzzle.level, []).append(took)
    for level in sorted(times):
        print(f"level {level}, {len(times[level])} puzzles: {spread(times[level])}")


def bench_answers(scratch: Path) -> None:
    """Each is to a room of its own, as far into a game as a puzzle's."""
    chance, lines = random.Random(0), []
    moves = scoundrel.names(learners_game("7", STEADY).moves[:30])
    for number in range(100_000):
        room, is_right = f"strict puzzle-{number:010} {moves}", chance.random() < 0.75
        answer = scoundrel.Answer(number, f"{number:08}", 3, room, "flee", 0.1, is_right)
        lines.append(f"{scoundrel.answer_line(answer)}\n")
    (scratch / "many").mkdir()
    (scratch / "many" / scoundrel.ANSWERS.name).write_text("".join(lines))
    for typed in ("look", "puzzle 12", "progress"):
        timers = [partial(seconds_at_a_terminal, scratch / home) for home in ("none", "many")]
        none, many = medians(*(partial(timer, f"{typed}; quit") for timer in timers), runs=15)
        print(f"{typed} with 100,000 answers: {many - none:+.2f} s")


def bench_endgame(scratch: Path) -> None:
    """The slowest exact hints: no flight yet, and a hero whom few lines kill."""
    times = []
    for seed in range(1, 61):
        game = Game.deal(seed, ("strict", "original")[seed % 2])
        weapon = next(card for card in game.dungeon[::-1] if card.kind == "weapon")
        dungeon = game.dungeon[: scoundrel.ENDGAME]
        times.append(cold_seconds(replace(game, dungeon=dungeon, weapon=weapon), "hint"))
    print(f"exact hint: median {statistics.median(times):.1f} s, worst {max(times):.1f} s")


def casual_game(seed: str) -> Game:
    return slipping_game(seed, 0.15)


def review_game(seed: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "game.txt").write_text(scoundrel.move_file(casual_game(seed)))
        return seconds(SCOUNDREL, "review", str(Path(folder, "game.txt")))


def bench_review(scratch: Path) -> None:
    times = on_every_core(review_game, [str(seed) for seed in range(1, 101)])
    print(f"review: median {statistics.median(times):.1f} s, worst {max(times):.1f} s")


STEADY = 0.2  # the noise of a player whose only big fault is one vice
NOISES = (4, 2, 1, STEADY)
SLIP_SHARES = (0.5, 0.35, 0.2, 0.05)
HISTORIES = 5_000


def note_of_game(player: Callable[[str], Game], seed: str) -> scoundrel.Note:
    return scoundrel.note_of(scoundrel.reviewed(player(seed)))


def report_trends(name: str, levels: dict[float, Callable[[str], Game]]) -> None:
    """A history is drawn from the games that were played at each level, worst first."""
    notes, chance = {}, random.Random(0)
    for rank, (level, player) in enumerate(levels.items()):
        seeds = [f"trend-{name}-{rank}-{number}" for number in range(150)]
        notes[level] = on_every_core(partial(note_of_game, player), seeds)
        given = statistics.mean(note.given for note in notes[level])
        accuracy = scoundrel.accuracy_of(notes[level])
        print(f"{name} {level}: accuracy {accuracy:.0%}, gives away {100 * given:.0f}")

    def report(player: str, steps: Sequence[float], games: int) -> None:
        trends: Counter[str] = Counter()
        for _ in range(HISTORIES):
            periods = [chance.choices(notes[level], k=games // len(steps)) for level in steps]
            trends[scoundrel.trend_of([*chain(*periods)])] += 1
        better, worse = (trends[trend] / HISTORIES for trend in ("better", "worse"))
        print(f"  {player}, {games} games: better {better:.1%}, worse {worse:.1%}")

    for level, games in product(levels, (10, 40)):
        report(f"steady at {level}", [level], games)
    report("climbing by steps", list(levels), 40)


def bench_trend(scratch: Path) -> None:
    report_trends("noise", {noise: partial(learners_game, noise=noise) for noise in NOISES})
    report_trends("slips", {share: partial(slipping_game, share=share) for share in SLIP_SHARES})


def bench_vices(scratch: Path) -> None:
    """A history is 20 games, drawn from those that were played with the vice."""
    chance = random.Random(0)
    for vice, (_, habit) in VICES.items():
        seeds = [f"vice-{vice.replace(' ', '-')}-{number}" for number in range(100)]
        player = partial(learners_game, noise=STEADY, vice=vice)
        notes = on_every_core(partial(note_of_game, player), seeds)
        histories = (chance.choices(notes, k=20) for _ in range(HISTORIES))
        named = Counter(next(iter(scoundrel.habits_of(history))) for history in histories)
        print(f"{vice}: {habit} is named first in {named[habit] / HISTORIES:.1%}")


def unexplained(noise: float, seed: str) -> list[bool]:
    mistakes = scoundrel.reviewed(learners_game(seed, noise)).having(scoundrel.MISTAKE)
    return [not turn.reason.lessons for turn in mistakes if turn.reason]


def bench_reasons(scratch: Path) -> None:
    for level, noise in enumerate(NOISES):
        seeds = [f"reasons-{level}-{number}" for number in range(60)]
        bare = [*chain(*on_every_core(partial(unexplained, noise), seeds))]
        print(f"noise {noise}: {sum(bare)} of {len(bare)} mistakes have only a look ahead")


def drills_returned(noise: float, player: str) -> list[bool]:
    """For each room that a learner misses: is it set again? A visit is a game and two drills.

    The last 40 visits only give the earlier rooms their whole time to come back.
    """
    os.environ["SCOUNDREL_HOME"] += f"-{player}"
    chance, returned = random.Random(player), dict[str, bool]()
    for visit in range(60 + scoundrel.RECENT_GAMES):
        end = learners_game(f"{player}-{visit}", noise)
        name = scoundrel.save_name(scoundrel.EPOCH + timedelta(days=visit), end.seed)
        scoundrel.write_atomically(name, scoundrel.move_file(end))
        sitting = scoundrel.Sitting(saving=True, folder=scoundrel.SaveFolder())
        missed_before = set(returned)
        for _ in range(2):
            for reply in sitting.obey("drill"):
                for step in reply.steps:
                    step()
            if not (drill := sitting.hand.exercise):
                break
            if drill.key in missed_before:
                returned[drill.key] = True
            room = sitting.game
            moves = learners_play(room, noise, chance).moves[len(room.moves) :]
            list(sitting.obey(scoundrel.names(moves)))
            if visit < 60 and sitting.drillbook.marks().ranks[drill.key] != scoundrel.RETIRED:
                returned.setdefault(drill.key, False)
    return list(returned.values())


def bench_drills(scratch: Path) -> None:
    for level, noise in enumerate((2, 1)):
        players = [f"drills-{level}-{number}" for number in range(2)]
        returned = [*chain(*on_every_core(partial(drills_returned, noise), players))]
        print(f"noise {noise}: {sum(returned)} of {len(returned)} missed drills came back")


def clear_choices(noise: float, seed: str) -> list[tuple[bool, bool]]:
    """Return whether the coach flees, and whether the page does, in each clear early room.

    A room is clear if the choice to flee or stay is worth 5 points. The game is a learner's.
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
    """Return whether the player of `help strategy` wins the deal `seed`."""
    return strategy_game(seed, rules).won


def bench_strategy(scratch: Path) -> None:
    """Measure the method of `help strategy`. Never tune it on these seeds."""
    for rules in scoundrel.RULES:
        seeds = [f"method-{number}" for number in range(10_000)]
        wins = on_every_core(partial(strategy_wins, rules), seeds)
        print(f"help strategy wins {with_error(wins)} of {len(wins):,} {rules} deals")
    choices: list[tuple[bool, bool]] = []
    for level, noise in enumerate(NOISES):
        seeds = [f"strategy-{level}-{number}" for number in range(60)]
        choices += chain(*on_every_core(partial(clear_choices, noise), seeds))
    agreed = statistics.mean(coach == page for coach, page in choices)
    print(f"it agrees with the coach in {agreed:.1%} of {len(choices):,} clear early rooms")
    for flees, choice in ((True, "flees"), (False, "stays")):
        agree = [page == coach for coach, page in choices if coach == flees]
        print(f"  in {statistics.mean(agree):.1%} of the {len(agree):,} where the coach {choice}")


def write_saves(folder: Path, games: Sequence[Game]) -> None:
    folder.mkdir()
    for minute, game in enumerate(games):
        name = scoundrel.save_name(scoundrel.EPOCH + timedelta(minutes=minute), game.seed)
        (folder / name).write_text(scoundrel.move_file(game))


ONE_BY_ONE = """
import pathlib, sys, scoundrel
for path in sorted(pathlib.Path(sys.argv[1]).glob("*.txt")):
    scoundrel.review(scoundrel.last_attempt_in(str(path), {}).game)
"""


def bench_progress(scratch: Path) -> None:
    home, many, peak = scratch / "saves", scratch / "many", scratch / "peak"
    games = on_every_core(casual_game, [f"progress-{number}" for number in range(40)])
    write_saves(home, games)

    def first_run() -> float:
        (home / scoundrel.NOTES_FILE).unlink(missing_ok=True)
        return seconds(sys.executable, "-c", PEAK, str(peak), SCOUNDREL, "progress")

    first, one_by_one = medians(
        first_run, lambda: seconds(sys.executable, "-c", ONE_BY_ONE, str(home)), runs=3
    )
    memory = megabytes(int(peak.read_text()))
    print(f"first progress: {first:.0f} s, {first / one_by_one:.2f}x one by one, {memory:.0f} MB")
    chance = random.Random(0)
    write_saves(many, [*(random_game(seed, chance) for seed in range(4_960)), *games])
    shutil.copy(home / scoundrel.NOTES_FILE, many)
    marks = (f"{chance.choice(['right', 'missed'])} {number:016x}\n" for number in range(10_000))
    (home / scoundrel.MARKS.name).write_text("".join(marks))
    shutil.copy(home / scoundrel.MARKS.name, many)
    for folder, typed in product((home, many), ("progress", "drill")):
        start, asked = medians(
            partial(seconds_at_a_terminal, home, "quit"),
            partial(seconds_at_a_terminal, folder, f"{typed}; quit"),
            runs=30,
        )
        saves = len(list(folder.glob("*.txt")))
        print(
            f"{typed} with {saves:,} saves and 10,000 marks: {asked / start:.2f}x a start with 40"
        )


def releases(scratch: Path, commit: str = LAST_RELEASE) -> list[Path]:
    """Return a folder with this module, and one with the module of `commit`."""
    show = ["git", "-C", str(REPOSITORY), "show", f"{commit}:scoundrel.py"]
    modules = {"now": Path(scoundrel.__file__).read_bytes(), "last": subprocess.check_output(show)}
    for name, module in modules.items():
        (scratch / name).mkdir()
        (scratch / name / "scoundrel.py").write_bytes(module)
    return [scratch / name for name in modules]


def command_of(release: Path) -> list[str]:
    path = f"import sys; sys.path.insert(0, {str(release)!r})"
    return [sys.executable, "-c", f"{path}\nimport scoundrel\nscoundrel.main()"]


def bench_release(scratch: Path) -> None:
    """Whole runs of this module and of the last release, in turns."""
    both, moves = releases(scratch), scratch / "moves.txt"

    def race(task: str, texts: list[str], *options: str, runs: int = 1) -> None:
        times = []
        for text in texts:
            moves.write_text(text)
            commands = [[*command_of(release), *options] for release in both]
            timers = [partial(seconds, *command, stdin=moves) for command in commands]
            times.append(medians(*timers, runs=runs))
        now, last = map(statistics.mean, zip(*times, strict=True))
        print(f"{task}: {now:.2f} s, {now / last:.2f}x {LAST_RELEASE}")

    race("a start", [""], runs=100)
    fill(scratch / "saves", 1_000)
    race("stats of 1,000 wins", [""], "stats", runs=9)
    ends = on_every_core(casual_game, [str(seed) for seed in range(1, 16)])
    ends += [learners_game(str(seed), noise=2) for seed in range(16, 31)]
    games = [scoundrel.move_file(end) for end in ends]
    histories = [scoundrel.history_of(end) for end in ends]
    rooms = [[game for game in history if game.can_flee] for history in histories]
    for part in (1, 2, 3):
        asked = [scoundrel.move_file(room[len(room) * part // 4]) for room in rooms]
        race(f"hint, {part}/4 of the way", [f"{moves}hint" for moves in asked])
    race("review", games, "review", "-")
    os.environ["SCOUNDREL_HOME"] = str(scratch / "learner")
    write_saves(
        scratch / "learner", [learners_game(f"release-{number}", 1) for number in range(40)]
    )
    # Each release takes the other's notes for spoilt, so every run is a first one.
    race("a first progress", [""], "progress", runs=3)


def bench_resume(scratch: Path) -> None:
    """Time a bare `resume` that must pass every finished save to reach the oldest game."""
    commands = [command_of(release) for release in releases(scratch, RELEASE_1_6_0)]
    chance, moves = random.Random(0), scratch / "moves.txt"
    moves.write_text("resume")
    folders = {
        **{f"{count:,} seeds": [*range(count)] for count in (1_000, 10_000)},
        **{f"{count:,} attempts at one seed": [7] * count for count in (300, 3_000)},
    }
    for name, seeds in folders.items():
        ends = [random_game(seed, chance) for seed in seeds]
        write_saves(scratch / name, [Game.deal("unfinished").play("flee"), *ends])
        os.environ["SCOUNDREL_HOME"] = str(scratch / name)
        now, then = medians(*(partial(seconds, *line, stdin=moves) for line in commands), runs=7)
        print(f"resume past {name}: {now:.2f} s, {now / then:.2f}x {RELEASE_1_6_0}")


def bench_same(scratch: Path) -> None:
    """Ask this module and the last release for their plans and verdicts in 50 games."""
    ends = on_every_core(casual_game, [str(seed) for seed in range(1, 51)])
    lines = [f"seed {end.seed};" + "".join(f"why; {move};" for move in end.moves) for end in ends]
    answers = []
    for release in releases(scratch):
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
    # An installed program starts from cached bytecode.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    scoundrel.tune_garbage_collector()  # as the command does
    for part in parts or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["SCOUNDREL_HOME"] = str(Path(scratch, "saves"))
            PARTS[part](Path(scratch))


if __name__ == "__main__":
    main()
