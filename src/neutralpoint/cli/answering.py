"""The steps shared by the commands that work on from a solution, and save the play that they find."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from neutralpoint.cli.output import say
from neutralpoint.cli.progress import showing_progress
from neutralpoint.errors import InputError, NeutralpointError
from neutralpoint.inputs.files import is_file
from neutralpoint.solving.settings import Settings
from neutralpoint.solving.solution import Solution


def check_output(output: str | None, inputs: Sequence[str]) -> None:
    if output is not None and is_file(output) and any(is_file(file) and Path(file).samefile(output) for file in inputs):
        raise InputError("saving here would replace the file of locks; give -o another name", output)


@contextmanager
def answering(settings: Settings, stopped: bool = False) -> Iterator[Settings]:
    """The settings for a block whose further solves show their progress, or end at once if the first was `stopped`."""
    with showing_progress() as progress:
        yield replace(settings, progress=progress, stop=lambda: stopped or settings.stop())


@contextmanager
def saving(played: Solution, output: str | None) -> Iterator[None]:
    """A block that prints a result. It runs even after Ctrl-C or a failed save, which then end the command."""
    try:
        if output is not None:
            played.save(output)
            say(f"saved to {output}")
    except NeutralpointError:
        yield
        raise
    yield
    if played.accuracy.interrupted:
        raise KeyboardInterrupt
