"""A report over many flops, as a table and as CSV with PioSOLVER's columns."""

from collections.abc import Collection, Sequence

from neutralpoint.batch.flop_report import FlopReport, FlopTotals, pio_table
from neutralpoint.batch.solving import failure_text
from neutralpoint.cli.output import Format, notify, print_csv, print_json
from neutralpoint.cli.views.figures import amount_text, chips_text, share_text
from neutralpoint.cli.views.page import Cell, Page, columns, spaced, styled

MOST_FAILURES = 10
"""The most that a report names on standard error."""


def show_report(report: FlopReport, by: str | None, form: Format, said: Collection[str] = ()) -> None:
    """`said` are the notices that the user has seen already."""
    failures = [failure_text(*failure) for failure in report.failed.items()][:MOST_FAILURES]
    notify(*(notice for notice in (*failures, *report.notices) if notice not in said))
    if form == "json":
        print_json(report.to_json())
    elif form == "csv":
        notify(*(line for line in _error_lines(report) if line not in said))
        header, *rows = pio_table(report, by)
        print_csv(list(map(str, header)), rows)
    else:
        _print_table(report, by)


def _print_table(report: FlopReport, by: str | None) -> None:
    page, count = Page(), len(report.flops)
    turn = f"{report.player.upper()} to act" if report.player else ""
    title = f"{count:,} flop{'s' * (count != 1)} " + (f"after {report.line}" if len(report.line) else "at the start")
    page.write(spaced([styled(title, "bold"), f"pot {amount_text(report.pot)}", turn]))
    named = report.groups(by) if by else {row.board: row for row in report.flops}
    first = ["Group" if by else "Flop", "Share", *(["Reach"] if len(report.line) else [])]
    above = [""] * len(first) + ["OOP"] * 3 + ["IP"] * 3 + [""] * len(report.actions)
    rows = [_cells(report, name, totals) for name, totals in named.items()]
    average = [styled(cell, "bold") for cell in _cells(report, "Average", report.average)]
    body: list[Sequence[Cell]] = [*rows, average]
    page.section(*columns([above, [*first, *["Equity", "EV", "EQR"] * 2, *report.actions]], body))
    if report.flops:
        worst = max(report.flops, key=lambda row: row.exploitability_pct_pot)
        accuracy = f"Exploitable for at most {worst.exploitability_pct_pot:.2g}% of the pot, on {worst.board}"
        page.section(accuracy, *map(str.capitalize, _error_lines(report)))


def _cells(report: FlopReport, name: str, totals: FlopTotals) -> list[str]:
    unknown = None, None
    cells = [name, share_text(totals.share, 2), *([share_text(totals.reach)] if len(report.line) else [])]
    for equity, ev, eqr in zip(totals.equity or unknown, totals.ev or unknown, totals.eqr or unknown, strict=True):
        cells += [share_text(equity), chips_text(ev, report.pot), share_text(eqr, 0)]
    return cells + [share_text(share) for share in totals.frequencies or (None,) * len(report.actions)]


def _error_lines(report: FlopReport) -> list[str]:
    return [] if report.subset_error is None else [str(report.subset_error)]
