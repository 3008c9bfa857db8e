"""Simulated players, on whom bench.py measures the coach."""

import random
import statistics
from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial

import scoundrel
from scoundrel import FLEE, MONSTER, POTION, WEAPON, Card, Game

FRIGHTENING = 8  # a monster from which a timid player flees
ROOMS_DRAWN = 100  # so the last of them come from other shuffles than the hint's own sample

Vice = Callable[[Game, Game], bool]  # would its player go from this room to that game?


def slipping_game(seed: str, share: float) -> Game:
    """The game of a player who follows the hint, but picks a random play in a share of rooms."""
    game, chance = Game.deal(seed), random.Random(seed)
    while not game.over:
        if chance.random() < share:
            game = chance.choice(list(scoundrel.ways_out(game)))
        else:
            game = game.play(*scoundrel.hint(game).plan)
    return game


def luck_of_draw(play: scoundrel.Play) -> float:
    """A glance at the room that a play was dealt, less the mean over rooms that it might have been.

    It averages nothing, so taking it from a result leaves the win rate, with less of an error.
    """
    after = play.after
    if after.over or not after.dungeon:
        return 0

    def at_a_glance(options: Iterable[scoundrel.Outlook]) -> float:
        return max((scoundrel.glance(option, after.rules) for option in options), default=0)

    outlook = scoundrel.outlook_after(play.game, play.moves)
    rooms = scoundrel.next_choices(outlook, after.rules, ROOMS_DRAWN)
    if len(rooms) == ROOMS_DRAWN:
        # The play was chosen for looking good in the first of these, so they would flatter it.
        rooms = rooms[-scoundrel.SAMPLES :]
    return at_a_glance(scoundrel.choices_in(after)) - statistics.fmean(map(at_a_glance, rooms))


def has_fled(after: Game) -> bool:
    return after.moves[-1] == FLEE


def cards_played(room: Game, after: Game) -> list[Card]:
    moves = after.moves[len(room.moves) :]
    return [card for move in moves if move != FLEE and (card := room.room[move.slot - 1])]


def never_flees(room: Game, after: Game) -> bool:
    return not has_fled(after)


def flees_too_much(room: Game, after: Game) -> bool:
    monsters = scoundrel.of_kind(MONSTER, room.face_up)
    return has_fled(after) or all(monster.value < FRIGHTENING for monster in monsters)


def at_once(kind: str) -> Vice:
    """The vice of playing every card of a kind before any other."""

    def vice(room: Game, after: Game) -> bool:
        count = len(scoundrel.of_kind(kind, room.face_up))
        return all(card.kind == kind for card in cards_played(room, after)[:count])

    return vice


def fights_before_wielding(room: Game, after: Game) -> bool:
    kinds = [card.kind for card in cards_played(room, after)]
    return WEAPON not in kinds or MONSTER not in kinds[kinds.index(WEAPON) :]


# Each with the habit that `progress` should name.
VICES: dict[str, tuple[Vice, str]] = {
    "never flees": (never_flees, "missed flight"),
    "flees too much": (flees_too_much, "flight"),
    "drinks at once": (at_once(POTION), "healing"),
    "fights before wielding": (fights_before_wielding, "bare hands"),
    "swaps weapons at once": (at_once(WEAPON), "weapon"),
}


def appeal(after: Game) -> float:
    """Health, a keen weapon and the worth of the cards left. Their order plays no part."""
    health, weapon, limit, _ = after.hero
    left = sum(scoundrel.WORTH[card] for card in after.face_up + after.dungeon)
    keenness = scoundrel.KEENNESS * weapon * max(limit - 2, 0)
    return health + left + keenness - scoundrel.FLIGHT_PRICE * has_fled(after)


def pick(room: Game, ways: list[Game], noise: float, chance: random.Random) -> Game:
    # Two orders that come to the same are one idea, and get one draw of the noise.
    ideas = {(after.hero, frozenset(cards_played(room, after))): after for after in ways}
    return max(ideas.values(), key=lambda after: chance.gauss(appeal(after), noise))


