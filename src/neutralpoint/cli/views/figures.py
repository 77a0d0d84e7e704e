"""Numbers for people. Exact ones stay fractions while those are short, and an unknown one is a dash."""

from fractions import Fraction

from neutralpoint.rational import Number
from neutralpoint.text.phrases import UNKNOWN
from neutralpoint.text.phrases import chips as chips_text
from neutralpoint.text.phrases import figure as fraction_text
from neutralpoint.text.phrases import share as share_text

__all__ = ["UNKNOWN", "amount_text", "chance_text", "chips_text", "fraction_text", "share_text", "weight_text"]


def chance_text(chance: Number) -> str:
    """A probability that may be tiny, and must not look like 0.

    >>> chance_text(0.248), chance_text(0.0000041)
    ('24.8%', '0.00041%')
    """
    return share_text(chance) if isinstance(chance, Fraction) or chance >= 0.01 else f"{100 * chance:.2g}%"


def amount_text(amount: Number) -> str:
    """A pot, stack or bet, with no needless zeros.

    >>> amount_text(5.9 + 18), amount_text(1500000.0), amount_text(Fraction(3, 7))
    ('23.9', '1500000', '3/7')
    """
    return str(amount) if isinstance(amount, Fraction) else f"{amount:.12g}"


def weight_text(weight: Number) -> str:
    """A number of combos. One that is not 0 never looks like it.

    >>> weight_text(12.0), weight_text(0.0003), weight_text(0.0)
    ('12.00', '0.0003', '0.00')
    """
    if isinstance(weight, Fraction):
        return fraction_text(weight)
    return f"{weight:.1g}" if 0 < weight < 0.005 else f"{weight:.2f}"
