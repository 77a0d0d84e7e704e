"""A stream of bytes as the text of one hand after another, in bounded memory."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from typing import IO

from neutralpoint.inputs.files import encoding_of

CHUNK_BYTES = 2**20
MAX_HAND_CHARACTERS = 100_000

_FALLBACK = "neutralpoint-windows-1252"
_TIDIED = (("\ufeff", ""), ("\0", ""), ("\x1a", ""), ("\xa0", " "))


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_FALLBACK, _as_windows)


def chunks(stream: IO[bytes]) -> Iterator[str]:
    """Text with plain line ends, in pieces that end with a line unless it is endless.

    Bytes that are not UTF-8 are read as Windows-1252 one by one, since a file may be several others joined together.
    """
    data = stream.read(CHUNK_BYTES)
    encoding = encoding_of(data)
    decoder = codecs.getincrementaldecoder(encoding)(_FALLBACK if encoding == "utf-8-sig" else "replace")
    lines = io.IncrementalNewlineDecoder(decoder, translate=True)
    rest = ""
    while data:
        following = stream.read(CHUNK_BYTES)
        text = rest + lines.decode(data, final=not following)
        for odd, plain in _TIDIED:
            text = text.replace(odd, plain)
        end = (text.rfind("\n") + 1 or len(text)) if following else len(text)
        yield text[:end]
        data, rest = following, text[end:]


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
