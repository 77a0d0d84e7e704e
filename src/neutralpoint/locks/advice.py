"""Putting a read and its answer into a player's words: what the opponent does with each hand, and what to do back."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from neutralpoint.betting.tree import Node
from neutralpoint.locks.actions import wager_sizes
from neutralpoint.locks.questions import Change, Frequency, OpponentPlay
from neutralpoint.locks.reads import Read
from neutralpoint.rational import Number

STRONG, THIN, BEHIND = range(3)
"""How a hand stands against the opponent's range at a decision, as `tendencies` draws the lines."""

AIR = 3
"""The hands that are behind and have no pair. A low pair that bets into a loose caller is not bluffing."""

Group = int | str
"""One of those, or the name of some hands."""

_STANDINGS = (STRONG, THIN, BEHIND)
_OPEN, _FACING = ("check", "bet"), ("fold", "call", "raise")
SHOWN_ACTIONS = ("bet", "fold", "call", "raise")
# A frequency that moves by less than this is not worth a word, and nor is what comes up in fewer deals than that.
_LEAST_SHIFT, _LEAST_CHANCE = 0.04, 0.005
_LEAST_SIZE_RATIO = 1.25
_MOST_CLAUSES = 3


def action_kinds(node: Node) -> list[str]:
    """Each action as a check, a bet, a fold, a call or a raise."""
    wager = "raise" if node.state.to_call else "bet"
    return [wager if action.is_wager else action.kind for action in node.actions]


class Tally:
    """The chance that a deal comes to each kind of action of one seat, with each group of hands."""

    def __init__(self) -> None:
        self._chances = defaultdict[tuple[Group, str], Number](Fraction)
        self._value_sizes = 0.0

    def add(self, node: Node, group: Group, chances: Sequence[Number]) -> None:
        for place, (kind, chance) in enumerate(zip(action_kinds(node), chances, strict=True)):
            self._chances[group, kind] += chance
            if kind == "bet" and group in (STRONG, THIN):
                self._value_sizes += float(chance * wager_sizes(node)[place])

    def chance(self, groups: Sequence[Group], kinds: Sequence[str]) -> Number:
        first, *rest = (self._chances[group, kind] for group in groups for kind in kinds)
        return sum(rest, first)

    def frequency(self, kind: str, groups: Sequence[Group] = _STANDINGS) -> Number | None:
        """Of the times that these hands could take an action, how often they do."""
        whole = self.chance(groups, _OPEN if kind in _OPEN else _FACING)
        return self.chance(groups, [kind]) / whole if whole else None

    @property
    def bluff_share(self) -> Number | None:
        """Of bets and raises."""
        whole = self.chance(_STANDINGS, ("bet", "raise"))
        return self.chance([BEHIND], ("bet", "raise")) / whole if whole else None

    @property
    def value_size(self) -> float | None:
        """The mean value bet, as a share of the pot."""
        whole = self.chance((STRONG, THIN), ["bet"])
        return self._value_sizes / float(whole) if whole > _LEAST_CHANCE else None


@dataclass(frozen=True)
class Comparison:
    """One seat's play at equilibrium, and now."""

    usual: Tally
    now: Tally

    def shift(self, kind: str, groups: Sequence[Group] = _STANDINGS) -> float:
        """How much more often an action is taken now; 0 if that is too little or too rare to speak of."""
        was, now = self.usual.frequency(kind, groups), self.now.frequency(kind, groups)
        if was is None or now is None or self.now.chance(groups, _OPEN if kind in _OPEN else _FACING) < _LEAST_CHANCE:
            return 0.0
        return shift if abs(shift := float(now - was)) >= _LEAST_SHIFT else 0.0


def opponent_play(opponent: Comparison, groups: Sequence[str]) -> OpponentPlay:
    usual, now = opponent.usual, opponent.now
    named: list[tuple[str, Sequence[Group]]] = [*((group, [group]) for group in groups), ("all", _STANDINGS)]
    rows = (
        Frequency(name, kind, usual.frequency(kind, hands), read)
        for name, hands in named
        for kind in SHOWN_ACTIONS
        if (read := now.frequency(kind, hands)) is not None
    )
    return OpponentPlay(tuple(rows), (usual.bluff_share, now.bluff_share))


