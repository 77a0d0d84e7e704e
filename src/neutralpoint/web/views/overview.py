"""The few facts that tell one game or solution from another in a list, as JSON."""

from fractions import Fraction
from typing import Any

from neutralpoint.cards.deck import CARD_NAMES
from neutralpoint.games.tables.matrix import MatrixGame
from neutralpoint.games.toy.game import ToyGame
from neutralpoint.holdem.spot import Spot
from neutralpoint.rational import Number
from neutralpoint.solving.solution import Solution
from neutralpoint.sources import Game, game_of

_LONGEST_TERM = 10**5
_LARGEST = Fraction(10**300)


def figure(value: Number | None) -> str | float | None:
    """A number to show: a fraction while that is short enough to take in, and otherwise a float.

    >>> figure(Fraction(-1, 18)), figure(Fraction(1, 2**20)), figure(0.5)
    ('-1/18', 9.5367431640625e-07, 0.5)
    """
    if not isinstance(value, Fraction):
        return value
    if max(abs(value.numerator), value.denominator) < _LONGEST_TERM:
        return str(value)
    return float(max(min(value, _LARGEST), -_LARGEST))


def game_overview(game: Game) -> dict[str, Any]:
    """`kind` is "holdem", "toy", "matrix" or "tree"."""
    if isinstance(game, Spot):
        board = [CARD_NAMES[card] for card in game.board]
        return {"kind": "holdem", "board": board, "pot": float(game.pot), "stack": float(game.stack)}
    if isinstance(game, ToyGame):
        return {"kind": "toy", "board": [], "pot": figure(game.pot), "stack": None}
    return {"kind": "matrix" if isinstance(game, MatrixGame) else "tree", "board": [], "pot": None, "stack": None}


def overview(solution: Solution) -> dict[str, Any]:
    """`exploitability` is in chips, and `exploitability_share` is of the starting pot where there is one."""
    game, accuracy = game_of(solution), solution.accuracy
    chips, pot = accuracy.exploitability_chips, game.pot if isinstance(game, Spot | ToyGame) else None
    return game_overview(game) | {
        "value": figure(solution.value),
        "exact": isinstance(chips, Fraction) and chips == 0,
        "exploitability": figure(chips),
        "exploitability_share": float(chips / pot) if pot else None,
        "reached_target": accuracy.reached_target,
        "locked": isinstance(game, Spot) and bool(game.locks),
        "notices": list(solution.notices),
    }
