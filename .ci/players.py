"""Simulate the players that bench.py uses to measure the coach.

There are three kinds of player:

    a slipping player     follows the hint, but sometimes makes a random play: a slip
    a learner             follows rules of thumb with some noise, and may have one bad habit: a vice
    the strategy player   follows the method that the command `help strategy` prints

In this file a play is given as two games. `room` is the game at the start of a room, and `after` is
the game once the play has finished that room. `ways` is a list of such games, one for each play.
The docstring of scoundrel.py explains the game's other words.
"""

import random
import statistics
from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial

import scoundrel
from scoundrel import FLEE, MONSTER, POTION, WEAPON, Card, Game

FRIGHTENING_MONSTER = 8  # `flees_too_much` flees from a monster of this value or more
# How many next rooms `luck_of_draw` samples. With so many, the last rooms of the sample come from
# other shuffles than the rooms that the hint itself samples.
ROOMS_SAMPLED = 100

# A vice takes `room` and `after`, and returns whether a player with that vice might make the play.
Vice = Callable[[Game, Game], bool]


def slipping_game(seed: str, slip_rate: float) -> Game:
    """Return the deal `seed`, played to its end by a player who mostly follows the hint.

    In each room, the player makes a random play instead with probability `slip_rate`.
    """
    game = Game.deal(seed)
    rng = random.Random(seed)
    while not game.over:
        if rng.random() < slip_rate:
            game = rng.choice(list(scoundrel.ways_out(game)))
        else:
            game = game.play(*scoundrel.hint(game).plan)
    return game


def luck_of_draw(play: scoundrel.Play) -> float:
    """Return how much the room dealt after `play` raised or lowered the chance of winning.

    The luck is the chance in the room that was dealt, minus the mean chance over the rooms that
    could have been dealt. Each chance comes from `scoundrel.glance`.

    The expected luck is 0, so it serves as a control variate. Subtracting it from the results of
    games leaves the expected win rate unchanged, and lowers the standard error.
    """
    after = play.after
    if after.over or not after.dungeon:
        return 0

    def best_glance(options: Iterable[scoundrel.Outlook]) -> float:
        """Return the highest chance that `scoundrel.glance` gives any of `options`, or 0."""
        return max((scoundrel.glance(option, after.rules) for option in options), default=0)

    outlook = scoundrel.outlook_after(play.game, play.moves)
    rooms = scoundrel.next_choices(outlook, after.rules, ROOMS_SAMPLED)
    if len(rooms) == ROOMS_SAMPLED:
        # Use only the last rooms. The hint chose the play because it did well in the first ones,
        # so those would bias the mean upwards.
        rooms = rooms[-scoundrel.SAMPLES :]
    return best_glance(scoundrel.choices_in(after)) - statistics.fmean(map(best_glance, rooms))


def has_fled(after: Game) -> bool:
    """Return whether the last move in `after` was a flight."""
    return after.moves[-1] == FLEE


def cards_played(room: Game, after: Game) -> list[Card]:
    """Return the cards of `room` that were played on the way to `after`, in the order of play."""
    moves = after.moves[len(room.moves) :]
    return [card for move in moves if move != FLEE and (card := room.room[move.slot - 1])]


def never_flees(room: Game, after: Game) -> bool:
    """Return whether the play from `room` to `after` stays in the room."""
    return not has_fled(after)


def flees_too_much(room: Game, after: Game) -> bool:
    """Return whether the play from `room` to `after` flees, or `room` has no monster to fear."""
    monsters = scoundrel.of_kind(MONSTER, room.face_up)
    return has_fled(after) or all(monster.value < FRIGHTENING_MONSTER for monster in monsters)


def plays_first(kind: str) -> Vice:
    """Return the vice of playing every card of `kind` in a room before any other card."""

    def vice(room: Game, after: Game) -> bool:
        how_many = len(scoundrel.of_kind(kind, room.face_up))
        return all(card.kind == kind for card in cards_played(room, after)[:how_many])

    return vice


def fights_before_wielding(room: Game, after: Game) -> bool:
    """Return whether the play from `room` to `after` fights no monster after taking a weapon."""
    kinds = [card.kind for card in cards_played(room, after)]
    return WEAPON not in kinds or MONSTER not in kinds[kinds.index(WEAPON) :]


# Each name maps to the vice, and to the habit that the command `progress` should report for it.
VICES: dict[str, tuple[Vice, str]] = {
    "never flees": (never_flees, "missed flight"),
    "flees too much": (flees_too_much, "flight"),
    "drinks at once": (plays_first(POTION), "healing"),
    "fights before wielding": (fights_before_wielding, "bare hands"),
    "swaps weapons at once": (plays_first(WEAPON), "weapon"),
}


def heuristic_value(after: Game) -> float:
    """Return how good `after` looks to a learner, measured in health.

    The value adds up the health, the worth of the weapon, and the worth of the cards left. A flight
    lowers it by a fixed price. The order of the cards does not affect it.
    """
    health, weapon, limit, _ = after.hero
    cards_worth = sum(scoundrel.WORTH[card] for card in after.face_up + after.dungeon)
    weapon_worth = scoundrel.KEENNESS * weapon * max(limit - 2, 0)
    return health + cards_worth + weapon_worth - scoundrel.FLIGHT_PRICE * has_fled(after)


