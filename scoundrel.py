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
    trial     a room that gets a verdict as soon as it is played
    drill     a trial that is not saved, of a room in which the player made a mistake
    puzzle    a trial that is not saved, of a new room that is clearly one to flee, or to play
    exercise  a drill or a puzzle
    mark      the record that a drill was put right, or missed
    hand      the attempt being played, and what holds only while it is
    sitting   one run of the program, or visit: the hand, and what carries over to the next

Each section uses only those above it:

    the engine   Cards, Rules
    the coach    Solve, Network, Hint, Outcomes, Lessons, Reasons, Review
    the record   Attempts, Counting, Finding, Progress, Drills, Puzzles
    the words    Text, Wording of reasons, For programs, the four of Screens, and Notices
    the shell    Replays, and Commands with their table and parsing
    I/O          Output, Saves, Keys, Command line

The coach's Weights come last, to be out of the way.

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
from operator import attrgetter, itemgetter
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


def random_seed() -> str:
    return f"{int.from_bytes(os.urandom(8), 'big') % 10**8:08}"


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
                # Sparing the last call saves a good share of a search's time.
                found += survivors(rest, after, rules) if rest else [(*after[:3], False)]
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
# What a card still to come is worth, in health. A big monster or weapon counts for more.
WORTH = {
    card: {MONSTER: -0.0442 * card.value, WEAPON: 0.1416 * card.value, POTION: 0.755}[card.kind]
    * card.value
    for card in DECK.values()
}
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


# ---- Network -------------------------------------------------------------------------------------
# A small neural network estimates the chance of winning from an outlook. It is given:
#
#     hero_inputs    the health, the weapon and its limit, the rooms to go, and the rules
#     kept_inputs    how the card that stays suits the hero
#     each card      to come, by its kind and value, and by the `nearness` of its pile
#     pile_inputs    the spare weapons and potions of a small pile, and what its own weapon covers
#     cover_inputs   the damage that the weapon in hand would spare in each pile
#
# Each input has a named row in WEIGHTS, at the foot of this file, which .ci/fit.py trains.

Piles = tuple[Cards, ...]  # the cards to come, first pile first; each is sorted to hide its order
Outlook = tuple[Hero, Piles, bool]  # before a room is dealt: hero, piles, and may it be fled?
Inputs = dict[str, float]  # by the name of a row, how much of it to add; each is scaled to about 1


def estimate(outlook: Outlook, rules: Rules) -> float:
    """Add up the inputs' rows, and pass the sum through two layers to the log-odds of a win."""
    hero, piles, may_flee = outlook
    _, weapon, limit, _ = hero
    to_come = sum(map(len, piles))
    top, under = piles[0], piles[1:]
    total = hero_sum(hero, to_come, may_flee, rules)
    total += pile_sum(top, 0, to_come, weapon, limit)
    total += piles_sum(under, len(top), to_come, weapon, limit)
    if may_flee:  # so a room was faced, and the card that stays is on top
        total += kept_sum(top[0], hero)
    _, _, first, second = network()
    return logistic(through(second, through(first, total)) / PARTS**2)


