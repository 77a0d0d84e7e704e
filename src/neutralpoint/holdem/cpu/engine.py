"""Discounted CFR over a layout: the passes that call the kernel, on several threads."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from neutralpoint.holdem.cpu.buffers import allocate
from neutralpoint.holdem.cpu.kernels.tables import BEST, CHILD_TASK, EVALUATE, RESPOND, TRAIN, Job, Side
from neutralpoint.holdem.cpu.kernels.visit import visit
from neutralpoint.holdem.cpu.sorted_hands import Lineup, line_up
from neutralpoint.holdem.cpu.store import Memory
from neutralpoint.holdem.tree.layout import Layout
from neutralpoint.native.lanes import LANES

_GOLDEN = (5**0.5 - 1) / 2
# Keeps the dither clear of float32's rounding near the top of a 16-bit average.
_DITHER_MARGIN = 1 / 128


@dataclass(frozen=True)
class Schedule:
    """Discounted CFR (Brown and Sandholm 2019): the powers that discount gains, losses and the average.

    Losses are also remembered for one more iteration every `patience` iterations. Late in a solve that keeps very bad
    actions, such as a deep all-in, from being tried again and again.
    """

    alpha: float
    beta: float
    gamma: float
    patience: float

    def kept(self, done: int) -> tuple[float, float]:
        """The shares of positive and of negative regret that last into the next iteration."""
        gains, losses = done**self.alpha, done**self.beta + done / self.patience
        return gains / (gains + 1), losses / (losses + 1)


SCHEDULE = Schedule(alpha=1.25, beta=0.25, gamma=3.5, patience=150)


class Engine:
    """One solve in progress. What it has learnt is in `memory`. Values are in chips, per deal.

    `lineups` may come from another engine with the same boards and hands.
    """

    def __init__(
        self,
        layout: Layout,
        wide: bool = False,
        threads: int = 1,
        schedule: Schedule = SCHEDULE,
        lineups: Sequence[Lineup] = (),
    ) -> None:
        self.layout, self.schedule, self.iterations = layout, schedule, 0
        self._lineups = lineups or line_up(layout)
        self._buffers = allocate(layout, wide, threads)
        self.memory = Memory(layout, self._lineups, self._buffers.stores)
        self._pool: ThreadPoolExecutor | None = None
        self._tickets = np.zeros(1, np.int64)
        runouts, root = layout.runouts, layout.runouts.streets[0]
        playing = [runouts.playing(seat, root)[0] for seat in (0, 1)]
        self._weights = [layout.weights[seat][playing[seat]] for seat in (0, 1)]
        self._sizes = [runouts.class_sizes(seat, root)[0][playing[seat]] for seat in (0, 1)]

    @contextmanager
    def threaded(self) -> Iterator[None]:
        """Passes inside this block use the engine's threads, which end with it."""
        with ThreadPoolExecutor(max(len(self._buffers.scratch) - 1, 1), "neutralpoint") as self._pool:
            try:
                yield
            finally:
                self._pool = None

    def iterate(self) -> None:
        """Update each seat's regrets in turn, and with them the other's average."""
        done, powers = self.iterations, self.schedule
        keep_gains, keep_losses = map(np.float32, powers.kept(done))
        # Iteration t weighs about t ** gamma, so all of them up to t weigh t ** (gamma + 1).
        step = 1 - (done / (done + 1)) ** (powers.gamma + 1)
        margin = 0 if self.memory.wide else _DITHER_MARGIN
        dither = margin + done * _GOLDEN % 1 * (1 - 2 * margin)
        for seat in (0, 1):
            self._pass(Job(TRAIN, seat, True, True, keep_gains, keep_losses, np.float32(dither)), step)
        self.iterations += 1

    def best_response(self, seat: int) -> float:
        """The most that a seat can get against the other's average strategy, within its own locks."""
        return self._value(BEST, seat)

    def respond(self, seat: int) -> float:
        """Turn a seat's average into a best response, and give its EV. Among tied actions it keeps its present mix."""
        assert self.layout.tie is not None
        return self._value(RESPOND, seat)

    def evaluate(self, seat: int) -> float:
        """A seat's EV when both play their averages. The values before each deal are left in `memory`."""
        value = self._value(EVALUATE, seat)
        for depth, lineup in enumerate(self._lineups[:-1]):
            gate, places = self._buffers.gates[depth + 1], self.layout.plans[depth + 1].places
            batch, row = np.divmod([places[entry] for entry in self.layout.streets[depth + 1].entries], LANES)
            sums = gate.values.reshape(-1, gate.batches, gate.stride, LANES)[lineup.boards.table[:-1, CHILD_TASK]]
            self.memory.keep_values(depth, seat, sums[:, batch, :, row] / np.float32(self.layout.scale))
        return value

    def compare_actions(self, seat: int) -> None:
        """Overwrite a seat's regrets with its actions' values when both play their averages, less a constant a node."""
        with self.memory.all_frozen():
            # The second pass measures from the better actions, which keeps small gaps between them in half floats.
            for _ in range(2):
                self._pass(Job(TRAIN, seat, True, True, np.float32(0), np.float32(0), np.float32(0)), 0)

    def restart(self) -> None:
        """Forget all regrets. The next iteration replaces the average of every hand that is not frozen."""
        self.iterations = 0
        self.memory.clear_regrets()

    def hand_values(self, mode: int, seat: int) -> NDArray[np.float64]:
        """For each stand-in at the root, its value times the opposing weight that meets it."""
        to_nearest = np.float32(0 if self.memory.wide else 0.5)
        self._pass(Job(mode, seat, True, True, np.float32(0), np.float32(0), to_nearest), 0)
        values = self._buffers.gates[0].values[::LANES][: len(self._weights[seat])]
        return values.astype(np.float64) / self.layout.scale

    def _value(self, mode: int, seat: int) -> float:
        weighted = self.hand_values(mode, seat) * self._weights[seat] * self._sizes[seat]
        return float(weighted.sum()) / self.layout.matchups

    def _pass(self, job: Job, step: float) -> None:
        root, weights = self._buffers.gates[0], self._weights[1 - job.seat]
        root.reach[: len(weights) * LANES : LANES] = weights
        root.step[: len(weights) * LANES : LANES] = step
        river = len(self._lineups) - 1
        for depth in range(river):
            self._visit(depth, job._replace(ascending=False))
        self._visit(river, job)
        for depth in reversed(range(river)):
            self._visit(depth, job._replace(descending=False))

    def _visit(self, depth: int, job: Job) -> None:
        plan, lineup, stores = self.layout.plans[depth], self._lineups[depth], self.memory.stores[depth]
        mine, theirs = (Side(plan.seats[seat], lineup.hands[seat], stores[seat]) for seat in (job.seat, 1 - job.seat))
        gates, scratch, tickets = self._buffers.gates, self._buffers.scratch, self._tickets
        shared = mine, theirs, lineup.boards, gates[depth], gates[depth + 1]
        tickets[0] = 0
        others = scratch[1 : len(lineup.boards.tasks) - 1]
        running = [self._pool.submit(visit, *shared, work, job, tickets) for work in others] if self._pool else []
        visit(*shared, scratch[0], job, tickets)
        for thread in running:
            thread.result()
