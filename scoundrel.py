"""Scoundrel, the solitaire dungeon card game by Zach Gage and Kurt Bieg (unofficial).

The game's words, as the code uses them:

    dungeon   the face-down cards, top first
    room      the face-up cards, in slots 1 to 4; three are played and one is kept
    slain     the monsters that the weapon has struck, oldest first
    limit     the strongest monster that the weapon can still strike
    hero      all that a card can change: health, weapon, limit, and whether a potion was drunk
    flight    the four cards of a room that was fled, now under the dungeon
    pile      cards to come whose order the player cannot know: the unseen ones, or a flight
    outlook   all that the player knows before a room is dealt: the hero and the piles
    play      the moves that finish a room
    steps     a play, or several, as verbs and cards: a search knows no slots
    stay      a play that is no flight
    deed      what a play does with one card
    outcome   a play as the player can see it: its deeds, and what it leaves
    lesson    one way in which a play can be worse than another, and the cards that show it
    habit     the name that the player is given for a kind of mistake
    turn      a room as it was played, beside its best play
    verdict   how good a turn was: hopeless, good, close or a mistake
    given     the chance of winning that a turn, or a game, gave away
    attempt   a player's go at a deal, from its first move or hint; a save and its copies hold one
    result    an attempt's first ending
    practice  the moves of an attempt after its result
    copy      a later save of an attempt, made when its first could not be added to
    note      what the coach worked out of a result, kept only to spare the time
    accuracy  the share of rooms that were no mistake, of those that were not hopeless
    trial     a room that is tried again, and so gets a verdict
    drill     a trial that is not saved, of a room in which the player made a mistake
    mark      the record that a drill was put right, or missed
    hand      the attempt being played, and what holds only while it is
    sitting   one run of the program, or visit: the hand, and what carries over to the next

Each section uses only those above it:

    the engine   Cards, Rules
    the coach    Weights, Solve, Hint, Outcomes, Lessons, Reasons, Review
    the record   Attempts, Counting, Finding, Progress, Drills
    the words    Text, Wording of reasons, For programs, the four of Screens, and Notices
    the shell    Replays, and Commands with their table and parsing
    I/O          Output, Saves, Keys, Command line

So that the first room comes at once, slow imports stand where they are needed, and a dataclass is
spared the methods that it does not use.
"""

from __future__ import annotations

import gc
import math
import os
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta, timezone
from functools import cached_property, lru_cache, partial
from hashlib import sha256
from io import TextIOWrapper
from itertools import accumulate, chain, combinations, groupby, islice, pairwise
from operator import attrgetter, itemgetter, mul
from typing import Any, BinaryIO, NamedTuple, NoReturn, TextIO, cast

import click

__version__ = "1.4.0"
__all__ = ["Card", "Game", "Hint", "IllegalMove", "Move", "hint", "plans", "review", "solve"]


# ---- Cards ---------------------------------------------------------------------------------------

MONSTER, WEAPON, POTION = "monster", "weapon", "potion"
RANKS = dict(enumerate(["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"], 2))
SUITS = {"C": MONSTER, "S": MONSTER, "D": WEAPON, "H": POTION}
WEAKEST_MONSTER, ACE = 2, 14


@dataclass(frozen=True, eq=False, slots=True)
class Card:
    """One of the 44 cards. Each exists once, so cards compare and hash by identity: fast."""

    name: str
    kind: str
    value: int

    def __str__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[Callable[[str], Card], tuple[str]]:
        # A copied or unpickled card must be that same card.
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
    """The name that a word such as Td or 10♦ spells, or "". The card may not be in the deck."""
    name = word.upper().translate(CARD_SPELLING)
    return name if name[:-1] in RANKS.values() and name[-1] in SUITS else ""


def names(cards: Iterable[object]) -> str:
    return " ".join(map(str, cards))


def listed(things: Iterable[object], last_joint: str = "and") -> str:
    """Join things as a person would say them: 2S, 5C and KS."""
    *others, last = map(str, things)
    return f"{', '.join(others)} {last_joint} {last}" if others else last


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=attrgetter("value", "name")))


def of_kind(kind: str, cards: Iterable[Card]) -> Cards:
    return tuple(card for card in cards if card.kind == kind)


def shuffled(cards: Iterable[Card], salt: str) -> Cards:
    """Order cards by a hash: unlike `random`, it is the same in every Python, for ever."""
    return tuple(sorted(cards, key=lambda card: sha256(f"{salt}:{card.name}".encode()).digest()))


def after_flight(dungeon: Cards, room: Cards, seed: str) -> Cards:
    return dungeon + shuffled(room, f"{seed}:{len(dungeon)}")


def today() -> date:
    return datetime.now(timezone.utc).date()


def daily_seed(days_ago: int = 0) -> str:
    return str(today() - timedelta(days_ago))


def minutes_to_midnight() -> int:
    """Rounded up, so that the next daily deal is there when they have passed."""
    now = datetime.now(timezone.utc)
    return 24 * 60 - (now.hour * 60 + now.minute)


class Refusal(ValueError):
    """Input that was turned down. The message says why, and what to type instead."""


def quoted(text: str) -> str:
    """Repeat input safely: short, and with nothing that a terminal would obey."""
    return ascii(text[:24]) + ("..." if len(text) > 24 else "")


def checked_seed(seed: str | int) -> str:
    text = str(seed) if isinstance(seed, int) else seed
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", text):
        raise Refusal(f"{quoted(text)} is not a seed: use 1 to 64 ASCII letters, digits, - or _.")
    return text.lower()


# ---- Rules ---------------------------------------------------------------------------------------

FULL_HEALTH = 20
ROOM_SIZE = 4
ROOMS = 15


class IllegalMove(Refusal):
    """A move that cannot be read, or that the rules do not allow here."""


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


# Health, weapon, limit, drank; with no weapon both numbers are 0. A plain tuple, for speed.
Hero = tuple[int, int, int, bool]


def effects(card: Card, hero: Hero, rules: Rules) -> dict[str, Hero]:
    """The rules of play, written once: each verb that plays this card, and the hero it leaves."""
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
    """A verb and a slot, as in f2. A flight has slot 0, and a bare slot has no verb."""

    verb: str
    slot: int = 0

    def __str__(self) -> str:
        return f"{self.verb}{self.slot or ''}"

    @staticmethod
    def parse(text: str) -> Move:
        """Read one move in any of its spellings."""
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
    """A position. `deal` makes the first, and `play` returns the next."""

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
        """Start the game of a seed. A bad seed or unknown rules raise ValueError."""
        seed = checked_seed(seed)
        deck = shuffled(DECK.values(), seed)
        return cls(seed, rules_named(str(rules)), deck[ROOM_SIZE:], deck[:ROOM_SIZE])

    def __repr__(self) -> str:
        room = names(card or "-" for card in self.room)  # and never a hidden card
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
            left = self.face_up + self.dungeon
            return self.health - sum(card.value for card in left if card.kind == MONSTER)
        return winning_score(self.health, self.last_played, self.rules)

    @property
    def can_flee(self) -> bool:
        return bool(self.dungeon) and all(self.room) and self.moves[-1:] != (FLEE,)

    @property
    def fled(self) -> tuple[Cards, ...]:
        """The flights still in the dungeon, first to come first. Sorting hides their order."""
        bottom = len(self.dungeon)
        ends = range(bottom, 0, -ROOM_SIZE)[: self.moves.count(FLEE)]
        return tuple(in_order(self.dungeon[:end][-ROOM_SIZE:]) for end in reversed(ends))

    @property
    def unseen(self) -> Cards:
        """The cards that have never been face up, sorted. They lie above the flights."""
        return in_order(set(self.dungeon).difference(*self.fled))

    def reshuffled(self, seed: str | int) -> Game:
        """The same game to the player's eye, with each pile of hidden cards in another order."""
        # A seed of its own, or the real deal's seed would give the real order back.
        salt = sha256(f"reshuffled {checked_seed(seed)}".encode()).hexdigest()[:16]
        piles = [shuffled(pile, salt) for pile in (self.unseen, *self.fled)]
        return replace(self, seed=salt, dungeon=sum(piles, ()))

    def legal_moves(self) -> list[Move]:
        """Every move that `play` accepts, by slot, with the flight last."""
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

    def play(self, *moves: Move | str, move: Move | str | None = None) -> Game:
        """Return the game after the moves, or raise IllegalMove with the reason."""
        game = self
        for each in moves if move is None else (*moves, move):  # one can be given by keyword
            game = game._play_one(each)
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
        """Parse a move that may name its card instead of the slot."""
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
    """Group a game's moves by the room that they were made in."""
    room: list[Move] = []
    for move in moves:
        room.append(move)
        if move == FLEE or len(room) == ROOM_SIZE - 1:
            yield room
            room = []
    if room:
        yield room


# ---- Weights -------------------------------------------------------------------------------------
# What a position is worth, in log-odds of winning. The hint's `features` and `odds_features` say
# what each one weighs, and the solver orders its search by them. .ci/fit.py prints them.

WEIGHTS = {
    "base": -4.051,
    "cards to come": -0.247,
    "monsters to come": -0.303,
    "weapons to come": 0.97,
    "potions to come": 0.517,
    "weapons soon": -0.173,
    "crowded weapons": -0.117,
    "health": 0.685,
    "log health": 0.121,
    "cover squared": 0.794,
    "weapon times limit": 0.329,
    "cover soon": 0.175,
    "out of reach soon": 0.035,
    "better weapon soon": 0.423,
    "healing soon": 0.181,
    "cannot flee": -1.133,
}
ODDS = {"log-odds times share to go": -0.027, "share to go": 3.518, "share to go squared": -3.542}

# A big monster or weapon counts for more than its value.
MIGHT = {card: card.value if card.kind == POTION else card.value**2 / 10 for card in DECK.values()}


def weighed(features: dict[str, float], weights: dict[str, float], log_odds: float = 0) -> float:
    """The chance that these features add up to. One without a weight is a KeyError."""
    log_odds += sum(map(mul, map(weights.__getitem__, features), features.values()))
    return 1 / (1 + math.exp(-log_odds))


# ---- Solve ---------------------------------------------------------------------------------------
# Both searches go room by room: within a room, only the hero that comes out of it matters.

Steps = tuple[tuple[str, Card | None], ...]  # each step is a verb and its card
FLIGHT: Steps = ((FLEE.verb, None),)


def unbeaten(heroes: Iterable[Hero]) -> list[Hero]:
    """Drop each hero that another matches in health, weapon and limit: more of one never hurts."""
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
    """Each card, with the others."""
    return [(card, cards[:index] + cards[index + 1 :]) for index, card in enumerate(cards)]


@lru_cache(maxsize=1 << 14)
def survivors(cards: Cards, hero: Hero, rules: Rules) -> list[Hero]:
    """The best heroes that can play all these cards and enter the next room."""
    if not cards:
        return [(hero[0], hero[1], hero[2], False)]
    found: list[Hero] = []
    for card, rest in splits(cards):
        for after in effects(card, hero, rules).values():
            if after[0] > 0:
                found += survivors(rest, after, rules)
    return unbeaten(found) if len(found) > 1 else found


def steps_to(survivor: Hero, cards: Cards, hero: Hero, rules: Rules) -> Steps:
    """How the hero becomes one of its survivors. The searches are faster for not keeping this."""
    for card, rest in splits(cards):
        for verb, after in effects(card, hero, rules).items():
            if after[0] > 0 and survivor in survivors(rest, after, rules):
                return ((verb, card), *steps_to(survivor, rest, after, rules))
    return ()


def moves_of(steps: Steps, game: Game) -> list[Move]:
    moves = []
    for verb, card in steps:
        moves.append(Move(verb, game.room.index(card) + 1) if card else FLEE)
        game = game.play(moves[-1])
    return moves


# A room that was faced: was another fled first, the cards played, and the hero before and after.
Stage = tuple[bool, Cards, Hero, Hero]


def steps_along(stages: Iterable[Stage], rules: Rules) -> Steps:
    steps: Steps = ()
    for fled, played, hero, survivor in stages:
        steps += FLIGHT if fled else ()
        steps += steps_to(survivor, played, hero, rules)
    return steps


class Branch(NamedTuple):
    """A place in the solver's search, and how it was reached."""

    room: Cards
    dungeon: Cards
    hero: Hero
    stages: tuple[Stage, ...]


BEAM_WIDTHS = (3, 12, 48, 192, 768, 3072, 12288)
SOLVE_SECONDS = 60.0
# What a card still to come is worth, in health.
WORTH = {card: WEIGHTS[f"{card.kind}s to come"] * MIGHT[card] / WEIGHTS["health"] for card in MIGHT}
KEENNESS = 0.11  # and what a weapon in hand is worth, for each point of its value and of its limit


def promise(branch: Branch) -> float:
    """A guess that orders the search. No verdict rests on it."""
    room, dungeon, (health, weapon, limit, _), _ = branch
    return health + sum([WORTH[card] for card in room + dungeon]) + KEENNESS * weapon * (limit - 2)


def has_hope(cards: Cards, hero: Hero, rules: Rules) -> bool:
    """Would the hero live if each potion healed in full and each monster met the best weapon?

    This errs only on the hopeful side, so it can cut a search without spoiling its proof.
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
            # A weapon that cannot strike twice at one value leaves the twin to the second best.
            is_twin = rules.blunting > 0 and value in met
            health -= max(value - (with_held if value <= limit else fresh)[is_twin], 0)
            met.add(value)
    return health > 0


def next_rooms(beam: list[Branch], start: Game, deadline: float) -> list[Branch]:
    """Everywhere that the beam gets by facing one room, with or without a flight first."""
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
            for to_come, played in ways if dungeon else [((), room)]:
                heroes = reached.setdefault(to_come, {})
                for survivor in survivors(played, hero, start.rules):
                    heroes[survivor] = (*stages, (fled, played, hero, survivor))
    return [
        Branch(cards[:ROOM_SIZE], cards[ROOM_SIZE:], hero, heroes[hero])
        for cards, heroes in reached.items()
        for hero in unbeaten(heroes)
    ]


def solve(game: Game, limit: float = SOLVE_SECONDS) -> list[Move] | None:
    """Look at every card, and return moves that win, or None if there are none.

    Raises TimeoutError after `limit` seconds. A narrow beam finds most wins at once. At a dead end
    the search starts again, wider; the widest backs up instead, which bounds the memory.
    """
    if game.over:
        return [] if game.won else None
    deadline = time.monotonic() + limit
    for width in BEAM_WIDTHS:
        beams = [[Branch(game.face_up, game.dungeon, game.hero, ())]]
        while beams:
            branches = next_rooms(beams.pop(), game, deadline)
            if width != BEAM_WIDTHS[0]:  # the first beam seldom needs the help
                branches = [b for b in branches if has_hope(b.room + b.dungeon, b.hero, game.rules)]
            branches.sort(key=promise, reverse=True)
            if branches and not branches[0].room:
                return moves_of(steps_along(branches[0].stages, game.rules), game)
            if not branches and width != BEAM_WIDTHS[-1]:
                break
            beams += [branches[at : at + width] for at in reversed(range(0, len(branches), width))]
        if not beams:  # nothing was left untried, so this is a proof
            break
    return None


# ---- Hint ----------------------------------------------------------------------------------------
# The hint is fair because its search is given piles, and never the seed or the dungeon's order.
# It judges an outlook on a ladder, where each rung costs more and errs less than the one before:
#
#     glance       weighs the outlook's features, and deals no room
#     look_ahead   plays out rooms that may come next, and glances at where they lead
#     work_out     plays out every draw to the end: exact, but affordable only in the endgame
#
# `prospect` picks the rung, and is what the player is told.

Piles = tuple[Cards, ...]  # the cards to come, first pile first; each is sorted to hide its order
Outlook = tuple[Hero, Piles, bool]  # before a room is dealt: hero, piles, and may it be fled?

NEARNESS = 0.85  # how much a card counts as "soon", next to the card above it
SAMPLES = 40  # the most rooms tried for one draw
EFFORT = 1024  # about how many rooms are played out to judge one choice
LEAST_EFFORT = 2  # with fewer rooms than this to spend, a glance stands
CHOICES, LATER_CHOICES = 5, 2  # how many are judged, in this room and in those after it
FEW = 3  # how many are shown
FEW_ENOUGH = 8  # a player can plan for so many next cards
SLIM = 1e-6  # how near to 0 or 1 a chance may come without a proof
ENDGAME = 7  # with this many cards in the dungeon or fewer, the hint is exact
# Exact chances are whole parts of this, so that equal ones tie. An endgame has up to six draws to
# come, and the number of ways to make each divides 420.
SURE = 420**6


@lru_cache(maxsize=1 << 11)
def survey(piles: Piles) -> tuple[dict[str, list[tuple[int, float]]], float, dict[str, float]]:
    """The cards of each kind as (value, nearness), a scale, and the features of the piles alone."""
    cards: dict[str, list[tuple[int, float]]] = {MONSTER: [], WEAPON: [], POTION: []}
    totals = dict.fromkeys(cards, 0.0)
    depth = crowded = 0
    for pile in piles:
        nearness = NEARNESS**depth * (1 - NEARNESS ** len(pile)) / (1 - NEARNESS) / len(pile)
        depth += len(pile)
        for card in pile:
            cards[card.kind].append((card.value, nearness))
            totals[card.kind] += MIGHT[card]
        if 1 < len(pile) <= ROOM_SIZE:  # of weapons that come together, only the best gets used
            crowded += sum([card.value for card in pile if card.kind == WEAPON][:-1])
    scale = (depth / 3 + 1) ** -0.5  # a lead matters less the more luck is still to come
    weapons_soon = sum([nearness * value * value for value, nearness in cards[WEAPON]]) / 10
    features = {
        "base": 1,
        "cards to come": depth / 10,
        "monsters to come": scale * totals[MONSTER],
        "weapons to come": scale * totals[WEAPON],
        "potions to come": scale * totals[POTION],
        "weapons soon": scale * weapons_soon,
        "crowded weapons": scale * crowded,
    }
    return cards, scale, features


def features(outlook: Outlook) -> dict[str, float]:
    """What a glance weighs. Cover is the damage that the weapon saves on an average monster."""
    (health, weapon, limit, _), piles, may_flee = outlook
    cards, scale, of_the_piles = survey(piles)
    cover = cover_soon = out_of_reach = better_weapon = healing = 0.0
    # These loops are the hint's hot spot, so they do without calls to min and max.
    for value, nearness in cards[MONSTER]:
        if value <= limit:
            saved = value if value < weapon else weapon
            cover += saved
            cover_soon += nearness * saved
        else:
            out_of_reach += nearness * value
    cover /= len(cards[MONSTER]) + 1
    for value, nearness in cards[WEAPON]:
        if value > cover:
            better_weapon += nearness * (value - cover)
    hurt = FULL_HEALTH - health
    for value, nearness in cards[POTION]:
        healing += nearness * (value if value < hurt else hurt)
    return of_the_piles | {
        "health": scale * health,
        "log health": math.log(health),
        "cover squared": scale * cover * cover / 10,
        "weapon times limit": scale * weapon * limit / 10,
        "cover soon": scale * cover_soon,
        "out of reach soon": scale * out_of_reach,
        "better weapon soon": scale * better_weapon,
        "healing soon": scale * healing,
        "cannot flee": 0 if may_flee else scale,
    }


def is_last_room(piles: Piles) -> bool:
    return sum(map(len, piles)) <= ROOM_SIZE


@lru_cache(maxsize=1 << 14)
def glance(outlook: Outlook, rules: Rules) -> float:
    """The chance of winning, by the weights. The last room needs no guess."""
    if is_last_room(outlook[1]):
        return work_out(outlook, rules)[0] / SURE
    return weighed(features(outlook), WEIGHTS)


def choices(room: Cards, outlook: Outlook, rules: Rules) -> list[Outlook]:
    """Each sensible way out of a room alive. Here the outlook's piles lie under the room."""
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
    """The ways to draw from a pile, as (drawn, left): all of them, or else a fixed sample."""
    if math.comb(len(pile), count) <= most:
        hands = list(combinations(pile, count))
    else:
        hands = []
        while len(hands) < most:  # dealing out whole shuffles gives each card its fair share
            cards = shuffled(pile, f"{len(hands)} {names(pile)}")
            hands += [cards[at - count : at] for at in range(count, len(pile) + 1, count)]
    return [(hand, tuple(card for card in pile if card not in hand)) for hand in hands[:most]]


def next_choices(outlook: Outlook, rules: Rules, most: int) -> list[list[Outlook]]:
    """The choices in each room that may be dealt next, all equally likely; or in `most` of them."""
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
    """The chance of winning, from the best choice in each room that may come next.

    Once every card has been seen there are few such rooms, and the effort left looks deeper.
    It is 0 only if no room and no choice was left untried.
    """
    if is_last_room(outlook[1]):
        return glance(outlook, rules)
    most = min(effort, SAMPLES)
    rooms = next_choices(outlook, rules, most)
    effort_left = effort // len(rooms) // LATER_CHOICES
    total, untried = 0.0, len(rooms) == most
    for options in filter(None, rooms):
        if effort_left >= LEAST_EFFORT and len(rooms) < SAMPLES:
            best = likeliest(options, rules)[:LATER_CHOICES]
            total += max(look_ahead(option, rules, effort_left) for option in best)
            untried |= len(options) > LATER_CHOICES
        else:
            total += max(glance(option, rules) for option in options)
    return max(total / len(rooms), SLIM if untried else 0)


def best_score(room: Cards, hero: Hero, rules: Rules) -> int:
    """The best score from playing the last room, or 0 if it kills."""
    scores = (
        best_score(rest, after, rules) if rest else winning_score(after[0], card, rules)
        for card, rest in splits(room)
        for after in effects(card, hero, rules).values()
        if after[0] > 0
    )
    return max(scores, default=0)


@lru_cache(maxsize=1 << 15)
def work_out(outlook: Outlook, rules: Rules) -> tuple[int, int]:
    """Of SURE games from here, how many the best play wins, and the sum of their scores."""
    hero, piles, _ = outlook
    if is_last_room(piles):
        score = best_score(sum(piles, ()), hero, rules)
        return SURE if score else 0, SURE * score
    rooms = next_choices(outlook, rules, math.comb(ENDGAME, ROOM_SIZE))
    best = [max([(0, 0), *(work_out(option, rules) for option in options)]) for options in rooms]
    wins, scores = map(sum, zip(*best, strict=True))
    return wins // len(rooms), scores // len(rooms)


def likeliest(options: Iterable[Outlook], rules: Rules) -> list[Outlook]:
    return sorted(options, key=lambda option: glance(option, rules), reverse=True)


def unproved(chance: float) -> float:
    """Keep clear of 0 and 1, and round, so that a float's last bit never picks the move."""
    return round(min(max(chance, SLIM), 1 - SLIM), 9)


def odds_features(dungeon: int, seen: float) -> tuple[float, dict[str, float]]:
    """The log-odds of a look ahead, and what ODDS weighs to correct them."""
    log_odds = math.log(seen / (1 - seen))
    share_to_go = (dungeon - ROOM_SIZE) / len(DECK)
    return log_odds, {
        "log-odds times share to go": share_to_go * log_odds,
        "share to go": share_to_go,
        "share to go squared": share_to_go * share_to_go,
    }


