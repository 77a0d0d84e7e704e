"""One deal of any poker game, by the names that its solution uses: both hands, and every card still to come."""

from collections.abc import Callable
from dataclasses import dataclass

from neutralpoint.betting.node import Node
from neutralpoint.errors import InputError
from neutralpoint.games.tables.game import TableGame
from neutralpoint.games.toy.dealing import halves_won
from neutralpoint.games.toy.game import SEATS, ToyGame
from neutralpoint.holdem import spot as holdem
from neutralpoint.play.chance import Draw, pick_key
from neutralpoint.rational import Number
from neutralpoint.sources import Game


@dataclass(frozen=True)
class Dealt:
    """`board` is showing at the start. `halves` of the pot go to the first seat at a showdown."""

    seats: tuple[str, str]
    root: Node
    hands: tuple[str, str]
    board: tuple[str, ...]
    to_come: tuple[str, ...]
    halves: int
    _pay: Callable[[Node, int], tuple[Number, Number]]

    def results(self, end: Node) -> tuple[Number, Number]:
        """Each seat's result at a fold or a showdown, counted as the solution's value is."""
        return self._pay(end, 2 * end.state.player if end.kind == "fold" else self.halves)


def deal(game: Game, draw: Draw) -> Dealt:
    if isinstance(game, TableGame):
        raise InputError("this game has no cards or betting lines, so there is no hand to play; use a poker game")
    return _toy(game, draw) if isinstance(game, ToyGame) else _spot(game, draw)


def _toy(toy: ToyGame, draw: Draw) -> Dealt:
    def pay(end: Node, halves: int) -> tuple[Number, Number]:
        won = end.state.pot_now * halves / 2
        return won - toy.paid(end.state, 0), end.state.pot_now - won - toy.paid(end.state, 1)

    hands = pick_key(toy.dealer.deals(), draw)
    board: tuple[str, ...] = ()
    for _ in range(sum(rules.board for rules in toy.rounds)):
        board += (pick_key(toy.dealer.next_card((*hands, *board)), draw),)
    return Dealt(SEATS, toy.tree, hands, (), board, halves_won(toy.dealer, hands, board), pay)


def _spot(spot: holdem.Spot, draw: Draw) -> Dealt:
    from neutralpoint.cards.deck import CARD_NAMES, COMBO_NAMES
    from neutralpoint.cards.ranking import strengths
    from neutralpoint.holdem.playing.dealing import SpotDealer, halves_between, spot_results

    cards, first, second = SpotDealer(spot).deal(draw)
    return Dealt(
        holdem.SEATS,
        spot.tree.root,
        (COMBO_NAMES[first], COMBO_NAMES[second]),
        tuple(CARD_NAMES[card] for card in spot.board),
        tuple(CARD_NAMES[card] for card in cards),
        halves_between(*strengths([spot.board + cards], [first, second])[0].tolist()),
        lambda end, halves: spot_results(spot, end, halves),
    )
