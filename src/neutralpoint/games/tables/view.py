"""What happens at each information set of a solved matrix or tree."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from neutralpoint.games.forms.extensive import SEATS, Chance, Decision, GameNode, InfoSet, Terminal, bottom_up
from neutralpoint.games.tables.solution import TableSolution
from neutralpoint.rational import Number, to_json


@dataclass(frozen=True)
class SetView:
    """`reach` is the chance that play gets here. `evs` is the mover's whole result after each action.

    It is None where the opponent or chance never leads here, unless the mover knows exactly where they are.
    """

    infoset: InfoSet
    reach: Number
    strategy: tuple[Number, ...]
    evs: tuple[Number, ...] | None

    def to_json(self) -> dict[str, Any]:
        return {
            "player": SEATS[self.infoset.player],
            "name": self.infoset.label,
            "reach": to_json(self.reach),
            "actions": list(self.infoset.actions),
            "strategy": list(map(to_json, self.strategy)),
            "ev": list(map(to_json, self.evs or (None,) * len(self.strategy))),
        }


def set_views(solution: TableSolution, name: str | None = None) -> list[SetView]:
    """Every information set, the first player's first, or only those with this name."""
    nodes, behaviour = bottom_up(solution.extensive.root), solution.behaviour
    one: Number = Fraction(1) if solution.exact else 1.0

    def shares(node: Chance | Decision) -> Sequence[Number]:
        return node.probabilities if isinstance(node, Chance) else behaviour[node.infoset]

    def mean(weights: Sequence[Number], at: Sequence[GameNode], player: int) -> Number:
        return sum((weight * worth[node][player] for weight, node in zip(weights, at, strict=True) if weight), 0 * one)

    worth: dict[GameNode, tuple[Number, ...]] = {}
    members: dict[InfoSet, list[Decision]] = defaultdict(list)
    for node in nodes:
        if isinstance(node, Terminal):
            worth[node] = node.payoffs
        else:
            worth[node] = mean(shares(node), node.children, 0), mean(shares(node), node.children, 1)
            if isinstance(node, Decision):
                members[node.infoset].append(node)

    def reach(without: int | None) -> dict[GameNode, Number]:
        """The chance of each node, if one player always heads for it."""
        found: dict[GameNode, Number] = defaultdict(lambda: 0 * one, {nodes[-1]: one})
        for node in reversed(nodes):
            if not isinstance(node, Terminal) and found[node]:
                is_free = isinstance(node, Decision) and node.infoset.player == without
                for child, share in zip(node.children, shares(node), strict=True):
                    if not isinstance(child, Terminal):
                        found[child] += found[node] if is_free else found[node] * share
        return found

    played, by_others, views = reach(None), (reach(0), reach(1)), []
    for infoset in solution.stated.named(name):
        own, evs = members[infoset], None
        weights = [by_others[infoset.player][node] for node in own] if len(own) > 1 else [one]
        if total := sum(weights):
            columns = zip(*(node.children for node in own), strict=True)
            evs = tuple(mean(weights, column, infoset.player) / total for column in columns)
        views.append(SetView(infoset, sum((played[node] for node in own), 0 * one), behaviour[infoset], evs))
    return views
