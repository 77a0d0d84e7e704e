"""Backward induction, and exact best responses, in games of perfect information."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from neutralpoint.games.forms.extensive import Behaviour, Chance, Decision, ExtensiveForm, GameNode, Terminal, bottom_up
from neutralpoint.games.methods.response import Evaluation

_NEVER, _ALWAYS = Fraction(0), Fraction(1)


def backward_induction(game: ExtensiveForm, poll: Callable[[], None] = lambda: None) -> Behaviour:
    """Best play from every position of a two-player constant-sum game. Of equal moves it takes the first."""
    worth: dict[GameNode, Fraction] = {}
    behaviour = {}
    for node in bottom_up(game.root):
        poll()
        if isinstance(node, Terminal):
            worth[node] = node.payoffs[0]
            continue
        results = [worth[child] for child in node.children]
        if isinstance(node, Chance):
            worth[node] = _mean(node.probabilities, results)
        else:
            worth[node] = min(results) if node.infoset.player else max(results)
            best = results.index(worth[node])
            behaviour[node.infoset] = tuple(_ALWAYS if action == best else _NEVER for action in range(len(results)))
    return behaviour


def evaluate_perfect(game: ExtensiveForm, behaviour: Behaviour) -> Evaluation:
    """Judge a behaviour as `response.evaluate` does, but with no sequence form, which a merged game lacks."""
    nodes, players = bottom_up(game.root), range(len(game.players))

    def result(player: int, responds: bool) -> Fraction:
        worth: dict[GameNode, Fraction] = {}
        for node in nodes:
            if isinstance(node, Terminal):
                worth[node] = node.payoffs[player]
            elif responds and isinstance(node, Decision) and node.infoset.player == player:
                worth[node] = max(worth[child] for child in node.children)
            else:
                shares = node.probabilities if isinstance(node, Chance) else behaviour[node.infoset]
                worth[node] = _mean(shares, [worth[child] for child in node.children])
        return worth[game.root]

    return Evaluation(tuple(result(at, False) for at in players), tuple(result(at, True) for at in players))


def _mean(shares: Sequence[Fraction], results: Sequence[Fraction]) -> Fraction:
    return sum((share * result for share, result in zip(shares, results, strict=True) if share), _NEVER)
