"""A toy poker game as it was read, and the full tree that its rules stand for."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from neutralpoint.betting.line import Line, Step
from neutralpoint.betting.tree import Node
from neutralpoint.games.forms.extensive import (
    MAX_NODES,
    SEATS,
    Chance,
    ExtensiveForm,
    InfoSet,
)
from neutralpoint.games.forms.sequence import SequenceForm
from neutralpoint.games.game import SmallGame
from neutralpoint.games.locking.placing import LockedSets
from neutralpoint.games.lp.program import OutOfReachError
from neutralpoint.games.toy.betting import Census
from neutralpoint.games.toy.dealing import vocabulary
from neutralpoint.games.toy.locks import lock_ends, place_in_toy
from neutralpoint.games.toy.rules import ToyRules
from neutralpoint.locks.lock import Lock

if TYPE_CHECKING:
    from neutralpoint.games.forms.floats import FloatForm
    from neutralpoint.games.toy.arrays import ToyArrays


@dataclass(frozen=True, eq=False, repr=False)
class ToyGame(ToyRules, SmallGame):
    """`source` is the file's content after any overrides, from which the same game can be read again."""

    kind = "toy"

    parameters: Mapping[str, Fraction] = field(default_factory=dict)
    source: Mapping[str, Any] = field(default_factory=dict)
    notices: tuple[str, ...] = ()
    census: Census = field(kw_only=True)
    locks: tuple[Lock, ...] = field(default=(), kw_only=True)

    @property
    def stake(self) -> Fraction:
        return self.pot

    @property
    def keys(self) -> Mapping[str, Any]:
        return self.source

    @cached_property
    def extensive(self) -> ExtensiveForm:
        """The full tree. Its root deals both hands, in the order of `dealer.deals()`."""
        if self.census.nodes > MAX_NODES:
            raise OutOfReachError(
                f"over all deals, the game has {self.census.nodes:,} nodes, and the limit for work in exact fractions "
                f"is {MAX_NODES:,}; use fewer cards, sizes, raises or rounds"
            )
        deals = self.dealer.deals()
        children = tuple(self.subtree(self.start, deal) for deal in deals)
        return ExtensiveForm(SEATS, Chance(tuple(map(" v ".join, deals)), tuple(deals.values()), children))

    @cached_property
    def form(self) -> SequenceForm:
        return _ToyForm(self)

    @cached_property
    def arrays(self) -> "ToyArrays":
        from neutralpoint.games.toy.arrays import ToyArrays

        return ToyArrays(self)

    def place_lock(self, lock: Lock) -> Iterator[LockedSets]:
        return place_in_toy(self, lock)

    def in_order(self) -> list[InfoSet]:
        places = sorted(self.decisions(), key=lambda place: len(place.line))
        return [infoset for place in places for infoset in place.infosets.values()]

    def acting_seats(self, locks: Sequence[Lock]) -> Iterator[tuple[Lock, int]]:
        for lock in locks:
            if isinstance(lock.where, Line) and (end := lock_ends(self, lock)[0]).infosets:
                yield lock, end.node.state.player

    def nodes_along(self, line: str | Line) -> list[tuple[Node, Step | None]]:
        places = self.follow(line)
        return list(zip((place.node for place in places), (*places[-1].line, None), strict=True))

    def check_hands(self, hands: str) -> tuple[str, ...]:
        vocabulary(self.dealer, (), 0).select(hands)
        return ()

    def to_json(self) -> dict[str, Any]:
        """What `tree --json` prints. Nodes are those of the betting, which stand for every deal."""
        kinds = [node.kind for node in self.tree.walk()]
        return {
            "decision_nodes": kinds.count("decision"),
            "terminal_nodes": kinds.count("fold") + kinds.count("showdown"),
            "information_sets": list(self.census.infosets),
            "sequences": list(self.census.sequences),
            "root_actions": [str(action) for action in next(node for node in self.tree.walk() if node.actions).actions],
            "notices": list(self.notices),
        }


class _ToyForm(SequenceForm):
    """It builds the full tree only for exact work."""

    def __init__(self, toy: ToyGame) -> None:
        self._toy = toy

    @cached_property
    def game(self) -> ExtensiveForm:
        return self._toy.extensive

    @property
    def extent(self) -> tuple[int, int]:
        return self._toy.census.nodes, sum(self._toy.census.sequences)

    @cached_property
    def stake(self) -> Fraction:
        return self._toy.pot

    @cached_property
    def floats(self) -> "FloatForm":
        return self._toy.arrays.form()

    def check_solvable(self) -> None:
        """Every toy game is."""
