"""Choosing an engine and its precision. No other module names an engine."""

from fractions import Fraction

from neutralpoint.holdem.cpu.buffers import memory_bytes
from neutralpoint.holdem.engine import Engine
from neutralpoint.holdem.tree.layout import Layout
from neutralpoint.holdem.tree.strategies import Averages
from neutralpoint.solving.machine import check_memory
from neutralpoint.solving.settings import DEFAULT_TARGET, Settings

FLOAT16_TARGET = Fraction(1, 10_000)
"""The tightest target that starts out with 16 bits to a stored number, as a share of the pot."""


def target_chips(layout: Layout, settings: Settings) -> Fraction:
    return (settings.target or DEFAULT_TARGET).chips(layout.root.state.pot_now)


def needs_float32(layout: Layout, settings: Settings) -> bool:
    """Rounding a probability costs in proportion to the chips that can be bet, so deep stacks need more digits."""
    largest_pot = max(node.state.matched_pot for nodes in layout.streets[-1].nodes for node in nodes[-1:])
    return target_chips(layout, settings) < FLOAT16_TARGET * max(layout.root.state.pot_now, largest_pot / 20)


def memory_needed(layout: Layout, settings: Settings, float32: bool = False) -> int:
    return memory_bytes(layout, float32 or needs_float32(layout, settings), settings.threads)


def new_engine(layout: Layout, settings: Settings, float32: bool = False, like: Averages | None = None) -> Engine:
    """An engine with the precision that the target needs, if it fits in memory.

    `like` is any strategy over the same boards and hands, from which the engine may reuse its tables of them.
    """
    from neutralpoint.holdem.cpu.engine import CpuEngine

    check_memory(memory_needed(layout, settings, float32), settings.max_memory)
    return CpuEngine(layout, float32 or needs_float32(layout, settings), settings.threads, like)
