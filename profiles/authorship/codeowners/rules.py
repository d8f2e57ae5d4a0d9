"""What the dialects of CODEOWNERS have in common."""

import re
from collections.abc import Iterator
from typing import Protocol

from profiles.errors import BylinesError

MAX_RULES = 30_000
_PATTERN = re.compile(r"(?:\\.|\S)+")

Owners = tuple[str, ...]


class Rules(Protocol):
    """The rules of one file."""

    def owners_of(self, path: str) -> Owners:
        """Returns the owners of a file, as they are written."""


class TooManyRulesError(BylinesError):
    """The file is past a limit. Reading only some of its rules would name the wrong owners."""

    def __init__(self, excess: str) -> None:
        super().__init__(f"I can’t read this repository’s CODEOWNERS: it has {excess}.")


def rule_lines(text: str, most: int = MAX_RULES) -> Iterator[str]:
    """Yields the lines that are neither empty nor comments. It raises TooManyRulesError after `most`."""
    lines = (line.strip() for line in text.split("\n"))
    rules = (line for line in lines if line and not line.startswith("#"))
    for number, line in enumerate(rules, 1):
        if number > most:
            raise TooManyRulesError(f"more than {most:,} rules")
        yield line


def split_rule(line: str) -> tuple[str, str]:
    """Splits a line into its pattern, in which a space may be escaped, and the rest."""
    found = _PATTERN.match(line)
    end = found.end() if found else 0
    return line[:end].replace("\\ ", " "), line[end:]