@lru_cache(maxsize=1 << 8)
def prospect(outlook: Outlook, rules: Rules, dungeon: int) -> tuple[float, float]:
    """The chance after a choice and, in the endgame, the score to expect of a win.

    Before the endgame it is a look ahead, corrected to what the hint really wins.
    """
    if dungeon <= ENDGAME:
        wins, scores = work_out(outlook, rules)
        return wins / SURE, scores / (wins or 1)
    hero, piles, _ = outlook
    seen = look_ahead(outlook, rules, EFFORT) if has_hope(sum(piles, ()), hero, rules) else 0
    if not seen:
        return 0.0, 0
    log_odds, corrections = odds_features(dungeon, unproved(seen))
    return unproved(weighed(corrections, ODDS, log_odds)), 0


def piles_of(game: Game) -> Piles:
    return tuple(pile for pile in (game.unseen, *game.fled) if pile)


def next_piles(piles: Piles, count: int = ROOM_SIZE) -> Piles:
    """The piles from which so many next cards must come, if they are few enough to plan for."""
    top: Piles = ()
    for pile in piles:
        if sum(map(len, top)) < count:
            top += (pile,)
    return top if sum(map(len, top)) <= FEW_ENOUGH else ()


def choices_in(game: Game) -> dict[Outlook, Steps]:
    room, hero, rules = game.face_up, game.hero, game.rules
    played_with = dict(splits(room))
    found = {}
    for option in choices(room, (hero, piles_of(game), game.can_flee), rules):
        survivor, piles, is_faced = option
        kept = piles[0][0]
        found[option] = steps_to(survivor, played_with[kept], hero, rules) if is_faced else FLIGHT
    return found


def room_is_finished(game: Game, after: Game) -> bool:
    """Have the moves since `game` finished its room?"""
    return after.over or after.dungeon != game.dungeon


def ways_out(game: Game) -> Iterator[Game]:
    """The game after each way to finish its room. To be fair, do not look at the next."""
    for after in map(game.play, game.legal_moves()):
        yield from [after] if room_is_finished(game, after) else ways_out(after)


class Play(NamedTuple):
    """Moves that finish a room, with their prospect."""

    game: Game
    moves: tuple[Move, ...]
    chance: float
    score: float  # to expect of a win, or 0 if that is not known
    kept: Cards = ()  # one card, or a flight's four

    @property
    def after(self) -> Game:
        return self.game.play(*self.moves)


merit = attrgetter("chance", "score")  # what makes one play better than another


def judged(game: Game, moves: Iterable[Move]) -> Play:
    """Judge moves that finish the room, without a look at the cards that they draw."""
    moves = tuple(moves)
    after = game.play(*moves)
    if after.over:
        score = max(after.score or 0, 0)
        return Play(game, moves, float(after.won), score)
    played = {move.slot for move in moves}
    kept = in_order(card for slot, card in enumerate(game.room, 1) if card and slot not in played)
    fled = FLEE in moves
    piles = (*piles_of(game), kept) if fled else (kept, *piles_of(game))
    outlook = after.hero, piles, not fled
    chance, expected_score = prospect(outlook, game.rules, len(game.dungeon))
    return Play(game, moves, chance, expected_score, kept)


def likely_plays(game: Game, options: dict[Outlook, Steps]) -> list[Play]:
    """Judge the choices that look best at a glance, and the flight."""
    # In mid-room there are few choices, and one of them is the plan that was given before.
    is_exhaustive = not all(game.room) or len(game.dungeon) <= ENDGAME
    most = len(options) if is_exhaustive else CHOICES
    plays: list[Play] = []
    for option in likeliest(options, game.rules):
        # A lost cause is not counted, so the best has no chance only if none has any.
        hopeful = sum(play.chance > 0 for play in plays)
        if hopeful < most or options[option] == FLIGHT:
            plays.append(judged(game, moves_of(options[option], game)))
    return plays


def final_plays(game: Game) -> list[Play]:
    """In a room that ends the game, one play for each end state: wins first, then the longest."""
    by_end_state: dict[tuple[bool, int, int | None], Game] = {}
    for end in ways_out(game):
        by_end_state.setdefault((end.won, len(end.moves), end.score), end)
    ends = [by_end_state[end_state] for end_state in sorted(by_end_state, reverse=True)]
    return [judged(game, end.moves[len(game.moves) :]) for end in ends]


def best_plays(game: Game) -> list[Play]:
    """The few best ways to finish this room, best first, with the flight if it is legal."""
    if game.over:
        raise Refusal("This game is over, so there is no move to suggest. Type review instead.")
    options = choices_in(game) if game.dungeon else {}
    plays = likely_plays(game, options) if options else final_plays(game)
    plays.sort(key=merit, reverse=True)
    return [play for rank, play in enumerate(plays) if rank < FEW or FLEE in play.moves]


def finished_well(game: Game, idea: Iterable[str]) -> Play:
    """The best play that begins with these moves."""
    after = game
    for move in idea:
        # Check before the move is tried, or its refusal could name a hidden card.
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
    chance: float  # of winning, for play as good as the hint's own
    plan: tuple[Move, ...]  # for the whole room, from `move` on


def plans(game: Game) -> list[Hint]:
    """The few best plans for this room, best first. A finished game raises ValueError."""
    return [Hint(play.moves[0], play.chance, play.moves) for play in best_plays(game)]


def hint(game: Game) -> Hint:
    """Advise a move from what the player can know: the first of `plans`."""
    return plans(game)[0]


# ---- Outcomes ------------------------------------------------------------------------------------
# What a play does with each card, as far as the player can see.

GOOD_WEAPON = 5  # a weaker one is not worth saving
MUCH = 3  # of a difference between two weapons, or two blows


def is_good(weapon: Card | None) -> bool:
    return weapon is not None and weapon.value >= GOOD_WEAPON


def strongest(cards: Iterable[Card]) -> int:
    return max((card.value for card in cards), default=0)


def blow(monster: Card, weapon: Card | None, rules: Rules) -> int:
    """The damage from a monster that is struck with this weapon, or fought with none."""
    hero = FULL_HEALTH, weapon.value if weapon else 0, ACE, False
    health, *_ = effects(monster, hero, rules)["w" if weapon else "f"]
    return FULL_HEALTH - health


class Deed(NamedTuple):
    """What a play does with one card."""

    verb: str
    change: int  # in health
    weapon: Card | None  # in hand just before
    limit: int
    is_unused: bool  # that weapon has slain nothing
    drank: bool


class Outcome(NamedTuple):
    """A play as the player can see it. A reason sees only this, so it is as fair as the hint."""

    deeds: dict[Card, Deed]  # in the order of play; a flight has none
    kept: Cards
    health: int
    weapon: Card | None
    limit: int
    piles: Piles  # under the room
    rules: Rules

    @property
    def has_fled(self) -> bool:
        return not self.deeds

    @property
    def left_over(self) -> Cards:
        """The card that stays for the next room. A flight leaves none."""
        return () if self.has_fled else self.kept

    @property
    def next_cards(self) -> Cards:
        """Those from which the next room is drawn, if they are few enough to plan for."""
        return in_order(sum(next_piles(self.piles, ROOM_SIZE - len(self.left_over)), ()))

    def to_come(self, kind: str) -> Cards:
        """The cards of a kind that lie under the room."""
        return of_kind(kind, sum(self.piles, ()))

    def played(self, kind: str) -> dict[Card, Deed]:
        return {card: deed for card, deed in self.deeds.items() if card.kind == kind}

    @property
    def changes(self) -> dict[Card, int]:
        """What each card did to the health."""
        return {card: deed.change for card, deed in self.deeds.items()}

    @property
    def spilt(self) -> dict[Card, int]:
        """The healing that each potion wasted."""
        return {potion: potion.value - deed.change for potion, deed in self.played(POTION).items()}

    def struck_with(self, weapon: Card | None) -> Cards:
        monsters = self.played(MONSTER).items()
        return tuple(card for card, deed in monsters if deed.verb == "w" and deed.weapon is weapon)

    def first_limit(self, weapon: Card) -> int:
        """The limit that a weapon had before this room blunted it."""
        return max(deed.limit for deed in self.deeds.values() if deed.weapon is weapon)

    def weapon_for(self, monster: Card) -> Card | None:
        """The weapon that strikes a monster in this room, or the best that could in the next."""
        if deed := self.deeds.get(monster):
            return deed.weapon if deed.verb == "w" else None
        held = [self.weapon] if self.weapon and monster.value <= self.limit else []
        return max([*held, *of_kind(WEAPON, self.left_over)], key=attrgetter("value"), default=None)

    def damage_from(self, monster: Card) -> int:
        return blow(monster, self.weapon_for(monster), self.rules)

    def near_weapons_for(self, monster: Card) -> Cards:
        """Those of the screen's next cards that would lower the cost of one yet to be met."""
        near = () if monster in self.deeds else of_kind(WEAPON, sum(next_piles(self.piles), ()))
        damage = self.damage_from(monster)
        return in_order(weapon for weapon in near if blow(monster, weapon, self.rules) < damage)

    def least_damage_from(self, monster: Card) -> int:
        *_, best = self.weapon_for(monster), *self.near_weapons_for(monster)
        return blow(monster, best, self.rules)

    def knows_cost_of(self, monster: Card) -> bool:
        return not self.near_weapons_for(monster)

    def better_weapons_for(self, monster: Card) -> Cards:
        """The good weapons to come that would spare much more than any in this room could."""
        held = [deed.weapon for deed in self.deeds.values() if monster.value <= deed.limit]
        at_hand = [*filter(None, held), *of_kind(WEAPON, [*self.deeds, *self.kept])]
        enough = strongest(at_hand) + MUCH
        if monster.value < enough:
            return ()
        return in_order(
            card for card in filter(is_good, self.to_come(WEAPON)) if card.value >= enough
        )


def outcome_of(play: Play) -> Outcome:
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
    return tuple(card for card in of_kind(MONSTER, cards) if card.value <= limit)


# ---- Lessons -------------------------------------------------------------------------------------
# Each lesson prices, card by card, what the worse of two plays pays beyond the better. Prices are
# in health, roughly: they only choose among the lessons, and are never shown.

STRIKES = 2.5  # about how often a weapon strikes before another replaces it
LATER = 0.9  # how much damage that is spared later counts, next to what is spared now
BIG_BLOW = 7  # less damage is not worth putting off, with health to spare
LOW_HEALTH = 7
DANGER_SAMPLES = 200

Prices = dict[Card, float]  # one is negative where the worse play pays less


def dearest(prices: Prices) -> Cards:
    """The cards for which the worse play pays more, the dearest first."""
    dearer = [card for card in prices if prices[card] > 0]
    return tuple(sorted(dearer, key=prices.__getitem__, reverse=True))


class Lesson(NamedTuple):
    prices: Prices
    victims: Cards = ()  # the monsters that cost more for it, where it is about a weapon

    @property
    def cards(self) -> Cards:
        return dearest(self.prices)

    @property
    def price(self) -> float:
        return math.fsum(self.prices.values())


NO_LESSON = Lesson({})


def use_left(weapon: Card, limit: int, outcome: Outcome) -> float:
    """About how much damage a weapon will yet spare: on the monster that stays, and on others."""

    def spared(monsters: Cards) -> int:
        return sum(min(monster.value, weapon.value) for monster in in_reach(monsters, limit))

    monsters = outcome.to_come(MONSTER)
    return spared(outcome.left_over) + STRIKES * spared(monsters) / (len(monsters) + 1)


def beyond(waste: Callable[[Outcome], Prices], worse: Outcome, better: Outcome) -> Prices:
    ours, theirs = waste(worse), waste(better)
    return {card: ours.get(card, 0) - theirs.get(card, 0) for card in ours | theirs}


def extra_damage(cards: Iterable[Card], worse: Outcome, better: Outcome) -> Prices:
    return {
        monster: worse.least_damage_from(monster) - better.least_damage_from(monster)
        for monster in of_kind(MONSTER, cards)
    }


def healing_spilt(worse: Outcome, better: Outcome) -> Lesson:
    return Lesson(beyond(attrgetter("spilt"), worse, better))


def is_big_blow(monster: Card, outcome: Outcome) -> bool:
    return monster.kind == MONSTER and outcome.least_damage_from(monster) >= BIG_BLOW


def hope_for(monster: Card, stay: Outcome) -> float:
    """About how much less a monster would cost if it waited for a weapon to come."""
    spared = monster.value - stay.damage_from(monster)
    gains = [
        min(weapon.value, monster.value) - spared for weapon in stay.better_weapons_for(monster)
    ]
    return sum(gains) / (len(gains) + 1)  # the fewer are left, the less one is to be counted on


def damage_unspared(worse: Outcome, better: Outcome) -> Lesson:
    """For each monster that is fought, the damage that the better play spares or may yet spare."""
    if better.has_fled:  # the room then comes back too late for the weapon in hand
        left_over = () if stranded(worse, better) else worse.left_over  # blunting tells of that one
        big = [card for card in left_over if is_big_blow(card, worse) and worse.knows_cost_of(card)]
        prices = dict.fromkeys([*worse.played(MONSTER), *big], 0.0)
    else:
        prices = extra_damage(worse.deeds, worse, better)
    put_off = [monster for monster in prices if monster in better.kept]
    if sum(map(worse.damage_from, put_off)) >= min(BIG_BLOW, worse.health):
        for monster in put_off:
            prices[monster] = max(prices[monster], hope_for(monster, worse))
    return Lesson(prices | {monster: LATER * prices[monster] for monster in put_off})


def too_small(stay: Outcome, flight: Outcome) -> Lesson:
    """Monsters that are fought bare-handed to keep a good weapon sharp for bigger ones."""
    weapon = stay.weapon
    if not (weapon and is_good(weapon) and weapon is flight.weapon):
        return NO_LESSON
    biggest = strongest(in_reach(stay.to_come(MONSTER), stay.limit))
    prices: Prices = {
        monster: monster.value
        for monster, deed in stay.played(MONSTER).items()
        if deed.verb == "f" and monster.value <= weapon.value and monster.value < biggest
    }
    return Lesson(prices)


def use_blunted(outcome: Outcome) -> Prices:
    """For the monster struck last, the use that this room took from the weapon now in hand."""
    weapon, struck = outcome.weapon, outcome.struck_with(outcome.weapon)
    if not (weapon and struck):
        return {}
    # Blunting is free as far as a new weapon waits.
    waiting = sum(use_left(card, ACE, outcome) for card in of_kind(WEAPON, outcome.kept))
    before = max(use_left(weapon, outcome.first_limit(weapon), outcome), waiting)
    after = max(use_left(weapon, outcome.limit, outcome), waiting)
    earned = min(struck[-1].value, weapon.value) / 2  # so a big monster is seldom blamed
    return {struck[-1]: max(before - after - earned, 0)}


def put_beyond_reach(cards: Cards, worse: Outcome, better: Outcome) -> Cards:
    """The monsters that the worse play cannot strike, and the better can with a good weapon."""
    too_big = [
        card for card in cards if card.value > worse.limit and is_good(better.weapon_for(card))
    ]
    return dearest(extra_damage(too_big, worse, better))


def stranded(worse: Outcome, better: Outcome) -> Cards:
    """The monster that stays, if the worse play blunts a weapon that could have struck it."""
    weapon, struck = worse.weapon, worse.struck_with(worse.weapon)
    if not (weapon and struck):
        return ()
    twins = [card.value for card in struck]  # of which a weapon strikes one, whichever it is
    monsters = in_reach(worse.left_over, worse.first_limit(weapon))
    lost = tuple(card for card in monsters if card.value > worse.limit and card.value not in twins)
    if better.has_fled:
        return tuple(card for card in lost if is_big_blow(card, worse))
    return dearest(extra_damage(lost, worse, better))


def needless_blunting(worse: Outcome, better: Outcome) -> Lesson:
    """Blunting that costs the weapon a monster which the better play meets for less."""
    victims = stranded(worse, better)
    if is_good(worse.weapon):
        victims += put_beyond_reach(worse.to_come(MONSTER), worse, better)
    elif better.has_fled:
        victims = ()
    return Lesson(beyond(use_blunted, worse, better), victims) if victims else NO_LESSON


def strikes_missed(weapon: Card, worse: Outcome, better: Outcome) -> Cards:
    """What the better play strikes with a weapon, and the worse meets only after dropping it."""
    met = [card.value for card, deed in worse.played(MONSTER).items() if deed.weapon is weapon]
    return tuple(card for card in better.struck_with(weapon) if card.value not in met)


def prey_of(weapon: Card, worse: Outcome, better: Outcome) -> Cards:
    """What a dropped weapon was wanted for: monsters of this room, or else of the next."""
    savings = extra_damage(worse.next_cards, worse, better)
    near = tuple(monster for monster in dearest(savings) if savings[monster] >= MUCH)
    return strikes_missed(weapon, worse, better) or near


def use_dropped(worse: Outcome, better: Outcome) -> Lesson:
    """For each weapon that is replaced, the use that the better play still gets of it."""
    dropped = {}
    for deed in worse.played(WEAPON).values():
        if not (old := deed.weapon):
            continue
        use = 0.0
        if is_good(old) and (old is better.weapon or old in better.left_over):
            limit = better.limit if old is better.weapon else ACE
            use = use_left(old, limit, better)
            heirs = filter(None, [worse.weapon, *of_kind(WEAPON, worse.kept)])
            if any(use_left(heir, ACE, better) > use for heir in heirs):
                use /= 2  # which makes up for much
        strikes = strikes_missed(old, worse, better)
        dropped[old] = use + sum(min(monster.value, old.value) for monster in strikes)
    weapons = dearest(dropped)
    return Lesson(dropped, prey_of(weapons[0], worse, better)) if weapons else NO_LESSON


def weapon_left(worse: Outcome, better: Outcome) -> Lesson:
    """A weak weapon that stays is in the way, where the better play leaves a good one fresh."""
    match of_kind(WEAPON, worse.left_over), of_kind(WEAPON, better.left_over):
        case [weak], [good] if is_good(good) and good is worse.weapon:
            return Lesson({good: (good.value - weak.value) / 2})
    return NO_LESSON


def monster_ahead(worse: Outcome, better: Outcome) -> Lesson:
    """A monster of the next cards will cost more, and no weapon among them can change that."""
    prices = {
        monster: price if worse.damage_from(monster) >= worse.health else price / 2
        for monster, price in extra_damage(worse.next_cards, worse, better).items()
        if worse.knows_cost_of(monster) or price < 0
    }
    return Lesson(prices)


def gains_put_off(flight: Outcome, stay: Outcome) -> Lesson:
    """What a flight goes without: a weapon, healing, or monsters that a weapon makes cheap."""
    gains: Prices = {}
    for potion, deed in stay.played(POTION).items():
        gains[potion] = min(deed.change, stay.health - flight.health)
    for monster in stay.played(MONSTER):
        gains[monster] = (monster.value - stay.damage_from(monster)) / 2
    in_hand = use_left(flight.weapon, flight.limit, flight) if flight.weapon else 0
    for weapon in of_kind(WEAPON, flight.kept):
        if is_good(weapon) and (weapon is stay.weapon or weapon in stay.kept):
            gains[weapon] = use_left(weapon, ACE, flight) - in_hand
    return Lesson({card: gain for card, gain in gains.items() if gain > 0})


def less_health(worse: Outcome, better: Outcome) -> Lesson:
    """Every room hurts, so that is a reason to flee only where little health is left."""
    if better.has_fled and worse.health > LOW_HEALTH:
        return NO_LESSON
    return Lesson(beyond(attrgetter("changes"), better, worse))


def weaker_arms(worse: Outcome, better: Outcome) -> Lesson:
    weapon = better.weapon
    if not weapon or not (is_good(weapon) or worse.kept == better.kept):
        return NO_LESSON
    in_hand = use_left(worse.weapon, worse.limit, better) if worse.weapon else 0
    return Lesson({weapon: use_left(weapon, better.limit, better) - in_hand})


def monster_left(worse: Outcome, better: Outcome) -> Lesson:
    """The monster that stays costs more than the card that the better play leaves."""
    theirs = sum(map(better.least_damage_from, of_kind(MONSTER, better.left_over)))
    monsters = of_kind(MONSTER, set(worse.left_over).difference(better.left_over))
    return Lesson({monster: worse.least_damage_from(monster) - theirs for monster in monsters})


def cheap_room(flight: Outcome, stay: Outcome) -> Lesson:
    """A room that costs next to nothing is not worth a flight."""
    spare = MUCH + 1 - max(flight.health - stay.health, 0)
    return Lesson(dict.fromkeys(stay.deeds, spare / len(stay.deeds)))


class Danger(NamedTuple):
    """Of the rooms that may follow a flight, those in which every play is fatal."""

    deadly: int
    rooms: int

    @property
    def share(self) -> float:
        return self.deadly / self.rooms

    @property
    def is_sample(self) -> bool:
        return self.rooms == DANGER_SAMPLES


def danger_after(flight: Outcome) -> Danger:
    hero = flight.health, flight.weapon.value if flight.weapon else 0, flight.limit, False
    rooms = next_choices((hero, (*flight.piles, flight.kept), False), flight.rules, DANGER_SAMPLES)
    return Danger(rooms.count([]), len(rooms))


# ---- Reasons -------------------------------------------------------------------------------------
# A reason names a habit, and the lesson that best explains why one play is worse than another.

ABOUT_EQUAL = 0.01
LEAST_WASTE = 1.5  # a smaller one does not explain a verdict
FLIGHT_WORTH = 3  # and a smaller one than this does not explain whether to flee
LEAST_DIFFERENCE = 0.25
LEAST_DANGER = 0.05  # of the rooms that may come next
GREAT_DANGER = 0.2  # which outweighs whatever a flight goes without

DEATH, HEALING, BARE_HANDS, BLUNTING = "death", "healing", "bare hands", "blunting"
DROPPING, FLEEING, MISSED_FLIGHT, NEXT_ROOM = "weapon", "flight", "missed flight", "next room"
WASTES = (HEALING, BARE_HANDS, BLUNTING, DROPPING)
# Death and each waste are lessons as well as habits. These are the other lessons.
WEAPON_LEFT, MONSTER_AHEAD, TOO_SMALL = "weapon left", "monster ahead", "too small"
GOOD_ROOM, DANGER, CHEAP_ROOM = "good room", "danger", "cheap room"
LESS_HEALTH, WEAKER_ARMS, MONSTER_LEFT = "less health", "weaker arms", "monster left"

Lessons = dict[str, Callable[[Outcome, Outcome], Lesson]]
LESSONS_OF_STAYING: Lessons = {
    HEALING: healing_spilt,
    DROPPING: use_dropped,
    BARE_HANDS: damage_unspared,
    BLUNTING: needless_blunting,
    WEAPON_LEFT: weapon_left,
    MONSTER_AHEAD: monster_ahead,
}
LESSONS_OF_A_BAD_ROOM: Lessons = {**LESSONS_OF_STAYING, TOO_SMALL: too_small}
LESSONS_OF_FLEEING: Lessons = {MONSTER_AHEAD: monster_ahead, GOOD_ROOM: gains_put_off}
# Where none of those is big enough, the plainest difference between the two plays is told.
DIFFERENCES: Lessons = {
    LESS_HEALTH: less_health,
    WEAKER_ARMS: weaker_arms,
    MONSTER_LEFT: monster_left,
    WEAPON_LEFT: weapon_left,
}
DIFFERENCES_OF_FLEEING: Lessons = {**DIFFERENCES, CHEAP_ROOM: cheap_room}


class Reason(NamedTuple):
    habit: str
    lessons: dict[str, Lesson]  # the chief one first; none may be found
    worse: Outcome
    better: Outcome
    danger: Danger | None = None  # after a flight, where that is the worse play


