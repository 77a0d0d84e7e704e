"""A solved game that has no public lines: a matrix, or a tree from a file or from Python."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NoReturn

from neutralpoint.betting.line import Line
from neutralpoint.errors import InputError
from neutralpoint.games.forms.extensive import SEATS, Behaviour, ExtensiveForm, InfoSet
from neutralpoint.games.tables.game import NO_LINES, TableGame
from neutralpoint.games.tables.matrix import MatrixGame
from neutralpoint.inputs.files import PathLike
from neutralpoint.rational import Number, to_json
from neutralpoint.solving.solution import Accuracy, Solution

NOT_ALL = "there was no time to list every equilibrium, so the game may have others"

Mixes = Mapping[InfoSet, tuple[Number, ...]]
"""A behaviour in fractions or in floats."""


@dataclass(frozen=True)
class Equilibrium:
    """Both players' probabilities in a matrix game, and each one's result."""

    mixes: tuple[tuple[Fraction, ...], ...]
    values: tuple[Fraction, ...]

    def behaviour(self, game: ExtensiveForm) -> Behaviour:
        return dict(zip(game.previous, self.mixes, strict=True))


@dataclass(frozen=True, eq=False, repr=False)
class TableSolution(Solution):
    """`behaviour` covers both players of the `stated` game, in fractions if `exact` and else in floats.

    A general-sum matrix has all its extreme `equilibria`, and `behaviour` and `result` are those of the first.
    """

    stated: TableGame
    behaviour: Mixes
    result: Number
    evidence: Accuracy
    equilibria: tuple[Equilibrium, ...] = ()
    remarks: tuple[str, ...] = ()
    """Notices about the solve."""

    @classmethod
    def listing(
        cls, matrix: MatrixGame, equilibria: tuple[Equilibrium, ...], seconds: float, whole: bool = True
    ) -> "TableSolution":
        """The solution of a general-sum matrix, from certified equilibria. Its target is the `whole` list."""
        first, accuracy = equilibria[0], Accuracy(Fraction(0), reached_target=whole, seconds=seconds)
        return cls(
            matrix, first.behaviour(matrix.game), first.values[0], accuracy, equilibria, (NOT_ALL,) * (not whole)
        )

    @property
    def game(self) -> TableGame:
        return self.stated

    @property
    def extensive(self) -> ExtensiveForm:
        return self.stated.game

    @property
    def exact(self) -> bool:
        return isinstance(self.result, Fraction)

    @property
    def value(self) -> Number:
        return self.result

    @property
    def accuracy(self) -> Accuracy:
        return self.evidence

    @property
    def notices(self) -> tuple[str, ...]:
        return self.stated.notices + self.remarks

    def at(self, line: str | Line = "") -> NoReturn:
        raise InputError(f"{NO_LINES}, in `solution.strategy`")

    @property
    def strategy(self) -> dict[str, dict[str, Any]]:
        """Probabilities by seat, information set and action; in a matrix game, by seat and action."""
        return self._table(self.behaviour, lambda share: share)

    def save(self, path: PathLike, *, rivers: bool = True) -> None:
        from neutralpoint.games.tables.storage import save_table_solution

        save_table_solution(self, path)

    def to_json(self) -> dict[str, Any]:
        shown: dict[str, Any] = {
            "value": to_json(self.value),
            "exploitability": to_json(self.accuracy.exploitability_chips),
            "exact": self.exact,
            "players": list(self.extensive.players),
            "strategy": self._table(self.behaviour, to_json),
        }
        if not self.exact:
            shown |= {"reached_target": self.accuracy.reached_target, "iterations": self.accuracy.iterations}
        if self.equilibria:
            shown["reached_target"] = self.accuracy.reached_target
            shown["equilibria"] = [
                {
                    "values": list(map(to_json, each.values)),
                    "strategy": self._table(each.behaviour(self.extensive), to_json),
                }
                for each in self.equilibria
            ]
        return shown

    def _table(self, behaviour: Mixes, write: Callable[[Number], object]) -> dict[str, dict[str, Any]]:
        table: dict[str, dict[str, Any]] = {}
        for seat, own in zip(SEATS, self.extensive.infosets, strict=True):
            mixes = {at.label: dict(zip(at.actions, map(write, behaviour[at]), strict=True)) for at in own}
            table[seat] = mixes[own[0].label] if isinstance(self.stated, MatrixGame) else mixes
        return table

    def __repr__(self) -> str:
        kind = "matrix game" if isinstance(self.stated, MatrixGame) else "game tree"
        count = f", one of {len(self.equilibria):,} extreme equilibria" if len(self.equilibria) > 1 else ""
        return f"<Solution of a {kind}, value {self.value}{count}>"
