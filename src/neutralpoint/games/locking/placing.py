"""Finding the information sets that each lock covers, and refusing lines, hands and actions that do not exist."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from neutralpoint.betting.line import Line
from neutralpoint.errors import InputError, printable, quote, suggest
from neutralpoint.games.forms.extensive import SEATS, InfoSet
from neutralpoint.games.tables.game import TableGame
from neutralpoint.games.toy.dealing import Board, equity, vocabulary
from neutralpoint.games.toy.game import Place, ToyGame
from neutralpoint.locks.actions import Fit, check_when, fit_line, fit_names, fit_when
from neutralpoint.locks.lock import AHEAD, BEHIND, EVERY_HAND, Lock, When, idle_notice, overlap_notice

SmallGame = ToyGame | TableGame

_MOST_OVERLAP_NOTICES = 10


@dataclass(frozen=True)
class Placed:
    """A lock at one public decision, with an information set for each of its hands."""

    lock: Lock
    fit: Fit
    infosets: tuple[InfoSet, ...]


@dataclass(frozen=True)
class PlacedLocks:
    """`placed` is in the order of the file."""

    placed: tuple[Placed, ...]
    notices: tuple[str, ...]

    @cached_property
    def covered(self) -> frozenset[InfoSet]:
        return frozenset(infoset for each in self.placed for infoset in each.infosets)

    @property
    def need_equilibrium(self) -> bool:
        return any(each.lock.needs_equilibrium for each in self.placed)


def place_locks(game: SmallGame, locks: Sequence[Lock]) -> PlacedLocks:
    placed: list[Placed] = []
    idle, overlaps, owners = [], [], dict[InfoSet, Lock]()
    for lock in locks:
        found = list(_in_toy(game, lock) if isinstance(game, ToyGame) else _in_table(game, lock))
        covered = [infoset for each in found for infoset in each.infosets]
        if earlier := [owners[infoset] for infoset in covered if infoset in owners]:
            overlaps.append(overlap_notice(max(earlier, key=lambda other: other.number), lock))
        if not found:
            idle.append(idle_notice(lock))
        owners |= dict.fromkeys(covered, lock)
        placed += found
    if len(overlaps) > _MOST_OVERLAP_NOTICES:
        overlaps[_MOST_OVERLAP_NOTICES:] = ["any further overlaps are not listed"]
    return PlacedLocks(tuple(placed), (*idle, *overlaps))


def acting_seats(game: SmallGame, locks: Sequence[Lock]) -> Iterator[tuple[Lock, int]]:
    """Each lock that has a line, with the seat that acts there."""
    for lock in locks:
        if isinstance(game, ToyGame) and isinstance(lock.where, Line) and (end := _ends(game, lock)[0]).infosets:
            yield lock, end.node.state.player


def _ends(toy: ToyGame, lock: Lock) -> list[Place]:
    assert isinstance(lock.where, Line)
    with lock.at("line"):
        return toy.matching(lock.where)


def _in_toy(toy: ToyGame, lock: Lock) -> Iterator[Placed]:
    if isinstance(lock.where, When):
        check_when(lock)
        fits = [(at, fit) for at in toy.decisions() if (fit := fit_when(lock, at.node, len(toy.rounds)))]
    else:
        ends = _ends(toy, lock)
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
            yield Placed(lock, fit, infosets)


def _by_equity(toy: ToyGame, seat: int, board: Board, behind: bool) -> set[str]:
    """The hands whose equity against the opponent's starting range is under a half, or else the others."""
    to_come = sum(rules.board for rules in toy.rounds) - len(board)
    leads: dict[str, Fraction] = {}
    for deal, chance in toy.dealer.deals(board).items():
        lead = chance * (2 * equity(toy.dealer, deal, board, to_come) - 1)
        leads[deal[seat]] = leads.get(deal[seat], 0) + (-lead if seat else lead)
    return {hand for hand, lead in leads.items() if (lead < 0) == behind}


def _in_table(table: TableGame, lock: Lock) -> Iterator[Placed]:
    """`hands` names information sets. Without it, a lock covers those of the player that have its actions."""
    where = lock.where
    if not isinstance(where, When) or where != When(where.seat):
        with lock.at():
            raise InputError(
                "this game has no lines, streets or bets; say where a lock applies with player = 1 or player = 2, "
                'and in a tree with hands = "the name of an information set"'
            )
    own = [infoset for infoset in table.named(None) if where.seat in (None, infoset.player)]
    if lock.hands == EVERY_HAND:
        keys = {key.lower() for key, _ in lock.shares}
        chosen = [infoset for infoset in own if keys <= set(map(str.lower, infoset.actions))] or own[:1]
    else:
        with lock.at("hands"):
            chosen = _labelled(own, lock.hands)
    for infoset in chosen:
        yield Placed(lock, fit_names(lock, infoset.actions), (infoset,))


def _labelled(own: Sequence[InfoSet], text: str) -> list[InfoSet]:
    def bearing(name: str) -> list[InfoSet]:
        exactly = [infoset for infoset in own if infoset.label == name]
        return exactly or [infoset for infoset in own if infoset.label.lower() == name.lower()]

    names = [text] if bearing(text) else [name.strip() for name in text.split(",")]
    for name in names:
        if not bearing(name):
            known = ", ".join(printable(infoset.label) for infoset in own[:20]) + ", ..." * (len(own) > 20)
            raise InputError(f"{quote(name)} is not one of this player's information sets; choose from {known}")
    return list(dict.fromkeys(infoset for name in names for infoset in bearing(name)))
