"""How large a solve would be, and whether it fits, known before anything is allocated."""

from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

import psutil

from neutralpoint.errors import TooLargeError
from neutralpoint.holdem.cpu.buffers import memory_bytes
from neutralpoint.holdem.spot import Spot
from neutralpoint.holdem.tree.layout import Layout, layout_of
from neutralpoint.solving.settings import DEFAULT_TARGET, Settings, bytes_text

NARROW_TARGET = Fraction(1, 10_000)
"""The tightest target that starts out with 16 bits to a stored number, as a share of the pot."""


@dataclass(frozen=True)
class TreeSize:
    """What solving a spot takes. `combos` is per seat, and `memory_bytes` is the solver's storage."""

    decision_nodes: int
    terminal_nodes: int
    combos: tuple[int, ...]
    root_actions: tuple[str, ...]
    memory_bytes: int
    notices: tuple[str, ...]
    _max_memory: int | None = None

    def check(self) -> None:
        """Raise `TooLargeError` if the solve would not fit."""
        check_memory(self.memory_bytes, self._max_memory)

    def to_json(self) -> dict[str, Any]:
        """What `tree --json` prints."""
        return {
            "decision_nodes": self.decision_nodes,
            "terminal_nodes": self.terminal_nodes,
            "combos": list(self.combos),
            "root_actions": list(self.root_actions),
            "memory_bytes": self.memory_bytes,
            "notices": list(self.notices),
        }


def tree_size(spot: Spot, settings: Settings) -> TreeSize:
    tree, layout = spot.tree, layout_of(spot)
    return TreeSize(
        tree.decision_nodes,
        tree.terminal_nodes,
        spot.combos,
        tuple(map(str, tree.root.actions)),
        memory_bytes(layout, needs_wide(layout, settings), settings.threads),
        spot.notices + tree.notices,
        settings.max_memory,
    )


def target_chips(layout: Layout, settings: Settings) -> Fraction:
    return (settings.target or DEFAULT_TARGET).chips(layout.root.state.pot_now)


def needs_wide(layout: Layout, settings: Settings) -> bool:
    """Rounding a probability costs in proportion to the chips that can be bet, so deep stacks need more digits."""
    largest_pot = max(node.state.matched_pot for nodes in layout.streets[-1].nodes for node in nodes[-1:])
    return target_chips(layout, settings) < NARROW_TARGET * max(layout.root.state.pot_now, largest_pot / 20)


def free_memory() -> int:
    """Bytes that this process can still take, within its container's limit if it has one."""
    free = int(psutil.virtual_memory().available)
    try:
        limit = int(Path("/sys/fs/cgroup/memory.max").read_text())
    except (OSError, ValueError):
        return free
    return min(free, limit - int(psutil.Process().memory_info().rss))


def check_memory(needed: int, max_memory: int | None) -> None:
    """Refuse storage beyond what is free, or beyond the user's own limit."""
    free = free_memory()
    if needed <= min(free, max_memory or free):
        return
    limit = (
        f"the limit is {bytes_text(max_memory)}" if max_memory and max_memory < free else f"{bytes_text(free)} is free"
    )
    raise TooLargeError(
        f"this solve needs {bytes_text(needed)} of memory and {limit}; "
        "cut bet and raise sizes, the river's first, or narrow the ranges"
    )
