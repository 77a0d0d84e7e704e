"""One hand of PokerStars or GGPoker text, replayed and checked against its summary."""

import re
from decimal import Decimal

from neutralpoint.errors import InputError, quote
from neutralpoint.histories.formats.site_text import (
    Header,
    Summary,
    read_amount,
    read_header,
    read_summary,
    summary_start,
)
from neutralpoint.histories.hand import ZERO, Cards, Forced, Hand
from neutralpoint.histories.replay import MAX_PLAYERS, Replay

_BUTTON = re.compile(r"Seat #([0-9]{1,2}) is the button")
_SEAT = re.compile(r"Seat ([0-9]{1,2}): (.{1,100}) \(([^\s(]+) in chips[,)]")
_STREET = re.compile(r"\*\*\* (?:([A-Z]+) )?(?:FLOP|TURN|RIVER) \*\*\*(.*)")
_DEALT = re.compile(r"Dealt to (.+) \[([^\[\]]+)\]")
_RETURNED = re.compile(r"Uncalled bet \((\S+)\) returned to (.+)")
_PAID = re.compile(r"(.{1,100}) (collected|cashed out the hand for) (\S+)(?: from .*| \|.*)?")
_DROP = re.compile(r"Cash Drop to Pot ?: total (\S+)")
_STRANGER = re.compile(r"(.{1,100}): (?:folds|checks|calls|bets|raises|posts|straddle)\b")
_POST = re.compile(r"(?:posts (?:the )?)?([a-z &]+?) (\S*[0-9]\S*)(?: and .*)?")
_SETTLED = re.compile(r"(pays?|receives?)\b[^(]*(?:cashout|insurance)[^(]*\((\S+)\)", re.IGNORECASE)
_LISTED = re.compile(r"Seat ([0-9]{1,2}): [^\n]{1,150} (showed|mucked) \[([^\[\]\n]+)\]")
_CANCELLED = re.compile(r"^\s?Hand (?:was )?cancell?ed", re.MULTILINE)

_ACTS = frozenset(("folds", "checks", "calls", "bets", "raises", "posts", "straddle"))
_NOBODY = ""

_Event = tuple[str, str, str]
"""The player, the verb and the words after it; or nobody and the whole line."""


def read_site_hand(text: str, file: str, line: int) -> Hand:
    """Raises `InputError`, with the reason, for a hand that must be skipped."""
    if "Hand cancel" in text and _CANCELLED.search(text):
        raise InputError("cancelled by the site")
    if not (split := summary_start(text)):
        raise InputError("unfinished: the hand has no summary")
    body, ending = text[:split], text[split:]
    first, *lines = filter(None, map(str.strip, body.split("\n")))
    header, summary = read_header(first), read_summary(ending)
    if not (button := _BUTTON.search(lines[0]) if lines else None):
        raise InputError("the line under the header does not say which seat is the button")
    seated = _read_seats(lines)
    events = _read_events(lines[len(seated) + 1 :], seated)
    names = _in_order(seated, events, int(button[1]))
    table = _Table(header, Replay(names, [seated[name][1] for name in names], header.cap))
    table.play(events)
    if "showed [" in ending or "mucked [" in ending:
        table.read_listed_cards(ending, {seated[name][0]: at for at, name in enumerate(names)})
    table.check_money(summary)
    table.replay.check_cards(table.check_boards(summary.boards))
    return Hand(
        header.id,
        header.site,
        file,
        line,
        *header[2:],
        table.replay.seats(),
        table.dealt[0] if len(table.dealt) == 1 else table.index.get("Hero"),
        tuple(table.replay.posts),
        tuple(table.replay.actions),
        summary.boards,
        *summary[:3],
    )


def _read_seats(lines: list[str]) -> dict[str, tuple[int, Decimal]]:
    """Each name's seat number and stack."""
    seated = {}
    for line in lines[1 : MAX_PLAYERS + 2]:
        if not (match := _SEAT.match(line)):
            break
        number, name, stack = match.groups()
        if (name := name.strip()) in seated or not name:
            raise InputError(f"does not add up: two seats cannot be told apart by the name {quote(name)}")
        seated[name] = int(number), read_amount(stack)
    return seated


