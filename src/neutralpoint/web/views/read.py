"""A read that is built up one lock at a time, and the hands that a lock would cover. A read is its file's text."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from neutralpoint.errors import InputError, NeutralpointError
from neutralpoint.inputs.tables import Table, comments, table_text
from neutralpoint.kinds import kind_of
from neutralpoint.locks.lock import AHEAD, BEHIND, EVERY_HAND, Lock, When, lock_keys, lock_text
from neutralpoint.locks.questions import ReadQuestion
from neutralpoint.locks.reads import FORMAT, Read, load_read, parse_read
from neutralpoint.solving.game import Game
from neutralpoint.solving.view import NodeView, total_of
from neutralpoint.web.views.node import hand_json


def subject_of(game: Game, read: Read, player: object = None) -> int:
    """The seat that a read describes. One that does not fit the game is refused."""
    return kind_of(game).check_read(game, ReadQuestion(read, player=player))


def with_lock(game: Game, text: str, keys: Mapping[str, Any], player: object = None) -> str:
    """The read with one more lock, which replaces any on the same hands in the same place."""
    alone = load_read({"lock": [keys]})
    subject_of(game, alone)
    new, old = alone.locks[0], parse_read(text) if text else alone
    others = [lock for lock in old.locks if (lock.where, lock.hands) != (new.where, new.hands)]
    longer = _written([*others, replace(new, source=Table({}, path=("added",)))], old, text)
    subject_of(game, parse_read(longer), player)
    return longer


def without_lock(text: str, number: int) -> str:
    """The read less one lock, counted from 1; it is empty if nothing is left."""
    read = parse_read(text)
    if not 1 <= number <= len(read.locks):
        raise InputError(f"this read has no lock {number}")
    return _written([lock for lock in read.locks if lock.number != number], read, text)


def _written(locks: Iterable[Lock], read: Read, text: str) -> str:
    """Each comment in `text` goes above the table that it is about, and so leaves with a lock that is taken out."""
    remarks = dict.fromkeys([(), read.ranges.path, *(lock.source.path for lock in read.locks)], "")
    for key, comment in comments(text):
        remarks[next(owner for owner in (key[:2], key[:1], ()) if owner in remarks)] += f"{comment}\n"
    tables = [remarks.get(lock.source.path, "") + lock_text(lock) for lock in locks]
    if read.ranges.values:
        # As text, a weight such as 1e-99 keeps its spelling.
        ranges = json.loads(json.dumps(read.ranges.values, default=str))
        tables.append(remarks[read.ranges.path] + table_text("[ranges]", ranges))
    return "\n".join([f"{remarks[()]}format = {FORMAT}\n", *tables]) if tables else ""


def read_json(game: Game, text: str, player: object = None) -> dict[str, Any]:
    """A read's `locks` and `ranges`, and the `seat` that it describes or else the `fault` that it has in this game."""
    shown: dict[str, Any] = {"text": text, "locks": [], "ranges": [], "seat": None, "fault": None}
    try:
        read = parse_read(text)
        shown["locks"] = list(map(_lock_json, read.locks))
        shown["ranges"] = [str(held) for held in read.ranges.values.values()]
        shown["seat"] = subject_of(game, read, player)
    except NeutralpointError as error:
        shown["fault"] = str(error)
    return shown


def _lock_json(lock: Lock) -> dict[str, Any]:
    keys = lock_keys(lock)
    return {
        "when": keys["when"] if isinstance(lock.where, When) else None,
        "line": keys.get("line"),
        "hands": lock.hands,
        "kind": lock.kind,
        "shares": [(action, float(share)) for action, share in lock.shares],
    }


def selection_json(view: NodeView, hands: str) -> dict[str, Any] | None:
    """The acting player's `hands` that a lock would cover, and their totals. A view cannot tell who is "behind"."""
    words = hands.strip().lower()
    if words in (AHEAD, BEHIND):
        return None
    chosen = view.select(None if words in ("", EVERY_HAND) else hands)
    return hand_json(total_of(chosen.values()), view) | {"hands": list(chosen)}
