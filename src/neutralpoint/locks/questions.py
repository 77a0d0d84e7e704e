"""What `evaluate` and `exploit` ask, and what they find. Numbers are chips: exact in small games, floats in hold'em."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, is_dataclass
from fractions import Fraction
from typing import Any

from neutralpoint.betting.seats import POSITIONS
from neutralpoint.errors import InputError, quote
from neutralpoint.locks.reads import Elsewhere, Read, ReadLike, load_read, read_elsewhere
from neutralpoint.rational import Number, NumberLike, check_distribution, read_probability, read_setting, to_json
from neutralpoint.solving.game import Game
from neutralpoint.solving.settings import Amount
from neutralpoint.solving.solution import Solution

MAX_MIXED = 100


@dataclass(frozen=True)
class StrategyQuestion:
    """Strategies with their probabilities. `player` is whom a `when` describes if it names nobody."""

    mixture: tuple[tuple[Fraction, Read], ...]
    player: object = None
    replay: bool = False

    @classmethod
    def parse(
        cls,
        strategy: ReadLike | Sequence[ReadLike],
        weights: Sequence[NumberLike] | None,
        player: object,
        replay: bool = False,
    ) -> "StrategyQuestion":
        listed = list(strategy) if isinstance(strategy, Sequence) and not isinstance(strategy, str) else [strategy]
        return cls(tuple(zip(_weights(weights, len(listed)), map(load_read, listed), strict=True)), player, replay)


@dataclass(frozen=True)
class ReadQuestion:
    """`player` is whom the read describes, if it does not say."""

    read: Read
    max_loss: Amount | None = None
    elsewhere: Elsewhere = "equilibrium"
    player: object = None
    curve: bool = False
    hero: object = None
    """At a table, the seat that answers the read."""

    @classmethod
    def parse(
        cls,
        read: ReadLike,
        max_loss: NumberLike | None,
        elsewhere: str,
        player: object,
        curve: bool,
        hero: object = None,
    ) -> "ReadQuestion":
        return cls(load_read(read), _read_limit(max_loss), read_elsewhere(elsewhere), player, curve, hero)

    def check_hero(self, game: Game) -> None:
        if self.hero is not None and game.seats[-1] not in POSITIONS:
            raise InputError("only a table has a choice of hero; here it is whoever the read does not describe")


def _weights(written: Sequence[NumberLike] | None, count: int) -> tuple[Fraction, ...]:
    if not 1 <= count <= MAX_MIXED:
        raise InputError(f"give from 1 to {MAX_MIXED} strategies, not {count:,}")
    if written is None and count == 1:
        return (Fraction(1),)
    parts = written.split(",") if isinstance(written, str) else written or ()
    if len(parts) != count:
        raise InputError(f"give a weight for each strategy, like '1/3,2/3': found {len(parts)} for {count}")
    weights = tuple(map(read_probability, parts))
    check_distribution(weights)
    return weights


def _read_limit(written: object) -> Amount | None:
    if written is None:
        return None
    try:
        limit = Amount.parse(written)
        read_setting(limit.size)
    except InputError:
        raise InputError(f"{quote(written)} is not a loss limit; write chips like '1/20', or '2%' of the pot") from None
    return limit


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        return {key: _plain(item) for key, item in vars(value).items()}
    return list(map(_plain, value)) if isinstance(value, tuple) else to_json(value)


@dataclass(frozen=True)
class RuleCost:
    """What one player's part of a strategy gives up, from the game's value, against two opponents.

    `replayed`, if it was asked for, is the cost once both players have adjusted everything else.
    """

    player: str
    against_equilibrium: Number
    against_best_response: Number
    replayed: Number | None = None


@dataclass(frozen=True)
class DecisionCost:
    """One decision's part of the cost against equilibrium, with the hands that lose most there. `*` is any card."""

    player: str
    line: str
    cost: Number
    hands: tuple[str, ...] = ()


@dataclass(frozen=True)
class StrategyReport:
    """`value` and `game_value` are the first seat's, and `best_response_value` is each seat's own result.

    A `partial` strategy was filled in with the equilibrium. `decisions` has the dearest first.
    """

    value: Number
    best_response_value: tuple[Number, ...]
    exploitability: Number
    game_value: Number
    partial: bool
    costs: tuple[RuleCost, ...]
    decisions: tuple[DecisionCost, ...]
    equilibrium: Solution = field(repr=False)
    strategy: Solution = field(repr=False)
    notices: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        """What `evaluate --json` prints: the fields of this class, less the two solutions."""
        shown = {each.name: _plain(getattr(self, each.name)) for each in fields(StrategyReport) if each.repr}
        shown["costs"] = [{key: item for key, item in cost.items() if item is not None} for cost in shown["costs"]]
        return shown


