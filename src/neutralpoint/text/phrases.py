"""Numbers and lists as they read in a sentence or a table."""

import math
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

from neutralpoint.rational import Number

UNKNOWN = "-"

_LONGEST = 10**6


def figure(value: Number | None) -> str:
    """A fraction while it is short enough to take in, and otherwise a decimal. A tilde marks a rounded fraction.

    >>> figure(Fraction(-1, 18)), figure(Fraction(10**9, 3 * 10**9 + 1)), figure(5.9 + 18), figure(None)
    ('-1/18', '~0.33333', '23.9', '-')
    """
    if not isinstance(value, Fraction):
        return UNKNOWN if value is None else f"{value:z.9g}"
    if value.denominator < _LONGEST and abs(value.numerator) < (_LONGEST if value.denominator > 1 else 10**30):
        return str(value)
    return f"~{Decimal(value.numerator) / value.denominator:.5g}"


def share(value: Number | None, places: int = 1) -> str:
    """A probability: exact if it is, and otherwise a percentage.

    >>> share(0.6247), share(Fraction(1, 3)), share(None)
    ('62.5%', '1/3', '-')
    """
    return f"{value:z.{places}%}" if isinstance(value, float | int) else figure(value)


def chips(value: Number | None, pot: Number) -> str:
    """A result: exact if it is, and otherwise to four or five figures of the pot, so that a column's points line up.

    >>> chips(105.1132, 180), chips(-0.00001, 5.5), chips(Fraction(-1, 18), 2)
    ('105.11', '0.000', '-1/18')
    """
    if value is None or isinstance(value, Fraction):
        return figure(value)
    return f"{value:z.{max(0 if pot >= 10_000 else 2, 3 - math.floor(math.log10(pot or 1)))}f}"


def span(low: Fraction, high: Fraction) -> str:
    return figure(low) if low == high else f"{figure(low)} to {figure(high)}"


def listed(words: Iterable[str], last: str = "and") -> str:
    """Words in a row.

    >>> listed("JQK"), listed("JQ", "or")
    ('J, Q and K', 'J or Q')
    """
    *others, final = words
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def mix(actions: Iterable[str], shares: Iterable[Number]) -> str:
    """The actions that are taken, and how often unless always.

    >>> mix(["fold", "call"], [Fraction(2, 3), Fraction(1, 3)]), mix(["fold", "call"], [0.0, 1.0])
    ('fold (2/3), call (1/3)', 'call')
    """
    taken = ((action, part) for action, part in zip(actions, shares, strict=True) if part)
    return ", ".join(action if part == 1 else f"{action} ({share(part)})" for action, part in taken)
