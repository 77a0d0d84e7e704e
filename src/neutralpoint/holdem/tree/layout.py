"""What the engine solves, and the shape of everything that it stores. Nothing here allocates or loads Numba."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from neutralpoint.betting.node import Node
from neutralpoint.cards.deck import COMBOS, unblocked
from neutralpoint.holdem.cpu.plan import StreetPlan, plan_streets
from neutralpoint.holdem.spot import Rake, Spot
from neutralpoint.holdem.tree.runouts import Holding, Renaming, Runout, Runouts, symmetries
from neutralpoint.holdem.tree.streets import Street, cut_into_streets
from neutralpoint.native.lanes import LANES, blocks

# Enough tasks to keep 32 cores level, yet few enough that adding up their values is cheap.
_TASKS = 128
_LEAST_BOARDS = 2

# Chips are scaled so that the pot and a stack of up to 20 pots come to this, high in the range of a half float.
_SCALED_STAKES = 8192
_STAKES_IN_POTS = 20


@dataclass(frozen=True, eq=False)
class Layout:
    """The betting from `root`, which may be any node of a tree, with the boards and hands in `runouts`.

    A *depth* is a street counted from the root's. Values count from the root on.
    """

    root: Node
    runouts: Runouts
    rake: Rake
    tie: float | None = None
    """For an engine that adopts best responses: the most chips by which two actions can differ and still tie."""

    @cached_property
    def streets(self) -> list[Street]:
        return cut_into_streets(self.root, len(self.runouts.streets))

    @cached_property
    def scale(self) -> float:
        """The engine's units in one chip."""
        pot = self.root.state.pot_now
        return _SCALED_STAKES / float(pot + min(self.root.state.stack or 0, _STAKES_IN_POTS * pot))

    @cached_property
    def plans(self) -> list[StreetPlan]:
        return plan_streets(self.streets, self.rake, self.scale, self.tie)

    @cached_property
    def weights(self) -> tuple[NDArray[np.float64], ...]:
        """Each seat's weights, scaled to add up to 1.

        A hand that every opposing hand blocks gets 0: it is never dealt, and would only add rounding error.
        """
        holdings, scaled = self.runouts.holdings, []
        for holding, other in (holdings, holdings[::-1]):
            met = unblocked(np.bincount(other.combos, other.weights > 0, COMBOS).astype(np.float64))[holding.combos] > 0
            weights = holding.weights * met
            scaled.append(weights / weights.sum())
        return tuple(scaled)

    @cached_property
    def matchups(self) -> float:
        """The chance that two hands drawn by `weights` share no card."""
        first, second = (
            np.bincount(holding.combos, weights, COMBOS)
            for holding, weights in zip(self.runouts.holdings, self.weights, strict=True)
        )
        return float((first * unblocked(second.astype(np.float64))).sum())

    @cached_property
    def counts(self) -> list[tuple[NDArray[np.int64], ...]]:
        """[depth][seat][board]: the number of stand-ins."""
        streets = self.runouts.streets
        return [tuple(self.runouts.playing(seat, street).sum(axis=1) for seat in (0, 1)) for street in streets]

    @cached_property
    def strides(self) -> list[int]:
        """[depth]: room for either seat's blocks on any board, and one more hand for padding to point at."""
        return [int(blocks(np.max(counts))) * LANES + 1 for counts in self.counts]

    @cached_property
    def tasks(self) -> list[list[int]]:
        """[depth]: where each task starts among the boards, and where the last ends. Threads play no part in it."""
        return [_split_into_tasks(street) for street in self.runouts.streets]


def layout_of(spot: Spot, group: Sequence[Renaming] | None = None) -> Layout:
    """A whole spot, by default with every symmetry that it and its locks have."""
    weights = [held.weights for held in spot.ranges]
    holdings = [Holding.of(spot.board, each) for each in weights]
    group = group or symmetries(spot.board, weights)
    if spot.locks:
        group = spot.placed_locks.symmetries(group)
    return Layout(spot.tree.root, Runouts(spot.board, holdings, group), spot.rake)


def _split_into_tasks(street: Sequence[Runout]) -> list[int]:
    size = max(len(street) // _TASKS, _LEAST_BOARDS)
    starts = [0]
    for _, siblings in groupby(street, key=lambda runout: runout.parent):
        first, count = starts[-1], len(list(siblings))
        parts = -(-count // size)
        starts += [first + count * part // parts for part in range(1, parts + 1)]
    return starts
