"""The owners that a CODEOWNERS file declares, as GitHub and GitLab read it."""

import re
from collections.abc import Iterator

from profiles.errors import BylinesError
from profiles.history.globs import PathRules, anchored

PLACES = (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS")
"""The first that exists holds."""
MAX_RULES = 30_000
_COMMENT = re.compile(r"(?:^|\s)#.*")
_SECTION = re.compile(r"\^?\[[^]]+\](?:\[\d+\])?(\s.*)?")
_RULE = re.compile(r"((?:\\.|\S)+)(.*)")
_OWNER = re.compile(r"(?<!\S)[\w.+-]*@[\w./-]+")

Owners = tuple[str, ...]


class TooManyRulesError(BylinesError):
    """The last rule that fits wins, so reading only some of them would name the wrong owners."""

    def __init__(self) -> None:
        super().__init__(f"I can’t read this repository’s CODEOWNERS: it has more than {MAX_RULES:,} rules.")


def declarations(text: str) -> PathRules[Owners]:
    """Reads the rules of a CODEOWNERS file. Raises TooManyRulesError if it has more than MAX_RULES."""
    rules = []
    for number, (pattern, owners) in enumerate(_rules(text), 1):
        if number > MAX_RULES:
            raise TooManyRulesError
        rules += [(glob, owners) for glob in _globs(pattern)]
    return PathRules(rules)


def declared_owners(rules: PathRules[Owners], path: str) -> Owners:
    """The last rule that fits wins, and one without owners takes them away."""
    return rules.value_for(path) or ()


def _rules(text: str) -> Iterator[tuple[str, Owners]]:
    """Yields each rule's pattern and owners. One that names none has those of its section."""
    usual: Owners = ()
    for written in text.splitlines():
        line = _COMMENT.sub("", written).strip()
        if section := _SECTION.fullmatch(line):
            usual = tuple(_OWNER.findall(section[1] or ""))
        elif rule := _RULE.match(line):
            yield rule[1].replace("\\ ", " "), tuple(_OWNER.findall(rule[2])) or usual


def _globs(pattern: str) -> Iterator[str]:
    """A pattern may name a file or a folder."""
    glob = anchored(pattern).rstrip("/")
    if not pattern.endswith("/"):
        yield glob
    # `docs/*` holds the files in the folder, but not those in its folders.
    if not pattern.endswith("/*"):
        yield f"{glob}/**".lstrip("/")
