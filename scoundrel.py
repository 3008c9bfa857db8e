"""Scoundrel, the solitaire dungeon card game by Zach Gage and Kurt Bieg (unofficial).

The game's words, as the code uses them:

    dungeon   the face-down cards, top first
    room      the face-up cards, in slots 1 to 4; three are played and one is kept
    slain     the monsters that the weapon has struck, oldest first
    limit     the strongest monster that the weapon can still strike
    hero      all that a card can change: health, weapon, limit, and whether a potion was drunk
    flight    the four cards of a room that was fled, now under the dungeon
    sitting   one run of the program: a game, and what carries over to the next

Each section uses only those above it: Cards, Rules, Screen, Commands, Command line. Only the
last does I/O. Slow imports stand where they are needed, so that the first room comes at once.
"""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from hashlib import sha256
from io import TextIOWrapper
from typing import NamedTuple, NoReturn, TextIO, cast

import click

__version__ = "1.0.0"
__all__ = ["Card", "Game", "IllegalMove", "Move"]


# ---- Cards ---------------------------------------------------------------------------------------

MONSTER, WEAPON, POTION = "monster", "weapon", "potion"
RANKS = dict(enumerate(["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"], 2))
SUITS = {"C": MONSTER, "S": MONSTER, "D": WEAPON, "H": POTION}
ACE = 14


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


def names(cards: Iterable[object]) -> str:
    return " ".join(map(str, cards))


def shuffled(cards: Iterable[Card], salt: str) -> Cards:
    """Order cards by a hash: unlike `random`, it is the same in every Python, for ever."""
    return tuple(sorted(cards, key=lambda card: sha256(f"{salt}:{card.name}".encode()).digest()))


def after_flight(dungeon: Cards, room: Cards, seed: str) -> Cards:
    return dungeon + shuffled(room, f"{seed}:{len(dungeon)}")


def random_seed() -> str:
    return f"{int.from_bytes(os.urandom(8), 'big') % 10**8:08}"


