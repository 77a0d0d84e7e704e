"""A read that is built up one lock at a time, and the hands that a lock would cover. A read is its file's text."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from neutralpoint.errors import InputError, NeutralpointError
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
    """The read with one more lock, which replaces any on the same hands in the same place. Comments are lost."""
    alone = load_read({"lock": [keys]})
    subject_of(game, alone)
    new, old = alone.locks[0], parse_read(text) if text else alone
    others = [lock for lock in old.locks if (lock.where, lock.hands) != (new.where, new.hands)]
    longer = _written([*others, new], old)
    subject_of(game, parse_read(longer), player)
    return longer


def without_lock(text: str, number: int) -> str:
    """The read less one lock, counted from 1; it is empty if nothing is left. Comments are lost."""
    read = parse_read(text)
    if not 1 <= number <= len(read.locks):
        raise InputError(f"this read has no lock {number}")
    return _written([lock for lock in read.locks if lock.number != number], read)


def _written(locks: Iterable[Lock], read: Read) -> str:
    tables = [lock_text(lock) for lock in locks]
    if ranges := read.ranges.values:
        tables.append("[ranges]\n" + "".join(f"{_toml(key)} = {_toml(held)}\n" for key, held in ranges.items()))
    return "\n".join([f"format = {FORMAT}\n", *tables]) if tables else ""


def _toml(value: object) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_toml(key)} = {_toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(str(value), ensure_ascii=False).replace("\x7f", r"\u007f")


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
