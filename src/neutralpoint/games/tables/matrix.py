"""A game in which every player chooses once, without seeing the others' choices."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from neutralpoint.errors import TooLargeError
from neutralpoint.games.forms.extensive import Decision, ExtensiveForm, GameNode, InfoSet, Terminal
from neutralpoint.games.tables.game import TableGame

MAX_CELLS = 250_000


@dataclass(frozen=True, eq=False, repr=False)
class MatrixGame(TableGame):
    """`labels` names each player's strategies. `payoffs` holds everyone's result in each cell, in reading order.

    That is, the last player's strategy varies fastest.
    """

    kind, simultaneous = "matrix", True

    players: tuple[str, ...]
    labels: tuple[tuple[str, ...], ...]
    payoffs: tuple[tuple[Fraction, ...], ...]
    title: str = ""
    notices: tuple[str, ...] = ()

    @cached_property
    def extensive(self) -> ExtensiveForm:
        """The players choose in turn, each at one information set that bears their name."""
        level: list[GameNode] = [Terminal(cell) for cell in self.payoffs]
        for player in reversed(range(len(self.players))):
            infoset, width = InfoSet(player, self.players[player], self.labels[player]), len(self.labels[player])
            level = [Decision(infoset, tuple(level[start : start + width])) for start in range(0, len(level), width)]
        return ExtensiveForm(self.players, level[0], self.title)

    def stored(self) -> dict[str, Any]:
        return {"labels": self.labels, "payoffs": [list(map(str, cell)) for cell in self.payoffs]}

    def to_json(self) -> dict[str, Any]:
        return {**super().to_json(), "strategies": [len(own) for own in self.labels]}


def check_shape(shape: Sequence[int]) -> None:
    """Refuse a matrix with too many cells, given each player's number of strategies."""
    if math.prod(shape) > MAX_CELLS:
        raise TooLargeError(f"the matrix has more than the limit of {MAX_CELLS:,} cells")
