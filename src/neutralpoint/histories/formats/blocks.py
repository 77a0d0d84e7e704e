"""A stream of bytes as the text of one hand after another, in bounded memory."""

import re
from collections.abc import Iterable, Iterator
from typing import IO

from neutralpoint.inputs.files import as_text

CHUNK_CHARACTERS = 2**20
MAX_HAND_CHARACTERS = 100_000

_TIDIED = (("\ufeff", ""), ("\0", ""), ("\x1a", ""), ("\xa0", " "))


def chunks(stream: IO[bytes]) -> Iterator[str]:
    """The text, in pieces that end with a line unless it is endless."""
    with as_text(stream, errors="replace") as reader:
        while text := reader.read(CHUNK_CHARACTERS) + reader.readline(CHUNK_CHARACTERS):
            for odd, plain in _TIDIED:
                text = text.replace(odd, plain)
            yield text


def blocks(pieces: Iterable[str], start: re.Pattern[str]) -> Iterator[tuple[int, str]]:
    """The text before the first `start`, then from each to the next, with its line.

    A block is cut short one character past `MAX_HAND_CHARACTERS`.
    """
    line = reached = 1
    held = ""
    for text in pieces:
        done = 0
        for match in start.finditer(text):
            at = match.start()
            if at and text[at - 1] != "\n" and ' said, "' in text[max(at - 300, 0) : at].rpartition("\n")[2]:
                continue
            yield line, (held + text[done:at])[: MAX_HAND_CHARACTERS + 1]
            line = reached = reached + text.count("\n", done, at)
            held, done = "", at
        reached += text.count("\n", done)
        held = (held + text[done:])[: MAX_HAND_CHARACTERS + 1]
    yield line, held
