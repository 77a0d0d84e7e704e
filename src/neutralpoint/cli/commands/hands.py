"""`hands`: what was played."""

from typing import Annotated

from typer import Argument

from neutralpoint.cli import options
from neutralpoint.cli.output import chosen_format

POSITION = 130

Paths = Annotated[
    list[str], Argument(metavar="PATH...", help="Histories from any major site: files, folders or zip archives.")
]


def command(paths: Paths, as_json: options.Json = False, as_csv: options.Csv = False) -> None:
    """Read hand histories, and check that each hand adds up.

    Prints a summary, or with --json or --csv every hand. A hand that is stored twice counts once. One that is
    unfinished, of another game or does not add up is listed with the reason, and the rest still load.
    """
    from neutralpoint.cli.views.histories import print_hands_csv, print_hands_json, print_summary

    {"text": print_summary, "json": print_hands_json, "csv": print_hands_csv}[chosen_format(as_json, as_csv)](paths)
