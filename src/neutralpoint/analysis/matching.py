"""Seeded play between two players, over many hands."""

from collections.abc import Callable, Iterable
from typing import Any

from neutralpoint.api import read_game, read_settings, solve_with
from neutralpoint.errors import printable
from neutralpoint.games.tables.solution import TableSolution
from neutralpoint.games.toy.game import SEATS
from neutralpoint.games.toy.solution import ToySolution
from neutralpoint.holdem import spot as holdem
from neutralpoint.locks.reads import ReadLike
from neutralpoint.play.match_report import MatchReport, Pair, Played
from neutralpoint.play.players import DEFAULT_HANDS, Terms, read_terms
from neutralpoint.solving.settings import Progress, Settings
from neutralpoint.solving.solution import Solution
from neutralpoint.sources import Game, GameLike, Overrides, game_of

Match = Callable[[Solution, Settings], MatchReport]
"""Players who fit a game, waiting for its solution."""


def match(
    game: GameLike,
    first: ReadLike,
    second: ReadLike,
    *,
    hands: int = DEFAULT_HANDS,
    seed: int = 0,
    max_loss: object = None,
    switch_after: int | None = None,
    target: str | None = None,
    threads: int | None = None,
    max_memory: str | int | None = None,
    max_time: str | float | None = None,
    overrides: Overrides | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> MatchReport:
    """Play hands between two players, who keep their seats. It solves first if need be.

    A player is 'equilibrium', 'adaptive', 'baiter', 'baiter:' and a bait, a profile, a strategy file or a dict of its
    keys. `max_loss` is an adaptive player's limit for each hand, and `switch_after` the hands that a bait lasts.

    >>> match("kuhn", "equilibrium", "equilibrium", hands=100).expected
    (Fraction(-1, 18), Fraction(1, 18))
    """
    settings = read_settings(target, threads, max_memory, max_time, progress)
    terms = read_terms(first, second, hands, seed, max_loss, switch_after)
    given = read_game(game, overrides)
    return arrange(given, terms)(solve_with(given, settings), settings)


def arrange(given: Game | Solution, terms: Terms) -> Match:
    """Refuse players who do not fit the game, before that costs a solve."""
    game = game_of(given)
    if isinstance(game, holdem.Spot):
        return _arrange_spot(game, terms)
    from neutralpoint.games.playing.match import check_playable, play_small, small_values
    from neutralpoint.games.playing.seating import place_player

    locks = [place_player(game, player, seat) for seat, player in enumerate(terms.players)]
    check_playable(game)

    def play(solution: Solution, settings: Settings) -> MatchReport:
        assert isinstance(solution, ToySolution | TableSolution)
        several = isinstance(solution, TableSolution) and len(solution.equilibria) > 1
        notices = ["the game has several equilibria, and this is the first that 'solve' lists"] * several
        return _report(SEATS, terms, small_values(solution), play_small(solution, terms, locks), locks, notices)

    return play


def _arrange_spot(spot: holdem.Spot, terms: Terms) -> Match:
    from neutralpoint.holdem.playing.match import place_spot_player, play_spot
    from neutralpoint.holdem.solution import SpotSolution

    locks = [place_spot_player(spot, player, seat) for seat, player in enumerate(terms.players)]

    def play(solution: Solution, settings: Settings) -> MatchReport:
        assert isinstance(solution, SpotSolution)
        return _report(holdem.SEATS, terms, solution.ev, play_spot(solution, terms, locks, settings), locks)

    return play


def _report(
    seats: tuple[str, str],
    terms: Terms,
    values: Pair,
    played: Played,
    locks: Iterable[Any],
    notices: Iterable[str] = (),
) -> MatchReport:
    """`locks` are each player's, of either engine, or None."""
    first, second = terms.players
    about_locks = (
        f"{printable(player.name)}: {notice}"
        for player, own in zip(terms.players, locks, strict=True)
        for notice in (own.notices if own else ())
    )
    return MatchReport(
        seats=seats,
        players=(first.name, second.name),
        seed=terms.seed,
        game_value=values,
        max_loss=played.max_loss,
        switches=played.switches,
        notices=tuple(dict.fromkeys((*terms.notices, *about_locks, *notices))),
        results=played.results,
        _stretches=played.stretches,
    )
