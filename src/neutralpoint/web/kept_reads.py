"""Reads kept in the study folder. Each is an ordinary read file, named by its content so that it never changes."""

from pathlib import Path

from neutralpoint.errors import InputError, quote
from neutralpoint.inputs.files import read_text, write_text
from neutralpoint.locks.reads import parse_read
from neutralpoint.web.folder import checked_id, made
from neutralpoint.web.library import id_for


def keep_read(home: Path, text: str, name: str | None = None) -> str:
    """The id of a read's text, which is refused if it is no read. `name` is its file's, for messages."""
    parse_read(text, name)
    read_id = id_for(text)
    write_text(made(home / "reads") / f"{read_id}.toml", text)
    return read_id


def kept_read(home: Path, read_id: str) -> str:
    path = home / "reads" / f"{checked_id(read_id, 'read')}.toml"
    if not path.is_file():
        raise InputError(f"there is no read {quote(read_id)} in this study folder")
    return read_text(path)
