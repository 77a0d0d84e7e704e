"""How an explanation names players and decisions."""

from collections.abc import Mapping

from neutralpoint.games.forms.extensive import SEATS, ExtensiveForm, InfoSet


def player_name(game: ExtensiveForm, player: int) -> str:
    name = game.players[player]
    return name.capitalize() if name in (*SEATS, "row", "column") else name


def spot(game: ExtensiveForm, infoset: InfoSet) -> str:
    """Words that follow a player's name or an action, with a space before them. A matrix game needs none."""
    if infoset.hand is not None:
        return f" with {infoset.hand}" + (f" after '{infoset.line}'" if infoset.line else "")
    return "" if infoset.label == game.players[infoset.player] else f" at '{infoset.label}'"


def who(game: ExtensiveForm, infoset: InfoSet) -> str:
    return player_name(game, infoset.player) + spot(game, infoset)


def place_cells(game: ExtensiveForm, infoset: InfoSet) -> dict[str, str]:
    """A decision as the first cells of a table's row, by their headings."""
    cells = {"Player": player_name(game, infoset.player)}
    if infoset.hand is not None:
        return cells | {"Line": str(infoset.line or "(start)"), "Hand": infoset.hand}
    is_matrix = all(other.label == game.players[other.player] for other in game.previous)
    return cells if is_matrix else cells | {"Decision": infoset.label}


def place_json(infoset: InfoSet) -> Mapping[str, str | None]:
    line = None if infoset.line is None else str(infoset.line)
    return {"player": SEATS[infoset.player], "decision": infoset.label, "line": line, "hand": infoset.hand}
