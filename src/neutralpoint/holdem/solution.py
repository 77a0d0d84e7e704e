"""A solved hold'em spot."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from neutralpoint.betting.line import Line
from neutralpoint.errors import InputError
from neutralpoint.holdem.solving.subgames import Refinement, can_be_played
from neutralpoint.holdem.spot import Spot
from neutralpoint.holdem.tree.layout import Layout
from neutralpoint.holdem.tree.position import DealtBoard, Position
from neutralpoint.holdem.tree.strategies import Strategies
from neutralpoint.holdem.view import view_of
from neutralpoint.inputs.files import PathLike
from neutralpoint.solving.settings import Amount, Progress, Settings, read_seconds, read_target, read_threads
from neutralpoint.solving.solution import Accuracy, Solution
from neutralpoint.solving.view import NodeView, total_of

_RIVER_TARGET = Amount(Fraction(1, 2000), of_pot=True)
_RIVERS_KEPT = 64


@dataclass(frozen=True)
class Measures:
    """What a solve measured at its end. Pairs are OOP's, then IP's."""

    ev: tuple[float, float]
    best_response_ev: tuple[float, float]
    accuracy: Accuracy
    remark: str = ""
    """What these strategies are, if they are not meant as an equilibrium."""


class SpotSolution(Solution):
    """Pairs are OOP's, then IP's, in the spot's own unit."""

    def __init__(
        self,
        spot: Spot,
        layout: Layout,
        strategies: Strategies,
        measures: Measures,
        refinements: Mapping[Line, Refinement] | None = None,
    ) -> None:
        self.spot = spot
        self._refinements = dict(refinements or {})
        self._rivers: dict[Line, Refinement] = {}
        self._layout, self._strategies, self._measures = layout, strategies, measures

    @property
    def value(self) -> float:
        return self.ev[0]

    @property
    def ev(self) -> tuple[float, float]:
        return self._measures.ev

    @property
    def best_response_ev(self) -> tuple[float, float]:
        """The most that each seat could get against the other's strategy."""
        return self._measures.best_response_ev

    @property
    def equity(self) -> tuple[float, float]:
        """Each seat's share of the pot if there were no betting and no rake."""
        first = float(total_of(self._root.ranges[0].values()).equity or 0)
        return first, 1 - first

    @property
    def accuracy(self) -> Accuracy:
        return self._measures.accuracy

    @property
    def notices(self) -> tuple[str, ...]:
        return self.spot.notices + ((self._measures.remark,) if self._measures.remark else ())

    def at(self, line: str | Line = "") -> NodeView:
        steps = Line.parse(line)
        return view_of(self._position(steps)) if len(steps) else self._root

    def refine(
        self,
        line: str | Line,
        target: str = "0.1%",
        *,
        threads: int | None = None,
        max_time: str | float | None = None,
        progress: Callable[[Progress], None] | None = None,
        stop: Callable[[], bool] | None = None,
    ) -> "SpotSolution":
        """A copy in which the play under a line is solved again, to a target in `%` of the pot there or in chips."""
        from neutralpoint.holdem.solving.resolving import resolve

        seconds = None if max_time is None else read_seconds(max_time)
        settings = Settings(read_target(target), read_threads(threads), max_time=seconds)
        settings = replace(settings, progress=progress or settings.progress, stop=stop or settings.stop)
        path = self._path(Line.parse(line))
        start = path[-1].line
        if self._measures.remark:
            raise InputError("only an equilibrium can be refined: solving again would undo this strategy")
        if not path[-1].node.children:
            raise InputError(f"there is nothing to refine: the hand is over {start.place}")
        if not len(start):
            raise InputError("give the line to refine; to improve the whole spot, solve it to a tighter target")
        kept = {other: each for other, each in self._refinements.items() if other.steps[: len(start)] != start.steps}
        refinements = kept | {start: resolve(self.spot, path, settings)}
        return SpotSolution(self.spot, self._layout, self._strategies, self._measures, refinements)

    def accuracy_at(self, line: str | Line) -> Accuracy:
        """That of the solve which the play at a line comes from: the whole spot's, or a re-solved part's own."""
        starts = (step.line for step in reversed(self._path(Line.parse(line))))
        found = (self._refinements.get(start) or self._rivers.get(start) for start in starts)
        return next((each.accuracy for each in found if each), self.accuracy)

    def save(self, path: PathLike, *, rivers: bool = True) -> None:
        from neutralpoint.holdem.storage import save_spot_solution

        save_spot_solution(path, self, rivers)

    def to_json(self) -> dict[str, Any]:
        accuracy, frequencies = self.accuracy, self._root.frequencies or {}
        return {
            "ev": list(self.ev),
            "equity": list(self.equity),
            "best_response_ev": list(self.best_response_ev),
            "exploitability": accuracy.exploitability_chips,
            "exploitability_pct_pot": 100 * accuracy.exploitability_chips / float(self.spot.pot),
            "reached_target": accuracy.reached_target,
            "iterations": accuracy.iterations,
            "seconds": accuracy.seconds,
            "root": {"actions": list(frequencies), "frequencies": list(frequencies.values())},
        }

    def __repr__(self) -> str:
        share = 100 * self.accuracy.exploitability_chips / float(self.spot.pot)
        return f"<Solution: EV {self.ev[0]:.2f} and {self.ev[1]:.2f}, exploitable for {share:.2g}% of the pot>"

    def _position(self, line: Line) -> Position:
        return self._path(line)[-1]

    def _path(self, line: Line) -> list[Position]:
        """The positions along a line. Where a re-solved part starts there are two: outside it, and then inside."""
        path = [Position.at_root(self._layout, self._strategies, Line())]
        for step in line:
            path.append(path[-1].after(step))
            end, part = path[-1], self._refinements.get(path[-1].line)
            if part is None and _lacks_river(end.board):
                if can_be_played(path):
                    part = self._missing_river(path)
                else:
                    path[-1] = replace(end, board=replace(end.board, unplayable=True))
            if part is not None:
                path.append(Position.at_root(part.subgame.layout, part.strategies, path[-1].line, part.subgame.origin))
        return path

    def _missing_river(self, path: list[Position]) -> Refinement:
        """The river that a line has just come to, which a small save left out, solved again."""
        end = path[-1]
        if (river := self._rivers.get(end.line)) is None:
            from neutralpoint.holdem.solving.resolving import resolve

            river = resolve(self.spot, path, Settings(_RIVER_TARGET))
            self._rivers = dict([*self._rivers.items()][1 - _RIVERS_KEPT :]) | {end.line: river}
        return river

    @cached_property
    def _root(self) -> NodeView:
        return view_of(self._position(Line()))


def _lacks_river(board: DealtBoard) -> bool:
    return len(board.cards) == 5 and not (board.strategies.has_rivers or board.unplayable)
