"""The information sets that each lock covers, with notices of those that overlap or cover nothing."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from neutralpoint.games.forms.extensive import Behaviour, InfoSet
from neutralpoint.locks.actions import Fit
from neutralpoint.locks.lock import Lock, idle_notice, overlap_notice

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

    def allow(self, behaviour: Behaviour) -> bool:
        """Whether each hand plays the mix that a lock gives it. Totals and multiples would take a solve to check."""
        last = {infoset: each.fit for each in self.placed for infoset in each.infosets}
        return all(behaviour[infoset] == fit.mix for infoset, fit in last.items() if fit.kind == "strategy")

    @property
    def need_equilibrium(self) -> bool:
        return any(each.lock.needs_equilibrium for each in self.placed)


def place_locks(locks: Sequence[Lock], place: Callable[[Lock], Iterable[Placed]]) -> PlacedLocks:
    placed: list[Placed] = []
    idle, overlaps, owners = [], [], dict[InfoSet, Lock]()
    for lock in locks:
        found = list(place(lock))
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
