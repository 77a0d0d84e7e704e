"""Sections of sentences and tables, for reading in a terminal."""

import textwrap
from collections.abc import Iterable, Sequence

from neutralpoint.cli.output import CsvCell, print_csv
from neutralpoint.cli.views.page import Cell, Page, columns, styled
from neutralpoint.errors import InputError, harmless
from neutralpoint.rational import read_share
from neutralpoint.text.document import Block, Points, Section, Table

WIDEST_PROSE = 100


def print_sections(sections: Iterable[Section]) -> None:
    page = Page()
    for at, section in enumerate(sections):
        page.write(*[""] * bool(at), styled(section.title, "bold"), "=" * len(section.title))
        for place, block in enumerate(section.blocks):
            joined = place == 0 or (isinstance(block, Points) and isinstance(section.blocks[place - 1], str))
            page.write(*[""] * (not joined), *_lines(block, max(20, min(page.width, WIDEST_PROSE))))


def print_sections_csv(sections: Iterable[Section]) -> None:
    """Every table, one under another, each with its header. A row starts with its table's section and number."""
    tables = [(part.title, block) for part in sections for block in part.blocks if isinstance(block, Table)]
    width = max((len(table.header) for _, table in tables), default=0)
    rows: list[list[CsvCell]] = []
    for number, (title, table) in enumerate(tables, start=1):
        body = ([*row[: table.words], *map(_number, row[table.words :])] for row in table.rows)
        rows += ([title, number, *row, *[None] * (width - len(row))] for row in (table.header, *body))
    print_csv(["section", "table", *map(str, range(1, width + 1))], rows)


def _number(text: str) -> CsvCell:
    """A figure as a number, which a spreadsheet cannot take for a date."""
    try:
        return read_share(text.removeprefix("~").replace(",", ""))
    except InputError:
        return text


def _lines(block: Block, width: int) -> Sequence[Cell]:
    def wrapped(text: str, first: str = "") -> list[str]:
        return textwrap.wrap(
            harmless(text),
            width,
            initial_indent=first,
            subsequent_indent=" " * len(first),
            break_long_words=False,
            break_on_hyphens=False,
        )

    if isinstance(block, Table):
        return [styled("  ") + line for line in columns([block.header], block.rows, block.words)]
    return (
        wrapped(block) if isinstance(block, str) else [line for item in block.items for line in wrapped(item, "  - ")]
    )