def checked_seed(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", text):
        raise Refusal(
            f"{quoted(text)} is no seed. A seed is 1 to 64 ASCII letters, digits, - or _."
        )
    return text.lower()


class Refusal(ValueError):
    """Input that was turned down. The message says why, and what to type instead."""


def quoted(text: str) -> str:
    """Repeat input safely: short, and with nothing that a terminal would obey."""
    return ascii(text[:24]) + ("..." if len(text) > 24 else "")


# ---- Rules ---------------------------------------------------------------------------------------

FULL_HEALTH = 20
ROOM_SIZE = 4
ROOMS = 15


class IllegalMove(Refusal):
    """A move that cannot be read, or that the rules do not allow here."""


@dataclass(frozen=True, eq=False)
class Rules:
    name: str
    blunting: int  # how far the limit lies below the monster last slain
    potion_bonus: bool  # a last potion adds its value to a win at full health

    def __str__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[Callable[[str], Rules], tuple[str]]:
        return rules_named, (self.name,)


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


VERBS = {
    **dict.fromkeys(["f", "fight"], "f"),
    **dict.fromkeys(["w", "weapon", "wield", "equip"], "w"),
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
    def deal(cls, seed: str, rules: str = "strict") -> Game:
        """Start the game of a seed. A bad seed or unknown rules raise ValueError."""
        seed = checked_seed(seed)
        deck = shuffled(DECK.values(), seed)
        return cls(seed, rules_named(rules), deck[ROOM_SIZE:], deck[:ROOM_SIZE])

    @property
    def face_up(self) -> Cards:
        return tuple(filter(None, self.room))

    @property
    def hero(self) -> Hero:
        if not self.weapon:
            return self.health, 0, 0, self.drank
        limit = self.slain[-1].value - self.rules.blunting if self.slain else ACE
        return self.health, self.weapon.value, limit, self.drank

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
        last = self.last_played
        if self.rules.potion_bonus and self.health == FULL_HEALTH and last and last.kind == POTION:
            return self.health + last.value
        return self.health

    @property
    def can_flee(self) -> bool:
        return all(self.room) and self.moves[-1:] != (FLEE,)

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

    def play(self, move: Move | str) -> Game:
        """Return the game after a move, or raise IllegalMove with the reason."""
        if isinstance(move, str):
            move = Move.parse(move)
        if self.over:
            raise IllegalMove(
                "This game is over. Type new for another deal, or retry for this one."
            )
        return self._flee() if move == FLEE else self._play_card(move)

    def _flee(self) -> Game:
        if not self.dungeon:
            raise IllegalMove("You cannot flee the last room. Play what is left.")
        if not all(self.room):
            raise IllegalMove("You cannot flee once a card is played. Play on to the next room.")
        if not self.can_flee:
            raise IllegalMove("You cannot flee twice running. Play three of these cards.")
        cards = after_flight(self.dungeon, self.face_up, self.seed)
        moves = (*self.moves, FLEE)
        return replace(self, room=cards[:ROOM_SIZE], dungeon=cards[ROOM_SIZE:], moves=moves)

    def _play_card(self, move: Move) -> Game:
        card = self.room[move.slot - 1] if move.slot in SLOTS else None
        if not card:
            raise IllegalMove(
                f"Slot {move.slot} is empty. You can play {names(self.legal_moves())}."
            )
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


# ---- Screen --------------------------------------------------------------------------------------
# All text is plain ASCII. `adorned` adds colour and suit symbols last, for a terminal.

PHONE_WIDTH = 48
WEAKEST_MONSTER = 2

OPENING = """\
SCOUNDREL: survive all 44 cards of the dungeon.
Play three cards of each room, or flee it.
Beside a card is what to type, and what it does
to your health. Type help or rules for more."""

RULES_TEXT = """\
Play all 44 cards of the dungeon and stay alive. Health starts at 20.

Room     Four cards. Play three, in any order; the fourth stays for the next
         room. The last room has two cards, and you play both.
Monster  Clubs and spades: 2 to 10, J 11, Q 12, K 13, A 14. Fight it bare-handed
         (f1) and lose its value, or strike it (w1) and lose its value minus
         your weapon's, never below 0.
Weapon   Diamonds. Wielding one (w2) replaces the one you hold. A fresh weapon
         strikes any monster, and after that only a monster
         {blunting} the last it slew. Bare hands leave it as it is.
Potion   Hearts. Drinking one (h3) heals its value, up to 20. Only the first in
         a room heals; the others are wasted.
Flee     Before you play a card, flee puts all four under the dungeon, shuffled,
         to be met later. Not twice running, and not from the last room.
Score    A win scores your health.{bonus}
         At 0 health or less you lose, and score your health minus every monster
         still in the room and the dungeon.

These are the {name} rules."""


def rules_text(rules: Rules) -> str:
    return RULES_TEXT.format(
        name=rules,
        blunting="weaker than" if rules.blunting else "no stronger than",
        bonus=" At 20, a potion played last adds its value." if rules.potion_bonus else "",
    )


def bar(share: float, width: int) -> str:
    return f"[{'#' * round(share * width):-<{width}}]"


def wrapped(text: str, width: int = PHONE_WIDTH) -> str:
    if len(text) <= width:
        return text
    import textwrap

    return textwrap.fill(text, width, subsequent_indent="  ", break_long_words=False)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def room_number(game: Game) -> int:
    return ROOMS - (len(game.dungeon) + 2) // 3


def reach(limit: int) -> str:
    return f"up to {limit}" if limit >= WEAKEST_MONSTER else "nothing"


def cost_text(game: Game, card: Card, verb: str, hero: Hero) -> str:
    health, _, limit, _ = hero
    if card.kind == WEAPON:
        return f"replaces {game.weapon}" if game.weapon else "wield"
    if card.kind == POTION:
        return "wasted" if game.drank else f"+{health - game.health}"
    damage = f"-{game.health - health}"
    if health <= 0:
        return f"{damage} FATAL"
    return f"{damage}, then {reach(limit)}" if verb == "w" else damage


def slot_text(game: Game, slot: int, card: Card | None) -> str:
    if not card:
        return f" {slot} -"
    label = f" {slot} {card.name:<3} {card.kind} {card.value}".ljust(19)
    costs = [
        f"{verb}{slot} {cost_text(game, card, verb, hero)}"
        for verb, hero in effects(card, game.hero, game.rules).items()
    ]
    line = label + "  ".join(costs)
    return line if len(line) <= PHONE_WIDTH else label + f"\n{' ' * len(label)}".join(costs)


def weapon_text(game: Game) -> str:
    if not game.weapon:
        return "No weapon"
    if not game.slain:
        return f"Weapon {game.weapon}, strikes any monster"
    _, _, limit, _ = game.hero
    return f"Weapon {game.weapon}, strikes {reach(limit)}\n{wrapped(f'Slain {names(game.slain)}')}"


def task_text(game: Game) -> str:
    left = len(game.face_up)
    if not game.dungeon:
        return "Last room: play both cards." if left == 2 else "Play the last card."
    if game.can_flee:
        return "Play three of these, or flee."
    if left == ROOM_SIZE:
        return "You just fled: play three of these."
    return "Play two more." if left == 3 else "Play one more."


def health_text(game: Game) -> str:
    share = max(game.health, 0) / FULL_HEALTH
    return f"Health {game.health}/{FULL_HEALTH} {bar(share, FULL_HEALTH)}"


def room_text(game: Game) -> str:
    dungeon = counted(len(game.dungeon), "card")
    lines = [
        health_text(game),
        f"Room {room_number(game)} of {ROOMS}, {dungeon} in the dungeon",
        *(slot_text(game, slot, card) for slot, card in enumerate(game.room, 1)),
        weapon_text(game),
        task_text(game),
    ]
    return "\n".join(lines)


def ending_text(game: Game) -> str:
    extra = (game.score or 0) - game.health
    if game.won:
        verdict = "You won! The dungeon is cleared."
        parts = f"health {game.health}" + (f" + last potion {extra}" if extra else "")
    else:
        verdict = f"You lost, slain by {game.last_played} in room {room_number(game)}."
        parts = f"health {game.health} - monsters left {-extra}"
    rules = "" if game.rules.name == "strict" else f" --rules {game.rules}"
    lines = [
        health_text(game),
        verdict,
        f"Score: {game.score}",
        f"That is {parts}.",
        f"This deal again: scoundrel --seed {game.seed}{rules}",
        "Type new, retry or quit.",
    ]
    return "\n".join(lines)


def move_text(before: Game, after: Game) -> str:
    """Tell what the last move did."""
    move, card, change = after.moves[-1], after.last_played, after.health - before.health
    if move == FLEE or not card:
        return f"You flee. {names(before.face_up)} go to the bottom."
    if card.kind == WEAPON:
        return f"You wield {card}" + (f" and drop {before.weapon}." if before.weapon else ".")
    if card.kind == POTION:
        return (
            f"{card} is wasted: one potion a room." if before.drank else f"{card} heals {change}."
        )
    if move.verb == "w":
        return f"You strike {card} with {before.weapon} and lose {-change}."
    return f"You fight {card} bare-handed and lose {-change}."


def game_data(game: Game) -> dict[str, object]:
    """What --json tells of a game. It must never show a hidden card."""
    return {
        "seed": game.seed,
        "rules": game.rules.name,
        "status": "won" if game.won else "lost" if game.over else "playing",
        "health": game.health,
        "room": [card.name if card else None for card in game.room],
        "weapon": game.weapon.name if game.weapon else None,
        "slain": [card.name for card in game.slain],
        "dungeon": len(game.dungeon),
        "drank": game.drank,
        "legal": [str(move) for move in game.legal_moves()],
        "score": game.score,
    }


SYMBOLS = str.maketrans("CSDH", "♣♠♦♥")
COLOURS = {MONSTER: "magenta", WEAPON: "cyan", POTION: "green"}


def adorned(text: str, symbols: bool) -> str:
    """Colour the cards, the bars and the warnings in plain text, and draw the suits."""

    def adorn(match: re.Match[str]) -> str:
        word = match[0]
        if word in DECK:
            face = word.translate(SYMBOLS) if symbols else word
            return click.style(face, fg=COLOURS[DECK[word].kind], bold=True)
        if word.startswith("#"):
            return click.style(word, fg="green" if len(word) > 6 else "red")
        return click.style(word, fg="red", bold=True) if word == "FATAL" else word

    return re.sub(r"(?<!\S)[0-9JQKA]+[CSDH]\b|FATAL|(?<=\[)#+", adorn, text)


def printable(text: str) -> str:
    """Spell out the characters that a terminal would obey instead of showing."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


# ---- Commands ------------------------------------------------------------------------------------

LONGEST_LINE = 4096


@dataclass
class Sitting:
    """The state of one run. Each command is a method that returns what to tell the player."""

    rules: str = "strict"  # for the games to come
    history: list[Game] = field(default_factory=list)  # the deal, then the game after each move
    seeded: bool = False  # a seed was named, not left to chance
    left: bool = False

    @property
    def game(self) -> Game:
        return self.history[-1]

    def deal(self, seed: str) -> str:
        self.history = [Game.deal(seed, self.rules)]
        return self.seed()

    def move(self, text: str) -> str:
        before, after = self.game, self.game.play(text)
        self.history.append(after)
        told = move_text(before, after)
        return f"{told}\n\n{ending_text(after)}" if after.over else told

    def look(self) -> str:
        return ending_text(self.game) if self.game.over else room_text(self.game)

    def help(self) -> str:
        rows = [(name, command.about) for name, command in COMMANDS.items()]
        return "\n".join([MOVES_HELP, *(f"{name:<11}{about}" for name, about in rows)])

    def explain_rules(self) -> str:
        return rules_text(self.game.rules if self.history else RULES[self.rules])

    def choose_rules(self, name: str) -> str:
        self.rules = rules_named(name).name
        if not self.history:
            return f"The {self.rules} rules apply to the games to come."
        if self.game.moves:
            return f"This game stays {self.game.rules}. Those to come are {self.rules}."
        self.deal(self.game.seed)
        return f"This game and those to come are {self.rules}."

    def seed(self) -> str:
        return f"Seed {self.game.seed}, {self.game.rules} rules."

    def choose_seed(self, seed: str) -> str:
        told = self.deal(seed)
        self.seeded = True
        return told

    def new(self) -> str:
        return self.deal(random_seed())

    def retry(self) -> str:
        return self.deal(self.game.seed)

    def quit(self) -> str:
        self.left = True
        return ""


class Command(NamedTuple):
    run: Callable[..., str]
    about: str
    needs_game: bool = True


# This table drives parsing, help and suggestions. A key is the command as help shows it.
COMMANDS = {
    "look": Command(Sitting.look, "show the room again"),
    "new": Command(Sitting.new, "start a random deal", needs_game=False),
    "retry": Command(Sitting.retry, "start this deal again"),
    "seed X": Command(Sitting.choose_seed, "start the deal named X", needs_game=False),
    "seed": Command(Sitting.seed, "show the name of this deal"),
    "rules": Command(Sitting.explain_rules, "how to play", needs_game=False),
    "rules X": Command(Sitting.choose_rules, "choose strict or original", needs_game=False),
    "help": Command(Sitting.help, "this list (also ?)", needs_game=False),
    "quit": Command(Sitting.quit, "leave (also q, exit)", needs_game=False),
}
ALIASES = {"?": "help", "q": "quit", "exit": "quit"}
MOVE = Command(Sitting.move, "")
MOVES_HELP = """\
f2         fight monster 2 bare-handed
w2         strike monster 2, or wield weapon 2
h2         drink potion 2
2          play card 2, if there is just one way
flee       put the room under the dungeon
f1 w2 h3   several moves; a ; joins any commands"""

Order = tuple[Command, list[str]]  # a command and its arguments
Header = dict[str, str | None]  # the seed and the rules, where options chose them


def uncommented(line: str) -> str:
    return line.partition("#")[0]


def parse_line(line: str) -> Iterator[Order]:
    """Yield a line's orders one by one, so that a refusal drops only what follows it."""
    code = uncommented(line)
    if "\0" in code or "\N{REPLACEMENT CHARACTER}" in code:
        raise Refusal("This is not UTF-8 text. If it is a move file, save it as UTF-8.")
    if len(line) > LONGEST_LINE:
        raise Refusal(f"This line is too long: the most is {LONGEST_LINE} characters.")
    # Files joined end to end carry their byte-order marks into the middle.
    for phrase in code.replace("\ufeff", " ").replace(",", " ").split(";"):
        if words := phrase.split():
            yield from parse_phrase(words)


def parse_phrase(words: list[str]) -> list[Order]:
    """Read one command, or any number of moves."""
    name, *arguments = words
    name = ALIASES.get(name.lower(), name.lower())
    if name not in COMMANDS:
        return [(MOVE, [move]) for move in parse_moves(words)]
    if name == "help" or not arguments:
        return [(COMMANDS[name], [])]
    if f"{name} X" not in COMMANDS:
        advice = "seed X starts deal X" if name == "new" else "Put a ; between commands"
        raise Refusal(f"{name} takes nothing after it, but got {quoted(arguments[0])}. {advice}.")
    if len(arguments) > 1:
        raise Refusal(f"{name} takes one word, not {len(arguments)}. Put a ; between commands.")
    return [(COMMANDS[f"{name} X"], arguments)]


def parse_moves(words: list[str]) -> Iterator[str]:
    rest = (word.lower() for word in words)
    for word in rest:
        move = f"{word} {next(rest, '')}".strip() if word in VERBS else word
        if move not in SPELLINGS:
            raise Refusal(f"Cannot read {quoted(move)}. {suggestion(move)}")
        yield move


def suggestion(word: str) -> str:
    import difflib

    verb = word.partition(" ")[0].rstrip("0123456789")
    if word.upper().split()[-1] in DECK or word[1:].upper() in DECK:
        return "Name a card by its slot, 1 to 4, as in f1, w2 or h3."
    if verb in VERBS or not verb:
        return f"The slots are 1 to 4, as in {VERBS.get(verb, 'f')}2."
    if word in COMMANDS or word in ALIASES:
        return f"Put a ; between moves and {word}."
    if re.fullmatch(r"([fwh][1-4]){2,4}", word):
        return "Put a space between moves."
    known = [name for name in [*COMMANDS, *FLEE_WORDS, *VERBS, "exit"] if " " not in name]
    close = difflib.get_close_matches(word, known, n=1, cutoff=0.7)
    return f"Did you mean {close[0]}?" if close else "Type help for the commands."


def check_replayable(sitting: Sitting, order: Order, options: Header) -> None:
    """Refuse what would make a move file play another game than the one it was written for."""
    command, arguments = order
    if command is MOVE:
        if not sitting.seeded:
            raise Refusal("A move needs a seed. Put a line such as seed 7 first, or use --seed.")
        options.clear()  # the header has ended
    for name, chosen in options.items():
        if chosen and command is COMMANDS[f"{name} X"] and arguments[0].lower() != chosen:
            raise Refusal(
                f"{name} {quoted(arguments[0])} contradicts the options' {name}, {chosen}."
            )


# ---- Command line --------------------------------------------------------------------------------

PROMPT = "> "
MOST_REFUSALS = 100


def open_moves(path: str) -> TextIO:
    """Open a move file, or standard input for -."""
    if path == "-" and not sys.stdin:
        raise click.ClickException("Standard input is closed, so there are no moves to read.")
    return cast(TextIO, click.open_file(path, encoding="utf-8-sig", errors="replace"))


def file_lines(file: TextIO) -> Iterator[str]:
    """Yield lines as they arrive. An endless or binary one is the last, and is not read whole."""
    while line := file.readline(LONGEST_LINE + 1):
        line = line.removesuffix("\n")
        yield line
        if ends_the_file(line):
            return


def ends_the_file(line: str) -> bool:
    return len(line) > LONGEST_LINE or "\0" in uncommented(line)


def trouble(error: OSError) -> str:
    where = (
        printable(str(error.filename)) if error.filename is not None else "Input or output failed"
    )
    return f"{where}: {error.strerror}"


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def write(text: str, *, err: bool = False, end: str = "\n") -> None:
    """Print at once, in what the terminal can show, and in ASCII to anything else."""
    stream = sys.stderr if err else sys.stdout
    encoding = stream.encoding if is_terminal(stream) else "ascii"
    click.echo(
        (text + end).encode(encoding, "backslashreplace").decode(encoding), err=err, nl=False
    )


def can_draw_suits() -> bool:
    # Python writes UTF-8 even in the C locale, which asks for ASCII.
    return sys.stdout.encoding.lower() == "utf-8" and os.getenv("LC_ALL") not in ("C", "POSIX")


@dataclass
class Repl:
    """The read-eval-print loop, whether its lines are typed, piped or replayed."""

    sitting: Sitting
    as_json: bool
    fancy: bool
    shown: Game | None = None  # the position that the player saw last
    status: int = 0

    def say(self, text: str, end: str = "\n") -> None:
        if not self.as_json:
            write(adorned(text, can_draw_suits()) if self.fancy else text, end=end)

    def tell(self, message: str, error: str | None = None) -> None:
        if self.as_json:
            import json

            self.ensure_deal()
            write(json.dumps({**game_data(self.sitting.game), "message": message, "error": error}))
        elif message:
            self.say(message)

    def show_room(self) -> None:
        if self.sitting.history and self.sitting.game is not self.shown:
            self.shown = self.sitting.game
            if not self.shown.over:  # the last move has told the ending
                self.say(f"\n{room_text(self.shown)}")

    def ensure_deal(self) -> None:
        if not self.sitting.history:
            self.say(self.sitting.new())

    def obey(self, order: Order) -> None:
        command, arguments = order
        if command.needs_game:
            self.ensure_deal()
        message = command.run(self.sitting, *arguments)
        if command.run is Sitting.look:
            self.shown = self.sitting.game
        if command.run is Sitting.choose_rules and not self.sitting.history:
            self.say(message)  # for --json there is no game to describe yet
        elif message:
            self.tell(message)

    def answer(self, line: str, place: str = "", options: Header | None = None) -> bool:
        """Obey a line and say whether all of it was taken. Only a typed line has no place."""
        taken = True
        try:
            for order in parse_line(line):
                if options is not None:
                    check_replayable(self.sitting, order, options)
                self.obey(order)
                if self.sitting.left:
                    break
        except Refusal as refusal:
            taken = False
            self.tell("" if place else str(refusal), error=str(refusal))
            if place:
                self.status = 1
                write(f"{place}: {refusal}", err=True)
        self.show_room()
        return taken

    def read_terminal(self) -> None:
        with suppress(ImportError):  # Windows has none
            import readline  # noqa: F401  (importing it gives input() editing and history)
        cast(TextIOWrapper, sys.stdin).reconfigure(errors="replace")
        while not self.sitting.left:
            try:
                line = input("" if self.as_json else PROMPT)
            except EOFError:
                self.say("")
                return
            self.answer(line)

    def read_pipe(self, pipe: TextIO) -> None:
        """Play on after a refusal, since a person may be typing."""
        refusals = 0
        self.say(PROMPT, end="")
        for number, line in enumerate(file_lines(pipe), 1):
            self.echo(line)
            if not self.answer(line, f"line {number}"):
                refusals += 1
            elif uncommented(line).strip():
                refusals = 0
            if refusals == MOST_REFUSALS:
                raise click.ClickException(f"Stopped after {MOST_REFUSALS} refusals in a row.")
            if self.sitting.left:
                return
            self.say(PROMPT, end="")
        self.say("")

    def read_replay(self, file: TextIO, path: str, options: Header) -> None:
        """Stop at the first refusal, since every later move would be out of step."""
        for number, line in enumerate(file_lines(file), 1):
            self.say(PROMPT, end="")
            self.echo(line)
            if not self.answer(line, f"{printable(path)}:{number}", options) or self.sitting.left:
                self.sitting.left = True
                return

    def echo(self, line: str) -> None:
        if not self.as_json:
            write(quoted(line) if ends_the_file(line) else printable(line.expandtabs().rstrip()))

    def run(self, replay: str | None, options: Header) -> None:
        sitting, typed = self.sitting, is_terminal(sys.stdin)
        file = (
            open_moves("-" if replay is None else replay)
            if replay is not None or not typed
            else None
        )
        self.say(OPENING)
        if options["seed"]:
            self.obey((COMMANDS["seed X"], [options["seed"]]))
        elif file:
            self.say("Type new to deal.")  # a header may still name the seed
        else:
            self.obey((COMMANDS["new"], []))
        self.show_room()
        if file:
            with file:
                if replay:
                    self.read_replay(file, replay, options)
                else:
                    self.read_pipe(file)
            if not sitting.left:
                self.ensure_deal()
                self.show_room()
        if typed and not sitting.left and not sitting.game.over:
            self.read_terminal()


def seed_option(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
    try:
        return None if text is None else checked_seed(text)
    except Refusal as refusal:
        raise click.BadParameter(str(refusal)) from None


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--seed", metavar="X", callback=seed_option, help="Play the deal named X.")
@click.option(
    "--rules",
    type=click.Choice(list(RULES), case_sensitive=False),
    help="The rule set.  [default: strict]",
)
@click.option("--replay", metavar="FILE", help="Play a move file (- is stdin), then take over.")
@click.option("--json", "as_json", is_flag=True, help="Answer in JSON, one object a line.")
@click.option("--plain", is_flag=True, help="No colour and no suit symbols.")
@click.version_option(__version__)
@click.pass_context
def cli(
    context: click.Context,
    seed: str | None,
    rules: str | None,
    replay: str | None,
    as_json: bool,
    plain: bool,
) -> int:
    """Play Scoundrel, the solitaire card game by Zach Gage and Kurt Bieg (unofficial).

    Type moves such as f2, w2, h3 and flee, or pipe them in. In the game, type help or rules.
    """
    if os.getenv("NO_COLOR") or os.getenv("TERM") == "dumb":
        context.color = False
    repl = Repl(Sitting(rules or "strict"), as_json, fancy=not plain and is_terminal(sys.stdout))
    repl.run(replay, {"seed": seed, "rules": rules})
    return repl.status


def main() -> NoReturn:
    """Run the command, and turn every way that it can end into a message and an exit status."""
    try:
        try:
            if not sys.stdout:
                raise click.ClickException("Standard output is closed, so nothing can be shown.")
            sys.exit(cli(prog_name="scoundrel", standalone_mode=False))
        except OSError as error:
            raise click.ClickException(trouble(error)) from None
    except (click.Abort, KeyboardInterrupt):
        sys.exit(130)
    except click.ClickException as error:
        sys.stdout = None  # or Python would try a full disk once more as it exits
        with suppress(OSError):
            error.show()
        sys.exit(error.exit_code)


if __name__ == "__main__":
    main()
