"""Train the hint's network from nothing, fit its ODDS, and print both as the module holds them.

1. WEIGHTS. The network plays itself, choosing at a glance, and learns by temporal differences:
   each outlook that it chose is drawn towards what it thought of the later ones, and the result.
2. ODDS. With its search the hint wins more than the network expects. So play the real hint, and
   regress its wins, less their luck, on what it saw ahead.

Needs the extra `fit`. README.md, beside this file, has the recipe.
"""

import os
import random
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import combinations_with_replacement, permutations
from multiprocessing import Pool
from typing import Any, TypeVar

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # threads only slow such small products

import click
import numpy as np
from numba import njit
from players import luck_of_draw

import scoundrel
from scoundrel import ACE, FULL_HEALTH, ROOM_SIZE, Game

F = TypeVar("F")
Array = Any  # of numpy, whose own types the compiled functions cannot use

WIDTHS = (64, 16)
GAMES = 10_000_000
TABLES, AT_ONCE = 2, 256  # a core for each table, and so many games side by side on it
LESSON = 400  # outlooks to a step of learning
RATE = 0.002  # of Adam, falling to nothing
TRACE = 0.5  # the lambda of temporal differences
EXPLORATION = 0.025  # the network must also know the outlooks that good play avoids
ORIGINAL_SHARE = 0.1  # of the games
LEAK = 0.1  # at first a unit passes so much of a negative sum, lest it die; it fades by a third in
CONSOLATION, CONSOLED_GAMES = 0.3, 30_000  # until it wins any, a loss earns by how far it got
HINT_GAMES = 600
ROUNDING = 0.01  # the module counts in whole numbers, which moves a trained glance by up to 0.003


# ---- The rules and the inputs again, compiled ----------------------------------------------------
# A card is its place in CARDS. `check` holds all of this against the module.

# Most of these functions make no array, and are faster for not counting references to any.
allocating: Callable[[F], F] = njit
compiled: Callable[[F], F] = njit(fastmath=True, error_model="numpy", nogil=True, _nrt=False)

CARDS = scoundrel.in_order(scoundrel.DECK.values())
KINDS = [scoundrel.MONSTER, scoundrel.WEAPON, scoundrel.POTION]
MONSTER, WEAPON, POTION = range(3)
KIND = np.array([KINDS.index(card.kind) for card in CARDS])
VALUE = np.array([card.value for card in CARDS])
ORDERS = np.array(list(permutations(range(ROOM_SIZE))))

SENSES = list(scoundrel.nearness(0, 1, 1))
LIKENESS = {card: f"{card.kind} {card.value}" for card in CARDS}  # clubs are as spades
LIKENESSES = [
    *dict.fromkeys(LIKENESS[card] for kind in KINDS for card in CARDS if card.kind == kind)
]
CONTENTS = [*LIKENESSES, "spare weapons", "spare potions", "own cover"]
NAMES = [
    *(f"{name} {sense}" for name in CONTENTS for sense in SENSES),
    *["cover", "cover soon", "cover next"],
    *["kept potion spills", "kept weapon ousts", "kept weapon gains"],
    *["kept monster is bare", "kept monster blunts"],
    *["health", "log health", "weapon times limit", "cannot flee", "strikes equals"],
    *(f"health {health}" for health in range(1, FULL_HEALTH + 1)),
    *(f"weapon {weapon}" for weapon in [0, *range(2, 11)]),
    *(f"limit {limit}" for limit in range(ACE + 1)),
    *(f"rooms to go {rooms}" for rooms in range(1, 15)),
]
CONTENT = np.array([CONTENTS.index(LIKENESS[card]) for card in CARDS])
SPARES = CONTENTS.index("spare weapons")
COVER, KEPT, HERO = map(NAMES.index, ["cover", "kept potion spills", "health"])
HEALTHS, WEAPONS, LIMITS, STAGES = map(
    NAMES.index, ["health 1", "weapon 0", "limit 0", "rooms to go 1"]
)
SIZES = range(len(CARDS) + 1)
NEARNESS = np.array(
    [
        [
            [[*scoundrel.nearness(above, size or 1, to_come).values()] for to_come in SIZES]
            for size in SIZES
        ]
        for above in SIZES
    ],
    np.float32,
)

