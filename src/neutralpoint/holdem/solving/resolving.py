"""Solving further from what is already known: one subgame on its own, or a whole spot from where it stopped."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from neutralpoint.holdem.cpu.engine import Engine
from neutralpoint.holdem.locking.applying import freeze
from neutralpoint.holdem.solution import SpotSolution
from neutralpoint.holdem.solving.size import target_chips
from neutralpoint.holdem.solving.solve import checkpoints, new_engine, run, solve_spot, timed
from neutralpoint.holdem.solving.subgames import Refinement, subgame_at
from neutralpoint.holdem.spot import Spot
from neutralpoint.holdem.tree.boards import Boards
from neutralpoint.holdem.tree.position import DealtBoard, Position
from neutralpoint.solving.settings import Settings


def resolve(spot: Spot, path: Sequence[Position], settings: Settings) -> Refinement:
    """Solve the subgame at the end of a line afresh. Locked hands keep the play that they had."""
    subgame = subgame_at(spot, path)
    with timed(settings) as clock:
        engine = new_engine(subgame.layout, settings)
        if spot.locks:
            _keep_locks(spot, engine, path[-1].board)
        return Refinement(subgame, engine.memory, run(engine, settings, clock).accuracy)


def _keep_locks(spot: Spot, engine: Engine, outer: DealtBoard) -> None:
    for board in Boards(engine.layout).walk():
        source = DealtBoard(outer.layout, outer.strategies, outer.dealt + board.dealt)
        for seat in (0, 1):
            if (cells := spot.placed_locks.cells(board, seat)).any():
                hands = np.searchsorted(outer.layout.runouts.holdings[seat].combos, board.combos(seat))
                played = np.vstack(
                    [source.strategy(node)[:, hands] for node in board.rows[seat].choices], dtype=np.float32
                )
                engine.memory.set_average(board.depth, board.place, seat, board.rows[seat].average(played))
                engine.memory.set_frozen(board.depth, board.place, seat, cells)


def resume(solution: SpotSolution, settings: Settings) -> SpotSolution:
    """Go on to the target. A solution that is already there is not solved further, and nor is a counter-strategy."""
    spot, measures, strategies = solution.spot, solution._measures, solution._strategies
    accuracy = measures.accuracy
    if measures.remark:
        return solution
    # Locks that start from the equilibrium are written once, so a solve cut off before them cannot be built on.
    if accuracy.iterations <= 1 and not accuracy.reached_target:
        return solve_spot(spot, settings)
    if accuracy.exploitability_chips <= float(target_chips(solution._layout, settings)):
        if accuracy.reached_target and not accuracy.interrupted:
            return solution
        measures = replace(measures, accuracy=replace(accuracy, reached_target=True, interrupted=False))
        return SpotSolution(spot, solution._layout, strategies, measures, solution._refinements)
    if not strategies.has_regrets:
        return solve_spot(spot, settings)
    with timed(settings) as clock:
        engine = new_engine(solution._layout, settings, wide=strategies.wide)
        engine.memory.copy_from(strategies, regrets=True)
        engine.iterations = accuracy.iterations
        if spot.locks:
            freeze(engine, spot.placed_locks.cells)
        return SpotSolution(
            spot, engine.layout, engine.memory, run(engine, settings, clock, checkpoints(spot, engine, settings))
        )
