"""The header, amounts and summary of a PokerStars or GGPoker hand. GGPoker writes a dialect of PokerStars' format."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from neutralpoint.errors import InputError, quote
from neutralpoint.histories.hand import ZERO, Cards

# Not tied to the start of a line: a hand may follow one that was cut off.
START = re.compile(r"Poker(?:Stars(?: [\w-]{1,20}){0,3}? {1,3}(?:Hand|Game)| Hand) {1,3}#(?=\w)")

_SUMMARY = "*** SUMMARY ***"
_SIGN = r"[^\d\s.,+()/-]{0,3}"
_AMOUNT = re.compile(rf"{_SIGN}((?:[1-9][0-9]{{0,2}}(?:,[0-9]{{3}}){{1,4}}|[0-9]{{1,15}})(?:\.[0-9]{{1,2}})?)")
_NUMBER = re.compile(r"#(\w{1,40}):? *")
_GAME = re.compile(r"(?:Hold.?em No Limit|No Limit Hold.?em)(?= *[(),-])", re.IGNORECASE)
_VARIANTS = ("6+ ", "Split ", "Showtime ", "Swap ", "ShortDeck ", "Short Deck ", "Deep Water ", "Tempest ")
_BLINDS = re.compile(rf"(?:\(|, )(({_SIGN})[0-9][0-9,.]*)/({_SIGN}[0-9][0-9,.]*)")
_CAP = re.compile(r" - (\S+) Cap\b")
_TIME = re.compile(r"[0-9]{4}/[0-9]{1,2}/[0-9]{1,2}[ -]+[0-9:]{4,8}(?: [A-Z]{2,5})?")
_TOTAL = re.compile(r"Total pot +(\S+)[^|\n]*\|([^\n]*)")
_BOARD = re.compile(r"Board +\[([^\]\n]*)\]")


class Header(NamedTuple):
    id: str
    site: str
    time: str
    is_tournament: bool
    currency: str
    small_blind: Decimal
    big_blind: Decimal
    cap: Decimal | None


class Summary(NamedTuple):
    total_pot: Decimal
    rake: Decimal
    fees: Decimal
    boards: tuple[Cards, ...]


@lru_cache(maxsize=2**14)
def read_amount(text: str) -> Decimal:
    """Money or chips.

    >>> read_amount("$0.10"), read_amount("12,500")
    (Decimal('0.10'), Decimal('12500'))
    """
    if not (match := _AMOUNT.fullmatch(text)):
        raise InputError(f"cannot read the amount {quote(text)}; sites write amounts like 0.25 or 12,500")
    return Decimal(match[1].replace(",", ""))


def summary_start(text: str) -> int:
    """Where the summary's mark ends, or 0. It counts only at the start of a line, and so not in chat."""
    at = text.find(_SUMMARY)
    while at > 0 and text[at - 1] != "\n" and text[max(at - 100, 0) : at].rpartition("\n")[2].strip():
        at = text.find(_SUMMARY, at + 1)
    return 0 if at < 0 else at + len(_SUMMARY)


def read_header(line: str) -> Header:
    line = line[:500]
    number, game = _NUMBER.search(line), _GAME.search(line)
    if not (number and game) or line.endswith(_VARIANTS, 0, game.start()):
        described = line[number.end() :] if number else line
        raise InputError(f"another game, not no-limit hold'em: {quote(described.split(' - ')[0], 100)}")
    if not (blinds := _BLINDS.search(line, game.end())) or not read_amount(blinds[3]):
        raise InputError(f"cannot find the blinds in {quote(line, 150)}")
    cap = _CAP.search(line, game.end()) if " Cap" in line else None
    time = _TIME.search(line, blinds.end())
    return Header(
        number[1],
        "PokerStars" if line.startswith("PokerStars") else "GGPoker",
        time[0] if time else "",
        "Tournament #" in line,
        blinds[2],
        read_amount(blinds[1]),
        read_amount(blinds[3]),
        read_amount(cap[1]) if cap else None,
    )


def read_summary(text: str) -> Summary:
    total = _TOTAL.search(text)
    if not total or not (taken := _read_fees(total[2])):
        raise InputError("unfinished: the summary has no line with the total pot and the rake")
    # A player's name may look like a board.
    seats = text.find("Seat ", total.end())
    listed = _BOARD.findall(text, total.end(), seats if seats > 0 else len(text))
    return Summary(read_amount(total[1]), *taken, tuple(tuple(cards.split()) for cards in listed if cards.strip()))


@lru_cache(maxsize=2**10)
def _read_fees(text: str) -> tuple[Decimal, Decimal] | None:
    """The rake, and the sum of the other fees, whose names change over the years."""
    items = [item.split() for item in text.split("|")]
    if min(map(len, items)) < 2 or items[0][0] != "Rake":
        return None
    return read_amount(items[0][-1]), sum((read_amount(item[-1]) for item in items[1:]), ZERO)
