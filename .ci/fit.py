"""Train the hint's neural network from scratch, fit its ODDS, and print both for scoundrel.py.

1. WEIGHTS. The network learns from self-play by temporal-difference learning, TD(lambda). In each
   room it takes the choice that it rates highest, with no search. The target for that choice is a
   blend of the network's ratings in the later rooms and the result of the game.

2. ODDS. The hint adds a search to the network, so it wins more often than the network predicts.
   ODDS corrects for that. It is a logistic regression, fitted on games that the real hint plays.
   It predicts the result, with the luck of the draws subtracted, from the chance that the search
   gave.

This script needs the package's extra `fit`. README.md, beside this file, has the commands. The
docstring of scoundrel.py explains the game's words, such as hero, pile and outlook.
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

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # more threads only slow down such small matrix products

import click
import numpy as np
from numba import njit
from players import luck_of_draw

import scoundrel
from scoundrel import ACE, FULL_HEALTH, ROOM_SIZE, Game

F = TypeVar("F")
Array = Any  # a numpy array; the compiled functions cannot use numpy's own types

HIDDEN_SIZES = (64, 16)  # the number of units in each hidden layer
TRAINING_GAMES = 10_000_000
THREADS = 2  # for self-play; each keeps one core busy
GAMES_PER_THREAD = 256  # how many games a thread plays side by side
BATCH_SIZE = 400  # about how many outlooks go into one gradient step
LEARNING_RATE = 0.002  # Adam's rate at the start; it decays linearly to 0
TD_LAMBDA = 0.5
# The share of choices that are made at random (epsilon-greedy). The network must also learn to
# rate the outlooks that good play avoids.
EXPLORATION_RATE = 0.025
ORIGINAL_SHARE = 0.1  # the share of training games that use the original rules
# Training starts with leaky ReLU, so that no unit dies. The slope for negative values falls from
# this to 0, which is plain ReLU, over the first third of the games.
INITIAL_NEGATIVE_SLOPE = 0.1
# Reward shaping: an untrained network wins no games, so at first a loss earns a reward too. That
# reward is LOSS_REWARD times the share of the cards that were played.
LOSS_REWARD = 0.3
LOSS_REWARD_GAMES = 30_000  # after this many games, a loss earns 0
HINT_GAMES = 600  # how many games ODDS is fitted on
# How far a chance computed here may differ from scoundrel.py's. That module computes in integers,
# which shifts a trained network's chances by up to 0.003.
TOLERANCE = 0.01


# ---- A compiled copy of the rules and of the network's inputs ------------------------------------
# This section repeats part of scoundrel.py for numba, so that self-play is fast. `check` tests that
# the two agree. Here a card is its index in CARDS.

# Most of these functions allocate no array, and run faster with numba's reference counting off
# (`_nrt=False`). A function that does allocate one must use `compiled_allocating`.
compiled: Callable[[F], F] = njit(fastmath=True, error_model="numpy", nogil=True, _nrt=False)
compiled_allocating: Callable[[F], F] = njit

CARDS = scoundrel.in_order(scoundrel.DECK.values())
KIND_NAMES = [scoundrel.MONSTER, scoundrel.WEAPON, scoundrel.POTION]
MONSTER, WEAPON, POTION = range(3)
KIND = np.array([KIND_NAMES.index(card.kind) for card in CARDS])  # indexed by card
VALUE = np.array([card.value for card in CARDS])  # indexed by card
SLOT_ORDERS = np.array(list(permutations(range(ROOM_SIZE))))

# A card's type is its kind and its value, so a club and a spade of one rank have the same type.
TYPE_NAME = {card: f"{card.kind} {card.value}" for card in CARDS}
CARD_TYPES = [
    *dict.fromkeys(TYPE_NAME[card] for kind in KIND_NAMES for card in CARDS if card.kind == kind)
]
CARD_TYPE = np.array([CARD_TYPES.index(TYPE_NAME[card]) for card in CARDS])  # indexed by card

# Each feature of a pile has four inputs, one for each measure of how near the pile is.
PILE_FEATURES = [*CARD_TYPES, "spare weapons", "spare potions", "own cover"]
NEARNESS_MEASURES = list(scoundrel.nearness(0, 1, 1))
INPUT_NAMES = [
    *(f"{feature} {measure}" for feature in PILE_FEATURES for measure in NEARNESS_MEASURES),
    *["cover", "cover soon", "cover next"],
    *["kept potion spills", "kept weapon ousts", "kept weapon gains"],
    *["kept monster is bare", "kept monster blunts"],
    *["health", "log health", "weapon times limit", "cannot flee", "strikes equals"],
    *(f"health {health}" for health in range(1, FULL_HEALTH + 1)),
    *(f"weapon {weapon}" for weapon in [0, *range(2, 11)]),
    *(f"limit {limit}" for limit in range(ACE + 1)),
    *(f"rooms to go {rooms}" for rooms in range(1, 15)),
]

# The index at which each group of inputs begins.
SPARE_INPUTS = len(NEARNESS_MEASURES) * PILE_FEATURES.index("spare weapons")
COVER_INPUTS = INPUT_NAMES.index("cover")
KEPT_INPUTS = INPUT_NAMES.index("kept potion spills")
HERO_INPUTS = INPUT_NAMES.index("health")
HEALTH_ONE_HOT = INPUT_NAMES.index("health 1")
WEAPON_ONE_HOT = INPUT_NAMES.index("weapon 0")
LIMIT_ONE_HOT = INPUT_NAMES.index("limit 0")
ROOMS_ONE_HOT = INPUT_NAMES.index("rooms to go 1")

# A lookup table of `scoundrel.nearness`, indexed as [above, size, to_come, measure].
CARD_COUNTS = range(len(CARDS) + 1)
NEARNESS = np.array(
    [
        [
            [[*scoundrel.nearness(above, size or 1, to_come).values()] for to_come in CARD_COUNTS]
            for size in CARD_COUNTS
        ]
        for above in CARD_COUNTS
    ],
    np.float32,
)

# A game is an array of integers, with these indexes:
#
#     HEALTH, HELD_WEAPON, LIMIT   the hero
#     MAY_FLEE                     0 just after a flight, and otherwise 1
#     BLUNTING                     1 under the strict rules, and 0 under the original ones
#     CARDS_LEFT                   the number of cards in the queue
#     from QUEUE on                the queue: the room's four cards, and then the dungeon
#     from PILE_IDS on             for each card in the queue, the ID of its pile
#
# A choice is one way to finish a room. It is an array too: the hero afterwards, and then KEPT_SLOT.
HEALTH, HELD_WEAPON, LIMIT = range(3)
MAY_FLEE, BLUNTING, CARDS_LEFT, QUEUE = range(3, 7)
PILE_IDS = QUEUE + len(CARDS)
GAME_SIZE = PILE_IDS + len(CARDS)
KEPT_SLOT = 3  # holds the slot of the card that is kept, counted from 0, or FLEES
FLEES = -1
MAX_CHOICES = 17  # four for each card that can be kept, and one for the flight

# A packed hero is the 13-bit integer `health << 8 | weapon << 4 | limit`. A list of packed heroes
# is one integer too. Its digits in base HERO_BASE are a leading 1 and then the heroes.
HERO_BASE = 1 << 13
NO_HEROES = 1  # the empty list

# TRIO_IDS gives an ID to any three card types. Their order does not change the ID.
TRIO_IDS = np.zeros([len(CARD_TYPES)] * 3, np.int16)
for trio_id, trio in enumerate(combinations_with_replacement(range(len(CARD_TYPES)), 3)):
    for ordered_trio in permutations(trio):
        TRIO_IDS[ordered_trio] = trio_id

# The results of `survivors`, indexed as [blunting, weapon, limit, health, ID of the played trio].
# An entry is 0 until it has been computed.
SURVIVORS_CACHE = np.zeros((2, 11, ACE + 1, FULL_HEALTH + 1, TRIO_IDS.max() + 1), np.int64)


@compiled
def copy_into(target: Array, source: Array) -> None:
    """Copy `source` to the start of `target`. Assigning to a slice would allocate an array."""
    for index in range(len(source)):
        target[index] = source[index]


@compiled
def hero_after(game: Array, order: Array, steps: int, strike_mask: int) -> tuple[int, int, int]:
    """Return the health, weapon and limit after playing the first `steps` slots of `order`.

    Bit n of `strike_mask` is set if the weapon strikes the card played at step n. The result is
    (0, 0, 0) if the hero dies, or if a strike is illegal.
    """
    health, weapon, limit = game[HEALTH], game[HELD_WEAPON], game[LIMIT]
    drank = False
    for step in range(steps):
        card = game[QUEUE + order[step]]
        value = VALUE[card]
        if strike_mask >> step & 1:
            if KIND[card] != MONSTER or value > limit:
                return 0, 0, 0
            health -= max(value - weapon, 0)
            limit = value - game[BLUNTING]
        elif KIND[card] == MONSTER:
            health -= value
        elif KIND[card] == WEAPON:
            weapon, limit = value, ACE
        elif not drank:
            health = min(health + value, FULL_HEALTH)
            drank = True
        if health <= 0:
            return 0, 0, 0
    return health, weapon, limit


@compiled
def unpack_hero(hero: int) -> tuple[int, int, int]:
    """Return the health, weapon and limit of the packed `hero`."""
    return hero >> 8, hero >> 4 & 15, hero & 15


@compiled
def is_dominated(hero: int, rival: int) -> bool:
    """Return whether `rival` has at least the health, weapon and limit of `hero`.

    Both heroes are packed.
    """
    health, weapon, limit = unpack_hero(hero)
    rival_health, rival_weapon, rival_limit = unpack_hero(rival)
    return min(rival_health - health, rival_weapon - weapon, rival_limit - limit) >= 0


@compiled
def survivors(game: Array, kept_slot: int) -> int:
    """Return the heroes that can survive the room of `game` and keep the card in `kept_slot`.

    The result is a list of at most four packed heroes. It leaves out any hero that another one
    dominates, so it is a Pareto front.
    """
    front = NO_HEROES
    for order in SLOT_ORDERS:
        if order[-1] != kept_slot:
            continue
        for strike_mask in range(8):
            health, weapon, limit = hero_after(game, order, ROOM_SIZE - 1, strike_mask)
            hero = health << 8 | weapon << 4 | limit
            # Collect the rivals that `hero` does not dominate. Stop early if one dominates `hero`.
            rivals, undominated = front, NO_HEROES
            while rivals != NO_HEROES:
                rival = rivals % HERO_BASE
                if is_dominated(hero, rival):
                    break
                if not is_dominated(rival, hero):
                    undominated = undominated * HERO_BASE + rival
                rivals //= HERO_BASE
            if health and rivals == NO_HEROES:
                front = undominated * HERO_BASE + hero
    return front


@compiled
def find_choices(game: Array, choices: Array, cache: Array) -> int:
    """Write the choices in the room of `game` to `choices`, and return how many there are.

    They are the same choices that `scoundrel.choices` finds. `cache` is SURVIVORS_CACHE, which must
    be passed in because numba treats a global array as read-only.
    """
    found = 0
    heroes_by_trio = cache[game[BLUNTING], game[HELD_WEAPON], game[LIMIT], game[HEALTH]]
    for slot in range(ROOM_SIZE):
        trio_id = TRIO_IDS[
            CARD_TYPE[game[QUEUE + (slot + 1) % ROOM_SIZE]],
            CARD_TYPE[game[QUEUE + (slot + 2) % ROOM_SIZE]],
            CARD_TYPE[game[QUEUE + (slot + 3) % ROOM_SIZE]],
        ]
        if not heroes_by_trio[trio_id]:
            heroes_by_trio[trio_id] = survivors(game, slot)
        heroes = heroes_by_trio[trio_id]
        while heroes != NO_HEROES:
            health, weapon, limit = unpack_hero(heroes % HERO_BASE)
            copy_into(choices[found], (health, weapon, limit, slot))
            heroes //= HERO_BASE
            found += 1
    if game[MAY_FLEE]:
        copy_into(choices[found], game[: LIMIT + 1])  # a flight leaves the hero unchanged
        choices[found, KEPT_SLOT] = FLEES
        found += 1
    return found


@compiled
def apply_choice(game: Array, choice: Array, after: Array) -> None:
    """Write to `after` the game that results from making `choice` in `game`.

    The cards of the next room keep the IDs of their piles. So inputs that are computed from `after`
    do not reveal which cards come next.
    """
    cards_left, slot = game[CARDS_LEFT], choice[KEPT_SLOT]
    is_flight = slot == FLEES
    after[HEALTH] = choice[HEALTH]
    after[HELD_WEAPON] = choice[HELD_WEAPON]
    after[LIMIT] = choice[LIMIT]
    after[MAY_FLEE] = not is_flight
    after[BLUNTING] = game[BLUNTING]
    after[CARDS_LEFT] = cards_left if is_flight else cards_left - 3
    if not is_flight:  # the kept card goes on top, as a pile of its own
        after[QUEUE] = game[QUEUE + slot]
        after[PILE_IDS] = -1
    dungeon_start = 0 if is_flight else 1
    for place in range(cards_left - ROOM_SIZE):
        after[QUEUE + dungeon_start + place] = game[QUEUE + ROOM_SIZE + place]
        after[PILE_IDS + dungeon_start + place] = game[PILE_IDS + ROOM_SIZE + place]
    if is_flight:  # the room goes to the bottom, as a new pile
        new_pile_id = game[PILE_IDS + cards_left - 1] + 1
        for place in range(ROOM_SIZE):
            after[QUEUE + cards_left - ROOM_SIZE + place] = game[QUEUE + place]
            after[PILE_IDS + cards_left - ROOM_SIZE + place] = new_pile_id


@compiled
def add_pile_inputs(game: Array, start: int, stop: int, inputs: Array) -> None:
    """Add to `inputs` the features of the pile from `start` to `stop` in the queue of `game`."""
    nearness = NEARNESS[start, stop - start, game[CARDS_LEFT]]
    best_weapon = best_potion = weapon_total = potion_total = 0
    for place in range(start, stop):
        card = game[QUEUE + place]
        for measure in range(4):
            inputs[4 * CARD_TYPE[card] + measure] += nearness[measure]
        weapon = VALUE[card] * (KIND[card] == WEAPON)  # 0 for a card of another kind
        potion = VALUE[card] * (KIND[card] == POTION)
        best_weapon = max(best_weapon, weapon)
        best_potion = max(best_potion, potion)
        weapon_total += weapon
        potion_total += potion
    if 1 < stop - start <= ROOM_SIZE:  # a small pile also has `scoundrel.pile_inputs`
        spared = 0  # the damage that the pile's best weapon would prevent
        for place in range(start, stop):
            card = game[QUEUE + place]
            spared += min(VALUE[card], best_weapon) * (KIND[card] == MONSTER)
        for measure in range(4):
            column = SPARE_INPUTS + measure
            inputs[column] += (weapon_total - best_weapon) / 8 * nearness[measure]
            inputs[column + 4] += (potion_total - best_potion) / 8 * nearness[measure]
            inputs[column + 8] += spared / 16 * nearness[measure]


@compiled
def add_inputs_of_piles(game: Array, start: int, inputs: Array) -> None:
    """Add to `inputs` the features of every pile from `start` on in the queue of `game`."""
    for stop in range(start + 1, game[CARDS_LEFT] + 1):
        if stop == game[CARDS_LEFT] or game[PILE_IDS + stop] != game[PILE_IDS + start]:
            add_pile_inputs(game, start, stop, inputs)
            start = stop


@compiled
def set_hero_inputs(game: Array, inputs: Array) -> None:
    """Write to `inputs` all the features of `game` that do not belong to a pile.

    The features of the piles must be in `inputs` already, because the cover inputs are computed
    from them.
    """
    health, weapon, limit = game[HEALTH], game[HELD_WEAPON], game[LIMIT]
    cards_left = game[CARDS_LEFT]

    # As in `scoundrel.cover_inputs`: the damage that the held weapon would prevent.
    cover = cover_soon = cover_next = 0.0
    for monster in range(2, limit + 1):
        spared = min(monster, weapon)
        column = 4 * (monster - 2)  # the first of this monster's four inputs
        cover += spared * 2 * inputs[column]  # each card added 0.5 to this input
        cover_soon += spared * inputs[column + 1]
        cover_next += spared * inputs[column + 2]
    inputs[COVER_INPUTS] = cover / cards_left / 2
    inputs[COVER_INPUTS + 1] = cover_soon / 12
    inputs[COVER_INPUTS + 2] = cover_next / 5

    # As in `scoundrel.kept_inputs`. A flight keeps no card, and has its own input.
    kept_kind, kept_value = KIND[game[QUEUE]], VALUE[game[QUEUE]]
    held_worth = weapon * limit / ACE
    if not game[MAY_FLEE]:
        inputs[HERO_INPUTS + 3] = 1  # "cannot flee"
    elif kept_kind == POTION:
        inputs[KEPT_INPUTS] = max(health + kept_value - FULL_HEALTH, 0) / 4
    elif kept_kind == WEAPON:
        inputs[KEPT_INPUTS + 1] = held_worth / 4
        inputs[KEPT_INPUTS + 2] = max(kept_value - held_worth, 0) / 4
    elif kept_value > limit:
        inputs[KEPT_INPUTS + 3] = kept_value / 8
    else:
        inputs[KEPT_INPUTS + 4] = weapon * (limit - kept_value + 1) / 40

    # As in `scoundrel.hero_inputs`.
    inputs[HERO_INPUTS] = health / 5 - 2
    inputs[HERO_INPUTS + 1] = np.log(health) - 2
    inputs[HERO_INPUTS + 2] = weapon * limit / 40
    inputs[HERO_INPUTS + 4] = not game[BLUNTING]
    inputs[HEALTH_ONE_HOT + health - 1] = 1
    inputs[WEAPON_ONE_HOT + max(weapon - 1, 0)] = 1
    inputs[LIMIT_ONE_HOT + limit] = 1
    inputs[ROOMS_ONE_HOT + max(cards_left // 3, 1) - 1] = 1


@compiled
def wins_last_room(game: Array) -> bool:
    """Return whether the hero can survive the last two cards of `game`."""
    for order in SLOT_ORDERS[:7:6]:  # one order that begins 0, 1 and one that begins 1, 0
        for strike_mask in range(4):
            health, _, _ = hero_after(game, order, 2, strike_mask)
            if health > 0:
                return True
    return False


@compiled
def expand_games(
    games: Array,
    offsets: Array,
    next_games: Array,
    inputs: Array,
    exact_results: Array,
    choices: Array,
    cache: Array,
) -> None:
    """Write one row for each choice in `games` to `next_games`, `inputs` and `exact_results`.

    The rows of game n run from `offsets[n]` up to `offsets[n + 1]`, which this function also
    writes. `ChoiceBuffers` says what each array holds. `cache` is SURVIVORS_CACHE.
    """
    # All the choices that stay have the same piles under the kept card. The features of those
    # piles are computed once, in the spare last row.
    shared_inputs = inputs[-1]
    row = 0
    for game_index in range(len(games)):
        game = games[game_index]
        for choice_index in range(find_choices(game, choices, cache)):
            after = next_games[row]
            apply_choice(game, choices[choice_index], after)
            is_flight = not after[MAY_FLEE]
            if choice_index == 0 or is_flight:
                for column in range(len(shared_inputs)):
                    shared_inputs[column] = 0
                add_inputs_of_piles(after, 0 if is_flight else 1, shared_inputs)
            copy_into(inputs[row], shared_inputs)
            if not is_flight:
                add_pile_inputs(after, 0, 1, inputs[row])  # the kept card
            set_hero_inputs(after, inputs[row])
            exact_results[row] = wins_last_room(after) if after[CARDS_LEFT] == 2 else -1
            row += 1
        offsets[game_index + 1] = row


@compiled_allocating
def choose_epsilon_greedy(offsets: Array, chances: Array, randoms: Array) -> tuple[Array, Array]:
    """Return the row of each game's best choice, and the row of the choice that the game takes.

    A game takes its best choice, except that it picks at random with probability EXPLORATION_RATE.
    Both rows are -1 for a game that has no choice. `offsets` and `chances` come from
    `ChoiceBuffers.evaluate`. `randoms` holds a uniform random number in [0, 1) for each game.
    """
    best = np.full(len(randoms), -1)
    taken = np.full(len(randoms), -1)
    for game_index in range(len(randoms)):
        start, stop = offsets[game_index], offsets[game_index + 1]
        if start < stop:
            best[game_index] = taken[game_index] = start + np.argmax(chances[start:stop])
            if randoms[game_index] < EXPLORATION_RATE:
                rescaled = randoms[game_index] / EXPLORATION_RATE  # uniform in [0, 1) again
                taken[game_index] = start + int(rescaled * (stop - start))
    return best, taken


@compiled_allocating
def shuffle_flights(games: Array, randoms: Array) -> None:
    """Shuffle the bottom four cards of each game in `games` that has just fled.

    `randoms` holds a uniform random number in [0, 1) for each game.
    """
    for game_index in range(len(games)):
        game = games[game_index]
        if not game[MAY_FLEE]:
            end = QUEUE + game[CARDS_LEFT]
            flight = game[end - ROOM_SIZE : end]
            order = SLOT_ORDERS[int(randoms[game_index] * len(SLOT_ORDERS))]
            flight[:] = flight[order]


class ChoiceBuffers:
    """Holds preallocated arrays with a row for each choice in up to `game_count` games."""

    def __init__(self, game_count: int) -> None:
        rows = game_count * MAX_CHOICES
        # The game that each choice leads to.
        self.next_games = np.zeros((rows, GAME_SIZE), np.int8)
        # The network's inputs for that game. The extra row is scratch space.
        self.inputs = np.zeros((rows + 1, len(INPUT_NAMES)), np.float32)
        # 1 for a win or 0 for a loss if only the last room is left, and otherwise -1.
        self.exact_results = np.zeros(rows, np.float32)
        # Scratch space for the choices of one game.
        self.choices = np.zeros((MAX_CHOICES, 4), np.int64)

    def evaluate(self, games: Array, network: "Network") -> tuple[Array, Array]:
        """Fill the buffers with the choices in `games`, and return their offsets and chances.

        The rows of game n run from `offsets[n]` up to `offsets[n + 1]`. A choice's chance of
        winning comes from `network`, unless its exact result is known.
        """
        offsets = np.zeros(len(games) + 1, np.int64)
        expand_games(
            games,
            offsets,
            self.next_games,
            self.inputs,
            self.exact_results,
            self.choices,
            SURVIVORS_CACHE,
        )
        rows = offsets[-1]
        exact_results = self.exact_results[:rows]
        *_, chances = network.forward(self.inputs[:rows])
        return offsets, np.where(exact_results < 0, chances, exact_results)


# ---- Training ------------------------------------------------------------------------------------


class Network:
    """Estimates the chance of winning from an outlook, as a multilayer perceptron with no biases.

    The hidden layers use ReLU, which is leaky while `negative_slope` is above 0.
    """

    def __init__(self, rng: np.random.Generator) -> None:
        input_sizes = [len(INPUT_NAMES), *HIDDEN_SIZES]
        output_sizes = [*HIDDEN_SIZES, 1]
        standard_deviations = [0.1, 0.17, 0.3]
        layers = zip(input_sizes, output_sizes, standard_deviations, strict=True)
        self.weights = [
            rng.normal(0, deviation, (input_size, output_size)).astype(np.float32)
            for input_size, output_size, deviation in layers
        ]
        # Adam's moving averages of the gradient and of its square.
        self.first_moments = [np.zeros_like(weights) for weights in self.weights]
        self.second_moments = [np.zeros_like(weights) for weights in self.weights]
        self.negative_slope = 0.0

    def forward(self, inputs: Array) -> list[Array]:
        """Return `inputs`, then each hidden layer's activations, then the chances of winning."""
        activations = [inputs]
        for weights in self.weights[:-1]:
            sums = activations[-1] @ weights
            floor = self.negative_slope * sums if self.negative_slope else 0
            activations.append(np.maximum(sums, floor, out=sums))
        log_odds = (activations[-1] @ self.weights[-1])[:, 0]
        chances = 0.5 + 0.5 * np.tanh(log_odds / 2)  # the sigmoid, in a form that cannot overflow
        return [*activations, chances]

    def train_step(self, inputs: Array, targets: Array, learning_rate: float) -> None:
        """Take one Adam step on the cross-entropy loss of the batch `inputs` against `targets`."""
        *activations, chances = self.forward(inputs)
        errors = (chances - targets)[:, None]
        for layer in reversed(range(len(activations))):
            gradient = activations[layer].T @ errors
            if layer:  # backpropagate to the layer before
                derivative = np.maximum(activations[layer] > 0, np.float32(self.negative_slope))
                errors = errors @ self.weights[layer].T * derivative
            # This is Adam with beta1 = 0.9 and beta2 = 0.998, and with no bias correction.
            first_moment, second_moment = self.first_moments[layer], self.second_moments[layer]
            first_moment += 0.1 * (gradient - first_moment)
            second_moment += 0.002 * (gradient * gradient - second_moment) + 1e-12
            self.weights[layer] -= learning_rate * first_moment / np.sqrt(second_moment)

    def round_weights(self) -> None:
        """Round the weights to thousandths, which is the precision of `scoundrel.WEIGHTS`."""
        self.weights = [np.round(weights, 3) for weights in self.weights]

    def weights_text(self) -> str:
        """Return the weights in the format of `scoundrel.WEIGHTS`."""
        first, second = (range(1, size + 1) for size in HIDDEN_SIZES)
        names = [
            *INPUT_NAMES,
            *(f"first unit {unit}" for unit in first),
            *(f"second unit {unit}" for unit in second),
        ]
        rows = [row for weights in self.weights for row in weights]
        return "".join(
            f"{name}: {scoundrel.names(round(1000 * weight) for weight in row)}\n"
            for name, row in zip(names, rows, strict=True)
        )


