"""The jobs that make solutions, and the ways in to them."""

from pathlib import Path
from typing import Any

from neutralpoint import api
from neutralpoint.built_in import example, example_path, example_titles
from neutralpoint.holdem.spot_file import parse_spot
from neutralpoint.inputs.files import read_text, write_text
from neutralpoint.other_files import refuse_pio_save
from neutralpoint.preflop.table_file import parse_table
from neutralpoint.solving.archive import is_archive
from neutralpoint.sources import read_game
from neutralpoint.web.jobs import RunningJob
from neutralpoint.web.records import id_for, named
from neutralpoint.web.workspace import Workspace

Place = dict[str, str]
"""A screen of the page, and the parameters in its address."""


def explorer(solution_id: str, line: str = "") -> Place:
    return {"screen": "explore", "solution": solution_id} | ({"line": line} if line else {})


def watching(job: dict[str, Any]) -> Place:
    return {"screen": "job", "id": job["id"]}


def example_title(name: str) -> str:
    """A name as the comment that opens its file spells it.

    >>> example_title("akq"), example_title("river"), example_title("draw-bluff"), example_title("6max-100bb")
    ('AKQ', 'River', 'Draw bluff', '6max-100bb')
    """
    if name.endswith("bb"):
        return name
    spelt = next((word for word in example_titles()[name].split() if word.lower() == name), name.replace("-", " "))
    return spelt[0].upper() + spelt[1:]


def example_id(name: str) -> str:
    return id_for(example_path(name).stem, example(name))


def open_example(study: Workspace, name: str) -> Place:
    """An example is solved once, and found again by its content."""
    path, solution_id = example_path(name), example_id(name)
    if solution_id in study.library:
        return explorer(solution_id)
    title = f"{example_title(path.stem)} example"
    order = {"path": str(path), "name": path.name, "title": title, "known_as": solution_id}
    return watching(study.jobs.start_once("known_as", solve_file, title, **order))


def open_file(study: Workspace, path: Path, name: str, uploaded: bool = False) -> Place:
    """A save opens at once, and any other game starts a job. An upload is used up, and a user's file is only read."""
    try:
        with named(name):
            if path.is_file() and is_archive(path):
                return explorer((study.library.adopt if uploaded else study.library.link)(path, name))
            refuse_pio_save(path)
            write_text(copy := study.new_upload(), read_text(path))
    finally:
        if uploaded:
            path.unlink(missing_ok=True)
    return watching(study.jobs.start(solve_file, name, path=str(copy), name=name, title=name, temporary=True))


def solve_file(
    job: RunningJob, path: str, name: str, title: str, known_as: str | None = None, temporary: bool = False
) -> dict[str, Any]:
    try:
        with named(name):
            game = read_game(Path(path))
    finally:
        if temporary:
            Path(path).unlink(missing_ok=True)
    return {"next": explorer(job.keep(api.solve_with(game, job.settings()), title, known_as))}


def solve_spot_text(job: RunningJob, text: str, title: str, target: str | None = None) -> dict[str, Any]:
    return {"next": explorer(job.keep(api.solve_with(parse_spot(text), job.settings(target)), title))}


def solve_table_text(job: RunningJob, text: str, title: str, target: str | None = None) -> dict[str, Any]:
    return {"next": explorer(job.keep(api.solve_with(parse_table(text), job.settings(target)), title))}


def solve_flop(
    job: RunningJob, text: str, title: str, known_as: str, preflop: dict[str, Any], line: str
) -> dict[str, Any]:
    """A table's flop. Its record keeps `preflop`, which leads back to the table."""
    solution_id = job.keep(api.solve_with(parse_spot(text), job.settings()), title, known_as)
    job.library.change(solution_id, preflop=preflop)
    return {"next": explorer(solution_id, line)}


def refine_node(job: RunningJob, solution_id: str, line: str) -> dict[str, Any]:
    solution, title = job.library.open(solution_id), job.library.entry(solution_id)["title"]
    refined = solution.refine(line, device=job.device, progress=job.progress, stop=job.stopped)
    return {"next": explorer(job.keep(refined, title.removesuffix(", refined") + ", refined"), line)}
