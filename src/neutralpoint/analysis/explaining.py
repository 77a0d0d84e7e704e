"""Why a solution plays as it does."""

from collections.abc import Callable

from neutralpoint.api import read_game, read_settings, solve_with
from neutralpoint.betting.line import Line
from neutralpoint.errors import InputError
from neutralpoint.games.explain.exact import SECONDS
from neutralpoint.games.explain.explaining import explain_table, explain_toy
from neutralpoint.games.tables.game import TableGame
from neutralpoint.games.tables.solution import TableSolution
from neutralpoint.games.toy.solution import ToySolution
from neutralpoint.holdem.spot import Spot
from neutralpoint.questions import check_line
from neutralpoint.rational import to_json
from neutralpoint.solving.reasons import approximate_sections
from neutralpoint.solving.settings import Progress
from neutralpoint.solving.solution import Solution
from neutralpoint.solving.view import NodeView
from neutralpoint.sources import Game, GameLike, Overrides, game_of
from neutralpoint.text.document import Explanation


def explain(
    game: GameLike,
    line: str | Line | None = None,
    *,
    target: str | None = None,
    threads: int | None = None,
    max_memory: str | int | None = None,
    max_time: str | float | None = None,
    overrides: Overrides | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> Explanation:
    """The reasons for optimal play in a whole game, or at the decision that a line leads to.

    It solves first if need be. A hold'em spot is explained one decision at a time, by default the first.

    >>> [(row["min"], row["max"]) for row in explain("kuhn", "").to_json()["ranges"] if row["action"] == "bet 1"]
    [('0', '1/3'), ('0', '0'), ('0', '1')]
    """
    settings = read_settings(target, threads, max_memory, max_time, progress)
    given = read_game(game, overrides)
    check_question(given, line)
    return explain_solution(solve_with(given, settings), line, settings.max_time)


def check_question(given: Game | Solution, line: str | Line | None) -> None:
    """Refuse a mistyped line before it costs a solve. The empty line suits any game."""
    if line is not None and (line or not isinstance(game_of(given), TableGame)):
        check_line(given, line)


def explain_solution(solution: Solution, line: str | Line | None, seconds: float | None = None) -> Explanation:
    """`seconds` limits the search for dominated choices, and again that for the ranges."""
    if not isinstance(solution.value, float) and solution.accuracy.exploitability_chips:
        raise InputError("this play is not an equilibrium, so it has no such reasons; browse it with 'show'")
    seconds = SECONDS if seconds is None else seconds
    if isinstance(solution, TableSolution):
        return explain_table(solution, seconds)
    if isinstance(solution, ToySolution):
        return explain_toy(solution, None if line is None else _decision(solution, line), seconds)
    spot = game_of(solution)
    assert isinstance(spot, Spot)
    sections = approximate_sections(solution, _decision(solution, line or ""), bool(spot.rake.rate), bool(spot.locks))
    return Explanation(tuple(sections), {"value": to_json(solution.value), "exact": False})


def _decision(solution: Solution, line: str | Line) -> NodeView:
    view = solution.at(line)
    if view.cards:
        raise InputError(f"a card is dealt {view.line.place}; add one to the line, such as {view.cards[-1]!r}")
    if not view.actions:
        raise InputError(f"the hand is over {view.line.place}, so there is no decision to explain")
    return view
