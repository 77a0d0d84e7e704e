"""The share of the pot that each starting hand gets against each other, once a flop is seen heads-up."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from neutralpoint.cards.deck import CELL_NAMES, CELL_OF_COMBO, COMBO_CARDS
from neutralpoint.cards.preflop import preflop_equities

Floats = NDArray[np.float64]


@cache
def matchups() -> Floats:
    """How many pairs of combos [class, opposing class] share no card."""
    cards = (np.uint64(1) << COMBO_CARDS.astype(np.uint64)).sum(axis=1)
    return _by_class((cards[:, None] & cards == 0).astype(np.float64))


@cache
def class_equities() -> Floats:
    """Exact equity [class, opposing class]."""
    return _by_class(preflop_equities()) / matchups()


def _by_class(by_combo: Floats) -> Floats:
    members = np.eye(len(CELL_NAMES))[CELL_OF_COMBO]
    return members.T @ by_combo @ members


def pot_shares(stack_to_pot: float, initiative: int | None) -> Floats:
    """OOP's share [OOP's class, IP's class], in the order of `CELL_NAMES`. IP gets one less that.

    `initiative` is the seat that made the last raise, or None in a limped pot. With no chips behind, the share is exact
    equity. Later bets are counted in it, so it may be above 1 or below 0. The coefficients are model-made.
    """
    equity, depth = class_equities(), stack_to_pot / (stack_to_pot + 3)
    rows, columns = np.divmod(np.arange(len(CELL_NAMES)), 13)
    playable = 0.06 * (rows < columns) + 0.08 * (rows == columns) + 0.03 * (abs(rows - columns) == 1)
    position = -0.05 + (0 if initiative is None else 0.03 * (1 - 2 * initiative))
    shares: Floats = equity + depth * (position + 0.8 * (equity - 0.5) + playable[:, None] - playable)
    return shares
