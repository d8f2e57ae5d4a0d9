"""Reading the sample organisation's data files. `data/people.toml` describes their format."""

import calendar
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from importlib.resources import files
from typing import Any
from zlib import crc32

from profiles.periods import midnight, month_of, shift_month

_EDIT = re.compile(r"\b(\w+)([-+~])(\d+)")


@dataclass(frozen=True, slots=True)
class Edit:
    """One commit's change to one file."""

    path: str
    opening: tuple[str, ...]
    """The file's first lines, such as its imports."""
    action: str
    """`+` adds lines at the end, `-` removes the first after the opening, and `~` replaces the last."""
    lines: int


@dataclass(frozen=True, slots=True)
class ScriptEntry:
    """One commit."""

    at: int
    author: str
    """The author as `Name <address>`."""
    subject: str
    edits: tuple[Edit, ...]
    coauthor: str | None
    branch: str | None
    tag: str | None
    body: str


@dataclass(frozen=True, slots=True)
class Script:
    """The history of one of the sample repositories."""

    name: str
    squashes: bool
    """Whether each commit is a squashed pull request, with its number in the subject."""
    entries: tuple[ScriptEntry, ...]


def read_data(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("data", f"{name}.toml").read_text(encoding="utf-8"))


def read_script(name: str, today: date) -> Script:
    """Returns a repository's history up to the day before `today`, so that no commit is in the future at any hour."""
    data = read_data(name)
    people = read_data("people")["people"]
    entries = []
    for months_ago, text in data["history"].items():
        lines = text.strip().splitlines()
        month = shift_month(month_of(today), -int(months_ago))
        for line, at in zip(lines, _working_hours(month, lines), strict=True):
            if at < midnight(today, UTC):
                entries.append(_entry(line, at, people, data["files"]))
    return Script(data["name"], data["squashes"], tuple(entries))


def _working_hours(month: str, lines: list[str]) -> Iterator[int]:
    """Yields a Unix time for each line, in order.

    The 1st and the last day of the month stay free, so that every time zone sees the same month.
    """
    first = date.fromisoformat(f"{month}-01")
    days = [first.replace(day=n) for n in range(2, calendar.monthrange(first.year, first.month)[1])]
    weekdays = [day for day in days if day.weekday() < calendar.SATURDAY]
    for index, line in enumerate(lines):
        chance = crc32(line.encode())
        share = weekdays[index * len(weekdays) // len(lines) : (index + 1) * len(weekdays) // len(lines)]
        moment = time(9 + chance % 8, chance // 8 % 60, chance // 480 % 60)
        yield int(datetime.combine(share[chance % len(share)], moment, UTC).timestamp())


def _entry(line: str, at: int, people: dict[str, str], known_files: dict[str, list[str]]) -> ScriptEntry:
    author, subject, written_edits, *extras = (part.strip() for part in line.split("|"))
    edits = []
    for alias, action, count in _EDIT.findall(written_edits):
        path, *opening = known_files[alias]
        edits.append(Edit(path, tuple(opening), action, int(count)))
    options = dict(extra.split("=") for extra in extras)
    return ScriptEntry(
        at=at,
        author=people[author],
        subject=subject,
        edits=tuple(edits),
        coauthor=people[options["with"]] if "with" in options else None,
        branch=options.get("branch"),
        tag=options.get("tag"),
        body=options.get("why", ""),
    )
