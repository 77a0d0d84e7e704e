"""`solve`: optimal play, and what it is worth."""

from typing import Annotated

from typer import Option

from neutralpoint.cli import options
from neutralpoint.cli.output import chosen_format, print_json

POSITION = 10


def command(
    settings: options.Solving,
    game: options.Game,
    line: options.SpotLine = "",
    overrides: options.Set = None,
    output: options.Output = None,
    small: options.Small = False,
    checkpoint: Annotated[
        str | None,
        Option("--checkpoint", metavar="TIME", help="Save to -o this often, like '10m', and resume from that file."),
    ] = None,
    as_json: options.Json = False,
    as_csv: options.Csv = False,
) -> None:
    """Find optimal play, and what it is worth.

    Ctrl-C and --max-time keep what has been solved, save it if -o was given, and report the accuracy reached.
    A saved hold'em solution goes on to a tighter --target.
    """
    from neutralpoint.api import with_checkpoint
    from neutralpoint.cli.solving import open_game, open_spot, solved
    from neutralpoint.cli.views.solution import print_solution, print_solution_csv
    from neutralpoint.errors import InputError

    form = chosen_format(as_json, as_csv)
    if output is None and (small or checkpoint is not None):
        raise InputError(f"{'--small' if small else '--checkpoint'} needs a file to save to; add -o FILE")
    if output is not None and checkpoint is not None:
        settings = with_checkpoint(settings, output, checkpoint)
    given = open_spot(open_game(game, overrides, output, resaving=not line), line, settings)
    with solved(given, settings, output, rivers=not small) as solution:
        if form == "json":
            print_json(solution.to_json())
        elif form == "csv":
            print_solution_csv(solution)
        else:
            print_solution(solution)
