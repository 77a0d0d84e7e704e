"""The betting of a hand as a line of a spot, and the edits that put that line in the spot's tree."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from neutralpoint.betting.edits import LineEdits
from neutralpoint.betting.line import ANY_CARD, CALL, Action, Line, Step
from neutralpoint.betting.size_rule import SizeRule
from neutralpoint.betting.state import BettingState
from neutralpoint.betting.tree import ends_hand
from neutralpoint.histories.hand import Hand
from neutralpoint.holdem.spot import Spot
from neutralpoint.holdem.tree.streets import STREETS

NEAR = Fraction(8, 5)
"""A listed size gives way to a played one if neither puts in over this many times the other, beyond a call."""


class Played(NamedTuple):
    """`quitter` is the seat that ended the hand with a fold which no tree has: with nothing to call, or out of turn."""

    line: Line
    quitter: int | None


def played_line(hand: Hand, start: BettingState) -> Played:
    """Seats are 0 for OOP and 1 for IP. A wager that covers the shorter stack is the all-in."""
    seats, state, street = hand.seats_on("flop"), start, 0
    steps: list[Step] = []
    for action in hand.actions[len(hand.actions_on("preflop")) :]:
        if state.ending:
            if ends_hand(state, len(STREETS) - street):
                break
            state, street = state.next_street(), street + 1
            steps.append(hand.board[street + 2])
        seat = seats.index(action.seat)
        if action.kind == "fold" and (seat != state.player or not state.to_call):
            return Played(Line(tuple(steps)), seat)
        assert state.stack is not None
        if action.kind not in ("bet", "raise"):
            step = Action(action.kind)
        elif state.all_in:
            step = CALL
        else:
            total = Fraction(action.to)
            step = Action("allin", state.stack) if total >= state.stack else Action(action.kind, total)
        steps.append(step)
        state = state.after(step)
    return Played(Line(tuple(steps)), None)


def edits_for(spot: Spot, fuller: Spot, line: Line) -> LineEdits:
    """Add each played wager that the size lists do not offer, in place of listed ones near it.

    Along the line, the turn and the river also get the sizes of `fuller`, which there cost little.
    """
    add, remove = [], []
    for (before, state, listed, played), (_, _, more, _) in zip(
        _offers(spot, line), _offers(fuller, line), strict=True
    ):
        offered = list(listed)
        if played not in listed:
            add.append(before.then(played))
            remove += [before.then(other) for other in listed if _is_near(other, played, state)]
            offered.append(played)
        for extra in more if ANY_CARD in before.steps else ():
            if extra not in offered and not any(_is_near(extra, other, state) for other in offered):
                add.append(before.then(extra))
    return LineEdits(tuple(add), tuple(remove))


def _is_near(first: Action, second: Action, state: BettingState) -> bool:
    """The all-in is near to nothing."""
    if first.kind != second.kind or first.total is None or second.total is None:
        return False
    less, more = sorted((first.total - state.highest, second.total - state.highest))
    return more <= NEAR * less


def _offers(spot: Spot, line: Line) -> Iterator[tuple[Line, BettingState, tuple[Action, ...], Action]]:
    """Each decision of a line: the way there on any run-out, its state, the listed actions and the one taken."""
    state = BettingState.heads_up(spot.pot, spot.stack)
    finest = math.lcm(*(step.total.denominator for step in line if isinstance(step, Action) and step.total))
    rule = SizeRule(state, spot.chip, dict(zip(STREETS, spot.sizes, strict=True)), spot.allin, finest)
    before, street, previous = Line(), 0, None
    for step in line:
        if isinstance(step, Action):
            yield before, state, rule.offer(state, street, previous, before.steps), step
            before, state = before.then(step), state.after(step)
        else:
            before, street, previous, state = before.then(ANY_CARD), street + 1, state, state.next_street()
