"""The table of kinds. Commands and routes ask it, and never which type of game they hold."""

from typing import Any

from neutralpoint.games.kind import TableKind, ToyKind
from neutralpoint.holdem.kind import HoldemKind
from neutralpoint.kind import Kind
from neutralpoint.preflop.kind import PreflopKind
from neutralpoint.solving.game import Game
from neutralpoint.solving.solution import Solution, game_of

# A TOML file goes to the first that recognises it, and a spot takes whatever is left.
KINDS: tuple[Kind[Any, Any], ...] = (TableKind(), PreflopKind(), ToyKind(), HoldemKind())

BY_NAME = {name: kind for kind in KINDS for name in kind.names}


def kind_of(given: Game | Solution) -> Kind[Any, Any]:
    return BY_NAME[game_of(given).kind]
