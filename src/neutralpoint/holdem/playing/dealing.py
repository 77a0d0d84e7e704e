"""Dealing a hold'em spot, and paying out at its end."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from neutralpoint.cards.deck import CARD_NAMES, COMBO_CARDS, COMBO_NAMES, misses, unblocked
from neutralpoint.cards.ranking import strengths
from neutralpoint.holdem.spot import Spot
from neutralpoint.play.chance import Draw, cuts, pick
from neutralpoint.play.dealt import Dealt

SpotDeal = tuple[tuple[int, ...], int, int]
"""The cards that complete the board, then OOP's combo and IP's."""


class SpotDealer:
    """Two hands that share no card come in proportion to the product of their weights."""

    def __init__(self, spot: Spot) -> None:
        self._board = spot.board
        first, second = (held.weights * misses(spot.board) for held in spot.ranges)
        # Counting the opposing combos is exact, where a difference of weights can leave a trace above 0.
        is_met = unblocked((second > 0).astype(np.float64)) > 0
        self._first, self._second = cuts((first * unblocked(second).clip(0) * is_met).tolist()), second
        self._facing: dict[int, NDArray[np.float64]] = {}
        self._cards: list[list[int]] = COMBO_CARDS.tolist()

    def deal(self, draw: Draw) -> SpotDeal:
        first = pick(self._first, draw)
        if first not in self._facing:
            totals = np.cumsum(self._second * misses(self._cards[first]))
            self._facing[first] = totals / totals[-1]
        second = int(self._facing[first].searchsorted(draw(), "right"))
        taken = [*self._cards[first], *self._cards[second], *self._board]
        while len(taken) < 9:
            if (card := int(52 * draw())) not in taken:
                taken.append(card)
        return tuple(taken[4 + len(self._board) :]), first, second


def halves_between(first: int, second: int) -> int:
    """The halves of the pot that the first of two strengths takes."""
    return 1 + (first > second) - (first < second)


def deal_spot(spot: Spot, draw: Draw) -> Dealt:
    cards, first, second = SpotDealer(spot).deal(draw)
    return Dealt(
        spot.seats,
        spot.tree.root,
        (COMBO_NAMES[first], COMBO_NAMES[second]),
        tuple(CARD_NAMES[card] for card in spot.board),
        tuple(CARD_NAMES[card] for card in cards),
        halves_between(*strengths([spot.board + cards], [first, second])[0].tolist()),
        partial(spot.utility.results, spot.tree.root.state),
    )
