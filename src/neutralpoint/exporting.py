"""Writing a game in a format that other programs, or people, can read."""

import os

from neutralpoint.api import read_game
from neutralpoint.errors import InputError
from neutralpoint.games.tables.gambit.writer import efg_text, nfg_text
from neutralpoint.games.tables.matrix import MatrixGame
from neutralpoint.games.toy.game import ToyGame
from neutralpoint.holdem.spot import Spot
from neutralpoint.holdem.spot_file import readable_spot_text
from neutralpoint.inputs.files import PathLike, write_text
from neutralpoint.sources import GameLike, Overrides, game_of


def export(game: GameLike, path: PathLike | None = None, *, overrides: Overrides | None = None) -> str:
    """A hold'em spot as TOML, or a small game in Gambit's format. The text is also written to `path` if there is one.

    A matrix becomes an .nfg file unless `path` ends in .efg, and any other small game becomes an .efg file.
    """
    found, ending = game_of(read_game(game, overrides)), os.fspath(path or "").lower()[-4:]
    if isinstance(found, Spot):
        if ending in (".efg", ".nfg"):
            raise InputError("only small games fit Gambit's formats; a hold'em spot is TOML, so end the name in .toml")
        text = readable_spot_text(found)
    elif isinstance(found, ToyGame) and found.locks:
        raise InputError("Gambit's formats cannot hold locks; export the game without them")
    elif ending == "toml":
        raise InputError("only a hold'em spot can be written as TOML; end the file's name in .efg")
    elif ending == ".nfg" and not isinstance(found, MatrixGame):
        raise InputError("only a matrix game can be written as .nfg; end the file's name in .efg")
    else:
        text = nfg_text(found) if isinstance(found, MatrixGame) and ending != ".efg" else efg_text(found.game)
    if path is not None:
        write_text(path, text)
    return text