def totals(amounts: Iterable[tuple[str, float]]) -> dict[str, float]:
    """The sum for each name, the greatest first."""
    sums: dict[str, float] = {}
    for name, amount in amounts:
        sums[name] = sums.get(name, 0) + amount
    return dict(sorted(sums.items(), key=itemgetter(1), reverse=True))


def learnt(lessons: Lessons, worse: Outcome, better: Outcome, least: float) -> dict[str, Lesson]:
    """The lessons that are no trifles, the dearest first."""
    every = {name: lesson_in(worse, better) for name, lesson_in in lessons.items()}
    prices = totals((name, lesson.price) for name, lesson in every.items())
    found = {name: every[name] for name in prices if prices[name] >= least}
    if BLUNTING in found or DROPPING in found:
        found.pop(MONSTER_AHEAD, None)  # they tell of that monster, and of the cause too
    return found


def chief(lessons: dict[str, Lesson]) -> dict[str, Lesson]:
    return dict(list(lessons.items())[:1])


def plainest(worse: Outcome, better: Outcome) -> dict[str, Lesson]:
    differences = DIFFERENCES_OF_FLEEING if worse.has_fled else DIFFERENCES
    return chief(learnt(differences, worse, better, LEAST_DIFFERENCE))


def chief_waste(worse: Outcome, better: Outcome, lessons: Lessons) -> dict[str, Lesson]:
    is_alike = (worse.kept, worse.weapon, worse.limit) == (better.kept, better.weapon, better.limit)
    least = 1 if is_alike else LEAST_WASTE  # where health is all that differs, a little tells
    if worse.kept == better.kept and better.health - worse.health < least:
        # Whatever one play spilt or suffered, it is no worse off for it.
        lessons = {name: lessons[name] for name in lessons if name not in (HEALING, BARE_HANDS)}
    return chief(learnt(lessons, worse, better, least))


def how_to_stay(worse: Outcome, better: Outcome, found: dict[str, Lesson]) -> Reason:
    found = found or chief_waste(worse, better, LESSONS_OF_STAYING) or plainest(worse, better)
    habit = next((waste for waste in WASTES if waste in found), NEXT_ROOM)
    if WEAKER_ARMS in found and worse.weapon is better.weapon:
        habit = BLUNTING
    return Reason(habit, found, worse, better)


def why_to_stay(flight: Outcome, stay: Outcome) -> Reason:
    danger = danger_after(flight)
    found = chief(learnt(LESSONS_OF_FLEEING, flight, stay, FLIGHT_WORTH)) or plainest(flight, stay)
    if danger.share < LEAST_DANGER:
        return Reason(FLEEING, found, flight, stay)
    if danger.share >= GREAT_DANGER or not found:
        found = {DANGER: NO_LESSON}
    return Reason(FLEEING, found, flight, stay, danger)


def why_to_flee(stay: Outcome, flight: Outcome) -> Reason:
    """A room is seldom bad in one way alone, so a second waste is told too."""
    found = learnt(LESSONS_OF_A_BAD_ROOM, stay, flight, FLIGHT_WORTH)
    first = chief(found) or plainest(stay, flight)
    told = {card for lesson in first.values() for card in lesson.cards}
    others = {name: lesson for name, lesson in found.items() if told.isdisjoint(lesson.cards)}
    return Reason(MISSED_FLIGHT, first | chief(others), stay, flight)


def reason_for(better: Play, worse: Play, plays: Iterable[Play]) -> Reason:
    """Why one play of a room beats another, by more than a point or by staying alive."""
    ours, theirs = outcome_of(worse), outcome_of(better)
    if ours.health <= 0:
        *_, killer = ours.deeds
        return Reason(DEATH, {DEATH: Lesson({killer: math.inf})}, ours, theirs)
    if ours.has_fled:
        return why_to_stay(ours, theirs)
    if not theirs.has_fled:
        return how_to_stay(ours, theirs, {})
    # Two choices went into this room: to stay, and how. The one that cost more is the habit.
    best_stay = max([worse, *(play for play in plays if FLEE not in play.moves)], key=merit)
    if better.chance - best_stay.chance >= best_stay.chance - worse.chance:
        return why_to_flee(ours, theirs)
    needless = chief_waste(ours, outcome_of(best_stay), LESSONS_OF_STAYING)
    lessons = {name: LESSONS_OF_STAYING[name] for name in needless}
    return how_to_stay(ours, theirs, chief_waste(ours, theirs, lessons))


class Comparison(NamedTuple):
    """Two plays of a room."""

    better: Play
    worse: Play
    reason: Reason | None  # unless they are about equal, or both fatal


def compared(first: Play, second: Play, plays: Iterable[Play]) -> Comparison:
    # Where neither can win, the one that lives is the better.
    better, worse = sorted(
        [first, second], key=lambda play: (merit(play), play.after.health > 0), reverse=True
    )
    is_vital = worse.after.health <= 0 < better.after.health
    if is_vital or better.chance - worse.chance > ABOUT_EQUAL:
        return Comparison(better, worse, reason_for(better, worse, plays))
    return Comparison(better, worse, None)


class Ways(NamedTuple):
    """The ways to finish a room. The same cards in another order are no other way."""

    alive: int
    can_die: bool


def ways_in(game: Game) -> Ways:
    ends = list(ways_out(game))
    alive = {(end.hero, in_order(end.face_up + end.dungeon)) for end in ends if end.health > 0}
    return Ways(len(alive), any(end.health <= 0 for end in ends))


# ---- Review --------------------------------------------------------------------------------------

NOT_OVER = "This game is not over, so there is nothing to {} yet."
HINDSIGHT_SECONDS = 20
LOST_CAUSE = 0.01  # a room whose best play has a smaller chance is not judged
BLUNDER = 0.05  # a smaller loss of chance is within the hint's own error
HOPELESS, GOOD, CLOSE, MISTAKE = "hopeless", "good", "close", "mistake"


class Turn(NamedTuple):
    """A room as it was played, beside the best play that was to be had."""

    made: Play
    best: Play
    verdict: str
    reason: Reason | None  # for a close call or a mistake

    @property
    def place(self) -> int:
        """How many moves came before this room."""
        return len(self.made.game.moves)

    @property
    def given(self) -> float:
        """The chance that it gave away."""
        return self.best.chance - self.made.chance


def verdict_of(best: float, made: float) -> str:
    given = round(best - made, 12)  # or a float could make 5 points a hair less
    if best < LOST_CAUSE:
        return HOPELESS
    if given <= ABOUT_EQUAL:
        return GOOD
    return MISTAKE if given >= BLUNDER or given > best / 2 else CLOSE


def turn_of(game: Game, moves: Iterable[Move]) -> Turn:
    """Judge the moves that finish a room. Every view reads its verdict from here."""
    made = judged(game, moves)
    plays = best_plays(game)
    best = max(made, plays[0], key=merit)
    verdict = verdict_of(best.chance, made.chance)
    reason = reason_for(best, made, plays) if verdict in (CLOSE, MISTAKE) else None
    return Turn(made, best, verdict, reason)


class Review(NamedTuple):
    """A finished game. Its start, less what was given away, plus its luck, is 1 or 0."""

    end: Game
    turns: list[Turn]

    @property
    def start(self) -> float:
        return self.turns[0].best.chance

    @property
    def given(self) -> float:
        return math.fsum(turn.given for turn in self.turns)  # `sum` differs between Pythons

    @property
    def luck(self) -> float:
        return self.end.won - self.start + self.given

    @property
    def habits(self) -> dict[str, float]:
        """What each habit gave away."""
        return totals((turn.reason.habit, turn.given) for turn in self.turns if turn.reason)

    def having(self, verdict: str) -> list[Turn]:
        return [turn for turn in self.turns if turn.verdict == verdict]


def reviewed(end: Game) -> Review:
    turns = []
    game = Game.deal(end.seed, end.rules)
    for moves in by_room(end.moves):
        turns.append(turn_of(game, moves))
        game = game.play(*moves)
    return Review(end, turns)


class Hindsight(NamedTuple):
    """What the solver proved of a loss. Each place is a number of moves made."""

    winnable: int  # the last place known to be winnable, or -1
    doomed: int  # the first place known to be lost
    line: list[Move]  # wins from the winnable place

    @property
    def last_winnable(self) -> int | None:
        """The number of the move that let the last win slip, if that was proved."""
        return self.doomed if self.line and self.doomed == self.winnable + 1 else None


def history_of(game: Game) -> list[Game]:
    """The deal, then the game after each move."""
    deal = Game.deal(game.seed, game.rules)
    return list(accumulate(game.moves, Game.play, initial=deal))


def hindsight(end: Game) -> Hindsight | None:
    """Bisect a lost game: every position before a winnable one is winnable too."""
    if end.won:
        return None
    history = history_of(end)
    deadline = time.monotonic() + HINDSIGHT_SECONDS
    winnable, doomed = -1, len(history) - 1
    line: list[Move] = []
    with suppress(TimeoutError):
        while doomed - winnable > 1:
            middle = (winnable + doomed) // 2
            if win := solve(history[middle], deadline - time.monotonic()):
                winnable, line = middle, win
            else:
                doomed = middle
    return Hindsight(winnable, doomed, line)


def health_by_room(end: Game) -> list[int]:
    """The health after each room that was faced, not fled."""
    healths = []
    for before, after in pairwise(history_of(end)):
        if room_is_finished(before, after) and after.moves[-1] != FLEE:
            healths.append(max(after.health, 0))
    return healths


def played_by_hint(game: Game) -> Game:
    while not game.over:
        game = game.play(hint(game).move)
    return game


# ---- Attempts ------------------------------------------------------------------------------------
# A player's go at a deal, and how a save writes it down.


def count_shared(ours: Sequence[Move], theirs: Sequence[Move]) -> int:
    """How many moves two lines of play begin with in common."""
    shared = 0
    for our_move, their_move in zip(ours, theirs, strict=False):
        if our_move != their_move:
            break
        shared += 1
    return shared


class Identity(NamedTuple):
    """What the copies of an attempt share. Its rules can still change after a hint."""

    name: str
    rules: Rules


class Standing(NamedTuple):
    """What a move file has been told of an attempt."""

    game: Game
    assisted: bool


class Save(NamedTuple):
    """An attempt's file, as this program last saw it."""

    path: str
    size: int
    told: Standing


@dataclass(eq=False, repr=False)
class Attempt:
    """What a save holds: the positions so far, and what they have come to."""

    history: list[Game] = field(default_factory=list)  # the deal, then the game after each move
    has_moved: bool = False  # even if the move was taken back
    name: str = ""  # of its first save
    save: Save | None = None  # with none to add to, it goes on in a new one
    assisted: bool = False  # before its result
    result: Game | None = None
    ending: Game | None = None  # the latest, which may be one of practice
    next_rules: str = "strict"  # as its file left them, for the games to come

    @property
    def game(self) -> Game:
        return self.history[-1]

    @property
    def identity(self) -> Identity:
        return Identity(self.name, self.game.rules)

    @property
    def standing(self) -> Standing:
        return Standing(self.game, self.assisted)

    @property
    def room_start(self) -> Game:
        return next(game for game in self.history if game.dungeon == self.game.dungeon)

    def advance(self, game: Game) -> None:
        """Go on to the game after the next move."""
        self.history.append(game)
        self.has_moved = True
        if game.over:
            self.result = self.result or game
            self.ending = game

    def go_to(self, moves: Sequence[Move]) -> None:
        """Go back, and then forward, to the game after these moves."""
        shared = count_shared(self.game.moves, moves)
        del self.history[shared + 1 :]
        for move in moves[shared:]:
            self.advance(self.game.play(move))

    def take_help(self) -> None:
        if not self.result:
            self.assisted = True


# Notes in a save. They are comments, so that every release can read it.
ASSISTED, COPY_OF = "# assisted\n", "# copy of "


def move_file(game: Game, assisted: bool = False, note: str = "") -> str:
    """The move file that leads to this position."""
    header = f"rules {game.rules}\nseed {game.seed}\n{note}"
    if assisted:
        header += ASSISTED
    rooms = [f"{names(moves)}\n" for moves in by_room(game.moves)]
    return header + "".join(rooms)


def route(start: Sequence[Move], goal: Sequence[Move]) -> str:
    """The lines of a move file that lead from one line of play to another."""
    shared = count_shared(start, goal)
    back = "undo\n" * (len(start) - shared)
    forward = "".join(f"{move}\n" for move in goal[shared:])
    return back + forward


def entry(told: Standing, attempt: Attempt) -> str:
    """The lines that bring a move file up to date."""
    game = attempt.game
    new_rules = f"rules {game.rules}\n" if game.rules != told.game.rules else ""
    new_help = ASSISTED if attempt.assisted and not told.assisted else ""
    return new_rules + new_help + route(told.game.moves, game.moves)


def attempt_file(attempt: Attempt, note: str = "") -> str:
    """The move file of a whole attempt: its result, its latest ending and where it stands."""
    stops = [attempt.game]
    if attempt.result:
        stops = [attempt.result, attempt.ending or attempt.result, attempt.game]
    routes = [route(start.moves, goal.moves) for start, goal in pairwise(stops)]
    return move_file(stops[0], attempt.assisted, note) + "".join(routes)


START_FORMAT = "%Y%m%d-%H%M%S-%f"
SAVE_SUFFIX = ".txt"
STAMP = r"\d{8}-\d{6}-\d{6}-\d+-"  # the start and the process, as a save's name begins


def save_name(start: datetime, seed: str) -> str:
    """Names sort by starting time. They end in the seed, so a game is found without a replay."""
    return f"{start:{START_FORMAT}}-{os.getpid()}-{seed}{SAVE_SUFFIX}"


@lru_cache(maxsize=1 << 12)  # each deal and each ending goes through the folder's names
def seed_in(name: str) -> str:
    """The seed in a save's name, or "" if that is not a name which this program gives."""
    parts = re.fullmatch(STAMP + r"([a-z0-9_-]{1,64})\.txt", name)
    return parts[1] if parts else ""


def original_name(name: str, seed: str) -> str:
    """A save's name, without what a sync tool or a file manager has added to a copy's."""
    stem = re.search(f"{STAMP}{seed}(?![a-z0-9])", name)
    return stem[0] + SAVE_SUFFIX if stem else name


def may_hold(name: str, seed: str) -> bool:
    """A name that was changed may hide any seed, or add to it, as in 7-laptop."""
    named = seed_in(name)
    return not named or (named.startswith(seed) and not named[len(seed) :][:1].isalnum())


def start_in(name: str) -> datetime:
    """When a save began, by a name that this program gave. Raises ValueError if it is no time."""
    stamp = "-".join(name.split("-")[:3])
    return datetime.strptime(stamp, START_FORMAT).replace(tzinfo=timezone.utc)


def date_of(name: str) -> str:
    """The day on which a save began, or "" if its name was changed by hand."""
    day = re.match(r"(\d{4})(\d\d)(\d\d)-", name)
    return "-".join(day.groups()) if day else ""


# ---- Counting ------------------------------------------------------------------------------------
# A result is for good, so it follows from the saves' names and contents, and never their times.

LATEST_GAMES = 10


class Folder:
    """All that commands may ask of the saves. This one is empty: `SaveFolder` reads the disk."""

    def attempts(self, seed: str = "") -> Iterator[Attempt]:
        """What each save holds, or each of a seed, in the order of their names."""
        return iter(())

    def latest(self, seed: str = "") -> Iterator[Attempt]:
        """The same, from the one written to last."""
        return iter(())

    def seeds(self) -> list[str]:
        """The seeds in the saves' names, found without a replay."""
        return []

    def file_names(self) -> list[str]:
        """The names of all the saves, in order. Figures rest on them, so this may be refused."""
        return []

    def read(self, file_names: Iterable[str], seed: str = "") -> Iterator[Attempt]:
        """What these saves hold, or those of a seed among them."""
        return iter(())

    def keep_rules(self, name: str) -> None:
        """Remember a choice of rules for --resume."""

    def notes(self) -> str:
        """The coach's notes, as they are found."""
        return ""

    def keep_notes(self, text: str) -> None:
        """Replace them, if that can be done."""

    def marks(self) -> Iterator[str]:
        """How the player's drills went, oldest first, with whatever else has got among them."""
        return iter(())

    def add_marks(self, marks: list[str]) -> bool:
        """Keep these too, and tell whether that could be done."""
        return False


class Result(NamedTuple):
    """How an attempt counts."""

    name: str
    game: Game  # as it first ended, or as it stands if it never has
    assisted: bool


def deciding_copy(copies: list[Result]) -> Result:
    if finished := [copy for copy in copies if copy.game.over]:
        # They differ only after a race or in an old folder. An unaided one came before any undo.
        return min(finished, key=attrgetter("assisted"))
    return max(copies, key=attrgetter("assisted"))


def results(attempts: Iterable[Attempt]) -> dict[Identity, Result]:
    """How attempts count, in the order that they began. Give the copies in the order of names."""
    copies: dict[Identity, list[Result]] = {}
    for attempt in attempts:
        copy = Result(attempt.name, attempt.result or attempt.game, attempt.assisted)
        copies.setdefault(attempt.identity, []).append(copy)
    in_turn = {}
    seeds_seen = set()
    for identity in sorted(copies, key=lambda identity: (not identity.name, identity)):
        name, game, assisted = deciding_copy(copies[identity])
        in_turn[identity] = Result(name, game, assisted or game.seed in seeds_seen)
        seeds_seen.add(game.seed)
    return in_turn


def results_beside(attempt: Attempt, folder: Folder) -> dict[Identity, Result]:
    """How an attempt and the others at its seed count. One without a name is the newest."""
    return results([*folder.attempts(attempt.game.seed), attempt])


def result_of(attempt: Attempt, folder: Folder) -> Result:
    return results_beside(attempt, folder)[attempt.identity]


def is_seen_elsewhere(attempt: Attempt, folder: Folder) -> bool:
    """Has another attempt its seed?"""
    return any(other.identity != attempt.identity for other in folder.attempts(attempt.game.seed))


def heed_copies(attempt: Attempt, folder: Folder) -> None:
    """Let an attempt count as the saves say, since a copy of it may have had help or ended."""
    _, game, attempt.assisted = result_of(attempt, folder)
    if game.over and game != attempt.result:
        attempt.result = game
        attempt.has_moved = True  # so its rules are settled
        attempt.save = None  # a new copy begins with that result, so no other ending can count


def day_of(seed: str) -> date | None:
    """The day whose daily deal this is, if any."""
    with suppress(ValueError):
        day = date.fromisoformat(seed)
        if day.isoformat() == seed:  # newer Pythons also read 20261225
            return day
    return None


def streaks(finished: Iterable[Game]) -> dict[int, int]:
    """For each day up to today whose daily deal is finished, by ordinal: the days running."""
    days = {day_of(game.seed) for game in finished}
    running: dict[int, int] = {}
    for day in sorted(day for day in days if day and day <= today()):
        running[day.toordinal()] = running.get(day.toordinal() - 1, 0) + 1
    return running


class Stats(NamedTuple):
    finished: list[Game]
    unaided: list[Game]  # of those
    unfinished: int
    streak: int  # up to today or yesterday
    best_streak: int
    latest: list[Result]  # the very latest first


def stats_of(folder: Folder, lists_all: bool) -> Stats:
    every = list(results(folder.read(folder.file_names())).values())
    finished = [result.game for result in every if result.game.over]
    unaided = [result.game for result in every if result.game.over and not result.assisted]
    unfinished = len(every) - len(finished)
    latest = every[::-1] if lists_all else every[::-1][:LATEST_GAMES]
    running = streaks(finished)
    day = today().toordinal()
    streak = running.get(day) or running.get(day - 1, 0)
    best_streak = max(running.values(), default=0)
    return Stats(finished, unaided, unfinished, streak, best_streak, latest)


def count_wins(games: list[Game]) -> int:
    return sum(game.won for game in games)


def top_score(games: list[Game]) -> int | None:
    return max((game.score or 0 for game in games), default=None)


# ---- Finding -------------------------------------------------------------------------------------
# What each command finds among the saves. Advice asks these same functions where a command would
# lead, so whatever the game tells the player to type does what it says.


def first_result(attempt: Attempt, folder: Folder) -> Result | None:
    """What `share` tells: the player's first result on this deal, under these rules."""
    for result in results_beside(attempt, folder).values():
        if result.game.over and result.game.rules == attempt.game.rules:
            return result
    return None


def latest_ending(attempt: Attempt, folder: Folder) -> Game | None:
    """What `review` shows: the attempt's own latest ending, or else another's under its rules."""
    if attempt.ending:
        return attempt.ending
    for other in folder.latest(attempt.game.seed):
        if other.ending and other.game.rules == attempt.game.rules:
            return other.ending
    return None


def saved_ending(seed: str, folder: Folder) -> Game:
    """What `review X` shows. With no seed, it is the last ending of all."""
    for attempt in folder.latest(seed):
        if attempt.ending:
            return attempt.ending
    of_seed = f" of seed {quoted(seed)}" if seed else ""
    raise Refusal(f"No finished game{of_seed} is saved, so there is nothing to review.")


def is_daily_waiting(folder: Folder) -> bool:
    """Has yesterday's daily deal a save, and today's none?"""
    return any(folder.latest(daily_seed(1))) and not any(folder.latest(daily_seed()))


def attempt_to_resume(seed: str, in_hand: Attempt, folder: Folder) -> Attempt | None:
    """Where `resume` leads, with or without a seed."""
    if seed:
        return next(folder.latest(seed), None)
    passed = {in_hand.name}
    for attempt in folder.latest():
        if not (attempt.game.over or attempt.name in passed):
            return attempt
        passed.add(attempt.name)  # its older copies are out of date
    return None


def resume_finds(wanted: Attempt, seed: str, in_hand: Attempt, folder: Folder) -> bool:
    """Would `resume`, with or without a seed, find this attempt just as it stands?"""
    found = attempt_to_resume(seed, in_hand, folder)
    return bool(found and found.name == wanted.name and found.game == wanted.game)


def way_back(left: Attempt, in_hand: Attempt, folder: Folder) -> str:
    """What to type to have an attempt in hand again, or "" if nothing does that."""
    for seed in ("", left.game.seed):
        if resume_finds(left, seed, in_hand, folder):
            return f"resume {seed}".strip()
    return ""


class Way(NamedTuple):
    """What to type to play on from any move of a finished game."""

    end: Game
    first: list[str] | None  # the commands that come before `retry N`; None if that cannot serve


def before_retry(in_hand: Game, end: Game) -> list[str]:
    """`retry N` prefers the moves in hand, so any that stray from the ending must go first."""
    strays = end.moves[: len(in_hand.moves)] != in_hand.moves
    return ["retry 1"] if strays else []


def way_into(end: Game, folder: Folder) -> Way:
    """How to reach the moves of a finished game that is not in hand."""
    resumed = next(folder.latest(end.seed), None)
    if resumed and latest_ending(resumed, folder) == end:
        return Way(end, [f"resume {end.seed}", *before_retry(resumed.game, end)])
    return Way(end, None)


# ---- Progress ------------------------------------------------------------------------------------
# How the player's recent games went, by the coach's judgement.

RECENT_GAMES = 40
ALIVE = 0.1  # a room whose best play had a smaller chance is no drill
LEAST_HALF = 5  # a trend needs so many games in each half
BETTER, WORSE, UNCLEAR = "better", "worse", "unclear"
# A test holds this to the digest of some sample notes, so it changes when the coach does.
NOTES_EDITION = "33694278f9015f9b"


