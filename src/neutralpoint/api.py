"""The front door, and the only place that picks an engine. Each engine is imported when a game needs it."""

import os
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from neutralpoint.errors import InputError
from neutralpoint.holdem.spot import Spot
from neutralpoint.inputs.files import PathLike, check_writable, is_file
from neutralpoint.solving.archive import Archive
from neutralpoint.solving.settings import (
    Checkpoint,
    Progress,
    Settings,
    read_bytes,
    read_seconds,
    read_target,
    read_threads,
)
from neutralpoint.solving.solution import Solution
from neutralpoint.sources import Game, GameLike, Overrides, game_of, identify, remark_of

if TYPE_CHECKING:
    from neutralpoint.games.tables.game import TableGame
    from neutralpoint.games.toy.game import ToyGame
    from neutralpoint.holdem.solving.size import TreeSize


def solve(
    game: GameLike,
    *,
    target: str | None = None,
    threads: int | None = None,
    max_memory: str | int | None = None,
    max_time: str | float | None = None,
    overrides: Overrides | None = None,
    progress: Callable[[Progress], None] | None = None,
    checkpoint: PathLike | None = None,
    checkpoint_every: str | float = "10m",
) -> Solution:
    """Optimal play in a built-in game, a game file, a dict of such a file's keys, a matrix's rows, or `Rules`.

    A solve that runs out of time or is interrupted returns what it has, and its `accuracy` says so. A solution or a
    save is returned as it is, but in hold'em a tighter `target` continues it. `checkpoint` names a file that a hold'em
    solve is saved to as it runs, and resumed from.

    >>> solve("kuhn").value
    Fraction(-1, 18)
    """
    settings = read_settings(target, threads, max_memory, max_time, progress)
    if checkpoint is None:
        return solve_with(read_game(game, overrides), settings)
    solution = solve_with(read_game(game, overrides), with_checkpoint(settings, checkpoint, checkpoint_every))
    solution.save(checkpoint)
    return solution


def load(path: PathLike) -> Solution:
    """A solution that `Solution.save` wrote. Its parts are read from the file as they are needed."""
    return _load(Archive(path))


def tree(
    game: GameLike,
    *,
    target: str | None = None,
    threads: int | None = None,
    max_memory: str | int | None = None,
    overrides: Overrides | None = None,
) -> "TreeSize | ToyGame | TableGame":
    """What `solve` would build with these settings, before anything is allocated."""
    settings = read_settings(target, threads, max_memory)
    found = game_of(read_game(game, overrides))
    if isinstance(found, Spot):
        from neutralpoint.holdem.solving.size import tree_size

        return tree_size(found, settings)
    return found


def read_settings(
    target: str | None = None,
    threads: int | None = None,
    max_memory: str | int | None = None,
    max_time: str | float | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> Settings:
    """Settings as a user writes them, with None for each default."""
    return Settings(
        target=None if target is None else read_target(target),
        threads=read_threads(threads),
        max_memory=None if max_memory is None else read_bytes(max_memory),
        max_time=None if max_time is None else read_seconds(max_time),
        progress=progress or (lambda _: None),
    )


def with_checkpoint(settings: Settings, path: PathLike, every: str | float) -> Settings:
    check_writable(path)
    return replace(settings, checkpoint=Checkpoint(os.fspath(path), read_seconds(every)))


def read_game(game: GameLike, overrides: Overrides | None = None) -> Game | Solution:
    """The game, read and checked but not solved; or its solution, where that is what was given."""
    found = identify(game, overrides or {})
    return _load(found) if isinstance(found, Archive) else found


def solve_with(game: Game | Solution, settings: Settings) -> Solution:
    """A solution is used as it is, unless the settings name a tighter target. A checkpoint of the game is resumed."""
    if settings.checkpoint and isinstance(game_of(game), Spot):
        game = _furthest(game, settings.checkpoint.path)
    if isinstance(game, Solution):
        return game if settings.target is None and settings.checkpoint is None else _resume(game, settings)
    if isinstance(game, Spot):
        from neutralpoint.holdem.solving.solve import solve_spot

        return solve_spot(game, settings)
    from neutralpoint.games.solve import solve_game

    return solve_game(game, settings)


def refine(game: Game | Solution, settings: Settings, line: str, target: str) -> Solution:
    """Solve if need be, and then solve again under one line."""
    from neutralpoint.holdem.solution import SpotSolution

    read_target(target)
    if not isinstance(game_of(game), Spot):
        raise InputError("only a hold'em solution can be refined")
    solution = solve_with(game, settings)
    assert isinstance(solution, SpotSolution)
    if solution is not game and solution.accuracy.interrupted:
        return solution
    return solution.refine(
        line, target, threads=settings.threads, max_time=settings.max_time, progress=settings.progress
    )


def _furthest(given: Game | Solution, checkpoint: str) -> Game | Solution:
    """What to go on from. A checkpoint that this solve could not have written is refused, so that it is not lost."""
    if remark := remark_of(given):
        raise InputError(f"there is no solve to checkpoint: {remark}")
    if not is_file(checkpoint):
        return given
    advice, earlier = "remove it, or checkpoint to another file", load(checkpoint)
    if game_of(earlier) != game_of(given):
        raise InputError(f"this holds the solution of another game; {advice}", checkpoint)
    if remark := remark_of(earlier):
        raise InputError(f"{remark}; {advice}", checkpoint)
    if isinstance(given, Solution) and given.accuracy.iterations >= earlier.accuracy.iterations:
        return given
    return earlier


def _resume(solution: Solution, settings: Settings) -> Solution:
    if not isinstance(game_of(solution), Spot):
        return solution
    from neutralpoint.holdem.solution import SpotSolution
    from neutralpoint.holdem.solving.resolving import resume

    assert isinstance(solution, SpotSolution)
    return resume(solution, settings)


def _load(archive: Archive) -> Solution:
    if archive.kind == "holdem":
        from neutralpoint.holdem.storage import load_spot_solution

        return load_spot_solution(archive)
    from neutralpoint.games.storage import load_game_solution

    return load_game_solution(archive)
