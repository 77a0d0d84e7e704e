"""The process that runs one job. It talks to the server only through files in the job's folder."""

import importlib
import sys
import time
import traceback
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import psutil

from neutralpoint.api import read_settings
from neutralpoint.errors import NeutralpointError
from neutralpoint.solving.settings import Progress, Settings
from neutralpoint.web.folder import read_record, write_record
from neutralpoint.web.library import Library

_REPORT_SECONDS = 0.2


class Job:
    """What a job's function is given first. `folder` is its own, and `home` is the study folder."""

    def __init__(self, folder: Path, server: int) -> None:
        self.folder, self.home = folder, folder.parents[1]
        self.library = Library(self.home)
        self._server = server
        self._shown: dict[str, Any] = {}
        self._measures: list[tuple[int, float]] = []
        self._written = 0.0

    def stopped(self) -> bool:
        """Whether to finish early with what there is: the user has asked, or the server is gone."""
        return (self.folder / "stop").exists() or not psutil.pid_exists(self._server)

    def report(self, **progress: Any) -> None:
        """Add to what the page sees. It shows `message` and a `share` from 0 to 1 by itself."""
        urgent = any(progress.get(key, self._shown.get(key)) != self._shown.get(key) for key in ("message", "stage"))
        self._shown |= progress
        if urgent or time.monotonic() - self._written >= _REPORT_SECONDS:
            self._written = time.monotonic()
            # Windows refuses to replace a file while the server is reading it.
            with suppress(NeutralpointError):
                write_record(self.folder / "progress.json", self._shown)

    def progress(self, progress: Progress) -> None:
        """A solver's `progress` callback, from which the page draws the convergence chart."""
        if self._measures and progress.stage == "solving" and progress.iterations < self._measures[-1][0]:
            self._measures = []
        latest = progress.exploitability
        if latest is not None and (not self._measures or latest != self._measures[-1][1]):
            self._measures.append((progress.iterations, latest))
        self.report(**asdict(progress), measures=self._measures)

    def settings(self, target: str | None = None) -> Settings:
        """Settings that report to the page and heed its stop button."""
        return replace(read_settings(target, progress=self.progress), stop=self.stopped)


def refusal(error: NeutralpointError) -> dict[str, Any]:
    """An error as the page takes it: `message` goes beside the field `key`, and `text` anywhere else."""
    return {"message": error.message, "key": error.key, "text": str(error)}


def fault(text: str) -> dict[str, Any]:
    return {"message": text, "key": None, "text": text}


def _outcome(job: Job, function: str, arguments: dict[str, Any]) -> dict[str, Any]:
    module, _, name = function.partition(":")
    try:
        result = getattr(importlib.import_module(module), name)(job, **arguments)
        write_record(job.folder / "result.json", {"result": result})
        return {"state": "done"}
    except NeutralpointError as error:
        return {"state": "failed", "error": refusal(error)}
    except KeyboardInterrupt:
        return {"state": "failed", "error": fault("it was stopped before there was anything to keep")}
    except MemoryError:
        return {"state": "failed", "error": fault("out of memory; use fewer bet sizes or narrower ranges")}
    except Exception as error:
        traceback.print_exc()
        return {"state": "failed", "error": fault(f"a fault in neutralpoint, {type(error).__name__}: {error}")}


def main() -> None:
    folder = Path(sys.argv[1])
    order = read_record(folder / "job.json")
    outcome = _outcome(Job(folder, order["server"]), order["function"], order["arguments"])
    write_record(folder / "outcome.json", outcome)
