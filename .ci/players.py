"""Simulated players, on whom bench.py measures the coach."""

import random
import statistics
from collections.abc import Callable, Collection, Iterable

import scoundrel
from scoundrel import FLEE, MONSTER, POTION, WEAPON, Card, Game

FRIGHTENING = 8  # a monster from which a timid player flees
ROOMS_DRAWN = 100  # so the last of them come from other shuffles than the hint's own sample

Vice = Callable[[Game, Game], bool]  # would its player go from this room to that game?
LateRule = Callable[[Game, list[Game]], list[Game]]  # which ways out of this room does it allow?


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


def next_cards(room: Game) -> scoundrel.Cards:
    return sum(scoundrel.next_piles(scoundrel.piles_of(room)), ())


def is_covered(room: Game, after: Game) -> bool:
    """As `help strategy` words it. To be easy by eye, it blunts no weapon and wastes no potion."""
    health, weapon, limit, _ = after.hero
    cards = next_cards(room)
    if not has_fled(after):
        cards += tuple(set(room.face_up).difference(cards_played(room, after)))
    fresh = max((card.value for card in scoundrel.of_kind(WEAPON, cards)), default=0)
    healing = sum(card.value for card in scoundrel.of_kind(POTION, cards))
    damage = sum(
        max(card.value - max(fresh, weapon if card.value <= limit else 0), 0)
        for card in scoundrel.of_kind(MONSTER, cards)
    )
    return health + healing > damage


def can_stay(room: Game, ways: list[Game]) -> bool:
    return any(is_covered(room, after) for after in ways if not has_fled(after))


def count_ahead(room: Game, ways: list[Game]) -> list[Game]:
    """Choose a play that is covered, if there is one."""
    return [after for after in ways if is_covered(room, after)]


def flee_if_short(room: Game, ways: list[Game]) -> list[Game]:
    """From room 12 on, flee if no way of staying is covered."""
    if scoundrel.room_number(room) >= 12 and not can_stay(room, ways):
        return [after for after in ways if has_fled(after)]
    return ways


def stay_to_finish(room: Game, ways: list[Game]) -> list[Game]:
    """In room 14, stay if any way of staying is covered."""
    if scoundrel.room_number(room) == 14 and can_stay(room, ways):
        return [after for after in ways if not has_fled(after)]
    return ways


# Each docstring is the rule as `help strategy` words it.
LATE_RULES: dict[str, LateRule] = {
    "count ahead": count_ahead,
    "flee if short": flee_if_short,
    "stay to finish": stay_to_finish,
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


def learners_play(
    room: Game, noise: float, chance: random.Random, vice: str = "", rules: Collection[str] = ()
) -> Game:
    """The play of a player who goes by rules of thumb, and misjudges by `noise` in health.

    A vice overrules the player's pick, unless that would be fatal. One in how the cards are played
    does not make the player flee more, which would be a second vice.

    While the next cards are shown, the late `rules` narrow the pick. One that no play can keep is
    passed over.
    """
    ways = list(scoundrel.ways_out(room))
    alive = [after for after in ways if after.health > 0]
    allowed = alive
    if rules and next_cards(room):
        for name in rules:
            allowed = LATE_RULES[name](room, allowed) or allowed
    picked = pick(room, allowed or ways, noise, chance)
    if vice:
        is_tempting, _ = VICES[vice]
        tempting = [after for after in alive if is_tempting(room, after)]
        stays = [after for after in tempting if not has_fled(after)]
        if tempting and picked not in tempting:
            return pick(room, stays or tempting, noise, chance)
    return picked


def learners_game(seed: str, noise: float, vice: str = "", rules: Collection[str] = ()) -> Game:
    game, chance = Game.deal(seed), random.Random(seed)
    while not game.over:
        game = learners_play(game, noise, chance, vice, rules)
    return game
