"""Workers that are processes on this machine.

They are started as programs of their own. `multiprocessing` would run the caller's script again in each of them.
"""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from neutralpoint.batch.dispatch import Room, WorkerLostError
from neutralpoint.batch.orders import Answer, Order
from neutralpoint.solving.machine import free_memory

PROCESS_BYTES = 200 * 10**6
"""What a worker holds before it solves anything."""

ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)


class LocalWorkers:
    """A process is started when a flop finds none idle, and is used again until `close`."""

    def __init__(self, cores: int, max_memory: int | None, on_compile: Callable[[], None]) -> None:
        free = free_memory()
        cores = max(min(cores, free // (2 * PROCESS_BYTES)), 1)
        memory = max(free - cores * PROCESS_BYTES, free // 2)
        self._room = Room(cores, min(memory, max_memory or memory))
        self._on_compile, self._lock, self._closed = on_compile, threading.Lock(), False
        self._started: list[subprocess.Popen[bytes]] = []
        self._idle: list[subprocess.Popen[bytes]] = []

    def places(self) -> dict[str, Room]:
        return {"this machine": self._room}

    def run(self, place: str, order: Order, save: Path) -> Answer:
        process = self._take()
        assert process.stdin is not None
        assert process.stdout is not None
        with suppress(OSError, ValueError):
            process.stdin.write(json.dumps([asdict(order), str(save.absolute())]).encode() + b"\n")
            process.stdin.flush()
            for line in process.stdout:
                answer: Answer = json.loads(line)
                if "compiling" not in answer:
                    self._idle.append(process)
                    return answer
                self._on_compile()
        status = _end(process)
        raise WorkerLostError(
            f"it was ended by signal {-status}, as when memory runs out"
            if status < 0
            else f"it ended with status {status}"
        )

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for process in self._started:
            process.kill()
        for process in self._started:
            _end(process)

    def _take(self) -> "subprocess.Popen[bytes]":
        with self._lock:
            if self._closed:
                raise WorkerLostError("the batch had ended")
            while self._idle:
                if (process := self._idle.pop()).poll() is None:
                    return process
            process = subprocess.Popen(
                [sys.executable, "-P", "-m", "neutralpoint.batch.local_worker", str(os.getpid())],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | ONE_THREAD | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
                # Ctrl-C is for the parent alone, which then ends its workers.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
            self._started.append(process)
            return process


def _end(process: "subprocess.Popen[bytes]") -> int:
    with suppress(subprocess.TimeoutExpired):
        process.wait(1)
    process.kill()
    for pipe in (process.stdin, process.stdout):
        with suppress(OSError):
            assert pipe is not None
            pipe.close()
    return process.wait()