def recent_results(folder: Folder) -> list[Result]:
    """The latest finished attempts, oldest first. There may be thousands, so few are read."""
    unread = folder.file_names()
    later: list[Attempt] = []
    finished: set[Identity] = set()
    # A copy is met before its first save, and counts only once that is passed too.
    while unread and sum(identity.name > unread[-1] for identity in finished) < RECENT_GAMES:
        for attempt in folder.read([unread.pop()]):
            later.insert(0, attempt)
            if attempt.result:
                finished.add(attempt.identity)
    earlier = first_saves({attempt.game.seed for attempt in later}, unread, folder)
    every = results([*earlier, *later]).values()
    return [result for result in every if result.game.over][-RECENT_GAMES:]


def first_saves(seeds: set[str], file_names: list[str], folder: Folder) -> Iterator[Attempt]:
    """The first save of each seed, which is enough to make a later attempt assisted."""
    wanted = {*seeds, ""}  # a name that was changed by hand may hide any seed
    for name in file_names:
        if seed_in(name) in wanted:
            for attempt in folder.read([name]):
                wanted -= {attempt.game.seed}
                yield attempt


class Note(NamedTuple):
    """What the coach worked out of a result."""

    start: float
    given: float
    luck: float
    habits: dict[str, float]
    rooms: int  # that were not hopeless
    mistakes: int
    drills: list[tuple[int, float]]  # the place of each, and what it gave away


def note_of(review: Review) -> Note:
    rooms = len(review.turns) - len(review.having(HOPELESS))
    mistakes = review.having(MISTAKE)
    drills = [(turn.place, turn.given) for turn in mistakes if turn.best.chance >= ALIVE]
    return Note(
        review.start, review.given, review.luck, review.habits, rooms, len(mistakes), drills
    )


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


def key_of(game: Game, place: int | None = None) -> str:
    """A short name for a position, or for the one after its first so many moves."""
    return digest(f"{game.rules} {game.seed} {names(game.moves[:place])}")


def seal_of(page: str) -> str:
    """Differs if a page of notes is spoilt in any way, or if another coach wrote it."""
    return digest(f"{NOTES_EDITION} {WEIGHTS} {ODDS} {EFFORT} {ENDGAME} {page}")


class Notebook:
    """The coach's notes on the recent results. They outlast whatever becomes of their file."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.results: dict[Result, str] = {}  # each with its key
        self.notes: dict[str, Note] = {}

    def read(self) -> None:
        """Take in what earlier runs, and other terminals, have noted."""
        import json

        seal, _, page = self.folder.notes().partition("\n")
        if seal == seal_of(page):
            self.notes |= {key: Note(*note) for key, note in json.loads(page).items()}

    def write(self) -> None:
        """Keep what bears on the recent results, and so never much."""
        import json

        self.read()
        page = json.dumps({self.results[result]: note for result, note in self.noted()})
        self.folder.keep_notes(f"{seal_of(page)}\n{page}")

    def find_work(self) -> list[Callable[[], None]]:
        """Find the recent results. What it returns must be done: a step for each new one."""
        self.results = {result: key_of(result.game) for result in recent_results(self.folder)}
        self.read()
        ends = {key: result.game for result, key in self.results.items()}
        return [partial(self.judge, end) for key, end in ends.items() if key not in self.notes]

    def judge(self, end: Game) -> None:
        self.notes[key_of(end)] = note_of(reviewed(end))
        self.write()  # at once, so that Ctrl-C loses nothing

    def noted(self) -> list[tuple[Result, Note]]:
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
    """The share of rooms that were no mistake. No deal begins hopeless, so each game has some."""
    return 1 - count_mistakes(notes) / count_rooms(notes)


def squared_error(notes: list[Note]) -> float:
    """Of their accuracy. It is taken over games, since the rooms of a game hang together."""
    rate = 1 - accuracy_of(notes)
    squares = math.fsum((note.mistakes - rate * note.rooms) ** 2 for note in notes)
    return squares / count_rooms(notes) ** 2 * len(notes) / (len(notes) - 1)


def trend_of(notes: list[Note]) -> str:
    """Has the accuracy changed by more than two standard errors?"""
    earlier, later = halves(notes)
    if len(earlier) < LEAST_HALF:
        return UNCLEAR
    error = math.sqrt(squared_error(earlier) + squared_error(later))
    gain = accuracy_of(later) - accuracy_of(earlier)
    errors = 2 + 2 / (len(notes) - 2)  # few games tell the error itself poorly, as in Student's t
    if abs(gain) <= max(errors * error, ABOUT_EQUAL):
        return UNCLEAR
    return BETTER if gain > 0 else WORSE


def habits_of(notes: list[Note]) -> dict[str, float]:
    """What each habit gives away in an average game, the costliest first."""
    every = [item for note in notes for item in note.habits.items()]
    return totals((habit, given / len(notes)) for habit, given in every)


class Progress(NamedTuple):
    games: list[tuple[Result, Note]]  # the unaided ones, oldest first
    assisted: int  # how many are left out
    drills: int  # how many rooms wait

    @property
    def notes(self) -> list[Note]:
        return [note for _, note in self.games]

    @property
    def given(self) -> float:
        """In an average game."""
        return math.fsum(note.given for note in self.notes) / len(self.games)


# ---- Drills --------------------------------------------------------------------------------------
# The notes say which rooms went wrong, and the player's marks how their drills went.

RIGHT, MISSED = "right", "missed"  # a mark is a line: one of these, and the key of a room
RETIRED = math.inf  # the rank of a room that was put right
# What a try at a drill can come to.
PUT_RIGHT, PUT_RIGHT_FOR_NOW = "put right", "put right for now"
WRONG_AGAIN, NOT_MUCH_BETTER, NOT_FIRST_TRY = "wrong again", "not much better", "not first try"


class Trial(NamedTuple):
    """A room that is tried again, and so gets a verdict."""

    start: Game
    first_play: Sequence[Move]  # none, if the room was never finished


def trial_of(start: Game, lines: Iterable[Game | None]) -> Trial:
    """The first of these lines of play to finish the room shows how it was first played."""
    place = len(start.moves)
    for line in filter(None, lines):
        moves = next(by_room(line.moves[place:]), [])
        if line.moves[:place] == start.moves and room_is_finished(start, start.play(*moves)):
            return Trial(start, moves)
    return Trial(start, [])


class Drill(NamedTuple):
    key: str  # of its room
    given: float  # by the play in the game
    result: Result
    place: int


def attempt_at(drill: Drill) -> Attempt:
    _, end, assisted = drill.result
    history = history_of(end)[: drill.place + 1]
    return Attempt(history, has_moved=True, assisted=assisted, result=end, ending=end)


def drills_in(notebook: Notebook) -> list[Drill]:
    """The costliest first. A room that went wrong in two attempts is one drill."""
    every = [
        Drill(key_of(result.game, place), given, result, place)
        for result, note in notebook.noted()
        for place, given in note.drills
    ]
    by_key: dict[str, Drill] = {}
    for drill in sorted(every, key=attrgetter("given"), reverse=True):
        by_key.setdefault(drill.key, drill)
    return list(by_key.values())


def fate_of(drill: Drill, turn: Turn, is_first_try: bool) -> str:
    if turn.verdict == MISTAKE:
        return WRONG_AGAIN
    if turn.given >= drill.given / 2:
        return NOT_MUCH_BETTER
    return PUT_RIGHT if is_first_try else NOT_FIRST_TRY


def ranks_of(marks: Iterable[str]) -> dict[str, float]:
    """Each marked room's rank: the later it was missed, the later it comes back."""
    ranks: dict[str, float] = {}
    for number, line in enumerate(marks, 1):
        mark, _, key = line.strip().partition(" ")
        if mark in (RIGHT, MISSED) and ranks.get(key) != RETIRED:
            ranks[key] = RETIRED if mark == RIGHT else number
    return ranks


def marks_in_notes(notes: str) -> list[str]:
    """Release 1.3.0 kept the ranks in the coach's notes."""
    ranks = re.findall(r'"([0-9a-f]{16})": (\d+|Infinity)', notes)
    in_turn = sorted((float(rank), key) for key, rank in ranks)
    return [f"{RIGHT if rank == RETIRED else MISSED} {key}" for rank, key in in_turn]


class Drillbook:
    """How the drills stand in one run."""

    def __init__(self, notebook: Notebook) -> None:
        self.notebook = notebook
        self.unsaved: list[str] = []  # marks that hold for this run alone
        self.lap: list[Drill] = []  # set since all that wait were last gone through
        self.spent: set[str] = set()  # the keys of rooms that have had a try or help

    def ranks(self) -> dict[str, float]:
        """Read afresh, since another terminal may have added to them."""
        return ranks_of(chain(self.notebook.folder.marks(), self.unsaved))

    def waiting(self) -> list[Drill]:
        """Those that were never tried, and then those that were missed."""
        ranks = self.ranks()
        drills = [drill for drill in drills_in(self.notebook) if ranks.get(drill.key) != RETIRED]
        return sorted(drills, key=lambda drill: ranks.get(drill.key, 0))

    def has_another(self, drill: Drill) -> bool:
        return any(other.key != drill.key for other in self.waiting())

    def set_next(self) -> Drill | None:
        """Each room is set before any is set again, and games alternate where they can."""
        set_lately = {drill.key for drill in self.lap}
        last_seed = self.lap[-1].result.game.seed if self.lap else ""

        def lateness(drill: Drill) -> tuple[bool, bool]:
            return drill.key in set_lately, drill.result.game.seed == last_seed

        drill = min(self.waiting(), key=lateness, default=None)
        if drill:
            self.lap = [drill] if drill.key in set_lately else [*self.lap, drill]
        return drill

    def mark(self, mark: str, key: str, folder: Folder) -> None:
        """Add a mark, unless it would change nothing."""
        ranks = self.ranks()
        last = max(filter(math.isfinite, ranks.values()), default=0)
        if ranks.get(key) == RETIRED or (mark == MISSED and ranks.get(key) == last):
            return
        line = f"{mark} {key}"
        if not folder.add_marks([line]):
            self.unsaved.append(line)

    def has_room_of(self, review: Review) -> bool:
        """Does a room of this game wait? To answer, no other game need be judged."""
        ranks = self.ranks()
        keys = (key_of(review.end, place) for place, _ in note_of(review).drills)
        if any(ranks.get(key) != RETIRED for key in keys):
            with suppress(Refusal):
                recent = recent_results(self.notebook.folder)
                return any(result.game == review.end for result in recent)
        return False

    def finish(self, drill: Drill, turn: Turn, folder: Folder) -> str:
        """Mark a finished try, and return the fate of its room."""
        fate = fate_of(drill, turn, is_first_try=drill.key not in self.spent)
        self.mark(RIGHT if fate == PUT_RIGHT else MISSED, drill.key, folder)
        if f"{RIGHT} {drill.key}" in self.unsaved:
            return PUT_RIGHT_FOR_NOW
        return PUT_RIGHT if self.ranks()[drill.key] == RETIRED else fate  # it may have been before


def progress_of(drillbook: Drillbook) -> Progress:
    notebook = drillbook.notebook
    unaided = [(result, note) for result, note in notebook.noted() if not result.assisted]
    return Progress(unaided, len(notebook.results) - len(unaided), len(drillbook.waiting()))


# ---- Text ----------------------------------------------------------------------------------------
# The sections on screens return plain text, a paragraph a line. `fitted` and `adorned` finish it.

SCREEN_WIDTH, PHONE_WIDTH, CHAT_WIDTH = 80, 48, 40
LONGEST_LINE = 4096  # that can be typed
# Both marks end as a space. A line never breaks at a TIE, and wraps to just after its HANG.
HANG, TIE = "\t", "\N{NO-BREAK SPACE}"
# The traits of a screen, on which `either` can give text another form.
TERMINAL, SYMBOLS, NARROW = "terminal", "symbols", "narrow"
NARROW_WIDTH = 64  # a screen with fewer columns is narrow


def wrapped(line: str, width: int) -> str:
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
    """Text with two forms. `fitted` takes the second on a screen with this trait."""
    return usual if usual == instead else f"\x01{usual}\x02{trait}\x02{instead}\x03"


def fitted(
    text: str, width: int = SCREEN_WIDTH, symbols: bool = False, at_terminal: bool = False
) -> str:
    traits = {TERMINAL: at_terminal, SYMBOLS: symbols, NARROW: width < NARROW_WIDTH}

    def choose(forms: re.Match[str]) -> str:
        usual, trait, instead = forms[1].split("\x02")
        return instead if traits[trait] else usual

    if "\x01" in text:  # most text has none, and start-up is spared the pattern
        text = re.sub("\x01([^\x03]*)\x03", choose, text)
    lines = "\n".join(wrapped(line, width) for line in text.split("\n"))
    return lines.replace(HANG, " ").replace(TIE, " ")


def tied(words: str) -> str:
    return words.replace(" ", TIE)


def folded() -> str:
    """The space after a label. On a narrow screen, what follows goes under it."""
    return either(HANG, NARROW, f"\n   {HANG}")


def adorned(text: str, symbols: bool) -> str:
    """Draw the suits, and colour with red and magenta alone, which read on white and on black."""

    def adorn(card: re.Match[str]) -> str:
        face = card[0].translate(str.maketrans("CSDH", "♣♠♦♥")) if symbols else card[0]
        colour = "magenta" if SUITS[card["suit"]] == MONSTER else "red"
        return click.style(face, fg=colour, bold=True)

    any_card = r"(?<!\S)(?:[2-9JQKA]|10)(?P<suit>[CSDH])\b"
    low_health = r"(?<=\[)#{1,6}(?=-)"
    text = re.sub(any_card, adorn, text)
    text = re.sub(low_health, click.style(r"\g<0>", fg="red", bold=True), text)
    return text.replace("FATAL", click.style("FATAL", bold=True, reverse=True))  # like no card


def printable(text: str) -> str:
    """Spell out the characters that a terminal would obey instead of showing."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def limit_text(limit: int, verb: str = "") -> str:
    return f"{verb}up to {limit}" if limit >= WEAKEST_MONSTER else "used up"


def reach_text(limit: int, verb: str = "strikes ") -> str:
    """What a weapon with this limit can strike."""
    return f"{verb}any monster" if limit == ACE else limit_text(limit, verb)


def arms_text(weapon: Card | None, limit: int, verb: str = "strikes ") -> str:
    return f"{weapon} {reach_text(limit, verb)}" if weapon else "no weapon"


def percent(chance: float, decimals: int = 0) -> str:
    """Keep 0% and 100% for what is proved."""
    step = 0.01 / 10**decimals
    if 0 < chance < step:
        return f"<{step:.{decimals}%}"
    if 1 - step < chance < 1:
        return f">{1 - step:.{decimals}%}"
    return f"{chance:.{decimals}%}"


# ---- Wording of reasons --------------------------------------------------------------------------
# Each lesson gives two clauses: what the worse play does, and what the better does instead.

FORESIGHT = "The coach sees the difference only by looking ahead."
STARK_LEAD = 5  # so much more health is told, whatever the lesson


class Clauses(NamedTuple):
    waste: str
    instead: str
    told: Cards = ()  # the cards of the room whose fate `instead` tells


def change_by(cards: Iterable[Card], outcome: Outcome) -> int:
    return sum(outcome.changes.get(card, 0) for card in cards)


def fights_text(monsters: Cards, outcome: Outcome) -> str:
    by_weapon: dict[Card | None, list[Card]] = {}
    for card in outcome.deeds:
        if card in monsters:
            by_weapon.setdefault(outcome.weapon_for(card), []).append(card)
    fights = listed(
        f"strikes {listed(met)} with {weapon}" if weapon else f"fights {listed(met)} bare-handed"
        for weapon, met in by_weapon.items()
    )
    return f"{fights} for {-change_by(monsters, outcome) or 'no'} damage"


def threat_text(monster: Card, outcome: Outcome) -> str:
    """What a monster that is yet to be met would cost, unless the next cards may change that."""
    weapon, damage = outcome.weapon_for(monster), outcome.damage_from(monster)
    if not outcome.knows_cost_of(monster):
        return f"would need {weapon} or a new weapon" if weapon else "would need a new weapon"
    means = f"with {weapon}" if weapon else "bare-handed"
    warning = f" when you have {outcome.health} health" if damage >= outcome.health else ""
    return f"would cost {damage or 'nothing'} {means}{warning}"


def menace_text(monster: Card, outcome: Outcome) -> str:
    where = "which stays" if monster in outcome.kept else "in the next cards"
    return f"{monster}, {where}, {threat_text(monster, outcome)}"


def ready_text(monster: Card, outcome: Outcome) -> str:
    ready = f"keeps {outcome.weapon_for(monster)} ready for {monster}"
    if not outcome.knows_cost_of(monster):
        return ready
    return f"{ready}, which would then cost {outcome.damage_from(monster) or 'nothing'}"


def deed_text(card: Card, stay: Outcome) -> str:
    """What a way of staying does with a card of the room."""
    if card in stay.played(MONSTER):
        return fights_text((card,), stay)
    if card in stay.played(POTION):
        return f"heals {stay.deeds[card].change or 'nothing'} with {card}"
    if card in stay.played(WEAPON):
        return f"wields {card}"
    if card.kind == MONSTER:
        return f"leaves {card} for the next room, where it {threat_text(card, stay)}"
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
    """The weapons that are worth putting a monster off for."""
    if monster in better.left_over and (near := better.near_weapons_for(monster)):
        return f"for the next room, with {near[-1]} in the next cards"
    weapons = stay.better_weapons_for(monster)
    wanted = "a stronger weapon" if stay.weapon_for(monster) else "a fresh weapon"
    return f"in the hope of {wanted}, with {listed(weapons[-FEW:])} still to come"


def bare_hands_clauses(lesson: Lesson, worse: Outcome, better: Outcome) -> Clauses:
    monsters = lesson.cards
    worst = monsters[0]
    if better.has_fled:
        blows = [deed_text(card, worse) for card in monsters if card in worse.kept]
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
    [kept], used = better.kept, better.weapon_for(worst)
    if kept.kind == WEAPON and used and kept.value > used.value and not worse.weapon_for(worst):
        instead += f", as the stronger {kept} waits to replace it"
    return Clauses(fights_text(met, worse), instead, met)


def too_small_clauses(lesson: Lesson, stay: Outcome, _flight: Outcome) -> Clauses:
    return Clauses(
        f"{fights_text(lesson.cards, stay)}, since a strike would blunt {stay.weapon}",
        f"keeps {stay.weapon} sharp for the bigger monsters to come, at no cost in health",
    )


def harm_of_blunting(victims: Cards, worse: Outcome, better: Outcome) -> Clauses:
    """What comes of it, and what the better play has instead. A known monster says it best."""
    if known := [card for card in victims if card in worse.kept + worse.next_cards]:
        victim = known[0]
        harm = menace_text(victim, worse)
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
    harm, gain, told = harm_of_blunting(lesson.victims, worse, better)
    blunts = f"blunts {weapon} on {listed(worse.struck_with(weapon))}, so {harm}"
    if told or better.has_fled or small in better.struck_with(weapon):
        return Clauses(blunts, gain, told)
    if small in better.kept:
        return Clauses(blunts, f"leaves {small} for the next room, and {gain}", (small,))
    return Clauses(blunts, f"{deed_text(small, better)}, and {gain}", (small,))


def prey_text(victims: Cards, worse: Outcome, better: Outcome) -> str:
    """What the weapon that the better play holds on to is wanted for."""
    if victims:
        monster = victims[0]
        costs = f"{better.damage_from(monster) or 'nothing'}, not {worse.damage_from(monster)}"
        cost = f", which would then cost {costs}" if worse.knows_cost_of(monster) else ""
        return f"{monster} in the next cards{cost}"
    prey = in_reach(better.left_over + better.to_come(MONSTER), better.limit)
    return f"the {counted(len(prey), 'monster')} to come that it can still strike"


def dropping_clauses(lesson: Lesson, worse: Outcome, better: Outcome) -> Clauses:
    old, new = lesson.cards[0], worse.weapon
    heir = f"the weaker {new}" if new and new.value < old.value else str(new)
    drops = f"drops {old} for {heir}"
    if strikes := tuple(card for card in lesson.victims if card in better.deeds):
        drops += f" without using it on {listed(strikes)}"
        instead = fights_text(strikes, better)
    elif old is better.weapon:
        if struck := worse.struck_with(old):
            drops = f"blunts {old} on {listed(struck)}, then drops it for {heir}"
        instead = f"keeps {old} for {prey_text(lesson.victims, worse, better)}"
    else:
        return Clauses(drops, deed_text(old, better))
    if better.weapon is new and better.limit > worse.limit:
        instead += f", and ends with {held_text(better)}"
    elif new in better.kept and is_good(new):
        instead += f", and saves {new} to follow it"
    return Clauses(drops, instead, strikes)


def weapon_left_clauses(lesson: Lesson, worse: Outcome, _better: Outcome) -> Clauses:
    [good], [weak] = lesson.cards, worse.kept
    return Clauses(
        f"wields {good} now and leaves {weak}, which must then stay on or replace it",
        f"gets {weak} out of the way, and keeps {good} fresh for the next room",
    )


def monster_ahead_clauses(lesson: Lesson, worse: Outcome, better: Outcome) -> Clauses:
    monster = lesson.cards[0]
    goes_on = "flees" if worse.has_fled else "goes on"
    threat = menace_text(monster, worse)
    return Clauses(f"{goes_on} with {held_text(worse)}, so {threat}", ready_text(monster, better))


def gains_text(stay: Outcome) -> str:
    """What a way of staying gets from the room, and pays for it, in the order of play."""
    gains = []
    for kind, run in groupby([*stay.deeds, *stay.kept], key=attrgetter("kind")):
        cards = tuple(run)
        if kind != MONSTER:
            gains += [deed_text(card, stay) for card in cards if is_gain(card, stay)]
        elif fought := tuple(card for card in cards if card in stay.deeds):
            gains.append(fights_text(fought, stay))
    return listed(gains)


def is_gain(card: Card, stay: Outcome) -> bool:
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
    damage, bare = -change_by(cards, stay) or "no", sum(card.value for card in cards)
    cheap = f"{listed(cards)} can be struck for {damage} damage instead of {bare}"
    return Clauses(f"flees while {cheap}, and {faces}", f"clears the room now{flight_kept(stay)}")


def flight_kept(stay: Outcome) -> str:
    is_last = is_last_room((stay.kept, *stay.piles))
    return "" if is_last else ", and keeps the flight for a room that needs it"


def danger_clauses(_lesson: Lesson, flight: Outcome, stay: Outcome) -> Clauses:
    return Clauses(
        f"flees, and must face the next room with {flight.health} health",
        f"survives this room{flight_kept(stay)}",
    )


def cheap_room_clauses(lesson: Lesson, flight: Outcome, stay: Outcome) -> Clauses:
    cost = flight.health - stay.health
    price = f"only {cost}" if cost > 0 else "no"
    return Clauses(
        f"flees a room that costs {price} health, and must face the next whatever it holds",
        f"clears {listed(lesson.cards)}{flight_kept(stay)}",
    )


def less_health_clauses(lesson: Lesson, worse: Outcome, better: Outcome) -> Clauses:
    card = lesson.cards[0]
    ours = "flees" if worse.has_fled else deed_text(card, worse)
    theirs = f"puts off {card}" if better.has_fled else deed_text(card, better)
    return Clauses(
        f"{ours}, and goes on with {worse.health} health",
        f"{theirs}, and goes on with {better.health} health",
        tuple(worse.deeds | better.deeds),
    )


def weaker_arms_clauses(_lesson: Lesson, worse: Outcome, better: Outcome) -> Clauses:
    ours, theirs = f"goes on with {held_text(worse)}", f"goes on with {held_text(better)}"
    if worse.has_fled:
        return Clauses(f"flees, and {ours}", theirs)
    if worse.weapon is not better.weapon:
        return Clauses(ours, theirs)
    *_, small = struck = worse.struck_with(worse.weapon)
    blunts = f"blunts {worse.weapon} on {listed(struck)}, and {ours}"
    if small in better.deeds and not better.weapon_for(small):
        return Clauses(blunts, f"{deed_text(small, better)}, and {theirs}", (small,))
    return Clauses(blunts, theirs)


def monster_left_clauses(lesson: Lesson, worse: Outcome, better: Outcome) -> Clauses:
    [monster] = lesson.cards
    if better.has_fled:
        return Clauses(deed_text(monster, worse), f"puts off {monster} with the rest of the room")
    [kept] = better.kept
    instead = f"{deed_text(monster, better)}, and {deed_text(kept, better)}"
    return Clauses(deed_text(monster, worse), instead, (monster, kept))


CLAUSES = {
    DEATH: death_clauses,
    HEALING: healing_clauses,
    BARE_HANDS: bare_hands_clauses,
    TOO_SMALL: too_small_clauses,
    BLUNTING: blunting_clauses,
    DROPPING: dropping_clauses,
    WEAPON_LEFT: weapon_left_clauses,
    MONSTER_AHEAD: monster_ahead_clauses,
    GOOD_ROOM: good_room_clauses,
    DANGER: danger_clauses,
    CHEAP_ROOM: cheap_room_clauses,
    LESS_HEALTH: less_health_clauses,
    WEAKER_ARMS: weaker_arms_clauses,
    MONSTER_LEFT: monster_left_clauses,
}


def danger_text(danger: Danger) -> str:
    """Exact where that is short to say. Otherwise in tenths, which is all that a sample tells."""
    deadly, rooms = (count // math.gcd(*danger) for count in danger)
    if rooms <= 10 and not danger.is_sample:
        return "every draw" if deadly == rooms else f"{counted(deadly, 'draw')} in {rooms}"
    tenths = max(round(10 * danger.share), 1)
    return "nearly every draw" if tenths == 10 else f"about {counted(tenths, 'draw')} in 10"


def payment_text(worse: Outcome, better: Outcome, told: Cards) -> str:
    """Less health must come with what it buys, or it would argue for the worse play."""
    [left], [kept] = worse.kept, better.kept
    paid = worse.health - better.health
    if kept.kind == POTION and kept is not left and kept not in told:
        return f"; it ends {paid} health lower, but has {kept} still to drink"
    is_no_easier = kept.kind == MONSTER and kept.value >= left.value
    if left not in better.played(MONSTER) or is_no_easier:
        return f", which is worth ending {paid} health lower"
    if left in told and paid <= better.damage_from(left):
        return ""
    if kept.kind == MONSTER:
        return f"; it ends {paid} health lower, but has {kept} left to fight in place of {left}"
    return f"; it ends {paid} health lower, but has no {left} left to fight"


def balance_text(reason: Reason, told: Cards) -> str:
    """The health that the better way of staying pays or gains, beyond what its clause tells."""
    worse, better = reason.worse, reason.better
    if worse.has_fled or better.has_fled or reason.habit == DEATH:
        return ""
    lead = better.health - worse.health
    if lead < 0:
        return payment_text(worse, better, told)
    if not lead and reason.lessons.keys() & {BLUNTING, WEAKER_ARMS}:
        return ", at the same health"
    counted_out = told if reason.lessons.keys() & {HEALING, BARE_HANDS, LESS_HEALTH} else ()
    is_told = lead <= change_by(counted_out, better) - change_by(counted_out, worse)
    if is_told or lead < STARK_LEAD:
        return ""
    return f", and ends on {better.health} health against {worse.health}"


def reason_text(
    reason: Reason, better_name: str = "the better play", worse_name: str = "yours"
) -> str:
    habit, lessons, worse, better, danger = reason
    if not lessons:
        return FORESIGHT
    clauses = [CLAUSES[name](lesson, worse, better) for name, lesson in lessons.items()]
    waste = "; it also ".join(clause.waste for clause in clauses)
    instead = clauses[0].instead + balance_text(reason, clauses[0].told)
    if danger:
        waste += f": {danger_text(danger)} would kill you"
    if habit == MISSED_FLIGHT:
        worse_name = f"this is a room to flee: {worse_name}"
        better_name = "a flight"
    elif better.has_fled:
        instead = f"flees, and so {instead}" if instead else "flees"
    return f"{sentence(f'{worse_name} {waste}')} {sentence(f'{better_name} {instead}')}"


# ---- For programs --------------------------------------------------------------------------------


class Room(NamedTuple):
    """A room of a finished game, as the coach judges it."""

    move: int  # the number of its first move, from 1
    played: tuple[Move, ...]
    chance: float
    best: tuple[Move, ...]
    best_chance: float
    verdict: str
    habit: str | None
    reason: str | None


class Account(NamedTuple):
    start: float
    given: float
    luck: float
    rooms: list[Room]


def room_of(turn: Turn) -> Room:
    made, best, verdict, reason = turn
    habit, words = (reason.habit, reason_text(reason)) if reason else (None, None)
    return Room(
        turn.place + 1, made.moves, made.chance, best.moves, best.chance, verdict, habit, words
    )


def account_of(review: Review) -> Account:
    return Account(review.start, review.given, review.luck, list(map(room_of, review.turns)))


def review(game: Game) -> Account:
    """Judge each room of a finished game. One that its seed did not deal raises ValueError."""
    if not game.over:
        raise Refusal(NOT_OVER.format("review"))
    with suppress(IllegalMove):
        if history_of(game)[-1] == game:
            return account_of(reviewed(game))
    raise Refusal("This game did not come from its seed's deal, so it cannot be reviewed.")


def room_data(room: Room) -> dict[str, object]:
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
    """What --json tells of a game. It must never show a hidden card."""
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
        "legal": [str(move) for move in game.legal_moves()],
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
        "latest": [result_data(result) for result in stats.latest],
        "streak": stats.streak,
        "best_streak": stats.best_streak,
    }


def progress_data(progress: Progress) -> dict[str, object]:
    games = [
        {
            "seed": result.game.seed,
            "rules": result.game.rules.name,
            "won": result.game.won,
            "start": note.start,
            "given": note.given,
            "luck": note.luck,
            "rooms": note.rooms,
            "mistakes": note.mistakes,
        }
        for result, note in progress.games
    ]
    return {
        "games": games,
        "accuracy": accuracy_of(progress.notes) if games else None,
        "given": progress.given if games else None,
        "habits": habits_of(progress.notes),
        "trend": trend_of(progress.notes),
        "drills": progress.drills,
        "assisted": progress.assisted,
    }


# ---- Screens of play -----------------------------------------------------------------------------

OPENING = """\
SCOUNDREL: survive all 44 cards.
Play three cards of each room.
The fourth stays for the next room.
Beside each card is what you can type.
"f1 -8" means that f1 costs 8 health.
f fights, w uses a weapon, h heals.
Type help for more, or rules."""
GREETING = "SCOUNDREL. Type help for the commands."
OFFERS_AT_THE_END = "Type review, share, undo, retry, new or quit."
STRATEGY_OFFER = f"{tied('help strategy')} to learn how to play well."


def rules_text(rules: Rules) -> str:
    blunting = "weaker than" if rules.blunting else "no stronger than"
    bonus = " If that is 20 and you end on a potion, add its value." if rules.potion_bonus else ""
    return f"""\