def _read_events(lines: list[str], seated: dict[str, tuple[int, Decimal]]) -> list[_Event]:
    with_colons = sorted((name for name in seated if ":" in name), key=len, reverse=True)
    events = []
    for line in lines:
        name, _, rest = line.partition(": ")
        for longer in with_colons:
            if line.startswith(longer + ": "):
                name, rest = longer, line[len(longer) + 2 :]
                break
        if rest and (name in seated or (name := name.rstrip()) in seated):
            verb, _, words = rest.partition(" ")
            if verb in _ACTS or not with_colons or not _PAID.fullmatch(line):
                events.append((name, verb, words))
                continue
        events.append((_NOBODY, line, rest))
    return events


def _in_order(seated: dict[str, tuple[int, Decimal]], events: list[_Event], button: int) -> list[str]:
    """Those who were dealt in, from the left of the button. Each of them posts or acts at least once."""
    playing = {name for name, verb, _ in events if name and verb in _ACTS}
    return sorted((name for name in seated if name in playing), key=lambda name: (seated[name][0] - button - 1) % 100)


class _Table:
    """A replay, and what the text claims about it."""

    def __init__(self, header: Header, replay: Replay) -> None:
        self.header, self.replay = header, replay
        self.index = {name: at for at, name in enumerate(replay.names)}
        self.dealt: list[int] = []
        self._returned: dict[int, Decimal] = {}
        self._runs: dict[str, Cards] = {}
        self._has_blinds = False
        self._has_unpaid_pot = False

    def play(self, events: list[_Event]) -> None:
        replay, index = self.replay, self.index
        for name, verb, words in events:
            if not name:
                self._note(verb, has_colon=bool(words))
            elif (seat := index.get(name)) is None:
                continue
            elif verb == "folds":
                replay.fold(seat)
                if "[" in words:
                    self._show(seat, words)
            elif verb == "checks":
                replay.act(seat, "check", ZERO)
            elif verb == "calls":
                replay.act(seat, "call", read_amount(words.partition(" ")[0]), self.header.big_blind)
            elif verb == "bets":
                replay.act(seat, "bet", read_amount(words.partition(" ")[0]))
            elif verb == "raises":
                total = read_amount(words.partition(" to ")[2].partition(" ")[0] or words)
                replay.act(seat, "raise", total - replay.betting.totals[seat])
            elif verb == "posts" or verb == "straddle":
                self._post(seat, f"{verb} {words}")
            elif verb == "shows":
                self._show(seat, words)
            elif settled := _SETTLED.match(f"{verb} {words}"[:200]):
                replay.outside[seat] += read_amount(settled[2]) * (-1 if settled[1][0] in "Pp" else 1)

    def _show(self, seat: int, words: str) -> None:
        self.replay.reveal(seat, tuple(words.partition("[")[2].partition("]")[0].split()), shown=True)

    def _post(self, seat: int, text: str) -> None:
        replay = self.replay
        match = _POST.fullmatch(text[:100])
        what, amount = (match[1], read_amount(match[2])) if match else ("", ZERO)
        kind: Forced
        if what == "small blind":
            # Any but the first blind on the table makes up for one that was missed.
            kind = "dead blind" if replay.betting.highest else "small blind"
        elif what == "big blind":
            kind, self._has_blinds = "live blind" if self._has_blinds else "big blind", True
        elif what == "ante":
            kind = "ante"
        elif what == "straddle":
            kind, amount = "straddle", amount - replay.betting.totals[seat]
        elif what in ("missed blind", "dead blind"):
            kind = "dead blind"
        elif what == "small & big blinds":
            kind, dead = "live blind", max(amount - self.header.big_blind, ZERO)
            replay.post(seat, "dead blind", dead)
            amount -= dead
        else:
            raise InputError(f"cannot read the forced bet {quote(text)}")
        if amount < 0:
            raise InputError(f"does not add up: {quote(text)} is less than the player has already posted")
        replay.post(seat, kind, amount)

    def _note(self, line: str, has_colon: bool) -> None:
        """A line that is no player's action. Chat, arrivals and the like are passed over."""
        if line.startswith("*** ") and (street := _STREET.match(line)):
            cards = tuple(street[2].replace("[", " ").replace("]", " ").split())
            if street[1] in (None, "FIRST"):
                self.replay.deal(cards)
            else:
                self._runs[street[1]] = cards
        elif line.startswith("Dealt to ") and (line[-1] == "]" or line[9:] in self.index):
            if line[9:] not in self.index and (dealt := _DEALT.fullmatch(line[:200])):
                self.dealt.append(self._seat(dealt[1]))
                self.replay.reveal(self.dealt[-1], tuple(dealt[2].split()))
        elif line[-1] == "*" and line.startswith("*** "):
            return
        elif returned := _RETURNED.fullmatch(line):
            seat = self._seat(returned[2])
            self._returned[seat] = self._returned.get(seat, ZERO) + read_amount(returned[1])
        elif ' said, "' in line:
            return
        elif paid := _PAID.fullmatch(line):
            is_from_pot = paid[2] == "collected"
            (self.replay.won if is_from_pot else self.replay.outside)[self._seat(paid[1])] += read_amount(paid[3])
            self._has_unpaid_pot |= not is_from_pot
        elif drop := _DROP.fullmatch(line):
            self.replay.pot += read_amount(drop[1])
        elif has_colon and (stranger := _STRANGER.match(line)):
            self._seat(stranger[1])

    def _seat(self, name: str) -> int:
        if (seat := self.index.get(name.strip())) is None:
            raise InputError(f"does not add up: {quote(name)} takes part but has no seat in the hand")
        return seat

    def read_listed_cards(self, ending: str, by_number: dict[int, int]) -> None:
        """A loser's cards are often only in the summary."""
        for number, verb, cards in _LISTED.findall(ending):
            if (seat := by_number.get(int(number))) is not None:
                self.replay.reveal(seat, tuple(cards.split()), shown=verb == "showed")

    def check_money(self, summary: Summary) -> None:
        replay = self.replay
        seat, uncalled = replay.finish()
        # Where no bet is said to be returned, the site has left it in the pot, and the totals must show that.
        if self._returned:
            if self._returned != {seat: uncalled}:
                stated = " and ".join(f"{sum_} to {quote(replay.names[at])}" for at, sum_ in self._returned.items())
                owner = f" of {quote(replay.names[seat])}'s bet" if uncalled else ""
                raise InputError(f"does not add up: {uncalled}{owner} is uncalled, but the text returns {stated}")
            replay.refund(seat, uncalled)
        if replay.pot != summary.total_pot:
            raise InputError(
                f"does not add up: the bets come to {replay.pot}, and the summary says {summary.total_pot}"
            )
        paid_out = sum(replay.won, summary.rake + summary.fees)
        # PokerStars keeps the share of a player who has cashed out.
        if paid_out > replay.pot or (paid_out < replay.pot and not self._has_unpaid_pot):
            raise InputError(
                f"does not add up: winnings, rake and fees come to {paid_out}, and the pot is {replay.pot}"
            )

    def check_boards(self, listed: tuple[Cards, ...]) -> Cards:
        """Returns the cards that further runs added."""
        first = self.replay.board
        if not self._runs and listed == ((first,) if first else ()):
            return ()
        dealt = [first, *self._runs.values()]
        if len(listed) < len(dealt):
            raise InputError("unfinished: the summary lacks a board")
        if len(listed) > len(dealt) or listed[0] != first:
            raise InputError(f"does not add up: the board dealt is {quote(' '.join(first))}, and the summary's differs")
        added: Cards = ()
        for run, cards in zip(dealt[1:], listed[1:], strict=True):
            if len(run) != 5 or first[: max(5 - len(cards), 0)] + cards != run:
                raise InputError(f"does not add up: a run is {quote(' '.join(run))}, and the summary's differs")
            added += tuple(card for card, old in zip(run, first, strict=False) if card != old)
        return added
