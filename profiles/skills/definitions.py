"""The vocabulary's TOML format, read and checked."""

import tomllib
from dataclasses import dataclass
from typing import Literal, get_args

from profiles.errors import BylinesError
from profiles.history.files import FileRole
from profiles.skills.imports import ECOSYSTEMS
from profiles.skills.phrases import words_of
from profiles.work.units import Kind

Group = Literal["technology", "field", "practice"]
GROUPS: tuple[Group, ...] = get_args(Group)
KEYS = ("aliases", "ambiguous", "words", "context_words", "imports", "code", "files", "kinds", "roles")


@dataclass(frozen=True, slots=True)
class Definition:
    """One skill, as a TOML file defines it."""

    name: str
    group: Group
    area: str
    """The file that it came from. Skills of one area are each other's context."""
    lists: dict[str, list[str]]
    """The list under each name in KEYS. It is empty where the file gives none."""


def read_definitions(text: str, area: str) -> list[Definition]:
    """Parses one TOML file of skills, and raises BylinesError if anything in it is wrong."""
    try:
        document = tomllib.loads(text.removeprefix("\ufeff"))
    except tomllib.TOMLDecodeError as error:
        raise _refusal(f"it is not valid TOML: {error}") from error
    for heading, skills in document.items():
        if heading not in GROUPS or not isinstance(skills, dict):
            raise _refusal(f"{heading!r} is not a group; use [technology.NAME], [field.NAME] or [practice.NAME]")
    definitions = []
    for group in GROUPS:
        for name, table in document.get(group, {}).items():
            definitions.append(Definition(name.strip(), group, area, _checked(name, table)))
    return definitions


def _checked(name: str, table: object) -> dict[str, list[str]]:
    if not words_of(name) or not name.isprintable():
        raise _refusal(f"the name {name!r} must be one line with a letter or digit in it")
    if not isinstance(table, dict):
        raise _refusal(f"{name!r} must be a table under its group, such as [technology.X]")
    for key, values in table.items():
        if key not in KEYS:
            raise _refusal(f"{name!r} has the unknown key {key!r} (use {', '.join(KEYS)}; quote a name with dots)")
        if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
            raise _refusal(f"{key} of {name!r} must be a list of strings")
        for value in values:
            if wanted := _wanted_instead(key, value):
                raise _refusal(f"{value!r} in {key} of {name!r} must be {wanted}")
    return {key: table.get(key, []) for key in KEYS}


def _wanted_instead(key: str, value: str) -> str | None:
    """Returns what a value under that key should have been, or None if the value is fine."""
    if key in ("imports", "code"):
        ecosystem, _, target = value.partition(":")
        if ecosystem not in ECOSYSTEMS or not target:
            return f"ECOSYSTEM:NAME, with one of {', '.join(ECOSYSTEMS)}"
    elif key in ("kinds", "roles"):
        choices = [choice.value for choice in (Kind if key == "kinds" else FileRole)]
        if value not in choices:
            return f"one of {', '.join(choices)}"
    elif key == "files":
        if not _is_file_pattern(value):
            return "a file name, *.suffix, stem.* or folder/"
    elif not words_of(value):
        return "a word or phrase"
    return None


def _is_file_pattern(value: str) -> bool:
    if "/" in value:
        return value.endswith("/") and "*" not in value
    literal = value.removeprefix("*.") if value.startswith("*.") else value.removesuffix(".*")
    return bool(literal) and "*" not in literal


def _refusal(cause: str) -> BylinesError:
    return BylinesError(f"Cannot use the skills file (BYLINES_SKILLS_FILE): {cause}.")
