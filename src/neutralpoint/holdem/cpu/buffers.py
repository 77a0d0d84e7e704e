"""The engine's large arrays. One description of each serves both to predict memory and to allocate it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from neutralpoint.holdem.cpu.kernels.tables import ACTION, FIRST_ROW, GROUP, NODE, Scratch, Store, StreetBuffers
from neutralpoint.holdem.cpu.packing import packing_of
from neutralpoint.holdem.tree.layout import Layout
from neutralpoint.native.lanes import HALF, LANES, blocks, vectors

Allocator = Callable[[int, DTypeLike], NDArray[Any]]

# In `SortedHands`: bytes for each canonical hand, each combo, each combo that both hold, and each class of ties.
_HAND_BYTES, _COMBO_BYTES, _SAME_COMBO_BYTES, _TIE_BYTES = 7, 4, 4, 8
# A river seldom has more classes of equal strength than this.
_USUAL_TIES = 80


@dataclass(frozen=True, eq=False)
class Buffers:
    """`stores` is [depth][seat]. `streets[depth]` leads into that street, and an empty one follows the river."""

    stores: list[list[Store]]
    streets: list[StreetBuffers]
    scratch: list[Scratch]


def allocate(layout: Layout, float32: bool, threads: int, new: Allocator = vectors) -> Buffers:
    """Zeroed buffers, with 32 bits to a stored number if `float32` and otherwise 16."""
    packing, stores, streets = packing_of(layout), [], []
    for depth, (street, plan) in enumerate(zip(layout.streets, packing.plans, strict=True)):
        stores.append(
            [
                Store(
                    new(total * street.actions[seat], np.float32 if float32 else HALF),
                    new(total * street.cumulative_slots[seat], np.float32 if float32 else np.uint16),
                    new(0, np.uint16),
                )
                for seat, total in enumerate(int(blocks(counts).sum()) for counts in layout.counts[depth])
            ]
        )
        before = max(depth - 1, 0)
        parents, tasks = len(layout.runouts.streets[before]), len(packing.tasks[depth]) - 1
        reach, step, values = (
            new(n * plan.batches * packing.strides[before], np.float32) for n in (parents, parents, tasks)
        )
        streets.append(StreetBuffers(reach, step, values, plan.batches, packing.strides[before]))
    streets.append(StreetBuffers(new(0, np.float32), new(0, np.float32), new(0, np.float32), 0, 0))

    largest = np.max(
        [np.diff(seat.batches, axis=0).max(axis=0) for plan in packing.plans for seat in plan.seats], axis=0
    )
    rows, groups, stride = FIRST_ROW + int(largest[ACTION] + largest[NODE]), int(largest[GROUP]), max(packing.strides)
    scratch = []
    for _ in range(min(threads, len(packing.tasks[-1]) - 1)):
        sizes = rows, rows, rows, (groups + 1) * stride, groups * stride, 52, LANES
        reach, step, values, flat, shared, by_card, tile = (new(size, np.float32) for size in sizes)
        scratch.append(Scratch(reach, step, values, flat, shared, by_card, tile, stride))
    return Buffers(stores, streets, scratch)


def memory_bytes(layout: Layout, float32: bool, threads: int) -> int:
    """What an engine will hold: its buffers exactly, and a close estimate of its tables of hands."""
    sizes = []

    def count(length: int, kind: DTypeLike) -> NDArray[Any]:
        sizes.append(length * LANES * np.dtype(kind).itemsize)
        return np.empty(0, kind)

    allocate(layout, float32, threads, count)
    holdings = layout.runouts.holdings
    shared = len(np.intersect1d(holdings[0].combos, holdings[1].combos)) / len(holdings[0])
    for depth, (first, second) in enumerate(layout.counts):
        hands, boards = int(blocks(first).sum() + blocks(second).sum()) * LANES, len(first)
        combos = boards * sum(map(len, holdings)) * (47 / 49) ** depth
        ties = min(_USUAL_TIES * boards, int(first.sum() + second.sum()) // 3) if depth == len(layout.counts) - 1 else 0
        same_combos = shared * int(first.sum())
        sizes.append(
            int(hands * _HAND_BYTES + combos * _COMBO_BYTES + same_combos * _SAME_COMBO_BYTES + ties * _TIE_BYTES)
        )
    return sum(sizes) + sum(table.nbytes for plan in packing_of(layout).plans for seat in plan.seats for table in seat)
