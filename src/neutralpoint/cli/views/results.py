"""Results and players as `evaluate` and `exploit` print them, in a game of any kind."""

from fractions import Fraction

from neutralpoint.cli.output import as_decimal
from neutralpoint.cli.views.figures import chips_text
from neutralpoint.rational import Number
from neutralpoint.solving.solution import Solution


class Results:
    """`units` heads the two cells that `cells` gives a result."""

    def __init__(self, solution: Solution) -> None:
        game, self._exact = solution.game, isinstance(solution.value, Fraction)
        self._pot = game.stake if game.has_lines else Fraction(1)
        self.seats, self._names = game.seats, game.names
        self.units = ["Exact", "Decimal"] if self._exact else ["Chips", "Of the pot"]

    def name(self, seat: str) -> str:
        return self._names[self.seats.index(seat)]

    def text(self, chips: Number) -> str:
        return chips_text(chips, self._pot)

    def cells(self, chips: Number, signed: bool = False) -> list[str]:
        """The result, and then the same as a decimal or a share of the starting pot."""
        other = _decimal(chips) if self._exact else f"{float(chips / self._pot):z.2%}"
        sign = "+" * (signed and chips > 0)
        return [(sign + text).replace("+~", "~+") for text in (self.text(chips), other)]


def _decimal(chips: Number) -> str:
    """Four places, unless that would look like 0 or fill the line.

    >>> _decimal(Fraction(1, 18)), _decimal(Fraction(1, 10**6)), _decimal(Fraction(10**400, 3))
    ('0.0556', '1e-06', '3.333e+399')
    """
    return format(as_decimal(chips), "z.4f" if not chips or 5e-5 <= max(chips, -chips) < 1e12 else ".4g")
