"""How a layout is packed into vector lanes and cut into tasks for threads. Nothing here allocates or loads Numba."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from weakref import WeakKeyDictionary

import numpy as np

from neutralpoint.holdem.cpu.plan import StreetPlan, plan_streets
from neutralpoint.holdem.tree.layout import Layout
from neutralpoint.holdem.tree.runouts import Runout
from neutralpoint.native.lanes import LANES, blocks

# Enough tasks to keep 32 cores level, yet few enough that adding up their values is cheap.
_TASKS = 128
_LEAST_BOARDS = 2


@dataclass(frozen=True, eq=False)
class Packing:
    """Each list has an entry for each depth."""

    plans: list[StreetPlan]
    strides: list[int]
    """Room for either seat's blocks on any board, and one more hand for padding to point at."""
    tasks: list[list[int]]
    """Where each task starts among the boards, and where the last ends. The number of threads plays no part in it."""


_PACKINGS: WeakKeyDictionary[Layout, Packing] = WeakKeyDictionary()


def packing_of(layout: Layout) -> Packing:
    if layout not in _PACKINGS:
        _PACKINGS[layout] = Packing(
            plan_streets(layout.streets, layout.utility, layout.regret_scale, layout.indifference),
            [int(blocks(np.max(counts))) * LANES + 1 for counts in layout.counts],
            [_split_into_tasks(street) for street in layout.runouts.streets],
        )
    return _PACKINGS[layout]


def _split_into_tasks(street: Sequence[Runout]) -> list[int]:
    size = max(len(street) // _TASKS, _LEAST_BOARDS)
    starts = [0]
    for _, siblings in groupby(street, key=lambda runout: runout.parent):
        first, count = starts[-1], len(list(siblings))
        parts = -(-count // size)
        starts += [first + count * part // parts for part in range(1, parts + 1)]
    return starts