# A game is a row of numbers: its hero, and a queue of cards whose first four are the room. Each
# card in the queue has the number of its pile. A choice is a hero, and the slot of the kept card.
HEALTH, ARMS, LIMIT, KEPT_SLOT = range(4)
FLEES = -1
MAY_FLEE, BLUNTING, COUNT, QUEUE = range(3, 7)
PILE = QUEUE + len(CARDS)
GAME_SIZE = PILE + len(CARDS)
MOST_CHOICES = 17  # four for each kept card, and the flight
HERO_SPAN = 1 << 13  # a hero packs into five bits of health, and four each of weapon and limit

# Three cards have one number in any order, by which their survivors are remembered for each hero.
TRIOS = np.zeros([len(LIKENESSES)] * 3, np.int16)
for number, trio in enumerate(combinations_with_replacement(range(len(LIKENESSES)), 3)):
    for order in permutations(trio):
        TRIOS[order] = number
MEMORY = np.zeros((2, 11, ACE + 1, FULL_HEALTH + 1, TRIOS.max() + 1), np.int64)


@compiled
def put(target: Array, source: Array) -> None:
    """Assigning to a slice would make an array."""
    for place in range(len(source)):
        target[place] = source[place]


@compiled
def survivor(game: Array, order: Array, count: int, strikes: int) -> tuple[int, int, int]:
    """The hero after so many cards in this order, striking by the bits given. Dead if it cannot."""
    health, weapon, limit, drank = game[HEALTH], game[ARMS], game[LIMIT], False
    for step in range(count):
        card = game[QUEUE + order[step]]
        value = VALUE[card]
        if strikes >> step & 1:
            if KIND[card] != MONSTER or value > limit:
                return 0, 0, 0
            health, limit = health - max(value - weapon, 0), value - game[BLUNTING]
        elif KIND[card] == MONSTER:
            health -= value
        elif KIND[card] == WEAPON:
            weapon, limit = value, ACE
        elif not drank:
            health, drank = min(health + value, FULL_HEALTH), True
        if health <= 0:
            return 0, 0, 0
    return health, weapon, limit


@compiled
def is_beaten(hero: int, rival: int) -> bool:
    return (
        min((rival >> 8) - (hero >> 8), (rival & 240) - (hero & 240), (rival & 15) - (hero & 15))
        >= 0
    )


@compiled
def survivors(game: Array, kept_slot: int) -> int:
    """The unbeaten heroes that leave this card: at most four, packed under a leading 1."""
    found = 1
    for order in ORDERS:
        for strikes in range(8 if order[-1] == kept_slot else 0):
            health, weapon, limit = survivor(game, order, ROOM_SIZE - 1, strikes)
            hero, rivals, unbeaten = health << 8 | weapon << 4 | limit, found, 1
            while rivals > 1 and not is_beaten(hero, rivals % HERO_SPAN):
                if not is_beaten(rivals % HERO_SPAN, hero):
                    unbeaten = unbeaten * HERO_SPAN + rivals % HERO_SPAN
                rivals //= HERO_SPAN
            if health and rivals == 1:
                found = unbeaten * HERO_SPAN + hero
    return found


@compiled
def find_choices(game: Array, choices: Array, memory: Array) -> int:
    """Fill in what `scoundrel.choices` finds, and return how many there are."""
    count = 0
    known = memory[game[BLUNTING], game[ARMS], game[LIMIT], game[HEALTH]]
    for slot in range(ROOM_SIZE):
        trio = TRIOS[
            CONTENT[game[QUEUE + (slot + 1) % ROOM_SIZE]],
            CONTENT[game[QUEUE + (slot + 2) % ROOM_SIZE]],
            CONTENT[game[QUEUE + (slot + 3) % ROOM_SIZE]],
        ]
        heroes = known[trio] = known[trio] or survivors(game, slot)
        while heroes > 1:
            put(choices[count], (heroes % HERO_SPAN >> 8, heroes >> 4 & 15, heroes & 15, slot))
            heroes //= HERO_SPAN
            count += 1
    if game[MAY_FLEE]:
        put(choices[count], game[:KEPT_SLOT])
        choices[count, KEPT_SLOT] = FLEES
        count += 1
    return count


