"""Tests of the public API and of the real command, in the order of the module's sections."""

import copy
import ctypes.util
import doctest
import gc
import json
import math
import multiprocessing
import os
import pickle
import random
import re
import runpy
import shlex
import shutil
import signal
import struct
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections import Counter, namedtuple
from contextlib import ExitStack, suppress
from dataclasses import FrozenInstanceError, dataclass, field, replace
from datetime import datetime, timedelta, timezone
from fractions import Fraction
from functools import cache
from itertools import accumulate, chain, combinations, compress, pairwise, permutations, product
from operator import eq
from pathlib import Path
from statistics import fmean
from types import SimpleNamespace

import pytest

import scoundrel
from scoundrel import DECK, Game, IllegalMove, Move, hint, plans, review, solve

ROOT = Path(__file__).parent
COMMAND = [sys.executable, "-m", "scoundrel"]
WEAKER = {"EFFORT": 1, "ENDGAME": 4, "DANGER_SAMPLES": 20}  # a coach for tests of other things
PATIENCE = 60  # seconds after which a silent program counts as hung
unix_only = pytest.mark.skipif(os.name != "posix", reason="needs Unix signals, devices or a shell")
trained = pytest.mark.trained
with_refusals = pytest.mark.with_refusals
both_rules = pytest.mark.parametrize("rules", ["strict", "original"])


# ---- Cases and helpers ---------------------------------------------------------------------------

Case = namedtuple("Case", "seed rules status health score moves")
DEALS = {
    "1": (
        "4D 8S 10H AC 9H JC 6C 5D 7D 7S 3D 5S 2C QS 9C 9D 8C 5H 7H JS 6S AS 2D 3C 8D 4H 7C 4C "
        "8H 9S 6D 10S 2S 6H 5C 3S KS 10C 10D 4S KC 3H QC 2H"
    ),
    "7": (
        "2S KS 8H 5C 9D 6C 7S 4C 10D 9C 3H 4D 5D AC 10H 5H JS AS 10C QS 2H KC 9H 4S 7H 3C 2C 7D "
        "8D 4H 9S JC 2D 3S 8C 6H 8S 5S 6D QC 7C 6S 10S 3D"
    ),
    "007": (
        "6D 2S 7C 10C 7H 5D 8S KS AC 4D QC JS 4S 9H 3C 7S KC 9S 5S 6C 4H 5C 3S 6H 3D 7D 6S 8H "
        "9D 2D 9C AS 10S 3H 5H JC 8C 10D 10H 2H 4C QS 2C 8D"
    ),
    "dragon": (
        "4D 7S 3S QC 3D 3C 7C 5C 8C 7H 4S 5H AS 8D 6D 9C 5D 2D 8H 5S 4H 6C JS KC 9D KS 2H QS "
        "10H 7D 6H 10S 2C 6S AC 10D 9S 4C 2S JC 10C 9H 3H 8S"
    ),
    "2026-12-25": (
        "7C 9S 3C AS AC 8C 6H 2C 6D 7S 4S 5H 5C 5D JS QC 4H 10C 9C 3D KC 10H 2H KS 4C 7D 2D 8D "
        "9D 6C 10S 2S 4D 6S 7H 5S QS 9H JC 8S 10D 8H 3H 3S"
    ),
}
CASES = {
    "a win with many flights": Case(
        "7",
        "strict",
        "won",
        10,
        10,
        "f1 f4 h3 w1 w2 w4 w3 w1 w2 flee w1 h3 w4 w3 f4 h2 flee f4 f3 h2 flee w1 w4 w3 flee w2 "
        "w4 w1 flee h3 w4 w2 flee h3 w2 w1 flee w4 w1 w3 flee w4 h1 h2 flee h4 w3 w2 w3 w2 w1 "
        "w1 w4",
    ),
    "a win that strikes equal monsters": Case(
        "7",
        "original",
        "won",
        1,
        1,
        "f1 f4 h3 w1 w2 w4 w3 w1 w2 flee w1 h3 w4 w3 f4 h2 flee f4 f3 h2 flee f4 w1 f2 h2 w1 w4 "
        "flee w1 w2 w4 flee w1 h4 h2 flee w3 w1 w2 flee w4 w3 w2 flee h4 w2 w1 h1 w2 w4 w3 w1",
    ),
    "a loss at exactly 0 health": Case(
        "1",
        "strict",
        "lost",
        0,
        -155,
        "f4 h3 w1 w2 h1 w4 f4 w2 w3 f4 f3",
    ),
    "a loss below 0, with monsters left in the room": Case(
        "1",
        "strict",
        "lost",
        -8,
        -173,
        "flee w4 w2 w3 flee w1 f4 f3",
    ),
    "death by the very last card": Case(
        "5",
        "strict",
        "lost",
        -2,
        -2,
        "flee f1 h2 w3 flee w3 w4 h2 flee w4 h2 w3 flee w2 w3 w1 flee h1 h2 w4 flee w2 w3 w4 w2 "
        "w3 w4 h1 w2 w4 h2 w4 w3 flee h2 w4 w3 flee w3 w1 h4 w4 w2 w3 flee w3 w4 w1 flee w1 w3 "
        "w2 w1 f4",
    ),
    "no potion bonus": Case(
        "3",
        "strict",
        "won",
        20,
        20,
        "w1 w3 w4 flee w1 w4 w2 h3 w2 w4 w3 w1 w4 f1 w2 w4 flee w1 w4 w2 w3 h2 w4 flee h3 h1 w2 "
        "w3 w4 h2 flee f1 w3 h4 flee w3 w2 w4 w4 w1 h2 h3 w2 w1 f2 w3 w4 w2 h1",
    ),
    "the potion bonus": Case(
        "2",
        "original",
        "won",
        20,
        25,
        "flee w3 w1 w2 flee w3 w1 h4 flee w3 w4 w1 flee f2 f4 w3 flee h1 w4 w2 h2 w1 w4 h3 h4 "
        "w1 w2 w4 h3 flee w3 w1 w4 flee h1 w2 w3 w2 w1 w3 h3 w2 w1 flee w1 w3 w4 w2 w3 w4 w2 h1",
    ),
}
WIN = CASES["a win with many flights"]
LOSS = CASES["a loss below 0, with monsters left in the room"]
EVERY_MOVE = [f"{verb}{slot}" for slot in "1234" for verb in "fwh"] + ["flee"]


# As releases wrote them. Every later release must open them: never edit these texts.
SAVE_1_0_0 = (
    "20261225-124501-331207-4242-7.txt",
    "rules original\nseed 7\nf1\nf4\nh3\nflee\n# assisted\nundo\nw1\nw2\n",
)
FOLDER_1_0_0 = {
    "20261225-165714-529680-6235-7.txt": (
        "rules strict\nseed 7\nf1\nf4\nh3\nw1\nw2\nw4\nw3\nw1\nw2\nflee\nw1\nh3\nw4\nw3\nf4\n"
        "h2\nflee\nf4\nf3\nh2\nflee\nw1\nw4\nw3\nflee\nw2\nw4\nw1\nflee\nh3\nw4\nw2\n"
        "flee\nh3\nw2\nw1\nflee\nw4\nw1\nw3\nflee\nw4\nh1\nh2\nflee\nh4\nw3\nw2\nw3\n"
        "w2\nw1\nw1\nw4\n"
    ),
    "20261225-165714-711434-6236-1.txt": (
        "rules strict\nseed 1\nflee\nw4\nw2\nw3\nflee\nw1\nf4\nf3\n# assisted\nundo\n"
    ),
    "20261225-165714-891386-6237-7.txt": "rules strict\nseed 7\nf1\nf2\nf4\n",
    "20261225-165715-168447-6238-2026-12-24.txt": (
        "rules original\nseed 2026-12-24\n# assisted\nflee\n"
    ),
}
FOLDER_1_1_0 = {
    "20261225-170102-000001-4242-7.txt": "rules strict\nseed 7\nf1\nh3\n",
    "20261225-170109-000002-4242-7.txt": (
        "rules strict\nseed 7\n# copy of 20261225-170102-000001-4242-7.txt\n"
        "f1 f2\nf4\nrules original\n"
    ),
}
FOLDER_1_2_0 = {
    "20261226-211655-345069-17074-7.txt": (
        "rules strict\nseed 7\n# assisted\nf1\nf2\nf4\nundo\nundo\nf4\n"
    ),
    "20261226-211655-350112-17074-1.txt": "rules strict\nseed 1\nflee\nrules original\nw4\nf2\n",
    "20261226-211656-880796-17076-1.txt": (
        "rules strict\nseed 1\n# copy of 20261226-211655-350112-17074-1.txt\n"
        "flee\nw4 w2\nrules original\nw3\nflee\nw1\nf4\nf3\n"
    ),
    "20261226-211656-890144-17076-7.txt": "rules original\nseed 7\n# assisted\nf1\n",
}
FOLDER_1_3_0 = {
    "20261226-212000-000001-4242-7.txt": "rules strict\nseed 7\n# assisted\nrules original\nf1\n",
    "chosen-rules": "rules strict\n",
}
DRILLED_1_3_0 = {  # seed 7's room was put right, and then seed 1's last was passed over
    "20261227-122258-670791-8922-7.txt": "rules strict\nseed 7\nf1\nf2\nf4\n",
    "20261227-122258-674950-8922-199.txt": "rules strict\nseed 199\nf1\nf2\nf4\nw4\nw2\nf3\n",
    "20261227-122258-679077-8922-1.txt": (
        "rules strict\nseed 1\nflee\nw4\nw2\nw3\nflee\nw1\nf4\nf3\n"
    ),
    "coach-notes": (
        '34f41d4215838e37\n[{"87d578092f1bd11d": [0.700625979, 0.700625979, 0.0, {"death": '
        '0.700625979}, [[0, 0.700625979]]], "6e93984350f8de94": [0.683065987, 0.626914307, '
        '-0.05615168000000004, {"death": 0.540379258, "bare hands": 0.08653504899999998}, '
        '[[0, 0.08653504899999998], [3, 0.540379258]]], "ee39d4ce16c9e854": [0.830392203, '
        '0.8800835630000001, 0.04969136000000007, {"death": 0.551445375, "flight": '
        "0.3286381880000001}, [[0, 0.18483336400000006], [4, 0.14380482400000005], [5, "
        '0.551445375]]]}, {"dcbf15487135dc4b": Infinity, "0a541840ea60858e": 1}]'
    ),
}
MARKS_1_4_0 = "right dcbf15487135dc4b\n"  # the first room of seed 7
FOLDER_1_4_0 = {  # the second room was put right
    "20261229-090059-817543-10095-7.txt": "rules strict\nseed 7\nf1\nf4\nh3\nf2\nf3\nf4\n",
    "coach-notes": (
        'fc3d7d128d1b8a13\n{"655657d0c1d3f8e3": [0.700625979, 0.71455035, 0.013924370999999991, '
        '{"death": 0.659383218, "missed flight": 0.05516713200000001}, 2, 2, '
        "[[0, 0.05516713200000001], [3, 0.659383218]]]}"
    ),
    "drill-marks": "right f2d28518a9c44772\n",
}
FOLDER_1_5_0 = {  # the second room was put right, and the tutor judged seed 1
    "20261230-070416-217120-15748-7.txt": "rules strict\nseed 7\nf1\nf4\nh3\nf2\nf3\nf4\n",
    "20261230-070416-443511-15748-1.txt": "rules strict\nseed 1\nflee\n# assisted\n",
    "coach-notes": (
        'a2fbe3670849b106\n{"655657d0c1d3f8e3": [0.752914957, 0.753018105, 0.00010314799999999735, '
        '{"death": 0.718979884, "missed flight": 0.03403822099999998}, 2, 1, [[3, 0.718979884]]]}'
    ),
    "drill-marks": "right f2d28518a9c44772\n",
}
FOLDER_1_7_0 = {  # the save was moved away before w2, and then put back
    "20261231-064105-701733-14167-3.txt": (
        "rules original\nseed 3\n# copy of 20261231-064105-540679-14166-3.txt\n"
        "w1\n# assisted\nundo\nw4\nw2\n"
    ),
    "20261231-064105-540679-14166-3.txt": (
        "rules original\nseed 3\nrules original\nw1\n# assisted\nundo\nw4\n"
    ),
}
COPIED_1_6_0 = {  # the copy leaves out the move that was taken back
    "20261231-085209-803284-2929-7.txt": "rules strict\nseed 7\nf1\nh3\n# assisted\nundo\nf2\n",
    "20261231-085210-123265-2929-7.txt": (
        "rules strict\nseed 7\n# copy of 20261231-085209-803284-2929-7.txt\n# assisted\nf1 f4\nh3\n"
    ),
}
COPIED_1_7_0 = {  # the same play in two terminals, with a copy that repeats every line
    "20261231-085211-165518-2934-7.txt": "rules strict\nseed 7\nf1\nh3\n# assisted\nundo\nf2\n",
    "20261231-085211-423814-2934-7.txt": (
        "rules strict\nseed 7\n# copy of 20261231-085211-165518-2934-7.txt\n"
        "f1\nh3\n# assisted\nundo\nf4\nh3\n"
    ),
}
FOLDER_1_8_0 = {  # two terminals went on from one save
    "20261231-100647-199920-17835-3.txt": (
        "rules original\nseed 3\nw1\n# assisted\nundo\nw4\nw2\n"
    ),
    "20261231-100647-590038-17836-3.txt": (
        "rules original\nseed 3\n# copy of 20261231-100647-199920-17835-3.txt\n"
        "w1\n# assisted\nundo\nw4\nw3\n"
    ),
}
EXERCISED_1_7_0 = {  # the last of three rooms was put right, and a puzzle was answered
    "20261231-085210-512100-2933-1.txt": (
        "rules strict\nseed 1\nflee\nw4\nw2\nw3\nflee\nw1\nf4\nf3\n"
    ),
    "drill-marks": "right 0a541840ea60858e\n",
    "puzzle-answers": (
        "1798707130954492; 12; 1; strict puzzle-85fb3761e7 flee w1 w3 w4 w1 w2 h4; flee; 0.000000; "
        "right\n"
    ),
}
ANSWERS_1_6_0 = (
    "1798614257058809; 12; 1; strict puzzle-85fb3761e7 flee w1 w3 w4 w1 w2 h4; flee; 0.000000; "
    "right\n"
    "1798614257137028; 14; 5; strict puzzle-3362ea59ec flee f1 f3 h2 w1 f2 h3 h2 w3 w1 w4 w3 w2 w4 "
    "w2 w1 w1 h2 w4 w1 w4 h2 flee w3 w1 w4; flee; 0.416537; missed\n"
)


@pytest.fixture(autouse=True)
def home(tmp_path, coach, monkeypatch):
    """Give each test a user's environment, a scratch folder to stand in, and its own saves."""
    for name in ["NO_COLOR", "PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE", "PYTHONIOENCODING"]:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.delenv("COLUMNS", raising=False)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("TZ", "UTC")
    if os.name == "posix":
        time.tzset()
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("SCOUNDREL_HOME", str(tmp_path / "saves"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "saves"


AS_IMPORTED = dict(vars(scoundrel))


def forget_chances():
    for search in ("glance", "look_ahead", "work_out", "prospect"):
        AS_IMPORTED[search].cache_clear()


TUNING = []  # set-up for every command that the running test starts


# Most tests are of other things than the network, so that a new fit changes few of them.
RULE_OF_THUMB = """
def estimate(outlook, rules):
    hero, piles, may_flee = outlook
    cards = sum(piles, ())
    lead = heuristic(Branch((), cards, hero, ())) - 2 * (not may_flee)
    return logistic(round(0.7 * lead / math.sqrt(len(cards) / 3 + 1) - 3.75, 6))
ODDS = dict.fromkeys(ODDS, 0) | {"log-odds": 1}
EFFORT = 256
# It takes the cards at face value, so no room is hard by its lights: let any serve at any level.
level_of = lambda _: type("AnyLevel", (), {"__eq__": lambda *_: True})()
"""
BY_THUMB = f"exec({RULE_OF_THUMB!r}, vars(scoundrel))"


@pytest.fixture(autouse=True)
def coach(request):
    """Judge by a rule of thumb, unless the test is marked as one of the trained coach."""
    if not request.node.get_closest_marker("trained"):
        exec(BY_THUMB)
        TUNING.append(BY_THUMB)
    yield
    vars(scoundrel).update(AS_IMPORTED)
    TUNING.clear()
    forget_chances()


@pytest.fixture
def tune(coach):
    """Change constants of the module, in this process and in the commands that it starts."""

    def tune(**constants):
        for name, value in constants.items():
            assert hasattr(scoundrel, name), "it would change nothing"
            setattr(scoundrel, name, value)
            TUNING.append(f"scoundrel.{name} = {value!r}")
        forget_chances()

    return tune


@pytest.fixture
def hasty(tune):
    """The weaker coach."""
    tune(**WEAKER)


@pytest.fixture
def reckless(coach):
    """Let a typed line run on to a needless death, as a piped one does."""
    TUNING.append("scoundrel.is_slip = lambda *_: False")


def cards(text):
    return tuple(DECK.get(name) for name in text.split())


def position(room, dungeon="2C 3C 4C 5C 6C 7C 8C", rules="strict", weapon="", slain="", **fields):
    """Set up a game; - is an empty slot."""
    laid_out = {"room": cards(room), "dungeon": cards(dungeon), "slain": cards(slain)}
    return replace(Game.deal("0", rules), weapon=DECK.get(weapon), **laid_out, **fields)


def play(game, moves):
    return game.play(*moves.split())


def legal(game):
    return " ".join(map(str, game.legal_moves()))


def positions(case):
    return list(accumulate(case.moves.split(), Game.play, initial=Game.deal(case.seed, case.rules)))


def move_file(case, moves=None):
    """The case as a move file, whole or up to a number of moves."""
    return f"rules {case.rules}\nseed {case.seed}\n{' '.join(case.moves.split()[:moves])}\n"


@cache
def random_game(seed, rules):
    """Every position of a game of random moves. Most are careful, so that games get far."""
    chance = random.Random(seed)
    games = [Game.deal(str(seed), rules)]
    while not games[-1].over:
        options = [games[-1].play(move) for move in games[-1].legal_moves()]
        careful = chance.sample(options, min(len(options), 1 + seed % 4))
        games.append(max(careful, key=lambda game: game.health))
    return games


Result = namedtuple("Result", "status out err")


MARKERS = set()  # of the running test


@pytest.fixture(autouse=True)
def markers(request):
    """A pipe plays on after a refusal, so an unforeseen one would leave a test with no subject."""
    MARKERS.clear()
    MARKERS.update(marker.name for marker in request.node.iter_markers())


def checked(status, *outputs):
    """What is not a terminal must get plain ASCII, and never a traceback."""
    out, err = (text.decode("ascii").replace("\r\n", "\n") for text in outputs)
    assert "Traceback" not in err and "Exception ignored" not in err
    assert "\x1b" not in out + err
    assert "with_refusals" in MARKERS or not re.search(r"(?m)^line \d+: ", err), err
    return Result(status, out, err)


def finished(command, **streams):
    done = subprocess.run(command, capture_output=True, timeout=PATIENCE, **streams)
    return checked(done.returncode, done.stdout, done.stderr)


def command(options="", setup=""):
    """The real command, after any Python that changes its surroundings."""
    setup = "\n".join([*TUNING, setup]).strip()
    program = [sys.executable, "-c", f"import scoundrel\n{setup}\nscoundrel.main()"]
    return (program if setup else COMMAND) + options.split()


def call_main(options, files, setup=""):
    """Be the command, with three files for its streams, until it raises SystemExit."""
    with ExitStack() as stack:
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        patch.setattr(sys, "argv", ["scoundrel", *options.split()])
        for name, file, mode in zip(["stdin", "stdout", "stderr"], files, "rww", strict=True):
            patch.setattr(sys, name, stack.enter_context(open(file, mode, closefd=False)))
        exec(f"{setup}\nscoundrel.main()", {"scoundrel": scoundrel})


def status_here(options, files):
    with pytest.raises(SystemExit) as exit:
        call_main(options, files)
    return exit.value.code or 0


def status_in_a_fork(options, files, setup):
    forget_chances()  # a set-up may change them; in the fork, this would copy much memory
    fork = multiprocessing.get_context("fork")
    process = fork.Process(target=call_main, args=(options, files, setup), daemon=True)
    process.start()
    process.join(PATIENCE)
    assert process.exitcode is not None, "it hangs"
    return process.exitcode


def run(options="", text="", setup=""):
    """Run the command with no terminal.

    Python's own start would take most of the tests' time, so only a set-up gets another process.
    """
    data = text.encode() if isinstance(text, str) else text
    if sys.platform != "linux":
        return finished(command(options, setup), input=data)
    with ExitStack() as stack:
        files = [stack.enter_context(tempfile.TemporaryFile()).fileno() for _ in range(3)]
        os.pwrite(files[0], data, 0)
        status = status_in_a_fork(options, files, setup) if setup else status_here(options, files)
        return checked(status, *(os.pread(file, os.fstat(file).st_size, 0) for file in files[1:]))


def clock_at(moment):
    """Set-up that stops the clock at a time in UTC."""
    return f"""
class Stopped(scoundrel.datetime):
    now = classmethod(lambda cls, zone: cls.fromisoformat("{moment}+00:00").astimezone(zone))
scoundrel.datetime = Stopped
"""


BEFORE_MIDNIGHT, AFTER_MIDNIGHT = clock_at("2026-12-31 23:59:30"), clock_at("2027-01-01 00:00:30")


def shell(line):
    """Run a shell line, in which `scoundrel` is the command."""
    define = f'scoundrel() {{ "{sys.executable}" -m scoundrel "$@"; }}'
    return finished(["sh", "-c", f"{define}; {line}"], input=b"")


def objects(options="", text="", setup=""):
    return [json.loads(line) for line in run(f"--json {options}", text, setup).out.splitlines()]


def last_reply(options="", text="", setup=""):
    data = objects(options, text, setup)[-1]
    assert data["error"] is None
    return data


def state(data):
    return {key: value for key, value in data.items() if key not in ("message", "error")}


def fill(home, folder):
    """Write saves in order, a second apart."""
    home.mkdir()
    for second, (name, text) in enumerate(folder.items()):
        (home / name).write_text(text)
        os.utime(home / name, (1e9 + second, 1e9 + second))


def contents(folder):
    """The saves' bytes, by name."""
    return {path.name: path.read_bytes() for path in sorted(folder.glob("*.txt")) if path.is_file()}


def stats(options=""):
    result = run(f"stats --json {options}")
    assert (result.status, result.err) == (0, "")
    return json.loads(result.out)


Counts = namedtuple("Counts", "games wins best assisted unfinished", defaults=(0, 0, None, 0, 0))


def counts():
    data = stats()
    return Counts(*(data[key] for key in Counts._fields))


def saved_moves(home):
    """Each save's moves, by starting time. Every file must replay."""
    texts = [text.decode() for text in contents(home).values()]
    assert run("--replay -", "\n".join(texts)).status == 0
    return [" ".join(re.sub("# copy of .*", "", text).split()[4:]) for text in texts]


class Player:
    """A running game, behind a pseudo-terminal or a pair of pipes."""

    def __init__(self, command, terminal, until, columns, env):
        import select

        self.select = select.select
        env = {**os.environ, **env}

        def heed_signals():  # which a test run in the background would pass on as ignored
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            signal.signal(signal.SIGHUP, signal.SIG_DFL)

        if terminal:
            import fcntl
            import termios

            def adopt_terminal():
                heed_signals()
                fcntl.ioctl(0, termios.TIOCSCTTY, 0)

            keys, tty = pytest.importorskip("pty").openpty()
            fcntl.ioctl(tty, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
            streams = {"stdin": tty, "stdout": tty, "stderr": tty, "preexec_fn": adopt_terminal}
            self.process = subprocess.Popen(command, env=env, start_new_session=True, **streams)
            os.close(tty)
            self.keys = self.screen = open(keys, "r+b", buffering=0)  # noqa: SIM115
        else:
            streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            self.process = subprocess.Popen(
                command,
                env=env,
                bufsize=0,
                stderr=subprocess.STDOUT,
                preexec_fn=heed_signals,
                **streams,
            )
            self.keys, self.screen = self.process.stdin, self.process.stdout
        self.opening = self.read(until)

    def read(self, until=None):
        """Read up to a mark, or else to the program's end."""
        seen = b""
        while not (until and seen.endswith(until.encode())):
            assert self.select([self.screen], [], [], PATIENCE)[0], f"silent after {seen!r}"
            chunk = b""
            with suppress(OSError):  # how Linux says that a terminal's program has gone
                chunk = self.screen.read(4096)
            if not chunk:
                break
            seen += chunk.replace(b"\r", b"")
        assert b"Traceback" not in seen
        return seen.decode(errors="replace")

    def type(self, line, until="\n> ", end="\n", stops=False):
        self.keys.write(f"{line}{end}".encode(errors="surrogateescape"))
        screen = self.read(until)
        assert ("Stopped before" in screen) == stops, "the rest of the line would go untested"
        return screen

    def edit(self, keys, until, end="\n"):
        """Type once the editor listens. libedit prompts first, and the terminal would take keys."""
        import termios

        deadline = time.monotonic() + PATIENCE
        while termios.tcgetattr(self.keys)[3] & termios.ICANON:
            assert time.monotonic() < deadline, "no line editor"
            time.sleep(0)
        return self.type(keys, until, end)

    def leave(self, keys=b"quit\n"):
        if keys != b"quit\n":
            time.sleep(0.05)  # readline drops a Ctrl-C that comes just as it prints the prompt
        self.keys.write(keys)
        farewell = self.read()
        return self.process.wait(PATIENCE), farewell


@pytest.fixture
def start():
    if os.name != "posix":
        pytest.skip("needs a pseudo-terminal and select")
    players = []

    def start(options="", terminal=True, until="\n> ", columns=0, setup="", **env):
        players.append(Player(command(options, setup), terminal, until, columns, env))
        return players[-1]

    yield start
    for player in players:
        player.process.kill()
        player.process.wait()
        player.keys.close()
        player.screen.close()


def late_position(seed, rules, dungeon):
    """A random position, perhaps in mid-room or after a flight, with about so many cards to go."""
    chance = random.Random(seed)
    weapon = chance.choice([card for card in DECK.values() if card.kind == "weapon"])
    deck = chance.sample([card for card in DECK.values() if card is not weapon], 43)
    slain = next(card for card in deck[::-1] if card.kind == "monster")
    game = replace(
        Game.deal(str(seed), rules),
        room=tuple(deck[:4]),
        dungeon=tuple(deck[4 : 4 + dungeon]),
        health=chance.randint(5, 20),
        weapon=weapon,
        slain=(slain,) * (seed % 2),
    )
    for _ in range(chance.randrange(4)):
        if not game.over:
            game = game.play(chance.choice(game.legal_moves()))
    return game


@cache
def hint_played(seed, rules="strict"):
    game = Game.deal(seed, rules)
    while not game.over:
        game = game.play(hint(game).move)
    return game


def tight_endgame(seed, rules, dungeon):
    """A late position with little health, whose dungeon ends in a flight if it has room for one."""
    game = late_position(seed, rules, dungeon)
    earlier = (Move.parse("flee"), Move.parse("f1")) * (dungeon > 4)
    return replace(game, health=min(game.health, 1 + seed % 5), moves=earlier + game.moves)


SEED_11 = (
    "seed 11; w2 w3 w1 w3 w2 h4 flee w1 w2 w4 w3 w1 w2 w1 w3 h4 flee w4 w2 w1 w1 h4 h2 w2 w3 w4 w1 "
    "h3 w4 w2 w4 w3 w2 w1 h3 flee w3 h1 w4 w1"
)


def game_of(line):
    header, moves = line.split(";")
    return play(Game.deal(header.split()[1]), moves)


def told_by(game, line):
    """The last reply to a line, in a position that no seed need lead to."""
    *_, reply = scoundrel.Sitting(hand=scoundrel.Hand(scoundrel.Attempt([game]))).obey(line)
    return reply


NEVER_FLED = "seed 7; f1 f4 h3"  # as well as the room can be played


CARD = r"(?:[2-9JQKA]|10)[CSDH]"


@cache
def reviewed(game):
    result = run("review -", scoundrel.move_file(game))
    assert (result.status, result.err) == (0, "")
    assert max(map(len, result.out.splitlines())) <= 80
    return result.out


HOPELESS_TAIL = "seed 1033; f3 f2 h1 f2 h1 f4 w2 w1 h3 w3 f4 w1 w2 w3 f4"


def to_the_bitter_end(game):
    while not game.over:
        game = game.play(game.legal_moves()[0])
    return game


def with_prospects(best, made):
    """Set-up under which a flight has one chance, and every way of staying another."""
    return f"scoundrel.prospect = lambda outlook, *_: ({made} if outlook[2] else {best}, 0)"


def without_advice(review):
    return re.sub(r"(?m)(To (try|play)|Type drill) .*(\n {2,}.*)*", "", review).strip()


def advice_in(review):
    """What to type for the win, and to try a room again."""
    text = " ".join(review.split())
    return re.findall(r"(?:that win|from move \d+): ([^A-Z>]*[^A-Z> ])", text)


LOST_7 = "seed 7; f1 f2 f4"


def last_message(options, text):
    return " ".join(last_reply(options, text)["message"].split())


def lost_deal(seed):
    return scoundrel.move_file(to_the_bitter_end(Game.deal(seed)))


REST_OF_THE_WIN = WIN.moves.removeprefix("f1")


def saves(*texts):
    """A folder in which each move file began a day after the one before."""
    days = (datetime(2026, 1, 1) + timedelta(day) for day in range(len(texts)))
    seeds = (re.search(r"seed ([\w-]+)", text)[1] for text in texts)
    return dict(zip(map(scoundrel.save_name, days, seeds), texts, strict=True))


def progress(setup=""):
    result = run("progress --json", setup=setup)
    assert (result.status, result.err) == (0, "")
    return json.loads(result.out)


def verdicts(answers):
    return [data["judged"] for data in answers if "judged" in data]


Riddle = namedtuple("Riddle", "name room best trap")


@cache
def riddle(number, level=None):
    """A puzzle as the hasty coach sets it, with its answers as they are typed."""
    puzzles = (scoundrel.puzzle_named(f"{number}-{tries}") for tries in range(99))
    puzzle = next(puzzle for puzzle in puzzles if level in (None, puzzle.level))
    room, trap, *_ = scoundrel.trap_of(puzzle, scoundrel.RULES["strict"]).made
    return Riddle(puzzle.name, room, typed(hint(room).plan), typed(trap))


def a_riddle(is_to_flee):
    """One that has a fatal answer too, and rooms before it."""
    for puzzle in map(riddle, range(99)):
        is_deadly = any(after.over for after in scoundrel.ways_out(puzzle.room))
        if is_deadly and len(puzzle.room.moves) > 3 and (puzzle.best == "flee") == is_to_flee:
            return puzzle


def verdict_in(data):
    return " ".join(data["message"].rpartition("\n\n")[2].split())


def answering(story, first=0):
    """The lines that answer one new puzzle after another, in ways that count at any level.

    + is the best play of a hard one, and - the trap of an easy one.
    """
    lines = []
    for number, how in enumerate(story, first):
        name, _, best, trap = riddle(number, 5 if how == "+" else 1)
        lines.append(f"puzzle {name}; {best if how == '+' else trap}\n")
    return "".join(lines)


def mistakes_in(ends):
    """Each as the game before it and its room of the review, the costliest first."""
    rooms = [(end, room) for end in ends for room in review(end).rooms if room.verdict == "mistake"]
    rooms = [(end, room) for end, room in rooms if room.best_chance >= 0.1]
    rooms.sort(key=lambda found: found[1].chance - found[1].best_chance)
    return [(scoundrel.history_of(end)[room.move - 1], room) for end, room in rooms]


@pytest.fixture
def mistakes(home, hasty):
    """Three saved losses, one of them played twice, and their mistakes."""
    ends = [to_the_bitter_end(Game.deal(seed)) for seed in (1, 7, 9)]
    fill(home, saves(*map(scoundrel.move_file, [*ends, ends[0]])))
    found = mistakes_in(ends)
    assert len(found) > 3
    return found


def typed(moves):
    return " ".join(map(str, moves))


def death_in(room):
    return typed(to_the_bitter_end(room).moves[len(room.moves) :])


def all_put_right(games):
    return "".join(f"right {scoundrel.key_of(game)}\n" for game in games)


def seen(game):
    return json.loads(json.dumps(scoundrel.game_data(game), default=str))


def drills_set(line, options="--resume"):
    return [state(data) for data in objects(options, line) if data["message"].startswith("Drill")]


ODD_LINES = [b"righ", b"right dcbf15", b"\0" * 9000, b"\xff\xfe\n", b"wrong 0\r\n\n", b"right\n"]


RECORD_COPIES = ["{} (1)", "{}.sync-conflict-20261229-101500-ABCDEF1", "Copy of {}", "{}.conflict1"]


WEAPON_NEXT = (
    "seed p6b-2; w1 w2 h4 w4 w2 h3 flee w1 w3 w2 w1 w2 w4 h2 w3 w4 flee h3 w4 w2 flee h2 w3 f4 w3 "
    "w1 w2 flee w4 w3 w2 h2 w4 w3"
)


# ---- Cards ---------------------------------------------------------------------------------------


@pytest.mark.parametrize("seed", DEALS)
def test_a_seed_deals_the_same_game_for_ever(seed):
    game = Game.deal(seed.upper())
    assert " ".join(map(str, game.room + game.dungeon)) == DEALS[seed]


def test_cards_have_a_kind_and_a_value():
    game = Game.deal("1")
    assert [(card.kind, card.value) for card in game.room] == [
        ("weapon", 4),
        ("monster", 8),
        ("potion", 10),
        ("monster", 14),
    ]


@pytest.mark.parametrize("seed", ["", "a b", "x" * 65, "é", "\u212a", "7\n", "../x", "²"])
def test_a_bad_seed_is_refused_with_the_rule(seed):
    with pytest.raises(ValueError, match="1 to 64 ASCII letters"):
        Game.deal(seed)


# ---- Rules ---------------------------------------------------------------------------------------


@pytest.mark.parametrize("name", CASES)
def test_known_games_end_as_recorded(name):
    case = CASES[name]
    game = play(Game.deal(case.seed, case.rules), case.moves)
    assert (game.over, game.won) == (True, case.status == "won")
    assert (game.health, game.score) == (case.health, case.score)
    result = run("--replay -", move_file(case))
    assert result.status == 0
    assert result.out.splitlines().count(f"Score: {case.score}") == 1
    assert f"You {case.status}" in result.out


def test_a_game_is_a_value():
    game = play(Game.deal("7"), "f1 f4")
    game.play("h3")
    assert game == play(Game.deal("7"), "f1 f4") == pickle.loads(pickle.dumps(game))
    assert hash(copy.deepcopy(game)) == hash(game)
    with pytest.raises(FrozenInstanceError):
        game.health = 20


def test_play_takes_any_number_of_moves():
    game = Game.deal("7")
    assert game.play("f1", Move.parse("f4")) == game.play("f1").play("f4")
    assert game.play() == game
    with pytest.raises(IllegalMove, match="Slot 1 is empty"):
        game.play("f1", "f1")


def test_the_repr_of_a_game_is_short_and_shows_no_hidden_card():
    assert repr(play(Game.deal("7"), "f1")) == "<Game 7 strict: - KS 8H 5C, health 18>"


@both_rules
def test_deal_takes_a_number_and_another_games_rules(rules):
    game = Game.deal("7", rules)
    assert Game.deal(7, rules) == Game.deal(game.seed, game.rules) == game


@pytest.mark.parametrize("call", [Game.deal, Game.deal("7").play])
def test_none_is_a_type_error(call):
    with pytest.raises(TypeError):
        call(None)


def test_the_last_room_is_two_cards_and_both_are_played():
    game = play(position("2H 3D 2C 4S", dungeon="5S"), "h1 w2 w3")
    assert game.room == cards("5S - - 4S")
    assert legal(game) == "f1 f4"
    with pytest.raises(IllegalMove, match="last room"):
        game.play("flee")
    assert (game.play("f1").over, game.play("f1").score) == (False, None)
    assert play(game, "f1 f4").score == 11


@pytest.mark.parametrize(("moves", "reason"), [("f1", "once a card"), ("flee", "twice running")])
def test_fleeing_is_barred(moves, reason):
    game = play(Game.deal("7"), moves)
    assert "flee" not in legal(game)
    with pytest.raises(IllegalMove, match=reason):
        game.play("flee")


def test_a_full_room_with_no_dungeon_cannot_be_fled():
    game = position("2H 3H 4H 5H", dungeon="")
    assert legal(game) == "h1 h2 h3 h4"
    with pytest.raises(IllegalMove, match="last room"):
        game.play("flee")


def test_fleeing_is_allowed_again_after_a_room_is_faced():
    assert legal(play(Game.deal("7"), "flee w1 w3 w2")).endswith("flee")


def test_fled_cards_go_under_the_dungeon():
    game = Game.deal("7")
    fled = game.play("flee")
    assert fled.room + fled.dungeon[:-4] == game.dungeon
    assert set(fled.dungeon[-4:]) == set(game.room)


def test_second_potion_in_a_room_is_wasted():
    assert play(position("2H 9H 2S 3S", health=5), "h1 h2").health == 7


def test_a_potion_that_heals_nothing_still_counts():
    assert play(position("2H 9H 9S 3S"), "h1 f3 h2").health == 11


@pytest.mark.parametrize("between", ["5D", "2S"])
def test_wielding_or_striking_does_not_let_a_second_potion_heal(between):
    assert play(position(f"2H {between} 9H 3S", weapon="4D", health=5), "h1 w2 h3").health == 7


def test_a_potion_heals_again_in_the_next_room():
    assert play(position("2H 9H 2S 3S", health=10), "f3 f4 h1 h2").health == 16


@pytest.mark.parametrize(("rules", "moves"), [("strict", "f1 f2 w2"), ("original", "f1 w1 f2 w2")])
def test_only_the_original_rules_strike_an_equal_monster(rules, moves):
    assert legal(position("8S 7S - -", rules=rules, weapon="5D", slain="8C")) == moves


def test_bare_hands_leave_the_weapon_as_it_was():
    game = position("2S 9S 2H 3H", weapon="5D", slain="10C").play("f1")
    assert game.slain == cards("10C")
    assert game.play("w2").health == 14


def test_a_new_weapon_strikes_anything():
    game = play(position("3D AS 2H 3H", weapon="9D", slain="2S"), "w1 w2")
    assert (game.health, game.slain) == (9, cards("AS"))


def test_a_loss_counts_the_room_and_the_dungeon_but_not_the_killer():
    game = position("KS 9S 2H 3D", dungeon="4C 5H", health=10).play("f1")
    assert (game.won, game.score) == (False, -3 - 9 - 4)


def test_nothing_is_dealt_after_a_death():
    game = position("KS 9S - -", health=13).play("f1")
    assert (game.room, len(game.dungeon), game.legal_moves()) == (cards("- 9S - -"), 7, [])


@pytest.mark.parametrize(("health", "moves", "score"), [(20, "h1 h2", 29), (12, "h1 h2", 14)])
def test_the_potion_bonus_needs_full_health(health, moves, score):
    game = position("2H 9H - -", dungeon="", rules="original", health=health)
    assert play(game, moves).score == score


@pytest.mark.parametrize(("room", "moves"), [("9H 2S - -", "h1 w2"), ("9H 2D - -", "h1 w2")])
def test_the_potion_bonus_needs_a_potion_last(room, moves):
    assert play(position(room, dungeon="", rules="original", weapon="5D"), moves).score == 20


def test_cards_keep_their_slots():
    assert play(Game.deal("7"), "f1 f4").room == cards("- KS 8H -")
    assert play(Game.deal("7"), "f1 f4 h3").room == cards("9D KS 6C 7S")


@pytest.mark.parametrize("text", ["w 10d", "Td", "equip 10♦", "WIELD  10♦\ufe0f", "t♢", "strike 2"])
def test_a_card_name_serves_as_its_slot(text):
    game = position("2S 10D 8H 5C")
    assert game.play(text) == game.play("w2")


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ("w1", "7D last slew 8C, so it cannot strike 9S. f1 fights it bare-handed for 9."),
        ("h1", "9S is a monster. f1 fights it bare-handed for 9."),
        ("f2", "2H is a potion. h2 drinks it."),
        ("3", "face 4S: f3 fights it bare-handed for 4; w3 strikes it with 7D for 0."),
        ("f4", "Slot 4 is empty. You can play f1, h2, f3 or w3."),
        ("f9", "not a move"),
    ],
)
def test_a_refusal_says_why_and_what_to_type(move, message):
    with pytest.raises(IllegalMove, match=re.escape(message)):
        position("9S 2H 4S -", weapon="7D", slain="8C").play(move)


def shuffled_by_chance(game, seed):
    """The same game to the player's eye, by other means than `Game.reshuffled`."""
    chance = random.Random(seed)
    piles = [chance.sample(pile, len(pile)) for pile in (game.unseen, *game.fled)]
    return replace(game, seed=f"other{seed}", dungeon=tuple(chain(*piles)))


def test_games_that_look_the_same_reshuffle_alike_and_still_look_the_same():
    for seed, game in enumerate(positions(WIN)):
        twin = game.reshuffled(seed)
        assert twin == shuffled_by_chance(game, seed).reshuffled(str(seed))
        assert replace(twin, seed=game.seed, dungeon=game.dungeon) == game
        assert (twin.unseen, twin.fled) == (game.unseen, game.fled)
    assert Game.deal("7").reshuffled("7").dungeon != Game.deal("7").dungeon


def test_reshuffling_gives_every_order_that_the_player_cannot_rule_out_about_as_often():
    game = position("2H 3H 4H 5H", "2C 3C 4C 2S 3S 4S 5S", moves=(Move("flee"), Move("f", 1)))
    twins = [game.reshuffled(seed) for seed in range(4000)]
    orders = Counter(twin.dungeon for twin in twins)
    piles = permutations(game.dungeon[:3]), permutations(game.dungeon[3:])
    assert set(orders) == {unseen + flight for unseen, flight in product(*piles)}
    assert 10 <= min(orders.values()) <= max(orders.values()) <= 50
    assert len({twin.play("flee").dungeon[-4:] for twin in twins[:200]}) == 24


@both_rules
def test_unseen_and_fled_are_what_a_perfect_memory_knows(rules):
    for games in [random_game(seed, rules) for seed in range(200)] + [positions(WIN)]:
        seen, flights = set(), []
        for before, game in pairwise(games):
            seen |= {*before.room, *game.room}
            if str(game.moves[-1]) == "flee":
                flights.append(set(before.room))
            flights = [flight - set(game.room) for flight in flights]
            assert set(game.unseen) == set(DECK.values()) - seen
            assert [set(flight) for flight in game.fled] == [flight for flight in flights if flight]


@both_rules
def test_random_games_keep_every_card_and_replay_to_the_same_end(rules):
    for seed in range(500):
        games = random_game(seed, rules)
        played = []
        for before, game in pairwise(games):
            if move := game.moves[-1].slot:
                played.append(before.room[move - 1])
            everywhere = [*played, *filter(None, game.room), *game.dungeon]
            assert len(everywhere) == len(set(everywhere)) == 44
            assert {game.weapon, *game.slain} <= {None, *played}
            assert game.health <= 20
        assert play(Game.deal(str(seed), rules), " ".join(map(str, game.moves))) == game


@both_rules
def test_legal_moves_are_exactly_what_play_accepts(rules):
    for seed in range(400):
        for game in random_game(seed, rules)[seed % 5 :: 5]:
            accepted = []
            for move in EVERY_MOVE:
                with suppress(IllegalMove):
                    game.play(move)
                    accepted.append(Move.parse(move))
            assert accepted == game.legal_moves()


# ---- Solve ---------------------------------------------------------------------------------------

UNWINNABLE = "83 87 169 224 349 407 487 600 747 748 865 896".split()  # noqa: SIM905


def can_win(game, lost=None):
    """Try every legal move, knowing nothing of the solver."""
    lost = set() if lost is None else lost
    hero = game.health, game.weapon, game.slain[-1:], game.drank
    key = game.room, game.dungeon, game.can_flee, hero
    if key in lost:
        return False
    lost.add(key)
    return game.won or any(can_win(game.play(move), lost) for move in game.legal_moves())


def wins(game, line):
    return game.play(*line).won


def test_solve_knows_which_deals_can_be_won():
    for seed in [*UNWINNABLE, *map(str, range(1, 41))]:
        line = solve(Game.deal(seed))
        assert line is None if seed in UNWINNABLE else wins(Game.deal(seed), line)


@both_rules
@pytest.mark.parametrize("widths", [scoundrel.BEAM_WIDTHS, (1, 2)])
def test_solve_agrees_with_exhaustive_search(monkeypatch, rules, widths):
    # Tiny beams make small positions take the cutting and the backing up that big ones need.
    monkeypatch.setattr(scoundrel, "BEAM_WIDTHS", widths)
    verdicts = []
    for seed in range(sum(widths), sum(widths) + 80):
        game = late_position(seed, rules, dungeon=(1, 4, 7, 7)[seed % 4])
        line = solve(game)
        verdicts.append(can_win(game))
        assert wins(game, line) if verdicts[-1] else line is None
    assert min(verdicts.count(True), verdicts.count(False)) >= 10


@both_rules
def test_the_solver_never_gives_up_on_a_game_that_can_be_won(rules):
    twins = position("AC AS - -", dungeon="", rules=rules, weapon="10D", health=9)
    assert (solve(twins) is not None) == (rules == "original")
    winnable = [twins] * (rules == "original")
    winnable += filter(can_win, (late_position(seed, rules, dungeon=1) for seed in range(400)))
    for game in winnable:
        assert scoundrel.has_hope(game.face_up + game.dungeon, game.hero, game.rules)


def test_solve_works_from_every_position_of_a_game():
    *games, won = positions(WIN)
    assert all(wins(game, solve(game)) for game in games[8:])
    assert (solve(won), solve(positions(LOSS)[-1])) == ([], None)


def test_solve_stops_at_its_limit():
    with pytest.raises(TimeoutError):
        solve(Game.deal("349"), limit=0)


# ---- Network -------------------------------------------------------------------------------------


def values(kind, pile):
    return [card.value for card in pile if card.kind == kind]


def plain_kept_inputs(kept, health, weapon, limit):
    edge = weapon * limit / 14
    return {
        "potion": {"kept potion spills": max(health + kept.value - 20, 0) / 4},
        "weapon": {
            "kept weapon ousts": edge / 4,
            "kept weapon gains": max(kept.value - edge, 0) / 4,
        },
        "monster": {
            "kept monster is bare": (kept.value > limit) * kept.value / 8,
            "kept monster blunts": (kept.value <= limit) * weapon * (limit - kept.value + 1) / 40,
        },
    }[kept.kind]


def plain_pile_inputs(pile, places, to_come, weapon, limit):
    near = {
        "to come": 0.5,
        "soon": fmean(0.9**place for place in places),
        "next": fmean(0.62**place for place in places),
        "last": fmean(0.85 ** (to_come - 1 - place) for place in places),
    }
    monsters, weapons, potions = (values(kind, pile) for kind in ("monster", "weapon", "potion"))
    held = Counter(f"{card.kind} {card.value}" for card in pile)
    if len(pile) in (2, 3, 4):
        held["spare weapons"] = (sum(weapons) - max([0, *weapons])) / 8
        held["spare potions"] = (sum(potions) - max([0, *potions])) / 8
        held["own cover"] = sum(min(value, max([0, *weapons])) for value in monsters) / 16
    spared = sum(min(value, weapon) for value in monsters if value <= limit)
    return {
        **{f"{name} {sense}": held[name] * near[sense] for name in held for sense in near},
        "cover": spared / to_come / 2,
        "cover soon": spared * near["soon"] / 12,
        "cover next": spared * near["next"] / 5,
    }


def plain_inputs(outlook, rules):
    """Every input by its name, as the weights were fitted to it, by none of the module's code."""
    (health, weapon, limit, _), piles, may_flee = outlook
    to_come = sum(map(len, piles))
    inputs = Counter([f"health {health}", f"weapon {weapon}", f"limit {limit}"])
    inputs[f"rooms to go {to_come // 3}"] = 1
    inputs["health"], inputs["log health"] = health / 5 - 2, math.log(health) - 2
    inputs["weapon times limit"] = weapon * limit / 40
    inputs["cannot flee"], inputs["strikes equals"] = not may_flee, rules.name == "original"
    if may_flee:
        inputs.update(plain_kept_inputs(piles[0][0], health, weapon, limit))
    bounds = pairwise(accumulate(map(len, piles), initial=0))
    for pile, (start, stop) in zip(piles, bounds, strict=True):
        inputs.update(plain_pile_inputs(pile, range(start, stop), to_come, weapon, limit))
    return inputs


@trained
def test_the_network_adds_up_as_its_table_says_and_uses_every_row():
    lines = (line.split(": ") for line in scoundrel.WEIGHTS.splitlines())
    table = {name: [int(weight) / 1000 for weight in row.split()] for name, row in lines}
    assert len(table) == scoundrel.WEIGHTS.count("\n"), "a row stands twice"
    unused = set(table)

    def summed(inputs):
        unused.difference_update(inputs)
        rows = ([amount * weight for weight in table[name]] for name, amount in inputs.items())
        return list(map(sum, zip(*rows, strict=True)))

    games = [game for case in CASES.values() for game in positions(case) if game.can_flee]
    games += [late_position(seed, "strict", dungeon=4) for seed in range(40)]
    for game in (game for game in games if len(game.dungeon) > 1 and not game.over):
        for outlook in scoundrel.choices_in(game)[-4:]:
            units = summed(plain_inputs(outlook, game.rules))
            for layer in ("first", "second"):
                units = summed({f"{layer} unit {n}": max(x, 0) for n, x in enumerate(units, 1)})
            chance = 1 / (1 + math.exp(-units[0]))
            assert scoundrel.estimate(outlook, game.rules) == pytest.approx(chance, abs=0.005)
    assert not unused


@trained
def test_the_weights_are_read_only_when_the_coach_is_asked():
    result = finished(command(setup="del scoundrel.WEIGHTS"), input=f"{LOST_7}; undo".encode())
    assert result.status == 0
    assert run("solve --seed 7", setup="del scoundrel.network").status == 0


# ---- Hint ----------------------------------------------------------------------------------------


@trained
@both_rules
def test_the_hint_does_not_peek(rules):
    games = positions(WIN)[:45:7]
    for seed, game in enumerate(games):
        game = replace(game, rules=scoundrel.RULES[rules])
        advice = plans(game)
        forget_chances()
        assert game.reshuffled(seed).dungeon != game.dungeon
        assert plans(game.reshuffled(seed)) == advice


def test_the_hint_cannot_see_the_order_inside_a_flight():
    # Fled first, these four come back over two rooms, so their order decides the game.
    earlier = tuple(map(Move.parse, ["flee", "f1"]))
    game = position("2H 3S 4S 2C", health=9, moves=earlier)
    twins = [replace(game, dungeon=flight) for flight in permutations(cards("KS 10D QC AS"))]
    assert len({tuple(plans(twin)) for twin in twins}) == 1
    assert len({scoundrel.piles_of(twin) for twin in twins}) == 1
    assert hint(twins[0]).chance == 0.75


def test_plans_finish_the_room_come_best_first_and_include_a_legal_flight(hasty):
    for game in positions(WIN)[:-1:5]:
        advice = plans(game)
        assert advice[0] == hint(game)
        assert advice == sorted(advice, key=lambda plan: -plan.chance)
        assert 1 <= len(advice) == len({plan.plan for plan in advice}) <= 4
        assert ("flee" in [str(plan.move) for plan in advice]) == ("flee" in legal(game))
        for move, _, plan in advice:
            after = game.play(*plan)
            assert move == plan[0] and (after.over or after.dungeon != game.dungeon)


@trained
def test_the_hint_is_the_same_in_every_process(monkeypatch):
    advice = hint(positions(WIN)[21])
    for hash_seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", hash_seed)
        out = finished(command("--json"), input=f"{move_file(WIN, 21)}hint".encode()).out
        assert json.loads(out.splitlines()[-1])["hint"] == {
            "move": str(advice.move),
            "chance": advice.chance,
        }


@trained
def test_the_hint_wins_games(hasty):
    # A floor against a broken network; bench.py measures the real rate. Random play wins none.
    assert sum(scoundrel.played_by_hint(Game.deal(seed)).won for seed in range(1, 21)) >= 10


@trained
def test_every_input_of_the_odds_has_its_weight():
    assert scoundrel.ODDS.keys() == scoundrel.odds_inputs(40, 0.5).keys()


@both_rules
def test_the_hint_is_legal_and_never_fatal_by_choice(monkeypatch, rules):
    monkeypatch.setattr(scoundrel, "EFFORT", 2)
    monkeypatch.setattr(scoundrel, "prospect", scoundrel.prospect.__wrapped__)  # spare its cache
    for seed in range(150):
        for game in random_game(seed, rules)[-4:-1]:
            advice = hint(game)
            best = max(game.play(move).health for move in game.legal_moves())
            assert game.play(advice.move).health > 0 or best <= 0
            assert 0 <= advice.chance <= 1
            assert game.play(*advice.plan).moves[len(game.moves)] == advice.move


def best_prospect(game, moves=()):
    """The chance of a win, and that chance times its score, by a plain search through Game.play.

    It begins with any given moves, takes the best legal one after, and averages over every draw.
    """
    if game.over:
        return (1, game.score) if game.won else (0, 0)
    prospects = []
    for move in moves[:1] or game.legal_moves():
        after = game.play(move)
        if after.over or after.dungeon == game.dungeon:
            prospects.append(best_prospect(after, moves[1:]))
        else:
            fled = str(move) == "flee"
            kept = () if fled else tuple(card for card in after.room if card in game.face_up)
            piles = (kept, game.unseen, *game.fled, game.face_up if fled else ())
            blank = {"room": (), "dungeon": (), "last_played": None, "slain": after.slain[-1:]}
            flights = (Move.parse("flee"),) * after.moves.count(Move.parse("flee"))
            hero = replace(after, moves=flights if fled else (*flights, Move("f", 1)), **blank)
            prospects.append(mean_prospect(hero, tuple(map(frozenset, filter(None, piles)))))
    return max(prospects)


@cache
def mean_prospect(game, piles):
    """Deal the next room in every way that the piles allow, and average the prospects."""
    room, piles = (), list(piles)
    while piles and len(room) + len(piles[0]) <= 4:
        room += tuple(piles.pop(0))
    top, *under = piles or [frozenset()]
    outcomes = []
    for drawn in combinations(top, min(4 - len(room), len(top))):
        dungeon = tuple(card for pile in (top.difference(drawn), *under) for card in pile)
        dealt = replace(game, room=(*room, *drawn, None, None)[:4], dungeon=dungeon)
        outcomes.append(best_prospect(dealt))
    return tuple(Fraction(sum(parts), len(parts)) for parts in zip(*outcomes, strict=True))


@pytest.mark.parametrize(
    ("rules", "dungeon", "seeds"),
    [
        *product(["strict", "original"], [1], [range(100)]),
        # The plain search is slow, so the longer endgames are a few quick ones that luck decides.
        *product(["strict", "original"], [4], [[45, 62, 67, 85, 100, 112, 117]]),
        ("strict", 7, [15, 27]),
        ("original", 7, [15, 121]),
    ],
)
def test_the_endgame_is_exact_in_chance_and_play(rules, dungeon, seeds):
    chances = set()
    for game in (tight_endgame(seed, rules, dungeon) for seed in seeds):
        if not game.over:
            advice = plans(game)
            assert best_prospect(game, advice[0].plan) == best_prospect(game)
            for _, chance, plan in advice:
                assert chance == float(best_prospect(game, plan)[0])
                chances.add(chance)
    assert {0, 1} < chances


SEED_33 = (
    "seed 33; w4 w2 w3 flee w1 h2 w3 w2 w1 h4 flee w3 w1 w4 flee w2 w1 h4 w1 h2 w4 flee w3 w1 w2 "
    "flee w3 w2 h1 w1 w3 w4 flee w3 w1 h4 w1 w4 w2 flee w2 f3"
)


def test_the_hint_sees_a_win_behind_an_unlikely_choice():
    assert hint(game_of(SEED_33)).chance == 15 / 16


def test_the_endgame_weighs_every_choice(monkeypatch):
    game, judged = position("5D 3D 2S 3S", dungeon="2C 3C 4C 5C", weapon="2D"), []

    def prospect(outlook, *_):
        judged.append(outlook)
        return len(judged) / 100, 0

    monkeypatch.setattr(scoundrel, "prospect", prospect)
    choices = len(scoundrel.choices_in(game))
    assert choices > scoundrel.CHOICES + 1
    assert hint(game).chance == choices / 100


def test_among_safe_plays_the_hint_takes_the_best_expected_score():
    game = game_of(SEED_11)
    assert hint(game).chance == 1
    assert best_prospect(game, hint(game).plan) == (1, 15.875)


@both_rules
def test_before_the_endgame_a_chance_of_0_is_a_proof_and_1_is_never_claimed(rules):
    doomed = 0
    for seed in range(0, 60, 5):
        game = tight_endgame(seed, rules, dungeon=10)
        if not game.over and len(game.dungeon) == 10:
            for _, chance, plan in plans(game):
                assert chance < 1
                if chance == 0:
                    doomed += not game.play(*plan).over
                    assert best_prospect(game, plan) == (0, 0)
    assert doomed
    assert 0.99 < hint(position("2H 3H 4H 5H", "6H 7H 8H 9H 10H 2D 3D 4D 5D 6D")).chance < 1


@pytest.mark.parametrize(("dungeon", "effort"), [(10, 1), (7, 64)], ids=["rooms", "choices"])
def test_a_search_that_left_anything_untried_claims_no_0(tune, dungeon, effort):
    tune(ENDGAME=1, EFFORT=effort, LATER_CHOICES=1)
    slim = 0
    for game in (tight_endgame(seed, "strict", dungeon) for seed in range(120)):
        for _, chance, plan in [] if game.over else plans(game):
            is_winnable = chance < 1e-5 and solve(game.play(*plan)) is not None
            assert chance > 0 or not is_winnable
            slim += is_winnable
    assert slim


@pytest.mark.parametrize(
    ("unseen", "behind", "is_found"),
    [(10, 0.049, True), (10, 0.051, False), (8, 0.249, True), (8, 0.251, False)],
)
def test_the_hint_finds_a_fourth_choice_that_is_near_at_a_glance(
    monkeypatch, unseen, behind, is_found
):
    game = position("5D 3D 2S 3S", typed(cards("2C 3C 4C 5C 6C 7C 8C 9C 10C JC")[:unseen]))
    first, _, _, fourth, *_ = scoundrel.choices_in(game)
    monkeypatch.setattr(scoundrel, "glance", lambda option, _: 0.9 - behind * (option != first))
    monkeypatch.setattr(scoundrel, "prospect", lambda option, *_: (0.5 + (option == fourth) / 4, 0))
    assert hint(game).chance == (0.75 if is_found else 0.5)


def test_a_doomed_player_is_told_so():
    before, _, doomed = objects("", "seed 116; flee f3 w1 w2; hint; flee; hint")[-3:]
    assert doomed["message"].endswith("Chance to win: 0%\nNo win is left, whatever you play.")
    assert "No win" not in before["message"]


def test_no_win_is_left_only_if_every_choice_was_judged(monkeypatch):
    game, judged = position("2H 3D 2S 3S", " ".join(DEALS["1"].split()[:10]), weapon="5D"), []

    def prospect(outlook, *_):
        judged.append(outlook)
        return 0.5 * (len(judged) == 4), 0

    monkeypatch.setattr(scoundrel, "CHOICES", 1)
    monkeypatch.setattr(scoundrel, "prospect", prospect)
    assert hint(game).chance == 0.5


def test_the_hint_gambles_on_a_last_flight_at_its_exact_odds():
    # Only a flight brings the weapon in time, and only if 9C and 8C both come back with it.
    game = position("9C 8C 7C 6C", dungeon="10D", health=3)
    assert hint(game).chance == best_prospect(game)[0] == 0.5
    assert str(hint(game).move) == "flee"


def test_the_hint_takes_the_best_score_of_a_sure_win():
    game = position("9H 2S - -", dungeon="", rules="original")
    assert game.play(*hint(game).plan).score == 29


def test_a_hint_names_the_plan_and_the_chance():
    message = objects("", move_file(WIN, -2) + "hint")[-1]["message"]
    assert re.fullmatch(r"Hint: w\d \(.*\)\nThen: w\d \(.*\)\nChance to win: 100%", message)


def test_why_lists_the_plans_plays_nothing_and_counts_as_help(hasty):
    _, deal, why, *_ = objects("--resume", "seed 7; why; f1 f2 f4")
    advice = plans(Game.deal("7"))
    assert why.pop("plans") == [
        {"plan": list(map(str, p.plan)), "chance": p.chance} for p in advice
    ]
    assert " ".join(why["message"].split()).count(why.pop("reason")) == 1
    assert len(re.findall(r"(?m)^ *\d+%", why["message"])) == len(advice)
    assert (state(why), counts()) == (state(deal), Counts(assisted=1))


@pytest.mark.parametrize(
    ("moves", "idea", "row"),
    [
        (0, "flee", "flee health 20, no weapon, saves 8H for later, puts off 2S, 5C and KS"),
        (0, "f1 8H fight 4", "f1 h3 f4 health 15, no weapon, KS stays, wastes 6 healing"),
        (0, "f1f2f4", "f1 f2 f4 FATAL"),
        (3, "w1 w2 f3", "w1 w2 f3 health 10, 9D strikes up to 12, 7S stays"),
        (10, "h3 h2 f4", "h3 h2 f4 health 9, 10D strikes any monster, AC stays, wastes 11 healing"),
        (-2, "w1", "w1 w4 wins, score 10"),
    ],
)
def test_why_tells_what_an_idea_leaves_and_wastes(hasty, moves, idea, row):
    data = objects("", f"{move_file(WIN, moves)}why {idea}")[-1]
    assert row in " ".join(data["message"].split())
    assert data["plans"][0]["plan"] == list(
        map(str, hint(positions(WIN)[moves - (moves < 0)]).plan)
    )


@pytest.mark.parametrize("dungeon", ["2C 3C 4C 5C", "2C 3C 4C 5C 6C 7C 8C 9H 10H 10D"])
def test_plans_that_differ_only_by_twins_are_one(hasty, dungeon):
    game = position("KS KC 9D 5H", dungeon, weapon="8D")
    stays = [play for play in scoundrel.best_plays(game) if len(play.kept) == 1]
    ideas = [(play.after.hero, play.kept[0].value) for play in stays]
    assert len(ideas) == len(set(ideas)) > 1 and 13 in [value for _, value in ideas]


def test_why_does_not_print_the_hints_plan_twice():
    data = last_reply("--seed 7", "why flee")
    assert (data["message"].count("% "), len(data["plans"])) == (1, 2)


def test_why_names_the_weapons_that_an_idea_throws_away():
    idea = scoundrel.finished_well(
        position("5D 9D 2S KS", weapon="7D", slain="JS"), ["2", "1", "w3"]
    )
    assert " ".join(scoundrel.leaves_text(idea).split()) == (
        "health 20, 5D used up, KS stays, never uses 9D"
    )


def test_why_finishes_an_idea_in_the_best_way_and_gives_a_sure_wins_score():
    data = objects("", f"{SEED_11}; why h4")[-1]
    assert data["plans"][-1] == {"plan": ["h4", "f3"], "chance": 1}
    assert re.fullmatch(
        r".*average score 15.9\n.*both are sure to win.*", data["message"], re.DOTALL
    )


@pytest.mark.parametrize("idea", ["flee h1", "flee 9D", "f1 f4 h3 w1", "f1 f2 f4 h3", "w2", "x"])
@with_refusals
def test_why_refuses_what_is_illegal_or_past_the_room_and_names_no_hidden_card(hasty, idea):
    _, _, refused, *_ = objects("--resume", f"seed 7; why {idea}\nf1 f2 f4")
    assert set(re.findall(r"\b\w+[CSDH]\b", refused["error"])) <= {"2S", "KS", "8H", "5C"}
    assert counts() == Counts(games=1, best=-188), "a refusal is no help"


@with_refusals
def test_why_says_when_a_refusal_is_of_the_idea_and_not_of_the_room_on_screen(hasty):
    _, later, first = objects("--seed 7", "why f1 f1\nwhy h1")
    assert later["error"].startswith("After f1: Slot 1 is empty.")
    assert first["error"].startswith("2S is a monster.")


def test_why_does_not_peek(hasty):
    for seed, game in enumerate(positions(WIN)[:45:9]):
        for line in ("why", f"why {game.legal_moves()[0]}"):
            assert told_by(game, line) == told_by(game.reshuffled(seed), line)


def test_a_slow_hint_says_that_it_is_working(start):
    player = start()
    assert "...\n" not in player.type("seed 7; hint")
    assert "Working out the endgame...\n" in player.type(f"{SEED_33}; hint")


# ---- Reasons -------------------------------------------------------------------------------------


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (
            f"{move_file(WIN, 3)}why w1 w4 w3",
            "Yours blunts 9D on 7S and 6C, so KS, which stays, would cost 13 bare-handed. The "
            "first strikes KS with 9D for 4 damage; it ends 10 health lower, but is rid of KS.",
        ),
        ("seed 7; why f1 f2 f4", "Yours is fatal: 5C kills you. The first flees."),
        (
            "seed n4-26; w1 w4 w3 flee w1 w2 w3 w1 f2 w4; why w4 w2 w3",
            "Yours strikes AS with 3D for 11 damage. The first leaves AS in the hope of a "
            "stronger weapon, with 6D, 8D and 9D still to come, and ends on 19 health against 3.",
        ),
        (
            "seed n1-85; flee w2 w3 w1 f1 w3 h4 flee; why h1 w2 h3",
            "Yours wastes 12 healing, as 5H is drunk at full health and 7H is not the room's "
            "first potion. The first keeps 7H for the next room, and wastes only 5.",
        ),
        ("seed 7; why flee", "Yours is the hint's own plan."),
        (
            f"{SEED_11}; why",
            "The two are about equal: both are sure to win. The first should score more.",
        ),
        ("seed 116; flee f3 w1 w2 flee; why", "Both are fatal."),
        (
            f"{move_file(WIN, -2)}why",
            "The two are about equal: both are sure to win. The first scores more.",
        ),
    ],
)
def test_why_ends_with_its_reason(line, reason):
    data = objects("", line)[-1]
    assert data["reason"] == reason
    assert reason in " ".join(data["message"].split())


@pytest.mark.parametrize(
    ("room", "dungeon", "reason"),
    [
        ("2S KS - -", "2H", "There is no other way to survive."),
        ("QS - - -", "", "Every play kills you."),
        ("2S - - -", "", "There is no other way to survive."),
    ],
)
def test_why_says_why_it_lists_one_play_alone(room, dungeon, reason):
    assert told_by(position(room, dungeon, health=5), "why").data["reason"] == reason


@pytest.mark.parametrize(
    ("chances", "words"),
    [
        ((0.5, 0.4, 0.3, 0.2), "The second "),
        ((0.5, 0.495, 0.3, 0.2), "The first two are about equal. The third "),
        ((0.5, 0.5, 0.495, 0.2), "The first three are about equal. The fourth "),
        ((0.5, 0.5, 0.5, 0.495), "The two are about equal."),
    ],
)
def test_why_gives_its_reason_against_the_next_plan_that_is_worse(hasty, chances, words):
    game = position("9D KS 6C 7S", health=18)
    ideas = ["w1 w2 w4", "w1 w4 w3", "f3 f4 w1", "flee"]
    plays = [scoundrel.finished_well(game, idea.split()) for idea in ideas]
    plays = [play._replace(chance=chance) for play, chance in zip(plays, chances, strict=True)]
    assert scoundrel.why_reason(plays, None).startswith(words)


@pytest.mark.parametrize(("chance", "words"), [(0.6, "Yours strikes"), (0.505, "about equal")])
def test_why_owns_up_to_an_idea_that_beats_the_hint(hasty, chance, words):
    game = position("9D KS 6C 7S", health=18)
    first, idea = (scoundrel.finished_well(game, m.split()) for m in ("f3 f4 w1", "w1 w4 w3"))
    reason = scoundrel.why_reason([first._replace(chance=0.5)], idea._replace(chance=chance))
    assert words in reason and reason.startswith("The first fights") == (chance == 0.6)


def test_why_does_not_call_a_play_fatal_that_is_only_worse():
    game = position("2S KS - -", "2H", "original", health=5, weapon="9D", slain="2C")
    assert told_by(game, "why").data["reason"] == "No other play leaves you better off in any way."


def test_a_missed_flight_is_a_habit_in_every_view(hasty):
    end = to_the_bitter_end(game_of(NEVER_FLED))
    room = review(end).rooms[0]
    assert (room.habit, room.reason[:23]) == ("missed flight", "This is a room to flee:")
    assert last_reply("--seed 7", "why f1 f4 h3")["reason"].startswith(room.reason[:23])
    line = f"{scoundrel.move_file(end)}review; progress; retry 1; f1 f4 h3"
    answers = objects("--resume", line)
    [reviewed], [summed], [judged] = (
        [data for data in answers if key in data] for key in ("review", "progress", "judged")
    )
    assert reviewed["review"]["rooms"][0]["habit"] == judged["judged"]["habit"] == room.habit
    assert summed["progress"]["habits"][room.habit] >= room.best_chance - room.chance
    assert all(room.habit in data["message"] for data in (reviewed, summed, judged))


@pytest.mark.parametrize(
    ("moves", "best_stay", "habit"),
    [
        ("h3 f1 f4", 0.5, "missed flight"),
        ("h3 f1 f4", 0.501, "healing"),
        ("f1 f2 f4", 0.3, "death"),
    ],
)
def test_a_flight_is_missed_if_staying_cost_half_of_what_was_given_away(
    monkeypatch, moves, best_stay, habit
):
    game = Game.deal("7")
    monkeypatch.setattr(scoundrel, "prospect", lambda *_: (0.25, 0))
    flight, stay = (scoundrel.finished_well(game, idea.split()) for idea in ("flee", "f1 f4 h3"))
    plays = [flight._replace(chance=0.75), stay._replace(chance=best_stay)]
    monkeypatch.setattr(scoundrel, "best_plays", lambda _: plays)
    assert scoundrel.turn_of(game, map(Move.parse, moves.split())).reason.habit == habit


Step = namedtuple("Step", "before after verb")


def steps_of(play):
    """Each card that a play plays, with the games on either side of it."""
    games = list(accumulate(play.moves, Game.play, initial=play.game))
    return {
        before.room[move.slot - 1]: Step(before, after, move.verb)
        for move, (before, after) in zip(play.moves, pairwise(games), strict=True)
        if move.slot
    }


def change(step):
    return step.after.health - step.before.health


def check_outcome(outcome, play):
    game, after, steps = play.game, play.after, steps_of(play)
    assert (outcome.health, outcome.weapon, outcome.limit) == (
        after.health,
        after.weapon,
        after.limit,
    )
    assert list(outcome.deeds) == list(steps)
    assert after.over or set(outcome.kept) == set(game.face_up) - set(steps)
    assert set(outcome.to_come("monster")) == {c for c in game.dungeon if c.kind == "monster"}
    for card, step in steps.items():
        before = step.before
        hero = before.weapon, before.limit, not before.slain, before.drank
        assert outcome.deeds[card] == (step.verb, change(step), *hero)


SOME = rf"({CARD}(?:(?:, | and ){CARD})*)"


HEARD = Counter()  # how often each pattern has matched a reason


def said(pattern, words):
    found = re.findall(pattern, words)
    HEARD[pattern] += len(found)
    return found


def named(pattern, words):
    return [DECK[name] for found in said(pattern, words) for name in re.findall(CARD, found)]


def blow(monster, play):
    """The least damage from a monster in the room after a play, found by playing it."""
    stays = [card for card in play.kept if card.kind == "weapon" and len(play.kept) == 1]
    room = replace(play.after, room=(monster, *stays, None, None, None)[:4], health=20)
    heroes = [room, *(room.play("w2") for _ in stays)]
    ways = [(hero, move) for hero in heroes for move in hero.legal_moves() if move.slot == 1]
    return min(20 - hero.play(move).health for hero, move in ways)


def check_sentence(words, play):
    """Hold what is said of a play against what the engine does with it."""
    steps, after = steps_of(play), play.after
    for names, weapon in said(rf"strikes {SOME} with (\w+)", words):
        for card in named(SOME, names):
            assert (steps[card].verb, steps[card].before.weapon) == ("w", DECK[weapon])
    assert all(steps[card].verb == "f" for card in named(f"fights {SOME}", words))
    for fights, damage in said(r"((?:strikes|fights) [^;:]*?) for (\w+) damage", words):
        met = [card for card in named(SOME, fights) if card.kind == "monster"]
        assert damage == str(-sum(change(steps[card]) for card in met) or "no")
    for put_off in ("leaves {}", "saves {}", "puts off {}", "sends {}", "keeps {} for the next"):
        assert set(named(put_off.format(SOME), words)) <= set(play.kept)
    assert set(named(f"clears {SOME}", words)) <= set(steps)
    assert set(named(f"{SOME},? in the next cards", words)) <= set(play.game.dungeon[:8])
    for weapon, monsters in said(rf"(?:blunts|uses) (\w+) on {SOME}", words):
        assert {steps[card].before.weapon for card in named(SOME, monsters)} == {DECK[weapon]}
    for old, new in said(rf"drops ({CARD}) for (?:the weaker )?({CARD})", words):
        assert DECK[new] is after.weapon is not DECK[old]
    spilt = sum(card.value - change(steps[card]) for card in steps if card.kind == "potion")
    assert set(said(r"wastes (?:only )?(\d+)", words)) <= {str(spilt)}, "as in the row"
    for healed, potion in said(r"heals (\d+) with (\w+)", words):
        assert change(steps[DECK[potion]]) == int(healed) > 0
    for monster, damage in said(rf"({CARD})[a-z, ]* would (?:then )?cost (\w+)", words):
        assert damage == str(blow(DECK[monster], play) or "nothing")
        shown = scoundrel.next_text(play.game)
        for weapon in named(SOME, shown):
            if weapon.kind == "weapon":
                assert max(DECK[monster].value - weapon.value, 0) >= blow(DECK[monster], play)
    for before in ("you have", "with", "ends on"):
        assert set(said(rf"{before} (\d+) health", words)) <= {str(after.health)}
    for weapon, limit in said(r"(\w+) able to strike up to (\d+)", words):
        assert (DECK[weapon], int(limit)) == (after.weapon, after.limit) and after.limit > 1
    too_big = [c for c in play.game.dungeon if c.kind == "monster" and c.value > after.limit]
    assert set(said(r"cannot strike (\d+)", words)) <= {str(len(too_big))} - {"0"}
    assert "0" not in said(r"(\d+) of them", words) + said(r"(\d+) monster", words)
    assert set(named(f"with {SOME} still to come", words)) <= set(play.game.dungeon)
    for used, waiting in said(r"with (\w+) for \w+ damage, as the stronger (\w+)", words):
        assert DECK[used].value < DECK[waiting].value and DECK[waiting] in play.kept
        assert DECK[used] is after.weapon


def check_spirit(blame, words, worse, better):
    """The better play is praised only for what the worse does not do, and no lead is hidden."""
    ours, theirs = steps_of(worse), steps_of(better)
    for card in named(f"(?:strikes|fights|drinks) {SOME}", words):
        if card in ours:
            ways = [
                (step.verb, step.before.weapon, change(step)) for step in (ours[card], theirs[card])
            ]
            assert ways[0] != ways[1]
    if theirs and ours:
        put_off = named(f"(?:leaves|saves) {SOME}", words)
        assert set(put_off + named(f"keeps {SOME} for the next", words)).isdisjoint(worse.kept)
    for monster in named(f"ready for {SOME}", words):
        assert blow(monster, better) < blow(monster, worse)
    assert "too much" not in words
    assert all(int(cost) < better.after.health for cost in said(r"would \D*cost (\d+)", words))
    for praise in ("sharp", "fresh", "to follow", "still to come"):
        assert all(weapon.value >= 5 for weapon in named(f"({CARD}) {praise}", words))
    for names, damage, bare in said(rf"{SOME} can be struck for (\w+) \D*(\d+)", blame):
        cheap = named(SOME, names)
        assert damage == str(-sum(change(theirs[card]) for card in cheap) or "no")
        assert int(bare) == sum(card.value for card in cheap)
    lead = better.after.health - worse.after.health
    assert not (said("at the same health", words) and lead)
    for cost in said(r"a room that costs (?:only )?(\w+) health", blame):
        assert cost == str(max(-lead, 0) or "no")
    if theirs and ours and worse.after.health > 0:
        told = set(named(SOME, words))
        gained = [change(theirs[card]) for card in told & set(theirs)]
        for monster in named(f"is rid of {SOME}", words):
            [stays] = better.kept
            assert [monster] == [*worse.kept] and monster in theirs
            assert stays.kind != "monster" or stays.value < monster.value
        if lead < 0:
            assert said(r"(\d+) health lower", words) == [str(-lead)] or min(gained) <= lead
        elif lead >= 5 and not said("health against", words):
            stated = said(r"(?:wastes|for) (\d+) (?:healing|damage)", blame)
            assert sum(map(int, stated)) >= lead or f"with {better.after.health} health" in words


def cannot_bear(play):
    """Would the monster that stays kill, whichever weapon of the screen's next cards came?"""
    if len(play.kept) != 1 or play.kept[0].kind != "monster":
        return False
    near = re.findall(r"(\d+)D", scoundrel.next_text(play.game))
    blows = [blow(play.kept[0], play), *(play.kept[0].value - int(weapon) for weapon in near)]
    return min(blows) >= play.after.health


def check_reason(worse, better, plays):
    reason = scoundrel.reason_for(better, worse, plays)
    check_outcome(reason.worse, worse)
    check_outcome(reason.better, better)
    assert (reason.habit == "death") == (worse.after.health <= 0)
    assert (reason.habit == "flight") == (not steps_of(worse))
    text = scoundrel.reason_text(reason)
    assert text.isascii() and "None" not in text
    if not reason.lessons:
        assert text == "The coach sees the difference only by looking ahead."
        return reason
    first, second = text.removesuffix(".").split(". ")
    assert re.search(CARD, text) or "would kill you" in first
    check_sentence(first, worse)
    check_sentence(second, better)
    check_spirit(first, second, worse, better)
    if reason.habit != "death" and cannot_bear(worse) and not cannot_bear(better):
        assert re.search(CARD, first)[0] == worse.kept[0].name
    differing = {card.kind for card in set(steps_of(worse)) ^ set(steps_of(better))}
    if differing <= {"weapon"} and worse.after.health >= better.after.health:
        assert reason.habit not in ("healing", "bare hands"), "the two are level in health"
    if "potion" not in differing and worse.after.health == better.after.health:
        assert "healing" not in reason.lessons
    return reason


def test_every_reason_is_true_in_fact_and_in_spirit_and_none_peeks(hasty):
    chance, met = random.Random(0), Counter()
    HEARD.clear()
    for seed, game in enumerate(game for case in CASES.values() for game in positions(case)[:-1]):
        best = scoundrel.best_plays(game)
        plays = [*best, *(random_play(game, chance) for _ in range(6 if game.can_flee else 2))]
        for better, worse in permutations(plays, 2):
            if better.chance - worse.chance > 0.01:
                reason = check_reason(worse, better, chance.choice([best, []]))
                met.update(["reason", reason.habit, *(reason.lessons or ["no lesson"])])
        twin = game.reshuffled(seed)
        twins = [play._replace(game=twin) for play in plays]
        assert scoundrel.why_reason(twins, twins[-1]) == scoundrel.why_reason(plays, plays[-1])
    assert met.pop("reason") > 2000
    assert set(met) == {*scoundrel.HABITS, *scoundrel.CLAUSES, "no lesson"}
    assert [pattern for pattern, count in HEARD.items() if not count] == [], "reworded?"


def deadly_share(game):
    """Of the rooms that may follow a flight, by trying every play of each."""
    fled, certain = game.play("flee"), ()
    piles = [*filter(None, (game.unseen, *game.fled)), game.face_up]
    while len(certain) + len(piles[0]) < 4:
        certain += piles.pop(0)
    draws = combinations(piles[0], 4 - len(certain))
    rooms = [replace(fled, room=certain + drawn) for drawn in draws]
    return Fraction(sum(not can_survive(room) for room in rooms), len(rooms))


def can_survive(room):
    return any(end.health > 0 for end in scoundrel.ways_out(room))


def test_the_danger_of_a_flight_is_exact_or_else_as_coarse_as_its_sample():
    forms = set()
    for seed in range(160):
        game = tight_endgame(seed, "strict", dungeon=(4, 7, 10, 16)[seed % 4])
        stays = [] if game.over else [end for end in scoundrel.ways_out(game) if end.health > 0]
        if game.can_flee and stays[1:]:
            words = words_for(game, "flee", typed(stays[0].moves[len(game.moves) :]))
            share = deadly_share(game)
            match re.findall(r": (about|nearly|) ?(\w+) draws?(?: in (\d+))? would kill", words):
                case [("", "every", _)]:
                    assert share == 1
                case [("", deadly, rooms)]:
                    assert share == Fraction(int(deadly), int(rooms))
                case [("about", tenths, "10")]:
                    assert abs(share - int(tenths) / 10) <= 0.1
                case [("nearly", "every", _)]:
                    assert share > 0.9
                case unsaid:
                    assert not unsaid and share < 0.1
            assert share < 0.25 or words.startswith("Yours flees, and must face the next room")
            forms.update(re.findall(r": (about|every|\d)", re.sub(r"\d", "1", words)))
    assert forms == {"about", "every", "1"}


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (
            "seed p6c-33; w2 w3 h4 flee w1 w4 w3 w2 h3 f4 w1 w4 w3 w1 w2 w4 flee w2 w1 h4 flee h1 "
            "w4 w2 flee f1 f3 h4",
            "Yours flees, and must face the next room with 15 health: every draw would kill you. "
            "The first survives this room, and is free to flee the next room.",
        ),
        ("seed p6b-22", ": about 1 draw in 10 would kill you."),
    ],
)
def test_why_flee_tells_the_danger_as_surely_as_it_is_known(line, words):
    assert words in last_reply("", f"{line}; why flee")["reason"]


@pytest.mark.parametrize(("chance", "is_whole"), [(0.2, True), (0.19, False)])
def test_a_flights_danger_is_the_whole_reason_only_if_it_is_half_of_the_gap(
    hasty, chance, is_whole
):
    game = game_of(
        "seed t8b-26; flee f2 f3 h4 h2 h3 w4 w1 f2 h4 flee w3 w1 w2 flee w2 w3 w4 flee f1 f3 h4 "
        "h1 w3 w4"
    )
    stay, flight = (scoundrel.finished_well(game, idea.split()) for idea in ("w1 w4 w2", "flee"))
    reason = scoundrel.reason_for(stay._replace(chance=0.4), flight._replace(chance=chance), [])
    words = scoundrel.reason_text(reason)
    assert ("1 draw in 4 would kill you" in words, "8D" in words) == (True, not is_whole)


def test_no_cost_is_quoted_for_a_monster_that_a_weapon_of_the_next_cards_can_strike():
    data = last_reply("", f"{WEAPON_NEXT}; why w1 f2 h3")
    assert data["plans"][0]["chance"] > data["plans"][1]["chance"] + 0.01
    assert "cost 11" not in data["reason"] and "costs 11" not in data["reason"]


def test_two_plays_that_are_level_but_for_their_weapon_differ_in_that():
    assert last_reply("", "seed kp7; flee; why w1 w3 h4")["reason"] == (
        "Yours blunts 6D on 4S, and goes on with 6D able to strike up to 3. The first fights 4S "
        "bare-handed for 4 damage, and goes on with 6D able to strike any monster, at the same "
        "health."
    )


def test_two_plays_that_drink_one_potion_and_end_level_differ_in_the_weapon_that_they_blunt():
    assert words_for(game_of("seed 73238411; w2 w3 f1"), "w1 w2 h4", "w3 w2 h4") == (
        "Yours blunts 10D on QS and leaves 6D, which must then stay on or replace it. The better "
        "play uses 6D on QS, and keeps 10D fresh for the next room."
    )


@pytest.mark.parametrize(
    ("game", "worse", "better", "words"),
    [
        (
            position("KC AS 7D 7H", weapon="9D", slain="QC", health=3),
            "w3 h4 w2",
            "w3 h4 w1",
            "The coach sees the difference only by looking ahead.",  # 1 health explains nothing
        ),
        (
            position("5H 2D 3D 3H", health=1),
            "h4 w2 w3",
            "h1 w2 w3",
            "Yours keeps 5H for the next room, and goes on with 4 health. The better play heals 5 "
            "with 5H, and goes on with 6 health.",
        ),
        (
            position("8D 3D 4H 2H", health=9),
            "w2 h3 h4",
            "w1 h3 h4",
            "Yours goes on with 3D able to strike any monster. The better play goes on with 8D "
            "able to strike any monster, at the same health.",
        ),
        (
            position("2S 2D 3D 2H", "2C 3C 4C 5C 3H 4H 5H 6H 7H 8H"),
            "flee",
            "w3 w1 w2",
            "Yours flees a room that costs no health overall, and must face the next whatever it "
            "holds. "
            "The better play clears 3D, 2S and 2D, and is free to flee the next room.",
        ),
    ],
)
def test_where_nothing_is_wasted_the_plainest_difference_is_told(game, worse, better, words):
    assert words_for(game, worse, better) == words


@pytest.mark.parametrize(("monster", "is_cheap"), [("3S", True), ("4S", False)])
def test_a_room_that_was_fled_is_called_cheap_up_to_3_health(monster, is_cheap):
    game = position(f"2D 3D {monster} 4D", "2C 3C 4C 5C 3H 4H 5H 6H 7H 8H")
    assert ("a room that costs only" in words_for(game, "flee", "f3 w1 w2")) == is_cheap


@pytest.mark.parametrize(
    ("room", "health", "is_blamed"),
    [("7D 7H 2C 10C", 11, False), ("7D 7H 2C AC", 11, True), ("7D 2H 2C 10C", 3, True)],
)
def test_a_monster_that_stays_is_a_reason_to_flee_only_if_it_would_hurt(room, health, is_blamed):
    game = position(room, weapon="2D", slain="KC 2S", health=health)
    lessons = reason_in(game, worse="w1 h2 f3", better="flee").lessons
    assert (scoundrel.MONSTER_LEFT in lessons) == is_blamed


@pytest.mark.parametrize(("stays", "is_credited"), [("10D", False), ("2D", True)])
def test_a_sharp_weapon_is_credited_only_if_no_better_one_waits(stays, is_credited):
    game = game_of("seed t7n2-13; w3 f4 h1 flee w1 w2 h3 w3 h2 w4")
    game = replace(game, room=cards(f"{stays} KC 9S 4C"))
    assert ("blunt" in words_for(game, "w2 w3 f4", "flee")) == is_credited


def test_a_weapon_is_not_blamed_for_missing_a_monster_that_it_has_slain():
    game = position("AC KS 4H QS", "2D 7D 7S 5D 6C JS QC", weapon="8D")
    assert "blunts" not in words_for(game, "w1 w2 w4", "w1 w2 h3")


def test_a_monster_that_no_weapon_to_come_makes_bearable_is_told_so():
    game = position("3D 2D 4S 9C", "6D 6H 4D 4H", health=7)
    assert words_for(game, "w2 w1 f3", "w1 w3 w2").startswith(
        "Yours leaves 9C for the next room, where it would be too much for 3 health, even with 6D;"
    )


def test_a_play_is_not_blamed_for_which_of_two_like_monsters_it_leaves():
    game = position("3S QS 2H JS", "10D 5C 5S 6C", weapon="4D", slain="9C", health=16)
    assert words_for(game, "f1 f2 h3", "w1 h3 f4").startswith("Yours fights 3S bare-handed for 3")


def test_a_weapon_that_both_plays_use_once_is_not_said_to_go_unused():
    game = position("6H JS KC 2D", weapon="4D", health=6)
    assert "without using" not in words_for(game, worse="h1 w3 w4", better="h1 w2 w4")


@pytest.mark.parametrize(("flights", "is_hoped_for"), [(0, True), (1, False)])
def test_a_monster_is_left_only_in_the_hope_of_weapons_that_can_come_soon(flights, is_hoped_for):
    dungeon = "2C 3C 4C 5C 6C 7C 8C 2S 3S 4S 5S 6S 6D 9D 10D 2H"
    earlier = (Move("flee"), Move("f", 1)) * flights
    game = position("6H 3H KC 3D", dungeon, health=7, moves=earlier)
    assert ("in the hope of" in words_for(game, "h1 w4 w3", "h1 h2 w4")) == is_hoped_for


@pytest.mark.parametrize(("health", "is_warned"), [(12, True), (13, True), (14, False)])
def test_a_blow_that_would_be_fatal_is_told_with_the_health(health, is_warned):
    game = position("KS 3S 2C 2H", "2S 4S 5S 6S", weapon="8D", health=health - 2)
    words = words_for(game, worse="w2 w3 h4", better="w1 w2 h4")
    assert (f"would cost 13 bare-handed when you have {health} health" in words) == is_warned
    assert words.startswith("Yours leaves KS") == is_warned and "blunts 8D on 3S and 2C" in words


def test_a_weapon_that_waits_is_called_stronger_only_beside_the_one_that_it_will_replace():
    game = game_of("seed t8b-17; f3 h2 f4 flee w2 h4 h3 w2 h3 w4")
    assert words_for(game, "f1 w3 w2", "w1 w4 w2").endswith("strikes KS with 7D for 6 damage.")


def test_a_play_is_not_praised_for_a_smaller_blow_that_it_cannot_bear():
    game = position("6D AS KC 8D", weapon="5D", slain="3C", health=11)
    assert words_for(game, "w1 w3 w4", "w1 w4 w2").endswith("strikes AS with 8D for 6 damage.")


def test_a_monster_that_cannot_be_borne_comes_before_any_waste():
    game = game_of("seed t7n2-34; w2 h3 w1 f4 h2 w3 f2 w4 w3 f1 h2 w4 w4 h1 w2 w1 w2 h4 flee")
    assert words_for(play(game, "w2 w3 w4"), "w1 h2 w3", "flee") == (
        "This is a room to flee: yours leaves KC for the next room, where it would cost 13 "
        "bare-handed when you have 7 health; it also drops 8D for the weaker 2D. A flight puts "
        "off KC with the rest of the room."
    )


def reason_in(game, worse, better):
    """Whatever the coach would say of their chances."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scoundrel, "prospect", lambda *_: (0.5, 0))
        plays = [scoundrel.finished_well(game, play.split()) for play in (better, worse)]
    return scoundrel.reason_for(*plays, [])


def words_for(game, worse, better):
    return scoundrel.reason_text(reason_in(game, worse, better))


def random_play(game, chance):
    after = game
    while not after.over and after.dungeon == game.dungeon:
        after = after.play(chance.choice(after.legal_moves()))
    return scoundrel.judged(game, after.moves[len(game.moves) :])


REASONS = [
    (
        "KS 2S 3S 9H; f1 f2; h4 f1 f2; death",
        "Yours is fatal: 2S kills you. The better play heals 5 with 9H, and lives with 5 health.",
    ),
    (
        "7H 5H 9S 6C; h2 h1 w3; w3 h2 f4; healing",
        "Yours wastes 7 healing, as 7H is not the room's first potion. The better play keeps 7H "
        "for the next room; it ends 6 health lower, but is rid of 6C.",
    ),
    (
        "7H 10S 9S 6C; h1 w2 w3; w2 f4 h1; healing",
        "Yours wastes 2 healing, as 7H heals only 5 before health is full. The better play drinks"
        " 7H when more hurt, to heal 7; it ends 3 health lower, but that is worth paying.",
    ),
    (
        "4C 7S 9D 2H; f1 f2 h4; w2 w1 h4; bare hands",
        "Yours fights 4C and 7S bare-handed for 11 damage. The better play strikes 7S and 4C with"
        " 8D for no damage, as the stronger 9D waits to replace it.",
    ),
    (
        "4C 7S 3D 2H; f1 f2 h4; w2 w1 h4; bare hands",
        "Yours fights 4C and 7S bare-handed for 11 damage. The better play strikes 7S and 4C with"
        " 8D for no damage.",
    ),
    (
        "5S 2H 3S 4H; w1 h2 f3; f1 h2 f3; blunting",
        "Yours blunts 8D on 5S, so it cannot strike 19 monsters still to come. The better play "
        "fights 5S bare-handed for 5 damage, and keeps 8D sharp for them; it ends 5 health lower,"
        " but that is worth paying.",
    ),
    (
        "KS 3S 2C 5H; w2 w3 h4; w1 f2 h4; blunting",
        "Yours blunts 8D on 3S and 2C, so KS, which stays, would cost 13 bare-handed. The better "
        "play strikes KS with 8D for 5 damage; it ends 8 health lower, but is rid of KS.",
    ),
    (
        "9D 10C 2H 3S; w1 w2 h3; w2 h3 w4; weapon",
        "Yours drops 8D for 9D without using it on 10C and 3S. The better play strikes 10C and 3S"
        " with 8D for 2 damage, and saves 9D to follow it; it ends 1 health lower, but is rid of"
        " 3S.",
    ),
    (
        "10D 2D 9S 2H; w3 w1 h4; w3 w2 h4; next room",
        "Yours wields 10D now and leaves 2D, which must then stay on or replace it. The better "
        "play gets 2D out of the way, and keeps 10D fresh for the next room.",
    ),
    (
        "3S 10S 9C 4H; w2 w3 w1; w2 w3 h4; blunting; 2H 2C 5C 8S",
        "Yours blunts 8D on 10S, 9C and 3S, so 8S, in the next cards, would cost 8 bare-handed. "
        "The better play leaves 3S for the next room, and keeps 8D ready for 8S, which would then "
        "cost nothing.",
    ),
    (
        "2H 3H 4H 10S; h1 h2 w4; h2 h1 w4; healing",
        "Yours wastes 3 healing, as 3H is not the room's first potion. The better play drinks 3H "
        "first, to heal 3, and wastes only 2.",
    ),
    (
        "2H 3H 2D 3D; h2 h1 w3; h2 h1 w4; next room",
        "The coach sees the difference only by looking ahead.",
    ),
    (
        "6H 5H 2D 6S; w4 h1 w3; w4 h2 w3; next room",
        "The coach sees the difference only by looking ahead.",
    ),
    (
        "4C 7S 9H 5H; f1 h4 h3; flee; missed flight",
        "This is a room to flee: yours wastes 9 healing, as 9H is not the room's first potion. A "
        "flight saves 9H to heal you later.",
    ),
    (
        "3C 4S 9H 2H; flee; w2 w1 h3; flight; AC AS KC KS 3H 4H 5H 6H",
        "Yours sends 9H under the dungeon, and must face the next room with 15 health. The better"
        " play strikes 4S and 3C with 8D for no damage and heals 5 with 9H.",
    ),
    (
        "3D 10C 2H KS; w2 w1 h3; flee; missed flight",
        "This is a room to flee: yours blunts 8D on 10C, then drops it for the weaker 3D. A "
        "flight keeps 8D for the 24 monsters to come that it can still strike.",
    ),
    (
        "9H 7H 2S 3S; f3 h1 h2; flee; missed flight",
        "This is a room to flee: yours wastes 9 healing, as 9H heals only 7 before health is full"
        " and 7H is not the room's first potion. A flight saves 7H and 9H to heal you later.",
    ),
    (
        "4C 3S 2C KS; w1 w2 w3; flee; missed flight",
        "This is a room to flee: yours blunts 8D on 4C, 3S and 2C, so KS, which stays, would cost "
        "13 bare-handed. A flight puts off KS, and blunts nothing.",
    ),
    (
        "AC AS KS 2H; w1 w3 h4; flee; missed flight",
        "This is a room to flee: yours leaves AS for the next room, where it would cost 14 "
        "bare-handed when you have 6 health; it also blunts 8D on AC and KS, so it cannot strike "
        "1 monster still to come. A flight puts off AS with the rest of the room.",
    ),
    (
        "AC QS 9S 2H; flee; w1 w2 w3; flight",
        "Yours flees while AC, QS and 9S can be struck for 11 damage instead of 35, and must face "
        "the next room. The better play clears the room now, and is free to flee the next room.",
    ),
    (
        "10D 5H 7S 2C; flee; w3 h2 w1; flight",
        "Yours sends 5H and 10D under the dungeon, and must face the next room with 15 health and"
        " only 8D. The better play strikes 7S with 8D for no damage, heals 5 with 5H and wields "
        "10D.",
    ),
    (
        "2H 3H 2C 2D; flee; h2 h1 f3; flight; AC AS KC KS QS",
        "Yours flees, and must face the next room with 15 health: every draw would kill you. The "
        "better play survives this room, and is free to flee the next room.",
    ),
]


@pytest.mark.parametrize(("case", "words"), REASONS, ids=range(len(REASONS)))
def test_a_reason_names_the_waste_and_what_to_do_instead(case, words):
    room, worse, better, habit, *dungeon = case.split("; ")
    others = " ".join(name for name in DEALS["1"].split() if name not in f"{room} 8D".split())
    game = position(room, dungeon[0] if dungeon else others, weapon="8D", health=15)
    reason = reason_in(game, worse, better)
    assert (reason.habit, scoundrel.reason_text(reason)) == (habit, words)


# ---- Review --------------------------------------------------------------------------------------


ACCOUNT = r"You began with (\d+)% to win\. Your play gave away (\w+).*?, and luck (\D*)(\d*)\."


def account_in(text):
    """The start, what was given away, and the luck."""
    start, given, way, luck = re.search(ACCOUNT, " ".join(text.split())).groups()
    return int(start), int(given.replace("nothing", "0")), int(luck or 0) * (-1) ** ("took" in way)


def test_a_game_that_followed_every_hint_gave_nothing_away():
    game = hint_played("1")
    out = reviewed(game)
    start, given, luck = account_in(out)
    assert (given, start + luck, "\nYou made no mistakes.\n" in out) == (0, 100, True)
    *rows, tail = re.findall(r"(?m)^ +\d+ .*", out)
    assert len(rows) > 10 and all(" good" in row for row in rows)
    assert tail.endswith(" won from here to the end")


CLOSE_CALLS = (
    "seed 6; f2 h1 f4 w2 w1 h4 flee w3 h1 w4 w3 h2 w4 w3 w2 w1 w4 w1 w3 flee f1 w2 h4 w2 w1 w4 w4 "
    "w3 h2 w1 h3 w4 flee w1 w2 w4 flee w3 w4 h2 flee w4 h1 w3 flee w3 w2 w4 f2 w1"
)


def test_a_game_that_was_lost_in_close_calls_is_told_so():
    out = reviewed(game_of(CLOSE_CALLS))
    verdicts = Counter(room.verdict for room in review(game_of(CLOSE_CALLS)).rooms)
    [count] = re.findall(r"(\d+) close calls?\. What cost most: ", " ".join(out.split()))
    assert int(count) == verdicts["close"]


THREE_MISTAKES = (
    "seed 4; f1 f2 w3 flee w3 w4 w1 flee f4 w1 h2 w1 h2 h4 w3 w1 w4 w1 w3 w2 w3 w4 w2 h2 f4 w1 "
    "flee w1 h2 w3 h2 w4 w3 w3 h2 w1 w2 h4 h1 flee w4 w2 w1 flee w2 w3 w4 f1"
)


def test_a_review_of_three_mistakes_tells_each_in_order_and_is_short_on_a_phone(start):
    screen = start("--plain", columns=40).type(f"{THREE_MISTAKES}; review")
    review = screen.partition("Reviewing...\n")[2].removesuffix("> ")
    marked = re.findall(r"(?m)^ +(\d+) .*mistake", review)
    told = re.findall(r"(?m)^Move (\d+), (.*):", review)
    assert told == list(zip(marked, ["weapon", "bare hands", "blunting"], strict=True))
    assert review.count("\n  Yours ") == 3 and review.count("again") == 1
    assert len(review.splitlines()) <= 72 and max(map(len, review.splitlines())) <= 40


SEED_1004 = "seed 1004; flee w2 w1 f4 f2 w4 w3 w1 w4 w2 w1 h2 h3 w3 h4 f2 h1 w4 w2 w4 h1 h3 f3 f1"


def test_a_review_is_short(hasty):
    out = last_reply("--resume", f"{SEED_1004}; review")["message"]
    mistakes = out.count("% mistake")
    assert mistakes > 2 and len(out.splitlines()) <= 25 + 5 * mistakes


def test_no_mistake_lies_in_a_hopeless_tail():
    out = reviewed(game_of(HOPELESS_TAIL))
    assert re.findall(r"(?m)^Move (\d+)", out) == ["1", "4", "7", "10"]
    assert "mistake\n  13 hopeless from here to the end\n" in out


def test_the_hindsight_is_two_lines_that_judge_no_play():
    out = reviewed(game_of("seed 199; f1 f2 f4 w4 w2 f3"))
    assert re.search(
        r"Yours is fatal: QS kills you. The better play flees.\n\n"
        r"Last winnable before move 5, had you known every card.\n"
        r"To play that win: [^A-Z]*\nTo try a room again[^A-Z]*$",
        out,
    )


@pytest.mark.parametrize(
    ("best", "made", "verdict"),
    [
        (0.8, 0.74, "mistake"),
        (0.04, 0.01, "mistake"),
        (0.04, 0.025, "close"),
        (0.8, 0.76, "close"),
        (0.8, 0.795, "good"),
        (0.012, 0.003, "good"),
        (0.009, 0, "hopeless"),
    ],
)
def test_a_verdict_goes_by_the_chance_that_was_given_up(monkeypatch, best, made, verdict):
    game = Game.deal("7")
    advice = scoundrel.finished_well(game, ["f1", "f4", "h3"])._replace(chance=best)
    monkeypatch.setattr(scoundrel, "best_plays", lambda _: [advice])
    monkeypatch.setattr(scoundrel, "prospect", lambda *_: (made, 0))
    turn = scoundrel.turn_of(game, [Move("flee")])
    assert (turn.verdict, bool(turn.reason)) == (verdict, verdict in ("close", "mistake"))


@pytest.mark.parametrize(
    ("best", "made", "verdict", "figures"),
    [
        (0.7504, 0.7041, "close", "4.6 70.4 75.0"),
        (0.7501, 0.7004, "close", "4.97 70.04 75.01"),
        (0.896, 0.864, "close", "4 86 90"),
        (0.763, 0.751, "close", "1.2 75.1 76.3"),
        (0.35, 0.3, "mistake", "5 30 35"),
        (0.044, 0.021, "mistake", "2.3 2.1 4.4"),
    ],
)
def test_a_verdicts_figures_agree_with_it_and_with_each_other(best, made, verdict, figures):
    line = f"{LOST_7}; retry 1; f1 f4 h3"
    data = last_reply("", line, with_prospects(best, made))
    shown = re.findall(r"([\d.]+)(?:%| points)", data["message"])
    assert (data["judged"]["verdict"], shown[:3]) == (verdict, figures.split())


def test_a_rooms_luck_is_the_rise_of_the_chance_with_its_draw():
    out = reviewed(positions(LOSS)[-1])
    rows = re.findall(r"(?m)^ +\d+ .* (\d+)% +(\d+)% \w+ *(\S*)$", out)
    rises = [(int(best) - int(before), luck) for (_, before, _), (best, _, luck) in pairwise(rows)]
    assert rises == [(11, "+11"), (1, ""), (-15, "-15")]


def test_a_review_shows_the_draw_that_decided_the_game(start):
    line = "seed a4; flee w3 w2 f4 flee w3 w2 f1; review"
    assert (
        "   6 KS  2C  8C  KC  w3 w2 f1   0%    0% hopeless  -50\n"
        "     other luck, in all                             -5\n\n"
    ) in run("", line).out
    assert (
        "   6 w3 w2 f1   0%    0% hopeless  -50\n"
        "     that room: KS 2C 8C KC\n"
        "     other luck, in all             -5\n\n"
    ) in start("--plain", columns=40).type(line)


@pytest.mark.parametrize(
    ("since", "first"),
    [
        ("", "retry "),
        ("retry 3", "retry "),
        ("retry 1; w1 w2 h3 flee w3 w1 w2 flee", "retry 1; retry "),
        ("seed 7", "resume 1; retry "),
        ("retry; w1; seed 7", "resume 1; retry 1; retry "),
        ("rules original; retry; w1", "rules strict; seed 1; flee w4 w2 w3 flee"),
    ],
)
def test_what_a_review_says_to_type_plays_the_whole_win(hasty, home, since, first):
    review = last_reply("--resume", f"seed 1; {LOSS.moves}; {since}; review 1")["message"]
    win, again = advice_in(review)
    assert win.startswith(first)
    for advice, status in [(win, "won"), (again, "playing")]:
        shutil.rmtree(home)
        tried = last_reply("--resume", f"seed 1; {LOSS.moves}; {since}; {advice}")
        assert (tried["seed"], tried["status"]) == ("1", status)


@pytest.mark.parametrize("since", ["review", "seed 7; review 1", "retry 1; w1; review"])
@with_refusals
def test_review_with_a_moves_number_tells_how_to_go_to_that_move(hasty, since):
    line = f"seed 1; {LOSS.moves}; {since}"
    *_, refused, too_far = objects("--resume", f"{line}\nreview 5\nreview 19")
    advice = re.search(r"is saved.* To go to move 5, type (.*retry 5)\.$", refused["error"])[1]
    assert state(last_reply("--resume", f"{line}; {advice}")) == seen(positions(LOSS)[4])
    assert "retry" not in too_far["error"]


def test_a_review_never_says_retry_1_twice(hasty):
    review = last_reply("", "seed 7; f1 f2 f4; retry 1; flee; review")["message"]
    assert advice_in(review)[1] == "retry 1" and "retry 1; retry 1" not in review


@pytest.mark.parametrize("options", ["review", "review moves.txt"])
@pytest.mark.parametrize("saved", ["", "retry; w1", "rules original; retry; w1"])
def test_what_scoundrel_review_says_to_type_reaches_the_reviewed_game(hasty, options, saved):
    Path("moves.txt").write_text(move_file(LOSS))
    run("--resume", move_file(LOSS) * (options == "review") + f"seed 1; {saved}")
    # As it is pasted, with the line breaks.
    advised = re.search("that win: ([^A-Z]*)", run(options).out)[1]
    tried = last_reply("--resume", advised)
    assert (tried["seed"], tried["rules"], tried["status"]) == ("1", "strict", "won")


@pytest.mark.parametrize(("seed", "rules"), [(1, "strict"), (6, "strict"), (10, "original")])
def test_last_winnable_is_exact(hasty, seed, rules):
    games = random_game(seed, rules)
    out = run("review -", scoundrel.move_file(games[-1])).out
    number = int(re.search(r"Last winnable before move (\d+)", out)[1])
    won = play(games[0], advice_in(out)[0].rpartition(";")[2])
    assert won.won and won.moves[: number - 1] == games[number - 1].moves
    assert solve(games[number]) is None


def test_a_review_does_not_blame_the_player_for_the_deal():
    assert "No win was possible" in reviewed(hint_played("83"))


def test_a_review_out_of_time_says_only_what_it_proved(hasty):
    text = run("review -", move_file(LOSS), "scoundrel.HINDSIGHT_SECONDS = 0").out
    assert "ran out of time" in text
    assert "Last winnable" not in text and "No win" not in text


def test_a_review_for_programs_is_the_same_in_play_from_the_shell_and_in_python(hasty):
    room = {"move": 1, "played": ["f1", "f2", "f4"], "chance": 0, "best": ["flee"]}
    chance = hint(Game.deal("7")).chance
    room |= {"best_chance": chance, "verdict": "mistake", "habit": "death"}
    room |= {"reason": "Yours is fatal: 5C kills you. The better play flees."}
    account = {"start": chance, "given": chance, "luck": 0, "last_winnable": 3, "rooms": [room]}
    in_play = last_reply("--resume", f"{LOST_7}; review")
    assert in_play["review"] == account
    assert state(json.loads(run("review --json").out)) == state(in_play)
    judged = review(game_of(LOST_7))
    assert (judged.start, judged.given, judged.luck) == (chance, chance, 0)
    assert judged.rooms[0]._asdict() == room | {
        "played": tuple(map(Move.parse, room["played"])),
        "best": (Move.parse("flee"),),
    }


def test_the_figures_do_not_depend_on_how_a_python_sums(home, hasty):
    fill(home, saves(*map(lost_deal, range(12))))
    figures = []
    for order in ("sorted(terms)", "sorted(terms, reverse=True)"):
        setup = f"""
def rough_sum(terms, start=0):
    terms = list(terms)
    return sum({order} if all(type(term) is float for term in terms) else terms, start)
scoundrel.sum = rough_sum
"""
        figures.append(progress(setup))
        (home / "coach-notes").unlink()
    assert figures[0] == figures[1]


def test_python_reviews_only_a_finished_game_that_its_seed_dealt():
    with pytest.raises(ValueError, match="not over"):
        review(Game.deal("7"))
    altered = replace(game_of(LOST_7), health=-1)  # its moves replay, to another end
    for game in (Game.deal("7").reshuffled(1), position("KS QS 2H 3H"), altered):
        with pytest.raises(ValueError, match="did not come from its seed's deal"):
            review(to_the_bitter_end(game))


def check_luck(text, rooms):
    """No big draw is hidden, and the column adds up to the luck of the account."""
    shown = dict(re.findall(r"(?m)^ +(\d+|other luck).* ([-+]\d+)(?: best.*)?$", text))
    for before, room in pairwise(rooms):
        assert abs(room["best_chance"] - before["chance"]) < 0.115 or str(room["move"]) in shown
    assert sum(map(int, shown.values())) == account_in(text)[2]


def check_figures(text):
    """Verdicts, luck and the account can all be worked out from the chart's own chances."""
    rows = re.findall(r"(?m)^ +(\d+) .* (\S+)% +(\S+)% (\w+) *([-+]\d+)?", text)
    given, before = 0, None
    for _, best, made, verdict, luck in rows:
        if verdict == "hopeless":
            best = made = "0"
        slack = 1 if {best[0], made[0], (before or "0")[0]} & set("<>") else 0
        best_points, made_points = (Fraction(shown.lstrip("<>")) for shown in (best, made))
        lost = best_points - made_points
        if not slack and verdict != "hopeless":
            is_mistake = lost >= 5 or lost > best_points / 2
            assert verdict == ("good" if lost <= 1 else "mistake" if is_mistake else "close")
        if luck:
            assert abs(best_points - Fraction(before.lstrip("<>")) - int(luck)) <= 0.5 + 2 * slack
        given, before = given + lost, made
    assert abs(account_in(text)[1] - given) <= 0.5 + len(re.findall("[<>]", text))


def check_views(end):
    """The chart, the list of mistakes, the count, `share` and the JSON must all agree."""
    sitting = scoundrel.Sitting()
    *_, told, _, shared = sitting.obey(scoundrel.move_file(end).replace("\n", ";") + "review;share")
    text, data = scoundrel.fitted(told.text), told.data["review"]
    rooms = data["rooms"]
    verdicts = {str(room["move"]): room["verdict"] for room in rooms}
    charted = dict(re.findall(r"(?m)^ +(\d+) .*% (\w+)", text))
    assert charted.items() <= verdicts.items()
    check_luck(text, rooms)
    check_figures(text)
    settled = {verdicts[move] for move in verdicts if move not in charted}
    assert settled <= ({"good"} if end.won else {"hopeless"})
    mistakes = [room for room in rooms if room["verdict"] == "mistake"]
    listed = [(str(room["move"]), room["habit"]) for room in mistakes]
    assert re.findall(r"(?m)^Move (\d+), (.*?):", text) == listed
    assert all(room["reason"] in " ".join(text.split()) for room in mistakes)
    counted = re.findall(r"(?:You made|unaided,) (\w+) mistake", text + shared.text)
    assert counted == [str(len(mistakes) or "no")] * 2
    for room in rooms:
        assert (
            bool(room["habit"]) == bool(room["reason"]) == (room["verdict"] in ("close", "mistake"))
        )
    start, given, luck = account_in(text)
    assert start - given + luck == 100 * end.won
    words = " ".join(text.split())
    assert (f"{given} points of chance" in words, "over 100" in words) == (given > 1, given > 100)
    assert data["start"] - data["given"] + data["luck"] == pytest.approx(int(end.won))
    assert data["given"] == pytest.approx(sum(r["best_chance"] - r["chance"] for r in rooms))
    assert start == round(100 * data["start"]) and abs(given - 100 * data["given"]) < 4
    return verdicts.values()


def test_every_view_of_a_review_gives_a_room_the_same_verdict(hasty, monkeypatch):
    monkeypatch.setattr(scoundrel, "HINDSIGHT_SECONDS", 0)
    monkeypatch.setattr(scoundrel, "played_by_hint", to_the_bitter_end)
    ends = [random_game(seed, ("strict", "original")[seed % 2])[-1] for seed in range(60)]
    ends += [positions(case)[-1] for case in CASES.values()]
    assert len(Counter(verdict for end in ends for verdict in check_views(end))) == 4


@with_refusals
def test_hint_is_for_during_a_game_and_review_for_after():
    answers = objects("--seed 1", f"review\n{LOSS.moves}\nhint\nreview")
    assert "not over" in answers[1]["error"]
    assert "is over" in answers[-2]["error"]
    assert without_advice(answers[-1]["message"]) == without_advice(reviewed(positions(LOSS)[-1]))
    result = run("review -", move_file(WIN, 5))
    assert (result.status, "not over" in result.err) == (1, True)


def test_a_win_with_no_mistake_offers_no_room_to_try_again(hasty):
    ends = (scoundrel.played_by_hint(Game.deal(seed)) for seed in range(99))
    win = next(end for end in ends if end.won)
    assert run("review -", scoundrel.move_file(win)).out.endswith("\nYou made no mistakes.\n")


# ---- Attempts ------------------------------------------------------------------------------------


PRACTICE = ["undo", "retry 3", "retry 1; flee w1"]


@pytest.mark.parametrize("options", ["", "--resume"])
@pytest.mark.parametrize("practice", PRACTICE)
def test_a_result_can_be_reviewed_and_shared_during_practice(hasty, options, practice):
    *_, review, share = objects(options, f"{LOST_7}; {practice}; review; share")
    assert review["message"].startswith("Seed 7, strict rules: lost with score -188.")
    assert "Score -188, unaided" in share["message"]


@pytest.mark.parametrize("practice", PRACTICE)
def test_a_result_outlives_the_run(hasty, practice):
    left = objects("--resume", f"{LOST_7}; {practice}")[-1]
    resumed, *told = objects("--resume", "review; share; new; review 7")
    assert state(resumed) == state(left)
    assert ["score -188" in data["message"].lower() for data in told] == [True, True, False, True]
    assert "score -188" in run("review").out
    assert counts() == Counts(games=1, best=-188)


def test_review_takes_the_latest_ending_and_share_the_first(hasty):
    practised = f"{LOST_7}; retry 2; f4 f2; undo"
    assert " f1 f4 f2 " in last_message("", f"{practised}; review")
    assert " f1 f4 f2 " in run("review -", practised).out
    share = last_message("", f"{LOST_7}; retry 1; {WIN.moves}; share")
    assert re.search(r"lost in room 1 Score -188.*Later I won, score 10", share)


@pytest.mark.parametrize("again", ["retry", "retry; flee", "new; seed 7"])
def test_an_earlier_attempts_result_serves_a_run_that_saves(hasty, again):
    *_, review, share = objects("--resume", f"{LOST_7}; {again}; review; share")
    assert "score -188" in review["message"]
    assert "Score -188, unaided" in share["message"]


@pytest.mark.parametrize(
    ("options", "rules", "serves"),
    [("--resume", "strict", True), ("--resume", "original", False), ("", "strict", False)],
)
@with_refusals
def test_an_earlier_runs_result_serves_only_a_run_that_saves_under_its_rules(
    hasty, options, rules, serves
):
    run("--resume", LOST_7)
    for data in objects(options, f"rules {rules}; seed 7\nreview\nshare")[-2:]:
        assert "score -188" in data["message"].lower() if serves else "not over" in data["error"]


@dataclass(eq=False)
class Go:
    """The model's attempt."""

    game: Game
    assisted: bool = False
    has_moved: bool = False
    result: Game | None = None
    ending: Game | None = None


@dataclass
class Model:
    """What the rules of keeping games say of one folder, knowing nothing of files."""

    begun: list = field(default_factory=list)  # in that order
    written: list = field(default_factory=list)  # the latest first
    hand: Go | None = None
    rules: str = "strict"
    chosen: str = "strict"  # in any run

    def of_seed(self, seed):
        return [go for go in self.written if go.game.seed == seed]

    def ending(self):
        goes = [self.hand, *self.of_seed(self.hand.game.seed)]
        endings = [go.ending for go in goes if go.ending and go.game.rules == self.hand.game.rules]
        return endings[0] if endings else None

    def first(self):
        deal = self.hand.game.seed, self.hand.game.rules
        goes = [go for go in self.begun if go.result and (go.game.seed, go.game.rules) == deal]
        return goes[0] if goes else None

    def reach(self, moves):
        hand = self.hand
        if moves != hand.game.moves:
            hand.game = Game.deal(hand.game.seed, hand.game.rules).play(*moves)
            if any(go is not hand for go in self.of_seed(hand.game.seed)):
                self.help()
            if hand.game.over:
                hand.result, hand.ending = hand.result or hand.game, hand.game
            hand.has_moved = True
            self.save()

    def save(self):
        if self.hand not in self.begun:
            self.begun.append(self.hand)
        self.written = [self.hand, *(go for go in self.written if go is not self.hand)]

    def help(self):
        if not (self.hand.assisted or self.hand.result):
            self.hand.assisted = True
            if self.hand in self.begun:
                self.save()

    def deal(self, seed):
        had_help = self.hand and self.hand.assisted and self.hand.game.seed == seed
        self.hand = Go(Game.deal(seed, self.rules), bool(had_help or self.of_seed(seed)))

    def obey(self, line):
        for phrase in line.split(";"):
            self.do(*phrase.split())

    def do(self, word, *rest):
        game = self.hand.game
        match word, rest:
            case "seed", [seed]:
                self.deal(seed)
            case "rules", [rules]:
                self.rules = self.chosen = rules
                if not self.hand.has_moved and rules != game.rules.name:
                    self.hand.game = Game.deal(game.seed, self.rules)
                    if self.hand in self.begun:
                        self.save()
            case "retry", []:
                self.deal(game.seed)
            case "retry", [number]:
                path = game if int(number) <= len(game.moves) else self.ending()
                if path and int(number) <= len(path.moves):
                    self.help()
                    self.reach(path.moves[: int(number) - 1])
            case "undo", [] if game.moves:
                self.do("retry", len(game.moves))
            case "hint", []:
                self.help()
                if self.hand not in self.begun:
                    self.save()
            case "resume", _:
                others = [go for go in self.written if go is not self.hand and not go.game.over]
                for go in (self.of_seed(*rest) if rest else others)[:1]:
                    self.hand = go
            case "review" | "share" | "undo", _:
                pass
            case _:
                self.reach(play(game, " ".join([word, *rest])).moves)

    def arrive(self, options, opening):
        self.hand, self.rules = None, self.chosen if options == "--resume" else "strict"
        if options == "--resume" and self.written and not self.written[0].game.over:
            self.hand = self.written[0]
        else:
            self.deal(re.search(r"Seed (\w+),", opening)[1])


class Visit:
    """One run at a terminal, held against the model."""

    def __init__(self, start, model, chance):
        self.model, self.chance, self.advice = model, chance, []
        options = chance.choice(["", "--resume", "--resume", "--seed 7"])
        seeded = f"import os, random; os.urandom = random.Random({chance.random()}).randbytes"
        self.player = start(options, setup=seeded, NO_COLOR="1", LC_ALL="C")
        model.arrive(options, self.player.opening)
        self.check(self.player.opening, told=model.hand in model.begun)
        last = model.written[0] if model.written else model.hand
        mentioned = re.search("is unfinished: type (.*)\\.", self.player.opening)
        assert bool(mentioned) == (last is not model.hand and not last.result)
        if mentioned:
            self.follow(mentioned[1], last)

    def check(self, screen, told):
        hand = self.model.hand
        assert screen.count("counts as assisted") == (hand.assisted and not told), screen
        look = self.player.type("seed; look")
        assert scoundrel.seed_text(hand.game) in look
        drawn = f"Score: {hand.game.score}" if hand.game.over else scoundrel.room_text(hand.game)
        assert scoundrel.fitted(drawn, at_terminal=True) in look

    def type(self, line):
        before = self.model.hand
        was_assisted = before.assisted
        screen = self.player.type(line)
        self.model.obey(line)
        is_same = self.model.hand is before
        self.check(screen, told=line.startswith("resume") or (is_same and was_assisted))
        return " ".join(screen.split()).removesuffix(" >")

    def follow(self, advice, go):
        self.advice.append(advice)
        self.type(advice)
        assert self.model.hand is go

    def random_line(self):
        chance, game = self.chance, self.model.hand.game
        seed, rules = chance.choice("17"), chance.choice(["strict", "original"])
        lines = ["undo", "retry", *[f"retry {chance.randint(1, 7)}"] * 3, "resume", "share"]
        lines += [f"seed {seed}", f"resume {seed}", f"rules {rules}", "review"]
        lines += [f"review {seed}"] * 2
        if not game.over:
            end = game
            while not end.over:
                end = end.play(chance.choice(end.legal_moves()))
            moves = list(map(str, end.moves[len(game.moves) :]))
            short_of_the_end = " ".join(moves[:-1] or moves)
            lines += ["hint", moves[0], *[short_of_the_end] * 3, *[" ".join(moves)] * 2]
        return chance.choice(lines)

    def step(self):
        line, left = self.random_line(), self.model.hand
        screen = self.type(line)
        if way_back := re.search("Type (resume.*) to go back", screen):
            self.follow(way_back[1], left)
            self.type(line)
        elif line == "share":
            self.check_share(screen)
        elif line.startswith("review"):
            self.check_review(screen, *line.split()[1:])

    def check_share(self, screen):
        first = self.model.first()
        assert ("not over" in screen) == (not first)
        if first:
            assert re.search(r"Score (-?\d+)", screen)[1] == str(first.result.score)
            assert ("assisted" in screen.lower()) == first.assisted

    def check_review(self, screen, seed=None):
        endings = (go.ending for go in self.model.of_seed(seed) if go.ending)
        end = next(endings, None) if seed else self.model.ending()
        assert ("with score" in screen) == bool(end)
        if end:
            status = "won" if end.won else "lost"
            assert f"Seed {end.seed}, {end.rules} rules: {status} with score {end.score}." in screen
            advice = self.chance.choice(advice_in(screen))
            self.advice.append(advice)
            self.type(advice)
            reached = self.model.hand.game
            assert (reached.seed, reached.rules) == (end.seed, end.rules)
            assert reached.won or reached.moves == end.moves[: len(reached.moves)] != end.moves


def test_random_visits_keep_to_a_model_of_attempts_and_all_advice_works(hasty, start, reckless):
    model, chance, advice, farewell = Model(), random.Random(7), [], None
    for _ in range(5):
        left = model.hand
        visit = Visit(start, model, chance)
        if farewell:
            visit.follow(farewell[1], left)
        for _ in range(20):
            visit.step()
        farewell = re.search("saved: (.*) goes back", visit.player.leave()[1])
        advice += visit.advice
    unaided = [go.result.score for go in model.begun if go.result and not go.assisted]
    unfinished = sum(not go.result for go in model.begun)
    assisted = len(model.begun) - len(unaided) - unfinished
    wins = sum(score > 0 for score in unaided)
    assert counts() == Counts(len(unaided), wins, max(unaided, default=None), assisted, unfinished)
    assert len(advice) > 10


# ---- Counting ------------------------------------------------------------------------------------


def test_stats_with_no_saves_say_how_to_begin():
    assert "make a move to begin" in run("stats").out
    assert counts() == Counts()


def from_the_shell(stats_in_play):
    return stats_in_play.replace("\nType progress to", "\nRun scoundrel progress to")


def test_stats_agree_with_a_known_series():
    twenty = CASES["no potion bonus"]
    run("--resume", move_file(LOSS) + "seed 100; flee\n" + move_file(WIN, 20))
    assert counts() == Counts(games=1, best=-173, unfinished=2)
    run("--resume", " ".join(WIN.moves.split()[20:]))
    assert counts() == Counts(games=2, wins=1, best=10, unfinished=1), "a resumed game counts once"
    run("--resume", move_file(WIN) + f"seed 3; flee; undo; {twenty.moves}")
    assert counts() == Counts(games=2, wins=1, best=10, assisted=2, unfinished=1), (
        "a seed played before and an undo are help"
    )
    assert [(game["seed"], game["score"]) for game in stats()["latest"]] == [
        *[("3", 20), ("7", 10), ("7", 10), ("100", None), ("1", -173)]
    ]
    in_play = objects("", "stats")[0]["message"]
    assert run("stats").out.startswith(from_the_shell(in_play) + "\nSaves are in")


def test_stats_lead_with_every_finished_game_and_end_with_a_dated_list(home):
    fill(home, {**FOLDER_1_0_0, "9.txt": move_file(WIN)})
    lines = run("stats").out.splitlines()[:-1]
    assert lines == [
        "Finished: 4 games, 2 won (50%)",
        "Unaided:  2 games, 1 won (50%), best score 10",
        "Unfinished: 1",
        "Daily streak: 0 days, best 0",
        "Latest first:",
        "           won     10  seed 7, strict, assisted",
        "2026-12-25 unfinished  seed 2026-12-24, original, assisted",
        "2026-12-25 lost  -188  seed 7, strict, assisted",
        "2026-12-25 lost  -173  seed 1, strict",
        "2026-12-25 won     10  seed 7, strict",
        "Run scoundrel progress to see if you are getting better.",
    ]


@unix_only
@pytest.mark.parametrize(
    ("zone", "day"), [("EST+5", "2026-12-31"), ("UTC", "2027-01-01"), ("EAST-22", "2027-01-02")]
)
def test_stats_date_a_game_in_the_players_time_zone(home, monkeypatch, zone, day):
    starts = ["20270101-030000-000000-1-7.txt", "00010101-000000-000000-1-1.txt"]
    fill(home, {starts[0]: LOST_7, starts[1]: lost_deal(1)})
    monkeypatch.setenv("TZ", zone)
    assert f"\n{day} lost  -188  seed 7" in run("stats", setup="import time; time.tzset()").out


def test_a_save_that_was_read_is_freed_at_once(home):
    """Sweeps are rare, so a cycle would hold every position of thousands of games."""
    fill(home, FOLDER_1_4_0)
    gc.collect()
    assert len(list(scoundrel.SaveFolder().attempts("7"))) == 1
    assert gc.collect() == 0


@with_refusals
def test_stats_all_lists_every_game(home):
    fill(home, {f"{seed}.txt": lost_deal(seed) for seed in range(10, 22)})
    latest, every, refused = objects("", "stats; stats ALL; stats some")
    assert [data["message"].count(" seed ") for data in (latest, every)] == [10, 12]
    assert run("stats --all").out.startswith(from_the_shell(every["message"]))
    assert [len(stats(options)["latest"]) for options in ("", "--all")] == [10, 12]
    assert "stats all" in refused["error"]


@pytest.mark.parametrize(
    ("days", "before_midnight", "after_midnight"),
    [
        ("12-28 12-30 12-31", (2, 2), (2, 2)),
        ("12-28 12-29 12-30", (3, 3), (0, 3)),
        ("11-29 11-30 12-01 12-31", (1, 3), (1, 3)),
        ("12-31 01-01 01-02 01-03", (1, 1), (2, 2)),
    ],
)
def test_a_streak_runs_up_to_today_or_yesterday_and_the_best_never_passes_today(
    home, days, before_midnight, after_midnight
):
    seeds = [f"{2026 + (day < '06')}-{day}" for day in days.split()]
    no_dailies = ["20261229", "2026-12-32", "0001-01-01"]
    saves = {f"{seed}.txt": lost_deal(seed) for seed in seeds + no_dailies}
    fill(home, {**saves, "0.txt": "seed 2026-12-27; flee"})
    for clock, (streak, best) in [
        (BEFORE_MIDNIGHT, before_midnight),
        (AFTER_MIDNIGHT, after_midnight),
    ]:
        data = json.loads(run("stats --json", setup=clock).out)
        assert (data["streak"], data["best_streak"]) == (streak, best)
        assert re.search(f"streak: {streak} days?, best {best}\n", run("stats", setup=clock).out)


def test_equal_scores_count_as_two_games():
    losses = {}
    for seed in range(100):
        game = random_game(seed, "strict")[-1]
        losses.setdefault(game.score, []).append(game)
    score, twins = max(losses.items(), key=lambda item: len(item[1]))
    run("--resume", "\n".join(f"seed {g.seed}; {' '.join(map(str, g.moves))}" for g in twins[:2]))
    assert counts() == Counts(games=2, best=score)


def test_a_loss_that_is_undone_stays_a_loss():
    run("--resume", move_file(LOSS) + "undo")
    assert objects("--resume")[0]["seed"] == "1"
    assert counts() == Counts(games=1, best=-173)


@pytest.mark.parametrize("moves", [f"hint; {LOSS.moves}", LOSS.moves.replace(" ", "; hint; ", 1)])
def test_a_hint_makes_a_game_assisted(hasty, moves):
    run("--resume", f"seed 1; {moves}")
    assert counts() == Counts(assisted=1)


@pytest.mark.parametrize(
    ("options", "text", "notices"),
    [
        ("--resume", "seed 7; hint; f1; undo; hint", 1),
        ("--resume", "seed 7; f1; undo; seed 8; flee; retry 1", 2),
        ("--resume", "seed 7; f1 f2 f4; undo; hint", 0),
        ("", "seed 7; f1; undo", 0),
    ],
)
def test_the_first_help_of_a_saved_game_says_that_it_counts(hasty, options, text, notices):
    assert run(options, text).out.count("\nThis game now counts as assisted.\n") == notices


@pytest.mark.parametrize(
    ("earlier", "options", "text", "told_by"),
    [
        ("", "--resume", "seed 7; f1; retry", "Seed 7"),
        ("seed 7; f1; new; flee", "--resume", "seed 7; rules original", "Seed 7"),
        ("seed 7; f1 f2 f4", "", "seed 7; resume 8", "You fight 2S"),
        ("", "", "seed 7; f1; undo; resume", "You fight 2S"),
    ],
)
@with_refusals
def test_an_assisted_attempt_is_told_so_once_and_at_once(earlier, options, text, told_by):
    run("--resume", earlier)
    answers = objects(options, f"{text}\nf1; undo; f1 f2 f4")
    [told] = [data["message"] for data in answers if "counts as assisted" in data["message"]]
    assert (told.startswith(told_by), stats()["latest"][0]["assisted"]) == (True, True)


def test_help_after_a_resumed_ending_changes_nothing_and_says_nothing():
    run("--resume", move_file(LOSS))
    assert "assisted" not in run("", "resume 1; undo").out
    assert counts() == Counts(games=1, best=-173)


@pytest.mark.parametrize("question", ["hint", "why"])
@pytest.mark.parametrize("between", ["hang-up", "new; seed 7"])
def test_help_before_the_first_move_is_remembered(hasty, start, reckless, question, between):
    player = start("--seed 7")
    player.type(question)
    if between == "hang-up":
        player.process.kill()
        player = start("--resume")
    else:
        assert "counts as assisted" in player.type(between)
    player.type("f1 f2 f4")
    assert counts() == Counts(assisted=1, unfinished=between != "hang-up")


@pytest.mark.parametrize(
    "visits", [["seed 7; hint; rules original"], ["seed 7; hint", "rules original"]]
)
def test_rules_still_change_a_game_that_has_had_a_hint_but_no_move(hasty, visits):
    for text in visits:
        run("--resume", text)
    run("--resume", "f1 f2 f4")
    [game] = stats()["latest"]
    assert (game["seed"], game["rules"], game["assisted"]) == ("7", "original", True)


def test_two_terminals_that_part_over_the_rules_after_a_hint_each_keep_their_game(hasty, start):
    player = start("--seed 7")
    player.type("hint")
    run("--resume", "rules original; " + CASES["a win that strikes equal monsters"].moves)
    player.type(WIN.moves)
    assert sorted(game["score"] for game in stats()["latest"]) == [1, 10]


@pytest.mark.parametrize(("before", "rules"), [("look", "original"), ("hint", "strict")])
def test_no_move_is_lost_to_a_choice_of_rules_after_another_terminal_ended(
    hasty, start, home, before, rules
):
    run("--resume", "seed 79; hint")
    second = start("--json --resume", False, "}\n")
    run("--resume", "f1 f2 f3")
    for line in [before, "rules original", "w4", "w2", "w3" if rules == "original" else "f3"]:
        shown = json.loads(second.type(line, "}\n"))
    assert (shown["rules"], shown["error"]) == (rules, None)
    assert len(saved_moves(home)) == 2
    assert state(last_reply("", "resume 79")) == state(shown)
    assert "lost" in [game["status"] for game in stats()["latest"] if game["rules"] == "strict"]


def test_retry_keeps_a_game_assisted(hasty):
    assert ", assisted, " in run("", f"seed 1; hint; retry; {LOSS.moves}; share").out


def test_a_hint_is_remembered_by_a_resumed_game_and_not_by_the_next(hasty):
    run("--resume", "seed 1; flee; hint")
    run("--resume", f"{LOSS.moves.removeprefix('flee')}\nseed 7; f1 f2 f4")
    assert counts() == Counts(games=1, best=-188, assisted=1)


@pytest.mark.parametrize(("options", "text"), [("--resume", ""), ("", "resume 7")])
def test_a_resumed_game_is_still_assisted(hasty, options, text):
    run("--resume", "seed 7; f1; undo")
    out = run(f"--record run.txt {options}", f"{text}\nf1; undo; f1 f2 f4; share").out
    assert "counts as" not in out, "that was told once"
    assert "assisted" in out.lower().partition("share")[2]
    assert Path("run.txt").read_text().startswith("rules strict\nseed 7\nf1\n# assisted\n")


def test_a_game_taken_over_from_a_replay_is_saved_whole_and_assisted(start, home):
    Path("moves.txt").write_text(move_file(WIN, -1))
    start("--replay moves.txt", until="assisted.\n> ").type("w4")
    assert saved_moves(home) == [f"# assisted {WIN.moves}"]
    assert counts() == Counts(assisted=1)


def test_a_result_in_one_copy_makes_the_other_practice(hasty, home):
    first, copy = FOLDER_1_1_0
    fill(home, {copy: FOLDER_1_1_0[copy], first: FOLDER_1_1_0[first]})
    out = run("--resume", "undo; review; share").out
    assert "with score -188" in out and "Score -188, unaided" in out and "assisted" not in out


def test_an_unfinished_attempt_is_assisted_if_any_copy_is(start):
    player = start("--seed 7")
    player.type("f1")
    run("--resume", "h3")
    assert "counts as assisted" in player.type("undo")
    assert [game["assisted"] for game in stats()["latest"]] == [True]


def test_an_ending_in_a_replayed_file_is_not_the_players_result(start):
    Path("moves.txt").write_text(move_file(WIN) + "undo")
    start("--replay moves.txt", until="assisted.\n> ").type("undo")
    assert counts() == Counts(unfinished=1)


@pytest.mark.parametrize("slip", ["new", "retry", "new; flee", "retry; flee"])
def test_resume_takes_back_a_slip_which_is_help_only_if_it_played_this_deal(slip):
    first, rest = WIN.moves[:8], WIN.moves[8:]
    result = run("--resume", f"seed 7; {first}\n{slip}\nresume\n{rest}")
    assert (result.status, "Type resume to go back" in result.out) == (0, True)
    is_help = slip == "retry; flee"
    assert result.out.partition("> resume")[2].count("counts as assisted") == is_help
    won = Counts(assisted=1) if is_help else Counts(games=1, wins=1, best=10)
    assert counts() == won._replace(unfinished=int("flee" in slip))


def test_a_win_after_seeing_the_deal_in_between_is_assisted_but_a_look_is_not(home):
    run("--resume", "seed 7; f1; retry; f1 f2 f4; resume; look")
    assert [game["assisted"] for game in stats()["latest"]] == [True, False]
    out = run("", f"resume\n{REST_OF_THE_WIN}").out
    assert "lose 5.\nYou have seen this deal in another attempt, so" in out
    assert counts() == Counts(assisted=2)
    assert saved_moves(home)[0] == f"f1 # assisted{REST_OF_THE_WIN}"


def test_a_game_and_its_copies_count_as_one(start, home):
    player = start("--seed 7")
    for move in ("f1", "f4"):
        player.type(move)
        run("--resume", "h3")
    player.type(WIN.moves.removeprefix("f1 f4"))
    first, *copies = contents(home)
    assert [f"\n# copy of {first}\n" in (home / copy).read_text() for copy in copies] == [True] * 2
    assert counts() == Counts(games=1, wins=1, best=10)


COPY_NAMES = ["{} (1).txt", "{}.sync-conflict-20261229-101500-ABCDEF1.txt", "{} - Copy.txt"]
COPY_NAMES += ["{}-laptop.txt", "Copy of {}.txt", "{}のコピー.txt", "{}1.txt", "{}.txt.conflict1"]
COPY_NAMES += ["{}.txt.1a2b3c4d.partial", "{}.TXT"]


def copy_of(name, form="{} (1).txt"):
    return form.format(name.removesuffix(".txt"))


@pytest.mark.parametrize("copied", ["f1", "f1 f2 f4", WIN.moves], ids=range(3))
def test_a_sync_tools_copy_is_the_same_game(home, hasty, copied):
    [name] = saves("seed 7")
    copies = {copy_of(name, form): f"seed 7\n{copied}\n" for form in COPY_NAMES}
    fill(home, {name: move_file(WIN), **copies})
    assert counts() == Counts(games=1, wins=1, best=10)
    assert "Score 10, unaided" in last_message("--resume", "resume 7; undo; share")
    assert counts() == Counts(games=1, wins=1, best=10)
    assert scoundrel.saved_seeds() == ["7"]


@pytest.mark.parametrize("form", COPY_NAMES, ids=range(len(COPY_NAMES)))
def test_a_copy_stands_for_a_save_that_is_gone(home, form):
    [name] = saves("seed 7")
    fill(home, {copy_of(name, form): "seed 7\nf1\n"})
    resumed = run("", "resume 7; f2 f4; retry", clock_at("2025-01-01 12:00"))
    assert (resumed.err, resumed.out.index("assisted") > resumed.out.index("Score")) == ("", True)
    run("--resume", LOST_7, clock_at("2025-01-01 12:00"))
    assert [game["assisted"] for game in stats()["latest"]] == [True, False]
    assert (home / copy_of(name, form)).read_text() == "seed 7\nf1\n", "it may be a temporary file"


@pytest.mark.parametrize("form", COPY_NAMES, ids=range(len(COPY_NAMES)))
@pytest.mark.parametrize("case", [str.lower, str.upper], ids=["lower", "upper"])
def test_tab_stats_and_resume_agree_on_the_seed_of_a_renamed_save(home, form, case):
    [name] = saves("seed fox")
    fill(home, {case(copy_of(name, form)): "rules strict\nseed fox\nflee\n"})
    assert scoundrel.saved_seeds() == [game["seed"] for game in stats()["latest"]] == ["fox"]
    assert state(last_reply("", "resume fox")) == seen(Game.deal("fox").play("flee"))


def test_a_tools_copy_that_is_cut_off_at_any_byte_is_no_game_of_its_own(home):
    first, second = saves("seed 1234", "seed 1234")
    text = f"rules strict\nseed 1234\n# copy of {first}\nflee\nundo\n"
    fill(home, {first: "rules strict\nseed 1234\nflee\n", second: text})
    for size in range(len(text)):
        plant(home / f"{second}.1a2b3c4d.partial", text[:size].encode())
        listed = json.loads(run("stats --json").out)["latest"]
        assert scoundrel.saved_seeds() == [game["seed"] for game in listed] == ["1234"]
        assert state(last_reply("--resume")) == seen(Game.deal("1234"))


@pytest.mark.parametrize("name", ["20260101-000000-000000-1-mine.txt", "1 mine.TXT"])
@pytest.mark.parametrize("line_end", ["\n", "\r"])
def test_a_save_that_was_renamed_and_given_a_title_by_hand_is_resumed(home, name, line_end):
    fill(home, {name: line_end.join(["# My best", "# game", "", "SEED: 7", "f1 # not seed 8", ""])})
    assert (objects("--resume")[0]["health"], scoundrel.saved_seeds()) == (18, ["7"])


@pytest.mark.parametrize("seeds", [range(100, 130), [7] * 30], ids=["many seeds", "one seed"])
@with_refusals
def test_resume_replays_each_save_that_it_passes_once(home, seeds):
    folder = saves(*map(lost_deal, seeds))
    fill(home, folder | {copy_of(name): text for name, text in folder.items()})
    out = run("", "resume", COUNT_READS).out
    assert sorted(re.findall("replaying (.*)", out)) == sorted(contents(home))
    assert max(Counter(re.findall("reading (.*)", out)).values()) <= 3


STALE = {
    "as it was": lambda text, size: text[:size],
    "from Windows": lambda text, size: text[:size].replace(b"\n", b"\r\n"),
    "with spaces": lambda text, size: text[:size].replace(b"\n", b" \n"),
    "in words": lambda text, size: text[:size].replace(b"f1", b"Fight 2S  # ouch"),
    "torn": lambda text, size: text[: size + 1],
    "filled with zeros": lambda text, size: text[:size] + b"\0" * 99,
}


def plant(path, data):
    """As a sync tool does, with a time after every other."""
    path.write_bytes(data)
    os.utime(path, (4e9, 4e9))


@pytest.mark.parametrize("form", STALE)
@pytest.mark.parametrize("more", ["f4 h3 w1 w2 w4", "undo"])
def test_a_copy_that_another_merely_extends_is_never_resumed(home, form, more):
    run("--resume", "seed 7; f1")
    [(name, kept)] = contents(home).items()
    left = state(last_reply("--resume", more))
    plant(home / copy_of(name), STALE[form]((home / name).read_bytes(), len(kept)))
    assert [state(data) for data in objects("--resume", "resume 7")] == [left, left]
    assert state(last_reply("", "resume")) == left


@pytest.mark.parametrize("more", ["look", "f4", "f2 f4"])
def test_a_stale_copy_does_not_make_its_game_the_last(home, more):
    run("--resume", "seed 7; f1")
    [(name, kept)] = contents(home).items()
    run("--resume", f"{more}; seed 1; flee")
    plant(home / copy_of(name), kept)
    assert objects("--resume")[0]["seed"] == "1"


def test_rules_that_were_chosen_after_a_hint_outlast_an_older_copy(home):
    [name] = saves("seed 7")
    hinted = "rules strict\nseed 7\n# assisted\n"
    fill(home, {copy_of(name): hinted, name: f"{hinted}rules original\n"})
    assert objects("--resume")[0]["rules"] == "original"


def test_a_copy_with_blank_lines_still_goes_on_from_its_first_save(home):
    first, copy = FOLDER_1_1_0
    spaced = f"rules strict\nseed 7\n# copy of {first}\nf1\nf4\n".replace("\n", "\r\r\n")
    fill(home, {copy: spaced, first: "seed 7\nf1\n"})
    assert objects("--resume")[0]["health"] == 13


def test_a_copy_that_an_undo_made_shorter_than_its_first_save_is_not_stale(start, home):
    player = start("--seed 7")
    player.type("hint; f1 f4")
    run("--resume", "h3")
    player.type("undo")
    assert (len(contents(home)), objects("--resume")[0]["health"]) == (2, 18)


@pytest.mark.parametrize(
    ("other", "text"),
    [
        ("{} (1).txt", "seed 7\nf1\nf1\n"),  # it does not replay
        ("{} (1).txt", "seed 7\nf4\nf1\n"),  # it went another way
        ("20270101-000000-000000-1-7.txt", "seed 7\nf1\nf4\n"),  # it is another attempt
    ],
)
def test_a_save_gives_way_only_to_a_sound_copy_that_holds_all_of_it(home, other, text):
    [name] = saves("seed 7")
    fill(home, {copy_of(name, other): text, name: "seed 7\nf1\n"})
    assert objects("--resume")[0]["health"] == 18


def test_a_copy_of_a_first_save_makes_a_later_game_assisted_in_progress_too(home, hasty, tune):
    tune(RECENT_GAMES=1)
    first, *later = saves("seed 7\nf1\n", lost_deal(1), LOST_7).items()
    fill(home, {copy_of(first[0], "{}1.txt"): first[1], **dict(later)})
    assert progress()["assisted"] == 1


@pytest.mark.parametrize("form", [".{}.txt", "._{}.txt", "{}.new", "{}.txt.0a1b2c3d.new"])
def test_hidden_files_and_drafts_are_passed_over_in_silence(home, form):
    [name] = saves("seed 7")
    fill(home, {copy_of(name, form): move_file(WIN)})
    assert counts() == Counts()


def test_play_replays_no_copy_of_another_seeds_save(home):
    spoilt = saves(*(f"seed {seed}\nspoilt\n" for seed in (1, 71, 72)))
    copies = {copy_of(name, form): spoilt[name] for name in spoilt for form in COPY_NAMES}
    fill(home, spoilt | copies | saves(LOST_7))
    assert run("--resume", f"{LOST_7}; new; flee")[::2] == (0, "")


def test_a_result_in_a_copy_whose_name_looks_like_another_seeds_is_found(home, hasty):
    [name] = saves("seed 7")
    fill(home, {name.replace(".txt", "-laptop.txt"): move_file(WIN), name: "seed 7\nf2\n"})
    assert "Your first result on this deal: won" in run("--resume", "f1 f4").out
    assert (counts(), len(progress()["games"])) == (Counts(games=1, wins=1, best=10), 1)


def test_a_game_that_outlives_a_failed_write_counts_once(start, home):
    player = start("--seed 7")
    player.type("f1")
    home.rename("away")
    home.touch()
    assert "cannot be saved" in player.type("f4")
    home.unlink()
    Path("away").rename(home)
    player.type(WIN.moves.removeprefix("f1 f4"))
    assert (saved_moves(home), counts()) == ([WIN.moves], Counts(games=1, wins=1, best=10))


def scramble(home, chance):
    for path in home.glob("*.txt"):
        os.utime(path, (moment := chance.uniform(1e9, 2e9), moment))


@pytest.mark.parametrize("winner_has_the_copy", [False, True])
def test_the_first_ending_in_two_terminals_is_the_result_for_good(
    hasty, start, reckless, home, winner_has_the_copy
):
    winner = start("--seed 7")
    winner.type("f1")
    loser = start("--resume")
    if winner_has_the_copy:
        loser.type("f2")
    winner.type(REST_OF_THE_WIN)
    screen = loser.type("f4" if winner_has_the_copy else "f2 f4")
    assert "Your first result on this deal: won, score 10." in screen
    winner.type("undo")
    assert "Score 10, unaided" in loser.type("undo; share")
    for seed in range(4):
        assert counts() == Counts(games=1, wins=1, best=10)
        scramble(home, random.Random(seed))


@pytest.mark.parametrize("help_had", ["", "# assisted\n"])
def test_an_ending_in_a_first_save_does_not_displace_the_result_in_its_copy(home, help_had):
    first, copy = FOLDER_1_1_0
    ended = f"seed 7\n# copy of {first}\n{help_had}f1 f2 f4\n"
    fill(home, {copy: ended, first: "seed 7\nf1 f4\n"})
    before = stats()
    for line in ("h3", WIN.moves.removeprefix("f1 f4 h3")):
        assert run("--resume", line).status == 0
    assert (stats(), last_reply("", "resume 7")["status"]) == (before, "won")


def test_help_in_one_terminal_counts_for_an_ending_in_the_other(hasty, start):
    player = start("--seed 7")
    player.type("f1")
    assert "counts as assisted" in run("--resume", "hint").out
    assert player.type(REST_OF_THE_WIN).count("counts as assisted") == 1
    assert counts() == Counts(assisted=1)


def test_help_is_not_said_to_count_once_another_terminal_has_the_result(hasty, start):
    player = start("--seed 7")
    player.type("f1")
    run("--resume", "f2 f4")
    assert "assisted" not in player.type("hint; undo")
    assert counts() == Counts(games=1, best=-188)


@pytest.mark.parametrize("later", ["2026-12-24 12:00", "2026-12-25 12:00"])
def test_a_clock_that_is_set_back_does_not_make_a_win_assisted(later):
    run("--resume", move_file(WIN), clock_at("2026-12-25 12:00"))
    run(
        "--resume",
        f"{LOST_7}; {LOST_7}; seed 1; flee",
        f"{clock_at(later)}scoundrel.os.getpid = int",
    )
    assert counts() == Counts(games=1, wins=1, best=10, assisted=2, unfinished=1)
    assert f"{later[:10]} unfinished  seed 1," in run("stats").out, "other deals keep their date"


SHIFTING_CLOCK = """
class Shifting(scoundrel.datetime):
    now = classmethod(lambda cls, zone: cls.fromtimestamp(float(open("clock").read()), zone))
scoundrel.datetime = Shifting
scoundrel.time.time_ns = lambda: int(float(open("clock").read()) * 1e9)
"""


def results_so_far():
    finished = (game for game in stats("--all")["latest"] if game["status"] != "playing")
    return Counter(tuple(game.items()) for game in finished)


def check_that_it_is_saved(shown):
    """Every file of its deal replays, and one of them stands where the player does."""
    files = scoundrel.save_files(shown["seed"])
    saved = [seen(scoundrel.read_save(file.name).game) for file in files]
    deals = [seen(Game.deal(shown["seed"], rules)) for rules in scoundrel.RULES]
    assert {key: shown[key] for key in deals[0]} in saved + deals


def test_a_result_is_for_good_whatever_two_terminals_and_the_clock_do(hasty, start, home):
    chance, known = random.Random(0), Counter()
    Path("clock").write_text("1.5e9")
    setup = f"{SHIFTING_CLOCK}scoundrel.os.urandom = bytes"
    players = [start("--json --resume", False, "}\n", setup=setup) for _ in range(2)]
    for step in range(64):
        # Each deal begins in one terminal and is resumed in the other. Chance does the rest.
        deal, turn = divmod(step, 8)
        to_the_death = "\n".join(chance.choices(EVERY_MOVE, k=90))
        rules = [f"rules {name}" for name in scoundrel.RULES]
        lines = ["undo", "hint", "resume", f"resume {deal}", *rules]
        lines += ["retry; flee"] * 2 + [to_the_death] * 7
        line = chance.choice(lines)
        player = chance.choice(players)
        if turn < 2:  # after a hint alone, either terminal can still choose the rules
            line = [f"seed {deal}; {('flee', 'hint', 'hint')[deal % 3]}", f"resume {deal}"][turn]
            player = players[turn]
        elif turn < 4:
            line = f"{chance.choice(['hint', 'look'])}\n" * (turn - 2)
            line += f"{chance.choice(rules)}\n{chance.choice(['1', to_the_death, to_the_death])}"
            player = players[turn % 2]
        shown = json.loads(player.type(f"{line}\ndeck", until="]}\n").splitlines()[-1])
        check_that_it_is_saved(shown)
        scramble(home, chance)
        Path("clock").write_text(str(chance.uniform(1e9, 2e9)))
        now = results_so_far()
        assert not known - now
        known = now
    assert len(known) > 4


def test_of_two_endings_in_an_old_folder_the_names_choose_and_not_the_times(home):
    first, copy = FOLDER_1_1_0
    fill(home, {first: move_file(WIN), copy: FOLDER_1_1_0[copy]})
    for seed in range(4):
        scramble(home, random.Random(seed))
        assert counts() == Counts(games=1, wins=1, best=10)


@pytest.mark.parametrize("helped", range(2))
def test_of_two_endings_an_unaided_one_counts_whichever_is_the_copy(home, helped):
    first, copy = FOLDER_1_1_0
    texts = [move_file(WIN), f"seed 7\n# copy of {first}\n{WIN.moves}\n"]
    texts[helped] = texts[helped].replace(WIN.moves, "# assisted\nf1 f2 f4")
    fill(home, dict(zip([first, copy], texts, strict=True)))
    assert counts() == Counts(games=1, wins=1, best=10)


def test_a_copy_does_not_turn_a_loss_into_a_win(start, reckless, home):
    player = start("--seed 7")
    player.type("f1 f2 f4; undo 2")
    run("--resume", "h3")
    player.type(WIN.moves.removeprefix("f1"))
    os.utime(max(home.iterdir()), (1e9, 1e9))
    assert (len(contents(home)), counts()) == (2, Counts(games=1, best=-188))


def test_a_copy_made_in_practice_holds_the_result_and_the_latest_ending(
    hasty, start, reckless, home
):
    player = start()
    player.type(f"{LOST_7}; retry 2; f4 f2; retry 1")
    shutil.rmtree(home)
    player.type("flee")
    assert counts() == Counts(games=1, best=-188)
    assert " f1 f4 f2 " in last_message("--resume", "review")
    assert objects("--resume")[0]["room"] == ["9D", "6C", "7S", "4C"]


# ---- Finding -------------------------------------------------------------------------------------


def test_resume_is_not_advised_where_there_is_nothing_to_go_back_to(start, home):
    Path("moves.txt").write_text(move_file(WIN, 5))
    assert "resume" not in start("--replay moves.txt", until="assisted.\n> ").type("new")
    player = start("--seed 7")
    player.type("f1")
    home.rename("away")
    home.touch()
    assert "resume" not in player.type("f4; new; flee") + player.leave()[1]


def test_the_way_back_names_the_seed_where_a_bare_resume_would_miss():
    out = run("--resume", "seed 7; f1; seed 1; flee; resume 7; new").out
    assert re.findall("Type (.*) to go back", out) == ["resume", "resume 7"]


def test_the_farewell_does_not_advise_a_resume_that_finds_another_attempt():
    assert "resume 7 goes back" in run("--resume", "seed 7; f1; retry; f4").out
    assert "resume 7 goes back" not in run("--resume", "resume").out


@with_refusals
def test_resume_passes_over_the_game_in_hand_and_finished_ones_and_their_copies(start, reckless):
    run("--resume", "seed 2; flee")
    player = start("--seed 1")
    player.type("flee")
    run("--resume", "w4")
    player.type(LOSS.moves.removeprefix("flee"))
    answers = objects("", "seed 3; resume; resume")
    assert [data["seed"] for data in answers] == ["3", "2", "2"]
    assert "No other unfinished game" in answers[-1]["error"]


@with_refusals
def test_resume_x_finds_the_latest_save_of_a_seed_and_reads_no_other(home):
    run("--resume", f"seed 7; f4; seed 7; f1; seed 1-7; flee; seed 7-1; flee\n{move_file(LOSS)}")
    (home / "20300101-000000-000000-1-77.txt").write_text("seed 77; garbled")
    (home / "2 kept by hand.txt").write_text("seed 9; flee")
    result = run("--json", "resume 7; resume 1; resume 1-7; resume 9; resume 8\nresume ../x")
    seven, lost, dashed, kept, *refused = map(json.loads, result.out.splitlines())
    assert (seven["health"], lost["score"], dashed["seed"], kept["seed"]) == (18, -173, "1-7", "9")
    assert [data["error"][:16] for data in refused] == ["No game of seed ", "'../x' is not a "]
    assert "Skipped" not in result.err


# ---- Progress ------------------------------------------------------------------------------------


def test_progress_sums_up_the_reviews_of_the_unaided_results(home, hasty):
    ends = [to_the_bitter_end(Game.deal(seed)) for seed in (1, 2)]
    ends.append(game_of(HOPELESS_TAIL))
    first, second, third = map(scoundrel.move_file, ends)
    helped = lost_deal(4).replace("4\n", "4\nflee; undo\n", 1)
    fill(home, saves(first, f"{second}retry 1; flee", "seed 5; flee", helped, third, first))
    accounts = list(map(review, ends))
    habits = Counter()
    for room in (room for account in accounts for room in account.rooms if room.habit):
        habits[room.habit] += (room.best_chance - room.chance) / 3
    data = progress()
    judged = [Counter(room.verdict for room in account.rooms) for account in accounts]
    rooms = [verdicts.total() - verdicts["hopeless"] for verdicts in judged]
    mistakes = [verdicts["mistake"] for verdicts in judged]
    assert any(verdicts["hopeless"] for verdicts in judged)
    assert data["games"] == [
        {"seed": end.seed, "rules": "strict", "won": False, "start": start, "given": given}
        | {"luck": luck, "rooms": rooms[number], "mistakes": mistakes[number]}
        for number, (end, (start, given, luck, _)) in enumerate(zip(ends, accounts, strict=True))
    ]
    assert data["accuracy"] == pytest.approx(1 - sum(mistakes) / sum(rooms))
    assert data["given"] == pytest.approx(sum(account.given for account in accounts) / 3)
    assert data["habits"] == pytest.approx(habits)
    assert (data["trend"], data["assisted"]) == ("unclear", 2)
    in_play = last_reply("", "progress")
    assert (in_play["progress"], in_play["message"].count("\nType drill to ")) == (data, 1)
    text = " ".join(in_play["message"].split())
    assert " ".join(run("progress").out.split()) == text.replace("Type", "In the game, type")
    assert f"that is {sum(rooms) - sum(mistakes)} of {sum(rooms)} rooms" in text
    assert f"gives away {round(100 * data['given'])} points" in text
    [(costliest, given)] = habits.most_common(1)
    assert f"What costs most: {costliest} ({round(100 * given)} points)" in text
    assert f"{scoundrel.HABITS[costliest].advice} This leaves out 2 assisted games." in text


@pytest.mark.parametrize(
    ("texts", "games", "words"),
    [
        ([], 0, "no game to go by yet. Finish a new deal"),
        (["seed 7; flee"], 0, "no game to go by yet. Finish a new deal"),
        (["seed 7; f1; undo; f1 f2 f4"], 0, "tutor.\nThis leaves out 1 assisted game."),
        (["seed 7; f1 f2 f4"], 1, "getting better: that takes 10 games."),
    ],
)
def test_progress_with_little_to_go_by_says_what_it_needs(home, hasty, texts, games, words):
    fill(home, saves(*texts))
    data = progress()
    assert (len(data["games"]), data["trend"]) == (games, "unclear")
    assert [data["given"] is None, data["accuracy"] is None] == [not games] * 2
    assert words in run("progress").out


@pytest.mark.parametrize(
    ("earlier", "later", "trend"),
    [
        # Mistakes in the 20 rooms of each game, or in so many as follow a slash.
        ("10 13 7 10 10", "7 10 4 7 7", "unclear"),  # by 2.24 standard errors: ten games need 2.25
        ("10 13 7 10 10", "7 10 4 7 6", "better"),  # by 2.36
        ("7 10 4 7 6", "10 13 7 10 10", "worse"),
        ("10 13 7 10 10 " * 4, "9 12 6 9 8 " * 4, "unclear"),  # by 1.93
        ("10 13 7 10 10 " * 4, "9 12 6 8 8 " * 4, "better"),  # by 2.24
        ("10 10 10 10 10", "0 14 0 14 7", "unclear"),  # the error of each half counts
        ("0 14 0 14 7", "10 10 10 10 10", "unclear"),
        ("1/1 1/1 1/1 1/1 2", "5 5 5 5 5", "unclear"),  # a long game counts for more
        ("1/2 5/10 10 2/4 3/6", "2/5 4/10 8 2/5 8", "better"),  # steady rates have no error
        ("20 20 20 20", "0 0 0 0 0", "unclear"),
        ("0 0 0 0 0", "0 0 0 0 0", "unclear"),
    ],
)
def test_a_trend_needs_two_standard_errors_and_five_games_in_each_half(earlier, later, trend):
    games = (f"{game}/20".split("/")[:2] for game in f"{earlier} {later}".split())
    notes = [
        scoundrel.Note(0, 0, 0, {}, int(rooms), int(mistakes), []) for mistakes, rooms in games
    ]
    assert scoundrel.trend_of(notes) == trend


@pytest.mark.parametrize(("games", "words"), [(19, "too soon to tell"), (20, "no clear change")])
def test_progress_sets_the_wins_beside_the_coachs_and_in_time_calls_a_player_steady(
    home, games, words
):
    fill(home, saves(move_file(WIN), *map(lost_deal, range(10, 9 + games))))
    steady = "lambda end: scoundrel.Note(0, 0, 0, {}, 10, 2, [])"
    setup = f"scoundrel.reviewed = lambda end: end; scoundrel.note_of = {steady}"
    text = " ".join(run("progress", setup=setup).out.split())
    coach = f"{scoundrel.COACH_WINS['strict']:.0%}"
    assert words in text and f"won 1 of {games} games (5%). The coach wins about {coach}." in text
    assert f"wins about {coach}" in (ROOT / "README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(("originals", "rate"), [(0, "50%"), (1, "70%"), (2, "90%")])
def test_the_coachs_rate_is_for_the_rules_of_the_players_games(home, hasty, tune, originals, rate):
    tune(COACH_WINS={"strict": 0.5, "original": 0.9})
    fill(home, saves(*(lost_deal(n).replace("strict", "original", n < originals) for n in (0, 1))))
    assert f"The coach wins about {rate}." in last_reply("", "progress")["message"]


def test_a_share_is_100_percent_only_if_it_is_all(home):
    fill(home, saves(*map(lost_deal, range(12))))
    one_slip = "lambda end: scoundrel.Note(0, 0, 0, {}, 40, int(end.seed == '11'), [])"
    setup = f"scoundrel.reviewed = lambda end: end; scoundrel.note_of = {one_slip}"
    text = " ".join(run("progress --plain", setup=setup).out.split())
    assert "games 7-9 100% games 10-12 >99% In all, that is 479 of 480 rooms: >99%." in text
    assert ">99% in your latest 6 games, and 100% before" in text


def test_a_player_who_took_to_the_hint_is_getting_better_on_any_screen(start, home, hasty):
    well_played = [scoundrel.played_by_hint(Game.deal(seed)) for seed in range(5)]
    fill(home, saves(*map(lost_deal, range(5, 10)), *map(scoundrel.move_file, well_played)))
    data = progress()

    def accuracy(games):
        return 1 - sum(game["mistakes"] for game in games) / sum(game["rooms"] for game in games)

    player = start(columns=40)
    drawn, plain = player.type("progress"), player.type("plain; progress")
    rows = re.findall(r"(?m)^ games (\d+)-(\d+) +(\d+%) ?(#*)$", drawn)
    assert [row[:2] for row in rows] == [("1", "2"), ("3", "5"), ("6", "7"), ("8", "10")]
    for first, last, share, bar in rows:
        expected = accuracy(data["games"][int(first) - 1 : int(last)])
        assert (share, len(bar)) == (f"{expected:.0%}", round(12 * expected))
    assert max(map(len, drawn[drawn.index("Rooms") :].splitlines())) <= 40 and "#" not in plain
    before = accuracy(data["games"][:5])
    words = f"You are getting better: 100% in your latest 5 games, and {before:.0%} before."
    assert words in " ".join(plain.split()) and data["trend"] == "better"


@pytest.mark.parametrize("seed", range(20))
def test_the_recent_results_are_the_latest_that_stats_counts(home, monkeypatch, seed):
    chance, folder = random.Random(seed), {}
    for name in saves(*(f"seed {chance.randrange(9)}" for _ in range(20))):
        deal = name.split("-", 4)[-1].removesuffix(".txt")
        firsts = [other for other in folder if other.endswith(f"-{deal}.txt")]
        firsts = [other for other in firsts if "copy" not in folder[other]]
        note = f"# copy of {chance.choice(firsts)}\n" if firsts and chance.random() < 0.5 else ""
        folder[name] = chance.choice([lost_deal(deal), f"seed {deal}; flee\n"]) + note
    fill(home, folder)
    monkeypatch.setattr(scoundrel, "RECENT_GAMES", 4)
    every = scoundrel.stats_of(scoundrel.SaveFolder(), lists_all=True).latest
    latest = [result for result in every if result.game.over][:4]
    assert scoundrel.recent_results(scoundrel.SaveFolder()) == latest[::-1]


def test_progress_goes_by_forty_games_and_reads_no_save_that_it_does_not_need(home, hasty):
    fill(home, saves("seed 0; spoilt", "seed 2; flee", *map(lost_deal, range(1, 42))))
    data = progress()
    assert [game["seed"] for game in data["games"]] == list(map(str, range(3, 42)))
    assert data["assisted"] == 1


def test_progress_does_not_take_a_folder_that_it_cannot_read_for_an_empty_one(home):
    home.write_text("a file")
    assert run("progress") == (1, "", "Cannot read the saves (Not a directory).\n")


NO_SEARCH = "del scoundrel.reviewed"
TELL_EACH_SEARCH = """
judge = scoundrel.reviewed
scoundrel.reviewed = lambda end: (print("judging", end.seed), judge(end))[1]
"""


def seeds_judged(setup=""):
    return re.findall("judging (.*)", run("progress", setup=TELL_EACH_SEARCH + setup).out)


def test_the_notes_spare_the_search_of_all_but_new_games_and_do_not_grow(home, hasty, tune):
    tune(RECENT_GAMES=3)
    fill(home, saves(*map(lost_deal, range(3))))
    assert progress() == progress(NO_SEARCH)
    run("--resume", lost_deal(3))
    assert seeds_judged() == ["3"]
    for name in list(contents(home))[2:]:
        (home / name).unlink()
    assert seeds_judged() == ["0"], "it was dropped from the notes"
    assert {path.name for path in home.iterdir()} == {*contents(home), "coach-notes"}


def rewritten(change):
    return lambda notes: notes.write_bytes(change(notes.read_bytes()))


@pytest.mark.parametrize(
    "spoil",
    [
        Path.unlink,
        rewritten(lambda text: text[:-9]),
        rewritten(lambda text: random.Random(0).randbytes(999)),
        rewritten(lambda text: b"[" * 99_999),
        rewritten(lambda text: re.sub(rb"0\.\d+", b'"text"', text)),
        rewritten(lambda text: text.replace(b"0.6", b"0.5")),
        lambda notes: (notes.unlink(), notes.mkdir()),
    ],
)
def test_spoilt_notes_change_no_figure_and_cost_one_search_a_run(home, hasty, spoil):
    fill(home, saves(*map(lost_deal, range(3))))
    sound = progress()
    spoil(home / "coach-notes")
    result = run("--json", "progress; progress", TELL_EACH_SEARCH)
    *searches, first, second = result.out.splitlines()
    assert (result.status, result.err, len(searches)) == (0, "", 3)
    assert json.loads(first)["progress"] == json.loads(second)["progress"] == sound


@pytest.mark.parametrize("change", ["NOTES_EDITION = ''", "WEIGHTS += ' '", "EFFORT = 2"])
def test_the_notes_of_another_coach_are_worked_out_afresh(home, hasty, change):
    fill(home, saves(LOST_7))
    assert [seeds_judged(), seeds_judged(), seeds_judged(f"scoundrel.{change}")] == [
        ["7"],
        [],
        ["7"],
    ]


def test_the_edition_of_the_notes_changes_with_the_coachs_chances_and_habits():
    """After a change to the search or the reasons, put this digest into the module."""
    ends = [random_game(seed, "strict")[-1] for seed in (12, 18)]
    lines = ["seed 73238411; w2 w3 f1 w1 w2 h4", "seed cut-126; w4 w2 w1 h2 w1 w3"]
    ends += map(to_the_bitter_end, map(game_of, lines))
    notes = [scoundrel.note_of(scoundrel.reviewed(end)) for end in ends]
    assert {habit for note in notes for habit in note.habits} == set(scoundrel.HABITS)
    rounded = re.sub(r"\d\.[\de-]+", lambda number: f"{float(number[0]):.4f}", repr(notes))
    assert scoundrel.digest(rounded) == scoundrel.NOTES_EDITION


def test_two_terminals_that_judge_at_once_give_the_same_figures(hasty, start, home):
    fill(home, saves(*map(lost_deal, range(20))))
    players = [start("--json --seed 7", False, "}\n") for _ in range(2)]
    for player in players:
        player.keys.write(b"progress\n")
    first, second = (json.loads(player.read("}\n"))["progress"] for player in players)
    assert first == second == progress() and len(first["games"]) == 20


SMALL_MEMORY = "import resource as r; r.setrlimit(r.RLIMIT_DATA, (150 << 20, 150 << 20))"


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on memory, and sparse files")
@pytest.mark.parametrize("name", ["coach-notes", "chosen-rules", "*.txt"])
def test_a_huge_file_in_the_folder_is_never_held_whole(home, hasty, name):
    run("--resume", f"rules original; {LOST_7}\n")
    sound = progress()
    os.truncate(next(home.glob(name)), 200 << 20)
    result = finished(command("--resume --json", SMALL_MEMORY), input=b"progress")
    data = json.loads(result.out.splitlines()[-1])
    assert (result.err, data["rules"], data["progress"]) == ("", "original", sound)


RIVAL_WRITES_MEANWHILE = """
def replace(draft, path, replace=scoundrel.os.replace):
    scoundrel.os.replace = replace
    scoundrel.write_atomically("coach-notes", "a rival's")
    replace(draft, path)
scoundrel.os.replace = replace
"""


def test_two_writers_of_the_notes_have_a_draft_each(home, hasty):
    fill(home, saves(LOST_7))
    assert progress(RIVAL_WRITES_MEANWHILE) == progress(NO_SEARCH)
    assert not list(home.glob("*.new"))


CTRL_C_AT_SEED_2 = """
def judge(end, judge=scoundrel.reviewed):
    if end.seed == "2":
        scoundrel.os.kill(scoundrel.os.getpid(), 2)
    return judge(end)
scoundrel.reviewed = judge
"""


def test_long_work_shows_a_bar_that_fits_a_phone_and_goes_on_after_ctrl_c(start, home, hasty):
    fill(home, saves(*map(lost_deal, range(4))))
    stopped = start("progress", until=None, columns=40, setup=CTRL_C_AT_SEED_2)
    assert stopped.process.wait(PATIENCE) == 130
    bars = re.findall(r"Judging games +\[[#-]+\] +\d/4", stopped.opening)
    assert [bar[-3:] for bar in bars] == ["0/4", "1/4", "2/4"] and len(bars[0]) + 2 < 40
    assert "\x1b" not in stopped.opening, "a hidden cursor would stay so after Ctrl-Z"
    assert seeds_judged() == ["2", "3"]


@pytest.mark.parametrize(("options", "term"), [("--plain", "xterm"), ("", "dumb")])
def test_long_work_gets_one_line_where_a_bar_cannot_be_followed(start, home, hasty, options, term):
    fill(home, saves(*map(lost_deal, range(2))))
    screen = start(f"progress {options}", until=None, TERM=term).opening
    assert screen.startswith("Judging games...\n") and "\x1b" not in screen


# ---- Puzzles -------------------------------------------------------------------------------------


def test_puzzles_are_even_in_flights_and_in_late_rooms_and_give_nothing_away(hasty):
    answers = objects(
        "", "".join(f"puzzle {number}; deck; look; flee\n" for number in range(100, 220))
    )
    asked, decks, looks, told = (answers[step::4] for step in range(4))
    to_flee = [data["judged"]["best"] == ["flee"] for data in told]
    late = [len(data["unseen"]) < 8 for data in decks]
    assert late == [scoundrel.brief_of(str(number)).is_late for number in range(100, 220)]
    for halves in (to_flee, late, map(eq, to_flee, late), map(eq, to_flee, to_flee[1:])):
        assert 46 <= sum(halves) <= 74
    assert len({(*data["room"], data["health"], data["dungeon"]) for data in asked}) == 120
    for data, deck, is_late in zip(asked, decks, late, strict=True):
        question, _, cards_to_come = data["message"].partition("\n")
        assert re.fullmatch(
            r"Puzzle \d+, level \d, strict rules. What is the best play\?", question
        )
        assert cards_to_come == deck["message"] * is_late
    assert {tuple(data) for data in asked} == {(*last_reply("", "seed 7"), "puzzle")}
    for name, (before, after, is_right) in enumerate(zip(asked, told, to_flee, strict=True), 100):
        level = int(re.search(r"level (\d)", before["message"])[1])
        assert before["puzzle"] == {"name": str(name), "level": level}
        assert after["puzzle"] == before["puzzle"] | {"right": is_right}
    assert all(re.fullmatch("puzzle-[0-9a-f]{10}", data["seed"]) for data in asked)
    assert all("\nNext, " in data["message"] for data in compress(looks, late))
    assert sum(data["dungeon"] > 34 for data in asked) < 30, "a deal's first rooms are no likelier"
    for number, (is_right, data) in enumerate(zip(to_flee, told, strict=True), 1):
        words, judged = verdict_in(data), data["judged"]
        assert words.startswith("Right. Good" if is_right else "Wrong")
        assert f" {sum(to_flee[:number])} of {number} right" in words
        label = "yours" if "you fell for the trap." in words else "trap"
        best, trap = 100 * judged["best_chance"], re.search(rf"{label} <?([\d.]+)%", words)[1]
        assert best >= 20 and best - float(trap) >= 7
        if is_right:
            assert "ahead" not in words and len(data["message"].splitlines()) <= 12
    assert sum("for the trap" not in verdict_in(data) for data in told) > 72


def face_value(room, moves):
    after, kept = room.play(*moves), scoundrel.kept_after(room, moves)
    keenness = 0.11 * after.weapon.value * (after.limit - 2) if after.weapon else 0
    return after.health + keenness + sum(map(scoundrel.WORTH.get, kept)) - 3 * (len(kept) == 4)


@trained
@pytest.mark.parametrize("level", range(1, 6))
def test_a_level_is_the_share_of_temptation_on_mistakes_and_the_trap_tempts_most(hasty, level):
    rules = ("strict", "original")[level % 2]
    names = (str(name) for name in range(6, 99) if scoundrel.puzzle_named(str(name)).level == level)
    sitting = scoundrel.Sitting(rules)
    _, asked = sitting.obey(f"puzzle {next(names)}")
    [(room, trap)] = sitting.hand.to_judge.items()
    assert (f", level {level}, {rules} rules." in asked.text, room.rules.name) == (True, rules)
    options = scoundrel.without_twins(scoundrel.choices_in(room))
    turns = [scoundrel.turn_of(room, scoundrel.moves_for(option, room)) for option in options]
    pulls = {turn.made.moves: math.exp(face_value(room, turn.made.moves) / 1.5) for turn in turns}
    share = sum(pulls[turn.made.moves] for turn in turns if turn.verdict == "mistake")
    assert level - 1 <= 5 * share / sum(pulls.values()) <= level
    traps = [turn.made.moves for turn in turns if turn.given >= 0.08]
    assert tuple(trap) == max(traps, key=pulls.get)


@with_refusals
def test_a_named_puzzle_is_the_same_every_time_and_a_bare_one_names_itself(hasty):
    first, second = objects("", "puzzle; puzzle")
    name = re.match(r"Puzzle (\d{8}),", first["message"])[1]
    assert objects("", f"puzzle {name}") == [first] != [second]
    assert "is not a seed" in objects("", "puzzle ../x")[-1]["error"]


@pytest.mark.parametrize("is_to_flee", [True, False])
def test_an_answer_is_right_unless_it_is_a_mistake_as_death_and_the_other_choice_are(
    hasty, is_to_flee
):
    name, room, _, trap = a_riddle(is_to_flee)
    plays = {typed(after.moves[len(room.moves) :]): after for after in scoundrel.ways_out(room)}
    answers = objects(
        "", f"puzzle {name};" + "".join(f"{m}; undo {len(m.split())};" for m in plays)
    )
    told = [data for data in answers if "judged" in data]
    for (moves, after), data in zip(plays.items(), told, strict=True):
        words, judged = verdict_in(data), data["judged"]
        is_right = judged["verdict"] != "mistake"
        assert not is_right or (not after.over and (moves == "flee") == is_to_flee)
        assert re.search(r"(?:^| rules\. )(Right|Wrong)", words)[1] == ("Wrong", "Right")[is_right]
        if is_right:
            ours, theirs = (scoundrel.finished_well(room, play.split()) for play in (moves, trap))
            against_it = scoundrel.reason_for(ours, theirs, scoundrel.best_plays(room))
            assert scoundrel.reason_text(against_it, "this answer", "the trap") in words
        else:
            assert "A mistake" in words and judged["reason"] in words
            assert "he trap " not in words and ("for the trap." in words) != (" trap " in words)
            assert moves != trap or "you fell for the trap." in words


@pytest.mark.parametrize(
    ("answer", "is_the_trap"), [("w3 h4 w1", True), ("w3 h4 w2", True), ("w3 w1 h4", False)]
)
def test_an_answer_is_the_trap_if_it_differs_only_by_twins(hasty, answer, is_the_trap):
    room = position("KS KC 9D 5H", health=19)
    turn, trap = (scoundrel.turn_of(room, map(Move.parse, m.split())) for m in (answer, "h4 w3 w1"))
    assert ("for the trap" in scoundrel.puzzle_lines(turn, trap)[0]) == is_the_trap


@pytest.mark.parametrize(
    ("given", "heading"),
    [
        (0, "Right. Good: that is the best play."),
        (0.005, "Right. Good: that is within a point of the best."),
        (0.04, "Right. A close call (missed flight): that gives away 4 points of chance."),
        (0.05, "Wrong. A mistake (missed flight): that gives away 5 points of chance."),
    ],
)
def test_a_puzzles_verdict_begins_with_how_near_the_answer_came(monkeypatch, given, heading):
    monkeypatch.setattr(scoundrel, "prospect", lambda outlook, *_: (0.7 - given * outlook[2], 0))
    ends = map(game_of, [NEVER_FLED, LOST_7])
    turn, trap = (scoundrel.turn_of(Game.deal(7), end.moves) for end in ends)
    assert " ".join(scoundrel.puzzle_lines(turn, trap)).startswith(heading)


@pytest.mark.parametrize(
    ("before", "score"),
    [
        ("deck; look; help strategy", "1 of 1"),
        ("puzzle other; puzzle {name}", "1 of 1"),
        ("hint", ""),
        ("why flee", ""),
        ("hint; puzzle {name}", ""),
        ("{begun}; undo", ""),
        ("flee; undo", "0 of 1"),
        ("flee; puzzle {name}", "0 of 1"),
    ],
)
def test_only_a_first_try_at_a_puzzle_without_help_is_counted(hasty, before, score):
    name, _, right, _ = a_riddle(is_to_flee=False)
    before = before.format(name=name, begun=right.split()[0])
    words = last_message("", f"puzzle {name}; {before}; {right}")
    assert re.findall(r"\d of \d", words) == [score] * bool(score)
    assert ("does not count" in words) == (score != "1 of 1")


def test_an_ending_in_a_puzzle_is_no_result_of_the_players(home, hasty):
    name, room, *_ = a_riddle(is_to_flee=True)
    first, second = death_in(room), f"flee {death_in(room.play('flee'))}"
    line = f"puzzle {name}; {first}; undo; retry; {second}; review; rules strict; undo; hint"
    out = run("--resume", line, "scoundrel.HINDSIGHT_SECONDS = 0").out
    assert out.count("\nScore: ") == 2 and not re.search("result|practice|assisted|saved", out)
    assert not contents(home)


@both_rules
def test_share_in_a_puzzle_gives_a_friend_what_to_type_and_no_card(hasty, rules):
    asked, *_, shared = objects("", f"rules {rules}; puzzle; flee; share")
    title, invitation = shared["message"].splitlines()
    assert title == "Scoundrel puzzle {name}, level {level}".format(**asked["puzzle"])
    assert objects("", invitation.removeprefix("To play: ")) == [asked]


@pytest.mark.parametrize("terminal", [True, False])
def test_a_puzzle_changes_nothing_that_is_kept_and_the_game_in_hand_waits(start, home, terminal):
    player = start("--resume --plain", terminal, columns=40)
    asked = " ".join(player.type("puzzle").split())
    assert "What is the best" in asked and not home.exists()
    assert ("Setting a puzzle..." in asked) == terminal
    player.type("seed 7; f1")
    before = {path: path.read_bytes() for path in home.iterdir()}, stats()
    assert "Type resume to go back" in player.type("puzzle")
    screens = player.type("hint") + player.type("flee") + player.type("look")
    assert "assisted" not in screens and "You just fled" in screens
    assert not terminal or max(map(len, screens.splitlines())) <= 40
    assert "Health 18/20" in player.type("resume")
    assert ({path: path.read_bytes() for path in home.iterdir()}, stats()) == before


def test_tips_for_newcomers_are_not_repeated_in_exercises(home, hasty):
    fill(home, saves("seed 1; f2 f4"))
    assert "You wield 4D.\n" in run("", "drill; w1").out
    assert run("", answering("++")).out.count("three moves such as") == 1


def test_a_recording_of_a_puzzle_replays_but_a_replay_may_not_set_one(hasty):
    last = last_reply("--record moves.txt", "puzzle; flee; look")
    assert state(last_reply("--replay moves.txt")) == state(last)
    assert "cannot set a puzzle" in run("--replay -", "puzzle 1").err
    assert "Type puzzle" in last_reply("", "drill")["message"]


# ---- Answers -------------------------------------------------------------------------------------


def level(options="", before=""):
    return last_reply(options, f"{before}progress")["progress"]["puzzles"]["level"]


@pytest.mark.parametrize(
    ("story", "levels"),
    [("+++++-+++", "234554445"), ("-++-++++++", "1111112223"), ("++--+-", "232111")],
)
def test_the_level_rises_at_once_until_a_miss_and_then_by_three_running(hasty, story, levels):
    answers = objects("", answering(story).replace("\n", "; progress\n") + "puzzle")
    told = [verdict_in(data) for data in answers if "judged" in data]
    reached = [data["progress"]["puzzles"]["level"] for data in answers if "progress" in data]
    assert ("".join(map(str, reached)), answers[-1]["puzzle"]["level"]) == (levels, reached[-1])
    for words, (before, after) in zip(told, pairwise(f"1{levels}"), strict=True):
        moved = [("up" if after > before else "down", after)] * (after != before)
        assert re.findall(r"You go (\w+) to level (\d)", words) == moved


def test_the_level_goes_on_from_run_to_run_but_only_a_run_that_saves_keeps_it(home, hasty):
    assert (level("", answering("++")), home.exists()) == (3, False)
    run("--resume", answering("++-+"))
    assert (level("", answering("++", first=4)), level()) == (3, 2)
    assert (level("--resume", answering("++", first=4)), level()) == (3, 3)
    assert [path.name for path in home.iterdir()] == ["puzzle-answers"]


@pytest.mark.parametrize("before", ["hint", "why", "tutor; puzzle; puzzle {name}; why flee"])
def test_neither_help_nor_passing_over_moves_the_level(home, hasty, before):
    name, _, best, _ = riddle(0)
    told = last_reply("--resume", f"puzzle 1; puzzle {name}; {before.format(name=name)}; {best}")
    assert told["puzzle"]["right"] and not home.exists()


def test_a_number_from_1_to_5_chooses_the_level_of_a_new_puzzle(hasty):
    answers = objects("", "".join(f"puzzle {number};" for number in [1, 2, 3, 4, 5, 5, 6, "01"]))
    *chosen, six, padded = (data["puzzle"] for data in answers)
    assert [puzzle["level"] for puzzle in chosen] == [1, 2, 3, 4, 5, 5]
    assert (len({puzzle["name"] for puzzle in chosen}), six["name"], padded["name"]) == (
        6,
        "6",
        "01",
    )


def answers_file(story):
    """Each word is a puzzle's level, and + or - for how it went."""
    marks = {"+": "right", "-": "missed"}
    lines = (
        f"{time}; a; {level}; strict {time}; flee; 0.1; {marks[how]}\n"
        for time, (level, how) in enumerate(story.split())
    )
    return {"puzzle-answers": "".join(lines)}


@pytest.mark.parametrize(
    ("story", "expected"),
    [
        ("1+ 1+", 2),
        ("1+ 5-", 2),
        ("1+ 5- 2+", 3),  # so it was not the first miss
        ("1+ 2+ 1-", 2),
        ("1+ 2+ 3- 2+ 2+ 3- 1+", 2),
        ("1+ 2+ 3- 2+ 2+ 3- 2+", 3),  # nor does it break a run
        ("1+ 2+ 3+ " + "1+ " * 40, 4),  # the level goes by more than the latest 40
    ],
)
def test_a_right_answer_below_the_level_and_a_miss_above_it_move_nothing(home, story, expected):
    fill(home, answers_file(story))
    assert progress()["puzzles"]["level"] == expected


def test_a_puzzle_that_was_answered_on_another_visit_does_not_count_again(home, hasty):
    name, _, best, trap = riddle(0)
    run("--resume", f"puzzle {name}; {trap}")
    kept = (home / "puzzle-answers").read_text()
    told = last_reply("--resume", f"puzzle {name}; {best}")
    assert told["puzzle"]["right"] and "earlier answer stands" in verdict_in(told)
    assert (home / "puzzle-answers").read_text() == kept


def test_an_answer_is_one_line_that_holds_its_room(home, hasty):
    judged = last_reply("--resume", answering("-"), "scoundrel.time.time_ns = lambda: 5000")
    name, room, _, trap = riddle(0, 1)
    given = judged["judged"]["best_chance"] - judged["judged"]["chance"]
    where = f"strict {room.seed} {typed(room.moves)}"
    line = f"5; {name}; 1; {where.strip()}; {trap}; {given:.6f}; missed\n"
    assert (home / "puzzle-answers").read_text() == line


def test_answers_keep_their_order_though_the_clock_is_set_back(hasty):
    run("--resume", answering("++"))
    run("--resume", answering("-", first=2), "scoundrel.time.time_ns = int")
    assert level() == 2


def test_a_torn_or_odd_line_among_the_answers_loses_only_itself(home, hasty):
    run("--resume", answering("+-"))
    file = home / "puzzle-answers"
    right, missed = file.read_bytes().splitlines()
    torn = [missed[:size] for size in range(len(missed))]
    file.write_bytes(b"\n".join([*ODD_LINES, b"\xef\xbb\xbf", right + b" \r", *torn]) + b"\0" * 9)
    assert run("--resume", answering("+", first=2))[::2] == (0, "")
    assert level() == 3


def test_answers_outlast_a_kill_and_two_terminals_keep_each_others(start, hasty):
    players = [start("--resume", terminal) for terminal in (True, False)]
    for number in range(4):
        screen = players[number % 2].type(answering("+", first=number).strip())
        assert f"up to level {number + 2}" in screen
    for player in players:
        player.process.kill()
    assert level() == 5


@pytest.mark.parametrize("form", RECORD_COPIES)
def test_the_answers_of_a_sync_tools_copy_count_once_and_in_their_turn(home, hasty, form):
    run("--resume", answering("+++-"))
    first, second, *later = (home / "puzzle-answers").read_text().splitlines(keepends=True)
    (home / "puzzle-answers").write_text(first + second)
    (home / form.format("puzzle-answers")).write_text("".join([first, *later]))
    assert level() == 3


@pytest.mark.parametrize("earlier_one", ["puzzle-answers", "puzzle-answers (1)"])
def test_of_two_answers_to_a_room_on_two_machines_the_earlier_counts(home, earlier_one):
    earlier = "1; a; 1; strict 7; f1 f2 f4; 0.7; missed"
    later = "2; a; 1; strict 7; flee; 0.0; right"
    fill(home, {"puzzle-answers": later, "puzzle-answers (1)": later, earlier_one: earlier})
    assert progress()["puzzles"] == {"level": 1, "answers": 1, "right": 0}


def test_progress_tells_the_level_and_the_latest_answers_even_with_no_game(home, hasty):
    assert progress()["puzzles"] == {"level": 1, "answers": 0, "right": 0}
    assert "type puzzle to" in run("progress").out and "level 1" not in run("progress").out
    fill(home, answers_file("5+ " * 50))
    run("--resume", answering("-"))
    assert progress()["puzzles"] == {"level": 4, "answers": 40, "right": 39}
    first_line = "In puzzles you are at level 4, with 39 of your latest 40 answers right.\n"
    assert run("progress").out.startswith(first_line)


def test_answers_change_no_figure_of_games(home, mistakes):
    def figures():
        return progress() | {"puzzles": None, "drills": None}, stats("--all"), contents(home)

    before = figures()
    run("--resume", answering("+--"))
    assert (figures(), progress()["drills"]) == (before, len(mistakes) + 2)


def test_a_missed_puzzle_is_a_drill_until_a_later_visit_puts_it_right(home, hasty):
    name, room, best, trap = riddle(1, 1)
    *_, missed, asked = objects("--resume", f"{answering('+-')}drill")
    assert "now a drill" in verdict_in(missed) and f"From puzzle {name}," in asked["message"]
    assert (state(asked), progress()["drills"]) == (seen(room), 1)
    run("--resume", f"{answering('-', first=1)}drill; {best}")
    assert progress()["drills"] == 1, "its answer was seen on that visit"
    kept = (home / "puzzle-answers").read_text()
    told = last_reply("--resume", f"drill; {best}")
    assert "put this room right" in verdict_in(told) and "puzzle" not in told
    earlier = ", ".join(scoundrel.move_in_cards(room, Move.parse(move)) for move in trap.split())
    assert re.search(rf"earlier \S+ {' '.join(earlier.split())}", verdict_in(told))
    assert (progress()["drills"], (home / "puzzle-answers").read_text()) == (0, kept)
    assert not contents(home)


def test_a_missed_puzzle_waits_only_while_it_is_among_the_latest_answers(hasty, tune):
    tune(RECENT_ANSWERS=2)
    answers = objects("", answering("-++").replace("\n", "; progress\n"))
    assert [data["progress"]["drills"] for data in answers if "progress" in data] == [1, 1, 0]


def test_missed_puzzles_and_the_mistakes_of_games_come_costliest_first(home, mistakes):
    run("--resume", answering("-"))
    file, costliest = home / "puzzle-answers", seen(mistakes[0][0])
    for given, first in [("0.990000", seen(riddle(0, 1).room)), ("0.080000", costliest)]:
        file.write_text(re.sub(r"[01]\.\d+", given, file.read_text()))
        assert drills_set("drill", options="") == [first]


def test_an_answer_that_does_not_replay_still_counts_but_is_no_drill(home, hasty):
    rooms = ["easy 7; f1", "strict 7 w2; f1", "strict; f1", "strict 8; f9", "strict 7; f1"]
    lines = [f"{time}; a; 1; {room}; 0.5; missed\n" for time, room in enumerate(rooms)]
    fill(home, {"puzzle-answers": "".join(lines)})
    assert last_reply("", "drill")["message"].startswith("No drill is left.")
    assert progress()["puzzles"] == {"level": 1, "answers": len(rooms), "right": 0}


@unix_only
@pytest.mark.parametrize(
    ("setup", "complaints"),
    [
        ("os.mkdir('saves/puzzle-answers')", ["read", "saved"]),
        ("os.mkfifo('saves/puzzle-answers')", ["read", "saved"]),
        ("scoundrel.append = lambda *_: os.write(os.open('/dev/full', 1), b'x')", ["saved"]),
    ],
)
def test_answers_that_cannot_be_kept_are_told_once_and_hold_for_the_run(
    home, hasty, setup, complaints
):
    home.mkdir()
    result = run("--resume", answering("+++"), f"import os; {setup}")
    assert (result.status, "up to level 4" in result.out) == (0, True)
    assert re.findall(r"(?m)^Your answers to puzzles cannot be (\w+)", result.err) == complaints


# ---- Exercises -----------------------------------------------------------------------------------


@pytest.mark.parametrize(
    "again", ["retry 1; f1 f2 f4", "retry 3; f4", "retry 1; flee; retry 2; f2 f4"]
)
def test_a_room_that_is_played_alike_again_is_judged_as_in_the_review(hasty, again):
    *_, last, reviewed = objects("", f"{LOST_7}; {again}; review")
    assert [last["judged"]] == reviewed["review"]["rooms"]
    assert "Score: -188\n" in last["message"] and last["judged"]["reason"] in last["message"]


def test_a_verdict_sets_the_play_beside_the_best_and_the_first():
    answers = objects("", f"{LOST_7}; retry 1; flee; undo; h3 f1 f4; w1 w2 w4; undo 6; f1 h3 f4")
    assert [room["verdict"] for room in verdicts(answers)] == ["good", "mistake", "mistake"]
    good, mistake, _ = (data["message"].split("\n\n")[1] for data in answers if "judged" in data)
    assert good.splitlines() == [
        "Good: that is the best play.",
        "  yours    60% flee",
        "  earlier   0% fight 2S, fight KS, fight 5C",
        "Your earlier play is fatal: 5C kills you. This answer flees.",
        "Type retry 1 to try the room again.",
    ]
    assert mistake.splitlines()[:5] == [
        "A mistake (healing): that gives away 37 points of chance.",
        "  yours    23% drink 8H, fight 2S, fight 5C",
        "  better   60% flee",
        "  earlier   0% fight 2S, fight KS, fight 5C",
        "Yours leaves KS for the next room, where it would cost 13 bare-handed when you",
    ]


@trained
def test_a_trap_is_not_blamed_for_what_the_right_answer_did_too():
    words = verdict_in(last_reply("", "puzzle 16417772; h2 w4 w3"))
    assert "yours 100% drink 6H, strike JC, wield 10D trap 62% drink 6H, strike JC, strike" in words
    assert "The trap strikes 10S with 7D for 3 damage. This answer leaves 10S for the" in words


def test_a_room_that_was_never_finished_before_is_judged_alone(hasty):
    last = last_reply("", f"{LOST_7}; undo 3; flee w1; retry 2; w1 w2 w4")
    assert last["judged"]["move"] == 2 and "  earlier" not in last["message"]


@pytest.mark.parametrize(
    "line",
    [
        "seed 7; f1; retry 1; flee",
        f"{LOST_7}; undo 3; flee",
        f"{LOST_7}; retry 1; retry; flee",
        f"seed 1; {LOSS.moves}; retry 5; undo 3; w4 w2 w3",
    ],
)
def test_other_play_gets_no_verdict_and_runs_no_search(line):
    result = run("--resume --json", line, "del scoundrel.prospect, scoundrel.turn_of")
    assert result.status == 0 and "judged" not in result.out


@pytest.mark.parametrize("name", ["a win with many flights", "death by the very last card"])
def test_the_tutor_gives_each_room_the_verdict_of_the_review(hasty, name):
    *answers, reviewed = objects(
        "", f"{move_file(CASES[name], 0)}tutor; {CASES[name].moves};review"
    )
    assert verdicts(answers) == reviewed["review"]["rooms"]
    _, *untutored = objects("", move_file(CASES[name]))
    for data, plain in zip(answers[2:], untutored, strict=True):
        added = data["message"].removeprefix(plain["message"])
        match data.get("judged"):
            case None:
                assert added == ""
            case {"verdict": "mistake", "reason": reason, "move": move}:
                assert "  better " in added and reason in " ".join(added.split())
                assert added.endswith(f"\nType retry {move} to take the room back.")
            case {"verdict": "close", "best": best}:
                assert re.fullmatch(rf"\nTutor: close call\. {' '.join(best)} .* better\.", added)
            case {"verdict": verdict}:
                assert added == f"\nTutor: {verdict}."


@pytest.mark.parametrize(
    ("moves", "chances", "told"),
    [
        ("f1 f4 h3", (0.7, 0.67), "flee was 3 points better."),
        ("flee", (0.654, 0.7), "f1 f4 h3 (2S 5C 8H) was 4.6 points better."),
    ],
)
def test_the_tutor_names_the_better_moves_and_the_cost_of_a_close_call(moves, chances, told):
    message = last_reply("--seed 7", f"tutor; {moves}", with_prospects(*chances))["message"]
    assert message.splitlines()[-1] == f"Tutor: close call. {told}"


@pytest.mark.parametrize("moves", ["h3 f1 f4", "f1 f2 f4", "flee f2 f3 f4"])
def test_what_the_tutor_says_to_type_takes_the_room_back(hasty, moves):
    told = last_reply("--resume", f"seed 7; tutor; {moves}")
    advice = re.search("Type (.*) to take the room back", told["message"])[1]
    before = play(Game.deal("7"), " ".join(moves.split()[:-3]))
    assert state(last_reply("", f"resume 7; {advice}")) == seen(before)


@pytest.mark.parametrize(
    ("line", "is_assisted"),
    [
        ("tutor; f1 f4 h3 f2 f3 f4", True),
        ("f1; tutor on; f4 h3; tutor OFF; f2 f3 f4", True),
        ("tutor; f1; tutor off; f4 h3 f2 f3 f4", False),
        ("f1 f4 h3; tutor; f2 f3 f4", False),  # its only verdict came with the result
    ],
)
def test_a_verdict_before_the_result_is_help_and_is_told_once(home, hasty, line, is_assisted):
    out = run("--resume --record run.txt", f"seed 7; {line}").out
    assert (out.count("counts as assisted"), counts().assisted) == (is_assisted, is_assisted)
    for text in (*contents(home).values(), Path("run.txt").read_bytes()):
        words = {"rules", "strict", "seed", "#", "assisted", *EVERY_MOVE}
        assert set(re.sub(r"seed \d+", "seed", text.decode()).split()) <= words, (
            "all that the first release reads"
        )
        assert (b"# assisted" in text) == is_assisted


@pytest.mark.parametrize(
    ("line", "is_told"),
    [
        ("daily", True),
        ("new", True),
        ("seed 2", True),
        ("resume 1", True),
        ("resume", True),
        ("seed 1", False),  # it was seen before, so it is assisted anyway
        ("resume 7", False),  # it has its result
        ("drill", False),
        ("puzzle", False),
        ("tutor off; new", False),
    ],
)
def test_an_unaided_attempt_that_comes_into_hand_is_told_of_the_tutor(hasty, line, is_told):
    run("--resume", "seed 1; flee; " + LOST_7)
    _, turned_on, *_, told = objects("--resume", f"tutor; {line}")
    assert "until you leave" in " ".join(turned_on["message"].split())
    assert ("tutor is on" in told["message"], "tutor off" in told["message"]) == (is_told, is_told)


@with_refusals
def test_the_tutor_stays_for_the_run_and_takes_no_other_word(hasty):
    *answers, refused = objects("", "tutor; seed 7; flee; new; flee; tutor please")
    assert len(verdicts(answers)) == 2 and "tutor off" in refused["error"]
    assert not verdicts(objects("", "seed 7; tutor; tutor off; flee"))


@pytest.fixture(params=["puzzle", "missed puzzle", "drill"])
def exercise(request, home, hasty):
    """What sets one of each kind, its room, and a play of that room which survives."""
    if request.param == "drill":
        fill(home, saves(move_file(LOSS)))
        (home / "drill-marks").write_text(all_put_right(positions(LOSS)[:5]))
        return "drill", positions(LOSS)[5], "w1 w2 f4"
    name, room, _, trap = a_riddle(is_to_flee=True)
    return f"puzzle {name}" + f"; {trap}; drill" * (request.param != "puzzle"), room, trap


@pytest.mark.parametrize("options", ["", "--resume"])
@pytest.mark.parametrize("game", ["seed 7", "seed 7; f1 f4", "seed 7; f1; undo", LOST_7])
def test_resume_goes_back_to_the_game_under_an_exercise(hasty, options, game):
    result = run(f"--json {options}", f"{game}; look; puzzle b; flee; puzzle c; resume")
    answers = list(map(json.loads, result.out.splitlines()))
    *_, left, _, _, _, resumed = answers
    assert (state(resumed), resumed["error"]) == (state(left), None)
    assert result.out.count("counts as assisted") == ("undo" in game)


def test_only_the_first_exercise_over_an_unfinished_game_tells_the_way_back(hasty):
    for game, times in [("seed 7; f1", 1), ("seed 7", 0), (LOST_7, 0)]:
        assert run("", f"{game}; puzzle b; puzzle c").out.count("Type resume to go") == times


@pytest.mark.parametrize(
    ("since", "back"), [("look", "retry {move}"), ("{play}", "retry {move}"), ("{death}", "retry")]
)
def test_retry_goes_back_to_an_exercises_room_and_no_save_is_written(home, exercise, since, back):
    asked, room, play = exercise
    run("--resume", "seed 7; f1")
    before, move = contents(home), len(room.moves) + 1
    line = f"{asked}; {since}; {back}; {play}".format(play=play, death=death_in(room), move=move)
    *_, again, _, _, told = objects("--resume", line)
    assert (state(again), told["judged"]["move"]) == (seen(room), move)
    assert (contents(home), objects("--resume")[0]["health"]) == (before, 18)


@with_refusals
def test_nothing_goes_back_before_an_exercises_room(exercise):
    asked, room, play = exercise
    lines = [asked, "undo 3", f"retry {len(room.moves)}", "retry 1", f"{play[:2]}; undo 3"]
    *_, undo, retry, first, _, undone = objects("--resume", "\n".join(lines))
    assert all(data["error"] and state(data) == seen(room) for data in (undo, retry, first))
    assert (undone["message"], state(undone)) == (f"You take back {play[:2]}.", seen(room))


def test_a_review_in_an_exercise_begins_at_its_room_and_all_its_advice_works(exercise):
    asked, room, play = exercise
    line = f"{asked}; {death_in(room)}; retry; {play}; review"
    told = last_reply("--resume", line)
    assert told["review"]["rooms"][0]["move"] == len(room.moves) + 1
    for advice in advice_in(told["message"]):
        assert last_reply("", f"{line}; {advice}")["status"] != "lost"


def test_the_review_of_a_drills_whole_game_leads_out_of_the_drill(home, hasty):
    fill(home, saves(move_file(LOSS)))
    (home / "drill-marks").write_text(all_put_right(positions(LOSS)[:5]))
    told = last_reply("--resume", "drill; review 1")
    assert told["review"]["rooms"][0]["move"] == 1
    assert all(advice.startswith("resume 1; retry") for advice in advice_in(told["message"]))


def test_the_offers_after_an_exercise_are_told_in_full_once_in_a_run(hasty):
    told = [data["message"] for data in objects("", answering("+++")) if "judged" in data]
    assert [message.splitlines()[-1] for message in told] == [
        "Type retry to try the room again, puzzle for another or look to carry on here.",
        *["Type retry, puzzle or look."] * 2,
    ]


@pytest.mark.parametrize(
    ("options", "before", "is_kept"),
    [("--resume", "look", True), ("", "look", False), ("--resume", "hint", False)],
)
def test_a_miss_is_said_to_be_a_drill_only_if_another_visit_will_find_it(
    hasty, options, before, is_kept
):
    name, _, _, trap = riddle(0)
    told = last_message(options, f"puzzle {name}; {before}; {trap}")
    assert ("now a drill" in told, "come back" in told) == (is_kept, is_kept)
    assert ("is not saved" in told, progress()["drills"]) == (not options, is_kept)


def test_a_missed_puzzle_is_shared_as_that_puzzle(hasty):
    name, _, _, trap = riddle(0, 3)
    _, shared, *_, from_drill = objects("", f"puzzle {name}; share; {trap}; drill; share")
    assert from_drill["message"] == shared["message"] and ", level 3\n" in shared["message"]


# ---- Drills --------------------------------------------------------------------------------------


def in_turns(mistakes):
    """The order of one run: the first that is of another game than the last, if there is one."""
    left, order = list(mistakes), []
    while left:
        others = [found for found in left if not order or found[0].seed != order[-1][0].seed]
        order.append((others or left)[0])
        left.remove(order[-1])
    return order


@pytest.mark.parametrize("seeds", [(6, 8, 10), (6, 9, 12), (8, 9)])
def test_games_take_turns_and_every_room_is_set_before_any_comes_back(home, hasty, seeds):
    ends = [to_the_bitter_end(Game.deal(seed)) for seed in seeds]
    fill(home, saves(*map(scoundrel.move_file, ends)))
    found = mistakes_in(ends)
    drills = drills_set("drill;" * 3 * len(found))
    laps = [drills[at : at + len(found)] for at in range(0, len(drills), len(found))]
    assert laps[0] == [seen(game) for game, _ in in_turns(found)]
    for before, lap in pairwise(laps):
        assert sorted(map(str, lap)) == sorted(map(str, before))
        assert lap[0]["seed"] != before[-1]["seed"]


def test_missed_rooms_take_turns_with_untried_ones_in_the_order_that_they_were_missed(mistakes):
    a, b, c, d, *_ = (seen(game) for game, _ in mistakes)
    assert [drills_set("drill; hint")[0] for _ in range(7)] == [a, a, b, a, c, b, d]


def test_a_visit_of_two_drills_has_a_missed_room_and_an_untried_one(home, hasty):
    fill(home, saves(*map(lost_deal, range(6))))
    tried = drills_set("drill; drill; new")
    for _ in range(3):
        visit = drills_set("drill; drill; new")
        assert sorted(room in tried for room in visit) == [False, True]
        tried += visit


def test_another_games_missed_room_goes_before_an_untried_one_of_the_same_game(home, mistakes):
    [(seed, _)] = Counter(game.seed for game, _ in mistakes).most_common(1)
    first, second, *others, last = sorted(
        (game for game, _ in mistakes), key=lambda g: g.seed != seed
    )
    missed = all_put_right([first, last]).replace("right", "missed")
    (home / "drill-marks").write_text(all_put_right(others) + missed)
    assert drills_set("drill;" * 3) == [seen(first), seen(last), seen(second)]


@pytest.mark.parametrize(("best", "drills"), [(0.1, 1), (0.099, 0)])
def test_a_room_of_a_dead_game_is_no_drill(home, best, drills):
    fill(home, saves(LOST_7))
    data = progress(f"scoundrel.prospect = lambda *_: ({best}, 0)")
    assert (data["games"][0]["mistakes"], data["drills"]) == (1, drills)


def test_drills_come_costliest_first_and_stay_gone_once_they_are_put_right(mistakes):
    for done, (game, room) in enumerate(mistakes):
        assert progress()["drills"] == len(mistakes) - done
        _, asked, *_, answered = objects("--resume", f"drill; {typed(room.best)}")
        assert state(asked) == seen(game)
        assert not re.search(r"[fwh]\d|flee|%|\d[CSDH]|play|better", asked["message"])
        assert ("To skip this room" in asked["message"]) == (room is not mistakes[-1][1])
        assert answered["judged"]["verdict"] == "good"
        offer = " again, drill for another or look to carry on here." in verdict_in(answered)
        assert offer == (room is not mistakes[-1][1])
    assert run("", "drill").status == 0
    assert last_reply("", "drill")["message"].startswith("No drill is left.")


@pytest.mark.parametrize(
    "answer",
    [
        "{played}",
        "{played}; retry {move}; {best}",
        "hint; {best}",
        "why; {best}",
        "review; {best}",
        "{begun}; undo; {best}",
        "drill",
    ],
)
def test_a_drill_that_is_missed_helped_or_passed_over_comes_back(mistakes, answer):
    _, room = mistakes[0]
    moves = {"played": typed(room.played), "best": typed(room.best), "begun": room.played[0]}
    result = run("--resume", "drill; " + answer.format(move=room.move, **moves))
    assert result.status == 0 and "will not come back" not in result.out
    assert progress()["drills"] == len(mistakes)
    assert seen(mistakes[0][0]) in drills_set("drill; drill; drill")


@pytest.mark.parametrize(
    ("line", "is_put_right"),
    [
        ("drill", True),
        ("drill; deck; look; help strategy; progress; share", True),
        ("drill; drill", True),
        ("drill; review 1", True),
        ("undo; hint; drill", False),
        ("seed 1; hint; drill", True),
        ("drill; hint; drill", False),
        ("drill; why f1; new; drill", False),
        ("drill; f1 f2 f4; drill", False),
        ("drill; f1; drill", False),
        ("drill; f1; resume 1; drill", False),
        ("review; drill", False),
        ("drill; review 7", False),
        ("retry 1; flee; drill", False),
        ("undo 3; f1 h3 f4; drill", False),
        ("undo 3; f1; drill", False),
        ("retry; f1 h3 f4; drill", False),
        ("undo 3; drill", True),
    ],
)
def test_only_a_runs_first_try_without_help_puts_a_room_right(home, hasty, line, is_put_right):
    fill(home, saves(move_file(LOSS)))
    (home / "drill-marks").write_text(all_put_right(positions(LOSS)))
    assert last_reply("--resume", f"{LOST_7}; {line}; flee")["judged"]["verdict"] == "good"
    assert progress()["drills"] == (not is_put_right)
    run("--resume", "drill; flee")
    assert progress()["drills"] == 0, "another run has a first try of its own"


@trained
def test_a_review_in_a_drill_is_no_help_for_the_earlier_rooms_that_it_leaves_out(home):
    fill(home, saves(move_file(LOSS)))
    told = last_message("--resume", "drill; review; drill; w1 w4 h3")
    assert "You have put this room right" in told


SECOND_ROOM_LOST = "seed 7; f1 f4 h3; f2 f3 f4"


@pytest.mark.parametrize(
    ("line", "is_put_right"),
    [("resume 7; undo 3; w1 w2 w3; drill", False), ("drill; retry 4", True)],
)
def test_a_first_try_is_the_first_however_the_room_was_reached(home, line, is_put_right):
    run("--resume", SECOND_ROOM_LOST)
    best = typed(hint(game_of(NEVER_FLED)).plan)
    told = last_reply("--resume", f"{line}; {best}")
    assert (told["judged"]["verdict"], "room right" in told["message"]) == ("good", is_put_right)
    mark = "right" if is_put_right else "missed"
    key = scoundrel.key_of(game_of(NEVER_FLED))
    assert (home / "drill-marks").read_text() == f"{mark} {key}\n"


def test_an_attempt_that_is_assisted_before_it_has_a_save_is_no_try_at_its_own_drill(hasty):
    run("--resume", "seed 7; f1")
    assert "You have put this room right" in last_message("--resume", f"{LOST_7}; drill; flee")


def test_the_play_of_an_assisted_game_is_no_try_at_its_own_drill(hasty):
    told = last_reply("--resume", "seed 7; hint; f1 f4 h3; f2 f3 f4; drill; w1 w2 f3")
    assert "You have put this room right" in told["message"]


def with_chances(first, second):
    """Set-up under which seed 7 is best fled, and staying with KS or 5C left gives away so much."""
    return f"""
def prospect(outlook, *_):
    given = {{"KS": {first}, "5C": {second}}}.get(outlook[1][0][0].name, 0.5)
    return 0.75 - given * outlook[2], 0
scoundrel.prospect = prospect
"""


@pytest.mark.parametrize(
    ("first", "second", "is_put_right"),
    [(0.051, 0.046, False), (0.06, 0.031, False), (0.06, 0.029, True), (0.4, 0.06, False)],
)
def test_a_room_is_put_right_by_no_mistake_that_gives_away_under_half(first, second, is_put_right):
    line = "seed 7; f1 f4 h3 f2 f4; progress; drill; drill; f1 f2 h3; progress"
    answers = objects("--resume", line, with_chances(first, second))
    before, after = (data["progress"]["drills"] for data in answers if "progress" in data)
    [judged] = verdicts(answers)
    assert (judged["move"], judged["best_chance"] - judged["chance"]) == (1, pytest.approx(second))
    assert before - after == is_put_right


@pytest.mark.parametrize(
    ("options", "line", "words"),
    [
        ("--resume", "drill; flee", "put this room right, so it will not come back. Type retry to"),
        ("--resume", "drill; flee; retry 1; f1 f2 f4", "as your earlier answer stands"),
        ("", "drill; flee", "right until you leave, but that is not saved. Type retry to"),
        ("--resume", "drill; hint; flee", "or had help with it. Type"),
        ("--resume", "review 7", "counts only after you quit and come back"),
        ("--resume", "review 7; drill; flee", "or had help with it. Type"),
        (
            "--resume",
            "drill; f1 f2 f4",
            "will come back. Type retry to try the room again or new",
        ),
    ],
)
def test_a_drill_tells_its_rooms_fate_and_offers_no_other_if_none_waits(
    home, hasty, options, line, words
):
    fill(home, saves(LOST_7))
    told = last_message(options, line)
    assert words in told and "drill for" not in told


def test_the_room_after_a_drill_is_not_drawn_until_it_is_asked_for(home, hasty):
    fill(home, saves(LOST_7))
    verdict, _, looked = run("", "drill\nflee\nlook").out.partition("> flee")[2].partition("> look")
    assert "Good" in verdict and "Health" not in verdict and "You just fled" in looked
    assert "You just fled" in run("", f"{LOST_7}; retry 1\nflee").out


def test_a_later_room_of_a_drill_has_no_fate_and_does_not_take_the_drills_place(home, hasty):
    fill(home, saves(LOST_7))
    line = "drill; flee w1; retry 2; w1 w2 w4; undo 4; flee"
    _, later, again = (data for data in objects("--resume", line) if "judged" in data)
    assert later["judged"]["move"] == 2 and not re.search("come back|count", later["message"])
    assert "earlier answer stands" in again["message"]


def test_a_drill_touches_no_save_even_in_a_hang_up_and_the_game_in_hand_waits(
    hasty, start, reckless, home, mistakes
):
    def as_it_stands():
        times = [(home / name).stat().st_mtime_ns for name in contents(home)]
        return contents(home), times, stats("--all"), objects("--resume")

    room = mistakes[0][1]
    player = start("--seed 3")
    player.type("w1")
    before = as_it_stands()
    assert "Type resume to go back" in player.type("drill")
    screens = player.type(f"hint; why; {typed(room.played)}; share; undo; retry; drill; flee")
    assert "You flee" in screens
    assert "counts as assisted" not in screens
    assert "Resumed. Seed 3" in player.type("resume")
    player.type("drill; hint")
    player.process.send_signal(signal.SIGHUP)
    player.process.wait(PATIENCE)
    assert as_it_stands() == before


def test_a_recording_of_a_drill_replays_to_the_same_position_but_a_replay_may_not_drill(mistakes):
    last = last_reply("--record moves.txt", f"drill; {mistakes[0][1].best[0]}; look")
    assert state(last_reply("--replay moves.txt")) == state(last)
    refused = run("--replay -", "drill")
    assert refused.status == 1 and "cannot use your saves" in refused.err


@unix_only
@pytest.mark.parametrize("make", ["", "mkdir", "mkfifo", "ln -s /dev/null", "ln -s drill-marks"])
def test_drills_go_on_in_order_where_their_marks_are_not_saved(home, mistakes, make):
    options, warnings = ("--resume", 1) if make else ("", 0)
    if make:
        shell(f"cd saves; {make} drill-marks")
    mistakes = in_turns(mistakes)
    answers = "".join(f"drill; {typed(room.best)};" for _, room in mistakes)
    assert drills_set(f"{answers} drill", options) == [seen(game) for game, _ in mistakes]
    result = run(options, answers)
    assert result.out.count("but that is not saved") == len(mistakes)
    assert [result.err.count(f"cannot be {deed}") for deed in ("saved", "read")] == [warnings] * 2
    assert json.loads(run("progress --json").out)["drills"] == len(mistakes)


def test_a_pipe_keeps_its_marks_once_it_has_resumed(home, hasty):
    run("--resume", LOST_7)
    run("", "seed 1; resume 7; drill; flee")
    assert (home / "drill-marks").read_text() == MARKS_1_4_0


def test_a_mark_outlasts_the_notes_a_change_of_the_coach_and_the_latest_forty_games(home, hasty):
    run("--resume", f"{LOST_7}; drill; flee")
    assert (home / "drill-marks").read_text() == MARKS_1_4_0
    (home / "coach-notes").unlink()
    run("--resume", f"{move_file(LOSS)}drill; drill", "scoundrel.RECENT_GAMES = 1")
    assert (home / "drill-marks").read_text().startswith(f"{MARKS_1_4_0}missed ")
    others = len(mistakes_in([positions(LOSS)[-1]]))
    assert progress("scoundrel.NOTES_EDITION = ''")["drills"] == others


def test_a_terminal_keeps_what_another_has_put_right_in_a_newer_game(start, reckless, hasty):
    older = start()
    older.type(f"seed 1; {LOSS.moves}; drill")
    run("--resume", f"{LOST_7}; drill; drill; flee")
    older.type("hint")
    assert "7" not in [drill["seed"] for drill in drills_set("drill;" * 9)]


@pytest.mark.parametrize("odd", ODD_LINES, ids=range(len(ODD_LINES)))
def test_a_torn_or_odd_line_among_the_marks_loses_only_itself(home, mistakes, odd):
    marks = home / "drill-marks"
    for _, room in mistakes[:2]:
        run("--resume", f"drill; {typed(room.best)}")
        marks.write_bytes(marks.read_bytes() + odd)
    assert progress()["drills"] == len(mistakes) - 2


def test_a_miss_in_another_terminal_does_not_bring_back_a_room_that_was_put_right(home, hasty):
    fill(home, saves(LOST_7))
    (home / "drill-marks").write_text(MARKS_1_4_0 + MARKS_1_4_0.replace("right", "missed"))
    assert progress()["drills"] == 0


def test_a_drill_gets_one_mark_however_much_is_done_with_it(home, hasty):
    run("--resume", f"{LOST_7}; drill; hint; why; f1; undo; flee; undo; f1 f2 f4; new")
    assert (home / "drill-marks").read_text() == MARKS_1_4_0.replace("right", "missed")


def test_marks_that_an_editor_has_saved_still_hold(home, hasty):
    fill(home, saves(LOST_7))
    (home / "drill-marks").write_bytes(MARKS_1_4_0.replace("\n", " \r\n").encode("utf-8-sig"))
    assert progress()["drills"] == 0


@pytest.mark.parametrize("form", RECORD_COPIES)
@pytest.mark.parametrize("own", [None, "missed 0123456789abcdef\n"])
def test_the_marks_in_a_sync_tools_copy_hold(home, hasty, form, own):
    records = {form.format("drill-marks"): MARKS_1_4_0} | ({"drill-marks": own} if own else {})
    fill(home, saves(LOST_7) | records)
    assert progress()["drills"] == 0
    assert {name: (home / name).read_text() for name in records} == records


def test_marks_hold_if_a_tool_puts_their_name_into_upper_case(home, hasty):
    fill(home, saves(LOST_7) | {"DRILL-MARKS": MARKS_1_4_0})
    assert progress()["drills"] == 0


@pytest.mark.parametrize("name", [".drill-marks.swp", "drill-marks.0a1b2c3d.new"])
def test_a_hidden_file_or_a_draft_holds_no_marks(home, hasty, name):
    fill(home, saves(LOST_7) | {name: MARKS_1_4_0})
    assert progress()["drills"] == 1


def test_a_copy_that_holds_no_other_marks_changes_no_turn(home, mistakes):
    missed = drills_set("drill; hint")
    shutil.copy(home / "drill-marks", home / "drill-marks (1)")
    assert drills_set("drill") == missed


COUNT_READS = """
def counting(verb, read):
    return lambda name: (print(verb, name), read(name))[1]
scoundrel.read_save = counting("replaying", scoundrel.read_save)
scoundrel.regular_file_path = counting("reading", scoundrel.regular_file_path)
"""


def test_a_start_reads_neither_the_notes_nor_the_marks(home, hasty):
    run("--resume", f"{LOST_7}; drill; flee")
    result = run("--resume", "flee; undo; new", COUNT_READS)
    assert (result.status, re.findall("reading (coach|drill|puzzle)", result.out)) == (0, [])


def test_two_terminals_keep_each_others_drills(start, mistakes):
    (_, first), (_, second), *_ = in_turns(mistakes)
    player = start()
    player.type("drill")
    run("--resume", f"drill; drill; {typed(second.best)}")
    player.type(typed(first.best))
    assert progress()["drills"] == len(mistakes) - 2


@pytest.mark.parametrize(
    ("options", "line", "is_offered"),
    [
        ("--resume", LOST_7, True),
        ("", LOST_7, False),
        ("--resume", f"{LOST_7}; drill; flee", False),
        ("--resume", f"seed 7; {WIN.moves}; retry 1; f1 f2 f4", False),  # practice gives no drills
        ("--resume", f"{LOST_7}; seed 1; {LOSS.moves}; seed 199; f1 f2 f4 w4 w2 f3", False),
    ],
)
def test_a_review_offers_drill_only_if_a_room_of_its_game_waits(
    hasty, tune, options, line, is_offered
):
    tune(RECENT_GAMES=2, HINDSIGHT_SECONDS=0)
    asked = "review 7" if options else "review"
    assert ("Type drill" in last_reply(options, f"{line}; {asked}")["message"]) == is_offered


# ---- For programs --------------------------------------------------------------------------------


def test_json_describes_the_game_and_hides_the_dungeon():
    assert objects("--seed 7", "f1 f4 h3 w1 w2 w4 w3 w1 w2 flee w1 h3")[-1] == {
        **{"seed": "7", "rules": "strict", "status": "playing", "health": 17},
        **{"room": [None, "10H", None, "JS"], "weapon": "10D", "slain": ["AC"], "dungeon": 31},
        **{"drank": True, "legal": ["h2", "f4", "w4"], "score": None},
        **{"limit": 13, "message": "5H heals 5.", "error": None},
    }


def test_json_gives_the_limit_of_no_weapon_a_fresh_one_and_a_used_one():
    answers = objects("--seed 7", "f1 f4 h3 w1 w2; rules original; retry; f1 f4 h3 w1 w2")
    assert [data["limit"] for data in answers[3:6] + answers[-1:]] == [0, 14, 12, 13]


def test_json_deck_lists_the_unseen_cards_and_the_flights():
    data = objects("", move_file(WIN, 21) + "deck")[-1]
    assert " ".join(data["unseen"]) == "3D 5S 6D 6H 6S 7C 8C 8S 10S QC"
    assert list(map(" ".join, data["fled"])) == ["3H 4D 5D 9C", "2H 9H KC AS", "4H 4S 7D 8D"]


@with_refusals
def test_json_has_one_object_for_each_move_command_or_refusal():
    answers = objects("", "rules original\n\n# note\nseed 7\nf1 f1 f4\nlook\nquit\nf4\n")
    assert [(data["health"], bool(data["error"])) for data in answers] == [
        (20, False),
        (18, False),
        (18, True),
        (18, False),
    ]
    assert answers[0]["rules"] == "original"


# ---- Screens -------------------------------------------------------------------------------------


@both_rules
def test_the_cost_shown_is_the_cost_paid_and_fits_a_phone(rules):
    for seed in range(300):
        for game in random_game(seed, rules)[seed % 3 : -1 : 3]:
            screen = scoundrel.fitted(scoundrel.room_text(game), width := (80, 40)[seed % 2])
            assert max(map(len, screen.splitlines())) <= min(width, 48)
            assert ("or flee" in screen) == ("flee" in legal(game))
            shown = re.findall(r"\b([fwh][1-4]) ([-+]\d+)?( FATAL)?(?:, then up to (\d+))?", screen)
            assert [move for move, *_ in shown] == legal(game).replace("flee", "").split()
            for move, cost, fatal, limit in shown:
                after = game.play(move)
                assert after.health - game.health == int(cost or 0)
                assert bool(fatal) == (after.health <= 0)
                assert not limit or int(limit) == after.slain[-1].value - (rules == "strict")


def test_the_next_cards_are_on_the_screen_once_they_are_few_and_that_is_no_help():
    out = run("--resume", f"{WEAPON_NEXT}; look").out
    assert "\nNext, shuffled: 8C 8D, then 7C QC KC AC\nPlay three" in out and "assisted" not in out


def test_the_next_cards_are_the_first_piles_of_deck_and_tell_nothing_of_their_order():
    sizes = set()
    for case in CASES.values():
        answers = objects(
            "", f"rules {case.rules}; seed {case.seed}; deck; look;" + each_move(case)
        )
        decks = [data for data in answers if "unseen" in data]
        looks = [data["message"] for data in answers if data["message"].startswith("Health")]
        for game, deck, look in zip(positions(case)[:-1], decks, looks, strict=False):
            piles = [pile for pile in (deck["unseen"], *deck["fled"]) if pile]
            piles = [pile for pile in piles if set(pile) & set(map(str, game.dungeon[:4]))]
            sizes.add(size := sum(map(len, piles)))
            line = "Next, shuffled: " + ", then ".join(map(" ".join, piles))
            assert re.findall("Next.*", look.replace("\n  ", " ")) == [line] * (0 < size <= 8)
            assert scoundrel.room_text(game) == scoundrel.room_text(game.reshuffled(size))
    assert {0, 1, 4, 8, 10} <= sizes


def each_move(case):
    return "".join(f"{move}; deck; look;" for move in case.moves.split())


def test_the_opening_and_the_first_room_fit_a_phone(start):
    opening = start("--seed 7 --plain", columns=40).opening
    assert opening == (
        "SCOUNDREL: survive all 44 cards.\n"
        "Play three cards of each room.\n"
        "The fourth stays for the next room.\n"
        "Beside each card is what you can type.\n"
        '"f1 -8": fighting card 1 costs 8 health.\n'
        "w wields a weapon or strikes. h heals.\n"
        "Type help for more, or rules.\n"
        "Seed 7, strict rules.\n"
        "\n"
        "Health 20/20\n"
        "Room 1 of 15, 40 cards in the dungeon\n"
        " 1 2S  monster 2   f1 -2\n"
        " 2 KS  monster 13  f2 -13\n"
        " 3 8H  potion 8    h3 +0\n"
        " 4 5C  monster 5   f4 -5\n"
        "No weapon\n"
        "Play three of these, or flee.\n"
        "> "
    )


def test_the_room_shows_all_that_a_move_depends_on():
    out = run("--seed 7", "f1 f4 h3 w1 w2 w4 w3 w1 w2 flee w1\n").out
    assert out.count("Health") == 2, "one room for the deal and one for the line"
    assert out.endswith(
        "Health 12/20 [############--------]\n"
        "Room 4 of 15, 31 cards in the dungeon\n"
        " 1 -\n"
        " 2 10H potion 10   h2 +8\n"
        " 3 5H  potion 5    h3 +5\n"
        " 4 JS  monster 11  f4 -11  w4 -1, then up to 10\n"
        "Weapon 10D, strikes up to 13\n"
        "Slain AC\n"
        "Play two more.\n"
        "> \n"
    )


def test_each_move_tells_the_rule_that_it_meets():
    answers = objects("--seed 7", "f1 f4 h3 w1 w2 w4 w3 w1 w2 flee h3 h2")
    assert [" ".join(data["message"].split()) for data in answers[1:]] == [
        "You fight 2S bare-handed and lose 2.",
        "You fight 5C bare-handed and lose 5.",
        "8H heals 7: health stops at 20. KS stays for the next room.",
        'You wield 9D. Each strike blunts it. "then up to 5" means that it can then strike '
        "only monsters of 5 or less.",
        "You strike KS and lose 4. Your weapon now strikes up to 12.",
        "You strike 7S and lose nothing. Your weapon now strikes up to 6. "
        "6C stays for the next room.",
        "You strike 6C and lose nothing. Your weapon now strikes up to 5.",
        "You strike 4C and lose nothing. Your weapon now strikes up to 3.",
        "You drop 9D and wield 10D. 9C stays for the next room.",
        "You flee. 3H, 4D, 5D and 9C go under the dungeon.",
        "5H heals 4: health stops at 20.",
        "10H is wasted: only one potion a room heals.",
    ]


@both_rules
def test_what_a_move_tells_of_the_weapon_and_the_next_room_is_so(rules):
    used_up = 0
    for seed in range(300):
        explained = False
        for before, game in pairwise(random_game(seed, rules)):
            told, struck = scoundrel.move_text(before, game), len(game.slain) > len(before.slain)
            explained |= "Each strike blunts" in told
            assert explained or ", then" not in scoundrel.fitted(scoundrel.room_text(game))
            limit = re.search(r"now strikes (?:up to (\d+)|(any) monster)|is used up", told)
            assert bool(limit) == (struck and not game.over)
            assert not limit or int(limit[1] or (14 if limit[2] else 1)) == game.limit
            used_up += "used up" in told
            stayed = (
                set(before.face_up) & set(game.face_up) if before.dungeon != game.dungeon else ()
            )
            is_flight = str(game.moves[-1]) == "flee"
            assert re.findall(r"(\w+) stays", told) == [c.name for c in stayed if not is_flight]
    assert bool(used_up) == (rules == "strict")


def test_the_wasted_mark_survives_a_look():
    out = run("--seed 7", "f1 f4 h3 w1 w2 w4 w3 w1 w2 flee h3\nlook\n").out
    assert out.count("h2 wasted") == 2


@pytest.mark.parametrize(
    ("name", "sum_behind"),
    [
        ("a win with many flights", "10 health, and that is your score"),
        ("the potion bonus", "20 health, and the last potion adds 5"),
        ("a loss at exactly 0 health", "0 health, minus 155 for the monsters left"),
        ("death by the very last card", "-2 health, with no monster left"),
    ],
)
def test_the_ending_gives_the_sum_and_the_way_back(name, sum_behind):
    case = CASES[name]
    out = run("", move_file(case)).out
    assert f"Score: {case.score}\nYou ended on {sum_behind}.\n" in out
    assert f"\nSeed {case.seed}, {case.rules} rules.\nType review" in out


def test_an_ending_is_told_even_if_the_line_goes_on():
    assert "\nScore: -173\n" in run("--seed 1", f"{LOSS.moves}; seed 7").out


def test_share_gives_the_result_the_mistakes_and_the_coachs_game_but_no_card(start, reckless):
    player = start("--seed 1", NO_COLOR="1")
    assert "not over" in player.type("share")
    assert "Type review, share" in player.type(LOSS.moves)
    rival = hint_played("1")
    mistakes = reviewed(positions(LOSS)[-1]).count("% mistake")
    _, working, *lines, _ = player.type("share").splitlines()
    assert working.endswith("...") and mistakes > 1 and rival.won
    assert lines == [
        "Scoundrel 1: lost in room 2",
        f"Score -173, unaided, {mistakes} mistakes",
        "Health by room ▆▁",
        f"The coach won, score {rival.score}",
        "To play: seed 1",
    ]
    assert "\nHealth by room 13 0\n" in player.type("plain; share")


def test_share_draws_only_death_as_the_lowest_block():
    row = scoundrel.fitted(scoundrel.health_row([20, 2, 1, 0]), symbols=True)
    assert row == "Health by room █▂▂▁"


@both_rules
def test_share_fits_a_chat_and_a_friend_can_type_its_last_line(hasty, rules):
    deal = Game.deal("2026-12-25", rules)
    end = deal.play(*solve(deal))
    share = objects("", scoundrel.move_file(end) + "share")[-1]["message"]
    lines = share.splitlines()
    assert (len(lines), max(map(len, lines)) <= 40, re.search(CARD, share)) == (6, True, None)
    healths = re.search(r"Health by room([\d\s]*)", share)[1].split()
    assert (len(healths), healths[-1]) == (15, str(end.health))
    [dealt] = objects("", lines[-1].removeprefix("To play: "))
    assert (dealt["seed"], dealt["rules"]) == ("2026-12-25", rules)


@pytest.mark.parametrize(
    ("earlier", "options", "text"),
    [
        ("", "", "seed 7; f1; undo"),
        ("", "", "seed 7; f1; retry"),
        ("", "--replay -", "seed 7\n# assisted"),
        ("seed 7; f1; seed 1; flee", "--resume", "seed 7"),
    ],
)
def test_share_owns_up_to_every_kind_of_help(hasty, earlier, options, text):
    run("--resume", earlier)
    assert ", assisted, " in run(options, f"{text}\nf1 f2 f4; share").out


@pytest.mark.parametrize("line", ["help", "?", "help strategy", "rules", "rules original; rules"])
def test_help_and_rules_fit_one_screen(line):
    lines = objects("--seed 7", line)[-1]["message"].splitlines()
    assert 10 < len(lines) < 24
    assert max(map(len, lines)) <= 80
    assert ("no stronger than" in " ".join(lines)) == ("original" in line)


# What to type first, so that an example's condition holds.
CONDITIONS = {
    "": "seed 7",
    "during a game": "seed 7",
    "if card 1 is a monster": "seed 7",
    "if card 2 is a monster": "seed 7",
    "if card 3 is a potion": "seed 7",
    "if 8H is in the room": "seed 7",
    "before you play a card of the room": "seed 7",
    "if card 2 is a weapon": "seed 7; flee f2 f3 f4",
    "once you have moved": "seed 7; f1",
    "once a game has ended": LOST_7,
    "after you have left a game": "seed 7; f1; new",
}


def test_every_row_of_help_has_a_page_of_ten_lines_with_an_example_that_works(hasty, start):
    *rows, foot, last = objects("", "help")[-1]["message"].splitlines()
    words = [row.split()[0] for row in rows]
    words += last.split()[:1] + re.findall(r"\b(Moves|cards|plain|quit|look) ", foot + last)
    player, pages = start("--plain", columns=40), set()
    script = ""
    for word in sorted(words, key="quit".__eq__):
        _, *page, _ = player.type(f"help {word}").splitlines()
        assert 3 < len(page) <= 10 and max(map(len, page)) <= 40, word
        text = " ".join(" ".join(page).split())
        condition, example = re.search("Example,? ?(.*): (.*)", text).groups()
        script += f"{CONDITIONS[condition]}; {example}\n"
        pages.add(text)
    result = run("--resume", script)
    assert (len(pages), result.status, result.err) == (len(words), 0, "")
    assert result.out.count("\n> ") == len(words) == len(scoundrel.MOVES | scoundrel.COMMANDS)


def test_help_rules_and_progress_lead_to_a_strategy_that_fits_a_phone_and_is_no_help(start, hasty):
    *_, helped, ruled, summed = objects("--resume", f"{LOST_7}; help; rules; progress")
    assert all("help strategy" in data["message"] for data in (helped, ruled, summed))
    page = (
        start("--seed 1 --plain", columns=40).type("flee; help STRATEGY").partition("\nStrike")[2]
    )
    assert max(map(len, page.partition("Health")[0].splitlines())) <= 40
    assert " ".join(page.split()).count("The coach can overrule it.") == 1
    assert stats()["latest"][0]["assisted"] is False


PLAYERS = SimpleNamespace(**runpy.run_path(str(ROOT / ".ci" / "players.py")))


def test_the_worked_example_of_the_strategy_is_what_its_player_counts_and_plays():
    page = last_message("", "help strategy")
    room = position(re.search(r"and no weapon, and the room is (.*?)\.", page)[1], "2C " * 9)
    stay, flight = room.play("wield 6D", "strike JS", "strike 6S"), room.play("flee")
    assert "Wield 6D, strike JS and 6S, leave 10D" in page and PLAYERS.strategy_play(room) == stay
    sums = re.findall(r": ([-+x/() \d]+) = (\d+)", page)
    for (working, total), after in zip(sums, [stay, flight], strict=True):
        assert eval(working.replace("x", "*")) == int(total) == PLAYERS.count(room, after)


def test_the_strategy_and_its_player_give_the_cards_the_same_count():
    stated = "9H is 9, 5D is 4, QS is -5, 2D and 6S are 0."
    assert stated in last_message("", "help strategy")
    assert list(map(PLAYERS.card_count, cards("9H 5D QS 2D 6S"))) == [9, 4, -5, 0, 0]
    assert f"From room {PLAYERS.LAST_ROOMS} on" in scoundrel.STRATEGY


def test_the_example_of_help_covered_is_what_the_strategys_player_works_out():
    page = last_message("", "help covered")
    room = position("2C 3C 5D KS", re.search(r"Next: (.*?)\.", page)[1], health=14)
    after = room.play("f1", "f2", "w3")
    assert f"leaves {after.health} health, an unused {after.weapon} and the card KS" in page
    sides = re.search(r"([\d +]+) is not more than ([\d +]+),", page).groups()
    assert tuple(map(eval, sides)) == PLAYERS.cover(room, after)
    assert not PLAYERS.is_covered(room, after)


@pytest.mark.parametrize(
    "line",
    [
        "seed 2026-12-31; flee f3 f4 h1 flee w2 w4 h3 flee w1 w4 w3 w3 w1 h2 w4 f2 h1 w3 w4 h2 w2 "
        "w4 h1 w3 w4 w1 w2 w1 h4",
        "seed kb; w1 w3 f4 w3 f2 h1 w1 w4 w3 w3 h4 w1 w3 w4 h1 w3 w2 w4 w1 w2 h4 w3 w4 h1 w2 w1 w3 "
        "w1 f2 h4 w1 h4 w3",
    ],
    ids=["only the flight is covered", "one weapon cannot strike both aces"],
)
def test_the_strategy_flees_late_rooms_in_which_staying_loses(line):
    assert PLAYERS.has_fled(PLAYERS.strategy_play(game_of(line)))


def test_the_strategys_player_sees_no_hidden_card():
    for room in positions(WIN)[:-1:4]:
        plays = [PLAYERS.strategy_play(game).moves for game in (room, room.reshuffled(1))]
        assert plays[0] == plays[1]


@pytest.mark.parametrize("habit", ["blunting", "missed flight"])
def test_the_advice_on_the_chief_habits_is_that_of_the_strategy(habit):
    assert scoundrel.HABITS[habit].advice in last_message("", "help strategy")


@pytest.mark.parametrize("habit", scoundrel.HABITS)
def test_help_tells_what_a_habit_means_and_what_to_do_instead(habit):
    page = " ".join(last_reply("", f"help {habit.title()}")["message"].split())
    meaning, advice = scoundrel.HABITS[habit]
    assert f"called {habit}: {meaning}. {advice}" in page
    assert ("w2 wields" in page) == (habit == "weapon")


def test_help_explains_the_terms_that_the_screens_use():
    terms = ["accuracy", "mistakes", "close call", "Hopeless", "assisted", "points", "luck"]
    terms += ["practice", "habits", "streak", "slain", "level", "traps", "count", "covered"]
    general, *pages = objects("", "; help ".join(["help", *terms]))
    for term, data in zip(terms, pages, strict=True):
        page = data["message"].lower()
        assert (
            "no page" not in page
            and page != general["message"].lower()
            and len(page.splitlines()) < 10
        )
        assert term.split()[0].lower().removesuffix("s") in page


@pytest.mark.parametrize(
    "spellings",
    [
        "f, f3, FIGHT",
        "w, w1, wield, strike",
        "run, flee",
        "2, 10d, cards",
        "u, me with undo",
        "?, help",
        "puzzle, puzzles",
        "move, moves",
        "daily, dailies",
        "mistake, mistakes",
    ],
)
def test_help_takes_any_spelling_of_its_topic(spellings):
    general, *pages = objects("", "; help ".join(["help", *spellings.split(", ")]))
    [page] = {data["message"] for data in pages}
    assert page != general["message"] and "no page" not in page


def test_help_on_a_word_of_the_rules_gives_the_rules_and_on_any_other_says_that_it_has_no_page():
    topics = ["score", "Potions", "original", "strict", "fihgt", "\x1b[2J"]
    result = run("--json --rules original", "; help ".join(["rules", *topics]))
    original, *pages, strict, unknown, _ = map(json.loads, result.out.splitlines())
    assert (result.status, pages) == (0, [original] * 3)
    assert strict["message"] == last_reply("", "rules")["message"]
    assert unknown["message"].startswith("There is no page on 'fihgt'.")


@pytest.mark.parametrize("columns", [40, 46])
def test_every_screen_fits_a_narrow_terminal_and_breaks_between_words(hasty, start, home, columns):
    lines = [
        "help",
        "rules",
        "deck",
        "hint; why",
        "flee w4",
        "deck; 1",
        "w2 w3 flee w1 f4 f3",
        "help why",
    ]
    screens = []
    for width in (columns, 200):
        player = start("--seed 1 --plain", columns=width)
        screens.append(player.opening + "".join(map(player.type, [*lines, "attack", "stats"])))
        shutil.rmtree(home)
    narrow, wide = screens
    assert max(map(len, narrow.splitlines())) <= columns < max(map(len, wide.splitlines())) <= 80
    assert narrow.split() == wide.split()


WHOLE_SCREENS = {
    80: """\
> flee w4 w2
You flee. 4♦, 8♠, 10♥ and A♣ go under the dungeon.
You wield 5♦. Each strike blunts it.
"then up to 5" means that it can then strike only monsters of 5 or less.
You strike J♣ and lose 6. Your weapon now strikes up to 10.

Health 14/20 [##############------]
Room 1 of 15, 40 cards in the dungeon
 1 9♥  potion 9    h1 +6
 2 -
 3 6♣  monster 6   f3 -6  w3 -1, then up to 5
 4 -
Weapon 5♦, strikes up to 10
Slain J♣
Play one more.
> why
The best plans, with your chance to win:
 64%  w3        health 13, 5♦ strikes up to 5, 9♥ stays
 64%  h1        health 20, 5♦ strikes up to 10, 6♣ stays, wastes 3 healing
 53%  f3        health 8, 5♦ strikes up to 10, 9♥ stays
The first two are about equal. The third fights 6♣ bare-handed for 6 damage. The
  first strikes 6♣ with 5♦ for 1 damage.
This game now counts as assisted.
> w3 flee w1 f4
You strike 6♣ and lose 1. Your weapon now strikes up to 5. 9♥ stays for the next
  room.
You flee. 9♥, 7♦, 7♠ and 3♦ go under the dungeon.
You strike 5♠ and lose nothing. Your weapon now strikes up to 4.
You fight 9♣ bare-handed and lose 9.

Health 4/20 [####----------------]
Room 2 of 15, 37 cards in the dungeon
 1 -
 2 2♣  monster 2   f2 -2  w2 -0, then used up
 3 Q♠  monster 12  f3 -12 FATAL
 4 -
Weapon 5♦, strikes up to 4
Slain J♣ 6♣ 5♠
Play one more.
> f3
You fight Q♠ bare-handed and lose 12.

Health -8/20 [--------------------]
You lost, slain by Q♠ in room 2.
Score: -173
You ended on -8 health, minus 165 for the monsters left.
Seed 1, strict rules.
Type review, share, undo, retry, new or quit.
> review
Reviewing...
Seed 1, strict rules: lost with score -173.
You began with 78% to win. Your play gave away 75 points of chance, and luck
  took 3.
Your chance to win after the best play of each room, and after yours:
Move Room            Played   Best Yours Verdict  Luck
   1 4♦  8♠  10♥ A♣  flee      78%   53% mistake
   2 9♥  J♣  6♣  5♦  w4 w2 w3  64%   64% good      +11
   5 9♥  7♦  7♠  3♦  flee      65%   50% mistake
   6 5♠  2♣  Q♠  9♣  w1 f4 f3  35%    0% mistake   -15
     other luck, in all                             +1

You made 3 mistakes.
Move 1, flight: 4♦ 8♠ 10♥ A♣, health 20, no weapon
  played  53% flee
  better  78% wield 4♦, strike A♣, drink 10♥
  Yours flees a room that costs no health overall, and must face the next
  whatever it holds: about 1 draw in 10 would kill you. The better play clears
  4♦, A♣ and 10♥, and is free to flee the next room.
Move 5, flight: 9♥ 7♦ 7♠ 3♦, health 13, 5♦ strikes up to 5
  played  50% flee
  better  65% wield 3♦, strike 7♠, drink 9♥
  Yours sends 7♦ and 9♥ under the dungeon, and must face the next room with 13
  health and 5♦ able to strike up to 5: about 1 draw in 10 would kill you. The
  better play strikes 7♠ with 3♦ for 4 damage, heals 9 with 9♥ and keeps 7♦ for
  the next room.
Move 6, death: 5♠ 2♣ Q♠ 9♣, health 13, 5♦ strikes up to 5
  played   0% strike 5♠, fight 9♣, fight Q♠
  better  35% strike 5♠, strike 2♣, fight 9♣
  Yours is fatal: Q♠ kills you. The better play leaves Q♠ for the next room.

Last winnable before move 8, had you known every card.
To play that win: retry 8; w2 w1 w3 h4 h1 w3 w2 flee h2 w3 w4 f3 h2 w4 w2 f3 h4
                  w2 w3 w1 flee w1 w3 h4 flee w1 h3 w4 flee w1 w4 w2 w2 w4 w3 w1
                  h3 w4 w4 w3 h2 w1 w2
To try a room again, from move 6: retry 6
Type drill to practise the rooms that you got wrong. You have just seen their
  answers, so solving them counts only after you quit and come back.
> share
The coach is playing this deal...
Scoundrel 1: lost in room 2
Score -173, assisted, 3 mistakes
Health by room ▆▁
The coach won, score 6
To play: seed 1
""",
    40: """\
> flee w4 w2
You flee. 4♦, 8♠, 10♥ and A♣ go under
  the dungeon.
You wield 5♦. Each strike blunts it.
"then up to 5" means that it can then
  strike only monsters of 5 or less.
You strike J♣ and lose 6. Your weapon
  now strikes up to 10.

Health 14/20 [##############------]
Room 1 of 15, 40 cards in the dungeon
 1 9♥  potion 9    h1 +6
 2 -
 3 6♣  monster 6   f3 -6
                   w3 -1, then up to 5
 4 -
Weapon 5♦, strikes up to 10
Slain J♣
Play one more.
> why
The best plans, with your chance to win:
 64%  w3        health 13,
                5♦ strikes up to 5,
                9♥ stays
 64%  h1        health 20,
                5♦ strikes up to 10,
                6♣ stays,
                wastes 3 healing
 53%  f3        health 8,
                5♦ strikes up to 10,
                9♥ stays
The first two are about equal. The third
  fights 6♣ bare-handed for 6 damage.
  The first strikes 6♣ with 5♦ for 1
  damage.
This game now counts as assisted.
> w3 flee w1 f4
You strike 6♣ and lose 1. Your weapon
  now strikes up to 5. 9♥ stays for the
  next room.
You flee. 9♥, 7♦, 7♠ and 3♦ go under the
  dungeon.
You strike 5♠ and lose nothing. Your
  weapon now strikes up to 4.
You fight 9♣ bare-handed and lose 9.

Health 4/20 [####----------------]
Room 2 of 15, 37 cards in the dungeon
 1 -
 2 2♣  monster 2   f2 -2
                   w2 -0, then used up
 3 Q♠  monster 12  f3 -12 FATAL
 4 -
Weapon 5♦, strikes up to 4
Slain J♣ 6♣ 5♠
Play one more.
> f3
You fight Q♠ bare-handed and lose 12.

Health -8/20 [--------------------]
You lost, slain by Q♠ in room 2.
Score: -173
You ended on -8 health, minus 165 for
  the monsters left.
Seed 1, strict rules.
Type review, share, undo, retry, new or
  quit.
> review
Reviewing...
Seed 1, strict rules:
  lost with score -173.
You began with 78% to win. Your play
  gave away 75 points of chance, and
  luck took 3.
Your chance to win after each room:
Move Played   Best Yours Verdict  Luck
   1 flee      78%   53% mistake
   2 w4 w2 w3  64%   64% good      +11
   5 flee      65%   50% mistake
   6 w1 f4 f3  35%    0% mistake   -15
     other luck, in all             +1

You made 3 mistakes.

Move 1, flight: 4♦ 8♠ 10♥ A♣
  health 20, no weapon
  played  53% flee
  better  78% w 4♦, w A♣, h 10♥
  Yours flees a room that costs no
  health overall, and must face the next
  whatever it holds: about 1 draw in 10
  would kill you. The better play clears
  4♦, A♣ and 10♥, and is free to flee
  the next room.

Move 5, flight: 9♥ 7♦ 7♠ 3♦
  health 13, 5♦ strikes up to 5
  played  50% flee
  better  65% w 3♦, w 7♠, h 9♥
  Yours sends 7♦ and 9♥ under the
  dungeon, and must face the next room
  with 13 health and 5♦ able to strike
  up to 5: about 1 draw in 10 would kill
  you. The better play strikes 7♠ with
  3♦ for 4 damage, heals 9 with 9♥ and
  keeps 7♦ for the next room.

Move 6, death: 5♠ 2♣ Q♠ 9♣
  health 13, 5♦ strikes up to 5
  played   0% w 5♠, f 9♣, f Q♠
  better  35% w 5♠, w 2♣, f 9♣
  Yours is fatal: Q♠ kills you. The
  better play leaves Q♠ for the next
  room.

Last winnable before move 8,
  had you known every card.
To play that win:
    retry 8; w2 w1 w3 h4 h1 w3 w2 flee
    h2 w3 w4 f3 h2 w4 w2 f3 h4 w2 w3 w1
    flee w1 w3 h4 flee w1 h3 w4 flee w1
    w4 w2 w2 w4 w3 w1 h3 w4 w4 w3 h2 w1
    w2
To try a room again, from move 6:
    retry 6
Type drill to practise the rooms that
  you got wrong. You have just seen
  their answers, so solving them counts
  only after you quit and come back.
> share
The coach is playing this deal...
Scoundrel 1: lost in room 2
Score -173, assisted, 3 mistakes
Health by room ▆▁
The coach won, score 6
To play: seed 1
""",
}


@pytest.mark.parametrize("columns", WHOLE_SCREENS)
def test_whole_screens_read_as_they_were_laid_out(start, tune, columns):
    tune(ENDGAME=4)
    player = start("--seed 1", columns=columns, NO_COLOR="1")
    typed = re.findall("(?m)^> (.*)", WHOLE_SCREENS[columns])
    screens = "".join(map(player.type, typed))
    assert f"> {screens}" == f"{WHOLE_SCREENS[columns]}> "
    assert max(map(len, screens.splitlines())) <= columns


def test_a_narrow_room_gives_each_cost_its_own_line(start):
    assert " 2 KS  monster 13  f2 -13\n                   w2 -4, then up to 12\n" in start(
        "--seed 7 --plain", columns=40
    ).type("f1 f4 h3 w1")


@pytest.mark.parametrize(("columns", "gap"), [(80, "  "), (53, "  "), (48, "\n" + " " * 19)])
def test_a_fatal_row_folds_only_on_a_terminal_that_is_too_narrow(start, columns, gap):
    screen = start("--seed 7 --plain", columns=columns).type("f1 f4 h3 w1 f3 f4")
    assert f" 2 KS  monster 13  f2 -13 FATAL{gap}w2 -4, then up to 12\n" in screen


@both_rules
def test_every_cost_that_a_card_can_have_fits_a_phone(rules):
    weapons = [name for name in DECK if name.endswith("D")]
    for card, weapon, health in product(DECK, weapons, (1, 20)):
        game = position(f"- - - {card}", rules=rules, weapon=weapon, health=health)
        screen = scoundrel.fitted(scoundrel.room_text(game), 40, at_terminal=True)
        assert max(map(len, screen.splitlines())) <= 40


def test_a_word_longer_than_the_screen_stays_whole(start):
    seed = "long-" * 12
    assert f"{seed},\n" in start(f"--seed {seed} --plain", columns=40).opening


def test_a_complaint_wraps_at_a_terminal_and_is_one_line_in_a_pipe(start):
    Path("moves.txt").write_text("seed 7\nw2")
    complaint = run("solve moves.txt").err
    screen = start("solve moves.txt", until=None, columns=40).opening
    assert (complaint.count("\n"), screen.split()) == (1, complaint.split())
    assert max(map(len, screen.splitlines())) <= 40 < len(complaint)


@pytest.mark.parametrize(
    ("chance", "shown"),
    [(0, "0%"), (1e-6, "<1%"), (0.009, "<1%"), (0.01, "1%"), (0.994, ">99%"), (1, "100%")],
)
def test_only_a_proof_is_shown_as_0_or_100_percent(chance, shown):
    setup = f"scoundrel.prospect = lambda *_: ({chance}, 0)"
    assert f"\nChance to win: {shown}\n" in run("--seed 7", "hint", setup).out


def test_deck_lists_the_unseen_cards_and_then_the_flights():
    assert objects("", move_file(WIN, 21) + "deck")[-1]["message"] == (
        "Unseen: 10 cards\n"
        "7 monsters, total 56: 5S 6S 7C 8C 8S 10S QC\n"
        "2 weapons, total 9: 3D 6D\n"
        "1 potion, total 6: 6H\n"
        "Fled rooms at the bottom, each shuffled:\n"
        "  3H 4D 5D 9C\n"
        "  2H 9H KC AS\n"
        "  4H 4S 7D 8D"
    )


def test_a_late_exercise_shows_the_deck_in_words_that_fit_and_does_not_advise_it(hasty):
    late = next(puzzle for puzzle in map(riddle, range(99)) if not puzzle.room.unseen)
    out = run("", f"puzzle {late.name}").out
    assert "\nEvery card has been seen.\nFled rooms at the bottom" in out and "deck" not in out


def test_deck_does_not_give_away_the_order():
    games = positions(WIN)
    others = [game.reshuffled(seed) for seed, game in enumerate(games)]
    assert sum(a.dungeon != b.dungeon for a, b in zip(games, others, strict=True)) > 40
    assert list(map(scoundrel.deck_text, games)) == list(map(scoundrel.deck_text, others))


# ---- Commands ------------------------------------------------------------------------------------


@pytest.mark.parametrize("line", [LOST_7, f"{LOST_7}; new", "seed 7; f1; f2; look; fight 5C h3"])
def test_a_typed_line_stops_before_a_needless_death_which_is_played_if_typed_again(start, line):
    player = start("--plain")
    _, stopped = player.type(line, stops=True).split("\nStopped before f4, ")
    assert stopped.count("Health") == stopped.count("Health 5/20") == 1 and "-5 FATAL" in stopped
    assert counts() == Counts(unfinished=1)
    assert "\nScore: -188\n" in player.type("look; f4")
    assert (player.leave()[0], counts()) == (0, Counts(games=1, best=-188))


@pytest.mark.parametrize(
    ("options", "line", "until"),
    [("--json", LOST_7, '"error": null}\n'), ("", "seed 116; flee f3 w1 w2 flee f1 f2 f3", "\n> ")],
)
def test_a_line_does_not_stop_for_a_program_or_where_no_play_survives(start, options, line, until):
    player = start(f"--resume {options}", until=until)
    player.keys.write(f"{line}\n".encode())
    assert "Stopped" not in player.leave()[1] and counts().games == 1


@pytest.mark.parametrize(("health", "is_slip"), [(3, False), (4, True)])
def test_a_death_is_needless_only_if_another_play_keeps_some_health(health, is_slip):
    game = position("- 3S 4S -", health=health)
    assert scoundrel.is_slip(game, game.play("f3")) == is_slip


def test_a_file_that_is_replayed_at_a_terminal_does_not_stop(start):
    Path("moves.txt").write_text(LOST_7)
    assert "Score: -188" in start("--replay moves.txt", until=None).opening


@with_refusals
def test_a_move_after_the_end_is_refused():
    *_, end, refused = objects("", move_file(LOSS) + "f2")
    assert "game is over" in refused["error"]
    assert state(refused) == state(end)


@pytest.mark.parametrize("again", ["retry", "seed 7", "new; seed 7"])
def test_nothing_survives_into_a_new_game(again):
    answers = objects("--seed 7", f"f1 f4 h3 w1 w2 w4 w3 w1 w2 flee h3\n{again}")
    assert answers[-1] == answers[0]


def test_new_deals_eight_random_digits():
    first, second = (data["seed"] for data in objects("", "new; new"))
    assert first != second
    assert re.fullmatch(r"\d{8}", first)


def test_rules_change_this_game_only_before_its_first_move():
    answers = objects("--seed 7", "rules ORIGINAL; f1; rules strict; retry")
    assert [data["rules"] for data in answers] == ["strict", *["original"] * 3, "strict"]
    assert "This game keeps its original rules" in answers[3]["message"]


def test_undo_goes_back_from_the_end_to_the_deal():
    answers = [state(data) for data in objects("--seed 1", LOSS.moves + "; undo" * 8)]
    assert answers[8]["status"] == "lost"
    assert answers == answers[::-1]


@pytest.mark.parametrize(("line", "back"), [("u", 1), ("undo 2", 2), ("U 99", 4)])
def test_undo_takes_a_count_and_is_saved_a_line_a_move(home, line, back):
    _, *answers, undone = objects("--resume", f"seed 7; f1 f4 h3 flee; {line}")
    assert state(undone) == state(answers[-1 - back])
    assert saved_moves(home) == ["f1 f4 h3 flee # assisted" + " undo" * back]


@pytest.mark.parametrize("count", ["0", "-1", "all", "²"])
@with_refusals
def test_undo_refuses_what_is_no_count(count):
    assert "takes a number from 1 up" in objects("--seed 7", f"f1; undo {count}")[-1]["error"]


@with_refusals
def test_retry_n_goes_back_to_just_before_move_n_and_is_help():
    answers = objects("--resume", f"seed 1; {LOSS.moves[:-3]}; retry 8\nretry 6; w1 f4 f3")[1:]
    assert "this game has had 7 moves" in answers[8]["error"]
    assert state(answers[9]) == state(answers[5])
    assert counts() == Counts(assisted=1)


@with_refusals
def test_retry_n_goes_forward_along_the_ending_that_review_shows(home):
    case = CASES["death by the very last card"]
    games = positions(case)
    other = games[20].play(games[20].legal_moves()[0])
    detour = f"{other.moves[-1]} {other.legal_moves()[0]}"
    assert not case.moves.startswith(" ".join(map(str, other.moves)))
    text = f"{move_file(case)}retry 21; {detour}; retry 36; retry 1; retry 1; retry 54; retry 55"
    *_, at_36, _, at_1, at_54, refused = map(state, answers := objects("--resume", text))
    played = [state(data) for data in answers[2:]]
    assert (at_36, at_1, at_54, refused) == (played[35], played[0], played[53], played[53])
    assert "has had 54 moves" in answers[-1]["error"]
    assert state(objects("--resume")[0]) == at_54
    [saved] = saved_moves(home)
    assert set(saved.split()) <= {"undo", *case.moves.split(), *detour.split()}


@with_refusals
def test_retry_n_follows_an_earlier_attempt_only_in_a_run_that_saves():
    assert "no such move" in objects("", f"{LOST_7}; retry; retry 3")[-1]["error"]
    assert objects("--resume", f"{LOST_7}; retry; retry 3")[-1]["health"] == 5
    assert (objects("--resume")[0]["health"], counts()) == (
        5,
        Counts(games=1, best=-188, unfinished=1),
    )


@pytest.mark.parametrize(("options", "text"), [("--daily", ""), ("", "daily")])
@pytest.mark.parametrize("zone", ["EAST-14", "WEST+12"])
def test_the_daily_deal_is_named_for_the_date_in_utc(monkeypatch, options, text, zone):
    monkeypatch.setenv("TZ", zone)
    before = datetime.now(timezone.utc)
    [deal] = objects(options, text, "import time; time.tzset()")
    assert deal["seed"] in {f"{day:%Y-%m-%d}" for day in (before, datetime.now(timezone.utc))}


# ---- Parsing -------------------------------------------------------------------------------------


@pytest.mark.parametrize(
    "spelt",
    [
        "F1,f4, H3;w1 W2 w4 FLEE",
        "fight 1 f 4 drink 3 wield 1 weapon 2 w 4 run",
        "fight 2S, f 5c, 8H; equip 9♦ strike K♠\ufe0f strike 4 flee",
        "f1f4H3 w1w2w4 flee",
        "> f1 f4 h3\n>\n2. w1 w2 w4\n > 12)flee",
        "1. f1 2. f4 3. h3 4. w1 5. w2 6. w4 7. flee",
        "1.f1, 2) 4; 3. drink 8H 2.w1w2w4 12)flee",
        "1 4 heal 3 equip 1 w2\tw4 skip # f1",
        "".join(chr(ord(key) + 0xFEE0) for key in "f1,F4,h3;w1w2w4,flee#f1"),  # in full width
    ],
)
def test_every_spelling_plays_the_same_moves(spelt):
    assert objects("--seed 7", spelt) == objects("--seed 7", "f1 f4 h3 w1 w2 w4 flee")


@pytest.mark.parametrize("sign", [": ", ":", "=", " = "])
def test_a_header_may_have_a_colon_or_an_equals_sign(sign):
    spelt = objects("--replay -", f"Rules{sign}original; seed{sign}7\nf1")
    assert spelt == objects("--seed 7 --rules original", "f1")


BAD_LINES = {
    "dance": "Type help",
    "fle": "Did you mean flee?",
    "run away": "Cannot read 'away'",
    "f1 dance": "Cannot read 'dance'",
    "attack 1": "f2 fights bare-handed, w2 strikes or wields",
    "take 8H": "h2 drinks",
    "next": "Type drill",
    "resign": "Type new for another deal",
    "give up": "Type new for another deal",
    "f1 look": "Put a ; between",
    "f1f5": "Cannot read 'f1f5'",
    "1.4": "Cannot read '1.4'",
    "f1 2.": "Cannot read '2.'",
    "f1 2. 3. f4": "Cannot read '3.'",
    "fight 2. f4": "Cannot read 'fight 2.'",
    "seed 7. f1": "takes one word",
    "new 42": "seed X",
    "look 2": "takes nothing",
    "undo": "no move to take back",
    "f0": "slots are 1 to 4",
    "f9": "slots are 1 to 4",
    "fight": "slots are 1 to 4",
    "f" + "9" * 4000: "slots are 1 to 4",
    "f²": "Cannot read 'f²'",  # that key lies beside the 1 in France, so it must not play f2
    "Fle": "Cannot read 'Fle'. Did you mean flee?",
    "fight qs": "QS is not in this room, which holds 2S, KS, 8H and 5C.",
    "Td": "10D is not in this room",
    "heal AH": "AH is not in this room",
    "drink ks": "KS is a monster",
    "fks": "as in f KS",
    "h1": "2S is a monster",
    "w2": "no weapon",
    "seed ../x": "1 to 64 ASCII letters",
    "seed \u212a": "1 to 64 ASCII letters",
    "seed a b": "takes one word",
    "rules easy": "rules strict or rules original",
    "\x1b[2J": r"'\x1b[2J'",
}


@with_refusals
def test_bad_lines_are_explained_and_change_nothing():
    deal, *answers = objects("--seed 7", "\n".join(f"{line}; f4" for line in BAD_LINES))
    for data, reason in zip(answers, BAD_LINES.values(), strict=True):
        assert reason in data["error"]
        assert len(data["error"]) < 120
        assert state(data) == state(deal)


@pytest.mark.parametrize(
    "line", ["daily 2026-12-30", "new 42", "seed a b", "rules easy", "u all", "tutor please"]
)
@with_refusals
def test_a_command_with_the_wrong_words_after_it_points_to_its_own_help(line):
    advice = re.search(r"See (help \w+)\.$", objects("--seed 7", line)[-1]["error"])[1]
    assert last_reply("", advice)["message"] == last_reply("", f"help {line.split()[0]}")["message"]


@with_refusals
def test_a_refusal_repeats_text_as_typed_at_a_terminal_and_in_ascii_elsewhere(start):
    line = "Жf1\N{RIGHT-TO-LEFT OVERRIDE}"
    assert r"Cannot read 'Жf1\u202e'." in start("--seed 7").type(line)
    assert r"Cannot read '\u0416f1\u202e'." in run("--seed 7", line).err


# ---- Copies --------------------------------------------------------------------------------------


def ends_at(data):
    """The moves that a save of seed 7 stands after, by none of the module's reading."""
    game = Game.deal("7")
    for word in re.sub(r"(#|rules|seed).*", "", data.decode()).split():
        game = Game.deal("7").play(*game.moves[:-1]) if word == "undo" else game.play(word)
    return game


def files_in(folder):
    return {path.name: path.read_bytes() for path in sorted(folder.iterdir())}


class Machine:
    """A folder, with a game open in it. A story is every position that a player has been shown."""

    def __init__(self, folder, stories, monkeypatch):
        self.folder, self.stories, self.monkeypatch = folder, stories, monkeypatch
        fill(folder, saves("rules strict\nseed 7\nf1\n"))
        self.stories[b"rules strict\nseed 7\nf1\n"] = (Game.deal("7").play("f1"),)
        self.written_last = None  # the story of the newest file, unless a sync brought that
        self.restart()

    def sit_down(self):
        self.monkeypatch.setenv("SCOUNDREL_HOME", str(self.folder))

    def live_stories(self):
        """Those of the files that no other has gone on from."""
        told = {self.stories[data] for data in files_in(self.folder).values()}
        return told - {story[:end] for story in told for end in range(len(story))}

    def restart(self):
        self.sit_down()
        self.sitting = scoundrel.Sitting(saving=True, folder=scoundrel.SaveFolder())
        self.repl = scoundrel.Repl(self.sitting, scoundrel.Scribe(), as_json=True)
        self.repl.tell(self.sitting.obey("resume 7"))
        [self.story, *others] = [s for s in self.live_stories() if s[-1] == self.sitting.game]
        if others:  # there is no telling which of them it took
            self.story = (object(), self.sitting.game)

    def type(self, line):
        self.sit_down()
        before = files_in(self.folder)
        self.repl.tell(self.sitting.obey(line))
        if self.sitting.game != self.story[-1]:
            self.story += (self.sitting.game,)
        for name, data in files_in(self.folder).items():
            if data != before.get(name):
                assert re.fullmatch(r"[\d-]+-7\.txt", name), "another program's file was added to"
                self.stories[data] = self.written_last = self.story

    def check(self):
        self.sit_down()
        saved = {data: ends_at(data) for data in files_in(self.folder).values()}
        assert saved == {data: self.stories[data][-1] for data in saved}
        result = run("--json --resume")
        resumed, live = json.loads(result.out), [story[-1] for story in self.live_stories()]
        assert result.err == ""
        if self.written_last in self.live_stories():
            live = [self.written_last[-1]]
        if resumed["seed"] == "7":
            assert state(resumed) in map(seen, live)
        else:
            assert any(game.over for game in live)
        return saved.values()


def sync(source, target, stories, chance):
    """Bring a file over in one of the ways that sync tools have, with a new time."""
    name, data = chance.choice(list(files_in(source).items()))
    stem = re.search(r"\d[\d-]+-7", name)[0]
    own, how = target / f"{stem}.txt", chance.choice(["over", "over", "aside", "both", "stale"])
    rename = chance.choice(COPY_NAMES)
    if how == "stale":
        layout = data.replace(b"\n", chance.choice([b" \n", b"\r\n"]))
        data, stories[layout] = layout, stories[data]
    elif how != "over" and own.exists():
        own.replace(target / f"{stem}.txt.conflict{chance.randrange(2, 99)}")
    arrival = own if how in ("over", "aside") else target / rename.format(stem)
    arrival.write_bytes(data)
    now = time.time_ns()  # the file system's own clock is coarser, and could lag behind a save
    os.utime(arrival, ns=(now, now))


def a_line_for(game, chance):
    """Few moves and many undos, so that the two machines often pass through one position."""
    moves = [*map(str, game.legal_moves()[-2:])]
    return chance.choice(moves * 2 + ["undo"] * 3 * bool(game.moves) + ["hint"] * (not game.over))


@pytest.mark.parametrize("seed", range(3, 9))
def test_two_synced_machines_spoil_no_save_and_resume_no_stale_copy(
    hasty, tmp_path, monkeypatch, seed
):
    chance, stories = random.Random(seed), {}
    machines = [Machine(tmp_path / name, stories, monkeypatch) for name in "ab"]
    for _ in range(16):
        here, there = chance.sample(machines, 2)
        match chance.choice(["play"] * 4 + ["sync"] * 4 + ["restart"]):
            case "play":
                for _ in range(chance.choice([1, 1, 4])):
                    line = a_line_for(here.sitting.game, chance)
                    here.type(line)
                    saved = here.check()
                    assert line == "hint" or here.sitting.game in saved
            case "sync":
                sync(there.folder, here.folder, stories, chance)
                here.written_last = None
                here.check()
            case "restart":
                here.restart()


def test_a_copy_that_went_its_own_way_is_resumed_though_another_passed_its_position(start):
    first = start("--seed 7")
    first.type("f1")
    second = start("--resume")
    first.type("f2; undo; f4 h3")
    second.type("f4")
    assert state(last_reply("--resume")) == seen(Game.deal("7").play("f1", "f4"))


def test_a_save_that_a_sync_replaced_with_one_as_long_is_not_added_to(start, home):
    player = start("--seed 7")
    player.type("f1 f4")
    [save] = home.iterdir()
    written = save.stat().st_mtime_ns
    save.write_text(save.read_text().replace("f4", "h3"))
    os.utime(save, ns=(written, written))
    player.type("h3 w1")
    assert (saved_moves(home), counts()) == (["f1 h3", "f1 f4 h3 w1"], Counts(unfinished=1))


@pytest.mark.parametrize(
    ("before", "since"),
    [("f1; hint", "f4 h3 w1 w2"), ("f1 h3; undo", "f4 h3 w1 w2"), ("f1 f4 h3", "undo 2")],
)
def test_a_save_that_a_sync_tool_moved_during_play_gives_way_to_the_copy_that_went_on(
    hasty, start, home, before, since
):
    player = start("--json --resume", False, "}\n")
    player.type(f"seed 7; {before}; deck", until="]}\n")
    [(name, kept)] = contents(home).items()
    (home / name).unlink()
    shown = json.loads(player.type(f"{since}; deck", until="]}\n").splitlines()[-2])
    plant(home / f"{name}.conflict1", kept)
    assert state(objects("--resume")[0]) == state(shown)


# ---- Saves ---------------------------------------------------------------------------------------


def test_a_save_from_release_1_0_0_opens(home):
    home.mkdir()
    (home / SAVE_1_0_0[0]).write_text(SAVE_1_0_0[1])
    resumed, *_, deal = objects("--resume", "undo;" * 5)
    assert (resumed["rules"], resumed["health"], resumed["slain"]) == ("original", 16, ["KS"])
    assert deal["room"] == ["2S", "KS", "8H", "5C"]


def test_a_save_is_the_move_file_that_release_1_0_0_wrote(home):
    run("--resume", "rules original; seed 7; look\n1 fight 4, h3; run; undo; 9d strike K♠")
    [(name, text)] = contents(home).items()
    assert re.fullmatch(r"\d{8}-\d{6}-\d{6}-\d+-7.txt", name)
    assert text.decode() == SAVE_1_0_0[1]


def test_a_folder_from_release_1_0_0_opens_whole_with_the_same_statistics(home):
    fill(home, FOLDER_1_0_0)
    keys = ("seed", "rules", "status", "score", "assisted")
    latest = [
        ("2026-12-24", "original", "playing", None, True),
        ("7", "strict", "lost", -188, True),
        ("1", "strict", "lost", -173, False),
        ("7", "strict", "won", 10, False),
    ]
    assert (
        stats().items()
        >= {
            **{"games": 2, "wins": 1, "win_rate": 0.5, "best": 10, "assisted": 1, "unfinished": 1},
            "latest": [dict(zip(keys, game, strict=True)) for game in latest],
        }.items()
    )
    answers = objects("--resume", "resume; resume 7")
    assert [(data["seed"], data["health"]) for data in answers] == [
        ("2026-12-24", 20),
        ("1", 4),
        ("7", 0),
    ]
    assert contents(home) == {name: text.encode() for name, text in FOLDER_1_0_0.items()}


def test_a_folder_from_release_1_1_0_opens(home):
    fill(home, FOLDER_1_1_0)
    assert counts() == Counts(games=1, best=-188)
    assert objects("--resume")[0]["rules"] == "original"


def test_a_folder_from_release_1_2_0_opens_with_the_same_statistics(home):
    fill(home, FOLDER_1_2_0)
    assert [tuple(game.values()) for game in stats()["latest"]] == [
        ("7", "original", "playing", None, True),
        ("1", "strict", "lost", -173, False),
        ("7", "strict", "lost", -188, True),
    ]
    assert [data["rules"] for data in objects("--resume", "new")] == ["original"] * 2


def test_a_choice_of_rules_replaces_that_of_release_1_2_0(home):
    fill(home, FOLDER_1_2_0)
    run("--resume", "rules strict")
    assert last_reply("--resume", "new")["rules"] == "strict"


def test_a_folder_with_no_old_file_is_not_read_again_for_their_sake(home, hasty):
    run("--resume", f"{LOST_7}; progress")
    [save] = contents(home)
    assert run("--resume", setup=COUNT_READS).out.count(f"replaying {save}") == 1
    assert run("--resume", "drill; flee", COUNT_READS).out.count("reading coach-notes") == 1


def test_a_folder_from_release_1_3_0_opens(home):
    fill(home, FOLDER_1_3_0)
    assert counts() == Counts(unfinished=1)
    assert [data["rules"] for data in objects("--resume", "new")] == ["original", "strict"]


def test_a_folder_from_release_1_7_0_opens_at_its_copy(home):
    fill(home, FOLDER_1_7_0)
    assert counts() == Counts(unfinished=1)
    assert state(last_reply("--resume")) == seen(Game.deal("3", "original").play("w4", "w2"))


@pytest.mark.parametrize("folder", [COPIED_1_6_0, COPIED_1_7_0], ids=["1.6.0", "1.7.0"])
def test_a_copy_that_a_release_wrote_after_an_undo_is_resumed_and_counts_once(home, folder):
    fill(home, folder)
    assert [(game["status"], game["assisted"]) for game in stats()["latest"]] == [("playing", True)]
    assert state(last_reply("--resume")) == seen(game_of(NEVER_FLED))
    assert run("--resume", WIN.moves.removeprefix("f1 f4 h3"))[::2] == (0, "")
    assert (counts(), list(contents(home))) == (Counts(assisted=1), list(folder))


def test_a_folder_from_release_1_8_0_opens_at_the_copy_that_was_played_last(home):
    fill(home, FOLDER_1_8_0)
    assert counts() == Counts(unfinished=1)
    assert state(last_reply("--resume")) == seen(Game.deal("3", "original").play("w4", "w3"))


def test_the_exercises_of_release_1_7_0_stay_done(home, hasty):
    fill(home, EXERCISED_1_7_0)
    before = progress()
    assert before["puzzles"] == {"level": 2, "answers": 1, "right": 1}
    (home / "drill-marks").unlink()
    assert progress()["drills"] == before["drills"] + 1


def test_what_release_1_3_0_put_right_stays_so_once_its_notes_are_gone(home, hasty):
    fill(home, DRILLED_1_3_0)
    before = drills_set("drill;" * 5, options="")
    (home / "coach-notes").unlink()
    assert drills_set("drill;" * 5, options="") == before
    assert (home / "drill-marks").read_text() == f"missed 0a541840ea60858e\n{MARKS_1_4_0}"
    assert {drill["seed"] for drill in before} == {"1", "199"}


@pytest.mark.parametrize("folder", [FOLDER_1_4_0, FOLDER_1_5_0], ids=["1.4.0", "1.5.0"])
def test_what_a_release_put_right_stays_so_and_its_notes_are_worked_out_afresh(home, folder):
    fill(home, folder)
    end = Game.deal(7).play("f1", "f4", "h3", "f2", "f3", "f4")
    before = progress()
    assert before["given"] == scoundrel.review(end).given
    (home / "drill-marks").unlink()
    assert progress()["drills"] == before["drills"] + 1


def test_the_answers_of_release_1_6_0_hold_under_another_coach(home):
    fill(home, {"puzzle-answers": ANSWERS_1_6_0})
    assert progress()["puzzles"] == {"level": 2, "answers": 2, "right": 1}
    drill, *_, told = objects("", "drill; flee")
    assert (drill["seed"], drill["health"], told["judged"]["move"]) == ("puzzle-3362ea59ec", 4, 27)


def test_the_marks_of_release_1_3_0_are_copied_once_though_its_notes_stay(home, hasty):
    fill(home, DRILLED_1_3_0)
    for _ in range(2):
        progress("import os; os.replace = lambda *_: os.close(-1)")
    assert (home / "coach-notes").read_text() == DRILLED_1_3_0["coach-notes"]
    assert (home / "drill-marks").read_text() == f"missed 0a541840ea60858e\n{MARKS_1_4_0}"


def test_the_notes_of_release_1_3_0_stay_until_their_marks_are_safe(home, hasty):
    fill(home, DRILLED_1_3_0)
    (home / "drill-marks").mkdir()
    assert {drill["seed"] for drill in drills_set("drill;" * 5)} == {"1", "199"}
    assert (home / "coach-notes").read_text() == DRILLED_1_3_0["coach-notes"]


@pytest.mark.parametrize("terminal", [True, False])
@pytest.mark.parametrize("end", ["hang-up", "kill", "interrupt", "end of input"])
def test_resume_is_at_the_last_position_shown(start, home, terminal, end):
    player = start("" if terminal else "--resume", terminal)
    player.type("seed 7; f1 f4 h3")
    player.type("flee")
    if end == "kill":
        player.process.kill()
    elif terminal and end != "hang-up":
        _, farewell = player.leave(b"\x03" if end == "interrupt" else b"\x04")
        assert "is saved" in farewell
    elif terminal or end == "end of input":
        player.keys.close()
    else:
        player.process.send_signal(signal.SIGHUP if end == "hang-up" else signal.SIGINT)
    player.process.wait(PATIENCE)
    resumed = objects("--resume", "undo;" * 4)
    played = objects("--seed 7", "f1 f4 h3 flee")
    assert [state(data) for data in resumed] == [state(data) for data in reversed(played)]


def test_resume_deals_anew_after_a_finished_game():
    run("--resume", "seed 7; f1\n" + move_file(LOSS))
    [deal] = objects("--resume")
    assert (len(deal["seed"]), deal["health"]) == (8, 20)


def test_a_player_who_has_saves_gets_one_line_in_place_of_the_opening(start):
    assert "The fourth stays" in run("--resume", "seed 7; f1").out
    greeting = "SCOUNDREL. Type help for the commands.\n"
    assert run("--resume").out.startswith(f"{greeting}Resumed. Seed 7, strict rules.\n\nHealth 18")
    assert start("--seed 1").opening.startswith(f"{greeting}Seed 1,")
    assert "The fourth stays" in run("--seed 1").out, "a pipe that does not save plays alike"


def test_a_pipe_saves_once_it_has_resumed(home):
    run("--resume", "seed 7; f1")
    run("--record run.txt", "resume; f4; seed 1; flee")
    assert saved_moves(home) == ["f1 f4", "flee"]
    assert Path("run.txt").read_text().split()[2:6] == ["seed", "7", "f1", "f4"]


def test_a_start_at_a_terminal_mentions_an_unfinished_last_game(start):
    run("--resume", move_file(LOSS, -1))
    assert "unfinished" not in run("--seed 7").out + start("--resume").opening
    player = start()
    assert "\nYour last game, seed 1, is unfinished: type resume.\n" in player.opening
    assert "Score: -173" in player.type("resume; f3")
    assert "unfinished" not in start().opening


def test_a_start_does_not_call_a_game_with_a_result_unfinished(start, home):
    first, copy = FOLDER_1_1_0
    fill(home, {copy: FOLDER_1_1_0[copy], first: FOLDER_1_1_0[first]})
    assert "unfinished" not in start().opening
    run("--resume", f"{move_file(LOSS)}retry 3")
    assert "unfinished" not in start().opening


def test_the_daily_game_goes_on_after_a_hang_up(start, home):
    player = start("--daily")
    player.type("flee")
    player.keys.close()
    player.process.wait(PATIENCE)
    player = start("--daily")
    assert "\nResumed" in player.opening and "You just fled" in player.opening
    assert "You just fled" in player.type("new; daily")
    assert "or flee" in player.type("retry")
    assert "or flee" in start("--daily --rules original").opening
    assert "or flee" in run("--daily").out
    assert saved_moves(home) == ["flee"]
    assert "UTC" in player.type("help")


@pytest.mark.parametrize("since", ["look", "retry 2", "retry; flee"])
def test_a_daily_that_is_finished_opens_on_its_result(start, since):
    end = to_the_bitter_end(Game.deal(scoundrel.daily_seed()))
    run("--resume", scoundrel.move_file(end) + since)
    opening = start("--daily").opening
    assert re.search(f"[Ss]core:? {end.score}", opening)
    assert ("This is practice" in opening) == (since == "retry 2")


@pytest.mark.parametrize(
    ("moment", "wait"),
    [("00:00:00", "24 hours"), ("18:47:59", "5 hours and 13 minutes"), ("23:59:30", "1 minute")],
)
def test_a_daily_with_a_result_says_how_long_it_is_until_the_next(start, moment, wait):
    clock, line = clock_at(f"2026-12-31 {moment}"), f"\nThe next daily deal comes in {wait}.\n"
    moves = lost_deal("2026-12-31").split("\n", 2)[2]
    assert run("--daily", moves, clock).out.count(line) == 1
    assert "daily" not in run("", lost_deal("2026-12-31"), clock).out, "a file plays alike"
    assert (
        "daily" not in run("--resume", "seed 2026-12-31; flee; undo; resume 2026-12-31", clock).out
    )
    assert run("--resume", f"{moves}", clock).out.count(line) == 1
    assert start("--daily", setup=clock).opening.count(line) == 1
    assert "next daily" not in run("", "resume 2026-12-31", AFTER_MIDNIGHT).out


def test_a_daily_that_ends_after_midnight_says_that_the_next_is_there():
    assert (
        run("--resume", lost_deal("2026-12-31") + "undo", AFTER_MIDNIGHT).out.count("waiting") == 1
    )
    assert run("--resume", setup=AFTER_MIDNIGHT).out.count("is waiting: type daily.") == 1


def test_a_start_mentions_todays_daily_if_yesterdays_has_a_save_and_todays_has_none(start):
    def mentions(options, clock):
        return start(options, setup=clock).opening.count("is waiting: type daily.\n")

    run("--resume", "seed 2026-12-30; flee; seed 7; f1 f2 f4")
    assert (mentions("", BEFORE_MIDNIGHT), mentions("", AFTER_MIDNIGHT)) == (1, 0)
    assert (mentions("--resume", BEFORE_MIDNIGHT), mentions("--daily", BEFORE_MIDNIGHT)) == (1, 0)
    assert "waiting" not in run("--seed 7", setup=BEFORE_MIDNIGHT).out
    assert "Seed 2026-12-31," in start(setup=BEFORE_MIDNIGHT).type("daily; flee")
    assert (mentions("", BEFORE_MIDNIGHT), mentions("", AFTER_MIDNIGHT)) == (0, 1)


def test_practice_is_called_that_and_its_ending_recalls_the_result():
    out = run("--resume", f"{LOST_7}; retry 2; undo; f4 f2 f1").out
    assert out.count("This is practice") == 1
    assert out.count("Your first result on this deal: lost in room 1, score -188.") == 1


def test_attempts_get_names_in_order_while_the_clock_stands_still(home):
    run("--resume", "seed 7; f1; retry; f1; seed 1; flee", clock_at("2026-12-25 12:00"))
    assert saved_moves(home) == ["f1", "# assisted f1", "flee"]


def file_clock(tick):
    """Set-up under which every write gets one time, and times are kept in ticks of nanoseconds."""
    return f"""
import os
utime, append = os.utime, scoundrel.append
os.utime = lambda path, ns: utime(path, ns=tuple(time // {tick} * {tick} for time in ns))
scoundrel.append = lambda file, text: (append(file, text), utime(file.name, (1e9, 1e9)))[0]
"""


@pytest.mark.parametrize("tick", [1, 2 * 10**9])
def test_the_game_moved_in_last_is_last_while_the_files_clock_stands_still(tick):
    for text, last in [
        ("seed 7; f1; seed 8; flee; resume 7; f2", "7"),
        ("seed 1; flee; resume 8; undo; flee", "8"),
        ("resume 7; f4; undo", "7"),
    ]:
        assert run("--resume", text, file_clock(tick)).status == 0
        assert objects("--resume")[0]["seed"] == last


def test_the_terminal_that_moved_last_is_last_while_the_files_clock_stands_still(start):
    first = start("--seed 7", setup=file_clock(1))
    first.type("f1")
    run("--resume", "seed 1; flee")
    first.type("f4")
    assert objects("--resume")[0]["health"] == 13


def test_rules_with_resume_apply_to_the_games_to_come():
    run("--resume", "seed 7; f1")
    assert [data["rules"] for data in objects("--resume --rules original", "new")] == [
        "strict",
        "original",
    ]


def test_resume_keeps_the_saves_rules_for_later_games():
    run("--resume", "rules original; seed 7; f1")
    assert objects("--resume", "new")[-1]["rules"] == "original"


@pytest.mark.parametrize(
    "visits",
    [
        ["rules original; seed 7; f1 f2 f4"],
        ["seed 7; f1; rules original", "f2 f4"],
        ["seed 7; f1 f2 f4; rules original"],
        ["seed 7; f1 f2 f4", "rules original"],
        ["seed 7; f1; undo; rules original; f1 f2 f4"],
        ["seed 7; f1; undo; rules original", "f1 f2 f4"],
        ["seed 7; f1; rules original; seed 1; flee; resume; f2 f4"],
    ],
)
def test_a_guests_choice_of_rules_outlives_the_game(visits):
    for text in visits:
        run("--resume", text)
    assert objects("--resume")[0]["rules"] == "original"
    assert stats()["latest"][-1]["rules"] == ("strict", "original")[visits[0][:5] == "rules"]


@pytest.mark.parametrize(("options", "line"), [("", "rules original"), ("--rules original", "")])
def test_a_choice_of_rules_before_any_move_is_kept_for_resume_alone(start, options, line):
    start(options).type(line)
    assert "strict rules" in start().opening
    run("", "rules strict")
    assert objects("--resume", "rules strict")[0]["rules"] == "original"
    assert objects("--resume")[0]["rules"] == "strict"
    assert counts() == Counts()


@pytest.mark.parametrize("spoilt", [b"", b"rules easy", b"\xff\0"])
def test_a_spoilt_choice_of_rules_gives_way_to_the_last_saves(home, spoilt):
    run("--resume", f"rules original; {LOST_7}")
    (home / "chosen-rules").write_bytes(spoilt)
    assert objects("--resume")[0]["rules"] == "original"


def test_looking_at_an_old_game_does_not_write_to_it(home):
    run("--resume", "seed 7; f1; rules original; seed 1; flee")
    before = contents(home)
    run("--resume --rules strict", "resume 7; look; resume 1")
    assert contents(home) == before


def test_a_choice_of_rules_never_changes_a_copy_that_has_no_move(start):
    player = start("--seed 7")
    player.type("f1")
    run("--resume", "f4")
    player.type("undo; rules original; f1")
    assert objects("", "resume 7")[0]["rules"] == "strict"


def test_a_choice_of_rules_at_a_terminal_outlives_the_run(start):
    screen = start("--seed 7").type("f1; rules original")
    assert "will use the original rules.\n" in screen
    assert objects("--resume", "new")[-1]["rules"] == "original"


def test_play_shows_no_path_and_no_shell_command(hasty, start, reckless, home):
    player = start("--resume")
    seen = player.type("stats; help; rules; seed 7; f1; new")
    (home / "9-bad.txt").write_text("f9")
    (home / "stray.txt").touch()
    seen += player.type(f"seed 1; {LOSS.moves}; review; stats")
    home.rename("elsewhere")
    home.touch()
    seen += player.type("undo; stats") + player.leave()[1]
    assert all(text in seen for text in ("9-bad.txt", "stray.txt", "cannot be saved", "Score"))
    assert not re.search(r"scoundrel|--[a-z]|/[a-z]", seen)


def test_only_the_stats_subcommand_names_the_folder(home):
    assert run("stats").out.endswith(f"\nSaves are in {home}\n")


def test_two_terminals_on_one_seed_have_a_save_each(start, home):
    first, second = start("--seed 7"), start("--seed 7")
    for player, move in [(first, "f1"), (second, "f4"), (first, "h3"), (second, "f2")]:
        player.type(move)
    assert saved_moves(home) == ["f1 h3", "# assisted f4 f2"]


def test_two_terminals_resuming_one_game_never_mix(start, home):
    run("--resume", "seed 7; f1")
    first, second = start("--resume"), start("--resume")
    for player, move in [(first, "f4"), (second, "h3"), (first, "h3"), (second, "f2")]:
        player.type(move)
    assert saved_moves(home) == ["f1 f4 h3", "f1 h3 f2"]


def test_racing_players_lose_no_move(start, home):
    run("--resume", "seed 7; f1")
    players = {move: start("--resume", terminal=False) for move in ("f2", "h3", "f4")}
    for move, player in players.items():
        player.keys.write(f"{move}; undo; {move}\nquit\n".encode())
    assert [player.process.wait(PATIENCE) for player in players.values()] == [0, 0, 0]
    assert all("# assisted" in moves for moves in saved_moves(home))
    moves = sorted(moves.replace("# assisted ", "") for moves in saved_moves(home))
    assert moves == [f"f1 {move} undo {move}" for move in sorted(players)]


def test_a_save_is_locked_between_its_check_and_its_write(start, home):
    player = start("--resume", terminal=False)
    player.type("seed 7; f1")
    with next(home.iterdir()).open("a") as rival:
        os.lockf(rival.fileno(), os.F_LOCK, 0)
        player.keys.write(b"f4\n")
        time.sleep(0.3)  # long enough for a program that does not wait to write
        rival.write("h3\n")
    player.read("\n> ")
    assert saved_moves(home) == ["f1 h3", "f1 f4"]


@pytest.mark.parametrize("without", ["os.lockf = lambda *_: os.close(-1)", "del os.lockf"])
@unix_only
def test_a_system_without_locks_still_saves(home, without):
    result = run("--resume", "seed 7; f1 f4", f"import os; {without}")
    assert (result.err, saved_moves(home)) == ("", ["f1 f4"])


SHOW_FLUSHES = """
import os
os.fsync = lambda descriptor: print("flushed", os.pread(descriptor, 999, 0).split()[-1].decode())
"""


@unix_only
def test_a_move_is_flushed_to_the_disk_once_before_it_is_shown():
    out = run("--resume --record run.txt", "seed 7; f1 f4; look", SHOW_FLUSHES).out
    told = re.findall(r"flushed \w+|You fight \w+", out)
    assert told == ["flushed f1", "You fight 2S", "flushed f4", "You fight 5C"]


@unix_only
def test_an_answer_to_a_puzzle_is_flushed_to_the_disk_too(hasty):
    assert "flushed right" in run("--resume", answering("+"), SHOW_FLUSHES).out


def test_a_disk_that_cannot_be_flushed_still_saves_in_silence(home):
    result = run("--resume", "seed 7; f1 f4", "import os; os.fsync = lambda _: os.close(-1)")
    assert (result.err, saved_moves(home)) == ("", ["f1 f4"])


@pytest.mark.parametrize("ending", ["", "\r\n", " # note", "\nquit\n"])
def test_an_edited_save_goes_on(home, ending):
    home.mkdir()
    (home / "1.txt").write_bytes(f"\ufeffseed 7\r\nf1{ending}".encode())
    os.utime(home / "1.txt", (1e9, 1e9))
    run("--resume", "f4")
    assert objects("--resume")[0]["health"] == 13


TEARS = [b"f", b"und", b"rules orig", b"\0" * 9, b"f4\0\0", b"\0" * 9000]


@pytest.mark.parametrize("tear", TEARS, ids=range(len(TEARS)))
def test_a_torn_save_opens_as_far_as_its_last_whole_line(home, tear):
    run("--resume", "seed 7; f1")
    [save] = home.iterdir()
    torn = save.read_bytes() + tear
    save.write_bytes(torn)
    assert counts() == Counts(unfinished=1)
    assert run("--resume", REST_OF_THE_WIN)[::2] == (0, "")
    assert (counts(), save.read_bytes()) == (Counts(games=1, wins=1, best=10), torn)
    assert run(f"--replay {save}").status == run(f"solve {save}").status == 1


def test_a_copy_that_is_torn_at_any_byte_after_its_header_leaves_the_result(home):
    first, copy = FOLDER_1_1_0
    fill(home, {first: move_file(WIN)})
    text = FOLDER_1_1_0[copy]
    for size in range(text.index("f1"), len(text)):
        (home / copy).write_text(text[:size])
        assert counts() == Counts(games=1, wins=1, best=10)


def test_reading_a_save_words_no_move_and_runs_no_search(home):
    fill(home, {"1.txt": f"seed 7; why f1; hint; f1 f2 f4; review; share; retry 1; {WIN.moves}"})
    result = run("stats --json", setup="del scoundrel.move_text, scoundrel.prospect")
    assert json.loads(result.out)["best"] == -188


def test_a_deleted_save_is_written_again(start, home):
    player = start("--seed 7")
    player.type("f1")
    shutil.rmtree(home)
    player.type("f4")
    assert saved_moves(home) == ["f1 f4"]


def test_a_folder_that_cannot_be_written_gives_one_warning(home):
    home.write_text("a file, which stops even root")
    result = run("--resume", move_file(LOSS) + move_file(WIN))
    assert (result.status, result.out.count("Score:")) == (0, 2)
    [warning] = result.err.splitlines()
    assert "cannot be saved" in warning
    assert run("stats").status == 1


@unix_only
def test_a_full_disk_leaves_no_half_move(home):
    Path("moves.txt").write_text("seed 7; f1\n" + "f4; undo\n" * 200)
    result = shell("ulimit -f 1; scoundrel --resume --record run.txt < moves.txt")
    assert (result.status, result.err.count("recording stops")) == (1, 1)
    assert run("--replay run.txt").status == 0
    [saved] = saved_moves(home)
    assert saved.count("undo") > 50 and result.err.count("cannot be saved") == 1


def test_bad_saves_and_stray_files_are_left_alone_and_block_nothing(home):
    run("--resume", move_file(WIN) + "seed 1; flee")
    bad = {"9-empty.txt": b"", "9-garbled.txt": b"\xff\0\1", "9-cut.txt": b"seed 7\nf\nf1"}
    bad |= {"9-illegal.txt": b"seed 7\nf1 f1", "mine.txt": b"seed 7\nf1\n"}
    strays = {**bad, ".DS_Store": b"\0"}
    for name, data in strays.items():
        (home / name).write_bytes(data)
    (home / "9-folder.txt").mkdir()
    assert objects("--resume", "w4")[-1]["seed"] == "1"
    result = run("stats")
    assert (result.status, result.out.splitlines()[0]) == (
        0,
        "Finished: 1 game, 1 won (100%)",
    )
    assert all(name in result.err for name in bad)
    assert all((home / name).read_bytes() == data for name, data in strays.items())


@unix_only
@pytest.mark.parametrize(
    "make", ["ln -s loop.txt loop.txt", "ln -s gone 9.txt", "mkfifo 9.txt", "ln -s /dev/zero 9.txt"]
)
def test_one_bad_entry_is_named_and_hides_no_game(home, make):
    run("--resume", "seed 7; f1")
    os.utime(next(home.iterdir()), (1e9, 1e9))
    shell(f"cd saves; {make}")
    for options, told in [("stats --json", '"unfinished": 1'), ("--resume", "Resumed. Seed 7")]:
        result = run(options)
        assert (result.status, told in result.out) == (0, True)
        assert result.err.startswith(f"Skipped {make.split()[-1]}: ")


def test_a_stray_file_is_named_once_in_play_and_again_by_stats(home):
    fill(home, {"notes.txt": "milk"})
    assert run("--resume", "new; stats").err.count("Skipped notes.txt") == 2
    assert run("--resume", f"{LOST_7}; retry; f1; new").err.count("Skipped notes.txt") == 1


@unix_only
@pytest.mark.parametrize("name", ["9\x1b[2J.txt", "\x1b[2J.txt"])
def test_a_skipped_files_name_is_escaped(home, name):
    fill(home, {name: "garbled"})
    assert r"\x1b[2J.txt" in run("stats").err


@unix_only
def test_resume_says_when_the_folder_cannot_be_read(home):
    home.symlink_to(home)
    assert run("--resume").err.startswith("Cannot read the saves (")


def test_nothing_is_saved_by_a_pipe_or_before_a_move(start, home):
    run("", move_file(WIN) + "undo; stats")
    run("--replay -", move_file(WIN, 5))
    run("--resume", "look; deck; new")
    Path("moves.txt").write_text(move_file(WIN, 5))
    start("--replay moves.txt", until="assisted.\n> ").leave()
    assert not home.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="XDG_CONFIG_HOME is for Linux")
def test_saves_stay_under_home_when_the_config_variable_is_empty(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path / "me"))
    monkeypatch.setenv("XDG_CONFIG_HOME", "")
    monkeypatch.setenv("SCOUNDREL_HOME", "")
    run("--resume", "flee")
    assert len(contents(tmp_path / "me/.config/scoundrel")) == 1


@pytest.mark.parametrize("options", ["", "--resume", "--daily --rules original"])
@pytest.mark.parametrize(
    "text",
    [
        "rules original\nflee\nfle\nnew; flee flee\nundo; rules strict; retry; f9\nflee",
        "undo\nrules original",
    ],
)
@with_refusals
def test_a_recording_replays_to_the_same_position(options, text):
    run("--resume", "seed 7; f1")
    played = objects(f"--record run.txt {options}", text)
    assert "new" not in Path("run.txt").read_text()
    replayed = run("--json --replay run.txt")
    assert replayed.status == 0
    assert state(json.loads(replayed.out.splitlines()[-1])) == state(played[-1])


def test_a_recording_is_written_as_it_goes(start):
    start("--seed 7 --record run.txt").type("f1")
    assert Path("run.txt").read_text() == "rules strict\nseed 7\nf1\n"


@pytest.mark.parametrize("options", ["", "--replay moves.txt"])
def test_a_recording_never_overwrites(options):
    Path("moves.txt").write_text("seed 7\nf1\n")
    result = run(f"--record moves.txt {options}", "flee")
    assert result == (1, "", "moves.txt exists, and is left as it is. Give --record a new name.\n")
    assert Path("moves.txt").read_text() == "seed 7\nf1\n"


# ---- Keys ----------------------------------------------------------------------------------------


@pytest.fixture(params=["as built", "libedit"])
def editor(request, monkeypatch):
    """Python's own line editor, and then libedit, which Linux can load in its place."""
    pytest.importorskip("readline")
    if request.param == "libedit":
        if sys.platform != "linux" or not (library := ctypes.util.find_library("edit")):
            pytest.skip("needs Linux with libedit")
        monkeypatch.setenv("LD_PRELOAD", os.getenv("LIBEDIT", library))


EDITS = {
    "Backspace": "seed axx\x7f\x08bc",
    "Left and Right": "seed ac\x1b[D\x1bOD\x1b[Cb",
    "Delete": "seed abxc\x1b[D\x1b[D\x1b[3~",
    "Home and End": "d a\x1b[He\x1b[Fb\x1bOHse\x1bOFc",
    "Home and End over PuTTY": "eed ab\x1b[1~s\x1b[4~c",
    "Ctrl-A and Ctrl-E": "eed ab\x01s\x05c",
    "Ctrl-U": "flee\x15seed abc",
    "Ctrl-K": "seed abcxy\x1b[D\x1b[D\x0b",
    "Ctrl-W": "seed xy\x17abc",
    "Up and Down": "seed ab\nlook\n\x1b[A\x1b[A\x1b[A\x1b[Bc",
    "Tab": "see\t abc",
}


def test_a_terminal_has_the_keys_that_a_player_needs(start, editor):
    player = start("--seed 7 --plain")
    for name, keys in EDITS.items():
        *earlier, last = keys.split("\n")
        for line in earlier:
            player.type(line, until="flee.\n> ")
        assert "\nSeed abc, " in player.edit(last, until=".\n> "), name


def test_tab_offers_what_can_stand_there(start, editor, home):
    run("--resume", "seed 2026-12-25; flee; seed 2026-12-24; flee; seed dragon; flee")
    garbled = "20200101-000000-000000-1-garbled.txt"
    for name in [garbled, "drafts.txt", "20200101-000000-000000-1-draft.txt.new"]:
        (home / name).write_text("no moves")
        os.utime(home / name, (0, 0))
    (home / "20200101-000000-000000-1-drawer.txt").mkdir()
    os.utime(home / "20200101-000000-000000-1-drawer.txt", (0, 0))
    Path("dragnet").touch()
    player = start("--seed 7 --plain")
    for keys, line in {
        "de\t": "deck",
        "look;de\t": "look;deck",
        "rules o\t": "rules original",
        "Rules: S\t": "Rules: strict",
        "help rev\t": "help review",
        "help stra\t": "help strategy",
        "help misse\t": "help missed flight",
        "help acc\t": "help accuracy",
        "help bare \t": "help bare hands",
        "pr\t;dril\t": "progress;drill",
        "stats \t": "stats all",
        "tutor of\t": "tutor off",
        "look; ? ca\t": "look; ? cards",
        "review dr\t": "review dragon",
        "resume 2\t4": "resume 2026-12-24",
        "resume g\t": "resume g",
        "f1 fl\t": "f1 flee",
        "f1 de\t": "f1 de",
        "seed dr\t": "seed dr",
        "rules strict o\t": "rules strict o",
    }.items():
        # Behind a refusal, the line does nothing. Its history shows what it came to.
        assert "Skipped" not in player.edit(f"x;{keys}", until="commands.\n> ")
        assert f"x;{line}\n" in player.edit("\x1b[A", until="commands.\n> ")


@pytest.fixture
def host(tmp_path):
    """A host's account, with a file to keep private and an editor that leaves a mark."""
    Path("secret-diary").touch()
    Path("editor").write_text(f"#!/bin/sh\n: > '{tmp_path}/mark'\n")
    Path("editor").chmod(0o755)
    Path("vi").symlink_to("editor")
    editors = dict.fromkeys(["EDITOR", "VISUAL"], str(tmp_path / "editor"))
    return {"HOME": str(tmp_path), "PATH": f"{tmp_path}:{os.environ['PATH']}", **editors}


def press(player, lines):
    """Type lines of keys, and return the screens, which must show nothing of the host."""
    screens = ""
    for number, line in enumerate(lines):
        mark = f"'zz{number}'. Type help for the commands.\n> "
        screens += player.edit(f"{line}\n\n\x15zz{number}", until=mark)
        assert screens.endswith(mark), f"{line!r} ended the game"
    assert not Path("mark").exists()
    assert "secret" not in screens and os.getcwd()[:12] not in screens
    return screens


# The terminal itself takes Ctrl-C, -Q, -S, -Y, -Z and -\, before any editor sees them.
KEYS = [chr(code) for code in range(128) if chr(code) not in "\x03\x11\x13\x19\x1a\x1c"]
CHORDS = [first + key for first in "\x1b\x18" for key in KEYS]
# What turns a chord into a way out, if it asks for a function's name or goes to vi mode.
SEQUELS = ["", "tilde-expand\n", "bind -v\na\x1bv", "\x1bv", "\x1b&", "\x1b="]


def test_no_key_starts_a_program_or_shows_a_path(start, editor, host):
    player = start("--seed 7 --plain", **host)
    press(player, (f"s ~{chord}{end}" for chord in CHORDS for end in SEQUELS))
    press(player, (f"s{chord}" for chord in CHORDS))


def test_every_key_that_begins_with_esc_or_ctrl_x_is_off(start, editor):
    player = start("--seed 7 --plain")

    def drawn(keys):
        return press(player, [f"xx yy{keys}zz"]).replace("\a", "").partition("Cannot read")[0]

    nothing = drawn("")
    for first, key in CHORDS:
        # Not the arrows, a code that libedit cannot name, or its search, which draws the history.
        if key not in "[O\0" and first + key != "\x18\x12":
            screen = drawn(first + key)
            # In libedit, Ctrl-X is then off by itself, and the next key is just that key.
            assert screen == nothing or (first == "\x18" and screen == drawn(key)), first + key


def test_no_special_key_types_its_tail(start, editor):
    player = start("--seed 7 --plain")
    for key in ["1;5D", "1;3C", "1;2A", "1;5H", "2~", "5~", "6~", "5;5~", "3;5~", "15~", "24;2~"]:
        assert "Cannot read 'xy'" in player.edit(f"xy\x1b[{key}", until="commands.\n> "), key


def test_no_byte_is_a_way_out_in_the_c_locale(start, editor, host):
    player = start("--seed 7 --plain", LC_ALL="C", **host)
    high_bytes = bytes(range(128, 256)).decode("ascii", "surrogateescape")
    press(player, (f"~{byte}{end}" for byte in high_bytes for end in SEQUELS[:3]))


@pytest.mark.parametrize(
    ("inputrc", "editrc"),
    [("set editing-mode vi", "bind -v"), ('"\\C-b": tilde-expand', "bind ^B ed-command")],
)
def test_a_hosts_own_keys_do_not_reach_a_guest(start, editor, host, inputrc, editrc):
    Path(".inputrc").write_text(inputrc + "\n")
    Path(".editrc").write_text(editrc + "\n")
    # Apple's libedit reads ~/.editrc whatever EDITRC says. Loading it early has that effect.
    apple = "import os; os.environ['INPUTRC'] = os.devnull; import readline"
    for setup in ("", apple):
        player = start("--seed 7 --plain", setup=setup, **host)
        press(player, (f"~{key}{end}" for key in ("", "\x02", "\t\t") for end in SEQUELS))


@pytest.mark.parametrize("way_back", ["fg", "bg; sleep 0.2; fg"])
def test_after_ctrl_z_the_prompt_is_back_and_no_hidden_move_is_played(start, editor, way_back):
    job = shlex.join(command("--seed 7 --plain"))
    shell = ["sh", "-mc", f"{job}; echo stopped; read _; {way_back}"]
    player = start(setup=f"import os; os.execvp('sh', {shell})")
    player.edit("f2", until="f2", end="")
    time.sleep(0.05)  # readline puts off a signal that comes just as it draws
    player.type("\x1a", until="stopped\n", end="")
    player.type("", until="\n> ")
    screen = player.edit("\nf1", until="more.\n> ")
    assert "Health 18/20" in screen and "KS bare-handed" not in screen


def test_a_kill_at_the_prompt_ends_the_program(start, editor):
    player = start("--seed 7")
    player.edit("f", until="f", end="")
    player.process.terminate()
    assert player.process.wait(PATIENCE) == -signal.SIGTERM


@pytest.mark.parametrize("name", ["SIGTERM", "SIGQUIT", "SIGHUP"])
def test_a_signal_that_was_ignored_at_the_start_stays_ignored(start, editor, name):
    player = start("--seed 7", setup=f"import signal; signal.signal(signal.{name}, signal.SIG_IGN)")
    player.edit("f", until="f", end="")
    player.process.send_signal(getattr(signal, name))
    player.keys.write(b"1\n")
    assert player.leave()[0] == 0


def test_play_needs_no_thread(start):
    """A cap on a guest's processes counts threads too."""
    player = start("--seed 7", setup="import threading; del threading.Thread.start")
    assert "You fight" in player.type("f1")


def test_a_hang_up_at_the_prompt_ends_the_program(start, editor):
    player = start("--seed 7")
    player.edit("f", until="f", end="")
    player.keys.close()
    assert player.process.wait(PATIENCE) in (0, -signal.SIGHUP)


# A background job is stopped when it reaches for the terminal, and `wait` then returns. After
# Ctrl-Z it may not reach for it, since readline puts off a signal that comes just as it draws.
STOPPED_JOBS = {
    "by Ctrl-Z": "{job}",
    "in the background after Ctrl-Z": "{job}; bg; sleep 0.2",
    "in the background from the start": "{job} & wait %1",
}


@pytest.mark.parametrize("how", STOPPED_JOBS)
def test_one_kill_ends_a_job_that_is_stopped(start, how):
    if "libedit" in pytest.importorskip("readline").__doc__:
        pytest.skip("libedit's own signal handler waits for the terminal")
    stop = STOPPED_JOBS[how].format(job=shlex.join(command("--seed 7 --plain")))
    shell = ["sh", "-mc", f"{stop}; kill %1; bg; wait %1; echo status $?"]
    has_prompt = "Ctrl-Z" in how
    setup = f"import os; os.execvp('sh', {shell})"
    player = start(setup=setup, until="\n> " if has_prompt else None)
    screen = player.opening
    if has_prompt:
        player.edit("f2", until="f2", end="")
        screen = player.type("\x1a", until=None, end="")
    assert f"status {128 + signal.SIGTERM}" in screen


def test_an_editor_that_is_written_in_python_is_not_even_loaded(start):
    Path("readline.py").write_text("print('loaded')")
    player = start("--seed 7", PYTHONPATH=f"{ROOT}{os.pathsep}{Path.cwd()}")
    assert "loaded" not in player.opening and "You fight" in player.type("f1")


def test_typing_mistakes_are_no_failure(start, editor):
    player = start("--seed 7", PYTHONIOENCODING="utf-8:strict")
    assert "Did you mean flee?" in player.type("fle")
    # libedit drops a byte that is no text, and readline passes it on.
    assert re.search("not UTF-8|Cannot read 'xy'", player.edit("x\udcffy", until=".\n> "))
    assert player.leave()[0] == 0


# ---- Command line --------------------------------------------------------------------------------


CLEAN = "rules strict\nseed dragon\nw1 w2 w3 # room 1\nflee\n"


@pytest.mark.parametrize("options", ["", "--replay moves.txt"])
def test_files_as_people_save_them_play_like_clean_ones(options):
    variants = [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.upper().encode(),
        CLEAN.replace("\n", " \t\n\n").encode(),
        CLEAN.replace("w1 ", "w1\xa0").rstrip().encode(),
        CLEAN.replace("room", "pièce").encode("latin-1"),
    ]
    clean = run("--json", CLEAN)
    assert (clean.status, clean.out.count("\n")) == (0, 5)
    for variant in variants:
        Path("moves.txt").write_bytes(variant)
        assert run(f"--json {options}", variant) == clean


@pytest.mark.parametrize("line", ["daily", "seed 1; flee; retry", "seed 1; flee; undo; quit; flee"])
def test_a_quiet_reading_leads_where_a_replay_does(line):
    Path("moves.txt").write_text(f"seed 7; f1\n{line}")
    read = scoundrel.last_attempt_in("moves.txt", {}).game
    assert seen(read) == state(last_reply("--replay moves.txt"))


def test_joined_files_play_one_after_the_other():
    result = run(
        "--replay -", b"".join(move_file(case).encode("utf-8-sig") for case in (WIN, LOSS))
    )
    assert (result.status, re.findall("Score: (.*)", result.out)) == (0, ["10", "-173"])


def test_a_file_with_a_header_prints_only_its_own_game():
    out = run("", CLEAN).out
    assert out == run("", CLEAN).out
    assert re.findall("Seed (.*),", out) == ["dragon"]
    assert "> w1 w2 w3 # room 1\n" in out


@pytest.mark.parametrize("text", ["", "look", "flee"])
def test_a_pipe_without_a_seed_is_dealt_late(text):
    result = run("", text)
    assert result.status == 0
    assert result.out.index("Type new") < result.out.index("Seed") < result.out.index("Room 1")


@with_refusals
def test_a_pipe_plays_on_after_a_refusal():
    result = run("--seed 7", "f1\n\nf1\nf4\n")
    assert (result.status, result.err) == (
        1,
        "line 3: Slot 1 is empty. You can play f2, h3 or f4.\n",
    )
    assert "Health 13/20" in result.out


@pytest.mark.parametrize("options", ["--seed 7", "--seed 7 --replay -"])
def test_an_echoed_line_is_escaped(options):
    assert r"> f1 # \x1b]0;title\x07\x08" + "\n" in run(options, "f1 # \x1b]0;title\a\b").out


@pytest.mark.parametrize(("between", "stops"), [("look", False), ("# a note\n", True)])
@with_refusals
def test_a_good_line_resets_the_count_of_refusals(between, stops):
    result = run("--seed 7", "x\n" * 99 + f"{between}\n" + "x\n" * 99 + "f1")
    assert ("in a row" in result.err, "You fight" in result.out) == (stops, not stops)


@pytest.mark.parametrize(
    ("options", "text", "complaint"),
    [
        ("", "seed 7\nf1 f1\nf4", "2: Slot 1 is empty"),
        ("", "look\nflee", "2: The game has no seed"),
        ("--seed 8", "seed 7\nf1 f4", "1: seed '7' contradicts"),
        ("--rules original", "seed 7\nrules strict\nf1 f4", "2: rules 'strict' contradicts"),
    ],
)
def test_a_replay_stops_at_the_first_refusal(options, text, complaint):
    Path("moves.txt").write_text(text)
    result = run(f"{options} --replay moves.txt")
    assert result.status == 1
    assert result.err.startswith(f"moves.txt:{complaint}")
    assert "fight 5C" not in result.out


@pytest.mark.parametrize("text", ["f1", "RULES Strict\nseed 7\nf1\nseed 8"])
def test_a_replay_may_agree_with_the_options(text):
    assert run("--seed 7 --rules strict --replay -", text).status == 0


@pytest.mark.parametrize("options", ["--replay -", "solve -"])
@pytest.mark.parametrize("line", ["resume", "resume 1", "review 1"])
def test_a_replayed_file_cannot_reach_the_saves(options, line):
    run("--resume", move_file(LOSS))
    assert run(options, f"seed 7\n{line}").err.startswith("-:2: A replayed file cannot")


@pytest.mark.parametrize("options", ["", "--replay -", "solve -"])
@pytest.mark.parametrize("title", ["My best game", "New record!", "Rules of the house"])
@with_refusals
def test_a_title_is_told_that_a_comment_begins_with_a_hash(options, title):
    assert run(options, f"{title}\n{CLEAN}").err.endswith(" A comment begins with #.\n")


@pytest.mark.parametrize(
    ("options", "text", "line"),
    [
        ("--replay -", "seed 7\nnew\nflee", 3),
        ("--replay -", "seed 7; flee\nnew; retry; rules original\nflee", 3),
        ("--seed 7 --replay -", "new\nflee", 2),
        ("solve --seed 7 -", "new\nflee", 2),
        ("solve -", "seed 7; flee\nnew", 2),
    ],
)
def test_no_file_plays_a_deal_that_nobody_named(options, text, line):
    result = run(options, text)
    assert (result.status, result.err.startswith(f"-:{line}: The game has no seed")) == (1, True)


@pytest.mark.parametrize("options", ["--seed 7 --replay -", "solve --seed 7 -"])
def test_daily_in_a_header_must_agree_with_the_options(options):
    result = run(options, "daily\nflee")
    assert (result.status, "contradicts" in result.err) == (1, True)
    assert run("--daily --replay -", "daily\nflee").status == 0


@pytest.mark.parametrize("line", ["seed #7", "SEED#7", "rules strict; seed # 7"])
@with_refusals
def test_a_seed_behind_a_hash_is_refused_until_a_deal_is_named(line):
    result = run("", f"{line}\nflee")
    assert (result.status, result.err.startswith("line 1: A # begins a comment")) == (1, True)
    assert run("--replay -", f"seed 7\n{line}\nflee").status == 0


@pytest.mark.parametrize("options", ["", "--replay -"])
@pytest.mark.parametrize(
    "data", [CLEAN.encode("utf-16"), CLEAN.encode("utf-16-be"), b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"]
)
@with_refusals
def test_what_is_not_text_is_refused(options, data):
    result = run(options, data)
    assert result.status == 1
    assert "save it as UTF-8" in result.err.splitlines()[0]


@with_refusals
def test_a_line_over_the_limit_ends_the_input():
    assert run("--seed 7", "f1".ljust(4096) + "\n").status == 0
    result = run("--seed 7", "f1".ljust(4097) + "\nf4\n")
    assert (result.status, "4096" in result.err, "You fight" in result.out) == (1, True, False)


@unix_only
@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("scoundrel --replay missing.txt", "missing.txt: No such file"),
        ("scoundrel --replay .", ".: Is a directory"),
        ("scoundrel --replay ''", "No such file"),
        ("scoundrel < /dev/zero", "UTF-8"),
        ("yes | tr -d '\\n' | scoundrel", "too long"),
        ("yes | scoundrel", "100 refusals in a row"),
        ("scoundrel <&-", "input is closed"),
        ("scoundrel >&-", "output is closed"),
        pytest.param(
            "scoundrel > /dev/full",
            "No space left",
            marks=pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full"),
        ),
    ],
)
@with_refusals
def test_broken_input_and_output_are_named(line, complaint):
    result = shell(line)
    assert result.status == 1
    assert complaint in result.err


@unix_only
def test_play_goes_on_after_a_refusal_with_stderr_closed():
    # This is why the package needs click 8.1.4.
    assert "You fight 2S" in shell("printf 'x\\nf1\\n' | scoundrel --seed 7 2>&-").out


@unix_only
def test_a_reader_may_stop_early():
    assert shell("yes look 2>&- | scoundrel | head -n 1").err == ""


@pytest.mark.parametrize(
    "options",
    [
        *["--seed a/b", "--rules easy", "--colour", "extra", "--record -"],
        *["--seed 1 --daily", "--resume --seed 1", "--resume --replay -", "--seed 3 stats"],
        *["solve", "--seed 7 solve", "solve --seed 7 --limit -1", "review --seed 7"],
        "solve --seed 7 --limit nan",
    ],
)
def test_bad_options_are_usage_errors(options):
    result = run(options)
    assert (result.status, result.out, "Usage" in result.err) == (2, "", True)


@both_rules
def test_the_output_of_solve_wins_when_piped_back(rules):
    result = run(f"solve --seed 7 --rules {rules}")
    assert result.out.startswith(f"rules {rules}\nseed 7\n")
    assert objects("", result.out)[-1]["status"] == "won"


@pytest.mark.parametrize("moves", [11, None])
def test_solve_goes_on_from_the_last_game_of_a_file(moves):
    result = run("solve -", move_file(LOSS) + "look; review\n" + move_file(WIN, moves))
    assert result.out.split()[:15] == move_file(WIN, 11).split()
    assert objects("", result.out)[-1]["status"] == "won"


@pytest.mark.parametrize(
    ("options", "status", "verdict"),
    [
        ("--seed 83", 3, "cannot be won"),
        ("-", 3, "cannot be won"),
        ("--seed 349 --limit 0", 4, "undecided"),
    ],
)
def test_solve_says_when_it_has_no_line(options, status, verdict):
    result = run(f"solve {options}", move_file(LOSS))
    assert (result.status, result.out, verdict in result.err) == (status, "", True)


@pytest.mark.parametrize("data", [None, b"seed 7\nf1 f1", b"f1", CLEAN.encode("utf-16")])
def test_solve_and_review_refuse_a_bad_file_as_replay_does(data):
    if data:
        Path("moves.txt").write_bytes(data)
    complaint = run("--replay moves.txt").err
    assert complaint.startswith("moves.txt:")
    assert run("solve moves.txt") == run("review moves.txt") == (1, "", complaint)


@with_refusals
def test_review_takes_the_last_finished_game_or_that_of_a_seed():
    assert "No finished game is saved" in run("review").err
    run("--resume", f"seed 7; f1 f2 f4\n{move_file(LOSS)}seed 7; flee")
    assert without_advice(run("review").out) == without_advice(reviewed(positions(LOSS)[-1]))
    _, seven, refused = objects("--seed 3", "review 7; review 3")
    assert seven["seed"] == "3"
    assert seven["message"].startswith("Seed 7, strict rules: lost with score -188.")
    assert "No finished game of seed '3' is saved" in refused["error"]


def test_ctrl_c_in_a_search_leaves_the_game_saved(start, home):
    player = start("--seed 7")
    player.type(WIN.moves)
    player.type("review" + "; review" * 300, until="Reviewing...\n")
    assert player.leave(b"\x03")[0] == 130
    assert saved_moves(home) == [WIN.moves]


def test_a_usage_error_spells_out_an_escape():
    assert r"\x1b[31m" in run("stats \x1b[31m").err


def test_help_and_version():
    assert "--replay FILE" in run("-h").out
    [version] = re.findall(r"(?m)^version = ([\d.]+)$", (ROOT / "setup.cfg").read_text())
    assert run("--version").out == f"scoundrel, version {version}\n"


@trained
def test_the_script_and_the_installed_command_are_the_same_program(monkeypatch):
    expected = run("--seed 7")
    assert finished(command("--seed 7"), input=b"") == expected
    monkeypatch.delenv("PYTHONPATH")
    assert finished([sys.executable, ROOT / "scoundrel.py", "--seed", "7"], input=b"") == expected
    installed = shutil.which("scoundrel", path=sysconfig.get_path("scripts"))
    if not installed:
        pytest.skip("the package is not installed")
    assert finished([installed, "--seed", "7"], input=b"") == expected


@pytest.mark.parametrize("missing", ["freeze", "set_threshold"])
def test_a_python_with_another_garbage_collector_plays_alike(missing):
    assert run("", LOST_7, f"import gc; del gc.{missing}") == run("", LOST_7)


def test_importing_is_silent_and_needs_nothing_from_unix(tmp_path):
    block = "import sys; sys.modules.update(dict.fromkeys('fcntl termios readline pty'.split()))"
    assert finished([sys.executable, "-c", f"{block}; import scoundrel"]) == (0, "", "")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("terminal", [True, False])
def test_a_whole_game_is_answered_line_by_line(start, terminal):
    player = start("--seed 7", terminal)
    *screens, ending = [player.type(move) for move in WIN.moves.split()]
    assert all("Room" in screen for screen in screens)
    assert "\nScore: 10\n" in ending
    assert "Room 1 of 15" in player.type("new")
    assert player.leave()[0] == 0


def test_a_program_can_play_on_both_ends_of_a_pipe(start):
    player = start("--json --seed 7", terminal=False, until="}\n")
    data = json.loads(player.opening)
    while data["legal"]:
        data = json.loads(player.type(data["legal"][0], until="}\n"))
    assert data["status"] == "lost"


@pytest.mark.parametrize(
    ("options", "env", "colour", "suits"),
    [
        ("", {}, True, True),
        ("--plain", {}, False, False),
        ("", {"NO_COLOR": "1"}, False, True),
        ("", {"TERM": "dumb"}, False, True),
        ("", {"PYTHONIOENCODING": "latin-1"}, True, False),
        ("", {"LC_ALL": "C"}, True, False),
    ],
)
def test_a_terminal_gets_only_what_it_can_show(start, options, env, colour, suits):
    screen = start(f"--seed 7 {options}", **env).opening
    assert ("\x1b[" in screen, "K♠" in screen, "KS" in screen) == (colour, suits, not suits)
    assert not re.search(r"\x1b\[[0-9;]*[A-HJK]", screen), "the cursor never moves"


def test_a_latin_1_terminal_gets_no_symbols_from_a_python_that_writes_utf_8(start, tmp_path):
    locale = tmp_path / "de_DE.ISO-8859-1"
    shell(f"localedef -i de_DE -f ISO-8859-1 {locale}")
    if not locale.exists():
        pytest.skip("needs localedef and its sources")
    screen = start("--seed 7", LOCPATH=str(tmp_path), LC_ALL=locale.name, PYTHONUTF8="1").opening
    assert "KS" in screen and screen.isascii()


# All that the module uses of what Python's manual says a system may lack.
OPTIONAL = {
    "locale": "import locale; del locale.nl_langinfo, locale.CODESET",
    "locks": "import os; del os.lockf, os.F_LOCK",
    "terminal size": "import os; del os.get_terminal_size",
    "job control": "import signal; del signal.SIGCONT",
    "readline and accounts": "import sys; sys.modules.update(readline=None, pwd=None)",
}


def test_a_whole_game_is_played_and_saved_on_a_unix_that_lacks_what_it_may(start, home):
    player = start("--seed 7", setup="\n".join(OPTIONAL.values()))
    assert "K♠" in player.opening and "\nScore: 10\n" in player.type(WIN.moves)
    assert (player.leave()[0], saved_moves(home)) == (0, [WIN.moves])


AS_UNDER_IDLE = """
import io, sys
class Window(io.TextIOBase):
    encoding, isatty = "utf-8", lambda _: True
    readline, write, flush = sys.stdin.readline, sys.stdout.write, sys.stdout.flush
sys.stdin = sys.stdout = Window()
"""


def test_a_window_that_only_says_that_it_is_a_terminal_plays_without_colour(home):
    result = finished(
        command("--seed 7", f"{AS_UNDER_IDLE}scoundrel.shows_symbols = bool"), input=b"f1\n"
    )
    assert (result.status, "Health 18/20" in result.out, saved_moves(home)) == (0, True, ["f1"])


def test_the_only_colours_are_red_and_magenta_and_fatal_has_neither(start):
    player = start("--seed 1")
    screens = player.opening + player.type("flee w4 w2 w3 flee w1 f4")
    assert set(re.findall(r"\x1b\[(\d+)m", screens)) == {"0", "1", "7", "31", "35"}
    assert screens.count("\x1b[7m") == screens.count(" \x1b[1m\x1b[7mFATAL") == 1


def test_plain_has_no_bars_and_a_guest_can_ask_for_it(start):
    asked = start("--seed 7").type("plain; f1").partition("You fight")[2]
    assert asked == start("--seed 7 --plain").type("f1").partition("You fight")[2]
    assert "\nHealth 18/20\n" in asked and " 2 KS " in asked


def test_plain_shows_the_room_again_but_deals_nothing(start):
    screen = start("--seed 7").type("plain")
    assert screen.count("\nHealth 20/20\nRoom 1") == 1 and "\x1b" not in screen
    assert re.findall("Seed (.*),", run("", "plain; seed 7").out) == ["7"]


@pytest.mark.parametrize(("key", "status"), [(b"\x04", 0), (b"\x03", 130)])
def test_ctrl_d_and_ctrl_c_quit(start, key, status):
    assert start().leave(key)[0] == status


def test_ctrl_c_quits_even_if_it_was_ignored_at_the_start(start):
    player = start(setup="import signal; signal.signal(signal.SIGINT, signal.SIG_IGN)")
    assert player.leave(b"\x03quit\n")[0] == 130


def test_a_player_takes_over_an_unfinished_replay(start):
    Path("moves.txt").write_text(move_file(WIN, -1))
    assert "Score: 10" in start("--replay moves.txt", until="assisted.\n> ").type("w4")


def test_a_finished_replay_exits_even_at_a_terminal(start):
    Path("moves.txt").write_text(move_file(WIN))
    player = start("--replay moves.txt", until=None)
    assert "Score: 10" in player.opening
    assert player.process.wait(PATIENCE) == 0


# ---- README --------------------------------------------------------------------------------------


def readme_blocks(language):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", readme, re.DOTALL)


@trained
def test_the_readme_screens_are_what_a_terminal_draws(start):
    """The samples are one sitting. A line of three dots stands for output that is left out."""
    first, *answers = re.split(r"(?m)^(?=> )", "".join(readme_blocks("console")))
    player = start("--seed 3", NO_COLOR="1")
    assert first in player.opening and len(answers) > 6
    for answer in answers:
        screen = "> " + player.type(answer[2:].partition("\n")[0])
        parts = re.split(r"(?m)^\.{3}\n", answer)
        assert re.match("(?s:.*)".join(map(re.escape, parts)), screen), screen


def test_the_readme_names_every_habit():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [habit for habit in scoundrel.HABITS if f"`{habit}`" not in readme] == []


def test_the_readme_has_a_row_for_every_command():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert set(scoundrel.FORMS) <= set(re.findall(r"(?m)^\| `(\w+)` \|", readme))


def test_the_readme_json_is_real():
    assert json.loads(readme_blocks("json")[0]) == objects("--seed 7", "f1")[-1]


def test_the_readme_python_runs():
    example = doctest.DocTestParser().get_doctest(readme_blocks("pycon")[0], {}, "README", "", 0)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert (failed, attempted > 3) == (0, True)


def test_ci_runs_the_readme_test_command_and_neither_command_clears_an_install():
    play, test = (line.partition("#")[0].strip() for line in readme_blocks("sh")[0].splitlines())
    assert test in (ROOT / ".ci" / "run").read_text()
    assert "--clear" not in play + test
