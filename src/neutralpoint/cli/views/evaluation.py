"""A judged strategy: its value, what it costs and where, and in a small game how it is beaten."""

from collections.abc import Iterator, Sequence
from typing import Any

from neutralpoint.cli.output import print_csv
from neutralpoint.cli.views.figures import fraction_text
from neutralpoint.cli.views.page import Cell, Page, columns, styled
from neutralpoint.cli.views.results import Results
from neutralpoint.games.exploiting.evaluate import Move, SmallGameReport
from neutralpoint.locks.reports import StrategyReport

MOST_DECISIONS = 8
MOST_ROWS = 30
MOST_MOVES = 12
"""A pure strategy with more is too long to read in a line."""


def print_evaluation(report: StrategyReport, with_mixture: bool) -> None:
    page, results = Page(), Results(report.equilibrium)
    first, second = map(results.name, results.seats)
    page.write(
        styled(f"{first} gets {results.text(report.value)}", "bold")
        + f", where the game's value is {results.text(report.game_value)}"
    )
    rows = [
        [f"{first}'s best response gets", *results.cells(report.best_response_value[0])],
        [f"{second}'s best response gets", *results.cells(report.best_response_value[1])],
        ["Exploitability", *results.cells(report.exploitability)],
    ]
    for cost in report.costs:
        name = results.name(cost.player)
        rows.append([f"{name}'s cost against the equilibrium", *results.cells(cost.against_equilibrium)])
        rows.append([f"{name}'s cost against a best response", *results.cells(cost.against_best_response)])
    page.section(*columns([["", *results.units]], rows))
    if dearest := [each for each in report.decisions if each.cost > 0][:MOST_DECISIONS]:
        rows = [
            [results.name(each.player), each.line or "(start)", ", ".join(each.hands), *results.cells(each.cost)]
            for each in dearest
        ]
        header = ["Player", "Line", "Above all with", "Cost", results.units[1]]
        _table(page, "The decisions that cost most against the equilibrium", header, rows, words=3)
    if isinstance(report, SmallGameReport):
        _print_small_game(page, results, report)
        if with_mixture:
            _print_mixture(page, results, report)


def print_evaluation_csv(report: StrategyReport) -> None:
    rows = ([each.player, each.line, each.cost, ", ".join(each.hands)] for each in report.decisions)
    print_csv(["player", "line", "cost", "hands"], rows)


def _print_small_game(page: Page, results: Results, report: SmallGameReport) -> None:
    if 0 < len(report.deals) <= MOST_ROWS:
        rows = [[each.deal, fraction_text(each.probability), fraction_text(each.result)] for each in report.deals]
        _table(page, "By deal", ["Deal", "Chance", f"{results.name(results.seats[0])} gets"], rows, words=1)
    if any(len(each.moves) > MOST_MOVES for each in report.best_responses):
        page.section("The best responses and their trace are long: print them with --json.")
        return
    rows = [
        [results.name(each.player), fraction_text(each.number), _words(each.moves)] for each in report.best_responses
    ]
    _table(page, "Best responses", ["Player", "Gets", "Plays"], rows, words=3)
    if not report.trace:
        return
    rows = [
        [str(step), results.name(each.player), fraction_text(each.number), _words(each.moves)]
        for step, each in enumerate(report.trace, start=1)
    ]
    _table(page, "If they take turns to adapt", ["Step", "Player", "Gets", "Switches to"], rows, words=4)
    if report.repeats_from is not None:
        page.write(f"Then it goes round again from step {report.repeats_from + 1}.")
    else:
        page.write("Then neither can gain." if report.settles else "The trace ends here, with no cycle yet.")


def _print_mixture(page: Page, results: Results, report: SmallGameReport) -> None:
    rows = []
    for seat in (cost.player for cost in report.costs):
        rows += [[results.name(seat), *row] for row in _mixes(report.strategy.to_json()["strategy"][seat])]
    _table(page, "As probabilities at each decision", ["Player", "Decision", "Strategy"], rows, words=3)
    if not report.mixture:
        page.section("The game is too large to list a mixture of pure strategies.")
        return
    rows = [[results.name(each.player), fraction_text(each.number), _words(each.moves)] for each in report.mixture]
    _table(page, "As a mixture of pure strategies", ["Player", "Weight", "Plays"], rows, words=3)


def _mixes(strategy: dict[str, Any], place: tuple[str, ...] = ()) -> Iterator[list[str]]:
    """The rows of one seat's part of `solve --json`, however many levels of names lead to its probabilities."""
    if all(isinstance(share, str) for share in strategy.values()):
        taken = (action if p == "1" else f"{action} ({p})" for action, p in strategy.items() if p != "0")
        yield [" after ".join(filter(None, reversed(place))) or "(start)", ", ".join(taken)]
        return
    for name, inner in strategy.items():
        yield from _mixes(inner, (*place, name))


def _words(moves: Sequence[Move]) -> str:
    """A pure strategy in a line.

    >>> _words([Move("", "K", "bet 1"), Move("", "J", "bet 1"), Move("check, bet 1", "Q", "call")])
    'bet 1 with K, J; after check, bet 1: call with Q'
    """
    lines: dict[str, dict[str, list[str]]] = {}
    for move in moves:
        lines.setdefault(move.line, {}).setdefault(move.action, []).append(move.hand)
    return "; ".join(
        (f"after {line}: " if line else "")
        + " and ".join(action + f" with {', '.join(hands)}" * any(hands) for action, hands in actions.items())
        for line, actions in lines.items()
    )


def _table(page: Page, title: str, header: Sequence[str], rows: Sequence[Sequence[Cell]], words: int) -> None:
    page.section(styled(title, "bold"), *columns([header], rows, left=words))
