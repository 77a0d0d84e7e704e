"""The game that is left when some decisions are fixed: chance makes them, so every solver and response obeys them."""

from collections.abc import Mapping
from fractions import Fraction
from types import MappingProxyType

from neutralpoint.games.forms.extensive import (
    Behaviour,
    Chance,
    Decision,
    ExtensiveForm,
    GameNode,
    InfoSet,
    Terminal,
    bottom_up,
)
from neutralpoint.games.forms.sequence import SequenceForm
from neutralpoint.rational import Number


def fixed_form(
    form: SequenceForm,
    fixed: Behaviour,
    renamed: Mapping[InfoSet, InfoSet] = MappingProxyType({}),
    pruned: bool = False,
) -> SequenceForm:
    """The other information sets stay, or give way to those that they are `renamed` to.

    If `pruned`, what follows an action that is never taken is left out.
    """
    if not fixed and not renamed:
        return form
    built: dict[GameNode, GameNode] = {}
    for node in bottom_up(form.game.root):
        if isinstance(node, Terminal):
            built[node] = node
            continue
        children = tuple(built[child] for child in node.children)
        if isinstance(node, Chance):
            built[node] = Chance(node.outcomes, node.probabilities, children)
        elif node.infoset in fixed:
            branches = zip(node.infoset.actions, fixed[node.infoset], children, strict=True)
            built[node] = Chance(*zip(*(branch for branch in branches if branch[1] or not pruned), strict=True))
        else:
            built[node] = Decision(renamed.get(node.infoset, node.infoset), children)
    return _FixedForm(ExtensiveForm(form.game.players, built[form.game.root], form.game.title), form)


def exactly(mix: tuple[Number, ...]) -> tuple[Fraction, ...]:
    """Probabilities as fractions that add up to 1. Floats are rounded to twelve places.

    >>> exactly((0.1, 0.9))
    (Fraction(1, 10), Fraction(9, 10))
    """
    weights = [share if isinstance(share, Fraction) else Fraction(round(share * 10**12)) for share in mix]
    return tuple(weight / sum(weights) for weight in weights)


class _FixedForm(SequenceForm):
    def __init__(self, game: ExtensiveForm, whole: SequenceForm) -> None:
        super().__init__(game)
        self._whole = whole

    @property
    def stake(self) -> Fraction:
        return self._whole.stake
