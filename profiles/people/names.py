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
    """Returns the name to show for a person: the one from a .mailmap, or else their best in git, or else a handle."""
    if chosen := _name_in_mailmap(signatures):
        return _bounded(chosen)

    tidied = [(_tidy(each.name), each) for each in signatures]
    real_names = [(name, each) for name, each in tidied if spell(name).joined]
    if real_names:
        return _bounded(_capitalised(_best(real_names)))

    fallbacks = sorted(handles(signatures))
    if not fallbacks:
        fallbacks = sorted(name for name, _ in tidied if name)
    if not fallbacks:
        fallbacks = sorted(read_address(each.email).local for each in signatures)
    for fallback in fallbacks:
        if name := _printable(fallback):
            return _bounded(name)
    return NAMELESS


def handles(signatures: Sequence[Signature]) -> set[str]:
    """Returns a person's logins, and those local parts of their addresses that name somebody, in lower-case ASCII."""
    found = {fold(each.account[1]) for each in signatures if each.account}
    for each in signatures:
        for _, email in each.contacts:
            address = read_address(email)
            if address.login or (address.handle and not address.handle.isdigit()):
                found.add(fold(address.local))
    return found - {""}


def _name_in_mailmap(signatures: Sequence[Signature]) -> str:
    """Returns the name that a .mailmap gives to the latest signature that it renames, or an empty string."""
    choices = []
    for signature in signatures:
        for name, _ in signature.mapped:
            # A .mailmap line that changes only the address leaves the name as it was typed, so that name is no choice.
            if name != signature.name and _printable(name):
                choices.append((signature.last_at, signature.commits, _printable(name)))
    if not choices:
        return ""
    _, _, name = max(choices)
    return name


def _best(named: list[tuple[str, Signature]]) -> str:
    """Returns the most careful spelling of the latest name, out of those that look most like real names."""
    *_, latest = max((_realness(name), each.last_at, each.commits, name) for name, each in named)
    spellings = [(name, each) for name, each in named if _is_same_name(spell(name), spell(latest))]
    *_, best = max((_realness(name), _care(name), each.commits, each.last_at, name) for name, each in spellings)
    return best


def _is_same_name(one: Spelling, other: Spelling) -> bool:
    return sorted(one.words) == sorted(other.words) or one.joined == other.joined or is_misspelling(one, other)


def _realness(name: str) -> int:
    """Returns a score that is higher the more the name looks like a real one. A pasted command scores below zero."""
    if not _COMMAND_SIGNS.isdisjoint(name):
        return -1
    spelling = spell(name)
    if any(letter.isdigit() or letter in "_=$/" for letter in name):
        return 3 if spelling.full and " " in name else 0
    if spelling.full and " " in name:
        return 5
    if " " in name or (spelling.full and not spelling.joined.isascii()):
        return 4
    return 2 if name.istitle() else 1


def _care(name: str) -> tuple[bool, bool, bool, int]:
    """Returns a score that is higher the more carefully a name was typed.

    In order, it prefers no tripled letter, no mixture of styles of case, accents that were kept, and proper capitals.
    """
    words = [word for word in name.split() if word not in PARTICLES]
    has_lower_case_word = any(word.islower() for word in words)
    has_upper_case_word = any(word.isupper() and len(word.replace(".", "")) > 2 for word in words)
    proper = not has_lower_case_word and not has_upper_case_word
    return not _TRIPLED.search(name), proper or name.islower(), not name.isascii(), proper


def _tidy(name: str) -> str:
    """Returns the name with the given name first, and without asides, addresses or quotes."""
    name = _printable(name).removesuffix("(aider)")
    if spell(name).spaced:
        name = without_asides(name)
    if spell(name).full:
        name = given_name_first(name)
    words = [word for word in name.split() if "@" not in word[1:]]
    if not words:  # The name is only an address.
        words = [name.partition("@")[0].lstrip("<")]
    return " ".join(words).strip("\"'“”‘’ ")


def _capitalised(name: str) -> str:
    """Capitalises the words of a full name that were typed in one case. Handles are left as their owner wrote them."""
    if not spell(name).spaced or _realness(name) < 0:
        return name
    words = name.split()
    for index, word in enumerate(words):
        only_letters = word.replace("-", "").replace("'", "").isalpha()
        # A short word in capitals may be initials, unless the whole name is in capitals.
        if word.isupper() and only_letters and (name.isupper() or len(word) > 3):
            word = word.lower()
        if not word.islower() or any(letter.isdigit() for letter in word):
            continue
        is_inner_particle = word in PARTICLES and 0 < index < len(words) - 1
        words[index] = word if is_inner_particle else word.title()
    return " ".join(words)


def _printable(name: str) -> str:
    """Returns the name on one line, with single spaces and without control characters."""
    kept = []
    for character in name[:LONGEST_NAME]:
        if character.isprintable() or character in _JOINERS:
            kept.append(character)
        elif character.isspace():
            kept.append(" ")
    one_line = " ".join("".join(kept).split())
    return unicodedata.normalize("NFC", one_line).strip(_JOINERS + " ")


def _bounded(name: str) -> str:
    """Returns the name without any address in it, and cut to the length that may be shown."""
    if "@" in name[1:]:
        name = _tidy(name) or NAMELESS
    return name if len(name) <= LONGEST_DISPLAY_NAME else name[: LONGEST_DISPLAY_NAME - 1].rstrip() + "…"


def team_key(name: str) -> str:
    """Returns a key for a team's name that is the same for "Payments Team", "team-payments" and "payments"."""
    words = re.findall(r"[^\W_]+", name.casefold())
    telling_words = [word for word in words if word not in ("team", "the")]
    return " ".join(telling_words or words)
