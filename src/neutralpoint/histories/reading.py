"""Hands from files, folders and archives, one at a time."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from hashlib import blake2b
from itertools import chain
from typing import NamedTuple, Self

from neutralpoint.errors import InputError, NeutralpointError
from neutralpoint.histories.formats import phh, site_text
from neutralpoint.histories.formats.files import (
    MAX_HAND_CHARACTERS,
    READ_FAILURES,
    Source,
    blocks,
    check_paths,
    chunks,
    sources,
)
from neutralpoint.histories.formats.sites import read_site_hand
from neutralpoint.histories.hand import Hand, Skipped
from neutralpoint.inputs.files import PathLike

KEPT_SKIPS = 1000

_QUOTES = "\"'"

# The start of a hand, or one of its section marks, where no header has come first.
_HEADLESS = re.compile(r"^[ \t]{0,20}(?:Table '.{0,200} is the button|\*\*\* [^\W\d])", re.MULTILINE)


class _Entry(NamedTuple):
    """The text of one hand, not yet read."""

    file: str
    line: int
    text: str
    is_phh: bool


class Hands:
    """An iterator of hands. Its counts grow as it is read.

    `skipped` keeps the first 1,000 of the `skipped_count` hands and files that were left out.
    """

    def __init__(self, paths: list[PathLike], on_skip: Callable[[Skipped], object] | None) -> None:
        self.count = 0
        self.duplicates = 0
        self.skipped_count = 0
        self.skipped: list[Skipped] = []
        self._on_skip = on_skip
        self._hands = self._read(paths)

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Hand:
        return next(self._hands)

    def _read(self, paths: list[PathLike]) -> Iterator[Hand]:
        seen: set[int] = set()
        has_entries = False
        for entry in chain.from_iterable(map(_entries, paths)):
            if isinstance(entry, Skipped):
                self._skip(entry)
                continue
            has_entries = True
            try:
                hand, identity = _read_entry(entry)
            except NeutralpointError as error:
                self._skip(Skipped(entry.file, entry.line, error.message))
                continue
            # 88 bits take no more room than 64, and two of a billion hands share them with odds of 1 in 600 million.
            digest = int.from_bytes(blake2b(identity.encode(errors="replace"), digest_size=11).digest())
            if digest in seen:
                self.duplicates += 1
            else:
                seen.add(digest)
                self.count += 1
                yield hand
        if not has_entries:
            if not self.skipped:
                raise InputError("there are no files in it", os.fspath(paths[0]))
            others = "; no other file holds a hand either" if self.skipped_count > 1 else ""
            raise InputError(self.skipped[0].reason + others, self.skipped[0].file)

    def _skip(self, skipped: Skipped) -> None:
        self.skipped_count += 1
        if len(self.skipped) < KEPT_SKIPS:
            self.skipped.append(skipped)
        if self._on_skip:
            self._on_skip(skipped)


def read_hands(*paths: PathLike | Iterable[PathLike], on_skip: Callable[[Skipped], object] | None = None) -> Hands:
    """The no-limit hold'em hands in PokerStars, GGPoker and PHH files, and in folders and zip archives of them.

    Each hand is replayed, and comes once however often it is stored. One that is unfinished, of another game or does
    not add up is skipped, and passed to `on_skip`. It is an `InputError` if none of the files is a hand history.
    """
    listed = [path for given in paths for path in ([given] if isinstance(given, str | os.PathLike) else given)]
    if not listed:
        raise InputError("give at least one file, folder or zip archive of hand histories")
    check_paths(listed)
    return Hands(listed, on_skip)


def hands_at(path: PathLike, places: Collection[tuple[str, int]]) -> Iterator[tuple[Hand, str]]:
    """The hands that start at these files and lines under a path, in one pass. A place with no hand gives nothing."""
    for source in sources(path):
        if not isinstance(source, Source) or not (lines := {line for file, line in places if file == source.name}):
            continue
        last = max(lines)
        for entry in _entries_of(source):
            if isinstance(entry, _Entry) and entry.line in lines:
                try:
                    yield _read_entry(entry)[0], entry.text
                except NeutralpointError:
                    continue
            if entry.line > last:
                break


def _entries(path: PathLike) -> Iterator[_Entry | Skipped]:
    for source in sources(path):
        yield from _entries_of(source) if isinstance(source, Source) else [source]


def _entries_of(source: Source) -> Iterator[_Entry | Skipped]:
    line = 1
    try:
        pieces = chunks(source.stream)
        first = next(pieces, "")
        site = site_text.START.search(first)
        if phh.FIELD.search(first, 0, site.start() if site and site_text.summary_start(first) else len(first)):
            found = _phh_entries(source.name, chain([first], pieces))
        elif site:
            found = _site_entries(source.name, chain([first], pieces))
        else:
            found = iter([Skipped(source.name, 1, _what_else(first))])
        for entry in found:
            line = entry.line
            yield entry
    except READ_FAILURES:
        yield Skipped(source.name, line, "the file is damaged, and cannot be read from here on")


def _what_else(text: str) -> str:
    if not text.strip():
        return "the file is empty"
    if re.search(r"^\s?(PokerStars )?Tournament #", text[:200], re.MULTILINE):
        return "a tournament summary, which holds no hands"
    if "PokerStars" in text[:500] and "***" in text:
        return "PokerStars text with no English hand header; other languages are not read, so save histories in English"
    return "not a PokerStars, GGPoker or PHH hand history"


def _site_entries(file: str, pieces: Iterable[str]) -> Iterator[_Entry | Skipped]:
    for number, (line, text) in enumerate(blocks(pieces, site_text.START)):
        after = site_text.summary_start(text) if number else 0
        stray = _HEADLESS.search(text, after) if (after or not number) and text.find("*** ", after) >= 0 else None
        if number:
            yield _Entry(file, line, text[: stray.start()] if stray else text, is_phh=False)
        if stray:
            where = line + text.count("\n", 0, stray.start())
            yield Skipped(file, where, "text of a hand with no PokerStars or GGPoker header in English")


def _phh_entries(file: str, pieces: Iterable[str]) -> Iterator[_Entry | Skipped]:
    for number, (line, text) in enumerate(blocks(pieces, phh.START)):
        if number or phh.FIELD.search(text):
            yield _Entry(file, line, text, is_phh=True)


def _read_entry(entry: _Entry) -> tuple[Hand, str]:
    """The hand, and what any copy of it shares."""
    file, line, text, is_phh = entry
    if len(text) > MAX_HAND_CHARACTERS and (is_phh or not site_text.summary_start(text)):
        raise InputError(f"the hand is over the limit of {MAX_HAND_CHARACTERS:,} characters")
    if not is_phh:
        hand = read_site_hand(text, file, line)
        return hand, f"{hand.site} {hand.id} {hand.total_pot:.2f} {hand.boards[:1]}"
    table = phh.START.match(text)
    fields = phh.read_fields(text[table.end() :] if table else text)
    name = f"{file}:{table['key'].strip(_QUOTES)}" if table else file
    return phh.read_phh_hand(fields, name, file, line), phh.identity(fields)
