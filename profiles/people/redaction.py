"""Keeping those who opted out, and names that people have put aside, out of other people's words."""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

from profiles.people.names import handles
from profiles.people.signature import Signature
from profiles.people.spellings import fold, is_coined, spell
from profiles.search.words import plain_words
from profiles.text import UNSPACED_SCRIPTS

SOMEONE = "someone"
_SHORTEST_BARE_HANDLE = 5
_SHORTEST_LOGIN_IN_PHRASE = 4
_SHORTEST_NAME_IN_HANDLE = 4
_BETWEEN_WORDS = r"[\s._\u2010-\u2015-]*"
_AROUND_A_LOGIN = ("from {}", "thanks {}", "thanks to {}", "{} as a contributor", "{} as a maintainer")


_UNSPACED = f"[{UNSPACED_SCRIPTS}]"
# Where words have no spaces between them, a name ends wherever it ends.
_LETTER = rf"[^\W_{UNSPACED_SCRIPTS}]"
_START = f"(?:(?<!{_LETTER})|(?={_UNSPACED}))"
_END = f"(?:(?!{_LETTER})|(?<={_UNSPACED}))"
_MOST_GAPS = 4
_LONG_TEXT = 200


class WithheldForm(NamedTuple):
    """One way to write a withheld name, as the search indexes know it."""

    key: str
    """A hash of the form and its replacement."""
    spellings: tuple[tuple[str, ...], ...]
    """A text that has the form has all the index words of one of these."""
    letters: str
    """All of its letters, in ASCII."""


class Redactor:
    """Replaces withheld names. Call it with a text to get the text that may be shown.

    `replacements` has each form in which a withheld name may be written, with what to show in its place.
    """

    def __init__(self, replacements: Mapping[str, str]) -> None:
        self._replacements = replacements
        self._by_key = {_key(form): replacement for form, replacement in replacements.items()}
        self._words_of_forms = [frozenset(_one_case(form).split()) for form in replacements]
        self._words = frozenset().union(*self._words_of_forms)
        longest_first = sorted(replacements, key=lambda form: (-len(form), form))
        either = "|".join(_BETWEEN_WORDS.join(map(re.escape, form.split())) for form in longest_first)
        self._pattern = re.compile(rf"{_START}(?:{either}){_END}", re.IGNORECASE) if either else None

    @property
    def hides_anything(self) -> bool:
        return self._pattern is not None

    def __call__(self, text: str) -> str:
        if self._pattern is None:
            return text
        if len(text) > _LONG_TEXT and not self._may_be_in(text):
            return text
        return self._pattern.sub(lambda found: self._by_key.get(_key(found[0]), SOMEONE), text)

    def with_stand_ins(self, text: str, stand_in: Callable[[str], str]) -> str:
        """Returns the text with each withheld name replaced by what `stand_in` gives for it."""

        def replace(found: re.Match[str]) -> str:
            name = found[0]
            if self(name).casefold() == name.casefold():  # A person's new name is a form that replaces itself.
                return name
            return stand_in(name)

        if self._pattern is None:
            return text
        return self._pattern.sub(replace, text)

    @cached_property
    def forms(self) -> list[WithheldForm]:
        """Returns what the search indexes need in order to find the texts that this would change."""
        return [_withheld_form(form, replacement) for form, replacement in self._replacements.items()]

    def forms_behind(self, stems: Collection[str]) -> list[WithheldForm]:
        """Returns the forms that one of the stems could come from. Stemming changes at most a word's last letters."""
        if not all(stem.isascii() for stem in stems):
            return self.forms
        letters = [_letters(stem) for stem in stems]
        starts = {_unstemmed_start(each) for each in letters}
        together = " ".join(letters)
        forms = []
        for form in self.forms:
            # The second is for an identifier such as `old_ann_lee`, which is also indexed as one word.
            if any(start in form.letters for start in starts) or form.letters[:3] in together:
                forms.append(form)
        return forms

    def _may_be_in(self, text: str) -> bool:
        """Says whether the text has all the words of some form. On a long text this is ten times as fast as the
        pattern.
        """
        folded = _one_case(text)
        present = {word for word in self._words if word in folded}
        return any(words <= present for words in self._words_of_forms)