Play all 44 cards of the dungeon and stay alive. Health starts at 20.

Room    \tFour cards. Play three, in any order; the fourth stays for the next room. The last room \
has two cards, and you play both.
Monster \tClubs and spades: 2 to 10, J 11, Q 12, K 13, A 14. Fight it bare-handed (f1) and lose \
its value, or strike it (w1) and lose its value minus your weapon's, never below 0.
Weapon  \tDiamonds. Wielding one (w2) replaces the one you hold. A fresh weapon strikes any \
monster, and after that only a monster {blunting} the last it slew. Bare hands leave it as it is.
Potion  \tHearts. Drinking one (h3) heals its value, up to 20. Only the first in a room heals; the \
others are wasted.
Flee    \tBefore you play a card, flee puts all four under the dungeon, shuffled, to be met later. \
Not twice running, and not from the last room.
Score   \tA win scores your health.{bonus} At 0 health or less you lose, and score your health \
minus every monster still in the room and the dungeon.

These are the {rules} rules. Type {STRATEGY_OFFER}"""


def room_number(game: Game) -> int:
    return ROOMS - (len(game.dungeon) + 2) // 3


def cost_text(game: Game, card: Card, verb: str, hero: Hero) -> str:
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
    if not card:
        return f" {slot} -"
    label = f" {slot} {card.name:<3} {card.kind} {card.value}"
    costs = [
        tied(f"{verb}{slot} {cost_text(game, card, verb, hero)}")
        for verb, hero in effects(card, game.hero, game.rules).items()
    ]
    row = f"{label:<18}{HANG}{'  '.join(costs)}"
    return either(wrapped(row, PHONE_WIDTH), TERMINAL, row)  # a pipe may lead to a phone


def weapon_text(game: Game) -> str:
    if not game.weapon:
        return "No weapon"
    lines = [f"Weapon {game.weapon}, {reach_text(game.limit)}"]
    if game.slain:
        lines.append(wrapped(f"Slain{HANG}{names(game.slain)}", PHONE_WIDTH))
    return "\n".join(lines)


def task_text(game: Game) -> str:
    left = len(game.face_up)
    if not game.dungeon:
        return "Last room: play both cards." if left == 2 else "Play the last card."
    if game.can_flee:
        return "Play three of these, or flee."
    if left == ROOM_SIZE:
        return "You just fled: play three of these."
    return "Play two more." if left == 3 else "Play one more."


def next_text(game: Game) -> str:
    piles = next_piles(piles_of(game))
    return f"Next {', then '.join(map(names, piles))}" if piles else ""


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
    """The sum behind a score."""
    extra = (end.score or 0) - end.health
    if end.won:
        rest = f"and the last potion adds {extra}" if extra else "and that is your score"
    else:
        rest = f"and the monsters left take off {-extra}" if extra else "with no monster left"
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


def wielding_text(before: Game, weapon: Card) -> str:
    if before.weapon:
        return f"You drop {before.weapon} and wield {weapon}."
    # The first weapon of a game comes just before the first cost that needs this.
    return (
        f"You wield {weapon}. Each strike blunts it.\n"
        '"then up to" marks the strongest monster that it can strike after that.'
    )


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


def move_text(before: Game, after: Game) -> str:
    """Tell what the last move did, and so the rule that it met."""
    card = after.last_played
    if after.moves[-1] == FLEE or not card:
        return f"You flee. {listed(before.face_up)} go under the dungeon."
    if card.kind == WEAPON:
        told = wielding_text(before, card)
    elif card.kind == POTION:
        told = drinking_text(before, after, card)
    else:
        told = fighting_text(before, after, card)
    if after.dungeon != before.dungeon:
        [kept] = (other for other in before.face_up if other is not card)
        told += f" {kept} stays for the next room."
    return told


def deck_text(game: Game) -> str:
    lines = [f"Unseen: {counted(len(game.unseen), 'card')}"]
    for kind in (MONSTER, WEAPON, POTION):
        if cards := of_kind(kind, game.unseen):
            total = sum(card.value for card in cards)
            lines.append(f"{counted(len(cards), kind)}, total {total}: {names(cards)}")
    if game.fled:
        lines.append("Then the rooms you fled, each shuffled:")
        lines += [f"  {names(flight)}" for flight in game.fled]
    return "\n".join(lines)


def end_text(end: Game) -> str:
    return "won" if end.won else f"lost in room {room_number(end)}"


def end_and_score_text(end: Game) -> str:
    return f"{end_text(end)}, score {end.score}"


# ---- Screens of advice ---------------------------------------------------------------------------

DOOM = "No win is left, whatever you play."
# .ci/bench.py measures the tests for a flight, so a change to them belongs there too.
STRATEGY = """\
WHEN TO FLEE
Look for one way to play the room that survives, and does none of these. If there is none, flee.
-\tIt wastes 3 or more healing, above 20 or on a second potion.
-\tIt takes 8 or more damage, adding bare hands and weapons under 5 only.
-\tIt drops a prized weapon for a weaker one.
-\tIt ends with a prized weapon in hand whose last strike was a small monster.
A small monster is 7 or less. A prized weapon is 6 or more, and lies in the room or could strike \
a 10 when the room began.

HOW TO SPEND A WEAPON
-\tStrike the biggest monster first, and work down.
-\tWith a prized weapon, fight small monsters bare-handed if health allows.
-\tJust before you replace a weapon, use it up on small monsters.

WHICH CARD TO LEAVE
-\tA potion that would not heal in full, or the better of two weapons.
-\tWith a weapon under 5, strike the small monsters and leave the biggest.

LATE IN THE GAME
Fled rooms come back in the order that you fled them, after the unseen cards. Then those tests \
tell less: type deck, and plan for the cards that are near."""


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
        "you took damage that a weapon would have spared, now or later",
        "Wield before you fight, and leave a big monster that you cannot strike.",
    ),
    BLUNTING: Habit(
        "a strike left your weapon too blunt for bigger monsters",
        "Strike the biggest monster first, and do not spend a good weapon on a small one.",
    ),
    DROPPING: Habit(
        "you replaced a weapon that had use left in it",
        "Use a weapon up before you replace it, and wield the better one last.",
    ),
    FLEEING: Habit(
        "you fled a room that was worth playing, and so had to face the next",
        "Play a room that wastes little and that your weapon can handle, even if it hurts.",
    ),
    MISSED_FLIGHT: Habit(
        "you played a room that was worth fleeing",
        "Flee a room that wastes healing or a good weapon, or that finds you unarmed.",
    ),
    NEXT_ROOM: Habit(
        "you wasted little, but were less ready for what came next",
        "Leave the better of two weapons, and type deck to see which cards are near.",
    ),
}


# The other words that the screens use, each under every form that they take there.
TERMS = {
    ("accuracy",): "Accuracy is the share of your rooms that were no mistake.\n"
    "It leaves out hopeless rooms and assisted games.\n"
    "progress tells how it has moved.",
    ("verdict", "mistake", "close", "good", "hopeless"): "A room's verdict goes by the points of "
    "chance that your play gave away, beside the best play:\n"
    "good    \t1 point at most\n"
    "mistake \t5 or more, or over half of the chance\n"
    "close   \tanything between\n"
    "hopeless\teven the best play had under 1%",
    ("point", "chance", "luck", "draw"): "Your chance is how often the coach would win from here.\n"
    "A point is 1% of chance, and has nothing to do with the score. "
    "A play that takes you from 70% to 60% gives away 10 points.\n"
    "Luck is the points that the draw of the next room gives or takes.",
    ("assisted", "unaided"): "A game is assisted if, before its first ending, you took back a "
    "move or had the coach's help. So is a deal that you have played before.\n"
    "Any other is unaided, and only those count for progress.",
    ("result", "practice", "attempt"): "An attempt is one go at a deal. "
    "Its result is its first ending, for good.\n"
    "The moves after that are practice. They are saved, and change no statistic.",
    ("habit",): f"A habit is a kind of mistake: {listed(HABITS, 'or')}.\n"
    "help and its name tells more of one.",
    ("streak",): "Your streak is the days running whose daily deal you have finished, "
    "up to today or yesterday.",
    ("slain", "blunt"): "Slain are the monsters that your weapon has struck.\n"
    "The last of them limits what it can strike next. That is how a strike blunts it.",
}


def term_text(word: str) -> str:
    spellings = {word, word.removesuffix("s")}
    return next((page for forms, page in TERMS.items() if spellings.intersection(forms)), "")


def habit_text(name: str) -> str:
    meaning, advice = HABITS[name]
    return f"The habit called {name}: {meaning}.\n{advice}\nType {STRATEGY_OFFER}"


def move_in_cards(game: Game, move: Move) -> str:
    """A move in cards, as it could be typed."""
    card = game.room[move.slot - 1]
    if move == FLEE or not card:
        return str(move)
    deeds = {"f": "fight", "h": "drink", "w": "wield" if card.kind == WEAPON else "strike"}
    return f"{deeds[move.verb]}{TIE}{card}"


def moves_in_cards(game: Game, moves: Iterable[Move]) -> str:
    return ", ".join(move_in_cards(game, move) for move in moves)


def plan_text(game: Game, plan: Sequence[Move]) -> str:
    """Moves in one room, in cards as well as slots."""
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
    return f"health{TIE}{game.health}, {tied(arms_text(game.weapon, game.limit))}"


def put_aside(play: Play) -> Iterator[str]:
    if FLEE not in play.moves:
        yield tied(f"{names(play.kept)} stays")
        return
    if gifts := [card for card in play.kept if card.kind != MONSTER]:
        yield f"saves {listed(gifts)} for later"
    if monsters := of_kind(MONSTER, play.kept):
        yield f"puts off {listed(monsters)}"


def wasted(outcome: Outcome) -> Iterator[str]:
    wieldings = outcome.played(WEAPON).values()
    if unused := [deed.weapon for deed in wieldings if deed.weapon and deed.is_unused]:
        yield tied(f"never uses {listed(unused, 'or')}")
    if spilt := sum(outcome.spilt.values()):
        yield tied(f"wastes {spilt} healing")


def leaves_text(play: Play) -> str:
    """What a play leaves and wastes. It tells nothing of the cards that the play draws."""
    after = play.after
    if after.over:
        return f"wins, score {after.score}" if after.won else "FATAL"
    parts = [hero_text(after), *put_aside(play), *wasted(outcome_of(play))]
    if play.chance == 1:
        parts.append(tied(f"average score {play.score:.1f}"))
    return ", ".join(parts)


def why_text(heading: str, plays: list[Play], reason: str) -> str:
    lines = [heading]
    for play in dict.fromkeys(plays):  # the player's own may be the hint's
        lines.append(f"{percent(play.chance):>4}  {names(play.moves):<9}{HANG}{leaves_text(play)}")
    lines.append(reason)
    if not plays[0].chance:
        lines.append(DOOM)
    return "\n".join(lines)


def only_play_text(ways: Ways) -> str:
    """Why no other play is listed."""
    if not ways.alive:
        return "Every play kills you."
    if ways.alive > 1:
        return "No other play leaves you better off in any way."
    return "Every other play kills you." if ways.can_die else "There is no other play."


def tie_text(better: Play, other: Play, better_name: str) -> str:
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


def comparison_text(comparison: Comparison, first: Play, second_name: str) -> str:
    """Why the hint's play beats another, or the other way round."""
    better, worse, reason = comparison
    if better.moves == worse.moves:
        return "Yours is the hint's own plan."
    better_name, worse_name = (
        ("the first", second_name) if better is first else (second_name, "the first")
    )
    if reason:
        return reason_text(reason, better_name, worse_name)
    return tie_text(better, worse, better_name) if better.after.health > 0 else "Both are fatal."


# ---- Screens of results --------------------------------------------------------------------------

NOTABLE_LUCK = 10  # points
BLOCKS = "▁▂▃▄▅▆▇█"


def points(chance: float) -> int:
    return round(100 * chance)


class Figures(NamedTuple):
    """A turn's chances in points, as they are shown. Every figure beside them comes from these."""

    best: float
    made: float
    decimals: int

    @property
    def given(self) -> float:
        return round(self.best - self.made, self.decimals)


def shown_points(chance: float, decimals: int) -> float:
    """What is shown as <1% counts for nothing."""
    return round(100 * chance, decimals) if 100 * chance >= 1 / 10**decimals else 0


def figures_of(turn: Turn) -> Figures:
    """In whole points, unless those would seem to earn another verdict."""
    for decimals in range(10):
        best, made = (shown_points(play.chance, decimals) for play in (turn.best, turn.made))
        if verdict_of(best / 100, made / 100) == turn.verdict:
            break
    return Figures(best, made, decimals)


def given_in(turns: Iterable[Turn]) -> int:
    return round(math.fsum(figures_of(turn).given for turn in turns))


def mistakes_text(review: Review) -> str:
    mistakes = len(review.having(MISTAKE))
    return counted(mistakes, "mistake") if mistakes else "no mistakes"


def habits_text(habits: dict[str, float]) -> str:
    """The costliest few, with their points."""
    first, *others = list(habits)[:FEW]
    told = [f"{first} ({counted(points(habits[first]), 'point')})"]
    told += [f"{habit} ({points(habits[habit])})" for habit in others]
    return listed(map(tied, told))


def rounded_luck(review: Review) -> int:
    """In points, such that the account adds up as it is shown."""
    return points(review.end.won) - points(review.start) + given_in(review.turns)


def account_text(review: Review) -> str:
    start, given, luck = points(review.start), given_in(review.turns), rounded_luck(review)
    gift = f"{counted(given, 'point')} of chance" if given else "nothing"
    draw = f"gave you {luck}" if luck > 0 else f"took {-luck}" if luck else "was even"
    account = f"You began with {start}% to win. Your play gave away {gift}, and the draw {draw}."
    if given > points(1):
        account += " That is over 100 because good draws kept giving you more to lose."
    return account


def draws_of(turns: list[Turn]) -> list[int]:
    """For each room, the points of chance that its draw gave."""
    rows = pairwise(map(figures_of, turns))
    return [0, *(round(row.best - before.made) for before, row in rows)]


def chart_row(turn: Turn, luck: int) -> str:
    made, best, verdict, _ = turn
    cards = names(str(card or "-").ljust(3) for card in made.game.room)
    room = either(f"{cards} ", NARROW, "")
    decimals = figures_of(turn).decimals
    judgement = f"{percent(best.chance, decimals):>4} {percent(made.chance, decimals):>5} {verdict}"
    notes = f"{judgement:<19} {f'{luck:+}' if luck else '':>4}"
    wide_notes = f"{notes} best: {names(best.moves)}" if verdict == CLOSE else notes.rstrip()
    notes = either(wide_notes, NARROW, notes.rstrip())
    return f"{turn.place + 1:>4} {room}{names(made.moves):<8} {notes}"


def is_settled(turn: Turn, end: Game) -> bool:
    return turn.made.chance == 1 if end.won else turn.verdict == HOPELESS


def settled_from(review: Review) -> int:
    """How many rooms came before those that were all hopeless, or all sure to be won."""
    open_rooms = list(review.turns)
    while open_rooms and is_settled(open_rooms[-1], review.end):
        open_rooms.pop()
    return len(open_rooms)


