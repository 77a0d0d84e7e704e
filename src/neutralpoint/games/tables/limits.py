"""Limits that keep exact arithmetic on a user's game quick."""

import math
from collections.abc import Iterable
from fractions import Fraction

from neutralpoint.errors import InputError, TooLargeError
from neutralpoint.rational import read_number

MAX_PLAYERS = 20
MAX_DEPTH = 1_000
"""The most moves in one play."""

MAX_COMMON_DIGITS = 1_000

_MAX_BITS = math.ceil(MAX_COMMON_DIGITS * math.log2(10))


def check_players(count: int) -> None:
    if count == 0:
        raise InputError("the game has no players")
    if count > MAX_PLAYERS:
        raise TooLargeError(f"the game has {count:,} players, and the limit is {MAX_PLAYERS}")


class Numbers:
    """Reads one game's numbers. Many unrelated denominators would make every sum of them enormous."""

    def __init__(self) -> None:
        self._common = 1
        self._known: dict[str, Fraction] = {}

    def read(self, value: object) -> Fraction:
        if not isinstance(value, str):
            return self.admit(read_number(value))
        if value not in self._known:
            self._known[value] = self.admit(read_number(value))
        return self._known[value]

    def admit(self, number: Fraction) -> Fraction:
        if self._common % number.denominator:
            self._common = math.lcm(self._common, number.denominator)
            if self._common.bit_length() > _MAX_BITS:
                raise TooLargeError(
                    f"the game's numbers have no common denominator within the limit of {MAX_COMMON_DIGITS:,} digits"
                )
        return number


def chance_bits(probabilities: Iterable[Fraction]) -> float:
    """How much a chance move can lengthen the probability of a play."""
    return math.log2(math.lcm(*{share.denominator for share in probabilities}))


def check_play(moves: int, bits: float) -> None:
    """Refuse a play of too many moves, or one whose `chance_bits` add up to too much."""
    if moves > MAX_DEPTH:
        raise TooLargeError(f"a play goes on past the limit of {MAX_DEPTH:,} moves")
    if bits > _MAX_BITS:
        raise TooLargeError(f"the probability of a play is past the limit of {MAX_COMMON_DIGITS:,} digits")