def noisy_best(room: Game, ways: list[Game], noise: float, rng: random.Random) -> Game:
    """Return the game in `ways` that has the highest `heuristic_value` once noise is added.

    The noise is Gaussian, and `noise` is its standard deviation.
    """
    # Plays that use the same cards and leave the same hero count as one, and get the noise once.
    distinct = {(after.hero, frozenset(cards_played(room, after))): after for after in ways}
    return max(distinct.values(), key=lambda after: rng.gauss(heuristic_value(after), noise))


def learners_play(room: Game, noise: float, rng: random.Random, vice: str = "") -> Game:
    """Return the game after a learner's play in `room`.

    The learner follows rules of thumb, and misjudges each play by about `noise` points of health.

    `vice` is a key of VICES, or "" for none. If the learner's pick does not fit the vice, the
    learner picks again among the plays that fit it and survive, if there are any. That second pick
    flees only if no stay fits. Otherwise a vice in the order of the cards would make the learner
    flee more often, which would be a second vice.
    """
    ways = list(scoundrel.ways_out(room))
    alive = [after for after in ways if after.health > 0]
    picked = noisy_best(room, alive or ways, noise, rng)
    if vice:
        fits_vice, _ = VICES[vice]
        fitting = [after for after in alive if fits_vice(room, after)]
        stays = [after for after in fitting if not has_fled(after)]
        if fitting and picked not in fitting:
            return noisy_best(room, stays or fitting, noise, rng)
    return picked


def learners_game(seed: str, noise: float, vice: str = "") -> Game:
    """Return the deal `seed`, played to its end by `learners_play` with `noise` and `vice`."""
    game = Game.deal(seed)
    rng = random.Random(seed)
    while not game.over:
        game = learners_play(game, noise, rng, vice)
    return game


# ---- The player of `help strategy` ---------------------------------------------------------------
# This player does exactly what that help page says, using only what the screen shows. A test checks
# that the page and the player agree. The page defines the count, the late test and "covered".

FLIGHT_COST = 6  # what fleeing subtracts from the count
WEAK_WEAPON, SMALL_MONSTER = 3, 7  # a card of this value or less adds nothing to the count
LAST_ROOMS = 13  # from this room on, the late test alone decides whether to flee


def card_count(card: Card) -> int:
    """Return what `card` adds to the count if it is kept or fled from."""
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
    weapon_points = 0 if is_used_up else Fraction(weapon * limit, 10)
    card_points = sum(map(card_count, cards_left(room, after)))
    return Fraction(health) + weapon_points + card_points - FLIGHT_COST * has_fled(after)


def next_cards(room: Game) -> list[Card]:
    """Return the cards on the screen's line "Next", or [] if there is no such line."""
    return [card for pile in scoundrel.next_piles(scoundrel.piles_of(room)) for card in pile]


def cover(room: Game, after: Game) -> tuple[int, int]:
    """Return the two sides of the late test for the play that leads from `room` to `after`.

    The first is the health plus the potions. The second is the damage that the monsters would do.
    """
    health, held, limit, _ = after.hero
    cards = next_cards(room) + ([] if has_fled(after) else cards_left(room, after))
    potions = scoundrel.total_value(scoundrel.of_kind(POTION, cards))
    listed_weapons = [card.value for card in scoundrel.of_kind(WEAPON, cards)]
    monsters = Counter(card.value for card in scoundrel.of_kind(MONSTER, cards))
    cost = 0
    for monster, copies in monsters.items():
        usable = [*listed_weapons, held] if monster <= limit else listed_weapons
        best_first = sorted([*usable, 0, 0], reverse=True)  # 0 is bare hands
        cost += sum(max(monster - weapon, 0) for weapon in best_first[:copies])
    return health + potions, cost


def is_covered(room: Game, after: Game) -> bool:
    """Return whether the play that leads from `room` to `after` passes the late test."""
    health, cost = cover(room, after)
    return health > cost


def late_test(room: Game, ways: list[Game]) -> list[Game]:
    """Return the games in `ways` that the late test allows in `room`.

    The count then chooses among those games.
    """
    covered = [after for after in ways if is_covered(room, after)]
    if scoundrel.room_number(room) >= LAST_ROOMS:
        covered_stays = [after for after in covered if not has_fled(after)]
        flights = [after for after in ways if has_fled(after)]
        return covered_stays or flights or ways
    return covered or ways


def sort_key(room: Game, after: Game) -> tuple[Fraction, bool, int, int]:
    """Return a key that is higher the more the help page prefers the play from `room` to `after`.

    The count comes first, and the page's three tie-breakers follow it.
    """
    value_left = scoundrel.total_value(cards_left(room, after))
    return count(room, after), not has_fled(after), after.health, -value_left


def strategy_play(room: Game) -> Game:
    """Return the game after the play that `help strategy` picks in `room`."""
    all_ways = list(scoundrel.ways_out(room))
    ways = [after for after in all_ways if after.health > 0] or all_ways
    if next_cards(room):
        ways = late_test(room, ways)
    return max(ways, key=partial(sort_key, room))


def strategy_game(seed: str, rules: str = "strict") -> Game:
    """Return the deal `seed`, played to its end under `rules` by the method of `help strategy`."""
    game = Game.deal(seed, rules)
    while not game.over:
        game = strategy_play(game)
    return game