def deal_games(rng: np.random.Generator) -> Array:
    """Return GAMES_PER_THREAD new games, shuffled by `rng`."""
    games = np.zeros((GAMES_PER_THREAD, GAME_SIZE), np.int8)
    games[:, HEALTH] = FULL_HEALTH
    games[:, MAY_FLEE] = True
    games[:, CARDS_LEFT] = len(CARDS)
    games[:, BLUNTING] = rng.random(GAMES_PER_THREAD) >= ORIGINAL_SHARE
    games[:, QUEUE:PILE_IDS] = np.argsort(rng.random((GAMES_PER_THREAD, len(CARDS))))
    return games


def self_play(
    network: Network, buffers: ChoiceBuffers, rng: np.random.Generator, loss_reward: float
) -> tuple[Array, Array, float]:
    """Let `network` play GAMES_PER_THREAD games, and return the training data from them.

    The result is `(inputs, targets, win_rate)`. `inputs` has a row for each outlook that was
    chosen, and `targets` has the chance of winning to learn for that row. A game that ends in death
    before the last room earns `loss_reward` times the share of the cards that were played.
    """
    games = deal_games(rng)
    playing = np.arange(GAMES_PER_THREAD)  # the indexes of the games that have not ended
    returns = np.zeros(GAMES_PER_THREAD, np.float32)  # each game's reward, once it has ended
    rooms = []
    while len(games):
        offsets, chances = buffers.evaluate(games, network)
        best, taken = choose_epsilon_greedy(offsets, chances, rng.random(len(games)))

        # A game ends in death if it has no choice.
        alive = best >= 0
        returns[playing[~alive]] = loss_reward * (1 - games[~alive, CARDS_LEFT] / len(CARDS))
        playing, best, taken = playing[alive], best[alive], taken[alive]

        # A game also ends if only its last room is left, because the result is then known.
        goes_on = buffers.exact_results[taken] < 0
        returns[playing[~goes_on]] = chances[best[~goes_on]]
        playing, best, taken = playing[goes_on], best[goes_on], taken[goes_on]

        rooms.append((playing, buffers.inputs[taken], chances[best], best == taken))
        games = buffers.next_games[taken]
        shuffle_flights(games, rng.random(len(games)))
    win_rate = float(np.mean(returns == 1))

    # Work back from the last room, and turn each reward into the lambda-return of each room.
    inputs, targets = [], []
    for playing, room_inputs, best_chances, took_best in reversed(rooms):
        inputs.append(room_inputs)
        targets.append(returns[playing])
        # What follows a random choice says nothing about the room before it, so the trace is cut.
        trace = TD_LAMBDA * took_best
        returns[playing] = best_chances + trace * (returns[playing] - best_chances)
    return np.concatenate(inputs), np.concatenate(targets), win_rate


