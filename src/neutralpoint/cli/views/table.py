"""The solution of a matrix or a game tree, as a table of information sets or of equilibria."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from rich.text import Text

from neutralpoint.cli.output import Format, print_csv, print_json
from neutralpoint.cli.views.figures import UNKNOWN, fraction_text, share_text
from neutralpoint.cli.views.page import Cell, Page, columns, styled
from neutralpoint.games.forms.extensive import SEATS
from neutralpoint.games.tables.matrix import MatrixGame
from neutralpoint.games.tables.solution import TableSolution
from neutralpoint.games.tables.view import SetView, set_views
from neutralpoint.rational import Number

MOST_EQUILIBRIA = 100
"""The most that a summary prints."""


def is_shown(share: Number) -> bool:
    """Whether a summary names an action: not if its probability is 0, or a float that rounds to 0.0%."""
    return share > 0 if isinstance(share, Fraction) else share >= 0.0005


def strategy_lines(solution: TableSolution) -> list[Text]:
    game = solution.extensive
    rows = [
        [game.players[at.player], at.label, _mix_text(at.actions, solution.behaviour[at])]
        for at in solution.stated.named(None)
    ]
    return _table(solution, [["Player", "Information set", "Strategy"], *rows], words=3)


def print_equilibria(page: Page, solution: TableSolution) -> None:
    game, count = solution.extensive, len(solution.equilibria)
    title = "The only equilibrium" if count == 1 else f"{count:,} extreme equilibria"
    if not solution.accuracy.reached_target:
        title = "One equilibrium, perhaps of several,"
    page.write(styled(title, "bold") + " of a general-sum game", "Exact: neither player can gain by deviating")
    rows = [
        [
            str(number) if at.player == 0 else "",
            game.players[at.player],
            fraction_text(each.values[at.player]),
            _mix_text(at.actions, mix),
        ]
        for number, each in enumerate(solution.equilibria[:MOST_EQUILIBRIA], start=1)
        for at, mix in each.behaviour(game).items()
    ]
    page.section(*columns([["", "Player", "Payoff", "Strategy"]], rows, left=4))
    if count > MOST_EQUILIBRIA:
        page.section(f"These are the first {MOST_EQUILIBRIA}; --json and --csv print them all.")


def print_table_csv(solution: TableSolution) -> None:
    """The whole strategy, or every equilibrium."""
    if solution.equilibria:
        print_csv(
            ["equilibrium", "player", "payoff", "action", "probability"],
            (
                [number, SEATS[at.player], each.values[at.player], action, share]
                for number, each in enumerate(solution.equilibria, start=1)
                for at, mix in each.behaviour(solution.extensive).items()
                for action, share in zip(at.actions, mix, strict=True)
            ),
        )
        return
    print_csv(
        ["player", "information_set", "action", "probability"],
        (
            [SEATS[at.player], at.label, action, share]
            for at in solution.stated.named(None)
            for action, share in zip(at.actions, solution.behaviour[at], strict=True)
        ),
    )


def show_table(solution: TableSolution, name: str | None, form: Format, evidence: str) -> None:
    """Each action's probability and EV, at every information set or at those with this name."""
    views = set_views(solution, name)
    if form == "json":
        print_json(
            {"players": list(solution.extensive.players), "information_sets": [view.to_json() for view in views]}
        )
    elif form == "csv":
        print_csv(
            ["player", "information_set", "reach", "action", "probability", "ev"],
            (
                [SEATS[view.infoset.player], view.infoset.label, view.reach, *choice]
                for view in views
                for choice in _choices(view)
            ),
        )
    else:
        page, count = Page(), len(solution.equilibria)
        page.write(evidence)
        if count > 1:
            page.write(f"This is the first of {count:,} extreme equilibria; 'solve' lists them.")
        rows = [["Player", "Information set", "Reach", "Action", "Probability", "EV"]]
        for view in views:
            place = [solution.extensive.players[view.infoset.player], view.infoset.label, share_text(view.reach)]
            for action, share, ev in _choices(view):
                rows.append([*place, action, share_text(share), _payoff_text(ev)])
                place = [""] * len(place)
        page.section(*_table(solution, rows, words=4))


def _table(solution: TableSolution, rows: Sequence[Sequence[Cell]], words: int) -> list[Text]:
    """A header and rows, whose words are the player, the place in the tree, and the play. A matrix has no places."""
    if isinstance(solution.stated, MatrixGame):
        rows, words = [[row[0], *row[words - 1 :]] for row in rows], 2
    return columns(rows[:1], rows[1:], left=words)


def _choices(view: SetView) -> Iterator[tuple[str, Number, Number | None]]:
    return zip(view.infoset.actions, view.strategy, view.evs or (None,) * len(view.strategy), strict=True)


def _mix_text(actions: Sequence[str], mix: Sequence[Number]) -> str:
    used = [(action, share) for action, share in zip(actions, mix, strict=True) if is_shown(share)]
    return ", ".join(action if share == 1 else f"{action} ({share_text(share)})" for action, share in used)


def _payoff_text(payoff: Number | None) -> str:
    if payoff is None:
        return UNKNOWN
    return fraction_text(payoff) if isinstance(payoff, Fraction) else f"{payoff:z.5g}"
