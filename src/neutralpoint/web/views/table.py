"""A solved matrix or tree as the explorer shows it, as JSON."""

from typing import Any

from neutralpoint.solving.solution import Solution
from neutralpoint.web.views.overview import figure

MAX_SHOWN_CELLS = 2500
MAX_SHOWN_EQUILIBRIA = 200


def table_json(solution: Solution) -> dict[str, Any]:
    """`payoffs` is None for a tree or a large matrix. Its cells hold one result if the game is zero-sum, else two."""
    table, payoffs = solution.by_information_set(), None
    if 0 < len(table.payoffs) <= MAX_SHOWN_CELLS:
        shown, width = 2 if any(map(sum, table.payoffs)) else 1, len(table.sets[1].actions)
        cells = [list(map(figure, cell[:shown])) for cell in table.payoffs]
        payoffs = [cells[start : start + width] for start in range(0, len(cells), width)]
    return {
        "players": table.players,
        "payoffs": payoffs,
        "sets": [
            {
                "player": view.player,
                "name": view.name,
                "reach": figure(view.reach),
                "actions": view.actions,
                "strategy": list(map(figure, view.strategy)),
                "action_evs": view.evs and list(map(figure, view.evs)),
            }
            for view in table.views(None)
        ],
        "equilibrium_count": len(table.equilibria),
        "equilibria": [
            {"values": list(map(figure, each.values)), "mixes": [list(map(figure, mix)) for mix in each.mixes]}
            for each in table.equilibria[:MAX_SHOWN_EQUILIBRIA]
        ],
    }
