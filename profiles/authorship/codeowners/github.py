"""CODEOWNERS on GitHub, and on Bitbucket, which has the same patterns.

They are those of `.gitignore`, but square brackets are plain characters and `!` negates nothing.
"""

import re
from collections.abc import Callable, Iterator

from profiles.authorship.codeowners.rules import Owners, rule_lines, split_rule
from profiles.history.globs import PathRules, anchored

_OWNER = re.compile(r"[\w.+-]*+@[\w./-]++")
_ESCAPE_OR_BRACKET = re.compile(r"\\.|\[")


class LastRuleHolds:
    """The last rule that fits a file names its owners, and one without owners takes them away."""

    def __init__(self, text: str, read_owners: Callable[[list[str]], Owners | None]) -> None:
        rules = []
        for line in rule_lines(text):
            pattern, rest = split_rule(line)
            owners = read_owners(rest.partition("#")[0].split())
            if owners is not None and not pattern.startswith("!"):
                rules += [(glob, owners) for glob in _globs(pattern)]
        self._rules = PathRules(rules)

    def owners_of(self, path: str) -> Owners:
        return self._rules.value_for(path) or ()


def read_github(text: str) -> LastRuleHolds:
    """Reads GitHub's rules."""
    return LastRuleHolds(text, _github_owners)


def read_bitbucket(text: str) -> LastRuleHolds:
    """Reads Bitbucket's rules."""
    return LastRuleHolds(text, _bitbucket_owners)


def _github_owners(words: list[str]) -> Owners | None:
    """Returns the owners after a pattern, or None if anything else is there. GitHub skips such a line."""
    if all(_OWNER.fullmatch(word) for word in words):
        return tuple(words)
    return None


def _bitbucket_owners(words: list[str]) -> Owners:
    """Returns the owners after a pattern, without how reviewers are picked, as in `@teams/web:random(2)`."""
    matches = [_OWNER.match(word) for word in words]
    return tuple(found[0] for found in matches if found)


def _globs(pattern: str) -> Iterator[str]:
    """Yields the globs of a pattern, which may name a file or a folder."""
    literal = _ESCAPE_OR_BRACKET.sub(lambda found: r"\[" if found[0] == "[" else found[0], pattern)
    glob = anchored(literal).rstrip("/")
    if not pattern.endswith("/"):
        yield glob
    # `docs/*` holds the files in the folder, but not those in its folders.
    if not pattern.endswith("/*"):
        yield f"{glob}/**".lstrip("/")
