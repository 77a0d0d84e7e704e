"""Why a solution plays as it does."""

from collections.abc import Callable

from neutralpoint.api import check_line, read_settings, solve_with
from neutralpoint.betting.line import Line
from neutralpoint.errors import InputError
from neutralpoint.kinds import kind_of
from neutralpoint.solving.game import Overrides
from neutralpoint.solving.settings import Progress
from neutralpoint.solving.solution import Solution
from neutralpoint.solving.view import NodeView
from neutralpoint.sources import GameLike, read_game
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
    check_line(given, line)
    return explain_solution(solve_with(given, settings), line, settings.max_time)


def explain_solution(solution: Solution, line: str | Line | None, seconds: float | None = None) -> Explanation:
    """`seconds` limits the search for dominated choices, and again that for the ranges."""
    if not isinstance(solution.value, float) and solution.accuracy.exploitability_chips:
        raise InputError("this play is not an equilibrium, so it has no such reasons; browse it with 'show'")
    decision = _decision(solution, line) if line is not None and solution.game.has_lines else None
    return kind_of(solution).explain(solution, decision, seconds)


def _decision(solution: Solution, line: str | Line) -> NodeView:
    view = solution.at(line)
    if view.cards:
        raise InputError(f"a card is dealt {view.line.place}; add one to the line, such as {view.cards[-1]!r}")
    if not view.actions:
        raise InputError(f"the hand is over {view.line.place}, so there is no decision to explain")
    return view
