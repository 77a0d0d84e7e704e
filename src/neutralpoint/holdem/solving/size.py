"""How large a solve would be, and whether it fits, known before anything is allocated."""

from dataclasses import dataclass
from typing import Any

from neutralpoint.holdem.solving.engines import memory_needed
from neutralpoint.holdem.spot import Spot, layout_of
from neutralpoint.solving.machine import check_memory
from neutralpoint.solving.settings import Settings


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
        memory_needed(layout, settings),
        spot.notices + tree.notices,
        settings.max_memory,
    )
