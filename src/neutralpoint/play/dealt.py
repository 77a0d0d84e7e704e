"""One deal of any poker game, by the names that its solution uses: both hands, and every card still to come."""

from collections.abc import Callable
from dataclasses import dataclass

from neutralpoint.betting.state import BettingState
from neutralpoint.betting.tree import Node
from neutralpoint.rational import Number


@dataclass(frozen=True)
class Dealt:
    """`board` is showing at the start. `halves` of the pot go to the first seat at a showdown."""

    seats: tuple[str, str]
    root: Node
    hands: tuple[str, str]
    board: tuple[str, ...]
    to_come: tuple[str, ...]
    halves: int
    _pay: Callable[[BettingState, int], tuple[Number, Number]]

    def results(self, end: Node) -> tuple[Number, Number]:
        """Each seat's result at a fold or a showdown, counted as the solution's value is."""
        return self._pay(end.state, 2 * end.state.player if end.kind == "fold" else self.halves)
