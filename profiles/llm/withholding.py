"""What is taken out of messages, paths and diffs before a model that writes summaries and opinions gets them."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from profiles.llm.names import A_NAME, KnownNames, without_mentions
from profiles.messages.cleaning import OMITTED, without_addresses

_ADDRESS = r"(?<![\w.+%-])[\w.+%\[\]-]{1,100}+@[^\W\d][\w-]*+(?:\.[\w-]+)*"
_SHORTEST_NAME = 3
_SECRET_PATH = re.compile(r"(?:^|/)\.env|secret|credential|\.tfvars$", re.IGNORECASE)
_URL = re.compile(r"(?<![\w.+-])(?:[a-z][a-z0-9+.-]{1,20}://|www\.)[^\s<>)]*+", re.IGNORECASE)
_PRIVATE_KEY = re.compile(r"-----BEGIN [A-Z ]{1,40}-----.*", re.DOTALL)
_GIVEN_SECRET = re.compile(
    r"(?:(?:password|passwd|pwd|secret|token|key)[\"'`]? ?= ?|(?:password|passwd|secret|token|key)[\"'`]?(?:: | is )"
    r"(?=[\"'`]|\S{0,30}\d)|\bbearer (?=\S{0,30}\d))(\S{4,})",
    re.IGNORECASE,
)
_LONG_WORD = re.compile(r"[A-Za-z0-9+=]{16,}")
_LONG_TOKEN = re.compile(r"[\w+/=-]{16,}")
_DIGIT_RUN = re.compile(r"\d+")
_HASH = re.compile(r"\b(?=[a-f]{0,63}\d)(?=\d{0,63}[a-f])[0-9a-f]{7,64}\b")
_ACCESS_KEY = re.compile(r"A[KS]IA[A-Z0-9]{16}|(?:sk|pk|rk|hf|glpat|npm)[-_][\w-]{20}|AIza[\w-]{20}|eyJ[\w-]{12}")
_FEWEST_DIGIT_RUNS = 3


def private_pattern(opted_out: Iterable[str]) -> re.Pattern[str]:
    """Returns a pattern for e-mail addresses, and for the names and handles of those who opted out."""
    long_enough = {name for name in opted_out if len(name) >= _SHORTEST_NAME}
    names = sorted(long_enough, key=lambda name: (-len(name), name))  # A full name must be tried before its parts.
    return re.compile("|".join([_ADDRESS, *(rf"(?<![^\W_]){re.escape(name)}(?![^\W_])" for name in names)]), re.I)


@dataclass(frozen=True, slots=True)
class Withholding:
    """All text from git goes through this on its way into a prompt."""

    names: KnownNames
    private: re.Pattern[str]
    """Finds addresses and those who opted out, even by a handle that is an everyday word. See `private_pattern`."""
    without_own_secrets: Callable[[str], str] = str
    """Hides the secrets of this installation."""

    def prose(self, text: str) -> str:
        """Returns a title or a message without names, addresses, URLs, hashes and whatever looks like a secret."""
        text = self.without_own_secrets(text)
        text = _URL.sub(OMITTED, text)
        text = without_addresses(text)
        text = _without_secrets(text)
        text = _HASH.sub(OMITTED, text)
        text = self.private.sub(A_NAME, text)
        text = without_mentions(text)
        return self.names.removed_from(text)

    def may_send_path(self, path: str) -> bool:
        """Says whether the path is free of names, and is not that of a file of secrets."""
        if _SECRET_PATH.search(path) or self.private.search(path):
            return False
        return self.names.removed_from(path) == path

    def line_of_diff(self, line: str) -> str:
        """Returns the line without names, or only its sign if it has an address or somebody who opted out."""
        if self.private.search(line):
            return f"{line[0]}(This line is withheld.)"
        return self.names.removed_from(_LONG_TOKEN.sub(_unless_random, self.without_own_secrets(line)))


def _without_secrets(text: str) -> str:
    text = _PRIVATE_KEY.sub(OMITTED, text)
    text = _GIVEN_SECRET.sub(lambda found: found[0].removesuffix(found[1]) + OMITTED, text)
    return _LONG_TOKEN.sub(_unless_random, text)


def _unless_random(token: re.Match[str]) -> str:
    """Keeps a long identifier or path, but not a key, in which digits and letters keep taking turns."""
    is_random = any(len(_DIGIT_RUN.findall(word)) >= _FEWEST_DIGIT_RUNS for word in _LONG_WORD.findall(token[0]))
    return OMITTED if is_random or _ACCESS_KEY.match(token[0]) else token[0]