@compiled
def take(game: Array, choice: Array, after: Array) -> None:
    """Write the game that a choice leads to, with its next room not yet told from its piles."""
    count, slot = game[COUNT], choice[KEPT_SLOT]
    is_flight = slot == FLEES
    after[HEALTH], after[ARMS], after[LIMIT] = choice[HEALTH], choice[ARMS], choice[LIMIT]
    after[MAY_FLEE], after[BLUNTING] = not is_flight, game[BLUNTING]
    after[COUNT] = count if is_flight else count - 3
    top, newest = 0 if is_flight else 1, game[PILE + count - 1] + 1
    if not is_flight:
        after[QUEUE], after[PILE] = game[QUEUE + slot], -1
    for place in range(count - ROOM_SIZE):
        after[QUEUE + top + place] = game[QUEUE + ROOM_SIZE + place]
        after[PILE + top + place] = game[PILE + ROOM_SIZE + place]
    if is_flight:
        for place in range(ROOM_SIZE):
            after[QUEUE + count - ROOM_SIZE + place] = game[QUEUE + place]
            after[PILE + count - ROOM_SIZE + place] = newest


@compiled
def add_pile(game: Array, above: int, stop: int, inputs: Array) -> None:
    near = NEARNESS[above, stop - above, game[COUNT]]
    best_weapon = best_potion = weapons = potions = spared = 0
    for place in range(above, stop):
        card = game[QUEUE + place]
        for sense in range(4):
            inputs[4 * CONTENT[card] + sense] += near[sense]
        weapon, potion = VALUE[card] * (KIND[card] == WEAPON), VALUE[card] * (KIND[card] == POTION)
        best_weapon, weapons = max(best_weapon, weapon), weapons + weapon
        best_potion, potions = max(best_potion, potion), potions + potion
    if 1 < stop - above <= ROOM_SIZE:
        for place in range(above, stop):
            card = game[QUEUE + place]
            spared += min(VALUE[card], best_weapon) * (KIND[card] == MONSTER)
        for sense in range(4):
            inputs[4 * SPARES + sense] += (weapons - best_weapon) / 8 * near[sense]
            inputs[4 * SPARES + 4 + sense] += (potions - best_potion) / 8 * near[sense]
            inputs[4 * SPARES + 8 + sense] += spared / 16 * near[sense]


@compiled
def add_piles(game: Array, above: int, inputs: Array) -> None:
    for stop in range(above + 1, game[COUNT] + 1):
        if stop == game[COUNT] or game[PILE + stop] != game[PILE + above]:
            add_pile(game, above, stop, inputs)
            above = stop


