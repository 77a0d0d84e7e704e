"""A report with the columns of PioSOLVER's aggregation reports."""

from neutralpoint.batch.flop_report import FlopReport, FlopTotals
from neutralpoint.betting.line import Action

Row = list[str | float | None]


def pio_table(report: FlopReport, by: str | None = None) -> list[Row]:
    """A header, a row for each flop or group, and the average. Shares are percentages, and the largest bet is first."""
    node = report._node
    actions = [_action_title(action, bool(node.state.to_call)) for action in reversed(node.actions)]
    figures = [f"{seat} {figure}" for seat in ("OOP", "IP") for figure in ("Equity", "EV", "EQR")]
    named = report.groups(by) if by else {_spaced(row.board): row for row in report.flops}
    header: Row = ["Flop", "Global %", *figures, *actions]
    return [header, *(_row(*each, len(actions)) for each in (*named.items(), ("Average", report.average)))]


def _spaced(board: str) -> str:
    return f"{board[:2]} {board[2:4]} {board[4:]}"


def _action_title(action: Action, facing_bet: bool) -> str:
    if not action.is_wager:
        return f"{action.kind.upper()} freq"
    return f"{str(Action('raise' if facing_bet else 'bet', action.total)).upper()} freq"


def _row(name: str, totals: FlopTotals, actions: int) -> Row:
    unknown = None, None
    row: Row = [name, _percent(totals.reach)]
    for equity, ev, eqr in zip(totals.equity or unknown, totals.ev or unknown, totals.eqr or unknown, strict=True):
        row += [_percent(equity), None if ev is None else float(f"{ev:.7g}"), _percent(eqr)]
    return row + [_percent(share) for share in reversed(totals.frequencies or (None,) * actions)]


def _percent(share: float | None) -> float | None:
    return None if share is None else float(f"{100 * share:.6g}")
