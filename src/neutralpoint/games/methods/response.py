"""Exact best responses, and the judgement of any strategy by them."""

from dataclasses import dataclass
from fractions import Fraction

from neutralpoint.games.forms.extensive import Behaviour
from neutralpoint.games.forms.sequence import SequenceForm


@dataclass(frozen=True)
class Response:
    """A pure strategy for every information set of one player, and its result."""

    value: Fraction
    behaviour: Behaviour


@dataclass(frozen=True)
class Evaluation:
    """Each player's own result, and the most that they could get by changing their strategy alone."""

    values: tuple[Fraction, ...]
    best_response_values: tuple[Fraction, ...]

    @property
    def exploitability(self) -> Fraction:
        """The mean gain from a best response. It is 0 at an equilibrium and nowhere else."""
        return (sum(self.best_response_values, Fraction(0)) - sum(self.values)) / len(self.values)


def best_response(form: SequenceForm, player: int, against: Behaviour, *tie_breaks: Behaviour) -> Response:
    """The best play against the others' behaviour. Ties go to what does best against each of `tie_breaks` in turn."""
    values, behaviour = _best(form, player, [form.earnings(player, others) for others in (against, *tie_breaks)])
    return Response(values[0], behaviour)


def evaluate(form: SequenceForm, behaviour: Behaviour) -> Evaluation:
    """Judge a behaviour that covers every player."""
    values, best = [], []
    for player in range(len(form.sizes)):
        earnings = form.earnings(player, behaviour)
        values.append(sum(map(Fraction.__mul__, form.plan(player, behaviour), earnings), Fraction(0)))
        best.append(_best(form, player, [earnings])[0][0])
    return Evaluation(tuple(values), tuple(best))


def _best(form: SequenceForm, player: int, earnings: list[list[Fraction]]) -> tuple[tuple[Fraction, ...], Behaviour]:
    worth: list[tuple[Fraction, ...]] = list(zip(*earnings, strict=True))
    behaviour = {}
    for infoset in reversed(form.game.infosets[player]):
        options, parent = form.sequences[infoset], form.parent[infoset]
        best = max(options, key=worth.__getitem__)
        behaviour[infoset] = tuple(Fraction(sequence == best) for sequence in options)
        worth[parent] = tuple(so_far + more for so_far, more in zip(worth[parent], worth[best], strict=True))
    return worth[0], behaviour
