"""Review a hand: solve its spot, and grade each of one player's decisions by the EV that it lost."""

from collections.abc import Callable, Mapping
from itertools import islice

from neutralpoint.api import read_settings
from neutralpoint.errors import InputError
from neutralpoint.histories.hand import Hand
from neutralpoint.histories.reading import read_hands
from neutralpoint.histories.reviewing.choosing import find_hand, require_player
from neutralpoint.histories.reviewing.judging import judge
from neutralpoint.histories.reviewing.review_report import Review, decision_of
from neutralpoint.histories.reviewing.spots import HandSpot, RangeLike, hand_spot
from neutralpoint.holdem.solve import solve_spot
from neutralpoint.inputs.files import PathLike
from neutralpoint.solving.settings import Progress, Settings


def review(
    history: Hand | PathLike,
    hand: str | int | None = None,
    *,
    player: str | None = None,
    oop: RangeLike | None = None,
    ip: RangeLike | None = None,
    overrides: Mapping[str, object] | None = None,
    target: str | None = None,
    threads: int | None = None,
    max_memory: str | int | None = None,
    max_time: str | float | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> Review:
    """Grade the hero's decisions, or a named player's, in a hand that was heads-up from the flop.

    `history` is a `Hand`, or a path in which `hand` is the id of one. `oop` and `ip` replace the library's ranges, and
    `overrides` sets other keys of the spot. A hand that cannot be reviewed is an `InputError` that says why.
    """
    settings = read_settings(target, threads, max_memory, max_time, progress)
    hands = [history] if isinstance(history, Hand) else read_hands(history)
    found = list(islice(hands, 2)) if hand is None else [find_hand(hands, str(hand))]
    if len(found) != 1:
        raise InputError("there are several hands; give the id of one" if found else "no hand could be read")
    return review_spot(hand_spot(found[0], player, oop, ip, overrides), settings)


def review_spot(played: HandSpot, settings: Settings) -> Review:
    if played.seat is None:
        require_player(played.hand, None)
    judgements, solution = judge(played, solve_spot(played.spot, settings), settings)
    big_blind = float(played.hand.big_blind)
    return Review(tuple(decision_of(each, big_blind) for each in judgements), solution, played)
