"""A reviewed hand: what was played, each decision beside its alternatives, and what was assumed."""

import textwrap
from collections.abc import Iterator

from rich.text import Text

from neutralpoint.betting.line import Line
from neutralpoint.cli.output import harmless
from neutralpoint.cli.views.colours import coloured_cards, paints_for
from neutralpoint.cli.views.figures import UNKNOWN, share_text
from neutralpoint.cli.views.page import Cell, Page, columns, spaced, styled
from neutralpoint.cli.views.sections import WIDEST_PROSE
from neutralpoint.errors import printable
from neutralpoint.histories.reviewing.choosing import short_id
from neutralpoint.histories.reviewing.review import Decision, Review
from neutralpoint.histories.reviewing.spots import HandSpot
from neutralpoint.holdem.tree.streets import SEATS

_STYLES = {"correct": "green", "inaccuracy": "yellow", "mistake": "dark_orange", "blunder": "red", "ungraded": ""}


def print_review(played: HandSpot, review: Review) -> None:
    page, hand, spot = Page(), played.hand, played.spot
    width, big_blind = max(20, min(page.width, WIDEST_PROSE)), float(hand.big_blind)
    assert played.seat is not None
    mine, theirs = (hand.seats[played.players[at]] for at in (played.seat, 1 - played.seat))
    page.write(
        spaced([styled(f"Hand {printable(short_id(hand))}", "bold"), f"big blind {hand.currency}{hand.big_blind:f}"]),
        styled(f"{printable(mine.name)} ({mine.position}, {SEATS[played.seat].upper()}) with ")
        + coloured_cards(mine.cards)
        + styled(f" against {printable(theirs.name)} ({theirs.position})"),
        f"On the flop: pot {spot.pot / big_blind:.1f} bb, effective stack {spot.stack / big_blind:.1f} bb",
        *_wrapped(f"Played: {played.line}" if len(played.line) else "", width),
    )
    for decision in review.decisions:
        page.section(*_decision_lines(decision, big_blind))
        for note in decision.notes:
            page.write(*(styled(line, "dim") for line in _wrapped(note, width, "  ")))
    accuracy = review.solution.accuracy.exploitability_chips / float(spot.pot)
    page.section(styled(_total(review), "bold"), f"Solved to an exploitability of {100 * accuracy:.2g}% of the pot")
    page.section(
        styled("Assumed", "bold"), *(line for each in review.assumptions for line in _wrapped(each, width, "  - "))
    )


def _total(review: Review) -> str:
    count, ungraded = len(review.decisions), sum(each.grade == "ungraded" for each in review.decisions)
    if not count:
        return "The player had no decision to make from the flop on"
    left = f", {ungraded} of them ungraded" if ungraded else ""
    return f"EV lost: {review.ev_lost:.2f} bb in {count} decision{'s' * (count != 1)}{left}"


def _decision_lines(decision: Decision, big_blind: float) -> Iterator[Cell]:
    last = Line.parse(decision.line).steps[-1:]
    after = "".join(f"after {step}" for step in last if not isinstance(step, str))
    yield spaced(
        [
            styled(decision.street.title(), "bold") + Text(" ") + coloured_cards(decision.board),
            f"pot {decision.pot:.1f} bb",
            after or "first to act",
        ]
    )
    rows: list[list[Cell]] = []
    for (action, frequency), paint in zip(
        decision.frequencies.items(), paints_for([*decision.frequencies]), strict=True
    ):
        is_played, amount = action == decision.action, action.partition(" ")[2]
        rows.append(
            [
                ">" if is_played else " ",
                paint.text(action, "bold" if is_played else ""),
                f"{float(amount) / big_blind:.1f}" if amount else "",
                share_text(frequency),
                UNKNOWN if decision.evs is None else f"{decision.evs[action]:z.2f}",
            ]
        )
    header, *lines = columns([["", "Action", "bb", "Frequency", "EV, bb"]], rows, left=2)
    yield header
    for action, line in zip(decision.frequencies, lines, strict=True):
        yield line + Text("   ") + _verdict(decision) if action == decision.action else line


def _verdict(decision: Decision) -> Text:
    is_error = decision.grade not in ("correct", "ungraded")
    cost = f": loses {decision.ev_lost:.2f} bb against {decision.best}" if is_error else ""
    return styled(decision.grade, f"bold {_STYLES[decision.grade]}") + styled(cost)


def _wrapped(text: str, width: int, first: str = "") -> list[str]:
    rest = " " * (len(first) or 2)
    return textwrap.wrap(harmless(text), width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False)
