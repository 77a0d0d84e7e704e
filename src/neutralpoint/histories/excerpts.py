"""A few hands out of large files, each with its text, and told in a form that a page can show."""

from collections.abc import Collection, Iterator
from typing import Any

from neutralpoint.errors import NeutralpointError, printable
from neutralpoint.histories.formats.files import Source, sources
from neutralpoint.histories.hand import STREETS, Hand
from neutralpoint.histories.reading import Entry, entries_of, read_entry
from neutralpoint.histories.reviewing.choosing import known_seats, short_id, spot_obstacle
from neutralpoint.inputs.files import PathLike

_DEALT = {"preflop": slice(0), "flop": slice(3), "turn": slice(3, 4), "river": slice(4, 5)}


def hands_at(path: PathLike, places: Collection[tuple[str, int]]) -> Iterator[tuple[Hand, str]]:
    """The hands that start at these files and lines under a path, in one pass. A place with no hand gives nothing."""
    for source in sources(path):
        if not isinstance(source, Source) or not (lines := {line for file, line in places if file == source.name}):
            continue
        last = max(lines)
        for entry in entries_of(source):
            if isinstance(entry, Entry) and entry.line in lines:
                try:
                    yield read_entry(entry)[0], entry.text
                except NeutralpointError:
                    continue
            if entry.line > last:
                break


def story_json(hand: Hand) -> dict[str, Any]:
    """`Hand.to_json`, with the betting by street and what a review can do. Money is in the history's own unit."""
    streets = [
        {
            "name": street,
            "cards": list(hand.board[_DEALT[street]]),
            "pot": f"{actions[0].pot:f}" if actions and street != "preflop" else None,
            "actions": [
                {
                    "seat": each.seat,
                    "kind": each.kind,
                    "amount": f"{each.to if each.kind == 'raise' else each.amount:f}" if each.amount else None,
                    "all_in": each.all_in,
                }
                for each in actions
            ],
        }
        for street in STREETS
        if (actions := hand.actions_on(street)) or hand.seats_on(street)
    ]
    return hand.to_json() | {
        "id": printable(short_id(hand)),
        "streets": streets,
        "obstacle": spot_obstacle(hand),
        "on_flop": list(hand.seats_on("flop")),
        "gradable": known_seats(hand),
    }
