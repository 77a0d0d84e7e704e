"""A solved toy game."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from neutralpoint.betting.line import Line
from neutralpoint.games.forms.extensive import SEATS, Behaviour
from neutralpoint.games.forms.sequence import FloatBehaviour
from neutralpoint.games.locking.fixing import locked_form
from neutralpoint.games.methods.approximate import measure
from neutralpoint.games.methods.response import Evaluation
from neutralpoint.games.toy.game import ToyGame
from neutralpoint.games.toy.view import view_at
from neutralpoint.inputs.files import PathLike
from neutralpoint.rational import Number, to_json
from neutralpoint.solving.archive import write_archive
from neutralpoint.solving.solution import Accuracy, Solution
from neutralpoint.solving.view import NodeView

KIND = "toy"


@dataclass(frozen=True)
class Estimate:
    """The first seat's result under a behaviour in floats, and how near to equilibrium that was measured to be."""

    value: float
    accuracy: Accuracy


@dataclass(frozen=True, eq=False, repr=False)
class ToySolution(Solution):
    """A behaviour for both seats. Its certificate is the exact best responses to it or, in floats, an estimate.

    `remarks` are notices about the solve. `played` says what the behaviour is, if it is not meant as an equilibrium.
    """

    toy: ToyGame
    behaviour: Behaviour | FloatBehaviour
    certificate: Evaluation | Estimate
    seconds: float = 0.0
    remarks: tuple[str, ...] = ()
    played: str = ""

    @classmethod
    def approximated(
        cls, toy: ToyGame, behaviour: FloatBehaviour, value: float, accuracy: Accuracy, remarks: tuple[str, ...] = ()
    ) -> "ToySolution":
        """The solution that `approximate` found."""
        return cls(toy, behaviour, Estimate(value, accuracy), accuracy.seconds, remarks)

    @classmethod
    def restored(cls, toy: ToyGame, header: Mapping[str, Any]) -> "ToySolution":
        """A save in floats, which is one with a "run" in its header. Its value and accuracy are measured again."""
        behaviour = {}
        for place in toy.decisions():
            written = header["strategy"][SEATS[place.node.state.player]][str(place.line)]
            for hand, infoset in place.infosets.items():
                behaviour[infoset] = tuple(float(written[hand][action]) for action in infoset.actions)
        run, (value, exploitability) = header["run"], measure(locked_form(toy, behaviour), behaviour)
        facts = int(run["iterations"]), bool(run["reached_target"]), bool(run["interrupted"]), float(header["seconds"])
        return cls.approximated(toy, behaviour, value, Accuracy(exploitability, *facts))

    @property
    def game(self) -> ToyGame:
        return self.toy

    @property
    def note(self) -> str:
        return self.played

    @property
    def value(self) -> Number:
        return self.certificate.value if isinstance(self.certificate, Estimate) else self.certificate.values[0]

    @property
    def accuracy(self) -> Accuracy:
        if isinstance(self.certificate, Estimate):
            return self.certificate.accuracy
        return Accuracy(self.certificate.exploitability, seconds=self.seconds)

    @property
    def notices(self) -> tuple[str, ...]:
        return self.toy.notices + self.remarks + ((self.played,) if self.played else ())

    def at(self, line: str | Line = "") -> NodeView:
        return view_at(self.toy, self.behaviour, line)

    def save(self, path: PathLike, *, rivers: bool = True) -> None:
        header = {"game": self.toy.source, "strategy": self._strategy(), "seconds": self.seconds}
        if run := self._run():
            header["run"] = run | {"interrupted": self.accuracy.interrupted}
        if self.played:
            header["played"] = self.played
        write_archive(path, KIND, header)

    def to_json(self) -> dict[str, Any]:
        return {
            "value": to_json(self.value),
            "exploitability": to_json(self.accuracy.exploitability_chips),
            "exact": isinstance(self.certificate, Evaluation) and self.certificate.exploitability == 0,
            **self._run(),
            "strategy": self._strategy(),
        }

    def _run(self) -> dict[str, Any]:
        if isinstance(self.certificate, Evaluation):
            return {}
        return {"reached_target": self.accuracy.reached_target, "iterations": self.accuracy.iterations}

    def _strategy(self) -> dict[str, dict[str, Any]]:
        """Probabilities by seat, line, hand and action."""
        table: dict[str, dict[str, Any]] = {seat: {} for seat in SEATS}
        for place in self.toy.decisions():
            table[SEATS[place.node.state.player]][str(place.line)] = {
                hand: dict(zip(infoset.actions, map(to_json, self.behaviour[infoset]), strict=True))
                for hand, infoset in place.infosets.items()
            }
        return table

    def __repr__(self) -> str:
        value = f"about {self.value:.6g}" if isinstance(self.value, float) else self.value
        return f"<Solution of a toy game, value {value}>"
