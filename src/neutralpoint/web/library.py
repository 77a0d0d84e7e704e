"""Kept solutions. Each is an ordinary save, beside a record of what the lists show about it."""

import hashlib
import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from neutralpoint.betting.line import Line
from neutralpoint.errors import InputError, NeutralpointError, printable, quote
from neutralpoint.solving.solution import Solution
from neutralpoint.solving.view import NodeView
from neutralpoint.sources import load
from neutralpoint.web.folder import checked_id, made, new_id, read_record, write_record
from neutralpoint.web.views.overview import overview

_LISTED = {"title", "created", "kind", "board"}


def id_for(*content: object) -> str:
    """The same id for the same content, so that nothing is solved or listed twice."""
    return hashlib.sha256(repr(content).encode()).hexdigest()[:12]


def _link_id(path: Path) -> str:
    status = path.stat() if path.is_file() else None
    return id_for(str(path), status and (status.st_size, status.st_mtime_ns))


class Library:
    """Any number of processes may use one folder. A solution never changes once it has an id."""

    def __init__(self, folder: Path) -> None:
        self.folder = made(folder / "solutions")
        self._open = lru_cache(maxsize=6)(load)
        self._view = lru_cache(maxsize=32)(lambda path, line: self._open(path).at(line))

    def __contains__(self, solution_id: str) -> bool:
        return self._record(solution_id).is_file()

    def entries(self) -> list[dict[str, Any]]:
        """The newest first. A damaged record hides only itself."""
        found = []
        for path in self.folder.glob("*.json"):
            with suppress(NeutralpointError, OSError):
                found.append(self.entry(path.stem))
        return sorted(found, key=lambda entry: entry["created"], reverse=True)

    def entry(self, solution_id: str) -> dict[str, Any]:
        """`id`, `title`, `created`, `bytes`, and the keys of the solution's `overview`."""
        if solution_id not in self:
            raise InputError(f"there is no solution {quote(solution_id)} in this study folder")
        record = read_record(self._record(solution_id))
        if not record.keys() >= _LISTED:
            raise InputError("this file is damaged", str(self._record(solution_id)))
        return {**record, "id": solution_id}

    def path(self, solution_id: str) -> Path:
        linked = self.entry(solution_id).get("file")
        if linked and _link_id(Path(linked)) != solution_id:
            raise InputError("this file has changed or moved since it was opened; open it again", linked)
        return Path(linked or self._save(solution_id))

    def open(self, solution_id: str) -> Solution:
        return self._open(self.path(solution_id))

    def view(self, solution_id: str, line: str | Line) -> NodeView:
        """`open(solution_id).at(line)`, remembered for a while."""
        return self._view(self.path(solution_id), Line.parse(line))

    def keep(self, solution: Solution, title: str, solution_id: str | None = None) -> str:
        """Save a solution, and return its id."""
        solution_id = solution_id or new_id()
        solution.save(self._save(solution_id))
        return self._list(solution_id, solution, title, self._save(solution_id))

    def adopt(self, path: Path, title: str) -> str:
        """Move a save that is elsewhere in the study folder into the library."""
        solution_id = new_id()
        kept = path.replace(self._save(solution_id))
        try:
            return self._list(solution_id, self._open(kept), title, kept)
        except BaseException:
            self._open.cache_clear()
            kept.unlink()
            raise

    def link(self, path: Path, title: str) -> str:
        """List a save where it lies. The path must come from the command line or a job, never from the page."""
        path = path.resolve()
        solution_id = _link_id(path)
        if solution_id in self:
            return solution_id
        for entry in self.entries():
            if entry.get("file") == str(path):
                self.remove(entry["id"])
        return self._list(solution_id, self._open(path), title, path, file=str(path))

    def rename(self, solution_id: str, title: str) -> None:
        if not title.strip():
            raise InputError("the name is empty", key="title")
        record = {key: value for key, value in self.entry(solution_id).items() if key != "id"}
        write_record(self._record(solution_id), record | {"title": printable(title.strip())})

    def remove(self, solution_id: str) -> None:
        """A linked save leaves the list, and stays on disk."""
        self._forget()
        self._record(solution_id).unlink(missing_ok=True)
        self._save(solution_id).unlink(missing_ok=True)

    def _forget(self) -> None:
        self._view.cache_clear()
        self._open.cache_clear()

    def _list(self, solution_id: str, solution: Solution, title: str, path: Path, **more: str) -> str:
        facts = {"title": printable(title), "created": time.time(), "bytes": path.stat().st_size}
        write_record(self._record(solution_id), facts | overview(solution) | more)
        return solution_id

    def _record(self, solution_id: str) -> Path:
        return self.folder / f"{checked_id(solution_id, 'solution')}.json"

    def _save(self, solution_id: str) -> Path:
        return self._record(solution_id).with_suffix(".solution")
