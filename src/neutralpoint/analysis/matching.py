"""Seeded play between two players, over many hands."""

from collections.abc import Callable

from neutralpoint.api import read_settings, solve_with
from neutralpoint.kinds import kind_of
from neutralpoint.locks.reads import ReadLike
from neutralpoint.play.match_report import MatchReport
from neutralpoint.play.players import DEFAULT_HANDS, read_terms
from neutralpoint.solving.game import Overrides
from neutralpoint.solving.settings import Progress
from neutralpoint.solving.solution import game_of
from neutralpoint.sources import GameLike, read_game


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
    return kind_of(given).arrange(game_of(given), terms)(solve_with(given, settings), settings)
