"""The numbers of a solution, one board at a time, in a shape that does not depend on the kernels' layout."""

from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from neutralpoint.betting.node import Node
from neutralpoint.holdem.cpu.kernels.tables import CERTAIN
from neutralpoint.holdem.tree.streets import Street

Table = NDArray[Any]
"""A column for each of a seat's stand-ins on one board, in combo order."""


class Strategies(Protocol):
    """Held by an engine or by a save. Rows follow `Street.choices`."""

    @property
    def wide(self) -> bool:
        """Whether averages and regrets are float32, and not uint16 and float16."""

    @property
    def has_rivers(self) -> bool:
        """False where a small save has left out the averages of the river."""

    @property
    def has_regrets(self) -> bool: ...

    def average(self, depth: int, board: int, seat: int) -> Table:
        """For each action but a choice's first, the probability of it or a later one, out of `CERTAIN`."""

    def regrets(self, depth: int, board: int, seat: int) -> Table:
        """For each action, in the units of `Layout.scale`."""

    def values(self, depth: int, board: int, seat: int) -> Table:
        """For each entry of the next street: the hand's EV before the card, times the opposing weight that meets it."""


def cut_rows(street: Street, node: Node) -> slice:
    """A choice's rows in a table of averages."""
    choices, actions = street.places[node]
    return slice(actions - choices, actions - choices + len(node.actions) - 1)


def probabilities(street: Street, node: Node, average: Table) -> NDArray[np.float64]:
    """[action, stand-in] at a choice, from its seat's table of averages."""
    totals = average[cut_rows(street, node)].astype(np.float64)
    return np.diff(totals[::-1], axis=0, prepend=0, append=CERTAIN)[::-1] / CERTAIN
