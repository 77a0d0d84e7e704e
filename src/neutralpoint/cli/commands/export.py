"""`export`: a hold'em spot as TOML, or a small game as a file for Gambit."""

from typing import Annotated

from typer import Option

from neutralpoint.cli import options
from neutralpoint.cli.output import notify, print_document, print_json, say

POSITION = 890


def command(
    game: options.Game,
    overrides: options.Set = None,
    output: Annotated[
        str | None,
        Option("--output", "-o", metavar="FILE", help="Write this .toml, .efg or .nfg file, and print nothing."),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Write a hold'em spot as TOML, or a small game in Gambit's format.

    The spot may come from a PioSOLVER tree file or a saved solution.
    A matrix becomes an .nfg file, unless the name ends in .efg. A toy game or a tree becomes an .efg file.
    """
    from neutralpoint.api import export
    from neutralpoint.cli.solving import open_game

    given = open_game(game, overrides, output)
    notify(*given.notices)
    text = export(given, output)
    if output is not None:
        say(f"saved to {output}")
    if as_json:
        print_json({"text": text})
    elif output is None:
        print_document(text)
