"""Who wins what, for a history that leaves it to the cards."""

from collections.abc import Sequence
from decimal import ROUND_DOWN, Decimal

from neutralpoint.errors import InputError, quote
from neutralpoint.histories.hand import ZERO
from neutralpoint.histories.replay import Replay
from neutralpoint.histories.strength import strength

MOST_RAKE = Decimal("0.25")
"""A record that loses more of the pot than this is taken for a mistake."""

_CENT = Decimal("0.01")


def share_out(replay: Replay, mucked: Sequence[int]) -> list[Decimal] | None:
    """Each seat's part of the main and side pots, or None if unknown cards decide it.

    `mucked` lists, in order, those who gave up at showdown.
    """
    won = [ZERO] * len(replay.names)
    if replay.betting.ending == "fold":
        won[replay.folded.index(None)] = replay.pot
        return won
    for pot, entitled in replay.betting.pots():
        winners = [seat for seat in entitled if seat not in mucked] or [max(entitled, key=mucked.index)]
        if len(winners) > 1:
            if any(len(replay.cards[seat]) < 2 for seat in winners):
                return None
            strengths = {seat: strength(replay.cards[seat] + replay.board) for seat in winners}
            winners = [seat for seat in winners if strengths[seat] == max(strengths.values())]
        share = pot / len(winners)
        if share * len(winners) != pot or share != share.quantize(Decimal("1e-8")):
            share = share.quantize(_CENT, ROUND_DOWN)
        for seat in winners:
            won[seat] += share
        won[winners[0]] += pot - share * len(winners)
    return won


def checked_rake(replay: Replay, recorded: Sequence[Decimal], due: Sequence[Decimal] | None) -> Decimal:
    """The rake that recorded winnings imply, if they fit what is `due` by the cards."""
    rake = replay.pot - sum(recorded)
    if not 0 <= rake <= replay.pot * MOST_RAKE or min(recorded) < 0:
        listed = quote(", ".join(map(str, recorded)))
        raise InputError(f"does not add up: the pot is {replay.pot}, and the recorded winnings are {listed}")
    if due is not None:
        # Rooms differ on who gets the odd chips of a split pot.
        in_cents = any(paid % 1 for paid in replay.paid)
        odd = (_CENT if in_cents else 1) * (sum(map(bool, due)) - 1)
        for name, got, owed in zip(replay.names, recorded, due, strict=True):
            if not owed - rake - odd <= got <= (owed + odd if owed else 0):
                raise InputError(f"does not add up: {quote(name)} is due {owed}, and is recorded as winning {got}")
    return rake