def chart_lines(review: Review) -> Iterator[str]:
    """A row for each room, and one for all those in which the game was settled."""
    wide_heading = "Your chance to win after the best play of each room, and after yours:"
    yield either(wide_heading, NARROW, "Your chance to win after each room:")
    yield f"Move {either('Room'.ljust(16), NARROW, '')}Played   Best Yours Verdict  Luck"
    turns, draws, count = review.turns, draws_of(review.turns), settled_from(review)
    shown = [luck if abs(luck) >= NOTABLE_LUCK else 0 for luck in draws[:count]]
    yield from map(chart_row, turns, shown)
    tail = turns[count:]
    if tail and (luck := draws[count]):  # this draw settled the game
        decider = tail.pop(0)
        shown.append(luck)
        cards = f"\n{'':4}{HANG}that room: {names(decider.made.game.face_up)}"
        yield chart_row(decider, luck) + either("", NARROW, cards)
    if tail:
        fate = "won" if review.end.won else "hopeless"
        yield f"{tail[0].place + 1:>4}{HANG}{fate} from here to the end"
    if rest := rounded_luck(review) - sum(shown):
        label = f"{'':4} smaller draws, in all"
        yield f"{either(label.ljust(49), NARROW, label.ljust(33))} {rest:>+4}"


def play_row(label: str, play: Play, decimals: int) -> str:
    """A play in cards, as it could be typed."""
    game, moves, chance, *_ = play
    briefly = ", ".join(f"{move.verb}{TIE}{game.room[move.slot - 1]}" for move in moves)
    deeds = either(moves_in_cards(game, moves), NARROW, str(FLEE) if FLEE in moves else briefly)
    width = len(percent(1, decimals))
    return f"  {label} {percent(chance, decimals):>{width}}{HANG}{deeds}"


def mistake_lines(turn: Turn, reason: Reason) -> Iterator[str]:
    made, best, *_ = turn
    game = made.game
    title = f"Move {turn.place + 1}, {reason.habit}: {tied(names(game.face_up))}"
    yield either(f"{title}, {hero_text(game)}", NARROW, f"\n{title}\n  {hero_text(game)}")
    decimals = figures_of(turn).decimals
    yield play_row("played", made, decimals)
    yield play_row("better", best, decimals)
    yield f"  {reason_text(reason)}"


def way_text(way: Way, place: int, then: Sequence[Move] = ()) -> str:
    """The line that leads to just after so many moves of a finished game, and then plays others."""
    end, first = way
    if first is None:
        commands = [f"rules {end.rules}", f"seed {end.seed}"]
        moves = [*end.moves[:place], *then]
    else:
        commands = list(dict.fromkeys([*first, f"retry {place + 1}"]))  # `retry 1` just once
        moves = [*then]
    # A line that wraps must still work when it is pasted, so only the moves may break.
    return "; ".join(filter(None, [*map(tied, commands), names(moves)]))


def hindsight_lines(proof: Hindsight, way: Way) -> Iterator[str]:
    """What was proved of a loss. It judges no play."""
    if proof.last_winnable:
        yield f"Last winnable before move {proof.last_winnable}, {tied('with every card known')}."
        yield f"To play that win:{folded()}{way_text(way, proof.winnable, then=proof.line)}"
    elif proof.doomed == 0:
        yield "No win was possible in this deal, whatever you played."
    else:
        yield f"The search ran out of time. It proved the game lost after move {proof.doomed}."
        if proof.line:
            yield f"It could still be won before move {proof.winnable + 1}."


def summary_text(review: Review) -> str:
    close_calls = len(review.having(CLOSE))
    if not close_calls:
        return f"You made {mistakes_text(review)}."
    made = f"{mistakes_text(review)} and {counted(close_calls, 'close call')}"
    faults = [(turn.reason.habit, figures_of(turn).given) for turn in review.turns if turn.reason]
    habits = totals((habit, given / 100) for habit, given in faults)
    return f"You made {made}. What cost most: {habits_text(habits)}."


def review_text(review: Review, proof: Hindsight | None, way: Way) -> str:
    end, turns = review
    how_it_ended = f"{status_of(end)} with score {end.score}"
    lines = [
        f"Seed {end.seed}, {end.rules} rules: {tied(how_it_ended)}.",
        account_text(review),
        *chart_lines(review),
        "",
        summary_text(review),
    ]
    for turn in review.having(MISTAKE):
        if turn.reason:
            lines += mistake_lines(turn, turn.reason)
    lines.append("")
    if proof:
        lines += hindsight_lines(proof, way)
    costliest = max(turns, key=attrgetter("given"))
    again = way_text(way, costliest.place)
    lines.append(f"To try a room again, from move {costliest.place + 1}:{folded()}{again}")
    return "\n".join(lines)


def health_row(healths: list[int]) -> str:
    # Rounding up keeps the lowest block for death.
    heights = [math.ceil(health * (len(BLOCKS) - 1) / FULL_HEALTH) for health in healths]
    blocks = "".join(BLOCKS[height] for height in heights)
    numbers = wrapped(f"Health{HANG}{names(healths)}", CHAT_WIDTH)
    return either(numbers, SYMBOLS, f"Health {blocks}")


def share_text(result: Result, review: Review, by_hint: Game, in_hand: Game) -> str:
    """A result to paste into a chat. It names no card."""
    _, end, assisted = result
    help_had = "assisted" if assisted else "unaided"
    rules = "" if end.rules == RULES["strict"] else f"rules {end.rules}; "
    lines = [
        f"Scoundrel {end.seed}: {end_text(end)}",
        f"Score {end.score}, {help_had}, {mistakes_text(review)}",
        health_row(health_by_room(end)),
    ]
    if in_hand.over and in_hand != end:
        lines.append(f"Later I {end_and_score_text(in_hand)}")
    lines.append(f"The coach {end_and_score_text(by_hint)}")
    lines.append(f"To play: {rules}seed {end.seed}")
    return "\n".join(lines)


def tally(games: list[Game]) -> str:
    wins = count_wins(games)
    share = f" ({percent(wins / len(games))})" if games else ""
    return f"{counted(len(games), 'game')}, {wins} won{share}"


def result_row(result: Result) -> str:
    name, game, assisted = result
    status = f"{status_of(game):<5}{game.score:>5}" if game.over else "unfinished"
    note = ", assisted" if assisted else ""
    return f"{date_of(name):>10}{HANG}{status}  seed{TIE}{game.seed}, {game.rules}{note}"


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


def period_lines(notes: list[Note]) -> Iterator[str]:
    """A row for each quarter of the games, with a bar for its accuracy."""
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
    return f"{too_soon}: {change}."


def habit_lines(progress: Progress) -> Iterator[str]:
    given = counted(points(progress.given), "point")
    yield f"In an average game, your play gives away {given} of your chance to win."
    if habits := habits_of(progress.notes):
        yield f"Of those, most go on {habits_text(habits)}."
        yield HABITS[next(iter(habits))].advice


def progress_text(progress: Progress, how_to_type: str = "Type") -> str:
    games, assisted, drills = progress
    lines = ["There is no game to go by yet. Finish a new deal without undo, hint or why."]
    if games:
        lines = [*accuracy_lines(progress.notes), *habit_lines(progress)]
    if assisted:
        lines.append(f"This leaves out {counted(assisted, 'assisted game')}.")
    lines.append(f"{how_to_type} {STRATEGY_OFFER}")
    if drills:
        wait = f"{drills} wait" if drills > 1 else "1 waits"
        lines.append(f"{how_to_type} drill to replay rooms that you got wrong: {wait}.")
    return "\n".join(lines)


DRILL_OFFER = "Type drill to replay the rooms that you got wrong."
NO_DRILL = "No room waits. When you finish a game, the rooms of its mistakes become drills."


def drill_text(game: Game, waiting: int) -> str:
    which = f"one of {waiting} rooms that wait" if waiting > 1 else "the only room that waits"
    return f"Drill: {which}. What would you do here?\n{seed_text(game)}"


FATES = {
    PUT_RIGHT: "You have put this room right, so it will not come back.",
    PUT_RIGHT_FOR_NOW: "You have put this room right until you leave, but that is not saved.",
    NOT_FIRST_TRY: "This drill will come back, as you have had a try or help on it in this visit.",
    NOT_MUCH_BETTER: "This drill will come back until you give away under half as much as before.",
    WRONG_AGAIN: "This drill will come back.",
}


def offers_text(again: Game | None, has_another: bool, game: Game) -> str:
    """What to type after a room that was tried again."""
    offers = []
    if again:
        offers.append(f"{tied(f'retry {len(again.moves) + 1}')} to try the room again")
    if has_another:
        offers.append("drill for another")
    if game.over:
        return f"Type {', or '.join([*offers, 'new to play'])}."
    return f"Type {', '.join(offers)}, or play on."  # or the room below would pass for a drill


def judgement_text(turn: Turn) -> str:
    if turn.reason:
        kind = "A mistake" if turn.verdict == MISTAKE else "A close call"
        given = f"{figures_of(turn).given:g} points of chance"  # always more than one
        return f"{kind} ({turn.reason.habit}): that gives away {given}."
    if turn.verdict == HOPELESS:
        return "Hopeless: even the best play had under 1%."
    return "Good: that is within a point of the best." if turn.given else "Good: no play is better."


def trial_lines(turn: Turn, first: Turn | None) -> Iterator[str]:
    """The verdict on a room that was tried again."""
    yield judgement_text(turn)
    decimals = figures_of(turn).decimals
    yield play_row("now    ", turn.made, decimals)
    if turn.given:
        yield play_row("better ", turn.best, decimals)
    if first:
        yield play_row("earlier", first.made, decimals)
    if turn.reason:
        yield reason_text(turn.reason)
    elif first and first.reason:
        yield reason_text(first.reason, worse_name="your earlier play")


# ---- Notices -------------------------------------------------------------------------------------
# What the saves give the player to know: at a start, at a change of game, at an ending and at last.

DAILY_WAITS = "Today's daily deal is waiting: type daily."
PRACTICE = "This is practice: your result stays as it was."


def help_notice(attempt: Attempt, folder: Folder) -> str:
    if is_seen_elsewhere(attempt, folder):
        return "You have seen this deal in another attempt, so this game counts as assisted."
    return "This game now counts as assisted."


def start_notices(last: Attempt, in_hand: Attempt, folder: Folder) -> Iterator[str]:
    if last.name != in_hand.name and not (last.result or result_of(last, folder).game.over):
        yield f"Your last game, seed {last.game.seed}, is unfinished: type resume."
    if in_hand.game.seed != daily_seed() and is_daily_waiting(folder):
        yield DAILY_WAITS


def leaving_notice(left: Attempt, in_hand: Attempt, folder: Folder) -> str:
    if left.name and not left.game.over and (way := way_back(left, in_hand, folder)):
        return f"Type {way} to go back to the game that you left."
    return ""


def result_notices(attempt: Attempt, folder: Folder, may_tell_time: bool) -> Iterator[str]:
    """What to add about a deal that has a result, at an ending or on a return to it."""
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
    if attempt.name and resume_finds(attempt, attempt.game.seed, attempt, folder):
        return f"Your game is saved: resume {attempt.game.seed} goes back to it."
    return ""


# ---- Replays -------------------------------------------------------------------------------------

NO_SEED = "The game has no seed, so its deal would be random. Put a line such as seed 7 first."

Header = dict[str, str | None]  # the seed and the rules, where options chose them


class Replay:
    """Refuses what would make a file play another game than it says, or than the options ask."""

    def __init__(self, options: Header) -> None:
        self.options = options  # they bind the header, which ends at the first move

    def vet(self, name: str, arguments: list[str], deal_is_named: bool) -> None:
        match name, arguments:
            case "move", _:
                if not deal_is_named:
                    raise Refusal(NO_SEED)
                self.options = {}
            case "seed" | "rules", [value]:
                self.check_header(name, value)
            case "daily", _:
                self.check_header("seed", daily_seed())
            case ("resume" | "drill", _) | ("review", [_]):
                raise Refusal(
                    "A replayed file cannot use your saves: it must play the same each time."
                )

    def check_header(self, name: str, value: str) -> None:
        chosen = self.options.get(name)
        if chosen and chosen != value.lower():
            raise Refusal(f"{name} {quoted(value)} contradicts the options, which chose {chosen}.")


# ---- Commands ------------------------------------------------------------------------------------
# The table and the parser name these methods, so they follow, and `obey` and `help` look down.

HASH_SEED = r"(?i)[^#]*seed[\s:=]*#"  # as in seed #7
SEED_IN_A_NOTE = "A # begins a note, so this names no seed. Leave the # out, as in seed 7."
HELP_FOOT = """\
Moves can share a line, and ; joins commands. plain drops colour. quit leaves.
help X tells more of X, and help strategy how to play well."""
MOVE = "move"  # the name of every move, among the commands


class Reply(NamedTuple):
    """All that a command gives back."""

    text: str = ""
    data: Mapping[str, object] = {}  # more keys for --json
    aside: str = ""  # for a person alone: --json leaves it out
    working: str = ""  # a search that is about to begin
    steps: Sequence[Callable[[], None]] = ()  # long work, to be done before the next reply
    shows: Game | None = None  # the position that the text draws


Replies = Iterator[Reply]


def review_reply(review: Review, way: Way) -> Reply:
    proof = hindsight(review.end)
    return Reply(review_text(review, proof, way), data={"review": review_data(review, proof)})


def why_reason(plays: list[Play], idea: Play | None) -> str:
    """The reason for the best play over the player's idea, or else over the next best."""
    first, *others = plays
    if idea:
        return comparison_text(compared(first, idea, plays), first, "yours")
    if others:
        return comparison_text(compared(first, others[0], plays), first, "the second")
    return only_play_text(ways_in(first.game))


def weighing(game: Game) -> Reply:
    """Only the first exact search is slow."""
    is_slow = ROOM_SIZE < len(game.dungeon) <= ENDGAME and not game.over
    return Reply(working="Working out the endgame" if is_slow else "")


def judging(notebook: Notebook) -> Reply:
    steps = notebook.find_work()
    return Reply(working="Judging games" if steps else "", steps=steps)


@dataclass(eq=False, repr=False)
class Hand:
    """The attempt in hand, and all that holds only while it is. A change of game replaces it."""

    attempt: Attempt = field(default_factory=Attempt)
    is_announced: bool = False  # the player has been told that it is assisted
    is_played_on: bool = False  # one that is only looked at is not saved
    trial: Trial | None = None
    drill: Drill | None = None


@dataclass(eq=False, repr=False)
class Sitting:
    """The state of one run. Each command is a method that returns a reply, or yields several."""

    rules: str = "strict"  # for the games to come
    replay: Replay | None = None  # while a file is read strictly
    saving: bool = False
    plain: bool = False
    folder: Folder = field(default_factory=Folder)
    hand: Hand = field(default_factory=Hand)
    named: str = ""  # the last seed that was not left to chance
    last_reviewed: Game | None = None  # its move numbers are the ones on the screen
    asked_for_daily: bool = False
    left: bool = False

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
    def deal_is_named(self) -> bool:
        return self.has_game and self.game.seed == self.named

    def obey(self, line: str, quiet: bool = False) -> Replies:
        """Run a line's commands, up to any Refusal. Quiet only finds where they lead."""
        says_assisted = line.strip().lower() == ASSISTED.strip()
        if says_assisted and self.replay and self.has_game:
            self.attempt.take_help()
        for name, arguments in parse_line(line):
            if (name, arguments) == ("seed", []) and not self.named and re.match(HASH_SEED, line):
                raise Refusal(SEED_IN_A_NOTE)
            if self.replay:
                self.replay.vet(name, arguments, self.deal_is_named)
            command = BY_NAME[name]
            if command.needs_game:
                yield from self.deal_late()
            if quiet and command.quietly:
                command.quietly(self, *arguments)
                continue
            told = command.run(self, *arguments)
            for reply in [told] if isinstance(told, Reply) else told:
                yield self.announcing(reply)
            if self.left:
                return

    def announcing(self, reply: Reply) -> Reply:
        """Tell the player once, as soon as it is so, that the game counts as assisted."""
        attempt = self.attempt
        if self.hand.is_announced or not (attempt.assisted and self.saving and reply.text):
            return reply
        self.hand.is_announced = True
        return reply._replace(text=f"{reply.text}\n{help_notice(attempt, self.folder)}")

    @cached_property
    def notebook(self) -> Notebook:
        return Notebook(self.folder)

    @cached_property
    def drillbook(self) -> Drillbook:
        return Drillbook(self.notebook)

    @property
    def own_saves(self) -> Folder:
        """The saves that bear on this run's games: none, if it does not save."""
        return self.folder if self.saving else Folder()

    def arrive(self, options: Header, daily: bool, resume: bool) -> Replies:
        """Begin a run with the game that its options ask for."""
        last = next(self.own_saves.latest(), None)
        if options["rules"]:
            self.own_saves.keep_rules(self.rules)
        if resume and last and not last.game.over:
            first = self.go_back_to(last)
        elif seed := options["seed"]:
            first = self.daily() if daily else self.seed(seed)
        elif self.saving:
            first = self.new()
        else:  # a run that does not save reads a file, which may have a header
            first = Reply(aside="Type new to deal a game.")
        yield Reply(aside=GREETING if last else OPENING)
        yield self.announcing(first)
        for notice in start_notices(last, self.attempt, self.folder) if last else ():
            if notice not in first.text:
                yield Reply(aside=notice)

    def take_over(self) -> Replies:
        if self.replay:
            self.attempt.result = None  # an ending in the file is not the player's own
            self.attempt.take_help()
            self.replay = None
            self.start_saving()
            yield Reply(aside=self.announcing(Reply("You take over from the file.")).text)

    def start_saving(self) -> None:
        if not self.saving:
            self.saving = True
            self.hand.is_played_on = False  # its save waits for the next move

    def deal(self, seed: str) -> Reply:
        left = self.attempt
        self.take_up(Hand(Attempt([Game.deal(seed, self.rules)])))
        knows_the_cards = (left.has_moved or left.assisted) and left.game.seed == self.game.seed
        if knows_the_cards or is_seen_elsewhere(self.attempt, self.own_saves):
            self.attempt.take_help()
        return Reply(seed_text(self.game), aside=leaving_notice(left, self.attempt, self.folder))

    def deal_late(self) -> Replies:
        if not self.has_game:
            yield Reply(aside=self.new().text)

    def go_back_to(self, attempt: Attempt) -> Reply:
        heed_copies(attempt, self.folder)
        self.take_up(Hand(attempt, is_announced=attempt.assisted))
        self.named = self.game.seed
        lines = [f"Resumed. {seed_text(self.game)}", *self.news()]
        if attempt.result and not self.game.over:
            lines.append(PRACTICE)
        return Reply("\n".join(lines))

    def play_on(self, is_decisive: bool) -> None:
        """Look at the other saves before a change that may decide how the attempt counts."""
        attempt = self.attempt
        if not attempt.result and (is_decisive or not self.hand.is_played_on):
            if attempt.name:
                heed_copies(attempt, self.own_saves)
            if is_seen_elsewhere(attempt, self.own_saves):
                attempt.take_help()
        self.hand.is_played_on = True

    def go_to(self, moves: tuple[Move, ...]) -> None:
        if moves != self.game.moves:  # `retry 1` at the deal begins no attempt
            self.take_help()
            self.break_off()
            self.attempt.go_to(moves)

    def take_help(self) -> None:
        self.play_on(is_decisive=not self.attempt.assisted)
        self.attempt.take_help()

    def show_answers(self, *keys: str) -> None:
        """A room whose answer was shown cannot be put right in this run."""
        self.drillbook.spent.update(keys)
        if self.hand.drill and self.hand.drill.key in keys:
            self.break_off()

    def consult(self) -> None:
        self.take_help()
        self.show_answers(key_of(self.attempt.room_start))

    def break_off(self) -> None:
        """Send the drill in hand behind the rest. A try that was begun is spent."""
        if drill := self.hand.drill:
            self.drillbook.mark(MISSED, drill.key, self.own_saves)
            if key_of(self.game) != drill.key:
                self.drillbook.spent.add(drill.key)

    def take_up(self, hand: Hand) -> None:
        self.break_off()
        self.hand = hand

    def news(self) -> Iterator[str]:
        # A piped file that just names today's seed must print the same every time.
        may_tell_time = self.saving or self.asked_for_daily
        return result_notices(self.attempt, self.own_saves, may_tell_time)

    def skip(self, *_: str) -> None:
        """All that a command which only tells does in a file that is read quietly."""

    def advance(self, move: str) -> None:
        self.attempt.advance(self.game.play(move))

    def move(self, text: str) -> Replies:
        before, after = self.game, self.game.play(text)
        trial = self.hand.trial
        is_on_trial = trial and trial.start == self.attempt.room_start
        self.play_on(is_decisive=after.over)
        self.attempt.advance(after)
        verdict = Reply()
        if trial and is_on_trial and room_is_finished(before, after):
            yield weighing(before)
            verdict = self.verdict_on(trial)
        ending = ""
        if after.over:
            # In a drill, the verdict has just the offers that the ending would.
            offers = "" if verdict.text and self.hand.drill else self.offers_at_the_end()
            ending = ending_text(after, [*self.news(), offers])
        told = "\n\n".join(filter(None, [move_text(before, after), ending, verdict.text]))
        yield Reply(told, verdict.data, shows=after if after.over else None)

    def verdict_on(self, trial: Trial) -> Reply:
        start, first_play = trial
        turn = turn_of(start, self.game.moves[len(start.moves) :])
        first = turn_of(start, first_play) if first_play else None
        lines = list(trial_lines(turn, first))
        drill = self.hand.drill
        if drill and drill.key == key_of(start):
            lines.append(FATES[self.drillbook.finish(drill, turn, self.own_saves)])
        self.show_answers(key_of(start))
        lines.append(self.offers_to_try_again())
        return Reply("\n".join(lines), data={"judged": room_data(room_of(turn))})

    def offers_to_try_again(self) -> str:
        trial, drill = self.hand.trial, self.hand.drill
        # `retry N` goes back along the moves in hand, which may have left the room's line.
        again = trial.start if trial and trial.start in self.attempt.history else None
        has_another = bool(drill and self.drillbook.has_another(drill))
        return offers_text(again, has_another, self.game)

    def offers_at_the_end(self) -> str:
        """In a drill, a bare `retry` would start a new game, and save it."""
        return self.offers_to_try_again() if self.hand.drill else OFFERS_AT_THE_END

    def undo(self, count: str = "1") -> Reply:
        if not self.game.moves:
            raise Refusal("There is no move to take back: you are at the start of the game.")
        was_over = self.game.over
        taken = self.game.moves[-int(count) :]
        self.go_to(self.game.moves[: -len(taken)])
        told = names(taken) if len(taken) < ROOM_SIZE else counted(len(taken), "move")
        return Reply(f"You take back {told}.", aside=PRACTICE if was_over and self.saving else "")

    def hint(self) -> Replies:
        yield weighing(self.game)
        advice = hint(self.game)
        data = {"hint": {"move": str(advice.move), "chance": advice.chance}}
        self.consult()
        yield Reply(hint_text(self.game, advice), data=data)

    def why(self, *idea: str) -> Replies:
        yield weighing(self.game)
        heading = "The best plans, with your chance to win:"
        plays = best_plays(self.game)
        own = finished_well(self.game, idea) if idea else None
        reason = why_reason(plays, own)
        if own:
            plays = [plays[0], own]
            heading = "The hint's plan:" if plays[0] == own else "The hint's plan, then yours:"
        plans = [{"plan": list(map(str, play.moves)), "chance": play.chance} for play in plays]
        data = {"plans": plans, "reason": reason}
        self.consult()
        yield Reply(why_text(heading, plays, reason), data=data)

    def review(self, seed: str = "") -> Replies:
        end = self.ending_to_review(seed)
        self.last_reviewed = end
        self.show_answers(*(key_of(end, place) for place in range(len(end.moves))))
        yield Reply(working="Reviewing")
        review = reviewed(end)
        reply = review_reply(review, self.way_to(end))
        if self.saving and self.drillbook.has_room_of(review):
            reply = reply._replace(text=f"{reply.text}\n{DRILL_OFFER}")
        yield reply

    def ending_to_review(self, seed: str) -> Game:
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
            again = fitted(way_text(self.way_to(end), int(seed) - 1), LONGEST_LINE)
            raise Refusal(f"{refusal} To go to move {int(seed)}, type {again}.") from None

    def way_to(self, end: Game) -> Way:
        if end == latest_ending(self.attempt, self.own_saves):
            return Way(end, before_retry(self.game, end))
        return way_into(end, self.folder)

    def share(self) -> Replies:
        first = first_result(self.attempt, self.own_saves)
        if not first:
            raise Refusal(NOT_OVER.format("share"))
        yield Reply(working="The coach is playing this deal")
        by_hint = played_by_hint(self.attempt.history[0])
        yield Reply(share_text(first, reviewed(first.game), by_hint, self.game))

    def deck(self) -> Reply:
        game = self.game
        return Reply(deck_text(game), data={"unseen": game.unseen, "fled": game.fled})

    def stats(self, word: str = "") -> Reply:
        if word.lower() not in ("", "all"):
            raise Unreadable(f"Type stats or stats all, not stats {quoted(word)}.")
        return Reply(stats_text(stats_of(self.folder, lists_all=bool(word))))

    def progress(self) -> Replies:
        yield judging(self.notebook)
        progress = progress_of(self.drillbook)
        yield Reply(progress_text(progress), data={"progress": progress_data(progress)})

    def drill(self) -> Replies:
        self.break_off()  # first, since that changes which comes next
        yield judging(self.notebook)
        drill = self.drillbook.set_next()
        if not drill:
            yield Reply(NO_DRILL)
            return
        left, attempt = self.attempt, attempt_at(drill)
        trial = trial_of(attempt.game, [attempt.result])
        self.take_up(Hand(attempt, is_announced=attempt.assisted, trial=trial, drill=drill))
        text = drill_text(self.game, len(self.drillbook.waiting()))
        yield Reply(text, aside=leaving_notice(left, attempt, self.folder))

    def look(self) -> Reply:
        game = self.game
        text = ending_text(game, [self.offers_at_the_end()]) if game.over else room_text(game)
        return Reply(text, shows=game)

    def help(self, *words: str) -> Reply:
        for page in filter(None, map(page_on, words)):
            return Reply(page)
        abouts = {form: command.about for form, command in (MOVES | COMMANDS).items()}
        rows = [f"{form:<12}{HANG}{about}" for form, about in abouts.items() if about]
        return Reply("\n".join([*rows, HELP_FOOT]))

    def use_rules(self, name: str = "") -> Reply:
        if not name:
            return Reply(rules_text(self.game.rules if self.has_game else RULES[self.rules]))
        self.rules = rules_named(name).name
        self.own_saves.keep_rules(self.rules)
        to_come = f"The games to come will use the {self.rules} rules."
        if not self.has_game:
            return Reply(aside=to_come)
        if self.attempt.has_moved:
            return Reply(f"This game keeps its {self.game.rules} rules. {to_come}")
        self.attempt.history = [Game.deal(self.game.seed, self.rules)]
        if self.attempt.name:  # a hint began it, so its save must hear of this
            self.play_on(is_decisive=False)
        return Reply(f"This game and those to come use the {self.rules} rules.")

    def seed(self, seed: str = "") -> Reply:
        if not seed:
            return Reply(seed_text(self.game)) if self.has_game else self.new()
        self.named = checked_seed(seed)
        return self.deal(seed)

    def new(self) -> Reply:
        number = int.from_bytes(os.urandom(8), "big")
        return self.deal(f"{number % 10**8:08}")

    def daily(self) -> Reply:
        seed = daily_seed()
        self.asked_for_daily = True
        for attempt in self.own_saves.latest(seed):
            if attempt.game.rules.name == self.rules:
                return self.go_back_to(attempt)
        return self.seed(seed)

    def retry(self, number: str = "") -> Reply:
        if not number:
            return self.deal(self.game.seed)
        left = self.game
        reply = self.go_before(int(number) - 1)
        attempt = self.attempt
        if attempt.result:
            self.hand.trial = trial_of(attempt.room_start, [attempt.result, attempt.ending, left])
        return reply

    def go_before(self, place: int) -> Reply:
        """Go back along the moves in hand or, failing that, forward along the latest ending."""
        in_hand = self.game.moves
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
        attempt = attempt_to_resume(seed and checked_seed(seed), self.attempt, self.folder)
        self.start_saving()
        if attempt:
            return self.go_back_to(attempt)
        wanted = f"game of seed {quoted(seed)}" if seed else "other unfinished game"
        raise Refusal(f"No {wanted} is saved. Type stats to see your latest games.")

    def go_plain(self) -> Reply:
        self.plain = True
        told = "Colour, suit symbols and bars are off until you leave."
        if not self.has_game:
            return Reply(told)
        look = self.look()
        return look._replace(text=f"{told}\n\n{look.text}")

    def quit(self) -> Reply:
        self.left = True
        return Reply()


