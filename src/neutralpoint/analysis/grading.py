"""A user's decision, judged by the EV that it gives up against a solution."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from neutralpoint.rational import Number, to_json
from neutralpoint.solving.view import NodeView

Grade = Literal["correct", "inaccuracy", "mistake", "blunder", "ungraded"]

GRADES: tuple[Grade, ...] = ("correct", "inaccuracy", "mistake", "blunder", "ungraded")

# As shares of the pot at the decision.
_MISTAKE, _BLUNDER, _ROUNDING = Fraction(2, 100), Fraction(10, 100), 1e-6

_IN_THE_MIX = 0.05
# An approximate solve has spent little work on a hand, or on a line, that gets here less often than this.
_RARE_HAND, _RARE_LINE = 0.005, 0.0001


@dataclass(frozen=True)
class GradedDecision:
    """`frequencies` and `evs` have an entry for each of `actions`; the EVs assume the solution's play from then on.

    There are no EVs where the opponent comes too seldom to measure them. A loss within `allowance` may be the solve's
    own error. `off_path` means that the solution (almost) never gets here with this hand.
    """

    line: str
    hand: str
    board: tuple[str, ...]
    pot: Number
    action: str
    actions: tuple[str, ...]
    frequencies: tuple[Number, ...]
    evs: tuple[Number, ...] | None
    allowance: Number
    off_path: bool

    @property
    def frequency(self) -> Number:
        """How often the solution takes the user's action."""
        return self.frequencies[self.actions.index(self.action)]

    @property
    def best(self) -> str | None:
        """The action worth most; among equals, the most frequent."""
        return None if self.evs is None else max(zip(self.evs, self.frequencies, self.actions, strict=True))[2]

    @property
    def ev_lost(self) -> Number | None:
        return None if self.evs is None else max(self.evs) - self.evs[self.actions.index(self.action)]

    @property
    def grade(self) -> Grade:
        if (lost := self.ev_lost) is None:
            return "ungraded"
        if lost <= self.allowance:
            return "correct"
        certain = lost - self.allowance
        return (
            "blunder"
            if certain >= _BLUNDER * self.pot
            else "mistake"
            if certain >= _MISTAKE * self.pot
            else "inaccuracy"
        )

    @property
    def cost(self) -> Number:
        """The EV lost, unless the solve cannot tell it from nothing."""
        return self.ev_lost if self.ev_lost is not None and self.ev_lost > self.allowance else 0 * self.pot

    def to_json(self) -> dict[str, Any]:
        options = zip(self.actions, self.frequencies, self.evs or (None,) * len(self.actions), strict=True)
        return {
            "line": self.line,
            "hand": self.hand,
            "board": list(self.board),
            "pot": to_json(self.pot),
            "action": self.action,
            "best": self.best,
            "ev_lost": to_json(self.ev_lost),
            "allowance": to_json(self.allowance),
            "grade": self.grade,
            "off_path": self.off_path,
            "options": [{"action": name, "frequency": to_json(mix), "ev": to_json(ev)} for name, mix, ev in options],
        }


def grade(view: NodeView, hand: str, action: str, reach: Number, error: Number) -> GradedDecision:
    """`reach` is how often the solution takes the user's earlier actions with this hand.

    `error` is its exploitability as a share of the starting pot. Two best responses together gain twice that, so twice
    that share of the present pot is allowed; and so is the loss of an action that is a real part of the solution's mix.
    """
    held = view.hand(hand)
    evs = held.action_evs
    allowance: Number = 2 * error * view.pot
    if isinstance(view.pot, Fraction):
        off_path = not reach
    else:
        off_path, at = reach < _RARE_HAND or view.probability < _RARE_LINE, view.actions.index(action)
        mixed = max(evs) - evs[at] if evs and not off_path and held.strategy[at] >= _IN_THE_MIX else 0.0
        allowance = max(float(allowance), _ROUNDING * view.pot, float(mixed))
    line = str(view.line)
    return GradedDecision(
        line, hand, view.board, view.pot, action, view.actions, held.strategy, evs, allowance, off_path
    )
