"""What to call a person, and what else they answer to."""

import re
import unicodedata
from collections.abc import Sequence

from profiles.people.addresses import read_address
from profiles.people.likeness import is_misspelling
from profiles.people.signature import Signature
from profiles.people.spellings import LONGEST_NAME, Spelling, fold, given_name_first, spell, without_asides
from profiles.people.words import PARTICLES

LONGEST_DISPLAY_NAME = 80
NAMELESS = "Unknown"
_COMMAND_SIGNS = frozenset("&|;`{}:\\")  # A pasted command or template that was taken for the name.
_TRIPLED = re.compile(r"([a-z])\1\1")
_JOINERS = "\u200c\u200d"  # Invisible, but part of the spelling in Persian and in Indian scripts.


def display_name(signatures: Sequence[Signature]) -> str:
    # A .mailmap line that changes only the address leaves the name as it was typed, so that name is no choice.
    chosen = [(_printable(name), each) for each in signatures for name, _ in each.mapped if name != each.name]
    if chosen := [(name, each) for name, each in chosen if name]:
        return _bounded(max(chosen, key=lambda pair: (pair[1].last_at, pair[1].commits, pair[0]))[0])
    seen = [(name, each) for each in signatures if (name := _tidy(each.name))]
    if named := [(name, each) for name, each in seen if spell(name).joined]:
        return _bounded(_capitalised(_best(named)))
    fallbacks = sorted(handles(signatures)) or sorted(name for name, _ in seen)
    fallbacks = fallbacks or sorted(read_address(each.email).local for each in signatures)
    return _bounded(next(filter(None, map(_printable, fallbacks)), NAMELESS))


def handles(signatures: Sequence[Signature]) -> set[str]:
    """Logins and telling local parts, folded."""
    found = {fold(each.account[1]) for each in signatures if each.account}
    for each in signatures:
        for _, email in ((each.name, each.email), *each.mapped):
            address = read_address(email)
            if address.login or (address.handle and not address.handle.isdigit()):
                found.add(fold(address.local))
    return found - {""}


def _best(named: list[tuple[str, Signature]]) -> str:
    """Pick which name by shape and recency, then which spelling of it by care."""
    latest, _ = max(named, key=lambda pair: (_shape(pair[0]), pair[1].last_at, pair[1].commits, pair[0]))
    alike = [pair for pair in named if _is_same_name(spell(pair[0]), spell(latest))]
    return max(alike, key=lambda pair: (_shape(pair[0]), _care(pair[0]), pair[1].commits, pair[1].last_at, pair[0]))[0]


def _is_same_name(one: Spelling, other: Spelling) -> bool:
    return sorted(one.words) == sorted(other.words) or one.joined == other.joined or is_misspelling(one, other)


def _shape(name: str) -> int:
    """Higher for what looks more like a real name."""
    if not _COMMAND_SIGNS.isdisjoint(name):
        return -1
    spelling = spell(name)
    lettered = not any(c.isdigit() or c in "_=$/" for c in name)
    if spelling.full and " " in name:
        return 5 if lettered else 3
    if lettered and (" " in name or (spelling.full and not spelling.joined.isascii())):
        return 4
    return 2 if lettered and name.istitle() else int(lettered)


def _care(name: str) -> tuple[bool, bool, bool, int]:
    words = [word for word in name.split() if word not in PARTICLES]
    proper = not any(word.islower() or (word.isupper() and len(word.replace(".", "")) > 2) for word in words)
    return not _TRIPLED.search(name), proper or name.islower(), not name.isascii(), proper


def _tidy(name: str) -> str:
    name = _printable(name).removesuffix("(aider)")
    if spell(name).spaced:
        name = without_asides(name)
    if spell(name).full:
        name = given_name_first(name)
    words = [word for word in name.split() if "@" not in word[1:]] or [name.partition("@")[0].lstrip("<")]
    return " ".join(words).strip("\"'“”‘’ ")


def _capitalised(name: str) -> str:
    """Mend the words of a full name that were typed in one case. Handles are left as their owner wrote them."""
    words = name.split()
    if not spell(name).spaced or _shape(name) < 0:
        return name
    for n, word in enumerate(words):
        if word.isupper() and (name.isupper() or len(word) > 3) and word.replace("-", "").replace("'", "").isalpha():
            word = word.lower()
        if word.islower() and not any(map(str.isdigit, word)):
            words[n] = word if word in PARTICLES and 0 < n < len(words) - 1 else word.title()
    return " ".join(words)


def _printable(name: str) -> str:
    kept = (c if c.isprintable() or c in _JOINERS else " " * c.isspace() for c in name[:LONGEST_NAME])
    return unicodedata.normalize("NFC", " ".join("".join(kept).split())).strip(_JOINERS + " ")


def _bounded(name: str) -> str:
    if "@" in name[1:]:
        name = _tidy(name) or NAMELESS
    return name if len(name) <= LONGEST_DISPLAY_NAME else name[: LONGEST_DISPLAY_NAME - 1].rstrip() + "…"


def team_key(name: str) -> str:
    """Equal for "Payments Team", "team-payments" and "payments"."""
    words = re.findall(r"[^\W_]+", name.casefold())
    return " ".join([word for word in words if word not in ("team", "the")] or words)