# ---- Table of commands ---------------------------------------------------------------------------


class Command(NamedTuple):
    run: Callable[..., Reply | Replies]
    about: str  # its row in `help`; the foot of that tells of those which have none
    details: str  # what `help X` tells
    example: str
    when: str = ""  # the example can be typed, if not always
    needs_game: bool = True
    quietly: Callable[..., None] | None = None  # a way to run it with no words and no search


# These tables drive parsing, help, Tab and suggestions. A key is the command as help shows it.
MOVES = {
    "f2": Command(
        Sitting.move,
        about="fight monster 2 bare-handed",
        details="f and a slot fights that monster bare-handed. You lose its whole value.\n"
        "Your weapon stays as it is, so this saves it for stronger monsters.\n"
        "You can also write fight 2, or f KS.",
        example="f2",
        when="if card 2 is a monster",
    ),
    "w2": Command(
        Sitting.move,
        about="strike monster 2, or wield weapon 2",
        details="w and a slot wields that weapon, in place of the one you hold.\n"
        "On a monster, it strikes: you lose the monster's value minus the weapon's.\n"
        'That blunts the weapon. "then up to 9" means that it then strikes no monster above 9.',
        example="w2",
        when="if card 2 is a weapon",
    ),
    "h2": Command(
        Sitting.move,
        about="drink potion 2",
        details="h and a slot drinks that potion. It heals its value, up to 20 health.\n"
        "Only the first potion that you drink in a room heals. Any other is wasted.\n"
        "You can also write drink 2, or h 8H.",
        example="h3",
        when="if card 3 is a potion",
    ),
    "2, KS": Command(
        Sitting.move,
        about="play that card, if there is just one way",
        details="A slot or a card's name is enough, if there is just one way to play it.\n"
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
        example="flee",
        when="before you play a card of the room",
    ),
    "f1 w KS": Command(
        Sitting.move,
        about="",
        details="A line can hold many moves: apart, joined (f1f4) or numbered (1. f1 2. f4).\n"
        "Put a ; between other commands.\n"
        "If a move is refused, the rest of the line is dropped.",
        example="seed 7; f1 f4 h3; deck",
    ),
}
COMMANDS = {
    "look": Command(
        Sitting.look,
        about="show the room again",
        details="look shows the room again.\n"
        "Beside each card is what you can type, and what that does to your health.\n"
        "FATAL marks a move that kills you.\n"
        "Next names the coming cards once they are few, but not their order in a pile.",
        example="look",
        quietly=Sitting.skip,
    ),
    "deck": Command(
        Sitting.deck,
        about="list the cards still to come",
        details="deck lists the cards that you have not seen yet, sorted by kind.\n"
        "Under them lie the rooms that you fled.\n"
        "It tells only what you could remember, so it does not count as help.",
        example="deck",
        quietly=Sitting.skip,
    ),
    "hint": Command(
        Sitting.hint,
        about="the best move, and your chances",
        details="hint names the coach's move, and its plan for the rest of the room.\n"
        "The chance to win is for playing on as well as the coach does.\n"
        "The coach sees no hidden card.\n"
        "Asking makes the game assisted.",
        example="hint",
        when="during a game",
        quietly=Sitting.skip,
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
        quietly=Sitting.skip,
    ),
    "undo [N]": Command(
        Sitting.undo,
        about="take back a move, or N moves (also u)",
        details="undo takes back your last move, and undo N takes back up to N moves.\n"
        "During a game, that makes it assisted.\n"
        "After the end, your result stays and the moves that follow are practice.",
        example="undo 2",
        when="once you have moved",
    ),
    "review [X]": Command(
        Sitting.review,
        about="go over a finished game, or seed X's",
        details="review goes over the latest ending of this deal, room by room.\n"
        "It tells luck from play, and names the habit behind each mistake.\n"
        "review X does that for your latest saved ending of seed X.",
        example="review",
        when="once a game has ended",
        quietly=Sitting.skip,
    ),
    "share": Command(
        Sitting.share,
        about="your result, to paste to a friend",
        details="share prints your first result on this deal, to paste into a chat.\n"
        "It shows your health room by room, and how the coach does on the same deal.\n"
        "It names no card, so a friend can still play it.",
        example="share",
        when="once a game has ended",
        quietly=Sitting.skip,
    ),
    "new": Command(
        Sitting.new,
        about="start a random deal",
        details="new starts a random deal, and shows its seed.\n"
        "A saved game that you leave stays saved. See help resume.",
        example="new",
        needs_game=False,
    ),
    "retry [N]": Command(
        Sitting.retry,
        about="start this deal again, or from move N",
        details="retry starts this deal again, as a new and assisted attempt.\n"
        "retry N goes back to just before move N, as undo would.\n"
        "With fewer moves in hand, it goes forward along the game that review shows.\n"
        "In practice, the coach then judges that room.",
        example="retry 1",
        when="once you have moved",
    ),
    "resume [X]": Command(
        Sitting.resume,
        about="go back to a saved game, or seed X's",
        details="resume goes back to the latest other game that you left before its end.\n"
        "resume X goes back to your latest game of seed X, finished or not.\n"
        "Neither counts as help.",
        example="resume",
        when="after you have left a game",
        needs_game=False,
    ),
    "daily": Command(
        Sitting.daily,
        about="today's deal (by UTC), the same for all",
        details="daily deals today's dungeon, or goes back to it if it is saved.\n"
        "It is the same for everyone, and changes at midnight UTC.\n"
        "Its seed is the date, YYYY-MM-DD, so seed can make up a day that you missed.",
        example="daily",
        needs_game=False,
    ),
    "seed [X]": Command(
        Sitting.seed,
        about="show this deal's seed, or start deal X",
        details="A seed is the name of a deal, which is the same on every machine.\n"
        "seed shows this deal's.\n"
        "seed X starts the deal named X. That is up to 64 letters, digits, - or _.",
        example="seed dragon",
        needs_game=False,
    ),
    "rules [X]": Command(
        Sitting.use_rules,
        about="the rules; X is strict or original",
        details="rules shows the rules in force.\n"
        "rules strict and rules original choose them for the games to come.\n"
        "Under original, a weapon also strikes a monster equal to the last it slew, "
        "and a last potion can add to a win.",
        example="rules original",
        needs_game=False,
    ),
    "stats [all]": Command(
        Sitting.stats,
        about="your wins and scores",
        details="stats counts your saved games and wins, and shows your daily streak.\n"
        "stats all lists every game.\n"
        "A game counts by its first ending.\n"
        "It is assisted if you took back a move, asked the coach, or had played that deal before.",
        example="stats",
        quietly=Sitting.skip,
        needs_game=False,
    ),
    "progress": Command(
        Sitting.progress,
        about="are you getting better?",
        details="progress tells the share of rooms that you play without a mistake, of those "
        "that were not hopeless.\n"
        "It shows how that has moved, and which habits cost you most.\n"
        "It goes by your latest 40 games, less the assisted ones.",
        example="progress",
        quietly=Sitting.skip,
        needs_game=False,
    ),
    "drill": Command(
        Sitting.drill,
        about="replay a room that you got wrong",
        details="drill sets a room in which you made a mistake, the costliest first.\n"
        "It comes back until you play it well at a visit's first try, with no hint or review.\n"
        "A drill changes no saved game.",
        example="drill",
        needs_game=False,
    ),
    "plain": Command(
        Sitting.go_plain,
        about="",
        details="plain turns off colour, suit symbols and bars until you leave.\n"
        "That suits a screen reader, or a terminal that cannot draw them.",
        example="plain",
        needs_game=False,
    ),
    "help [X]": Command(
        Sitting.help,
        about="",
        details="help, or ?, lists the moves and the commands.\n"
        "help X tells more about one of them, or of a word that the coach uses.\n"
        "help cards tells how to name a card, and help moves how to type several.",
        example="help why",
        needs_game=False,
    ),
    "quit": Command(
        Sitting.quit,
        about="",
        details="quit leaves the game, and so do q and exit.\n"
        "At a terminal each move is saved as you make it, so you can resume another time.",
        example="quit",
        needs_game=False,
    ),
}
FORMS = {form.split()[0]: form for form in COMMANDS}
BY_NAME = {
    **{name: COMMANDS[form] for name, form in FORMS.items()},
    MOVE: MOVES["f2"]._replace(quietly=Sitting.advance),  # they all run alike
}
ALIASES = {"?": "help", "q": "quit", "exit": "quit", "u": "undo"}
MOVE_WORDS = [word for word in [*FLEE_WORDS, *VERBS] if len(word) > 1]
WORDS = [*FORMS, *MOVE_WORDS, "exit"]
VAGUE_VERBS = ("attack", "hit", "kill", "slay", "take", "pick", "grab", "use", "play")
GIVING_UP = ("resign", "give", "giveup", "forfeit", "surrender", "concede", "abandon", "restart")
TOPICS = {
    **{name: BY_NAME[name] for name in FORMS},
    **{word: MOVES[f"{verb}2"] for word, verb in VERBS.items()},
    **dict.fromkeys(FLEE_WORDS, MOVES["flee"]),
    "cards": MOVES["2, KS"],
    "moves": MOVES["f1 w KS"],
}


def command_text(command: Command) -> str:
    when = f", {command.when}" if command.when else ""
    return f"{command.details}\nExample{when}: {tied(command.example)}"


def page_on(word: str) -> str:
    """What `help` tells of a word, if anything. A habit goes by the first word of its name."""
    word = word.lower()
    if word in SPELLINGS:
        word = SPELLINGS[word].verb or "cards"
    elif spelt_card(word):
        word = "cards"
    if word == "strategy":
        return STRATEGY
    pages = [habit_text(habit) for habit in HABITS if habit.split()[0] == word]
    if command := TOPICS.get(ALIASES.get(word, word)):
        pages.insert(0, command_text(command))  # weapon is both a move and a habit
    return "\n\n".join(pages) or term_text(word)


# ---- Parsing -------------------------------------------------------------------------------------

MOVE_NUMBER = r"\d+[.)](?!\d)"  # as in 12. f1

Order = tuple[str, list[str]]  # a command's name, and its arguments


def uncommented(line: str) -> str:
    return line.partition("#")[0]


class Unreadable(Refusal):
    """Words that are no command. In a file they are often a title."""


def located(refusal: Refusal, place: str) -> str:
    advice = " A note begins with #." if isinstance(refusal, Unreadable) else ""
    return f"{place}: {refusal}{advice}"


def parse_line(line: str) -> Iterator[Order]:
    """Yield a line's orders one by one, so that a refusal drops only what follows it."""
    code = uncommented(line)
    if "\0" in code or "\N{REPLACEMENT CHARACTER}" in code:
        raise Refusal("This is not UTF-8 text. If it is a move file, save it as UTF-8.")
    if len(line) > LONGEST_LINE:
        raise Refusal(f"This line is too long: the limit is {LONGEST_LINE} characters.")
    for words in phrases(code):
        if words:
            yield from parse_phrase(words)


@lru_cache(maxsize=1 << 6)  # saves are made of the same few lines
def phrases(code: str) -> list[list[str]]:
    """The words between each ; and the next, without what people type or paste around them."""
    # Files joined end to end carry their byte-order marks into the middle.
    code = code.replace("\ufeff", " ").replace(",", " ")
    code = re.sub(rf"^[\s>]*({MOVE_NUMBER})?", "", code)  # a pasted prompt or number
    code = re.sub(r"(?i)(^|;)\s*(seed|rules)\s*[:=]", r"\1\2 ", code)  # as in seed: 7
    return [phrase.split() for phrase in code.split(";")]


def parse_phrase(words: list[str]) -> list[Order]:
    """Read one command, or any number of moves."""
    name, *arguments = words
    name = ALIASES.get(name.lower(), name.lower())
    if not (form := FORMS.get(name)):
        return [(MOVE, [move]) for move in parse_moves(words)]
    if name == "help" or not arguments:  # scripts may hold any words after help
        return [(name, arguments)]
    if form == name:
        advice = "seed X starts the deal named X" if name == "new" else "Put a ; between commands"
        raise Unreadable(f"{name} takes nothing after it. {advice}.")
    if "[MOVES]" in form:
        arguments = list(parse_moves(arguments))
    elif len(arguments) > 1:
        raise Unreadable(f"{name} takes one word, not {len(arguments)}. Put a ; between commands.")
    elif "[N]" in form and not re.fullmatch("0*[1-9][0-9]*", arguments[0]):
        raise Unreadable(f"{name} takes a number from 1 up, not {quoted(arguments[0])}.")
    return [(name, arguments)]


def unnumbered(word: str, rest: Iterator[str]) -> str:
    """The move that a number such as 2. stands before. One with none after it is left as it is."""
    number = re.match(MOVE_NUMBER, word)
    if not number:
        return word
    return word[number.end() :] or next(rest, word)


def parse_moves(words: list[str]) -> Iterator[str]:
    rest = (word.lower() for word in words)
    for word in rest:
        move = unnumbered(word, rest) if word[0].isdigit() else word
        if move in VERBS:
            move = f"{move} {next(rest, '')}".strip()
        if move in SPELLINGS or spelt_card(move.split()[-1]):
            yield move
        elif re.fullmatch(r"([fwh][1-4])+", move):
            yield from re.findall("..", move)
        else:
            raise Unreadable(f"Cannot read {quoted(move)}. {suggestion(move)}")


def suggestion(word: str) -> str:
    import difflib

    verb = word.partition(" ")[0].rstrip("0123456789")
    if word[0] in VERBS and (card := spelt_card(word[1:])):
        return f"Put a space before a card, as in {word[0]} {card}."
    if verb in VERBS or not verb:
        return f"The slots are 1 to 4, as in {VERBS.get(verb, 'f')}2."
    if verb in VAGUE_VERBS:
        return "Say how: f2 fights bare-handed, w2 strikes or wields, and h2 drinks."
    if verb in GIVING_UP:
        return "Type new for another deal, or retry to start this one again."
    if word in FORMS or word in ALIASES:
        return f"Put a ; between moves and {word}."
    close = difflib.get_close_matches(word, WORDS, n=1, cutoff=0.7)
    return f"Did you mean {close[0]}?" if close else "Type help for the commands."


def words_after(before: str, folder: Folder) -> Iterable[str]:
    """What can stand next on a line that begins so."""
    if "#" in before:
        return []
    *_, words = phrases(before)
    match [ALIASES.get(word.lower(), word.lower()) for word in words]:
        case []:
            return WORDS
        case ["rules"]:
            return RULES
        case ["stats"]:
            return ["all"]
        case ["help"]:
            topics = (word for word in TOPICS if len(word) > 1)
            return sorted({"strategy", *HABITS, *chain(*TERMS), *topics})
        case ["help", first]:
            return [habit.split()[1] for habit in HABITS if habit.startswith(f"{first} ")]
        case ["resume" | "review"]:
            return folder.seeds()
        case [first, *_] if first in FORMS and first != "why":
            return []
        case [*_, last] if last in VERBS:  # a slot or a card comes next
            return []
    return MOVE_WORDS


def completions(before: str, start: str, folder: Folder) -> list[str]:
    """What Tab offers for the start of a word."""
    return [word for word in words_after(before, folder) if word.startswith(start.lower())]


# ---- Output --------------------------------------------------------------------------------------


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def is_dumb() -> bool:
    """Such a terminal shows no colour, and cannot redraw a line."""
    return os.getenv("TERM") == "dumb"


def write(text: str, *, err: bool = False, end: str = "\n") -> None:
    """Print at once, in what the terminal can show, and in ASCII to anything else."""
    stream = sys.stderr if err else sys.stdout
    encoding = stream.encoding if is_terminal(stream) else "ascii"
    text = text.encode(encoding, "backslashreplace").decode(encoding)
    click.echo(text + end, err=err, nl=False)


def write_json(data: dict[str, Any]) -> None:
    import json

    write(json.dumps(data, default=str))  # a card goes as its name


def write_reply(reply: Reply, game: Game) -> None:
    write_json({**game_data(game), "message": fitted(reply.text), "error": None, **reply.data})


def terminal_width() -> int:
    from shutil import get_terminal_size

    return min(get_terminal_size().columns or SCREEN_WIDTH, SCREEN_WIDTH)


def shows_symbols() -> bool:
    import locale

    # Python may write UTF-8 whatever the locale says that the terminal reads.
    reads_utf_8 = sys.platform == "win32" or locale.nl_langinfo(locale.CODESET) == "UTF-8"
    return reads_utf_8 and sys.stdout.encoding.lower() == "utf-8"


def show(text: str, plain: bool, end: str = "\n") -> None:
    """Finish text for this screen. A pipe gets the same lines everywhere."""
    at_terminal = is_terminal(sys.stdout)
    width = terminal_width() if at_terminal else SCREEN_WIDTH
    symbols = at_terminal and not plain and shows_symbols()
    text = fitted(text, width, symbols, at_terminal)
    if plain:
        text = re.sub(r"(?m) (\[[#-]+\]|#+$)", "", text)  # a screen reader would spell a bar out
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


