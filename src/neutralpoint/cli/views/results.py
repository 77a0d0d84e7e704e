"""Results and players as `evaluate` and `exploit` print them, in a game of either engine."""

from fractions import Fraction

from neutralpoint.cli.output import as_decimal
from neutralpoint.cli.views.figures import chips_text
from neutralpoint.games.tables.game import TableGame
from neutralpoint.rational import Number
from neutralpoint.solving.solution import Solution
from neutralpoint.sources import game_of


class Results:
    """`units` heads the two cells that `cells` gives a result."""

    def __init__(self, solution: Solution) -> None:
        game = game_of(solution)
        self._exact = isinstance(solution.value, Fraction)
        self._pot = Fraction(1) if isinstance(game, TableGame) else game.pot
        self._names = (
            dict(zip(("first", "second"), game.game.players, strict=True)) if isinstance(game, TableGame) else {}
        )
        self.seats = ("first", "second") if self._exact else ("oop", "ip")
        self.units = ["Exact", "Decimal"] if self._exact else ["Chips", "Of the pot"]

    def name(self, seat: str) -> str:
        return self._names.get(seat) or (seat.capitalize() if self._exact else seat.upper())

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
