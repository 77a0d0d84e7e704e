"""What solving a spot leaves: the first solve's strategies, and those of each subgame that was solved again."""

from dataclasses import dataclass, field, replace
from fractions import Fraction

from neutralpoint.betting.line import Line
from neutralpoint.holdem.solving.run import Measures
from neutralpoint.holdem.solving.subgames import Refinement, can_be_played, resolve
from neutralpoint.holdem.spot import Spot
from neutralpoint.holdem.tree.layout import Layout
from neutralpoint.holdem.tree.position import DealtBoard, Position
from neutralpoint.holdem.tree.strategies import Strategies
from neutralpoint.solving.settings import Amount, Settings
from neutralpoint.solving.solution import Accuracy

_RIVER_TARGET = Amount(Fraction(1, 2000), of_pot=True)
_RIVERS_KEPT = 64


@dataclass(eq=False)
class SolvedSpot:
    spot: Spot
    layout: Layout
    strategies: Strategies
    measures: Measures
    refinements: dict[Line, Refinement] = field(default_factory=dict)
    _rivers: dict[Line, Refinement] = field(default_factory=dict, init=False)

    def refined(self, path: list[Position], settings: Settings) -> "SolvedSpot":
        """A copy in which the subgame at the end of a path is solved again, in place of any refinement within it."""
        start = path[-1].line
        kept = {other: each for other, each in self.refinements.items() if other.steps[: len(start)] != start.steps}
        return replace(self, refinements=kept | {start: resolve(self.spot, path, settings)})

    def accuracy_at(self, line: Line) -> Accuracy:
        starts = (step.line for step in reversed(self.path(line)))
        found = (self.refinements.get(start) or self._rivers.get(start) for start in starts)
        return next((each.accuracy for each in found if each), self.measures.accuracy)

    def path(self, line: Line) -> list[Position]:
        """The positions along a line. Where a re-solved part starts there are two: outside it, and then inside."""
        path = [Position.at_root(self.layout, self.strategies, Line())]
        for step in line:
            path.append(path[-1].after(step))
            end, part = path[-1], self.refinements.get(path[-1].line)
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
            river = resolve(self.spot, path, Settings(_RIVER_TARGET))
            self._rivers = dict([*self._rivers.items()][1 - _RIVERS_KEPT :]) | {end.line: river}
        return river


def _lacks_river(board: DealtBoard) -> bool:
    return len(board.cards) == 5 and not (board.strategies.has_rivers or board.unplayable)
