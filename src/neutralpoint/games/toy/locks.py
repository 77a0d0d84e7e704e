"""Where a lock applies in a toy game. Lines, hands and actions that do not exist are refused."""

from collections.abc import Iterator
from fractions import Fraction

from neutralpoint.betting.line import Line
from neutralpoint.errors import InputError, quote, suggest
from neutralpoint.games.forms.extensive import SEATS
from neutralpoint.games.locking.placing import LockedSets
from neutralpoint.games.toy.dealing import Board, equity, vocabulary
from neutralpoint.games.toy.rules import Place, ToyRules
from neutralpoint.locks.actions import check_when, fit_line, fit_when
from neutralpoint.locks.lock import AHEAD, BEHIND, EVERY_HAND, Lock, When


def lock_ends(toy: ToyRules, lock: Lock) -> list[Place]:
    assert isinstance(lock.where, Line)
    with lock.at("line"):
        return toy.matching(lock.where)


def place_in_toy(toy: ToyRules, lock: Lock) -> Iterator[LockedSets]:
    if isinstance(lock.where, When):
        check_when(lock)
        fits = [(at, fit) for at in toy.decisions() if (fit := fit_when(lock, at.node, len(toy.rounds)))]
    else:
        ends = lock_ends(toy, lock)
        fit = fit_line(lock, ends[0].node)
        fits = [(place, fit) for place in ends]
    seat, word = fits[0][0].node.state.player if fits else 0, lock.hands.lower()
    words = vocabulary(toy.dealer, (), seat)
    if word in (BEHIND, AHEAD) and word not in map(str.lower, words.select(EVERY_HAND)):
        chosen = [_by_equity(toy, at.node.state.player, at.board, word == BEHIND) for at, _ in fits]
    else:
        with lock.at("hands"):
            named = set(words.select(lock.hands))
            if fits and not any(named & place.infosets.keys() for place, _ in fits):
                held = suggest("", fits[0][0].infosets)
                raise InputError(f"{SEATS[seat]} holds no hand of {quote(lock.hands)} there; {held}")
        chosen = [named] * len(fits)
    for (place, fit), hands in zip(fits, chosen, strict=True):
        if infosets := tuple(infoset for hand, infoset in place.infosets.items() if hand in hands):
            yield LockedSets(lock, fit, infosets)


def _by_equity(toy: ToyRules, seat: int, board: Board, behind: bool) -> set[str]:
    """The hands whose equity against the opponent's starting range is under a half, or else the others."""
    to_come = sum(rules.board for rules in toy.rounds) - len(board)
    leads: dict[str, Fraction] = {}
    for deal, chance in toy.dealer.deals(board).items():
        lead = chance * (2 * equity(toy.dealer, deal, board, to_come) - 1)
        leads[deal[seat]] = leads.get(deal[seat], 0) + (-lead if seat else lead)
    return {hand for hand, lead in leads.items() if (lead < 0) == behind}
