"""The owners that a CODEOWNERS file declares, as GitHub and GitLab read it."""

import re
from typing import NamedTuple

from profiles.history.exclusions import anchored, matches

PLACES = (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS")
"""The first that exists holds."""
_SECTION = re.compile(r"\^?\[[^]]+\](?:\[\d+\])?(\s.*)?")
_RULE = re.compile(r"((?:\\.|\S)+)(.*)")
_OWNER = re.compile(r"(?<!\S)[\w.+-]*@[\w./-]+")


class Declaration(NamedTuple):
    pattern: str
    owners: tuple[str, ...]


def declarations(text: str) -> list[Declaration]:
    found, usual = [], tuple[str, ...]()
    for line in (re.sub(r"(?:^|\s)#.*", "", each).strip() for each in text.splitlines()):
        if section := _SECTION.fullmatch(line):
            usual = tuple(_OWNER.findall(section[1] or ""))
        elif rule := _RULE.fullmatch(line):
            found.append(Declaration(rule[1].replace("\\ ", " "), tuple(_OWNER.findall(rule[2])) or usual))
    return found


def declared_owners(rules: list[Declaration], path: str) -> tuple[str, ...]:
    """The last rule that fits wins, and one without owners takes them away."""
    return next((rule.owners for rule in reversed(rules) if _fits(rule.pattern, path)), ())


def _fits(pattern: str, path: str) -> bool:
    glob = anchored(pattern).rstrip("/")
    # `docs/*` holds the files in the folder, but not those in its folders.
    inside = not pattern.endswith("/*") and matches(f"{glob}/**".lstrip("/"), path)
    return inside or (not pattern.endswith("/") and matches(glob, path))
