"""What every engine returns: a value, the evidence for it, and a way to any node."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from neutralpoint.betting.line import Line
from neutralpoint.inputs.files import PathLike
from neutralpoint.rational import Number
from neutralpoint.solving.view import NodeView


@dataclass(frozen=True)
class Accuracy:
    """How far from equilibrium a solution was measured to be: half of what two best responses would gain."""

    exploitability_chips: Number
    iterations: int = 0
    reached_target: bool = True
    interrupted: bool = False
    seconds: float = 0.0


class Solution(ABC):
    """A solved game. No call depends on an earlier one."""

    @property
    @abstractmethod
    def value(self) -> Number:
        """The first seat's result: net of antes in a small game, and its EV in hold'em."""

    @property
    @abstractmethod
    def accuracy(self) -> Accuracy: ...

    @property
    def notices(self) -> tuple[str, ...]:
        """What was assumed or changed while the game was read."""
        return ()

    @abstractmethod
    def at(self, line: str | Line = "") -> NodeView:
        """The node that a line such as "check, bet 94, call, 7d" leads to."""

    @abstractmethod
    def save(self, path: PathLike, *, rivers: bool = True) -> None:
        """Write the game and its solution to one file, whole or not at all.

        With `rivers=False` a hold'em save is far smaller, and each river is solved again when it is opened.
        """

    @abstractmethod
    def to_json(self) -> dict[str, Any]:
        """What `solve --json` prints."""

    def _repr_html_(self) -> str:
        from neutralpoint.solving.display import solution_blocks
        from neutralpoint.text.document import as_html

        return as_html(solution_blocks(self))
