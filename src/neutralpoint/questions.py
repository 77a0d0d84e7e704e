"""Checking a question against a game, so that a mistyped line or hand does not cost a solve."""

from neutralpoint.betting.line import Line
from neutralpoint.cards.selection import read_selection
from neutralpoint.errors import InputError, quote
from neutralpoint.games.tables.game import TableGame
from neutralpoint.games.tables.solution import NO_LINES
from neutralpoint.games.toy.view import vocabulary
from neutralpoint.holdem.spot import Spot
from neutralpoint.solving.solution import Solution
from neutralpoint.sources import Game, game_of


def check_line(given: Game | Solution, line: str | Line) -> None:
    """Refuse a line that the game's solution would refuse."""
    game = game_of(given)
    if isinstance(game, TableGame):
        if line:
            raise InputError(f"{NO_LINES}, so leave out {quote(line)}")
        return
    if not isinstance(game, Spot):
        game.follow(line)
        return
    from neutralpoint.holdem.tree.position import take_step

    node, board, so_far = game.tree.root, game.board, Line()
    for step in Line.parse(line):
        chosen, written = take_step(node, so_far, board, step)
        so_far = so_far.then(written)
        node, board = (node.children[0], (*board, chosen)) if node.kind == "deal" else (node.children[chosen], board)


def check_hands(given: Game | Solution, hands: str) -> tuple[str, ...]:
    """Refuse text that names no hands of this kind of game, and return what was assumed while reading it."""
    game = game_of(given)
    if isinstance(game, Spot):
        return read_selection(hands).notices
    if isinstance(game, TableGame):
        game.named(hands)
    else:
        vocabulary(game.dealer, (), 0).select(hands)
    return ()
