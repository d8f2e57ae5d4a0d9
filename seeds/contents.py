"""What the sample files hold: code that looks right in a diff, named after the commit that wrote it."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import PurePosixPath
from random import Random
from string import Template

from seeds.script import Edit, read_data


def edited(lines: list[str] | None, edit: Edit, subject: str) -> list[str]:
    """Returns a file's lines after an edit. `lines` is None for a new file."""
    lines = list(edit.opening) if lines is None else lines
    fresh = islice(_written(edit.path, subject), edit.lines)
    if edit.action == "+":
        return [*lines, *fresh]
    start = len(edit.opening)  # The opening lines are never removed or replaced.
    if edit.action == "-":
        return lines[:start] + lines[start + edit.lines :]
    return [*lines[: max(start, len(lines) - edit.lines)], *fresh]


def _written(path: str, subject: str) -> Iterator[str]:
    """Yields lines of code without end, with names that are taken from the commit's subject."""
    # Seeded by the commit alone, so its lines are the same whatever the day.
    chance = Random(f"{path} {subject}")
    words = [*re.findall(r"[a-z]{4,}", subject.rpartition(": ")[2].lower())[1:], "meter", "account"]
    snippets = _snippets(path)
    while True:
        a, b = chance.sample(words, 2)
        names = {"a": a, "b": b, "A": a.title(), "B": b.title(), "n": chance.randint(2, 96)}
        yield from Template(chance.choice(snippets)).substitute(names).splitlines()


@cache
def _snippets(path: str) -> list[str]:
    """Returns the templates of code for a file's language, which for a test are those of tests if there are any."""
    by_language: dict[str, list[str]] = read_data("snippets")
    file = PurePosixPath(path)
    language = file.suffix.removeprefix(".") or file.name
    if "test" in file.name and f"test_{language}" in by_language:
        return by_language[f"test_{language}"]
    return by_language[language]