@compiled
def add_hero(game: Array, inputs: Array) -> None:
    """All the inputs that follow once the piles' are in."""
    health, weapon, limit, to_come = game[HEALTH], game[ARMS], game[LIMIT], game[COUNT]
    in_all = soon = next_up = 0.0
    for value in range(2, limit + 1):
        spared, row = min(value, weapon), 4 * (value - 2)
        in_all += spared * 2 * inputs[row]
        soon += spared * inputs[row + 1]
        next_up += spared * inputs[row + 2]
    inputs[COVER], inputs[COVER + 1], inputs[COVER + 2] = (
        in_all / to_come / 2,
        soon / 12,
        next_up / 5,
    )
    kind, kept, edge = KIND[game[QUEUE]], VALUE[game[QUEUE]], weapon * limit / ACE
    if not game[MAY_FLEE]:
        inputs[HERO + 3] = 1
    elif kind == POTION:
        inputs[KEPT] = max(health + kept - FULL_HEALTH, 0) / 4
    elif kind == WEAPON:
        inputs[KEPT + 1], inputs[KEPT + 2] = edge / 4, max(kept - edge, 0) / 4
    elif kept > limit:
        inputs[KEPT + 3] = kept / 8
    else:
        inputs[KEPT + 4] = weapon * (limit - kept + 1) / 40
    inputs[HERO], inputs[HERO + 1] = health / 5 - 2, np.log(health) - 2
    inputs[HERO + 2], inputs[HERO + 4] = weapon * limit / 40, not game[BLUNTING]
    inputs[HEALTHS + health - 1] = inputs[WEAPONS + max(weapon - 1, 0)] = 1
    inputs[LIMITS + limit] = inputs[STAGES + max(to_come // 3, 1) - 1] = 1


@compiled
def wins_last_room(game: Array) -> bool:
    for order in ORDERS[:7:6]:  # the two that begin 0 1 and 1 0
        for strikes in range(4):
            if survivor(game, order, 2, strikes)[0] > 0:
                return True
    return False


@compiled
def lay_out(
    games: Array,
    bounds: Array,
    afters: Array,
    inputs: Array,
    known: Array,
    choices: Array,
    memory: Array,
) -> None:
    """Write each game's choices: where they lead, their inputs, and any result that is known."""
    under = inputs[-1]  # spare, for what is the same in every way of staying
    row = 0
    for number in range(len(games)):
        for index in range(find_choices(games[number], choices, memory)):
            after, own = afters[row], inputs[row]
            take(games[number], choices[index], after)
            if index == 0 or not after[MAY_FLEE]:
                for column in range(len(under)):
                    under[column] = 0
                add_piles(after, after[MAY_FLEE], under)
            put(own, under)
            if after[MAY_FLEE]:
                add_pile(after, 0, 1, own)
            add_hero(after, own)
            known[row] = wins_last_room(after) if after[COUNT] == 2 else -1
            row += 1
        bounds[number + 1] = row


@allocating
def choose(bounds: Array, chances: Array, dice: Array) -> tuple[Array, Array]:
    """The row of each game's best choice, and of the one that it takes; -1 if it has none."""
    best, taken = np.full(len(dice), -1), np.full(len(dice), -1)
    for number in range(len(dice)):
        start, stop = bounds[number], bounds[number + 1]
        if start < stop:
            best[number] = taken[number] = start + np.argmax(chances[start:stop])
            if dice[number] < EXPLORATION:
                taken[number] = start + int(dice[number] / EXPLORATION * (stop - start))
    return best, taken


@allocating
def shuffle_flights(games: Array, dice: Array) -> None:
    for number in range(len(games)):
        game = games[number]
        if not game[MAY_FLEE]:
            end = QUEUE + game[COUNT]
            flight = game[end - ROOM_SIZE : end]
            flight[:] = flight[ORDERS[int(dice[number] * len(ORDERS))]]


class Table:
    """Room for the choices of many games at once."""

    def __init__(self, games: int) -> None:
        self.afters = np.zeros((games * MOST_CHOICES, GAME_SIZE), np.int8)
        self.inputs = np.zeros((games * MOST_CHOICES + 1, len(NAMES)), np.float32)
        self.choices = np.zeros((MOST_CHOICES, 4), np.int64)
        self.known = np.zeros(games * MOST_CHOICES, np.float32)

    def judge(self, games: Array, network: "Network") -> tuple[Array, Array]:
        """The bounds of each game's choices, and their chances at a glance."""
        bounds = np.zeros(len(games) + 1, np.int64)
        lay_out(games, bounds, self.afters, self.inputs, self.known, self.choices, MEMORY)
        known = self.known[: bounds[-1]]
        *_, chances = network.layers(self.inputs[: bounds[-1]])
        return bounds, np.where(known < 0, chances, known)


# ---- Training ------------------------------------------------------------------------------------


class Network:
    def __init__(self, dice: np.random.Generator) -> None:
        shapes = zip([len(NAMES), *WIDTHS], [*WIDTHS, 1], [0.1, 0.17, 0.3], strict=True)
        self.weights = [
            dice.normal(0, spread, (rows, width)).astype(np.float32)
            for rows, width, spread in shapes
        ]
        self.means = [np.zeros_like(layer) for layer in self.weights]
        self.squares = [np.zeros_like(layer) for layer in self.weights]
        self.leak = 0.0

    def layers(self, inputs: Array) -> list[Array]:
        """The inputs, the units of each layer, and the chances."""
        layers = [inputs]
        for weights in self.weights[:-1]:
            sums = layers[-1] @ weights
            layers.append(np.maximum(sums, self.leak * sums if self.leak else 0, out=sums))
        log_odds = (layers[-1] @ self.weights[-1])[:, 0]
        return [*layers, 0.5 + 0.5 * np.tanh(log_odds / 2)]

    def learn(self, inputs: Array, targets: Array, rate: float) -> None:
        """One step of Adam, down the cross-entropy."""
        *layers, chances = self.layers(inputs)
        errors = (targets - chances)[:, None]
        for depth in reversed(range(len(layers))):
            slope = layers[depth].T @ errors
            if depth:
                passed = np.maximum(layers[depth] > 0, np.float32(self.leak))
                errors = errors @ self.weights[depth].T * passed
            self.means[depth] += 0.1 * (slope - self.means[depth])
            self.squares[depth] += 0.002 * (slope * slope - self.squares[depth]) + 1e-12
            self.weights[depth] += rate * self.means[depth] / np.sqrt(self.squares[depth])

    def round_off(self) -> str:
        """Keep the weights to thousandths, and return their table."""
        self.weights = [np.round(weights, 3) for weights in self.weights]
        first, second = (range(1, width + 1) for width in WIDTHS)
        names = [*NAMES, *(f"first unit {n}" for n in first), *(f"second unit {n}" for n in second)]
        rows = [row for weights in self.weights for row in weights]
        return "".join(
            f"{name}: {scoundrel.names(round(1000 * weight) for weight in row)}\n"
            for name, row in zip(names, rows, strict=True)
        )


def deals(dice: np.random.Generator) -> Array:
    games = np.zeros((AT_ONCE, GAME_SIZE), np.int8)
    games[:, HEALTH], games[:, MAY_FLEE], games[:, COUNT] = FULL_HEALTH, True, len(CARDS)
    games[:, BLUNTING] = dice.random(AT_ONCE) >= ORIGINAL_SHARE
    games[:, QUEUE:PILE] = np.argsort(dice.random((AT_ONCE, len(CARDS))))
    return games


def self_play(
    network: Network, table: Table, dice: np.random.Generator, consolation: float
) -> tuple[Array, Array, float]:
    """Play some games. Returns the outlooks chosen, the chance to learn for each, and the wins."""
    games, playing = deals(dice), np.arange(AT_ONCE)
    results, rooms = np.zeros(AT_ONCE, np.float32), []
    while len(games):
        bounds, chances = table.judge(games, network)
        best, taken = choose(bounds, chances, dice.random(len(games)))
        alive = best >= 0
        results[playing[~alive]] = consolation * (1 - games[~alive, COUNT] / len(CARDS))
        playing, best, taken = playing[alive], best[alive], taken[alive]
        goes_on = table.known[taken] < 0
        results[playing[~goes_on]] = chances[best[~goes_on]]
        playing, best, taken = playing[goes_on], best[goes_on], taken[goes_on]
        rooms.append((playing, table.inputs[taken], chances[best], best == taken))
        games = table.afters[taken]
        shuffle_flights(games, dice.random(len(games)))
    wins, targets = float(np.mean(results == 1)), []
    for playing, _, seen, was_best in reversed(rooms):
        targets.append(results[playing])
        # What came of a choice made at random says nothing of the room before it.
        results[playing] = seen + TRACE * was_best * (results[playing] - seen)
    inputs = np.concatenate([inputs for _, inputs, _, _ in reversed(rooms)])
    return inputs, np.concatenate(targets), wins


def train(network: Network, dice: np.random.Generator, games: int) -> None:
    tables, wins = [Table(AT_ONCE) for _ in range(TABLES)], 0.0
    bar = click.progressbar(
        range(0, games, TABLES * AT_ONCE),
        label="network",
        item_show_func=lambda _: f"wins {wins:.1%}",
        update_min_steps=20,
        file=sys.stderr,
    )
    with bar as progress, ThreadPoolExecutor(TABLES) as threads:
        for played in progress:
            network.leak = LEAK * max(1 - 3 * played / games, 0)
            play = partial(self_play, network, consolation=CONSOLATION * (played < CONSOLED_GAMES))
            rate = RATE * (1 - played / games)
            # All the games end before the network changes, so the threads' timing plays no part.
            for inputs, targets, won in list(threads.map(play, tables, dice.spawn(TABLES))):
                wins += (won - wins) / 200
                for lesson in np.array_split(dice.permutation(len(inputs)), len(inputs) // LESSON):
                    network.learn(inputs[lesson], targets[lesson], rate)


# ---- Checking against the module -----------------------------------------------------------------


def install(table: str) -> None:
    scoundrel.WEIGHTS = table
    for cached in vars(scoundrel).values():
        if hasattr(cached, "cache_clear"):
            cached.cache_clear()


def some_rooms() -> Iterator[Game]:
    """Those of games that the solver wins, and of detours from them, under both rules."""
    dice = random.Random(0)
    for number in range(30):
        game = Game.deal(f"fit-check-{number}", dice.choice(list(scoundrel.RULES)))
        for moves in scoundrel.by_room(scoundrel.solve(game) or []):
            for room in (game, dice.choice(list(scoundrel.ways_out(game)))):
                if room.dungeon and not room.over:
                    yield room
            game = game.play(*moves)


def as_row(game: Game) -> Array:
    piles = [game.face_up, *scoundrel.piles_of(game)]
    count = sum(map(len, piles))
    row = np.zeros(GAME_SIZE, np.int8)
    row[:QUEUE] = *game.hero[:3], game.can_flee, game.rules.blunting, count
    row[QUEUE : QUEUE + count] = [CARDS.index(card) for pile in piles for card in pile]
    row[PILE : PILE + count] = [number for number, pile in enumerate(piles) for _ in pile]
    return row


def as_outlook(row: Array) -> scoundrel.Outlook:
    piles: dict[int, list[scoundrel.Card]] = {}
    for place in range(row[COUNT]):
        piles.setdefault(row[PILE + place], []).append(CARDS[row[QUEUE + place]])
    hero = int(row[HEALTH]), int(row[ARMS]), int(row[LIMIT]), False
    return hero, tuple(map(scoundrel.in_order, piles.values())), bool(row[MAY_FLEE])


def check(network: Network) -> str:
    """Exit unless the copy finds the module's choices and glances. Returns the network's table."""
    install(weights := network.round_off())
    table = Table(1)
    for game in some_rooms():
        _, chances = table.judge(as_row(game)[None], network)
        ours = dict(zip(map(as_outlook, table.afters[: len(chances)]), chances, strict=True))
        if len(ours) != len(chances) or ours.keys() != set(scoundrel.choices_in(game)):
            sys.exit(f"The copy of the rules finds other choices than the module in {game}.")
        if any(abs(scoundrel.glance(way, game.rules) - ours[way]) > ROUNDING for way in ours):
            sys.exit(f"The copy of the network gives other chances than the module's in {game}.")
    return weights


# ---- Odds ----------------------------------------------------------------------------------------

Row = tuple[scoundrel.Inputs, float]  # what ODDS weighs, and the result to match


def follow_hints(seed: str) -> list[Row]:
    """Each look ahead that the hint followed in a game, with the result less the luck after it."""
    game, rows = Game.deal(seed), list[Row]()
    while not game.over:
        best, *_ = scoundrel.best_plays(game)
        if best.chance and len(game.dungeon) > scoundrel.ENDGAME:
            rows.append((scoundrel.odds_inputs(len(game.dungeon), best.chance), 0))
        luck = luck_of_draw(best)
        rows = [(inputs, result - luck) for inputs, result in rows]
        game = best.after
    return [(inputs, result + game.won) for inputs, result in rows]


def uncorrected(weights: str) -> None:
    install(weights)
    scoundrel.ODDS = dict.fromkeys(scoundrel.odds_inputs(ROOM_SIZE, 0.5), 0.0) | {"log-odds": 1.0}
    scoundrel.tune_garbage_collector()


def fit_odds(weights: str, games: int) -> scoundrel.Inputs:
    """Logistic regression by Newton's method."""
    with Pool(initializer=uncorrected, initargs=[weights]) as pool:
        played = pool.imap(follow_hints, [f"fit-odds-{number}" for number in range(games)])
        with click.progressbar(played, games, label="odds", file=sys.stderr) as progress:
            rows = [row for rows in progress for row in rows]
    inputs = np.array([list(inputs.values()) for inputs, _ in rows])
    results = np.array([result for _, result in rows])
    odds = np.zeros(inputs.shape[1])
    for _ in range(12):
        chances = 1 / (1 + np.exp(-inputs @ odds))
        curvature = inputs.T * (chances * (1 - chances)) @ inputs
        odds += np.linalg.solve(curvature, inputs.T @ (results - chances))
    return dict(zip(rows[0][0], odds.round(3).tolist(), strict=True))


def trained_weights(games: int) -> str:
    dice = np.random.default_rng(0)
    network = Network(dice)
    check(network)
    train(network, dice, games)
    return check(network)


@click.command(help=__doc__)
@click.option("--games", default=GAMES, help="To train the network on.", show_default=True)
@click.option("--hint-games", default=HINT_GAMES, help="To fit ODDS on.", show_default=True)
@click.option("--only-odds", is_flag=True, help="Keep the module's weights.")
def main(games: int, hint_games: int, only_odds: bool) -> None:
    weights = scoundrel.WEIGHTS
    if not only_odds:
        weights = trained_weights(games)
        print(f'WEIGHTS = """\\\n{weights}"""  # noqa: E501', flush=True)
    rows = [f'    "{name}": {odds},' for name, odds in fit_odds(weights, hint_games).items()]
    print("ODDS = {", *rows, "}", sep="\n")


if __name__ == "__main__":
    main()
