"""A toy poker game: its rules, its public lines, and the full tree that they stand for."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from neutralpoint.betting.line import ANY_CARD, Action, Line, Step
from neutralpoint.betting.node import Node
from neutralpoint.betting.state import BettingState
from neutralpoint.errors import InputError, quote, suggest
from neutralpoint.games.forms.extensive import (
    MAX_NODES,
    SEATS,
    Chance,
    Decision,
    ExtensiveForm,
    GameNode,
    InfoSet,
    Terminal,
)
from neutralpoint.games.forms.sequence import SequenceForm
from neutralpoint.games.lp.program import OutOfReachError
from neutralpoint.games.toy.betting import Census, Round
from neutralpoint.games.toy.dealing import Board, Deal, Dealer, halves_won, vocabulary
from neutralpoint.locks.lock import Lock
from neutralpoint.solving.game import Game

if TYPE_CHECKING:
    from neutralpoint.games.forms.floats import FloatForm
    from neutralpoint.games.locking.placing import PlacedLocks
    from neutralpoint.games.toy.arrays import ToyArrays


@dataclass(frozen=True, eq=False, repr=False)
class Place:
    """What both players see after a line.

    A decision has `infosets` by the actor's hand. An ending has `results` by the halves of the pot that go to the
    first seat. `children` is by action or by card.
    """

    line: Line
    node: Node
    board: Board
    children: Mapping[Step, "Place"]
    infosets: Mapping[str, InfoSet]
    results: tuple[Terminal, ...]


@dataclass(frozen=True, eq=False, repr=False)
class ToyGame(Game):
    """`dead` is in the pot from the start and belongs to nobody; it includes `facing`, the second seat's bet.

    `source` is the file's content after any overrides, from which the same game can be read again.
    In `game` and `form` every choice is free: `locking.fixing` makes the game that the `locks` leave.
    """

    kind, seats, is_small = "toy", SEATS, True

    dealer: Dealer
    ante: Fraction
    dead: Fraction
    facing: Fraction
    rounds: tuple[Round, ...]
    tree: Node
    parameters: Mapping[str, Fraction] = field(default_factory=dict)
    source: Mapping[str, Any] = field(default_factory=dict)
    notices: tuple[str, ...] = ()
    census: Census = field(kw_only=True)
    locks: tuple[Lock, ...] = field(default=(), kw_only=True)

    @property
    def pot(self) -> Fraction:
        """The starting pot."""
        return 2 * self.ante + self.dead

    @property
    def stake(self) -> Fraction:
        return self.pot

    @property
    def keys(self) -> Mapping[str, Any]:
        return self.source

    def results(self, end: BettingState, halves: int) -> tuple[Fraction, Fraction]:
        """Both seats' results when the first takes this many halves of the pot."""
        won = end.pot_now * halves / 2
        return won - self.paid(end, 0), end.pot_now - won - self.paid(end, 1)

    def paid(self, state: BettingState, seat: int) -> Fraction:
        """What a seat has put in that counts against its result: the ante, and its chips since the start."""
        earlier = (state.pot - self.dead + self.facing) / 2
        return earlier + state.totals[seat] - self.facing * seat

    @cached_property
    def start(self) -> Place:
        return self._place(Line(), self.tree, ())

    @cached_property
    def game(self) -> ExtensiveForm:
        """The full tree. Its root deals both hands, in the order of `dealer.deals()`."""
        if self.census.nodes > MAX_NODES:
            raise OutOfReachError(
                f"over all deals, the game has {self.census.nodes:,} nodes, and the limit for work in exact fractions "
                f"is {MAX_NODES:,}; use fewer cards, sizes, raises or rounds"
            )
        deals = self.dealer.deals()
        children = tuple(self.subtree(self.start, deal) for deal in deals)
        return ExtensiveForm(SEATS, Chance(tuple(map(" v ".join, deals)), tuple(deals.values()), children))

    @cached_property
    def form(self) -> SequenceForm:
        return _ToyForm(self)

    @cached_property
    def arrays(self) -> "ToyArrays":
        from neutralpoint.games.toy.arrays import ToyArrays

        return ToyArrays(self)

    @cached_property
    def placed_locks(self) -> "PlacedLocks":
        from neutralpoint.games.locking.placing import place_locks

        return place_locks(self, self.locks)

    def _place(self, line: Line, node: Node, board: Board) -> Place:
        state = node.state
        children: dict[Step, Place] = {}
        infosets: dict[str, InfoSet] = {}
        results: tuple[Terminal, ...] = ()
        if node.kind == "deal":
            for card in self.dealer.next_card(board):
                children[card] = self._place(line.then(card), node.children[0], (*board, card))
        elif node.kind == "decision":
            for action, child in zip(node.actions, node.children, strict=True):
                children[action] = self._place(line.then(action), child, board)
            actions, where = tuple(map(str, node.actions)), f" after {line}" if line else ""
            for hand in self.dealer.hands(state.player, board):
                infosets[hand] = InfoSet(state.player, hand + where, actions, line, hand)
        else:
            results = tuple(Terminal(self.results(state, halves)) for halves in range(3))
        return Place(line, node, board, children, infosets, results)

    def subtree(self, place: Place, deal: Deal) -> GameNode:
        """The rest of the game from a place, with these hands."""
        node = place.node
        if node.kind == "decision":
            children = tuple([self.subtree(child, deal) for child in place.children.values()])
            return Decision(place.infosets[deal[node.state.player]], children)
        if node.kind == "deal":
            cards = self.dealer.next_card((*deal, *place.board))
            children = tuple(self.subtree(place.children[card], deal) for card in cards)
            return Chance(tuple(cards), tuple(cards.values()), children)
        folded = node.kind == "fold"
        return place.results[2 * node.state.player if folded else halves_won(self.dealer, deal, place.board)]

    def decisions(self) -> Iterator[Place]:
        """Every place where a seat acts, in the order of play."""
        pending = [self.start]
        while pending:
            place = pending.pop()
            pending.extend(reversed(list(place.children.values())))
            if place.infosets:
                yield place

    def follow(self, line: str | Line) -> list[Place]:
        """The places that a user's line passes, from the start to its end."""
        places = [self.start]
        for step in Line.parse(line):
            place = places[-1]
            places.append(place.children[_card(place, step) if place.node.kind == "deal" else _action(place, step)])
        return places

    def nodes_along(self, line: str | Line) -> list[tuple[Node, Step | None]]:
        places = self.follow(line)
        return list(zip((place.node for place in places), (*places[-1].line, None), strict=True))

    def check_hands(self, hands: str) -> tuple[str, ...]:
        vocabulary(self.dealer, (), 0).select(hands)
        return ()

    def matching(self, line: Line) -> list[Place]:
        """The places at which a line ends, if `*` in it is any card. There is at least one."""
        places = [self.start]
        for step in line:
            if places[0].node.kind != "deal":
                action = _action(places[0], step)
                places = [place.children[action] for place in places]
                continue
            dealt = [(str(card).lower(), child) for place in places for card, child in place.children.items()]
            fitting = [child for card, child in dealt if str(step).lower() in (card, ANY_CARD)]
            places = fitting or [places[0].children[_card(places[0], step)]]
        return places

    def check(self) -> None:
        """A small game is held to its limits as it is read."""

    def to_json(self) -> dict[str, Any]:
        """What `tree --json` prints. Nodes are those of the betting, which stand for every deal."""
        kinds = [node.kind for node in self.tree.walk()]
        return {
            "decision_nodes": kinds.count("decision"),
            "terminal_nodes": kinds.count("fold") + kinds.count("showdown"),
            "information_sets": list(self.census.infosets),
            "sequences": list(self.census.sequences),
            "root_actions": [str(action) for action in next(node for node in self.tree.walk() if node.actions).actions],
            "notices": list(self.notices),
        }


