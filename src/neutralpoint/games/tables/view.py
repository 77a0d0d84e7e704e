"""What happens at each information set of a solved matrix or tree."""

from collections import defaultdict
from collections.abc import Sequence

from neutralpoint.games.forms.extensive import Chance, Decision, GameNode, InfoSet, Mixes, Terminal, bottom_up
from neutralpoint.games.tables.game import TableGame
from neutralpoint.rational import Number
from neutralpoint.solving.strategy_table import SetView


def set_views(game: TableGame, behaviour: Mixes, one: Number, name: str | None) -> list[SetView]:
    """Every information set, the first player's first, or only those with this name. `one` is exact or a float."""
    nodes = bottom_up(game.extensive.root)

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
    for infoset in game.named(name):
        own, evs = members[infoset], None
        weights = [by_others[infoset.player][node] for node in own] if len(own) > 1 else [one]
        if total := sum(weights):
            columns = zip(*(node.children for node in own), strict=True)
            evs = tuple(mean(weights, column, infoset.player) / total for column in columns)
        chance = sum((played[node] for node in own), 0 * one)
        views.append(SetView(infoset.player, infoset.label, infoset.actions, behaviour[infoset], chance, evs))
    return views
