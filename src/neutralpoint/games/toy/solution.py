"""A solved toy game."""

from collections.abc import Mapping
from typing import Any

from neutralpoint.betting.line import Line
from neutralpoint.errors import InputError
from neutralpoint.games.forms.extensive import SEATS, InfoSet
from neutralpoint.games.solution import NO_EQUILIBRIUM, SmallSolution, stored_fraction
from neutralpoint.games.toy.game import ToyGame
from neutralpoint.games.toy.view import view_at
from neutralpoint.inputs.files import PathLike
from neutralpoint.rational import is_distribution, to_json
from neutralpoint.solving.archive import write_archive
from neutralpoint.solving.view import NodeView


class ToySolution(SmallSolution[ToyGame]):
    @classmethod
    def restored(cls, toy: ToyGame, header: Mapping[str, Any]) -> "ToySolution":
        """The play that a save holds, judged again."""
        read = float if "run" in header else stored_fraction
        behaviour: dict[InfoSet, Any] = {}
        for place in toy.decisions():
            written = header["strategy"][SEATS[place.node.state.player]][str(place.line)]
            for hand, infoset in place.infosets.items():
                behaviour[infoset] = tuple(read(written[hand][action]) for action in infoset.actions)
        if "run" in header:
            return cls.measured(toy, behaviour, header)
        note = str(header.get("played", ""))
        if all(map(is_distribution, behaviour.values())) and (note or toy.placed_locks.allow(behaviour)):
            found = cls.judged(toy, behaviour, float(header["seconds"]), note)
            if note or not found.accuracy.exploitability_chips:
                return found
        raise InputError(NO_EQUILIBRIUM)

    def at(self, line: str | Line = "") -> NodeView:
        return view_at(self.game, self.behaviour, line)

    def save(self, path: PathLike, *, rivers: bool = True) -> None:
        header = {"game": self.game.source, "strategy": self._strategy(), **self._header()}
        write_archive(path, self.game.kind, header | ({"played": self.note} if self.note else {}))

    def to_json(self) -> dict[str, Any]:
        return {
            "value": to_json(self.value),
            "exploitability": to_json(self.accuracy.exploitability_chips),
            "exact": self.exact and self.accuracy.exploitability_chips == 0,
            **self._run(),
            "strategy": self._strategy(),
        }

    def _strategy(self) -> dict[str, dict[str, Any]]:
        """Probabilities by seat, line, hand and action."""
        table: dict[str, dict[str, Any]] = {seat: {} for seat in SEATS}
        for place in self.game.decisions():
            table[SEATS[place.node.state.player]][str(place.line)] = {
                hand: dict(zip(infoset.actions, map(to_json, self.behaviour[infoset]), strict=True))
                for hand, infoset in place.infosets.items()
            }
        return table

    def __repr__(self) -> str:
        value = f"about {self.value:.6g}" if isinstance(self.value, float) else self.value
        return f"<Solution of a toy game, value {value}>"
