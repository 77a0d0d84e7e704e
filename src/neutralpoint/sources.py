"""What a GAME is: a built-in name, a file, or an object. Content decides the kind, never a file's extension."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from neutralpoint.built_in import example_names, example_path
from neutralpoint.errors import InputError, quote, suggest
from neutralpoint.games.tables.gambit.efg import read_efg
from neutralpoint.games.tables.gambit.nfg import read_nfg
from neutralpoint.games.tables.gambit.tokens import format_of
from neutralpoint.games.tables.game import TableGame
from neutralpoint.games.tables.matrix_file import count_payoff_rows, is_list, matrix_of, read_matrix
from neutralpoint.games.tables.rules import Rules, is_rules, read_rules
from neutralpoint.games.tables.solution import TableSolution
from neutralpoint.games.toy.file import is_toy, read_toy
from neutralpoint.games.toy.game import ToyGame
from neutralpoint.games.toy.solution import ToySolution
from neutralpoint.holdem.pio.reader import read_pio
from neutralpoint.holdem.pio.rows import is_pio
from neutralpoint.holdem.spot import Spot
from neutralpoint.holdem.spot_file import read_spot
from neutralpoint.inputs.files import PathLike, is_file, read_text
from neutralpoint.inputs.tables import Table, parse_toml
from neutralpoint.solving.archive import Archive, is_archive
from neutralpoint.solving.solution import Solution

Game = Spot | ToyGame | TableGame
GameLike = PathLike | Mapping[str, Any] | Sequence[Sequence[Any]] | Rules | Game | Solution
Overrides = Mapping[str, object]

# A key and its "=", or a table's header, at the start of a line.
_TOML_LINE = re.compile(r"""^[^\S\n]*+(?:[\w."'-]++[^\S\n]*+=|\[\[?[ \w.]++\])""", re.MULTILINE)
# The start of a value whose further lines, such as a range's "99," and "88,", may look like a matrix.
_LONG_VALUE = re.compile(r"""= *+(?:\[|"{3}|'{3})""")


def _read_table(table: Table, overrides: Overrides) -> Game:
    return read_toy(table, overrides) if is_toy(table) else read_spot(table.overridden(overrides))


def _read_toml(text: str, file: str, overrides: Overrides) -> Game:
    return _read_table(parse_toml(text, file), overrides)


def _is_toml(text: str) -> bool:
    # A matrix may have a title, or Excel's "sep=;", that looks like a line of TOML.
    keys = len(_TOML_LINE.findall(text))
    return keys > 0 and (bool(_LONG_VALUE.search(text)) or count_payoff_rows(text, keys + 1) <= keys)


def _keyless(read: Callable[[str, str], Game]) -> Callable[[str, str, Overrides], Game]:
    def reading(text: str, file: str, overrides: Overrides) -> Game:
        _refuse_overrides(overrides, file)
        return read(text, file)

    return reading


def _refuse_overrides(overrides: Overrides, file: str | None = None) -> None:
    if overrides:
        raise InputError(f"cannot set {_keys(overrides)}: a matrix or a game tree has no keys to set", file)


# Each row is a name for messages, a test of the text, and a reader. The first row whose test passes reads the file.
_FORMATS: tuple[tuple[str, Callable[[str], object], Callable[[str, str, Overrides], Game]], ...] = (
    ("an .efg file", lambda text: format_of(text) == "efg", _keyless(read_efg)),
    ("an .nfg file", lambda text: format_of(text) == "nfg", _keyless(read_nfg)),
    ("a hold'em spot or toy game in TOML", _is_toml, _read_toml),
    ("a PioSOLVER tree file", is_pio, read_pio),
    ("a payoff matrix in CSV", lambda text: count_payoff_rows(text, 1), _keyless(read_matrix)),
)


def identify(game: GameLike, overrides: Overrides) -> Game | Solution | Archive:
    """The game with its overrides applied, or else the solution or the open save that was given."""
    if isinstance(game, Mapping):
        return _read_table(Table(game), overrides)
    if isinstance(game, Game | Solution):
        if overrides:
            raise InputError(f"cannot set {_keys(overrides)} in a game that is already read; give its file instead")
        return game
    if not isinstance(game, str | os.PathLike):
        return _read_object(game, overrides)
    path, file = _locate(game), os.fspath(game)
    # A pipe can be read only once, and so is never tried as a save.
    if path.is_file() and is_archive(path):
        archive = Archive(game)
        if overrides:
            raise InputError(f"cannot set {_keys(overrides)} in a saved solution; solve the game's file instead", file)
        return archive
    text = read_text(path)
    for _, recognises, read in _FORMATS:
        if recognises(text):
            return read(text, file, overrides)
    found = f"it begins {quote(text.strip().splitlines()[0], 40)}" if text.strip() else "it is empty"
    kinds = ", ".join(name for name, _, _ in _FORMATS)
    raise InputError(f"this is not a game: {found}; expected {kinds}, or a saved solution", file)


def _read_object(game: Any, overrides: Overrides) -> Game:
    if not (is_rules(game) or is_list(game)):
        raise InputError(
            f"{quote(game)} is not a game; give a built-in name, a path, a dict of a file's keys, "
            "the rows of a matrix, or an object that follows `Rules`"
        )
    _refuse_overrides(overrides)
    return read_rules(game) if is_rules(game) else matrix_of(game)


def game_of(given: Game | Solution) -> Game:
    """The game itself, or the one that a solution solves."""
    if isinstance(given, ToySolution):
        return given.toy
    if isinstance(given, TableSolution):
        return given.stated
    if isinstance(given, Solution):
        from neutralpoint.holdem.solution import SpotSolution

        assert isinstance(given, SpotSolution)
        return given.spot
    return given


def remark_of(given: Game | Solution) -> str:
    """What a hold'em solution holds if it is not meant as an equilibrium, such as a counter-strategy; else nothing."""
    if not (isinstance(given, Solution) and isinstance(game_of(given), Spot)):
        return ""
    from neutralpoint.holdem.solution import SpotSolution

    assert isinstance(given, SpotSolution)
    return given._measures.remark


def _locate(game: PathLike) -> Path:
    """A user's own file comes before a built-in game of the same name."""
    name = os.fspath(game)
    if is_file(game):
        return Path(game)
    if isinstance(game, str) and name.lower() in example_names():
        return example_path(name)
    if name and os.path.isdir(name):  # noqa: PTH112 - Path.is_dir raises on a name that is too long
        raise InputError(f"{quote(name, 200)} is a folder; name a game file or a saved solution")
    if not isinstance(game, str) or re.search(r"[./\\]", name):
        raise InputError(f"there is no file {quote(name, 200)}")
    raise InputError(f"{quote(name)} is neither a file nor a built-in game; {suggest(name, example_names())}")


def _keys(overrides: Overrides) -> str:
    return ", ".join(map(quote, overrides))