def learners_play(room: Game, noise: float, chance: random.Random, vice: str = "") -> Game:
    """The play of a player who goes by rules of thumb, and misjudges by `noise` in health.

    A vice overrules the player's pick, unless that would be fatal. One in how the cards are played
    does not make the player flee more, which would be a second vice.
    """
    ways = list(scoundrel.ways_out(room))
    alive = [after for after in ways if after.health > 0]
    picked = pick(room, alive or ways, noise, chance)
    if vice:
        is_tempting, _ = VICES[vice]
        tempting = [after for after in alive if is_tempting(room, after)]
        stays = [after for after in tempting if not has_fled(after)]
        if tempting and picked not in tempting:
            return pick(room, stays or tempting, noise, chance)
    return picked


def learners_game(seed: str, noise: float, vice: str = "") -> Game:
    game, chance = Game.deal(seed), random.Random(seed)
    while not game.over:
        game = learners_play(game, noise, chance, vice)
    return game


# ---- The player of `help strategy` ---------------------------------------------------------------
# It does just what that page says, from what the screen shows. A test holds the page against it.

FLIGHT_COST = 6
WEAK_WEAPON, SMALL_MONSTER = 3, 7  # a card of this value or less counts for nothing
LAST_ROOMS = 13  # from this room on, the late test alone decides whether to flee


def card_count(card: Card) -> int:
    """Return what `card` adds to the count if it stays or is fled from."""
    if card.kind == POTION:
        return card.value
    if card.kind == WEAPON:
        return 2 * max(card.value - WEAK_WEAPON, 0)
    return -max(card.value - SMALL_MONSTER, 0)


def cards_left(room: Game, after: Game) -> list[Card]:
    """Return the cards of `room` that were not played on the way to `after`."""
    played = cards_played(room, after)
    return [card for card in room.face_up if card not in played]


def count(room: Game, after: Game) -> Fraction:
    """Return the count of the play that leads from `room` to `after`."""
    health, weapon, limit, _ = after.hero
    is_used_up = limit < scoundrel.WEAKEST_MONSTER
    arms = 0 if is_used_up else Fraction(weapon * limit, 10)
    cards = sum(map(card_count, cards_left(room, after)))
    return Fraction(health) + arms + cards - FLIGHT_COST * has_fled(after)


def next_cards(room: Game) -> list[Card]:
    """Return the cards on the screen's line "Next", or [] if there is no such line."""
    return [card for pile in scoundrel.next_piles(scoundrel.piles_of(room)) for card in pile]


def cover(room: Game, after: Game) -> tuple[int, int]:
    """Return the two sides of the late test: health plus potions, and what the monsters cost."""
    health, held, limit, _ = after.hero
    cards = next_cards(room) + ([] if has_fled(after) else cards_left(room, after))
    potions = sum(card.value for card in scoundrel.of_kind(POTION, cards))
    listed_weapons = [card.value for card in scoundrel.of_kind(WEAPON, cards)]
    cost = 0
    for monster, number in Counter(
        card.value for card in scoundrel.of_kind(MONSTER, cards)
    ).items():
        able = [*listed_weapons, held] if monster <= limit else listed_weapons
        best_first = sorted([*able, 0, 0], reverse=True)  # 0 is bare hands
        cost += sum(max(monster - weapon, 0) for weapon in best_first[:number])
    return health + potions, cost


def is_covered(room: Game, after: Game) -> bool:
    """Return whether the play that leads from `room` to `after` passes the late test."""
    health, cost = cover(room, after)
    return health > cost


def late_test(room: Game, ways: list[Game]) -> list[Game]:
    """Return those of `ways` that the late test leaves for the count to choose from."""
    covered = [after for after in ways if is_covered(room, after)]
    if scoundrel.room_number(room) >= LAST_ROOMS:
        covered_stays = [after for after in covered if not has_fled(after)]
        flights = [after for after in ways if has_fled(after)]
        return covered_stays or flights or ways
    return covered or ways


def rank(room: Game, after: Game) -> tuple[Fraction, bool, int, int]:
    """Return a sort key for a play: its count, then the page's three ways to break a tie."""
    left = sum(card.value for card in cards_left(room, after))
    return count(room, after), not has_fled(after), after.health, -left


def strategy_play(room: Game) -> Game:
    """Return the game after the play that the page picks in `room`."""
    every = list(scoundrel.ways_out(room))
    ways = [after for after in every if after.health > 0] or every
    if next_cards(room):
        ways = late_test(room, ways)
    return max(ways, key=partial(rank, room))


def strategy_game(seed: str, rules: str = "strict") -> Game:
    """Return the deal `seed`, played to its end by the page."""
    game = Game.deal(seed, rules)
    while not game.over:
        game = strategy_play(game)
    return game
