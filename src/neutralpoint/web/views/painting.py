"""A range as the cells of the grid, to look at and to paint."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from neutralpoint.cards.deck import COMBOS
from neutralpoint.cards.grid import CELL_COMBOS
from neutralpoint.cards.range import Range
from neutralpoint.errors import InputError, quote


def painted(hands: Range, cells: Iterable[str], weight: float) -> Range:
    """The range with every combo of these cells at one weight. Other cells keep each combo's own.

    >>> painted(Range.parse("AA, AhKh"), ["AA", "KK"], 0.5)
    Range.parse('KK+:0.5, AhKh')
    """
    weights = hands.weights.copy()
    for cell in cells:
        if cell not in CELL_COMBOS:
            raise InputError(f"{quote(cell)} is not a cell of the grid, like 'AKs'")
        weights[list(CELL_COMBOS[cell])] = weight
    return Range(weights)


def canvas(hands: Range) -> dict[str, Any]:
    """Each cell's mean weight, the cells whose combos differ, and the range's size before any board."""
    weights = {cell: hands.weights[list(combos)] for cell, combos in CELL_COMBOS.items()}
    return {
        "cells": {cell: float(own.mean()) for cell, own in weights.items() if own.any()},
        "uneven": [cell for cell, own in weights.items() if np.ptp(own)],
        "combos": hands.combos,
        "share": hands.combos / COMBOS,
        "notices": list(hands.notices),
    }
