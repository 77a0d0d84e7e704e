"""Solutions and nodes as tables, for Jupyter."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import islice
from typing import Any

from neutralpoint.solving.solution import Solution
from neutralpoint.solving.view import HandView, NodeView, total_of
from neutralpoint.text.document import Block, Table
from neutralpoint.text.phrases import chips, counted, evidence, figure, mix, seat_name, share, situation

MAX_ROWS = 60

_PLACES = (["Player"], ["Player", "Decision"], ["Player", "Line", "Hand"])


def solution_blocks(solution: Solution) -> list[Block]:
    """The value, and then a small game's strategy or the first decision of a hold'em spot."""
    strategy = solution.to_json().get("strategy")
    if strategy is None:
        root = solution.at()
        worth = f"{seat_name(root, 0)} has an EV of {chips(solution.value, root.pot)}."
        return [f"{worth} {evidence(solution.accuracy)}", *node_blocks(root)]
    blocks: list[Block] = [f"Value {figure(solution.value)} to the first player. {evidence(solution.accuracy)}"]
    if rows := list(islice(_strategy_rows(strategy, []), MAX_ROWS + 1)):
        blocks.append(Table([*_PLACES[len(rows[0]) - 2], "Strategy"], rows[:MAX_ROWS], words=len(rows[0])))
    return blocks + [f"These are the first {MAX_ROWS} rows; to_json() has them all."] * (len(rows) > MAX_ROWS)


def _strategy_rows(table: Mapping[str, Any], place: list[str]) -> Iterator[list[str]]:
    if all(isinstance(inner, Mapping) for inner in table.values()):
        for name, inner in table.items():
            yield from _strategy_rows(inner, [*place, name or "(start)"])
    else:
        yield [*place, mix(table, (Fraction(part) if isinstance(part, str) else part for part in table.values()))]


def node_blocks(view: NodeView) -> list[Block]:
    """A row for each hand, or for each class where the hands are too many."""
    blocks: list[Block] = [situation(view) + " This line is never reached." * (not view.reached)]
    for seat in (0, 1) if view.seat is None else (view.seat,):
        hands, title = view.ranges[seat], "hand"
        if len(hands) > MAX_ROWS:
            hands, title = view.by_class(seat=seat), "class"
        shown = dict(islice(hands.items(), MAX_ROWS))
        blocks.append(range_table(view, seat, title, shown))
        blocks += [f"This leaves out {counted(len(hands) - len(shown), 'row')}."] * (len(hands) > len(shown))
    return blocks


def range_table(view: NodeView, seat: int, title: str, hands: Mapping[str, HandView], with_evs: bool = True) -> Table:
    """Hands or classes of one seat and their total: how likely and how strong each is, and what it does."""
    actions = view.actions if seat == view.seat else ()
    unknown, valued = (None,) * len(actions), actions if with_evs else ()
    rows = [
        [
            name,
            share(hand.share),
            share(hand.equity),
            chips(hand.ev, view.pot),
            *map(share, hand.strategy or unknown),
            *(chips(ev, view.pot) for ev in (hand.action_evs or unknown)[: len(valued)]),
        ]
        for name, hand in [*hands.items(), ("All", total_of(view.ranges[seat].values()))]
    ]
    header = [f"{title.capitalize()} ({seat_name(view, seat)})", "Share", "Equity", "EV", *actions]
    return Table(header + [f"EV {action}" for action in valued], rows)