def draw_bar(task: str, done: int, steps: int) -> None:
    """Not click's, which hides the cursor: Ctrl-Z would leave the shell without one."""
    bar = ("#" * (LONGEST_BAR * done // steps)).ljust(LONGEST_BAR, "-")
    write(f"\r{task} [{bar}] {done}/{steps}", err=True, end="\n" if done == steps else "")


def work_through(reply: Reply, plain: bool) -> None:
    """Do the steps that a reply asks for, with a bar for a person who can watch one."""
    count = len(reply.steps)
    has_bar = count > 1 and is_terminal(sys.stderr) and not (plain or is_dumb())
    if has_bar:
        draw_bar(reply.working, 0, count)
    else:
        say_working(reply.working)
    for done, step in enumerate(reply.steps, 1):
        step()
        if has_bar:
            draw_bar(reply.working, done, count)


# ---- Saves ---------------------------------------------------------------------------------------

EPOCH = datetime.fromtimestamp(0, timezone.utc)
INSTANT = timedelta(microseconds=1)
# In nanoseconds. Where a file system rounds the first away, as FAT does, the second serves.
TIME_STEPS = (1_000, 2_000_000_000)
CHOICE_FILE = "chosen-rules"  # a choice can come before any save, so it has a file of its own
NOTES_FILE = "coach-notes"
MARKS_FILE = "drill-marks"
MOST_PIECES = 256  # of a file that is read whole: many times what the notes need


def open_moves(path: str) -> TextIO:
    """Open a move file, or standard input for -."""
    if path == "-" and not sys.stdin:
        raise Refusal("Standard input is closed, so there are no moves to read.")
    return cast(TextIO, click.open_file(path, encoding="utf-8-sig", errors="replace"))


def pieces(file: TextIO) -> Iterator[str]:
    """Lines as they arrive, with their ends. A long one comes in pieces, so memory stays flat."""
    return iter(partial(file.readline, LONGEST_LINE + 1), "")


def file_lines(text: Iterable[str]) -> Iterator[str]:
    """The lines of a move file. An endless or binary one is the last, and is not read whole."""
    for line in text:
        line = line.removesuffix("\n")
        yield line
        if ends_the_file(line):
            return


def ends_the_file(line: str) -> bool:
    return len(line) > LONGEST_LINE or "\0" in uncommented(line)


def trouble(error: OSError) -> str:
    """The cause alone, since a path is not for a guest's eyes."""
    return error.strerror or str(error)


def load(text: Iterable[str], name: str, options: Header) -> Sitting:
    """Read a move file as strictly as --replay, but in silence."""
    sitting = Sitting(options.get("rules") or "strict", replay=Replay(options))
    if seed := options.get("seed"):
        sitting.seed(seed)
    first_save = printable(name)
    number = 1
    try:
        for number, line in enumerate(file_lines(text), 1):  # noqa: B007  (for the refusal)
            if line.startswith(COPY_OF) and line.rstrip().endswith(SAVE_SUFFIX):
                first_save = line.removeprefix(COPY_OF).strip()
            list(sitting.obey(line, quiet=True))
            if sitting.left:
                break
        if not sitting.deal_is_named:
            raise Refusal(NO_SEED)
    except Refusal as refusal:
        raise type(refusal)(located(refusal, f"{printable(name)}:{number}")) from None
    sitting.attempt.name = original_name(first_save, sitting.game.seed)
    sitting.attempt.next_rules = sitting.rules
    return sitting


def last_attempt_in(path: str, options: Header) -> Attempt:
    with open_moves(path) as file:
        return load(pieces(file), path, options).attempt


def on_a_new_line(text: str, file: BinaryIO) -> bytes:
    """What to add to a file whose last line may be open, as an editor or a power cut leaves it."""
    file.seek(max(file.seek(0, os.SEEK_END) - 1, 0))
    line_is_open = file.read(1) not in (b"", b"\n")
    return (f"\n{text}" if line_is_open else text).encode()


@dataclass(eq=False, repr=False)
class Journal:
    """A save or a recording: a move file that is only ever added to.

    Each entry is one unbuffered write, since a kill or a hang-up leaves no time to flush.
    """

    path: str
    size: int = 0  # as this program last saw it

    def add(self, entry: str) -> None:
        with open(self.path, "r+b", buffering=0) as file:
            # No other terminal may write between check and write, where the system has locks.
            with suppress(AttributeError, OSError):
                os.lockf(file.fileno(), os.F_LOCK, 0)
            if file.seek(0, os.SEEK_END) != self.size:
                raise OSError("Another program changed the file")
            data = on_a_new_line(entry, file)
            if file.write(data) != len(data):
                file.truncate(self.size)  # half a move would spoil the whole file
                raise OSError("No space is left")
            self.size += len(data)


def new_journal(path: str) -> Journal:
    try:
        open(path, "x").close()
    except FileExistsError:
        raise Refusal(f"{printable(path)} exists already. Choose another name.") from None
    return Journal(path)


def save_folder() -> str:
    if home := os.getenv("SCOUNDREL_HOME"):
        return os.path.expanduser(home)
    # click's folder is relative when XDG_CONFIG_HOME is set but empty.
    return os.path.join(os.path.expanduser("~/.config"), click.get_app_dir("scoundrel"))


def write_whole(name: str, text: str) -> Journal:
    """Put a file in the save folder, by way of a draft, so that it is never half written."""
    os.makedirs(save_folder(), exist_ok=True)
    path = os.path.join(save_folder(), name)
    draft = f"{path}.{os.urandom(4).hex()}.new"  # another terminal may be writing this file too
    try:
        with open(draft, "wb") as file:
            size = file.write(text.encode())
        os.replace(draft, path)
    finally:
        with suppress(OSError):
            os.remove(draft)
    return Journal(path, size)


def read_pieces(name: str) -> Iterator[str]:
    """A file in the save folder that is no save. Play goes on without one that cannot be read."""
    path = os.path.join(save_folder(), name)
    if os.path.isfile(path):
        with suppress(OSError), open_moves(path) as file:
            yield from pieces(file)


def read_whole(name: str) -> str:
    return "".join(islice(read_pieces(name), MOST_PIECES))


def append_lines(name: str, lines: list[str]) -> None:
    """Add to a file in the save folder in one write, so that two terminals' lines never mix."""
    with open(os.path.join(save_folder(), name), "a+b", buffering=0) as file:
        data = on_a_new_line("".join(f"{line}\n" for line in lines), file)
        if file.write(data) != len(data):
            raise OSError("No space is left")


def written(file: os.DirEntry[str]) -> tuple[float, str]:
    try:
        return file.stat().st_mtime_ns, file.name
    except OSError:
        return math.inf, file.name  # so that it is met first, and named


def save_files() -> list[os.DirEntry[str]]:
    try:
        return [file for file in os.scandir(save_folder()) if file.name.endswith(SAVE_SUFFIX)]
    except FileNotFoundError:
        return []


def latest_time_besides(path: str) -> int:
    times = [written(file)[0] for file in save_files() if file.path != path]
    return int(max(filter(math.isfinite, times), default=0))


def files_of(seed: str) -> list[os.DirEntry[str]]:
    """The files that may be saves of a seed, or of any, in the order of their names."""
    files = save_files()
    if seed:
        files = [file for file in files if may_hold(file.name, seed)]
    return sorted(files, key=lambda file: file.name.removesuffix(SAVE_SUFFIX))  # before its copies


def load_save(file: TextIO, name: str) -> tuple[Attempt, bool]:
    """Its attempt, and whether a line that is added to the file would be read."""
    try:
        sitting = load(pieces(file), name, {})
    except IllegalMove:
        raise
    except Refusal:
        # A power cut can tear the last line. The file then stays as it is, and play goes to a copy.
        file.seek(0)
        whole_lines = (piece for piece in pieces(file) if piece.endswith("\n"))
        with suppress(Refusal):
            return load(whole_lines, name, {}).attempt, False
        raise
    return sitting.attempt, not sitting.left


def read_save(name: str) -> Attempt:
    path = os.path.join(save_folder(), name)
    try:
        size = os.path.getsize(path)  # first, so that any later write is noticed
        if not (os.path.isfile(path) and (name[0].isdigit() or re.search(STAMP, name))):
            raise OSError("A save is a plain file whose name begins with its date.")
        with open_moves(path) as file:
            attempt, can_grow = load_save(file, name)
    except OSError as error:
        raise Refusal(f"{printable(name)}: {trouble(error)}") from None
    if can_grow:
        attempt.save = Save(path, size, attempt.standing)
    return attempt


class SaveFolder(Folder):
    def __init__(self) -> None:
        self.warnings: set[str] = set()
        self.marks_failed = False

    def warn_once(self, text: str) -> None:
        """Play looks into the folder at every deal and ending, and must not nag."""
        if text not in self.warnings:
            self.warnings.add(text)
            warn(text)

    def files(self, seed: str = "") -> list[os.DirEntry[str]]:
        """Play goes on, whatever is wrong with the folder."""
        try:
            with suppress(NotADirectoryError):  # that holds no saves, and the first move says so
                return files_of(seed)
        except OSError as error:
            self.warn_once(f"Cannot read the saves ({trouble(error)}).")
        return []

    def read(self, file_names: Iterable[str], seed: str = "") -> Iterator[Attempt]:
        for name in file_names:
            try:
                attempt = read_save(name)
            except Refusal as refusal:
                self.warn_once(f"Skipped {refusal}")
                continue
            if seed in ("", attempt.game.seed):
                yield attempt

    def attempts(self, seed: str = "") -> Iterator[Attempt]:
        return self.read([file.name for file in self.files(seed)], seed)

    def latest(self, seed: str = "") -> Iterator[Attempt]:
        files = sorted(self.files(seed), key=written, reverse=True)
        return self.read([file.name for file in files], seed)

    def seeds(self) -> list[str]:
        with suppress(OSError):
            seeds = {seed_in(file.name) for file in save_files() if file.is_file()}
            return sorted(seeds - {""})
        return []

    def file_names(self) -> list[str]:
        self.warnings.clear()  # say again what the figures leave out
        try:
            return [file.name for file in files_of("")]
        except OSError as error:
            raise Refusal(f"Cannot read the saves ({trouble(error)}).") from None

    def chosen_rules(self) -> str:
        """The rules chosen last. Releases up to 1.2 left them at the end of the latest save."""
        match read_whole(CHOICE_FILE).split():
            case ["rules", name] if name in RULES:
                return name
        return next((last.next_rules for last in self.latest()), "strict")

    def keep_rules(self, name: str) -> None:
        if not name == self.chosen_rules() == "strict":  # most players never need the file
            with suppress(OSError):  # the first move says that nothing can be saved
                write_whole(CHOICE_FILE, f"rules {name}\n")

    def notes(self) -> str:
        return read_whole(NOTES_FILE)

    def keep_notes(self, text: str) -> None:
        old_marks = marks_in_notes(self.notes())
        if not old_marks or self.add_marks(old_marks):  # or they would go with the old notes
            with suppress(OSError):  # notes only spare time
                write_whole(NOTES_FILE, text)

    def marks(self) -> Iterator[str]:
        return chain(marks_in_notes(self.notes()), read_pieces(MARKS_FILE))

    def add_marks(self, marks: list[str]) -> bool:
        try:
            append_lines(MARKS_FILE, marks)
        except OSError as error:
            if not self.marks_failed:
                warn(f"How your drills go cannot be saved ({trouble(error)}), but you can play on.")
            self.marks_failed = True
            return False
        return True


@dataclass(eq=False, repr=False)
class Clock:
    """Puts saves in order, even where the system's clock has stood still or gone back."""

    last_start: datetime = EPOCH
    last_path: str = ""  # of the save that this run wrote to last
    last_time: int = 0  # of that save
    time_to_beat: int = 0  # of the latest other save

    def new_name(self, seed: str) -> str:
        """A name that sorts after every other of its seed, even if the clock was set back."""
        start = self.last_start = max(datetime.now(timezone.utc), self.last_start + INSTANT)
        for file in files_of(seed):
            if seed_in(file.name) and file.name >= save_name(start, seed):
                with suppress(ValueError, OverflowError):
                    start = start_in(file.name) + INSTANT
        return save_name(start, seed)

    def date_last(self, path: str) -> None:
        """See that a save which was just written has a later time than every other."""
        if path != self.last_path:
            self.time_to_beat = self.last_time or latest_time_besides(path)
            self.last_path = path
        for step in TIME_STEPS:
            # The system's own stamp is so coarse that it can tie with another terminal's.
            moment = max(time.time_ns(), self.time_to_beat + step)
            os.utime(path, ns=(moment, moment))
            self.last_time = os.stat(path).st_mtime_ns
            if self.last_time > self.time_to_beat:
                break


@dataclass(eq=False, repr=False)
class Scribe:
    """Keeps a sitting's save and its recording up to date. The game outlives any failure."""

    recording: Journal | None = None
    recorded: tuple[Attempt, Standing] | None = None  # where the recording stands
    clock: Clock = field(default_factory=Clock)
    save_failed: bool = False
    recording_failed: bool = False

    def write_down(self, sitting: Sitting) -> None:
        attempt = sitting.attempt
        if self.recording and sitting.has_game:
            self.record(attempt, self.recording)
        if sitting.saving and sitting.hand.is_played_on and not sitting.hand.drill:
            self.keep(attempt)

    def record(self, attempt: Attempt, recording: Journal) -> None:
        last, told = self.recorded or (None, attempt.standing)
        self.recorded = attempt, attempt.standing
        try:
            if lines := entry(told, attempt) if attempt is last else attempt_file(attempt):
                recording.add(lines)
        except OSError as error:
            self.recording = None
            self.recording_failed = True
            warn(f"The recording stops here ({trouble(error)}), but you can play on.")

    def keep(self, attempt: Attempt) -> None:
        """Add what is new to the attempt's save or, failing that, put all of it in a new one."""
        save = attempt.save
        if save and not entry(save.told, attempt):
            return
        try:
            journal = self.add_to(save, attempt) or self.start_afresh(attempt)
        except OSError as error:
            if not self.save_failed:
                warn(f"This game cannot be saved ({trouble(error)}), but you can play on.")
            self.save_failed = True
            return
        attempt.save = Save(journal.path, journal.size, attempt.standing)
        with suppress(OSError):  # the move is saved all the same
            self.clock.date_last(journal.path)

    def add_to(self, save: Save | None, attempt: Attempt) -> Journal | None:
        if save:
            journal = Journal(save.path, save.size)
            with suppress(OSError):
                journal.add(entry(save.told, attempt))
                return journal
        return None

    def start_afresh(self, attempt: Attempt) -> Journal:
        attempt.save = None
        file_name = self.clock.new_name(attempt.game.seed)
        note = f"{COPY_OF}{attempt.name}\n" if attempt.name else ""
        journal = write_whole(file_name, attempt_file(attempt, note))
        attempt.name = attempt.name or file_name
        return journal


# ---- Keys ----------------------------------------------------------------------------------------


def chords() -> list[str]:
    """Every key that begins with Esc or Ctrl-X, in octal, but for the arrows and their like."""
    escape, control_x = r"\033", r"\030"
    codes = range(1, 128)  # in libedit, code 0 takes the arrows with it
    keys = [rf"{escape}\{code:03o}" for code in codes if chr(code) not in "[O"]
    return keys + [rf"{control_x}\{code:03o}" for code in codes]


def other_special_keys() -> list[str]:
    """The F keys, Page Up and their like, and every key that is held with Shift, Alt or Ctrl."""
    held = ["", *(f";{modifier}" for modifier in range(2, 9))]
    keys = [rf"\033[{number}{modifier}~" for number in range(1, 25) for modifier in held]
    return keys + [rf"\033[1{modifier}{key}" for modifier in held[1:] for key in "ABCDFHPQRS"]


def readline_bindings() -> list[str]:
    return [
        "tab: complete",
        r'"\033[3~": delete-char',
        r'"\033[1~": beginning-of-line',
        r'"\033[4~": end-of-line',
        r'"\033[": skip-csi-sequence',  # any other key of this kind, or its tail would be typed
        *(f'"{key}": ""' for key in chords()),
    ]


def libedit_bindings() -> list[str]:
    return [
        "bind -e",  # Apple's libedit reads ~/.editrc regardless, so start from a known keymap
        *(f"bind '{key}' ed-ignore" for key in other_special_keys()),  # or their tails are typed
        "bind ^I rl_complete",
        "bind ^W ed-delete-prev-word",
        r"bind '\033[3~' ed-delete-next-char",
        r"bind '\033[1~' ed-move-to-beg",
        r"bind '\033[4~' ed-move-to-end",
        *(f"bind -r '{key}'" for key in chords()),
        # In the C locale these two bytes stand for Esc X and Esc x, which ask for a function.
        r"bind '\330' ed-insert",
        r"bind '\370' ed-insert",
    ]


def set_up_line_editing(folder: Folder) -> None:
    """Give `input` editing, history and Tab, and turn the other keys off.

    Some of them show paths or start programs, and each version of an editor adds more.
    """
    os.environ.update(INPUTRC=os.devnull, EDITRC=os.devnull)  # these files can bind any key
    import readline

    offers: list[str] = []

    def complete(start: str, index: int) -> str | None:
        if index == 0:  # the editor asks for one offer after another
            before = readline.get_line_buffer()[: readline.get_begidx()]
            offers[:] = completions(before, start, folder)
        return offers[index] if index < len(offers) else None

    readline.set_completer_delims(" \t,;:=>.)")  # but not -, which seeds hold
    readline.set_completer(complete)  # the default lists files
    is_libedit = "libedit" in str(readline.__doc__)
    for binding in libedit_bindings() if is_libedit else readline_bindings():
        readline.parse_and_bind(binding)


class Continued(Exception):
    """The program runs again after Ctrl-Z."""


def ask(prompt: str) -> str:
    """Read a typed line. No editor redraws after Ctrl-Z, so what it then hides is dropped."""
    import signal

    def start_again(*_: object) -> NoReturn:
        signal.signal(signal.SIGCONT, signal.SIG_DFL)  # after `bg`, a second comes as this unwinds
        raise Continued

    # A forced command ignores Ctrl-C while Python starts, where it would show the host's paths.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if sys.platform == "win32":  # which has no Ctrl-Z
        return input(prompt)
    while True:
        with suppress(Continued):
            try:
                signal.signal(signal.SIGCONT, start_again)
                return input(prompt)
            finally:
                signal.signal(signal.SIGCONT, signal.SIG_DFL)  # or it could break into a command


# ---- Command line --------------------------------------------------------------------------------

Line = tuple[str, str]  # its text, and its place for a refusal to name; a typed one has none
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
    refused: bool = False  # a line that was not typed

    def say(self, text: str, end: str = "\n") -> None:
        if not self.as_json:
            show(text, self.sitting.plain, end)

    def tell(self, replies: Iterable[Reply]) -> None:
        """The one way out. The files come first, so that nothing is shown unsaved."""
        for reply in replies:
            self.scribe.write_down(self.sitting)
            self.shown = reply.shows or self.shown
            work_through(reply, self.sitting.plain)
            for text in filter(None, (reply.text, reply.aside)):
                self.say(text)
            if self.as_json and (reply.text or reply.data):
                self.tell(self.sitting.deal_late())
                write_reply(reply, self.sitting.game)

    def show_room(self) -> None:
        if self.sitting.has_game and self.sitting.game is not self.shown:
            look = self.sitting.look()
            self.tell([Reply(aside=f"\n{look.text}", shows=look.shows)])

    def refuse(self, refusal: Refusal, place: str) -> None:
        """Answer a typed line on the screen, and any other on stderr."""
        reason = str(refusal)
        self.tell([Reply(data={"error": reason}, aside="" if place else reason)])
        if place:
            self.refused = True
            warn(located(refusal, place))

    def run(self, lines: Iterable[Line], patience: float = math.inf) -> None:
        """Obey lines until they end, the player leaves, or so many are refused in a row."""
        refusals = 0
        for text, place in lines:
            try:
                self.tell(self.sitting.obey(text))
                if uncommented(text).strip():
                    refusals = 0
            except Refusal as refusal:
                refusals += 1
                self.refuse(refusal, place)
            self.show_room()
            if refusals == patience == MOST_REFUSALS:
                warn(f"Stopped after {refusals} refusals in a row.")
            if self.sitting.left or refusals == patience:
                return
        self.tell(self.sitting.deal_late())
        self.show_room()

    def typed(self) -> Iterator[Line]:
        with suppress(ImportError):  # Windows has no readline
            set_up_line_editing(self.sitting.folder)
        cast(TextIOWrapper, sys.stdin).reconfigure(errors="replace")
        with suppress(EOFError):
            while True:
                yield ask("" if self.as_json else PROMPT), ""
        self.say("")

    def echoed(self, file: TextIO, path: str | None) -> Iterator[Line]:
        """The lines of a file to replay, or else of a pipe."""
        source = f"{printable(path)}:" if path else "line "
        # A person may be typing into a pipe, so there the prompt comes before the line is read.
        early_prompt = "" if path else PROMPT
        late_prompt = PROMPT if path else ""
        self.say(early_prompt, end="")
        for number, line in enumerate(file_lines(pieces(file)), 1):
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
    """Play a file or a pipe, if there is one, and then whatever is typed."""
    header = {"seed": daily_seed() if daily else seed, "rules": rules}
    is_piped = replay is None and not is_terminal(sys.stdin)
    source = "-" if is_piped else replay
    folder = SaveFolder()
    with nullcontext() if source is None else open_moves(source) as file:
        sitting = Sitting(
            rules or (folder.chosen_rules() if resume else "strict"),
            replay=Replay(header) if replay else None,
            saving=resume or not file,
            plain=plain,
            folder=folder,
        )
        scribe = Scribe(None if record is None else new_journal(record))
        repl = Repl(sitting, scribe, as_json)
        try:
            repl.tell(sitting.arrive(header, daily, resume))
            repl.show_room()
            if file:
                # A replay stops at once, since every later move would be out of step.
                patience = 1 if replay else MOST_REFUSALS
                repl.run(repl.echoed(file, replay), patience)
            is_done = file and (repl.refused or sitting.left or sitting.game.over)
            if is_terminal(sys.stdin) and not is_done:
                repl.tell(sitting.take_over())
                repl.run(repl.typed())
        except KeyboardInterrupt:
            repl.say("")
            return INTERRUPTED
        finally:
            repl.tell([Reply(aside=farewell(sitting.attempt, folder))])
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
    if not limit >= 0:  # unlike `<`, this catches nan
        raise click.UsageError(f"--limit takes a number of seconds from 0 up, not {limit:g}.")
    if file is not None:
        game = last_attempt_in(file, {"seed": seed, "rules": rules}).game
    elif seed:
        game = Game.deal(seed, rules or "strict")
    else:
        raise click.UsageError("Give a move FILE or --seed X to solve.")
    say_working("Solving")
    try:
        line = solve(game, limit)
    except TimeoutError:
        warn(f"Seed {game.seed} is undecided after {limit:g} seconds. Try a longer --limit.")
        return UNDECIDED
    if line is None:
        start = " from there" if game.moves else ""
        warn(f"Seed {game.seed} cannot be won{start}.")
        return UNWINNABLE
    won = game.play(*line)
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
    reply = review_reply(reviewed(end), way_into(end, folder))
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
    work_through(judging(notebook), plain)
    progress = progress_of(Drillbook(notebook))
    if as_json:
        write_json(progress_data(progress))
    else:
        show(progress_text(progress, "In the game, type"), plain)


def spare_the_sweeps() -> None:
    """Collecting garbage slows the searches, which leave no cycles to collect."""
    with suppress(AttributeError):  # PyPy has neither
        gc.freeze()
        gc.set_threshold(100_000)


def main() -> NoReturn:
    """Run the command, and turn every way that it can end into a message and an exit status."""
    spare_the_sweeps()  # of what is imported, which stays for good
    try:
        if not sys.stdout:
            raise Refusal("Standard output is closed, so nothing can be shown.")
        sys.exit(cli(prog_name="scoundrel", standalone_mode=False))
    except (click.Abort, KeyboardInterrupt):
        sys.exit(INTERRUPTED)
    except click.UsageError as error:
        # click repeats some arguments as they are, escapes and all.
        click.UsageError(printable(error.format_message()), error.ctx).show()
        sys.exit(error.exit_code)
    except (Refusal, OSError) as error:
        path = getattr(error, "filename", None)  # only one from the options gets this far
        cause = trouble(error) if isinstance(error, OSError) else str(error)
        with suppress(OSError):
            warn(cause if path is None else f"{printable(str(path))}: {cause}")
        sys.stdout = sys.stderr = None  # or Python would try a full disk once more as it exits
        sys.exit(FAILED)
    finally:
        spare_the_sweeps()  # or the last one takes a third of a second over the searches' caches


if __name__ == "__main__":
    main()
