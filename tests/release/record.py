"""Pin the running code as a release: `python -m tests.release.record COMMIT`, in a checkout of that commit."""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from tests.cli.running import cli
from tests.release import surface
from tests.release.tour import Tour
from tests.web.serving import client_of, serving

RELEASES = Path(__file__).with_name("releases")

WRITTEN = [
    "solve turn.toml -o {scratch}/holdem.solution",
    "solve turn.toml --small -o {scratch}/holdem-small.solution",
    "show {scratch}/holdem.solution --line check --refine 0.1% -o {scratch}/holdem-refined.solution",
    "exploit turn.toml --read folds.toml -o {scratch}/holdem-counter.solution",
    "solve leduc --max-time 0.01s -o {scratch}/toy-approximate.solution",
    "solve kuhn -o {scratch}/toy.solution",
    "solve kuhn --small -o {scratch}/toy-small.solution",
    "exploit akq --read nit --player second -o {scratch}/toy-counter.solution",
    "solve general-sum.csv -o {scratch}/matrix.solution",
    "batch flop.toml --flops flops.txt --keep small -o {scratch}/batch",
]

READ_BACK = [
    "solve {scratch}/holdem.solution",
    "show {scratch}/holdem.solution --line check,check,3d,check",
    "show {scratch}/holdem-small.solution --line check",
    "show {scratch}/holdem-refined.solution --line check",
    "show {scratch}/holdem-refined.solution --line check,check,3d",
    "show {scratch}/holdem-counter.solution",
    "show {scratch}/toy-approximate.solution --line check",
    "solve {scratch}/toy.solution",
    "solve {scratch}/toy-small.solution",
    "solve {scratch}/toy-counter.solution",
    "solve {scratch}/matrix.solution",
    "report {scratch}/batch",
    "report {scratch}/batch --line check",
    "show {scratch}/holdem.solution --hand 77",
]


def write_json(path, value):
    """A line for each entry of each section."""
    sections = (
        f'"{name}": {{\n' + ",\n".join(f"{json.dumps(key)}: {json.dumps(item)}" for key, item in each.items()) + "\n}"
        for name, each in value.items()
    )
    text = ",\n".join(sections).replace(str(path.parent), "{release}")
    path.write_text("{\n" + text + "\n}\n", encoding="utf-8")


def record(folder):
    folder.mkdir(parents=True)
    for command in WRITTEN:
        surface.run_json(command, folder)
    with serving(folder / "study") as served, client_of(served) as client, tempfile.TemporaryDirectory() as scratch:
        tour = Tour(client, folder / "study")
        listing = {
            "commands": surface.commands(),
            "routes": surface.routes(served.app),
            "python": surface.python_names(),
            "json": surface.json_keys(scratch),
            "answers": tour.keys,
        }
        held = {
            "commands": {command: surface.run_json(command, folder) for command in READ_BACK},
            "routes": {path: client.get(path).json() for path in tour.kept},
            "review": {"asked": tour.review, "answer": client.post(tour.review[0], json=tour.review[1]).json()},
        }
    shutil.copyfile(folder / "study" / "reads" / f"{tour.read}.toml", folder / "locks.toml")
    (folder / "profile.toml").write_text(cli("profile", "nit").out, encoding="utf-8")
    for name in ("locks", "profile"):
        command = f"evaluate {{scratch}}/holdem.solution --strategy {{scratch}}/{name}.toml --player ip"
        held["commands"][command] = {"value": surface.run_json(command, folder)["value"]}
    for passing in ("jobs", "answers", "uploads"):
        shutil.rmtree(folder / "study" / passing, ignore_errors=True)
    for save in (folder / "study" / "solutions").glob("*.solution"):
        if save.stat().st_size > 100_000:
            cli("solve", save, "--small", "-o", save)
    write_json(folder / "surface.json", listing)
    write_json(folder / "held.json", held)


if __name__ == "__main__":
    record(RELEASES / sys.argv[1])
