"""Things of one kind in the study folder. Each has a record, and may have a folder of the same name."""

import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from neutralpoint.errors import InputError, NeutralpointError, printable, quote
from neutralpoint.web.folder import checked_id, made, read_record, write_record
from neutralpoint.web.jobs import Jobs


class Shelf:
    """`what` names one of them in messages. A record that lacks one of the `needed` keys is damaged."""

    def __init__(self, folder: Path, what: str, *needed: str) -> None:
        self._folder, self._what, self._needed = folder, what, {"title", "created", *needed}

    def __contains__(self, item_id: str) -> bool:
        return self._record(item_id).is_file()

    def folder(self, item_id: str) -> Path:
        return self._folder / checked_id(item_id, self._what)

    def entry(self, item_id: str) -> dict[str, Any]:
        if item_id not in self:
            raise InputError(f"there is no {self._what} {quote(item_id)} in this study folder")
        record = read_record(self._record(item_id))
        if not record.keys() >= self._needed:
            raise InputError("this file is damaged", str(self._record(item_id)))
        return record | {"id": item_id}

    def entries(self) -> list[dict[str, Any]]:
        """The newest first, without any that are damaged."""
        readable = []
        for record in self._folder.glob("*.json"):
            with suppress(NeutralpointError, OSError):
                readable.append(self.entry(record.stem))
        return sorted(readable, key=lambda entry: -entry["created"])

    def add(self, item_id: str, title: str, **facts: Any) -> None:
        made(self._folder)
        write_record(self._record(item_id), {"title": printable(title), "created": time.time(), **facts})

    def change(self, item_id: str, **facts: Any) -> None:
        record = self.entry(item_id) | facts
        del record["id"]
        write_record(self._record(item_id), record)

    def remove(self, item_id: str) -> None:
        self._record(item_id).unlink(missing_ok=True)
        shutil.rmtree(self.folder(item_id), ignore_errors=True)

    def _record(self, item_id: str) -> Path:
        return self.folder(item_id).with_suffix(".json")


def running_for(jobs: Jobs, **arguments: object) -> list[dict[str, Any]]:
    """The status of each running job that was given these arguments, so that a second tab joins it."""
    found = []
    for status in jobs.listing():
        with suppress(NeutralpointError):
            order = status["state"] == "running" and read_record(jobs.folder(status["id"]) / "job.json")
            if order and all(order["arguments"].get(key, ...) == value for key, value in arguments.items()):
                found.append(status)
    return found