def logistic(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def hero_inputs(hero: Hero, to_come: int, may_flee: bool, rules: Rules) -> Inputs:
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
    """How the card that stays suits the hero."""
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
    """How the cards of a small pile get on, as they will be met together."""
    if not 1 < len(pile) <= ROOM_SIZE:
        return {}
    weapons = [card.value for card in pile if card.kind == WEAPON]
    potions = [card.value for card in pile if card.kind == POTION]
    return {
        "spare weapons": sum(weapons[:-1]) / 8,
        "spare potions": sum(potions[:-1]) / 8,
        "own cover": cover(pile, max(weapons, default=0), ACE) / 16,
    }


def cover(pile: Cards, weapon: int, limit: int) -> int:
    """The damage that a weapon would spare, if it struck each monster in reach and stayed sharp."""
    spared = 0
    for card in pile:  # a hot spot, so it does without a call to min
        if card.kind == MONSTER and card.value <= limit:
            spared += card.value if card.value < weapon else weapon
    return spared


def cover_inputs(spared: int, near: Inputs, to_come: int) -> Inputs:
    return {
        "cover": spared / to_come / 2,
        "cover soon": spared * near["soon"] / 12,
        "cover next": spared * near["next"] / 5,
    }


@lru_cache(maxsize=1 << 12)
def nearness(above: int, size: int, to_come: int) -> Inputs:
    """Each card of a pile, and each `pile_inputs`, is an input in four senses: by so much."""

    def fading(rate: float, distance: int) -> float:
        return math.fsum(rate ** (distance + place) for place in range(size)) / size

    return {
        "to come": 0.5,
        "soon": fading(0.9, above),
        "next": fading(0.62, above),
        "last": fading(0.85, to_come - above - size),
    }


# For speed, a row of weights is packed into one long integer, so that one `+` adds all of it. In
# whole numbers, the sums are also the same on every machine.

LANE = 4  # bytes for each weight of a row
PARTS = 1000  # of 1, in which weights, inputs and units are counted


class Network(NamedTuple):
    rows: dict[str, int]
    cards: dict[str, dict[Card, int]]  # each card's row, in each sense of `nearness`
    first: list[int]  # for each unit of the inputs' sum, its row
    second: list[int]  # and for each unit of the sum of those


@lru_cache(maxsize=1)
def network() -> Network:
    rows = {}
    for line in WEIGHTS.splitlines():
        name, weights = line.split(":")
        lanes = enumerate(map(int, weights.split()))
        rows[name] = sum(weight << 8 * LANE * lane for lane, weight in lanes)
    cards = {
        sense: {card: rows[f"{card.kind} {card.value} {sense}"] for card in DECK.values()}
        for sense in nearness(0, 1, 1)
    }
    first = [rows[name] for name in rows if name.startswith("first unit")]
    second = [rows[name] for name in rows if name.startswith("second unit")]
    return Network(rows, cards, first, second)


def through(layer: list[int], total: int) -> int:
    """Each unit of a sum that is above zero adds so much of its own row to the next sum."""
    units = memoryview(total.to_bytes(LANE * len(layer), sys.byteorder, signed=True)).cast("i")
    next_total = 0
    for unit, row in zip(units.tolist(), layer, strict=True):
        if unit > 0:
            next_total += unit // PARTS * row
    return next_total


def row_sum(inputs: Inputs) -> int:
    rows = network().rows
    return sum([round(PARTS * amount) * rows[name] for name, amount in inputs.items() if amount])


@lru_cache(maxsize=1 << 12)
def hero_sum(hero: Hero, to_come: int, may_flee: bool, rules: Rules) -> int:
    return row_sum(hero_inputs(hero, to_come, may_flee, rules))


@lru_cache(maxsize=1 << 12)
def kept_sum(kept: Card, hero: Hero) -> int:
    return row_sum(kept_inputs(kept, hero))


@lru_cache(maxsize=1 << 12)
def cards_sum(pile: Cards, above: int, to_come: int) -> int:
    total, together = 0, pile_inputs(pile).items()
    for sense, near in nearness(above, len(pile), to_come).items():
        total += round(PARTS * near) * sum(map(network().cards[sense].__getitem__, pile))
        total += row_sum({f"{name} {sense}": near * amount for name, amount in together if amount})
    return total


@lru_cache(maxsize=1 << 12)
def cover_sum(spared: int, above: int, size: int, to_come: int) -> int:
    return row_sum(cover_inputs(spared, nearness(above, size, to_come), to_come))


@lru_cache(maxsize=1 << 13)
def pile_sum(pile: Cards, above: int, to_come: int, weapon: int, limit: int) -> int:
    spared = cover(pile, weapon, limit)
    return cards_sum(pile, above, to_come) + cover_sum(spared, above, len(pile), to_come)


@lru_cache(maxsize=1 << 12)
def piles_sum(piles: Piles, above: int, to_come: int, weapon: int, limit: int) -> int:
    """Outlooks differ most at the top, so the sum of the piles under that is mostly remembered."""
    if not piles:
        return 0
    under = piles_sum(piles[1:], above + len(piles[0]), to_come, weapon, limit)
    return pile_sum(piles[0], above, to_come, weapon, limit) + under


# ---- Hint ----------------------------------------------------------------------------------------
# The hint is fair because its search is given piles, and never the seed or the dungeon's order.
# It judges an outlook on a ladder, where each rung costs more and errs less than the one before:
#
#     glance       asks the network, and deals no room
#     look_ahead   plays out rooms that may come next, and glances at where they lead
#     work_out     plays out every draw to the end: exact, but affordable only in the endgame
#
# `prospect` picks the rung, and is what the player is told.

SAMPLES = 40  # the most rooms tried for one draw
EFFORT = 2048  # about how many rooms are played out to judge one choice
LEAST_EFFORT = 2  # with fewer rooms than this to spend, a glance stands
CHOICES, LATER_CHOICES = 5, 3  # how many are judged, in this room and in those after it
BEHIND, FAR_BEHIND = 0.05, 0.25  # by so much at a glance, a choice is seldom the best
ALL_BUT_SURE = 0.99  # a later room's choice that is so good needs no rival
FEW = 3  # how many are shown
FEW_ENOUGH = 8  # a player can plan for so many next cards
SLIM = 1e-6  # how near to 0 or 1 a chance may come without a proof
ENDGAME = 7  # with this many cards in the dungeon or fewer, the hint is exact
# Exact chances are whole parts of this, so that equal ones tie. An endgame has up to six draws to
# come, and the number of ways to make each divides 420.
SURE = 420**6


def is_last_room(piles: Piles) -> bool:
    return sum(map(len, piles)) <= ROOM_SIZE


@lru_cache(maxsize=1 << 14)
def glance(outlook: Outlook, rules: Rules) -> float:
    """The chance of winning, by the network. The last room needs no guess."""
    if is_last_room(outlook[1]):
        return work_out(outlook, rules)[0] / SURE
    return estimate(outlook, rules)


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
            hands += [in_order(cards[at - count : at]) for at in range(count, len(pile) + 1, count)]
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
    total = 0.0
    for options in filter(None, rooms):
        if effort_left >= LEAST_EFFORT and len(rooms) < SAMPLES:
            total += best_ahead(options, rules, effort_left)
        else:
            total += max([glance(option, rules) for option in options])
    return max(total / len(rooms), SLIM if len(rooms) == most else 0)


def best_ahead(options: list[Outlook], rules: Rules, effort: int) -> float:
    """Look ahead from a room's likeliest choices, for as long as another may matter."""
    best, likely = 0.0, likeliest(options, rules)
    least = glance(likely[0], rules) - FAR_BEHIND
    for rank, option in enumerate(likely):
        if rank == LATER_CHOICES or best > ALL_BUT_SURE or glance(option, rules) < least:
            return max(best, SLIM)
        best = max(best, look_ahead(option, rules, effort))
    return best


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


def odds_inputs(dungeon: int, seen: float) -> Inputs:
    """What ODDS weighs, to turn a look ahead into the log-odds that the hint really has."""
    log_odds = math.log(seen / (1 - seen))
    share_to_go = (dungeon - ROOM_SIZE) / len(DECK)
    return {
        "log-odds": log_odds,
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
    inputs = odds_inputs(dungeon, unproved(seen))
    return unproved(logistic(math.fsum(ODDS[name] * inputs[name] for name in inputs))), 0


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


def outlook_after(game: Game, moves: Sequence[Move]) -> Outlook:
    """What the player knows once these moves finish the room: nothing of the cards they draw."""
    kept, piles, hero = kept_after(game, moves), piles_of(game), game.play(*moves).hero
    return (hero, (*piles, kept), False) if FLEE in moves else (hero, (kept, *piles), True)


def kept_after(game: Game, moves: Sequence[Move]) -> Cards:
    played = {move.slot for move in moves}
    return in_order(card for slot, card in enumerate(game.room, 1) if card and slot not in played)


def judged(game: Game, moves: Iterable[Move]) -> Play:
    moves = tuple(moves)
    after = game.play(*moves)
    if after.over:
        score = max(after.score or 0, 0)
        return Play(game, moves, float(after.won), score)
    chance, expected_score = prospect(outlook_after(game, moves), game.rules, len(game.dungeon))
    return Play(game, moves, chance, expected_score, kept_after(game, moves))


def likely_plays(game: Game, options: dict[Outlook, Steps]) -> list[Play]:
    """Judge the choices that look best at a glance, and the flight."""
    # In mid-room there are few choices, and one of them is the plan that was given before.
    is_exhaustive = not all(game.room) or len(game.dungeon) <= ENDGAME
    likely = likeliest(options, game.rules)
    # A glance errs more once the next cards are few, since their order then decides.
    least = glance(likely[0], game.rules) - (FAR_BEHIND if next_piles(piles_of(game)) else BEHIND)
    plays: list[Play] = []
    for option in likely:
        most = CHOICES if glance(option, game.rules) >= least else FEW
        # A lost cause is not counted, so the best has no chance only if none has any.
        hopeful = sum(play.chance > 0 for play in plays)
        if is_exhaustive or hopeful < most or options[option] == FLIGHT:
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
FLIGHT_HABITS = (FLEEING, MISSED_FLIGHT)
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
NOTES_EDITION = "f4fa58620283be56"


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
NO_GAME = ""  # in place of a save's name, for a try in practice
# What a try at a drill can come to.
PUT_RIGHT, PUT_RIGHT_FOR_NOW, RIGHT_BEFORE = "put right", "put right for now", "right before"
WRONG_AGAIN, NOT_MUCH_BETTER, NOT_FIRST_TRY = "wrong again", "not much better", "not first try"


class Trial(NamedTuple):
    """A room that gets a verdict as soon as it is played."""

    start: Game
    first_play: Sequence[Move] = ()  # none, if the room was never finished before


def trial_of(start: Game, lines: Iterable[Game | None]) -> Trial:
    """The first of these lines of play to finish the room shows how it was first played."""
    place = len(start.moves)
    for line in filter(None, lines):
        moves = next(by_room(line.moves[place:]), [])
        if line.moves[:place] == start.moves and room_is_finished(start, start.play(*moves)):
            return Trial(start, moves)
    return Trial(start)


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


class Marks(NamedTuple):
    ranks: dict[str, float]  # of each marked room: the later it was missed, the later it comes back
    is_missed_rooms_turn: bool  # as the last mark was of a room that had none before


def read_marks(lines: Iterable[str]) -> Marks:
    ranks: dict[str, float] = {}
    was_untried = False
    for number, line in enumerate(lines, 1):
        mark, _, key = line.strip().partition(" ")
        if mark in (RIGHT, MISSED) and ranks.get(key) != RETIRED:
            was_untried = key not in ranks
            ranks[key] = RETIRED if mark == RIGHT else number
    return Marks(ranks, was_untried)


def marks_in_notes(notes: str) -> list[str]:
    """Release 1.3.0 kept the ranks in the coach's notes."""
    ranks = re.findall(r'"([0-9a-f]{16})": (\d+|Infinity)', notes)
    in_turn = sorted((float(rank), key) for key, rank in ranks)
    return [f"{RIGHT if rank == RETIRED else MISSED} {key}" for rank, key in in_turn]


class Drillbook:
    """How the exercises stand in a run. It is told what happens, and alone decides what counts."""

    def __init__(self, notebook: Notebook, keep: Callable[[list[str]], bool]) -> None:
        self.notebook = notebook
        self.keep = keep  # saves marks, and tells whether that could be done
        self.unmarked: Drill | None = None  # set, and nothing has come of it yet
        self.unsaved: list[str] = []  # marks that hold for this run alone
        self.lap: list[Drill] = []  # set since all that wait were last gone through
        self.tries: dict[str, list[str]] = {}  # for a room's key, the game that each was a part of
        self.answers: list[bool] = []  # whether each that counts, of the puzzles', was right
        self.trying: tuple[str, Game] | None = None  # a room, and where the last move left it

    def marks(self) -> Marks:
        """Read afresh, since another terminal may have added to them."""
        return read_marks(chain(self.notebook.folder.marks(), self.unsaved))

    def waiting(self, marks: Marks | None = None) -> list[Drill]:
        """Those that were never tried, and then those that were missed."""
        ranks, _ = marks or self.marks()
        drills = [drill for drill in drills_in(self.notebook) if ranks.get(drill.key) != RETIRED]
        return sorted(drills, key=lambda drill: ranks.get(drill.key, 0))

    def has_another(self, drill: Drill) -> bool:
        return any(other.key != drill.key for other in self.waiting())

    def set_next(self) -> Drill | None:
        """Each room is set before any is set again. Games take turns, as do missed and untried."""
        self.turn_to(None)  # first, since its mark changes which comes next
        set_lately = {drill.key for drill in self.lap}
        last_seed = self.lap[-1].result.game.seed if self.lap else ""

        marks = self.marks()

        def lateness(drill: Drill) -> tuple[bool, bool, bool]:
            is_out_of_turn = (drill.key in marks.ranks) != marks.is_missed_rooms_turn
            return drill.key in set_lately, drill.result.game.seed == last_seed, is_out_of_turn

        drill = min(self.waiting(marks), key=lateness, default=None)
        if drill:
            self.lap = [drill] if drill.key in set_lately else [*self.lap, drill]
        return drill

    def turn_to(self, drill: Drill | None) -> None:
        self.mark(MISSED)  # the one before was passed over
        self.unmarked = drill

    def see_move(self, attempt: Attempt, after: Game) -> None:
        """A move begins a try at its room, unless it goes on from the last."""
        if attempt.result or attempt.assisted:  # any other is the room's very first play
            key = key_of(attempt.room_start)
            if self.trying != (key, attempt.game):
                self.tries.setdefault(key, []).append(NO_GAME if attempt.result else attempt.name)
            self.trying = key, after

    def see_answers(self, keys: Iterable[str]) -> None:
        """To be shown a room's answer is as good as a try."""
        for key in keys:
            self.tries.setdefault(key, []).append(NO_GAME)
            if self.unmarked and self.unmarked.key == key:
                self.mark(MISSED)

    def is_first_try(self, key: str, own_game: str | None = None) -> bool:
        """Of the try just made. The game that a drill comes from is none."""
        return sum(game != own_game for game in self.tries[key]) == 1

    def mark(self, mark: str) -> None:
        """Each time that a drill is set, it gets one mark: for whatever comes of it first."""
        if drill := self.unmarked:
            self.unmarked = None
            line = f"{mark} {drill.key}"
            if not self.keep([line]):
                self.unsaved.append(line)

    def has_room_of(self, review: Review) -> bool:
        """Does a room of this game wait? To answer, no other game need be judged."""
        ranks, _ = self.marks()
        keys = (key_of(review.end, place) for place, _ in note_of(review).drills)
        if any(ranks.get(key) != RETIRED for key in keys):
            with suppress(Refusal):
                recent = recent_results(self.notebook.folder)
                return any(result.game == review.end for result in recent)
        return False

    def count_answer(self, key: str, is_right: bool) -> bool:
        """Count the answer to a puzzle if it was a first try, and tell whether it was."""
        if is_first_try := self.is_first_try(key):
            self.answers.append(is_right)
        return is_first_try

    def finish(self, drill: Drill, turn: Turn) -> str:
        """Mark a finished try, and return the fate of its room."""
        if self.marks().ranks.get(drill.key) == RETIRED:
            return RIGHT_BEFORE
        fate = fate_of(drill, turn, self.is_first_try(drill.key, drill.result.name))
        self.mark(RIGHT if fate == PUT_RIGHT else MISSED)
        return PUT_RIGHT_FOR_NOW if f"{RIGHT} {drill.key}" in self.unsaved else fate


def progress_of(drillbook: Drillbook) -> Progress:
    notebook = drillbook.notebook
    unaided = [(result, note) for result, note in notebook.noted() if not result.assisted]
    return Progress(unaided, len(notebook.results) - len(unaided), len(drillbook.waiting()))


# ---- Puzzles -------------------------------------------------------------------------------------

CLEAR = 0.1  # the least between the flight and the best way of staying
LEAST_UNSEEN = 8  # later on, the choice is a matter of counting


class Puzzle(NamedTuple):
    key: str  # of its room
    right: Play  # the flight, or the best way of staying
    wrong: Play  # the other

    @property
    def is_to_flee(self) -> bool:
        return FLEE in self.right.moves


def rooms_for_puzzles(seed: str, rules: Rules) -> Iterator[tuple[Game, float]]:
    """The rooms that may be fled in a game played at a glance, and what a flight seems to gain."""
    game = Game.deal(seed, rules)
    while len(game.unseen) >= LEAST_UNSEEN and (options := choices_in(game)):
        chances = {steps: glance(option, rules) for option, steps in options.items()}
        stays = [chance for steps, chance in chances.items() if steps != FLIGHT]
        if game.can_flee and stays:
            yield game, chances[FLIGHT] - max(stays)
        game = game.play(*moves_of(max(chances, key=chances.__getitem__), game))


def as_puzzle(game: Game) -> Puzzle | None:
    """The room as a puzzle, if its answer is clear and has a reason."""
    plays = best_plays(game)
    right = plays[0]
    wrong = next(play for play in plays if (FLEE in play.moves) != (FLEE in right.moves))
    if right.chance - wrong.chance >= CLEAR and reason_for(right, wrong, plays).lessons:
        return Puzzle(key_of(game), right, wrong)
    return None


def puzzle_named(name: str, rules: Rules) -> Puzzle:
    """The name decides the answer first, so each is right half of the time.

    Every deal that is tried has a hash for its seed, which tells nothing and is no daily deal's.
    """
    is_to_flee = int(digest(f"answer {name}"), 16) % 2 == 0
    seed = name
    while True:
        seed = f"puzzle-{digest(seed)[:10]}"
        rooms = rooms_for_puzzles(seed, rules)
        likely = [game for game, gain in rooms if (gain if is_to_flee else -gain) >= CLEAR]
        for game in sorted(likely, key=key_of):  # or early rooms would come far more often
            if (puzzle := as_puzzle(game)) and puzzle.is_to_flee == is_to_flee:
                return puzzle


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
Flee, unless one way to play the room survives and does none of these:
-\tIt wastes 3 or more healing, above 20 or on a second potion.
-\tIt takes 8 or more damage, adding bare hands and weapons under 5 only.
-\tIt drops a prized weapon, even for a stronger one.
-\tIt ends with a prized weapon in hand whose last strike was a small monster.
A small monster is 7 or less. A prized weapon is 6 or more, and lies in the room or could strike \
a 10 when the room began.
In clear cases these tests agree with the coach about 8 times in 10, and they catch over 7 in 10 \
of the rooms to flee. Type puzzle to train the choice.

HOW TO SPEND A WEAPON
-\tStrike the biggest monster first, and work down.
-\tWith a prized weapon, fight small monsters bare-handed if health allows.
-\tKeep a prized weapon. Use up any other on small monsters as you replace it.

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
AMPLE_GAMES = 20  # with so many, it is no longer too soon to tell a trend
COACH_WINS = {"strict": 0.78, "original": 0.88}  # as .ci/bench.py measures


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
    if len(notes) >= AMPLE_GAMES:
        return f"There is no clear change: {change}."
    return f"{too_soon}: {change}."


def wins_text(progress: Progress) -> str:
    """Accuracy alone can sound good to a player who seldom wins."""
    ends = [result.game for result, _ in progress.games]
    by_coach = math.fsum(COACH_WINS[end.rules.name] for end in ends) / len(ends)
    won = f"{count_wins(ends)} of {counted(len(ends), 'game')}"
    share = percent(count_wins(ends) / len(ends))
    return f"You won {won} ({share}). The coach wins about {percent(by_coach)}."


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
        lines = [*accuracy_lines(progress.notes), wins_text(progress), *habit_lines(progress)]
    if assisted:
        lines.append(f"This leaves out {counted(assisted, 'assisted game')}.")
    lines.append(f"{how_to_type} {STRATEGY_OFFER}")
    if next(iter(habits_of(progress.notes)), None) in FLIGHT_HABITS:
        lines.append(f"{how_to_type} {PUZZLE_OFFER}")
    if drills:
        wait = f"{drills} wait" if drills > 1 else "1 waits"
        lines.append(f"{how_to_type} drill to replay rooms that you got wrong: {wait}.")
    return "\n".join(lines)


DRILL_OFFER = (
    "Type drill to practise the rooms that you got wrong. As you have now seen their answers, "
    "they can be put right only on another visit."
)
PUZZLE_OFFER = "puzzle to train the choice to flee or play."
NO_DRILL = (
    "No room waits. When you finish a game, the rooms of its mistakes become drills.\n"
    f"Type {PUZZLE_OFFER}"
)


def retry_text(start: Game) -> str:
    return tied(f"retry {len(start.moves) + 1}")


def drill_text(game: Game, waiting: int) -> str:
    which = f"one of {waiting} rooms that wait" if waiting > 1 else "the only room that waits"
    lines = [f"Drill: {which}. What would you do here?", seed_text(game)]
    if waiting > 1:
        lines.append("Type drill again to pass over it.")
    return "\n".join(lines)


FATES = {
    PUT_RIGHT: "You have put this room right, so it will not come back.",
    PUT_RIGHT_FOR_NOW: "You have put this room right until you leave, but that is not saved.",
    RIGHT_BEFORE: "Your earlier answer still counts for this drill.",
    NOT_FIRST_TRY: "You had a try or help on this room in this visit, "
    "so it will be asked once more on another.",
    NOT_MUCH_BETTER: "This drill will come back until you give away under half as much as before.",
    WRONG_AGAIN: "This drill will come back.",
}


def puzzle_text(name: str, rules: Rules) -> str:
    return (
        f"Puzzle {name}, {rules} rules. Is this a room to flee, or to play?\n"
        "Type flee, or play three cards. deck lists the cards to come."
    )


def answer_text(puzzle: Puzzle, is_right: bool) -> str:
    choice = "flee" if puzzle.is_to_flee else "play"
    return f"{'Right' if is_right else 'Wrong'}: this is a room to {choice}."


def answers_text(answers: list[bool], is_counted: bool) -> str:
    score = f"{sum(answers)} of {len(answers)} right so far."
    if is_counted:
        return score
    return f"This does not count, as you had a try or help on it. {score * bool(answers)}".strip()


def offers_text(again: Game | None, another: str, game: Game, is_drawn: bool) -> str:
    """What to type after a room on trial. `another` is the command that sets one, if any does."""
    offers = []
    if again:
        offers.append(f"{retry_text(again)} to try the room again")
    if another:
        offers.append(f"{another} for another")
    if game.over:
        return f"Type {', or '.join([*offers, 'new to play'])}."
    return f"Type {', '.join(offers)}, or {'play on' if is_drawn else 'look to play on'}."


def judgement_text(turn: Turn) -> str:
    if turn.reason:
        kind = "A mistake" if turn.verdict == MISTAKE else "A close call"
        given = f"{figures_of(turn).given:g} points of chance"  # always more than one
        return f"{kind} ({turn.reason.habit}): that gives away {given}."
    if turn.verdict == HOPELESS:
        return "Hopeless: even the best play had under 1%."
    return "Good: that is within a point of the best." if turn.given else "Good: no play is better."


def trial_rows(turn: Turn, rival: Turn | None, label: str) -> Iterator[str]:
    decimals = figures_of(turn).decimals
    yield play_row("yours  ", turn.made, decimals)
    if turn.given:
        yield play_row("better ", turn.best, decimals)
    if rival:
        yield play_row(label, rival.made, decimals)


def trial_lines(turn: Turn, first: Turn | None) -> Iterator[str]:
    yield judgement_text(turn)
    yield from trial_rows(turn, first, "earlier")
    if turn.reason:
        yield reason_text(turn.reason)
    elif first and first.reason:
        yield reason_text(first.reason, worse_name="your earlier play")


TUTOR_STATES = {
    "on": "The tutor will judge each room as you finish it, which counts as help. "
    f"{tied('tutor off')} ends that.",
    "off": "The tutor is off.",
}


def tutor_lines(turn: Turn) -> Iterator[str]:
    if turn.verdict == MISTAKE:
        yield ""
        yield from trial_lines(turn, None)
        yield f"Type {retry_text(turn.made.game)} to take the room back."
    else:
        yield f"Tutor: {'close call' if turn.verdict == CLOSE else turn.verdict}."


def puzzle_lines(turn: Turn, wrong: Turn, is_right: bool) -> Iterator[str]:
    """The choice's own reason is told too, unless the player's is already that."""
    reason = turn.reason
    is_told = reason and reason.lessons and reason.habit in FLIGHT_HABITS
    if turn.given:
        yield f"How you played it: {judgement_text(turn)}" if is_right else judgement_text(turn)
    yield from trial_rows(turn, None if is_told else wrong, "other  ")
    if reason:
        yield reason_text(reason)
    if wrong.reason and not is_told:
        yield reason_text(wrong.reason, "the best play", "the other choice")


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
            case "puzzle", _:
                raise Refusal("A replayed file cannot set a puzzle: it plays only its own moves.")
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
Moves can name cards and share a line; a ; joins commands. quit leaves.
help X tells more: try help strategy. look shows the room. plain drops colour."""
MOVE = "move"  # the name of every move, among the commands


class Reply(NamedTuple):
    """All that a command gives back."""

    text: str = ""
    data: Mapping[str, object] = {}  # more keys for --json
    aside: str = ""  # for a person alone: --json leaves it out
    working: str = ""  # a search that is about to begin
    steps: Sequence[Callable[[], None]] = ()  # long work, to be done before the next reply
    shows: Game | None = None  # the position that the text draws, or stands in for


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
    exercise: Drill | Puzzle | None = None  # if so, it is not saved


@dataclass(eq=False, repr=False)
class Sitting:
    """The state of one run. Each command is a method that returns a reply, or yields several."""

    rules: str = "strict"  # for the games to come
    replay: Replay | None = None  # while a file is read strictly
    saving: bool = False
    plain: bool = False
    has_tutor: bool = False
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
        return Drillbook(self.notebook, keep=lambda marks: self.own_saves.add_marks(marks))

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
            self.attempt.go_to(moves)

    def take_help(self) -> None:
        self.play_on(is_decisive=not self.attempt.assisted)
        self.attempt.take_help()

    def consult(self, room_start: Game) -> None:
        self.take_help()
        self.drillbook.see_answers([key_of(room_start)])

    def take_up(self, hand: Hand) -> None:
        self.drillbook.turn_to(hand.exercise if isinstance(hand.exercise, Drill) else None)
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
        start = self.attempt.room_start
        self.play_on(is_decisive=after.over)
        self.drillbook.see_move(self.attempt, after)
        self.attempt.advance(after)
        trial = self.trial_at(start) if room_is_finished(before, after) else None
        verdict = Reply()
        if trial:
            yield weighing(before)
            verdict = self.verdict_on(trial)
        ending = ""
        if after.over:
            # In an exercise, its own verdict has just the offers that the ending would.
            has_offers = self.hand.exercise and trial and trial is self.hand.trial
            offers = "" if has_offers else self.offers_at_the_end()
            ending = ending_text(after, [*self.news(), offers])
        told = "\n\n".join(filter(None, [move_text(before, after), ending]))
        told = "\n".join(filter(None, [told, verdict.text]))
        yield Reply(told, verdict.data, shows=after if after.over else verdict.shows)

    def trial_at(self, start: Game) -> Trial | None:
        if self.hand.trial and self.hand.trial.start == start:
            return self.hand.trial
        return Trial(start) if self.has_tutor else None

    def verdict_on(self, trial: Trial) -> Reply:
        start, first_play = trial
        turn = turn_of(start, self.game.moves[len(start.moves) :])
        shows = None
        if trial is self.hand.trial:
            first = turn_of(start, first_play) if first_play else None
            lines = ["", *self.verdict_lines(turn, first), self.offers_to_try_again()]
            if self.hand.exercise:
                shows = self.game  # the next room would pass for another exercise
        else:
            lines = list(tutor_lines(turn))
        self.consult(start)
        return Reply("\n".join(lines), {"judged": room_data(room_of(turn))}, shows=shows)

    def verdict_lines(self, turn: Turn, first: Turn | None) -> Iterator[str]:
        key = key_of(turn.made.game)
        match self.hand.exercise:
            case Puzzle() as puzzle if puzzle.key == key:
                is_right = (FLEE in turn.made.moves) == puzzle.is_to_flee
                is_counted = self.drillbook.count_answer(key, is_right)
                yield answer_text(puzzle, is_right)
                yield from puzzle_lines(turn, turn_of(turn.made.game, puzzle.wrong.moves), is_right)
                yield answers_text(self.drillbook.answers, is_counted)
            case Drill() as drill if drill.key == key:
                yield from trial_lines(turn, first)
                yield FATES[self.drillbook.finish(drill, turn)]
            case _:
                yield from trial_lines(turn, first)

    def offers_to_try_again(self) -> str:
        trial, exercise = self.hand.trial, self.hand.exercise
        # `retry N` goes back along the moves in hand, which may have left the room's line.
        again = trial.start if trial and trial.start in self.attempt.history else None
        another = "puzzle" if isinstance(exercise, Puzzle) else ""
        if isinstance(exercise, Drill) and self.drillbook.has_another(exercise):
            another = "drill"
        return offers_text(again, another, self.game, is_drawn=not exercise)

    def offers_at_the_end(self) -> str:
        """In an exercise, a bare `retry` would start a new game, and save it."""
        return self.offers_to_try_again() if self.hand.exercise else OFFERS_AT_THE_END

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
        self.consult(self.attempt.room_start)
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
        self.consult(self.attempt.room_start)
        yield Reply(why_text(heading, plays, reason), data=data)

    def review(self, seed: str = "") -> Replies:
        end = self.ending_to_review(seed)
        self.last_reviewed = end
        self.drillbook.see_answers(key_of(end, place) for place in range(len(end.moves)))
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
        yield judging(self.notebook)
        drill = self.drillbook.set_next()
        if not drill:
            yield Reply(NO_DRILL)
            return
        attempt = attempt_at(drill)
        way_back = self.set_room(attempt, trial_of(attempt.game, [attempt.result]), drill)
        yield Reply(drill_text(self.game, len(self.drillbook.waiting())), aside=way_back)

    def puzzle(self, name: str = "") -> Reply:
        name = checked_seed(name or random_seed())
        puzzle = puzzle_named(name, RULES[self.rules])
        room = puzzle.right.game
        attempt = Attempt(history_of(room), has_moved=True, assisted=True)  # the coach began it
        way_back = self.set_room(attempt, Trial(room), puzzle)
        return Reply(puzzle_text(name, room.rules), aside=way_back)

    def set_room(self, attempt: Attempt, trial: Trial, exercise: Drill | Puzzle) -> str:
        """Take up an exercise, and tell the way back to the game that waits."""
        left = self.attempt
        self.take_up(Hand(attempt, is_announced=attempt.assisted, trial=trial, exercise=exercise))
        return leaving_notice(left, attempt, self.folder)

    def tutor(self, word: str = "on") -> Reply:
        if word.lower() not in TUTOR_STATES:
            raise Unreadable(f"Type tutor or tutor off, not tutor {quoted(word)}.")
        self.has_tutor = word.lower() == "on"
        return Reply(TUTOR_STATES[word.lower()])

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
        return self.deal(random_seed())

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
        about="",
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
        about="",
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
    "puzzle [X]": Command(
        Sitting.puzzle,
        about="flee or play? A new room, or the one named X",
        details="puzzle sets a new room: is it one to flee, or to play?\n"
        "Only a first try counts, with no hint or why.\n"
        "puzzle X sets the one named X.\n"
        "A puzzle changes no saved game.",
        example="puzzle",
        needs_game=False,
    ),
    "tutor [off]": Command(
        Sitting.tutor,
        about="a verdict after every room",
        details="tutor judges each room as you finish it, until you leave or type tutor off.\n"
        "After a mistake it gives the better play, and what to type to take the room back.\n"
        "A verdict makes the game assisted.",
        example="tutor",
        quietly=Sitting.skip,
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
GOING_ON = ("next", "pass", "another")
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
    if verb in GOING_ON:
        return "Type drill or puzzle for another room, or new for another deal."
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
        case ["tutor"]:
            return TUTOR_STATES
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
    """A file in the save folder that is no save, if it is there."""
    with suppress(FileNotFoundError, NotADirectoryError), open_moves(plain_file(name)) as file:
        yield from pieces(file)


def plain_file(name: str) -> str:
    """Its path in the save folder. A device would swallow a write, and a pipe would hang."""
    path = os.path.join(save_folder(), name)
    if os.path.exists(path) and not os.path.isfile(path):
        raise OSError(f"{name} is not a plain file")
    return path


def read_whole(name: str) -> str:
    with suppress(OSError):  # play goes on without it
        return "".join(islice(read_pieces(name), MOST_PIECES))
    return ""


def append_lines(name: str, lines: list[str]) -> None:
    """Add to a file in the save folder in one write, so that two terminals' lines never mix."""
    with open(plain_file(name), "a+b", buffering=0) as file:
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
        self.marks_warnings: set[str] = set()  # unlike those, never given again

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
        if old_marks := marks_in_notes(self.notes()):
            saved = set(map(str.strip, self.saved_marks()))
            old_marks = [mark for mark in old_marks if mark not in saved]
        if not old_marks or self.add_marks(old_marks):  # or they would go with the old notes
            with suppress(OSError):  # notes only spare time
                write_whole(NOTES_FILE, text)

    def marks(self) -> Iterator[str]:
        return chain(marks_in_notes(self.notes()), self.saved_marks())

    def saved_marks(self) -> Iterator[str]:
        try:
            yield from read_pieces(MARKS_FILE)
        except OSError as error:
            self.warn_of_marks(f"How your drills went cannot be read ({trouble(error)}).")

    def warn_of_marks(self, text: str) -> None:
        if text not in self.marks_warnings:
            self.marks_warnings.add(text)
            warn(f"{text} Rooms that you put right may come back.")

    def add_marks(self, marks: list[str]) -> bool:
        try:
            append_lines(MARKS_FILE, marks)
        except OSError as error:
            self.warn_of_marks(f"How your drills go cannot be saved ({trouble(error)}).")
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
        if sitting.saving and sitting.hand.is_played_on and not sitting.hand.exercise:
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
    progress = progress_of(Drillbook(notebook, keep=notebook.folder.add_marks))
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


# ---- Weights -------------------------------------------------------------------------------------
# .ci/fit.py prints these two tables. The network's is in thousandths, and stays text until the
# coach is first asked.

ODDS = {
    "log-odds": 1.0,
    "log-odds times share to go": 0,
    "share to go": 0,
    "share to go squared": 0,
}
WEIGHTS = """\
monster 2 to come: -38 -10 -60 -90 -142 60 -92 135 -51 -118 -5 -10 -238 62 -59 -201 -91 43 119 0 -71 78 -168 -37 149 30 -33 -211 -36 -20 -212 -27 -172 -12 31 11 -115 3 -84 21 -160 155 196 31 14 -71 84 -19 105 -9 -22 -52 -12 122 -80 -7 -6 8 -127 40 21 -88 106 19
monster 2 soon: 73 -18 202 108 -19 -186 7 8 42 -66 191 -233 -9 137 28 123 92 -33 50 -158 -237 5 -55 63 46 123 69 74 -66 65 -15 156 -70 -82 -37 -206 -29 121 -83 -25 9 -61 -2 74 -228 11 -82 -38 -99 -42 143 -25 157 151 56 85 -45 -46 24 -58 25 -74 -212 92
monster 2 next: -115 -190 -80 108 -117 -8 75 -3 23 147 -91 -1 156 -96 -197 24 145 -126 -239 201 -240 126 -89 -45 70 3 130 -127 -131 158 178 -31 341 23 137 -74 135 94 196 -7 111 170 30 58 119 10 121 134 -202 14 -66 -24 7 40 12 -102 -215 -89 -55 229 67 -67 -291 69
monster 2 last: 57 -8 55 75 -228 39 63 54 -60 -1 -49 -11 128 -11 67 -193 100 112 133 71 -227 139 -137 -17 99 -146 10 246 27 20 -213 5 -289 69 197 -108 18 62 -111 -1 103 237 -34 -154 -153 -79 -123 -210 174 20 114 -9 90 118 36 150 -120 -299 73 -1 90 -167 9 8
monster 3 to come: -76 31 -167 194 -223 3 -332 135 -56 -2 69 5 -174 59 259 -48 -157 -39 -35 84 -39 -51 -240 76 62 4 -12 -59 -237 -87 -99 -98 -286 -30 -122 -174 34 42 -270 -226 6 10 11 95 13 30 -86 -333 42 -219 -99 -60 -44 161 55 24 85 -152 -3 -7 -10 11 -62 115
monster 3 soon: 105 -75 34 -62 -75 12 -17 16 -54 -72 131 -218 49 129 -66 -89 60 -15 172 -66 -203 81 31 -42 57 -68 74 2 127 167 -69 202 -119 -202 171 -95 -23 31 -2 26 -89 272 189 30 -166 -97 -48 23 -104 -3 18 -34 27 196 -13 35 -63 -38 -15 70 -31 -180 -29 35
monster 3 next: -133 -148 122 -155 -241 -49 54 -61 -13 -18 92 -84 187 -90 -148 88 43 77 -273 373 -238 32 -188 44 -14 217 133 201 -249 35 267 78 308 42 142 -130 -1 246 183 32 177 48 -123 91 31 -24 235 26 80 64 16 85 -200 79 103 104 -129 -3 66 164 114 61 88 26
monster 3 last: 85 -27 110 -33 -143 90 94 50 -179 62 8 -29 -51 -29 -144 121 223 55 31 65 -186 30 -392 -164 42 23 100 192 60 107 -395 7 -154 12 7 -122 -55 -12 -197 35 143 40 47 41 -35 -234 -4 -43 110 26 -23 97 66 190 -63 -14 74 -165 -12 -15 64 -68 -30 -12
monster 4 to come: 17 61 54 -76 66 89 -414 127 -38 -94 91 -20 30 55 225 -23 -126 210 36 130 -45 214 22 -91 -148 75 -100 -157 20 -63 -91 45 14 -177 18 7 16 -48 -30 -165 116 110 4 54 -63 -123 -90 -223 -38 -117 -69 151 -99 27 173 81 82 -20 18 41 70 -99 -55 173
monster 4 soon: 115 -59 63 -119 -30 -112 -69 39 -76 -75 148 -93 -96 144 -165 -5 -13 -75 9 110 -187 -40 -249 -84 70 -45 100 184 5 89 -101 173 -97 -132 93 -87 -106 45 -34 -89 -64 111 76 193 122 64 -10 -105 15 -115 -23 -89 -167 38 -40 90 14 -47 79 177 137 -62 146 55
monster 4 next: -101 -156 -16 -95 -200 -102 56 -29 -17 214 82 -207 294 -39 -53 50 120 -107 -184 222 -199 144 99 -216 141 289 113 159 -213 55 52 185 318 -174 17 0 64 270 178 33 127 135 -47 -2 36 -69 192 -87 89 86 -68 -36 -198 129 214 58 -163 -54 111 0 79 -15 -224 42
monster 4 last: 108 36 117 58 -295 -47 113 -83 -7 -46 11 -144 79 71 -26 132 105 -38 64 66 38 72 -170 55 249 -59 29 32 1 141 -293 -63 -222 -54 42 -103 -130 67 41 26 28 24 30 -68 84 22 -30 34 216 -9 186 83 3 155 38 77 -164 31 11 95 45 -105 148 -2
monster 5 to come: 55 85 -48 16 -262 -49 -345 88 1 -87 133 237 -177 29 -26 4 -203 70 -95 28 -82 85 -41 -9 -62 79 88 -77 17 -128 -329 141 -305 3 -56 -16 -74 -124 -75 -209 10 121 147 13 34 -36 -59 -222 66 -223 25 21 -9 43 33 -39 -37 -80 -16 21 129 -66 -37 180
monster 5 soon: 33 -58 90 57 -30 -93 -244 100 -169 -56 200 -119 -55 218 70 78 111 53 30 123 -21 166 -103 -73 58 73 146 253 -17 5 -179 171 -136 -40 88 -38 -56 13 -4 -89 109 26 27 0 -125 -35 32 -211 -28 10 -19 50 -120 152 100 110 29 -60 67 45 24 -202 -242 65
monster 5 next: 0 -287 193 48 -139 123 -16 -110 84 -42 29 -169 208 -57 -133 -37 -64 -130 -334 242 -131 16 -258 -85 26 73 27 201 -150 251 39 155 15 -72 32 -368 78 413 187 -60 167 31 -22 95 6 -123 169 -14 139 -65 -22 79 -459 -19 95 114 -169 -199 208 239 -10 -180 -67 190
monster 5 last: -10 -65 167 -43 -151 -2 138 49 -130 -205 119 -250 -57 27 -43 -21 80 -52 72 299 -66 64 -427 -88 205 -89 65 78 -25 100 -167 -42 -352 -11 -29 57 -96 97 -23 36 138 108 10 76 -240 -74 -52 58 131 39 4 -9 -108 189 -54 -15 84 -110 119 80 -43 -31 -157 -58
monster 6 to come: 189 157 -195 55 194 -123 -404 64 -90 -174 162 -121 -67 176 22 -33 -138 115 -41 213 -46 -157 24 -95 119 180 97 238 68 -191 -119 48 -125 -189 -79 -330 -68 -33 -296 -412 174 -47 112 -81 -159 -1 -69 -132 51 -168 -289 93 -259 -105 239 -229 -12 -52 -107 29 47 -25 -3 193
monster 6 soon: 41 -58 221 215 114 93 -52 201 -114 -80 142 -118 66 89 75 -51 -17 178 -34 218 -47 142 -9 -7 87 16 94 -26 -119 97 -31 60 -10 33 13 16 172 78 -210 -7 81 186 -73 85 -159 69 10 -57 119 -82 20 24 -133 163 -78 75 34 -174 113 -18 198 -22 -4 159
monster 6 next: -193 -274 16 28 -35 -107 -226 -76 -170 -59 38 -23 199 -106 -117 66 48 49 -110 150 -43 -157 -148 -132 168 251 169 187 -158 -18 125 185 160 -29 78 -126 296 172 72 -82 35 20 -11 84 -42 -93 170 -236 79 -27 220 102 -155 -70 136 234 -37 -281 230 119 81 -106 47 70
monster 6 last: 177 -17 -39 111 -130 -14 8 36 -92 -192 13 28 18 160 -24 34 71 -137 80 278 -10 23 -118 -200 109 -74 36 91 -34 -22 -115 3 75 -106 111 -56 70 -23 -242 88 -45 14 22 -90 -225 4 -3 -24 37 -43 -89 82 -117 97 68 -107 -211 -102 140 48 91 -164 -134 28
monster 7 to come: 139 62 -159 -306 -11 -164 -277 271 27 -131 332 120 -100 45 255 -173 -189 276 293 148 15 -242 -164 -132 -33 93 87 222 17 -144 -165 121 110 -245 -73 -156 -123 -75 168 -195 151 236 225 -100 -141 -103 -108 -187 -87 -237 -41 -37 25 101 58 -152 70 -120 -9 -144 134 80 10 212
monster 7 soon: 163 -26 17 -198 -26 -130 -335 162 151 18 48 -37 -122 113 -273 28 17 139 105 39 -119 -137 -62 20 168 307 124 45 -12 -31 -98 106 -188 -102 39 -119 -116 -100 228 -52 92 48 -135 94 -261 156 -64 5 209 -89 -165 165 61 -31 127 -64 -126 -249 130 -63 318 39 5 111
monster 7 next: -29 -319 247 -169 -105 -52 -28 83 -112 35 61 -12 217 -189 -55 92 17 -26 27 142 -250 -131 -118 -210 125 197 175 118 -195 142 10 169 247 -55 -28 -199 -65 247 369 -105 95 -139 17 -81 117 9 207 -370 167 -196 166 -90 -298 146 166 139 96 -258 172 -41 146 -141 -23 64
monster 7 last: 72 14 18 -144 -87 -218 13 94 -137 -139 -9 -65 126 50 -148 -61 40 56 199 252 -98 -153 32 -181 102 85 -6 -11 -52 -118 -304 127 -130 -253 130 -27 -198 113 223 16 40 250 -15 -192 -93 104 46 -37 61 41 -169 -93 -270 163 22 -66 -113 16 36 -89 167 -155 106 -75
monster 8 to come: 143 166 -141 -235 8 -113 -351 252 -118 -77 36 -45 -85 286 101 -217 -163 143 -350 -177 193 -138 -68 -132 35 68 144 48 121 -218 -35 17 -343 -15 -149 67 166 -99 -19 -366 55 177 239 -99 99 -112 -49 -179 132 -351 -242 98 -8 -44 346 -10 72 91 -233 91 176 -58 -138 154
monster 8 soon: 108 -164 6 -329 -133 -267 -234 135 -229 -238 350 -124 237 -98 -200 86 -134 129 -373 -162 67 -142 19 96 -57 35 -17 -5 -151 -110 -34 -393 -102 20 -54 -101 334 -60 -25 -157 278 299 82 -291 54 -204 31 -139 206 -142 -39 -39 -392 85 192 -77 -107 -233 29 235 335 -110 -221 84
monster 8 next: -209 -204 343 -155 -35 -156 -208 272 -229 -16 -54 -269 161 -195 -185 3 -78 -169 -315 -156 -80 -164 81 19 67 214 40 164 -214 99 -99 -557 -172 -46 -80 -131 163 129 103 -64 90 40 139 96 -239 -68 88 -270 247 -149 -143 99 -166 -3 135 -36 -59 -166 548 232 107 89 -83 72
monster 8 last: 51 2 -147 -46 -19 -341 -118 180 -151 -235 122 11 -80 -44 -169 -75 72 -24 -195 -68 -52 -233 -44 -194 88 131 87 -235 -51 -71 -1 -87 -310 47 100 -184 320 89 55 21 204 16 124 -95 -50 -4 133 -164 -121 62 -145 -28 -31 17 73 -207 -80 -90 95 198 200 -94 -273 -74
monster 9 to come: 26 22 -258 -302 89 146 -306 127 376 -249 288 -136 -231 354 484 -265 -344 6 76 -60 -145 303 23 -166 -46 259 191 8 247 -247 -390 258 -119 -169 -134 68 395 -48 -396 -315 -77 206 214 -302 69 -137 -5 -141 -229 -206 -207 161 -80 22 152 -106 83 15 -146 22 295 -79 -154 275
monster 9 soon: -73 -291 47 -131 -150 -22 -329 58 451 -240 183 54 51 -204 13 -133 -99 157 -369 55 -321 263 -185 30 78 18 123 36 -203 -156 -703 248 -17 109 -130 -142 399 -73 -335 -124 -178 154 21 -96 -83 -366 -31 -38 82 -125 -136 163 -329 284 156 -273 -121 -180 46 -46 262 -249 -47 42
monster 9 next: 98 -264 95 -18 109 71 -125 47 293 85 36 34 119 -252 158 41 -85 -114 -111 -279 -303 165 -258 -130 49 152 11 188 -88 24 -278 215 119 86 64 -10 75 218 -197 26 -170 25 -134 -138 -62 -77 80 -221 315 -69 -73 257 -85 -52 -137 195 41 -153 380 62 -9 16 15 211
monster 9 last: 80 -51 -200 -185 74 -118 -184 186 508 -224 122 -8 -13 -178 -13 -60 40 -36 -256 -271 -240 150 -273 -55 165 88 286 -266 -11 -220 -612 268 76 -3 47 -87 367 71 -237 68 -127 55 82 -5 -24 -233 146 0 28 -10 -194 62 143 134 -160 -70 -132 18 105 -22 120 -102 120 -69
monster 10 to come: 213 109 -125 449 -44 376 -323 167 -227 -149 126 112 -234 340 230 -308 -410 360 -117 -366 -50 -112 -154 -276 118 146 149 -195 269 -189 173 17 -88 -250 -363 26 274 -79 707 -275 104 342 157 -145 -291 -59 -152 -51 -56 -224 -345 168 -90 -131 106 -272 81 226 -324 85 251 -239 -91 62
monster 10 soon: -75 -287 -67 381 -18 315 -348 18 -143 -98 224 -299 -44 -121 45 -71 -88 89 -180 -332 -120 -145 -16 -105 168 200 379 46 -190 -236 87 -135 -151 -30 -103 -247 -47 -106 569 -135 158 92 -144 -37 -170 -387 134 26 38 -92 -196 330 -151 220 1 -106 -151 -55 9 110 55 -239 -77 107
monster 10 next: -60 -224 203 306 -20 327 2 29 -317 -37 83 -146 91 -111 -52 170 29 131 -179 -161 -206 -20 -98 -23 84 -21 -9 468 -174 62 138 -81 65 -155 -60 -103 -234 218 428 -15 18 66 -149 -217 -201 -458 46 -200 175 -18 -227 89 -79 -88 -129 -60 -97 -41 325 188 -229 79 -43 -317
monster 10 last: -72 -76 96 716 122 334 -223 3 -135 -282 136 -182 43 -28 123 -211 -26 210 -294 -140 -254 -97 -96 38 113 -61 187 -275 -55 -166 19 -92 -81 -166 251 -142 101 165 663 -99 -41 89 -50 -179 -147 -334 119 20 -116 71 -258 30 2 89 -93 -307 -61 -89 79 136 30 131 0 -279
monster 11 to come: 83 192 -302 -184 201 316 -426 99 438 77 205 -36 -278 406 231 -470 -558 404 -201 303 80 38 -177 -216 -59 241 171 -237 99 -347 421 6 -257 -464 -402 146 -318 -6 -397 -488 436 381 259 -80 -133 100 -100 -181 -132 -205 -384 271 -228 -45 302 -232 92 77 -364 302 102 -163 -184 73
monster 11 soon: 2 -215 97 -183 -47 135 -254 -96 359 -65 158 -107 91 -65 -220 -294 -58 340 -390 161 17 -8 -139 3 117 162 108 41 -213 -165 429 -252 -141 -245 -126 -231 -361 96 -435 -122 383 242 -83 -276 -62 -79 2 7 9 -194 -255 277 -49 228 367 -224 -223 -164 38 145 -345 -25 -93 -46
monster 11 next: -5 -272 145 -137 52 81 -109 193 276 170 6 -16 34 -182 -201 -64 49 -7 -65 173 -289 -121 -215 -114 239 114 46 272 -256 -46 267 -219 -365 43 -44 -308 -212 172 -396 41 144 -114 -55 -45 -112 197 175 -103 406 -43 -18 48 -46 -27 83 -201 16 -266 214 60 -214 -118 -146 -117
monster 11 last: -10 -25 -54 4 107 72 -408 20 599 -14 112 -204 7 -26 -216 -242 20 73 -293 254 -192 -311 4 -170 187 86 85 -353 -22 -203 357 -304 -281 -33 52 -152 -162 53 -447 -135 193 198 -2 33 57 -78 132 44 -177 -78 -301 -23 75 204 103 -251 -46 -128 121 98 -272 -239 -259 -319
monster 12 to come: 456 212 -243 172 197 -178 -514 23 -185 368 79 147 -396 442 445 -447 -486 489 555 101 124 38 144 -172 -53 229 251 -235 366 -352 -412 -8 56 -369 -384 11 453 -178 -211 -514 245 318 434 -163 -239 -172 -304 -235 -163 -256 -313 437 -239 -93 508 -309 -86 90 -455 369 -3 -89 -1 275
monster 12 soon: -96 -587 -129 14 17 -206 -348 38 -281 364 65 -227 -93 42 -181 -215 -137 -55 360 -123 -197 -35 -141 -193 115 202 321 -16 30 -142 -387 -327 31 -248 -237 69 282 39 -225 -120 150 209 -169 -56 -149 -255 151 20 -42 -221 -113 115 -336 204 364 -283 -14 -136 -27 159 -224 -70 -233 240
monster 12 next: 18 -358 105 -229 137 -93 88 -36 -320 133 -91 -169 235 -327 -133 -19 -19 -344 348 -15 -324 4 -303 -13 212 204 184 496 -57 -108 -184 -163 -43 69 -27 -163 145 166 -45 133 -82 125 -287 -151 -235 -75 8 7 5 12 -186 76 -160 219 72 -83 -2 -200 251 169 -332 49 -268 56
monster 12 last: -108 -83 -65 -40 100 -304 -357 -75 -98 337 92 -91 49 -58 -222 -160 -110 -217 374 0 -169 -207 -144 -52 328 158 159 -272 261 -178 -429 -237 162 3 -96 -203 439 -3 -151 -136 148 166 -122 -93 -42 -205 93 58 -207 -221 -249 -14 -61 207 23 -106 -47 -142 259 172 -389 -97 66 -96
monster 13 to come: 276 237 -288 -276 -32 170 -583 61 -148 381 138 -109 -354 512 507 -567 -518 570 -59 24 32 52 35 -238 12 125 385 -262 255 -226 -254 65 374 -455 -608 -196 -54 -287 -281 -704 455 496 526 -257 -109 -6 -123 -379 -330 -389 -408 404 -157 -147 190 -128 -148 164 -314 335 486 -358 97 288
monster 13 soon: -173 -361 -180 -386 72 94 -428 -139 -304 172 -329 -208 -31 -73 361 -36 -271 -62 -191 -101 -171 58 -150 -23 140 181 223 -31 -240 -353 -347 -383 336 -220 -278 -82 -485 208 -326 -110 401 271 -3 -170 -188 -113 -39 20 -84 -63 -248 143 -245 125 -178 -306 -219 -104 3 318 343 -264 -55 269
monster 13 next: -130 -317 80 -199 181 -32 125 206 -130 217 -191 -136 154 -269 136 35 173 -379 64 13 -297 52 -148 171 122 217 282 243 -700 -178 -140 -144 126 15 14 -359 -421 207 -4 30 200 24 -112 51 -66 205 26 -17 16 24 -189 113 128 -54 -274 -332 -76 -206 -18 82 104 -216 -49 46
monster 13 last: -1 -125 106 -251 217 -13 -449 5 -66 218 -281 -2 120 -8 395 -221 -183 -191 -14 64 -50 -94 -55 -247 446 -47 137 -373 52 -244 131 -297 366 92 70 -58 -231 56 -132 -302 424 112 69 -132 -219 -33 -101 -8 -27 -233 -119 -230 0 319 -273 -64 -14 -219 79 293 115 -61 228 1
monster 14 to come: 245 310 -428 23 196 766 -597 118 -236 1 284 -74 -428 467 401 -432 -811 366 369 352 87 479 -176 -101 -210 238 381 -97 272 -365 -212 22 -351 -235 -755 -112 58 -79 -571 -568 55 449 319 -248 -184 91 -296 -240 -234 -335 -395 525 -521 -67 575 -255 -125 205 -296 63 489 -60 -365 443
monster 14 soon: -162 98 3 -251 119 487 -288 126 -273 74 -29 -66 -46 -4 -370 -114 15 -16 382 -82 -227 340 -80 -251 16 399 336 -11 -551 -244 57 -97 -248 -276 -402 -260 138 141 -116 -178 -9 289 222 -124 -309 -196 137 28 -222 -160 -226 190 -243 -15 196 -157 45 -131 -62 267 215 -114 -116 -23
monster 14 next: -315 212 -141 -46 168 100 -24 183 -178 154 -217 -348 274 -517 -433 124 55 -361 10 -19 -80 -11 -105 100 -56 219 51 325 -1259 -167 -124 183 -425 121 32 -195 294 256 -112 156 68 -34 -433 24 1 68 168 162 -82 192 -182 295 327 -178 136 -454 36 1 112 117 -84 -194 -215 34
monster 14 last: -103 484 233 -163 76 583 -477 76 -145 21 -24 2 8 -61 -311 -370 -157 -205 384 266 -173 346 -157 60 204 165 -62 -58 56 -37 -25 -423 -366 -7 111 -129 164 -110 -50 -371 -16 0 288 -175 -64 -233 -114 -35 -2 -449 -88 160 -213 191 38 -117 -243 -18 201 233 93 -99 -139 -275
weapon 2 to come: -63 -94 -26 -104 -82 126 -78 74 14 -98 -68 6 25 210 197 -161 -128 137 28 -179 -179 139 -87 -72 273 -51 -75 -33 -25 -141 -138 -44 -109 -80 6 -146 -70 120 -149 -96 -99 -31 60 4 67 -81 -75 -29 72 -215 144 -15 -135 193 81 115 -7 58 -44 -23 205 3 -117 3
weapon 2 soon: 192 61 316 -54 -109 -7 -53 -177 24 35 8 -80 224 189 -70 -85 53 -14 -21 -248 -49 -265 -235 -168 79 142 -153 -101 -37 350 -302 -63 -4 30 -23 -109 142 123 -42 24 -24 35 110 170 182 42 75 -205 106 -87 31 92 98 85 -44 277 -94 -202 164 -95 0 -49 143 -111
weapon 2 next: 229 126 152 -171 -156 -68 91 126 -59 -110 -184 -392 107 -98 -8 18 152 -33 20 -3 -43 160 -105 -146 155 253 148 -155 3 68 61 -183 200 49 178 -91 33 146 146 -106 -53 -13 -204 123 -38 -10 155 -302 -59 61 92 104 -39 96 58 159 -83 -168 90 7 -123 -18 95 -11
weapon 2 last: 98 79 146 -207 -128 38 213 16 138 -64 -81 -256 10 -86 -8 79 131 38 -115 -37 -123 77 -95 -161 -47 74 35 -43 97 319 -296 -62 -182 -19 123 -106 36 -19 -86 46 12 87 -31 -21 4 47 -159 37 102 108 166 51 11 115 63 128 12 -98 40 29 -111 -117 96 -141
weapon 3 to come: 21 -28 137 -67 -329 -89 -95 109 152 94 -62 -181 -32 160 6 43 2 251 -106 -445 -228 -230 -35 -90 130 -58 -46 -58 90 94 -255 36 -259 113 163 -32 83 -63 -41 -92 -91 -77 -51 57 121 -104 -170 -169 181 -8 140 97 10 -138 135 56 -78 -245 46 188 25 -8 60 12
weapon 3 soon: 274 -43 107 -226 -104 31 -92 -131 -5 -1 -199 -28 17 109 -50 115 37 19 57 -301 -164 -152 -93 -78 247 204 -68 -269 -62 182 -363 -146 -55 -115 49 -162 -18 174 -141 -58 40 -118 156 89 -302 -119 126 -128 49 9 126 -26 37 197 -56 309 -19 -257 94 -36 -12 -63 1 -133
weapon 3 next: 261 94 145 59 -235 52 185 206 -22 56 -54 -15 178 74 -121 -100 144 -121 -136 -175 -26 -151 -199 -192 68 185 5 -311 -186 192 -103 -51 223 114 139 -128 64 218 21 137 -119 132 -38 94 -81 -30 114 -238 -29 84 -16 58 105 67 104 207 27 -254 8 -65 1 -114 262 -254
weapon 3 last: 109 9 254 -87 -28 150 286 24 64 45 -136 -109 198 19 34 216 213 -6 -47 -249 -247 74 -115 -26 108 166 3 24 49 180 -186 -33 -249 127 52 -5 87 79 -19 227 42 24 102 125 -279 -61 19 79 156 57 46 57 185 147 115 232 -322 -239 -47 -121 -24 -156 49 -156
weapon 4 to come: -45 -78 184 -21 -226 -83 -266 128 139 45 -110 -87 -55 172 120 -11 69 45 37 -420 -10 -235 109 -33 171 155 -77 66 -48 43 -1 -64 -215 20 171 39 99 178 -188 -123 -51 -70 156 277 65 -366 -164 -54 104 80 172 17 72 100 6 247 91 -150 105 113 49 94 155 -181
weapon 4 soon: 159 29 170 39 -269 46 69 -98 40 132 -427 -11 149 4 -169 97 78 16 -49 -445 -134 -345 -223 -81 102 157 58 -354 69 259 -154 78 -213 -41 54 -114 151 82 -220 19 -130 -129 147 165 23 -52 159 -148 -89 -61 -83 -157 -127 143 64 106 -172 68 63 -129 -140 -176 168 -279
weapon 4 next: 356 203 182 77 -146 96 103 -117 -67 -32 -115 -72 93 283 78 111 96 -77 33 -387 52 -435 -151 -67 141 174 -44 -481 -184 319 -43 -174 -192 177 97 15 217 -4 -113 -70 -82 17 8 308 21 24 234 -115 -11 31 -49 -149 72 -89 -78 200 -269 53 195 85 -37 -36 99 -191
weapon 4 last: -39 -39 185 -287 -228 229 267 -172 112 33 -283 -395 -3 30 -240 155 175 112 31 -282 -295 -243 -14 -48 -42 -35 56 -14 70 323 -275 -47 -230 72 52 46 -32 -55 -61 192 -35 -66 105 195 180 48 -48 161 79 59 261 -48 -13 -10 30 37 -300 -290 129 -29 18 -56 92 -5
weapon 5 to come: -311 -20 204 -32 -29 46 -63 212 74 81 -405 -186 256 -74 15 216 120 80 -59 -325 -9 -256 0 -16 2 51 -98 45 -120 183 -117 -109 -18 -25 85 -65 19 -13 -230 167 -280 -29 148 215 224 -233 -21 -80 197 43 56 -105 -72 66 -99 265 223 -179 225 -1 -18 -5 84 -187
weapon 5 soon: 58 129 155 -156 -287 46 100 -194 48 231 -457 -1 359 228 152 88 153 -3 2 -531 -112 -485 51 -149 143 145 -45 -420 32 269 48 -22 -272 221 200 2 126 -4 111 18 -210 -31 234 -84 39 -215 15 -127 225 51 9 -95 51 22 75 213 -64 -104 51 6 -267 64 -246 -489
weapon 5 next: 643 105 232 -54 -574 49 31 -176 214 201 -159 -236 -113 302 29 5 219 35 173 -364 132 -437 43 -135 59 170 -68 -618 -106 319 -100 -206 -262 15 106 151 25 25 -71 -84 -287 -58 49 -76 382 31 245 -196 -68 210 165 -4 -183 255 50 98 35 -269 168 -187 -12 -360 37 -192
weapon 5 last: 66 -94 317 -147 -113 191 168 -91 213 71 -220 -183 139 -15 -44 269 159 43 -25 -764 2 13 101 -282 -167 -56 105 8 91 381 -256 58 -318 131 149 -184 -1 75 -37 276 -50 44 48 58 -29 -82 -108 1 238 195 27 -109 38 -135 88 80 -118 70 68 -77 -117 -19 -28 15
weapon 6 to come: -209 -65 239 -41 -219 -11 31 88 127 80 -578 -120 300 -131 -146 -69 204 -123 18 -670 18 -239 67 -32 35 -39 -181 -21 -71 266 77 199 -327 105 279 -96 -244 -21 -121 139 -137 -291 23 356 172 -271 -42 106 50 -23 193 10 -40 8 -62 4 30 134 76 -92 -426 167 26 -125
weapon 6 soon: -96 278 283 -149 -349 268 -4 -12 47 204 -650 71 50 112 154 232 375 20 80 -585 -148 -427 -72 -13 55 172 -149 -268 52 179 -193 -36 -293 65 161 14 -9 31 -63 163 -632 -85 331 217 -76 -80 108 -319 217 82 192 -39 -100 -86 -140 35 112 -55 180 220 -283 -33 3 -543
weapon 6 next: 571 111 239 14 -426 -91 3 -235 38 125 -56 -122 -132 442 255 268 6 -6 8 -417 42 -324 -95 224 85 64 -76 -966 -59 366 -118 -5 -413 63 179 88 -41 -161 -121 -15 -133 0 208 367 -205 40 294 -206 -6 46 202 -119 -35 287 -55 80 -67 -30 224 -221 -78 -40 196 -318
weapon 6 last: -87 -65 332 -288 -131 136 110 -213 136 264 -306 -188 46 107 122 307 174 148 -180 -557 -199 -360 -173 18 -242 -14 198 -22 -45 282 143 11 -146 -42 211 -36 8 96 56 255 -160 -156 35 430 98 -256 -5 -71 108 263 183 10 -52 -258 -19 169 -193 -149 190 -64 -36 -146 -67 -53
weapon 7 to come: -478 -142 315 84 -305 6 183 259 -100 213 -712 161 453 -371 -47 245 277 -130 -171 -556 -338 -398 -175 106 -117 -224 -351 -9 -107 73 -155 102 -120 195 534 -102 -411 125 -247 484 -508 -322 -37 104 19 -212 19 143 72 95 163 -40 25 -55 -236 127 61 -251 113 -113 -500 83 204 -104
weapon 7 soon: 6 339 346 -255 -350 64 -78 22 -75 88 -865 93 279 190 192 156 373 -31 1 -496 -184 -347 0 -244 -186 2 -151 -281 50 259 -66 211 -185 77 113 -82 -74 10 -38 35 -685 -145 368 251 99 135 226 -146 255 3 80 3 -128 98 -313 69 -114 -218 259 114 -525 14 -116 -461
weapon 7 next: 421 147 228 -80 -338 1 -19 -534 43 25 170 -12 49 537 297 378 310 102 68 -415 121 -65 1 -125 62 -60 45 -491 241 335 -211 -178 -238 30 1 -33 47 -183 -161 102 -296 -128 416 200 -145 245 387 -369 -118 107 195 -208 -60 318 -14 -48 34 -137 151 -29 0 -205 -146 -522
weapon 7 last: -85 -59 479 -141 -262 144 134 -64 45 245 -197 -263 160 95 112 106 254 143 21 -478 77 -232 -232 -119 -318 -112 77 52 -44 171 -9 192 -15 -57 159 -186 -283 156 5 149 -204 -57 -80 55 102 -75 175 17 -143 136 71 102 -173 -188 36 84 -173 -128 159 -37 -223 -49 -153 40
weapon 8 to come: -592 41 174 -16 -251 -127 175 109 -117 -109 -866 -106 415 -209 -144 55 556 -434 -195 -562 -110 -690 -312 64 -122 -454 -457 103 -224 216 18 218 -278 327 495 -113 -604 310 -253 381 -758 -587 -196 -229 248 -85 86 1 165 -39 120 -156 60 52 -471 -174 35 -61 215 -157 -575 247 -83 -191
weapon 8 soon: -52 342 288 17 -152 -90 11 231 25 -52 -612 -172 155 40 138 74 379 67 51 -322 1 -238 -60 194 -399 -76 -162 46 130 268 -24 198 -225 167 487 3 -190 -126 -306 361 -789 -389 379 -151 -90 346 218 -103 107 188 167 125 -14 -107 -162 -23 -8 -268 268 100 -637 30 47 -554
weapon 8 next: 470 279 155 -214 -287 -189 -211 -495 -142 137 -26 -80 -27 416 492 199 70 349 -8 -298 -58 -3 -168 -121 56 -139 -38 -450 257 216 -201 99 -249 83 89 220 -304 37 -326 19 -316 -75 513 108 -223 307 494 -63 -228 165 -24 -119 -129 296 -286 -403 -314 116 221 -24 -4 -378 -53 -371
weapon 8 last: -29 -206 83 -75 -266 -144 26 15 -123 296 -185 -33 144 30 25 302 285 50 66 -389 -21 -407 -136 25 -390 -203 79 147 -112 101 113 128 -45 317 171 -171 -531 21 -201 170 -313 -121 -154 -58 9 220 238 157 -30 53 130 274 -167 -187 150 46 19 -151 205 -94 -121 -73 -206 204
weapon 9 to come: -614 -116 415 153 -155 -530 223 458 -277 -214 -786 79 772 -509 -239 -72 592 -328 -226 -315 -321 -490 -378 94 -429 -419 -484 318 -311 233 41 51 -361 308 558 -81 -769 248 -112 591 -679 -738 -367 -139 5 203 173 285 60 198 -124 -328 213 260 -557 259 220 -304 391 -299 -838 196 79 -303
weapon 9 soon: 77 415 227 -7 -464 -211 49 365 -125 -176 -736 -23 368 33 49 -19 611 -111 -2 -485 -37 -478 -55 -48 -628 -274 -201 154 323 -72 43 405 -144 186 391 70 -506 -168 -40 255 -964 -409 293 100 30 491 388 123 -188 311 67 -105 179 -106 -428 -32 128 -172 228 -26 -595 136 -110 -473
weapon 9 next: 538 396 323 -119 -271 -324 -210 -485 -100 3 53 -242 -83 517 311 -89 22 416 77 -402 126 -129 -86 57 -31 -47 -3 -241 278 170 39 -70 -262 -7 51 205 -40 56 -136 180 -332 76 535 195 -61 174 433 100 -359 386 -118 -48 -144 81 -211 -451 42 69 332 -25 99 -101 -339 -205
weapon 9 last: -183 -34 15 -402 -380 -261 -24 76 -149 132 -168 -129 309 65 120 -14 295 -24 -11 -384 -116 -202 -139 173 -601 -286 153 80 -315 -153 291 151 -128 54 240 231 -564 185 -189 92 -504 -139 -241 -1 -256 63 259 -22 -214 -143 -134 207 -37 -184 104 -6 -79 54 233 -143 2 170 -227 330
weapon 10 to come: -737 -103 -73 96 -396 -838 257 589 -187 -270 -816 -94 854 -541 -475 -48 929 -526 -588 -466 -118 -739 -265 323 -372 -644 -566 286 -444 167 55 354 -222 237 776 -12 -766 319 -157 621 -920 -685 -604 104 348 112 323 481 39 212 15 -162 309 274 -740 132 236 -164 642 -397 -755 220 245 -285
weapon 10 soon: 9 579 153 -235 -361 -512 -170 404 -25 -269 -756 46 251 -43 14 -65 393 -193 40 -406 -36 -522 -336 86 -732 -489 -261 367 357 49 -29 552 -169 128 486 218 -427 166 -104 410 -1035 -497 223 186 -46 456 501 550 -305 277 -236 -114 199 -8 -570 -369 -64 -98 484 -215 -461 125 149 -329
weapon 10 next: 510 323 49 -37 -182 -207 -401 -586 34 -202 157 200 -147 615 578 -186 84 513 9 -193 71 152 189 -197 -44 107 -34 -301 383 -160 -250 7 -80 -270 -68 376 -40 154 -80 352 -387 -47 436 103 -32 169 501 470 -513 331 -129 44 -182 148 -82 -638 -281 34 82 -59 -56 -72 80 -192
weapon 10 last: -122 -41 131 -255 -225 -417 49 213 -125 -268 -15 -63 196 -53 14 -28 299 100 -12 -354 212 -297 50 -187 -386 -118 -31 216 -336 -102 258 242 154 -56 271 163 -614 152 -250 113 -496 -147 -206 14 -324 479 295 98 -244 57 -141 213 101 -175 46 -17 -24 209 260 -198 -173 92 29 454
potion 2 to come: -147 -114 89 -26 -109 45 20 118 -221 -197 52 -95 100 -23 158 20 29 -82 59 -140 -26 2 -222 -102 64 -200 -37 -113 22 -52 -68 -171 -153 27 200 -47 -56 0 -22 40 -38 -166 -19 -70 50 -31 -6 -188 49 -166 -60 -162 -22 114 21 -61 -46 152 105 -103 -149 116 -23 -3
potion 2 soon: 32 87 174 106 -201 -19 17 37 7 -111 -16 -260 -191 50 -52 -46 119 -21 -90 111 87 -14 -20 -19 58 -85 -90 -127 6 60 -65 -225 14 -52 158 -74 -14 -128 -30 170 -37 -148 -45 -260 174 77 -21 124 -240 107 -94 6 -41 -94 55 44 -87 -144 -86 -285 57 111 88 30
potion 2 next: -14 -106 96 11 -292 74 583 -100 56 -95 89 -204 165 -55 -63 110 214 -65 41 150 -50 102 -132 -67 98 -233 169 -84 39 190 152 -7 57 -17 257 -19 77 -135 -121 238 48 1 41 -75 -88 -129 -290 209 2 -35 292 -12 -144 166 -38 -111 -235 -269 -299 -92 19 186 206 -3
potion 2 last: 97 -32 183 111 -250 -54 182 72 107 -2 62 -190 108 19 -50 272 147 81 -78 -20 174 108 -32 -68 111 -85 161 173 -90 145 -20 -91 51 130 130 -322 19 20 -103 120 -94 176 -55 -296 75 3 86 -201 103 33 -5 -89 -342 49 -49 -107 -28 -71 34 3 97 40 -30 6
potion 3 to come: -121 -133 -60 1 -458 44 78 237 -104 -193 -37 7 51 10 -196 23 95 -64 -63 -235 5 -129 -51 56 279 -329 -186 166 -163 -13 -99 -248 -4 97 116 138 -50 -45 -88 110 -73 -179 -89 -158 -14 16 69 -141 65 -160 -36 -182 -24 282 -69 99 125 65 114 -237 63 0 239 -24
potion 3 soon: -71 187 6 90 -258 -77 177 -123 -10 -48 140 -49 69 45 57 -51 191 -71 -41 96 -30 109 112 -11 105 -183 -45 -173 106 123 19 -59 -110 205 223 29 56 83 187 114 73 81 -52 88 77 33 17 152 -122 55 20 39 160 52 -36 -53 -7 -149 -119 -304 1 7 0 -57
potion 3 next: -52 -160 154 124 -423 -85 462 9 10 -169 -27 -54 50 -111 -312 -125 133 58 54 79 -97 334 -84 -79 -47 -343 -8 -40 167 184 -43 -104 79 -75 265 -113 52 -320 139 224 -35 89 -58 -67 58 -176 -220 279 -30 144 -55 -17 -99 8 198 -77 -95 -270 -137 -238 27 -412 78 52
potion 3 last: 142 -66 98 176 -239 -93 82 -93 43 -196 -13 -179 -57 -84 65 -66 181 117 43 98 -65 172 -237 -192 49 -28 85 -17 12 159 -117 -23 -198 134 144 -61 107 69 -148 181 10 20 -119 53 133 85 80 -75 57 82 127 145 -150 76 47 191 -223 -151 170 -11 4 6 64 101
potion 4 to come: -238 -44 -305 89 -19 -137 66 293 46 -398 31 6 100 -150 -139 -17 121 36 -81 -25 -16 100 -221 7 70 -239 -214 -5 -106 -201 -123 -136 -143 113 319 216 37 -61 -104 38 -71 -95 -359 111 69 87 81 -173 -36 104 -175 -101 40 91 37 -21 105 -79 130 -373 -110 28 140 -21
potion 4 soon: 186 68 228 26 -214 14 107 12 -55 -225 115 2 178 81 -22 93 239 -63 -47 -139 -173 335 50 39 13 -371 55 -30 249 179 21 -20 -147 77 148 -148 146 58 81 187 223 -316 -59 173 19 -19 90 116 29 66 -97 -139 16 48 -59 147 -34 19 50 -224 40 -147 145 15
potion 4 next: -174 -79 238 -127 -254 -37 581 -171 78 -86 5 -86 195 -67 -47 122 138 -43 97 250 -121 144 -214 -297 108 -409 63 -171 2 96 -99 -129 63 -97 97 -44 -147 -373 47 278 -108 102 -7 95 16 -185 -269 196 -219 55 -132 -4 -101 101 151 -83 -257 -125 -88 -308 126 -178 416 112
potion 4 last: 173 -46 334 -24 -347 -6 184 -104 -101 -14 1 47 -34 -53 198 94 163 54 5 69 75 -50 -66 -155 -10 -18 37 132 -103 323 -14 -270 76 -230 200 -42 -23 106 85 115 -70 74 -33 157 -64 119 75 -59 -38 -43 130 101 -56 63 -36 144 -22 -101 76 -131 9 -97 216 97
potion 5 to come: -187 -60 -82 -185 -425 -227 -21 161 -26 -384 109 41 165 -136 75 41 295 -23 -248 35 -35 14 6 -44 -42 -336 -318 112 -110 -33 -238 -242 25 85 398 -9 -22 -1 116 42 69 -188 -352 192 64 81 120 11 178 35 93 -212 98 69 -263 160 94 -103 93 -358 -82 -10 0 25
potion 5 soon: 83 132 -137 126 -300 29 226 76 51 -309 99 -9 152 -103 -108 155 94 13 -21 118 -106 73 -275 -75 -134 -378 -170 -167 232 139 -255 -167 -58 -40 213 -318 -87 -97 90 227 81 -3 -161 -136 164 6 111 54 -79 -36 59 -244 150 28 87 7 -63 -198 115 -532 -21 -104 69 -46
potion 5 next: -111 -91 390 10 -287 50 450 -247 -58 -240 45 7 217 67 -85 131 409 -158 27 14 -164 250 -161 -227 -7 -545 -2 -98 210 188 28 -225 55 -40 146 -13 -10 -188 93 159 43 44 67 103 -8 -275 -325 301 -163 141 106 160 -128 -47 234 -295 -96 -70 -289 -243 235 -55 -6 189
potion 5 last: 212 -15 118 -101 -389 53 217 -95 -84 -298 50 -80 88 35 136 180 227 -98 -156 55 -331 251 -193 26 93 -42 52 8 -128 176 -89 -63 38 -149 105 -218 124 129 7 166 -43 76 -52 222 56 -31 115 -95 -135 -59 71 4 -276 -121 143 153 20 -169 189 -134 -68 -7 53 45
potion 6 to come: -57 -103 -4 249 -239 -232 33 314 -137 -473 -38 56 162 -50 -214 -128 212 -195 -213 -53 -78 -42 -8 -163 -20 -548 -387 168 -31 68 -162 -158 57 46 369 97 -69 206 -26 86 13 -372 -434 53 -17 61 53 -77 200 -60 -74 -162 41 261 -236 194 71 -166 252 -522 -156 100 100 -11
potion 6 soon: 115 177 175 5 -322 79 165 154 24 -362 161 -7 113 -204 -133 90 114 -133 -47 -51 -136 100 -208 -33 -96 -379 105 -95 252 81 -82 -213 17 179 358 -41 -154 -131 -6 295 119 -167 -138 55 -157 -128 -32 -93 -63 -147 -7 -363 58 -17 137 -33 -200 -188 89 -592 134 121 198 -123
potion 6 next: -35 -10 128 -13 -294 -95 589 142 89 -334 185 -301 61 241 68 272 499 -25 141 77 -141 335 -40 -201 152 -598 122 -206 289 172 22 -212 134 -272 49 43 40 -40 38 455 -12 -112 -16 -23 154 -272 -70 309 7 268 133 48 -189 98 116 9 -54 -117 -383 -243 114 -109 231 217
potion 6 last: 150 -30 146 -78 -332 -284 172 -165 -220 -402 162 -77 -72 19 156 -3 283 -34 -106 79 -158 43 -137 -132 -116 -75 49 17 -191 230 224 -33 138 -102 154 -141 189 -55 -158 146 -29 75 -157 3 51 65 91 4 33 80 -26 25 -100 5 86 181 -84 -223 186 19 49 -28 156 67
potion 7 to come: -221 -149 -181 93 -269 -101 63 186 -143 -588 55 90 266 0 -28 91 318 -140 -354 -60 -228 181 -199 50 -81 -508 -493 206 -179 62 -162 -219 89 200 509 137 -62 113 168 120 13 -254 -398 -58 -117 203 260 32 152 14 -83 -377 287 403 -135 -78 143 -219 333 -495 -199 -39 48 -159
potion 7 soon: 10 195 72 -196 -276 -89 236 159 24 -421 190 -206 43 -127 -54 -16 320 -177 -187 -16 99 -8 -36 24 112 -460 -45 -45 379 206 -82 -170 88 359 202 97 -49 91 -8 340 235 -95 -275 226 140 -111 -8 -66 -10 -63 109 -307 180 17 -57 191 86 -91 34 -610 13 143 -33 51
potion 7 next: -248 97 -11 -57 -414 13 574 -197 25 -390 124 -27 30 48 -127 -13 208 -43 228 100 -148 85 -18 -73 -1 -678 124 -218 219 68 -391 -172 41 -133 93 -64 -107 -213 -118 193 -101 47 18 -50 -43 -299 -159 341 -58 96 375 -37 -44 182 148 -78 -224 -242 -146 -305 165 -215 73 105
potion 7 last: 170 14 187 133 -401 -263 146 16 -16 -506 50 -86 -70 -195 -7 65 285 -21 -28 91 -36 -84 -316 -70 79 -60 -60 97 -225 313 -77 -140 124 242 26 102 73 45 56 167 -75 -49 -137 246 75 107 90 -73 7 3 261 128 -122 113 195 182 -158 -235 134 -133 81 -32 176 72
potion 8 to come: -208 -216 -133 -136 -275 -324 94 292 -12 -739 150 70 475 -108 -247 184 390 -188 -342 -45 -96 -296 -175 267 -31 -352 -390 114 -90 150 -168 -144 -23 70 384 -28 -85 291 85 269 71 -357 -523 63 103 -102 234 48 -14 133 89 -489 135 302 -269 148 103 -74 372 -587 -96 212 104 -135
potion 8 soon: 129 291 37 128 -564 -96 296 137 -21 -545 161 -6 215 -138 -22 -36 373 -52 101 180 51 120 -135 47 -21 -586 -129 57 321 186 -293 -207 -141 41 278 122 -92 12 -12 154 63 -146 -259 6 170 -189 68 -29 109 87 220 -334 120 181 -54 165 110 -125 -12 -755 108 163 54 -29
potion 8 next: 65 112 260 -70 -450 -32 376 -147 53 -382 137 -56 52 43 -52 -128 171 41 -82 -78 -101 298 -18 -339 -49 -728 145 -288 259 219 -99 -275 22 -152 184 -137 -33 -90 2 402 55 64 9 -180 -233 -248 -257 244 -252 90 277 37 61 30 135 127 -129 -213 -35 -340 140 -28 56 186
potion 8 last: 201 39 202 -50 -376 -212 157 -118 16 -430 21 -310 90 -77 137 -43 189 -54 -120 165 -163 49 -168 -99 -106 -112 52 117 -210 296 -185 65 177 134 236 -23 -51 -10 -21 69 -82 220 -230 26 -6 158 68 -17 50 162 6 85 77 15 40 106 -107 -283 204 -168 -58 -11 -42 170
potion 9 to come: -310 -223 -45 -90 -308 -319 96 329 -58 -565 46 12 496 -373 -248 -17 337 -240 -320 16 16 11 -115 200 104 -449 -219 89 -93 166 -127 -297 -95 252 347 -35 -32 102 132 148 31 -632 -607 139 -77 131 336 47 133 108 -193 -475 283 370 -303 170 99 -153 397 -678 -274 19 209 -164
potion 9 soon: 33 271 104 -80 -423 -192 397 115 18 -567 230 -111 138 -102 -92 -24 273 -104 -226 -10 -15 -64 -309 -9 -141 -732 -204 -24 279 300 -102 -378 -54 126 255 36 150 152 -66 258 121 -354 -350 143 -105 -29 26 149 139 -59 -49 -266 105 268 28 335 14 -205 253 -695 137 29 -46 -61
potion 9 next: -52 262 44 16 -501 106 438 81 138 -247 212 -16 -219 167 -18 31 276 148 239 143 -157 211 -397 -113 136 -605 -12 -199 493 287 -356 -135 158 -59 302 -39 -127 -29 91 507 54 81 155 189 -244 -407 14 70 -267 -35 166 -65 71 266 130 262 -45 -299 -234 -388 156 -221 56 323
potion 9 last: 144 7 232 -34 -368 -101 204 -133 -27 -466 129 -187 -81 -11 -71 -238 240 -182 -136 92 -333 15 -43 -101 60 -134 51 274 -225 182 -98 20 68 14 85 -164 113 60 90 233 -170 210 -218 0 95 244 120 7 80 66 251 -84 86 245 -2 322 145 -121 238 -254 19 -83 67 94
potion 10 to come: 27 -107 -24 -62 -386 -389 96 344 105 -833 -44 -69 335 -449 -315 96 480 -249 -321 -181 -189 -66 -308 -17 -54 -603 -583 50 -89 189 -128 -110 2 134 478 222 -97 331 147 169 34 -649 -697 112 162 6 164 190 203 107 114 -595 82 429 -269 210 -118 -303 331 -590 -271 108 136 -143
potion 10 soon: 22 177 75 -196 -470 -22 357 202 -61 -692 310 -99 261 -75 54 -74 413 -307 -144 154 -35 131 -201 -108 -111 -722 -106 85 331 239 -60 -163 -123 -40 269 11 -23 36 -118 179 238 -199 -367 -54 119 -112 212 179 -18 -36 388 -457 -193 217 -46 167 -37 -50 188 -835 93 -49 102 -51
potion 10 next: 112 289 88 -140 -353 -144 479 -129 40 -203 142 -149 13 155 33 109 138 123 96 90 -56 269 -173 -242 58 -680 68 -471 431 506 -107 -323 -18 -110 2 -12 -28 -243 -214 383 -75 -133 118 15 -113 -661 -336 74 -210 -57 473 -45 -308 382 76 280 -143 -182 96 -528 283 -344 -86 236
potion 10 last: 116 -118 402 -74 -360 -167 230 -89 85 -595 119 -130 134 47 3 168 171 47 -120 109 -160 96 -59 -53 -41 -58 163 286 -285 269 167 -188 188 124 247 -29 166 -87 144 159 -236 119 -235 235 104 384 88 68 203 87 216 113 7 268 68 198 -8 -56 357 -191 24 -201 49 130
spare weapons to come: -802 -305 230 48 -161 -160 198 335 -29 59 -392 -55 138 -443 35 235 155 -56 264 -564 -299 -399 -257 20 -261 -326 121 469 -61 92 299 643 108 116 100 -777 -392 175 82 -24 284 -267 -167 -9 28 -263 -24 176 91 27 189 55 130 -161 -5 136 161 -34 -50 -60 -358 205 200 293
spare weapons soon: -353 195 27 -87 -145 -31 -41 66 22 140 -558 -139 -62 -30 373 -207 -89 332 266 -198 30 -192 -37 -189 -270 3 420 483 297 232 208 504 319 61 -59 -338 -91 -118 71 88 -78 460 716 53 -39 203 85 25 -76 216 -26 215 -197 -492 -41 -55 -109 49 4 8 -156 -246 -169 82
spare weapons next: 629 -276 -277 266 -385 38 -341 -950 158 97 670 -59 -76 188 275 -106 282 33 -291 139 -70 58 78 47 773 187 -117 -1107 -272 599 97 -517 463 11 328 366 424 122 272 83 120 -170 532 402 138 214 909 48 -218 677 -121 -294 -77 488 -169 -222 -497 -99 506 -187 344 -285 -16 -602
spare weapons last: -143 76 -80 67 -435 180 -155 366 -13 158 405 78 68 -125 -9 -77 -130 69 169 -250 -116 15 27 -176 -132 11 224 -35 -104 -65 406 36 523 -109 -227 -396 -293 84 -76 -232 338 116 -170 1 -93 -143 41 -215 138 14 -59 318 -329 -109 208 -114 36 -84 -140 -92 356 -101 28 487
spare potions to come: -199 -158 40 -44 -191 -255 -19 291 -83 -253 -237 -102 185 -93 50 143 -29 -42 -86 -289 -252 158 -164 -108 -95 11 -109 322 -195 -27 -332 513 -294 -30 108 -341 -20 56 -327 -4 174 -168 -101 -365 62 188 -14 286 205 -56 -21 -225 223 150 -67 301 372 -247 117 -37 -395 71 -107 -244
spare potions soon: 255 361 92 64 -69 -76 -11 -271 -63 -187 176 -102 -49 249 274 -5 -21 380 -21 -241 -178 -2 85 -75 -249 -30 314 259 59 83 -262 450 -166 60 59 -68 312 55 -46 96 175 188 6 52 91 111 83 -296 -90 -98 -159 -36 -226 -326 137 95 -150 75 21 -296 181 -150 12 -77
spare potions next: -218 -70 -63 -181 -8 166 -71 -568 -82 -13 -368 142 44 279 204 167 304 374 256 -174 -114 211 206 -233 -50 -353 356 -350 118 388 -190 -206 -168 164 61 37 -67 -174 -105 194 -138 -54 203 57 193 -459 -158 38 -306 -40 25 -205 -299 161 43 297 -501 -48 -94 -223 9 -254 172 102
spare potions last: -30 -125 -251 -113 -291 295 -167 359 -277 52 16 -240 -273 -26 382 130 -61 108 22 -198 -146 227 -4 -314 -130 351 -17 171 -114 -246 -316 -23 -247 -102 -82 -62 363 20 -354 -165 14 177 309 -99 -113 410 -151 -303 80 -202 38 105 -160 -72 90 135 177 234 -4 441 21 138 38 -9
own cover to come: -155 133 68 163 -102 2 -183 -55 62 191 -278 -1 290 -218 -98 125 205 57 185 -249 -133 94 -169 -7 -252 -213 142 219 43 130 250 52 -154 23 174 -144 -34 145 -150 104 177 -189 -94 -25 -245 -230 -150 -62 174 59 -209 -83 -111 19 -101 150 -373 -221 -36 97 -6 -214 -135 144
own cover soon: 54 -71 172 -58 -426 124 159 -287 130 162 8 -312 -31 115 233 59 144 244 239 -76 -58 -58 -40 12 -75 96 319 147 123 68 191 112 78 -93 5 23 161 -100 -132 -12 -30 154 80 -32 -132 371 173 -204 -133 177 -99 212 -53 -358 60 108 -167 -81 79 175 101 -269 -153 -289
own cover next: 579 -246 -202 -84 -317 -23 0 -654 -94 15 454 -388 -85 329 380 -196 229 252 -9 -27 -149 104 -131 -151 376 323 44 -76 -65 99 139 -245 -282 -158 62 177 252 -332 82 117 14 65 -314 40 -40 190 639 4 -20 557 -291 -23 -157 206 -114 -164 -126 -329 693 9 195 -359 157 -392
own cover last: 117 -41 260 15 -210 187 78 34 46 297 99 -147 17 -113 65 -60 -35 -83 103 -239 -82 -224 -45 -204 -21 -16 255 105 39 161 262 54 -25 -221 -28 -120 139 -52 -138 -138 78 157 -63 -197 -141 -8 24 -125 40 -94 -183 242 -175 -182 136 59 -173 -23 40 125 55 -207 183 111
cover: 12 110 47 -279 -192 -68 410 261 53 68 -119 -129 48 98 57 89 109 75 -79 -109 -161 -75 -75 97 40 92 87 -190 85 -15 -16 57 69 -97 30 5 -65 -182 51 211 -144 4 47 -16 -124 147 -235 198 -345 9 16 -46 -119 -61 -117 -16 56 -188 -239 -99 -212 -113 -92 -120
cover soon: -46 -67 -16 70 -25 -57 201 18 -91 -31 -78 -53 84 47 104 -223 184 101 -46 -148 -212 -123 13 -93 99 75 -73 -155 -157 -49 113 1 93 -45 137 26 -23 -255 29 117 -268 -103 -36 -112 -140 124 -177 207 -142 -162 42 -47 -71 107 -168 -34 -28 -132 -118 -66 -100 39 -41 -90
cover next: 349 212 195 118 -178 -96 122 -90 67 -159 -15 -91 39 29 35 -27 152 -294 110 -63 -32 -42 -170 -46 -40 -158 32 9 51 220 -20 166 -116 67 212 -24 84 -15 -148 199 -104 5 -153 13 72 182 -148 51 -143 12 183 -88 25 -42 -82 165 -102 66 -25 27 -52 108 -63 -185
kept potion spills: -356 -255 295 -153 62 -32 18 -12 -128 -17 -100 -154 85 -16 -101 227 263 197 -73 -112 28 174 100 111 62 -490 106 -108 -132 -194 37 350 -69 121 -80 -141 -129 -54 191 162 -29 132 91 47 -25 -427 -244 209 -51 36 -43 134 -96 267 127 -103 -237 238 -243 115 -86 -12 -7 -3
kept weapon ousts: -246 -313 249 104 -563 129 119 79 -17 278 251 -155 185 -9 -2 213 250 138 58 -87 -101 -82 -11 -62 -136 -258 122 78 -98 -29 46 -54 -101 -61 179 -29 -43 -32 -81 194 69 72 25 -259 45 113 -351 244 -133 68 33 66 90 -94 199 -68 46 -84 -209 -8 109 22 -140 318
kept weapon gains: 80 -116 146 71 -473 95 485 -174 105 113 313 82 120 307 21 75 493 275 192 40 -121 97 -121 59 532 225 222 -215 31 -247 184 80 136 -98 316 -240 234 397 234 400 229 72 247 162 110 297 -329 -110 -109 -22 211 54 -15 225 -67 -134 -76 -51 124 204 99 157 201 16
kept monster is bare: -105 328 16 96 -170 -159 76 47 89 -185 97 -204 153 174 57 -85 58 -129 96 204 -33 16 -108 -125 187 -244 -25 -453 145 108 -100 11 -142 -10 213 58 159 -329 181 107 -49 -32 57 36 -16 -59 -160 171 155 188 115 -169 -11 -78 -65 18 27 -30 -111 -38 -5 -73 158 -144
kept monster blunts: -30 -28 136 -10 -180 1 77 -191 -22 -53 2 13 138 93 -74 -45 82 -30 77 -71 -83 110 -26 38 -127 -211 24 -459 74 -176 74 5 -248 8 -28 76 -170 -137 2 75 20 -67 -9 111 50 -120 -86 183 -162 113 -26 87 -112 -247 62 -167 -104 -109 -78 -62 -14 5 114 109
health: 99 19 4 86 -48 -187 272 45 11 -360 51 107 79 -104 -65 417 132 -83 -73 80 160 -23 124 140 -87 -323 -25 0 195 109 48 -26 158 155 251 -52 39 -43 111 113 26 -164 -148 -54 55 -154 259 -13 204 395 -78 -311 117 -286 -68 -172 74 -28 108 -317 -44 -57 -117 -16
log health: 100 224 153 -13 -116 -38 73 -103 103 -289 104 136 -114 -6 -206 372 155 -115 -48 87 262 -97 42 -21 208 -87 -55 -11 12 -45 -156 -60 154 64 230 172 14 -130 68 347 87 -6 -126 -64 252 -102 108 -13 169 490 -121 -66 152 -292 -92 -96 102 15 307 -139 75 182 7 43
weapon times limit: 28 69 -122 34 -234 -20 280 115 -78 -40 -106 -57 77 -61 -98 94 160 18 2 -17 -233 -62 -130 97 115 5 67 -55 243 -8 136 9 44 -133 128 -6 -173 -161 7 181 -3 78 30 -41 -39 -24 -201 310 -162 108 86 48 187 -61 -13 30 -155 -181 -78 0 41 -82 59 -35
cannot flee: -331 -240 -29 -104 283 5 -77 192 -107 -128 -4 87 -114 -392 -151 -221 -84 10 -253 81 -224 -55 170 31 -517 115 231 514 0 162 503 40 369 -131 -112 -114 -17 -296 211 56 16 154 -22 160 -201 -32 70 178 -291 -34 35 351 -76 104 211 -97 -108 -105 -28 -41 -95 -9 -419 296
strikes equals: -357 -547 -151 130 -343 66 43 540 156 341 -73 -395 475 -43 -358 -74 21 -356 78 -177 87 79 -239 -96 240 8 -138 -65 -64 -374 -162 -39 50 255 202 -87 -91 16 -38 -6 197 -153 157 112 108 -73 106 241 -162 7 -204 -137 134 131 101 -343 -4 -9 -183 -22 26 166 245 -176
health 1: 61 98 344 41 60 -85 -53 -46 62 -65 178 -169 234 -150 -88 -136 148 55 -175 -105 -285 27 -31 -20 -43 79 157 117 -164 95 105 -69 -10 62 4 -144 62 -68 -5 108 -3 242 -141 12 -70 -15 -42 -57 103 -154 -104 -5 -59 274 -19 100 36 -237 358 -71 4 -114 -125 45
health 2: 13 -10 197 -41 33 -196 -57 43 -65 44 -20 -137 -122 -121 -186 -296 6 -36 -43 -18 -381 93 7 -77 151 80 17 57 -93 166 -144 20 -160 27 -34 -125 134 -103 147 -83 -41 128 -78 164 -193 52 -161 -119 -13 -172 107 103 -115 206 69 -104 186 -155 209 42 29 36 -55 113
health 3: 116 54 281 10 66 -90 80 -55 -27 208 35 14 44 -87 -30 -74 87 -80 61 100 -92 12 -71 -56 -198 126 106 63 -156 82 85 -250 62 -199 -68 -53 -53 88 7 -173 20 144 -70 48 -222 -104 21 -108 8 -75 26 134 -156 125 95 87 -15 42 52 15 33 -31 217 77
health 4: -39 31 24 -29 37 -19 56 -137 -31 23 19 -210 -25 4 -197 -170 0 -169 -33 -22 -226 -55 94 -263 15 25 70 81 -149 117 221 33 -28 97 -42 -191 79 -138 19 -185 21 180 -8 47 92 105 69 73 102 -130 171 44 -86 -68 -107 13 -61 -98 88 103 28 -65 107 77
health 5: -63 -97 20 125 -91 -3 -49 87 -9 40 40 61 -103 -109 -222 -44 31 99 1 -81 -275 255 -382 27 -184 60 75 -35 -86 139 52 -62 81 45 93 -54 66 27 147 90 -1 218 70 20 -28 -61 90 -96 -109 -69 302 87 37 143 -1 -40 53 -5 -13 161 -17 6 150 -16
health 6: 13 -104 26 120 -150 -28 4 24 63 105 -8 -47 -7 -29 -274 153 6 -7 -29 34 -50 85 148 -296 59 99 221 -105 -61 185 -80 -219 98 -63 -4 -121 114 -22 187 100 -90 -22 -19 273 54 144 9 -27 -101 -30 109 -119 -132 -212 16 137 -75 -48 5 4 94 -81 192 13
health 7: -35 -84 -41 40 -113 92 39 -47 -17 30 72 -47 -44 -55 -257 -80 33 27 -21 -68 65 180 21 -21 80 40 63 -135 -86 269 104 -159 19 140 17 -78 -41 106 -102 128 -2 75 -17 -140 17 159 129 -22 26 3 76 -53 53 -16 36 -95 -4 -157 50 110 82 -88 120 -26
health 8: -49 -176 -140 74 50 35 65 -25 72 -50 60 92 -122 -16 -229 177 98 12 6 21 153 109 218 -26 45 -77 136 -103 -33 145 -96 -27 -126 123 90 48 164 187 175 253 -32 119 11 109 -58 197 117 0 117 140 89 -78 219 -146 33 61 57 58 -22 116 17 -39 -93 11
health 9: 25 -177 -1 210 -177 101 65 -53 90 -44 58 -120 -46 23 -240 218 89 33 -40 2 -83 -71 17 -71 -3 -31 36 -29 -77 243 -145 -61 -34 174 60 9 -49 118 74 188 -29 15 13 -85 159 -1 128 -19 139 -40 146 -75 -28 -56 63 13 -57 -92 -4 87 34 196 275 -36
health 10: -48 -90 22 118 -62 -60 107 -69 72 -194 88 -53 10 -35 -125 48 127 111 -11 -65 -95 39 -19 -201 25 -50 -14 -55 -42 229 152 -62 110 20 164 -223 54 264 11 152 21 134 16 88 100 91 123 -53 148 163 133 -44 148 24 46 38 32 -3 -40 134 -10 87 -218 13
health 11: 21 -133 -122 -10 -94 -29 61 12 153 -160 108 -126 -9 -33 -165 176 146 33 9 -4 193 61 -159 117 -3 42 105 -235 -27 253 49 -4 58 33 63 -4 40 305 -19 294 1 40 7 -150 48 126 59 -40 -119 149 45 -114 200 -65 -65 -123 -44 -20 -78 -80 -7 196 143 -3
health 12: -61 -62 57 35 -312 10 83 -8 50 -42 96 -91 37 7 -123 91 98 -29 -121 -1 28 31 53 130 169 -68 86 -43 -35 190 -55 54 98 -63 192 26 50 138 113 273 -51 96 -40 80 139 -28 34 -97 183 198 -124 -85 -132 13 16 41 0 -79 -31 94 -17 -92 147 6
health 13: -93 -60 -19 197 -443 86 165 3 121 -255 61 -118 -61 48 -182 22 283 -22 -167 -79 -98 29 -150 36 243 7 74 -32 -40 182 45 -79 154 151 -26 14 18 83 19 284 10 36 -42 142 108 -17 118 -43 236 81 65 -122 -57 39 -83 -146 115 -159 -1 22 -19 43 -82 29
health 14: -38 -91 0 104 -167 -27 109 -84 130 -114 72 -149 62 -8 -160 239 237 41 -101 -66 -250 227 -190 -46 118 6 -70 -125 -82 101 207 -100 -49 133 49 -60 35 111 198 248 -44 111 35 148 175 -61 143 -50 9 57 165 -148 2 -35 -66 57 11 196 -52 -146 6 190 -22 1
health 15: -102 -18 76 -132 -119 81 183 -138 181 -188 63 -193 118 11 -109 9 191 -29 -156 -34 -47 97 -34 -302 -17 -143 -111 -184 -48 124 80 41 207 263 128 -113 104 96 -14 162 -4 137 -71 282 114 55 132 56 173 181 -22 -75 108 -68 5 239 -13 -19 88 -2 -26 67 -39 13
health 16: -59 12 9 40 -292 62 137 9 58 -239 64 122 100 -56 -125 62 216 54 -180 42 33 16 -52 -169 127 -166 -64 -121 -30 133 193 -46 248 208 129 71 -39 -30 89 233 7 95 -29 456 28 -241 69 -27 295 118 178 -29 64 39 -26 144 -81 -242 53 -63 33 -22 41 -1
health 17: -103 36 197 -256 -388 80 155 72 39 -30 144 -96 127 -55 -32 178 169 -44 -66 -4 -74 243 -115 -42 89 -68 -96 -91 -11 44 108 17 -40 23 210 33 -105 80 146 266 -39 160 -71 -19 -27 107 16 170 149 196 64 -127 -41 -67 27 187 52 -154 148 -124 3 48 10 -22
health 18: -118 60 166 145 -329 104 119 -33 116 -260 93 -76 -46 1 -140 73 205 -68 -171 -148 -124 133 -110 -6 53 -256 -69 -150 -2 202 -37 -75 331 107 184 63 -95 123 -74 262 -87 -5 18 216 2 -130 29 -52 226 70 64 -99 -33 115 -26 77 -77 -106 108 -160 48 493 -74 63
health 19: -122 40 193 101 -229 72 45 -10 147 -502 93 -53 170 36 -144 97 245 61 -205 -154 -183 275 -259 -39 -64 -276 -83 -128 37 138 70 -227 29 58 174 -8 -18 24 134 263 -60 5 -47 224 55 -234 113 3 173 22 126 -137 -163 224 25 -25 -32 -11 13 -177 47 22 -43 -10
health 20: -69 94 213 -44 -205 155 22 149 7 -230 89 341 152 -18 33 163 290 126 -140 -206 -87 362 45 -53 -41 -307 -58 -162 56 276 16 -67 50 -234 354 38 -11 93 66 205 -2 48 -47 -211 -95 -328 56 0 66 113 146 -80 -20 79 99 148 7 -122 144 -228 94 48 -91 56
weapon 0: 217 76 -125 107 23 -72 -37 130 121 145 -217 161 35 -129 -201 162 210 87 -286 -124 27 -145 -63 -71 -149 64 63 -81 -181 -8 -362 33 -48 -136 242 -119 -214 -259 -78 -137 -298 142 -133 -37 107 -77 -34 -108 -38 45 -267 2 -36 -207 17 -80 70 223 -304 -48 -66 -78 -207 1
weapon 2: -233 182 217 22 -69 -166 12 122 -43 -273 64 -275 156 -169 -136 7 181 -138 -100 469 -182 141 -135 -148 80 -363 221 129 183 99 -23 23 112 -164 64 -217 7 -201 1 268 121 52 -30 230 -27 157 4 106 -151 23 130 40 19 248 25 53 -223 -168 178 80 -54 100 -34 141
weapon 3: 69 42 142 -220 26 -100 -30 100 39 -213 77 -49 81 -235 -184 54 86 -84 -126 158 -254 -124 -92 -207 67 27 161 -7 23 79 81 -13 5 61 27 -100 106 -25 153 166 127 214 -114 -136 169 -150 200 -49 13 95 105 12 -155 -48 53 50 -156 -225 30 8 0 -148 33 71
weapon 4: 244 -51 100 1 -35 8 -68 49 112 -33 10 -238 7 -165 -84 27 -54 34 17 -114 -196 -163 -251 -168 -56 248 198 24 -67 255 -68 89 -95 102 138 -222 217 432 -35 78 170 136 -109 82 17 -206 298 -129 59 219 335 134 -131 1 64 239 -122 -132 236 52 37 -66 31 -18
weapon 5: 240 -103 -20 -191 -124 -18 -67 -115 198 63 -80 -44 159 -32 137 53 -37 -22 -11 -35 -301 -342 -204 -178 135 230 205 3 -155 333 -123 -163 -141 45 -31 -170 212 483 -42 -29 67 106 -116 196 -17 -77 377 -374 144 189 296 113 -57 -47 60 212 -74 -245 213 1 68 -276 -58 -175
weapon 6: 151 -171 61 -89 -173 132 27 -56 -28 151 -67 -247 15 -86 132 122 -9 -32 175 -139 -143 -201 -59 69 178 216 82 -58 -130 280 23 -15 -255 -4 -83 -133 42 436 -57 33 -15 33 -25 -7 -117 -154 383 -396 -171 129 62 234 -75 49 61 202 -102 -10 334 130 -11 -53 241 -124
weapon 7: -38 -195 177 53 -132 40 72 -131 24 11 -102 -176 132 -21 43 -128 -10 1 58 1 -167 28 -247 89 27 99 72 -108 -45 133 -56 -214 -120 46 52 -73 -19 79 -148 131 -83 198 -42 -208 63 118 156 -320 -75 -38 154 70 51 -5 -4 -55 -166 -168 248 132 -25 -79 7 -44
weapon 8: 21 -171 106 -244 -59 67 56 2 -15 82 13 -123 -201 -26 16 -94 142 -65 68 26 -328 69 -38 -107 -9 -13 152 -103 -43 26 -18 37 -32 -123 101 135 -31 -199 -145 115 16 -83 -38 -193 -240 211 49 36 14 -18 18 199 -51 34 20 -26 -98 5 179 66 5 59 115 -16
weapon 9: 73 -143 185 107 -50 -88 139 111 8 -5 43 9 50 -7 -88 12 132 -46 -1 143 -329 136 -54 -89 -31 -70 120 -151 21 -50 51 106 30 57 88 -139 -157 -357 -5 105 44 -38 -57 -15 -128 11 -67 164 46 -56 -113 -47 157 206 -6 -217 -184 -144 -57 -14 85 12 -59 47
weapon 10: 42 -39 19 25 -60 -168 193 198 158 -104 211 132 16 -5 -199 -193 179 -63 -24 260 -62 -31 -32 -46 46 -295 51 -165 13 -149 61 36 266 59 116 46 -24 -276 106 146 56 164 -53 20 -49 -158 -23 142 366 -118 -452 -64 -12 182 -127 -106 48 146 -263 -137 104 -67 33 116
limit 0: 253 -78 -150 128 3 -112 78 163 179 15 -4 188 180 -133 -149 1 139 -24 3 -33 -26 -158 78 -2 -203 85 197 -2 -79 170 -351 -39 -238 -29 73 -108 -208 -270 -200 5 -197 53 -270 -186 65 85 94 225 66 -80 143 207 4 -28 41 217 -24 128 -61 148 -14 17 35 30
limit 1: -68 79 -12 -35 -15 -248 41 252 -118 -6 65 -222 174 6 156 -78 171 -203 -53 20 -320 17 -162 135 146 -264 188 95 -10 101 -107 -22 -109 264 134 -353 -143 -151 -87 70 -136 20 -127 -36 248 264 26 70 193 41 91 130 -114 117 2 7 -12 -326 27 131 -32 -38 -165 82
limit 2: 36 43 76 -116 -72 -157 123 47 -60 -64 59 -102 274 -51 85 -35 181 -164 59 147 -365 -32 -331 -20 24 -237 100 104 -26 97 -48 129 -338 -133 -44 -254 -95 -284 -103 114 -150 -19 -177 49 36 199 103 109 34 -61 -45 150 -188 272 -2 -146 196 -111 35 -43 -103 -198 132 25
limit 3: -42 33 254 50 -14 -39 80 185 -108 -151 59 168 109 -88 51 62 180 -23 17 185 -105 92 -329 -282 61 -152 17 -2 -5 53 53 162 72 149 78 -165 -56 44 34 194 -49 98 -133 127 10 250 -41 68 42 -5 -18 264 108 148 -24 -85 29 -236 203 -13 -65 -170 -81 78
limit 4: -18 -3 119 -325 -56 -95 27 47 9 -80 37 -239 366 -136 -2 -39 142 -89 -48 219 -81 141 -183 38 -29 -145 119 63 58 149 -163 61 -338 -68 -124 -161 5 202 432 31 -13 139 -124 -423 -144 153 -41 130 1 56 104 146 -39 42 -105 -57 -100 -330 333 11 -46 -179 -293 70
limit 5: -49 110 80 93 38 8 68 -27 40 -69 63 -48 298 -213 1 -4 93 -50 -20 179 -157 110 -143 74 143 -73 70 -82 23 101 47 -24 -128 -19 -33 -232 -5 136 -30 141 63 186 -110 112 -72 99 56 120 -148 89 -254 48 26 163 -165 48 -121 -100 176 -39 -83 -68 -20 31
limit 6: -5 94 72 -92 27 -100 -45 58 4 19 77 -259 172 -199 29 -12 12 -113 -66 185 -4 96 75 -147 142 -171 70 -123 -12 -3 -121 -101 65 -56 130 97 27 318 92 201 12 169 5 -128 57 -30 -55 -60 -116 -53 123 29 -41 27 -54 -44 -66 -236 190 -88 -105 123 209 24
limit 7: -99 113 47 12 28 -65 -65 -129 109 -49 -11 -63 220 -87 -40 30 14 75 -21 275 -118 197 -86 -156 179 -109 31 -169 15 102 90 -128 172 -229 105 -116 125 220 144 76 65 51 46 109 35 -204 116 -35 18 -97 1 -67 9 180 34 97 -194 -185 254 32 -19 -301 220 36
limit 8: 36 2 213 25 -21 100 -97 -214 -167 27 33 -279 -27 -75 -145 201 23 -15 39 265 -80 180 -213 32 39 -159 -11 -238 39 90 259 41 135 -175 164 -174 53 181 192 144 43 109 131 -54 -285 -190 59 34 -256 88 129 -40 -217 142 -106 107 83 -11 160 -76 -67 -133 171 34
limit 9: 56 59 72 -20 -132 134 -23 -125 -10 56 62 -142 -68 -27 -77 129 28 -76 88 315 -3 176 -212 -75 172 -144 111 -158 9 272 221 63 -6 10 160 99 40 113 171 67 124 16 156 36 44 -112 54 77 -40 224 -1 -64 -97 -37 -13 -64 -13 19 294 -34 -45 -132 76 14
limit 10: 74 -5 18 -44 -93 29 35 -247 56 78 75 -78 146 68 -96 63 46 -68 108 104 2 203 64 47 94 -28 134 -45 -38 136 160 29 174 -108 58 -153 128 -4 70 94 142 -102 174 34 10 -312 107 10 -90 196 44 -119 -60 156 -35 189 -49 -86 69 -77 -59 -128 32 95
limit 11: 23 -33 122 12 -309 -18 -6 -166 73 88 61 170 -66 110 -89 -68 61 -85 -50 156 -22 208 -70 -23 89 5 53 -108 -50 221 -163 -76 387 125 198 69 29 -19 83 9 31 48 179 -20 19 -100 108 -6 85 102 246 0 35 -110 32 -45 -211 38 -34 -30 104 34 290 87
limit 12: -27 -78 -61 49 -265 191 51 -132 -117 124 21 117 98 60 50 -10 -66 -59 52 121 -72 40 -16 -70 85 92 8 -146 -182 152 -131 56 316 -66 186 145 31 -275 121 -1 11 122 160 -227 1 -97 75 -121 64 277 -34 22 24 -134 -6 65 -76 -232 -78 1 147 -130 -134 37
limit 13: -11 -304 -44 67 -145 180 94 -99 -16 119 -14 -172 43 62 -18 127 -51 -60 155 -48 -60 59 -50 64 203 182 -29 -171 -136 147 -198 -111 -10 99 -64 6 83 -107 47 57 -79 51 96 173 48 -71 144 -35 -144 85 -70 107 140 -51 92 -29 -82 -8 -76 109 155 33 1 10
limit 14: 65 -344 -97 -29 -1 100 110 -206 57 37 -1 -107 98 125 118 28 -2 -9 102 -318 -49 -166 2 -3 168 291 -80 -187 -178 177 -99 -46 -19 -37 -100 52 133 -166 31 -23 4 71 83 161 -8 52 200 -138 326 72 -223 159 -165 -114 160 -136 -98 -54 -100 141 142 14 12 -142
rooms to go 1: 6 -313 -143 185 -131 98 176 -334 -80 196 232 -381 281 -505 -310 319 272 -218 -173 454 -583 301 -1 -321 369 62 248 -82 -271 1083 249 -120 363 -152 518 -394 112 243 198 498 282 356 -17 -330 -127 -326 457 -388 5 581 238 170 -254 221 223 302 -79 -357 331 359 113 -219 427 502
rooms to go 2: 344 -199 266 92 288 360 -87 -658 -10 236 -46 -352 51 -69 -103 -102 130 -154 86 72 -477 58 -271 -139 668 61 147 101 -262 71 -193 -127 -296 -277 116 -171 251 190 87 191 354 203 -329 176 -259 109 431 262 23 274 266 -30 -141 227 31 -69 -462 -471 393 94 -54 -151 75 42
rooms to go 3: 536 -216 375 -146 404 301 -129 -352 38 197 -31 -340 164 -48 -128 -307 130 -144 264 -113 -252 13 -2 165 520 72 79 11 -270 -162 -375 -249 -123 -149 -263 -183 191 162 240 -92 392 87 -151 -286 46 -38 216 191 67 -109 -96 154 -89 150 -39 -35 -276 -203 338 42 -118 4 -149 -69
rooms to go 4: 320 -200 125 -262 408 223 -164 -467 22 65 -8 -232 148 -123 -176 -414 -53 39 275 -116 -136 -171 -170 197 175 77 203 -106 -135 -249 -239 -233 -282 7 -292 -168 132 160 275 -275 254 10 -54 -141 161 -42 -53 186 127 -211 -188 84 5 262 -77 -136 -380 -227 400 72 -4 -44 -377 -190
rooms to go 5: 166 -80 93 -230 92 119 -301 -211 -34 -144 -45 -220 90 -165 -175 -399 -259 -46 36 -156 -206 -232 -108 -67 69 121 66 -13 -45 -399 -164 -148 -486 -77 -180 -192 102 120 125 -390 156 74 55 -25 -231 -45 -266 105 73 -484 -35 42 124 -34 -66 40 -222 -158 105 -1 -31 -257 -254 -232
rooms to go 6: 101 42 17 -56 -63 -70 -520 -210 -61 -200 -80 -97 112 -303 -51 -354 -228 119 85 -312 2 -109 -145 34 -190 56 84 47 -43 -355 -165 134 -89 -232 -297 -261 73 -13 -90 -360 157 11 149 -130 20 32 -209 12 -19 -387 38 128 -167 -18 -27 -48 -264 -43 7 -149 -50 -59 -353 -362
rooms to go 7: 12 129 128 8 38 -154 -515 23 -140 -161 -73 -124 -80 -312 61 -394 -229 175 125 -271 114 -63 -142 -93 -98 -22 96 14 -19 -451 -123 333 -440 -301 -166 -60 26 73 -44 -380 145 71 102 28 -175 125 -174 -110 21 -333 -75 103 -73 -112 36 -221 -147 132 3 -77 -76 -3 -292 -342
rooms to go 8: -52 138 394 -352 154 -236 -401 -87 -132 -16 -15 -151 71 86 -25 -388 -319 242 141 -51 92 -127 -174 62 -62 -90 -16 57 -26 -637 140 342 -87 132 40 -64 -19 110 -171 -361 118 -28 131 -10 -222 249 -254 -231 53 -238 -122 63 -188 157 88 -259 -144 196 -12 45 -73 -84 -287 -202
rooms to go 9: -64 104 392 -256 80 -192 -324 166 -159 106 68 -103 -8 210 82 -360 -269 200 241 -98 38 -187 -367 -107 124 1 -43 -34 -77 -595 -3 267 -20 3 65 -219 -57 31 -465 -361 89 -156 170 -208 -318 146 -306 -258 9 -284 -78 109 -72 -34 17 -157 -82 45 25 12 -94 61 -216 -18
rooms to go 10: -78 82 5 -115 150 -138 -371 187 -9 -59 84 -138 -40 164 -60 -145 -273 87 135 88 143 -209 -249 -79 110 10 -267 -89 -130 -472 -102 111 -185 -14 -123 19 -137 30 -481 -399 -36 -144 84 -135 -163 49 -265 -233 -69 -57 -58 178 22 24 -9 -168 -26 198 -44 94 -39 106 122 96
rooms to go 11: -152 106 -685 -32 -83 -85 -22 240 38 -130 111 124 -98 258 8 -2 -278 139 -203 -119 74 -165 198 26 128 16 -274 -142 -55 -113 -42 -28 -79 -102 26 131 -225 -36 -71 -379 -223 -87 -21 -128 -221 247 -125 -53 -105 -89 1 -112 143 -47 -40 82 -22 107 -59 22 70 -25 -10 161
rooms to go 12: -211 89 -596 -214 -273 -270 -97 354 -82 37 121 -161 -152 46 217 117 -250 39 -234 -47 -49 -24 97 -212 -23 -89 -287 -305 11 145 -141 -81 137 -148 -139 108 -224 -7 -131 -473 -375 -271 -104 -173 -133 40 -34 -4 -45 -81 -145 -19 27 39 -131 1 10 -161 -217 -183 118 206 136 286
rooms to go 13: -271 235 -383 82 -140 -81 -53 137 -109 -77 49 52 77 315 250 119 -252 206 -198 10 102 83 -58 99 -227 -63 -435 -404 53 292 -231 -142 91 -37 -198 129 -228 -186 42 -478 -122 -451 -183 -84 30 -340 123 11 -18 32 -33 -119 23 -86 -175 77 109 143 -202 -143 91 -74 -30 130
rooms to go 14: -345 114 -366 321 -280 69 178 32 41 -289 -51 433 -228 199 229 10 -233 208 -130 41 129 93 148 -99 -217 112 -351 -35 253 60 -205 -53 17 137 164 176 -115 -90 301 32 -140 -136 -36 12 163 7 -137 -38 -207 36 -131 -304 39 -141 -120 202 276 202 -225 -56 -93 107 -50 113
first unit 1: -202 -52 4 248 464 89 410 -307 124 -105 31 -54 33 -759 27 52
first unit 2: 207 809 -137 -81 260 -267 180 -62 195 -297 -738 -485 133 3 -195 365
first unit 3: -368 156 -25 -6 -13 242 -22 -270 3 21 -268 235 255 100 -337 -147
first unit 4: 110 355 -73 466 74 -96 -44 30 -51 -177 -266 -510 -28 433 -73 62
first unit 5: 91 91 -62 -917 105 -261 -200 38 132 -614 579 -59 24 -676 -32 125
first unit 6: -10 218 -124 221 -67 -64 330 -4 52 -159 -28 -400 274 21 -152 541
first unit 7: -26 -357 228 -370 -303 125 -444 236 -219 466 305 501 -163 -658 537 -374
first unit 8: 132 -141 -339 -426 106 -279 -258 -68 -116 125 -186 -206 29 -184 -68 -326
first unit 9: 476 -111 -333 570 210 13 348 -301 218 1 -112 116 197 118 9 185
first unit 10: -284 494 -312 91 316 -210 40 -109 320 -298 -15 -289 9 231 120 512
first unit 11: 114 68 -468 555 481 -339 268 -112 85 -166 -229 -251 305 506 16 -296
first unit 12: 195 -11 -105 -136 -116 -198 -8 -259 -365 -218 189 126 -84 230 -193 -66
first unit 13: -52 -143 129 -348 -208 74 -51 -135 -11 438 -303 74 -180 287 171 -183
first unit 14: 242 120 -525 -42 89 -432 214 -152 510 -294 -227 -237 36 -164 -397 26
first unit 15: 218 215 -95 463 -231 -232 -27 -361 339 -235 -332 -254 318 -108 -114 90
first unit 16: 18 -95 59 70 85 242 -69 306 -164 184 577 209 234 176 286 -43
first unit 17: -172 -251 467 -710 -40 582 -641 220 -83 717 36 639 -472 -226 282 -231
first unit 18: -16 -184 -20 47 288 -431 168 -12 -37 -491 -78 -342 268 -74 124 41
first unit 19: -323 348 -147 229 161 -194 320 -190 175 90 -220 -506 -112 61 -25 108
first unit 20: 142 121 -93 448 299 -81 375 -205 146 -375 -220 -268 252 382 51 48
first unit 21: 169 -81 -190 42 43 76 -301 536 -57 -332 314 -258 -17 -145 496 191
first unit 22: 136 196 -137 366 -114 65 73 238 -103 -436 78 -33 527 94 106 328
first unit 23: 401 -239 237 99 -313 -96 66 100 251 -432 345 106 -281 333 381 376
first unit 24: 31 148 159 -9 -36 -119 -142 -95 -126 13 345 4 -83 -19 218 292
first unit 25: -129 -195 71 239 -102 17 367 -313 121 260 120 63 54 -199 -80 74
first unit 26: -36 226 -19 86 453 -300 191 -275 127 -299 308 185 405 153 -116 318
first unit 27: -470 38 182 54 105 -307 276 -320 365 -191 -22 58 470 527 -216 25
first unit 28: 91 7 -236 -251 285 -434 -163 -101 319 -208 -154 -225 -65 449 -56 52
first unit 29: 546 228 -523 142 102 -395 20 -141 105 -335 -435 -303 194 -30 -58 484
first unit 30: -203 200 385 -74 492 553 267 -215 -45 417 -313 199 141 253 318 187
first unit 31: 103 43 -189 319 6 -256 -42 7 166 1 -14 8 224 472 -245 -165
first unit 32: -213 177 -143 123 -110 -177 -54 177 -18 -307 -358 -22 -170 189 -119 42
first unit 33: 108 -228 52 449 532 166 82 103 -39 -146 -242 -244 295 568 139 153
first unit 34: -163 -310 336 144 -367 105 -125 144 -253 159 164 -330 -81 -105 574 179
first unit 35: 26 -424 363 -156 -474 371 -276 174 -318 671 228 532 -260 -222 45 -494
first unit 36: 140 -130 129 174 17 -183 21 -112 -226 -269 150 33 -167 -273 41 -26
first unit 37: 104 95 30 336 198 17 299 -481 339 -18 -166 -124 245 45 -3 407
first unit 38: -156 50 -40 -59 174 -26 -322 352 -216 249 348 85 62 146 67 -163
first unit 39: 19 281 186 542 371 6 96 213 -34 -211 34 -397 355 415 148 -12
first unit 40: -56 82 242 -60 49 358 -82 198 174 460 295 148 112 219 344 -24
first unit 41: -338 101 -330 618 324 -316 257 -355 217 -79 -27 4 192 472 96 -15
first unit 42: -347 10 -55 297 388 -93 562 -236 348 -163 128 34 426 21 -278 171
first unit 43: 182 652 -33 347 390 -299 426 -374 123 -286 42 -68 262 238 -348 353
first unit 44: -26 -174 77 43 196 228 30 -112 58 -184 -103 140 -222 -68 465 32
first unit 45: -171 350 273 25 -170 231 345 351 -164 -33 224 -438 -185 114 244 -154
first unit 46: -49 188 -200 116 230 -46 52 -43 230 -99 -234 -88 -33 298 -330 -160
first unit 47: -47 -166 171 -141 79 -10 -322 -126 -314 94 131 148 -108 -433 10 -124
first unit 48: -1 74 223 -186 0 -167 -73 149 -47 76 29 -22 -456 -201 -225 -70
first unit 49: -125 118 -1 -121 -120 276 -65 154 -85 6 282 305 -205 88 -85 266
first unit 50: -41 90 136 331 -20 241 -105 -49 -279 265 374 327 -61 59 130 -225
first unit 51: -128 -298 263 -19 156 103 201 185 266 125 -62 9 -127 89 354 -306
first unit 52: -231 216 -10 -274 473 -274 455 -305 88 183 220 71 236 356 -197 153
first unit 53: 272 252 -12 -68 -148 -32 -291 -58 -245 125 232 -81 -364 40 100 9
first unit 54: 36 -90 37 57 352 -76 -72 -225 -147 181 -165 25 139 -368 -181 22
first unit 55: 3 72 -11 370 299 -258 190 -124 257 -241 -151 14 524 323 -250 337
first unit 56: 120 -127 88 -173 51 199 51 -1 -102 202 -313 172 307 -209 13 240
first unit 57: -58 82 -88 -187 -1 86 25 -79 -188 73 121 -229 67 28 38 -150
first unit 58: 24 84 -235 -54 -103 -140 -55 89 -106 -443 374 -94 -340 192 -48 60
first unit 59: -72 -447 206 -352 -34 58 -274 249 22 280 144 231 72 -472 283 -360
first unit 60: -271 213 -189 24 3 -331 446 -173 226 -176 431 -227 191 115 -246 15
first unit 61: 169 145 -241 524 272 -297 231 -287 192 -38 -277 -248 289 249 -99 235
first unit 62: 223 33 -40 -94 -288 -118 28 170 -55 139 400 -136 140 -7 -69 56
first unit 63: 55 100 -135 333 80 88 61 73 127 25 4 25 -228 -23 290 60
first unit 64: 68 -452 -293 292 -234 -298 116 -204 180 -298 75 -283 38 364 -110 128
second unit 1: 125
second unit 2: -596
second unit 3: 513
second unit 4: -875
second unit 5: -205
second unit 6: 928
second unit 7: -252
second unit 8: 703
second unit 9: -248
second unit 10: 482
second unit 11: 370
second unit 12: 307
second unit 13: -211
second unit 14: -313
second unit 15: 386
second unit 16: -347
"""  # noqa: E501


if __name__ == "__main__":
    main()