def train(network: Network, rng: np.random.Generator, game_count: int) -> None:
    """Train `network` on `game_count` games of self-play, and show a progress bar."""
    buffers = [ChoiceBuffers(GAMES_PER_THREAD) for _ in range(THREADS)]
    average_win_rate = 0.0  # an exponential moving average
    bar = click.progressbar(
        range(0, game_count, THREADS * GAMES_PER_THREAD),
        label="network",
        item_show_func=lambda _: f"wins {average_win_rate:.1%}",
        update_min_steps=20,
        file=sys.stderr,
    )
    with bar as progress, ThreadPoolExecutor(THREADS) as threads:
        for played in progress:
            network.negative_slope = INITIAL_NEGATIVE_SLOPE * max(1 - 3 * played / game_count, 0)
            learning_rate = LEARNING_RATE * (1 - played / game_count)
            loss_reward = LOSS_REWARD if played < LOSS_REWARD_GAMES else 0.0
            play = partial(self_play, network, loss_reward=loss_reward)
            # Let every thread finish before the network changes, so that all of these games are
            # played with the same weights, whatever the threads' timing.
            training_data = list(threads.map(play, buffers, rng.spawn(THREADS)))
            for inputs, targets, win_rate in training_data:
                average_win_rate += (win_rate - average_win_rate) / 200
                shuffled_rows = rng.permutation(len(inputs))
                for batch in np.array_split(shuffled_rows, len(inputs) // BATCH_SIZE):
                    network.train_step(inputs[batch], targets[batch], learning_rate)


# ---- Checking against scoundrel.py ---------------------------------------------------------------


def install_weights(weights_text: str) -> None:
    """Set `scoundrel.WEIGHTS` to `weights_text`, and clear every cache in that module."""
    scoundrel.WEIGHTS = weights_text
    for cached in vars(scoundrel).values():
        if hasattr(cached, "cache_clear"):
            cached.cache_clear()


def games_to_check() -> Iterator[Game]:
    """Yield unfinished games, each at the start of a room, under both sets of rules.

    The games follow the solver's winning moves. From each of those rooms, one random play is tried
    as well.
    """
    rng = random.Random(0)
    for number in range(30):
        game = Game.deal(f"fit-check-{number}", rng.choice(list(scoundrel.RULES)))
        for moves in scoundrel.by_room(scoundrel.solve(game) or []):
            after_random_play = rng.choice(list(scoundrel.ways_out(game)))
            for room in (game, after_random_play):
                if room.dungeon and not room.over:
                    yield room
            game = game.play(*moves)


def as_array(game: Game) -> Array:
    """Return `game` as the array that the compiled functions use."""
    piles = [game.face_up, *scoundrel.piles_of(game)]
    queue = [CARDS.index(card) for pile in piles for card in pile]
    pile_ids = [pile_id for pile_id, pile in enumerate(piles) for _ in pile]
    array = np.zeros(GAME_SIZE, np.int8)
    array[:QUEUE] = *game.hero[:3], game.can_flee, game.rules.blunting, len(queue)
    array[QUEUE : QUEUE + len(queue)] = queue
    array[PILE_IDS : PILE_IDS + len(queue)] = pile_ids
    return array


def as_outlook(game: Array) -> scoundrel.Outlook:
    """Return the array `game` as the outlook that scoundrel.py uses."""
    piles: dict[int, list[scoundrel.Card]] = {}
    for place in range(game[CARDS_LEFT]):
        pile = piles.setdefault(game[PILE_IDS + place], [])
        pile.append(CARDS[game[QUEUE + place]])
    hero = int(game[HEALTH]), int(game[HELD_WEAPON]), int(game[LIMIT]), False
    return hero, tuple(map(scoundrel.in_order, piles.values())), bool(game[MAY_FLEE])


def check(network: Network) -> str:
    """Check that this file agrees with scoundrel.py, and return the weights of `network` as text.

    The weights are first rounded in place and installed in `scoundrel`. The program exits with a
    message if the two files find different choices, or chances that are over TOLERANCE apart.
    """
    network.round_weights()
    weights_text = network.weights_text()
    install_weights(weights_text)
    buffers = ChoiceBuffers(1)
    for game in games_to_check():
        _, chances = buffers.evaluate(as_array(game)[None], network)
        outlooks = map(as_outlook, buffers.next_games[: len(chances)])
        chance_of = dict(zip(outlooks, chances, strict=True))
        has_duplicates = len(chance_of) != len(chances)
        if has_duplicates or chance_of.keys() != set(scoundrel.choices_in(game)):
            sys.exit(f"The copy of the rules finds other choices than the module in {game}.")
        if any(
            abs(scoundrel.glance(outlook, game.rules) - chance) > TOLERANCE
            for outlook, chance in chance_of.items()
        ):
            sys.exit(f"The copy of the network gives other chances than the module's in {game}.")
    return weights_text


# ---- Fitting ODDS --------------------------------------------------------------------------------

Sample = tuple[scoundrel.Inputs, float]  # the regression's features, and its target


def odds_samples(seed: str) -> list[Sample]:
    """Play the deal `seed` by the hint, and return the regression's samples from that game.

    A room gives a sample if it comes before the endgame and its best play has a chance of winning.
    The target is 1 for a win or 0 for a loss, minus the luck of the draws from that room on.
    """
    game = Game.deal(seed)
    samples: list[Sample] = []
    while not game.over:
        best, *_ = scoundrel.best_plays(game)
        if best.chance and len(game.dungeon) > scoundrel.ENDGAME:
            samples.append((scoundrel.odds_inputs(len(game.dungeon), best.chance), 0))
        luck = luck_of_draw(best)
        samples = [(features, target - luck) for features, target in samples]
        game = best.after
    return [(features, target + game.won) for features, target in samples]


def set_up_worker(weights_text: str) -> None:
    """Make the hint in this process use `weights_text`, and report its chances uncorrected."""
    install_weights(weights_text)
    # These ODDS leave the search's log-odds unchanged.
    scoundrel.ODDS = dict.fromkeys(scoundrel.odds_inputs(ROOM_SIZE, 0.5), 0.0)
    scoundrel.ODDS["log-odds"] = 1.0
    scoundrel.tune_garbage_collector()


def fit_odds(weights_text: str, game_count: int) -> scoundrel.Inputs:
    """Return ODDS, fitted on `game_count` games that the hint plays with `weights_text`.

    The fit is a logistic regression, solved by Newton's method.
    """
    seeds = [f"fit-odds-{number}" for number in range(game_count)]
    with Pool(initializer=set_up_worker, initargs=[weights_text]) as pool:
        played = pool.imap(odds_samples, seeds)
        with click.progressbar(played, game_count, label="odds", file=sys.stderr) as progress:
            samples = [sample for game_samples in progress for sample in game_samples]
    feature_names = list(samples[0][0])
    features = np.array([list(by_name.values()) for by_name, _ in samples])
    targets = np.array([target for _, target in samples])
    coefficients = np.zeros(len(feature_names))
    for _ in range(12):
        chances = 1 / (1 + np.exp(-features @ coefficients))
        gradient = features.T @ (chances - targets)
        hessian = features.T * (chances * (1 - chances)) @ features
        coefficients -= np.linalg.solve(hessian, gradient)
    return dict(zip(feature_names, coefficients.round(3).tolist(), strict=True))


def trained_weights(game_count: int) -> str:
    """Train a new network on `game_count` games, and return its weights as text."""
    rng = np.random.default_rng(0)
    network = Network(rng)
    check(network)  # to find a mismatch before the long training, and not only after it
    train(network, rng, game_count)
    return check(network)


@click.command(help=__doc__)
@click.option("--games", default=TRAINING_GAMES, help="To train the network on.", show_default=True)
@click.option("--hint-games", default=HINT_GAMES, help="To fit ODDS on.", show_default=True)
@click.option("--only-odds", is_flag=True, help="Keep the module's weights.")
def main(games: int, hint_games: int, only_odds: bool) -> None:
    weights_text = scoundrel.WEIGHTS
    if not only_odds:
        weights_text = trained_weights(games)
        print(f'WEIGHTS = """\\\n{weights_text}"""  # noqa: E501', flush=True)
    odds = fit_odds(weights_text, hint_games)
    lines = [f'    "{name}": {coefficient},' for name, coefficient in odds.items()]
    print("ODDS = {", *lines, "}", sep="\n")


if __name__ == "__main__":
    main()
