"""Fit the hint's WEIGHTS and ODDS from nothing, by seeded self-play, and print them.

1. WEIGHTS. Play games, and for each choice on the way look one room ahead with the weights so
   far. Regress the glance on what was seen, and repeat. The last room is exact, so each
   round carries the truth one room nearer the deal.
2. ODDS. What ranks moves well need not be true as a chance. Play the real hint, and regress its
   wins on what it saw ahead.

Exits with 1 if the result differs from the module's. It takes 10 to 20 minutes on two cores.
"""

import random
import sys
from collections.abc import Callable
from functools import partial
from multiprocessing import Pool
from operator import mul

import click

import scoundrel
from scoundrel import Game

ROUNDS, GAMES_A_ROUND, GAMES_IN_THE_LAST_ROUNDS = 24, 100, 400
QUICK_EFFORT = 6  # regression averages out the noise of so few samples
EXPLORATION = 0.1  # a glance must also know the positions that good play avoids
HINT_GAMES = 600

Weights = dict[str, float]
Row = tuple[float, Weights, float]  # log-odds taken as given, features, chance to match


def solved(matrix: list[list[float]]) -> list[float]:
    """Gauss-Jordan elimination on a positive definite system, its right side appended."""
    for index in range(len(matrix)):
        pivot = [value / matrix[index][index] for value in matrix[index]]
        matrix = [[a - row[index] * b for a, b in zip(row, pivot, strict=True)] for row in matrix]
        matrix[index] = pivot
    return [row[-1] for row in matrix]


def regressed(rows: list[Row]) -> Weights:
    """Logistic regression by Newton's method."""
    names = list(rows[0][1])
    columns = [[features[name] for _, features, _ in rows] for name in names]
    weights = dict.fromkeys(names, 0.0)
    for _ in range(7):
        guesses = [scoundrel.weighed(row, weights, given) for given, row, _ in rows]
        errors = [target - guess for (_, _, target), guess in zip(rows, guesses, strict=True)]
        spreads = [guess * (1 - guess) for guess in guesses]
        system = []
        for column in columns:
            spread = list(map(mul, column, spreads))
            curvature = [sum(map(mul, spread, other)) for other in columns]
            system.append([*curvature, sum(map(mul, column, errors))])
        for name, step in zip(names, solved(system), strict=True):
            weights[name] += step
    return {name: round(weight, 3) for name, weight in weights.items()}


def explore(weights: Weights, seed: str) -> list[Row]:
    """Play one quick game, and return what was seen of each choice."""
    scoundrel.WEIGHTS.update(weights)
    game, luck, rows = Game.deal(seed), random.Random(seed), list[Row]()
    while len(game.dungeon) > 1 and (options := scoundrel.choices_in(game)):
        seen = {
            option: scoundrel.look_ahead(option, game.rules, QUICK_EFFORT)
            for option in scoundrel.likeliest(options, game.rules)[:6]
        }
        rows += [(0, scoundrel.features(option), chance) for option, chance in seen.items()]
        chosen = max(seen, key=seen.__getitem__)
        if luck.random() < EXPLORATION:
            chosen = luck.choice(list(seen))
        game = game.play(*scoundrel.moves_of(options[chosen], game))
    return rows


def follow_hints(weights: Weights, seed: str) -> list[Row]:
    """Play one game by the hint, and return each room's look ahead with how the game ended."""
    scoundrel.WEIGHTS.update(weights)
    scoundrel.ODDS.update(dict.fromkeys(scoundrel.ODDS, 0))
    game, seen = Game.deal(seed), []
    while not game.over:
        advice = scoundrel.hint(game)
        if advice.chance and len(game.dungeon) > scoundrel.ENDGAME:
            seen.append(scoundrel.odds_features(len(game.dungeon), advice.chance))
        game = game.play(*advice.plan)
    return [(log_odds, features, float(game.won)) for log_odds, features in seen]


def gathered(play: Callable[[str], list[Row]], name: str, games: int) -> list[Row]:
    with Pool() as pool:
        played = pool.imap(play, [f"fit-{name}-{number}" for number in range(games)])
        with click.progressbar(played, games, label=name, file=sys.stderr) as progress:
            return [row for rows in progress for row in rows]


def main() -> None:
    any_outlook = next(iter(scoundrel.choices_in(Game.deal("fit"))))
    weights = dict.fromkeys(scoundrel.features(any_outlook), 0.0)
    for number in range(1, ROUNDS + 1):
        games = GAMES_IN_THE_LAST_ROUNDS if number > ROUNDS - 3 else GAMES_A_ROUND
        weights = regressed(gathered(partial(explore, weights), f"round-{number}", games))
    print(f"WEIGHTS = {weights}", flush=True)
    odds = regressed(gathered(partial(follow_hints, weights), "odds", HINT_GAMES))
    print(f"ODDS = {odds}")
    if (weights, odds) != (scoundrel.WEIGHTS, scoundrel.ODDS):
        sys.exit("These differ from the values in scoundrel.py.")


if __name__ == "__main__":
    main()
