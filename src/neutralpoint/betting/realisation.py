"""Equity realisation, as docs/reference/conventions.md defines it."""

from neutralpoint.rational import Number

_LEAST_EQUITY = 1e-9


def realisation(ev: Number | None, equity: Number | None, pot: Number, to_call: Number) -> Number | None:
    """EV over equity times the pot. `pot` is every chip in the middle; what this player has `to_call` is left out.

    >>> realisation(25.0, 0.5, pot=150.0, to_call=50.0), realisation(0.0, 0.0, pot=150.0, to_call=50.0)
    (0.5, None)
    """
    if ev is None or equity is None or equity <= _LEAST_EQUITY or pot <= to_call:
        return None
    return ev / (equity * (pot - to_call))
