"""A solved matrix or tree as the explorer shows it, as JSON."""

from typing import Any

from neutralpoint.games.tables.matrix import MatrixGame
from neutralpoint.games.tables.solution import TableSolution
from neutralpoint.games.tables.view import set_views
from neutralpoint.web.views.overview import figure

MAX_SHOWN_CELLS = 2500
MAX_SHOWN_EQUILIBRIA = 200


def table_json(solution: TableSolution) -> dict[str, Any]:
    """`payoffs` is None for a tree or a large matrix. Its cells hold one result if the game is zero-sum, else two."""
    stated, payoffs = solution.stated, None
    if isinstance(stated, MatrixGame) and len(stated.payoffs) <= MAX_SHOWN_CELLS:
        shown, width = 1 if stated.game.constant_sum == 0 else 2, len(stated.labels[1])
        cells = [list(map(figure, cell[:shown])) for cell in stated.payoffs]
        payoffs = [cells[start : start + width] for start in range(0, len(cells), width)]
    return {
        "players": solution.extensive.players,
        "payoffs": payoffs,
        "sets": [
            {
                "player": view.infoset.player,
                "name": view.infoset.label,
                "reach": figure(view.reach),
                "actions": view.infoset.actions,
                "strategy": list(map(figure, view.strategy)),
                "action_evs": view.evs and list(map(figure, view.evs)),
            }
            for view in set_views(solution)
        ],
        "equilibrium_count": len(solution.equilibria),
        "equilibria": [
            {"values": list(map(figure, each.values)), "mixes": [list(map(figure, mix)) for mix in each.mixes]}
            for each in solution.equilibria[:MAX_SHOWN_EQUILIBRIA]
        ],
    }
