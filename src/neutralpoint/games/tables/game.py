"""Games that have no public lines, and so are shown as a table of information sets."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, NoReturn

from neutralpoint.betting.line import Line
from neutralpoint.errors import InputError, quote, suggest
from neutralpoint.games.forms.extensive import SEATS, Decision, ExtensiveForm, InfoSet, Terminal, bottom_up
from neutralpoint.games.forms.sequence import SequenceForm
from neutralpoint.solving.game import Game

NO_LINES = "this game has no betting lines to follow; its strategy is listed by information set"


class TableGame(Game):
    """A matrix or a tree. Labels differ among players, among a player's information sets, and among a set's actions."""

    seats, is_small, has_lines = SEATS, True, False

    @property
    @abstractmethod
    def game(self) -> ExtensiveForm: ...

    @cached_property
    def form(self) -> SequenceForm:
        if self.game.merged:
            raise InputError("this needs the game as a full tree, and its equal states are merged; export it as .efg")
        return SequenceForm(self.game)

    @property
    def stake(self) -> Fraction:
        return self.form.stake

    @property
    def names(self) -> tuple[str, ...]:
        return self.game.players

    def nodes_along(self, line: str | Line) -> NoReturn:
        raise InputError(f"{NO_LINES}, so leave out {quote(line)}" if line else NO_LINES)

    def check_hands(self, hands: str) -> tuple[str, ...]:
        self.named(hands)
        return ()

    def named(self, name: str | None) -> list[InfoSet]:
        """The information sets that bear a name, in any letter case unless one bears it exactly. None means all."""
        infosets = [infoset for own in self.game.infosets for infoset in own]
        if name is None:
            return infosets
        wanted = name.strip()
        found = [infoset for infoset in infosets if infoset.label == wanted]
        if found := found or [infoset for infoset in infosets if infoset.label.lower() == wanted.lower()]:
            return found
        advice = suggest(name, (infoset.label for infoset in infosets[:1000]))
        raise InputError(f"{quote(name)} is not an information set of this game; {advice}")

    def check(self) -> None:
        """A small game is held to its limits as it is read."""

    def to_json(self) -> dict[str, Any]:
        """What `tree --json` prints."""
        game, nodes = self.game, bottom_up(self.game.root)
        return {
            "title": game.title,
            "players": list(game.players),
            "constant_sum": game.constant_sum is not None,
            "perfect_recall": game.perfect_information or game.forgetful is None,
            "perfect_information": game.perfect_information,
            "decision_nodes": sum(isinstance(node, Decision) for node in nodes),
            "terminal_nodes": sum(isinstance(node, Terminal) for node in nodes),
            "information_sets": [len(own) for own in game.infosets],
            "sequences": [1 + sum(len(infoset.actions) for infoset in own) for own in game.infosets],
            "root_actions": list(next(iter(game.previous)).actions) if game.previous else [],
            "notices": list(self.notices),
        }


@dataclass(frozen=True, eq=False, repr=False)
class TreeGame(TableGame):
    """A tree from an .efg file or from rules in Python."""

    kind = "tree"

    tree: ExtensiveForm
    notices: tuple[str, ...] = ()

    @property
    def game(self) -> ExtensiveForm:
        return self.tree


class Namer:
    """Hands out names that are neither empty nor used before."""

    def __init__(self) -> None:
        self._uses: dict[str, int] = {}

    def name(self, label: str, otherwise: str) -> str:
        name = wanted = label.strip() or otherwise
        while name in self._uses:
            self._uses[wanted] += 1
            name = f"{wanted} #{self._uses[wanted]}"
        self._uses[name] = 1
        return name


def distinct(labels: Iterable[str], prefix: str = "") -> tuple[str, ...]:
    """Labels that can serve as keys. An empty one is named by its place.

    >>> distinct(["up", "", "up "])
    ('up', '2', 'up #2')
    """
    namer = Namer()
    return tuple(namer.name(label, f"{prefix}{place}") for place, label in enumerate(labels, start=1))
