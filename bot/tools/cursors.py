"""Paging through a tool's list. A cursor is the number of entries that earlier pages have given."""

from collections.abc import Sequence
from typing import Annotated, TypeVar

from pydantic import BaseModel, BeforeValidator

from bot.tools.tool import MOST_CHARACTERS

Entry = TypeVar("Entry", bound=BaseModel)

_ROOM_FOR_THE_REST = 1_500
"""The room that a result needs besides its list."""


def _checked(value: object) -> str:
    text = str(value).strip()
    if text and not (text.isascii() and text.isdecimal() and len(text) < 10):
        raise ValueError("give the `next_cursor` of the page before")
    return text


Cursor = Annotated[str, BeforeValidator(_checked)]


def offset_of(cursor: str) -> int:
    return int(cursor or 0)


def next_cursor(cursor: str, given: int, total: int) -> str | None:
    """Returns the cursor of the page after one with `given` entries, or None if that was the last."""
    reached = offset_of(cursor) + given
    return str(reached) if given and reached < total else None


def as_many_as_fit(entries: Sequence[Entry], room: int = MOST_CHARACTERS - _ROOM_FOR_THE_REST) -> list[Entry]:
    """Returns the first entries that fit in that many characters of JSON, and always at least one."""
    kept: list[Entry] = []
    for entry in entries:
        room -= len(entry.model_dump_json()) + 1
        if kept and room < 0:
            break
        kept.append(entry)
    return kept
