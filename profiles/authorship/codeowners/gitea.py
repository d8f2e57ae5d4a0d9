"""CODEOWNERS on Gitea and Forgejo, whose patterns are Go's regular expressions.

They come from a repository, so they run on RE2, which has Go's syntax and takes linear time.
"""

import re
from typing import Any, NamedTuple

from profiles.authorship.codeowners.rules import Owners, TooManyRulesError, rule_lines

MAX_EXPRESSIONS = 1_000
_MAX_INSTRUCTIONS = 50_000
"""The limit for all compiled expressions together. Matching takes at most this many steps for each character."""
_MEMORY_FOR_EACH = 64 << 10
_TOO_COMPLEX = "regular expressions that are too large"
_WORD_OR_COMMENT = re.compile(r"#.*|(?:\\.|[^\s#\\])+")
_ESCAPE = re.compile(r"\\(.)")
_OWNER = re.compile(r"@?[\w./-]+")


class _Rule(NamedTuple):
    expression: Any
    is_negated: bool
    owners: Owners


class Expressions:
    """Every rule that fits a file adds its owners. One that starts with `!` fits where its expression does not."""

    def __init__(self, text: str) -> None:
        self._rules: list[_Rule] = []
        instructions = 0
        for line in rule_lines(text, MAX_EXPRESSIONS):
            words = [_ESCAPE.sub(r"\1", word) for word in _WORD_OR_COMMENT.findall(line) if not word.startswith("#")]
            owners = tuple(f"@{word.removeprefix('@')}" for word in words[1:] if _OWNER.fullmatch(word))
            if not owners:
                continue
            expression = _compile(words[0].removeprefix("!").removeprefix("/"))
            if expression is None:
                continue
            instructions += expression.programsize
            if instructions > _MAX_INSTRUCTIONS:
                raise TooManyRulesError(_TOO_COMPLEX)
            self._rules.append(_Rule(expression, words[0].startswith("!"), owners))

    def owners_of(self, path: str) -> Owners:
        encoded = path.encode(errors="replace")
        owners: list[str] = []
        for rule in self._rules:
            matches = rule.expression.search(encoded) is not None
            if matches != rule.is_negated:
                owners += rule.owners
        return tuple(dict.fromkeys(owners))


def _compile(pattern: str) -> Any:
    """Compiles a pattern with RE2. It returns None for one that is not valid, which Gitea skips."""
    import re2

    options = re2.Options()
    options.max_mem = _MEMORY_FOR_EACH
    options.never_capture = True
    options.log_errors = False
    try:
        return re2.compile(f"^{pattern}$".encode(errors="replace"), options)
    except re2.error as error:
        if "pattern too large" in str(error):
            raise TooManyRulesError(_TOO_COMPLEX) from None
        return None