def hidden_forms(names: Iterable[str], signatures: Sequence[Signature]) -> Iterator[str]:
    """Yields every form of the full names, addresses and handles of somebody who opted out.

    A single word could be any word, so most handles count only after an @ or in a link.
    """
    texts = set(names) | handles(signatures)
    for signature in signatures:
        for name, email in signature.contacts:
            texts.update((name, email))
    texts.discard("")

    name_words: set[str] = set()
    for text in texts:
        if " " in text:
            name_words.update(spell(text).words)

    for text in texts:
        is_full_name_or_address = re.search(r"\S[ @]\S", text) or _is_unspaced_name(text)
        if is_full_name_or_address:
            yield from _spellings(text)
            continue
        yield f"@{text}"
        yield f"github.com/{text}"
        if _is_nobody_elses(text.lower(), name_words):
            yield text


def login_phrases(signatures: Sequence[Signature]) -> Iterator[tuple[str, str]]:
    """Yields the phrases in which a login is surely one without its @, each with its replacement.

    One of them is "from heron", as in "Merge pull request from heron/tabs".
    """
    for login in {each.login for each in signatures}:
        if login and len(login) >= _SHORTEST_LOGIN_IN_PHRASE:
            for phrase in _AROUND_A_LOGIN:
                yield phrase.format(login), phrase.format(SOMEONE)


def former_forms(name: str, signatures: Sequence[Signature]) -> Iterator[str]:
    """Yields every form of the other full names that git has for somebody who now goes by `name`."""
    former_names = set()
    for signature in signatures:
        for old, _ in signature.contacts:
            is_full_name = spell(old).spaced or _is_unspaced_name(old)
            if is_full_name and spell(old).joined != spell(name).joined:
                former_names.add(old)
    if former_names:
        # The new name may contain an old one. As a form of its own, it is left as it is.
        yield name
    for old in former_names:
        yield from _spellings(old)


def _spellings(name: str) -> set[str]:
    """Returns the ways to write a name: with and without accents and hyphens, and with the family name first."""
    forms = {name, unicodedata.normalize("NFC", name), unicodedata.normalize("NFD", name), fold(name).strip() or name}
    if not spell(name).spaced:
        return forms
    forms |= {form.replace("-", " ") for form in forms}
    forms.add(" ".join(spell(name).words))
    for form in list(forms):
        given, _, family = form.rpartition(" ")
        if given and "," not in form:
            forms.add(f"{family}, {given}")
    return forms


def _is_unspaced_name(name: str) -> bool:
    """Says whether it is a Chinese, Japanese or Korean full name, which is written as one word."""
    return not name.isascii() and re.match(_UNSPACED, name) is not None and spell(name).full


def _withheld_form(form: str, replacement: str) -> WithheldForm:
    """Returns the form as the search indexes may have it. The terms of topics have it in Latin letters."""
    spellings = set()
    for written in {form, fold(form)}:
        for text in _with_and_without_spaces(written):
            words = plain_words(text)
            # A number may run on into a version, and topics' terms have no single letter.
            surely_indexed = [word for word in words if not word.isdigit() and (len(word) > 1 or not word.isascii())]
            if words:
                spellings.add(tuple(surely_indexed or words))
    key = hashlib.blake2b(repr((form, replacement)).encode(), digest_size=6).hexdigest()
    return WithheldForm(key, tuple(sorted(spellings)), _letters(form))


def _with_and_without_spaces(form: str) -> list[str]:
    """Returns each way to keep or drop the spaces of a form, since the pattern lets its words run together."""
    words = form.split()
    if len(words) - 1 > _MOST_GAPS:
        return ["".join(words), " ".join(words)]
    texts = words[:1]
    for word in words[1:]:
        texts = [text + gap + word for text, gap in product(texts, ("", " "))]
    return texts


def _unstemmed_start(stem: str) -> str:
    """Returns the first two to four letters of a stem, without its last, which stemming may have changed."""
    length = min(4, len(stem) - 1)
    return stem[: max(2, length)]


def _letters(text: str) -> str:
    return re.sub(r"[^a-z]", "", fold(text))


def _one_case(text: str) -> str:
    """Folds case as a pattern that ignores case does. That takes Turkish's dotted and dotless i for one letter."""
    return text.casefold().replace("\u0307", "").replace("ı", "i")


def _is_nobody_elses(handle: str, name_words: set[str]) -> bool:
    """Says whether a handle can hardly be an ordinary word, so that it is withheld even without an @."""
    if len(handle) < _SHORTEST_BARE_HANDLE or handle in name_words:
        return False
    if re.search(r"[a-z]{4}\d\d", handle) or is_coined(handle):
        return True
    starts = [word[:_SHORTEST_NAME_IN_HANDLE] for word in name_words if len(word) >= _SHORTEST_NAME_IN_HANDLE]
    return any(start in handle for start in starts)


def _key(text: str) -> str:
    """Returns a key that is the same for a form and for every text that the form matches."""
    return re.sub(_BETWEEN_WORDS, "", text.casefold())
