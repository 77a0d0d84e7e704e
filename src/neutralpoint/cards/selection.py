"""The names of hand classes, and lists that mix them with range tokens: `top pair+, draws, 76s`."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from neutralpoint.cards.deck import CELL_OF_COMBO
from neutralpoint.cards.range import Range
from neutralpoint.cards.range_tokens import is_prose, is_token
from neutralpoint.errors import InputError, quote, suggest

_STRONG = ("straight flush", "quads", "full house", "flush", "straight", "set", "trips", "two pair")
_PAIRS = ("overpair", "top pair", "underpair", "second pair", "weak pair")
_NO_PAIR = ("ace high", "king high", "nothing")
_DRAWS = ("combo draw", "flush draw", "open-ended", "gutshot")

MADE_CLASSES = (*_STRONG, *_PAIRS, *_NO_PAIR, "playing the board")
DRAW_CLASSES = (*_DRAWS, "backdoor flush draw")


class Group(NamedTuple):
    """The hands that are in one of `names` and in none of `unless`."""

    names: tuple[str, ...]
    unless: tuple[str, ...] = ()


_GROUPS = {name: Group((name,)) for name in MADE_CLASSES + DRAW_CLASSES} | {
    "made hands": Group(_STRONG + _PAIRS),
    "three of a kind": Group(("set", "trips")),
    "pairs": Group(_PAIRS),
    "no pair": Group(_NO_PAIR),
    "air": Group(_NO_PAIR, unless=_DRAWS),
    "draws": Group(_DRAWS),
    "straight draws": Group(("open-ended", "gutshot")),
}
_ALIASES = {
    "four of a kind": "quads",
    "2 pair": "two pair",
    "one pair": "pairs",
    "2nd pair": "second pair",
    "middle pair": "second pair",
    "high card": "no pair",
    "oesd": "open-ended",
    "open-ender": "open-ended",
    "open-ended straight draw": "open-ended",
    "bdfd": "backdoor flush draw",
}


def _key(name: str) -> str:
    """A name without its case, spacing or plural."""
    return re.sub(r"[\s_-]+", "", name.lower()).replace("flushes", "flush").removesuffix("s")


_BY_KEY = {_key(name): _GROUPS[_ALIASES.get(name, name)] for name in (*_GROUPS, *_ALIASES)}


@dataclass(frozen=True, eq=False)
class Selection:
    """What a list says before any board is known: the `combos[1326]` of its range tokens, and its classes."""

    combos: NDArray[np.bool_]
    classes: tuple[Group, ...]
    notices: tuple[str, ...]

    @property
    def suit_specific(self) -> bool:
        """Whether renaming suits can change which combos are named. Classes never do that."""
        return bool(np.isin(CELL_OF_COMBO[self.combos], CELL_OF_COMBO[~self.combos]).any())


def is_class_name(text: str) -> bool:
    """Whether the text is one class or group of classes, perhaps with a `+`."""
    return _key(text.strip().removesuffix("+")) in _BY_KEY


@lru_cache(maxsize=256)
def read_selection(text: str) -> Selection:
    """A list of class names and range tokens, split by commas.

    >>> selection = read_selection("Sets+, AhKh")
    >>> selection.classes[0].names[-2:], selection.suit_specific
    (('straight', 'set'), True)
    """
    if not re.search(r"[^\s,;]", text):
        raise InputError("no hands are named; write a range, classes such as 'top pair+, draws', or '*' for all")
    items = re.split(r"([,;\n])", text)
    classes = tuple(_group(item.strip()) for item in items if is_class_name(item))
    rest = [item for item in items if not is_class_name(item)]
    for item in rest:
        _refuse_unknown_class(item.strip())
    hands = Range.parse("".join(rest))
    notices = hands.notices
    if ((hands.weights > 0) & (hands.weights < 1)).any():
        notices += (f"the weights in {quote(text)} are not used: every hand with a weight above 0 is chosen",)
    combos = hands.weights > 0
    combos.flags.writeable = False
    return Selection(combos, classes, notices)


def _refuse_unknown_class(item: str) -> None:
    """Words with letters that no hand has were meant as a class. They must not pass for a range's title."""
    if any(is_prose(word) and not is_token(word) for word in re.findall(r"[^\W\d_]+", item)):
        raise InputError(f"{quote(item)} is neither a hand nor a hand class; {suggest(item, _GROUPS, len(_GROUPS))}")


def _group(item: str) -> Group:
    group = _BY_KEY[_key(item.removesuffix("+"))]
    if not item.endswith("+"):
        return group
    if group.unless:
        raise InputError(f"{quote(item)} would be every hand; write '*'")
    weakest = group.names[-1]
    ladder = MADE_CLASSES if weakest in MADE_CLASSES else DRAW_CLASSES
    return Group(ladder[: ladder.index(weakest) + 1])
