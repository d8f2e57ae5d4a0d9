"""Keeping those who opted out, and names that people have put aside, out of other people's words."""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

from profiles.people.addresses import read_address
from profiles.people.names import handles
from profiles.people.signature import Signature
from profiles.people.spellings import fold, is_coined, spell
from profiles.search.words import plain_words
from profiles.text import UNSPACED_SCRIPTS

SOMEONE = "someone"
_SHORTEST_BARE, _SHORTEST_IN_PHRASE, _SHORTEST_NAME_IN_HANDLE = 5, 4, 4
_BETWEEN_WORDS = r"[\s._\u2010-\u2015-]*"
_AROUND_A_LOGIN = ("from {}", "thanks {}", "thanks to {}", "{} as a contributor", "{} as a maintainer")


_UNSPACED = f"[{UNSPACED_SCRIPTS}]"
# Where words have no spaces between them, a name ends wherever it ends.
_LETTER = rf"[^\W_{UNSPACED_SCRIPTS}]"
_START, _END = f"(?:(?<!{_LETTER})|(?={_UNSPACED}))", f"(?:(?!{_LETTER})|(?<={_UNSPACED}))"
_MOST_JOINTS = 4
_LONG_TEXT = 200


class WithheldForm(NamedTuple):
    """One way to write a withheld name, as the search indexes know it."""

    key: str
    """Differs for another form, and for another replacement."""
    spellings: tuple[tuple[str, ...], ...]
    """A text that has the form has all the index words of one of these."""
    letters: str
    """All of its letters, in ASCII."""


class Redactor:
    """Called with a text, it gives the text that may be shown."""

    def __init__(self, replacements: Mapping[str, str]) -> None:
        self._replacements = replacements
        self._by_key = {_key(form): instead for form, instead in replacements.items()}
        self._words_of_forms = [frozenset(_one_case(form).split()) for form in replacements]
        self._words = frozenset().union(*self._words_of_forms)
        longest_first = sorted(replacements, key=lambda form: (-len(form), form))
        either = "|".join(_BETWEEN_WORDS.join(map(re.escape, form.split())) for form in longest_first)
        self._pattern = re.compile(rf"{_START}(?:{either}){_END}", re.IGNORECASE) if either else None

    @property
    def hides_anything(self) -> bool:
        return self._pattern is not None

    def __call__(self, text: str) -> str:
        if self._pattern is None or (len(text) > _LONG_TEXT and not self._may_be_in(text)):
            return text
        return self._pattern.sub(lambda found: self._by_key.get(_key(found[0]), SOMEONE), text)

    def with_stand_ins(self, text: str, stand_in: Callable[[str], str]) -> str:
        """Returns the text with each withheld name replaced by what `stand_in` gives for it."""

        def replacement(found: re.Match[str]) -> str:
            return found[0] if self(found[0]).casefold() == found[0].casefold() else stand_in(found[0])

        return self._pattern.sub(replacement, text) if self._pattern else text

    @cached_property
    def forms(self) -> list[WithheldForm]:
        """Returns what the search indexes need in order to find the texts that this would change."""
        return [_withheld_form(form, instead) for form, instead in self._replacements.items()]

    def forms_behind(self, stems: Collection[str]) -> list[WithheldForm]:
        """Returns the forms that one of the stems could come from. Stemming changes at most a word's last letters."""
        if not all(stem.isascii() for stem in stems):
            return self.forms
        letters = [_letters(stem) for stem in stems]
        starts = {each[: max(2, min(4, len(each) - 1))] for each in letters}
        together = " ".join(letters)
        forms = []
        for form in self.forms:
            # The second is for an identifier such as `old_ann_lee`, which is also indexed as one word.
            if any(start in form.letters for start in starts) or form.letters[:3] in together:
                forms.append(form)
        return forms

    def _may_be_in(self, text: str) -> bool:
        """Looking for each form's words takes a long text a tenth of the time that the pattern does."""
        folded = _one_case(text)
        present = {word for word in self._words if word in folded}
        return any(words <= present for words in self._words_of_forms)


def hidden_forms(names: Iterable[str], signatures: Sequence[Signature]) -> Iterator[str]:
    """Full names, addresses and handles. One word could be any word, so most count only after an @."""
    contacts = [contact for each in signatures for contact in ((each.name, each.email), *each.mapped)]
    known = {*names, *(text for contact in contacts for text in contact), *handles(signatures)} - {""}
    words = {word for name in known if " " in name for word in spell(name).words}
    for text in known:
        if re.search(r"\S[ @]\S", text) or _is_unspaced_name(text):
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
    in_git = {old for each in signatures for old, _ in ((each.name, each.email), *each.mapped)}
    in_git = {old for old in in_git if spell(old).spaced or _is_unspaced_name(old)}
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


def _is_unspaced_name(name: str) -> bool:
    """Chinese, Japanese and Korean full names are written as one word."""
    return not name.isascii() and re.match(_UNSPACED, name) is not None and spell(name).full


def _withheld_form(form: str, instead: str) -> WithheldForm:
    """The pattern lets a form's words run together, and topics' terms have them in Latin letters."""
    spellings = set()
    for written in {form, fold(form)}:
        first, *others = written.split() or [""]
        joinings = product(("", " "), repeat=len(others))
        for joints in joinings if len(others) <= _MOST_JOINTS else ([""] * len(others), [" "] * len(others)):
            words = plain_words(first + "".join(joint + word for joint, word in zip(joints, others, strict=True)))
            # A number may run on into a version, and topics' terms have no single letter.
            sure = [word for word in words if not word.isdigit() and (len(word) > 1 or not word.isascii())]
            spellings.add(tuple(sure or words))
    key = hashlib.blake2b(repr((form, instead)).encode(), digest_size=6).hexdigest()
    return WithheldForm(key, tuple(sorted(spellings - {()})), _letters(form))


def _letters(text: str) -> str:
    return re.sub(r"[^a-z]", "", fold(text))


def _one_case(text: str) -> str:
    """A pattern that ignores case also takes Turkish's dotted and dotless i for the same letter."""
    return text.casefold().replace("\u0307", "").replace("ı", "i")


def _is_nobody_elses(handle: str, name_words: set[str]) -> bool:
    numbered = bool(re.search(r"[a-z]{4}\d\d", handle))
    from_name = any(
        len(word) >= _SHORTEST_NAME_IN_HANDLE and word[:_SHORTEST_NAME_IN_HANDLE] in handle for word in name_words
    )
    return len(handle) >= _SHORTEST_BARE and handle not in name_words and (numbered or from_name or is_coined(handle))


def _key(text: str) -> str:
    return re.sub(_BETWEEN_WORDS, "", text.casefold())
