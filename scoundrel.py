"""Scoundrel, the solitaire dungeon card game by Zach Gage and Kurt Bieg (unofficial).

The game is a deck of 44 cards: monsters hurt, weapons lessen the hurt, and potions heal. Four
cards are face up at a time. The player plays three of them, or flees from all four, and wins by
getting through the deck alive. A coach estimates the chance of winning, and explains mistakes.

The words of play, as the code uses them:

    seed      the text that names a deal, and fixes the order of its cards
    dungeon   the face-down cards, top first
    room      the face-up cards, in slots 1 to 4; three are played, and one is kept for the next
    strike    to meet a monster with the weapon; to fight is to meet it bare-handed
    slain     the monsters that the weapon has struck, oldest first
    limit     the strongest monster that the weapon can still strike; a strike blunts (lowers) it
    hero      a tuple of all that a card can change: health, weapon, limit, and "drank a potion"
    flight    fleeing a room; also the four cards fled from, which now lie under the dungeon
    stay      any way of finishing a room other than a flight
    play      the moves that finish one room: a stay or a flight
    place     a point in a game, given as the number of moves made before it

The words of the coach:

    chance    the probability of winning, from 0 to 1; a point is 1% of chance
    pile      cards to come whose order the player cannot know: the unseen ones, or one flight
    outlook   all that the player knows before a room is dealt: the hero and the piles
    choice    a play as the hint's search sees it: the outlook that it leads to (also "option")
    glance    the neural network's quick estimate of an outlook's chance, with no search
    steps     moves written as verbs and cards, because a search knows no slots
    deed      what a play does with one card
    outcome   a play as the player can see it: its deeds, and what it leaves
    lesson    one way in which a `worse` play loses to a `better` one, priced card by card
    waste     one of four lessons: lost healing, bare hands, blunting, or a dropped weapon
    habit     the name that the player is given for a kind of mistake
    reason    why one play beats another: a habit, and the lessons behind it
    turn      a room as it was played, beside its best play
    verdict   how good a turn was: hopeless, good, close or a mistake
    given     the chance that a turn, or a game, gave away by not playing the best
    luck      the chance that the dealing of new rooms added or took away

The words for what is kept:

    run       one use of the program, from its start to its exit
    attempt   a player's go at a deal, from its first move or hint; a save and its copies hold one
    result    an attempt's first ending, which is the one that counts
    assisted  said of an attempt that had help (a hint, an undo, a deal seen before); else unaided
    practice  the moves of an attempt after its result
    save      a text file of an attempt's commands, which is only ever appended to
    copy      another file of an attempt: a sync tool's, or this program's if it cannot append
    stale     said of a copy that is out of date, because another holds all its moves and more
    note      the coach's summary of a result, cached so that it need not be worked out again
    exercise  one room to solve, set while the player's own game waits: a drill or a puzzle
    drill     an exercise that repeats a room which the player got wrong, until it is "put right"
    puzzle    an exercise in a new room; its trap is a tempting play that is a mistake
    ledger    an append-only file of marks (how drills went) or of answers (how puzzles went)
    hand      the attempt being played, with the state that lasts only while it is
    sitting   the state of one run: the hand, and what carries over to the next game

Each section uses only those above it:

    the engine   Cards, Rules
    the coach    Solve, Network, Hint, Outcomes, Lessons, Reasons, Review
    the record   Attempts, Counting, Finding, Progress, Puzzles, Answers, Exercises, Drills
    the words    Text, Wording of reasons, For programs, the five of Screens, and Notices
    the shell    Replays, and Commands with their table and parsing
    I/O          Output, Files, Copies, Saves, Keys, Command line

The network's weights come last, to be out of the way.

Two habits of this file keep start-up quick. Slow imports stand inside the functions that need
them, and a dataclass turns off the generated methods that it does not use.
"""

from __future__ import annotations

import gc
import math
import os
import re
import sys
import time
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta, timezone
from functools import cached_property, lru_cache, partial
from hashlib import sha256
from io import TextIOWrapper
from itertools import accumulate, chain, combinations, dropwhile, groupby, pairwise
from operator import attrgetter, itemgetter
from typing import Any, BinaryIO, NamedTuple, NoReturn, TextIO, TypeVar, cast

import click

__version__ = "1.8.0"
__all__ = ["Card", "Game", "Hint", "IllegalMove", "Move", "hint", "plans", "review", "solve"]


# ---- Cards ---------------------------------------------------------------------------------------

MONSTER, WEAPON, POTION = "monster", "weapon", "potion"
RANKS = dict(enumerate(["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"], 2))
SUITS = {"C": MONSTER, "S": MONSTER, "D": WEAPON, "H": POTION}
WEAKEST_MONSTER, ACE = 2, 14


@dataclass(frozen=True, eq=False, slots=True)
class Card:
    """One of the 44 cards.

    Each card is created once, so cards can be compared and hashed by identity, which is fast.
    """

    name: str
    kind: str
    value: int

    def __str__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[Callable[[str], Card], tuple[str]]:
        """Make a copied or unpickled card the same object, because cards compare by identity."""
        return card_named, (self.name,)


Cards = tuple[Card, ...]

DECK = {
    rank + suit: Card(rank + suit, kind, value)
    for value, rank in RANKS.items()
    for suit, kind in SUITS.items()
    if kind == MONSTER or value <= 10
}


def card_named(name: str) -> Card:
    return DECK[name]


CARD_SPELLING = str.maketrans("♣♠♦♥♧♤♢♡", "CSDHCSDH", "\ufe0e\ufe0f") | {ord("T"): "10"}


def spelt_card(word: str) -> str:
    """Return the card name that `word` spells, such as "10D" for "Td" or "10♦", or else "".

    The name may be that of a card which the game leaves out, such as AH.
    """
    name = word.upper().translate(CARD_SPELLING)
    return name if name[:-1] in RANKS.values() and name[-1] in SUITS else ""


def names(cards: Iterable[object]) -> str:
    """Return `cards`, or any other things, as text with a space between each and the next."""
    return " ".join(map(str, cards))


def listed(things: Iterable[object], last_joint: str = "and") -> str:
    """Join `things` as a person would say them, as in "2S, 5C and KS"."""
    *others, last = map(str, things)
    return f"{', '.join(others)} {last_joint} {last}" if others else last


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=attrgetter("value", "name")))


def of_kind(kind: str, cards: Iterable[Card]) -> Cards:
    return tuple(card for card in cards if card.kind == kind)


def total_value(cards: Iterable[Card]) -> int:
    return sum(card.value for card in cards)


def shuffled(cards: Iterable[Card], salt: str) -> Cards:
    """Return `cards` in a pseudo-random order that depends only on `salt`.

    The order comes from SHA-256 because `random` may change between versions of Python.
    """
    return tuple(sorted(cards, key=lambda card: sha256(f"{salt}:{card.name}".encode()).digest()))


def after_flight(dungeon: Cards, room: Cards, seed: str) -> Cards:
    """Return `dungeon` with the cards of `room` shuffled and put under it."""
    return dungeon + shuffled(room, f"{seed}:{len(dungeon)}")


def random_seed() -> str:
    """Return eight random digits."""
    return f"{int.from_bytes(os.urandom(8), 'big') % 10**8:08}"


def today() -> date:
    """Return today's date in UTC, so that every player has the same daily deal."""
    return datetime.now(timezone.utc).date()


def daily_seed(days_ago: int = 0) -> str:
    return str(today() - timedelta(days_ago))


def minutes_to_midnight() -> int:
    """Return the minutes until midnight UTC, when the next daily deal comes, rounded up."""
    now = datetime.now(timezone.utc)
    return 24 * 60 - (now.hour * 60 + now.minute)


class Refusal(ValueError):
    """An error for input that was turned down. Its message says why, and what to type instead."""


def quoted(text: str) -> str:
    """Return the user's `text` in quotes for a message, shortened and with controls escaped."""
    return repr(text[:24]) + ("..." if len(text) > 24 else "")


LONGEST_SEED = 64
SEED = f"[a-z0-9_-]{{1,{LONGEST_SEED}}}"


def checked_seed(seed: str | int) -> str:
    """Return `seed` as lower-case text. Raise Refusal if it is not a valid seed."""
    text = str(seed) if isinstance(seed, int) else seed
    if not re.fullmatch(f"(?ai){SEED}", text):
        rule = f"1 to {LONGEST_SEED} ASCII letters, digits, - or _"
        raise Refusal(f"{quoted(text)} is not a seed: use {rule}.")
    return text.lower()


# ---- Rules ---------------------------------------------------------------------------------------

FULL_HEALTH = 20
ROOM_SIZE = 4
ROOMS = 15


class IllegalMove(Refusal):
    """An error for a move that cannot be read, or that the rules do not allow here."""


class Rules(NamedTuple):
    name: str
    blunting: int  # how far the limit lies below the monster last slain
    potion_bonus: bool  # a last potion adds its value to a win at full health

    def __str__(self) -> str:
        return self.name


RULES = {
    "strict": Rules("strict", blunting=1, potion_bonus=False),
    "original": Rules("original", blunting=0, potion_bonus=True),
}


def rules_named(name: str) -> Rules:
    if name.lower() not in RULES:
        raise Refusal(f"There are no {quoted(name)} rules. Choose {' or '.join(RULES)}.")
    return RULES[name.lower()]


# (health, weapon's value, limit, drank a potion in this room). With no weapon, its value and limit
# are 0. This is a plain tuple because the searches make millions of them.
Hero = tuple[int, int, int, bool]


def effects(card: Card, hero: Hero, rules: Rules) -> dict[str, Hero]:
    """Return a dict from each verb that can play `card` to the hero after that move.

    The verbs are f (fight), w (strike or wield) and h (heal). This is the only place that says what
    a card does, so play, the screen and both searches always agree.
    """
    health, weapon, limit, drank = hero
    value = card.value
    if card.kind == WEAPON:
        return {"w": (health, value, ACE, drank)}
    if card.kind == POTION:
        return {"h": (health if drank else min(health + value, FULL_HEALTH), weapon, limit, True)}
    ways = {"f": (health - value, weapon, limit, drank)}
    if value <= limit:
        ways["w"] = (health - max(value - weapon, 0), weapon, value - rules.blunting, drank)
    return ways


def winning_score(health: int, last: Card | None, rules: Rules) -> int:
    """Return the score of a win that ends with `health`, where `last` is the last card played."""
    if rules.potion_bonus and health == FULL_HEALTH and last and last.kind == POTION:
        return health + last.value
    return health


VERBS = {
    **dict.fromkeys(["f", "fight"], "f"),
    **dict.fromkeys(["w", "weapon", "wield", "equip", "strike"], "w"),
    **dict.fromkeys(["h", "heal", "drink"], "h"),
}
FLEE_WORDS = ("flee", "run", "skip")


class Move(NamedTuple):
    """A verb and a slot, as in f2. A flight has slot 0, and a slot typed alone has the verb ""."""

    verb: str
    slot: int = 0

    def __str__(self) -> str:
        return f"{self.verb}{self.slot or ''}"

    @staticmethod
    def parse(text: str) -> Move:
        """Return the move that `text` spells, such as "f2" or "fight 2", or raise IllegalMove."""
        spelling = " ".join(text.lower().split())
        if spelling not in SPELLINGS:
            raise IllegalMove(f"{quoted(text)} is not a move. Moves are like f1, w2, h4 and flee.")
        return SPELLINGS[spelling]


FLEE = Move("flee")
SLOTS = range(1, ROOM_SIZE + 1)
SLOT_MOVES = [{verb: Move(verb, slot) for verb in "fwh"} for slot in SLOTS]
SPELLINGS = {
    **dict.fromkeys(FLEE_WORDS, FLEE),
    **{str(slot): Move("", slot) for slot in SLOTS},
    **{
        f"{word}{gap}{slot}": Move(verb, slot)
        for word, verb in VERBS.items()
        for gap in ("", " ")
        for slot in SLOTS
    },
}


@dataclass(frozen=True, slots=True)
class Game:
    """An immutable position. `deal` makes the first, and `play` returns the next."""

    seed: str
    rules: Rules
    dungeon: Cards
    room: tuple[Card | None, ...] = (None,) * ROOM_SIZE
    health: int = FULL_HEALTH
    weapon: Card | None = None
    slain: Cards = ()
    drank: bool = False
    last_played: Card | None = None
    moves: tuple[Move, ...] = ()

    @classmethod
    def deal(cls, seed: str | int, rules: str | Rules = "strict") -> Game:
        """Return the start of the game named `seed`. Raise ValueError for a bad seed or rules."""
        seed = checked_seed(seed)
        deck = shuffled(DECK.values(), seed)
        return cls(seed, rules_named(str(rules)), deck[ROOM_SIZE:], deck[:ROOM_SIZE])

    def __repr__(self) -> str:
        room = names(card or "-" for card in self.room)
        return f"<Game {self.seed} {self.rules}: {room}, health {self.health}>"

    @property
    def face_up(self) -> Cards:
        return tuple(filter(None, self.room))

    @property
    def limit(self) -> int:
        if self.slain:
            return self.slain[-1].value - self.rules.blunting
        return ACE if self.weapon else 0

    @property
    def hero(self) -> Hero:
        return self.health, self.weapon.value if self.weapon else 0, self.limit, self.drank

    @property
    def over(self) -> bool:
        return self.health <= 0 or not any(self.room)

    @property
    def won(self) -> bool:
        return self.health > 0 and not any(self.room)

    @property
    def score(self) -> int | None:
        if not self.over:
            return None
        if not self.won:
            return self.health - total_value(of_kind(MONSTER, self.face_up + self.dungeon))
        return winning_score(self.health, self.last_played, self.rules)

    @property
    def can_flee(self) -> bool:
        return bool(self.dungeon) and all(self.room) and self.moves[-1:] != (FLEE,)

    @property
    def fled(self) -> tuple[Cards, ...]:
        """Return the cards of each flight that is still in the dungeon, the topmost first.

        Each flight's cards are sorted, so that their true order stays hidden.
        """
        bottom = len(self.dungeon)
        ends = range(bottom, 0, -ROOM_SIZE)[: self.moves.count(FLEE)]
        return tuple(in_order(self.dungeon[:end][-ROOM_SIZE:]) for end in reversed(ends))

    @property
    def unseen(self) -> Cards:
        """Return the cards that have never been face up, sorted. They lie above the flights."""
        return in_order(set(self.dungeon).difference(*self.fled))

    def reshuffled(self, seed: str | int) -> Game:
        """Return a game that looks the same, with each pile of hidden cards reordered by `seed`.

        A bot can search such games without learning where the real cards lie.
        """
        # Hash the seed first. Otherwise passing the deal's own seed would give the real order.
        salt = sha256(f"reshuffled {checked_seed(seed)}".encode()).hexdigest()[:16]
        piles = [shuffled(pile, salt) for pile in (self.unseen, *self.fled)]
        return replace(self, seed=salt, dungeon=sum(piles, ()))

    def legal_moves(self) -> list[Move]:
        """Return every move that `play` accepts, in the order of the slots, with "flee" last."""
        if self.over:
            return []
        hero = self.hero
        moves = [
            by_verb[verb]
            for card, by_verb in zip(self.room, SLOT_MOVES, strict=True)
            if card
            for verb in effects(card, hero, self.rules)
        ]
        return [*moves, FLEE] if self.can_flee else moves

    def play(self, *moves: Move | str) -> Game:
        """Return the game after `moves`, or raise IllegalMove with the reason."""
        game = self
        for move in moves:
            game = game._play_one(move)
        return game

    def _play_one(self, move: Move | str) -> Game:
        if self.over:
            raise IllegalMove("This game is over. Type new or undo to play on.")
        if isinstance(move, str):
            move = SPELLINGS.get(move) or self._read(move)
        elif not isinstance(move, Move):
            raise TypeError(f"A move is a Move or its text, not {type(move).__name__}.")
        return self._flee() if move == FLEE else self._play_card(move)

    def _read(self, text: str) -> Move:
        """Return the move that `text` spells. It may name a card for its slot, as in "f KS"."""
        *verb, last = text.split() or [""]
        if not (name := spelt_card(last)):
            return Move.parse(text)
        if DECK.get(name) not in self.face_up:
            raise IllegalMove(f"{name} is not in this room, which holds {listed(self.face_up)}.")
        return Move.parse(names([*verb, self.room.index(DECK[name]) + 1]))

    def _flee(self) -> Game:
        if not self.dungeon:
            raise IllegalMove("You cannot flee the last room. Play what is left.")
        if not all(self.room):
            raise IllegalMove(
                "You cannot flee a room once a card of it is played. Finish the room."
            )
        if not self.can_flee:
            raise IllegalMove("You cannot flee twice running. Play three of these cards.")
        cards = after_flight(self.dungeon, self.face_up, self.seed)
        moves = (*self.moves, FLEE)
        return replace(self, room=cards[:ROOM_SIZE], dungeon=cards[ROOM_SIZE:], moves=moves)

    def _play_card(self, move: Move) -> Game:
        """Return the game after `move`, with the next room dealt if the move finishes this one."""
        card = self.room[move.slot - 1] if move.slot in SLOTS else None
        if not card:
            legal = listed(self.legal_moves(), "or")
            raise IllegalMove(f"Slot {move.slot} is empty. You can play {legal}.")
        ways = effects(card, self.hero, self.rules)
        if not move.verb and len(ways) == 1:
            move = Move(next(iter(ways)), move.slot)
        if move.verb not in ways:
            raise IllegalMove(self._why_not(move, card))

        health, _, _, drank = ways[move.verb]
        weapon, slain = self.weapon, self.slain
        if card.kind == WEAPON:
            weapon, slain = card, ()
        elif move.verb == "w":
            slain = (*slain, card)
        room, dungeon = list(self.room), self.dungeon
        room[move.slot - 1] = None
        if health > 0 and dungeon and room.count(None) == ROOM_SIZE - 1:
            drawn = iter(dungeon)
            room = [kept or next(drawn, None) for kept in room]
            dungeon, drank = tuple(drawn), False
        moves = (*self.moves, move)
        return Game(
            self.seed, self.rules, dungeon, tuple(room), health, weapon, slain, drank, card, moves
        )

    def _why_not(self, move: Move, card: Card) -> str:
        """Return a message that says why `move` cannot play `card`, and what to type instead."""
        slot = move.slot
        if card.kind == WEAPON:
            return f"{card} is a weapon. w{slot} wields it."
        if card.kind == POTION:
            return f"{card} is a potion. h{slot} drinks it."
        ways = effects(card, self.hero, self.rules)
        deeds = {"f": "fights it bare-handed", "w": f"strikes it with {self.weapon}"}
        instead = "; ".join(
            f"{verb}{slot} {deeds[verb]} for {self.health - health}"
            for verb, (health, *_) in ways.items()
        )
        if not move.verb:
            return f"There are two ways to face {card}: {instead}."
        if move.verb != "w":
            return f"{card} is a monster. {instead}."
        if not self.weapon:
            return f"You have no weapon to strike {card}. {instead}."
        return f"{self.weapon} last slew {self.slain[-1]}, so it cannot strike {card}. {instead}."


def by_room(moves: Iterable[Move]) -> Iterator[list[Move]]:
    """Yield a list of moves for each room, given the `moves` of a game in order."""
    room: list[Move] = []
    for move in moves:
        room.append(move)
        if move == FLEE or len(room) == ROOM_SIZE - 1:
            yield room
            room = []
    if room:
        yield room


# ---- Solve ---------------------------------------------------------------------------------------
# The solver and the hint both search a room at a time. The order of play within a room matters only
# through the hero that comes out of it.

Steps = tuple[tuple[str, Card | None], ...]  # each step is a verb and its card
FLIGHT: Steps = ((FLEE.verb, None),)


def unbeaten(heroes: Iterable[Hero]) -> list[Hero]:
    """Return `heroes` without any that another equals or beats in health, weapon and limit.

    This is the Pareto front. More of any of the three never hurts, so a search can drop the rest.
    """
    best: list[Hero] = []
    for hero in sorted(heroes, reverse=True):
        for _, weapon, limit, _ in best:
            if weapon >= hero[1] and limit >= hero[2]:
                break
        else:
            best.append(hero)
    return best


@lru_cache(maxsize=1 << 12)
def splits(cards: Cards) -> list[tuple[Card, Cards]]:
    """Return a pair for each of `cards`: that card, and a tuple of all the others."""
    return [(card, cards[:index] + cards[index + 1 :]) for index, card in enumerate(cards)]


@lru_cache(maxsize=1 << 14)
def survivors(cards: Cards, hero: Hero, rules: Rules) -> list[Hero]:
    """Return the best heroes that `hero` can become by playing all of `cards` without dying.

    Every order and every way of playing the cards is tried. The heroes are ready for the next room,
    so "drank a potion" is reset.
    """
    if not cards:
        return [(hero[0], hero[1], hero[2], False)]
    found: list[Hero] = []
    for card, rest in splits(cards):
        for after in effects(card, hero, rules).values():
            if after[0] > 0:
                # The last card is handled here, without a recursive call, for speed.
                found += survivors(rest, after, rules) if rest else [(*after[:3], False)]
    return unbeaten(found) if len(found) > 1 else found


def steps_to(survivor: Hero, cards: Cards, hero: Hero, rules: Rules) -> Steps:
    """Return steps that play all of `cards` and turn `hero` into `survivor`.

    The searches do not record their steps, which makes them faster. This finds the steps
    afterwards.
    """
    for card, rest in splits(cards):
        for verb, after in effects(card, hero, rules).items():
            if after[0] > 0 and survivor in survivors(rest, after, rules):
                return ((verb, card), *steps_to(survivor, rest, after, rules))
    return ()


def moves_of(steps: Steps, game: Game) -> list[Move]:
    """Return `steps` as moves with slot numbers, by playing them from the position `game`."""
    moves = []
    for verb, card in steps:
        moves.append(Move(verb, game.room.index(card) + 1) if card else FLEE)
        game = game.play(moves[-1])
    return moves


# One room that the solver played: (fled a room first, cards played, hero before, hero after).
Stage = tuple[bool, Cards, Hero, Hero]


def steps_along(stages: Iterable[Stage], rules: Rules) -> Steps:
    """Return the steps that play all of `stages`, a room at a time, with any flights."""
    steps: Steps = ()
    for fled, played, hero, survivor in stages:
        steps += FLIGHT if fled else ()
        steps += steps_to(survivor, played, hero, rules)
    return steps


class Branch(NamedTuple):
    """A position in the solver's search, with the stages that led to it."""

    room: Cards
    dungeon: Cards
    hero: Hero
    stages: tuple[Stage, ...]


BEAM_WIDTHS = (3, 12, 48, 192, 768, 3072, 12288)
SOLVE_SECONDS = 60.0
# For `heuristic`: what each card still to come is worth, in health.
WORTH = {
    card: {MONSTER: -0.0442 * card.value, WEAPON: 0.1416 * card.value, POTION: 0.755}[card.kind]
    * card.value
    for card in DECK.values()
}
# For `heuristic`: the weapon in hand is worth this much health, times its value, times its limit.
KEENNESS = 0.11


def heuristic(branch: Branch) -> float:
    """Return a rough score for `branch`, in health, so that the solver tries good ones first."""
    room, dungeon, (health, weapon, limit, _), _ = branch
    return health + sum([WORTH[card] for card in room + dungeon]) + KEENNESS * weapon * (limit - 2)


def has_hope(cards: Cards, hero: Hero, rules: Rules) -> bool:
    """Return False if `hero` is sure to die on `cards`, and True if a win may be possible.

    It assumes that every potion heals in full and every monster meets the best weapon. That can
    only be too hopeful, so a search that prunes on False never misses a win.
    """
    health, weapon, limit, _ = hero
    fresh = sorted([0, 0, *(card.value for card in cards if card.kind == WEAPON)], reverse=True)
    with_held = sorted([weapon, *fresh], reverse=True)
    met = set()
    for card in cards:
        value = card.value
        if card.kind == POTION:
            health += value
        elif card.kind == MONSTER:
            # Under the strict rules one weapon cannot strike two monsters of the same value, so the
            # second of them gets the second-best weapon.
            is_twin = rules.blunting > 0 and value in met
            able = with_held if value <= limit else fresh
            health -= max(value - able[1 if is_twin else 0], 0)
            met.add(value)
    return health > 0


def next_rooms(beam: list[Branch], start: Game, deadline: float) -> list[Branch]:
    """Return the positions one room further on from those in `beam`, with or without a flight.

    `start` is the game being solved. Raise TimeoutError once `deadline` has passed.
    """
    reached: dict[Cards, dict[Hero, tuple[Stage, ...]]] = {}
    for room, dungeon, hero, stages in beam:
        if not time.monotonic() < deadline:
            raise TimeoutError("The search ran out of time.")
        faced = [(room, dungeon, False)]
        if dungeon and (stages or start.can_flee):
            cards = after_flight(dungeon, room, start.seed)
            faced.append((cards[:ROOM_SIZE], cards[ROOM_SIZE:], True))
        for room, dungeon, fled in faced:
            ways = [((kept, *dungeon), played) for kept, played in splits(room)]
            if not dungeon:  # no card stays in the last room
                ways = [((), room)]
            for to_come, played in ways:
                heroes = reached.setdefault(to_come, {})
                for survivor in survivors(played, hero, start.rules):
                    heroes[survivor] = (*stages, (fled, played, hero, survivor))
    return [
        Branch(cards[:ROOM_SIZE], cards[ROOM_SIZE:], hero, heroes[hero])
        for cards, heroes in reached.items()
        for hero in unbeaten(heroes)
    ]


def solve(game: Game, limit: float = SOLVE_SECONDS) -> list[Move] | None:
    """Return moves that win `game`, or None if it cannot be won. This looks at the hidden cards.

    Raise TimeoutError after `limit` seconds.

    This is a beam search, and a narrow beam finds most wins at once. At a dead end it starts again
    with a wider beam. The widest beam backtracks instead, which bounds the memory.
    """
    if game.over:
        return [] if game.won else None
    deadline = time.monotonic() + limit
    for width in BEAM_WIDTHS:
        beams = [[Branch(game.face_up, game.dungeon, game.hero, ())]]
        while beams:
            branches = next_rooms(beams.pop(), game, deadline)
            if width != BEAM_WIDTHS[0]:  # pruning does not pay in the narrowest beam
                branches = [b for b in branches if has_hope(b.room + b.dungeon, b.hero, game.rules)]
            branches.sort(key=heuristic, reverse=True)
            if branches and not branches[0].room:
                return moves_of(steps_along(branches[0].stages, game.rules), game)
            if not branches and width != BEAM_WIDTHS[-1]:
                break
            beams += [branches[at : at + width] for at in reversed(range(0, len(branches), width))]
        if not beams:  # nothing was left untried, so there is no win
            break
    return None


# ---- Network -------------------------------------------------------------------------------------
# A small neural network estimates the chance of winning from an outlook. It is given:
#
#     hero_inputs    the health, the weapon and its limit, the rooms to go, and the rules
#     kept_inputs    how the card that stays suits the hero
#     each card      that is still to come, weighted by the `nearness` of its pile
#     pile_inputs    how the cards of a small pile help or waste each other
#     cover_inputs   the damage that the weapon in hand would prevent in each pile
#
# Each input has a named row in WEIGHTS, at the foot of this file, which .ci/fit.py trains.

Piles = tuple[Cards, ...]  # the cards to come, first pile first; each is sorted to hide its order
Outlook = tuple[Hero, Piles, bool]  # (hero, piles, whether the next room may be fled)
Inputs = dict[str, float]  # each input's value, scaled to about 1, by the name of its row


def estimate(outlook: Outlook, rules: Rules) -> float:
    """Return the neural network's estimate of the chance of winning from `outlook`.

    The first layer is the sum of each input times its row of weights. Two more layers turn that sum
    into the log-odds of a win.
    """
    hero, piles, may_flee = outlook
    _, weapon, limit, _ = hero
    to_come = sum(map(len, piles))
    top, under = piles[0], piles[1:]
    total = cached_row_sum(hero_inputs, hero, to_come, may_flee, rules)
    total += pile_sum(top, 0, to_come, weapon, limit)
    total += piles_sum(under, len(top), to_come, weapon, limit)
    if may_flee:  # then the last room was played, and its kept card is the top pile
        total += cached_row_sum(kept_inputs, top[0], hero)
    _, _, first, second = network()
    return logistic(apply_layer(second, apply_layer(first, total)) / SCALE**2)


def logistic(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def hero_inputs(hero: Hero, to_come: int, may_flee: bool, rules: Rules) -> Inputs:
    """Return the network's inputs that describe `hero`, the rules and how far the game has got.

    `to_come` is the number of cards left to play.
    """
    health, weapon, limit, _ = hero
    return {
        "health": health / 5 - 2,
        "log health": math.log(health) - 2,
        f"health {health}": 1,
        f"weapon {weapon}": 1,
        f"limit {limit}": 1,
        "weapon times limit": weapon * limit / 40,
        f"rooms to go {to_come // 3}": 1,
        "cannot flee": not may_flee,
        "strikes equals": not rules.blunting,
    }


def kept_inputs(kept: Card, hero: Hero) -> Inputs:
    """Return the network's inputs that say how well `kept`, the card that stays, suits `hero`."""
    health, weapon, limit, _ = hero
    if kept.kind == POTION:
        return {"kept potion spills": max(health + kept.value - FULL_HEALTH, 0) / 4}
    if kept.kind == WEAPON:
        edge = weapon * limit / ACE
        return {"kept weapon ousts": edge / 4, "kept weapon gains": max(kept.value - edge, 0) / 4}
    if kept.value > limit:
        return {"kept monster is bare": kept.value / 8}
    return {"kept monster blunts": weapon * (limit - kept.value + 1) / 40}


def pile_inputs(pile: Cards) -> Inputs:
    """Return the network's inputs for how the cards of `pile` help or waste each other.

    Only a pile of two to four cards has any, because its cards are likely to share a room.
    """
    if not 1 < len(pile) <= ROOM_SIZE:
        return {}
    weapons = of_kind(WEAPON, pile)  # sorted, as the pile is, so the best is last
    return {
        "spare weapons": total_value(weapons[:-1]) / 8,
        "spare potions": total_value(of_kind(POTION, pile)[:-1]) / 8,
        "own cover": damage_spared(pile, total_value(weapons[-1:]), ACE) / 16,
    }


def damage_spared(pile: Cards, weapon: int, limit: int) -> int:
    """Return the damage that `weapon` would prevent on the monsters of `pile` up to `limit`.

    This pretends that the weapon is never blunted.
    """
    spared = 0
    for card in pile:  # this loop is hot, so it avoids calling min
        if card.kind == MONSTER and card.value <= limit:
            spared += card.value if card.value < weapon else weapon
    return spared


def cover_inputs(spared: int, above: int, size: int, to_come: int) -> Inputs:
    """Return the network's inputs for `spared`, the damage that the weapon prevents in one pile.

    The pile has `size` cards, and lies under `above` of the `to_come` cards left to play.
    """
    near = nearness(above, size, to_come)
    return {
        "cover": spared / to_come / 2,
        "cover soon": spared * near["soon"] / 12,
        "cover next": spared * near["next"] / 5,
    }


@lru_cache(maxsize=1 << 12)
def nearness(above: int, size: int, to_come: int) -> Inputs:
    """Return four weights that tell the network when the cards of a pile will be drawn.

    The pile has `size` cards, and lies under `above` of the `to_come` cards left to play. "soon"
    and "next" shrink with its distance from the top of the dungeon, and "last" with its distance
    from the bottom. "to come" is constant. Each card is fed to the network once for each weight.
    """

    def fading(rate: float, distance: int) -> float:
        return math.fsum(rate ** (distance + place) for place in range(size)) / size

    return {
        "to come": 0.5,
        "soon": fading(0.9, above),
        "next": fading(0.62, above),
        "last": fading(0.85, to_come - above - size),
    }


# For speed, each row of weights is packed into one long integer, so that a single `+` adds two
# whole rows. Integer arithmetic also gives the same result on every machine.

WEIGHT_BYTES = 4  # the size of each weight in a packed row
SCALE = 1000  # all values are fixed-point integers, in thousandths


class Network(NamedTuple):
    """The network's weights. Each row is packed into one integer."""

    rows: dict[str, int]
    cards: dict[str, dict[Card, int]]  # each card's row, for each weight of `nearness`
    first: list[int]  # the weights from the first hidden layer to the second, a row for each unit
    second: list[int]  # the weights from the second hidden layer to the output


@lru_cache(maxsize=1)
def network() -> Network:
    """Return the network, parsed from the text in WEIGHTS the first time that it is needed."""
    rows = {}
    for line in WEIGHTS.splitlines():
        name, weights = line.split(":")
        numbered = enumerate(map(int, weights.split()))
        rows[name] = sum(weight << 8 * WEIGHT_BYTES * index for index, weight in numbered)
    cards = {
        sense: {card: rows[f"{card.kind} {card.value} {sense}"] for card in DECK.values()}
        for sense in nearness(0, 1, 1)
    }
    first = [rows[name] for name in rows if name.startswith("first unit")]
    second = [rows[name] for name in rows if name.startswith("second unit")]
    return Network(rows, cards, first, second)


def apply_layer(layer: list[int], total: int) -> int:
    """Apply ReLU to the values packed in `total`, and multiply them by the weights in `layer`.

    The result is the next layer's values, packed in the same way.
    """
    import struct

    packed = total.to_bytes(WEIGHT_BYTES * len(layer), "little", signed=True)
    next_total = 0
    for unit, row in zip(struct.unpack(f"<{len(layer)}i", packed), layer, strict=True):
        if unit > 0:
            next_total += unit // SCALE * row
    return next_total


def row_sum(inputs: Inputs) -> int:
    """Return the sum of each of `inputs` times its row of weights, as one packed integer."""
    rows = network().rows
    return sum([round(SCALE * amount) * rows[name] for name, amount in inputs.items() if amount])


@lru_cache(maxsize=1 << 13)
def cached_row_sum(inputs: Callable[..., Inputs], *facts: object) -> int:
    """Return `row_sum(inputs(*facts))`, cached because a search asks for the same ones often."""
    return row_sum(inputs(*facts))


@lru_cache(maxsize=1 << 12)
def cards_sum(pile: Cards, above: int, to_come: int) -> int:
    """Return what the cards of `pile` add to the network's first layer, whatever the hero.

    The pile lies under `above` of the `to_come` cards left to play.
    """
    total, together = 0, pile_inputs(pile).items()
    for sense, near in nearness(above, len(pile), to_come).items():
        total += round(SCALE * near) * sum(map(network().cards[sense].__getitem__, pile))
        total += row_sum({f"{name} {sense}": near * amount for name, amount in together if amount})
    return total


@lru_cache(maxsize=1 << 13)
def pile_sum(pile: Cards, above: int, to_come: int, weapon: int, limit: int) -> int:
    """Return what `pile` adds to the network's first layer, given the `weapon` and `limit`."""
    spared = cached_row_sum(
        cover_inputs, damage_spared(pile, weapon, limit), above, len(pile), to_come
    )
    return cards_sum(pile, above, to_come) + spared


@lru_cache(maxsize=1 << 12)
def piles_sum(piles: Piles, above: int, to_come: int, weapon: int, limit: int) -> int:
    """Return what all of `piles` add to the network's first layer.

    It recurses so that the lower piles' sum is cached. Most outlooks differ only in the top pile.
    """
    if not piles:
        return 0
    under = piles_sum(piles[1:], above + len(piles[0]), to_come, weapon, limit)
    return pile_sum(piles[0], above, to_come, weapon, limit) + under


# ---- Hint ----------------------------------------------------------------------------------------
# The hint cannot cheat: its search is given sorted piles, and never the seed or the dungeon's
# order. It has three ways to judge an outlook. Each is slower and more accurate than the one
# before:
#
#     glance       asks the network, and deals no room
#     look_ahead   tries rooms that may come next, and glances at where they lead
#     work_out     tries every draw to the end, which is exact but affordable only in the endgame
#
# `prospect` picks among them, and gives the chance that the player is told.

SAMPLES = 40  # the most rooms tried for one draw
EFFORT = 2048  # about how many rooms are played out to judge one choice
LEAST_EFFORT = 2  # with less effort than this left, the search stops at a glance
CHOICES, LATER_CHOICES = 5, 3  # how many choices are searched, in this room and in later ones
# A choice that is this far behind the best at a glance is seldom the best after a search.
BEHIND, FAR_BEHIND = 0.05, 0.25
ALL_BUT_SURE = 0.99  # after finding a choice this good, the search tries no other
FEW = 3  # how many plans, weapons or habits a screen lists
MOST_NEXT_CARDS = 8  # the screen shows the next cards once there are this many or fewer
SLIM = 1e-6  # how near to 0 or 1 a chance may come without a proof
ENDGAME = 7  # with this many cards in the dungeon or fewer, the hint is exact
# An exact chance is an integer out of SURE, so that equal chances compare equal. An endgame has up
# to six draws to come, and the number of ways to make each draw divides 420.
SURE = 420**6


def is_last_room(piles: Piles) -> bool:
    return sum(map(len, piles)) <= ROOM_SIZE


@lru_cache(maxsize=1 << 14)
def glance(outlook: Outlook, rules: Rules) -> float:
    """Return the network's estimate of the chance of winning from `outlook`.

    If only the last room is left, return the exact chance instead.
    """
    if is_last_room(outlook[1]):
        return work_out(outlook, rules)[0] / SURE
    return estimate(outlook, rules)


def choices(room: Cards, outlook: Outlook, rules: Rules) -> list[Outlook]:
    """Return the outlook after each sensible way to finish `room` alive, a legal flight included.

    `outlook` gives the hero on entering the room, and the piles that lie under the room.
    """
    hero, piles, may_flee = outlook
    found = [
        (survivor, ((kept,), *piles), True)
        for kept, played in splits(room)
        for survivor in survivors(played, hero, rules)
    ]
    if may_flee:
        found.append((hero, (*piles, in_order(room)), False))
    return found


@lru_cache(maxsize=1 << 8)
def draws(pile: Cards, count: int, most: int) -> list[tuple[Cards, Cards]]:
    """Return the ways to draw `count` cards from `pile`, each as a pair: cards drawn, cards left.

    If there are more than `most` ways, return a sample of that many, the same every time.
    """
    if math.comb(len(pile), count) <= most:
        samples = list(combinations(pile, count))
    else:
        samples = []
        while len(samples) < most:  # dealing whole shuffles makes each card appear equally often
            cards = shuffled(pile, f"{len(samples)} {names(pile)}")
            samples += [
                in_order(cards[at - count : at]) for at in range(count, len(pile) + 1, count)
            ]
    return [(drawn, tuple(card for card in pile if card not in drawn)) for drawn in samples[:most]]


def next_choices(outlook: Outlook, rules: Rules, most: int) -> list[list[Outlook]]:
    """Return a list of choices for each room that may be dealt next from `outlook`.

    The rooms are equally likely. If there are more than `most`, a sample is used. An empty list of
    choices means that the room is sure to kill.
    """
    hero, piles, may_flee = outlook
    certain: Cards = ()
    while len(certain) + len(piles[0]) <= ROOM_SIZE:
        certain, piles = certain + piles[0], piles[1:]
    return [
        choices(certain + drawn, (hero, (left, *piles[1:]), may_flee), rules)
        for drawn, left in draws(piles[0], ROOM_SIZE - len(certain), most)
    ]


@lru_cache(maxsize=1 << 12)
def look_ahead(outlook: Outlook, rules: Rules, effort: int) -> float:
    """Return the chance of winning from `outlook`, by an expectimax search of the next rooms.

    It averages the chance of the best choice over the rooms that may be dealt. `effort` is about
    how many rooms it may try. If there are few possible rooms, the effort left over searches
    deeper.

    The result is exactly 0 only if nothing was left untried, so 0 is a proof.
    """
    if is_last_room(outlook[1]):
        return glance(outlook, rules)
    most = min(effort, SAMPLES)
    rooms = next_choices(outlook, rules, most)
    effort_left = effort // len(rooms) // LATER_CHOICES
    total = 0.0
    for options in filter(None, rooms):
        if effort_left >= LEAST_EFFORT and len(rooms) < SAMPLES:
            total += best_ahead(options, rules, effort_left)
        else:
            total += max([glance(option, rules) for option in options])
    chance = total / len(rooms)
    is_sample = len(rooms) == most
    return max(chance, SLIM) if is_sample else chance


def best_ahead(options: list[Outlook], rules: Rules, effort: int) -> float:
    """Return the highest chance that `look_ahead` finds among `options`, the choices of one room.

    It tries them from the best at a glance, and stops when the rest are unlikely to matter. If it
    stops early the result is above 0, since a loss has not been proved.
    """
    best, likely = 0.0, likeliest(options, rules)
    least = glance(likely[0], rules) - FAR_BEHIND
    for rank, option in enumerate(likely):
        if rank == LATER_CHOICES or best > ALL_BUT_SURE or glance(option, rules) < least:
            return max(best, SLIM)
        best = max(best, look_ahead(option, rules, effort))
    return best


def best_score(room: Cards, hero: Hero, rules: Rules) -> int:
    """Return the best score that `hero` can get by playing the last `room`, or 0 if it kills."""
    scores = (
        best_score(rest, after, rules) if rest else winning_score(after[0], card, rules)
        for card, rest in splits(room)
        for after in effects(card, hero, rules).values()
        if after[0] > 0
    )
    return max(scores, default=0)


@lru_cache(maxsize=1 << 15)
def work_out(outlook: Outlook, rules: Rules) -> tuple[int, int]:
    """Return the exact prospects of `outlook`, by trying every draw and every choice to the end.

    The result is a pair of integers: how many games out of SURE the best play wins, and the sum of
    their scores.
    """
    hero, piles, _ = outlook
    if is_last_room(piles):
        score = best_score(sum(piles, ()), hero, rules)
        return SURE if score else 0, SURE * score
    rooms = next_choices(outlook, rules, math.comb(ENDGAME, ROOM_SIZE))
    best = [max([(0, 0), *(work_out(option, rules) for option in options)]) for options in rooms]
    wins, scores = map(sum, zip(*best, strict=True))
    return wins // len(rooms), scores // len(rooms)


def likeliest(options: Iterable[Outlook], rules: Rules) -> list[Outlook]:
    """Return `options` sorted by their chance at a glance, the best first."""
    return sorted(options, key=lambda option: glance(option, rules), reverse=True)


def clamped(chance: float) -> float:
    """Return `chance` moved just clear of 0 and 1, which are kept for what has been proved.

    It is also rounded, so that floating-point noise never decides between two plays.
    """
    return round(min(max(chance, SLIM), 1 - SLIM), 9)


def odds_inputs(dungeon: int, raw_chance: float) -> Inputs:
    """Return the features of the logistic regression that calibrates the search's chances.

    `raw_chance` is what `look_ahead` found, and `dungeon` is the number of cards in the dungeon.
    The regression's coefficients are in ODDS.
    """
    log_odds = math.log(raw_chance / (1 - raw_chance))
    share_to_go = (dungeon - ROOM_SIZE) / len(DECK)
    return {
        "log-odds": log_odds,
        "log-odds times share to go": share_to_go * log_odds,
        "share to go": share_to_go,
        "share to go squared": share_to_go * share_to_go,
    }


@lru_cache(maxsize=1 << 8)
def prospect(outlook: Outlook, rules: Rules, dungeon: int) -> tuple[float, float]:
    """Return the chance of winning from `outlook`, and the average score of those wins.

    `dungeon` is the number of cards in the dungeon. With ENDGAME or fewer, both figures are exact.
    With more, the chance is a calibrated estimate, and the score is given as 0 for "not known".
    """
    if dungeon <= ENDGAME:
        wins, scores = work_out(outlook, rules)
        return wins / SURE, scores / (wins or 1)
    hero, piles, _ = outlook
    raw_chance = look_ahead(outlook, rules, EFFORT) if has_hope(sum(piles, ()), hero, rules) else 0
    if not raw_chance:
        return 0.0, 0
    inputs = odds_inputs(dungeon, clamped(raw_chance))
    return clamped(logistic(math.fsum(ODDS[name] * inputs[name] for name in inputs))), 0


def piles_of(game: Game) -> Piles:
    """Return the dungeon as the player knows it: the unseen cards, and then each flight."""
    return tuple(filter(None, (game.unseen, *game.fled)))


def next_piles(piles: Piles, count: int = ROOM_SIZE) -> Piles:
    """Return the top `piles` from which the next `count` cards must come.

    If those piles hold too many cards for a player to plan for, return no piles.
    """
    top: Piles = ()
    for pile in piles:
        if sum(map(len, top)) < count:
            top += (pile,)
    return top if sum(map(len, top)) <= MOST_NEXT_CARDS else ()


def choices_in(game: Game) -> list[Outlook]:
    """Return the outlook after each sensible way to finish the room of `game` alive."""
    return choices(game.face_up, (game.hero, piles_of(game), game.can_flee), game.rules)


def moves_for(option: Outlook, game: Game) -> list[Move]:
    """Return the moves that finish the room of `game` and lead to the outlook `option`."""
    survivor, [[kept, *_], *_], is_faced = option
    if not is_faced:
        return [FLEE]
    played = tuple(card for card in game.face_up if card is not kept)
    return moves_of(steps_to(survivor, played, game.hero, game.rules), game)


def room_is_finished(game: Game, after: Game) -> bool:
    """Return whether the moves from `game` to `after` have finished the room of `game`."""
    return after.over or after.dungeon != game.dungeon


def ways_out(game: Game) -> Iterator[Game]:
    """Yield the game after each possible way to finish the room of `game`, fatal ones included.

    Those games show the next room, so a caller that must not see hidden cards must ignore it.
    """
    for after in map(game.play, game.legal_moves()):
        yield from [after] if room_is_finished(game, after) else ways_out(after)


def is_slip(game: Game, after: Game) -> bool:
    """Return whether the move from `game` to `after` kills, though the room could be survived."""
    return after.health <= 0 and any(end.health > 0 for end in ways_out(game))


class Play(NamedTuple):
    """Moves that finish the room of `game`, with the coach's estimate of where they lead."""

    game: Game
    moves: tuple[Move, ...]
    chance: float
    score: float  # the average score of the wins, or 0 if that is not known
    kept: Cards = ()  # one card, or a flight's four

    @property
    def after(self) -> Game:
        return self.game.play(*self.moves)


merit = attrgetter("chance", "score")  # the sort key for plays: higher is better


def outlook_after(game: Game, moves: Sequence[Move]) -> Outlook:
    """Return what the player knows once `moves` finish the room of `game`, before the draw."""
    kept, piles, hero = kept_after(game, moves), piles_of(game), game.play(*moves).hero
    return (hero, (*piles, kept), False) if FLEE in moves else (hero, (kept, *piles), True)


def kept_after(game: Game, moves: Sequence[Move]) -> Cards:
    """Return the cards of the room that `moves` leave unplayed: one, or all four for a flight."""
    played = {move.slot for move in moves}
    return in_order(card for slot, card in enumerate(game.room, 1) if card and slot not in played)


def judged(game: Game, moves: Iterable[Move]) -> Play:
    """Return the Play for `moves`, which finish the room of `game`, with its chance worked out."""
    moves = tuple(moves)
    after = game.play(*moves)
    if after.over:
        score = max(after.score or 0, 0)
        return Play(game, moves, float(after.won), score)
    chance, expected_score = prospect(outlook_after(game, moves), game.rules, len(game.dungeon))
    return Play(game, moves, chance, expected_score, kept_after(game, moves))


T = TypeVar("T")


def first_of_each(items: Iterable[T], key: Callable[[T], object]) -> list[T]:
    """Return `items` in order, leaving out any whose `key` has been seen before."""
    firsts: dict[object, T] = {}
    for item in items:
        firsts.setdefault(key(item), item)
    return list(firsts.values())


def choice_of(option: Outlook) -> tuple[Hero, str, int, bool]:
    """Return a key that is equal for choices which differ only in suit, as leaving KC or KS do."""
    hero, [[kept, *_], *_], is_faced = option
    return hero, kept.kind, kept.value, is_faced


def without_twins(options: Iterable[Outlook]) -> list[Outlook]:
    """Return `options` without those that differ from an earlier one only in a monster's suit."""
    return first_of_each(options, choice_of)


def is_same_choice(play: Play, other: Play) -> bool:
    """Return whether `play` and `other` leave the same hero and the same card, suits aside."""
    ours, theirs = (choice_of(outlook_after(each.game, each.moves)) for each in (play, other))
    return ours == theirs


def likely_plays(game: Game, options: list[Outlook]) -> list[Play]:
    """Return a judged Play for the few `options` that look best at a glance, and for the flight.

    Judging is slow, which is why the others are left out.
    """
    # In mid-room, judge every choice. There are few, and the hint given earlier in the room must be
    # among them. The endgame is also judged in full, to be exact.
    is_exhaustive = not all(game.room) or len(game.dungeon) <= ENDGAME
    likely = likeliest(without_twins(options), game.rules)
    # A glance is less accurate once the next cards are few, so allow a wider margin then.
    least = glance(likely[0], game.rules) - (FAR_BEHIND if next_piles(piles_of(game)) else BEHIND)
    plays: list[Play] = []
    for option in likely:
        most = CHOICES if glance(option, game.rules) >= least else FEW
        # Plays with no chance do not use up the quota, so a chance of 0 means that all were tried.
        hopeful = sum(play.chance > 0 for play in plays)
        _, _, is_faced = option
        if is_exhaustive or hopeful < most or not is_faced:
            plays.append(judged(game, moves_for(option, game)))
    return plays


def final_plays(game: Game) -> list[Play]:
    """Return a Play for each different ending, in a room where every play ends `game`.

    Wins come first, then the plays that get furthest, then the best scores.
    """

    def end_state(end: Game) -> tuple[bool, int, int | None]:
        return end.won, len(end.moves), end.score

    ends = first_of_each(sorted(ways_out(game), key=end_state, reverse=True), end_state)
    return [judged(game, end.moves[len(game.moves) :]) for end in ends]


def best_plays(game: Game) -> list[Play]:
    """Return the few best ways to finish the room of `game`, best first, and any legal flight."""
    if game.over:
        raise Refusal("This game is over, so there is no move to suggest. Type review instead.")
    options = choices_in(game) if game.dungeon else []
    plays = likely_plays(game, options) if options else final_plays(game)
    plays.sort(key=merit, reverse=True)
    return [play for rank, play in enumerate(plays) if rank < FEW or FLEE in play.moves]


def finished_well(game: Game, idea: Iterable[str]) -> Play:
    """Return the best Play that begins with the moves in `idea`, which the player typed."""
    after = game
    for move in idea:
        # Check this before trying the move, whose refusal could name a card of the next room.
        if room_is_finished(game, after):
            raise Refusal(f"The room ends before {quoted(move)}, and why looks no further.")
        try:
            after = after.play(move)
        except IllegalMove as refusal:
            so_far = names(after.moves[len(game.moves) :])
            raise IllegalMove(f"After {so_far}: {refusal}" if so_far else refusal) from None
    begun = after.moves[len(game.moves) :]
    rest = () if room_is_finished(game, after) else best_plays(after)[0].moves
    return judged(game, begun + rest)


class Hint(NamedTuple):
    move: Move
    chance: float  # the chance of winning, for play as good as the hint's own
    plan: tuple[Move, ...]  # the moves that finish the room, starting with `move`


def plans(game: Game) -> list[Hint]:
    """Return the few best plans for the room of `game`, best first.

    Raise ValueError if the game is over.
    """
    return [Hint(play.moves[0], play.chance, play.moves) for play in best_plays(game)]


def hint(game: Game) -> Hint:
    """Return the coach's best move for `game`, using only what the player can know."""
    return plans(game)[0]


# ---- Outcomes ------------------------------------------------------------------------------------
# What a play does with each card, as far as the player can see.

GOOD_WEAPON = 5  # a weapon below this value is not worth saving
MUCH = 3  # a difference in weapons, or in damage, that is big enough to mention


def is_good(weapon: Card | None) -> bool:
    """Return whether `weapon` is strong enough to be worth saving."""
    return weapon is not None and weapon.value >= GOOD_WEAPON


def blow(monster: Card, weapon: Card | None, rules: Rules) -> int:
    """Return the damage that `monster` does if struck with `weapon`, or bare-handed for None."""
    hero = FULL_HEALTH, weapon.value if weapon else 0, ACE, False
    health, *_ = effects(monster, hero, rules)["w" if weapon else "f"]
    return FULL_HEALTH - health


class Deed(NamedTuple):
    """What a play does with one card."""

    verb: str
    change: int  # in health
    weapon: Card | None  # the weapon in hand just before the card was played
    limit: int
    is_unused: bool  # whether that weapon had slain nothing
    drank: bool


class Outcome(NamedTuple):
    """A play as the player can see it.

    Reasons are built only from outcomes, so they cannot give away a hidden card.
    """

    deeds: dict[Card, Deed]  # in the order of play; a flight has none
    kept: Cards
    health: int
    weapon: Card | None
    limit: int
    piles: Piles  # the dungeon, as the player knows it
    rules: Rules

    @property
    def has_fled(self) -> bool:
        return not self.deeds

    @property
    def left_over(self) -> Cards:
        """Return a tuple of the card that stays for the next room. It is empty after a flight."""
        return () if self.has_fled else self.kept

    @property
    def next_cards(self) -> Cards:
        """Return the cards that the next room may be drawn from, or () if there are too many."""
        return in_order(sum(next_piles(self.piles, ROOM_SIZE - len(self.left_over)), ()))

    def to_come(self, kind: str) -> Cards:
        """Return the cards of `kind` that are still in the dungeon."""
        return of_kind(kind, sum(self.piles, ()))

    def played(self, kind: str) -> dict[Card, Deed]:
        """Return the cards of `kind` that this play played, each with its deed."""
        return {card: deed for card, deed in self.deeds.items() if card.kind == kind}

    @property
    def changes(self) -> dict[Card, int]:
        """Return a dict from each card played to the change in health that it made."""
        return {card: deed.change for card, deed in self.deeds.items()}

    @property
    def spilt(self) -> dict[Card, int]:
        """Return a dict from each potion played to the amount of its healing that was wasted."""
        return {potion: potion.value - deed.change for potion, deed in self.played(POTION).items()}

    def struck_with(self, weapon: Card | None) -> Cards:
        """Return the monsters that this play struck with `weapon`, in order."""
        monsters = self.played(MONSTER).items()
        return tuple(card for card, deed in monsters if deed.verb == "w" and deed.weapon is weapon)

    def first_limit(self, weapon: Card) -> int:
        """Return the limit that `weapon` had before any strike of this room blunted it."""
        return max(deed.limit for deed in self.deeds.values() if deed.weapon is weapon)

    def weapon_for(self, monster: Card) -> Card | None:
        """Return the weapon that this play uses on `monster`, or None for bare hands.

        If the play leaves the monster for later, return the best weapon then at hand that can
        strike it.
        """
        if deed := self.deeds.get(monster):
            return deed.weapon if deed.verb == "w" else None
        held = [self.weapon] if self.weapon and monster.value <= self.limit else []
        return max([*held, *of_kind(WEAPON, self.left_over)], key=attrgetter("value"), default=None)

    def damage_from(self, monster: Card) -> int:
        """Return what `monster` costs in this play or, if it is left, would cost next room."""
        return blow(monster, self.weapon_for(monster), self.rules)

    def near_weapons_for(self, monster: Card) -> Cards:
        """Return the weapons among the next cards that would make `monster` cost less.

        They are sorted, the best last. There are none if this play has already met the monster.
        """
        near = () if monster in self.deeds else of_kind(WEAPON, sum(next_piles(self.piles), ()))
        damage = self.damage_from(monster)
        return in_order(weapon for weapon in near if blow(monster, weapon, self.rules) < damage)

    def least_damage_from(self, monster: Card) -> int:
        """Return what `monster` would cost if the best weapon among the next cards came in time."""
        near = self.near_weapons_for(monster)
        best = near[-1] if near else self.weapon_for(monster)
        return blow(monster, best, self.rules)

    def better_weapons_for(self, monster: Card, instead: Outcome) -> Cards:
        """Return the good weapons in the dungeon that are worth putting off `monster` for.

        Each is much stronger than any weapon that this play has at hand. `instead` is the play that
        puts the monster off. Unless that is a flight, the monster comes back soon, so only the top
        pile is searched.
        """
        held = [deed.weapon for deed in self.deeds.values() if monster.value <= deed.limit]
        at_hand = [*filter(None, held), *of_kind(WEAPON, [*self.deeds, *self.kept])]
        enough = max((weapon.value for weapon in at_hand), default=0) + MUCH
        if monster.value < enough:
            return ()
        weapons = of_kind(WEAPON, sum(self.piles if instead.has_fled else self.piles[:1], ()))
        return in_order(card for card in filter(is_good, weapons) if card.value >= enough)


def outcome_of(play: Play) -> Outcome:
    """Return the Outcome of `play`, by replaying its moves one at a time."""
    deeds = {}
    game = play.game
    for move in play.moves:
        before, game = game, game.play(move)
        if game.last_played and move != FLEE:
            change = game.health - before.health
            deeds[game.last_played] = Deed(
                move.verb, change, before.weapon, before.limit, not before.slain, before.drank
            )
    piles = piles_of(play.game)
    return Outcome(deeds, play.kept, game.health, game.weapon, game.limit, piles, game.rules)


def in_reach(cards: Cards, limit: int) -> Cards:
    """Return the monsters among `cards` that a weapon with this `limit` can strike."""
    return tuple(card for card in of_kind(MONSTER, cards) if card.value <= limit)


# ---- Lessons -------------------------------------------------------------------------------------
# A lesson compares two plays of one room, `worse` and `better`. It estimates, card by card, how
# much more health the worse play loses. These prices only choose which lesson to tell, and are not
# shown.

STRIKES = 2.5  # about how often a weapon strikes before another replaces it
LATER = 0.9  # damage that is saved later counts for this share of damage saved now
BIG_BLOW = 7  # less damage than this is not worth putting off, unless it kills
LOW_HEALTH = 7
LEAST_LEAD = 2  # a smaller lead in health than this is not given as a reason
DANGER_SAMPLES = 200

Prices = dict[Card, float]  # in health; negative where the worse play pays less for a card


def costliest_cards(prices: Prices) -> Cards:
    """Return the cards whose price in `prices` is above zero, the highest price first."""
    dearer = [card for card in prices if prices[card] > 0]
    return tuple(sorted(dearer, key=prices.__getitem__, reverse=True))


class Lesson(NamedTuple):
    """One way in which a play is worse than another, with what each card adds to the loss."""

    prices: Prices
    victims: Cards = ()  # in a lesson about a weapon, the monsters that cost more as a result

    @property
    def cards(self) -> Cards:
        return costliest_cards(self.prices)

    @property
    def price(self) -> float:
        return math.fsum(self.prices.values())


NO_LESSON = Lesson({})


def use_of_weapon(weapon: Card, limit: int, outcome: Outcome) -> float:
    """Estimate the damage that `weapon`, with this `limit`, will still prevent after `outcome`.

    That is what it saves on the monster that stays, plus a few strikes at an average monster to
    come.
    """

    def spared(monsters: Cards) -> int:
        return sum(min(monster.value, weapon.value) for monster in in_reach(monsters, limit))

    monsters = outcome.to_come(MONSTER)
    return spared(outcome.left_over) + STRIKES * spared(monsters) / (len(monsters) + 1)


def use_waiting(outcome: Outcome) -> float:
    """Estimate the damage that the card which stays will prevent, if it is a weapon, or else 0.

    With such a weapon waiting, it costs less to blunt the one in hand.
    """
    return sum(use_of_weapon(weapon, ACE, outcome) for weapon in of_kind(WEAPON, outcome.left_over))


def beyond(waste: Callable[[Outcome], Prices], worse: Outcome, better: Outcome) -> Prices:
    """Return, for each card, `waste(worse)` minus `waste(better)`."""
    ours, theirs = waste(worse), waste(better)
    return {card: ours.get(card, 0) - theirs.get(card, 0) for card in ours | theirs}


def is_unbearable(monster: Card, outcome: Outcome) -> bool:
    """Return whether `monster` would kill after `outcome`, even if the next cards arm the hero."""
    return outcome.least_damage_from(monster) >= outcome.health


def extra_damage(cards: Iterable[Card], worse: Outcome, better: Outcome) -> Prices:
    """Return how much more each monster among `cards` costs under `worse` than under `better`.

    If `better` leaves a monster that would still kill the hero, it gets no credit for that monster.
    """
    prices: Prices = {}
    for monster in of_kind(MONSTER, cards):
        extra = worse.least_damage_from(monster) - better.least_damage_from(monster)
        is_no_gain = monster not in better.deeds and is_unbearable(monster, better)
        prices[monster] = min(extra, 0) if is_no_gain else extra
    return prices


def healing_spilt(worse: Outcome, better: Outcome) -> Lesson:
    """Return the lesson of wasted healing: how much more of each potion `worse` wastes."""
    return Lesson(beyond(attrgetter("spilt"), worse, better))


def is_big_blow(monster: Card, outcome: Outcome) -> bool:
    return outcome.least_damage_from(monster) >= BIG_BLOW


def hurts(damage: float, outcome: Outcome) -> bool:
    """Return whether `damage` is worth putting off: it is large, or would kill after `outcome`."""
    return damage >= min(BIG_BLOW, outcome.health)


def hope_for(monster: Card, stay: Outcome, better: Outcome) -> float:
    """Estimate the damage saved by putting off `monster` until a stronger weapon comes.

    `stay` is the play that meets the monster now, and `better` is the play that puts it off.
    """
    spared = monster.value - stay.damage_from(monster)
    weapons = stay.better_weapons_for(monster, better)
    gains = [min(weapon.value, monster.value) - spared for weapon in weapons]
    return sum(gains) / (len(gains) + 1)  # the +1 discounts the hope when few such weapons are left


def damage_unspared(worse: Outcome, better: Outcome) -> Lesson:
    """Return the lesson of bare hands: damage that `worse` takes and `better` avoids.

    `better` may avoid it by using a weapon now, or by putting the monster off until a weapon comes.
    """
    # A flight saves no damage for certain, so start each monster at 0. Only the hope of a better
    # weapon, added below, can raise its price.
    if better.has_fled:
        # A monster that stays beyond a blunted weapon's reach belongs to the lesson of blunting.
        left_over = () if stranded(worse, better) else worse.left_over
        sure = [card for card in of_kind(MONSTER, left_over) if not worse.near_weapons_for(card)]
        big = [card for card in sure if is_big_blow(card, worse)]
        prices = dict.fromkeys([*worse.played(MONSTER), *big], 0.0)
    else:
        prices = extra_damage(worse.deeds, worse, better)
    put_off = [monster for monster in prices if monster in better.kept]
    if hurts(sum(map(worse.damage_from, put_off)), worse):
        for monster in put_off:
            prices[monster] = max(prices[monster], hope_for(monster, worse, better))
    # `worse` may put off a different monster and gain by that, so subtract its gain.
    instead = extra_damage(set(worse.left_over) & set(better.deeds), worse, better)
    offset = min([0, *instead.values()])
    return Lesson(prices | {monster: LATER * (prices[monster] + offset) for monster in put_off})


def use_blunted(outcome: Outcome) -> Prices:
    """Estimate the future use that the weapon in hand lost by being blunted in `outcome`.

    Return a dict that charges this loss to the monster struck last. It is empty if none was struck.
    """
    weapon, struck = outcome.weapon, outcome.struck_with(outcome.weapon)
    if not (weapon and struck):
        return {}
    waiting = use_waiting(outcome)
    before = max(use_of_weapon(weapon, outcome.first_limit(weapon), outcome), waiting)
    after = max(use_of_weapon(weapon, outcome.limit, outcome), waiting)
    # Credit for the strike, which was not all loss.
    earned = min(struck[-1].value, weapon.value) / 2
    return {struck[-1]: max(before - after - earned, 0)}


def put_beyond_reach(cards: Cards, worse: Outcome, better: Outcome) -> Cards:
    """Return the monsters among `cards` that only `better` can still strike with a good weapon."""
    too_big = [
        card for card in cards if card.value > worse.limit and is_good(better.weapon_for(card))
    ]
    return costliest_cards(extra_damage(too_big, worse, better))


def stranded(worse: Outcome, better: Outcome) -> Cards:
    """Return the monster that `worse` leaves for the next room, if it blunted the weapon for it.

    The weapon could have struck that monster before the room, and now cannot. The result is a
    tuple, which is empty if there is no such monster or `better` does no better against it.
    """
    weapon, struck = worse.weapon, worse.struck_with(worse.weapon)
    if not (weapon and struck):
        return ()
    twins = [card.value for card in struck]  # a weapon strikes only one of two equal monsters
    monsters = in_reach(worse.left_over, worse.first_limit(weapon))
    lost = tuple(card for card in monsters if card.value > worse.limit and card.value not in twins)
    if better.has_fled:
        return tuple(card for card in lost if is_big_blow(card, worse))
    return costliest_cards(extra_damage(lost, worse, better))


def needless_blunting(worse: Outcome, better: Outcome) -> Lesson:
    """Return the lesson of blunting: `worse` leaves its weapon too blunt for some monster.

    There is a lesson only if `better` can meet that monster for less damage.
    """
    victims = stranded(worse, better)
    if is_good(worse.weapon):
        victims += put_beyond_reach(worse.to_come(MONSTER), worse, better)
    return Lesson(beyond(use_blunted, worse, better), victims) if victims else NO_LESSON


def strikes_missed(weapon: Card, worse: Outcome, better: Outcome) -> Cards:
    """Return the monsters that `worse` could have struck with `weapon` before it dropped it.

    These are the ones that `better` does strike with it.
    """
    if len(worse.struck_with(weapon)) >= len(better.struck_with(weapon)):
        return ()  # `worse` uses the weapon as often, only on other monsters
    met = [card.value for card, deed in worse.played(MONSTER).items() if deed.weapon is weapon]
    return tuple(card for card in better.struck_with(weapon) if card.value not in met)


def use_dropped(worse: Outcome, better: Outcome) -> Lesson:
    """Return the lesson of dropping a weapon too soon.

    Each weapon that `worse` replaces is priced by the damage that it still prevents for `better`.
    """
    dropped = {}
    for deed in worse.played(WEAPON).values():
        if not (old := deed.weapon):
            continue
        use = 0.0
        if is_good(old) and (old is better.weapon or old in better.left_over):
            limit = better.limit if old is better.weapon else ACE
            use = use_of_weapon(old, limit, better)
        strikes = strikes_missed(old, worse, better)
        dropped[old] = use + sum(min(monster.value, old.value) for monster in strikes)
    weapons = costliest_cards(dropped)
    return Lesson(dropped, strikes_missed(weapons[0], worse, better)) if weapons else NO_LESSON


def weapon_left(worse: Outcome, better: Outcome) -> Lesson:
    """Return the lesson of leaving the weaker of two weapons for the next room.

    It applies if `worse` wields the good weapon and leaves the weak one, while `better` leaves the
    good one.
    """
    match of_kind(WEAPON, worse.left_over), of_kind(WEAPON, better.left_over):
        case [weak], [good] if is_good(good) and good is worse.weapon:
            return Lesson({good: (good.value - weak.value) / 2})
    return NO_LESSON


def gains_put_off(flight: Outcome, stay: Outcome) -> Lesson:
    """Return the lesson of fleeing a good room: what `stay` gains and `flight` goes without.

    The gains are healing, a better weapon, and monsters that a weapon makes cheap.
    """
    gains: Prices = {}
    for potion, deed in stay.played(POTION).items():
        gains[potion] = min(deed.change, stay.health - flight.health)
    for monster in stay.played(MONSTER):
        gains[monster] = (monster.value - stay.damage_from(monster)) / 2
    in_hand = use_of_weapon(flight.weapon, flight.limit, flight) if flight.weapon else 0
    for weapon in of_kind(WEAPON, flight.kept):
        if is_good(weapon) and (weapon is stay.weapon or weapon in stay.kept):
            gains[weapon] = use_of_weapon(weapon, ACE, flight) - in_hand
    return Lesson({card: gain for card, gain in gains.items() if gain > 0})


def less_health(worse: Outcome, better: Outcome) -> Lesson:
    """Return the lesson that `worse` simply ends the room with less health than `better`.

    Every room hurts. So if `better` is a flight, this applies only when `worse` ends with low
    health.
    """
    is_slight = better.health - worse.health < LEAST_LEAD
    if is_slight or (better.has_fled and worse.health > LOW_HEALTH):
        return NO_LESSON
    return Lesson(beyond(attrgetter("changes"), better, worse))


def weaker_arms(worse: Outcome, better: Outcome) -> Lesson:
    """Return the lesson that `worse` ends with a weaker or blunter weapon than `better`."""
    weapon = better.weapon
    if not weapon or not (is_good(weapon) or worse.kept == better.kept):
        return NO_LESSON
    # Compare the weapons on equal terms, by ignoring a card that only one of the plays leaves.
    both = better._replace(kept=tuple(set(worse.left_over) & set(better.left_over)))
    in_hand = use_of_weapon(worse.weapon, worse.limit, both) if worse.weapon else 0
    waiting = use_waiting(worse) if worse.weapon is weapon and worse.kept != better.kept else 0
    return Lesson({weapon: use_of_weapon(weapon, better.limit, both) - max(in_hand, waiting)})


def monster_left(worse: Outcome, better: Outcome) -> Lesson:
    """Return the lesson that `worse` leaves a costlier monster for the next room than `better`."""
    theirs = sum(map(better.least_damage_from, of_kind(MONSTER, better.left_over)))
    monsters = of_kind(MONSTER, set(worse.left_over).difference(better.left_over))
    lesson = Lesson({monster: worse.least_damage_from(monster) - theirs for monster in monsters})
    return NO_LESSON if better.has_fled and not hurts(lesson.price, worse) else lesson


def burden_of(outcome: Outcome) -> Cards:
    """Return the monster that `outcome` leaves, as a tuple of one, if it would kill. Else ()."""
    monsters = of_kind(MONSTER, outcome.left_over)
    return tuple(monster for monster in monsters if is_unbearable(monster, outcome))


class Danger(NamedTuple):
    """A count of the rooms that may follow a flight, and of those in which every play is fatal."""

    deadly: int
    rooms: int

    @property
    def share(self) -> float:
        return self.deadly / self.rooms


def danger_after(flight: Outcome) -> Danger:
    """Return how many of the rooms that may follow `flight` are sure to kill the hero."""
    hero = flight.health, flight.weapon.value if flight.weapon else 0, flight.limit, False
    rooms = next_choices((hero, (*flight.piles, flight.kept), False), flight.rules, DANGER_SAMPLES)
    return Danger(rooms.count([]), len(rooms))


# ---- Reasons -------------------------------------------------------------------------------------
# A reason names a habit, and the lesson that best explains why one play is worse than another.

ABOUT_EQUAL = 0.01
LEAST_WASTE = 1.5  # in health: a smaller waste than this is not given as a reason
FLIGHT_WORTH = 3  # in health: the same, for the choice of whether to flee
LEAST_DIFFERENCE = 0.25
LEAST_DANGER = 0.05  # the share of deadly next rooms from which the risk is mentioned
GREAT_DANGER = 0.2  # the share from which the risk can be the whole reason

DEATH, HEALING, BARE_HANDS, BLUNTING = "death", "healing", "bare hands", "blunting"
DROPPING, FLEEING, MISSED_FLIGHT, NEXT_ROOM = "weapon", "flight", "missed flight", "next room"
WASTES = (HEALING, BARE_HANDS, BLUNTING, DROPPING)
# Death and each waste are lessons as well as habits. These are the other lessons.
WEAPON_LEFT, GOOD_ROOM, DANGER, CHEAP_ROOM = "weapon left", "good room", "danger", "cheap room"
LESS_HEALTH, WEAKER_ARMS, MONSTER_LEFT = "less health", "weaker arms", "monster left"

Lessons = dict[str, Callable[[Outcome, Outcome], Lesson]]
LESSONS_OF_STAYING: Lessons = {
    HEALING: healing_spilt,
    DROPPING: use_dropped,
    BARE_HANDS: damage_unspared,
    BLUNTING: needless_blunting,
    WEAPON_LEFT: weapon_left,
}
# If no waste is big enough, the reason gives the biggest of these plain differences.
DIFFERENCES: Lessons = {
    LESS_HEALTH: less_health,
    WEAKER_ARMS: weaker_arms,
    MONSTER_LEFT: monster_left,
    WEAPON_LEFT: weapon_left,
}


class Reason(NamedTuple):
    habit: str
    lessons: dict[str, Lesson]  # by name, the main one first; empty if none was found
    worse: Outcome
    better: Outcome
    danger: Danger | None = None  # set only if the worse play is a flight


def totals(amounts: Iterable[tuple[str, float]]) -> dict[str, float]:
    """Add up the (name, amount) pairs in `amounts`, and return each name's sum, greatest first."""
    sums: dict[str, float] = defaultdict(float)
    for name, amount in amounts:
        sums[name] += amount
    return dict(sorted(sums.items(), key=itemgetter(1), reverse=True))


def lessons_costing(
    lessons: Lessons, worse: Outcome, better: Outcome, least: float
) -> dict[str, Lesson]:
    """Apply each of `lessons` to the two plays, and return those priced at `least` or more.

    The result is a dict by name, with the costliest lesson first.
    """
    every = {name: lesson_in(worse, better) for name, lesson_in in lessons.items()}
    prices = totals((name, lesson.price) for name, lesson in every.items())
    return {name: every[name] for name in prices if prices[name] >= least}


def chief(lessons: dict[str, Lesson]) -> dict[str, Lesson]:
    """Return a dict of just the first of `lessons`, or an empty dict if there are none."""
    return dict(list(lessons.items())[:1])


def plainest(worse: Outcome, better: Outcome) -> dict[str, Lesson]:
    """Return the biggest simple difference between two plays, for when neither wastes much.

    It is a dict of one lesson by name, or an empty dict if the plays hardly differ.
    """
    return chief(lessons_costing(DIFFERENCES, worse, better, LEAST_DIFFERENCE))


def wastes_that_cancel(worse: Outcome, better: Outcome, least: float) -> tuple[str, ...]:
    """Return the names of the lessons not to blame on `worse`, because it ends no worse off.

    HEALING is ruled out if the two plays drink the same potions and end on the same health. HEALING
    and BARE_HANDS are both ruled out if they meet the same potions and monsters, and `better` leads
    by less than `least` health.
    """
    lead = better.health - worse.health
    kinds_differing = {card.kind for card in worse.deeds.keys() ^ better.deeds.keys()}
    if POTION in kinds_differing:
        return ()
    if MONSTER not in kinds_differing and lead < least:
        return HEALING, BARE_HANDS
    return () if lead else (HEALING,)


def chief_waste(worse: Outcome, better: Outcome, lessons: Lessons) -> dict[str, Lesson]:
    """Return the costliest of `lessons` that `worse` can fairly be blamed for.

    It is a dict of one lesson by name, or an empty dict if none is big enough to matter.
    """
    is_alike = (worse.kept, worse.weapon, worse.limit) == (better.kept, better.weapon, better.limit)
    least = 1 if is_alike else LEAST_WASTE  # if only health differs, even 1 explains the verdict
    cancelled = wastes_that_cancel(worse, better, least)
    lessons = {name: lessons[name] for name in lessons if name not in cancelled}
    return chief(lessons_costing(lessons, worse, better, least))


def how_to_stay(worse: Outcome, better: Outcome, found: dict[str, Lesson]) -> Reason:
    """Return the reason why `worse` is a poor way to play the room, compared with `better`.

    `found` is a lesson that the caller has already chosen. If it is empty, one is chosen here.
    """
    found = found or chief_waste(worse, better, LESSONS_OF_STAYING) or plainest(worse, better)
    habit = next((waste for waste in WASTES if waste in found), NEXT_ROOM)
    if WEAKER_ARMS in found and worse.weapon is better.weapon:
        habit = BLUNTING
    return Reason(habit, found, worse, better)


def why_to_stay(flight: Outcome, stay: Outcome, chance_lost: float) -> Reason:
    """Return the reason why playing the room (`stay`) beats fleeing it (`flight`).

    `chance_lost` is the fraction of the stay's chance that the flight gives away. The reason is
    usually what the flight goes without. It is the risk of a deadly next room instead, if that risk
    is high and accounts for at least half of `chance_lost`.
    """
    danger = danger_after(flight)
    cheap = {CHEAP_ROOM: NO_LESSON} if flight.health - stay.health <= MUCH else {}
    found = lessons_costing({GOOD_ROOM: gains_put_off}, flight, stay, FLIGHT_WORTH)
    found = found or cheap or plainest(flight, stay)
    if danger.share < LEAST_DANGER:
        return Reason(FLEEING, found, flight, stay)
    if danger.share >= chance_lost / 2 and (danger.share >= GREAT_DANGER or not found):
        found = {DANGER: NO_LESSON}
    return Reason(FLEEING, found, flight, stay, danger)


def why_to_flee(stay: Outcome, flight: Outcome) -> Reason:
    """Return the reason why fleeing the room (`flight`) beats playing it (`stay`).

    A room is seldom bad in only one way, so the reason may hold a second lesson, about other cards.
    """
    found = lessons_costing(LESSONS_OF_STAYING, stay, flight, FLIGHT_WORTH)
    first = chief(found) or plainest(stay, flight)
    blamed = {card for lesson in first.values() for card in lesson.cards}
    others = {name: lesson for name, lesson in found.items() if blamed.isdisjoint(lesson.cards)}
    return Reason(MISSED_FLIGHT, first | chief(others), stay, flight)


def burden_first(reason: Reason) -> Reason:
    """Return `reason`, changed to lead with a deadly monster that the worse play leaves.

    Nothing changes if there is no such monster, or if the better play leaves one too. Otherwise
    that monster matters more than any waste, and just one other lesson is kept.
    """
    habit, lessons, worse, better, _ = reason
    burden = burden_of(worse)
    if not burden or burden_of(better):
        return reason
    others = {
        name: lesson
        for name, lesson in lessons.items()
        if name in WASTES and burden[0] not in lesson.cards + lesson.victims
    }
    first = {MONSTER_LEFT: Lesson(dict.fromkeys(burden, math.inf))}
    return Reason(habit, first | chief(others), worse, better)


def reason_for(better: Play, worse: Play, plays: Iterable[Play]) -> Reason:
    """Return the reason why the play `better` beats the play `worse` in the same room.

    `plays` are the room's best plays. They tell whether the fault was to stay at all, or how.
    """
    ours, theirs = outcome_of(worse), outcome_of(better)
    if ours.health <= 0:
        *_, killer = ours.deeds
        return Reason(DEATH, {DEATH: Lesson({killer: math.inf})}, ours, theirs)
    if ours.has_fled:
        return why_to_stay(ours, theirs, 1 - worse.chance / better.chance)
    if not theirs.has_fled:
        return burden_first(how_to_stay(ours, theirs, {}))
    # The player stayed where fleeing was best, and may also have stayed badly. Blame whichever of
    # those two faults cost more.
    best_stay = max([worse, *(play for play in plays if FLEE not in play.moves)], key=merit)
    if better.chance - best_stay.chance >= best_stay.chance - worse.chance:
        return burden_first(why_to_flee(ours, theirs))
    needless = chief_waste(ours, outcome_of(best_stay), LESSONS_OF_STAYING)
    lessons = {name: LESSONS_OF_STAYING[name] for name in needless}
    return burden_first(how_to_stay(ours, theirs, chief_waste(ours, theirs, lessons)))


def reason_if_better(better: Play, worse: Play, plays: Iterable[Play]) -> Reason | None:
    """Return the reason why `better` beats `worse`, or None if the two are about equal.

    A play that lives always beats one that dies, even if neither can win.
    """
    is_vital = worse.after.health <= 0 < better.after.health
    if is_vital or better.chance - worse.chance > ABOUT_EQUAL:
        return reason_for(better, worse, plays)
    return None


def count_ways_alive(game: Game) -> int:
    """Return the number of ways to finish the room of `game` alive.

    Plays that leave the same hero and the same cards count as one.
    """
    ends = (end for end in ways_out(game) if end.health > 0)
    return len({(end.hero, in_order(end.face_up + end.dungeon)) for end in ends})


# ---- Review --------------------------------------------------------------------------------------

NOT_OVER = "This game is not over, so there is nothing to {} yet."
HINDSIGHT_SECONDS = 20
LOST_CAUSE = 0.01  # a room whose best play has a smaller chance is not judged
BLUNDER = 0.05  # a smaller loss of chance is within the hint's own error
HOPELESS, GOOD, CLOSE, MISTAKE = "hopeless", "good", "close", "mistake"


class Turn(NamedTuple):
    """A room as it was played, beside the best play of that room."""

    made: Play
    best: Play
    verdict: str
    reason: Reason | None  # for a close call or a mistake

    @property
    def place(self) -> int:
        """Return how many moves were made before this room."""
        return len(self.made.game.moves)

    @property
    def given(self) -> float:
        """Return how much lower the chance of the play made is than that of the best play."""
        return self.best.chance - self.made.chance

    @property
    def is_right(self) -> bool:
        return self.verdict != MISTAKE


def verdict_of(best: float, made: float) -> str:
    """Return the verdict on a play whose chance is `made`, where the best play's is `best`."""
    given = round(best - made, 12)  # so that floating-point error cannot make 5 points 4.999
    if best < LOST_CAUSE:
        return HOPELESS
    if given <= ABOUT_EQUAL:
        return GOOD
    return MISTAKE if given >= BLUNDER or given > best / 2 else CLOSE


def turn_of(game: Game, moves: Iterable[Move]) -> Turn:
    """Return the coach's judgement of `moves`, which finish the room of `game`.

    Every screen gets its verdicts from here, so they always agree.
    """
    made = judged(game, moves)
    plays = best_plays(game)
    best = max(made, plays[0], key=merit)
    verdict = verdict_of(best.chance, made.chance)
    reason = reason_for(best, made, plays) if verdict in (CLOSE, MISTAKE) else None
    return Turn(made, best, verdict, reason)


class Review(NamedTuple):
    """A finished game, with a judgement of each of its rooms.

    `start` minus `given` plus `luck` is 1 for a win and 0 for a loss.
    """

    end: Game
    turns: list[Turn]

    @property
    def start(self) -> float:
        return self.turns[0].best.chance

    @property
    def given(self) -> float:
        """Return the chance that the player gave away over the whole game."""
        # Unlike `sum`, fsum gives the same result in every version of Python.
        return math.fsum(turn.given for turn in self.turns)

    @property
    def luck(self) -> float:
        return self.end.won - self.start + self.given

    @property
    def habits(self) -> dict[str, float]:
        """Return the chance that each habit gave away in this game, the costliest first."""
        return totals((turn.reason.habit, turn.given) for turn in self.turns if turn.reason)

    def having(self, verdict: str) -> list[Turn]:
        """Return the turns that got `verdict`."""
        return [turn for turn in self.turns if turn.verdict == verdict]


def history_of(game: Game) -> list[Game]:
    """Return every position of `game`: its deal, and then the position after each move."""
    deal = Game.deal(game.seed, game.rules)
    return list(accumulate(game.moves, Game.play, initial=deal))


def reviewed(end: Game, place: int = 0) -> Review:
    """Judge each room of the finished game `end`, leaving out its first `place` moves."""
    turns = []
    game = history_of(end)[place]
    for moves in by_room(end.moves[place:]):
        turns.append(turn_of(game, moves))
        game = game.play(*moves)
    return Review(end, turns)


class Hindsight(NamedTuple):
    """What the solver proved about when a lost game could still have been won."""

    winnable: int  # the last place known to be winnable; if none is, the place before the review
    doomed: int  # the first place known to be lost
    winning_moves: list[Move]  # moves that win from the winnable place

    @property
    def last_winnable(self) -> int | None:
        """Return the number of the move that threw away the last win, or None if not proved."""
        return self.doomed if self.winning_moves and self.doomed == self.winnable + 1 else None


def hindsight(review: Review) -> Hindsight | None:
    """Find the last position from which the game in `review` could have been won.

    Return None if the game was won. Every position before a winnable one is winnable too, so this
    is a binary search. If time runs out, it returns what it has proved so far.
    """
    if review.end.won:
        return None
    history = history_of(review.end)
    deadline = time.monotonic() + HINDSIGHT_SECONDS
    winnable, doomed = review.turns[0].place - 1, len(history) - 1
    winning_moves: list[Move] = []
    with suppress(TimeoutError):
        while doomed - winnable > 1:
            middle = (winnable + doomed) // 2
            if win := solve(history[middle], deadline - time.monotonic()):
                winnable, winning_moves = middle, win
            else:
                doomed = middle
    return Hindsight(winnable, doomed, winning_moves)


def health_by_room(end: Game) -> list[int]:
    """Return the health after each room of the game `end`, leaving out the rooms that were fled."""
    return [
        max(after.health, 0)
        for before, after in pairwise(history_of(end))
        if room_is_finished(before, after) and after.moves[-1] != FLEE
    ]


def played_by_hint(game: Game) -> Game:
    """Return `game` played to its end by following the hint at every move."""
    while not game.over:
        game = game.play(hint(game).move)
    return game


# ---- Attempts ------------------------------------------------------------------------------------
# A player's go at a deal, and the lines in which a save writes it down.


class Identity(NamedTuple):
    """A key that all the copies of one attempt share.

    It includes the rules, because two copies may choose different rules after a hint.
    """

    name: str
    rules: Rules


class Save(NamedTuple):
    """An attempt's file, as this program last read or wrote it."""

    path: str
    data: bytes
    saved_entries: int  # how many of the attempt's entries it holds


# Markers in a save. They are written as comments, so that every release can read the file.
ASSISTED, COPY_OF = "# assisted", "# copy of "
UNDO = "undo"
START_FORMAT = "%Y%m%d-%H%M%S-%f"  # of the time, in UTC, with which a save's name begins


def start_of(name: str) -> datetime:
    """Return when the save `name` began. Raise ValueError if the name starts with no such time."""
    moment = "-".join(name.split("-")[:3])
    return datetime.strptime(moment, START_FORMAT).replace(tzinfo=timezone.utc)


@dataclass(eq=False, repr=False)
class Attempt:
    """A player's go at one deal. This is all that a save holds."""

    history: list[Game] = field(default_factory=list)  # the first position, then one for each move
    entries: list[Move | str] = field(default_factory=list)  # the save's lines after its header
    has_moved: bool = False  # whether any move was made, even one since taken back
    name: str = ""  # the file name of its first save, or "" until it is saved
    save: Save | None = None  # the file to append to; if None, a new one is made
    assisted: bool = False  # whether it had help before its result
    result: Game | None = None
    ending: Game | None = None  # the latest ending, which may have come in practice
    next_rules: str = "strict"  # the rules that its file chose for later games

    @property
    def game(self) -> Game:
        return self.history[-1]

    @property
    def identity(self) -> Identity:
        return Identity(self.name, self.game.rules)

    @property
    def first_place(self) -> int:
        """Return how many moves were made before this attempt began: 0, except in an exercise."""
        return len(self.history[0].moves)

    @property
    def room_start(self) -> Game:
        """Return the position in which the current room was dealt."""
        return next(game for game in self.history if game.dungeon == self.game.dungeon)

    def advance(self, game: Game) -> None:
        """Add `game`, the position after one more move. If it is over, record the ending."""
        self.history.append(game)
        self.entries.append(game.moves[-1])
        self.has_moved = True
        if game.over:
            self.result = self.result or game
            self.ending = game

    def go_to(self, moves: tuple[Move, ...]) -> None:
        """Undo and then play moves, as needed, until the game's moves are exactly `moves`."""
        while self.game.moves != moves[: len(self.game.moves)]:
            self.history.pop()
            self.entries.append(UNDO)
        for move in moves[len(self.game.moves) :]:
            self.advance(self.game.play(move))

    def take_help(self) -> None:
        """Mark the attempt as assisted, unless it already has its result."""
        if not (self.result or self.assisted):
            self.assisted = True
            self.entries.append(ASSISTED)


def move_file(game: Game) -> str:
    """Return the text of a move file that replays `game` from its deal."""
    rooms = map(names, by_room(game.moves))
    return as_lines([f"rules {game.rules}", f"seed {game.seed}", *rooms])


def as_lines(entries: Iterable[object]) -> str:
    return "".join(f"{entry}\n" for entry in entries)


# ---- Counting ------------------------------------------------------------------------------------
# A result must never change. So it depends on the saves' names and contents, and not on their
# times.

LATEST_GAMES = 10


class Ledger(NamedTuple):
    """An append-only file in the save folder, with the words for a warning if it fails."""

    name: str
    about: str
    risk: str  # what the player loses if the file cannot be used


MARKS = Ledger("drill-marks", "How your drills went", "Rooms that you put right may come back.")
ANSWERS = Ledger("puzzle-answers", "Your answers to puzzles", "Your level holds until you leave.")
CHOICE_FILE = "chosen-rules"  # the player may choose the rules before any game is saved
NOTES_FILE = "coach-notes"


class Folder:
    """The interface through which commands use the save folder.

    Each docstring describes the real method, in `SaveFolder`. The bodies here are those of an empty
    folder that keeps nothing, for a run that does not save.
    """

    def attempts(self, seed: str) -> Iterator[Attempt]:
        """Yield the attempt in each save of `seed`, in the order of the files' names."""
        return iter(())

    def latest(self, seed: str = "") -> Iterator[Attempt]:
        """Yield the saved attempts, the most recently written first, leaving out stale copies.

        If `seed` is given, yield only that seed's.
        """
        return iter(())

    def file_names(self) -> list[str]:
        """Return the names of all the saves, sorted.

        Raise Refusal if the folder cannot be read, so that statistics are never silently wrong.
        """
        return []

    def read(self, file_names: Iterable[str], *seeds: str) -> Iterator[Attempt]:
        """Yield the attempt in each of `file_names`. If `seeds` are given, yield only theirs."""
        return iter(())

    def read_file(self, name: str) -> str:
        """Return the text of the small file `name`, or "" if it cannot be read."""
        return ""

    def replace_file(self, name: str, text: str) -> None:
        """Replace the contents of the file `name` with `text`, ignoring any failure."""

    def lines(self, ledger: Ledger) -> Iterator[str]:
        """Yield every line of `ledger`, including any that are damaged."""
        return iter(())

    def add_lines(self, ledger: Ledger, lines: list[str]) -> bool:
        """Append `lines` to `ledger`, and return whether they were saved."""
        return False


class Result(NamedTuple):
    """How an attempt counts in the statistics."""

    name: str
    game: Game  # its first ending or, if it has none, its current position
    assisted: bool


def deciding_copy(copies: list[Result]) -> Result:
    """Return the one of `copies`, all of the same attempt, that decides how the attempt counts.

    A finished copy comes first, and an unaided ending beats an assisted one. If none is finished,
    the attempt is assisted if any copy is.
    """
    if finished := [copy for copy in copies if copy.game.over]:
        # Two endings differ only if two machines raced, or in a folder from an old release.
        return min(finished, key=attrgetter("assisted"))
    return max(copies, key=attrgetter("assisted"))


def results(attempts: Iterable[Attempt]) -> dict[Identity, Result]:
    """Return one Result for each attempt, merging its copies, in the order that they began.

    `attempts` must be in the order of their files' names, which breaks ties between copies. Every
    attempt at a seed after the first counts as assisted.
    """
    copies: dict[Identity, list[Result]] = defaultdict(list)
    for attempt in attempts:
        copy = Result(attempt.name, attempt.result or attempt.game, attempt.assisted)
        copies[attempt.identity].append(copy)
    in_turn = {}
    seeds_seen = set()
    for identity in sorted(copies, key=lambda identity: (not identity.name, identity)):
        name, game, assisted = deciding_copy(copies[identity])
        in_turn[identity] = Result(name, game, assisted or game.seed in seeds_seen)
        seeds_seen.add(game.seed)
    return in_turn


def results_beside(attempt: Attempt, folder: Folder) -> dict[Identity, Result]:
    """Return the results of `attempt` and of every other attempt at its seed in `folder`.

    If `attempt` has not been saved yet, it counts as the newest.
    """
    return results([*folder.attempts(attempt.game.seed), attempt])


def result_of(attempt: Attempt, folder: Folder) -> Result:
    """Return how `attempt` counts, given its copies and the other attempts in `folder`."""
    return results_beside(attempt, folder)[attempt.identity]


def is_seen_elsewhere(attempt: Attempt, folder: Folder) -> bool:
    """Return whether `folder` holds a different attempt at the same seed as `attempt`."""
    return any(other.identity != attempt.identity for other in folder.attempts(attempt.game.seed))


def heed_copies(attempt: Attempt, folder: Folder) -> None:
    """Update `attempt` with any result or help that its other copies in `folder` have had.

    Another terminal or machine may have played the same attempt further.
    """
    _, game, assisted = result_of(attempt, folder)
    if game.over and game != attempt.result:
        # Another copy has the result. Play goes on in a new file that is marked assisted, so
        # `deciding_copy` will never prefer an ending reached in it. The attempt in memory then
        # takes over the other copy's result.
        attempt.take_help()
        attempt.save = None
        attempt.result, attempt.assisted = game, assisted
        attempt.has_moved = True  # so that `rules NAME` can no longer change this game
    elif assisted:
        attempt.take_help()


def day_of(seed: str) -> date | None:
    """Return the date whose daily deal is `seed`, or None if it is not a daily seed."""
    with suppress(ValueError):
        day = date.fromisoformat(seed)
        if day.isoformat() == seed:  # newer Pythons also parse 20261225, which is not a daily seed
            return day
    return None


def streaks(finished: Iterable[Game]) -> dict[int, int]:
    """Return the length of the streak that ends on each day whose daily deal is in `finished`.

    The keys are the days' ordinals, as from `date.toordinal`. Days after today are ignored.
    """
    days = {day_of(game.seed) for game in finished}
    lengths: dict[int, int] = {}
    for day in sorted(day.toordinal() for day in days if day and day <= today()):
        lengths[day] = lengths.get(day - 1, 0) + 1
    return lengths


class Stats(NamedTuple):
    finished: list[Game]
    unaided: list[Game]  # those of the finished games that had no help
    unfinished: int
    streak: int  # the days in a row, up to today or yesterday, whose daily deal was finished
    best_streak: int
    latest: list[Result]  # the games to list, newest first


def stats_of(folder: Folder, lists_all: bool) -> Stats:
    """Return the statistics of the saves in `folder`, listing the latest games or `lists_all`."""
    every = list(results(folder.read(folder.file_names())).values())
    finished = [result.game for result in every if result.game.over]
    unaided = [result.game for result in every if result.game.over and not result.assisted]
    unfinished = len(every) - len(finished)
    listed_games = every if lists_all else every[-LATEST_GAMES:]
    lengths = streaks(finished)
    day = today().toordinal()
    streak = lengths.get(day) or lengths.get(day - 1, 0)
    best_streak = max(lengths.values(), default=0)
    return Stats(finished, unaided, unfinished, streak, best_streak, listed_games[::-1])


def count_wins(games: list[Game]) -> int:
    return sum(game.won for game in games)


def top_score(games: list[Game]) -> int | None:
    return max((game.score or 0 for game in games), default=None)


# ---- Finding -------------------------------------------------------------------------------------
# Where each command leads among the saves. Messages that advise a command call these same
# functions, so whatever the game tells the player to type does what it says.


def first_result(attempt: Attempt, folder: Folder) -> Result | None:
    """Return the player's first result on the deal of `attempt`, under its rules, or None."""
    for result in results_beside(attempt, folder).values():
        if result.game.over and result.game.rules == attempt.game.rules:
            return result
    return None


def latest_ending(attempt: Attempt, folder: Folder) -> Game | None:
    """Return the finished game that `review` would show for `attempt`, or None.

    That is the attempt's own latest ending. If it has none, it is the latest ending in `folder` of
    a game that passed through the attempt's first position.
    """
    if attempt.ending:
        return attempt.ending
    for other in folder.latest(attempt.game.seed):
        if other.ending and attempt.history[0] in history_of(other.ending):
            return other.ending
    return None


def saved_ending(seed: str, folder: Folder) -> Game:
    """Return the latest finished game of `seed` in `folder`, or of any seed if `seed` is "".

    Raise Refusal if there is none.
    """
    for attempt in folder.latest(seed):
        if attempt.ending:
            return attempt.ending
    of_seed = f" of seed {quoted(seed)}" if seed else ""
    raise Refusal(f"No finished game{of_seed} is saved, so there is nothing to review.")


def chosen_rules(folder: Folder, otherwise: str = "strict") -> str:
    """Return the name of the rules that the player chose last, or `otherwise` if none is kept."""
    name = folder.read_file(CHOICE_FILE).removeprefix("rules").strip()
    return name if name in RULES else otherwise


def keep_rules(name: str, folder: Folder) -> None:
    """Store `name` in `folder` as the rules that the player chose last.

    `--resume` uses them when it has to deal a new game.
    """
    if name != chosen_rules(folder):  # so that no file is made for the default rules
        folder.replace_file(CHOICE_FILE, f"rules {name}\n")


def is_daily_waiting(folder: Folder) -> bool:
    """Return whether the player began yesterday's daily deal, but has not begun today's."""
    return any(folder.latest(daily_seed(1))) and not any(folder.latest(daily_seed()))


def attempt_to_resume(seed: str, in_hand: Attempt, folder: Folder) -> Attempt | None:
    """Return the attempt that the command `resume` would open, or None.

    With a `seed`, that is the seed's latest attempt. With "", it is the latest unfinished attempt
    other than `in_hand`, the one being played.
    """
    if seed:
        return next(folder.latest(seed), None)
    passed = {in_hand.name}
    for attempt in folder.latest():
        if not (attempt.game.over or attempt.name in passed):
            return attempt
        passed.add(attempt.name)  # so that its older copies are skipped too
    return None


def resume_finds(wanted: Attempt, seed: str, in_hand: Attempt, folder: Folder) -> bool:
    """Return whether typing `resume`, with `seed` if any, would open `wanted` just as it is.

    `in_hand` is the attempt being played.
    """
    found = attempt_to_resume(seed, in_hand, folder)
    return bool(found and found.name == wanted.name and found.game == wanted.game)


class Directions(NamedTuple):
    """What the player must type to get back into the finished game `end`."""

    end: Game
    first: list[str] | None  # the commands before `retry N`; None if only a new deal will do


def before_retry(attempt: Attempt, end: Game) -> list[str]:
    """Return the commands to type before `retry N`, so that it follows the finished game `end`.

    `retry N` follows the moves of `attempt` where it can. If those differ from the moves of `end`,
    they must all be taken back first.
    """
    in_hand = attempt.game.moves
    strays = end.moves[: len(in_hand)] != in_hand
    return [f"retry {attempt.first_place + 1}"] if strays else []


def directions_into(end: Game, folder: Folder) -> Directions:
    """Return how to get back into the finished game `end`, when it is not the game being played."""
    resumed = next(folder.latest(end.seed), None)
    if resumed and latest_ending(resumed, folder) == end:
        return Directions(end, [f"resume {end.seed}", *before_retry(resumed, end)])
    return Directions(end, None)


# ---- Progress ------------------------------------------------------------------------------------
# How the player's recent games went, by the coach's judgement.

RECENT_GAMES = 40
LEAST_DRILL_CHANCE = 0.1  # a room whose best play had a smaller chance is no drill
LEAST_HALF = 5  # a trend needs this many games in each half
RIGHT, MISSED = "right", "missed"  # as the ledgers spell them
BETTER, WORSE, UNCLEAR = "better", "worse", "unclear"
# This goes into the notes' checksum. A test makes it change whenever the coach's judgements do.
NOTES_EDITION = "4c6ccd253715f059"


def recent_results(folder: Folder) -> list[Result]:
    """Return the results of the latest RECENT_GAMES finished attempts, oldest first.

    There may be thousands of saves, so this reads only as many as it needs.
    """
    unread = folder.file_names()
    later: list[Attempt] = []
    finished: set[Identity] = set()
    # Files are read newest first. An attempt is fully read only once its first save has been.
    while unread:
        fully_read = sum(identity.name > unread[-1] for identity in finished)
        if fully_read >= RECENT_GAMES:
            break
        for attempt in folder.read([unread.pop()]):
            later.insert(0, attempt)
            if attempt.result:
                finished.add(attempt.identity)
    earlier = folder.read(unread, *{attempt.game.seed for attempt in later})
    every = results([*earlier, *later]).values()
    return [result for result in every if result.game.over][-RECENT_GAMES:]


class Note(NamedTuple):
    """The coach's summary of one finished game."""

    start: float
    given: float
    luck: float
    habits: dict[str, float]
    rooms: int  # the number of rooms that were not hopeless
    mistakes: int
    # For each mistake to drill, its place and the chance given away.
    drills: list[tuple[int, float]]


def note_of(review: Review) -> Note:
    rooms = len(review.turns) - len(review.having(HOPELESS))
    mistakes = review.having(MISTAKE)
    drills = [
        (turn.place, turn.given) for turn in mistakes if turn.best.chance >= LEAST_DRILL_CHANCE
    ]
    return Note(
        review.start, review.given, review.luck, review.habits, rooms, len(mistakes), drills
    )


def digest(text: str) -> str:
    """Return a short hash of `text`: 16 hex digits of its SHA-256."""
    return sha256(text.encode()).hexdigest()[:16]


def position_text(game: Game, place: int | None = None) -> str:
    """Return text that identifies a position: the rules, the seed and the moves of `game`.

    If `place` is given, only that many of the moves are included.
    """
    return f"{game.rules} {game.seed} {names(game.moves[:place])}"


def key_of(game: Game, place: int | None = None) -> str:
    """Return a short hash that identifies `game`, or the position after its first `place` moves."""
    return digest(position_text(game, place))


def checksum_of(notes_json: str) -> str:
    """Return a checksum of `notes_json` and of the coach's version.

    Notes that are damaged, or that a different coach wrote, then fail to match it.
    """
    return digest(f"{NOTES_EDITION} {WEIGHTS} {ODDS} {EFFORT} {ENDGAME} {notes_json}")


def marks_in_notes(notes_json: str) -> list[str]:
    """Return the drill marks in `notes_json`, as lines for the ledger, in their old order.

    Only release 1.3.0 kept marks in the notes file. It stored infinity for a room that was put
    right, and a rank for one that was missed.
    """
    ranks = re.findall(r'"([0-9a-f]{16})": (\d+|Infinity)', notes_json)
    in_turn = sorted((float(rank), key) for key, rank in ranks)
    return [f"{RIGHT if rank == math.inf else MISSED} {key}" for rank, key in in_turn]


class Notebook:
    """A cache of the coach's notes on recent games, in memory and in the notes file."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.results: dict[Result, str] = {}  # the recent results, each with the key of its note
        self.notes: dict[str, Note] = {}
        # Release 1.3.0 kept the marks of drills in the notes file. These are any that were found
        # there, and could not be written to their own ledger.
        self.old_marks: list[str] = []

    def read(self) -> None:
        """Load the notes file, which an earlier run or another terminal may have added to.

        If the file is from release 1.3.0, copy its drill marks to their ledger instead.
        """
        import json

        checksum, _, notes_json = self.folder.read_file(NOTES_FILE).partition("\n")
        if checksum == checksum_of(notes_json):
            self.notes |= {key: Note(*note) for key, note in json.loads(notes_json).items()}
        elif marks := marks_in_notes(notes_json):
            saved = set(map(str.strip, self.folder.lines(MARKS)))
            marks = [mark for mark in marks if mark not in saved]
            is_copied = not marks or self.folder.add_lines(MARKS, marks)
            self.old_marks = [] if is_copied else marks

    def write(self) -> None:
        """Write the notes on the recent games to the notes file, dropping older ones."""
        import json

        self.read()
        notes_json = json.dumps({self.results[result]: note for result, note in self.noted()})
        if not self.old_marks:
            self.folder.replace_file(NOTES_FILE, f"{checksum_of(notes_json)}\n{notes_json}")

    def find_work(self) -> list[Callable[[], None]]:
        """Find the recent games, and return a function to call for each that has no note yet.

        The caller must call them all before using the notes. This lets it draw a progress bar.
        """
        self.results = {result: key_of(result.game) for result in recent_results(self.folder)}
        self.read()
        ends = {key: result.game for result, key in self.results.items()}
        return [partial(self.judge, end) for key, end in ends.items() if key not in self.notes]

    def judge(self, end: Game) -> None:
        """Work out the note on the finished game `end`, and save it."""
        self.notes[key_of(end)] = note_of(reviewed(end))
        self.write()  # after each game, so that Ctrl-C loses no work

    def noted(self) -> list[tuple[Result, Note]]:
        """Return each recent result that has a note, paired with that note, oldest first."""
        keys = self.results.items()
        return [(result, self.notes[key]) for result, key in keys if key in self.notes]


def halves(notes: list[Note]) -> tuple[list[Note], list[Note]]:
    middle = len(notes) // 2
    return notes[:middle], notes[middle:]


def count_rooms(notes: list[Note]) -> int:
    return sum(note.rooms for note in notes)


def count_mistakes(notes: list[Note]) -> int:
    return sum(note.mistakes for note in notes)


def accuracy_of(notes: list[Note]) -> float:
    """Return the share of rooms that were played without a mistake, over the games in `notes`."""
    return 1 - count_mistakes(notes) / count_rooms(notes)


def squared_error(notes: list[Note]) -> float:
    """Return the square of the standard error of `accuracy_of(notes)`.

    Each game is one sample, because the rooms within a game are not independent.
    """
    rate = 1 - accuracy_of(notes)
    squares = math.fsum((note.mistakes - rate * note.rooms) ** 2 for note in notes)
    return squares / count_rooms(notes) ** 2 * len(notes) / (len(notes) - 1)


def trend_of(notes: list[Note]) -> str:
    """Return BETTER or WORSE if accuracy has clearly changed over `notes`, and else UNCLEAR.

    The later half of the games must differ from the earlier by about two standard errors.
    """
    earlier, later = halves(notes)
    if len(earlier) < LEAST_HALF:
        return UNCLEAR
    error = math.sqrt(squared_error(earlier) + squared_error(later))
    gain = accuracy_of(later) - accuracy_of(earlier)
    errors = 2 + 2 / (len(notes) - 2)  # ask for more with few games, as Student's t does
    if abs(gain) <= max(errors * error, ABOUT_EQUAL):
        return UNCLEAR
    return BETTER if gain > 0 else WORSE


def habits_of(notes: list[Note]) -> dict[str, float]:
    """Return the chance that each habit gives away in an average game, the costliest first."""
    every = [item for note in notes for item in note.habits.items()]
    return totals((habit, given / len(notes)) for habit, given in every)


class Progress(NamedTuple):
    """The figures that the command `progress` shows."""

    games: list[tuple[Game, Note]]  # the unaided games, oldest first
    assisted: int  # how many games are left out as assisted
    drills: int  # how many rooms wait
    level: int
    rights: list[bool]  # whether each recent answer was right

    @property
    def notes(self) -> list[Note]:
        return [note for _, note in self.games]

    @property
    def given(self) -> float:
        """Return the chance that the player gives away in an average game."""
        return math.fsum(note.given for note in self.notes) / len(self.games)


# ---- Puzzles -------------------------------------------------------------------------------------
# A room is the harder, the more its mistakes tempt a player who does not look ahead.

LEVELS = 5
LEAST_CHANCE = 0.2  # a puzzle's best play must have at least this chance
# A trap gives away at least this much chance. So does the wrong choice of whether to flee.
TRAP_GAP = 0.08
LATE = 8  # a room is late if fewer cards than this are unseen
FLIGHT_PRICE = 3  # what a player who does not look ahead thinks a flight costs, in health
MISJUDGEMENT = 1.5  # about how far that player misjudges a play, in health

Chances = dict[Outlook, float]  # the chance of each choice in a room


class Puzzle(NamedTuple):
    name: str
    level: int


class Brief(NamedTuple):
    """The requirements that a puzzle's room must meet."""

    level: int
    is_to_flee: bool
    is_late: bool


def brief_of(name: str) -> Brief:
    """Return the requirements for the puzzle called `name`, taken from a hash of that name.

    They are fixed before any room is searched for. Otherwise most puzzles would be of whichever
    kind is easiest to find.
    """
    hashed = sha256(f"puzzle {name}".encode()).digest()
    return Brief(hashed[0] * LEVELS // 256 + 1, hashed[1] < 128, hashed[2] < 128)


def puzzle_named(name: str) -> Puzzle:
    return Puzzle(name, brief_of(name).level)


def puzzle_for(word: str) -> Puzzle:
    """Return a random puzzle of level `word` if that is 1 to 5, or else the one named `word`."""
    if word not in map(str, range(1, LEVELS + 1)):
        return puzzle_named(word)
    puzzles = map(puzzle_named, iter(random_seed, ""))
    return next(puzzle for puzzle in puzzles if puzzle.level == int(word))


def temptation(option: Outlook) -> float:
    """Return how strongly the choice `option` attracts a player who does not look ahead.

    This is a softmax weight of the choice's face value: the health, weapon and cards that it
    leaves.
    """
    hero, piles, is_faced = option
    put_off, price = (piles[0], 0) if is_faced else (piles[-1], FLIGHT_PRICE)
    face_value = heuristic(Branch(put_off, (), hero, ())) - price
    return math.exp(face_value / MISJUDGEMENT)


def level_of(chances: Chances) -> int:
    """Return a room's difficulty, from 1 to LEVELS, given the `chances` of its choices.

    The level rises with the probability that a player who does not look ahead picks a mistake.
    """
    best = max(chances.values())
    mistakes = [option for option in chances if verdict_of(best, chances[option]) == MISTAKE]
    share = math.fsum(map(temptation, mistakes)) / math.fsum(map(temptation, chances))
    return min(int(share * LEVELS) + 1, LEVELS)


def traps_among(chances: Chances, brief: Brief) -> list[Outlook]:
    """Return the choices in `chances` that are far worse than the best, and so could be traps.

    Return [] if the room does not meet `brief`.
    """
    best = max(chances.values())
    traps = [option for option in chances if best - chances[option] >= TRAP_GAP]
    stays = {(hero, piles, is_faced) for hero, piles, is_faced in chances if is_faced}
    wrong_choices = stays if brief.is_to_flee else chances.keys() - stays
    is_clear = wrong_choices and wrong_choices.issubset(traps)
    is_fit = is_clear and best >= LEAST_CHANCE and level_of(chances) == brief.level
    return traps if is_fit else []


def likely_rooms(deal: Game, brief: Brief) -> Iterator[Game]:
    """Play `deal` by the network's glances, and yield each room that seems to meet `brief`."""
    game = deal
    while game.dungeon and (options := choices_in(game)):
        is_late = len(game.unseen) < LATE
        if is_late and not brief.is_late:
            return
        chances = {option: glance(option, game.rules) for option in without_twins(options)}
        if game.can_flee and is_late == brief.is_late and traps_among(chances, brief):
            yield game
        game = game.play(*moves_for(max(chances, key=chances.__getitem__), game))


def trap_in(game: Game, brief: Brief) -> Turn | None:
    """Return the most tempting trap in the room of `game`, or None if it does not meet `brief`.

    This judges every choice with the full search. The trap must have a reason that can be
    explained.
    """
    options = without_twins(choices_in(game))
    plays = {option: judged(game, moves_for(option, game)) for option in options}
    traps = traps_among({option: play.chance for option, play in plays.items()}, brief)
    if not traps:
        return None
    trap = turn_of(game, plays[max(traps, key=temptation)].moves)
    # Answers are judged against the hint, so reject a room in which it misses the best play.
    is_fair = all(play.chance <= trap.best.chance for play in plays.values())
    return trap if is_fair and trap.reason and trap.reason.lessons else None


def trap_of(puzzle: Puzzle, rules: Rules) -> Turn:
    """Find the room for `puzzle`, and return the Turn in which its trap is played.

    It tries one deal after another. Their seeds are hashes of the puzzle's name, so they give
    nothing away and are never a daily deal's.
    """
    brief, seed = brief_of(puzzle.name), puzzle.name
    while True:
        seed = f"puzzle-{digest(seed)[:10]}"
        rooms = likely_rooms(Game.deal(seed, rules), brief)
        # Try the rooms in a scrambled order, so that early rooms are not favoured.
        for room in sorted(rooms, key=key_of):
            if trap := trap_in(room, brief):
                return trap


# ---- Answers -------------------------------------------------------------------------------------
# The player's level follows from the answers alone, so two terminals and two copies always agree.

RECENT_ANSWERS = 40
RIGHT_IN_A_ROW = 3  # the right answers that raise the level, once there has been a miss
# The verdict comes last, so a line that was cut short does not match.
ANSWER_LINE = rf"(?a)(\d+); ({SEED}); (\d); ([\w -]+); ([\w ]+); ([01]\.\d+); (right|missed)"


class Answer(NamedTuple):
    """The record of a first try at a puzzle.

    It stores the room as well as the name, because a later coach may set another room for that
    name.
    """

    time: int  # in microseconds
    name: str
    level: int
    room: str  # the rules, the seed and the moves that lead to it
    play: str
    given: float
    is_right: bool


def answer_to(puzzle: Puzzle, turn: Turn, earlier: list[Answer]) -> Answer:
    """Return the Answer that records `turn` as the player's try at `puzzle`.

    Its time is later than that of all the `earlier` answers, even if the clock was set back.
    """
    moment = max(time.time_ns() // 1000, earlier[-1].time + 1 if earlier else 0)
    room = position_text(turn.made.game).strip()
    return Answer(moment, *puzzle, room, names(turn.made.moves), turn.given, turn.is_right)


def answer_line(answer: Answer) -> str:
    """Return `answer` as a line for the ledger of answers."""
    *fields, given, is_right = answer
    return "; ".join([*map(str, fields), f"{given:.6f}", RIGHT if is_right else MISSED])


def read_answers(lines: Iterable[str]) -> list[Answer]:
    """Parse the `lines` of the ledger, and return the first answer to each room, oldest first.

    Lines that are not whole answers are ignored.
    """
    found = filter(None, map(re.compile(ANSWER_LINE).fullmatch, map(str.strip, lines)))
    every = [
        Answer(int(moment), name, int(level), room, play, float(given), mark == RIGHT)
        for moment, name, level, room, play, given, mark in map(re.Match.groups, found)
    ]
    return first_of_each(sorted(every), attrgetter("room"))


def level_after(answers: Iterable[Answer]) -> int:
    """Return the player's puzzle level after `answers`, which are oldest first.

    Until the first miss, each right answer raises the level. After that it takes RIGHT_IN_A_ROW,
    and a miss lowers it. A right answer below the level, or a miss above it, changes nothing.
    """
    level, in_a_row, needed = 1, 0, 1
    for answer in answers:
        if answer.is_right and answer.level >= level:
            in_a_row += 1
            if in_a_row == needed:
                level = min(level + 1, LEVELS)
                in_a_row = 0
        elif not answer.is_right and answer.level <= level:
            level = max(level - 1, 1)
            in_a_row = 0
            needed = RIGHT_IN_A_ROW
    return level


# ---- Exercises -----------------------------------------------------------------------------------
# Drills and puzzles are both exercises. In a puzzle, the trap takes the place of the player's
# mistake.


def first_play(start: Game, games: Iterable[Game | None]) -> list[Move]:
    """Return the moves that were played in the room `start`, or [] if it was never finished.

    They are taken from the first of `games` that finished the room. Any None in `games` is skipped.
    """
    place = len(start.moves)
    for game in filter(None, games):
        moves = next(by_room(game.moves[place:]), [])
        if game.moves[:place] == start.moves and room_is_finished(start, start.play(*moves)):
            return moves
    return []


def rival_of(turn: Turn, moves: list[Move]) -> Turn:
    """Judge `moves`, another play of the room in `turn`, and return it as a Turn.

    Its reason compares it with the play made in `turn`, and not with the best play.
    """
    room = turn.made.game
    rival = turn_of(room, moves)
    return rival._replace(reason=reason_if_better(turn.made, rival.made, best_plays(room)))


class Exercise(NamedTuple):
    """A room to solve, taken from a game in which that room was played wrongly."""

    key: str  # `key_of` the room
    played: Game
    place: int
    given: float  # the chance that the wrong play gave away; used only to order the drills
    source: Result | Answer | Puzzle  # a drill comes from a Result or a missed Answer


def exercise_for(puzzle: Puzzle, rules: Rules) -> Exercise:
    trap = trap_of(puzzle, rules)
    return Exercise(key_of(trap.made.game), trap.made.after, trap.place, trap.given, puzzle)


def drill_from(answer: Answer) -> Exercise | None:
    """Return the drill for the missed puzzle `answer`, or None if its moves do not replay.

    That happens only if the ledger was edited by hand.
    """
    with suppress(ValueError):
        rules, seed, *moves = answer.room.split()
        room = Game.deal(seed, rules).play(*moves)
        played = room.play(*answer.play.split())
        if room_is_finished(room, played):
            return Exercise(key_of(room), played, len(moves), answer.given, answer)
    return None


def attempt_at(exercise: Exercise) -> Attempt:
    """Return a new attempt that starts at the room of `exercise`, so undo cannot go before it."""
    attempt = Attempt([history_of(exercise.played)[exercise.place]], has_moved=True)
    attempt.take_help()
    if isinstance(exercise.source, Result):
        _, attempt.result, attempt.assisted = exercise.source
        attempt.ending = attempt.result
    return attempt


# ---- Drills --------------------------------------------------------------------------------------
# The coach's notes say which rooms went wrong, and the marks say how their drills went. A mark is a
# line in a ledger: RIGHT or MISSED, and then the key of a room.

RETIRED = math.inf  # the rank of a room that was put right
# The fates that a try at an exercise can have. FOR_NOW means that it could not be saved.
PUT_RIGHT, PUT_RIGHT_FOR_NOW = "put right", "put right for now"
NEW_DRILL, NEW_DRILL_FOR_NOW = "new drill", "new drill for now"
WRONG_AGAIN, NOT_MUCH_BETTER = "wrong again", "not much better"
SOLVED, SETTLED, NOT_FIRST_TRY = "solved", "settled", "not first try"


def drills_in(notebook: Notebook, answers: list[Answer]) -> list[Exercise]:
    """Return a drill for each recent mistake in `notebook` and each recent miss in `answers`.

    The costliest comes first. A room that went wrong twice gives one drill.
    """
    every = [
        Exercise(key_of(result.game, place), result.game, place, given, result)
        for result, note in notebook.noted()
        for place, given in note.drills
    ]
    missed = [answer for answer in answers[-RECENT_ANSWERS:] if not answer.is_right]
    every += filter(None, map(drill_from, missed))
    every.sort(key=attrgetter("given"), reverse=True)
    return first_of_each(every, attrgetter("key"))


class Marks(NamedTuple):
    """What the ledger of marks says about the drills."""

    ranks: dict[str, float]  # by room: the line of its last miss in the ledger, or RETIRED
    is_missed_rooms_turn: bool  # true if the last mark was of a room tried for the first time


def read_marks(lines: Iterable[str]) -> Marks:
    """Parse the `lines` of the ledger of marks, ignoring any line that is not a mark."""
    ranks: dict[str, float] = {}
    was_untried = False
    for number, line in enumerate(lines, 1):
        mark, _, key = line.strip().partition(" ")
        if mark in (RIGHT, MISSED) and ranks.get(key) != RETIRED:
            was_untried = key not in ranks
            ranks[key] = RETIRED if mark == RIGHT else number
    return Marks(ranks, was_untried)


class Grade(NamedTuple):
    """What came of a try at a puzzle."""

    fate: str
    levels: tuple[int, int] = (1, 1)  # the player's level, before and after the answer


class Tries:
    """What the player has done in each room during this run. Rooms are named by `key_of`.

    A try is the first if no other move has been made in its room, and the coach has not advised
    on that room. The game that a drill came from does not count, up to its result.
    """

    def __init__(self) -> None:
        # The rooms on which a hint, `why`, a review or a verdict has been given.
        self.advised: set[str] = set()
        # For each room, how many moves were made in it in exercises and in practice.
        self.practice_moves: Counter[str] = Counter()
        # For each room, the names of the assisted attempts that played it before their results.
        # An unaided attempt is left out: it has the deal to itself, so any drill comes from it.
        self.attempts: dict[str, set[str]] = defaultdict(set)

    def is_first(self, exercise: Exercise, turn: Turn) -> bool:
        """Return whether `turn`, which was just played, is the first try at `exercise`."""
        key, source = exercise.key, exercise.source
        own_game = {source.name} if isinstance(source, Result) else set()
        other_games = self.attempts[key] - own_game
        has_other_moves = self.practice_moves[key] > len(turn.made.moves)
        return not (key in self.advised or other_games or has_other_moves)


class Drillbook:
    """The state of drills and puzzles in one run.

    The commands report what the player does. This class decides what counts, and writes the
    ledgers.
    """

    def __init__(self, notebook: Notebook, own_saves: Folder) -> None:
        self.notebook = notebook
        self.own_saves = own_saves  # where to write; an empty Folder if the run does not save
        self.unmarked: Exercise | None = None  # the current drill, until it gets its mark
        self.unsaved: dict[Ledger, list[str]] = {MARKS: [], ANSWERS: []}  # lines not on disk
        self.lap: list[Exercise] = []  # the drills set in this pass through those that wait
        self.tries = Tries()
        self.rights: list[bool] = []  # whether each of this run's answers was right

    def lines(self, ledger: Ledger) -> Iterator[str]:
        """Yield the lines of `ledger`, and then those that this run could not save.

        The file is read afresh each time, because another terminal may have added to it.
        """
        return chain(self.notebook.folder.lines(ledger), self.unsaved[ledger])

    def add_line(self, ledger: Ledger, line: str) -> bool:
        """Add `line` to `ledger`, and return whether it was saved. If not, keep it in memory."""
        is_kept = self.own_saves.add_lines(ledger, [line])
        if not is_kept:
            self.unsaved[ledger].append(line)
        return is_kept

    def marks(self) -> Marks:
        return read_marks(chain(self.notebook.old_marks, self.lines(MARKS)))

    def answers(self) -> list[Answer]:
        return read_answers(self.lines(ANSWERS))

    def waiting(self, marks: Marks, answers: list[Answer]) -> list[Exercise]:
        """Return the drills that are not yet put right: untried ones, then missed ones."""
        drills = drills_in(self.notebook, answers)
        unretired = [drill for drill in drills if marks.ranks.get(drill.key) != RETIRED]
        return sorted(unretired, key=lambda drill: marks.ranks.get(drill.key, 0))

    def command_after(self, exercise: Exercise) -> str:
        """Return the command that sets another exercise like `exercise`, or "" if none is left."""
        if isinstance(exercise.source, Puzzle):
            return "puzzle"
        waiting = self.waiting(self.marks(), self.answers())
        return "drill" if any(other.key != exercise.key for other in waiting) else ""

    def set_next(self) -> tuple[Exercise | None, int]:
        """Choose the next drill. Return it, or None, with the number of drills that wait.

        No room is repeated until all have been set. Within that, it prefers a room from a different
        game than the last, and then alternates between missed rooms and untried ones.
        """
        self.turn_to(None)  # this comes first because the old drill's mark affects the choice
        set_lately = {drill.key for drill in self.lap}
        last_seed = self.lap[-1].played.seed if self.lap else ""

        marks = self.marks()

        def lateness(drill: Exercise) -> tuple[bool, bool, bool]:
            """Return a sort key for `drill`: the lowest is set next."""
            is_out_of_turn = (drill.key in marks.ranks) != marks.is_missed_rooms_turn
            return drill.key in set_lately, drill.played.seed == last_seed, is_out_of_turn

        waiting = self.waiting(marks, self.answers())
        drill = min(waiting, key=lateness, default=None)
        if drill:
            self.lap = [drill] if drill.key in set_lately else [*self.lap, drill]
        return drill, len(waiting)

    def turn_to(self, exercise: Exercise | None) -> None:
        """Note that the player has moved on to `exercise`, or to an ordinary game for None.

        A drill that is left without an answer is marked as missed.
        """
        self.mark(MISSED)
        self.unmarked = exercise if exercise and not isinstance(exercise.source, Puzzle) else None

    def see_advice(self, key: str) -> None:
        """Note that the coach has advised on the room `key`.

        If that is the room of the current drill, the drill is marked as missed.
        """
        self.tries.advised.add(key)
        if self.unmarked and self.unmarked.key == key:
            self.mark(MISSED)

    def mark(self, mark: str) -> bool:
        """Give the current drill `mark`, RIGHT or MISSED, and return whether that was saved.

        A drill is marked only once each time that it is set, so later calls do nothing.
        """
        drill, self.unmarked = self.unmarked, None
        return drill is not None and self.add_line(MARKS, f"{mark} {drill.key}")

    def has_room_of(self, review: Review) -> bool:
        """Return whether any room of the game in `review` is waiting as a drill."""
        self.notebook.read()  # in case it holds marks from release 1.3.0
        ranks, _ = self.marks()
        keys = (key_of(review.end, place) for place, _ in note_of(review).drills)
        if any(ranks.get(key) != RETIRED for key in keys):
            with suppress(Refusal):
                recent = recent_results(self.notebook.folder)
                return any(result.game == review.end for result in recent)
        return False

    def finish_puzzle(self, exercise: Exercise, puzzle: Puzzle, turn: Turn) -> Grade:
        """Record `turn` as the answer to `puzzle` if it is a first try, and return its grade."""
        answers = self.answers()
        answer = answer_to(puzzle, turn, answers)
        if any(other.room == answer.room for other in answers):
            return Grade(SETTLED)
        if not self.tries.is_first(exercise, turn):
            return Grade(NOT_FIRST_TRY)
        if_missed = NEW_DRILL if self.add_line(ANSWERS, answer_line(answer)) else NEW_DRILL_FOR_NOW
        self.rights.append(answer.is_right)
        levels = level_after(answers), level_after([*answers, answer])
        return Grade(SOLVED if answer.is_right else if_missed, levels)

    def finish_drill(self, drill: Exercise, turn: Turn, earlier: Turn) -> str:
        """Mark `drill` by how well `turn` played it, and return a fate such as PUT_RIGHT.

        `earlier` is the mistake that the drill came from.
        """
        if self.marks().ranks.get(drill.key) == RETIRED:
            return SETTLED
        if not turn.is_right:
            fate = WRONG_AGAIN
        elif turn.given >= earlier.given / 2:
            fate = NOT_MUCH_BETTER
        elif not self.tries.is_first(drill, turn):
            fate = NOT_FIRST_TRY
        else:
            return PUT_RIGHT if self.mark(RIGHT) else PUT_RIGHT_FOR_NOW
        self.mark(MISSED)
        return fate


def progress_of(drillbook: Drillbook) -> Progress:
    """Gather the figures that the command `progress` shows."""
    notebook, answers = drillbook.notebook, drillbook.answers()
    unaided = [(result.game, note) for result, note in notebook.noted() if not result.assisted]
    assisted = len(notebook.results) - len(unaided)
    drills = drillbook.waiting(drillbook.marks(), answers)
    rights = [answer.is_right for answer in answers[-RECENT_ANSWERS:]]
    return Progress(unaided, assisted, len(drills), level_after(answers), rights)


# ---- Text ----------------------------------------------------------------------------------------
# The sections on screens return plain text, a paragraph a line. `fitted` and `adorned` finish it.

SCREEN_WIDTH, PHONE_WIDTH, CHAT_WIDTH = 80, 48, 40
LONGEST_LINE = 4096  # the most characters in a line of input
# Marks for wrapping, both shown as a space. A line never breaks at a TIE. If it wraps, its later
# lines are indented to just after its HANG.
HANG, TIE = "\t", "\N{NO-BREAK SPACE}"
# The traits of a screen, on which `either` can give text another form.
TERMINAL, SYMBOLS, NARROW = "terminal", "symbols", "narrow"
NARROW_WIDTH = 64  # a screen with fewer columns is narrow


def wrapped(line: str, width: int) -> str:
    """Return `line` wrapped to `width` columns, with the later lines indented.

    They are indented to just after the HANG mark if the line has one, and otherwise by two spaces.
    """
    if len(line) <= width:
        return line
    import textwrap

    indent = line.index(HANG) + 1 if HANG in line else 2
    return textwrap.fill(
        line.replace(HANG, " "),
        width,
        subsequent_indent=" " * indent,
        break_long_words=False,
        break_on_hyphens=False,
    )


def either(usual: str, trait: str, instead: str) -> str:
    """Return marked-up text that reads `instead` on a screen with `trait`, and else `usual`.

    The screen is not known yet, so both forms are kept. `fitted` chooses between them later.
    """
    return usual if usual == instead else f"\x01{usual}\x02{trait}\x02{instead}\x03"


def fitted(
    text: str, width: int = SCREEN_WIDTH, symbols: bool = False, at_terminal: bool = False
) -> str:
    """Return `text` ready for a screen of `width` columns: forms chosen, and long lines wrapped.

    `symbols` and `at_terminal` describe the screen. They choose among the forms made by `either`.
    """
    traits = {TERMINAL: at_terminal, SYMBOLS: symbols, NARROW: width < NARROW_WIDTH}

    def choose(forms: re.Match[str]) -> str:
        usual, trait, instead = forms[1].split("\x02")
        return instead if traits[trait] else usual

    if "\x01" in text:  # this test saves compiling the pattern at start-up
        text = re.sub("\x01([^\x03]*)\x03", choose, text)
    lines = "\n".join(wrapped(line, width) for line in text.split("\n"))
    return lines.replace(HANG, " ").replace(TIE, " ")


def nowrap(words: str) -> str:
    """Return `words` with no-break spaces, so that wrapping keeps them on one line."""
    return words.replace(" ", TIE)


def folded() -> str:
    """Return the gap to put after a label: a space, or a new indented line on a narrow screen."""
    return either(HANG, NARROW, f"\n   {HANG}")


def adorned(text: str, symbols: bool) -> str:
    """Return `text` with its cards coloured, and with suit letters drawn as ♣♠♦♥ if `symbols`.

    Only red and magenta are used, because they can be read on both white and black.
    """

    def adorn(card: re.Match[str]) -> str:
        face = card[0].translate(str.maketrans("CSDH", "♣♠♦♥")) if symbols else card[0]
        colour = "magenta" if SUITS[card["suit"]] == MONSTER else "red"
        return click.style(face, fg=colour, bold=True)

    any_card = r"(?<!\S)(?:[2-9JQKA]|10)(?P<suit>[CSDH])\b"
    low_health = r"(?<=\[)#{1,6}(?=-)"
    text = re.sub(any_card, adorn, text)
    text = re.sub(low_health, click.style(r"\g<0>", fg="red", bold=True), text)
    return text.replace("FATAL", click.style("FATAL", bold=True, reverse=True))  # reverse video


def printable(text: str) -> str:
    """Return `text` with control characters escaped, so that a terminal will not obey them."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def counted(number: int, noun: str) -> str:
    """Return `number` and `noun`, in the plural if need be, as in "3 cards"."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def sentence(subject: str, predicate: str) -> str:
    return f"{subject.capitalize()} {predicate}."


def limit_text(limit: int, verb: str = "") -> str:
    return f"{verb}up to {limit}" if limit >= WEAKEST_MONSTER else "used up"


def reach_text(limit: int, verb: str = "strikes ") -> str:
    """Return what a weapon with this `limit` can strike, as in "strikes up to 9"."""
    return f"{verb}any monster" if limit == ACE else limit_text(limit, verb)


def arms_text(weapon: Card | None, limit: int, verb: str = "strikes ") -> str:
    return f"{weapon} {reach_text(limit, verb)}" if weapon else "no weapon"


def points(chance: float) -> int:
    return round(100 * chance)


def percent(chance: float, decimals: int = 0) -> str:
    """Return `chance` as a percentage.

    Only exactly 0 and 1 are shown as 0% and 100%. A chance that is merely near is "<1%" or ">99%".
    """
    step = 0.01 / 10**decimals
    if 0 < chance < step:
        return f"<{step:.{decimals}%}"
    if 1 - step < chance < 1:
        return f">{1 - step:.{decimals}%}"
    return f"{chance:.{decimals}%}"


# ---- Wording of reasons --------------------------------------------------------------------------
# Each lesson has a function in CLAUSES, which words it as two clauses: what the worse play does,
# and what the better play does instead. `reason_text` makes a sentence of each.

FORESIGHT = "The coach sees the difference only by looking ahead."
STARK_LEAD = 5  # a lead of this much health is mentioned, whatever the lesson


class Clauses(NamedTuple):
    """The two halves of a reason: what the worse play does, and what the better does instead."""

    waste: str
    instead: str
    explained: Cards = ()  # the room's cards that `instead` speaks of


def change_by(cards: Iterable[Card], outcome: Outcome) -> int:
    """Return the total change in health that `cards` made in `outcome`."""
    return sum(outcome.changes.get(card, 0) for card in cards)


def fights_text(monsters: Cards, outcome: Outcome) -> str:
    """Describe how `outcome` meets `monsters`, as in "strikes KS with 9D for 4 damage"."""
    by_weapon: dict[Card | None, list[Card]] = defaultdict(list)
    for card in outcome.deeds:
        if card in monsters:
            by_weapon[outcome.weapon_for(card)].append(card)
    fights = listed(
        f"strikes {listed(met)} with {weapon}" if weapon else f"fights {listed(met)} bare-handed"
        for weapon, met in by_weapon.items()
    )
    return f"{fights} for {-change_by(monsters, outcome) or 'no'} damage"


def threat_text(monster: Card, outcome: Outcome) -> str:
    """Describe what `monster` will cost after `outcome`, as in "would cost 4 with 9D".

    If a weapon among the next cards could lower the cost, no figure is given.
    """
    weapon, damage = outcome.weapon_for(monster), outcome.damage_from(monster)
    if near := outcome.near_weapons_for(monster):
        if is_unbearable(monster, outcome):
            return f"would be too much for {outcome.health} health, even with {near[-1]}"
        return f"would need {weapon} or a new weapon" if weapon else "would need a new weapon"
    means = f"with {weapon}" if weapon else "bare-handed"
    warning = f" when you have {outcome.health} health" if damage >= outcome.health else ""
    return f"would cost {damage or 'nothing'} {means}{warning}"


def ready_text(monster: Card, outcome: Outcome) -> str:
    ready = f"keeps {outcome.weapon_for(monster)} ready for {monster}"
    if outcome.near_weapons_for(monster):
        return ready
    return f"{ready}, which would then cost {outcome.damage_from(monster) or 'nothing'}"


def leaving_text(monster: Card, stay: Outcome) -> str:
    return f"leaves {monster} for the next room, where it {threat_text(monster, stay)}"


def deed_text(card: Card, stay: Outcome) -> str:
    """Describe what the play `stay` does with `card`, as in "heals 5 with 5H"."""
    if card in stay.played(MONSTER):
        return fights_text((card,), stay)
    if card in stay.played(POTION):
        return f"heals {stay.deeds[card].change or 'nothing'} with {card}"
    if card in stay.played(WEAPON):
        return f"wields {card}"
    if card.kind == MONSTER:  # do not quote a cost in a play's favour if it would kill
        return f"puts off {card}" if is_unbearable(card, stay) else leaving_text(card, stay)
    return f"keeps {card} for the next room"


def held_text(outcome: Outcome) -> str:
    return arms_text(outcome.weapon, outcome.limit, verb="able to strike ")


def death_clauses(lesson: Lesson, worse: Outcome, better: Outcome) -> Clauses:
    [killer] = lesson.cards
    fatal = f"is fatal: {killer} kills you"
    if better.has_fled:
        return Clauses(fatal, "")
    if killer in better.kept:
        return Clauses(fatal, f"leaves {killer} for the next room")
    room = [*better.deeds, *better.kept]
    saviour = max(room, key=lambda card: change_by([card], better) - change_by([card], worse))
    return Clauses(fatal, f"{deed_text(saviour, better)}, and lives with {better.health} health")


def spill_text(potion: Card, deed: Deed) -> str:
    """Say why `potion` healed less than its value, as in "5H is drunk at full health"."""
    if deed.drank:
        return f"{potion} is not the room's first potion"
    if deed.change:
        return f"{potion} heals only {deed.change} before health is full"
    return f"{potion} is drunk at full health"


def healing_clauses(lesson: Lesson, worse: Outcome, better: Outcome) -> Clauses:
    potions, spilt = lesson.cards, worse.spilt
    spills = listed(spill_text(potion, worse.deeds[potion]) for potion in spilt if spilt[potion])
    wastes = f"wastes {sum(spilt.values())} healing, as {spills}"
    if better.has_fled:
        return Clauses(wastes, f"saves {listed(potions)} to heal you later")
    instead = []
    for potion in potions:
        if deed := better.deeds.get(potion):
            when = "first" if worse.deeds[potion].drank else "when more hurt"
            instead.append(f"drinks {potion} {when}, to heal {deed.change}")
        else:
            instead.append(deed_text(potion, better))
    if spilt_too := sum(better.spilt.values()):
        instead.append(f"wastes only {spilt_too}")
    return Clauses(wastes, ", and ".join(instead), potions)


def hope_text(monster: Card, stay: Outcome, better: Outcome) -> str:
    """Describe the weapons that `better` puts off `monster` for, where `stay` meets it now.

    An example is "in the hope of a fresh weapon, with 9D still to come".
    """
    if monster in better.left_over and (near := better.near_weapons_for(monster)):
        return f"for the next room, with {near[-1]} in the next cards"
    weapons = stay.better_weapons_for(monster, better)
    wanted = "a stronger weapon" if stay.weapon_for(monster) else "a fresh weapon"
    return f"in the hope of {wanted}, with {listed(weapons[-FEW:])} still to come"


def bare_hands_clauses(lesson: Lesson, worse: Outcome, better: Outcome) -> Clauses:
    monsters = lesson.cards
    worst = monsters[0]
    if better.has_fled:
        blows = [leaving_text(card, worse) for card in monsters if card in worse.kept]
        if fought := tuple(card for card in monsters if card in worse.deeds):
            blows.insert(0, fights_text(fought, worse))
        instead = f"puts off {listed(monsters)} {hope_text(worst, worse, better)}"
        return Clauses(" and ".join(blows), instead)
    if worst in better.kept and better.damage_from(worst) < worse.damage_from(worst):
        return Clauses(deed_text(worst, worse), deed_text(worst, better), (worst,))
    if worst in better.kept:
        instead = f"leaves {worst} {hope_text(worst, worse, better)}"
        if change_by(worse.kept, better) < 0:
            instead = f"{fights_text(worse.kept, better)} instead, and {instead}"
            return Clauses(deed_text(worst, worse), instead, (worst, *worse.kept))
        return Clauses(deed_text(worst, worse), instead, (worst,))
    met = tuple(monster for monster in monsters if monster in better.deeds)
    instead = fights_text(met, better)
    [kept], used = better.kept, better.weapon
    is_upgrade = used and kept.kind == WEAPON and kept.value > used.value
    if is_upgrade and {*met} <= {*better.struck_with(used)} and not worse.weapon_for(worst):
        instead += f", as the stronger {kept} waits to replace it"
    return Clauses(fights_text(met, worse), instead, met)


def harm_of_blunting(victims: Cards, worse: Outcome, better: Outcome) -> Clauses:
    """Return clauses on the harm that `worse` does by blunting its weapon, and `better` avoids.

    `victims` are the monsters that the weapon can no longer strike. One that is known to come soon
    is named. Otherwise they are only counted.
    """
    if known := [card for card in victims if card in worse.kept + worse.next_cards]:
        victim = known[0]
        where = "which stays" if victim in worse.kept else "in the next cards"
        harm = f"{victim}, {where}, {threat_text(victim, worse)}"
        if victim in better.deeds:
            return Clauses(harm, deed_text(victim, better), (victim,))
        if better.has_fled and victim in better.kept:
            return Clauses(harm, f"puts off {victim}, and blunts nothing")
        return Clauses(harm, ready_text(victim, better))
    too_big = tuple(card for card in worse.to_come(MONSTER) if card.value > worse.limit)
    them = "them" if too_big[1:] else too_big[0].name
    if len(victims) < len(too_big):
        them = f"{len(victims)} of them"
    return Clauses(
        f"it cannot strike {counted(len(too_big), 'monster')} still to come",
        f"keeps {better.weapon_for(victims[0])} sharp for {them}",
    )


def blunting_clauses(lesson: Lesson, worse: Outcome, better: Outcome) -> Clauses:
    small, weapon = lesson.cards[0], worse.weapon
    harm, gain, explained = harm_of_blunting(lesson.victims, worse, better)
    blunts = f"blunts {weapon} on {listed(worse.struck_with(weapon))}, so {harm}"
    if explained or better.has_fled or small in better.struck_with(weapon):
        return Clauses(blunts, gain, explained)
    if small in better.kept:
        return Clauses(blunts, f"leaves {small} for the next room, and {gain}", (small,))
    return Clauses(blunts, f"{deed_text(small, better)}, and {gain}", (small,))


def dropping_clauses(lesson: Lesson, worse: Outcome, better: Outcome) -> Clauses:
    old, new = lesson.cards[0], worse.weapon
    heir = f"the weaker {new}" if new and new.value < old.value else str(new)
    drops = f"drops {old} for {heir}"
    if strikes := lesson.victims:
        drops += f" without using it on {listed(strikes)}"
        instead = fights_text(strikes, better)
    elif old is better.weapon:
        if struck := worse.struck_with(old):
            drops = f"blunts {old} on {listed(struck)}, then drops it for {heir}"
        prey = in_reach(better.left_over + better.to_come(MONSTER), better.limit)
        instead = (
            f"keeps {old} for the {counted(len(prey), 'monster')} to come that it can still strike"
        )
    else:
        return Clauses(drops, deed_text(old, better))
    if better.weapon is new and better.limit > worse.limit:
        instead += f", and ends with {held_text(better)}"
    elif new in better.kept and is_good(new):
        instead += f", and saves {new} to follow it"
    return Clauses(drops, instead, strikes)


def weapon_left_clauses(lesson: Lesson, worse: Outcome, better: Outcome) -> Clauses:
    [good], [weak] = lesson.cards, worse.kept
    struck, instead = worse.struck_with(good), better.struck_with(weak)
    spends = f"blunts {good} on {listed(struck)}" if struck else f"wields {good} now"
    uses = f"uses {weak} on {listed(instead)}" if instead else f"gets {weak} out of the way"
    return Clauses(
        f"{spends} and leaves {weak}, which must then stay on or replace it",
        f"{uses}, and keeps {good} fresh for the next room",
    )


def gains_text(stay: Outcome) -> str:
    """Describe what the play `stay` gains and pays in its room, card by card in order."""
    gains = []
    for kind, run in groupby([*stay.deeds, *stay.kept], key=attrgetter("kind")):
        cards = tuple(run)
        if kind != MONSTER:
            gains += [deed_text(card, stay) for card in cards if is_gain(card, stay)]
        elif fought := tuple(card for card in cards if card in stay.deeds):
            gains.append(fights_text(fought, stay))
    return listed(gains)


def is_gain(card: Card, stay: Outcome) -> bool:
    """Return whether `card` is a potion or weapon that does the play `stay` any good."""
    if card.kind == POTION and card in stay.deeds:
        return stay.deeds[card].change > 0
    return is_good(card) and (card is stay.weapon or card in stay.kept)


def good_room_clauses(lesson: Lesson, flight: Outcome, stay: Outcome) -> Clauses:
    cards = lesson.cards
    lacks = []
    if of_kind(POTION, cards):
        lacks.append(f"{flight.health} health")
    if of_kind(WEAPON, cards):
        lacks.append(held_text(flight) if flight.limit < ACE else f"only {flight.weapon}")
    faces = f"must face the next room with {listed(lacks)}" if lacks else "must face the next room"
    if gifts := [card for card in cards if card.kind != MONSTER]:
        return Clauses(f"sends {listed(gifts)} under the dungeon, and {faces}", gains_text(stay))
    damage = -change_by(cards, stay) or "no"
    cheap = f"{listed(cards)} can be struck for {damage} damage instead of {total_value(cards)}"
    return Clauses(f"flees while {cheap}, and {faces}", f"clears the room now{flight_kept(stay)}")


def flight_kept(stay: Outcome) -> str:
    """Return a clause that says `stay` can flee the next room, or "" if that is the last room."""
    is_last = is_last_room((stay.kept, *stay.piles))
    return "" if is_last else ", and is free to flee the next room"


def danger_clauses(_lesson: Lesson, flight: Outcome, stay: Outcome) -> Clauses:
    return Clauses(
        f"flees, and must face the next room with {flight.health} health",
        f"survives this room{flight_kept(stay)}",
    )


def cheap_room_clauses(_lesson: Lesson, flight: Outcome, stay: Outcome) -> Clauses:
    cost = flight.health - stay.health
    price = f"only {cost}" if cost > 0 else "no"
    return Clauses(
        f"flees a room that costs {price} health overall, and must face the next whatever it holds",
        f"clears {listed(stay.deeds)}{flight_kept(stay)}",
    )


def less_health_clauses(lesson: Lesson, worse: Outcome, better: Outcome) -> Clauses:
    card = lesson.cards[0]
    ours = "flees" if worse.has_fled else deed_text(card, worse)
    is_put_off = card in better.kept and (better.has_fled or card.kind == MONSTER)
    theirs = f"puts off {card}" if is_put_off else deed_text(card, better)
    return Clauses(
        f"{ours}, and goes on with {worse.health} health",
        f"{theirs}, and goes on with {better.health} health",
        tuple(worse.deeds | better.deeds),
    )


def weaker_arms_clauses(_lesson: Lesson, worse: Outcome, better: Outcome) -> Clauses:
    ours, theirs = f"goes on with {held_text(worse)}", f"goes on with {held_text(better)}"
    if worse.has_fled or worse.weapon is not better.weapon:
        return Clauses(ours, theirs)
    *_, small = struck = worse.struck_with(worse.weapon)
    blunts = f"blunts {worse.weapon} on {listed(struck)}, and {ours}"
    if small in better.deeds and not better.weapon_for(small):
        return Clauses(blunts, f"{deed_text(small, better)}, and {theirs}", (small,))
    return Clauses(blunts, theirs)


def monster_left_clauses(lesson: Lesson, worse: Outcome, better: Outcome) -> Clauses:
    [monster] = lesson.cards
    leaves = leaving_text(monster, worse)
    if stranded(worse, better) and is_good(worse.weapon):
        leaves += f", since it blunts {worse.weapon} on {listed(worse.struck_with(worse.weapon))}"
    if better.has_fled:
        return Clauses(leaves, f"puts off {monster} with the rest of the room")
    if monster in better.kept:
        return Clauses(leaves, f"goes on with {better.health} health, enough for {monster}")
    return Clauses(leaves, deed_text(monster, better), (monster,))


CLAUSES = {
    DEATH: death_clauses,
    HEALING: healing_clauses,
    BARE_HANDS: bare_hands_clauses,
    BLUNTING: blunting_clauses,
    DROPPING: dropping_clauses,
    WEAPON_LEFT: weapon_left_clauses,
    GOOD_ROOM: good_room_clauses,
    DANGER: danger_clauses,
    CHEAP_ROOM: cheap_room_clauses,
    LESS_HEALTH: less_health_clauses,
    WEAKER_ARMS: weaker_arms_clauses,
    MONSTER_LEFT: monster_left_clauses,
}


def danger_text(danger: Danger) -> str:
    """Describe the share of deadly rooms in `danger`, as in "2 draws in 7".

    If the exact fraction is long, or comes from a sample, it is rounded to tenths.
    """
    deadly, rooms = (count // math.gcd(*danger) for count in danger)
    if rooms <= 10 and danger.rooms < DANGER_SAMPLES:
        return "every draw" if deadly == rooms else f"{counted(deadly, 'draw')} in {rooms}"
    tenths = max(round(10 * danger.share), 1)
    return "nearly every draw" if tenths == 10 else f"about {counted(tenths, 'draw')} in 10"


def payment_text(worse: Outcome, better: Outcome, explained: Cards) -> str:
    """Return a clause that admits `better` ends with less health than `worse`, and says why.

    Without the why, the clause would argue for the worse play. `explained` are the cards that the
    reason has already spoken of. Return "" if those already account for the health.
    """
    [ours], [theirs] = worse.kept, better.kept
    paid = worse.health - better.health
    if theirs.kind == POTION and theirs is not ours and theirs not in explained:
        return f"; it ends {paid} health lower, but has {theirs} still to drink"
    is_no_easier = theirs.kind == MONSTER and theirs.value >= ours.value
    if ours not in better.played(MONSTER) or is_no_easier:
        return f"; it ends {paid} health lower, but that is worth paying"
    if ours in explained and paid <= better.damage_from(ours):
        return ""
    return f"; it ends {paid} health lower, but is rid of {ours}"


def balance_text(reason: Reason, explained: Cards) -> str:
    """Return a clause that compares the two plays' health, to end `reason` with, or "".

    `explained` are the cards that the reason has already spoken of. A gain in health is mentioned
    only if it is large, and those cards do not account for it.
    """
    worse, better = reason.worse, reason.better
    if worse.has_fled or better.has_fled or reason.habit == DEATH:
        return ""
    lead = better.health - worse.health
    if lead < 0:
        return payment_text(worse, better, explained)
    if not lead and reason.lessons.keys() & {BLUNTING, WEAKER_ARMS}:
        return ", at the same health"
    if MONSTER_LEFT in reason.lessons and worse.kept == better.kept:
        return ""  # that lesson's own clause already gives the health
    with_figures = (
        explained if next(iter(reason.lessons)) in (HEALING, BARE_HANDS, LESS_HEALTH) else ()
    )
    is_told = lead <= change_by(with_figures, better) - change_by(with_figures, worse)
    if is_told or lead < STARK_LEAD:
        return ""
    return f", and ends on {better.health} health against {worse.health}"


def reason_text(
    reason: Reason, better_name: str = "the better play", worse_name: str = "yours"
) -> str:
    """Return `reason` as two sentences, one on the worse play and one on the better.

    The plays are called `worse_name` and `better_name`.
    """
    habit, lessons, worse, better, danger = reason
    if not lessons:
        return FORESIGHT
    clauses = [CLAUSES[name](lesson, worse, better) for name, lesson in lessons.items()]
    waste = "; it also ".join(clause.waste for clause in clauses)
    instead = clauses[0].instead + balance_text(reason, clauses[0].explained)
    if danger:
        waste += f": {danger_text(danger)} would kill you"
    if habit == MISSED_FLIGHT:
        worse_name = f"this is a room to flee: {worse_name}"
        better_name = "a flight"
    elif better.has_fled:
        instead = f"flees, and so {instead}" if instead else "flees"
    return f"{sentence(worse_name, waste)} {sentence(better_name, instead)}"


# ---- For programs --------------------------------------------------------------------------------


class JudgedRoom(NamedTuple):
    """One room of a finished game, as the public function `review` reports it."""

    move: int  # the number of the room's first move, counting from 1
    played: tuple[Move, ...]
    chance: float
    best: tuple[Move, ...]
    best_chance: float
    verdict: str
    habit: str | None
    reason: str | None


class Account(NamedTuple):
    """A finished game, as the public function `review` reports it."""

    start: float
    given: float
    luck: float
    rooms: list[JudgedRoom]


def room_of(turn: Turn) -> JudgedRoom:
    made, best, verdict, reason = turn
    habit, words = (reason.habit, reason_text(reason)) if reason else (None, None)
    return JudgedRoom(
        turn.place + 1, made.moves, made.chance, best.moves, best.chance, verdict, habit, words
    )


def account_of(review: Review) -> Account:
    return Account(review.start, review.given, review.luck, list(map(room_of, review.turns)))


def review(game: Game) -> Account:
    """Return the coach's judgement of each room of `game`, and of its luck.

    Raise ValueError if the game is unfinished, or was not dealt from its seed (see `reshuffled`).
    """
    if not game.over:
        raise Refusal(NOT_OVER.format("review"))
    with suppress(IllegalMove):
        if history_of(game)[-1] == game:
            return account_of(reviewed(game))
    raise Refusal("This game did not come from its seed's deal, so it cannot be reviewed.")


def room_data(room: JudgedRoom) -> dict[str, object]:
    moves = {"played": list(map(str, room.played)), "best": list(map(str, room.best))}
    return room._asdict() | moves


def review_data(review: Review, proof: Hindsight | None) -> dict[str, object]:
    account = account_of(review)
    rooms = list(map(room_data, account.rooms))
    return account._asdict() | {"last_winnable": proof and proof.last_winnable, "rooms": rooms}


def status_of(game: Game) -> str:
    if not game.over:
        return "playing"
    return "won" if game.won else "lost"


def game_data(game: Game) -> dict[str, object]:
    """Return the keys that `--json` prints for `game`. They must never show a hidden card."""
    return {
        "seed": game.seed,
        "rules": game.rules.name,
        "status": status_of(game),
        "health": game.health,
        "room": game.room,
        "weapon": game.weapon,
        "slain": game.slain,
        "limit": game.limit,
        "dungeon": len(game.dungeon),
        "drank": game.drank,
        "legal": list(map(str, game.legal_moves())),
        "score": game.score,
    }


def result_data(result: Result) -> dict[str, object]:
    data = game_data(result.game)
    summary = {key: data[key] for key in ("seed", "rules", "status", "score")}
    return summary | {"assisted": result.assisted}


def stats_data(stats: Stats) -> dict[str, object]:
    games = len(stats.unaided)
    wins = count_wins(stats.unaided)
    return {
        "games": games,
        "wins": wins,
        "win_rate": wins / games if games else None,
        "best": top_score(stats.unaided),
        "assisted": len(stats.finished) - games,
        "unfinished": stats.unfinished,
        "latest": list(map(result_data, stats.latest)),
        "streak": stats.streak,
        "best_streak": stats.best_streak,
    }


def progress_data(progress: Progress) -> dict[str, object]:
    games = [
        {
            "seed": end.seed,
            "rules": end.rules.name,
            "won": end.won,
            "start": note.start,
            "given": note.given,
            "luck": note.luck,
            "rooms": note.rooms,
            "mistakes": note.mistakes,
        }
        for end, note in progress.games
    ]
    rights = progress.rights
    return {
        "games": games,
        "accuracy": accuracy_of(progress.notes) if games else None,
        "given": progress.given if games else None,
        "habits": habits_of(progress.notes),
        "trend": trend_of(progress.notes),
        "drills": progress.drills,
        "assisted": progress.assisted,
        "puzzles": {"level": progress.level, "answers": len(rights), "right": sum(rights)},
    }


# ---- Screens of play -----------------------------------------------------------------------------

OPENING = """\
SCOUNDREL: survive all 44 cards.
Play three cards of each room.
The fourth stays for the next room.
Beside each card is what you can type.
"f1 -8": fighting card 1 costs 8 health.
w wields a weapon or strikes. h heals.
Type help for more, or rules."""
GREETING = "SCOUNDREL. Type help for the commands."
BLUNTING_TIP = """Each strike blunts it.
"then up to 5" means that it can then strike only monsters of 5 or less."""
ALL_SEEN = "Every card has been seen."
OFFERS_AT_THE_END = "Type review, share, undo, retry, new or quit."
STRATEGY_OFFER = f"{nowrap('help strategy')} to learn how to play well."


def rules_text(rules: Rules) -> str:
    blunting = "weaker than" if rules.blunting else "no stronger than"
    potion = f" If that is {FULL_HEALTH} and you end on a potion, add its value."
    bonus = potion if rules.potion_bonus else ""
    return f"""\
Play all 44 cards of the dungeon and stay alive. Health starts at {FULL_HEALTH}.

Room    \tFour cards. Play three, in any order; the fourth stays for the next room. The last room \
has two cards, and you play both.
Monster \tClubs and spades: 2 to 10, J 11, Q 12, K 13, A 14. Fight it bare-handed (f1) and lose \
its value, or strike it (w1) and lose its value minus your weapon's, never below 0.
Weapon  \tDiamonds. Wielding one (w2) replaces the one you hold. A fresh weapon strikes any \
monster, and after that only a monster {blunting} the last one struck. Bare hands do not blunt it.
Potion  \tHearts. Drinking one (h3) heals its value, up to {FULL_HEALTH}. Only the first in a room \
heals; the others are wasted.
Flee    \tBefore you play a card, flee puts all four under the dungeon, shuffled, to be met later. \
Not twice running, and not from the last room.
Score   \tA win scores your health.{bonus} At 0 health or less you lose, and score your health \
minus every monster still in the room and the dungeon.

These are the {rules} rules. Type {STRATEGY_OFFER}"""


def room_number(game: Game) -> int:
    return ROOMS - (len(game.dungeon) + 2) // 3


def cost_text(game: Game, card: Card, verb: str, hero: Hero) -> str:
    """Return the effect shown beside a move, as in "-4, then up to 12".

    The move plays `card` in `game` with `verb`, and `hero` is the hero after it.
    """
    health, _, limit, _ = hero
    if card.kind == WEAPON:
        return f"replaces {game.weapon}" if game.weapon else "wield"
    if card.kind == POTION:
        return "wasted" if game.drank else f"+{health - game.health}"
    damage = f"-{game.health - health}"
    if health <= 0:
        return f"{damage} FATAL"
    if verb == "f":
        return damage
    return f"{damage}, then {limit_text(limit)}"


def slot_text(game: Game, slot: int, card: Card | None) -> str:
    """Return the row of the room's screen for `slot`: its `card`, and each move that plays it."""
    if not card:
        return f" {slot} -"
    label = f" {slot} {card.name:<3} {card.kind} {card.value}"
    costs = [
        nowrap(f"{verb}{slot} {cost_text(game, card, verb, hero)}")
        for verb, hero in effects(card, game.hero, game.rules).items()
    ]
    row = f"{label:<18}{HANG}{'  '.join(costs)}"
    # Unless the output is a terminal, its width is unknown, so wrap the row to fit a phone.
    return either(wrapped(row, PHONE_WIDTH), TERMINAL, row)


def weapon_text(game: Game) -> str:
    if not game.weapon:
        return "No weapon"
    lines = [f"Weapon {game.weapon}, {reach_text(game.limit)}"]
    if game.slain:
        lines.append(wrapped(f"Slain{HANG}{names(game.slain)}", PHONE_WIDTH))
    return "\n".join(lines)


def task_text(game: Game) -> str:
    """Return the last line of a room, which says how many cards to play and whether to flee."""
    left = len(game.face_up)
    if not game.dungeon:
        return "Last room: play both cards." if left == 2 else "Play the last card."
    if game.can_flee:
        return "Play three of these, or flee."
    if left == ROOM_SIZE:
        return "You just fled: play three of these."
    return "Play two more." if left == 3 else "Play one more."


def next_text(game: Game) -> str:
    """Return the line that names the next cards, or "" while there are too many of them."""
    piles = next_piles(piles_of(game))
    row = f"Next, shuffled: {', then '.join(map(names, piles))}" if piles else ""
    return either(wrapped(row, PHONE_WIDTH), TERMINAL, row)


def health_text(game: Game) -> str:
    bar = ("#" * game.health).ljust(FULL_HEALTH, "-")
    return f"Health {game.health}/{FULL_HEALTH} [{bar}]"


def room_text(game: Game) -> str:
    dungeon = counted(len(game.dungeon), "card")
    lines = [
        health_text(game),
        f"Room {room_number(game)} of {ROOMS}, {dungeon} in the dungeon",
        *(slot_text(game, slot, card) for slot, card in enumerate(game.room, 1)),
        weapon_text(game),
        next_text(game),
        task_text(game),
    ]
    return "\n".join(filter(None, lines))


def seed_text(game: Game) -> str:
    return f"Seed {game.seed}, {game.rules} rules."


def wait_text(minutes: int) -> str:
    amounts = zip(divmod(minutes, 60), ("hour", "minute"), strict=True)
    wait = listed(counted(amount, unit) for amount, unit in amounts if amount)
    return f"The next daily deal comes in {wait}."


def sum_text(end: Game) -> str:
    """Return a sentence that explains how the score of the finished game `end` adds up."""
    extra = (end.score or 0) - end.health
    if end.won:
        rest = f"and the last potion adds {extra}" if extra else "and that is your score"
    else:
        rest = f"minus {-extra} for the monsters left" if extra else "with no monster left"
    return f"You ended on {end.health} health, {rest}."


def ending_text(game: Game, notices: Iterable[str]) -> str:
    loss = f"You lost, slain by {game.last_played} in room {room_number(game)}."
    lines = [
        health_text(game),
        "You won! The dungeon is cleared." if game.won else loss,
        f"Score: {game.score}",
        sum_text(game),
        seed_text(game),
        *filter(None, notices),
    ]
    return "\n".join(lines)


def wielding_text(before: Game, weapon: Card, has_tips: bool) -> str:
    """Describe wielding `weapon` in the position `before`, with a tip on blunting if `has_tips`."""
    if before.weapon:
        return f"You drop {before.weapon} and wield {weapon}."
    # Explain blunting at a game's first weapon, just before the screen first shows it.
    return f"You wield {weapon}. {BLUNTING_TIP}" if has_tips else f"You wield {weapon}."


def drinking_text(before: Game, after: Game, potion: Card) -> str:
    healed = after.health - before.health
    if before.drank:
        return f"{potion} is wasted: only one potion a room heals."
    if healed < potion.value:
        return f"{potion} heals {healed}: health stops at {FULL_HEALTH}."
    return f"{potion} heals {healed}."


def fighting_text(before: Game, after: Game, monster: Card) -> str:
    loss = f"lose {before.health - after.health or 'nothing'}"
    if after.moves[-1].verb == "f":
        return f"You fight {monster} bare-handed and {loss}."
    strike = f"You strike {monster} and {loss}."
    if after.over:
        return strike
    reach = reach_text(after.limit)
    if after.limit < WEAKEST_MONSTER:
        return f"{strike} No monster is weaker, so your weapon is {reach}."
    return f"{strike} Your weapon now {reach}."


def move_text(before: Game, after: Game, has_tips: bool = True) -> str:
    """Describe the move that led from `before` to `after`, with any rule that it ran into."""
    card = after.last_played
    if after.moves[-1] == FLEE or not card:
        return f"You flee. {listed(before.face_up)} go under the dungeon."
    if card.kind == WEAPON:
        text = wielding_text(before, card, has_tips)
    elif card.kind == POTION:
        text = drinking_text(before, after, card)
    else:
        text = fighting_text(before, after, card)
    if after.dungeon != before.dungeon:
        [kept] = (other for other in before.face_up if other is not card)
        text += f" {kept} stays for the next room."
    return text


def slip_text(game: Game, move: Move) -> str:
    stopped = f"Stopped before {move}, which would kill you. Type it again if you mean it."
    return f"{stopped}\n\n{room_text(game)}"


def deck_text(game: Game) -> str:
    lines = [f"Unseen: {counted(len(game.unseen), 'card')}" if game.unseen else ALL_SEEN]
    for kind in (MONSTER, WEAPON, POTION):
        if cards := of_kind(kind, game.unseen):
            lines.append(f"{counted(len(cards), kind)}, total {total_value(cards)}: {names(cards)}")
    if game.fled:
        lines.append("Fled rooms at the bottom, each shuffled:")
        lines += [f"  {names(flight)}" for flight in game.fled]
    return "\n".join(lines)


def end_text(end: Game) -> str:
    return "won" if end.won else f"lost in room {room_number(end)}"


def end_and_score_text(end: Game) -> str:
    return f"{end_text(end)}, score {end.score}"


# ---- Screens of advice ---------------------------------------------------------------------------

DOOM = "No win is left, whatever you play."
# .ci/players.py has a player who does just what this page says, and .ci/bench.py measures it.
STRATEGY = """\
Strike the biggest monster first. Fight small ones bare-handed, to keep a good weapon sharp. \
Flee a room that wastes healing or a weapon, not one that hurts.

THE COUNT. Score each way to play the room and live, and fleeing too. Add up:
-\tyour health afterwards
-\tyour weapon afterwards, times the most it can strike (14 if unused), over 10
-\teach card that you leave: one, or all four if you flee. Fleeing also costs 6.
A potion left adds its value. A weapon adds twice what it has above 3. A monster takes off what \
it has above 7. So 9H is 9, 5D is 4, QS is -5, 2D and 6S are 0.
Take the highest. In a tie, don't flee, then keep health, then leave a low card.
Example: you have 20 health and no weapon, and the room is 6D JS 6S 10D.
-\tWield 6D, strike JS and 6S, leave 10D: 15 + 6x5/10 + 14 = 32, the best.
-\tFlee: 20 + 0 + (6 - 4 + 0 + 14) - 6 = 30.

THE LATE TEST comes first, once the screen has a line "Next". List all its cards and, unless you \
flee, the card that you leave. A play or flight is covered if your health afterwards plus those \
potions is more than those monsters cost.
Price each monster alone, with the best weapon that can strike it: yours as you leave it, or a \
listed one. With none, it costs its whole value. Of two equal monsters, the second gets the \
second-best weapon, or none.
-\tFrom room 13 on, play the room if any play is covered, and flee if none is.
-\tThe count settles the rest: among the covered choices, or among all if none.
Covered is not safe. This method wins 4 games in 10. The coach can overrule it."""


class Habit(NamedTuple):
    meaning: str
    advice: str


HABITS = {
    DEATH: Habit(
        "you died in a room that another play survives",
        "Add up a room's damage before you play a card, and flee if it kills.",
    ),
    HEALING: Habit(
        "a potion healed less than it could have",
        "Drink when the whole potion heals, and leave a second one for the next room.",
    ),
    BARE_HANDS: Habit(
        "you took damage that a weapon, or a better weapon, would have spared you",
        "Wield before you fight. If you cannot strike a big monster, leave it for the next room.",
    ),
    BLUNTING: Habit(
        "a strike left your weapon too blunt for bigger monsters",
        "Strike the biggest monster first. "
        "Fight small ones bare-handed, to keep a good weapon sharp.",
    ),
    DROPPING: Habit(
        "you replaced a weapon that had use left in it",
        "Use a weapon up before you replace it, and wield the better one last.",
    ),
    FLEEING: Habit(
        "you fled a room that was worth playing, and so had to face the next",
        "Play a room that wastes no healing and no weapon, even if it hurts.",
    ),
    MISSED_FLIGHT: Habit(
        "you played a room that was worth fleeing",
        "Flee a room that wastes healing or a weapon, not one that hurts.",
    ),
    NEXT_ROOM: Habit(
        "another play would have left you better prepared for the next room",
        "Of two weapons, save the better for the next room. Once the screen shows the next cards, "
        "choose a play that is covered: see help covered.",
    ),
}


# The help pages for other words that the screens use. Each key lists the words that lead to its
# page.
TERMS = {
    ("accuracy",): "Accuracy is the percentage of rooms that you played without a mistake.\n"
    "It leaves out hopeless rooms and assisted games.\n"
    "progress tells how it has changed.",
    ("verdict", "mistake", "close", "good", "hopeless"): "A room's verdict depends on how many "
    "points of chance your play gave away, compared with the best play:\n"
    f"good    \t{counted(points(ABOUT_EQUAL), 'point')} at most\n"
    "close   \tmore than that, but not a mistake\n"
    f"mistake \t{points(BLUNDER)} or more, or over half of the chance\n"
    f"hopeless\teven the best play had under {LOST_CAUSE:.0%}",
    ("point", "chance", "luck", "draw"): "Your chance is how often the coach would win from here.\n"
    "A play that takes it from 70% to 60% gives away 10 points. "
    "These points have nothing to do with the score.\n"
    "A draw is the dealing of the next room. Luck is the points that draws give or take.",
    ("assisted", "unaided"): "A game is assisted if you took back a move or had the coach's help "
    "before it ended. So is a deal that you have played before.\n"
    "Any other game is unaided, and only those count for progress.",
    ("result", "practice", "attempt"): "An attempt is one go at a deal. "
    "Its result is its first win or loss, even if you undo and finish again.\n"
    "The moves after that are practice. They are saved, and change no statistic.",
    ("habit",): f"A habit is a kind of mistake: {listed(HABITS, 'or')}.\n"
    "Type help and a habit's name for more.",
    ("level", "trap"): "A puzzle's trap is a play that survives and looks good, but gives away "
    f"{points(TRAP_GAP)} points or more. "
    "Puzzles of a higher level have more tempting wrong plays.\n"
    "Each right answer raises your own level, until you first miss. "
    f"After that you need {RIGHT_IN_A_ROW} right in a row, and a miss lowers it.\n"
    "Solving a puzzle below your level, or missing one above it, changes nothing.",
    ("exercise",): "An exercise is a drill or a puzzle: one room, played while your game waits.\n"
    "It changes no save, and resume goes back to your game.",
    ("count", "method"): "The count is a sum for comparing the ways to play a room. "
    "help strategy gives all of it.\n"
    "Your weapon adds its value, times the strongest monster that it can strike, divided by 10. "
    "Keep the tenths.\n"
    "An unused 5D adds 5x14/10 = 7. After it strikes a 9, it adds 5x8/10 = 4.\n"
    "With no weapon, or one that is used up, add 0.",
    ("covered", "cover", "late"): "Late in a game, the screen lists the next cards. "
    "Add their potions to your health after a play or a flight. "
    "If that is more than their monsters would cost, it is covered.\n"
    "Say that a play leaves 9 health, an unused 5D and the card KS. "
    "The screen says Next: 4H 8D KC 3S.\n"
    "The best weapon is 8D, so 3S costs 0 and KS costs 5. "
    "8D cannot strike both kings, so KC meets 5D and costs 8. With 4H, your 9 health becomes 13.\n"
    "9 + 4 is not more than 5 + 8, so that play is not covered.\n"
    "Covered is not safe: the cards can come in a bad order. See help strategy.",
    ("streak",): "Your streak is how many daily deals in a row you have finished, "
    "ending today or yesterday.",
    ("slain", "blunt", "limit"): "The monsters that your weapon has struck are slain.\n"
    "The last of them limits what it can strike next. That is how a strike blunts it.",
}


def habit_text(name: str) -> str:
    meaning, advice = HABITS[name]
    return f"The habit called {name}: {meaning}.\n{advice}\nType {STRATEGY_OFFER}"


def move_in_cards(game: Game, move: Move) -> str:
    """Return `move` with its card's name in place of the slot, as in "strike KS"."""
    card = game.room[move.slot - 1]
    if move == FLEE or not card:
        return str(move)
    deeds = {"f": "fight", "h": "drink", "w": "wield" if card.kind == WEAPON else "strike"}
    return f"{deeds[move.verb]}{TIE}{card}"


def plan_text(game: Game, plan: Sequence[Move]) -> str:
    """Return the moves of `plan` with their cards, as in "w1 (wield 9D), w2 (strike KS)"."""
    if FLEE in plan:
        return str(FLEE)
    return ", ".join(f"{move}{TIE}({move_in_cards(game, move)})" for move in plan)


def hint_text(game: Game, advice: Hint) -> str:
    lines = [f"Hint: {plan_text(game, [advice.move])}"]
    if rest := advice.plan[1:]:
        lines.append(f"Then: {plan_text(game, rest)}")
    lines.append(f"Chance to win: {percent(advice.chance)}")
    if not advice.chance:
        lines.append(DOOM)
    return "\n".join(lines)


def hero_text(game: Game) -> str:
    return f"health{TIE}{game.health}, {nowrap(arms_text(game.weapon, game.limit))}"


def put_aside(play: Play) -> Iterator[str]:
    """Yield phrases that name the cards which `play` leaves for later."""
    if FLEE not in play.moves:
        yield nowrap(f"{names(play.kept)} stays")
        return
    if gifts := [card for card in play.kept if card.kind != MONSTER]:
        yield f"saves {listed(gifts)} for later"
    if monsters := of_kind(MONSTER, play.kept):
        yield f"puts off {listed(monsters)}"


def wasted(outcome: Outcome) -> Iterator[str]:
    """Yield phrases that name the unused weapons and the healing which `outcome` throws away."""
    wieldings = outcome.played(WEAPON).values()
    if unused := [deed.weapon for deed in wieldings if deed.weapon and deed.is_unused]:
        yield nowrap(f"never uses {listed(unused, 'or')}")
    if spilt := sum(outcome.spilt.values()):
        yield nowrap(f"wastes {spilt} healing")


def leaves_text(play: Play) -> str:
    """Describe what `play` leaves and wastes, for a row of `why`. It names no hidden card."""
    after = play.after
    if after.over:
        return f"wins, score {after.score}" if after.won else "FATAL"
    parts = [hero_text(after), *put_aside(play), *wasted(outcome_of(play))]
    if play.chance == 1:
        parts.append(nowrap(f"average score {play.score:.1f}"))
    return ", ".join(parts)


def why_text(heading: str, plays: list[Play], reason: str) -> str:
    """Return the screen of `why`: `heading`, a row for each of `plays`, and then `reason`."""
    lines = [heading]
    for play in dict.fromkeys(plays):  # drop the player's idea if it is the hint's own plan
        lines.append(f"{percent(play.chance):>4}  {names(play.moves):<9}{HANG}{leaves_text(play)}")
    lines.append(reason)
    if not plays[0].chance:
        lines.append(DOOM)
    return "\n".join(lines)


def only_play_text(ways_alive: int) -> str:
    """Explain why `why` lists only one play, given the number of ways to survive the room."""
    if ways_alive > 1:
        return "No other play leaves you better off in any way."
    return "There is no other way to survive." if ways_alive else "Every play kills you."


def tie_text(better: Play, other: Play, better_name: str) -> str:
    """Return what `why` says when the plays `better` and `other` are about equal."""
    if better.moves == other.moves:
        return "Yours is the hint's own plan."
    if better.after.health <= 0:
        return "Both are fatal."
    if other.chance == 1:
        sure = "The two are about equal: both are sure to win."
        if f"{better.score:.1f}" == f"{other.score:.1f}":
            return sure
        scores = "scores" if better.after.over else "should score"
        return f"{sure} {better_name.capitalize()} {scores} more."
    if better.chance == 0:
        return "The two are about equal: neither can win."
    slim = ", as both chances are slim" if better.chance < 2 * ABOUT_EQUAL else ""
    return f"The two are about equal{slim}."


# The phrases of `why`, indexed by how many plans tie with the first: what is said of the tie, and
# what the next plan is called.
RUNNERS_UP = [
    ("", "the second"),
    ("The first two are about equal. ", "the third"),
    ("The first three are about equal. ", "the fourth"),
]


# ---- Screens of results --------------------------------------------------------------------------

NOTABLE_LUCK = 10  # points
BLOCKS = "▁▂▃▄▅▆▇█"


class Figures(NamedTuple):
    """The chances of a turn's best play and of the play made, in points, rounded as shown.

    Other figures on the screen are worked out from these, so rounding never makes them disagree.
    """

    best: float
    made: float
    decimals: int

    @property
    def given(self) -> float:
        return round(self.best - self.made, self.decimals)


def shown_points(chance: float, decimals: int) -> float:
    """Return `chance` in points, rounded to `decimals`. One too small to show counts as 0."""
    return round(100 * chance, decimals) if 100 * chance >= 1 / 10**decimals else 0


def figures_of(turn: Turn) -> Figures:
    """Return the chances of `turn` in points, rounded for the screen.

    Whole points are used, unless rounding would seem to contradict the verdict. Then decimals are
    added.
    """
    for decimals in range(10):
        best, made = (shown_points(play.chance, decimals) for play in (turn.best, turn.made))
        if verdict_of(best / 100, made / 100) == turn.verdict:
            break
    return Figures(best, made, decimals)


def given_in(turns: Iterable[Turn]) -> int:
    """Return the points that `turns` gave away in all, by their rounded figures."""
    return round(math.fsum(figures_of(turn).given for turn in turns))


def mistakes_text(review: Review) -> str:
    mistakes = len(review.having(MISTAKE))
    return counted(mistakes, "mistake") if mistakes else "no mistakes"


def habits_text(habits: dict[str, float]) -> str:
    """List the costliest few `habits`, as in "flight (14 points) and healing (7)"."""
    first, *others = list(habits)[:FEW]
    parts = [f"{first} ({counted(points(habits[first]), 'point')})"]
    parts += [f"{habit} ({points(habits[habit])})" for habit in others]
    return listed(map(nowrap, parts))


def rounded_luck(review: Review) -> int:
    """Return the luck of the game in `review`, in whole points.

    It is worked out from the rounded start and the rounded points given away. The three figures on
    the screen then add up to exactly 100 for a win, or 0 for a loss.
    """
    return points(review.end.won) - points(review.start) + given_in(review.turns)


def account_text(review: Review) -> str:
    """Return the sentences that split a game into its starting chance, its play and its luck."""
    start, given, luck = points(review.start), given_in(review.turns), rounded_luck(review)
    gift = f"{counted(given, 'point')} of chance" if given else "nothing"
    draw = f"gave you {luck}" if luck > 0 else f"took {-luck}"
    if not luck:
        draw = "was even"
    account = f"You began with {start}% to win. Your play gave away {gift}, and luck {draw}."
    if given > points(1):
        account += " That is over 100 because luck kept giving you more to lose."
    return account


def draws_of(turns: list[Turn]) -> list[int]:
    """Return the luck of each of `turns`: the points gained or lost when its room was dealt."""
    rows = pairwise(map(figures_of, turns))
    return [0, *(round(row.best - before.made) for before, row in rows)]


def chart_row(turn: Turn, luck: int) -> str:
    """Return the row of the review's table for `turn`, whose draw was worth `luck` points."""
    made, best, verdict, _ = turn
    cards = names(str(card or "-").ljust(3) for card in made.game.room)
    room = either(f"{cards} ", NARROW, "")
    decimals = figures_of(turn).decimals
    judgement = f"{percent(best.chance, decimals):>4} {percent(made.chance, decimals):>5} {verdict}"
    draw = f"{luck:+}" if luck else ""
    remarks = f"{judgement:<19} {draw:>4}"
    wide_remarks = f"{remarks} best: {names(best.moves)}" if verdict == CLOSE else remarks.rstrip()
    remarks = either(wide_remarks, NARROW, remarks.rstrip())
    return f"{turn.place + 1:>4} {room}{names(made.moves):<8} {remarks}"


def settled_from(review: Review) -> int:
    """Return the index of the turn from which the game was hopeless, or sure to be won."""

    def is_settled(turn: Turn) -> bool:
        return turn.made.chance == 1 if review.end.won else turn.verdict == HOPELESS

    return len([*dropwhile(is_settled, reversed(review.turns))])


def chart_lines(review: Review) -> Iterator[str]:
    """Yield the lines of the review's table, with a row for each room.

    The last rooms share one row if the game was already hopeless or sure to be won.
    """
    wide_heading = "Your chance to win after the best play of each room, and after yours:"
    yield either(wide_heading, NARROW, "Your chance to win after each room:")
    yield f"Move {either('Room'.ljust(16), NARROW, '')}Played   Best Yours Verdict  Luck"
    turns, draws, count = review.turns, draws_of(review.turns), settled_from(review)
    shown = [luck if abs(luck) >= NOTABLE_LUCK else 0 for luck in draws[:count]]
    yield from map(chart_row, turns, shown)
    tail = turns[count:]
    if tail and (luck := draws[count]):  # show the room whose draw decided the game
        decider = tail.pop(0)
        shown.append(luck)
        cards = f"\n{'':4}{HANG}that room: {names(decider.made.game.face_up)}"
        yield chart_row(decider, luck) + either("", NARROW, cards)
    if tail:
        fate = "won" if review.end.won else "hopeless"
        yield f"{tail[0].place + 1:>4}{HANG}{fate} from here to the end"
    if rest := rounded_luck(review) - sum(shown):
        label = f"{'':4} other luck, in all"
        yield f"{either(label.ljust(49), NARROW, label.ljust(33))} {rest:>+4}"


def play_row(label: str, play: Play, decimals: int) -> str:
    """Return a line with `label`, the chance of `play`, and its moves with their cards named."""
    game, moves, chance, *_ = play
    briefly = ", ".join(f"{move.verb}{TIE}{game.room[move.slot - 1]}" for move in moves)
    in_full = ", ".join(move_in_cards(game, move) for move in moves)
    deeds = either(in_full, NARROW, str(FLEE) if FLEE in moves else briefly)
    width = len(percent(1, decimals))
    return f"  {label} {percent(chance, decimals):>{width}}{HANG}{deeds}"


def mistake_lines(turn: Turn, reason: Reason) -> Iterator[str]:
    made, best, *_ = turn
    game = made.game
    title = f"Move {turn.place + 1}, {reason.habit}: {nowrap(names(game.face_up))}"
    yield either(f"{title}, {hero_text(game)}", NARROW, f"\n{title}\n  {hero_text(game)}")
    decimals = figures_of(turn).decimals
    yield play_row("played", made, decimals)
    yield play_row("better", best, decimals)
    yield f"  {reason_text(reason)}"


def directions_text(directions: Directions, place: int, then: Sequence[Move] = ()) -> str:
    """Return a line to type that goes to `place` in a finished game, and plays the moves `then`.

    `directions` holds the game, and the commands that are needed to get back into it.
    """
    end, first = directions
    if first is None:
        commands = [f"rules {end.rules}", f"seed {end.seed}"]
        moves = [*end.moves[:place], *then]
    else:
        commands = list(dict.fromkeys([*first, f"retry {place + 1}"]))  # without repeats
        moves = [*then]
    # The line may be wrapped and then pasted, so allow breaks only between moves.
    return "; ".join(filter(None, [*map(nowrap, commands), names(moves)]))


def hindsight_lines(proof: Hindsight, directions: Directions) -> Iterator[str]:
    """Yield the lines of a review that say when a lost game could last have been won, and how."""
    if proof.last_winnable:
        proviso = nowrap("had you known every card")
        yield f"Last winnable before move {proof.last_winnable}, {proviso}."
        win = directions_text(directions, proof.winnable, then=proof.winning_moves)
        yield f"To play that win:{folded()}{win}"
    elif proof.doomed == proof.winnable + 1:
        yield "No win was possible, whatever you played."
    else:
        yield f"The search ran out of time. It proved the game lost after move {proof.doomed}."
        if proof.winning_moves:
            yield f"It could still be won before move {proof.winnable + 1}."


def summary_text(review: Review) -> str:
    close_calls = len(review.having(CLOSE))
    if not close_calls:
        return f"You made {mistakes_text(review)}."
    made = f"{mistakes_text(review)} and {counted(close_calls, 'close call')}"
    faults = [(turn.reason.habit, figures_of(turn).given) for turn in review.turns if turn.reason]
    habits = totals((habit, given / 100) for habit, given in faults)
    return f"You made {made}. What cost most: {habits_text(habits)}."


def review_text(review: Review, proof: Hindsight | None, directions: Directions) -> str:
    end, turns = review
    how_it_ended = f"{status_of(end)} with score {end.score}"
    lines = [
        f"Seed {end.seed}, {end.rules} rules: {nowrap(how_it_ended)}.",
        account_text(review),
        *chart_lines(review),
        "",
        summary_text(review),
    ]
    for turn in turns:
        if turn.reason and not turn.is_right:
            lines += mistake_lines(turn, turn.reason)
    if end.won and not review.having(MISTAKE):
        return "\n".join(lines)
    lines.append("")
    if proof:
        lines += hindsight_lines(proof, directions)
    costliest = max(turns, key=attrgetter("given"))
    again = directions_text(directions, costliest.place)
    lines.append(f"To try a room again, from move {costliest.place + 1}:{folded()}{again}")
    return "\n".join(lines)


def health_row(healths: list[int]) -> str:
    """Return a shared result's line of `healths`, as block characters or else as numbers."""
    # Round up, so that only death is drawn as the lowest block.
    heights = [math.ceil(health * (len(BLOCKS) - 1) / FULL_HEALTH) for health in healths]
    blocks = "".join(BLOCKS[height] for height in heights)
    numbers = wrapped(f"Health by room{HANG}{names(healths)}", CHAT_WIDTH)
    return either(numbers, SYMBOLS, f"Health by room {blocks}")


def invitation(rules: Rules, command: str) -> str:
    """Return a shared result's last line, which tells a friend to type `command` under `rules`."""
    choice = "" if rules == RULES["strict"] else f"rules {rules}; "
    return f"To play: {choice}{command}"


def share_text(result: Result, review: Review, by_hint: Game, in_hand: Game) -> str:
    """Return a summary of `result` to paste into a chat. It names no card.

    `by_hint` is the coach's game on the same deal, and `in_hand` is the player's current position.
    """
    _, end, assisted = result
    help_had = "assisted" if assisted else "unaided"
    lines = [
        f"Scoundrel {end.seed}: {end_text(end)}",
        f"Score {end.score}, {help_had}, {mistakes_text(review)}",
        health_row(health_by_room(end)),
    ]
    if in_hand.over and in_hand != end:
        lines.append(f"Later I {end_and_score_text(in_hand)}")
    lines.append(f"The coach {end_and_score_text(by_hint)}")
    lines.append(invitation(end.rules, f"seed {end.seed}"))
    return "\n".join(lines)


def tally(games: list[Game]) -> str:
    wins = count_wins(games)
    share = f" ({percent(wins / len(games))})" if games else ""
    return f"{counted(len(games), 'game')}, {wins} won{share}"


def date_of(name: str) -> str:
    """Return the local date on which the save `name` began, or "" if its name holds no time."""
    with suppress(ValueError, OverflowError, OSError):
        return str(start_of(name).astimezone().date())
    return ""


def result_row(result: Result) -> str:
    name, game, assisted = result
    status = f"{status_of(game):<5}{game.score:>5}" if game.over else "unfinished"
    help_had = ", assisted" if assisted else ""
    return f"{date_of(name):>10}{HANG}{status}  seed{TIE}{game.seed}, {game.rules}{help_had}"


def stats_text(stats: Stats, how_to_ask: str = "Type progress") -> str:
    if not stats.latest:
        return "No games are saved yet. At a terminal, make a move to begin."
    best = f", best score {top_score(stats.unaided)}" if stats.unaided else ""
    lines = [
        f"Finished:{HANG}{tally(stats.finished)}",
        f"Unaided: {HANG}{tally(stats.unaided)}{best}",
        f"Unfinished: {stats.unfinished}",
        f"Daily streak: {counted(stats.streak, 'day')}, best {stats.best_streak}",
        "Latest first:",
        *map(result_row, stats.latest),
        f"{how_to_ask} to see if you are getting better.",
    ]
    return "\n".join(lines)


# ---- Screens of progress -------------------------------------------------------------------------

PERIODS = 4  # the rows of the chart
LONGEST_BAR = 12
AMPLE_GAMES = 20  # from this many games on, no trend is reported as "no clear change"
COACH_WINS = {"strict": 0.78, "original": 0.88}  # as .ci/bench.py measures
PUZZLE_OFFER = "puzzle to practise on new rooms, at your own level."


def period_lines(notes: list[Note]) -> Iterator[str]:
    """Yield a row for each quarter of the games in `notes`, with a bar for its accuracy."""
    bounds = sorted({len(notes) * part // PERIODS for part in range(PERIODS + 1)})
    for start, stop in pairwise(bounds):
        games = f"games {start + 1}-{stop}" if stop - start > 1 else f"game {stop}"
        accuracy = accuracy_of(notes[start:stop])
        bar = "#" * round(accuracy * LONGEST_BAR)
        yield f" {games:<11} {percent(accuracy):>4} {bar}".rstrip()


def accuracy_lines(notes: list[Note]) -> Iterator[str]:
    rooms = count_rooms(notes)
    sound = rooms - count_mistakes(notes)
    yield "Rooms that you played without a mistake, oldest games first:"
    yield from period_lines(notes)
    yield f"In all, that is {sound} of {counted(rooms, 'room')}: {percent(accuracy_of(notes))}."
    yield trend_text(notes)


def trend_text(notes: list[Note]) -> str:
    earlier, later = halves(notes)
    too_soon = "It is too soon to tell if you are getting better"
    if len(earlier) < LEAST_HALF:
        return f"{too_soon}: that takes {2 * LEAST_HALF} games."
    lately = f"{percent(accuracy_of(later))} in your latest {len(later)} games"
    change = f"{lately}, and {percent(accuracy_of(earlier))} before"
    if (trend := trend_of(notes)) != UNCLEAR:
        return f"You are getting {trend}: {change}."
    if len(notes) >= AMPLE_GAMES:
        return f"There is no clear change: {change}."
    return f"{too_soon}: {change}."


def wins_text(progress: Progress) -> str:
    """Return a sentence that compares the player's wins with the coach's.

    It is shown because accuracy alone can sound good to a player who seldom wins.
    """
    ends = [end for end, _ in progress.games]
    by_coach = math.fsum(COACH_WINS[end.rules.name] for end in ends) / len(ends)
    won = f"{count_wins(ends)} of {counted(len(ends), 'game')}"
    share = percent(count_wins(ends) / len(ends))
    return f"You won {won} ({share}). The coach wins about {percent(by_coach)}."


def habit_lines(progress: Progress) -> Iterator[str]:
    given = counted(points(progress.given), "point")
    yield f"In an average game, your play gives away {given} of your chance to win."
    if habits := habits_of(progress.notes):
        yield f"What costs most: {habits_text(habits)}."
        yield HABITS[next(iter(habits))].advice


def progress_text(progress: Progress, how_to_type: str = "Type") -> str:
    games, assisted, drills, level, rights = progress
    lines = ["There is no game to go by yet. Finish a new deal without undo, hint, why or tutor."]
    if games:
        lines = [*accuracy_lines(progress.notes), wins_text(progress), *habit_lines(progress)]
    if assisted:
        lines.append(f"This leaves out {counted(assisted, 'assisted game')}.")
    if rights:
        latest = f"{sum(rights)} of your latest {counted(len(rights), 'answer')}"
        puzzles = f"In puzzles you are at level {level}, with {latest} right."
        lines.insert(len(lines) if games else 0, puzzles)
    lines += [f"{how_to_type} {STRATEGY_OFFER}", f"{how_to_type} {PUZZLE_OFFER}"]
    if drills:
        lines.append(f"{how_to_type} drill to replay rooms that you got wrong ({drills} left).")
    return "\n".join(lines)


# ---- Screens of exercises ------------------------------------------------------------------------
# These also serve any other room that gets a verdict as soon as it is played.

DRILL_OFFER = (
    "Type drill to practise the rooms that you got wrong. You have just seen their answers, "
    "so solving them counts only after you quit and come back."
)
NO_DRILL = (
    "No drill is left. The mistakes of finished games, and missed puzzles, become drills.\n"
    f"Type {PUZZLE_OFFER}"
)


def retry_text(start: Game) -> str:
    return nowrap(f"retry {len(start.moves) + 1}")


def drill_text(drill: Exercise, waiting: int) -> str:
    from_puzzle = f"From puzzle {drill.source.name}, {drill.played.rules} rules."
    source = seed_text(drill.played) if isinstance(drill.source, Result) else from_puzzle
    lines = [f"Drill ({waiting} left). What would you do here?", source]
    if waiting > 1:
        lines.append("To skip this room, type drill.")
    return "\n".join(lines)


FATES = {
    PUT_RIGHT: "You have put this room right, so it will not come back.",
    PUT_RIGHT_FOR_NOW: "You have put this room right until you leave, but that is not saved.",
    NEW_DRILL: "This room is now a drill, to solve after you quit and come back.",
    NEW_DRILL_FOR_NOW: "This answer is not saved, so it is forgotten when you leave.",
    WRONG_AGAIN: "This drill will come back.",
    NOT_MUCH_BETTER: "This drill will come back until you give away under half as much as before.",
    SOLVED: "",
    SETTLED: "This does not count, as your earlier answer stands.",
    NOT_FIRST_TRY: "This does not count, as you have already tried this room or had help with it.",
}
PUZZLE_TIP = (
    "Type flee, or three moves such as f1 w2 h3. Beware of the trap: a play that looks good, but "
    f"wins far fewer games. {nowrap('help level')} tells how your level rises."
)


def puzzle_text(puzzle: Puzzle, rules: Rules) -> str:
    return f"Puzzle {puzzle.name}, level {puzzle.level}, {rules} rules. What is the best play?"


def answers_text(grade: Grade, rights: list[bool]) -> str:
    """Return the line that follows a puzzle: the tally so far, and any change of level.

    `rights` says whether each answer of this run was right.
    """
    before, after = grade.levels
    parts = [f"{sum(rights)} of {len(rights)} right so far."] if rights else []
    if after != before:
        parts.append(f"You go {'up' if after > before else 'down'} to level {after}.")
    return " ".join([*parts, FATES[grade.fate]]).strip()


def offers_text(game: Game, another: str, is_brief: bool) -> str:
    """Return the line that says what to type after an exercise that ended in `game`.

    `another` is the command that sets another exercise, or "" if none is left.
    """
    purposes = {"retry": "to try the room again", another: "for another"}
    purposes |= {"new": "to play"} if game.over else {"look": "to carry on here"}
    offers = [word if is_brief else f"{word} {purposes[word]}" for word in purposes if word]
    return f"Type {listed(offers, 'or')}."


def judgement_text(turn: Turn) -> str:
    """Return the sentence that gives the verdict on `turn`, and what it gave away."""
    if turn.reason:
        kind = "A mistake" if turn.verdict == MISTAKE else "A close call"
        given = f"{figures_of(turn).given:g} points of chance"  # always plural
        return f"{kind} ({turn.reason.habit}): that gives away {given}."
    if turn.verdict == HOPELESS:
        return f"Hopeless: even the best play had under {LOST_CAUSE:.0%}."
    return (
        "Good: that is within a point of the best."
        if turn.given
        else "Good: that is the best play."
    )


def verdict_lines(turn: Turn, rival: Turn | None = None, is_trap: bool = False) -> Iterator[str]:
    """Yield the verdict on `turn`, with rows for the play made, the best play and any `rival`.

    `rival` is the player's earlier play of the room or, if `is_trap`, a puzzle's trap. At most one
    reason is given.
    """
    label, name = ("trap   ", "the trap") if is_trap else ("earlier", "your earlier play")
    decimals = figures_of(turn).decimals
    yield judgement_text(turn)
    yield play_row("yours  ", turn.made, decimals)
    if turn.given:
        yield play_row("better " if turn.reason else "best   ", turn.best, decimals)
    if rival:
        yield play_row(label, rival.made, decimals)
    if turn.is_right and rival and rival.reason:
        yield reason_text(rival.reason, "this answer", name)
    elif turn.reason:
        yield reason_text(turn.reason)


TUTOR_STATES = {
    "on": "The tutor will judge each room as you finish it, which counts as help. "
    f"It stays on until you leave, or type {nowrap('tutor off')}.",
    "off": "The tutor is off.",
}


def tutor_lines(turn: Turn) -> Iterator[str]:
    """Yield what the tutor says about `turn`: much for a mistake, and otherwise one line."""
    if turn.verdict == MISTAKE:
        yield ""
        yield from verdict_lines(turn)
        yield f"Type {retry_text(turn.made.game)} to take the room back."
    elif turn.verdict == CLOSE:
        cards = names(outcome_of(turn.best).deeds)  # name the cards, as their room is gone
        better = names(turn.best.moves) + (f" ({cards})" if cards else "")
        yield f"Tutor: close call. {nowrap(better)} was {figures_of(turn).given:g} points better."
    else:
        yield f"Tutor: {turn.verdict}."


def shared_puzzle_text(puzzle: Puzzle | Answer, rules: Rules) -> str:
    title = f"Scoundrel puzzle {puzzle.name}, level {puzzle.level}"
    return f"{title}\n{invitation(rules, f'puzzle {puzzle.name}')}"


def puzzle_lines(turn: Turn, trap: Turn) -> list[str]:
    is_trapped = is_same_choice(turn.made, trap.made)
    wrong = "Wrong: you fell for the trap." if is_trapped else "Wrong."
    answer = "Right." if turn.is_right else wrong
    judgement, *rest = verdict_lines(turn, None if is_trapped else trap, is_trap=True)
    return [f"{answer} {judgement}", *rest]


# ---- Notices -------------------------------------------------------------------------------------
# Short messages that depend on the saves: at a start, a change of game, an ending and the exit.

DAILY_WAITS = "Today's daily deal is waiting: type daily."
WAY_BACK = "Type {} to go back to the game that you left."
PRACTICE = "This is practice: your result stays as it was."
TUTOR_IS_ON = f"The tutor is on, and will make this game assisted. {nowrap('tutor off')} ends that."


def help_notice(attempt: Attempt, folder: Folder) -> str:
    """Return the message which says that `attempt` now counts as assisted."""
    if is_seen_elsewhere(attempt, folder):
        return "You have seen this deal in another attempt, so this game counts as assisted."
    return "This game now counts as assisted."


def start_notices(last: Attempt, in_hand: Attempt, folder: Folder) -> Iterator[str]:
    """Yield the reminders for the start of a run: an unfinished `last` game, and today's deal."""
    if last.name != in_hand.name and not (last.result or result_of(last, folder).game.over):
        yield f"Your last game, seed {last.game.seed}, is unfinished: type resume."
    if in_hand.game.seed != daily_seed() and is_daily_waiting(folder):
        yield DAILY_WAITS


def leaving_notice(previous: Attempt, in_hand: Attempt, folder: Folder) -> str:
    """Return what to type to get back to `previous`, the game just left, or "" if nothing does."""
    if previous.name and not previous.game.over:
        for seed in ("", previous.game.seed):
            if resume_finds(previous, seed, in_hand, folder):
                return WAY_BACK.format(f"resume {seed}".strip())
    return ""


def result_notices(attempt: Attempt, folder: Folder, may_tell_time: bool) -> Iterator[str]:
    """Yield reminders for a deal that has a result: what the result was, and news of the daily.

    They are shown when `attempt` ends or is resumed. The time until the next daily deal is given
    only if `may_tell_time`.
    """
    game, first = attempt.game, first_result(attempt, folder)
    if not first:
        return
    if first.game != game:
        yield f"Your first result on this deal: {end_and_score_text(first.game)}."
    if may_tell_time and game.seed == daily_seed():
        yield wait_text(minutes_to_midnight())
    elif game.seed == daily_seed(1) and is_daily_waiting(folder):
        yield DAILY_WAITS


def farewell(attempt: Attempt, folder: Folder) -> str:
    """Return the parting line that says how to resume `attempt`, or "" if that would not work."""
    if attempt.name and resume_finds(attempt, attempt.game.seed, attempt, folder):
        return f"Your game is saved: resume {attempt.game.seed} goes back to it."
    return ""


# ---- Replays -------------------------------------------------------------------------------------

NO_SEED = "The game has no seed, so its deal would be random. Put a line such as seed 7 first."

HeaderOptions = dict[str, str | None]  # the seed and the rules that the command line chose, if any


class Replay:
    """The extra checks on a file that is replayed, which must play the same game every time."""

    def __init__(self, options: HeaderOptions) -> None:
        """Keep the seed and rules in `options`, which the file's header must agree with."""
        self.options = options

    def check(self, name: str, arguments: list[str], deal_is_named: bool) -> None:
        """Raise Refusal if the command `name`, with `arguments`, is not allowed in a replay.

        `deal_is_named` says whether the file or the options have given the game a seed.
        """
        match name, arguments:
            case "move", _:
                if not deal_is_named:
                    raise Refusal(NO_SEED)
                self.options = {}
            case "seed" | "rules", [value]:
                self.check_header(name, value)
            case "daily", _:
                self.check_header("seed", daily_seed())
            case "puzzle", _:
                raise Refusal("A replayed file cannot set a puzzle: it plays only its own moves.")
            case ("resume" | "drill", _) | ("review", [_]):
                raise Refusal(
                    "A replayed file cannot use your saves: it must play the same each time."
                )

    def check_header(self, name: str, value: str) -> None:
        """Raise Refusal if the file's seed or rules contradict the command line.

        `name` is "seed" or "rules", and `value` is what the file gives for it.
        """
        chosen = self.options.get(name)
        if chosen and chosen != value.lower():
            raise Refusal(f"{name} {quoted(value)} contradicts the options, which chose {chosen}.")


# ---- Commands ------------------------------------------------------------------------------------
# The table of commands and the parser come after this section, because they refer to its methods.

HASH_SEED = r"(?i)[^#]*seed[\s:=]*#"  # as in seed #7
SEED_IN_A_COMMENT = "A # begins a comment, so this names no seed. Leave the # out, as in seed 7."
# An East Asian keyboard types full-width forms of ASCII. NFKC would read those too, but it would
# also turn the key beside a French 1, which types a raised 2, into a move.
FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
MOVE = "move"  # the command name that all moves share


class Reply(NamedTuple):
    """One piece of a command's output, for the REPL to show."""

    text: str = ""
    data: Mapping[str, object] = {}  # more keys for --json
    aside: str = ""  # more text, which --json leaves out
    working: str = ""  # what slow work is about to begin, to tell the player
    jobs: Sequence[Callable[[], None]] = ()  # long work, to be done before the next reply
    shows: Game | None = None  # if set, this position need not be drawn again


Replies = Iterator[Reply]


def review_reply(review: Review, directions: Directions) -> Reply:
    proof = hindsight(review)
    return Reply(
        review_text(review, proof, directions), data={"review": review_data(review, proof)}
    )


def why_reason(plays: list[Play], idea: Play | None) -> str:
    """Return the explanation that `why` prints under `plays`, which are best first.

    It compares the best play with the player's `idea` if there is one, and otherwise with the first
    play that is clearly worse.
    """
    first, *others = plays
    if idea and merit(idea) > merit(first):  # possible, as the hint does not judge every play
        if reason := reason_if_better(idea, first, plays):
            return reason_text(reason, "yours", "the first")
        return tie_text(idea, first, "yours")
    if not (idea or others):
        return only_play_text(count_ways_alive(first.game))
    rivals = {idea: ("", "yours")} if idea else dict(zip(others, RUNNERS_UP, strict=False))
    for rival, (tie, name) in rivals.items():
        if reason := reason_if_better(first, rival, plays):
            return tie + reason_text(reason, "the first", name)
    return tie_text(first, idea or others[0], "the first")


def endgame_notice(game: Game) -> Reply:
    """Return a reply that says "working" if advice on `game` needs the slow, exact search."""
    is_slow = ROOM_SIZE < len(game.dungeon) <= ENDGAME and not game.over
    return Reply(working="Working out the endgame" if is_slow else "")


def judging_reply(notebook: Notebook) -> Reply:
    """Return a reply that has the REPL judge each recent game not yet in `notebook`."""
    jobs = notebook.find_work()
    return Reply(working="Judging games" if jobs else "", jobs=jobs)


@dataclass(eq=False, repr=False)
class Hand:
    """The attempt being played, with the state that lasts only until the game changes."""

    attempt: Attempt = field(default_factory=Attempt)
    is_announced: bool = False  # whether the player has been told that it is assisted
    is_played_on: bool = False  # false while it has only been looked at; it is not saved until then
    # The rooms that get a verdict when they are finished, each with the moves of any earlier play.
    to_judge: dict[Game, list[Move]] = field(default_factory=dict)
    exercise: Exercise | None = None


@dataclass(eq=False, repr=False)
class Sitting:
    """The state of one run. Each command is a method that returns a reply, or yields several."""

    rules: str = "strict"  # the rules for the games to come
    replay: Replay | None = None  # set while a file is being replayed
    saving: bool = False
    plain: bool = False
    has_tutor: bool = False
    stops_slips: bool = False  # whether a line stops before a needless death, as at a terminal
    folder: Folder = field(default_factory=Folder)
    hand: Hand = field(default_factory=Hand)
    own: Hand = field(default_factory=Hand)  # the player's game, which waits under an exercise
    named: str = ""  # the last seed that the player named, as opposed to a random one
    last_reviewed: Game | None = None  # the game whose move numbers the player saw last
    asked_for_daily: bool = False
    knows_the_offers: bool = False  # whether the commands after an exercise have been explained
    has_quit: bool = False

    @property
    def attempt(self) -> Attempt:
        return self.hand.attempt

    @property
    def has_game(self) -> bool:
        return bool(self.attempt.history)

    @property
    def game(self) -> Game:
        return self.attempt.game

    @property
    def rules_in_force(self) -> Rules:
        return self.game.rules if self.has_game else RULES[self.rules]

    @property
    def deal_is_named(self) -> bool:
        return self.has_game and self.game.seed == self.named

    def obey(self, line: str, quiet: bool = False) -> Replies:
        """Run the commands on `line`, and yield their replies. A Refusal drops the rest of it.

        With `quiet`, run only the commands that change the position. That is how saves are loaded.
        """
        line = line.translate(FULL_WIDTH)
        says_assisted = line.strip().lower() == ASSISTED
        if says_assisted and self.replay and self.has_game:
            self.attempt.take_help()
        has_moved = False
        for name, arguments in parse_line(line):
            if (name, arguments) == ("seed", []) and not self.named and re.match(HASH_SEED, line):
                raise Refusal(SEED_IN_A_COMMENT)
            if self.replay:
                self.replay.check(name, arguments, self.deal_is_named)
            command = BY_NAME[name]
            if command.needs_game:
                yield from self.deal_if_needed()
            if quiet and name == MOVE:
                self.attempt.advance(self.game.play(*arguments))
            if quiet and not command.leads_on:
                continue
            if name == MOVE and has_moved and self.stops_slips:
                game, after = self.game, self.game.play(*arguments)
                if is_slip(game, after):
                    yield Reply(slip_text(game, after.moves[-1]), shows=game)
                    return
            has_moved |= name == MOVE
            replies = command.run(self, *arguments)
            for reply in [replies] if isinstance(replies, Reply) else replies:
                yield self.announcing(reply)
            if self.has_quit:
                return

    def announcing(self, reply: Reply) -> Reply:
        """Return `reply`, with a notice added if the game has just become assisted."""
        attempt = self.attempt
        if self.hand.is_announced or not (attempt.assisted and self.saving and reply.text):
            return reply
        self.hand.is_announced = True
        return reply._replace(text=f"{reply.text}\n{help_notice(attempt, self.folder)}")

    @cached_property
    def drillbook(self) -> Drillbook:
        return Drillbook(Notebook(self.folder), self.own_saves)

    @property
    def own_saves(self) -> Folder:
        """Return the save folder if this run saves its games, and otherwise an empty Folder."""
        return self.folder if self.saving else Folder()

    def arrive(self, options: HeaderOptions, daily: bool, resume: bool) -> Replies:
        """Start the run: deal or resume the game that the command line asks for, and greet."""
        last = next(self.own_saves.latest(), None)
        # Releases up to 1.2 kept the choice of rules in the last save.
        in_save = last.next_rules if last else self.rules
        chosen = options["rules"] or chosen_rules(self.own_saves, in_save)
        keep_rules(chosen, self.own_saves)
        if resume:
            self.rules = chosen
        if resume and last and not last.game.over:
            first = self.go_back_to(Hand(last))
        elif seed := options["seed"]:
            first = self.daily() if daily else self.seed(seed)
        elif self.saving:
            first = self.new()
        else:  # a pipe or a file may name its own seed, so deal nothing yet
            first = Reply(aside="Type new to deal a game.")
        yield Reply(aside=GREETING if last else OPENING)
        yield self.announcing(first)
        for notice in start_notices(last, self.attempt, self.folder) if last else ():
            if notice not in first.text:
                yield Reply(aside=notice)

    def take_over(self) -> Replies:
        """Hand a replayed game over to the player, as an assisted attempt that is saved."""
        if self.replay:
            # Save only the current moves. An ending earlier in the file is not the player's result.
            entries: list[Move | str] = [ASSISTED, *self.game.moves]
            self.hand.attempt = replace(self.attempt, entries=entries, assisted=True, result=None)
            self.replay = None
            self.start_saving()
            yield Reply(aside=self.announcing(Reply("You take over from the file.")).text)

    def start_saving(self) -> None:
        """Make this run save its games from now on, if it does not already."""
        if not self.saving:
            self.saving = True
            self.drillbook.own_saves = self.own_saves
            self.own.is_played_on = False  # so the current game is not saved until its next move

    def deal(self, seed: str) -> Reply:
        """Start a new attempt at `seed`. It is assisted if the player has seen that deal before."""
        previous = self.own.attempt
        self.take_up(Hand(Attempt([Game.deal(seed, self.rules)])))
        was_begun = previous.has_moved or previous.assisted
        knows_the_cards = was_begun and previous.game.seed == self.game.seed
        if knows_the_cards or is_seen_elsewhere(self.attempt, self.own_saves):
            self.attempt.take_help()
        text = "\n".join([seed_text(self.game), *self.tutor_notices()])
        return Reply(text, aside=leaving_notice(previous, self.attempt, self.folder))

    def deal_if_needed(self) -> Replies:
        """Deal a random game if there is none yet, as when a pipe has named no seed."""
        if not self.has_game:
            yield Reply(aside=self.new().text)

    def go_back_to(self, hand: Hand) -> Reply:
        """Resume the game in `hand`, and return the reply that says so."""
        attempt = hand.attempt
        heed_copies(attempt, self.folder)
        hand.is_announced |= attempt.assisted and bool(attempt.name)
        self.take_up(hand)
        self.named = self.game.seed
        lines = [f"Resumed. {seed_text(self.game)}", *self.result_news(), *self.tutor_notices()]
        if attempt.result and not self.game.over:
            lines.append(PRACTICE)
        return Reply("\n".join(lines))

    def check_other_saves(self, is_decisive: bool) -> None:
        """Update the current attempt from the other saves of its seed, which may make it assisted.

        Call this before changing the attempt. Reading the saves is slow, so they are read only at
        its first change, and when the change `is_decisive`: an ending, or its first help.
        """
        attempt = self.attempt
        if not attempt.result and (is_decisive or not self.hand.is_played_on):
            if attempt.name:
                heed_copies(attempt, self.own_saves)
            if is_seen_elsewhere(attempt, self.own_saves):
                attempt.take_help()
        self.hand.is_played_on = True

    def go_to(self, moves: tuple[Move, ...]) -> None:
        """Undo and play moves until the game's moves are `moves`. This counts as help."""
        if moves != self.game.moves:  # going nowhere, as `retry 1` does at the deal, is not help
            self.take_help()
            self.attempt.go_to(moves)

    def take_help(self) -> None:
        """Mark the current attempt as assisted, unless it already has its result."""
        self.check_other_saves(is_decisive=not self.attempt.assisted)
        self.attempt.take_help()

    def take_advice(self, room_start: Game) -> None:
        """Record that the coach has advised on the room dealt in `room_start`, which is help."""
        self.take_help()
        self.drillbook.see_advice(key_of(room_start))

    def take_up(self, hand: Hand) -> None:
        """Make `hand` the current one. Unless it is an exercise, it is also the game to save."""
        self.drillbook.turn_to(hand.exercise)
        self.hand = hand
        if not hand.exercise:
            self.own = hand

    def result_news(self) -> Iterator[str]:
        """Yield the reminders about this deal's result. There are none in an exercise."""
        # A piped file must print the same every time, so it is not told the time until midnight.
        may_tell_time = self.saving or self.asked_for_daily
        if not self.hand.exercise:
            yield from result_notices(self.attempt, self.own_saves, may_tell_time)

    def tutor_notices(self) -> Iterator[str]:
        """Yield a warning if the tutor is on and its next verdict would make the game assisted."""
        if self.has_tutor and not (self.attempt.assisted or self.attempt.result):
            yield TUTOR_IS_ON

    def move(self, text: str) -> Replies:
        """Play the move that `text` spells. Reply with what it did, and any ending or verdict."""
        attempt = self.attempt
        tries = self.drillbook.tries
        before = attempt.game
        after = before.play(text)
        start = attempt.room_start
        self.check_other_saves(is_decisive=after.over)
        is_practice = self.hand.exercise or attempt.result
        if is_practice:
            tries.practice_moves[key_of(start)] += 1
        attempt.advance(after)
        is_to_judge = start in self.hand.to_judge
        verdict = Reply()
        if (is_to_judge or self.has_tutor) and room_is_finished(before, after):
            yield endgame_notice(before)
            verdict = self.verdict_on(start)
        lines = [move_text(before, after, has_tips=not self.hand.exercise)]
        if after.over:
            offers = "" if is_to_judge else OFFERS_AT_THE_END  # a verdict makes its own offers
            lines += ["", ending_text(after, [*self.result_news(), offers])]
        if verdict.text:
            lines.append(verdict.text)
        yield Reply("\n".join(lines), verdict.data, shows=after if after.over else verdict.shows)
        # This comes last because a new attempt has no name until the reply above has been saved.
        if attempt.assisted and not is_practice:
            tries.attempts[key_of(start)].add(attempt.name)

    def verdict_on(self, start: Game) -> Reply:
        """Return the reply that judges the room just finished, which was dealt in `start`."""
        turn = turn_of(start, self.game.moves[len(start.moves) :])
        first_moves = self.hand.to_judge.get(start)
        first = rival_of(turn, first_moves) if first_moves else None
        if self.hand.exercise and first and start == self.attempt.history[0]:
            reply = self.grading(self.hand.exercise, turn, first)
        elif start in self.hand.to_judge:
            offer = f"Type {retry_text(start)} to try the room again."
            reply = Reply("\n".join(["", *verdict_lines(turn, first), offer]))
        else:
            reply = Reply("\n".join(tutor_lines(turn)))
        self.take_advice(start)
        return reply._replace(data={"judged": room_data(room_of(turn)), **reply.data})

    def grading(self, exercise: Exercise, turn: Turn, first: Turn) -> Reply:
        """Record `turn` as a try at `exercise`, and return the reply that says how it went.

        `first` is the wrong play to compare it with: the player's earlier mistake, or the puzzle's
        trap.
        """
        drillbook, source, data = self.drillbook, exercise.source, {}
        if isinstance(source, Puzzle):
            grade = drillbook.finish_puzzle(exercise, source, turn)
            lines = [*puzzle_lines(turn, first), answers_text(grade, drillbook.rights)]
            data = {"puzzle": source._asdict() | {"right": turn.is_right}}
        else:
            fate = drillbook.finish_drill(exercise, turn, first)
            lines = [*verdict_lines(turn, first), FATES[fate]]
        another = drillbook.command_after(exercise)
        offers = offers_text(self.game, another, is_brief=self.knows_the_offers)
        self.knows_the_offers = True
        # `shows` keeps the next room off the screen, where it would look like another exercise.
        return Reply("\n".join(["", *lines, offers]), data, shows=self.game)

    def undo(self, count: str = "1") -> Reply:
        taken = self.game.moves[self.attempt.first_place :][-int(count) :]
        if not taken:
            raise Refusal("There is no move to take back: play begins here.")
        is_practice = self.game.over and self.attempt.name and self.saving
        self.go_to(self.game.moves[: -len(taken)])
        which = names(taken) if len(taken) < ROOM_SIZE else counted(len(taken), "move")
        return Reply(f"You take back {which}.", aside=PRACTICE if is_practice else "")

    def hint(self) -> Replies:
        yield endgame_notice(self.game)
        advice = hint(self.game)
        data = {"hint": {"move": str(advice.move), "chance": advice.chance}}
        self.take_advice(self.attempt.room_start)
        yield Reply(hint_text(self.game, advice), data=data)

    def why(self, *idea: str) -> Replies:
        """Run the command `why`: compare the best plans, or the best plan with the moves `idea`."""
        yield endgame_notice(self.game)
        heading = "The best plans, with your chance to win:"
        plays = best_plays(self.game)
        own = finished_well(self.game, idea) if idea else None
        reason = why_reason(plays, own)
        if own:
            plays = [plays[0], own]
            heading = "The hint's plan:" if plays[0] == own else "The hint's plan, then yours:"
        plans = [{"plan": list(map(str, play.moves)), "chance": play.chance} for play in plays]
        data = {"plans": plans, "reason": reason}
        self.take_advice(self.attempt.room_start)
        yield Reply(why_text(heading, plays, reason), data=data)

    def review(self, seed: str = "") -> Replies:
        """Run the command `review`, on the latest ending of `seed` or of the current deal."""
        end = self.ending_to_review(seed)
        self.last_reviewed = end
        place = 0 if seed else self.attempt.first_place
        for shown in range(place, len(end.moves)):
            self.drillbook.see_advice(key_of(end, shown))
        yield Reply(working="Reviewing")
        review = reviewed(end, place)
        reply = review_reply(review, self.directions_to(end, place))
        if self.saving and self.drillbook.has_room_of(review):
            reply = reply._replace(text=f"{reply.text}\n{DRILL_OFFER}")
        yield reply

    def ending_to_review(self, seed: str) -> Game:
        """Return the finished game that `review` should show, for `seed` or for the current deal.

        A player may type `review 12` to mean move 12. The refusal then says how to get to that
        move.
        """
        in_hand = latest_ending(self.attempt, self.own_saves)
        if not seed:
            if not in_hand:
                raise Refusal(NOT_OVER.format("review"))
            return in_hand
        try:
            return saved_ending(checked_seed(seed), self.folder)
        except Refusal as refusal:
            end = self.last_reviewed or in_hand
            if not (end and seed.isdecimal() and 1 <= int(seed) <= len(end.moves)):
                raise
            place = int(seed) - 1
            again = fitted(directions_text(self.directions_to(end, place), place), LONGEST_LINE)
            raise Refusal(f"{refusal} To go to move {int(seed)}, type {again}.") from None

    def directions_to(self, end: Game, place: int) -> Directions:
        """Return what to type to reach the finished game `end`, at `place` or any later move."""
        if place >= self.attempt.first_place and end == latest_ending(self.attempt, self.own_saves):
            return Directions(end, before_retry(self.attempt, end))
        return directions_into(end, self.folder)

    def share(self) -> Replies:
        if (exercise := self.hand.exercise) and not isinstance(exercise.source, Result):
            yield Reply(shared_puzzle_text(exercise.source, self.game.rules))
            return
        first = first_result(self.attempt, self.own_saves)
        if not first:
            raise Refusal(NOT_OVER.format("share"))
        yield Reply(working="The coach is playing this deal")
        by_hint = played_by_hint(Game.deal(self.game.seed, self.game.rules))
        yield Reply(share_text(first, reviewed(first.game), by_hint, self.game))

    def deck(self) -> Reply:
        game = self.game
        return Reply(deck_text(game), data={"unseen": game.unseen, "fled": game.fled})

    def stats(self, word: str = "") -> Reply:
        return Reply(stats_text(stats_of(self.folder, lists_all=bool(word))))

    def progress(self) -> Replies:
        yield judging_reply(self.drillbook.notebook)
        progress = progress_of(self.drillbook)
        yield Reply(progress_text(progress), data={"progress": progress_data(progress)})

    def drill(self) -> Replies:
        yield judging_reply(self.drillbook.notebook)
        drill, waiting = self.drillbook.set_next()
        yield self.lay_over(drill, drill_text(drill, waiting)) if drill else Reply(NO_DRILL)

    def puzzle(self, name: str = "") -> Replies:
        answers, rules = self.drillbook.answers(), RULES[self.rules]
        puzzle = puzzle_for(checked_seed(name or level_after(answers)))
        yield Reply(working="Setting a puzzle")
        reply = self.lay_over(exercise_for(puzzle, rules), puzzle_text(puzzle, rules))
        aside = "\n".join(filter(None, ["" if answers else PUZZLE_TIP, reply.aside]))
        yield Reply(reply.text, {"puzzle": puzzle._asdict()}, aside)

    def lay_over(self, exercise: Exercise, question: str) -> Reply:
        """Set the player's game aside and start `exercise`. Return a reply that asks `question`."""
        left, attempt = self.attempt, attempt_at(exercise)
        leaves_a_game = left is self.own.attempt and left.has_moved and not left.game.over
        room = attempt.game
        to_judge = {room: first_play(room, [exercise.played])}
        self.take_up(Hand(attempt, is_announced=True, to_judge=to_judge, exercise=exercise))
        if len(room.unseen) < LATE:
            question += f"\n{deck_text(room)}"
        return Reply(question, aside=WAY_BACK.format("resume") if leaves_a_game else "")

    def tutor(self, word: str = "on") -> Reply:
        self.has_tutor = word.lower() == "on"
        return Reply(TUTOR_STATES[word.lower()])

    def look(self) -> Reply:
        game = self.game
        text = ending_text(game, [OFFERS_AT_THE_END]) if game.over else room_text(game)
        return Reply(text, shows=game)

    def help(self, *words: str) -> Reply:
        return Reply(help_text(words, self.rules_in_force))

    def use_rules(self, name: str = "") -> Reply:
        """Run the command `rules`: show the rules or, given `name`, choose that set of rules.

        The choice applies to later games, and to the current game if it has had no move.
        """
        if not name:
            return Reply(rules_text(self.rules_in_force))
        self.rules = rules_named(name).name
        keep_rules(self.rules, self.own_saves)
        to_come = f"The games to come will use the {self.rules} rules."
        if not self.has_game:
            return Reply(aside=to_come)
        if self.attempt.has_moved:
            return Reply(f"This game keeps its {self.game.rules} rules. {to_come}")
        if self.rules != self.game.rules.name:
            self.attempt.history = [Game.deal(self.game.seed, self.rules)]
            self.attempt.entries.append(f"rules {self.rules}")
        if self.attempt.name:  # it was saved at a hint, so the new rules must be saved too
            self.check_other_saves(is_decisive=False)
        return Reply(f"This game and those to come use the {self.rules} rules.")

    def seed(self, seed: str = "") -> Reply:
        if not seed:
            return Reply(seed_text(self.game)) if self.has_game else self.new()
        self.named = checked_seed(seed)
        return self.deal(seed)

    def new(self) -> Reply:
        return self.deal(random_seed())

    def daily(self) -> Reply:
        seed = daily_seed()
        self.asked_for_daily = True
        for attempt in self.own_saves.latest(seed):
            if attempt.game.rules.name == self.rules:
                return self.go_back_to(Hand(attempt))
        return self.seed(seed)

    def retry(self, number: str = "") -> Reply:
        """Run the command `retry`: go to just before move `number`, or with no number, restart.

        In an exercise, to restart is to go back to its room. In practice, the coach will judge the
        player's new play of the room that holds that move.
        """
        attempt, in_hand = self.attempt, self.game
        place = int(number) - 1 if number else attempt.first_place
        if self.hand.exercise and place == attempt.first_place:
            self.go_to(attempt.history[0].moves)
            return Reply("You go back to the room.")
        if not number:
            return self.deal(in_hand.seed)
        reply = self.go_before(place)
        if attempt.result:
            start = attempt.room_start
            first = first_play(start, [attempt.result, attempt.ending, in_hand])
            self.hand.to_judge[start] = self.hand.to_judge.get(start) or first
        return reply

    def go_before(self, place: int) -> Reply:
        """Go to the position after `place` moves, and return the reply that says so.

        If the current game has more moves than that, undo them. Otherwise follow the latest
        finished game.
        """
        in_hand = self.game.moves
        if place < self.attempt.first_place:
            raise Refusal("Play began after that move. Type retry to go back to where it began.")
        if place < len(in_hand):
            return self.undo(str(len(in_hand) - place))
        ending = latest_ending(self.attempt, self.own_saves)
        ended = ending.moves if ending else ()
        if place >= len(ended):
            most = counted(max(len(in_hand), len(ended)), "move")
            raise Refusal(f"There is no such move: this game has had {most}.")
        self.go_to(ended[:place])
        return Reply(f"You go to just before move {place + 1} of the finished game.")

    def resume(self, seed: str = "") -> Reply:
        seed = seed and checked_seed(seed)
        self.start_saving()
        if self.hand.exercise and self.own.attempt.history and not seed:
            return self.go_back_to(self.own)
        if attempt := attempt_to_resume(seed, self.attempt, self.folder):
            return self.go_back_to(Hand(attempt))
        wanted = f"game of seed {quoted(seed)}" if seed else "other unfinished game"
        raise Refusal(f"No {wanted} is saved. Type stats to see your latest games.")

    def go_plain(self) -> Reply:
        self.plain = True
        text = "Colour, suit symbols and bars are off until you leave."
        if not self.has_game:
            return Reply(text)
        look = self.look()
        return look._replace(text=f"{text}\n\n{look.text}")

    def quit(self) -> Reply:
        self.has_quit = True
        return Reply()


# ---- Table of commands ---------------------------------------------------------------------------


class Command(NamedTuple):
    """A row of the table of commands: the method to call, and the text for `help`."""

    run: Callable[..., Reply | Replies]
    details: str  # what `help X` tells
    about: str = ""  # its row in `help`; without one, HELP_FOOT mentions it
    example: str = ""  # an example for `help X`, if the name alone is not one
    when: str = ""  # when the example can be typed, if not at any time
    needs_game: bool = False
    leads_on: bool = False  # whether it can change the position, and so must run in a save


# These tables drive parsing, help, Tab and suggestions. A key is the command as help shows it.
MOVES = {
    "f2": Command(
        Sitting.move,
        about="fight monster 2 bare-handed",
        details="f2 fights the monster in slot 2, the second card, bare-handed. "
        "You lose its whole value.\n"
        "Your weapon stays as it is, so this saves it for stronger monsters.\n"
        "You can also write fight 2, or f KS.",
        when="if card 2 is a monster",
    ),
    "w2": Command(
        Sitting.move,
        about="strike monster 2, or wield weapon 2",
        details="w2 wields the weapon in slot 2, in place of the one you hold.\n"
        "On a monster, it strikes: you lose the monster's value minus the weapon's.\n"
        'That blunts the weapon. "then up to 9" means that it then strikes no monster above 9.',
        when="if card 2 is a weapon",
    ),
    "h2": Command(
        Sitting.move,
        about="drink potion 2",
        details="h2 drinks the potion in slot 2. "
        f"It heals its value, up to {FULL_HEALTH} health.\n"
        "Only the first potion that you drink in a room heals. Any other is wasted.\n"
        "You can also write drink 2, or h 8H.",
        example="h3",
        when="if card 3 is a potion",
    ),
    "2, KS": Command(
        Sitting.move,
        details="A card's slot (1 to 4) or name is enough, if there is just one way to play it.\n"
        "A monster that your weapon can strike has two ways, so put f or w first.\n"
        "For a suit, type its letter: C, S, D or H.",
        example="8H",
        when="if 8H is in the room",
    ),
    "flee": Command(
        Sitting.move,
        about="put the room under the dungeon",
        details="flee shuffles all four cards under the dungeon, and deals a new room.\n"
        "You will meet them again later.\n"
        "You cannot flee twice running, or from the last room.",
        when="before you play a card of the room",
    ),
    "f1 w KS": Command(
        Sitting.move,
        details="A line can hold many moves: f1 f4, or f1f4, or 1. f1 2. f4.\n"
        "Put a semicolon between other commands.\n"
        "A line stops at an illegal move. If you type it, it also stops before a needless death.",
        example="seed 7; f1 f4 h3; deck",
    ),
}
COMMANDS = {
    "look": Command(
        Sitting.look,
        details="look shows the room again.\n"
        "Beside each card is what you can type, and what that does to your health.\n"
        "FATAL marks a move that kills you.\n"
        'Late in a game, a line marked "Next" lists the coming cards, but not their exact order.',
        needs_game=True,
    ),
    "deck": Command(
        Sitting.deck,
        about="list the cards still to come",
        details="deck lists the cards that you have not seen yet, sorted by kind.\n"
        "Under them lie the rooms that you fled.\n"
        "It tells only what you could remember, so it does not count as help.",
        needs_game=True,
    ),
    "hint": Command(
        Sitting.hint,
        about="the best move, and your chances",
        details="hint names the coach's move, and its plan for the rest of the room.\n"
        "The chance to win is for playing on as well as the coach does.\n"
        "The coach sees no hidden card.\n"
        "Asking makes the game assisted.",
        when="during a game",
        needs_game=True,
    ),
    "why [MOVES]": Command(
        Sitting.why,
        about="compare the best plans, or your own",
        details="why lists the best plans for this room, and gives the reason for the first.\n"
        "why MOVES finishes your own idea, and compares it with the best plan.\n"
        "It plays nothing.\n"
        "Asking makes the game assisted.",
        example="why f1",
        when="if card 1 is a monster",
        needs_game=True,
    ),
    "undo [N]": Command(
        Sitting.undo,
        about="take back a move, or N moves (also u)",
        details="undo takes back your last move, and undo N takes back up to N moves.\n"
        "During a game, that makes it assisted.\n"
        "After the end, your result stays and the moves that follow are practice.",
        example="undo 2",
        when="once you have moved",
        needs_game=True,
        leads_on=True,
    ),
    "review [X]": Command(
        Sitting.review,
        about="go over a finished game, or seed X's",
        details="review goes over the latest ending of this deal, room by room.\n"
        "It tells luck from play, and names the habit behind each mistake.\n"
        "review X does that for your latest saved ending of seed X.",
        when="once a game has ended",
        needs_game=True,
    ),
    "share": Command(
        Sitting.share,
        about="your result, to paste to a friend",
        details="share prints your first result on this deal, to paste into a chat.\n"
        "It shows your health room by room, and how the coach does on the same deal.\n"
        "It names no card, so a friend can still play it.",
        when="once a game has ended",
        needs_game=True,
    ),
    "new": Command(
        Sitting.new,
        about="start a random deal",
        details="new starts a random deal, and shows its seed.\n"
        "A saved game that you leave stays saved. See help resume.",
        leads_on=True,
    ),
    "retry [N]": Command(
        Sitting.retry,
        about="start this deal again, or from move N",
        details="retry starts this deal again, as an assisted attempt. "
        "In a drill or puzzle, it goes back to the room.\n"
        "retry N goes to just before move N, as review numbers them. "
        "If the game has ended, the coach then judges your new play of that room.",
        example="retry 1",
        when="once you have moved",
        needs_game=True,
        leads_on=True,
    ),
    "resume [X]": Command(
        Sitting.resume,
        about="go back to a saved game, or seed X's",
        details="resume goes back to the last game that you left unfinished.\n"
        "In a drill or puzzle, it goes back to your game.\n"
        "resume X goes back to your latest game of seed X, finished or not.\n"
        "Neither counts as help.",
        when="after you have left a game",
    ),
    "daily": Command(
        Sitting.daily,
        about="today's deal (by UTC), the same for all",
        details="daily deals today's dungeon, or goes back to it if it is saved.\n"
        "It is the same for everyone, and changes at midnight UTC.\n"
        "To play a day that you missed, type seed and its date, as in seed 2026-12-30.",
        leads_on=True,
    ),
    "seed [X]": Command(
        Sitting.seed,
        about="show this deal's seed, or start deal X",
        details="A seed is the name of a deal, which is the same on every machine.\n"
        "seed shows this deal's.\n"
        f"seed X starts the deal named X. That is up to {LONGEST_SEED} letters, digits, - or _.",
        example="seed dragon",
        leads_on=True,
    ),
    "rules [X]": Command(
        Sitting.use_rules,
        about="the rules; X is strict or original",
        details="rules shows the rules in force.\n"
        "rules strict and rules original choose them for the games to come.\n"
        "Under original, a weapon also strikes a monster equal to the last it struck. "
        f"And if you win on {FULL_HEALTH} health with a potion, you score its value too.",
        example="rules original",
        leads_on=True,
    ),
    "stats [all]": Command(
        Sitting.stats,
        about="your wins and scores",
        details="stats counts your saved games and wins, and shows your daily streak.\n"
        "stats all lists every game.\n"
        "A game counts by its first win or loss.\n"
        "It is assisted if you took back a move, asked the coach, or had played that deal before.",
    ),
    "progress": Command(
        Sitting.progress,
        about="are you getting better?",
        details="progress tells how often you play a room without a mistake.\n"
        "It shows how that has changed, and which habits cost you most.\n"
        f"It uses your latest {RECENT_GAMES} games, and skips assisted games and hopeless rooms.",
    ),
    "drill": Command(
        Sitting.drill,
        about="replay a room that you got wrong",
        details="drill sets a room that you got wrong in a game or a puzzle, the costliest first.\n"
        "It comes back until you solve it at your first try since starting the program, "
        "with no hint, why, review or tutor.\n"
        "A drill changes no saved game.",
    ),
    "puzzle [X]": Command(
        Sitting.puzzle,
        about="find the best play of a new room; X is a level or a name",
        details="puzzle sets a new room at your level. Find its best play.\n"
        "A miss becomes a drill. See help level for how your level changes.\n"
        "Only a first try counts, with no hint or why. You may use deck.\n"
        f"puzzle 1 to {LEVELS} picks a level. Any other word or number names a puzzle.",
    ),
    "tutor [off]": Command(
        Sitting.tutor,
        about="a verdict after every room",
        details="tutor judges each room as you finish it, until you leave or type tutor off.\n"
        "After a mistake it gives the better play, and what to type to take the room back.\n"
        "A verdict makes the game assisted.",
    ),
    "plain": Command(
        Sitting.go_plain,
        details="plain turns off colour, suit symbols and bars until you leave.\n"
        "That suits a screen reader, or a terminal that cannot draw them.",
    ),
    "help [X]": Command(
        Sitting.help,
        details="help, or ?, lists the moves and the commands.\n"
        "help X tells more about one of them, or of a word that the coach uses.\n"
        "help cards tells how to name a card, and help moves how to type several.",
        example="help why",
    ),
    "quit": Command(
        Sitting.quit,
        details="quit leaves the game, and so do q and exit.\n"
        "At a terminal each move is saved as you make it, so you can resume another time.",
        leads_on=True,
    ),
}
FORMS = {form.split()[0]: form for form in COMMANDS}
BY_NAME = {
    **{name: COMMANDS[form] for name, form in FORMS.items()},
    MOVE: MOVES["f2"]._replace(needs_game=True),  # every move runs the same method
}
CHOICES_AFTER = {"stats": ["all"], "tutor": [*TUTOR_STATES], "rules": [*RULES]}
ALIASES = {"?": "help", "q": "quit", "exit": "quit", "u": "undo"}
MOVE_WORDS = [word for word in [*FLEE_WORDS, *VERBS] if len(word) > 1]
WORDS = [*FORMS, *MOVE_WORDS, "exit"]
VAGUE_VERBS = ("attack", "hit", "kill", "slay", "take", "pick", "grab", "use", "play")
GOING_ON = ("next", "pass", "another")
GIVING_UP = ("resign", "give", "giveup", "forfeit", "surrender", "concede", "abandon", "restart")
TOPICS = {  # for each word, the key of the row whose help page it leads to
    **FORMS,
    **{word: f"{verb}2" for word, verb in VERBS.items()},
    **dict.fromkeys(FLEE_WORDS, "flee"),
    **dict.fromkeys(["cards", "slot"], "2, KS"),
    "moves": "f1 w KS",
    "fatal": "look",
}
WORDS_OF_THE_RULES = (
    *("dungeon", "room", "monster", "potion", "club", "spade", "diamond", "heart", "suit"),
    *("health", "damage", "wasted", "score", "win", "lose", "loss", "goal"),
)
HELP_FOOT = """\
Moves can name cards and share a line. A semicolon joins commands. quit leaves.
help X tells more: try help strategy. look shows the room. plain drops colour."""


def command_text(form: str) -> str:
    command = (MOVES | COMMANDS)[form]
    when = f", {command.when}" if command.when else ""
    return f"{command.details}\nExample{when}: {nowrap(command.example or form.split()[0])}"


def page_on(word: str, rules: Rules) -> str:
    """Return the help page for `word`, or "" if it has none.

    A habit with a two-word name is found by its first word.
    """
    if word in SPELLINGS:
        word = SPELLINGS[word].verb or "cards"
    elif spelt_card(word):
        word = "cards"
    if word == "strategy":
        return STRATEGY
    if word in RULES or word in WORDS_OF_THE_RULES:
        return rules_text(RULES.get(word, rules))
    pages = [habit_text(habit) for habit in HABITS if habit.split()[0] == word]
    pages += [page for forms, page in TERMS.items() if word in forms]
    if form := TOPICS.get(ALIASES.get(word, word)):
        pages.insert(0, command_text(form))  # weapon is both a move and a habit
    return "\n\n".join(pages)


def help_text(words: Sequence[str], rules: Rules) -> str:
    if not words:
        table = MOVES | COMMANDS
        rows = [f"{form:<12}{HANG}{row.about}" for form, row in table.items() if row.about]
        return "\n".join([*rows, HELP_FOOT])
    for word in map(str.lower, words):
        singular = re.sub("ies$", "y", word).removesuffix("s")
        for form in (word, singular, f"{word}s"):
            if page := page_on(form, rules):
                return page
    return f"There is no page on {quoted(names(words))}. Type help for the commands, or rules."


# ---- Parsing -------------------------------------------------------------------------------------

MOVE_NUMBER = r"\d+[.)](?!\d)"  # as in 12. f1

ParsedCommand = tuple[str, list[str]]  # a command's name, and its arguments


def uncommented(line: str) -> str:
    return line.partition("#")[0]


class Unreadable(Refusal):
    """An error for words that are not a command, such as a title at the top of a move file."""


def with_location(refusal: Refusal, location: str) -> str:
    """Return the message of `refusal`, prefixed with `location`, such as "moves.txt:3"."""
    advice = " A comment begins with #." if isinstance(refusal, Unreadable) else ""
    return f"{location}: {refusal}{advice}"


def parse_line(line: str) -> Iterator[ParsedCommand]:
    """Yield the name and arguments of each command on `line`.

    Each is parsed only when it is asked for, so the commands before an unreadable one still run.
    """
    code = uncommented(line)
    if "\0" in code or "\N{REPLACEMENT CHARACTER}" in code:
        raise Refusal("This is not UTF-8 text. If it is a move file, save it as UTF-8.")
    if len(line) > LONGEST_LINE:
        raise Refusal(f"This line is too long: the limit is {LONGEST_LINE} characters.")
    for words in phrases(code):
        if words:
            yield from parse_phrase(words)


@lru_cache(maxsize=1 << 6)  # cached, because saves repeat the same few lines
def phrases(code: str) -> list[list[str]]:
    """Split `code` at each semicolon, and return a list of the words in each part.

    Commas, a pasted prompt and a leading move number are dropped.
    """
    # Files that were joined end to end can have byte-order marks in the middle, so drop those.
    code = code.replace("\ufeff", " ").replace(",", " ")
    code = re.sub(rf"^[\s>]*({MOVE_NUMBER})?", "", code)  # a pasted prompt or number
    code = re.sub(r"(?i)(^|;)\s*(seed|rules)\s*[:=]", r"\1\2 ", code)  # as in seed: 7
    return [phrase.split() for phrase in code.split(";")]


def parse_phrase(words: list[str]) -> list[ParsedCommand]:
    """Parse `words` as one command or as any number of moves, and return a list of commands."""
    name, *arguments = words
    name = ALIASES.get(name.lower(), name.lower())
    if name not in FORMS:
        return [(MOVE, [move]) for move in parse_moves(words)]
    if name == "help" or not arguments:  # help takes any number of words
        return [(name, arguments)]
    if name == "why":
        arguments = list(parse_moves(arguments))
    elif fault := fault_in(arguments, name):
        raise Unreadable(f"{fault} See help {name}.")
    return [(name, arguments)]


def fault_in(arguments: list[str], name: str) -> str:
    """Return what is wrong with the words after the command `name`, or "" if nothing is."""
    word, *others = arguments
    if name == "new":
        return "new takes nothing after it: seed X starts the deal named X."
    if FORMS[name] == name:
        return f"{name} takes nothing after it."
    if others:
        return f"{name} takes one word, not {len(arguments)}. Put a ; between commands."
    if name in CHOICES_AFTER and word.lower() not in CHOICES_AFTER[name]:
        usual = listed([name, *(f"{name} {choice}" for choice in CHOICES_AFTER[name])], "or")
        return f"Type {usual}, not {name} {quoted(word)}."
    if "[N]" in FORMS[name] and not re.fullmatch("0*[1-9][0-9]*", word):
        return f"{name} takes a number from 1 up, not {quoted(word)}."
    return ""


def unnumbered(word: str, rest: Iterator[str]) -> str:
    """Return `word` without a leading move number, so that "2.f4" gives "f4".

    If `word` is only a number, such as "2.", return the next word from `rest`, if there is one.
    """
    number = re.match(MOVE_NUMBER, word)
    if not number:
        return word
    return word[number.end() :] or next(rest, word)


def parse_moves(words: list[str]) -> Iterator[str]:
    """Yield the text of each move in `words`. Raise Unreadable at a word that is not a move."""
    rest = iter(words)
    for word in rest:
        typed = unnumbered(word, rest) if word[0].isdigit() else word
        if typed.lower() in VERBS:
            typed = f"{typed} {next(rest, '')}".strip()
        move = typed.lower()
        if move in SPELLINGS or spelt_card(move.split()[-1]):
            yield move
        elif re.fullmatch(r"([fwh][1-4])+", move):
            yield from re.findall("..", move)
        else:
            raise Unreadable(f"Cannot read {quoted(typed)}. {suggestion(move)}")


def suggestion(word: str) -> str:
    """Return advice on what to type instead of `word`, which could not be read."""
    import difflib

    verb = word.partition(" ")[0].rstrip("0123456789")
    if word[0] in VERBS and (card := spelt_card(word[1:])):
        return f"Put a space before a card, as in {word[0]} {card}."
    if verb in VERBS or not verb:
        return f"The slots are 1 to 4, as in {VERBS.get(verb, 'f')}2."
    if verb in VAGUE_VERBS:
        return "Say how: f2 fights bare-handed, w2 strikes or wields, and h2 drinks."
    if verb in GOING_ON:
        return "Type drill or puzzle for another room, or new for another deal."
    if verb in GIVING_UP:
        return "Type new for another deal, or retry to start this one again."
    if word in FORMS or word in ALIASES:
        return f"Put a ; between moves and {word}."
    close = difflib.get_close_matches(word, WORDS, n=1, cutoff=0.7)
    return f"Did you mean {close[0]}?" if close else "Type help for the commands."


def words_after(before: str, saved_seeds: Callable[[], list[str]]) -> Iterable[str]:
    """Return the words that Tab may offer after `before`, the text typed so far."""
    if "#" in before:
        return []
    *_, words = phrases(before)
    match [ALIASES.get(word.lower(), word.lower()) for word in words]:
        case []:
            return WORDS
        case [name] if name in CHOICES_AFTER:
            return CHOICES_AFTER[name]
        case ["help"]:
            topics = (word for word in TOPICS if len(word) > 1)
            return sorted({"strategy", *HABITS, *chain(*TERMS), *topics})
        case ["help", first]:
            return [habit.split()[1] for habit in HABITS if habit.startswith(f"{first} ")]
        case ["resume" | "review"]:
            return saved_seeds()
        case [first, *_] if first in FORMS and first != "why":
            return []
        case [*_, last] if last in VERBS:  # a slot or a card comes next
            return []
    return MOVE_WORDS


# ---- Output --------------------------------------------------------------------------------------


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def is_dumb() -> bool:
    """Return whether the terminal can neither show colour nor redraw a line, as IDLE's cannot."""
    return os.getenv("TERM") == "dumb" or not isinstance(sys.stdout, TextIOWrapper)


def write(text: str, *, err: bool = False, end: str = "\n") -> None:
    """Print `text` and flush it, escaping any character that the output cannot show.

    Output that is not a terminal gets only ASCII.
    """
    stream = sys.stderr if err else sys.stdout
    encoding = stream.encoding if is_terminal(stream) else "ascii"
    text = text.encode(encoding, "backslashreplace").decode(encoding)
    click.echo(text + end, err=err, nl=False)


def write_json(data: dict[str, Any]) -> None:
    import json

    write(json.dumps(data, default=str))  # so that a Card is written as its name


def write_reply(reply: Reply, game: Game) -> None:
    write_json({**game_data(game), "message": fitted(reply.text), "error": None, **reply.data})


def terminal_width() -> int:
    from shutil import get_terminal_size

    return min(get_terminal_size().columns or SCREEN_WIDTH, SCREEN_WIDTH)


def shows_symbols() -> bool:
    """Return whether the terminal can show suit symbols, which it can if it reads UTF-8."""
    import locale

    # Ask the locale too, because Python may write UTF-8 to a terminal that cannot read it.
    # Windows and Android have no nl_langinfo. Their terminals read UTF-8.
    can_ask = hasattr(locale, "nl_langinfo")
    reads_utf_8 = not can_ask or locale.nl_langinfo(locale.CODESET) == "UTF-8"
    return reads_utf_8 and sys.stdout.encoding.lower() == "utf-8"


def show(text: str, plain: bool, end: str = "\n") -> None:
    """Print `text`, wrapped for the screen and, at a terminal that is not `plain`, in colour."""
    at_terminal = is_terminal(sys.stdout)
    width = terminal_width() if at_terminal else SCREEN_WIDTH
    symbols = at_terminal and not plain and shows_symbols()
    text = fitted(text, width, symbols, at_terminal)
    if plain:
        # Remove the bars, which a screen reader would read out a character at a time.
        text = re.sub(r"(?m) (\[[#-]+\]|#+$)", "", text)
    elif at_terminal:
        text = adorned(text, symbols)
    write(text, end=end)


def warn(text: str) -> None:
    if is_terminal(sys.stderr):
        text = fitted(text, terminal_width())
    write(text, err=True)


def say_working(task: str) -> None:
    if task and is_terminal(sys.stderr):
        warn(f"{task}...")


def draw_bar(task: str, done: int, total: int) -> None:
    """Redraw the progress bar for `task`, with `done` of its `total` jobs finished.

    click's own bar is not used because it hides the cursor, which would stay hidden after Ctrl-Z.
    """
    bar = ("#" * (LONGEST_BAR * done // total)).ljust(LONGEST_BAR, "-")
    write(f"\r{task} [{bar}] {done}/{total}", err=True, end="\n" if done == total else "")


def work_through(reply: Reply, plain: bool) -> None:
    """Call each function in `reply.jobs`, showing a progress bar if the terminal can draw one."""
    count = len(reply.jobs)
    has_bar = count > 1 and is_terminal(sys.stderr) and not (plain or is_dumb())
    if has_bar:
        draw_bar(reply.working, 0, count)
    else:
        say_working(reply.working)
    for done, job in enumerate(reply.jobs, 1):
        job()
        if has_bar:
            draw_bar(reply.working, done, count)


# ---- Files ---------------------------------------------------------------------------------------

SAVE_SUFFIX, DRAFT_SUFFIX = ".txt", ".new"
SMALL_FILE = 100_000  # bytes: twice what the coach's notes can need. More makes each read slower


def open_moves(path: str) -> TextIO:
    """Open the move file at `path` as UTF-8 text. A path of "-" is standard input."""
    if path == "-" and not sys.stdin:
        raise Refusal("Standard input is closed, so there are no moves to read.")
    return cast(TextIO, click.open_file(path, encoding="utf-8-sig", errors="replace"))


def bounded_lines(file: TextIO) -> Iterator[str]:
    """Return an iterator over the lines of `file`, with their line ends, as they arrive.

    An overlong line is split into pieces, so that it cannot fill the memory.
    """
    return iter(partial(file.readline, LONGEST_LINE + 1), "")


def file_lines(text: Iterable[str]) -> Iterator[str]:
    """Yield the lines of `text` without their ends. Stop after an overlong or binary line."""
    for line in text:
        line = line.removesuffix("\n")
        yield line
        if ends_the_file(line):
            return


def ends_the_file(line: str) -> bool:
    return len(line) > LONGEST_LINE or "\0" in uncommented(line)


def cause_of(error: OSError) -> str:
    """Return the message of `error` without its path, which an SSH guest must not see."""
    return error.strerror or str(error)


def load(text: Iterable[str], name: str, options: HeaderOptions) -> Sitting:
    """Replay the lines of `text` without output, and return the Sitting that they lead to.

    The checks are those of `--replay`, with the seed and rules in `options`. A Refusal gives `name`
    and the line's number.
    """
    sitting = Sitting(options.get("rules") or "strict", replay=Replay(options))
    if seed := options.get("seed"):
        sitting.seed(seed)
    number = 1
    try:
        for number, line in enumerate(file_lines(text), 1):  # noqa: B007  (used in `except`)
            list(sitting.obey(line, quiet=True))
            if sitting.has_quit:
                break
        if not sitting.deal_is_named:
            raise Refusal(NO_SEED)
    except Refusal as refusal:
        raise type(refusal)(with_location(refusal, f"{printable(name)}:{number}")) from None
    sitting.attempt.next_rules = sitting.rules
    return sitting


def last_attempt_in(path: str, options: HeaderOptions) -> Attempt:
    with open_moves(path) as file:
        return load(bounded_lines(file), path, options).attempt


def append(file: BinaryIO, text: str) -> bytes:
    """Append `text` to `file`, starting on a new line, and return the bytes that were written.

    It makes one unbuffered write, so that a kill cannot leave half of it behind.
    """
    file.seek(max(file.seek(0, os.SEEK_END) - 1, 0))
    # The last line may lack its newline, after a text editor or a power cut.
    line_is_open = file.read(1) not in (b"", b"\n")
    data = (f"\n{text}" if line_is_open else text).encode()
    size = file.write(data)
    if size != len(data):
        file.truncate(file.tell() - size)  # remove the part written, which would spoil the file
        raise OSError("No space is left")
    return data


def flush_to_disk(path: str) -> None:
    """Call fsync on the file at `path`, so that a power cut cannot lose what was written to it.

    Some file systems cannot do this. The file is written all the same, so that is not reported.
    """
    with suppress(OSError), open(path, "r+b") as file:
        os.fsync(file.fileno())


def save_folder() -> str:
    """Return the path of the save folder: $SCOUNDREL_HOME, or the system's usual place."""
    if home := os.getenv("SCOUNDREL_HOME"):
        return os.path.expanduser(home)
    # If XDG_CONFIG_HOME is set but empty, click's folder is relative, so put it under ~/.config.
    return os.path.join(os.path.expanduser("~/.config"), click.get_app_dir("scoundrel"))


def write_atomically(name: str, text: str) -> str:
    """Write `text` to the file `name` in the save folder, and return its path.

    It writes a temporary file and renames that, so the file is never seen half written.
    """
    os.makedirs(save_folder(), exist_ok=True)
    path = os.path.join(save_folder(), name)
    draft = f"{path}.{os.urandom(4).hex()}{DRAFT_SUFFIX}"  # unique among terminals
    try:
        with open(draft, "wb") as file:
            file.write(text.encode())
        os.replace(draft, path)
    finally:
        with suppress(OSError):
            os.remove(draft)
    return path


def read_small_file(name: str) -> str:
    """Return the text of a file in the save folder, or "" if it cannot be read.

    Reading stops after SMALL_FILE bytes, so a huge file cannot fill the memory. Binary mode is for
    speed, because Tab reads every save.
    """
    with suppress(OSError), open(regular_file_path(name), "rb", buffering=0) as file:
        text = file.read(SMALL_FILE).decode("utf-8-sig", errors="replace")
        return text.replace("\r", "\n")
    return ""


def regular_file_path(name: str) -> str:
    """Return the path of `name` in the save folder. Raise OSError if it is not a regular file.

    A device would swallow what is written, and a named pipe would hang. A missing file is no error.
    """
    path = os.path.join(save_folder(), name)
    if not os.path.isfile(path) and os.path.exists(path):
        raise OSError(f"{name} is not a plain file")
    return path


def folder_entries() -> list[os.DirEntry[str]]:
    """Return the entries of the save folder, except hidden files and our own temporary ones."""
    try:
        shown = [file for file in os.scandir(save_folder()) if not file.name.startswith(".")]
    except FileNotFoundError:
        return []
    return [file for file in shown if not file.name.lower().endswith(DRAFT_SUFFIX)]


# ---- Copies --------------------------------------------------------------------------------------
# Two terminals, or a sync tool, can leave several files of one attempt. A file is a copy of the
# save that its COPY_OF line names or, without that line, of the save whose stamp is in its name.
#
# This program appends to a file only while it has the name and the bytes that the program gave it.
# Otherwise play goes on in a new copy. A copy that another `supersedes` is stale, and never
# resumed.

STAMP = r"\d{8}-\d{6}-\d{6}-\d+-"  # how a save's name begins: its time, and the process id
# Something must follow the seed. Otherwise the file may have been cut off in the middle of it.
SEED_LINE = rf"(?m)^[^#\n]*seed[ \t:=]+({SEED})[\s;,#]"
COPY_LINE = rf"(?m)^{COPY_OF}(.*{SAVE_SUFFIX})"


def save_name(start: datetime, seed: str) -> str:
    """Return the file name for a new save of `seed` that begins at the time `start`.

    Such names sort by time. They end in the seed, so a search by seed need not open every file.
    """
    return f"{start:{START_FORMAT}}-{os.getpid()}-{seed}{SAVE_SUFFIX}"


@lru_cache(maxsize=1 << 14)  # cached, because each deal and each ending goes through all the names
def split_name(name: str) -> tuple[str, str]:
    """Split the file name `name` into its stamp (time and process id) and whatever follows.

    Return two empty strings if it has no stamp. A sync tool may add text before or after a name.
    """
    parts = re.search(f"({STAMP})(.*)", name)
    return (parts[1], parts[2]) if parts else ("", "")


def original_name(name: str, seed: str) -> str:
    """Return the name that this program gave the file `name`, before any sync tool renamed it.

    `seed` is the seed in the file. A name with no stamp of time and process id is returned
    unchanged.
    """
    stamp, _ = split_name(name)
    return stamp + seed + SAVE_SUFFIX if stamp else name


class Origin(NamedTuple):
    """Which attempt a file holds. All the copies of an attempt have the same origin."""

    seed: str  # "" if the file cannot be read, or names no seed
    first_save: str  # the name of the attempt's first file


def origin_of(name: str) -> Origin:
    """Return the seed and first save of the attempt in the file `name`, without replaying it."""
    text = read_small_file(name)
    seeds = re.findall(SEED_LINE, text.lower())
    seed = seeds[-1] if seeds else ""
    copy_of = re.search(COPY_LINE, text)
    return Origin(seed, original_name(copy_of[1] if copy_of else name, seed))


def seed_and_suffix(name: str) -> str:
    """Return the end of the file name `name`, which begins with the seed.

    This narrows a search without opening each file. If the name is not in our format, the file is
    opened and its seed is returned.
    """
    stamp, rest = split_name(name)
    return rest.lower() if stamp else origin_of(name).seed


def may_hold(name: str, seeds: tuple[str, ...]) -> bool:
    """Return whether the file `name` may be a save of any of `seeds`. With no seeds, return True.

    An unreadable file with a likely name also counts, so that it is reported to the player.
    """
    if not seeds:
        return True
    # A name ending in 71 may be seed 7 with a suffix from a sync tool, so read the file too.
    return seed_and_suffix(name).startswith(seeds) and origin_of(name).seed in (*seeds, "")


def groups_of_copies(file_names: list[str]) -> Iterator[list[str]]:
    """Group `file_names` by attempt, and yield one list for each name, in the same order.

    At an attempt's first name, the list holds the names of all that attempt's files. At its other
    names the list is empty.

    Files are opened one seed at a time, so the first group comes quickly even in a large folder.
    """
    unopened = sorted(file_names, key=seed_and_suffix)
    origins: dict[str, Origin] = {}
    groups: dict[Origin, list[str]] = defaultdict(list)
    for name in file_names:
        origin = origins.get(name) or origin_of(name)
        # If this file's name does not hold its seed, names cannot narrow the search, so open all.
        prefix = origin.seed if seed_and_suffix(name).startswith(origin.seed) else ""
        index = bisect_left(unopened, prefix, key=seed_and_suffix)
        while index < len(unopened) and seed_and_suffix(unopened[index]).startswith(prefix):
            other = unopened.pop(index)
            origins[other] = origin_of(other)
            groups[origins[other]].append(other)
        yield groups.pop(origin, [])


def load_save(text: Iterable[str], name: str) -> Sitting:
    """Replay `text`, the lines of the save file `name`, and return the resulting Sitting.

    Raise OSError if the file is a sync tool's copy that was cut off before any move.
    """
    sitting = load(text, name, {})
    attempt = sitting.attempt
    if not attempt.entries and name != original_name(name, attempt.game.seed):
        raise OSError("It is a copy that stops before its first move.")
    attempt.name = printable(origin_of(name).first_save)
    return sitting


def read_save(name: str) -> Attempt:
    """Replay the save file `name`, and return its attempt. Raise OSError or Refusal if it is bad.

    If the last line is damaged, the file is read up to that line. Only a whole file with its
    original name is marked as one to append to.
    """
    path = os.path.join(save_folder(), name)
    if not (os.path.isfile(path) and (name[0].isdigit() or any(split_name(name)))):
        raise OSError("A save is a plain file whose name begins with its date.")
    with open_moves(path) as file:
        try:
            sitting = load_save(bounded_lines(file), name)
        except IllegalMove:
            raise
        except Refusal:  # the last line may have been cut short, so try again without it
            file.seek(0)
            with suppress(Refusal):
                whole_lines = (line for line in bounded_lines(file) if line[-1] == "\n")
                return load_save(whole_lines, name).attempt
            raise
        attempt = sitting.attempt
        if name == original_name(name, attempt.game.seed) and not sitting.has_quit:
            size = file.buffer.tell()  # only what was replayed, so that a later write is noticed
            file.buffer.seek(0)
            attempt.save = Save(path, file.buffer.read(size), len(attempt.entries))
    return attempt


def add_to(save: Save, entries: list[Move | str]) -> Save | None:
    """Append the `entries` that `save` does not yet hold, and return the updated Save.

    Return None if another program has changed the file, or if it cannot be written.
    """
    with suppress(OSError), open(save.path, "r+b", buffering=0) as file:
        # Lock the file, where the system can, so that no other terminal writes after the check.
        with suppress(AttributeError, OSError):
            os.lockf(file.fileno(), os.F_LOCK, 0)
        if file.read(len(save.data) + 1) == save.data:
            added = append(file, as_lines(entries[save.saved_entries :]))
            return Save(save.path, save.data + added, len(entries))
    return None


def play_log(copy: Attempt) -> list[tuple[Rules, Move | str]]:
    """Return each move and each undo of `copy`, paired with the rules that it was played under."""
    rules = copy.game.rules
    return [(rules, entry) for entry in copy.entries if isinstance(entry, Move) or entry == UNDO]


def supersedes(copy: Attempt, other: Attempt) -> bool:
    """Return whether `copy` should be resumed in preference to `other`, which is then stale.

    That is so if `copy` begins with all the moves and undos of `other`, and has more. If both have
    just the same ones, the copy with an extra hint or choice of rules wins. Failing that, this
    program's own file beats a sync tool's copy of it.
    """
    ours, theirs = play_log(copy), play_log(other)
    if ours == theirs:
        return (len(copy.entries), bool(copy.save)) > (len(other.entries), bool(other.save))
    return ours[: len(theirs)] == theirs


def without_stale(copies: dict[str, Attempt]) -> dict[str, Attempt]:
    """Return the `copies` of one attempt that no other of them supersedes."""
    return {
        name: copy
        for name, copy in copies.items()
        if not any(supersedes(other, copy) for other in copies.values())
    }


# ---- Saves ---------------------------------------------------------------------------------------

EPOCH = datetime.fromtimestamp(0, timezone.utc)
INSTANT = timedelta(microseconds=1)
# How far to move a save's time past the others, in nanoseconds. The second step is for a file
# system that rounds times, as FAT does.
TIME_STEPS = (1_000, 2_000_000_000)
SKIPPED = "Skipped"


def time_and_name(file: os.DirEntry[str]) -> tuple[float, str]:
    """Return a key that sorts save files by when they were last written, and then by name."""
    try:
        return file.stat().st_mtime_ns, file.name
    except OSError:
        return math.inf, file.name  # count it as newest, so that it is read and reported


def save_files(*seeds: str) -> list[os.DirEntry[str]]:
    """Return the files that may be saves of `seeds`, or of any seed, sorted by name."""
    files = [
        file
        for file in folder_entries()
        if file.name.lower().endswith(SAVE_SUFFIX) or any(split_name(file.name))
        if may_hold(file.name, seeds)
    ]
    # The suffix is left out of the key, so that a save sorts before a sync tool's copies of it.
    return sorted(files, key=lambda file: file.name.removesuffix(SAVE_SUFFIX))


def saved_seeds() -> list[str]:
    """Return the seeds that have a save, sorted, for Tab to offer."""
    with suppress(OSError):
        seeds = {origin_of(file.name).seed for file in save_files()}
        return sorted(filter(None, seeds))
    return []


def copies_of(name: str) -> list[str]:
    """Return the names of the files that a sync tool made by copying the file `name`."""
    with suppress(OSError):  # the error is reported when the file `name` itself is read
        others = {file.name for file in folder_entries()} - {name}
        return sorted(other for other in others if name in other.lower())
    return []


class SaveFolder(Folder):
    """The save folder on the disk. `Folder` says what each method returns."""

    def __init__(self) -> None:
        self.warnings: set[str] = set()

    def warn_once(self, text: str) -> None:
        """Print the warning `text`, unless this run has printed it already."""
        if text not in self.warnings:
            self.warnings.add(text)
            warn(text)

    def files(self, *seeds: str) -> list[os.DirEntry[str]]:
        """Return the save files of `seeds`. If the folder cannot be read, warn and return none."""
        try:
            with suppress(NotADirectoryError):  # this is reported when a move is saved
                return save_files(*seeds)
        except OSError as error:
            self.warn_once(f"Cannot read the saves ({cause_of(error)}).")
        return []

    def read(self, file_names: Iterable[str], *seeds: str) -> Iterator[Attempt]:
        for name in (name for name in file_names if may_hold(name, seeds)):
            try:
                attempt = read_save(name)
            except OSError as error:
                self.warn_once(f"{SKIPPED} {printable(name)}: {cause_of(error)}")
            except Refusal as refusal:
                self.warn_once(f"{SKIPPED} {refusal}")
            else:
                if attempt.game.seed in seeds or not seeds:
                    yield attempt

    def attempts(self, seed: str) -> Iterator[Attempt]:
        return self.read([file.name for file in self.files(seed)], seed)

    def latest(self, seed: str = "") -> Iterator[Attempt]:
        seeds = [seed] if seed else []
        newest_first = sorted(self.files(*seeds), key=time_and_name, reverse=True)
        file_names = [file.name for file in newest_first]
        # By file name, the copies that have been read with a newer one, and wait for their turn.
        waiting: dict[str, Attempt] = {}
        for name, group in zip(file_names, groups_of_copies(file_names), strict=True):
            copies = {other: copy for other in group for copy in self.read([other], *seeds)}
            waiting |= without_stale(copies)
            if name in waiting:
                yield waiting.pop(name)

    def file_names(self) -> list[str]:
        # Statistics are about to be shown, so let the warnings on skipped files be given again.
        self.warnings = {text for text in self.warnings if not text.startswith(SKIPPED)}
        try:
            return [file.name for file in save_files()]
        except OSError as error:
            raise Refusal(f"Cannot read the saves ({cause_of(error)}).") from None

    def read_file(self, name: str) -> str:
        return read_small_file(name)

    def replace_file(self, name: str, text: str) -> None:
        with suppress(OSError):  # an unwritable folder is reported when a move is saved
            write_atomically(name, text)

    def lines(self, ledger: Ledger) -> Iterator[str]:
        """Yield the lines of `ledger`, including those in any copies that a sync tool made.

        Lines that only a copy holds come first.
        """
        if copies := copies_of(ledger.name):
            own = set(map(str.strip, self.lines_in(ledger.name, ledger)))
            for copy in copies:
                yield from (line for line in self.lines_in(copy, ledger) if line.strip() not in own)
        yield from self.lines_in(ledger.name, ledger)

    def lines_in(self, name: str, ledger: Ledger) -> Iterator[str]:
        """Yield the lines of the file `name`, which is `ledger` or a copy of it.

        If the file cannot be read, warn the player and yield nothing.
        """
        try:
            with open_moves(regular_file_path(name)) as file:
                yield from bounded_lines(file)
        except (FileNotFoundError, NotADirectoryError):
            pass  # nothing has been added to it yet
        except OSError as error:
            self.warn_once(f"{ledger.about} cannot be read ({cause_of(error)}). {ledger.risk}")

    def add_lines(self, ledger: Ledger, lines: list[str]) -> bool:
        try:
            os.makedirs(save_folder(), exist_ok=True)
            with open(regular_file_path(ledger.name), "a+b", buffering=0) as file:
                append(file, as_lines(lines))
        except OSError as error:
            self.warn_once(f"{ledger.about} cannot be saved ({cause_of(error)}). {ledger.risk}")
            return False
        flush_to_disk(file.name)
        return True


@dataclass(eq=False, repr=False)
class Clock:
    """Gives saves names and times that are in order, even if the system's clock goes back."""

    last_start: datetime = EPOCH
    last_path: str = ""  # the save that this run wrote to last
    time_to_beat: int = 0  # the modification time of the latest other save, in nanoseconds

    def new_name(self, seed: str) -> str:
        """Return a name for a new save of `seed` that sorts after all other saves of that seed."""
        start = self.last_start = max(datetime.now(timezone.utc), self.last_start + INSTANT)
        for file in save_files(seed):
            stamp, _ = split_name(file.name)
            with suppress(ValueError, OverflowError):  # a name made by hand may hold no valid time
                start = max(start, start_of(stamp) + INSTANT)
        return save_name(start, seed)

    def mark_as_latest(self, path: str) -> None:
        """Set the modification time of the save at `path` to be later than that of every other."""
        if path != self.last_path:
            times = [time_and_name(file)[0] for file in save_files() if file.path != path]
            self.time_to_beat = int(max(filter(math.isfinite, times), default=0))
            self.last_path = path
        for step in TIME_STEPS:
            # Set the time by hand. The file system's clock is so coarse that two saves can tie.
            moment = max(time.time_ns(), self.time_to_beat + step)
            os.utime(path, ns=(moment, moment))
            if os.stat(path).st_mtime_ns > self.time_to_beat:
                break


@dataclass(eq=False, repr=False)
class Scribe:
    """Writes the game to its save, and to the file of `--record`. A failure never stops play."""

    recording: BinaryIO | None = None
    recorded: tuple[Attempt | None, int] = (None, 0)  # the attempt, and its entries written
    clock: Clock = field(default_factory=Clock)
    save_failed: bool = False
    recording_failed: bool = False

    def write_down(self, sitting: Sitting) -> None:
        """Bring the save and the recording up to date with `sitting`."""
        if self.recording and sitting.has_game:
            self.record(sitting.attempt, self.recording)
        if sitting.saving and sitting.own.is_played_on:
            self.save(sitting.own.attempt)

    def record(self, attempt: Attempt, recording: BinaryIO) -> None:
        """Append the new entries of `attempt` to `recording`, after a header for a new game."""
        last, recorded_entries = self.recorded
        self.recorded = attempt, len(attempt.entries)
        try:
            if attempt is not last:
                append(recording, move_file(attempt.history[0]) + as_lines(attempt.entries))
            elif new_entries := attempt.entries[recorded_entries:]:
                append(recording, as_lines(new_entries))
        except OSError as error:
            self.recording = None
            self.recording_failed = True
            warn(f"The recording stops here ({cause_of(error)}), but you can play on.")

    def save(self, attempt: Attempt) -> None:
        """Append the new entries of `attempt` to its save or, if that fails, write a new save."""
        save = attempt.save
        if save and save.saved_entries == len(attempt.entries):
            return
        try:
            extended = save and add_to(save, attempt.entries)
            attempt.save = extended or self.write_new_save(attempt)
        except OSError as error:
            if not self.save_failed:
                warn(f"This game cannot be saved ({cause_of(error)}), but you can play on.")
            self.save_failed = True
            return
        with suppress(OSError):  # if the time cannot be set, the move is still saved
            self.clock.mark_as_latest(attempt.save.path)
        flush_to_disk(attempt.save.path)

    def write_new_save(self, attempt: Attempt) -> Save:
        """Write all of `attempt` to a new file, marked as a copy if it has been saved before."""
        file_name = self.clock.new_name(attempt.game.seed)
        marker = f"{COPY_OF}{attempt.name}\n" if attempt.name else ""
        text = move_file(attempt.history[0]) + marker + as_lines(attempt.entries)
        path = write_atomically(file_name, text)
        attempt.name = attempt.name or file_name
        return Save(path, text.encode(), len(attempt.entries))


# ---- Keys ----------------------------------------------------------------------------------------


def chords() -> list[str]:
    """Return each two-key sequence that begins with Esc or Ctrl-X, written as octal escapes.

    Esc [ and Esc O are left out, because the arrow keys begin with them.
    """
    escape, control_x = r"\033", r"\030"
    codes = range(1, 128)  # not 0, because unbinding that in libedit disables the arrows
    keys = [rf"{escape}\{code:03o}" for code in codes if chr(code) not in "[O"]
    return keys + [rf"{control_x}\{code:03o}" for code in codes]


def other_special_keys() -> list[str]:
    """Return the escape sequences of the F keys, Page Up and the like, and of modified arrows."""
    held = ["", *(f";{modifier}" for modifier in range(2, 9))]
    keys = [rf"\033[{number}{modifier}~" for number in range(1, 25) for modifier in held]
    return keys + [rf"\033[1{modifier}{key}" for modifier in held[1:] for key in "ABCDFHPQRS"]


def readline_bindings() -> list[str]:
    """Return the GNU readline settings that keep the usual editing keys and turn off the rest."""
    return [
        "tab: complete",
        r'"\033[3~": delete-char',
        r'"\033[1~": beginning-of-line',
        r'"\033[4~": end-of-line',
        r'"\033[": skip-csi-sequence',  # ignore other sequences, or their ends are typed
        *(f'"{key}": ""' for key in chords()),
    ]


def libedit_bindings() -> list[str]:
    """Return the libedit commands that keep the usual editing keys and turn off the rest."""
    return [
        "bind -e",  # Apple's libedit reads ~/.editrc regardless, so start from a known keymap
        *(f"bind '{key}' ed-ignore" for key in other_special_keys()),  # or they type text
        "bind ^I rl_complete",
        "bind ^W ed-delete-prev-word",
        r"bind '\033[3~' ed-delete-next-char",
        r"bind '\033[1~' ed-move-to-beg",
        r"bind '\033[4~' ed-move-to-end",
        *(f"bind -r '{key}'" for key in chords()),
        # In the C locale these two bytes mean Esc X and Esc x, which run any editor command by
        # name.
        r"bind '\330' ed-insert",
        r"bind '\370' ed-insert",
    ]


def set_up_line_editing() -> None:
    """Set up readline to give `input` editing, history and Tab completion, and no other keys.

    Some of the other keys show paths or start programs, which an SSH guest must not be able to do.
    """
    from importlib.util import find_spec

    editor = find_spec("readline")
    # Windows has no readline. One that is written in Python, as PyPy's is, ignores key bindings.
    if not editor or str(editor.origin).endswith(".py"):
        return
    os.environ.update(INPUTRC=os.devnull, EDITRC=os.devnull)  # ignore the host's key bindings
    import readline

    offers: list[str] = []

    def complete(start: str, index: int) -> str | None:
        """Return completion number `index` for the word `start`, or None if there are no more."""
        if index == 0:  # readline asks for index 0, 1, 2 and so on, until it gets None
            before = readline.get_line_buffer()[: readline.get_begidx()]
            words = words_after(before, saved_seeds)
            offers[:] = [word for word in words if word.startswith(start.lower())]
        return offers[index] if index < len(offers) else None

    readline.set_completer_delims(" \t,;:=>.)")  # not "-", which a seed can contain
    readline.set_completer(complete)  # the default one would list the host's files
    is_libedit = "libedit" in str(readline.__doc__)
    for binding in libedit_bindings() if is_libedit else readline_bindings():
        readline.parse_and_bind(binding)


class Continued(Exception):
    """Raised by a signal handler when the program is continued after Ctrl-Z."""


def ask(prompt: str) -> str:
    """Show `prompt`, and return the line that the player types.

    After Ctrl-Z and `fg`, readline does not redraw a half-typed line. So that line is discarded,
    and the prompt is shown again.
    """
    import signal

    def start_again(*_: object) -> NoReturn:
        """Handle SIGCONT by breaking out of `input`."""
        signal.signal(signal.SIGCONT, signal.SIG_DFL)  # `bg` can cause a second signal
        raise Continued

    # An SSH host may start us with Ctrl-C ignored, to prevent a traceback. Turn it on again.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if not hasattr(signal, "SIGCONT"):  # as on Windows, which has no Ctrl-Z
        return input(prompt)
    while True:
        with suppress(Continued):
            try:
                signal.signal(signal.SIGCONT, start_again)
                return input(prompt)
            finally:
                # So that it cannot interrupt a command.
                signal.signal(signal.SIGCONT, signal.SIG_DFL)


# ---- Command line --------------------------------------------------------------------------------

Line = tuple[str, str]  # its text, and its location for a refusal, or "" if typed
PROMPT = "> "
MOST_REFUSALS = 100
FAILED, UNWINNABLE, UNDECIDED, INTERRUPTED = 1, 3, 4, 130  # exit statuses


@dataclass(eq=False, repr=False)
class Repl:
    """The read-eval-print loop, whether its lines are typed, piped or replayed."""

    sitting: Sitting
    scribe: Scribe
    as_json: bool
    shown: Game | None = None  # the position that the player saw last
    refused: bool = False  # whether a piped or replayed line has been refused

    def say(self, text: str, end: str = "\n") -> None:
        if not self.as_json:
            show(text, self.sitting.plain, end)

    def tell(self, replies: Iterable[Reply]) -> None:
        """Show each of `replies`, as text or as JSON. Every command's output goes through here.

        The game is saved before each reply, so a move that has been shown is never lost.
        """
        for reply in replies:
            self.scribe.write_down(self.sitting)
            self.shown = reply.shows or self.shown
            work_through(reply, self.sitting.plain)
            for text in filter(None, (reply.text, reply.aside)):
                self.say(text)
            if self.as_json and (reply.text or reply.data):
                self.tell(self.sitting.deal_if_needed())
                write_reply(reply, self.sitting.game)

    def show_room(self) -> None:
        """Draw the current position, unless it is the one that was drawn last."""
        if self.sitting.has_game and self.sitting.game is not self.shown:
            look = self.sitting.look()
            self.tell([Reply(aside=f"\n{look.text}", shows=look.shows)])

    def refuse(self, refusal: Refusal, location: str) -> None:
        """Report `refusal`: on the screen for a typed line, or on stderr if it has a `location`."""
        reason = str(refusal)
        self.tell([Reply(data={"error": reason}, aside="" if location else reason)])
        if location:
            self.refused = True
            warn(with_location(refusal, location))

    def run(self, lines: Iterable[Line], patience: float = math.inf) -> None:
        """Run `lines` until they end, the player quits, or `patience` are refused in a row."""
        refusals = 0
        for text, location in lines:
            try:
                self.tell(self.sitting.obey(text))
                if uncommented(text).strip():
                    refusals = 0
            except Refusal as refusal:
                refusals += 1
                self.refuse(refusal, location)
            self.show_room()
            if refusals == patience == MOST_REFUSALS:
                warn(f"Stopped after {refusals} refusals in a row.")
            if self.sitting.has_quit or refusals == patience:
                return
        self.tell(self.sitting.deal_if_needed())
        self.show_room()

    def typed(self) -> Iterator[Line]:
        """Yield each line that the player types, until the end of input."""
        with suppress(ImportError):  # readline's shared library may be missing
            set_up_line_editing()
        # IDLE replaces stdin with another type
        if isinstance(sys.stdin, TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
        with suppress(EOFError):
            while True:
                yield ask("" if self.as_json else PROMPT), ""
        self.say("")

    def echoed(self, file: TextIO, path: str | None) -> Iterator[Line]:
        """Yield each line of `file` with its location, and echo it after a prompt.

        `path` is the name of a replayed file, or None for a pipe.
        """
        source = f"{printable(path)}:" if path else "line "
        # A person may be typing into a pipe, so there the prompt comes before the line is read.
        early_prompt = "" if path else PROMPT
        late_prompt = PROMPT if path else ""
        self.say(early_prompt, end="")
        for number, line in enumerate(file_lines(bounded_lines(file)), 1):
            if not self.as_json:
                echo = quoted(line) if ends_the_file(line) else line.expandtabs().rstrip()
                write(late_prompt + printable(echo))
            yield line, f"{source}{number}"
            self.say(early_prompt, end="")
        self.say("")


def read_seed(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
    try:
        return None if text is None else checked_seed(text)
    except Refusal as refusal:
        raise click.BadParameter(str(refusal)) from None


seed_option = click.option("--seed", metavar="X", callback=read_seed, help="The deal named X.")
rule_sets = click.Choice(list(RULES), case_sensitive=False)
rules_option = click.option("--rules", type=rule_sets, help="The rule set.  [default: strict]")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, one object a line.")
plain_option = click.option("--plain", is_flag=True, help="No colour, suit symbols or bars.")


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@seed_option
@click.option("--daily", is_flag=True, help="Today's deal (UTC), the same for everyone.")
@click.option("--resume", is_flag=True, help="Continue the game saved last, or deal a new one.")
@rules_option
@click.option("--replay", metavar="FILE", help="Play a move file (- is stdin), then take over.")
@click.option("--record", metavar="FILE", help="Write this run to a new move file.")
@json_option
@plain_option
@click.version_option(__version__)
@click.pass_context
def cli(context: click.Context, /, **options: Any) -> int:
    """Play Scoundrel, the solitaire card game by Zach Gage and Kurt Bieg (unofficial).

    Type moves such as f2, w2, h3 and flee, or pipe them in. In the game, type help or rules.
    """
    if os.getenv("NO_COLOR") or is_dumb():
        context.color = False
    given = [name for name, value in options.items() if value not in (None, False)]
    if command := context.invoked_subcommand:
        if given:
            raise click.UsageError(f"{command} takes only its own options, after its name.")
        return 0
    for rivals in (("seed", "daily", "resume"), ("resume", "replay")):
        clash = [f"--{name}" for name in rivals if name in given]
        if len(clash) > 1:
            raise click.UsageError(f"{' and '.join(clash)} each choose the game. Give only one.")
    if options["record"] == "-":
        raise click.UsageError("--record needs a file name, not -.")
    return play(**options)


def play(
    *,
    seed: str | None,
    daily: bool,
    resume: bool,
    rules: str | None,
    replay: str | None,
    record: str | None,
    as_json: bool,
    plain: bool,
) -> int:
    """Play the replayed file or the pipe, if any, and then typed lines. Return the exit status."""
    if record and os.path.lexists(record):
        raise Refusal(
            f"{printable(record)} exists, and is left as it is. Give --record a new name."
        )
    header = {"seed": daily_seed() if daily else seed, "rules": rules}
    is_piped = replay is None and not is_terminal(sys.stdin)
    source = "-" if is_piped else replay
    folder = SaveFolder()
    with ExitStack() as files:
        file = None if source is None else files.enter_context(open_moves(source))
        recording = None if record is None else files.enter_context(open(record, "x+b", 0))
        sitting = Sitting(
            rules or "strict",
            replay=Replay(header) if replay else None,
            saving=resume or not file,
            plain=plain,
            folder=folder,
        )
        scribe = Scribe(recording)
        repl = Repl(sitting, scribe, as_json)
        try:
            repl.tell(sitting.arrive(header, daily, resume))
            repl.show_room()
            if file:
                # A replay stops at its first refusal, because every later move would be out of
                # step.
                patience = 1 if replay else MOST_REFUSALS
                repl.run(repl.echoed(file, replay), patience)
            is_done = file and (repl.refused or sitting.has_quit or sitting.game.over)
            if is_terminal(sys.stdin) and not is_done:
                repl.tell(sitting.take_over())
                sitting.stops_slips = not as_json
                repl.run(repl.typed())
        except KeyboardInterrupt:
            repl.say("")
            return INTERRUPTED
        finally:
            repl.tell([Reply(aside=farewell(sitting.own.attempt, folder))])
    return FAILED if repl.refused or scribe.recording_failed else 0


@cli.command("stats")
@click.option("--all", "lists_all", is_flag=True, help="List every game, not just the latest.")
@json_option
def stats_command(lists_all: bool, as_json: bool) -> None:
    """Count your saved games, wins and scores."""
    stats = stats_of(SaveFolder(), lists_all)
    if as_json:
        write_json(stats_data(stats))
    else:
        show(stats_text(stats, "Run scoundrel progress"), plain=True)
        write(f"Saves are in {printable(save_folder())}")


@cli.command("solve")
@click.argument("file", required=False)
@seed_option
@rules_option
@click.option("--limit", default=SOLVE_SECONDS, help="Seconds to search.", show_default=True)
def solve_command(file: str | None, seed: str | None, rules: str | None, limit: float) -> int:
    """Find a win, looking at every card.

    Solves a deal, or the position where FILE (- is stdin) stops, and prints a whole move file.
    Exits with 3 if no win exists, and with 4 if time runs out.
    """
    if not limit >= 0:  # written with `not` so that nan is refused too
        raise click.UsageError(f"--limit takes a number of seconds from 0 up, not {limit:g}.")
    if file is not None:
        game = last_attempt_in(file, {"seed": seed, "rules": rules}).game
    elif seed:
        game = Game.deal(seed, rules or "strict")
    else:
        raise click.UsageError("Give a move FILE or --seed X to solve.")
    say_working("Solving")
    try:
        winning_moves = solve(game, limit)
    except TimeoutError:
        warn(f"Seed {game.seed} is undecided after {limit:g} seconds. Try a longer --limit.")
        return UNDECIDED
    if winning_moves is None:
        start = " from there" if game.moves else ""
        warn(f"Seed {game.seed} cannot be won{start}.")
        return UNWINNABLE
    won = game.play(*winning_moves)
    write(move_file(won), end="")
    return 0


@cli.command("review")
@click.argument("file", required=False)
@json_option
@plain_option
def review_command(file: str | None, as_json: bool, plain: bool) -> None:
    """Go over a finished game: its luck and its mistakes.

    Reviews the last game in FILE (- is stdin), or else your last finished game.
    """
    folder = SaveFolder()
    end = saved_ending("", folder) if file is None else last_attempt_in(file, {}).ending
    if not end:
        raise Refusal(NOT_OVER.format("review"))
    say_working("Reviewing")
    reply = review_reply(reviewed(end), directions_into(end, folder))
    if as_json:
        write_reply(reply, end)
    else:
        show(reply.text, plain)


@cli.command("progress")
@json_option
@plain_option
def progress_command(as_json: bool, plain: bool) -> None:
    """See if you are getting better, and at what."""
    notebook = Notebook(SaveFolder())
    work_through(judging_reply(notebook), plain)
    progress = progress_of(Drillbook(notebook, notebook.folder))
    if as_json:
        write_json(progress_data(progress))
    else:
        show(progress_text(progress, "In the game, type"), plain)


def tune_garbage_collector() -> None:
    """Make the garbage collector run seldom, and ignore the objects that exist now.

    Collecting slows the searches down, and they make no reference cycles for it to find.
    """
    # PyPy has neither function
    with suppress(AttributeError):
        gc.freeze()
        gc.set_threshold(100_000)


def main() -> NoReturn:
    """Run the command line, and exit. Any error becomes a message and an exit status."""
    tune_garbage_collector()
    try:
        if not sys.stdout:
            raise Refusal("Standard output is closed, so nothing can be shown.")
        sys.exit(cli(prog_name="scoundrel", standalone_mode=False))
    except (click.Abort, KeyboardInterrupt):
        sys.exit(INTERRUPTED)
    except click.UsageError as error:
        # click's message may repeat an argument that holds terminal escapes, so escape it.
        click.UsageError(printable(error.format_message()), error.ctx).show()
        sys.exit(error.exit_code)
    except (Refusal, OSError) as error:
        path = getattr(error, "filename", None)  # it can only be a path that the user gave
        cause = cause_of(error) if isinstance(error, OSError) else str(error)
        with suppress(OSError):
            warn(cause if path is None else f"{printable(str(path))}: {cause}")
        sys.stdout = sys.stderr = None  # stop Python from flushing to a full disk again at exit
        sys.exit(FAILED)
    finally:
        # Otherwise Python's last collection spends a third of a second on the searches' caches.
        tune_garbage_collector()


# ---- Weights -------------------------------------------------------------------------------------
# .ci/fit.py prints these two tables. The network's is in thousandths, and stays text until the
# coach is first asked.

ODDS = {
    "log-odds": 1.058,
    "log-odds times share to go": -0.009,
    "share to go": 2.085,
    "share to go squared": -1.965,
}
WEIGHTS = """\
monster 2 to come: 2 193 576 231 32 161 -365 448 143 -46 -320 62 127 -19 227 -528 -165 -691 792 334 -90 16 -324 -108 -238 -57 70 -483 -122 286 323 12 262 22 -477 -213 553 685 -643 -163 216 439 254 297 -490 -292 113 387 -319 -297 -246 686 268 364 -112 280 781 -279 199 357 460 -602 -15 670
monster 2 soon: -156 -299 15 -277 -81 -530 153 87 -208 74 125 -362 -3 351 -306 492 363 -214 -10 -96 100 -137 219 -246 -134 465 63 424 -179 -475 -133 71 267 -94 -19 -213 -471 426 -84 388 304 69 -74 -100 -682 283 -64 -400 76 303 -286 64 -264 34 255 -320 -199 -167 -160 -71 485 -209 -95 -348
monster 2 next: -442 -405 -491 -292 23 -769 -379 -1 -703 510 471 -47 162 -262 -258 322 49 -630 -1216 -381 686 222 552 -247 -489 139 229 117 -221 -258 -27 -730 685 462 216 801 -414 362 382 119 434 -164 -108 -518 -249 909 -186 -278 -762 349 -223 -317 -108 115 -545 -303 -442 -433 -1072 527 -50 -773 -530 -650
monster 2 last: -194 -384 -16 -365 139 109 253 -390 -380 213 -49 96 -460 108 -330 455 215 787 -153 100 527 -90 10 -358 249 37 -54 620 195 -424 -483 -268 412 -8 460 81 -543 126 410 412 186 -192 -128 -63 -654 -484 -22 -454 429 -239 -356 -273 -526 -566 95 -317 -488 58 364 -106 391 610 623 -898
monster 3 to come: 150 359 558 368 -100 -11 -720 510 373 144 -261 50 108 101 405 -528 -371 -604 587 472 -173 71 -445 -23 -368 -158 123 -526 -109 215 437 -94 296 6 -530 -301 593 743 -823 -264 361 389 229 226 1711 -237 89 316 -425 -568 -380 668 211 467 -29 297 734 -179 110 214 741 -627 -198 951
monster 3 soon: -215 -356 -85 -384 -60 -439 -127 76 -16 46 155 -388 -39 310 -336 307 354 -166 226 -110 289 86 331 -337 -170 604 218 596 -177 -377 -110 -399 123 52 55 -341 -388 230 -45 372 263 267 8 -110 1584 -224 -175 -317 75 514 -302 -9 -73 170 310 -331 -336 -260 74 -24 715 -601 -192 -117
monster 3 next: -315 -341 -349 -308 277 -359 -345 37 -344 528 591 -62 238 -288 -294 335 111 -562 -1051 -344 592 155 602 -164 -190 -24 490 359 -184 -238 222 -792 306 288 3 965 -237 6 346 -233 383 -22 -199 -702 1129 637 234 -327 -508 329 -110 -467 6 303 -508 -270 -494 -801 -756 349 -89 -406 -1093 -302
monster 3 last: -242 -333 209 -325 95 203 279 -640 -46 111 -46 87 -470 95 -348 377 320 671 -179 154 606 87 66 -476 172 94 90 627 108 -325 -501 -181 328 64 439 -90 -441 39 62 514 6 -52 -104 -68 2266 -220 -33 -455 522 -137 -160 -391 -485 -793 -4 -328 -683 11 279 15 246 848 551 -671
monster 4 to come: 367 431 578 419 -71 -53 -838 580 1650 182 -283 190 138 268 489 -534 -415 -389 824 563 -218 282 -167 -283 -360 -185 173 -664 164 304 1422 8 720 -174 -399 -440 652 -684 -761 -440 -79 530 191 102 -928 -429 14 157 -296 -506 -558 586 309 314 205 409 890 -153 -110 58 683 -699 -367 1292
monster 4 soon: -266 -475 -230 -461 -22 -947 -382 13 1459 165 152 -421 -76 205 -461 363 145 -219 189 84 252 11 107 -211 -88 534 363 891 -359 -242 1271 -837 449 112 -47 -516 -385 -1140 104 329 -870 230 67 111 -449 -517 -242 -326 -57 356 -363 1 -67 421 171 -453 -416 -392 266 9 1207 -657 -244 584
monster 4 next: -248 -356 -96 -314 418 60 -312 104 556 449 674 -126 212 -255 -299 276 142 -590 -537 -614 756 106 758 -226 88 2 622 411 -75 -133 685 -1121 415 149 -49 1087 -132 -492 258 -328 -123 104 -320 -917 -403 113 624 -312 -462 321 -134 -420 359 217 -398 -257 -512 -948 -727 184 -115 -529 -971 -18
monster 4 last: -292 -365 555 -352 -1 -122 64 -848 1631 12 -13 -40 -588 13 -386 414 236 537 -76 366 594 72 -124 -470 148 90 214 608 -92 -400 1065 -69 744 -57 312 -177 -446 -1210 202 531 -1517 -71 -135 -64 -449 -82 -34 -385 524 -243 -177 -246 -409 -849 -136 -407 -825 -21 414 120 452 970 157 -254
monster 5 to come: 124 327 640 488 -149 77 -834 390 255 589 -142 320 165 375 491 -591 -634 -405 868 573 -217 513 -455 -196 -394 -375 306 -605 126 415 -1581 -100 485 -50 -488 -497 557 -239 -1000 -556 321 558 207 162 -838 -353 -104 399 -335 -624 -442 487 87 349 106 434 679 -207 47 246 1181 -587 -263 3218
monster 5 soon: -384 -455 -143 -523 124 -245 -677 86 -394 97 199 -572 -123 138 -426 295 76 -70 196 372 187 232 257 -364 -358 558 503 873 -289 -547 -2112 -1082 402 136 -139 -534 -479 -637 -105 211 719 119 91 120 -625 -663 -263 -564 -215 479 -458 -145 238 1273 299 -464 -276 -439 153 -223 306 -657 -495 2618
monster 5 next: -261 -330 0 -337 415 467 -252 -108 48 516 518 7 -3 -317 -286 223 -115 -345 -527 -676 676 124 545 -182 410 116 671 495 -166 -185 -1291 -1250 -31 83 -107 966 14 147 126 -594 451 166 -374 -805 -262 -563 930 -240 -417 255 -100 -465 368 383 -369 -306 -393 -846 -422 133 -12 -506 -769 184
monster 5 last: -257 -371 654 -442 59 129 -43 -916 -149 -112 93 5 -507 -37 -386 366 288 370 -35 586 373 84 -304 -471 90 188 122 631 -91 -433 -2592 97 853 -193 232 -327 -630 -921 185 560 -266 -35 -55 -100 -771 83 -28 -464 597 -76 -176 -255 -197 -544 -245 -407 -736 -123 306 70 -213 945 106 1859
monster 6 to come: 421 352 496 351 -227 -91 -972 245 -77 643 41 27 223 529 525 -622 -544 -337 934 955 -406 337 -364 -358 -637 -595 433 -581 131 168 152 -24 351 -168 -649 -697 3041 46 -1274 -654 759 515 310 -7 -915 -335 -170 284 -340 -729 -568 339 -48 688 319 446 688 -151 -111 237 840 -574 -200 690
monster 6 soon: -99 -526 29 -482 240 6 -591 -36 -138 416 184 -439 -309 39 -537 240 -93 178 230 75 303 417 310 -367 -607 566 524 645 -291 -258 37 -1334 28 375 -211 -518 2529 49 -485 278 730 313 28 328 -585 -732 -276 -454 -291 186 -284 -453 385 528 180 -535 -297 -410 174 -144 640 -722 -323 -517
monster 6 next: -420 -245 11 -259 435 632 -659 -129 580 318 297 78 -160 -347 -185 81 -328 -191 -356 -851 453 199 395 -422 800 275 694 778 -240 111 273 -1276 -163 -82 61 747 -316 467 -387 -735 581 164 -347 -737 -388 -1371 1219 -221 -390 112 -271 -282 305 284 0 -203 -591 -900 -453 -30 96 -660 -795 -391
monster 6 last: -357 -359 817 -356 -48 174 -177 -852 -432 -15 211 100 -447 -51 -375 301 444 148 119 411 461 407 -416 -295 125 290 -1 667 -158 -340 -402 99 963 -303 98 -328 1672 -499 -75 661 -278 40 -68 -107 -498 155 -39 -469 509 -4 -197 -268 -51 -1013 -337 -420 -691 -308 227 26 130 899 18 -515
monster 7 to come: 2077 551 664 344 -225 184 -751 445 -233 900 271 235 342 649 497 -793 -676 -220 1019 1282 -490 439 -455 -607 -312 -934 505 -505 370 -303 2292 -128 -1432 -252 -756 -704 298 1533 -1446 -738 1328 762 377 -247 -1108 -391 -374 242 -296 -639 -563 228 -51 296 375 379 952 -391 103 553 820 -704 -222 1917
monster 7 soon: 1983 -672 -23 -479 376 -73 -930 -304 -215 425 160 -536 -566 -32 -644 351 -126 327 61 -580 202 372 242 -388 -540 419 566 118 -358 -1653 2000 -1281 -1879 330 -220 -596 -629 1107 -501 78 1600 284 3 346 -780 -669 -241 -439 -176 145 -471 -636 617 -15 198 -587 -307 -251 336 -184 303 -541 -220 1007
monster 7 next: -286 -222 265 -234 448 805 -729 -217 70 174 -45 70 -295 -463 -60 -25 -711 -128 -141 -167 471 319 342 -510 834 445 901 927 -255 145 270 -1535 -343 18 -128 611 -363 -90 -528 -776 326 168 -436 -565 -48 -2044 1436 -314 -397 -34 -191 -64 -290 257 116 -119 -188 -643 -365 -69 383 -705 -642 -529
monster 7 last: 1009 -449 701 -473 -181 204 -278 -903 -1159 -257 333 -17 -327 -26 -357 465 578 -177 217 7 60 519 -258 -392 84 316 34 497 -234 -934 1967 -187 -1878 -346 -155 -276 -361 1005 -301 538 512 1 -15 -263 -421 320 43 -498 350 223 -167 -499 47 -1705 -487 -474 -906 -343 170 -32 110 851 343 1182
monster 8 to come: 812 468 665 498 -243 293 -1036 218 1221 1100 535 178 46 820 402 -983 -730 -367 1222 1298 -737 792 -459 -408 -17 -1118 740 -446 369 1985 42 -291 -582 -255 -971 -691 26 -612 -1615 -810 1775 797 624 -315 -682 -303 -554 400 -37 -662 -620 248 -39 443 664 412 3233 -585 47 654 879 -742 -209 461
monster 8 soon: -536 -621 153 -633 529 69 -889 -350 751 336 239 -390 -370 -144 -528 281 -337 472 154 -441 -101 467 143 -402 -820 20 600 -352 -314 1735 -574 -971 -208 449 -193 -573 -495 -738 -688 97 1436 502 -245 176 -466 -504 -227 -553 -233 -86 -437 -569 515 -429 177 -667 2373 -52 421 -29 145 -386 -281 -772
monster 8 next: -422 -127 485 -68 509 992 -925 -484 -453 342 -433 123 -453 -526 -79 -294 -921 258 -134 -88 264 288 428 -475 978 838 813 841 -357 -141 324 -1665 624 23 -179 210 -54 319 -109 -560 -337 63 -262 17 -357 -2805 1605 -28 -178 -6 -230 -108 -213 -26 262 -1 11 -431 190 -128 658 -465 -542 69
monster 8 last: -446 -554 816 -542 -381 241 -544 -694 945 2 455 -107 -306 -48 -301 345 669 -294 223 -134 -433 515 -4 -557 50 415 -75 303 -253 453 -477 -377 -293 -400 -559 -318 -506 -1112 -485 681 913 75 12 -278 -320 304 91 -713 14 402 -387 -447 251 -1196 -660 -483 2055 -331 -42 -25 33 553 116 -670
monster 9 to come: 1960 482 635 374 -175 353 -1044 205 -162 1190 838 215 453 1025 635 -1056 -1001 -411 1433 1168 -1035 874 -465 -340 706 -1294 772 -462 667 3126 89 -477 81 -635 -1184 -695 358 2357 -1751 -964 -1056 1148 758 -779 -990 -251 -700 277 -233 -480 -509 232 -187 2441 620 588 790 -914 -352 1019 718 -856 -408 682
monster 9 soon: 1383 -550 337 -552 528 248 -1031 -677 -478 328 198 -365 -585 -290 -720 122 -373 503 -6 203 -123 616 41 -440 -200 -284 561 -395 -628 2004 -1003 -416 101 450 -243 -596 -624 1597 -684 8 -3047 503 -392 190 -809 -419 -178 -345 104 -403 -540 -327 408 2435 111 -816 -753 -105 630 109 309 -129 -170 -1111
monster 9 next: -615 -141 526 -163 448 1071 -903 -561 251 478 -694 165 -450 -585 163 -524 -1139 485 -133 -697 233 222 327 -801 308 1034 894 574 -139 -290 445 -1574 628 50 -68 -154 -86 148 -340 -620 1036 181 -185 396 -339 -3096 1632 -284 79 113 -113 -346 -362 -59 403 138 -424 -337 642 -128 379 -133 -233 121
monster 9 last: 1042 -635 650 -556 -407 199 -644 -283 -1010 -13 298 -170 -536 -40 -492 422 776 -473 380 276 -724 474 -98 -461 358 373 -128 114 -318 1893 -771 -559 342 -373 -924 -342 -640 1664 -529 542 -1984 21 68 -214 -504 220 130 -758 -335 775 -338 -303 411 1045 -632 -550 -612 -192 136 -56 -29 137 109 -1018
monster 10 to come: 1045 363 600 169 -446 643 -1084 -298 340 1126 1011 269 252 1224 378 -1169 -1124 -746 1541 948 -1866 788 -535 -690 1319 -1499 1090 -531 719 495 -94 -876 62 -769 -1650 -694 253 107 -2042 -1010 986 1159 1228 -1159 -1409 -303 -801 3785 -209 -438 -302 333 -350 973 1036 280 316 -1144 -492 1367 522 -863 -298 138
monster 10 soon: -726 -382 587 -435 706 212 -1181 -662 19 318 452 -375 -380 -376 -568 18 -407 302 137 -37 -428 719 -202 -733 393 -727 763 -229 -585 -779 -284 250 309 616 -314 -466 -408 -198 -711 -298 299 797 -825 -37 -574 -353 -153 2445 351 -280 -382 -142 487 -1 -68 -682 -833 -264 485 314 528 206 -170 -288
monster 10 next: -216 -31 509 -119 603 914 -929 -475 -534 367 -1017 495 -83 -648 106 -672 -1063 929 -83 480 67 166 264 -537 -261 1029 667 454 -30 183 587 -1062 1175 246 -103 -676 -255 561 173 -444 -187 311 67 965 -260 -2151 1592 -603 343 -142 -106 -265 -34 -1016 474 132 168 -247 921 59 363 522 47 27
monster 10 last: -661 -787 513 -602 -529 237 -668 307 117 242 83 -267 -652 5 -437 436 701 -574 277 -83 -951 574 -61 -235 397 176 -115 -79 -369 -329 -152 -659 138 -420 -1037 -429 -548 -250 -361 283 342 -49 74 100 -13 2 121 1820 -634 1173 -202 -413 306 -17 -759 -523 -760 -78 83 149 331 -729 27 -535
monster 11 to come: 891 3815 310 116 -453 1023 -1091 -629 -46 1329 1177 248 151 1596 661 -1433 -1410 -982 1752 949 -2312 907 -837 -733 1462 -1680 1445 -835 816 466 306 -861 194 -1204 -1841 -744 -88 234 -2198 -1392 1048 1334 1415 -1365 -1492 -325 -894 28 -236 -486 88 788 -452 839 1069 431 108 -1419 -591 1612 765 -994 -213 302
monster 11 soon: -781 2283 937 -257 661 632 -1111 -365 149 194 459 -277 12 -624 -720 -93 -303 311 200 -94 -599 807 -387 -724 362 -1032 660 -123 -710 -307 -34 20 728 387 -590 -549 -211 111 -593 -300 179 1015 -976 -9 -511 -481 -125 -491 393 -163 5 -43 607 -522 196 -707 -611 -500 332 377 492 602 121 -50
monster 11 next: 33 -607 340 -245 680 904 -952 -739 138 518 -1100 555 201 -512 216 -612 -968 947 63 151 -87 71 429 -1113 -755 961 406 238 207 -263 55 -630 885 557 -39 -879 -52 545 301 -331 19 271 -107 1164 -389 -1028 1565 -263 794 -378 -146 -524 -44 -281 -11 146 260 -252 813 398 382 1190 369 -278
monster 11 last: -712 1826 238 -680 -571 42 -846 549 -225 253 -64 -229 -975 -53 -609 476 556 -683 43 -27 -1020 511 -67 -101 513 168 -69 -94 -309 -466 -178 -846 282 -245 -941 -489 -607 -771 -552 161 394 94 124 313 -91 -269 141 -591 -895 1199 30 -195 268 27 -714 -539 -928 -113 -35 -25 305 -1881 -124 -717
monster 12 to come: 1048 607 271 4266 -373 1366 -1231 -470 324 1368 1233 333 -79 1872 726 -1925 -1485 -1149 1998 942 -2552 1002 -788 -869 1796 -1972 1635 -1092 1081 499 568 -1046 410 -1650 -1982 -940 226 190 -2390 -1565 894 1454 1900 -1809 -1512 -504 -886 -59 -337 -752 568 1333 -533 795 1374 364 -197 -1613 -857 1912 739 -1370 -11 399
monster 12 soon: -1083 -885 1046 2023 610 1118 -975 -227 -164 141 667 -118 400 -756 -639 -434 -157 176 354 70 -831 693 -504 -1073 183 -963 637 -48 -642 -543 320 -219 896 -205 -868 -536 -494 -192 -453 -178 273 1256 -1560 -99 -341 -264 -104 -432 532 37 210 -60 495 -187 157 -757 -292 -602 248 424 678 624 97 -188
monster 12 next: 524 32 450 -580 1227 275 -876 -947 -691 437 -1085 889 661 -508 196 -519 -575 1277 442 816 248 95 509 -1456 -455 745 -54 -101 799 53 132 -254 724 392 -14 -878 -327 -281 303 -193 360 211 -823 1172 -394 -258 1527 -21 1131 -580 -63 -439 361 153 -928 204 128 -236 934 378 436 1259 782 -334
monster 12 last: -802 -647 -14 1654 -673 26 -1181 259 -28 243 -454 -392 -1115 -37 -697 391 178 -731 -359 -289 -926 568 -186 485 319 303 137 -218 -227 -486 -485 -863 353 288 -1002 -601 -528 -281 -513 232 195 139 181 577 -197 -892 122 -713 -1245 974 233 -375 80 -428 -608 -546 -919 -50 10 51 156 -3421 -206 -533
monster 13 to come: 895 322 129 218 -476 1896 -1401 -546 216 1311 1757 592 116 2304 4154 -2407 -1616 -1374 1928 1183 -2849 973 -1079 1367 1999 -2096 1962 -1274 2348 641 1105 -1194 901 -1965 -2192 -1298 261 245 -2731 -1994 1361 1689 1767 -1868 -1312 -708 -1003 -116 -318 -1053 958 1922 -393 1059 1454 417 141 -1993 -927 2379 1120 -2104 -54 482
monster 13 soon: -926 -769 1224 -732 560 1193 -826 -167 -80 176 692 1558 694 -954 2149 -581 -19 -97 326 -549 -1116 544 -684 2242 291 -1100 373 -67 -847 -383 105 -492 1084 -745 -1111 -493 -530 23 -680 53 218 1196 -1659 -303 -347 -227 -10 -477 355 81 648 -205 314 -426 117 -1069 -477 -695 -122 447 692 -186 169 -227
monster 13 next: 488 187 305 211 1487 -230 -952 -1322 -65 734 -732 565 744 -433 -1041 -623 152 1392 691 -501 615 155 369 1703 -712 479 -204 -278 -7245 67 -393 -302 294 -443 159 -785 -67 -295 354 175 -60 461 413 665 -181 182 1388 49 1521 -581 -74 -694 586 -123 -1207 425 -162 -121 1239 241 317 246 1012 -98
monster 13 last: -744 -736 -237 -796 -662 141 -1622 298 -318 120 -1065 -2254 -1313 -79 1522 306 -53 -490 -339 687 -896 779 88 315 233 316 237 -153 1312 -505 -149 -484 438 1255 -985 -670 -705 -510 -483 399 332 236 -506 793 -398 -1222 228 -662 -1417 703 398 -413 312 -294 -797 -357 -790 14 90 216 105 -2531 -9 -613
monster 14 to come: 1128 247 -286 499 -1005 2226 -1562 -781 -177 1112 1879 2556 -326 2610 1111 -2510 -2189 -1891 2586 973 -3294 966 -1147 -1110 2486 -2041 2343 -1580 2085 414 988 -1579 1069 -1903 -2491 -1463 101 293 -3691 -2221 1266 1214 2048 -1960 -1821 -1193 -996 -199 -604 -1441 1252 2182 -641 1299 2125 4449 -159 -2007 -1380 2593 1259 -2342 -112 670
monster 14 soon: -1159 -843 1160 -946 740 1342 -746 -8 -133 286 1309 -712 1065 -1034 -1059 -715 209 -331 -289 -324 -1356 474 -670 -622 447 -1095 249 -191 -2347 -345 705 -801 1454 -1019 -1334 -184 -472 136 -549 -306 473 1944 -1752 -565 -507 -305 -43 -606 239 163 924 45 651 -445 581 2170 -313 -962 -246 420 842 -854 355 -242
monster 14 next: 378 159 584 206 1862 -287 -1059 -2037 -95 669 -918 -9123 766 -460 525 -152 496 1436 850 984 1040 35 340 -688 -1012 588 -398 -63 -1282 120 -493 -238 352 -597 215 -1105 -351 210 373 371 114 1224 -35 234 147 487 1240 108 2336 -839 -154 -576 798 -450 -4060 -707 -563 58 1894 375 -149 302 685 -329
monster 14 last: -384 -519 -48 -694 -739 266 -1754 178 -240 161 -1735 2782 -1173 -74 -865 502 -261 -143 -243 61 -779 954 8 -7 -14 197 855 -171 146 -448 -185 -53 713 1569 -990 -1075 -382 -1018 -573 -139 357 -158 -430 1249 -201 -776 382 -562 -1576 540 794 -526 212 -56 -1054 1099 -553 -28 243 304 -20 -1282 37 -461
weapon 2 to come: 211 314 583 292 163 502 -209 834 -199 42 -457 187 37 91 295 -413 -224 -382 761 511 -87 145 515 -318 34 529 111 -53 336 85 294 -101 -74 -157 -5 -440 272 -230 -495 -260 182 174 214 597 -760 -683 284 325 -957 -745 -273 434 453 274 40 269 248 34 102 -15 296 -465 -220 329
weapon 2 soon: 76 -334 -115 -328 -726 -166 119 560 -606 133 136 -421 -211 311 -339 567 460 -1049 545 -200 118 -415 969 -371 -332 856 151 369 -478 156 34 -179 -102 267 176 358 -239 -743 30 181 -89 182 -139 -134 -251 -481 312 -271 -411 297 -238 79 -1038 -394 446 -361 -199 154 434 264 -753 -522 -59 -233
weapon 2 next: -340 -108 -587 -64 -73 -887 180 -51 -110 104 740 -249 513 -173 -65 929 771 -981 -1041 -81 433 97 972 139 -427 -27 185 658 -49 -137 379 -721 97 297 294 1362 -193 1 875 510 -126 -413 -23 -1404 -376 -1075 -1268 -124 -332 815 143 -552 -1156 -42 -916 -94 -209 -215 448 681 -937 170 -480 -37
weapon 2 last: -251 -447 244 -471 155 362 583 -617 -309 214 -530 109 -445 -9 -359 364 272 810 -1 -296 725 -150 1313 -571 -53 -43 220 188 -262 5 67 -38 57 3 649 -403 -323 -481 506 97 -172 123 -38 -264 -644 510 -62 -438 1052 -410 -385 -493 -515 -517 -335 -383 -432 195 25 180 195 1130 288 -305
weapon 3 to come: 169 228 846 288 152 909 -384 920 -831 -37 -479 202 -161 -99 40 -316 -57 -79 609 163 174 -353 1015 -451 307 786 102 -74 300 306 179 -248 -347 40 143 -364 150 -841 -458 -141 -27 231 250 732 -631 -877 392 250 -672 -476 -226 528 1080 -22 -178 357 52 66 -179 -12 -185 -496 -155 -198
weapon 3 soon: 110 -403 -63 -273 -1040 186 -97 540 -1370 166 -14 -559 -109 293 -136 704 414 -1188 643 -79 40 -208 1416 -420 -286 816 55 383 -420 77 32 -97 -103 138 171 239 -498 -1124 71 225 -324 155 -47 159 -646 -380 367 -204 -597 323 -268 335 -1461 -584 330 -341 -110 443 751 439 -1286 -412 -400 -418
weapon 3 next: -221 -5 -473 -17 -155 -1136 169 -34 -653 52 838 20 714 86 12 1044 640 -1493 -1154 79 436 -129 1363 -19 -693 -54 -83 503 -160 -29 486 -264 251 462 358 1413 -333 -359 984 802 -182 -617 -165 -1676 -439 -977 -1359 -188 -383 916 159 -627 -2943 -389 -515 -117 -220 -213 948 713 -1228 363 -739 42
weapon 3 last: -283 -449 212 -512 395 348 427 -473 -994 114 -774 216 -500 34 -273 341 210 699 -111 -479 608 -61 1697 -525 -175 -116 155 317 -341 -55 46 20 -12 -137 714 -330 -471 -709 520 161 -196 64 -78 -288 -818 574 -145 -516 1100 -440 -452 -576 -506 -95 -328 -414 -465 259 232 229 317 1142 249 -342
weapon 4 to come: 24 235 1191 89 472 1306 -612 1056 -1302 -372 -859 211 -262 -294 51 -132 236 -94 658 -483 199 -670 1801 -577 655 1175 -40 63 250 100 219 -184 -643 263 325 -257 16 -826 -444 -168 -280 160 196 1042 -494 -1012 523 93 -395 -206 -126 770 1384 -84 -657 196 19 391 -674 -12 -637 -282 -127 -1334
weapon 4 soon: 310 -325 -86 -278 -1514 350 46 292 -1866 300 -211 -510 72 204 -115 734 465 -1227 631 -204 20 -893 1985 -594 7 711 47 422 -403 214 -29 -130 -340 163 317 42 -670 -1231 190 478 -611 150 128 305 -72 -281 423 -254 -704 74 -378 652 -1469 -1226 168 -293 -136 324 1125 537 -2120 -268 -315 -883
weapon 4 next: 53 -60 -514 -12 -628 -1322 -130 -200 -832 -44 979 -36 670 335 23 1394 374 -735 -1192 337 266 -527 1223 215 -710 -28 -410 713 -168 79 238 -176 393 472 351 1479 -250 -279 1081 791 2 -890 -449 -1570 203 -823 -1453 -59 -622 1027 360 -518 -3496 -386 -156 9 -84 -294 1112 555 -1513 459 -863 302
weapon 4 last: -175 -477 -42 -609 479 336 274 -493 -993 -53 -687 65 -775 -28 -333 282 203 246 -289 -978 535 -1136 2150 -171 -283 -357 137 404 -432 101 281 -235 -233 -264 605 -216 -639 -840 1093 176 66 36 -97 -218 34 577 -232 -499 1056 -428 -472 -524 -222 250 -320 -379 -484 136 591 278 359 1107 -129 -211
weapon 5 to come: -403 77 1520 14 707 1382 -536 1222 -1370 -892 -1467 -38 -355 -679 -198 90 489 258 307 -1355 441 -1586 1703 -490 665 1310 -251 235 20 -193 548 -45 -575 457 447 -316 -124 -882 -500 73 -979 93 146 1225 -99 -849 573 10 -234 -22 -265 991 1214 -233 -1146 134 -217 556 -543 -62 -1021 -212 43 -1790
weapon 5 soon: 209 -157 54 -167 -1746 388 -283 -7 -1642 272 -602 -307 400 231 0 707 604 -852 563 -481 170 -1821 2118 -795 632 984 -91 685 -287 312 181 -251 -372 386 588 -45 -649 -978 538 356 -1104 -15 251 693 -9 -469 584 -165 -814 60 -60 1263 -1008 -1982 -272 -171 -125 196 811 654 -2644 95 -642 -1288
weapon 5 next: 168 -149 -702 -99 -1806 -1404 -431 -171 -723 -7 1158 -90 743 491 -29 1483 554 -656 -722 592 424 -608 821 -183 -701 86 -604 587 -85 -113 -147 80 602 80 452 1601 -326 -58 1302 964 80 -1212 -554 -1576 584 -919 -1576 -80 -1189 859 498 -279 -3476 -331 368 -206 73 -538 941 114 -1280 540 -648 328
weapon 5 last: -131 -511 -259 -616 726 251 -330 -417 -792 -417 -466 -25 -848 -74 -440 256 272 26 -237 -1364 999 -2001 1976 -265 -7 -214 214 523 -437 72 101 -273 -470 -257 938 28 -652 -892 937 15 371 -256 -189 -253 -461 430 -289 -514 1268 -505 225 -217 123 628 -180 -497 -427 43 376 228 104 1299 -378 -388
weapon 6 to come: -1164 -207 1594 -19 1002 1243 -967 1385 -942 -1318 -1868 -448 -309 -1183 -258 180 886 328 -311 -2414 1071 -3243 1410 -666 472 1378 -542 514 -259 -320 590 358 -647 970 950 -281 -373 -1061 -168 261 -1624 -259 0 1473 103 -376 611 63 282 362 316 1354 1264 -509 -1473 59 -572 1087 -185 -451 -1722 490 96 -1459
weapon 6 soon: -330 51 345 -52 -1530 255 -903 -78 -987 266 -1666 -200 775 226 336 640 871 -556 627 -678 394 -2715 1257 -774 932 1081 -259 1030 -151 109 -243 -565 -234 400 782 -169 -982 -559 35 132 -1916 -287 400 858 112 -870 726 -136 -707 23 457 1931 -974 -2118 -1019 93 -3 102 625 591 -2510 106 -367 -925
weapon 6 next: 492 -178 -914 -125 -3527 -1804 -471 -657 -636 -48 1279 133 789 781 -250 1714 732 -600 -623 592 683 -72 731 -18 -328 -2 -718 527 312 -103 -318 60 529 122 495 1655 -191 115 1759 1153 380 -1390 -589 -1352 194 -1164 -1859 -76 -1359 525 499 -209 -3235 -297 963 -466 251 -544 688 -298 -1044 740 -339 291
weapon 6 last: -105 -483 -357 -733 1061 -58 -694 -403 -966 -1001 -229 -172 -998 -73 -356 186 468 -93 -240 -1709 1219 -2473 928 -3 207 -93 315 504 -448 -73 -213 -454 -537 -53 1404 140 -566 -587 73 -225 436 -469 -343 -475 -173 75 -280 -423 1107 -445 815 372 413 943 -40 -601 -259 -97 232 82 -141 1164 -161 -857
weapon 7 to come: -1999 -137 2008 -167 1212 846 -736 1870 -1302 -2226 -1999 -426 -380 -1737 -366 974 1282 98 -811 -3491 1338 -4502 -187 -594 -212 1768 -1302 473 -395 -896 165 269 -459 1636 1448 594 -62 -1233 320 576 -2487 -741 -465 1636 170 -227 587 33 667 766 1429 1732 797 -875 -1802 -18 -460 1377 111 -972 -2294 916 1020 -1509
weapon 7 soon: -768 93 690 68 -1089 -179 -1737 -334 -1007 405 -3311 -130 1467 136 425 534 701 155 366 -576 623 -3553 -49 -1070 906 890 -406 1149 95 64 -524 -744 -22 566 1172 -443 -425 -632 425 -14 -2119 -566 501 988 279 -1189 776 -25 -382 177 1248 1928 -438 -1756 -1351 355 -178 -36 264 96 -2298 349 -297 -435
weapon 7 next: 872 -263 -1138 -225 -5665 -1592 -1462 -1070 -440 138 1745 -36 730 1064 -204 1975 963 305 -698 258 738 133 273 -392 -88 -311 -630 621 525 -353 -843 190 425 37 1291 1609 -238 -134 1936 1439 454 -1497 -417 -1039 162 -1073 -1974 -239 -931 659 459 -284 -2911 -290 1105 -559 143 -653 803 -436 -707 837 -841 168
weapon 7 last: 133 -595 244 -590 1178 -288 -1109 -463 -928 -1634 144 -893 -1001 -137 -327 186 419 770 106 -1873 1541 -2986 -867 -147 273 189 496 692 -540 -144 -582 -430 -490 271 1896 -146 -302 -443 426 -258 397 -502 -410 -436 -290 -76 -251 -586 1126 -177 1811 476 606 1018 279 -440 -178 -346 -180 -213 -579 1003 -78 -490
weapon 8 to come: -2225 -146 2397 -268 1837 283 -648 2193 -2217 -2880 -2092 -874 -298 -2323 -453 1515 2036 -43 -1401 -4438 1318 -6273 -3021 -463 -1797 1359 -1816 1541 -1033 -1646 463 169 -326 2292 1170 910 164 -875 766 813 -3065 -1224 -1265 1715 684 -109 760 187 937 1298 2009 1181 498 -1029 -2211 -308 -253 1834 616 -1880 -2560 848 579 -721
weapon 8 soon: -618 199 975 373 -1029 -364 -2082 -674 -1247 746 -5121 139 1738 187 467 553 747 876 193 -445 792 -4244 -2209 -686 114 767 -780 874 547 -441 128 -644 44 728 1225 -534 28 -485 32 106 -1910 -900 856 788 251 -1751 664 67 -12 364 1554 1775 131 -1605 -1826 753 -165 -71 -163 -710 -1826 476 -575 -61
weapon 8 next: 726 -302 -1059 -417 -7230 -1438 -2821 -1520 -609 301 1954 -43 386 1126 -202 1699 1039 817 -495 177 938 37 -488 -600 -232 -15 -644 108 600 -53 -699 95 -22 136 1348 1605 -562 -455 1604 1563 461 -1598 -422 -848 642 -883 -2013 -329 387 1299 251 121 -2332 -94 1452 -783 -259 -1020 852 -451 -765 1228 -921 -70
weapon 8 last: 216 -342 962 -417 1045 -405 -1414 -702 -1441 -2363 1002 -1434 -689 -245 -210 332 525 1180 648 -1798 1190 -3784 -1597 -505 -534 829 230 103 -717 -469 21 -653 16 523 444 -420 -185 -479 -437 -277 -100 -503 -384 -618 -87 -166 -211 -489 804 57 1117 800 968 708 560 -171 -59 -555 -291 -656 -846 402 -461 -165
weapon 9 to come: -2394 -345 3362 -154 2257 -621 -1205 2561 -2331 -3661 -1902 -950 -57 -3061 -647 2181 2537 718 -1566 -4822 569 -7037 -5226 -195 -4462 1111 -2338 2531 -2034 -1919 121 1126 -1066 3135 51 1297 325 -1345 1224 1275 -2820 -1476 -2074 1384 794 230 990 305 1012 2083 1105 739 663 -1834 -2557 -457 358 2024 1117 -2867 -2804 555 36 -472
weapon 9 soon: -298 522 1139 353 -996 -411 -2834 -1010 -1151 988 -5352 520 1371 398 591 672 1056 850 -80 -493 350 -5048 -3693 -712 -1771 342 -1110 653 1327 -300 259 -873 -223 817 -193 -670 5 -570 377 130 -1139 -1144 1179 20 388 -2405 564 156 485 577 1198 1254 224 -1657 -2116 987 -17 5 -240 -1651 -1452 859 -1642 192
weapon 9 next: 373 -580 -988 -520 -7642 -1144 -2822 -1992 -471 675 -5282 -336 76 1142 -245 1578 1145 668 -288 -169 1189 -72 -1176 -628 446 593 -539 -536 392 -11 -392 45 -228 170 1192 1701 -685 -372 1648 1479 317 -1368 -459 -698 649 -491 -2108 -396 1886 1537 443 339 -1515 102 1674 -834 -589 -619 774 -286 -939 1631 -1630 -395
weapon 9 last: 293 -261 940 -442 789 -453 -2481 -738 -1240 -3036 1324 -2016 -478 -258 -1 456 392 957 961 -2067 37 -4326 -3192 -594 -1122 1251 -190 -460 -775 -575 312 -1063 472 724 -1012 -439 -109 -410 -17 -354 -359 -453 -315 -742 -347 -442 -206 -471 559 157 655 670 832 151 858 52 -17 -596 -317 -1290 -1197 -269 -648 -348
weapon 10 to come: -2014 -239 4122 -82 2781 -1356 -373 2606 -2582 -4386 -2331 -964 360 -3765 -606 2905 3126 667 -1990 -4751 -1017 -8076 -6835 -100 -7040 2226 -3013 2905 -3179 -1527 -313 1599 -1721 3771 437 1508 150 -1313 1238 1309 -3329 -1581 -3087 1067 1418 38 1179 433 1059 3463 -619 81 1042 -2142 -3036 -442 1180 2201 1039 -3778 -2980 111 -620 -315
weapon 10 soon: 301 636 1374 332 -970 -696 -2130 -1366 -1129 871 -5190 708 679 588 557 1320 1055 608 -97 -486 -1221 -6413 -6056 -551 -3854 -570 -1342 499 1990 323 92 -1397 -790 933 118 -978 -85 -524 157 313 -1516 -1395 1519 -614 369 -2132 334 199 1208 1558 182 707 -304 -1126 -2339 968 171 142 -388 -2626 -1568 1091 -1377 -109
weapon 10 next: -116 -613 -1132 -519 -7809 -648 -1548 -2105 116 851 -6279 -485 -45 1262 -234 1353 1228 787 -404 -647 1464 -712 -1684 -511 1267 -8329 -345 -738 287 -215 -114 536 -301 113 1043 1690 -849 -438 1701 1328 167 -1402 -500 89 634 -3234 -2042 -518 1783 1451 945 657 -991 -80 1940 -805 -1217 -971 866 -351 -536 1637 -1025 -144
weapon 10 last: 480 -272 1157 -338 424 -646 -3538 -786 -1100 -3402 1542 -2457 -272 -199 159 805 -3 674 1005 -2329 -2132 -4102 -5305 -641 -1537 497 -562 -636 -658 13 182 -1398 671 757 -1115 -597 84 -127 75 -373 -1101 -602 -66 -187 -110 -714 -171 -394 -26 601 526 568 643 -260 1128 235 -88 -630 -141 -2065 -1562 -443 -259 -113
potion 2 to come: -95 6 890 154 64 -377 30 444 -207 -211 -327 -174 165 -552 -14 64 505 -52 681 58 -109 -257 -144 -131 -286 363 -203 301 -691 134 -301 334 -373 659 -34 365 121 35 -495 33 210 -117 -522 437 -312 -92 345 265 42 246 -1263 -687 471 138 -197 -63 -22 300 488 -37 -71 -552 -367 -14
potion 2 soon: 208 -92 -250 -179 -23 -411 119 612 56 -199 -77 -15 -904 550 -91 358 555 117 -476 219 375 -156 317 -131 82 6 -126 -46 232 -111 -362 721 -52 408 438 846 -254 -33 -46 708 43 -709 203 -73 7 529 52 -211 -183 318 -908 -140 -640 -167 161 -158 -139 272 -478 -334 84 -64 -276 -117
potion 2 next: -216 -353 -350 -304 -470 174 682 -285 210 -880 134 -92 -633 -122 -142 1079 868 -527 -447 -363 626 569 -25 -135 780 241 -289 -482 -88 -170 -48 681 387 254 496 -929 -247 224 259 900 39 -96 379 -10 -16 1625 -1017 -156 -747 216 314 -302 455 -363 -273 -304 -500 713 -1648 -806 15 276 -667 -542
potion 2 last: -144 -310 -236 -403 181 -138 -67 -31 305 88 113 -174 209 133 -371 422 308 779 -331 270 447 -400 464 -411 55 97 -69 575 193 -379 -373 -240 -50 77 411 235 -336 0 417 548 15 -106 -98 -179 -130 -379 24 -381 232 103 -643 29 -292 -186 355 -301 -331 59 498 -250 189 713 306 -536
potion 3 to come: 36 -18 1084 67 -23 -785 235 635 275 -251 -353 -230 215 -690 -259 224 582 279 622 95 166 -289 -94 -247 -179 436 -423 737 -788 81 -787 455 -366 747 50 414 77 -46 -657 139 156 -319 -811 491 -327 -121 429 242 68 647 -1685 -1212 339 -81 -262 -89 58 510 619 -364 228 -394 -731 -113
potion 3 soon: 325 -6 -131 -154 93 -346 199 396 139 -560 33 77 -1028 611 10 419 584 225 -289 234 350 -123 404 -305 256 57 -94 -96 482 -126 -387 823 -360 472 597 863 -223 63 95 660 17 -860 357 -46 -159 472 20 -159 -185 392 -1202 -348 -162 -257 142 -106 -185 372 -311 -425 134 247 -816 -247
potion 3 next: -180 -367 -498 -256 -471 459 439 -102 285 -1162 15 -82 -1616 -142 -189 1079 1003 -473 -576 -215 851 657 20 33 929 233 -292 -313 -137 -241 -77 574 136 134 506 -897 -187 173 793 909 -184 -186 456 38 -146 1637 -1022 -224 -1167 245 148 -103 408 -569 -143 -402 -361 805 -1232 -972 93 235 -154 -504
potion 3 last: -116 -299 -265 -347 187 -271 -226 -119 301 210 73 -173 446 110 -243 441 265 587 -441 248 490 -397 487 -531 -55 103 -54 489 16 -330 -292 -217 -333 329 644 357 -410 217 500 674 46 -82 -69 -249 -68 -220 4 -375 345 161 -958 168 -127 -232 456 -263 -315 153 491 -182 -35 550 -717 -391
potion 4 to come: -138 -81 1040 37 -54 -1253 193 659 292 -429 -296 -273 282 -903 -262 381 735 485 424 340 373 -318 -484 -364 -351 644 -647 820 -1018 -85 -1077 593 -744 1009 395 577 78 -282 -481 268 9 -463 -1076 609 -480 6 483 283 172 809 -2256 -1660 345 -184 -192 -191 -124 645 829 -703 87 -172 -1135 -285
potion 4 soon: 525 33 109 -108 159 -259 146 491 156 -791 26 208 -1080 668 -21 449 629 244 -137 173 366 -35 403 -307 413 -25 -2 88 698 -13 -616 726 -502 405 762 824 -253 81 68 600 44 -1161 545 -125 -317 313 21 -125 -329 314 -1472 -644 59 -92 41 -90 -127 514 -272 -564 292 188 -1037 -433
potion 4 next: -292 -433 -691 -338 -499 551 655 -245 468 -1480 -85 -33 -2525 -96 -244 1243 1070 -423 -455 -170 605 624 261 -146 959 289 -365 -339 -104 -380 -35 658 229 -4 342 -935 -133 216 725 1111 -315 -171 515 255 27 1650 -1108 -325 -978 420 262 -83 374 -681 -48 -506 -335 874 -1154 -1128 121 440 106 -370
potion 4 last: -86 -343 -224 -394 160 -368 -395 -177 473 338 40 -320 648 115 -330 477 293 544 -379 35 542 -402 697 -323 -28 55 83 563 10 -463 -369 -313 -451 426 712 478 -336 487 789 686 -116 -55 -7 -320 -260 -166 1 -396 224 127 -1195 130 96 22 466 -346 -159 306 437 -205 -199 626 -1262 -262
potion 5 to come: -219 -176 1530 24 -33 -1636 140 794 400 -492 -442 -207 188 -1008 -315 504 1062 702 162 376 559 -220 66 -222 -421 843 -773 1156 -1180 2 -1412 689 -870 1181 690 707 98 -40 -37 354 68 -849 -1414 757 -386 138 589 412 250 1103 -2715 -2234 488 -304 -350 -175 -136 862 818 -851 195 -194 -1390 -606
potion 5 soon: 482 176 62 -71 192 -308 336 481 398 -1029 53 166 -1066 659 34 486 540 343 38 356 365 -119 182 -283 441 27 -68 153 893 -34 -772 790 -815 331 819 767 -166 1 23 664 -76 -1265 694 -247 -300 305 0 -137 -309 299 -1832 -916 137 -193 171 -158 -235 638 -105 -708 263 201 -1057 -365
potion 5 next: -284 -469 -818 -400 -456 755 798 -273 503 -1632 -30 57 -3646 -59 -238 1224 1340 -495 -415 -263 748 665 129 9 1034 163 -464 -289 -66 -343 44 620 151 -4 388 -862 14 330 675 984 -244 -327 642 428 7 1590 -1143 -250 -1385 472 294 6 386 -711 -176 -404 -364 848 -1159 -992 111 851 226 -480
potion 5 last: -163 -267 -382 -444 87 -373 -459 -187 139 337 48 -448 855 79 -335 443 312 502 -428 155 445 -400 729 -272 -255 169 161 548 -58 -358 -256 -260 -517 555 867 609 -182 556 658 660 -169 -3 8 -223 -236 -214 -13 -466 289 174 -1505 156 239 -97 591 -409 -170 212 450 -179 -211 603 -1751 -75
potion 6 to come: -195 -163 1645 63 76 -2030 213 948 604 -643 -513 -432 311 -1248 -433 742 1191 974 2 359 662 -272 -89 -190 -533 882 -1020 1304 -1372 -80 -1669 881 -1134 1230 804 683 -24 -32 256 526 -47 -1148 -1801 815 -293 179 670 487 511 1302 -3156 -2550 418 -312 -398 -297 -247 966 1111 -1366 53 76 -1429 -461
potion 6 soon: 492 126 314 -129 182 -389 285 236 292 -1182 -9 273 -1230 679 110 436 624 182 88 465 413 -103 326 -322 475 74 49 343 995 42 -831 699 -1002 374 1082 831 -215 -180 26 491 -164 -1435 953 -478 -533 215 24 -177 -420 252 -2056 -1374 468 -141 98 -62 -202 756 -245 -681 237 278 -1162 -585
potion 6 next: -337 -468 -1123 -299 -377 830 754 -151 346 -1847 -47 42 -4499 51 -329 1232 1546 -580 -397 -229 551 723 260 -196 1067 281 -630 -318 -5 -375 210 732 33 -107 281 -883 10 224 859 1187 -423 -444 647 663 606 1663 -1279 -263 -1471 634 318 136 311 -676 -97 -462 -217 990 -876 -1040 130 661 229 -289
potion 6 last: -67 -334 -464 -384 -10 -459 -386 -127 74 365 64 -410 1101 79 -340 441 432 326 -326 129 606 -405 718 -264 -229 230 218 570 -146 -289 -130 -289 -486 733 1150 823 -152 372 529 422 -189 84 59 -266 -272 -176 -26 -412 299 169 -1801 30 239 15 597 -381 61 380 258 -116 -253 640 -1901 -109
potion 7 to come: -440 -176 1841 9 42 -2373 417 903 433 -661 -588 -233 339 -1436 -518 997 1428 1038 -328 364 696 -118 -290 -257 -879 1049 -1280 1416 -1604 -165 -1888 1054 -1188 1366 1131 561 -123 -159 442 662 -169 -1444 -2056 826 -191 366 727 379 385 1410 -3634 -3133 465 -347 -307 -444 -195 1146 1294 -1690 7 186 -1366 -768
potion 7 soon: 502 201 398 -170 296 -587 474 206 307 -1290 -4 247 -1297 729 152 394 815 169 254 438 557 -86 466 -457 649 183 -23 377 1245 99 -945 645 -977 268 1123 906 -108 -116 70 386 -138 -1641 1068 -516 -52 160 58 -152 -384 308 -2351 -1637 693 -125 -2 61 -180 783 -388 -610 226 521 -1200 -402
potion 7 next: -404 -456 -1224 -331 -395 883 740 -111 653 -2040 66 137 -5247 89 -318 1496 1465 -361 -280 -368 432 689 281 -110 970 508 -818 -403 5 -419 246 909 -77 -55 280 -912 -108 129 1289 1327 -549 -415 825 597 522 1777 -1441 -235 -1541 677 483 259 336 -674 -44 -506 -247 1064 -894 -961 132 750 345 -370
potion 7 last: -92 -247 -562 -502 62 -456 -248 -41 171 357 34 -578 1338 62 -332 390 401 435 -164 86 642 -516 764 -314 -241 292 250 669 -125 -230 6 -270 -675 866 1305 1007 -185 524 580 366 -255 153 84 -122 -458 -319 -38 -370 475 228 -1976 68 259 -108 606 -423 63 359 214 -191 -169 547 -1889 75
potion 8 to come: -353 -312 2098 -200 176 -2916 398 1101 514 -800 -766 -410 396 -1673 -485 1205 1627 1346 -385 285 1014 -379 -192 32 -941 1174 -1389 1640 -1807 -326 -2069 1117 -1496 1564 1066 576 -26 70 498 828 -268 -1627 -2319 957 -127 426 822 322 551 1544 -4161 -3618 557 -508 -387 -492 -345 1340 1369 -2077 -170 394 -1462 -817
potion 8 soon: 425 223 325 -7 278 -709 662 65 225 -1395 55 340 -1474 803 63 398 963 231 321 627 737 10 428 -357 563 301 -83 463 1417 41 -972 641 -1270 150 1318 943 -158 -71 143 264 -230 -1839 1261 -688 -314 207 78 -60 -414 348 -2523 -1866 760 16 -13 42 -95 892 -416 -589 225 482 -1272 -426
potion 8 next: -408 -637 -1270 -500 -380 878 712 -281 682 -2095 168 137 -5666 174 -315 1463 1556 -892 -496 -508 579 655 195 -266 1139 686 -864 -430 121 -313 430 935 50 20 350 -865 52 82 1113 1560 -351 -450 828 618 -24 1852 -1590 -503 -1441 752 386 273 444 -729 -50 -500 -346 1238 -915 -783 90 879 254 -348
potion 8 last: -25 -303 -573 -409 6 -317 -302 17 112 357 75 -571 1568 98 -401 367 365 432 -182 195 957 -421 735 -420 -98 464 220 649 -197 -38 -23 -188 -797 981 1596 1210 -112 396 396 376 -244 198 87 -186 -475 -384 -66 -323 461 269 -2192 138 240 -57 701 -480 101 464 331 -266 -233 521 -2065 76
potion 9 to come: -622 -294 2333 -223 175 -3256 523 1241 532 -933 -929 -490 204 -1942 -674 1347 1876 1505 -466 280 1394 -155 -156 49 -1205 1368 -1573 1796 -1843 -420 -2338 1151 -1758 1876 1237 559 16 -2 862 1032 -422 -1854 -2522 1192 48 615 829 359 533 1595 -4935 -4053 593 -392 -442 -616 -329 1405 1366 -2377 -314 355 -1350 -687
potion 9 soon: 372 266 407 -2 319 -983 913 42 349 -1456 52 349 -1494 868 155 406 1032 44 285 608 611 -180 496 -471 517 380 -154 399 1436 -10 -967 672 -1389 60 1381 1036 -99 98 -31 350 -163 -2041 1364 -1130 -535 194 203 -107 -313 278 -2833 -2140 808 26 -24 120 -109 1014 -531 -412 116 644 -1371 -526
potion 9 next: -321 -682 -1460 -493 -404 871 740 -360 540 -2182 285 173 -6181 170 -337 1548 1660 -749 -360 -448 600 788 343 -469 1214 724 -814 -279 248 -483 209 1179 253 -6 376 -863 -93 22 1062 1419 -404 -430 955 828 155 1973 -1876 -345 -1489 994 459 345 561 -646 3 -643 -241 1443 -806 -715 142 1036 326 -332
potion 9 last: -88 -348 -627 -447 22 -338 -219 -14 163 410 131 -696 1849 109 -381 328 438 438 -53 185 1045 -397 631 -238 -194 351 224 668 -207 -93 -24 -139 -935 1185 1764 1326 -135 582 589 302 -237 255 112 -184 -294 -572 -53 -307 570 210 -2286 203 203 -42 810 -478 236 523 392 -336 -125 524 -2053 0
potion 10 to come: -532 -282 2566 -159 164 -3715 540 1313 699 -930 -997 -645 231 -2197 -730 1463 2151 1825 -567 178 1570 -297 -86 -102 -1407 1382 -1896 1953 -2072 -462 -2565 1392 -1855 2083 1313 758 28 268 1154 1111 -470 -2077 -2756 1338 270 609 864 382 594 1917 -5401 -4413 609 -486 -423 -680 -473 1593 1621 -2540 -285 464 -1608 -748
potion 10 soon: 304 233 337 -29 394 -1078 840 -8 278 -1393 72 508 -1498 921 209 462 1245 -250 352 688 686 -71 561 -555 412 545 -56 653 1544 -83 -1155 725 -1503 39 1544 1037 -11 21 58 391 -207 -2235 1539 -1351 -563 236 323 -89 -292 306 -3194 -2491 941 129 -79 237 -47 1055 -715 -433 -77 686 -1220 -517
potion 10 next: -329 -675 -1487 -576 -452 915 872 -269 540 -2543 366 234 -6712 340 -384 1818 1724 -1289 -396 -455 380 744 283 -218 1409 824 -1126 -515 329 -313 637 1275 311 7 364 -964 -74 16 1011 1588 -548 -575 1024 716 295 2043 -2169 -450 -1405 1014 598 555 735 -963 74 -718 -323 1618 -796 -550 208 1201 235 -289
potion 10 last: 97 -270 -671 -467 76 -293 9 160 399 360 113 -761 2018 139 -464 386 424 613 -65 366 1062 -485 473 -409 -78 504 276 814 -284 -186 -79 -87 -910 1201 1892 1396 -209 508 622 311 -309 291 107 -137 -285 -581 -81 -366 557 206 -2260 207 261 -114 899 -439 389 622 244 -478 -174 508 -2128 -13
spare weapons to come: 512 521 -386 75 3460 1209 382 -796 -202 -1335 2026 -344 433 -115 186 1465 721 541 1264 -1721 -32 -1680 -139 -425 -1479 144 47 -65 127 -1212 -211 -154 -956 509 -390 20 -281 -1454 550 1552 -268 -450 -469 -922 250 980 -713 -9 1086 -214 174 376 -904 1940 1390 -296 527 -216 330 -215 -1051 94 -1373 -146
spare weapons soon: 708 -131 -528 -65 1848 317 114 -466 1046 1907 -1056 11 147 398 -23 510 129 1040 571 1508 272 -1160 123 -463 225 43 -1055 -463 35 -101 -1079 329 -189 179 -49 -1345 -85 -184 132 -150 -1041 267 362 -167 82 152 322 -151 -481 -822 -106 541 -3900 -1285 -1869 657 -49 993 -648 -560 -2287 -75 -1594 -89
spare weapons next: -427 -89 -737 90 -5508 -1912 284 1851 2382 -209 2150 646 -904 1592 -805 1179 405 -1047 -1808 663 -290 1755 -963 725 616 -880 -1525 528 -256 577 -505 -1489 1531 227 733 3399 1659 2999 -140 -209 2624 -111 -960 -312 -31 -6636 -274 701 -1995 1804 -617 57 -340 896 1453 -841 -295 -5155 530 118 -3048 611 -931 1580
spare weapons last: -727 -186 729 -11 -1542 -140 534 -1070 770 317 1781 -198 814 458 -715 -82 547 -706 166 170 -397 1135 -2403 1214 478 -907 -1119 663 1954 -166 1980 186 2473 -426 -1036 380 -39 -1 619 957 1884 -1080 355 477 385 -347 641 -106 -360 -631 -286 813 -878 1288 1071 -181 5 367 1089 -624 676 30 -720 251
spare potions to come: 1344 724 235 511 1230 -738 -742 -1561 2998 1413 -362 -329 3040 -419 963 600 132 -257 2447 -661 -344 -193 -855 -20 -1853 -214 -80 -731 10 -1044 -1450 232 160 -199 -174 -428 -110 658 -742 830 -522 586 -441 -550 -520 857 -652 226 359 748 -2535 -23 -1300 302 49 449 -29 -201 -726 267 -1951 630 -2990 -1311
spare potions soon: 294 84 -316 -107 688 286 -1097 -25 1768 1101 -51 131 2570 491 -320 861 300 -256 603 331 -243 -667 521 -280 -1126 -325 -633 -5 253 -935 -873 223 -238 -362 866 1464 -276 401 266 757 49 -956 -71 -527 -78 -547 897 -428 -15 -452 -1596 1117 -3223 407 -213 -58 -707 414 -603 398 6 -236 -2426 -366
spare potions next: -1043 -794 -753 -425 -831 1919 -764 1050 638 -485 1020 -195 -5626 1162 -804 1182 532 -981 -952 516 674 -98 1278 -350 1022 -839 -1922 1681 -1353 729 1672 -968 352 -279 340 -1623 321 1059 1488 604 290 -676 395 206 467 -371 -1670 545 97 682 2286 1943 -1785 -270 406 -921 1455 -163 1075 -1040 1174 -1547 -1588 1652
spare potions last: -989 -580 1446 -334 -969 1948 -2377 687 1708 -69 1072 341 -2815 336 -550 -503 -350 -587 -494 107 -457 117 -831 -86 1126 -653 -385 196 592 -574 1347 -419 492 53 -523 -1817 50 2260 18 -331 248 621 757 470 -877 -677 293 -87 -139 -2481 1431 928 171 -178 271 -133 247 -232 -18 -1130 771 -1130 -2123 349
own cover to come: -329 308 617 -80 1048 484 67 -198 44 -928 4 664 139 -256 -421 1094 904 338 81 -681 339 -1187 584 111 -669 -9 -939 350 760 -397 239 228 -725 1029 274 410 292 -307 -514 1845 -11 -183 77 -6 155 -287 -135 194 976 345 337 575 -1686 852 -594 -171 424 251 407 18 -423 89 -1040 137
own cover soon: 535 -186 445 -81 130 310 72 -786 54 951 -355 195 506 581 -88 -30 -116 216 249 554 249 -1091 132 50 129 274 -174 -54 -72 166 -170 -763 238 -135 -274 -1184 -431 -168 -612 26 370 1095 18 123 -275 401 323 -31 -839 -766 60 213 -963 387 133 -70 10 -499 -55 -234 393 -376 -1023 -302
own cover next: -9 -20 -345 -60 -1493 -900 -474 6 89 15 245 -41 -1159 -248 340 573 841 34 -271 -283 -140 957 -1051 29 113 -942 -780 -1203 -101 -515 -300 1056 673 -893 -747 3173 0 -565 276 332 523 -855 -366 304 -86 -535 -2160 -44 901 920 -419 -285 831 521 2397 16 -885 -1010 1260 -471 782 -69 -238 -123
own cover last: 257 -17 -402 17 5 -360 561 -581 146 549 1420 -468 291 237 -29 -91 -374 421 -129 1371 1469 134 617 -46 -48 1 -31 369 269 116 -457 556 137 -234 300 157 -7 -788 -293 266 628 -350 185 496 -116 375 334 -189 4 -872 -265 695 1041 -125 521 -28 -203 96 751 105 511 1413 -430 54
cover: 279 118 -414 60 485 -7 1853 1229 -463 336 -127 154 294 575 149 -114 -144 -229 449 -345 137 -1610 92 -81 -184 -941 208 -1136 501 23 -304 643 -575 159 1255 1133 197 -281 -525 -1023 -256 392 593 65 -496 536 724 62 596 -889 -50 184 -1062 204 344 234 283 219 -1162 110 -694 -461 697 -104
cover soon: -132 134 464 34 -537 -411 1525 1119 -278 -140 -274 -20 -304 -68 -14 459 898 186 154 -850 333 -1000 135 118 -305 37 -109 -793 -382 -84 -163 1925 -932 1000 395 1569 258 -507 -119 470 -813 -456 -928 570 101 1395 1450 273 -970 -8 275 390 -520 -206 213 -125 223 1267 -531 -206 -987 362 357 106
cover next: -135 -4 -930 94 -910 -1225 839 -377 88 -527 48 -113 525 -117 -41 385 699 -854 -642 -91 -110 315 -284 667 -187 815 -571 -424 321 -96 -49 512 52 398 325 -600 -191 140 990 1305 23 -1005 140 -204 931 -66 -2389 -60 -485 365 325 -63 -1074 -161 -873 31 -357 891 -2050 528 -1128 1156 267 -317
kept potion spills: -200 16 -139 44 186 41 1507 302 403 966 -215 -64 3150 -370 74 -578 200 230 368 -98 -457 -75 52 -337 -855 -279 281 -146 -494 -92 129 257 372 195 -1 -78 -122 951 126 -322 87 585 -150 -238 -166 -332 460 73 711 -1117 111 437 -529 187 69 66 21 -633 -463 -336 -452 225 -73 30
kept weapon ousts: -70 -80 -132 -91 312 364 68 -173 264 -473 -377 -38 -90 -193 -143 -160 63 -263 134 -274 132 -12 -60 192 0 -209 -110 -557 -267 -256 -193 360 141 84 40 -816 -34 -47 -200 158 306 55 2 408 -143 470 50 -84 -395 -836 -59 -82 -67 457 -111 -74 -167 339 -2181 -517 805 1061 -884 -427
kept weapon gains: 115 -22 -64 -20 1916 -62 2154 174 -498 -211 104 195 509 -566 -16 -259 57 -292 6 -65 -373 314 -580 36 -60 -414 223 -19 110 14 4 143 626 -295 -293 -413 10 -132 264 -230 -33 -364 467 250 -564 1101 -29 32 -913 -329 -280 -272 -133 -67 651 -72 105 2234 -1013 82 29 -403 -1348 -88
kept monster is bare: -158 -117 -372 -81 -846 -425 222 463 70 -607 395 -372 -154 263 -121 994 8 -925 -179 -37 305 98 -93 -251 354 -99 -305 -257 -419 -120 0 664 38 315 198 284 -59 96 343 561 36 -706 267 177 317 269 -907 -137 -977 372 138 92 -443 -33 -630 -105 -178 631 -1437 -293 -415 546 -1354 -174
kept monster blunts: 128 -11 105 -15 352 174 -97 -217 -40 -576 -422 174 483 -182 60 -193 186 290 633 229 382 25 -108 -98 -16 -780 -155 -308 38 2 -186 510 119 -143 -18 -486 -1 -44 748 436 -152 175 424 -168 -133 -213 1 11 494 -306 128 -157 358 -339 -148 4 18 452 600 -320 286 1221 -321 -135
health: -1 61 -34 175 105 -844 206 82 561 -502 14 123 -768 -31 42 675 958 630 -207 325 559 98 345 191 -243 -38 -525 768 272 39 -319 474 -762 487 736 246 259 454 559 428 -215 -1028 159 431 159 224 123 165 -223 695 -1483 -1021 9 -19 -45 -78 251 709 545 -331 -267 498 -1065 30
log health: -38 133 260 -131 147 -496 154 40 393 -154 96 161 -712 39 -161 581 647 691 -166 190 -44 30 251 -63 73 160 -552 395 65 -158 -223 511 -228 361 465 356 -6 289 371 493 -88 -501 152 419 83 85 -94 -3 -103 631 -1188 -431 255 25 -29 -111 187 609 651 -163 -164 365 -885 88
weapon times limit: -326 -85 184 -202 -68 31 931 734 -95 -382 -59 54 185 45 -213 363 122 10 -270 214 -321 -63 -509 -112 -272 109 -388 46 236 -261 245 697 564 184 44 405 -311 183 -1268 -90 111 -358 316 240 -64 66 247 -139 -837 86 121 -242 614 -213 85 -32 -33 585 -734 -150 78 -211 -154 -12
cannot flee: -255 -80 96 -72 824 121 146 -965 -206 -7 -553 139 1003 -1497 16 -1127 -483 -27 854 -182 -650 36 -305 -561 50 358 1661 -36 383 -166 -337 -57 -644 -1148 205 -5770 -64 -242 -783 -644 -430 203 643 -751 -371 546 -4641 -113 -1357 -548 -260 -507 2407 -283 119 -38 -76 890 -813 -258 -36 428 -1610 -293
strikes equals: -3603 -6209 697 -5875 97 921 397 113 -482 78 302 -187 91 -249 -5504 297 -317 92 -18 22 -538 674 -21 -4611 -158 -448 -211 -251 -284 -3005 -438 -176 144 138 67 21 -4734 -817 1260 -613 -1875 -222 6 1131 -702 291 -47 -6212 250 16 533 71 -105 -4205 66 -5755 -5456 -185 -464 -322 -180 250 16 -1284
health 1: 87 443 -563 377 -93 -152 -1038 -1133 653 8 266 194 -421 -190 -272 327 542 -836 -501 22 623 822 657 492 306 134 223 165 -95 336 151 -1478 180 47 -238 -254 342 314 974 459 350 -110 -47 93 108 -127 -4 174 -93 540 108 -363 -353 16 -111 -91 386 -600 312 151 72 824 232 312
health 2: 74 220 -639 561 -179 112 -1220 -1000 306 -115 121 73 -168 -152 -189 196 86 -965 -545 -92 362 756 426 678 370 110 242 -117 -175 306 198 -1321 497 -112 -411 -376 355 207 710 541 154 15 -102 294 290 -195 39 112 -126 112 760 -242 -747 -40 -92 -17 284 -833 -33 304 0 653 500 141
health 3: -47 121 -817 397 -245 282 -1240 -979 252 17 165 4 -116 -131 -130 56 32 -882 -504 -85 553 682 454 882 209 118 155 -350 -274 404 333 -1227 676 -208 -497 -456 219 218 1032 479 197 82 -134 310 468 -143 96 51 -36 -4 1030 -87 -516 -50 -64 -51 131 -898 -22 280 -30 432 1000 192
health 4: -74 83 -759 305 -284 330 -1187 -903 166 -33 79 -106 -160 -86 -118 289 -308 -766 -647 -69 493 708 383 628 323 188 -43 -342 -348 450 426 -1082 514 -169 -486 -448 229 175 1189 535 210 83 -175 355 268 -98 111 66 172 49 1146 -88 -803 -91 -134 224 55 -845 -79 238 -18 523 930 63
health 5: -76 44 -755 370 -332 296 -1263 -901 103 27 107 -145 -325 -149 -75 285 -291 -344 -654 -116 473 643 474 342 349 93 73 -387 -348 277 407 -1049 873 -155 -518 -413 92 115 917 450 174 104 -169 351 305 -13 96 21 329 70 1235 -126 -818 -98 -148 103 54 -774 268 271 -5 528 836 50
health 6: -70 -68 -797 312 -323 240 -1270 -847 192 41 114 -133 -388 -120 -79 287 -166 -315 -760 -105 485 657 585 218 335 251 63 -407 -339 269 367 -842 1007 -99 -500 -361 100 173 1514 455 211 80 -157 386 453 108 104 -59 462 74 1196 -125 -943 -66 -117 90 -71 -788 117 323 -129 546 859 51
health 7: -106 -42 -804 215 -337 155 -1286 -748 131 89 97 -193 -499 -155 -77 469 -240 -258 -716 -116 557 683 528 292 326 223 2 -439 -407 277 400 -941 815 -91 -472 -292 -70 239 1380 459 143 89 -180 230 169 156 111 -31 587 11 1093 -120 -1211 -209 -124 82 -90 -611 189 149 -153 592 857 16
health 8: -108 -78 -748 192 -356 89 -1359 -806 -22 82 73 -238 -618 -149 -94 487 -77 -99 -674 -218 730 778 618 227 351 194 3 -400 -343 247 383 -845 770 -77 -460 -221 -88 182 1735 475 186 32 -158 320 331 144 119 -92 542 27 921 -99 -1192 -164 -103 43 -48 -599 326 166 -124 614 730 61
health 9: -132 -121 -773 160 -335 120 -1343 -862 -46 154 62 -290 -612 -144 -98 523 -8 -135 -733 -153 772 678 539 251 258 231 -176 -472 -371 141 416 -867 847 -19 -443 -155 -117 337 1586 580 57 7 -182 206 246 221 136 -161 636 17 823 -164 -1139 -7 -86 6 -130 -579 349 102 -190 684 694 8
health 10: -177 -141 -725 150 -341 -69 -1318 -770 -42 178 30 -275 -798 -159 -174 588 127 92 -668 -207 819 717 606 305 391 391 -108 -420 -327 111 283 -851 771 36 -410 -59 -144 221 1770 469 145 -6 -178 285 362 294 109 -102 623 70 674 -133 -1161 -94 -65 37 -66 -477 384 110 -145 754 606 -23
health 11: -211 -91 -650 112 -360 -71 -1200 -715 143 136 -14 -276 -812 -154 -214 554 244 -63 -689 -238 866 722 797 384 311 381 -165 -424 -359 120 426 -822 840 52 -404 60 -104 231 1787 588 10 -70 -173 348 304 332 119 -137 654 117 477 -203 -901 -68 -95 33 -171 -430 366 34 -216 711 640 94
health 12: -160 -122 -649 30 -370 -82 -1331 -703 16 90 7 -244 -897 -160 -217 526 377 91 -727 -243 806 692 770 29 190 437 -198 -414 -277 108 278 -776 830 135 -191 120 -236 405 1516 639 92 -101 -186 242 170 380 115 -194 626 100 452 -315 -989 -200 -62 -6 -221 -425 336 84 -218 769 549 -68
health 13: -304 -195 -706 -16 -387 -68 -1336 -570 101 -19 -11 -285 -1017 -124 -224 566 469 39 -630 -237 996 727 826 277 162 452 -263 -280 -360 118 209 -694 536 141 -103 208 -176 518 1718 624 139 -130 -107 218 181 442 134 -125 595 120 267 -412 -977 -93 -96 25 -278 -331 424 65 -188 850 438 -80
health 14: -396 -176 -701 -35 -374 -77 -1421 -639 9 -53 -57 -261 -1092 -132 -264 600 535 55 -595 -190 986 704 700 -79 -33 324 -317 -285 -257 40 234 -691 663 115 53 234 -352 596 1734 682 41 -223 -104 242 259 494 117 -216 616 198 122 -503 -945 -91 -85 55 -440 -262 436 63 -188 866 524 -127
health 15: -354 -167 -712 -100 -420 -52 -1209 -542 25 -195 -65 -233 -1067 -112 -281 495 684 -164 -603 -157 1131 683 592 -23 122 313 -270 -172 -230 -43 112 -594 477 204 62 324 -364 395 1699 738 43 -263 -121 286 332 438 110 -191 560 270 3 -592 -864 -159 -150 -70 -339 -227 429 10 -195 884 410 -316
health 16: -373 -214 -653 -112 -425 -84 -1282 -517 177 -292 -71 -275 -1257 -110 -290 534 666 28 -598 -106 1066 669 535 146 43 361 -282 -51 -249 -29 126 -487 309 203 196 406 -431 314 1597 745 -20 -373 -118 315 447 494 120 -165 476 318 -119 -727 -787 -70 -136 -16 -494 -147 402 -63 -225 908 341 -289
health 17: -350 -241 -568 -144 -469 -93 -1120 -452 210 -425 -76 -303 -1422 -103 -371 557 599 2 -510 -126 1225 662 503 158 74 382 -340 104 -238 -158 6 -417 284 206 170 491 -387 396 1686 817 -22 -461 -68 307 2 500 103 -323 434 502 -120 -804 -797 -116 -229 11 -474 -130 367 -102 -216 983 366 -328
health 18: -317 -287 -572 -187 -441 -110 -1237 -547 423 -610 -147 -292 -1326 -74 -370 579 698 -107 -588 -207 1250 730 463 -25 79 451 -332 169 -188 -129 -32 -407 140 246 481 564 -512 209 1752 820 -49 -565 -43 225 531 497 99 -334 641 529 -283 -883 -733 -74 -193 -22 -618 -20 220 -139 -196 1120 242 -416
health 19: -364 -234 -581 -297 -489 -55 -935 -406 515 -795 -140 -328 -1481 -36 -416 571 691 -198 -498 -169 1513 746 549 -107 71 417 -318 381 -169 -292 -371 -274 -2 284 317 640 -521 241 1920 867 -149 -626 9 254 125 422 86 -256 538 586 -486 -1045 -752 -86 -225 -61 -699 48 336 -269 -155 1188 33 -433
health 20: -282 -229 -606 -360 -484 -24 -1119 -303 362 -1017 -227 -374 -1518 -26 -475 593 713 -194 -555 -108 1251 666 461 60 219 643 -302 589 -219 -170 -313 -243 -280 153 494 730 -478 66 1692 844 -199 -725 -9 132 392 425 114 -282 523 576 -624 -1119 -611 -299 -227 -84 -709 202 341 -376 -105 1167 -171 -534
weapon 0: 65 -141 -951 -304 -578 -509 -1693 272 -1468 -225 -392 -1142 -1034 -149 -230 317 349 189 -70 -1322 780 243 -1976 878 -194 0 38 -717 123 -129 -264 -211 416 -255 -490 -297 -358 -1533 -212 286 -163 -488 -119 575 -239 -9 606 -396 -605 277 353 -16 -104 -314 332 -580 -249 144 -176 -49 -176 -494 1992 -195
weapon 2: -426 -280 -82 -400 127 -295 224 -613 526 -127 31 -134 -291 10 -313 499 208 -179 -43 -451 -339 1236 -964 151 -207 -18 260 -265 304 -231 936 -1092 919 -16 91 -199 -121 -155 584 372 794 -389 267 73 110 -2173 172 -334 -451 -214 23 -424 415 714 -156 -220 -333 -455 494 -491 -78 467 606 724
weapon 3: -89 -356 -337 -288 132 91 -853 -797 225 145 75 -110 -401 25 -239 393 125 -98 -133 -55 -179 1441 439 -474 -211 -99 135 230 199 5 604 -1844 308 -67 -161 -841 108 -467 902 373 679 -32 -51 -279 -216 -2753 143 -271 -165 -1 -109 -365 262 451 -45 -200 -363 -689 788 -89 -209 327 -48 550
weapon 4: 210 -285 -461 -267 -35 340 -1409 -813 54 223 147 -152 -501 -2 -312 353 36 -226 -100 14 353 806 1214 -573 7 82 302 709 82 107 55 -1675 35 -180 -569 -697 30 -596 1314 255 627 267 -205 -472 381 -2675 104 -332 54 224 -165 -200 -249 166 1 -241 -195 -1002 1177 92 -172 173 -602 -72
weapon 5: 363 -301 -600 -230 -190 519 -854 -1018 328 210 151 -132 -183 -37 -393 225 -12 90 -145 -72 485 125 1342 -287 372 417 270 931 65 188 137 -1239 -58 -122 -513 -772 -34 -269 1476 25 402 420 -225 -255 821 -2075 67 -309 435 790 2 99 -333 -193 2 -307 -270 -1093 857 313 152 141 565 -342
weapon 6: 51 -233 -707 -252 -319 257 -255 -943 451 54 157 -97 80 -44 -334 50 -58 59 -335 -208 619 48 782 -108 707 490 140 1056 -33 125 -14 -1281 215 90 -335 -511 -238 -8 1145 111 59 333 -193 192 653 -949 49 -323 636 875 199 364 -309 -238 -49 -315 -134 -1168 -510 341 374 222 1377 -87
weapon 7: -358 -302 -573 -250 -227 183 -560 -550 196 -107 85 -117 486 -5 -251 86 216 112 -345 -151 635 182 49 -165 717 478 -7 458 -109 83 69 -1427 575 166 -80 -229 -86 177 395 267 -40 115 -95 413 149 -399 53 -333 809 465 266 259 -183 -173 -125 -255 -212 -768 -1378 208 544 345 1331 -59
weapon 8: -256 -267 -372 -173 -113 63 -902 -394 -143 -15 49 -153 165 -31 -222 324 404 332 -311 -93 597 348 -435 71 658 268 -229 -932 -203 -112 88 -1468 733 60 236 2 -27 399 459 405 158 -26 -73 247 -85 -86 53 -280 596 -142 306 -2 -260 -32 -125 -248 -130 -219 -962 2 374 466 741 -31
weapon 9: -116 -190 -240 -110 -20 17 -578 -164 242 -7 19 -188 -548 -63 -199 386 255 286 -312 76 -14 449 -206 187 94 56 -6 -1192 -228 -118 70 -254 805 -104 203 121 -106 663 169 467 374 -108 -71 -71 31 95 25 -239 279 -319 286 -407 -432 -239 -45 -216 -116 322 -103 9 -190 381 -271 -86
weapon 10: 109 -121 -231 -72 52 69 -247 41 409 39 38 -190 -1532 9 -179 472 -34 38 -98 399 88 580 131 389 -518 -239 288 -919 -269 -1 73 1357 573 -181 -167 122 -178 411 429 446 38 -258 -86 -275 196 282 -42 -121 48 -234 -18 -616 -561 -304 17 -164 -129 672 958 175 -541 201 -1370 -165
limit 0: 101 -295 -976 -283 -598 -549 -1578 305 -1410 -355 -179 -1115 -889 -153 -178 156 278 78 219 -1231 727 230 -1835 947 -248 21 172 -639 225 49 -253 -283 226 -148 -659 -286 -352 -1544 -334 428 -62 -577 -256 426 -281 153 734 -63 -501 152 763 189 -64 -135 356 -283 -343 49 67 147 -124 -399 2234 -166
limit 1: -459 -185 -69 -299 -196 -755 2297 263 623 -554 -245 -32 -86 13 -421 569 158 2 57 -1024 597 81 -1152 248 -218 -69 -99 -575 617 -372 21 -492 839 225 466 439 338 409 362 340 251 -697 25 989 730 -961 523 -49 -717 -296 463 -205 -146 224 -235 -348 117 -812 356 -447 785 1006 386 387
limit 2: -309 -182 -174 -268 -175 -409 1266 53 849 -389 -263 -64 -246 -44 -352 503 223 88 74 -968 524 102 -1155 52 -162 33 -174 -455 568 -252 106 -706 492 134 274 268 384 402 417 369 107 -577 38 743 -566 -1269 460 -31 -496 -203 451 -321 -122 114 -205 -330 -75 -428 430 -438 467 848 -597 579
limit 3: -243 -166 -269 -288 -100 -150 707 -207 834 -412 -295 -60 -263 -52 -373 536 153 184 63 -676 599 291 -1000 276 -179 74 -281 -423 496 -212 134 -966 386 115 89 -63 531 136 699 510 45 -637 80 476 -355 -1411 376 -68 -384 -102 454 -498 -166 82 -110 -279 34 -185 492 -345 -43 830 -1782 634
limit 4: -58 -184 -364 -234 -124 45 245 -594 433 -282 -284 -86 -434 -76 -270 519 185 83 -17 -487 759 439 -573 75 -195 94 -266 -290 351 -197 -282 -1350 398 109 -98 -197 481 625 1291 470 381 -682 85 360 -273 -1657 285 -20 -190 34 462 -533 -197 0 -164 -324 -36 10 398 -308 -430 740 -1707 235
limit 5: 67 -143 -465 -144 -71 30 -202 -622 351 -250 -264 -42 -600 -90 -259 614 182 263 -104 -265 799 508 -295 124 -65 260 -433 -228 244 121 108 -950 335 29 -180 -253 284 832 1328 505 315 -509 137 56 41 -1779 226 20 -38 169 513 -555 -312 -558 -115 -244 -22 15 421 -130 -565 777 -1671 -601
limit 6: 50 -113 -521 -121 -35 -166 -689 -896 477 -263 -254 -83 -645 -63 -196 582 178 247 -241 -75 845 666 106 156 237 393 -432 -107 120 235 87 -1229 495 57 -226 -193 -576 827 1594 510 116 -525 189 7 249 -1931 146 35 257 380 562 -500 -565 -585 -146 -183 29 18 231 -69 -622 737 -2084 -268
limit 7: -391 -135 -675 -66 -27 -334 -543 -962 317 -233 -204 -109 -666 -58 -72 583 264 370 -385 93 916 722 332 405 449 400 -441 12 27 477 -80 -1086 872 8 -157 -306 -366 426 1399 383 -20 -458 175 -178 420 -1864 119 -5 473 429 573 -438 -687 -378 -236 -147 -163 30 115 11 -585 623 -2514 -359
limit 8: -324 -118 -787 -48 -123 -380 -1008 -907 -143 -169 -105 -206 -726 -20 -43 644 312 432 -685 217 834 735 437 777 507 379 -392 -273 -102 -416 219 -797 1116 83 -75 -190 -365 498 1726 285 -194 -340 173 -167 307 -1686 94 44 663 465 566 -406 -653 -114 -315 -90 -400 140 110 -56 -445 652 -2287 -220
limit 9: -348 -124 -773 49 -169 -331 -1102 -785 -60 -88 -14 -340 -777 31 61 806 304 240 -835 204 525 815 608 812 355 305 -330 -447 -384 -311 209 -644 1030 59 125 18 -380 207 2013 243 361 -267 137 -345 443 -1110 75 -1978 914 309 520 -303 -916 -123 -364 -24 -332 312 46 -80 -373 712 -1690 -255
limit 10: -191 -393 -757 98 -188 -128 -1027 -560 -36 29 79 -396 -829 29 69 680 295 64 -714 305 -37 771 716 1229 164 167 -130 -237 -486 -102 340 124 1044 13 129 211 -390 206 1959 351 341 -113 130 -328 438 -167 52 -429 1041 244 346 -323 -1051 -183 -126 67 -393 505 160 -136 -463 659 -514 -288
limit 11: -151 -354 -644 -235 -256 76 -964 -571 26 87 162 -486 -629 16 95 511 312 -109 -743 431 281 674 989 1724 122 161 61 110 -720 100 455 407 844 -46 69 252 -315 -89 2193 387 289 50 108 -364 392 85 17 -372 1096 152 235 -168 -1360 -69 77 98 -332 490 206 76 -415 338 -289 -266
limit 12: -53 -303 -603 -185 -264 319 -675 -714 -64 254 226 -531 -347 22 -97 288 214 -154 -669 381 883 484 1080 1655 268 104 177 566 -1009 35 367 275 491 31 19 170 -170 -233 1667 362 231 260 6 -12 239 198 -55 -274 1113 228 185 -61 -1361 42 132 97 -297 188 152 198 2 294 208 -253
limit 13: 152 -322 -556 -137 -338 651 -153 -546 -11 339 199 -718 -93 -52 -138 181 28 -209 -529 129 1163 417 1390 -1480 304 282 491 725 -660 125 173 -172 75 -24 -215 136 22 -358 1350 307 79 550 -190 443 281 204 -206 -208 1049 416 118 29 -998 -92 136 -463 -212 -161 426 342 354 333 589 -87
limit 14: 148 -276 -797 -170 -433 851 218 -402 -290 366 270 -347 37 -89 -252 52 -206 -78 -365 125 1154 32 1521 -1378 577 774 405 979 -669 261 -131 -414 -439 -176 -233 124 60 -583 1472 510 -144 731 -519 299 353 164 -333 -201 1292 492 -191 83 -895 -324 91 -537 -154 -980 700 573 790 215 1287 -140
rooms to go 1: -1157 -2206 -1529 -2092 -1163 891 1031 -4495 -1032 -726 -78 -854 -633 -2517 -2086 1101 423 3088 685 -1180 69 -221 735 -1513 -348 1006 -1246 995 -1225 -1293 -487 -428 821 -394 1891 -141 -1846 -1211 192 -967 368 168 -910 -2143 -887 -899 -419 -2074 889 588 -998 -1702 2769 -912 -305 -2016 -2093 274 61 80 -247 300 527 -1365
rooms to go 2: -422 -935 -918 -922 897 -186 190 438 289 672 139 137 23 567 -1132 483 -329 -2555 -5816 -336 890 -330 844 -492 48 681 817 -14 313 -357 -222 -6 190 -26 548 218 -737 569 -38 1895 239 -437 -86 -67 135 -106 165 -836 -301 1360 -179 -200 -4707 -329 349 -1248 -851 -433 -621 -935 4 755 -3589 -187
rooms to go 3: 22 -107 -361 -42 243 336 -1437 -628 632 70 250 265 88 228 -255 498 903 -754 -758 446 -194 227 506 449 449 321 896 119 20 389 311 -32 32 -732 -255 -79 319 1076 327 325 316 -196 67 269 1103 -286 90 53 -299 517 190 341 -5119 263 -545 -322 152 222 707 -340 94 260 -3414 484
rooms to go 4: -132 198 903 395 -71 272 -2534 -1149 -61 -20 157 353 -144 18 171 456 519 -190 -553 741 -199 787 201 972 733 -95 774 659 -232 1078 942 57 -1386 -312 -620 -539 936 509 731 141 372 415 53 353 115 -43 106 496 72 -382 1098 640 -3311 738 113 38 543 -14 765 243 531 -271 -2540 1089
rooms to go 5: -81 497 1217 742 110 -126 -1451 -245 -86 341 19 454 -133 -77 469 -158 433 -543 -251 860 -229 1387 251 1604 828 -135 771 514 -172 1383 1099 -109 -2056 741 -1829 -799 1269 394 -454 735 175 597 165 49 -408 110 21 812 273 -847 1630 835 -742 511 116 464 685 78 254 283 310 -128 -2202 1238
rooms to go 6: 220 781 1410 995 345 -82 -1926 -168 607 907 16 341 91 -53 786 94 146 -422 177 803 -588 1646 -220 -417 301 -230 -58 91 -298 1085 677 -405 -2301 573 -3436 -1133 1436 311 14 1270 -557 115 111 -121 165 316 -162 1055 469 -1347 1800 1005 632 -188 54 788 814 -108 23 448 -107 -221 -2342 1226
rooms to go 7: 326 856 1755 1131 192 -14 -1134 117 758 750 253 264 -101 -86 849 -188 138 268 785 612 -407 2005 -614 -438 367 -273 31 202 -213 1018 573 -88 -2238 251 -3401 -1081 1479 470 296 808 -524 254 130 88 389 463 -155 1075 510 -765 2133 769 400 -298 11 977 800 -271 362 384 -8 -1307 -1945 1254
rooms to go 8: 425 900 1890 1132 43 -64 -486 67 746 634 313 176 -63 -82 852 -356 -76 362 969 409 -439 2227 -428 -1150 83 -208 -7 145 -165 881 169 -36 -2054 123 -3241 -1055 1338 214 135 342 -290 224 119 196 512 356 -132 1052 542 -216 2352 482 216 -190 73 1001 605 -278 440 381 64 -2279 -1768 1036
rooms to go 9: 498 856 1443 1112 -66 69 507 53 663 491 251 46 38 -10 769 -557 -486 299 1053 160 -488 2077 -157 -2112 -114 -175 -269 151 -68 733 -62 -43 -1809 320 -2619 -815 1158 -456 -545 -288 81 213 126 634 194 203 -104 904 689 457 -1088 233 -66 -67 98 925 422 -174 662 429 341 -2778 -1742 727
rooms to go 10: 497 845 1521 991 -155 143 367 431 314 273 209 -267 84 56 671 -865 -666 86 1183 11 -349 1346 354 -1959 -169 123 -395 -26 -8 431 -678 46 -2130 426 -1525 -540 868 -784 -1129 -687 521 252 121 671 -315 232 -56 716 743 938 -1603 34 -508 311 72 912 251 -25 812 420 361 -3020 -251 373
rooms to go 11: 396 732 1695 803 -316 363 192 346 -284 -265 40 -874 37 105 499 -958 -634 -4 805 -242 -678 225 239 -324 -583 174 -316 -304 -105 155 -1410 71 -2210 170 -759 -338 415 -1033 -1238 -975 854 167 110 358 -738 257 -90 527 708 638 -1107 -393 -1036 735 -10 778 -94 -61 817 169 219 -2361 837 -1
rooms to go 12: 63 598 622 527 -546 114 -71 670 -910 -895 -476 -1465 -90 149 202 -769 -578 -110 199 -440 -143 296 -997 1582 -1257 190 -196 -655 -392 -359 -1439 72 -1526 -403 -1019 -282 -298 -1135 -1302 -1305 1074 -162 22 235 -946 548 -180 243 536 -89 -208 -705 -1323 958 -100 501 -583 -378 595 -13 -166 -1124 1822 -521
rooms to go 13: -141 285 -1125 310 -1138 -447 -617 682 -1609 -1052 -334 -1508 -356 132 -51 -692 -478 30 -310 -214 1808 457 -3417 159 -1752 305 -219 -1107 -691 -532 -424 177 1047 -758 -458 -242 -1203 -856 -1204 -1364 1406 -529 -160 -347 -1292 1019 -359 -200 163 -504 -1138 -765 -1547 891 23 204 -1393 -388 429 -54 -93 -1015 3418 -1131
rooms to go 14: -603 -493 -1048 -668 -1675 -1023 243 741 -1887 -950 -963 -1560 -261 572 421 -162 -1067 119 -32 -1162 519 110 -940 87 -388 665 -461 -506 -12 -737 916 -92 636 -412 -92 347 -525 -1020 -434 152 -538 -553 -459 -627 -605 62 -262 -700 -150 -614 -955 132 -1714 -191 -79 -154 144 -230 -1433 -460 -1416 -405 1033 -1668
first unit 1: -27 908 -386 418 257 -164 359 -258 205 -132 -227 -121 6 492 -298 -217
first unit 2: -310 2127 -477 1100 150 -183 422 -353 169 -454 -1196 -621 264 1189 -474 -1619
first unit 3: -1310 -1699 -68 -1428 -408 353 -67 -609 -443 297 -559 -1047 -98 -358 -529 -427
first unit 4: -471 2219 -499 1228 205 -183 490 -410 154 -734 -1278 -790 405 1193 -536 -1519
first unit 5: -1033 273 -678 147 95 -816 102 -908 882 -2930 -296 597 2551 -1749 -826 -408
first unit 6: -335 312 -608 501 383 -13 583 -715 850 -26 -150 -210 628 205 -608 -509
first unit 7: -315 -191 993 -1747 -306 -244 547 225 -1775 740 -915 148 337 -453 472 -82
first unit 8: 808 -614 -73 -1383 -205 58 -292 -171 185 513 -683 -1386 1176 -173 -239 -984
first unit 9: 31 603 -139 98 -50 -81 205 -148 267 43 -54 -150 127 378 -203 -155
first unit 10: 915 58 -555 276 842 26 548 -685 138 73 -419 397 1063 218 -758 -389
first unit 11: -811 -13 -656 430 671 -110 345 -794 158 -128 -399 -690 1105 477 -1040 284
first unit 12: 1017 472 -435 247 93 79 445 -271 183 -2205 -966 405 642 1385 -410 563
first unit 13: 290 -78 -944 332 1093 -160 610 -1300 -24 -2924 -14 443 40 522 -1314 -2424
first unit 14: -575 256 -2060 699 1270 -1967 1669 -2253 854 537 20 -329 -543 -241 -2360 -738
first unit 15: -840 2229 -496 1240 135 -285 498 -321 247 -504 -1160 -2068 570 1057 -489 -1316
first unit 16: -454 -438 801 -88 385 1028 187 831 -513 -668 757 850 759 112 660 -372
first unit 17: -1287 -902 910 -873 -702 825 -583 625 -257 614 263 106 -363 -130 824 -82
first unit 18: 789 157 -555 -759 296 394 -983 -227 -1137 277 218 475 630 -947 308 704
first unit 19: -1386 -544 -103 3 490 -431 259 -248 -65 -974 167 -715 -1275 -903 68 -1169
first unit 20: 293 558 -411 170 198 -187 664 -247 593 -7 -391 -185 -165 1022 -401 4
first unit 21: 47 73 -269 -319 -406 329 -609 324 -460 -239 -563 142 323 -524 320 -158
first unit 22: 187 2450 -1016 1630 960 -619 272 -371 651 -26 -945 -602 560 904 -451 145
first unit 23: 213 -1116 106 522 365 -49 181 254 763 -304 -678 -47 -544 -337 172 4
first unit 24: 1021 794 103 778 -812 -883 984 278 -49 -1917 -764 933 297 1924 3 -323
first unit 25: -70 206 -277 1030 555 -126 208 -370 750 -41 -324 -433 -8 199 -255 -180
first unit 26: -559 64 449 -543 -722 341 -353 191 -854 -259 -96 -58 -232 -6 349 62
first unit 27: -361 -433 108 216 534 -872 843 -592 678 120 868 741 599 329 -224 170
first unit 28: -79 -526 338 -1119 -457 319 -526 96 -905 78 -373 -294 157 -86 187 244
first unit 29: 775 271 -817 419 230 -107 887 -645 79 -1593 -234 1714 29 1281 -1058 94
first unit 30: -76 905 -212 268 54 -11 272 -245 15 -128 -227 -162 73 588 -275 -315
first unit 31: -49 863 -103 225 -99 -66 149 -264 -22 -106 -131 -210 166 509 -219 -129
first unit 32: -247 101 226 -1105 -333 337 -307 91 -1299 -224 721 124 34 -179 38 234
first unit 33: -104 903 -250 359 162 -25 -115 -309 -152 -128 57 -74 202 526 -210 -166
first unit 34: 1137 -944 203 -922 -415 455 -444 156 -453 -1377 -122 -119 -80 -719 278 321
first unit 35: 282 -1039 197 -1759 -681 -251 -30 209 -905 -58 -878 81 -453 -756 413 -158
first unit 36: 2312 30 172 -2173 -1534 140 -600 381 -1565 -1120 1030 1269 -1829 -520 309 -318
first unit 37: -94 1488 -401 300 135 -30 274 -393 94 -270 -289 -641 164 767 -430 -426
first unit 38: -56 551 -64 122 -160 -98 66 -175 -132 -38 -80 -143 178 426 -154 -143
first unit 39: 1016 576 756 -159 572 352 44 437 -240 336 -363 33 594 626 523 886
first unit 40: -74 -60 803 9 476 359 542 328 223 602 384 62 201 790 837 889
first unit 41: -77 862 -246 284 130 -2 331 -282 -31 -92 -102 -132 8 592 -295 -234
first unit 42: -448 439 -821 515 448 106 1084 -2018 -30 129 108 200 -127 607 -1242 -233
first unit 43: 2095 78 -1146 569 1247 -219 1163 -921 533 -651 -567 649 88 617 -1397 88
first unit 44: 533 -479 389 292 -62 433 -93 521 268 -298 -577 87 57 -382 583 176
first unit 45: 9 813 668 -38 261 634 -44 531 591 26 -415 -296 709 905 -1479 42
first unit 46: -769 216 519 -599 -1675 779 -197 333 -186 1357 1097 -235 -1461 440 400 306
first unit 47: 30 -1092 752 -1582 -1624 870 -571 409 -1746 -2494 2289 4203 -3524 638 528 -3932
first unit 48: -307 2126 -434 1041 113 -149 433 -331 213 -407 -1044 -615 239 1172 -431 -1622
first unit 49: 1536 -61 351 -349 -343 365 -189 668 -342 100 939 460 -37 -161 419 255
first unit 50: 220 199 92 -816 -132 256 -105 67 -559 528 826 468 -59 -293 139 -767
first unit 51: 28 -1090 -328 2094 -2887 387 714 -376 2514 52 247 260 -2541 41 -200 359
first unit 52: 24 -132 -228 473 -871 -475 851 -435 1625 -129 -324 -392 -763 1145 -481 -717
first unit 53: 941 129 -559 -109 448 -278 36 -1071 72 -322 -1105 -663 -196 -431 -908 228
first unit 54: -89 813 -290 273 72 -36 354 -196 51 -259 -86 -201 -7 630 -377 -577
first unit 55: 446 360 -643 432 903 -148 889 329 421 -564 -46 -819 149 419 -514 466
first unit 56: -1329 2474 -545 1325 212 -312 485 -361 390 -2803 -1264 -1660 609 1161 -609 -833
first unit 57: -156 1435 -395 576 111 -76 272 -382 151 -441 -427 -615 105 677 -404 -485
first unit 58: -329 -319 109 -1188 -169 327 -353 56 -962 118 -125 -83 -580 121 307 580
first unit 59: 664 -298 345 108 -490 155 -480 362 64 -171 -236 -146 -331 202 498 538
first unit 60: 22 393 -403 1143 546 -180 841 -308 1196 -476 -28 -415 117 -30 -352 -172
first unit 61: 43 423 -396 -99 454 -19 548 -441 112 3 -38 -193 803 97 -533 -65
first unit 62: -557 23 189 -174 -773 61 65 40 106 1338 305 -192 213 132 14 861
first unit 63: -432 3 -1898 831 -2052 319 -1105 -420 760 127 -467 966 -859 29 -3167 439
first unit 64: -20 958 -242 255 -25 -25 265 -251 69 -91 -225 -354 135 652 -285 -117
second unit 1: 866
second unit 2: -980
second unit 3: 61
second unit 4: -1371
second unit 5: -68
second unit 6: 93
second unit 7: -69
second unit 8: 254
second unit 9: -135
second unit 10: 414
second unit 11: 91
second unit 12: 205
second unit 13: -114
second unit 14: -65
second unit 15: 94
second unit 16: 403
"""  # noqa: E501


if __name__ == "__main__":
    main()
