"""Keeping those who opted out, and names that people have put aside, out of other people's words."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from profiles.people.addresses import read_address
from profiles.people.names import handles
from profiles.people.signature import Signature
from profiles.people.spellings import fold, is_coined, spell
from profiles.search.terms import SUBJECT, stems

SOMEONE = "someone"
_SHORTEST_BARE, _SHORTEST_IN_PHRASE, _SHORTEST_NAME_IN_HANDLE = 5, 4, 4
_BETWEEN_WORDS = r"[\s._\u2010-\u2015-]*"
_AROUND_A_LOGIN = ("from {}", "thanks {}", "thanks to {}", "{} as a contributor", "{} as a maintainer")


class Redactor:
    """Called with a text, it gives the text that may be shown."""

    def __init__(self, replacements: Mapping[str, str]) -> None:
        self._replacements = replacements
        self._by_key = {_key(form): instead for form, instead in replacements.items()}
        longest_first = sorted(replacements, key=lambda form: (-len(form), form))
        either = "|".join(_BETWEEN_WORDS.join(map(re.escape, form.split())) for form in longest_first)
        self._pattern = re.compile(rf"(?<![^\W_])(?:{either})(?![^\W_])", re.IGNORECASE) if either else None

    @property
    def hides_anything(self) -> bool:
        return self._pattern is not None

    def __call__(self, text: str) -> str:
        if self._pattern is None:
            return text
        return self._pattern.sub(lambda found: self._by_key.get(_key(found[0]), SOMEONE), text)

    @cached_property
    def terms(self) -> set[tuple[str, ...]]:
        """For each form, the search terms of a subject that has it."""
        spelt = (each for form in self._replacements for each in (form, "".join(form.split())))
        return {tuple(SUBJECT + stem for stem in stems(each)) for each in spelt} - {()}


def hidden_forms(names: Iterable[str], signatures: Sequence[Signature]) -> Iterator[str]:
    """Full names, addresses and handles. One word could be any word, so most count only after an @."""
    contacts = [contact for each in signatures for contact in ((each.name, each.email), *each.mapped)]
    known = {*names, *(text for contact in contacts for text in contact), *handles(signatures)} - {""}
    words = {word for name in known if " " in name for word in spell(name).words}
    for text in known:
        if re.search(r"\S[ @]\S", text):
            yield from _spellings(text)
        else:
            yield from (f"@{text}", f"github.com/{text}")
            if _is_nobody_elses(text.lower(), words):
                yield text


def login_phrases(signatures: Sequence[Signature]) -> Iterator[tuple[str, str]]:
    """Where a forge login is surely one without its @, as in "Merge … from heron/tabs". Each with its replacement."""
    logins = {each.account[1] if each.account else read_address(each.email).login for each in signatures}
    for login in filter(None, logins):
        if len(login) >= _SHORTEST_IN_PHRASE:
            yield from ((phrase.format(login), phrase.format(SOMEONE)) for phrase in _AROUND_A_LOGIN)


def former_forms(name: str, signatures: Sequence[Signature]) -> Iterator[str]:
    """The full names in git of somebody who now goes by `name`."""
    in_git = {old for each in signatures for old, _ in ((each.name, each.email), *each.mapped) if spell(old).spaced}
    if former := [old for old in in_git if spell(old).joined != spell(name).joined]:
        # The new name may contain the old, and is then left as it is.
        yield from (name, *(form for old in former for form in _spellings(old)))


def _spellings(name: str) -> set[str]:
    forms = {name, unicodedata.normalize("NFC", name), unicodedata.normalize("NFD", name), fold(name).strip() or name}
    if not spell(name).spaced:
        return forms
    forms |= {" ".join(spell(name).words), *(form.replace("-", " ") for form in forms)}
    parted = (form.rpartition(" ") for form in forms if "," not in form)
    return forms | {f"{family}, {given}" for given, _, family in parted if given}


def _is_nobody_elses(handle: str, name_words: set[str]) -> bool:
    numbered = bool(re.search(r"[a-z]{4}\d\d", handle))
    from_name = any(
        len(word) >= _SHORTEST_NAME_IN_HANDLE and word[:_SHORTEST_NAME_IN_HANDLE] in handle for word in name_words
    )
    return len(handle) >= _SHORTEST_BARE and handle not in name_words and (numbered or from_name or is_coined(handle))


def _key(text: str) -> str:
    return re.sub(_BETWEEN_WORDS, "", text.casefold())