class _ToyForm(SequenceForm):
    """It builds the full tree only for exact work."""

    def __init__(self, toy: ToyGame) -> None:
        self._toy = toy

    @cached_property
    def game(self) -> ExtensiveForm:
        return self._toy.game

    @property
    def extent(self) -> tuple[int, int]:
        return self._toy.census.nodes, sum(self._toy.census.sequences)

    @cached_property
    def stake(self) -> Fraction:
        return self._toy.pot

    @cached_property
    def floats(self) -> "FloatForm":
        return self._toy.arrays.form()

    def check_solvable(self) -> None:
        """Every toy game is."""


def _card(place: Place, step: Step) -> str:
    cards = {str(card).lower(): str(card) for card in place.children}
    if str(step).lower() not in cards:
        advice = suggest("", cards.values())
        raise InputError(f"a card is dealt {place.line.place}, and it cannot be {quote(step)}; {advice}")
    return cards[str(step).lower()]


def _action(place: Place, step: Step) -> Action:
    node = place.node
    # The file sizes a raise of the `facing` bet under `bet`, so that word names it too.
    if isinstance(step, Action) and step.kind == "bet" and node.state.to_call and not node.state.bets:
        step = replace(step, kind="raise")
    return node.actions[place.line.choose(step, node.actions)]