def counter_note(hero: str, opponent: str, read: Read) -> str:
    return f"this is {hero}'s counter-strategy to {read.name} on {opponent}, not an equilibrium"


def nothing_advice(name: str) -> str:
    return f"There is nothing to exploit in this read on {name}. Keep to the equilibrium."


def advise(name: str, opponent: Comparison, hero: Comparison, boldest: Comparison, changes: Sequence[Change]) -> str:
    """What is wrong with the opponent, who is `name`, and then what to do.

    `hero` is the answer, and `boldest` the full response. That shows which way bluffs and folds pay when the answer
    hardly moves them, while its sizes and traps are fitted too closely to the read to be passed on.
    """
    faults = _listed(list(_faults(opponent))[:_MOST_CLAUSES])
    remedies = _listed(list(_remedies(opponent, hero, boldest)))
    remedies = remedies or (str(changes[0]) if changes else "keep to the equilibrium, which does as well as anything")
    return f"{name} {faults}. " * bool(faults) + f"{remedies[0].upper()}{remedies[1:]}."


def _faults(opponent: Comparison) -> Iterator[str]:
    if folds := opponent.shift("fold"):
        yield "folds too much" if folds > 0 else "folds too little"
    was, now = opponent.usual.bluff_share, opponent.now.bluff_share
    if was is not None and now is not None and abs(float(now - was)) >= _LEAST_SHIFT:
        yield "bluffs too much" if now > was else "bluffs too little" if now else "never bluffs"
    if traps := opponent.shift("check", [STRONG]):
        yield "checks strong hands too often" if traps > 0 else "seldom checks a strong hand"
    if thin := opponent.shift("bet", [THIN]):
        yield "bets too thin" if thin > 0 else "misses thin value"


def _remedies(opponent: Comparison, hero: Comparison, boldest: Comparison) -> Iterator[str]:
    bluffs = hero.shift("bet", [AIR]) or boldest.shift("bet", [AIR])
    # Against someone who folds too little, a few more bets with such hands are cheap draws and not worth a word.
    if bluffs < 0 or (bluffs > 0 and opponent.shift("fold") >= 0):
        yield "bluff more" if bluffs > 0 else "bluff less"
    yield from [*_against_bets(hero), *_against_bets(boldest)][:1]
    if (strong := hero.shift("bet", [STRONG])) < 0 and (hero.now.frequency("bet", [STRONG]) or 0) < 0.5:
        yield "check strong hands more often"
    elif hero.shift("bet", [THIN]) > 0:
        yield "bet thinner for value"
    elif strong > 0:
        yield "bet strong hands more often"
    elif bluffs < 0 and (hero.now.frequency("bet", [STRONG]) or 0) >= 0.5:
        yield "keep betting strong hands"
    was, now = hero.usual.value_size, hero.now.value_size
    if was and now and max(now / was, was / now) >= _LEAST_SIZE_RATIO:
        inducing = " to induce raises" * (opponent.shift("raise") > 0)
        yield "make value bets larger" if now > was else f"make value bets smaller{inducing}"
    elif hero.shift("raise") > 0:
        yield "raise more"


def _against_bets(play: Comparison) -> Iterator[str]:
    """Folding less is not calling more when the hands that no longer fold raise as a bluff."""
    folds, calls = play.shift("fold"), play.shift("call", (THIN, BEHIND))
    if folds > 0 >= calls:
        yield "fold more to bets"
    elif folds < 0 < calls:
        yield "call down lighter"


def _listed(clauses: Sequence[str]) -> str:
    """Join clauses as a sentence does.

    >>> _listed(["a", "b"]), _listed(["a", "b", "c"])
    ('a and b', 'a, b, and c')
    """
    return " and ".join(clauses) if len(clauses) < 3 else f"{', '.join(clauses[:-1])}, and {clauses[-1]}"
