"""The jobs that make solutions, and the ways in to them."""

from pathlib import Path
from typing import Any

from neutralpoint import api
from neutralpoint.built_in import example, example_path, example_titles
from neutralpoint.errors import NeutralpointError
from neutralpoint.holdem.spot_file import parse_spot
from neutralpoint.inputs.files import read_text, write_text
from neutralpoint.solving.archive import is_archive
from neutralpoint.solving.game import Game
from neutralpoint.solving.solution import Solution
from neutralpoint.sources import read_game
from neutralpoint.web.folder import made, new_id
from neutralpoint.web.library import id_for
from neutralpoint.web.worker import Job
from neutralpoint.web.workspace import Workspace

Place = dict[str, str]
"""A screen of the page, and the parameters in its address."""


def explorer(solution_id: str, line: str = "") -> Place:
    return {"screen": "explore", "solution": solution_id} | ({"line": line} if line else {})


def example_title(name: str) -> str:
    """A name as the comment that opens its file spells it.

    >>> example_title("akq"), example_title("river"), example_title("draw-bluff")
    ('AKQ', 'River', 'Draw bluff')
    """
    spelt = next((word for word in example_titles()[name].split() if word.lower() == name), name.replace("-", " "))
    return spelt[0].upper() + spelt[1:]


def open_example(study: Workspace, name: str) -> Place:
    """An example is solved once, and found again by its content."""
    path = example_path(name)
    solution_id = id_for(path.stem, example(name))
    if solution_id in study.library:
        return explorer(solution_id)
    title = f"{example_title(path.stem)} example"
    for job in study.jobs.listing():
        if job["state"] == "running" and job["title"] == title:
            return {"screen": "job", "id": job["id"]}
    started = study.jobs.start(solve_file, title, path=str(path), name=path.name, title=title, known_as=solution_id)
    return {"screen": "job", "id": started["id"]}


def open_file(study: Workspace, path: Path, name: str, uploaded: bool = False) -> Place:
    """A save opens at once, and any other game starts a job. An upload is used up, and a user's file is only read."""
    try:
        if path.is_file() and is_archive(path):
            return explorer((study.library.adopt if uploaded else study.library.link)(path, name))
        copy = made(study.folder / "uploads") / new_id()
        write_text(copy, read_text(path))
    except NeutralpointError as error:
        error.file = name
        raise
    finally:
        if uploaded:
            path.unlink(missing_ok=True)
    started = study.jobs.start(solve_file, name, path=str(copy), name=name, title=name, temporary=True)
    return {"screen": "job", "id": started["id"]}


def solve_file(
    job: Job, path: str, name: str, title: str, known_as: str | None = None, temporary: bool = False
) -> dict[str, Any]:
    try:
        game = read_game(Path(path))
    except NeutralpointError as error:
        error.file = name
        raise
    finally:
        if temporary:
            Path(path).unlink(missing_ok=True)
    return _solve(job, game, title, None, known_as)


def solve_spot_text(job: Job, text: str, title: str, target: str | None = None) -> dict[str, Any]:
    return _solve(job, parse_spot(text), title, target)


def _solve(
    job: Job, game: Game | Solution, title: str, target: str | None, known_as: str | None = None
) -> dict[str, Any]:
    solution = api.solve_with(game, job.settings(target))
    job.report(stage="saving")
    solution_id = job.library.keep(solution, title, known_as if solution.accuracy.reached_target else None)
    return {"next": explorer(solution_id)}


def refine_node(job: Job, solution_id: str, line: str) -> dict[str, Any]:
    solution, title = job.library.open(solution_id), job.library.entry(solution_id)["title"]
    refined = solution.refine(line, progress=job.progress, stop=job.stopped)
    job.report(stage="saving")
    return {"next": explorer(job.library.keep(refined, title.removesuffix(", refined") + ", refined"), line)}