PARTIAL_NOTICE = "where the strategy says nothing, both players play the equilibrium"


@dataclass(frozen=True)
class Change:
    """How often an action is taken after a line, at equilibrium and in the counter-strategy.

    `hands` is empty for the whole range. `sampled` frequencies come from some of the run-outs.

    >>> print(Change("check", "bet 60", 0.25, 0.8))
    after check: bet 60 more often, 80% instead of 25%
    >>> print(Change("", "bet 2", 0.7512, 0.7489))
    at the start: bet 2 less often, 74.9% instead of 75.1%
    """

    line: str
    action: str
    before: Number
    after: Number
    hands: str = ""
    sampled: bool = False

    def __str__(self) -> str:
        place = (f"after {self.line}" if self.line else "at the start") + (f", with {self.hands}" if self.hands else "")
        way, about = "more" if self.after > self.before else "less", "about " * self.sampled
        for places in range(4):
            after, before = (f"{float(share):.{places}%}" for share in (self.after, self.before))
            if after != before:
                return f"{place}: {self.action} {way} often, {about}{after} instead of {before}"
        return f"{place}: {self.action} very slightly {way} often"


@dataclass(frozen=True)
class CurvePoint:
    """A gain over the game's value, and the most that it can lose. Mixing two points gives the line between them."""

    risk: Number
    gain: Number


@dataclass(frozen=True)
class Recommendation:
    """An answer that keeps most of the gain for a small risk. Asking again with its `max_loss` gives the strategy."""

    max_loss: Number
    gain: Number
    risk: Number
    changes: tuple[Change, ...]


KEPT_GAIN = Fraction(2, 3)
"""The recommended answer takes the least risk that keeps this much of the full response's gain."""
MOST_RISK = Fraction(3, 20)
"""It keeps less if that would risk more than this share of the pot."""


@dataclass(frozen=True)
class Frequency:
    """How often some hands bet when they could check, or else fold, call or raise when they face a bet."""

    hands: str
    action: str
    equilibrium: Number | None
    read: Number


@dataclass(frozen=True)
class OpponentPlay:
    """The opponent over the whole game, facing the equilibrium. `bluff_share` is at equilibrium, then in the read."""

    frequencies: tuple[Frequency, ...] = ()
    bluff_share: tuple[Number | None, Number | None] = (None, None)


@dataclass(frozen=True)
class ExploitReport:
    """Every value is the exploiter's own, who is `player`. `counter` holds their strategy, facing the read.

    `value` is against the read, and `worst_case` against a best response. `curve` is empty unless it was asked for.
    `reached_target` is false when time ran out or the work was interrupted; the values are measured all the same.
    `advice` is about the `recommended` answer, which is None with a loss limit, with rake or ICM, on a flop,
    or with nothing to exploit.
    """

    player: str
    opponent: str
    elsewhere: Elsewhere
    max_loss: Number | None
    game_value: Number
    value: Number
    against_equilibrium: Number
    worst_case: Number
    changes: tuple[Change, ...]
    equilibrium: Solution = field(repr=False)
    counter: Solution = field(repr=False)
    curve: tuple[CurvePoint, ...] = ()
    reached_target: bool = True
    notices: tuple[str, ...] = ()
    recommended: Recommendation | None = None
    advice: str = ""
    opponent_play: OpponentPlay = field(default_factory=OpponentPlay)
    nothing_to_exploit: bool = False

    @property
    def gain(self) -> Number:
        return self.value - self.game_value

    @property
    def risk(self) -> Number:
        """How far the worst case lies below the game's value."""
        return self.game_value - self.worst_case

    @property
    def assumption(self) -> str:
        outside = "adapts to the counter-strategy" if self.elsewhere == "adapts" else "keeps to the equilibrium"
        return f"outside the read, {self.opponent} {outside}"

    def to_json(self) -> dict[str, Any]:
        """What `exploit --json` prints."""
        numbers = ("value", "gain", "worst_case", "risk", "against_equilibrium", "game_value", "max_loss")
        keys: tuple[str, ...] = ("player", *numbers, "elsewhere", "changes", "curve", "reached_target", "notices")
        keys += ("recommended", "advice", "opponent_play", "nothing_to_exploit")
        return {key: _plain(getattr(self, key)) for key in keys}
