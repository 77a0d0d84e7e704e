"""What `evaluate` and `exploit` ask, read from the user's words. Whether it fits a game is for the game's kind."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from neutralpoint.errors import InputError, quote
from neutralpoint.locks.reads import Elsewhere, Read, ReadLike, load_read, read_elsewhere
from neutralpoint.rational import NumberLike, check_distribution, read_probability, read_setting
from neutralpoint.solving.settings import Amount

MAX_MIXED = 100


@dataclass(frozen=True)
class StrategyQuestion:
    """Strategies with their probabilities. `player` is whom a `when` describes if it names nobody."""

    mixture: tuple[tuple[Fraction, Read], ...]
    player: object = None

    @classmethod
    def parse(
        cls, strategy: ReadLike | Sequence[ReadLike], weights: Sequence[NumberLike] | None, player: object
    ) -> "StrategyQuestion":
        listed = list(strategy) if isinstance(strategy, Sequence) and not isinstance(strategy, str) else [strategy]
        return cls(tuple(zip(_weights(weights, len(listed)), map(load_read, listed), strict=True)), player)


@dataclass(frozen=True)
class ReadQuestion:
    """`player` is whom the read describes, if it does not say."""

    read: Read
    max_loss: Amount | None = None
    elsewhere: Elsewhere = "equilibrium"
    player: object = None
    curve: bool = False

    @classmethod
    def parse(
        cls, read: ReadLike, max_loss: NumberLike | None, elsewhere: str, player: object, curve: bool
    ) -> "ReadQuestion":
        return cls(load_read(read), _read_limit(max_loss), read_elsewhere(elsewhere), player, curve)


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
