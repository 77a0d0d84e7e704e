"""Solving a spot: check that it fits, run the engine to the target, and measure the result."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from neutralpoint.holdem.cpu.buffers import memory_bytes
from neutralpoint.holdem.cpu.engine import Engine
from neutralpoint.holdem.locking.applying import freeze, write_locks
from neutralpoint.holdem.locking.placing import PlacedLocks
from neutralpoint.holdem.solution import Measures, SpotSolution
from neutralpoint.holdem.solving.size import check_memory, free_memory, needs_wide, target_chips
from neutralpoint.holdem.spot import Spot
from neutralpoint.holdem.tree.layout import Layout, layout_of
from neutralpoint.holdem.tree.runouts import Renaming
from neutralpoint.native.kernel import stopwatch
from neutralpoint.solving.settings import Progress, Settings
from neutralpoint.solving.solution import Accuracy
from neutralpoint.solving.stopping import converge, holding_interrupts

Keeper = Callable[[Measures], None] | None


def solve_spot(spot: Spot, settings: Settings, group: Sequence[Renaming] | None = None) -> SpotSolution:
    """`group` limits the suit symmetries that are used; by default all are."""
    with timed(settings) as clock:
        engine = new_engine(layout_of(spot, group), settings)
        keep = checkpoints(spot, engine, settings)
        if spot.locks:
            measures = _run_locked(engine, spot.placed_locks, settings, clock, keep)
        else:
            measures = run(engine, settings, clock, keep)
        return SpotSolution(spot, engine.layout, engine.memory, measures)


def _run_locked(
    engine: Engine, locks: PlacedLocks, settings: Settings, clock: Callable[[], float], keep: Keeper
) -> Measures:
    """Totals and multiples start from the equilibrium without locks, so that is solved first."""
    first = run(engine, settings, clock).accuracy if locks.need_equilibrium else Accuracy(0.0)
    write_locks(engine, locks)
    engine.restart()
    freeze(engine, locks.cells)
    measures = run(engine, replace(settings, stop=lambda: True) if first.interrupted else settings, clock, keep)
    reached = measures.accuracy.reached_target and first.reached_target
    return replace(measures, accuracy=replace(measures.accuracy, reached_target=reached))


@contextmanager
def timed(settings: Settings) -> Iterator[Callable[[], float]]:
    """A clock that leaves out compiling, which is reported as progress."""
    with stopwatch(lambda: settings.progress(Progress("compiling"))) as clock:
        yield clock


def new_engine(layout: Layout, settings: Settings, wide: bool = False) -> Engine:
    """An engine with the precision that the target needs, if it fits in memory."""
    wide = wide or needs_wide(layout, settings)
    check_memory(memory_bytes(layout, wide, settings.threads), settings.max_memory)
    return Engine(layout, wide, settings.threads)


def checkpoints(spot: Spot, engine: Engine, settings: Settings) -> Keeper:
    """What saves a solve in progress, if the settings ask for that."""
    if (checkpoint := settings.checkpoint) is None:
        return None
    return lambda measures: SpotSolution(spot, engine.layout, engine.memory, measures).save(checkpoint.path)


def run(engine: Engine, settings: Settings, clock: Callable[[], float], keep: Keeper = None) -> Measures:
    """Iterate to the target, or until time runs out or Ctrl-C is pressed. `keep` is called at each checkpoint."""
    solver = _Measured(engine, settings, clock, keep)
    with engine.threaded(), holding_interrupts() as interrupted:
        accuracy = converge(solver, solver.target, solver.pot, settings, clock, interrupted)
        measures = solver.measures(accuracy)
        accuracy = replace(accuracy, interrupted=accuracy.interrupted or interrupted.is_set(), seconds=clock())
    return replace(measures, accuracy=accuracy)


class _Measured:
    """An engine as the stop loop sees it, with the values from its last measure."""

    def __init__(self, engine: Engine, settings: Settings, clock: Callable[[], float], keep: Keeper) -> None:
        self._engine, self._settings, self._clock, self._keep = engine, settings, clock, keep
        self.pot, self.target = float(engine.layout.root.state.pot_now), float(target_chips(engine.layout, settings))
        self._best, self._kept_at = (0.0, 0.0), clock()
        self._ev: tuple[float, float] | None = None

    @property
    def iterations(self) -> int:
        return self._engine.iterations

    def iterate(self) -> None:
        checkpoint = self._settings.checkpoint
        if self._keep and checkpoint and self.iterations and self._clock() >= self._kept_at + checkpoint.seconds:
            self._keep(self.measures(Accuracy(self.exploitability(), self.iterations, False, False, self._clock())))
            self._kept_at = self._clock()
        self._engine.iterate()

    def exploitability(self) -> float:
        engine = self._engine
        self._best = engine.best_response(0), engine.best_response(1)
        # Without rake the two EVs add up to the pot, which saves two passes.
        self._ev = (engine.evaluate(0), engine.evaluate(1)) if engine.layout.rake.rate else None
        return max((sum(self._best) - (sum(self._ev) if self._ev else self.pot)) / 2, 0.0)

    def measures(self, accuracy: Accuracy) -> Measures:
        """Complete the last measure, and leave the values that views need in the engine's memory."""
        if (ev := self._ev) is None:
            # Each seat's pass also measures the other's EV, with its own rounding.
            mean = (self._engine.evaluate(0) + self.pot - self._engine.evaluate(1)) / 2
            ev = mean, self.pot - mean
        return Measures(ev, self._best, accuracy)

    def sharpen(self) -> bool:
        engine, limit = self._engine, self._settings.max_memory
        # One array is copied at a time, and the largest is under half of the whole.
        if engine.memory.wide or 1.5 * engine.memory.narrow_bytes() > free_memory():
            return False
        if limit is not None and memory_bytes(engine.layout, True, self._settings.threads) > limit:
            return False
        engine.memory.widen()
        return True
